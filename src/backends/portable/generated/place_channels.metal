// place_channels.metal: `make kernels` generates this from drafting.slang.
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

struct PlaceChannelsArgs_0
{
    Floats_0 x_0;
    float device* sources_0;
    float excluded_0;
    Target_0 target_0;
};

struct KernelContext_0
{
    PlaceChannelsArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 id_0 [[thread_position_in_grid]], PlaceChannelsArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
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
    int source_0 = int(*((&kernelContext_0)->entryPointParams_args_0->sources_0 + _S3));
    int _S7 = id_1.y;
    float device* _S8 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->x_0, _S7);
    float value_0 = *(_S8 + max(source_0, int(0)));
    float device* _S9 = Floats_row_0(&(&entryPointParams_args_1->target_0)->out_0, _S7);
    float device* _S10 = _S9 + _S3;
    float _S11;
    if(source_0 < int(0))
    {
        _S11 = (&kernelContext_0)->entryPointParams_args_0->excluded_0;
    }
    else
    {
        _S11 = value_0;
    }
    *_S10 = _S11;
    return;
}

