// layer_norm.metal: `make kernels` generates this from elementwise.slang.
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

struct Floats_0
{
    float device* data_0;
    int stride_0;
};

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_1, int index_2)
{
    return this_1->data_0 + long(index_2) * long(this_1->stride_0);
}

constant int fc_kLanes_0 [[function_constant(0)]];
constant int kLanes_0 = is_function_constant_defined(fc_kLanes_0) ? fc_kLanes_0 : int(32);
static inline __attribute__((always_inline)) bool has_step_0(int step_0, int run_0)
{
    int _S4 = int(1) << uint(step_0);
    bool _S5;
    if(_S4 < kLanes_0)
    {
        _S5 = _S4 < run_0;
    }
    else
    {
        _S5 = false;
    }
    return _S5;
}

static inline __attribute__((always_inline)) float shuffle_xor_0(float value_0, int mask_0)
{
    uint _S6 = (simd_shuffle_xor(((as_type<uint>((value_0)))), ushort((mask_0))));
    return (as_type<float>((_S6)));
}

static inline __attribute__((always_inline)) float sum_lanes_0(float value_1, int run_1)
{
    float _S7;
    if(has_step_0(int(0), run_1))
    {
        float _S8 = shuffle_xor_0(value_1, int(1));
        _S7 = value_1 + _S8;
    }
    else
    {
        _S7 = value_1;
    }
    if(has_step_0(int(1), run_1))
    {
        float _S9 = shuffle_xor_0(_S7, int(2));
        _S7 = _S7 + _S9;
    }
    if(has_step_0(int(2), run_1))
    {
        float _S10 = shuffle_xor_0(_S7, int(4));
        _S7 = _S7 + _S10;
    }
    if(has_step_0(int(3), run_1))
    {
        float _S11 = shuffle_xor_0(_S7, int(8));
        _S7 = _S7 + _S11;
    }
    if(has_step_0(int(4), run_1))
    {
        float _S12 = shuffle_xor_0(_S7, int(16));
        _S7 = _S7 + _S12;
    }
    if(has_step_0(int(5), run_1))
    {
        float _S13 = shuffle_xor_0(_S7, int(32));
        _S7 = _S7 + _S13;
    }
    return _S7;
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

struct LayerNormArgs_0
{
    Floats_0 x_0;
    float device* weight_0;
    float device* bias_0;
    float epsilon_0;
    Target_0 target_0;
};

struct KernelContext_0
{
    LayerNormArgs_0 constant* entryPointParams_args_0;
    array<float, int(32)> threadgroup* subgroup_results_0;
};

static inline __attribute__((always_inline)) float join_subgroups_0(float value_2, int run_2, int thread_0, bool is_sum_0, KernelContext_0 thread* kernelContext_0)
{
    if(run_2 <= kLanes_0)
    {
        return value_2;
    }
    barrier_0();
    int _S14 = thread_0 % kLanes_0;
    if(_S14 == int(0))
    {
        int _S15 = thread_0 / kLanes_0;
        (*kernelContext_0->subgroup_results_0)[_S15] = value_2;
    }
    barrier_0();
    int first_0 = (thread_0 & (- run_2)) / kLanes_0;
    float result_0 = (*kernelContext_0->subgroup_results_0)[first_0];
    int i_0 = int(1);
    for(;;)
    {
        int _S16 = run_2 / kLanes_0;
        if(i_0 < _S16)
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
    float _S17 = sum_lanes_0(value_3, run_3);
    float _S18 = join_subgroups_0(_S17, run_3, thread_1, true, kernelContext_1);
    return _S18;
}

static inline __attribute__((always_inline)) void Target_write_0(const Target_0 constant* this_2, int2 id_0, float value_4)
{
    float device* _S19 = Floats_row_0(&this_2->out_0, id_0.y);
    *(_S19 + id_0.x) = value_4;
    return;
}

[[kernel]] void main0(uint3 row_0 [[threadgroup_position_in_grid]], uint3 thread_2 [[thread_position_in_threadgroup]], LayerNormArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_2;
    (&kernelContext_2)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<float, int(32)> subgroup_results_1;
    (&kernelContext_2)->subgroup_results_0 = &subgroup_results_1;
    int thread_3 = int(thread_2.x);
    int row_1 = int(row_0.x);
    int _S20 = Count_get_0(&(&entryPointParams_args_1->target_0)->rows_0);
    if(row_1 >= _S20)
    {
        return;
    }
    int width_1 = (&entryPointParams_args_1->target_0)->width_0;
    float device* _S21 = Floats_row_0(&(&kernelContext_2)->entryPointParams_args_0->x_0, row_1);
    int i_1 = thread_3;
    float sum_0 = 0.0f;
    for(;;)
    {
        if(i_1 < width_1)
        {
        }
        else
        {
            break;
        }
        float sum_1 = sum_0 + *(_S21 + i_1);
        i_1 = i_1 + int(256);
        sum_0 = sum_1;
    }
    float _S22 = sum_threads_0(sum_0, int(256), thread_3, &kernelContext_2);
    float _S23 = float(width_1);
    float _S24 = _S22 / _S23;
    float squares_0 = 0.0f;
    i_1 = thread_3;
    for(;;)
    {
        if(i_1 < width_1)
        {
        }
        else
        {
            break;
        }
        float device* _S25 = _S21 + i_1;
        float _S26 = fma(*_S25 - _S24, *_S25 - _S24, squares_0);
        int i_2 = i_1 + int(256);
        squares_0 = _S26;
        i_1 = i_2;
    }
    float _S27 = sum_threads_0(squares_0, int(256), thread_3, &kernelContext_2);
    float _S28 = rsqrt(_S27 / _S23 + (&kernelContext_2)->entryPointParams_args_0->epsilon_0);
    i_1 = thread_3;
    for(;;)
    {
        if(i_1 < width_1)
        {
        }
        else
        {
            break;
        }
        int2 _S29 = int2(i_1, row_1);
        float _S30 = (*(_S21 + i_1) - _S24) * _S28;
        float _S31 = *((&kernelContext_2)->entryPointParams_args_0->weight_0 + i_1);
        float _S32 = read_or_0((&kernelContext_2)->entryPointParams_args_0->bias_0, i_1, 0.0f);
        Target_write_0(&entryPointParams_args_1->target_0, _S29, fma(_S30, _S31, _S32));
        i_1 = i_1 + int(256);
    }
    return;
}

