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

static inline __attribute__((always_inline)) float4 load_quad_0(float device* values_0, int count_0, bool is_ragged_0)
{
    if(!is_ragged_0)
    {
        uchar device* _S4 = (((uchar device*)((values_0))));
        uint4 _S5 = ((*(uint4 device*)((_S4))));
        return (as_type<float4>((_S5)));
    }
    thread float4 quad_0 = float4(int4(int(0)) );
    if(int(0) < count_0)
    {
        quad_0.x = *(values_0 + int(0));
    }
    if(int(1) < count_0)
    {
        quad_0.y = *(values_0 + int(1));
    }
    if(int(2) < count_0)
    {
        quad_0.z = *(values_0 + int(2));
    }
    if(int(3) < count_0)
    {
        quad_0.w = *(values_0 + int(3));
    }
    return quad_0;
}

struct Addends_0
{
    Floats_0 first_0;
    Floats_0 second_0;
    Floats_0 gate_0;
};

static inline __attribute__((always_inline)) float4 Addends_add_to_0(const Addends_0 constant* this_3, float4 sums_0, int row_0, int column_0, int count_1, bool is_ragged_1)
{
    bool _S6 = Floats_exists_0(&this_3->first_0);
    float4 _S7;
    if(_S6)
    {
        bool _S8 = Floats_exists_0(&this_3->gate_0);
        float factor_0;
        if(_S8)
        {
            float device* _S9 = Floats_row_0(&this_3->gate_0, row_0);
            factor_0 = sigmoid_0(*(_S9 + int(0)));
        }
        else
        {
            factor_0 = 1.0f;
        }
        float4 _S10 = float4(factor_0) ;
        float device* _S11 = Floats_row_0(&this_3->first_0, row_0);
        float4 _S12 = load_quad_0(_S11 + column_0, count_1, is_ragged_1);
        _S7 = fma(_S10, _S12, sums_0);
    }
    else
    {
        _S7 = sums_0;
    }
    bool _S13 = Floats_exists_0(&this_3->second_0);
    if(_S13)
    {
        float device* _S14 = Floats_row_0(&this_3->second_0, row_0);
        float4 _S15 = load_quad_0(_S14 + column_0, count_1, is_ragged_1);
        _S7 = _S7 + _S15;
    }
    return _S7;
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
    Addends_0 addends_0;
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
    int _S16 = id_1.x;
    bool _S17;
    if(_S16 >= ((&entryPointParams_args_1->target_0)->width_0))
    {
        _S17 = true;
    }
    else
    {
        int _S18 = id_1.y;
        int _S19 = Count_get_0(&(&entryPointParams_args_1->target_0)->rows_0);
        _S17 = _S18 >= _S19;
    }
    if(_S17)
    {
        return;
    }
    int top_k_1 = (&(&kernelContext_0)->entryPointParams_args_0->choices_0)->top_k_0;
    float sum_0;
    if(((&(&kernelContext_0)->entryPointParams_args_0->choices_0)->top_k_0) == int(0))
    {
        float device* _S20 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->parts_0, id_1.y);
        sum_0 = *(_S20 + _S16);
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
        int _S21 = id_1.y;
        float device* _S22 = Floats_row_0(&(&(&kernelContext_0)->entryPointParams_args_0->choices_0)->weights_0, _S21);
        float _S23 = *(_S22 + k_0);
        float device* _S24 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->parts_0, _S21 * top_k_1 + k_0);
        float _S25 = fma(_S23, *(_S24 + _S16), sum_0);
        int k_1 = k_0 + int(1);
        sum_0 = _S25;
        k_0 = k_1;
    }
    int _S26 = id_1.y;
    float device* _S27 = Floats_row_0(&(&entryPointParams_args_1->target_0)->out_0, _S26);
    float device* _S28 = _S27 + _S16;
    float4 _S29 = Addends_add_to_0(&(&kernelContext_0)->entryPointParams_args_0->addends_0, float4(sum_0) , _S26, _S16, int(1), true);
    *_S28 = _S29.x;
    return;
}

