// selection_scores_m8.metal: `make kernels` generates this from selection_scores.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
constant int fc_kHeadDim_0 [[function_constant(1)]];
constant int kHeadDim_0 = is_function_constant_defined(fc_kHeadDim_0) ? fc_kHeadDim_0 : int(128);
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

static inline __attribute__((always_inline)) int Pool_visible_end_0(const Pool_0 constant* this_1, int index_1)
{
    int _S3 = (index_1 + int(1)) / this_1->tokens_per_row_0;
    return _S3;
}

static inline __attribute__((always_inline)) int Pool_first_visible_0(const Pool_0 constant* this_2, int index_2)
{
    int _S4 = Pool_visible_end_0(this_2, index_2);
    return max(_S4 - this_2->window_0, int(0));
}

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
}

struct Floats_0
{
    float device* data_1;
    int stride_0;
};

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_3, int index_3)
{
    return this_3->data_1 + long(index_3) * long(this_3->stride_0);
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
        uchar device* _S5 = (((uchar device*)((values_0))));
        uint4 _S6 = ((*(uint4 device*)((_S5))));
        return (as_type<float4>((_S6)));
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
    uint _S7 = (as_type<uint>(half2((low_0.xy))));
    uint _S8 = (as_type<uint>(half2((low_0.zw))));
    uint _S9 = (as_type<uint>(half2((high_0.xy))));
    uint _S10 = (as_type<uint>(half2((high_0.zw))));
    return uint4(_S7, _S8, _S9, _S10);
}

static inline __attribute__((always_inline)) int query_count_0()
{
    int _S11;
    if(kHeadDim_0 <= int(256))
    {
        _S11 = int(32);
    }
    else
    {
        _S11 = int(16);
    }
    return _S11;
}

struct Indices_0
{
    int device* data_2;
    int stride_1;
};

struct Span_0
{
    int chunk_0;
    int first_row_0;
    int length_0;
    int past_0;
};

struct SelectionArgs_0
{
    Floats_0 queries_0;
    Floats_0 head_weights_0;
    int heads_0;
    Pool_0 keys_0;
    int top_k_0;
    int spread_0;
    int width_1;
    Indices_0 out_0;
    Span_0 device* places_0;
    Count_0 rows_0;
    int first_row_1;
    Floats_0 scores_0;
};

struct KernelContext_0
{
    SelectionArgs_0 constant* entryPointParams_args_0;
    array<uint4, int(2032)> threadgroup* staging_0;
    array<float, int(32)> threadgroup* head_weights_1;
};

static inline __attribute__((always_inline)) void stage_query_0(int index_4, float device* query_0, int sharer_0, KernelContext_0 thread* kernelContext_0)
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
        int _S12 = int(8) * octet_0;
        int left_0 = kHeadDim_0 - _S12;
        float device* _S13 = query_0 + _S12;
        float4 _S14 = load_quad_0(_S13, left_0, true);
        float4 _S15 = load_quad_0(_S13 + int(4), left_0, true);
        uint4 _S16 = pack_octet_0(_S14, _S15);
        (*kernelContext_0->staging_0)[int(864) + index_4 * query_stride_0() + octet_0] = _S16;
        int _S17 = int(128) / query_count_0();
        octet_0 = octet_0 + _S17;
    }
    return;
}

static inline __attribute__((always_inline)) int Pool_locate_0(const Pool_0 constant* this_4, int chunk_1, int row_0)
{
    uint _S18 = uint(this_4->page_shift_0);
    int _S19 = int(1) << _S18;
    return *(this_4->pages_0 + (*(this_4->origins_0 + chunk_1) + (row_0 >> _S18))) * _S19 + (row_0 & (_S19 - int(1)));
}

struct Sums_0
{
    array<simdgroup_float8x8, int(4)> parts_0;
};

static inline __attribute__((always_inline)) void Sums_clear_0(Sums_0 thread* this_5)
{
    simdgroup_float8x8 _S20 = (make_filled_simdgroup_matrix<float, 8, 8>(0.0f));
    this_5->parts_0[int(0)] = _S20;
    simdgroup_float8x8 _S21 = (make_filled_simdgroup_matrix<float, 8, 8>(0.0f));
    this_5->parts_0[int(1)] = _S21;
    simdgroup_float8x8 _S22 = (make_filled_simdgroup_matrix<float, 8, 8>(0.0f));
    this_5->parts_0[int(2)] = _S22;
    simdgroup_float8x8 _S23 = (make_filled_simdgroup_matrix<float, 8, 8>(0.0f));
    this_5->parts_0[int(3)] = _S23;
    return;
}

static inline __attribute__((always_inline)) uchar device* Pool_page_of_0(const Pool_0 constant* this_6, int place_0, int bits_1)
{
    uint _S24 = uint(this_6->page_shift_0);
    return this_6->data_0 + long(place_0 >> _S24) * long((this_6->width_0 * bits_1 / int(8) + this_6->width_0 / int(16)) << _S24);
}

static inline __attribute__((always_inline)) uchar device* Pool_codes_0(const Pool_0 constant* this_7, int place_1, int bits_2)
{
    int row_bytes_0 = this_7->width_0 * bits_2 / int(8);
    if(bits_2 >= int(16))
    {
        return this_7->data_0 + long(place_1) * long(row_bytes_0);
    }
    uchar device* _S25 = Pool_page_of_0(this_7, place_1, bits_2);
    return _S25 + (place_1 & ((int(1) << uint(this_7->page_shift_0)) - int(1))) * row_bytes_0;
}

static inline __attribute__((always_inline)) uchar device* Pool_scales_0(const Pool_0 constant* this_8, int place_2, int bits_3)
{
    uint _S26 = uint(this_8->page_shift_0);
    int before_0 = ((this_8->width_0 * bits_3 / int(8)) << _S26) + (place_2 & ((int(1) << _S26) - int(1))) * this_8->width_0 / int(16);
    uchar device* _S27 = Pool_page_of_0(this_8, place_2, bits_3);
    return _S27 + before_0;
}

static inline __attribute__((always_inline)) float load_half_0(uchar device* bytes_0)
{
    ushort device* _S28 = (((ushort device*)((bytes_0))));
    float2 _S29 = (float2(as_type<half2>((uint(*_S28)))));
    return _S29.x;
}

static inline __attribute__((always_inline)) float4 unpack_bytes_0(uint word_0)
{
    return float4(uint4(word_0 & 255U, (word_0 >> 8U) & 255U, (word_0 >> 16U) & 255U, word_0 >> 24U));
}

static inline __attribute__((always_inline)) uint4 Pool_load_octet_0(const Pool_0 constant* this_9, int place_3, int channel_0, int bits_4)
{
    if(place_3 < int(0))
    {
        return uint4(int4(int(0)) );
    }
    uchar device* _S30 = Pool_codes_0(this_9, place_3, bits_4);
    uchar device* start_0 = _S30 + channel_0 * bits_4 / int(8);
    if(bits_4 == int(16))
    {
        uint4 _S31 = ((*(uint4 device*)((start_0))));
        return _S31;
    }
    uchar device* _S32 = Pool_scales_0(this_9, place_3, bits_4);
    float scale_0 = load_half_0(_S32 + channel_0 / int(32) * int(2));
    if(bits_4 == int(8))
    {
        uint2 words_0 = ((*(uint2 device*)((start_0))));
        float4 _S33 = float4(128.0f) ;
        float4 _S34 = float4(scale_0) ;
        uint4 _S35 = pack_octet_0(_S34 * (unpack_bytes_0(words_0.x) - _S33), _S34 * (unpack_bytes_0(words_0.y) - _S33));
        return _S35;
    }
    uint device* _S36 = (((uint device*)((start_0))));
    float4 _S37 = float4(8.0f) ;
    float4 _S38 = float4(scale_0) ;
    float4 even_0 = _S38 * (unpack_bytes_0((*_S36) & 252645135U) - _S37);
    float4 odd_0 = _S38 * (unpack_bytes_0(((*_S36) >> 4U) & 252645135U) - _S37);
    uint4 _S39 = pack_octet_0(float4(even_0.x, odd_0.x, even_0.y, odd_0.y), float4(even_0.z, odd_0.z, even_0.w, odd_0.w));
    return _S39;
}

constant int fc_kBits_0 [[function_constant(3)]];
constant int kBits_0 = is_function_constant_defined(fc_kBits_0) ? fc_kBits_0 : int(16);
struct Share_0
{
    array<uint4, int(4)> octets_0;
};

static inline __attribute__((always_inline)) Share_0 Share_x24init_0(const Pool_0 constant* pool_0, int4 places_1, int head_start_0, int width_2, int chunk_2, int thread_0)
{
    int _S40 = int(64) * chunk_2 + thread_0 % int(8) * int(8);
    thread Share_0 _S41;
    bool _S42 = _S40 < width_2;
    int _S43;
    if(_S42)
    {
        _S43 = places_1[int(0)];
    }
    else
    {
        _S43 = int(-1);
    }
    int _S44 = head_start_0 + _S40;
    uint4 _S45 = Pool_load_octet_0(pool_0, _S43, _S44, kBits_0);
    (&_S41)->octets_0[int(0)] = _S45;
    if(_S42)
    {
        _S43 = places_1[int(1)];
    }
    else
    {
        _S43 = int(-1);
    }
    uint4 _S46 = Pool_load_octet_0(pool_0, _S43, _S44, kBits_0);
    (&_S41)->octets_0[int(1)] = _S46;
    if(_S42)
    {
        _S43 = places_1[int(2)];
    }
    else
    {
        _S43 = int(-1);
    }
    uint4 _S47 = Pool_load_octet_0(pool_0, _S43, _S44, kBits_0);
    (&_S41)->octets_0[int(2)] = _S47;
    if(_S42)
    {
        _S43 = places_1[int(3)];
    }
    else
    {
        _S43 = int(-1);
    }
    uint4 _S48 = Pool_load_octet_0(pool_0, _S43, _S44, kBits_0);
    (&_S41)->octets_0[int(3)] = _S48;
    return _S41;
}

static inline __attribute__((always_inline)) void Share_stage_0(const Share_0 thread* this_10, int thread_1, KernelContext_0 thread* kernelContext_1)
{
    barrier_0();
    int _S49 = thread_1 % int(8);
    (*kernelContext_1->staging_0)[thread_1 / int(8) * int(9) + _S49] = this_10->octets_0[int(0)];
    (*kernelContext_1->staging_0)[(thread_1 / int(8) + int(16)) * int(9) + _S49] = this_10->octets_0[int(1)];
    (*kernelContext_1->staging_0)[(thread_1 / int(8) + int(32)) * int(9) + _S49] = this_10->octets_0[int(2)];
    (*kernelContext_1->staging_0)[(thread_1 / int(8) + int(48)) * int(9) + _S49] = this_10->octets_0[int(3)];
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
    Operand_0 _S50 = load_right_1(offset_2, stride_4, false, member_2, kernelContext_4);
    return _S50;
}

static inline __attribute__((always_inline)) void Sums_add_product_0(Sums_0 thread* this_11, const Operand_0 thread* left_1, const Operand_0 thread* right_0)
{
    simdgroup_half8x8 _S51 = left_1->parts_1[int(0)];
    simdgroup_half8x8 _S52 = right_0->parts_1[int(0)];
    simdgroup_multiply_accumulate(*(&this_11->parts_0[int(0)]), (left_1->parts_1[int(0)]), (right_0->parts_1[int(0)]), *(&this_11->parts_0[int(0)]));
    simdgroup_half8x8 _S53 = right_0->parts_1[int(1)];
    simdgroup_multiply_accumulate(*(&this_11->parts_0[int(1)]), (_S51), (right_0->parts_1[int(1)]), *(&this_11->parts_0[int(1)]));
    simdgroup_half8x8 _S54 = left_1->parts_1[int(2)];
    simdgroup_multiply_accumulate(*(&this_11->parts_0[int(2)]), (left_1->parts_1[int(2)]), (_S52), *(&this_11->parts_0[int(2)]));
    simdgroup_multiply_accumulate(*(&this_11->parts_0[int(3)]), (_S54), (_S53), *(&this_11->parts_0[int(3)]));
    simdgroup_half8x8 _S55 = left_1->parts_1[int(1)];
    simdgroup_half8x8 _S56 = right_0->parts_1[int(2)];
    simdgroup_multiply_accumulate(*(&this_11->parts_0[int(0)]), (left_1->parts_1[int(1)]), (right_0->parts_1[int(2)]), *(&this_11->parts_0[int(0)]));
    simdgroup_half8x8 _S57 = right_0->parts_1[int(3)];
    simdgroup_multiply_accumulate(*(&this_11->parts_0[int(1)]), (_S55), (right_0->parts_1[int(3)]), *(&this_11->parts_0[int(1)]));
    simdgroup_half8x8 _S58 = left_1->parts_1[int(3)];
    simdgroup_multiply_accumulate(*(&this_11->parts_0[int(2)]), (left_1->parts_1[int(3)]), (_S56), *(&this_11->parts_0[int(2)]));
    simdgroup_multiply_accumulate(*(&this_11->parts_0[int(3)]), (_S58), (_S57), *(&this_11->parts_0[int(3)]));
    return;
}

static inline __attribute__((always_inline)) void Sums_store_0(const Sums_0 thread* this_12, int offset_3, int stride_5, int member_3, KernelContext_0 thread* kernelContext_5)
{
    simdgroup_store((this_12->parts_0[int(0)]), (float threadgroup*)(&(*kernelContext_5->staging_0)[offset_3]), ulong(4 * (stride_5)));
    simdgroup_store((this_12->parts_0[int(1)]), (float threadgroup*)(&(*kernelContext_5->staging_0)[offset_3 + int(2)]), ulong(4 * (stride_5)));
    int _S59 = offset_3 + int(8) * stride_5;
    simdgroup_store((this_12->parts_0[int(2)]), (float threadgroup*)(&(*kernelContext_5->staging_0)[_S59]), ulong(4 * (stride_5)));
    simdgroup_store((this_12->parts_0[int(3)]), (float threadgroup*)(&(*kernelContext_5->staging_0)[_S59 + int(2)]), ulong(4 * (stride_5)));
    return;
}

static inline __attribute__((always_inline)) void score_tile_0(const Pool_0 constant* keys_1, int4 places_2, int head_start_1, int thread_2, KernelContext_0 thread* kernelContext_6)
{
    int _S60 = thread_2 / int(32);
    int _S61 = thread_2 % int(32);
    thread array<Sums_0, int(2)> scores_1;
    Sums_clear_0(&scores_1[int(0)]);
    Sums_clear_0(&scores_1[int(1)]);
    Share_0 _S62 = Share_x24init_0(keys_1, places_2, head_start_1, kHeadDim_0, int(0), thread_2);
    int chunk_3 = int(0);
    Share_0 share_0 = _S62;
    for(;;)
    {
        int _S63 = key_chunks_0();
        if(chunk_3 < _S63)
        {
        }
        else
        {
            break;
        }
        thread Share_0 _S64 = share_0;
        Share_stage_0(&_S64, thread_2, kernelContext_6);
        int _S65 = chunk_3 + int(1);
        if(_S65 < _S63)
        {
            Share_0 _S66 = Share_x24init_0(keys_1, places_2, head_start_1, kHeadDim_0, _S65, thread_2);
            share_0 = _S66;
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
            int _S67 = int(2) * run_0;
            Operand_0 _S68 = load_right_0(int(16) * _S60 * int(9) + _S67, int(9), true, _S61, kernelContext_6);
            int _S69 = query_count_0();
            if(int(0) < _S69)
            {
                Operand_0 _S70 = load_left_0(int(864) + int(8) * chunk_3 + _S67, query_stride_0(), _S61, kernelContext_6);
                thread Operand_0 _S71 = _S70;
                thread Operand_0 _S72 = _S68;
                Sums_add_product_0(&scores_1[int(0)], &_S71, &_S72);
            }
            if(int(16) < _S69)
            {
                int _S73 = query_stride_0();
                Operand_0 _S74 = load_left_0(int(864) + int(16) * _S73 + int(8) * chunk_3 + _S67, _S73, _S61, kernelContext_6);
                thread Operand_0 _S75 = _S74;
                thread Operand_0 _S76 = _S68;
                Sums_add_product_0(&scores_1[int(1)], &_S75, &_S76);
            }
            run_0 = run_0 + int(1);
        }
        chunk_3 = _S65;
    }
    barrier_0();
    int _S77 = query_count_0();
    if(int(0) < _S77)
    {
        int _S78 = int(4) * _S60;
        thread Sums_0 _S79 = scores_1[int(0)];
        Sums_store_0(&_S79, _S78, int(17), _S61, kernelContext_6);
    }
    if(int(16) < _S77)
    {
        int _S80 = int(272) + int(4) * _S60;
        thread Sums_0 _S81 = scores_1[int(1)];
        Sums_store_0(&_S81, _S80, int(17), _S61, kernelContext_6);
    }
    barrier_0();
    return;
}

constant int fc_kLanes_0 [[function_constant(0)]];
constant int kLanes_0 = is_function_constant_defined(fc_kLanes_0) ? fc_kLanes_0 : int(32);
static inline __attribute__((always_inline)) bool has_step_0(int step_0, int run_1)
{
    int _S82 = int(1) << uint(step_0);
    bool _S83;
    if(_S82 < kLanes_0)
    {
        _S83 = _S82 < run_1;
    }
    else
    {
        _S83 = false;
    }
    return _S83;
}

static inline __attribute__((always_inline)) float shuffle_xor_0(float value_0, int mask_0)
{
    uint _S84 = (simd_shuffle_xor(((as_type<uint>((value_0)))), ushort((mask_0))));
    return (as_type<float>((_S84)));
}

static inline __attribute__((always_inline)) float sum_lanes_0(float value_1, int run_2)
{
    float _S85;
    if(has_step_0(int(0), run_2))
    {
        float _S86 = shuffle_xor_0(value_1, int(1));
        _S85 = value_1 + _S86;
    }
    else
    {
        _S85 = value_1;
    }
    if(has_step_0(int(1), run_2))
    {
        float _S87 = shuffle_xor_0(_S85, int(2));
        _S85 = _S85 + _S87;
    }
    if(has_step_0(int(2), run_2))
    {
        float _S88 = shuffle_xor_0(_S85, int(4));
        _S85 = _S85 + _S88;
    }
    if(has_step_0(int(3), run_2))
    {
        float _S89 = shuffle_xor_0(_S85, int(8));
        _S85 = _S85 + _S89;
    }
    if(has_step_0(int(4), run_2))
    {
        float _S90 = shuffle_xor_0(_S85, int(16));
        _S85 = _S85 + _S90;
    }
    if(has_step_0(int(5), run_2))
    {
        float _S91 = shuffle_xor_0(_S85, int(32));
        _S85 = _S85 + _S91;
    }
    return _S85;
}

[[kernel]] void main0(uint3 group_0 [[threadgroup_position_in_grid]], uint3 id_0 [[thread_position_in_threadgroup]], SelectionArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_7;
    (&kernelContext_7)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<uint4, int(2032)> staging_1;
    (&kernelContext_7)->staging_0 = &staging_1;
    threadgroup array<float, int(32)> head_weights_2;
    (&kernelContext_7)->head_weights_1 = &head_weights_2;
    int2 group_1 = int2(group_0.xy);
    int _S92 = int(id_0.x % 128U);
    int _S93 = group_1.y;
    int row_1 = entryPointParams_args_1->first_row_1 + _S93;
    int _S94 = Count_get_0(&entryPointParams_args_1->rows_0);
    if(row_1 >= _S94)
    {
        return;
    }
    Span_0 device* _S95 = (&kernelContext_7)->entryPointParams_args_0->places_0 + row_1;
    Span_0 place_6 = *_S95;
    int _S96 = Pool_first_visible_0(&(&kernelContext_7)->entryPointParams_args_0->keys_0, (*_S95).past_0);
    int _S97 = Pool_visible_end_0(&(&kernelContext_7)->entryPointParams_args_0->keys_0, place_6.past_0);
    int visible_0 = _S97 - _S96;
    int first_0 = group_1.x * int(512);
    int _S98 = min(first_0 + int(512), visible_0);
    bool _S99;
    if(visible_0 <= ((&kernelContext_7)->entryPointParams_args_0->top_k_0))
    {
        _S99 = true;
    }
    else
    {
        _S99 = first_0 >= _S98;
    }
    if(_S99)
    {
        return;
    }
    int first_head_0 = int(0);
    for(;;)
    {
        if(first_head_0 < ((&kernelContext_7)->entryPointParams_args_0->heads_0))
        {
        }
        else
        {
            break;
        }
        int head_0 = first_head_0 + _S92 / int(4);
        barrier_0();
        int _S100 = _S92 / int(4);
        float device* _S101 = Floats_row_0(&(&kernelContext_7)->entryPointParams_args_0->queries_0, row_1);
        int _S102 = _S92 % int(4);
        stage_query_0(_S100, _S101 + min(head_0, (&kernelContext_7)->entryPointParams_args_0->heads_0 - int(1)) * kHeadDim_0, _S102, &kernelContext_7);
        float _S103;
        if(_S102 == int(0))
        {
            if(head_0 < ((&kernelContext_7)->entryPointParams_args_0->heads_0))
            {
                float device* _S104 = Floats_row_0(&(&kernelContext_7)->entryPointParams_args_0->head_weights_0, row_1);
                _S103 = *(_S104 + head_0);
            }
            else
            {
                _S103 = 0.0f;
            }
            (*(&kernelContext_7)->head_weights_1)[_S92 / int(4)] = _S103;
        }
        int start_1 = first_0;
        for(;;)
        {
            if(start_1 < _S98)
            {
            }
            else
            {
                break;
            }
            thread int4 places_3;
            int _S105 = start_1 + _S92 / int(8);
            int _S106;
            if(_S105 < _S98)
            {
                int _S107 = Pool_locate_0(&(&kernelContext_7)->entryPointParams_args_0->keys_0, place_6.chunk_0, _S96 + _S105);
                _S106 = _S107;
            }
            else
            {
                _S106 = int(-1);
            }
            places_3.x = _S106;
            int key_0 = start_1 + _S92 / int(8) + int(16);
            int _S108;
            if(key_0 < _S98)
            {
                int _S109 = Pool_locate_0(&(&kernelContext_7)->entryPointParams_args_0->keys_0, place_6.chunk_0, _S96 + key_0);
                _S108 = _S109;
            }
            else
            {
                _S108 = int(-1);
            }
            places_3.y = _S108;
            int key_1 = start_1 + _S92 / int(8) + int(32);
            int _S110;
            if(key_1 < _S98)
            {
                int _S111 = Pool_locate_0(&(&kernelContext_7)->entryPointParams_args_0->keys_0, place_6.chunk_0, _S96 + key_1);
                _S110 = _S111;
            }
            else
            {
                _S110 = int(-1);
            }
            places_3.z = _S110;
            int key_2 = start_1 + _S92 / int(8) + int(48);
            int _S112;
            if(key_2 < _S98)
            {
                int _S113 = Pool_locate_0(&(&kernelContext_7)->entryPointParams_args_0->keys_0, place_6.chunk_0, _S96 + key_2);
                _S112 = _S113;
            }
            else
            {
                _S112 = int(-1);
            }
            places_3.w = _S112;
            score_tile_0(&(&kernelContext_7)->entryPointParams_args_0->keys_0, places_3, int(0), _S92, &kernelContext_7);
            int _S114 = _S92 % int(8);
            float4 _S115 = float4(int4(int(0)) );
            int query_1 = _S114 + int(8);
            int query_2 = _S114 + int(16);
            int query_3 = _S114 + int(24);
            float4 sums_0 = float4((*(&kernelContext_7)->head_weights_1)[_S114])  * max((as_type<float4>(((*(&kernelContext_7)->staging_0)[_S114 * int(17) + _S92 / int(8)]))), _S115) + float4((*(&kernelContext_7)->head_weights_1)[query_1])  * max((as_type<float4>(((*(&kernelContext_7)->staging_0)[query_1 * int(17) + _S92 / int(8)]))), _S115) + float4((*(&kernelContext_7)->head_weights_1)[query_2])  * max((as_type<float4>(((*(&kernelContext_7)->staging_0)[query_2 * int(17) + _S92 / int(8)]))), _S115) + float4((*(&kernelContext_7)->head_weights_1)[query_3])  * max((as_type<float4>(((*(&kernelContext_7)->staging_0)[query_3 * int(17) + _S92 / int(8)]))), _S115);
            float sum_0 = sum_lanes_0(sums_0[int(0)], int(8));
            int _S116 = start_1 + _S92 / int(8) * int(4);
            float device* _S117 = Floats_row_0(&(&kernelContext_7)->entryPointParams_args_0->scores_0, _S93);
            float device* score_0 = _S117 + _S116;
            if(_S114 == int(0))
            {
                _S99 = _S116 < _S98;
            }
            else
            {
                _S99 = false;
            }
            if(_S99)
            {
                if(first_head_0 == int(0))
                {
                    _S103 = sum_0;
                }
                else
                {
                    _S103 = *score_0 + sum_0;
                }
                *score_0 = _S103;
            }
            float sum_1 = sum_lanes_0(sums_0[int(1)], int(8));
            int key_3 = start_1 + _S92 / int(8) * int(4) + int(1);
            float device* _S118 = Floats_row_0(&(&kernelContext_7)->entryPointParams_args_0->scores_0, _S93);
            float device* score_1 = _S118 + key_3;
            bool _S119;
            if(_S114 == int(1))
            {
                _S119 = key_3 < _S98;
            }
            else
            {
                _S119 = false;
            }
            if(_S119)
            {
                if(first_head_0 == int(0))
                {
                    _S103 = sum_1;
                }
                else
                {
                    _S103 = *score_1 + sum_1;
                }
                *score_1 = _S103;
            }
            float sum_2 = sum_lanes_0(sums_0[int(2)], int(8));
            int key_4 = start_1 + _S92 / int(8) * int(4) + int(2);
            float device* _S120 = Floats_row_0(&(&kernelContext_7)->entryPointParams_args_0->scores_0, _S93);
            float device* score_2 = _S120 + key_4;
            bool _S121;
            if(_S114 == int(2))
            {
                _S121 = key_4 < _S98;
            }
            else
            {
                _S121 = false;
            }
            if(_S121)
            {
                if(first_head_0 == int(0))
                {
                    _S103 = sum_2;
                }
                else
                {
                    _S103 = *score_2 + sum_2;
                }
                *score_2 = _S103;
            }
            float sum_3 = sum_lanes_0(sums_0[int(3)], int(8));
            int key_5 = start_1 + _S92 / int(8) * int(4) + int(3);
            float device* _S122 = Floats_row_0(&(&kernelContext_7)->entryPointParams_args_0->scores_0, _S93);
            float device* score_3 = _S122 + key_5;
            bool _S123;
            if(_S114 == int(3))
            {
                _S123 = key_5 < _S98;
            }
            else
            {
                _S123 = false;
            }
            if(_S123)
            {
                if(first_head_0 == int(0))
                {
                    _S103 = sum_3;
                }
                else
                {
                    _S103 = *score_3 + sum_3;
                }
                *score_3 = _S103;
            }
            start_1 = start_1 + int(64);
        }
        first_head_0 = first_head_0 + int(32);
    }
    return;
}

