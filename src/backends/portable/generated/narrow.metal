// narrow.metal: `make kernels` generates this from narrow.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
constant int fc_kIsRagged_0 [[function_constant(1)]];
constant int kIsRagged_0 = is_function_constant_defined(fc_kIsRagged_0) ? fc_kIsRagged_0 : int(0);
static inline __attribute__((always_inline)) int read_or_0(int device* array_0, int index_0, int otherwise_0)
{
    if(array_0 == nullptr)
    {
        return otherwise_0;
    }
    int _S1;
    if(((ulong)array_0) > 1ULL)
    {
        _S1 = *(array_0 + index_0);
    }
    else
    {
        _S1 = int(99);
    }
    return _S1;
}

struct Count_0
{
    int device* actual_0;
    int maximum_0;
};

static inline __attribute__((always_inline)) int Count_get_0(const Count_0 constant* this_0)
{
    int _S2 = read_or_0(this_0->actual_0, int(0), this_0->maximum_0);
    return _S2;
}

struct Floats_0
{
    float device* data_0;
    int stride_0;
};

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 thread* this_1, int index_1)
{
    return this_1->data_0 + long(index_1) * long(this_1->stride_0);
}

static inline __attribute__((always_inline)) float4 load_quad_0(float device* values_0, int count_0, bool is_ragged_0)
{
    if(!is_ragged_0)
    {
        uchar device* _S3 = (((uchar device*)((values_0))));
        uint4 _S4 = ((*(uint4 device*)((_S3))));
        return (as_type<float4>((_S4)));
    }
    thread float4 quad_0 = float4(int4(int(0)) );
    if(int(0) < count_0)
    {
        quad_0.x = *(values_0 + int(0));
    }
    if(int(1) < count_0)
    {
        quad_0.y = *(values_0 + int(1));
    }
    if(int(2) < count_0)
    {
        quad_0.z = *(values_0 + int(2));
    }
    if(int(3) < count_0)
    {
        quad_0.w = *(values_0 + int(3));
    }
    return quad_0;
}

static inline __attribute__((always_inline)) float add_dot_0(float sum_0, float4 a_0, float4 b_0)
{
    return fma(a_0.w, b_0.w, fma(a_0.z, b_0.z, fma(a_0.y, b_0.y, fma(a_0.x, b_0.x, sum_0))));
}

struct MatmulInput_0
{
    Floats_0 x_0;
    int normalize_0;
    float epsilon_0;
    float device* norm_weight_0;
    int norm_step_0;
    Floats_0 normed_0;
    int group_stride_0;
};

static inline __attribute__((always_inline)) float4 MatmulInput_norm_weights_0(const MatmulInput_0 constant* this_2, int column_0, int count_1, bool is_ragged_1)
{
    float4 _S5 = load_quad_0(this_2->norm_weight_0 + column_0 * this_2->norm_step_0, count_1, is_ragged_1);
    return _S5;
}

constant int fc_kLanes_0 [[function_constant(0)]];
constant int kLanes_0 = is_function_constant_defined(fc_kLanes_0) ? fc_kLanes_0 : int(32);
static inline __attribute__((always_inline)) bool has_step_0(int step_0, int run_0)
{
    int _S6 = int(1) << uint(step_0);
    bool _S7;
    if(_S6 < kLanes_0)
    {
        _S7 = _S6 < run_0;
    }
    else
    {
        _S7 = false;
    }
    return _S7;
}

static inline __attribute__((always_inline)) float shuffle_xor_0(float value_0, int mask_0)
{
    uint _S8 = (simd_shuffle_xor(((as_type<uint>((value_0)))), ushort((mask_0))));
    return (as_type<float>((_S8)));
}

static inline __attribute__((always_inline)) float max_lanes_0(float value_1, int run_1)
{
    float _S9;
    if(has_step_0(int(0), run_1))
    {
        float _S10 = shuffle_xor_0(value_1, int(1));
        _S9 = max(value_1, _S10);
    }
    else
    {
        _S9 = value_1;
    }
    if(has_step_0(int(1), run_1))
    {
        float _S11 = shuffle_xor_0(_S9, int(2));
        _S9 = max(_S9, _S11);
    }
    if(has_step_0(int(2), run_1))
    {
        float _S12 = shuffle_xor_0(_S9, int(4));
        _S9 = max(_S9, _S12);
    }
    if(has_step_0(int(3), run_1))
    {
        float _S13 = shuffle_xor_0(_S9, int(8));
        _S9 = max(_S9, _S13);
    }
    if(has_step_0(int(4), run_1))
    {
        float _S14 = shuffle_xor_0(_S9, int(16));
        _S9 = max(_S9, _S14);
    }
    if(has_step_0(int(5), run_1))
    {
        float _S15 = shuffle_xor_0(_S9, int(32));
        _S9 = max(_S9, _S15);
    }
    return _S9;
}

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
}

struct PackedActivations_0
{
    uchar device* data_1;
    float device* scales_0;
    int slots_0;
    int group_runs_0;
    int remainder_runs_0;
};

struct NarrowArgs_0
{
    MatmulInput_0 input_0;
    Count_0 rows_0;
    int columns_0;
    int groups_0;
    int rows_per_token_0;
    int slots_per_row_0;
    int device* slot_of_pair_0;
    PackedActivations_0 packed_x_0;
};

struct KernelContext_0
{
    NarrowArgs_0 constant* entryPointParams_args_0;
    array<float, int(32)> threadgroup* subgroup_results_0;
};

static inline __attribute__((always_inline)) float join_subgroups_0(float value_2, int run_2, int thread_0, bool is_sum_0, KernelContext_0 thread* kernelContext_0)
{
    if(run_2 <= kLanes_0)
    {
        return value_2;
    }
    barrier_0();
    int _S16 = thread_0 % kLanes_0;
    if(_S16 == int(0))
    {
        int _S17 = thread_0 / kLanes_0;
        (*kernelContext_0->subgroup_results_0)[_S17] = value_2;
    }
    barrier_0();
    int first_0 = (thread_0 & (- run_2)) / kLanes_0;
    float result_0 = (*kernelContext_0->subgroup_results_0)[first_0];
    int i_0 = int(1);
    for(;;)
    {
        int _S18 = run_2 / kLanes_0;
        if(i_0 < _S18)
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

static inline __attribute__((always_inline)) float max_threads_0(float value_3, int run_3, int thread_1, KernelContext_0 thread* kernelContext_1)
{
    float _S19 = max_lanes_0(value_3, run_3);
    float _S20 = join_subgroups_0(_S19, run_3, thread_1, false, kernelContext_1);
    return _S20;
}

static inline __attribute__((always_inline)) int exponent_of_0(float x_1)
{
    return int(((as_type<uint>((x_1))) >> 23U) & 255U) - int(127);
}

static inline __attribute__((always_inline)) float sum_lanes_0(float value_4, int run_4)
{
    float _S21;
    if(has_step_0(int(0), run_4))
    {
        float _S22 = shuffle_xor_0(value_4, int(1));
        _S21 = value_4 + _S22;
    }
    else
    {
        _S21 = value_4;
    }
    if(has_step_0(int(1), run_4))
    {
        float _S23 = shuffle_xor_0(_S21, int(2));
        _S21 = _S21 + _S23;
    }
    if(has_step_0(int(2), run_4))
    {
        float _S24 = shuffle_xor_0(_S21, int(4));
        _S21 = _S21 + _S24;
    }
    if(has_step_0(int(3), run_4))
    {
        float _S25 = shuffle_xor_0(_S21, int(8));
        _S21 = _S21 + _S25;
    }
    if(has_step_0(int(4), run_4))
    {
        float _S26 = shuffle_xor_0(_S21, int(16));
        _S21 = _S21 + _S26;
    }
    if(has_step_0(int(5), run_4))
    {
        float _S27 = shuffle_xor_0(_S21, int(32));
        _S21 = _S21 + _S27;
    }
    return _S21;
}

static inline __attribute__((always_inline)) float sum_threads_0(float value_5, int run_5, int thread_2, KernelContext_0 thread* kernelContext_2)
{
    float _S28 = sum_lanes_0(value_5, run_5);
    float _S29 = join_subgroups_0(_S28, run_5, thread_2, true, kernelContext_2);
    return _S29;
}

static inline __attribute__((always_inline)) bool Floats_exists_0(const Floats_0 thread* this_3)
{
    return (this_3->data_0) != nullptr;
}

static inline __attribute__((always_inline)) void store_quad_0(float device* values_1, float4 quad_1, int count_2, bool is_ragged_2)
{
    if(!is_ragged_2)
    {
        uchar device* _S30 = (((uchar device*)((values_1))));
        (*(uint4 device*)((_S30)) = ((as_type<uint4>((quad_1)))));
        return;
    }
    if(int(0) < count_2)
    {
        *(values_1 + int(0)) = quad_1[int(0)];
    }
    if(int(1) < count_2)
    {
        *(values_1 + int(1)) = quad_1[int(1)];
    }
    if(int(2) < count_2)
    {
        *(values_1 + int(2)) = quad_1[int(2)];
    }
    if(int(3) < count_2)
    {
        *(values_1 + int(3)) = quad_1[int(3)];
    }
    return;
}

static inline __attribute__((always_inline)) float power_of_two_0(int exponent_0)
{
    return (as_type<float>(((exponent_0 + int(127)) << 23U)));
}

static inline __attribute__((always_inline)) uint4 pack_octet_0(float4 low_0, float4 high_0)
{
    uint _S31 = (as_type<uint>(half2((low_0.xy))));
    uint _S32 = (as_type<uint>(half2((low_0.zw))));
    uint _S33 = (as_type<uint>(half2((high_0.xy))));
    uint _S34 = (as_type<uint>(half2((high_0.zw))));
    return uint4(_S31, _S32, _S33, _S34);
}

static inline __attribute__((always_inline)) float widen_rounded_0(uint bits_0)
{
    uint magnitude_0 = bits_0 & 32767U;
    uint _S35 = magnitude_0 << 13U;
    int _S36;
    if(magnitude_0 < 31744U)
    {
        _S36 = int(112);
    }
    else
    {
        _S36 = int(224);
    }
    uint widened_0 = _S35 + uint(_S36 << 23U);
    float value_6;
    if(magnitude_0 < 1024U)
    {
        value_6 = float(magnitude_0) * 5.9604644775390625e-08f;
    }
    else
    {
        value_6 = (as_type<float>((widened_0)));
    }
    if((bits_0 & 32768U) != 0U)
    {
        value_6 = - value_6;
    }
    return value_6;
}

static inline __attribute__((always_inline)) float4 remainder_of_0(float4 values_2, uint2 halves_0)
{
    uint _S37 = halves_0.x;
    uint _S38 = halves_0.y;
    return values_2 - float4(widen_rounded_0(_S37), widen_rounded_0(_S37 >> 16U), widen_rounded_0(_S38), widen_rounded_0(_S38 >> 16U));
}

[[kernel]] void main0(uint3 group_0 [[threadgroup_position_in_grid]], uint3 thread_3 [[thread_position_in_threadgroup]], NarrowArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    int from_0;
    int _S39;
    int _S40;
    thread KernelContext_0 kernelContext_3;
    (&kernelContext_3)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<float, int(32)> subgroup_results_1;
    (&kernelContext_3)->subgroup_results_0 = &subgroup_results_1;
    int thread_4 = int(thread_3.x);
    int2 group_1 = int2(group_0.xy);
    int _S41 = group_1.y;
    int _S42 = Count_get_0(&entryPointParams_args_1->rows_0);
    if(_S41 >= _S42)
    {
        return;
    }
    int row_0 = _S41 * (&kernelContext_3)->entryPointParams_args_0->rows_per_token_0 + group_1.x;
    MatmulInput_0 input_1 = (&kernelContext_3)->entryPointParams_args_0->input_0;
    thread Floats_0 _S43 = (&kernelContext_3)->entryPointParams_args_0->input_0.x_0;
    float device* _S44 = Floats_row_0(&_S43, row_0);
    int width_0 = (&kernelContext_3)->entryPointParams_args_0->groups_0 * (&kernelContext_3)->entryPointParams_args_0->columns_0;
    bool _S45 = (input_1.group_stride_0) > ((&kernelContext_3)->entryPointParams_args_0->columns_0);
    float4 _S46 = float4(int4(int(0)) );
    int i_1 = int(4) * thread_4;
    float squares_0 = 0.0f;
    float4 peaks_0 = _S46;
    for(;;)
    {
        if(i_1 < width_0)
        {
        }
        else
        {
            break;
        }
        if(_S45)
        {
            int _S47 = i_1 / (&kernelContext_3)->entryPointParams_args_0->columns_0;
            int _S48 = _S47 * input_1.group_stride_0;
            int _S49 = i_1 % (&kernelContext_3)->entryPointParams_args_0->columns_0;
            from_0 = _S48 + _S49;
        }
        else
        {
            from_0 = i_1;
        }
        int _S50 = width_0 - i_1;
        float4 quad_2 = load_quad_0(_S44 + from_0, _S50, kIsRagged_0 != int(0));
        float _S51 = add_dot_0(squares_0, quad_2, quad_2);
        float4 quad_3;
        if((input_1.normalize_0) != int(0))
        {
            float4 _S52 = MatmulInput_norm_weights_0(&(&kernelContext_3)->entryPointParams_args_0->input_0, i_1, _S50, kIsRagged_0 != int(0));
            quad_3 = quad_2 * _S52;
        }
        else
        {
            quad_3 = quad_2;
        }
        float4 _S53 = max(peaks_0, abs(quad_3));
        i_1 = i_1 + int(512);
        squares_0 = _S51;
        peaks_0 = _S53;
    }
    float _S54 = max_threads_0(max(max(peaks_0.x, peaks_0.y), max(peaks_0.z, peaks_0.w)), int(128), thread_4, &kernelContext_3);
    int _S55 = clamp(exponent_of_0(_S54) - int(14), int(-126), int(126));
    bool _S56 = (input_1.normalize_0) != int(0);
    if(_S56)
    {
        float _S57 = sum_threads_0(squares_0, int(128), thread_4, &kernelContext_3);
        squares_0 = rsqrt(_S57 / float(width_0) + input_1.epsilon_0);
    }
    else
    {
        squares_0 = 1.0f;
    }
    PackedActivations_0 _S58 = (&kernelContext_3)->entryPointParams_args_0->packed_x_0;
    from_0 = thread_4;
    for(;;)
    {
        if(from_0 < (int(2) * (&kernelContext_3)->entryPointParams_args_0->groups_0 * _S58.group_runs_0))
        {
        }
        else
        {
            break;
        }
        float4 _S59 = float4(0.0f) ;
        thread array<float4, int(2)> quads_0;
        quads_0[int(0)] = _S59;
        quads_0[int(1)] = _S59;
        for(;;)
        {
            for(;;)
            {
                for(;;)
                {
                    int _S60 = int(2) * _S58.group_runs_0;
                    _S39 = _S60;
                    int _S61 = from_0 % _S60;
                    int _S62 = _S61 * int(8);
                    _S40 = _S62;
                    int _S63 = from_0 / _S60;
                    int at_0 = _S63 * input_1.group_stride_0 + _S62;
                    int left_0 = (&kernelContext_3)->entryPointParams_args_0->columns_0 - _S62;
                    if(left_0 <= int(0))
                    {
                        break;
                    }
                    float4 _S64 = load_quad_0(_S44 + at_0, left_0, kIsRagged_0 != int(0));
                    quads_0[int(0)] = _S64;
                    if(_S56)
                    {
                        float4 _S65 = MatmulInput_norm_weights_0(&(&kernelContext_3)->entryPointParams_args_0->input_0, at_0, left_0, kIsRagged_0 != int(0));
                        quads_0[int(0)] = quads_0[int(0)] * _S65;
                    }
                    thread Floats_0 _S66 = input_1.normed_0;
                    bool _S67 = Floats_exists_0(&_S66);
                    if(_S67)
                    {
                        thread Floats_0 _S68 = input_1.normed_0;
                        float device* _S69 = Floats_row_0(&_S68, row_0);
                        store_quad_0(_S69 + at_0, float4(squares_0)  * quads_0[int(0)], left_0, kIsRagged_0 != int(0));
                    }
                    quads_0[int(0)] = quads_0[int(0)] * float4(power_of_two_0(- _S55)) ;
                    break;
                }
                break;
            }
            for(;;)
            {
                for(;;)
                {
                    int column_1 = _S40 + int(4);
                    int _S70 = from_0 / _S39;
                    int at_1 = _S70 * input_1.group_stride_0 + column_1;
                    int left_1 = (&kernelContext_3)->entryPointParams_args_0->columns_0 - column_1;
                    if(left_1 <= int(0))
                    {
                        break;
                    }
                    float4 _S71 = load_quad_0(_S44 + at_1, left_1, kIsRagged_0 != int(0));
                    quads_0[int(1)] = _S71;
                    if(_S56)
                    {
                        float4 _S72 = MatmulInput_norm_weights_0(&(&kernelContext_3)->entryPointParams_args_0->input_0, at_1, left_1, kIsRagged_0 != int(0));
                        quads_0[int(1)] = quads_0[int(1)] * _S72;
                    }
                    thread Floats_0 _S73 = input_1.normed_0;
                    bool _S74 = Floats_exists_0(&_S73);
                    if(_S74)
                    {
                        thread Floats_0 _S75 = input_1.normed_0;
                        float device* _S76 = Floats_row_0(&_S75, row_0);
                        store_quad_0(_S76 + at_1, float4(squares_0)  * quads_0[int(1)], left_1, kIsRagged_0 != int(0));
                    }
                    quads_0[int(1)] = quads_0[int(1)] * float4(power_of_two_0(- _S55)) ;
                    break;
                }
                break;
            }
            break;
        }
        uint4 _S77 = pack_octet_0(quads_0[int(0)], quads_0[int(1)]);
        int k_0 = int(0);
        for(;;)
        {
            if(k_0 < ((&kernelContext_3)->entryPointParams_args_0->slots_per_row_0))
            {
            }
            else
            {
                break;
            }
            int slot_0 = read_or_0((&kernelContext_3)->entryPointParams_args_0->slot_of_pair_0, row_0 * (&kernelContext_3)->entryPointParams_args_0->slots_per_row_0 + k_0, row_0);
            long _S78 = long(_S58.slots_0);
            uchar device* to_0 = _S58.data_1 + (long(from_0 / int(2)) * _S78 + long(slot_0)) * 32LL + from_0 % int(2) * int(16);
            (*(uint4 device*)((to_0)) = (_S77));
            if((_S58.remainder_runs_0) > int(0))
            {
                uchar device* _S79 = to_0 + long(_S58.remainder_runs_0) * _S78 * 32LL;
                uint4 _S80 = pack_octet_0(remainder_of_0(quads_0[int(0)], _S77.xy), remainder_of_0(quads_0[int(1)], _S77.zw));
                (*(uint4 device*)((_S79)) = (_S80));
            }
            if(from_0 == int(0))
            {
                *(_S58.scales_0 + slot_0) = squares_0 * power_of_two_0(_S55);
            }
            k_0 = k_0 + int(1);
        }
        from_0 = from_0 + int(128);
    }
    return;
}

