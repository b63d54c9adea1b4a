// sort_pairs.metal: `make kernels` generates this from experts.slang.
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

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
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

static inline __attribute__((always_inline)) int ceil_div_0(int value_0, int divisor_0)
{
    int _S3 = (value_0 + divisor_0 - int(1)) / divisor_0;
    return _S3;
}

struct Indices_0
{
    int device* data_0;
    int stride_0;
};

static inline __attribute__((always_inline)) int device* Indices_row_0(const Indices_0 constant* this_1, int index_1)
{
    return this_1->data_0 + long(index_1) * long(this_1->stride_0);
}

struct Floats_0
{
    float device* data_1;
    int stride_1;
};

struct Choices_0
{
    Indices_0 ids_0;
    Floats_0 weights_0;
    int top_k_0;
};

static inline __attribute__((always_inline)) int expert_of_0(const Choices_0 constant* choices_0, int pair_0)
{
    int _S4 = choices_0->top_k_0;
    int _S5 = pair_0 / choices_0->top_k_0;
    int device* _S6 = Indices_row_0(&choices_0->ids_0, _S5);
    int _S7 = pair_0 % _S4;
    return *(_S6 + _S7);
}

struct SlotRun_0
{
    int matrix_0;
    int first_0;
    int count_0;
};

struct SortedPairs_0
{
    int device* slot_of_pair_0;
    int device* pair_of_slot_0;
    SlotRun_0 device* runs_0;
    int run_count_0;
};

struct SortPairsArgs_0
{
    Choices_0 choices_1;
    Count_0 rows_0;
    int experts_0;
    int run_slots_0;
    SortedPairs_0 sorted_0;
};

struct KernelContext_0
{
    SortPairsArgs_0 constant* entryPointParams_args_0;
    array<atomic<uint>, int(1024)> threadgroup* pair_counts_0;
    array<int, int(256)> threadgroup* thread_counts_0;
    array<float, int(32)> threadgroup* subgroup_results_0;
};

static inline __attribute__((always_inline)) int count_before_0(int count_1, int thread_0, KernelContext_0 thread* kernelContext_0)
{
    barrier_0();
    (*kernelContext_0->thread_counts_0)[thread_0] = count_1;
    barrier_0();
    int i_0 = int(0);
    int sum_0 = int(0);
    for(;;)
    {
        if(i_0 < thread_0)
        {
        }
        else
        {
            break;
        }
        int sum_1 = sum_0 + (*kernelContext_0->thread_counts_0)[i_0];
        i_0 = i_0 + int(1);
        sum_0 = sum_1;
    }
    return sum_0;
}

constant int fc_kLanes_0 [[function_constant(0)]];
constant int kLanes_0 = is_function_constant_defined(fc_kLanes_0) ? fc_kLanes_0 : int(32);
static inline __attribute__((always_inline)) bool has_step_0(int step_0, int run_0)
{
    int _S8 = int(1) << uint(step_0);
    bool _S9;
    if(_S8 < kLanes_0)
    {
        _S9 = _S8 < run_0;
    }
    else
    {
        _S9 = false;
    }
    return _S9;
}

static inline __attribute__((always_inline)) float shuffle_xor_0(float value_1, int mask_0)
{
    uint _S10 = (simd_shuffle_xor(((as_type<uint>((value_1)))), ushort((mask_0))));
    return (as_type<float>((_S10)));
}

static inline __attribute__((always_inline)) float sum_lanes_0(float value_2, int run_1)
{
    float _S11;
    if(has_step_0(int(0), run_1))
    {
        float _S12 = shuffle_xor_0(value_2, int(1));
        _S11 = value_2 + _S12;
    }
    else
    {
        _S11 = value_2;
    }
    if(has_step_0(int(1), run_1))
    {
        float _S13 = shuffle_xor_0(_S11, int(2));
        _S11 = _S11 + _S13;
    }
    if(has_step_0(int(2), run_1))
    {
        float _S14 = shuffle_xor_0(_S11, int(4));
        _S11 = _S11 + _S14;
    }
    if(has_step_0(int(3), run_1))
    {
        float _S15 = shuffle_xor_0(_S11, int(8));
        _S11 = _S11 + _S15;
    }
    if(has_step_0(int(4), run_1))
    {
        float _S16 = shuffle_xor_0(_S11, int(16));
        _S11 = _S11 + _S16;
    }
    if(has_step_0(int(5), run_1))
    {
        float _S17 = shuffle_xor_0(_S11, int(32));
        _S11 = _S11 + _S17;
    }
    return _S11;
}

static inline __attribute__((always_inline)) float join_subgroups_0(float value_3, int run_2, int thread_1, bool is_sum_0, KernelContext_0 thread* kernelContext_1)
{
    if(run_2 <= kLanes_0)
    {
        return value_3;
    }
    barrier_0();
    int _S18 = thread_1 % kLanes_0;
    if(_S18 == int(0))
    {
        int _S19 = thread_1 / kLanes_0;
        (*kernelContext_1->subgroup_results_0)[_S19] = value_3;
    }
    barrier_0();
    int first_1 = (thread_1 & (- run_2)) / kLanes_0;
    float result_0 = (*kernelContext_1->subgroup_results_0)[first_1];
    int i_1 = int(1);
    for(;;)
    {
        int _S20 = run_2 / kLanes_0;
        if(i_1 < _S20)
        {
        }
        else
        {
            break;
        }
        if(is_sum_0)
        {
            result_0 = result_0 + (*kernelContext_1->subgroup_results_0)[first_1 + i_1];
        }
        else
        {
            result_0 = max(result_0, (*kernelContext_1->subgroup_results_0)[first_1 + i_1]);
        }
        i_1 = i_1 + int(1);
    }
    return result_0;
}

static inline __attribute__((always_inline)) float sum_threads_0(float value_4, int run_3, int thread_2, KernelContext_0 thread* kernelContext_2)
{
    float _S21 = sum_lanes_0(value_4, run_3);
    float _S22 = join_subgroups_0(_S21, run_3, thread_2, true, kernelContext_2);
    return _S22;
}

static inline __attribute__((always_inline)) SlotRun_0 SlotRun_x24init_0(int matrix_1, int first_2, int count_2)
{
    thread SlotRun_0 _S23;
    (&_S23)->matrix_0 = matrix_1;
    (&_S23)->first_0 = first_2;
    (&_S23)->count_0 = count_2;
    return _S23;
}

[[kernel]] void main0(uint3 expert_0 [[threadgroup_position_in_grid]], uint3 thread_3 [[thread_position_in_threadgroup]], SortPairsArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_3;
    (&kernelContext_3)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<atomic<uint>, int(1024)> pair_counts_1;
    (&kernelContext_3)->pair_counts_0 = &pair_counts_1;
    threadgroup array<int, int(256)> thread_counts_1;
    (&kernelContext_3)->thread_counts_0 = &thread_counts_1;
    threadgroup array<float, int(32)> subgroup_results_1;
    (&kernelContext_3)->subgroup_results_0 = &subgroup_results_1;
    int thread_4 = int(thread_3.x);
    int expert_1 = int(expert_0.x);
    int i_2 = thread_4;
    for(;;)
    {
        if(i_2 < ((&kernelContext_3)->entryPointParams_args_0->experts_0))
        {
        }
        else
        {
            break;
        }
        atomic_store_explicit(&(*(&kernelContext_3)->pair_counts_0)[i_2], 0U, memory_order_relaxed);
        i_2 = i_2 + int(256);
    }
    barrier_0();
    int _S24 = Count_get_0(&(&kernelContext_3)->entryPointParams_args_0->rows_0);
    int pairs_0 = _S24 * (&(&kernelContext_3)->entryPointParams_args_0->choices_1)->top_k_0;
    int share_0 = ceil_div_0(pairs_0, int(256));
    int _S25 = min((thread_4 + int(1)) * share_0, pairs_0);
    int _S26 = thread_4 * share_0;
    int pair_1 = _S26;
    int own_0 = int(0);
    for(;;)
    {
        if(pair_1 < _S25)
        {
        }
        else
        {
            break;
        }
        int _S27 = expert_of_0(&(&kernelContext_3)->entryPointParams_args_0->choices_1, pair_1);
        if(_S27 <= expert_1)
        {
            uint _S28 = atomic_fetch_add_explicit(&(*(&kernelContext_3)->pair_counts_0)[_S27], 1U, memory_order_relaxed);
        }
        int own_1 = own_0 + int(_S27 == expert_1);
        pair_1 = pair_1 + int(1);
        own_0 = own_1;
    }
    int _S29 = count_before_0(own_0, thread_4, &kernelContext_3);
    float2 _S30 = float2(int2(int(0)) );
    i_2 = thread_4;
    float2 before_0 = _S30;
    for(;;)
    {
        if(i_2 < expert_1)
        {
        }
        else
        {
            break;
        }
        uint _S31 = atomic_load_explicit(&(*(&kernelContext_3)->pair_counts_0)[i_2], memory_order_relaxed);
        float _S32 = float(_S31);
        uint _S33 = atomic_load_explicit(&(*(&kernelContext_3)->pair_counts_0)[i_2], memory_order_relaxed);
        int _S34 = ceil_div_0(int(_S33), (&kernelContext_3)->entryPointParams_args_0->run_slots_0);
        float2 before_1 = before_0 + float2(_S32, float(_S34));
        i_2 = i_2 + int(256);
        before_0 = before_1;
    }
    float _S35 = sum_threads_0(before_0.x, int(256), thread_4, &kernelContext_3);
    int first_slot_0 = int(_S35);
    float _S36 = sum_threads_0(before_0.y, int(256), thread_4, &kernelContext_3);
    int first_run_0 = int(_S36);
    SortedPairs_0 sorted_1 = (&kernelContext_3)->entryPointParams_args_0->sorted_0;
    int _S37 = first_slot_0 + _S29;
    pair_1 = _S26;
    int slot_0 = _S37;
    for(;;)
    {
        bool _S38;
        if(pair_1 < _S25)
        {
            _S38 = own_0 > int(0);
        }
        else
        {
            _S38 = false;
        }
        if(_S38)
        {
        }
        else
        {
            break;
        }
        int _S39 = expert_of_0(&(&kernelContext_3)->entryPointParams_args_0->choices_1, pair_1);
        if(_S39 != expert_1)
        {
            pair_1 = pair_1 + int(1);
            continue;
        }
        *(sorted_1.slot_of_pair_0 + pair_1) = slot_0;
        int _S40 = slot_0 + int(1);
        *(sorted_1.pair_of_slot_0 + slot_0) = pair_1;
        own_0 = own_0 - int(1);
        slot_0 = _S40;
        pair_1 = pair_1 + int(1);
    }
    uint _S41 = atomic_load_explicit(&(*(&kernelContext_3)->pair_counts_0)[expert_1], memory_order_relaxed);
    int count_3 = int(_S41);
    if(expert_1 == ((&kernelContext_3)->entryPointParams_args_0->experts_0 - int(1)))
    {
        i_2 = sorted_1.run_count_0 - first_run_0;
    }
    else
    {
        int _S42 = ceil_div_0(count_3, (&kernelContext_3)->entryPointParams_args_0->run_slots_0);
        i_2 = _S42;
    }
    int i_3 = thread_4;
    for(;;)
    {
        if(i_3 < i_2)
        {
        }
        else
        {
            break;
        }
        int skipped_0 = i_3 * (&kernelContext_3)->entryPointParams_args_0->run_slots_0;
        *(sorted_1.runs_0 + (first_run_0 + i_3)) = SlotRun_x24init_0(expert_1, first_slot_0 + skipped_0, clamp(count_3 - skipped_0, int(0), (&kernelContext_3)->entryPointParams_args_0->run_slots_0));
        i_3 = i_3 + int(256);
    }
    return;
}

