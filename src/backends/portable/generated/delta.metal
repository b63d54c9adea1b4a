// delta.metal: `make kernels` generates this from delta.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
constant int fc_kIsScan_0 [[function_constant(2)]];
constant int kIsScan_0 = is_function_constant_defined(fc_kIsScan_0) ? fc_kIsScan_0 : int(0);
constant int fc_kKeyDim_0 [[function_constant(1)]];
constant int kKeyDim_0 = is_function_constant_defined(fc_kKeyDim_0) ? fc_kKeyDim_0 : int(128);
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

static inline __attribute__((always_inline)) int quads_0()
{
    return (kKeyDim_0 + int(31)) / int(32);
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

static inline __attribute__((always_inline)) int channel_of_0(int quad_0, int thread_0)
{
    return int(32) * quad_0 + thread_0 % int(8) * int(4);
}

static inline __attribute__((always_inline)) float4 load_quad_0(float device* values_0, int count_0, bool is_ragged_0)
{
    if(!is_ragged_0)
    {
        uchar device* _S3 = (((uchar device*)((values_0))));
        uint4 _S4 = ((*(uint4 device*)((_S3))));
        return (as_type<float4>((_S4)));
    }
    thread float4 quad_1 = float4(int4(int(0)) );
    if(int(0) < count_0)
    {
        quad_1.x = *(values_0 + int(0));
    }
    if(int(1) < count_0)
    {
        quad_1.y = *(values_0 + int(1));
    }
    if(int(2) < count_0)
    {
        quad_1.z = *(values_0 + int(2));
    }
    if(int(3) < count_0)
    {
        quad_1.w = *(values_0 + int(3));
    }
    return quad_1;
}

static inline __attribute__((always_inline)) float4 load_own_0(float device* head_0, int quad_2, int thread_1)
{
    int _S5 = channel_of_0(quad_2, thread_1);
    float4 _S6 = load_quad_0(head_0 + _S5, kKeyDim_0 - _S5, true);
    return _S6;
}

static inline __attribute__((always_inline)) int batch_0()
{
    int _S7;
    if(kKeyDim_0 <= int(128))
    {
        _S7 = int(16);
    }
    else
    {
        _S7 = int(8);
    }
    return _S7;
}

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
}

static inline __attribute__((always_inline)) float add_dot_0(float sum_0, float4 a_0, float4 b_0)
{
    return fma(a_0.w, b_0.w, fma(a_0.z, b_0.z, fma(a_0.y, b_0.y, fma(a_0.x, b_0.x, sum_0))));
}

constant int fc_kLanes_0 [[function_constant(0)]];
constant int kLanes_0 = is_function_constant_defined(fc_kLanes_0) ? fc_kLanes_0 : int(32);
static inline __attribute__((always_inline)) bool has_step_0(int step_0, int run_0)
{
    int _S8 = int(1) << uint(step_0);
    bool _S9;
    if(_S8 < kLanes_0)
    {
        _S9 = _S8 < run_0;
    }
    else
    {
        _S9 = false;
    }
    return _S9;
}

static inline __attribute__((always_inline)) float shuffle_xor_0(float value_0, int mask_0)
{
    uint _S10 = (simd_shuffle_xor(((as_type<uint>((value_0)))), ushort((mask_0))));
    return (as_type<float>((_S10)));
}

static inline __attribute__((always_inline)) float sum_lanes_0(float value_1, int run_1)
{
    float _S11;
    if(has_step_0(int(0), run_1))
    {
        float _S12 = shuffle_xor_0(value_1, int(1));
        _S11 = value_1 + _S12;
    }
    else
    {
        _S11 = value_1;
    }
    if(has_step_0(int(1), run_1))
    {
        float _S13 = shuffle_xor_0(_S11, int(2));
        _S11 = _S11 + _S13;
    }
    if(has_step_0(int(2), run_1))
    {
        float _S14 = shuffle_xor_0(_S11, int(4));
        _S11 = _S11 + _S14;
    }
    if(has_step_0(int(3), run_1))
    {
        float _S15 = shuffle_xor_0(_S11, int(8));
        _S11 = _S11 + _S15;
    }
    if(has_step_0(int(4), run_1))
    {
        float _S16 = shuffle_xor_0(_S11, int(16));
        _S11 = _S11 + _S16;
    }
    if(has_step_0(int(5), run_1))
    {
        float _S17 = shuffle_xor_0(_S11, int(32));
        _S11 = _S11 + _S17;
    }
    return _S11;
}

static inline __attribute__((always_inline)) int staged_at_0(int token_0, int quad_3, int thread_2)
{
    return (token_0 * quads_0() + quad_3) * int(8) + thread_2 % int(8);
}

static inline __attribute__((always_inline)) float log_1p_0(float x_0)
{
    if((abs(x_0)) > 0.25f)
    {
        return log(1.0f + x_0);
    }
    float z_0 = x_0 / (2.0f + x_0);
    float square_0 = z_0 * z_0;
    return 2.0f * z_0 * (1.0f + square_0 * (0.3333333432674408f + square_0 * (0.20000000298023224f + square_0 * 0.1428571492433548f)));
}

static inline __attribute__((always_inline)) float softplus_0(float x_1)
{
    float _S18;
    if(x_1 > 20.0f)
    {
        _S18 = x_1;
    }
    else
    {
        _S18 = log_1p_0(exp(x_1));
    }
    return _S18;
}

static inline __attribute__((always_inline)) float at_most_0(float x_2, float limit_0)
{
    float _S19;
    if(x_2 > limit_0)
    {
        _S19 = limit_0;
    }
    else
    {
        _S19 = x_2;
    }
    return _S19;
}

static inline __attribute__((always_inline)) float sigmoid_0(float x_3)
{
    return 1.0f / (1.0f + exp(at_most_0(- x_3, 87.0f)));
}

static inline __attribute__((always_inline)) float sum_of_0(float4 parts_0)
{
    float _S20 = sum_lanes_0(parts_0.x + parts_0.y + (parts_0.z + parts_0.w), int(8));
    return _S20;
}

static inline __attribute__((always_inline)) void store_quad_0(float device* values_1, float4 quad_4, int count_1, bool is_ragged_1)
{
    if(!is_ragged_1)
    {
        uchar device* _S21 = (((uchar device*)((values_1))));
        (*(uint4 device*)((_S21)) = ((as_type<uint4>((quad_4)))));
        return;
    }
    if(int(0) < count_1)
    {
        *(values_1 + int(0)) = quad_4[int(0)];
    }
    if(int(1) < count_1)
    {
        *(values_1 + int(1)) = quad_4[int(1)];
    }
    if(int(2) < count_1)
    {
        *(values_1 + int(2)) = quad_4[int(2)];
    }
    if(int(3) < count_1)
    {
        *(values_1 + int(3)) = quad_4[int(3)];
    }
    return;
}

struct Chunk_0
{
    int first_row_0;
    int length_0;
    int past_0;
    int slot_0;
};

struct DeltaArgs_0
{
    Floats_0 queries_0;
    Floats_0 keys_0;
    Floats_0 values_2;
    Floats_0 decay_0;
    Floats_0 strength_0;
    float device* decay_rate_0;
    float device* decay_bias_0;
    float device* skip_0;
    int key_heads_0;
    int neighbours_0;
    int value_dim_0;
    Floats_0 slots_0;
    Floats_0 out_0;
    Chunk_0 device* chunks_0;
    Count_0 chunk_count_0;
    int device* save_slots_0;
};

struct KernelContext_0
{
    DeltaArgs_0 constant* entryPointParams_args_0;
    array<float4, int(512)> threadgroup* keys_1;
    array<float4, int(512)> threadgroup* queries_1;
    array<array<float, int(16)>, int(16)> threadgroup* values_3;
    array<float2, int(16)> threadgroup* gates_0;
    array<int, int(16)> threadgroup* save_slots_1;
};

static inline __attribute__((always_inline)) void stage_tokens_0(int _S22, int _S23, int _S24, int _S25, int _S26, KernelContext_0 thread* kernelContext_0)
{
    int token_1 = _S26 / int(8);
    int row_0 = _S24 + min(token_1, _S25 - int(1));
    int _S27 = _S22 / kernelContext_0->entryPointParams_args_0->neighbours_0;
    int _S28 = _S27 % kernelContext_0->entryPointParams_args_0->key_heads_0;
    int _S29 = _S28 * kKeyDim_0;
    thread array<float4, int(8)> key_0;
    thread array<float4, int(8)> query_0;
    float2 _S30 = float2(int2(int(0)) );
    int _S31 = quads_0();
    bool _S32 = int(0) < _S31;
    float2 squares_0;
    if(_S32)
    {
        float device* _S33 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->keys_0, row_0);
        float4 _S34 = load_own_0(_S33 + _S29, int(0), _S26);
        key_0[int(0)] = _S34;
        float device* _S35 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->queries_0, row_0);
        float4 _S36 = load_own_0(_S35 + _S29, int(0), _S26);
        query_0[int(0)] = _S36;
        squares_0 = float2(add_dot_0(_S30.x, key_0[int(0)], key_0[int(0)]), add_dot_0(_S30.y, _S36, _S36));
    }
    else
    {
        squares_0 = _S30;
    }
    bool _S37 = int(1) < _S31;
    if(_S37)
    {
        float device* _S38 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->keys_0, row_0);
        float4 _S39 = load_own_0(_S38 + _S29, int(1), _S26);
        key_0[int(1)] = _S39;
        float device* _S40 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->queries_0, row_0);
        float4 _S41 = load_own_0(_S40 + _S29, int(1), _S26);
        query_0[int(1)] = _S41;
        squares_0 = float2(add_dot_0(squares_0.x, key_0[int(1)], key_0[int(1)]), add_dot_0(squares_0.y, _S41, _S41));
    }
    bool _S42 = int(2) < _S31;
    if(_S42)
    {
        float device* _S43 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->keys_0, row_0);
        float4 _S44 = load_own_0(_S43 + _S29, int(2), _S26);
        key_0[int(2)] = _S44;
        float device* _S45 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->queries_0, row_0);
        float4 _S46 = load_own_0(_S45 + _S29, int(2), _S26);
        query_0[int(2)] = _S46;
        squares_0 = float2(add_dot_0(squares_0.x, key_0[int(2)], key_0[int(2)]), add_dot_0(squares_0.y, _S46, _S46));
    }
    bool _S47 = int(3) < _S31;
    if(_S47)
    {
        float device* _S48 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->keys_0, row_0);
        float4 _S49 = load_own_0(_S48 + _S29, int(3), _S26);
        key_0[int(3)] = _S49;
        float device* _S50 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->queries_0, row_0);
        float4 _S51 = load_own_0(_S50 + _S29, int(3), _S26);
        query_0[int(3)] = _S51;
        squares_0 = float2(add_dot_0(squares_0.x, key_0[int(3)], key_0[int(3)]), add_dot_0(squares_0.y, _S51, _S51));
    }
    bool _S52 = int(4) < _S31;
    if(_S52)
    {
        float device* _S53 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->keys_0, row_0);
        float4 _S54 = load_own_0(_S53 + _S29, int(4), _S26);
        key_0[int(4)] = _S54;
        float device* _S55 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->queries_0, row_0);
        float4 _S56 = load_own_0(_S55 + _S29, int(4), _S26);
        query_0[int(4)] = _S56;
        squares_0 = float2(add_dot_0(squares_0.x, key_0[int(4)], key_0[int(4)]), add_dot_0(squares_0.y, _S56, _S56));
    }
    bool _S57 = int(5) < _S31;
    if(_S57)
    {
        float device* _S58 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->keys_0, row_0);
        float4 _S59 = load_own_0(_S58 + _S29, int(5), _S26);
        key_0[int(5)] = _S59;
        float device* _S60 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->queries_0, row_0);
        float4 _S61 = load_own_0(_S60 + _S29, int(5), _S26);
        query_0[int(5)] = _S61;
        squares_0 = float2(add_dot_0(squares_0.x, key_0[int(5)], key_0[int(5)]), add_dot_0(squares_0.y, _S61, _S61));
    }
    bool _S62 = int(6) < _S31;
    if(_S62)
    {
        float device* _S63 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->keys_0, row_0);
        float4 _S64 = load_own_0(_S63 + _S29, int(6), _S26);
        key_0[int(6)] = _S64;
        float device* _S65 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->queries_0, row_0);
        float4 _S66 = load_own_0(_S65 + _S29, int(6), _S26);
        query_0[int(6)] = _S66;
        squares_0 = float2(add_dot_0(squares_0.x, key_0[int(6)], key_0[int(6)]), add_dot_0(squares_0.y, _S66, _S66));
    }
    bool _S67 = int(7) < _S31;
    if(_S67)
    {
        float device* _S68 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->keys_0, row_0);
        float4 _S69 = load_own_0(_S68 + _S29, int(7), _S26);
        key_0[int(7)] = _S69;
        float device* _S70 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->queries_0, row_0);
        float4 _S71 = load_own_0(_S70 + _S29, int(7), _S26);
        query_0[int(7)] = _S71;
        squares_0 = float2(add_dot_0(squares_0.x, key_0[int(7)], key_0[int(7)]), add_dot_0(squares_0.y, _S71, _S71));
    }
    float2 _S72 = float2(int2(int(1)) );
    float2 factors_0;
    if(kIsScan_0 == int(0))
    {
        float _S73 = sum_lanes_0(squares_0.x, int(8));
        float _S74 = float(kKeyDim_0);
        float _S75 = sum_lanes_0(squares_0.y, int(8));
        factors_0 = rsqrt(float2(_S73, _S74 * (_S75 + 9.99999997475242708e-07f)) + float2(9.99999997475242708e-07f, 0.0f));
    }
    else
    {
        factors_0 = _S72;
    }
    if(token_1 >= _S25)
    {
        return;
    }
    if(_S32)
    {
        int _S76 = staged_at_0(token_1, int(0), _S26);
        (*kernelContext_0->keys_1)[_S76] = float4(factors_0.x)  * key_0[int(0)];
        (*kernelContext_0->queries_1)[_S76] = float4(factors_0.y)  * query_0[int(0)];
    }
    if(_S37)
    {
        int _S77 = staged_at_0(token_1, int(1), _S26);
        (*kernelContext_0->keys_1)[_S77] = float4(factors_0.x)  * key_0[int(1)];
        (*kernelContext_0->queries_1)[_S77] = float4(factors_0.y)  * query_0[int(1)];
    }
    if(_S42)
    {
        int _S78 = staged_at_0(token_1, int(2), _S26);
        (*kernelContext_0->keys_1)[_S78] = float4(factors_0.x)  * key_0[int(2)];
        (*kernelContext_0->queries_1)[_S78] = float4(factors_0.y)  * query_0[int(2)];
    }
    if(_S47)
    {
        int _S79 = staged_at_0(token_1, int(3), _S26);
        (*kernelContext_0->keys_1)[_S79] = float4(factors_0.x)  * key_0[int(3)];
        (*kernelContext_0->queries_1)[_S79] = float4(factors_0.y)  * query_0[int(3)];
    }
    if(_S52)
    {
        int _S80 = staged_at_0(token_1, int(4), _S26);
        (*kernelContext_0->keys_1)[_S80] = float4(factors_0.x)  * key_0[int(4)];
        (*kernelContext_0->queries_1)[_S80] = float4(factors_0.y)  * query_0[int(4)];
    }
    if(_S57)
    {
        int _S81 = staged_at_0(token_1, int(5), _S26);
        (*kernelContext_0->keys_1)[_S81] = float4(factors_0.x)  * key_0[int(5)];
        (*kernelContext_0->queries_1)[_S81] = float4(factors_0.y)  * query_0[int(5)];
    }
    if(_S62)
    {
        int _S82 = staged_at_0(token_1, int(6), _S26);
        (*kernelContext_0->keys_1)[_S82] = float4(factors_0.x)  * key_0[int(6)];
        (*kernelContext_0->queries_1)[_S82] = float4(factors_0.y)  * query_0[int(6)];
    }
    if(_S67)
    {
        int _S83 = staged_at_0(token_1, int(7), _S26);
        (*kernelContext_0->keys_1)[_S83] = float4(factors_0.x)  * key_0[int(7)];
        (*kernelContext_0->queries_1)[_S83] = float4(factors_0.y)  * query_0[int(7)];
    }
    int _S84 = _S26 % int(8);
    int i_0 = _S84;
    for(;;)
    {
        if(i_0 < int(16))
        {
        }
        else
        {
            break;
        }
        float device* _S85 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->values_2, row_0);
        (*kernelContext_0->values_3)[token_1][i_0] = *(_S85 + (_S22 * kernelContext_0->entryPointParams_args_0->value_dim_0 + min(_S23 + i_0, kernelContext_0->entryPointParams_args_0->value_dim_0 - int(1))));
        i_0 = i_0 + int(8);
    }
    if(_S84 == int(0))
    {
        float device* _S86 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->decay_0, row_0);
        float step_1 = softplus_0(*(_S86 + _S22) + *(kernelContext_0->entryPointParams_args_0->decay_bias_0 + _S22));
        float _S87 = exp(*(kernelContext_0->entryPointParams_args_0->decay_rate_0 + _S22) * step_1);
        float _S88;
        if(kIsScan_0 != int(0))
        {
            _S88 = step_1;
        }
        else
        {
            float device* _S89 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->strength_0, row_0);
            _S88 = sigmoid_0(*(_S89 + _S22));
        }
        (*kernelContext_0->gates_0)[token_1] = float2(_S87, _S88);
        (*kernelContext_0->save_slots_1)[token_1] = *(kernelContext_0->entryPointParams_args_0->save_slots_0 + row_0);
    }
    return;
}

[[kernel]] void main0(uint3 group_0 [[threadgroup_position_in_grid]], uint3 id_0 [[thread_position_in_threadgroup]], DeltaArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_1;
    (&kernelContext_1)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<float4, int(512)> keys_2;
    (&kernelContext_1)->keys_1 = &keys_2;
    threadgroup array<float4, int(512)> queries_2;
    (&kernelContext_1)->queries_1 = &queries_2;
    threadgroup array<array<float, int(16)>, int(16)> values_4;
    (&kernelContext_1)->values_3 = &values_4;
    threadgroup array<float2, int(16)> gates_1;
    (&kernelContext_1)->gates_0 = &gates_1;
    threadgroup array<int, int(16)> save_slots_2;
    (&kernelContext_1)->save_slots_1 = &save_slots_2;
    uint id_1 = id_0.x;
    int3 group_1 = int3(group_0);
    int _S90 = group_1.z;
    int _S91 = Count_get_0(&entryPointParams_args_1->chunk_count_0);
    if(_S90 >= _S91)
    {
        return;
    }
    int thread_3 = int(id_1 % 128U);
    Chunk_0 chunk_0 = *((&kernelContext_1)->entryPointParams_args_0->chunks_0 + _S90);
    int first_channel_0 = group_1.x * int(16);
    bool exists_0 = (first_channel_0 + thread_3 / int(8)) < ((&kernelContext_1)->entryPointParams_args_0->value_dim_0);
    int _S92 = group_1.y;
    int _S93 = _S92 * (&kernelContext_1)->entryPointParams_args_0->value_dim_0 + first_channel_0 + thread_3 / int(8);
    float _S94;
    if(kIsScan_0 != int(0))
    {
        _S94 = *((&kernelContext_1)->entryPointParams_args_0->skip_0 + _S92);
    }
    else
    {
        _S94 = 0.0f;
    }
    float4 _S95 = float4(0.0f) ;
    thread array<float4, int(8)> state_0;
    state_0[int(0)] = _S95;
    state_0[int(1)] = _S95;
    state_0[int(2)] = _S95;
    state_0[int(3)] = _S95;
    state_0[int(4)] = _S95;
    state_0[int(5)] = _S95;
    state_0[int(6)] = _S95;
    state_0[int(7)] = _S95;
    bool _S96;
    if(exists_0)
    {
        _S96 = (chunk_0.slot_0) >= int(0);
    }
    else
    {
        _S96 = false;
    }
    if(_S96)
    {
        int _S97 = quads_0();
        if(int(0) < _S97)
        {
            float device* _S98 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, chunk_0.slot_0);
            float4 _S99 = load_own_0(_S98 + _S93 * kKeyDim_0, int(0), thread_3);
            state_0[int(0)] = _S99;
        }
        if(int(1) < _S97)
        {
            float device* _S100 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, chunk_0.slot_0);
            float4 _S101 = load_own_0(_S100 + _S93 * kKeyDim_0, int(1), thread_3);
            state_0[int(1)] = _S101;
        }
        if(int(2) < _S97)
        {
            float device* _S102 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, chunk_0.slot_0);
            float4 _S103 = load_own_0(_S102 + _S93 * kKeyDim_0, int(2), thread_3);
            state_0[int(2)] = _S103;
        }
        if(int(3) < _S97)
        {
            float device* _S104 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, chunk_0.slot_0);
            float4 _S105 = load_own_0(_S104 + _S93 * kKeyDim_0, int(3), thread_3);
            state_0[int(3)] = _S105;
        }
        if(int(4) < _S97)
        {
            float device* _S106 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, chunk_0.slot_0);
            float4 _S107 = load_own_0(_S106 + _S93 * kKeyDim_0, int(4), thread_3);
            state_0[int(4)] = _S107;
        }
        if(int(5) < _S97)
        {
            float device* _S108 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, chunk_0.slot_0);
            float4 _S109 = load_own_0(_S108 + _S93 * kKeyDim_0, int(5), thread_3);
            state_0[int(5)] = _S109;
        }
        if(int(6) < _S97)
        {
            float device* _S110 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, chunk_0.slot_0);
            float4 _S111 = load_own_0(_S110 + _S93 * kKeyDim_0, int(6), thread_3);
            state_0[int(6)] = _S111;
        }
        if(int(7) < _S97)
        {
            float device* _S112 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, chunk_0.slot_0);
            float4 _S113 = load_own_0(_S112 + _S93 * kKeyDim_0, int(7), thread_3);
            state_0[int(7)] = _S113;
        }
    }
    int first_0 = int(0);
    for(;;)
    {
        if(first_0 < (chunk_0.length_0))
        {
        }
        else
        {
            break;
        }
        int _S114 = batch_0();
        int _S115 = min(chunk_0.length_0 - first_0, _S114);
        barrier_0();
        int _S116 = chunk_0.first_row_0 + first_0;
        stage_tokens_0(_S92, first_channel_0, _S116, _S115, thread_3, &kernelContext_1);
        barrier_0();
        int token_2 = int(0);
        for(;;)
        {
            if(token_2 < _S115)
            {
            }
            else
            {
                break;
            }
            float2 gate_0 = (*(&kernelContext_1)->gates_0)[token_2];
            float4 _S117 = float4(int4(int(0)) );
            int _S118 = quads_0();
            bool _S119 = int(0) < _S118;
            float4 recalled_0;
            if(_S119)
            {
                recalled_0 = fma(state_0[int(0)], (*(&kernelContext_1)->keys_1)[staged_at_0(token_2, int(0), thread_3)], _S117);
            }
            else
            {
                recalled_0 = _S117;
            }
            bool _S120 = int(1) < _S118;
            float4 recalled_1;
            if(_S120)
            {
                recalled_1 = fma(state_0[int(1)], (*(&kernelContext_1)->keys_1)[staged_at_0(token_2, int(1), thread_3)], recalled_0);
            }
            else
            {
                recalled_1 = recalled_0;
            }
            bool _S121 = int(2) < _S118;
            float4 recalled_2;
            if(_S121)
            {
                recalled_2 = fma(state_0[int(2)], (*(&kernelContext_1)->keys_1)[staged_at_0(token_2, int(2), thread_3)], recalled_1);
            }
            else
            {
                recalled_2 = recalled_1;
            }
            bool _S122 = int(3) < _S118;
            float4 recalled_3;
            if(_S122)
            {
                recalled_3 = fma(state_0[int(3)], (*(&kernelContext_1)->keys_1)[staged_at_0(token_2, int(3), thread_3)], recalled_2);
            }
            else
            {
                recalled_3 = recalled_2;
            }
            bool _S123 = int(4) < _S118;
            float4 recalled_4;
            if(_S123)
            {
                recalled_4 = fma(state_0[int(4)], (*(&kernelContext_1)->keys_1)[staged_at_0(token_2, int(4), thread_3)], recalled_3);
            }
            else
            {
                recalled_4 = recalled_3;
            }
            bool _S124 = int(5) < _S118;
            float4 recalled_5;
            if(_S124)
            {
                recalled_5 = fma(state_0[int(5)], (*(&kernelContext_1)->keys_1)[staged_at_0(token_2, int(5), thread_3)], recalled_4);
            }
            else
            {
                recalled_5 = recalled_4;
            }
            bool _S125 = int(6) < _S118;
            float4 recalled_6;
            if(_S125)
            {
                recalled_6 = fma(state_0[int(6)], (*(&kernelContext_1)->keys_1)[staged_at_0(token_2, int(6), thread_3)], recalled_5);
            }
            else
            {
                recalled_6 = recalled_5;
            }
            bool _S126 = int(7) < _S118;
            float4 recalled_7;
            if(_S126)
            {
                recalled_7 = fma(state_0[int(7)], (*(&kernelContext_1)->keys_1)[staged_at_0(token_2, int(7), thread_3)], recalled_6);
            }
            else
            {
                recalled_7 = recalled_6;
            }
            float value_2 = (*(&kernelContext_1)->values_3)[token_2][thread_3 / int(8)];
            float _S127;
            if(kIsScan_0 != int(0))
            {
                _S127 = value_2;
            }
            else
            {
                float _S128 = - gate_0.x;
                float _S129 = sum_of_0(recalled_7);
                _S127 = fma(_S128, _S129, value_2);
            }
            float4 _S130 = float4((_S127 * gate_0.y)) ;
            float4 result_0;
            if(_S119)
            {
                int _S131 = staged_at_0(token_2, int(0), thread_3);
                float4 _S132 = fma(_S130, (*(&kernelContext_1)->keys_1)[_S131], float4(gate_0.x)  * state_0[int(0)]);
                state_0[int(0)] = _S132;
                result_0 = fma(_S132, (*(&kernelContext_1)->queries_1)[_S131], _S117);
            }
            else
            {
                result_0 = _S117;
            }
            float4 result_1;
            if(_S120)
            {
                int _S133 = staged_at_0(token_2, int(1), thread_3);
                float4 _S134 = fma(_S130, (*(&kernelContext_1)->keys_1)[_S133], float4(gate_0.x)  * state_0[int(1)]);
                state_0[int(1)] = _S134;
                result_1 = fma(_S134, (*(&kernelContext_1)->queries_1)[_S133], result_0);
            }
            else
            {
                result_1 = result_0;
            }
            float4 result_2;
            if(_S121)
            {
                int _S135 = staged_at_0(token_2, int(2), thread_3);
                float4 _S136 = fma(_S130, (*(&kernelContext_1)->keys_1)[_S135], float4(gate_0.x)  * state_0[int(2)]);
                state_0[int(2)] = _S136;
                result_2 = fma(_S136, (*(&kernelContext_1)->queries_1)[_S135], result_1);
            }
            else
            {
                result_2 = result_1;
            }
            float4 result_3;
            if(_S122)
            {
                int _S137 = staged_at_0(token_2, int(3), thread_3);
                float4 _S138 = fma(_S130, (*(&kernelContext_1)->keys_1)[_S137], float4(gate_0.x)  * state_0[int(3)]);
                state_0[int(3)] = _S138;
                result_3 = fma(_S138, (*(&kernelContext_1)->queries_1)[_S137], result_2);
            }
            else
            {
                result_3 = result_2;
            }
            float4 result_4;
            if(_S123)
            {
                int _S139 = staged_at_0(token_2, int(4), thread_3);
                float4 _S140 = fma(_S130, (*(&kernelContext_1)->keys_1)[_S139], float4(gate_0.x)  * state_0[int(4)]);
                state_0[int(4)] = _S140;
                result_4 = fma(_S140, (*(&kernelContext_1)->queries_1)[_S139], result_3);
            }
            else
            {
                result_4 = result_3;
            }
            float4 result_5;
            if(_S124)
            {
                int _S141 = staged_at_0(token_2, int(5), thread_3);
                float4 _S142 = fma(_S130, (*(&kernelContext_1)->keys_1)[_S141], float4(gate_0.x)  * state_0[int(5)]);
                state_0[int(5)] = _S142;
                result_5 = fma(_S142, (*(&kernelContext_1)->queries_1)[_S141], result_4);
            }
            else
            {
                result_5 = result_4;
            }
            float4 result_6;
            if(_S125)
            {
                int _S143 = staged_at_0(token_2, int(6), thread_3);
                float4 _S144 = fma(_S130, (*(&kernelContext_1)->keys_1)[_S143], float4(gate_0.x)  * state_0[int(6)]);
                state_0[int(6)] = _S144;
                result_6 = fma(_S144, (*(&kernelContext_1)->queries_1)[_S143], result_5);
            }
            else
            {
                result_6 = result_5;
            }
            float4 result_7;
            if(_S126)
            {
                int _S145 = staged_at_0(token_2, int(7), thread_3);
                float4 _S146 = fma(_S130, (*(&kernelContext_1)->keys_1)[_S145], float4(gate_0.x)  * state_0[int(7)]);
                state_0[int(7)] = _S146;
                result_7 = fma(_S146, (*(&kernelContext_1)->queries_1)[_S145], result_6);
            }
            else
            {
                result_7 = result_6;
            }
            float _S147 = sum_of_0(result_7);
            float sum_1 = _S147 + _S94 * value_2;
            if(exists_0)
            {
                _S96 = (thread_3 % int(8)) == int(0);
            }
            else
            {
                _S96 = false;
            }
            if(_S96)
            {
                float device* _S148 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->out_0, _S116 + token_2);
                *(_S148 + _S93) = sum_1;
            }
            bool _S149;
            if(exists_0)
            {
                _S149 = ((*(&kernelContext_1)->save_slots_1)[token_2]) >= int(0);
            }
            else
            {
                _S149 = false;
            }
            if(_S149)
            {
                float device* _S150 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, (*(&kernelContext_1)->save_slots_1)[token_2]);
                float device* _S151 = _S150 + _S93 * kKeyDim_0;
                if(_S119)
                {
                    int _S152 = channel_of_0(int(0), thread_3);
                    store_quad_0(_S151 + _S152, state_0[int(0)], kKeyDim_0 - _S152, true);
                }
                if(_S120)
                {
                    int _S153 = channel_of_0(int(1), thread_3);
                    store_quad_0(_S151 + _S153, state_0[int(1)], kKeyDim_0 - _S153, true);
                }
                if(_S121)
                {
                    int _S154 = channel_of_0(int(2), thread_3);
                    store_quad_0(_S151 + _S154, state_0[int(2)], kKeyDim_0 - _S154, true);
                }
                if(_S122)
                {
                    int _S155 = channel_of_0(int(3), thread_3);
                    store_quad_0(_S151 + _S155, state_0[int(3)], kKeyDim_0 - _S155, true);
                }
                if(_S123)
                {
                    int _S156 = channel_of_0(int(4), thread_3);
                    store_quad_0(_S151 + _S156, state_0[int(4)], kKeyDim_0 - _S156, true);
                }
                if(_S124)
                {
                    int _S157 = channel_of_0(int(5), thread_3);
                    store_quad_0(_S151 + _S157, state_0[int(5)], kKeyDim_0 - _S157, true);
                }
                if(_S125)
                {
                    int _S158 = channel_of_0(int(6), thread_3);
                    store_quad_0(_S151 + _S158, state_0[int(6)], kKeyDim_0 - _S158, true);
                }
                if(_S126)
                {
                    int _S159 = channel_of_0(int(7), thread_3);
                    store_quad_0(_S151 + _S159, state_0[int(7)], kKeyDim_0 - _S159, true);
                }
            }
            token_2 = token_2 + int(1);
        }
        first_0 = first_0 + _S114;
    }
    return;
}

