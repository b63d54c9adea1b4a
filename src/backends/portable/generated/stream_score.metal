// stream_score.metal: `make kernels` generates this from gated_streams.slang.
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

constant int fc_kLanes_0 [[function_constant(0)]];
constant int kLanes_0 = is_function_constant_defined(fc_kLanes_0) ? fc_kLanes_0 : int(32);
static inline __attribute__((always_inline)) bool has_step_0(int step_0, int run_0)
{
    int _S3 = int(1) << uint(step_0);
    bool _S4;
    if(_S3 < kLanes_0)
    {
        _S4 = _S3 < run_0;
    }
    else
    {
        _S4 = false;
    }
    return _S4;
}

static inline __attribute__((always_inline)) float shuffle_xor_0(float value_0, int mask_0)
{
    uint _S5 = (simd_shuffle_xor(((as_type<uint>((value_0)))), ushort((mask_0))));
    return (as_type<float>((_S5)));
}

static inline __attribute__((always_inline)) float sum_lanes_0(float value_1, int run_1)
{
    float _S6;
    if(has_step_0(int(0), run_1))
    {
        float _S7 = shuffle_xor_0(value_1, int(1));
        _S6 = value_1 + _S7;
    }
    else
    {
        _S6 = value_1;
    }
    if(has_step_0(int(1), run_1))
    {
        float _S8 = shuffle_xor_0(_S6, int(2));
        _S6 = _S6 + _S8;
    }
    if(has_step_0(int(2), run_1))
    {
        float _S9 = shuffle_xor_0(_S6, int(4));
        _S6 = _S6 + _S9;
    }
    if(has_step_0(int(3), run_1))
    {
        float _S10 = shuffle_xor_0(_S6, int(8));
        _S6 = _S6 + _S10;
    }
    if(has_step_0(int(4), run_1))
    {
        float _S11 = shuffle_xor_0(_S6, int(16));
        _S6 = _S6 + _S11;
    }
    if(has_step_0(int(5), run_1))
    {
        float _S12 = shuffle_xor_0(_S6, int(32));
        _S6 = _S6 + _S12;
    }
    return _S6;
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
    int width_0;
};

struct StreamScoreArgs_0
{
    Floats_0 keys_0;
    Floats_0 queries_0;
    int width_1;
    float least_score_0;
    Target_0 target_0;
};

struct KernelContext_0
{
    StreamScoreArgs_0 constant* entryPointParams_args_0;
    array<float, int(32)> threadgroup* subgroup_results_0;
};

static inline __attribute__((always_inline)) float join_subgroups_0(float value_2, int run_2, int thread_0, bool is_sum_0, KernelContext_0 thread* kernelContext_0)
{
    if(run_2 <= kLanes_0)
    {
        return value_2;
    }
    barrier_0();
    int _S13 = thread_0 % kLanes_0;
    if(_S13 == int(0))
    {
        int _S14 = thread_0 / kLanes_0;
        (*kernelContext_0->subgroup_results_0)[_S14] = value_2;
    }
    barrier_0();
    int first_0 = (thread_0 & (- run_2)) / kLanes_0;
    float result_0 = (*kernelContext_0->subgroup_results_0)[first_0];
    int i_0 = int(1);
    for(;;)
    {
        int _S15 = run_2 / kLanes_0;
        if(i_0 < _S15)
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
    float _S16 = sum_lanes_0(value_3, run_3);
    float _S17 = join_subgroups_0(_S16, run_3, thread_1, true, kernelContext_1);
    return _S17;
}

static inline __attribute__((always_inline)) float at_least_0(float x_0, float limit_0)
{
    float _S18;
    if(x_0 < limit_0)
    {
        _S18 = limit_0;
    }
    else
    {
        _S18 = x_0;
    }
    return _S18;
}

[[kernel]] void main0(uint3 group_0 [[threadgroup_position_in_grid]], uint3 thread_2 [[thread_position_in_threadgroup]], StreamScoreArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_2;
    (&kernelContext_2)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<float, int(32)> subgroup_results_1;
    (&kernelContext_2)->subgroup_results_0 = &subgroup_results_1;
    int thread_3 = int(thread_2.x);
    int2 group_1 = int2(group_0.xy);
    int row_0 = group_1.y;
    int _S19 = Count_get_0(&(&entryPointParams_args_1->target_0)->rows_0);
    if(row_0 >= _S19)
    {
        return;
    }
    float sum_0 = 0.0f;
    int i_1 = thread_3;
    for(;;)
    {
        if(i_1 < ((&kernelContext_2)->entryPointParams_args_0->width_1))
        {
        }
        else
        {
            break;
        }
        int at_0 = group_1.x * (&kernelContext_2)->entryPointParams_args_0->width_1 + i_1;
        float device* _S20 = Floats_row_0(&(&kernelContext_2)->entryPointParams_args_0->keys_0, row_0);
        float _S21 = *(_S20 + at_0);
        float device* _S22 = Floats_row_0(&(&kernelContext_2)->entryPointParams_args_0->queries_0, row_0);
        float _S23 = fma(_S21, *(_S22 + at_0), sum_0);
        int i_2 = i_1 + int(256);
        sum_0 = _S23;
        i_1 = i_2;
    }
    float _S24 = sum_threads_0(sum_0, int(256), thread_3, &kernelContext_2);
    float score_0 = _S24 * rsqrt(float((&kernelContext_2)->entryPointParams_args_0->width_1));
    float size_0 = sqrt(at_least_0(abs(score_0), (&kernelContext_2)->entryPointParams_args_0->least_score_0));
    if(thread_3 == int(0))
    {
        float device* _S25 = Floats_row_0(&(&entryPointParams_args_1->target_0)->out_0, row_0);
        float device* _S26 = _S25 + group_1.x;
        if(score_0 == 0.0f)
        {
            sum_0 = 0.0f;
        }
        else
        {
            if(score_0 < 0.0f)
            {
                sum_0 = - size_0;
            }
            else
            {
                sum_0 = size_0;
            }
        }
        *_S26 = sum_0;
    }
    return;
}

