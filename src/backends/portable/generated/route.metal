// route.metal: `make kernels` generates this from experts.slang.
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

static inline __attribute__((always_inline)) bool is_finite_0(float x_0)
{
    return ((as_type<uint>((x_0))) & 2139095040U) != 2139095040U;
}

static inline __attribute__((always_inline)) void report_0(uint device* status_0, uint bit_0)
{
    atomic<uint> device* _S4 = (((atomic<uint> device*)((status_0))));
    uint _S5 = atomic_fetch_or_explicit(_S4, bit_0, memory_order_relaxed);
    return;
}

static inline __attribute__((always_inline)) float at_most_0(float x_1, float limit_0)
{
    float _S6;
    if(x_1 > limit_0)
    {
        _S6 = limit_0;
    }
    else
    {
        _S6 = x_1;
    }
    return _S6;
}

static inline __attribute__((always_inline)) float sigmoid_0(float x_2)
{
    return 1.0f / (1.0f + exp(at_most_0(- x_2, 87.0f)));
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

static inline __attribute__((always_inline)) float softplus_0(float x_4)
{
    float _S7;
    if(x_4 > 20.0f)
    {
        _S7 = x_4;
    }
    else
    {
        _S7 = log_1p_0(exp(x_4));
    }
    return _S7;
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

static inline __attribute__((always_inline)) float max_lanes_0(float value_1, int run_1)
{
    float _S11;
    if(has_step_0(int(0), run_1))
    {
        float _S12 = shuffle_xor_0(value_1, int(1));
        _S11 = max(value_1, _S12);
    }
    else
    {
        _S11 = value_1;
    }
    if(has_step_0(int(1), run_1))
    {
        float _S13 = shuffle_xor_0(_S11, int(2));
        _S11 = max(_S11, _S13);
    }
    if(has_step_0(int(2), run_1))
    {
        float _S14 = shuffle_xor_0(_S11, int(4));
        _S11 = max(_S11, _S14);
    }
    if(has_step_0(int(3), run_1))
    {
        float _S15 = shuffle_xor_0(_S11, int(8));
        _S11 = max(_S11, _S15);
    }
    if(has_step_0(int(4), run_1))
    {
        float _S16 = shuffle_xor_0(_S11, int(16));
        _S11 = max(_S11, _S16);
    }
    if(has_step_0(int(5), run_1))
    {
        float _S17 = shuffle_xor_0(_S11, int(32));
        _S11 = max(_S11, _S17);
    }
    return _S11;
}

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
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

struct RouteArgs_0
{
    Floats_0 logits_0;
    Count_0 rows_0;
    int experts_0;
    int scoring_0;
    float device* bias_0;
    int device* table_0;
    int device* tokens_0;
    int normalize_0;
    float scale_0;
    float device* expert_scales_0;
    int groups_0;
    int top_groups_0;
    Choices_0 choices_0;
    uint device* status_1;
    uint non_finite_bit_0;
    uint out_of_range_bit_0;
};

struct KernelContext_0
{
    RouteArgs_0 constant* entryPointParams_args_0;
    array<float, int(1024)> threadgroup* scores_0;
    array<float, int(32)> threadgroup* subgroup_results_0;
    array<float4, int(256)> threadgroup* merits_0;
    array<float, int(512)> threadgroup* group_merits_0;
    array<int, int(64)> threadgroup* chosen_0;
};

static inline __attribute__((always_inline)) float join_subgroups_0(float value_2, int run_2, int thread_0, bool is_sum_0, KernelContext_0 thread* kernelContext_0)
{
    if(run_2 <= kLanes_0)
    {
        return value_2;
    }
    barrier_0();
    int _S18 = thread_0 % kLanes_0;
    if(_S18 == int(0))
    {
        int _S19 = thread_0 / kLanes_0;
        (*kernelContext_0->subgroup_results_0)[_S19] = value_2;
    }
    barrier_0();
    int first_0 = (thread_0 & (- run_2)) / kLanes_0;
    float result_0 = (*kernelContext_0->subgroup_results_0)[first_0];
    int i_0 = int(1);
    for(;;)
    {
        int _S20 = run_2 / kLanes_0;
        if(i_0 < _S20)
        {
        }
        else
        {
            break;
        }
        if(is_sum_0)
        {
            result_0 = result_0 + (*kernelContext_0->subgroup_results_0)[first_0 + i_0];
        }
        else
        {
            result_0 = max(result_0, (*kernelContext_0->subgroup_results_0)[first_0 + i_0]);
        }
        i_0 = i_0 + int(1);
    }
    return result_0;
}

static inline __attribute__((always_inline)) float max_threads_0(float value_3, int run_3, int thread_1, KernelContext_0 thread* kernelContext_1)
{
    float _S21 = max_lanes_0(value_3, run_3);
    float _S22 = join_subgroups_0(_S21, run_3, thread_1, false, kernelContext_1);
    return _S22;
}

static inline __attribute__((always_inline)) float sum_lanes_0(float value_4, int run_4)
{
    float _S23;
    if(has_step_0(int(0), run_4))
    {
        float _S24 = shuffle_xor_0(value_4, int(1));
        _S23 = value_4 + _S24;
    }
    else
    {
        _S23 = value_4;
    }
    if(has_step_0(int(1), run_4))
    {
        float _S25 = shuffle_xor_0(_S23, int(2));
        _S23 = _S23 + _S25;
    }
    if(has_step_0(int(2), run_4))
    {
        float _S26 = shuffle_xor_0(_S23, int(4));
        _S23 = _S23 + _S26;
    }
    if(has_step_0(int(3), run_4))
    {
        float _S27 = shuffle_xor_0(_S23, int(8));
        _S23 = _S23 + _S27;
    }
    if(has_step_0(int(4), run_4))
    {
        float _S28 = shuffle_xor_0(_S23, int(16));
        _S23 = _S23 + _S28;
    }
    if(has_step_0(int(5), run_4))
    {
        float _S29 = shuffle_xor_0(_S23, int(32));
        _S23 = _S23 + _S29;
    }
    return _S23;
}

static inline __attribute__((always_inline)) float sum_threads_0(float value_5, int run_5, int thread_2, KernelContext_0 thread* kernelContext_2)
{
    float _S30 = sum_lanes_0(value_5, run_5);
    float _S31 = join_subgroups_0(_S30, run_5, thread_2, true, kernelContext_2);
    return _S31;
}

static inline __attribute__((always_inline)) float merit_0(int expert_0, KernelContext_0 thread* kernelContext_3)
{
    return (*kernelContext_3->merits_0)[expert_0 / int(4)][expert_0 % int(4)];
}

static inline __attribute__((always_inline)) int device* Indices_row_0(const Indices_0 constant* this_2, int index_3)
{
    return this_2->data_1 + long(index_3) * long(this_2->stride_1);
}

static inline __attribute__((always_inline)) void score_experts_0(int _S32, int _S33, KernelContext_0 thread* kernelContext_4)
{
    int _S34;
    float logit_0;
    float peak_0 = -3.00000000549775576e+38f;
    int i_1 = _S33;
    for(;;)
    {
        int _S35 = kernelContext_4->entryPointParams_args_0->experts_0;
        _S34 = kernelContext_4->entryPointParams_args_0->experts_0;
        if(i_1 < _S35)
        {
        }
        else
        {
            break;
        }
        float device* _S36 = Floats_row_0(&kernelContext_4->entryPointParams_args_0->logits_0, _S32);
        float device* _S37 = _S36 + i_1;
        float logit_1 = *_S37;
        if(!is_finite_0(*_S37))
        {
            report_0(kernelContext_4->entryPointParams_args_0->status_1, kernelContext_4->entryPointParams_args_0->non_finite_bit_0);
            logit_0 = 0.0f;
        }
        else
        {
            logit_0 = logit_1;
        }
        float _S38 = max(peak_0, logit_0);
        int _S39 = kernelContext_4->entryPointParams_args_0->scoring_0;
        float _S40;
        if((kernelContext_4->entryPointParams_args_0->scoring_0) == int(1))
        {
            _S40 = sigmoid_0(logit_0);
        }
        else
        {
            if(_S39 == int(2))
            {
                _S40 = sqrt(softplus_0(logit_0));
            }
            else
            {
                _S40 = logit_0;
            }
        }
        (*kernelContext_4->scores_0)[i_1] = _S40;
        int i_2 = i_1 + int(256);
        peak_0 = _S38;
        i_1 = i_2;
    }
    if((kernelContext_4->entryPointParams_args_0->scoring_0) != int(0))
    {
        return;
    }
    float _S41 = max_threads_0(peak_0, int(256), _S33, kernelContext_4);
    i_1 = _S33;
    logit_0 = 0.0f;
    for(;;)
    {
        if(i_1 < _S34)
        {
        }
        else
        {
            break;
        }
        float _S42 = exp((*kernelContext_4->scores_0)[i_1] - _S41);
        (*kernelContext_4->scores_0)[i_1] = _S42;
        float total_0 = logit_0 + _S42;
        i_1 = i_1 + int(256);
        logit_0 = total_0;
    }
    float _S43 = sum_threads_0(logit_0, int(256), _S33, kernelContext_4);
    i_1 = _S33;
    for(;;)
    {
        if(i_1 < _S34)
        {
        }
        else
        {
            break;
        }
        (*kernelContext_4->scores_0)[i_1] = (*kernelContext_4->scores_0)[i_1] / _S43;
        i_1 = i_1 + int(256);
    }
    return;
}

static inline __attribute__((always_inline)) float merit_in_best_groups_0(int _S44, KernelContext_0 thread* kernelContext_5)
{
    int _S45 = kernelContext_5->entryPointParams_args_0->groups_0;
    int _S46 = kernelContext_5->entryPointParams_args_0->experts_0 / kernelContext_5->entryPointParams_args_0->groups_0;
    int _S47 = _S44 / _S46;
    int i_3 = int(0);
    int rank_0 = int(0);
    for(;;)
    {
        if(i_3 < _S45)
        {
        }
        else
        {
            break;
        }
        bool _S48;
        if(((*kernelContext_5->group_merits_0)[i_3]) > (*kernelContext_5->group_merits_0)[_S47])
        {
            _S48 = true;
        }
        else
        {
            if(((*kernelContext_5->group_merits_0)[i_3]) == (*kernelContext_5->group_merits_0)[_S47])
            {
                _S48 = i_3 < _S47;
            }
            else
            {
                _S48 = false;
            }
        }
        int rank_1 = rank_0 + int(_S48);
        i_3 = i_3 + int(1);
        rank_0 = rank_1;
    }
    float _S49;
    if(rank_0 < (kernelContext_5->entryPointParams_args_0->top_groups_0))
    {
        float _S50 = merit_0(_S44, kernelContext_5);
        _S49 = _S50;
    }
    else
    {
        _S49 = -3.00000000549775576e+38f;
    }
    return _S49;
}

static inline __attribute__((always_inline)) void weigh_experts_0(int _S51, KernelContext_0 thread* kernelContext_6)
{
    thread float4 quad_0 = float4(-3.00000000549775576e+38f) ;
    int _S52 = int(4) * _S51;
    int _S53 = kernelContext_6->entryPointParams_args_0->experts_0;
    bool _S54 = _S52 < (kernelContext_6->entryPointParams_args_0->experts_0);
    if(_S54)
    {
        float _S55 = (*kernelContext_6->scores_0)[_S52];
        float _S56 = read_or_0(kernelContext_6->entryPointParams_args_0->bias_0, _S52, 0.0f);
        quad_0.x = max(_S55 + _S56, -3.00000000549775576e+38f);
    }
    int expert_1 = _S52 + int(1);
    bool _S57 = expert_1 < _S53;
    if(_S57)
    {
        float _S58 = (*kernelContext_6->scores_0)[expert_1];
        float _S59 = read_or_0(kernelContext_6->entryPointParams_args_0->bias_0, expert_1, 0.0f);
        quad_0.y = max(_S58 + _S59, -3.00000000549775576e+38f);
    }
    int expert_2 = _S52 + int(2);
    bool _S60 = expert_2 < _S53;
    if(_S60)
    {
        float _S61 = (*kernelContext_6->scores_0)[expert_2];
        float _S62 = read_or_0(kernelContext_6->entryPointParams_args_0->bias_0, expert_2, 0.0f);
        quad_0.z = max(_S61 + _S62, -3.00000000549775576e+38f);
    }
    int expert_3 = _S52 + int(3);
    bool _S63 = expert_3 < _S53;
    if(_S63)
    {
        float _S64 = (*kernelContext_6->scores_0)[expert_3];
        float _S65 = read_or_0(kernelContext_6->entryPointParams_args_0->bias_0, expert_3, 0.0f);
        quad_0.w = max(_S64 + _S65, -3.00000000549775576e+38f);
    }
    (*kernelContext_6->merits_0)[_S51] = quad_0;
    barrier_0();
    int _S66 = kernelContext_6->entryPointParams_args_0->groups_0;
    if((kernelContext_6->entryPointParams_args_0->groups_0) == int(1))
    {
        return;
    }
    int _S67 = _S53 / _S66;
    int group_0 = _S51;
    for(;;)
    {
        if(group_0 < _S66)
        {
        }
        else
        {
            break;
        }
        float2 _S68 = float2(-3.00000000549775576e+38f) ;
        int i_4 = group_0 * _S67;
        float2 best_0 = _S68;
        for(;;)
        {
            if(i_4 < ((group_0 + int(1)) * _S67))
            {
            }
            else
            {
                break;
            }
            float _S69 = best_0.x;
            float _S70 = merit_0(i_4, kernelContext_6);
            float _S71 = max(_S69, _S70);
            float _S72 = best_0.y;
            float _S73 = merit_0(i_4, kernelContext_6);
            float2 _S74 = float2(_S71, max(_S72, min(_S69, _S73)));
            i_4 = i_4 + int(1);
            best_0 = _S74;
        }
        (*kernelContext_6->group_merits_0)[group_0] = best_0.x + best_0.y;
        group_0 = group_0 + int(256);
    }
    barrier_0();
    if(_S54)
    {
        float _S75 = merit_in_best_groups_0(_S52, kernelContext_6);
        quad_0.x = _S75;
    }
    if(_S57)
    {
        float _S76 = merit_in_best_groups_0(expert_1, kernelContext_6);
        quad_0.y = _S76;
    }
    if(_S60)
    {
        float _S77 = merit_in_best_groups_0(expert_2, kernelContext_6);
        quad_0.z = _S77;
    }
    if(_S63)
    {
        float _S78 = merit_in_best_groups_0(expert_3, kernelContext_6);
        quad_0.w = _S78;
    }
    (*kernelContext_6->merits_0)[_S51] = quad_0;
    barrier_0();
    return;
}

static inline __attribute__((always_inline)) void choose_best_0(int _S79, KernelContext_0 thread* kernelContext_7)
{
    int expert_4 = _S79;
    for(;;)
    {
        int _S80 = kernelContext_7->entryPointParams_args_0->experts_0;
        if(expert_4 < (kernelContext_7->entryPointParams_args_0->experts_0))
        {
        }
        else
        {
            break;
        }
        float _S81 = merit_0(expert_4, kernelContext_7);
        int4 _S82 = int4(int(0)) ;
        int quad_1 = int(0);
        int4 before_0 = _S82;
        for(;;)
        {
            int _S83 = int(4) * quad_1;
            if(_S83 < _S80)
            {
            }
            else
            {
                break;
            }
            float4 _S84 = float4(_S81) ;
            int4 before_1 = before_0 + int4(select(((*kernelContext_7->merits_0)[quad_1]) > _S84, ((*kernelContext_7->merits_0)[quad_1]) >= _S84, (int4(_S83)  + int4(int(0), int(1), int(2), int(3))) < (int4(expert_4) )));
            quad_1 = quad_1 + int(1);
            before_0 = before_1;
        }
        int rank_2 = before_0.x + before_0.y + before_0.z + before_0.w;
        if(rank_2 < (kernelContext_7->entryPointParams_args_0->choices_0.top_k_0))
        {
            (*kernelContext_7->chosen_0)[rank_2] = expert_4;
        }
        expert_4 = expert_4 + int(256);
    }
    return;
}

[[kernel]] void main0(uint3 row_0 [[threadgroup_position_in_grid]], uint3 thread_3 [[thread_position_in_threadgroup]], RouteArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_8;
    (&kernelContext_8)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<float, int(1024)> scores_1;
    (&kernelContext_8)->scores_0 = &scores_1;
    threadgroup array<float, int(32)> subgroup_results_1;
    (&kernelContext_8)->subgroup_results_0 = &subgroup_results_1;
    threadgroup array<float4, int(256)> merits_1;
    (&kernelContext_8)->merits_0 = &merits_1;
    threadgroup array<float, int(512)> group_merits_1;
    (&kernelContext_8)->group_merits_0 = &group_merits_1;
    threadgroup array<int, int(64)> chosen_1;
    (&kernelContext_8)->chosen_0 = &chosen_1;
    int thread_4 = int(thread_3.x);
    int row_1 = int(row_0.x);
    int _S85 = Count_get_0(&entryPointParams_args_1->rows_0);
    if(row_1 >= _S85)
    {
        return;
    }
    int top_k_1 = (&(&kernelContext_8)->entryPointParams_args_0->choices_0)->top_k_0;
    score_experts_0(row_1, thread_4, &kernelContext_8);
    barrier_0();
    int k_0;
    if(((&kernelContext_8)->entryPointParams_args_0->table_0) == nullptr)
    {
        weigh_experts_0(thread_4, &kernelContext_8);
        choose_best_0(thread_4, &kernelContext_8);
    }
    else
    {
        if(thread_4 < top_k_1)
        {
            int device* _S86 = (&kernelContext_8)->entryPointParams_args_0->table_0 + (long(*((&kernelContext_8)->entryPointParams_args_0->tokens_0 + row_1)) * long(top_k_1) + long(thread_4));
            int expert_5 = *_S86;
            bool exists_0;
            if((*_S86) >= int(0))
            {
                exists_0 = expert_5 < ((&kernelContext_8)->entryPointParams_args_0->experts_0);
            }
            else
            {
                exists_0 = false;
            }
            if(!exists_0)
            {
                report_0((&kernelContext_8)->entryPointParams_args_0->status_1, (&kernelContext_8)->entryPointParams_args_0->out_of_range_bit_0);
            }
            if(exists_0)
            {
                k_0 = expert_5;
            }
            else
            {
                k_0 = int(0);
            }
            (*(&kernelContext_8)->chosen_0)[thread_4] = k_0;
        }
    }
    barrier_0();
    if(thread_4 >= top_k_1)
    {
        return;
    }
    k_0 = int(0);
    float total_1 = 0.0f;
    for(;;)
    {
        if(k_0 < top_k_1)
        {
        }
        else
        {
            break;
        }
        float total_2 = total_1 + (*(&kernelContext_8)->scores_0)[(*(&kernelContext_8)->chosen_0)[k_0]];
        k_0 = k_0 + int(1);
        total_1 = total_2;
    }
    int expert_6 = (*(&kernelContext_8)->chosen_0)[thread_4];
    float weight_0 = (*(&kernelContext_8)->scores_0)[(*(&kernelContext_8)->chosen_0)[thread_4]];
    float weight_1;
    if(((&kernelContext_8)->entryPointParams_args_0->normalize_0) != int(0))
    {
        weight_1 = weight_0 / (total_1 + 9.99999968265522539e-21f);
    }
    else
    {
        weight_1 = weight_0;
    }
    float _S87 = read_or_0((&kernelContext_8)->entryPointParams_args_0->expert_scales_0, expert_6, 1.0f);
    float weight_2 = weight_1 * _S87;
    int device* _S88 = Indices_row_0(&(&(&kernelContext_8)->entryPointParams_args_0->choices_0)->ids_0, row_1);
    *(_S88 + thread_4) = expert_6;
    float device* _S89 = Floats_row_0(&(&(&kernelContext_8)->entryPointParams_args_0->choices_0)->weights_0, row_1);
    *(_S89 + thread_4) = weight_2 * (&kernelContext_8)->entryPointParams_args_0->scale_0;
    return;
}

