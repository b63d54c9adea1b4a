// depth_attend.metal: `make kernels` generates this from depth.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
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

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_1, int index_1)
{
    return this_1->data_0 + long(index_1) * long(this_1->stride_0);
}

static inline __attribute__((always_inline)) float device* Floats_row_1(const Floats_0 thread* this_2, int index_2)
{
    return this_2->data_0 + long(index_2) * long(this_2->stride_0);
}

struct Target_0
{
    Floats_0 out_0;
    Count_0 rows_0;
    int width_0;
};

struct DepthAttendArgs_0
{
    Floats_0 blocks_0;
    Floats_0 current_0;
    int sources_0;
    int width_1;
    float device* queries_0;
    float epsilon_0;
    Target_0 target_0;
};

static inline __attribute__((always_inline)) float device* source_of_0(const DepthAttendArgs_0 constant* args_0, int row_0, int index_3)
{
    bool is_block_0 = (index_3 + int(1)) < (args_0->sources_0);
    Floats_0 array_1;
    if(is_block_0)
    {
        array_1 = args_0->blocks_0;
    }
    else
    {
        array_1 = args_0->current_0;
    }
    thread Floats_0 _S3 = array_1;
    float device* _S4 = Floats_row_1(&_S3, row_0);
    int _S5;
    if(is_block_0)
    {
        _S5 = index_3 * args_0->width_1;
    }
    else
    {
        _S5 = int(0);
    }
    return _S4 + _S5;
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

static inline __attribute__((always_inline)) float sum_lanes_0(float value_1, int run_1)
{
    float _S9;
    if(has_step_0(int(0), run_1))
    {
        float _S10 = shuffle_xor_0(value_1, int(1));
        _S9 = value_1 + _S10;
    }
    else
    {
        _S9 = value_1;
    }
    if(has_step_0(int(1), run_1))
    {
        float _S11 = shuffle_xor_0(_S9, int(2));
        _S9 = _S9 + _S11;
    }
    if(has_step_0(int(2), run_1))
    {
        float _S12 = shuffle_xor_0(_S9, int(4));
        _S9 = _S9 + _S12;
    }
    if(has_step_0(int(3), run_1))
    {
        float _S13 = shuffle_xor_0(_S9, int(8));
        _S9 = _S9 + _S13;
    }
    if(has_step_0(int(4), run_1))
    {
        float _S14 = shuffle_xor_0(_S9, int(16));
        _S9 = _S9 + _S14;
    }
    if(has_step_0(int(5), run_1))
    {
        float _S15 = shuffle_xor_0(_S9, int(32));
        _S9 = _S9 + _S15;
    }
    return _S9;
}

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
}

struct KernelContext_0
{
    DepthAttendArgs_0 constant* entryPointParams_args_0;
    array<float, int(32)> threadgroup* subgroup_results_0;
    array<float, int(64)> threadgroup* scales_0;
    array<float, int(64)> threadgroup* scores_0;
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

static inline __attribute__((always_inline)) float sum_threads_0(float value_3, int run_3, int thread_1, KernelContext_0 thread* kernelContext_1)
{
    float _S19 = sum_lanes_0(value_3, run_3);
    float _S20 = join_subgroups_0(_S19, run_3, thread_1, true, kernelContext_1);
    return _S20;
}

[[kernel]] void main0(uint3 group_0 [[threadgroup_position_in_grid]], uint3 thread_2 [[thread_position_in_threadgroup]], DepthAttendArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    float squares_0;
    float product_0;
    int i_1;
    thread KernelContext_0 kernelContext_2;
    (&kernelContext_2)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<float, int(32)> subgroup_results_1;
    (&kernelContext_2)->subgroup_results_0 = &subgroup_results_1;
    threadgroup array<float, int(64)> scales_1;
    (&kernelContext_2)->scales_0 = &scales_1;
    threadgroup array<float, int(64)> scores_1;
    (&kernelContext_2)->scores_0 = &scores_1;
    int thread_3 = int(thread_2.x);
    int2 group_1 = int2(group_0.xy);
    int row_1 = group_1.y;
    int _S21 = Count_get_0(&(&entryPointParams_args_1->target_0)->rows_0);
    if(row_1 >= _S21)
    {
        return;
    }
    int _S22 = group_1.x * (&kernelContext_2)->entryPointParams_args_0->width_1;
    float peak_0 = -3.00000000549775576e+38f;
    int s_0 = int(0);
    for(;;)
    {
        if(s_0 < ((&kernelContext_2)->entryPointParams_args_0->sources_0))
        {
        }
        else
        {
            break;
        }
        float device* _S23 = source_of_0((&kernelContext_2)->entryPointParams_args_0, row_1, s_0);
        squares_0 = 0.0f;
        product_0 = 0.0f;
        i_1 = thread_3;
        for(;;)
        {
            if(i_1 < ((&kernelContext_2)->entryPointParams_args_0->width_1))
            {
            }
            else
            {
                break;
            }
            float device* _S24 = _S23 + i_1;
            float _S25 = fma(*_S24, *_S24, squares_0);
            float _S26 = fma(*_S24, *((&kernelContext_2)->entryPointParams_args_0->queries_0 + (_S22 + i_1)), product_0);
            int i_2 = i_1 + int(256);
            squares_0 = _S25;
            product_0 = _S26;
            i_1 = i_2;
        }
        float _S27 = sum_threads_0(squares_0, int(256), thread_3, &kernelContext_2);
        float scale_0 = rsqrt(_S27 / float((&kernelContext_2)->entryPointParams_args_0->width_1) + (&kernelContext_2)->entryPointParams_args_0->epsilon_0);
        float _S28 = sum_threads_0(product_0, int(256), thread_3, &kernelContext_2);
        float score_0 = _S28 * scale_0 * rsqrt(float((&kernelContext_2)->entryPointParams_args_0->width_1));
        float _S29 = max(peak_0, score_0);
        if(thread_3 == int(0))
        {
            (*(&kernelContext_2)->scales_0)[s_0] = scale_0;
            (*(&kernelContext_2)->scores_0)[s_0] = score_0;
        }
        int s_1 = s_0 + int(1);
        peak_0 = _S29;
        s_0 = s_1;
    }
    barrier_0();
    i_1 = thread_3;
    for(;;)
    {
        if(i_1 < ((&kernelContext_2)->entryPointParams_args_0->width_1))
        {
        }
        else
        {
            break;
        }
        squares_0 = 0.0f;
        s_0 = int(0);
        product_0 = 0.0f;
        for(;;)
        {
            if(s_0 < ((&kernelContext_2)->entryPointParams_args_0->sources_0))
            {
            }
            else
            {
                break;
            }
            float weight_0 = exp((*(&kernelContext_2)->scores_0)[s_0] - peak_0);
            float total_0 = product_0 + weight_0;
            float _S30 = weight_0 * (*(&kernelContext_2)->scales_0)[s_0];
            float device* _S31 = source_of_0((&kernelContext_2)->entryPointParams_args_0, row_1, s_0);
            float _S32 = fma(_S30, *(_S31 + i_1), squares_0);
            int s_2 = s_0 + int(1);
            squares_0 = _S32;
            s_0 = s_2;
            product_0 = total_0;
        }
        float device* _S33 = Floats_row_0(&(&entryPointParams_args_1->target_0)->out_0, row_1);
        *(_S33 + (_S22 + i_1)) = squares_0 / product_0;
        i_1 = i_1 + int(256);
    }
    return;
}

