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
    int group_stride_0;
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
    uint4 nibbles_1 = load_unaligned_0(block_0 + head_0, int(2));
    uint fifth_bits_0;
    if(has_fifth_bits_1)
    {
        uint _S38 = load_word_0(block_0 + (head_0 - int(4)));
        fifth_bits_0 = _S38;
    }
    else
    {
        fifth_bits_0 = 0U;
    }
    float scale_1 = load_half_0(block_0);
    uint4 _S39 = uint4(0U) ;
    float2 _S40 = float2(0.0f) ;
    uint2 _S41 = uint2(0U) ;
    thread array<uint4, int(8)> _S42;
    _S42[int(0)] = _S39;
    _S42[int(1)] = _S39;
    _S42[int(2)] = _S39;
    _S42[int(3)] = _S39;
    _S42[int(4)] = _S39;
    _S42[int(5)] = _S39;
    _S42[int(6)] = _S39;
    _S42[int(7)] = _S39;
    Piece_0 _S43 = Piece_x24init_1(&_S42, _S40, _S40, _S41, 0U);
    thread Piece_0 piece_1 = _S43;
    uint4 _S44 = spread_run_0(fifth_bits_0);
    uint4 _S45 = spread_run_0(fifth_bits_0 >> 16U);
    float2 _S46 = float2(scale_1) ;
    float _S47;
    if(has_min_0)
    {
        float _S48 = load_half_0(block_0 + int(2));
        _S47 = _S48;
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
        _S47 = scale_1 * float(_S36);
    }
    Piece_set_nibbles_0(&piece_1, nibbles_1, _S44, _S45, has_fifth_bits_1, _S46, float2(_S47) );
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
    uint4 _S49 = uint4(0U) ;
    float2 _S50 = float2(0.0f) ;
    uint2 _S51 = uint2(0U) ;
    thread array<uint4, int(8)> _S52;
    _S52[int(0)] = _S49;
    _S52[int(1)] = _S49;
    _S52[int(2)] = _S49;
    _S52[int(3)] = _S49;
    _S52[int(4)] = _S49;
    _S52[int(5)] = _S49;
    _S52[int(6)] = _S49;
    _S52[int(7)] = _S49;
    Piece_0 _S53 = Piece_x24init_1(&_S52, _S50, _S50, _S51, 0U);
    thread Piece_0 piece_2 = _S53;
    uint4 _S54 = load_unaligned_0(block_1 + int(2), int(2));
    uint4 _S55 = uint4(2155905152U) ;
    uint4 _S56 = _S54 ^ _S55;
    uint4 _S57 = load_unaligned_0(block_1 + int(18), int(2));
    uint4 _S58 = _S57 ^ _S55;
    float _S59 = load_half_0(block_1);
    Piece_set_centred_1(&piece_2, _S56, _S58, float2(_S59) , 128.0f);
    return piece_2;
}

static inline __attribute__((always_inline)) uint4 load_crumbs_0(uchar device* crumbs_0, uint part_0)
{
    uint4 _S60 = load_unaligned_0(crumbs_0 + part_0 / 4U * 32U + part_0 % 2U * 16U, int(2));
    return _S60 >> (uint4((part_0 & 2U)) );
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
    uchar device* _S61 = block_2 + first_group_0(part_2);
    uint _S62 = load_byte_0(_S61);
    uint _S63 = load_byte_0(_S61 + int(4));
    uint2 groups_0 = uint2(_S62, _S63);
    uint device* _S64 = (((uint device*)((block_2 + int(80)))));
    float2 units_0 = (float2(as_type<half2>((*_S64))));
    uint4 _S65 = uint4(0U) ;
    float2 _S66 = float2(0.0f) ;
    uint2 _S67 = uint2(0U) ;
    thread array<uint4, int(8)> _S68;
    _S68[int(0)] = _S65;
    _S68[int(1)] = _S65;
    _S68[int(2)] = _S65;
    _S68[int(3)] = _S65;
    _S68[int(4)] = _S65;
    _S68[int(5)] = _S65;
    _S68[int(6)] = _S65;
    _S68[int(7)] = _S65;
    Piece_0 _S69 = Piece_x24init_1(&_S68, _S66, _S66, _S67, 0U);
    thread Piece_0 piece_3 = _S69;
    Piece_set_0(&piece_3, crumbs_1, crumbs_1, float2(units_0.x)  * float2(1.0f, 0.0625f) * float2(groups_0 & (uint2(15U) )), float2(- units_0.y)  * float2(groups_0 >> (uint2(4U) )));
    (&piece_3)->masks_0 = uint2(3U, 48U);
    return piece_3;
}

static inline __attribute__((always_inline)) Piece_0 load_q3_k_0(uchar device* block_3, uint part_3)
{
    uint group_2 = first_group_0(part_3);
    uint4 crumbs_2 = load_crumbs_0(block_3 + int(32), part_3);
    uint4 _S70 = load_unaligned_0(block_3 + part_3 % 2U * 16U, int(2));
    uint4 third_bits_0 = _S70 >> (uint4((group_2 / 2U)) );
    uchar device* groups_1 = block_3 + int(96) + part_3 % 4U;
    uint _S71 = load_byte_0(groups_1);
    uint _S72 = load_byte_0(groups_1 + int(4));
    uint2 low_0 = (uint2(_S71, _S72) >> (uint2((part_3 / 4U * 4U)) )) & (uint2(15U) );
    uint _S73 = load_byte_0(groups_1 + int(8));
    uint2 high_0 = ((uint2(_S73) ) >> (uint2(0U, 2U) + uint2((part_3 / 4U * 4U)) )) & (uint2(3U) );
    uint4 _S74 = uint4(0U) ;
    float2 _S75 = float2(0.0f) ;
    uint2 _S76 = uint2(0U) ;
    thread array<uint4, int(8)> _S77;
    _S77[int(0)] = _S74;
    _S77[int(1)] = _S74;
    _S77[int(2)] = _S74;
    _S77[int(3)] = _S74;
    _S77[int(4)] = _S74;
    _S77[int(5)] = _S74;
    _S77[int(6)] = _S74;
    _S77[int(7)] = _S74;
    Piece_0 _S78 = Piece_x24init_1(&_S77, _S75, _S75, _S76, 0U);
    thread Piece_0 piece_4 = _S78;
    uint4 _S79 = (bit_field_0(crumbs_2, 0U, int(2))) | ((bit_field_0(third_bits_0, 0U, int(1))) << (uint4(2U) ));
    uint4 _S80 = (bit_field_0(crumbs_2, 4U, int(2))) | (third_bits_0 & (uint4(67372036U) ));
    float _S81 = load_half_0(block_3 + int(108));
    Piece_set_centred_1(&piece_4, _S79, _S80, float2(_S81)  * (float2(low_0 | (high_0 << (uint2(4U) ))) - float2(32.0f) ), 4.0f);
    return piece_4;
}

static inline __attribute__((always_inline)) Piece_0 load_nibble_block_0(uchar device* block_4, uint part_4, bool has_fifth_bits_2)
{
    uint4 head_1 = ((*(uint4 device*)((block_4))));
    int _S82;
    if(has_fifth_bits_2)
    {
        _S82 = int(48);
    }
    else
    {
        _S82 = int(16);
    }
    uint4 nibbles_2 = ((*(uint4 device*)((block_4 + _S82 + 16U * part_4))));
    uint4 fifth_bits_1;
    if(has_fifth_bits_2)
    {
        uint4 _S83 = ((*(uint4 device*)((block_4 + int(16) + part_4 % 2U * 16U))));
        fifth_bits_1 = _S83;
    }
    else
    {
        fifth_bits_1 = uint4(int4(int(0)) );
    }
    uint2 _S84 = uint2((part_4 / 2U % 2U * 16U)) ;
    uint2 early_0 = (head_1.yz) >> _S84;
    uint _S85 = head_1.w;
    uint2 late_0 = ((uint2(_S85, _S85 >> 4U) >> _S84) & (uint2(3855U) )) | ((early_0 >> (uint2(2U) )) & (uint2(12336U) ));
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
    float4 _S86 = float4((both_0.xxyy) & uint4(63U, 16128U, 63U, 16128U));
    uint4 _S87 = uint4(0U) ;
    float2 _S88 = float2(0.0f) ;
    uint2 _S89 = uint2(0U) ;
    thread array<uint4, int(8)> _S90;
    _S90[int(0)] = _S87;
    _S90[int(1)] = _S87;
    _S90[int(2)] = _S87;
    _S90[int(3)] = _S87;
    _S90[int(4)] = _S87;
    _S90[int(5)] = _S87;
    _S90[int(6)] = _S87;
    _S90[int(7)] = _S87;
    Piece_0 _S91 = Piece_x24init_1(&_S90, _S88, _S88, _S89, 0U);
    thread Piece_0 piece_5 = _S91;
    Piece_set_nibbles_0(&piece_5, nibbles_2, bit_field_0(fifth_bits_1, part_4 & 6U, int(1)), bit_field_0(fifth_bits_1, part_4 | 1U, int(1)), has_fifth_bits_2, _S86.xy * float2(units_1.x)  * float2(1.0f, 0.00390625f), _S86.zw * float2(units_1.y)  * float2(-1.0f, -0.00390625f));
    return piece_5;
}

static inline __attribute__((always_inline)) Piece_0 load_q6_k_0(uchar device* block_5, uint part_5)
{
    uint4 nibbles_3 = load_unaligned_0(block_5 + 16U * part_5, int(2));
    uint4 crumbs_3 = load_crumbs_0(block_5 + int(128), part_5);
    char device* groups_2 = (((char device*)((block_5 + int(192) + first_group_0(part_5)))));
    uint4 _S92 = uint4(0U) ;
    float2 _S93 = float2(0.0f) ;
    uint2 _S94 = uint2(0U) ;
    thread array<uint4, int(8)> _S95;
    _S95[int(0)] = _S92;
    _S95[int(1)] = _S92;
    _S95[int(2)] = _S92;
    _S95[int(3)] = _S92;
    _S95[int(4)] = _S92;
    _S95[int(5)] = _S92;
    _S95[int(6)] = _S92;
    _S95[int(7)] = _S92;
    Piece_0 _S96 = Piece_x24init_1(&_S95, _S93, _S93, _S94, 0U);
    thread Piece_0 piece_6 = _S96;
    uint4 _S97 = uint4(808464432U) ;
    uint4 _S98 = (bit_field_0(nibbles_3, 0U, int(4))) | ((crumbs_3 << (uint4(4U) )) & _S97);
    uint4 _S99 = (bit_field_0(nibbles_3, 4U, int(4))) | (crumbs_3 & _S97);
    float _S100 = load_half_0(block_5 + int(208));
    Piece_set_centred_1(&piece_6, _S98, _S99, float2(_S100)  * float2(int2(int(*(groups_2 + int(0))), int(*(groups_2 + int(4))))), 32.0f);
    return piece_6;
}

static inline __attribute__((always_inline)) uint4 fields_of_0(uint word_0, uint bits_3)
{
    return ((uint4(word_0) ) >> (uint4(0U, 1U, 2U, 3U) * uint4(bits_3) )) & (uint4(uint((int(1) << bits_3) - int(1))) );
}

static inline __attribute__((always_inline)) uint4 with_eighth_signs_0(uint4 sevens_0)
{
    uint4 _S101 = sevens_0 & (uint4(127U) );
    return _S101 | (((uint4)popcount((_S101))) << (uint4(7U) ));
}

static inline __attribute__((always_inline)) Piece_0 look_up_levels_0(uint device* table_1, uint4 even_entries_0, uint4 odd_entries_0, uint4 signs_0, float unit_0, uint2 group_scales_0)
{
    uint device* _S102 = table_1 + even_entries_0[int(0)];
    thread array<uint, int(8)> codes_0;
    uint _S103 = 1077952576U + *_S102 - 2U * ((*_S102) & (255U * spread_bits_0((signs_0[int(0)]) >> 0U)));
    codes_0[int(0)] = _S103;
    uint device* _S104 = table_1 + odd_entries_0[int(0)];
    uint _S105 = 1077952576U + *_S104 - 2U * ((*_S104) & (255U * spread_bits_0((signs_0[int(0)]) >> 4U)));
    codes_0[int(1)] = _S105;
    uint device* _S106 = table_1 + even_entries_0[int(1)];
    uint _S107 = 1077952576U + *_S106 - 2U * ((*_S106) & (255U * spread_bits_0((signs_0[int(1)]) >> 0U)));
    codes_0[int(2)] = _S107;
    uint device* _S108 = table_1 + odd_entries_0[int(1)];
    uint _S109 = 1077952576U + *_S108 - 2U * ((*_S108) & (255U * spread_bits_0((signs_0[int(1)]) >> 4U)));
    codes_0[int(3)] = _S109;
    uint device* _S110 = table_1 + even_entries_0[int(2)];
    uint _S111 = 1077952576U + *_S110 - 2U * ((*_S110) & (255U * spread_bits_0((signs_0[int(2)]) >> 0U)));
    codes_0[int(4)] = _S111;
    uint device* _S112 = table_1 + odd_entries_0[int(2)];
    uint _S113 = 1077952576U + *_S112 - 2U * ((*_S112) & (255U * spread_bits_0((signs_0[int(2)]) >> 4U)));
    codes_0[int(5)] = _S113;
    uint device* _S114 = table_1 + even_entries_0[int(3)];
    uint _S115 = 1077952576U + *_S114 - 2U * ((*_S114) & (255U * spread_bits_0((signs_0[int(3)]) >> 0U)));
    codes_0[int(6)] = _S115;
    uint device* _S116 = table_1 + odd_entries_0[int(3)];
    uint _S117 = 1077952576U + *_S116 - 2U * ((*_S116) & (255U * spread_bits_0((signs_0[int(3)]) >> 4U)));
    codes_0[int(7)] = _S117;
    uint4 _S118 = uint4(0U) ;
    float2 _S119 = float2(0.0f) ;
    uint2 _S120 = uint2(0U) ;
    thread array<uint4, int(8)> _S121;
    _S121[int(0)] = _S118;
    _S121[int(1)] = _S118;
    _S121[int(2)] = _S118;
    _S121[int(3)] = _S118;
    _S121[int(4)] = _S118;
    _S121[int(5)] = _S118;
    _S121[int(6)] = _S118;
    _S121[int(7)] = _S118;
    Piece_0 _S122 = Piece_x24init_1(&_S121, _S119, _S119, _S120, 0U);
    thread Piece_0 piece_7 = _S122;
    Piece_set_centred_1(&piece_7, uint4(_S103, _S105, _S107, _S109), uint4(_S111, _S113, _S115, _S117), float2(unit_0)  * float2(uint2(2U)  * group_scales_0 + uint2(1U) ), 64.0f);
    return piece_7;
}

static inline __attribute__((always_inline)) Piece_0 look_up_levels_1(uint device* table_2, uint4 even_entries_1, uint4 odd_entries_1, uint4 signs_1, float unit_1, uint2 group_scales_1)
{
    uint device* _S123 = table_2 + even_entries_1[int(0)];
    thread array<uint, int(8)> codes_1;
    uint _S124 = 1077952576U + *_S123 - 2U * ((*_S123) & (255U * spread_bits_0((signs_1[int(0)]) >> 0U)));
    codes_1[int(0)] = _S124;
    uint device* _S125 = table_2 + odd_entries_1[int(0)];
    uint _S126 = 1077952576U + *_S125 - 2U * ((*_S125) & (255U * spread_bits_0((signs_1[int(0)]) >> 4U)));
    codes_1[int(1)] = _S126;
    uint device* _S127 = table_2 + even_entries_1[int(1)];
    uint _S128 = 1077952576U + *_S127 - 2U * ((*_S127) & (255U * spread_bits_0((signs_1[int(1)]) >> 0U)));
    codes_1[int(2)] = _S128;
    uint device* _S129 = table_2 + odd_entries_1[int(1)];
    uint _S130 = 1077952576U + *_S129 - 2U * ((*_S129) & (255U * spread_bits_0((signs_1[int(1)]) >> 4U)));
    codes_1[int(3)] = _S130;
    uint device* _S131 = table_2 + even_entries_1[int(2)];
    uint _S132 = 1077952576U + *_S131 - 2U * ((*_S131) & (255U * spread_bits_0((signs_1[int(2)]) >> 0U)));
    codes_1[int(4)] = _S132;
    uint device* _S133 = table_2 + odd_entries_1[int(2)];
    uint _S134 = 1077952576U + *_S133 - 2U * ((*_S133) & (255U * spread_bits_0((signs_1[int(2)]) >> 4U)));
    codes_1[int(5)] = _S134;
    uint device* _S135 = table_2 + even_entries_1[int(3)];
    uint _S136 = 1077952576U + *_S135 - 2U * ((*_S135) & (255U * spread_bits_0((signs_1[int(3)]) >> 0U)));
    codes_1[int(6)] = _S136;
    uint device* _S137 = table_2 + odd_entries_1[int(3)];
    uint _S138 = 1077952576U + *_S137 - 2U * ((*_S137) & (255U * spread_bits_0((signs_1[int(3)]) >> 4U)));
    codes_1[int(7)] = _S138;
    uint4 _S139 = uint4(0U) ;
    float2 _S140 = float2(0.0f) ;
    uint2 _S141 = uint2(0U) ;
    thread array<uint4, int(8)> _S142;
    _S142[int(0)] = _S139;
    _S142[int(1)] = _S139;
    _S142[int(2)] = _S139;
    _S142[int(3)] = _S139;
    _S142[int(4)] = _S139;
    _S142[int(5)] = _S139;
    _S142[int(6)] = _S139;
    _S142[int(7)] = _S139;
    Piece_0 _S143 = Piece_x24init_1(&_S142, _S140, _S140, _S141, 0U);
    thread Piece_0 piece_8 = _S143;
    Piece_set_centred_1(&piece_8, uint4(_S124, _S126, _S128, _S130), uint4(_S132, _S134, _S136, _S138), float2(unit_1)  * float2(uint2(2U)  * group_scales_1 + uint2(1U) ), 64.0f);
    return piece_8;
}

static inline __attribute__((always_inline)) Piece_0 look_up_octets_0(uchar device* block_6, uint device* table_3, uint4 points_0, uint4 signs_2, uint2 group_scales_2)
{
    uint4 _S144 = uint4(2U)  * points_0;
    uint4 _S145 = _S144 + uint4(1U) ;
    float _S146 = load_half_1(block_6);
    Piece_0 _S147 = look_up_levels_1(table_3, _S144, _S145, signs_2, 0.125f * _S146, group_scales_2);
    return _S147;
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_xxs_0(uchar device* block_7, uint group_3, uint device* table_4)
{
    uint _S148 = 8U * group_3;
    uint rest_0 = load_word_0(block_7 + int(6) + _S148);
    uint _S149 = load_word_0(block_7 + int(2) + _S148);
    Piece_0 _S150 = look_up_octets_0(block_7, table_4, fields_of_0(_S149, 8U), with_eighth_signs_0(fields_of_0(rest_0, 7U)), uint2((rest_0 >> 28U)) );
    return _S150;
}

static inline __attribute__((always_inline)) uint4 load_shorts_0(uchar device* bytes_8)
{
    uint _S151 = load_short_0(bytes_8);
    uint _S152 = load_short_0(bytes_8 + int(2));
    uint _S153 = load_short_0(bytes_8 + int(4));
    uint _S154 = load_short_0(bytes_8 + int(6));
    return uint4(_S151, _S152, _S153, _S154);
}

static inline __attribute__((always_inline)) uint2 load_nibble_pair_0(uchar device* byte_0)
{
    uint _S155 = load_byte_1(byte_0);
    uint _S156 = _S155 & 15U;
    uint _S157 = load_byte_1(byte_0);
    return uint2(_S156, _S157 >> 4U);
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_xs_0(uchar device* block_8, uint group_4, uint device* table_5)
{
    uint4 runs_0 = load_shorts_0(block_8 + int(2) + 8U * group_4);
    uint4 _S158 = runs_0 & (uint4(511U) );
    uint4 _S159 = with_eighth_signs_0(runs_0 >> (uint4(9U) ));
    uint2 _S160 = load_nibble_pair_0(block_8 + int(66) + group_4);
    Piece_0 _S161 = look_up_octets_0(block_8, table_5, _S158, _S159, _S160);
    return _S161;
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_s_0(uchar device* block_9, uint group_5, uint device* table_6)
{
    uint _S162 = 4U * group_5;
    uint _S163 = load_word_0(block_9 + int(2) + _S162);
    uint4 _S164 = fields_of_0(_S163, 8U);
    uint _S165 = load_byte_0(block_9 + int(66) + group_5);
    uint4 points_1 = _S164 | ((fields_of_0(_S165, 2U)) << (uint4(8U) ));
    uint _S166 = load_word_0(block_9 + int(34) + _S162);
    uint4 _S167 = fields_of_0(_S166, 8U);
    uint2 _S168 = load_nibble_pair_0(block_9 + int(74) + group_5);
    Piece_0 _S169 = look_up_octets_0(block_9, table_6, points_1, _S167, _S168);
    return _S169;
}

static inline __attribute__((always_inline)) Piece_0 load_iq3_xxs_0(uchar device* block_10, uint group_6, uint device* table_7)
{
    uint4 points_2 = load_shorts_0(block_10 + int(2) + 8U * group_6);
    uint rest_1 = load_word_0(block_10 + int(66) + 4U * group_6);
    uint4 _S170 = points_2 & (uint4(255U) );
    uint4 _S171 = points_2 >> (uint4(8U) );
    uint4 _S172 = with_eighth_signs_0(fields_of_0(rest_1, 7U));
    float _S173 = load_half_0(block_10);
    Piece_0 _S174 = look_up_levels_0(table_7, _S170, _S171, _S172, 0.25f * _S173, uint2((rest_1 >> 28U)) );
    return _S174;
}

static inline __attribute__((always_inline)) Piece_0 load_iq3_s_0(uchar device* block_11, uint group_7, uint device* table_8)
{
    uint4 points_3 = load_shorts_0(block_11 + int(2) + 8U * group_7);
    uint _S175 = load_byte_0(block_11 + int(66) + group_7);
    uint4 high_1 = fields_of_0(_S175, 2U);
    uint4 _S176 = uint4(8U) ;
    uint4 _S177 = (points_3 & (uint4(255U) )) | ((high_1 & (uint4(1U) )) << _S176);
    uint4 _S178 = (points_3 >> _S176) | ((high_1 & (uint4(2U) )) << (uint4(7U) ));
    uint _S179 = load_word_0(block_11 + int(74) + 4U * group_7);
    uint4 _S180 = fields_of_0(_S179, 8U);
    float _S181 = load_half_0(block_11);
    uint _S182 = load_byte_0(block_11 + int(106) + group_7 / 2U);
    Piece_0 _S183 = look_up_levels_0(table_8, _S177, _S178, _S180, _S181, uint2(((_S182 >> (group_7 % 2U * 4U)) & 15U)) );
    return _S183;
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
    uint4 _S184 = uint4(0U) ;
    float2 _S185 = float2(0.0f) ;
    uint2 _S186 = uint2(0U) ;
    thread array<uint4, int(8)> _S187;
    _S187[int(0)] = _S184;
    _S187[int(1)] = _S184;
    _S187[int(2)] = _S184;
    _S187[int(3)] = _S184;
    _S187[int(4)] = _S184;
    _S187[int(5)] = _S184;
    _S187[int(6)] = _S184;
    _S187[int(7)] = _S184;
    Piece_0 _S188 = Piece_x24init_1(&_S187, _S185, _S185, _S186, 0U);
    thread Piece_0 piece_9 = _S188;
    Piece_set_centred_1(&piece_9, first_6, second_4, float2(scale_2) , zero_3);
    return piece_9;
}

static inline __attribute__((always_inline)) Piece_0 load_iq4_xs_0(uchar device* block_12, uint group_8, uint device* table_10)
{
    uint2 head_2 = ((*(uint2 device*)((block_12))));
    uint _S189 = head_2.x;
    int group_scale_0 = int((((head_2.y) >> (4U * group_8)) & 15U) | (((_S189 >> (16U + 2U * group_8)) & 3U) << 4U)) - int(32);
    uchar device* nibbles_5 = block_12 + int(8) + 16U * group_8;
    uint2 _S190 = ((*(uint2 device*)((nibbles_5))));
    uint2 _S191 = ((*(uint2 device*)((nibbles_5 + int(8)))));
    uint4 _S192 = uint4(_S190, _S191);
    float2 _S193 = (float2(as_type<half2>((_S189))));
    Piece_0 _S194 = look_up_nibbles_0(_S192, table_10, _S193.x * float(group_scale_0), 128.0f);
    return _S194;
}

static inline __attribute__((always_inline)) Piece_0 load_mxfp4_0(uchar device* block_13, uint device* table_11)
{
    uint _S195 = load_byte_0(block_13);
    float scale_3 = 0.5f * (as_type<float>((_S195 << 23U)));
    uint4 _S196 = load_unaligned_0(block_13 + int(1), int(1));
    Piece_0 _S197 = look_up_nibbles_0(_S196, table_11, scale_3, 64.0f);
    return _S197;
}

static inline __attribute__((always_inline)) float2 unpack_e4m3_0(uint word_1)
{
    float2 _S198 = (float2(as_type<half2>((((word_1 & 8388736U) << 8U) | ((word_1 & 8323199U) << 7U)))));
    return float2(256.0f)  * _S198;
}

static inline __attribute__((always_inline)) Piece_0 load_nvfp4_0(uchar device* block_14, uint part_6, uint device* table_12)
{
    uchar device* _S199 = block_14 + 2U * part_6;
    uint _S200 = load_byte_0(_S199);
    uint _S201 = load_byte_0(_S199 + int(1));
    bool2 _S202 = uint2(_S200, _S201) == (uint2(127U) );
    float2 _S203 = float2(int2(int(0)) );
    float2 _S204 = unpack_e4m3_0((_S200 | (_S201 << 16U)) & 8323199U);
    float2 scales_3 = select(float2(0.5f)  * _S204, _S203, _S202);
    uint4 _S205 = load_unaligned_0(block_14 + int(4) + 16U * part_6, int(2));
    Piece_0 _S206 = look_up_nibbles_0(_S205, table_12, 0.0f, 0.0f);
    thread Piece_0 piece_10 = _S206;
    Piece_set_centred_1(&piece_10, uint4((&piece_10)->words_0[int(0)].xy, (&piece_10)->words_0[int(1)].xy), uint4((&piece_10)->words_0[int(0)].zw, (&piece_10)->words_0[int(1)].zw), scales_3, 64.0f);
    return piece_10;
}

static inline __attribute__((always_inline)) Piece_0 look_up_ternary_0(uint device* table_13, uint4 points_4, uint4 shifts_down_0, float scale_4, uint2 group_scales_3)
{
    thread array<uint2, int(4)> codes_2;
    uchar device* _S207 = (((uchar device*)((table_13 + 2U * points_4[int(0)]))));
    uint2 _S208 = ((*(uint2 device*)((_S207))));
    codes_2[int(0)] = _S208 + uint2((33686018U * (1U - shifts_down_0[int(0)]))) ;
    uchar device* _S209 = (((uchar device*)((table_13 + 2U * points_4[int(1)]))));
    uint2 _S210 = ((*(uint2 device*)((_S209))));
    codes_2[int(1)] = _S210 + uint2((33686018U * (1U - shifts_down_0[int(1)]))) ;
    uchar device* _S211 = (((uchar device*)((table_13 + 2U * points_4[int(2)]))));
    uint2 _S212 = ((*(uint2 device*)((_S211))));
    codes_2[int(2)] = _S212 + uint2((33686018U * (1U - shifts_down_0[int(2)]))) ;
    uchar device* _S213 = (((uchar device*)((table_13 + 2U * points_4[int(3)]))));
    uint2 _S214 = ((*(uint2 device*)((_S213))));
    uint2 _S215 = _S214 + uint2((33686018U * (1U - shifts_down_0[int(3)]))) ;
    codes_2[int(3)] = _S215;
    uint4 _S216 = uint4(0U) ;
    float2 _S217 = float2(0.0f) ;
    uint2 _S218 = uint2(0U) ;
    thread array<uint4, int(8)> _S219;
    _S219[int(0)] = _S216;
    _S219[int(1)] = _S216;
    _S219[int(2)] = _S216;
    _S219[int(3)] = _S216;
    _S219[int(4)] = _S216;
    _S219[int(5)] = _S216;
    _S219[int(6)] = _S216;
    _S219[int(7)] = _S216;
    Piece_0 _S220 = Piece_x24init_1(&_S219, _S217, _S217, _S218, 0U);
    thread Piece_0 piece_11 = _S220;
    Piece_set_centred_1(&piece_11, uint4(codes_2[int(0)], codes_2[int(1)]), uint4(codes_2[int(2)], _S215), float2((scale_4 / 8.0f))  * float2(uint2(2U)  * group_scales_3 + uint2(1U) ), 9.0f);
    return piece_11;
}

static inline __attribute__((always_inline)) Piece_0 load_iq1_s_0(uchar device* block_15, uint group_9, uint device* table_14)
{
    uint rest_2 = load_short_0(block_15 + int(34) + 2U * group_9);
    uint _S221 = load_word_0(block_15 + int(2) + 4U * group_9);
    uint4 _S222 = (fields_of_0(_S221, 8U)) | ((fields_of_0(rest_2, 3U)) << (uint4(8U) ));
    uint4 _S223 = uint4((rest_2 >> 15U)) ;
    float _S224 = load_half_0(block_15);
    Piece_0 _S225 = look_up_ternary_0(table_14, _S222, _S223, _S224, uint2(((rest_2 >> 12U) & 7U)) );
    return _S225;
}

static inline __attribute__((always_inline)) Piece_0 load_iq1_m_0(uchar device* block_16, uint group_10, uint device* table_15)
{
    uint _S226 = load_short_0(block_16 + int(32) + 2U * group_10);
    uint4 runs_1 = fields_of_0(_S226, 4U);
    uchar device* _S227 = block_16 + int(48);
    uint4 _S228 = load_shorts_0(_S227);
    uint4 scale_5 = (_S228 >> (uint4(12U) )) << uint4(0U, 4U, 8U, 12U);
    uint _S229 = load_word_0(block_16 + 4U * group_10);
    uint4 _S230 = (fields_of_0(_S229, 8U)) | ((runs_1 & (uint4(7U) )) << (uint4(8U) ));
    uint4 _S231 = runs_1 >> (uint4(3U) );
    float2 _S232 = (float2(as_type<half2>(((((scale_5.x) | (scale_5.y)) | (scale_5.z)) | (scale_5.w)))));
    float _S233 = _S232.x;
    uint _S234 = load_short_0(_S227 + (group_10 & 6U));
    Piece_0 _S235 = look_up_ternary_0(table_15, _S230, _S231, _S233, fields_of_0(_S234 >> (group_10 % 2U * 6U), 3U).xy);
    return _S235;
}

static inline __attribute__((always_inline)) Piece_0 from_levels_0(uint4 first_7, uint4 second_5, float scale_6)
{
    uint4 _S236 = uint4(0U) ;
    float2 _S237 = float2(0.0f) ;
    uint2 _S238 = uint2(0U) ;
    thread array<uint4, int(8)> _S239;
    _S239[int(0)] = _S236;
    _S239[int(1)] = _S236;
    _S239[int(2)] = _S236;
    _S239[int(3)] = _S236;
    _S239[int(4)] = _S236;
    _S239[int(5)] = _S236;
    _S239[int(6)] = _S236;
    _S239[int(7)] = _S236;
    Piece_0 _S240 = Piece_x24init_0(&_S239, _S237, _S237, _S238, 0U);
    thread Piece_0 piece_12 = _S240;
    Piece_set_centred_0(&piece_12, first_7, second_5, float2(scale_6) , 1.0f);
    return piece_12;
}

static inline __attribute__((always_inline)) Piece_0 load_q1_0_0(uchar device* block_17, uint part_7)
{
    uint bits_4 = load_word_0(block_17 + int(2) + 4U * part_7);
    uint4 _S241 = uint4(2U) ;
    uint4 _S242 = _S241 * spread_run_0(bits_4);
    uint4 _S243 = _S241 * spread_run_0(bits_4 >> 16U);
    float _S244 = load_half_0(block_17);
    return from_levels_0(_S242, _S243, _S244);
}

static inline __attribute__((always_inline)) uint4 spread_crumbs_0(uint word_2)
{
    uint4 bytes_9 = fields_of_0(word_2, 8U);
    uint4 halves_0 = bytes_9 | (bytes_9 << (uint4(12U) ));
    return (halves_0 | (halves_0 << (uint4(6U) ))) & (uint4(50529027U) );
}

static inline __attribute__((always_inline)) Piece_0 load_q2_0_0(uchar device* block_18, uint part_8)
{
    uint _S245 = 8U * part_8;
    uint _S246 = load_word_0(block_18 + int(2) + _S245);
    uint4 _S247 = spread_crumbs_0(_S246);
    uint _S248 = load_word_0(block_18 + int(6) + _S245);
    uint4 _S249 = spread_crumbs_0(_S248);
    float _S250 = load_half_0(block_18);
    return from_levels_0(_S247, _S249, _S250);
}

static inline __attribute__((always_inline)) uint4 ternary_digits_0(uint4 bytes_10, uint4 places_0)
{
    uint4 _S251 = uint4(3U) ;
    uint4 _S252 = uint4(8U) ;
    uint4 powers_0 = select((uint4(int4(int(453575425)) ) >> (_S252 * (places_0 & _S251))) & (uint4(255U) ), uint4(int4(int(81)) ), places_0 == (uint4(4U) ));
    uint4 _S253 = uint4(16711935U) ;
    return ((((((bytes_10 & _S253) * powers_0) & _S253) * _S251) >> _S252) & (uint4(196611U) )) | ((((((bytes_10 >> _S252) & _S253) * powers_0) & _S253) * _S251) & (uint4(50332416U) ));
}

static inline __attribute__((always_inline)) Piece_0 load_tq1_0_0(uchar device* block_19, uint part_9)
{
    bool _S254 = part_9 < 5U;
    uint place_0;
    if(_S254)
    {
        place_0 = part_9;
    }
    else
    {
        place_0 = 2U * (part_9 - 5U);
    }
    int _S255;
    if(_S254)
    {
        _S255 = int(0);
    }
    else
    {
        _S255 = int(32);
    }
    uint4 first_8 = load_unaligned_0(block_19 + _S255, int(2));
    bool _S256 = part_9 == 7U;
    uint4 second_6;
    if(_S256)
    {
        uint _S257 = load_word_0(block_19 + int(48));
        second_6 = uint4(_S257) ;
    }
    else
    {
        if(_S254)
        {
            _S255 = int(16);
        }
        else
        {
            _S255 = int(32);
        }
        uint4 _S258 = load_unaligned_0(block_19 + _S255, int(2));
        second_6 = _S258;
    }
    uint4 _S259 = ternary_digits_0(first_8, uint4(place_0) );
    uint4 _S260;
    if(_S256)
    {
        _S260 = uint4(0U, 1U, 2U, 3U);
    }
    else
    {
        _S260 = uint4((place_0 + uint(part_9 >= 5U))) ;
    }
    uint4 _S261 = ternary_digits_0(second_6, _S260);
    float _S262 = load_half_0(block_19 + int(52));
    return from_levels_0(_S259, _S261, _S262);
}

static inline __attribute__((always_inline)) Piece_0 load_tq2_0_0(uchar device* block_20, uint part_10)
{
    uint4 crumbs_4 = load_crumbs_0(block_20, part_10);
    uint4 _S263 = bit_field_0(crumbs_4, 0U, int(2));
    uint4 _S264 = bit_field_0(crumbs_4, 4U, int(2));
    float _S265 = load_half_0(block_20 + int(64));
    return from_levels_0(_S263, _S264, _S265);
}

static inline __attribute__((always_inline)) int float_bytes_0()
{
    int _S266 = type_0();
    bool _S267;
    if(_S266 == int(1))
    {
        _S267 = true;
    }
    else
    {
        _S267 = _S266 == int(30);
    }
    if(_S267)
    {
        return int(2);
    }
    int _S268;
    if(_S266 == int(0))
    {
        _S268 = int(4);
    }
    else
    {
        if(_S266 == int(43))
        {
            _S268 = int(1);
        }
        else
        {
            _S268 = int(0);
        }
    }
    return _S268;
}

static inline __attribute__((always_inline)) Piece_0 load_floats_0(uchar device* row_2, int index_8, int columns_1)
{
    int _S269;
    bool _S270;
    uint _S271;
    int size_0 = float_bytes_0();
    uchar device* _S272 = row_2 + int(32) * size_0 * index_8;
    uint4 _S273 = uint4(0U) ;
    float2 _S274 = float2(0.0f) ;
    uint2 _S275 = uint2(0U) ;
    thread array<uint4, int(8)> _S276;
    _S276[int(0)] = _S273;
    _S276[int(1)] = _S273;
    _S276[int(2)] = _S273;
    _S276[int(3)] = _S273;
    _S276[int(4)] = _S273;
    _S276[int(5)] = _S273;
    _S276[int(6)] = _S273;
    _S276[int(7)] = _S273;
    Piece_0 _S277 = Piece_x24init_1(&_S276, _S274, _S274, _S275, 0U);
    thread Piece_0 piece_13 = _S277;
    for(;;)
    {
        for(;;)
        {
            for(;;)
            {
                int _S278 = int(2) * size_0;
                _S269 = _S278;
                if(int(0) >= _S278)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S279 = ((*(uint4 device*)((_S272 + int(0)))));
                    (&piece_13)->words_0[int(0)] = _S279;
                    break;
                }
                int _S280 = (columns_1 - int(32) * index_8) * size_0;
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S281 = int(0) % size_0;
                            if(_S281 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(0) >= _S280;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_0 = _S272 + int(0) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S282 = (((uint device*)((at_0))));
                                _S271 = *_S282;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S283 = load_short_0(at_0);
                                    _S271 = _S283;
                                }
                                else
                                {
                                    uint _S284 = load_byte_0(at_0);
                                    _S271 = _S284;
                                }
                            }
                            (&piece_13)->words_0[int(0)].x = ((&piece_13)->words_0[int(0)].x) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S285 = int(1) % size_0;
                            if(_S285 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(1) >= _S280;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_1 = _S272 + int(0) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S286 = (((uint device*)((at_1))));
                                _S271 = *_S286;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S287 = load_short_0(at_1);
                                    _S271 = _S287;
                                }
                                else
                                {
                                    uint _S288 = load_byte_0(at_1);
                                    _S271 = _S288;
                                }
                            }
                            (&piece_13)->words_0[int(0)].x = ((&piece_13)->words_0[int(0)].x) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S289 = int(2) % size_0;
                            if(_S289 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(2) >= _S280;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_2 = _S272 + int(0) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S290 = (((uint device*)((at_2))));
                                _S271 = *_S290;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S291 = load_short_0(at_2);
                                    _S271 = _S291;
                                }
                                else
                                {
                                    uint _S292 = load_byte_0(at_2);
                                    _S271 = _S292;
                                }
                            }
                            (&piece_13)->words_0[int(0)].x = ((&piece_13)->words_0[int(0)].x) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S293 = int(3) % size_0;
                            if(_S293 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(3) >= _S280;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_3 = _S272 + int(0) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S294 = (((uint device*)((at_3))));
                                _S271 = *_S294;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S295 = load_short_0(at_3);
                                    _S271 = _S295;
                                }
                                else
                                {
                                    uint _S296 = load_byte_0(at_3);
                                    _S271 = _S296;
                                }
                            }
                            (&piece_13)->words_0[int(0)].x = ((&piece_13)->words_0[int(0)].x) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S297 = int(4) % size_0;
                            if(_S297 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(4) >= _S280;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_4 = _S272 + int(0) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S298 = (((uint device*)((at_4))));
                                _S271 = *_S298;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S299 = load_short_0(at_4);
                                    _S271 = _S299;
                                }
                                else
                                {
                                    uint _S300 = load_byte_0(at_4);
                                    _S271 = _S300;
                                }
                            }
                            (&piece_13)->words_0[int(0)].y = ((&piece_13)->words_0[int(0)].y) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S301 = int(5) % size_0;
                            if(_S301 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(5) >= _S280;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_5 = _S272 + int(0) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S302 = (((uint device*)((at_5))));
                                _S271 = *_S302;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S303 = load_short_0(at_5);
                                    _S271 = _S303;
                                }
                                else
                                {
                                    uint _S304 = load_byte_0(at_5);
                                    _S271 = _S304;
                                }
                            }
                            (&piece_13)->words_0[int(0)].y = ((&piece_13)->words_0[int(0)].y) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S305 = int(6) % size_0;
                            if(_S305 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(6) >= _S280;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_6 = _S272 + int(0) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S306 = (((uint device*)((at_6))));
                                _S271 = *_S306;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S307 = load_short_0(at_6);
                                    _S271 = _S307;
                                }
                                else
                                {
                                    uint _S308 = load_byte_0(at_6);
                                    _S271 = _S308;
                                }
                            }
                            (&piece_13)->words_0[int(0)].y = ((&piece_13)->words_0[int(0)].y) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S309 = int(7) % size_0;
                            if(_S309 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(7) >= _S280;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_7 = _S272 + int(0) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S310 = (((uint device*)((at_7))));
                                _S271 = *_S310;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S311 = load_short_0(at_7);
                                    _S271 = _S311;
                                }
                                else
                                {
                                    uint _S312 = load_byte_0(at_7);
                                    _S271 = _S312;
                                }
                            }
                            (&piece_13)->words_0[int(0)].y = ((&piece_13)->words_0[int(0)].y) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S313 = int(8) % size_0;
                            if(_S313 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(8) >= _S280;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_8 = _S272 + int(0) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S314 = (((uint device*)((at_8))));
                                _S271 = *_S314;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S315 = load_short_0(at_8);
                                    _S271 = _S315;
                                }
                                else
                                {
                                    uint _S316 = load_byte_0(at_8);
                                    _S271 = _S316;
                                }
                            }
                            (&piece_13)->words_0[int(0)].z = ((&piece_13)->words_0[int(0)].z) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S317 = int(9) % size_0;
                            if(_S317 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(9) >= _S280;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_9 = _S272 + int(0) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S318 = (((uint device*)((at_9))));
                                _S271 = *_S318;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S319 = load_short_0(at_9);
                                    _S271 = _S319;
                                }
                                else
                                {
                                    uint _S320 = load_byte_0(at_9);
                                    _S271 = _S320;
                                }
                            }
                            (&piece_13)->words_0[int(0)].z = ((&piece_13)->words_0[int(0)].z) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S321 = int(10) % size_0;
                            if(_S321 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(10) >= _S280;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_10 = _S272 + int(0) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S322 = (((uint device*)((at_10))));
                                _S271 = *_S322;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S323 = load_short_0(at_10);
                                    _S271 = _S323;
                                }
                                else
                                {
                                    uint _S324 = load_byte_0(at_10);
                                    _S271 = _S324;
                                }
                            }
                            (&piece_13)->words_0[int(0)].z = ((&piece_13)->words_0[int(0)].z) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S325 = int(11) % size_0;
                            if(_S325 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(11) >= _S280;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_11 = _S272 + int(0) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S326 = (((uint device*)((at_11))));
                                _S271 = *_S326;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S327 = load_short_0(at_11);
                                    _S271 = _S327;
                                }
                                else
                                {
                                    uint _S328 = load_byte_0(at_11);
                                    _S271 = _S328;
                                }
                            }
                            (&piece_13)->words_0[int(0)].z = ((&piece_13)->words_0[int(0)].z) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S329 = int(12) % size_0;
                            if(_S329 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(12) >= _S280;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_12 = _S272 + int(0) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S330 = (((uint device*)((at_12))));
                                _S271 = *_S330;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S331 = load_short_0(at_12);
                                    _S271 = _S331;
                                }
                                else
                                {
                                    uint _S332 = load_byte_0(at_12);
                                    _S271 = _S332;
                                }
                            }
                            (&piece_13)->words_0[int(0)].w = ((&piece_13)->words_0[int(0)].w) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S333 = int(13) % size_0;
                            if(_S333 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(13) >= _S280;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_13 = _S272 + int(0) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S334 = (((uint device*)((at_13))));
                                _S271 = *_S334;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S335 = load_short_0(at_13);
                                    _S271 = _S335;
                                }
                                else
                                {
                                    uint _S336 = load_byte_0(at_13);
                                    _S271 = _S336;
                                }
                            }
                            (&piece_13)->words_0[int(0)].w = ((&piece_13)->words_0[int(0)].w) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S337 = int(14) % size_0;
                            if(_S337 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(14) >= _S280;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_14 = _S272 + int(0) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S338 = (((uint device*)((at_14))));
                                _S271 = *_S338;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S339 = load_short_0(at_14);
                                    _S271 = _S339;
                                }
                                else
                                {
                                    uint _S340 = load_byte_0(at_14);
                                    _S271 = _S340;
                                }
                            }
                            (&piece_13)->words_0[int(0)].w = ((&piece_13)->words_0[int(0)].w) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S341 = int(15) % size_0;
                            if(_S341 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(15) >= _S280;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_15 = _S272 + int(0) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S342 = (((uint device*)((at_15))));
                                _S271 = *_S342;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S343 = load_short_0(at_15);
                                    _S271 = _S343;
                                }
                                else
                                {
                                    uint _S344 = load_byte_0(at_15);
                                    _S271 = _S344;
                                }
                            }
                            (&piece_13)->words_0[int(0)].w = ((&piece_13)->words_0[int(0)].w) | (_S271 << 24U);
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
                if(int(1) >= _S269)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S345 = ((*(uint4 device*)((_S272 + int(16)))));
                    (&piece_13)->words_0[int(1)] = _S345;
                    break;
                }
                int _S346 = (columns_1 - int(32) * index_8) * size_0 - int(16);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S347 = int(0) % size_0;
                            if(_S347 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(0) >= _S346;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_16 = _S272 + int(16) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S348 = (((uint device*)((at_16))));
                                _S271 = *_S348;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S349 = load_short_0(at_16);
                                    _S271 = _S349;
                                }
                                else
                                {
                                    uint _S350 = load_byte_0(at_16);
                                    _S271 = _S350;
                                }
                            }
                            (&piece_13)->words_0[int(1)].x = ((&piece_13)->words_0[int(1)].x) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S351 = int(1) % size_0;
                            if(_S351 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(1) >= _S346;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_17 = _S272 + int(16) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S352 = (((uint device*)((at_17))));
                                _S271 = *_S352;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S353 = load_short_0(at_17);
                                    _S271 = _S353;
                                }
                                else
                                {
                                    uint _S354 = load_byte_0(at_17);
                                    _S271 = _S354;
                                }
                            }
                            (&piece_13)->words_0[int(1)].x = ((&piece_13)->words_0[int(1)].x) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S355 = int(2) % size_0;
                            if(_S355 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(2) >= _S346;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_18 = _S272 + int(16) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S356 = (((uint device*)((at_18))));
                                _S271 = *_S356;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S357 = load_short_0(at_18);
                                    _S271 = _S357;
                                }
                                else
                                {
                                    uint _S358 = load_byte_0(at_18);
                                    _S271 = _S358;
                                }
                            }
                            (&piece_13)->words_0[int(1)].x = ((&piece_13)->words_0[int(1)].x) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S359 = int(3) % size_0;
                            if(_S359 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(3) >= _S346;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_19 = _S272 + int(16) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S360 = (((uint device*)((at_19))));
                                _S271 = *_S360;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S361 = load_short_0(at_19);
                                    _S271 = _S361;
                                }
                                else
                                {
                                    uint _S362 = load_byte_0(at_19);
                                    _S271 = _S362;
                                }
                            }
                            (&piece_13)->words_0[int(1)].x = ((&piece_13)->words_0[int(1)].x) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S363 = int(4) % size_0;
                            if(_S363 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(4) >= _S346;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_20 = _S272 + int(16) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S364 = (((uint device*)((at_20))));
                                _S271 = *_S364;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S365 = load_short_0(at_20);
                                    _S271 = _S365;
                                }
                                else
                                {
                                    uint _S366 = load_byte_0(at_20);
                                    _S271 = _S366;
                                }
                            }
                            (&piece_13)->words_0[int(1)].y = ((&piece_13)->words_0[int(1)].y) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S367 = int(5) % size_0;
                            if(_S367 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(5) >= _S346;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_21 = _S272 + int(16) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S368 = (((uint device*)((at_21))));
                                _S271 = *_S368;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S369 = load_short_0(at_21);
                                    _S271 = _S369;
                                }
                                else
                                {
                                    uint _S370 = load_byte_0(at_21);
                                    _S271 = _S370;
                                }
                            }
                            (&piece_13)->words_0[int(1)].y = ((&piece_13)->words_0[int(1)].y) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S371 = int(6) % size_0;
                            if(_S371 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(6) >= _S346;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_22 = _S272 + int(16) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S372 = (((uint device*)((at_22))));
                                _S271 = *_S372;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S373 = load_short_0(at_22);
                                    _S271 = _S373;
                                }
                                else
                                {
                                    uint _S374 = load_byte_0(at_22);
                                    _S271 = _S374;
                                }
                            }
                            (&piece_13)->words_0[int(1)].y = ((&piece_13)->words_0[int(1)].y) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S375 = int(7) % size_0;
                            if(_S375 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(7) >= _S346;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_23 = _S272 + int(16) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S376 = (((uint device*)((at_23))));
                                _S271 = *_S376;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S377 = load_short_0(at_23);
                                    _S271 = _S377;
                                }
                                else
                                {
                                    uint _S378 = load_byte_0(at_23);
                                    _S271 = _S378;
                                }
                            }
                            (&piece_13)->words_0[int(1)].y = ((&piece_13)->words_0[int(1)].y) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S379 = int(8) % size_0;
                            if(_S379 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(8) >= _S346;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_24 = _S272 + int(16) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S380 = (((uint device*)((at_24))));
                                _S271 = *_S380;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S381 = load_short_0(at_24);
                                    _S271 = _S381;
                                }
                                else
                                {
                                    uint _S382 = load_byte_0(at_24);
                                    _S271 = _S382;
                                }
                            }
                            (&piece_13)->words_0[int(1)].z = ((&piece_13)->words_0[int(1)].z) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S383 = int(9) % size_0;
                            if(_S383 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(9) >= _S346;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_25 = _S272 + int(16) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S384 = (((uint device*)((at_25))));
                                _S271 = *_S384;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S385 = load_short_0(at_25);
                                    _S271 = _S385;
                                }
                                else
                                {
                                    uint _S386 = load_byte_0(at_25);
                                    _S271 = _S386;
                                }
                            }
                            (&piece_13)->words_0[int(1)].z = ((&piece_13)->words_0[int(1)].z) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S387 = int(10) % size_0;
                            if(_S387 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(10) >= _S346;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_26 = _S272 + int(16) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S388 = (((uint device*)((at_26))));
                                _S271 = *_S388;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S389 = load_short_0(at_26);
                                    _S271 = _S389;
                                }
                                else
                                {
                                    uint _S390 = load_byte_0(at_26);
                                    _S271 = _S390;
                                }
                            }
                            (&piece_13)->words_0[int(1)].z = ((&piece_13)->words_0[int(1)].z) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S391 = int(11) % size_0;
                            if(_S391 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(11) >= _S346;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_27 = _S272 + int(16) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S392 = (((uint device*)((at_27))));
                                _S271 = *_S392;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S393 = load_short_0(at_27);
                                    _S271 = _S393;
                                }
                                else
                                {
                                    uint _S394 = load_byte_0(at_27);
                                    _S271 = _S394;
                                }
                            }
                            (&piece_13)->words_0[int(1)].z = ((&piece_13)->words_0[int(1)].z) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S395 = int(12) % size_0;
                            if(_S395 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(12) >= _S346;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_28 = _S272 + int(16) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S396 = (((uint device*)((at_28))));
                                _S271 = *_S396;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S397 = load_short_0(at_28);
                                    _S271 = _S397;
                                }
                                else
                                {
                                    uint _S398 = load_byte_0(at_28);
                                    _S271 = _S398;
                                }
                            }
                            (&piece_13)->words_0[int(1)].w = ((&piece_13)->words_0[int(1)].w) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S399 = int(13) % size_0;
                            if(_S399 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(13) >= _S346;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_29 = _S272 + int(16) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S400 = (((uint device*)((at_29))));
                                _S271 = *_S400;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S401 = load_short_0(at_29);
                                    _S271 = _S401;
                                }
                                else
                                {
                                    uint _S402 = load_byte_0(at_29);
                                    _S271 = _S402;
                                }
                            }
                            (&piece_13)->words_0[int(1)].w = ((&piece_13)->words_0[int(1)].w) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S403 = int(14) % size_0;
                            if(_S403 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(14) >= _S346;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_30 = _S272 + int(16) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S404 = (((uint device*)((at_30))));
                                _S271 = *_S404;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S405 = load_short_0(at_30);
                                    _S271 = _S405;
                                }
                                else
                                {
                                    uint _S406 = load_byte_0(at_30);
                                    _S271 = _S406;
                                }
                            }
                            (&piece_13)->words_0[int(1)].w = ((&piece_13)->words_0[int(1)].w) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S407 = int(15) % size_0;
                            if(_S407 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(15) >= _S346;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_31 = _S272 + int(16) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S408 = (((uint device*)((at_31))));
                                _S271 = *_S408;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S409 = load_short_0(at_31);
                                    _S271 = _S409;
                                }
                                else
                                {
                                    uint _S410 = load_byte_0(at_31);
                                    _S271 = _S410;
                                }
                            }
                            (&piece_13)->words_0[int(1)].w = ((&piece_13)->words_0[int(1)].w) | (_S271 << 24U);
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
                if(int(2) >= _S269)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S411 = ((*(uint4 device*)((_S272 + int(32)))));
                    (&piece_13)->words_0[int(2)] = _S411;
                    break;
                }
                int _S412 = (columns_1 - int(32) * index_8) * size_0 - int(32);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S413 = int(0) % size_0;
                            if(_S413 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(0) >= _S412;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_32 = _S272 + int(32) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S414 = (((uint device*)((at_32))));
                                _S271 = *_S414;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S415 = load_short_0(at_32);
                                    _S271 = _S415;
                                }
                                else
                                {
                                    uint _S416 = load_byte_0(at_32);
                                    _S271 = _S416;
                                }
                            }
                            (&piece_13)->words_0[int(2)].x = ((&piece_13)->words_0[int(2)].x) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S417 = int(1) % size_0;
                            if(_S417 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(1) >= _S412;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_33 = _S272 + int(32) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S418 = (((uint device*)((at_33))));
                                _S271 = *_S418;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S419 = load_short_0(at_33);
                                    _S271 = _S419;
                                }
                                else
                                {
                                    uint _S420 = load_byte_0(at_33);
                                    _S271 = _S420;
                                }
                            }
                            (&piece_13)->words_0[int(2)].x = ((&piece_13)->words_0[int(2)].x) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S421 = int(2) % size_0;
                            if(_S421 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(2) >= _S412;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_34 = _S272 + int(32) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S422 = (((uint device*)((at_34))));
                                _S271 = *_S422;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S423 = load_short_0(at_34);
                                    _S271 = _S423;
                                }
                                else
                                {
                                    uint _S424 = load_byte_0(at_34);
                                    _S271 = _S424;
                                }
                            }
                            (&piece_13)->words_0[int(2)].x = ((&piece_13)->words_0[int(2)].x) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S425 = int(3) % size_0;
                            if(_S425 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(3) >= _S412;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_35 = _S272 + int(32) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S426 = (((uint device*)((at_35))));
                                _S271 = *_S426;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S427 = load_short_0(at_35);
                                    _S271 = _S427;
                                }
                                else
                                {
                                    uint _S428 = load_byte_0(at_35);
                                    _S271 = _S428;
                                }
                            }
                            (&piece_13)->words_0[int(2)].x = ((&piece_13)->words_0[int(2)].x) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S429 = int(4) % size_0;
                            if(_S429 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(4) >= _S412;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_36 = _S272 + int(32) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S430 = (((uint device*)((at_36))));
                                _S271 = *_S430;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S431 = load_short_0(at_36);
                                    _S271 = _S431;
                                }
                                else
                                {
                                    uint _S432 = load_byte_0(at_36);
                                    _S271 = _S432;
                                }
                            }
                            (&piece_13)->words_0[int(2)].y = ((&piece_13)->words_0[int(2)].y) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S433 = int(5) % size_0;
                            if(_S433 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(5) >= _S412;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_37 = _S272 + int(32) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S434 = (((uint device*)((at_37))));
                                _S271 = *_S434;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S435 = load_short_0(at_37);
                                    _S271 = _S435;
                                }
                                else
                                {
                                    uint _S436 = load_byte_0(at_37);
                                    _S271 = _S436;
                                }
                            }
                            (&piece_13)->words_0[int(2)].y = ((&piece_13)->words_0[int(2)].y) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S437 = int(6) % size_0;
                            if(_S437 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(6) >= _S412;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_38 = _S272 + int(32) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S438 = (((uint device*)((at_38))));
                                _S271 = *_S438;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S439 = load_short_0(at_38);
                                    _S271 = _S439;
                                }
                                else
                                {
                                    uint _S440 = load_byte_0(at_38);
                                    _S271 = _S440;
                                }
                            }
                            (&piece_13)->words_0[int(2)].y = ((&piece_13)->words_0[int(2)].y) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S441 = int(7) % size_0;
                            if(_S441 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(7) >= _S412;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_39 = _S272 + int(32) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S442 = (((uint device*)((at_39))));
                                _S271 = *_S442;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S443 = load_short_0(at_39);
                                    _S271 = _S443;
                                }
                                else
                                {
                                    uint _S444 = load_byte_0(at_39);
                                    _S271 = _S444;
                                }
                            }
                            (&piece_13)->words_0[int(2)].y = ((&piece_13)->words_0[int(2)].y) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S445 = int(8) % size_0;
                            if(_S445 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(8) >= _S412;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_40 = _S272 + int(32) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S446 = (((uint device*)((at_40))));
                                _S271 = *_S446;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S447 = load_short_0(at_40);
                                    _S271 = _S447;
                                }
                                else
                                {
                                    uint _S448 = load_byte_0(at_40);
                                    _S271 = _S448;
                                }
                            }
                            (&piece_13)->words_0[int(2)].z = ((&piece_13)->words_0[int(2)].z) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S449 = int(9) % size_0;
                            if(_S449 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(9) >= _S412;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_41 = _S272 + int(32) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S450 = (((uint device*)((at_41))));
                                _S271 = *_S450;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S451 = load_short_0(at_41);
                                    _S271 = _S451;
                                }
                                else
                                {
                                    uint _S452 = load_byte_0(at_41);
                                    _S271 = _S452;
                                }
                            }
                            (&piece_13)->words_0[int(2)].z = ((&piece_13)->words_0[int(2)].z) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S453 = int(10) % size_0;
                            if(_S453 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(10) >= _S412;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_42 = _S272 + int(32) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S454 = (((uint device*)((at_42))));
                                _S271 = *_S454;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S455 = load_short_0(at_42);
                                    _S271 = _S455;
                                }
                                else
                                {
                                    uint _S456 = load_byte_0(at_42);
                                    _S271 = _S456;
                                }
                            }
                            (&piece_13)->words_0[int(2)].z = ((&piece_13)->words_0[int(2)].z) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S457 = int(11) % size_0;
                            if(_S457 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(11) >= _S412;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_43 = _S272 + int(32) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S458 = (((uint device*)((at_43))));
                                _S271 = *_S458;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S459 = load_short_0(at_43);
                                    _S271 = _S459;
                                }
                                else
                                {
                                    uint _S460 = load_byte_0(at_43);
                                    _S271 = _S460;
                                }
                            }
                            (&piece_13)->words_0[int(2)].z = ((&piece_13)->words_0[int(2)].z) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S461 = int(12) % size_0;
                            if(_S461 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(12) >= _S412;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_44 = _S272 + int(32) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S462 = (((uint device*)((at_44))));
                                _S271 = *_S462;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S463 = load_short_0(at_44);
                                    _S271 = _S463;
                                }
                                else
                                {
                                    uint _S464 = load_byte_0(at_44);
                                    _S271 = _S464;
                                }
                            }
                            (&piece_13)->words_0[int(2)].w = ((&piece_13)->words_0[int(2)].w) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S465 = int(13) % size_0;
                            if(_S465 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(13) >= _S412;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_45 = _S272 + int(32) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S466 = (((uint device*)((at_45))));
                                _S271 = *_S466;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S467 = load_short_0(at_45);
                                    _S271 = _S467;
                                }
                                else
                                {
                                    uint _S468 = load_byte_0(at_45);
                                    _S271 = _S468;
                                }
                            }
                            (&piece_13)->words_0[int(2)].w = ((&piece_13)->words_0[int(2)].w) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S469 = int(14) % size_0;
                            if(_S469 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(14) >= _S412;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_46 = _S272 + int(32) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S470 = (((uint device*)((at_46))));
                                _S271 = *_S470;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S471 = load_short_0(at_46);
                                    _S271 = _S471;
                                }
                                else
                                {
                                    uint _S472 = load_byte_0(at_46);
                                    _S271 = _S472;
                                }
                            }
                            (&piece_13)->words_0[int(2)].w = ((&piece_13)->words_0[int(2)].w) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S473 = int(15) % size_0;
                            if(_S473 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(15) >= _S412;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_47 = _S272 + int(32) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S474 = (((uint device*)((at_47))));
                                _S271 = *_S474;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S475 = load_short_0(at_47);
                                    _S271 = _S475;
                                }
                                else
                                {
                                    uint _S476 = load_byte_0(at_47);
                                    _S271 = _S476;
                                }
                            }
                            (&piece_13)->words_0[int(2)].w = ((&piece_13)->words_0[int(2)].w) | (_S271 << 24U);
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
                if(int(3) >= _S269)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S477 = ((*(uint4 device*)((_S272 + int(48)))));
                    (&piece_13)->words_0[int(3)] = _S477;
                    break;
                }
                int _S478 = (columns_1 - int(32) * index_8) * size_0 - int(48);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S479 = int(0) % size_0;
                            if(_S479 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(0) >= _S478;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_48 = _S272 + int(48) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S480 = (((uint device*)((at_48))));
                                _S271 = *_S480;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S481 = load_short_0(at_48);
                                    _S271 = _S481;
                                }
                                else
                                {
                                    uint _S482 = load_byte_0(at_48);
                                    _S271 = _S482;
                                }
                            }
                            (&piece_13)->words_0[int(3)].x = ((&piece_13)->words_0[int(3)].x) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S483 = int(1) % size_0;
                            if(_S483 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(1) >= _S478;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_49 = _S272 + int(48) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S484 = (((uint device*)((at_49))));
                                _S271 = *_S484;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S485 = load_short_0(at_49);
                                    _S271 = _S485;
                                }
                                else
                                {
                                    uint _S486 = load_byte_0(at_49);
                                    _S271 = _S486;
                                }
                            }
                            (&piece_13)->words_0[int(3)].x = ((&piece_13)->words_0[int(3)].x) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S487 = int(2) % size_0;
                            if(_S487 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(2) >= _S478;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_50 = _S272 + int(48) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S488 = (((uint device*)((at_50))));
                                _S271 = *_S488;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S489 = load_short_0(at_50);
                                    _S271 = _S489;
                                }
                                else
                                {
                                    uint _S490 = load_byte_0(at_50);
                                    _S271 = _S490;
                                }
                            }
                            (&piece_13)->words_0[int(3)].x = ((&piece_13)->words_0[int(3)].x) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S491 = int(3) % size_0;
                            if(_S491 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(3) >= _S478;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_51 = _S272 + int(48) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S492 = (((uint device*)((at_51))));
                                _S271 = *_S492;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S493 = load_short_0(at_51);
                                    _S271 = _S493;
                                }
                                else
                                {
                                    uint _S494 = load_byte_0(at_51);
                                    _S271 = _S494;
                                }
                            }
                            (&piece_13)->words_0[int(3)].x = ((&piece_13)->words_0[int(3)].x) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S495 = int(4) % size_0;
                            if(_S495 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(4) >= _S478;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_52 = _S272 + int(48) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S496 = (((uint device*)((at_52))));
                                _S271 = *_S496;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S497 = load_short_0(at_52);
                                    _S271 = _S497;
                                }
                                else
                                {
                                    uint _S498 = load_byte_0(at_52);
                                    _S271 = _S498;
                                }
                            }
                            (&piece_13)->words_0[int(3)].y = ((&piece_13)->words_0[int(3)].y) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S499 = int(5) % size_0;
                            if(_S499 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(5) >= _S478;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_53 = _S272 + int(48) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S500 = (((uint device*)((at_53))));
                                _S271 = *_S500;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S501 = load_short_0(at_53);
                                    _S271 = _S501;
                                }
                                else
                                {
                                    uint _S502 = load_byte_0(at_53);
                                    _S271 = _S502;
                                }
                            }
                            (&piece_13)->words_0[int(3)].y = ((&piece_13)->words_0[int(3)].y) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S503 = int(6) % size_0;
                            if(_S503 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(6) >= _S478;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_54 = _S272 + int(48) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S504 = (((uint device*)((at_54))));
                                _S271 = *_S504;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S505 = load_short_0(at_54);
                                    _S271 = _S505;
                                }
                                else
                                {
                                    uint _S506 = load_byte_0(at_54);
                                    _S271 = _S506;
                                }
                            }
                            (&piece_13)->words_0[int(3)].y = ((&piece_13)->words_0[int(3)].y) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S507 = int(7) % size_0;
                            if(_S507 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(7) >= _S478;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_55 = _S272 + int(48) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S508 = (((uint device*)((at_55))));
                                _S271 = *_S508;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S509 = load_short_0(at_55);
                                    _S271 = _S509;
                                }
                                else
                                {
                                    uint _S510 = load_byte_0(at_55);
                                    _S271 = _S510;
                                }
                            }
                            (&piece_13)->words_0[int(3)].y = ((&piece_13)->words_0[int(3)].y) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S511 = int(8) % size_0;
                            if(_S511 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(8) >= _S478;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_56 = _S272 + int(48) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S512 = (((uint device*)((at_56))));
                                _S271 = *_S512;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S513 = load_short_0(at_56);
                                    _S271 = _S513;
                                }
                                else
                                {
                                    uint _S514 = load_byte_0(at_56);
                                    _S271 = _S514;
                                }
                            }
                            (&piece_13)->words_0[int(3)].z = ((&piece_13)->words_0[int(3)].z) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S515 = int(9) % size_0;
                            if(_S515 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(9) >= _S478;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_57 = _S272 + int(48) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S516 = (((uint device*)((at_57))));
                                _S271 = *_S516;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S517 = load_short_0(at_57);
                                    _S271 = _S517;
                                }
                                else
                                {
                                    uint _S518 = load_byte_0(at_57);
                                    _S271 = _S518;
                                }
                            }
                            (&piece_13)->words_0[int(3)].z = ((&piece_13)->words_0[int(3)].z) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S519 = int(10) % size_0;
                            if(_S519 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(10) >= _S478;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_58 = _S272 + int(48) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S520 = (((uint device*)((at_58))));
                                _S271 = *_S520;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S521 = load_short_0(at_58);
                                    _S271 = _S521;
                                }
                                else
                                {
                                    uint _S522 = load_byte_0(at_58);
                                    _S271 = _S522;
                                }
                            }
                            (&piece_13)->words_0[int(3)].z = ((&piece_13)->words_0[int(3)].z) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S523 = int(11) % size_0;
                            if(_S523 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(11) >= _S478;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_59 = _S272 + int(48) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S524 = (((uint device*)((at_59))));
                                _S271 = *_S524;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S525 = load_short_0(at_59);
                                    _S271 = _S525;
                                }
                                else
                                {
                                    uint _S526 = load_byte_0(at_59);
                                    _S271 = _S526;
                                }
                            }
                            (&piece_13)->words_0[int(3)].z = ((&piece_13)->words_0[int(3)].z) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S527 = int(12) % size_0;
                            if(_S527 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(12) >= _S478;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_60 = _S272 + int(48) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S528 = (((uint device*)((at_60))));
                                _S271 = *_S528;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S529 = load_short_0(at_60);
                                    _S271 = _S529;
                                }
                                else
                                {
                                    uint _S530 = load_byte_0(at_60);
                                    _S271 = _S530;
                                }
                            }
                            (&piece_13)->words_0[int(3)].w = ((&piece_13)->words_0[int(3)].w) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S531 = int(13) % size_0;
                            if(_S531 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(13) >= _S478;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_61 = _S272 + int(48) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S532 = (((uint device*)((at_61))));
                                _S271 = *_S532;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S533 = load_short_0(at_61);
                                    _S271 = _S533;
                                }
                                else
                                {
                                    uint _S534 = load_byte_0(at_61);
                                    _S271 = _S534;
                                }
                            }
                            (&piece_13)->words_0[int(3)].w = ((&piece_13)->words_0[int(3)].w) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S535 = int(14) % size_0;
                            if(_S535 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(14) >= _S478;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_62 = _S272 + int(48) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S536 = (((uint device*)((at_62))));
                                _S271 = *_S536;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S537 = load_short_0(at_62);
                                    _S271 = _S537;
                                }
                                else
                                {
                                    uint _S538 = load_byte_0(at_62);
                                    _S271 = _S538;
                                }
                            }
                            (&piece_13)->words_0[int(3)].w = ((&piece_13)->words_0[int(3)].w) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S539 = int(15) % size_0;
                            if(_S539 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(15) >= _S478;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_63 = _S272 + int(48) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S540 = (((uint device*)((at_63))));
                                _S271 = *_S540;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S541 = load_short_0(at_63);
                                    _S271 = _S541;
                                }
                                else
                                {
                                    uint _S542 = load_byte_0(at_63);
                                    _S271 = _S542;
                                }
                            }
                            (&piece_13)->words_0[int(3)].w = ((&piece_13)->words_0[int(3)].w) | (_S271 << 24U);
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
                if(int(4) >= _S269)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S543 = ((*(uint4 device*)((_S272 + int(64)))));
                    (&piece_13)->words_0[int(4)] = _S543;
                    break;
                }
                int _S544 = (columns_1 - int(32) * index_8) * size_0 - int(64);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S545 = int(0) % size_0;
                            if(_S545 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(0) >= _S544;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_64 = _S272 + int(64) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S546 = (((uint device*)((at_64))));
                                _S271 = *_S546;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S547 = load_short_0(at_64);
                                    _S271 = _S547;
                                }
                                else
                                {
                                    uint _S548 = load_byte_0(at_64);
                                    _S271 = _S548;
                                }
                            }
                            (&piece_13)->words_0[int(4)].x = ((&piece_13)->words_0[int(4)].x) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S549 = int(1) % size_0;
                            if(_S549 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(1) >= _S544;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_65 = _S272 + int(64) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S550 = (((uint device*)((at_65))));
                                _S271 = *_S550;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S551 = load_short_0(at_65);
                                    _S271 = _S551;
                                }
                                else
                                {
                                    uint _S552 = load_byte_0(at_65);
                                    _S271 = _S552;
                                }
                            }
                            (&piece_13)->words_0[int(4)].x = ((&piece_13)->words_0[int(4)].x) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S553 = int(2) % size_0;
                            if(_S553 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(2) >= _S544;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_66 = _S272 + int(64) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S554 = (((uint device*)((at_66))));
                                _S271 = *_S554;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S555 = load_short_0(at_66);
                                    _S271 = _S555;
                                }
                                else
                                {
                                    uint _S556 = load_byte_0(at_66);
                                    _S271 = _S556;
                                }
                            }
                            (&piece_13)->words_0[int(4)].x = ((&piece_13)->words_0[int(4)].x) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S557 = int(3) % size_0;
                            if(_S557 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(3) >= _S544;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_67 = _S272 + int(64) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S558 = (((uint device*)((at_67))));
                                _S271 = *_S558;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S559 = load_short_0(at_67);
                                    _S271 = _S559;
                                }
                                else
                                {
                                    uint _S560 = load_byte_0(at_67);
                                    _S271 = _S560;
                                }
                            }
                            (&piece_13)->words_0[int(4)].x = ((&piece_13)->words_0[int(4)].x) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S561 = int(4) % size_0;
                            if(_S561 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(4) >= _S544;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_68 = _S272 + int(64) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S562 = (((uint device*)((at_68))));
                                _S271 = *_S562;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S563 = load_short_0(at_68);
                                    _S271 = _S563;
                                }
                                else
                                {
                                    uint _S564 = load_byte_0(at_68);
                                    _S271 = _S564;
                                }
                            }
                            (&piece_13)->words_0[int(4)].y = ((&piece_13)->words_0[int(4)].y) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S565 = int(5) % size_0;
                            if(_S565 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(5) >= _S544;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_69 = _S272 + int(64) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S566 = (((uint device*)((at_69))));
                                _S271 = *_S566;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S567 = load_short_0(at_69);
                                    _S271 = _S567;
                                }
                                else
                                {
                                    uint _S568 = load_byte_0(at_69);
                                    _S271 = _S568;
                                }
                            }
                            (&piece_13)->words_0[int(4)].y = ((&piece_13)->words_0[int(4)].y) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S569 = int(6) % size_0;
                            if(_S569 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(6) >= _S544;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_70 = _S272 + int(64) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S570 = (((uint device*)((at_70))));
                                _S271 = *_S570;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S571 = load_short_0(at_70);
                                    _S271 = _S571;
                                }
                                else
                                {
                                    uint _S572 = load_byte_0(at_70);
                                    _S271 = _S572;
                                }
                            }
                            (&piece_13)->words_0[int(4)].y = ((&piece_13)->words_0[int(4)].y) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S573 = int(7) % size_0;
                            if(_S573 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(7) >= _S544;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_71 = _S272 + int(64) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S574 = (((uint device*)((at_71))));
                                _S271 = *_S574;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S575 = load_short_0(at_71);
                                    _S271 = _S575;
                                }
                                else
                                {
                                    uint _S576 = load_byte_0(at_71);
                                    _S271 = _S576;
                                }
                            }
                            (&piece_13)->words_0[int(4)].y = ((&piece_13)->words_0[int(4)].y) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S577 = int(8) % size_0;
                            if(_S577 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(8) >= _S544;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_72 = _S272 + int(64) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S578 = (((uint device*)((at_72))));
                                _S271 = *_S578;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S579 = load_short_0(at_72);
                                    _S271 = _S579;
                                }
                                else
                                {
                                    uint _S580 = load_byte_0(at_72);
                                    _S271 = _S580;
                                }
                            }
                            (&piece_13)->words_0[int(4)].z = ((&piece_13)->words_0[int(4)].z) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S581 = int(9) % size_0;
                            if(_S581 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(9) >= _S544;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_73 = _S272 + int(64) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S582 = (((uint device*)((at_73))));
                                _S271 = *_S582;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S583 = load_short_0(at_73);
                                    _S271 = _S583;
                                }
                                else
                                {
                                    uint _S584 = load_byte_0(at_73);
                                    _S271 = _S584;
                                }
                            }
                            (&piece_13)->words_0[int(4)].z = ((&piece_13)->words_0[int(4)].z) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S585 = int(10) % size_0;
                            if(_S585 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(10) >= _S544;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_74 = _S272 + int(64) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S586 = (((uint device*)((at_74))));
                                _S271 = *_S586;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S587 = load_short_0(at_74);
                                    _S271 = _S587;
                                }
                                else
                                {
                                    uint _S588 = load_byte_0(at_74);
                                    _S271 = _S588;
                                }
                            }
                            (&piece_13)->words_0[int(4)].z = ((&piece_13)->words_0[int(4)].z) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S589 = int(11) % size_0;
                            if(_S589 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(11) >= _S544;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_75 = _S272 + int(64) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S590 = (((uint device*)((at_75))));
                                _S271 = *_S590;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S591 = load_short_0(at_75);
                                    _S271 = _S591;
                                }
                                else
                                {
                                    uint _S592 = load_byte_0(at_75);
                                    _S271 = _S592;
                                }
                            }
                            (&piece_13)->words_0[int(4)].z = ((&piece_13)->words_0[int(4)].z) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S593 = int(12) % size_0;
                            if(_S593 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(12) >= _S544;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_76 = _S272 + int(64) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S594 = (((uint device*)((at_76))));
                                _S271 = *_S594;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S595 = load_short_0(at_76);
                                    _S271 = _S595;
                                }
                                else
                                {
                                    uint _S596 = load_byte_0(at_76);
                                    _S271 = _S596;
                                }
                            }
                            (&piece_13)->words_0[int(4)].w = ((&piece_13)->words_0[int(4)].w) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S597 = int(13) % size_0;
                            if(_S597 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(13) >= _S544;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_77 = _S272 + int(64) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S598 = (((uint device*)((at_77))));
                                _S271 = *_S598;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S599 = load_short_0(at_77);
                                    _S271 = _S599;
                                }
                                else
                                {
                                    uint _S600 = load_byte_0(at_77);
                                    _S271 = _S600;
                                }
                            }
                            (&piece_13)->words_0[int(4)].w = ((&piece_13)->words_0[int(4)].w) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S601 = int(14) % size_0;
                            if(_S601 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(14) >= _S544;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_78 = _S272 + int(64) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S602 = (((uint device*)((at_78))));
                                _S271 = *_S602;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S603 = load_short_0(at_78);
                                    _S271 = _S603;
                                }
                                else
                                {
                                    uint _S604 = load_byte_0(at_78);
                                    _S271 = _S604;
                                }
                            }
                            (&piece_13)->words_0[int(4)].w = ((&piece_13)->words_0[int(4)].w) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S605 = int(15) % size_0;
                            if(_S605 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(15) >= _S544;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_79 = _S272 + int(64) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S606 = (((uint device*)((at_79))));
                                _S271 = *_S606;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S607 = load_short_0(at_79);
                                    _S271 = _S607;
                                }
                                else
                                {
                                    uint _S608 = load_byte_0(at_79);
                                    _S271 = _S608;
                                }
                            }
                            (&piece_13)->words_0[int(4)].w = ((&piece_13)->words_0[int(4)].w) | (_S271 << 24U);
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
                if(int(5) >= _S269)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S609 = ((*(uint4 device*)((_S272 + int(80)))));
                    (&piece_13)->words_0[int(5)] = _S609;
                    break;
                }
                int _S610 = (columns_1 - int(32) * index_8) * size_0 - int(80);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S611 = int(0) % size_0;
                            if(_S611 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(0) >= _S610;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_80 = _S272 + int(80) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S612 = (((uint device*)((at_80))));
                                _S271 = *_S612;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S613 = load_short_0(at_80);
                                    _S271 = _S613;
                                }
                                else
                                {
                                    uint _S614 = load_byte_0(at_80);
                                    _S271 = _S614;
                                }
                            }
                            (&piece_13)->words_0[int(5)].x = ((&piece_13)->words_0[int(5)].x) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S615 = int(1) % size_0;
                            if(_S615 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(1) >= _S610;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_81 = _S272 + int(80) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S616 = (((uint device*)((at_81))));
                                _S271 = *_S616;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S617 = load_short_0(at_81);
                                    _S271 = _S617;
                                }
                                else
                                {
                                    uint _S618 = load_byte_0(at_81);
                                    _S271 = _S618;
                                }
                            }
                            (&piece_13)->words_0[int(5)].x = ((&piece_13)->words_0[int(5)].x) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S619 = int(2) % size_0;
                            if(_S619 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(2) >= _S610;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_82 = _S272 + int(80) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S620 = (((uint device*)((at_82))));
                                _S271 = *_S620;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S621 = load_short_0(at_82);
                                    _S271 = _S621;
                                }
                                else
                                {
                                    uint _S622 = load_byte_0(at_82);
                                    _S271 = _S622;
                                }
                            }
                            (&piece_13)->words_0[int(5)].x = ((&piece_13)->words_0[int(5)].x) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S623 = int(3) % size_0;
                            if(_S623 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(3) >= _S610;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_83 = _S272 + int(80) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S624 = (((uint device*)((at_83))));
                                _S271 = *_S624;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S625 = load_short_0(at_83);
                                    _S271 = _S625;
                                }
                                else
                                {
                                    uint _S626 = load_byte_0(at_83);
                                    _S271 = _S626;
                                }
                            }
                            (&piece_13)->words_0[int(5)].x = ((&piece_13)->words_0[int(5)].x) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S627 = int(4) % size_0;
                            if(_S627 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(4) >= _S610;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_84 = _S272 + int(80) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S628 = (((uint device*)((at_84))));
                                _S271 = *_S628;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S629 = load_short_0(at_84);
                                    _S271 = _S629;
                                }
                                else
                                {
                                    uint _S630 = load_byte_0(at_84);
                                    _S271 = _S630;
                                }
                            }
                            (&piece_13)->words_0[int(5)].y = ((&piece_13)->words_0[int(5)].y) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S631 = int(5) % size_0;
                            if(_S631 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(5) >= _S610;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_85 = _S272 + int(80) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S632 = (((uint device*)((at_85))));
                                _S271 = *_S632;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S633 = load_short_0(at_85);
                                    _S271 = _S633;
                                }
                                else
                                {
                                    uint _S634 = load_byte_0(at_85);
                                    _S271 = _S634;
                                }
                            }
                            (&piece_13)->words_0[int(5)].y = ((&piece_13)->words_0[int(5)].y) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S635 = int(6) % size_0;
                            if(_S635 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(6) >= _S610;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_86 = _S272 + int(80) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S636 = (((uint device*)((at_86))));
                                _S271 = *_S636;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S637 = load_short_0(at_86);
                                    _S271 = _S637;
                                }
                                else
                                {
                                    uint _S638 = load_byte_0(at_86);
                                    _S271 = _S638;
                                }
                            }
                            (&piece_13)->words_0[int(5)].y = ((&piece_13)->words_0[int(5)].y) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S639 = int(7) % size_0;
                            if(_S639 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(7) >= _S610;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_87 = _S272 + int(80) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S640 = (((uint device*)((at_87))));
                                _S271 = *_S640;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S641 = load_short_0(at_87);
                                    _S271 = _S641;
                                }
                                else
                                {
                                    uint _S642 = load_byte_0(at_87);
                                    _S271 = _S642;
                                }
                            }
                            (&piece_13)->words_0[int(5)].y = ((&piece_13)->words_0[int(5)].y) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S643 = int(8) % size_0;
                            if(_S643 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(8) >= _S610;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_88 = _S272 + int(80) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S644 = (((uint device*)((at_88))));
                                _S271 = *_S644;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S645 = load_short_0(at_88);
                                    _S271 = _S645;
                                }
                                else
                                {
                                    uint _S646 = load_byte_0(at_88);
                                    _S271 = _S646;
                                }
                            }
                            (&piece_13)->words_0[int(5)].z = ((&piece_13)->words_0[int(5)].z) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S647 = int(9) % size_0;
                            if(_S647 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(9) >= _S610;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_89 = _S272 + int(80) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S648 = (((uint device*)((at_89))));
                                _S271 = *_S648;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S649 = load_short_0(at_89);
                                    _S271 = _S649;
                                }
                                else
                                {
                                    uint _S650 = load_byte_0(at_89);
                                    _S271 = _S650;
                                }
                            }
                            (&piece_13)->words_0[int(5)].z = ((&piece_13)->words_0[int(5)].z) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S651 = int(10) % size_0;
                            if(_S651 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(10) >= _S610;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_90 = _S272 + int(80) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S652 = (((uint device*)((at_90))));
                                _S271 = *_S652;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S653 = load_short_0(at_90);
                                    _S271 = _S653;
                                }
                                else
                                {
                                    uint _S654 = load_byte_0(at_90);
                                    _S271 = _S654;
                                }
                            }
                            (&piece_13)->words_0[int(5)].z = ((&piece_13)->words_0[int(5)].z) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S655 = int(11) % size_0;
                            if(_S655 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(11) >= _S610;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_91 = _S272 + int(80) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S656 = (((uint device*)((at_91))));
                                _S271 = *_S656;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S657 = load_short_0(at_91);
                                    _S271 = _S657;
                                }
                                else
                                {
                                    uint _S658 = load_byte_0(at_91);
                                    _S271 = _S658;
                                }
                            }
                            (&piece_13)->words_0[int(5)].z = ((&piece_13)->words_0[int(5)].z) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S659 = int(12) % size_0;
                            if(_S659 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(12) >= _S610;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_92 = _S272 + int(80) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S660 = (((uint device*)((at_92))));
                                _S271 = *_S660;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S661 = load_short_0(at_92);
                                    _S271 = _S661;
                                }
                                else
                                {
                                    uint _S662 = load_byte_0(at_92);
                                    _S271 = _S662;
                                }
                            }
                            (&piece_13)->words_0[int(5)].w = ((&piece_13)->words_0[int(5)].w) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S663 = int(13) % size_0;
                            if(_S663 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(13) >= _S610;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_93 = _S272 + int(80) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S664 = (((uint device*)((at_93))));
                                _S271 = *_S664;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S665 = load_short_0(at_93);
                                    _S271 = _S665;
                                }
                                else
                                {
                                    uint _S666 = load_byte_0(at_93);
                                    _S271 = _S666;
                                }
                            }
                            (&piece_13)->words_0[int(5)].w = ((&piece_13)->words_0[int(5)].w) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S667 = int(14) % size_0;
                            if(_S667 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(14) >= _S610;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_94 = _S272 + int(80) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S668 = (((uint device*)((at_94))));
                                _S271 = *_S668;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S669 = load_short_0(at_94);
                                    _S271 = _S669;
                                }
                                else
                                {
                                    uint _S670 = load_byte_0(at_94);
                                    _S271 = _S670;
                                }
                            }
                            (&piece_13)->words_0[int(5)].w = ((&piece_13)->words_0[int(5)].w) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S671 = int(15) % size_0;
                            if(_S671 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(15) >= _S610;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_95 = _S272 + int(80) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S672 = (((uint device*)((at_95))));
                                _S271 = *_S672;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S673 = load_short_0(at_95);
                                    _S271 = _S673;
                                }
                                else
                                {
                                    uint _S674 = load_byte_0(at_95);
                                    _S271 = _S674;
                                }
                            }
                            (&piece_13)->words_0[int(5)].w = ((&piece_13)->words_0[int(5)].w) | (_S271 << 24U);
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
                if(int(6) >= _S269)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S675 = ((*(uint4 device*)((_S272 + int(96)))));
                    (&piece_13)->words_0[int(6)] = _S675;
                    break;
                }
                int _S676 = (columns_1 - int(32) * index_8) * size_0 - int(96);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S677 = int(0) % size_0;
                            if(_S677 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(0) >= _S676;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_96 = _S272 + int(96) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S678 = (((uint device*)((at_96))));
                                _S271 = *_S678;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S679 = load_short_0(at_96);
                                    _S271 = _S679;
                                }
                                else
                                {
                                    uint _S680 = load_byte_0(at_96);
                                    _S271 = _S680;
                                }
                            }
                            (&piece_13)->words_0[int(6)].x = ((&piece_13)->words_0[int(6)].x) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S681 = int(1) % size_0;
                            if(_S681 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(1) >= _S676;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_97 = _S272 + int(96) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S682 = (((uint device*)((at_97))));
                                _S271 = *_S682;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S683 = load_short_0(at_97);
                                    _S271 = _S683;
                                }
                                else
                                {
                                    uint _S684 = load_byte_0(at_97);
                                    _S271 = _S684;
                                }
                            }
                            (&piece_13)->words_0[int(6)].x = ((&piece_13)->words_0[int(6)].x) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S685 = int(2) % size_0;
                            if(_S685 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(2) >= _S676;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_98 = _S272 + int(96) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S686 = (((uint device*)((at_98))));
                                _S271 = *_S686;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S687 = load_short_0(at_98);
                                    _S271 = _S687;
                                }
                                else
                                {
                                    uint _S688 = load_byte_0(at_98);
                                    _S271 = _S688;
                                }
                            }
                            (&piece_13)->words_0[int(6)].x = ((&piece_13)->words_0[int(6)].x) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S689 = int(3) % size_0;
                            if(_S689 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(3) >= _S676;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_99 = _S272 + int(96) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S690 = (((uint device*)((at_99))));
                                _S271 = *_S690;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S691 = load_short_0(at_99);
                                    _S271 = _S691;
                                }
                                else
                                {
                                    uint _S692 = load_byte_0(at_99);
                                    _S271 = _S692;
                                }
                            }
                            (&piece_13)->words_0[int(6)].x = ((&piece_13)->words_0[int(6)].x) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S693 = int(4) % size_0;
                            if(_S693 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(4) >= _S676;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_100 = _S272 + int(96) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S694 = (((uint device*)((at_100))));
                                _S271 = *_S694;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S695 = load_short_0(at_100);
                                    _S271 = _S695;
                                }
                                else
                                {
                                    uint _S696 = load_byte_0(at_100);
                                    _S271 = _S696;
                                }
                            }
                            (&piece_13)->words_0[int(6)].y = ((&piece_13)->words_0[int(6)].y) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S697 = int(5) % size_0;
                            if(_S697 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(5) >= _S676;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_101 = _S272 + int(96) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S698 = (((uint device*)((at_101))));
                                _S271 = *_S698;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S699 = load_short_0(at_101);
                                    _S271 = _S699;
                                }
                                else
                                {
                                    uint _S700 = load_byte_0(at_101);
                                    _S271 = _S700;
                                }
                            }
                            (&piece_13)->words_0[int(6)].y = ((&piece_13)->words_0[int(6)].y) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S701 = int(6) % size_0;
                            if(_S701 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(6) >= _S676;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_102 = _S272 + int(96) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S702 = (((uint device*)((at_102))));
                                _S271 = *_S702;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S703 = load_short_0(at_102);
                                    _S271 = _S703;
                                }
                                else
                                {
                                    uint _S704 = load_byte_0(at_102);
                                    _S271 = _S704;
                                }
                            }
                            (&piece_13)->words_0[int(6)].y = ((&piece_13)->words_0[int(6)].y) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S705 = int(7) % size_0;
                            if(_S705 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(7) >= _S676;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_103 = _S272 + int(96) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S706 = (((uint device*)((at_103))));
                                _S271 = *_S706;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S707 = load_short_0(at_103);
                                    _S271 = _S707;
                                }
                                else
                                {
                                    uint _S708 = load_byte_0(at_103);
                                    _S271 = _S708;
                                }
                            }
                            (&piece_13)->words_0[int(6)].y = ((&piece_13)->words_0[int(6)].y) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S709 = int(8) % size_0;
                            if(_S709 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(8) >= _S676;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_104 = _S272 + int(96) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S710 = (((uint device*)((at_104))));
                                _S271 = *_S710;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S711 = load_short_0(at_104);
                                    _S271 = _S711;
                                }
                                else
                                {
                                    uint _S712 = load_byte_0(at_104);
                                    _S271 = _S712;
                                }
                            }
                            (&piece_13)->words_0[int(6)].z = ((&piece_13)->words_0[int(6)].z) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S713 = int(9) % size_0;
                            if(_S713 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(9) >= _S676;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_105 = _S272 + int(96) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S714 = (((uint device*)((at_105))));
                                _S271 = *_S714;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S715 = load_short_0(at_105);
                                    _S271 = _S715;
                                }
                                else
                                {
                                    uint _S716 = load_byte_0(at_105);
                                    _S271 = _S716;
                                }
                            }
                            (&piece_13)->words_0[int(6)].z = ((&piece_13)->words_0[int(6)].z) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S717 = int(10) % size_0;
                            if(_S717 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(10) >= _S676;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_106 = _S272 + int(96) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S718 = (((uint device*)((at_106))));
                                _S271 = *_S718;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S719 = load_short_0(at_106);
                                    _S271 = _S719;
                                }
                                else
                                {
                                    uint _S720 = load_byte_0(at_106);
                                    _S271 = _S720;
                                }
                            }
                            (&piece_13)->words_0[int(6)].z = ((&piece_13)->words_0[int(6)].z) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S721 = int(11) % size_0;
                            if(_S721 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(11) >= _S676;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_107 = _S272 + int(96) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S722 = (((uint device*)((at_107))));
                                _S271 = *_S722;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S723 = load_short_0(at_107);
                                    _S271 = _S723;
                                }
                                else
                                {
                                    uint _S724 = load_byte_0(at_107);
                                    _S271 = _S724;
                                }
                            }
                            (&piece_13)->words_0[int(6)].z = ((&piece_13)->words_0[int(6)].z) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S725 = int(12) % size_0;
                            if(_S725 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(12) >= _S676;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_108 = _S272 + int(96) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S726 = (((uint device*)((at_108))));
                                _S271 = *_S726;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S727 = load_short_0(at_108);
                                    _S271 = _S727;
                                }
                                else
                                {
                                    uint _S728 = load_byte_0(at_108);
                                    _S271 = _S728;
                                }
                            }
                            (&piece_13)->words_0[int(6)].w = ((&piece_13)->words_0[int(6)].w) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S729 = int(13) % size_0;
                            if(_S729 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(13) >= _S676;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_109 = _S272 + int(96) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S730 = (((uint device*)((at_109))));
                                _S271 = *_S730;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S731 = load_short_0(at_109);
                                    _S271 = _S731;
                                }
                                else
                                {
                                    uint _S732 = load_byte_0(at_109);
                                    _S271 = _S732;
                                }
                            }
                            (&piece_13)->words_0[int(6)].w = ((&piece_13)->words_0[int(6)].w) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S733 = int(14) % size_0;
                            if(_S733 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(14) >= _S676;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_110 = _S272 + int(96) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S734 = (((uint device*)((at_110))));
                                _S271 = *_S734;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S735 = load_short_0(at_110);
                                    _S271 = _S735;
                                }
                                else
                                {
                                    uint _S736 = load_byte_0(at_110);
                                    _S271 = _S736;
                                }
                            }
                            (&piece_13)->words_0[int(6)].w = ((&piece_13)->words_0[int(6)].w) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S737 = int(15) % size_0;
                            if(_S737 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(15) >= _S676;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_111 = _S272 + int(96) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S738 = (((uint device*)((at_111))));
                                _S271 = *_S738;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S739 = load_short_0(at_111);
                                    _S271 = _S739;
                                }
                                else
                                {
                                    uint _S740 = load_byte_0(at_111);
                                    _S271 = _S740;
                                }
                            }
                            (&piece_13)->words_0[int(6)].w = ((&piece_13)->words_0[int(6)].w) | (_S271 << 24U);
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
                if(int(7) >= _S269)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S741 = ((*(uint4 device*)((_S272 + int(112)))));
                    (&piece_13)->words_0[int(7)] = _S741;
                    break;
                }
                int _S742 = (columns_1 - int(32) * index_8) * size_0 - int(112);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S743 = int(0) % size_0;
                            if(_S743 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(0) >= _S742;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_112 = _S272 + int(112) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S744 = (((uint device*)((at_112))));
                                _S271 = *_S744;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S745 = load_short_0(at_112);
                                    _S271 = _S745;
                                }
                                else
                                {
                                    uint _S746 = load_byte_0(at_112);
                                    _S271 = _S746;
                                }
                            }
                            (&piece_13)->words_0[int(7)].x = ((&piece_13)->words_0[int(7)].x) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S747 = int(1) % size_0;
                            if(_S747 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(1) >= _S742;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_113 = _S272 + int(112) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S748 = (((uint device*)((at_113))));
                                _S271 = *_S748;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S749 = load_short_0(at_113);
                                    _S271 = _S749;
                                }
                                else
                                {
                                    uint _S750 = load_byte_0(at_113);
                                    _S271 = _S750;
                                }
                            }
                            (&piece_13)->words_0[int(7)].x = ((&piece_13)->words_0[int(7)].x) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S751 = int(2) % size_0;
                            if(_S751 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(2) >= _S742;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_114 = _S272 + int(112) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S752 = (((uint device*)((at_114))));
                                _S271 = *_S752;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S753 = load_short_0(at_114);
                                    _S271 = _S753;
                                }
                                else
                                {
                                    uint _S754 = load_byte_0(at_114);
                                    _S271 = _S754;
                                }
                            }
                            (&piece_13)->words_0[int(7)].x = ((&piece_13)->words_0[int(7)].x) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S755 = int(3) % size_0;
                            if(_S755 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(3) >= _S742;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_115 = _S272 + int(112) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S756 = (((uint device*)((at_115))));
                                _S271 = *_S756;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S757 = load_short_0(at_115);
                                    _S271 = _S757;
                                }
                                else
                                {
                                    uint _S758 = load_byte_0(at_115);
                                    _S271 = _S758;
                                }
                            }
                            (&piece_13)->words_0[int(7)].x = ((&piece_13)->words_0[int(7)].x) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S759 = int(4) % size_0;
                            if(_S759 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(4) >= _S742;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_116 = _S272 + int(112) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S760 = (((uint device*)((at_116))));
                                _S271 = *_S760;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S761 = load_short_0(at_116);
                                    _S271 = _S761;
                                }
                                else
                                {
                                    uint _S762 = load_byte_0(at_116);
                                    _S271 = _S762;
                                }
                            }
                            (&piece_13)->words_0[int(7)].y = ((&piece_13)->words_0[int(7)].y) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S763 = int(5) % size_0;
                            if(_S763 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(5) >= _S742;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_117 = _S272 + int(112) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S764 = (((uint device*)((at_117))));
                                _S271 = *_S764;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S765 = load_short_0(at_117);
                                    _S271 = _S765;
                                }
                                else
                                {
                                    uint _S766 = load_byte_0(at_117);
                                    _S271 = _S766;
                                }
                            }
                            (&piece_13)->words_0[int(7)].y = ((&piece_13)->words_0[int(7)].y) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S767 = int(6) % size_0;
                            if(_S767 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(6) >= _S742;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_118 = _S272 + int(112) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S768 = (((uint device*)((at_118))));
                                _S271 = *_S768;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S769 = load_short_0(at_118);
                                    _S271 = _S769;
                                }
                                else
                                {
                                    uint _S770 = load_byte_0(at_118);
                                    _S271 = _S770;
                                }
                            }
                            (&piece_13)->words_0[int(7)].y = ((&piece_13)->words_0[int(7)].y) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S771 = int(7) % size_0;
                            if(_S771 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(7) >= _S742;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_119 = _S272 + int(112) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S772 = (((uint device*)((at_119))));
                                _S271 = *_S772;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S773 = load_short_0(at_119);
                                    _S271 = _S773;
                                }
                                else
                                {
                                    uint _S774 = load_byte_0(at_119);
                                    _S271 = _S774;
                                }
                            }
                            (&piece_13)->words_0[int(7)].y = ((&piece_13)->words_0[int(7)].y) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S775 = int(8) % size_0;
                            if(_S775 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(8) >= _S742;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_120 = _S272 + int(112) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S776 = (((uint device*)((at_120))));
                                _S271 = *_S776;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S777 = load_short_0(at_120);
                                    _S271 = _S777;
                                }
                                else
                                {
                                    uint _S778 = load_byte_0(at_120);
                                    _S271 = _S778;
                                }
                            }
                            (&piece_13)->words_0[int(7)].z = ((&piece_13)->words_0[int(7)].z) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S779 = int(9) % size_0;
                            if(_S779 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(9) >= _S742;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_121 = _S272 + int(112) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S780 = (((uint device*)((at_121))));
                                _S271 = *_S780;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S781 = load_short_0(at_121);
                                    _S271 = _S781;
                                }
                                else
                                {
                                    uint _S782 = load_byte_0(at_121);
                                    _S271 = _S782;
                                }
                            }
                            (&piece_13)->words_0[int(7)].z = ((&piece_13)->words_0[int(7)].z) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S783 = int(10) % size_0;
                            if(_S783 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(10) >= _S742;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_122 = _S272 + int(112) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S784 = (((uint device*)((at_122))));
                                _S271 = *_S784;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S785 = load_short_0(at_122);
                                    _S271 = _S785;
                                }
                                else
                                {
                                    uint _S786 = load_byte_0(at_122);
                                    _S271 = _S786;
                                }
                            }
                            (&piece_13)->words_0[int(7)].z = ((&piece_13)->words_0[int(7)].z) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S787 = int(11) % size_0;
                            if(_S787 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(11) >= _S742;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_123 = _S272 + int(112) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S788 = (((uint device*)((at_123))));
                                _S271 = *_S788;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S789 = load_short_0(at_123);
                                    _S271 = _S789;
                                }
                                else
                                {
                                    uint _S790 = load_byte_0(at_123);
                                    _S271 = _S790;
                                }
                            }
                            (&piece_13)->words_0[int(7)].z = ((&piece_13)->words_0[int(7)].z) | (_S271 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S791 = int(12) % size_0;
                            if(_S791 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(12) >= _S742;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_124 = _S272 + int(112) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S792 = (((uint device*)((at_124))));
                                _S271 = *_S792;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S793 = load_short_0(at_124);
                                    _S271 = _S793;
                                }
                                else
                                {
                                    uint _S794 = load_byte_0(at_124);
                                    _S271 = _S794;
                                }
                            }
                            (&piece_13)->words_0[int(7)].w = ((&piece_13)->words_0[int(7)].w) | (_S271 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S795 = int(13) % size_0;
                            if(_S795 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(13) >= _S742;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_125 = _S272 + int(112) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S796 = (((uint device*)((at_125))));
                                _S271 = *_S796;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S797 = load_short_0(at_125);
                                    _S271 = _S797;
                                }
                                else
                                {
                                    uint _S798 = load_byte_0(at_125);
                                    _S271 = _S798;
                                }
                            }
                            (&piece_13)->words_0[int(7)].w = ((&piece_13)->words_0[int(7)].w) | (_S271 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S799 = int(14) % size_0;
                            if(_S799 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(14) >= _S742;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_126 = _S272 + int(112) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S800 = (((uint device*)((at_126))));
                                _S271 = *_S800;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S801 = load_short_0(at_126);
                                    _S271 = _S801;
                                }
                                else
                                {
                                    uint _S802 = load_byte_0(at_126);
                                    _S271 = _S802;
                                }
                            }
                            (&piece_13)->words_0[int(7)].w = ((&piece_13)->words_0[int(7)].w) | (_S271 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S803 = int(15) % size_0;
                            if(_S803 != int(0))
                            {
                                _S270 = true;
                            }
                            else
                            {
                                _S270 = int(15) >= _S742;
                            }
                            if(_S270)
                            {
                                break;
                            }
                            uchar device* at_127 = _S272 + int(112) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S804 = (((uint device*)((at_127))));
                                _S271 = *_S804;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S805 = load_short_0(at_127);
                                    _S271 = _S805;
                                }
                                else
                                {
                                    uint _S806 = load_byte_0(at_127);
                                    _S271 = _S806;
                                }
                            }
                            (&piece_13)->words_0[int(7)].w = ((&piece_13)->words_0[int(7)].w) | (_S271 << 24U);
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
    uint _S807 = uint(index_9);
    uint block_21 = _S807 / 8U;
    uint part_11 = _S807 % 8U;
    switch(type_0())
    {
    case int(2):
        {
            Piece_0 _S808 = load_small_block_0(row_3, index_9, false, false);
            return _S808;
        }
    case int(3):
        {
            Piece_0 _S809 = load_small_block_0(row_3, index_9, true, false);
            return _S809;
        }
    case int(6):
        {
            Piece_0 _S810 = load_small_block_0(row_3, index_9, false, true);
            return _S810;
        }
    case int(7):
        {
            Piece_0 _S811 = load_small_block_0(row_3, index_9, true, true);
            return _S811;
        }
    case int(8):
        {
            Piece_0 _S812 = load_q8_0_0(row_3, index_9);
            return _S812;
        }
    case int(10):
        {
            Piece_0 _S813 = load_q2_k_0(row_3 + 84U * block_21, part_11);
            return _S813;
        }
    case int(11):
        {
            Piece_0 _S814 = load_q3_k_0(row_3 + 110U * block_21, part_11);
            return _S814;
        }
    case int(12):
        {
            Piece_0 _S815 = load_nibble_block_0(row_3 + 144U * block_21, part_11, false);
            return _S815;
        }
    case int(13):
        {
            Piece_0 _S816 = load_nibble_block_0(row_3 + 176U * block_21, part_11, true);
            return _S816;
        }
    case int(14):
        {
            Piece_0 _S817 = load_q6_k_0(row_3 + 210U * block_21, part_11);
            return _S817;
        }
    case int(16):
        {
            Piece_0 _S818 = load_iq2_xxs_0(row_3 + 66U * block_21, part_11, this_13->table_0);
            return _S818;
        }
    case int(17):
        {
            Piece_0 _S819 = load_iq2_xs_0(row_3 + 74U * block_21, part_11, this_13->table_0);
            return _S819;
        }
    case int(22):
        {
            Piece_0 _S820 = load_iq2_s_0(row_3 + 82U * block_21, part_11, this_13->table_0);
            return _S820;
        }
    case int(18):
        {
            Piece_0 _S821 = load_iq3_xxs_0(row_3 + 98U * block_21, part_11, this_13->table_0);
            return _S821;
        }
    case int(21):
        {
            Piece_0 _S822 = load_iq3_s_0(row_3 + 110U * block_21, part_11, this_13->table_0);
            return _S822;
        }
    case int(20):
        {
            uchar device* _S823 = row_3 + int(18) * index_9;
            uint4 _S824 = load_unaligned_0(_S823 + int(2), int(2));
            uint device* _S825 = this_13->table_0;
            float _S826 = load_half_0(_S823);
            Piece_0 _S827 = look_up_nibbles_0(_S824, _S825, _S826, 128.0f);
            return _S827;
        }
    case int(23):
        {
            Piece_0 _S828 = load_iq4_xs_0(row_3 + 136U * block_21, part_11, this_13->table_0);
            return _S828;
        }
    case int(39):
        {
            Piece_0 _S829 = load_mxfp4_0(row_3 + int(17) * index_9, this_13->table_0);
            return _S829;
        }
    case int(40):
        {
            Piece_0 _S830 = load_nvfp4_0(row_3 + _S807 / 2U * 36U, part_11 % 2U, this_13->table_0);
            return _S830;
        }
    case int(19):
        {
            Piece_0 _S831 = load_iq1_s_0(row_3 + 50U * block_21, part_11, this_13->table_0);
            return _S831;
        }
    case int(29):
        {
            Piece_0 _S832 = load_iq1_m_0(row_3 + 56U * block_21, part_11, this_13->table_0);
            return _S832;
        }
    case int(41):
        {
            Piece_0 _S833 = load_q1_0_0(row_3 + _S807 / 4U * 18U, part_11 % 4U);
            return _S833;
        }
    case int(42):
        {
            Piece_0 _S834 = load_q2_0_0(row_3 + _S807 / 2U * 18U, part_11 % 2U);
            return _S834;
        }
    case int(34):
        {
            Piece_0 _S835 = load_tq1_0_0(row_3 + 54U * block_21, part_11);
            return _S835;
        }
    case int(35):
        {
            Piece_0 _S836 = load_tq2_0_0(row_3 + 66U * block_21, part_11);
            return _S836;
        }
    default:
        {
            Piece_0 _S837 = load_floats_0(row_3, index_9, this_13->columns_0);
            return _S837;
        }
    }
}

static inline __attribute__((always_inline)) Piece_0 Matrix_load_0(const Matrix_0 constant* this_14, uchar device* row_4, int index_10)
{
    Piece_0 _S838 = Matrix_decode_0(this_14, row_4, index_10);
    thread Piece_0 piece_14 = _S838;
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
    float2 _S839 = (float2(as_type<half2>((halves_1.x))));
    float2 _S840 = (float2(as_type<half2>((halves_1.y))));
    return float4(_S839, _S840);
}

static inline __attribute__((always_inline)) float4 Piece_exact_quad_0(const Piece_0 thread* this_15, int quad_2)
{
    int _S841 = type_0();
    if(_S841 == int(0))
    {
        return (as_type<float4>((this_15->words_0[quad_2])));
    }
    if(!is_float_0())
    {
        return fma(unpack_bytes_0((this_15->words_0[quad_2 / int(4)][quad_2 % int(4)]) & (this_15->masks_0[quad_2 / int(4)] * 16843009U)), float4(this_15->scales_0[quad_2 / int(4)]) , float4(this_15->offsets_0[quad_2 / int(4)]) );
    }
    if(_S841 == int(43))
    {
        float2 _S842 = unpack_e4m3_0(this_15->words_0[quad_2 / int(4)][quad_2 % int(4)]);
        float2 _S843 = unpack_e4m3_0((this_15->words_0[quad_2 / int(4)][quad_2 % int(4)]) >> 8U);
        return float4(_S842, _S843).xzyw;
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
    if(_S841 == int(1))
    {
        float4 _S844 = unpack_quad_0(pair_0);
        return _S844;
    }
    uint _S845 = pair_0.x;
    uint _S846 = pair_0.y;
    return (as_type<float4>((uint4(_S845 << 16U, _S845 & 4294901760U, _S846 << 16U, _S846 & 4294901760U))));
}

static inline __attribute__((always_inline)) float4 Piece_biased_quad_0(const Piece_0 thread* this_16, int quad_3)
{
    if(is_float_0())
    {
        float4 _S847 = Piece_exact_quad_0(this_16, quad_3);
        return _S847;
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
    float4 _S848 = Piece_biased_quad_0(weights_0, int(0));
    float _S849 = add_dot_0(sums_0.x, _S848, this_17->quads_0[token_0][int(0)]);
    float4 _S850 = Piece_biased_quad_0(weights_0, int(1));
    float _S851 = add_dot_0(_S849, _S850, this_17->quads_0[token_0][int(1)]);
    float4 _S852 = Piece_biased_quad_0(weights_0, int(2));
    float _S853 = add_dot_0(_S851, _S852, this_17->quads_0[token_0][int(2)]);
    float4 _S854 = Piece_biased_quad_0(weights_0, int(3));
    sums_0.x = add_dot_0(_S853, _S854, this_17->quads_0[token_0][int(3)]);
    float4 _S855 = Piece_biased_quad_0(weights_0, int(4));
    float _S856 = add_dot_0(sums_0.y, _S855, this_17->quads_0[token_0][int(4)]);
    float4 _S857 = Piece_biased_quad_0(weights_0, int(5));
    float _S858 = add_dot_0(_S856, _S857, this_17->quads_0[token_0][int(5)]);
    float4 _S859 = Piece_biased_quad_0(weights_0, int(6));
    float _S860 = add_dot_0(_S858, _S859, this_17->quads_0[token_0][int(6)]);
    float4 _S861 = Piece_biased_quad_0(weights_0, int(7));
    sums_0.y = add_dot_0(_S860, _S861, this_17->quads_0[token_0][int(7)]);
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
    int _S862 = int(1) << uint(step_0);
    bool _S863;
    if(_S862 < kLanes_0)
    {
        _S863 = _S862 < run_0;
    }
    else
    {
        _S863 = false;
    }
    return _S863;
}

static inline __attribute__((always_inline)) float shuffle_xor_0(float value_2, int mask_0)
{
    uint _S864 = (simd_shuffle_xor(((as_type<uint>((value_2)))), ushort((mask_0))));
    return (as_type<float>((_S864)));
}

static inline __attribute__((always_inline)) float4 sum_lanes_0(float4 values_1, int run_1)
{
    thread float4 _S865 = values_1;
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
                float _S866 = shuffle_xor_0(_S865.x, int(1));
                _S865.x = _S865.x + _S866;
                float _S867 = shuffle_xor_0(_S865.y, int(1));
                _S865.y = _S865.y + _S867;
                float _S868 = shuffle_xor_0(_S865.z, int(1));
                _S865.z = _S865.z + _S868;
                float _S869 = shuffle_xor_0(_S865.w, int(1));
                _S865.w = _S865.w + _S869;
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
                float _S870 = shuffle_xor_0(_S865.x, int(2));
                _S865.x = _S865.x + _S870;
                float _S871 = shuffle_xor_0(_S865.y, int(2));
                _S865.y = _S865.y + _S871;
                float _S872 = shuffle_xor_0(_S865.z, int(2));
                _S865.z = _S865.z + _S872;
                float _S873 = shuffle_xor_0(_S865.w, int(2));
                _S865.w = _S865.w + _S873;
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
                float _S874 = shuffle_xor_0(_S865.x, int(4));
                _S865.x = _S865.x + _S874;
                float _S875 = shuffle_xor_0(_S865.y, int(4));
                _S865.y = _S865.y + _S875;
                float _S876 = shuffle_xor_0(_S865.z, int(4));
                _S865.z = _S865.z + _S876;
                float _S877 = shuffle_xor_0(_S865.w, int(4));
                _S865.w = _S865.w + _S877;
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
                float _S878 = shuffle_xor_0(_S865.x, int(8));
                _S865.x = _S865.x + _S878;
                float _S879 = shuffle_xor_0(_S865.y, int(8));
                _S865.y = _S865.y + _S879;
                float _S880 = shuffle_xor_0(_S865.z, int(8));
                _S865.z = _S865.z + _S880;
                float _S881 = shuffle_xor_0(_S865.w, int(8));
                _S865.w = _S865.w + _S881;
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
                float _S882 = shuffle_xor_0(_S865.x, int(16));
                _S865.x = _S865.x + _S882;
                float _S883 = shuffle_xor_0(_S865.y, int(16));
                _S865.y = _S865.y + _S883;
                float _S884 = shuffle_xor_0(_S865.z, int(16));
                _S865.z = _S865.z + _S884;
                float _S885 = shuffle_xor_0(_S865.w, int(16));
                _S865.w = _S865.w + _S885;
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
                float _S886 = shuffle_xor_0(_S865.x, int(32));
                _S865.x = _S865.x + _S886;
                float _S887 = shuffle_xor_0(_S865.y, int(32));
                _S865.y = _S865.y + _S887;
                float _S888 = shuffle_xor_0(_S865.z, int(32));
                _S865.z = _S865.z + _S888;
                float _S889 = shuffle_xor_0(_S865.w, int(32));
                _S865.w = _S865.w + _S889;
                break;
            }
            break;
        }
        break;
    }
    return _S865;
}

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
}

static inline __attribute__((always_inline)) float at_most_0(float x_1, float limit_0)
{
    float _S890;
    if(x_1 > limit_0)
    {
        _S890 = limit_0;
    }
    else
    {
        _S890 = x_1;
    }
    return _S890;
}

static inline __attribute__((always_inline)) float sigmoid_0(float x_2)
{
    return 1.0f / (1.0f + exp(at_most_0(- x_2, 87.0f)));
}

static inline __attribute__((always_inline)) float hyperbolic_tangent_0(float x_3)
{
    float square_0 = x_3 * x_3;
    if(square_0 < 0.03999999910593033f)
    {
        return x_3 * (1.0f - square_0 * (0.3333333432674408f - square_0 * (0.13333334028720856f - square_0 * 0.05400000140070915f)));
    }
    return 2.0f * sigmoid_0(2.0f * x_3) - 1.0f;
}

static inline __attribute__((always_inline)) float normal_share_0(float x_4)
{
    float t_0 = 1.0f / (1.0f + 0.23164190351963043f * abs(x_4));
    float tail_0 = 0.5f * (t_0 * (0.25482958555221558f + t_0 * (-0.2844967246055603f + t_0 * (1.42141377925872803f + t_0 * (-1.45315206050872803f + t_0 * 1.06140542030334473f))))) * exp(-0.5f * x_4 * x_4);
    float _S891;
    if(x_4 < 0.0f)
    {
        _S891 = tail_0;
    }
    else
    {
        _S891 = 1.0f - tail_0;
    }
    return _S891;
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
            float _S892;
            if(x_5 < 0.0f)
            {
                _S892 = 0.0f;
            }
            else
            {
                _S892 = x_5 * x_5;
            }
            return _S892;
        }
    default:
        {
            return x_5;
        }
    }
}

static inline __attribute__((always_inline)) float at_least_0(float x_6, float limit_1)
{
    float _S893;
    if(x_6 < limit_1)
    {
        _S893 = limit_1;
    }
    else
    {
        _S893 = x_6;
    }
    return _S893;
}

struct Gating_0
{
    int activation_1;
    float limit_2;
    float up_offset_0;
    float beta_0;
    float gate_cap_0;
    float up_cap_0;
};

static inline __attribute__((always_inline)) float apply_gating_0(const Gating_0 constant* gating_0, float gate_0, float up_0)
{
    float _S894 = gating_0->limit_2;
    float x_7 = at_most_0(gate_0, gating_0->limit_2);
    float _S895 = gating_0->up_cap_0;
    float factor_0;
    float _S896;
    if((gating_0->up_cap_0) != 0.0f)
    {
        float _S897 = _S895 * hyperbolic_tangent_0(up_0 / _S895);
        factor_0 = gating_0->gate_cap_0 * hyperbolic_tangent_0(x_7 / gating_0->gate_cap_0);
        _S896 = _S897;
    }
    else
    {
        factor_0 = x_7;
        _S896 = up_0;
    }
    int _S898 = gating_0->activation_1;
    float opened_0;
    if((gating_0->activation_1) == int(0))
    {
        opened_0 = factor_0 * sigmoid_0(gating_0->beta_0 * x_7);
    }
    else
    {
        opened_0 = activate_0(_S898, x_7);
    }
    return opened_0 * (at_least_0(at_most_0(_S896, _S894), - _S894) + gating_0->up_offset_0);
}

static inline __attribute__((always_inline)) bool Floats_exists_0(const Floats_0 constant* this_18)
{
    return (this_18->data_2) != nullptr;
}

struct Addends_0
{
    Floats_0 first_9;
    Floats_0 second_7;
    Floats_0 gate_1;
};

static inline __attribute__((always_inline)) float4 Addends_add_to_0(const Addends_0 constant* this_19, float4 sums_1, int row_5, int column_1, int count_4, bool is_ragged_2)
{
    bool _S899 = Floats_exists_0(&this_19->first_9);
    float4 _S900;
    if(_S899)
    {
        bool _S901 = Floats_exists_0(&this_19->gate_1);
        float factor_1;
        if(_S901)
        {
            float device* _S902 = Floats_row_0(&this_19->gate_1, row_5);
            factor_1 = sigmoid_0(*(_S902 + int(0)));
        }
        else
        {
            factor_1 = 1.0f;
        }
        float4 _S903 = float4(factor_1) ;
        float device* _S904 = Floats_row_0(&this_19->first_9, row_5);
        float4 _S905 = load_quad_0(_S904 + column_1, count_4, is_ragged_2);
        _S900 = fma(_S903, _S905, sums_1);
    }
    else
    {
        _S900 = sums_1;
    }
    bool _S906 = Floats_exists_0(&this_19->second_7);
    if(_S906)
    {
        float device* _S907 = Floats_row_0(&this_19->second_7, row_5);
        float4 _S908 = load_quad_0(_S907 + column_1, count_4, is_ragged_2);
        _S900 = _S900 + _S908;
    }
    return _S900;
}

static inline __attribute__((always_inline)) void store_quad_0(float device* values_2, float4 quad_4, int count_5, bool is_ragged_3)
{
    if(!is_ragged_3)
    {
        uchar device* _S909 = (((uchar device*)((values_2))));
        (*(uint4 device*)((_S909)) = ((as_type<uint4>((quad_4)))));
        return;
    }
    if(int(0) < count_5)
    {
        *(values_2 + int(0)) = quad_4[int(0)];
    }
    if(int(1) < count_5)
    {
        *(values_2 + int(1)) = quad_4[int(1)];
    }
    if(int(2) < count_5)
    {
        *(values_2 + int(2)) = quad_4[int(2)];
    }
    if(int(3) < count_5)
    {
        *(values_2 + int(3)) = quad_4[int(3)];
    }
    return;
}

struct Epilogue_0
{
    int role_0;
    Gating_0 gating_1;
    float device* bias_0;
    float device* up_bias_0;
    Addends_0 addends_0;
    Floats_0 out_0;
};

static inline __attribute__((always_inline)) void Epilogue_write_0(const Epilogue_0 constant* this_20, int row_6, int column_2, float4 sums_2, float4 up_sums_0, int count_6, bool is_ragged_4)
{
    float device* _S910 = Floats_row_0(&this_20->out_0, row_6);
    float device* to_0 = _S910 + column_2;
    thread float4 result_0 = sums_2;
    int _S911 = this_20->role_0;
    if((this_20->role_0) != int(0))
    {
        bool _S912 = _S911 == int(3);
        float4 _S913;
        if(_S912)
        {
            float4 _S914 = load_quad_0(to_0, count_6, is_ragged_4);
            _S913 = _S914;
        }
        else
        {
            _S913 = sums_2;
        }
        float4 _S915;
        if(_S912)
        {
            _S915 = sums_2;
        }
        else
        {
            if(_S911 == int(1))
            {
                _S915 = float4(int4(int(1)) );
            }
            else
            {
                _S915 = up_sums_0;
            }
        }
        float _S916 = apply_gating_0(&this_20->gating_1, _S913[int(0)], _S915[int(0)]);
        result_0.x = _S916;
        float _S917 = apply_gating_0(&this_20->gating_1, _S913[int(1)], _S915[int(1)]);
        result_0.y = _S917;
        float _S918 = apply_gating_0(&this_20->gating_1, _S913[int(2)], _S915[int(2)]);
        result_0.z = _S918;
        float _S919 = apply_gating_0(&this_20->gating_1, _S913[int(3)], _S915[int(3)]);
        result_0.w = _S919;
    }
    float4 _S920 = Addends_add_to_0(&this_20->addends_0, result_0, row_6, column_2, count_6, is_ragged_4);
    store_quad_0(to_0, _S920, count_6, is_ragged_4);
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
    int first_10;
    int count_7;
};

struct SortedPairs_0
{
    int device* slot_of_pair_0;
    int device* pair_of_slot_0;
    SlotRun_0 device* runs_2;
    int run_count_0;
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

static inline __attribute__((always_inline)) Batch_0 find_batch_0(int _S921, int _S922, KernelContext_0 thread* kernelContext_0)
{
    int part_12 = _S921 * kTokens_0;
    int _S923 = kernelContext_0->entryPointParams_args_0->kind_0;
    if(int(3) <= (kernelContext_0->entryPointParams_args_0->kind_0))
    {
        SlotRun_0 device* _S924 = kernelContext_0->entryPointParams_args_0->sorted_0.runs_2 + _S922;
        return Batch_x24init_0((*_S924).matrix_5, (*_S924).first_10 + part_12, (*_S924).count_7 - part_12, int(0));
    }
    int _S925 = Count_get_0(&kernelContext_0->entryPointParams_args_0->rows_1);
    int count_8 = _S925 - part_12;
    if(_S923 != int(1))
    {
        return Batch_x24init_0(_S922, part_12, count_8, _S922);
    }
    int _S926 = read_or_1(kernelContext_0->entryPointParams_args_0->choices_0.ids_0.data_1, _S921 * kernelContext_0->entryPointParams_args_0->choices_0.ids_0.stride_0 + _S922, int(0));
    return Batch_x24init_0(_S926, _S921, count_8, int(0));
}

static inline __attribute__((always_inline)) int entry_of_0(const Batch_0 thread* _S927, int _S928, KernelContext_0 thread* kernelContext_1)
{
    int index_11 = _S927->first_0 + min(_S928, _S927->count_0 - int(1));
    int _S929 = read_or_1(kernelContext_1->entryPointParams_args_0->sorted_0.pair_of_slot_0, index_11, index_11);
    return _S929;
}

static inline __attribute__((always_inline)) int input_row_0(int _S930, KernelContext_0 thread* kernelContext_2)
{
    int _S931;
    if((kernelContext_2->entryPointParams_args_0->kind_0) == int(3))
    {
        int _S932 = _S930 / kernelContext_2->entryPointParams_args_0->choices_0.top_k_0;
        _S931 = _S932;
    }
    else
    {
        _S931 = _S930;
    }
    return _S931;
}

static inline __attribute__((always_inline)) Inputs_0 Inputs_x24init_0(const Batch_0 thread* _S933, int _S934, int _S935, KernelContext_0 thread* kernelContext_3)
{
    thread Inputs_0 _S936;
    Matrix_0 weight_1 = kernelContext_3->entryPointParams_args_0->weight_0;
    int choice_0;
    if(_S934 < _S935)
    {
        choice_0 = int(1);
    }
    else
    {
        choice_0 = int(0);
    }
    float factor_2 = float(choice_0);
    (&_S936)->piece_15 = min(_S934, _S935 - int(1));
    (&_S936)->matrix_4 = _S933->matrix_0;
    (&_S936)->squares_0 = float4(int4(int(0)) );
    float2 _S937 = float2(0.0f) ;
    (&_S936)->run_sums_0[int(0)] = _S937;
    (&_S936)->run_sums_0[int(1)] = _S937;
    bool _S938 = is_input_0(int(2));
    float factor_3;
    if(_S938)
    {
        int _S939 = (&_S936)->piece_15;
        int _S940 = Matrix_pieces_0(&kernelContext_3->entryPointParams_args_0->weight_0);
        int choice_1 = _S939 / _S940;
        int _S941 = Matrix_pieces_0(&kernelContext_3->entryPointParams_args_0->weight_0);
        (&_S936)->piece_15 = (&_S936)->piece_15 - choice_1 * _S941;
        Choices_0 _S942 = kernelContext_3->entryPointParams_args_0->choices_0;
        thread Indices_0 _S943 = kernelContext_3->entryPointParams_args_0->choices_0.ids_0;
        int device* _S944 = Indices_row_0(&_S943, _S933->first_0);
        int device* _S945 = _S944 + choice_1;
        int _S946 = *_S945;
        (&_S936)->matrix_4 = *_S945;
        thread Floats_0 _S947 = _S942.weights_1;
        float device* _S948 = Floats_row_1(&_S947, _S933->first_0);
        float _S949 = *(_S948 + choice_1);
        float _S950 = Matrix_factor_0(&kernelContext_3->entryPointParams_args_0->weight_0, _S946);
        float factor_4 = factor_2 * (_S949 * _S950);
        choice_0 = choice_1;
        factor_3 = factor_4;
    }
    else
    {
        choice_0 = int(0);
        factor_3 = factor_2;
    }
    int row_7;
    float4 values_3;
    if(int(0) < kTokens_0)
    {
        if(_S938)
        {
            row_7 = _S933->first_0 * kernelContext_3->entryPointParams_args_0->choices_0.top_k_0 + choice_0;
        }
        else
        {
            int _S951 = entry_of_0(_S933, int(0), kernelContext_3);
            int _S952 = input_row_0(_S951, kernelContext_3);
            row_7 = _S952;
        }
        MatmulInput_0 _S953 = kernelContext_3->entryPointParams_args_0->input_1;
        thread Floats_0 _S954 = kernelContext_3->entryPointParams_args_0->input_1.x_0;
        float device* _S955 = Floats_row_1(&_S954, row_7);
        float device* _S956 = _S955 + _S933->group_0 * _S953.group_stride_0;
        int column_3 = column_of_0((&_S936)->piece_15, int(0));
        int _S957 = weight_1.columns_0 - column_3;
        float4 _S958 = load_quad_0(_S956 + column_3, _S957, kIsRagged_0 != int(0));
        float4 values_4 = float4(factor_3)  * _S958;
        bool _S959 = is_input_0(int(1));
        if(_S959)
        {
            (&_S936)->squares_0.x = add_dot_0((&_S936)->squares_0.x, values_4, values_4);
            float4 _S960 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_3, _S957, kIsRagged_0 != int(0));
            values_3 = values_4 * _S960;
        }
        else
        {
            values_3 = values_4;
        }
        (&_S936)->quads_0[int(0)][int(0)] = values_3;
        float4 _S961 = float4(int4(int(1)) );
        (&_S936)->run_sums_0[int(0)].x = add_dot_0((&_S936)->run_sums_0[int(0)].x, values_3, _S961);
        int column_4 = column_of_0((&_S936)->piece_15, int(1));
        int _S962 = weight_1.columns_0 - column_4;
        float4 _S963 = load_quad_0(_S956 + column_4, _S962, kIsRagged_0 != int(0));
        float4 values_5 = float4(factor_3)  * _S963;
        if(_S959)
        {
            (&_S936)->squares_0.x = add_dot_0((&_S936)->squares_0.x, values_5, values_5);
            float4 _S964 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_4, _S962, kIsRagged_0 != int(0));
            values_3 = values_5 * _S964;
        }
        else
        {
            values_3 = values_5;
        }
        (&_S936)->quads_0[int(0)][int(1)] = values_3;
        (&_S936)->run_sums_0[int(0)].x = add_dot_0((&_S936)->run_sums_0[int(0)].x, values_3, _S961);
        int column_5 = column_of_0((&_S936)->piece_15, int(2));
        int _S965 = weight_1.columns_0 - column_5;
        float4 _S966 = load_quad_0(_S956 + column_5, _S965, kIsRagged_0 != int(0));
        float4 values_6 = float4(factor_3)  * _S966;
        if(_S959)
        {
            (&_S936)->squares_0.x = add_dot_0((&_S936)->squares_0.x, values_6, values_6);
            float4 _S967 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_5, _S965, kIsRagged_0 != int(0));
            values_3 = values_6 * _S967;
        }
        else
        {
            values_3 = values_6;
        }
        (&_S936)->quads_0[int(0)][int(2)] = values_3;
        (&_S936)->run_sums_0[int(0)].x = add_dot_0((&_S936)->run_sums_0[int(0)].x, values_3, _S961);
        int column_6 = column_of_0((&_S936)->piece_15, int(3));
        int _S968 = weight_1.columns_0 - column_6;
        float4 _S969 = load_quad_0(_S956 + column_6, _S968, kIsRagged_0 != int(0));
        float4 values_7 = float4(factor_3)  * _S969;
        if(_S959)
        {
            (&_S936)->squares_0.x = add_dot_0((&_S936)->squares_0.x, values_7, values_7);
            float4 _S970 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_6, _S968, kIsRagged_0 != int(0));
            values_3 = values_7 * _S970;
        }
        else
        {
            values_3 = values_7;
        }
        (&_S936)->quads_0[int(0)][int(3)] = values_3;
        (&_S936)->run_sums_0[int(0)].x = add_dot_0((&_S936)->run_sums_0[int(0)].x, values_3, _S961);
        int column_7 = column_of_0((&_S936)->piece_15, int(4));
        int _S971 = weight_1.columns_0 - column_7;
        float4 _S972 = load_quad_0(_S956 + column_7, _S971, kIsRagged_0 != int(0));
        float4 values_8 = float4(factor_3)  * _S972;
        if(_S959)
        {
            (&_S936)->squares_0.x = add_dot_0((&_S936)->squares_0.x, values_8, values_8);
            float4 _S973 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_7, _S971, kIsRagged_0 != int(0));
            values_3 = values_8 * _S973;
        }
        else
        {
            values_3 = values_8;
        }
        (&_S936)->quads_0[int(0)][int(4)] = values_3;
        (&_S936)->run_sums_0[int(0)].y = add_dot_0((&_S936)->run_sums_0[int(0)].y, values_3, _S961);
        int column_8 = column_of_0((&_S936)->piece_15, int(5));
        int _S974 = weight_1.columns_0 - column_8;
        float4 _S975 = load_quad_0(_S956 + column_8, _S974, kIsRagged_0 != int(0));
        float4 values_9 = float4(factor_3)  * _S975;
        if(_S959)
        {
            (&_S936)->squares_0.x = add_dot_0((&_S936)->squares_0.x, values_9, values_9);
            float4 _S976 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_8, _S974, kIsRagged_0 != int(0));
            values_3 = values_9 * _S976;
        }
        else
        {
            values_3 = values_9;
        }
        (&_S936)->quads_0[int(0)][int(5)] = values_3;
        (&_S936)->run_sums_0[int(0)].y = add_dot_0((&_S936)->run_sums_0[int(0)].y, values_3, _S961);
        int column_9 = column_of_0((&_S936)->piece_15, int(6));
        int _S977 = weight_1.columns_0 - column_9;
        float4 _S978 = load_quad_0(_S956 + column_9, _S977, kIsRagged_0 != int(0));
        float4 values_10 = float4(factor_3)  * _S978;
        if(_S959)
        {
            (&_S936)->squares_0.x = add_dot_0((&_S936)->squares_0.x, values_10, values_10);
            float4 _S979 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_9, _S977, kIsRagged_0 != int(0));
            values_3 = values_10 * _S979;
        }
        else
        {
            values_3 = values_10;
        }
        (&_S936)->quads_0[int(0)][int(6)] = values_3;
        (&_S936)->run_sums_0[int(0)].y = add_dot_0((&_S936)->run_sums_0[int(0)].y, values_3, _S961);
        int column_10 = column_of_0((&_S936)->piece_15, int(7));
        int _S980 = weight_1.columns_0 - column_10;
        float4 _S981 = load_quad_0(_S956 + column_10, _S980, kIsRagged_0 != int(0));
        float4 values_11 = float4(factor_3)  * _S981;
        if(_S959)
        {
            (&_S936)->squares_0.x = add_dot_0((&_S936)->squares_0.x, values_11, values_11);
            float4 _S982 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_10, _S980, kIsRagged_0 != int(0));
            values_3 = values_11 * _S982;
        }
        else
        {
            values_3 = values_11;
        }
        (&_S936)->quads_0[int(0)][int(7)] = values_3;
        (&_S936)->run_sums_0[int(0)].y = add_dot_0((&_S936)->run_sums_0[int(0)].y, values_3, _S961);
    }
    if(int(1) < kTokens_0)
    {
        if(_S938)
        {
            row_7 = _S933->first_0 * kernelContext_3->entryPointParams_args_0->choices_0.top_k_0 + choice_0;
        }
        else
        {
            int _S983 = entry_of_0(_S933, int(1), kernelContext_3);
            int _S984 = input_row_0(_S983, kernelContext_3);
            row_7 = _S984;
        }
        MatmulInput_0 _S985 = kernelContext_3->entryPointParams_args_0->input_1;
        thread Floats_0 _S986 = kernelContext_3->entryPointParams_args_0->input_1.x_0;
        float device* _S987 = Floats_row_1(&_S986, row_7);
        float device* _S988 = _S987 + _S933->group_0 * _S985.group_stride_0;
        int column_11 = column_of_0((&_S936)->piece_15, int(0));
        int _S989 = weight_1.columns_0 - column_11;
        float4 _S990 = load_quad_0(_S988 + column_11, _S989, kIsRagged_0 != int(0));
        float4 values_12 = float4(factor_3)  * _S990;
        bool _S991 = is_input_0(int(1));
        if(_S991)
        {
            (&_S936)->squares_0.y = add_dot_0((&_S936)->squares_0.y, values_12, values_12);
            float4 _S992 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_11, _S989, kIsRagged_0 != int(0));
            values_3 = values_12 * _S992;
        }
        else
        {
            values_3 = values_12;
        }
        (&_S936)->quads_0[int(1)][int(0)] = values_3;
        float4 _S993 = float4(int4(int(1)) );
        (&_S936)->run_sums_0[int(1)].x = add_dot_0((&_S936)->run_sums_0[int(1)].x, values_3, _S993);
        int column_12 = column_of_0((&_S936)->piece_15, int(1));
        int _S994 = weight_1.columns_0 - column_12;
        float4 _S995 = load_quad_0(_S988 + column_12, _S994, kIsRagged_0 != int(0));
        float4 values_13 = float4(factor_3)  * _S995;
        if(_S991)
        {
            (&_S936)->squares_0.y = add_dot_0((&_S936)->squares_0.y, values_13, values_13);
            float4 _S996 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_12, _S994, kIsRagged_0 != int(0));
            values_3 = values_13 * _S996;
        }
        else
        {
            values_3 = values_13;
        }
        (&_S936)->quads_0[int(1)][int(1)] = values_3;
        (&_S936)->run_sums_0[int(1)].x = add_dot_0((&_S936)->run_sums_0[int(1)].x, values_3, _S993);
        int column_13 = column_of_0((&_S936)->piece_15, int(2));
        int _S997 = weight_1.columns_0 - column_13;
        float4 _S998 = load_quad_0(_S988 + column_13, _S997, kIsRagged_0 != int(0));
        float4 values_14 = float4(factor_3)  * _S998;
        if(_S991)
        {
            (&_S936)->squares_0.y = add_dot_0((&_S936)->squares_0.y, values_14, values_14);
            float4 _S999 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_13, _S997, kIsRagged_0 != int(0));
            values_3 = values_14 * _S999;
        }
        else
        {
            values_3 = values_14;
        }
        (&_S936)->quads_0[int(1)][int(2)] = values_3;
        (&_S936)->run_sums_0[int(1)].x = add_dot_0((&_S936)->run_sums_0[int(1)].x, values_3, _S993);
        int column_14 = column_of_0((&_S936)->piece_15, int(3));
        int _S1000 = weight_1.columns_0 - column_14;
        float4 _S1001 = load_quad_0(_S988 + column_14, _S1000, kIsRagged_0 != int(0));
        float4 values_15 = float4(factor_3)  * _S1001;
        if(_S991)
        {
            (&_S936)->squares_0.y = add_dot_0((&_S936)->squares_0.y, values_15, values_15);
            float4 _S1002 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_14, _S1000, kIsRagged_0 != int(0));
            values_3 = values_15 * _S1002;
        }
        else
        {
            values_3 = values_15;
        }
        (&_S936)->quads_0[int(1)][int(3)] = values_3;
        (&_S936)->run_sums_0[int(1)].x = add_dot_0((&_S936)->run_sums_0[int(1)].x, values_3, _S993);
        int column_15 = column_of_0((&_S936)->piece_15, int(4));
        int _S1003 = weight_1.columns_0 - column_15;
        float4 _S1004 = load_quad_0(_S988 + column_15, _S1003, kIsRagged_0 != int(0));
        float4 values_16 = float4(factor_3)  * _S1004;
        if(_S991)
        {
            (&_S936)->squares_0.y = add_dot_0((&_S936)->squares_0.y, values_16, values_16);
            float4 _S1005 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_15, _S1003, kIsRagged_0 != int(0));
            values_3 = values_16 * _S1005;
        }
        else
        {
            values_3 = values_16;
        }
        (&_S936)->quads_0[int(1)][int(4)] = values_3;
        (&_S936)->run_sums_0[int(1)].y = add_dot_0((&_S936)->run_sums_0[int(1)].y, values_3, _S993);
        int column_16 = column_of_0((&_S936)->piece_15, int(5));
        int _S1006 = weight_1.columns_0 - column_16;
        float4 _S1007 = load_quad_0(_S988 + column_16, _S1006, kIsRagged_0 != int(0));
        float4 values_17 = float4(factor_3)  * _S1007;
        if(_S991)
        {
            (&_S936)->squares_0.y = add_dot_0((&_S936)->squares_0.y, values_17, values_17);
            float4 _S1008 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_16, _S1006, kIsRagged_0 != int(0));
            values_3 = values_17 * _S1008;
        }
        else
        {
            values_3 = values_17;
        }
        (&_S936)->quads_0[int(1)][int(5)] = values_3;
        (&_S936)->run_sums_0[int(1)].y = add_dot_0((&_S936)->run_sums_0[int(1)].y, values_3, _S993);
        int column_17 = column_of_0((&_S936)->piece_15, int(6));
        int _S1009 = weight_1.columns_0 - column_17;
        float4 _S1010 = load_quad_0(_S988 + column_17, _S1009, kIsRagged_0 != int(0));
        float4 values_18 = float4(factor_3)  * _S1010;
        if(_S991)
        {
            (&_S936)->squares_0.y = add_dot_0((&_S936)->squares_0.y, values_18, values_18);
            float4 _S1011 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_17, _S1009, kIsRagged_0 != int(0));
            values_3 = values_18 * _S1011;
        }
        else
        {
            values_3 = values_18;
        }
        (&_S936)->quads_0[int(1)][int(6)] = values_3;
        (&_S936)->run_sums_0[int(1)].y = add_dot_0((&_S936)->run_sums_0[int(1)].y, values_3, _S993);
        int column_18 = column_of_0((&_S936)->piece_15, int(7));
        int _S1012 = weight_1.columns_0 - column_18;
        float4 _S1013 = load_quad_0(_S988 + column_18, _S1012, kIsRagged_0 != int(0));
        float4 values_19 = float4(factor_3)  * _S1013;
        if(_S991)
        {
            (&_S936)->squares_0.y = add_dot_0((&_S936)->squares_0.y, values_19, values_19);
            float4 _S1014 = MatmulInput_norm_weights_0(&kernelContext_3->entryPointParams_args_0->input_1, column_18, _S1012, kIsRagged_0 != int(0));
            values_3 = values_19 * _S1014;
        }
        else
        {
            values_3 = values_19;
        }
        (&_S936)->quads_0[int(1)][int(7)] = values_3;
        (&_S936)->run_sums_0[int(1)].y = add_dot_0((&_S936)->run_sums_0[int(1)].y, values_3, _S993);
    }
    return _S936;
}

static inline __attribute__((always_inline)) void accumulate_0(int _S1015, float4 _S1016, bool _S1017, int _S1018, KernelContext_0 thread* kernelContext_4)
{
    int _S1019 = min(kernelContext_4->entryPointParams_args_0->row_threads_0, kLanes_0);
    float4 sum_1 = sum_lanes_0(_S1016, _S1019);
    if((_S1018 & (_S1019 - int(1))) != int(0))
    {
        return;
    }
    float4 _S1020;
    if(_S1017)
    {
        _S1020 = sum_1;
    }
    else
    {
        _S1020 = (*kernelContext_4->partial_sums_0)[_S1018 >> (firstbithigh_0(_S1019))][_S1015] + sum_1;
    }
    (*kernelContext_4->partial_sums_0)[_S1018 >> (firstbithigh_0(_S1019))][_S1015] = _S1020;
    return;
}

static inline __attribute__((always_inline)) void multiply_0(const Batch_0 thread* _S1021, int _S1022, int _S1023, KernelContext_0 thread* kernelContext_5)
{
    Matrix_0 weight_2 = kernelContext_5->entryPointParams_args_0->weight_0;
    bool _S1024 = (kernelContext_5->entryPointParams_args_0->epilogue_0.role_0) == int(2);
    int _S1025 = Matrix_pieces_0(&kernelContext_5->entryPointParams_args_0->weight_0);
    int first_11;
    if(is_input_0(int(2)))
    {
        first_11 = kernelContext_5->entryPointParams_args_0->choices_0.top_k_0;
    }
    else
    {
        first_11 = int(1);
    }
    int _S1026 = _S1025 * first_11;
    first_11 = int(0);
    for(;;)
    {
        if(first_11 < _S1026)
        {
        }
        else
        {
            break;
        }
        int _S1027 = kernelContext_5->entryPointParams_args_0->row_threads_0;
        Inputs_0 _S1028 = Inputs_x24init_0(_S1021, first_11 + (_S1023 & (kernelContext_5->entryPointParams_args_0->row_threads_0 - int(1))), _S1026, kernelContext_5);
        uchar device* _S1029 = Matrix_row_0(&kernelContext_5->entryPointParams_args_0->weight_0, _S1028.matrix_4, int(0));
        uchar device* _S1030;
        if(_S1024)
        {
            uchar device* _S1031 = Matrix_row_0(&kernelContext_5->entryPointParams_args_0->up_1, _S1028.matrix_4, int(0));
            _S1030 = _S1031;
        }
        else
        {
            _S1030 = _S1029;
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
            int _S1032;
            if(int(0) < kRows_0)
            {
                if(_S1024)
                {
                    _S1032 = done_0 / int(2);
                }
                else
                {
                    _S1032 = done_0;
                }
                uint row_8 = uint(min(_S1022 + _S1032, weight_2.rows_0 - int(1)));
                Piece_0 _S1033 = Matrix_load_0(&kernelContext_5->entryPointParams_args_0->weight_0, _S1029 + ulong(row_8) * ulong(uint(weight_2.row_bytes_0)), _S1028.piece_15);
                pieces_0[int(0)] = _S1033;
            }
            if(int(1) < kRows_0)
            {
                if(_S1024)
                {
                    _S1032 = done_0 / int(2);
                }
                else
                {
                    _S1032 = done_0 + int(1);
                }
                uint row_9 = uint(min(_S1022 + _S1032, weight_2.rows_0 - int(1)));
                Piece_0 _S1034 = Matrix_load_0(&kernelContext_5->entryPointParams_args_0->weight_0, _S1030 + ulong(row_9) * ulong(uint(weight_2.row_bytes_0)), _S1028.piece_15);
                pieces_0[int(1)] = _S1034;
            }
            if(int(2) < kRows_0)
            {
                if(_S1024)
                {
                    _S1032 = done_0 / int(2) + int(1);
                }
                else
                {
                    _S1032 = done_0 + int(2);
                }
                uint row_10 = uint(min(_S1022 + _S1032, weight_2.rows_0 - int(1)));
                Piece_0 _S1035 = Matrix_load_0(&kernelContext_5->entryPointParams_args_0->weight_0, _S1029 + ulong(row_10) * ulong(uint(weight_2.row_bytes_0)), _S1028.piece_15);
                pieces_0[int(2)] = _S1035;
            }
            if(int(3) < kRows_0)
            {
                if(_S1024)
                {
                    _S1032 = done_0 / int(2) + int(1);
                }
                else
                {
                    _S1032 = done_0 + int(3);
                }
                uint row_11 = uint(min(_S1022 + _S1032, weight_2.rows_0 - int(1)));
                Piece_0 _S1036 = Matrix_load_0(&kernelContext_5->entryPointParams_args_0->weight_0, _S1030 + ulong(row_11) * ulong(uint(weight_2.row_bytes_0)), _S1028.piece_15);
                pieces_0[int(3)] = _S1036;
            }
            simdgroup_barrier(mem_flags::mem_none);
            if(int(0) < kTokens_0)
            {
                thread float4 sums_3 = float4(int4(int(0)) );
                if(int(0) < kRows_0)
                {
                    thread Inputs_0 _S1037 = _S1028;
                    thread Piece_0 _S1038 = pieces_0[int(0)];
                    float _S1039 = Inputs_times_0(&_S1037, &_S1038, int(0));
                    sums_3.x = _S1039;
                }
                if(int(1) < kRows_0)
                {
                    thread Inputs_0 _S1040 = _S1028;
                    thread Piece_0 _S1041 = pieces_0[int(1)];
                    float _S1042 = Inputs_times_0(&_S1040, &_S1041, int(0));
                    sums_3.y = _S1042;
                }
                if(int(2) < kRows_0)
                {
                    thread Inputs_0 _S1043 = _S1028;
                    thread Piece_0 _S1044 = pieces_0[int(2)];
                    float _S1045 = Inputs_times_0(&_S1043, &_S1044, int(0));
                    sums_3.z = _S1045;
                }
                if(int(3) < kRows_0)
                {
                    thread Inputs_0 _S1046 = _S1028;
                    thread Piece_0 _S1047 = pieces_0[int(3)];
                    float _S1048 = Inputs_times_0(&_S1046, &_S1047, int(0));
                    sums_3.w = _S1048;
                }
                int _S1049 = done_0 / kRows_0;
                accumulate_0(_S1049 * kTokens_0, sums_3, first_11 == int(0), _S1023, kernelContext_5);
            }
            if(int(1) < kTokens_0)
            {
                thread float4 sums_4 = float4(int4(int(0)) );
                if(int(0) < kRows_0)
                {
                    thread Inputs_0 _S1050 = _S1028;
                    thread Piece_0 _S1051 = pieces_0[int(0)];
                    float _S1052 = Inputs_times_0(&_S1050, &_S1051, int(1));
                    sums_4.x = _S1052;
                }
                if(int(1) < kRows_0)
                {
                    thread Inputs_0 _S1053 = _S1028;
                    thread Piece_0 _S1054 = pieces_0[int(1)];
                    float _S1055 = Inputs_times_0(&_S1053, &_S1054, int(1));
                    sums_4.y = _S1055;
                }
                if(int(2) < kRows_0)
                {
                    thread Inputs_0 _S1056 = _S1028;
                    thread Piece_0 _S1057 = pieces_0[int(2)];
                    float _S1058 = Inputs_times_0(&_S1056, &_S1057, int(1));
                    sums_4.z = _S1058;
                }
                if(int(3) < kRows_0)
                {
                    thread Inputs_0 _S1059 = _S1028;
                    thread Piece_0 _S1060 = pieces_0[int(3)];
                    float _S1061 = Inputs_times_0(&_S1059, &_S1060, int(1));
                    sums_4.w = _S1061;
                }
                int _S1062 = done_0 / kRows_0;
                accumulate_0(_S1062 * kTokens_0 + int(1), sums_4, first_11 == int(0), _S1023, kernelContext_5);
            }
            done_0 = done_0 + kRows_0;
        }
        if(is_input_0(int(1)))
        {
            accumulate_0(int(16), _S1028.squares_0, first_11 == int(0), _S1023, kernelContext_5);
        }
        first_11 = first_11 + _S1027;
    }
    return;
}

static inline __attribute__((always_inline)) float total_0(int _S1063, int _S1064, int _S1065, KernelContext_0 thread* kernelContext_6)
{
    int _S1066 = kernelContext_6->entryPointParams_args_0->row_threads_0 / kLanes_0;
    int _S1067 = max(_S1066, int(1));
    int i_0 = int(0);
    float sum_2 = 0.0f;
    for(;;)
    {
        if(i_0 < _S1067)
        {
        }
        else
        {
            break;
        }
        float sum_3 = sum_2 + (*kernelContext_6->partial_sums_0)[_S1063 * _S1067 + i_0][_S1064][_S1065];
        i_0 = i_0 + int(1);
        sum_2 = sum_3;
    }
    return sum_2;
}

static inline __attribute__((always_inline)) float norm_factor_0(int _S1068, KernelContext_0 thread* kernelContext_7)
{
    if(!is_input_0(int(1)))
    {
        return 1.0f;
    }
    float _S1069 = total_0(int(0), int(16), _S1068, kernelContext_7);
    return rsqrt(fma(_S1069, 1.0f / float(kernelContext_7->entryPointParams_args_0->weight_0.columns_0), kernelContext_7->entryPointParams_args_0->input_1.epsilon_0));
}

static inline __attribute__((always_inline)) float total_1(int _S1070, int _S1071, int _S1072, KernelContext_0 thread* kernelContext_8)
{
    int _S1073 = kernelContext_8->entryPointParams_args_0->row_threads_0 / kLanes_0;
    int _S1074 = max(_S1073, int(1));
    int i_1 = int(0);
    float sum_4 = 0.0f;
    for(;;)
    {
        if(i_1 < _S1074)
        {
        }
        else
        {
            break;
        }
        float sum_5 = sum_4 + (*kernelContext_8->partial_sums_0)[_S1070 * _S1074 + i_1][_S1071][_S1072];
        i_1 = i_1 + int(1);
        sum_4 = sum_5;
    }
    return sum_4;
}

static inline __attribute__((always_inline)) float row_total_0(int _S1075, int _S1076, int _S1077, KernelContext_0 thread* kernelContext_9)
{
    int _S1078 = _S1076 / kRows_0;
    int _S1079 = _S1078 * kTokens_0 + _S1077;
    int _S1080 = _S1076 % kRows_0;
    float _S1081 = total_1(_S1075, _S1079, _S1080, kernelContext_9);
    return _S1081;
}

static inline __attribute__((always_inline)) float bias_of_0(float device* _S1082, const Batch_0 thread* _S1083, int _S1084, KernelContext_0 thread* kernelContext_10)
{
    if(_S1082 == nullptr)
    {
        return 0.0f;
    }
    if(!is_input_0(int(2)))
    {
        return *(_S1082 + (_S1083->matrix_0 * kernelContext_10->entryPointParams_args_0->weight_0.rows_0 + _S1084));
    }
    float sum_6 = 0.0f;
    int k_0 = int(0);
    for(;;)
    {
        Choices_0 _S1085 = kernelContext_10->entryPointParams_args_0->choices_0;
        if(k_0 < (kernelContext_10->entryPointParams_args_0->choices_0.top_k_0))
        {
        }
        else
        {
            break;
        }
        thread Indices_0 _S1086 = _S1085.ids_0;
        int device* _S1087 = Indices_row_0(&_S1086, _S1083->first_0);
        int expert_0 = *(_S1087 + k_0);
        thread Floats_0 _S1088 = _S1085.weights_1;
        float device* _S1089 = Floats_row_1(&_S1088, _S1083->first_0);
        float _S1090 = fma(*(_S1089 + k_0), *(_S1082 + (expert_0 * kernelContext_10->entryPointParams_args_0->weight_0.rows_0 + _S1084)), sum_6);
        int k_1 = k_0 + int(1);
        sum_6 = _S1090;
        k_0 = k_1;
    }
    return sum_6;
}

static inline __attribute__((always_inline)) int output_row_0(int _S1091, int _S1092, KernelContext_0 thread* kernelContext_11)
{
    int _S1093;
    if((kernelContext_11->entryPointParams_args_0->kind_0) == int(1))
    {
        _S1093 = _S1091 * kernelContext_11->entryPointParams_args_0->choices_0.top_k_0 + _S1092;
    }
    else
    {
        _S1093 = _S1091;
    }
    return _S1093;
}

[[kernel]] void main0(uint3 group_11 [[threadgroup_position_in_grid]], uint3 thread_0 [[thread_position_in_threadgroup]], GemvArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    int token_1;
    bool _S1094;
    thread KernelContext_0 kernelContext_12;
    (&kernelContext_12)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<array<float4, int(17)>, int(16)> partial_sums_1;
    (&kernelContext_12)->partial_sums_0 = &partial_sums_1;
    int thread_1 = int(thread_0.x);
    int3 group_12 = int3(group_11);
    int block_22 = group_12.y;
    int _S1095 = group_12.z;
    Batch_0 _S1096 = find_batch_0(group_12.x, _S1095, &kernelContext_12);
    if((_S1096.count_0) <= int(0))
    {
        return;
    }
    Epilogue_0 epilogue_1 = (&kernelContext_12)->entryPointParams_args_0->epilogue_0;
    bool has_up_0 = ((&kernelContext_12)->entryPointParams_args_0->epilogue_0.role_0) == int(2);
    int outputs_0;
    if(has_up_0)
    {
        outputs_0 = (&kernelContext_12)->entryPointParams_args_0->team_rows_0 / int(2);
    }
    else
    {
        outputs_0 = (&kernelContext_12)->entryPointParams_args_0->team_rows_0;
    }
    int team_0 = thread_1 >> (firstbithigh_0((&kernelContext_12)->entryPointParams_args_0->row_threads_0));
    int first_row_0 = (block_22 * (int(128) >> (firstbithigh_0((&kernelContext_12)->entryPointParams_args_0->row_threads_0))) + team_0) * outputs_0;
    thread Batch_0 _S1097 = _S1096;
    multiply_0(&_S1097, first_row_0, thread_1, &kernelContext_12);
    barrier_0();
    int _S1098 = min(_S1096.count_0, kTokens_0);
    int i_2 = thread_1 & ((&kernelContext_12)->entryPointParams_args_0->row_threads_0 - int(1));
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
        int row_12 = first_row_0 + r_0;
        if(token_2 >= _S1098)
        {
            _S1094 = true;
        }
        else
        {
            _S1094 = row_12 >= ((&(&kernelContext_12)->entryPointParams_args_0->weight_0)->rows_0);
        }
        if(_S1094)
        {
            i_2 = i_2 + (&kernelContext_12)->entryPointParams_args_0->row_threads_0;
            continue;
        }
        float _S1099 = norm_factor_0(token_2, &kernelContext_12);
        float factor_5;
        if(is_input_0(int(2)))
        {
            factor_5 = 1.0f;
        }
        else
        {
            float _S1100 = Matrix_factor_0(&(&kernelContext_12)->entryPointParams_args_0->weight_0, _S1096.matrix_0);
            factor_5 = _S1099 * _S1100;
        }
        if(has_up_0)
        {
            token_1 = int(2) * r_0;
        }
        else
        {
            token_1 = r_0;
        }
        float _S1101 = row_total_0(team_0, token_1, token_2, &kernelContext_12);
        thread Batch_0 _S1102 = _S1096;
        float _S1103 = bias_of_0(epilogue_1.bias_0, &_S1102, row_12, &kernelContext_12);
        float sum_7 = fma(_S1101, factor_5, _S1103);
        float up_2;
        if(has_up_0)
        {
            float _S1104 = row_total_0(team_0, int(2) * r_0 + int(1), token_2, &kernelContext_12);
            float _S1105 = Matrix_factor_0(&(&kernelContext_12)->entryPointParams_args_0->up_1, _S1096.matrix_0);
            float _S1106 = _S1099 * _S1105;
            thread Batch_0 _S1107 = _S1096;
            float _S1108 = bias_of_0(epilogue_1.up_bias_0, &_S1107, row_12, &kernelContext_12);
            up_2 = fma(_S1104, _S1106, _S1108);
        }
        else
        {
            up_2 = 0.0f;
        }
        thread Batch_0 _S1109 = _S1096;
        int _S1110 = entry_of_0(&_S1109, token_2, &kernelContext_12);
        int _S1111 = output_row_0(_S1110, _S1095, &kernelContext_12);
        Epilogue_write_0(&(&kernelContext_12)->entryPointParams_args_0->epilogue_0, _S1111, _S1096.group_0 * (&(&kernelContext_12)->entryPointParams_args_0->weight_0)->rows_0 + row_12, float4(sum_7) , float4(up_2) , int(1), true);
        i_2 = i_2 + (&kernelContext_12)->entryPointParams_args_0->row_threads_0;
    }
    if(!is_input_0(int(1)))
    {
        _S1094 = true;
    }
    else
    {
        bool _S1112 = Floats_exists_0(&(&(&kernelContext_12)->entryPointParams_args_0->input_1)->normed_0);
        _S1094 = !_S1112;
    }
    if(_S1094)
    {
        return;
    }
    token_1 = int(0);
    for(;;)
    {
        if(token_1 < _S1098)
        {
        }
        else
        {
            break;
        }
        int _S1113 = _S1096.first_0 + token_1;
        i_2 = block_22 * int(128) + thread_1;
        for(;;)
        {
            if(i_2 < ((&(&kernelContext_12)->entryPointParams_args_0->weight_0)->columns_0))
            {
            }
            else
            {
                break;
            }
            float device* _S1114 = Floats_row_0(&(&(&kernelContext_12)->entryPointParams_args_0->input_1)->normed_0, _S1113);
            float device* _S1115 = _S1114 + i_2;
            float device* _S1116 = Floats_row_0(&(&(&kernelContext_12)->entryPointParams_args_0->input_1)->x_0, _S1113);
            float _S1117 = *(_S1116 + i_2);
            float _S1118 = norm_factor_0(token_1, &kernelContext_12);
            *_S1115 = _S1117 * _S1118 * *((&(&kernelContext_12)->entryPointParams_args_0->input_1)->norm_weight_0 + i_2 * (&(&kernelContext_12)->entryPointParams_args_0->input_1)->norm_step_0);
            i_2 = i_2 + (&kernelContext_12)->entryPointParams_args_0->blocks_0 * int(128);
        }
        token_1 = token_1 + int(1);
    }
    return;
}

