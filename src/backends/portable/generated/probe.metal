// probe.metal: `make kernels` generates this from memory.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
constant int fc_kLanes_0 [[function_constant(0)]];
constant int kLanes_0 = is_function_constant_defined(fc_kLanes_0) ? fc_kLanes_0 : int(32);
static inline __attribute__((always_inline)) bool has_step_0(int step_0, int run_0)
{
    int _S1 = int(1) << uint(step_0);
    bool _S2;
    if(_S1 < kLanes_0)
    {
        _S2 = _S1 < run_0;
    }
    else
    {
        _S2 = false;
    }
    return _S2;
}

static inline __attribute__((always_inline)) float shuffle_xor_0(float value_0, int mask_0)
{
    uint _S3 = (simd_shuffle_xor(((as_type<uint>((value_0)))), ushort((mask_0))));
    return (as_type<float>((_S3)));
}

static inline __attribute__((always_inline)) float sum_lanes_0(float value_1, int run_1)
{
    float _S4;
    if(has_step_0(int(0), run_1))
    {
        float _S5 = shuffle_xor_0(value_1, int(1));
        _S4 = value_1 + _S5;
    }
    else
    {
        _S4 = value_1;
    }
    if(has_step_0(int(1), run_1))
    {
        float _S6 = shuffle_xor_0(_S4, int(2));
        _S4 = _S4 + _S6;
    }
    if(has_step_0(int(2), run_1))
    {
        float _S7 = shuffle_xor_0(_S4, int(4));
        _S4 = _S4 + _S7;
    }
    if(has_step_0(int(3), run_1))
    {
        float _S8 = shuffle_xor_0(_S4, int(8));
        _S4 = _S4 + _S8;
    }
    if(has_step_0(int(4), run_1))
    {
        float _S9 = shuffle_xor_0(_S4, int(16));
        _S4 = _S4 + _S9;
    }
    if(has_step_0(int(5), run_1))
    {
        float _S10 = shuffle_xor_0(_S4, int(32));
        _S4 = _S4 + _S10;
    }
    return _S4;
}

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
}

struct ProbeArgs_0
{
    int device* out_0;
};

struct KernelContext_0
{
    ProbeArgs_0 constant* entryPointParams_args_0;
    uint _S11;
    uint _S12;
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

[[kernel]] void main0(uint3 thread_2 [[thread_position_in_threadgroup]], uint _builtinWaveLaneCount_0 [[threads_per_simdgroup]], uint _builtinWaveLaneIndex_0 [[thread_index_in_simdgroup]], ProbeArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_2;
    (&kernelContext_2)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<float, int(32)> subgroup_results_1;
    (&kernelContext_2)->subgroup_results_0 = &subgroup_results_1;
    int thread_3 = int(thread_2.x);
    (&kernelContext_2)->_S11 = _builtinWaveLaneCount_0;
    (&kernelContext_2)->_S12 = _builtinWaveLaneIndex_0;
    int device* out_1 = entryPointParams_args_1->out_0 + int(4) * thread_3;
    *(out_1 + int(0)) = int(_builtinWaveLaneCount_0);
    *(out_1 + int(1)) = int((&kernelContext_2)->_S12);
    int device* _S18 = out_1 + int(2);
    float _S19 = float(thread_3);
    float _S20 = sum_lanes_0(_S19, kLanes_0);
    *_S18 = int(_S20);
    int device* _S21 = out_1 + int(3);
    float _S22 = sum_threads_0(_S19, int(256), thread_3, &kernelContext_2);
    *_S21 = int(_S22);
    return;
}

