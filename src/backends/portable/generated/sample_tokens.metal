// sample_tokens.metal: `make kernels` generates this from sampling.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
static inline __attribute__((always_inline)) uint firstbitlow_0(uint value_0)
{
    uint _S1;
    if(value_0 == 0U)
    {
        _S1 = 4294967295U;
    }
    else
    {
        uint _S2 = ctz(value_0);
        _S1 = _S2;
    }
    return _S1;
}

struct Floats_0
{
    float device* data_0;
    int stride_0;
};

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_0, int index_0)
{
    return this_0->data_0 + long(index_0) * long(this_0->stride_0);
}

struct Column_0
{
    float device* logits_0;
    int vocabulary_0;
    int thread_0;
    int shortlisted_0;
};

static inline __attribute__((always_inline)) Column_0 Column_x24init_0(float device* logits_1, int vocabulary_1, int thread_1, int shortlisted_1)
{
    thread Column_0 _S3;
    (&_S3)->logits_0 = logits_1;
    (&_S3)->vocabulary_0 = vocabulary_1;
    (&_S3)->thread_0 = thread_1;
    (&_S3)->shortlisted_0 = shortlisted_1;
    return _S3;
}

static inline __attribute__((always_inline)) float negative_infinity_0()
{
    return (as_type<float>((4286578688U)));
}

struct Entrant_0
{
    float score_0;
    int token_0;
};

static inline __attribute__((always_inline)) Entrant_0 Entrant_x24init_0(float score_1, int token_1)
{
    thread Entrant_0 _S4;
    (&_S4)->score_0 = score_1;
    (&_S4)->token_0 = token_1;
    return _S4;
}

static inline __attribute__((always_inline)) Entrant_0 Entrant_none_0()
{
    return Entrant_x24init_0(negative_infinity_0(), int(-1));
}

static inline __attribute__((always_inline)) int ceil_div_0(int value_1, int divisor_0)
{
    int _S5 = (value_1 + divisor_0 - int(1)) / divisor_0;
    return _S5;
}

static inline __attribute__((always_inline)) int Column_batches_0(const Column_0 thread* this_1)
{
    int _S6 = this_1->shortlisted_0;
    int _S7;
    if((this_1->shortlisted_0) >= int(0))
    {
        _S7 = min(_S6, int(1));
    }
    else
    {
        int _S8 = ceil_div_0(this_1->vocabulary_0, int(4096));
        _S7 = _S8;
    }
    return _S7;
}

struct LogitAdjustment_0
{
    int token_2;
    float bias_0;
    float repetition_penalty_0;
    float count_penalty_0;
};

struct SampleTask_0
{
    float temperature_0;
    int top_k_0;
    float top_p_0;
    float min_p_0;
    ulong key_0;
    LogitAdjustment_0 device* adjustments_0;
    float device* unadjusted_0;
    uint device* mask_0;
    int adjustment_count_0;
    int mask_words_0;
    int forced_0;
    int top_logprobs_0;
};

struct TokenLogprob_0
{
    int token_3;
    float logprob_0;
};

struct Sample_0
{
    array<TokenLogprob_0, int(21)> entries_0;
};

struct SampleArgs_0
{
    Floats_0 logits_2;
    int vocabulary_2;
    SampleTask_0 device* tasks_0;
    int device* suppressed_0;
    int suppressed_count_0;
    Sample_0 device* samples_0;
    int device* tokens_0;
};

struct KernelContext_0
{
    SampleArgs_0 constant* entryPointParams_args_0;
    array<array<int, int(256)>, int(16)> threadgroup* shortlists_0;
    array<float, int(32)> threadgroup* subgroup_results_0;
    array<atomic<uint>, int(256)> threadgroup* byte_counts_0;
};

static inline __attribute__((always_inline)) int Column_token_0(const Column_0 thread* this_2, int batch_0, int i_0, KernelContext_0 thread* kernelContext_0)
{
    int _S9 = this_2->shortlisted_0;
    if((this_2->shortlisted_0) < int(0))
    {
        return (batch_0 * int(16) + i_0) * int(256) + this_2->thread_0;
    }
    int _S10;
    if(i_0 < _S9)
    {
        _S10 = (*kernelContext_0->shortlists_0)[i_0][this_2->thread_0];
    }
    else
    {
        _S10 = this_2->vocabulary_0;
    }
    return _S10;
}

static inline __attribute__((always_inline)) array<float, int(16)> Column_load_0(const Column_0 thread* this_3, int batch_1, KernelContext_0 thread* kernelContext_1)
{
    int _S11 = Column_token_0(this_3, batch_1, int(0), kernelContext_1);
    int _S12 = this_3->vocabulary_0;
    int _S13 = this_3->vocabulary_0 - int(1);
    float device* _S14 = this_3->logits_0;
    float logit_0 = *(this_3->logits_0 + min(_S11, _S13));
    thread array<float, int(16)> values_0;
    float _S15;
    if(_S11 < (this_3->vocabulary_0))
    {
        _S15 = logit_0;
    }
    else
    {
        _S15 = negative_infinity_0();
    }
    values_0[int(0)] = _S15;
    int _S16 = Column_token_0(this_3, batch_1, int(1), kernelContext_1);
    float logit_1 = *(_S14 + min(_S16, _S13));
    if(_S16 < _S12)
    {
        _S15 = logit_1;
    }
    else
    {
        _S15 = negative_infinity_0();
    }
    values_0[int(1)] = _S15;
    int _S17 = Column_token_0(this_3, batch_1, int(2), kernelContext_1);
    float logit_2 = *(_S14 + min(_S17, _S13));
    if(_S17 < _S12)
    {
        _S15 = logit_2;
    }
    else
    {
        _S15 = negative_infinity_0();
    }
    values_0[int(2)] = _S15;
    int _S18 = Column_token_0(this_3, batch_1, int(3), kernelContext_1);
    float logit_3 = *(_S14 + min(_S18, _S13));
    if(_S18 < _S12)
    {
        _S15 = logit_3;
    }
    else
    {
        _S15 = negative_infinity_0();
    }
    values_0[int(3)] = _S15;
    int _S19 = Column_token_0(this_3, batch_1, int(4), kernelContext_1);
    float logit_4 = *(_S14 + min(_S19, _S13));
    if(_S19 < _S12)
    {
        _S15 = logit_4;
    }
    else
    {
        _S15 = negative_infinity_0();
    }
    values_0[int(4)] = _S15;
    int _S20 = Column_token_0(this_3, batch_1, int(5), kernelContext_1);
    float logit_5 = *(_S14 + min(_S20, _S13));
    if(_S20 < _S12)
    {
        _S15 = logit_5;
    }
    else
    {
        _S15 = negative_infinity_0();
    }
    values_0[int(5)] = _S15;
    int _S21 = Column_token_0(this_3, batch_1, int(6), kernelContext_1);
    float logit_6 = *(_S14 + min(_S21, _S13));
    if(_S21 < _S12)
    {
        _S15 = logit_6;
    }
    else
    {
        _S15 = negative_infinity_0();
    }
    values_0[int(6)] = _S15;
    int _S22 = Column_token_0(this_3, batch_1, int(7), kernelContext_1);
    float logit_7 = *(_S14 + min(_S22, _S13));
    if(_S22 < _S12)
    {
        _S15 = logit_7;
    }
    else
    {
        _S15 = negative_infinity_0();
    }
    values_0[int(7)] = _S15;
    int _S23 = Column_token_0(this_3, batch_1, int(8), kernelContext_1);
    float logit_8 = *(_S14 + min(_S23, _S13));
    if(_S23 < _S12)
    {
        _S15 = logit_8;
    }
    else
    {
        _S15 = negative_infinity_0();
    }
    values_0[int(8)] = _S15;
    int _S24 = Column_token_0(this_3, batch_1, int(9), kernelContext_1);
    float logit_9 = *(_S14 + min(_S24, _S13));
    if(_S24 < _S12)
    {
        _S15 = logit_9;
    }
    else
    {
        _S15 = negative_infinity_0();
    }
    values_0[int(9)] = _S15;
    int _S25 = Column_token_0(this_3, batch_1, int(10), kernelContext_1);
    float logit_10 = *(_S14 + min(_S25, _S13));
    if(_S25 < _S12)
    {
        _S15 = logit_10;
    }
    else
    {
        _S15 = negative_infinity_0();
    }
    values_0[int(10)] = _S15;
    int _S26 = Column_token_0(this_3, batch_1, int(11), kernelContext_1);
    float logit_11 = *(_S14 + min(_S26, _S13));
    if(_S26 < _S12)
    {
        _S15 = logit_11;
    }
    else
    {
        _S15 = negative_infinity_0();
    }
    values_0[int(11)] = _S15;
    int _S27 = Column_token_0(this_3, batch_1, int(12), kernelContext_1);
    float logit_12 = *(_S14 + min(_S27, _S13));
    if(_S27 < _S12)
    {
        _S15 = logit_12;
    }
    else
    {
        _S15 = negative_infinity_0();
    }
    values_0[int(12)] = _S15;
    int _S28 = Column_token_0(this_3, batch_1, int(13), kernelContext_1);
    float logit_13 = *(_S14 + min(_S28, _S13));
    if(_S28 < _S12)
    {
        _S15 = logit_13;
    }
    else
    {
        _S15 = negative_infinity_0();
    }
    values_0[int(13)] = _S15;
    int _S29 = Column_token_0(this_3, batch_1, int(14), kernelContext_1);
    float logit_14 = *(_S14 + min(_S29, _S13));
    if(_S29 < _S12)
    {
        _S15 = logit_14;
    }
    else
    {
        _S15 = negative_infinity_0();
    }
    values_0[int(14)] = _S15;
    int _S30 = Column_token_0(this_3, batch_1, int(15), kernelContext_1);
    float logit_15 = *(_S14 + min(_S30, _S13));
    if(_S30 < _S12)
    {
        _S15 = logit_15;
    }
    else
    {
        _S15 = negative_infinity_0();
    }
    values_0[int(15)] = _S15;
    return values_0;
}

static inline __attribute__((always_inline)) void Entrant_meet_0(Entrant_0 thread* this_4, float other_score_0, int other_0)
{
    if(other_score_0 > (this_4->score_0))
    {
        *this_4 = Entrant_x24init_0(other_score_0, other_0);
    }
    return;
}

static inline __attribute__((always_inline)) Entrant_0 Column_likeliest_0(const Column_0 thread* this_5, KernelContext_0 thread* kernelContext_2)
{
    thread Entrant_0 best_0 = Entrant_none_0();
    int batch_2 = int(0);
    for(;;)
    {
        int _S31 = Column_batches_0(this_5);
        if(batch_2 < _S31)
        {
        }
        else
        {
            break;
        }
        array<float, int(16)> _S32 = Column_load_0(this_5, batch_2, kernelContext_2);
        float _S33;
        if(((as_type<uint>((_S32[int(0)]))) & 2147483647U) > 2139095040U)
        {
            _S33 = - negative_infinity_0();
        }
        else
        {
            _S33 = _S32[int(0)];
        }
        int _S34 = Column_token_0(this_5, batch_2, int(0), kernelContext_2);
        Entrant_meet_0(&best_0, _S33, _S34);
        float _S35;
        if(((as_type<uint>((_S32[int(1)]))) & 2147483647U) > 2139095040U)
        {
            _S35 = - negative_infinity_0();
        }
        else
        {
            _S35 = _S32[int(1)];
        }
        int _S36 = Column_token_0(this_5, batch_2, int(1), kernelContext_2);
        Entrant_meet_0(&best_0, _S35, _S36);
        float _S37;
        if(((as_type<uint>((_S32[int(2)]))) & 2147483647U) > 2139095040U)
        {
            _S37 = - negative_infinity_0();
        }
        else
        {
            _S37 = _S32[int(2)];
        }
        int _S38 = Column_token_0(this_5, batch_2, int(2), kernelContext_2);
        Entrant_meet_0(&best_0, _S37, _S38);
        float _S39;
        if(((as_type<uint>((_S32[int(3)]))) & 2147483647U) > 2139095040U)
        {
            _S39 = - negative_infinity_0();
        }
        else
        {
            _S39 = _S32[int(3)];
        }
        int _S40 = Column_token_0(this_5, batch_2, int(3), kernelContext_2);
        Entrant_meet_0(&best_0, _S39, _S40);
        float _S41;
        if(((as_type<uint>((_S32[int(4)]))) & 2147483647U) > 2139095040U)
        {
            _S41 = - negative_infinity_0();
        }
        else
        {
            _S41 = _S32[int(4)];
        }
        int _S42 = Column_token_0(this_5, batch_2, int(4), kernelContext_2);
        Entrant_meet_0(&best_0, _S41, _S42);
        float _S43;
        if(((as_type<uint>((_S32[int(5)]))) & 2147483647U) > 2139095040U)
        {
            _S43 = - negative_infinity_0();
        }
        else
        {
            _S43 = _S32[int(5)];
        }
        int _S44 = Column_token_0(this_5, batch_2, int(5), kernelContext_2);
        Entrant_meet_0(&best_0, _S43, _S44);
        float _S45;
        if(((as_type<uint>((_S32[int(6)]))) & 2147483647U) > 2139095040U)
        {
            _S45 = - negative_infinity_0();
        }
        else
        {
            _S45 = _S32[int(6)];
        }
        int _S46 = Column_token_0(this_5, batch_2, int(6), kernelContext_2);
        Entrant_meet_0(&best_0, _S45, _S46);
        float _S47;
        if(((as_type<uint>((_S32[int(7)]))) & 2147483647U) > 2139095040U)
        {
            _S47 = - negative_infinity_0();
        }
        else
        {
            _S47 = _S32[int(7)];
        }
        int _S48 = Column_token_0(this_5, batch_2, int(7), kernelContext_2);
        Entrant_meet_0(&best_0, _S47, _S48);
        float _S49;
        if(((as_type<uint>((_S32[int(8)]))) & 2147483647U) > 2139095040U)
        {
            _S49 = - negative_infinity_0();
        }
        else
        {
            _S49 = _S32[int(8)];
        }
        int _S50 = Column_token_0(this_5, batch_2, int(8), kernelContext_2);
        Entrant_meet_0(&best_0, _S49, _S50);
        float _S51;
        if(((as_type<uint>((_S32[int(9)]))) & 2147483647U) > 2139095040U)
        {
            _S51 = - negative_infinity_0();
        }
        else
        {
            _S51 = _S32[int(9)];
        }
        int _S52 = Column_token_0(this_5, batch_2, int(9), kernelContext_2);
        Entrant_meet_0(&best_0, _S51, _S52);
        float _S53;
        if(((as_type<uint>((_S32[int(10)]))) & 2147483647U) > 2139095040U)
        {
            _S53 = - negative_infinity_0();
        }
        else
        {
            _S53 = _S32[int(10)];
        }
        int _S54 = Column_token_0(this_5, batch_2, int(10), kernelContext_2);
        Entrant_meet_0(&best_0, _S53, _S54);
        float _S55;
        if(((as_type<uint>((_S32[int(11)]))) & 2147483647U) > 2139095040U)
        {
            _S55 = - negative_infinity_0();
        }
        else
        {
            _S55 = _S32[int(11)];
        }
        int _S56 = Column_token_0(this_5, batch_2, int(11), kernelContext_2);
        Entrant_meet_0(&best_0, _S55, _S56);
        float _S57;
        if(((as_type<uint>((_S32[int(12)]))) & 2147483647U) > 2139095040U)
        {
            _S57 = - negative_infinity_0();
        }
        else
        {
            _S57 = _S32[int(12)];
        }
        int _S58 = Column_token_0(this_5, batch_2, int(12), kernelContext_2);
        Entrant_meet_0(&best_0, _S57, _S58);
        float _S59;
        if(((as_type<uint>((_S32[int(13)]))) & 2147483647U) > 2139095040U)
        {
            _S59 = - negative_infinity_0();
        }
        else
        {
            _S59 = _S32[int(13)];
        }
        int _S60 = Column_token_0(this_5, batch_2, int(13), kernelContext_2);
        Entrant_meet_0(&best_0, _S59, _S60);
        float _S61;
        if(((as_type<uint>((_S32[int(14)]))) & 2147483647U) > 2139095040U)
        {
            _S61 = - negative_infinity_0();
        }
        else
        {
            _S61 = _S32[int(14)];
        }
        int _S62 = Column_token_0(this_5, batch_2, int(14), kernelContext_2);
        Entrant_meet_0(&best_0, _S61, _S62);
        float _S63;
        if(((as_type<uint>((_S32[int(15)]))) & 2147483647U) > 2139095040U)
        {
            _S63 = - negative_infinity_0();
        }
        else
        {
            _S63 = _S32[int(15)];
        }
        int _S64 = Column_token_0(this_5, batch_2, int(15), kernelContext_2);
        Entrant_meet_0(&best_0, _S63, _S64);
        batch_2 = batch_2 + int(1);
    }
    return best_0;
}

constant int fc_kLanes_0 [[function_constant(0)]];
constant int kLanes_0 = is_function_constant_defined(fc_kLanes_0) ? fc_kLanes_0 : int(32);
static inline __attribute__((always_inline)) bool has_step_0(int step_0, int run_0)
{
    int _S65 = int(1) << uint(step_0);
    bool _S66;
    if(_S65 < kLanes_0)
    {
        _S66 = _S65 < run_0;
    }
    else
    {
        _S66 = false;
    }
    return _S66;
}

static inline __attribute__((always_inline)) float shuffle_xor_0(float value_2, int mask_1)
{
    uint _S67 = (simd_shuffle_xor(((as_type<uint>((value_2)))), ushort((mask_1))));
    return (as_type<float>((_S67)));
}

static inline __attribute__((always_inline)) float max_lanes_0(float value_3, int run_1)
{
    float _S68;
    if(has_step_0(int(0), run_1))
    {
        float _S69 = shuffle_xor_0(value_3, int(1));
        _S68 = max(value_3, _S69);
    }
    else
    {
        _S68 = value_3;
    }
    if(has_step_0(int(1), run_1))
    {
        float _S70 = shuffle_xor_0(_S68, int(2));
        _S68 = max(_S68, _S70);
    }
    if(has_step_0(int(2), run_1))
    {
        float _S71 = shuffle_xor_0(_S68, int(4));
        _S68 = max(_S68, _S71);
    }
    if(has_step_0(int(3), run_1))
    {
        float _S72 = shuffle_xor_0(_S68, int(8));
        _S68 = max(_S68, _S72);
    }
    if(has_step_0(int(4), run_1))
    {
        float _S73 = shuffle_xor_0(_S68, int(16));
        _S68 = max(_S68, _S73);
    }
    if(has_step_0(int(5), run_1))
    {
        float _S74 = shuffle_xor_0(_S68, int(32));
        _S68 = max(_S68, _S74);
    }
    return _S68;
}

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
}

static inline __attribute__((always_inline)) float join_subgroups_0(float value_4, int run_2, int thread_2, bool is_sum_0, KernelContext_0 thread* kernelContext_3)
{
    if(run_2 <= kLanes_0)
    {
        return value_4;
    }
    barrier_0();
    int _S75 = thread_2 % kLanes_0;
    if(_S75 == int(0))
    {
        int _S76 = thread_2 / kLanes_0;
        (*kernelContext_3->subgroup_results_0)[_S76] = value_4;
    }
    barrier_0();
    int first_0 = (thread_2 & (- run_2)) / kLanes_0;
    float result_0 = (*kernelContext_3->subgroup_results_0)[first_0];
    int i_1 = int(1);
    for(;;)
    {
        int _S77 = run_2 / kLanes_0;
        if(i_1 < _S77)
        {
        }
        else
        {
            break;
        }
        if(is_sum_0)
        {
            result_0 = result_0 + (*kernelContext_3->subgroup_results_0)[first_0 + i_1];
        }
        else
        {
            result_0 = max(result_0, (*kernelContext_3->subgroup_results_0)[first_0 + i_1]);
        }
        i_1 = i_1 + int(1);
    }
    return result_0;
}

static inline __attribute__((always_inline)) float max_threads_0(float value_5, int run_3, int thread_3, KernelContext_0 thread* kernelContext_4)
{
    float _S78 = max_lanes_0(value_5, run_3);
    float _S79 = join_subgroups_0(_S78, run_3, thread_3, false, kernelContext_4);
    return _S79;
}

static inline __attribute__((always_inline)) float sum_lanes_0(float value_6, int run_4)
{
    float _S80;
    if(has_step_0(int(0), run_4))
    {
        float _S81 = shuffle_xor_0(value_6, int(1));
        _S80 = value_6 + _S81;
    }
    else
    {
        _S80 = value_6;
    }
    if(has_step_0(int(1), run_4))
    {
        float _S82 = shuffle_xor_0(_S80, int(2));
        _S80 = _S80 + _S82;
    }
    if(has_step_0(int(2), run_4))
    {
        float _S83 = shuffle_xor_0(_S80, int(4));
        _S80 = _S80 + _S83;
    }
    if(has_step_0(int(3), run_4))
    {
        float _S84 = shuffle_xor_0(_S80, int(8));
        _S80 = _S80 + _S84;
    }
    if(has_step_0(int(4), run_4))
    {
        float _S85 = shuffle_xor_0(_S80, int(16));
        _S80 = _S80 + _S85;
    }
    if(has_step_0(int(5), run_4))
    {
        float _S86 = shuffle_xor_0(_S80, int(32));
        _S80 = _S80 + _S86;
    }
    return _S80;
}

static inline __attribute__((always_inline)) float sum_threads_0(float value_7, int run_5, int thread_4, KernelContext_0 thread* kernelContext_5)
{
    float _S87 = sum_lanes_0(value_7, run_5);
    float _S88 = join_subgroups_0(_S87, run_5, thread_4, true, kernelContext_5);
    return _S88;
}

static inline __attribute__((always_inline)) float Column_mass_0(const Column_0 thread* this_6, float peak_0, float temperature_1, float bar_0, float floor_0, KernelContext_0 thread* kernelContext_6)
{
    int batch_3 = int(0);
    float sum_0 = 0.0f;
    for(;;)
    {
        int _S89 = Column_batches_0(this_6);
        if(batch_3 < _S89)
        {
        }
        else
        {
            break;
        }
        array<float, int(16)> _S90 = Column_load_0(this_6, batch_3, kernelContext_6);
        bool _S91;
        if((_S90[int(0)]) >= bar_0)
        {
            _S91 = (_S90[int(0)]) > floor_0;
        }
        else
        {
            _S91 = false;
        }
        float part_0;
        if(_S91)
        {
            part_0 = exp((_S90[int(0)] - peak_0) / temperature_1);
        }
        else
        {
            part_0 = 0.0f;
        }
        bool _S92;
        if((_S90[int(1)]) >= bar_0)
        {
            _S92 = (_S90[int(1)]) > floor_0;
        }
        else
        {
            _S92 = false;
        }
        float part_1;
        if(_S92)
        {
            part_1 = part_0 + exp((_S90[int(1)] - peak_0) / temperature_1);
        }
        else
        {
            part_1 = part_0;
        }
        bool _S93;
        if((_S90[int(2)]) >= bar_0)
        {
            _S93 = (_S90[int(2)]) > floor_0;
        }
        else
        {
            _S93 = false;
        }
        float part_2;
        if(_S93)
        {
            part_2 = part_1 + exp((_S90[int(2)] - peak_0) / temperature_1);
        }
        else
        {
            part_2 = part_1;
        }
        bool _S94;
        if((_S90[int(3)]) >= bar_0)
        {
            _S94 = (_S90[int(3)]) > floor_0;
        }
        else
        {
            _S94 = false;
        }
        float part_3;
        if(_S94)
        {
            part_3 = part_2 + exp((_S90[int(3)] - peak_0) / temperature_1);
        }
        else
        {
            part_3 = part_2;
        }
        bool _S95;
        if((_S90[int(4)]) >= bar_0)
        {
            _S95 = (_S90[int(4)]) > floor_0;
        }
        else
        {
            _S95 = false;
        }
        float part_4;
        if(_S95)
        {
            part_4 = part_3 + exp((_S90[int(4)] - peak_0) / temperature_1);
        }
        else
        {
            part_4 = part_3;
        }
        bool _S96;
        if((_S90[int(5)]) >= bar_0)
        {
            _S96 = (_S90[int(5)]) > floor_0;
        }
        else
        {
            _S96 = false;
        }
        float part_5;
        if(_S96)
        {
            part_5 = part_4 + exp((_S90[int(5)] - peak_0) / temperature_1);
        }
        else
        {
            part_5 = part_4;
        }
        bool _S97;
        if((_S90[int(6)]) >= bar_0)
        {
            _S97 = (_S90[int(6)]) > floor_0;
        }
        else
        {
            _S97 = false;
        }
        float part_6;
        if(_S97)
        {
            part_6 = part_5 + exp((_S90[int(6)] - peak_0) / temperature_1);
        }
        else
        {
            part_6 = part_5;
        }
        bool _S98;
        if((_S90[int(7)]) >= bar_0)
        {
            _S98 = (_S90[int(7)]) > floor_0;
        }
        else
        {
            _S98 = false;
        }
        float part_7;
        if(_S98)
        {
            part_7 = part_6 + exp((_S90[int(7)] - peak_0) / temperature_1);
        }
        else
        {
            part_7 = part_6;
        }
        bool _S99;
        if((_S90[int(8)]) >= bar_0)
        {
            _S99 = (_S90[int(8)]) > floor_0;
        }
        else
        {
            _S99 = false;
        }
        float part_8;
        if(_S99)
        {
            part_8 = part_7 + exp((_S90[int(8)] - peak_0) / temperature_1);
        }
        else
        {
            part_8 = part_7;
        }
        bool _S100;
        if((_S90[int(9)]) >= bar_0)
        {
            _S100 = (_S90[int(9)]) > floor_0;
        }
        else
        {
            _S100 = false;
        }
        float part_9;
        if(_S100)
        {
            part_9 = part_8 + exp((_S90[int(9)] - peak_0) / temperature_1);
        }
        else
        {
            part_9 = part_8;
        }
        bool _S101;
        if((_S90[int(10)]) >= bar_0)
        {
            _S101 = (_S90[int(10)]) > floor_0;
        }
        else
        {
            _S101 = false;
        }
        float part_10;
        if(_S101)
        {
            part_10 = part_9 + exp((_S90[int(10)] - peak_0) / temperature_1);
        }
        else
        {
            part_10 = part_9;
        }
        bool _S102;
        if((_S90[int(11)]) >= bar_0)
        {
            _S102 = (_S90[int(11)]) > floor_0;
        }
        else
        {
            _S102 = false;
        }
        float part_11;
        if(_S102)
        {
            part_11 = part_10 + exp((_S90[int(11)] - peak_0) / temperature_1);
        }
        else
        {
            part_11 = part_10;
        }
        bool _S103;
        if((_S90[int(12)]) >= bar_0)
        {
            _S103 = (_S90[int(12)]) > floor_0;
        }
        else
        {
            _S103 = false;
        }
        float part_12;
        if(_S103)
        {
            part_12 = part_11 + exp((_S90[int(12)] - peak_0) / temperature_1);
        }
        else
        {
            part_12 = part_11;
        }
        bool _S104;
        if((_S90[int(13)]) >= bar_0)
        {
            _S104 = (_S90[int(13)]) > floor_0;
        }
        else
        {
            _S104 = false;
        }
        float part_13;
        if(_S104)
        {
            part_13 = part_12 + exp((_S90[int(13)] - peak_0) / temperature_1);
        }
        else
        {
            part_13 = part_12;
        }
        bool _S105;
        if((_S90[int(14)]) >= bar_0)
        {
            _S105 = (_S90[int(14)]) > floor_0;
        }
        else
        {
            _S105 = false;
        }
        float part_14;
        if(_S105)
        {
            part_14 = part_13 + exp((_S90[int(14)] - peak_0) / temperature_1);
        }
        else
        {
            part_14 = part_13;
        }
        bool _S106;
        if((_S90[int(15)]) >= bar_0)
        {
            _S106 = (_S90[int(15)]) > floor_0;
        }
        else
        {
            _S106 = false;
        }
        float part_15;
        if(_S106)
        {
            part_15 = part_14 + exp((_S90[int(15)] - peak_0) / temperature_1);
        }
        else
        {
            part_15 = part_14;
        }
        float sum_1 = sum_0 + part_15;
        batch_3 = batch_3 + int(1);
        sum_0 = sum_1;
    }
    float _S107 = sum_threads_0(sum_0, int(256), this_6->thread_0, kernelContext_6);
    return _S107;
}

static inline __attribute__((always_inline)) Entrant_0 Entrant_best_0(const Entrant_0 thread* this_7, int thread_5, KernelContext_0 thread* kernelContext_7)
{
    float _S108 = this_7->score_0;
    float _S109 = max_threads_0(this_7->score_0, int(256), thread_5, kernelContext_7);
    float _S110;
    if(_S108 == _S109)
    {
        _S110 = float(- this_7->token_0);
    }
    else
    {
        _S110 = -3.00000000549775576e+38f;
    }
    float _S111 = max_threads_0(_S110, int(256), thread_5, kernelContext_7);
    return Entrant_x24init_0(_S109, int(- _S111));
}

static inline __attribute__((always_inline)) TokenLogprob_0 TokenLogprob_x24init_0(int token_4, float logprob_1)
{
    thread TokenLogprob_0 _S112;
    (&_S112)->token_3 = token_4;
    (&_S112)->logprob_0 = logprob_1;
    return _S112;
}

static inline __attribute__((always_inline)) float write_likeliest_0(const Column_0 thread* column_0, int count_0, Sample_0 device* sample_0, KernelContext_0 thread* kernelContext_8)
{
    int _S113 = column_0->thread_0;
    Entrant_0 _S114 = Column_likeliest_0(column_0, kernelContext_8);
    float _S115 = max_threads_0(_S114.score_0, int(256), _S113, kernelContext_8);
    float _S116 = Column_mass_0(column_0, _S115, 1.0f, -3.00000000549775576e+38f, -3.00000000549775576e+38f, kernelContext_8);
    float log_total_0 = _S115 + log(_S116);
    Entrant_0 own_0 = _S114;
    int rank_0 = int(0);
    for(;;)
    {
        if(rank_0 < count_0)
        {
        }
        else
        {
            break;
        }
        thread Entrant_0 _S117 = own_0;
        Entrant_0 _S118 = Entrant_best_0(&_S117, _S113, kernelContext_8);
        if(_S113 == int(0))
        {
            sample_0->entries_0[int(1) + rank_0] = TokenLogprob_x24init_0(_S118.token_0, _S118.score_0 - log_total_0);
        }
        int owner_0 = max(_S118.token_0, int(0)) % int(256);
        thread Entrant_0 next_0 = Entrant_none_0();
        int token_5 = owner_0 + _S113 * int(256);
        for(;;)
        {
            if(token_5 < (column_0->vocabulary_0))
            {
            }
            else
            {
                break;
            }
            float device* _S119 = column_0->logits_0 + token_5;
            float logit_16 = *_S119;
            bool _S120;
            if((*_S119) < (_S118.score_0))
            {
                _S120 = true;
            }
            else
            {
                if(logit_16 == (_S118.score_0))
                {
                    _S120 = token_5 > (_S118.token_0);
                }
                else
                {
                    _S120 = false;
                }
            }
            if(_S120)
            {
                Entrant_meet_0(&next_0, logit_16, token_5);
            }
            token_5 = token_5 + int(65536);
        }
        thread Entrant_0 _S121 = next_0;
        Entrant_0 _S122 = Entrant_best_0(&_S121, _S113, kernelContext_8);
        next_0 = _S122;
        if(_S113 == owner_0)
        {
            own_0 = next_0;
        }
        rank_0 = rank_0 + int(1);
    }
    return log_total_0;
}

static inline __attribute__((always_inline)) bool is_finite_0(float x_0)
{
    return ((as_type<uint>((x_0))) & 2139095040U) != 2139095040U;
}

static inline __attribute__((always_inline)) void adjust_0(const Column_0 thread* column_1, const SampleTask_0 thread* task_0)
{
    int _S123 = column_1->thread_0;
    int i_2 = column_1->thread_0;
    for(;;)
    {
        if(i_2 < (task_0->adjustment_count_0))
        {
        }
        else
        {
            break;
        }
        LogitAdjustment_0 device* _S124 = task_0->adjustments_0 + i_2;
        LogitAdjustment_0 adjustment_0 = *_S124;
        float device* _S125 = column_1->logits_0 + (*_S124).token_2;
        *(task_0->unadjusted_0 + i_2) = *_S125;
        float biased_0 = *_S125 + adjustment_0.bias_0;
        float _S126;
        if(biased_0 < 0.0f)
        {
            _S126 = biased_0 * adjustment_0.repetition_penalty_0;
        }
        else
        {
            _S126 = biased_0 / adjustment_0.repetition_penalty_0;
        }
        *_S125 = _S126 - adjustment_0.count_penalty_0;
        i_2 = i_2 + int(256);
    }
    threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup);
    int word_0 = _S123;
    for(;;)
    {
        if(word_0 < (task_0->mask_words_0))
        {
        }
        else
        {
            break;
        }
        uint banned_0 = ~*(task_0->mask_0 + word_0);
        for(;;)
        {
            if(banned_0 != 0U)
            {
            }
            else
            {
                break;
            }
            int token_6 = int(32) * word_0 + int(firstbitlow_0(banned_0));
            if(token_6 < (column_1->vocabulary_0))
            {
                *(column_1->logits_0 + token_6) = negative_infinity_0();
            }
            banned_0 = banned_0 & (banned_0 - 1U);
        }
        word_0 = word_0 + int(256);
    }
    threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup);
    return;
}

struct RadixSelect_0
{
    uint key_1;
    int ties_0;
    int shift_0;
};

static inline __attribute__((always_inline)) RadixSelect_0 RadixSelect_x24init_0(int k_0)
{
    thread RadixSelect_0 _S127;
    (&_S127)->key_1 = 0U;
    (&_S127)->shift_0 = int(32);
    (&_S127)->ties_0 = k_0;
    return _S127;
}

static inline __attribute__((always_inline)) bool RadixSelect_begin_round_0(RadixSelect_0 thread* this_8, int thread_6, KernelContext_0 thread* kernelContext_9)
{
    barrier_0();
    if((this_8->shift_0) < int(32))
    {
        uint byte_0 = 255U;
        for(;;)
        {
            bool _S128;
            if(byte_0 > 0U)
            {
                uint _S129 = atomic_load_explicit(&(*kernelContext_9->byte_counts_0)[byte_0], memory_order_relaxed);
                _S128 = int(_S129) < (this_8->ties_0);
            }
            else
            {
                _S128 = false;
            }
            if(_S128)
            {
            }
            else
            {
                break;
            }
            uint _S130 = atomic_load_explicit(&(*kernelContext_9->byte_counts_0)[byte_0], memory_order_relaxed);
            this_8->ties_0 = this_8->ties_0 - int(_S130);
            byte_0 = byte_0 - 1U;
        }
        this_8->key_1 = (this_8->key_1) | (byte_0 << uint(this_8->shift_0));
    }
    barrier_0();
    atomic_store_explicit(&(*kernelContext_9->byte_counts_0)[thread_6], 0U, memory_order_relaxed);
    barrier_0();
    int _S131 = this_8->shift_0 - int(8);
    this_8->shift_0 = _S131;
    return _S131 >= int(0);
}

static inline __attribute__((always_inline)) uint order_key_0(float x_1)
{
    uint bits_0;
    if(x_1 == 0.0f)
    {
        bits_0 = 0U;
    }
    else
    {
        bits_0 = (as_type<uint>((x_1)));
    }
    if((bits_0 >> 31U) == 0U)
    {
        bits_0 = bits_0 | 2147483648U;
    }
    else
    {
        bits_0 = ~bits_0;
    }
    return bits_0;
}

static inline __attribute__((always_inline)) void RadixSelect_count_0(const RadixSelect_0 thread* this_9, float x_2, KernelContext_0 thread* kernelContext_10)
{
    uint own_1 = order_key_0(x_2);
    uint _S132 = uint(this_9->shift_0);
    if(((own_1 ^ (this_9->key_1)) >> _S132) < 256U)
    {
        uint _S133 = atomic_fetch_add_explicit(&(*kernelContext_10->byte_counts_0)[(own_1 >> _S132) & 255U], 1U, memory_order_relaxed);
    }
    return;
}

static inline __attribute__((always_inline)) float RadixSelect_result_0(const RadixSelect_0 thread* this_10)
{
    uint _S134 = this_10->key_1;
    uint _S135;
    if(((this_10->key_1) >> 31U) != 0U)
    {
        _S135 = _S134 & 2147483647U;
    }
    else
    {
        _S135 = ~_S134;
    }
    return (as_type<float>((_S135)));
}

static inline __attribute__((always_inline)) void Column_shortlist_0(Column_0 thread* this_11, float bar_1, KernelContext_0 thread* kernelContext_11)
{
    int batch_4 = int(0);
    int count_1 = int(0);
    for(;;)
    {
        thread Column_0 _S136 = *this_11;
        int _S137 = Column_batches_0(&_S136);
        if(batch_4 < _S137)
        {
        }
        else
        {
            break;
        }
        thread Column_0 _S138 = *this_11;
        array<float, int(16)> _S139 = Column_load_0(&_S138, batch_4, kernelContext_11);
        int count_2;
        bool _S140;
        if((_S139[int(0)]) >= bar_1)
        {
            int _S141 = count_1 + int(1);
            _S140 = count_1 < int(16);
            count_2 = _S141;
        }
        else
        {
            _S140 = false;
            count_2 = count_1;
        }
        if(_S140)
        {
            thread Column_0 _S142 = *this_11;
            int _S143 = Column_token_0(&_S142, batch_4, int(0), kernelContext_11);
            (*kernelContext_11->shortlists_0)[count_2 - int(1)][this_11->thread_0] = _S143;
        }
        int count_3;
        bool _S144;
        if((_S139[int(1)]) >= bar_1)
        {
            int _S145 = count_2 + int(1);
            _S144 = count_2 < int(16);
            count_3 = _S145;
        }
        else
        {
            _S144 = false;
            count_3 = count_2;
        }
        if(_S144)
        {
            thread Column_0 _S146 = *this_11;
            int _S147 = Column_token_0(&_S146, batch_4, int(1), kernelContext_11);
            (*kernelContext_11->shortlists_0)[count_3 - int(1)][this_11->thread_0] = _S147;
        }
        int count_4;
        bool _S148;
        if((_S139[int(2)]) >= bar_1)
        {
            int _S149 = count_3 + int(1);
            _S148 = count_3 < int(16);
            count_4 = _S149;
        }
        else
        {
            _S148 = false;
            count_4 = count_3;
        }
        if(_S148)
        {
            thread Column_0 _S150 = *this_11;
            int _S151 = Column_token_0(&_S150, batch_4, int(2), kernelContext_11);
            (*kernelContext_11->shortlists_0)[count_4 - int(1)][this_11->thread_0] = _S151;
        }
        int count_5;
        bool _S152;
        if((_S139[int(3)]) >= bar_1)
        {
            int _S153 = count_4 + int(1);
            _S152 = count_4 < int(16);
            count_5 = _S153;
        }
        else
        {
            _S152 = false;
            count_5 = count_4;
        }
        if(_S152)
        {
            thread Column_0 _S154 = *this_11;
            int _S155 = Column_token_0(&_S154, batch_4, int(3), kernelContext_11);
            (*kernelContext_11->shortlists_0)[count_5 - int(1)][this_11->thread_0] = _S155;
        }
        int count_6;
        bool _S156;
        if((_S139[int(4)]) >= bar_1)
        {
            int _S157 = count_5 + int(1);
            _S156 = count_5 < int(16);
            count_6 = _S157;
        }
        else
        {
            _S156 = false;
            count_6 = count_5;
        }
        if(_S156)
        {
            thread Column_0 _S158 = *this_11;
            int _S159 = Column_token_0(&_S158, batch_4, int(4), kernelContext_11);
            (*kernelContext_11->shortlists_0)[count_6 - int(1)][this_11->thread_0] = _S159;
        }
        int count_7;
        bool _S160;
        if((_S139[int(5)]) >= bar_1)
        {
            int _S161 = count_6 + int(1);
            _S160 = count_6 < int(16);
            count_7 = _S161;
        }
        else
        {
            _S160 = false;
            count_7 = count_6;
        }
        if(_S160)
        {
            thread Column_0 _S162 = *this_11;
            int _S163 = Column_token_0(&_S162, batch_4, int(5), kernelContext_11);
            (*kernelContext_11->shortlists_0)[count_7 - int(1)][this_11->thread_0] = _S163;
        }
        int count_8;
        bool _S164;
        if((_S139[int(6)]) >= bar_1)
        {
            int _S165 = count_7 + int(1);
            _S164 = count_7 < int(16);
            count_8 = _S165;
        }
        else
        {
            _S164 = false;
            count_8 = count_7;
        }
        if(_S164)
        {
            thread Column_0 _S166 = *this_11;
            int _S167 = Column_token_0(&_S166, batch_4, int(6), kernelContext_11);
            (*kernelContext_11->shortlists_0)[count_8 - int(1)][this_11->thread_0] = _S167;
        }
        int count_9;
        bool _S168;
        if((_S139[int(7)]) >= bar_1)
        {
            int _S169 = count_8 + int(1);
            _S168 = count_8 < int(16);
            count_9 = _S169;
        }
        else
        {
            _S168 = false;
            count_9 = count_8;
        }
        if(_S168)
        {
            thread Column_0 _S170 = *this_11;
            int _S171 = Column_token_0(&_S170, batch_4, int(7), kernelContext_11);
            (*kernelContext_11->shortlists_0)[count_9 - int(1)][this_11->thread_0] = _S171;
        }
        int count_10;
        bool _S172;
        if((_S139[int(8)]) >= bar_1)
        {
            int _S173 = count_9 + int(1);
            _S172 = count_9 < int(16);
            count_10 = _S173;
        }
        else
        {
            _S172 = false;
            count_10 = count_9;
        }
        if(_S172)
        {
            thread Column_0 _S174 = *this_11;
            int _S175 = Column_token_0(&_S174, batch_4, int(8), kernelContext_11);
            (*kernelContext_11->shortlists_0)[count_10 - int(1)][this_11->thread_0] = _S175;
        }
        int count_11;
        bool _S176;
        if((_S139[int(9)]) >= bar_1)
        {
            int _S177 = count_10 + int(1);
            _S176 = count_10 < int(16);
            count_11 = _S177;
        }
        else
        {
            _S176 = false;
            count_11 = count_10;
        }
        if(_S176)
        {
            thread Column_0 _S178 = *this_11;
            int _S179 = Column_token_0(&_S178, batch_4, int(9), kernelContext_11);
            (*kernelContext_11->shortlists_0)[count_11 - int(1)][this_11->thread_0] = _S179;
        }
        int count_12;
        bool _S180;
        if((_S139[int(10)]) >= bar_1)
        {
            int _S181 = count_11 + int(1);
            _S180 = count_11 < int(16);
            count_12 = _S181;
        }
        else
        {
            _S180 = false;
            count_12 = count_11;
        }
        if(_S180)
        {
            thread Column_0 _S182 = *this_11;
            int _S183 = Column_token_0(&_S182, batch_4, int(10), kernelContext_11);
            (*kernelContext_11->shortlists_0)[count_12 - int(1)][this_11->thread_0] = _S183;
        }
        int count_13;
        bool _S184;
        if((_S139[int(11)]) >= bar_1)
        {
            int _S185 = count_12 + int(1);
            _S184 = count_12 < int(16);
            count_13 = _S185;
        }
        else
        {
            _S184 = false;
            count_13 = count_12;
        }
        if(_S184)
        {
            thread Column_0 _S186 = *this_11;
            int _S187 = Column_token_0(&_S186, batch_4, int(11), kernelContext_11);
            (*kernelContext_11->shortlists_0)[count_13 - int(1)][this_11->thread_0] = _S187;
        }
        int count_14;
        bool _S188;
        if((_S139[int(12)]) >= bar_1)
        {
            int _S189 = count_13 + int(1);
            _S188 = count_13 < int(16);
            count_14 = _S189;
        }
        else
        {
            _S188 = false;
            count_14 = count_13;
        }
        if(_S188)
        {
            thread Column_0 _S190 = *this_11;
            int _S191 = Column_token_0(&_S190, batch_4, int(12), kernelContext_11);
            (*kernelContext_11->shortlists_0)[count_14 - int(1)][this_11->thread_0] = _S191;
        }
        int count_15;
        bool _S192;
        if((_S139[int(13)]) >= bar_1)
        {
            int _S193 = count_14 + int(1);
            _S192 = count_14 < int(16);
            count_15 = _S193;
        }
        else
        {
            _S192 = false;
            count_15 = count_14;
        }
        if(_S192)
        {
            thread Column_0 _S194 = *this_11;
            int _S195 = Column_token_0(&_S194, batch_4, int(13), kernelContext_11);
            (*kernelContext_11->shortlists_0)[count_15 - int(1)][this_11->thread_0] = _S195;
        }
        int count_16;
        bool _S196;
        if((_S139[int(14)]) >= bar_1)
        {
            int _S197 = count_15 + int(1);
            _S196 = count_15 < int(16);
            count_16 = _S197;
        }
        else
        {
            _S196 = false;
            count_16 = count_15;
        }
        if(_S196)
        {
            thread Column_0 _S198 = *this_11;
            int _S199 = Column_token_0(&_S198, batch_4, int(14), kernelContext_11);
            (*kernelContext_11->shortlists_0)[count_16 - int(1)][this_11->thread_0] = _S199;
        }
        bool _S200;
        if((_S139[int(15)]) >= bar_1)
        {
            int _S201 = count_16 + int(1);
            _S200 = count_16 < int(16);
            count_1 = _S201;
        }
        else
        {
            _S200 = false;
            count_1 = count_16;
        }
        if(_S200)
        {
            thread Column_0 _S202 = *this_11;
            int _S203 = Column_token_0(&_S202, batch_4, int(15), kernelContext_11);
            (*kernelContext_11->shortlists_0)[count_1 - int(1)][this_11->thread_0] = _S203;
        }
        batch_4 = batch_4 + int(1);
    }
    if(count_1 <= int(16))
    {
        this_11->shortlisted_0 = count_1;
    }
    return;
}

static inline __attribute__((always_inline)) float Column_raise_bar_0(const Column_0 thread* this_12, float bar_2, int k_1, KernelContext_0 thread* kernelContext_12)
{
    thread RadixSelect_0 select_0 = RadixSelect_x24init_0(k_1);
    for(;;)
    {
        bool _S204 = RadixSelect_begin_round_0(&select_0, this_12->thread_0, kernelContext_12);
        if(_S204)
        {
        }
        else
        {
            break;
        }
        int batch_5 = int(0);
        for(;;)
        {
            int _S205 = Column_batches_0(this_12);
            if(batch_5 < _S205)
            {
            }
            else
            {
                break;
            }
            array<float, int(16)> _S206 = Column_load_0(this_12, batch_5, kernelContext_12);
            if((_S206[int(0)]) >= bar_2)
            {
                thread RadixSelect_0 _S207 = select_0;
                RadixSelect_count_0(&_S207, _S206[int(0)], kernelContext_12);
            }
            if((_S206[int(1)]) >= bar_2)
            {
                thread RadixSelect_0 _S208 = select_0;
                RadixSelect_count_0(&_S208, _S206[int(1)], kernelContext_12);
            }
            if((_S206[int(2)]) >= bar_2)
            {
                thread RadixSelect_0 _S209 = select_0;
                RadixSelect_count_0(&_S209, _S206[int(2)], kernelContext_12);
            }
            if((_S206[int(3)]) >= bar_2)
            {
                thread RadixSelect_0 _S210 = select_0;
                RadixSelect_count_0(&_S210, _S206[int(3)], kernelContext_12);
            }
            if((_S206[int(4)]) >= bar_2)
            {
                thread RadixSelect_0 _S211 = select_0;
                RadixSelect_count_0(&_S211, _S206[int(4)], kernelContext_12);
            }
            if((_S206[int(5)]) >= bar_2)
            {
                thread RadixSelect_0 _S212 = select_0;
                RadixSelect_count_0(&_S212, _S206[int(5)], kernelContext_12);
            }
            if((_S206[int(6)]) >= bar_2)
            {
                thread RadixSelect_0 _S213 = select_0;
                RadixSelect_count_0(&_S213, _S206[int(6)], kernelContext_12);
            }
            if((_S206[int(7)]) >= bar_2)
            {
                thread RadixSelect_0 _S214 = select_0;
                RadixSelect_count_0(&_S214, _S206[int(7)], kernelContext_12);
            }
            if((_S206[int(8)]) >= bar_2)
            {
                thread RadixSelect_0 _S215 = select_0;
                RadixSelect_count_0(&_S215, _S206[int(8)], kernelContext_12);
            }
            if((_S206[int(9)]) >= bar_2)
            {
                thread RadixSelect_0 _S216 = select_0;
                RadixSelect_count_0(&_S216, _S206[int(9)], kernelContext_12);
            }
            if((_S206[int(10)]) >= bar_2)
            {
                thread RadixSelect_0 _S217 = select_0;
                RadixSelect_count_0(&_S217, _S206[int(10)], kernelContext_12);
            }
            if((_S206[int(11)]) >= bar_2)
            {
                thread RadixSelect_0 _S218 = select_0;
                RadixSelect_count_0(&_S218, _S206[int(11)], kernelContext_12);
            }
            if((_S206[int(12)]) >= bar_2)
            {
                thread RadixSelect_0 _S219 = select_0;
                RadixSelect_count_0(&_S219, _S206[int(12)], kernelContext_12);
            }
            if((_S206[int(13)]) >= bar_2)
            {
                thread RadixSelect_0 _S220 = select_0;
                RadixSelect_count_0(&_S220, _S206[int(13)], kernelContext_12);
            }
            if((_S206[int(14)]) >= bar_2)
            {
                thread RadixSelect_0 _S221 = select_0;
                RadixSelect_count_0(&_S221, _S206[int(14)], kernelContext_12);
            }
            if((_S206[int(15)]) >= bar_2)
            {
                thread RadixSelect_0 _S222 = select_0;
                RadixSelect_count_0(&_S222, _S206[int(15)], kernelContext_12);
            }
            batch_5 = batch_5 + int(1);
        }
    }
    float _S223;
    if(((&select_0)->key_1) != 0U)
    {
        thread RadixSelect_0 _S224 = select_0;
        float _S225 = RadixSelect_result_0(&_S224);
        _S223 = _S225;
    }
    else
    {
        _S223 = bar_2;
    }
    return _S223;
}

static inline __attribute__((always_inline)) float power_of_two_0(int exponent_0)
{
    return (as_type<float>(((exponent_0 + int(127)) << 23U)));
}

static inline __attribute__((always_inline)) float log_1p_0(float x_3)
{
    if((abs(x_3)) > 0.25f)
    {
        return log(1.0f + x_3);
    }
    float z_0 = x_3 / (2.0f + x_3);
    float square_0 = z_0 * z_0;
    return 2.0f * z_0 * (1.0f + square_0 * (0.3333333432674408f + square_0 * (0.20000000298023224f + square_0 * 0.1428571492433548f)));
}

static inline __attribute__((always_inline)) float gumbel_noise_0(ulong key_2, int token_7)
{
    ulong bits_1 = key_2 + (ulong(token_7) + 1ULL) * 11400714819323198485ULL;
    ulong bits_2 = (bits_1 ^ (bits_1 >> 30U)) * 13787848793156543929ULL;
    return - log(- log_1p_0((float(uint(((bits_2 ^ (bits_2 >> 27U)) * 10723151780598845931ULL) >> 41U)) + 0.5f) * power_of_two_0(int(-23)) - 1.0f));
}

static inline __attribute__((always_inline)) int draw_0(const Column_0 thread* whole_column_0, const SampleTask_0 thread* task_1, const Entrant_0 thread* own_2, float peak_1, KernelContext_0 thread* kernelContext_13)
{
    thread Column_0 column_2 = *whole_column_0;
    int _S226 = (&column_2)->thread_0;
    int _S227 = task_1->top_k_0;
    bool has_top_k_0;
    if((task_1->top_k_0) > int(0))
    {
        has_top_k_0 = _S227 < ((&column_2)->vocabulary_0);
    }
    else
    {
        has_top_k_0 = false;
    }
    float _S228 = task_1->temperature_0;
    float _S229 = max(peak_1 - 28.0f * task_1->temperature_0, -3.00000000549775576e+38f);
    bool _S230;
    if(has_top_k_0)
    {
        _S230 = _S227 <= int(256);
    }
    else
    {
        _S230 = false;
    }
    float bar_3;
    if(_S230)
    {
        thread RadixSelect_0 select_1 = RadixSelect_x24init_0(_S227);
        for(;;)
        {
            bool _S231 = RadixSelect_begin_round_0(&select_1, _S226, kernelContext_13);
            if(_S231)
            {
            }
            else
            {
                break;
            }
            thread RadixSelect_0 _S232 = select_1;
            RadixSelect_count_0(&_S232, own_2->score_0, kernelContext_13);
        }
        thread RadixSelect_0 _S233 = select_1;
        float _S234 = RadixSelect_result_0(&_S233);
        bar_3 = max(_S229, _S234);
    }
    else
    {
        bar_3 = _S229;
    }
    Column_shortlist_0(&column_2, bar_3, kernelContext_13);
    if(has_top_k_0)
    {
        thread Column_0 _S235 = column_2;
        float _S236 = Column_raise_bar_0(&_S235, bar_3, _S227, kernelContext_13);
        bar_3 = _S236;
    }
    float _S237 = task_1->min_p_0;
    float _S238;
    if((task_1->min_p_0) > 0.0f)
    {
        _S238 = min(log(_S237), 0.0f);
    }
    else
    {
        _S238 = -3.00000000549775576e+38f;
    }
    float _S239 = task_1->top_p_0;
    float _S240;
    if((task_1->top_p_0) < 1.0f)
    {
        thread Column_0 _S241 = column_2;
        float _S242 = Column_mass_0(&_S241, peak_1, _S228, bar_3, -3.00000000549775576e+38f, kernelContext_13);
        _S240 = _S239 * _S242;
    }
    else
    {
        _S240 = 0.0f;
    }
    float floor_1 = negative_infinity_0();
    for(;;)
    {
        thread Entrant_0 leader_0 = Entrant_none_0();
        int batch_6 = int(0);
        for(;;)
        {
            thread Column_0 _S243 = column_2;
            int _S244 = Column_batches_0(&_S243);
            if(batch_6 < _S244)
            {
            }
            else
            {
                break;
            }
            thread Column_0 _S245 = column_2;
            array<float, int(16)> _S246 = Column_load_0(&_S245, batch_6, kernelContext_13);
            for(;;)
            {
                for(;;)
                {
                    for(;;)
                    {
                        float scaled_0;
                        if((_S246[int(0)]) == peak_1)
                        {
                            scaled_0 = 0.0f;
                        }
                        else
                        {
                            scaled_0 = (_S246[int(0)] - peak_1) / _S228;
                        }
                        if((_S246[int(0)]) < bar_3)
                        {
                            has_top_k_0 = true;
                        }
                        else
                        {
                            has_top_k_0 = (_S246[int(0)]) <= floor_1;
                        }
                        if(has_top_k_0)
                        {
                            _S230 = true;
                        }
                        else
                        {
                            _S230 = scaled_0 < _S238;
                        }
                        if(_S230)
                        {
                            break;
                        }
                        ulong _S247 = task_1->key_0;
                        thread Column_0 _S248 = column_2;
                        int _S249 = Column_token_0(&_S248, batch_6, int(0), kernelContext_13);
                        float _S250 = scaled_0 + gumbel_noise_0(_S247, _S249);
                        thread Column_0 _S251 = column_2;
                        int _S252 = Column_token_0(&_S251, batch_6, int(0), kernelContext_13);
                        Entrant_meet_0(&leader_0, _S250, _S252);
                        break;
                    }
                    break;
                }
                for(;;)
                {
                    for(;;)
                    {
                        float scaled_1;
                        if((_S246[int(1)]) == peak_1)
                        {
                            scaled_1 = 0.0f;
                        }
                        else
                        {
                            scaled_1 = (_S246[int(1)] - peak_1) / _S228;
                        }
                        bool _S253;
                        if((_S246[int(1)]) < bar_3)
                        {
                            _S253 = true;
                        }
                        else
                        {
                            _S253 = (_S246[int(1)]) <= floor_1;
                        }
                        bool _S254;
                        if(_S253)
                        {
                            _S254 = true;
                        }
                        else
                        {
                            _S254 = scaled_1 < _S238;
                        }
                        if(_S254)
                        {
                            break;
                        }
                        ulong _S255 = task_1->key_0;
                        thread Column_0 _S256 = column_2;
                        int _S257 = Column_token_0(&_S256, batch_6, int(1), kernelContext_13);
                        float _S258 = scaled_1 + gumbel_noise_0(_S255, _S257);
                        thread Column_0 _S259 = column_2;
                        int _S260 = Column_token_0(&_S259, batch_6, int(1), kernelContext_13);
                        Entrant_meet_0(&leader_0, _S258, _S260);
                        break;
                    }
                    break;
                }
                for(;;)
                {
                    for(;;)
                    {
                        float scaled_2;
                        if((_S246[int(2)]) == peak_1)
                        {
                            scaled_2 = 0.0f;
                        }
                        else
                        {
                            scaled_2 = (_S246[int(2)] - peak_1) / _S228;
                        }
                        bool _S261;
                        if((_S246[int(2)]) < bar_3)
                        {
                            _S261 = true;
                        }
                        else
                        {
                            _S261 = (_S246[int(2)]) <= floor_1;
                        }
                        bool _S262;
                        if(_S261)
                        {
                            _S262 = true;
                        }
                        else
                        {
                            _S262 = scaled_2 < _S238;
                        }
                        if(_S262)
                        {
                            break;
                        }
                        ulong _S263 = task_1->key_0;
                        thread Column_0 _S264 = column_2;
                        int _S265 = Column_token_0(&_S264, batch_6, int(2), kernelContext_13);
                        float _S266 = scaled_2 + gumbel_noise_0(_S263, _S265);
                        thread Column_0 _S267 = column_2;
                        int _S268 = Column_token_0(&_S267, batch_6, int(2), kernelContext_13);
                        Entrant_meet_0(&leader_0, _S266, _S268);
                        break;
                    }
                    break;
                }
                for(;;)
                {
                    for(;;)
                    {
                        float scaled_3;
                        if((_S246[int(3)]) == peak_1)
                        {
                            scaled_3 = 0.0f;
                        }
                        else
                        {
                            scaled_3 = (_S246[int(3)] - peak_1) / _S228;
                        }
                        bool _S269;
                        if((_S246[int(3)]) < bar_3)
                        {
                            _S269 = true;
                        }
                        else
                        {
                            _S269 = (_S246[int(3)]) <= floor_1;
                        }
                        bool _S270;
                        if(_S269)
                        {
                            _S270 = true;
                        }
                        else
                        {
                            _S270 = scaled_3 < _S238;
                        }
                        if(_S270)
                        {
                            break;
                        }
                        ulong _S271 = task_1->key_0;
                        thread Column_0 _S272 = column_2;
                        int _S273 = Column_token_0(&_S272, batch_6, int(3), kernelContext_13);
                        float _S274 = scaled_3 + gumbel_noise_0(_S271, _S273);
                        thread Column_0 _S275 = column_2;
                        int _S276 = Column_token_0(&_S275, batch_6, int(3), kernelContext_13);
                        Entrant_meet_0(&leader_0, _S274, _S276);
                        break;
                    }
                    break;
                }
                for(;;)
                {
                    for(;;)
                    {
                        float scaled_4;
                        if((_S246[int(4)]) == peak_1)
                        {
                            scaled_4 = 0.0f;
                        }
                        else
                        {
                            scaled_4 = (_S246[int(4)] - peak_1) / _S228;
                        }
                        bool _S277;
                        if((_S246[int(4)]) < bar_3)
                        {
                            _S277 = true;
                        }
                        else
                        {
                            _S277 = (_S246[int(4)]) <= floor_1;
                        }
                        bool _S278;
                        if(_S277)
                        {
                            _S278 = true;
                        }
                        else
                        {
                            _S278 = scaled_4 < _S238;
                        }
                        if(_S278)
                        {
                            break;
                        }
                        ulong _S279 = task_1->key_0;
                        thread Column_0 _S280 = column_2;
                        int _S281 = Column_token_0(&_S280, batch_6, int(4), kernelContext_13);
                        float _S282 = scaled_4 + gumbel_noise_0(_S279, _S281);
                        thread Column_0 _S283 = column_2;
                        int _S284 = Column_token_0(&_S283, batch_6, int(4), kernelContext_13);
                        Entrant_meet_0(&leader_0, _S282, _S284);
                        break;
                    }
                    break;
                }
                for(;;)
                {
                    for(;;)
                    {
                        float scaled_5;
                        if((_S246[int(5)]) == peak_1)
                        {
                            scaled_5 = 0.0f;
                        }
                        else
                        {
                            scaled_5 = (_S246[int(5)] - peak_1) / _S228;
                        }
                        bool _S285;
                        if((_S246[int(5)]) < bar_3)
                        {
                            _S285 = true;
                        }
                        else
                        {
                            _S285 = (_S246[int(5)]) <= floor_1;
                        }
                        bool _S286;
                        if(_S285)
                        {
                            _S286 = true;
                        }
                        else
                        {
                            _S286 = scaled_5 < _S238;
                        }
                        if(_S286)
                        {
                            break;
                        }
                        ulong _S287 = task_1->key_0;
                        thread Column_0 _S288 = column_2;
                        int _S289 = Column_token_0(&_S288, batch_6, int(5), kernelContext_13);
                        float _S290 = scaled_5 + gumbel_noise_0(_S287, _S289);
                        thread Column_0 _S291 = column_2;
                        int _S292 = Column_token_0(&_S291, batch_6, int(5), kernelContext_13);
                        Entrant_meet_0(&leader_0, _S290, _S292);
                        break;
                    }
                    break;
                }
                for(;;)
                {
                    for(;;)
                    {
                        float scaled_6;
                        if((_S246[int(6)]) == peak_1)
                        {
                            scaled_6 = 0.0f;
                        }
                        else
                        {
                            scaled_6 = (_S246[int(6)] - peak_1) / _S228;
                        }
                        bool _S293;
                        if((_S246[int(6)]) < bar_3)
                        {
                            _S293 = true;
                        }
                        else
                        {
                            _S293 = (_S246[int(6)]) <= floor_1;
                        }
                        bool _S294;
                        if(_S293)
                        {
                            _S294 = true;
                        }
                        else
                        {
                            _S294 = scaled_6 < _S238;
                        }
                        if(_S294)
                        {
                            break;
                        }
                        ulong _S295 = task_1->key_0;
                        thread Column_0 _S296 = column_2;
                        int _S297 = Column_token_0(&_S296, batch_6, int(6), kernelContext_13);
                        float _S298 = scaled_6 + gumbel_noise_0(_S295, _S297);
                        thread Column_0 _S299 = column_2;
                        int _S300 = Column_token_0(&_S299, batch_6, int(6), kernelContext_13);
                        Entrant_meet_0(&leader_0, _S298, _S300);
                        break;
                    }
                    break;
                }
                for(;;)
                {
                    for(;;)
                    {
                        float scaled_7;
                        if((_S246[int(7)]) == peak_1)
                        {
                            scaled_7 = 0.0f;
                        }
                        else
                        {
                            scaled_7 = (_S246[int(7)] - peak_1) / _S228;
                        }
                        bool _S301;
                        if((_S246[int(7)]) < bar_3)
                        {
                            _S301 = true;
                        }
                        else
                        {
                            _S301 = (_S246[int(7)]) <= floor_1;
                        }
                        bool _S302;
                        if(_S301)
                        {
                            _S302 = true;
                        }
                        else
                        {
                            _S302 = scaled_7 < _S238;
                        }
                        if(_S302)
                        {
                            break;
                        }
                        ulong _S303 = task_1->key_0;
                        thread Column_0 _S304 = column_2;
                        int _S305 = Column_token_0(&_S304, batch_6, int(7), kernelContext_13);
                        float _S306 = scaled_7 + gumbel_noise_0(_S303, _S305);
                        thread Column_0 _S307 = column_2;
                        int _S308 = Column_token_0(&_S307, batch_6, int(7), kernelContext_13);
                        Entrant_meet_0(&leader_0, _S306, _S308);
                        break;
                    }
                    break;
                }
                for(;;)
                {
                    for(;;)
                    {
                        float scaled_8;
                        if((_S246[int(8)]) == peak_1)
                        {
                            scaled_8 = 0.0f;
                        }
                        else
                        {
                            scaled_8 = (_S246[int(8)] - peak_1) / _S228;
                        }
                        bool _S309;
                        if((_S246[int(8)]) < bar_3)
                        {
                            _S309 = true;
                        }
                        else
                        {
                            _S309 = (_S246[int(8)]) <= floor_1;
                        }
                        bool _S310;
                        if(_S309)
                        {
                            _S310 = true;
                        }
                        else
                        {
                            _S310 = scaled_8 < _S238;
                        }
                        if(_S310)
                        {
                            break;
                        }
                        ulong _S311 = task_1->key_0;
                        thread Column_0 _S312 = column_2;
                        int _S313 = Column_token_0(&_S312, batch_6, int(8), kernelContext_13);
                        float _S314 = scaled_8 + gumbel_noise_0(_S311, _S313);
                        thread Column_0 _S315 = column_2;
                        int _S316 = Column_token_0(&_S315, batch_6, int(8), kernelContext_13);
                        Entrant_meet_0(&leader_0, _S314, _S316);
                        break;
                    }
                    break;
                }
                for(;;)
                {
                    for(;;)
                    {
                        float scaled_9;
                        if((_S246[int(9)]) == peak_1)
                        {
                            scaled_9 = 0.0f;
                        }
                        else
                        {
                            scaled_9 = (_S246[int(9)] - peak_1) / _S228;
                        }
                        bool _S317;
                        if((_S246[int(9)]) < bar_3)
                        {
                            _S317 = true;
                        }
                        else
                        {
                            _S317 = (_S246[int(9)]) <= floor_1;
                        }
                        bool _S318;
                        if(_S317)
                        {
                            _S318 = true;
                        }
                        else
                        {
                            _S318 = scaled_9 < _S238;
                        }
                        if(_S318)
                        {
                            break;
                        }
                        ulong _S319 = task_1->key_0;
                        thread Column_0 _S320 = column_2;
                        int _S321 = Column_token_0(&_S320, batch_6, int(9), kernelContext_13);
                        float _S322 = scaled_9 + gumbel_noise_0(_S319, _S321);
                        thread Column_0 _S323 = column_2;
                        int _S324 = Column_token_0(&_S323, batch_6, int(9), kernelContext_13);
                        Entrant_meet_0(&leader_0, _S322, _S324);
                        break;
                    }
                    break;
                }
                for(;;)
                {
                    for(;;)
                    {
                        float scaled_10;
                        if((_S246[int(10)]) == peak_1)
                        {
                            scaled_10 = 0.0f;
                        }
                        else
                        {
                            scaled_10 = (_S246[int(10)] - peak_1) / _S228;
                        }
                        bool _S325;
                        if((_S246[int(10)]) < bar_3)
                        {
                            _S325 = true;
                        }
                        else
                        {
                            _S325 = (_S246[int(10)]) <= floor_1;
                        }
                        bool _S326;
                        if(_S325)
                        {
                            _S326 = true;
                        }
                        else
                        {
                            _S326 = scaled_10 < _S238;
                        }
                        if(_S326)
                        {
                            break;
                        }
                        ulong _S327 = task_1->key_0;
                        thread Column_0 _S328 = column_2;
                        int _S329 = Column_token_0(&_S328, batch_6, int(10), kernelContext_13);
                        float _S330 = scaled_10 + gumbel_noise_0(_S327, _S329);
                        thread Column_0 _S331 = column_2;
                        int _S332 = Column_token_0(&_S331, batch_6, int(10), kernelContext_13);
                        Entrant_meet_0(&leader_0, _S330, _S332);
                        break;
                    }
                    break;
                }
                for(;;)
                {
                    for(;;)
                    {
                        float scaled_11;
                        if((_S246[int(11)]) == peak_1)
                        {
                            scaled_11 = 0.0f;
                        }
                        else
                        {
                            scaled_11 = (_S246[int(11)] - peak_1) / _S228;
                        }
                        bool _S333;
                        if((_S246[int(11)]) < bar_3)
                        {
                            _S333 = true;
                        }
                        else
                        {
                            _S333 = (_S246[int(11)]) <= floor_1;
                        }
                        bool _S334;
                        if(_S333)
                        {
                            _S334 = true;
                        }
                        else
                        {
                            _S334 = scaled_11 < _S238;
                        }
                        if(_S334)
                        {
                            break;
                        }
                        ulong _S335 = task_1->key_0;
                        thread Column_0 _S336 = column_2;
                        int _S337 = Column_token_0(&_S336, batch_6, int(11), kernelContext_13);
                        float _S338 = scaled_11 + gumbel_noise_0(_S335, _S337);
                        thread Column_0 _S339 = column_2;
                        int _S340 = Column_token_0(&_S339, batch_6, int(11), kernelContext_13);
                        Entrant_meet_0(&leader_0, _S338, _S340);
                        break;
                    }
                    break;
                }
                for(;;)
                {
                    for(;;)
                    {
                        float scaled_12;
                        if((_S246[int(12)]) == peak_1)
                        {
                            scaled_12 = 0.0f;
                        }
                        else
                        {
                            scaled_12 = (_S246[int(12)] - peak_1) / _S228;
                        }
                        bool _S341;
                        if((_S246[int(12)]) < bar_3)
                        {
                            _S341 = true;
                        }
                        else
                        {
                            _S341 = (_S246[int(12)]) <= floor_1;
                        }
                        bool _S342;
                        if(_S341)
                        {
                            _S342 = true;
                        }
                        else
                        {
                            _S342 = scaled_12 < _S238;
                        }
                        if(_S342)
                        {
                            break;
                        }
                        ulong _S343 = task_1->key_0;
                        thread Column_0 _S344 = column_2;
                        int _S345 = Column_token_0(&_S344, batch_6, int(12), kernelContext_13);
                        float _S346 = scaled_12 + gumbel_noise_0(_S343, _S345);
                        thread Column_0 _S347 = column_2;
                        int _S348 = Column_token_0(&_S347, batch_6, int(12), kernelContext_13);
                        Entrant_meet_0(&leader_0, _S346, _S348);
                        break;
                    }
                    break;
                }
                for(;;)
                {
                    for(;;)
                    {
                        float scaled_13;
                        if((_S246[int(13)]) == peak_1)
                        {
                            scaled_13 = 0.0f;
                        }
                        else
                        {
                            scaled_13 = (_S246[int(13)] - peak_1) / _S228;
                        }
                        bool _S349;
                        if((_S246[int(13)]) < bar_3)
                        {
                            _S349 = true;
                        }
                        else
                        {
                            _S349 = (_S246[int(13)]) <= floor_1;
                        }
                        bool _S350;
                        if(_S349)
                        {
                            _S350 = true;
                        }
                        else
                        {
                            _S350 = scaled_13 < _S238;
                        }
                        if(_S350)
                        {
                            break;
                        }
                        ulong _S351 = task_1->key_0;
                        thread Column_0 _S352 = column_2;
                        int _S353 = Column_token_0(&_S352, batch_6, int(13), kernelContext_13);
                        float _S354 = scaled_13 + gumbel_noise_0(_S351, _S353);
                        thread Column_0 _S355 = column_2;
                        int _S356 = Column_token_0(&_S355, batch_6, int(13), kernelContext_13);
                        Entrant_meet_0(&leader_0, _S354, _S356);
                        break;
                    }
                    break;
                }
                for(;;)
                {
                    for(;;)
                    {
                        float scaled_14;
                        if((_S246[int(14)]) == peak_1)
                        {
                            scaled_14 = 0.0f;
                        }
                        else
                        {
                            scaled_14 = (_S246[int(14)] - peak_1) / _S228;
                        }
                        bool _S357;
                        if((_S246[int(14)]) < bar_3)
                        {
                            _S357 = true;
                        }
                        else
                        {
                            _S357 = (_S246[int(14)]) <= floor_1;
                        }
                        bool _S358;
                        if(_S357)
                        {
                            _S358 = true;
                        }
                        else
                        {
                            _S358 = scaled_14 < _S238;
                        }
                        if(_S358)
                        {
                            break;
                        }
                        ulong _S359 = task_1->key_0;
                        thread Column_0 _S360 = column_2;
                        int _S361 = Column_token_0(&_S360, batch_6, int(14), kernelContext_13);
                        float _S362 = scaled_14 + gumbel_noise_0(_S359, _S361);
                        thread Column_0 _S363 = column_2;
                        int _S364 = Column_token_0(&_S363, batch_6, int(14), kernelContext_13);
                        Entrant_meet_0(&leader_0, _S362, _S364);
                        break;
                    }
                    break;
                }
                for(;;)
                {
                    for(;;)
                    {
                        float scaled_15;
                        if((_S246[int(15)]) == peak_1)
                        {
                            scaled_15 = 0.0f;
                        }
                        else
                        {
                            scaled_15 = (_S246[int(15)] - peak_1) / _S228;
                        }
                        bool _S365;
                        if((_S246[int(15)]) < bar_3)
                        {
                            _S365 = true;
                        }
                        else
                        {
                            _S365 = (_S246[int(15)]) <= floor_1;
                        }
                        bool _S366;
                        if(_S365)
                        {
                            _S366 = true;
                        }
                        else
                        {
                            _S366 = scaled_15 < _S238;
                        }
                        if(_S366)
                        {
                            break;
                        }
                        ulong _S367 = task_1->key_0;
                        thread Column_0 _S368 = column_2;
                        int _S369 = Column_token_0(&_S368, batch_6, int(15), kernelContext_13);
                        float _S370 = scaled_15 + gumbel_noise_0(_S367, _S369);
                        thread Column_0 _S371 = column_2;
                        int _S372 = Column_token_0(&_S371, batch_6, int(15), kernelContext_13);
                        Entrant_meet_0(&leader_0, _S370, _S372);
                        break;
                    }
                    break;
                }
                break;
            }
            batch_6 = batch_6 + int(1);
        }
        thread Entrant_0 _S373 = leader_0;
        Entrant_0 _S374 = Entrant_best_0(&_S373, _S226, kernelContext_13);
        float floor_2 = *((&column_2)->logits_0 + _S374.token_0);
        if(_S239 >= 1.0f)
        {
            has_top_k_0 = true;
        }
        else
        {
            has_top_k_0 = floor_2 == peak_1;
        }
        if(has_top_k_0)
        {
            return _S374.token_0;
        }
        thread Column_0 _S375 = column_2;
        float _S376 = Column_mass_0(&_S375, peak_1, _S228, bar_3, floor_2, kernelContext_13);
        if(_S376 < _S240)
        {
            return _S374.token_0;
        }
        floor_1 = floor_2;
    }
}

static inline __attribute__((always_inline)) int choose_0(const Column_0 thread* column_3, const SampleTask_0 thread* task_2, KernelContext_0 thread* kernelContext_14)
{
    Entrant_0 _S377 = Column_likeliest_0(column_3, kernelContext_14);
    int _S378 = column_3->thread_0;
    thread Entrant_0 _S379 = _S377;
    Entrant_0 _S380 = Entrant_best_0(&_S379, column_3->thread_0, kernelContext_14);
    if(!is_finite_0(_S380.score_0))
    {
        return int(-1);
    }
    int _S381 = task_2->forced_0;
    if((task_2->forced_0) != int(-1))
    {
        return _S381;
    }
    bool _S382;
    if((task_2->adjustment_count_0) > int(0))
    {
        _S382 = true;
    }
    else
    {
        _S382 = (task_2->mask_words_0) > int(0);
    }
    Entrant_0 best_1;
    Entrant_0 own_3;
    if(_S382)
    {
        adjust_0(column_3, task_2);
        Entrant_0 _S383 = Column_likeliest_0(column_3, kernelContext_14);
        thread Entrant_0 _S384 = _S383;
        Entrant_0 _S385 = Entrant_best_0(&_S384, _S378, kernelContext_14);
        if(!is_finite_0(_S385.score_0))
        {
            return int(-2);
        }
        best_1 = _S385;
        own_3 = _S383;
    }
    else
    {
        best_1 = _S380;
        own_3 = _S377;
    }
    int _S386;
    if((task_2->temperature_0) == 0.0f)
    {
        _S386 = best_1.token_0;
    }
    else
    {
        thread Entrant_0 _S387 = own_3;
        int _S388 = draw_0(column_3, task_2, &_S387, best_1.score_0, kernelContext_14);
        _S386 = _S388;
    }
    return _S386;
}

[[kernel]] void main0(uint3 output_0 [[threadgroup_position_in_grid]], uint3 thread_7 [[thread_position_in_threadgroup]], SampleArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_15;
    (&kernelContext_15)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<array<int, int(256)>, int(16)> shortlists_1;
    (&kernelContext_15)->shortlists_0 = &shortlists_1;
    threadgroup array<float, int(32)> subgroup_results_1;
    (&kernelContext_15)->subgroup_results_0 = &subgroup_results_1;
    threadgroup array<atomic<uint>, int(256)> byte_counts_1;
    (&kernelContext_15)->byte_counts_0 = &byte_counts_1;
    int thread_8 = int(thread_7.x);
    int output_1 = int(output_0.x);
    SampleTask_0 task_3 = *(entryPointParams_args_1->tasks_0 + output_1);
    Sample_0 device* sample_1 = entryPointParams_args_1->samples_0 + output_1;
    float device* _S389 = Floats_row_0(&entryPointParams_args_1->logits_2, output_1);
    Column_0 column_4 = Column_x24init_0(_S389, entryPointParams_args_1->vocabulary_2, thread_8, int(-1));
    bool has_logprobs_0 = (task_3.top_logprobs_0) >= int(0);
    float log_total_1;
    if(has_logprobs_0)
    {
        thread Column_0 _S390 = column_4;
        float _S391 = write_likeliest_0(&_S390, task_3.top_logprobs_0, sample_1, &kernelContext_15);
        log_total_1 = _S391;
    }
    else
    {
        log_total_1 = 0.0f;
    }
    float forced_logit_0;
    if((task_3.forced_0) != int(-1))
    {
        forced_logit_0 = *(column_4.logits_0 + task_3.forced_0);
    }
    else
    {
        forced_logit_0 = 0.0f;
    }
    threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup);
    int i_3 = thread_8;
    for(;;)
    {
        if(i_3 < ((&kernelContext_15)->entryPointParams_args_0->suppressed_count_0))
        {
        }
        else
        {
            break;
        }
        *(column_4.logits_0 + *((&kernelContext_15)->entryPointParams_args_0->suppressed_0 + i_3)) = negative_infinity_0();
        i_3 = i_3 + int(256);
    }
    threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup);
    thread Column_0 _S392 = column_4;
    thread SampleTask_0 _S393 = task_3;
    int _S394 = choose_0(&_S392, &_S393, &kernelContext_15);
    bool _S395;
    if(has_logprobs_0)
    {
        _S395 = _S394 >= int(0);
    }
    else
    {
        _S395 = false;
    }
    if(_S395)
    {
        _S395 = (task_3.forced_0) == int(-1);
    }
    else
    {
        _S395 = false;
    }
    float logit_17;
    if(_S395)
    {
        logit_17 = negative_infinity_0();
        i_3 = thread_8;
        for(;;)
        {
            if(i_3 < (task_3.adjustment_count_0))
            {
            }
            else
            {
                break;
            }
            if(((task_3.adjustments_0 + i_3)->token_2) == _S394)
            {
                logit_17 = *(task_3.unadjusted_0 + i_3);
            }
            i_3 = i_3 + int(256);
        }
        float _S396 = max_threads_0(logit_17, int(256), thread_8, &kernelContext_15);
        if(is_finite_0(_S396))
        {
            logit_17 = _S396;
        }
        else
        {
            logit_17 = *(column_4.logits_0 + _S394);
        }
    }
    else
    {
        logit_17 = 0.0f;
    }
    if(thread_8 > int(0))
    {
        return;
    }
    if(has_logprobs_0)
    {
        log_total_1 = logit_17 + forced_logit_0 - log_total_1;
    }
    else
    {
        log_total_1 = 0.0f;
    }
    sample_1->entries_0[int(0)] = TokenLogprob_x24init_0(_S394, log_total_1);
    *((&kernelContext_15)->entryPointParams_args_0->tokens_0 + output_1) = _S394;
    return;
}

