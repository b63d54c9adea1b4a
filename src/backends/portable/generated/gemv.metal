// gemv.metal: `make kernels` generates this from gemv.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
constant int fc_kRows_0 [[function_constant(3)]];
constant int kRows_0 = is_function_constant_defined(fc_kRows_0) ? fc_kRows_0 : int(4);
constant int fc_kTokens_0 [[function_constant(4)]];
constant int kTokens_0 = is_function_constant_defined(fc_kTokens_0) ? fc_kTokens_0 : int(1);
constant int fc_kIsRagged_0 [[function_constant(2)]];
constant int kIsRagged_0 = is_function_constant_defined(fc_kIsRagged_0) ? fc_kIsRagged_0 : int(0);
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

static inline __attribute__((always_inline)) uint firstbithigh_0(int value_0)
{
    int _S2;
    if(value_0 < int(0))
    {
        _S2 = ~value_0;
    }
    else
    {
        _S2 = value_0;
    }
    if(_S2 == int(0))
    {
        return 4294967295U;
    }
    int _S3 = clz(_S2);
    return 31U - uint(_S3);
}

static inline __attribute__((always_inline)) int read_or_1(int device* array_1, int index_1, int otherwise_1)
{
    if(array_1 == nullptr)
    {
        return otherwise_1;
    }
    int _S4;
    if(((ulong)array_1) > 1ULL)
    {
        _S4 = *(array_1 + index_1);
    }
    else
    {
        _S4 = int(99);
    }
    return _S4;
}

struct Batch_0
{
    int matrix_0;
    int first_0;
    int count_0;
    int group_0;
};

static inline __attribute__((always_inline)) Batch_0 Batch_x24init_0(int matrix_1, int first_1, int count_1, int group_1)
{
    thread Batch_0 _S5;
    (&_S5)->matrix_0 = matrix_1;
    (&_S5)->first_0 = first_1;
    (&_S5)->count_0 = count_1;
    (&_S5)->group_0 = group_1;
    return _S5;
}

struct Count_0
{
    int device* actual_0;
    int maximum_0;
};

static inline __attribute__((always_inline)) int Count_get_0(const Count_0 constant* this_0)
{
    int _S6 = read_or_1(this_0->actual_0, int(0), this_0->maximum_0);
    return _S6;
}

static inline __attribute__((always_inline)) int ceil_div_0(int value_1, int divisor_0)
{
    int _S7 = (value_1 + divisor_0 - int(1)) / divisor_0;
    return _S7;
}

struct Matrix_0
{
    uchar device* data_0;
    uint device* table_0;
    float device* factors_0;
    int rows_0;
    int columns_0;
    int row_bytes_0;
    int stack_rows_0;
    float scale_0;
};

static inline __attribute__((always_inline)) int Matrix_pieces_0(const Matrix_0 constant* this_1)
{
    int _S8 = ceil_div_0(this_1->columns_0, int(32));
    return _S8;
}

constant int fc_kInput_0 [[function_constant(5)]];
constant int kInput_0 = is_function_constant_defined(fc_kInput_0) ? fc_kInput_0 : int(0);
static inline __attribute__((always_inline)) bool is_input_0(int input_0)
{
    return kInput_0 == input_0;
}

struct Indices_0
{
    int device* data_1;
    int stride_0;
};

static inline __attribute__((always_inline)) int device* Indices_row_0(const Indices_0 thread* this_2, int index_2)
{
    return this_2->data_1 + long(index_2) * long(this_2->stride_0);
}

struct Floats_0
{
    float device* data_2;
    int stride_1;
};

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_3, int index_3)
{
    return this_3->data_2 + long(index_3) * long(this_3->stride_1);
}

static inline __attribute__((always_inline)) float device* Floats_row_1(const Floats_0 thread* this_4, int index_4)
{
    return this_4->data_2 + long(index_4) * long(this_4->stride_1);
}

static inline __attribute__((always_inline)) float Matrix_factor_0(const Matrix_0 constant* this_5, int matrix_2)
{
    float _S9 = read_or_0(this_5->factors_0, matrix_2, 1.0f);
    return _S9;
}

constant int fc_kTypeNumber_0 [[function_constant(1)]];
constant int kTypeNumber_0 = is_function_constant_defined(fc_kTypeNumber_0) ? fc_kTypeNumber_0 : int(0);
static inline __attribute__((always_inline)) int type_0()
{
    return kTypeNumber_0;
}

static inline __attribute__((always_inline)) int run_gap_0()
{
    int _S10 = type_0();
    bool has_crumbs_0;
    if(_S10 == int(12))
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S10 == int(13);
    }
    if(has_crumbs_0)
    {
        return int(32);
    }
    if(_S10 == int(10))
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S10 == int(11);
    }
    if(has_crumbs_0)
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S10 == int(14);
    }
    if(has_crumbs_0)
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S10 == int(35);
    }
    int _S11;
    if(has_crumbs_0)
    {
        _S11 = int(64);
    }
    else
    {
        _S11 = int(16);
    }
    return _S11;
}

static inline __attribute__((always_inline)) int column_of_0(int piece_0, int quad_0)
{
    int _S12 = run_gap_0();
    uint within_0 = uint(_S12 / int(16));
    uint _S13 = uint(piece_0);
    uint _S14 = _S13 / within_0;
    uint _S15 = _S14 * 2U * uint(_S12);
    uint _S16 = _S13 % within_0;
    return int(_S15 + _S16 * 16U) + quad_0 / int(4) * _S12 + quad_0 % int(4) * int(4);
}

static inline __attribute__((always_inline)) float4 load_quad_0(float device* values_0, int count_2, bool is_ragged_0)
{
    if(!is_ragged_0)
    {
        uchar device* _S17 = (((uchar device*)((values_0))));
        uint4 _S18 = ((*(uint4 device*)((_S17))));
        return (as_type<float4>((_S18)));
    }
    thread float4 quad_1 = float4(int4(int(0)) );
    if(int(0) < count_2)
    {
        quad_1.x = *(values_0 + int(0));
    }
    if(int(1) < count_2)
    {
        quad_1.y = *(values_0 + int(1));
    }
    if(int(2) < count_2)
    {
        quad_1.z = *(values_0 + int(2));
    }
    if(int(3) < count_2)
    {
        quad_1.w = *(values_0 + int(3));
    }
    return quad_1;
}

static inline __attribute__((always_inline)) float add_dot_0(float sum_0, float4 a_0, float4 b_0)
{
    return fma(a_0.w, b_0.w, fma(a_0.z, b_0.z, fma(a_0.y, b_0.y, fma(a_0.x, b_0.x, sum_0))));
}

struct MatmulInput_0
{
    Floats_0 x_0;
    int normalize_0;
    float epsilon_0;
    float device* norm_weight_0;
    int norm_step_0;
    Floats_0 normed_0;
};

static inline __attribute__((always_inline)) float4 MatmulInput_norm_weights_0(const MatmulInput_0 constant* this_6, int column_0, int count_3, bool is_ragged_1)
{
    float4 _S19 = load_quad_0(this_6->norm_weight_0 + column_0 * this_6->norm_step_0, count_3, is_ragged_1);
    return _S19;
}

static inline __attribute__((always_inline)) uchar device* Matrix_row_0(const Matrix_0 constant* this_7, int matrix_3, int index_5)
{
    return this_7->data_0 + long(matrix_3 * this_7->stack_rows_0 + index_5) * long(this_7->row_bytes_0);
}

static inline __attribute__((always_inline)) uint4 load_unaligned_0(uchar device* bytes_0, int alignment_0)
{
    if(alignment_0 > int(1))
    {
        uint2 _S20 = (as_type<uint2>(ushort4(*(packed_ushort4 device*)((bytes_0)))));
        uint2 _S21 = (as_type<uint2>(ushort4(*(packed_ushort4 device*)((bytes_0 + int(8))))));
        return uint4(_S20, _S21);
    }
    uint _S22 = (as_type<uint>(uchar4(*(packed_uchar4 device*)((bytes_0)))));
    uint _S23 = (as_type<uint>(uchar4(*(packed_uchar4 device*)((bytes_0 + int(4))))));
    uint _S24 = (as_type<uint>(uchar4(*(packed_uchar4 device*)((bytes_0 + int(8))))));
    uint _S25 = (as_type<uint>(uchar4(*(packed_uchar4 device*)((bytes_0 + int(12))))));
    return uint4(_S22, _S23, _S24, _S25);
}

static inline __attribute__((always_inline)) uint load_short_0(uchar device* bytes_1)
{
    ushort device* _S26 = (((ushort device*)((bytes_1))));
    return uint(*_S26);
}

static inline __attribute__((always_inline)) uint load_word_0(uchar device* bytes_2)
{
    uint _S27 = load_short_0(bytes_2);
    uint _S28 = load_short_0(bytes_2 + int(2));
    return _S27 | (_S28 << 16U);
}

static inline __attribute__((always_inline)) float load_half_0(uchar device* bytes_3)
{
    ushort device* _S29 = (((ushort device*)((bytes_3))));
    float2 _S30 = (float2(as_type<half2>((uint(*_S29)))));
    return _S30.x;
}

static inline __attribute__((always_inline)) float load_half_1(uchar device* bytes_4)
{
    ushort device* _S31 = (((ushort device*)((bytes_4))));
    float2 _S32 = (float2(as_type<half2>((uint(*_S31)))));
    return _S32.x;
}

struct Piece_0
{
    array<uint4, int(8)> words_0;
    float2 scales_0;
    float2 offsets_0;
    uint2 masks_0;
    uint zero_0;
};

static inline __attribute__((always_inline)) Piece_0 Piece_x24init_0(const array<uint4, int(8)> thread* words_1, float2 scales_1, float2 offsets_1, uint2 masks_1, uint zero_1)
{
    thread Piece_0 _S33;
    (&_S33)->words_0 = *words_1;
    (&_S33)->scales_0 = scales_1;
    (&_S33)->offsets_0 = offsets_1;
    (&_S33)->masks_0 = masks_1;
    (&_S33)->zero_0 = zero_1;
    return _S33;
}

static inline __attribute__((always_inline)) Piece_0 Piece_x24init_1(const array<uint4, int(8)> thread* words_2, float2 scales_2, float2 offsets_2, uint2 masks_2, uint zero_2)
{
    thread Piece_0 _S34;
    (&_S34)->words_0 = *words_2;
    (&_S34)->scales_0 = scales_2;
    (&_S34)->offsets_0 = offsets_2;
    (&_S34)->masks_0 = masks_2;
    (&_S34)->zero_0 = zero_2;
    return _S34;
}

static inline __attribute__((always_inline)) uint spread_bits_0(uint bits_0)
{
    return ((bits_0 & 15U) * 2113665U) & 16843009U;
}

static inline __attribute__((always_inline)) uint4 spread_run_0(uint bits_1)
{
    return uint4(spread_bits_0(bits_1), spread_bits_0(bits_1 >> 4U), spread_bits_0(bits_1 >> 8U), spread_bits_0(bits_1 >> 12U));
}

static inline __attribute__((always_inline)) uint4 bit_field_0(uint4 bytes_5, uint shift_0, int bits_2)
{
    return (bytes_5 >> (uint4(shift_0) )) & (uint4((16843009U * uint((int(1) << uint(bits_2)) - int(1)))) );
}

static inline __attribute__((always_inline)) void Piece_set_0(Piece_0 thread* this_8, uint4 first_2, uint4 second_0, float2 run_scales_0, float2 run_offsets_0)
{
    this_8->words_0[int(0)] = first_2;
    this_8->words_0[int(1)] = second_0;
    this_8->masks_0 = uint2(int2(int(255)) );
    this_8->scales_0 = run_scales_0;
    this_8->offsets_0 = run_offsets_0;
    return;
}

static inline __attribute__((always_inline)) void Piece_set_1(Piece_0 thread* this_9, uint4 first_3, uint4 second_1, float2 run_scales_1, float2 run_offsets_1)
{
    this_9->words_0[int(0)] = first_3;
    this_9->words_0[int(1)] = second_1;
    this_9->masks_0 = uint2(int2(int(255)) );
    this_9->scales_0 = run_scales_1;
    this_9->offsets_0 = run_offsets_1;
    return;
}

static inline __attribute__((always_inline)) void Piece_set_nibbles_0(Piece_0 thread* this_10, uint4 nibbles_0, uint4 first_fifths_0, uint4 second_fifths_0, bool has_fifth_bits_0, float2 run_scales_2, float2 run_offsets_2)
{
    if(has_fifth_bits_0)
    {
        uint4 _S35 = uint4(4U) ;
        Piece_set_0(this_10, (bit_field_0(nibbles_0, 0U, int(4))) | (first_fifths_0 << _S35), (bit_field_0(nibbles_0, 4U, int(4))) | (second_fifths_0 << _S35), run_scales_2, run_offsets_2);
    }
    else
    {
        Piece_set_0(this_10, nibbles_0, nibbles_0, run_scales_2 * float2(1.0f, 0.0625f), run_offsets_2);
        this_10->masks_0 = uint2(15U, 240U);
    }
    return;
}

static inline __attribute__((always_inline)) Piece_0 load_small_block_0(uchar device* row_0, int index_6, bool has_min_0, bool has_fifth_bits_1)
{
    int _S36;
    if(has_min_0)
    {
        _S36 = int(2);
    }
    else
    {
        _S36 = int(0);
    }
    int _S37 = int(2) + _S36;
    if(has_fifth_bits_1)
    {
        _S36 = int(4);
    }
    else
    {
        _S36 = int(0);
    }
    int head_0 = _S37 + _S36;
    uchar device* block_0 = row_0 + (head_0 + int(16)) * index_6;
    uchar device* _S38 = block_0 + head_0;
    uint4 nibbles_1 = load_unaligned_0(_S38, int(2));
    uint fifth_bits_0;
    if(has_fifth_bits_1)
    {
        uint _S39 = load_word_0(_S38 + int(-4));
        fifth_bits_0 = _S39;
    }
    else
    {
        fifth_bits_0 = 0U;
    }
    float scale_1 = load_half_0(block_0);
    uint4 _S40 = uint4(0U) ;
    float2 _S41 = float2(0.0f) ;
    uint2 _S42 = uint2(0U) ;
    thread array<uint4, int(8)> _S43;
    _S43[int(0)] = _S40;
    _S43[int(1)] = _S40;
    _S43[int(2)] = _S40;
    _S43[int(3)] = _S40;
    _S43[int(4)] = _S40;
    _S43[int(5)] = _S40;
    _S43[int(6)] = _S40;
    _S43[int(7)] = _S40;
    Piece_0 _S44 = Piece_x24init_1(&_S43, _S41, _S41, _S42, 0U);
    thread Piece_0 piece_1 = _S44;
    uint4 _S45 = spread_run_0(fifth_bits_0);
    uint4 _S46 = spread_run_0(fifth_bits_0 >> 16U);
    float2 _S47 = float2(scale_1) ;
    float _S48;
    if(has_min_0)
    {
        float _S49 = load_half_0(block_0 + int(2));
        _S48 = _S49;
    }
    else
    {
        if(has_fifth_bits_1)
        {
            _S36 = int(-16);
        }
        else
        {
            _S36 = int(-8);
        }
        _S48 = scale_1 * float(_S36);
    }
    Piece_set_nibbles_0(&piece_1, nibbles_1, _S45, _S46, has_fifth_bits_1, _S47, float2(_S48) );
    return piece_1;
}

static inline __attribute__((always_inline)) void Piece_set_centred_0(Piece_0 thread* this_11, uint4 first_4, uint4 second_2, float2 run_scales_3, float centre_0)
{
    Piece_set_0(this_11, first_4, second_2, run_scales_3, float2(- centre_0)  * run_scales_3);
    return;
}

static inline __attribute__((always_inline)) void Piece_set_centred_1(Piece_0 thread* this_12, uint4 first_5, uint4 second_3, float2 run_scales_4, float centre_1)
{
    Piece_set_1(this_12, first_5, second_3, run_scales_4, float2(- centre_1)  * run_scales_4);
    return;
}

static inline __attribute__((always_inline)) Piece_0 load_q8_0_0(uchar device* row_1, int index_7)
{
    uchar device* block_1 = row_1 + int(34) * index_7;
    uint4 _S50 = uint4(0U) ;
    float2 _S51 = float2(0.0f) ;
    uint2 _S52 = uint2(0U) ;
    thread array<uint4, int(8)> _S53;
    _S53[int(0)] = _S50;
    _S53[int(1)] = _S50;
    _S53[int(2)] = _S50;
    _S53[int(3)] = _S50;
    _S53[int(4)] = _S50;
    _S53[int(5)] = _S50;
    _S53[int(6)] = _S50;
    _S53[int(7)] = _S50;
    Piece_0 _S54 = Piece_x24init_1(&_S53, _S51, _S51, _S52, 0U);
    thread Piece_0 piece_2 = _S54;
    uint4 _S55 = load_unaligned_0(block_1 + int(2), int(2));
    uint4 _S56 = uint4(2155905152U) ;
    uint4 _S57 = _S55 ^ _S56;
    uint4 _S58 = load_unaligned_0(block_1 + int(18), int(2));
    uint4 _S59 = _S58 ^ _S56;
    float _S60 = load_half_0(block_1);
    Piece_set_centred_1(&piece_2, _S57, _S59, float2(_S60) , 128.0f);
    return piece_2;
}

static inline __attribute__((always_inline)) uint4 load_crumbs_0(uchar device* crumbs_0, uint part_0)
{
    uint4 _S61 = load_unaligned_0(crumbs_0 + part_0 / 4U * 32U + part_0 % 2U * 16U, int(2));
    return _S61 >> (uint4((part_0 & 2U)) );
}

static inline __attribute__((always_inline)) uint first_group_0(uint part_1)
{
    return part_1 / 4U * 8U + part_1 % 4U;
}

static inline __attribute__((always_inline)) uint load_byte_0(uchar device* bytes_6)
{
    return uint(*bytes_6);
}

static inline __attribute__((always_inline)) uint load_byte_1(uchar device* bytes_7)
{
    return uint(*bytes_7);
}

static inline __attribute__((always_inline)) Piece_0 load_q2_k_0(uchar device* block_2, uint part_2)
{
    uint4 crumbs_1 = load_crumbs_0(block_2 + int(16), part_2);
    uchar device* _S62 = block_2 + first_group_0(part_2);
    uint _S63 = load_byte_0(_S62);
    uint _S64 = load_byte_0(_S62 + int(4));
    uint2 groups_0 = uint2(_S63, _S64);
    uint device* _S65 = (((uint device*)((block_2 + int(80)))));
    float2 units_0 = (float2(as_type<half2>((*_S65))));
    uint4 _S66 = uint4(0U) ;
    float2 _S67 = float2(0.0f) ;
    uint2 _S68 = uint2(0U) ;
    thread array<uint4, int(8)> _S69;
    _S69[int(0)] = _S66;
    _S69[int(1)] = _S66;
    _S69[int(2)] = _S66;
    _S69[int(3)] = _S66;
    _S69[int(4)] = _S66;
    _S69[int(5)] = _S66;
    _S69[int(6)] = _S66;
    _S69[int(7)] = _S66;
    Piece_0 _S70 = Piece_x24init_1(&_S69, _S67, _S67, _S68, 0U);
    thread Piece_0 piece_3 = _S70;
    Piece_set_0(&piece_3, crumbs_1, crumbs_1, float2(units_0.x)  * float2(1.0f, 0.0625f) * float2(groups_0 & (uint2(15U) )), float2(- units_0.y)  * float2(groups_0 >> (uint2(4U) )));
    (&piece_3)->masks_0 = uint2(3U, 48U);
    return piece_3;
}

static inline __attribute__((always_inline)) Piece_0 load_q3_k_0(uchar device* block_3, uint part_3)
{
    uint group_2 = first_group_0(part_3);
    uint4 crumbs_2 = load_crumbs_0(block_3 + int(32), part_3);
    uint4 _S71 = load_unaligned_0(block_3 + part_3 % 2U * 16U, int(2));
    uint4 third_bits_0 = _S71 >> (uint4((group_2 / 2U)) );
    uchar device* groups_1 = block_3 + int(96) + part_3 % 4U;
    uint _S72 = load_byte_0(groups_1);
    uint _S73 = load_byte_0(groups_1 + int(4));
    uint2 low_0 = (uint2(_S72, _S73) >> (uint2((part_3 / 4U * 4U)) )) & (uint2(15U) );
    uint _S74 = load_byte_0(groups_1 + int(8));
    uint2 high_0 = ((uint2(_S74) ) >> (uint2(0U, 2U) + uint2((part_3 / 4U * 4U)) )) & (uint2(3U) );
    uint4 _S75 = uint4(0U) ;
    float2 _S76 = float2(0.0f) ;
    uint2 _S77 = uint2(0U) ;
    thread array<uint4, int(8)> _S78;
    _S78[int(0)] = _S75;
    _S78[int(1)] = _S75;
    _S78[int(2)] = _S75;
    _S78[int(3)] = _S75;
    _S78[int(4)] = _S75;
    _S78[int(5)] = _S75;
    _S78[int(6)] = _S75;
    _S78[int(7)] = _S75;
    Piece_0 _S79 = Piece_x24init_1(&_S78, _S76, _S76, _S77, 0U);
    thread Piece_0 piece_4 = _S79;
    uint4 _S80 = (bit_field_0(crumbs_2, 0U, int(2))) | ((bit_field_0(third_bits_0, 0U, int(1))) << (uint4(2U) ));
    uint4 _S81 = (bit_field_0(crumbs_2, 4U, int(2))) | (third_bits_0 & (uint4(67372036U) ));
    float _S82 = load_half_0(block_3 + int(108));
    Piece_set_centred_1(&piece_4, _S80, _S81, float2(_S82)  * (float2(low_0 | (high_0 << (uint2(4U) ))) - float2(32.0f) ), 4.0f);
    return piece_4;
}

static inline __attribute__((always_inline)) Piece_0 load_nibble_block_0(uchar device* block_4, uint part_4, bool has_fifth_bits_2)
{
    uint4 head_1 = ((*(uint4 device*)((block_4))));
    int _S83;
    if(has_fifth_bits_2)
    {
        _S83 = int(48);
    }
    else
    {
        _S83 = int(16);
    }
    uint4 nibbles_2 = ((*(uint4 device*)((block_4 + _S83 + 16U * part_4))));
    uint4 fifth_bits_1;
    if(has_fifth_bits_2)
    {
        uint4 _S84 = ((*(uint4 device*)((block_4 + int(16) + part_4 % 2U * 16U))));
        fifth_bits_1 = _S84;
    }
    else
    {
        fifth_bits_1 = uint4(int4(int(0)) );
    }
    uint2 _S85 = uint2((part_4 / 2U % 2U * 16U)) ;
    uint2 early_0 = (head_1.yz) >> _S85;
    uint _S86 = head_1.w;
    uint2 late_0 = ((uint2(_S86, _S86 >> 4U) >> _S85) & (uint2(3855U) )) | ((early_0 >> (uint2(2U) )) & (uint2(12336U) ));
    uint2 both_0;
    if(part_4 < 4U)
    {
        both_0 = early_0;
    }
    else
    {
        both_0 = late_0;
    }
    float2 units_1 = (float2(as_type<half2>((head_1.x))));
    float4 _S87 = float4((both_0.xxyy) & uint4(63U, 16128U, 63U, 16128U));
    uint4 _S88 = uint4(0U) ;
    float2 _S89 = float2(0.0f) ;
    uint2 _S90 = uint2(0U) ;
    thread array<uint4, int(8)> _S91;
    _S91[int(0)] = _S88;
    _S91[int(1)] = _S88;
    _S91[int(2)] = _S88;
    _S91[int(3)] = _S88;
    _S91[int(4)] = _S88;
    _S91[int(5)] = _S88;
    _S91[int(6)] = _S88;
    _S91[int(7)] = _S88;
    Piece_0 _S92 = Piece_x24init_1(&_S91, _S89, _S89, _S90, 0U);
    thread Piece_0 piece_5 = _S92;
    Piece_set_nibbles_0(&piece_5, nibbles_2, bit_field_0(fifth_bits_1, part_4 & 6U, int(1)), bit_field_0(fifth_bits_1, part_4 | 1U, int(1)), has_fifth_bits_2, _S87.xy * float2(units_1.x)  * float2(1.0f, 0.00390625f), _S87.zw * float2(units_1.y)  * float2(-1.0f, -0.00390625f));
    return piece_5;
}

static inline __attribute__((always_inline)) Piece_0 load_q6_k_0(uchar device* block_5, uint part_5)
{
    uint4 nibbles_3 = load_unaligned_0(block_5 + 16U * part_5, int(2));
    uint4 crumbs_3 = load_crumbs_0(block_5 + int(128), part_5);
    char device* groups_2 = (((char device*)((block_5 + int(192) + first_group_0(part_5)))));
    uint4 _S93 = uint4(0U) ;
    float2 _S94 = float2(0.0f) ;
    uint2 _S95 = uint2(0U) ;
    thread array<uint4, int(8)> _S96;
    _S96[int(0)] = _S93;
    _S96[int(1)] = _S93;
    _S96[int(2)] = _S93;
    _S96[int(3)] = _S93;
    _S96[int(4)] = _S93;
    _S96[int(5)] = _S93;
    _S96[int(6)] = _S93;
    _S96[int(7)] = _S93;
    Piece_0 _S97 = Piece_x24init_1(&_S96, _S94, _S94, _S95, 0U);
    thread Piece_0 piece_6 = _S97;
    uint4 _S98 = uint4(808464432U) ;
    uint4 _S99 = (bit_field_0(nibbles_3, 0U, int(4))) | ((crumbs_3 << (uint4(4U) )) & _S98);
    uint4 _S100 = (bit_field_0(nibbles_3, 4U, int(4))) | (crumbs_3 & _S98);
    float _S101 = load_half_0(block_5 + int(208));
    Piece_set_centred_1(&piece_6, _S99, _S100, float2(_S101)  * float2(int2(int(*(groups_2 + int(0))), int(*(groups_2 + int(4))))), 32.0f);
    return piece_6;
}

static inline __attribute__((always_inline)) uint4 fields_of_0(uint word_0, uint bits_3)
{
    return ((uint4(word_0) ) >> (uint4(0U, 1U, 2U, 3U) * uint4(bits_3) )) & (uint4(uint((int(1) << bits_3) - int(1))) );
}

static inline __attribute__((always_inline)) uint4 with_eighth_signs_0(uint4 sevens_0)
{
    uint4 _S102 = sevens_0 & (uint4(127U) );
    return _S102 | (((uint4)popcount((_S102))) << (uint4(7U) ));
}

static inline __attribute__((always_inline)) Piece_0 look_up_levels_0(uint device* table_1, uint4 even_entries_0, uint4 odd_entries_0, uint4 signs_0, float unit_0, uint2 group_scales_0)
{
    uint device* _S103 = table_1 + even_entries_0[int(0)];
    thread array<uint, int(8)> codes_0;
    uint _S104 = 1077952576U + *_S103 - 2U * ((*_S103) & (255U * spread_bits_0((signs_0[int(0)]) >> 0U)));
    codes_0[int(0)] = _S104;
    uint device* _S105 = table_1 + odd_entries_0[int(0)];
    uint _S106 = 1077952576U + *_S105 - 2U * ((*_S105) & (255U * spread_bits_0((signs_0[int(0)]) >> 4U)));
    codes_0[int(1)] = _S106;
    uint device* _S107 = table_1 + even_entries_0[int(1)];
    uint _S108 = 1077952576U + *_S107 - 2U * ((*_S107) & (255U * spread_bits_0((signs_0[int(1)]) >> 0U)));
    codes_0[int(2)] = _S108;
    uint device* _S109 = table_1 + odd_entries_0[int(1)];
    uint _S110 = 1077952576U + *_S109 - 2U * ((*_S109) & (255U * spread_bits_0((signs_0[int(1)]) >> 4U)));
    codes_0[int(3)] = _S110;
    uint device* _S111 = table_1 + even_entries_0[int(2)];
    uint _S112 = 1077952576U + *_S111 - 2U * ((*_S111) & (255U * spread_bits_0((signs_0[int(2)]) >> 0U)));
    codes_0[int(4)] = _S112;
    uint device* _S113 = table_1 + odd_entries_0[int(2)];
    uint _S114 = 1077952576U + *_S113 - 2U * ((*_S113) & (255U * spread_bits_0((signs_0[int(2)]) >> 4U)));
    codes_0[int(5)] = _S114;
    uint device* _S115 = table_1 + even_entries_0[int(3)];
    uint _S116 = 1077952576U + *_S115 - 2U * ((*_S115) & (255U * spread_bits_0((signs_0[int(3)]) >> 0U)));
    codes_0[int(6)] = _S116;
    uint device* _S117 = table_1 + odd_entries_0[int(3)];
    uint _S118 = 1077952576U + *_S117 - 2U * ((*_S117) & (255U * spread_bits_0((signs_0[int(3)]) >> 4U)));
    codes_0[int(7)] = _S118;
    uint4 _S119 = uint4(0U) ;
    float2 _S120 = float2(0.0f) ;
    uint2 _S121 = uint2(0U) ;
    thread array<uint4, int(8)> _S122;
    _S122[int(0)] = _S119;
    _S122[int(1)] = _S119;
    _S122[int(2)] = _S119;
    _S122[int(3)] = _S119;
    _S122[int(4)] = _S119;
    _S122[int(5)] = _S119;
    _S122[int(6)] = _S119;
    _S122[int(7)] = _S119;
    Piece_0 _S123 = Piece_x24init_1(&_S122, _S120, _S120, _S121, 0U);
    thread Piece_0 piece_7 = _S123;
    Piece_set_centred_1(&piece_7, uint4(_S104, _S106, _S108, _S110), uint4(_S112, _S114, _S116, _S118), float2(unit_0)  * float2(uint2(2U)  * group_scales_0 + uint2(1U) ), 64.0f);
    return piece_7;
}

static inline __attribute__((always_inline)) Piece_0 look_up_levels_1(uint device* table_2, uint4 even_entries_1, uint4 odd_entries_1, uint4 signs_1, float unit_1, uint2 group_scales_1)
{
    uint device* _S124 = table_2 + even_entries_1[int(0)];
    thread array<uint, int(8)> codes_1;
    uint _S125 = 1077952576U + *_S124 - 2U * ((*_S124) & (255U * spread_bits_0((signs_1[int(0)]) >> 0U)));
    codes_1[int(0)] = _S125;
    uint device* _S126 = table_2 + odd_entries_1[int(0)];
    uint _S127 = 1077952576U + *_S126 - 2U * ((*_S126) & (255U * spread_bits_0((signs_1[int(0)]) >> 4U)));
    codes_1[int(1)] = _S127;
    uint device* _S128 = table_2 + even_entries_1[int(1)];
    uint _S129 = 1077952576U + *_S128 - 2U * ((*_S128) & (255U * spread_bits_0((signs_1[int(1)]) >> 0U)));
    codes_1[int(2)] = _S129;
    uint device* _S130 = table_2 + odd_entries_1[int(1)];
    uint _S131 = 1077952576U + *_S130 - 2U * ((*_S130) & (255U * spread_bits_0((signs_1[int(1)]) >> 4U)));
    codes_1[int(3)] = _S131;
    uint device* _S132 = table_2 + even_entries_1[int(2)];
    uint _S133 = 1077952576U + *_S132 - 2U * ((*_S132) & (255U * spread_bits_0((signs_1[int(2)]) >> 0U)));
    codes_1[int(4)] = _S133;
    uint device* _S134 = table_2 + odd_entries_1[int(2)];
    uint _S135 = 1077952576U + *_S134 - 2U * ((*_S134) & (255U * spread_bits_0((signs_1[int(2)]) >> 4U)));
    codes_1[int(5)] = _S135;
    uint device* _S136 = table_2 + even_entries_1[int(3)];
    uint _S137 = 1077952576U + *_S136 - 2U * ((*_S136) & (255U * spread_bits_0((signs_1[int(3)]) >> 0U)));
    codes_1[int(6)] = _S137;
    uint device* _S138 = table_2 + odd_entries_1[int(3)];
    uint _S139 = 1077952576U + *_S138 - 2U * ((*_S138) & (255U * spread_bits_0((signs_1[int(3)]) >> 4U)));
    codes_1[int(7)] = _S139;
    uint4 _S140 = uint4(0U) ;
    float2 _S141 = float2(0.0f) ;
    uint2 _S142 = uint2(0U) ;
    thread array<uint4, int(8)> _S143;
    _S143[int(0)] = _S140;
    _S143[int(1)] = _S140;
    _S143[int(2)] = _S140;
    _S143[int(3)] = _S140;
    _S143[int(4)] = _S140;
    _S143[int(5)] = _S140;
    _S143[int(6)] = _S140;
    _S143[int(7)] = _S140;
    Piece_0 _S144 = Piece_x24init_1(&_S143, _S141, _S141, _S142, 0U);
    thread Piece_0 piece_8 = _S144;
    Piece_set_centred_1(&piece_8, uint4(_S125, _S127, _S129, _S131), uint4(_S133, _S135, _S137, _S139), float2(unit_1)  * float2(uint2(2U)  * group_scales_1 + uint2(1U) ), 64.0f);
    return piece_8;
}

static inline __attribute__((always_inline)) Piece_0 look_up_octets_0(uchar device* block_6, uint device* table_3, uint4 points_0, uint4 signs_2, uint2 group_scales_2)
{
    uint4 _S145 = uint4(2U)  * points_0;
    uint4 _S146 = _S145 + uint4(1U) ;
    float _S147 = load_half_1(block_6);
    Piece_0 _S148 = look_up_levels_1(table_3, _S145, _S146, signs_2, 0.125f * _S147, group_scales_2);
    return _S148;
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_xxs_0(uchar device* block_7, uint group_3, uint device* table_4)
{
    uint _S149 = 8U * group_3;
    uint rest_0 = load_word_0(block_7 + int(6) + _S149);
    uint _S150 = load_word_0(block_7 + int(2) + _S149);
    Piece_0 _S151 = look_up_octets_0(block_7, table_4, fields_of_0(_S150, 8U), with_eighth_signs_0(fields_of_0(rest_0, 7U)), uint2((rest_0 >> 28U)) );
    return _S151;
}

static inline __attribute__((always_inline)) uint4 load_shorts_0(uchar device* bytes_8)
{
    uint _S152 = load_short_0(bytes_8);
    uint _S153 = load_short_0(bytes_8 + int(2));
    uint _S154 = load_short_0(bytes_8 + int(4));
    uint _S155 = load_short_0(bytes_8 + int(6));
    return uint4(_S152, _S153, _S154, _S155);
}

static inline __attribute__((always_inline)) uint2 load_nibble_pair_0(uchar device* byte_0)
{
    uint _S156 = load_byte_1(byte_0);
    uint _S157 = _S156 & 15U;
    uint _S158 = load_byte_1(byte_0);
    return uint2(_S157, _S158 >> 4U);
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_xs_0(uchar device* block_8, uint group_4, uint device* table_5)
{
    uint4 runs_0 = load_shorts_0(block_8 + int(2) + 8U * group_4);
    uint4 _S159 = runs_0 & (uint4(511U) );
    uint4 _S160 = with_eighth_signs_0(runs_0 >> (uint4(9U) ));
    uint2 _S161 = load_nibble_pair_0(block_8 + int(66) + group_4);
    Piece_0 _S162 = look_up_octets_0(block_8, table_5, _S159, _S160, _S161);
    return _S162;
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_s_0(uchar device* block_9, uint group_5, uint device* table_6)
{
    uint _S163 = 4U * group_5;
    uint _S164 = load_word_0(block_9 + int(2) + _S163);
    uint4 _S165 = fields_of_0(_S164, 8U);
    uint _S166 = load_byte_0(block_9 + int(66) + group_5);
    uint4 points_1 = _S165 | ((fields_of_0(_S166, 2U)) << (uint4(8U) ));
    uint _S167 = load_word_0(block_9 + int(34) + _S163);
    uint4 _S168 = fields_of_0(_S167, 8U);
    uint2 _S169 = load_nibble_pair_0(block_9 + int(74) + group_5);
    Piece_0 _S170 = look_up_octets_0(block_9, table_6, points_1, _S168, _S169);
    return _S170;
}

static inline __attribute__((always_inline)) Piece_0 load_iq3_xxs_0(uchar device* block_10, uint group_6, uint device* table_7)
{
    uint4 points_2 = load_shorts_0(block_10 + int(2) + 8U * group_6);
    uint rest_1 = load_word_0(block_10 + int(66) + 4U * group_6);
    uint4 _S171 = points_2 & (uint4(255U) );
    uint4 _S172 = points_2 >> (uint4(8U) );
    uint4 _S173 = with_eighth_signs_0(fields_of_0(rest_1, 7U));
    float _S174 = load_half_0(block_10);
    Piece_0 _S175 = look_up_levels_0(table_7, _S171, _S172, _S173, 0.25f * _S174, uint2((rest_1 >> 28U)) );
    return _S175;
}

static inline __attribute__((always_inline)) Piece_0 load_iq3_s_0(uchar device* block_11, uint group_7, uint device* table_8)
{
    uint4 points_3 = load_shorts_0(block_11 + int(2) + 8U * group_7);
    uint _S176 = load_byte_0(block_11 + int(66) + group_7);
    uint4 high_1 = fields_of_0(_S176, 2U);
    uint4 _S177 = uint4(8U) ;
    uint4 _S178 = (points_3 & (uint4(255U) )) | ((high_1 & (uint4(1U) )) << _S177);
    uint4 _S179 = (points_3 >> _S177) | ((high_1 & (uint4(2U) )) << (uint4(7U) ));
    uint _S180 = load_word_0(block_11 + int(74) + 4U * group_7);
    uint4 _S181 = fields_of_0(_S180, 8U);
    float _S182 = load_half_0(block_11);
    uint _S183 = load_byte_0(block_11 + int(106) + group_7 / 2U);
    Piece_0 _S184 = look_up_levels_0(table_8, _S178, _S179, _S181, _S182, uint2(((_S183 >> (group_7 % 2U * 4U)) & 15U)) );
    return _S184;
}

static inline __attribute__((always_inline)) Piece_0 look_up_nibbles_0(uint4 nibbles_4, uint device* table_9, float scale_2, float zero_3)
{
    uint low_1 = (*(table_9 + ((nibbles_4[int(0)]) & 255U))) | ((*(table_9 + (((nibbles_4[int(0)]) >> 8U) & 255U))) << 8U);
    uint high_2 = (*(table_9 + (((nibbles_4[int(0)]) >> 16U) & 255U))) | ((*(table_9 + ((nibbles_4[int(0)]) >> 24U))) << 8U);
    thread uint4 first_6;
    first_6.x = (low_1 & 65535U) | (high_2 << 16U);
    thread uint4 second_4;
    second_4.x = (low_1 >> 16U) | (high_2 & 4294901760U);
    uint low_2 = (*(table_9 + ((nibbles_4[int(1)]) & 255U))) | ((*(table_9 + (((nibbles_4[int(1)]) >> 8U) & 255U))) << 8U);
    uint high_3 = (*(table_9 + (((nibbles_4[int(1)]) >> 16U) & 255U))) | ((*(table_9 + ((nibbles_4[int(1)]) >> 24U))) << 8U);
    first_6.y = (low_2 & 65535U) | (high_3 << 16U);
    second_4.y = (low_2 >> 16U) | (high_3 & 4294901760U);
    uint low_3 = (*(table_9 + ((nibbles_4[int(2)]) & 255U))) | ((*(table_9 + (((nibbles_4[int(2)]) >> 8U) & 255U))) << 8U);
    uint high_4 = (*(table_9 + (((nibbles_4[int(2)]) >> 16U) & 255U))) | ((*(table_9 + ((nibbles_4[int(2)]) >> 24U))) << 8U);
    first_6.z = (low_3 & 65535U) | (high_4 << 16U);
    second_4.z = (low_3 >> 16U) | (high_4 & 4294901760U);
    uint low_4 = (*(table_9 + ((nibbles_4[int(3)]) & 255U))) | ((*(table_9 + (((nibbles_4[int(3)]) >> 8U) & 255U))) << 8U);
    uint high_5 = (*(table_9 + (((nibbles_4[int(3)]) >> 16U) & 255U))) | ((*(table_9 + ((nibbles_4[int(3)]) >> 24U))) << 8U);
    first_6.w = (low_4 & 65535U) | (high_5 << 16U);
    second_4.w = (low_4 >> 16U) | (high_5 & 4294901760U);
    uint4 _S185 = uint4(0U) ;
    float2 _S186 = float2(0.0f) ;
    uint2 _S187 = uint2(0U) ;
    thread array<uint4, int(8)> _S188;
    _S188[int(0)] = _S185;
    _S188[int(1)] = _S185;
    _S188[int(2)] = _S185;
    _S188[int(3)] = _S185;
    _S188[int(4)] = _S185;
    _S188[int(5)] = _S185;
    _S188[int(6)] = _S185;
    _S188[int(7)] = _S185;
    Piece_0 _S189 = Piece_x24init_1(&_S188, _S186, _S186, _S187, 0U);
    thread Piece_0 piece_9 = _S189;
    Piece_set_centred_1(&piece_9, first_6, second_4, float2(scale_2) , zero_3);
    return piece_9;
}

static inline __attribute__((always_inline)) Piece_0 load_iq4_xs_0(uchar device* block_12, uint group_8, uint device* table_10)
{
    uint2 head_2 = ((*(uint2 device*)((block_12))));
    uint _S190 = head_2.x;
    int group_scale_0 = int((((head_2.y) >> (4U * group_8)) & 15U) | (((_S190 >> (16U + 2U * group_8)) & 3U) << 4U)) - int(32);
    uchar device* nibbles_5 = block_12 + int(8) + 16U * group_8;
    uint2 _S191 = ((*(uint2 device*)((nibbles_5))));
    uint2 _S192 = ((*(uint2 device*)((nibbles_5 + int(8)))));
    uint4 _S193 = uint4(_S191, _S192);
    float2 _S194 = (float2(as_type<half2>((_S190))));
    Piece_0 _S195 = look_up_nibbles_0(_S193, table_10, _S194.x * float(group_scale_0), 128.0f);
    return _S195;
}

static inline __attribute__((always_inline)) Piece_0 load_mxfp4_0(uchar device* block_13, uint device* table_11)
{
    uint _S196 = load_byte_0(block_13);
    float scale_3 = 0.5f * (as_type<float>((_S196 << 23U)));
    uint4 _S197 = load_unaligned_0(block_13 + int(1), int(1));
    Piece_0 _S198 = look_up_nibbles_0(_S197, table_11, scale_3, 64.0f);
    return _S198;
}

static inline __attribute__((always_inline)) float2 unpack_e4m3_0(uint word_1)
{
    float2 _S199 = (float2(as_type<half2>((((word_1 & 8388736U) << 8U) | ((word_1 & 8323199U) << 7U)))));
    return float2(256.0f)  * _S199;
}

static inline __attribute__((always_inline)) Piece_0 load_nvfp4_0(uchar device* block_14, uint part_6, uint device* table_12)
{
    uchar device* _S200 = block_14 + 2U * part_6;
    uint _S201 = load_byte_0(_S200);
    uint _S202 = load_byte_0(_S200 + int(1));
    bool2 _S203 = uint2(_S201, _S202) == (uint2(127U) );
    float2 _S204 = float2(int2(int(0)) );
    float2 _S205 = unpack_e4m3_0((_S201 | (_S202 << 16U)) & 8323199U);
    float2 scales_3 = select(float2(0.5f)  * _S205, _S204, _S203);
    uint4 _S206 = load_unaligned_0(block_14 + int(4) + 16U * part_6, int(2));
    Piece_0 _S207 = look_up_nibbles_0(_S206, table_12, 0.0f, 0.0f);
    thread Piece_0 piece_10 = _S207;
    Piece_set_centred_1(&piece_10, uint4((&piece_10)->words_0[int(0)].xy, (&piece_10)->words_0[int(1)].xy), uint4((&piece_10)->words_0[int(0)].zw, (&piece_10)->words_0[int(1)].zw), scales_3, 64.0f);
    return piece_10;
}

static inline __attribute__((always_inline)) Piece_0 look_up_ternary_0(uint device* table_13, uint4 points_4, uint4 shifts_down_0, float scale_4, uint2 group_scales_3)
{
    thread array<uint2, int(4)> codes_2;
    uchar device* _S208 = (((uchar device*)((table_13 + 2U * points_4[int(0)]))));
    uint2 _S209 = ((*(uint2 device*)((_S208))));
    codes_2[int(0)] = _S209 + uint2((33686018U * (1U - shifts_down_0[int(0)]))) ;
    uchar device* _S210 = (((uchar device*)((table_13 + 2U * points_4[int(1)]))));
    uint2 _S211 = ((*(uint2 device*)((_S210))));
    codes_2[int(1)] = _S211 + uint2((33686018U * (1U - shifts_down_0[int(1)]))) ;
    uchar device* _S212 = (((uchar device*)((table_13 + 2U * points_4[int(2)]))));
    uint2 _S213 = ((*(uint2 device*)((_S212))));
    codes_2[int(2)] = _S213 + uint2((33686018U * (1U - shifts_down_0[int(2)]))) ;
    uchar device* _S214 = (((uchar device*)((table_13 + 2U * points_4[int(3)]))));
    uint2 _S215 = ((*(uint2 device*)((_S214))));
    uint2 _S216 = _S215 + uint2((33686018U * (1U - shifts_down_0[int(3)]))) ;
    codes_2[int(3)] = _S216;
    uint4 _S217 = uint4(0U) ;
    float2 _S218 = float2(0.0f) ;
    uint2 _S219 = uint2(0U) ;
    thread array<uint4, int(8)> _S220;
    _S220[int(0)] = _S217;
    _S220[int(1)] = _S217;
    _S220[int(2)] = _S217;
    _S220[int(3)] = _S217;
    _S220[int(4)] = _S217;
    _S220[int(5)] = _S217;
    _S220[int(6)] = _S217;
    _S220[int(7)] = _S217;
    Piece_0 _S221 = Piece_x24init_1(&_S220, _S218, _S218, _S219, 0U);
    thread Piece_0 piece_11 = _S221;
    Piece_set_centred_1(&piece_11, uint4(codes_2[int(0)], codes_2[int(1)]), uint4(codes_2[int(2)], _S216), float2((scale_4 / 8.0f))  * float2(uint2(2U)  * group_scales_3 + uint2(1U) ), 9.0f);
    return piece_11;
}

static inline __attribute__((always_inline)) Piece_0 load_iq1_s_0(uchar device* block_15, uint group_9, uint device* table_14)
{
    uint rest_2 = load_short_0(block_15 + int(34) + 2U * group_9);
    uint _S222 = load_word_0(block_15 + int(2) + 4U * group_9);
    uint4 _S223 = (fields_of_0(_S222, 8U)) | ((fields_of_0(rest_2, 3U)) << (uint4(8U) ));
    uint4 _S224 = uint4((rest_2 >> 15U)) ;
    float _S225 = load_half_0(block_15);
    Piece_0 _S226 = look_up_ternary_0(table_14, _S223, _S224, _S225, uint2(((rest_2 >> 12U) & 7U)) );
    return _S226;
}

static inline __attribute__((always_inline)) Piece_0 load_iq1_m_0(uchar device* block_16, uint group_10, uint device* table_15)
{
    uint _S227 = load_short_0(block_16 + int(32) + 2U * group_10);
    uint4 runs_1 = fields_of_0(_S227, 4U);
    uchar device* _S228 = block_16 + int(48);
    uint4 _S229 = load_shorts_0(_S228);
    uint4 scale_5 = (_S229 >> (uint4(12U) )) << uint4(0U, 4U, 8U, 12U);
    uint _S230 = load_word_0(block_16 + 4U * group_10);
    uint4 _S231 = (fields_of_0(_S230, 8U)) | ((runs_1 & (uint4(7U) )) << (uint4(8U) ));
    uint4 _S232 = runs_1 >> (uint4(3U) );
    float2 _S233 = (float2(as_type<half2>(((((scale_5.x) | (scale_5.y)) | (scale_5.z)) | (scale_5.w)))));
    float _S234 = _S233.x;
    uint _S235 = load_short_0(_S228 + (group_10 & 6U));
    Piece_0 _S236 = look_up_ternary_0(table_15, _S231, _S232, _S234, fields_of_0(_S235 >> (group_10 % 2U * 6U), 3U).xy);
    return _S236;
}

static inline __attribute__((always_inline)) Piece_0 from_levels_0(uint4 first_7, uint4 second_5, float scale_6)
{
    uint4 _S237 = uint4(0U) ;
    float2 _S238 = float2(0.0f) ;
    uint2 _S239 = uint2(0U) ;
    thread array<uint4, int(8)> _S240;
    _S240[int(0)] = _S237;
    _S240[int(1)] = _S237;
    _S240[int(2)] = _S237;
    _S240[int(3)] = _S237;
    _S240[int(4)] = _S237;
    _S240[int(5)] = _S237;
    _S240[int(6)] = _S237;
    _S240[int(7)] = _S237;
    Piece_0 _S241 = Piece_x24init_0(&_S240, _S238, _S238, _S239, 0U);
    thread Piece_0 piece_12 = _S241;
    Piece_set_centred_0(&piece_12, first_7, second_5, float2(scale_6) , 1.0f);
    return piece_12;
}

static inline __attribute__((always_inline)) Piece_0 load_q1_0_0(uchar device* block_17, uint part_7)
{
    uint bits_4 = load_word_0(block_17 + int(2) + 4U * part_7);
    uint4 _S242 = uint4(2U) ;
    uint4 _S243 = _S242 * spread_run_0(bits_4);
    uint4 _S244 = _S242 * spread_run_0(bits_4 >> 16U);
    float _S245 = load_half_0(block_17);
    return from_levels_0(_S243, _S244, _S245);
}

static inline __attribute__((always_inline)) uint4 spread_crumbs_0(uint word_2)
{
    uint4 bytes_9 = fields_of_0(word_2, 8U);
    uint4 halves_0 = bytes_9 | (bytes_9 << (uint4(12U) ));
    return (halves_0 | (halves_0 << (uint4(6U) ))) & (uint4(50529027U) );
}

static inline __attribute__((always_inline)) Piece_0 load_q2_0_0(uchar device* block_18, uint part_8)
{
    uint _S246 = 8U * part_8;
    uint _S247 = load_word_0(block_18 + int(2) + _S246);
    uint4 _S248 = spread_crumbs_0(_S247);
    uint _S249 = load_word_0(block_18 + int(6) + _S246);
    uint4 _S250 = spread_crumbs_0(_S249);
    float _S251 = load_half_0(block_18);
    return from_levels_0(_S248, _S250, _S251);
}

static inline __attribute__((always_inline)) uint4 ternary_digits_0(uint4 bytes_10, uint4 places_0)
{
    uint4 _S252 = uint4(3U) ;
    uint4 _S253 = uint4(8U) ;
    uint4 powers_0 = select((uint4(int4(int(453575425)) ) >> (_S253 * (places_0 & _S252))) & (uint4(255U) ), uint4(int4(int(81)) ), places_0 == (uint4(4U) ));
    uint4 _S254 = uint4(16711935U) ;
    return ((((((bytes_10 & _S254) * powers_0) & _S254) * _S252) >> _S253) & (uint4(196611U) )) | ((((((bytes_10 >> _S253) & _S254) * powers_0) & _S254) * _S252) & (uint4(50332416U) ));
}

static inline __attribute__((always_inline)) Piece_0 load_tq1_0_0(uchar device* block_19, uint part_9)
{
    bool _S255 = part_9 < 5U;
    uint place_0;
    if(_S255)
    {
        place_0 = part_9;
    }
    else
    {
        place_0 = 2U * (part_9 - 5U);
    }
    int _S256;
    if(_S255)
    {
        _S256 = int(0);
    }
    else
    {
        _S256 = int(32);
    }
    uint4 first_8 = load_unaligned_0(block_19 + _S256, int(2));
    bool _S257 = part_9 == 7U;
    uint4 second_6;
    if(_S257)
    {
        uint _S258 = load_word_0(block_19 + int(48));
        second_6 = uint4(_S258) ;
    }
    else
    {
        if(_S255)
        {
            _S256 = int(16);
        }
        else
        {
            _S256 = int(32);
        }
        uint4 _S259 = load_unaligned_0(block_19 + _S256, int(2));
        second_6 = _S259;
    }
    uint4 _S260 = ternary_digits_0(first_8, uint4(place_0) );
    uint4 _S261;
    if(_S257)
    {
        _S261 = uint4(0U, 1U, 2U, 3U);
    }
    else
    {
        _S261 = uint4((place_0 + uint(part_9 >= 5U))) ;
    }
    uint4 _S262 = ternary_digits_0(second_6, _S261);
    float _S263 = load_half_0(block_19 + int(52));
    return from_levels_0(_S260, _S262, _S263);
}

static inline __attribute__((always_inline)) Piece_0 load_tq2_0_0(uchar device* block_20, uint part_10)
{
    uint4 crumbs_4 = load_crumbs_0(block_20, part_10);
    uint4 _S264 = bit_field_0(crumbs_4, 0U, int(2));
    uint4 _S265 = bit_field_0(crumbs_4, 4U, int(2));
    float _S266 = load_half_0(block_20 + int(64));
    return from_levels_0(_S264, _S265, _S266);
}

static inline __attribute__((always_inline)) int float_bytes_0()
{
    int _S267 = type_0();
    bool _S268;
    if(_S267 == int(1))
    {
        _S268 = true;
    }
    else
    {
        _S268 = _S267 == int(30);
    }
    if(_S268)
    {
        return int(2);
    }
    int _S269;
    if(_S267 == int(0))
    {
        _S269 = int(4);
    }
    else
    {
        if(_S267 == int(43))
        {
            _S269 = int(1);
        }
        else
        {
            _S269 = int(0);
        }
    }
    return _S269;
}

static inline __attribute__((always_inline)) Piece_0 load_floats_0(uchar device* row_2, int index_8, int columns_1)
{
    int _S270;
    bool _S271;
    uint _S272;
    int size_0 = float_bytes_0();
    uchar device* _S273 = row_2 + int(32) * size_0 * index_8;
    uint4 _S274 = uint4(0U) ;
    float2 _S275 = float2(0.0f) ;
    uint2 _S276 = uint2(0U) ;
    thread array<uint4, int(8)> _S277;
    _S277[int(0)] = _S274;
    _S277[int(1)] = _S274;
    _S277[int(2)] = _S274;
    _S277[int(3)] = _S274;
    _S277[int(4)] = _S274;
    _S277[int(5)] = _S274;
    _S277[int(6)] = _S274;
    _S277[int(7)] = _S274;
    Piece_0 _S278 = Piece_x24init_1(&_S277, _S275, _S275, _S276, 0U);
    thread Piece_0 piece_13 = _S278;
    for(;;)
    {
        for(;;)
        {
            for(;;)
            {
                int _S279 = int(2) * size_0;
                _S270 = _S279;
                if(int(0) >= _S279)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S280 = ((*(uint4 device*)((_S273 + int(0)))));
                    (&piece_13)->words_0[int(0)] = _S280;
                    break;
                }
                int _S281 = (columns_1 - int(32) * index_8) * size_0;
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S282 = int(0) % size_0;
                            if(_S282 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(0) >= _S281;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_0 = _S273 + int(0) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S283 = (((uint device*)((at_0))));
                                _S272 = *_S283;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S284 = load_short_0(at_0);
                                    _S272 = _S284;
                                }
                                else
                                {
                                    uint _S285 = load_byte_0(at_0);
                                    _S272 = _S285;
                                }
                            }
                            (&piece_13)->words_0[int(0)].x = ((&piece_13)->words_0[int(0)].x) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S286 = int(1) % size_0;
                            if(_S286 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(1) >= _S281;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_1 = _S273 + int(0) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S287 = (((uint device*)((at_1))));
                                _S272 = *_S287;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S288 = load_short_0(at_1);
                                    _S272 = _S288;
                                }
                                else
                                {
                                    uint _S289 = load_byte_0(at_1);
                                    _S272 = _S289;
                                }
                            }
                            (&piece_13)->words_0[int(0)].x = ((&piece_13)->words_0[int(0)].x) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S290 = int(2) % size_0;
                            if(_S290 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(2) >= _S281;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_2 = _S273 + int(0) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S291 = (((uint device*)((at_2))));
                                _S272 = *_S291;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S292 = load_short_0(at_2);
                                    _S272 = _S292;
                                }
                                else
                                {
                                    uint _S293 = load_byte_0(at_2);
                                    _S272 = _S293;
                                }
                            }
                            (&piece_13)->words_0[int(0)].x = ((&piece_13)->words_0[int(0)].x) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S294 = int(3) % size_0;
                            if(_S294 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(3) >= _S281;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_3 = _S273 + int(0) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S295 = (((uint device*)((at_3))));
                                _S272 = *_S295;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S296 = load_short_0(at_3);
                                    _S272 = _S296;
                                }
                                else
                                {
                                    uint _S297 = load_byte_0(at_3);
                                    _S272 = _S297;
                                }
                            }
                            (&piece_13)->words_0[int(0)].x = ((&piece_13)->words_0[int(0)].x) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S298 = int(4) % size_0;
                            if(_S298 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(4) >= _S281;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_4 = _S273 + int(0) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S299 = (((uint device*)((at_4))));
                                _S272 = *_S299;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S300 = load_short_0(at_4);
                                    _S272 = _S300;
                                }
                                else
                                {
                                    uint _S301 = load_byte_0(at_4);
                                    _S272 = _S301;
                                }
                            }
                            (&piece_13)->words_0[int(0)].y = ((&piece_13)->words_0[int(0)].y) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S302 = int(5) % size_0;
                            if(_S302 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(5) >= _S281;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_5 = _S273 + int(0) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S303 = (((uint device*)((at_5))));
                                _S272 = *_S303;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S304 = load_short_0(at_5);
                                    _S272 = _S304;
                                }
                                else
                                {
                                    uint _S305 = load_byte_0(at_5);
                                    _S272 = _S305;
                                }
                            }
                            (&piece_13)->words_0[int(0)].y = ((&piece_13)->words_0[int(0)].y) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S306 = int(6) % size_0;
                            if(_S306 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(6) >= _S281;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_6 = _S273 + int(0) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S307 = (((uint device*)((at_6))));
                                _S272 = *_S307;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S308 = load_short_0(at_6);
                                    _S272 = _S308;
                                }
                                else
                                {
                                    uint _S309 = load_byte_0(at_6);
                                    _S272 = _S309;
                                }
                            }
                            (&piece_13)->words_0[int(0)].y = ((&piece_13)->words_0[int(0)].y) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S310 = int(7) % size_0;
                            if(_S310 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(7) >= _S281;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_7 = _S273 + int(0) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S311 = (((uint device*)((at_7))));
                                _S272 = *_S311;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S312 = load_short_0(at_7);
                                    _S272 = _S312;
                                }
                                else
                                {
                                    uint _S313 = load_byte_0(at_7);
                                    _S272 = _S313;
                                }
                            }
                            (&piece_13)->words_0[int(0)].y = ((&piece_13)->words_0[int(0)].y) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S314 = int(8) % size_0;
                            if(_S314 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(8) >= _S281;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_8 = _S273 + int(0) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S315 = (((uint device*)((at_8))));
                                _S272 = *_S315;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S316 = load_short_0(at_8);
                                    _S272 = _S316;
                                }
                                else
                                {
                                    uint _S317 = load_byte_0(at_8);
                                    _S272 = _S317;
                                }
                            }
                            (&piece_13)->words_0[int(0)].z = ((&piece_13)->words_0[int(0)].z) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S318 = int(9) % size_0;
                            if(_S318 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(9) >= _S281;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_9 = _S273 + int(0) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S319 = (((uint device*)((at_9))));
                                _S272 = *_S319;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S320 = load_short_0(at_9);
                                    _S272 = _S320;
                                }
                                else
                                {
                                    uint _S321 = load_byte_0(at_9);
                                    _S272 = _S321;
                                }
                            }
                            (&piece_13)->words_0[int(0)].z = ((&piece_13)->words_0[int(0)].z) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S322 = int(10) % size_0;
                            if(_S322 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(10) >= _S281;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_10 = _S273 + int(0) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S323 = (((uint device*)((at_10))));
                                _S272 = *_S323;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S324 = load_short_0(at_10);
                                    _S272 = _S324;
                                }
                                else
                                {
                                    uint _S325 = load_byte_0(at_10);
                                    _S272 = _S325;
                                }
                            }
                            (&piece_13)->words_0[int(0)].z = ((&piece_13)->words_0[int(0)].z) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S326 = int(11) % size_0;
                            if(_S326 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(11) >= _S281;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_11 = _S273 + int(0) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S327 = (((uint device*)((at_11))));
                                _S272 = *_S327;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S328 = load_short_0(at_11);
                                    _S272 = _S328;
                                }
                                else
                                {
                                    uint _S329 = load_byte_0(at_11);
                                    _S272 = _S329;
                                }
                            }
                            (&piece_13)->words_0[int(0)].z = ((&piece_13)->words_0[int(0)].z) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S330 = int(12) % size_0;
                            if(_S330 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(12) >= _S281;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_12 = _S273 + int(0) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S331 = (((uint device*)((at_12))));
                                _S272 = *_S331;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S332 = load_short_0(at_12);
                                    _S272 = _S332;
                                }
                                else
                                {
                                    uint _S333 = load_byte_0(at_12);
                                    _S272 = _S333;
                                }
                            }
                            (&piece_13)->words_0[int(0)].w = ((&piece_13)->words_0[int(0)].w) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S334 = int(13) % size_0;
                            if(_S334 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(13) >= _S281;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_13 = _S273 + int(0) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S335 = (((uint device*)((at_13))));
                                _S272 = *_S335;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S336 = load_short_0(at_13);
                                    _S272 = _S336;
                                }
                                else
                                {
                                    uint _S337 = load_byte_0(at_13);
                                    _S272 = _S337;
                                }
                            }
                            (&piece_13)->words_0[int(0)].w = ((&piece_13)->words_0[int(0)].w) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S338 = int(14) % size_0;
                            if(_S338 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(14) >= _S281;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_14 = _S273 + int(0) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S339 = (((uint device*)((at_14))));
                                _S272 = *_S339;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S340 = load_short_0(at_14);
                                    _S272 = _S340;
                                }
                                else
                                {
                                    uint _S341 = load_byte_0(at_14);
                                    _S272 = _S341;
                                }
                            }
                            (&piece_13)->words_0[int(0)].w = ((&piece_13)->words_0[int(0)].w) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S342 = int(15) % size_0;
                            if(_S342 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(15) >= _S281;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_15 = _S273 + int(0) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S343 = (((uint device*)((at_15))));
                                _S272 = *_S343;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S344 = load_short_0(at_15);
                                    _S272 = _S344;
                                }
                                else
                                {
                                    uint _S345 = load_byte_0(at_15);
                                    _S272 = _S345;
                                }
                            }
                            (&piece_13)->words_0[int(0)].w = ((&piece_13)->words_0[int(0)].w) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    break;
                }
                break;
            }
            break;
        }
        for(;;)
        {
            for(;;)
            {
                if(int(1) >= _S270)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S346 = ((*(uint4 device*)((_S273 + int(16)))));
                    (&piece_13)->words_0[int(1)] = _S346;
                    break;
                }
                int _S347 = (columns_1 - int(32) * index_8) * size_0 - int(16);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S348 = int(0) % size_0;
                            if(_S348 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(0) >= _S347;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_16 = _S273 + int(16) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S349 = (((uint device*)((at_16))));
                                _S272 = *_S349;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S350 = load_short_0(at_16);
                                    _S272 = _S350;
                                }
                                else
                                {
                                    uint _S351 = load_byte_0(at_16);
                                    _S272 = _S351;
                                }
                            }
                            (&piece_13)->words_0[int(1)].x = ((&piece_13)->words_0[int(1)].x) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S352 = int(1) % size_0;
                            if(_S352 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(1) >= _S347;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_17 = _S273 + int(16) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S353 = (((uint device*)((at_17))));
                                _S272 = *_S353;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S354 = load_short_0(at_17);
                                    _S272 = _S354;
                                }
                                else
                                {
                                    uint _S355 = load_byte_0(at_17);
                                    _S272 = _S355;
                                }
                            }
                            (&piece_13)->words_0[int(1)].x = ((&piece_13)->words_0[int(1)].x) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S356 = int(2) % size_0;
                            if(_S356 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(2) >= _S347;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_18 = _S273 + int(16) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S357 = (((uint device*)((at_18))));
                                _S272 = *_S357;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S358 = load_short_0(at_18);
                                    _S272 = _S358;
                                }
                                else
                                {
                                    uint _S359 = load_byte_0(at_18);
                                    _S272 = _S359;
                                }
                            }
                            (&piece_13)->words_0[int(1)].x = ((&piece_13)->words_0[int(1)].x) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S360 = int(3) % size_0;
                            if(_S360 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(3) >= _S347;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_19 = _S273 + int(16) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S361 = (((uint device*)((at_19))));
                                _S272 = *_S361;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S362 = load_short_0(at_19);
                                    _S272 = _S362;
                                }
                                else
                                {
                                    uint _S363 = load_byte_0(at_19);
                                    _S272 = _S363;
                                }
                            }
                            (&piece_13)->words_0[int(1)].x = ((&piece_13)->words_0[int(1)].x) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S364 = int(4) % size_0;
                            if(_S364 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(4) >= _S347;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_20 = _S273 + int(16) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S365 = (((uint device*)((at_20))));
                                _S272 = *_S365;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S366 = load_short_0(at_20);
                                    _S272 = _S366;
                                }
                                else
                                {
                                    uint _S367 = load_byte_0(at_20);
                                    _S272 = _S367;
                                }
                            }
                            (&piece_13)->words_0[int(1)].y = ((&piece_13)->words_0[int(1)].y) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S368 = int(5) % size_0;
                            if(_S368 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(5) >= _S347;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_21 = _S273 + int(16) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S369 = (((uint device*)((at_21))));
                                _S272 = *_S369;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S370 = load_short_0(at_21);
                                    _S272 = _S370;
                                }
                                else
                                {
                                    uint _S371 = load_byte_0(at_21);
                                    _S272 = _S371;
                                }
                            }
                            (&piece_13)->words_0[int(1)].y = ((&piece_13)->words_0[int(1)].y) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S372 = int(6) % size_0;
                            if(_S372 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(6) >= _S347;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_22 = _S273 + int(16) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S373 = (((uint device*)((at_22))));
                                _S272 = *_S373;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S374 = load_short_0(at_22);
                                    _S272 = _S374;
                                }
                                else
                                {
                                    uint _S375 = load_byte_0(at_22);
                                    _S272 = _S375;
                                }
                            }
                            (&piece_13)->words_0[int(1)].y = ((&piece_13)->words_0[int(1)].y) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S376 = int(7) % size_0;
                            if(_S376 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(7) >= _S347;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_23 = _S273 + int(16) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S377 = (((uint device*)((at_23))));
                                _S272 = *_S377;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S378 = load_short_0(at_23);
                                    _S272 = _S378;
                                }
                                else
                                {
                                    uint _S379 = load_byte_0(at_23);
                                    _S272 = _S379;
                                }
                            }
                            (&piece_13)->words_0[int(1)].y = ((&piece_13)->words_0[int(1)].y) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S380 = int(8) % size_0;
                            if(_S380 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(8) >= _S347;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_24 = _S273 + int(16) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S381 = (((uint device*)((at_24))));
                                _S272 = *_S381;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S382 = load_short_0(at_24);
                                    _S272 = _S382;
                                }
                                else
                                {
                                    uint _S383 = load_byte_0(at_24);
                                    _S272 = _S383;
                                }
                            }
                            (&piece_13)->words_0[int(1)].z = ((&piece_13)->words_0[int(1)].z) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S384 = int(9) % size_0;
                            if(_S384 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(9) >= _S347;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_25 = _S273 + int(16) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S385 = (((uint device*)((at_25))));
                                _S272 = *_S385;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S386 = load_short_0(at_25);
                                    _S272 = _S386;
                                }
                                else
                                {
                                    uint _S387 = load_byte_0(at_25);
                                    _S272 = _S387;
                                }
                            }
                            (&piece_13)->words_0[int(1)].z = ((&piece_13)->words_0[int(1)].z) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S388 = int(10) % size_0;
                            if(_S388 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(10) >= _S347;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_26 = _S273 + int(16) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S389 = (((uint device*)((at_26))));
                                _S272 = *_S389;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S390 = load_short_0(at_26);
                                    _S272 = _S390;
                                }
                                else
                                {
                                    uint _S391 = load_byte_0(at_26);
                                    _S272 = _S391;
                                }
                            }
                            (&piece_13)->words_0[int(1)].z = ((&piece_13)->words_0[int(1)].z) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S392 = int(11) % size_0;
                            if(_S392 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(11) >= _S347;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_27 = _S273 + int(16) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S393 = (((uint device*)((at_27))));
                                _S272 = *_S393;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S394 = load_short_0(at_27);
                                    _S272 = _S394;
                                }
                                else
                                {
                                    uint _S395 = load_byte_0(at_27);
                                    _S272 = _S395;
                                }
                            }
                            (&piece_13)->words_0[int(1)].z = ((&piece_13)->words_0[int(1)].z) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S396 = int(12) % size_0;
                            if(_S396 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(12) >= _S347;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_28 = _S273 + int(16) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S397 = (((uint device*)((at_28))));
                                _S272 = *_S397;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S398 = load_short_0(at_28);
                                    _S272 = _S398;
                                }
                                else
                                {
                                    uint _S399 = load_byte_0(at_28);
                                    _S272 = _S399;
                                }
                            }
                            (&piece_13)->words_0[int(1)].w = ((&piece_13)->words_0[int(1)].w) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S400 = int(13) % size_0;
                            if(_S400 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(13) >= _S347;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_29 = _S273 + int(16) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S401 = (((uint device*)((at_29))));
                                _S272 = *_S401;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S402 = load_short_0(at_29);
                                    _S272 = _S402;
                                }
                                else
                                {
                                    uint _S403 = load_byte_0(at_29);
                                    _S272 = _S403;
                                }
                            }
                            (&piece_13)->words_0[int(1)].w = ((&piece_13)->words_0[int(1)].w) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S404 = int(14) % size_0;
                            if(_S404 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(14) >= _S347;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_30 = _S273 + int(16) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S405 = (((uint device*)((at_30))));
                                _S272 = *_S405;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S406 = load_short_0(at_30);
                                    _S272 = _S406;
                                }
                                else
                                {
                                    uint _S407 = load_byte_0(at_30);
                                    _S272 = _S407;
                                }
                            }
                            (&piece_13)->words_0[int(1)].w = ((&piece_13)->words_0[int(1)].w) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S408 = int(15) % size_0;
                            if(_S408 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(15) >= _S347;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_31 = _S273 + int(16) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S409 = (((uint device*)((at_31))));
                                _S272 = *_S409;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S410 = load_short_0(at_31);
                                    _S272 = _S410;
                                }
                                else
                                {
                                    uint _S411 = load_byte_0(at_31);
                                    _S272 = _S411;
                                }
                            }
                            (&piece_13)->words_0[int(1)].w = ((&piece_13)->words_0[int(1)].w) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    break;
                }
                break;
            }
            break;
        }
        for(;;)
        {
            for(;;)
            {
                if(int(2) >= _S270)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S412 = ((*(uint4 device*)((_S273 + int(32)))));
                    (&piece_13)->words_0[int(2)] = _S412;
                    break;
                }
                int _S413 = (columns_1 - int(32) * index_8) * size_0 - int(32);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S414 = int(0) % size_0;
                            if(_S414 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(0) >= _S413;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_32 = _S273 + int(32) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S415 = (((uint device*)((at_32))));
                                _S272 = *_S415;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S416 = load_short_0(at_32);
                                    _S272 = _S416;
                                }
                                else
                                {
                                    uint _S417 = load_byte_0(at_32);
                                    _S272 = _S417;
                                }
                            }
                            (&piece_13)->words_0[int(2)].x = ((&piece_13)->words_0[int(2)].x) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S418 = int(1) % size_0;
                            if(_S418 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(1) >= _S413;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_33 = _S273 + int(32) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S419 = (((uint device*)((at_33))));
                                _S272 = *_S419;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S420 = load_short_0(at_33);
                                    _S272 = _S420;
                                }
                                else
                                {
                                    uint _S421 = load_byte_0(at_33);
                                    _S272 = _S421;
                                }
                            }
                            (&piece_13)->words_0[int(2)].x = ((&piece_13)->words_0[int(2)].x) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S422 = int(2) % size_0;
                            if(_S422 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(2) >= _S413;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_34 = _S273 + int(32) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S423 = (((uint device*)((at_34))));
                                _S272 = *_S423;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S424 = load_short_0(at_34);
                                    _S272 = _S424;
                                }
                                else
                                {
                                    uint _S425 = load_byte_0(at_34);
                                    _S272 = _S425;
                                }
                            }
                            (&piece_13)->words_0[int(2)].x = ((&piece_13)->words_0[int(2)].x) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S426 = int(3) % size_0;
                            if(_S426 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(3) >= _S413;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_35 = _S273 + int(32) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S427 = (((uint device*)((at_35))));
                                _S272 = *_S427;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S428 = load_short_0(at_35);
                                    _S272 = _S428;
                                }
                                else
                                {
                                    uint _S429 = load_byte_0(at_35);
                                    _S272 = _S429;
                                }
                            }
                            (&piece_13)->words_0[int(2)].x = ((&piece_13)->words_0[int(2)].x) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S430 = int(4) % size_0;
                            if(_S430 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(4) >= _S413;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_36 = _S273 + int(32) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S431 = (((uint device*)((at_36))));
                                _S272 = *_S431;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S432 = load_short_0(at_36);
                                    _S272 = _S432;
                                }
                                else
                                {
                                    uint _S433 = load_byte_0(at_36);
                                    _S272 = _S433;
                                }
                            }
                            (&piece_13)->words_0[int(2)].y = ((&piece_13)->words_0[int(2)].y) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S434 = int(5) % size_0;
                            if(_S434 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(5) >= _S413;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_37 = _S273 + int(32) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S435 = (((uint device*)((at_37))));
                                _S272 = *_S435;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S436 = load_short_0(at_37);
                                    _S272 = _S436;
                                }
                                else
                                {
                                    uint _S437 = load_byte_0(at_37);
                                    _S272 = _S437;
                                }
                            }
                            (&piece_13)->words_0[int(2)].y = ((&piece_13)->words_0[int(2)].y) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S438 = int(6) % size_0;
                            if(_S438 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(6) >= _S413;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_38 = _S273 + int(32) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S439 = (((uint device*)((at_38))));
                                _S272 = *_S439;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S440 = load_short_0(at_38);
                                    _S272 = _S440;
                                }
                                else
                                {
                                    uint _S441 = load_byte_0(at_38);
                                    _S272 = _S441;
                                }
                            }
                            (&piece_13)->words_0[int(2)].y = ((&piece_13)->words_0[int(2)].y) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S442 = int(7) % size_0;
                            if(_S442 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(7) >= _S413;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_39 = _S273 + int(32) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S443 = (((uint device*)((at_39))));
                                _S272 = *_S443;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S444 = load_short_0(at_39);
                                    _S272 = _S444;
                                }
                                else
                                {
                                    uint _S445 = load_byte_0(at_39);
                                    _S272 = _S445;
                                }
                            }
                            (&piece_13)->words_0[int(2)].y = ((&piece_13)->words_0[int(2)].y) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S446 = int(8) % size_0;
                            if(_S446 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(8) >= _S413;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_40 = _S273 + int(32) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S447 = (((uint device*)((at_40))));
                                _S272 = *_S447;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S448 = load_short_0(at_40);
                                    _S272 = _S448;
                                }
                                else
                                {
                                    uint _S449 = load_byte_0(at_40);
                                    _S272 = _S449;
                                }
                            }
                            (&piece_13)->words_0[int(2)].z = ((&piece_13)->words_0[int(2)].z) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S450 = int(9) % size_0;
                            if(_S450 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(9) >= _S413;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_41 = _S273 + int(32) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S451 = (((uint device*)((at_41))));
                                _S272 = *_S451;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S452 = load_short_0(at_41);
                                    _S272 = _S452;
                                }
                                else
                                {
                                    uint _S453 = load_byte_0(at_41);
                                    _S272 = _S453;
                                }
                            }
                            (&piece_13)->words_0[int(2)].z = ((&piece_13)->words_0[int(2)].z) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S454 = int(10) % size_0;
                            if(_S454 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(10) >= _S413;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_42 = _S273 + int(32) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S455 = (((uint device*)((at_42))));
                                _S272 = *_S455;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S456 = load_short_0(at_42);
                                    _S272 = _S456;
                                }
                                else
                                {
                                    uint _S457 = load_byte_0(at_42);
                                    _S272 = _S457;
                                }
                            }
                            (&piece_13)->words_0[int(2)].z = ((&piece_13)->words_0[int(2)].z) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S458 = int(11) % size_0;
                            if(_S458 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(11) >= _S413;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_43 = _S273 + int(32) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S459 = (((uint device*)((at_43))));
                                _S272 = *_S459;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S460 = load_short_0(at_43);
                                    _S272 = _S460;
                                }
                                else
                                {
                                    uint _S461 = load_byte_0(at_43);
                                    _S272 = _S461;
                                }
                            }
                            (&piece_13)->words_0[int(2)].z = ((&piece_13)->words_0[int(2)].z) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S462 = int(12) % size_0;
                            if(_S462 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(12) >= _S413;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_44 = _S273 + int(32) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S463 = (((uint device*)((at_44))));
                                _S272 = *_S463;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S464 = load_short_0(at_44);
                                    _S272 = _S464;
                                }
                                else
                                {
                                    uint _S465 = load_byte_0(at_44);
                                    _S272 = _S465;
                                }
                            }
                            (&piece_13)->words_0[int(2)].w = ((&piece_13)->words_0[int(2)].w) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S466 = int(13) % size_0;
                            if(_S466 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(13) >= _S413;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_45 = _S273 + int(32) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S467 = (((uint device*)((at_45))));
                                _S272 = *_S467;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S468 = load_short_0(at_45);
                                    _S272 = _S468;
                                }
                                else
                                {
                                    uint _S469 = load_byte_0(at_45);
                                    _S272 = _S469;
                                }
                            }
                            (&piece_13)->words_0[int(2)].w = ((&piece_13)->words_0[int(2)].w) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S470 = int(14) % size_0;
                            if(_S470 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(14) >= _S413;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_46 = _S273 + int(32) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S471 = (((uint device*)((at_46))));
                                _S272 = *_S471;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S472 = load_short_0(at_46);
                                    _S272 = _S472;
                                }
                                else
                                {
                                    uint _S473 = load_byte_0(at_46);
                                    _S272 = _S473;
                                }
                            }
                            (&piece_13)->words_0[int(2)].w = ((&piece_13)->words_0[int(2)].w) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S474 = int(15) % size_0;
                            if(_S474 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(15) >= _S413;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_47 = _S273 + int(32) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S475 = (((uint device*)((at_47))));
                                _S272 = *_S475;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S476 = load_short_0(at_47);
                                    _S272 = _S476;
                                }
                                else
                                {
                                    uint _S477 = load_byte_0(at_47);
                                    _S272 = _S477;
                                }
                            }
                            (&piece_13)->words_0[int(2)].w = ((&piece_13)->words_0[int(2)].w) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    break;
                }
                break;
            }
            break;
        }
        for(;;)
        {
            for(;;)
            {
                if(int(3) >= _S270)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S478 = ((*(uint4 device*)((_S273 + int(48)))));
                    (&piece_13)->words_0[int(3)] = _S478;
                    break;
                }
                int _S479 = (columns_1 - int(32) * index_8) * size_0 - int(48);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S480 = int(0) % size_0;
                            if(_S480 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(0) >= _S479;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_48 = _S273 + int(48) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S481 = (((uint device*)((at_48))));
                                _S272 = *_S481;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S482 = load_short_0(at_48);
                                    _S272 = _S482;
                                }
                                else
                                {
                                    uint _S483 = load_byte_0(at_48);
                                    _S272 = _S483;
                                }
                            }
                            (&piece_13)->words_0[int(3)].x = ((&piece_13)->words_0[int(3)].x) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S484 = int(1) % size_0;
                            if(_S484 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(1) >= _S479;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_49 = _S273 + int(48) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S485 = (((uint device*)((at_49))));
                                _S272 = *_S485;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S486 = load_short_0(at_49);
                                    _S272 = _S486;
                                }
                                else
                                {
                                    uint _S487 = load_byte_0(at_49);
                                    _S272 = _S487;
                                }
                            }
                            (&piece_13)->words_0[int(3)].x = ((&piece_13)->words_0[int(3)].x) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S488 = int(2) % size_0;
                            if(_S488 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(2) >= _S479;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_50 = _S273 + int(48) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S489 = (((uint device*)((at_50))));
                                _S272 = *_S489;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S490 = load_short_0(at_50);
                                    _S272 = _S490;
                                }
                                else
                                {
                                    uint _S491 = load_byte_0(at_50);
                                    _S272 = _S491;
                                }
                            }
                            (&piece_13)->words_0[int(3)].x = ((&piece_13)->words_0[int(3)].x) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S492 = int(3) % size_0;
                            if(_S492 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(3) >= _S479;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_51 = _S273 + int(48) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S493 = (((uint device*)((at_51))));
                                _S272 = *_S493;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S494 = load_short_0(at_51);
                                    _S272 = _S494;
                                }
                                else
                                {
                                    uint _S495 = load_byte_0(at_51);
                                    _S272 = _S495;
                                }
                            }
                            (&piece_13)->words_0[int(3)].x = ((&piece_13)->words_0[int(3)].x) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S496 = int(4) % size_0;
                            if(_S496 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(4) >= _S479;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_52 = _S273 + int(48) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S497 = (((uint device*)((at_52))));
                                _S272 = *_S497;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S498 = load_short_0(at_52);
                                    _S272 = _S498;
                                }
                                else
                                {
                                    uint _S499 = load_byte_0(at_52);
                                    _S272 = _S499;
                                }
                            }
                            (&piece_13)->words_0[int(3)].y = ((&piece_13)->words_0[int(3)].y) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S500 = int(5) % size_0;
                            if(_S500 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(5) >= _S479;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_53 = _S273 + int(48) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S501 = (((uint device*)((at_53))));
                                _S272 = *_S501;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S502 = load_short_0(at_53);
                                    _S272 = _S502;
                                }
                                else
                                {
                                    uint _S503 = load_byte_0(at_53);
                                    _S272 = _S503;
                                }
                            }
                            (&piece_13)->words_0[int(3)].y = ((&piece_13)->words_0[int(3)].y) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S504 = int(6) % size_0;
                            if(_S504 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(6) >= _S479;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_54 = _S273 + int(48) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S505 = (((uint device*)((at_54))));
                                _S272 = *_S505;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S506 = load_short_0(at_54);
                                    _S272 = _S506;
                                }
                                else
                                {
                                    uint _S507 = load_byte_0(at_54);
                                    _S272 = _S507;
                                }
                            }
                            (&piece_13)->words_0[int(3)].y = ((&piece_13)->words_0[int(3)].y) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S508 = int(7) % size_0;
                            if(_S508 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(7) >= _S479;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_55 = _S273 + int(48) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S509 = (((uint device*)((at_55))));
                                _S272 = *_S509;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S510 = load_short_0(at_55);
                                    _S272 = _S510;
                                }
                                else
                                {
                                    uint _S511 = load_byte_0(at_55);
                                    _S272 = _S511;
                                }
                            }
                            (&piece_13)->words_0[int(3)].y = ((&piece_13)->words_0[int(3)].y) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S512 = int(8) % size_0;
                            if(_S512 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(8) >= _S479;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_56 = _S273 + int(48) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S513 = (((uint device*)((at_56))));
                                _S272 = *_S513;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S514 = load_short_0(at_56);
                                    _S272 = _S514;
                                }
                                else
                                {
                                    uint _S515 = load_byte_0(at_56);
                                    _S272 = _S515;
                                }
                            }
                            (&piece_13)->words_0[int(3)].z = ((&piece_13)->words_0[int(3)].z) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S516 = int(9) % size_0;
                            if(_S516 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(9) >= _S479;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_57 = _S273 + int(48) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S517 = (((uint device*)((at_57))));
                                _S272 = *_S517;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S518 = load_short_0(at_57);
                                    _S272 = _S518;
                                }
                                else
                                {
                                    uint _S519 = load_byte_0(at_57);
                                    _S272 = _S519;
                                }
                            }
                            (&piece_13)->words_0[int(3)].z = ((&piece_13)->words_0[int(3)].z) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S520 = int(10) % size_0;
                            if(_S520 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(10) >= _S479;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_58 = _S273 + int(48) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S521 = (((uint device*)((at_58))));
                                _S272 = *_S521;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S522 = load_short_0(at_58);
                                    _S272 = _S522;
                                }
                                else
                                {
                                    uint _S523 = load_byte_0(at_58);
                                    _S272 = _S523;
                                }
                            }
                            (&piece_13)->words_0[int(3)].z = ((&piece_13)->words_0[int(3)].z) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S524 = int(11) % size_0;
                            if(_S524 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(11) >= _S479;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_59 = _S273 + int(48) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S525 = (((uint device*)((at_59))));
                                _S272 = *_S525;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S526 = load_short_0(at_59);
                                    _S272 = _S526;
                                }
                                else
                                {
                                    uint _S527 = load_byte_0(at_59);
                                    _S272 = _S527;
                                }
                            }
                            (&piece_13)->words_0[int(3)].z = ((&piece_13)->words_0[int(3)].z) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S528 = int(12) % size_0;
                            if(_S528 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(12) >= _S479;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_60 = _S273 + int(48) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S529 = (((uint device*)((at_60))));
                                _S272 = *_S529;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S530 = load_short_0(at_60);
                                    _S272 = _S530;
                                }
                                else
                                {
                                    uint _S531 = load_byte_0(at_60);
                                    _S272 = _S531;
                                }
                            }
                            (&piece_13)->words_0[int(3)].w = ((&piece_13)->words_0[int(3)].w) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S532 = int(13) % size_0;
                            if(_S532 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(13) >= _S479;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_61 = _S273 + int(48) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S533 = (((uint device*)((at_61))));
                                _S272 = *_S533;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S534 = load_short_0(at_61);
                                    _S272 = _S534;
                                }
                                else
                                {
                                    uint _S535 = load_byte_0(at_61);
                                    _S272 = _S535;
                                }
                            }
                            (&piece_13)->words_0[int(3)].w = ((&piece_13)->words_0[int(3)].w) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S536 = int(14) % size_0;
                            if(_S536 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(14) >= _S479;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_62 = _S273 + int(48) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S537 = (((uint device*)((at_62))));
                                _S272 = *_S537;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S538 = load_short_0(at_62);
                                    _S272 = _S538;
                                }
                                else
                                {
                                    uint _S539 = load_byte_0(at_62);
                                    _S272 = _S539;
                                }
                            }
                            (&piece_13)->words_0[int(3)].w = ((&piece_13)->words_0[int(3)].w) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S540 = int(15) % size_0;
                            if(_S540 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(15) >= _S479;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_63 = _S273 + int(48) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S541 = (((uint device*)((at_63))));
                                _S272 = *_S541;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S542 = load_short_0(at_63);
                                    _S272 = _S542;
                                }
                                else
                                {
                                    uint _S543 = load_byte_0(at_63);
                                    _S272 = _S543;
                                }
                            }
                            (&piece_13)->words_0[int(3)].w = ((&piece_13)->words_0[int(3)].w) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    break;
                }
                break;
            }
            break;
        }
        for(;;)
        {
            for(;;)
            {
                if(int(4) >= _S270)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S544 = ((*(uint4 device*)((_S273 + int(64)))));
                    (&piece_13)->words_0[int(4)] = _S544;
                    break;
                }
                int _S545 = (columns_1 - int(32) * index_8) * size_0 - int(64);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S546 = int(0) % size_0;
                            if(_S546 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(0) >= _S545;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_64 = _S273 + int(64) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S547 = (((uint device*)((at_64))));
                                _S272 = *_S547;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S548 = load_short_0(at_64);
                                    _S272 = _S548;
                                }
                                else
                                {
                                    uint _S549 = load_byte_0(at_64);
                                    _S272 = _S549;
                                }
                            }
                            (&piece_13)->words_0[int(4)].x = ((&piece_13)->words_0[int(4)].x) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S550 = int(1) % size_0;
                            if(_S550 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(1) >= _S545;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_65 = _S273 + int(64) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S551 = (((uint device*)((at_65))));
                                _S272 = *_S551;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S552 = load_short_0(at_65);
                                    _S272 = _S552;
                                }
                                else
                                {
                                    uint _S553 = load_byte_0(at_65);
                                    _S272 = _S553;
                                }
                            }
                            (&piece_13)->words_0[int(4)].x = ((&piece_13)->words_0[int(4)].x) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S554 = int(2) % size_0;
                            if(_S554 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(2) >= _S545;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_66 = _S273 + int(64) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S555 = (((uint device*)((at_66))));
                                _S272 = *_S555;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S556 = load_short_0(at_66);
                                    _S272 = _S556;
                                }
                                else
                                {
                                    uint _S557 = load_byte_0(at_66);
                                    _S272 = _S557;
                                }
                            }
                            (&piece_13)->words_0[int(4)].x = ((&piece_13)->words_0[int(4)].x) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S558 = int(3) % size_0;
                            if(_S558 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(3) >= _S545;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_67 = _S273 + int(64) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S559 = (((uint device*)((at_67))));
                                _S272 = *_S559;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S560 = load_short_0(at_67);
                                    _S272 = _S560;
                                }
                                else
                                {
                                    uint _S561 = load_byte_0(at_67);
                                    _S272 = _S561;
                                }
                            }
                            (&piece_13)->words_0[int(4)].x = ((&piece_13)->words_0[int(4)].x) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S562 = int(4) % size_0;
                            if(_S562 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(4) >= _S545;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_68 = _S273 + int(64) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S563 = (((uint device*)((at_68))));
                                _S272 = *_S563;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S564 = load_short_0(at_68);
                                    _S272 = _S564;
                                }
                                else
                                {
                                    uint _S565 = load_byte_0(at_68);
                                    _S272 = _S565;
                                }
                            }
                            (&piece_13)->words_0[int(4)].y = ((&piece_13)->words_0[int(4)].y) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S566 = int(5) % size_0;
                            if(_S566 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(5) >= _S545;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_69 = _S273 + int(64) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S567 = (((uint device*)((at_69))));
                                _S272 = *_S567;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S568 = load_short_0(at_69);
                                    _S272 = _S568;
                                }
                                else
                                {
                                    uint _S569 = load_byte_0(at_69);
                                    _S272 = _S569;
                                }
                            }
                            (&piece_13)->words_0[int(4)].y = ((&piece_13)->words_0[int(4)].y) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S570 = int(6) % size_0;
                            if(_S570 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(6) >= _S545;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_70 = _S273 + int(64) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S571 = (((uint device*)((at_70))));
                                _S272 = *_S571;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S572 = load_short_0(at_70);
                                    _S272 = _S572;
                                }
                                else
                                {
                                    uint _S573 = load_byte_0(at_70);
                                    _S272 = _S573;
                                }
                            }
                            (&piece_13)->words_0[int(4)].y = ((&piece_13)->words_0[int(4)].y) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S574 = int(7) % size_0;
                            if(_S574 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(7) >= _S545;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_71 = _S273 + int(64) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S575 = (((uint device*)((at_71))));
                                _S272 = *_S575;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S576 = load_short_0(at_71);
                                    _S272 = _S576;
                                }
                                else
                                {
                                    uint _S577 = load_byte_0(at_71);
                                    _S272 = _S577;
                                }
                            }
                            (&piece_13)->words_0[int(4)].y = ((&piece_13)->words_0[int(4)].y) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S578 = int(8) % size_0;
                            if(_S578 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(8) >= _S545;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_72 = _S273 + int(64) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S579 = (((uint device*)((at_72))));
                                _S272 = *_S579;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S580 = load_short_0(at_72);
                                    _S272 = _S580;
                                }
                                else
                                {
                                    uint _S581 = load_byte_0(at_72);
                                    _S272 = _S581;
                                }
                            }
                            (&piece_13)->words_0[int(4)].z = ((&piece_13)->words_0[int(4)].z) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S582 = int(9) % size_0;
                            if(_S582 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(9) >= _S545;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_73 = _S273 + int(64) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S583 = (((uint device*)((at_73))));
                                _S272 = *_S583;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S584 = load_short_0(at_73);
                                    _S272 = _S584;
                                }
                                else
                                {
                                    uint _S585 = load_byte_0(at_73);
                                    _S272 = _S585;
                                }
                            }
                            (&piece_13)->words_0[int(4)].z = ((&piece_13)->words_0[int(4)].z) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S586 = int(10) % size_0;
                            if(_S586 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(10) >= _S545;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_74 = _S273 + int(64) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S587 = (((uint device*)((at_74))));
                                _S272 = *_S587;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S588 = load_short_0(at_74);
                                    _S272 = _S588;
                                }
                                else
                                {
                                    uint _S589 = load_byte_0(at_74);
                                    _S272 = _S589;
                                }
                            }
                            (&piece_13)->words_0[int(4)].z = ((&piece_13)->words_0[int(4)].z) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S590 = int(11) % size_0;
                            if(_S590 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(11) >= _S545;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_75 = _S273 + int(64) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S591 = (((uint device*)((at_75))));
                                _S272 = *_S591;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S592 = load_short_0(at_75);
                                    _S272 = _S592;
                                }
                                else
                                {
                                    uint _S593 = load_byte_0(at_75);
                                    _S272 = _S593;
                                }
                            }
                            (&piece_13)->words_0[int(4)].z = ((&piece_13)->words_0[int(4)].z) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S594 = int(12) % size_0;
                            if(_S594 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(12) >= _S545;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_76 = _S273 + int(64) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S595 = (((uint device*)((at_76))));
                                _S272 = *_S595;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S596 = load_short_0(at_76);
                                    _S272 = _S596;
                                }
                                else
                                {
                                    uint _S597 = load_byte_0(at_76);
                                    _S272 = _S597;
                                }
                            }
                            (&piece_13)->words_0[int(4)].w = ((&piece_13)->words_0[int(4)].w) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S598 = int(13) % size_0;
                            if(_S598 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(13) >= _S545;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_77 = _S273 + int(64) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S599 = (((uint device*)((at_77))));
                                _S272 = *_S599;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S600 = load_short_0(at_77);
                                    _S272 = _S600;
                                }
                                else
                                {
                                    uint _S601 = load_byte_0(at_77);
                                    _S272 = _S601;
                                }
                            }
                            (&piece_13)->words_0[int(4)].w = ((&piece_13)->words_0[int(4)].w) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S602 = int(14) % size_0;
                            if(_S602 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(14) >= _S545;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_78 = _S273 + int(64) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S603 = (((uint device*)((at_78))));
                                _S272 = *_S603;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S604 = load_short_0(at_78);
                                    _S272 = _S604;
                                }
                                else
                                {
                                    uint _S605 = load_byte_0(at_78);
                                    _S272 = _S605;
                                }
                            }
                            (&piece_13)->words_0[int(4)].w = ((&piece_13)->words_0[int(4)].w) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S606 = int(15) % size_0;
                            if(_S606 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(15) >= _S545;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_79 = _S273 + int(64) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S607 = (((uint device*)((at_79))));
                                _S272 = *_S607;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S608 = load_short_0(at_79);
                                    _S272 = _S608;
                                }
                                else
                                {
                                    uint _S609 = load_byte_0(at_79);
                                    _S272 = _S609;
                                }
                            }
                            (&piece_13)->words_0[int(4)].w = ((&piece_13)->words_0[int(4)].w) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    break;
                }
                break;
            }
            break;
        }
        for(;;)
        {
            for(;;)
            {
                if(int(5) >= _S270)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S610 = ((*(uint4 device*)((_S273 + int(80)))));
                    (&piece_13)->words_0[int(5)] = _S610;
                    break;
                }
                int _S611 = (columns_1 - int(32) * index_8) * size_0 - int(80);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S612 = int(0) % size_0;
                            if(_S612 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(0) >= _S611;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_80 = _S273 + int(80) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S613 = (((uint device*)((at_80))));
                                _S272 = *_S613;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S614 = load_short_0(at_80);
                                    _S272 = _S614;
                                }
                                else
                                {
                                    uint _S615 = load_byte_0(at_80);
                                    _S272 = _S615;
                                }
                            }
                            (&piece_13)->words_0[int(5)].x = ((&piece_13)->words_0[int(5)].x) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S616 = int(1) % size_0;
                            if(_S616 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(1) >= _S611;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_81 = _S273 + int(80) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S617 = (((uint device*)((at_81))));
                                _S272 = *_S617;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S618 = load_short_0(at_81);
                                    _S272 = _S618;
                                }
                                else
                                {
                                    uint _S619 = load_byte_0(at_81);
                                    _S272 = _S619;
                                }
                            }
                            (&piece_13)->words_0[int(5)].x = ((&piece_13)->words_0[int(5)].x) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S620 = int(2) % size_0;
                            if(_S620 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(2) >= _S611;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_82 = _S273 + int(80) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S621 = (((uint device*)((at_82))));
                                _S272 = *_S621;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S622 = load_short_0(at_82);
                                    _S272 = _S622;
                                }
                                else
                                {
                                    uint _S623 = load_byte_0(at_82);
                                    _S272 = _S623;
                                }
                            }
                            (&piece_13)->words_0[int(5)].x = ((&piece_13)->words_0[int(5)].x) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S624 = int(3) % size_0;
                            if(_S624 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(3) >= _S611;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_83 = _S273 + int(80) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S625 = (((uint device*)((at_83))));
                                _S272 = *_S625;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S626 = load_short_0(at_83);
                                    _S272 = _S626;
                                }
                                else
                                {
                                    uint _S627 = load_byte_0(at_83);
                                    _S272 = _S627;
                                }
                            }
                            (&piece_13)->words_0[int(5)].x = ((&piece_13)->words_0[int(5)].x) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S628 = int(4) % size_0;
                            if(_S628 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(4) >= _S611;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_84 = _S273 + int(80) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S629 = (((uint device*)((at_84))));
                                _S272 = *_S629;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S630 = load_short_0(at_84);
                                    _S272 = _S630;
                                }
                                else
                                {
                                    uint _S631 = load_byte_0(at_84);
                                    _S272 = _S631;
                                }
                            }
                            (&piece_13)->words_0[int(5)].y = ((&piece_13)->words_0[int(5)].y) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S632 = int(5) % size_0;
                            if(_S632 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(5) >= _S611;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_85 = _S273 + int(80) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S633 = (((uint device*)((at_85))));
                                _S272 = *_S633;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S634 = load_short_0(at_85);
                                    _S272 = _S634;
                                }
                                else
                                {
                                    uint _S635 = load_byte_0(at_85);
                                    _S272 = _S635;
                                }
                            }
                            (&piece_13)->words_0[int(5)].y = ((&piece_13)->words_0[int(5)].y) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S636 = int(6) % size_0;
                            if(_S636 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(6) >= _S611;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_86 = _S273 + int(80) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S637 = (((uint device*)((at_86))));
                                _S272 = *_S637;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S638 = load_short_0(at_86);
                                    _S272 = _S638;
                                }
                                else
                                {
                                    uint _S639 = load_byte_0(at_86);
                                    _S272 = _S639;
                                }
                            }
                            (&piece_13)->words_0[int(5)].y = ((&piece_13)->words_0[int(5)].y) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S640 = int(7) % size_0;
                            if(_S640 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(7) >= _S611;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_87 = _S273 + int(80) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S641 = (((uint device*)((at_87))));
                                _S272 = *_S641;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S642 = load_short_0(at_87);
                                    _S272 = _S642;
                                }
                                else
                                {
                                    uint _S643 = load_byte_0(at_87);
                                    _S272 = _S643;
                                }
                            }
                            (&piece_13)->words_0[int(5)].y = ((&piece_13)->words_0[int(5)].y) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S644 = int(8) % size_0;
                            if(_S644 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(8) >= _S611;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_88 = _S273 + int(80) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S645 = (((uint device*)((at_88))));
                                _S272 = *_S645;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S646 = load_short_0(at_88);
                                    _S272 = _S646;
                                }
                                else
                                {
                                    uint _S647 = load_byte_0(at_88);
                                    _S272 = _S647;
                                }
                            }
                            (&piece_13)->words_0[int(5)].z = ((&piece_13)->words_0[int(5)].z) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S648 = int(9) % size_0;
                            if(_S648 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(9) >= _S611;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_89 = _S273 + int(80) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S649 = (((uint device*)((at_89))));
                                _S272 = *_S649;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S650 = load_short_0(at_89);
                                    _S272 = _S650;
                                }
                                else
                                {
                                    uint _S651 = load_byte_0(at_89);
                                    _S272 = _S651;
                                }
                            }
                            (&piece_13)->words_0[int(5)].z = ((&piece_13)->words_0[int(5)].z) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S652 = int(10) % size_0;
                            if(_S652 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(10) >= _S611;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_90 = _S273 + int(80) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S653 = (((uint device*)((at_90))));
                                _S272 = *_S653;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S654 = load_short_0(at_90);
                                    _S272 = _S654;
                                }
                                else
                                {
                                    uint _S655 = load_byte_0(at_90);
                                    _S272 = _S655;
                                }
                            }
                            (&piece_13)->words_0[int(5)].z = ((&piece_13)->words_0[int(5)].z) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S656 = int(11) % size_0;
                            if(_S656 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(11) >= _S611;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_91 = _S273 + int(80) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S657 = (((uint device*)((at_91))));
                                _S272 = *_S657;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S658 = load_short_0(at_91);
                                    _S272 = _S658;
                                }
                                else
                                {
                                    uint _S659 = load_byte_0(at_91);
                                    _S272 = _S659;
                                }
                            }
                            (&piece_13)->words_0[int(5)].z = ((&piece_13)->words_0[int(5)].z) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S660 = int(12) % size_0;
                            if(_S660 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(12) >= _S611;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_92 = _S273 + int(80) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S661 = (((uint device*)((at_92))));
                                _S272 = *_S661;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S662 = load_short_0(at_92);
                                    _S272 = _S662;
                                }
                                else
                                {
                                    uint _S663 = load_byte_0(at_92);
                                    _S272 = _S663;
                                }
                            }
                            (&piece_13)->words_0[int(5)].w = ((&piece_13)->words_0[int(5)].w) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S664 = int(13) % size_0;
                            if(_S664 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(13) >= _S611;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_93 = _S273 + int(80) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S665 = (((uint device*)((at_93))));
                                _S272 = *_S665;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S666 = load_short_0(at_93);
                                    _S272 = _S666;
                                }
                                else
                                {
                                    uint _S667 = load_byte_0(at_93);
                                    _S272 = _S667;
                                }
                            }
                            (&piece_13)->words_0[int(5)].w = ((&piece_13)->words_0[int(5)].w) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S668 = int(14) % size_0;
                            if(_S668 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(14) >= _S611;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_94 = _S273 + int(80) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S669 = (((uint device*)((at_94))));
                                _S272 = *_S669;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S670 = load_short_0(at_94);
                                    _S272 = _S670;
                                }
                                else
                                {
                                    uint _S671 = load_byte_0(at_94);
                                    _S272 = _S671;
                                }
                            }
                            (&piece_13)->words_0[int(5)].w = ((&piece_13)->words_0[int(5)].w) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S672 = int(15) % size_0;
                            if(_S672 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(15) >= _S611;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_95 = _S273 + int(80) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S673 = (((uint device*)((at_95))));
                                _S272 = *_S673;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S674 = load_short_0(at_95);
                                    _S272 = _S674;
                                }
                                else
                                {
                                    uint _S675 = load_byte_0(at_95);
                                    _S272 = _S675;
                                }
                            }
                            (&piece_13)->words_0[int(5)].w = ((&piece_13)->words_0[int(5)].w) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    break;
                }
                break;
            }
            break;
        }
        for(;;)
        {
            for(;;)
            {
                if(int(6) >= _S270)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S676 = ((*(uint4 device*)((_S273 + int(96)))));
                    (&piece_13)->words_0[int(6)] = _S676;
                    break;
                }
                int _S677 = (columns_1 - int(32) * index_8) * size_0 - int(96);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S678 = int(0) % size_0;
                            if(_S678 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(0) >= _S677;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_96 = _S273 + int(96) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S679 = (((uint device*)((at_96))));
                                _S272 = *_S679;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S680 = load_short_0(at_96);
                                    _S272 = _S680;
                                }
                                else
                                {
                                    uint _S681 = load_byte_0(at_96);
                                    _S272 = _S681;
                                }
                            }
                            (&piece_13)->words_0[int(6)].x = ((&piece_13)->words_0[int(6)].x) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S682 = int(1) % size_0;
                            if(_S682 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(1) >= _S677;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_97 = _S273 + int(96) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S683 = (((uint device*)((at_97))));
                                _S272 = *_S683;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S684 = load_short_0(at_97);
                                    _S272 = _S684;
                                }
                                else
                                {
                                    uint _S685 = load_byte_0(at_97);
                                    _S272 = _S685;
                                }
                            }
                            (&piece_13)->words_0[int(6)].x = ((&piece_13)->words_0[int(6)].x) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S686 = int(2) % size_0;
                            if(_S686 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(2) >= _S677;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_98 = _S273 + int(96) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S687 = (((uint device*)((at_98))));
                                _S272 = *_S687;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S688 = load_short_0(at_98);
                                    _S272 = _S688;
                                }
                                else
                                {
                                    uint _S689 = load_byte_0(at_98);
                                    _S272 = _S689;
                                }
                            }
                            (&piece_13)->words_0[int(6)].x = ((&piece_13)->words_0[int(6)].x) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S690 = int(3) % size_0;
                            if(_S690 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(3) >= _S677;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_99 = _S273 + int(96) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S691 = (((uint device*)((at_99))));
                                _S272 = *_S691;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S692 = load_short_0(at_99);
                                    _S272 = _S692;
                                }
                                else
                                {
                                    uint _S693 = load_byte_0(at_99);
                                    _S272 = _S693;
                                }
                            }
                            (&piece_13)->words_0[int(6)].x = ((&piece_13)->words_0[int(6)].x) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S694 = int(4) % size_0;
                            if(_S694 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(4) >= _S677;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_100 = _S273 + int(96) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S695 = (((uint device*)((at_100))));
                                _S272 = *_S695;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S696 = load_short_0(at_100);
                                    _S272 = _S696;
                                }
                                else
                                {
                                    uint _S697 = load_byte_0(at_100);
                                    _S272 = _S697;
                                }
                            }
                            (&piece_13)->words_0[int(6)].y = ((&piece_13)->words_0[int(6)].y) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S698 = int(5) % size_0;
                            if(_S698 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(5) >= _S677;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_101 = _S273 + int(96) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S699 = (((uint device*)((at_101))));
                                _S272 = *_S699;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S700 = load_short_0(at_101);
                                    _S272 = _S700;
                                }
                                else
                                {
                                    uint _S701 = load_byte_0(at_101);
                                    _S272 = _S701;
                                }
                            }
                            (&piece_13)->words_0[int(6)].y = ((&piece_13)->words_0[int(6)].y) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S702 = int(6) % size_0;
                            if(_S702 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(6) >= _S677;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_102 = _S273 + int(96) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S703 = (((uint device*)((at_102))));
                                _S272 = *_S703;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S704 = load_short_0(at_102);
                                    _S272 = _S704;
                                }
                                else
                                {
                                    uint _S705 = load_byte_0(at_102);
                                    _S272 = _S705;
                                }
                            }
                            (&piece_13)->words_0[int(6)].y = ((&piece_13)->words_0[int(6)].y) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S706 = int(7) % size_0;
                            if(_S706 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(7) >= _S677;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_103 = _S273 + int(96) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S707 = (((uint device*)((at_103))));
                                _S272 = *_S707;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S708 = load_short_0(at_103);
                                    _S272 = _S708;
                                }
                                else
                                {
                                    uint _S709 = load_byte_0(at_103);
                                    _S272 = _S709;
                                }
                            }
                            (&piece_13)->words_0[int(6)].y = ((&piece_13)->words_0[int(6)].y) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S710 = int(8) % size_0;
                            if(_S710 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(8) >= _S677;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_104 = _S273 + int(96) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S711 = (((uint device*)((at_104))));
                                _S272 = *_S711;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S712 = load_short_0(at_104);
                                    _S272 = _S712;
                                }
                                else
                                {
                                    uint _S713 = load_byte_0(at_104);
                                    _S272 = _S713;
                                }
                            }
                            (&piece_13)->words_0[int(6)].z = ((&piece_13)->words_0[int(6)].z) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S714 = int(9) % size_0;
                            if(_S714 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(9) >= _S677;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_105 = _S273 + int(96) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S715 = (((uint device*)((at_105))));
                                _S272 = *_S715;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S716 = load_short_0(at_105);
                                    _S272 = _S716;
                                }
                                else
                                {
                                    uint _S717 = load_byte_0(at_105);
                                    _S272 = _S717;
                                }
                            }
                            (&piece_13)->words_0[int(6)].z = ((&piece_13)->words_0[int(6)].z) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S718 = int(10) % size_0;
                            if(_S718 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(10) >= _S677;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_106 = _S273 + int(96) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S719 = (((uint device*)((at_106))));
                                _S272 = *_S719;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S720 = load_short_0(at_106);
                                    _S272 = _S720;
                                }
                                else
                                {
                                    uint _S721 = load_byte_0(at_106);
                                    _S272 = _S721;
                                }
                            }
                            (&piece_13)->words_0[int(6)].z = ((&piece_13)->words_0[int(6)].z) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S722 = int(11) % size_0;
                            if(_S722 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(11) >= _S677;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_107 = _S273 + int(96) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S723 = (((uint device*)((at_107))));
                                _S272 = *_S723;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S724 = load_short_0(at_107);
                                    _S272 = _S724;
                                }
                                else
                                {
                                    uint _S725 = load_byte_0(at_107);
                                    _S272 = _S725;
                                }
                            }
                            (&piece_13)->words_0[int(6)].z = ((&piece_13)->words_0[int(6)].z) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S726 = int(12) % size_0;
                            if(_S726 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(12) >= _S677;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_108 = _S273 + int(96) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S727 = (((uint device*)((at_108))));
                                _S272 = *_S727;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S728 = load_short_0(at_108);
                                    _S272 = _S728;
                                }
                                else
                                {
                                    uint _S729 = load_byte_0(at_108);
                                    _S272 = _S729;
                                }
                            }
                            (&piece_13)->words_0[int(6)].w = ((&piece_13)->words_0[int(6)].w) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S730 = int(13) % size_0;
                            if(_S730 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(13) >= _S677;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_109 = _S273 + int(96) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S731 = (((uint device*)((at_109))));
                                _S272 = *_S731;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S732 = load_short_0(at_109);
                                    _S272 = _S732;
                                }
                                else
                                {
                                    uint _S733 = load_byte_0(at_109);
                                    _S272 = _S733;
                                }
                            }
                            (&piece_13)->words_0[int(6)].w = ((&piece_13)->words_0[int(6)].w) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S734 = int(14) % size_0;
                            if(_S734 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(14) >= _S677;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_110 = _S273 + int(96) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S735 = (((uint device*)((at_110))));
                                _S272 = *_S735;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S736 = load_short_0(at_110);
                                    _S272 = _S736;
                                }
                                else
                                {
                                    uint _S737 = load_byte_0(at_110);
                                    _S272 = _S737;
                                }
                            }
                            (&piece_13)->words_0[int(6)].w = ((&piece_13)->words_0[int(6)].w) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S738 = int(15) % size_0;
                            if(_S738 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(15) >= _S677;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_111 = _S273 + int(96) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S739 = (((uint device*)((at_111))));
                                _S272 = *_S739;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S740 = load_short_0(at_111);
                                    _S272 = _S740;
                                }
                                else
                                {
                                    uint _S741 = load_byte_0(at_111);
                                    _S272 = _S741;
                                }
                            }
                            (&piece_13)->words_0[int(6)].w = ((&piece_13)->words_0[int(6)].w) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    break;
                }
                break;
            }
            break;
        }
        for(;;)
        {
            for(;;)
            {
                if(int(7) >= _S270)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S742 = ((*(uint4 device*)((_S273 + int(112)))));
                    (&piece_13)->words_0[int(7)] = _S742;
                    break;
                }
                int _S743 = (columns_1 - int(32) * index_8) * size_0 - int(112);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S744 = int(0) % size_0;
                            if(_S744 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(0) >= _S743;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_112 = _S273 + int(112) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S745 = (((uint device*)((at_112))));
                                _S272 = *_S745;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S746 = load_short_0(at_112);
                                    _S272 = _S746;
                                }
                                else
                                {
                                    uint _S747 = load_byte_0(at_112);
                                    _S272 = _S747;
                                }
                            }
                            (&piece_13)->words_0[int(7)].x = ((&piece_13)->words_0[int(7)].x) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S748 = int(1) % size_0;
                            if(_S748 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(1) >= _S743;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_113 = _S273 + int(112) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S749 = (((uint device*)((at_113))));
                                _S272 = *_S749;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S750 = load_short_0(at_113);
                                    _S272 = _S750;
                                }
                                else
                                {
                                    uint _S751 = load_byte_0(at_113);
                                    _S272 = _S751;
                                }
                            }
                            (&piece_13)->words_0[int(7)].x = ((&piece_13)->words_0[int(7)].x) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S752 = int(2) % size_0;
                            if(_S752 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(2) >= _S743;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_114 = _S273 + int(112) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S753 = (((uint device*)((at_114))));
                                _S272 = *_S753;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S754 = load_short_0(at_114);
                                    _S272 = _S754;
                                }
                                else
                                {
                                    uint _S755 = load_byte_0(at_114);
                                    _S272 = _S755;
                                }
                            }
                            (&piece_13)->words_0[int(7)].x = ((&piece_13)->words_0[int(7)].x) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S756 = int(3) % size_0;
                            if(_S756 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(3) >= _S743;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_115 = _S273 + int(112) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S757 = (((uint device*)((at_115))));
                                _S272 = *_S757;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S758 = load_short_0(at_115);
                                    _S272 = _S758;
                                }
                                else
                                {
                                    uint _S759 = load_byte_0(at_115);
                                    _S272 = _S759;
                                }
                            }
                            (&piece_13)->words_0[int(7)].x = ((&piece_13)->words_0[int(7)].x) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S760 = int(4) % size_0;
                            if(_S760 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(4) >= _S743;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_116 = _S273 + int(112) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S761 = (((uint device*)((at_116))));
                                _S272 = *_S761;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S762 = load_short_0(at_116);
                                    _S272 = _S762;
                                }
                                else
                                {
                                    uint _S763 = load_byte_0(at_116);
                                    _S272 = _S763;
                                }
                            }
                            (&piece_13)->words_0[int(7)].y = ((&piece_13)->words_0[int(7)].y) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S764 = int(5) % size_0;
                            if(_S764 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(5) >= _S743;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_117 = _S273 + int(112) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S765 = (((uint device*)((at_117))));
                                _S272 = *_S765;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S766 = load_short_0(at_117);
                                    _S272 = _S766;
                                }
                                else
                                {
                                    uint _S767 = load_byte_0(at_117);
                                    _S272 = _S767;
                                }
                            }
                            (&piece_13)->words_0[int(7)].y = ((&piece_13)->words_0[int(7)].y) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S768 = int(6) % size_0;
                            if(_S768 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(6) >= _S743;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_118 = _S273 + int(112) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S769 = (((uint device*)((at_118))));
                                _S272 = *_S769;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S770 = load_short_0(at_118);
                                    _S272 = _S770;
                                }
                                else
                                {
                                    uint _S771 = load_byte_0(at_118);
                                    _S272 = _S771;
                                }
                            }
                            (&piece_13)->words_0[int(7)].y = ((&piece_13)->words_0[int(7)].y) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S772 = int(7) % size_0;
                            if(_S772 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(7) >= _S743;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_119 = _S273 + int(112) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S773 = (((uint device*)((at_119))));
                                _S272 = *_S773;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S774 = load_short_0(at_119);
                                    _S272 = _S774;
                                }
                                else
                                {
                                    uint _S775 = load_byte_0(at_119);
                                    _S272 = _S775;
                                }
                            }
                            (&piece_13)->words_0[int(7)].y = ((&piece_13)->words_0[int(7)].y) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S776 = int(8) % size_0;
                            if(_S776 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(8) >= _S743;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_120 = _S273 + int(112) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S777 = (((uint device*)((at_120))));
                                _S272 = *_S777;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S778 = load_short_0(at_120);
                                    _S272 = _S778;
                                }
                                else
                                {
                                    uint _S779 = load_byte_0(at_120);
                                    _S272 = _S779;
                                }
                            }
                            (&piece_13)->words_0[int(7)].z = ((&piece_13)->words_0[int(7)].z) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S780 = int(9) % size_0;
                            if(_S780 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(9) >= _S743;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_121 = _S273 + int(112) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S781 = (((uint device*)((at_121))));
                                _S272 = *_S781;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S782 = load_short_0(at_121);
                                    _S272 = _S782;
                                }
                                else
                                {
                                    uint _S783 = load_byte_0(at_121);
                                    _S272 = _S783;
                                }
                            }
                            (&piece_13)->words_0[int(7)].z = ((&piece_13)->words_0[int(7)].z) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S784 = int(10) % size_0;
                            if(_S784 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(10) >= _S743;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_122 = _S273 + int(112) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S785 = (((uint device*)((at_122))));
                                _S272 = *_S785;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S786 = load_short_0(at_122);
                                    _S272 = _S786;
                                }
                                else
                                {
                                    uint _S787 = load_byte_0(at_122);
                                    _S272 = _S787;
                                }
                            }
                            (&piece_13)->words_0[int(7)].z = ((&piece_13)->words_0[int(7)].z) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S788 = int(11) % size_0;
                            if(_S788 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(11) >= _S743;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_123 = _S273 + int(112) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S789 = (((uint device*)((at_123))));
                                _S272 = *_S789;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S790 = load_short_0(at_123);
                                    _S272 = _S790;
                                }
                                else
                                {
                                    uint _S791 = load_byte_0(at_123);
                                    _S272 = _S791;
                                }
                            }
                            (&piece_13)->words_0[int(7)].z = ((&piece_13)->words_0[int(7)].z) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S792 = int(12) % size_0;
                            if(_S792 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(12) >= _S743;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_124 = _S273 + int(112) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S793 = (((uint device*)((at_124))));
                                _S272 = *_S793;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S794 = load_short_0(at_124);
                                    _S272 = _S794;
                                }
                                else
                                {
                                    uint _S795 = load_byte_0(at_124);
                                    _S272 = _S795;
                                }
                            }
                            (&piece_13)->words_0[int(7)].w = ((&piece_13)->words_0[int(7)].w) | (_S272 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S796 = int(13) % size_0;
                            if(_S796 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(13) >= _S743;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_125 = _S273 + int(112) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S797 = (((uint device*)((at_125))));
                                _S272 = *_S797;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S798 = load_short_0(at_125);
                                    _S272 = _S798;
                                }
                                else
                                {
                                    uint _S799 = load_byte_0(at_125);
                                    _S272 = _S799;
                                }
                            }
                            (&piece_13)->words_0[int(7)].w = ((&piece_13)->words_0[int(7)].w) | (_S272 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S800 = int(14) % size_0;
                            if(_S800 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(14) >= _S743;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_126 = _S273 + int(112) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S801 = (((uint device*)((at_126))));
                                _S272 = *_S801;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S802 = load_short_0(at_126);
                                    _S272 = _S802;
                                }
                                else
                                {
                                    uint _S803 = load_byte_0(at_126);
                                    _S272 = _S803;
                                }
                            }
                            (&piece_13)->words_0[int(7)].w = ((&piece_13)->words_0[int(7)].w) | (_S272 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S804 = int(15) % size_0;
                            if(_S804 != int(0))
                            {
                                _S271 = true;
                            }
                            else
                            {
                                _S271 = int(15) >= _S743;
                            }
                            if(_S271)
                            {
                                break;
                            }
                            uchar device* at_127 = _S273 + int(112) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S805 = (((uint device*)((at_127))));
                                _S272 = *_S805;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S806 = load_short_0(at_127);
                                    _S272 = _S806;
                                }
                                else
                                {
                                    uint _S807 = load_byte_0(at_127);
                                    _S272 = _S807;
                                }
                            }
                            (&piece_13)->words_0[int(7)].w = ((&piece_13)->words_0[int(7)].w) | (_S272 << 24U);
                            break;
                        }
                        break;
                    }
                    break;
                }
                break;
            }
            break;
        }
        break;
    }
    return piece_13;
}

static inline __attribute__((always_inline)) Piece_0 Matrix_decode_0(const Matrix_0 constant* this_13, uchar device* row_3, int index_9)
{
    uint _S808 = uint(index_9);
    uint block_21 = _S808 / 8U;
    uint part_11 = _S808 % 8U;
    switch(type_0())
    {
    case int(2):
        {
            Piece_0 _S809 = load_small_block_0(row_3, index_9, false, false);
            return _S809;
        }
    case int(3):
        {
            Piece_0 _S810 = load_small_block_0(row_3, index_9, true, false);
            return _S810;
        }
    case int(6):
        {
            Piece_0 _S811 = load_small_block_0(row_3, index_9, false, true);
            return _S811;
        }
    case int(7):
        {
            Piece_0 _S812 = load_small_block_0(row_3, index_9, true, true);
            return _S812;
        }
    case int(8):
        {
            Piece_0 _S813 = load_q8_0_0(row_3, index_9);
            return _S813;
        }
    case int(10):
        {
            Piece_0 _S814 = load_q2_k_0(row_3 + 84U * block_21, part_11);
            return _S814;
        }
    case int(11):
        {
            Piece_0 _S815 = load_q3_k_0(row_3 + 110U * block_21, part_11);
            return _S815;
        }
    case int(12):
        {
            Piece_0 _S816 = load_nibble_block_0(row_3 + 144U * block_21, part_11, false);
            return _S816;
        }
    case int(13):
        {
            Piece_0 _S817 = load_nibble_block_0(row_3 + 176U * block_21, part_11, true);
            return _S817;
        }
    case int(14):
        {
            Piece_0 _S818 = load_q6_k_0(row_3 + 210U * block_21, part_11);
            return _S818;
        }
    case int(16):
        {
            Piece_0 _S819 = load_iq2_xxs_0(row_3 + 66U * block_21, part_11, this_13->table_0);
            return _S819;
        }
    case int(17):
        {
            Piece_0 _S820 = load_iq2_xs_0(row_3 + 74U * block_21, part_11, this_13->table_0);
            return _S820;
        }
    case int(22):
        {
            Piece_0 _S821 = load_iq2_s_0(row_3 + 82U * block_21, part_11, this_13->table_0);
            return _S821;
        }
    case int(18):
        {
            Piece_0 _S822 = load_iq3_xxs_0(row_3 + 98U * block_21, part_11, this_13->table_0);
            return _S822;
        }
    case int(21):
        {
            Piece_0 _S823 = load_iq3_s_0(row_3 + 110U * block_21, part_11, this_13->table_0);
            return _S823;
        }
    case int(20):
        {
            uchar device* _S824 = row_3 + int(18) * index_9;
            uint4 _S825 = load_unaligned_0(_S824 + int(2), int(2));
            uint device* _S826 = this_13->table_0;
            float _S827 = load_half_0(_S824);
            Piece_0 _S828 = look_up_nibbles_0(_S825, _S826, _S827, 128.0f);
            return _S828;
        }
    case int(23):
        {
            Piece_0 _S829 = load_iq4_xs_0(row_3 + 136U * block_21, part_11, this_13->table_0);
            return _S829;
        }
    case int(39):
        {
            Piece_0 _S830 = load_mxfp4_0(row_3 + int(17) * index_9, this_13->table_0);
            return _S830;
        }
    case int(40):
        {
            Piece_0 _S831 = load_nvfp4_0(row_3 + _S808 / 2U * 36U, part_11 % 2U, this_13->table_0);
            return _S831;
        }
    case int(19):
        {
            Piece_0 _S832 = load_iq1_s_0(row_3 + 50U * block_21, part_11, this_13->table_0);
            return _S832;
        }
    case int(29):
        {
            Piece_0 _S833 = load_iq1_m_0(row_3 + 56U * block_21, part_11, this_13->table_0);
            return _S833;
        }
    case int(41):
        {
            Piece_0 _S834 = load_q1_0_0(row_3 + _S808 / 4U * 18U, part_11 % 4U);
            return _S834;
        }
    case int(42):
        {
            Piece_0 _S835 = load_q2_0_0(row_3 + _S808 / 2U * 18U, part_11 % 2U);
            return _S835;
        }
    case int(34):
        {
            Piece_0 _S836 = load_tq1_0_0(row_3 + 54U * block_21, part_11);
            return _S836;
        }
    case int(35):
        {
            Piece_0 _S837 = load_tq2_0_0(row_3 + 66U * block_21, part_11);
            return _S837;
        }
    default:
        {
            Piece_0 _S838 = load_floats_0(row_3, index_9, this_13->columns_0);
            return _S838;
        }
    }
}

static inline __attribute__((always_inline)) Piece_0 Matrix_load_0(const Matrix_0 constant* this_14, uchar device* row_4, int index_10)
{
    Piece_0 _S839 = Matrix_decode_0(this_14, row_4, index_10);
    thread Piece_0 piece_14 = _S839;
    (&piece_14)->zero_0 = uint(this_14->columns_0) >> 31U;
    return piece_14;
}

static inline __attribute__((always_inline)) bool is_float_0()
{
    return (float_bytes_0()) > int(0);
}

static inline __attribute__((always_inline)) float4 unpack_bytes_0(uint word_3)
{
    return float4(uint4(word_3 & 255U, (word_3 >> 8U) & 255U, (word_3 >> 16U) & 255U, word_3 >> 24U));
}

static inline __attribute__((always_inline)) float4 unpack_quad_0(uint2 halves_1)
{
    float2 _S840 = (float2(as_type<half2>((halves_1.x))));
    float2 _S841 = (float2(as_type<half2>((halves_1.y))));
    return float4(_S840, _S841);
}

static inline __attribute__((always_inline)) float4 Piece_exact_quad_0(const Piece_0 thread* this_15, int quad_2)
{
    int _S842 = type_0();
    if(_S842 == int(0))
    {
        return (as_type<float4>((this_15->words_0[quad_2])));
    }
    if(!is_float_0())
    {
        return fma(unpack_bytes_0((this_15->words_0[quad_2 / int(4)][quad_2 % int(4)]) & (this_15->masks_0[quad_2 / int(4)] * 16843009U)), float4(this_15->scales_0[quad_2 / int(4)]) , float4(this_15->offsets_0[quad_2 / int(4)]) );
    }
    if(_S842 == int(43))
    {
        float2 _S843 = unpack_e4m3_0(this_15->words_0[quad_2 / int(4)][quad_2 % int(4)]);
        float2 _S844 = unpack_e4m3_0((this_15->words_0[quad_2 / int(4)][quad_2 % int(4)]) >> 8U);
        return float4(_S843, _S844).xzyw;
    }
    uint2 pair_0;
    if((quad_2 % int(2)) == int(0))
    {
        pair_0 = this_15->words_0[quad_2 / int(2)].xy;
    }
    else
    {
        pair_0 = this_15->words_0[quad_2 / int(2)].zw;
    }
    if(_S842 == int(1))
    {
        float4 _S845 = unpack_quad_0(pair_0);
        return _S845;
    }
    uint _S846 = pair_0.x;
    uint _S847 = pair_0.y;
    return (as_type<float4>((uint4(_S846 << 16U, _S846 & 4294901760U, _S847 << 16U, _S847 & 4294901760U))));
}

static inline __attribute__((always_inline)) float4 Piece_biased_quad_0(const Piece_0 thread* this_16, int quad_3)
{
    if(is_float_0())
    {
        float4 _S848 = Piece_exact_quad_0(this_16, quad_3);
        return _S848;
    }
    return (as_type<float4>(((uint4((this_16->words_0[quad_3 / int(4)][quad_3 % int(4)]) << 12U, (this_16->words_0[quad_3 / int(4)][quad_3 % int(4)]) << 4U, (this_16->words_0[quad_3 / int(4)][quad_3 % int(4)]) >> 4U, (this_16->words_0[quad_3 / int(4)][quad_3 % int(4)]) >> 12U) & (uint4(((this_16->masks_0[quad_3 / int(4)]) << 12U)) )) | (uint4(((as_type<uint>((2048.0f))) + this_16->zero_0)) ))));
}

struct Inputs_0
{
    array<array<float4, int(8)>, int(2)> quads_0;
    array<float2, int(2)> run_sums_0;
    float4 squares_0;
    int piece_15;
    int matrix_4;
};

static inline __attribute__((always_inline)) float Inputs_times_0(const Inputs_0 thread* this_17, const Piece_0 thread* weights_0, int token_0)
{
    thread float2 sums_0 = float2(int2(int(0)) );
    float4 _S849 = Piece_biased_quad_0(weights_0, int(0));
    float _S850 = add_dot_0(sums_0.x, _S849, this_17->quads_0[token_0][int(0)]);
    float4 _S851 = Piece_biased_quad_0(weights_0, int(1));
    float _S852 = add_dot_0(_S850, _S851, this_17->quads_0[token_0][int(1)]);
    float4 _S853 = Piece_biased_quad_0(weights_0, int(2));
    float _S854 = add_dot_0(_S852, _S853, this_17->quads_0[token_0][int(2)]);
    float4 _S855 = Piece_biased_quad_0(weights_0, int(3));
    sums_0.x = add_dot_0(_S854, _S855, this_17->quads_0[token_0][int(3)]);
    float4 _S856 = Piece_biased_quad_0(weights_0, int(4));
    float _S857 = add_dot_0(sums_0.y, _S856, this_17->quads_0[token_0][int(4)]);
    float4 _S858 = Piece_biased_quad_0(weights_0, int(5));
    float _S859 = add_dot_0(_S857, _S858, this_17->quads_0[token_0][int(5)]);
    float4 _S860 = Piece_biased_quad_0(weights_0, int(6));
    float _S861 = add_dot_0(_S859, _S860, this_17->quads_0[token_0][int(6)]);
    float4 _S862 = Piece_biased_quad_0(weights_0, int(7));
    sums_0.y = add_dot_0(_S861, _S862, this_17->quads_0[token_0][int(7)]);
    if(is_float_0())
    {
        return sums_0.x + sums_0.y;
    }
    return add_dot_0(0.0f, float4(weights_0->scales_0, weights_0->offsets_0), float4(fma(float2(-2048.0f) , this_17->run_sums_0[token_0], sums_0), this_17->run_sums_0[token_0]));
}

constant int fc_kLanes_0 [[function_constant(0)]];
constant int kLanes_0 = is_function_constant_defined(fc_kLanes_0) ? fc_kLanes_0 : int(32);
static inline __attribute__((always_inline)) bool has_step_0(int step_0, int run_0)
{
    int _S863 = int(1) << uint(step_0);
    bool _S864;
    if(_S863 < kLanes_0)
    {
        _S864 = _S863 < run_0;
    }
    else
    {
        _S864 = false;
    }
    return _S864;
}

static inline __attribute__((always_inline)) float shuffle_xor_0(float value_2, int mask_0)
{
    uint _S865 = (simd_shuffle_xor(((as_type<uint>((value_2)))), ushort((mask_0))));
    return (as_type<float>((_S865)));
}

static inline __attribute__((always_inline)) float4 sum_lanes_0(float4 values_1, int run_1)
{
    thread float4 _S866 = values_1;
    for(;;)
    {
        for(;;)
        {
            for(;;)
            {
                if(!has_step_0(int(0), run_1))
                {
                    break;
                }
                float _S867 = shuffle_xor_0(_S866.x, int(1));
                _S866.x = _S866.x + _S867;
                float _S868 = shuffle_xor_0(_S866.y, int(1));
                _S866.y = _S866.y + _S868;
                float _S869 = shuffle_xor_0(_S866.z, int(1));
                _S866.z = _S866.z + _S869;
                float _S870 = shuffle_xor_0(_S866.w, int(1));
                _S866.w = _S866.w + _S870;
                break;
            }
            break;
        }
        for(;;)
        {
            for(;;)
            {
                if(!has_step_0(int(1), run_1))
                {
                    break;
                }
                float _S871 = shuffle_xor_0(_S866.x, int(2));
                _S866.x = _S866.x + _S871;
                float _S872 = shuffle_xor_0(_S866.y, int(2));
                _S866.y = _S866.y + _S872;
                float _S873 = shuffle_xor_0(_S866.z, int(2));
                _S866.z = _S866.z + _S873;
                float _S874 = shuffle_xor_0(_S866.w, int(2));
                _S866.w = _S866.w + _S874;
                break;
            }
            break;
        }
        for(;;)
        {
            for(;;)
            {
                if(!has_step_0(int(2), run_1))
                {
                    break;
                }
                float _S875 = shuffle_xor_0(_S866.x, int(4));
                _S866.x = _S866.x + _S875;
                float _S876 = shuffle_xor_0(_S866.y, int(4));
                _S866.y = _S866.y + _S876;
                float _S877 = shuffle_xor_0(_S866.z, int(4));
                _S866.z = _S866.z + _S877;
                float _S878 = shuffle_xor_0(_S866.w, int(4));
                _S866.w = _S866.w + _S878;
                break;
            }
            break;
        }
        for(;;)
        {
            for(;;)
            {
                if(!has_step_0(int(3), run_1))
                {
                    break;
                }
                float _S879 = shuffle_xor_0(_S866.x, int(8));
                _S866.x = _S866.x + _S879;
                float _S880 = shuffle_xor_0(_S866.y, int(8));
                _S866.y = _S866.y + _S880;
                float _S881 = shuffle_xor_0(_S866.z, int(8));
                _S866.z = _S866.z + _S881;
                float _S882 = shuffle_xor_0(_S866.w, int(8));
                _S866.w = _S866.w + _S882;
                break;
            }
            break;
        }
        for(;;)
        {
            for(;;)
            {
                if(!has_step_0(int(4), run_1))
                {
                    break;
                }
                float _S883 = shuffle_xor_0(_S866.x, int(16));
                _S866.x = _S866.x + _S883;
                float _S884 = shuffle_xor_0(_S866.y, int(16));
                _S866.y = _S866.y + _S884;
                float _S885 = shuffle_xor_0(_S866.z, int(16));
                _S866.z = _S866.z + _S885;
                float _S886 = shuffle_xor_0(_S866.w, int(16));
                _S866.w = _S866.w + _S886;
                break;
            }
            break;
        }
        for(;;)
        {
            for(;;)
            {
                if(!has_step_0(int(5), run_1))
                {
                    break;
                }
                float _S887 = shuffle_xor_0(_S866.x, int(32));
                _S866.x = _S866.x + _S887;
                float _S888 = shuffle_xor_0(_S866.y, int(32));
                _S866.y = _S866.y + _S888;
                float _S889 = shuffle_xor_0(_S866.z, int(32));
                _S866.z = _S866.z + _S889;
                float _S890 = shuffle_xor_0(_S866.w, int(32));
                _S866.w = _S866.w + _S890;
                break;
            }
            break;
        }
        break;
    }
    return _S866;
}

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
}

static inline __attribute__((always_inline)) float at_most_0(float x_1, float limit_0)
{
    float _S891;
    if(x_1 > limit_0)
    {
        _S891 = limit_0;
    }
    else
    {
        _S891 = x_1;
    }
    return _S891;
}

static inline __attribute__((always_inline)) float sigmoid_0(float x_2)
{
    return 1.0f / (1.0f + exp(at_most_0(- x_2, 87.0f)));
}

static inline __attribute__((always_inline)) float normal_share_0(float x_3)
{
    float t_0 = 1.0f / (1.0f + 0.23164190351963043f * abs(x_3));
    float tail_0 = 0.5f * (t_0 * (0.25482958555221558f + t_0 * (-0.2844967246055603f + t_0 * (1.42141377925872803f + t_0 * (-1.45315206050872803f + t_0 * 1.06140542030334473f))))) * exp(-0.5f * x_3 * x_3);
    float _S892;
    if(x_3 < 0.0f)
    {
        _S892 = tail_0;
    }
    else
    {
        _S892 = 1.0f - tail_0;
    }
    return _S892;
}

static inline __attribute__((always_inline)) float hyperbolic_tangent_0(float x_4)
{
    float square_0 = x_4 * x_4;
    if(square_0 < 0.03999999910593033f)
    {
        return x_4 * (1.0f - square_0 * (0.3333333432674408f - square_0 * (0.13333334028720856f - square_0 * 0.05400000140070915f)));
    }
    return 2.0f * sigmoid_0(2.0f * x_4) - 1.0f;
}

static inline __attribute__((always_inline)) float activate_0(int activation_0, float x_5)
{
    switch(activation_0)
    {
    case int(0):
        {
            return x_5 * sigmoid_0(x_5);
        }
    case int(1):
        {
            return x_5 * sigmoid_0(1.59576916694641113f * (x_5 + 0.04471499845385551f * x_5 * x_5 * x_5));
        }
    case int(2):
        {
            return sigmoid_0(x_5);
        }
    case int(3):
        {
            return x_5 * normal_share_0(x_5);
        }
    case int(4):
        {
            return hyperbolic_tangent_0(x_5);
        }
    case int(5):
        {
            float _S893;
            if(x_5 < 0.0f)
            {
                _S893 = 0.0f;
            }
            else
            {
                _S893 = x_5 * x_5;
            }
            return _S893;
        }
    default:
        {
            return x_5;
        }
    }
}

static inline __attribute__((always_inline)) float at_least_0(float x_6, float limit_1)
{
    float _S894;
    if(x_6 < limit_1)
    {
        _S894 = limit_1;
    }
    else
    {
        _S894 = x_6;
    }
    return _S894;
}

struct Gating_0
{
    int activation_1;
    float limit_2;
    float up_offset_0;
    float beta_0;
};

static inline __attribute__((always_inline)) float apply_gating_0(const Gating_0 constant* gating_0, float gate_0, float up_0)
{
    float _S895 = gating_0->limit_2;
    float x_7 = at_most_0(gate_0, gating_0->limit_2);
    int _S896 = gating_0->activation_1;
    float opened_0;
    if((gating_0->activation_1) == int(0))
    {
        opened_0 = x_7 * sigmoid_0(gating_0->beta_0 * x_7);
    }
    else
    {
        opened_0 = activate_0(_S896, x_7);
    }
    return opened_0 * (at_least_0(at_most_0(up_0, _S895), - _S895) + gating_0->up_offset_0);
}

static inline __attribute__((always_inline)) bool Floats_exists_0(const Floats_0 constant* this_18)
{
    return (this_18->data_2) != nullptr;
}

static inline __attribute__((always_inline)) void store_quad_0(float device* values_2, float4 quad_4, int count_4, bool is_ragged_2)
{
    if(!is_ragged_2)
    {
        uchar device* _S897 = (((uchar device*)((values_2))));
        (*(uint4 device*)((_S897)) = ((as_type<uint4>((quad_4)))));
        return;
    }
    if(int(0) < count_4)
    {
        *(values_2 + int(0)) = quad_4[int(0)];
    }
    if(int(1) < count_4)
    {
        *(values_2 + int(1)) = quad_4[int(1)];
    }
    if(int(2) < count_4)
    {
        *(values_2 + int(2)) = quad_4[int(2)];
    }
    if(int(3) < count_4)
    {
        *(values_2 + int(3)) = quad_4[int(3)];
    }
    return;
}

struct Choices_0
{
    Indices_0 ids_0;
    Floats_0 weights_1;
    int top_k_0;
};

struct SlotRun_0
{
    int matrix_5;
    int first_9;
    int count_5;
};

struct SortedPairs_0
{
    int device* slot_of_pair_0;
    int device* pair_of_slot_0;
    SlotRun_0 device* runs_2;
    int run_count_0;
};

struct Epilogue_0
{
    int role_0;
    Gating_0 gating_1;
    float device* bias_0;
    float device* up_bias_0;
    array<Floats_0, int(2)> addends_0;
    Floats_0 out_0;
};

struct GemvArgs_0
{
    int kind_0;
    Count_0 rows_1;
    int blocks_0;
    int row_threads_0;
    int team_rows_0;
    Choices_0 choices_0;
    SortedPairs_0 sorted_0;
    MatmulInput_0 input_1;
    Matrix_0 weight_0;
    Matrix_0 up_1;
    Epilogue_0 epilogue_0;
};

struct KernelContext_0
{
    GemvArgs_0 constant* entryPointParams_args_0;
    array<array<float4, int(17)>, int(16)> threadgroup* partial_sums_0;
};

static inline __attribute__((always_inline)) Batch_0 find_batch_0(int _S898, int _S899, KernelContext_0 thread* kernelContext_0)
{
    int part_12 = _S898 * kTokens_0;
    int _S900 = kernelContext_0->entryPointParams_args_0->kind_0;
    if(int(3) <= (kernelContext_0->entryPointParams_args_0->kind_0))
    {
        SlotRun_0 device* _S901 = kernelContext_0->entryPointParams_args_0->sorted_0.runs_2 + _S899;
        return Batch_x24init_0((*_S901).matrix_5, (*_S901).first_9 + part_12, (*_S901).count_5 - part_12, int(0));
    }
    int _S902 = Count_get_0(&kernelContext_0->entryPointParams_args_0->rows_1);
    int count_6 = _S902 - part_12;
    if(_S900 != int(1))
    {
        return Batch_x24init_0(_S899, part_12, count_6, _S899);
    }
    int _S903 = read_or_1(kernelContext_0->entryPointParams_args_0->choices_0.ids_0.data_1, _S898 * kernelContext_0->entryPointParams_args_0->choices_0.ids_0.stride_0 + _S899, int(0));
    return Batch_x24init_0(_S903, _S898, count_6, int(0));
}

static inline __attribute__((always_inline)) int entry_of_0(const Batch_0 thread* _S904, int _S905, KernelContext_0 thread* kernelContext_1)
{
    int index_11 = _S904->first_0 + min(_S905, _S904->count_0 - int(1));
    int _S906 = read_or_1(kernelContext_1->entryPointParams_args_0->sorted_0.pair_of_slot_0, index_11, index_11);
    return _S906;
}

static inline __attribute__((always_inline)) int input_row_0(int _S907, KernelContext_0 thread* kernelContext_2)
{
    int _S908;
    if((kernelContext_2->entryPointParams_args_0->kind_0) == int(3))
    {
        int _S909 = _S907 / kernelContext_2->entryPointParams_args_0->choices_0.top_k_0;
        _S908 = _S909;
    }
    else
    {
        _S908 = _S907;
    }
    return _S908;
}

static inline __attribute__((always_inline)) Inputs_0 Inputs_x24init_0(const Batch_0 thread* _S910, int _S911, int _S912, KernelContext_0 thread* kernelContext_3)
{
    thread Inputs_0 _S913;
    Matrix_0 weight_1 = kernelContext_3->entryPointParams_args_0->weight_0;
    int choice_0;
    if(_S911 < _S912)
    {
        choice_0 = int(1);
    }
    else
    {
        choice_0 = int(0);
    }
    float factor_0 = float(choice_0);
    (&_S913)->piece_15 = min(_S911, _S912 - int(1));
    (&_S913)->matrix_4 = _S910->matrix_0;
    (&_S913)->squares_0 = float4(int4(int(0)) );
    float2 _S914 = float2(0.0f) ;
    (&_S913)->run_sums_0[int(0)] = _S914;
    (&_S913)->run_sums_0[int(1)] = _S914;
    bool _S915 = is_input_0(int(2));
    float factor_1;
    if(_S915)
    {
        int _S916 = (&_S913)->piece_15;
        int _S917 = Matrix_pieces_0(&kernelContext_3->entryPointParams_args_0->weight_0);
        int choice_1 = _S916 / _S917;
        int _S918 = Matrix_pieces_0(&kernelContext_3->entryPointParams_args_0->weight_0);
        (&_S913)->piece_15 = (&_S913)->piece_15 - choice_1 * _S918;
        Choices_0 _S919 = kernelContext_3->entryPointParams_args_0->choices_0;
        thread Indices_0 _S920 = kernelContext_3->entryPointParams_args_0->choices_0.ids_0;
        int device* _S921 = Indices_row_0(&_S920, _S910->first_0);
        int device* _S922 = _S921 + choice_1;
        int _S923 = *_S922;
        (&_S913)->matrix_4 = *_S922;
        thread Floats_0 _S924 = _S919.weights_1;
        float device* _S925 = Floats_row_1(&_S924, _S910->first_0);
        float _S926 = *(_S925 + choice_1);
        float _S927 = Matrix_factor_0(&kernelContext_3->entryPointParams_args_0->weight_0, _S923);
        float factor_2 = factor_0 * (_S926 * _S927);
        choice_0 = choice_1;
        factor_1 = factor_2;
    }
    else
    {
        choice_0 = int(0);
        factor_1 = factor_0;
    }
    int row_5;
    float4 values_3;
    if(int(0) < kTokens_0)
    {
        if(_S915)
        {
            row_5 = _S910->first_0 * kernelContext_3->entryPointParams_args_0->choices_0.top_k_0 + choice_0;
        }
        else
        {
            int _S928 = entry_of_0(_S910, int(0), kernelContext_3);
            int _S929 = input_row_0(_S928, kernelContext_3);
            row_5 = _S929;
        }
        thread Floats_0 _S930 = kernelContext_3->entryPointParams_args_0->input_1.x_0;
        float device* _S931 = Floats_row_1(&_S930, row_5);
        float device* _S932 = _S931 + _S910->group_0 * weight_1.columns_0;
        int column_1 = column_of_0((&_S913)->piece_15, int(0));
        int _S933 = weight_1.columns_0 - column_1;
        float4 _S934 = load_quad_0(_S932 + column_1, _S933, kIsRagged_0 != int(0));
        float4 values_4 = float4(factor_1)  * _S934;
        bool _S935 = is_input_0(int(1));
        if(_S935)
        {
            (&_S913)->squares_0.x = add_dot_0((&_S913)->squares_0.x, values_4, values_4);
            float4 _S936 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_1, _S933, kIsRagged_0 != int(0));
            values_3 = values_4 * _S936;
        }
        else
        {
            values_3 = values_4;
        }
        (&_S913)->quads_0[int(0)][int(0)] = values_3;
        float4 _S937 = float4(int4(int(1)) );
        (&_S913)->run_sums_0[int(0)].x = add_dot_0((&_S913)->run_sums_0[int(0)].x, values_3, _S937);
        int column_2 = column_of_0((&_S913)->piece_15, int(1));
        int _S938 = weight_1.columns_0 - column_2;
        float4 _S939 = load_quad_0(_S932 + column_2, _S938, kIsRagged_0 != int(0));
        float4 values_5 = float4(factor_1)  * _S939;
        if(_S935)
        {
            (&_S913)->squares_0.x = add_dot_0((&_S913)->squares_0.x, values_5, values_5);
            float4 _S940 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_2, _S938, kIsRagged_0 != int(0));
            values_3 = values_5 * _S940;
        }
        else
        {
            values_3 = values_5;
        }
        (&_S913)->quads_0[int(0)][int(1)] = values_3;
        (&_S913)->run_sums_0[int(0)].x = add_dot_0((&_S913)->run_sums_0[int(0)].x, values_3, _S937);
        int column_3 = column_of_0((&_S913)->piece_15, int(2));
        int _S941 = weight_1.columns_0 - column_3;
        float4 _S942 = load_quad_0(_S932 + column_3, _S941, kIsRagged_0 != int(0));
        float4 values_6 = float4(factor_1)  * _S942;
        if(_S935)
        {
            (&_S913)->squares_0.x = add_dot_0((&_S913)->squares_0.x, values_6, values_6);
            float4 _S943 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_3, _S941, kIsRagged_0 != int(0));
            values_3 = values_6 * _S943;
        }
        else
        {
            values_3 = values_6;
        }
        (&_S913)->quads_0[int(0)][int(2)] = values_3;
        (&_S913)->run_sums_0[int(0)].x = add_dot_0((&_S913)->run_sums_0[int(0)].x, values_3, _S937);
        int column_4 = column_of_0((&_S913)->piece_15, int(3));
        int _S944 = weight_1.columns_0 - column_4;
        float4 _S945 = load_quad_0(_S932 + column_4, _S944, kIsRagged_0 != int(0));
        float4 values_7 = float4(factor_1)  * _S945;
        if(_S935)
        {
            (&_S913)->squares_0.x = add_dot_0((&_S913)->squares_0.x, values_7, values_7);
            float4 _S946 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_4, _S944, kIsRagged_0 != int(0));
            values_3 = values_7 * _S946;
        }
        else
        {
            values_3 = values_7;
        }
        (&_S913)->quads_0[int(0)][int(3)] = values_3;
        (&_S913)->run_sums_0[int(0)].x = add_dot_0((&_S913)->run_sums_0[int(0)].x, values_3, _S937);
        int column_5 = column_of_0((&_S913)->piece_15, int(4));
        int _S947 = weight_1.columns_0 - column_5;
        float4 _S948 = load_quad_0(_S932 + column_5, _S947, kIsRagged_0 != int(0));
        float4 values_8 = float4(factor_1)  * _S948;
        if(_S935)
        {
            (&_S913)->squares_0.x = add_dot_0((&_S913)->squares_0.x, values_8, values_8);
            float4 _S949 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_5, _S947, kIsRagged_0 != int(0));
            values_3 = values_8 * _S949;
        }
        else
        {
            values_3 = values_8;
        }
        (&_S913)->quads_0[int(0)][int(4)] = values_3;
        (&_S913)->run_sums_0[int(0)].y = add_dot_0((&_S913)->run_sums_0[int(0)].y, values_3, _S937);
        int column_6 = column_of_0((&_S913)->piece_15, int(5));
        int _S950 = weight_1.columns_0 - column_6;
        float4 _S951 = load_quad_0(_S932 + column_6, _S950, kIsRagged_0 != int(0));
        float4 values_9 = float4(factor_1)  * _S951;
        if(_S935)
        {
            (&_S913)->squares_0.x = add_dot_0((&_S913)->squares_0.x, values_9, values_9);
            float4 _S952 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_6, _S950, kIsRagged_0 != int(0));
            values_3 = values_9 * _S952;
        }
        else
        {
            values_3 = values_9;
        }
        (&_S913)->quads_0[int(0)][int(5)] = values_3;
        (&_S913)->run_sums_0[int(0)].y = add_dot_0((&_S913)->run_sums_0[int(0)].y, values_3, _S937);
        int column_7 = column_of_0((&_S913)->piece_15, int(6));
        int _S953 = weight_1.columns_0 - column_7;
        float4 _S954 = load_quad_0(_S932 + column_7, _S953, kIsRagged_0 != int(0));
        float4 values_10 = float4(factor_1)  * _S954;
        if(_S935)
        {
            (&_S913)->squares_0.x = add_dot_0((&_S913)->squares_0.x, values_10, values_10);
            float4 _S955 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_7, _S953, kIsRagged_0 != int(0));
            values_3 = values_10 * _S955;
        }
        else
        {
            values_3 = values_10;
        }
        (&_S913)->quads_0[int(0)][int(6)] = values_3;
        (&_S913)->run_sums_0[int(0)].y = add_dot_0((&_S913)->run_sums_0[int(0)].y, values_3, _S937);
        int column_8 = column_of_0((&_S913)->piece_15, int(7));
        int _S956 = weight_1.columns_0 - column_8;
        float4 _S957 = load_quad_0(_S932 + column_8, _S956, kIsRagged_0 != int(0));
        float4 values_11 = float4(factor_1)  * _S957;
        if(_S935)
        {
            (&_S913)->squares_0.x = add_dot_0((&_S913)->squares_0.x, values_11, values_11);
            float4 _S958 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_8, _S956, kIsRagged_0 != int(0));
            values_3 = values_11 * _S958;
        }
        else
        {
            values_3 = values_11;
        }
        (&_S913)->quads_0[int(0)][int(7)] = values_3;
        (&_S913)->run_sums_0[int(0)].y = add_dot_0((&_S913)->run_sums_0[int(0)].y, values_3, _S937);
    }
    if(int(1) < kTokens_0)
    {
        if(_S915)
        {
            row_5 = _S910->first_0 * kernelContext_3->entryPointParams_args_0->choices_0.top_k_0 + choice_0;
        }
        else
        {
            int _S959 = entry_of_0(_S910, int(1), kernelContext_3);
            int _S960 = input_row_0(_S959, kernelContext_3);
            row_5 = _S960;
        }
        thread Floats_0 _S961 = kernelContext_3->entryPointParams_args_0->input_1.x_0;
        float device* _S962 = Floats_row_1(&_S961, row_5);
        float device* _S963 = _S962 + _S910->group_0 * weight_1.columns_0;
        int column_9 = column_of_0((&_S913)->piece_15, int(0));
        int _S964 = weight_1.columns_0 - column_9;
        float4 _S965 = load_quad_0(_S963 + column_9, _S964, kIsRagged_0 != int(0));
        float4 values_12 = float4(factor_1)  * _S965;
        bool _S966 = is_input_0(int(1));
        if(_S966)
        {
            (&_S913)->squares_0.y = add_dot_0((&_S913)->squares_0.y, values_12, values_12);
            float4 _S967 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_9, _S964, kIsRagged_0 != int(0));
            values_3 = values_12 * _S967;
        }
        else
        {
            values_3 = values_12;
        }
        (&_S913)->quads_0[int(1)][int(0)] = values_3;
        float4 _S968 = float4(int4(int(1)) );
        (&_S913)->run_sums_0[int(1)].x = add_dot_0((&_S913)->run_sums_0[int(1)].x, values_3, _S968);
        int column_10 = column_of_0((&_S913)->piece_15, int(1));
        int _S969 = weight_1.columns_0 - column_10;
        float4 _S970 = load_quad_0(_S963 + column_10, _S969, kIsRagged_0 != int(0));
        float4 values_13 = float4(factor_1)  * _S970;
        if(_S966)
        {
            (&_S913)->squares_0.y = add_dot_0((&_S913)->squares_0.y, values_13, values_13);
            float4 _S971 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_10, _S969, kIsRagged_0 != int(0));
            values_3 = values_13 * _S971;
        }
        else
        {
            values_3 = values_13;
        }
        (&_S913)->quads_0[int(1)][int(1)] = values_3;
        (&_S913)->run_sums_0[int(1)].x = add_dot_0((&_S913)->run_sums_0[int(1)].x, values_3, _S968);
        int column_11 = column_of_0((&_S913)->piece_15, int(2));
        int _S972 = weight_1.columns_0 - column_11;
        float4 _S973 = load_quad_0(_S963 + column_11, _S972, kIsRagged_0 != int(0));
        float4 values_14 = float4(factor_1)  * _S973;
        if(_S966)
        {
            (&_S913)->squares_0.y = add_dot_0((&_S913)->squares_0.y, values_14, values_14);
            float4 _S974 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_11, _S972, kIsRagged_0 != int(0));
            values_3 = values_14 * _S974;
        }
        else
        {
            values_3 = values_14;
        }
        (&_S913)->quads_0[int(1)][int(2)] = values_3;
        (&_S913)->run_sums_0[int(1)].x = add_dot_0((&_S913)->run_sums_0[int(1)].x, values_3, _S968);
        int column_12 = column_of_0((&_S913)->piece_15, int(3));
        int _S975 = weight_1.columns_0 - column_12;
        float4 _S976 = load_quad_0(_S963 + column_12, _S975, kIsRagged_0 != int(0));
        float4 values_15 = float4(factor_1)  * _S976;
        if(_S966)
        {
            (&_S913)->squares_0.y = add_dot_0((&_S913)->squares_0.y, values_15, values_15);
            float4 _S977 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_12, _S975, kIsRagged_0 != int(0));
            values_3 = values_15 * _S977;
        }
        else
        {
            values_3 = values_15;
        }
        (&_S913)->quads_0[int(1)][int(3)] = values_3;
        (&_S913)->run_sums_0[int(1)].x = add_dot_0((&_S913)->run_sums_0[int(1)].x, values_3, _S968);
        int column_13 = column_of_0((&_S913)->piece_15, int(4));
        int _S978 = weight_1.columns_0 - column_13;
        float4 _S979 = load_quad_0(_S963 + column_13, _S978, kIsRagged_0 != int(0));
        float4 values_16 = float4(factor_1)  * _S979;
        if(_S966)
        {
            (&_S913)->squares_0.y = add_dot_0((&_S913)->squares_0.y, values_16, values_16);
            float4 _S980 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_13, _S978, kIsRagged_0 != int(0));
            values_3 = values_16 * _S980;
        }
        else
        {
            values_3 = values_16;
        }
        (&_S913)->quads_0[int(1)][int(4)] = values_3;
        (&_S913)->run_sums_0[int(1)].y = add_dot_0((&_S913)->run_sums_0[int(1)].y, values_3, _S968);
        int column_14 = column_of_0((&_S913)->piece_15, int(5));
        int _S981 = weight_1.columns_0 - column_14;
        float4 _S982 = load_quad_0(_S963 + column_14, _S981, kIsRagged_0 != int(0));
        float4 values_17 = float4(factor_1)  * _S982;
        if(_S966)
        {
            (&_S913)->squares_0.y = add_dot_0((&_S913)->squares_0.y, values_17, values_17);
            float4 _S983 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_14, _S981, kIsRagged_0 != int(0));
            values_3 = values_17 * _S983;
        }
        else
        {
            values_3 = values_17;
        }
        (&_S913)->quads_0[int(1)][int(5)] = values_3;
        (&_S913)->run_sums_0[int(1)].y = add_dot_0((&_S913)->run_sums_0[int(1)].y, values_3, _S968);
        int column_15 = column_of_0((&_S913)->piece_15, int(6));
        int _S984 = weight_1.columns_0 - column_15;
        float4 _S985 = load_quad_0(_S963 + column_15, _S984, kIsRagged_0 != int(0));
        float4 values_18 = float4(factor_1)  * _S985;
        if(_S966)
        {
            (&_S913)->squares_0.y = add_dot_0((&_S913)->squares_0.y, values_18, values_18);
            float4 _S986 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_15, _S984, kIsRagged_0 != int(0));
            values_3 = values_18 * _S986;
        }
        else
        {
            values_3 = values_18;
        }
        (&_S913)->quads_0[int(1)][int(6)] = values_3;
        (&_S913)->run_sums_0[int(1)].y = add_dot_0((&_S913)->run_sums_0[int(1)].y, values_3, _S968);
        int column_16 = column_of_0((&_S913)->piece_15, int(7));
        int _S987 = weight_1.columns_0 - column_16;
        float4 _S988 = load_quad_0(_S963 + column_16, _S987, kIsRagged_0 != int(0));
        float4 values_19 = float4(factor_1)  * _S988;
        if(_S966)
        {
            (&_S913)->squares_0.y = add_dot_0((&_S913)->squares_0.y, values_19, values_19);
            float4 _S989 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_16, _S987, kIsRagged_0 != int(0));
            values_3 = values_19 * _S989;
        }
        else
        {
            values_3 = values_19;
        }
        (&_S913)->quads_0[int(1)][int(7)] = values_3;
        (&_S913)->run_sums_0[int(1)].y = add_dot_0((&_S913)->run_sums_0[int(1)].y, values_3, _S968);
    }
    return _S913;
}

static inline __attribute__((always_inline)) void accumulate_0(int _S990, float4 _S991, bool _S992, int _S993, KernelContext_0 thread* kernelContext_4)
{
    int _S994 = min(kernelContext_4->entryPointParams_args_0->row_threads_0, kLanes_0);
    float4 sum_1 = sum_lanes_0(_S991, _S994);
    if((_S993 & (_S994 - int(1))) != int(0))
    {
        return;
    }
    float4 _S995;
    if(_S992)
    {
        _S995 = sum_1;
    }
    else
    {
        _S995 = (*kernelContext_4->partial_sums_0)[_S993 >> (firstbithigh_0(_S994))][_S990] + sum_1;
    }
    (*kernelContext_4->partial_sums_0)[_S993 >> (firstbithigh_0(_S994))][_S990] = _S995;
    return;
}

static inline __attribute__((always_inline)) void multiply_0(const Batch_0 thread* _S996, int _S997, int _S998, KernelContext_0 thread* kernelContext_5)
{
    Matrix_0 weight_2 = kernelContext_5->entryPointParams_args_0->weight_0;
    bool _S999 = ((&kernelContext_5->entryPointParams_args_0->epilogue_0)->role_0) == int(2);
    int _S1000 = Matrix_pieces_0(&kernelContext_5->entryPointParams_args_0->weight_0);
    int first_10;
    if(is_input_0(int(2)))
    {
        first_10 = kernelContext_5->entryPointParams_args_0->choices_0.top_k_0;
    }
    else
    {
        first_10 = int(1);
    }
    int _S1001 = _S1000 * first_10;
    first_10 = int(0);
    for(;;)
    {
        if(first_10 < _S1001)
        {
        }
        else
        {
            break;
        }
        int _S1002 = kernelContext_5->entryPointParams_args_0->row_threads_0;
        Inputs_0 _S1003 = Inputs_x24init_0(_S996, first_10 + (_S998 & (kernelContext_5->entryPointParams_args_0->row_threads_0 - int(1))), _S1001, kernelContext_5);
        uchar device* _S1004 = Matrix_row_0(&kernelContext_5->entryPointParams_args_0->weight_0, _S1003.matrix_4, int(0));
        uchar device* _S1005;
        if(_S999)
        {
            uchar device* _S1006 = Matrix_row_0(&kernelContext_5->entryPointParams_args_0->up_1, _S1003.matrix_4, int(0));
            _S1005 = _S1006;
        }
        else
        {
            _S1005 = _S1004;
        }
        int done_0 = int(0);
        for(;;)
        {
            if(done_0 < (kernelContext_5->entryPointParams_args_0->team_rows_0))
            {
            }
            else
            {
                break;
            }
            thread array<Piece_0, int(4)> pieces_0;
            int _S1007;
            if(int(0) < kRows_0)
            {
                if(_S999)
                {
                    _S1007 = done_0 / int(2);
                }
                else
                {
                    _S1007 = done_0;
                }
                uint row_6 = uint(min(_S997 + _S1007, weight_2.rows_0 - int(1)));
                Piece_0 _S1008 = Matrix_load_0(&kernelContext_5->entryPointParams_args_0->weight_0, _S1004 + ulong(row_6) * ulong(uint(weight_2.row_bytes_0)), _S1003.piece_15);
                pieces_0[int(0)] = _S1008;
            }
            if(int(1) < kRows_0)
            {
                if(_S999)
                {
                    _S1007 = done_0 / int(2);
                }
                else
                {
                    _S1007 = done_0 + int(1);
                }
                uint row_7 = uint(min(_S997 + _S1007, weight_2.rows_0 - int(1)));
                Piece_0 _S1009 = Matrix_load_0(&kernelContext_5->entryPointParams_args_0->weight_0, _S1005 + ulong(row_7) * ulong(uint(weight_2.row_bytes_0)), _S1003.piece_15);
                pieces_0[int(1)] = _S1009;
            }
            if(int(2) < kRows_0)
            {
                if(_S999)
                {
                    _S1007 = done_0 / int(2) + int(1);
                }
                else
                {
                    _S1007 = done_0 + int(2);
                }
                uint row_8 = uint(min(_S997 + _S1007, weight_2.rows_0 - int(1)));
                Piece_0 _S1010 = Matrix_load_0(&kernelContext_5->entryPointParams_args_0->weight_0, _S1004 + ulong(row_8) * ulong(uint(weight_2.row_bytes_0)), _S1003.piece_15);
                pieces_0[int(2)] = _S1010;
            }
            if(int(3) < kRows_0)
            {
                if(_S999)
                {
                    _S1007 = done_0 / int(2) + int(1);
                }
                else
                {
                    _S1007 = done_0 + int(3);
                }
                uint row_9 = uint(min(_S997 + _S1007, weight_2.rows_0 - int(1)));
                Piece_0 _S1011 = Matrix_load_0(&kernelContext_5->entryPointParams_args_0->weight_0, _S1005 + ulong(row_9) * ulong(uint(weight_2.row_bytes_0)), _S1003.piece_15);
                pieces_0[int(3)] = _S1011;
            }
            simdgroup_barrier(mem_flags::mem_none);
            if(int(0) < kTokens_0)
            {
                thread float4 sums_1 = float4(int4(int(0)) );
                if(int(0) < kRows_0)
                {
                    thread Inputs_0 _S1012 = _S1003;
                    thread Piece_0 _S1013 = pieces_0[int(0)];
                    float _S1014 = Inputs_times_0(&_S1012, &_S1013, int(0));
                    sums_1.x = _S1014;
                }
                if(int(1) < kRows_0)
                {
                    thread Inputs_0 _S1015 = _S1003;
                    thread Piece_0 _S1016 = pieces_0[int(1)];
                    float _S1017 = Inputs_times_0(&_S1015, &_S1016, int(0));
                    sums_1.y = _S1017;
                }
                if(int(2) < kRows_0)
                {
                    thread Inputs_0 _S1018 = _S1003;
                    thread Piece_0 _S1019 = pieces_0[int(2)];
                    float _S1020 = Inputs_times_0(&_S1018, &_S1019, int(0));
                    sums_1.z = _S1020;
                }
                if(int(3) < kRows_0)
                {
                    thread Inputs_0 _S1021 = _S1003;
                    thread Piece_0 _S1022 = pieces_0[int(3)];
                    float _S1023 = Inputs_times_0(&_S1021, &_S1022, int(0));
                    sums_1.w = _S1023;
                }
                int _S1024 = done_0 / kRows_0;
                accumulate_0(_S1024 * kTokens_0, sums_1, first_10 == int(0), _S998, kernelContext_5);
            }
            if(int(1) < kTokens_0)
            {
                thread float4 sums_2 = float4(int4(int(0)) );
                if(int(0) < kRows_0)
                {
                    thread Inputs_0 _S1025 = _S1003;
                    thread Piece_0 _S1026 = pieces_0[int(0)];
                    float _S1027 = Inputs_times_0(&_S1025, &_S1026, int(1));
                    sums_2.x = _S1027;
                }
                if(int(1) < kRows_0)
                {
                    thread Inputs_0 _S1028 = _S1003;
                    thread Piece_0 _S1029 = pieces_0[int(1)];
                    float _S1030 = Inputs_times_0(&_S1028, &_S1029, int(1));
                    sums_2.y = _S1030;
                }
                if(int(2) < kRows_0)
                {
                    thread Inputs_0 _S1031 = _S1003;
                    thread Piece_0 _S1032 = pieces_0[int(2)];
                    float _S1033 = Inputs_times_0(&_S1031, &_S1032, int(1));
                    sums_2.z = _S1033;
                }
                if(int(3) < kRows_0)
                {
                    thread Inputs_0 _S1034 = _S1003;
                    thread Piece_0 _S1035 = pieces_0[int(3)];
                    float _S1036 = Inputs_times_0(&_S1034, &_S1035, int(1));
                    sums_2.w = _S1036;
                }
                int _S1037 = done_0 / kRows_0;
                accumulate_0(_S1037 * kTokens_0 + int(1), sums_2, first_10 == int(0), _S998, kernelContext_5);
            }
            done_0 = done_0 + kRows_0;
        }
        if(is_input_0(int(1)))
        {
            accumulate_0(int(16), _S1003.squares_0, first_10 == int(0), _S998, kernelContext_5);
        }
        first_10 = first_10 + _S1002;
    }
    return;
}

static inline __attribute__((always_inline)) float total_0(int _S1038, int _S1039, int _S1040, KernelContext_0 thread* kernelContext_6)
{
    int _S1041 = kernelContext_6->entryPointParams_args_0->row_threads_0 / kLanes_0;
    int _S1042 = max(_S1041, int(1));
    int i_0 = int(0);
    float sum_2 = 0.0f;
    for(;;)
    {
        if(i_0 < _S1042)
        {
        }
        else
        {
            break;
        }
        float sum_3 = sum_2 + (*kernelContext_6->partial_sums_0)[_S1038 * _S1042 + i_0][_S1039][_S1040];
        i_0 = i_0 + int(1);
        sum_2 = sum_3;
    }
    return sum_2;
}

static inline __attribute__((always_inline)) float norm_factor_0(int _S1043, KernelContext_0 thread* kernelContext_7)
{
    if(!is_input_0(int(1)))
    {
        return 1.0f;
    }
    float _S1044 = total_0(int(0), int(16), _S1043, kernelContext_7);
    return rsqrt(fma(_S1044, 1.0f / float(kernelContext_7->entryPointParams_args_0->weight_0.columns_0), kernelContext_7->entryPointParams_args_0->input_1.epsilon_0));
}

static inline __attribute__((always_inline)) float total_1(int _S1045, int _S1046, int _S1047, KernelContext_0 thread* kernelContext_8)
{
    int _S1048 = kernelContext_8->entryPointParams_args_0->row_threads_0 / kLanes_0;
    int _S1049 = max(_S1048, int(1));
    int i_1 = int(0);
    float sum_4 = 0.0f;
    for(;;)
    {
        if(i_1 < _S1049)
        {
        }
        else
        {
            break;
        }
        float sum_5 = sum_4 + (*kernelContext_8->partial_sums_0)[_S1045 * _S1049 + i_1][_S1046][_S1047];
        i_1 = i_1 + int(1);
        sum_4 = sum_5;
    }
    return sum_4;
}

static inline __attribute__((always_inline)) float row_total_0(int _S1050, int _S1051, int _S1052, KernelContext_0 thread* kernelContext_9)
{
    int _S1053 = _S1051 / kRows_0;
    int _S1054 = _S1053 * kTokens_0 + _S1052;
    int _S1055 = _S1051 % kRows_0;
    float _S1056 = total_1(_S1050, _S1054, _S1055, kernelContext_9);
    return _S1056;
}

static inline __attribute__((always_inline)) float bias_of_0(float device* _S1057, const Batch_0 thread* _S1058, int _S1059, KernelContext_0 thread* kernelContext_10)
{
    if(_S1057 == nullptr)
    {
        return 0.0f;
    }
    if(!is_input_0(int(2)))
    {
        return *(_S1057 + (_S1058->matrix_0 * kernelContext_10->entryPointParams_args_0->weight_0.rows_0 + _S1059));
    }
    float sum_6 = 0.0f;
    int k_0 = int(0);
    for(;;)
    {
        Choices_0 _S1060 = kernelContext_10->entryPointParams_args_0->choices_0;
        if(k_0 < (kernelContext_10->entryPointParams_args_0->choices_0.top_k_0))
        {
        }
        else
        {
            break;
        }
        thread Indices_0 _S1061 = _S1060.ids_0;
        int device* _S1062 = Indices_row_0(&_S1061, _S1058->first_0);
        int expert_0 = *(_S1062 + k_0);
        thread Floats_0 _S1063 = _S1060.weights_1;
        float device* _S1064 = Floats_row_1(&_S1063, _S1058->first_0);
        float _S1065 = fma(*(_S1064 + k_0), *(_S1057 + (expert_0 * kernelContext_10->entryPointParams_args_0->weight_0.rows_0 + _S1059)), sum_6);
        int k_1 = k_0 + int(1);
        sum_6 = _S1065;
        k_0 = k_1;
    }
    return sum_6;
}

static inline __attribute__((always_inline)) int output_row_0(int _S1066, int _S1067, KernelContext_0 thread* kernelContext_11)
{
    int _S1068;
    if((kernelContext_11->entryPointParams_args_0->kind_0) == int(1))
    {
        _S1068 = _S1066 * kernelContext_11->entryPointParams_args_0->choices_0.top_k_0 + _S1067;
    }
    else
    {
        _S1068 = _S1066;
    }
    return _S1068;
}

static inline __attribute__((always_inline)) void Epilogue_write_0(int _S1069, int _S1070, float4 _S1071, float4 _S1072, int _S1073, bool _S1074, KernelContext_0 thread* kernelContext_12)
{
    float device* _S1075 = Floats_row_0(&(&kernelContext_12->entryPointParams_args_0->epilogue_0)->out_0, _S1069);
    float device* to_0 = _S1075 + _S1070;
    thread float4 result_0 = _S1071;
    int _S1076 = (&kernelContext_12->entryPointParams_args_0->epilogue_0)->role_0;
    if(((&kernelContext_12->entryPointParams_args_0->epilogue_0)->role_0) != int(0))
    {
        bool _S1077 = _S1076 == int(3);
        float4 _S1078;
        if(_S1077)
        {
            float4 _S1079 = load_quad_0(to_0, _S1073, _S1074);
            _S1078 = _S1079;
        }
        else
        {
            _S1078 = _S1071;
        }
        float4 _S1080;
        if(_S1077)
        {
            _S1080 = _S1071;
        }
        else
        {
            if(_S1076 == int(1))
            {
                _S1080 = float4(int4(int(1)) );
            }
            else
            {
                _S1080 = _S1072;
            }
        }
        float _S1081 = apply_gating_0(&(&kernelContext_12->entryPointParams_args_0->epilogue_0)->gating_1, _S1078[int(0)], _S1080[int(0)]);
        result_0.x = _S1081;
        float _S1082 = apply_gating_0(&(&kernelContext_12->entryPointParams_args_0->epilogue_0)->gating_1, _S1078[int(1)], _S1080[int(1)]);
        result_0.y = _S1082;
        float _S1083 = apply_gating_0(&(&kernelContext_12->entryPointParams_args_0->epilogue_0)->gating_1, _S1078[int(2)], _S1080[int(2)]);
        result_0.z = _S1083;
        float _S1084 = apply_gating_0(&(&kernelContext_12->entryPointParams_args_0->epilogue_0)->gating_1, _S1078[int(3)], _S1080[int(3)]);
        result_0.w = _S1084;
    }
    bool _S1085 = Floats_exists_0(&(&kernelContext_12->entryPointParams_args_0->epilogue_0)->addends_0[int(0)]);
    if(_S1085)
    {
        float device* _S1086 = Floats_row_0(&(&kernelContext_12->entryPointParams_args_0->epilogue_0)->addends_0[int(0)], _S1069);
        float4 _S1087 = load_quad_0(_S1086 + _S1070, _S1073, _S1074);
        result_0 = result_0 + _S1087;
    }
    bool _S1088 = Floats_exists_0(&(&kernelContext_12->entryPointParams_args_0->epilogue_0)->addends_0[int(1)]);
    if(_S1088)
    {
        float device* _S1089 = Floats_row_0(&(&kernelContext_12->entryPointParams_args_0->epilogue_0)->addends_0[int(1)], _S1069);
        float4 _S1090 = load_quad_0(_S1089 + _S1070, _S1073, _S1074);
        result_0 = result_0 + _S1090;
    }
    store_quad_0(to_0, result_0, _S1073, _S1074);
    return;
}

[[kernel]] void main0(uint3 group_11 [[threadgroup_position_in_grid]], uint3 thread_0 [[thread_position_in_threadgroup]], GemvArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    int token_1;
    bool _S1091;
    thread KernelContext_0 kernelContext_13;
    (&kernelContext_13)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<array<float4, int(17)>, int(16)> partial_sums_1;
    (&kernelContext_13)->partial_sums_0 = &partial_sums_1;
    int thread_1 = int(thread_0.x);
    int3 group_12 = int3(group_11);
    int block_22 = group_12.y;
    int _S1092 = group_12.z;
    Batch_0 _S1093 = find_batch_0(group_12.x, _S1092, &kernelContext_13);
    if((_S1093.count_0) <= int(0))
    {
        return;
    }
    bool has_up_0 = ((&(&kernelContext_13)->entryPointParams_args_0->epilogue_0)->role_0) == int(2);
    int outputs_0;
    if(has_up_0)
    {
        outputs_0 = (&kernelContext_13)->entryPointParams_args_0->team_rows_0 / int(2);
    }
    else
    {
        outputs_0 = (&kernelContext_13)->entryPointParams_args_0->team_rows_0;
    }
    int team_0 = thread_1 >> (firstbithigh_0((&kernelContext_13)->entryPointParams_args_0->row_threads_0));
    int first_row_0 = (block_22 * (int(128) >> (firstbithigh_0((&kernelContext_13)->entryPointParams_args_0->row_threads_0))) + team_0) * outputs_0;
    thread Batch_0 _S1094 = _S1093;
    multiply_0(&_S1094, first_row_0, thread_1, &kernelContext_13);
    barrier_0();
    int _S1095 = min(_S1093.count_0, kTokens_0);
    int i_2 = thread_1 & ((&kernelContext_13)->entryPointParams_args_0->row_threads_0 - int(1));
    for(;;)
    {
        if(i_2 < (outputs_0 * kTokens_0))
        {
        }
        else
        {
            break;
        }
        int r_0 = i_2 / kTokens_0;
        int token_2 = i_2 % kTokens_0;
        int row_10 = first_row_0 + r_0;
        if(token_2 >= _S1095)
        {
            _S1091 = true;
        }
        else
        {
            _S1091 = row_10 >= ((&(&kernelContext_13)->entryPointParams_args_0->weight_0)->rows_0);
        }
        if(_S1091)
        {
            i_2 = i_2 + (&kernelContext_13)->entryPointParams_args_0->row_threads_0;
            continue;
        }
        float _S1096 = norm_factor_0(token_2, &kernelContext_13);
        float factor_3;
        if(is_input_0(int(2)))
        {
            factor_3 = 1.0f;
        }
        else
        {
            float _S1097 = Matrix_factor_0(&(&kernelContext_13)->entryPointParams_args_0->weight_0, _S1093.matrix_0);
            factor_3 = _S1096 * _S1097;
        }
        if(has_up_0)
        {
            token_1 = int(2) * r_0;
        }
        else
        {
            token_1 = r_0;
        }
        float _S1098 = row_total_0(team_0, token_1, token_2, &kernelContext_13);
        float device* _S1099 = (&(&kernelContext_13)->entryPointParams_args_0->epilogue_0)->bias_0;
        thread Batch_0 _S1100 = _S1093;
        float _S1101 = bias_of_0(_S1099, &_S1100, row_10, &kernelContext_13);
        float sum_7 = fma(_S1098, factor_3, _S1101);
        float up_2;
        if(has_up_0)
        {
            float _S1102 = row_total_0(team_0, int(2) * r_0 + int(1), token_2, &kernelContext_13);
            float _S1103 = Matrix_factor_0(&(&kernelContext_13)->entryPointParams_args_0->up_1, _S1093.matrix_0);
            float _S1104 = _S1096 * _S1103;
            float device* _S1105 = (&(&kernelContext_13)->entryPointParams_args_0->epilogue_0)->up_bias_0;
            thread Batch_0 _S1106 = _S1093;
            float _S1107 = bias_of_0(_S1105, &_S1106, row_10, &kernelContext_13);
            up_2 = fma(_S1102, _S1104, _S1107);
        }
        else
        {
            up_2 = 0.0f;
        }
        thread Batch_0 _S1108 = _S1093;
        int _S1109 = entry_of_0(&_S1108, token_2, &kernelContext_13);
        int _S1110 = output_row_0(_S1109, _S1092, &kernelContext_13);
        Epilogue_write_0(_S1110, _S1093.group_0 * (&(&kernelContext_13)->entryPointParams_args_0->weight_0)->rows_0 + row_10, float4(sum_7) , float4(up_2) , int(1), true, &kernelContext_13);
        i_2 = i_2 + (&kernelContext_13)->entryPointParams_args_0->row_threads_0;
    }
    if(!is_input_0(int(1)))
    {
        _S1091 = true;
    }
    else
    {
        bool _S1111 = Floats_exists_0(&(&(&kernelContext_13)->entryPointParams_args_0->input_1)->normed_0);
        _S1091 = !_S1111;
    }
    if(_S1091)
    {
        return;
    }
    token_1 = int(0);
    for(;;)
    {
        if(token_1 < _S1095)
        {
        }
        else
        {
            break;
        }
        int _S1112 = _S1093.first_0 + token_1;
        i_2 = block_22 * int(128) + thread_1;
        for(;;)
        {
            if(i_2 < ((&(&kernelContext_13)->entryPointParams_args_0->weight_0)->columns_0))
            {
            }
            else
            {
                break;
            }
            float device* _S1113 = Floats_row_0(&(&(&kernelContext_13)->entryPointParams_args_0->input_1)->normed_0, _S1112);
            float device* _S1114 = _S1113 + i_2;
            float device* _S1115 = Floats_row_0(&(&(&kernelContext_13)->entryPointParams_args_0->input_1)->x_0, _S1112);
            float _S1116 = *(_S1115 + i_2);
            float _S1117 = norm_factor_0(token_1, &kernelContext_13);
            *_S1114 = _S1116 * _S1117 * *((&(&kernelContext_13)->entryPointParams_args_0->input_1)->norm_weight_0 + i_2 * (&(&kernelContext_13)->entryPointParams_args_0->input_1)->norm_step_0);
            i_2 = i_2 + (&kernelContext_13)->entryPointParams_args_0->blocks_0 * int(128);
        }
        token_1 = token_1 + int(1);
    }
    return;
}

