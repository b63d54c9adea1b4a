// lookup.metal: `make kernels` generates this from lookup.slang.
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

static inline __attribute__((always_inline)) int ceil_div_0(int value_0, int divisor_0)
{
    int _S3 = (value_0 + divisor_0 - int(1)) / divisor_0;
    return _S3;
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

static inline __attribute__((always_inline)) int Matrix_pieces_0(const Matrix_0 constant* this_0)
{
    int _S4 = ceil_div_0(this_0->columns_0, int(32));
    return _S4;
}

struct Count_0
{
    int device* actual_0;
    int maximum_0;
};

static inline __attribute__((always_inline)) int Count_get_0(const Count_0 constant* this_1)
{
    int _S5 = read_or_1(this_1->actual_0, int(0), this_1->maximum_0);
    return _S5;
}

static inline __attribute__((always_inline)) uchar device* Matrix_row_0(const Matrix_0 constant* this_2, int matrix_0, int index_2)
{
    return this_2->data_0 + long(matrix_0 * this_2->stack_rows_0 + index_2) * long(this_2->row_bytes_0);
}

constant int fc_kTypeNumber_0 [[function_constant(1)]];
constant int kTypeNumber_0 = is_function_constant_defined(fc_kTypeNumber_0) ? fc_kTypeNumber_0 : int(0);
static inline __attribute__((always_inline)) int type_0()
{
    return kTypeNumber_0;
}

static inline __attribute__((always_inline)) uint4 load_unaligned_0(uchar device* bytes_0, int alignment_0)
{
    if(alignment_0 > int(1))
    {
        uint2 _S6 = (as_type<uint2>(ushort4(*(packed_ushort4 device*)((bytes_0)))));
        uint2 _S7 = (as_type<uint2>(ushort4(*(packed_ushort4 device*)((bytes_0 + int(8))))));
        return uint4(_S6, _S7);
    }
    uint _S8 = (as_type<uint>(uchar4(*(packed_uchar4 device*)((bytes_0)))));
    uint _S9 = (as_type<uint>(uchar4(*(packed_uchar4 device*)((bytes_0 + int(4))))));
    uint _S10 = (as_type<uint>(uchar4(*(packed_uchar4 device*)((bytes_0 + int(8))))));
    uint _S11 = (as_type<uint>(uchar4(*(packed_uchar4 device*)((bytes_0 + int(12))))));
    return uint4(_S8, _S9, _S10, _S11);
}

static inline __attribute__((always_inline)) uint load_short_0(uchar device* bytes_1)
{
    ushort device* _S12 = (((ushort device*)((bytes_1))));
    return uint(*_S12);
}

static inline __attribute__((always_inline)) uint load_word_0(uchar device* bytes_2)
{
    uint _S13 = load_short_0(bytes_2);
    uint _S14 = load_short_0(bytes_2 + int(2));
    return _S13 | (_S14 << 16U);
}

static inline __attribute__((always_inline)) float load_half_0(uchar device* bytes_3)
{
    ushort device* _S15 = (((ushort device*)((bytes_3))));
    float2 _S16 = (float2(as_type<half2>((uint(*_S15)))));
    return _S16.x;
}

static inline __attribute__((always_inline)) float load_half_1(uchar device* bytes_4)
{
    ushort device* _S17 = (((ushort device*)((bytes_4))));
    float2 _S18 = (float2(as_type<half2>((uint(*_S17)))));
    return _S18.x;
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
    thread Piece_0 _S19;
    (&_S19)->words_0 = *words_1;
    (&_S19)->scales_0 = scales_1;
    (&_S19)->offsets_0 = offsets_1;
    (&_S19)->masks_0 = masks_1;
    (&_S19)->zero_0 = zero_1;
    return _S19;
}

static inline __attribute__((always_inline)) Piece_0 Piece_x24init_1(const array<uint4, int(8)> thread* words_2, float2 scales_2, float2 offsets_2, uint2 masks_2, uint zero_2)
{
    thread Piece_0 _S20;
    (&_S20)->words_0 = *words_2;
    (&_S20)->scales_0 = scales_2;
    (&_S20)->offsets_0 = offsets_2;
    (&_S20)->masks_0 = masks_2;
    (&_S20)->zero_0 = zero_2;
    return _S20;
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

static inline __attribute__((always_inline)) void Piece_set_0(Piece_0 thread* this_3, uint4 first_0, uint4 second_0, float2 run_scales_0, float2 run_offsets_0)
{
    this_3->words_0[int(0)] = first_0;
    this_3->words_0[int(1)] = second_0;
    this_3->masks_0 = uint2(int2(int(255)) );
    this_3->scales_0 = run_scales_0;
    this_3->offsets_0 = run_offsets_0;
    return;
}

static inline __attribute__((always_inline)) void Piece_set_1(Piece_0 thread* this_4, uint4 first_1, uint4 second_1, float2 run_scales_1, float2 run_offsets_1)
{
    this_4->words_0[int(0)] = first_1;
    this_4->words_0[int(1)] = second_1;
    this_4->masks_0 = uint2(int2(int(255)) );
    this_4->scales_0 = run_scales_1;
    this_4->offsets_0 = run_offsets_1;
    return;
}

static inline __attribute__((always_inline)) void Piece_set_nibbles_0(Piece_0 thread* this_5, uint4 nibbles_0, uint4 first_fifths_0, uint4 second_fifths_0, bool has_fifth_bits_0, float2 run_scales_2, float2 run_offsets_2)
{
    if(has_fifth_bits_0)
    {
        uint4 _S21 = uint4(4U) ;
        Piece_set_0(this_5, (bit_field_0(nibbles_0, 0U, int(4))) | (first_fifths_0 << _S21), (bit_field_0(nibbles_0, 4U, int(4))) | (second_fifths_0 << _S21), run_scales_2, run_offsets_2);
    }
    else
    {
        Piece_set_0(this_5, nibbles_0, nibbles_0, run_scales_2 * float2(1.0f, 0.0625f), run_offsets_2);
        this_5->masks_0 = uint2(15U, 240U);
    }
    return;
}

static inline __attribute__((always_inline)) Piece_0 load_small_block_0(uchar device* row_0, int index_3, bool has_min_0, bool has_fifth_bits_1)
{
    int _S22;
    if(has_min_0)
    {
        _S22 = int(2);
    }
    else
    {
        _S22 = int(0);
    }
    int _S23 = int(2) + _S22;
    if(has_fifth_bits_1)
    {
        _S22 = int(4);
    }
    else
    {
        _S22 = int(0);
    }
    int head_0 = _S23 + _S22;
    uchar device* block_0 = row_0 + (head_0 + int(16)) * index_3;
    uchar device* _S24 = block_0 + head_0;
    uint4 nibbles_1 = load_unaligned_0(_S24, int(2));
    uint fifth_bits_0;
    if(has_fifth_bits_1)
    {
        uint _S25 = load_word_0(_S24 + int(-4));
        fifth_bits_0 = _S25;
    }
    else
    {
        fifth_bits_0 = 0U;
    }
    float scale_1 = load_half_0(block_0);
    uint4 _S26 = uint4(0U) ;
    float2 _S27 = float2(0.0f) ;
    uint2 _S28 = uint2(0U) ;
    thread array<uint4, int(8)> _S29;
    _S29[int(0)] = _S26;
    _S29[int(1)] = _S26;
    _S29[int(2)] = _S26;
    _S29[int(3)] = _S26;
    _S29[int(4)] = _S26;
    _S29[int(5)] = _S26;
    _S29[int(6)] = _S26;
    _S29[int(7)] = _S26;
    Piece_0 _S30 = Piece_x24init_1(&_S29, _S27, _S27, _S28, 0U);
    thread Piece_0 piece_0 = _S30;
    uint4 _S31 = spread_run_0(fifth_bits_0);
    uint4 _S32 = spread_run_0(fifth_bits_0 >> 16U);
    float2 _S33 = float2(scale_1) ;
    float _S34;
    if(has_min_0)
    {
        float _S35 = load_half_0(block_0 + int(2));
        _S34 = _S35;
    }
    else
    {
        if(has_fifth_bits_1)
        {
            _S22 = int(-16);
        }
        else
        {
            _S22 = int(-8);
        }
        _S34 = scale_1 * float(_S22);
    }
    Piece_set_nibbles_0(&piece_0, nibbles_1, _S31, _S32, has_fifth_bits_1, _S33, float2(_S34) );
    return piece_0;
}

static inline __attribute__((always_inline)) void Piece_set_centred_0(Piece_0 thread* this_6, uint4 first_2, uint4 second_2, float2 run_scales_3, float centre_0)
{
    Piece_set_0(this_6, first_2, second_2, run_scales_3, float2(- centre_0)  * run_scales_3);
    return;
}

static inline __attribute__((always_inline)) void Piece_set_centred_1(Piece_0 thread* this_7, uint4 first_3, uint4 second_3, float2 run_scales_4, float centre_1)
{
    Piece_set_1(this_7, first_3, second_3, run_scales_4, float2(- centre_1)  * run_scales_4);
    return;
}

static inline __attribute__((always_inline)) Piece_0 load_q8_0_0(uchar device* row_1, int index_4)
{
    uchar device* block_1 = row_1 + int(34) * index_4;
    uint4 _S36 = uint4(0U) ;
    float2 _S37 = float2(0.0f) ;
    uint2 _S38 = uint2(0U) ;
    thread array<uint4, int(8)> _S39;
    _S39[int(0)] = _S36;
    _S39[int(1)] = _S36;
    _S39[int(2)] = _S36;
    _S39[int(3)] = _S36;
    _S39[int(4)] = _S36;
    _S39[int(5)] = _S36;
    _S39[int(6)] = _S36;
    _S39[int(7)] = _S36;
    Piece_0 _S40 = Piece_x24init_1(&_S39, _S37, _S37, _S38, 0U);
    thread Piece_0 piece_1 = _S40;
    uint4 _S41 = load_unaligned_0(block_1 + int(2), int(2));
    uint4 _S42 = uint4(2155905152U) ;
    uint4 _S43 = _S41 ^ _S42;
    uint4 _S44 = load_unaligned_0(block_1 + int(18), int(2));
    uint4 _S45 = _S44 ^ _S42;
    float _S46 = load_half_0(block_1);
    Piece_set_centred_1(&piece_1, _S43, _S45, float2(_S46) , 128.0f);
    return piece_1;
}

static inline __attribute__((always_inline)) uint4 load_crumbs_0(uchar device* crumbs_0, uint part_0)
{
    uint4 _S47 = load_unaligned_0(crumbs_0 + part_0 / 4U * 32U + part_0 % 2U * 16U, int(2));
    return _S47 >> (uint4((part_0 & 2U)) );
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
    uchar device* _S48 = block_2 + first_group_0(part_2);
    uint _S49 = load_byte_0(_S48);
    uint _S50 = load_byte_0(_S48 + int(4));
    uint2 groups_0 = uint2(_S49, _S50);
    uint device* _S51 = (((uint device*)((block_2 + int(80)))));
    float2 units_0 = (float2(as_type<half2>((*_S51))));
    uint4 _S52 = uint4(0U) ;
    float2 _S53 = float2(0.0f) ;
    uint2 _S54 = uint2(0U) ;
    thread array<uint4, int(8)> _S55;
    _S55[int(0)] = _S52;
    _S55[int(1)] = _S52;
    _S55[int(2)] = _S52;
    _S55[int(3)] = _S52;
    _S55[int(4)] = _S52;
    _S55[int(5)] = _S52;
    _S55[int(6)] = _S52;
    _S55[int(7)] = _S52;
    Piece_0 _S56 = Piece_x24init_1(&_S55, _S53, _S53, _S54, 0U);
    thread Piece_0 piece_2 = _S56;
    Piece_set_0(&piece_2, crumbs_1, crumbs_1, float2(units_0.x)  * float2(1.0f, 0.0625f) * float2(groups_0 & (uint2(15U) )), float2(- units_0.y)  * float2(groups_0 >> (uint2(4U) )));
    (&piece_2)->masks_0 = uint2(3U, 48U);
    return piece_2;
}

static inline __attribute__((always_inline)) Piece_0 load_q3_k_0(uchar device* block_3, uint part_3)
{
    uint group_0 = first_group_0(part_3);
    uint4 crumbs_2 = load_crumbs_0(block_3 + int(32), part_3);
    uint4 _S57 = load_unaligned_0(block_3 + part_3 % 2U * 16U, int(2));
    uint4 third_bits_0 = _S57 >> (uint4((group_0 / 2U)) );
    uchar device* groups_1 = block_3 + int(96) + part_3 % 4U;
    uint _S58 = load_byte_0(groups_1);
    uint _S59 = load_byte_0(groups_1 + int(4));
    uint2 low_0 = (uint2(_S58, _S59) >> (uint2((part_3 / 4U * 4U)) )) & (uint2(15U) );
    uint _S60 = load_byte_0(groups_1 + int(8));
    uint2 high_0 = ((uint2(_S60) ) >> (uint2(0U, 2U) + uint2((part_3 / 4U * 4U)) )) & (uint2(3U) );
    uint4 _S61 = uint4(0U) ;
    float2 _S62 = float2(0.0f) ;
    uint2 _S63 = uint2(0U) ;
    thread array<uint4, int(8)> _S64;
    _S64[int(0)] = _S61;
    _S64[int(1)] = _S61;
    _S64[int(2)] = _S61;
    _S64[int(3)] = _S61;
    _S64[int(4)] = _S61;
    _S64[int(5)] = _S61;
    _S64[int(6)] = _S61;
    _S64[int(7)] = _S61;
    Piece_0 _S65 = Piece_x24init_1(&_S64, _S62, _S62, _S63, 0U);
    thread Piece_0 piece_3 = _S65;
    uint4 _S66 = (bit_field_0(crumbs_2, 0U, int(2))) | ((bit_field_0(third_bits_0, 0U, int(1))) << (uint4(2U) ));
    uint4 _S67 = (bit_field_0(crumbs_2, 4U, int(2))) | (third_bits_0 & (uint4(67372036U) ));
    float _S68 = load_half_0(block_3 + int(108));
    Piece_set_centred_1(&piece_3, _S66, _S67, float2(_S68)  * (float2(low_0 | (high_0 << (uint2(4U) ))) - float2(32.0f) ), 4.0f);
    return piece_3;
}

static inline __attribute__((always_inline)) Piece_0 load_nibble_block_0(uchar device* block_4, uint part_4, bool has_fifth_bits_2)
{
    uint4 head_1 = ((*(uint4 device*)((block_4))));
    int _S69;
    if(has_fifth_bits_2)
    {
        _S69 = int(48);
    }
    else
    {
        _S69 = int(16);
    }
    uint4 nibbles_2 = ((*(uint4 device*)((block_4 + _S69 + 16U * part_4))));
    uint4 fifth_bits_1;
    if(has_fifth_bits_2)
    {
        uint4 _S70 = ((*(uint4 device*)((block_4 + int(16) + part_4 % 2U * 16U))));
        fifth_bits_1 = _S70;
    }
    else
    {
        fifth_bits_1 = uint4(int4(int(0)) );
    }
    uint2 _S71 = uint2((part_4 / 2U % 2U * 16U)) ;
    uint2 early_0 = (head_1.yz) >> _S71;
    uint _S72 = head_1.w;
    uint2 late_0 = ((uint2(_S72, _S72 >> 4U) >> _S71) & (uint2(3855U) )) | ((early_0 >> (uint2(2U) )) & (uint2(12336U) ));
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
    float4 _S73 = float4((both_0.xxyy) & uint4(63U, 16128U, 63U, 16128U));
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
    Piece_set_nibbles_0(&piece_4, nibbles_2, bit_field_0(fifth_bits_1, part_4 & 6U, int(1)), bit_field_0(fifth_bits_1, part_4 | 1U, int(1)), has_fifth_bits_2, _S73.xy * float2(units_1.x)  * float2(1.0f, 0.00390625f), _S73.zw * float2(units_1.y)  * float2(-1.0f, -0.00390625f));
    return piece_4;
}

static inline __attribute__((always_inline)) Piece_0 load_q6_k_0(uchar device* block_5, uint part_5)
{
    uint4 nibbles_3 = load_unaligned_0(block_5 + 16U * part_5, int(2));
    uint4 crumbs_3 = load_crumbs_0(block_5 + int(128), part_5);
    char device* groups_2 = (((char device*)((block_5 + int(192) + first_group_0(part_5)))));
    uint4 _S79 = uint4(0U) ;
    float2 _S80 = float2(0.0f) ;
    uint2 _S81 = uint2(0U) ;
    thread array<uint4, int(8)> _S82;
    _S82[int(0)] = _S79;
    _S82[int(1)] = _S79;
    _S82[int(2)] = _S79;
    _S82[int(3)] = _S79;
    _S82[int(4)] = _S79;
    _S82[int(5)] = _S79;
    _S82[int(6)] = _S79;
    _S82[int(7)] = _S79;
    Piece_0 _S83 = Piece_x24init_1(&_S82, _S80, _S80, _S81, 0U);
    thread Piece_0 piece_5 = _S83;
    uint4 _S84 = uint4(808464432U) ;
    uint4 _S85 = (bit_field_0(nibbles_3, 0U, int(4))) | ((crumbs_3 << (uint4(4U) )) & _S84);
    uint4 _S86 = (bit_field_0(nibbles_3, 4U, int(4))) | (crumbs_3 & _S84);
    float _S87 = load_half_0(block_5 + int(208));
    Piece_set_centred_1(&piece_5, _S85, _S86, float2(_S87)  * float2(int2(int(*(groups_2 + int(0))), int(*(groups_2 + int(4))))), 32.0f);
    return piece_5;
}

static inline __attribute__((always_inline)) uint4 fields_of_0(uint word_0, uint bits_3)
{
    return ((uint4(word_0) ) >> (uint4(0U, 1U, 2U, 3U) * uint4(bits_3) )) & (uint4(uint((int(1) << bits_3) - int(1))) );
}

static inline __attribute__((always_inline)) uint4 with_eighth_signs_0(uint4 sevens_0)
{
    uint4 _S88 = sevens_0 & (uint4(127U) );
    return _S88 | (((uint4)popcount((_S88))) << (uint4(7U) ));
}

static inline __attribute__((always_inline)) Piece_0 look_up_levels_0(uint device* table_1, uint4 even_entries_0, uint4 odd_entries_0, uint4 signs_0, float unit_0, uint2 group_scales_0)
{
    uint device* _S89 = table_1 + even_entries_0[int(0)];
    thread array<uint, int(8)> codes_0;
    uint _S90 = 1077952576U + *_S89 - 2U * ((*_S89) & (255U * spread_bits_0((signs_0[int(0)]) >> 0U)));
    codes_0[int(0)] = _S90;
    uint device* _S91 = table_1 + odd_entries_0[int(0)];
    uint _S92 = 1077952576U + *_S91 - 2U * ((*_S91) & (255U * spread_bits_0((signs_0[int(0)]) >> 4U)));
    codes_0[int(1)] = _S92;
    uint device* _S93 = table_1 + even_entries_0[int(1)];
    uint _S94 = 1077952576U + *_S93 - 2U * ((*_S93) & (255U * spread_bits_0((signs_0[int(1)]) >> 0U)));
    codes_0[int(2)] = _S94;
    uint device* _S95 = table_1 + odd_entries_0[int(1)];
    uint _S96 = 1077952576U + *_S95 - 2U * ((*_S95) & (255U * spread_bits_0((signs_0[int(1)]) >> 4U)));
    codes_0[int(3)] = _S96;
    uint device* _S97 = table_1 + even_entries_0[int(2)];
    uint _S98 = 1077952576U + *_S97 - 2U * ((*_S97) & (255U * spread_bits_0((signs_0[int(2)]) >> 0U)));
    codes_0[int(4)] = _S98;
    uint device* _S99 = table_1 + odd_entries_0[int(2)];
    uint _S100 = 1077952576U + *_S99 - 2U * ((*_S99) & (255U * spread_bits_0((signs_0[int(2)]) >> 4U)));
    codes_0[int(5)] = _S100;
    uint device* _S101 = table_1 + even_entries_0[int(3)];
    uint _S102 = 1077952576U + *_S101 - 2U * ((*_S101) & (255U * spread_bits_0((signs_0[int(3)]) >> 0U)));
    codes_0[int(6)] = _S102;
    uint device* _S103 = table_1 + odd_entries_0[int(3)];
    uint _S104 = 1077952576U + *_S103 - 2U * ((*_S103) & (255U * spread_bits_0((signs_0[int(3)]) >> 4U)));
    codes_0[int(7)] = _S104;
    uint4 _S105 = uint4(0U) ;
    float2 _S106 = float2(0.0f) ;
    uint2 _S107 = uint2(0U) ;
    thread array<uint4, int(8)> _S108;
    _S108[int(0)] = _S105;
    _S108[int(1)] = _S105;
    _S108[int(2)] = _S105;
    _S108[int(3)] = _S105;
    _S108[int(4)] = _S105;
    _S108[int(5)] = _S105;
    _S108[int(6)] = _S105;
    _S108[int(7)] = _S105;
    Piece_0 _S109 = Piece_x24init_1(&_S108, _S106, _S106, _S107, 0U);
    thread Piece_0 piece_6 = _S109;
    Piece_set_centred_1(&piece_6, uint4(_S90, _S92, _S94, _S96), uint4(_S98, _S100, _S102, _S104), float2(unit_0)  * float2(uint2(2U)  * group_scales_0 + uint2(1U) ), 64.0f);
    return piece_6;
}

static inline __attribute__((always_inline)) Piece_0 look_up_levels_1(uint device* table_2, uint4 even_entries_1, uint4 odd_entries_1, uint4 signs_1, float unit_1, uint2 group_scales_1)
{
    uint device* _S110 = table_2 + even_entries_1[int(0)];
    thread array<uint, int(8)> codes_1;
    uint _S111 = 1077952576U + *_S110 - 2U * ((*_S110) & (255U * spread_bits_0((signs_1[int(0)]) >> 0U)));
    codes_1[int(0)] = _S111;
    uint device* _S112 = table_2 + odd_entries_1[int(0)];
    uint _S113 = 1077952576U + *_S112 - 2U * ((*_S112) & (255U * spread_bits_0((signs_1[int(0)]) >> 4U)));
    codes_1[int(1)] = _S113;
    uint device* _S114 = table_2 + even_entries_1[int(1)];
    uint _S115 = 1077952576U + *_S114 - 2U * ((*_S114) & (255U * spread_bits_0((signs_1[int(1)]) >> 0U)));
    codes_1[int(2)] = _S115;
    uint device* _S116 = table_2 + odd_entries_1[int(1)];
    uint _S117 = 1077952576U + *_S116 - 2U * ((*_S116) & (255U * spread_bits_0((signs_1[int(1)]) >> 4U)));
    codes_1[int(3)] = _S117;
    uint device* _S118 = table_2 + even_entries_1[int(2)];
    uint _S119 = 1077952576U + *_S118 - 2U * ((*_S118) & (255U * spread_bits_0((signs_1[int(2)]) >> 0U)));
    codes_1[int(4)] = _S119;
    uint device* _S120 = table_2 + odd_entries_1[int(2)];
    uint _S121 = 1077952576U + *_S120 - 2U * ((*_S120) & (255U * spread_bits_0((signs_1[int(2)]) >> 4U)));
    codes_1[int(5)] = _S121;
    uint device* _S122 = table_2 + even_entries_1[int(3)];
    uint _S123 = 1077952576U + *_S122 - 2U * ((*_S122) & (255U * spread_bits_0((signs_1[int(3)]) >> 0U)));
    codes_1[int(6)] = _S123;
    uint device* _S124 = table_2 + odd_entries_1[int(3)];
    uint _S125 = 1077952576U + *_S124 - 2U * ((*_S124) & (255U * spread_bits_0((signs_1[int(3)]) >> 4U)));
    codes_1[int(7)] = _S125;
    uint4 _S126 = uint4(0U) ;
    float2 _S127 = float2(0.0f) ;
    uint2 _S128 = uint2(0U) ;
    thread array<uint4, int(8)> _S129;
    _S129[int(0)] = _S126;
    _S129[int(1)] = _S126;
    _S129[int(2)] = _S126;
    _S129[int(3)] = _S126;
    _S129[int(4)] = _S126;
    _S129[int(5)] = _S126;
    _S129[int(6)] = _S126;
    _S129[int(7)] = _S126;
    Piece_0 _S130 = Piece_x24init_1(&_S129, _S127, _S127, _S128, 0U);
    thread Piece_0 piece_7 = _S130;
    Piece_set_centred_1(&piece_7, uint4(_S111, _S113, _S115, _S117), uint4(_S119, _S121, _S123, _S125), float2(unit_1)  * float2(uint2(2U)  * group_scales_1 + uint2(1U) ), 64.0f);
    return piece_7;
}

static inline __attribute__((always_inline)) Piece_0 look_up_octets_0(uchar device* block_6, uint device* table_3, uint4 points_0, uint4 signs_2, uint2 group_scales_2)
{
    uint4 _S131 = uint4(2U)  * points_0;
    uint4 _S132 = _S131 + uint4(1U) ;
    float _S133 = load_half_1(block_6);
    Piece_0 _S134 = look_up_levels_1(table_3, _S131, _S132, signs_2, 0.125f * _S133, group_scales_2);
    return _S134;
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_xxs_0(uchar device* block_7, uint group_1, uint device* table_4)
{
    uint _S135 = 8U * group_1;
    uint rest_0 = load_word_0(block_7 + int(6) + _S135);
    uint _S136 = load_word_0(block_7 + int(2) + _S135);
    Piece_0 _S137 = look_up_octets_0(block_7, table_4, fields_of_0(_S136, 8U), with_eighth_signs_0(fields_of_0(rest_0, 7U)), uint2((rest_0 >> 28U)) );
    return _S137;
}

static inline __attribute__((always_inline)) uint4 load_shorts_0(uchar device* bytes_8)
{
    uint _S138 = load_short_0(bytes_8);
    uint _S139 = load_short_0(bytes_8 + int(2));
    uint _S140 = load_short_0(bytes_8 + int(4));
    uint _S141 = load_short_0(bytes_8 + int(6));
    return uint4(_S138, _S139, _S140, _S141);
}

static inline __attribute__((always_inline)) uint2 load_nibble_pair_0(uchar device* byte_0)
{
    uint _S142 = load_byte_1(byte_0);
    uint _S143 = _S142 & 15U;
    uint _S144 = load_byte_1(byte_0);
    return uint2(_S143, _S144 >> 4U);
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_xs_0(uchar device* block_8, uint group_2, uint device* table_5)
{
    uint4 runs_0 = load_shorts_0(block_8 + int(2) + 8U * group_2);
    uint4 _S145 = runs_0 & (uint4(511U) );
    uint4 _S146 = with_eighth_signs_0(runs_0 >> (uint4(9U) ));
    uint2 _S147 = load_nibble_pair_0(block_8 + int(66) + group_2);
    Piece_0 _S148 = look_up_octets_0(block_8, table_5, _S145, _S146, _S147);
    return _S148;
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_s_0(uchar device* block_9, uint group_3, uint device* table_6)
{
    uint _S149 = 4U * group_3;
    uint _S150 = load_word_0(block_9 + int(2) + _S149);
    uint4 _S151 = fields_of_0(_S150, 8U);
    uint _S152 = load_byte_0(block_9 + int(66) + group_3);
    uint4 points_1 = _S151 | ((fields_of_0(_S152, 2U)) << (uint4(8U) ));
    uint _S153 = load_word_0(block_9 + int(34) + _S149);
    uint4 _S154 = fields_of_0(_S153, 8U);
    uint2 _S155 = load_nibble_pair_0(block_9 + int(74) + group_3);
    Piece_0 _S156 = look_up_octets_0(block_9, table_6, points_1, _S154, _S155);
    return _S156;
}

static inline __attribute__((always_inline)) Piece_0 load_iq3_xxs_0(uchar device* block_10, uint group_4, uint device* table_7)
{
    uint4 points_2 = load_shorts_0(block_10 + int(2) + 8U * group_4);
    uint rest_1 = load_word_0(block_10 + int(66) + 4U * group_4);
    uint4 _S157 = points_2 & (uint4(255U) );
    uint4 _S158 = points_2 >> (uint4(8U) );
    uint4 _S159 = with_eighth_signs_0(fields_of_0(rest_1, 7U));
    float _S160 = load_half_0(block_10);
    Piece_0 _S161 = look_up_levels_0(table_7, _S157, _S158, _S159, 0.25f * _S160, uint2((rest_1 >> 28U)) );
    return _S161;
}

static inline __attribute__((always_inline)) Piece_0 load_iq3_s_0(uchar device* block_11, uint group_5, uint device* table_8)
{
    uint4 points_3 = load_shorts_0(block_11 + int(2) + 8U * group_5);
    uint _S162 = load_byte_0(block_11 + int(66) + group_5);
    uint4 high_1 = fields_of_0(_S162, 2U);
    uint4 _S163 = uint4(8U) ;
    uint4 _S164 = (points_3 & (uint4(255U) )) | ((high_1 & (uint4(1U) )) << _S163);
    uint4 _S165 = (points_3 >> _S163) | ((high_1 & (uint4(2U) )) << (uint4(7U) ));
    uint _S166 = load_word_0(block_11 + int(74) + 4U * group_5);
    uint4 _S167 = fields_of_0(_S166, 8U);
    float _S168 = load_half_0(block_11);
    uint _S169 = load_byte_0(block_11 + int(106) + group_5 / 2U);
    Piece_0 _S170 = look_up_levels_0(table_8, _S164, _S165, _S167, _S168, uint2(((_S169 >> (group_5 % 2U * 4U)) & 15U)) );
    return _S170;
}

static inline __attribute__((always_inline)) Piece_0 look_up_nibbles_0(uint4 nibbles_4, uint device* table_9, float scale_2, float zero_3)
{
    uint low_1 = (*(table_9 + ((nibbles_4[int(0)]) & 255U))) | ((*(table_9 + (((nibbles_4[int(0)]) >> 8U) & 255U))) << 8U);
    uint high_2 = (*(table_9 + (((nibbles_4[int(0)]) >> 16U) & 255U))) | ((*(table_9 + ((nibbles_4[int(0)]) >> 24U))) << 8U);
    thread uint4 first_4;
    first_4.x = (low_1 & 65535U) | (high_2 << 16U);
    thread uint4 second_4;
    second_4.x = (low_1 >> 16U) | (high_2 & 4294901760U);
    uint low_2 = (*(table_9 + ((nibbles_4[int(1)]) & 255U))) | ((*(table_9 + (((nibbles_4[int(1)]) >> 8U) & 255U))) << 8U);
    uint high_3 = (*(table_9 + (((nibbles_4[int(1)]) >> 16U) & 255U))) | ((*(table_9 + ((nibbles_4[int(1)]) >> 24U))) << 8U);
    first_4.y = (low_2 & 65535U) | (high_3 << 16U);
    second_4.y = (low_2 >> 16U) | (high_3 & 4294901760U);
    uint low_3 = (*(table_9 + ((nibbles_4[int(2)]) & 255U))) | ((*(table_9 + (((nibbles_4[int(2)]) >> 8U) & 255U))) << 8U);
    uint high_4 = (*(table_9 + (((nibbles_4[int(2)]) >> 16U) & 255U))) | ((*(table_9 + ((nibbles_4[int(2)]) >> 24U))) << 8U);
    first_4.z = (low_3 & 65535U) | (high_4 << 16U);
    second_4.z = (low_3 >> 16U) | (high_4 & 4294901760U);
    uint low_4 = (*(table_9 + ((nibbles_4[int(3)]) & 255U))) | ((*(table_9 + (((nibbles_4[int(3)]) >> 8U) & 255U))) << 8U);
    uint high_5 = (*(table_9 + (((nibbles_4[int(3)]) >> 16U) & 255U))) | ((*(table_9 + ((nibbles_4[int(3)]) >> 24U))) << 8U);
    first_4.w = (low_4 & 65535U) | (high_5 << 16U);
    second_4.w = (low_4 >> 16U) | (high_5 & 4294901760U);
    uint4 _S171 = uint4(0U) ;
    float2 _S172 = float2(0.0f) ;
    uint2 _S173 = uint2(0U) ;
    thread array<uint4, int(8)> _S174;
    _S174[int(0)] = _S171;
    _S174[int(1)] = _S171;
    _S174[int(2)] = _S171;
    _S174[int(3)] = _S171;
    _S174[int(4)] = _S171;
    _S174[int(5)] = _S171;
    _S174[int(6)] = _S171;
    _S174[int(7)] = _S171;
    Piece_0 _S175 = Piece_x24init_1(&_S174, _S172, _S172, _S173, 0U);
    thread Piece_0 piece_8 = _S175;
    Piece_set_centred_1(&piece_8, first_4, second_4, float2(scale_2) , zero_3);
    return piece_8;
}

static inline __attribute__((always_inline)) Piece_0 load_iq4_xs_0(uchar device* block_12, uint group_6, uint device* table_10)
{
    uint2 head_2 = ((*(uint2 device*)((block_12))));
    uint _S176 = head_2.x;
    int group_scale_0 = int((((head_2.y) >> (4U * group_6)) & 15U) | (((_S176 >> (16U + 2U * group_6)) & 3U) << 4U)) - int(32);
    uchar device* nibbles_5 = block_12 + int(8) + 16U * group_6;
    uint2 _S177 = ((*(uint2 device*)((nibbles_5))));
    uint2 _S178 = ((*(uint2 device*)((nibbles_5 + int(8)))));
    uint4 _S179 = uint4(_S177, _S178);
    float2 _S180 = (float2(as_type<half2>((_S176))));
    Piece_0 _S181 = look_up_nibbles_0(_S179, table_10, _S180.x * float(group_scale_0), 128.0f);
    return _S181;
}

static inline __attribute__((always_inline)) Piece_0 load_mxfp4_0(uchar device* block_13, uint device* table_11)
{
    uint _S182 = load_byte_0(block_13);
    float scale_3 = 0.5f * (as_type<float>((_S182 << 23U)));
    uint4 _S183 = load_unaligned_0(block_13 + int(1), int(1));
    Piece_0 _S184 = look_up_nibbles_0(_S183, table_11, scale_3, 64.0f);
    return _S184;
}

static inline __attribute__((always_inline)) float2 unpack_e4m3_0(uint word_1)
{
    float2 _S185 = (float2(as_type<half2>((((word_1 & 8388736U) << 8U) | ((word_1 & 8323199U) << 7U)))));
    return float2(256.0f)  * _S185;
}

static inline __attribute__((always_inline)) Piece_0 load_nvfp4_0(uchar device* block_14, uint part_6, uint device* table_12)
{
    uchar device* _S186 = block_14 + 2U * part_6;
    uint _S187 = load_byte_0(_S186);
    uint _S188 = load_byte_0(_S186 + int(1));
    bool2 _S189 = uint2(_S187, _S188) == (uint2(127U) );
    float2 _S190 = float2(int2(int(0)) );
    float2 _S191 = unpack_e4m3_0((_S187 | (_S188 << 16U)) & 8323199U);
    float2 scales_3 = select(float2(0.5f)  * _S191, _S190, _S189);
    uint4 _S192 = load_unaligned_0(block_14 + int(4) + 16U * part_6, int(2));
    Piece_0 _S193 = look_up_nibbles_0(_S192, table_12, 0.0f, 0.0f);
    thread Piece_0 piece_9 = _S193;
    Piece_set_centred_1(&piece_9, uint4((&piece_9)->words_0[int(0)].xy, (&piece_9)->words_0[int(1)].xy), uint4((&piece_9)->words_0[int(0)].zw, (&piece_9)->words_0[int(1)].zw), scales_3, 64.0f);
    return piece_9;
}

static inline __attribute__((always_inline)) Piece_0 look_up_ternary_0(uint device* table_13, uint4 points_4, uint4 shifts_down_0, float scale_4, uint2 group_scales_3)
{
    thread array<uint2, int(4)> codes_2;
    uchar device* _S194 = (((uchar device*)((table_13 + 2U * points_4[int(0)]))));
    uint2 _S195 = ((*(uint2 device*)((_S194))));
    codes_2[int(0)] = _S195 + uint2((33686018U * (1U - shifts_down_0[int(0)]))) ;
    uchar device* _S196 = (((uchar device*)((table_13 + 2U * points_4[int(1)]))));
    uint2 _S197 = ((*(uint2 device*)((_S196))));
    codes_2[int(1)] = _S197 + uint2((33686018U * (1U - shifts_down_0[int(1)]))) ;
    uchar device* _S198 = (((uchar device*)((table_13 + 2U * points_4[int(2)]))));
    uint2 _S199 = ((*(uint2 device*)((_S198))));
    codes_2[int(2)] = _S199 + uint2((33686018U * (1U - shifts_down_0[int(2)]))) ;
    uchar device* _S200 = (((uchar device*)((table_13 + 2U * points_4[int(3)]))));
    uint2 _S201 = ((*(uint2 device*)((_S200))));
    uint2 _S202 = _S201 + uint2((33686018U * (1U - shifts_down_0[int(3)]))) ;
    codes_2[int(3)] = _S202;
    uint4 _S203 = uint4(0U) ;
    float2 _S204 = float2(0.0f) ;
    uint2 _S205 = uint2(0U) ;
    thread array<uint4, int(8)> _S206;
    _S206[int(0)] = _S203;
    _S206[int(1)] = _S203;
    _S206[int(2)] = _S203;
    _S206[int(3)] = _S203;
    _S206[int(4)] = _S203;
    _S206[int(5)] = _S203;
    _S206[int(6)] = _S203;
    _S206[int(7)] = _S203;
    Piece_0 _S207 = Piece_x24init_1(&_S206, _S204, _S204, _S205, 0U);
    thread Piece_0 piece_10 = _S207;
    Piece_set_centred_1(&piece_10, uint4(codes_2[int(0)], codes_2[int(1)]), uint4(codes_2[int(2)], _S202), float2((scale_4 / 8.0f))  * float2(uint2(2U)  * group_scales_3 + uint2(1U) ), 9.0f);
    return piece_10;
}

static inline __attribute__((always_inline)) Piece_0 load_iq1_s_0(uchar device* block_15, uint group_7, uint device* table_14)
{
    uint rest_2 = load_short_0(block_15 + int(34) + 2U * group_7);
    uint _S208 = load_word_0(block_15 + int(2) + 4U * group_7);
    uint4 _S209 = (fields_of_0(_S208, 8U)) | ((fields_of_0(rest_2, 3U)) << (uint4(8U) ));
    uint4 _S210 = uint4((rest_2 >> 15U)) ;
    float _S211 = load_half_0(block_15);
    Piece_0 _S212 = look_up_ternary_0(table_14, _S209, _S210, _S211, uint2(((rest_2 >> 12U) & 7U)) );
    return _S212;
}

static inline __attribute__((always_inline)) Piece_0 load_iq1_m_0(uchar device* block_16, uint group_8, uint device* table_15)
{
    uint _S213 = load_short_0(block_16 + int(32) + 2U * group_8);
    uint4 runs_1 = fields_of_0(_S213, 4U);
    uchar device* _S214 = block_16 + int(48);
    uint4 _S215 = load_shorts_0(_S214);
    uint4 scale_5 = (_S215 >> (uint4(12U) )) << uint4(0U, 4U, 8U, 12U);
    uint _S216 = load_word_0(block_16 + 4U * group_8);
    uint4 _S217 = (fields_of_0(_S216, 8U)) | ((runs_1 & (uint4(7U) )) << (uint4(8U) ));
    uint4 _S218 = runs_1 >> (uint4(3U) );
    float2 _S219 = (float2(as_type<half2>(((((scale_5.x) | (scale_5.y)) | (scale_5.z)) | (scale_5.w)))));
    float _S220 = _S219.x;
    uint _S221 = load_short_0(_S214 + (group_8 & 6U));
    Piece_0 _S222 = look_up_ternary_0(table_15, _S217, _S218, _S220, fields_of_0(_S221 >> (group_8 % 2U * 6U), 3U).xy);
    return _S222;
}

static inline __attribute__((always_inline)) Piece_0 from_levels_0(uint4 first_5, uint4 second_5, float scale_6)
{
    uint4 _S223 = uint4(0U) ;
    float2 _S224 = float2(0.0f) ;
    uint2 _S225 = uint2(0U) ;
    thread array<uint4, int(8)> _S226;
    _S226[int(0)] = _S223;
    _S226[int(1)] = _S223;
    _S226[int(2)] = _S223;
    _S226[int(3)] = _S223;
    _S226[int(4)] = _S223;
    _S226[int(5)] = _S223;
    _S226[int(6)] = _S223;
    _S226[int(7)] = _S223;
    Piece_0 _S227 = Piece_x24init_0(&_S226, _S224, _S224, _S225, 0U);
    thread Piece_0 piece_11 = _S227;
    Piece_set_centred_0(&piece_11, first_5, second_5, float2(scale_6) , 1.0f);
    return piece_11;
}

static inline __attribute__((always_inline)) Piece_0 load_q1_0_0(uchar device* block_17, uint part_7)
{
    uint bits_4 = load_word_0(block_17 + int(2) + 4U * part_7);
    uint4 _S228 = uint4(2U) ;
    uint4 _S229 = _S228 * spread_run_0(bits_4);
    uint4 _S230 = _S228 * spread_run_0(bits_4 >> 16U);
    float _S231 = load_half_0(block_17);
    return from_levels_0(_S229, _S230, _S231);
}

static inline __attribute__((always_inline)) uint4 spread_crumbs_0(uint word_2)
{
    uint4 bytes_9 = fields_of_0(word_2, 8U);
    uint4 halves_0 = bytes_9 | (bytes_9 << (uint4(12U) ));
    return (halves_0 | (halves_0 << (uint4(6U) ))) & (uint4(50529027U) );
}

static inline __attribute__((always_inline)) Piece_0 load_q2_0_0(uchar device* block_18, uint part_8)
{
    uint _S232 = 8U * part_8;
    uint _S233 = load_word_0(block_18 + int(2) + _S232);
    uint4 _S234 = spread_crumbs_0(_S233);
    uint _S235 = load_word_0(block_18 + int(6) + _S232);
    uint4 _S236 = spread_crumbs_0(_S235);
    float _S237 = load_half_0(block_18);
    return from_levels_0(_S234, _S236, _S237);
}

static inline __attribute__((always_inline)) uint4 ternary_digits_0(uint4 bytes_10, uint4 places_0)
{
    uint4 _S238 = uint4(3U) ;
    uint4 _S239 = uint4(8U) ;
    uint4 powers_0 = select((uint4(int4(int(453575425)) ) >> (_S239 * (places_0 & _S238))) & (uint4(255U) ), uint4(int4(int(81)) ), places_0 == (uint4(4U) ));
    uint4 _S240 = uint4(16711935U) ;
    return ((((((bytes_10 & _S240) * powers_0) & _S240) * _S238) >> _S239) & (uint4(196611U) )) | ((((((bytes_10 >> _S239) & _S240) * powers_0) & _S240) * _S238) & (uint4(50332416U) ));
}

static inline __attribute__((always_inline)) Piece_0 load_tq1_0_0(uchar device* block_19, uint part_9)
{
    bool _S241 = part_9 < 5U;
    uint place_0;
    if(_S241)
    {
        place_0 = part_9;
    }
    else
    {
        place_0 = 2U * (part_9 - 5U);
    }
    int _S242;
    if(_S241)
    {
        _S242 = int(0);
    }
    else
    {
        _S242 = int(32);
    }
    uint4 first_6 = load_unaligned_0(block_19 + _S242, int(2));
    bool _S243 = part_9 == 7U;
    uint4 second_6;
    if(_S243)
    {
        uint _S244 = load_word_0(block_19 + int(48));
        second_6 = uint4(_S244) ;
    }
    else
    {
        if(_S241)
        {
            _S242 = int(16);
        }
        else
        {
            _S242 = int(32);
        }
        uint4 _S245 = load_unaligned_0(block_19 + _S242, int(2));
        second_6 = _S245;
    }
    uint4 _S246 = ternary_digits_0(first_6, uint4(place_0) );
    uint4 _S247;
    if(_S243)
    {
        _S247 = uint4(0U, 1U, 2U, 3U);
    }
    else
    {
        _S247 = uint4((place_0 + uint(part_9 >= 5U))) ;
    }
    uint4 _S248 = ternary_digits_0(second_6, _S247);
    float _S249 = load_half_0(block_19 + int(52));
    return from_levels_0(_S246, _S248, _S249);
}

static inline __attribute__((always_inline)) Piece_0 load_tq2_0_0(uchar device* block_20, uint part_10)
{
    uint4 crumbs_4 = load_crumbs_0(block_20, part_10);
    uint4 _S250 = bit_field_0(crumbs_4, 0U, int(2));
    uint4 _S251 = bit_field_0(crumbs_4, 4U, int(2));
    float _S252 = load_half_0(block_20 + int(64));
    return from_levels_0(_S250, _S251, _S252);
}

static inline __attribute__((always_inline)) int float_bytes_0()
{
    int _S253 = type_0();
    bool _S254;
    if(_S253 == int(1))
    {
        _S254 = true;
    }
    else
    {
        _S254 = _S253 == int(30);
    }
    if(_S254)
    {
        return int(2);
    }
    int _S255;
    if(_S253 == int(0))
    {
        _S255 = int(4);
    }
    else
    {
        if(_S253 == int(43))
        {
            _S255 = int(1);
        }
        else
        {
            _S255 = int(0);
        }
    }
    return _S255;
}

static inline __attribute__((always_inline)) Piece_0 load_floats_0(uchar device* row_2, int index_5, int columns_1)
{
    int _S256;
    bool _S257;
    uint _S258;
    int size_0 = float_bytes_0();
    uchar device* _S259 = row_2 + int(32) * size_0 * index_5;
    uint4 _S260 = uint4(0U) ;
    float2 _S261 = float2(0.0f) ;
    uint2 _S262 = uint2(0U) ;
    thread array<uint4, int(8)> _S263;
    _S263[int(0)] = _S260;
    _S263[int(1)] = _S260;
    _S263[int(2)] = _S260;
    _S263[int(3)] = _S260;
    _S263[int(4)] = _S260;
    _S263[int(5)] = _S260;
    _S263[int(6)] = _S260;
    _S263[int(7)] = _S260;
    Piece_0 _S264 = Piece_x24init_1(&_S263, _S261, _S261, _S262, 0U);
    thread Piece_0 piece_12 = _S264;
    for(;;)
    {
        for(;;)
        {
            for(;;)
            {
                int _S265 = int(2) * size_0;
                _S256 = _S265;
                if(int(0) >= _S265)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S266 = ((*(uint4 device*)((_S259 + int(0)))));
                    (&piece_12)->words_0[int(0)] = _S266;
                    break;
                }
                int _S267 = (columns_1 - int(32) * index_5) * size_0;
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S268 = int(0) % size_0;
                            if(_S268 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(0) >= _S267;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_0 = _S259 + int(0) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S269 = (((uint device*)((at_0))));
                                _S258 = *_S269;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S270 = load_short_0(at_0);
                                    _S258 = _S270;
                                }
                                else
                                {
                                    uint _S271 = load_byte_0(at_0);
                                    _S258 = _S271;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S272 = int(1) % size_0;
                            if(_S272 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(1) >= _S267;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_1 = _S259 + int(0) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S273 = (((uint device*)((at_1))));
                                _S258 = *_S273;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S274 = load_short_0(at_1);
                                    _S258 = _S274;
                                }
                                else
                                {
                                    uint _S275 = load_byte_0(at_1);
                                    _S258 = _S275;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S276 = int(2) % size_0;
                            if(_S276 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(2) >= _S267;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_2 = _S259 + int(0) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S277 = (((uint device*)((at_2))));
                                _S258 = *_S277;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S278 = load_short_0(at_2);
                                    _S258 = _S278;
                                }
                                else
                                {
                                    uint _S279 = load_byte_0(at_2);
                                    _S258 = _S279;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S280 = int(3) % size_0;
                            if(_S280 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(3) >= _S267;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_3 = _S259 + int(0) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S281 = (((uint device*)((at_3))));
                                _S258 = *_S281;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S282 = load_short_0(at_3);
                                    _S258 = _S282;
                                }
                                else
                                {
                                    uint _S283 = load_byte_0(at_3);
                                    _S258 = _S283;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S284 = int(4) % size_0;
                            if(_S284 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(4) >= _S267;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_4 = _S259 + int(0) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S285 = (((uint device*)((at_4))));
                                _S258 = *_S285;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S286 = load_short_0(at_4);
                                    _S258 = _S286;
                                }
                                else
                                {
                                    uint _S287 = load_byte_0(at_4);
                                    _S258 = _S287;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S288 = int(5) % size_0;
                            if(_S288 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(5) >= _S267;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_5 = _S259 + int(0) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S289 = (((uint device*)((at_5))));
                                _S258 = *_S289;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S290 = load_short_0(at_5);
                                    _S258 = _S290;
                                }
                                else
                                {
                                    uint _S291 = load_byte_0(at_5);
                                    _S258 = _S291;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S292 = int(6) % size_0;
                            if(_S292 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(6) >= _S267;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_6 = _S259 + int(0) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S293 = (((uint device*)((at_6))));
                                _S258 = *_S293;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S294 = load_short_0(at_6);
                                    _S258 = _S294;
                                }
                                else
                                {
                                    uint _S295 = load_byte_0(at_6);
                                    _S258 = _S295;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S296 = int(7) % size_0;
                            if(_S296 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(7) >= _S267;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_7 = _S259 + int(0) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S297 = (((uint device*)((at_7))));
                                _S258 = *_S297;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S298 = load_short_0(at_7);
                                    _S258 = _S298;
                                }
                                else
                                {
                                    uint _S299 = load_byte_0(at_7);
                                    _S258 = _S299;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S300 = int(8) % size_0;
                            if(_S300 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(8) >= _S267;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_8 = _S259 + int(0) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S301 = (((uint device*)((at_8))));
                                _S258 = *_S301;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S302 = load_short_0(at_8);
                                    _S258 = _S302;
                                }
                                else
                                {
                                    uint _S303 = load_byte_0(at_8);
                                    _S258 = _S303;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S304 = int(9) % size_0;
                            if(_S304 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(9) >= _S267;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_9 = _S259 + int(0) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S305 = (((uint device*)((at_9))));
                                _S258 = *_S305;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S306 = load_short_0(at_9);
                                    _S258 = _S306;
                                }
                                else
                                {
                                    uint _S307 = load_byte_0(at_9);
                                    _S258 = _S307;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S308 = int(10) % size_0;
                            if(_S308 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(10) >= _S267;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_10 = _S259 + int(0) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S309 = (((uint device*)((at_10))));
                                _S258 = *_S309;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S310 = load_short_0(at_10);
                                    _S258 = _S310;
                                }
                                else
                                {
                                    uint _S311 = load_byte_0(at_10);
                                    _S258 = _S311;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S312 = int(11) % size_0;
                            if(_S312 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(11) >= _S267;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_11 = _S259 + int(0) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S313 = (((uint device*)((at_11))));
                                _S258 = *_S313;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S314 = load_short_0(at_11);
                                    _S258 = _S314;
                                }
                                else
                                {
                                    uint _S315 = load_byte_0(at_11);
                                    _S258 = _S315;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S316 = int(12) % size_0;
                            if(_S316 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(12) >= _S267;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_12 = _S259 + int(0) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S317 = (((uint device*)((at_12))));
                                _S258 = *_S317;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S318 = load_short_0(at_12);
                                    _S258 = _S318;
                                }
                                else
                                {
                                    uint _S319 = load_byte_0(at_12);
                                    _S258 = _S319;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S320 = int(13) % size_0;
                            if(_S320 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(13) >= _S267;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_13 = _S259 + int(0) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S321 = (((uint device*)((at_13))));
                                _S258 = *_S321;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S322 = load_short_0(at_13);
                                    _S258 = _S322;
                                }
                                else
                                {
                                    uint _S323 = load_byte_0(at_13);
                                    _S258 = _S323;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S324 = int(14) % size_0;
                            if(_S324 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(14) >= _S267;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_14 = _S259 + int(0) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S325 = (((uint device*)((at_14))));
                                _S258 = *_S325;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S326 = load_short_0(at_14);
                                    _S258 = _S326;
                                }
                                else
                                {
                                    uint _S327 = load_byte_0(at_14);
                                    _S258 = _S327;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S328 = int(15) % size_0;
                            if(_S328 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(15) >= _S267;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_15 = _S259 + int(0) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S329 = (((uint device*)((at_15))));
                                _S258 = *_S329;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S330 = load_short_0(at_15);
                                    _S258 = _S330;
                                }
                                else
                                {
                                    uint _S331 = load_byte_0(at_15);
                                    _S258 = _S331;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S258 << 24U);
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
                if(int(1) >= _S256)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S332 = ((*(uint4 device*)((_S259 + int(16)))));
                    (&piece_12)->words_0[int(1)] = _S332;
                    break;
                }
                int _S333 = (columns_1 - int(32) * index_5) * size_0 - int(16);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S334 = int(0) % size_0;
                            if(_S334 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(0) >= _S333;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_16 = _S259 + int(16) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S335 = (((uint device*)((at_16))));
                                _S258 = *_S335;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S336 = load_short_0(at_16);
                                    _S258 = _S336;
                                }
                                else
                                {
                                    uint _S337 = load_byte_0(at_16);
                                    _S258 = _S337;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S338 = int(1) % size_0;
                            if(_S338 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(1) >= _S333;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_17 = _S259 + int(16) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S339 = (((uint device*)((at_17))));
                                _S258 = *_S339;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S340 = load_short_0(at_17);
                                    _S258 = _S340;
                                }
                                else
                                {
                                    uint _S341 = load_byte_0(at_17);
                                    _S258 = _S341;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S342 = int(2) % size_0;
                            if(_S342 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(2) >= _S333;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_18 = _S259 + int(16) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S343 = (((uint device*)((at_18))));
                                _S258 = *_S343;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S344 = load_short_0(at_18);
                                    _S258 = _S344;
                                }
                                else
                                {
                                    uint _S345 = load_byte_0(at_18);
                                    _S258 = _S345;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S346 = int(3) % size_0;
                            if(_S346 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(3) >= _S333;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_19 = _S259 + int(16) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S347 = (((uint device*)((at_19))));
                                _S258 = *_S347;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S348 = load_short_0(at_19);
                                    _S258 = _S348;
                                }
                                else
                                {
                                    uint _S349 = load_byte_0(at_19);
                                    _S258 = _S349;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S350 = int(4) % size_0;
                            if(_S350 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(4) >= _S333;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_20 = _S259 + int(16) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S351 = (((uint device*)((at_20))));
                                _S258 = *_S351;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S352 = load_short_0(at_20);
                                    _S258 = _S352;
                                }
                                else
                                {
                                    uint _S353 = load_byte_0(at_20);
                                    _S258 = _S353;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S354 = int(5) % size_0;
                            if(_S354 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(5) >= _S333;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_21 = _S259 + int(16) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S355 = (((uint device*)((at_21))));
                                _S258 = *_S355;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S356 = load_short_0(at_21);
                                    _S258 = _S356;
                                }
                                else
                                {
                                    uint _S357 = load_byte_0(at_21);
                                    _S258 = _S357;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S358 = int(6) % size_0;
                            if(_S358 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(6) >= _S333;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_22 = _S259 + int(16) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S359 = (((uint device*)((at_22))));
                                _S258 = *_S359;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S360 = load_short_0(at_22);
                                    _S258 = _S360;
                                }
                                else
                                {
                                    uint _S361 = load_byte_0(at_22);
                                    _S258 = _S361;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S362 = int(7) % size_0;
                            if(_S362 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(7) >= _S333;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_23 = _S259 + int(16) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S363 = (((uint device*)((at_23))));
                                _S258 = *_S363;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S364 = load_short_0(at_23);
                                    _S258 = _S364;
                                }
                                else
                                {
                                    uint _S365 = load_byte_0(at_23);
                                    _S258 = _S365;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S366 = int(8) % size_0;
                            if(_S366 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(8) >= _S333;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_24 = _S259 + int(16) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S367 = (((uint device*)((at_24))));
                                _S258 = *_S367;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S368 = load_short_0(at_24);
                                    _S258 = _S368;
                                }
                                else
                                {
                                    uint _S369 = load_byte_0(at_24);
                                    _S258 = _S369;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S370 = int(9) % size_0;
                            if(_S370 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(9) >= _S333;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_25 = _S259 + int(16) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S371 = (((uint device*)((at_25))));
                                _S258 = *_S371;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S372 = load_short_0(at_25);
                                    _S258 = _S372;
                                }
                                else
                                {
                                    uint _S373 = load_byte_0(at_25);
                                    _S258 = _S373;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S374 = int(10) % size_0;
                            if(_S374 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(10) >= _S333;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_26 = _S259 + int(16) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S375 = (((uint device*)((at_26))));
                                _S258 = *_S375;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S376 = load_short_0(at_26);
                                    _S258 = _S376;
                                }
                                else
                                {
                                    uint _S377 = load_byte_0(at_26);
                                    _S258 = _S377;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S378 = int(11) % size_0;
                            if(_S378 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(11) >= _S333;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_27 = _S259 + int(16) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S379 = (((uint device*)((at_27))));
                                _S258 = *_S379;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S380 = load_short_0(at_27);
                                    _S258 = _S380;
                                }
                                else
                                {
                                    uint _S381 = load_byte_0(at_27);
                                    _S258 = _S381;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S382 = int(12) % size_0;
                            if(_S382 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(12) >= _S333;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_28 = _S259 + int(16) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S383 = (((uint device*)((at_28))));
                                _S258 = *_S383;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S384 = load_short_0(at_28);
                                    _S258 = _S384;
                                }
                                else
                                {
                                    uint _S385 = load_byte_0(at_28);
                                    _S258 = _S385;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S386 = int(13) % size_0;
                            if(_S386 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(13) >= _S333;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_29 = _S259 + int(16) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S387 = (((uint device*)((at_29))));
                                _S258 = *_S387;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S388 = load_short_0(at_29);
                                    _S258 = _S388;
                                }
                                else
                                {
                                    uint _S389 = load_byte_0(at_29);
                                    _S258 = _S389;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S390 = int(14) % size_0;
                            if(_S390 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(14) >= _S333;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_30 = _S259 + int(16) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S391 = (((uint device*)((at_30))));
                                _S258 = *_S391;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S392 = load_short_0(at_30);
                                    _S258 = _S392;
                                }
                                else
                                {
                                    uint _S393 = load_byte_0(at_30);
                                    _S258 = _S393;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S394 = int(15) % size_0;
                            if(_S394 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(15) >= _S333;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_31 = _S259 + int(16) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S395 = (((uint device*)((at_31))));
                                _S258 = *_S395;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S396 = load_short_0(at_31);
                                    _S258 = _S396;
                                }
                                else
                                {
                                    uint _S397 = load_byte_0(at_31);
                                    _S258 = _S397;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S258 << 24U);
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
                if(int(2) >= _S256)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S398 = ((*(uint4 device*)((_S259 + int(32)))));
                    (&piece_12)->words_0[int(2)] = _S398;
                    break;
                }
                int _S399 = (columns_1 - int(32) * index_5) * size_0 - int(32);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S400 = int(0) % size_0;
                            if(_S400 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(0) >= _S399;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_32 = _S259 + int(32) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S401 = (((uint device*)((at_32))));
                                _S258 = *_S401;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S402 = load_short_0(at_32);
                                    _S258 = _S402;
                                }
                                else
                                {
                                    uint _S403 = load_byte_0(at_32);
                                    _S258 = _S403;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S404 = int(1) % size_0;
                            if(_S404 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(1) >= _S399;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_33 = _S259 + int(32) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S405 = (((uint device*)((at_33))));
                                _S258 = *_S405;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S406 = load_short_0(at_33);
                                    _S258 = _S406;
                                }
                                else
                                {
                                    uint _S407 = load_byte_0(at_33);
                                    _S258 = _S407;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S408 = int(2) % size_0;
                            if(_S408 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(2) >= _S399;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_34 = _S259 + int(32) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S409 = (((uint device*)((at_34))));
                                _S258 = *_S409;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S410 = load_short_0(at_34);
                                    _S258 = _S410;
                                }
                                else
                                {
                                    uint _S411 = load_byte_0(at_34);
                                    _S258 = _S411;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S412 = int(3) % size_0;
                            if(_S412 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(3) >= _S399;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_35 = _S259 + int(32) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S413 = (((uint device*)((at_35))));
                                _S258 = *_S413;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S414 = load_short_0(at_35);
                                    _S258 = _S414;
                                }
                                else
                                {
                                    uint _S415 = load_byte_0(at_35);
                                    _S258 = _S415;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S416 = int(4) % size_0;
                            if(_S416 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(4) >= _S399;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_36 = _S259 + int(32) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S417 = (((uint device*)((at_36))));
                                _S258 = *_S417;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S418 = load_short_0(at_36);
                                    _S258 = _S418;
                                }
                                else
                                {
                                    uint _S419 = load_byte_0(at_36);
                                    _S258 = _S419;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S420 = int(5) % size_0;
                            if(_S420 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(5) >= _S399;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_37 = _S259 + int(32) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S421 = (((uint device*)((at_37))));
                                _S258 = *_S421;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S422 = load_short_0(at_37);
                                    _S258 = _S422;
                                }
                                else
                                {
                                    uint _S423 = load_byte_0(at_37);
                                    _S258 = _S423;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S424 = int(6) % size_0;
                            if(_S424 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(6) >= _S399;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_38 = _S259 + int(32) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S425 = (((uint device*)((at_38))));
                                _S258 = *_S425;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S426 = load_short_0(at_38);
                                    _S258 = _S426;
                                }
                                else
                                {
                                    uint _S427 = load_byte_0(at_38);
                                    _S258 = _S427;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S428 = int(7) % size_0;
                            if(_S428 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(7) >= _S399;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_39 = _S259 + int(32) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S429 = (((uint device*)((at_39))));
                                _S258 = *_S429;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S430 = load_short_0(at_39);
                                    _S258 = _S430;
                                }
                                else
                                {
                                    uint _S431 = load_byte_0(at_39);
                                    _S258 = _S431;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S432 = int(8) % size_0;
                            if(_S432 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(8) >= _S399;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_40 = _S259 + int(32) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S433 = (((uint device*)((at_40))));
                                _S258 = *_S433;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S434 = load_short_0(at_40);
                                    _S258 = _S434;
                                }
                                else
                                {
                                    uint _S435 = load_byte_0(at_40);
                                    _S258 = _S435;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S436 = int(9) % size_0;
                            if(_S436 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(9) >= _S399;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_41 = _S259 + int(32) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S437 = (((uint device*)((at_41))));
                                _S258 = *_S437;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S438 = load_short_0(at_41);
                                    _S258 = _S438;
                                }
                                else
                                {
                                    uint _S439 = load_byte_0(at_41);
                                    _S258 = _S439;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S440 = int(10) % size_0;
                            if(_S440 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(10) >= _S399;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_42 = _S259 + int(32) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S441 = (((uint device*)((at_42))));
                                _S258 = *_S441;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S442 = load_short_0(at_42);
                                    _S258 = _S442;
                                }
                                else
                                {
                                    uint _S443 = load_byte_0(at_42);
                                    _S258 = _S443;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S444 = int(11) % size_0;
                            if(_S444 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(11) >= _S399;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_43 = _S259 + int(32) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S445 = (((uint device*)((at_43))));
                                _S258 = *_S445;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S446 = load_short_0(at_43);
                                    _S258 = _S446;
                                }
                                else
                                {
                                    uint _S447 = load_byte_0(at_43);
                                    _S258 = _S447;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S448 = int(12) % size_0;
                            if(_S448 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(12) >= _S399;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_44 = _S259 + int(32) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S449 = (((uint device*)((at_44))));
                                _S258 = *_S449;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S450 = load_short_0(at_44);
                                    _S258 = _S450;
                                }
                                else
                                {
                                    uint _S451 = load_byte_0(at_44);
                                    _S258 = _S451;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S452 = int(13) % size_0;
                            if(_S452 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(13) >= _S399;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_45 = _S259 + int(32) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S453 = (((uint device*)((at_45))));
                                _S258 = *_S453;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S454 = load_short_0(at_45);
                                    _S258 = _S454;
                                }
                                else
                                {
                                    uint _S455 = load_byte_0(at_45);
                                    _S258 = _S455;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S456 = int(14) % size_0;
                            if(_S456 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(14) >= _S399;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_46 = _S259 + int(32) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S457 = (((uint device*)((at_46))));
                                _S258 = *_S457;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S458 = load_short_0(at_46);
                                    _S258 = _S458;
                                }
                                else
                                {
                                    uint _S459 = load_byte_0(at_46);
                                    _S258 = _S459;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S460 = int(15) % size_0;
                            if(_S460 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(15) >= _S399;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_47 = _S259 + int(32) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S461 = (((uint device*)((at_47))));
                                _S258 = *_S461;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S462 = load_short_0(at_47);
                                    _S258 = _S462;
                                }
                                else
                                {
                                    uint _S463 = load_byte_0(at_47);
                                    _S258 = _S463;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S258 << 24U);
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
                if(int(3) >= _S256)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S464 = ((*(uint4 device*)((_S259 + int(48)))));
                    (&piece_12)->words_0[int(3)] = _S464;
                    break;
                }
                int _S465 = (columns_1 - int(32) * index_5) * size_0 - int(48);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S466 = int(0) % size_0;
                            if(_S466 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(0) >= _S465;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_48 = _S259 + int(48) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S467 = (((uint device*)((at_48))));
                                _S258 = *_S467;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S468 = load_short_0(at_48);
                                    _S258 = _S468;
                                }
                                else
                                {
                                    uint _S469 = load_byte_0(at_48);
                                    _S258 = _S469;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S470 = int(1) % size_0;
                            if(_S470 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(1) >= _S465;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_49 = _S259 + int(48) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S471 = (((uint device*)((at_49))));
                                _S258 = *_S471;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S472 = load_short_0(at_49);
                                    _S258 = _S472;
                                }
                                else
                                {
                                    uint _S473 = load_byte_0(at_49);
                                    _S258 = _S473;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S474 = int(2) % size_0;
                            if(_S474 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(2) >= _S465;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_50 = _S259 + int(48) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S475 = (((uint device*)((at_50))));
                                _S258 = *_S475;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S476 = load_short_0(at_50);
                                    _S258 = _S476;
                                }
                                else
                                {
                                    uint _S477 = load_byte_0(at_50);
                                    _S258 = _S477;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S478 = int(3) % size_0;
                            if(_S478 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(3) >= _S465;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_51 = _S259 + int(48) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S479 = (((uint device*)((at_51))));
                                _S258 = *_S479;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S480 = load_short_0(at_51);
                                    _S258 = _S480;
                                }
                                else
                                {
                                    uint _S481 = load_byte_0(at_51);
                                    _S258 = _S481;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S482 = int(4) % size_0;
                            if(_S482 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(4) >= _S465;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_52 = _S259 + int(48) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S483 = (((uint device*)((at_52))));
                                _S258 = *_S483;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S484 = load_short_0(at_52);
                                    _S258 = _S484;
                                }
                                else
                                {
                                    uint _S485 = load_byte_0(at_52);
                                    _S258 = _S485;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S486 = int(5) % size_0;
                            if(_S486 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(5) >= _S465;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_53 = _S259 + int(48) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S487 = (((uint device*)((at_53))));
                                _S258 = *_S487;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S488 = load_short_0(at_53);
                                    _S258 = _S488;
                                }
                                else
                                {
                                    uint _S489 = load_byte_0(at_53);
                                    _S258 = _S489;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S490 = int(6) % size_0;
                            if(_S490 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(6) >= _S465;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_54 = _S259 + int(48) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S491 = (((uint device*)((at_54))));
                                _S258 = *_S491;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S492 = load_short_0(at_54);
                                    _S258 = _S492;
                                }
                                else
                                {
                                    uint _S493 = load_byte_0(at_54);
                                    _S258 = _S493;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S494 = int(7) % size_0;
                            if(_S494 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(7) >= _S465;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_55 = _S259 + int(48) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S495 = (((uint device*)((at_55))));
                                _S258 = *_S495;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S496 = load_short_0(at_55);
                                    _S258 = _S496;
                                }
                                else
                                {
                                    uint _S497 = load_byte_0(at_55);
                                    _S258 = _S497;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S498 = int(8) % size_0;
                            if(_S498 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(8) >= _S465;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_56 = _S259 + int(48) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S499 = (((uint device*)((at_56))));
                                _S258 = *_S499;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S500 = load_short_0(at_56);
                                    _S258 = _S500;
                                }
                                else
                                {
                                    uint _S501 = load_byte_0(at_56);
                                    _S258 = _S501;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S502 = int(9) % size_0;
                            if(_S502 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(9) >= _S465;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_57 = _S259 + int(48) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S503 = (((uint device*)((at_57))));
                                _S258 = *_S503;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S504 = load_short_0(at_57);
                                    _S258 = _S504;
                                }
                                else
                                {
                                    uint _S505 = load_byte_0(at_57);
                                    _S258 = _S505;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S506 = int(10) % size_0;
                            if(_S506 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(10) >= _S465;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_58 = _S259 + int(48) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S507 = (((uint device*)((at_58))));
                                _S258 = *_S507;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S508 = load_short_0(at_58);
                                    _S258 = _S508;
                                }
                                else
                                {
                                    uint _S509 = load_byte_0(at_58);
                                    _S258 = _S509;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S510 = int(11) % size_0;
                            if(_S510 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(11) >= _S465;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_59 = _S259 + int(48) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S511 = (((uint device*)((at_59))));
                                _S258 = *_S511;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S512 = load_short_0(at_59);
                                    _S258 = _S512;
                                }
                                else
                                {
                                    uint _S513 = load_byte_0(at_59);
                                    _S258 = _S513;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S514 = int(12) % size_0;
                            if(_S514 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(12) >= _S465;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_60 = _S259 + int(48) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S515 = (((uint device*)((at_60))));
                                _S258 = *_S515;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S516 = load_short_0(at_60);
                                    _S258 = _S516;
                                }
                                else
                                {
                                    uint _S517 = load_byte_0(at_60);
                                    _S258 = _S517;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S518 = int(13) % size_0;
                            if(_S518 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(13) >= _S465;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_61 = _S259 + int(48) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S519 = (((uint device*)((at_61))));
                                _S258 = *_S519;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S520 = load_short_0(at_61);
                                    _S258 = _S520;
                                }
                                else
                                {
                                    uint _S521 = load_byte_0(at_61);
                                    _S258 = _S521;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S522 = int(14) % size_0;
                            if(_S522 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(14) >= _S465;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_62 = _S259 + int(48) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S523 = (((uint device*)((at_62))));
                                _S258 = *_S523;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S524 = load_short_0(at_62);
                                    _S258 = _S524;
                                }
                                else
                                {
                                    uint _S525 = load_byte_0(at_62);
                                    _S258 = _S525;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S526 = int(15) % size_0;
                            if(_S526 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(15) >= _S465;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_63 = _S259 + int(48) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S527 = (((uint device*)((at_63))));
                                _S258 = *_S527;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S528 = load_short_0(at_63);
                                    _S258 = _S528;
                                }
                                else
                                {
                                    uint _S529 = load_byte_0(at_63);
                                    _S258 = _S529;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S258 << 24U);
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
                if(int(4) >= _S256)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S530 = ((*(uint4 device*)((_S259 + int(64)))));
                    (&piece_12)->words_0[int(4)] = _S530;
                    break;
                }
                int _S531 = (columns_1 - int(32) * index_5) * size_0 - int(64);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S532 = int(0) % size_0;
                            if(_S532 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(0) >= _S531;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_64 = _S259 + int(64) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S533 = (((uint device*)((at_64))));
                                _S258 = *_S533;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S534 = load_short_0(at_64);
                                    _S258 = _S534;
                                }
                                else
                                {
                                    uint _S535 = load_byte_0(at_64);
                                    _S258 = _S535;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S536 = int(1) % size_0;
                            if(_S536 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(1) >= _S531;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_65 = _S259 + int(64) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S537 = (((uint device*)((at_65))));
                                _S258 = *_S537;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S538 = load_short_0(at_65);
                                    _S258 = _S538;
                                }
                                else
                                {
                                    uint _S539 = load_byte_0(at_65);
                                    _S258 = _S539;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S540 = int(2) % size_0;
                            if(_S540 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(2) >= _S531;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_66 = _S259 + int(64) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S541 = (((uint device*)((at_66))));
                                _S258 = *_S541;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S542 = load_short_0(at_66);
                                    _S258 = _S542;
                                }
                                else
                                {
                                    uint _S543 = load_byte_0(at_66);
                                    _S258 = _S543;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S544 = int(3) % size_0;
                            if(_S544 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(3) >= _S531;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_67 = _S259 + int(64) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S545 = (((uint device*)((at_67))));
                                _S258 = *_S545;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S546 = load_short_0(at_67);
                                    _S258 = _S546;
                                }
                                else
                                {
                                    uint _S547 = load_byte_0(at_67);
                                    _S258 = _S547;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S548 = int(4) % size_0;
                            if(_S548 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(4) >= _S531;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_68 = _S259 + int(64) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S549 = (((uint device*)((at_68))));
                                _S258 = *_S549;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S550 = load_short_0(at_68);
                                    _S258 = _S550;
                                }
                                else
                                {
                                    uint _S551 = load_byte_0(at_68);
                                    _S258 = _S551;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S552 = int(5) % size_0;
                            if(_S552 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(5) >= _S531;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_69 = _S259 + int(64) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S553 = (((uint device*)((at_69))));
                                _S258 = *_S553;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S554 = load_short_0(at_69);
                                    _S258 = _S554;
                                }
                                else
                                {
                                    uint _S555 = load_byte_0(at_69);
                                    _S258 = _S555;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S556 = int(6) % size_0;
                            if(_S556 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(6) >= _S531;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_70 = _S259 + int(64) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S557 = (((uint device*)((at_70))));
                                _S258 = *_S557;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S558 = load_short_0(at_70);
                                    _S258 = _S558;
                                }
                                else
                                {
                                    uint _S559 = load_byte_0(at_70);
                                    _S258 = _S559;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S560 = int(7) % size_0;
                            if(_S560 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(7) >= _S531;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_71 = _S259 + int(64) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S561 = (((uint device*)((at_71))));
                                _S258 = *_S561;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S562 = load_short_0(at_71);
                                    _S258 = _S562;
                                }
                                else
                                {
                                    uint _S563 = load_byte_0(at_71);
                                    _S258 = _S563;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S564 = int(8) % size_0;
                            if(_S564 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(8) >= _S531;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_72 = _S259 + int(64) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S565 = (((uint device*)((at_72))));
                                _S258 = *_S565;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S566 = load_short_0(at_72);
                                    _S258 = _S566;
                                }
                                else
                                {
                                    uint _S567 = load_byte_0(at_72);
                                    _S258 = _S567;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S568 = int(9) % size_0;
                            if(_S568 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(9) >= _S531;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_73 = _S259 + int(64) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S569 = (((uint device*)((at_73))));
                                _S258 = *_S569;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S570 = load_short_0(at_73);
                                    _S258 = _S570;
                                }
                                else
                                {
                                    uint _S571 = load_byte_0(at_73);
                                    _S258 = _S571;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S572 = int(10) % size_0;
                            if(_S572 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(10) >= _S531;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_74 = _S259 + int(64) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S573 = (((uint device*)((at_74))));
                                _S258 = *_S573;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S574 = load_short_0(at_74);
                                    _S258 = _S574;
                                }
                                else
                                {
                                    uint _S575 = load_byte_0(at_74);
                                    _S258 = _S575;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S576 = int(11) % size_0;
                            if(_S576 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(11) >= _S531;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_75 = _S259 + int(64) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S577 = (((uint device*)((at_75))));
                                _S258 = *_S577;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S578 = load_short_0(at_75);
                                    _S258 = _S578;
                                }
                                else
                                {
                                    uint _S579 = load_byte_0(at_75);
                                    _S258 = _S579;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S580 = int(12) % size_0;
                            if(_S580 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(12) >= _S531;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_76 = _S259 + int(64) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S581 = (((uint device*)((at_76))));
                                _S258 = *_S581;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S582 = load_short_0(at_76);
                                    _S258 = _S582;
                                }
                                else
                                {
                                    uint _S583 = load_byte_0(at_76);
                                    _S258 = _S583;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S584 = int(13) % size_0;
                            if(_S584 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(13) >= _S531;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_77 = _S259 + int(64) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S585 = (((uint device*)((at_77))));
                                _S258 = *_S585;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S586 = load_short_0(at_77);
                                    _S258 = _S586;
                                }
                                else
                                {
                                    uint _S587 = load_byte_0(at_77);
                                    _S258 = _S587;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S588 = int(14) % size_0;
                            if(_S588 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(14) >= _S531;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_78 = _S259 + int(64) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S589 = (((uint device*)((at_78))));
                                _S258 = *_S589;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S590 = load_short_0(at_78);
                                    _S258 = _S590;
                                }
                                else
                                {
                                    uint _S591 = load_byte_0(at_78);
                                    _S258 = _S591;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S592 = int(15) % size_0;
                            if(_S592 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(15) >= _S531;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_79 = _S259 + int(64) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S593 = (((uint device*)((at_79))));
                                _S258 = *_S593;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S594 = load_short_0(at_79);
                                    _S258 = _S594;
                                }
                                else
                                {
                                    uint _S595 = load_byte_0(at_79);
                                    _S258 = _S595;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S258 << 24U);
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
                if(int(5) >= _S256)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S596 = ((*(uint4 device*)((_S259 + int(80)))));
                    (&piece_12)->words_0[int(5)] = _S596;
                    break;
                }
                int _S597 = (columns_1 - int(32) * index_5) * size_0 - int(80);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S598 = int(0) % size_0;
                            if(_S598 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(0) >= _S597;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_80 = _S259 + int(80) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S599 = (((uint device*)((at_80))));
                                _S258 = *_S599;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S600 = load_short_0(at_80);
                                    _S258 = _S600;
                                }
                                else
                                {
                                    uint _S601 = load_byte_0(at_80);
                                    _S258 = _S601;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S602 = int(1) % size_0;
                            if(_S602 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(1) >= _S597;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_81 = _S259 + int(80) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S603 = (((uint device*)((at_81))));
                                _S258 = *_S603;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S604 = load_short_0(at_81);
                                    _S258 = _S604;
                                }
                                else
                                {
                                    uint _S605 = load_byte_0(at_81);
                                    _S258 = _S605;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S606 = int(2) % size_0;
                            if(_S606 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(2) >= _S597;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_82 = _S259 + int(80) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S607 = (((uint device*)((at_82))));
                                _S258 = *_S607;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S608 = load_short_0(at_82);
                                    _S258 = _S608;
                                }
                                else
                                {
                                    uint _S609 = load_byte_0(at_82);
                                    _S258 = _S609;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S610 = int(3) % size_0;
                            if(_S610 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(3) >= _S597;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_83 = _S259 + int(80) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S611 = (((uint device*)((at_83))));
                                _S258 = *_S611;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S612 = load_short_0(at_83);
                                    _S258 = _S612;
                                }
                                else
                                {
                                    uint _S613 = load_byte_0(at_83);
                                    _S258 = _S613;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S614 = int(4) % size_0;
                            if(_S614 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(4) >= _S597;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_84 = _S259 + int(80) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S615 = (((uint device*)((at_84))));
                                _S258 = *_S615;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S616 = load_short_0(at_84);
                                    _S258 = _S616;
                                }
                                else
                                {
                                    uint _S617 = load_byte_0(at_84);
                                    _S258 = _S617;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S618 = int(5) % size_0;
                            if(_S618 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(5) >= _S597;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_85 = _S259 + int(80) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S619 = (((uint device*)((at_85))));
                                _S258 = *_S619;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S620 = load_short_0(at_85);
                                    _S258 = _S620;
                                }
                                else
                                {
                                    uint _S621 = load_byte_0(at_85);
                                    _S258 = _S621;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S622 = int(6) % size_0;
                            if(_S622 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(6) >= _S597;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_86 = _S259 + int(80) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S623 = (((uint device*)((at_86))));
                                _S258 = *_S623;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S624 = load_short_0(at_86);
                                    _S258 = _S624;
                                }
                                else
                                {
                                    uint _S625 = load_byte_0(at_86);
                                    _S258 = _S625;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S626 = int(7) % size_0;
                            if(_S626 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(7) >= _S597;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_87 = _S259 + int(80) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S627 = (((uint device*)((at_87))));
                                _S258 = *_S627;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S628 = load_short_0(at_87);
                                    _S258 = _S628;
                                }
                                else
                                {
                                    uint _S629 = load_byte_0(at_87);
                                    _S258 = _S629;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S630 = int(8) % size_0;
                            if(_S630 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(8) >= _S597;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_88 = _S259 + int(80) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S631 = (((uint device*)((at_88))));
                                _S258 = *_S631;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S632 = load_short_0(at_88);
                                    _S258 = _S632;
                                }
                                else
                                {
                                    uint _S633 = load_byte_0(at_88);
                                    _S258 = _S633;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S634 = int(9) % size_0;
                            if(_S634 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(9) >= _S597;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_89 = _S259 + int(80) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S635 = (((uint device*)((at_89))));
                                _S258 = *_S635;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S636 = load_short_0(at_89);
                                    _S258 = _S636;
                                }
                                else
                                {
                                    uint _S637 = load_byte_0(at_89);
                                    _S258 = _S637;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S638 = int(10) % size_0;
                            if(_S638 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(10) >= _S597;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_90 = _S259 + int(80) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S639 = (((uint device*)((at_90))));
                                _S258 = *_S639;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S640 = load_short_0(at_90);
                                    _S258 = _S640;
                                }
                                else
                                {
                                    uint _S641 = load_byte_0(at_90);
                                    _S258 = _S641;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S642 = int(11) % size_0;
                            if(_S642 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(11) >= _S597;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_91 = _S259 + int(80) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S643 = (((uint device*)((at_91))));
                                _S258 = *_S643;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S644 = load_short_0(at_91);
                                    _S258 = _S644;
                                }
                                else
                                {
                                    uint _S645 = load_byte_0(at_91);
                                    _S258 = _S645;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S646 = int(12) % size_0;
                            if(_S646 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(12) >= _S597;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_92 = _S259 + int(80) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S647 = (((uint device*)((at_92))));
                                _S258 = *_S647;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S648 = load_short_0(at_92);
                                    _S258 = _S648;
                                }
                                else
                                {
                                    uint _S649 = load_byte_0(at_92);
                                    _S258 = _S649;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S650 = int(13) % size_0;
                            if(_S650 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(13) >= _S597;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_93 = _S259 + int(80) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S651 = (((uint device*)((at_93))));
                                _S258 = *_S651;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S652 = load_short_0(at_93);
                                    _S258 = _S652;
                                }
                                else
                                {
                                    uint _S653 = load_byte_0(at_93);
                                    _S258 = _S653;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S654 = int(14) % size_0;
                            if(_S654 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(14) >= _S597;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_94 = _S259 + int(80) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S655 = (((uint device*)((at_94))));
                                _S258 = *_S655;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S656 = load_short_0(at_94);
                                    _S258 = _S656;
                                }
                                else
                                {
                                    uint _S657 = load_byte_0(at_94);
                                    _S258 = _S657;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S658 = int(15) % size_0;
                            if(_S658 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(15) >= _S597;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_95 = _S259 + int(80) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S659 = (((uint device*)((at_95))));
                                _S258 = *_S659;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S660 = load_short_0(at_95);
                                    _S258 = _S660;
                                }
                                else
                                {
                                    uint _S661 = load_byte_0(at_95);
                                    _S258 = _S661;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S258 << 24U);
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
                if(int(6) >= _S256)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S662 = ((*(uint4 device*)((_S259 + int(96)))));
                    (&piece_12)->words_0[int(6)] = _S662;
                    break;
                }
                int _S663 = (columns_1 - int(32) * index_5) * size_0 - int(96);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S664 = int(0) % size_0;
                            if(_S664 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(0) >= _S663;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_96 = _S259 + int(96) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S665 = (((uint device*)((at_96))));
                                _S258 = *_S665;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S666 = load_short_0(at_96);
                                    _S258 = _S666;
                                }
                                else
                                {
                                    uint _S667 = load_byte_0(at_96);
                                    _S258 = _S667;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S668 = int(1) % size_0;
                            if(_S668 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(1) >= _S663;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_97 = _S259 + int(96) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S669 = (((uint device*)((at_97))));
                                _S258 = *_S669;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S670 = load_short_0(at_97);
                                    _S258 = _S670;
                                }
                                else
                                {
                                    uint _S671 = load_byte_0(at_97);
                                    _S258 = _S671;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S672 = int(2) % size_0;
                            if(_S672 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(2) >= _S663;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_98 = _S259 + int(96) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S673 = (((uint device*)((at_98))));
                                _S258 = *_S673;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S674 = load_short_0(at_98);
                                    _S258 = _S674;
                                }
                                else
                                {
                                    uint _S675 = load_byte_0(at_98);
                                    _S258 = _S675;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S676 = int(3) % size_0;
                            if(_S676 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(3) >= _S663;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_99 = _S259 + int(96) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S677 = (((uint device*)((at_99))));
                                _S258 = *_S677;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S678 = load_short_0(at_99);
                                    _S258 = _S678;
                                }
                                else
                                {
                                    uint _S679 = load_byte_0(at_99);
                                    _S258 = _S679;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S680 = int(4) % size_0;
                            if(_S680 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(4) >= _S663;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_100 = _S259 + int(96) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S681 = (((uint device*)((at_100))));
                                _S258 = *_S681;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S682 = load_short_0(at_100);
                                    _S258 = _S682;
                                }
                                else
                                {
                                    uint _S683 = load_byte_0(at_100);
                                    _S258 = _S683;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S684 = int(5) % size_0;
                            if(_S684 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(5) >= _S663;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_101 = _S259 + int(96) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S685 = (((uint device*)((at_101))));
                                _S258 = *_S685;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S686 = load_short_0(at_101);
                                    _S258 = _S686;
                                }
                                else
                                {
                                    uint _S687 = load_byte_0(at_101);
                                    _S258 = _S687;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S688 = int(6) % size_0;
                            if(_S688 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(6) >= _S663;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_102 = _S259 + int(96) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S689 = (((uint device*)((at_102))));
                                _S258 = *_S689;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S690 = load_short_0(at_102);
                                    _S258 = _S690;
                                }
                                else
                                {
                                    uint _S691 = load_byte_0(at_102);
                                    _S258 = _S691;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S692 = int(7) % size_0;
                            if(_S692 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(7) >= _S663;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_103 = _S259 + int(96) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S693 = (((uint device*)((at_103))));
                                _S258 = *_S693;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S694 = load_short_0(at_103);
                                    _S258 = _S694;
                                }
                                else
                                {
                                    uint _S695 = load_byte_0(at_103);
                                    _S258 = _S695;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S696 = int(8) % size_0;
                            if(_S696 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(8) >= _S663;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_104 = _S259 + int(96) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S697 = (((uint device*)((at_104))));
                                _S258 = *_S697;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S698 = load_short_0(at_104);
                                    _S258 = _S698;
                                }
                                else
                                {
                                    uint _S699 = load_byte_0(at_104);
                                    _S258 = _S699;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S700 = int(9) % size_0;
                            if(_S700 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(9) >= _S663;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_105 = _S259 + int(96) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S701 = (((uint device*)((at_105))));
                                _S258 = *_S701;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S702 = load_short_0(at_105);
                                    _S258 = _S702;
                                }
                                else
                                {
                                    uint _S703 = load_byte_0(at_105);
                                    _S258 = _S703;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S704 = int(10) % size_0;
                            if(_S704 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(10) >= _S663;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_106 = _S259 + int(96) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S705 = (((uint device*)((at_106))));
                                _S258 = *_S705;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S706 = load_short_0(at_106);
                                    _S258 = _S706;
                                }
                                else
                                {
                                    uint _S707 = load_byte_0(at_106);
                                    _S258 = _S707;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S708 = int(11) % size_0;
                            if(_S708 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(11) >= _S663;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_107 = _S259 + int(96) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S709 = (((uint device*)((at_107))));
                                _S258 = *_S709;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S710 = load_short_0(at_107);
                                    _S258 = _S710;
                                }
                                else
                                {
                                    uint _S711 = load_byte_0(at_107);
                                    _S258 = _S711;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S712 = int(12) % size_0;
                            if(_S712 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(12) >= _S663;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_108 = _S259 + int(96) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S713 = (((uint device*)((at_108))));
                                _S258 = *_S713;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S714 = load_short_0(at_108);
                                    _S258 = _S714;
                                }
                                else
                                {
                                    uint _S715 = load_byte_0(at_108);
                                    _S258 = _S715;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S716 = int(13) % size_0;
                            if(_S716 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(13) >= _S663;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_109 = _S259 + int(96) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S717 = (((uint device*)((at_109))));
                                _S258 = *_S717;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S718 = load_short_0(at_109);
                                    _S258 = _S718;
                                }
                                else
                                {
                                    uint _S719 = load_byte_0(at_109);
                                    _S258 = _S719;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S720 = int(14) % size_0;
                            if(_S720 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(14) >= _S663;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_110 = _S259 + int(96) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S721 = (((uint device*)((at_110))));
                                _S258 = *_S721;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S722 = load_short_0(at_110);
                                    _S258 = _S722;
                                }
                                else
                                {
                                    uint _S723 = load_byte_0(at_110);
                                    _S258 = _S723;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S724 = int(15) % size_0;
                            if(_S724 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(15) >= _S663;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_111 = _S259 + int(96) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S725 = (((uint device*)((at_111))));
                                _S258 = *_S725;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S726 = load_short_0(at_111);
                                    _S258 = _S726;
                                }
                                else
                                {
                                    uint _S727 = load_byte_0(at_111);
                                    _S258 = _S727;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S258 << 24U);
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
                if(int(7) >= _S256)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S728 = ((*(uint4 device*)((_S259 + int(112)))));
                    (&piece_12)->words_0[int(7)] = _S728;
                    break;
                }
                int _S729 = (columns_1 - int(32) * index_5) * size_0 - int(112);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S730 = int(0) % size_0;
                            if(_S730 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(0) >= _S729;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_112 = _S259 + int(112) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S731 = (((uint device*)((at_112))));
                                _S258 = *_S731;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S732 = load_short_0(at_112);
                                    _S258 = _S732;
                                }
                                else
                                {
                                    uint _S733 = load_byte_0(at_112);
                                    _S258 = _S733;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S734 = int(1) % size_0;
                            if(_S734 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(1) >= _S729;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_113 = _S259 + int(112) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S735 = (((uint device*)((at_113))));
                                _S258 = *_S735;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S736 = load_short_0(at_113);
                                    _S258 = _S736;
                                }
                                else
                                {
                                    uint _S737 = load_byte_0(at_113);
                                    _S258 = _S737;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S738 = int(2) % size_0;
                            if(_S738 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(2) >= _S729;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_114 = _S259 + int(112) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S739 = (((uint device*)((at_114))));
                                _S258 = *_S739;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S740 = load_short_0(at_114);
                                    _S258 = _S740;
                                }
                                else
                                {
                                    uint _S741 = load_byte_0(at_114);
                                    _S258 = _S741;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S742 = int(3) % size_0;
                            if(_S742 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(3) >= _S729;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_115 = _S259 + int(112) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S743 = (((uint device*)((at_115))));
                                _S258 = *_S743;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S744 = load_short_0(at_115);
                                    _S258 = _S744;
                                }
                                else
                                {
                                    uint _S745 = load_byte_0(at_115);
                                    _S258 = _S745;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S746 = int(4) % size_0;
                            if(_S746 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(4) >= _S729;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_116 = _S259 + int(112) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S747 = (((uint device*)((at_116))));
                                _S258 = *_S747;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S748 = load_short_0(at_116);
                                    _S258 = _S748;
                                }
                                else
                                {
                                    uint _S749 = load_byte_0(at_116);
                                    _S258 = _S749;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S750 = int(5) % size_0;
                            if(_S750 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(5) >= _S729;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_117 = _S259 + int(112) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S751 = (((uint device*)((at_117))));
                                _S258 = *_S751;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S752 = load_short_0(at_117);
                                    _S258 = _S752;
                                }
                                else
                                {
                                    uint _S753 = load_byte_0(at_117);
                                    _S258 = _S753;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S754 = int(6) % size_0;
                            if(_S754 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(6) >= _S729;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_118 = _S259 + int(112) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S755 = (((uint device*)((at_118))));
                                _S258 = *_S755;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S756 = load_short_0(at_118);
                                    _S258 = _S756;
                                }
                                else
                                {
                                    uint _S757 = load_byte_0(at_118);
                                    _S258 = _S757;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S758 = int(7) % size_0;
                            if(_S758 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(7) >= _S729;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_119 = _S259 + int(112) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S759 = (((uint device*)((at_119))));
                                _S258 = *_S759;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S760 = load_short_0(at_119);
                                    _S258 = _S760;
                                }
                                else
                                {
                                    uint _S761 = load_byte_0(at_119);
                                    _S258 = _S761;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S762 = int(8) % size_0;
                            if(_S762 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(8) >= _S729;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_120 = _S259 + int(112) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S763 = (((uint device*)((at_120))));
                                _S258 = *_S763;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S764 = load_short_0(at_120);
                                    _S258 = _S764;
                                }
                                else
                                {
                                    uint _S765 = load_byte_0(at_120);
                                    _S258 = _S765;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S766 = int(9) % size_0;
                            if(_S766 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(9) >= _S729;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_121 = _S259 + int(112) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S767 = (((uint device*)((at_121))));
                                _S258 = *_S767;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S768 = load_short_0(at_121);
                                    _S258 = _S768;
                                }
                                else
                                {
                                    uint _S769 = load_byte_0(at_121);
                                    _S258 = _S769;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S770 = int(10) % size_0;
                            if(_S770 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(10) >= _S729;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_122 = _S259 + int(112) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S771 = (((uint device*)((at_122))));
                                _S258 = *_S771;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S772 = load_short_0(at_122);
                                    _S258 = _S772;
                                }
                                else
                                {
                                    uint _S773 = load_byte_0(at_122);
                                    _S258 = _S773;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S774 = int(11) % size_0;
                            if(_S774 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(11) >= _S729;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_123 = _S259 + int(112) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S775 = (((uint device*)((at_123))));
                                _S258 = *_S775;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S776 = load_short_0(at_123);
                                    _S258 = _S776;
                                }
                                else
                                {
                                    uint _S777 = load_byte_0(at_123);
                                    _S258 = _S777;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S258 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S778 = int(12) % size_0;
                            if(_S778 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(12) >= _S729;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_124 = _S259 + int(112) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S779 = (((uint device*)((at_124))));
                                _S258 = *_S779;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S780 = load_short_0(at_124);
                                    _S258 = _S780;
                                }
                                else
                                {
                                    uint _S781 = load_byte_0(at_124);
                                    _S258 = _S781;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S258 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S782 = int(13) % size_0;
                            if(_S782 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(13) >= _S729;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_125 = _S259 + int(112) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S783 = (((uint device*)((at_125))));
                                _S258 = *_S783;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S784 = load_short_0(at_125);
                                    _S258 = _S784;
                                }
                                else
                                {
                                    uint _S785 = load_byte_0(at_125);
                                    _S258 = _S785;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S258 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S786 = int(14) % size_0;
                            if(_S786 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(14) >= _S729;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_126 = _S259 + int(112) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S787 = (((uint device*)((at_126))));
                                _S258 = *_S787;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S788 = load_short_0(at_126);
                                    _S258 = _S788;
                                }
                                else
                                {
                                    uint _S789 = load_byte_0(at_126);
                                    _S258 = _S789;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S258 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S790 = int(15) % size_0;
                            if(_S790 != int(0))
                            {
                                _S257 = true;
                            }
                            else
                            {
                                _S257 = int(15) >= _S729;
                            }
                            if(_S257)
                            {
                                break;
                            }
                            uchar device* at_127 = _S259 + int(112) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S791 = (((uint device*)((at_127))));
                                _S258 = *_S791;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S792 = load_short_0(at_127);
                                    _S258 = _S792;
                                }
                                else
                                {
                                    uint _S793 = load_byte_0(at_127);
                                    _S258 = _S793;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S258 << 24U);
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

static inline __attribute__((always_inline)) Piece_0 Matrix_decode_0(const Matrix_0 constant* this_8, uchar device* row_3, int index_6)
{
    uint _S794 = uint(index_6);
    uint block_21 = _S794 / 8U;
    uint part_11 = _S794 % 8U;
    switch(type_0())
    {
    case int(2):
        {
            Piece_0 _S795 = load_small_block_0(row_3, index_6, false, false);
            return _S795;
        }
    case int(3):
        {
            Piece_0 _S796 = load_small_block_0(row_3, index_6, true, false);
            return _S796;
        }
    case int(6):
        {
            Piece_0 _S797 = load_small_block_0(row_3, index_6, false, true);
            return _S797;
        }
    case int(7):
        {
            Piece_0 _S798 = load_small_block_0(row_3, index_6, true, true);
            return _S798;
        }
    case int(8):
        {
            Piece_0 _S799 = load_q8_0_0(row_3, index_6);
            return _S799;
        }
    case int(10):
        {
            Piece_0 _S800 = load_q2_k_0(row_3 + 84U * block_21, part_11);
            return _S800;
        }
    case int(11):
        {
            Piece_0 _S801 = load_q3_k_0(row_3 + 110U * block_21, part_11);
            return _S801;
        }
    case int(12):
        {
            Piece_0 _S802 = load_nibble_block_0(row_3 + 144U * block_21, part_11, false);
            return _S802;
        }
    case int(13):
        {
            Piece_0 _S803 = load_nibble_block_0(row_3 + 176U * block_21, part_11, true);
            return _S803;
        }
    case int(14):
        {
            Piece_0 _S804 = load_q6_k_0(row_3 + 210U * block_21, part_11);
            return _S804;
        }
    case int(16):
        {
            Piece_0 _S805 = load_iq2_xxs_0(row_3 + 66U * block_21, part_11, this_8->table_0);
            return _S805;
        }
    case int(17):
        {
            Piece_0 _S806 = load_iq2_xs_0(row_3 + 74U * block_21, part_11, this_8->table_0);
            return _S806;
        }
    case int(22):
        {
            Piece_0 _S807 = load_iq2_s_0(row_3 + 82U * block_21, part_11, this_8->table_0);
            return _S807;
        }
    case int(18):
        {
            Piece_0 _S808 = load_iq3_xxs_0(row_3 + 98U * block_21, part_11, this_8->table_0);
            return _S808;
        }
    case int(21):
        {
            Piece_0 _S809 = load_iq3_s_0(row_3 + 110U * block_21, part_11, this_8->table_0);
            return _S809;
        }
    case int(20):
        {
            uchar device* _S810 = row_3 + int(18) * index_6;
            uint4 _S811 = load_unaligned_0(_S810 + int(2), int(2));
            uint device* _S812 = this_8->table_0;
            float _S813 = load_half_0(_S810);
            Piece_0 _S814 = look_up_nibbles_0(_S811, _S812, _S813, 128.0f);
            return _S814;
        }
    case int(23):
        {
            Piece_0 _S815 = load_iq4_xs_0(row_3 + 136U * block_21, part_11, this_8->table_0);
            return _S815;
        }
    case int(39):
        {
            Piece_0 _S816 = load_mxfp4_0(row_3 + int(17) * index_6, this_8->table_0);
            return _S816;
        }
    case int(40):
        {
            Piece_0 _S817 = load_nvfp4_0(row_3 + _S794 / 2U * 36U, part_11 % 2U, this_8->table_0);
            return _S817;
        }
    case int(19):
        {
            Piece_0 _S818 = load_iq1_s_0(row_3 + 50U * block_21, part_11, this_8->table_0);
            return _S818;
        }
    case int(29):
        {
            Piece_0 _S819 = load_iq1_m_0(row_3 + 56U * block_21, part_11, this_8->table_0);
            return _S819;
        }
    case int(41):
        {
            Piece_0 _S820 = load_q1_0_0(row_3 + _S794 / 4U * 18U, part_11 % 4U);
            return _S820;
        }
    case int(42):
        {
            Piece_0 _S821 = load_q2_0_0(row_3 + _S794 / 2U * 18U, part_11 % 2U);
            return _S821;
        }
    case int(34):
        {
            Piece_0 _S822 = load_tq1_0_0(row_3 + 54U * block_21, part_11);
            return _S822;
        }
    case int(35):
        {
            Piece_0 _S823 = load_tq2_0_0(row_3 + 66U * block_21, part_11);
            return _S823;
        }
    default:
        {
            Piece_0 _S824 = load_floats_0(row_3, index_6, this_8->columns_0);
            return _S824;
        }
    }
}

static inline __attribute__((always_inline)) Piece_0 Matrix_load_0(const Matrix_0 constant* this_9, uchar device* row_4, int index_7)
{
    Piece_0 _S825 = Matrix_decode_0(this_9, row_4, index_7);
    thread Piece_0 piece_13 = _S825;
    (&piece_13)->zero_0 = uint(this_9->columns_0) >> 31U;
    return piece_13;
}

static inline __attribute__((always_inline)) int run_gap_0()
{
    int _S826 = type_0();
    bool has_crumbs_0;
    if(_S826 == int(12))
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S826 == int(13);
    }
    if(has_crumbs_0)
    {
        return int(32);
    }
    if(_S826 == int(10))
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S826 == int(11);
    }
    if(has_crumbs_0)
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S826 == int(14);
    }
    if(has_crumbs_0)
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S826 == int(35);
    }
    int _S827;
    if(has_crumbs_0)
    {
        _S827 = int(64);
    }
    else
    {
        _S827 = int(16);
    }
    return _S827;
}

static inline __attribute__((always_inline)) int column_of_0(int piece_14, int quad_0)
{
    int _S828 = run_gap_0();
    uint within_0 = uint(_S828 / int(16));
    uint _S829 = uint(piece_14);
    uint _S830 = _S829 / within_0;
    uint _S831 = _S830 * 2U * uint(_S828);
    uint _S832 = _S829 % within_0;
    return int(_S831 + _S832 * 16U) + quad_0 / int(4) * _S828 + quad_0 % int(4) * int(4);
}

struct Floats_0
{
    float device* data_1;
    int stride_0;
};

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_10, int index_8)
{
    return this_10->data_1 + long(index_8) * long(this_10->stride_0);
}

static inline __attribute__((always_inline)) float Matrix_factor_0(const Matrix_0 constant* this_11, int matrix_1)
{
    float _S833 = read_or_0(this_11->factors_0, matrix_1, 1.0f);
    return _S833;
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
    float2 _S834 = (float2(as_type<half2>((halves_1.x))));
    float2 _S835 = (float2(as_type<half2>((halves_1.y))));
    return float4(_S834, _S835);
}

static inline __attribute__((always_inline)) float4 Piece_exact_quad_0(const Piece_0 thread* this_12, int quad_1)
{
    int _S836 = type_0();
    if(_S836 == int(0))
    {
        return (as_type<float4>((this_12->words_0[quad_1])));
    }
    if(!is_float_0())
    {
        return fma(unpack_bytes_0((this_12->words_0[quad_1 / int(4)][quad_1 % int(4)]) & (this_12->masks_0[quad_1 / int(4)] * 16843009U)), float4(this_12->scales_0[quad_1 / int(4)]) , float4(this_12->offsets_0[quad_1 / int(4)]) );
    }
    if(_S836 == int(43))
    {
        float2 _S837 = unpack_e4m3_0(this_12->words_0[quad_1 / int(4)][quad_1 % int(4)]);
        float2 _S838 = unpack_e4m3_0((this_12->words_0[quad_1 / int(4)][quad_1 % int(4)]) >> 8U);
        return float4(_S837, _S838).xzyw;
    }
    uint2 pair_0;
    if((quad_1 % int(2)) == int(0))
    {
        pair_0 = this_12->words_0[quad_1 / int(2)].xy;
    }
    else
    {
        pair_0 = this_12->words_0[quad_1 / int(2)].zw;
    }
    if(_S836 == int(1))
    {
        float4 _S839 = unpack_quad_0(pair_0);
        return _S839;
    }
    uint _S840 = pair_0.x;
    uint _S841 = pair_0.y;
    return (as_type<float4>((uint4(_S840 << 16U, _S840 & 4294901760U, _S841 << 16U, _S841 & 4294901760U))));
}

static inline __attribute__((always_inline)) void store_quad_0(float device* values_0, float4 quad_2, int count_0, bool is_ragged_0)
{
    if(!is_ragged_0)
    {
        uchar device* _S842 = (((uchar device*)((values_0))));
        (*(uint4 device*)((_S842)) = ((as_type<uint4>((quad_2)))));
        return;
    }
    if(int(0) < count_0)
    {
        *(values_0 + int(0)) = quad_2[int(0)];
    }
    if(int(1) < count_0)
    {
        *(values_0 + int(1)) = quad_2[int(1)];
    }
    if(int(2) < count_0)
    {
        *(values_0 + int(2)) = quad_2[int(2)];
    }
    if(int(3) < count_0)
    {
        *(values_0 + int(3)) = quad_2[int(3)];
    }
    return;
}

struct LookupArgs_0
{
    Matrix_0 table_16;
    int device* tokens_0;
    Count_0 rows_1;
    float scale_7;
    Floats_0 out_0;
};

struct KernelContext_0
{
    LookupArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 id_0 [[thread_position_in_grid]], LookupArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_0;
    (&kernelContext_0)->entryPointParams_args_0 = entryPointParams_args_1;
    int2 id_1 = int2(id_0.xy);
    Matrix_0 table_17 = entryPointParams_args_1->table_16;
    int _S843 = id_1.x;
    int _S844 = Matrix_pieces_0(&entryPointParams_args_1->table_16);
    bool _S845;
    if(_S843 >= _S844)
    {
        _S845 = true;
    }
    else
    {
        int _S846 = id_1.y;
        int _S847 = Count_get_0(&(&kernelContext_0)->entryPointParams_args_0->rows_1);
        _S845 = _S846 >= _S847;
    }
    if(_S845)
    {
        return;
    }
    int _S848 = id_1.y;
    uchar device* _S849 = Matrix_row_0(&entryPointParams_args_1->table_16, int(0), *((&kernelContext_0)->entryPointParams_args_0->tokens_0 + _S848));
    Piece_0 _S850 = Matrix_load_0(&entryPointParams_args_1->table_16, _S849, _S843);
    int column_0 = column_of_0(_S843, int(0));
    float device* _S851 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->out_0, _S848);
    float device* _S852 = _S851 + column_0;
    float _S853 = (&kernelContext_0)->entryPointParams_args_0->scale_7;
    float _S854 = Matrix_factor_0(&entryPointParams_args_1->table_16, int(0));
    float _S855 = _S853 * _S854;
    thread Piece_0 _S856 = _S850;
    float4 _S857 = Piece_exact_quad_0(&_S856, int(0));
    store_quad_0(_S852, float4(_S855)  * _S857, table_17.columns_0 - column_0, kIsRagged_0 != int(0));
    int column_1 = column_of_0(_S843, int(1));
    float device* _S858 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->out_0, _S848);
    float device* _S859 = _S858 + column_1;
    float _S860 = (&kernelContext_0)->entryPointParams_args_0->scale_7;
    float _S861 = Matrix_factor_0(&entryPointParams_args_1->table_16, int(0));
    float _S862 = _S860 * _S861;
    thread Piece_0 _S863 = _S850;
    float4 _S864 = Piece_exact_quad_0(&_S863, int(1));
    store_quad_0(_S859, float4(_S862)  * _S864, table_17.columns_0 - column_1, kIsRagged_0 != int(0));
    int column_2 = column_of_0(_S843, int(2));
    float device* _S865 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->out_0, _S848);
    float device* _S866 = _S865 + column_2;
    float _S867 = (&kernelContext_0)->entryPointParams_args_0->scale_7;
    float _S868 = Matrix_factor_0(&entryPointParams_args_1->table_16, int(0));
    float _S869 = _S867 * _S868;
    thread Piece_0 _S870 = _S850;
    float4 _S871 = Piece_exact_quad_0(&_S870, int(2));
    store_quad_0(_S866, float4(_S869)  * _S871, table_17.columns_0 - column_2, kIsRagged_0 != int(0));
    int column_3 = column_of_0(_S843, int(3));
    float device* _S872 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->out_0, _S848);
    float device* _S873 = _S872 + column_3;
    float _S874 = (&kernelContext_0)->entryPointParams_args_0->scale_7;
    float _S875 = Matrix_factor_0(&entryPointParams_args_1->table_16, int(0));
    float _S876 = _S874 * _S875;
    thread Piece_0 _S877 = _S850;
    float4 _S878 = Piece_exact_quad_0(&_S877, int(3));
    store_quad_0(_S873, float4(_S876)  * _S878, table_17.columns_0 - column_3, kIsRagged_0 != int(0));
    int column_4 = column_of_0(_S843, int(4));
    float device* _S879 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->out_0, _S848);
    float device* _S880 = _S879 + column_4;
    float _S881 = (&kernelContext_0)->entryPointParams_args_0->scale_7;
    float _S882 = Matrix_factor_0(&entryPointParams_args_1->table_16, int(0));
    float _S883 = _S881 * _S882;
    thread Piece_0 _S884 = _S850;
    float4 _S885 = Piece_exact_quad_0(&_S884, int(4));
    store_quad_0(_S880, float4(_S883)  * _S885, table_17.columns_0 - column_4, kIsRagged_0 != int(0));
    int column_5 = column_of_0(_S843, int(5));
    float device* _S886 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->out_0, _S848);
    float device* _S887 = _S886 + column_5;
    float _S888 = (&kernelContext_0)->entryPointParams_args_0->scale_7;
    float _S889 = Matrix_factor_0(&entryPointParams_args_1->table_16, int(0));
    float _S890 = _S888 * _S889;
    thread Piece_0 _S891 = _S850;
    float4 _S892 = Piece_exact_quad_0(&_S891, int(5));
    store_quad_0(_S887, float4(_S890)  * _S892, table_17.columns_0 - column_5, kIsRagged_0 != int(0));
    int column_6 = column_of_0(_S843, int(6));
    float device* _S893 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->out_0, _S848);
    float device* _S894 = _S893 + column_6;
    float _S895 = (&kernelContext_0)->entryPointParams_args_0->scale_7;
    float _S896 = Matrix_factor_0(&entryPointParams_args_1->table_16, int(0));
    float _S897 = _S895 * _S896;
    thread Piece_0 _S898 = _S850;
    float4 _S899 = Piece_exact_quad_0(&_S898, int(6));
    store_quad_0(_S894, float4(_S897)  * _S899, table_17.columns_0 - column_6, kIsRagged_0 != int(0));
    int column_7 = column_of_0(_S843, int(7));
    float device* _S900 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->out_0, _S848);
    float device* _S901 = _S900 + column_7;
    float _S902 = (&kernelContext_0)->entryPointParams_args_0->scale_7;
    float _S903 = Matrix_factor_0(&entryPointParams_args_1->table_16, int(0));
    float _S904 = _S902 * _S903;
    thread Piece_0 _S905 = _S850;
    float4 _S906 = Piece_exact_quad_0(&_S905, int(7));
    store_quad_0(_S901, float4(_S904)  * _S906, table_17.columns_0 - column_7, kIsRagged_0 != int(0));
    return;
}

