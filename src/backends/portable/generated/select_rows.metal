// select_rows.metal: `make kernels` generates this from select_rows.slang.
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

static inline __attribute__((always_inline)) int Pool_visible_end_0(const Pool_0 constant* this_1, int index_1)
{
    int _S3 = (index_1 + int(1)) / this_1->tokens_per_row_0;
    return _S3;
}

static inline __attribute__((always_inline)) int Pool_first_visible_0(const Pool_0 constant* this_2, int index_2)
{
    int _S4 = Pool_visible_end_0(this_2, index_2);
    return max(_S4 - this_2->window_0, int(0));
}

struct Indices_0
{
    int device* data_1;
    int stride_0;
};

static inline __attribute__((always_inline)) int device* Indices_row_0(const Indices_0 constant* this_3, int index_3)
{
    return this_3->data_1 + long(index_3) * long(this_3->stride_0);
}

struct Floats_0
{
    float device* data_2;
    int stride_1;
};

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_4, int index_4)
{
    return this_4->data_2 + long(index_4) * long(this_4->stride_1);
}

struct RadixSelect_0
{
    uint key_0;
    int ties_0;
    int shift_0;
};

static inline __attribute__((always_inline)) RadixSelect_0 RadixSelect_x24init_0(int k_0)
{
    thread RadixSelect_0 _S5;
    (&_S5)->key_0 = 0U;
    (&_S5)->shift_0 = int(32);
    (&_S5)->ties_0 = k_0;
    return _S5;
}

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
}

struct Span_0
{
    int chunk_0;
    int first_row_0;
    int length_0;
    int past_0;
};

struct SelectionArgs_0
{
    Floats_0 queries_0;
    Floats_0 head_weights_0;
    int heads_0;
    Pool_0 keys_0;
    int top_k_0;
    int spread_0;
    int width_1;
    Indices_0 out_0;
    Span_0 device* places_0;
    Count_0 rows_0;
    int first_row_1;
    Floats_0 scores_0;
};

struct KernelContext_0
{
    SelectionArgs_0 constant* entryPointParams_args_0;
    array<atomic<uint>, int(256)> threadgroup* byte_counts_0;
    array<int, int(256)> threadgroup* thread_counts_0;
};

static inline __attribute__((always_inline)) bool RadixSelect_begin_round_0(RadixSelect_0 thread* this_5, int thread_0, KernelContext_0 thread* kernelContext_0)
{
    barrier_0();
    if((this_5->shift_0) < int(32))
    {
        uint byte_0 = 255U;
        for(;;)
        {
            bool _S6;
            if(byte_0 > 0U)
            {
                uint _S7 = atomic_load_explicit(&(*kernelContext_0->byte_counts_0)[byte_0], memory_order_relaxed);
                _S6 = int(_S7) < (this_5->ties_0);
            }
            else
            {
                _S6 = false;
            }
            if(_S6)
            {
            }
            else
            {
                break;
            }
            uint _S8 = atomic_load_explicit(&(*kernelContext_0->byte_counts_0)[byte_0], memory_order_relaxed);
            this_5->ties_0 = this_5->ties_0 - int(_S8);
            byte_0 = byte_0 - 1U;
        }
        this_5->key_0 = (this_5->key_0) | (byte_0 << uint(this_5->shift_0));
    }
    barrier_0();
    atomic_store_explicit(&(*kernelContext_0->byte_counts_0)[thread_0], 0U, memory_order_relaxed);
    barrier_0();
    int _S9 = this_5->shift_0 - int(8);
    this_5->shift_0 = _S9;
    return _S9 >= int(0);
}

static inline __attribute__((always_inline)) uint order_key_0(float x_0)
{
    uint bits_1;
    if(x_0 == 0.0f)
    {
        bits_1 = 0U;
    }
    else
    {
        bits_1 = (as_type<uint>((x_0)));
    }
    if((bits_1 >> 31U) == 0U)
    {
        bits_1 = bits_1 | 2147483648U;
    }
    else
    {
        bits_1 = ~bits_1;
    }
    return bits_1;
}

static inline __attribute__((always_inline)) void RadixSelect_count_0(const RadixSelect_0 thread* this_6, float x_1, KernelContext_0 thread* kernelContext_1)
{
    uint own_0 = order_key_0(x_1);
    uint _S10 = uint(this_6->shift_0);
    if(((own_0 ^ (this_6->key_0)) >> _S10) < 256U)
    {
        uint _S11 = atomic_fetch_add_explicit(&(*kernelContext_1->byte_counts_0)[(own_0 >> _S10) & 255U], 1U, memory_order_relaxed);
    }
    return;
}

static inline __attribute__((always_inline)) int ceil_div_0(int value_0, int divisor_0)
{
    int _S12 = (value_0 + divisor_0 - int(1)) / divisor_0;
    return _S12;
}

static inline __attribute__((always_inline)) int count_before_0(int count_0, int thread_1, KernelContext_0 thread* kernelContext_2)
{
    barrier_0();
    (*kernelContext_2->thread_counts_0)[thread_1] = count_0;
    barrier_0();
    int i_0 = int(0);
    int sum_0 = int(0);
    for(;;)
    {
        if(i_0 < thread_1)
        {
        }
        else
        {
            break;
        }
        int sum_1 = sum_0 + (*kernelContext_2->thread_counts_0)[i_0];
        i_0 = i_0 + int(1);
        sum_0 = sum_1;
    }
    return sum_0;
}

[[kernel]] void main0(uint3 group_0 [[threadgroup_position_in_grid]], uint3 thread_2 [[thread_position_in_threadgroup]], SelectionArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    int better_0;
    bool _S13;
    thread KernelContext_0 kernelContext_3;
    (&kernelContext_3)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<atomic<uint>, int(256)> byte_counts_1;
    (&kernelContext_3)->byte_counts_0 = &byte_counts_1;
    threadgroup array<int, int(256)> thread_counts_1;
    (&kernelContext_3)->thread_counts_0 = &thread_counts_1;
    int thread_3 = int(thread_2.x);
    int group_1 = int(group_0.x);
    int row_0 = entryPointParams_args_1->first_row_1 + group_1;
    int _S14 = Count_get_0(&entryPointParams_args_1->rows_0);
    if(row_0 >= _S14)
    {
        return;
    }
    int _S15 = Pool_first_visible_0(&(&kernelContext_3)->entryPointParams_args_0->keys_0, ((&kernelContext_3)->entryPointParams_args_0->places_0 + row_0)->past_0);
    int _S16 = Pool_visible_end_0(&(&kernelContext_3)->entryPointParams_args_0->keys_0, ((&kernelContext_3)->entryPointParams_args_0->places_0 + row_0)->past_0);
    int visible_0 = _S16 - _S15;
    int device* _S17 = Indices_row_0(&(&kernelContext_3)->entryPointParams_args_0->out_0, row_0);
    int listed_0 = min(visible_0, (&kernelContext_3)->entryPointParams_args_0->top_k_0) * (&kernelContext_3)->entryPointParams_args_0->spread_0;
    int i_1 = listed_0 + thread_3;
    for(;;)
    {
        if(i_1 < ((&kernelContext_3)->entryPointParams_args_0->width_1))
        {
        }
        else
        {
            break;
        }
        int token_0 = (_S15 + visible_0) * (&kernelContext_3)->entryPointParams_args_0->spread_0 + i_1 - listed_0;
        int device* _S18 = _S17 + i_1;
        if(((&kernelContext_3)->entryPointParams_args_0->spread_0) > int(1))
        {
            _S13 = token_0 <= (((&kernelContext_3)->entryPointParams_args_0->places_0 + row_0)->past_0);
        }
        else
        {
            _S13 = false;
        }
        if(_S13)
        {
            better_0 = token_0;
        }
        else
        {
            better_0 = int(-1);
        }
        *_S18 = better_0;
        i_1 = i_1 + int(256);
    }
    if(visible_0 <= ((&kernelContext_3)->entryPointParams_args_0->top_k_0))
    {
        i_1 = thread_3;
        for(;;)
        {
            if(i_1 < listed_0)
            {
            }
            else
            {
                break;
            }
            *(_S17 + i_1) = _S15 * (&kernelContext_3)->entryPointParams_args_0->spread_0 + i_1;
            i_1 = i_1 + int(256);
        }
        return;
    }
    float device* _S19 = Floats_row_0(&(&kernelContext_3)->entryPointParams_args_0->scores_0, group_1);
    thread RadixSelect_0 select_0 = RadixSelect_x24init_0((&kernelContext_3)->entryPointParams_args_0->top_k_0);
    for(;;)
    {
        bool _S20 = RadixSelect_begin_round_0(&select_0, thread_3, &kernelContext_3);
        if(_S20)
        {
        }
        else
        {
            break;
        }
        i_1 = thread_3;
        for(;;)
        {
            if(i_1 < visible_0)
            {
            }
            else
            {
                break;
            }
            float _S21 = *(_S19 + i_1);
            thread RadixSelect_0 _S22 = select_0;
            RadixSelect_count_0(&_S22, _S21, &kernelContext_3);
            i_1 = i_1 + int(256);
        }
    }
    int share_0 = ceil_div_0(visible_0, int(256));
    int _S23 = min((thread_3 + int(1)) * share_0, visible_0);
    int _S24 = thread_3 * share_0;
    i_1 = _S24;
    better_0 = int(0);
    int equal_0 = int(0);
    for(;;)
    {
        if(i_1 < _S23)
        {
        }
        else
        {
            break;
        }
        float device* _S25 = _S19 + i_1;
        int better_1 = better_0 + int((order_key_0(*_S25)) > ((&select_0)->key_0));
        int equal_1 = equal_0 + int((order_key_0(*_S25)) == ((&select_0)->key_0));
        i_1 = i_1 + int(1);
        better_0 = better_1;
        equal_0 = equal_1;
    }
    int _S26 = count_before_0(equal_0, thread_3, &kernelContext_3);
    int _S27 = count_before_0(better_0, thread_3, &kernelContext_3);
    int _S28 = (_S27 + min(_S26, (&select_0)->ties_0)) * (&kernelContext_3)->entryPointParams_args_0->spread_0;
    i_1 = _S24;
    int ties_before_0 = _S26;
    int at_0 = _S28;
    for(;;)
    {
        if(i_1 < _S23)
        {
        }
        else
        {
            break;
        }
        uint key_1 = order_key_0(*(_S19 + i_1));
        int j_0;
        if(key_1 > ((&select_0)->key_0))
        {
            _S13 = true;
        }
        else
        {
            if(key_1 == ((&select_0)->key_0))
            {
                int _S29 = ties_before_0 + int(1);
                _S13 = ties_before_0 < ((&select_0)->ties_0);
                j_0 = _S29;
            }
            else
            {
                _S13 = false;
                j_0 = ties_before_0;
            }
            ties_before_0 = j_0;
        }
        if(_S13)
        {
            j_0 = int(0);
            int at_1 = at_0;
            for(;;)
            {
                if(j_0 < ((&kernelContext_3)->entryPointParams_args_0->spread_0))
                {
                }
                else
                {
                    break;
                }
                int _S30 = at_1 + int(1);
                *(_S17 + at_1) = (_S15 + i_1) * (&kernelContext_3)->entryPointParams_args_0->spread_0 + j_0;
                j_0 = j_0 + int(1);
                at_1 = _S30;
            }
            at_0 = at_1;
        }
        i_1 = i_1 + int(1);
    }
    return;
}

