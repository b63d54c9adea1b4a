// gated_write.metal: `make kernels` generates this from gated_streams.slang.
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

static inline __attribute__((always_inline)) float device* Floats_row_1(const Floats_0 thread* this_2, int index_2)
{
    return this_2->data_0 + long(index_2) * long(this_2->stride_0);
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

static inline __attribute__((always_inline)) bool Floats_exists_0(const Floats_0 constant* this_3)
{
    return (this_3->data_0) != nullptr;
}

struct Target_0
{
    Floats_0 out_0;
    Count_0 rows_0;
    int width_0;
};

struct GatedWriteArgs_0
{
    Floats_0 x_2;
    int width_1;
    Floats_0 gates_0;
    float gain_0;
    Floats_0 streams_0;
    Target_0 target_0;
};

struct KernelContext_0
{
    GatedWriteArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 id_0 [[thread_position_in_grid]], GatedWriteArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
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
    float _S8 = (&kernelContext_0)->entryPointParams_args_0->gain_0;
    int _S9 = id_1.y;
    float device* _S10 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->gates_0, _S9);
    int _S11 = _S4 / (&kernelContext_0)->entryPointParams_args_0->width_1;
    float share_0 = _S8 * sigmoid_0(*(_S10 + _S11));
    bool _S12 = Floats_exists_0(&(&kernelContext_0)->entryPointParams_args_0->streams_0);
    Floats_0 source_0;
    if(_S12)
    {
        source_0 = (&kernelContext_0)->entryPointParams_args_0->streams_0;
    }
    else
    {
        source_0 = (&kernelContext_0)->entryPointParams_args_0->gates_0;
    }
    thread Floats_0 _S13 = source_0;
    float device* _S14 = Floats_row_1(&_S13, _S9);
    int _S15;
    if(_S12)
    {
        _S15 = _S4;
    }
    else
    {
        _S15 = int(0);
    }
    float old_0 = *(_S14 + _S15);
    float device* _S16 = Floats_row_0(&(&entryPointParams_args_1->target_0)->out_0, _S9);
    float device* _S17 = _S16 + _S4;
    float device* _S18 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->x_2, _S9);
    int _S19 = _S4 % (&kernelContext_0)->entryPointParams_args_0->width_1;
    float _S20 = *(_S18 + _S19);
    float _S21;
    if(_S12)
    {
        _S21 = old_0;
    }
    else
    {
        _S21 = 0.0f;
    }
    *_S17 = fma(share_0, _S20, _S21);
    return;
}

