// sum_experts.metal: `make kernels` generates this from experts.slang.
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

static inline __attribute__((always_inline)) bool Floats_exists_0(const Floats_0 constant* this_2)
{
    return (this_2->data_0) != nullptr;
}

struct Indices_0
{
    int device* data_1;
    int stride_1;
};

struct Choices_0
{
    Indices_0 ids_0;
    Floats_0 weights_0;
    int top_k_0;
};

struct Target_0
{
    Floats_0 out_0;
    Count_0 rows_0;
    int width_0;
};

struct SumExpertsArgs_0
{
    Floats_0 parts_0;
    Choices_0 choices_0;
    array<Floats_0, int(2)> addends_0;
    Target_0 target_0;
};

struct KernelContext_0
{
    SumExpertsArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 id_0 [[thread_position_in_grid]], SumExpertsArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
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
    int top_k_1 = (&(&kernelContext_0)->entryPointParams_args_0->choices_0)->top_k_0;
    float sum_0;
    if(((&(&kernelContext_0)->entryPointParams_args_0->choices_0)->top_k_0) == int(0))
    {
        float device* _S7 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->parts_0, id_1.y);
        sum_0 = *(_S7 + _S3);
    }
    else
    {
        sum_0 = 0.0f;
    }
    int k_0 = int(0);
    for(;;)
    {
        if(k_0 < top_k_1)
        {
        }
        else
        {
            break;
        }
        int _S8 = id_1.y;
        float device* _S9 = Floats_row_0(&(&(&kernelContext_0)->entryPointParams_args_0->choices_0)->weights_0, _S8);
        float _S10 = *(_S9 + k_0);
        float device* _S11 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->parts_0, _S8 * top_k_1 + k_0);
        float _S12 = fma(_S10, *(_S11 + _S3), sum_0);
        k_0 = k_0 + int(1);
        sum_0 = _S12;
    }
    bool _S13 = Floats_exists_0(&(&kernelContext_0)->entryPointParams_args_0->addends_0[int(0)]);
    if(_S13)
    {
        float device* _S14 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->addends_0[int(0)], id_1.y);
        sum_0 = sum_0 + *(_S14 + _S3);
    }
    bool _S15 = Floats_exists_0(&(&kernelContext_0)->entryPointParams_args_0->addends_0[int(1)]);
    if(_S15)
    {
        float device* _S16 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->addends_0[int(1)], id_1.y);
        sum_0 = sum_0 + *(_S16 + _S3);
    }
    float device* _S17 = Floats_row_0(&(&entryPointParams_args_1->target_0)->out_0, id_1.y);
    *(_S17 + _S3) = sum_0;
    return;
}

