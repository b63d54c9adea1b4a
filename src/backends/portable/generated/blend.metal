// blend.metal: `make kernels` generates this from depth.slang.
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

static inline __attribute__((always_inline)) float hyperbolic_tangent_0(float x_2)
{
    float square_0 = x_2 * x_2;
    if(square_0 < 0.03999999910593033f)
    {
        return x_2 * (1.0f - square_0 * (0.3333333432674408f - square_0 * (0.13333334028720856f - square_0 * 0.05400000140070915f)));
    }
    return 2.0f * sigmoid_0(2.0f * x_2) - 1.0f;
}

struct Target_0
{
    Floats_0 out_0;
    Count_0 rows_0;
    int width_0;
};

struct BlendArgs_0
{
    Floats_0 x_3;
    Floats_0 message_0;
    Floats_0 forget_0;
    Floats_0 gain_0;
    Target_0 target_0;
};

struct KernelContext_0
{
    BlendArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 id_0 [[thread_position_in_grid]], BlendArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_0;
    (&kernelContext_0)->entryPointParams_args_0 = entryPointParams_args_1;
    int2 id_1 = int2(id_0.xy);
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
    int _S8 = id_1.y;
    float device* _S9 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->forget_0, _S8);
    float kept_0 = 1.0f - hyperbolic_tangent_0(*(_S9 + _S4));
    float device* _S10 = Floats_row_0(&(&entryPointParams_args_1->target_0)->out_0, _S8);
    float device* _S11 = _S10 + _S4;
    float device* _S12 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->gain_0, _S8);
    float _S13 = hyperbolic_tangent_0(*(_S12 + _S4));
    float device* _S14 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->message_0, _S8);
    float _S15 = *(_S14 + _S4);
    float device* _S16 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->x_3, _S8);
    *_S11 = fma(_S13, _S15, kept_0 * *(_S16 + _S4));
    return;
}

