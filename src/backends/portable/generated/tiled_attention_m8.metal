// tiled_attention_m8.metal: `make kernels` generates this from tiled_attention.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
constant int fc_kValueDim_0 [[function_constant(2)]];
constant int kValueDim_0 = is_function_constant_defined(fc_kValueDim_0) ? fc_kValueDim_0 : int(128);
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

constant int fc_kHeadDim_0 [[function_constant(1)]];
constant int kHeadDim_0 = is_function_constant_defined(fc_kHeadDim_0) ? fc_kHeadDim_0 : int(128);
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

static inline __attribute__((always_inline)) int query_count_0()
{
    int _S4;
    if(kHeadDim_0 <= int(256))
    {
        _S4 = int(32);
    }
    else
    {
        _S4 = int(16);
    }
    return _S4;
}

static inline __attribute__((always_inline)) int ceil_div_0(int value_0, int divisor_0)
{
    int _S5 = (value_0 + divisor_0 - int(1)) / divisor_0;
    return _S5;
}

struct Span_0
{
    int chunk_0;
    int first_row_0;
    int length_0;
    int past_0;
};

struct Queries_0
{
    Span_0 span_0;
    int kv_head_0;
    int first_0;
    int rows_per_token_0;
    int group_0;
};

static inline __attribute__((always_inline)) Queries_0 Queries_x24init_0(const Span_0 thread* span_1, int kv_head_1, int first_1, int rows_per_token_1, int group_1)
{
    thread Queries_0 _S6;
    (&_S6)->span_0 = *span_1;
    (&_S6)->kv_head_0 = kv_head_1;
    (&_S6)->first_0 = first_1;
    (&_S6)->rows_per_token_0 = rows_per_token_1;
    (&_S6)->group_0 = group_1;
    return _S6;
}

static inline __attribute__((always_inline)) int sharers_0()
{
    int _S7 = int(128) / query_count_0();
    return _S7;
}

static inline __attribute__((always_inline)) int Queries_token_0(const Queries_0 thread* this_1, int query_0)
{
    int _S8 = (this_1->first_0 + query_0) / this_1->rows_per_token_0;
    return min(_S8, (&this_1->span_0)->length_0 - int(1));
}

static inline __attribute__((always_inline)) int Queries_row_0(const Queries_0 thread* this_2, int query_1)
{
    int _S9 = (&this_2->span_0)->first_row_0;
    int _S10 = Queries_token_0(this_2, query_1);
    return _S9 + _S10;
}

struct Floats_0
{
    float device* data_0;
    int stride_0;
};

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_3, int index_2)
{
    return this_3->data_0 + long(index_2) * long(this_3->stride_0);
}

static inline __attribute__((always_inline)) int Queries_head_0(const Queries_0 thread* this_4, int query_2)
{
    int _S11 = this_4->group_0;
    int _S12 = this_4->kv_head_0 * this_4->group_0;
    int _S13 = (this_4->first_0 + query_2) % this_4->rows_per_token_0;
    return _S12 + min(_S13, _S11 - int(1));
}

static inline __attribute__((always_inline)) int key_chunks_0()
{
    return (kHeadDim_0 + int(63)) / int(64);
}

static inline __attribute__((always_inline)) int query_stride_0()
{
    return int(8) * key_chunks_0() + int(1);
}

static inline __attribute__((always_inline)) float4 load_quad_0(float device* values_0, int count_0, bool is_ragged_0)
{
    if(!is_ragged_0)
    {
        uchar device* _S14 = (((uchar device*)((values_0))));
        uint4 _S15 = ((*(uint4 device*)((_S14))));
        return (as_type<float4>((_S15)));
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

static inline __attribute__((always_inline)) uint4 pack_octet_0(float4 low_0, float4 high_0)
{
    uint _S16 = (as_type<uint>(half2((low_0.xy))));
    uint _S17 = (as_type<uint>(half2((low_0.zw))));
    uint _S18 = (as_type<uint>(half2((high_0.xy))));
    uint _S19 = (as_type<uint>(half2((high_0.zw))));
    return uint4(_S16, _S17, _S18, _S19);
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
    Pool_0 values_1;
    Indices_0 selected_0;
    int max_selected_0;
};

struct AttentionArgs_0
{
    Floats_0 queries_0;
    int value_stride_0;
    int kv_heads_0;
    int group_2;
    float scale_0;
    KeySource_0 first_2;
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
    int rows_per_token_2;
    int splits_0;
    float device* partials_0;
};

struct KernelContext_0
{
    AttentionArgs_0 constant* entryPointParams_args_0;
    array<uint4, int(2032)> threadgroup* staging_0;
    atomic<uint> threadgroup* must_rescale_0;
    array<float, int(32)> threadgroup* factors_0;
};

static inline __attribute__((always_inline)) void stage_query_0(int index_3, float device* query_3, int sharer_0, KernelContext_0 thread* kernelContext_0)
{
    int octet_0 = sharer_0;
    for(;;)
    {
        if(octet_0 < (int(8) * key_chunks_0()))
        {
        }
        else
        {
            break;
        }
        int _S20 = int(8) * octet_0;
        int left_0 = kHeadDim_0 - _S20;
        float device* _S21 = query_3 + _S20;
        float4 _S22 = load_quad_0(_S21, left_0, true);
        float4 _S23 = load_quad_0(_S21 + int(4), left_0, true);
        uint4 _S24 = pack_octet_0(_S22, _S23);
        (*kernelContext_0->staging_0)[int(864) + index_3 * query_stride_0() + octet_0] = _S24;
        int _S25 = int(128) / query_count_0();
        octet_0 = octet_0 + _S25;
    }
    return;
}

struct Softmax_0
{
    float peak_0;
    float total_0;
};

static inline __attribute__((always_inline)) Softmax_0 Softmax_x24init_0(float peak_1, float total_1)
{
    thread Softmax_0 _S26;
    (&_S26)->peak_0 = peak_1;
    (&_S26)->total_0 = total_1;
    return _S26;
}

struct Sums_0
{
    array<simdgroup_float8x8, int(4)> parts_0;
};

static inline __attribute__((always_inline)) void Sums_clear_0(Sums_0 thread* this_5)
{
    simdgroup_float8x8 _S27 = (make_filled_simdgroup_matrix<float, 8, 8>(0.0f));
    this_5->parts_0[int(0)] = _S27;
    simdgroup_float8x8 _S28 = (make_filled_simdgroup_matrix<float, 8, 8>(0.0f));
    this_5->parts_0[int(1)] = _S28;
    simdgroup_float8x8 _S29 = (make_filled_simdgroup_matrix<float, 8, 8>(0.0f));
    this_5->parts_0[int(2)] = _S29;
    simdgroup_float8x8 _S30 = (make_filled_simdgroup_matrix<float, 8, 8>(0.0f));
    this_5->parts_0[int(3)] = _S30;
    return;
}

static inline __attribute__((always_inline)) bool Pool_exists_0(const Pool_0 thread* this_6)
{
    return (this_6->data_1) != nullptr;
}

struct KeyRange_0
{
    int first_3;
    int end_0;
};

static inline __attribute__((always_inline)) KeyRange_0 KeyRange_x24init_0(int first_4, int end_1)
{
    thread KeyRange_0 _S31;
    (&_S31)->first_3 = first_4;
    (&_S31)->end_0 = end_1;
    return _S31;
}

static inline __attribute__((always_inline)) int Pool_visible_end_0(const Pool_0 thread* this_7, int index_4)
{
    int _S32 = (index_4 + int(1)) / this_7->tokens_per_row_0;
    return _S32;
}

static inline __attribute__((always_inline)) int Pool_first_visible_0(const Pool_0 thread* this_8, int index_5)
{
    int _S33 = Pool_visible_end_0(this_8, index_5);
    return max(_S33 - this_8->window_0, int(0));
}

static inline __attribute__((always_inline)) bool Indices_exists_0(const Indices_0 thread* this_9)
{
    return (this_9->data_2) != nullptr;
}

static inline __attribute__((always_inline)) int device* Indices_row_0(const Indices_0 thread* this_10, int index_6)
{
    return this_10->data_2 + long(index_6) * long(this_10->stride_1);
}

static inline __attribute__((always_inline)) KeyRange_0 KeySource_visible_0(const KeySource_0 thread* this_11, int index_7, int row_0, int lookahead_1)
{
    bool _S34 = Pool_exists_0(&this_11->keys_0);
    if(!_S34)
    {
        return KeyRange_x24init_0(int(0), int(0));
    }
    int _S35 = Pool_first_visible_0(&this_11->keys_0, index_7);
    int _S36 = Pool_visible_end_0(&this_11->keys_0, index_7);
    KeyRange_0 all_0 = KeyRange_x24init_0(_S35, _S36);
    bool _S37 = Indices_exists_0(&this_11->selected_0);
    if(!_S37)
    {
        return KeyRange_x24init_0(all_0.first_3, all_0.end_0 + lookahead_1);
    }
    int count_1 = min(all_0.end_0 - all_0.first_3, this_11->max_selected_0);
    for(;;)
    {
        bool _S38;
        if(count_1 > int(0))
        {
            int device* _S39 = Indices_row_0(&this_11->selected_0, row_0);
            _S38 = (*(_S39 + (count_1 - int(1)))) < int(0);
        }
        else
        {
            _S38 = false;
        }
        if(_S38)
        {
        }
        else
        {
            break;
        }
        count_1 = count_1 - int(1);
    }
    return KeyRange_x24init_0(int(0), count_1);
}

static inline __attribute__((always_inline)) int Pool_locate_0(const Pool_0 thread* this_12, int chunk_1, int row_1)
{
    uint _S40 = uint(this_12->page_shift_0);
    int _S41 = int(1) << _S40;
    return *(this_12->pages_0 + (*(this_12->origins_0 + chunk_1) + (row_1 >> _S40))) * _S41 + (row_1 & (_S41 - int(1)));
}

static inline __attribute__((always_inline)) int KeySource_place_0(const KeySource_0 thread* this_13, int chunk_2, int row_2, int key_0, int end_2)
{
    if(key_0 >= end_2)
    {
        return int(-1);
    }
    bool _S42 = Indices_exists_0(&this_13->selected_0);
    int _S43;
    if(_S42)
    {
        int device* _S44 = Indices_row_0(&this_13->selected_0, row_2);
        _S43 = *(_S44 + key_0);
    }
    else
    {
        _S43 = key_0;
    }
    int _S45 = Pool_locate_0(&this_13->keys_0, chunk_2, _S43);
    return _S45;
}

static inline __attribute__((always_inline)) uchar device* Pool_page_of_0(const Pool_0 thread* this_14, int place_0, int bits_1)
{
    uint _S46 = uint(this_14->page_shift_0);
    return this_14->data_1 + long(place_0 >> _S46) * long((this_14->width_0 * bits_1 / int(8) + this_14->width_0 / int(16)) << _S46);
}

static inline __attribute__((always_inline)) uchar device* Pool_codes_0(const Pool_0 thread* this_15, int place_1, int bits_2)
{
    int row_bytes_0 = this_15->width_0 * bits_2 / int(8);
    if(bits_2 >= int(16))
    {
        return this_15->data_1 + long(place_1) * long(row_bytes_0);
    }
    uchar device* _S47 = Pool_page_of_0(this_15, place_1, bits_2);
    return _S47 + (place_1 & ((int(1) << uint(this_15->page_shift_0)) - int(1))) * row_bytes_0;
}

static inline __attribute__((always_inline)) uchar device* Pool_scales_0(const Pool_0 thread* this_16, int place_2, int bits_3)
{
    uint _S48 = uint(this_16->page_shift_0);
    int before_0 = ((this_16->width_0 * bits_3 / int(8)) << _S48) + (place_2 & ((int(1) << _S48) - int(1))) * this_16->width_0 / int(16);
    uchar device* _S49 = Pool_page_of_0(this_16, place_2, bits_3);
    return _S49 + before_0;
}

static inline __attribute__((always_inline)) float load_half_0(uchar device* bytes_0)
{
    ushort device* _S50 = (((ushort device*)((bytes_0))));
    float2 _S51 = (float2(as_type<half2>((uint(*_S50)))));
    return _S51.x;
}

static inline __attribute__((always_inline)) float4 unpack_bytes_0(uint word_0)
{
    return float4(uint4(word_0 & 255U, (word_0 >> 8U) & 255U, (word_0 >> 16U) & 255U, word_0 >> 24U));
}

static inline __attribute__((always_inline)) uint4 Pool_load_octet_0(const Pool_0 thread* this_17, int place_3, int channel_0, int bits_4)
{
    if(place_3 < int(0))
    {
        return uint4(int4(int(0)) );
    }
    uchar device* _S52 = Pool_codes_0(this_17, place_3, bits_4);
    uchar device* start_0 = _S52 + channel_0 * bits_4 / int(8);
    if(bits_4 == int(16))
    {
        uint4 _S53 = ((*(uint4 device*)((start_0))));
        return _S53;
    }
    uchar device* _S54 = Pool_scales_0(this_17, place_3, bits_4);
    float scale_1 = load_half_0(_S54 + channel_0 / int(32) * int(2));
    if(bits_4 == int(8))
    {
        uint2 words_0 = ((*(uint2 device*)((start_0))));
        float4 _S55 = float4(128.0f) ;
        float4 _S56 = float4(scale_1) ;
        uint4 _S57 = pack_octet_0(_S56 * (unpack_bytes_0(words_0.x) - _S55), _S56 * (unpack_bytes_0(words_0.y) - _S55));
        return _S57;
    }
    uint device* _S58 = (((uint device*)((start_0))));
    float4 _S59 = float4(8.0f) ;
    float4 _S60 = float4(scale_1) ;
    float4 even_0 = _S60 * (unpack_bytes_0((*_S58) & 252645135U) - _S59);
    float4 odd_0 = _S60 * (unpack_bytes_0(((*_S58) >> 4U) & 252645135U) - _S59);
    uint4 _S61 = pack_octet_0(float4(even_0.x, odd_0.x, even_0.y, odd_0.y), float4(even_0.z, odd_0.z, even_0.w, odd_0.w));
    return _S61;
}

constant int fc_kBits_0 [[function_constant(3)]];
constant int kBits_0 = is_function_constant_defined(fc_kBits_0) ? fc_kBits_0 : int(16);
struct Share_0
{
    array<uint4, int(4)> octets_0;
};

static inline __attribute__((always_inline)) Share_0 Share_x24init_0(const Pool_0 thread* pool_0, int4 places_0, int head_start_0, int width_1, int chunk_3, int thread_0)
{
    int _S62 = int(64) * chunk_3 + thread_0 % int(8) * int(8);
    thread Share_0 _S63;
    bool _S64 = _S62 < width_1;
    int _S65;
    if(_S64)
    {
        _S65 = places_0[int(0)];
    }
    else
    {
        _S65 = int(-1);
    }
    int _S66 = head_start_0 + _S62;
    uint4 _S67 = Pool_load_octet_0(pool_0, _S65, _S66, kBits_0);
    (&_S63)->octets_0[int(0)] = _S67;
    if(_S64)
    {
        _S65 = places_0[int(1)];
    }
    else
    {
        _S65 = int(-1);
    }
    uint4 _S68 = Pool_load_octet_0(pool_0, _S65, _S66, kBits_0);
    (&_S63)->octets_0[int(1)] = _S68;
    if(_S64)
    {
        _S65 = places_0[int(2)];
    }
    else
    {
        _S65 = int(-1);
    }
    uint4 _S69 = Pool_load_octet_0(pool_0, _S65, _S66, kBits_0);
    (&_S63)->octets_0[int(2)] = _S69;
    if(_S64)
    {
        _S65 = places_0[int(3)];
    }
    else
    {
        _S65 = int(-1);
    }
    uint4 _S70 = Pool_load_octet_0(pool_0, _S65, _S66, kBits_0);
    (&_S63)->octets_0[int(3)] = _S70;
    return _S63;
}

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
}

static inline __attribute__((always_inline)) void Share_stage_0(const Share_0 thread* this_18, int thread_1, KernelContext_0 thread* kernelContext_1)
{
    barrier_0();
    int _S71 = thread_1 % int(8);
    (*kernelContext_1->staging_0)[thread_1 / int(8) * int(9) + _S71] = this_18->octets_0[int(0)];
    (*kernelContext_1->staging_0)[(thread_1 / int(8) + int(16)) * int(9) + _S71] = this_18->octets_0[int(1)];
    (*kernelContext_1->staging_0)[(thread_1 / int(8) + int(32)) * int(9) + _S71] = this_18->octets_0[int(2)];
    (*kernelContext_1->staging_0)[(thread_1 / int(8) + int(48)) * int(9) + _S71] = this_18->octets_0[int(3)];
    barrier_0();
    return;
}

struct Operand_0
{
    array<simdgroup_half8x8, int(4)> parts_1;
};

static inline __attribute__((always_inline)) Operand_0 load_right_0(int offset_0, int stride_2, bool is_transposed_0, int member_0, KernelContext_0 thread* kernelContext_2)
{
    thread Operand_0 tile_0;
    int2 place_4;
    if(is_transposed_0)
    {
        place_4 = int2(int(0), int(0));
    }
    else
    {
        place_4 = int2(int(0), int(0));
    }
    simdgroup_load(*(&(&tile_0)->parts_1[int(0)]), (const half threadgroup*)(&(*kernelContext_2->staging_0)[offset_0 + int(8) * place_4.x * stride_2 + place_4.y]), ulong(8 * (stride_2)), ulong2(0), (is_transposed_0));
    if(is_transposed_0)
    {
        place_4 = int2(int(1), int(0));
    }
    else
    {
        place_4 = int2(int(0), int(1));
    }
    simdgroup_load(*(&(&tile_0)->parts_1[int(1)]), (const half threadgroup*)(&(*kernelContext_2->staging_0)[offset_0 + int(8) * place_4.x * stride_2 + place_4.y]), ulong(8 * (stride_2)), ulong2(0), (is_transposed_0));
    if(is_transposed_0)
    {
        place_4 = int2(int(0), int(1));
    }
    else
    {
        place_4 = int2(int(1), int(0));
    }
    simdgroup_load(*(&(&tile_0)->parts_1[int(2)]), (const half threadgroup*)(&(*kernelContext_2->staging_0)[offset_0 + int(8) * place_4.x * stride_2 + place_4.y]), ulong(8 * (stride_2)), ulong2(0), (is_transposed_0));
    if(is_transposed_0)
    {
        place_4 = int2(int(1), int(1));
    }
    else
    {
        place_4 = int2(int(1), int(1));
    }
    simdgroup_load(*(&(&tile_0)->parts_1[int(3)]), (const half threadgroup*)(&(*kernelContext_2->staging_0)[offset_0 + int(8) * place_4.x * stride_2 + place_4.y]), ulong(8 * (stride_2)), ulong2(0), (is_transposed_0));
    return tile_0;
}

static inline __attribute__((always_inline)) Operand_0 load_right_1(int offset_1, int stride_3, bool is_transposed_1, int member_1, KernelContext_0 thread* kernelContext_3)
{
    thread Operand_0 tile_1;
    int2 place_5;
    if(is_transposed_1)
    {
        place_5 = int2(int(0), int(0));
    }
    else
    {
        place_5 = int2(int(0), int(0));
    }
    simdgroup_load(*(&(&tile_1)->parts_1[int(0)]), (const half threadgroup*)(&(*kernelContext_3->staging_0)[offset_1 + int(8) * place_5.x * stride_3 + place_5.y]), ulong(8 * (stride_3)), ulong2(0), (is_transposed_1));
    if(is_transposed_1)
    {
        place_5 = int2(int(1), int(0));
    }
    else
    {
        place_5 = int2(int(0), int(1));
    }
    simdgroup_load(*(&(&tile_1)->parts_1[int(1)]), (const half threadgroup*)(&(*kernelContext_3->staging_0)[offset_1 + int(8) * place_5.x * stride_3 + place_5.y]), ulong(8 * (stride_3)), ulong2(0), (is_transposed_1));
    if(is_transposed_1)
    {
        place_5 = int2(int(0), int(1));
    }
    else
    {
        place_5 = int2(int(1), int(0));
    }
    simdgroup_load(*(&(&tile_1)->parts_1[int(2)]), (const half threadgroup*)(&(*kernelContext_3->staging_0)[offset_1 + int(8) * place_5.x * stride_3 + place_5.y]), ulong(8 * (stride_3)), ulong2(0), (is_transposed_1));
    if(is_transposed_1)
    {
        place_5 = int2(int(1), int(1));
    }
    else
    {
        place_5 = int2(int(1), int(1));
    }
    simdgroup_load(*(&(&tile_1)->parts_1[int(3)]), (const half threadgroup*)(&(*kernelContext_3->staging_0)[offset_1 + int(8) * place_5.x * stride_3 + place_5.y]), ulong(8 * (stride_3)), ulong2(0), (is_transposed_1));
    return tile_1;
}

static inline __attribute__((always_inline)) Operand_0 load_left_0(int offset_2, int stride_4, int member_2, KernelContext_0 thread* kernelContext_4)
{
    Operand_0 _S72 = load_right_1(offset_2, stride_4, false, member_2, kernelContext_4);
    return _S72;
}

static inline __attribute__((always_inline)) void Sums_add_product_0(Sums_0 thread* this_19, const Operand_0 thread* left_1, const Operand_0 thread* right_0)
{
    simdgroup_half8x8 _S73 = left_1->parts_1[int(0)];
    simdgroup_half8x8 _S74 = right_0->parts_1[int(0)];
    simdgroup_multiply_accumulate(*(&this_19->parts_0[int(0)]), (left_1->parts_1[int(0)]), (right_0->parts_1[int(0)]), *(&this_19->parts_0[int(0)]));
    simdgroup_half8x8 _S75 = right_0->parts_1[int(1)];
    simdgroup_multiply_accumulate(*(&this_19->parts_0[int(1)]), (_S73), (right_0->parts_1[int(1)]), *(&this_19->parts_0[int(1)]));
    simdgroup_half8x8 _S76 = left_1->parts_1[int(2)];
    simdgroup_multiply_accumulate(*(&this_19->parts_0[int(2)]), (left_1->parts_1[int(2)]), (_S74), *(&this_19->parts_0[int(2)]));
    simdgroup_multiply_accumulate(*(&this_19->parts_0[int(3)]), (_S76), (_S75), *(&this_19->parts_0[int(3)]));
    simdgroup_half8x8 _S77 = left_1->parts_1[int(1)];
    simdgroup_half8x8 _S78 = right_0->parts_1[int(2)];
    simdgroup_multiply_accumulate(*(&this_19->parts_0[int(0)]), (left_1->parts_1[int(1)]), (right_0->parts_1[int(2)]), *(&this_19->parts_0[int(0)]));
    simdgroup_half8x8 _S79 = right_0->parts_1[int(3)];
    simdgroup_multiply_accumulate(*(&this_19->parts_0[int(1)]), (_S77), (right_0->parts_1[int(3)]), *(&this_19->parts_0[int(1)]));
    simdgroup_half8x8 _S80 = left_1->parts_1[int(3)];
    simdgroup_multiply_accumulate(*(&this_19->parts_0[int(2)]), (left_1->parts_1[int(3)]), (_S78), *(&this_19->parts_0[int(2)]));
    simdgroup_multiply_accumulate(*(&this_19->parts_0[int(3)]), (_S80), (_S79), *(&this_19->parts_0[int(3)]));
    return;
}

static inline __attribute__((always_inline)) void Sums_store_0(const Sums_0 thread* this_20, int offset_3, int stride_5, int member_3, KernelContext_0 thread* kernelContext_5)
{
    simdgroup_store((this_20->parts_0[int(0)]), (float threadgroup*)(&(*kernelContext_5->staging_0)[offset_3]), ulong(4 * (stride_5)));
    simdgroup_store((this_20->parts_0[int(1)]), (float threadgroup*)(&(*kernelContext_5->staging_0)[offset_3 + int(2)]), ulong(4 * (stride_5)));
    int _S81 = offset_3 + int(8) * stride_5;
    simdgroup_store((this_20->parts_0[int(2)]), (float threadgroup*)(&(*kernelContext_5->staging_0)[_S81]), ulong(4 * (stride_5)));
    simdgroup_store((this_20->parts_0[int(3)]), (float threadgroup*)(&(*kernelContext_5->staging_0)[_S81 + int(2)]), ulong(4 * (stride_5)));
    return;
}

static inline __attribute__((always_inline)) void score_tile_0(const Pool_0 thread* keys_1, int4 places_1, int head_start_1, int thread_2, KernelContext_0 thread* kernelContext_6)
{
    int _S82 = thread_2 / int(32);
    int _S83 = thread_2 % int(32);
    thread array<Sums_0, int(2)> scores_0;
    Sums_clear_0(&scores_0[int(0)]);
    Sums_clear_0(&scores_0[int(1)]);
    Share_0 _S84 = Share_x24init_0(keys_1, places_1, head_start_1, kHeadDim_0, int(0), thread_2);
    int chunk_4 = int(0);
    Share_0 share_0 = _S84;
    for(;;)
    {
        int _S85 = key_chunks_0();
        if(chunk_4 < _S85)
        {
        }
        else
        {
            break;
        }
        thread Share_0 _S86 = share_0;
        Share_stage_0(&_S86, thread_2, kernelContext_6);
        int _S87 = chunk_4 + int(1);
        if(_S87 < _S85)
        {
            Share_0 _S88 = Share_x24init_0(keys_1, places_1, head_start_1, kHeadDim_0, _S87, thread_2);
            share_0 = _S88;
        }
        int run_0 = int(0);
        for(;;)
        {
            if(run_0 < int(4))
            {
            }
            else
            {
                break;
            }
            int _S89 = int(2) * run_0;
            Operand_0 _S90 = load_right_0(int(16) * _S82 * int(9) + _S89, int(9), true, _S83, kernelContext_6);
            int _S91 = query_count_0();
            if(int(0) < _S91)
            {
                Operand_0 _S92 = load_left_0(int(864) + int(8) * chunk_4 + _S89, query_stride_0(), _S83, kernelContext_6);
                thread Operand_0 _S93 = _S92;
                thread Operand_0 _S94 = _S90;
                Sums_add_product_0(&scores_0[int(0)], &_S93, &_S94);
            }
            if(int(16) < _S91)
            {
                int _S95 = query_stride_0();
                Operand_0 _S96 = load_left_0(int(864) + int(16) * _S95 + int(8) * chunk_4 + _S89, _S95, _S83, kernelContext_6);
                thread Operand_0 _S97 = _S96;
                thread Operand_0 _S98 = _S90;
                Sums_add_product_0(&scores_0[int(1)], &_S97, &_S98);
            }
            run_0 = run_0 + int(1);
        }
        chunk_4 = _S87;
    }
    barrier_0();
    int _S99 = query_count_0();
    if(int(0) < _S99)
    {
        int _S100 = int(4) * _S82;
        thread Sums_0 _S101 = scores_0[int(0)];
        Sums_store_0(&_S101, _S100, int(17), _S83, kernelContext_6);
    }
    if(int(16) < _S99)
    {
        int _S102 = int(272) + int(4) * _S82;
        thread Sums_0 _S103 = scores_0[int(1)];
        Sums_store_0(&_S103, _S102, int(17), _S83, kernelContext_6);
    }
    barrier_0();
    return;
}

static inline __attribute__((always_inline)) float negative_infinity_0()
{
    return (as_type<float>((4286578688U)));
}

constant int fc_kLanes_0 [[function_constant(0)]];
constant int kLanes_0 = is_function_constant_defined(fc_kLanes_0) ? fc_kLanes_0 : int(32);
static inline __attribute__((always_inline)) bool has_step_0(int step_0, int run_1)
{
    int _S104 = int(1) << uint(step_0);
    bool _S105;
    if(_S104 < kLanes_0)
    {
        _S105 = _S104 < run_1;
    }
    else
    {
        _S105 = false;
    }
    return _S105;
}

static inline __attribute__((always_inline)) float shuffle_xor_0(float value_1, int mask_0)
{
    uint _S106 = (simd_shuffle_xor(((as_type<uint>((value_1)))), ushort((mask_0))));
    return (as_type<float>((_S106)));
}

static inline __attribute__((always_inline)) float max_lanes_0(float value_2, int run_2)
{
    float _S107;
    if(has_step_0(int(0), run_2))
    {
        float _S108 = shuffle_xor_0(value_2, int(1));
        _S107 = max(value_2, _S108);
    }
    else
    {
        _S107 = value_2;
    }
    if(has_step_0(int(1), run_2))
    {
        float _S109 = shuffle_xor_0(_S107, int(2));
        _S107 = max(_S107, _S109);
    }
    if(has_step_0(int(2), run_2))
    {
        float _S110 = shuffle_xor_0(_S107, int(4));
        _S107 = max(_S107, _S110);
    }
    if(has_step_0(int(3), run_2))
    {
        float _S111 = shuffle_xor_0(_S107, int(8));
        _S107 = max(_S107, _S111);
    }
    if(has_step_0(int(4), run_2))
    {
        float _S112 = shuffle_xor_0(_S107, int(16));
        _S107 = max(_S107, _S112);
    }
    if(has_step_0(int(5), run_2))
    {
        float _S113 = shuffle_xor_0(_S107, int(32));
        _S107 = max(_S107, _S113);
    }
    return _S107;
}

static inline __attribute__((always_inline)) int query_tiles_0()
{
    return query_count_0() / int(16);
}

static inline __attribute__((always_inline)) int value_chunks_0()
{
    return (kValueDim_0 + int(63)) / int(64);
}

static inline __attribute__((always_inline)) bool has_sums_0(int i_0)
{
    return i_0 < (query_tiles_0() * value_chunks_0());
}

static inline __attribute__((always_inline)) int staged_at_0(int thread_3)
{
    return thread_3 / int(32) * int(16) * int(5);
}

static inline __attribute__((always_inline)) void stage_sums_0(const array<Sums_0, int(8)> thread* sums_0, int index_8, int thread_4, KernelContext_0 thread* kernelContext_7)
{
    bool _S114;
    if(has_sums_0(int(0)))
    {
        _S114 = int(0) == index_8;
    }
    else
    {
        _S114 = false;
    }
    if(_S114)
    {
        Sums_store_0(&(*sums_0)[int(0)], staged_at_0(thread_4), int(5), thread_4 % int(32), kernelContext_7);
    }
    if(has_sums_0(int(1)))
    {
        _S114 = int(1) == index_8;
    }
    else
    {
        _S114 = false;
    }
    if(_S114)
    {
        Sums_store_0(&(*sums_0)[int(1)], staged_at_0(thread_4), int(5), thread_4 % int(32), kernelContext_7);
    }
    if(has_sums_0(int(2)))
    {
        _S114 = int(2) == index_8;
    }
    else
    {
        _S114 = false;
    }
    if(_S114)
    {
        Sums_store_0(&(*sums_0)[int(2)], staged_at_0(thread_4), int(5), thread_4 % int(32), kernelContext_7);
    }
    if(has_sums_0(int(3)))
    {
        _S114 = int(3) == index_8;
    }
    else
    {
        _S114 = false;
    }
    if(_S114)
    {
        Sums_store_0(&(*sums_0)[int(3)], staged_at_0(thread_4), int(5), thread_4 % int(32), kernelContext_7);
    }
    if(has_sums_0(int(4)))
    {
        _S114 = int(4) == index_8;
    }
    else
    {
        _S114 = false;
    }
    if(_S114)
    {
        Sums_store_0(&(*sums_0)[int(4)], staged_at_0(thread_4), int(5), thread_4 % int(32), kernelContext_7);
    }
    if(has_sums_0(int(5)))
    {
        _S114 = int(5) == index_8;
    }
    else
    {
        _S114 = false;
    }
    if(_S114)
    {
        Sums_store_0(&(*sums_0)[int(5)], staged_at_0(thread_4), int(5), thread_4 % int(32), kernelContext_7);
    }
    if(has_sums_0(int(6)))
    {
        _S114 = int(6) == index_8;
    }
    else
    {
        _S114 = false;
    }
    if(_S114)
    {
        Sums_store_0(&(*sums_0)[int(6)], staged_at_0(thread_4), int(5), thread_4 % int(32), kernelContext_7);
    }
    if(has_sums_0(int(7)))
    {
        _S114 = int(7) == index_8;
    }
    else
    {
        _S114 = false;
    }
    if(_S114)
    {
        Sums_store_0(&(*sums_0)[int(7)], staged_at_0(thread_4), int(5), thread_4 % int(32), kernelContext_7);
    }
    barrier_0();
    return;
}

static inline __attribute__((always_inline)) int staged_quad_0(int thread_5, int j_0)
{
    return staged_at_0(thread_5) + (thread_5 % int(32) / int(4) + int(8) * j_0) * int(5) + thread_5 % int(4);
}

static inline __attribute__((always_inline)) int staged_query_0(int i_1, int thread_6, int j_1)
{
    int _S115 = i_1 % query_tiles_0();
    return _S115 * int(16) + thread_6 % int(32) / int(4) + int(8) * j_1;
}

static inline __attribute__((always_inline)) void Sums_load_0(Sums_0 thread* this_21, int offset_4, int stride_6, int member_4, KernelContext_0 thread* kernelContext_8)
{
    simdgroup_load(*(&this_21->parts_0[int(0)]), (const float threadgroup*)(&(*kernelContext_8->staging_0)[offset_4]), ulong(4 * (stride_6)));
    simdgroup_load(*(&this_21->parts_0[int(1)]), (const float threadgroup*)(&(*kernelContext_8->staging_0)[offset_4 + int(2)]), ulong(4 * (stride_6)));
    int _S116 = offset_4 + int(8) * stride_6;
    simdgroup_load(*(&this_21->parts_0[int(2)]), (const float threadgroup*)(&(*kernelContext_8->staging_0)[_S116]), ulong(4 * (stride_6)));
    simdgroup_load(*(&this_21->parts_0[int(3)]), (const float threadgroup*)(&(*kernelContext_8->staging_0)[_S116 + int(2)]), ulong(4 * (stride_6)));
    return;
}

static inline __attribute__((always_inline)) void rescale_0(array<Sums_0, int(8)> thread* sums_1, int index_9, int thread_7, KernelContext_0 thread* kernelContext_9)
{
    thread array<Sums_0, int(8)> _S117 = *sums_1;
    stage_sums_0(&_S117, index_9, thread_7, kernelContext_9);
    int j_2 = int(0);
    for(;;)
    {
        if(j_2 < int(2))
        {
        }
        else
        {
            break;
        }
        float4 _S118 = (as_type<float4>(((*kernelContext_9->staging_0)[staged_quad_0(thread_7, j_2)])));
        int _S119 = staged_query_0(index_9, thread_7, j_2);
        (*kernelContext_9->staging_0)[staged_quad_0(thread_7, j_2)] = (as_type<uint4>((_S118 * float4((*kernelContext_9->factors_0)[_S119]) )));
        j_2 = j_2 + int(1);
    }
    barrier_0();
    bool _S120;
    if(has_sums_0(int(0)))
    {
        _S120 = int(0) == index_9;
    }
    else
    {
        _S120 = false;
    }
    if(_S120)
    {
        Sums_load_0(&(*sums_1)[int(0)], staged_at_0(thread_7), int(5), thread_7 % int(32), kernelContext_9);
    }
    if(has_sums_0(int(1)))
    {
        _S120 = int(1) == index_9;
    }
    else
    {
        _S120 = false;
    }
    if(_S120)
    {
        Sums_load_0(&(*sums_1)[int(1)], staged_at_0(thread_7), int(5), thread_7 % int(32), kernelContext_9);
    }
    if(has_sums_0(int(2)))
    {
        _S120 = int(2) == index_9;
    }
    else
    {
        _S120 = false;
    }
    if(_S120)
    {
        Sums_load_0(&(*sums_1)[int(2)], staged_at_0(thread_7), int(5), thread_7 % int(32), kernelContext_9);
    }
    if(has_sums_0(int(3)))
    {
        _S120 = int(3) == index_9;
    }
    else
    {
        _S120 = false;
    }
    if(_S120)
    {
        Sums_load_0(&(*sums_1)[int(3)], staged_at_0(thread_7), int(5), thread_7 % int(32), kernelContext_9);
    }
    if(has_sums_0(int(4)))
    {
        _S120 = int(4) == index_9;
    }
    else
    {
        _S120 = false;
    }
    if(_S120)
    {
        Sums_load_0(&(*sums_1)[int(4)], staged_at_0(thread_7), int(5), thread_7 % int(32), kernelContext_9);
    }
    if(has_sums_0(int(5)))
    {
        _S120 = int(5) == index_9;
    }
    else
    {
        _S120 = false;
    }
    if(_S120)
    {
        Sums_load_0(&(*sums_1)[int(5)], staged_at_0(thread_7), int(5), thread_7 % int(32), kernelContext_9);
    }
    if(has_sums_0(int(6)))
    {
        _S120 = int(6) == index_9;
    }
    else
    {
        _S120 = false;
    }
    if(_S120)
    {
        Sums_load_0(&(*sums_1)[int(6)], staged_at_0(thread_7), int(5), thread_7 % int(32), kernelContext_9);
    }
    if(has_sums_0(int(7)))
    {
        _S120 = int(7) == index_9;
    }
    else
    {
        _S120 = false;
    }
    if(_S120)
    {
        Sums_load_0(&(*sums_1)[int(7)], staged_at_0(thread_7), int(5), thread_7 % int(32), kernelContext_9);
    }
    barrier_0();
    return;
}

static inline __attribute__((always_inline)) void add_values_0(array<Sums_0, int(8)> thread* sums_2, int chunk_5, int thread_8, KernelContext_0 thread* kernelContext_10)
{
    int run_3 = int(0);
    for(;;)
    {
        if(run_3 < int(4))
        {
        }
        else
        {
            break;
        }
        int _S121 = thread_8 % int(32);
        Operand_0 _S122 = load_right_0(int(16) * run_3 * int(9) + thread_8 / int(32) * int(2), int(9), false, _S121, kernelContext_10);
        for(;;)
        {
            for(;;)
            {
                for(;;)
                {
                    bool _S123;
                    if(!has_sums_0(int(0)))
                    {
                        _S123 = true;
                    }
                    else
                    {
                        _S123 = int(0) != chunk_5;
                    }
                    if(_S123)
                    {
                        break;
                    }
                    int _S124 = int(0) % query_tiles_0();
                    Operand_0 _S125 = load_left_0(int(576) + _S124 * int(16) * int(9) + int(2) * run_3, int(9), _S121, kernelContext_10);
                    thread Operand_0 _S126 = _S125;
                    thread Operand_0 _S127 = _S122;
                    Sums_add_product_0(&(*sums_2)[int(0)], &_S126, &_S127);
                    break;
                }
                break;
            }
            for(;;)
            {
                for(;;)
                {
                    bool _S128;
                    if(!has_sums_0(int(1)))
                    {
                        _S128 = true;
                    }
                    else
                    {
                        int _S129 = int(1) / query_tiles_0();
                        _S128 = _S129 != chunk_5;
                    }
                    if(_S128)
                    {
                        break;
                    }
                    int _S130 = int(1) % query_tiles_0();
                    Operand_0 _S131 = load_left_0(int(576) + _S130 * int(16) * int(9) + int(2) * run_3, int(9), _S121, kernelContext_10);
                    thread Operand_0 _S132 = _S131;
                    thread Operand_0 _S133 = _S122;
                    Sums_add_product_0(&(*sums_2)[int(1)], &_S132, &_S133);
                    break;
                }
                break;
            }
            for(;;)
            {
                for(;;)
                {
                    bool _S134;
                    if(!has_sums_0(int(2)))
                    {
                        _S134 = true;
                    }
                    else
                    {
                        int _S135 = int(2) / query_tiles_0();
                        _S134 = _S135 != chunk_5;
                    }
                    if(_S134)
                    {
                        break;
                    }
                    int _S136 = int(2) % query_tiles_0();
                    Operand_0 _S137 = load_left_0(int(576) + _S136 * int(16) * int(9) + int(2) * run_3, int(9), _S121, kernelContext_10);
                    thread Operand_0 _S138 = _S137;
                    thread Operand_0 _S139 = _S122;
                    Sums_add_product_0(&(*sums_2)[int(2)], &_S138, &_S139);
                    break;
                }
                break;
            }
            for(;;)
            {
                for(;;)
                {
                    bool _S140;
                    if(!has_sums_0(int(3)))
                    {
                        _S140 = true;
                    }
                    else
                    {
                        int _S141 = int(3) / query_tiles_0();
                        _S140 = _S141 != chunk_5;
                    }
                    if(_S140)
                    {
                        break;
                    }
                    int _S142 = int(3) % query_tiles_0();
                    Operand_0 _S143 = load_left_0(int(576) + _S142 * int(16) * int(9) + int(2) * run_3, int(9), _S121, kernelContext_10);
                    thread Operand_0 _S144 = _S143;
                    thread Operand_0 _S145 = _S122;
                    Sums_add_product_0(&(*sums_2)[int(3)], &_S144, &_S145);
                    break;
                }
                break;
            }
            for(;;)
            {
                for(;;)
                {
                    bool _S146;
                    if(!has_sums_0(int(4)))
                    {
                        _S146 = true;
                    }
                    else
                    {
                        int _S147 = int(4) / query_tiles_0();
                        _S146 = _S147 != chunk_5;
                    }
                    if(_S146)
                    {
                        break;
                    }
                    int _S148 = int(4) % query_tiles_0();
                    Operand_0 _S149 = load_left_0(int(576) + _S148 * int(16) * int(9) + int(2) * run_3, int(9), _S121, kernelContext_10);
                    thread Operand_0 _S150 = _S149;
                    thread Operand_0 _S151 = _S122;
                    Sums_add_product_0(&(*sums_2)[int(4)], &_S150, &_S151);
                    break;
                }
                break;
            }
            for(;;)
            {
                for(;;)
                {
                    bool _S152;
                    if(!has_sums_0(int(5)))
                    {
                        _S152 = true;
                    }
                    else
                    {
                        int _S153 = int(5) / query_tiles_0();
                        _S152 = _S153 != chunk_5;
                    }
                    if(_S152)
                    {
                        break;
                    }
                    int _S154 = int(5) % query_tiles_0();
                    Operand_0 _S155 = load_left_0(int(576) + _S154 * int(16) * int(9) + int(2) * run_3, int(9), _S121, kernelContext_10);
                    thread Operand_0 _S156 = _S155;
                    thread Operand_0 _S157 = _S122;
                    Sums_add_product_0(&(*sums_2)[int(5)], &_S156, &_S157);
                    break;
                }
                break;
            }
            for(;;)
            {
                for(;;)
                {
                    bool _S158;
                    if(!has_sums_0(int(6)))
                    {
                        _S158 = true;
                    }
                    else
                    {
                        int _S159 = int(6) / query_tiles_0();
                        _S158 = _S159 != chunk_5;
                    }
                    if(_S158)
                    {
                        break;
                    }
                    int _S160 = int(6) % query_tiles_0();
                    Operand_0 _S161 = load_left_0(int(576) + _S160 * int(16) * int(9) + int(2) * run_3, int(9), _S121, kernelContext_10);
                    thread Operand_0 _S162 = _S161;
                    thread Operand_0 _S163 = _S122;
                    Sums_add_product_0(&(*sums_2)[int(6)], &_S162, &_S163);
                    break;
                }
                break;
            }
            for(;;)
            {
                for(;;)
                {
                    bool _S164;
                    if(!has_sums_0(int(7)))
                    {
                        _S164 = true;
                    }
                    else
                    {
                        int _S165 = int(7) / query_tiles_0();
                        _S164 = _S165 != chunk_5;
                    }
                    if(_S164)
                    {
                        break;
                    }
                    int _S166 = int(7) % query_tiles_0();
                    Operand_0 _S167 = load_left_0(int(576) + _S166 * int(16) * int(9) + int(2) * run_3, int(9), _S121, kernelContext_10);
                    thread Operand_0 _S168 = _S167;
                    thread Operand_0 _S169 = _S122;
                    Sums_add_product_0(&(*sums_2)[int(7)], &_S168, &_S169);
                    break;
                }
                break;
            }
            break;
        }
        run_3 = run_3 + int(1);
    }
    return;
}

static inline __attribute__((always_inline)) float sum_lanes_0(float value_3, int run_4)
{
    float _S170;
    if(has_step_0(int(0), run_4))
    {
        float _S171 = shuffle_xor_0(value_3, int(1));
        _S170 = value_3 + _S171;
    }
    else
    {
        _S170 = value_3;
    }
    if(has_step_0(int(1), run_4))
    {
        float _S172 = shuffle_xor_0(_S170, int(2));
        _S170 = _S170 + _S172;
    }
    if(has_step_0(int(2), run_4))
    {
        float _S173 = shuffle_xor_0(_S170, int(4));
        _S170 = _S170 + _S173;
    }
    if(has_step_0(int(3), run_4))
    {
        float _S174 = shuffle_xor_0(_S170, int(8));
        _S170 = _S170 + _S174;
    }
    if(has_step_0(int(4), run_4))
    {
        float _S175 = shuffle_xor_0(_S170, int(16));
        _S170 = _S170 + _S175;
    }
    if(has_step_0(int(5), run_4))
    {
        float _S176 = shuffle_xor_0(_S170, int(32));
        _S170 = _S170 + _S176;
    }
    return _S170;
}

static inline __attribute__((always_inline)) bool Queries_exists_0(const Queries_0 thread* this_22, int query_4)
{
    int _S177 = this_22->first_0 + query_4;
    int _S178 = this_22->rows_per_token_0;
    bool _S179;
    if(_S177 < ((&this_22->span_0)->length_0 * this_22->rows_per_token_0))
    {
        int _S180 = _S177 % _S178;
        _S179 = _S180 < (this_22->group_0);
    }
    else
    {
        _S179 = false;
    }
    return _S179;
}

static inline __attribute__((always_inline)) void store_quad_0(float device* values_2, float4 quad_1, int count_2, bool is_ragged_1)
{
    if(!is_ragged_1)
    {
        uchar device* _S181 = (((uchar device*)((values_2))));
        (*(uint4 device*)((_S181)) = ((as_type<uint4>((quad_1)))));
        return;
    }
    if(int(0) < count_2)
    {
        *(values_2 + int(0)) = quad_1[int(0)];
    }
    if(int(1) < count_2)
    {
        *(values_2 + int(1)) = quad_1[int(1)];
    }
    if(int(2) < count_2)
    {
        *(values_2 + int(2)) = quad_1[int(2)];
    }
    if(int(3) < count_2)
    {
        *(values_2 + int(3)) = quad_1[int(3)];
    }
    return;
}

static inline __attribute__((always_inline)) int AttentionArgs_lookahead_of_0(int _S182, KernelContext_0 thread* kernelContext_11)
{
    int _S183 = read_or_1(kernelContext_11->entryPointParams_args_0->lookahead_0, _S182, int(0));
    return min(_S183, kernelContext_11->entryPointParams_args_0->max_lookahead_0);
}

static inline __attribute__((always_inline)) KeyRange_0 Queries_visible_0(const Queries_0 thread* _S184, const KeySource_0 thread* _S185, int _S186, KernelContext_0 thread* kernelContext_12)
{
    int _S187 = (&_S184->span_0)->past_0;
    int _S188 = Queries_token_0(_S184, _S186);
    int _S189 = _S187 + _S188;
    int _S190 = Queries_row_0(_S184, _S186);
    int _S191 = Queries_row_0(_S184, _S186);
    int _S192 = AttentionArgs_lookahead_of_0(_S191, kernelContext_12);
    KeyRange_0 _S193 = KeySource_visible_0(_S185, _S189, _S190, _S192);
    return _S193;
}

static inline __attribute__((always_inline)) bool AttentionArgs_has_bias_0(KernelContext_0 thread* kernelContext_13)
{
    bool _S194;
    if((kernelContext_13->entryPointParams_args_0->relative_bias_0) != nullptr)
    {
        _S194 = true;
    }
    else
    {
        _S194 = (kernelContext_13->entryPointParams_args_0->bias_rank_0) > int(0);
    }
    return _S194;
}

static inline __attribute__((always_inline)) float AttentionArgs_bias_0(int _S195, int _S196, int _S197, KernelContext_0 thread* kernelContext_14)
{
    float _S198 = read_or_0(kernelContext_14->entryPointParams_args_0->relative_bias_0, _S196 * (int(2) * kernelContext_14->entryPointParams_args_0->bias_reach_0 + int(1)) + kernelContext_14->entryPointParams_args_0->bias_reach_0 + clamp(_S197, - kernelContext_14->entryPointParams_args_0->bias_reach_0, kernelContext_14->entryPointParams_args_0->bias_reach_0), 0.0f);
    bool _S199;
    if(_S197 <= int(0))
    {
        _S199 = (- _S197) < (kernelContext_14->entryPointParams_args_0->bias_extent_0);
    }
    else
    {
        _S199 = false;
    }
    int _S200;
    if(_S199)
    {
        _S200 = kernelContext_14->entryPointParams_args_0->bias_rank_0;
    }
    else
    {
        _S200 = int(0);
    }
    float sum_0 = _S198;
    int i_2 = int(0);
    for(;;)
    {
        if(i_2 < _S200)
        {
        }
        else
        {
            break;
        }
        float device* _S201 = Floats_row_0(&kernelContext_14->entryPointParams_args_0->bias_states_0, _S195);
        float _S202 = fma(*(_S201 + (_S196 * kernelContext_14->entryPointParams_args_0->bias_rank_0 + i_2)), *(kernelContext_14->entryPointParams_args_0->bias_profiles_0 + (- _S197 * kernelContext_14->entryPointParams_args_0->bias_rank_0 + i_2)), sum_0);
        int i_3 = i_2 + int(1);
        sum_0 = _S202;
        i_2 = i_3;
    }
    return 1.4426950216293335f * sum_0;
}

static inline __attribute__((always_inline)) void add_bias_0(int _S203, int _S204, int _S205, int _S206, KernelContext_0 thread* kernelContext_15)
{
    int i_4 = int(0);
    for(;;)
    {
        int _S207 = sharers_0();
        int _S208 = int(16) / _S207;
        if(i_4 < _S208)
        {
        }
        else
        {
            break;
        }
        int _S209 = sharers_0();
        int _S210 = _S206 % _S209;
        int _S211 = sharers_0();
        int _S212 = int(16) / _S211;
        int quad_2 = _S210 * _S212 + i_4;
        int _S213 = sharers_0();
        int _S214 = _S206 / _S213;
        int at_0 = _S214 * int(17) + quad_2;
        thread float4 biases_0;
        int _S215 = int(4) * quad_2;
        float _S216 = AttentionArgs_bias_0(_S203, _S204, _S215 - _S205, kernelContext_15);
        biases_0.x = _S216;
        float _S217 = AttentionArgs_bias_0(_S203, _S204, _S215 + int(1) - _S205, kernelContext_15);
        biases_0.y = _S217;
        float _S218 = AttentionArgs_bias_0(_S203, _S204, _S215 + int(2) - _S205, kernelContext_15);
        biases_0.z = _S218;
        float _S219 = AttentionArgs_bias_0(_S203, _S204, _S215 + int(3) - _S205, kernelContext_15);
        biases_0.w = _S219;
        (*kernelContext_15->staging_0)[at_0] = (as_type<uint4>(((as_type<float4>(((*kernelContext_15->staging_0)[at_0]))) + biases_0 / float4((kernelContext_15->entryPointParams_args_0->scale_0 * 1.4426950216293335f)) )));
        i_4 = i_4 + int(1);
    }
    return;
}

static inline __attribute__((always_inline)) void Softmax_add_tile_0(Softmax_0 thread* _S220, int _S221, int _S222, int _S223, const KeyRange_0 thread* _S224, int _S225, KernelContext_0 thread* kernelContext_16)
{
    int _S226 = sharers_0();
    int query_5 = _S225 / _S226;
    bool _S227 = AttentionArgs_has_bias_0(kernelContext_16);
    if(_S227)
    {
        add_bias_0(_S221, _S222, _S223, _S225, kernelContext_16);
    }
    thread array<float4, int(4)> scores_1;
    float4 _S228 = float4(-3.00000000549775576e+38f) ;
    int _S229 = sharers_0();
    int _S230 = int(16) / _S229;
    float4 highest_0;
    if(int(0) < _S230)
    {
        int _S231 = sharers_0();
        int _S232 = _S225 % _S231;
        int _S233 = sharers_0();
        int _S234 = int(16) / _S233;
        int _S235 = _S232 * _S234;
        int4 keys_2 = int4((int(4) * _S235))  + int4(int(0), int(1), int(2), int(3));
        float4 _S236 = float4(negative_infinity_0()) ;
        float4 _S237 = select(select(_S236, float4((kernelContext_16->entryPointParams_args_0->scale_0 * 1.4426950216293335f))  * (as_type<float4>(((*kernelContext_16->staging_0)[query_5 * int(17) + _S235]))), keys_2 < (int4(_S224->end_0) )), _S236, keys_2 < (int4(_S224->first_3) ));
        scores_1[int(0)] = _S237;
        highest_0 = max(_S228, _S237);
    }
    else
    {
        highest_0 = _S228;
    }
    int _S238 = sharers_0();
    int _S239 = int(16) / _S238;
    if(int(1) < _S239)
    {
        int _S240 = sharers_0();
        int _S241 = _S225 % _S240;
        int _S242 = sharers_0();
        int _S243 = int(16) / _S242;
        int quad_3 = _S241 * _S243 + int(1);
        int4 keys_3 = int4((int(4) * quad_3))  + int4(int(0), int(1), int(2), int(3));
        float4 _S244 = float4(negative_infinity_0()) ;
        float4 _S245 = select(select(_S244, float4((kernelContext_16->entryPointParams_args_0->scale_0 * 1.4426950216293335f))  * (as_type<float4>(((*kernelContext_16->staging_0)[query_5 * int(17) + quad_3]))), keys_3 < (int4(_S224->end_0) )), _S244, keys_3 < (int4(_S224->first_3) ));
        scores_1[int(1)] = _S245;
        highest_0 = max(highest_0, _S245);
    }
    int _S246 = sharers_0();
    int _S247 = int(16) / _S246;
    if(int(2) < _S247)
    {
        int _S248 = sharers_0();
        int _S249 = _S225 % _S248;
        int _S250 = sharers_0();
        int _S251 = int(16) / _S250;
        int quad_4 = _S249 * _S251 + int(2);
        int4 keys_4 = int4((int(4) * quad_4))  + int4(int(0), int(1), int(2), int(3));
        float4 _S252 = float4(negative_infinity_0()) ;
        float4 _S253 = select(select(_S252, float4((kernelContext_16->entryPointParams_args_0->scale_0 * 1.4426950216293335f))  * (as_type<float4>(((*kernelContext_16->staging_0)[query_5 * int(17) + quad_4]))), keys_4 < (int4(_S224->end_0) )), _S252, keys_4 < (int4(_S224->first_3) ));
        scores_1[int(2)] = _S253;
        highest_0 = max(highest_0, _S253);
    }
    int _S254 = sharers_0();
    int _S255 = int(16) / _S254;
    if(int(3) < _S255)
    {
        int _S256 = sharers_0();
        int _S257 = _S225 % _S256;
        int _S258 = sharers_0();
        int _S259 = int(16) / _S258;
        int quad_5 = _S257 * _S259 + int(3);
        int4 keys_5 = int4((int(4) * quad_5))  + int4(int(0), int(1), int(2), int(3));
        float4 _S260 = float4(negative_infinity_0()) ;
        float4 _S261 = select(select(_S260, float4((kernelContext_16->entryPointParams_args_0->scale_0 * 1.4426950216293335f))  * (as_type<float4>(((*kernelContext_16->staging_0)[query_5 * int(17) + quad_5]))), keys_5 < (int4(_S224->end_0) )), _S260, keys_5 < (int4(_S224->first_3) ));
        scores_1[int(3)] = _S261;
        highest_0 = max(highest_0, _S261);
    }
    float _S262 = max(max(highest_0.x, highest_0.y), max(highest_0.z, highest_0.w));
    int _S263 = sharers_0();
    float tile_peak_0 = max_lanes_0(_S262, _S263);
    float factor_0;
    if(tile_peak_0 > (_S220->peak_0 + 8.0f))
    {
        if((_S220->peak_0) > -3.00000000549775576e+38f)
        {
            atomic_store_explicit(kernelContext_16->must_rescale_0, 1U, memory_order_relaxed);
        }
        float _S264 = exp2(_S220->peak_0 - tile_peak_0);
        _S220->peak_0 = tile_peak_0;
        factor_0 = _S264;
    }
    else
    {
        factor_0 = 1.0f;
    }
    int _S265 = sharers_0();
    int _S266 = _S225 % _S265;
    if(_S266 == int(0))
    {
        (*kernelContext_16->factors_0)[query_5] = factor_0;
    }
    _S220->total_0 = _S220->total_0 * factor_0;
    int _S267 = sharers_0();
    int _S268 = int(8) / _S267;
    if(int(0) < _S268)
    {
        float4 low_1 = exp2(scores_1[int(0)] - float4(_S220->peak_0) );
        float4 high_1 = exp2(scores_1[int(1)] - float4(_S220->peak_0) );
        _S220->total_0 = _S220->total_0 + dot(low_1 + high_1, float4(int4(int(1)) ));
        int _S269 = int(576) + query_5 * int(9);
        int _S270 = sharers_0();
        int _S271 = _S225 % _S270;
        int _S272 = sharers_0();
        int _S273 = int(8) / _S272;
        uint4 _S274 = pack_octet_0(low_1, high_1);
        (*kernelContext_16->staging_0)[_S269 + _S271 * _S273] = _S274;
    }
    int _S275 = sharers_0();
    int _S276 = int(8) / _S275;
    if(int(1) < _S276)
    {
        float4 low_2 = exp2(scores_1[int(2)] - float4(_S220->peak_0) );
        float4 high_2 = exp2(scores_1[int(3)] - float4(_S220->peak_0) );
        _S220->total_0 = _S220->total_0 + dot(low_2 + high_2, float4(int4(int(1)) ));
        int _S277 = int(576) + query_5 * int(9);
        int _S278 = sharers_0();
        int _S279 = _S225 % _S278;
        int _S280 = sharers_0();
        int _S281 = int(8) / _S280;
        uint4 _S282 = pack_octet_0(low_2, high_2);
        (*kernelContext_16->staging_0)[_S277 + _S279 * _S281 + int(1)] = _S282;
    }
    return;
}

static inline __attribute__((always_inline)) float AttentionArgs_final_factor_0(int _S283, int _S284, float _S285, float _S286, KernelContext_0 thread* kernelContext_17)
{
    float sink_0 = read_or_0(kernelContext_17->entryPointParams_args_0->sinks_0.data_0, _S283 * kernelContext_17->entryPointParams_args_0->sinks_0.stride_0 + _S284, negative_infinity_0());
    return 1.0f / (_S286 + exp2(min(1.4426950216293335f * sink_0 - _S285, 100.0f)));
}

static inline __attribute__((always_inline)) void write_sums_0(const Queries_0 thread* _S287, const array<Sums_0, int(8)> thread* _S288, int _S289, int _S290, KernelContext_0 thread* kernelContext_18)
{
    stage_sums_0(_S288, _S289, _S290, kernelContext_18);
    int _S291 = _S289 / query_tiles_0();
    int _S292 = _S291 * int(64) + _S290 / int(32) * int(16) + _S290 % int(4) * int(4);
    int j_3 = int(0);
    for(;;)
    {
        if(j_3 < int(2))
        {
        }
        else
        {
            break;
        }
        int query_6 = staged_query_0(_S289, _S290, j_3);
        bool _S293 = Queries_exists_0(_S287, query_6);
        if(!_S293)
        {
            j_3 = j_3 + int(1);
            continue;
        }
        int _S294 = Queries_row_0(_S287, query_6);
        float device* _S295 = Floats_row_0(&kernelContext_18->entryPointParams_args_0->out_0, _S294);
        int _S296 = Queries_head_0(_S287, query_6);
        store_quad_0(_S295 + _S296 * kValueDim_0 + _S292, (as_type<float4>(((*kernelContext_18->staging_0)[staged_quad_0(_S290, j_3)]))) * float4((*kernelContext_18->factors_0)[query_6]) , kValueDim_0 - _S292, true);
        j_3 = j_3 + int(1);
    }
    barrier_0();
    return;
}

static inline __attribute__((always_inline)) void attend_0(const Queries_0 thread* _S297, int _S298, KernelContext_0 thread* kernelContext_19)
{
    int i_5;
    int _S299 = sharers_0();
    int own_0 = _S298 / _S299;
    int _S300 = Queries_row_0(_S297, own_0);
    float device* _S301 = Floats_row_0(&kernelContext_19->entryPointParams_args_0->queries_0, _S300);
    int _S302 = Queries_head_0(_S297, own_0);
    float device* _S303 = _S301 + _S302 * kHeadDim_0;
    int _S304 = sharers_0();
    int _S305 = _S298 % _S304;
    stage_query_0(own_0, _S303, _S305, kernelContext_19);
    thread Softmax_0 softmax_0 = Softmax_x24init_0(-3.00000000549775576e+38f, 0.0f);
    thread array<Sums_0, int(8)> sums_3;
    Sums_clear_0(&sums_3[int(0)]);
    Sums_clear_0(&sums_3[int(1)]);
    Sums_clear_0(&sums_3[int(2)]);
    Sums_clear_0(&sums_3[int(3)]);
    Sums_clear_0(&sums_3[int(4)]);
    Sums_clear_0(&sums_3[int(5)]);
    Sums_clear_0(&sums_3[int(6)]);
    Sums_clear_0(&sums_3[int(7)]);
    int number_0 = int(0);
    for(;;)
    {
        KeySource_0 _S306 = kernelContext_19->entryPointParams_args_0->second_0;
        thread Pool_0 _S307 = kernelContext_19->entryPointParams_args_0->second_0.keys_0;
        bool _S308 = Pool_exists_0(&_S307);
        if(_S308)
        {
            i_5 = int(2);
        }
        else
        {
            i_5 = int(1);
        }
        if(number_0 < i_5)
        {
        }
        else
        {
            break;
        }
        KeySource_0 source_0;
        if(number_0 == int(0))
        {
            source_0 = kernelContext_19->entryPointParams_args_0->first_2;
        }
        else
        {
            source_0 = _S306;
        }
        thread KeySource_0 _S309 = source_0;
        KeyRange_0 _S310 = Queries_visible_0(_S297, &_S309, own_0, kernelContext_19);
        int _S311 = query_count_0() - int(1);
        thread KeySource_0 _S312 = source_0;
        KeyRange_0 _S313 = Queries_visible_0(_S297, &_S312, _S311, kernelContext_19);
        thread KeySource_0 _S314 = source_0;
        KeyRange_0 _S315 = Queries_visible_0(_S297, &_S314, int(0), kernelContext_19);
        int start_1 = _S315.first_3;
        for(;;)
        {
            if(start_1 < (_S313.end_0))
            {
            }
            else
            {
                break;
            }
            thread int4 places_2;
            int _S316 = (&_S297->span_0)->chunk_0;
            int _S317 = Queries_row_0(_S297, int(0));
            int _S318 = start_1 + _S298 / int(8);
            thread KeySource_0 _S319 = source_0;
            int _S320 = KeySource_place_0(&_S319, _S316, _S317, _S318, _S313.end_0);
            places_2.x = _S320;
            int _S321 = Queries_row_0(_S297, int(0));
            int _S322 = start_1 + _S298 / int(8) + int(16);
            thread KeySource_0 _S323 = source_0;
            int _S324 = KeySource_place_0(&_S323, _S316, _S321, _S322, _S313.end_0);
            places_2.y = _S324;
            int _S325 = Queries_row_0(_S297, int(0));
            int _S326 = start_1 + _S298 / int(8) + int(32);
            thread KeySource_0 _S327 = source_0;
            int _S328 = KeySource_place_0(&_S327, _S316, _S325, _S326, _S313.end_0);
            places_2.z = _S328;
            int _S329 = Queries_row_0(_S297, int(0));
            int _S330 = start_1 + _S298 / int(8) + int(48);
            thread KeySource_0 _S331 = source_0;
            int _S332 = KeySource_place_0(&_S331, _S316, _S329, _S330, _S313.end_0);
            places_2.w = _S332;
            int _S333 = _S297->kv_head_0;
            int values_start_0 = _S297->kv_head_0 * kernelContext_19->entryPointParams_args_0->value_stride_0;
            KeySource_0 _S334 = source_0;
            thread Pool_0 _S335 = source_0.values_1;
            Share_0 _S336 = Share_x24init_0(&_S335, places_2, values_start_0, kValueDim_0, int(0), _S298);
            if(_S298 == int(0))
            {
                atomic_store_explicit(kernelContext_19->must_rescale_0, 0U, memory_order_relaxed);
            }
            int _S337 = _S333 * kHeadDim_0;
            thread Pool_0 _S338 = source_0.keys_0;
            score_tile_0(&_S338, places_2, _S337, _S298, kernelContext_19);
            int _S339 = Queries_row_0(_S297, own_0);
            int _S340 = Queries_head_0(_S297, own_0);
            int _S341 = (&_S297->span_0)->past_0;
            int _S342 = Queries_token_0(_S297, own_0);
            int _S343 = _S341 + _S342 - start_1;
            thread KeyRange_0 _S344 = KeyRange_x24init_0(_S310.first_3 - start_1, _S310.end_0 - start_1);
            Softmax_add_tile_0(&softmax_0, _S339, _S340, _S343, &_S344, _S298, kernelContext_19);
            barrier_0();
            uint _S345 = atomic_load_explicit(kernelContext_19->must_rescale_0, memory_order_relaxed);
            bool _S346 = _S345 != 0U;
            int i_6 = int(0);
            for(;;)
            {
                bool _S347;
                if(_S346)
                {
                    _S347 = has_sums_0(i_6);
                }
                else
                {
                    _S347 = false;
                }
                if(_S347)
                {
                }
                else
                {
                    break;
                }
                rescale_0(&sums_3, i_6, _S298, kernelContext_19);
                i_6 = i_6 + int(1);
            }
            int chunk_6 = int(0);
            Share_0 share_1 = _S336;
            for(;;)
            {
                int _S348 = value_chunks_0();
                if(chunk_6 < _S348)
                {
                }
                else
                {
                    break;
                }
                thread Share_0 _S349 = share_1;
                Share_stage_0(&_S349, _S298, kernelContext_19);
                int _S350 = chunk_6 + int(1);
                if(_S350 < _S348)
                {
                    thread Pool_0 _S351 = _S334.values_1;
                    Share_0 _S352 = Share_x24init_0(&_S351, places_2, values_start_0, kValueDim_0, _S350, _S298);
                    share_1 = _S352;
                }
                add_values_0(&sums_3, chunk_6, _S298, kernelContext_19);
                chunk_6 = _S350;
            }
            start_1 = start_1 + int(64);
        }
        number_0 = number_0 + int(1);
    }
    int _S353 = sharers_0();
    float total_2 = sum_lanes_0((&softmax_0)->total_0, _S353);
    barrier_0();
    int _S354 = sharers_0();
    int _S355 = _S298 % _S354;
    if(_S355 == int(0))
    {
        int _S356 = Queries_row_0(_S297, own_0);
        int _S357 = Queries_head_0(_S297, own_0);
        float _S358 = AttentionArgs_final_factor_0(_S356, _S357, (&softmax_0)->peak_0, total_2, kernelContext_19);
        (*kernelContext_19->factors_0)[own_0] = _S358;
    }
    i_5 = int(0);
    for(;;)
    {
        if(has_sums_0(i_5))
        {
        }
        else
        {
            break;
        }
        thread array<Sums_0, int(8)> _S359 = sums_3;
        write_sums_0(_S297, &_S359, i_5, _S298, kernelContext_19);
        i_5 = i_5 + int(1);
    }
    return;
}

[[kernel]] void main0(uint3 group_3 [[threadgroup_position_in_grid]], uint3 id_0 [[thread_position_in_threadgroup]], AttentionArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_20;
    (&kernelContext_20)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<uint4, int(2032)> staging_1;
    (&kernelContext_20)->staging_0 = &staging_1;
    threadgroup atomic<uint> must_rescale_1;
    (&kernelContext_20)->must_rescale_0 = &must_rescale_1;
    threadgroup array<float, int(32)> factors_1;
    (&kernelContext_20)->factors_0 = &factors_1;
    uint id_1 = id_0.x;
    int3 group_4 = int3(group_3);
    int _S360 = group_4.z;
    int span_index_0 = _S360 % (&entryPointParams_args_1->span_count_0)->maximum_0;
    int _S361 = Count_get_0(&entryPointParams_args_1->span_count_0);
    if(span_index_0 >= _S361)
    {
        return;
    }
    Span_0 span_2 = *((&kernelContext_20)->entryPointParams_args_0->spans_0 + span_index_0);
    int _S362 = group_4.y;
    int _S363 = _S360 / (&entryPointParams_args_1->span_count_0)->maximum_0;
    int later_0 = _S362 + _S363 * int(32768);
    int _S364 = query_count_0();
    int _S365 = ceil_div_0(span_2.length_0 * (&kernelContext_20)->entryPointParams_args_0->rows_per_token_2, _S364);
    int block_0 = _S365 - int(1) - later_0;
    if(block_0 < int(0))
    {
        return;
    }
    int _S366 = group_4.x;
    int _S367 = block_0 * _S364;
    int _S368 = (&kernelContext_20)->entryPointParams_args_0->rows_per_token_2;
    int _S369 = (&kernelContext_20)->entryPointParams_args_0->group_2;
    thread Span_0 _S370 = span_2;
    Queries_0 _S371 = Queries_x24init_0(&_S370, _S366, _S367, _S368, _S369);
    int _S372 = int(id_1 % 128U);
    thread Queries_0 _S373 = _S371;
    attend_0(&_S373, _S372, &kernelContext_20);
    return;
}

