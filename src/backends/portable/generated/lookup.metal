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
    uint4 nibbles_1 = load_unaligned_0(block_0 + head_0, int(2));
    uint fifth_bits_0;
    if(has_fifth_bits_1)
    {
        uint _S24 = load_word_0(block_0 + (head_0 - int(4)));
        fifth_bits_0 = _S24;
    }
    else
    {
        fifth_bits_0 = 0U;
    }
    float scale_1 = load_half_0(block_0);
    uint4 _S25 = uint4(0U) ;
    float2 _S26 = float2(0.0f) ;
    uint2 _S27 = uint2(0U) ;
    thread array<uint4, int(8)> _S28;
    _S28[int(0)] = _S25;
    _S28[int(1)] = _S25;
    _S28[int(2)] = _S25;
    _S28[int(3)] = _S25;
    _S28[int(4)] = _S25;
    _S28[int(5)] = _S25;
    _S28[int(6)] = _S25;
    _S28[int(7)] = _S25;
    Piece_0 _S29 = Piece_x24init_1(&_S28, _S26, _S26, _S27, 0U);
    thread Piece_0 piece_0 = _S29;
    uint4 _S30 = spread_run_0(fifth_bits_0);
    uint4 _S31 = spread_run_0(fifth_bits_0 >> 16U);
    float2 _S32 = float2(scale_1) ;
    float _S33;
    if(has_min_0)
    {
        float _S34 = load_half_0(block_0 + int(2));
        _S33 = _S34;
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
        _S33 = scale_1 * float(_S22);
    }
    Piece_set_nibbles_0(&piece_0, nibbles_1, _S30, _S31, has_fifth_bits_1, _S32, float2(_S33) );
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
    uint4 _S35 = uint4(0U) ;
    float2 _S36 = float2(0.0f) ;
    uint2 _S37 = uint2(0U) ;
    thread array<uint4, int(8)> _S38;
    _S38[int(0)] = _S35;
    _S38[int(1)] = _S35;
    _S38[int(2)] = _S35;
    _S38[int(3)] = _S35;
    _S38[int(4)] = _S35;
    _S38[int(5)] = _S35;
    _S38[int(6)] = _S35;
    _S38[int(7)] = _S35;
    Piece_0 _S39 = Piece_x24init_1(&_S38, _S36, _S36, _S37, 0U);
    thread Piece_0 piece_1 = _S39;
    uint4 _S40 = load_unaligned_0(block_1 + int(2), int(2));
    uint4 _S41 = uint4(2155905152U) ;
    uint4 _S42 = _S40 ^ _S41;
    uint4 _S43 = load_unaligned_0(block_1 + int(18), int(2));
    uint4 _S44 = _S43 ^ _S41;
    float _S45 = load_half_0(block_1);
    Piece_set_centred_1(&piece_1, _S42, _S44, float2(_S45) , 128.0f);
    return piece_1;
}

static inline __attribute__((always_inline)) uint4 load_crumbs_0(uchar device* crumbs_0, uint part_0)
{
    uint4 _S46 = load_unaligned_0(crumbs_0 + part_0 / 4U * 32U + part_0 % 2U * 16U, int(2));
    return _S46 >> (uint4((part_0 & 2U)) );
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
    uchar device* _S47 = block_2 + first_group_0(part_2);
    uint _S48 = load_byte_0(_S47);
    uint _S49 = load_byte_0(_S47 + int(4));
    uint2 groups_0 = uint2(_S48, _S49);
    uint device* _S50 = (((uint device*)((block_2 + int(80)))));
    float2 units_0 = (float2(as_type<half2>((*_S50))));
    uint4 _S51 = uint4(0U) ;
    float2 _S52 = float2(0.0f) ;
    uint2 _S53 = uint2(0U) ;
    thread array<uint4, int(8)> _S54;
    _S54[int(0)] = _S51;
    _S54[int(1)] = _S51;
    _S54[int(2)] = _S51;
    _S54[int(3)] = _S51;
    _S54[int(4)] = _S51;
    _S54[int(5)] = _S51;
    _S54[int(6)] = _S51;
    _S54[int(7)] = _S51;
    Piece_0 _S55 = Piece_x24init_1(&_S54, _S52, _S52, _S53, 0U);
    thread Piece_0 piece_2 = _S55;
    Piece_set_0(&piece_2, crumbs_1, crumbs_1, float2(units_0.x)  * float2(1.0f, 0.0625f) * float2(groups_0 & (uint2(15U) )), float2(- units_0.y)  * float2(groups_0 >> (uint2(4U) )));
    (&piece_2)->masks_0 = uint2(3U, 48U);
    return piece_2;
}

static inline __attribute__((always_inline)) Piece_0 load_q3_k_0(uchar device* block_3, uint part_3)
{
    uint group_0 = first_group_0(part_3);
    uint4 crumbs_2 = load_crumbs_0(block_3 + int(32), part_3);
    uint4 _S56 = load_unaligned_0(block_3 + part_3 % 2U * 16U, int(2));
    uint4 third_bits_0 = _S56 >> (uint4((group_0 / 2U)) );
    uchar device* groups_1 = block_3 + int(96) + part_3 % 4U;
    uint _S57 = load_byte_0(groups_1);
    uint _S58 = load_byte_0(groups_1 + int(4));
    uint2 low_0 = (uint2(_S57, _S58) >> (uint2((part_3 / 4U * 4U)) )) & (uint2(15U) );
    uint _S59 = load_byte_0(groups_1 + int(8));
    uint2 high_0 = ((uint2(_S59) ) >> (uint2(0U, 2U) + uint2((part_3 / 4U * 4U)) )) & (uint2(3U) );
    uint4 _S60 = uint4(0U) ;
    float2 _S61 = float2(0.0f) ;
    uint2 _S62 = uint2(0U) ;
    thread array<uint4, int(8)> _S63;
    _S63[int(0)] = _S60;
    _S63[int(1)] = _S60;
    _S63[int(2)] = _S60;
    _S63[int(3)] = _S60;
    _S63[int(4)] = _S60;
    _S63[int(5)] = _S60;
    _S63[int(6)] = _S60;
    _S63[int(7)] = _S60;
    Piece_0 _S64 = Piece_x24init_1(&_S63, _S61, _S61, _S62, 0U);
    thread Piece_0 piece_3 = _S64;
    uint4 _S65 = (bit_field_0(crumbs_2, 0U, int(2))) | ((bit_field_0(third_bits_0, 0U, int(1))) << (uint4(2U) ));
    uint4 _S66 = (bit_field_0(crumbs_2, 4U, int(2))) | (third_bits_0 & (uint4(67372036U) ));
    float _S67 = load_half_0(block_3 + int(108));
    Piece_set_centred_1(&piece_3, _S65, _S66, float2(_S67)  * (float2(low_0 | (high_0 << (uint2(4U) ))) - float2(32.0f) ), 4.0f);
    return piece_3;
}

static inline __attribute__((always_inline)) Piece_0 load_nibble_block_0(uchar device* block_4, uint part_4, bool has_fifth_bits_2)
{
    uint4 head_1 = ((*(uint4 device*)((block_4))));
    int _S68;
    if(has_fifth_bits_2)
    {
        _S68 = int(48);
    }
    else
    {
        _S68 = int(16);
    }
    uint4 nibbles_2 = ((*(uint4 device*)((block_4 + _S68 + 16U * part_4))));
    uint4 fifth_bits_1;
    if(has_fifth_bits_2)
    {
        uint4 _S69 = ((*(uint4 device*)((block_4 + int(16) + part_4 % 2U * 16U))));
        fifth_bits_1 = _S69;
    }
    else
    {
        fifth_bits_1 = uint4(int4(int(0)) );
    }
    uint2 _S70 = uint2((part_4 / 2U % 2U * 16U)) ;
    uint2 early_0 = (head_1.yz) >> _S70;
    uint _S71 = head_1.w;
    uint2 late_0 = ((uint2(_S71, _S71 >> 4U) >> _S70) & (uint2(3855U) )) | ((early_0 >> (uint2(2U) )) & (uint2(12336U) ));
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
    float4 _S72 = float4((both_0.xxyy) & uint4(63U, 16128U, 63U, 16128U));
    uint4 _S73 = uint4(0U) ;
    float2 _S74 = float2(0.0f) ;
    uint2 _S75 = uint2(0U) ;
    thread array<uint4, int(8)> _S76;
    _S76[int(0)] = _S73;
    _S76[int(1)] = _S73;
    _S76[int(2)] = _S73;
    _S76[int(3)] = _S73;
    _S76[int(4)] = _S73;
    _S76[int(5)] = _S73;
    _S76[int(6)] = _S73;
    _S76[int(7)] = _S73;
    Piece_0 _S77 = Piece_x24init_1(&_S76, _S74, _S74, _S75, 0U);
    thread Piece_0 piece_4 = _S77;
    Piece_set_nibbles_0(&piece_4, nibbles_2, bit_field_0(fifth_bits_1, part_4 & 6U, int(1)), bit_field_0(fifth_bits_1, part_4 | 1U, int(1)), has_fifth_bits_2, _S72.xy * float2(units_1.x)  * float2(1.0f, 0.00390625f), _S72.zw * float2(units_1.y)  * float2(-1.0f, -0.00390625f));
    return piece_4;
}

static inline __attribute__((always_inline)) Piece_0 load_q6_k_0(uchar device* block_5, uint part_5)
{
    uint4 nibbles_3 = load_unaligned_0(block_5 + 16U * part_5, int(2));
    uint4 crumbs_3 = load_crumbs_0(block_5 + int(128), part_5);
    char device* groups_2 = (((char device*)((block_5 + int(192) + first_group_0(part_5)))));
    uint4 _S78 = uint4(0U) ;
    float2 _S79 = float2(0.0f) ;
    uint2 _S80 = uint2(0U) ;
    thread array<uint4, int(8)> _S81;
    _S81[int(0)] = _S78;
    _S81[int(1)] = _S78;
    _S81[int(2)] = _S78;
    _S81[int(3)] = _S78;
    _S81[int(4)] = _S78;
    _S81[int(5)] = _S78;
    _S81[int(6)] = _S78;
    _S81[int(7)] = _S78;
    Piece_0 _S82 = Piece_x24init_1(&_S81, _S79, _S79, _S80, 0U);
    thread Piece_0 piece_5 = _S82;
    uint4 _S83 = uint4(808464432U) ;
    uint4 _S84 = (bit_field_0(nibbles_3, 0U, int(4))) | ((crumbs_3 << (uint4(4U) )) & _S83);
    uint4 _S85 = (bit_field_0(nibbles_3, 4U, int(4))) | (crumbs_3 & _S83);
    float _S86 = load_half_0(block_5 + int(208));
    Piece_set_centred_1(&piece_5, _S84, _S85, float2(_S86)  * float2(int2(int(*(groups_2 + int(0))), int(*(groups_2 + int(4))))), 32.0f);
    return piece_5;
}

static inline __attribute__((always_inline)) uint4 fields_of_0(uint word_0, uint bits_3)
{
    return ((uint4(word_0) ) >> (uint4(0U, 1U, 2U, 3U) * uint4(bits_3) )) & (uint4(uint((int(1) << bits_3) - int(1))) );
}

static inline __attribute__((always_inline)) uint4 with_eighth_signs_0(uint4 sevens_0)
{
    uint4 _S87 = sevens_0 & (uint4(127U) );
    return _S87 | (((uint4)popcount((_S87))) << (uint4(7U) ));
}

static inline __attribute__((always_inline)) Piece_0 look_up_levels_0(uint device* table_1, uint4 even_entries_0, uint4 odd_entries_0, uint4 signs_0, float unit_0, uint2 group_scales_0)
{
    uint device* _S88 = table_1 + even_entries_0[int(0)];
    thread array<uint, int(8)> codes_0;
    uint _S89 = 1077952576U + *_S88 - 2U * ((*_S88) & (255U * spread_bits_0((signs_0[int(0)]) >> 0U)));
    codes_0[int(0)] = _S89;
    uint device* _S90 = table_1 + odd_entries_0[int(0)];
    uint _S91 = 1077952576U + *_S90 - 2U * ((*_S90) & (255U * spread_bits_0((signs_0[int(0)]) >> 4U)));
    codes_0[int(1)] = _S91;
    uint device* _S92 = table_1 + even_entries_0[int(1)];
    uint _S93 = 1077952576U + *_S92 - 2U * ((*_S92) & (255U * spread_bits_0((signs_0[int(1)]) >> 0U)));
    codes_0[int(2)] = _S93;
    uint device* _S94 = table_1 + odd_entries_0[int(1)];
    uint _S95 = 1077952576U + *_S94 - 2U * ((*_S94) & (255U * spread_bits_0((signs_0[int(1)]) >> 4U)));
    codes_0[int(3)] = _S95;
    uint device* _S96 = table_1 + even_entries_0[int(2)];
    uint _S97 = 1077952576U + *_S96 - 2U * ((*_S96) & (255U * spread_bits_0((signs_0[int(2)]) >> 0U)));
    codes_0[int(4)] = _S97;
    uint device* _S98 = table_1 + odd_entries_0[int(2)];
    uint _S99 = 1077952576U + *_S98 - 2U * ((*_S98) & (255U * spread_bits_0((signs_0[int(2)]) >> 4U)));
    codes_0[int(5)] = _S99;
    uint device* _S100 = table_1 + even_entries_0[int(3)];
    uint _S101 = 1077952576U + *_S100 - 2U * ((*_S100) & (255U * spread_bits_0((signs_0[int(3)]) >> 0U)));
    codes_0[int(6)] = _S101;
    uint device* _S102 = table_1 + odd_entries_0[int(3)];
    uint _S103 = 1077952576U + *_S102 - 2U * ((*_S102) & (255U * spread_bits_0((signs_0[int(3)]) >> 4U)));
    codes_0[int(7)] = _S103;
    uint4 _S104 = uint4(0U) ;
    float2 _S105 = float2(0.0f) ;
    uint2 _S106 = uint2(0U) ;
    thread array<uint4, int(8)> _S107;
    _S107[int(0)] = _S104;
    _S107[int(1)] = _S104;
    _S107[int(2)] = _S104;
    _S107[int(3)] = _S104;
    _S107[int(4)] = _S104;
    _S107[int(5)] = _S104;
    _S107[int(6)] = _S104;
    _S107[int(7)] = _S104;
    Piece_0 _S108 = Piece_x24init_1(&_S107, _S105, _S105, _S106, 0U);
    thread Piece_0 piece_6 = _S108;
    Piece_set_centred_1(&piece_6, uint4(_S89, _S91, _S93, _S95), uint4(_S97, _S99, _S101, _S103), float2(unit_0)  * float2(uint2(2U)  * group_scales_0 + uint2(1U) ), 64.0f);
    return piece_6;
}

static inline __attribute__((always_inline)) Piece_0 look_up_levels_1(uint device* table_2, uint4 even_entries_1, uint4 odd_entries_1, uint4 signs_1, float unit_1, uint2 group_scales_1)
{
    uint device* _S109 = table_2 + even_entries_1[int(0)];
    thread array<uint, int(8)> codes_1;
    uint _S110 = 1077952576U + *_S109 - 2U * ((*_S109) & (255U * spread_bits_0((signs_1[int(0)]) >> 0U)));
    codes_1[int(0)] = _S110;
    uint device* _S111 = table_2 + odd_entries_1[int(0)];
    uint _S112 = 1077952576U + *_S111 - 2U * ((*_S111) & (255U * spread_bits_0((signs_1[int(0)]) >> 4U)));
    codes_1[int(1)] = _S112;
    uint device* _S113 = table_2 + even_entries_1[int(1)];
    uint _S114 = 1077952576U + *_S113 - 2U * ((*_S113) & (255U * spread_bits_0((signs_1[int(1)]) >> 0U)));
    codes_1[int(2)] = _S114;
    uint device* _S115 = table_2 + odd_entries_1[int(1)];
    uint _S116 = 1077952576U + *_S115 - 2U * ((*_S115) & (255U * spread_bits_0((signs_1[int(1)]) >> 4U)));
    codes_1[int(3)] = _S116;
    uint device* _S117 = table_2 + even_entries_1[int(2)];
    uint _S118 = 1077952576U + *_S117 - 2U * ((*_S117) & (255U * spread_bits_0((signs_1[int(2)]) >> 0U)));
    codes_1[int(4)] = _S118;
    uint device* _S119 = table_2 + odd_entries_1[int(2)];
    uint _S120 = 1077952576U + *_S119 - 2U * ((*_S119) & (255U * spread_bits_0((signs_1[int(2)]) >> 4U)));
    codes_1[int(5)] = _S120;
    uint device* _S121 = table_2 + even_entries_1[int(3)];
    uint _S122 = 1077952576U + *_S121 - 2U * ((*_S121) & (255U * spread_bits_0((signs_1[int(3)]) >> 0U)));
    codes_1[int(6)] = _S122;
    uint device* _S123 = table_2 + odd_entries_1[int(3)];
    uint _S124 = 1077952576U + *_S123 - 2U * ((*_S123) & (255U * spread_bits_0((signs_1[int(3)]) >> 4U)));
    codes_1[int(7)] = _S124;
    uint4 _S125 = uint4(0U) ;
    float2 _S126 = float2(0.0f) ;
    uint2 _S127 = uint2(0U) ;
    thread array<uint4, int(8)> _S128;
    _S128[int(0)] = _S125;
    _S128[int(1)] = _S125;
    _S128[int(2)] = _S125;
    _S128[int(3)] = _S125;
    _S128[int(4)] = _S125;
    _S128[int(5)] = _S125;
    _S128[int(6)] = _S125;
    _S128[int(7)] = _S125;
    Piece_0 _S129 = Piece_x24init_1(&_S128, _S126, _S126, _S127, 0U);
    thread Piece_0 piece_7 = _S129;
    Piece_set_centred_1(&piece_7, uint4(_S110, _S112, _S114, _S116), uint4(_S118, _S120, _S122, _S124), float2(unit_1)  * float2(uint2(2U)  * group_scales_1 + uint2(1U) ), 64.0f);
    return piece_7;
}

static inline __attribute__((always_inline)) Piece_0 look_up_octets_0(uchar device* block_6, uint device* table_3, uint4 points_0, uint4 signs_2, uint2 group_scales_2)
{
    uint4 _S130 = uint4(2U)  * points_0;
    uint4 _S131 = _S130 + uint4(1U) ;
    float _S132 = load_half_1(block_6);
    Piece_0 _S133 = look_up_levels_1(table_3, _S130, _S131, signs_2, 0.125f * _S132, group_scales_2);
    return _S133;
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_xxs_0(uchar device* block_7, uint group_1, uint device* table_4)
{
    uint _S134 = 8U * group_1;
    uint rest_0 = load_word_0(block_7 + int(6) + _S134);
    uint _S135 = load_word_0(block_7 + int(2) + _S134);
    Piece_0 _S136 = look_up_octets_0(block_7, table_4, fields_of_0(_S135, 8U), with_eighth_signs_0(fields_of_0(rest_0, 7U)), uint2((rest_0 >> 28U)) );
    return _S136;
}

static inline __attribute__((always_inline)) uint4 load_shorts_0(uchar device* bytes_8)
{
    uint _S137 = load_short_0(bytes_8);
    uint _S138 = load_short_0(bytes_8 + int(2));
    uint _S139 = load_short_0(bytes_8 + int(4));
    uint _S140 = load_short_0(bytes_8 + int(6));
    return uint4(_S137, _S138, _S139, _S140);
}

static inline __attribute__((always_inline)) uint2 load_nibble_pair_0(uchar device* byte_0)
{
    uint _S141 = load_byte_1(byte_0);
    uint _S142 = _S141 & 15U;
    uint _S143 = load_byte_1(byte_0);
    return uint2(_S142, _S143 >> 4U);
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_xs_0(uchar device* block_8, uint group_2, uint device* table_5)
{
    uint4 runs_0 = load_shorts_0(block_8 + int(2) + 8U * group_2);
    uint4 _S144 = runs_0 & (uint4(511U) );
    uint4 _S145 = with_eighth_signs_0(runs_0 >> (uint4(9U) ));
    uint2 _S146 = load_nibble_pair_0(block_8 + int(66) + group_2);
    Piece_0 _S147 = look_up_octets_0(block_8, table_5, _S144, _S145, _S146);
    return _S147;
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_s_0(uchar device* block_9, uint group_3, uint device* table_6)
{
    uint _S148 = 4U * group_3;
    uint _S149 = load_word_0(block_9 + int(2) + _S148);
    uint4 _S150 = fields_of_0(_S149, 8U);
    uint _S151 = load_byte_0(block_9 + int(66) + group_3);
    uint4 points_1 = _S150 | ((fields_of_0(_S151, 2U)) << (uint4(8U) ));
    uint _S152 = load_word_0(block_9 + int(34) + _S148);
    uint4 _S153 = fields_of_0(_S152, 8U);
    uint2 _S154 = load_nibble_pair_0(block_9 + int(74) + group_3);
    Piece_0 _S155 = look_up_octets_0(block_9, table_6, points_1, _S153, _S154);
    return _S155;
}

static inline __attribute__((always_inline)) Piece_0 load_iq3_xxs_0(uchar device* block_10, uint group_4, uint device* table_7)
{
    uint4 points_2 = load_shorts_0(block_10 + int(2) + 8U * group_4);
    uint rest_1 = load_word_0(block_10 + int(66) + 4U * group_4);
    uint4 _S156 = points_2 & (uint4(255U) );
    uint4 _S157 = points_2 >> (uint4(8U) );
    uint4 _S158 = with_eighth_signs_0(fields_of_0(rest_1, 7U));
    float _S159 = load_half_0(block_10);
    Piece_0 _S160 = look_up_levels_0(table_7, _S156, _S157, _S158, 0.25f * _S159, uint2((rest_1 >> 28U)) );
    return _S160;
}

static inline __attribute__((always_inline)) Piece_0 load_iq3_s_0(uchar device* block_11, uint group_5, uint device* table_8)
{
    uint4 points_3 = load_shorts_0(block_11 + int(2) + 8U * group_5);
    uint _S161 = load_byte_0(block_11 + int(66) + group_5);
    uint4 high_1 = fields_of_0(_S161, 2U);
    uint4 _S162 = uint4(8U) ;
    uint4 _S163 = (points_3 & (uint4(255U) )) | ((high_1 & (uint4(1U) )) << _S162);
    uint4 _S164 = (points_3 >> _S162) | ((high_1 & (uint4(2U) )) << (uint4(7U) ));
    uint _S165 = load_word_0(block_11 + int(74) + 4U * group_5);
    uint4 _S166 = fields_of_0(_S165, 8U);
    float _S167 = load_half_0(block_11);
    uint _S168 = load_byte_0(block_11 + int(106) + group_5 / 2U);
    Piece_0 _S169 = look_up_levels_0(table_8, _S163, _S164, _S166, _S167, uint2(((_S168 >> (group_5 % 2U * 4U)) & 15U)) );
    return _S169;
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
    uint4 _S170 = uint4(0U) ;
    float2 _S171 = float2(0.0f) ;
    uint2 _S172 = uint2(0U) ;
    thread array<uint4, int(8)> _S173;
    _S173[int(0)] = _S170;
    _S173[int(1)] = _S170;
    _S173[int(2)] = _S170;
    _S173[int(3)] = _S170;
    _S173[int(4)] = _S170;
    _S173[int(5)] = _S170;
    _S173[int(6)] = _S170;
    _S173[int(7)] = _S170;
    Piece_0 _S174 = Piece_x24init_1(&_S173, _S171, _S171, _S172, 0U);
    thread Piece_0 piece_8 = _S174;
    Piece_set_centred_1(&piece_8, first_4, second_4, float2(scale_2) , zero_3);
    return piece_8;
}

static inline __attribute__((always_inline)) Piece_0 load_iq4_xs_0(uchar device* block_12, uint group_6, uint device* table_10)
{
    uint2 head_2 = ((*(uint2 device*)((block_12))));
    uint _S175 = head_2.x;
    int group_scale_0 = int((((head_2.y) >> (4U * group_6)) & 15U) | (((_S175 >> (16U + 2U * group_6)) & 3U) << 4U)) - int(32);
    uchar device* nibbles_5 = block_12 + int(8) + 16U * group_6;
    uint2 _S176 = ((*(uint2 device*)((nibbles_5))));
    uint2 _S177 = ((*(uint2 device*)((nibbles_5 + int(8)))));
    uint4 _S178 = uint4(_S176, _S177);
    float2 _S179 = (float2(as_type<half2>((_S175))));
    Piece_0 _S180 = look_up_nibbles_0(_S178, table_10, _S179.x * float(group_scale_0), 128.0f);
    return _S180;
}

static inline __attribute__((always_inline)) Piece_0 load_mxfp4_0(uchar device* block_13, uint device* table_11)
{
    uint _S181 = load_byte_0(block_13);
    float scale_3 = 0.5f * (as_type<float>((_S181 << 23U)));
    uint4 _S182 = load_unaligned_0(block_13 + int(1), int(1));
    Piece_0 _S183 = look_up_nibbles_0(_S182, table_11, scale_3, 64.0f);
    return _S183;
}

static inline __attribute__((always_inline)) float2 unpack_e4m3_0(uint word_1)
{
    float2 _S184 = (float2(as_type<half2>((((word_1 & 8388736U) << 8U) | ((word_1 & 8323199U) << 7U)))));
    return float2(256.0f)  * _S184;
}

static inline __attribute__((always_inline)) Piece_0 load_nvfp4_0(uchar device* block_14, uint part_6, uint device* table_12)
{
    uchar device* _S185 = block_14 + 2U * part_6;
    uint _S186 = load_byte_0(_S185);
    uint _S187 = load_byte_0(_S185 + int(1));
    bool2 _S188 = uint2(_S186, _S187) == (uint2(127U) );
    float2 _S189 = float2(int2(int(0)) );
    float2 _S190 = unpack_e4m3_0((_S186 | (_S187 << 16U)) & 8323199U);
    float2 scales_3 = select(float2(0.5f)  * _S190, _S189, _S188);
    uint4 _S191 = load_unaligned_0(block_14 + int(4) + 16U * part_6, int(2));
    Piece_0 _S192 = look_up_nibbles_0(_S191, table_12, 0.0f, 0.0f);
    thread Piece_0 piece_9 = _S192;
    Piece_set_centred_1(&piece_9, uint4((&piece_9)->words_0[int(0)].xy, (&piece_9)->words_0[int(1)].xy), uint4((&piece_9)->words_0[int(0)].zw, (&piece_9)->words_0[int(1)].zw), scales_3, 64.0f);
    return piece_9;
}

static inline __attribute__((always_inline)) Piece_0 look_up_ternary_0(uint device* table_13, uint4 points_4, uint4 shifts_down_0, float scale_4, uint2 group_scales_3)
{
    thread array<uint2, int(4)> codes_2;
    uchar device* _S193 = (((uchar device*)((table_13 + 2U * points_4[int(0)]))));
    uint2 _S194 = ((*(uint2 device*)((_S193))));
    codes_2[int(0)] = _S194 + uint2((33686018U * (1U - shifts_down_0[int(0)]))) ;
    uchar device* _S195 = (((uchar device*)((table_13 + 2U * points_4[int(1)]))));
    uint2 _S196 = ((*(uint2 device*)((_S195))));
    codes_2[int(1)] = _S196 + uint2((33686018U * (1U - shifts_down_0[int(1)]))) ;
    uchar device* _S197 = (((uchar device*)((table_13 + 2U * points_4[int(2)]))));
    uint2 _S198 = ((*(uint2 device*)((_S197))));
    codes_2[int(2)] = _S198 + uint2((33686018U * (1U - shifts_down_0[int(2)]))) ;
    uchar device* _S199 = (((uchar device*)((table_13 + 2U * points_4[int(3)]))));
    uint2 _S200 = ((*(uint2 device*)((_S199))));
    uint2 _S201 = _S200 + uint2((33686018U * (1U - shifts_down_0[int(3)]))) ;
    codes_2[int(3)] = _S201;
    uint4 _S202 = uint4(0U) ;
    float2 _S203 = float2(0.0f) ;
    uint2 _S204 = uint2(0U) ;
    thread array<uint4, int(8)> _S205;
    _S205[int(0)] = _S202;
    _S205[int(1)] = _S202;
    _S205[int(2)] = _S202;
    _S205[int(3)] = _S202;
    _S205[int(4)] = _S202;
    _S205[int(5)] = _S202;
    _S205[int(6)] = _S202;
    _S205[int(7)] = _S202;
    Piece_0 _S206 = Piece_x24init_1(&_S205, _S203, _S203, _S204, 0U);
    thread Piece_0 piece_10 = _S206;
    Piece_set_centred_1(&piece_10, uint4(codes_2[int(0)], codes_2[int(1)]), uint4(codes_2[int(2)], _S201), float2((scale_4 / 8.0f))  * float2(uint2(2U)  * group_scales_3 + uint2(1U) ), 9.0f);
    return piece_10;
}

static inline __attribute__((always_inline)) Piece_0 load_iq1_s_0(uchar device* block_15, uint group_7, uint device* table_14)
{
    uint rest_2 = load_short_0(block_15 + int(34) + 2U * group_7);
    uint _S207 = load_word_0(block_15 + int(2) + 4U * group_7);
    uint4 _S208 = (fields_of_0(_S207, 8U)) | ((fields_of_0(rest_2, 3U)) << (uint4(8U) ));
    uint4 _S209 = uint4((rest_2 >> 15U)) ;
    float _S210 = load_half_0(block_15);
    Piece_0 _S211 = look_up_ternary_0(table_14, _S208, _S209, _S210, uint2(((rest_2 >> 12U) & 7U)) );
    return _S211;
}

static inline __attribute__((always_inline)) Piece_0 load_iq1_m_0(uchar device* block_16, uint group_8, uint device* table_15)
{
    uint _S212 = load_short_0(block_16 + int(32) + 2U * group_8);
    uint4 runs_1 = fields_of_0(_S212, 4U);
    uchar device* _S213 = block_16 + int(48);
    uint4 _S214 = load_shorts_0(_S213);
    uint4 scale_5 = (_S214 >> (uint4(12U) )) << uint4(0U, 4U, 8U, 12U);
    uint _S215 = load_word_0(block_16 + 4U * group_8);
    uint4 _S216 = (fields_of_0(_S215, 8U)) | ((runs_1 & (uint4(7U) )) << (uint4(8U) ));
    uint4 _S217 = runs_1 >> (uint4(3U) );
    float2 _S218 = (float2(as_type<half2>(((((scale_5.x) | (scale_5.y)) | (scale_5.z)) | (scale_5.w)))));
    float _S219 = _S218.x;
    uint _S220 = load_short_0(_S213 + (group_8 & 6U));
    Piece_0 _S221 = look_up_ternary_0(table_15, _S216, _S217, _S219, fields_of_0(_S220 >> (group_8 % 2U * 6U), 3U).xy);
    return _S221;
}

static inline __attribute__((always_inline)) Piece_0 from_levels_0(uint4 first_5, uint4 second_5, float scale_6)
{
    uint4 _S222 = uint4(0U) ;
    float2 _S223 = float2(0.0f) ;
    uint2 _S224 = uint2(0U) ;
    thread array<uint4, int(8)> _S225;
    _S225[int(0)] = _S222;
    _S225[int(1)] = _S222;
    _S225[int(2)] = _S222;
    _S225[int(3)] = _S222;
    _S225[int(4)] = _S222;
    _S225[int(5)] = _S222;
    _S225[int(6)] = _S222;
    _S225[int(7)] = _S222;
    Piece_0 _S226 = Piece_x24init_0(&_S225, _S223, _S223, _S224, 0U);
    thread Piece_0 piece_11 = _S226;
    Piece_set_centred_0(&piece_11, first_5, second_5, float2(scale_6) , 1.0f);
    return piece_11;
}

static inline __attribute__((always_inline)) Piece_0 load_q1_0_0(uchar device* block_17, uint part_7)
{
    uint bits_4 = load_word_0(block_17 + int(2) + 4U * part_7);
    uint4 _S227 = uint4(2U) ;
    uint4 _S228 = _S227 * spread_run_0(bits_4);
    uint4 _S229 = _S227 * spread_run_0(bits_4 >> 16U);
    float _S230 = load_half_0(block_17);
    return from_levels_0(_S228, _S229, _S230);
}

static inline __attribute__((always_inline)) uint4 spread_crumbs_0(uint word_2)
{
    uint4 bytes_9 = fields_of_0(word_2, 8U);
    uint4 halves_0 = bytes_9 | (bytes_9 << (uint4(12U) ));
    return (halves_0 | (halves_0 << (uint4(6U) ))) & (uint4(50529027U) );
}

static inline __attribute__((always_inline)) Piece_0 load_q2_0_0(uchar device* block_18, uint part_8)
{
    uint _S231 = 8U * part_8;
    uint _S232 = load_word_0(block_18 + int(2) + _S231);
    uint4 _S233 = spread_crumbs_0(_S232);
    uint _S234 = load_word_0(block_18 + int(6) + _S231);
    uint4 _S235 = spread_crumbs_0(_S234);
    float _S236 = load_half_0(block_18);
    return from_levels_0(_S233, _S235, _S236);
}

static inline __attribute__((always_inline)) uint4 ternary_digits_0(uint4 bytes_10, uint4 places_0)
{
    uint4 _S237 = uint4(3U) ;
    uint4 _S238 = uint4(8U) ;
    uint4 powers_0 = select((uint4(int4(int(453575425)) ) >> (_S238 * (places_0 & _S237))) & (uint4(255U) ), uint4(int4(int(81)) ), places_0 == (uint4(4U) ));
    uint4 _S239 = uint4(16711935U) ;
    return ((((((bytes_10 & _S239) * powers_0) & _S239) * _S237) >> _S238) & (uint4(196611U) )) | ((((((bytes_10 >> _S238) & _S239) * powers_0) & _S239) * _S237) & (uint4(50332416U) ));
}

static inline __attribute__((always_inline)) Piece_0 load_tq1_0_0(uchar device* block_19, uint part_9)
{
    bool _S240 = part_9 < 5U;
    uint place_0;
    if(_S240)
    {
        place_0 = part_9;
    }
    else
    {
        place_0 = 2U * (part_9 - 5U);
    }
    int _S241;
    if(_S240)
    {
        _S241 = int(0);
    }
    else
    {
        _S241 = int(32);
    }
    uint4 first_6 = load_unaligned_0(block_19 + _S241, int(2));
    bool _S242 = part_9 == 7U;
    uint4 second_6;
    if(_S242)
    {
        uint _S243 = load_word_0(block_19 + int(48));
        second_6 = uint4(_S243) ;
    }
    else
    {
        if(_S240)
        {
            _S241 = int(16);
        }
        else
        {
            _S241 = int(32);
        }
        uint4 _S244 = load_unaligned_0(block_19 + _S241, int(2));
        second_6 = _S244;
    }
    uint4 _S245 = ternary_digits_0(first_6, uint4(place_0) );
    uint4 _S246;
    if(_S242)
    {
        _S246 = uint4(0U, 1U, 2U, 3U);
    }
    else
    {
        _S246 = uint4((place_0 + uint(part_9 >= 5U))) ;
    }
    uint4 _S247 = ternary_digits_0(second_6, _S246);
    float _S248 = load_half_0(block_19 + int(52));
    return from_levels_0(_S245, _S247, _S248);
}

static inline __attribute__((always_inline)) Piece_0 load_tq2_0_0(uchar device* block_20, uint part_10)
{
    uint4 crumbs_4 = load_crumbs_0(block_20, part_10);
    uint4 _S249 = bit_field_0(crumbs_4, 0U, int(2));
    uint4 _S250 = bit_field_0(crumbs_4, 4U, int(2));
    float _S251 = load_half_0(block_20 + int(64));
    return from_levels_0(_S249, _S250, _S251);
}

static inline __attribute__((always_inline)) int float_bytes_0()
{
    int _S252 = type_0();
    bool _S253;
    if(_S252 == int(1))
    {
        _S253 = true;
    }
    else
    {
        _S253 = _S252 == int(30);
    }
    if(_S253)
    {
        return int(2);
    }
    int _S254;
    if(_S252 == int(0))
    {
        _S254 = int(4);
    }
    else
    {
        if(_S252 == int(43))
        {
            _S254 = int(1);
        }
        else
        {
            _S254 = int(0);
        }
    }
    return _S254;
}

static inline __attribute__((always_inline)) Piece_0 load_floats_0(uchar device* row_2, int index_5, int columns_1)
{
    int _S255;
    bool _S256;
    uint _S257;
    int size_0 = float_bytes_0();
    uchar device* _S258 = row_2 + int(32) * size_0 * index_5;
    uint4 _S259 = uint4(0U) ;
    float2 _S260 = float2(0.0f) ;
    uint2 _S261 = uint2(0U) ;
    thread array<uint4, int(8)> _S262;
    _S262[int(0)] = _S259;
    _S262[int(1)] = _S259;
    _S262[int(2)] = _S259;
    _S262[int(3)] = _S259;
    _S262[int(4)] = _S259;
    _S262[int(5)] = _S259;
    _S262[int(6)] = _S259;
    _S262[int(7)] = _S259;
    Piece_0 _S263 = Piece_x24init_1(&_S262, _S260, _S260, _S261, 0U);
    thread Piece_0 piece_12 = _S263;
    for(;;)
    {
        for(;;)
        {
            for(;;)
            {
                int _S264 = int(2) * size_0;
                _S255 = _S264;
                if(int(0) >= _S264)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S265 = ((*(uint4 device*)((_S258 + int(0)))));
                    (&piece_12)->words_0[int(0)] = _S265;
                    break;
                }
                int _S266 = (columns_1 - int(32) * index_5) * size_0;
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S267 = int(0) % size_0;
                            if(_S267 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(0) >= _S266;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_0 = _S258 + int(0) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S268 = (((uint device*)((at_0))));
                                _S257 = *_S268;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S269 = load_short_0(at_0);
                                    _S257 = _S269;
                                }
                                else
                                {
                                    uint _S270 = load_byte_0(at_0);
                                    _S257 = _S270;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S271 = int(1) % size_0;
                            if(_S271 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(1) >= _S266;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_1 = _S258 + int(0) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S272 = (((uint device*)((at_1))));
                                _S257 = *_S272;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S273 = load_short_0(at_1);
                                    _S257 = _S273;
                                }
                                else
                                {
                                    uint _S274 = load_byte_0(at_1);
                                    _S257 = _S274;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S275 = int(2) % size_0;
                            if(_S275 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(2) >= _S266;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_2 = _S258 + int(0) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S276 = (((uint device*)((at_2))));
                                _S257 = *_S276;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S277 = load_short_0(at_2);
                                    _S257 = _S277;
                                }
                                else
                                {
                                    uint _S278 = load_byte_0(at_2);
                                    _S257 = _S278;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S279 = int(3) % size_0;
                            if(_S279 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(3) >= _S266;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_3 = _S258 + int(0) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S280 = (((uint device*)((at_3))));
                                _S257 = *_S280;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S281 = load_short_0(at_3);
                                    _S257 = _S281;
                                }
                                else
                                {
                                    uint _S282 = load_byte_0(at_3);
                                    _S257 = _S282;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S283 = int(4) % size_0;
                            if(_S283 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(4) >= _S266;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_4 = _S258 + int(0) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S284 = (((uint device*)((at_4))));
                                _S257 = *_S284;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S285 = load_short_0(at_4);
                                    _S257 = _S285;
                                }
                                else
                                {
                                    uint _S286 = load_byte_0(at_4);
                                    _S257 = _S286;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S287 = int(5) % size_0;
                            if(_S287 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(5) >= _S266;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_5 = _S258 + int(0) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S288 = (((uint device*)((at_5))));
                                _S257 = *_S288;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S289 = load_short_0(at_5);
                                    _S257 = _S289;
                                }
                                else
                                {
                                    uint _S290 = load_byte_0(at_5);
                                    _S257 = _S290;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S291 = int(6) % size_0;
                            if(_S291 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(6) >= _S266;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_6 = _S258 + int(0) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S292 = (((uint device*)((at_6))));
                                _S257 = *_S292;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S293 = load_short_0(at_6);
                                    _S257 = _S293;
                                }
                                else
                                {
                                    uint _S294 = load_byte_0(at_6);
                                    _S257 = _S294;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S295 = int(7) % size_0;
                            if(_S295 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(7) >= _S266;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_7 = _S258 + int(0) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S296 = (((uint device*)((at_7))));
                                _S257 = *_S296;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S297 = load_short_0(at_7);
                                    _S257 = _S297;
                                }
                                else
                                {
                                    uint _S298 = load_byte_0(at_7);
                                    _S257 = _S298;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S299 = int(8) % size_0;
                            if(_S299 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(8) >= _S266;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_8 = _S258 + int(0) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S300 = (((uint device*)((at_8))));
                                _S257 = *_S300;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S301 = load_short_0(at_8);
                                    _S257 = _S301;
                                }
                                else
                                {
                                    uint _S302 = load_byte_0(at_8);
                                    _S257 = _S302;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S303 = int(9) % size_0;
                            if(_S303 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(9) >= _S266;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_9 = _S258 + int(0) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S304 = (((uint device*)((at_9))));
                                _S257 = *_S304;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S305 = load_short_0(at_9);
                                    _S257 = _S305;
                                }
                                else
                                {
                                    uint _S306 = load_byte_0(at_9);
                                    _S257 = _S306;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S307 = int(10) % size_0;
                            if(_S307 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(10) >= _S266;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_10 = _S258 + int(0) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S308 = (((uint device*)((at_10))));
                                _S257 = *_S308;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S309 = load_short_0(at_10);
                                    _S257 = _S309;
                                }
                                else
                                {
                                    uint _S310 = load_byte_0(at_10);
                                    _S257 = _S310;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S311 = int(11) % size_0;
                            if(_S311 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(11) >= _S266;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_11 = _S258 + int(0) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S312 = (((uint device*)((at_11))));
                                _S257 = *_S312;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S313 = load_short_0(at_11);
                                    _S257 = _S313;
                                }
                                else
                                {
                                    uint _S314 = load_byte_0(at_11);
                                    _S257 = _S314;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S315 = int(12) % size_0;
                            if(_S315 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(12) >= _S266;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_12 = _S258 + int(0) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S316 = (((uint device*)((at_12))));
                                _S257 = *_S316;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S317 = load_short_0(at_12);
                                    _S257 = _S317;
                                }
                                else
                                {
                                    uint _S318 = load_byte_0(at_12);
                                    _S257 = _S318;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S319 = int(13) % size_0;
                            if(_S319 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(13) >= _S266;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_13 = _S258 + int(0) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S320 = (((uint device*)((at_13))));
                                _S257 = *_S320;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S321 = load_short_0(at_13);
                                    _S257 = _S321;
                                }
                                else
                                {
                                    uint _S322 = load_byte_0(at_13);
                                    _S257 = _S322;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S323 = int(14) % size_0;
                            if(_S323 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(14) >= _S266;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_14 = _S258 + int(0) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S324 = (((uint device*)((at_14))));
                                _S257 = *_S324;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S325 = load_short_0(at_14);
                                    _S257 = _S325;
                                }
                                else
                                {
                                    uint _S326 = load_byte_0(at_14);
                                    _S257 = _S326;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S327 = int(15) % size_0;
                            if(_S327 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(15) >= _S266;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_15 = _S258 + int(0) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S328 = (((uint device*)((at_15))));
                                _S257 = *_S328;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S329 = load_short_0(at_15);
                                    _S257 = _S329;
                                }
                                else
                                {
                                    uint _S330 = load_byte_0(at_15);
                                    _S257 = _S330;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S257 << 24U);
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
                if(int(1) >= _S255)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S331 = ((*(uint4 device*)((_S258 + int(16)))));
                    (&piece_12)->words_0[int(1)] = _S331;
                    break;
                }
                int _S332 = (columns_1 - int(32) * index_5) * size_0 - int(16);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S333 = int(0) % size_0;
                            if(_S333 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(0) >= _S332;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_16 = _S258 + int(16) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S334 = (((uint device*)((at_16))));
                                _S257 = *_S334;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S335 = load_short_0(at_16);
                                    _S257 = _S335;
                                }
                                else
                                {
                                    uint _S336 = load_byte_0(at_16);
                                    _S257 = _S336;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S337 = int(1) % size_0;
                            if(_S337 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(1) >= _S332;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_17 = _S258 + int(16) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S338 = (((uint device*)((at_17))));
                                _S257 = *_S338;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S339 = load_short_0(at_17);
                                    _S257 = _S339;
                                }
                                else
                                {
                                    uint _S340 = load_byte_0(at_17);
                                    _S257 = _S340;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S341 = int(2) % size_0;
                            if(_S341 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(2) >= _S332;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_18 = _S258 + int(16) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S342 = (((uint device*)((at_18))));
                                _S257 = *_S342;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S343 = load_short_0(at_18);
                                    _S257 = _S343;
                                }
                                else
                                {
                                    uint _S344 = load_byte_0(at_18);
                                    _S257 = _S344;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S345 = int(3) % size_0;
                            if(_S345 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(3) >= _S332;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_19 = _S258 + int(16) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S346 = (((uint device*)((at_19))));
                                _S257 = *_S346;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S347 = load_short_0(at_19);
                                    _S257 = _S347;
                                }
                                else
                                {
                                    uint _S348 = load_byte_0(at_19);
                                    _S257 = _S348;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S349 = int(4) % size_0;
                            if(_S349 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(4) >= _S332;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_20 = _S258 + int(16) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S350 = (((uint device*)((at_20))));
                                _S257 = *_S350;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S351 = load_short_0(at_20);
                                    _S257 = _S351;
                                }
                                else
                                {
                                    uint _S352 = load_byte_0(at_20);
                                    _S257 = _S352;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S353 = int(5) % size_0;
                            if(_S353 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(5) >= _S332;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_21 = _S258 + int(16) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S354 = (((uint device*)((at_21))));
                                _S257 = *_S354;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S355 = load_short_0(at_21);
                                    _S257 = _S355;
                                }
                                else
                                {
                                    uint _S356 = load_byte_0(at_21);
                                    _S257 = _S356;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S357 = int(6) % size_0;
                            if(_S357 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(6) >= _S332;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_22 = _S258 + int(16) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S358 = (((uint device*)((at_22))));
                                _S257 = *_S358;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S359 = load_short_0(at_22);
                                    _S257 = _S359;
                                }
                                else
                                {
                                    uint _S360 = load_byte_0(at_22);
                                    _S257 = _S360;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S361 = int(7) % size_0;
                            if(_S361 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(7) >= _S332;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_23 = _S258 + int(16) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S362 = (((uint device*)((at_23))));
                                _S257 = *_S362;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S363 = load_short_0(at_23);
                                    _S257 = _S363;
                                }
                                else
                                {
                                    uint _S364 = load_byte_0(at_23);
                                    _S257 = _S364;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S365 = int(8) % size_0;
                            if(_S365 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(8) >= _S332;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_24 = _S258 + int(16) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S366 = (((uint device*)((at_24))));
                                _S257 = *_S366;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S367 = load_short_0(at_24);
                                    _S257 = _S367;
                                }
                                else
                                {
                                    uint _S368 = load_byte_0(at_24);
                                    _S257 = _S368;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S369 = int(9) % size_0;
                            if(_S369 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(9) >= _S332;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_25 = _S258 + int(16) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S370 = (((uint device*)((at_25))));
                                _S257 = *_S370;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S371 = load_short_0(at_25);
                                    _S257 = _S371;
                                }
                                else
                                {
                                    uint _S372 = load_byte_0(at_25);
                                    _S257 = _S372;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S373 = int(10) % size_0;
                            if(_S373 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(10) >= _S332;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_26 = _S258 + int(16) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S374 = (((uint device*)((at_26))));
                                _S257 = *_S374;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S375 = load_short_0(at_26);
                                    _S257 = _S375;
                                }
                                else
                                {
                                    uint _S376 = load_byte_0(at_26);
                                    _S257 = _S376;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S377 = int(11) % size_0;
                            if(_S377 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(11) >= _S332;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_27 = _S258 + int(16) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S378 = (((uint device*)((at_27))));
                                _S257 = *_S378;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S379 = load_short_0(at_27);
                                    _S257 = _S379;
                                }
                                else
                                {
                                    uint _S380 = load_byte_0(at_27);
                                    _S257 = _S380;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S381 = int(12) % size_0;
                            if(_S381 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(12) >= _S332;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_28 = _S258 + int(16) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S382 = (((uint device*)((at_28))));
                                _S257 = *_S382;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S383 = load_short_0(at_28);
                                    _S257 = _S383;
                                }
                                else
                                {
                                    uint _S384 = load_byte_0(at_28);
                                    _S257 = _S384;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S385 = int(13) % size_0;
                            if(_S385 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(13) >= _S332;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_29 = _S258 + int(16) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S386 = (((uint device*)((at_29))));
                                _S257 = *_S386;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S387 = load_short_0(at_29);
                                    _S257 = _S387;
                                }
                                else
                                {
                                    uint _S388 = load_byte_0(at_29);
                                    _S257 = _S388;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S389 = int(14) % size_0;
                            if(_S389 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(14) >= _S332;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_30 = _S258 + int(16) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S390 = (((uint device*)((at_30))));
                                _S257 = *_S390;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S391 = load_short_0(at_30);
                                    _S257 = _S391;
                                }
                                else
                                {
                                    uint _S392 = load_byte_0(at_30);
                                    _S257 = _S392;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S393 = int(15) % size_0;
                            if(_S393 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(15) >= _S332;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_31 = _S258 + int(16) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S394 = (((uint device*)((at_31))));
                                _S257 = *_S394;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S395 = load_short_0(at_31);
                                    _S257 = _S395;
                                }
                                else
                                {
                                    uint _S396 = load_byte_0(at_31);
                                    _S257 = _S396;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S257 << 24U);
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
                if(int(2) >= _S255)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S397 = ((*(uint4 device*)((_S258 + int(32)))));
                    (&piece_12)->words_0[int(2)] = _S397;
                    break;
                }
                int _S398 = (columns_1 - int(32) * index_5) * size_0 - int(32);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S399 = int(0) % size_0;
                            if(_S399 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(0) >= _S398;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_32 = _S258 + int(32) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S400 = (((uint device*)((at_32))));
                                _S257 = *_S400;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S401 = load_short_0(at_32);
                                    _S257 = _S401;
                                }
                                else
                                {
                                    uint _S402 = load_byte_0(at_32);
                                    _S257 = _S402;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S403 = int(1) % size_0;
                            if(_S403 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(1) >= _S398;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_33 = _S258 + int(32) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S404 = (((uint device*)((at_33))));
                                _S257 = *_S404;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S405 = load_short_0(at_33);
                                    _S257 = _S405;
                                }
                                else
                                {
                                    uint _S406 = load_byte_0(at_33);
                                    _S257 = _S406;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S407 = int(2) % size_0;
                            if(_S407 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(2) >= _S398;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_34 = _S258 + int(32) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S408 = (((uint device*)((at_34))));
                                _S257 = *_S408;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S409 = load_short_0(at_34);
                                    _S257 = _S409;
                                }
                                else
                                {
                                    uint _S410 = load_byte_0(at_34);
                                    _S257 = _S410;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S411 = int(3) % size_0;
                            if(_S411 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(3) >= _S398;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_35 = _S258 + int(32) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S412 = (((uint device*)((at_35))));
                                _S257 = *_S412;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S413 = load_short_0(at_35);
                                    _S257 = _S413;
                                }
                                else
                                {
                                    uint _S414 = load_byte_0(at_35);
                                    _S257 = _S414;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S415 = int(4) % size_0;
                            if(_S415 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(4) >= _S398;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_36 = _S258 + int(32) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S416 = (((uint device*)((at_36))));
                                _S257 = *_S416;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S417 = load_short_0(at_36);
                                    _S257 = _S417;
                                }
                                else
                                {
                                    uint _S418 = load_byte_0(at_36);
                                    _S257 = _S418;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S419 = int(5) % size_0;
                            if(_S419 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(5) >= _S398;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_37 = _S258 + int(32) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S420 = (((uint device*)((at_37))));
                                _S257 = *_S420;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S421 = load_short_0(at_37);
                                    _S257 = _S421;
                                }
                                else
                                {
                                    uint _S422 = load_byte_0(at_37);
                                    _S257 = _S422;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S423 = int(6) % size_0;
                            if(_S423 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(6) >= _S398;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_38 = _S258 + int(32) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S424 = (((uint device*)((at_38))));
                                _S257 = *_S424;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S425 = load_short_0(at_38);
                                    _S257 = _S425;
                                }
                                else
                                {
                                    uint _S426 = load_byte_0(at_38);
                                    _S257 = _S426;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S427 = int(7) % size_0;
                            if(_S427 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(7) >= _S398;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_39 = _S258 + int(32) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S428 = (((uint device*)((at_39))));
                                _S257 = *_S428;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S429 = load_short_0(at_39);
                                    _S257 = _S429;
                                }
                                else
                                {
                                    uint _S430 = load_byte_0(at_39);
                                    _S257 = _S430;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S431 = int(8) % size_0;
                            if(_S431 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(8) >= _S398;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_40 = _S258 + int(32) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S432 = (((uint device*)((at_40))));
                                _S257 = *_S432;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S433 = load_short_0(at_40);
                                    _S257 = _S433;
                                }
                                else
                                {
                                    uint _S434 = load_byte_0(at_40);
                                    _S257 = _S434;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S435 = int(9) % size_0;
                            if(_S435 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(9) >= _S398;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_41 = _S258 + int(32) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S436 = (((uint device*)((at_41))));
                                _S257 = *_S436;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S437 = load_short_0(at_41);
                                    _S257 = _S437;
                                }
                                else
                                {
                                    uint _S438 = load_byte_0(at_41);
                                    _S257 = _S438;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S439 = int(10) % size_0;
                            if(_S439 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(10) >= _S398;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_42 = _S258 + int(32) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S440 = (((uint device*)((at_42))));
                                _S257 = *_S440;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S441 = load_short_0(at_42);
                                    _S257 = _S441;
                                }
                                else
                                {
                                    uint _S442 = load_byte_0(at_42);
                                    _S257 = _S442;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S443 = int(11) % size_0;
                            if(_S443 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(11) >= _S398;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_43 = _S258 + int(32) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S444 = (((uint device*)((at_43))));
                                _S257 = *_S444;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S445 = load_short_0(at_43);
                                    _S257 = _S445;
                                }
                                else
                                {
                                    uint _S446 = load_byte_0(at_43);
                                    _S257 = _S446;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S447 = int(12) % size_0;
                            if(_S447 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(12) >= _S398;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_44 = _S258 + int(32) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S448 = (((uint device*)((at_44))));
                                _S257 = *_S448;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S449 = load_short_0(at_44);
                                    _S257 = _S449;
                                }
                                else
                                {
                                    uint _S450 = load_byte_0(at_44);
                                    _S257 = _S450;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S451 = int(13) % size_0;
                            if(_S451 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(13) >= _S398;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_45 = _S258 + int(32) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S452 = (((uint device*)((at_45))));
                                _S257 = *_S452;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S453 = load_short_0(at_45);
                                    _S257 = _S453;
                                }
                                else
                                {
                                    uint _S454 = load_byte_0(at_45);
                                    _S257 = _S454;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S455 = int(14) % size_0;
                            if(_S455 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(14) >= _S398;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_46 = _S258 + int(32) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S456 = (((uint device*)((at_46))));
                                _S257 = *_S456;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S457 = load_short_0(at_46);
                                    _S257 = _S457;
                                }
                                else
                                {
                                    uint _S458 = load_byte_0(at_46);
                                    _S257 = _S458;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S459 = int(15) % size_0;
                            if(_S459 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(15) >= _S398;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_47 = _S258 + int(32) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S460 = (((uint device*)((at_47))));
                                _S257 = *_S460;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S461 = load_short_0(at_47);
                                    _S257 = _S461;
                                }
                                else
                                {
                                    uint _S462 = load_byte_0(at_47);
                                    _S257 = _S462;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S257 << 24U);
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
                if(int(3) >= _S255)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S463 = ((*(uint4 device*)((_S258 + int(48)))));
                    (&piece_12)->words_0[int(3)] = _S463;
                    break;
                }
                int _S464 = (columns_1 - int(32) * index_5) * size_0 - int(48);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S465 = int(0) % size_0;
                            if(_S465 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(0) >= _S464;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_48 = _S258 + int(48) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S466 = (((uint device*)((at_48))));
                                _S257 = *_S466;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S467 = load_short_0(at_48);
                                    _S257 = _S467;
                                }
                                else
                                {
                                    uint _S468 = load_byte_0(at_48);
                                    _S257 = _S468;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S469 = int(1) % size_0;
                            if(_S469 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(1) >= _S464;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_49 = _S258 + int(48) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S470 = (((uint device*)((at_49))));
                                _S257 = *_S470;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S471 = load_short_0(at_49);
                                    _S257 = _S471;
                                }
                                else
                                {
                                    uint _S472 = load_byte_0(at_49);
                                    _S257 = _S472;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S473 = int(2) % size_0;
                            if(_S473 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(2) >= _S464;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_50 = _S258 + int(48) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S474 = (((uint device*)((at_50))));
                                _S257 = *_S474;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S475 = load_short_0(at_50);
                                    _S257 = _S475;
                                }
                                else
                                {
                                    uint _S476 = load_byte_0(at_50);
                                    _S257 = _S476;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S477 = int(3) % size_0;
                            if(_S477 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(3) >= _S464;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_51 = _S258 + int(48) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S478 = (((uint device*)((at_51))));
                                _S257 = *_S478;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S479 = load_short_0(at_51);
                                    _S257 = _S479;
                                }
                                else
                                {
                                    uint _S480 = load_byte_0(at_51);
                                    _S257 = _S480;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S481 = int(4) % size_0;
                            if(_S481 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(4) >= _S464;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_52 = _S258 + int(48) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S482 = (((uint device*)((at_52))));
                                _S257 = *_S482;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S483 = load_short_0(at_52);
                                    _S257 = _S483;
                                }
                                else
                                {
                                    uint _S484 = load_byte_0(at_52);
                                    _S257 = _S484;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S485 = int(5) % size_0;
                            if(_S485 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(5) >= _S464;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_53 = _S258 + int(48) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S486 = (((uint device*)((at_53))));
                                _S257 = *_S486;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S487 = load_short_0(at_53);
                                    _S257 = _S487;
                                }
                                else
                                {
                                    uint _S488 = load_byte_0(at_53);
                                    _S257 = _S488;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S489 = int(6) % size_0;
                            if(_S489 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(6) >= _S464;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_54 = _S258 + int(48) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S490 = (((uint device*)((at_54))));
                                _S257 = *_S490;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S491 = load_short_0(at_54);
                                    _S257 = _S491;
                                }
                                else
                                {
                                    uint _S492 = load_byte_0(at_54);
                                    _S257 = _S492;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S493 = int(7) % size_0;
                            if(_S493 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(7) >= _S464;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_55 = _S258 + int(48) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S494 = (((uint device*)((at_55))));
                                _S257 = *_S494;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S495 = load_short_0(at_55);
                                    _S257 = _S495;
                                }
                                else
                                {
                                    uint _S496 = load_byte_0(at_55);
                                    _S257 = _S496;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S497 = int(8) % size_0;
                            if(_S497 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(8) >= _S464;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_56 = _S258 + int(48) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S498 = (((uint device*)((at_56))));
                                _S257 = *_S498;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S499 = load_short_0(at_56);
                                    _S257 = _S499;
                                }
                                else
                                {
                                    uint _S500 = load_byte_0(at_56);
                                    _S257 = _S500;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S501 = int(9) % size_0;
                            if(_S501 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(9) >= _S464;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_57 = _S258 + int(48) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S502 = (((uint device*)((at_57))));
                                _S257 = *_S502;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S503 = load_short_0(at_57);
                                    _S257 = _S503;
                                }
                                else
                                {
                                    uint _S504 = load_byte_0(at_57);
                                    _S257 = _S504;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S505 = int(10) % size_0;
                            if(_S505 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(10) >= _S464;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_58 = _S258 + int(48) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S506 = (((uint device*)((at_58))));
                                _S257 = *_S506;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S507 = load_short_0(at_58);
                                    _S257 = _S507;
                                }
                                else
                                {
                                    uint _S508 = load_byte_0(at_58);
                                    _S257 = _S508;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S509 = int(11) % size_0;
                            if(_S509 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(11) >= _S464;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_59 = _S258 + int(48) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S510 = (((uint device*)((at_59))));
                                _S257 = *_S510;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S511 = load_short_0(at_59);
                                    _S257 = _S511;
                                }
                                else
                                {
                                    uint _S512 = load_byte_0(at_59);
                                    _S257 = _S512;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S513 = int(12) % size_0;
                            if(_S513 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(12) >= _S464;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_60 = _S258 + int(48) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S514 = (((uint device*)((at_60))));
                                _S257 = *_S514;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S515 = load_short_0(at_60);
                                    _S257 = _S515;
                                }
                                else
                                {
                                    uint _S516 = load_byte_0(at_60);
                                    _S257 = _S516;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S517 = int(13) % size_0;
                            if(_S517 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(13) >= _S464;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_61 = _S258 + int(48) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S518 = (((uint device*)((at_61))));
                                _S257 = *_S518;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S519 = load_short_0(at_61);
                                    _S257 = _S519;
                                }
                                else
                                {
                                    uint _S520 = load_byte_0(at_61);
                                    _S257 = _S520;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S521 = int(14) % size_0;
                            if(_S521 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(14) >= _S464;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_62 = _S258 + int(48) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S522 = (((uint device*)((at_62))));
                                _S257 = *_S522;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S523 = load_short_0(at_62);
                                    _S257 = _S523;
                                }
                                else
                                {
                                    uint _S524 = load_byte_0(at_62);
                                    _S257 = _S524;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S525 = int(15) % size_0;
                            if(_S525 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(15) >= _S464;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_63 = _S258 + int(48) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S526 = (((uint device*)((at_63))));
                                _S257 = *_S526;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S527 = load_short_0(at_63);
                                    _S257 = _S527;
                                }
                                else
                                {
                                    uint _S528 = load_byte_0(at_63);
                                    _S257 = _S528;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S257 << 24U);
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
                if(int(4) >= _S255)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S529 = ((*(uint4 device*)((_S258 + int(64)))));
                    (&piece_12)->words_0[int(4)] = _S529;
                    break;
                }
                int _S530 = (columns_1 - int(32) * index_5) * size_0 - int(64);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S531 = int(0) % size_0;
                            if(_S531 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(0) >= _S530;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_64 = _S258 + int(64) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S532 = (((uint device*)((at_64))));
                                _S257 = *_S532;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S533 = load_short_0(at_64);
                                    _S257 = _S533;
                                }
                                else
                                {
                                    uint _S534 = load_byte_0(at_64);
                                    _S257 = _S534;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S535 = int(1) % size_0;
                            if(_S535 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(1) >= _S530;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_65 = _S258 + int(64) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S536 = (((uint device*)((at_65))));
                                _S257 = *_S536;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S537 = load_short_0(at_65);
                                    _S257 = _S537;
                                }
                                else
                                {
                                    uint _S538 = load_byte_0(at_65);
                                    _S257 = _S538;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S539 = int(2) % size_0;
                            if(_S539 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(2) >= _S530;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_66 = _S258 + int(64) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S540 = (((uint device*)((at_66))));
                                _S257 = *_S540;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S541 = load_short_0(at_66);
                                    _S257 = _S541;
                                }
                                else
                                {
                                    uint _S542 = load_byte_0(at_66);
                                    _S257 = _S542;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S543 = int(3) % size_0;
                            if(_S543 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(3) >= _S530;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_67 = _S258 + int(64) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S544 = (((uint device*)((at_67))));
                                _S257 = *_S544;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S545 = load_short_0(at_67);
                                    _S257 = _S545;
                                }
                                else
                                {
                                    uint _S546 = load_byte_0(at_67);
                                    _S257 = _S546;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S547 = int(4) % size_0;
                            if(_S547 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(4) >= _S530;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_68 = _S258 + int(64) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S548 = (((uint device*)((at_68))));
                                _S257 = *_S548;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S549 = load_short_0(at_68);
                                    _S257 = _S549;
                                }
                                else
                                {
                                    uint _S550 = load_byte_0(at_68);
                                    _S257 = _S550;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S551 = int(5) % size_0;
                            if(_S551 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(5) >= _S530;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_69 = _S258 + int(64) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S552 = (((uint device*)((at_69))));
                                _S257 = *_S552;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S553 = load_short_0(at_69);
                                    _S257 = _S553;
                                }
                                else
                                {
                                    uint _S554 = load_byte_0(at_69);
                                    _S257 = _S554;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S555 = int(6) % size_0;
                            if(_S555 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(6) >= _S530;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_70 = _S258 + int(64) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S556 = (((uint device*)((at_70))));
                                _S257 = *_S556;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S557 = load_short_0(at_70);
                                    _S257 = _S557;
                                }
                                else
                                {
                                    uint _S558 = load_byte_0(at_70);
                                    _S257 = _S558;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S559 = int(7) % size_0;
                            if(_S559 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(7) >= _S530;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_71 = _S258 + int(64) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S560 = (((uint device*)((at_71))));
                                _S257 = *_S560;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S561 = load_short_0(at_71);
                                    _S257 = _S561;
                                }
                                else
                                {
                                    uint _S562 = load_byte_0(at_71);
                                    _S257 = _S562;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S563 = int(8) % size_0;
                            if(_S563 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(8) >= _S530;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_72 = _S258 + int(64) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S564 = (((uint device*)((at_72))));
                                _S257 = *_S564;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S565 = load_short_0(at_72);
                                    _S257 = _S565;
                                }
                                else
                                {
                                    uint _S566 = load_byte_0(at_72);
                                    _S257 = _S566;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S567 = int(9) % size_0;
                            if(_S567 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(9) >= _S530;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_73 = _S258 + int(64) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S568 = (((uint device*)((at_73))));
                                _S257 = *_S568;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S569 = load_short_0(at_73);
                                    _S257 = _S569;
                                }
                                else
                                {
                                    uint _S570 = load_byte_0(at_73);
                                    _S257 = _S570;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S571 = int(10) % size_0;
                            if(_S571 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(10) >= _S530;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_74 = _S258 + int(64) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S572 = (((uint device*)((at_74))));
                                _S257 = *_S572;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S573 = load_short_0(at_74);
                                    _S257 = _S573;
                                }
                                else
                                {
                                    uint _S574 = load_byte_0(at_74);
                                    _S257 = _S574;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S575 = int(11) % size_0;
                            if(_S575 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(11) >= _S530;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_75 = _S258 + int(64) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S576 = (((uint device*)((at_75))));
                                _S257 = *_S576;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S577 = load_short_0(at_75);
                                    _S257 = _S577;
                                }
                                else
                                {
                                    uint _S578 = load_byte_0(at_75);
                                    _S257 = _S578;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S579 = int(12) % size_0;
                            if(_S579 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(12) >= _S530;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_76 = _S258 + int(64) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S580 = (((uint device*)((at_76))));
                                _S257 = *_S580;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S581 = load_short_0(at_76);
                                    _S257 = _S581;
                                }
                                else
                                {
                                    uint _S582 = load_byte_0(at_76);
                                    _S257 = _S582;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S583 = int(13) % size_0;
                            if(_S583 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(13) >= _S530;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_77 = _S258 + int(64) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S584 = (((uint device*)((at_77))));
                                _S257 = *_S584;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S585 = load_short_0(at_77);
                                    _S257 = _S585;
                                }
                                else
                                {
                                    uint _S586 = load_byte_0(at_77);
                                    _S257 = _S586;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S587 = int(14) % size_0;
                            if(_S587 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(14) >= _S530;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_78 = _S258 + int(64) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S588 = (((uint device*)((at_78))));
                                _S257 = *_S588;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S589 = load_short_0(at_78);
                                    _S257 = _S589;
                                }
                                else
                                {
                                    uint _S590 = load_byte_0(at_78);
                                    _S257 = _S590;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S591 = int(15) % size_0;
                            if(_S591 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(15) >= _S530;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_79 = _S258 + int(64) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S592 = (((uint device*)((at_79))));
                                _S257 = *_S592;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S593 = load_short_0(at_79);
                                    _S257 = _S593;
                                }
                                else
                                {
                                    uint _S594 = load_byte_0(at_79);
                                    _S257 = _S594;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S257 << 24U);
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
                if(int(5) >= _S255)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S595 = ((*(uint4 device*)((_S258 + int(80)))));
                    (&piece_12)->words_0[int(5)] = _S595;
                    break;
                }
                int _S596 = (columns_1 - int(32) * index_5) * size_0 - int(80);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S597 = int(0) % size_0;
                            if(_S597 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(0) >= _S596;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_80 = _S258 + int(80) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S598 = (((uint device*)((at_80))));
                                _S257 = *_S598;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S599 = load_short_0(at_80);
                                    _S257 = _S599;
                                }
                                else
                                {
                                    uint _S600 = load_byte_0(at_80);
                                    _S257 = _S600;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S601 = int(1) % size_0;
                            if(_S601 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(1) >= _S596;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_81 = _S258 + int(80) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S602 = (((uint device*)((at_81))));
                                _S257 = *_S602;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S603 = load_short_0(at_81);
                                    _S257 = _S603;
                                }
                                else
                                {
                                    uint _S604 = load_byte_0(at_81);
                                    _S257 = _S604;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S605 = int(2) % size_0;
                            if(_S605 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(2) >= _S596;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_82 = _S258 + int(80) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S606 = (((uint device*)((at_82))));
                                _S257 = *_S606;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S607 = load_short_0(at_82);
                                    _S257 = _S607;
                                }
                                else
                                {
                                    uint _S608 = load_byte_0(at_82);
                                    _S257 = _S608;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S609 = int(3) % size_0;
                            if(_S609 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(3) >= _S596;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_83 = _S258 + int(80) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S610 = (((uint device*)((at_83))));
                                _S257 = *_S610;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S611 = load_short_0(at_83);
                                    _S257 = _S611;
                                }
                                else
                                {
                                    uint _S612 = load_byte_0(at_83);
                                    _S257 = _S612;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S613 = int(4) % size_0;
                            if(_S613 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(4) >= _S596;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_84 = _S258 + int(80) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S614 = (((uint device*)((at_84))));
                                _S257 = *_S614;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S615 = load_short_0(at_84);
                                    _S257 = _S615;
                                }
                                else
                                {
                                    uint _S616 = load_byte_0(at_84);
                                    _S257 = _S616;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S617 = int(5) % size_0;
                            if(_S617 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(5) >= _S596;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_85 = _S258 + int(80) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S618 = (((uint device*)((at_85))));
                                _S257 = *_S618;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S619 = load_short_0(at_85);
                                    _S257 = _S619;
                                }
                                else
                                {
                                    uint _S620 = load_byte_0(at_85);
                                    _S257 = _S620;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S621 = int(6) % size_0;
                            if(_S621 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(6) >= _S596;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_86 = _S258 + int(80) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S622 = (((uint device*)((at_86))));
                                _S257 = *_S622;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S623 = load_short_0(at_86);
                                    _S257 = _S623;
                                }
                                else
                                {
                                    uint _S624 = load_byte_0(at_86);
                                    _S257 = _S624;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S625 = int(7) % size_0;
                            if(_S625 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(7) >= _S596;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_87 = _S258 + int(80) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S626 = (((uint device*)((at_87))));
                                _S257 = *_S626;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S627 = load_short_0(at_87);
                                    _S257 = _S627;
                                }
                                else
                                {
                                    uint _S628 = load_byte_0(at_87);
                                    _S257 = _S628;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S629 = int(8) % size_0;
                            if(_S629 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(8) >= _S596;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_88 = _S258 + int(80) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S630 = (((uint device*)((at_88))));
                                _S257 = *_S630;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S631 = load_short_0(at_88);
                                    _S257 = _S631;
                                }
                                else
                                {
                                    uint _S632 = load_byte_0(at_88);
                                    _S257 = _S632;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S633 = int(9) % size_0;
                            if(_S633 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(9) >= _S596;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_89 = _S258 + int(80) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S634 = (((uint device*)((at_89))));
                                _S257 = *_S634;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S635 = load_short_0(at_89);
                                    _S257 = _S635;
                                }
                                else
                                {
                                    uint _S636 = load_byte_0(at_89);
                                    _S257 = _S636;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S637 = int(10) % size_0;
                            if(_S637 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(10) >= _S596;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_90 = _S258 + int(80) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S638 = (((uint device*)((at_90))));
                                _S257 = *_S638;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S639 = load_short_0(at_90);
                                    _S257 = _S639;
                                }
                                else
                                {
                                    uint _S640 = load_byte_0(at_90);
                                    _S257 = _S640;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S641 = int(11) % size_0;
                            if(_S641 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(11) >= _S596;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_91 = _S258 + int(80) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S642 = (((uint device*)((at_91))));
                                _S257 = *_S642;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S643 = load_short_0(at_91);
                                    _S257 = _S643;
                                }
                                else
                                {
                                    uint _S644 = load_byte_0(at_91);
                                    _S257 = _S644;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S645 = int(12) % size_0;
                            if(_S645 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(12) >= _S596;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_92 = _S258 + int(80) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S646 = (((uint device*)((at_92))));
                                _S257 = *_S646;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S647 = load_short_0(at_92);
                                    _S257 = _S647;
                                }
                                else
                                {
                                    uint _S648 = load_byte_0(at_92);
                                    _S257 = _S648;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S649 = int(13) % size_0;
                            if(_S649 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(13) >= _S596;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_93 = _S258 + int(80) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S650 = (((uint device*)((at_93))));
                                _S257 = *_S650;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S651 = load_short_0(at_93);
                                    _S257 = _S651;
                                }
                                else
                                {
                                    uint _S652 = load_byte_0(at_93);
                                    _S257 = _S652;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S653 = int(14) % size_0;
                            if(_S653 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(14) >= _S596;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_94 = _S258 + int(80) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S654 = (((uint device*)((at_94))));
                                _S257 = *_S654;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S655 = load_short_0(at_94);
                                    _S257 = _S655;
                                }
                                else
                                {
                                    uint _S656 = load_byte_0(at_94);
                                    _S257 = _S656;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S657 = int(15) % size_0;
                            if(_S657 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(15) >= _S596;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_95 = _S258 + int(80) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S658 = (((uint device*)((at_95))));
                                _S257 = *_S658;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S659 = load_short_0(at_95);
                                    _S257 = _S659;
                                }
                                else
                                {
                                    uint _S660 = load_byte_0(at_95);
                                    _S257 = _S660;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S257 << 24U);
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
                if(int(6) >= _S255)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S661 = ((*(uint4 device*)((_S258 + int(96)))));
                    (&piece_12)->words_0[int(6)] = _S661;
                    break;
                }
                int _S662 = (columns_1 - int(32) * index_5) * size_0 - int(96);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S663 = int(0) % size_0;
                            if(_S663 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(0) >= _S662;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_96 = _S258 + int(96) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S664 = (((uint device*)((at_96))));
                                _S257 = *_S664;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S665 = load_short_0(at_96);
                                    _S257 = _S665;
                                }
                                else
                                {
                                    uint _S666 = load_byte_0(at_96);
                                    _S257 = _S666;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S667 = int(1) % size_0;
                            if(_S667 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(1) >= _S662;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_97 = _S258 + int(96) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S668 = (((uint device*)((at_97))));
                                _S257 = *_S668;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S669 = load_short_0(at_97);
                                    _S257 = _S669;
                                }
                                else
                                {
                                    uint _S670 = load_byte_0(at_97);
                                    _S257 = _S670;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S671 = int(2) % size_0;
                            if(_S671 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(2) >= _S662;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_98 = _S258 + int(96) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S672 = (((uint device*)((at_98))));
                                _S257 = *_S672;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S673 = load_short_0(at_98);
                                    _S257 = _S673;
                                }
                                else
                                {
                                    uint _S674 = load_byte_0(at_98);
                                    _S257 = _S674;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S675 = int(3) % size_0;
                            if(_S675 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(3) >= _S662;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_99 = _S258 + int(96) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S676 = (((uint device*)((at_99))));
                                _S257 = *_S676;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S677 = load_short_0(at_99);
                                    _S257 = _S677;
                                }
                                else
                                {
                                    uint _S678 = load_byte_0(at_99);
                                    _S257 = _S678;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S679 = int(4) % size_0;
                            if(_S679 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(4) >= _S662;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_100 = _S258 + int(96) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S680 = (((uint device*)((at_100))));
                                _S257 = *_S680;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S681 = load_short_0(at_100);
                                    _S257 = _S681;
                                }
                                else
                                {
                                    uint _S682 = load_byte_0(at_100);
                                    _S257 = _S682;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S683 = int(5) % size_0;
                            if(_S683 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(5) >= _S662;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_101 = _S258 + int(96) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S684 = (((uint device*)((at_101))));
                                _S257 = *_S684;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S685 = load_short_0(at_101);
                                    _S257 = _S685;
                                }
                                else
                                {
                                    uint _S686 = load_byte_0(at_101);
                                    _S257 = _S686;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S687 = int(6) % size_0;
                            if(_S687 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(6) >= _S662;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_102 = _S258 + int(96) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S688 = (((uint device*)((at_102))));
                                _S257 = *_S688;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S689 = load_short_0(at_102);
                                    _S257 = _S689;
                                }
                                else
                                {
                                    uint _S690 = load_byte_0(at_102);
                                    _S257 = _S690;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S691 = int(7) % size_0;
                            if(_S691 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(7) >= _S662;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_103 = _S258 + int(96) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S692 = (((uint device*)((at_103))));
                                _S257 = *_S692;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S693 = load_short_0(at_103);
                                    _S257 = _S693;
                                }
                                else
                                {
                                    uint _S694 = load_byte_0(at_103);
                                    _S257 = _S694;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S695 = int(8) % size_0;
                            if(_S695 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(8) >= _S662;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_104 = _S258 + int(96) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S696 = (((uint device*)((at_104))));
                                _S257 = *_S696;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S697 = load_short_0(at_104);
                                    _S257 = _S697;
                                }
                                else
                                {
                                    uint _S698 = load_byte_0(at_104);
                                    _S257 = _S698;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S699 = int(9) % size_0;
                            if(_S699 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(9) >= _S662;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_105 = _S258 + int(96) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S700 = (((uint device*)((at_105))));
                                _S257 = *_S700;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S701 = load_short_0(at_105);
                                    _S257 = _S701;
                                }
                                else
                                {
                                    uint _S702 = load_byte_0(at_105);
                                    _S257 = _S702;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S703 = int(10) % size_0;
                            if(_S703 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(10) >= _S662;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_106 = _S258 + int(96) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S704 = (((uint device*)((at_106))));
                                _S257 = *_S704;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S705 = load_short_0(at_106);
                                    _S257 = _S705;
                                }
                                else
                                {
                                    uint _S706 = load_byte_0(at_106);
                                    _S257 = _S706;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S707 = int(11) % size_0;
                            if(_S707 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(11) >= _S662;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_107 = _S258 + int(96) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S708 = (((uint device*)((at_107))));
                                _S257 = *_S708;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S709 = load_short_0(at_107);
                                    _S257 = _S709;
                                }
                                else
                                {
                                    uint _S710 = load_byte_0(at_107);
                                    _S257 = _S710;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S711 = int(12) % size_0;
                            if(_S711 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(12) >= _S662;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_108 = _S258 + int(96) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S712 = (((uint device*)((at_108))));
                                _S257 = *_S712;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S713 = load_short_0(at_108);
                                    _S257 = _S713;
                                }
                                else
                                {
                                    uint _S714 = load_byte_0(at_108);
                                    _S257 = _S714;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S715 = int(13) % size_0;
                            if(_S715 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(13) >= _S662;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_109 = _S258 + int(96) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S716 = (((uint device*)((at_109))));
                                _S257 = *_S716;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S717 = load_short_0(at_109);
                                    _S257 = _S717;
                                }
                                else
                                {
                                    uint _S718 = load_byte_0(at_109);
                                    _S257 = _S718;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S719 = int(14) % size_0;
                            if(_S719 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(14) >= _S662;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_110 = _S258 + int(96) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S720 = (((uint device*)((at_110))));
                                _S257 = *_S720;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S721 = load_short_0(at_110);
                                    _S257 = _S721;
                                }
                                else
                                {
                                    uint _S722 = load_byte_0(at_110);
                                    _S257 = _S722;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S723 = int(15) % size_0;
                            if(_S723 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(15) >= _S662;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_111 = _S258 + int(96) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S724 = (((uint device*)((at_111))));
                                _S257 = *_S724;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S725 = load_short_0(at_111);
                                    _S257 = _S725;
                                }
                                else
                                {
                                    uint _S726 = load_byte_0(at_111);
                                    _S257 = _S726;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S257 << 24U);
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
                if(int(7) >= _S255)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S727 = ((*(uint4 device*)((_S258 + int(112)))));
                    (&piece_12)->words_0[int(7)] = _S727;
                    break;
                }
                int _S728 = (columns_1 - int(32) * index_5) * size_0 - int(112);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S729 = int(0) % size_0;
                            if(_S729 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(0) >= _S728;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_112 = _S258 + int(112) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S730 = (((uint device*)((at_112))));
                                _S257 = *_S730;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S731 = load_short_0(at_112);
                                    _S257 = _S731;
                                }
                                else
                                {
                                    uint _S732 = load_byte_0(at_112);
                                    _S257 = _S732;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S733 = int(1) % size_0;
                            if(_S733 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(1) >= _S728;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_113 = _S258 + int(112) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S734 = (((uint device*)((at_113))));
                                _S257 = *_S734;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S735 = load_short_0(at_113);
                                    _S257 = _S735;
                                }
                                else
                                {
                                    uint _S736 = load_byte_0(at_113);
                                    _S257 = _S736;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S737 = int(2) % size_0;
                            if(_S737 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(2) >= _S728;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_114 = _S258 + int(112) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S738 = (((uint device*)((at_114))));
                                _S257 = *_S738;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S739 = load_short_0(at_114);
                                    _S257 = _S739;
                                }
                                else
                                {
                                    uint _S740 = load_byte_0(at_114);
                                    _S257 = _S740;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S741 = int(3) % size_0;
                            if(_S741 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(3) >= _S728;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_115 = _S258 + int(112) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S742 = (((uint device*)((at_115))));
                                _S257 = *_S742;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S743 = load_short_0(at_115);
                                    _S257 = _S743;
                                }
                                else
                                {
                                    uint _S744 = load_byte_0(at_115);
                                    _S257 = _S744;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S745 = int(4) % size_0;
                            if(_S745 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(4) >= _S728;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_116 = _S258 + int(112) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S746 = (((uint device*)((at_116))));
                                _S257 = *_S746;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S747 = load_short_0(at_116);
                                    _S257 = _S747;
                                }
                                else
                                {
                                    uint _S748 = load_byte_0(at_116);
                                    _S257 = _S748;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S749 = int(5) % size_0;
                            if(_S749 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(5) >= _S728;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_117 = _S258 + int(112) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S750 = (((uint device*)((at_117))));
                                _S257 = *_S750;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S751 = load_short_0(at_117);
                                    _S257 = _S751;
                                }
                                else
                                {
                                    uint _S752 = load_byte_0(at_117);
                                    _S257 = _S752;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S753 = int(6) % size_0;
                            if(_S753 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(6) >= _S728;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_118 = _S258 + int(112) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S754 = (((uint device*)((at_118))));
                                _S257 = *_S754;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S755 = load_short_0(at_118);
                                    _S257 = _S755;
                                }
                                else
                                {
                                    uint _S756 = load_byte_0(at_118);
                                    _S257 = _S756;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S757 = int(7) % size_0;
                            if(_S757 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(7) >= _S728;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_119 = _S258 + int(112) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S758 = (((uint device*)((at_119))));
                                _S257 = *_S758;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S759 = load_short_0(at_119);
                                    _S257 = _S759;
                                }
                                else
                                {
                                    uint _S760 = load_byte_0(at_119);
                                    _S257 = _S760;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S761 = int(8) % size_0;
                            if(_S761 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(8) >= _S728;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_120 = _S258 + int(112) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S762 = (((uint device*)((at_120))));
                                _S257 = *_S762;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S763 = load_short_0(at_120);
                                    _S257 = _S763;
                                }
                                else
                                {
                                    uint _S764 = load_byte_0(at_120);
                                    _S257 = _S764;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S765 = int(9) % size_0;
                            if(_S765 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(9) >= _S728;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_121 = _S258 + int(112) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S766 = (((uint device*)((at_121))));
                                _S257 = *_S766;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S767 = load_short_0(at_121);
                                    _S257 = _S767;
                                }
                                else
                                {
                                    uint _S768 = load_byte_0(at_121);
                                    _S257 = _S768;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S769 = int(10) % size_0;
                            if(_S769 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(10) >= _S728;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_122 = _S258 + int(112) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S770 = (((uint device*)((at_122))));
                                _S257 = *_S770;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S771 = load_short_0(at_122);
                                    _S257 = _S771;
                                }
                                else
                                {
                                    uint _S772 = load_byte_0(at_122);
                                    _S257 = _S772;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S773 = int(11) % size_0;
                            if(_S773 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(11) >= _S728;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_123 = _S258 + int(112) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S774 = (((uint device*)((at_123))));
                                _S257 = *_S774;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S775 = load_short_0(at_123);
                                    _S257 = _S775;
                                }
                                else
                                {
                                    uint _S776 = load_byte_0(at_123);
                                    _S257 = _S776;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S257 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S777 = int(12) % size_0;
                            if(_S777 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(12) >= _S728;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_124 = _S258 + int(112) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S778 = (((uint device*)((at_124))));
                                _S257 = *_S778;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S779 = load_short_0(at_124);
                                    _S257 = _S779;
                                }
                                else
                                {
                                    uint _S780 = load_byte_0(at_124);
                                    _S257 = _S780;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S257 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S781 = int(13) % size_0;
                            if(_S781 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(13) >= _S728;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_125 = _S258 + int(112) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S782 = (((uint device*)((at_125))));
                                _S257 = *_S782;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S783 = load_short_0(at_125);
                                    _S257 = _S783;
                                }
                                else
                                {
                                    uint _S784 = load_byte_0(at_125);
                                    _S257 = _S784;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S257 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S785 = int(14) % size_0;
                            if(_S785 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(14) >= _S728;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_126 = _S258 + int(112) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S786 = (((uint device*)((at_126))));
                                _S257 = *_S786;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S787 = load_short_0(at_126);
                                    _S257 = _S787;
                                }
                                else
                                {
                                    uint _S788 = load_byte_0(at_126);
                                    _S257 = _S788;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S257 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S789 = int(15) % size_0;
                            if(_S789 != int(0))
                            {
                                _S256 = true;
                            }
                            else
                            {
                                _S256 = int(15) >= _S728;
                            }
                            if(_S256)
                            {
                                break;
                            }
                            uchar device* at_127 = _S258 + int(112) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S790 = (((uint device*)((at_127))));
                                _S257 = *_S790;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S791 = load_short_0(at_127);
                                    _S257 = _S791;
                                }
                                else
                                {
                                    uint _S792 = load_byte_0(at_127);
                                    _S257 = _S792;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S257 << 24U);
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
    uint _S793 = uint(index_6);
    uint block_21 = _S793 / 8U;
    uint part_11 = _S793 % 8U;
    switch(type_0())
    {
    case int(2):
        {
            Piece_0 _S794 = load_small_block_0(row_3, index_6, false, false);
            return _S794;
        }
    case int(3):
        {
            Piece_0 _S795 = load_small_block_0(row_3, index_6, true, false);
            return _S795;
        }
    case int(6):
        {
            Piece_0 _S796 = load_small_block_0(row_3, index_6, false, true);
            return _S796;
        }
    case int(7):
        {
            Piece_0 _S797 = load_small_block_0(row_3, index_6, true, true);
            return _S797;
        }
    case int(8):
        {
            Piece_0 _S798 = load_q8_0_0(row_3, index_6);
            return _S798;
        }
    case int(10):
        {
            Piece_0 _S799 = load_q2_k_0(row_3 + 84U * block_21, part_11);
            return _S799;
        }
    case int(11):
        {
            Piece_0 _S800 = load_q3_k_0(row_3 + 110U * block_21, part_11);
            return _S800;
        }
    case int(12):
        {
            Piece_0 _S801 = load_nibble_block_0(row_3 + 144U * block_21, part_11, false);
            return _S801;
        }
    case int(13):
        {
            Piece_0 _S802 = load_nibble_block_0(row_3 + 176U * block_21, part_11, true);
            return _S802;
        }
    case int(14):
        {
            Piece_0 _S803 = load_q6_k_0(row_3 + 210U * block_21, part_11);
            return _S803;
        }
    case int(16):
        {
            Piece_0 _S804 = load_iq2_xxs_0(row_3 + 66U * block_21, part_11, this_8->table_0);
            return _S804;
        }
    case int(17):
        {
            Piece_0 _S805 = load_iq2_xs_0(row_3 + 74U * block_21, part_11, this_8->table_0);
            return _S805;
        }
    case int(22):
        {
            Piece_0 _S806 = load_iq2_s_0(row_3 + 82U * block_21, part_11, this_8->table_0);
            return _S806;
        }
    case int(18):
        {
            Piece_0 _S807 = load_iq3_xxs_0(row_3 + 98U * block_21, part_11, this_8->table_0);
            return _S807;
        }
    case int(21):
        {
            Piece_0 _S808 = load_iq3_s_0(row_3 + 110U * block_21, part_11, this_8->table_0);
            return _S808;
        }
    case int(20):
        {
            uchar device* _S809 = row_3 + int(18) * index_6;
            uint4 _S810 = load_unaligned_0(_S809 + int(2), int(2));
            uint device* _S811 = this_8->table_0;
            float _S812 = load_half_0(_S809);
            Piece_0 _S813 = look_up_nibbles_0(_S810, _S811, _S812, 128.0f);
            return _S813;
        }
    case int(23):
        {
            Piece_0 _S814 = load_iq4_xs_0(row_3 + 136U * block_21, part_11, this_8->table_0);
            return _S814;
        }
    case int(39):
        {
            Piece_0 _S815 = load_mxfp4_0(row_3 + int(17) * index_6, this_8->table_0);
            return _S815;
        }
    case int(40):
        {
            Piece_0 _S816 = load_nvfp4_0(row_3 + _S793 / 2U * 36U, part_11 % 2U, this_8->table_0);
            return _S816;
        }
    case int(19):
        {
            Piece_0 _S817 = load_iq1_s_0(row_3 + 50U * block_21, part_11, this_8->table_0);
            return _S817;
        }
    case int(29):
        {
            Piece_0 _S818 = load_iq1_m_0(row_3 + 56U * block_21, part_11, this_8->table_0);
            return _S818;
        }
    case int(41):
        {
            Piece_0 _S819 = load_q1_0_0(row_3 + _S793 / 4U * 18U, part_11 % 4U);
            return _S819;
        }
    case int(42):
        {
            Piece_0 _S820 = load_q2_0_0(row_3 + _S793 / 2U * 18U, part_11 % 2U);
            return _S820;
        }
    case int(34):
        {
            Piece_0 _S821 = load_tq1_0_0(row_3 + 54U * block_21, part_11);
            return _S821;
        }
    case int(35):
        {
            Piece_0 _S822 = load_tq2_0_0(row_3 + 66U * block_21, part_11);
            return _S822;
        }
    default:
        {
            Piece_0 _S823 = load_floats_0(row_3, index_6, this_8->columns_0);
            return _S823;
        }
    }
}

static inline __attribute__((always_inline)) Piece_0 Matrix_load_0(const Matrix_0 constant* this_9, uchar device* row_4, int index_7)
{
    Piece_0 _S824 = Matrix_decode_0(this_9, row_4, index_7);
    thread Piece_0 piece_13 = _S824;
    (&piece_13)->zero_0 = uint(this_9->columns_0) >> 31U;
    return piece_13;
}

static inline __attribute__((always_inline)) int run_gap_0()
{
    int _S825 = type_0();
    bool has_crumbs_0;
    if(_S825 == int(12))
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S825 == int(13);
    }
    if(has_crumbs_0)
    {
        return int(32);
    }
    if(_S825 == int(10))
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S825 == int(11);
    }
    if(has_crumbs_0)
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S825 == int(14);
    }
    if(has_crumbs_0)
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S825 == int(35);
    }
    int _S826;
    if(has_crumbs_0)
    {
        _S826 = int(64);
    }
    else
    {
        _S826 = int(16);
    }
    return _S826;
}

static inline __attribute__((always_inline)) int column_of_0(int piece_14, int quad_0)
{
    int _S827 = run_gap_0();
    uint within_0 = uint(_S827 / int(16));
    uint _S828 = uint(piece_14);
    uint _S829 = _S828 / within_0;
    uint _S830 = _S829 * 2U * uint(_S827);
    uint _S831 = _S828 % within_0;
    return int(_S830 + _S831 * 16U) + quad_0 / int(4) * _S827 + quad_0 % int(4) * int(4);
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
    float _S832 = read_or_0(this_11->factors_0, matrix_1, 1.0f);
    return _S832;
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
    float2 _S833 = (float2(as_type<half2>((halves_1.x))));
    float2 _S834 = (float2(as_type<half2>((halves_1.y))));
    return float4(_S833, _S834);
}

static inline __attribute__((always_inline)) float4 Piece_exact_quad_0(const Piece_0 thread* this_12, int quad_1)
{
    int _S835 = type_0();
    if(_S835 == int(0))
    {
        return (as_type<float4>((this_12->words_0[quad_1])));
    }
    if(!is_float_0())
    {
        return fma(unpack_bytes_0((this_12->words_0[quad_1 / int(4)][quad_1 % int(4)]) & (this_12->masks_0[quad_1 / int(4)] * 16843009U)), float4(this_12->scales_0[quad_1 / int(4)]) , float4(this_12->offsets_0[quad_1 / int(4)]) );
    }
    if(_S835 == int(43))
    {
        float2 _S836 = unpack_e4m3_0(this_12->words_0[quad_1 / int(4)][quad_1 % int(4)]);
        float2 _S837 = unpack_e4m3_0((this_12->words_0[quad_1 / int(4)][quad_1 % int(4)]) >> 8U);
        return float4(_S836, _S837).xzyw;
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
    if(_S835 == int(1))
    {
        float4 _S838 = unpack_quad_0(pair_0);
        return _S838;
    }
    uint _S839 = pair_0.x;
    uint _S840 = pair_0.y;
    return (as_type<float4>((uint4(_S839 << 16U, _S839 & 4294901760U, _S840 << 16U, _S840 & 4294901760U))));
}

static inline __attribute__((always_inline)) void store_quad_0(float device* values_0, float4 quad_2, int count_0, bool is_ragged_0)
{
    if(!is_ragged_0)
    {
        uchar device* _S841 = (((uchar device*)((values_0))));
        (*(uint4 device*)((_S841)) = ((as_type<uint4>((quad_2)))));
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
    int _S842 = id_1.x;
    int _S843 = Matrix_pieces_0(&entryPointParams_args_1->table_16);
    bool _S844;
    if(_S842 >= _S843)
    {
        _S844 = true;
    }
    else
    {
        int _S845 = id_1.y;
        int _S846 = Count_get_0(&(&kernelContext_0)->entryPointParams_args_0->rows_1);
        _S844 = _S845 >= _S846;
    }
    if(_S844)
    {
        return;
    }
    int _S847 = id_1.y;
    uchar device* _S848 = Matrix_row_0(&entryPointParams_args_1->table_16, int(0), *((&kernelContext_0)->entryPointParams_args_0->tokens_0 + _S847));
    Piece_0 _S849 = Matrix_load_0(&entryPointParams_args_1->table_16, _S848, _S842);
    int column_0 = column_of_0(_S842, int(0));
    float device* _S850 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->out_0, _S847);
    float device* _S851 = _S850 + column_0;
    float _S852 = (&kernelContext_0)->entryPointParams_args_0->scale_7;
    float _S853 = Matrix_factor_0(&entryPointParams_args_1->table_16, int(0));
    float _S854 = _S852 * _S853;
    thread Piece_0 _S855 = _S849;
    float4 _S856 = Piece_exact_quad_0(&_S855, int(0));
    store_quad_0(_S851, float4(_S854)  * _S856, table_17.columns_0 - column_0, kIsRagged_0 != int(0));
    int column_1 = column_of_0(_S842, int(1));
    float device* _S857 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->out_0, _S847);
    float device* _S858 = _S857 + column_1;
    float _S859 = (&kernelContext_0)->entryPointParams_args_0->scale_7;
    float _S860 = Matrix_factor_0(&entryPointParams_args_1->table_16, int(0));
    float _S861 = _S859 * _S860;
    thread Piece_0 _S862 = _S849;
    float4 _S863 = Piece_exact_quad_0(&_S862, int(1));
    store_quad_0(_S858, float4(_S861)  * _S863, table_17.columns_0 - column_1, kIsRagged_0 != int(0));
    int column_2 = column_of_0(_S842, int(2));
    float device* _S864 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->out_0, _S847);
    float device* _S865 = _S864 + column_2;
    float _S866 = (&kernelContext_0)->entryPointParams_args_0->scale_7;
    float _S867 = Matrix_factor_0(&entryPointParams_args_1->table_16, int(0));
    float _S868 = _S866 * _S867;
    thread Piece_0 _S869 = _S849;
    float4 _S870 = Piece_exact_quad_0(&_S869, int(2));
    store_quad_0(_S865, float4(_S868)  * _S870, table_17.columns_0 - column_2, kIsRagged_0 != int(0));
    int column_3 = column_of_0(_S842, int(3));
    float device* _S871 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->out_0, _S847);
    float device* _S872 = _S871 + column_3;
    float _S873 = (&kernelContext_0)->entryPointParams_args_0->scale_7;
    float _S874 = Matrix_factor_0(&entryPointParams_args_1->table_16, int(0));
    float _S875 = _S873 * _S874;
    thread Piece_0 _S876 = _S849;
    float4 _S877 = Piece_exact_quad_0(&_S876, int(3));
    store_quad_0(_S872, float4(_S875)  * _S877, table_17.columns_0 - column_3, kIsRagged_0 != int(0));
    int column_4 = column_of_0(_S842, int(4));
    float device* _S878 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->out_0, _S847);
    float device* _S879 = _S878 + column_4;
    float _S880 = (&kernelContext_0)->entryPointParams_args_0->scale_7;
    float _S881 = Matrix_factor_0(&entryPointParams_args_1->table_16, int(0));
    float _S882 = _S880 * _S881;
    thread Piece_0 _S883 = _S849;
    float4 _S884 = Piece_exact_quad_0(&_S883, int(4));
    store_quad_0(_S879, float4(_S882)  * _S884, table_17.columns_0 - column_4, kIsRagged_0 != int(0));
    int column_5 = column_of_0(_S842, int(5));
    float device* _S885 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->out_0, _S847);
    float device* _S886 = _S885 + column_5;
    float _S887 = (&kernelContext_0)->entryPointParams_args_0->scale_7;
    float _S888 = Matrix_factor_0(&entryPointParams_args_1->table_16, int(0));
    float _S889 = _S887 * _S888;
    thread Piece_0 _S890 = _S849;
    float4 _S891 = Piece_exact_quad_0(&_S890, int(5));
    store_quad_0(_S886, float4(_S889)  * _S891, table_17.columns_0 - column_5, kIsRagged_0 != int(0));
    int column_6 = column_of_0(_S842, int(6));
    float device* _S892 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->out_0, _S847);
    float device* _S893 = _S892 + column_6;
    float _S894 = (&kernelContext_0)->entryPointParams_args_0->scale_7;
    float _S895 = Matrix_factor_0(&entryPointParams_args_1->table_16, int(0));
    float _S896 = _S894 * _S895;
    thread Piece_0 _S897 = _S849;
    float4 _S898 = Piece_exact_quad_0(&_S897, int(6));
    store_quad_0(_S893, float4(_S896)  * _S898, table_17.columns_0 - column_6, kIsRagged_0 != int(0));
    int column_7 = column_of_0(_S842, int(7));
    float device* _S899 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->out_0, _S847);
    float device* _S900 = _S899 + column_7;
    float _S901 = (&kernelContext_0)->entryPointParams_args_0->scale_7;
    float _S902 = Matrix_factor_0(&entryPointParams_args_1->table_16, int(0));
    float _S903 = _S901 * _S902;
    thread Piece_0 _S904 = _S849;
    float4 _S905 = Piece_exact_quad_0(&_S904, int(7));
    store_quad_0(_S900, float4(_S903)  * _S905, table_17.columns_0 - column_7, kIsRagged_0 != int(0));
    return;
}

