// hyper_merge.metal: `make kernels` generates this from hyper.slang.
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

struct HyperMergeArgs_0
{
    Floats_0 streams_0;
    int count_0;
    Floats_0 x_0;
    Floats_0 mixing_0;
    Target_0 target_0;
};

struct KernelContext_0
{
    HyperMergeArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 id_0 [[thread_position_in_grid]], HyperMergeArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_0;
    (&kernelContext_0)->entryPointParams_args_0 = entryPointParams_args_1;
    int2 id_1 = int2(id_0.xy);
    int width_1 = (&entryPointParams_args_1->target_0)->width_0;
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
    float device* _S8 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->mixing_0, _S7);
    int to_0 = int(0);
    for(;;)
    {
        if(to_0 < ((&kernelContext_0)->entryPointParams_args_0->count_0))
        {
        }
        else
        {
            break;
        }
        float _S9 = *(_S8 + to_0);
        float device* _S10 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->x_0, _S7);
        float sum_0 = _S9 * *(_S10 + _S3);
        int from_0 = int(0);
        for(;;)
        {
            if(from_0 < ((&kernelContext_0)->entryPointParams_args_0->count_0))
            {
            }
            else
            {
                break;
            }
            float _S11 = *(_S8 + ((int(1) + from_0) * (&kernelContext_0)->entryPointParams_args_0->count_0 + to_0));
            float device* _S12 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->streams_0, _S7);
            float _S13 = fma(_S11, *(_S12 + (from_0 * width_1 + _S3)), sum_0);
            int from_1 = from_0 + int(1);
            sum_0 = _S13;
            from_0 = from_1;
        }
        float device* _S14 = Floats_row_0(&(&entryPointParams_args_1->target_0)->out_0, _S7);
        *(_S14 + (to_0 * width_1 + _S3)) = sum_0;
        to_0 = to_0 + int(1);
    }
    return;
}

