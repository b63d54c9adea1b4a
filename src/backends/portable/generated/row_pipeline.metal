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

static inline __attribute__((always_inline)) int ceil_div_0(int value_0, int divisor_0)
{
    int _S12 = (value_0 + divisor_0 - int(1)) / divisor_0;
    return _S12;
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
    int _S13 = int(1) << uint(step_0);
    bool _S14;
    if(_S13 < kLanes_0)
    {
        _S14 = _S13 < run_0;
    }
    else
    {
        _S14 = false;
    }
    return _S14;
}

static inline __attribute__((always_inline)) float shuffle_xor_0(float value_1, int mask_0)
{
    uint _S15 = (simd_shuffle_xor(((as_type<uint>((value_1)))), ushort((mask_0))));
    return (as_type<float>((_S15)));
}

static inline __attribute__((always_inline)) float sum_lanes_0(float value_2, int run_1)
{
    float _S16;
    if(has_step_0(int(0), run_1))
    {
        float _S17 = shuffle_xor_0(value_2, int(1));
        _S16 = value_2 + _S17;
    }
    else
    {
        _S16 = value_2;
    }
    if(has_step_0(int(1), run_1))
    {
        float _S18 = shuffle_xor_0(_S16, int(2));
        _S16 = _S16 + _S18;
    }
    if(has_step_0(int(2), run_1))
    {
        float _S19 = shuffle_xor_0(_S16, int(4));
        _S16 = _S16 + _S19;
    }
    if(has_step_0(int(3), run_1))
    {
        float _S20 = shuffle_xor_0(_S16, int(8));
        _S16 = _S16 + _S20;
    }
    if(has_step_0(int(4), run_1))
    {
        float _S21 = shuffle_xor_0(_S16, int(16));
        _S16 = _S16 + _S21;
    }
    if(has_step_0(int(5), run_1))
    {
        float _S22 = shuffle_xor_0(_S16, int(32));
        _S16 = _S16 + _S22;
    }
    return _S16;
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
    float gate_cap_0;
    float up_cap_0;
};

struct RowPipelineArgs_0
{
    Floats_0 x_0;
    Target_0 target_0;
    int tile_0;
    int pick_period_0;
    int pick_offset_0;
    int pick_width_0;
    int tail_period_0;
    int tail_width_0;
    Floats_0 tail_0;
    int norm_width_0;
    int norm_end_0;
    int norm_weights_0;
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

static inline __attribute__((always_inline)) float join_subgroups_0(float value_3, int run_2, int thread_0, bool is_sum_0, KernelContext_0 thread* kernelContext_0)
{
    if(run_2 <= kLanes_0)
    {
        return value_3;
    }
    barrier_0();
    int _S23 = thread_0 % kLanes_0;
    if(_S23 == int(0))
    {
        int _S24 = thread_0 / kLanes_0;
        (*kernelContext_0->subgroup_results_0)[_S24] = value_3;
    }
    barrier_0();
    int first_0 = (thread_0 & (- run_2)) / kLanes_0;
    float result_0 = (*kernelContext_0->subgroup_results_0)[first_0];
    int i_0 = int(1);
    for(;;)
    {
        int _S25 = run_2 / kLanes_0;
        if(i_0 < _S25)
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

static inline __attribute__((always_inline)) float sum_threads_0(float value_4, int run_3, int thread_1, KernelContext_0 thread* kernelContext_1)
{
    float _S26 = sum_lanes_0(value_4, run_3);
    float _S27 = join_subgroups_0(_S26, run_3, thread_1, true, kernelContext_1);
    return _S27;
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
    float2 _S28 = float2((*kernelContext_3->tile_1)[at_0]) ;
    int _S29 = at_0 % block_0;
    int _S30 = at_0 - _S29;
    float2 range_0 = _S28;
    int i_1 = _S30;
    for(;;)
    {
        if(i_1 < (_S30 + block_0))
        {
        }
        else
        {
            break;
        }
        float2 _S31 = float2(min(range_0.x, (*kernelContext_3->tile_1)[i_1]), max(range_0.y, (*kernelContext_3->tile_1)[i_1]));
        int i_2 = i_1 + int(1);
        range_0 = _S31;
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
    bool _S32;
    if(rest_0 > 0.5f)
    {
        _S32 = true;
    }
    else
    {
        if(rest_0 == 0.5f)
        {
            _S32 = (int(low_0) & int(1)) != int(0);
        }
        else
        {
            _S32 = false;
        }
    }
    float _S33;
    if(_S32)
    {
        _S33 = low_0 + 1.0f;
    }
    else
    {
        _S33 = low_0;
    }
    return _S33;
}

static inline __attribute__((always_inline)) float at_most_0(float x_5, float limit_1)
{
    float _S34;
    if(x_5 > limit_1)
    {
        _S34 = limit_1;
    }
    else
    {
        _S34 = x_5;
    }
    return _S34;
}

static inline __attribute__((always_inline)) float sigmoid_0(float x_6)
{
    return 1.0f / (1.0f + exp(at_most_0(- x_6, 87.0f)));
}

static inline __attribute__((always_inline)) float hyperbolic_tangent_0(float x_7)
{
    float square_1 = x_7 * x_7;
    if(square_1 < 0.03999999910593033f)
    {
        return x_7 * (1.0f - square_1 * (0.3333333432674408f - square_1 * (0.13333334028720856f - square_1 * 0.05400000140070915f)));
    }
    return 2.0f * sigmoid_0(2.0f * x_7) - 1.0f;
}

static inline __attribute__((always_inline)) float normal_share_0(float x_8)
{
    float t_0 = 1.0f / (1.0f + 0.23164190351963043f * abs(x_8));
    float tail_1 = 0.5f * (t_0 * (0.25482958555221558f + t_0 * (-0.2844967246055603f + t_0 * (1.42141377925872803f + t_0 * (-1.45315206050872803f + t_0 * 1.06140542030334473f))))) * exp(-0.5f * x_8 * x_8);
    float _S35;
    if(x_8 < 0.0f)
    {
        _S35 = tail_1;
    }
    else
    {
        _S35 = 1.0f - tail_1;
    }
    return _S35;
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
            float _S36;
            if(x_9 < 0.0f)
            {
                _S36 = 0.0f;
            }
            else
            {
                _S36 = x_9 * x_9;
            }
            return _S36;
        }
    default:
        {
            return x_9;
        }
    }
}

static inline __attribute__((always_inline)) float at_least_0(float x_10, float limit_2)
{
    float _S37;
    if(x_10 < limit_2)
    {
        _S37 = limit_2;
    }
    else
    {
        _S37 = x_10;
    }
    return _S37;
}

static inline __attribute__((always_inline)) float apply_gating_0(const Gating_0 constant* gating_1, float gate_1, float up_0)
{
    float _S38 = gating_1->limit_0;
    float x_11 = at_most_0(gate_1, gating_1->limit_0);
    float _S39 = gating_1->up_cap_0;
    float factor_1;
    float _S40;
    if((gating_1->up_cap_0) != 0.0f)
    {
        float _S41 = _S39 * hyperbolic_tangent_0(up_0 / _S39);
        factor_1 = gating_1->gate_cap_0 * hyperbolic_tangent_0(x_11 / gating_1->gate_cap_0);
        _S40 = _S41;
    }
    else
    {
        factor_1 = x_11;
        _S40 = up_0;
    }
    int _S42 = gating_1->activation_0;
    float opened_0;
    if((gating_1->activation_0) == int(0))
    {
        opened_0 = factor_1 * sigmoid_0(gating_1->beta_0 * x_11);
    }
    else
    {
        opened_0 = activate_0(_S42, x_11);
    }
    return opened_0 * (at_least_0(at_most_0(_S40, _S38), - _S38) + gating_1->up_offset_0);
}

static inline __attribute__((always_inline)) uchar device* Pool_page_of_0(const Pool_0 constant* this_8, int place_0, int bits_1)
{
    uint _S43 = uint(this_8->page_shift_0);
    return this_8->data_0 + long(place_0 >> _S43) * long((this_8->width_0 * bits_1 / int(8) + this_8->width_0 / int(16)) << _S43);
}

static inline __attribute__((always_inline)) uchar device* Pool_codes_0(const Pool_0 constant* this_9, int place_1, int bits_2)
{
    int row_bytes_0 = this_9->width_0 * bits_2 / int(8);
    if(bits_2 >= int(16))
    {
        return this_9->data_0 + long(place_1) * long(row_bytes_0);
    }
    uchar device* _S44 = Pool_page_of_0(this_9, place_1, bits_2);
    return _S44 + (place_1 & ((int(1) << uint(this_9->page_shift_0)) - int(1))) * row_bytes_0;
}

static inline __attribute__((always_inline)) float widen_rounded_0(uint bits_3)
{
    uint magnitude_2 = bits_3 & 32767U;
    uint _S45 = magnitude_2 << 13U;
    int _S46;
    if(magnitude_2 < 31744U)
    {
        _S46 = int(112);
    }
    else
    {
        _S46 = int(224);
    }
    uint widened_0 = _S45 + uint(_S46 << 23U);
    float value_5;
    if(magnitude_2 < 1024U)
    {
        value_5 = float(magnitude_2) * 5.9604644775390625e-08f;
    }
    else
    {
        value_5 = (as_type<float>((widened_0)));
    }
    if((bits_3 & 32768U) != 0U)
    {
        value_5 = - value_5;
    }
    return value_5;
}

static inline __attribute__((always_inline)) float reciprocal_0(float x_12)
{
    float guess_0 = 1.0f / x_12;
    return fma(fma(- x_12, guess_0, 1.0f), guess_0, guess_0);
}

static inline __attribute__((always_inline)) uchar device* Pool_scales_0(const Pool_0 constant* this_10, int place_2, int bits_4)
{
    uint _S47 = uint(this_10->page_shift_0);
    int before_0 = ((this_10->width_0 * bits_4 / int(8)) << _S47) + (place_2 & ((int(1) << _S47) - int(1))) * this_10->width_0 / int(16);
    uchar device* _S48 = Pool_page_of_0(this_10, place_2, bits_4);
    return _S48 + before_0;
}

static inline __attribute__((always_inline)) void store_codes_0(const Pool_0 constant* pool_2, int place_3, int first_1, int at_1, KernelContext_0 thread* kernelContext_4)
{
    if((at_1 % int(2)) == int(1))
    {
        return;
    }
    int _S49 = pool_2->bits_0;
    float zero_0 = float(int(1) << uint(pool_2->bits_0 - int(1)));
    float2 _S50 = block_range_0(at_1, int(32), kernelContext_4);
    float _S51 = _S50.y;
    float _S52 = _S50.x;
    float _S53;
    if(_S51 > (- _S52))
    {
        _S53 = _S51;
    }
    else
    {
        _S53 = _S52;
    }
    uint scale_bits_0 = (as_type<uint>(half2((float2(_S53 * (-1.0f / zero_0), 0.0f)))));
    float scale_0 = widen_rounded_0(scale_bits_0);
    if(scale_0 == 0.0f)
    {
        _S53 = 0.0f;
    }
    else
    {
        _S53 = reciprocal_0(scale_0);
    }
    thread uint2 codes_0;
    float _S54 = - zero_0;
    float _S55 = zero_0 - 1.0f;
    codes_0.x = uint(clamp(round_to_even_0((*kernelContext_4->tile_1)[at_1] * _S53), _S54, _S55) + zero_0);
    codes_0.y = uint(clamp(round_to_even_0((*kernelContext_4->tile_1)[at_1 + int(1)] * _S53), _S54, _S55) + zero_0);
    uchar device* _S56 = Pool_codes_0(pool_2, place_3, _S49);
    int _S57 = first_1 + at_1;
    uchar device* to_0 = _S56 + _S57 * _S49 / int(8);
    if(_S49 == int(8))
    {
        ushort device* _S58 = (((ushort device*)((to_0))));
        *_S58 = ushort((codes_0.x) | ((codes_0.y) << 8U));
    }
    else
    {
        *to_0 = uchar((codes_0.x) | ((codes_0.y) << 4U));
    }
    if((at_1 % int(32)) == int(0))
    {
        uchar device* _S59 = Pool_scales_0(pool_2, place_3, _S49);
        ushort device* _S60 = (((ushort device*)((_S59))));
        *(_S60 + _S57 / int(32)) = ushort(scale_bits_0);
    }
    return;
}

static inline __attribute__((always_inline)) float picked_0(int _S61, int _S62, KernelContext_0 thread* kernelContext_5)
{
    int _S63 = kernelContext_5->entryPointParams_args_0->pick_width_0;
    if((kernelContext_5->entryPointParams_args_0->pick_width_0) == int(0))
    {
        float device* _S64 = Floats_row_1(&kernelContext_5->entryPointParams_args_0->x_0, _S61);
        return *(_S64 + _S62);
    }
    int _S65 = _S63 + kernelContext_5->entryPointParams_args_0->tail_width_0;
    int run_4 = _S62 / _S65;
    int within_0 = _S62 % _S65;
    bool is_tail_0 = within_0 >= _S63;
    Floats_0 source_0;
    if(is_tail_0)
    {
        source_0 = kernelContext_5->entryPointParams_args_0->tail_0;
    }
    else
    {
        source_0 = kernelContext_5->entryPointParams_args_0->x_0;
    }
    thread Floats_0 _S66 = source_0;
    float device* _S67 = Floats_row_0(&_S66, _S61);
    int _S68;
    if(is_tail_0)
    {
        _S68 = run_4 * kernelContext_5->entryPointParams_args_0->tail_period_0 + within_0 - _S63;
    }
    else
    {
        _S68 = run_4 * kernelContext_5->entryPointParams_args_0->pick_period_0 + kernelContext_5->entryPointParams_args_0->pick_offset_0 + within_0;
    }
    return *(_S67 + _S68);
}

static inline __attribute__((always_inline)) void find_norm_factors_0(int _S69, int _S70, int _S71, int _S72, KernelContext_0 thread* kernelContext_6)
{
    int _S73 = kernelContext_6->entryPointParams_args_0->norm_threads_0;
    int own_0 = _S72 / kernelContext_6->entryPointParams_args_0->norm_threads_0;
    int _S74 = kernelContext_6->entryPointParams_args_0->norm_width_0;
    int _S75 = _S70 / kernelContext_6->entryPointParams_args_0->norm_width_0;
    int start_0 = (_S75 + own_0) * _S74;
    int _S76;
    if(start_0 < (min(_S70 + _S71, kernelContext_6->entryPointParams_args_0->norm_end_0)))
    {
        _S76 = _S74;
    }
    else
    {
        _S76 = int(0);
    }
    int _S77 = _S72 % _S73;
    int at_2 = _S77;
    float squares_0 = 0.0f;
    for(;;)
    {
        bool _S78 = at_2 < _S76;
        if(_S78)
        {
        }
        else
        {
            break;
        }
        int _S79 = _S76 - int(1);
        float _S80 = picked_0(_S69, start_0 + min(at_2, _S79), kernelContext_6);
        float _S81;
        if(_S78)
        {
            _S81 = fma(_S80, _S80, squares_0);
        }
        else
        {
            _S81 = squares_0;
        }
        int channel_0 = at_2 + _S73;
        float _S82 = picked_0(_S69, start_0 + min(channel_0, _S79), kernelContext_6);
        float _S83;
        if(channel_0 < _S76)
        {
            _S83 = fma(_S82, _S82, _S81);
        }
        else
        {
            _S83 = _S81;
        }
        int channel_1 = at_2 + int(2) * _S73;
        float _S84 = picked_0(_S69, start_0 + min(channel_1, _S79), kernelContext_6);
        float _S85;
        if(channel_1 < _S76)
        {
            _S85 = fma(_S84, _S84, _S83);
        }
        else
        {
            _S85 = _S83;
        }
        int channel_2 = at_2 + int(3) * _S73;
        float _S86 = picked_0(_S69, start_0 + min(channel_2, _S79), kernelContext_6);
        float _S87;
        if(channel_2 < _S76)
        {
            _S87 = fma(_S86, _S86, _S85);
        }
        else
        {
            _S87 = _S85;
        }
        int channel_3 = at_2 + int(4) * _S73;
        float _S88 = picked_0(_S69, start_0 + min(channel_3, _S79), kernelContext_6);
        float _S89;
        if(channel_3 < _S76)
        {
            _S89 = fma(_S88, _S88, _S87);
        }
        else
        {
            _S89 = _S87;
        }
        int channel_4 = at_2 + int(5) * _S73;
        float _S90 = picked_0(_S69, start_0 + min(channel_4, _S79), kernelContext_6);
        float _S91;
        if(channel_4 < _S76)
        {
            _S91 = fma(_S90, _S90, _S89);
        }
        else
        {
            _S91 = _S89;
        }
        int channel_5 = at_2 + int(6) * _S73;
        float _S92 = picked_0(_S69, start_0 + min(channel_5, _S79), kernelContext_6);
        float _S93;
        if(channel_5 < _S76)
        {
            _S93 = fma(_S92, _S92, _S91);
        }
        else
        {
            _S93 = _S91;
        }
        int channel_6 = at_2 + int(7) * _S73;
        float _S94 = picked_0(_S69, start_0 + min(channel_6, _S79), kernelContext_6);
        if(channel_6 < _S76)
        {
            squares_0 = fma(_S94, _S94, _S93);
        }
        else
        {
            squares_0 = _S93;
        }
        at_2 = at_2 + int(8) * _S73;
    }
    float _S95 = sum_threads_0(squares_0, _S73, _S72, kernelContext_6);
    if(_S77 == int(0))
    {
        (*kernelContext_6->norm_factors_0)[own_0] = rsqrt(_S95 / float(_S74) + kernelContext_6->entryPointParams_args_0->epsilon_0);
    }
    barrier_0();
    return;
}

static inline __attribute__((always_inline)) float rotated_0(int _S96, int _S97, KernelContext_0 thread* kernelContext_7)
{
    int _S98 = _S97 % kernelContext_7->entryPointParams_args_0->rope_width_0;
    int channel_7 = _S98 - kernelContext_7->entryPointParams_args_0->first_channel_0;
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
        return (*kernelContext_7->tile_1)[_S97];
    }
    bool _S99 = (kernelContext_7->entryPointParams_args_0->is_adjacent_0) != int(0);
    if(_S99)
    {
        is_second_0 = (channel_7 % int(2)) == int(1);
    }
    else
    {
        is_second_0 = channel_7 >= (kernelContext_7->entryPointParams_args_0->pairs_0);
    }
    int pair_0;
    if(_S99)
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
    if(_S99)
    {
        gap_0 = int(1);
    }
    else
    {
        gap_0 = kernelContext_7->entryPointParams_args_0->pairs_0;
    }
    float _S100 = read_or_0(kernelContext_7->entryPointParams_args_0->axes_0, pair_0, 0.0f);
    int device* _S101 = Indices_row_0(&kernelContext_7->entryPointParams_args_0->positions_0, int(_S100));
    int position_0 = *(_S101 + _S96) + kernelContext_7->entryPointParams_args_0->position_offset_0;
    float magnitude_3 = kernelContext_7->entryPointParams_args_0->magnitude_0;
    float _S102 = kernelContext_7->entryPointParams_args_0->temperature_gain_0;
    float magnitude_4;
    if((kernelContext_7->entryPointParams_args_0->temperature_gain_0) != 0.0f)
    {
        int device* _S103 = Indices_row_0(&kernelContext_7->entryPointParams_args_0->positions_0, int(0));
        int _S104 = *(_S103 + _S96) / kernelContext_7->entryPointParams_args_0->temperature_period_0;
        magnitude_4 = magnitude_3 * (1.0f + _S102 * log_1p_0(float(_S104)));
    }
    else
    {
        magnitude_4 = magnitude_3;
    }
    float2 turn_1 = float2(magnitude_4)  * cos_sin_0(float(position_0) * *(kernelContext_7->entryPointParams_args_0->frequencies_0 + pair_0));
    float _S105 = (*kernelContext_7->tile_1)[_S97];
    float _S106 = turn_1.x;
    if(is_second_0)
    {
        magnitude_4 = (*kernelContext_7->tile_1)[_S97 - gap_0];
    }
    else
    {
        magnitude_4 = - (*kernelContext_7->tile_1)[_S97 + gap_0];
    }
    return fma(_S105, _S106, magnitude_4 * turn_1.y);
}

static inline __attribute__((always_inline)) float rounded_0(int _S107, KernelContext_0 thread* kernelContext_8)
{
    int _S108 = _S107 % kernelContext_8->entryPointParams_args_0->round_period_0;
    if(_S108 >= (kernelContext_8->entryPointParams_args_0->round_width_0))
    {
        return (*kernelContext_8->tile_1)[_S107];
    }
    bool is_e4m3_1 = (kernelContext_8->entryPointParams_args_0->is_e4m3_0) != int(0);
    float2 _S109 = block_range_0(_S107, kernelContext_8->entryPointParams_args_0->round_block_0, kernelContext_8);
    float _S110 = max(- _S109.x, _S109.y);
    float _S111;
    if(is_e4m3_1)
    {
        _S111 = 0.00009999999747379f;
    }
    else
    {
        _S111 = 6.0f * power_of_two_0(int(-126));
    }
    float _S112 = max(_S110, _S111);
    uint _S113 = (as_type<uint>((_S112))) & 8388607U;
    int step_1;
    if(is_e4m3_1)
    {
        step_1 = int(6291456);
    }
    else
    {
        step_1 = int(4194304);
    }
    bool is_above_0 = _S113 > uint(step_1);
    int _S114 = exponent_of_0(_S112);
    if(is_e4m3_1)
    {
        step_1 = int(8);
    }
    else
    {
        step_1 = int(2);
    }
    int scale_1 = _S114 - step_1 + int(is_above_0);
    float x_13 = (*kernelContext_8->tile_1)[_S107] * power_of_two_0(- scale_1);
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
    int _S115 = Count_get_0(&(&entryPointParams_args_1->target_0)->rows_0);
    if(row_1 >= _S115)
    {
        return;
    }
    Pool_0 pool_3 = (&kernelContext_9)->entryPointParams_args_0->pool_1;
    bool _S116 = Pool_exists_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1);
    int place_4;
    if(_S116)
    {
        thread Span_0 _S117 = *((&kernelContext_9)->entryPointParams_args_0->places_0 + row_1);
        int _S118 = place_to_store_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, &_S117);
        place_4 = _S118;
    }
    else
    {
        place_4 = int(0);
    }
    int first_2 = group_1.x * (&kernelContext_9)->entryPointParams_args_0->tile_0;
    int _S119 = min((&entryPointParams_args_1->target_0)->width_1 - first_2, (&kernelContext_9)->entryPointParams_args_0->tile_0);
    int4 own_1 = int4(thread_4)  + int4(int(256))  * int4(int(0), int(1), int(2), int(3));
    int4 _S120 = min(own_1, int4((_S119 - int(1))) );
    bool _S121 = Floats_exists_0(&(&kernelContext_9)->entryPointParams_args_0->gate_0);
    Floats_0 _S122;
    if(_S121)
    {
        _S122 = (&kernelContext_9)->entryPointParams_args_0->gate_0;
    }
    else
    {
        _S122 = (&kernelContext_9)->entryPointParams_args_0->addend_0;
    }
    int _S123 = ceil_div_0(_S119, int(256));
    float4 _S124 = float4(int4(int(0)) );
    thread float4 values_1 = _S124;
    thread float4 norm_weights_1 = float4(int4(int(1)) );
    thread float4 operands_0 = _S124;
    bool _S125 = int(0) < _S123;
    if(_S125)
    {
        int _S126 = first_2 + _S120[int(0)];
        float _S127 = picked_0(row_1, _S126, &kernelContext_9);
        values_1.x = _S127;
        if(((&kernelContext_9)->entryPointParams_args_0->norm_weight_0) != nullptr)
        {
            int _S128 = _S126 % (&kernelContext_9)->entryPointParams_args_0->norm_weights_0;
            norm_weights_1.x = *((&kernelContext_9)->entryPointParams_args_0->norm_weight_0 + _S128);
        }
        thread Floats_0 _S129 = _S122;
        bool _S130 = Floats_exists_1(&_S129);
        if(_S130)
        {
            thread Floats_0 _S131 = _S122;
            float device* _S132 = Floats_row_0(&_S131, row_1);
            operands_0.x = *(_S132 + _S126);
        }
    }
    bool _S133 = int(1) < _S123;
    if(_S133)
    {
        int _S134 = first_2 + _S120[int(1)];
        float _S135 = picked_0(row_1, _S134, &kernelContext_9);
        values_1.y = _S135;
        if(((&kernelContext_9)->entryPointParams_args_0->norm_weight_0) != nullptr)
        {
            int _S136 = _S134 % (&kernelContext_9)->entryPointParams_args_0->norm_weights_0;
            norm_weights_1.y = *((&kernelContext_9)->entryPointParams_args_0->norm_weight_0 + _S136);
        }
        thread Floats_0 _S137 = _S122;
        bool _S138 = Floats_exists_1(&_S137);
        if(_S138)
        {
            thread Floats_0 _S139 = _S122;
            float device* _S140 = Floats_row_0(&_S139, row_1);
            operands_0.y = *(_S140 + _S134);
        }
    }
    bool _S141 = int(2) < _S123;
    if(_S141)
    {
        int _S142 = first_2 + _S120[int(2)];
        float _S143 = picked_0(row_1, _S142, &kernelContext_9);
        values_1.z = _S143;
        if(((&kernelContext_9)->entryPointParams_args_0->norm_weight_0) != nullptr)
        {
            int _S144 = _S142 % (&kernelContext_9)->entryPointParams_args_0->norm_weights_0;
            norm_weights_1.z = *((&kernelContext_9)->entryPointParams_args_0->norm_weight_0 + _S144);
        }
        thread Floats_0 _S145 = _S122;
        bool _S146 = Floats_exists_1(&_S145);
        if(_S146)
        {
            thread Floats_0 _S147 = _S122;
            float device* _S148 = Floats_row_0(&_S147, row_1);
            operands_0.z = *(_S148 + _S142);
        }
    }
    bool _S149 = int(3) < _S123;
    if(_S149)
    {
        int _S150 = first_2 + _S120[int(3)];
        float _S151 = picked_0(row_1, _S150, &kernelContext_9);
        values_1.w = _S151;
        if(((&kernelContext_9)->entryPointParams_args_0->norm_weight_0) != nullptr)
        {
            int _S152 = _S150 % (&kernelContext_9)->entryPointParams_args_0->norm_weights_0;
            norm_weights_1.w = *((&kernelContext_9)->entryPointParams_args_0->norm_weight_0 + _S152);
        }
        thread Floats_0 _S153 = _S122;
        bool _S154 = Floats_exists_1(&_S153);
        if(_S154)
        {
            thread Floats_0 _S155 = _S122;
            float device* _S156 = Floats_row_0(&_S155, row_1);
            operands_0.w = *(_S156 + _S150);
        }
    }
    if(((&kernelContext_9)->entryPointParams_args_0->norm_width_0) > int(0))
    {
        find_norm_factors_0(row_1, first_2, _S119, thread_4, &kernelContext_9);
        if(_S125)
        {
            int _S157 = first_2 + _S120[int(0)];
            int _S158 = _S157 / (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
            int _S159 = first_2 / (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
            int run_5 = _S158 - _S159;
            if(_S157 < ((&kernelContext_9)->entryPointParams_args_0->norm_end_0))
            {
                values_1.x = values_1.x * ((*(&kernelContext_9)->norm_factors_0)[run_5] * norm_weights_1.x);
            }
        }
        if(_S133)
        {
            int _S160 = first_2 + _S120[int(1)];
            int _S161 = _S160 / (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
            int _S162 = first_2 / (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
            int run_6 = _S161 - _S162;
            if(_S160 < ((&kernelContext_9)->entryPointParams_args_0->norm_end_0))
            {
                values_1.y = values_1.y * ((*(&kernelContext_9)->norm_factors_0)[run_6] * norm_weights_1.y);
            }
        }
        if(_S141)
        {
            int _S163 = first_2 + _S120[int(2)];
            int _S164 = _S163 / (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
            int _S165 = first_2 / (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
            int run_7 = _S164 - _S165;
            if(_S163 < ((&kernelContext_9)->entryPointParams_args_0->norm_end_0))
            {
                values_1.z = values_1.z * ((*(&kernelContext_9)->norm_factors_0)[run_7] * norm_weights_1.z);
            }
        }
        if(_S149)
        {
            int _S166 = first_2 + _S120[int(3)];
            int _S167 = _S166 / (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
            int _S168 = first_2 / (&kernelContext_9)->entryPointParams_args_0->norm_width_0;
            int run_8 = _S167 - _S168;
            if(_S166 < ((&kernelContext_9)->entryPointParams_args_0->norm_end_0))
            {
                values_1.w = values_1.w * ((*(&kernelContext_9)->norm_factors_0)[run_8] * norm_weights_1.w);
            }
        }
    }
    if(((&kernelContext_9)->entryPointParams_args_0->rope_width_0) > int(0))
    {
        share_0(values_1, thread_4, &kernelContext_9);
        if(_S125)
        {
            float _S169 = rotated_0(row_1, _S120[int(0)], &kernelContext_9);
            values_1.x = _S169;
        }
        if(_S133)
        {
            float _S170 = rotated_0(row_1, _S120[int(1)], &kernelContext_9);
            values_1.y = _S170;
        }
        if(_S141)
        {
            float _S171 = rotated_0(row_1, _S120[int(2)], &kernelContext_9);
            values_1.z = _S171;
        }
        if(_S149)
        {
            float _S172 = rotated_0(row_1, _S120[int(3)], &kernelContext_9);
            values_1.w = _S172;
        }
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
            float _S173;
            if(_S125)
            {
                float _S174 = (*(&kernelContext_9)->tile_1)[(_S120[int(0)]) ^ gap_1];
                if(((_S120[int(0)]) & gap_1) == int(0))
                {
                    _S173 = values_1.x;
                }
                else
                {
                    _S173 = - values_1.x;
                }
                values_1.x = _S174 + _S173;
            }
            if(_S133)
            {
                float _S175 = (*(&kernelContext_9)->tile_1)[(_S120[int(1)]) ^ gap_1];
                if(((_S120[int(1)]) & gap_1) == int(0))
                {
                    _S173 = values_1.y;
                }
                else
                {
                    _S173 = - values_1.y;
                }
                values_1.y = _S175 + _S173;
            }
            if(_S141)
            {
                float _S176 = (*(&kernelContext_9)->tile_1)[(_S120[int(2)]) ^ gap_1];
                if(((_S120[int(2)]) & gap_1) == int(0))
                {
                    _S173 = values_1.z;
                }
                else
                {
                    _S173 = - values_1.z;
                }
                values_1.z = _S176 + _S173;
            }
            if(_S149)
            {
                float _S177 = (*(&kernelContext_9)->tile_1)[(_S120[int(3)]) ^ gap_1];
                if(((_S120[int(3)]) & gap_1) == int(0))
                {
                    _S173 = values_1.w;
                }
                else
                {
                    _S173 = - values_1.w;
                }
                values_1.w = _S177 + _S173;
            }
            gap_1 = gap_1 * int(2);
        }
        values_1 = values_1 * float4(rsqrt(float((&kernelContext_9)->entryPointParams_args_0->hadamard_width_0))) ;
    }
    if(((&kernelContext_9)->entryPointParams_args_0->round_width_0) > int(0))
    {
        share_0(values_1, thread_4, &kernelContext_9);
        if(_S125)
        {
            float _S178 = rounded_0(_S120[int(0)], &kernelContext_9);
            values_1.x = _S178;
        }
        if(_S133)
        {
            float _S179 = rounded_0(_S120[int(1)], &kernelContext_9);
            values_1.y = _S179;
        }
        if(_S141)
        {
            float _S180 = rounded_0(_S120[int(2)], &kernelContext_9);
            values_1.z = _S180;
        }
        if(_S149)
        {
            float _S181 = rounded_0(_S120[int(3)], &kernelContext_9);
            values_1.w = _S181;
        }
    }
    bool _S182 = Floats_exists_0(&(&kernelContext_9)->entryPointParams_args_0->gate_0);
    if(_S182)
    {
        if(_S125)
        {
            float _S183 = apply_gating_0(&(&kernelContext_9)->entryPointParams_args_0->gating_0, operands_0.x, values_1.x);
            values_1.x = _S183;
        }
        if(_S133)
        {
            float _S184 = apply_gating_0(&(&kernelContext_9)->entryPointParams_args_0->gating_0, operands_0.y, values_1.y);
            values_1.y = _S184;
        }
        if(_S141)
        {
            float _S185 = apply_gating_0(&(&kernelContext_9)->entryPointParams_args_0->gating_0, operands_0.z, values_1.z);
            values_1.z = _S185;
        }
        if(_S149)
        {
            float _S186 = apply_gating_0(&(&kernelContext_9)->entryPointParams_args_0->gating_0, operands_0.w, values_1.w);
            values_1.w = _S186;
        }
    }
    else
    {
        bool _S187 = Floats_exists_0(&(&kernelContext_9)->entryPointParams_args_0->addend_0);
        if(_S187)
        {
            values_1 = values_1 + operands_0;
        }
    }
    values_1 = values_1 * float4((&kernelContext_9)->entryPointParams_args_0->factor_0) ;
    if(place_4 < int(0))
    {
        return;
    }
    bool _S188 = Pool_exists_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1);
    bool _S189;
    if(_S188)
    {
        _S189 = (pool_3.bits_0) < int(16);
    }
    else
    {
        _S189 = false;
    }
    if(_S189)
    {
        share_0(values_1, thread_4, &kernelContext_9);
    }
    for(;;)
    {
        for(;;)
        {
            for(;;)
            {
                if(_S125)
                {
                    if((own_1[int(0)]) >= _S119)
                    {
                        break;
                    }
                    bool _S190 = Pool_exists_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1);
                    if(!_S190)
                    {
                        float device* _S191 = Floats_row_1(&(&entryPointParams_args_1->target_0)->out_0, row_1);
                        *(_S191 + (first_2 + own_1[int(0)])) = values_1.x;
                    }
                    else
                    {
                        if((pool_3.bits_0) == int(32))
                        {
                            uchar device* _S192 = Pool_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, int(32));
                            float device* _S193 = (((float device*)((_S192))));
                            *(_S193 + (first_2 + own_1[int(0)])) = values_1.x;
                        }
                        else
                        {
                            if((pool_3.bits_0) == int(16))
                            {
                                uchar device* _S194 = Pool_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, int(16));
                                ushort device* _S195 = (((ushort device*)((_S194))));
                                ushort device* _S196 = _S195 + (first_2 + own_1[int(0)]);
                                uint _S197 = (as_type<uint>(half2((float2(values_1.x, 0.0f)))));
                                *_S196 = ushort(_S197);
                            }
                            else
                            {
                                store_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, first_2, own_1[int(0)], &kernelContext_9);
                            }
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
                if(_S133)
                {
                    if((own_1[int(1)]) >= _S119)
                    {
                        break;
                    }
                    bool _S198 = Pool_exists_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1);
                    if(!_S198)
                    {
                        float device* _S199 = Floats_row_1(&(&entryPointParams_args_1->target_0)->out_0, row_1);
                        *(_S199 + (first_2 + own_1[int(1)])) = values_1.y;
                    }
                    else
                    {
                        if((pool_3.bits_0) == int(32))
                        {
                            uchar device* _S200 = Pool_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, int(32));
                            float device* _S201 = (((float device*)((_S200))));
                            *(_S201 + (first_2 + own_1[int(1)])) = values_1.y;
                        }
                        else
                        {
                            if((pool_3.bits_0) == int(16))
                            {
                                uchar device* _S202 = Pool_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, int(16));
                                ushort device* _S203 = (((ushort device*)((_S202))));
                                ushort device* _S204 = _S203 + (first_2 + own_1[int(1)]);
                                uint _S205 = (as_type<uint>(half2((float2(values_1.y, 0.0f)))));
                                *_S204 = ushort(_S205);
                            }
                            else
                            {
                                store_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, first_2, own_1[int(1)], &kernelContext_9);
                            }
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
                if(_S141)
                {
                    if((own_1[int(2)]) >= _S119)
                    {
                        break;
                    }
                    bool _S206 = Pool_exists_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1);
                    if(!_S206)
                    {
                        float device* _S207 = Floats_row_1(&(&entryPointParams_args_1->target_0)->out_0, row_1);
                        *(_S207 + (first_2 + own_1[int(2)])) = values_1.z;
                    }
                    else
                    {
                        if((pool_3.bits_0) == int(32))
                        {
                            uchar device* _S208 = Pool_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, int(32));
                            float device* _S209 = (((float device*)((_S208))));
                            *(_S209 + (first_2 + own_1[int(2)])) = values_1.z;
                        }
                        else
                        {
                            if((pool_3.bits_0) == int(16))
                            {
                                uchar device* _S210 = Pool_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, int(16));
                                ushort device* _S211 = (((ushort device*)((_S210))));
                                ushort device* _S212 = _S211 + (first_2 + own_1[int(2)]);
                                uint _S213 = (as_type<uint>(half2((float2(values_1.z, 0.0f)))));
                                *_S212 = ushort(_S213);
                            }
                            else
                            {
                                store_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, first_2, own_1[int(2)], &kernelContext_9);
                            }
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
                if(_S149)
                {
                    if((own_1[int(3)]) >= _S119)
                    {
                        break;
                    }
                    bool _S214 = Pool_exists_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1);
                    if(!_S214)
                    {
                        float device* _S215 = Floats_row_1(&(&entryPointParams_args_1->target_0)->out_0, row_1);
                        *(_S215 + (first_2 + own_1[int(3)])) = values_1.w;
                    }
                    else
                    {
                        if((pool_3.bits_0) == int(32))
                        {
                            uchar device* _S216 = Pool_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, int(32));
                            float device* _S217 = (((float device*)((_S216))));
                            *(_S217 + (first_2 + own_1[int(3)])) = values_1.w;
                        }
                        else
                        {
                            if((pool_3.bits_0) == int(16))
                            {
                                uchar device* _S218 = Pool_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, int(16));
                                ushort device* _S219 = (((ushort device*)((_S218))));
                                ushort device* _S220 = _S219 + (first_2 + own_1[int(3)]);
                                uint _S221 = (as_type<uint>(half2((float2(values_1.w, 0.0f)))));
                                *_S220 = ushort(_S221);
                            }
                            else
                            {
                                store_codes_0(&(&kernelContext_9)->entryPointParams_args_0->pool_1, place_4, first_2, own_1[int(3)], &kernelContext_9);
                            }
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

