// hyper_split.metal: `make kernels` generates this from hyper.slang.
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

struct Target_0
{
    Floats_0 out_0;
    Count_0 rows_0;
    int width_0;
};

struct HyperSplitArgs_0
{
    Floats_0 streams_0;
    int count_0;
    Floats_0 logits_0;
    float device* base_0;
    float device* scale_0;
    int iterations_0;
    float epsilon_0;
    Floats_0 mixing_0;
    Target_0 target_0;
};

static inline __attribute__((always_inline)) float logit_0(const HyperSplitArgs_0 constant* args_0, int row_0, int i_0)
{
    int _S3 = i_0 / args_0->count_0;
    float _S4 = *(args_0->scale_0 + min(_S3, int(2)));
    float device* _S5 = Floats_row_0(&args_0->logits_0, row_0);
    return fma(_S4, *(_S5 + i_0), *(args_0->base_0 + i_0));
}

static inline __attribute__((always_inline)) float at_most_0(float x_0, float limit_0)
{
    float _S6;
    if(x_0 > limit_0)
    {
        _S6 = limit_0;
    }
    else
    {
        _S6 = x_0;
    }
    return _S6;
}

static inline __attribute__((always_inline)) float sigmoid_0(float x_1)
{
    return 1.0f / (1.0f + exp(at_most_0(- x_1, 87.0f)));
}

static inline __attribute__((always_inline)) bool Floats_exists_0(const Floats_0 constant* this_2)
{
    return (this_2->data_0) != nullptr;
}

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
}

struct KernelContext_0
{
    HyperSplitArgs_0 constant* entryPointParams_args_0;
    array<array<float, int(8)>, int(8)> threadgroup* matrix_0;
};

static inline __attribute__((always_inline)) float normalize_line_0(float entry_0, int2 at_0, int count_1, bool is_row_0, float epsilon_1, KernelContext_0 thread* kernelContext_0)
{
    barrier_0();
    int _S7 = at_0.x;
    bool _S8 = _S7 < count_1;
    if(_S8)
    {
        (*kernelContext_0->matrix_0)[_S7][at_0.y] = entry_0;
    }
    barrier_0();
    int i_1 = int(0);
    float sum_0 = 0.0f;
    for(;;)
    {
        bool _S9;
        if(i_1 < count_1)
        {
            _S9 = _S8;
        }
        else
        {
            _S9 = false;
        }
        if(_S9)
        {
        }
        else
        {
            break;
        }
        float _S10;
        if(is_row_0)
        {
            _S10 = (*kernelContext_0->matrix_0)[_S7][i_1];
        }
        else
        {
            _S10 = (*kernelContext_0->matrix_0)[i_1][at_0.y];
        }
        float sum_1 = sum_0 + _S10;
        i_1 = i_1 + int(1);
        sum_0 = sum_1;
    }
    return entry_0 / (sum_0 + epsilon_1);
}

static inline __attribute__((always_inline)) void write_mixing_0(const HyperSplitArgs_0 constant* args_1, int row_1, int thread_0, KernelContext_0 thread* kernelContext_1)
{
    int _S11 = args_1->count_0;
    int _S12 = thread_0 / args_1->count_0;
    int _S13 = thread_0 % _S11;
    int2 at_1 = int2(_S12, _S13);
    int first_0 = (int(2) + min(_S12, _S11 - int(1))) * _S11;
    float peak_0 = -3.00000000549775576e+38f;
    int i_2 = int(0);
    for(;;)
    {
        if(i_2 < _S11)
        {
        }
        else
        {
            break;
        }
        float _S14 = logit_0(args_1, row_1, first_0 + i_2);
        float _S15 = max(peak_0, _S14);
        int i_3 = i_2 + int(1);
        peak_0 = _S15;
        i_2 = i_3;
    }
    float _S16 = logit_0(args_1, row_1, first_0 + _S13);
    float _S17 = normalize_line_0(exp(_S16 - peak_0), at_1, _S11, true, 0.0f, kernelContext_1);
    float _S18 = args_1->epsilon_0;
    float entry_1 = _S17 + args_1->epsilon_0;
    i_2 = int(0);
    for(;;)
    {
        if(i_2 < (int(2) * max(args_1->iterations_0, int(1)) - int(1)))
        {
        }
        else
        {
            break;
        }
        float _S19 = normalize_line_0(entry_1, at_1, _S11, (i_2 % int(2)) == int(1), _S18, kernelContext_1);
        int i_4 = i_2 + int(1);
        entry_1 = _S19;
        i_2 = i_4;
    }
    if(thread_0 < _S11)
    {
        float device* _S20 = Floats_row_0(&args_1->mixing_0, row_1);
        float device* _S21 = _S20 + thread_0;
        float _S22 = logit_0(args_1, row_1, _S11 + thread_0);
        *_S21 = 2.0f * sigmoid_0(_S22);
    }
    if(_S12 < _S11)
    {
        float device* _S23 = Floats_row_0(&args_1->mixing_0, row_1);
        *(_S23 + (_S11 + thread_0)) = entry_1;
    }
    return;
}

[[kernel]] void main0(uint3 group_0 [[threadgroup_position_in_grid]], uint3 thread_1 [[thread_position_in_threadgroup]], HyperSplitArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_2;
    (&kernelContext_2)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<array<float, int(8)>, int(8)> matrix_1;
    (&kernelContext_2)->matrix_0 = &matrix_1;
    int thread_2 = int(thread_1.x);
    int2 group_1 = int2(group_0.xy);
    int row_2 = group_1.y;
    int _S24 = Count_get_0(&(&entryPointParams_args_1->target_0)->rows_0);
    if(row_2 >= _S24)
    {
        return;
    }
    int _S25 = group_1.x;
    int channel_0 = _S25 * int(256) + thread_2;
    if(channel_0 < ((&entryPointParams_args_1->target_0)->width_0))
    {
        float sum_2 = 0.0f;
        int i_5 = int(0);
        for(;;)
        {
            if(i_5 < ((&kernelContext_2)->entryPointParams_args_0->count_0))
            {
            }
            else
            {
                break;
            }
            float _S26 = logit_0((&kernelContext_2)->entryPointParams_args_0, row_2, i_5);
            float _S27 = sigmoid_0(_S26) + (&kernelContext_2)->entryPointParams_args_0->epsilon_0;
            float device* _S28 = Floats_row_0(&(&kernelContext_2)->entryPointParams_args_0->streams_0, row_2);
            float _S29 = fma(_S27, *(_S28 + (i_5 * (&entryPointParams_args_1->target_0)->width_0 + channel_0)), sum_2);
            int i_6 = i_5 + int(1);
            sum_2 = _S29;
            i_5 = i_6;
        }
        float device* _S30 = Floats_row_0(&(&entryPointParams_args_1->target_0)->out_0, row_2);
        *(_S30 + channel_0) = sum_2;
    }
    bool _S31;
    if(_S25 == int(0))
    {
        bool _S32 = Floats_exists_0(&(&kernelContext_2)->entryPointParams_args_0->mixing_0);
        _S31 = _S32;
    }
    else
    {
        _S31 = false;
    }
    if(_S31)
    {
        write_mixing_0((&kernelContext_2)->entryPointParams_args_0, row_2, thread_2, &kernelContext_2);
    }
    return;
}

