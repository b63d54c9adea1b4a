// join_attention.metal: `make kernels` generates this from split_attention.slang.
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

constant int fc_kValueDim_0 [[function_constant(2)]];
constant int kValueDim_0 = is_function_constant_defined(fc_kValueDim_0) ? fc_kValueDim_0 : int(128);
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

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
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

static inline __attribute__((always_inline)) float negative_infinity_0()
{
    return (as_type<float>((4286578688U)));
}

struct Pool_0
{
    uchar device* data_1;
    int device* pages_0;
    int device* origins_0;
    int width_0;
    int page_shift_0;
    int tokens_per_row_0;
    int window_0;
    int bits_0;
};

struct Indices_0
{
    int device* data_2;
    int stride_1;
};

struct KeySource_0
{
    Pool_0 keys_0;
    Pool_0 values_0;
    Indices_0 selected_0;
    int max_selected_0;
};

struct Span_0
{
    int chunk_0;
    int first_row_0;
    int length_0;
    int past_0;
};

struct AttentionArgs_0
{
    Floats_0 queries_0;
    int value_stride_0;
    int kv_heads_0;
    int group_0;
    float scale_0;
    KeySource_0 first_0;
    KeySource_0 second_0;
    Floats_0 sinks_0;
    Floats_0 out_0;
    int device* lookahead_0;
    int max_lookahead_0;
    float device* relative_bias_0;
    int bias_reach_0;
    Floats_0 bias_states_0;
    float device* bias_profiles_0;
    int bias_rank_0;
    int bias_extent_0;
    Span_0 device* spans_0;
    Count_0 span_count_0;
    int rows_per_token_0;
    int splits_0;
    float device* partials_0;
};

struct KernelContext_0
{
    AttentionArgs_0 constant* entryPointParams_args_0;
    array<float2, int(64)> threadgroup* results_0;
};

static inline __attribute__((always_inline)) float device* partial_of_0(int _S4, int _S5, int _S6, KernelContext_0 thread* kernelContext_0)
{
    return kernelContext_0->entryPointParams_args_0->partials_0 + ((_S4 * kernelContext_0->entryPointParams_args_0->kv_heads_0 * kernelContext_0->entryPointParams_args_0->group_0 + _S5) * kernelContext_0->entryPointParams_args_0->splits_0 + _S6) * (kValueDim_0 + int(2));
}

static inline __attribute__((always_inline)) float AttentionArgs_final_factor_0(int _S7, int _S8, float _S9, float _S10, KernelContext_0 thread* kernelContext_1)
{
    float sink_0 = read_or_0(kernelContext_1->entryPointParams_args_0->sinks_0.data_0, _S7 * kernelContext_1->entryPointParams_args_0->sinks_0.stride_0 + _S8, negative_infinity_0());
    return 1.0f / (_S10 + exp2(min(1.4426950216293335f * sink_0 - _S9, 100.0f)));
}

[[kernel]] void main0(uint3 group_1 [[threadgroup_position_in_grid]], uint3 thread_0 [[thread_position_in_threadgroup]], AttentionArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_2;
    (&kernelContext_2)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<float2, int(64)> results_1;
    (&kernelContext_2)->results_0 = &results_1;
    int thread_1 = int(thread_0.x);
    int2 group_2 = int2(group_1.xy);
    int _S11 = group_2.y;
    int _S12 = Count_get_0(&entryPointParams_args_1->span_count_0);
    if(_S11 >= _S12)
    {
        return;
    }
    int _S13 = ((&kernelContext_2)->entryPointParams_args_0->spans_0 + _S11)->first_row_0;
    int _S14 = group_2.x;
    float device* _S15 = partial_of_0(_S11, _S14, int(0), &kernelContext_2);
    if(thread_1 < ((&kernelContext_2)->entryPointParams_args_0->splits_0))
    {
        float device* own_0 = _S15 + thread_1 * (kValueDim_0 + int(2)) + kValueDim_0;
        (*(&kernelContext_2)->results_0)[thread_1] = float2(*(own_0 + int(0)), *(own_0 + int(1)));
    }
    barrier_0();
    int shares_0 = int(0);
    float peak_0 = -3.00000000549775576e+38f;
    for(;;)
    {
        bool _S16;
        if(shares_0 < ((&kernelContext_2)->entryPointParams_args_0->splits_0))
        {
            _S16 = ((*(&kernelContext_2)->results_0)[shares_0].y) != 0.0f;
        }
        else
        {
            _S16 = false;
        }
        if(_S16)
        {
        }
        else
        {
            break;
        }
        float _S17 = max(peak_0, (*(&kernelContext_2)->results_0)[shares_0].x);
        shares_0 = shares_0 + int(1);
        peak_0 = _S17;
    }
    int channel_0 = thread_1;
    for(;;)
    {
        if(channel_0 < kValueDim_0)
        {
        }
        else
        {
            break;
        }
        int first_1 = int(0);
        float sum_0 = 0.0f;
        float total_0 = 0.0f;
        for(;;)
        {
            bool _S18 = first_1 < shares_0;
            if(_S18)
            {
            }
            else
            {
                break;
            }
            int _S19 = shares_0 - int(1);
            int _S20 = min(first_1, _S19);
            float weight_0;
            if(_S18)
            {
                weight_0 = exp2((*(&kernelContext_2)->results_0)[_S20].x - peak_0);
            }
            else
            {
                weight_0 = 0.0f;
            }
            float _S21 = fma(weight_0, *(_S15 + (_S20 * (kValueDim_0 + int(2)) + channel_0)), sum_0);
            float _S22 = fma(weight_0, (*(&kernelContext_2)->results_0)[_S20].y, total_0);
            int _S23 = first_1 + int(1);
            int _S24 = min(_S23, _S19);
            float weight_1;
            if(_S23 < shares_0)
            {
                weight_1 = exp2((*(&kernelContext_2)->results_0)[_S24].x - peak_0);
            }
            else
            {
                weight_1 = 0.0f;
            }
            float _S25 = fma(weight_1, *(_S15 + (_S24 * (kValueDim_0 + int(2)) + channel_0)), _S21);
            float _S26 = fma(weight_1, (*(&kernelContext_2)->results_0)[_S24].y, _S22);
            int _S27 = first_1 + int(2);
            int _S28 = min(_S27, _S19);
            float weight_2;
            if(_S27 < shares_0)
            {
                weight_2 = exp2((*(&kernelContext_2)->results_0)[_S28].x - peak_0);
            }
            else
            {
                weight_2 = 0.0f;
            }
            float _S29 = fma(weight_2, *(_S15 + (_S28 * (kValueDim_0 + int(2)) + channel_0)), _S25);
            float _S30 = fma(weight_2, (*(&kernelContext_2)->results_0)[_S28].y, _S26);
            int _S31 = first_1 + int(3);
            int _S32 = min(_S31, _S19);
            float weight_3;
            if(_S31 < shares_0)
            {
                weight_3 = exp2((*(&kernelContext_2)->results_0)[_S32].x - peak_0);
            }
            else
            {
                weight_3 = 0.0f;
            }
            float _S33 = fma(weight_3, *(_S15 + (_S32 * (kValueDim_0 + int(2)) + channel_0)), _S29);
            float _S34 = fma(weight_3, (*(&kernelContext_2)->results_0)[_S32].y, _S30);
            int _S35 = first_1 + int(4);
            int _S36 = min(_S35, _S19);
            float weight_4;
            if(_S35 < shares_0)
            {
                weight_4 = exp2((*(&kernelContext_2)->results_0)[_S36].x - peak_0);
            }
            else
            {
                weight_4 = 0.0f;
            }
            float _S37 = fma(weight_4, *(_S15 + (_S36 * (kValueDim_0 + int(2)) + channel_0)), _S33);
            float _S38 = fma(weight_4, (*(&kernelContext_2)->results_0)[_S36].y, _S34);
            int _S39 = first_1 + int(5);
            int _S40 = min(_S39, _S19);
            float weight_5;
            if(_S39 < shares_0)
            {
                weight_5 = exp2((*(&kernelContext_2)->results_0)[_S40].x - peak_0);
            }
            else
            {
                weight_5 = 0.0f;
            }
            float _S41 = fma(weight_5, *(_S15 + (_S40 * (kValueDim_0 + int(2)) + channel_0)), _S37);
            float _S42 = fma(weight_5, (*(&kernelContext_2)->results_0)[_S40].y, _S38);
            int _S43 = first_1 + int(6);
            int _S44 = min(_S43, _S19);
            float weight_6;
            if(_S43 < shares_0)
            {
                weight_6 = exp2((*(&kernelContext_2)->results_0)[_S44].x - peak_0);
            }
            else
            {
                weight_6 = 0.0f;
            }
            float _S45 = fma(weight_6, *(_S15 + (_S44 * (kValueDim_0 + int(2)) + channel_0)), _S41);
            float _S46 = fma(weight_6, (*(&kernelContext_2)->results_0)[_S44].y, _S42);
            int _S47 = first_1 + int(7);
            int _S48 = min(_S47, _S19);
            float weight_7;
            if(_S47 < shares_0)
            {
                weight_7 = exp2((*(&kernelContext_2)->results_0)[_S48].x - peak_0);
            }
            else
            {
                weight_7 = 0.0f;
            }
            float sum_1 = fma(weight_7, *(_S15 + (_S48 * (kValueDim_0 + int(2)) + channel_0)), _S45);
            float total_1 = fma(weight_7, (*(&kernelContext_2)->results_0)[_S48].y, _S46);
            first_1 = first_1 + int(8);
            sum_0 = sum_1;
            total_0 = total_1;
        }
        float device* _S49 = Floats_row_0(&(&kernelContext_2)->entryPointParams_args_0->out_0, _S13);
        float device* _S50 = _S49 + (_S14 * kValueDim_0 + channel_0);
        float _S51 = AttentionArgs_final_factor_0(_S13, _S14, peak_0, total_0, &kernelContext_2);
        *_S50 = sum_0 * _S51;
        channel_0 = channel_0 + int(128);
    }
    return;
}

