// delta.metal: `make kernels` generates this from delta.slang.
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

constant int fc_kKeyDim_0 [[function_constant(1)]];
constant int kKeyDim_0 = is_function_constant_defined(fc_kKeyDim_0) ? fc_kKeyDim_0 : int(128);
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

constant int fc_kRule_0 [[function_constant(2)]];
constant int kRule_0 = is_function_constant_defined(fc_kRule_0) ? fc_kRule_0 : int(0);
static inline __attribute__((always_inline)) bool is_rule_0(int rule_0)
{
    return kRule_0 == rule_0;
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

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_1, int index_2)
{
    return this_1->data_0 + long(index_2) * long(this_1->stride_0);
}

static inline __attribute__((always_inline)) int channel_of_0(int quad_0, int thread_0)
{
    return int(32) * quad_0 + thread_0 % int(8) * int(4);
}

static inline __attribute__((always_inline)) float4 load_quad_0(float device* values_0, int count_0, bool is_ragged_0)
{
    if(!is_ragged_0)
    {
        uchar device* _S4 = (((uchar device*)((values_0))));
        uint4 _S5 = ((*(uint4 device*)((_S4))));
        return (as_type<float4>((_S5)));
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
    int _S6 = channel_of_0(quad_2, thread_1);
    float4 _S7 = load_quad_0(head_0 + _S6, kKeyDim_0 - _S6, true);
    return _S7;
}

static inline __attribute__((always_inline)) int batch_0()
{
    int _S8;
    if(kKeyDim_0 <= int(128))
    {
        _S8 = int(1);
    }
    else
    {
        _S8 = int(2);
    }
    int _S9 = int(16) / _S8;
    if(is_rule_0(int(1)))
    {
        _S8 = int(2);
    }
    else
    {
        _S8 = int(1);
    }
    int _S10 = _S9 / _S8;
    return _S10;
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
    int _S11 = int(1) << uint(step_0);
    bool _S12;
    if(_S11 < kLanes_0)
    {
        _S12 = _S11 < run_0;
    }
    else
    {
        _S12 = false;
    }
    return _S12;
}

static inline __attribute__((always_inline)) float shuffle_xor_0(float value_0, int mask_0)
{
    uint _S13 = (simd_shuffle_xor(((as_type<uint>((value_0)))), ushort((mask_0))));
    return (as_type<float>((_S13)));
}

static inline __attribute__((always_inline)) float sum_lanes_0(float value_1, int run_1)
{
    float _S14;
    if(has_step_0(int(0), run_1))
    {
        float _S15 = shuffle_xor_0(value_1, int(1));
        _S14 = value_1 + _S15;
    }
    else
    {
        _S14 = value_1;
    }
    if(has_step_0(int(1), run_1))
    {
        float _S16 = shuffle_xor_0(_S14, int(2));
        _S14 = _S14 + _S16;
    }
    if(has_step_0(int(2), run_1))
    {
        float _S17 = shuffle_xor_0(_S14, int(4));
        _S14 = _S14 + _S17;
    }
    if(has_step_0(int(3), run_1))
    {
        float _S18 = shuffle_xor_0(_S14, int(8));
        _S14 = _S14 + _S18;
    }
    if(has_step_0(int(4), run_1))
    {
        float _S19 = shuffle_xor_0(_S14, int(16));
        _S14 = _S14 + _S19;
    }
    if(has_step_0(int(5), run_1))
    {
        float _S20 = shuffle_xor_0(_S14, int(32));
        _S14 = _S14 + _S20;
    }
    return _S14;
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
    float _S21;
    if(x_1 > 20.0f)
    {
        _S21 = x_1;
    }
    else
    {
        _S21 = log_1p_0(exp(x_1));
    }
    return _S21;
}

static inline __attribute__((always_inline)) float at_most_0(float x_2, float limit_0)
{
    float _S22;
    if(x_2 > limit_0)
    {
        _S22 = limit_0;
    }
    else
    {
        _S22 = x_2;
    }
    return _S22;
}

static inline __attribute__((always_inline)) float sigmoid_0(float x_3)
{
    return 1.0f / (1.0f + exp(at_most_0(- x_3, 87.0f)));
}

static inline __attribute__((always_inline)) float sum_of_0(float4 parts_0)
{
    float _S23 = sum_lanes_0(parts_0.x + parts_0.y + (parts_0.z + parts_0.w), int(8));
    return _S23;
}

static inline __attribute__((always_inline)) void store_quad_0(float device* values_1, float4 quad_4, int count_1, bool is_ragged_1)
{
    if(!is_ragged_1)
    {
        uchar device* _S24 = (((uchar device*)((values_1))));
        (*(uint4 device*)((_S24)) = ((as_type<uint4>((quad_4)))));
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

static inline __attribute__((always_inline)) void stage_tokens_0(int _S25, int _S26, int _S27, int _S28, int _S29, KernelContext_0 thread* kernelContext_0)
{
    int token_1 = _S29 / int(8);
    int row_0 = _S27 + min(token_1, _S28 - int(1));
    int _S30 = _S25 / kernelContext_0->entryPointParams_args_0->neighbours_0;
    int _S31 = _S30 % kernelContext_0->entryPointParams_args_0->key_heads_0;
    int _S32 = _S31 * kKeyDim_0;
    thread array<float4, int(8)> key_0;
    thread array<float4, int(8)> query_0;
    float2 _S33 = float2(int2(int(0)) );
    int _S34 = quads_0();
    bool _S35 = int(0) < _S34;
    float2 squares_0;
    if(_S35)
    {
        float device* _S36 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->keys_0, row_0);
        float4 _S37 = load_own_0(_S36 + _S32, int(0), _S29);
        key_0[int(0)] = _S37;
        float device* _S38 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->queries_0, row_0);
        float4 _S39 = load_own_0(_S38 + _S32, int(0), _S29);
        query_0[int(0)] = _S39;
        squares_0 = float2(add_dot_0(_S33.x, key_0[int(0)], key_0[int(0)]), add_dot_0(_S33.y, _S39, _S39));
    }
    else
    {
        squares_0 = _S33;
    }
    bool _S40 = int(1) < _S34;
    if(_S40)
    {
        float device* _S41 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->keys_0, row_0);
        float4 _S42 = load_own_0(_S41 + _S32, int(1), _S29);
        key_0[int(1)] = _S42;
        float device* _S43 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->queries_0, row_0);
        float4 _S44 = load_own_0(_S43 + _S32, int(1), _S29);
        query_0[int(1)] = _S44;
        squares_0 = float2(add_dot_0(squares_0.x, key_0[int(1)], key_0[int(1)]), add_dot_0(squares_0.y, _S44, _S44));
    }
    bool _S45 = int(2) < _S34;
    if(_S45)
    {
        float device* _S46 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->keys_0, row_0);
        float4 _S47 = load_own_0(_S46 + _S32, int(2), _S29);
        key_0[int(2)] = _S47;
        float device* _S48 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->queries_0, row_0);
        float4 _S49 = load_own_0(_S48 + _S32, int(2), _S29);
        query_0[int(2)] = _S49;
        squares_0 = float2(add_dot_0(squares_0.x, key_0[int(2)], key_0[int(2)]), add_dot_0(squares_0.y, _S49, _S49));
    }
    bool _S50 = int(3) < _S34;
    if(_S50)
    {
        float device* _S51 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->keys_0, row_0);
        float4 _S52 = load_own_0(_S51 + _S32, int(3), _S29);
        key_0[int(3)] = _S52;
        float device* _S53 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->queries_0, row_0);
        float4 _S54 = load_own_0(_S53 + _S32, int(3), _S29);
        query_0[int(3)] = _S54;
        squares_0 = float2(add_dot_0(squares_0.x, key_0[int(3)], key_0[int(3)]), add_dot_0(squares_0.y, _S54, _S54));
    }
    bool _S55 = int(4) < _S34;
    if(_S55)
    {
        float device* _S56 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->keys_0, row_0);
        float4 _S57 = load_own_0(_S56 + _S32, int(4), _S29);
        key_0[int(4)] = _S57;
        float device* _S58 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->queries_0, row_0);
        float4 _S59 = load_own_0(_S58 + _S32, int(4), _S29);
        query_0[int(4)] = _S59;
        squares_0 = float2(add_dot_0(squares_0.x, key_0[int(4)], key_0[int(4)]), add_dot_0(squares_0.y, _S59, _S59));
    }
    bool _S60 = int(5) < _S34;
    if(_S60)
    {
        float device* _S61 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->keys_0, row_0);
        float4 _S62 = load_own_0(_S61 + _S32, int(5), _S29);
        key_0[int(5)] = _S62;
        float device* _S63 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->queries_0, row_0);
        float4 _S64 = load_own_0(_S63 + _S32, int(5), _S29);
        query_0[int(5)] = _S64;
        squares_0 = float2(add_dot_0(squares_0.x, key_0[int(5)], key_0[int(5)]), add_dot_0(squares_0.y, _S64, _S64));
    }
    bool _S65 = int(6) < _S34;
    if(_S65)
    {
        float device* _S66 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->keys_0, row_0);
        float4 _S67 = load_own_0(_S66 + _S32, int(6), _S29);
        key_0[int(6)] = _S67;
        float device* _S68 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->queries_0, row_0);
        float4 _S69 = load_own_0(_S68 + _S32, int(6), _S29);
        query_0[int(6)] = _S69;
        squares_0 = float2(add_dot_0(squares_0.x, key_0[int(6)], key_0[int(6)]), add_dot_0(squares_0.y, _S69, _S69));
    }
    bool _S70 = int(7) < _S34;
    if(_S70)
    {
        float device* _S71 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->keys_0, row_0);
        float4 _S72 = load_own_0(_S71 + _S32, int(7), _S29);
        key_0[int(7)] = _S72;
        float device* _S73 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->queries_0, row_0);
        float4 _S74 = load_own_0(_S73 + _S32, int(7), _S29);
        query_0[int(7)] = _S74;
        squares_0 = float2(add_dot_0(squares_0.x, key_0[int(7)], key_0[int(7)]), add_dot_0(squares_0.y, _S74, _S74));
    }
    float2 _S75 = float2(int2(int(1)) );
    bool _S76 = is_rule_0(int(2));
    float2 factors_0;
    if(!_S76)
    {
        float _S77 = sum_lanes_0(squares_0.x, int(8));
        float _S78 = float(kKeyDim_0);
        float _S79 = sum_lanes_0(squares_0.y, int(8));
        factors_0 = rsqrt(float2(_S77, _S78 * (_S79 + 9.99999997475242708e-07f)) + float2(9.99999997475242708e-07f, 0.0f));
    }
    else
    {
        factors_0 = _S75;
    }
    if(token_1 >= _S28)
    {
        return;
    }
    if(_S35)
    {
        int _S80 = staged_at_0(token_1, int(0), _S29);
        (*kernelContext_0->keys_1)[_S80] = float4(factors_0.x)  * key_0[int(0)];
        (*kernelContext_0->queries_1)[_S80] = float4(factors_0.y)  * query_0[int(0)];
        if(is_rule_0(int(1)))
        {
            float device* _S81 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->decay_0, row_0);
            float4 _S82 = load_own_0(_S81 + _S32, int(0), _S29);
            (*kernelContext_0->keys_1)[int(256) + _S80] = exp2(float4(1.4426950216293335f)  * _S82);
        }
    }
    if(_S40)
    {
        int _S83 = staged_at_0(token_1, int(1), _S29);
        (*kernelContext_0->keys_1)[_S83] = float4(factors_0.x)  * key_0[int(1)];
        (*kernelContext_0->queries_1)[_S83] = float4(factors_0.y)  * query_0[int(1)];
        if(is_rule_0(int(1)))
        {
            float device* _S84 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->decay_0, row_0);
            float4 _S85 = load_own_0(_S84 + _S32, int(1), _S29);
            (*kernelContext_0->keys_1)[int(256) + _S83] = exp2(float4(1.4426950216293335f)  * _S85);
        }
    }
    if(_S45)
    {
        int _S86 = staged_at_0(token_1, int(2), _S29);
        (*kernelContext_0->keys_1)[_S86] = float4(factors_0.x)  * key_0[int(2)];
        (*kernelContext_0->queries_1)[_S86] = float4(factors_0.y)  * query_0[int(2)];
        if(is_rule_0(int(1)))
        {
            float device* _S87 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->decay_0, row_0);
            float4 _S88 = load_own_0(_S87 + _S32, int(2), _S29);
            (*kernelContext_0->keys_1)[int(256) + _S86] = exp2(float4(1.4426950216293335f)  * _S88);
        }
    }
    if(_S50)
    {
        int _S89 = staged_at_0(token_1, int(3), _S29);
        (*kernelContext_0->keys_1)[_S89] = float4(factors_0.x)  * key_0[int(3)];
        (*kernelContext_0->queries_1)[_S89] = float4(factors_0.y)  * query_0[int(3)];
        if(is_rule_0(int(1)))
        {
            float device* _S90 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->decay_0, row_0);
            float4 _S91 = load_own_0(_S90 + _S32, int(3), _S29);
            (*kernelContext_0->keys_1)[int(256) + _S89] = exp2(float4(1.4426950216293335f)  * _S91);
        }
    }
    if(_S55)
    {
        int _S92 = staged_at_0(token_1, int(4), _S29);
        (*kernelContext_0->keys_1)[_S92] = float4(factors_0.x)  * key_0[int(4)];
        (*kernelContext_0->queries_1)[_S92] = float4(factors_0.y)  * query_0[int(4)];
        if(is_rule_0(int(1)))
        {
            float device* _S93 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->decay_0, row_0);
            float4 _S94 = load_own_0(_S93 + _S32, int(4), _S29);
            (*kernelContext_0->keys_1)[int(256) + _S92] = exp2(float4(1.4426950216293335f)  * _S94);
        }
    }
    if(_S60)
    {
        int _S95 = staged_at_0(token_1, int(5), _S29);
        (*kernelContext_0->keys_1)[_S95] = float4(factors_0.x)  * key_0[int(5)];
        (*kernelContext_0->queries_1)[_S95] = float4(factors_0.y)  * query_0[int(5)];
        if(is_rule_0(int(1)))
        {
            float device* _S96 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->decay_0, row_0);
            float4 _S97 = load_own_0(_S96 + _S32, int(5), _S29);
            (*kernelContext_0->keys_1)[int(256) + _S95] = exp2(float4(1.4426950216293335f)  * _S97);
        }
    }
    if(_S65)
    {
        int _S98 = staged_at_0(token_1, int(6), _S29);
        (*kernelContext_0->keys_1)[_S98] = float4(factors_0.x)  * key_0[int(6)];
        (*kernelContext_0->queries_1)[_S98] = float4(factors_0.y)  * query_0[int(6)];
        if(is_rule_0(int(1)))
        {
            float device* _S99 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->decay_0, row_0);
            float4 _S100 = load_own_0(_S99 + _S32, int(6), _S29);
            (*kernelContext_0->keys_1)[int(256) + _S98] = exp2(float4(1.4426950216293335f)  * _S100);
        }
    }
    if(_S70)
    {
        int _S101 = staged_at_0(token_1, int(7), _S29);
        (*kernelContext_0->keys_1)[_S101] = float4(factors_0.x)  * key_0[int(7)];
        (*kernelContext_0->queries_1)[_S101] = float4(factors_0.y)  * query_0[int(7)];
        if(is_rule_0(int(1)))
        {
            float device* _S102 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->decay_0, row_0);
            float4 _S103 = load_own_0(_S102 + _S32, int(7), _S29);
            (*kernelContext_0->keys_1)[int(256) + _S101] = exp2(float4(1.4426950216293335f)  * _S103);
        }
    }
    int _S104 = _S29 % int(8);
    int i_0 = _S104;
    for(;;)
    {
        if(i_0 < int(16))
        {
        }
        else
        {
            break;
        }
        float device* _S105 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->values_2, row_0);
        (*kernelContext_0->values_3)[token_1][i_0] = *(_S105 + (_S25 * kernelContext_0->entryPointParams_args_0->value_dim_0 + min(_S26 + i_0, kernelContext_0->entryPointParams_args_0->value_dim_0 - int(1))));
        i_0 = i_0 + int(8);
    }
    if(_S104 == int(0))
    {
        float device* _S106 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->decay_0, row_0);
        float _S107 = *(_S106 + _S25);
        float _S108 = read_or_0(kernelContext_0->entryPointParams_args_0->decay_bias_0, _S25, 0.0f);
        float step_1 = softplus_0(_S107 + _S108);
        float _S109 = read_or_0(kernelContext_0->entryPointParams_args_0->decay_rate_0, _S25, 0.0f);
        float _S110 = exp(_S109 * step_1);
        float _S111;
        if(_S76)
        {
            _S111 = step_1;
        }
        else
        {
            float device* _S112 = Floats_row_0(&kernelContext_0->entryPointParams_args_0->strength_0, row_0);
            _S111 = sigmoid_0(*(_S112 + _S25));
        }
        (*kernelContext_0->gates_0)[token_1] = float2(_S110, _S111);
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
    int _S113 = group_1.z;
    int _S114 = Count_get_0(&entryPointParams_args_1->chunk_count_0);
    if(_S113 >= _S114)
    {
        return;
    }
    int thread_3 = int(id_1 % 128U);
    Chunk_0 chunk_0 = *((&kernelContext_1)->entryPointParams_args_0->chunks_0 + _S113);
    int first_channel_0 = group_1.x * int(16);
    bool exists_0 = (first_channel_0 + thread_3 / int(8)) < ((&kernelContext_1)->entryPointParams_args_0->value_dim_0);
    int _S115 = group_1.y;
    int _S116 = _S115 * (&kernelContext_1)->entryPointParams_args_0->value_dim_0 + first_channel_0 + thread_3 / int(8);
    bool _S117 = is_rule_0(int(2));
    float _S118;
    if(_S117)
    {
        _S118 = *((&kernelContext_1)->entryPointParams_args_0->skip_0 + _S115);
    }
    else
    {
        _S118 = 0.0f;
    }
    float4 _S119 = float4(0.0f) ;
    thread array<float4, int(8)> state_0;
    state_0[int(0)] = _S119;
    state_0[int(1)] = _S119;
    state_0[int(2)] = _S119;
    state_0[int(3)] = _S119;
    state_0[int(4)] = _S119;
    state_0[int(5)] = _S119;
    state_0[int(6)] = _S119;
    state_0[int(7)] = _S119;
    bool _S120;
    if(exists_0)
    {
        _S120 = (chunk_0.slot_0) >= int(0);
    }
    else
    {
        _S120 = false;
    }
    if(_S120)
    {
        int _S121 = quads_0();
        if(int(0) < _S121)
        {
            float device* _S122 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, chunk_0.slot_0);
            float4 _S123 = load_own_0(_S122 + _S116 * kKeyDim_0, int(0), thread_3);
            state_0[int(0)] = _S123;
        }
        if(int(1) < _S121)
        {
            float device* _S124 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, chunk_0.slot_0);
            float4 _S125 = load_own_0(_S124 + _S116 * kKeyDim_0, int(1), thread_3);
            state_0[int(1)] = _S125;
        }
        if(int(2) < _S121)
        {
            float device* _S126 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, chunk_0.slot_0);
            float4 _S127 = load_own_0(_S126 + _S116 * kKeyDim_0, int(2), thread_3);
            state_0[int(2)] = _S127;
        }
        if(int(3) < _S121)
        {
            float device* _S128 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, chunk_0.slot_0);
            float4 _S129 = load_own_0(_S128 + _S116 * kKeyDim_0, int(3), thread_3);
            state_0[int(3)] = _S129;
        }
        if(int(4) < _S121)
        {
            float device* _S130 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, chunk_0.slot_0);
            float4 _S131 = load_own_0(_S130 + _S116 * kKeyDim_0, int(4), thread_3);
            state_0[int(4)] = _S131;
        }
        if(int(5) < _S121)
        {
            float device* _S132 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, chunk_0.slot_0);
            float4 _S133 = load_own_0(_S132 + _S116 * kKeyDim_0, int(5), thread_3);
            state_0[int(5)] = _S133;
        }
        if(int(6) < _S121)
        {
            float device* _S134 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, chunk_0.slot_0);
            float4 _S135 = load_own_0(_S134 + _S116 * kKeyDim_0, int(6), thread_3);
            state_0[int(6)] = _S135;
        }
        if(int(7) < _S121)
        {
            float device* _S136 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, chunk_0.slot_0);
            float4 _S137 = load_own_0(_S136 + _S116 * kKeyDim_0, int(7), thread_3);
            state_0[int(7)] = _S137;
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
        int _S138 = chunk_0.length_0 - first_0;
        int _S139 = batch_0();
        int _S140 = min(_S138, _S139);
        barrier_0();
        int _S141 = chunk_0.first_row_0 + first_0;
        stage_tokens_0(_S115, first_channel_0, _S141, _S140, thread_3, &kernelContext_1);
        barrier_0();
        int token_2 = int(0);
        for(;;)
        {
            if(token_2 < _S140)
            {
            }
            else
            {
                break;
            }
            float2 gate_0 = (*(&kernelContext_1)->gates_0)[token_2];
            if(is_rule_0(int(1)))
            {
                int _S142 = quads_0();
                if(int(0) < _S142)
                {
                    state_0[int(0)] = state_0[int(0)] * (*(&kernelContext_1)->keys_1)[int(256) + staged_at_0(token_2, int(0), thread_3)];
                }
                if(int(1) < _S142)
                {
                    state_0[int(1)] = state_0[int(1)] * (*(&kernelContext_1)->keys_1)[int(256) + staged_at_0(token_2, int(1), thread_3)];
                }
                if(int(2) < _S142)
                {
                    state_0[int(2)] = state_0[int(2)] * (*(&kernelContext_1)->keys_1)[int(256) + staged_at_0(token_2, int(2), thread_3)];
                }
                if(int(3) < _S142)
                {
                    state_0[int(3)] = state_0[int(3)] * (*(&kernelContext_1)->keys_1)[int(256) + staged_at_0(token_2, int(3), thread_3)];
                }
                if(int(4) < _S142)
                {
                    state_0[int(4)] = state_0[int(4)] * (*(&kernelContext_1)->keys_1)[int(256) + staged_at_0(token_2, int(4), thread_3)];
                }
                if(int(5) < _S142)
                {
                    state_0[int(5)] = state_0[int(5)] * (*(&kernelContext_1)->keys_1)[int(256) + staged_at_0(token_2, int(5), thread_3)];
                }
                if(int(6) < _S142)
                {
                    state_0[int(6)] = state_0[int(6)] * (*(&kernelContext_1)->keys_1)[int(256) + staged_at_0(token_2, int(6), thread_3)];
                }
                if(int(7) < _S142)
                {
                    state_0[int(7)] = state_0[int(7)] * (*(&kernelContext_1)->keys_1)[int(256) + staged_at_0(token_2, int(7), thread_3)];
                }
            }
            float4 _S143 = float4(int4(int(0)) );
            int _S144 = quads_0();
            bool _S145 = int(0) < _S144;
            float4 recalled_0;
            if(_S145)
            {
                recalled_0 = fma(state_0[int(0)], (*(&kernelContext_1)->keys_1)[staged_at_0(token_2, int(0), thread_3)], _S143);
            }
            else
            {
                recalled_0 = _S143;
            }
            bool _S146 = int(1) < _S144;
            float4 recalled_1;
            if(_S146)
            {
                recalled_1 = fma(state_0[int(1)], (*(&kernelContext_1)->keys_1)[staged_at_0(token_2, int(1), thread_3)], recalled_0);
            }
            else
            {
                recalled_1 = recalled_0;
            }
            bool _S147 = int(2) < _S144;
            float4 recalled_2;
            if(_S147)
            {
                recalled_2 = fma(state_0[int(2)], (*(&kernelContext_1)->keys_1)[staged_at_0(token_2, int(2), thread_3)], recalled_1);
            }
            else
            {
                recalled_2 = recalled_1;
            }
            bool _S148 = int(3) < _S144;
            float4 recalled_3;
            if(_S148)
            {
                recalled_3 = fma(state_0[int(3)], (*(&kernelContext_1)->keys_1)[staged_at_0(token_2, int(3), thread_3)], recalled_2);
            }
            else
            {
                recalled_3 = recalled_2;
            }
            bool _S149 = int(4) < _S144;
            float4 recalled_4;
            if(_S149)
            {
                recalled_4 = fma(state_0[int(4)], (*(&kernelContext_1)->keys_1)[staged_at_0(token_2, int(4), thread_3)], recalled_3);
            }
            else
            {
                recalled_4 = recalled_3;
            }
            bool _S150 = int(5) < _S144;
            float4 recalled_5;
            if(_S150)
            {
                recalled_5 = fma(state_0[int(5)], (*(&kernelContext_1)->keys_1)[staged_at_0(token_2, int(5), thread_3)], recalled_4);
            }
            else
            {
                recalled_5 = recalled_4;
            }
            bool _S151 = int(6) < _S144;
            float4 recalled_6;
            if(_S151)
            {
                recalled_6 = fma(state_0[int(6)], (*(&kernelContext_1)->keys_1)[staged_at_0(token_2, int(6), thread_3)], recalled_5);
            }
            else
            {
                recalled_6 = recalled_5;
            }
            bool _S152 = int(7) < _S144;
            float4 recalled_7;
            if(_S152)
            {
                recalled_7 = fma(state_0[int(7)], (*(&kernelContext_1)->keys_1)[staged_at_0(token_2, int(7), thread_3)], recalled_6);
            }
            else
            {
                recalled_7 = recalled_6;
            }
            float value_2 = (*(&kernelContext_1)->values_3)[token_2][thread_3 / int(8)];
            float _S153;
            if(_S117)
            {
                _S153 = value_2;
            }
            else
            {
                float _S154 = - gate_0.x;
                float _S155 = sum_of_0(recalled_7);
                _S153 = fma(_S154, _S155, value_2);
            }
            float4 _S156 = float4((_S153 * gate_0.y)) ;
            float4 result_0;
            if(_S145)
            {
                int _S157 = staged_at_0(token_2, int(0), thread_3);
                float4 _S158 = fma(_S156, (*(&kernelContext_1)->keys_1)[_S157], float4(gate_0.x)  * state_0[int(0)]);
                state_0[int(0)] = _S158;
                result_0 = fma(_S158, (*(&kernelContext_1)->queries_1)[_S157], _S143);
            }
            else
            {
                result_0 = _S143;
            }
            float4 result_1;
            if(_S146)
            {
                int _S159 = staged_at_0(token_2, int(1), thread_3);
                float4 _S160 = fma(_S156, (*(&kernelContext_1)->keys_1)[_S159], float4(gate_0.x)  * state_0[int(1)]);
                state_0[int(1)] = _S160;
                result_1 = fma(_S160, (*(&kernelContext_1)->queries_1)[_S159], result_0);
            }
            else
            {
                result_1 = result_0;
            }
            float4 result_2;
            if(_S147)
            {
                int _S161 = staged_at_0(token_2, int(2), thread_3);
                float4 _S162 = fma(_S156, (*(&kernelContext_1)->keys_1)[_S161], float4(gate_0.x)  * state_0[int(2)]);
                state_0[int(2)] = _S162;
                result_2 = fma(_S162, (*(&kernelContext_1)->queries_1)[_S161], result_1);
            }
            else
            {
                result_2 = result_1;
            }
            float4 result_3;
            if(_S148)
            {
                int _S163 = staged_at_0(token_2, int(3), thread_3);
                float4 _S164 = fma(_S156, (*(&kernelContext_1)->keys_1)[_S163], float4(gate_0.x)  * state_0[int(3)]);
                state_0[int(3)] = _S164;
                result_3 = fma(_S164, (*(&kernelContext_1)->queries_1)[_S163], result_2);
            }
            else
            {
                result_3 = result_2;
            }
            float4 result_4;
            if(_S149)
            {
                int _S165 = staged_at_0(token_2, int(4), thread_3);
                float4 _S166 = fma(_S156, (*(&kernelContext_1)->keys_1)[_S165], float4(gate_0.x)  * state_0[int(4)]);
                state_0[int(4)] = _S166;
                result_4 = fma(_S166, (*(&kernelContext_1)->queries_1)[_S165], result_3);
            }
            else
            {
                result_4 = result_3;
            }
            float4 result_5;
            if(_S150)
            {
                int _S167 = staged_at_0(token_2, int(5), thread_3);
                float4 _S168 = fma(_S156, (*(&kernelContext_1)->keys_1)[_S167], float4(gate_0.x)  * state_0[int(5)]);
                state_0[int(5)] = _S168;
                result_5 = fma(_S168, (*(&kernelContext_1)->queries_1)[_S167], result_4);
            }
            else
            {
                result_5 = result_4;
            }
            float4 result_6;
            if(_S151)
            {
                int _S169 = staged_at_0(token_2, int(6), thread_3);
                float4 _S170 = fma(_S156, (*(&kernelContext_1)->keys_1)[_S169], float4(gate_0.x)  * state_0[int(6)]);
                state_0[int(6)] = _S170;
                result_6 = fma(_S170, (*(&kernelContext_1)->queries_1)[_S169], result_5);
            }
            else
            {
                result_6 = result_5;
            }
            float4 result_7;
            if(_S152)
            {
                int _S171 = staged_at_0(token_2, int(7), thread_3);
                float4 _S172 = fma(_S156, (*(&kernelContext_1)->keys_1)[_S171], float4(gate_0.x)  * state_0[int(7)]);
                state_0[int(7)] = _S172;
                result_7 = fma(_S172, (*(&kernelContext_1)->queries_1)[_S171], result_6);
            }
            else
            {
                result_7 = result_6;
            }
            float _S173 = sum_of_0(result_7);
            float sum_1 = _S173 + _S118 * value_2;
            if(exists_0)
            {
                _S120 = (thread_3 % int(8)) == int(0);
            }
            else
            {
                _S120 = false;
            }
            if(_S120)
            {
                float device* _S174 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->out_0, _S141 + token_2);
                *(_S174 + _S116) = sum_1;
            }
            bool _S175;
            if(exists_0)
            {
                _S175 = ((*(&kernelContext_1)->save_slots_1)[token_2]) >= int(0);
            }
            else
            {
                _S175 = false;
            }
            if(_S175)
            {
                float device* _S176 = Floats_row_0(&(&kernelContext_1)->entryPointParams_args_0->slots_0, (*(&kernelContext_1)->save_slots_1)[token_2]);
                float device* _S177 = _S176 + _S116 * kKeyDim_0;
                if(_S145)
                {
                    int _S178 = channel_of_0(int(0), thread_3);
                    store_quad_0(_S177 + _S178, state_0[int(0)], kKeyDim_0 - _S178, true);
                }
                if(_S146)
                {
                    int _S179 = channel_of_0(int(1), thread_3);
                    store_quad_0(_S177 + _S179, state_0[int(1)], kKeyDim_0 - _S179, true);
                }
                if(_S147)
                {
                    int _S180 = channel_of_0(int(2), thread_3);
                    store_quad_0(_S177 + _S180, state_0[int(2)], kKeyDim_0 - _S180, true);
                }
                if(_S148)
                {
                    int _S181 = channel_of_0(int(3), thread_3);
                    store_quad_0(_S177 + _S181, state_0[int(3)], kKeyDim_0 - _S181, true);
                }
                if(_S149)
                {
                    int _S182 = channel_of_0(int(4), thread_3);
                    store_quad_0(_S177 + _S182, state_0[int(4)], kKeyDim_0 - _S182, true);
                }
                if(_S150)
                {
                    int _S183 = channel_of_0(int(5), thread_3);
                    store_quad_0(_S177 + _S183, state_0[int(5)], kKeyDim_0 - _S183, true);
                }
                if(_S151)
                {
                    int _S184 = channel_of_0(int(6), thread_3);
                    store_quad_0(_S177 + _S184, state_0[int(6)], kKeyDim_0 - _S184, true);
                }
                if(_S152)
                {
                    int _S185 = channel_of_0(int(7), thread_3);
                    store_quad_0(_S177 + _S185, state_0[int(7)], kKeyDim_0 - _S185, true);
                }
            }
            token_2 = token_2 + int(1);
        }
        int _S186 = batch_0();
        first_0 = first_0 + _S186;
    }
    return;
}

