// gated_read.metal: `make kernels` generates this from gated_streams.slang.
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

static inline __attribute__((always_inline)) float at_most_0(float x_0, float limit_0)
{
    float _S3;
    if(x_0 > limit_0)
    {
        _S3 = limit_0;
    }
    else
    {
        _S3 = x_0;
    }
    return _S3;
}

static inline __attribute__((always_inline)) float sigmoid_0(float x_1)
{
    return 1.0f / (1.0f + exp(at_most_0(- x_1, 87.0f)));
}

struct Target_0
{
    Floats_0 out_0;
    Count_0 rows_0;
    int width_0;
};

struct GatedReadArgs_0
{
    Floats_0 streams_0;
    Floats_0 gates_0;
    int count_0;
    Target_0 target_0;
};

struct KernelContext_0
{
    GatedReadArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 id_0 [[thread_position_in_grid]], GatedReadArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_0;
    (&kernelContext_0)->entryPointParams_args_0 = entryPointParams_args_1;
    int2 id_1 = int2(id_0.xy);
    int width_1 = (&entryPointParams_args_1->target_0)->width_0;
    int _S4 = id_1.x;
    bool _S5;
    if(_S4 >= ((&entryPointParams_args_1->target_0)->width_0))
    {
        _S5 = true;
    }
    else
    {
        int _S6 = id_1.y;
        int _S7 = Count_get_0(&(&entryPointParams_args_1->target_0)->rows_0);
        _S5 = _S6 >= _S7;
    }
    if(_S5)
    {
        return;
    }
    float sum_0 = 0.0f;
    int at_0 = _S4;
    for(;;)
    {
        if(at_0 < ((&kernelContext_0)->entryPointParams_args_0->count_0 * width_1))
        {
        }
        else
        {
            break;
        }
        int _S8 = id_1.y;
        float device* _S9 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->gates_0, _S8);
        float _S10 = sigmoid_0(*(_S9 + at_0));
        float device* _S11 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->streams_0, _S8);
        float _S12 = fma(_S10, *(_S11 + at_0), sum_0);
        int at_1 = at_0 + width_1;
        sum_0 = _S12;
        at_0 = at_1;
    }
    float device* _S13 = Floats_row_0(&(&entryPointParams_args_1->target_0)->out_0, id_1.y);
    *(_S13 + _S4) = sum_0;
    return;
}

