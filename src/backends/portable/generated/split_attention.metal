// split_attention.metal: `make kernels` generates this from split_attention.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
constant int fc_kHeadDim_0 [[function_constant(1)]];
constant int kHeadDim_0 = is_function_constant_defined(fc_kHeadDim_0) ? fc_kHeadDim_0 : int(128);
constant int fc_kHeads_0 [[function_constant(4)]];
constant int kHeads_0 = is_function_constant_defined(fc_kHeads_0) ? fc_kHeads_0 : int(1);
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

static inline __attribute__((always_inline)) int ceil_div_0(int value_0, int divisor_0)
{
    int _S4 = (value_0 + divisor_0 - int(1)) / divisor_0;
    return _S4;
}

struct Pool_0
{
    uchar device* data_0;
    int device* pages_0;
    int device* origins_0;
    int width_0;
    int page_shift_0;
    int tokens_per_row_0;
    int window_0;
    int bits_0;
};

static inline __attribute__((always_inline)) bool Pool_exists_0(const Pool_0 constant* this_1)
{
    return (this_1->data_0) != nullptr;
}

struct KeyRange_0
{
    int first_0;
    int end_0;
};

static inline __attribute__((always_inline)) KeyRange_0 KeyRange_x24init_0(int first_1, int end_1)
{
    thread KeyRange_0 _S5;
    (&_S5)->first_0 = first_1;
    (&_S5)->end_0 = end_1;
    return _S5;
}

static inline __attribute__((always_inline)) int Pool_visible_end_0(const Pool_0 constant* this_2, int index_2)
{
    int _S6 = (index_2 + int(1)) / this_2->tokens_per_row_0;
    return _S6;
}

static inline __attribute__((always_inline)) int Pool_first_visible_0(const Pool_0 constant* this_3, int index_3)
{
    int _S7 = Pool_visible_end_0(this_3, index_3);
    return max(_S7 - this_3->window_0, int(0));
}

struct Indices_0
{
    int device* data_1;
    int stride_0;
};

static inline __attribute__((always_inline)) bool Indices_exists_0(const Indices_0 constant* this_4)
{
    return (this_4->data_1) != nullptr;
}

static inline __attribute__((always_inline)) bool Indices_exists_1(const Indices_0 thread* this_5)
{
    return (this_5->data_1) != nullptr;
}

static inline __attribute__((always_inline)) int device* Indices_row_0(const Indices_0 constant* this_6, int index_4)
{
    return this_6->data_1 + long(index_4) * long(this_6->stride_0);
}

static inline __attribute__((always_inline)) int device* Indices_row_1(const Indices_0 thread* this_7, int index_5)
{
    return this_7->data_1 + long(index_5) * long(this_7->stride_0);
}

struct KeySource_0
{
    Pool_0 keys_0;
    Pool_0 values_0;
    Indices_0 selected_0;
    int max_selected_0;
};

static inline __attribute__((always_inline)) KeyRange_0 KeySource_visible_0(const KeySource_0 constant* this_8, int index_6, int row_0, int lookahead_0)
{
    bool _S8 = Pool_exists_0(&this_8->keys_0);
    if(!_S8)
    {
        return KeyRange_x24init_0(int(0), int(0));
    }
    int _S9 = Pool_first_visible_0(&this_8->keys_0, index_6);
    int _S10 = Pool_visible_end_0(&this_8->keys_0, index_6);
    KeyRange_0 all_0 = KeyRange_x24init_0(_S9, _S10);
    bool _S11 = Indices_exists_0(&this_8->selected_0);
    if(!_S11)
    {
        return KeyRange_x24init_0(all_0.first_0, all_0.end_0 + lookahead_0);
    }
    int count_0 = min(all_0.end_0 - all_0.first_0, this_8->max_selected_0);
    for(;;)
    {
        bool _S12;
        if(count_0 > int(0))
        {
            int device* _S13 = Indices_row_0(&this_8->selected_0, row_0);
            _S12 = (*(_S13 + (count_0 - int(1)))) < int(0);
        }
        else
        {
            _S12 = false;
        }
        if(_S12)
        {
        }
        else
        {
            break;
        }
        count_0 = count_0 - int(1);
    }
    return KeyRange_x24init_0(int(0), count_0);
}

static inline __attribute__((always_inline)) int KeyRange_tiles_0(const KeyRange_0 thread* this_9)
{
    int _S14 = ceil_div_0(this_9->end_0 - this_9->first_0, int(64));
    return _S14;
}

struct Floats_0
{
    float device* data_2;
    int stride_1;
};

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_10, int index_7)
{
    return this_10->data_2 + long(index_7) * long(this_10->stride_1);
}

static inline __attribute__((always_inline)) float4 load_quad_0(float device* values_1, int count_1, bool is_ragged_0)
{
    if(!is_ragged_0)
    {
        uchar device* _S15 = (((uchar device*)((values_1))));
        uint4 _S16 = ((*(uint4 device*)((_S15))));
        return (as_type<float4>((_S16)));
    }
    thread float4 quad_0 = float4(int4(int(0)) );
    if(int(0) < count_1)
    {
        quad_0.x = *(values_1 + int(0));
    }
    if(int(1) < count_1)
    {
        quad_0.y = *(values_1 + int(1));
    }
    if(int(2) < count_1)
    {
        quad_0.z = *(values_1 + int(2));
    }
    if(int(3) < count_1)
    {
        quad_0.w = *(values_1 + int(3));
    }
    return quad_0;
}

static inline __attribute__((always_inline)) int value_sharers_0()
{
    int _S17;
    if(kValueDim_0 <= int(128))
    {
        _S17 = int(8);
    }
    else
    {
        if(kValueDim_0 <= int(256))
        {
            _S17 = int(4);
        }
        else
        {
            _S17 = int(2);
        }
    }
    return _S17;
}

struct Softmax_0
{
    float peak_0;
    float total_0;
};

static inline __attribute__((always_inline)) Softmax_0 Softmax_x24init_0(float peak_1, float total_1)
{
    thread Softmax_0 _S18;
    (&_S18)->peak_0 = peak_1;
    (&_S18)->total_0 = total_1;
    return _S18;
}

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
}

static inline __attribute__((always_inline)) int Pool_locate_0(const Pool_0 thread* this_11, int chunk_0, int row_1)
{
    uint _S19 = uint(this_11->page_shift_0);
    int _S20 = int(1) << _S19;
    return *(this_11->pages_0 + (*(this_11->origins_0 + chunk_0) + (row_1 >> _S19))) * _S20 + (row_1 & (_S20 - int(1)));
}

static inline __attribute__((always_inline)) int KeySource_place_0(const KeySource_0 thread* this_12, int chunk_1, int row_2, int key_0, int end_2)
{
    if(key_0 >= end_2)
    {
        return int(-1);
    }
    bool _S21 = Indices_exists_1(&this_12->selected_0);
    int _S22;
    if(_S21)
    {
        int device* _S23 = Indices_row_1(&this_12->selected_0, row_2);
        _S22 = *(_S23 + key_0);
    }
    else
    {
        _S22 = key_0;
    }
    int _S24 = Pool_locate_0(&this_12->keys_0, chunk_1, _S22);
    return _S24;
}

static inline __attribute__((always_inline)) uchar device* Pool_page_of_0(const Pool_0 thread* this_13, int place_0, int bits_1)
{
    uint _S25 = uint(this_13->page_shift_0);
    return this_13->data_0 + long(place_0 >> _S25) * long((this_13->width_0 * bits_1 / int(8) + this_13->width_0 / int(16)) << _S25);
}

static inline __attribute__((always_inline)) uchar device* Pool_codes_0(const Pool_0 thread* this_14, int place_1, int bits_2)
{
    int row_bytes_0 = this_14->width_0 * bits_2 / int(8);
    if(bits_2 >= int(16))
    {
        return this_14->data_0 + long(place_1) * long(row_bytes_0);
    }
    uchar device* _S26 = Pool_page_of_0(this_14, place_1, bits_2);
    return _S26 + (place_1 & ((int(1) << uint(this_14->page_shift_0)) - int(1))) * row_bytes_0;
}

static inline __attribute__((always_inline)) uchar device* Pool_scales_0(const Pool_0 thread* this_15, int place_2, int bits_3)
{
    uint _S27 = uint(this_15->page_shift_0);
    int before_0 = ((this_15->width_0 * bits_3 / int(8)) << _S27) + (place_2 & ((int(1) << _S27) - int(1))) * this_15->width_0 / int(16);
    uchar device* _S28 = Pool_page_of_0(this_15, place_2, bits_3);
    return _S28 + before_0;
}

static inline __attribute__((always_inline)) float load_half_0(uchar device* bytes_0)
{
    ushort device* _S29 = (((ushort device*)((bytes_0))));
    float2 _S30 = (float2(as_type<half2>((uint(*_S29)))));
    return _S30.x;
}

static inline __attribute__((always_inline)) float4 unpack_bytes_0(uint word_0)
{
    return float4(uint4(word_0 & 255U, (word_0 >> 8U) & 255U, (word_0 >> 16U) & 255U, word_0 >> 24U));
}

static inline __attribute__((always_inline)) uint4 pack_octet_0(float4 low_0, float4 high_0)
{
    uint _S31 = (as_type<uint>(half2((low_0.xy))));
    uint _S32 = (as_type<uint>(half2((low_0.zw))));
    uint _S33 = (as_type<uint>(half2((high_0.xy))));
    uint _S34 = (as_type<uint>(half2((high_0.zw))));
    return uint4(_S31, _S32, _S33, _S34);
}

static inline __attribute__((always_inline)) uint4 Pool_load_octet_0(const Pool_0 thread* this_16, int place_3, int channel_0, int bits_4)
{
    if(place_3 < int(0))
    {
        return uint4(int4(int(0)) );
    }
    uchar device* _S35 = Pool_codes_0(this_16, place_3, bits_4);
    uchar device* start_0 = _S35 + channel_0 * bits_4 / int(8);
    if(bits_4 == int(16))
    {
        uint4 _S36 = ((*(uint4 device*)((start_0))));
        return _S36;
    }
    uchar device* _S37 = Pool_scales_0(this_16, place_3, bits_4);
    float scale_0 = load_half_0(_S37 + channel_0 / int(32) * int(2));
    if(bits_4 == int(8))
    {
        uint2 words_0 = ((*(uint2 device*)((start_0))));
        float4 _S38 = float4(128.0f) ;
        float4 _S39 = float4(scale_0) ;
        uint4 _S40 = pack_octet_0(_S39 * (unpack_bytes_0(words_0.x) - _S38), _S39 * (unpack_bytes_0(words_0.y) - _S38));
        return _S40;
    }
    uint device* _S41 = (((uint device*)((start_0))));
    float4 _S42 = float4(8.0f) ;
    float4 _S43 = float4(scale_0) ;
    float4 even_0 = _S43 * (unpack_bytes_0((*_S41) & 252645135U) - _S42);
    float4 odd_0 = _S43 * (unpack_bytes_0(((*_S41) >> 4U) & 252645135U) - _S42);
    uint4 _S44 = pack_octet_0(float4(even_0.x, odd_0.x, even_0.y, odd_0.y), float4(even_0.z, odd_0.z, even_0.w, odd_0.w));
    return _S44;
}

constant int fc_kBits_0 [[function_constant(3)]];
constant int kBits_0 = is_function_constant_defined(fc_kBits_0) ? fc_kBits_0 : int(16);
static inline __attribute__((always_inline)) float4 unpack_quad_0(uint2 halves_0)
{
    float2 _S45 = (float2(as_type<half2>((halves_0.x))));
    float2 _S46 = (float2(as_type<half2>((halves_0.y))));
    return float4(_S45, _S46);
}

static inline __attribute__((always_inline)) float add_dot_0(float sum_0, float4 a_0, float4 b_0)
{
    return fma(a_0.w, b_0.w, fma(a_0.z, b_0.z, fma(a_0.y, b_0.y, fma(a_0.x, b_0.x, sum_0))));
}

constant int fc_kLanes_0 [[function_constant(0)]];
constant int kLanes_0 = is_function_constant_defined(fc_kLanes_0) ? fc_kLanes_0 : int(32);
static inline __attribute__((always_inline)) bool has_step_0(int step_0, int run_0)
{
    int _S47 = int(1) << uint(step_0);
    bool _S48;
    if(_S47 < kLanes_0)
    {
        _S48 = _S47 < run_0;
    }
    else
    {
        _S48 = false;
    }
    return _S48;
}

static inline __attribute__((always_inline)) float shuffle_xor_0(float value_1, int mask_0)
{
    uint _S49 = (simd_shuffle_xor(((as_type<uint>((value_1)))), ushort((mask_0))));
    return (as_type<float>((_S49)));
}

static inline __attribute__((always_inline)) float sum_lanes_0(float value_2, int run_1)
{
    float _S50;
    if(has_step_0(int(0), run_1))
    {
        float _S51 = shuffle_xor_0(value_2, int(1));
        _S50 = value_2 + _S51;
    }
    else
    {
        _S50 = value_2;
    }
    if(has_step_0(int(1), run_1))
    {
        float _S52 = shuffle_xor_0(_S50, int(2));
        _S50 = _S50 + _S52;
    }
    if(has_step_0(int(2), run_1))
    {
        float _S53 = shuffle_xor_0(_S50, int(4));
        _S50 = _S50 + _S53;
    }
    if(has_step_0(int(3), run_1))
    {
        float _S54 = shuffle_xor_0(_S50, int(8));
        _S50 = _S50 + _S54;
    }
    if(has_step_0(int(4), run_1))
    {
        float _S55 = shuffle_xor_0(_S50, int(16));
        _S50 = _S50 + _S55;
    }
    if(has_step_0(int(5), run_1))
    {
        float _S56 = shuffle_xor_0(_S50, int(32));
        _S50 = _S50 + _S56;
    }
    return _S50;
}

static inline __attribute__((always_inline)) float max_lanes_0(float value_3, int run_2)
{
    float _S57;
    if(has_step_0(int(0), run_2))
    {
        float _S58 = shuffle_xor_0(value_3, int(1));
        _S57 = max(value_3, _S58);
    }
    else
    {
        _S57 = value_3;
    }
    if(has_step_0(int(1), run_2))
    {
        float _S59 = shuffle_xor_0(_S57, int(2));
        _S57 = max(_S57, _S59);
    }
    if(has_step_0(int(2), run_2))
    {
        float _S60 = shuffle_xor_0(_S57, int(4));
        _S57 = max(_S57, _S60);
    }
    if(has_step_0(int(3), run_2))
    {
        float _S61 = shuffle_xor_0(_S57, int(8));
        _S57 = max(_S57, _S61);
    }
    if(has_step_0(int(4), run_2))
    {
        float _S62 = shuffle_xor_0(_S57, int(16));
        _S57 = max(_S57, _S62);
    }
    if(has_step_0(int(5), run_2))
    {
        float _S63 = shuffle_xor_0(_S57, int(32));
        _S57 = max(_S57, _S63);
    }
    return _S57;
}

struct Span_0
{
    int chunk_2;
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
    float scale_1;
    KeySource_0 first_2;
    KeySource_0 second_0;
    Floats_0 sinks_0;
    Floats_0 out_0;
    int device* lookahead_1;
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
    array<float4, int(512)> threadgroup* queries_1;
    array<int, int(64)> threadgroup* places_0;
    array<array<float, int(9)>, int(64)> threadgroup* weights_0;
    array<float, int(8)> threadgroup* corrections_0;
    array<float2, int(64)> threadgroup* results_0;
};

static inline __attribute__((always_inline)) void Softmax_add_tile_0(Softmax_0 thread* this_17, int thread_0, KernelContext_0 thread* kernelContext_0)
{
    int head_0 = thread_0 / int(8);
    float _S64 = this_17->peak_0;
    thread array<float, int(8)> scores_0;
    bool _S65 = head_0 < kHeads_0;
    float _S66;
    if(_S65)
    {
        _S66 = (*kernelContext_0->weights_0)[thread_0 % int(8)][head_0];
    }
    else
    {
        _S66 = 0.0f;
    }
    scores_0[int(0)] = _S66;
    float _S67 = max(_S64, _S66);
    if(_S65)
    {
        _S66 = (*kernelContext_0->weights_0)[thread_0 % int(8) + int(8)][head_0];
    }
    else
    {
        _S66 = 0.0f;
    }
    scores_0[int(1)] = _S66;
    float _S68 = max(_S67, _S66);
    if(_S65)
    {
        _S66 = (*kernelContext_0->weights_0)[thread_0 % int(8) + int(16)][head_0];
    }
    else
    {
        _S66 = 0.0f;
    }
    scores_0[int(2)] = _S66;
    float _S69 = max(_S68, _S66);
    if(_S65)
    {
        _S66 = (*kernelContext_0->weights_0)[thread_0 % int(8) + int(24)][head_0];
    }
    else
    {
        _S66 = 0.0f;
    }
    scores_0[int(3)] = _S66;
    float _S70 = max(_S69, _S66);
    if(_S65)
    {
        _S66 = (*kernelContext_0->weights_0)[thread_0 % int(8) + int(32)][head_0];
    }
    else
    {
        _S66 = 0.0f;
    }
    scores_0[int(4)] = _S66;
    float _S71 = max(_S70, _S66);
    if(_S65)
    {
        _S66 = (*kernelContext_0->weights_0)[thread_0 % int(8) + int(40)][head_0];
    }
    else
    {
        _S66 = 0.0f;
    }
    scores_0[int(5)] = _S66;
    float _S72 = max(_S71, _S66);
    if(_S65)
    {
        _S66 = (*kernelContext_0->weights_0)[thread_0 % int(8) + int(48)][head_0];
    }
    else
    {
        _S66 = 0.0f;
    }
    scores_0[int(6)] = _S66;
    float _S73 = max(_S72, _S66);
    if(_S65)
    {
        _S66 = (*kernelContext_0->weights_0)[thread_0 % int(8) + int(56)][head_0];
    }
    else
    {
        _S66 = 0.0f;
    }
    scores_0[int(7)] = _S66;
    float _S74 = max(_S73, _S66);
    float highest_0 = max_lanes_0(_S74, int(8));
    float weight_0 = exp2(scores_0[int(0)] - highest_0);
    if(_S65)
    {
        (*kernelContext_0->weights_0)[thread_0 % int(8)][head_0] = weight_0;
    }
    float weight_1 = exp2(scores_0[int(1)] - highest_0);
    if(_S65)
    {
        (*kernelContext_0->weights_0)[thread_0 % int(8) + int(8)][head_0] = weight_1;
    }
    float sum_1 = weight_0 + weight_1;
    float weight_2 = exp2(scores_0[int(2)] - highest_0);
    if(_S65)
    {
        (*kernelContext_0->weights_0)[thread_0 % int(8) + int(16)][head_0] = weight_2;
    }
    float sum_2 = sum_1 + weight_2;
    float weight_3 = exp2(scores_0[int(3)] - highest_0);
    if(_S65)
    {
        (*kernelContext_0->weights_0)[thread_0 % int(8) + int(24)][head_0] = weight_3;
    }
    float sum_3 = sum_2 + weight_3;
    float weight_4 = exp2(scores_0[int(4)] - highest_0);
    if(_S65)
    {
        (*kernelContext_0->weights_0)[thread_0 % int(8) + int(32)][head_0] = weight_4;
    }
    float sum_4 = sum_3 + weight_4;
    float weight_5 = exp2(scores_0[int(5)] - highest_0);
    if(_S65)
    {
        (*kernelContext_0->weights_0)[thread_0 % int(8) + int(40)][head_0] = weight_5;
    }
    float sum_5 = sum_4 + weight_5;
    float weight_6 = exp2(scores_0[int(6)] - highest_0);
    if(_S65)
    {
        (*kernelContext_0->weights_0)[thread_0 % int(8) + int(48)][head_0] = weight_6;
    }
    float sum_6 = sum_5 + weight_6;
    float weight_7 = exp2(scores_0[int(7)] - highest_0);
    if(_S65)
    {
        (*kernelContext_0->weights_0)[thread_0 % int(8) + int(56)][head_0] = weight_7;
    }
    float sum_7 = sum_6 + weight_7;
    float correction_0 = exp2(this_17->peak_0 - highest_0);
    float _S75 = sum_lanes_0(sum_7, int(8));
    this_17->total_0 = fma(this_17->total_0, correction_0, _S75);
    this_17->peak_0 = highest_0;
    bool _S76;
    if(_S65)
    {
        _S76 = (thread_0 % int(8)) == int(0);
    }
    else
    {
        _S76 = false;
    }
    if(_S76)
    {
        (*kernelContext_0->corrections_0)[head_0] = correction_0;
        (*kernelContext_0->results_0)[head_0] = float2(this_17->peak_0, this_17->total_0);
    }
    return;
}

static inline __attribute__((always_inline)) void add_values_0(array<array<float4, int(2)>, int(8)> thread* sums_0, const Pool_0 thread* values_2, int channel_1, int sharer_0, KernelContext_0 thread* kernelContext_1)
{
    if(int(0) < kHeads_0)
    {
        (*sums_0)[int(0)][int(0)] = (*sums_0)[int(0)][int(0)] * float4((*kernelContext_1->corrections_0)[int(0)]) ;
        (*sums_0)[int(0)][int(1)] = (*sums_0)[int(0)][int(1)] * float4((*kernelContext_1->corrections_0)[int(0)]) ;
    }
    if(int(1) < kHeads_0)
    {
        (*sums_0)[int(1)][int(0)] = (*sums_0)[int(1)][int(0)] * float4((*kernelContext_1->corrections_0)[int(1)]) ;
        (*sums_0)[int(1)][int(1)] = (*sums_0)[int(1)][int(1)] * float4((*kernelContext_1->corrections_0)[int(1)]) ;
    }
    if(int(2) < kHeads_0)
    {
        (*sums_0)[int(2)][int(0)] = (*sums_0)[int(2)][int(0)] * float4((*kernelContext_1->corrections_0)[int(2)]) ;
        (*sums_0)[int(2)][int(1)] = (*sums_0)[int(2)][int(1)] * float4((*kernelContext_1->corrections_0)[int(2)]) ;
    }
    if(int(3) < kHeads_0)
    {
        (*sums_0)[int(3)][int(0)] = (*sums_0)[int(3)][int(0)] * float4((*kernelContext_1->corrections_0)[int(3)]) ;
        (*sums_0)[int(3)][int(1)] = (*sums_0)[int(3)][int(1)] * float4((*kernelContext_1->corrections_0)[int(3)]) ;
    }
    if(int(4) < kHeads_0)
    {
        (*sums_0)[int(4)][int(0)] = (*sums_0)[int(4)][int(0)] * float4((*kernelContext_1->corrections_0)[int(4)]) ;
        (*sums_0)[int(4)][int(1)] = (*sums_0)[int(4)][int(1)] * float4((*kernelContext_1->corrections_0)[int(4)]) ;
    }
    if(int(5) < kHeads_0)
    {
        (*sums_0)[int(5)][int(0)] = (*sums_0)[int(5)][int(0)] * float4((*kernelContext_1->corrections_0)[int(5)]) ;
        (*sums_0)[int(5)][int(1)] = (*sums_0)[int(5)][int(1)] * float4((*kernelContext_1->corrections_0)[int(5)]) ;
    }
    if(int(6) < kHeads_0)
    {
        (*sums_0)[int(6)][int(0)] = (*sums_0)[int(6)][int(0)] * float4((*kernelContext_1->corrections_0)[int(6)]) ;
        (*sums_0)[int(6)][int(1)] = (*sums_0)[int(6)][int(1)] * float4((*kernelContext_1->corrections_0)[int(6)]) ;
    }
    if(int(7) < kHeads_0)
    {
        (*sums_0)[int(7)][int(0)] = (*sums_0)[int(7)][int(0)] * float4((*kernelContext_1->corrections_0)[int(7)]) ;
        (*sums_0)[int(7)][int(1)] = (*sums_0)[int(7)][int(1)] * float4((*kernelContext_1->corrections_0)[int(7)]) ;
    }
    int first_3 = sharer_0;
    for(;;)
    {
        if(first_3 < int(64))
        {
        }
        else
        {
            break;
        }
        thread array<uint4, int(8)> octets_0;
        uint4 _S77 = Pool_load_octet_0(values_2, (*kernelContext_1->places_0)[first_3], channel_1, kBits_0);
        octets_0[int(0)] = _S77;
        int _S78 = value_sharers_0();
        int _S79 = first_3 + _S78;
        uint4 _S80 = Pool_load_octet_0(values_2, (*kernelContext_1->places_0)[_S79], channel_1, kBits_0);
        octets_0[int(1)] = _S80;
        int _S81 = first_3 + int(2) * _S78;
        uint4 _S82 = Pool_load_octet_0(values_2, (*kernelContext_1->places_0)[_S81], channel_1, kBits_0);
        octets_0[int(2)] = _S82;
        int _S83 = first_3 + int(3) * _S78;
        uint4 _S84 = Pool_load_octet_0(values_2, (*kernelContext_1->places_0)[_S83], channel_1, kBits_0);
        octets_0[int(3)] = _S84;
        int _S85 = first_3 + int(4) * _S78;
        uint4 _S86 = Pool_load_octet_0(values_2, (*kernelContext_1->places_0)[_S85], channel_1, kBits_0);
        octets_0[int(4)] = _S86;
        int _S87 = first_3 + int(5) * _S78;
        uint4 _S88 = Pool_load_octet_0(values_2, (*kernelContext_1->places_0)[_S87], channel_1, kBits_0);
        octets_0[int(5)] = _S88;
        int _S89 = first_3 + int(6) * _S78;
        uint4 _S90 = Pool_load_octet_0(values_2, (*kernelContext_1->places_0)[_S89], channel_1, kBits_0);
        octets_0[int(6)] = _S90;
        int _S91 = first_3 + int(7) * _S78;
        uint4 _S92 = Pool_load_octet_0(values_2, (*kernelContext_1->places_0)[_S91], channel_1, kBits_0);
        octets_0[int(7)] = _S92;
        if(int(0) < kHeads_0)
        {
            float4 weight_8 = float4((*kernelContext_1->weights_0)[first_3][int(0)]) ;
            float4 _S93 = unpack_quad_0(octets_0[int(0)].xy);
            (*sums_0)[int(0)][int(0)] = fma(weight_8, _S93, (*sums_0)[int(0)][int(0)]);
            float4 _S94 = unpack_quad_0(octets_0[int(0)].zw);
            (*sums_0)[int(0)][int(1)] = fma(weight_8, _S94, (*sums_0)[int(0)][int(1)]);
        }
        if(int(1) < kHeads_0)
        {
            float4 weight_9 = float4((*kernelContext_1->weights_0)[first_3][int(1)]) ;
            float4 _S95 = unpack_quad_0(octets_0[int(0)].xy);
            (*sums_0)[int(1)][int(0)] = fma(weight_9, _S95, (*sums_0)[int(1)][int(0)]);
            float4 _S96 = unpack_quad_0(octets_0[int(0)].zw);
            (*sums_0)[int(1)][int(1)] = fma(weight_9, _S96, (*sums_0)[int(1)][int(1)]);
        }
        if(int(2) < kHeads_0)
        {
            float4 weight_10 = float4((*kernelContext_1->weights_0)[first_3][int(2)]) ;
            float4 _S97 = unpack_quad_0(octets_0[int(0)].xy);
            (*sums_0)[int(2)][int(0)] = fma(weight_10, _S97, (*sums_0)[int(2)][int(0)]);
            float4 _S98 = unpack_quad_0(octets_0[int(0)].zw);
            (*sums_0)[int(2)][int(1)] = fma(weight_10, _S98, (*sums_0)[int(2)][int(1)]);
        }
        if(int(3) < kHeads_0)
        {
            float4 weight_11 = float4((*kernelContext_1->weights_0)[first_3][int(3)]) ;
            float4 _S99 = unpack_quad_0(octets_0[int(0)].xy);
            (*sums_0)[int(3)][int(0)] = fma(weight_11, _S99, (*sums_0)[int(3)][int(0)]);
            float4 _S100 = unpack_quad_0(octets_0[int(0)].zw);
            (*sums_0)[int(3)][int(1)] = fma(weight_11, _S100, (*sums_0)[int(3)][int(1)]);
        }
        if(int(4) < kHeads_0)
        {
            float4 weight_12 = float4((*kernelContext_1->weights_0)[first_3][int(4)]) ;
            float4 _S101 = unpack_quad_0(octets_0[int(0)].xy);
            (*sums_0)[int(4)][int(0)] = fma(weight_12, _S101, (*sums_0)[int(4)][int(0)]);
            float4 _S102 = unpack_quad_0(octets_0[int(0)].zw);
            (*sums_0)[int(4)][int(1)] = fma(weight_12, _S102, (*sums_0)[int(4)][int(1)]);
        }
        if(int(5) < kHeads_0)
        {
            float4 weight_13 = float4((*kernelContext_1->weights_0)[first_3][int(5)]) ;
            float4 _S103 = unpack_quad_0(octets_0[int(0)].xy);
            (*sums_0)[int(5)][int(0)] = fma(weight_13, _S103, (*sums_0)[int(5)][int(0)]);
            float4 _S104 = unpack_quad_0(octets_0[int(0)].zw);
            (*sums_0)[int(5)][int(1)] = fma(weight_13, _S104, (*sums_0)[int(5)][int(1)]);
        }
        if(int(6) < kHeads_0)
        {
            float4 weight_14 = float4((*kernelContext_1->weights_0)[first_3][int(6)]) ;
            float4 _S105 = unpack_quad_0(octets_0[int(0)].xy);
            (*sums_0)[int(6)][int(0)] = fma(weight_14, _S105, (*sums_0)[int(6)][int(0)]);
            float4 _S106 = unpack_quad_0(octets_0[int(0)].zw);
            (*sums_0)[int(6)][int(1)] = fma(weight_14, _S106, (*sums_0)[int(6)][int(1)]);
        }
        if(int(7) < kHeads_0)
        {
            float4 weight_15 = float4((*kernelContext_1->weights_0)[first_3][int(7)]) ;
            float4 _S107 = unpack_quad_0(octets_0[int(0)].xy);
            (*sums_0)[int(7)][int(0)] = fma(weight_15, _S107, (*sums_0)[int(7)][int(0)]);
            float4 _S108 = unpack_quad_0(octets_0[int(0)].zw);
            (*sums_0)[int(7)][int(1)] = fma(weight_15, _S108, (*sums_0)[int(7)][int(1)]);
        }
        if(int(0) < kHeads_0)
        {
            float4 weight_16 = float4((*kernelContext_1->weights_0)[_S79][int(0)]) ;
            float4 _S109 = unpack_quad_0(octets_0[int(1)].xy);
            (*sums_0)[int(0)][int(0)] = fma(weight_16, _S109, (*sums_0)[int(0)][int(0)]);
            float4 _S110 = unpack_quad_0(octets_0[int(1)].zw);
            (*sums_0)[int(0)][int(1)] = fma(weight_16, _S110, (*sums_0)[int(0)][int(1)]);
        }
        if(int(1) < kHeads_0)
        {
            float4 weight_17 = float4((*kernelContext_1->weights_0)[_S79][int(1)]) ;
            float4 _S111 = unpack_quad_0(octets_0[int(1)].xy);
            (*sums_0)[int(1)][int(0)] = fma(weight_17, _S111, (*sums_0)[int(1)][int(0)]);
            float4 _S112 = unpack_quad_0(octets_0[int(1)].zw);
            (*sums_0)[int(1)][int(1)] = fma(weight_17, _S112, (*sums_0)[int(1)][int(1)]);
        }
        if(int(2) < kHeads_0)
        {
            float4 weight_18 = float4((*kernelContext_1->weights_0)[_S79][int(2)]) ;
            float4 _S113 = unpack_quad_0(octets_0[int(1)].xy);
            (*sums_0)[int(2)][int(0)] = fma(weight_18, _S113, (*sums_0)[int(2)][int(0)]);
            float4 _S114 = unpack_quad_0(octets_0[int(1)].zw);
            (*sums_0)[int(2)][int(1)] = fma(weight_18, _S114, (*sums_0)[int(2)][int(1)]);
        }
        if(int(3) < kHeads_0)
        {
            float4 weight_19 = float4((*kernelContext_1->weights_0)[_S79][int(3)]) ;
            float4 _S115 = unpack_quad_0(octets_0[int(1)].xy);
            (*sums_0)[int(3)][int(0)] = fma(weight_19, _S115, (*sums_0)[int(3)][int(0)]);
            float4 _S116 = unpack_quad_0(octets_0[int(1)].zw);
            (*sums_0)[int(3)][int(1)] = fma(weight_19, _S116, (*sums_0)[int(3)][int(1)]);
        }
        if(int(4) < kHeads_0)
        {
            float4 weight_20 = float4((*kernelContext_1->weights_0)[_S79][int(4)]) ;
            float4 _S117 = unpack_quad_0(octets_0[int(1)].xy);
            (*sums_0)[int(4)][int(0)] = fma(weight_20, _S117, (*sums_0)[int(4)][int(0)]);
            float4 _S118 = unpack_quad_0(octets_0[int(1)].zw);
            (*sums_0)[int(4)][int(1)] = fma(weight_20, _S118, (*sums_0)[int(4)][int(1)]);
        }
        if(int(5) < kHeads_0)
        {
            float4 weight_21 = float4((*kernelContext_1->weights_0)[_S79][int(5)]) ;
            float4 _S119 = unpack_quad_0(octets_0[int(1)].xy);
            (*sums_0)[int(5)][int(0)] = fma(weight_21, _S119, (*sums_0)[int(5)][int(0)]);
            float4 _S120 = unpack_quad_0(octets_0[int(1)].zw);
            (*sums_0)[int(5)][int(1)] = fma(weight_21, _S120, (*sums_0)[int(5)][int(1)]);
        }
        if(int(6) < kHeads_0)
        {
            float4 weight_22 = float4((*kernelContext_1->weights_0)[_S79][int(6)]) ;
            float4 _S121 = unpack_quad_0(octets_0[int(1)].xy);
            (*sums_0)[int(6)][int(0)] = fma(weight_22, _S121, (*sums_0)[int(6)][int(0)]);
            float4 _S122 = unpack_quad_0(octets_0[int(1)].zw);
            (*sums_0)[int(6)][int(1)] = fma(weight_22, _S122, (*sums_0)[int(6)][int(1)]);
        }
        if(int(7) < kHeads_0)
        {
            float4 weight_23 = float4((*kernelContext_1->weights_0)[_S79][int(7)]) ;
            float4 _S123 = unpack_quad_0(octets_0[int(1)].xy);
            (*sums_0)[int(7)][int(0)] = fma(weight_23, _S123, (*sums_0)[int(7)][int(0)]);
            float4 _S124 = unpack_quad_0(octets_0[int(1)].zw);
            (*sums_0)[int(7)][int(1)] = fma(weight_23, _S124, (*sums_0)[int(7)][int(1)]);
        }
        if(int(0) < kHeads_0)
        {
            float4 weight_24 = float4((*kernelContext_1->weights_0)[_S81][int(0)]) ;
            float4 _S125 = unpack_quad_0(octets_0[int(2)].xy);
            (*sums_0)[int(0)][int(0)] = fma(weight_24, _S125, (*sums_0)[int(0)][int(0)]);
            float4 _S126 = unpack_quad_0(octets_0[int(2)].zw);
            (*sums_0)[int(0)][int(1)] = fma(weight_24, _S126, (*sums_0)[int(0)][int(1)]);
        }
        if(int(1) < kHeads_0)
        {
            float4 weight_25 = float4((*kernelContext_1->weights_0)[_S81][int(1)]) ;
            float4 _S127 = unpack_quad_0(octets_0[int(2)].xy);
            (*sums_0)[int(1)][int(0)] = fma(weight_25, _S127, (*sums_0)[int(1)][int(0)]);
            float4 _S128 = unpack_quad_0(octets_0[int(2)].zw);
            (*sums_0)[int(1)][int(1)] = fma(weight_25, _S128, (*sums_0)[int(1)][int(1)]);
        }
        if(int(2) < kHeads_0)
        {
            float4 weight_26 = float4((*kernelContext_1->weights_0)[_S81][int(2)]) ;
            float4 _S129 = unpack_quad_0(octets_0[int(2)].xy);
            (*sums_0)[int(2)][int(0)] = fma(weight_26, _S129, (*sums_0)[int(2)][int(0)]);
            float4 _S130 = unpack_quad_0(octets_0[int(2)].zw);
            (*sums_0)[int(2)][int(1)] = fma(weight_26, _S130, (*sums_0)[int(2)][int(1)]);
        }
        if(int(3) < kHeads_0)
        {
            float4 weight_27 = float4((*kernelContext_1->weights_0)[_S81][int(3)]) ;
            float4 _S131 = unpack_quad_0(octets_0[int(2)].xy);
            (*sums_0)[int(3)][int(0)] = fma(weight_27, _S131, (*sums_0)[int(3)][int(0)]);
            float4 _S132 = unpack_quad_0(octets_0[int(2)].zw);
            (*sums_0)[int(3)][int(1)] = fma(weight_27, _S132, (*sums_0)[int(3)][int(1)]);
        }
        if(int(4) < kHeads_0)
        {
            float4 weight_28 = float4((*kernelContext_1->weights_0)[_S81][int(4)]) ;
            float4 _S133 = unpack_quad_0(octets_0[int(2)].xy);
            (*sums_0)[int(4)][int(0)] = fma(weight_28, _S133, (*sums_0)[int(4)][int(0)]);
            float4 _S134 = unpack_quad_0(octets_0[int(2)].zw);
            (*sums_0)[int(4)][int(1)] = fma(weight_28, _S134, (*sums_0)[int(4)][int(1)]);
        }
        if(int(5) < kHeads_0)
        {
            float4 weight_29 = float4((*kernelContext_1->weights_0)[_S81][int(5)]) ;
            float4 _S135 = unpack_quad_0(octets_0[int(2)].xy);
            (*sums_0)[int(5)][int(0)] = fma(weight_29, _S135, (*sums_0)[int(5)][int(0)]);
            float4 _S136 = unpack_quad_0(octets_0[int(2)].zw);
            (*sums_0)[int(5)][int(1)] = fma(weight_29, _S136, (*sums_0)[int(5)][int(1)]);
        }
        if(int(6) < kHeads_0)
        {
            float4 weight_30 = float4((*kernelContext_1->weights_0)[_S81][int(6)]) ;
            float4 _S137 = unpack_quad_0(octets_0[int(2)].xy);
            (*sums_0)[int(6)][int(0)] = fma(weight_30, _S137, (*sums_0)[int(6)][int(0)]);
            float4 _S138 = unpack_quad_0(octets_0[int(2)].zw);
            (*sums_0)[int(6)][int(1)] = fma(weight_30, _S138, (*sums_0)[int(6)][int(1)]);
        }
        if(int(7) < kHeads_0)
        {
            float4 weight_31 = float4((*kernelContext_1->weights_0)[_S81][int(7)]) ;
            float4 _S139 = unpack_quad_0(octets_0[int(2)].xy);
            (*sums_0)[int(7)][int(0)] = fma(weight_31, _S139, (*sums_0)[int(7)][int(0)]);
            float4 _S140 = unpack_quad_0(octets_0[int(2)].zw);
            (*sums_0)[int(7)][int(1)] = fma(weight_31, _S140, (*sums_0)[int(7)][int(1)]);
        }
        if(int(0) < kHeads_0)
        {
            float4 weight_32 = float4((*kernelContext_1->weights_0)[_S83][int(0)]) ;
            float4 _S141 = unpack_quad_0(octets_0[int(3)].xy);
            (*sums_0)[int(0)][int(0)] = fma(weight_32, _S141, (*sums_0)[int(0)][int(0)]);
            float4 _S142 = unpack_quad_0(octets_0[int(3)].zw);
            (*sums_0)[int(0)][int(1)] = fma(weight_32, _S142, (*sums_0)[int(0)][int(1)]);
        }
        if(int(1) < kHeads_0)
        {
            float4 weight_33 = float4((*kernelContext_1->weights_0)[_S83][int(1)]) ;
            float4 _S143 = unpack_quad_0(octets_0[int(3)].xy);
            (*sums_0)[int(1)][int(0)] = fma(weight_33, _S143, (*sums_0)[int(1)][int(0)]);
            float4 _S144 = unpack_quad_0(octets_0[int(3)].zw);
            (*sums_0)[int(1)][int(1)] = fma(weight_33, _S144, (*sums_0)[int(1)][int(1)]);
        }
        if(int(2) < kHeads_0)
        {
            float4 weight_34 = float4((*kernelContext_1->weights_0)[_S83][int(2)]) ;
            float4 _S145 = unpack_quad_0(octets_0[int(3)].xy);
            (*sums_0)[int(2)][int(0)] = fma(weight_34, _S145, (*sums_0)[int(2)][int(0)]);
            float4 _S146 = unpack_quad_0(octets_0[int(3)].zw);
            (*sums_0)[int(2)][int(1)] = fma(weight_34, _S146, (*sums_0)[int(2)][int(1)]);
        }
        if(int(3) < kHeads_0)
        {
            float4 weight_35 = float4((*kernelContext_1->weights_0)[_S83][int(3)]) ;
            float4 _S147 = unpack_quad_0(octets_0[int(3)].xy);
            (*sums_0)[int(3)][int(0)] = fma(weight_35, _S147, (*sums_0)[int(3)][int(0)]);
            float4 _S148 = unpack_quad_0(octets_0[int(3)].zw);
            (*sums_0)[int(3)][int(1)] = fma(weight_35, _S148, (*sums_0)[int(3)][int(1)]);
        }
        if(int(4) < kHeads_0)
        {
            float4 weight_36 = float4((*kernelContext_1->weights_0)[_S83][int(4)]) ;
            float4 _S149 = unpack_quad_0(octets_0[int(3)].xy);
            (*sums_0)[int(4)][int(0)] = fma(weight_36, _S149, (*sums_0)[int(4)][int(0)]);
            float4 _S150 = unpack_quad_0(octets_0[int(3)].zw);
            (*sums_0)[int(4)][int(1)] = fma(weight_36, _S150, (*sums_0)[int(4)][int(1)]);
        }
        if(int(5) < kHeads_0)
        {
            float4 weight_37 = float4((*kernelContext_1->weights_0)[_S83][int(5)]) ;
            float4 _S151 = unpack_quad_0(octets_0[int(3)].xy);
            (*sums_0)[int(5)][int(0)] = fma(weight_37, _S151, (*sums_0)[int(5)][int(0)]);
            float4 _S152 = unpack_quad_0(octets_0[int(3)].zw);
            (*sums_0)[int(5)][int(1)] = fma(weight_37, _S152, (*sums_0)[int(5)][int(1)]);
        }
        if(int(6) < kHeads_0)
        {
            float4 weight_38 = float4((*kernelContext_1->weights_0)[_S83][int(6)]) ;
            float4 _S153 = unpack_quad_0(octets_0[int(3)].xy);
            (*sums_0)[int(6)][int(0)] = fma(weight_38, _S153, (*sums_0)[int(6)][int(0)]);
            float4 _S154 = unpack_quad_0(octets_0[int(3)].zw);
            (*sums_0)[int(6)][int(1)] = fma(weight_38, _S154, (*sums_0)[int(6)][int(1)]);
        }
        if(int(7) < kHeads_0)
        {
            float4 weight_39 = float4((*kernelContext_1->weights_0)[_S83][int(7)]) ;
            float4 _S155 = unpack_quad_0(octets_0[int(3)].xy);
            (*sums_0)[int(7)][int(0)] = fma(weight_39, _S155, (*sums_0)[int(7)][int(0)]);
            float4 _S156 = unpack_quad_0(octets_0[int(3)].zw);
            (*sums_0)[int(7)][int(1)] = fma(weight_39, _S156, (*sums_0)[int(7)][int(1)]);
        }
        if(int(0) < kHeads_0)
        {
            float4 weight_40 = float4((*kernelContext_1->weights_0)[_S85][int(0)]) ;
            float4 _S157 = unpack_quad_0(octets_0[int(4)].xy);
            (*sums_0)[int(0)][int(0)] = fma(weight_40, _S157, (*sums_0)[int(0)][int(0)]);
            float4 _S158 = unpack_quad_0(octets_0[int(4)].zw);
            (*sums_0)[int(0)][int(1)] = fma(weight_40, _S158, (*sums_0)[int(0)][int(1)]);
        }
        if(int(1) < kHeads_0)
        {
            float4 weight_41 = float4((*kernelContext_1->weights_0)[_S85][int(1)]) ;
            float4 _S159 = unpack_quad_0(octets_0[int(4)].xy);
            (*sums_0)[int(1)][int(0)] = fma(weight_41, _S159, (*sums_0)[int(1)][int(0)]);
            float4 _S160 = unpack_quad_0(octets_0[int(4)].zw);
            (*sums_0)[int(1)][int(1)] = fma(weight_41, _S160, (*sums_0)[int(1)][int(1)]);
        }
        if(int(2) < kHeads_0)
        {
            float4 weight_42 = float4((*kernelContext_1->weights_0)[_S85][int(2)]) ;
            float4 _S161 = unpack_quad_0(octets_0[int(4)].xy);
            (*sums_0)[int(2)][int(0)] = fma(weight_42, _S161, (*sums_0)[int(2)][int(0)]);
            float4 _S162 = unpack_quad_0(octets_0[int(4)].zw);
            (*sums_0)[int(2)][int(1)] = fma(weight_42, _S162, (*sums_0)[int(2)][int(1)]);
        }
        if(int(3) < kHeads_0)
        {
            float4 weight_43 = float4((*kernelContext_1->weights_0)[_S85][int(3)]) ;
            float4 _S163 = unpack_quad_0(octets_0[int(4)].xy);
            (*sums_0)[int(3)][int(0)] = fma(weight_43, _S163, (*sums_0)[int(3)][int(0)]);
            float4 _S164 = unpack_quad_0(octets_0[int(4)].zw);
            (*sums_0)[int(3)][int(1)] = fma(weight_43, _S164, (*sums_0)[int(3)][int(1)]);
        }
        if(int(4) < kHeads_0)
        {
            float4 weight_44 = float4((*kernelContext_1->weights_0)[_S85][int(4)]) ;
            float4 _S165 = unpack_quad_0(octets_0[int(4)].xy);
            (*sums_0)[int(4)][int(0)] = fma(weight_44, _S165, (*sums_0)[int(4)][int(0)]);
            float4 _S166 = unpack_quad_0(octets_0[int(4)].zw);
            (*sums_0)[int(4)][int(1)] = fma(weight_44, _S166, (*sums_0)[int(4)][int(1)]);
        }
        if(int(5) < kHeads_0)
        {
            float4 weight_45 = float4((*kernelContext_1->weights_0)[_S85][int(5)]) ;
            float4 _S167 = unpack_quad_0(octets_0[int(4)].xy);
            (*sums_0)[int(5)][int(0)] = fma(weight_45, _S167, (*sums_0)[int(5)][int(0)]);
            float4 _S168 = unpack_quad_0(octets_0[int(4)].zw);
            (*sums_0)[int(5)][int(1)] = fma(weight_45, _S168, (*sums_0)[int(5)][int(1)]);
        }
        if(int(6) < kHeads_0)
        {
            float4 weight_46 = float4((*kernelContext_1->weights_0)[_S85][int(6)]) ;
            float4 _S169 = unpack_quad_0(octets_0[int(4)].xy);
            (*sums_0)[int(6)][int(0)] = fma(weight_46, _S169, (*sums_0)[int(6)][int(0)]);
            float4 _S170 = unpack_quad_0(octets_0[int(4)].zw);
            (*sums_0)[int(6)][int(1)] = fma(weight_46, _S170, (*sums_0)[int(6)][int(1)]);
        }
        if(int(7) < kHeads_0)
        {
            float4 weight_47 = float4((*kernelContext_1->weights_0)[_S85][int(7)]) ;
            float4 _S171 = unpack_quad_0(octets_0[int(4)].xy);
            (*sums_0)[int(7)][int(0)] = fma(weight_47, _S171, (*sums_0)[int(7)][int(0)]);
            float4 _S172 = unpack_quad_0(octets_0[int(4)].zw);
            (*sums_0)[int(7)][int(1)] = fma(weight_47, _S172, (*sums_0)[int(7)][int(1)]);
        }
        if(int(0) < kHeads_0)
        {
            float4 weight_48 = float4((*kernelContext_1->weights_0)[_S87][int(0)]) ;
            float4 _S173 = unpack_quad_0(octets_0[int(5)].xy);
            (*sums_0)[int(0)][int(0)] = fma(weight_48, _S173, (*sums_0)[int(0)][int(0)]);
            float4 _S174 = unpack_quad_0(octets_0[int(5)].zw);
            (*sums_0)[int(0)][int(1)] = fma(weight_48, _S174, (*sums_0)[int(0)][int(1)]);
        }
        if(int(1) < kHeads_0)
        {
            float4 weight_49 = float4((*kernelContext_1->weights_0)[_S87][int(1)]) ;
            float4 _S175 = unpack_quad_0(octets_0[int(5)].xy);
            (*sums_0)[int(1)][int(0)] = fma(weight_49, _S175, (*sums_0)[int(1)][int(0)]);
            float4 _S176 = unpack_quad_0(octets_0[int(5)].zw);
            (*sums_0)[int(1)][int(1)] = fma(weight_49, _S176, (*sums_0)[int(1)][int(1)]);
        }
        if(int(2) < kHeads_0)
        {
            float4 weight_50 = float4((*kernelContext_1->weights_0)[_S87][int(2)]) ;
            float4 _S177 = unpack_quad_0(octets_0[int(5)].xy);
            (*sums_0)[int(2)][int(0)] = fma(weight_50, _S177, (*sums_0)[int(2)][int(0)]);
            float4 _S178 = unpack_quad_0(octets_0[int(5)].zw);
            (*sums_0)[int(2)][int(1)] = fma(weight_50, _S178, (*sums_0)[int(2)][int(1)]);
        }
        if(int(3) < kHeads_0)
        {
            float4 weight_51 = float4((*kernelContext_1->weights_0)[_S87][int(3)]) ;
            float4 _S179 = unpack_quad_0(octets_0[int(5)].xy);
            (*sums_0)[int(3)][int(0)] = fma(weight_51, _S179, (*sums_0)[int(3)][int(0)]);
            float4 _S180 = unpack_quad_0(octets_0[int(5)].zw);
            (*sums_0)[int(3)][int(1)] = fma(weight_51, _S180, (*sums_0)[int(3)][int(1)]);
        }
        if(int(4) < kHeads_0)
        {
            float4 weight_52 = float4((*kernelContext_1->weights_0)[_S87][int(4)]) ;
            float4 _S181 = unpack_quad_0(octets_0[int(5)].xy);
            (*sums_0)[int(4)][int(0)] = fma(weight_52, _S181, (*sums_0)[int(4)][int(0)]);
            float4 _S182 = unpack_quad_0(octets_0[int(5)].zw);
            (*sums_0)[int(4)][int(1)] = fma(weight_52, _S182, (*sums_0)[int(4)][int(1)]);
        }
        if(int(5) < kHeads_0)
        {
            float4 weight_53 = float4((*kernelContext_1->weights_0)[_S87][int(5)]) ;
            float4 _S183 = unpack_quad_0(octets_0[int(5)].xy);
            (*sums_0)[int(5)][int(0)] = fma(weight_53, _S183, (*sums_0)[int(5)][int(0)]);
            float4 _S184 = unpack_quad_0(octets_0[int(5)].zw);
            (*sums_0)[int(5)][int(1)] = fma(weight_53, _S184, (*sums_0)[int(5)][int(1)]);
        }
        if(int(6) < kHeads_0)
        {
            float4 weight_54 = float4((*kernelContext_1->weights_0)[_S87][int(6)]) ;
            float4 _S185 = unpack_quad_0(octets_0[int(5)].xy);
            (*sums_0)[int(6)][int(0)] = fma(weight_54, _S185, (*sums_0)[int(6)][int(0)]);
            float4 _S186 = unpack_quad_0(octets_0[int(5)].zw);
            (*sums_0)[int(6)][int(1)] = fma(weight_54, _S186, (*sums_0)[int(6)][int(1)]);
        }
        if(int(7) < kHeads_0)
        {
            float4 weight_55 = float4((*kernelContext_1->weights_0)[_S87][int(7)]) ;
            float4 _S187 = unpack_quad_0(octets_0[int(5)].xy);
            (*sums_0)[int(7)][int(0)] = fma(weight_55, _S187, (*sums_0)[int(7)][int(0)]);
            float4 _S188 = unpack_quad_0(octets_0[int(5)].zw);
            (*sums_0)[int(7)][int(1)] = fma(weight_55, _S188, (*sums_0)[int(7)][int(1)]);
        }
        if(int(0) < kHeads_0)
        {
            float4 weight_56 = float4((*kernelContext_1->weights_0)[_S89][int(0)]) ;
            float4 _S189 = unpack_quad_0(octets_0[int(6)].xy);
            (*sums_0)[int(0)][int(0)] = fma(weight_56, _S189, (*sums_0)[int(0)][int(0)]);
            float4 _S190 = unpack_quad_0(octets_0[int(6)].zw);
            (*sums_0)[int(0)][int(1)] = fma(weight_56, _S190, (*sums_0)[int(0)][int(1)]);
        }
        if(int(1) < kHeads_0)
        {
            float4 weight_57 = float4((*kernelContext_1->weights_0)[_S89][int(1)]) ;
            float4 _S191 = unpack_quad_0(octets_0[int(6)].xy);
            (*sums_0)[int(1)][int(0)] = fma(weight_57, _S191, (*sums_0)[int(1)][int(0)]);
            float4 _S192 = unpack_quad_0(octets_0[int(6)].zw);
            (*sums_0)[int(1)][int(1)] = fma(weight_57, _S192, (*sums_0)[int(1)][int(1)]);
        }
        if(int(2) < kHeads_0)
        {
            float4 weight_58 = float4((*kernelContext_1->weights_0)[_S89][int(2)]) ;
            float4 _S193 = unpack_quad_0(octets_0[int(6)].xy);
            (*sums_0)[int(2)][int(0)] = fma(weight_58, _S193, (*sums_0)[int(2)][int(0)]);
            float4 _S194 = unpack_quad_0(octets_0[int(6)].zw);
            (*sums_0)[int(2)][int(1)] = fma(weight_58, _S194, (*sums_0)[int(2)][int(1)]);
        }
        if(int(3) < kHeads_0)
        {
            float4 weight_59 = float4((*kernelContext_1->weights_0)[_S89][int(3)]) ;
            float4 _S195 = unpack_quad_0(octets_0[int(6)].xy);
            (*sums_0)[int(3)][int(0)] = fma(weight_59, _S195, (*sums_0)[int(3)][int(0)]);
            float4 _S196 = unpack_quad_0(octets_0[int(6)].zw);
            (*sums_0)[int(3)][int(1)] = fma(weight_59, _S196, (*sums_0)[int(3)][int(1)]);
        }
        if(int(4) < kHeads_0)
        {
            float4 weight_60 = float4((*kernelContext_1->weights_0)[_S89][int(4)]) ;
            float4 _S197 = unpack_quad_0(octets_0[int(6)].xy);
            (*sums_0)[int(4)][int(0)] = fma(weight_60, _S197, (*sums_0)[int(4)][int(0)]);
            float4 _S198 = unpack_quad_0(octets_0[int(6)].zw);
            (*sums_0)[int(4)][int(1)] = fma(weight_60, _S198, (*sums_0)[int(4)][int(1)]);
        }
        if(int(5) < kHeads_0)
        {
            float4 weight_61 = float4((*kernelContext_1->weights_0)[_S89][int(5)]) ;
            float4 _S199 = unpack_quad_0(octets_0[int(6)].xy);
            (*sums_0)[int(5)][int(0)] = fma(weight_61, _S199, (*sums_0)[int(5)][int(0)]);
            float4 _S200 = unpack_quad_0(octets_0[int(6)].zw);
            (*sums_0)[int(5)][int(1)] = fma(weight_61, _S200, (*sums_0)[int(5)][int(1)]);
        }
        if(int(6) < kHeads_0)
        {
            float4 weight_62 = float4((*kernelContext_1->weights_0)[_S89][int(6)]) ;
            float4 _S201 = unpack_quad_0(octets_0[int(6)].xy);
            (*sums_0)[int(6)][int(0)] = fma(weight_62, _S201, (*sums_0)[int(6)][int(0)]);
            float4 _S202 = unpack_quad_0(octets_0[int(6)].zw);
            (*sums_0)[int(6)][int(1)] = fma(weight_62, _S202, (*sums_0)[int(6)][int(1)]);
        }
        if(int(7) < kHeads_0)
        {
            float4 weight_63 = float4((*kernelContext_1->weights_0)[_S89][int(7)]) ;
            float4 _S203 = unpack_quad_0(octets_0[int(6)].xy);
            (*sums_0)[int(7)][int(0)] = fma(weight_63, _S203, (*sums_0)[int(7)][int(0)]);
            float4 _S204 = unpack_quad_0(octets_0[int(6)].zw);
            (*sums_0)[int(7)][int(1)] = fma(weight_63, _S204, (*sums_0)[int(7)][int(1)]);
        }
        if(int(0) < kHeads_0)
        {
            float4 weight_64 = float4((*kernelContext_1->weights_0)[_S91][int(0)]) ;
            float4 _S205 = unpack_quad_0(octets_0[int(7)].xy);
            (*sums_0)[int(0)][int(0)] = fma(weight_64, _S205, (*sums_0)[int(0)][int(0)]);
            float4 _S206 = unpack_quad_0(octets_0[int(7)].zw);
            (*sums_0)[int(0)][int(1)] = fma(weight_64, _S206, (*sums_0)[int(0)][int(1)]);
        }
        if(int(1) < kHeads_0)
        {
            float4 weight_65 = float4((*kernelContext_1->weights_0)[_S91][int(1)]) ;
            float4 _S207 = unpack_quad_0(octets_0[int(7)].xy);
            (*sums_0)[int(1)][int(0)] = fma(weight_65, _S207, (*sums_0)[int(1)][int(0)]);
            float4 _S208 = unpack_quad_0(octets_0[int(7)].zw);
            (*sums_0)[int(1)][int(1)] = fma(weight_65, _S208, (*sums_0)[int(1)][int(1)]);
        }
        if(int(2) < kHeads_0)
        {
            float4 weight_66 = float4((*kernelContext_1->weights_0)[_S91][int(2)]) ;
            float4 _S209 = unpack_quad_0(octets_0[int(7)].xy);
            (*sums_0)[int(2)][int(0)] = fma(weight_66, _S209, (*sums_0)[int(2)][int(0)]);
            float4 _S210 = unpack_quad_0(octets_0[int(7)].zw);
            (*sums_0)[int(2)][int(1)] = fma(weight_66, _S210, (*sums_0)[int(2)][int(1)]);
        }
        if(int(3) < kHeads_0)
        {
            float4 weight_67 = float4((*kernelContext_1->weights_0)[_S91][int(3)]) ;
            float4 _S211 = unpack_quad_0(octets_0[int(7)].xy);
            (*sums_0)[int(3)][int(0)] = fma(weight_67, _S211, (*sums_0)[int(3)][int(0)]);
            float4 _S212 = unpack_quad_0(octets_0[int(7)].zw);
            (*sums_0)[int(3)][int(1)] = fma(weight_67, _S212, (*sums_0)[int(3)][int(1)]);
        }
        if(int(4) < kHeads_0)
        {
            float4 weight_68 = float4((*kernelContext_1->weights_0)[_S91][int(4)]) ;
            float4 _S213 = unpack_quad_0(octets_0[int(7)].xy);
            (*sums_0)[int(4)][int(0)] = fma(weight_68, _S213, (*sums_0)[int(4)][int(0)]);
            float4 _S214 = unpack_quad_0(octets_0[int(7)].zw);
            (*sums_0)[int(4)][int(1)] = fma(weight_68, _S214, (*sums_0)[int(4)][int(1)]);
        }
        if(int(5) < kHeads_0)
        {
            float4 weight_69 = float4((*kernelContext_1->weights_0)[_S91][int(5)]) ;
            float4 _S215 = unpack_quad_0(octets_0[int(7)].xy);
            (*sums_0)[int(5)][int(0)] = fma(weight_69, _S215, (*sums_0)[int(5)][int(0)]);
            float4 _S216 = unpack_quad_0(octets_0[int(7)].zw);
            (*sums_0)[int(5)][int(1)] = fma(weight_69, _S216, (*sums_0)[int(5)][int(1)]);
        }
        if(int(6) < kHeads_0)
        {
            float4 weight_70 = float4((*kernelContext_1->weights_0)[_S91][int(6)]) ;
            float4 _S217 = unpack_quad_0(octets_0[int(7)].xy);
            (*sums_0)[int(6)][int(0)] = fma(weight_70, _S217, (*sums_0)[int(6)][int(0)]);
            float4 _S218 = unpack_quad_0(octets_0[int(7)].zw);
            (*sums_0)[int(6)][int(1)] = fma(weight_70, _S218, (*sums_0)[int(6)][int(1)]);
        }
        if(int(7) < kHeads_0)
        {
            float4 weight_71 = float4((*kernelContext_1->weights_0)[_S91][int(7)]) ;
            float4 _S219 = unpack_quad_0(octets_0[int(7)].xy);
            (*sums_0)[int(7)][int(0)] = fma(weight_71, _S219, (*sums_0)[int(7)][int(0)]);
            float4 _S220 = unpack_quad_0(octets_0[int(7)].zw);
            (*sums_0)[int(7)][int(1)] = fma(weight_71, _S220, (*sums_0)[int(7)][int(1)]);
        }
        first_3 = first_3 + int(8) * _S78;
    }
    return;
}

static inline __attribute__((always_inline)) float negative_infinity_0()
{
    return (as_type<float>((4286578688U)));
}

static inline __attribute__((always_inline)) int AttentionArgs_lookahead_of_0(int _S221, KernelContext_0 thread* kernelContext_2)
{
    int _S222 = read_or_1(kernelContext_2->entryPointParams_args_0->lookahead_1, _S221, int(0));
    return min(_S222, kernelContext_2->entryPointParams_args_0->max_lookahead_0);
}

static inline __attribute__((always_inline)) float device* partial_of_0(int _S223, int _S224, int _S225, KernelContext_0 thread* kernelContext_3)
{
    return kernelContext_3->entryPointParams_args_0->partials_0 + ((_S223 * kernelContext_3->entryPointParams_args_0->kv_heads_0 * kernelContext_3->entryPointParams_args_0->group_0 + _S224) * kernelContext_3->entryPointParams_args_0->splits_0 + _S225) * (kValueDim_0 + int(2));
}

static inline __attribute__((always_inline)) bool AttentionArgs_has_bias_0(KernelContext_0 thread* kernelContext_4)
{
    bool _S226;
    if((kernelContext_4->entryPointParams_args_0->relative_bias_0) != nullptr)
    {
        _S226 = true;
    }
    else
    {
        _S226 = (kernelContext_4->entryPointParams_args_0->bias_rank_0) > int(0);
    }
    return _S226;
}

static inline __attribute__((always_inline)) float AttentionArgs_bias_0(int _S227, int _S228, int _S229, KernelContext_0 thread* kernelContext_5)
{
    float _S230 = read_or_0(kernelContext_5->entryPointParams_args_0->relative_bias_0, _S228 * (int(2) * kernelContext_5->entryPointParams_args_0->bias_reach_0 + int(1)) + kernelContext_5->entryPointParams_args_0->bias_reach_0 + clamp(_S229, - kernelContext_5->entryPointParams_args_0->bias_reach_0, kernelContext_5->entryPointParams_args_0->bias_reach_0), 0.0f);
    bool _S231;
    if(_S229 <= int(0))
    {
        _S231 = (- _S229) < (kernelContext_5->entryPointParams_args_0->bias_extent_0);
    }
    else
    {
        _S231 = false;
    }
    int _S232;
    if(_S231)
    {
        _S232 = kernelContext_5->entryPointParams_args_0->bias_rank_0;
    }
    else
    {
        _S232 = int(0);
    }
    float sum_8 = _S230;
    int i_0 = int(0);
    for(;;)
    {
        if(i_0 < _S232)
        {
        }
        else
        {
            break;
        }
        float device* _S233 = Floats_row_0(&kernelContext_5->entryPointParams_args_0->bias_states_0, _S227);
        float _S234 = fma(*(_S233 + (_S228 * kernelContext_5->entryPointParams_args_0->bias_rank_0 + i_0)), *(kernelContext_5->entryPointParams_args_0->bias_profiles_0 + (- _S229 * kernelContext_5->entryPointParams_args_0->bias_rank_0 + i_0)), sum_8);
        int i_1 = i_0 + int(1);
        sum_8 = _S234;
        i_0 = i_1;
    }
    return 1.4426950216293335f * sum_8;
}

static inline __attribute__((always_inline)) void score_keys_0(const Pool_0 thread* _S235, int _S236, int _S237, int _S238, int _S239, KernelContext_0 thread* kernelContext_6)
{
    int _S240 = kernelContext_6->entryPointParams_args_0->group_0;
    int _S241 = _S237 / kernelContext_6->entryPointParams_args_0->group_0;
    array<float, int(8)> _S242 = { 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f };
    thread array<array<float, int(8)>, int(4)> sums_1;
    sums_1[int(0)] = _S242;
    sums_1[int(1)] = _S242;
    sums_1[int(2)] = _S242;
    sums_1[int(3)] = _S242;
    int _S243 = _S239 % int(8);
    int channel_2 = _S243 * int(8);
    for(;;)
    {
        bool _S244 = channel_2 < kHeadDim_0;
        if(_S244)
        {
        }
        else
        {
            break;
        }
        thread array<array<uint4, int(4)>, int(2)> octets_1;
        int place_4;
        if(_S244)
        {
            place_4 = (*kernelContext_6->places_0)[_S239 / int(8)];
        }
        else
        {
            place_4 = int(-1);
        }
        int _S245 = _S241 * kHeadDim_0 + channel_2;
        uint4 _S246 = Pool_load_octet_0(_S235, place_4, _S245, kBits_0);
        octets_1[int(0)][int(0)] = _S246;
        int _S247 = channel_2 + int(64);
        bool _S248 = _S247 < kHeadDim_0;
        int place_5;
        if(_S248)
        {
            place_5 = (*kernelContext_6->places_0)[_S239 / int(8)];
        }
        else
        {
            place_5 = int(-1);
        }
        int _S249 = _S245 + int(64);
        uint4 _S250 = Pool_load_octet_0(_S235, place_5, _S249, kBits_0);
        octets_1[int(1)][int(0)] = _S250;
        int place_6;
        if(_S244)
        {
            place_6 = (*kernelContext_6->places_0)[_S239 / int(8) + int(16)];
        }
        else
        {
            place_6 = int(-1);
        }
        uint4 _S251 = Pool_load_octet_0(_S235, place_6, _S245, kBits_0);
        octets_1[int(0)][int(1)] = _S251;
        int place_7;
        if(_S248)
        {
            place_7 = (*kernelContext_6->places_0)[_S239 / int(8) + int(16)];
        }
        else
        {
            place_7 = int(-1);
        }
        uint4 _S252 = Pool_load_octet_0(_S235, place_7, _S249, kBits_0);
        octets_1[int(1)][int(1)] = _S252;
        int place_8;
        if(_S244)
        {
            place_8 = (*kernelContext_6->places_0)[_S239 / int(8) + int(32)];
        }
        else
        {
            place_8 = int(-1);
        }
        uint4 _S253 = Pool_load_octet_0(_S235, place_8, _S245, kBits_0);
        octets_1[int(0)][int(2)] = _S253;
        int place_9;
        if(_S248)
        {
            place_9 = (*kernelContext_6->places_0)[_S239 / int(8) + int(32)];
        }
        else
        {
            place_9 = int(-1);
        }
        uint4 _S254 = Pool_load_octet_0(_S235, place_9, _S249, kBits_0);
        octets_1[int(1)][int(2)] = _S254;
        int place_10;
        if(_S244)
        {
            place_10 = (*kernelContext_6->places_0)[_S239 / int(8) + int(48)];
        }
        else
        {
            place_10 = int(-1);
        }
        uint4 _S255 = Pool_load_octet_0(_S235, place_10, _S245, kBits_0);
        octets_1[int(0)][int(3)] = _S255;
        int place_11;
        if(_S248)
        {
            place_11 = (*kernelContext_6->places_0)[_S239 / int(8) + int(48)];
        }
        else
        {
            place_11 = int(-1);
        }
        uint4 _S256 = Pool_load_octet_0(_S235, place_11, _S249, kBits_0);
        octets_1[int(1)][int(3)] = _S256;
        if(int(0) < ((kHeadDim_0 + int(63)) / int(64)))
        {
            if(int(0) < kHeads_0)
            {
                int _S257 = (int(0) * kHeadDim_0 + min(channel_2, kHeadDim_0 - int(8))) / int(4);
                float4 _S258 = unpack_quad_0(octets_1[int(0)][int(0)].xy);
                float _S259 = add_dot_0(sums_1[int(0)][int(0)], (*kernelContext_6->queries_1)[_S257], _S258);
                float4 _S260 = unpack_quad_0(octets_1[int(0)][int(0)].zw);
                sums_1[int(0)][int(0)] = add_dot_0(_S259, (*kernelContext_6->queries_1)[_S257 + int(1)], _S260);
                float4 _S261 = unpack_quad_0(octets_1[int(0)][int(1)].xy);
                float _S262 = add_dot_0(sums_1[int(1)][int(0)], (*kernelContext_6->queries_1)[_S257], _S261);
                float4 _S263 = unpack_quad_0(octets_1[int(0)][int(1)].zw);
                sums_1[int(1)][int(0)] = add_dot_0(_S262, (*kernelContext_6->queries_1)[_S257 + int(1)], _S263);
                float4 _S264 = unpack_quad_0(octets_1[int(0)][int(2)].xy);
                float _S265 = add_dot_0(sums_1[int(2)][int(0)], (*kernelContext_6->queries_1)[_S257], _S264);
                float4 _S266 = unpack_quad_0(octets_1[int(0)][int(2)].zw);
                sums_1[int(2)][int(0)] = add_dot_0(_S265, (*kernelContext_6->queries_1)[_S257 + int(1)], _S266);
                float4 _S267 = unpack_quad_0(octets_1[int(0)][int(3)].xy);
                float _S268 = add_dot_0(sums_1[int(3)][int(0)], (*kernelContext_6->queries_1)[_S257], _S267);
                float4 _S269 = unpack_quad_0(octets_1[int(0)][int(3)].zw);
                sums_1[int(3)][int(0)] = add_dot_0(_S268, (*kernelContext_6->queries_1)[_S257 + int(1)], _S269);
            }
            if(int(1) < kHeads_0)
            {
                int _S270 = (kHeadDim_0 + min(channel_2, kHeadDim_0 - int(8))) / int(4);
                float4 _S271 = unpack_quad_0(octets_1[int(0)][int(0)].xy);
                float _S272 = add_dot_0(sums_1[int(0)][int(1)], (*kernelContext_6->queries_1)[_S270], _S271);
                float4 _S273 = unpack_quad_0(octets_1[int(0)][int(0)].zw);
                sums_1[int(0)][int(1)] = add_dot_0(_S272, (*kernelContext_6->queries_1)[_S270 + int(1)], _S273);
                float4 _S274 = unpack_quad_0(octets_1[int(0)][int(1)].xy);
                float _S275 = add_dot_0(sums_1[int(1)][int(1)], (*kernelContext_6->queries_1)[_S270], _S274);
                float4 _S276 = unpack_quad_0(octets_1[int(0)][int(1)].zw);
                sums_1[int(1)][int(1)] = add_dot_0(_S275, (*kernelContext_6->queries_1)[_S270 + int(1)], _S276);
                float4 _S277 = unpack_quad_0(octets_1[int(0)][int(2)].xy);
                float _S278 = add_dot_0(sums_1[int(2)][int(1)], (*kernelContext_6->queries_1)[_S270], _S277);
                float4 _S279 = unpack_quad_0(octets_1[int(0)][int(2)].zw);
                sums_1[int(2)][int(1)] = add_dot_0(_S278, (*kernelContext_6->queries_1)[_S270 + int(1)], _S279);
                float4 _S280 = unpack_quad_0(octets_1[int(0)][int(3)].xy);
                float _S281 = add_dot_0(sums_1[int(3)][int(1)], (*kernelContext_6->queries_1)[_S270], _S280);
                float4 _S282 = unpack_quad_0(octets_1[int(0)][int(3)].zw);
                sums_1[int(3)][int(1)] = add_dot_0(_S281, (*kernelContext_6->queries_1)[_S270 + int(1)], _S282);
            }
            if(int(2) < kHeads_0)
            {
                int _S283 = (int(2) * kHeadDim_0 + min(channel_2, kHeadDim_0 - int(8))) / int(4);
                float4 _S284 = unpack_quad_0(octets_1[int(0)][int(0)].xy);
                float _S285 = add_dot_0(sums_1[int(0)][int(2)], (*kernelContext_6->queries_1)[_S283], _S284);
                float4 _S286 = unpack_quad_0(octets_1[int(0)][int(0)].zw);
                sums_1[int(0)][int(2)] = add_dot_0(_S285, (*kernelContext_6->queries_1)[_S283 + int(1)], _S286);
                float4 _S287 = unpack_quad_0(octets_1[int(0)][int(1)].xy);
                float _S288 = add_dot_0(sums_1[int(1)][int(2)], (*kernelContext_6->queries_1)[_S283], _S287);
                float4 _S289 = unpack_quad_0(octets_1[int(0)][int(1)].zw);
                sums_1[int(1)][int(2)] = add_dot_0(_S288, (*kernelContext_6->queries_1)[_S283 + int(1)], _S289);
                float4 _S290 = unpack_quad_0(octets_1[int(0)][int(2)].xy);
                float _S291 = add_dot_0(sums_1[int(2)][int(2)], (*kernelContext_6->queries_1)[_S283], _S290);
                float4 _S292 = unpack_quad_0(octets_1[int(0)][int(2)].zw);
                sums_1[int(2)][int(2)] = add_dot_0(_S291, (*kernelContext_6->queries_1)[_S283 + int(1)], _S292);
                float4 _S293 = unpack_quad_0(octets_1[int(0)][int(3)].xy);
                float _S294 = add_dot_0(sums_1[int(3)][int(2)], (*kernelContext_6->queries_1)[_S283], _S293);
                float4 _S295 = unpack_quad_0(octets_1[int(0)][int(3)].zw);
                sums_1[int(3)][int(2)] = add_dot_0(_S294, (*kernelContext_6->queries_1)[_S283 + int(1)], _S295);
            }
            if(int(3) < kHeads_0)
            {
                int _S296 = (int(3) * kHeadDim_0 + min(channel_2, kHeadDim_0 - int(8))) / int(4);
                float4 _S297 = unpack_quad_0(octets_1[int(0)][int(0)].xy);
                float _S298 = add_dot_0(sums_1[int(0)][int(3)], (*kernelContext_6->queries_1)[_S296], _S297);
                float4 _S299 = unpack_quad_0(octets_1[int(0)][int(0)].zw);
                sums_1[int(0)][int(3)] = add_dot_0(_S298, (*kernelContext_6->queries_1)[_S296 + int(1)], _S299);
                float4 _S300 = unpack_quad_0(octets_1[int(0)][int(1)].xy);
                float _S301 = add_dot_0(sums_1[int(1)][int(3)], (*kernelContext_6->queries_1)[_S296], _S300);
                float4 _S302 = unpack_quad_0(octets_1[int(0)][int(1)].zw);
                sums_1[int(1)][int(3)] = add_dot_0(_S301, (*kernelContext_6->queries_1)[_S296 + int(1)], _S302);
                float4 _S303 = unpack_quad_0(octets_1[int(0)][int(2)].xy);
                float _S304 = add_dot_0(sums_1[int(2)][int(3)], (*kernelContext_6->queries_1)[_S296], _S303);
                float4 _S305 = unpack_quad_0(octets_1[int(0)][int(2)].zw);
                sums_1[int(2)][int(3)] = add_dot_0(_S304, (*kernelContext_6->queries_1)[_S296 + int(1)], _S305);
                float4 _S306 = unpack_quad_0(octets_1[int(0)][int(3)].xy);
                float _S307 = add_dot_0(sums_1[int(3)][int(3)], (*kernelContext_6->queries_1)[_S296], _S306);
                float4 _S308 = unpack_quad_0(octets_1[int(0)][int(3)].zw);
                sums_1[int(3)][int(3)] = add_dot_0(_S307, (*kernelContext_6->queries_1)[_S296 + int(1)], _S308);
            }
            if(int(4) < kHeads_0)
            {
                int _S309 = (int(4) * kHeadDim_0 + min(channel_2, kHeadDim_0 - int(8))) / int(4);
                float4 _S310 = unpack_quad_0(octets_1[int(0)][int(0)].xy);
                float _S311 = add_dot_0(sums_1[int(0)][int(4)], (*kernelContext_6->queries_1)[_S309], _S310);
                float4 _S312 = unpack_quad_0(octets_1[int(0)][int(0)].zw);
                sums_1[int(0)][int(4)] = add_dot_0(_S311, (*kernelContext_6->queries_1)[_S309 + int(1)], _S312);
                float4 _S313 = unpack_quad_0(octets_1[int(0)][int(1)].xy);
                float _S314 = add_dot_0(sums_1[int(1)][int(4)], (*kernelContext_6->queries_1)[_S309], _S313);
                float4 _S315 = unpack_quad_0(octets_1[int(0)][int(1)].zw);
                sums_1[int(1)][int(4)] = add_dot_0(_S314, (*kernelContext_6->queries_1)[_S309 + int(1)], _S315);
                float4 _S316 = unpack_quad_0(octets_1[int(0)][int(2)].xy);
                float _S317 = add_dot_0(sums_1[int(2)][int(4)], (*kernelContext_6->queries_1)[_S309], _S316);
                float4 _S318 = unpack_quad_0(octets_1[int(0)][int(2)].zw);
                sums_1[int(2)][int(4)] = add_dot_0(_S317, (*kernelContext_6->queries_1)[_S309 + int(1)], _S318);
                float4 _S319 = unpack_quad_0(octets_1[int(0)][int(3)].xy);
                float _S320 = add_dot_0(sums_1[int(3)][int(4)], (*kernelContext_6->queries_1)[_S309], _S319);
                float4 _S321 = unpack_quad_0(octets_1[int(0)][int(3)].zw);
                sums_1[int(3)][int(4)] = add_dot_0(_S320, (*kernelContext_6->queries_1)[_S309 + int(1)], _S321);
            }
            if(int(5) < kHeads_0)
            {
                int _S322 = (int(5) * kHeadDim_0 + min(channel_2, kHeadDim_0 - int(8))) / int(4);
                float4 _S323 = unpack_quad_0(octets_1[int(0)][int(0)].xy);
                float _S324 = add_dot_0(sums_1[int(0)][int(5)], (*kernelContext_6->queries_1)[_S322], _S323);
                float4 _S325 = unpack_quad_0(octets_1[int(0)][int(0)].zw);
                sums_1[int(0)][int(5)] = add_dot_0(_S324, (*kernelContext_6->queries_1)[_S322 + int(1)], _S325);
                float4 _S326 = unpack_quad_0(octets_1[int(0)][int(1)].xy);
                float _S327 = add_dot_0(sums_1[int(1)][int(5)], (*kernelContext_6->queries_1)[_S322], _S326);
                float4 _S328 = unpack_quad_0(octets_1[int(0)][int(1)].zw);
                sums_1[int(1)][int(5)] = add_dot_0(_S327, (*kernelContext_6->queries_1)[_S322 + int(1)], _S328);
                float4 _S329 = unpack_quad_0(octets_1[int(0)][int(2)].xy);
                float _S330 = add_dot_0(sums_1[int(2)][int(5)], (*kernelContext_6->queries_1)[_S322], _S329);
                float4 _S331 = unpack_quad_0(octets_1[int(0)][int(2)].zw);
                sums_1[int(2)][int(5)] = add_dot_0(_S330, (*kernelContext_6->queries_1)[_S322 + int(1)], _S331);
                float4 _S332 = unpack_quad_0(octets_1[int(0)][int(3)].xy);
                float _S333 = add_dot_0(sums_1[int(3)][int(5)], (*kernelContext_6->queries_1)[_S322], _S332);
                float4 _S334 = unpack_quad_0(octets_1[int(0)][int(3)].zw);
                sums_1[int(3)][int(5)] = add_dot_0(_S333, (*kernelContext_6->queries_1)[_S322 + int(1)], _S334);
            }
            if(int(6) < kHeads_0)
            {
                int _S335 = (int(6) * kHeadDim_0 + min(channel_2, kHeadDim_0 - int(8))) / int(4);
                float4 _S336 = unpack_quad_0(octets_1[int(0)][int(0)].xy);
                float _S337 = add_dot_0(sums_1[int(0)][int(6)], (*kernelContext_6->queries_1)[_S335], _S336);
                float4 _S338 = unpack_quad_0(octets_1[int(0)][int(0)].zw);
                sums_1[int(0)][int(6)] = add_dot_0(_S337, (*kernelContext_6->queries_1)[_S335 + int(1)], _S338);
                float4 _S339 = unpack_quad_0(octets_1[int(0)][int(1)].xy);
                float _S340 = add_dot_0(sums_1[int(1)][int(6)], (*kernelContext_6->queries_1)[_S335], _S339);
                float4 _S341 = unpack_quad_0(octets_1[int(0)][int(1)].zw);
                sums_1[int(1)][int(6)] = add_dot_0(_S340, (*kernelContext_6->queries_1)[_S335 + int(1)], _S341);
                float4 _S342 = unpack_quad_0(octets_1[int(0)][int(2)].xy);
                float _S343 = add_dot_0(sums_1[int(2)][int(6)], (*kernelContext_6->queries_1)[_S335], _S342);
                float4 _S344 = unpack_quad_0(octets_1[int(0)][int(2)].zw);
                sums_1[int(2)][int(6)] = add_dot_0(_S343, (*kernelContext_6->queries_1)[_S335 + int(1)], _S344);
                float4 _S345 = unpack_quad_0(octets_1[int(0)][int(3)].xy);
                float _S346 = add_dot_0(sums_1[int(3)][int(6)], (*kernelContext_6->queries_1)[_S335], _S345);
                float4 _S347 = unpack_quad_0(octets_1[int(0)][int(3)].zw);
                sums_1[int(3)][int(6)] = add_dot_0(_S346, (*kernelContext_6->queries_1)[_S335 + int(1)], _S347);
            }
            if(int(7) < kHeads_0)
            {
                int _S348 = (int(7) * kHeadDim_0 + min(channel_2, kHeadDim_0 - int(8))) / int(4);
                float4 _S349 = unpack_quad_0(octets_1[int(0)][int(0)].xy);
                float _S350 = add_dot_0(sums_1[int(0)][int(7)], (*kernelContext_6->queries_1)[_S348], _S349);
                float4 _S351 = unpack_quad_0(octets_1[int(0)][int(0)].zw);
                sums_1[int(0)][int(7)] = add_dot_0(_S350, (*kernelContext_6->queries_1)[_S348 + int(1)], _S351);
                float4 _S352 = unpack_quad_0(octets_1[int(0)][int(1)].xy);
                float _S353 = add_dot_0(sums_1[int(1)][int(7)], (*kernelContext_6->queries_1)[_S348], _S352);
                float4 _S354 = unpack_quad_0(octets_1[int(0)][int(1)].zw);
                sums_1[int(1)][int(7)] = add_dot_0(_S353, (*kernelContext_6->queries_1)[_S348 + int(1)], _S354);
                float4 _S355 = unpack_quad_0(octets_1[int(0)][int(2)].xy);
                float _S356 = add_dot_0(sums_1[int(2)][int(7)], (*kernelContext_6->queries_1)[_S348], _S355);
                float4 _S357 = unpack_quad_0(octets_1[int(0)][int(2)].zw);
                sums_1[int(2)][int(7)] = add_dot_0(_S356, (*kernelContext_6->queries_1)[_S348 + int(1)], _S357);
                float4 _S358 = unpack_quad_0(octets_1[int(0)][int(3)].xy);
                float _S359 = add_dot_0(sums_1[int(3)][int(7)], (*kernelContext_6->queries_1)[_S348], _S358);
                float4 _S360 = unpack_quad_0(octets_1[int(0)][int(3)].zw);
                sums_1[int(3)][int(7)] = add_dot_0(_S359, (*kernelContext_6->queries_1)[_S348 + int(1)], _S360);
            }
        }
        if(int(1) < ((kHeadDim_0 + int(63)) / int(64)))
        {
            if(int(0) < kHeads_0)
            {
                int _S361 = (int(0) * kHeadDim_0 + min(_S247, kHeadDim_0 - int(8))) / int(4);
                float4 _S362 = unpack_quad_0(octets_1[int(1)][int(0)].xy);
                float _S363 = add_dot_0(sums_1[int(0)][int(0)], (*kernelContext_6->queries_1)[_S361], _S362);
                float4 _S364 = unpack_quad_0(octets_1[int(1)][int(0)].zw);
                sums_1[int(0)][int(0)] = add_dot_0(_S363, (*kernelContext_6->queries_1)[_S361 + int(1)], _S364);
                float4 _S365 = unpack_quad_0(octets_1[int(1)][int(1)].xy);
                float _S366 = add_dot_0(sums_1[int(1)][int(0)], (*kernelContext_6->queries_1)[_S361], _S365);
                float4 _S367 = unpack_quad_0(octets_1[int(1)][int(1)].zw);
                sums_1[int(1)][int(0)] = add_dot_0(_S366, (*kernelContext_6->queries_1)[_S361 + int(1)], _S367);
                float4 _S368 = unpack_quad_0(octets_1[int(1)][int(2)].xy);
                float _S369 = add_dot_0(sums_1[int(2)][int(0)], (*kernelContext_6->queries_1)[_S361], _S368);
                float4 _S370 = unpack_quad_0(octets_1[int(1)][int(2)].zw);
                sums_1[int(2)][int(0)] = add_dot_0(_S369, (*kernelContext_6->queries_1)[_S361 + int(1)], _S370);
                float4 _S371 = unpack_quad_0(octets_1[int(1)][int(3)].xy);
                float _S372 = add_dot_0(sums_1[int(3)][int(0)], (*kernelContext_6->queries_1)[_S361], _S371);
                float4 _S373 = unpack_quad_0(octets_1[int(1)][int(3)].zw);
                sums_1[int(3)][int(0)] = add_dot_0(_S372, (*kernelContext_6->queries_1)[_S361 + int(1)], _S373);
            }
            if(int(1) < kHeads_0)
            {
                int _S374 = (kHeadDim_0 + min(_S247, kHeadDim_0 - int(8))) / int(4);
                float4 _S375 = unpack_quad_0(octets_1[int(1)][int(0)].xy);
                float _S376 = add_dot_0(sums_1[int(0)][int(1)], (*kernelContext_6->queries_1)[_S374], _S375);
                float4 _S377 = unpack_quad_0(octets_1[int(1)][int(0)].zw);
                sums_1[int(0)][int(1)] = add_dot_0(_S376, (*kernelContext_6->queries_1)[_S374 + int(1)], _S377);
                float4 _S378 = unpack_quad_0(octets_1[int(1)][int(1)].xy);
                float _S379 = add_dot_0(sums_1[int(1)][int(1)], (*kernelContext_6->queries_1)[_S374], _S378);
                float4 _S380 = unpack_quad_0(octets_1[int(1)][int(1)].zw);
                sums_1[int(1)][int(1)] = add_dot_0(_S379, (*kernelContext_6->queries_1)[_S374 + int(1)], _S380);
                float4 _S381 = unpack_quad_0(octets_1[int(1)][int(2)].xy);
                float _S382 = add_dot_0(sums_1[int(2)][int(1)], (*kernelContext_6->queries_1)[_S374], _S381);
                float4 _S383 = unpack_quad_0(octets_1[int(1)][int(2)].zw);
                sums_1[int(2)][int(1)] = add_dot_0(_S382, (*kernelContext_6->queries_1)[_S374 + int(1)], _S383);
                float4 _S384 = unpack_quad_0(octets_1[int(1)][int(3)].xy);
                float _S385 = add_dot_0(sums_1[int(3)][int(1)], (*kernelContext_6->queries_1)[_S374], _S384);
                float4 _S386 = unpack_quad_0(octets_1[int(1)][int(3)].zw);
                sums_1[int(3)][int(1)] = add_dot_0(_S385, (*kernelContext_6->queries_1)[_S374 + int(1)], _S386);
            }
            if(int(2) < kHeads_0)
            {
                int _S387 = (int(2) * kHeadDim_0 + min(_S247, kHeadDim_0 - int(8))) / int(4);
                float4 _S388 = unpack_quad_0(octets_1[int(1)][int(0)].xy);
                float _S389 = add_dot_0(sums_1[int(0)][int(2)], (*kernelContext_6->queries_1)[_S387], _S388);
                float4 _S390 = unpack_quad_0(octets_1[int(1)][int(0)].zw);
                sums_1[int(0)][int(2)] = add_dot_0(_S389, (*kernelContext_6->queries_1)[_S387 + int(1)], _S390);
                float4 _S391 = unpack_quad_0(octets_1[int(1)][int(1)].xy);
                float _S392 = add_dot_0(sums_1[int(1)][int(2)], (*kernelContext_6->queries_1)[_S387], _S391);
                float4 _S393 = unpack_quad_0(octets_1[int(1)][int(1)].zw);
                sums_1[int(1)][int(2)] = add_dot_0(_S392, (*kernelContext_6->queries_1)[_S387 + int(1)], _S393);
                float4 _S394 = unpack_quad_0(octets_1[int(1)][int(2)].xy);
                float _S395 = add_dot_0(sums_1[int(2)][int(2)], (*kernelContext_6->queries_1)[_S387], _S394);
                float4 _S396 = unpack_quad_0(octets_1[int(1)][int(2)].zw);
                sums_1[int(2)][int(2)] = add_dot_0(_S395, (*kernelContext_6->queries_1)[_S387 + int(1)], _S396);
                float4 _S397 = unpack_quad_0(octets_1[int(1)][int(3)].xy);
                float _S398 = add_dot_0(sums_1[int(3)][int(2)], (*kernelContext_6->queries_1)[_S387], _S397);
                float4 _S399 = unpack_quad_0(octets_1[int(1)][int(3)].zw);
                sums_1[int(3)][int(2)] = add_dot_0(_S398, (*kernelContext_6->queries_1)[_S387 + int(1)], _S399);
            }
            if(int(3) < kHeads_0)
            {
                int _S400 = (int(3) * kHeadDim_0 + min(_S247, kHeadDim_0 - int(8))) / int(4);
                float4 _S401 = unpack_quad_0(octets_1[int(1)][int(0)].xy);
                float _S402 = add_dot_0(sums_1[int(0)][int(3)], (*kernelContext_6->queries_1)[_S400], _S401);
                float4 _S403 = unpack_quad_0(octets_1[int(1)][int(0)].zw);
                sums_1[int(0)][int(3)] = add_dot_0(_S402, (*kernelContext_6->queries_1)[_S400 + int(1)], _S403);
                float4 _S404 = unpack_quad_0(octets_1[int(1)][int(1)].xy);
                float _S405 = add_dot_0(sums_1[int(1)][int(3)], (*kernelContext_6->queries_1)[_S400], _S404);
                float4 _S406 = unpack_quad_0(octets_1[int(1)][int(1)].zw);
                sums_1[int(1)][int(3)] = add_dot_0(_S405, (*kernelContext_6->queries_1)[_S400 + int(1)], _S406);
                float4 _S407 = unpack_quad_0(octets_1[int(1)][int(2)].xy);
                float _S408 = add_dot_0(sums_1[int(2)][int(3)], (*kernelContext_6->queries_1)[_S400], _S407);
                float4 _S409 = unpack_quad_0(octets_1[int(1)][int(2)].zw);
                sums_1[int(2)][int(3)] = add_dot_0(_S408, (*kernelContext_6->queries_1)[_S400 + int(1)], _S409);
                float4 _S410 = unpack_quad_0(octets_1[int(1)][int(3)].xy);
                float _S411 = add_dot_0(sums_1[int(3)][int(3)], (*kernelContext_6->queries_1)[_S400], _S410);
                float4 _S412 = unpack_quad_0(octets_1[int(1)][int(3)].zw);
                sums_1[int(3)][int(3)] = add_dot_0(_S411, (*kernelContext_6->queries_1)[_S400 + int(1)], _S412);
            }
            if(int(4) < kHeads_0)
            {
                int _S413 = (int(4) * kHeadDim_0 + min(_S247, kHeadDim_0 - int(8))) / int(4);
                float4 _S414 = unpack_quad_0(octets_1[int(1)][int(0)].xy);
                float _S415 = add_dot_0(sums_1[int(0)][int(4)], (*kernelContext_6->queries_1)[_S413], _S414);
                float4 _S416 = unpack_quad_0(octets_1[int(1)][int(0)].zw);
                sums_1[int(0)][int(4)] = add_dot_0(_S415, (*kernelContext_6->queries_1)[_S413 + int(1)], _S416);
                float4 _S417 = unpack_quad_0(octets_1[int(1)][int(1)].xy);
                float _S418 = add_dot_0(sums_1[int(1)][int(4)], (*kernelContext_6->queries_1)[_S413], _S417);
                float4 _S419 = unpack_quad_0(octets_1[int(1)][int(1)].zw);
                sums_1[int(1)][int(4)] = add_dot_0(_S418, (*kernelContext_6->queries_1)[_S413 + int(1)], _S419);
                float4 _S420 = unpack_quad_0(octets_1[int(1)][int(2)].xy);
                float _S421 = add_dot_0(sums_1[int(2)][int(4)], (*kernelContext_6->queries_1)[_S413], _S420);
                float4 _S422 = unpack_quad_0(octets_1[int(1)][int(2)].zw);
                sums_1[int(2)][int(4)] = add_dot_0(_S421, (*kernelContext_6->queries_1)[_S413 + int(1)], _S422);
                float4 _S423 = unpack_quad_0(octets_1[int(1)][int(3)].xy);
                float _S424 = add_dot_0(sums_1[int(3)][int(4)], (*kernelContext_6->queries_1)[_S413], _S423);
                float4 _S425 = unpack_quad_0(octets_1[int(1)][int(3)].zw);
                sums_1[int(3)][int(4)] = add_dot_0(_S424, (*kernelContext_6->queries_1)[_S413 + int(1)], _S425);
            }
            if(int(5) < kHeads_0)
            {
                int _S426 = (int(5) * kHeadDim_0 + min(_S247, kHeadDim_0 - int(8))) / int(4);
                float4 _S427 = unpack_quad_0(octets_1[int(1)][int(0)].xy);
                float _S428 = add_dot_0(sums_1[int(0)][int(5)], (*kernelContext_6->queries_1)[_S426], _S427);
                float4 _S429 = unpack_quad_0(octets_1[int(1)][int(0)].zw);
                sums_1[int(0)][int(5)] = add_dot_0(_S428, (*kernelContext_6->queries_1)[_S426 + int(1)], _S429);
                float4 _S430 = unpack_quad_0(octets_1[int(1)][int(1)].xy);
                float _S431 = add_dot_0(sums_1[int(1)][int(5)], (*kernelContext_6->queries_1)[_S426], _S430);
                float4 _S432 = unpack_quad_0(octets_1[int(1)][int(1)].zw);
                sums_1[int(1)][int(5)] = add_dot_0(_S431, (*kernelContext_6->queries_1)[_S426 + int(1)], _S432);
                float4 _S433 = unpack_quad_0(octets_1[int(1)][int(2)].xy);
                float _S434 = add_dot_0(sums_1[int(2)][int(5)], (*kernelContext_6->queries_1)[_S426], _S433);
                float4 _S435 = unpack_quad_0(octets_1[int(1)][int(2)].zw);
                sums_1[int(2)][int(5)] = add_dot_0(_S434, (*kernelContext_6->queries_1)[_S426 + int(1)], _S435);
                float4 _S436 = unpack_quad_0(octets_1[int(1)][int(3)].xy);
                float _S437 = add_dot_0(sums_1[int(3)][int(5)], (*kernelContext_6->queries_1)[_S426], _S436);
                float4 _S438 = unpack_quad_0(octets_1[int(1)][int(3)].zw);
                sums_1[int(3)][int(5)] = add_dot_0(_S437, (*kernelContext_6->queries_1)[_S426 + int(1)], _S438);
            }
            if(int(6) < kHeads_0)
            {
                int _S439 = (int(6) * kHeadDim_0 + min(_S247, kHeadDim_0 - int(8))) / int(4);
                float4 _S440 = unpack_quad_0(octets_1[int(1)][int(0)].xy);
                float _S441 = add_dot_0(sums_1[int(0)][int(6)], (*kernelContext_6->queries_1)[_S439], _S440);
                float4 _S442 = unpack_quad_0(octets_1[int(1)][int(0)].zw);
                sums_1[int(0)][int(6)] = add_dot_0(_S441, (*kernelContext_6->queries_1)[_S439 + int(1)], _S442);
                float4 _S443 = unpack_quad_0(octets_1[int(1)][int(1)].xy);
                float _S444 = add_dot_0(sums_1[int(1)][int(6)], (*kernelContext_6->queries_1)[_S439], _S443);
                float4 _S445 = unpack_quad_0(octets_1[int(1)][int(1)].zw);
                sums_1[int(1)][int(6)] = add_dot_0(_S444, (*kernelContext_6->queries_1)[_S439 + int(1)], _S445);
                float4 _S446 = unpack_quad_0(octets_1[int(1)][int(2)].xy);
                float _S447 = add_dot_0(sums_1[int(2)][int(6)], (*kernelContext_6->queries_1)[_S439], _S446);
                float4 _S448 = unpack_quad_0(octets_1[int(1)][int(2)].zw);
                sums_1[int(2)][int(6)] = add_dot_0(_S447, (*kernelContext_6->queries_1)[_S439 + int(1)], _S448);
                float4 _S449 = unpack_quad_0(octets_1[int(1)][int(3)].xy);
                float _S450 = add_dot_0(sums_1[int(3)][int(6)], (*kernelContext_6->queries_1)[_S439], _S449);
                float4 _S451 = unpack_quad_0(octets_1[int(1)][int(3)].zw);
                sums_1[int(3)][int(6)] = add_dot_0(_S450, (*kernelContext_6->queries_1)[_S439 + int(1)], _S451);
            }
            if(int(7) < kHeads_0)
            {
                int _S452 = (int(7) * kHeadDim_0 + min(_S247, kHeadDim_0 - int(8))) / int(4);
                float4 _S453 = unpack_quad_0(octets_1[int(1)][int(0)].xy);
                float _S454 = add_dot_0(sums_1[int(0)][int(7)], (*kernelContext_6->queries_1)[_S452], _S453);
                float4 _S455 = unpack_quad_0(octets_1[int(1)][int(0)].zw);
                sums_1[int(0)][int(7)] = add_dot_0(_S454, (*kernelContext_6->queries_1)[_S452 + int(1)], _S455);
                float4 _S456 = unpack_quad_0(octets_1[int(1)][int(1)].xy);
                float _S457 = add_dot_0(sums_1[int(1)][int(7)], (*kernelContext_6->queries_1)[_S452], _S456);
                float4 _S458 = unpack_quad_0(octets_1[int(1)][int(1)].zw);
                sums_1[int(1)][int(7)] = add_dot_0(_S457, (*kernelContext_6->queries_1)[_S452 + int(1)], _S458);
                float4 _S459 = unpack_quad_0(octets_1[int(1)][int(2)].xy);
                float _S460 = add_dot_0(sums_1[int(2)][int(7)], (*kernelContext_6->queries_1)[_S452], _S459);
                float4 _S461 = unpack_quad_0(octets_1[int(1)][int(2)].zw);
                sums_1[int(2)][int(7)] = add_dot_0(_S460, (*kernelContext_6->queries_1)[_S452 + int(1)], _S461);
                float4 _S462 = unpack_quad_0(octets_1[int(1)][int(3)].xy);
                float _S463 = add_dot_0(sums_1[int(3)][int(7)], (*kernelContext_6->queries_1)[_S452], _S462);
                float4 _S464 = unpack_quad_0(octets_1[int(1)][int(3)].zw);
                sums_1[int(3)][int(7)] = add_dot_0(_S463, (*kernelContext_6->queries_1)[_S452 + int(1)], _S464);
            }
        }
        channel_2 = channel_2 + int(128);
    }
    int _S465 = _S239 / int(8);
    float score_0;
    if(int(0) < kHeads_0)
    {
        float sum_9 = sum_lanes_0(sums_1[int(0)][int(0)], int(8));
        if(_S243 == int(0))
        {
            score_0 = sum_9;
        }
        else
        {
            score_0 = 0.0f;
        }
    }
    else
    {
        score_0 = 0.0f;
    }
    if(int(1) < kHeads_0)
    {
        float sum_10 = sum_lanes_0(sums_1[int(0)][int(1)], int(8));
        if(_S243 == int(1))
        {
            score_0 = sum_10;
        }
    }
    if(int(2) < kHeads_0)
    {
        float sum_11 = sum_lanes_0(sums_1[int(0)][int(2)], int(8));
        if(_S243 == int(2))
        {
            score_0 = sum_11;
        }
    }
    if(int(3) < kHeads_0)
    {
        float sum_12 = sum_lanes_0(sums_1[int(0)][int(3)], int(8));
        if(_S243 == int(3))
        {
            score_0 = sum_12;
        }
    }
    if(int(4) < kHeads_0)
    {
        float sum_13 = sum_lanes_0(sums_1[int(0)][int(4)], int(8));
        if(_S243 == int(4))
        {
            score_0 = sum_13;
        }
    }
    if(int(5) < kHeads_0)
    {
        float sum_14 = sum_lanes_0(sums_1[int(0)][int(5)], int(8));
        if(_S243 == int(5))
        {
            score_0 = sum_14;
        }
    }
    if(int(6) < kHeads_0)
    {
        float sum_15 = sum_lanes_0(sums_1[int(0)][int(6)], int(8));
        if(_S243 == int(6))
        {
            score_0 = sum_15;
        }
    }
    if(int(7) < kHeads_0)
    {
        float sum_16 = sum_lanes_0(sums_1[int(0)][int(7)], int(8));
        if(_S243 == int(7))
        {
            score_0 = sum_16;
        }
    }
    int _S466 = min(_S237 + _S243, (_S241 + int(1)) * _S240 - int(1));
    bool _S467 = AttentionArgs_has_bias_0(kernelContext_6);
    if(_S467)
    {
        float _S468 = AttentionArgs_bias_0(_S236, _S466, _S238 + _S465, kernelContext_6);
        score_0 = score_0 + _S468;
    }
    if(((*kernelContext_6->places_0)[_S465]) < int(0))
    {
        score_0 = -3.00000000549775576e+38f;
    }
    (*kernelContext_6->weights_0)[_S465][_S243] = score_0;
    int key_1 = _S239 / int(8) + int(16);
    if(int(0) < kHeads_0)
    {
        float sum_17 = sum_lanes_0(sums_1[int(1)][int(0)], int(8));
        if(_S243 == int(0))
        {
            score_0 = sum_17;
        }
        else
        {
            score_0 = 0.0f;
        }
    }
    else
    {
        score_0 = 0.0f;
    }
    if(int(1) < kHeads_0)
    {
        float sum_18 = sum_lanes_0(sums_1[int(1)][int(1)], int(8));
        if(_S243 == int(1))
        {
            score_0 = sum_18;
        }
    }
    if(int(2) < kHeads_0)
    {
        float sum_19 = sum_lanes_0(sums_1[int(1)][int(2)], int(8));
        if(_S243 == int(2))
        {
            score_0 = sum_19;
        }
    }
    if(int(3) < kHeads_0)
    {
        float sum_20 = sum_lanes_0(sums_1[int(1)][int(3)], int(8));
        if(_S243 == int(3))
        {
            score_0 = sum_20;
        }
    }
    if(int(4) < kHeads_0)
    {
        float sum_21 = sum_lanes_0(sums_1[int(1)][int(4)], int(8));
        if(_S243 == int(4))
        {
            score_0 = sum_21;
        }
    }
    if(int(5) < kHeads_0)
    {
        float sum_22 = sum_lanes_0(sums_1[int(1)][int(5)], int(8));
        if(_S243 == int(5))
        {
            score_0 = sum_22;
        }
    }
    if(int(6) < kHeads_0)
    {
        float sum_23 = sum_lanes_0(sums_1[int(1)][int(6)], int(8));
        if(_S243 == int(6))
        {
            score_0 = sum_23;
        }
    }
    if(int(7) < kHeads_0)
    {
        float sum_24 = sum_lanes_0(sums_1[int(1)][int(7)], int(8));
        if(_S243 == int(7))
        {
            score_0 = sum_24;
        }
    }
    bool _S469 = AttentionArgs_has_bias_0(kernelContext_6);
    if(_S469)
    {
        float _S470 = AttentionArgs_bias_0(_S236, _S466, _S238 + key_1, kernelContext_6);
        score_0 = score_0 + _S470;
    }
    if(((*kernelContext_6->places_0)[key_1]) < int(0))
    {
        score_0 = -3.00000000549775576e+38f;
    }
    (*kernelContext_6->weights_0)[key_1][_S243] = score_0;
    int key_2 = _S239 / int(8) + int(32);
    if(int(0) < kHeads_0)
    {
        float sum_25 = sum_lanes_0(sums_1[int(2)][int(0)], int(8));
        if(_S243 == int(0))
        {
            score_0 = sum_25;
        }
        else
        {
            score_0 = 0.0f;
        }
    }
    else
    {
        score_0 = 0.0f;
    }
    if(int(1) < kHeads_0)
    {
        float sum_26 = sum_lanes_0(sums_1[int(2)][int(1)], int(8));
        if(_S243 == int(1))
        {
            score_0 = sum_26;
        }
    }
    if(int(2) < kHeads_0)
    {
        float sum_27 = sum_lanes_0(sums_1[int(2)][int(2)], int(8));
        if(_S243 == int(2))
        {
            score_0 = sum_27;
        }
    }
    if(int(3) < kHeads_0)
    {
        float sum_28 = sum_lanes_0(sums_1[int(2)][int(3)], int(8));
        if(_S243 == int(3))
        {
            score_0 = sum_28;
        }
    }
    if(int(4) < kHeads_0)
    {
        float sum_29 = sum_lanes_0(sums_1[int(2)][int(4)], int(8));
        if(_S243 == int(4))
        {
            score_0 = sum_29;
        }
    }
    if(int(5) < kHeads_0)
    {
        float sum_30 = sum_lanes_0(sums_1[int(2)][int(5)], int(8));
        if(_S243 == int(5))
        {
            score_0 = sum_30;
        }
    }
    if(int(6) < kHeads_0)
    {
        float sum_31 = sum_lanes_0(sums_1[int(2)][int(6)], int(8));
        if(_S243 == int(6))
        {
            score_0 = sum_31;
        }
    }
    if(int(7) < kHeads_0)
    {
        float sum_32 = sum_lanes_0(sums_1[int(2)][int(7)], int(8));
        if(_S243 == int(7))
        {
            score_0 = sum_32;
        }
    }
    bool _S471 = AttentionArgs_has_bias_0(kernelContext_6);
    if(_S471)
    {
        float _S472 = AttentionArgs_bias_0(_S236, _S466, _S238 + key_2, kernelContext_6);
        score_0 = score_0 + _S472;
    }
    if(((*kernelContext_6->places_0)[key_2]) < int(0))
    {
        score_0 = -3.00000000549775576e+38f;
    }
    (*kernelContext_6->weights_0)[key_2][_S243] = score_0;
    int key_3 = _S239 / int(8) + int(48);
    if(int(0) < kHeads_0)
    {
        float sum_33 = sum_lanes_0(sums_1[int(3)][int(0)], int(8));
        if(_S243 == int(0))
        {
            score_0 = sum_33;
        }
        else
        {
            score_0 = 0.0f;
        }
    }
    else
    {
        score_0 = 0.0f;
    }
    if(int(1) < kHeads_0)
    {
        float sum_34 = sum_lanes_0(sums_1[int(3)][int(1)], int(8));
        if(_S243 == int(1))
        {
            score_0 = sum_34;
        }
    }
    if(int(2) < kHeads_0)
    {
        float sum_35 = sum_lanes_0(sums_1[int(3)][int(2)], int(8));
        if(_S243 == int(2))
        {
            score_0 = sum_35;
        }
    }
    if(int(3) < kHeads_0)
    {
        float sum_36 = sum_lanes_0(sums_1[int(3)][int(3)], int(8));
        if(_S243 == int(3))
        {
            score_0 = sum_36;
        }
    }
    if(int(4) < kHeads_0)
    {
        float sum_37 = sum_lanes_0(sums_1[int(3)][int(4)], int(8));
        if(_S243 == int(4))
        {
            score_0 = sum_37;
        }
    }
    if(int(5) < kHeads_0)
    {
        float sum_38 = sum_lanes_0(sums_1[int(3)][int(5)], int(8));
        if(_S243 == int(5))
        {
            score_0 = sum_38;
        }
    }
    if(int(6) < kHeads_0)
    {
        float sum_39 = sum_lanes_0(sums_1[int(3)][int(6)], int(8));
        if(_S243 == int(6))
        {
            score_0 = sum_39;
        }
    }
    if(int(7) < kHeads_0)
    {
        float sum_40 = sum_lanes_0(sums_1[int(3)][int(7)], int(8));
        if(_S243 == int(7))
        {
            score_0 = sum_40;
        }
    }
    bool _S473 = AttentionArgs_has_bias_0(kernelContext_6);
    if(_S473)
    {
        float _S474 = AttentionArgs_bias_0(_S236, _S466, _S238 + key_3, kernelContext_6);
        score_0 = score_0 + _S474;
    }
    if(((*kernelContext_6->places_0)[key_3]) < int(0))
    {
        score_0 = -3.00000000549775576e+38f;
    }
    (*kernelContext_6->weights_0)[key_3][_S243] = score_0;
    return;
}

static inline __attribute__((always_inline)) float AttentionArgs_final_factor_0(int _S475, int _S476, float _S477, float _S478, KernelContext_0 thread* kernelContext_7)
{
    float sink_0 = read_or_0(kernelContext_7->entryPointParams_args_0->sinks_0.data_2, _S475 * kernelContext_7->entryPointParams_args_0->sinks_0.stride_1 + _S476, negative_infinity_0());
    return 1.0f / (_S478 + exp2(min(1.4426950216293335f * sink_0 - _S477, 100.0f)));
}

[[kernel]] void main0(uint3 group_1 [[threadgroup_position_in_grid]], uint3 id_0 [[thread_position_in_threadgroup]], AttentionArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_8;
    (&kernelContext_8)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<float4, int(512)> queries_2;
    (&kernelContext_8)->queries_1 = &queries_2;
    threadgroup array<int, int(64)> places_1;
    (&kernelContext_8)->places_0 = &places_1;
    threadgroup array<array<float, int(9)>, int(64)> weights_1;
    (&kernelContext_8)->weights_0 = &weights_1;
    threadgroup array<float, int(8)> corrections_1;
    (&kernelContext_8)->corrections_0 = &corrections_1;
    threadgroup array<float2, int(64)> results_1;
    (&kernelContext_8)->results_0 = &results_1;
    uint id_1 = id_0.x;
    int3 group_2 = int3(group_1);
    int _S479 = group_2.z;
    int _S480 = Count_get_0(&entryPointParams_args_1->span_count_0);
    if(_S479 >= _S480)
    {
        return;
    }
    int thread_1 = int(id_1 % 128U);
    Span_0 span_0 = *((&kernelContext_8)->entryPointParams_args_0->spans_0 + _S479);
    int head_blocks_0 = ceil_div_0((&kernelContext_8)->entryPointParams_args_0->group_0, kHeads_0);
    int _S481 = group_2.y;
    int kv_head_0 = _S481 / head_blocks_0;
    int _S482 = kv_head_0 * (&kernelContext_8)->entryPointParams_args_0->group_0;
    int _S483 = _S481 % head_blocks_0;
    int first_head_0 = _S482 + _S483 * kHeads_0;
    int _S484 = min((kv_head_0 + int(1)) * (&kernelContext_8)->entryPointParams_args_0->group_0 - first_head_0, kHeads_0);
    int _S485 = AttentionArgs_lookahead_of_0(span_0.first_row_0, &kernelContext_8);
    KeyRange_0 _S486 = KeySource_visible_0(&(&kernelContext_8)->entryPointParams_args_0->first_2, span_0.past_0, span_0.first_row_0, _S485);
    int _S487 = AttentionArgs_lookahead_of_0(span_0.first_row_0, &kernelContext_8);
    KeyRange_0 _S488 = KeySource_visible_0(&(&kernelContext_8)->entryPointParams_args_0->second_0, span_0.past_0, span_0.first_row_0, _S487);
    thread KeyRange_0 _S489 = _S486;
    int _S490 = KeyRange_tiles_0(&_S489);
    thread KeyRange_0 _S491 = _S488;
    int _S492 = KeyRange_tiles_0(&_S491);
    int tiles_0 = _S490 + _S492;
    int share_0 = ceil_div_0(tiles_0, (&kernelContext_8)->entryPointParams_args_0->splits_0);
    int _S493 = group_2.x;
    int _S494 = _S493 * share_0;
    if(_S494 >= tiles_0)
    {
        if(thread_1 < _S484)
        {
            float device* _S495 = partial_of_0(_S479, first_head_0 + thread_1, _S493, &kernelContext_8);
            *(_S495 + (kValueDim_0 + int(1))) = 0.0f;
        }
        return;
    }
    int i_2 = thread_1;
    for(;;)
    {
        if(i_2 < (kHeads_0 * kHeadDim_0 / int(4)))
        {
        }
        else
        {
            break;
        }
        float device* _S496 = Floats_row_0(&(&kernelContext_8)->entryPointParams_args_0->queries_0, span_0.first_row_0);
        int _S497 = int(4) * i_2;
        float _S498 = (&kernelContext_8)->entryPointParams_args_0->scale_1 * 1.4426950216293335f;
        float4 _S499 = load_quad_0(_S496 + first_head_0 * kHeadDim_0 + _S497, _S484 * kHeadDim_0 - _S497, true);
        (*(&kernelContext_8)->queries_1)[i_2] = float4(_S498)  * _S499;
        i_2 = i_2 + int(128);
    }
    int _S500 = value_sharers_0();
    int _S501 = thread_1 % _S500;
    int _S502 = thread_1 / _S500;
    int _S503 = _S502 * int(8);
    thread Softmax_0 softmax_0 = Softmax_x24init_0(-3.00000000549775576e+38f, 0.0f);
    array<float4, int(2)> _S504 = { float4(0.0f) , float4(0.0f)  };
    thread array<array<float4, int(2)>, int(8)> sums_2;
    sums_2[int(0)] = _S504;
    sums_2[int(1)] = _S504;
    sums_2[int(2)] = _S504;
    sums_2[int(3)] = _S504;
    sums_2[int(4)] = _S504;
    sums_2[int(5)] = _S504;
    sums_2[int(6)] = _S504;
    sums_2[int(7)] = _S504;
    int tile_0 = _S494;
    for(;;)
    {
        if(tile_0 < (min((_S493 + int(1)) * share_0, tiles_0)))
        {
        }
        else
        {
            break;
        }
        thread KeyRange_0 _S505 = _S486;
        int _S506 = KeyRange_tiles_0(&_S505);
        bool is_first_0 = tile_0 < _S506;
        KeySource_0 source_0;
        if(is_first_0)
        {
            source_0 = (&kernelContext_8)->entryPointParams_args_0->first_2;
        }
        else
        {
            source_0 = (&kernelContext_8)->entryPointParams_args_0->second_0;
        }
        int start_1;
        if(is_first_0)
        {
            start_1 = _S486.first_0 + int(64) * tile_0;
        }
        else
        {
            thread KeyRange_0 _S507 = _S486;
            int _S508 = KeyRange_tiles_0(&_S507);
            start_1 = _S488.first_0 + int(64) * (tile_0 - _S508);
        }
        barrier_0();
        if(thread_1 < int(64))
        {
            int _S509 = start_1 + thread_1;
            if(is_first_0)
            {
                i_2 = _S486.end_0;
            }
            else
            {
                i_2 = _S488.end_0;
            }
            thread KeySource_0 _S510 = source_0;
            int _S511 = KeySource_place_0(&_S510, span_0.chunk_2, span_0.first_row_0, _S509, i_2);
            (*(&kernelContext_8)->places_0)[thread_1] = _S511;
        }
        barrier_0();
        int _S512 = start_1 - span_0.past_0;
        thread Pool_0 _S513 = source_0.keys_0;
        score_keys_0(&_S513, span_0.first_row_0, first_head_0, _S512, thread_1, &kernelContext_8);
        barrier_0();
        Softmax_add_tile_0(&softmax_0, thread_1, &kernelContext_8);
        barrier_0();
        if(_S503 < kValueDim_0)
        {
            int _S514 = kv_head_0 * (&kernelContext_8)->entryPointParams_args_0->value_stride_0 + _S503;
            thread Pool_0 _S515 = source_0.values_0;
            add_values_0(&sums_2, &_S515, _S514, _S501, &kernelContext_8);
        }
        tile_0 = tile_0 + int(1);
    }
    float device* out_1;
    float _S516;
    bool _S517;
    if(int(0) < kHeads_0)
    {
        int head_1 = first_head_0 + min(int(0), _S484 - int(1));
        bool is_whole_0 = ((&kernelContext_8)->entryPointParams_args_0->splits_0) == int(1);
        if(is_whole_0)
        {
            float device* _S518 = Floats_row_0(&(&kernelContext_8)->entryPointParams_args_0->out_0, span_0.first_row_0);
            out_1 = _S518 + head_1 * kValueDim_0;
        }
        else
        {
            float device* _S519 = partial_of_0(_S479, head_1, _S493, &kernelContext_8);
            out_1 = _S519;
        }
        if(is_whole_0)
        {
            float _S520 = AttentionArgs_final_factor_0(span_0.first_row_0, head_1, (*(&kernelContext_8)->results_0)[int(0)].x, (*(&kernelContext_8)->results_0)[int(0)].y, &kernelContext_8);
            _S516 = _S520;
        }
        else
        {
            _S516 = 1.0f;
        }
        float sum_41 = sum_lanes_0(sums_2[int(0)][int(0)].x, _S500);
        bool _S521 = int(0) < _S484;
        if(_S521)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S522 = int(0) % _S500;
            _S517 = _S522 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + _S503) = _S516 * sum_41;
        }
        float sum_42 = sum_lanes_0(sums_2[int(0)][int(0)].y, _S500);
        if(_S521)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S523 = int(1) % _S500;
            _S517 = _S523 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(1))) = _S516 * sum_42;
        }
        float sum_43 = sum_lanes_0(sums_2[int(0)][int(0)].z, _S500);
        if(_S521)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S524 = int(2) % _S500;
            _S517 = _S524 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(2))) = _S516 * sum_43;
        }
        float sum_44 = sum_lanes_0(sums_2[int(0)][int(0)].w, _S500);
        if(_S521)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S525 = int(3) % _S500;
            _S517 = _S525 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(3))) = _S516 * sum_44;
        }
        float sum_45 = sum_lanes_0(sums_2[int(0)][int(1)].x, _S500);
        if(_S521)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S526 = int(4) % _S500;
            _S517 = _S526 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(4))) = _S516 * sum_45;
        }
        float sum_46 = sum_lanes_0(sums_2[int(0)][int(1)].y, _S500);
        if(_S521)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S527 = int(5) % _S500;
            _S517 = _S527 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(5))) = _S516 * sum_46;
        }
        float sum_47 = sum_lanes_0(sums_2[int(0)][int(1)].z, _S500);
        if(_S521)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S528 = int(6) % _S500;
            _S517 = _S528 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(6))) = _S516 * sum_47;
        }
        float sum_48 = sum_lanes_0(sums_2[int(0)][int(1)].w, _S500);
        if(_S521)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S529 = int(7) % _S500;
            _S517 = _S529 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(7))) = _S516 * sum_48;
        }
        if(_S521)
        {
            _S517 = !is_whole_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            _S517 = thread_1 < int(2);
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (kValueDim_0 + thread_1)) = (*(&kernelContext_8)->results_0)[int(0)][thread_1];
        }
    }
    if(int(1) < kHeads_0)
    {
        int head_2 = first_head_0 + min(int(1), _S484 - int(1));
        bool is_whole_1 = ((&kernelContext_8)->entryPointParams_args_0->splits_0) == int(1);
        if(is_whole_1)
        {
            float device* _S530 = Floats_row_0(&(&kernelContext_8)->entryPointParams_args_0->out_0, span_0.first_row_0);
            out_1 = _S530 + head_2 * kValueDim_0;
        }
        else
        {
            float device* _S531 = partial_of_0(_S479, head_2, _S493, &kernelContext_8);
            out_1 = _S531;
        }
        if(is_whole_1)
        {
            float _S532 = AttentionArgs_final_factor_0(span_0.first_row_0, head_2, (*(&kernelContext_8)->results_0)[int(1)].x, (*(&kernelContext_8)->results_0)[int(1)].y, &kernelContext_8);
            _S516 = _S532;
        }
        else
        {
            _S516 = 1.0f;
        }
        float sum_49 = sum_lanes_0(sums_2[int(1)][int(0)].x, _S500);
        bool _S533 = int(1) < _S484;
        if(_S533)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S534 = int(0) % _S500;
            _S517 = _S534 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + _S503) = _S516 * sum_49;
        }
        float sum_50 = sum_lanes_0(sums_2[int(1)][int(0)].y, _S500);
        if(_S533)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S535 = int(1) % _S500;
            _S517 = _S535 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(1))) = _S516 * sum_50;
        }
        float sum_51 = sum_lanes_0(sums_2[int(1)][int(0)].z, _S500);
        if(_S533)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S536 = int(2) % _S500;
            _S517 = _S536 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(2))) = _S516 * sum_51;
        }
        float sum_52 = sum_lanes_0(sums_2[int(1)][int(0)].w, _S500);
        if(_S533)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S537 = int(3) % _S500;
            _S517 = _S537 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(3))) = _S516 * sum_52;
        }
        float sum_53 = sum_lanes_0(sums_2[int(1)][int(1)].x, _S500);
        if(_S533)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S538 = int(4) % _S500;
            _S517 = _S538 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(4))) = _S516 * sum_53;
        }
        float sum_54 = sum_lanes_0(sums_2[int(1)][int(1)].y, _S500);
        if(_S533)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S539 = int(5) % _S500;
            _S517 = _S539 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(5))) = _S516 * sum_54;
        }
        float sum_55 = sum_lanes_0(sums_2[int(1)][int(1)].z, _S500);
        if(_S533)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S540 = int(6) % _S500;
            _S517 = _S540 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(6))) = _S516 * sum_55;
        }
        float sum_56 = sum_lanes_0(sums_2[int(1)][int(1)].w, _S500);
        if(_S533)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S541 = int(7) % _S500;
            _S517 = _S541 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(7))) = _S516 * sum_56;
        }
        if(_S533)
        {
            _S517 = !is_whole_1;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            _S517 = thread_1 < int(2);
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (kValueDim_0 + thread_1)) = (*(&kernelContext_8)->results_0)[int(1)][thread_1];
        }
    }
    if(int(2) < kHeads_0)
    {
        int head_3 = first_head_0 + min(int(2), _S484 - int(1));
        bool is_whole_2 = ((&kernelContext_8)->entryPointParams_args_0->splits_0) == int(1);
        if(is_whole_2)
        {
            float device* _S542 = Floats_row_0(&(&kernelContext_8)->entryPointParams_args_0->out_0, span_0.first_row_0);
            out_1 = _S542 + head_3 * kValueDim_0;
        }
        else
        {
            float device* _S543 = partial_of_0(_S479, head_3, _S493, &kernelContext_8);
            out_1 = _S543;
        }
        if(is_whole_2)
        {
            float _S544 = AttentionArgs_final_factor_0(span_0.first_row_0, head_3, (*(&kernelContext_8)->results_0)[int(2)].x, (*(&kernelContext_8)->results_0)[int(2)].y, &kernelContext_8);
            _S516 = _S544;
        }
        else
        {
            _S516 = 1.0f;
        }
        float sum_57 = sum_lanes_0(sums_2[int(2)][int(0)].x, _S500);
        bool _S545 = int(2) < _S484;
        if(_S545)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S546 = int(0) % _S500;
            _S517 = _S546 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + _S503) = _S516 * sum_57;
        }
        float sum_58 = sum_lanes_0(sums_2[int(2)][int(0)].y, _S500);
        if(_S545)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S547 = int(1) % _S500;
            _S517 = _S547 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(1))) = _S516 * sum_58;
        }
        float sum_59 = sum_lanes_0(sums_2[int(2)][int(0)].z, _S500);
        if(_S545)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S548 = int(2) % _S500;
            _S517 = _S548 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(2))) = _S516 * sum_59;
        }
        float sum_60 = sum_lanes_0(sums_2[int(2)][int(0)].w, _S500);
        if(_S545)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S549 = int(3) % _S500;
            _S517 = _S549 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(3))) = _S516 * sum_60;
        }
        float sum_61 = sum_lanes_0(sums_2[int(2)][int(1)].x, _S500);
        if(_S545)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S550 = int(4) % _S500;
            _S517 = _S550 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(4))) = _S516 * sum_61;
        }
        float sum_62 = sum_lanes_0(sums_2[int(2)][int(1)].y, _S500);
        if(_S545)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S551 = int(5) % _S500;
            _S517 = _S551 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(5))) = _S516 * sum_62;
        }
        float sum_63 = sum_lanes_0(sums_2[int(2)][int(1)].z, _S500);
        if(_S545)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S552 = int(6) % _S500;
            _S517 = _S552 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(6))) = _S516 * sum_63;
        }
        float sum_64 = sum_lanes_0(sums_2[int(2)][int(1)].w, _S500);
        if(_S545)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S553 = int(7) % _S500;
            _S517 = _S553 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(7))) = _S516 * sum_64;
        }
        if(_S545)
        {
            _S517 = !is_whole_2;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            _S517 = thread_1 < int(2);
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (kValueDim_0 + thread_1)) = (*(&kernelContext_8)->results_0)[int(2)][thread_1];
        }
    }
    if(int(3) < kHeads_0)
    {
        int head_4 = first_head_0 + min(int(3), _S484 - int(1));
        bool is_whole_3 = ((&kernelContext_8)->entryPointParams_args_0->splits_0) == int(1);
        if(is_whole_3)
        {
            float device* _S554 = Floats_row_0(&(&kernelContext_8)->entryPointParams_args_0->out_0, span_0.first_row_0);
            out_1 = _S554 + head_4 * kValueDim_0;
        }
        else
        {
            float device* _S555 = partial_of_0(_S479, head_4, _S493, &kernelContext_8);
            out_1 = _S555;
        }
        if(is_whole_3)
        {
            float _S556 = AttentionArgs_final_factor_0(span_0.first_row_0, head_4, (*(&kernelContext_8)->results_0)[int(3)].x, (*(&kernelContext_8)->results_0)[int(3)].y, &kernelContext_8);
            _S516 = _S556;
        }
        else
        {
            _S516 = 1.0f;
        }
        float sum_65 = sum_lanes_0(sums_2[int(3)][int(0)].x, _S500);
        bool _S557 = int(3) < _S484;
        if(_S557)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S558 = int(0) % _S500;
            _S517 = _S558 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + _S503) = _S516 * sum_65;
        }
        float sum_66 = sum_lanes_0(sums_2[int(3)][int(0)].y, _S500);
        if(_S557)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S559 = int(1) % _S500;
            _S517 = _S559 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(1))) = _S516 * sum_66;
        }
        float sum_67 = sum_lanes_0(sums_2[int(3)][int(0)].z, _S500);
        if(_S557)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S560 = int(2) % _S500;
            _S517 = _S560 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(2))) = _S516 * sum_67;
        }
        float sum_68 = sum_lanes_0(sums_2[int(3)][int(0)].w, _S500);
        if(_S557)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S561 = int(3) % _S500;
            _S517 = _S561 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(3))) = _S516 * sum_68;
        }
        float sum_69 = sum_lanes_0(sums_2[int(3)][int(1)].x, _S500);
        if(_S557)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S562 = int(4) % _S500;
            _S517 = _S562 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(4))) = _S516 * sum_69;
        }
        float sum_70 = sum_lanes_0(sums_2[int(3)][int(1)].y, _S500);
        if(_S557)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S563 = int(5) % _S500;
            _S517 = _S563 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(5))) = _S516 * sum_70;
        }
        float sum_71 = sum_lanes_0(sums_2[int(3)][int(1)].z, _S500);
        if(_S557)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S564 = int(6) % _S500;
            _S517 = _S564 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(6))) = _S516 * sum_71;
        }
        float sum_72 = sum_lanes_0(sums_2[int(3)][int(1)].w, _S500);
        if(_S557)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S565 = int(7) % _S500;
            _S517 = _S565 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(7))) = _S516 * sum_72;
        }
        if(_S557)
        {
            _S517 = !is_whole_3;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            _S517 = thread_1 < int(2);
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (kValueDim_0 + thread_1)) = (*(&kernelContext_8)->results_0)[int(3)][thread_1];
        }
    }
    if(int(4) < kHeads_0)
    {
        int head_5 = first_head_0 + min(int(4), _S484 - int(1));
        bool is_whole_4 = ((&kernelContext_8)->entryPointParams_args_0->splits_0) == int(1);
        if(is_whole_4)
        {
            float device* _S566 = Floats_row_0(&(&kernelContext_8)->entryPointParams_args_0->out_0, span_0.first_row_0);
            out_1 = _S566 + head_5 * kValueDim_0;
        }
        else
        {
            float device* _S567 = partial_of_0(_S479, head_5, _S493, &kernelContext_8);
            out_1 = _S567;
        }
        if(is_whole_4)
        {
            float _S568 = AttentionArgs_final_factor_0(span_0.first_row_0, head_5, (*(&kernelContext_8)->results_0)[int(4)].x, (*(&kernelContext_8)->results_0)[int(4)].y, &kernelContext_8);
            _S516 = _S568;
        }
        else
        {
            _S516 = 1.0f;
        }
        float sum_73 = sum_lanes_0(sums_2[int(4)][int(0)].x, _S500);
        bool _S569 = int(4) < _S484;
        if(_S569)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S570 = int(0) % _S500;
            _S517 = _S570 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + _S503) = _S516 * sum_73;
        }
        float sum_74 = sum_lanes_0(sums_2[int(4)][int(0)].y, _S500);
        if(_S569)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S571 = int(1) % _S500;
            _S517 = _S571 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(1))) = _S516 * sum_74;
        }
        float sum_75 = sum_lanes_0(sums_2[int(4)][int(0)].z, _S500);
        if(_S569)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S572 = int(2) % _S500;
            _S517 = _S572 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(2))) = _S516 * sum_75;
        }
        float sum_76 = sum_lanes_0(sums_2[int(4)][int(0)].w, _S500);
        if(_S569)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S573 = int(3) % _S500;
            _S517 = _S573 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(3))) = _S516 * sum_76;
        }
        float sum_77 = sum_lanes_0(sums_2[int(4)][int(1)].x, _S500);
        if(_S569)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S574 = int(4) % _S500;
            _S517 = _S574 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(4))) = _S516 * sum_77;
        }
        float sum_78 = sum_lanes_0(sums_2[int(4)][int(1)].y, _S500);
        if(_S569)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S575 = int(5) % _S500;
            _S517 = _S575 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(5))) = _S516 * sum_78;
        }
        float sum_79 = sum_lanes_0(sums_2[int(4)][int(1)].z, _S500);
        if(_S569)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S576 = int(6) % _S500;
            _S517 = _S576 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(6))) = _S516 * sum_79;
        }
        float sum_80 = sum_lanes_0(sums_2[int(4)][int(1)].w, _S500);
        if(_S569)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S577 = int(7) % _S500;
            _S517 = _S577 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(7))) = _S516 * sum_80;
        }
        if(_S569)
        {
            _S517 = !is_whole_4;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            _S517 = thread_1 < int(2);
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (kValueDim_0 + thread_1)) = (*(&kernelContext_8)->results_0)[int(4)][thread_1];
        }
    }
    if(int(5) < kHeads_0)
    {
        int head_6 = first_head_0 + min(int(5), _S484 - int(1));
        bool is_whole_5 = ((&kernelContext_8)->entryPointParams_args_0->splits_0) == int(1);
        if(is_whole_5)
        {
            float device* _S578 = Floats_row_0(&(&kernelContext_8)->entryPointParams_args_0->out_0, span_0.first_row_0);
            out_1 = _S578 + head_6 * kValueDim_0;
        }
        else
        {
            float device* _S579 = partial_of_0(_S479, head_6, _S493, &kernelContext_8);
            out_1 = _S579;
        }
        if(is_whole_5)
        {
            float _S580 = AttentionArgs_final_factor_0(span_0.first_row_0, head_6, (*(&kernelContext_8)->results_0)[int(5)].x, (*(&kernelContext_8)->results_0)[int(5)].y, &kernelContext_8);
            _S516 = _S580;
        }
        else
        {
            _S516 = 1.0f;
        }
        float sum_81 = sum_lanes_0(sums_2[int(5)][int(0)].x, _S500);
        bool _S581 = int(5) < _S484;
        if(_S581)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S582 = int(0) % _S500;
            _S517 = _S582 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + _S503) = _S516 * sum_81;
        }
        float sum_82 = sum_lanes_0(sums_2[int(5)][int(0)].y, _S500);
        if(_S581)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S583 = int(1) % _S500;
            _S517 = _S583 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(1))) = _S516 * sum_82;
        }
        float sum_83 = sum_lanes_0(sums_2[int(5)][int(0)].z, _S500);
        if(_S581)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S584 = int(2) % _S500;
            _S517 = _S584 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(2))) = _S516 * sum_83;
        }
        float sum_84 = sum_lanes_0(sums_2[int(5)][int(0)].w, _S500);
        if(_S581)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S585 = int(3) % _S500;
            _S517 = _S585 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(3))) = _S516 * sum_84;
        }
        float sum_85 = sum_lanes_0(sums_2[int(5)][int(1)].x, _S500);
        if(_S581)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S586 = int(4) % _S500;
            _S517 = _S586 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(4))) = _S516 * sum_85;
        }
        float sum_86 = sum_lanes_0(sums_2[int(5)][int(1)].y, _S500);
        if(_S581)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S587 = int(5) % _S500;
            _S517 = _S587 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(5))) = _S516 * sum_86;
        }
        float sum_87 = sum_lanes_0(sums_2[int(5)][int(1)].z, _S500);
        if(_S581)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S588 = int(6) % _S500;
            _S517 = _S588 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(6))) = _S516 * sum_87;
        }
        float sum_88 = sum_lanes_0(sums_2[int(5)][int(1)].w, _S500);
        if(_S581)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S589 = int(7) % _S500;
            _S517 = _S589 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(7))) = _S516 * sum_88;
        }
        if(_S581)
        {
            _S517 = !is_whole_5;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            _S517 = thread_1 < int(2);
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (kValueDim_0 + thread_1)) = (*(&kernelContext_8)->results_0)[int(5)][thread_1];
        }
    }
    if(int(6) < kHeads_0)
    {
        int head_7 = first_head_0 + min(int(6), _S484 - int(1));
        bool is_whole_6 = ((&kernelContext_8)->entryPointParams_args_0->splits_0) == int(1);
        if(is_whole_6)
        {
            float device* _S590 = Floats_row_0(&(&kernelContext_8)->entryPointParams_args_0->out_0, span_0.first_row_0);
            out_1 = _S590 + head_7 * kValueDim_0;
        }
        else
        {
            float device* _S591 = partial_of_0(_S479, head_7, _S493, &kernelContext_8);
            out_1 = _S591;
        }
        if(is_whole_6)
        {
            float _S592 = AttentionArgs_final_factor_0(span_0.first_row_0, head_7, (*(&kernelContext_8)->results_0)[int(6)].x, (*(&kernelContext_8)->results_0)[int(6)].y, &kernelContext_8);
            _S516 = _S592;
        }
        else
        {
            _S516 = 1.0f;
        }
        float sum_89 = sum_lanes_0(sums_2[int(6)][int(0)].x, _S500);
        bool _S593 = int(6) < _S484;
        if(_S593)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S594 = int(0) % _S500;
            _S517 = _S594 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + _S503) = _S516 * sum_89;
        }
        float sum_90 = sum_lanes_0(sums_2[int(6)][int(0)].y, _S500);
        if(_S593)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S595 = int(1) % _S500;
            _S517 = _S595 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(1))) = _S516 * sum_90;
        }
        float sum_91 = sum_lanes_0(sums_2[int(6)][int(0)].z, _S500);
        if(_S593)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S596 = int(2) % _S500;
            _S517 = _S596 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(2))) = _S516 * sum_91;
        }
        float sum_92 = sum_lanes_0(sums_2[int(6)][int(0)].w, _S500);
        if(_S593)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S597 = int(3) % _S500;
            _S517 = _S597 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(3))) = _S516 * sum_92;
        }
        float sum_93 = sum_lanes_0(sums_2[int(6)][int(1)].x, _S500);
        if(_S593)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S598 = int(4) % _S500;
            _S517 = _S598 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(4))) = _S516 * sum_93;
        }
        float sum_94 = sum_lanes_0(sums_2[int(6)][int(1)].y, _S500);
        if(_S593)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S599 = int(5) % _S500;
            _S517 = _S599 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(5))) = _S516 * sum_94;
        }
        float sum_95 = sum_lanes_0(sums_2[int(6)][int(1)].z, _S500);
        if(_S593)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S600 = int(6) % _S500;
            _S517 = _S600 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(6))) = _S516 * sum_95;
        }
        float sum_96 = sum_lanes_0(sums_2[int(6)][int(1)].w, _S500);
        if(_S593)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S601 = int(7) % _S500;
            _S517 = _S601 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(7))) = _S516 * sum_96;
        }
        if(_S593)
        {
            _S517 = !is_whole_6;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            _S517 = thread_1 < int(2);
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (kValueDim_0 + thread_1)) = (*(&kernelContext_8)->results_0)[int(6)][thread_1];
        }
    }
    if(int(7) < kHeads_0)
    {
        int head_8 = first_head_0 + min(int(7), _S484 - int(1));
        bool is_whole_7 = ((&kernelContext_8)->entryPointParams_args_0->splits_0) == int(1);
        if(is_whole_7)
        {
            float device* _S602 = Floats_row_0(&(&kernelContext_8)->entryPointParams_args_0->out_0, span_0.first_row_0);
            out_1 = _S602 + head_8 * kValueDim_0;
        }
        else
        {
            float device* _S603 = partial_of_0(_S479, head_8, _S493, &kernelContext_8);
            out_1 = _S603;
        }
        if(is_whole_7)
        {
            float _S604 = AttentionArgs_final_factor_0(span_0.first_row_0, head_8, (*(&kernelContext_8)->results_0)[int(7)].x, (*(&kernelContext_8)->results_0)[int(7)].y, &kernelContext_8);
            _S516 = _S604;
        }
        else
        {
            _S516 = 1.0f;
        }
        float sum_97 = sum_lanes_0(sums_2[int(7)][int(0)].x, _S500);
        bool _S605 = int(7) < _S484;
        if(_S605)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S606 = int(0) % _S500;
            _S517 = _S606 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + _S503) = _S516 * sum_97;
        }
        float sum_98 = sum_lanes_0(sums_2[int(7)][int(0)].y, _S500);
        if(_S605)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S607 = int(1) % _S500;
            _S517 = _S607 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(1))) = _S516 * sum_98;
        }
        float sum_99 = sum_lanes_0(sums_2[int(7)][int(0)].z, _S500);
        if(_S605)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S608 = int(2) % _S500;
            _S517 = _S608 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(2))) = _S516 * sum_99;
        }
        float sum_100 = sum_lanes_0(sums_2[int(7)][int(0)].w, _S500);
        if(_S605)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S609 = int(3) % _S500;
            _S517 = _S609 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(3))) = _S516 * sum_100;
        }
        float sum_101 = sum_lanes_0(sums_2[int(7)][int(1)].x, _S500);
        if(_S605)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S610 = int(4) % _S500;
            _S517 = _S610 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(4))) = _S516 * sum_101;
        }
        float sum_102 = sum_lanes_0(sums_2[int(7)][int(1)].y, _S500);
        if(_S605)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S611 = int(5) % _S500;
            _S517 = _S611 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(5))) = _S516 * sum_102;
        }
        float sum_103 = sum_lanes_0(sums_2[int(7)][int(1)].z, _S500);
        if(_S605)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S612 = int(6) % _S500;
            _S517 = _S612 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(6))) = _S516 * sum_103;
        }
        float sum_104 = sum_lanes_0(sums_2[int(7)][int(1)].w, _S500);
        if(_S605)
        {
            _S517 = _S503 < kValueDim_0;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            int _S613 = int(7) % _S500;
            _S517 = _S613 == _S501;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (_S503 + int(7))) = _S516 * sum_104;
        }
        if(_S605)
        {
            _S517 = !is_whole_7;
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            _S517 = thread_1 < int(2);
        }
        else
        {
            _S517 = false;
        }
        if(_S517)
        {
            *(out_1 + (kValueDim_0 + thread_1)) = (*(&kernelContext_8)->results_0)[int(7)][thread_1];
        }
    }
    return;
}

