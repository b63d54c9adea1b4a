// keep_largest.metal: `make kernels` generates this from drafting.slang.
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

struct RadixSelect_0
{
    uint key_0;
    int ties_0;
    int shift_0;
};

static inline __attribute__((always_inline)) RadixSelect_0 RadixSelect_x24init_0(int k_0)
{
    thread RadixSelect_0 _S3;
    (&_S3)->key_0 = 0U;
    (&_S3)->shift_0 = int(32);
    (&_S3)->ties_0 = k_0;
    return _S3;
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

struct KeepLargestArgs_0
{
    Floats_0 x_0;
    int count_0;
    float excluded_0;
    Target_0 target_0;
};

struct KernelContext_0
{
    KeepLargestArgs_0 constant* entryPointParams_args_0;
    array<atomic<uint>, int(256)> threadgroup* byte_counts_0;
};

static inline __attribute__((always_inline)) bool RadixSelect_begin_round_0(RadixSelect_0 thread* this_2, int thread_0, KernelContext_0 thread* kernelContext_0)
{
    barrier_0();
    if((this_2->shift_0) < int(32))
    {
        uint byte_0 = 255U;
        for(;;)
        {
            bool _S4;
            if(byte_0 > 0U)
            {
                uint _S5 = atomic_load_explicit(&(*kernelContext_0->byte_counts_0)[byte_0], memory_order_relaxed);
                _S4 = int(_S5) < (this_2->ties_0);
            }
            else
            {
                _S4 = false;
            }
            if(_S4)
            {
            }
            else
            {
                break;
            }
            uint _S6 = atomic_load_explicit(&(*kernelContext_0->byte_counts_0)[byte_0], memory_order_relaxed);
            this_2->ties_0 = this_2->ties_0 - int(_S6);
            byte_0 = byte_0 - 1U;
        }
        this_2->key_0 = (this_2->key_0) | (byte_0 << uint(this_2->shift_0));
    }
    barrier_0();
    atomic_store_explicit(&(*kernelContext_0->byte_counts_0)[thread_0], 0U, memory_order_relaxed);
    barrier_0();
    int _S7 = this_2->shift_0 - int(8);
    this_2->shift_0 = _S7;
    return _S7 >= int(0);
}

static inline __attribute__((always_inline)) uint order_key_0(float x_1)
{
    uint bits_0;
    if(x_1 == 0.0f)
    {
        bits_0 = 0U;
    }
    else
    {
        bits_0 = (as_type<uint>((x_1)));
    }
    if((bits_0 >> 31U) == 0U)
    {
        bits_0 = bits_0 | 2147483648U;
    }
    else
    {
        bits_0 = ~bits_0;
    }
    return bits_0;
}

static inline __attribute__((always_inline)) void RadixSelect_count_0(const RadixSelect_0 thread* this_3, float x_2, KernelContext_0 thread* kernelContext_1)
{
    uint own_0 = order_key_0(x_2);
    uint _S8 = uint(this_3->shift_0);
    if(((own_0 ^ (this_3->key_0)) >> _S8) < 256U)
    {
        uint _S9 = atomic_fetch_add_explicit(&(*kernelContext_1->byte_counts_0)[(own_0 >> _S8) & 255U], 1U, memory_order_relaxed);
    }
    return;
}

static inline __attribute__((always_inline)) float RadixSelect_result_0(const RadixSelect_0 thread* this_4)
{
    uint _S10 = this_4->key_0;
    uint _S11;
    if(((this_4->key_0) >> 31U) != 0U)
    {
        _S11 = _S10 & 2147483647U;
    }
    else
    {
        _S11 = ~_S10;
    }
    return (as_type<float>((_S11)));
}

[[kernel]] void main0(uint3 row_0 [[threadgroup_position_in_grid]], uint3 thread_1 [[thread_position_in_threadgroup]], KeepLargestArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    int i_0;
    thread KernelContext_0 kernelContext_2;
    (&kernelContext_2)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<atomic<uint>, int(256)> byte_counts_1;
    (&kernelContext_2)->byte_counts_0 = &byte_counts_1;
    int thread_2 = int(thread_1.x);
    int row_1 = int(row_0.x);
    int _S12 = Count_get_0(&(&entryPointParams_args_1->target_0)->rows_0);
    if(row_1 >= _S12)
    {
        return;
    }
    float device* _S13 = Floats_row_0(&(&kernelContext_2)->entryPointParams_args_0->x_0, row_1);
    thread RadixSelect_0 select_0 = RadixSelect_x24init_0((&kernelContext_2)->entryPointParams_args_0->count_0);
    for(;;)
    {
        bool _S14 = RadixSelect_begin_round_0(&select_0, thread_2, &kernelContext_2);
        if(_S14)
        {
        }
        else
        {
            break;
        }
        i_0 = thread_2;
        for(;;)
        {
            if(i_0 < ((&entryPointParams_args_1->target_0)->width_0))
            {
            }
            else
            {
                break;
            }
            float _S15 = *(_S13 + i_0);
            thread RadixSelect_0 _S16 = select_0;
            RadixSelect_count_0(&_S16, _S15, &kernelContext_2);
            i_0 = i_0 + int(256);
        }
    }
    i_0 = thread_2;
    for(;;)
    {
        if(i_0 < ((&entryPointParams_args_1->target_0)->width_0))
        {
        }
        else
        {
            break;
        }
        float device* _S17 = Floats_row_0(&(&entryPointParams_args_1->target_0)->out_0, row_1);
        float device* _S18 = _S17 + i_0;
        float device* _S19 = _S13 + i_0;
        float _S20 = *_S19;
        thread RadixSelect_0 _S21 = select_0;
        float _S22 = RadixSelect_result_0(&_S21);
        float _S23;
        if(_S20 < _S22)
        {
            _S23 = (&kernelContext_2)->entryPointParams_args_0->excluded_0;
        }
        else
        {
            _S23 = *_S19;
        }
        *_S18 = _S23;
        i_0 = i_0 + int(256);
    }
    return;
}

