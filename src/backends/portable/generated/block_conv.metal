// block_conv.metal: `make kernels` generates this from drafting.slang.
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

struct Span_0
{
    int chunk_0;
    int first_row_0;
    int length_0;
    int past_0;
};

struct Chunk_0
{
    int first_row_1;
    int length_1;
    int past_1;
    int slot_0;
};

struct Target_0
{
    Floats_0 out_0;
    Count_0 rows_0;
    int width_0;
};

struct BlockConvArgs_0
{
    Floats_0 x_0;
    Floats_0 gains_0;
    float device* filter_0;
    int taps_0;
    int group_0;
    Span_0 device* places_0;
    Chunk_0 device* chunks_0;
    Target_0 target_0;
};

struct KernelContext_0
{
    BlockConvArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 id_0 [[thread_position_in_grid]], BlockConvArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_0;
    (&kernelContext_0)->entryPointParams_args_0 = entryPointParams_args_1;
    int2 id_1 = int2(id_0.xy);
    int _S3 = id_1.x;
    bool _S4;
    if(_S3 >= ((&entryPointParams_args_1->target_0)->width_0))
    {
        _S4 = true;
    }
    else
    {
        int _S5 = id_1.y;
        int _S6 = Count_get_0(&(&entryPointParams_args_1->target_0)->rows_0);
        _S4 = _S5 >= _S6;
    }
    if(_S4)
    {
        return;
    }
    int _S7 = id_1.y;
    int _S8 = min((&kernelContext_0)->entryPointParams_args_0->taps_0, _S7 - ((&kernelContext_0)->entryPointParams_args_0->chunks_0 + ((&kernelContext_0)->entryPointParams_args_0->places_0 + _S7)->chunk_0)->first_row_1 + int(1));
    float sum_0 = 0.0f;
    int tap_0 = int(0);
    for(;;)
    {
        if(tap_0 < _S8)
        {
        }
        else
        {
            break;
        }
        int entry_0 = tap_0 * (&entryPointParams_args_1->target_0)->width_0 + _S3;
        float _S9 = *((&kernelContext_0)->entryPointParams_args_0->filter_0 + entry_0);
        float device* _S10 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->gains_0, _S7);
        int _S11 = entry_0 / (&kernelContext_0)->entryPointParams_args_0->group_0;
        float _S12 = _S9 + *(_S10 + _S11);
        float device* _S13 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->x_0, _S7 - tap_0);
        float _S14 = fma(_S12, *(_S13 + _S3), sum_0);
        int tap_1 = tap_0 + int(1);
        sum_0 = _S14;
        tap_0 = tap_1;
    }
    float device* _S15 = Floats_row_0(&(&entryPointParams_args_1->target_0)->out_0, _S7);
    *(_S15 + _S3) = sum_0;
    return;
}

