// l2_clip.metal: `make kernels` generates this from l2_clip.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
static inline __attribute__((always_inline)) float read_or_0(float device* array_0, int index_0, float otherwise_0)
{
    if(array_0 == nullptr)
    {
        return otherwise_0;
    }
    float _S1;
    if(((ulong)array_0) > 1ULL)
    {
        _S1 = *(array_0 + index_0);
    }
    else
    {
        _S1 = 99.0f;
    }
    return _S1;
}

static inline __attribute__((always_inline)) int read_or_1(int device* array_1, int index_1, int otherwise_1)
{
    if(array_1 == nullptr)
    {
        return otherwise_1;
    }
    int _S2;
    if(((ulong)array_1) > 1ULL)
    {
        _S2 = *(array_1 + index_1);
    }
    else
    {
        _S2 = int(99);
    }
    return _S2;
}

struct Count_0
{
    int device* actual_0;
    int maximum_0;
};

static inline __attribute__((always_inline)) int Count_get_0(const Count_0 constant* this_0)
{
    int _S3 = read_or_1(this_0->actual_0, int(0), this_0->maximum_0);
    return _S3;
}

struct Floats_0
{
    float device* data_0;
    int stride_0;
};

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_1, int index_2)
{
    return this_1->data_0 + long(index_2) * long(this_1->stride_0);
}

struct Span_0
{
    int chunk_0;
    int first_row_0;
    int length_0;
    int past_0;
};

struct Target_0
{
    Floats_0 out_0;
    Count_0 rows_0;
    int width_0;
};

struct L2ClipArgs_0
{
    Floats_0 x_0;
    float device* weight_0;
    int width_1;
    float limit_0;
    float epsilon_0;
    float log_gain_0;
    int log_floor_0;
    Span_0 device* places_0;
    Target_0 target_0;
};

static inline __attribute__((always_inline)) float weighted_0(const L2ClipArgs_0 constant* args_0, int row_0, int channel_0)
{
    float device* _S4 = Floats_row_0(&args_0->x_0, row_0);
    float _S5 = *(_S4 + channel_0);
    float _S6 = read_or_0(args_0->weight_0, channel_0, 1.0f);
    return _S5 * _S6;
}

constant int fc_kLanes_0 [[function_constant(0)]];
constant int kLanes_0 = is_function_constant_defined(fc_kLanes_0) ? fc_kLanes_0 : int(32);
static inline __attribute__((always_inline)) bool has_step_0(int step_0, int run_0)
{
    int _S7 = int(1) << uint(step_0);
    bool _S8;
    if(_S7 < kLanes_0)
    {
        _S8 = _S7 < run_0;
    }
    else
    {
        _S8 = false;
    }
    return _S8;
}

static inline __attribute__((always_inline)) float shuffle_xor_0(float value_0, int mask_0)
{
    uint _S9 = (simd_shuffle_xor(((as_type<uint>((value_0)))), ushort((mask_0))));
    return (as_type<float>((_S9)));
}

static inline __attribute__((always_inline)) float sum_lanes_0(float value_1, int run_1)
{
    float _S10;
    if(has_step_0(int(0), run_1))
    {
        float _S11 = shuffle_xor_0(value_1, int(1));
        _S10 = value_1 + _S11;
    }
    else
    {
        _S10 = value_1;
    }
    if(has_step_0(int(1), run_1))
    {
        float _S12 = shuffle_xor_0(_S10, int(2));
        _S10 = _S10 + _S12;
    }
    if(has_step_0(int(2), run_1))
    {
        float _S13 = shuffle_xor_0(_S10, int(4));
        _S10 = _S10 + _S13;
    }
    if(has_step_0(int(3), run_1))
    {
        float _S14 = shuffle_xor_0(_S10, int(8));
        _S10 = _S10 + _S14;
    }
    if(has_step_0(int(4), run_1))
    {
        float _S15 = shuffle_xor_0(_S10, int(16));
        _S10 = _S10 + _S15;
    }
    if(has_step_0(int(5), run_1))
    {
        float _S16 = shuffle_xor_0(_S10, int(32));
        _S10 = _S10 + _S16;
    }
    return _S10;
}

static inline __attribute__((always_inline)) float at_most_0(float x_1, float limit_1)
{
    float _S17;
    if(x_1 > limit_1)
    {
        _S17 = limit_1;
    }
    else
    {
        _S17 = x_1;
    }
    return _S17;
}

static inline __attribute__((always_inline)) float log_1p_0(float x_2)
{
    if((abs(x_2)) > 0.25f)
    {
        return log(1.0f + x_2);
    }
    float z_0 = x_2 / (2.0f + x_2);
    float square_0 = z_0 * z_0;
    return 2.0f * z_0 * (1.0f + square_0 * (0.3333333432674408f + square_0 * (0.20000000298023224f + square_0 * 0.1428571492433548f)));
}

struct KernelContext_0
{
    L2ClipArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 id_0 [[thread_position_in_grid]], L2ClipArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_0;
    (&kernelContext_0)->entryPointParams_args_0 = entryPointParams_args_1;
    int2 id_1 = int2(id_0.xy);
    int row_1 = id_1.y;
    int _S18 = Count_get_0(&(&entryPointParams_args_1->target_0)->rows_0);
    if(row_1 >= _S18)
    {
        return;
    }
    int _S19 = id_1.x;
    int first_0 = _S19 / int(8) * (&kernelContext_0)->entryPointParams_args_0->width_1;
    int _S20 = min(first_0 + (&kernelContext_0)->entryPointParams_args_0->width_1, (&entryPointParams_args_1->target_0)->width_0);
    int start_0 = first_0 + _S19 % int(8);
    float squares_0 = 0.0f;
    int channel_1 = start_0;
    for(;;)
    {
        if(channel_1 < _S20)
        {
        }
        else
        {
            break;
        }
        float _S21 = weighted_0((&kernelContext_0)->entryPointParams_args_0, row_1, channel_1);
        float _S22 = fma(_S21, _S21, squares_0);
        int channel_2 = channel_1 + int(8);
        squares_0 = _S22;
        channel_1 = channel_2;
    }
    float _S23 = sum_lanes_0(squares_0, int(8));
    float _S24 = at_most_0((&kernelContext_0)->entryPointParams_args_0->limit_0 / (sqrt(_S23) + (&kernelContext_0)->entryPointParams_args_0->epsilon_0), 1.0f) * (1.0f + (&kernelContext_0)->entryPointParams_args_0->log_gain_0 * log_1p_0(float(max(((&kernelContext_0)->entryPointParams_args_0->places_0 + row_1)->past_0 + int(1) - (&kernelContext_0)->entryPointParams_args_0->log_floor_0, int(0))) / float((&kernelContext_0)->entryPointParams_args_0->log_floor_0)));
    channel_1 = start_0;
    for(;;)
    {
        if(channel_1 < _S20)
        {
        }
        else
        {
            break;
        }
        float device* _S25 = Floats_row_0(&(&entryPointParams_args_1->target_0)->out_0, row_1);
        float device* _S26 = _S25 + channel_1;
        float _S27 = weighted_0((&kernelContext_0)->entryPointParams_args_0, row_1, channel_1);
        *_S26 = _S27 * _S24;
        channel_1 = channel_1 + int(8);
    }
    return;
}

