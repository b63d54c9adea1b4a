// gemm_64x32_m0.metal: `make kernels` generates this from gemm.slang.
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
    uint4 nibbles_1 = load_unaligned_0(block_0 + head_0, int(2));
    uint fifth_bits_0;
    if(has_fifth_bits_1)
    {
        uint _S26 = load_word_0(block_0 + (head_0 - int(4)));
        fifth_bits_0 = _S26;
    }
    else
    {
        fifth_bits_0 = 0U;
    }
    float scale_1 = load_half_0(block_0);
    uint4 _S27 = uint4(0U) ;
    float2 _S28 = float2(0.0f) ;
    uint2 _S29 = uint2(0U) ;
    thread array<uint4, int(8)> _S30;
    _S30[int(0)] = _S27;
    _S30[int(1)] = _S27;
    _S30[int(2)] = _S27;
    _S30[int(3)] = _S27;
    _S30[int(4)] = _S27;
    _S30[int(5)] = _S27;
    _S30[int(6)] = _S27;
    _S30[int(7)] = _S27;
    Piece_0 _S31 = Piece_x24init_1(&_S30, _S28, _S28, _S29, 0U);
    thread Piece_0 piece_0 = _S31;
    uint4 _S32 = spread_run_0(fifth_bits_0);
    uint4 _S33 = spread_run_0(fifth_bits_0 >> 16U);
    float2 _S34 = float2(scale_1) ;
    float _S35;
    if(has_min_0)
    {
        float _S36 = load_half_0(block_0 + int(2));
        _S35 = _S36;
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
        _S35 = scale_1 * float(_S24);
    }
    Piece_set_nibbles_0(&piece_0, nibbles_1, _S32, _S33, has_fifth_bits_1, _S34, float2(_S35) );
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
    uint4 _S37 = uint4(0U) ;
    float2 _S38 = float2(0.0f) ;
    uint2 _S39 = uint2(0U) ;
    thread array<uint4, int(8)> _S40;
    _S40[int(0)] = _S37;
    _S40[int(1)] = _S37;
    _S40[int(2)] = _S37;
    _S40[int(3)] = _S37;
    _S40[int(4)] = _S37;
    _S40[int(5)] = _S37;
    _S40[int(6)] = _S37;
    _S40[int(7)] = _S37;
    Piece_0 _S41 = Piece_x24init_1(&_S40, _S38, _S38, _S39, 0U);
    thread Piece_0 piece_1 = _S41;
    uint4 _S42 = load_unaligned_0(block_1 + int(2), int(2));
    uint4 _S43 = uint4(2155905152U) ;
    uint4 _S44 = _S42 ^ _S43;
    uint4 _S45 = load_unaligned_0(block_1 + int(18), int(2));
    uint4 _S46 = _S45 ^ _S43;
    float _S47 = load_half_0(block_1);
    Piece_set_centred_1(&piece_1, _S44, _S46, float2(_S47) , 128.0f);
    return piece_1;
}

static inline __attribute__((always_inline)) uint4 load_crumbs_0(uchar device* crumbs_0, uint part_0)
{
    uint4 _S48 = load_unaligned_0(crumbs_0 + part_0 / 4U * 32U + part_0 % 2U * 16U, int(2));
    return _S48 >> (uint4((part_0 & 2U)) );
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
    uchar device* _S49 = block_2 + first_group_0(part_2);
    uint _S50 = load_byte_0(_S49);
    uint _S51 = load_byte_0(_S49 + int(4));
    uint2 groups_0 = uint2(_S50, _S51);
    uint device* _S52 = (((uint device*)((block_2 + int(80)))));
    float2 units_0 = (float2(as_type<half2>((*_S52))));
    uint4 _S53 = uint4(0U) ;
    float2 _S54 = float2(0.0f) ;
    uint2 _S55 = uint2(0U) ;
    thread array<uint4, int(8)> _S56;
    _S56[int(0)] = _S53;
    _S56[int(1)] = _S53;
    _S56[int(2)] = _S53;
    _S56[int(3)] = _S53;
    _S56[int(4)] = _S53;
    _S56[int(5)] = _S53;
    _S56[int(6)] = _S53;
    _S56[int(7)] = _S53;
    Piece_0 _S57 = Piece_x24init_1(&_S56, _S54, _S54, _S55, 0U);
    thread Piece_0 piece_2 = _S57;
    Piece_set_0(&piece_2, crumbs_1, crumbs_1, float2(units_0.x)  * float2(1.0f, 0.0625f) * float2(groups_0 & (uint2(15U) )), float2(- units_0.y)  * float2(groups_0 >> (uint2(4U) )));
    (&piece_2)->masks_0 = uint2(3U, 48U);
    return piece_2;
}

static inline __attribute__((always_inline)) Piece_0 load_q3_k_0(uchar device* block_3, uint part_3)
{
    uint group_2 = first_group_0(part_3);
    uint4 crumbs_2 = load_crumbs_0(block_3 + int(32), part_3);
    uint4 _S58 = load_unaligned_0(block_3 + part_3 % 2U * 16U, int(2));
    uint4 third_bits_0 = _S58 >> (uint4((group_2 / 2U)) );
    uchar device* groups_1 = block_3 + int(96) + part_3 % 4U;
    uint _S59 = load_byte_0(groups_1);
    uint _S60 = load_byte_0(groups_1 + int(4));
    uint2 low_0 = (uint2(_S59, _S60) >> (uint2((part_3 / 4U * 4U)) )) & (uint2(15U) );
    uint _S61 = load_byte_0(groups_1 + int(8));
    uint2 high_0 = ((uint2(_S61) ) >> (uint2(0U, 2U) + uint2((part_3 / 4U * 4U)) )) & (uint2(3U) );
    uint4 _S62 = uint4(0U) ;
    float2 _S63 = float2(0.0f) ;
    uint2 _S64 = uint2(0U) ;
    thread array<uint4, int(8)> _S65;
    _S65[int(0)] = _S62;
    _S65[int(1)] = _S62;
    _S65[int(2)] = _S62;
    _S65[int(3)] = _S62;
    _S65[int(4)] = _S62;
    _S65[int(5)] = _S62;
    _S65[int(6)] = _S62;
    _S65[int(7)] = _S62;
    Piece_0 _S66 = Piece_x24init_1(&_S65, _S63, _S63, _S64, 0U);
    thread Piece_0 piece_3 = _S66;
    uint4 _S67 = (bit_field_0(crumbs_2, 0U, int(2))) | ((bit_field_0(third_bits_0, 0U, int(1))) << (uint4(2U) ));
    uint4 _S68 = (bit_field_0(crumbs_2, 4U, int(2))) | (third_bits_0 & (uint4(67372036U) ));
    float _S69 = load_half_0(block_3 + int(108));
    Piece_set_centred_1(&piece_3, _S67, _S68, float2(_S69)  * (float2(low_0 | (high_0 << (uint2(4U) ))) - float2(32.0f) ), 4.0f);
    return piece_3;
}

static inline __attribute__((always_inline)) Piece_0 load_nibble_block_0(uchar device* block_4, uint part_4, bool has_fifth_bits_2)
{
    uint4 head_1 = ((*(uint4 device*)((block_4))));
    int _S70;
    if(has_fifth_bits_2)
    {
        _S70 = int(48);
    }
    else
    {
        _S70 = int(16);
    }
    uint4 nibbles_2 = ((*(uint4 device*)((block_4 + _S70 + 16U * part_4))));
    uint4 fifth_bits_1;
    if(has_fifth_bits_2)
    {
        uint4 _S71 = ((*(uint4 device*)((block_4 + int(16) + part_4 % 2U * 16U))));
        fifth_bits_1 = _S71;
    }
    else
    {
        fifth_bits_1 = uint4(int4(int(0)) );
    }
    uint2 _S72 = uint2((part_4 / 2U % 2U * 16U)) ;
    uint2 early_0 = (head_1.yz) >> _S72;
    uint _S73 = head_1.w;
    uint2 late_0 = ((uint2(_S73, _S73 >> 4U) >> _S72) & (uint2(3855U) )) | ((early_0 >> (uint2(2U) )) & (uint2(12336U) ));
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
    float4 _S74 = float4((both_0.xxyy) & uint4(63U, 16128U, 63U, 16128U));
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
    Piece_set_nibbles_0(&piece_4, nibbles_2, bit_field_0(fifth_bits_1, part_4 & 6U, int(1)), bit_field_0(fifth_bits_1, part_4 | 1U, int(1)), has_fifth_bits_2, _S74.xy * float2(units_1.x)  * float2(1.0f, 0.00390625f), _S74.zw * float2(units_1.y)  * float2(-1.0f, -0.00390625f));
    return piece_4;
}

static inline __attribute__((always_inline)) Piece_0 load_q6_k_0(uchar device* block_5, uint part_5)
{
    uint4 nibbles_3 = load_unaligned_0(block_5 + 16U * part_5, int(2));
    uint4 crumbs_3 = load_crumbs_0(block_5 + int(128), part_5);
    char device* groups_2 = (((char device*)((block_5 + int(192) + first_group_0(part_5)))));
    uint4 _S80 = uint4(0U) ;
    float2 _S81 = float2(0.0f) ;
    uint2 _S82 = uint2(0U) ;
    thread array<uint4, int(8)> _S83;
    _S83[int(0)] = _S80;
    _S83[int(1)] = _S80;
    _S83[int(2)] = _S80;
    _S83[int(3)] = _S80;
    _S83[int(4)] = _S80;
    _S83[int(5)] = _S80;
    _S83[int(6)] = _S80;
    _S83[int(7)] = _S80;
    Piece_0 _S84 = Piece_x24init_1(&_S83, _S81, _S81, _S82, 0U);
    thread Piece_0 piece_5 = _S84;
    uint4 _S85 = uint4(808464432U) ;
    uint4 _S86 = (bit_field_0(nibbles_3, 0U, int(4))) | ((crumbs_3 << (uint4(4U) )) & _S85);
    uint4 _S87 = (bit_field_0(nibbles_3, 4U, int(4))) | (crumbs_3 & _S85);
    float _S88 = load_half_0(block_5 + int(208));
    Piece_set_centred_1(&piece_5, _S86, _S87, float2(_S88)  * float2(int2(int(*(groups_2 + int(0))), int(*(groups_2 + int(4))))), 32.0f);
    return piece_5;
}

static inline __attribute__((always_inline)) uint4 fields_of_0(uint word_0, uint bits_3)
{
    return ((uint4(word_0) ) >> (uint4(0U, 1U, 2U, 3U) * uint4(bits_3) )) & (uint4(uint((int(1) << bits_3) - int(1))) );
}

static inline __attribute__((always_inline)) uint4 with_eighth_signs_0(uint4 sevens_0)
{
    uint4 _S89 = sevens_0 & (uint4(127U) );
    return _S89 | (((uint4)popcount((_S89))) << (uint4(7U) ));
}

static inline __attribute__((always_inline)) Piece_0 look_up_levels_0(uint device* table_1, uint4 even_entries_0, uint4 odd_entries_0, uint4 signs_0, float unit_0, uint2 group_scales_0)
{
    uint device* _S90 = table_1 + even_entries_0[int(0)];
    thread array<uint, int(8)> codes_0;
    uint _S91 = 1077952576U + *_S90 - 2U * ((*_S90) & (255U * spread_bits_0((signs_0[int(0)]) >> 0U)));
    codes_0[int(0)] = _S91;
    uint device* _S92 = table_1 + odd_entries_0[int(0)];
    uint _S93 = 1077952576U + *_S92 - 2U * ((*_S92) & (255U * spread_bits_0((signs_0[int(0)]) >> 4U)));
    codes_0[int(1)] = _S93;
    uint device* _S94 = table_1 + even_entries_0[int(1)];
    uint _S95 = 1077952576U + *_S94 - 2U * ((*_S94) & (255U * spread_bits_0((signs_0[int(1)]) >> 0U)));
    codes_0[int(2)] = _S95;
    uint device* _S96 = table_1 + odd_entries_0[int(1)];
    uint _S97 = 1077952576U + *_S96 - 2U * ((*_S96) & (255U * spread_bits_0((signs_0[int(1)]) >> 4U)));
    codes_0[int(3)] = _S97;
    uint device* _S98 = table_1 + even_entries_0[int(2)];
    uint _S99 = 1077952576U + *_S98 - 2U * ((*_S98) & (255U * spread_bits_0((signs_0[int(2)]) >> 0U)));
    codes_0[int(4)] = _S99;
    uint device* _S100 = table_1 + odd_entries_0[int(2)];
    uint _S101 = 1077952576U + *_S100 - 2U * ((*_S100) & (255U * spread_bits_0((signs_0[int(2)]) >> 4U)));
    codes_0[int(5)] = _S101;
    uint device* _S102 = table_1 + even_entries_0[int(3)];
    uint _S103 = 1077952576U + *_S102 - 2U * ((*_S102) & (255U * spread_bits_0((signs_0[int(3)]) >> 0U)));
    codes_0[int(6)] = _S103;
    uint device* _S104 = table_1 + odd_entries_0[int(3)];
    uint _S105 = 1077952576U + *_S104 - 2U * ((*_S104) & (255U * spread_bits_0((signs_0[int(3)]) >> 4U)));
    codes_0[int(7)] = _S105;
    uint4 _S106 = uint4(0U) ;
    float2 _S107 = float2(0.0f) ;
    uint2 _S108 = uint2(0U) ;
    thread array<uint4, int(8)> _S109;
    _S109[int(0)] = _S106;
    _S109[int(1)] = _S106;
    _S109[int(2)] = _S106;
    _S109[int(3)] = _S106;
    _S109[int(4)] = _S106;
    _S109[int(5)] = _S106;
    _S109[int(6)] = _S106;
    _S109[int(7)] = _S106;
    Piece_0 _S110 = Piece_x24init_1(&_S109, _S107, _S107, _S108, 0U);
    thread Piece_0 piece_6 = _S110;
    Piece_set_centred_1(&piece_6, uint4(_S91, _S93, _S95, _S97), uint4(_S99, _S101, _S103, _S105), float2(unit_0)  * float2(uint2(2U)  * group_scales_0 + uint2(1U) ), 64.0f);
    return piece_6;
}

static inline __attribute__((always_inline)) Piece_0 look_up_levels_1(uint device* table_2, uint4 even_entries_1, uint4 odd_entries_1, uint4 signs_1, float unit_1, uint2 group_scales_1)
{
    uint device* _S111 = table_2 + even_entries_1[int(0)];
    thread array<uint, int(8)> codes_1;
    uint _S112 = 1077952576U + *_S111 - 2U * ((*_S111) & (255U * spread_bits_0((signs_1[int(0)]) >> 0U)));
    codes_1[int(0)] = _S112;
    uint device* _S113 = table_2 + odd_entries_1[int(0)];
    uint _S114 = 1077952576U + *_S113 - 2U * ((*_S113) & (255U * spread_bits_0((signs_1[int(0)]) >> 4U)));
    codes_1[int(1)] = _S114;
    uint device* _S115 = table_2 + even_entries_1[int(1)];
    uint _S116 = 1077952576U + *_S115 - 2U * ((*_S115) & (255U * spread_bits_0((signs_1[int(1)]) >> 0U)));
    codes_1[int(2)] = _S116;
    uint device* _S117 = table_2 + odd_entries_1[int(1)];
    uint _S118 = 1077952576U + *_S117 - 2U * ((*_S117) & (255U * spread_bits_0((signs_1[int(1)]) >> 4U)));
    codes_1[int(3)] = _S118;
    uint device* _S119 = table_2 + even_entries_1[int(2)];
    uint _S120 = 1077952576U + *_S119 - 2U * ((*_S119) & (255U * spread_bits_0((signs_1[int(2)]) >> 0U)));
    codes_1[int(4)] = _S120;
    uint device* _S121 = table_2 + odd_entries_1[int(2)];
    uint _S122 = 1077952576U + *_S121 - 2U * ((*_S121) & (255U * spread_bits_0((signs_1[int(2)]) >> 4U)));
    codes_1[int(5)] = _S122;
    uint device* _S123 = table_2 + even_entries_1[int(3)];
    uint _S124 = 1077952576U + *_S123 - 2U * ((*_S123) & (255U * spread_bits_0((signs_1[int(3)]) >> 0U)));
    codes_1[int(6)] = _S124;
    uint device* _S125 = table_2 + odd_entries_1[int(3)];
    uint _S126 = 1077952576U + *_S125 - 2U * ((*_S125) & (255U * spread_bits_0((signs_1[int(3)]) >> 4U)));
    codes_1[int(7)] = _S126;
    uint4 _S127 = uint4(0U) ;
    float2 _S128 = float2(0.0f) ;
    uint2 _S129 = uint2(0U) ;
    thread array<uint4, int(8)> _S130;
    _S130[int(0)] = _S127;
    _S130[int(1)] = _S127;
    _S130[int(2)] = _S127;
    _S130[int(3)] = _S127;
    _S130[int(4)] = _S127;
    _S130[int(5)] = _S127;
    _S130[int(6)] = _S127;
    _S130[int(7)] = _S127;
    Piece_0 _S131 = Piece_x24init_1(&_S130, _S128, _S128, _S129, 0U);
    thread Piece_0 piece_7 = _S131;
    Piece_set_centred_1(&piece_7, uint4(_S112, _S114, _S116, _S118), uint4(_S120, _S122, _S124, _S126), float2(unit_1)  * float2(uint2(2U)  * group_scales_1 + uint2(1U) ), 64.0f);
    return piece_7;
}

static inline __attribute__((always_inline)) Piece_0 look_up_octets_0(uchar device* block_6, uint device* table_3, uint4 points_0, uint4 signs_2, uint2 group_scales_2)
{
    uint4 _S132 = uint4(2U)  * points_0;
    uint4 _S133 = _S132 + uint4(1U) ;
    float _S134 = load_half_1(block_6);
    Piece_0 _S135 = look_up_levels_1(table_3, _S132, _S133, signs_2, 0.125f * _S134, group_scales_2);
    return _S135;
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_xxs_0(uchar device* block_7, uint group_3, uint device* table_4)
{
    uint _S136 = 8U * group_3;
    uint rest_0 = load_word_0(block_7 + int(6) + _S136);
    uint _S137 = load_word_0(block_7 + int(2) + _S136);
    Piece_0 _S138 = look_up_octets_0(block_7, table_4, fields_of_0(_S137, 8U), with_eighth_signs_0(fields_of_0(rest_0, 7U)), uint2((rest_0 >> 28U)) );
    return _S138;
}

static inline __attribute__((always_inline)) uint4 load_shorts_0(uchar device* bytes_8)
{
    uint _S139 = load_short_0(bytes_8);
    uint _S140 = load_short_0(bytes_8 + int(2));
    uint _S141 = load_short_0(bytes_8 + int(4));
    uint _S142 = load_short_0(bytes_8 + int(6));
    return uint4(_S139, _S140, _S141, _S142);
}

static inline __attribute__((always_inline)) uint2 load_nibble_pair_0(uchar device* byte_0)
{
    uint _S143 = load_byte_1(byte_0);
    uint _S144 = _S143 & 15U;
    uint _S145 = load_byte_1(byte_0);
    return uint2(_S144, _S145 >> 4U);
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_xs_0(uchar device* block_8, uint group_4, uint device* table_5)
{
    uint4 runs_0 = load_shorts_0(block_8 + int(2) + 8U * group_4);
    uint4 _S146 = runs_0 & (uint4(511U) );
    uint4 _S147 = with_eighth_signs_0(runs_0 >> (uint4(9U) ));
    uint2 _S148 = load_nibble_pair_0(block_8 + int(66) + group_4);
    Piece_0 _S149 = look_up_octets_0(block_8, table_5, _S146, _S147, _S148);
    return _S149;
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_s_0(uchar device* block_9, uint group_5, uint device* table_6)
{
    uint _S150 = 4U * group_5;
    uint _S151 = load_word_0(block_9 + int(2) + _S150);
    uint4 _S152 = fields_of_0(_S151, 8U);
    uint _S153 = load_byte_0(block_9 + int(66) + group_5);
    uint4 points_1 = _S152 | ((fields_of_0(_S153, 2U)) << (uint4(8U) ));
    uint _S154 = load_word_0(block_9 + int(34) + _S150);
    uint4 _S155 = fields_of_0(_S154, 8U);
    uint2 _S156 = load_nibble_pair_0(block_9 + int(74) + group_5);
    Piece_0 _S157 = look_up_octets_0(block_9, table_6, points_1, _S155, _S156);
    return _S157;
}

static inline __attribute__((always_inline)) Piece_0 load_iq3_xxs_0(uchar device* block_10, uint group_6, uint device* table_7)
{
    uint4 points_2 = load_shorts_0(block_10 + int(2) + 8U * group_6);
    uint rest_1 = load_word_0(block_10 + int(66) + 4U * group_6);
    uint4 _S158 = points_2 & (uint4(255U) );
    uint4 _S159 = points_2 >> (uint4(8U) );
    uint4 _S160 = with_eighth_signs_0(fields_of_0(rest_1, 7U));
    float _S161 = load_half_0(block_10);
    Piece_0 _S162 = look_up_levels_0(table_7, _S158, _S159, _S160, 0.25f * _S161, uint2((rest_1 >> 28U)) );
    return _S162;
}

static inline __attribute__((always_inline)) Piece_0 load_iq3_s_0(uchar device* block_11, uint group_7, uint device* table_8)
{
    uint4 points_3 = load_shorts_0(block_11 + int(2) + 8U * group_7);
    uint _S163 = load_byte_0(block_11 + int(66) + group_7);
    uint4 high_1 = fields_of_0(_S163, 2U);
    uint4 _S164 = uint4(8U) ;
    uint4 _S165 = (points_3 & (uint4(255U) )) | ((high_1 & (uint4(1U) )) << _S164);
    uint4 _S166 = (points_3 >> _S164) | ((high_1 & (uint4(2U) )) << (uint4(7U) ));
    uint _S167 = load_word_0(block_11 + int(74) + 4U * group_7);
    uint4 _S168 = fields_of_0(_S167, 8U);
    float _S169 = load_half_0(block_11);
    uint _S170 = load_byte_0(block_11 + int(106) + group_7 / 2U);
    Piece_0 _S171 = look_up_levels_0(table_8, _S165, _S166, _S168, _S169, uint2(((_S170 >> (group_7 % 2U * 4U)) & 15U)) );
    return _S171;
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
    uint4 _S172 = uint4(0U) ;
    float2 _S173 = float2(0.0f) ;
    uint2 _S174 = uint2(0U) ;
    thread array<uint4, int(8)> _S175;
    _S175[int(0)] = _S172;
    _S175[int(1)] = _S172;
    _S175[int(2)] = _S172;
    _S175[int(3)] = _S172;
    _S175[int(4)] = _S172;
    _S175[int(5)] = _S172;
    _S175[int(6)] = _S172;
    _S175[int(7)] = _S172;
    Piece_0 _S176 = Piece_x24init_1(&_S175, _S173, _S173, _S174, 0U);
    thread Piece_0 piece_8 = _S176;
    Piece_set_centred_1(&piece_8, first_6, second_4, float2(scale_2) , zero_3);
    return piece_8;
}

static inline __attribute__((always_inline)) Piece_0 load_iq4_xs_0(uchar device* block_12, uint group_8, uint device* table_10)
{
    uint2 head_2 = ((*(uint2 device*)((block_12))));
    uint _S177 = head_2.x;
    int group_scale_0 = int((((head_2.y) >> (4U * group_8)) & 15U) | (((_S177 >> (16U + 2U * group_8)) & 3U) << 4U)) - int(32);
    uchar device* nibbles_5 = block_12 + int(8) + 16U * group_8;
    uint2 _S178 = ((*(uint2 device*)((nibbles_5))));
    uint2 _S179 = ((*(uint2 device*)((nibbles_5 + int(8)))));
    uint4 _S180 = uint4(_S178, _S179);
    float2 _S181 = (float2(as_type<half2>((_S177))));
    Piece_0 _S182 = look_up_nibbles_0(_S180, table_10, _S181.x * float(group_scale_0), 128.0f);
    return _S182;
}

static inline __attribute__((always_inline)) Piece_0 load_mxfp4_0(uchar device* block_13, uint device* table_11)
{
    uint _S183 = load_byte_0(block_13);
    float scale_3 = 0.5f * (as_type<float>((_S183 << 23U)));
    uint4 _S184 = load_unaligned_0(block_13 + int(1), int(1));
    Piece_0 _S185 = look_up_nibbles_0(_S184, table_11, scale_3, 64.0f);
    return _S185;
}

static inline __attribute__((always_inline)) float2 unpack_e4m3_0(uint word_1)
{
    float2 _S186 = (float2(as_type<half2>((((word_1 & 8388736U) << 8U) | ((word_1 & 8323199U) << 7U)))));
    return float2(256.0f)  * _S186;
}

static inline __attribute__((always_inline)) Piece_0 load_nvfp4_0(uchar device* block_14, uint part_6, uint device* table_12)
{
    uchar device* _S187 = block_14 + 2U * part_6;
    uint _S188 = load_byte_0(_S187);
    uint _S189 = load_byte_0(_S187 + int(1));
    bool2 _S190 = uint2(_S188, _S189) == (uint2(127U) );
    float2 _S191 = float2(int2(int(0)) );
    float2 _S192 = unpack_e4m3_0((_S188 | (_S189 << 16U)) & 8323199U);
    float2 scales_3 = select(float2(0.5f)  * _S192, _S191, _S190);
    uint4 _S193 = load_unaligned_0(block_14 + int(4) + 16U * part_6, int(2));
    Piece_0 _S194 = look_up_nibbles_0(_S193, table_12, 0.0f, 0.0f);
    thread Piece_0 piece_9 = _S194;
    Piece_set_centred_1(&piece_9, uint4((&piece_9)->words_0[int(0)].xy, (&piece_9)->words_0[int(1)].xy), uint4((&piece_9)->words_0[int(0)].zw, (&piece_9)->words_0[int(1)].zw), scales_3, 64.0f);
    return piece_9;
}

static inline __attribute__((always_inline)) Piece_0 look_up_ternary_0(uint device* table_13, uint4 points_4, uint4 shifts_down_0, float scale_4, uint2 group_scales_3)
{
    thread array<uint2, int(4)> codes_2;
    uchar device* _S195 = (((uchar device*)((table_13 + 2U * points_4[int(0)]))));
    uint2 _S196 = ((*(uint2 device*)((_S195))));
    codes_2[int(0)] = _S196 + uint2((33686018U * (1U - shifts_down_0[int(0)]))) ;
    uchar device* _S197 = (((uchar device*)((table_13 + 2U * points_4[int(1)]))));
    uint2 _S198 = ((*(uint2 device*)((_S197))));
    codes_2[int(1)] = _S198 + uint2((33686018U * (1U - shifts_down_0[int(1)]))) ;
    uchar device* _S199 = (((uchar device*)((table_13 + 2U * points_4[int(2)]))));
    uint2 _S200 = ((*(uint2 device*)((_S199))));
    codes_2[int(2)] = _S200 + uint2((33686018U * (1U - shifts_down_0[int(2)]))) ;
    uchar device* _S201 = (((uchar device*)((table_13 + 2U * points_4[int(3)]))));
    uint2 _S202 = ((*(uint2 device*)((_S201))));
    uint2 _S203 = _S202 + uint2((33686018U * (1U - shifts_down_0[int(3)]))) ;
    codes_2[int(3)] = _S203;
    uint4 _S204 = uint4(0U) ;
    float2 _S205 = float2(0.0f) ;
    uint2 _S206 = uint2(0U) ;
    thread array<uint4, int(8)> _S207;
    _S207[int(0)] = _S204;
    _S207[int(1)] = _S204;
    _S207[int(2)] = _S204;
    _S207[int(3)] = _S204;
    _S207[int(4)] = _S204;
    _S207[int(5)] = _S204;
    _S207[int(6)] = _S204;
    _S207[int(7)] = _S204;
    Piece_0 _S208 = Piece_x24init_1(&_S207, _S205, _S205, _S206, 0U);
    thread Piece_0 piece_10 = _S208;
    Piece_set_centred_1(&piece_10, uint4(codes_2[int(0)], codes_2[int(1)]), uint4(codes_2[int(2)], _S203), float2((scale_4 / 8.0f))  * float2(uint2(2U)  * group_scales_3 + uint2(1U) ), 9.0f);
    return piece_10;
}

static inline __attribute__((always_inline)) Piece_0 load_iq1_s_0(uchar device* block_15, uint group_9, uint device* table_14)
{
    uint rest_2 = load_short_0(block_15 + int(34) + 2U * group_9);
    uint _S209 = load_word_0(block_15 + int(2) + 4U * group_9);
    uint4 _S210 = (fields_of_0(_S209, 8U)) | ((fields_of_0(rest_2, 3U)) << (uint4(8U) ));
    uint4 _S211 = uint4((rest_2 >> 15U)) ;
    float _S212 = load_half_0(block_15);
    Piece_0 _S213 = look_up_ternary_0(table_14, _S210, _S211, _S212, uint2(((rest_2 >> 12U) & 7U)) );
    return _S213;
}

static inline __attribute__((always_inline)) Piece_0 load_iq1_m_0(uchar device* block_16, uint group_10, uint device* table_15)
{
    uint _S214 = load_short_0(block_16 + int(32) + 2U * group_10);
    uint4 runs_1 = fields_of_0(_S214, 4U);
    uchar device* _S215 = block_16 + int(48);
    uint4 _S216 = load_shorts_0(_S215);
    uint4 scale_5 = (_S216 >> (uint4(12U) )) << uint4(0U, 4U, 8U, 12U);
    uint _S217 = load_word_0(block_16 + 4U * group_10);
    uint4 _S218 = (fields_of_0(_S217, 8U)) | ((runs_1 & (uint4(7U) )) << (uint4(8U) ));
    uint4 _S219 = runs_1 >> (uint4(3U) );
    float2 _S220 = (float2(as_type<half2>(((((scale_5.x) | (scale_5.y)) | (scale_5.z)) | (scale_5.w)))));
    float _S221 = _S220.x;
    uint _S222 = load_short_0(_S215 + (group_10 & 6U));
    Piece_0 _S223 = look_up_ternary_0(table_15, _S218, _S219, _S221, fields_of_0(_S222 >> (group_10 % 2U * 6U), 3U).xy);
    return _S223;
}

static inline __attribute__((always_inline)) Piece_0 from_levels_0(uint4 first_7, uint4 second_5, float scale_6)
{
    uint4 _S224 = uint4(0U) ;
    float2 _S225 = float2(0.0f) ;
    uint2 _S226 = uint2(0U) ;
    thread array<uint4, int(8)> _S227;
    _S227[int(0)] = _S224;
    _S227[int(1)] = _S224;
    _S227[int(2)] = _S224;
    _S227[int(3)] = _S224;
    _S227[int(4)] = _S224;
    _S227[int(5)] = _S224;
    _S227[int(6)] = _S224;
    _S227[int(7)] = _S224;
    Piece_0 _S228 = Piece_x24init_0(&_S227, _S225, _S225, _S226, 0U);
    thread Piece_0 piece_11 = _S228;
    Piece_set_centred_0(&piece_11, first_7, second_5, float2(scale_6) , 1.0f);
    return piece_11;
}

static inline __attribute__((always_inline)) Piece_0 load_q1_0_0(uchar device* block_17, uint part_7)
{
    uint bits_4 = load_word_0(block_17 + int(2) + 4U * part_7);
    uint4 _S229 = uint4(2U) ;
    uint4 _S230 = _S229 * spread_run_0(bits_4);
    uint4 _S231 = _S229 * spread_run_0(bits_4 >> 16U);
    float _S232 = load_half_0(block_17);
    return from_levels_0(_S230, _S231, _S232);
}

static inline __attribute__((always_inline)) uint4 spread_crumbs_0(uint word_2)
{
    uint4 bytes_9 = fields_of_0(word_2, 8U);
    uint4 halves_0 = bytes_9 | (bytes_9 << (uint4(12U) ));
    return (halves_0 | (halves_0 << (uint4(6U) ))) & (uint4(50529027U) );
}

static inline __attribute__((always_inline)) Piece_0 load_q2_0_0(uchar device* block_18, uint part_8)
{
    uint _S233 = 8U * part_8;
    uint _S234 = load_word_0(block_18 + int(2) + _S233);
    uint4 _S235 = spread_crumbs_0(_S234);
    uint _S236 = load_word_0(block_18 + int(6) + _S233);
    uint4 _S237 = spread_crumbs_0(_S236);
    float _S238 = load_half_0(block_18);
    return from_levels_0(_S235, _S237, _S238);
}

static inline __attribute__((always_inline)) uint4 ternary_digits_0(uint4 bytes_10, uint4 places_0)
{
    uint4 _S239 = uint4(3U) ;
    uint4 _S240 = uint4(8U) ;
    uint4 powers_0 = select((uint4(int4(int(453575425)) ) >> (_S240 * (places_0 & _S239))) & (uint4(255U) ), uint4(int4(int(81)) ), places_0 == (uint4(4U) ));
    uint4 _S241 = uint4(16711935U) ;
    return ((((((bytes_10 & _S241) * powers_0) & _S241) * _S239) >> _S240) & (uint4(196611U) )) | ((((((bytes_10 >> _S240) & _S241) * powers_0) & _S241) * _S239) & (uint4(50332416U) ));
}

static inline __attribute__((always_inline)) Piece_0 load_tq1_0_0(uchar device* block_19, uint part_9)
{
    bool _S242 = part_9 < 5U;
    uint place_0;
    if(_S242)
    {
        place_0 = part_9;
    }
    else
    {
        place_0 = 2U * (part_9 - 5U);
    }
    int _S243;
    if(_S242)
    {
        _S243 = int(0);
    }
    else
    {
        _S243 = int(32);
    }
    uint4 first_8 = load_unaligned_0(block_19 + _S243, int(2));
    bool _S244 = part_9 == 7U;
    uint4 second_6;
    if(_S244)
    {
        uint _S245 = load_word_0(block_19 + int(48));
        second_6 = uint4(_S245) ;
    }
    else
    {
        if(_S242)
        {
            _S243 = int(16);
        }
        else
        {
            _S243 = int(32);
        }
        uint4 _S246 = load_unaligned_0(block_19 + _S243, int(2));
        second_6 = _S246;
    }
    uint4 _S247 = ternary_digits_0(first_8, uint4(place_0) );
    uint4 _S248;
    if(_S244)
    {
        _S248 = uint4(0U, 1U, 2U, 3U);
    }
    else
    {
        _S248 = uint4((place_0 + uint(part_9 >= 5U))) ;
    }
    uint4 _S249 = ternary_digits_0(second_6, _S248);
    float _S250 = load_half_0(block_19 + int(52));
    return from_levels_0(_S247, _S249, _S250);
}

static inline __attribute__((always_inline)) Piece_0 load_tq2_0_0(uchar device* block_20, uint part_10)
{
    uint4 crumbs_4 = load_crumbs_0(block_20, part_10);
    uint4 _S251 = bit_field_0(crumbs_4, 0U, int(2));
    uint4 _S252 = bit_field_0(crumbs_4, 4U, int(2));
    float _S253 = load_half_0(block_20 + int(64));
    return from_levels_0(_S251, _S252, _S253);
}

static inline __attribute__((always_inline)) int float_bytes_0()
{
    int _S254 = type_0();
    bool _S255;
    if(_S254 == int(1))
    {
        _S255 = true;
    }
    else
    {
        _S255 = _S254 == int(30);
    }
    if(_S255)
    {
        return int(2);
    }
    int _S256;
    if(_S254 == int(0))
    {
        _S256 = int(4);
    }
    else
    {
        if(_S254 == int(43))
        {
            _S256 = int(1);
        }
        else
        {
            _S256 = int(0);
        }
    }
    return _S256;
}

static inline __attribute__((always_inline)) Piece_0 load_floats_0(uchar device* row_2, int index_5, int columns_1)
{
    int _S257;
    bool _S258;
    uint _S259;
    int size_0 = float_bytes_0();
    uchar device* _S260 = row_2 + int(32) * size_0 * index_5;
    uint4 _S261 = uint4(0U) ;
    float2 _S262 = float2(0.0f) ;
    uint2 _S263 = uint2(0U) ;
    thread array<uint4, int(8)> _S264;
    _S264[int(0)] = _S261;
    _S264[int(1)] = _S261;
    _S264[int(2)] = _S261;
    _S264[int(3)] = _S261;
    _S264[int(4)] = _S261;
    _S264[int(5)] = _S261;
    _S264[int(6)] = _S261;
    _S264[int(7)] = _S261;
    Piece_0 _S265 = Piece_x24init_1(&_S264, _S262, _S262, _S263, 0U);
    thread Piece_0 piece_12 = _S265;
    for(;;)
    {
        for(;;)
        {
            for(;;)
            {
                int _S266 = int(2) * size_0;
                _S257 = _S266;
                if(int(0) >= _S266)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S267 = ((*(uint4 device*)((_S260 + int(0)))));
                    (&piece_12)->words_0[int(0)] = _S267;
                    break;
                }
                int _S268 = (columns_1 - int(32) * index_5) * size_0;
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S269 = int(0) % size_0;
                            if(_S269 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(0) >= _S268;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_0 = _S260 + int(0) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S270 = (((uint device*)((at_0))));
                                _S259 = *_S270;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S271 = load_short_0(at_0);
                                    _S259 = _S271;
                                }
                                else
                                {
                                    uint _S272 = load_byte_0(at_0);
                                    _S259 = _S272;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S273 = int(1) % size_0;
                            if(_S273 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(1) >= _S268;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_1 = _S260 + int(0) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S274 = (((uint device*)((at_1))));
                                _S259 = *_S274;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S275 = load_short_0(at_1);
                                    _S259 = _S275;
                                }
                                else
                                {
                                    uint _S276 = load_byte_0(at_1);
                                    _S259 = _S276;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S277 = int(2) % size_0;
                            if(_S277 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(2) >= _S268;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_2 = _S260 + int(0) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S278 = (((uint device*)((at_2))));
                                _S259 = *_S278;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S279 = load_short_0(at_2);
                                    _S259 = _S279;
                                }
                                else
                                {
                                    uint _S280 = load_byte_0(at_2);
                                    _S259 = _S280;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S281 = int(3) % size_0;
                            if(_S281 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(3) >= _S268;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_3 = _S260 + int(0) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S282 = (((uint device*)((at_3))));
                                _S259 = *_S282;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S283 = load_short_0(at_3);
                                    _S259 = _S283;
                                }
                                else
                                {
                                    uint _S284 = load_byte_0(at_3);
                                    _S259 = _S284;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S285 = int(4) % size_0;
                            if(_S285 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(4) >= _S268;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_4 = _S260 + int(0) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S286 = (((uint device*)((at_4))));
                                _S259 = *_S286;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S287 = load_short_0(at_4);
                                    _S259 = _S287;
                                }
                                else
                                {
                                    uint _S288 = load_byte_0(at_4);
                                    _S259 = _S288;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S289 = int(5) % size_0;
                            if(_S289 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(5) >= _S268;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_5 = _S260 + int(0) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S290 = (((uint device*)((at_5))));
                                _S259 = *_S290;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S291 = load_short_0(at_5);
                                    _S259 = _S291;
                                }
                                else
                                {
                                    uint _S292 = load_byte_0(at_5);
                                    _S259 = _S292;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S293 = int(6) % size_0;
                            if(_S293 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(6) >= _S268;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_6 = _S260 + int(0) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S294 = (((uint device*)((at_6))));
                                _S259 = *_S294;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S295 = load_short_0(at_6);
                                    _S259 = _S295;
                                }
                                else
                                {
                                    uint _S296 = load_byte_0(at_6);
                                    _S259 = _S296;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S297 = int(7) % size_0;
                            if(_S297 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(7) >= _S268;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_7 = _S260 + int(0) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S298 = (((uint device*)((at_7))));
                                _S259 = *_S298;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S299 = load_short_0(at_7);
                                    _S259 = _S299;
                                }
                                else
                                {
                                    uint _S300 = load_byte_0(at_7);
                                    _S259 = _S300;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S301 = int(8) % size_0;
                            if(_S301 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(8) >= _S268;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_8 = _S260 + int(0) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S302 = (((uint device*)((at_8))));
                                _S259 = *_S302;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S303 = load_short_0(at_8);
                                    _S259 = _S303;
                                }
                                else
                                {
                                    uint _S304 = load_byte_0(at_8);
                                    _S259 = _S304;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S305 = int(9) % size_0;
                            if(_S305 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(9) >= _S268;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_9 = _S260 + int(0) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S306 = (((uint device*)((at_9))));
                                _S259 = *_S306;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S307 = load_short_0(at_9);
                                    _S259 = _S307;
                                }
                                else
                                {
                                    uint _S308 = load_byte_0(at_9);
                                    _S259 = _S308;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S309 = int(10) % size_0;
                            if(_S309 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(10) >= _S268;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_10 = _S260 + int(0) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S310 = (((uint device*)((at_10))));
                                _S259 = *_S310;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S311 = load_short_0(at_10);
                                    _S259 = _S311;
                                }
                                else
                                {
                                    uint _S312 = load_byte_0(at_10);
                                    _S259 = _S312;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S313 = int(11) % size_0;
                            if(_S313 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(11) >= _S268;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_11 = _S260 + int(0) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S314 = (((uint device*)((at_11))));
                                _S259 = *_S314;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S315 = load_short_0(at_11);
                                    _S259 = _S315;
                                }
                                else
                                {
                                    uint _S316 = load_byte_0(at_11);
                                    _S259 = _S316;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S317 = int(12) % size_0;
                            if(_S317 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(12) >= _S268;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_12 = _S260 + int(0) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S318 = (((uint device*)((at_12))));
                                _S259 = *_S318;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S319 = load_short_0(at_12);
                                    _S259 = _S319;
                                }
                                else
                                {
                                    uint _S320 = load_byte_0(at_12);
                                    _S259 = _S320;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S321 = int(13) % size_0;
                            if(_S321 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(13) >= _S268;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_13 = _S260 + int(0) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S322 = (((uint device*)((at_13))));
                                _S259 = *_S322;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S323 = load_short_0(at_13);
                                    _S259 = _S323;
                                }
                                else
                                {
                                    uint _S324 = load_byte_0(at_13);
                                    _S259 = _S324;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S325 = int(14) % size_0;
                            if(_S325 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(14) >= _S268;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_14 = _S260 + int(0) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S326 = (((uint device*)((at_14))));
                                _S259 = *_S326;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S327 = load_short_0(at_14);
                                    _S259 = _S327;
                                }
                                else
                                {
                                    uint _S328 = load_byte_0(at_14);
                                    _S259 = _S328;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S329 = int(15) % size_0;
                            if(_S329 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(15) >= _S268;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_15 = _S260 + int(0) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S330 = (((uint device*)((at_15))));
                                _S259 = *_S330;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S331 = load_short_0(at_15);
                                    _S259 = _S331;
                                }
                                else
                                {
                                    uint _S332 = load_byte_0(at_15);
                                    _S259 = _S332;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S259 << 24U);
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
                if(int(1) >= _S257)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S333 = ((*(uint4 device*)((_S260 + int(16)))));
                    (&piece_12)->words_0[int(1)] = _S333;
                    break;
                }
                int _S334 = (columns_1 - int(32) * index_5) * size_0 - int(16);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S335 = int(0) % size_0;
                            if(_S335 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(0) >= _S334;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_16 = _S260 + int(16) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S336 = (((uint device*)((at_16))));
                                _S259 = *_S336;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S337 = load_short_0(at_16);
                                    _S259 = _S337;
                                }
                                else
                                {
                                    uint _S338 = load_byte_0(at_16);
                                    _S259 = _S338;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S339 = int(1) % size_0;
                            if(_S339 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(1) >= _S334;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_17 = _S260 + int(16) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S340 = (((uint device*)((at_17))));
                                _S259 = *_S340;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S341 = load_short_0(at_17);
                                    _S259 = _S341;
                                }
                                else
                                {
                                    uint _S342 = load_byte_0(at_17);
                                    _S259 = _S342;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S343 = int(2) % size_0;
                            if(_S343 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(2) >= _S334;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_18 = _S260 + int(16) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S344 = (((uint device*)((at_18))));
                                _S259 = *_S344;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S345 = load_short_0(at_18);
                                    _S259 = _S345;
                                }
                                else
                                {
                                    uint _S346 = load_byte_0(at_18);
                                    _S259 = _S346;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S347 = int(3) % size_0;
                            if(_S347 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(3) >= _S334;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_19 = _S260 + int(16) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S348 = (((uint device*)((at_19))));
                                _S259 = *_S348;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S349 = load_short_0(at_19);
                                    _S259 = _S349;
                                }
                                else
                                {
                                    uint _S350 = load_byte_0(at_19);
                                    _S259 = _S350;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S351 = int(4) % size_0;
                            if(_S351 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(4) >= _S334;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_20 = _S260 + int(16) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S352 = (((uint device*)((at_20))));
                                _S259 = *_S352;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S353 = load_short_0(at_20);
                                    _S259 = _S353;
                                }
                                else
                                {
                                    uint _S354 = load_byte_0(at_20);
                                    _S259 = _S354;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S355 = int(5) % size_0;
                            if(_S355 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(5) >= _S334;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_21 = _S260 + int(16) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S356 = (((uint device*)((at_21))));
                                _S259 = *_S356;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S357 = load_short_0(at_21);
                                    _S259 = _S357;
                                }
                                else
                                {
                                    uint _S358 = load_byte_0(at_21);
                                    _S259 = _S358;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S359 = int(6) % size_0;
                            if(_S359 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(6) >= _S334;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_22 = _S260 + int(16) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S360 = (((uint device*)((at_22))));
                                _S259 = *_S360;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S361 = load_short_0(at_22);
                                    _S259 = _S361;
                                }
                                else
                                {
                                    uint _S362 = load_byte_0(at_22);
                                    _S259 = _S362;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S363 = int(7) % size_0;
                            if(_S363 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(7) >= _S334;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_23 = _S260 + int(16) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S364 = (((uint device*)((at_23))));
                                _S259 = *_S364;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S365 = load_short_0(at_23);
                                    _S259 = _S365;
                                }
                                else
                                {
                                    uint _S366 = load_byte_0(at_23);
                                    _S259 = _S366;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S367 = int(8) % size_0;
                            if(_S367 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(8) >= _S334;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_24 = _S260 + int(16) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S368 = (((uint device*)((at_24))));
                                _S259 = *_S368;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S369 = load_short_0(at_24);
                                    _S259 = _S369;
                                }
                                else
                                {
                                    uint _S370 = load_byte_0(at_24);
                                    _S259 = _S370;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S371 = int(9) % size_0;
                            if(_S371 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(9) >= _S334;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_25 = _S260 + int(16) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S372 = (((uint device*)((at_25))));
                                _S259 = *_S372;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S373 = load_short_0(at_25);
                                    _S259 = _S373;
                                }
                                else
                                {
                                    uint _S374 = load_byte_0(at_25);
                                    _S259 = _S374;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S375 = int(10) % size_0;
                            if(_S375 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(10) >= _S334;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_26 = _S260 + int(16) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S376 = (((uint device*)((at_26))));
                                _S259 = *_S376;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S377 = load_short_0(at_26);
                                    _S259 = _S377;
                                }
                                else
                                {
                                    uint _S378 = load_byte_0(at_26);
                                    _S259 = _S378;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S379 = int(11) % size_0;
                            if(_S379 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(11) >= _S334;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_27 = _S260 + int(16) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S380 = (((uint device*)((at_27))));
                                _S259 = *_S380;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S381 = load_short_0(at_27);
                                    _S259 = _S381;
                                }
                                else
                                {
                                    uint _S382 = load_byte_0(at_27);
                                    _S259 = _S382;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S383 = int(12) % size_0;
                            if(_S383 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(12) >= _S334;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_28 = _S260 + int(16) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S384 = (((uint device*)((at_28))));
                                _S259 = *_S384;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S385 = load_short_0(at_28);
                                    _S259 = _S385;
                                }
                                else
                                {
                                    uint _S386 = load_byte_0(at_28);
                                    _S259 = _S386;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S387 = int(13) % size_0;
                            if(_S387 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(13) >= _S334;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_29 = _S260 + int(16) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S388 = (((uint device*)((at_29))));
                                _S259 = *_S388;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S389 = load_short_0(at_29);
                                    _S259 = _S389;
                                }
                                else
                                {
                                    uint _S390 = load_byte_0(at_29);
                                    _S259 = _S390;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S391 = int(14) % size_0;
                            if(_S391 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(14) >= _S334;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_30 = _S260 + int(16) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S392 = (((uint device*)((at_30))));
                                _S259 = *_S392;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S393 = load_short_0(at_30);
                                    _S259 = _S393;
                                }
                                else
                                {
                                    uint _S394 = load_byte_0(at_30);
                                    _S259 = _S394;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S395 = int(15) % size_0;
                            if(_S395 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(15) >= _S334;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_31 = _S260 + int(16) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S396 = (((uint device*)((at_31))));
                                _S259 = *_S396;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S397 = load_short_0(at_31);
                                    _S259 = _S397;
                                }
                                else
                                {
                                    uint _S398 = load_byte_0(at_31);
                                    _S259 = _S398;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S259 << 24U);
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
                if(int(2) >= _S257)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S399 = ((*(uint4 device*)((_S260 + int(32)))));
                    (&piece_12)->words_0[int(2)] = _S399;
                    break;
                }
                int _S400 = (columns_1 - int(32) * index_5) * size_0 - int(32);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S401 = int(0) % size_0;
                            if(_S401 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(0) >= _S400;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_32 = _S260 + int(32) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S402 = (((uint device*)((at_32))));
                                _S259 = *_S402;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S403 = load_short_0(at_32);
                                    _S259 = _S403;
                                }
                                else
                                {
                                    uint _S404 = load_byte_0(at_32);
                                    _S259 = _S404;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S405 = int(1) % size_0;
                            if(_S405 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(1) >= _S400;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_33 = _S260 + int(32) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S406 = (((uint device*)((at_33))));
                                _S259 = *_S406;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S407 = load_short_0(at_33);
                                    _S259 = _S407;
                                }
                                else
                                {
                                    uint _S408 = load_byte_0(at_33);
                                    _S259 = _S408;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S409 = int(2) % size_0;
                            if(_S409 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(2) >= _S400;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_34 = _S260 + int(32) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S410 = (((uint device*)((at_34))));
                                _S259 = *_S410;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S411 = load_short_0(at_34);
                                    _S259 = _S411;
                                }
                                else
                                {
                                    uint _S412 = load_byte_0(at_34);
                                    _S259 = _S412;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S413 = int(3) % size_0;
                            if(_S413 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(3) >= _S400;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_35 = _S260 + int(32) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S414 = (((uint device*)((at_35))));
                                _S259 = *_S414;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S415 = load_short_0(at_35);
                                    _S259 = _S415;
                                }
                                else
                                {
                                    uint _S416 = load_byte_0(at_35);
                                    _S259 = _S416;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S417 = int(4) % size_0;
                            if(_S417 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(4) >= _S400;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_36 = _S260 + int(32) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S418 = (((uint device*)((at_36))));
                                _S259 = *_S418;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S419 = load_short_0(at_36);
                                    _S259 = _S419;
                                }
                                else
                                {
                                    uint _S420 = load_byte_0(at_36);
                                    _S259 = _S420;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S421 = int(5) % size_0;
                            if(_S421 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(5) >= _S400;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_37 = _S260 + int(32) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S422 = (((uint device*)((at_37))));
                                _S259 = *_S422;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S423 = load_short_0(at_37);
                                    _S259 = _S423;
                                }
                                else
                                {
                                    uint _S424 = load_byte_0(at_37);
                                    _S259 = _S424;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S425 = int(6) % size_0;
                            if(_S425 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(6) >= _S400;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_38 = _S260 + int(32) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S426 = (((uint device*)((at_38))));
                                _S259 = *_S426;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S427 = load_short_0(at_38);
                                    _S259 = _S427;
                                }
                                else
                                {
                                    uint _S428 = load_byte_0(at_38);
                                    _S259 = _S428;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S429 = int(7) % size_0;
                            if(_S429 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(7) >= _S400;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_39 = _S260 + int(32) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S430 = (((uint device*)((at_39))));
                                _S259 = *_S430;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S431 = load_short_0(at_39);
                                    _S259 = _S431;
                                }
                                else
                                {
                                    uint _S432 = load_byte_0(at_39);
                                    _S259 = _S432;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S433 = int(8) % size_0;
                            if(_S433 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(8) >= _S400;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_40 = _S260 + int(32) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S434 = (((uint device*)((at_40))));
                                _S259 = *_S434;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S435 = load_short_0(at_40);
                                    _S259 = _S435;
                                }
                                else
                                {
                                    uint _S436 = load_byte_0(at_40);
                                    _S259 = _S436;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S437 = int(9) % size_0;
                            if(_S437 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(9) >= _S400;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_41 = _S260 + int(32) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S438 = (((uint device*)((at_41))));
                                _S259 = *_S438;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S439 = load_short_0(at_41);
                                    _S259 = _S439;
                                }
                                else
                                {
                                    uint _S440 = load_byte_0(at_41);
                                    _S259 = _S440;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S441 = int(10) % size_0;
                            if(_S441 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(10) >= _S400;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_42 = _S260 + int(32) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S442 = (((uint device*)((at_42))));
                                _S259 = *_S442;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S443 = load_short_0(at_42);
                                    _S259 = _S443;
                                }
                                else
                                {
                                    uint _S444 = load_byte_0(at_42);
                                    _S259 = _S444;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S445 = int(11) % size_0;
                            if(_S445 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(11) >= _S400;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_43 = _S260 + int(32) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S446 = (((uint device*)((at_43))));
                                _S259 = *_S446;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S447 = load_short_0(at_43);
                                    _S259 = _S447;
                                }
                                else
                                {
                                    uint _S448 = load_byte_0(at_43);
                                    _S259 = _S448;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S449 = int(12) % size_0;
                            if(_S449 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(12) >= _S400;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_44 = _S260 + int(32) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S450 = (((uint device*)((at_44))));
                                _S259 = *_S450;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S451 = load_short_0(at_44);
                                    _S259 = _S451;
                                }
                                else
                                {
                                    uint _S452 = load_byte_0(at_44);
                                    _S259 = _S452;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S453 = int(13) % size_0;
                            if(_S453 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(13) >= _S400;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_45 = _S260 + int(32) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S454 = (((uint device*)((at_45))));
                                _S259 = *_S454;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S455 = load_short_0(at_45);
                                    _S259 = _S455;
                                }
                                else
                                {
                                    uint _S456 = load_byte_0(at_45);
                                    _S259 = _S456;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S457 = int(14) % size_0;
                            if(_S457 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(14) >= _S400;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_46 = _S260 + int(32) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S458 = (((uint device*)((at_46))));
                                _S259 = *_S458;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S459 = load_short_0(at_46);
                                    _S259 = _S459;
                                }
                                else
                                {
                                    uint _S460 = load_byte_0(at_46);
                                    _S259 = _S460;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S461 = int(15) % size_0;
                            if(_S461 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(15) >= _S400;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_47 = _S260 + int(32) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S462 = (((uint device*)((at_47))));
                                _S259 = *_S462;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S463 = load_short_0(at_47);
                                    _S259 = _S463;
                                }
                                else
                                {
                                    uint _S464 = load_byte_0(at_47);
                                    _S259 = _S464;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S259 << 24U);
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
                if(int(3) >= _S257)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S465 = ((*(uint4 device*)((_S260 + int(48)))));
                    (&piece_12)->words_0[int(3)] = _S465;
                    break;
                }
                int _S466 = (columns_1 - int(32) * index_5) * size_0 - int(48);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S467 = int(0) % size_0;
                            if(_S467 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(0) >= _S466;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_48 = _S260 + int(48) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S468 = (((uint device*)((at_48))));
                                _S259 = *_S468;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S469 = load_short_0(at_48);
                                    _S259 = _S469;
                                }
                                else
                                {
                                    uint _S470 = load_byte_0(at_48);
                                    _S259 = _S470;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S471 = int(1) % size_0;
                            if(_S471 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(1) >= _S466;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_49 = _S260 + int(48) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S472 = (((uint device*)((at_49))));
                                _S259 = *_S472;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S473 = load_short_0(at_49);
                                    _S259 = _S473;
                                }
                                else
                                {
                                    uint _S474 = load_byte_0(at_49);
                                    _S259 = _S474;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S475 = int(2) % size_0;
                            if(_S475 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(2) >= _S466;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_50 = _S260 + int(48) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S476 = (((uint device*)((at_50))));
                                _S259 = *_S476;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S477 = load_short_0(at_50);
                                    _S259 = _S477;
                                }
                                else
                                {
                                    uint _S478 = load_byte_0(at_50);
                                    _S259 = _S478;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S479 = int(3) % size_0;
                            if(_S479 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(3) >= _S466;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_51 = _S260 + int(48) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S480 = (((uint device*)((at_51))));
                                _S259 = *_S480;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S481 = load_short_0(at_51);
                                    _S259 = _S481;
                                }
                                else
                                {
                                    uint _S482 = load_byte_0(at_51);
                                    _S259 = _S482;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S483 = int(4) % size_0;
                            if(_S483 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(4) >= _S466;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_52 = _S260 + int(48) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S484 = (((uint device*)((at_52))));
                                _S259 = *_S484;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S485 = load_short_0(at_52);
                                    _S259 = _S485;
                                }
                                else
                                {
                                    uint _S486 = load_byte_0(at_52);
                                    _S259 = _S486;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S487 = int(5) % size_0;
                            if(_S487 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(5) >= _S466;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_53 = _S260 + int(48) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S488 = (((uint device*)((at_53))));
                                _S259 = *_S488;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S489 = load_short_0(at_53);
                                    _S259 = _S489;
                                }
                                else
                                {
                                    uint _S490 = load_byte_0(at_53);
                                    _S259 = _S490;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S491 = int(6) % size_0;
                            if(_S491 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(6) >= _S466;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_54 = _S260 + int(48) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S492 = (((uint device*)((at_54))));
                                _S259 = *_S492;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S493 = load_short_0(at_54);
                                    _S259 = _S493;
                                }
                                else
                                {
                                    uint _S494 = load_byte_0(at_54);
                                    _S259 = _S494;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S495 = int(7) % size_0;
                            if(_S495 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(7) >= _S466;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_55 = _S260 + int(48) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S496 = (((uint device*)((at_55))));
                                _S259 = *_S496;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S497 = load_short_0(at_55);
                                    _S259 = _S497;
                                }
                                else
                                {
                                    uint _S498 = load_byte_0(at_55);
                                    _S259 = _S498;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S499 = int(8) % size_0;
                            if(_S499 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(8) >= _S466;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_56 = _S260 + int(48) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S500 = (((uint device*)((at_56))));
                                _S259 = *_S500;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S501 = load_short_0(at_56);
                                    _S259 = _S501;
                                }
                                else
                                {
                                    uint _S502 = load_byte_0(at_56);
                                    _S259 = _S502;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S503 = int(9) % size_0;
                            if(_S503 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(9) >= _S466;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_57 = _S260 + int(48) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S504 = (((uint device*)((at_57))));
                                _S259 = *_S504;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S505 = load_short_0(at_57);
                                    _S259 = _S505;
                                }
                                else
                                {
                                    uint _S506 = load_byte_0(at_57);
                                    _S259 = _S506;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S507 = int(10) % size_0;
                            if(_S507 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(10) >= _S466;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_58 = _S260 + int(48) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S508 = (((uint device*)((at_58))));
                                _S259 = *_S508;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S509 = load_short_0(at_58);
                                    _S259 = _S509;
                                }
                                else
                                {
                                    uint _S510 = load_byte_0(at_58);
                                    _S259 = _S510;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S511 = int(11) % size_0;
                            if(_S511 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(11) >= _S466;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_59 = _S260 + int(48) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S512 = (((uint device*)((at_59))));
                                _S259 = *_S512;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S513 = load_short_0(at_59);
                                    _S259 = _S513;
                                }
                                else
                                {
                                    uint _S514 = load_byte_0(at_59);
                                    _S259 = _S514;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S515 = int(12) % size_0;
                            if(_S515 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(12) >= _S466;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_60 = _S260 + int(48) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S516 = (((uint device*)((at_60))));
                                _S259 = *_S516;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S517 = load_short_0(at_60);
                                    _S259 = _S517;
                                }
                                else
                                {
                                    uint _S518 = load_byte_0(at_60);
                                    _S259 = _S518;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S519 = int(13) % size_0;
                            if(_S519 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(13) >= _S466;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_61 = _S260 + int(48) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S520 = (((uint device*)((at_61))));
                                _S259 = *_S520;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S521 = load_short_0(at_61);
                                    _S259 = _S521;
                                }
                                else
                                {
                                    uint _S522 = load_byte_0(at_61);
                                    _S259 = _S522;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S523 = int(14) % size_0;
                            if(_S523 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(14) >= _S466;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_62 = _S260 + int(48) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S524 = (((uint device*)((at_62))));
                                _S259 = *_S524;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S525 = load_short_0(at_62);
                                    _S259 = _S525;
                                }
                                else
                                {
                                    uint _S526 = load_byte_0(at_62);
                                    _S259 = _S526;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S527 = int(15) % size_0;
                            if(_S527 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(15) >= _S466;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_63 = _S260 + int(48) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S528 = (((uint device*)((at_63))));
                                _S259 = *_S528;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S529 = load_short_0(at_63);
                                    _S259 = _S529;
                                }
                                else
                                {
                                    uint _S530 = load_byte_0(at_63);
                                    _S259 = _S530;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S259 << 24U);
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
                if(int(4) >= _S257)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S531 = ((*(uint4 device*)((_S260 + int(64)))));
                    (&piece_12)->words_0[int(4)] = _S531;
                    break;
                }
                int _S532 = (columns_1 - int(32) * index_5) * size_0 - int(64);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S533 = int(0) % size_0;
                            if(_S533 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(0) >= _S532;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_64 = _S260 + int(64) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S534 = (((uint device*)((at_64))));
                                _S259 = *_S534;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S535 = load_short_0(at_64);
                                    _S259 = _S535;
                                }
                                else
                                {
                                    uint _S536 = load_byte_0(at_64);
                                    _S259 = _S536;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S537 = int(1) % size_0;
                            if(_S537 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(1) >= _S532;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_65 = _S260 + int(64) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S538 = (((uint device*)((at_65))));
                                _S259 = *_S538;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S539 = load_short_0(at_65);
                                    _S259 = _S539;
                                }
                                else
                                {
                                    uint _S540 = load_byte_0(at_65);
                                    _S259 = _S540;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S541 = int(2) % size_0;
                            if(_S541 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(2) >= _S532;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_66 = _S260 + int(64) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S542 = (((uint device*)((at_66))));
                                _S259 = *_S542;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S543 = load_short_0(at_66);
                                    _S259 = _S543;
                                }
                                else
                                {
                                    uint _S544 = load_byte_0(at_66);
                                    _S259 = _S544;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S545 = int(3) % size_0;
                            if(_S545 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(3) >= _S532;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_67 = _S260 + int(64) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S546 = (((uint device*)((at_67))));
                                _S259 = *_S546;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S547 = load_short_0(at_67);
                                    _S259 = _S547;
                                }
                                else
                                {
                                    uint _S548 = load_byte_0(at_67);
                                    _S259 = _S548;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S549 = int(4) % size_0;
                            if(_S549 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(4) >= _S532;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_68 = _S260 + int(64) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S550 = (((uint device*)((at_68))));
                                _S259 = *_S550;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S551 = load_short_0(at_68);
                                    _S259 = _S551;
                                }
                                else
                                {
                                    uint _S552 = load_byte_0(at_68);
                                    _S259 = _S552;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S553 = int(5) % size_0;
                            if(_S553 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(5) >= _S532;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_69 = _S260 + int(64) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S554 = (((uint device*)((at_69))));
                                _S259 = *_S554;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S555 = load_short_0(at_69);
                                    _S259 = _S555;
                                }
                                else
                                {
                                    uint _S556 = load_byte_0(at_69);
                                    _S259 = _S556;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S557 = int(6) % size_0;
                            if(_S557 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(6) >= _S532;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_70 = _S260 + int(64) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S558 = (((uint device*)((at_70))));
                                _S259 = *_S558;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S559 = load_short_0(at_70);
                                    _S259 = _S559;
                                }
                                else
                                {
                                    uint _S560 = load_byte_0(at_70);
                                    _S259 = _S560;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S561 = int(7) % size_0;
                            if(_S561 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(7) >= _S532;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_71 = _S260 + int(64) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S562 = (((uint device*)((at_71))));
                                _S259 = *_S562;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S563 = load_short_0(at_71);
                                    _S259 = _S563;
                                }
                                else
                                {
                                    uint _S564 = load_byte_0(at_71);
                                    _S259 = _S564;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S565 = int(8) % size_0;
                            if(_S565 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(8) >= _S532;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_72 = _S260 + int(64) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S566 = (((uint device*)((at_72))));
                                _S259 = *_S566;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S567 = load_short_0(at_72);
                                    _S259 = _S567;
                                }
                                else
                                {
                                    uint _S568 = load_byte_0(at_72);
                                    _S259 = _S568;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S569 = int(9) % size_0;
                            if(_S569 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(9) >= _S532;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_73 = _S260 + int(64) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S570 = (((uint device*)((at_73))));
                                _S259 = *_S570;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S571 = load_short_0(at_73);
                                    _S259 = _S571;
                                }
                                else
                                {
                                    uint _S572 = load_byte_0(at_73);
                                    _S259 = _S572;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S573 = int(10) % size_0;
                            if(_S573 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(10) >= _S532;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_74 = _S260 + int(64) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S574 = (((uint device*)((at_74))));
                                _S259 = *_S574;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S575 = load_short_0(at_74);
                                    _S259 = _S575;
                                }
                                else
                                {
                                    uint _S576 = load_byte_0(at_74);
                                    _S259 = _S576;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S577 = int(11) % size_0;
                            if(_S577 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(11) >= _S532;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_75 = _S260 + int(64) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S578 = (((uint device*)((at_75))));
                                _S259 = *_S578;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S579 = load_short_0(at_75);
                                    _S259 = _S579;
                                }
                                else
                                {
                                    uint _S580 = load_byte_0(at_75);
                                    _S259 = _S580;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S581 = int(12) % size_0;
                            if(_S581 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(12) >= _S532;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_76 = _S260 + int(64) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S582 = (((uint device*)((at_76))));
                                _S259 = *_S582;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S583 = load_short_0(at_76);
                                    _S259 = _S583;
                                }
                                else
                                {
                                    uint _S584 = load_byte_0(at_76);
                                    _S259 = _S584;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S585 = int(13) % size_0;
                            if(_S585 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(13) >= _S532;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_77 = _S260 + int(64) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S586 = (((uint device*)((at_77))));
                                _S259 = *_S586;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S587 = load_short_0(at_77);
                                    _S259 = _S587;
                                }
                                else
                                {
                                    uint _S588 = load_byte_0(at_77);
                                    _S259 = _S588;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S589 = int(14) % size_0;
                            if(_S589 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(14) >= _S532;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_78 = _S260 + int(64) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S590 = (((uint device*)((at_78))));
                                _S259 = *_S590;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S591 = load_short_0(at_78);
                                    _S259 = _S591;
                                }
                                else
                                {
                                    uint _S592 = load_byte_0(at_78);
                                    _S259 = _S592;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S593 = int(15) % size_0;
                            if(_S593 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(15) >= _S532;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_79 = _S260 + int(64) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S594 = (((uint device*)((at_79))));
                                _S259 = *_S594;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S595 = load_short_0(at_79);
                                    _S259 = _S595;
                                }
                                else
                                {
                                    uint _S596 = load_byte_0(at_79);
                                    _S259 = _S596;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S259 << 24U);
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
                if(int(5) >= _S257)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S597 = ((*(uint4 device*)((_S260 + int(80)))));
                    (&piece_12)->words_0[int(5)] = _S597;
                    break;
                }
                int _S598 = (columns_1 - int(32) * index_5) * size_0 - int(80);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S599 = int(0) % size_0;
                            if(_S599 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(0) >= _S598;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_80 = _S260 + int(80) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S600 = (((uint device*)((at_80))));
                                _S259 = *_S600;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S601 = load_short_0(at_80);
                                    _S259 = _S601;
                                }
                                else
                                {
                                    uint _S602 = load_byte_0(at_80);
                                    _S259 = _S602;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S603 = int(1) % size_0;
                            if(_S603 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(1) >= _S598;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_81 = _S260 + int(80) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S604 = (((uint device*)((at_81))));
                                _S259 = *_S604;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S605 = load_short_0(at_81);
                                    _S259 = _S605;
                                }
                                else
                                {
                                    uint _S606 = load_byte_0(at_81);
                                    _S259 = _S606;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S607 = int(2) % size_0;
                            if(_S607 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(2) >= _S598;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_82 = _S260 + int(80) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S608 = (((uint device*)((at_82))));
                                _S259 = *_S608;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S609 = load_short_0(at_82);
                                    _S259 = _S609;
                                }
                                else
                                {
                                    uint _S610 = load_byte_0(at_82);
                                    _S259 = _S610;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S611 = int(3) % size_0;
                            if(_S611 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(3) >= _S598;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_83 = _S260 + int(80) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S612 = (((uint device*)((at_83))));
                                _S259 = *_S612;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S613 = load_short_0(at_83);
                                    _S259 = _S613;
                                }
                                else
                                {
                                    uint _S614 = load_byte_0(at_83);
                                    _S259 = _S614;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S615 = int(4) % size_0;
                            if(_S615 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(4) >= _S598;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_84 = _S260 + int(80) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S616 = (((uint device*)((at_84))));
                                _S259 = *_S616;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S617 = load_short_0(at_84);
                                    _S259 = _S617;
                                }
                                else
                                {
                                    uint _S618 = load_byte_0(at_84);
                                    _S259 = _S618;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S619 = int(5) % size_0;
                            if(_S619 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(5) >= _S598;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_85 = _S260 + int(80) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S620 = (((uint device*)((at_85))));
                                _S259 = *_S620;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S621 = load_short_0(at_85);
                                    _S259 = _S621;
                                }
                                else
                                {
                                    uint _S622 = load_byte_0(at_85);
                                    _S259 = _S622;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S623 = int(6) % size_0;
                            if(_S623 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(6) >= _S598;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_86 = _S260 + int(80) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S624 = (((uint device*)((at_86))));
                                _S259 = *_S624;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S625 = load_short_0(at_86);
                                    _S259 = _S625;
                                }
                                else
                                {
                                    uint _S626 = load_byte_0(at_86);
                                    _S259 = _S626;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S627 = int(7) % size_0;
                            if(_S627 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(7) >= _S598;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_87 = _S260 + int(80) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S628 = (((uint device*)((at_87))));
                                _S259 = *_S628;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S629 = load_short_0(at_87);
                                    _S259 = _S629;
                                }
                                else
                                {
                                    uint _S630 = load_byte_0(at_87);
                                    _S259 = _S630;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S631 = int(8) % size_0;
                            if(_S631 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(8) >= _S598;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_88 = _S260 + int(80) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S632 = (((uint device*)((at_88))));
                                _S259 = *_S632;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S633 = load_short_0(at_88);
                                    _S259 = _S633;
                                }
                                else
                                {
                                    uint _S634 = load_byte_0(at_88);
                                    _S259 = _S634;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S635 = int(9) % size_0;
                            if(_S635 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(9) >= _S598;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_89 = _S260 + int(80) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S636 = (((uint device*)((at_89))));
                                _S259 = *_S636;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S637 = load_short_0(at_89);
                                    _S259 = _S637;
                                }
                                else
                                {
                                    uint _S638 = load_byte_0(at_89);
                                    _S259 = _S638;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S639 = int(10) % size_0;
                            if(_S639 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(10) >= _S598;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_90 = _S260 + int(80) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S640 = (((uint device*)((at_90))));
                                _S259 = *_S640;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S641 = load_short_0(at_90);
                                    _S259 = _S641;
                                }
                                else
                                {
                                    uint _S642 = load_byte_0(at_90);
                                    _S259 = _S642;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S643 = int(11) % size_0;
                            if(_S643 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(11) >= _S598;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_91 = _S260 + int(80) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S644 = (((uint device*)((at_91))));
                                _S259 = *_S644;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S645 = load_short_0(at_91);
                                    _S259 = _S645;
                                }
                                else
                                {
                                    uint _S646 = load_byte_0(at_91);
                                    _S259 = _S646;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S647 = int(12) % size_0;
                            if(_S647 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(12) >= _S598;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_92 = _S260 + int(80) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S648 = (((uint device*)((at_92))));
                                _S259 = *_S648;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S649 = load_short_0(at_92);
                                    _S259 = _S649;
                                }
                                else
                                {
                                    uint _S650 = load_byte_0(at_92);
                                    _S259 = _S650;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S651 = int(13) % size_0;
                            if(_S651 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(13) >= _S598;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_93 = _S260 + int(80) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S652 = (((uint device*)((at_93))));
                                _S259 = *_S652;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S653 = load_short_0(at_93);
                                    _S259 = _S653;
                                }
                                else
                                {
                                    uint _S654 = load_byte_0(at_93);
                                    _S259 = _S654;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S655 = int(14) % size_0;
                            if(_S655 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(14) >= _S598;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_94 = _S260 + int(80) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S656 = (((uint device*)((at_94))));
                                _S259 = *_S656;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S657 = load_short_0(at_94);
                                    _S259 = _S657;
                                }
                                else
                                {
                                    uint _S658 = load_byte_0(at_94);
                                    _S259 = _S658;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S659 = int(15) % size_0;
                            if(_S659 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(15) >= _S598;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_95 = _S260 + int(80) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S660 = (((uint device*)((at_95))));
                                _S259 = *_S660;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S661 = load_short_0(at_95);
                                    _S259 = _S661;
                                }
                                else
                                {
                                    uint _S662 = load_byte_0(at_95);
                                    _S259 = _S662;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S259 << 24U);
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
                if(int(6) >= _S257)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S663 = ((*(uint4 device*)((_S260 + int(96)))));
                    (&piece_12)->words_0[int(6)] = _S663;
                    break;
                }
                int _S664 = (columns_1 - int(32) * index_5) * size_0 - int(96);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S665 = int(0) % size_0;
                            if(_S665 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(0) >= _S664;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_96 = _S260 + int(96) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S666 = (((uint device*)((at_96))));
                                _S259 = *_S666;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S667 = load_short_0(at_96);
                                    _S259 = _S667;
                                }
                                else
                                {
                                    uint _S668 = load_byte_0(at_96);
                                    _S259 = _S668;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S669 = int(1) % size_0;
                            if(_S669 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(1) >= _S664;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_97 = _S260 + int(96) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S670 = (((uint device*)((at_97))));
                                _S259 = *_S670;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S671 = load_short_0(at_97);
                                    _S259 = _S671;
                                }
                                else
                                {
                                    uint _S672 = load_byte_0(at_97);
                                    _S259 = _S672;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S673 = int(2) % size_0;
                            if(_S673 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(2) >= _S664;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_98 = _S260 + int(96) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S674 = (((uint device*)((at_98))));
                                _S259 = *_S674;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S675 = load_short_0(at_98);
                                    _S259 = _S675;
                                }
                                else
                                {
                                    uint _S676 = load_byte_0(at_98);
                                    _S259 = _S676;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S677 = int(3) % size_0;
                            if(_S677 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(3) >= _S664;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_99 = _S260 + int(96) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S678 = (((uint device*)((at_99))));
                                _S259 = *_S678;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S679 = load_short_0(at_99);
                                    _S259 = _S679;
                                }
                                else
                                {
                                    uint _S680 = load_byte_0(at_99);
                                    _S259 = _S680;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S681 = int(4) % size_0;
                            if(_S681 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(4) >= _S664;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_100 = _S260 + int(96) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S682 = (((uint device*)((at_100))));
                                _S259 = *_S682;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S683 = load_short_0(at_100);
                                    _S259 = _S683;
                                }
                                else
                                {
                                    uint _S684 = load_byte_0(at_100);
                                    _S259 = _S684;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S685 = int(5) % size_0;
                            if(_S685 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(5) >= _S664;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_101 = _S260 + int(96) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S686 = (((uint device*)((at_101))));
                                _S259 = *_S686;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S687 = load_short_0(at_101);
                                    _S259 = _S687;
                                }
                                else
                                {
                                    uint _S688 = load_byte_0(at_101);
                                    _S259 = _S688;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S689 = int(6) % size_0;
                            if(_S689 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(6) >= _S664;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_102 = _S260 + int(96) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S690 = (((uint device*)((at_102))));
                                _S259 = *_S690;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S691 = load_short_0(at_102);
                                    _S259 = _S691;
                                }
                                else
                                {
                                    uint _S692 = load_byte_0(at_102);
                                    _S259 = _S692;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S693 = int(7) % size_0;
                            if(_S693 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(7) >= _S664;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_103 = _S260 + int(96) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S694 = (((uint device*)((at_103))));
                                _S259 = *_S694;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S695 = load_short_0(at_103);
                                    _S259 = _S695;
                                }
                                else
                                {
                                    uint _S696 = load_byte_0(at_103);
                                    _S259 = _S696;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S697 = int(8) % size_0;
                            if(_S697 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(8) >= _S664;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_104 = _S260 + int(96) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S698 = (((uint device*)((at_104))));
                                _S259 = *_S698;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S699 = load_short_0(at_104);
                                    _S259 = _S699;
                                }
                                else
                                {
                                    uint _S700 = load_byte_0(at_104);
                                    _S259 = _S700;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S701 = int(9) % size_0;
                            if(_S701 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(9) >= _S664;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_105 = _S260 + int(96) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S702 = (((uint device*)((at_105))));
                                _S259 = *_S702;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S703 = load_short_0(at_105);
                                    _S259 = _S703;
                                }
                                else
                                {
                                    uint _S704 = load_byte_0(at_105);
                                    _S259 = _S704;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S705 = int(10) % size_0;
                            if(_S705 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(10) >= _S664;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_106 = _S260 + int(96) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S706 = (((uint device*)((at_106))));
                                _S259 = *_S706;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S707 = load_short_0(at_106);
                                    _S259 = _S707;
                                }
                                else
                                {
                                    uint _S708 = load_byte_0(at_106);
                                    _S259 = _S708;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S709 = int(11) % size_0;
                            if(_S709 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(11) >= _S664;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_107 = _S260 + int(96) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S710 = (((uint device*)((at_107))));
                                _S259 = *_S710;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S711 = load_short_0(at_107);
                                    _S259 = _S711;
                                }
                                else
                                {
                                    uint _S712 = load_byte_0(at_107);
                                    _S259 = _S712;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S713 = int(12) % size_0;
                            if(_S713 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(12) >= _S664;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_108 = _S260 + int(96) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S714 = (((uint device*)((at_108))));
                                _S259 = *_S714;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S715 = load_short_0(at_108);
                                    _S259 = _S715;
                                }
                                else
                                {
                                    uint _S716 = load_byte_0(at_108);
                                    _S259 = _S716;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S717 = int(13) % size_0;
                            if(_S717 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(13) >= _S664;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_109 = _S260 + int(96) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S718 = (((uint device*)((at_109))));
                                _S259 = *_S718;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S719 = load_short_0(at_109);
                                    _S259 = _S719;
                                }
                                else
                                {
                                    uint _S720 = load_byte_0(at_109);
                                    _S259 = _S720;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S721 = int(14) % size_0;
                            if(_S721 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(14) >= _S664;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_110 = _S260 + int(96) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S722 = (((uint device*)((at_110))));
                                _S259 = *_S722;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S723 = load_short_0(at_110);
                                    _S259 = _S723;
                                }
                                else
                                {
                                    uint _S724 = load_byte_0(at_110);
                                    _S259 = _S724;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S725 = int(15) % size_0;
                            if(_S725 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(15) >= _S664;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_111 = _S260 + int(96) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S726 = (((uint device*)((at_111))));
                                _S259 = *_S726;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S727 = load_short_0(at_111);
                                    _S259 = _S727;
                                }
                                else
                                {
                                    uint _S728 = load_byte_0(at_111);
                                    _S259 = _S728;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S259 << 24U);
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
                if(int(7) >= _S257)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S729 = ((*(uint4 device*)((_S260 + int(112)))));
                    (&piece_12)->words_0[int(7)] = _S729;
                    break;
                }
                int _S730 = (columns_1 - int(32) * index_5) * size_0 - int(112);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S731 = int(0) % size_0;
                            if(_S731 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(0) >= _S730;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_112 = _S260 + int(112) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S732 = (((uint device*)((at_112))));
                                _S259 = *_S732;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S733 = load_short_0(at_112);
                                    _S259 = _S733;
                                }
                                else
                                {
                                    uint _S734 = load_byte_0(at_112);
                                    _S259 = _S734;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S735 = int(1) % size_0;
                            if(_S735 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(1) >= _S730;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_113 = _S260 + int(112) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S736 = (((uint device*)((at_113))));
                                _S259 = *_S736;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S737 = load_short_0(at_113);
                                    _S259 = _S737;
                                }
                                else
                                {
                                    uint _S738 = load_byte_0(at_113);
                                    _S259 = _S738;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S739 = int(2) % size_0;
                            if(_S739 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(2) >= _S730;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_114 = _S260 + int(112) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S740 = (((uint device*)((at_114))));
                                _S259 = *_S740;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S741 = load_short_0(at_114);
                                    _S259 = _S741;
                                }
                                else
                                {
                                    uint _S742 = load_byte_0(at_114);
                                    _S259 = _S742;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S743 = int(3) % size_0;
                            if(_S743 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(3) >= _S730;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_115 = _S260 + int(112) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S744 = (((uint device*)((at_115))));
                                _S259 = *_S744;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S745 = load_short_0(at_115);
                                    _S259 = _S745;
                                }
                                else
                                {
                                    uint _S746 = load_byte_0(at_115);
                                    _S259 = _S746;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S747 = int(4) % size_0;
                            if(_S747 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(4) >= _S730;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_116 = _S260 + int(112) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S748 = (((uint device*)((at_116))));
                                _S259 = *_S748;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S749 = load_short_0(at_116);
                                    _S259 = _S749;
                                }
                                else
                                {
                                    uint _S750 = load_byte_0(at_116);
                                    _S259 = _S750;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S751 = int(5) % size_0;
                            if(_S751 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(5) >= _S730;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_117 = _S260 + int(112) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S752 = (((uint device*)((at_117))));
                                _S259 = *_S752;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S753 = load_short_0(at_117);
                                    _S259 = _S753;
                                }
                                else
                                {
                                    uint _S754 = load_byte_0(at_117);
                                    _S259 = _S754;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S755 = int(6) % size_0;
                            if(_S755 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(6) >= _S730;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_118 = _S260 + int(112) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S756 = (((uint device*)((at_118))));
                                _S259 = *_S756;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S757 = load_short_0(at_118);
                                    _S259 = _S757;
                                }
                                else
                                {
                                    uint _S758 = load_byte_0(at_118);
                                    _S259 = _S758;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S759 = int(7) % size_0;
                            if(_S759 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(7) >= _S730;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_119 = _S260 + int(112) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S760 = (((uint device*)((at_119))));
                                _S259 = *_S760;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S761 = load_short_0(at_119);
                                    _S259 = _S761;
                                }
                                else
                                {
                                    uint _S762 = load_byte_0(at_119);
                                    _S259 = _S762;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S763 = int(8) % size_0;
                            if(_S763 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(8) >= _S730;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_120 = _S260 + int(112) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S764 = (((uint device*)((at_120))));
                                _S259 = *_S764;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S765 = load_short_0(at_120);
                                    _S259 = _S765;
                                }
                                else
                                {
                                    uint _S766 = load_byte_0(at_120);
                                    _S259 = _S766;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S767 = int(9) % size_0;
                            if(_S767 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(9) >= _S730;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_121 = _S260 + int(112) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S768 = (((uint device*)((at_121))));
                                _S259 = *_S768;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S769 = load_short_0(at_121);
                                    _S259 = _S769;
                                }
                                else
                                {
                                    uint _S770 = load_byte_0(at_121);
                                    _S259 = _S770;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S771 = int(10) % size_0;
                            if(_S771 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(10) >= _S730;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_122 = _S260 + int(112) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S772 = (((uint device*)((at_122))));
                                _S259 = *_S772;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S773 = load_short_0(at_122);
                                    _S259 = _S773;
                                }
                                else
                                {
                                    uint _S774 = load_byte_0(at_122);
                                    _S259 = _S774;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S775 = int(11) % size_0;
                            if(_S775 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(11) >= _S730;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_123 = _S260 + int(112) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S776 = (((uint device*)((at_123))));
                                _S259 = *_S776;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S777 = load_short_0(at_123);
                                    _S259 = _S777;
                                }
                                else
                                {
                                    uint _S778 = load_byte_0(at_123);
                                    _S259 = _S778;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S259 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S779 = int(12) % size_0;
                            if(_S779 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(12) >= _S730;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_124 = _S260 + int(112) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S780 = (((uint device*)((at_124))));
                                _S259 = *_S780;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S781 = load_short_0(at_124);
                                    _S259 = _S781;
                                }
                                else
                                {
                                    uint _S782 = load_byte_0(at_124);
                                    _S259 = _S782;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S259 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S783 = int(13) % size_0;
                            if(_S783 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(13) >= _S730;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_125 = _S260 + int(112) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S784 = (((uint device*)((at_125))));
                                _S259 = *_S784;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S785 = load_short_0(at_125);
                                    _S259 = _S785;
                                }
                                else
                                {
                                    uint _S786 = load_byte_0(at_125);
                                    _S259 = _S786;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S259 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S787 = int(14) % size_0;
                            if(_S787 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(14) >= _S730;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_126 = _S260 + int(112) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S788 = (((uint device*)((at_126))));
                                _S259 = *_S788;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S789 = load_short_0(at_126);
                                    _S259 = _S789;
                                }
                                else
                                {
                                    uint _S790 = load_byte_0(at_126);
                                    _S259 = _S790;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S259 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S791 = int(15) % size_0;
                            if(_S791 != int(0))
                            {
                                _S258 = true;
                            }
                            else
                            {
                                _S258 = int(15) >= _S730;
                            }
                            if(_S258)
                            {
                                break;
                            }
                            uchar device* at_127 = _S260 + int(112) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S792 = (((uint device*)((at_127))));
                                _S259 = *_S792;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S793 = load_short_0(at_127);
                                    _S259 = _S793;
                                }
                                else
                                {
                                    uint _S794 = load_byte_0(at_127);
                                    _S259 = _S794;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S259 << 24U);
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
    uint _S795 = uint(index_6);
    uint block_21 = _S795 / 8U;
    uint part_11 = _S795 % 8U;
    switch(type_0())
    {
    case int(2):
        {
            Piece_0 _S796 = load_small_block_0(row_3, index_6, false, false);
            return _S796;
        }
    case int(3):
        {
            Piece_0 _S797 = load_small_block_0(row_3, index_6, true, false);
            return _S797;
        }
    case int(6):
        {
            Piece_0 _S798 = load_small_block_0(row_3, index_6, false, true);
            return _S798;
        }
    case int(7):
        {
            Piece_0 _S799 = load_small_block_0(row_3, index_6, true, true);
            return _S799;
        }
    case int(8):
        {
            Piece_0 _S800 = load_q8_0_0(row_3, index_6);
            return _S800;
        }
    case int(10):
        {
            Piece_0 _S801 = load_q2_k_0(row_3 + 84U * block_21, part_11);
            return _S801;
        }
    case int(11):
        {
            Piece_0 _S802 = load_q3_k_0(row_3 + 110U * block_21, part_11);
            return _S802;
        }
    case int(12):
        {
            Piece_0 _S803 = load_nibble_block_0(row_3 + 144U * block_21, part_11, false);
            return _S803;
        }
    case int(13):
        {
            Piece_0 _S804 = load_nibble_block_0(row_3 + 176U * block_21, part_11, true);
            return _S804;
        }
    case int(14):
        {
            Piece_0 _S805 = load_q6_k_0(row_3 + 210U * block_21, part_11);
            return _S805;
        }
    case int(16):
        {
            Piece_0 _S806 = load_iq2_xxs_0(row_3 + 66U * block_21, part_11, this_9->table_0);
            return _S806;
        }
    case int(17):
        {
            Piece_0 _S807 = load_iq2_xs_0(row_3 + 74U * block_21, part_11, this_9->table_0);
            return _S807;
        }
    case int(22):
        {
            Piece_0 _S808 = load_iq2_s_0(row_3 + 82U * block_21, part_11, this_9->table_0);
            return _S808;
        }
    case int(18):
        {
            Piece_0 _S809 = load_iq3_xxs_0(row_3 + 98U * block_21, part_11, this_9->table_0);
            return _S809;
        }
    case int(21):
        {
            Piece_0 _S810 = load_iq3_s_0(row_3 + 110U * block_21, part_11, this_9->table_0);
            return _S810;
        }
    case int(20):
        {
            uchar device* _S811 = row_3 + int(18) * index_6;
            uint4 _S812 = load_unaligned_0(_S811 + int(2), int(2));
            uint device* _S813 = this_9->table_0;
            float _S814 = load_half_0(_S811);
            Piece_0 _S815 = look_up_nibbles_0(_S812, _S813, _S814, 128.0f);
            return _S815;
        }
    case int(23):
        {
            Piece_0 _S816 = load_iq4_xs_0(row_3 + 136U * block_21, part_11, this_9->table_0);
            return _S816;
        }
    case int(39):
        {
            Piece_0 _S817 = load_mxfp4_0(row_3 + int(17) * index_6, this_9->table_0);
            return _S817;
        }
    case int(40):
        {
            Piece_0 _S818 = load_nvfp4_0(row_3 + _S795 / 2U * 36U, part_11 % 2U, this_9->table_0);
            return _S818;
        }
    case int(19):
        {
            Piece_0 _S819 = load_iq1_s_0(row_3 + 50U * block_21, part_11, this_9->table_0);
            return _S819;
        }
    case int(29):
        {
            Piece_0 _S820 = load_iq1_m_0(row_3 + 56U * block_21, part_11, this_9->table_0);
            return _S820;
        }
    case int(41):
        {
            Piece_0 _S821 = load_q1_0_0(row_3 + _S795 / 4U * 18U, part_11 % 4U);
            return _S821;
        }
    case int(42):
        {
            Piece_0 _S822 = load_q2_0_0(row_3 + _S795 / 2U * 18U, part_11 % 2U);
            return _S822;
        }
    case int(34):
        {
            Piece_0 _S823 = load_tq1_0_0(row_3 + 54U * block_21, part_11);
            return _S823;
        }
    case int(35):
        {
            Piece_0 _S824 = load_tq2_0_0(row_3 + 66U * block_21, part_11);
            return _S824;
        }
    default:
        {
            Piece_0 _S825 = load_floats_0(row_3, index_6, this_9->columns_0);
            return _S825;
        }
    }
}

static inline __attribute__((always_inline)) Piece_0 Matrix_load_0(const Matrix_0 constant* this_10, uchar device* row_4, int index_7)
{
    Piece_0 _S826 = Matrix_decode_0(this_10, row_4, index_7);
    thread Piece_0 piece_13 = _S826;
    (&piece_13)->zero_0 = uint(this_10->columns_0) >> 31U;
    return piece_13;
}

static inline __attribute__((always_inline)) int2 Share_place_0(int i_0, int thread_0)
{
    uint index_8 = uint(i_0 * int(128) + thread_0);
    return int2(int(index_8 / 2U % 32U), int(index_8 / 64U * 2U + index_8 % 2U));
}

static inline __attribute__((always_inline)) int run_gap_0()
{
    int _S827 = type_0();
    bool has_crumbs_0;
    if(_S827 == int(12))
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S827 == int(13);
    }
    if(has_crumbs_0)
    {
        return int(32);
    }
    if(_S827 == int(10))
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S827 == int(11);
    }
    if(has_crumbs_0)
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S827 == int(14);
    }
    if(has_crumbs_0)
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S827 == int(35);
    }
    int _S828;
    if(has_crumbs_0)
    {
        _S828 = int(64);
    }
    else
    {
        _S828 = int(16);
    }
    return _S828;
}

static inline __attribute__((always_inline)) int column_of_0(int piece_14, int quad_0)
{
    int _S829 = run_gap_0();
    uint within_0 = uint(_S829 / int(16));
    uint _S830 = uint(piece_14);
    uint _S831 = _S830 / within_0;
    uint _S832 = _S831 * 2U * uint(_S829);
    uint _S833 = _S830 % within_0;
    return int(_S832 + _S833 * 16U) + quad_0 / int(4) * _S829 + quad_0 % int(4) * int(4);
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
    thread Operand_0 _S834;
    (&_S834)->offset_0 = offset_1;
    (&_S834)->stride_0 = stride_1;
    (&_S834)->is_transposed_0 = is_transposed_1;
    return _S834;
}

static inline __attribute__((always_inline)) Operand_0 load_right_0(int offset_2, int stride_2, bool is_transposed_2, int member_0)
{
    int _S835;
    if(is_transposed_2)
    {
        _S835 = offset_2 + member_0 % int(4) * int(4) * stride_2;
    }
    else
    {
        _S835 = int(2) * offset_2 + member_0 % int(4);
    }
    return Operand_x24init_0(_S835, stride_2, is_transposed_2);
}

static inline __attribute__((always_inline)) Operand_0 load_left_0(int offset_3, int stride_3, int member_1)
{
    return Operand_x24init_0(offset_3 + member_1 / int(4) * stride_3, stride_3, false);
}

static inline __attribute__((always_inline)) float4 unpack_quad_0(uint2 halves_1)
{
    float2 _S836 = (float2(as_type<half2>((halves_1.x))));
    float2 _S837 = (float2(as_type<half2>((halves_1.y))));
    return float4(_S836, _S837);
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
    float gate_cap_0;
    float up_cap_0;
};

struct Floats_0
{
    float device* data_2;
    int stride_4;
};

struct Addends_0
{
    Floats_0 first_10;
    Floats_0 second_7;
    Floats_0 gate_0;
};

struct Epilogue_0
{
    int role_0;
    Gating_0 gating_0;
    float device* bias_0;
    float device* up_bias_0;
    Addends_0 addends_0;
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
    array<uint4, int(864)> threadgroup* staging_0;
};

static inline __attribute__((always_inline)) float4 Sums_half_quad_0(int index_9, KernelContext_0 thread* kernelContext_0)
{
    uint4 octet_0 = (*kernelContext_0->staging_0)[index_9 >> 1U];
    uint2 _S838;
    if((index_9 & int(1)) == int(0))
    {
        _S838 = octet_0.xy;
    }
    else
    {
        _S838 = octet_0.zw;
    }
    float4 _S839 = unpack_quad_0(_S838);
    return _S839;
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
        bool _S840 = right_0->is_transposed_0;
        float4 _S841;
        if(right_0->is_transposed_0)
        {
            float4 _S842 = Sums_half_quad_0(int(2) * right_0->offset_0 + quad_1, kernelContext_1);
            _S841 = _S842;
        }
        else
        {
            float4 _S843 = Sums_half_quad_0(right_0->offset_0 + int(2) * (int(4) * quad_1) * right_0->stride_0, kernelContext_1);
            _S841 = _S843;
        }
        others_0[int(0)] = _S841;
        float4 _S844;
        if(_S840)
        {
            float4 _S845 = Sums_half_quad_0(int(2) * (right_0->offset_0 + right_0->stride_0) + quad_1, kernelContext_1);
            _S844 = _S845;
        }
        else
        {
            float4 _S846 = Sums_half_quad_0(right_0->offset_0 + int(2) * (int(4) * quad_1 + int(1)) * right_0->stride_0, kernelContext_1);
            _S844 = _S846;
        }
        others_0[int(1)] = _S844;
        float4 _S847;
        if(_S840)
        {
            float4 _S848 = Sums_half_quad_0(int(2) * (right_0->offset_0 + int(2) * right_0->stride_0) + quad_1, kernelContext_1);
            _S847 = _S848;
        }
        else
        {
            float4 _S849 = Sums_half_quad_0(right_0->offset_0 + int(2) * (int(4) * quad_1 + int(2)) * right_0->stride_0, kernelContext_1);
            _S847 = _S849;
        }
        others_0[int(2)] = _S847;
        float4 _S850;
        if(_S840)
        {
            float4 _S851 = Sums_half_quad_0(int(2) * (right_0->offset_0 + int(3) * right_0->stride_0) + quad_1, kernelContext_1);
            _S850 = _S851;
        }
        else
        {
            float4 _S852 = Sums_half_quad_0(right_0->offset_0 + int(2) * (int(4) * quad_1 + int(3)) * right_0->stride_0, kernelContext_1);
            _S850 = _S852;
        }
        others_0[int(3)] = _S850;
        int _S853 = left_0->offset_0;
        float4 _S854 = Sums_half_quad_0(int(2) * left_0->offset_0 + quad_1, kernelContext_1);
        if(_S840)
        {
            this_11->rows_1[int(0)].x = add_dot_0(this_11->rows_1[int(0)].x, _S854, others_0[int(0)]);
        }
        else
        {
            this_11->rows_1[int(0)] = fma(float4(_S854[int(0)]) , others_0[int(0)], this_11->rows_1[int(0)]);
        }
        if(_S840)
        {
            this_11->rows_1[int(0)].y = add_dot_0(this_11->rows_1[int(0)].y, _S854, others_0[int(1)]);
        }
        else
        {
            this_11->rows_1[int(0)] = fma(float4(_S854[int(1)]) , others_0[int(1)], this_11->rows_1[int(0)]);
        }
        if(_S840)
        {
            this_11->rows_1[int(0)].z = add_dot_0(this_11->rows_1[int(0)].z, _S854, others_0[int(2)]);
        }
        else
        {
            this_11->rows_1[int(0)] = fma(float4(_S854[int(2)]) , others_0[int(2)], this_11->rows_1[int(0)]);
        }
        if(_S840)
        {
            this_11->rows_1[int(0)].w = add_dot_0(this_11->rows_1[int(0)].w, _S854, others_0[int(3)]);
        }
        else
        {
            this_11->rows_1[int(0)] = fma(float4(_S854[int(3)]) , others_0[int(3)], this_11->rows_1[int(0)]);
        }
        float4 _S855 = Sums_half_quad_0(int(2) * (_S853 + int(8) * left_0->stride_0) + quad_1, kernelContext_1);
        if(_S840)
        {
            this_11->rows_1[int(1)].x = add_dot_0(this_11->rows_1[int(1)].x, _S855, others_0[int(0)]);
        }
        else
        {
            this_11->rows_1[int(1)] = fma(float4(_S855[int(0)]) , others_0[int(0)], this_11->rows_1[int(1)]);
        }
        if(_S840)
        {
            this_11->rows_1[int(1)].y = add_dot_0(this_11->rows_1[int(1)].y, _S855, others_0[int(1)]);
        }
        else
        {
            this_11->rows_1[int(1)] = fma(float4(_S855[int(1)]) , others_0[int(1)], this_11->rows_1[int(1)]);
        }
        if(_S840)
        {
            this_11->rows_1[int(1)].z = add_dot_0(this_11->rows_1[int(1)].z, _S855, others_0[int(2)]);
        }
        else
        {
            this_11->rows_1[int(1)] = fma(float4(_S855[int(2)]) , others_0[int(2)], this_11->rows_1[int(1)]);
        }
        if(_S840)
        {
            this_11->rows_1[int(1)].w = add_dot_0(this_11->rows_1[int(1)].w, _S855, others_0[int(3)]);
        }
        else
        {
            this_11->rows_1[int(1)] = fma(float4(_S855[int(3)]) , others_0[int(3)], this_11->rows_1[int(1)]);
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
    int _S856 = type_0();
    if(_S856 == int(0))
    {
        return (as_type<float4>((this_12->words_0[quad_2])));
    }
    if(!is_float_0())
    {
        return fma(unpack_bytes_0((this_12->words_0[quad_2 / int(4)][quad_2 % int(4)]) & (this_12->masks_0[quad_2 / int(4)] * 16843009U)), float4(this_12->scales_0[quad_2 / int(4)]) , float4(this_12->offsets_0[quad_2 / int(4)]) );
    }
    if(_S856 == int(43))
    {
        float2 _S857 = unpack_e4m3_0(this_12->words_0[quad_2 / int(4)][quad_2 % int(4)]);
        float2 _S858 = unpack_e4m3_0((this_12->words_0[quad_2 / int(4)][quad_2 % int(4)]) >> 8U);
        return float4(_S857, _S858).xzyw;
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
    if(_S856 == int(1))
    {
        float4 _S859 = unpack_quad_0(pair_0);
        return _S859;
    }
    uint _S860 = pair_0.x;
    uint _S861 = pair_0.y;
    return (as_type<float4>((uint4(_S860 << 16U, _S860 & 4294901760U, _S861 << 16U, _S861 & 4294901760U))));
}

static inline __attribute__((always_inline)) float4 Piece_biased_quad_0(const Piece_0 thread* this_13, int quad_3)
{
    if(is_float_0())
    {
        float4 _S862 = Piece_exact_quad_0(this_13, quad_3);
        return _S862;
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
        float4 _S863 = Piece_exact_quad_0(this_15, quad_4);
        return _S863;
    }
    float4 _S864 = Piece_biased_quad_0(this_15, quad_4);
    float4 _S865 = float4(this_15->scales_0[quad_4 / int(4)]) ;
    float _S866 = Piece_biased_offset_0(this_15, quad_4 / int(4));
    return fma(_S864, _S865, float4(_S866) );
}

static inline __attribute__((always_inline)) uint4 pack_octet_0(float4 low_5, float4 high_6)
{
    uint _S867 = (as_type<uint>(half2((low_5.xy))));
    uint _S868 = (as_type<uint>(half2((low_5.zw))));
    uint _S869 = (as_type<uint>(half2((high_6.xy))));
    uint _S870 = (as_type<uint>(half2((high_6.zw))));
    return uint4(_S867, _S868, _S869, _S870);
}

static inline __attribute__((always_inline)) float widen_rounded_0(uint bits_5)
{
    uint magnitude_0 = bits_5 & 32767U;
    uint _S871 = magnitude_0 << 13U;
    int _S872;
    if(magnitude_0 < 31744U)
    {
        _S872 = int(112);
    }
    else
    {
        _S872 = int(224);
    }
    uint widened_0 = _S871 + uint(_S872 << 23U);
    float value_1;
    if(magnitude_0 < 1024U)
    {
        value_1 = float(magnitude_0) * 5.9604644775390625e-08f;
    }
    else
    {
        value_1 = (as_type<float>((widened_0)));
    }
    if((bits_5 & 32768U) != 0U)
    {
        value_1 = - value_1;
    }
    return value_1;
}

static inline __attribute__((always_inline)) float4 remainder_of_0(float4 values_0, uint2 halves_2)
{
    uint _S873 = halves_2.x;
    uint _S874 = halves_2.y;
    return values_0 - float4(widen_rounded_0(_S873), widen_rounded_0(_S873 >> 16U), widen_rounded_0(_S874), widen_rounded_0(_S874 >> 16U));
}

struct Share_0
{
    Piece_0 piece_15;
    array<uint4, int(2)> x_0;
};

static inline __attribute__((always_inline)) void Share_stage_0(const Share_0 thread* this_16, float scale_7, int pass_0, int thread_1, KernelContext_0 thread* kernelContext_2)
{
    int2 at_128 = Share_place_0(int(0), thread_1);
    (*kernelContext_2->staging_0)[at_128.x * int(9) + at_128.y] = this_16->x_0[int(0)];
    int2 at_129 = Share_place_0(int(1), thread_1);
    (*kernelContext_2->staging_0)[at_129.x * int(9) + at_129.y] = this_16->x_0[int(1)];
    float4 _S875 = Piece_quad_0(&this_16->piece_15, int(0));
    float4 _S876 = Piece_quad_0(&this_16->piece_15, int(1));
    bool _S877 = is_float_0();
    float4 low_6;
    float4 high_7;
    if(_S877)
    {
        float4 _S878 = float4(scale_7) ;
        float4 high_8 = _S876 * _S878;
        low_6 = _S875 * _S878;
        high_7 = high_8;
    }
    else
    {
        low_6 = _S875;
        high_7 = _S876;
    }
    uint4 halves_3 = pack_octet_0(low_6, high_7);
    bool _S879 = (type_0()) == int(0);
    bool _S880;
    if(_S879)
    {
        _S880 = pass_0 == int(1);
    }
    else
    {
        _S880 = false;
    }
    uint4 halves_4;
    if(_S880)
    {
        uint4 _S881 = pack_octet_0(remainder_of_0(low_6, halves_3.xy), remainder_of_0(high_7, halves_3.zw));
        halves_4 = _S881;
    }
    else
    {
        halves_4 = halves_3;
    }
    int _S882 = thread_1 % int(2) * int(4);
    (*kernelContext_2->staging_0)[int(288) + thread_1 / int(2) * int(9) + _S882] = halves_4;
    float4 _S883 = Piece_quad_0(&this_16->piece_15, int(2));
    float4 _S884 = Piece_quad_0(&this_16->piece_15, int(3));
    if(_S877)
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
    uint4 halves_5 = pack_octet_0(low_6, high_7);
    if(_S879)
    {
        _S880 = pass_0 == int(1);
    }
    else
    {
        _S880 = false;
    }
    if(_S880)
    {
        uint4 _S886 = pack_octet_0(remainder_of_0(low_6, halves_5.xy), remainder_of_0(high_7, halves_5.zw));
        halves_4 = _S886;
    }
    else
    {
        halves_4 = halves_5;
    }
    (*kernelContext_2->staging_0)[int(288) + thread_1 / int(2) * int(9) + _S882 + int(1)] = halves_4;
    float4 _S887 = Piece_quad_0(&this_16->piece_15, int(4));
    float4 _S888 = Piece_quad_0(&this_16->piece_15, int(5));
    if(_S877)
    {
        float4 _S889 = float4(scale_7) ;
        float4 high_10 = _S888 * _S889;
        low_6 = _S887 * _S889;
        high_7 = high_10;
    }
    else
    {
        low_6 = _S887;
        high_7 = _S888;
    }
    uint4 halves_6 = pack_octet_0(low_6, high_7);
    if(_S879)
    {
        _S880 = pass_0 == int(1);
    }
    else
    {
        _S880 = false;
    }
    if(_S880)
    {
        uint4 _S890 = pack_octet_0(remainder_of_0(low_6, halves_6.xy), remainder_of_0(high_7, halves_6.zw));
        halves_4 = _S890;
    }
    else
    {
        halves_4 = halves_6;
    }
    (*kernelContext_2->staging_0)[int(288) + thread_1 / int(2) * int(9) + _S882 + int(2)] = halves_4;
    float4 _S891 = Piece_quad_0(&this_16->piece_15, int(6));
    float4 _S892 = Piece_quad_0(&this_16->piece_15, int(7));
    if(_S877)
    {
        float4 _S893 = float4(scale_7) ;
        float4 high_11 = _S892 * _S893;
        low_6 = _S891 * _S893;
        high_7 = high_11;
    }
    else
    {
        low_6 = _S891;
        high_7 = _S892;
    }
    uint4 halves_7 = pack_octet_0(low_6, high_7);
    if(_S879)
    {
        _S880 = pass_0 == int(1);
    }
    else
    {
        _S880 = false;
    }
    if(_S880)
    {
        uint4 _S894 = pack_octet_0(remainder_of_0(low_6, halves_7.xy), remainder_of_0(high_7, halves_7.zw));
        halves_4 = _S894;
    }
    else
    {
        halves_4 = halves_7;
    }
    (*kernelContext_2->staging_0)[int(288) + thread_1 / int(2) * int(9) + _S882 + int(3)] = halves_4;
    return;
}

static inline __attribute__((always_inline)) void Sums_store_0(const Sums_0 thread* this_17, int offset_4, int stride_5, int member_2, KernelContext_0 thread* kernelContext_3)
{
    int _S895 = member_2 % int(4);
    (*kernelContext_3->staging_0)[offset_4 + member_2 / int(4) * stride_5 + _S895] = (as_type<uint4>((this_17->rows_1[int(0)])));
    (*kernelContext_3->staging_0)[offset_4 + (member_2 / int(4) + int(8)) * stride_5 + _S895] = (as_type<uint4>((this_17->rows_1[int(1)])));
    return;
}

static inline __attribute__((always_inline)) float Matrix_factor_0(const Matrix_0 constant* this_18, int matrix_4)
{
    float _S896 = read_or_0(this_18->factors_0, matrix_4, 1.0f);
    return _S896;
}

static inline __attribute__((always_inline)) float4 load_quad_0(float device* values_1, int count_3, bool is_ragged_0)
{
    if(!is_ragged_0)
    {
        uchar device* _S897 = (((uchar device*)((values_1))));
        uint4 _S898 = ((*(uint4 device*)((_S897))));
        return (as_type<float4>((_S898)));
    }
    thread float4 quad_5 = float4(int4(int(0)) );
    if(int(0) < count_3)
    {
        quad_5.x = *(values_1 + int(0));
    }
    if(int(1) < count_3)
    {
        quad_5.y = *(values_1 + int(1));
    }
    if(int(2) < count_3)
    {
        quad_5.z = *(values_1 + int(2));
    }
    if(int(3) < count_3)
    {
        quad_5.w = *(values_1 + int(3));
    }
    return quad_5;
}

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_19, int index_10)
{
    return this_19->data_2 + long(index_10) * long(this_19->stride_4);
}

static inline __attribute__((always_inline)) float at_most_0(float x_1, float limit_1)
{
    float _S899;
    if(x_1 > limit_1)
    {
        _S899 = limit_1;
    }
    else
    {
        _S899 = x_1;
    }
    return _S899;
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
    float _S900;
    if(x_4 < 0.0f)
    {
        _S900 = tail_0;
    }
    else
    {
        _S900 = 1.0f - tail_0;
    }
    return _S900;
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
            float _S901;
            if(x_5 < 0.0f)
            {
                _S901 = 0.0f;
            }
            else
            {
                _S901 = x_5 * x_5;
            }
            return _S901;
        }
    default:
        {
            return x_5;
        }
    }
}

static inline __attribute__((always_inline)) float at_least_0(float x_6, float limit_2)
{
    float _S902;
    if(x_6 < limit_2)
    {
        _S902 = limit_2;
    }
    else
    {
        _S902 = x_6;
    }
    return _S902;
}

static inline __attribute__((always_inline)) float apply_gating_0(const Gating_0 constant* gating_1, float gate_1, float up_0)
{
    float _S903 = gating_1->limit_0;
    float x_7 = at_most_0(gate_1, gating_1->limit_0);
    float _S904 = gating_1->up_cap_0;
    float factor_0;
    float _S905;
    if((gating_1->up_cap_0) != 0.0f)
    {
        float _S906 = _S904 * hyperbolic_tangent_0(up_0 / _S904);
        factor_0 = gating_1->gate_cap_0 * hyperbolic_tangent_0(x_7 / gating_1->gate_cap_0);
        _S905 = _S906;
    }
    else
    {
        factor_0 = x_7;
        _S905 = up_0;
    }
    int _S907 = gating_1->activation_0;
    float opened_0;
    if((gating_1->activation_0) == int(0))
    {
        opened_0 = factor_0 * sigmoid_0(gating_1->beta_0 * x_7);
    }
    else
    {
        opened_0 = activate_0(_S907, x_7);
    }
    return opened_0 * (at_least_0(at_most_0(_S905, _S903), - _S903) + gating_1->up_offset_0);
}

static inline __attribute__((always_inline)) bool Floats_exists_0(const Floats_0 constant* this_20)
{
    return (this_20->data_2) != nullptr;
}

static inline __attribute__((always_inline)) float4 Addends_add_to_0(const Addends_0 constant* this_21, float4 sums_0, int row_5, int column_0, int count_4, bool is_ragged_1)
{
    bool _S908 = Floats_exists_0(&this_21->first_10);
    float4 _S909;
    if(_S908)
    {
        bool _S910 = Floats_exists_0(&this_21->gate_0);
        float factor_1;
        if(_S910)
        {
            float device* _S911 = Floats_row_0(&this_21->gate_0, row_5);
            factor_1 = sigmoid_0(*(_S911 + int(0)));
        }
        else
        {
            factor_1 = 1.0f;
        }
        float4 _S912 = float4(factor_1) ;
        float device* _S913 = Floats_row_0(&this_21->first_10, row_5);
        float4 _S914 = load_quad_0(_S913 + column_0, count_4, is_ragged_1);
        _S909 = fma(_S912, _S914, sums_0);
    }
    else
    {
        _S909 = sums_0;
    }
    bool _S915 = Floats_exists_0(&this_21->second_7);
    if(_S915)
    {
        float device* _S916 = Floats_row_0(&this_21->second_7, row_5);
        float4 _S917 = load_quad_0(_S916 + column_0, count_4, is_ragged_1);
        _S909 = _S909 + _S917;
    }
    return _S909;
}

static inline __attribute__((always_inline)) void store_quad_0(float device* values_2, float4 quad_6, int count_5, bool is_ragged_2)
{
    if(!is_ragged_2)
    {
        uchar device* _S918 = (((uchar device*)((values_2))));
        (*(uint4 device*)((_S918)) = ((as_type<uint4>((quad_6)))));
        return;
    }
    if(int(0) < count_5)
    {
        *(values_2 + int(0)) = quad_6[int(0)];
    }
    if(int(1) < count_5)
    {
        *(values_2 + int(1)) = quad_6[int(1)];
    }
    if(int(2) < count_5)
    {
        *(values_2 + int(2)) = quad_6[int(2)];
    }
    if(int(3) < count_5)
    {
        *(values_2 + int(3)) = quad_6[int(3)];
    }
    return;
}

static inline __attribute__((always_inline)) void Epilogue_write_0(const Epilogue_0 constant* this_22, int row_6, int column_1, float4 sums_1, float4 up_sums_0, int count_6, bool is_ragged_3)
{
    float device* _S919 = Floats_row_0(&this_22->out_0, row_6);
    float device* to_0 = _S919 + column_1;
    thread float4 result_0 = sums_1;
    int _S920 = this_22->role_0;
    if((this_22->role_0) != int(0))
    {
        bool _S921 = _S920 == int(3);
        float4 _S922;
        if(_S921)
        {
            float4 _S923 = load_quad_0(to_0, count_6, is_ragged_3);
            _S922 = _S923;
        }
        else
        {
            _S922 = sums_1;
        }
        float4 _S924;
        if(_S921)
        {
            _S924 = sums_1;
        }
        else
        {
            if(_S920 == int(1))
            {
                _S924 = float4(int4(int(1)) );
            }
            else
            {
                _S924 = up_sums_0;
            }
        }
        float _S925 = apply_gating_0(&this_22->gating_0, _S922[int(0)], _S924[int(0)]);
        result_0.x = _S925;
        float _S926 = apply_gating_0(&this_22->gating_0, _S922[int(1)], _S924[int(1)]);
        result_0.y = _S926;
        float _S927 = apply_gating_0(&this_22->gating_0, _S922[int(2)], _S924[int(2)]);
        result_0.z = _S927;
        float _S928 = apply_gating_0(&this_22->gating_0, _S922[int(3)], _S924[int(3)]);
        result_0.w = _S928;
    }
    float4 _S929 = Addends_add_to_0(&this_22->addends_0, result_0, row_6, column_1, count_6, is_ragged_3);
    store_quad_0(to_0, _S929, count_6, is_ragged_3);
    return;
}

static inline __attribute__((always_inline)) Block_0 find_block_0(int3 _S930, KernelContext_0 thread* kernelContext_4)
{
    SortedPairs_0 _S931 = kernelContext_4->entryPointParams_args_0->sorted_0;
    if((kernelContext_4->entryPointParams_args_0->sorted_0.runs_2) == nullptr)
    {
        int _S932 = _S930.z;
        int _S933 = _S930.x * int(32);
        int _S934 = Count_get_0(&kernelContext_4->entryPointParams_args_0->rows_2);
        return Block_x24init_0(_S932, _S932, _S933, _S934 - _S933);
    }
    int _S935 = _S930.x;
    int _S936 = kernelContext_4->entryPointParams_args_0->run_blocks_0;
    int _S937 = _S935 / kernelContext_4->entryPointParams_args_0->run_blocks_0;
    SlotRun_0 run_1 = *(_S931.runs_2 + _S937);
    int _S938 = _S935 % _S936;
    int skipped_0 = _S938 * int(32);
    return Block_x24init_0(run_1.matrix_3, int(0), run_1.first_9 + skipped_0, run_1.count_2 - skipped_0);
}

static inline __attribute__((always_inline)) Share_0 Share_x24init_0(const Block_0 thread* _S939, uchar device* _S940, int _S941, int _S942, int _S943, KernelContext_0 thread* kernelContext_5)
{
    int _S944 = Matrix_pieces_0(&kernelContext_5->entryPointParams_args_0->weight_0);
    thread Share_0 _S945;
    Piece_0 _S946 = Matrix_load_0(&kernelContext_5->entryPointParams_args_0->weight_0, _S940, min(_S941 + _S943 % int(2), _S944 - int(1)));
    (&_S945)->piece_15 = _S946;
    PackedActivations_0 packed_0 = kernelContext_5->entryPointParams_args_0->packed_x_0;
    int _S947 = _S939->group_0 * kernelContext_5->entryPointParams_args_0->packed_x_0.group_runs_0;
    int _S948;
    if(_S942 == int(2))
    {
        _S948 = packed_0.remainder_runs_0;
    }
    else
    {
        _S948 = int(0);
    }
    int _S949 = _S947 + _S948;
    int2 at_130 = Share_place_0(int(0), _S943);
    int _S950 = at_130.y;
    int _S951 = column_of_0(_S941 + (_S950 >> 2U), (_S950 & int(2)) * int(2));
    int _S952 = _S939->first_0;
    int _S953 = _S939->count_0 - int(1);
    uint4 _S954 = ((*(uint4 device*)((packed_0.data_1 + 32ULL * ulong(uint((_S949 + (_S951 >> 4U)) * packed_0.slots_0 + _S939->first_0 + min(at_130.x, _S953))) + int(16) * (_S950 & int(1))))));
    (&_S945)->x_0[int(0)] = _S954;
    int2 at_131 = Share_place_0(int(1), _S943);
    int _S955 = at_131.y;
    int _S956 = column_of_0(_S941 + (_S955 >> 2U), (_S955 & int(2)) * int(2));
    uint4 _S957 = ((*(uint4 device*)((packed_0.data_1 + 32ULL * ulong(uint((_S949 + (_S956 >> 4U)) * packed_0.slots_0 + _S952 + min(at_131.x, _S953))) + int(16) * (_S955 & int(1))))));
    (&_S945)->x_0[int(1)] = _S957;
    return _S945;
}

static inline __attribute__((always_inline)) void write_staged_0(const Block_0 thread* _S958, int _S959, int _S960, int _S961, int _S962, KernelContext_0 thread* kernelContext_6)
{
    Epilogue_0 _S963 = kernelContext_6->entryPointParams_args_0->epilogue_0;
    int i_1 = _S962;
    for(;;)
    {
        if(i_1 < int(128))
        {
        }
        else
        {
            break;
        }
        int within_1 = i_1 / int(8);
        int quad_7 = i_1 % int(8);
        int row_7 = _S960 + int(4) * quad_7;
        Matrix_0 _S964 = kernelContext_6->entryPointParams_args_0->weight_0;
        int left_1 = kernelContext_6->entryPointParams_args_0->weight_0.rows_0 - row_7;
        bool _S965;
        if((_S959 + within_1) >= (_S958->count_0))
        {
            _S965 = true;
        }
        else
        {
            _S965 = left_1 <= int(0);
        }
        if(_S965)
        {
            i_1 = i_1 + int(32);
            continue;
        }
        int slot_0 = _S958->first_0 + _S959 + within_1;
        float4 sums_2 = (as_type<float4>(((*kernelContext_6->staging_0)[(int(16) * _S961 + within_1) * int(9) + quad_7])));
        float4 sums_3;
        if(is_float_0())
        {
            sums_3 = sums_2 / float4(_S964.scale_0) ;
        }
        else
        {
            sums_3 = sums_2;
        }
        float _S966 = *(kernelContext_6->entryPointParams_args_0->packed_x_0.scales_4 + slot_0);
        int _S967 = _S958->matrix_0;
        float _S968 = Matrix_factor_0(&kernelContext_6->entryPointParams_args_0->weight_0, _S958->matrix_0);
        float4 sums_4 = sums_3 * float4((_S966 * _S968)) ;
        float4 sums_5;
        if((_S963.bias_0) != nullptr)
        {
            float4 _S969 = load_quad_0(_S963.bias_0 + _S967 * _S964.rows_0 + row_7, left_1, kIsRagged_0 != int(0));
            sums_5 = sums_4 + _S969;
        }
        else
        {
            sums_5 = sums_4;
        }
        int _S970 = read_or_1(kernelContext_6->entryPointParams_args_0->sorted_0.pair_of_slot_0, slot_0, slot_0);
        Epilogue_write_0(&kernelContext_6->entryPointParams_args_0->epilogue_0, _S970, _S958->group_0 * _S964.rows_0 + row_7, sums_5, float4(int4(int(0)) ), left_1, kIsRagged_0 != int(0));
        i_1 = i_1 + int(32);
    }
    return;
}

[[kernel]] void main0(uint3 group_11 [[threadgroup_position_in_grid]], uint3 id_0 [[thread_position_in_threadgroup]], GemmArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_7;
    (&kernelContext_7)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<uint4, int(864)> staging_1;
    (&kernelContext_7)->staging_0 = &staging_1;
    int3 group_12 = int3(group_11);
    int thread_2 = int(id_0.x % 128U);
    Block_0 _S971 = find_block_0(group_12, &kernelContext_7);
    if((_S971.count_0) <= int(0))
    {
        return;
    }
    int _S972 = group_12.y * int(64);
    uchar device* _S973 = Matrix_row_0(&(&kernelContext_7)->entryPointParams_args_0->weight_0, _S971.matrix_0, min(_S972 + thread_2 / int(2), (&(&kernelContext_7)->entryPointParams_args_0->weight_0)->rows_0 - int(1)));
    int team_0 = thread_2 / int(32);
    int _S974 = thread_2 % int(32);
    int _S975 = team_0 / int(2) * int(16);
    int _S976 = team_0 % int(2) * int(32);
    thread array<array<Sums_0, int(2)>, int(1)> sums_6;
    Sums_clear_0(&sums_6[int(0)][int(0)]);
    Sums_clear_0(&sums_6[int(0)][int(1)]);
    bool _S977;
    if((type_0()) == int(0))
    {
        _S977 = ((&(&kernelContext_7)->entryPointParams_args_0->packed_x_0)->remainder_runs_0) > int(0);
    }
    else
    {
        _S977 = false;
    }
    int i_2;
    if(_S977)
    {
        i_2 = int(3);
    }
    else
    {
        i_2 = int(1);
    }
    int _S978 = Matrix_pieces_0(&(&kernelContext_7)->entryPointParams_args_0->weight_0);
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
            int _S979;
            if(next_0 < _S978)
            {
                _S979 = next_0;
            }
            else
            {
                _S979 = int(0);
            }
            thread Block_0 _S980 = _S971;
            Share_0 _S981 = Share_x24init_0(&_S980, _S973, _S979, pass_1, thread_2, &kernelContext_7);
            barrier_0();
            if(next_0 > int(0))
            {
                _S977 = _S975 < (_S971.count_0);
            }
            else
            {
                _S977 = false;
            }
            if(_S977)
            {
                thread array<Operand_0, int(2)> weights_0;
                int _S982 = int(288) + _S976 * int(9);
                Operand_0 _S983 = load_right_0(_S982, int(9), true, _S974);
                weights_0[int(0)] = _S983;
                int _S984 = int(288) + (_S976 + int(16)) * int(9);
                Operand_0 _S985 = load_right_0(_S984, int(9), true, _S974);
                weights_0[int(1)] = _S985;
                int _S986 = _S975 * int(9);
                Operand_0 _S987 = load_left_0(_S986, int(9), _S974);
                thread Operand_0 _S988 = _S987;
                thread Operand_0 _S989 = _S983;
                Sums_add_product_0(&sums_6[int(0)][int(0)], &_S988, &_S989, &kernelContext_7);
                thread Operand_0 _S990 = _S987;
                thread Operand_0 _S991 = _S985;
                Sums_add_product_0(&sums_6[int(0)][int(1)], &_S990, &_S991, &kernelContext_7);
                thread array<Operand_0, int(2)> weights_1;
                Operand_0 _S992 = load_right_0(_S982 + int(2), int(9), true, _S974);
                weights_1[int(0)] = _S992;
                Operand_0 _S993 = load_right_0(_S984 + int(2), int(9), true, _S974);
                weights_1[int(1)] = _S993;
                Operand_0 _S994 = load_left_0(_S986 + int(2), int(9), _S974);
                thread Operand_0 _S995 = _S994;
                thread Operand_0 _S996 = _S992;
                Sums_add_product_0(&sums_6[int(0)][int(0)], &_S995, &_S996, &kernelContext_7);
                thread Operand_0 _S997 = _S994;
                thread Operand_0 _S998 = _S993;
                Sums_add_product_0(&sums_6[int(0)][int(1)], &_S997, &_S998, &kernelContext_7);
                thread array<Operand_0, int(2)> weights_2;
                Operand_0 _S999 = load_right_0(_S982 + int(4), int(9), true, _S974);
                weights_2[int(0)] = _S999;
                Operand_0 _S1000 = load_right_0(_S984 + int(4), int(9), true, _S974);
                weights_2[int(1)] = _S1000;
                Operand_0 _S1001 = load_left_0(_S986 + int(4), int(9), _S974);
                thread Operand_0 _S1002 = _S1001;
                thread Operand_0 _S1003 = _S999;
                Sums_add_product_0(&sums_6[int(0)][int(0)], &_S1002, &_S1003, &kernelContext_7);
                thread Operand_0 _S1004 = _S1001;
                thread Operand_0 _S1005 = _S1000;
                Sums_add_product_0(&sums_6[int(0)][int(1)], &_S1004, &_S1005, &kernelContext_7);
                thread array<Operand_0, int(2)> weights_3;
                Operand_0 _S1006 = load_right_0(_S982 + int(6), int(9), true, _S974);
                weights_3[int(0)] = _S1006;
                Operand_0 _S1007 = load_right_0(_S984 + int(6), int(9), true, _S974);
                weights_3[int(1)] = _S1007;
                Operand_0 _S1008 = load_left_0(_S986 + int(6), int(9), _S974);
                thread Operand_0 _S1009 = _S1008;
                thread Operand_0 _S1010 = _S1006;
                Sums_add_product_0(&sums_6[int(0)][int(0)], &_S1009, &_S1010, &kernelContext_7);
                thread Operand_0 _S1011 = _S1008;
                thread Operand_0 _S1012 = _S1007;
                Sums_add_product_0(&sums_6[int(0)][int(1)], &_S1011, &_S1012, &kernelContext_7);
            }
            barrier_0();
            if(next_0 >= _S978)
            {
                break;
            }
            float _S1013 = (&(&kernelContext_7)->entryPointParams_args_0->weight_0)->scale_0;
            thread Share_0 _S1014 = _S981;
            Share_stage_0(&_S1014, _S1013, pass_1, thread_2, &kernelContext_7);
            next_0 = next_0 + int(2);
        }
        pass_1 = pass_1 + int(1);
    }
    i_2 = int(0);
    for(;;)
    {
        if(i_2 < int(1))
        {
        }
        else
        {
            break;
        }
        bool _S1015 = int(0) == i_2;
        if(_S1015)
        {
            int _S1016 = int(16) * team_0 * int(9);
            thread Sums_0 _S1017 = sums_6[int(0)][int(0)];
            Sums_store_0(&_S1017, _S1016, int(9), _S974, &kernelContext_7);
        }
        if(_S1015)
        {
            int _S1018 = int(16) * team_0 * int(9) + int(4);
            thread Sums_0 _S1019 = sums_6[int(0)][int(1)];
            Sums_store_0(&_S1019, _S1018, int(9), _S974, &kernelContext_7);
        }
        barrier_0();
        int _S1020 = _S975 + int(16) * i_2;
        int _S1021 = _S972 + _S976;
        thread Block_0 _S1022 = _S971;
        write_staged_0(&_S1022, _S1020, _S1021, team_0, _S974, &kernelContext_7);
        barrier_0();
        i_2 = i_2 + int(1);
    }
    return;
}

