// token_number.metal: `make kernels` generates this from elementwise.slang.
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

struct Target_0
{
    Floats_0 out_0;
    Count_0 rows_0;
    int width_0;
};

static inline __attribute__((always_inline)) bool Target_has_0(const Target_0 constant* this_1, int2 id_0)
{
    bool _S3;
    if((id_0.x) < (this_1->width_0))
    {
        int _S4 = id_0.y;
        int _S5 = Count_get_0(&this_1->rows_0);
        _S3 = _S4 < _S5;
    }
    else
    {
        _S3 = false;
    }
    return _S3;
}

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_2, int index_1)
{
    return this_2->data_0 + long(index_1) * long(this_2->stride_0);
}

static inline __attribute__((always_inline)) void Target_write_0(const Target_0 constant* this_3, int2 id_1, float value_0)
{
    float device* _S6 = Floats_row_0(&this_3->out_0, id_1.y);
    *(_S6 + id_1.x) = value_0;
    return;
}

struct NumberArgs_0
{
    int device* tokens_0;
    Target_0 target_0;
};

struct KernelContext_0
{
    NumberArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 id_2 [[thread_position_in_grid]], NumberArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_0;
    (&kernelContext_0)->entryPointParams_args_0 = entryPointParams_args_1;
    int2 id_3 = int2(id_2.xy);
    bool _S7 = Target_has_0(&entryPointParams_args_1->target_0, id_3);
    if(_S7)
    {
        Target_write_0(&entryPointParams_args_1->target_0, id_3, float(*((&kernelContext_0)->entryPointParams_args_0->tokens_0 + id_3.y) + int(1)));
    }
    return;
}

