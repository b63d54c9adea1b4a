// gemm_128x128_m0.metal: `make kernels` generates this from gemm.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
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

struct Block_0
{
    int matrix_0;
    int group_0;
    int first_0;
    int count_0;
};

static inline __attribute__((always_inline)) Block_0 Block_x24init_0(int matrix_1, int group_1, int first_1, int count_1)
{
    thread Block_0 _S4;
    (&_S4)->matrix_0 = matrix_1;
    (&_S4)->group_0 = group_1;
    (&_S4)->first_0 = first_1;
    (&_S4)->count_0 = count_1;
    return _S4;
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

static inline __attribute__((always_inline)) uchar device* Matrix_row_0(const Matrix_0 constant* this_1, int matrix_2, int index_2)
{
    return this_1->data_0 + long(matrix_2 * this_1->stack_rows_0 + index_2) * long(this_1->row_bytes_0);
}

struct Sums_0
{
    array<float4, int(2)> rows_1;
};

static inline __attribute__((always_inline)) void Sums_clear_0(Sums_0 thread* this_2)
{
    float4 _S5 = float4(0.0f) ;
    this_2->rows_1[int(0)] = float4(0.0f, 0.0f, 0.0f, 0.0f);
    this_2->rows_1[int(1)] = _S5;
    return;
}

constant int fc_kTypeNumber_0 [[function_constant(1)]];
constant int kTypeNumber_0 = is_function_constant_defined(fc_kTypeNumber_0) ? fc_kTypeNumber_0 : int(0);
static inline __attribute__((always_inline)) int type_0()
{
    return kTypeNumber_0;
}

static inline __attribute__((always_inline)) int ceil_div_0(int value_0, int divisor_0)
{
    int _S6 = (value_0 + divisor_0 - int(1)) / divisor_0;
    return _S6;
}

static inline __attribute__((always_inline)) int Matrix_pieces_0(const Matrix_0 constant* this_3)
{
    int _S7 = ceil_div_0(this_3->columns_0, int(32));
    return _S7;
}

static inline __attribute__((always_inline)) uint4 load_unaligned_0(uchar device* bytes_0, int alignment_0)
{
    if(alignment_0 > int(1))
    {
        uint2 _S8 = (as_type<uint2>(ushort4(*(packed_ushort4 device*)((bytes_0)))));
        uint2 _S9 = (as_type<uint2>(ushort4(*(packed_ushort4 device*)((bytes_0 + int(8))))));
        return uint4(_S8, _S9);
    }
    uint _S10 = (as_type<uint>(uchar4(*(packed_uchar4 device*)((bytes_0)))));
    uint _S11 = (as_type<uint>(uchar4(*(packed_uchar4 device*)((bytes_0 + int(4))))));
    uint _S12 = (as_type<uint>(uchar4(*(packed_uchar4 device*)((bytes_0 + int(8))))));
    uint _S13 = (as_type<uint>(uchar4(*(packed_uchar4 device*)((bytes_0 + int(12))))));
    return uint4(_S10, _S11, _S12, _S13);
}

static inline __attribute__((always_inline)) uint load_short_0(uchar device* bytes_1)
{
    ushort device* _S14 = (((ushort device*)((bytes_1))));
    return uint(*_S14);
}

static inline __attribute__((always_inline)) uint load_word_0(uchar device* bytes_2)
{
    uint _S15 = load_short_0(bytes_2);
    uint _S16 = load_short_0(bytes_2 + int(2));
    return _S15 | (_S16 << 16U);
}

static inline __attribute__((always_inline)) float load_half_0(uchar device* bytes_3)
{
    ushort device* _S17 = (((ushort device*)((bytes_3))));
    float2 _S18 = (float2(as_type<half2>((uint(*_S17)))));
    return _S18.x;
}

static inline __attribute__((always_inline)) float load_half_1(uchar device* bytes_4)
{
    ushort device* _S19 = (((ushort device*)((bytes_4))));
    float2 _S20 = (float2(as_type<half2>((uint(*_S19)))));
    return _S20.x;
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
    thread Piece_0 _S21;
    (&_S21)->words_0 = *words_1;
    (&_S21)->scales_0 = scales_1;
    (&_S21)->offsets_0 = offsets_1;
    (&_S21)->masks_0 = masks_1;
    (&_S21)->zero_0 = zero_1;
    return _S21;
}

static inline __attribute__((always_inline)) Piece_0 Piece_x24init_1(const array<uint4, int(8)> thread* words_2, float2 scales_2, float2 offsets_2, uint2 masks_2, uint zero_2)
{
    thread Piece_0 _S22;
    (&_S22)->words_0 = *words_2;
    (&_S22)->scales_0 = scales_2;
    (&_S22)->offsets_0 = offsets_2;
    (&_S22)->masks_0 = masks_2;
    (&_S22)->zero_0 = zero_2;
    return _S22;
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

static inline __attribute__((always_inline)) void Piece_set_0(Piece_0 thread* this_4, uint4 first_2, uint4 second_0, float2 run_scales_0, float2 run_offsets_0)
{
    this_4->words_0[int(0)] = first_2;
    this_4->words_0[int(1)] = second_0;
    this_4->masks_0 = uint2(int2(int(255)) );
    this_4->scales_0 = run_scales_0;
    this_4->offsets_0 = run_offsets_0;
    return;
}

static inline __attribute__((always_inline)) void Piece_set_1(Piece_0 thread* this_5, uint4 first_3, uint4 second_1, float2 run_scales_1, float2 run_offsets_1)
{
    this_5->words_0[int(0)] = first_3;
    this_5->words_0[int(1)] = second_1;
    this_5->masks_0 = uint2(int2(int(255)) );
    this_5->scales_0 = run_scales_1;
    this_5->offsets_0 = run_offsets_1;
    return;
}

static inline __attribute__((always_inline)) void Piece_set_nibbles_0(Piece_0 thread* this_6, uint4 nibbles_0, uint4 first_fifths_0, uint4 second_fifths_0, bool has_fifth_bits_0, float2 run_scales_2, float2 run_offsets_2)
{
    if(has_fifth_bits_0)
    {
        uint4 _S23 = uint4(4U) ;
        Piece_set_0(this_6, (bit_field_0(nibbles_0, 0U, int(4))) | (first_fifths_0 << _S23), (bit_field_0(nibbles_0, 4U, int(4))) | (second_fifths_0 << _S23), run_scales_2, run_offsets_2);
    }
    else
    {
        Piece_set_0(this_6, nibbles_0, nibbles_0, run_scales_2 * float2(1.0f, 0.0625f), run_offsets_2);
        this_6->masks_0 = uint2(15U, 240U);
    }
    return;
}

static inline __attribute__((always_inline)) Piece_0 load_small_block_0(uchar device* row_0, int index_3, bool has_min_0, bool has_fifth_bits_1)
{
    int _S24;
    if(has_min_0)
    {
        _S24 = int(2);
    }
    else
    {
        _S24 = int(0);
    }
    int _S25 = int(2) + _S24;
    if(has_fifth_bits_1)
    {
        _S24 = int(4);
    }
    else
    {
        _S24 = int(0);
    }
    int head_0 = _S25 + _S24;
    uchar device* block_0 = row_0 + (head_0 + int(16)) * index_3;
    uchar device* _S26 = block_0 + head_0;
    uint4 nibbles_1 = load_unaligned_0(_S26, int(2));
    uint fifth_bits_0;
    if(has_fifth_bits_1)
    {
        uint _S27 = load_word_0(_S26 + int(-4));
        fifth_bits_0 = _S27;
    }
    else
    {
        fifth_bits_0 = 0U;
    }
    float scale_1 = load_half_0(block_0);
    uint4 _S28 = uint4(0U) ;
    float2 _S29 = float2(0.0f) ;
    uint2 _S30 = uint2(0U) ;
    thread array<uint4, int(8)> _S31;
    _S31[int(0)] = _S28;
    _S31[int(1)] = _S28;
    _S31[int(2)] = _S28;
    _S31[int(3)] = _S28;
    _S31[int(4)] = _S28;
    _S31[int(5)] = _S28;
    _S31[int(6)] = _S28;
    _S31[int(7)] = _S28;
    Piece_0 _S32 = Piece_x24init_1(&_S31, _S29, _S29, _S30, 0U);
    thread Piece_0 piece_0 = _S32;
    uint4 _S33 = spread_run_0(fifth_bits_0);
    uint4 _S34 = spread_run_0(fifth_bits_0 >> 16U);
    float2 _S35 = float2(scale_1) ;
    float _S36;
    if(has_min_0)
    {
        float _S37 = load_half_0(block_0 + int(2));
        _S36 = _S37;
    }
    else
    {
        if(has_fifth_bits_1)
        {
            _S24 = int(-16);
        }
        else
        {
            _S24 = int(-8);
        }
        _S36 = scale_1 * float(_S24);
    }
    Piece_set_nibbles_0(&piece_0, nibbles_1, _S33, _S34, has_fifth_bits_1, _S35, float2(_S36) );
    return piece_0;
}

static inline __attribute__((always_inline)) void Piece_set_centred_0(Piece_0 thread* this_7, uint4 first_4, uint4 second_2, float2 run_scales_3, float centre_0)
{
    Piece_set_0(this_7, first_4, second_2, run_scales_3, float2(- centre_0)  * run_scales_3);
    return;
}

static inline __attribute__((always_inline)) void Piece_set_centred_1(Piece_0 thread* this_8, uint4 first_5, uint4 second_3, float2 run_scales_4, float centre_1)
{
    Piece_set_1(this_8, first_5, second_3, run_scales_4, float2(- centre_1)  * run_scales_4);
    return;
}

static inline __attribute__((always_inline)) Piece_0 load_q8_0_0(uchar device* row_1, int index_4)
{
    uchar device* block_1 = row_1 + int(34) * index_4;
    uint4 _S38 = uint4(0U) ;
    float2 _S39 = float2(0.0f) ;
    uint2 _S40 = uint2(0U) ;
    thread array<uint4, int(8)> _S41;
    _S41[int(0)] = _S38;
    _S41[int(1)] = _S38;
    _S41[int(2)] = _S38;
    _S41[int(3)] = _S38;
    _S41[int(4)] = _S38;
    _S41[int(5)] = _S38;
    _S41[int(6)] = _S38;
    _S41[int(7)] = _S38;
    Piece_0 _S42 = Piece_x24init_1(&_S41, _S39, _S39, _S40, 0U);
    thread Piece_0 piece_1 = _S42;
    uint4 _S43 = load_unaligned_0(block_1 + int(2), int(2));
    uint4 _S44 = uint4(2155905152U) ;
    uint4 _S45 = _S43 ^ _S44;
    uint4 _S46 = load_unaligned_0(block_1 + int(18), int(2));
    uint4 _S47 = _S46 ^ _S44;
    float _S48 = load_half_0(block_1);
    Piece_set_centred_1(&piece_1, _S45, _S47, float2(_S48) , 128.0f);
    return piece_1;
}

static inline __attribute__((always_inline)) uint4 load_crumbs_0(uchar device* crumbs_0, uint part_0)
{
    uint4 _S49 = load_unaligned_0(crumbs_0 + part_0 / 4U * 32U + part_0 % 2U * 16U, int(2));
    return _S49 >> (uint4((part_0 & 2U)) );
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
    uchar device* _S50 = block_2 + first_group_0(part_2);
    uint _S51 = load_byte_0(_S50);
    uint _S52 = load_byte_0(_S50 + int(4));
    uint2 groups_0 = uint2(_S51, _S52);
    uint device* _S53 = (((uint device*)((block_2 + int(80)))));
    float2 units_0 = (float2(as_type<half2>((*_S53))));
    uint4 _S54 = uint4(0U) ;
    float2 _S55 = float2(0.0f) ;
    uint2 _S56 = uint2(0U) ;
    thread array<uint4, int(8)> _S57;
    _S57[int(0)] = _S54;
    _S57[int(1)] = _S54;
    _S57[int(2)] = _S54;
    _S57[int(3)] = _S54;
    _S57[int(4)] = _S54;
    _S57[int(5)] = _S54;
    _S57[int(6)] = _S54;
    _S57[int(7)] = _S54;
    Piece_0 _S58 = Piece_x24init_1(&_S57, _S55, _S55, _S56, 0U);
    thread Piece_0 piece_2 = _S58;
    Piece_set_0(&piece_2, crumbs_1, crumbs_1, float2(units_0.x)  * float2(1.0f, 0.0625f) * float2(groups_0 & (uint2(15U) )), float2(- units_0.y)  * float2(groups_0 >> (uint2(4U) )));
    (&piece_2)->masks_0 = uint2(3U, 48U);
    return piece_2;
}

static inline __attribute__((always_inline)) Piece_0 load_q3_k_0(uchar device* block_3, uint part_3)
{
    uint group_2 = first_group_0(part_3);
    uint4 crumbs_2 = load_crumbs_0(block_3 + int(32), part_3);
    uint4 _S59 = load_unaligned_0(block_3 + part_3 % 2U * 16U, int(2));
    uint4 third_bits_0 = _S59 >> (uint4((group_2 / 2U)) );
    uchar device* groups_1 = block_3 + int(96) + part_3 % 4U;
    uint _S60 = load_byte_0(groups_1);
    uint _S61 = load_byte_0(groups_1 + int(4));
    uint2 low_0 = (uint2(_S60, _S61) >> (uint2((part_3 / 4U * 4U)) )) & (uint2(15U) );
    uint _S62 = load_byte_0(groups_1 + int(8));
    uint2 high_0 = ((uint2(_S62) ) >> (uint2(0U, 2U) + uint2((part_3 / 4U * 4U)) )) & (uint2(3U) );
    uint4 _S63 = uint4(0U) ;
    float2 _S64 = float2(0.0f) ;
    uint2 _S65 = uint2(0U) ;
    thread array<uint4, int(8)> _S66;
    _S66[int(0)] = _S63;
    _S66[int(1)] = _S63;
    _S66[int(2)] = _S63;
    _S66[int(3)] = _S63;
    _S66[int(4)] = _S63;
    _S66[int(5)] = _S63;
    _S66[int(6)] = _S63;
    _S66[int(7)] = _S63;
    Piece_0 _S67 = Piece_x24init_1(&_S66, _S64, _S64, _S65, 0U);
    thread Piece_0 piece_3 = _S67;
    uint4 _S68 = (bit_field_0(crumbs_2, 0U, int(2))) | ((bit_field_0(third_bits_0, 0U, int(1))) << (uint4(2U) ));
    uint4 _S69 = (bit_field_0(crumbs_2, 4U, int(2))) | (third_bits_0 & (uint4(67372036U) ));
    float _S70 = load_half_0(block_3 + int(108));
    Piece_set_centred_1(&piece_3, _S68, _S69, float2(_S70)  * (float2(low_0 | (high_0 << (uint2(4U) ))) - float2(32.0f) ), 4.0f);
    return piece_3;
}

static inline __attribute__((always_inline)) Piece_0 load_nibble_block_0(uchar device* block_4, uint part_4, bool has_fifth_bits_2)
{
    uint4 head_1 = ((*(uint4 device*)((block_4))));
    int _S71;
    if(has_fifth_bits_2)
    {
        _S71 = int(48);
    }
    else
    {
        _S71 = int(16);
    }
    uint4 nibbles_2 = ((*(uint4 device*)((block_4 + _S71 + 16U * part_4))));
    uint4 fifth_bits_1;
    if(has_fifth_bits_2)
    {
        uint4 _S72 = ((*(uint4 device*)((block_4 + int(16) + part_4 % 2U * 16U))));
        fifth_bits_1 = _S72;
    }
    else
    {
        fifth_bits_1 = uint4(int4(int(0)) );
    }
    uint2 _S73 = uint2((part_4 / 2U % 2U * 16U)) ;
    uint2 early_0 = (head_1.yz) >> _S73;
    uint _S74 = head_1.w;
    uint2 late_0 = ((uint2(_S74, _S74 >> 4U) >> _S73) & (uint2(3855U) )) | ((early_0 >> (uint2(2U) )) & (uint2(12336U) ));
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
    float4 _S75 = float4((both_0.xxyy) & uint4(63U, 16128U, 63U, 16128U));
    uint4 _S76 = uint4(0U) ;
    float2 _S77 = float2(0.0f) ;
    uint2 _S78 = uint2(0U) ;
    thread array<uint4, int(8)> _S79;
    _S79[int(0)] = _S76;
    _S79[int(1)] = _S76;
    _S79[int(2)] = _S76;
    _S79[int(3)] = _S76;
    _S79[int(4)] = _S76;
    _S79[int(5)] = _S76;
    _S79[int(6)] = _S76;
    _S79[int(7)] = _S76;
    Piece_0 _S80 = Piece_x24init_1(&_S79, _S77, _S77, _S78, 0U);
    thread Piece_0 piece_4 = _S80;
    Piece_set_nibbles_0(&piece_4, nibbles_2, bit_field_0(fifth_bits_1, part_4 & 6U, int(1)), bit_field_0(fifth_bits_1, part_4 | 1U, int(1)), has_fifth_bits_2, _S75.xy * float2(units_1.x)  * float2(1.0f, 0.00390625f), _S75.zw * float2(units_1.y)  * float2(-1.0f, -0.00390625f));
    return piece_4;
}

static inline __attribute__((always_inline)) Piece_0 load_q6_k_0(uchar device* block_5, uint part_5)
{
    uint4 nibbles_3 = load_unaligned_0(block_5 + 16U * part_5, int(2));
    uint4 crumbs_3 = load_crumbs_0(block_5 + int(128), part_5);
    char device* groups_2 = (((char device*)((block_5 + int(192) + first_group_0(part_5)))));
    uint4 _S81 = uint4(0U) ;
    float2 _S82 = float2(0.0f) ;
    uint2 _S83 = uint2(0U) ;
    thread array<uint4, int(8)> _S84;
    _S84[int(0)] = _S81;
    _S84[int(1)] = _S81;
    _S84[int(2)] = _S81;
    _S84[int(3)] = _S81;
    _S84[int(4)] = _S81;
    _S84[int(5)] = _S81;
    _S84[int(6)] = _S81;
    _S84[int(7)] = _S81;
    Piece_0 _S85 = Piece_x24init_1(&_S84, _S82, _S82, _S83, 0U);
    thread Piece_0 piece_5 = _S85;
    uint4 _S86 = uint4(808464432U) ;
    uint4 _S87 = (bit_field_0(nibbles_3, 0U, int(4))) | ((crumbs_3 << (uint4(4U) )) & _S86);
    uint4 _S88 = (bit_field_0(nibbles_3, 4U, int(4))) | (crumbs_3 & _S86);
    float _S89 = load_half_0(block_5 + int(208));
    Piece_set_centred_1(&piece_5, _S87, _S88, float2(_S89)  * float2(int2(int(*(groups_2 + int(0))), int(*(groups_2 + int(4))))), 32.0f);
    return piece_5;
}

static inline __attribute__((always_inline)) uint4 fields_of_0(uint word_0, uint bits_3)
{
    return ((uint4(word_0) ) >> (uint4(0U, 1U, 2U, 3U) * uint4(bits_3) )) & (uint4(uint((int(1) << bits_3) - int(1))) );
}

static inline __attribute__((always_inline)) uint4 with_eighth_signs_0(uint4 sevens_0)
{
    uint4 _S90 = sevens_0 & (uint4(127U) );
    return _S90 | (((uint4)popcount((_S90))) << (uint4(7U) ));
}

static inline __attribute__((always_inline)) Piece_0 look_up_levels_0(uint device* table_1, uint4 even_entries_0, uint4 odd_entries_0, uint4 signs_0, float unit_0, uint2 group_scales_0)
{
    uint device* _S91 = table_1 + even_entries_0[int(0)];
    thread array<uint, int(8)> codes_0;
    uint _S92 = 1077952576U + *_S91 - 2U * ((*_S91) & (255U * spread_bits_0((signs_0[int(0)]) >> 0U)));
    codes_0[int(0)] = _S92;
    uint device* _S93 = table_1 + odd_entries_0[int(0)];
    uint _S94 = 1077952576U + *_S93 - 2U * ((*_S93) & (255U * spread_bits_0((signs_0[int(0)]) >> 4U)));
    codes_0[int(1)] = _S94;
    uint device* _S95 = table_1 + even_entries_0[int(1)];
    uint _S96 = 1077952576U + *_S95 - 2U * ((*_S95) & (255U * spread_bits_0((signs_0[int(1)]) >> 0U)));
    codes_0[int(2)] = _S96;
    uint device* _S97 = table_1 + odd_entries_0[int(1)];
    uint _S98 = 1077952576U + *_S97 - 2U * ((*_S97) & (255U * spread_bits_0((signs_0[int(1)]) >> 4U)));
    codes_0[int(3)] = _S98;
    uint device* _S99 = table_1 + even_entries_0[int(2)];
    uint _S100 = 1077952576U + *_S99 - 2U * ((*_S99) & (255U * spread_bits_0((signs_0[int(2)]) >> 0U)));
    codes_0[int(4)] = _S100;
    uint device* _S101 = table_1 + odd_entries_0[int(2)];
    uint _S102 = 1077952576U + *_S101 - 2U * ((*_S101) & (255U * spread_bits_0((signs_0[int(2)]) >> 4U)));
    codes_0[int(5)] = _S102;
    uint device* _S103 = table_1 + even_entries_0[int(3)];
    uint _S104 = 1077952576U + *_S103 - 2U * ((*_S103) & (255U * spread_bits_0((signs_0[int(3)]) >> 0U)));
    codes_0[int(6)] = _S104;
    uint device* _S105 = table_1 + odd_entries_0[int(3)];
    uint _S106 = 1077952576U + *_S105 - 2U * ((*_S105) & (255U * spread_bits_0((signs_0[int(3)]) >> 4U)));
    codes_0[int(7)] = _S106;
    uint4 _S107 = uint4(0U) ;
    float2 _S108 = float2(0.0f) ;
    uint2 _S109 = uint2(0U) ;
    thread array<uint4, int(8)> _S110;
    _S110[int(0)] = _S107;
    _S110[int(1)] = _S107;
    _S110[int(2)] = _S107;
    _S110[int(3)] = _S107;
    _S110[int(4)] = _S107;
    _S110[int(5)] = _S107;
    _S110[int(6)] = _S107;
    _S110[int(7)] = _S107;
    Piece_0 _S111 = Piece_x24init_1(&_S110, _S108, _S108, _S109, 0U);
    thread Piece_0 piece_6 = _S111;
    Piece_set_centred_1(&piece_6, uint4(_S92, _S94, _S96, _S98), uint4(_S100, _S102, _S104, _S106), float2(unit_0)  * float2(uint2(2U)  * group_scales_0 + uint2(1U) ), 64.0f);
    return piece_6;
}

static inline __attribute__((always_inline)) Piece_0 look_up_levels_1(uint device* table_2, uint4 even_entries_1, uint4 odd_entries_1, uint4 signs_1, float unit_1, uint2 group_scales_1)
{
    uint device* _S112 = table_2 + even_entries_1[int(0)];
    thread array<uint, int(8)> codes_1;
    uint _S113 = 1077952576U + *_S112 - 2U * ((*_S112) & (255U * spread_bits_0((signs_1[int(0)]) >> 0U)));
    codes_1[int(0)] = _S113;
    uint device* _S114 = table_2 + odd_entries_1[int(0)];
    uint _S115 = 1077952576U + *_S114 - 2U * ((*_S114) & (255U * spread_bits_0((signs_1[int(0)]) >> 4U)));
    codes_1[int(1)] = _S115;
    uint device* _S116 = table_2 + even_entries_1[int(1)];
    uint _S117 = 1077952576U + *_S116 - 2U * ((*_S116) & (255U * spread_bits_0((signs_1[int(1)]) >> 0U)));
    codes_1[int(2)] = _S117;
    uint device* _S118 = table_2 + odd_entries_1[int(1)];
    uint _S119 = 1077952576U + *_S118 - 2U * ((*_S118) & (255U * spread_bits_0((signs_1[int(1)]) >> 4U)));
    codes_1[int(3)] = _S119;
    uint device* _S120 = table_2 + even_entries_1[int(2)];
    uint _S121 = 1077952576U + *_S120 - 2U * ((*_S120) & (255U * spread_bits_0((signs_1[int(2)]) >> 0U)));
    codes_1[int(4)] = _S121;
    uint device* _S122 = table_2 + odd_entries_1[int(2)];
    uint _S123 = 1077952576U + *_S122 - 2U * ((*_S122) & (255U * spread_bits_0((signs_1[int(2)]) >> 4U)));
    codes_1[int(5)] = _S123;
    uint device* _S124 = table_2 + even_entries_1[int(3)];
    uint _S125 = 1077952576U + *_S124 - 2U * ((*_S124) & (255U * spread_bits_0((signs_1[int(3)]) >> 0U)));
    codes_1[int(6)] = _S125;
    uint device* _S126 = table_2 + odd_entries_1[int(3)];
    uint _S127 = 1077952576U + *_S126 - 2U * ((*_S126) & (255U * spread_bits_0((signs_1[int(3)]) >> 4U)));
    codes_1[int(7)] = _S127;
    uint4 _S128 = uint4(0U) ;
    float2 _S129 = float2(0.0f) ;
    uint2 _S130 = uint2(0U) ;
    thread array<uint4, int(8)> _S131;
    _S131[int(0)] = _S128;
    _S131[int(1)] = _S128;
    _S131[int(2)] = _S128;
    _S131[int(3)] = _S128;
    _S131[int(4)] = _S128;
    _S131[int(5)] = _S128;
    _S131[int(6)] = _S128;
    _S131[int(7)] = _S128;
    Piece_0 _S132 = Piece_x24init_1(&_S131, _S129, _S129, _S130, 0U);
    thread Piece_0 piece_7 = _S132;
    Piece_set_centred_1(&piece_7, uint4(_S113, _S115, _S117, _S119), uint4(_S121, _S123, _S125, _S127), float2(unit_1)  * float2(uint2(2U)  * group_scales_1 + uint2(1U) ), 64.0f);
    return piece_7;
}

static inline __attribute__((always_inline)) Piece_0 look_up_octets_0(uchar device* block_6, uint device* table_3, uint4 points_0, uint4 signs_2, uint2 group_scales_2)
{
    uint4 _S133 = uint4(2U)  * points_0;
    uint4 _S134 = _S133 + uint4(1U) ;
    float _S135 = load_half_1(block_6);
    Piece_0 _S136 = look_up_levels_1(table_3, _S133, _S134, signs_2, 0.125f * _S135, group_scales_2);
    return _S136;
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_xxs_0(uchar device* block_7, uint group_3, uint device* table_4)
{
    uint _S137 = 8U * group_3;
    uint rest_0 = load_word_0(block_7 + int(6) + _S137);
    uint _S138 = load_word_0(block_7 + int(2) + _S137);
    Piece_0 _S139 = look_up_octets_0(block_7, table_4, fields_of_0(_S138, 8U), with_eighth_signs_0(fields_of_0(rest_0, 7U)), uint2((rest_0 >> 28U)) );
    return _S139;
}

static inline __attribute__((always_inline)) uint4 load_shorts_0(uchar device* bytes_8)
{
    uint _S140 = load_short_0(bytes_8);
    uint _S141 = load_short_0(bytes_8 + int(2));
    uint _S142 = load_short_0(bytes_8 + int(4));
    uint _S143 = load_short_0(bytes_8 + int(6));
    return uint4(_S140, _S141, _S142, _S143);
}

static inline __attribute__((always_inline)) uint2 load_nibble_pair_0(uchar device* byte_0)
{
    uint _S144 = load_byte_1(byte_0);
    uint _S145 = _S144 & 15U;
    uint _S146 = load_byte_1(byte_0);
    return uint2(_S145, _S146 >> 4U);
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_xs_0(uchar device* block_8, uint group_4, uint device* table_5)
{
    uint4 runs_0 = load_shorts_0(block_8 + int(2) + 8U * group_4);
    uint4 _S147 = runs_0 & (uint4(511U) );
    uint4 _S148 = with_eighth_signs_0(runs_0 >> (uint4(9U) ));
    uint2 _S149 = load_nibble_pair_0(block_8 + int(66) + group_4);
    Piece_0 _S150 = look_up_octets_0(block_8, table_5, _S147, _S148, _S149);
    return _S150;
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_s_0(uchar device* block_9, uint group_5, uint device* table_6)
{
    uint _S151 = 4U * group_5;
    uint _S152 = load_word_0(block_9 + int(2) + _S151);
    uint4 _S153 = fields_of_0(_S152, 8U);
    uint _S154 = load_byte_0(block_9 + int(66) + group_5);
    uint4 points_1 = _S153 | ((fields_of_0(_S154, 2U)) << (uint4(8U) ));
    uint _S155 = load_word_0(block_9 + int(34) + _S151);
    uint4 _S156 = fields_of_0(_S155, 8U);
    uint2 _S157 = load_nibble_pair_0(block_9 + int(74) + group_5);
    Piece_0 _S158 = look_up_octets_0(block_9, table_6, points_1, _S156, _S157);
    return _S158;
}

static inline __attribute__((always_inline)) Piece_0 load_iq3_xxs_0(uchar device* block_10, uint group_6, uint device* table_7)
{
    uint4 points_2 = load_shorts_0(block_10 + int(2) + 8U * group_6);
    uint rest_1 = load_word_0(block_10 + int(66) + 4U * group_6);
    uint4 _S159 = points_2 & (uint4(255U) );
    uint4 _S160 = points_2 >> (uint4(8U) );
    uint4 _S161 = with_eighth_signs_0(fields_of_0(rest_1, 7U));
    float _S162 = load_half_0(block_10);
    Piece_0 _S163 = look_up_levels_0(table_7, _S159, _S160, _S161, 0.25f * _S162, uint2((rest_1 >> 28U)) );
    return _S163;
}

static inline __attribute__((always_inline)) Piece_0 load_iq3_s_0(uchar device* block_11, uint group_7, uint device* table_8)
{
    uint4 points_3 = load_shorts_0(block_11 + int(2) + 8U * group_7);
    uint _S164 = load_byte_0(block_11 + int(66) + group_7);
    uint4 high_1 = fields_of_0(_S164, 2U);
    uint4 _S165 = uint4(8U) ;
    uint4 _S166 = (points_3 & (uint4(255U) )) | ((high_1 & (uint4(1U) )) << _S165);
    uint4 _S167 = (points_3 >> _S165) | ((high_1 & (uint4(2U) )) << (uint4(7U) ));
    uint _S168 = load_word_0(block_11 + int(74) + 4U * group_7);
    uint4 _S169 = fields_of_0(_S168, 8U);
    float _S170 = load_half_0(block_11);
    uint _S171 = load_byte_0(block_11 + int(106) + group_7 / 2U);
    Piece_0 _S172 = look_up_levels_0(table_8, _S166, _S167, _S169, _S170, uint2(((_S171 >> (group_7 % 2U * 4U)) & 15U)) );
    return _S172;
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
    uint4 _S173 = uint4(0U) ;
    float2 _S174 = float2(0.0f) ;
    uint2 _S175 = uint2(0U) ;
    thread array<uint4, int(8)> _S176;
    _S176[int(0)] = _S173;
    _S176[int(1)] = _S173;
    _S176[int(2)] = _S173;
    _S176[int(3)] = _S173;
    _S176[int(4)] = _S173;
    _S176[int(5)] = _S173;
    _S176[int(6)] = _S173;
    _S176[int(7)] = _S173;
    Piece_0 _S177 = Piece_x24init_1(&_S176, _S174, _S174, _S175, 0U);
    thread Piece_0 piece_8 = _S177;
    Piece_set_centred_1(&piece_8, first_6, second_4, float2(scale_2) , zero_3);
    return piece_8;
}

static inline __attribute__((always_inline)) Piece_0 load_iq4_xs_0(uchar device* block_12, uint group_8, uint device* table_10)
{
    uint2 head_2 = ((*(uint2 device*)((block_12))));
    uint _S178 = head_2.x;
    int group_scale_0 = int((((head_2.y) >> (4U * group_8)) & 15U) | (((_S178 >> (16U + 2U * group_8)) & 3U) << 4U)) - int(32);
    uchar device* nibbles_5 = block_12 + int(8) + 16U * group_8;
    uint2 _S179 = ((*(uint2 device*)((nibbles_5))));
    uint2 _S180 = ((*(uint2 device*)((nibbles_5 + int(8)))));
    uint4 _S181 = uint4(_S179, _S180);
    float2 _S182 = (float2(as_type<half2>((_S178))));
    Piece_0 _S183 = look_up_nibbles_0(_S181, table_10, _S182.x * float(group_scale_0), 128.0f);
    return _S183;
}

static inline __attribute__((always_inline)) Piece_0 load_mxfp4_0(uchar device* block_13, uint device* table_11)
{
    uint _S184 = load_byte_0(block_13);
    float scale_3 = 0.5f * (as_type<float>((_S184 << 23U)));
    uint4 _S185 = load_unaligned_0(block_13 + int(1), int(1));
    Piece_0 _S186 = look_up_nibbles_0(_S185, table_11, scale_3, 64.0f);
    return _S186;
}

static inline __attribute__((always_inline)) float2 unpack_e4m3_0(uint word_1)
{
    float2 _S187 = (float2(as_type<half2>((((word_1 & 8388736U) << 8U) | ((word_1 & 8323199U) << 7U)))));
    return float2(256.0f)  * _S187;
}

static inline __attribute__((always_inline)) Piece_0 load_nvfp4_0(uchar device* block_14, uint part_6, uint device* table_12)
{
    uchar device* _S188 = block_14 + 2U * part_6;
    uint _S189 = load_byte_0(_S188);
    uint _S190 = load_byte_0(_S188 + int(1));
    bool2 _S191 = uint2(_S189, _S190) == (uint2(127U) );
    float2 _S192 = float2(int2(int(0)) );
    float2 _S193 = unpack_e4m3_0((_S189 | (_S190 << 16U)) & 8323199U);
    float2 scales_3 = select(float2(0.5f)  * _S193, _S192, _S191);
    uint4 _S194 = load_unaligned_0(block_14 + int(4) + 16U * part_6, int(2));
    Piece_0 _S195 = look_up_nibbles_0(_S194, table_12, 0.0f, 0.0f);
    thread Piece_0 piece_9 = _S195;
    Piece_set_centred_1(&piece_9, uint4((&piece_9)->words_0[int(0)].xy, (&piece_9)->words_0[int(1)].xy), uint4((&piece_9)->words_0[int(0)].zw, (&piece_9)->words_0[int(1)].zw), scales_3, 64.0f);
    return piece_9;
}

static inline __attribute__((always_inline)) Piece_0 look_up_ternary_0(uint device* table_13, uint4 points_4, uint4 shifts_down_0, float scale_4, uint2 group_scales_3)
{
    thread array<uint2, int(4)> codes_2;
    uchar device* _S196 = (((uchar device*)((table_13 + 2U * points_4[int(0)]))));
    uint2 _S197 = ((*(uint2 device*)((_S196))));
    codes_2[int(0)] = _S197 + uint2((33686018U * (1U - shifts_down_0[int(0)]))) ;
    uchar device* _S198 = (((uchar device*)((table_13 + 2U * points_4[int(1)]))));
    uint2 _S199 = ((*(uint2 device*)((_S198))));
    codes_2[int(1)] = _S199 + uint2((33686018U * (1U - shifts_down_0[int(1)]))) ;
    uchar device* _S200 = (((uchar device*)((table_13 + 2U * points_4[int(2)]))));
    uint2 _S201 = ((*(uint2 device*)((_S200))));
    codes_2[int(2)] = _S201 + uint2((33686018U * (1U - shifts_down_0[int(2)]))) ;
    uchar device* _S202 = (((uchar device*)((table_13 + 2U * points_4[int(3)]))));
    uint2 _S203 = ((*(uint2 device*)((_S202))));
    uint2 _S204 = _S203 + uint2((33686018U * (1U - shifts_down_0[int(3)]))) ;
    codes_2[int(3)] = _S204;
    uint4 _S205 = uint4(0U) ;
    float2 _S206 = float2(0.0f) ;
    uint2 _S207 = uint2(0U) ;
    thread array<uint4, int(8)> _S208;
    _S208[int(0)] = _S205;
    _S208[int(1)] = _S205;
    _S208[int(2)] = _S205;
    _S208[int(3)] = _S205;
    _S208[int(4)] = _S205;
    _S208[int(5)] = _S205;
    _S208[int(6)] = _S205;
    _S208[int(7)] = _S205;
    Piece_0 _S209 = Piece_x24init_1(&_S208, _S206, _S206, _S207, 0U);
    thread Piece_0 piece_10 = _S209;
    Piece_set_centred_1(&piece_10, uint4(codes_2[int(0)], codes_2[int(1)]), uint4(codes_2[int(2)], _S204), float2((scale_4 / 8.0f))  * float2(uint2(2U)  * group_scales_3 + uint2(1U) ), 9.0f);
    return piece_10;
}

static inline __attribute__((always_inline)) Piece_0 load_iq1_s_0(uchar device* block_15, uint group_9, uint device* table_14)
{
    uint rest_2 = load_short_0(block_15 + int(34) + 2U * group_9);
    uint _S210 = load_word_0(block_15 + int(2) + 4U * group_9);
    uint4 _S211 = (fields_of_0(_S210, 8U)) | ((fields_of_0(rest_2, 3U)) << (uint4(8U) ));
    uint4 _S212 = uint4((rest_2 >> 15U)) ;
    float _S213 = load_half_0(block_15);
    Piece_0 _S214 = look_up_ternary_0(table_14, _S211, _S212, _S213, uint2(((rest_2 >> 12U) & 7U)) );
    return _S214;
}

static inline __attribute__((always_inline)) Piece_0 load_iq1_m_0(uchar device* block_16, uint group_10, uint device* table_15)
{
    uint _S215 = load_short_0(block_16 + int(32) + 2U * group_10);
    uint4 runs_1 = fields_of_0(_S215, 4U);
    uchar device* _S216 = block_16 + int(48);
    uint4 _S217 = load_shorts_0(_S216);
    uint4 scale_5 = (_S217 >> (uint4(12U) )) << uint4(0U, 4U, 8U, 12U);
    uint _S218 = load_word_0(block_16 + 4U * group_10);
    uint4 _S219 = (fields_of_0(_S218, 8U)) | ((runs_1 & (uint4(7U) )) << (uint4(8U) ));
    uint4 _S220 = runs_1 >> (uint4(3U) );
    float2 _S221 = (float2(as_type<half2>(((((scale_5.x) | (scale_5.y)) | (scale_5.z)) | (scale_5.w)))));
    float _S222 = _S221.x;
    uint _S223 = load_short_0(_S216 + (group_10 & 6U));
    Piece_0 _S224 = look_up_ternary_0(table_15, _S219, _S220, _S222, fields_of_0(_S223 >> (group_10 % 2U * 6U), 3U).xy);
    return _S224;
}

static inline __attribute__((always_inline)) Piece_0 from_levels_0(uint4 first_7, uint4 second_5, float scale_6)
{
    uint4 _S225 = uint4(0U) ;
    float2 _S226 = float2(0.0f) ;
    uint2 _S227 = uint2(0U) ;
    thread array<uint4, int(8)> _S228;
    _S228[int(0)] = _S225;
    _S228[int(1)] = _S225;
    _S228[int(2)] = _S225;
    _S228[int(3)] = _S225;
    _S228[int(4)] = _S225;
    _S228[int(5)] = _S225;
    _S228[int(6)] = _S225;
    _S228[int(7)] = _S225;
    Piece_0 _S229 = Piece_x24init_0(&_S228, _S226, _S226, _S227, 0U);
    thread Piece_0 piece_11 = _S229;
    Piece_set_centred_0(&piece_11, first_7, second_5, float2(scale_6) , 1.0f);
    return piece_11;
}

static inline __attribute__((always_inline)) Piece_0 load_q1_0_0(uchar device* block_17, uint part_7)
{
    uint bits_4 = load_word_0(block_17 + int(2) + 4U * part_7);
    uint4 _S230 = uint4(2U) ;
    uint4 _S231 = _S230 * spread_run_0(bits_4);
    uint4 _S232 = _S230 * spread_run_0(bits_4 >> 16U);
    float _S233 = load_half_0(block_17);
    return from_levels_0(_S231, _S232, _S233);
}

static inline __attribute__((always_inline)) uint4 spread_crumbs_0(uint word_2)
{
    uint4 bytes_9 = fields_of_0(word_2, 8U);
    uint4 halves_0 = bytes_9 | (bytes_9 << (uint4(12U) ));
    return (halves_0 | (halves_0 << (uint4(6U) ))) & (uint4(50529027U) );
}

static inline __attribute__((always_inline)) Piece_0 load_q2_0_0(uchar device* block_18, uint part_8)
{
    uint _S234 = 8U * part_8;
    uint _S235 = load_word_0(block_18 + int(2) + _S234);
    uint4 _S236 = spread_crumbs_0(_S235);
    uint _S237 = load_word_0(block_18 + int(6) + _S234);
    uint4 _S238 = spread_crumbs_0(_S237);
    float _S239 = load_half_0(block_18);
    return from_levels_0(_S236, _S238, _S239);
}

static inline __attribute__((always_inline)) uint4 ternary_digits_0(uint4 bytes_10, uint4 places_0)
{
    uint4 _S240 = uint4(3U) ;
    uint4 _S241 = uint4(8U) ;
    uint4 powers_0 = select((uint4(int4(int(453575425)) ) >> (_S241 * (places_0 & _S240))) & (uint4(255U) ), uint4(int4(int(81)) ), places_0 == (uint4(4U) ));
    uint4 _S242 = uint4(16711935U) ;
    return ((((((bytes_10 & _S242) * powers_0) & _S242) * _S240) >> _S241) & (uint4(196611U) )) | ((((((bytes_10 >> _S241) & _S242) * powers_0) & _S242) * _S240) & (uint4(50332416U) ));
}

static inline __attribute__((always_inline)) Piece_0 load_tq1_0_0(uchar device* block_19, uint part_9)
{
    bool _S243 = part_9 < 5U;
    uint place_0;
    if(_S243)
    {
        place_0 = part_9;
    }
    else
    {
        place_0 = 2U * (part_9 - 5U);
    }
    int _S244;
    if(_S243)
    {
        _S244 = int(0);
    }
    else
    {
        _S244 = int(32);
    }
    uint4 first_8 = load_unaligned_0(block_19 + _S244, int(2));
    bool _S245 = part_9 == 7U;
    uint4 second_6;
    if(_S245)
    {
        uint _S246 = load_word_0(block_19 + int(48));
        second_6 = uint4(_S246) ;
    }
    else
    {
        if(_S243)
        {
            _S244 = int(16);
        }
        else
        {
            _S244 = int(32);
        }
        uint4 _S247 = load_unaligned_0(block_19 + _S244, int(2));
        second_6 = _S247;
    }
    uint4 _S248 = ternary_digits_0(first_8, uint4(place_0) );
    uint4 _S249;
    if(_S245)
    {
        _S249 = uint4(0U, 1U, 2U, 3U);
    }
    else
    {
        _S249 = uint4((place_0 + uint(part_9 >= 5U))) ;
    }
    uint4 _S250 = ternary_digits_0(second_6, _S249);
    float _S251 = load_half_0(block_19 + int(52));
    return from_levels_0(_S248, _S250, _S251);
}

static inline __attribute__((always_inline)) Piece_0 load_tq2_0_0(uchar device* block_20, uint part_10)
{
    uint4 crumbs_4 = load_crumbs_0(block_20, part_10);
    uint4 _S252 = bit_field_0(crumbs_4, 0U, int(2));
    uint4 _S253 = bit_field_0(crumbs_4, 4U, int(2));
    float _S254 = load_half_0(block_20 + int(64));
    return from_levels_0(_S252, _S253, _S254);
}

static inline __attribute__((always_inline)) int float_bytes_0()
{
    int _S255 = type_0();
    bool _S256;
    if(_S255 == int(1))
    {
        _S256 = true;
    }
    else
    {
        _S256 = _S255 == int(30);
    }
    if(_S256)
    {
        return int(2);
    }
    int _S257;
    if(_S255 == int(0))
    {
        _S257 = int(4);
    }
    else
    {
        if(_S255 == int(43))
        {
            _S257 = int(1);
        }
        else
        {
            _S257 = int(0);
        }
    }
    return _S257;
}

static inline __attribute__((always_inline)) Piece_0 load_floats_0(uchar device* row_2, int index_5, int columns_1)
{
    int _S258;
    bool _S259;
    uint _S260;
    int size_0 = float_bytes_0();
    uchar device* _S261 = row_2 + int(32) * size_0 * index_5;
    uint4 _S262 = uint4(0U) ;
    float2 _S263 = float2(0.0f) ;
    uint2 _S264 = uint2(0U) ;
    thread array<uint4, int(8)> _S265;
    _S265[int(0)] = _S262;
    _S265[int(1)] = _S262;
    _S265[int(2)] = _S262;
    _S265[int(3)] = _S262;
    _S265[int(4)] = _S262;
    _S265[int(5)] = _S262;
    _S265[int(6)] = _S262;
    _S265[int(7)] = _S262;
    Piece_0 _S266 = Piece_x24init_1(&_S265, _S263, _S263, _S264, 0U);
    thread Piece_0 piece_12 = _S266;
    for(;;)
    {
        for(;;)
        {
            for(;;)
            {
                int _S267 = int(2) * size_0;
                _S258 = _S267;
                if(int(0) >= _S267)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S268 = ((*(uint4 device*)((_S261 + int(0)))));
                    (&piece_12)->words_0[int(0)] = _S268;
                    break;
                }
                int _S269 = (columns_1 - int(32) * index_5) * size_0;
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S270 = int(0) % size_0;
                            if(_S270 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(0) >= _S269;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_0 = _S261 + int(0) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S271 = (((uint device*)((at_0))));
                                _S260 = *_S271;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S272 = load_short_0(at_0);
                                    _S260 = _S272;
                                }
                                else
                                {
                                    uint _S273 = load_byte_0(at_0);
                                    _S260 = _S273;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S274 = int(1) % size_0;
                            if(_S274 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(1) >= _S269;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_1 = _S261 + int(0) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S275 = (((uint device*)((at_1))));
                                _S260 = *_S275;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S276 = load_short_0(at_1);
                                    _S260 = _S276;
                                }
                                else
                                {
                                    uint _S277 = load_byte_0(at_1);
                                    _S260 = _S277;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S278 = int(2) % size_0;
                            if(_S278 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(2) >= _S269;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_2 = _S261 + int(0) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S279 = (((uint device*)((at_2))));
                                _S260 = *_S279;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S280 = load_short_0(at_2);
                                    _S260 = _S280;
                                }
                                else
                                {
                                    uint _S281 = load_byte_0(at_2);
                                    _S260 = _S281;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S282 = int(3) % size_0;
                            if(_S282 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(3) >= _S269;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_3 = _S261 + int(0) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S283 = (((uint device*)((at_3))));
                                _S260 = *_S283;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S284 = load_short_0(at_3);
                                    _S260 = _S284;
                                }
                                else
                                {
                                    uint _S285 = load_byte_0(at_3);
                                    _S260 = _S285;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S286 = int(4) % size_0;
                            if(_S286 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(4) >= _S269;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_4 = _S261 + int(0) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S287 = (((uint device*)((at_4))));
                                _S260 = *_S287;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S288 = load_short_0(at_4);
                                    _S260 = _S288;
                                }
                                else
                                {
                                    uint _S289 = load_byte_0(at_4);
                                    _S260 = _S289;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S290 = int(5) % size_0;
                            if(_S290 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(5) >= _S269;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_5 = _S261 + int(0) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S291 = (((uint device*)((at_5))));
                                _S260 = *_S291;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S292 = load_short_0(at_5);
                                    _S260 = _S292;
                                }
                                else
                                {
                                    uint _S293 = load_byte_0(at_5);
                                    _S260 = _S293;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S294 = int(6) % size_0;
                            if(_S294 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(6) >= _S269;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_6 = _S261 + int(0) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S295 = (((uint device*)((at_6))));
                                _S260 = *_S295;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S296 = load_short_0(at_6);
                                    _S260 = _S296;
                                }
                                else
                                {
                                    uint _S297 = load_byte_0(at_6);
                                    _S260 = _S297;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S298 = int(7) % size_0;
                            if(_S298 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(7) >= _S269;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_7 = _S261 + int(0) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S299 = (((uint device*)((at_7))));
                                _S260 = *_S299;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S300 = load_short_0(at_7);
                                    _S260 = _S300;
                                }
                                else
                                {
                                    uint _S301 = load_byte_0(at_7);
                                    _S260 = _S301;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S302 = int(8) % size_0;
                            if(_S302 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(8) >= _S269;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_8 = _S261 + int(0) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S303 = (((uint device*)((at_8))));
                                _S260 = *_S303;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S304 = load_short_0(at_8);
                                    _S260 = _S304;
                                }
                                else
                                {
                                    uint _S305 = load_byte_0(at_8);
                                    _S260 = _S305;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S306 = int(9) % size_0;
                            if(_S306 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(9) >= _S269;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_9 = _S261 + int(0) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S307 = (((uint device*)((at_9))));
                                _S260 = *_S307;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S308 = load_short_0(at_9);
                                    _S260 = _S308;
                                }
                                else
                                {
                                    uint _S309 = load_byte_0(at_9);
                                    _S260 = _S309;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S310 = int(10) % size_0;
                            if(_S310 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(10) >= _S269;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_10 = _S261 + int(0) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S311 = (((uint device*)((at_10))));
                                _S260 = *_S311;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S312 = load_short_0(at_10);
                                    _S260 = _S312;
                                }
                                else
                                {
                                    uint _S313 = load_byte_0(at_10);
                                    _S260 = _S313;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S314 = int(11) % size_0;
                            if(_S314 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(11) >= _S269;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_11 = _S261 + int(0) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S315 = (((uint device*)((at_11))));
                                _S260 = *_S315;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S316 = load_short_0(at_11);
                                    _S260 = _S316;
                                }
                                else
                                {
                                    uint _S317 = load_byte_0(at_11);
                                    _S260 = _S317;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S318 = int(12) % size_0;
                            if(_S318 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(12) >= _S269;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_12 = _S261 + int(0) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S319 = (((uint device*)((at_12))));
                                _S260 = *_S319;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S320 = load_short_0(at_12);
                                    _S260 = _S320;
                                }
                                else
                                {
                                    uint _S321 = load_byte_0(at_12);
                                    _S260 = _S321;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S322 = int(13) % size_0;
                            if(_S322 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(13) >= _S269;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_13 = _S261 + int(0) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S323 = (((uint device*)((at_13))));
                                _S260 = *_S323;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S324 = load_short_0(at_13);
                                    _S260 = _S324;
                                }
                                else
                                {
                                    uint _S325 = load_byte_0(at_13);
                                    _S260 = _S325;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S326 = int(14) % size_0;
                            if(_S326 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(14) >= _S269;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_14 = _S261 + int(0) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S327 = (((uint device*)((at_14))));
                                _S260 = *_S327;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S328 = load_short_0(at_14);
                                    _S260 = _S328;
                                }
                                else
                                {
                                    uint _S329 = load_byte_0(at_14);
                                    _S260 = _S329;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S330 = int(15) % size_0;
                            if(_S330 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(15) >= _S269;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_15 = _S261 + int(0) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S331 = (((uint device*)((at_15))));
                                _S260 = *_S331;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S332 = load_short_0(at_15);
                                    _S260 = _S332;
                                }
                                else
                                {
                                    uint _S333 = load_byte_0(at_15);
                                    _S260 = _S333;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S260 << 24U);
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
                if(int(1) >= _S258)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S334 = ((*(uint4 device*)((_S261 + int(16)))));
                    (&piece_12)->words_0[int(1)] = _S334;
                    break;
                }
                int _S335 = (columns_1 - int(32) * index_5) * size_0 - int(16);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S336 = int(0) % size_0;
                            if(_S336 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(0) >= _S335;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_16 = _S261 + int(16) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S337 = (((uint device*)((at_16))));
                                _S260 = *_S337;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S338 = load_short_0(at_16);
                                    _S260 = _S338;
                                }
                                else
                                {
                                    uint _S339 = load_byte_0(at_16);
                                    _S260 = _S339;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S340 = int(1) % size_0;
                            if(_S340 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(1) >= _S335;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_17 = _S261 + int(16) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S341 = (((uint device*)((at_17))));
                                _S260 = *_S341;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S342 = load_short_0(at_17);
                                    _S260 = _S342;
                                }
                                else
                                {
                                    uint _S343 = load_byte_0(at_17);
                                    _S260 = _S343;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S344 = int(2) % size_0;
                            if(_S344 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(2) >= _S335;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_18 = _S261 + int(16) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S345 = (((uint device*)((at_18))));
                                _S260 = *_S345;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S346 = load_short_0(at_18);
                                    _S260 = _S346;
                                }
                                else
                                {
                                    uint _S347 = load_byte_0(at_18);
                                    _S260 = _S347;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S348 = int(3) % size_0;
                            if(_S348 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(3) >= _S335;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_19 = _S261 + int(16) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S349 = (((uint device*)((at_19))));
                                _S260 = *_S349;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S350 = load_short_0(at_19);
                                    _S260 = _S350;
                                }
                                else
                                {
                                    uint _S351 = load_byte_0(at_19);
                                    _S260 = _S351;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S352 = int(4) % size_0;
                            if(_S352 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(4) >= _S335;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_20 = _S261 + int(16) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S353 = (((uint device*)((at_20))));
                                _S260 = *_S353;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S354 = load_short_0(at_20);
                                    _S260 = _S354;
                                }
                                else
                                {
                                    uint _S355 = load_byte_0(at_20);
                                    _S260 = _S355;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S356 = int(5) % size_0;
                            if(_S356 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(5) >= _S335;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_21 = _S261 + int(16) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S357 = (((uint device*)((at_21))));
                                _S260 = *_S357;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S358 = load_short_0(at_21);
                                    _S260 = _S358;
                                }
                                else
                                {
                                    uint _S359 = load_byte_0(at_21);
                                    _S260 = _S359;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S360 = int(6) % size_0;
                            if(_S360 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(6) >= _S335;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_22 = _S261 + int(16) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S361 = (((uint device*)((at_22))));
                                _S260 = *_S361;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S362 = load_short_0(at_22);
                                    _S260 = _S362;
                                }
                                else
                                {
                                    uint _S363 = load_byte_0(at_22);
                                    _S260 = _S363;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S364 = int(7) % size_0;
                            if(_S364 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(7) >= _S335;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_23 = _S261 + int(16) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S365 = (((uint device*)((at_23))));
                                _S260 = *_S365;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S366 = load_short_0(at_23);
                                    _S260 = _S366;
                                }
                                else
                                {
                                    uint _S367 = load_byte_0(at_23);
                                    _S260 = _S367;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S368 = int(8) % size_0;
                            if(_S368 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(8) >= _S335;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_24 = _S261 + int(16) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S369 = (((uint device*)((at_24))));
                                _S260 = *_S369;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S370 = load_short_0(at_24);
                                    _S260 = _S370;
                                }
                                else
                                {
                                    uint _S371 = load_byte_0(at_24);
                                    _S260 = _S371;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S372 = int(9) % size_0;
                            if(_S372 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(9) >= _S335;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_25 = _S261 + int(16) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S373 = (((uint device*)((at_25))));
                                _S260 = *_S373;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S374 = load_short_0(at_25);
                                    _S260 = _S374;
                                }
                                else
                                {
                                    uint _S375 = load_byte_0(at_25);
                                    _S260 = _S375;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S376 = int(10) % size_0;
                            if(_S376 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(10) >= _S335;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_26 = _S261 + int(16) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S377 = (((uint device*)((at_26))));
                                _S260 = *_S377;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S378 = load_short_0(at_26);
                                    _S260 = _S378;
                                }
                                else
                                {
                                    uint _S379 = load_byte_0(at_26);
                                    _S260 = _S379;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S380 = int(11) % size_0;
                            if(_S380 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(11) >= _S335;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_27 = _S261 + int(16) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S381 = (((uint device*)((at_27))));
                                _S260 = *_S381;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S382 = load_short_0(at_27);
                                    _S260 = _S382;
                                }
                                else
                                {
                                    uint _S383 = load_byte_0(at_27);
                                    _S260 = _S383;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S384 = int(12) % size_0;
                            if(_S384 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(12) >= _S335;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_28 = _S261 + int(16) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S385 = (((uint device*)((at_28))));
                                _S260 = *_S385;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S386 = load_short_0(at_28);
                                    _S260 = _S386;
                                }
                                else
                                {
                                    uint _S387 = load_byte_0(at_28);
                                    _S260 = _S387;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S388 = int(13) % size_0;
                            if(_S388 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(13) >= _S335;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_29 = _S261 + int(16) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S389 = (((uint device*)((at_29))));
                                _S260 = *_S389;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S390 = load_short_0(at_29);
                                    _S260 = _S390;
                                }
                                else
                                {
                                    uint _S391 = load_byte_0(at_29);
                                    _S260 = _S391;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S392 = int(14) % size_0;
                            if(_S392 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(14) >= _S335;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_30 = _S261 + int(16) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S393 = (((uint device*)((at_30))));
                                _S260 = *_S393;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S394 = load_short_0(at_30);
                                    _S260 = _S394;
                                }
                                else
                                {
                                    uint _S395 = load_byte_0(at_30);
                                    _S260 = _S395;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S396 = int(15) % size_0;
                            if(_S396 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(15) >= _S335;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_31 = _S261 + int(16) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S397 = (((uint device*)((at_31))));
                                _S260 = *_S397;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S398 = load_short_0(at_31);
                                    _S260 = _S398;
                                }
                                else
                                {
                                    uint _S399 = load_byte_0(at_31);
                                    _S260 = _S399;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S260 << 24U);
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
                if(int(2) >= _S258)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S400 = ((*(uint4 device*)((_S261 + int(32)))));
                    (&piece_12)->words_0[int(2)] = _S400;
                    break;
                }
                int _S401 = (columns_1 - int(32) * index_5) * size_0 - int(32);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S402 = int(0) % size_0;
                            if(_S402 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(0) >= _S401;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_32 = _S261 + int(32) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S403 = (((uint device*)((at_32))));
                                _S260 = *_S403;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S404 = load_short_0(at_32);
                                    _S260 = _S404;
                                }
                                else
                                {
                                    uint _S405 = load_byte_0(at_32);
                                    _S260 = _S405;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S406 = int(1) % size_0;
                            if(_S406 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(1) >= _S401;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_33 = _S261 + int(32) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S407 = (((uint device*)((at_33))));
                                _S260 = *_S407;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S408 = load_short_0(at_33);
                                    _S260 = _S408;
                                }
                                else
                                {
                                    uint _S409 = load_byte_0(at_33);
                                    _S260 = _S409;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S410 = int(2) % size_0;
                            if(_S410 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(2) >= _S401;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_34 = _S261 + int(32) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S411 = (((uint device*)((at_34))));
                                _S260 = *_S411;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S412 = load_short_0(at_34);
                                    _S260 = _S412;
                                }
                                else
                                {
                                    uint _S413 = load_byte_0(at_34);
                                    _S260 = _S413;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S414 = int(3) % size_0;
                            if(_S414 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(3) >= _S401;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_35 = _S261 + int(32) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S415 = (((uint device*)((at_35))));
                                _S260 = *_S415;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S416 = load_short_0(at_35);
                                    _S260 = _S416;
                                }
                                else
                                {
                                    uint _S417 = load_byte_0(at_35);
                                    _S260 = _S417;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S418 = int(4) % size_0;
                            if(_S418 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(4) >= _S401;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_36 = _S261 + int(32) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S419 = (((uint device*)((at_36))));
                                _S260 = *_S419;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S420 = load_short_0(at_36);
                                    _S260 = _S420;
                                }
                                else
                                {
                                    uint _S421 = load_byte_0(at_36);
                                    _S260 = _S421;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S422 = int(5) % size_0;
                            if(_S422 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(5) >= _S401;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_37 = _S261 + int(32) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S423 = (((uint device*)((at_37))));
                                _S260 = *_S423;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S424 = load_short_0(at_37);
                                    _S260 = _S424;
                                }
                                else
                                {
                                    uint _S425 = load_byte_0(at_37);
                                    _S260 = _S425;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S426 = int(6) % size_0;
                            if(_S426 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(6) >= _S401;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_38 = _S261 + int(32) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S427 = (((uint device*)((at_38))));
                                _S260 = *_S427;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S428 = load_short_0(at_38);
                                    _S260 = _S428;
                                }
                                else
                                {
                                    uint _S429 = load_byte_0(at_38);
                                    _S260 = _S429;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S430 = int(7) % size_0;
                            if(_S430 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(7) >= _S401;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_39 = _S261 + int(32) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S431 = (((uint device*)((at_39))));
                                _S260 = *_S431;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S432 = load_short_0(at_39);
                                    _S260 = _S432;
                                }
                                else
                                {
                                    uint _S433 = load_byte_0(at_39);
                                    _S260 = _S433;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S434 = int(8) % size_0;
                            if(_S434 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(8) >= _S401;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_40 = _S261 + int(32) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S435 = (((uint device*)((at_40))));
                                _S260 = *_S435;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S436 = load_short_0(at_40);
                                    _S260 = _S436;
                                }
                                else
                                {
                                    uint _S437 = load_byte_0(at_40);
                                    _S260 = _S437;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S438 = int(9) % size_0;
                            if(_S438 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(9) >= _S401;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_41 = _S261 + int(32) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S439 = (((uint device*)((at_41))));
                                _S260 = *_S439;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S440 = load_short_0(at_41);
                                    _S260 = _S440;
                                }
                                else
                                {
                                    uint _S441 = load_byte_0(at_41);
                                    _S260 = _S441;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S442 = int(10) % size_0;
                            if(_S442 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(10) >= _S401;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_42 = _S261 + int(32) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S443 = (((uint device*)((at_42))));
                                _S260 = *_S443;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S444 = load_short_0(at_42);
                                    _S260 = _S444;
                                }
                                else
                                {
                                    uint _S445 = load_byte_0(at_42);
                                    _S260 = _S445;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S446 = int(11) % size_0;
                            if(_S446 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(11) >= _S401;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_43 = _S261 + int(32) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S447 = (((uint device*)((at_43))));
                                _S260 = *_S447;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S448 = load_short_0(at_43);
                                    _S260 = _S448;
                                }
                                else
                                {
                                    uint _S449 = load_byte_0(at_43);
                                    _S260 = _S449;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S450 = int(12) % size_0;
                            if(_S450 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(12) >= _S401;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_44 = _S261 + int(32) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S451 = (((uint device*)((at_44))));
                                _S260 = *_S451;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S452 = load_short_0(at_44);
                                    _S260 = _S452;
                                }
                                else
                                {
                                    uint _S453 = load_byte_0(at_44);
                                    _S260 = _S453;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S454 = int(13) % size_0;
                            if(_S454 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(13) >= _S401;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_45 = _S261 + int(32) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S455 = (((uint device*)((at_45))));
                                _S260 = *_S455;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S456 = load_short_0(at_45);
                                    _S260 = _S456;
                                }
                                else
                                {
                                    uint _S457 = load_byte_0(at_45);
                                    _S260 = _S457;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S458 = int(14) % size_0;
                            if(_S458 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(14) >= _S401;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_46 = _S261 + int(32) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S459 = (((uint device*)((at_46))));
                                _S260 = *_S459;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S460 = load_short_0(at_46);
                                    _S260 = _S460;
                                }
                                else
                                {
                                    uint _S461 = load_byte_0(at_46);
                                    _S260 = _S461;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S462 = int(15) % size_0;
                            if(_S462 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(15) >= _S401;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_47 = _S261 + int(32) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S463 = (((uint device*)((at_47))));
                                _S260 = *_S463;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S464 = load_short_0(at_47);
                                    _S260 = _S464;
                                }
                                else
                                {
                                    uint _S465 = load_byte_0(at_47);
                                    _S260 = _S465;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S260 << 24U);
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
                if(int(3) >= _S258)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S466 = ((*(uint4 device*)((_S261 + int(48)))));
                    (&piece_12)->words_0[int(3)] = _S466;
                    break;
                }
                int _S467 = (columns_1 - int(32) * index_5) * size_0 - int(48);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S468 = int(0) % size_0;
                            if(_S468 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(0) >= _S467;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_48 = _S261 + int(48) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S469 = (((uint device*)((at_48))));
                                _S260 = *_S469;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S470 = load_short_0(at_48);
                                    _S260 = _S470;
                                }
                                else
                                {
                                    uint _S471 = load_byte_0(at_48);
                                    _S260 = _S471;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S472 = int(1) % size_0;
                            if(_S472 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(1) >= _S467;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_49 = _S261 + int(48) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S473 = (((uint device*)((at_49))));
                                _S260 = *_S473;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S474 = load_short_0(at_49);
                                    _S260 = _S474;
                                }
                                else
                                {
                                    uint _S475 = load_byte_0(at_49);
                                    _S260 = _S475;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S476 = int(2) % size_0;
                            if(_S476 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(2) >= _S467;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_50 = _S261 + int(48) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S477 = (((uint device*)((at_50))));
                                _S260 = *_S477;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S478 = load_short_0(at_50);
                                    _S260 = _S478;
                                }
                                else
                                {
                                    uint _S479 = load_byte_0(at_50);
                                    _S260 = _S479;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S480 = int(3) % size_0;
                            if(_S480 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(3) >= _S467;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_51 = _S261 + int(48) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S481 = (((uint device*)((at_51))));
                                _S260 = *_S481;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S482 = load_short_0(at_51);
                                    _S260 = _S482;
                                }
                                else
                                {
                                    uint _S483 = load_byte_0(at_51);
                                    _S260 = _S483;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S484 = int(4) % size_0;
                            if(_S484 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(4) >= _S467;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_52 = _S261 + int(48) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S485 = (((uint device*)((at_52))));
                                _S260 = *_S485;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S486 = load_short_0(at_52);
                                    _S260 = _S486;
                                }
                                else
                                {
                                    uint _S487 = load_byte_0(at_52);
                                    _S260 = _S487;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S488 = int(5) % size_0;
                            if(_S488 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(5) >= _S467;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_53 = _S261 + int(48) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S489 = (((uint device*)((at_53))));
                                _S260 = *_S489;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S490 = load_short_0(at_53);
                                    _S260 = _S490;
                                }
                                else
                                {
                                    uint _S491 = load_byte_0(at_53);
                                    _S260 = _S491;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S492 = int(6) % size_0;
                            if(_S492 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(6) >= _S467;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_54 = _S261 + int(48) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S493 = (((uint device*)((at_54))));
                                _S260 = *_S493;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S494 = load_short_0(at_54);
                                    _S260 = _S494;
                                }
                                else
                                {
                                    uint _S495 = load_byte_0(at_54);
                                    _S260 = _S495;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S496 = int(7) % size_0;
                            if(_S496 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(7) >= _S467;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_55 = _S261 + int(48) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S497 = (((uint device*)((at_55))));
                                _S260 = *_S497;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S498 = load_short_0(at_55);
                                    _S260 = _S498;
                                }
                                else
                                {
                                    uint _S499 = load_byte_0(at_55);
                                    _S260 = _S499;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S500 = int(8) % size_0;
                            if(_S500 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(8) >= _S467;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_56 = _S261 + int(48) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S501 = (((uint device*)((at_56))));
                                _S260 = *_S501;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S502 = load_short_0(at_56);
                                    _S260 = _S502;
                                }
                                else
                                {
                                    uint _S503 = load_byte_0(at_56);
                                    _S260 = _S503;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S504 = int(9) % size_0;
                            if(_S504 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(9) >= _S467;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_57 = _S261 + int(48) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S505 = (((uint device*)((at_57))));
                                _S260 = *_S505;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S506 = load_short_0(at_57);
                                    _S260 = _S506;
                                }
                                else
                                {
                                    uint _S507 = load_byte_0(at_57);
                                    _S260 = _S507;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S508 = int(10) % size_0;
                            if(_S508 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(10) >= _S467;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_58 = _S261 + int(48) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S509 = (((uint device*)((at_58))));
                                _S260 = *_S509;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S510 = load_short_0(at_58);
                                    _S260 = _S510;
                                }
                                else
                                {
                                    uint _S511 = load_byte_0(at_58);
                                    _S260 = _S511;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S512 = int(11) % size_0;
                            if(_S512 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(11) >= _S467;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_59 = _S261 + int(48) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S513 = (((uint device*)((at_59))));
                                _S260 = *_S513;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S514 = load_short_0(at_59);
                                    _S260 = _S514;
                                }
                                else
                                {
                                    uint _S515 = load_byte_0(at_59);
                                    _S260 = _S515;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S516 = int(12) % size_0;
                            if(_S516 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(12) >= _S467;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_60 = _S261 + int(48) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S517 = (((uint device*)((at_60))));
                                _S260 = *_S517;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S518 = load_short_0(at_60);
                                    _S260 = _S518;
                                }
                                else
                                {
                                    uint _S519 = load_byte_0(at_60);
                                    _S260 = _S519;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S520 = int(13) % size_0;
                            if(_S520 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(13) >= _S467;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_61 = _S261 + int(48) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S521 = (((uint device*)((at_61))));
                                _S260 = *_S521;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S522 = load_short_0(at_61);
                                    _S260 = _S522;
                                }
                                else
                                {
                                    uint _S523 = load_byte_0(at_61);
                                    _S260 = _S523;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S524 = int(14) % size_0;
                            if(_S524 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(14) >= _S467;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_62 = _S261 + int(48) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S525 = (((uint device*)((at_62))));
                                _S260 = *_S525;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S526 = load_short_0(at_62);
                                    _S260 = _S526;
                                }
                                else
                                {
                                    uint _S527 = load_byte_0(at_62);
                                    _S260 = _S527;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S528 = int(15) % size_0;
                            if(_S528 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(15) >= _S467;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_63 = _S261 + int(48) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S529 = (((uint device*)((at_63))));
                                _S260 = *_S529;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S530 = load_short_0(at_63);
                                    _S260 = _S530;
                                }
                                else
                                {
                                    uint _S531 = load_byte_0(at_63);
                                    _S260 = _S531;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S260 << 24U);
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
                if(int(4) >= _S258)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S532 = ((*(uint4 device*)((_S261 + int(64)))));
                    (&piece_12)->words_0[int(4)] = _S532;
                    break;
                }
                int _S533 = (columns_1 - int(32) * index_5) * size_0 - int(64);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S534 = int(0) % size_0;
                            if(_S534 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(0) >= _S533;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_64 = _S261 + int(64) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S535 = (((uint device*)((at_64))));
                                _S260 = *_S535;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S536 = load_short_0(at_64);
                                    _S260 = _S536;
                                }
                                else
                                {
                                    uint _S537 = load_byte_0(at_64);
                                    _S260 = _S537;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S538 = int(1) % size_0;
                            if(_S538 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(1) >= _S533;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_65 = _S261 + int(64) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S539 = (((uint device*)((at_65))));
                                _S260 = *_S539;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S540 = load_short_0(at_65);
                                    _S260 = _S540;
                                }
                                else
                                {
                                    uint _S541 = load_byte_0(at_65);
                                    _S260 = _S541;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S542 = int(2) % size_0;
                            if(_S542 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(2) >= _S533;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_66 = _S261 + int(64) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S543 = (((uint device*)((at_66))));
                                _S260 = *_S543;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S544 = load_short_0(at_66);
                                    _S260 = _S544;
                                }
                                else
                                {
                                    uint _S545 = load_byte_0(at_66);
                                    _S260 = _S545;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S546 = int(3) % size_0;
                            if(_S546 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(3) >= _S533;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_67 = _S261 + int(64) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S547 = (((uint device*)((at_67))));
                                _S260 = *_S547;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S548 = load_short_0(at_67);
                                    _S260 = _S548;
                                }
                                else
                                {
                                    uint _S549 = load_byte_0(at_67);
                                    _S260 = _S549;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S550 = int(4) % size_0;
                            if(_S550 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(4) >= _S533;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_68 = _S261 + int(64) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S551 = (((uint device*)((at_68))));
                                _S260 = *_S551;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S552 = load_short_0(at_68);
                                    _S260 = _S552;
                                }
                                else
                                {
                                    uint _S553 = load_byte_0(at_68);
                                    _S260 = _S553;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S554 = int(5) % size_0;
                            if(_S554 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(5) >= _S533;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_69 = _S261 + int(64) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S555 = (((uint device*)((at_69))));
                                _S260 = *_S555;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S556 = load_short_0(at_69);
                                    _S260 = _S556;
                                }
                                else
                                {
                                    uint _S557 = load_byte_0(at_69);
                                    _S260 = _S557;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S558 = int(6) % size_0;
                            if(_S558 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(6) >= _S533;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_70 = _S261 + int(64) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S559 = (((uint device*)((at_70))));
                                _S260 = *_S559;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S560 = load_short_0(at_70);
                                    _S260 = _S560;
                                }
                                else
                                {
                                    uint _S561 = load_byte_0(at_70);
                                    _S260 = _S561;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S562 = int(7) % size_0;
                            if(_S562 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(7) >= _S533;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_71 = _S261 + int(64) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S563 = (((uint device*)((at_71))));
                                _S260 = *_S563;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S564 = load_short_0(at_71);
                                    _S260 = _S564;
                                }
                                else
                                {
                                    uint _S565 = load_byte_0(at_71);
                                    _S260 = _S565;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S566 = int(8) % size_0;
                            if(_S566 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(8) >= _S533;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_72 = _S261 + int(64) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S567 = (((uint device*)((at_72))));
                                _S260 = *_S567;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S568 = load_short_0(at_72);
                                    _S260 = _S568;
                                }
                                else
                                {
                                    uint _S569 = load_byte_0(at_72);
                                    _S260 = _S569;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S570 = int(9) % size_0;
                            if(_S570 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(9) >= _S533;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_73 = _S261 + int(64) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S571 = (((uint device*)((at_73))));
                                _S260 = *_S571;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S572 = load_short_0(at_73);
                                    _S260 = _S572;
                                }
                                else
                                {
                                    uint _S573 = load_byte_0(at_73);
                                    _S260 = _S573;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S574 = int(10) % size_0;
                            if(_S574 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(10) >= _S533;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_74 = _S261 + int(64) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S575 = (((uint device*)((at_74))));
                                _S260 = *_S575;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S576 = load_short_0(at_74);
                                    _S260 = _S576;
                                }
                                else
                                {
                                    uint _S577 = load_byte_0(at_74);
                                    _S260 = _S577;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S578 = int(11) % size_0;
                            if(_S578 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(11) >= _S533;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_75 = _S261 + int(64) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S579 = (((uint device*)((at_75))));
                                _S260 = *_S579;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S580 = load_short_0(at_75);
                                    _S260 = _S580;
                                }
                                else
                                {
                                    uint _S581 = load_byte_0(at_75);
                                    _S260 = _S581;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S582 = int(12) % size_0;
                            if(_S582 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(12) >= _S533;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_76 = _S261 + int(64) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S583 = (((uint device*)((at_76))));
                                _S260 = *_S583;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S584 = load_short_0(at_76);
                                    _S260 = _S584;
                                }
                                else
                                {
                                    uint _S585 = load_byte_0(at_76);
                                    _S260 = _S585;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S586 = int(13) % size_0;
                            if(_S586 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(13) >= _S533;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_77 = _S261 + int(64) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S587 = (((uint device*)((at_77))));
                                _S260 = *_S587;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S588 = load_short_0(at_77);
                                    _S260 = _S588;
                                }
                                else
                                {
                                    uint _S589 = load_byte_0(at_77);
                                    _S260 = _S589;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S590 = int(14) % size_0;
                            if(_S590 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(14) >= _S533;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_78 = _S261 + int(64) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S591 = (((uint device*)((at_78))));
                                _S260 = *_S591;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S592 = load_short_0(at_78);
                                    _S260 = _S592;
                                }
                                else
                                {
                                    uint _S593 = load_byte_0(at_78);
                                    _S260 = _S593;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S594 = int(15) % size_0;
                            if(_S594 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(15) >= _S533;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_79 = _S261 + int(64) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S595 = (((uint device*)((at_79))));
                                _S260 = *_S595;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S596 = load_short_0(at_79);
                                    _S260 = _S596;
                                }
                                else
                                {
                                    uint _S597 = load_byte_0(at_79);
                                    _S260 = _S597;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S260 << 24U);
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
                if(int(5) >= _S258)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S598 = ((*(uint4 device*)((_S261 + int(80)))));
                    (&piece_12)->words_0[int(5)] = _S598;
                    break;
                }
                int _S599 = (columns_1 - int(32) * index_5) * size_0 - int(80);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S600 = int(0) % size_0;
                            if(_S600 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(0) >= _S599;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_80 = _S261 + int(80) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S601 = (((uint device*)((at_80))));
                                _S260 = *_S601;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S602 = load_short_0(at_80);
                                    _S260 = _S602;
                                }
                                else
                                {
                                    uint _S603 = load_byte_0(at_80);
                                    _S260 = _S603;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S604 = int(1) % size_0;
                            if(_S604 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(1) >= _S599;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_81 = _S261 + int(80) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S605 = (((uint device*)((at_81))));
                                _S260 = *_S605;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S606 = load_short_0(at_81);
                                    _S260 = _S606;
                                }
                                else
                                {
                                    uint _S607 = load_byte_0(at_81);
                                    _S260 = _S607;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S608 = int(2) % size_0;
                            if(_S608 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(2) >= _S599;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_82 = _S261 + int(80) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S609 = (((uint device*)((at_82))));
                                _S260 = *_S609;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S610 = load_short_0(at_82);
                                    _S260 = _S610;
                                }
                                else
                                {
                                    uint _S611 = load_byte_0(at_82);
                                    _S260 = _S611;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S612 = int(3) % size_0;
                            if(_S612 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(3) >= _S599;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_83 = _S261 + int(80) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S613 = (((uint device*)((at_83))));
                                _S260 = *_S613;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S614 = load_short_0(at_83);
                                    _S260 = _S614;
                                }
                                else
                                {
                                    uint _S615 = load_byte_0(at_83);
                                    _S260 = _S615;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S616 = int(4) % size_0;
                            if(_S616 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(4) >= _S599;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_84 = _S261 + int(80) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S617 = (((uint device*)((at_84))));
                                _S260 = *_S617;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S618 = load_short_0(at_84);
                                    _S260 = _S618;
                                }
                                else
                                {
                                    uint _S619 = load_byte_0(at_84);
                                    _S260 = _S619;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S620 = int(5) % size_0;
                            if(_S620 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(5) >= _S599;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_85 = _S261 + int(80) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S621 = (((uint device*)((at_85))));
                                _S260 = *_S621;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S622 = load_short_0(at_85);
                                    _S260 = _S622;
                                }
                                else
                                {
                                    uint _S623 = load_byte_0(at_85);
                                    _S260 = _S623;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S624 = int(6) % size_0;
                            if(_S624 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(6) >= _S599;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_86 = _S261 + int(80) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S625 = (((uint device*)((at_86))));
                                _S260 = *_S625;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S626 = load_short_0(at_86);
                                    _S260 = _S626;
                                }
                                else
                                {
                                    uint _S627 = load_byte_0(at_86);
                                    _S260 = _S627;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S628 = int(7) % size_0;
                            if(_S628 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(7) >= _S599;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_87 = _S261 + int(80) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S629 = (((uint device*)((at_87))));
                                _S260 = *_S629;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S630 = load_short_0(at_87);
                                    _S260 = _S630;
                                }
                                else
                                {
                                    uint _S631 = load_byte_0(at_87);
                                    _S260 = _S631;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S632 = int(8) % size_0;
                            if(_S632 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(8) >= _S599;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_88 = _S261 + int(80) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S633 = (((uint device*)((at_88))));
                                _S260 = *_S633;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S634 = load_short_0(at_88);
                                    _S260 = _S634;
                                }
                                else
                                {
                                    uint _S635 = load_byte_0(at_88);
                                    _S260 = _S635;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S636 = int(9) % size_0;
                            if(_S636 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(9) >= _S599;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_89 = _S261 + int(80) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S637 = (((uint device*)((at_89))));
                                _S260 = *_S637;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S638 = load_short_0(at_89);
                                    _S260 = _S638;
                                }
                                else
                                {
                                    uint _S639 = load_byte_0(at_89);
                                    _S260 = _S639;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S640 = int(10) % size_0;
                            if(_S640 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(10) >= _S599;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_90 = _S261 + int(80) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S641 = (((uint device*)((at_90))));
                                _S260 = *_S641;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S642 = load_short_0(at_90);
                                    _S260 = _S642;
                                }
                                else
                                {
                                    uint _S643 = load_byte_0(at_90);
                                    _S260 = _S643;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S644 = int(11) % size_0;
                            if(_S644 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(11) >= _S599;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_91 = _S261 + int(80) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S645 = (((uint device*)((at_91))));
                                _S260 = *_S645;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S646 = load_short_0(at_91);
                                    _S260 = _S646;
                                }
                                else
                                {
                                    uint _S647 = load_byte_0(at_91);
                                    _S260 = _S647;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S648 = int(12) % size_0;
                            if(_S648 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(12) >= _S599;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_92 = _S261 + int(80) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S649 = (((uint device*)((at_92))));
                                _S260 = *_S649;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S650 = load_short_0(at_92);
                                    _S260 = _S650;
                                }
                                else
                                {
                                    uint _S651 = load_byte_0(at_92);
                                    _S260 = _S651;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S652 = int(13) % size_0;
                            if(_S652 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(13) >= _S599;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_93 = _S261 + int(80) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S653 = (((uint device*)((at_93))));
                                _S260 = *_S653;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S654 = load_short_0(at_93);
                                    _S260 = _S654;
                                }
                                else
                                {
                                    uint _S655 = load_byte_0(at_93);
                                    _S260 = _S655;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S656 = int(14) % size_0;
                            if(_S656 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(14) >= _S599;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_94 = _S261 + int(80) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S657 = (((uint device*)((at_94))));
                                _S260 = *_S657;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S658 = load_short_0(at_94);
                                    _S260 = _S658;
                                }
                                else
                                {
                                    uint _S659 = load_byte_0(at_94);
                                    _S260 = _S659;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S660 = int(15) % size_0;
                            if(_S660 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(15) >= _S599;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_95 = _S261 + int(80) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S661 = (((uint device*)((at_95))));
                                _S260 = *_S661;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S662 = load_short_0(at_95);
                                    _S260 = _S662;
                                }
                                else
                                {
                                    uint _S663 = load_byte_0(at_95);
                                    _S260 = _S663;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S260 << 24U);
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
                if(int(6) >= _S258)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S664 = ((*(uint4 device*)((_S261 + int(96)))));
                    (&piece_12)->words_0[int(6)] = _S664;
                    break;
                }
                int _S665 = (columns_1 - int(32) * index_5) * size_0 - int(96);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S666 = int(0) % size_0;
                            if(_S666 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(0) >= _S665;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_96 = _S261 + int(96) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S667 = (((uint device*)((at_96))));
                                _S260 = *_S667;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S668 = load_short_0(at_96);
                                    _S260 = _S668;
                                }
                                else
                                {
                                    uint _S669 = load_byte_0(at_96);
                                    _S260 = _S669;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S670 = int(1) % size_0;
                            if(_S670 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(1) >= _S665;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_97 = _S261 + int(96) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S671 = (((uint device*)((at_97))));
                                _S260 = *_S671;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S672 = load_short_0(at_97);
                                    _S260 = _S672;
                                }
                                else
                                {
                                    uint _S673 = load_byte_0(at_97);
                                    _S260 = _S673;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S674 = int(2) % size_0;
                            if(_S674 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(2) >= _S665;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_98 = _S261 + int(96) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S675 = (((uint device*)((at_98))));
                                _S260 = *_S675;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S676 = load_short_0(at_98);
                                    _S260 = _S676;
                                }
                                else
                                {
                                    uint _S677 = load_byte_0(at_98);
                                    _S260 = _S677;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S678 = int(3) % size_0;
                            if(_S678 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(3) >= _S665;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_99 = _S261 + int(96) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S679 = (((uint device*)((at_99))));
                                _S260 = *_S679;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S680 = load_short_0(at_99);
                                    _S260 = _S680;
                                }
                                else
                                {
                                    uint _S681 = load_byte_0(at_99);
                                    _S260 = _S681;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S682 = int(4) % size_0;
                            if(_S682 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(4) >= _S665;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_100 = _S261 + int(96) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S683 = (((uint device*)((at_100))));
                                _S260 = *_S683;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S684 = load_short_0(at_100);
                                    _S260 = _S684;
                                }
                                else
                                {
                                    uint _S685 = load_byte_0(at_100);
                                    _S260 = _S685;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S686 = int(5) % size_0;
                            if(_S686 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(5) >= _S665;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_101 = _S261 + int(96) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S687 = (((uint device*)((at_101))));
                                _S260 = *_S687;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S688 = load_short_0(at_101);
                                    _S260 = _S688;
                                }
                                else
                                {
                                    uint _S689 = load_byte_0(at_101);
                                    _S260 = _S689;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S690 = int(6) % size_0;
                            if(_S690 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(6) >= _S665;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_102 = _S261 + int(96) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S691 = (((uint device*)((at_102))));
                                _S260 = *_S691;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S692 = load_short_0(at_102);
                                    _S260 = _S692;
                                }
                                else
                                {
                                    uint _S693 = load_byte_0(at_102);
                                    _S260 = _S693;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S694 = int(7) % size_0;
                            if(_S694 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(7) >= _S665;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_103 = _S261 + int(96) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S695 = (((uint device*)((at_103))));
                                _S260 = *_S695;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S696 = load_short_0(at_103);
                                    _S260 = _S696;
                                }
                                else
                                {
                                    uint _S697 = load_byte_0(at_103);
                                    _S260 = _S697;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S698 = int(8) % size_0;
                            if(_S698 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(8) >= _S665;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_104 = _S261 + int(96) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S699 = (((uint device*)((at_104))));
                                _S260 = *_S699;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S700 = load_short_0(at_104);
                                    _S260 = _S700;
                                }
                                else
                                {
                                    uint _S701 = load_byte_0(at_104);
                                    _S260 = _S701;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S702 = int(9) % size_0;
                            if(_S702 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(9) >= _S665;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_105 = _S261 + int(96) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S703 = (((uint device*)((at_105))));
                                _S260 = *_S703;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S704 = load_short_0(at_105);
                                    _S260 = _S704;
                                }
                                else
                                {
                                    uint _S705 = load_byte_0(at_105);
                                    _S260 = _S705;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S706 = int(10) % size_0;
                            if(_S706 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(10) >= _S665;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_106 = _S261 + int(96) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S707 = (((uint device*)((at_106))));
                                _S260 = *_S707;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S708 = load_short_0(at_106);
                                    _S260 = _S708;
                                }
                                else
                                {
                                    uint _S709 = load_byte_0(at_106);
                                    _S260 = _S709;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S710 = int(11) % size_0;
                            if(_S710 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(11) >= _S665;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_107 = _S261 + int(96) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S711 = (((uint device*)((at_107))));
                                _S260 = *_S711;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S712 = load_short_0(at_107);
                                    _S260 = _S712;
                                }
                                else
                                {
                                    uint _S713 = load_byte_0(at_107);
                                    _S260 = _S713;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S714 = int(12) % size_0;
                            if(_S714 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(12) >= _S665;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_108 = _S261 + int(96) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S715 = (((uint device*)((at_108))));
                                _S260 = *_S715;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S716 = load_short_0(at_108);
                                    _S260 = _S716;
                                }
                                else
                                {
                                    uint _S717 = load_byte_0(at_108);
                                    _S260 = _S717;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S718 = int(13) % size_0;
                            if(_S718 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(13) >= _S665;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_109 = _S261 + int(96) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S719 = (((uint device*)((at_109))));
                                _S260 = *_S719;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S720 = load_short_0(at_109);
                                    _S260 = _S720;
                                }
                                else
                                {
                                    uint _S721 = load_byte_0(at_109);
                                    _S260 = _S721;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S722 = int(14) % size_0;
                            if(_S722 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(14) >= _S665;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_110 = _S261 + int(96) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S723 = (((uint device*)((at_110))));
                                _S260 = *_S723;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S724 = load_short_0(at_110);
                                    _S260 = _S724;
                                }
                                else
                                {
                                    uint _S725 = load_byte_0(at_110);
                                    _S260 = _S725;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S726 = int(15) % size_0;
                            if(_S726 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(15) >= _S665;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_111 = _S261 + int(96) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S727 = (((uint device*)((at_111))));
                                _S260 = *_S727;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S728 = load_short_0(at_111);
                                    _S260 = _S728;
                                }
                                else
                                {
                                    uint _S729 = load_byte_0(at_111);
                                    _S260 = _S729;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S260 << 24U);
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
                if(int(7) >= _S258)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S730 = ((*(uint4 device*)((_S261 + int(112)))));
                    (&piece_12)->words_0[int(7)] = _S730;
                    break;
                }
                int _S731 = (columns_1 - int(32) * index_5) * size_0 - int(112);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S732 = int(0) % size_0;
                            if(_S732 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(0) >= _S731;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_112 = _S261 + int(112) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S733 = (((uint device*)((at_112))));
                                _S260 = *_S733;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S734 = load_short_0(at_112);
                                    _S260 = _S734;
                                }
                                else
                                {
                                    uint _S735 = load_byte_0(at_112);
                                    _S260 = _S735;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S736 = int(1) % size_0;
                            if(_S736 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(1) >= _S731;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_113 = _S261 + int(112) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S737 = (((uint device*)((at_113))));
                                _S260 = *_S737;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S738 = load_short_0(at_113);
                                    _S260 = _S738;
                                }
                                else
                                {
                                    uint _S739 = load_byte_0(at_113);
                                    _S260 = _S739;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S740 = int(2) % size_0;
                            if(_S740 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(2) >= _S731;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_114 = _S261 + int(112) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S741 = (((uint device*)((at_114))));
                                _S260 = *_S741;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S742 = load_short_0(at_114);
                                    _S260 = _S742;
                                }
                                else
                                {
                                    uint _S743 = load_byte_0(at_114);
                                    _S260 = _S743;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S744 = int(3) % size_0;
                            if(_S744 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(3) >= _S731;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_115 = _S261 + int(112) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S745 = (((uint device*)((at_115))));
                                _S260 = *_S745;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S746 = load_short_0(at_115);
                                    _S260 = _S746;
                                }
                                else
                                {
                                    uint _S747 = load_byte_0(at_115);
                                    _S260 = _S747;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S748 = int(4) % size_0;
                            if(_S748 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(4) >= _S731;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_116 = _S261 + int(112) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S749 = (((uint device*)((at_116))));
                                _S260 = *_S749;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S750 = load_short_0(at_116);
                                    _S260 = _S750;
                                }
                                else
                                {
                                    uint _S751 = load_byte_0(at_116);
                                    _S260 = _S751;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S752 = int(5) % size_0;
                            if(_S752 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(5) >= _S731;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_117 = _S261 + int(112) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S753 = (((uint device*)((at_117))));
                                _S260 = *_S753;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S754 = load_short_0(at_117);
                                    _S260 = _S754;
                                }
                                else
                                {
                                    uint _S755 = load_byte_0(at_117);
                                    _S260 = _S755;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S756 = int(6) % size_0;
                            if(_S756 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(6) >= _S731;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_118 = _S261 + int(112) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S757 = (((uint device*)((at_118))));
                                _S260 = *_S757;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S758 = load_short_0(at_118);
                                    _S260 = _S758;
                                }
                                else
                                {
                                    uint _S759 = load_byte_0(at_118);
                                    _S260 = _S759;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S760 = int(7) % size_0;
                            if(_S760 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(7) >= _S731;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_119 = _S261 + int(112) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S761 = (((uint device*)((at_119))));
                                _S260 = *_S761;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S762 = load_short_0(at_119);
                                    _S260 = _S762;
                                }
                                else
                                {
                                    uint _S763 = load_byte_0(at_119);
                                    _S260 = _S763;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S764 = int(8) % size_0;
                            if(_S764 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(8) >= _S731;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_120 = _S261 + int(112) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S765 = (((uint device*)((at_120))));
                                _S260 = *_S765;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S766 = load_short_0(at_120);
                                    _S260 = _S766;
                                }
                                else
                                {
                                    uint _S767 = load_byte_0(at_120);
                                    _S260 = _S767;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S768 = int(9) % size_0;
                            if(_S768 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(9) >= _S731;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_121 = _S261 + int(112) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S769 = (((uint device*)((at_121))));
                                _S260 = *_S769;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S770 = load_short_0(at_121);
                                    _S260 = _S770;
                                }
                                else
                                {
                                    uint _S771 = load_byte_0(at_121);
                                    _S260 = _S771;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S772 = int(10) % size_0;
                            if(_S772 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(10) >= _S731;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_122 = _S261 + int(112) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S773 = (((uint device*)((at_122))));
                                _S260 = *_S773;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S774 = load_short_0(at_122);
                                    _S260 = _S774;
                                }
                                else
                                {
                                    uint _S775 = load_byte_0(at_122);
                                    _S260 = _S775;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S776 = int(11) % size_0;
                            if(_S776 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(11) >= _S731;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_123 = _S261 + int(112) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S777 = (((uint device*)((at_123))));
                                _S260 = *_S777;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S778 = load_short_0(at_123);
                                    _S260 = _S778;
                                }
                                else
                                {
                                    uint _S779 = load_byte_0(at_123);
                                    _S260 = _S779;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S260 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S780 = int(12) % size_0;
                            if(_S780 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(12) >= _S731;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_124 = _S261 + int(112) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S781 = (((uint device*)((at_124))));
                                _S260 = *_S781;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S782 = load_short_0(at_124);
                                    _S260 = _S782;
                                }
                                else
                                {
                                    uint _S783 = load_byte_0(at_124);
                                    _S260 = _S783;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S260 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S784 = int(13) % size_0;
                            if(_S784 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(13) >= _S731;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_125 = _S261 + int(112) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S785 = (((uint device*)((at_125))));
                                _S260 = *_S785;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S786 = load_short_0(at_125);
                                    _S260 = _S786;
                                }
                                else
                                {
                                    uint _S787 = load_byte_0(at_125);
                                    _S260 = _S787;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S260 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S788 = int(14) % size_0;
                            if(_S788 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(14) >= _S731;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_126 = _S261 + int(112) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S789 = (((uint device*)((at_126))));
                                _S260 = *_S789;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S790 = load_short_0(at_126);
                                    _S260 = _S790;
                                }
                                else
                                {
                                    uint _S791 = load_byte_0(at_126);
                                    _S260 = _S791;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S260 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S792 = int(15) % size_0;
                            if(_S792 != int(0))
                            {
                                _S259 = true;
                            }
                            else
                            {
                                _S259 = int(15) >= _S731;
                            }
                            if(_S259)
                            {
                                break;
                            }
                            uchar device* at_127 = _S261 + int(112) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S793 = (((uint device*)((at_127))));
                                _S260 = *_S793;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S794 = load_short_0(at_127);
                                    _S260 = _S794;
                                }
                                else
                                {
                                    uint _S795 = load_byte_0(at_127);
                                    _S260 = _S795;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S260 << 24U);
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
    return piece_12;
}

static inline __attribute__((always_inline)) Piece_0 Matrix_decode_0(const Matrix_0 constant* this_9, uchar device* row_3, int index_6)
{
    uint _S796 = uint(index_6);
    uint block_21 = _S796 / 8U;
    uint part_11 = _S796 % 8U;
    switch(type_0())
    {
    case int(2):
        {
            Piece_0 _S797 = load_small_block_0(row_3, index_6, false, false);
            return _S797;
        }
    case int(3):
        {
            Piece_0 _S798 = load_small_block_0(row_3, index_6, true, false);
            return _S798;
        }
    case int(6):
        {
            Piece_0 _S799 = load_small_block_0(row_3, index_6, false, true);
            return _S799;
        }
    case int(7):
        {
            Piece_0 _S800 = load_small_block_0(row_3, index_6, true, true);
            return _S800;
        }
    case int(8):
        {
            Piece_0 _S801 = load_q8_0_0(row_3, index_6);
            return _S801;
        }
    case int(10):
        {
            Piece_0 _S802 = load_q2_k_0(row_3 + 84U * block_21, part_11);
            return _S802;
        }
    case int(11):
        {
            Piece_0 _S803 = load_q3_k_0(row_3 + 110U * block_21, part_11);
            return _S803;
        }
    case int(12):
        {
            Piece_0 _S804 = load_nibble_block_0(row_3 + 144U * block_21, part_11, false);
            return _S804;
        }
    case int(13):
        {
            Piece_0 _S805 = load_nibble_block_0(row_3 + 176U * block_21, part_11, true);
            return _S805;
        }
    case int(14):
        {
            Piece_0 _S806 = load_q6_k_0(row_3 + 210U * block_21, part_11);
            return _S806;
        }
    case int(16):
        {
            Piece_0 _S807 = load_iq2_xxs_0(row_3 + 66U * block_21, part_11, this_9->table_0);
            return _S807;
        }
    case int(17):
        {
            Piece_0 _S808 = load_iq2_xs_0(row_3 + 74U * block_21, part_11, this_9->table_0);
            return _S808;
        }
    case int(22):
        {
            Piece_0 _S809 = load_iq2_s_0(row_3 + 82U * block_21, part_11, this_9->table_0);
            return _S809;
        }
    case int(18):
        {
            Piece_0 _S810 = load_iq3_xxs_0(row_3 + 98U * block_21, part_11, this_9->table_0);
            return _S810;
        }
    case int(21):
        {
            Piece_0 _S811 = load_iq3_s_0(row_3 + 110U * block_21, part_11, this_9->table_0);
            return _S811;
        }
    case int(20):
        {
            uchar device* _S812 = row_3 + int(18) * index_6;
            uint4 _S813 = load_unaligned_0(_S812 + int(2), int(2));
            uint device* _S814 = this_9->table_0;
            float _S815 = load_half_0(_S812);
            Piece_0 _S816 = look_up_nibbles_0(_S813, _S814, _S815, 128.0f);
            return _S816;
        }
    case int(23):
        {
            Piece_0 _S817 = load_iq4_xs_0(row_3 + 136U * block_21, part_11, this_9->table_0);
            return _S817;
        }
    case int(39):
        {
            Piece_0 _S818 = load_mxfp4_0(row_3 + int(17) * index_6, this_9->table_0);
            return _S818;
        }
    case int(40):
        {
            Piece_0 _S819 = load_nvfp4_0(row_3 + _S796 / 2U * 36U, part_11 % 2U, this_9->table_0);
            return _S819;
        }
    case int(19):
        {
            Piece_0 _S820 = load_iq1_s_0(row_3 + 50U * block_21, part_11, this_9->table_0);
            return _S820;
        }
    case int(29):
        {
            Piece_0 _S821 = load_iq1_m_0(row_3 + 56U * block_21, part_11, this_9->table_0);
            return _S821;
        }
    case int(41):
        {
            Piece_0 _S822 = load_q1_0_0(row_3 + _S796 / 4U * 18U, part_11 % 4U);
            return _S822;
        }
    case int(42):
        {
            Piece_0 _S823 = load_q2_0_0(row_3 + _S796 / 2U * 18U, part_11 % 2U);
            return _S823;
        }
    case int(34):
        {
            Piece_0 _S824 = load_tq1_0_0(row_3 + 54U * block_21, part_11);
            return _S824;
        }
    case int(35):
        {
            Piece_0 _S825 = load_tq2_0_0(row_3 + 66U * block_21, part_11);
            return _S825;
        }
    default:
        {
            Piece_0 _S826 = load_floats_0(row_3, index_6, this_9->columns_0);
            return _S826;
        }
    }
}

static inline __attribute__((always_inline)) Piece_0 Matrix_load_0(const Matrix_0 constant* this_10, uchar device* row_4, int index_7)
{
    Piece_0 _S827 = Matrix_decode_0(this_10, row_4, index_7);
    thread Piece_0 piece_13 = _S827;
    (&piece_13)->zero_0 = uint(this_10->columns_0) >> 31U;
    return piece_13;
}

static inline __attribute__((always_inline)) int2 Share_place_0(int i_0, int thread_0)
{
    uint index_8 = uint(i_0 * int(128) + thread_0);
    return int2(int(index_8 / 2U % 128U), int(index_8 / 256U * 2U + index_8 % 2U));
}

static inline __attribute__((always_inline)) int run_gap_0()
{
    int _S828 = type_0();
    bool has_crumbs_0;
    if(_S828 == int(12))
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S828 == int(13);
    }
    if(has_crumbs_0)
    {
        return int(32);
    }
    if(_S828 == int(10))
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S828 == int(11);
    }
    if(has_crumbs_0)
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S828 == int(14);
    }
    if(has_crumbs_0)
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S828 == int(35);
    }
    int _S829;
    if(has_crumbs_0)
    {
        _S829 = int(64);
    }
    else
    {
        _S829 = int(16);
    }
    return _S829;
}

static inline __attribute__((always_inline)) int column_of_0(int piece_14, int quad_0)
{
    int _S830 = run_gap_0();
    uint within_0 = uint(_S830 / int(16));
    uint _S831 = uint(piece_14);
    uint _S832 = _S831 / within_0;
    uint _S833 = _S832 * 2U * uint(_S830);
    uint _S834 = _S831 % within_0;
    return int(_S833 + _S834 * 16U) + quad_0 / int(4) * _S830 + quad_0 % int(4) * int(4);
}

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
}

struct Operand_0
{
    int offset_0;
    int stride_0;
    bool is_transposed_0;
};

static inline __attribute__((always_inline)) Operand_0 Operand_x24init_0(int offset_1, int stride_1, bool is_transposed_1)
{
    thread Operand_0 _S835;
    (&_S835)->offset_0 = offset_1;
    (&_S835)->stride_0 = stride_1;
    (&_S835)->is_transposed_0 = is_transposed_1;
    return _S835;
}

static inline __attribute__((always_inline)) Operand_0 load_right_0(int offset_2, int stride_2, bool is_transposed_2, int member_0)
{
    int _S836;
    if(is_transposed_2)
    {
        _S836 = offset_2 + member_0 % int(4) * int(4) * stride_2;
    }
    else
    {
        _S836 = int(2) * offset_2 + member_0 % int(4);
    }
    return Operand_x24init_0(_S836, stride_2, is_transposed_2);
}

static inline __attribute__((always_inline)) Operand_0 load_left_0(int offset_3, int stride_3, int member_1)
{
    return Operand_x24init_0(offset_3 + member_1 / int(4) * stride_3, stride_3, false);
}

static inline __attribute__((always_inline)) float4 unpack_quad_0(uint2 halves_1)
{
    float2 _S837 = (float2(as_type<half2>((halves_1.x))));
    float2 _S838 = (float2(as_type<half2>((halves_1.y))));
    return float4(_S837, _S838);
}

struct PackedActivations_0
{
    uchar device* data_1;
    float device* scales_4;
    int slots_0;
    int group_runs_0;
    int remainder_runs_0;
};

struct SlotRun_0
{
    int matrix_3;
    int first_9;
    int count_2;
};

struct SortedPairs_0
{
    int device* slot_of_pair_0;
    int device* pair_of_slot_0;
    SlotRun_0 device* runs_2;
    int run_count_0;
};

struct Gating_0
{
    int activation_0;
    float limit_0;
    float up_offset_0;
    float beta_0;
};

struct Floats_0
{
    float device* data_2;
    int stride_4;
};

struct Epilogue_0
{
    int role_0;
    Gating_0 gating_0;
    float device* bias_0;
    float device* up_bias_0;
    array<Floats_0, int(2)> addends_0;
    Floats_0 out_0;
};

struct GemmArgs_0
{
    PackedActivations_0 packed_x_0;
    Count_0 rows_2;
    int run_blocks_0;
    SortedPairs_0 sorted_0;
    Matrix_0 weight_0;
    Epilogue_0 epilogue_0;
};

struct KernelContext_0
{
    GemmArgs_0 constant* entryPointParams_args_0;
    array<uint4, int(1280)> threadgroup* staging_0;
};

static inline __attribute__((always_inline)) float4 Sums_half_quad_0(int index_9, KernelContext_0 thread* kernelContext_0)
{
    uint4 octet_0 = (*kernelContext_0->staging_0)[index_9 >> 1U];
    uint2 _S839;
    if((index_9 & int(1)) == int(0))
    {
        _S839 = octet_0.xy;
    }
    else
    {
        _S839 = octet_0.zw;
    }
    float4 _S840 = unpack_quad_0(_S839);
    return _S840;
}

static inline __attribute__((always_inline)) float add_dot_0(float sum_0, float4 a_0, float4 b_0)
{
    return fma(a_0.w, b_0.w, fma(a_0.z, b_0.z, fma(a_0.y, b_0.y, fma(a_0.x, b_0.x, sum_0))));
}

static inline __attribute__((always_inline)) void Sums_add_product_0(Sums_0 thread* this_11, const Operand_0 thread* left_0, const Operand_0 thread* right_0, KernelContext_0 thread* kernelContext_1)
{
    int quad_1 = int(0);
    for(;;)
    {
        if(quad_1 < int(4))
        {
        }
        else
        {
            break;
        }
        thread array<float4, int(4)> others_0;
        bool _S841 = right_0->is_transposed_0;
        float4 _S842;
        if(right_0->is_transposed_0)
        {
            float4 _S843 = Sums_half_quad_0(int(2) * right_0->offset_0 + quad_1, kernelContext_1);
            _S842 = _S843;
        }
        else
        {
            float4 _S844 = Sums_half_quad_0(right_0->offset_0 + int(2) * (int(4) * quad_1) * right_0->stride_0, kernelContext_1);
            _S842 = _S844;
        }
        others_0[int(0)] = _S842;
        float4 _S845;
        if(_S841)
        {
            float4 _S846 = Sums_half_quad_0(int(2) * (right_0->offset_0 + right_0->stride_0) + quad_1, kernelContext_1);
            _S845 = _S846;
        }
        else
        {
            float4 _S847 = Sums_half_quad_0(right_0->offset_0 + int(2) * (int(4) * quad_1 + int(1)) * right_0->stride_0, kernelContext_1);
            _S845 = _S847;
        }
        others_0[int(1)] = _S845;
        float4 _S848;
        if(_S841)
        {
            float4 _S849 = Sums_half_quad_0(int(2) * (right_0->offset_0 + int(2) * right_0->stride_0) + quad_1, kernelContext_1);
            _S848 = _S849;
        }
        else
        {
            float4 _S850 = Sums_half_quad_0(right_0->offset_0 + int(2) * (int(4) * quad_1 + int(2)) * right_0->stride_0, kernelContext_1);
            _S848 = _S850;
        }
        others_0[int(2)] = _S848;
        float4 _S851;
        if(_S841)
        {
            float4 _S852 = Sums_half_quad_0(int(2) * (right_0->offset_0 + int(3) * right_0->stride_0) + quad_1, kernelContext_1);
            _S851 = _S852;
        }
        else
        {
            float4 _S853 = Sums_half_quad_0(right_0->offset_0 + int(2) * (int(4) * quad_1 + int(3)) * right_0->stride_0, kernelContext_1);
            _S851 = _S853;
        }
        others_0[int(3)] = _S851;
        int _S854 = left_0->offset_0;
        float4 _S855 = Sums_half_quad_0(int(2) * left_0->offset_0 + quad_1, kernelContext_1);
        if(_S841)
        {
            this_11->rows_1[int(0)].x = add_dot_0(this_11->rows_1[int(0)].x, _S855, others_0[int(0)]);
        }
        else
        {
            this_11->rows_1[int(0)] = fma(float4(_S855[int(0)]) , others_0[int(0)], this_11->rows_1[int(0)]);
        }
        if(_S841)
        {
            this_11->rows_1[int(0)].y = add_dot_0(this_11->rows_1[int(0)].y, _S855, others_0[int(1)]);
        }
        else
        {
            this_11->rows_1[int(0)] = fma(float4(_S855[int(1)]) , others_0[int(1)], this_11->rows_1[int(0)]);
        }
        if(_S841)
        {
            this_11->rows_1[int(0)].z = add_dot_0(this_11->rows_1[int(0)].z, _S855, others_0[int(2)]);
        }
        else
        {
            this_11->rows_1[int(0)] = fma(float4(_S855[int(2)]) , others_0[int(2)], this_11->rows_1[int(0)]);
        }
        if(_S841)
        {
            this_11->rows_1[int(0)].w = add_dot_0(this_11->rows_1[int(0)].w, _S855, others_0[int(3)]);
        }
        else
        {
            this_11->rows_1[int(0)] = fma(float4(_S855[int(3)]) , others_0[int(3)], this_11->rows_1[int(0)]);
        }
        float4 _S856 = Sums_half_quad_0(int(2) * (_S854 + int(8) * left_0->stride_0) + quad_1, kernelContext_1);
        if(_S841)
        {
            this_11->rows_1[int(1)].x = add_dot_0(this_11->rows_1[int(1)].x, _S856, others_0[int(0)]);
        }
        else
        {
            this_11->rows_1[int(1)] = fma(float4(_S856[int(0)]) , others_0[int(0)], this_11->rows_1[int(1)]);
        }
        if(_S841)
        {
            this_11->rows_1[int(1)].y = add_dot_0(this_11->rows_1[int(1)].y, _S856, others_0[int(1)]);
        }
        else
        {
            this_11->rows_1[int(1)] = fma(float4(_S856[int(1)]) , others_0[int(1)], this_11->rows_1[int(1)]);
        }
        if(_S841)
        {
            this_11->rows_1[int(1)].z = add_dot_0(this_11->rows_1[int(1)].z, _S856, others_0[int(2)]);
        }
        else
        {
            this_11->rows_1[int(1)] = fma(float4(_S856[int(2)]) , others_0[int(2)], this_11->rows_1[int(1)]);
        }
        if(_S841)
        {
            this_11->rows_1[int(1)].w = add_dot_0(this_11->rows_1[int(1)].w, _S856, others_0[int(3)]);
        }
        else
        {
            this_11->rows_1[int(1)] = fma(float4(_S856[int(3)]) , others_0[int(3)], this_11->rows_1[int(1)]);
        }
        quad_1 = quad_1 + int(1);
    }
    return;
}

static inline __attribute__((always_inline)) bool is_float_0()
{
    return (float_bytes_0()) > int(0);
}

static inline __attribute__((always_inline)) float4 unpack_bytes_0(uint word_3)
{
    return float4(uint4(word_3 & 255U, (word_3 >> 8U) & 255U, (word_3 >> 16U) & 255U, word_3 >> 24U));
}

static inline __attribute__((always_inline)) float4 Piece_exact_quad_0(const Piece_0 thread* this_12, int quad_2)
{
    int _S857 = type_0();
    if(_S857 == int(0))
    {
        return (as_type<float4>((this_12->words_0[quad_2])));
    }
    if(!is_float_0())
    {
        return fma(unpack_bytes_0((this_12->words_0[quad_2 / int(4)][quad_2 % int(4)]) & (this_12->masks_0[quad_2 / int(4)] * 16843009U)), float4(this_12->scales_0[quad_2 / int(4)]) , float4(this_12->offsets_0[quad_2 / int(4)]) );
    }
    if(_S857 == int(43))
    {
        float2 _S858 = unpack_e4m3_0(this_12->words_0[quad_2 / int(4)][quad_2 % int(4)]);
        float2 _S859 = unpack_e4m3_0((this_12->words_0[quad_2 / int(4)][quad_2 % int(4)]) >> 8U);
        return float4(_S858, _S859).xzyw;
    }
    uint2 pair_0;
    if((quad_2 % int(2)) == int(0))
    {
        pair_0 = this_12->words_0[quad_2 / int(2)].xy;
    }
    else
    {
        pair_0 = this_12->words_0[quad_2 / int(2)].zw;
    }
    if(_S857 == int(1))
    {
        float4 _S860 = unpack_quad_0(pair_0);
        return _S860;
    }
    uint _S861 = pair_0.x;
    uint _S862 = pair_0.y;
    return (as_type<float4>((uint4(_S861 << 16U, _S861 & 4294901760U, _S862 << 16U, _S862 & 4294901760U))));
}

static inline __attribute__((always_inline)) float4 Piece_biased_quad_0(const Piece_0 thread* this_13, int quad_3)
{
    if(is_float_0())
    {
        float4 _S863 = Piece_exact_quad_0(this_13, quad_3);
        return _S863;
    }
    return (as_type<float4>(((uint4((this_13->words_0[quad_3 / int(4)][quad_3 % int(4)]) << 12U, (this_13->words_0[quad_3 / int(4)][quad_3 % int(4)]) << 4U, (this_13->words_0[quad_3 / int(4)][quad_3 % int(4)]) >> 4U, (this_13->words_0[quad_3 / int(4)][quad_3 % int(4)]) >> 12U) & (uint4(((this_13->masks_0[quad_3 / int(4)]) << 12U)) )) | (uint4(((as_type<uint>((2048.0f))) + this_13->zero_0)) ))));
}

static inline __attribute__((always_inline)) float Piece_biased_offset_0(const Piece_0 thread* this_14, int run_0)
{
    return fma(-2048.0f, this_14->scales_0[run_0], this_14->offsets_0[run_0]);
}

static inline __attribute__((always_inline)) float4 Piece_quad_0(const Piece_0 thread* this_15, int quad_4)
{
    if(is_float_0())
    {
        float4 _S864 = Piece_exact_quad_0(this_15, quad_4);
        return _S864;
    }
    float4 _S865 = Piece_biased_quad_0(this_15, quad_4);
    float4 _S866 = float4(this_15->scales_0[quad_4 / int(4)]) ;
    float _S867 = Piece_biased_offset_0(this_15, quad_4 / int(4));
    return fma(_S865, _S866, float4(_S867) );
}

static inline __attribute__((always_inline)) uint4 pack_octet_0(float4 low_5, float4 high_6)
{
    uint _S868 = (as_type<uint>(half2((low_5.xy))));
    uint _S869 = (as_type<uint>(half2((low_5.zw))));
    uint _S870 = (as_type<uint>(half2((high_6.xy))));
    uint _S871 = (as_type<uint>(half2((high_6.zw))));
    return uint4(_S868, _S869, _S870, _S871);
}

struct Share_0
{
    Piece_0 piece_15;
    array<uint4, int(4)> x_0;
};

static inline __attribute__((always_inline)) void Share_stage_0(const Share_0 thread* this_16, float scale_7, int pass_0, int thread_1, KernelContext_0 thread* kernelContext_2)
{
    int2 at_128 = Share_place_0(int(0), thread_1);
    (*kernelContext_2->staging_0)[at_128.x * int(5) + at_128.y] = this_16->x_0[int(0)];
    int2 at_129 = Share_place_0(int(1), thread_1);
    (*kernelContext_2->staging_0)[at_129.x * int(5) + at_129.y] = this_16->x_0[int(1)];
    int2 at_130 = Share_place_0(int(2), thread_1);
    (*kernelContext_2->staging_0)[at_130.x * int(5) + at_130.y] = this_16->x_0[int(2)];
    int2 at_131 = Share_place_0(int(3), thread_1);
    (*kernelContext_2->staging_0)[at_131.x * int(5) + at_131.y] = this_16->x_0[int(3)];
    float4 _S872 = Piece_quad_0(&this_16->piece_15, int(0));
    float4 _S873 = Piece_quad_0(&this_16->piece_15, int(1));
    bool _S874 = is_float_0();
    float4 low_6;
    float4 high_7;
    if(_S874)
    {
        float4 _S875 = float4(scale_7) ;
        float4 high_8 = _S873 * _S875;
        low_6 = _S872 * _S875;
        high_7 = high_8;
    }
    else
    {
        low_6 = _S872;
        high_7 = _S873;
    }
    uint4 halves_2 = pack_octet_0(low_6, high_7);
    bool _S876 = (type_0()) == int(0);
    bool _S877;
    if(_S876)
    {
        _S877 = pass_0 == int(1);
    }
    else
    {
        _S877 = false;
    }
    uint4 halves_3;
    if(_S877)
    {
        float4 _S878 = unpack_quad_0(halves_2.xy);
        float4 _S879 = low_6 - _S878;
        float4 _S880 = unpack_quad_0(halves_2.zw);
        uint4 _S881 = pack_octet_0(_S879, high_7 - _S880);
        halves_3 = _S881;
    }
    else
    {
        halves_3 = halves_2;
    }
    int _S882 = int(640) + thread_1 * int(5) + thread_1 % int(1) * int(4);
    (*kernelContext_2->staging_0)[_S882] = halves_3;
    float4 _S883 = Piece_quad_0(&this_16->piece_15, int(2));
    float4 _S884 = Piece_quad_0(&this_16->piece_15, int(3));
    if(_S874)
    {
        float4 _S885 = float4(scale_7) ;
        float4 high_9 = _S884 * _S885;
        low_6 = _S883 * _S885;
        high_7 = high_9;
    }
    else
    {
        low_6 = _S883;
        high_7 = _S884;
    }
    uint4 halves_4 = pack_octet_0(low_6, high_7);
    if(_S876)
    {
        _S877 = pass_0 == int(1);
    }
    else
    {
        _S877 = false;
    }
    if(_S877)
    {
        float4 _S886 = unpack_quad_0(halves_4.xy);
        float4 _S887 = low_6 - _S886;
        float4 _S888 = unpack_quad_0(halves_4.zw);
        uint4 _S889 = pack_octet_0(_S887, high_7 - _S888);
        halves_3 = _S889;
    }
    else
    {
        halves_3 = halves_4;
    }
    (*kernelContext_2->staging_0)[_S882 + int(1)] = halves_3;
    float4 _S890 = Piece_quad_0(&this_16->piece_15, int(4));
    float4 _S891 = Piece_quad_0(&this_16->piece_15, int(5));
    if(_S874)
    {
        float4 _S892 = float4(scale_7) ;
        float4 high_10 = _S891 * _S892;
        low_6 = _S890 * _S892;
        high_7 = high_10;
    }
    else
    {
        low_6 = _S890;
        high_7 = _S891;
    }
    uint4 halves_5 = pack_octet_0(low_6, high_7);
    if(_S876)
    {
        _S877 = pass_0 == int(1);
    }
    else
    {
        _S877 = false;
    }
    if(_S877)
    {
        float4 _S893 = unpack_quad_0(halves_5.xy);
        float4 _S894 = low_6 - _S893;
        float4 _S895 = unpack_quad_0(halves_5.zw);
        uint4 _S896 = pack_octet_0(_S894, high_7 - _S895);
        halves_3 = _S896;
    }
    else
    {
        halves_3 = halves_5;
    }
    (*kernelContext_2->staging_0)[_S882 + int(2)] = halves_3;
    float4 _S897 = Piece_quad_0(&this_16->piece_15, int(6));
    float4 _S898 = Piece_quad_0(&this_16->piece_15, int(7));
    if(_S874)
    {
        float4 _S899 = float4(scale_7) ;
        float4 high_11 = _S898 * _S899;
        low_6 = _S897 * _S899;
        high_7 = high_11;
    }
    else
    {
        low_6 = _S897;
        high_7 = _S898;
    }
    uint4 halves_6 = pack_octet_0(low_6, high_7);
    if(_S876)
    {
        _S877 = pass_0 == int(1);
    }
    else
    {
        _S877 = false;
    }
    if(_S877)
    {
        float4 _S900 = unpack_quad_0(halves_6.xy);
        float4 _S901 = low_6 - _S900;
        float4 _S902 = unpack_quad_0(halves_6.zw);
        uint4 _S903 = pack_octet_0(_S901, high_7 - _S902);
        halves_3 = _S903;
    }
    else
    {
        halves_3 = halves_6;
    }
    (*kernelContext_2->staging_0)[_S882 + int(3)] = halves_3;
    return;
}

static inline __attribute__((always_inline)) void Sums_store_0(const Sums_0 thread* this_17, int offset_4, int stride_5, int member_2, KernelContext_0 thread* kernelContext_3)
{
    int _S904 = member_2 % int(4);
    (*kernelContext_3->staging_0)[offset_4 + member_2 / int(4) * stride_5 + _S904] = (as_type<uint4>((this_17->rows_1[int(0)])));
    (*kernelContext_3->staging_0)[offset_4 + (member_2 / int(4) + int(8)) * stride_5 + _S904] = (as_type<uint4>((this_17->rows_1[int(1)])));
    return;
}

static inline __attribute__((always_inline)) float Matrix_factor_0(const Matrix_0 constant* this_18, int matrix_4)
{
    float _S905 = read_or_0(this_18->factors_0, matrix_4, 1.0f);
    return _S905;
}

static inline __attribute__((always_inline)) float4 load_quad_0(float device* values_0, int count_3, bool is_ragged_0)
{
    if(!is_ragged_0)
    {
        uchar device* _S906 = (((uchar device*)((values_0))));
        uint4 _S907 = ((*(uint4 device*)((_S906))));
        return (as_type<float4>((_S907)));
    }
    thread float4 quad_5 = float4(int4(int(0)) );
    if(int(0) < count_3)
    {
        quad_5.x = *(values_0 + int(0));
    }
    if(int(1) < count_3)
    {
        quad_5.y = *(values_0 + int(1));
    }
    if(int(2) < count_3)
    {
        quad_5.z = *(values_0 + int(2));
    }
    if(int(3) < count_3)
    {
        quad_5.w = *(values_0 + int(3));
    }
    return quad_5;
}

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_19, int index_10)
{
    return this_19->data_2 + long(index_10) * long(this_19->stride_4);
}

static inline __attribute__((always_inline)) float at_most_0(float x_1, float limit_1)
{
    float _S908;
    if(x_1 > limit_1)
    {
        _S908 = limit_1;
    }
    else
    {
        _S908 = x_1;
    }
    return _S908;
}

static inline __attribute__((always_inline)) float sigmoid_0(float x_2)
{
    return 1.0f / (1.0f + exp(at_most_0(- x_2, 87.0f)));
}

static inline __attribute__((always_inline)) float normal_share_0(float x_3)
{
    float t_0 = 1.0f / (1.0f + 0.23164190351963043f * abs(x_3));
    float tail_0 = 0.5f * (t_0 * (0.25482958555221558f + t_0 * (-0.2844967246055603f + t_0 * (1.42141377925872803f + t_0 * (-1.45315206050872803f + t_0 * 1.06140542030334473f))))) * exp(-0.5f * x_3 * x_3);
    float _S909;
    if(x_3 < 0.0f)
    {
        _S909 = tail_0;
    }
    else
    {
        _S909 = 1.0f - tail_0;
    }
    return _S909;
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

static inline __attribute__((always_inline)) float activate_0(int activation_1, float x_5)
{
    switch(activation_1)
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
            float _S910;
            if(x_5 < 0.0f)
            {
                _S910 = 0.0f;
            }
            else
            {
                _S910 = x_5 * x_5;
            }
            return _S910;
        }
    default:
        {
            return x_5;
        }
    }
}

static inline __attribute__((always_inline)) float at_least_0(float x_6, float limit_2)
{
    float _S911;
    if(x_6 < limit_2)
    {
        _S911 = limit_2;
    }
    else
    {
        _S911 = x_6;
    }
    return _S911;
}

static inline __attribute__((always_inline)) float apply_gating_0(const Gating_0 constant* gating_1, float gate_0, float up_0)
{
    float _S912 = gating_1->limit_0;
    float x_7 = at_most_0(gate_0, gating_1->limit_0);
    int _S913 = gating_1->activation_0;
    float opened_0;
    if((gating_1->activation_0) == int(0))
    {
        opened_0 = x_7 * sigmoid_0(gating_1->beta_0 * x_7);
    }
    else
    {
        opened_0 = activate_0(_S913, x_7);
    }
    return opened_0 * (at_least_0(at_most_0(up_0, _S912), - _S912) + gating_1->up_offset_0);
}

static inline __attribute__((always_inline)) bool Floats_exists_0(const Floats_0 constant* this_20)
{
    return (this_20->data_2) != nullptr;
}

static inline __attribute__((always_inline)) void store_quad_0(float device* values_1, float4 quad_6, int count_4, bool is_ragged_1)
{
    if(!is_ragged_1)
    {
        uchar device* _S914 = (((uchar device*)((values_1))));
        (*(uint4 device*)((_S914)) = ((as_type<uint4>((quad_6)))));
        return;
    }
    if(int(0) < count_4)
    {
        *(values_1 + int(0)) = quad_6[int(0)];
    }
    if(int(1) < count_4)
    {
        *(values_1 + int(1)) = quad_6[int(1)];
    }
    if(int(2) < count_4)
    {
        *(values_1 + int(2)) = quad_6[int(2)];
    }
    if(int(3) < count_4)
    {
        *(values_1 + int(3)) = quad_6[int(3)];
    }
    return;
}

static inline __attribute__((always_inline)) Block_0 find_block_0(int3 _S915, KernelContext_0 thread* kernelContext_4)
{
    SortedPairs_0 _S916 = kernelContext_4->entryPointParams_args_0->sorted_0;
    if((kernelContext_4->entryPointParams_args_0->sorted_0.runs_2) == nullptr)
    {
        int _S917 = _S915.z;
        int _S918 = _S915.x * int(128);
        int _S919 = Count_get_0(&kernelContext_4->entryPointParams_args_0->rows_2);
        return Block_x24init_0(_S917, _S917, _S918, _S919 - _S918);
    }
    int _S920 = _S915.x;
    int _S921 = kernelContext_4->entryPointParams_args_0->run_blocks_0;
    int _S922 = _S920 / kernelContext_4->entryPointParams_args_0->run_blocks_0;
    SlotRun_0 run_1 = *(_S916.runs_2 + _S922);
    int _S923 = _S920 % _S921;
    int skipped_0 = _S923 * int(128);
    return Block_x24init_0(run_1.matrix_3, int(0), run_1.first_9 + skipped_0, run_1.count_2 - skipped_0);
}

static inline __attribute__((always_inline)) Share_0 Share_x24init_0(const Block_0 thread* _S924, uchar device* _S925, int _S926, int _S927, int _S928, KernelContext_0 thread* kernelContext_5)
{
    int _S929 = Matrix_pieces_0(&kernelContext_5->entryPointParams_args_0->weight_0);
    thread Share_0 _S930;
    Piece_0 _S931 = Matrix_load_0(&kernelContext_5->entryPointParams_args_0->weight_0, _S925, min(_S926 + _S928 % int(1), _S929 - int(1)));
    (&_S930)->piece_15 = _S931;
    PackedActivations_0 packed_0 = kernelContext_5->entryPointParams_args_0->packed_x_0;
    int _S932 = _S924->group_0 * kernelContext_5->entryPointParams_args_0->packed_x_0.group_runs_0;
    int _S933;
    if(_S927 == int(2))
    {
        _S933 = packed_0.remainder_runs_0;
    }
    else
    {
        _S933 = int(0);
    }
    int _S934 = _S932 + _S933;
    int2 at_132 = Share_place_0(int(0), _S928);
    int _S935 = at_132.y;
    int _S936 = column_of_0(_S926 + (_S935 >> 2U), (_S935 & int(2)) * int(2));
    int _S937 = _S924->first_0;
    int _S938 = _S924->count_0 - int(1);
    uint4 _S939 = ((*(uint4 device*)((packed_0.data_1 + 32ULL * ulong(uint((_S934 + (_S936 >> 4U)) * packed_0.slots_0 + _S924->first_0 + min(at_132.x, _S938))) + int(16) * (_S935 & int(1))))));
    (&_S930)->x_0[int(0)] = _S939;
    int2 at_133 = Share_place_0(int(1), _S928);
    int _S940 = at_133.y;
    int _S941 = column_of_0(_S926 + (_S940 >> 2U), (_S940 & int(2)) * int(2));
    uint4 _S942 = ((*(uint4 device*)((packed_0.data_1 + 32ULL * ulong(uint((_S934 + (_S941 >> 4U)) * packed_0.slots_0 + _S937 + min(at_133.x, _S938))) + int(16) * (_S940 & int(1))))));
    (&_S930)->x_0[int(1)] = _S942;
    int2 at_134 = Share_place_0(int(2), _S928);
    int _S943 = at_134.y;
    int _S944 = column_of_0(_S926 + (_S943 >> 2U), (_S943 & int(2)) * int(2));
    uint4 _S945 = ((*(uint4 device*)((packed_0.data_1 + 32ULL * ulong(uint((_S934 + (_S944 >> 4U)) * packed_0.slots_0 + _S937 + min(at_134.x, _S938))) + int(16) * (_S943 & int(1))))));
    (&_S930)->x_0[int(2)] = _S945;
    int2 at_135 = Share_place_0(int(3), _S928);
    int _S946 = at_135.y;
    int _S947 = column_of_0(_S926 + (_S946 >> 2U), (_S946 & int(2)) * int(2));
    uint4 _S948 = ((*(uint4 device*)((packed_0.data_1 + 32ULL * ulong(uint((_S934 + (_S947 >> 4U)) * packed_0.slots_0 + _S937 + min(at_135.x, _S938))) + int(16) * (_S946 & int(1))))));
    (&_S930)->x_0[int(3)] = _S948;
    return _S930;
}

static inline __attribute__((always_inline)) void Epilogue_write_0(int _S949, int _S950, float4 _S951, float4 _S952, int _S953, bool _S954, KernelContext_0 thread* kernelContext_6)
{
    float device* _S955 = Floats_row_0(&(&kernelContext_6->entryPointParams_args_0->epilogue_0)->out_0, _S949);
    float device* to_0 = _S955 + _S950;
    thread float4 result_0 = _S951;
    int _S956 = (&kernelContext_6->entryPointParams_args_0->epilogue_0)->role_0;
    if(((&kernelContext_6->entryPointParams_args_0->epilogue_0)->role_0) != int(0))
    {
        bool _S957 = _S956 == int(3);
        float4 _S958;
        if(_S957)
        {
            float4 _S959 = load_quad_0(to_0, _S953, _S954);
            _S958 = _S959;
        }
        else
        {
            _S958 = _S951;
        }
        float4 _S960;
        if(_S957)
        {
            _S960 = _S951;
        }
        else
        {
            if(_S956 == int(1))
            {
                _S960 = float4(int4(int(1)) );
            }
            else
            {
                _S960 = _S952;
            }
        }
        float _S961 = apply_gating_0(&(&kernelContext_6->entryPointParams_args_0->epilogue_0)->gating_0, _S958[int(0)], _S960[int(0)]);
        result_0.x = _S961;
        float _S962 = apply_gating_0(&(&kernelContext_6->entryPointParams_args_0->epilogue_0)->gating_0, _S958[int(1)], _S960[int(1)]);
        result_0.y = _S962;
        float _S963 = apply_gating_0(&(&kernelContext_6->entryPointParams_args_0->epilogue_0)->gating_0, _S958[int(2)], _S960[int(2)]);
        result_0.z = _S963;
        float _S964 = apply_gating_0(&(&kernelContext_6->entryPointParams_args_0->epilogue_0)->gating_0, _S958[int(3)], _S960[int(3)]);
        result_0.w = _S964;
    }
    bool _S965 = Floats_exists_0(&(&kernelContext_6->entryPointParams_args_0->epilogue_0)->addends_0[int(0)]);
    if(_S965)
    {
        float device* _S966 = Floats_row_0(&(&kernelContext_6->entryPointParams_args_0->epilogue_0)->addends_0[int(0)], _S949);
        float4 _S967 = load_quad_0(_S966 + _S950, _S953, _S954);
        result_0 = result_0 + _S967;
    }
    bool _S968 = Floats_exists_0(&(&kernelContext_6->entryPointParams_args_0->epilogue_0)->addends_0[int(1)]);
    if(_S968)
    {
        float device* _S969 = Floats_row_0(&(&kernelContext_6->entryPointParams_args_0->epilogue_0)->addends_0[int(1)], _S949);
        float4 _S970 = load_quad_0(_S969 + _S950, _S953, _S954);
        result_0 = result_0 + _S970;
    }
    store_quad_0(to_0, result_0, _S953, _S954);
    return;
}

static inline __attribute__((always_inline)) void write_staged_0(const Block_0 thread* _S971, int _S972, int _S973, int _S974, int _S975, KernelContext_0 thread* kernelContext_7)
{
    int i_1 = _S975;
    for(;;)
    {
        if(i_1 < int(256))
        {
        }
        else
        {
            break;
        }
        int within_1 = i_1 / int(16);
        int quad_7 = i_1 % int(16);
        int row_5 = _S973 + int(4) * quad_7;
        Matrix_0 _S976 = kernelContext_7->entryPointParams_args_0->weight_0;
        int left_1 = kernelContext_7->entryPointParams_args_0->weight_0.rows_0 - row_5;
        bool _S977;
        if((_S972 + within_1) >= (_S971->count_0))
        {
            _S977 = true;
        }
        else
        {
            _S977 = left_1 <= int(0);
        }
        if(_S977)
        {
            i_1 = i_1 + int(32);
            continue;
        }
        int slot_0 = _S971->first_0 + _S972 + within_1;
        float4 sums_0 = (as_type<float4>(((*kernelContext_7->staging_0)[(int(16) * _S974 + within_1) * int(17) + quad_7])));
        float4 sums_1;
        if(is_float_0())
        {
            sums_1 = sums_0 / float4(_S976.scale_0) ;
        }
        else
        {
            sums_1 = sums_0;
        }
        float _S978 = *(kernelContext_7->entryPointParams_args_0->packed_x_0.scales_4 + slot_0);
        int _S979 = _S971->matrix_0;
        float _S980 = Matrix_factor_0(&kernelContext_7->entryPointParams_args_0->weight_0, _S971->matrix_0);
        float4 sums_2 = sums_1 * float4((_S978 * _S980)) ;
        float device* _S981 = (&kernelContext_7->entryPointParams_args_0->epilogue_0)->bias_0;
        float4 sums_3;
        if(((&kernelContext_7->entryPointParams_args_0->epilogue_0)->bias_0) != nullptr)
        {
            float4 _S982 = load_quad_0(_S981 + _S979 * _S976.rows_0 + row_5, left_1, kIsRagged_0 != int(0));
            sums_3 = sums_2 + _S982;
        }
        else
        {
            sums_3 = sums_2;
        }
        int _S983 = read_or_1(kernelContext_7->entryPointParams_args_0->sorted_0.pair_of_slot_0, slot_0, slot_0);
        Epilogue_write_0(_S983, _S971->group_0 * _S976.rows_0 + row_5, sums_3, float4(int4(int(0)) ), left_1, kIsRagged_0 != int(0), kernelContext_7);
        i_1 = i_1 + int(32);
    }
    return;
}

[[kernel]] void main0(uint3 group_11 [[threadgroup_position_in_grid]], uint3 id_0 [[thread_position_in_threadgroup]], GemmArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_8;
    (&kernelContext_8)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<uint4, int(1280)> staging_1;
    (&kernelContext_8)->staging_0 = &staging_1;
    int3 group_12 = int3(group_11);
    int thread_2 = int(id_0.x % 128U);
    Block_0 _S984 = find_block_0(group_12, &kernelContext_8);
    if((_S984.count_0) <= int(0))
    {
        return;
    }
    int _S985 = group_12.y * int(128);
    uchar device* _S986 = Matrix_row_0(&(&kernelContext_8)->entryPointParams_args_0->weight_0, _S984.matrix_0, min(_S985 + thread_2, (&(&kernelContext_8)->entryPointParams_args_0->weight_0)->rows_0 - int(1)));
    int team_0 = thread_2 / int(32);
    int _S987 = thread_2 % int(32);
    int _S988 = team_0 / int(2) * int(64);
    int _S989 = team_0 % int(2) * int(64);
    thread array<array<Sums_0, int(4)>, int(4)> sums_4;
    Sums_clear_0(&sums_4[int(0)][int(0)]);
    Sums_clear_0(&sums_4[int(0)][int(1)]);
    Sums_clear_0(&sums_4[int(0)][int(2)]);
    Sums_clear_0(&sums_4[int(0)][int(3)]);
    Sums_clear_0(&sums_4[int(1)][int(0)]);
    Sums_clear_0(&sums_4[int(1)][int(1)]);
    Sums_clear_0(&sums_4[int(1)][int(2)]);
    Sums_clear_0(&sums_4[int(1)][int(3)]);
    Sums_clear_0(&sums_4[int(2)][int(0)]);
    Sums_clear_0(&sums_4[int(2)][int(1)]);
    Sums_clear_0(&sums_4[int(2)][int(2)]);
    Sums_clear_0(&sums_4[int(2)][int(3)]);
    Sums_clear_0(&sums_4[int(3)][int(0)]);
    Sums_clear_0(&sums_4[int(3)][int(1)]);
    Sums_clear_0(&sums_4[int(3)][int(2)]);
    Sums_clear_0(&sums_4[int(3)][int(3)]);
    bool _S990;
    if((type_0()) == int(0))
    {
        _S990 = ((&(&kernelContext_8)->entryPointParams_args_0->packed_x_0)->remainder_runs_0) > int(0);
    }
    else
    {
        _S990 = false;
    }
    int i_2;
    if(_S990)
    {
        i_2 = int(3);
    }
    else
    {
        i_2 = int(1);
    }
    int _S991 = Matrix_pieces_0(&(&kernelContext_8)->entryPointParams_args_0->weight_0);
    int pass_1 = int(0);
    for(;;)
    {
        if(pass_1 < i_2)
        {
        }
        else
        {
            break;
        }
        int next_0 = int(0);
        for(;;)
        {
            int _S992;
            if(next_0 < _S991)
            {
                _S992 = next_0;
            }
            else
            {
                _S992 = int(0);
            }
            thread Block_0 _S993 = _S984;
            Share_0 _S994 = Share_x24init_0(&_S993, _S986, _S992, pass_1, thread_2, &kernelContext_8);
            barrier_0();
            if(next_0 > int(0))
            {
                _S990 = _S988 < (_S984.count_0);
            }
            else
            {
                _S990 = false;
            }
            if(_S990)
            {
                thread array<Operand_0, int(4)> weights_0;
                int _S995 = int(640) + _S989 * int(5);
                Operand_0 _S996 = load_right_0(_S995, int(5), true, _S987);
                weights_0[int(0)] = _S996;
                int _S997 = int(640) + (_S989 + int(16)) * int(5);
                Operand_0 _S998 = load_right_0(_S997, int(5), true, _S987);
                weights_0[int(1)] = _S998;
                int _S999 = int(640) + (_S989 + int(32)) * int(5);
                Operand_0 _S1000 = load_right_0(_S999, int(5), true, _S987);
                weights_0[int(2)] = _S1000;
                int _S1001 = int(640) + (_S989 + int(48)) * int(5);
                Operand_0 _S1002 = load_right_0(_S1001, int(5), true, _S987);
                weights_0[int(3)] = _S1002;
                int _S1003 = _S988 * int(5);
                Operand_0 _S1004 = load_left_0(_S1003, int(5), _S987);
                thread Operand_0 _S1005 = _S1004;
                thread Operand_0 _S1006 = _S996;
                Sums_add_product_0(&sums_4[int(0)][int(0)], &_S1005, &_S1006, &kernelContext_8);
                thread Operand_0 _S1007 = _S1004;
                thread Operand_0 _S1008 = _S998;
                Sums_add_product_0(&sums_4[int(0)][int(1)], &_S1007, &_S1008, &kernelContext_8);
                thread Operand_0 _S1009 = _S1004;
                thread Operand_0 _S1010 = _S1000;
                Sums_add_product_0(&sums_4[int(0)][int(2)], &_S1009, &_S1010, &kernelContext_8);
                thread Operand_0 _S1011 = _S1004;
                thread Operand_0 _S1012 = _S1002;
                Sums_add_product_0(&sums_4[int(0)][int(3)], &_S1011, &_S1012, &kernelContext_8);
                int _S1013 = (_S988 + int(16)) * int(5);
                Operand_0 _S1014 = load_left_0(_S1013, int(5), _S987);
                thread Operand_0 _S1015 = _S1014;
                thread Operand_0 _S1016 = _S996;
                Sums_add_product_0(&sums_4[int(1)][int(0)], &_S1015, &_S1016, &kernelContext_8);
                thread Operand_0 _S1017 = _S1014;
                thread Operand_0 _S1018 = _S998;
                Sums_add_product_0(&sums_4[int(1)][int(1)], &_S1017, &_S1018, &kernelContext_8);
                thread Operand_0 _S1019 = _S1014;
                thread Operand_0 _S1020 = _S1000;
                Sums_add_product_0(&sums_4[int(1)][int(2)], &_S1019, &_S1020, &kernelContext_8);
                thread Operand_0 _S1021 = _S1014;
                thread Operand_0 _S1022 = _S1002;
                Sums_add_product_0(&sums_4[int(1)][int(3)], &_S1021, &_S1022, &kernelContext_8);
                int _S1023 = (_S988 + int(32)) * int(5);
                Operand_0 _S1024 = load_left_0(_S1023, int(5), _S987);
                thread Operand_0 _S1025 = _S1024;
                thread Operand_0 _S1026 = _S996;
                Sums_add_product_0(&sums_4[int(2)][int(0)], &_S1025, &_S1026, &kernelContext_8);
                thread Operand_0 _S1027 = _S1024;
                thread Operand_0 _S1028 = _S998;
                Sums_add_product_0(&sums_4[int(2)][int(1)], &_S1027, &_S1028, &kernelContext_8);
                thread Operand_0 _S1029 = _S1024;
                thread Operand_0 _S1030 = _S1000;
                Sums_add_product_0(&sums_4[int(2)][int(2)], &_S1029, &_S1030, &kernelContext_8);
                thread Operand_0 _S1031 = _S1024;
                thread Operand_0 _S1032 = _S1002;
                Sums_add_product_0(&sums_4[int(2)][int(3)], &_S1031, &_S1032, &kernelContext_8);
                int _S1033 = (_S988 + int(48)) * int(5);
                Operand_0 _S1034 = load_left_0(_S1033, int(5), _S987);
                thread Operand_0 _S1035 = _S1034;
                thread Operand_0 _S1036 = _S996;
                Sums_add_product_0(&sums_4[int(3)][int(0)], &_S1035, &_S1036, &kernelContext_8);
                thread Operand_0 _S1037 = _S1034;
                thread Operand_0 _S1038 = _S998;
                Sums_add_product_0(&sums_4[int(3)][int(1)], &_S1037, &_S1038, &kernelContext_8);
                thread Operand_0 _S1039 = _S1034;
                thread Operand_0 _S1040 = _S1000;
                Sums_add_product_0(&sums_4[int(3)][int(2)], &_S1039, &_S1040, &kernelContext_8);
                thread Operand_0 _S1041 = _S1034;
                thread Operand_0 _S1042 = _S1002;
                Sums_add_product_0(&sums_4[int(3)][int(3)], &_S1041, &_S1042, &kernelContext_8);
                thread array<Operand_0, int(4)> weights_1;
                Operand_0 _S1043 = load_right_0(_S995 + int(2), int(5), true, _S987);
                weights_1[int(0)] = _S1043;
                Operand_0 _S1044 = load_right_0(_S997 + int(2), int(5), true, _S987);
                weights_1[int(1)] = _S1044;
                Operand_0 _S1045 = load_right_0(_S999 + int(2), int(5), true, _S987);
                weights_1[int(2)] = _S1045;
                Operand_0 _S1046 = load_right_0(_S1001 + int(2), int(5), true, _S987);
                weights_1[int(3)] = _S1046;
                Operand_0 _S1047 = load_left_0(_S1003 + int(2), int(5), _S987);
                thread Operand_0 _S1048 = _S1047;
                thread Operand_0 _S1049 = _S1043;
                Sums_add_product_0(&sums_4[int(0)][int(0)], &_S1048, &_S1049, &kernelContext_8);
                thread Operand_0 _S1050 = _S1047;
                thread Operand_0 _S1051 = _S1044;
                Sums_add_product_0(&sums_4[int(0)][int(1)], &_S1050, &_S1051, &kernelContext_8);
                thread Operand_0 _S1052 = _S1047;
                thread Operand_0 _S1053 = _S1045;
                Sums_add_product_0(&sums_4[int(0)][int(2)], &_S1052, &_S1053, &kernelContext_8);
                thread Operand_0 _S1054 = _S1047;
                thread Operand_0 _S1055 = _S1046;
                Sums_add_product_0(&sums_4[int(0)][int(3)], &_S1054, &_S1055, &kernelContext_8);
                Operand_0 _S1056 = load_left_0(_S1013 + int(2), int(5), _S987);
                thread Operand_0 _S1057 = _S1056;
                thread Operand_0 _S1058 = _S1043;
                Sums_add_product_0(&sums_4[int(1)][int(0)], &_S1057, &_S1058, &kernelContext_8);
                thread Operand_0 _S1059 = _S1056;
                thread Operand_0 _S1060 = _S1044;
                Sums_add_product_0(&sums_4[int(1)][int(1)], &_S1059, &_S1060, &kernelContext_8);
                thread Operand_0 _S1061 = _S1056;
                thread Operand_0 _S1062 = _S1045;
                Sums_add_product_0(&sums_4[int(1)][int(2)], &_S1061, &_S1062, &kernelContext_8);
                thread Operand_0 _S1063 = _S1056;
                thread Operand_0 _S1064 = _S1046;
                Sums_add_product_0(&sums_4[int(1)][int(3)], &_S1063, &_S1064, &kernelContext_8);
                Operand_0 _S1065 = load_left_0(_S1023 + int(2), int(5), _S987);
                thread Operand_0 _S1066 = _S1065;
                thread Operand_0 _S1067 = _S1043;
                Sums_add_product_0(&sums_4[int(2)][int(0)], &_S1066, &_S1067, &kernelContext_8);
                thread Operand_0 _S1068 = _S1065;
                thread Operand_0 _S1069 = _S1044;
                Sums_add_product_0(&sums_4[int(2)][int(1)], &_S1068, &_S1069, &kernelContext_8);
                thread Operand_0 _S1070 = _S1065;
                thread Operand_0 _S1071 = _S1045;
                Sums_add_product_0(&sums_4[int(2)][int(2)], &_S1070, &_S1071, &kernelContext_8);
                thread Operand_0 _S1072 = _S1065;
                thread Operand_0 _S1073 = _S1046;
                Sums_add_product_0(&sums_4[int(2)][int(3)], &_S1072, &_S1073, &kernelContext_8);
                Operand_0 _S1074 = load_left_0(_S1033 + int(2), int(5), _S987);
                thread Operand_0 _S1075 = _S1074;
                thread Operand_0 _S1076 = _S1043;
                Sums_add_product_0(&sums_4[int(3)][int(0)], &_S1075, &_S1076, &kernelContext_8);
                thread Operand_0 _S1077 = _S1074;
                thread Operand_0 _S1078 = _S1044;
                Sums_add_product_0(&sums_4[int(3)][int(1)], &_S1077, &_S1078, &kernelContext_8);
                thread Operand_0 _S1079 = _S1074;
                thread Operand_0 _S1080 = _S1045;
                Sums_add_product_0(&sums_4[int(3)][int(2)], &_S1079, &_S1080, &kernelContext_8);
                thread Operand_0 _S1081 = _S1074;
                thread Operand_0 _S1082 = _S1046;
                Sums_add_product_0(&sums_4[int(3)][int(3)], &_S1081, &_S1082, &kernelContext_8);
            }
            barrier_0();
            if(next_0 >= _S991)
            {
                break;
            }
            float _S1083 = (&(&kernelContext_8)->entryPointParams_args_0->weight_0)->scale_0;
            thread Share_0 _S1084 = _S994;
            Share_stage_0(&_S1084, _S1083, pass_1, thread_2, &kernelContext_8);
            next_0 = next_0 + int(1);
        }
        pass_1 = pass_1 + int(1);
    }
    i_2 = int(0);
    for(;;)
    {
        if(i_2 < int(4))
        {
        }
        else
        {
            break;
        }
        bool _S1085 = int(0) == i_2;
        if(_S1085)
        {
            int _S1086 = int(16) * team_0 * int(17);
            thread Sums_0 _S1087 = sums_4[int(0)][int(0)];
            Sums_store_0(&_S1087, _S1086, int(17), _S987, &kernelContext_8);
        }
        if(_S1085)
        {
            int _S1088 = int(16) * team_0 * int(17) + int(4);
            thread Sums_0 _S1089 = sums_4[int(0)][int(1)];
            Sums_store_0(&_S1089, _S1088, int(17), _S987, &kernelContext_8);
        }
        if(_S1085)
        {
            int _S1090 = int(16) * team_0 * int(17) + int(8);
            thread Sums_0 _S1091 = sums_4[int(0)][int(2)];
            Sums_store_0(&_S1091, _S1090, int(17), _S987, &kernelContext_8);
        }
        if(_S1085)
        {
            int _S1092 = int(16) * team_0 * int(17) + int(12);
            thread Sums_0 _S1093 = sums_4[int(0)][int(3)];
            Sums_store_0(&_S1093, _S1092, int(17), _S987, &kernelContext_8);
        }
        bool _S1094 = int(1) == i_2;
        if(_S1094)
        {
            int _S1095 = int(16) * team_0 * int(17);
            thread Sums_0 _S1096 = sums_4[int(1)][int(0)];
            Sums_store_0(&_S1096, _S1095, int(17), _S987, &kernelContext_8);
        }
        if(_S1094)
        {
            int _S1097 = int(16) * team_0 * int(17) + int(4);
            thread Sums_0 _S1098 = sums_4[int(1)][int(1)];
            Sums_store_0(&_S1098, _S1097, int(17), _S987, &kernelContext_8);
        }
        if(_S1094)
        {
            int _S1099 = int(16) * team_0 * int(17) + int(8);
            thread Sums_0 _S1100 = sums_4[int(1)][int(2)];
            Sums_store_0(&_S1100, _S1099, int(17), _S987, &kernelContext_8);
        }
        if(_S1094)
        {
            int _S1101 = int(16) * team_0 * int(17) + int(12);
            thread Sums_0 _S1102 = sums_4[int(1)][int(3)];
            Sums_store_0(&_S1102, _S1101, int(17), _S987, &kernelContext_8);
        }
        bool _S1103 = int(2) == i_2;
        if(_S1103)
        {
            int _S1104 = int(16) * team_0 * int(17);
            thread Sums_0 _S1105 = sums_4[int(2)][int(0)];
            Sums_store_0(&_S1105, _S1104, int(17), _S987, &kernelContext_8);
        }
        if(_S1103)
        {
            int _S1106 = int(16) * team_0 * int(17) + int(4);
            thread Sums_0 _S1107 = sums_4[int(2)][int(1)];
            Sums_store_0(&_S1107, _S1106, int(17), _S987, &kernelContext_8);
        }
        if(_S1103)
        {
            int _S1108 = int(16) * team_0 * int(17) + int(8);
            thread Sums_0 _S1109 = sums_4[int(2)][int(2)];
            Sums_store_0(&_S1109, _S1108, int(17), _S987, &kernelContext_8);
        }
        if(_S1103)
        {
            int _S1110 = int(16) * team_0 * int(17) + int(12);
            thread Sums_0 _S1111 = sums_4[int(2)][int(3)];
            Sums_store_0(&_S1111, _S1110, int(17), _S987, &kernelContext_8);
        }
        bool _S1112 = int(3) == i_2;
        if(_S1112)
        {
            int _S1113 = int(16) * team_0 * int(17);
            thread Sums_0 _S1114 = sums_4[int(3)][int(0)];
            Sums_store_0(&_S1114, _S1113, int(17), _S987, &kernelContext_8);
        }
        if(_S1112)
        {
            int _S1115 = int(16) * team_0 * int(17) + int(4);
            thread Sums_0 _S1116 = sums_4[int(3)][int(1)];
            Sums_store_0(&_S1116, _S1115, int(17), _S987, &kernelContext_8);
        }
        if(_S1112)
        {
            int _S1117 = int(16) * team_0 * int(17) + int(8);
            thread Sums_0 _S1118 = sums_4[int(3)][int(2)];
            Sums_store_0(&_S1118, _S1117, int(17), _S987, &kernelContext_8);
        }
        if(_S1112)
        {
            int _S1119 = int(16) * team_0 * int(17) + int(12);
            thread Sums_0 _S1120 = sums_4[int(3)][int(3)];
            Sums_store_0(&_S1120, _S1119, int(17), _S987, &kernelContext_8);
        }
        barrier_0();
        int _S1121 = _S988 + int(16) * i_2;
        int _S1122 = _S985 + _S989;
        thread Block_0 _S1123 = _S984;
        write_staged_0(&_S1123, _S1121, _S1122, team_0, _S987, &kernelContext_8);
        barrier_0();
        i_2 = i_2 + int(1);
    }
    return;
}

