// row_pipeline.metal: `make kernels` generates this from row_pipeline.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
static inline __attribute__((always_inline)) float read_or_0(float device* array_0, int index_0, float otherwise_0)
{
    if(array_0 == nullptr)
    {
        return otherwise_0;
    }
    float _S1;
    if(((ulong)array_0) > 1ULL)
    {
        _S1 = *(array_0 + index_0);
    }
    else
    {
        _S1 = 99.0f;
    }
    return _S1;
}

static inline __attribute__((always_inline)) int read_or_1(int device* array_1, int index_1, int otherwise_1)
{
    if(array_1 == nullptr)
    {
        return otherwise_1;
    }
    int _S2;
    if(((ulong)array_1) > 1ULL)
    {
        _S2 = *(array_1 + index_1);
    }
    else
    {
        _S2 = int(99);
    }
    return _S2;
}

struct Count_0
{
    int device* actual_0;
    int maximum_0;
};

static inline __attribute__((always_inline)) int Count_get_0(const Count_0 constant* this_0)
{
    int _S3 = read_or_1(this_0->actual_0, int(0), this_0->maximum_0);
    return _S3;
}

struct Pool_0
{
    uchar device* data_0;
    int device* pages_0;
    int device* origins_0;
    int width_0;
    int page_shift_0;
    int tokens_per_row_0;
    int window_0;
    int bits_0;
};

static inline __attribute__((always_inline)) bool Pool_exists_0(const Pool_0 constant* this_1)
{
    return (this_1->data_0) != nullptr;
}

static inline __attribute__((always_inline)) int Pool_locate_0(const Pool_0 constant* this_2, int chunk_0, int row_0)
{
    uint _S4 = uint(this_2->page_shift_0);
    int _S5 = int(1) << _S4;
    return *(this_2->pages_0 + (*(this_2->origins_0 + chunk_0) + (row_0 >> _S4))) * _S5 + (row_0 & (_S5 - int(1)));
}

struct Span_0
{
    int chunk_1;
    int first_row_0;
    int length_0;
    int past_0;
};

static inline __attribute__((always_inline)) int place_to_store_0(const Pool_0 constant* pool_0, const Span_0 thread* token_0)
{
    int _S6 = token_0->past_0;
    int _S7 = pool_0->tokens_per_row_0;
    int _S8 = (token_0->past_0 + int(1)) % pool_0->tokens_per_row_0;
    if(_S8 != int(0))
    {
        return int(-1);
    }
    int _S9 = token_0->chunk_1;
    int _S10 = _S6 / _S7;
    int _S11 = Pool_locate_0(pool_0, _S9, _S10);
    return _S11;
}

struct Floats_0
{
    float device* data_1;
    int stride_0;
};

static inline __attribute__((always_inline)) bool Floats_exists_0(const Floats_0 constant* this_3)
{
    return (this_3->data_1) != nullptr;
}

static inline __attribute__((always_inline)) bool Floats_exists_1(const Floats_0 thread* this_4)
{
    return (this_4->data_1) != nullptr;
}

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 thread* this_5, int index_2)
{
    return this_5->data_1 + long(index_2) * long(this_5->stride_0);
}

static inline __attribute__((always_inline)) float device* Floats_row_1(const Floats_0 constant* this_6, int index_3)
{
    return this_6->data_1 + long(index_3) * long(this_6->stride_0);
}

constant int fc_kLanes_0 [[function_constant(0)]];
constant int kLanes_0 = is_function_constant_defined(fc_kLanes_0) ? fc_kLanes_0 : int(32);
static inline __attribute__((always_inline)) bool has_step_0(int step_0, int run_0)
{
    int _S12 = int(1) << uint(step_0);
    bool _S13;
    if(_S12 < kLanes_0)
    {
        _S13 = _S12 < run_0;
    }
    else
    {
        _S13 = false;
    }
    return _S13;
}

static inline __attribute__((always_inline)) float shuffle_xor_0(float value_0, int mask_0)
{
    uint _S14 = (simd_shuffle_xor(((as_type<uint>((value_0)))), ushort((mask_0))));
    return (as_type<float>((_S14)));
}

static inline __attribute__((always_inline)) float sum_lanes_0(float value_1, int run_1)
{
    float _S15;
    if(has_step_0(int(0), run_1))
    {
        float _S16 = shuffle_xor_0(value_1, int(1));
        _S15 = value_1 + _S16;
    }
    else
    {
        _S15 = value_1;
    }
    if(has_step_0(int(1), run_1))
    {
        float _S17 = shuffle_xor_0(_S15, int(2));
        _S15 = _S15 + _S17;
    }
    if(has_step_0(int(2), run_1))
    {
        float _S18 = shuffle_xor_0(_S15, int(4));
        _S15 = _S15 + _S18;
    }
    if(has_step_0(int(3), run_1))
    {
        float _S19 = shuffle_xor_0(_S15, int(8));
        _S15 = _S15 + _S19;
    }
    if(has_step_0(int(4), run_1))
    {
        float _S20 = shuffle_xor_0(_S15, int(16));
        _S15 = _S15 + _S20;
    }
    if(has_step_0(int(5), run_1))
    {
        float _S21 = shuffle_xor_0(_S15, int(32));
        _S15 = _S15 + _S21;
    }
    return _S15;
}

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
}

struct Target_0
{
    Floats_0 out_0;
    Count_0 rows_0;
    int width_1;
};

struct Indices_0
{
    int device* data_2;
    int stride_1;
};

struct Gating_0
{
    int activation_0;
    float limit_0;
    float up_offset_0;
    float beta_0;
};

struct RowPipelineArgs_0
{
    Floats_0 x_0;
    Target_0 target_0;
    int tile_0;
    int pick_period_0;
    int pick_offset_0;
    int pick_width_0;
    int norm_width_0;
    int norm_threads_0;
    float epsilon_0;
    float device* norm_weight_0;
    int rope_width_0;
    int first_channel_0;
    int pairs_0;
    int is_adjacent_0;
    float device* frequencies_0;
    float device* axes_0;
    float magnitude_0;
    int position_offset_0;
    float temperature_gain_0;
    int temperature_period_0;
    Indices_0 positions_0;
    int hadamard_width_0;
    int round_width_0;
    int round_period_0;
    int round_block_0;
    int is_e4m3_0;
    Floats_0 gate_0;
    Gating_0 gating_0;
    Floats_0 addend_0;
    float factor_0;
    Pool_0 pool_1;
    Span_0 device* places_0;
};

struct KernelContext_0
{
    RowPipelineArgs_0 constant* entryPointParams_args_0;
    array<float, int(32)> threadgroup* subgroup_results_0;
    array<float, int(256)> threadgroup* norm_factors_0;
    array<float, int(1024)> threadgroup* tile_1;
};

static inline __attribute__((always_inline)) float join_subgroups_0(float value_2, int run_2, int thread_0, bool is_sum_0, KernelContext_0 thread* kernelContext_0)
{
    if(run_2 <= kLanes_0)
    {
        return value_2;
    }
    barrier_0();
    int _S22 = thread_0 % kLanes_0;
    if(_S22 == int(0))
    {
        int _S23 = thread_0 / kLanes_0;
        (*kernelContext_0->subgroup_results_0)[_S23] = value_2;
    }
    barrier_0();
    int first_0 = (thread_0 & (- run_2)) / kLanes_0;
    float result_0 = (*kernelContext_0->subgroup_results_0)[first_0];
    int i_0 = int(1);
    for(;;)
    {
        int _S24 = run_2 / kLanes_0;
        if(i_0 < _S24)
        {
        }
        else
        {
            break;
        }
        if(is_sum_0)
        {
            result_0 = result_0 + (*kernelContext_0->subgroup_results_0)[first_0 + i_0];
        }
        else
        {
            result_0 = max(result_0, (*kernelContext_0->subgroup_results_0)[first_0 + i_0]);
        }
        i_0 = i_0 + int(1);
    }
    return result_0;
}

static inline __attribute__((always_inline)) float sum_threads_0(float value_3, int run_3, int thread_1, KernelContext_0 thread* kernelContext_1)
{
    float _S25 = sum_lanes_0(value_3, run_3);
    float _S26 = join_subgroups_0(_S25, run_3, thread_1, true, kernelContext_1);
    return _S26;
}

static inline __attribute__((always_inline)) void share_0(float4 values_0, int thread_2, KernelContext_0 thread* kernelContext_2)
{
    barrier_0();
    (*kernelContext_2->tile_1)[thread_2] = values_0[int(0)];
    (*kernelContext_2->tile_1)[thread_2 + int(256)] = values_0[int(1)];
    (*kernelContext_2->tile_1)[thread_2 + int(512)] = values_0[int(2)];
    (*kernelContext_2->tile_1)[thread_2 + int(768)] = values_0[int(3)];
    barrier_0();
    return;
}

static inline __attribute__((always_inline)) int device* Indices_row_0(const Indices_0 constant* this_7, int index_4)
{
    return this_7->data_2 + long(index_4) * long(this_7->stride_1);
}

static inline __attribute__((always_inline)) float log_1p_0(float x_1)
{
    if((abs(x_1)) > 0.25f)
    {
        return log(1.0f + x_1);
    }
    float z_0 = x_1 / (2.0f + x_1);
    float square_0 = z_0 * z_0;
    return 2.0f * z_0 * (1.0f + square_0 * (0.3333333432674408f + square_0 * (0.20000000298023224f + square_0 * 0.1428571492433548f)));
}

static inline __attribute__((always_inline)) int exponent_of_0(float x_2)
{
    return int(((as_type<uint>((x_2))) >> 23U) & 255U) - int(127);
}

static inline __attribute__((always_inline)) float2 cos_sin_0(float angle_0)
{
    ulong mantissa_0 = ulong(((as_type<uint>((angle_0))) & 8388607U) | 8388608U);
    uint magnitude_1 = uint((mantissa_0 * 683565275ULL + ((mantissa_0 * 2475754826ULL) >> 32U)) >> uint(clamp(int(23) - exponent_of_0(angle_0), int(0), int(63))));
    uint turn_0;
    if(angle_0 < 0.0f)
    {
        turn_0 = 0U - magnitude_1;
    }
    else
    {
        turn_0 = magnitude_1;
    }
    uint quadrant_0 = (turn_0 + 536870912U) >> 30U;
    float x_3 = float(int(turn_0 - (quadrant_0 << 30U))) * 1.46291811997656396e-09f;
    float s_0 = x_3 * x_3;
    float cosine_0 = 1.0f - s_0 * (0.5f - s_0 * (0.0416666679084301f - s_0 * (0.00138888892251998f - s_0 * 0.00002480158764229f)));
    float sine_0 = x_3 - x_3 * s_0 * (0.1666666716337204f - s_0 * (0.00833333376795053f - s_0 * (0.0001984127011383f - s_0 / 3.6288e+05f)));
    float2 turned_0;
    if((quadrant_0 & 1U) == 0U)
    {
        turned_0 = float2(cosine_0, sine_0);
    }
    else
    {
        turned_0 = float2(- sine_0, cosine_0);
    }
    if(quadrant_0 < 2U)
    {
    }
    else
    {
        turned_0 = - turned_0;
    }
    return turned_0;
}

static inline __attribute__((always_inline)) float2 block_range_0(int at_0, int block_0, KernelContext_0 thread* kernelContext_3)
{
    float2 _S27 = float2((*kernelContext_3->tile_1)[at_0]) ;
    int _S28 = at_0 % block_0;
    int _S29 = at_0 - _S28;
    float2 range_0 = _S27;
    int i_1 = _S29;
    for(;;)
    {
        if(i_1 < (_S29 + block_0))
        {
        }
        else
        {
            break;
        }
        float2 _S30 = float2(min(range_0.x, (*kernelContext_3->tile_1)[i_1]), max(range_0.y, (*kernelContext_3->tile_1)[i_1]));
        int i_2 = i_1 + int(1);
        range_0 = _S30;
        i_1 = i_2;
    }
    return range_0;
}

static inline __attribute__((always_inline)) float power_of_two_0(int exponent_0)
{
    return (as_type<float>(((exponent_0 + int(127)) << 23U)));
}

static inline __attribute__((always_inline)) float round_to_even_0(float x_4)
{
    float low_0 = floor(x_4);
    float rest_0 = x_4 - low_0;
    bool _S31;
    if(rest_0 > 0.5f)
    {
        _S31 = true;
    }
    else
    {
        if(rest_0 == 0.5f)
        {
            _S31 = (int(low_0) & int(1)) != int(0);
        }
        else
        {
            _S31 = false;
        }
    }
    float _S32;
    if(_S31)
    {
        _S32 = low_0 + 1.0f;
    }
    else
    {
        _S32 = low_0;
    }
    return _S32;
}

static inline __attribute__((always_inline)) float at_most_0(float x_5, float limit_1)
{
    float _S33;
    if(x_5 > limit_1)
    {
        _S33 = limit_1;
    }
    else
    {
        _S33 = x_5;
    }
    return _S33;
}

static inline __attribute__((always_inline)) float sigmoid_0(float x_6)
{
    return 1.0f / (1.0f + exp(at_most_0(- x_6, 87.0f)));
}

static inline __attribute__((always_inline)) float normal_share_0(float x_7)
{
    float t_0 = 1.0f / (1.0f + 0.23164190351963043f * abs(x_7));
    float tail_0 = 0.5f * (t_0 * (0.25482958555221558f + t_0 * (-0.2844967246055603f + t_0 * (1.42141377925872803f + t_0 * (-1.45315206050872803f + t_0 * 1.06140542030334473f))))) * exp(-0.5f * x_7 * x_7);
    float _S34;
    if(x_7 < 0.0f)
    {
        _S34 = tail_0;
    }
    else
    {
        _S34 = 1.0f - tail_0;
    }
    return _S34;
}

static inline __attribute__((always_inline)) float hyperbolic_tangent_0(float x_8)
{
    float square_1 = x_8 * x_8;
    if(square_1 < 0.03999999910593033f)
    {
        return x_8 * (1.0f - square_1 * (0.3333333432674408f - square_1 * (0.13333334028720856f - square_1 * 0.05400000140070915f)));
    }
    return 2.0f * sigmoid_0(2.0f * x_8) - 1.0f;
}

static inline __attribute__((always_inline)) float activate_0(int activation_1, float x_9)
{
    switch(activation_1)
    {
    case int(0):
        {
            return x_9 * sigmoid_0(x_9);
        }
    case int(1):
        {
            return x_9 * sigmoid_0(1.59576916694641113f * (x_9 + 0.04471499845385551f * x_9 * x_9 * x_9));
        }
    case int(2):
        {
            return sigmoid_0(x_9);
        }
    case int(3):
        {
            return x_9 * normal_share_0(x_9);
        }
    case int(4):
        {
            return hyperbolic_tangent_0(x_9);
        }
    case int(5):
        {
            float _S35;
            if(x_9 < 0.0f)
            {
                _S35 = 0.0f;
            }
            else
            {
                _S35 = x_9 * x_9;
            }
            return _S35;
        }
    default:
        {
            return x_9;
        }
    }
}

static inline __attribute__((always_inline)) float at_least_0(float x_10, float limit_2)
{
    float _S36;
    if(x_10 < limit_2)
    {
        _S36 = limit_2;
    }
    else
    {
        _S36 = x_10;
    }
    return _S36;
}

static inline __attribute__((always_inline)) float apply_gating_0(const Gating_0 constant* gating_1, float gate_1, float up_0)
{
    float _S37 = gating_1->limit_0;
    float x_11 = at_most_0(gate_1, gating_1->limit_0);
    int _S38 = gating_1->activation_0;
    float opened_0;
    if((gating_1->activation_0) == int(0))
    {
        opened_0 = x_11 * sigmoid_0(gating_1->beta_0 * x_11);
    }
    else
    {
        opened_0 = activate_0(_S38, x_11);
    }
    return opened_0 * (at_least_0(at_most_0(up_0, _S37), - _S37) + gating_1->up_offset_0);
}

static inline __attribute__((always_inline)) uchar device* Pool_page_of_0(const Pool_0 constant* this_8, int place_0, int bits_1)
{
    uint _S39 = uint(this_8->page_shift_0);
    return this_8->data_0 + long(place_0 >> _S39) * long((this_8->width_0 * bits_1 / int(8) + this_8->width_0 / int(16)) << _S39);
}

static inline __attribute__((always_inline)) uchar device* Pool_codes_0(const Pool_0 constant* this_9, int place_1, int bits_2)
{
    int row_bytes_0 = this_9->width_0 * bits_2 / int(8);
    if(bits_2 >= int(16))
    {
        return this_9->data_0 + long(place_1) * long(row_bytes_0);
    }
    uchar device* _S40 = Pool_page_of_0(this_9, place_1, bits_2);
    return _S40 + (place_1 & ((int(1) << uint(this_9->page_shift_0)) - int(1))) * row_bytes_0;
}

static inline __attribute__((always_inline)) float reciprocal_0(float x_12)
{
    float guess_0 = 1.0f / x_12;
    return fma(fma(- x_12, guess_0, 1.0f), guess_0, guess_0);
}

static inline __attribute__((always_inline)) uchar device* Pool_scales_0(const Pool_0 constant* this_10, int place_2, int bits_3)
{
    uint _S41 = uint(this_10->page_shift_0);
    int before_0 = ((this_10->width_0 * bits_3 / int(8)) << _S41) + (place_2 & ((int(1) << _S41) - int(1))) * this_10->width_0 / int(16);
    uchar device* _S42 = Pool_page_of_0(this_10, place_2, bits_3);
    return _S42 + before_0;
}

static inline __attribute__((always_inline)) void store_codes_0(const Pool_0 constant* pool_2, int place_3, int first_1, int at_1, KernelContext_0 thread* kernelContext_4)
{
    if((at_1 % int(2)) == int(1))
    {
        return;
    }
    int _S43 = pool_2->bits_0;
    float zero_0 = float(int(1) << uint(pool_2->bits_0 - int(1)));
    float2 _S44 = block_range_0(at_1, int(32), kernelContext_4);
    float _S45 = _S44.y;
    float _S46 = _S44.x;
    float _S47;
    if(_S45 > (- _S46))
    {
        _S47 = _S45;
    }
    else
    {
        _S47 = _S46;
    }
    uint scale_bits_0 = (as_type<uint>(half2((float2(_S47 * (-1.0f / zero_0), 0.0f)))));
    float2 _S48 = (float2(as_type<half2>((scale_bits_0))));
    float scale_0 = _S48.x;
    if(scale_0 == 0.0f)
    {
        _S47 = 0.0f;
    }
    else
    {
        _S47 = reciprocal_0(scale_0);
    }
    thread uint2 codes_0;
    float _S49 = - zero_0;
    float _S50 = zero_0 - 1.0f;
    codes_0.x = uint(clamp(round_to_even_0((*kernelContext_4->tile_1)[at_1] * _S47), _S49, _S50) + zero_0);
    codes_0.y = uint(clamp(round_to_even_0((*kernelContext_4->tile_1)[at_1 + int(1)] * _S47), _S49, _S50) + zero_0);
    uchar device* _S51 = Pool_codes_0(pool_2, place_3, _S43);
    int _S52 = first_1 + at_1;
    uchar device* to_0 = _S51 + _S52 * _S43 / int(8);
    if(_S43 == int(8))
    {
        ushort device* _S53 = (((ushort device*)((to_0))));
        *_S53 = ushort((codes_0.x) | ((codes_0.y) << 8U));
    }
    else
    {
        *to_0 = uchar((codes_0.x) | ((codes_0.y) << 4U));
    }
    if((at_1 % int(32)) == int(0))
    {
        uchar device* _S54 = Pool_scales_0(pool_2, place_3, _S43);
        ushort device* _S55 = (((ushort device*)((_S54))));
        *(_S55 + _S52 / int(32)) = ushort(scale_bits_0);
    }
    return;
}

static inline __attribute__((always_inline)) float picked_0(int _S56, int _S57, KernelContext_0 thread* kernelContext_5)
{
    int _S58 = kernelContext_5->entryPointParams_args_0->pick_width_0;
    if((kernelContext_5->entryPointParams_args_0->pick_width_0) == int(0))
    {
        float device* _S59 = Floats_row_1(&kernelContext_5->entryPointParams_args_0->x_0, _S56);
        return *(_S59 + _S57);
    }
    float device* _S60 = Floats_row_1(&kernelContext_5->entryPointParams_args_0->x_0, _S56);
    int _S61 = _S57 / _S58;
    int _S62 = _S61 * kernelContext_5->entryPointParams_args_0->pick_period_0 + kernelContext_5->entryPointParams_args_0->pick_offset_0;
    int _S63 = _S57 % _S58;
    return *(_S60 + (_S62 + _S63));
}

static inline __attribute__((always_inline)) void find_norm_factors_0(int _S64, int _S65, int _S66, int _S67, KernelContext_0 thread* kernelContext_6)
{
    int _S68 = kernelContext_6->entryPointParams_args_0->norm_threads_0;
    int own_0 = _S67 / kernelContext_6->entryPointParams_args_0->norm_threads_0;
    int _S69 = kernelContext_6->entryPointParams_args_0->norm_width_0;
    int _S70 = _S65 / kernelContext_6->entryPointParams_args_0->norm_width_0;
    int start_0 = (_S70 + own_0) * _S69;
    int _S71;
    if(start_0 < (_S65 + _S66))
    {
        _S71 = _S69;
    }
    else
    {
        _S71 = int(0);
    }
    int _S72 = _S67 % _S68;
    int at_2 = _S72;
    float squares_0 = 0.0f;
    for(;;)
    {
        bool _S73 = at_2 < _S71;
        if(_S73)
        {
        }
        else
        {
            break;
        }
        int _S74 = _S71 - int(1);
        float _S75 = picked_0(_S64, start_0 + min(at_2, _S74), kernelContext_6);
        float _S76;
        if(_S73)
        {
            _S76 = fma(_S75, _S75, squares_0);
        }
        else
        {
            _S76 = squares_0;
        }
        int channel_0 = at_2 + _S68;
        float _S77 = picked_0(_S64, start_0 + min(channel_0, _S74), kernelContext_6);
        float _S78;
        if(channel_0 < _S71)
        {
            _S78 = fma(_S77, _S77, _S76);
        }
        else
        {
            _S78 = _S76;
        }
        int channel_1 = at_2 + int(2) * _S68;
        float _S79 = picked_0(_S64, start_0 + min(channel_1, _S74), kernelContext_6);
        float _S80;
        if(channel_1 < _S71)
        {
            _S80 = fma(_S79, _S79, _S78);
        }
        else
        {
            _S80 = _S78;
        }
        int channel_2 = at_2 + int(3) * _S68;
        float _S81 = picked_0(_S64, start_0 + min(channel_2, _S74), kernelContext_6);
        float _S82;
        if(channel_2 < _S71)
        {
            _S82 = fma(_S81, _S81, _S80);
        }
        else
        {
            _S82 = _S80;
        }
        int channel_3 = at_2 + int(4) * _S68;
        float _S83 = picked_0(_S64, start_0 + min(channel_3, _S74), kernelContext_6);
        float _S84;
        if(channel_3 < _S71)
        {
            _S84 = fma(_S83, _S83, _S82);
        }
        else
        {
            _S84 = _S82;
        }
        int channel_4 = at_2 + int(5) * _S68;
        float _S85 = picked_0(_S64, start_0 + min(channel_4, _S74), kernelContext_6);
        float _S86;
        if(channel_4 < _S71)
        {
            _S86 = fma(_S85, _S85, _S84);
        }
        else
        {
            _S86 = _S84;
        }
        int channel_5 = at_2 + int(6) * _S68;
        float _S87 = picked_0(_S64, start_0 + min(channel_5, _S74), kernelContext_6);
        float _S88;
        if(channel_5 < _S71)
        {
            _S88 = fma(_S87, _S87, _S86);
        }
        else
        {
            _S88 = _S86;
        }
        int channel_6 = at_2 + int(7) * _S68;
        float _S89 = picked_0(_S64, start_0 + min(channel_6, _S74), kernelContext_6);
        if(channel_6 < _S71)
        {
            squares_0 = fma(_S89, _S89, _S88);
        }
        else
        {
            squares_0 = _S88;
        }
        at_2 = at_2 + int(8) * _S68;
    }
    float _S90 = sum_threads_0(squares_0, _S68, _S67, kernelContext_6);
    if(_S72 == int(0))
    {
        (*kernelContext_6->norm_factors_0)[own_0] = rsqrt(_S90 / float(_S69) + kernelContext_6->entryPointParams_args_0->epsilon_0);
    }
    barrier_0();
    return;
}

static inline __attribute__((always_inline)) float rotated_0(int _S91, int _S92, KernelContext_0 thread* kernelContext_7)
{
    int _S93 = _S92 % kernelContext_7->entryPointParams_args_0->rope_width_0;
    int channel_7 = _S93 - kernelContext_7->entryPointParams_args_0->first_channel_0;
    bool is_second_0;
    if(channel_7 < int(0))
    {
        is_second_0 = true;
    }
    else
    {
        is_second_0 = channel_7 >= (int(2) * kernelContext_7->entryPointParams_args_0->pairs_0);
    }
    if(is_second_0)
    {
        return (*kernelContext_7->tile_1)[_S92];
    }
    bool _S94 = (kernelContext_7->entryPointParams_args_0->is_adjacent_0) != int(0);
    if(_S94)
    {
        is_second_0 = (channel_7 % int(2)) == int(1);
    }
    else
    {
        is_second_0 = channel_7 >= (kernelContext_7->entryPointParams_args_0->pairs_0);
    }
    int pair_0;
    if(_S94)
    {
        pair_0 = channel_7 / int(2);
    }
    else
    {
        if(is_second_0)
        {
            pair_0 = kernelContext_7->entryPointParams_args_0->pairs_0;
        }
        else
        {
            pair_0 = int(0);
        }
        pair_0 = channel_7 - pair_0;
    }
    int gap_0;
    if(_S94)
    {
        gap_0 = int(1);
    }
    else
    {
        gap_0 = kernelContext_7->entryPointParams_args_0->pairs_0;
    }
    float _S95 = read_or_0(kernelContext_7->entryPointParams_args_0->axes_0, pair_0, 0.0f);
    int device* _S96 = Indices_row_0(&kernelContext_7->entryPointParams_args_0->positions_0, int(_S95));
    int position_0 = *(_S96 + _S91) + kernelContext_7->entryPointParams_args_0->position_offset_0;
    float magnitude_2 = kernelContext_7->entryPointParams_args_0->magnitude_0;
    float _S97 = kernelContext_7->entryPointParams_args_0->temperature_gain_0;
    float magnitude_3;
    if((kernelContext_7->entryPointParams_args_0->temperature_gain_0) != 0.0f)
    {
        int device* _S98 = Indices_row_0(&kernelContext_7->entryPointParams_args_0->positions_0, int(0));
        int _S99 = *(_S98 + _S91) / kernelContext_7->entryPointParams_args_0->temperature_period_0;
        magnitude_3 = magnitude_2 * (1.0f + _S97 * log_1p_0(float(_S99)));
    }
    else
    {
        magnitude_3 = magnitude_2;
    }
    float2 turn_1 = float2(magnitude_3)  * cos_sin_0(float(position_0) * *(kernelContext_7->entryPointParams_args_0->frequencies_0 + pair_0));
    float _S100 = (*kernelContext_7->tile_1)[_S92];
    float _S101 = turn_1.x;
    if(is_second_0)
    {
        magnitude_3 = (*kernelContext_7->tile_1)[_S92 - gap_0];
    }
    else
    {
        magnitude_3 = - (*kernelContext_7->tile_1)[_S92 + gap_0];
    }
    return fma(_S100, _S101, magnitude_3 * turn_1.y);
}

static inline __attribute__((always_inline)) float rounded_0(int _S102, KernelContext_0 thread* kernelContext_8)
{
    int _S103 = _S102 % kernelContext_8->entryPointParams_args_0->round_period_0;
    if(_S103 >= (kernelContext_8->entryPointParams_args_0->round_width_0))
    {
        return (*kernelContext_8->tile_1)[_S102];
    }
    bool is_e4m3_1 = (kernelContext_8->entryPointParams_args_0->is_e4m3_0) != int(0);
    float2 _S104 = block_range_0(_S102, kernelContext_8->entryPointParams_args_0->round_block_0, kernelContext_8);
    float _S105 = max(- _S104.x, _S104.y);
    float _S106;
    if(is_e4m3_1)
    {
        _S106 = 0.00009999999747379f;
    }
    else
    {
        _S106 = 6.0f * power_of_two_0(int(-126));
    }
    float _S107 = max(_S105, _S106);
    uint _S108 = (as_type<uint>((_S107))) & 8388607U;
    int step_1;
    if(is_e4m3_1)
    {
        step_1 = int(6291456);
    }
    else
    {
        step_1 = int(4194304);
    }
    bool is_above_0 = _S108 > uint(step_1);
    int _S109 = exponent_of_0(_S107);
    if(is_e4m3_1)
    {
        step_1 = int(8);
    }
    else
    {
        step_1 = int(2);
    }
    int scale_1 = _S109 - step_1 + int(is_above_0);
    float x_13 = (*kernelContext_8->tile_1)[_S102] * power_of_two_0(- scale_1);
    if(is_e4m3_1)
    {
        step_1 = max(exponent_of_0(x_13), int(-6)) - int(3);
    }
    else
    {
        step_1 = max(exponent_of_0(x_13), int(0)) - int(1);
    }
    return round_to_even_0(x_13 * power_of_two_0(- step_1)) * power_of_two_0(step_1) * power_of_two_0(scale_1);
}

[[kernel]] void main0(uint3 group_0 [[threadgroup_position_in_grid]], uint3 thread_3 [[thread_position_in_threadgroup]], RowPipelineArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_9;
    (&kernelContext_9)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<float, int(32)> subgroup_results_1;
    (&kernelContext_9)->subgroup_results_0 = &subgroup_results_1;
    threadgroup array<float, int(256)> norm_factors_1;
    (&kernelContext_9)->norm_factors_0 = &norm_factors_1;
    threadgroup array<float, int(1024)> tile_2;
    (&kernelContext_9)->tile_1 = &tile_2;
    int thread_4 = int(thread_3.x);
    int2 group_1 = int2(group_0.xy);
    int row_1 = group_1.y;
    int _S110 = Count_get_0(&(&entryPointParams_args_1->target_0)->rows_0);
    if(row_1 >= _S110)
    {
        return;
    }
    Pool_0 pool_3 = (&kernelContext_9)->entryPointParams_args_0->pool_1;
    bool _S111 = Pool_exists_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1);
    int place_4;
    if(_S111)
    {
        thread Span_0 _S112 = *((&kernelContext_9)->entryPointParams_args_0->places_0 + row_1);
        int _S113 = place_to_store_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, &_S112);
        place_4 = _S113;
    }
    else
    {
        place_4 = int(0);
    }
    int first_2 = group_1.x * (&kernelContext_9)->entryPointParams_args_0->tile_0;
    int _S114 = min((&entryPointParams_args_1->target_0)->width_1 - first_2, (&kernelContext_9)->entryPointParams_args_0->tile_0);
    int4 own_1 = int4(thread_4)  + int4(int(256))  * int4(int(0), int(1), int(2), int(3));
    int4 _S115 = min(own_1, int4((_S114 - int(1))) );
    bool _S116 = Floats_exists_0(&(&kernelContext_9)->entryPointParams_args_0->gate_0);
    Floats_0 _S117;
    if(_S116)
    {
        _S117 = (&kernelContext_9)->entryPointParams_args_0->gate_0;
    }
    else
    {
        _S117 = (&kernelContext_9)->entryPointParams_args_0->addend_0;
    }
    thread float4 values_1;
    thread float4 norm_weights_0 = float4(int4(int(1)) );
    thread float4 operands_0 = float4(int4(int(0)) );
    int _S118 = first_2 + _S115[int(0)];
    float _S119 = picked_0(row_1, _S118, &kernelContext_9);
    values_1.x = _S119;
    if(((&kernelContext_9)->entryPointParams_args_0->norm_weight_0) != nullptr)
    {
        int _S120 = _S118 % (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
        norm_weights_0.x = *((&kernelContext_9)->entryPointParams_args_0->norm_weight_0 + _S120);
    }
    thread Floats_0 _S121 = _S117;
    bool _S122 = Floats_exists_1(&_S121);
    if(_S122)
    {
        thread Floats_0 _S123 = _S117;
        float device* _S124 = Floats_row_0(&_S123, row_1);
        operands_0.x = *(_S124 + _S118);
    }
    int _S125 = first_2 + _S115[int(1)];
    float _S126 = picked_0(row_1, _S125, &kernelContext_9);
    values_1.y = _S126;
    if(((&kernelContext_9)->entryPointParams_args_0->norm_weight_0) != nullptr)
    {
        int _S127 = _S125 % (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
        norm_weights_0.y = *((&kernelContext_9)->entryPointParams_args_0->norm_weight_0 + _S127);
    }
    thread Floats_0 _S128 = _S117;
    bool _S129 = Floats_exists_1(&_S128);
    if(_S129)
    {
        thread Floats_0 _S130 = _S117;
        float device* _S131 = Floats_row_0(&_S130, row_1);
        operands_0.y = *(_S131 + _S125);
    }
    int _S132 = first_2 + _S115[int(2)];
    float _S133 = picked_0(row_1, _S132, &kernelContext_9);
    values_1.z = _S133;
    if(((&kernelContext_9)->entryPointParams_args_0->norm_weight_0) != nullptr)
    {
        int _S134 = _S132 % (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
        norm_weights_0.z = *((&kernelContext_9)->entryPointParams_args_0->norm_weight_0 + _S134);
    }
    thread Floats_0 _S135 = _S117;
    bool _S136 = Floats_exists_1(&_S135);
    if(_S136)
    {
        thread Floats_0 _S137 = _S117;
        float device* _S138 = Floats_row_0(&_S137, row_1);
        operands_0.z = *(_S138 + _S132);
    }
    int _S139 = first_2 + _S115[int(3)];
    float _S140 = picked_0(row_1, _S139, &kernelContext_9);
    values_1.w = _S140;
    if(((&kernelContext_9)->entryPointParams_args_0->norm_weight_0) != nullptr)
    {
        int _S141 = _S139 % (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
        norm_weights_0.w = *((&kernelContext_9)->entryPointParams_args_0->norm_weight_0 + _S141);
    }
    thread Floats_0 _S142 = _S117;
    bool _S143 = Floats_exists_1(&_S142);
    if(_S143)
    {
        thread Floats_0 _S144 = _S117;
        float device* _S145 = Floats_row_0(&_S144, row_1);
        operands_0.w = *(_S145 + _S139);
    }
    if(((&kernelContext_9)->entryPointParams_args_0->norm_width_0) > int(0))
    {
        find_norm_factors_0(row_1, first_2, _S114, thread_4, &kernelContext_9);
        int _S146 = _S118 / (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
        int _S147 = first_2 / (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
        values_1.x = values_1.x * ((*(&kernelContext_9)->norm_factors_0)[_S146 - _S147] * norm_weights_0.x);
        int _S148 = _S125 / (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
        int _S149 = first_2 / (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
        values_1.y = values_1.y * ((*(&kernelContext_9)->norm_factors_0)[_S148 - _S149] * norm_weights_0.y);
        int _S150 = _S132 / (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
        int _S151 = first_2 / (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
        values_1.z = values_1.z * ((*(&kernelContext_9)->norm_factors_0)[_S150 - _S151] * norm_weights_0.z);
        int _S152 = _S139 / (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
        int _S153 = first_2 / (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
        values_1.w = values_1.w * ((*(&kernelContext_9)->norm_factors_0)[_S152 - _S153] * norm_weights_0.w);
    }
    if(((&kernelContext_9)->entryPointParams_args_0->rope_width_0) > int(0))
    {
        share_0(values_1, thread_4, &kernelContext_9);
        float _S154 = rotated_0(row_1, _S115[int(0)], &kernelContext_9);
        values_1.x = _S154;
        float _S155 = rotated_0(row_1, _S115[int(1)], &kernelContext_9);
        values_1.y = _S155;
        float _S156 = rotated_0(row_1, _S115[int(2)], &kernelContext_9);
        values_1.z = _S156;
        float _S157 = rotated_0(row_1, _S115[int(3)], &kernelContext_9);
        values_1.w = _S157;
    }
    if(((&kernelContext_9)->entryPointParams_args_0->hadamard_width_0) > int(0))
    {
        int gap_1 = int(1);
        for(;;)
        {
            if(gap_1 < ((&kernelContext_9)->entryPointParams_args_0->hadamard_width_0))
            {
            }
            else
            {
                break;
            }
            share_0(values_1, thread_4, &kernelContext_9);
            float _S158 = (*(&kernelContext_9)->tile_1)[(_S115[int(0)]) ^ gap_1];
            float _S159;
            if(((_S115[int(0)]) & gap_1) == int(0))
            {
                _S159 = values_1.x;
            }
            else
            {
                _S159 = - values_1.x;
            }
            values_1.x = _S158 + _S159;
            float _S160 = (*(&kernelContext_9)->tile_1)[(_S115[int(1)]) ^ gap_1];
            float _S161;
            if(((_S115[int(1)]) & gap_1) == int(0))
            {
                _S161 = values_1.y;
            }
            else
            {
                _S161 = - values_1.y;
            }
            values_1.y = _S160 + _S161;
            float _S162 = (*(&kernelContext_9)->tile_1)[(_S115[int(2)]) ^ gap_1];
            float _S163;
            if(((_S115[int(2)]) & gap_1) == int(0))
            {
                _S163 = values_1.z;
            }
            else
            {
                _S163 = - values_1.z;
            }
            values_1.z = _S162 + _S163;
            float _S164 = (*(&kernelContext_9)->tile_1)[(_S115[int(3)]) ^ gap_1];
            float _S165;
            if(((_S115[int(3)]) & gap_1) == int(0))
            {
                _S165 = values_1.w;
            }
            else
            {
                _S165 = - values_1.w;
            }
            values_1.w = _S164 + _S165;
            gap_1 = gap_1 * int(2);
        }
        values_1 = values_1 * float4(rsqrt(float((&kernelContext_9)->entryPointParams_args_0->hadamard_width_0))) ;
    }
    if(((&kernelContext_9)->entryPointParams_args_0->round_width_0) > int(0))
    {
        share_0(values_1, thread_4, &kernelContext_9);
        float _S166 = rounded_0(_S115[int(0)], &kernelContext_9);
        values_1.x = _S166;
        float _S167 = rounded_0(_S115[int(1)], &kernelContext_9);
        values_1.y = _S167;
        float _S168 = rounded_0(_S115[int(2)], &kernelContext_9);
        values_1.z = _S168;
        float _S169 = rounded_0(_S115[int(3)], &kernelContext_9);
        values_1.w = _S169;
    }
    bool _S170 = Floats_exists_0(&(&kernelContext_9)->entryPointParams_args_0->gate_0);
    if(_S170)
    {
        float _S171 = apply_gating_0(&(&kernelContext_9)->entryPointParams_args_0->gating_0, operands_0.x, values_1.x);
        values_1.x = _S171;
        float _S172 = apply_gating_0(&(&kernelContext_9)->entryPointParams_args_0->gating_0, operands_0.y, values_1.y);
        values_1.y = _S172;
        float _S173 = apply_gating_0(&(&kernelContext_9)->entryPointParams_args_0->gating_0, operands_0.z, values_1.z);
        values_1.z = _S173;
        float _S174 = apply_gating_0(&(&kernelContext_9)->entryPointParams_args_0->gating_0, operands_0.w, values_1.w);
        values_1.w = _S174;
    }
    else
    {
        bool _S175 = Floats_exists_0(&(&kernelContext_9)->entryPointParams_args_0->addend_0);
        if(_S175)
        {
            values_1 = values_1 + operands_0;
        }
    }
    values_1 = values_1 * float4((&kernelContext_9)->entryPointParams_args_0->factor_0) ;
    if(place_4 < int(0))
    {
        return;
    }
    bool _S176 = Pool_exists_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1);
    bool _S177;
    if(_S176)
    {
        _S177 = (pool_3.bits_0) < int(16);
    }
    else
    {
        _S177 = false;
    }
    if(_S177)
    {
        share_0(values_1, thread_4, &kernelContext_9);
    }
    for(;;)
    {
        for(;;)
        {
            for(;;)
            {
                if((own_1[int(0)]) >= _S114)
                {
                    break;
                }
                bool _S178 = Pool_exists_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1);
                if(!_S178)
                {
                    float device* _S179 = Floats_row_1(&(&entryPointParams_args_1->target_0)->out_0, row_1);
                    *(_S179 + (first_2 + own_1[int(0)])) = values_1.x;
                }
                else
                {
                    if((pool_3.bits_0) == int(32))
                    {
                        uchar device* _S180 = Pool_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, int(32));
                        float device* _S181 = (((float device*)((_S180))));
                        *(_S181 + (first_2 + own_1[int(0)])) = values_1.x;
                    }
                    else
                    {
                        if((pool_3.bits_0) == int(16))
                        {
                            uchar device* _S182 = Pool_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, int(16));
                            ushort device* _S183 = (((ushort device*)((_S182))));
                            ushort device* _S184 = _S183 + (first_2 + own_1[int(0)]);
                            uint _S185 = (as_type<uint>(half2((float2(values_1.x, 0.0f)))));
                            *_S184 = ushort(_S185);
                        }
                        else
                        {
                            store_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, first_2, own_1[int(0)], &kernelContext_9);
                        }
                    }
                }
                break;
            }
            break;
        }
        for(;;)
        {
            for(;;)
            {
                if((own_1[int(1)]) >= _S114)
                {
                    break;
                }
                bool _S186 = Pool_exists_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1);
                if(!_S186)
                {
                    float device* _S187 = Floats_row_1(&(&entryPointParams_args_1->target_0)->out_0, row_1);
                    *(_S187 + (first_2 + own_1[int(1)])) = values_1.y;
                }
                else
                {
                    if((pool_3.bits_0) == int(32))
                    {
                        uchar device* _S188 = Pool_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, int(32));
                        float device* _S189 = (((float device*)((_S188))));
                        *(_S189 + (first_2 + own_1[int(1)])) = values_1.y;
                    }
                    else
                    {
                        if((pool_3.bits_0) == int(16))
                        {
                            uchar device* _S190 = Pool_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, int(16));
                            ushort device* _S191 = (((ushort device*)((_S190))));
                            ushort device* _S192 = _S191 + (first_2 + own_1[int(1)]);
                            uint _S193 = (as_type<uint>(half2((float2(values_1.y, 0.0f)))));
                            *_S192 = ushort(_S193);
                        }
                        else
                        {
                            store_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, first_2, own_1[int(1)], &kernelContext_9);
                        }
                    }
                }
                break;
            }
            break;
        }
        for(;;)
        {
            for(;;)
            {
                if((own_1[int(2)]) >= _S114)
                {
                    break;
                }
                bool _S194 = Pool_exists_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1);
                if(!_S194)
                {
                    float device* _S195 = Floats_row_1(&(&entryPointParams_args_1->target_0)->out_0, row_1);
                    *(_S195 + (first_2 + own_1[int(2)])) = values_1.z;
                }
                else
                {
                    if((pool_3.bits_0) == int(32))
                    {
                        uchar device* _S196 = Pool_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, int(32));
                        float device* _S197 = (((float device*)((_S196))));
                        *(_S197 + (first_2 + own_1[int(2)])) = values_1.z;
                    }
                    else
                    {
                        if((pool_3.bits_0) == int(16))
                        {
                            uchar device* _S198 = Pool_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, int(16));
                            ushort device* _S199 = (((ushort device*)((_S198))));
                            ushort device* _S200 = _S199 + (first_2 + own_1[int(2)]);
                            uint _S201 = (as_type<uint>(half2((float2(values_1.z, 0.0f)))));
                            *_S200 = ushort(_S201);
                        }
                        else
                        {
                            store_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, first_2, own_1[int(2)], &kernelContext_9);
                        }
                    }
                }
                break;
            }
            break;
        }
        for(;;)
        {
            for(;;)
            {
                if((own_1[int(3)]) >= _S114)
                {
                    break;
                }
                bool _S202 = Pool_exists_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1);
                if(!_S202)
                {
                    float device* _S203 = Floats_row_1(&(&entryPointParams_args_1->target_0)->out_0, row_1);
                    *(_S203 + (first_2 + own_1[int(3)])) = values_1.w;
                }
                else
                {
                    if((pool_3.bits_0) == int(32))
                    {
                        uchar device* _S204 = Pool_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, int(32));
                        float device* _S205 = (((float device*)((_S204))));
                        *(_S205 + (first_2 + own_1[int(3)])) = values_1.w;
                    }
                    else
                    {
                        if((pool_3.bits_0) == int(16))
                        {
                            uchar device* _S206 = Pool_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, int(16));
                            ushort device* _S207 = (((ushort device*)((_S206))));
                            ushort device* _S208 = _S207 + (first_2 + own_1[int(3)]);
                            uint _S209 = (as_type<uint>(half2((float2(values_1.w, 0.0f)))));
                            *_S208 = ushort(_S209);
                        }
                        else
                        {
                            store_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, first_2, own_1[int(3)], &kernelContext_9);
                        }
                    }
                }
                break;
            }
            break;
        }
        break;
    }
    return;
}

