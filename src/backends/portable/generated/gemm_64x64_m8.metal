// gemm_64x64_m8.metal: `make kernels` generates this from gemm.slang.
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
    array<simdgroup_float8x8, int(4)> parts_0;
};

static inline __attribute__((always_inline)) void Sums_clear_0(Sums_0 thread* this_2)
{
    simdgroup_float8x8 _S5 = (make_filled_simdgroup_matrix<float, 8, 8>(0.0f));
    this_2->parts_0[int(0)] = _S5;
    simdgroup_float8x8 _S6 = (make_filled_simdgroup_matrix<float, 8, 8>(0.0f));
    this_2->parts_0[int(1)] = _S6;
    simdgroup_float8x8 _S7 = (make_filled_simdgroup_matrix<float, 8, 8>(0.0f));
    this_2->parts_0[int(2)] = _S7;
    simdgroup_float8x8 _S8 = (make_filled_simdgroup_matrix<float, 8, 8>(0.0f));
    this_2->parts_0[int(3)] = _S8;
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
    int _S9 = (value_0 + divisor_0 - int(1)) / divisor_0;
    return _S9;
}

static inline __attribute__((always_inline)) int Matrix_pieces_0(const Matrix_0 constant* this_3)
{
    int _S10 = ceil_div_0(this_3->columns_0, int(32));
    return _S10;
}

static inline __attribute__((always_inline)) uint4 load_unaligned_0(uchar device* bytes_0, int alignment_0)
{
    if(alignment_0 > int(1))
    {
        uint2 _S11 = (as_type<uint2>(ushort4(*(packed_ushort4 device*)((bytes_0)))));
        uint2 _S12 = (as_type<uint2>(ushort4(*(packed_ushort4 device*)((bytes_0 + int(8))))));
        return uint4(_S11, _S12);
    }
    uint _S13 = (as_type<uint>(uchar4(*(packed_uchar4 device*)((bytes_0)))));
    uint _S14 = (as_type<uint>(uchar4(*(packed_uchar4 device*)((bytes_0 + int(4))))));
    uint _S15 = (as_type<uint>(uchar4(*(packed_uchar4 device*)((bytes_0 + int(8))))));
    uint _S16 = (as_type<uint>(uchar4(*(packed_uchar4 device*)((bytes_0 + int(12))))));
    return uint4(_S13, _S14, _S15, _S16);
}

static inline __attribute__((always_inline)) uint load_short_0(uchar device* bytes_1)
{
    ushort device* _S17 = (((ushort device*)((bytes_1))));
    return uint(*_S17);
}

static inline __attribute__((always_inline)) uint load_word_0(uchar device* bytes_2)
{
    uint _S18 = load_short_0(bytes_2);
    uint _S19 = load_short_0(bytes_2 + int(2));
    return _S18 | (_S19 << 16U);
}

static inline __attribute__((always_inline)) float load_half_0(uchar device* bytes_3)
{
    ushort device* _S20 = (((ushort device*)((bytes_3))));
    float2 _S21 = (float2(as_type<half2>((uint(*_S20)))));
    return _S21.x;
}

static inline __attribute__((always_inline)) float load_half_1(uchar device* bytes_4)
{
    ushort device* _S22 = (((ushort device*)((bytes_4))));
    float2 _S23 = (float2(as_type<half2>((uint(*_S22)))));
    return _S23.x;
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
    thread Piece_0 _S24;
    (&_S24)->words_0 = *words_1;
    (&_S24)->scales_0 = scales_1;
    (&_S24)->offsets_0 = offsets_1;
    (&_S24)->masks_0 = masks_1;
    (&_S24)->zero_0 = zero_1;
    return _S24;
}

static inline __attribute__((always_inline)) Piece_0 Piece_x24init_1(const array<uint4, int(8)> thread* words_2, float2 scales_2, float2 offsets_2, uint2 masks_2, uint zero_2)
{
    thread Piece_0 _S25;
    (&_S25)->words_0 = *words_2;
    (&_S25)->scales_0 = scales_2;
    (&_S25)->offsets_0 = offsets_2;
    (&_S25)->masks_0 = masks_2;
    (&_S25)->zero_0 = zero_2;
    return _S25;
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
        uint4 _S26 = uint4(4U) ;
        Piece_set_0(this_6, (bit_field_0(nibbles_0, 0U, int(4))) | (first_fifths_0 << _S26), (bit_field_0(nibbles_0, 4U, int(4))) | (second_fifths_0 << _S26), run_scales_2, run_offsets_2);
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
    int _S27;
    if(has_min_0)
    {
        _S27 = int(2);
    }
    else
    {
        _S27 = int(0);
    }
    int _S28 = int(2) + _S27;
    if(has_fifth_bits_1)
    {
        _S27 = int(4);
    }
    else
    {
        _S27 = int(0);
    }
    int head_0 = _S28 + _S27;
    uchar device* block_0 = row_0 + (head_0 + int(16)) * index_3;
    uint4 nibbles_1 = load_unaligned_0(block_0 + head_0, int(2));
    uint fifth_bits_0;
    if(has_fifth_bits_1)
    {
        uint _S29 = load_word_0(block_0 + (head_0 - int(4)));
        fifth_bits_0 = _S29;
    }
    else
    {
        fifth_bits_0 = 0U;
    }
    float scale_1 = load_half_0(block_0);
    uint4 _S30 = uint4(0U) ;
    float2 _S31 = float2(0.0f) ;
    uint2 _S32 = uint2(0U) ;
    thread array<uint4, int(8)> _S33;
    _S33[int(0)] = _S30;
    _S33[int(1)] = _S30;
    _S33[int(2)] = _S30;
    _S33[int(3)] = _S30;
    _S33[int(4)] = _S30;
    _S33[int(5)] = _S30;
    _S33[int(6)] = _S30;
    _S33[int(7)] = _S30;
    Piece_0 _S34 = Piece_x24init_1(&_S33, _S31, _S31, _S32, 0U);
    thread Piece_0 piece_0 = _S34;
    uint4 _S35 = spread_run_0(fifth_bits_0);
    uint4 _S36 = spread_run_0(fifth_bits_0 >> 16U);
    float2 _S37 = float2(scale_1) ;
    float _S38;
    if(has_min_0)
    {
        float _S39 = load_half_0(block_0 + int(2));
        _S38 = _S39;
    }
    else
    {
        if(has_fifth_bits_1)
        {
            _S27 = int(-16);
        }
        else
        {
            _S27 = int(-8);
        }
        _S38 = scale_1 * float(_S27);
    }
    Piece_set_nibbles_0(&piece_0, nibbles_1, _S35, _S36, has_fifth_bits_1, _S37, float2(_S38) );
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
    uint4 _S45 = load_unaligned_0(block_1 + int(2), int(2));
    uint4 _S46 = uint4(2155905152U) ;
    uint4 _S47 = _S45 ^ _S46;
    uint4 _S48 = load_unaligned_0(block_1 + int(18), int(2));
    uint4 _S49 = _S48 ^ _S46;
    float _S50 = load_half_0(block_1);
    Piece_set_centred_1(&piece_1, _S47, _S49, float2(_S50) , 128.0f);
    return piece_1;
}

static inline __attribute__((always_inline)) uint4 load_crumbs_0(uchar device* crumbs_0, uint part_0)
{
    uint4 _S51 = load_unaligned_0(crumbs_0 + part_0 / 4U * 32U + part_0 % 2U * 16U, int(2));
    return _S51 >> (uint4((part_0 & 2U)) );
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
    uchar device* _S52 = block_2 + first_group_0(part_2);
    uint _S53 = load_byte_0(_S52);
    uint _S54 = load_byte_0(_S52 + int(4));
    uint2 groups_0 = uint2(_S53, _S54);
    uint device* _S55 = (((uint device*)((block_2 + int(80)))));
    float2 units_0 = (float2(as_type<half2>((*_S55))));
    uint4 _S56 = uint4(0U) ;
    float2 _S57 = float2(0.0f) ;
    uint2 _S58 = uint2(0U) ;
    thread array<uint4, int(8)> _S59;
    _S59[int(0)] = _S56;
    _S59[int(1)] = _S56;
    _S59[int(2)] = _S56;
    _S59[int(3)] = _S56;
    _S59[int(4)] = _S56;
    _S59[int(5)] = _S56;
    _S59[int(6)] = _S56;
    _S59[int(7)] = _S56;
    Piece_0 _S60 = Piece_x24init_1(&_S59, _S57, _S57, _S58, 0U);
    thread Piece_0 piece_2 = _S60;
    Piece_set_0(&piece_2, crumbs_1, crumbs_1, float2(units_0.x)  * float2(1.0f, 0.0625f) * float2(groups_0 & (uint2(15U) )), float2(- units_0.y)  * float2(groups_0 >> (uint2(4U) )));
    (&piece_2)->masks_0 = uint2(3U, 48U);
    return piece_2;
}

static inline __attribute__((always_inline)) Piece_0 load_q3_k_0(uchar device* block_3, uint part_3)
{
    uint group_2 = first_group_0(part_3);
    uint4 crumbs_2 = load_crumbs_0(block_3 + int(32), part_3);
    uint4 _S61 = load_unaligned_0(block_3 + part_3 % 2U * 16U, int(2));
    uint4 third_bits_0 = _S61 >> (uint4((group_2 / 2U)) );
    uchar device* groups_1 = block_3 + int(96) + part_3 % 4U;
    uint _S62 = load_byte_0(groups_1);
    uint _S63 = load_byte_0(groups_1 + int(4));
    uint2 low_0 = (uint2(_S62, _S63) >> (uint2((part_3 / 4U * 4U)) )) & (uint2(15U) );
    uint _S64 = load_byte_0(groups_1 + int(8));
    uint2 high_0 = ((uint2(_S64) ) >> (uint2(0U, 2U) + uint2((part_3 / 4U * 4U)) )) & (uint2(3U) );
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
    uint4 _S70 = (bit_field_0(crumbs_2, 0U, int(2))) | ((bit_field_0(third_bits_0, 0U, int(1))) << (uint4(2U) ));
    uint4 _S71 = (bit_field_0(crumbs_2, 4U, int(2))) | (third_bits_0 & (uint4(67372036U) ));
    float _S72 = load_half_0(block_3 + int(108));
    Piece_set_centred_1(&piece_3, _S70, _S71, float2(_S72)  * (float2(low_0 | (high_0 << (uint2(4U) ))) - float2(32.0f) ), 4.0f);
    return piece_3;
}

static inline __attribute__((always_inline)) Piece_0 load_nibble_block_0(uchar device* block_4, uint part_4, bool has_fifth_bits_2)
{
    uint4 head_1 = ((*(uint4 device*)((block_4))));
    int _S73;
    if(has_fifth_bits_2)
    {
        _S73 = int(48);
    }
    else
    {
        _S73 = int(16);
    }
    uint4 nibbles_2 = ((*(uint4 device*)((block_4 + _S73 + 16U * part_4))));
    uint4 fifth_bits_1;
    if(has_fifth_bits_2)
    {
        uint4 _S74 = ((*(uint4 device*)((block_4 + int(16) + part_4 % 2U * 16U))));
        fifth_bits_1 = _S74;
    }
    else
    {
        fifth_bits_1 = uint4(int4(int(0)) );
    }
    uint2 _S75 = uint2((part_4 / 2U % 2U * 16U)) ;
    uint2 early_0 = (head_1.yz) >> _S75;
    uint _S76 = head_1.w;
    uint2 late_0 = ((uint2(_S76, _S76 >> 4U) >> _S75) & (uint2(3855U) )) | ((early_0 >> (uint2(2U) )) & (uint2(12336U) ));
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
    float4 _S77 = float4((both_0.xxyy) & uint4(63U, 16128U, 63U, 16128U));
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
    thread Piece_0 piece_4 = _S82;
    Piece_set_nibbles_0(&piece_4, nibbles_2, bit_field_0(fifth_bits_1, part_4 & 6U, int(1)), bit_field_0(fifth_bits_1, part_4 | 1U, int(1)), has_fifth_bits_2, _S77.xy * float2(units_1.x)  * float2(1.0f, 0.00390625f), _S77.zw * float2(units_1.y)  * float2(-1.0f, -0.00390625f));
    return piece_4;
}

static inline __attribute__((always_inline)) Piece_0 load_q6_k_0(uchar device* block_5, uint part_5)
{
    uint4 nibbles_3 = load_unaligned_0(block_5 + 16U * part_5, int(2));
    uint4 crumbs_3 = load_crumbs_0(block_5 + int(128), part_5);
    char device* groups_2 = (((char device*)((block_5 + int(192) + first_group_0(part_5)))));
    uint4 _S83 = uint4(0U) ;
    float2 _S84 = float2(0.0f) ;
    uint2 _S85 = uint2(0U) ;
    thread array<uint4, int(8)> _S86;
    _S86[int(0)] = _S83;
    _S86[int(1)] = _S83;
    _S86[int(2)] = _S83;
    _S86[int(3)] = _S83;
    _S86[int(4)] = _S83;
    _S86[int(5)] = _S83;
    _S86[int(6)] = _S83;
    _S86[int(7)] = _S83;
    Piece_0 _S87 = Piece_x24init_1(&_S86, _S84, _S84, _S85, 0U);
    thread Piece_0 piece_5 = _S87;
    uint4 _S88 = uint4(808464432U) ;
    uint4 _S89 = (bit_field_0(nibbles_3, 0U, int(4))) | ((crumbs_3 << (uint4(4U) )) & _S88);
    uint4 _S90 = (bit_field_0(nibbles_3, 4U, int(4))) | (crumbs_3 & _S88);
    float _S91 = load_half_0(block_5 + int(208));
    Piece_set_centred_1(&piece_5, _S89, _S90, float2(_S91)  * float2(int2(int(*(groups_2 + int(0))), int(*(groups_2 + int(4))))), 32.0f);
    return piece_5;
}

static inline __attribute__((always_inline)) uint4 fields_of_0(uint word_0, uint bits_3)
{
    return ((uint4(word_0) ) >> (uint4(0U, 1U, 2U, 3U) * uint4(bits_3) )) & (uint4(uint((int(1) << bits_3) - int(1))) );
}

static inline __attribute__((always_inline)) uint4 with_eighth_signs_0(uint4 sevens_0)
{
    uint4 _S92 = sevens_0 & (uint4(127U) );
    return _S92 | (((uint4)popcount((_S92))) << (uint4(7U) ));
}

static inline __attribute__((always_inline)) Piece_0 look_up_levels_0(uint device* table_1, uint4 even_entries_0, uint4 odd_entries_0, uint4 signs_0, float unit_0, uint2 group_scales_0)
{
    uint device* _S93 = table_1 + even_entries_0[int(0)];
    thread array<uint, int(8)> codes_0;
    uint _S94 = 1077952576U + *_S93 - 2U * ((*_S93) & (255U * spread_bits_0((signs_0[int(0)]) >> 0U)));
    codes_0[int(0)] = _S94;
    uint device* _S95 = table_1 + odd_entries_0[int(0)];
    uint _S96 = 1077952576U + *_S95 - 2U * ((*_S95) & (255U * spread_bits_0((signs_0[int(0)]) >> 4U)));
    codes_0[int(1)] = _S96;
    uint device* _S97 = table_1 + even_entries_0[int(1)];
    uint _S98 = 1077952576U + *_S97 - 2U * ((*_S97) & (255U * spread_bits_0((signs_0[int(1)]) >> 0U)));
    codes_0[int(2)] = _S98;
    uint device* _S99 = table_1 + odd_entries_0[int(1)];
    uint _S100 = 1077952576U + *_S99 - 2U * ((*_S99) & (255U * spread_bits_0((signs_0[int(1)]) >> 4U)));
    codes_0[int(3)] = _S100;
    uint device* _S101 = table_1 + even_entries_0[int(2)];
    uint _S102 = 1077952576U + *_S101 - 2U * ((*_S101) & (255U * spread_bits_0((signs_0[int(2)]) >> 0U)));
    codes_0[int(4)] = _S102;
    uint device* _S103 = table_1 + odd_entries_0[int(2)];
    uint _S104 = 1077952576U + *_S103 - 2U * ((*_S103) & (255U * spread_bits_0((signs_0[int(2)]) >> 4U)));
    codes_0[int(5)] = _S104;
    uint device* _S105 = table_1 + even_entries_0[int(3)];
    uint _S106 = 1077952576U + *_S105 - 2U * ((*_S105) & (255U * spread_bits_0((signs_0[int(3)]) >> 0U)));
    codes_0[int(6)] = _S106;
    uint device* _S107 = table_1 + odd_entries_0[int(3)];
    uint _S108 = 1077952576U + *_S107 - 2U * ((*_S107) & (255U * spread_bits_0((signs_0[int(3)]) >> 4U)));
    codes_0[int(7)] = _S108;
    uint4 _S109 = uint4(0U) ;
    float2 _S110 = float2(0.0f) ;
    uint2 _S111 = uint2(0U) ;
    thread array<uint4, int(8)> _S112;
    _S112[int(0)] = _S109;
    _S112[int(1)] = _S109;
    _S112[int(2)] = _S109;
    _S112[int(3)] = _S109;
    _S112[int(4)] = _S109;
    _S112[int(5)] = _S109;
    _S112[int(6)] = _S109;
    _S112[int(7)] = _S109;
    Piece_0 _S113 = Piece_x24init_1(&_S112, _S110, _S110, _S111, 0U);
    thread Piece_0 piece_6 = _S113;
    Piece_set_centred_1(&piece_6, uint4(_S94, _S96, _S98, _S100), uint4(_S102, _S104, _S106, _S108), float2(unit_0)  * float2(uint2(2U)  * group_scales_0 + uint2(1U) ), 64.0f);
    return piece_6;
}

static inline __attribute__((always_inline)) Piece_0 look_up_levels_1(uint device* table_2, uint4 even_entries_1, uint4 odd_entries_1, uint4 signs_1, float unit_1, uint2 group_scales_1)
{
    uint device* _S114 = table_2 + even_entries_1[int(0)];
    thread array<uint, int(8)> codes_1;
    uint _S115 = 1077952576U + *_S114 - 2U * ((*_S114) & (255U * spread_bits_0((signs_1[int(0)]) >> 0U)));
    codes_1[int(0)] = _S115;
    uint device* _S116 = table_2 + odd_entries_1[int(0)];
    uint _S117 = 1077952576U + *_S116 - 2U * ((*_S116) & (255U * spread_bits_0((signs_1[int(0)]) >> 4U)));
    codes_1[int(1)] = _S117;
    uint device* _S118 = table_2 + even_entries_1[int(1)];
    uint _S119 = 1077952576U + *_S118 - 2U * ((*_S118) & (255U * spread_bits_0((signs_1[int(1)]) >> 0U)));
    codes_1[int(2)] = _S119;
    uint device* _S120 = table_2 + odd_entries_1[int(1)];
    uint _S121 = 1077952576U + *_S120 - 2U * ((*_S120) & (255U * spread_bits_0((signs_1[int(1)]) >> 4U)));
    codes_1[int(3)] = _S121;
    uint device* _S122 = table_2 + even_entries_1[int(2)];
    uint _S123 = 1077952576U + *_S122 - 2U * ((*_S122) & (255U * spread_bits_0((signs_1[int(2)]) >> 0U)));
    codes_1[int(4)] = _S123;
    uint device* _S124 = table_2 + odd_entries_1[int(2)];
    uint _S125 = 1077952576U + *_S124 - 2U * ((*_S124) & (255U * spread_bits_0((signs_1[int(2)]) >> 4U)));
    codes_1[int(5)] = _S125;
    uint device* _S126 = table_2 + even_entries_1[int(3)];
    uint _S127 = 1077952576U + *_S126 - 2U * ((*_S126) & (255U * spread_bits_0((signs_1[int(3)]) >> 0U)));
    codes_1[int(6)] = _S127;
    uint device* _S128 = table_2 + odd_entries_1[int(3)];
    uint _S129 = 1077952576U + *_S128 - 2U * ((*_S128) & (255U * spread_bits_0((signs_1[int(3)]) >> 4U)));
    codes_1[int(7)] = _S129;
    uint4 _S130 = uint4(0U) ;
    float2 _S131 = float2(0.0f) ;
    uint2 _S132 = uint2(0U) ;
    thread array<uint4, int(8)> _S133;
    _S133[int(0)] = _S130;
    _S133[int(1)] = _S130;
    _S133[int(2)] = _S130;
    _S133[int(3)] = _S130;
    _S133[int(4)] = _S130;
    _S133[int(5)] = _S130;
    _S133[int(6)] = _S130;
    _S133[int(7)] = _S130;
    Piece_0 _S134 = Piece_x24init_1(&_S133, _S131, _S131, _S132, 0U);
    thread Piece_0 piece_7 = _S134;
    Piece_set_centred_1(&piece_7, uint4(_S115, _S117, _S119, _S121), uint4(_S123, _S125, _S127, _S129), float2(unit_1)  * float2(uint2(2U)  * group_scales_1 + uint2(1U) ), 64.0f);
    return piece_7;
}

static inline __attribute__((always_inline)) Piece_0 look_up_octets_0(uchar device* block_6, uint device* table_3, uint4 points_0, uint4 signs_2, uint2 group_scales_2)
{
    uint4 _S135 = uint4(2U)  * points_0;
    uint4 _S136 = _S135 + uint4(1U) ;
    float _S137 = load_half_1(block_6);
    Piece_0 _S138 = look_up_levels_1(table_3, _S135, _S136, signs_2, 0.125f * _S137, group_scales_2);
    return _S138;
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_xxs_0(uchar device* block_7, uint group_3, uint device* table_4)
{
    uint _S139 = 8U * group_3;
    uint rest_0 = load_word_0(block_7 + int(6) + _S139);
    uint _S140 = load_word_0(block_7 + int(2) + _S139);
    Piece_0 _S141 = look_up_octets_0(block_7, table_4, fields_of_0(_S140, 8U), with_eighth_signs_0(fields_of_0(rest_0, 7U)), uint2((rest_0 >> 28U)) );
    return _S141;
}

static inline __attribute__((always_inline)) uint4 load_shorts_0(uchar device* bytes_8)
{
    uint _S142 = load_short_0(bytes_8);
    uint _S143 = load_short_0(bytes_8 + int(2));
    uint _S144 = load_short_0(bytes_8 + int(4));
    uint _S145 = load_short_0(bytes_8 + int(6));
    return uint4(_S142, _S143, _S144, _S145);
}

static inline __attribute__((always_inline)) uint2 load_nibble_pair_0(uchar device* byte_0)
{
    uint _S146 = load_byte_1(byte_0);
    uint _S147 = _S146 & 15U;
    uint _S148 = load_byte_1(byte_0);
    return uint2(_S147, _S148 >> 4U);
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_xs_0(uchar device* block_8, uint group_4, uint device* table_5)
{
    uint4 runs_0 = load_shorts_0(block_8 + int(2) + 8U * group_4);
    uint4 _S149 = runs_0 & (uint4(511U) );
    uint4 _S150 = with_eighth_signs_0(runs_0 >> (uint4(9U) ));
    uint2 _S151 = load_nibble_pair_0(block_8 + int(66) + group_4);
    Piece_0 _S152 = look_up_octets_0(block_8, table_5, _S149, _S150, _S151);
    return _S152;
}

static inline __attribute__((always_inline)) Piece_0 load_iq2_s_0(uchar device* block_9, uint group_5, uint device* table_6)
{
    uint _S153 = 4U * group_5;
    uint _S154 = load_word_0(block_9 + int(2) + _S153);
    uint4 _S155 = fields_of_0(_S154, 8U);
    uint _S156 = load_byte_0(block_9 + int(66) + group_5);
    uint4 points_1 = _S155 | ((fields_of_0(_S156, 2U)) << (uint4(8U) ));
    uint _S157 = load_word_0(block_9 + int(34) + _S153);
    uint4 _S158 = fields_of_0(_S157, 8U);
    uint2 _S159 = load_nibble_pair_0(block_9 + int(74) + group_5);
    Piece_0 _S160 = look_up_octets_0(block_9, table_6, points_1, _S158, _S159);
    return _S160;
}

static inline __attribute__((always_inline)) Piece_0 load_iq3_xxs_0(uchar device* block_10, uint group_6, uint device* table_7)
{
    uint4 points_2 = load_shorts_0(block_10 + int(2) + 8U * group_6);
    uint rest_1 = load_word_0(block_10 + int(66) + 4U * group_6);
    uint4 _S161 = points_2 & (uint4(255U) );
    uint4 _S162 = points_2 >> (uint4(8U) );
    uint4 _S163 = with_eighth_signs_0(fields_of_0(rest_1, 7U));
    float _S164 = load_half_0(block_10);
    Piece_0 _S165 = look_up_levels_0(table_7, _S161, _S162, _S163, 0.25f * _S164, uint2((rest_1 >> 28U)) );
    return _S165;
}

static inline __attribute__((always_inline)) Piece_0 load_iq3_s_0(uchar device* block_11, uint group_7, uint device* table_8)
{
    uint4 points_3 = load_shorts_0(block_11 + int(2) + 8U * group_7);
    uint _S166 = load_byte_0(block_11 + int(66) + group_7);
    uint4 high_1 = fields_of_0(_S166, 2U);
    uint4 _S167 = uint4(8U) ;
    uint4 _S168 = (points_3 & (uint4(255U) )) | ((high_1 & (uint4(1U) )) << _S167);
    uint4 _S169 = (points_3 >> _S167) | ((high_1 & (uint4(2U) )) << (uint4(7U) ));
    uint _S170 = load_word_0(block_11 + int(74) + 4U * group_7);
    uint4 _S171 = fields_of_0(_S170, 8U);
    float _S172 = load_half_0(block_11);
    uint _S173 = load_byte_0(block_11 + int(106) + group_7 / 2U);
    Piece_0 _S174 = look_up_levels_0(table_8, _S168, _S169, _S171, _S172, uint2(((_S173 >> (group_7 % 2U * 4U)) & 15U)) );
    return _S174;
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
    uint4 _S175 = uint4(0U) ;
    float2 _S176 = float2(0.0f) ;
    uint2 _S177 = uint2(0U) ;
    thread array<uint4, int(8)> _S178;
    _S178[int(0)] = _S175;
    _S178[int(1)] = _S175;
    _S178[int(2)] = _S175;
    _S178[int(3)] = _S175;
    _S178[int(4)] = _S175;
    _S178[int(5)] = _S175;
    _S178[int(6)] = _S175;
    _S178[int(7)] = _S175;
    Piece_0 _S179 = Piece_x24init_1(&_S178, _S176, _S176, _S177, 0U);
    thread Piece_0 piece_8 = _S179;
    Piece_set_centred_1(&piece_8, first_6, second_4, float2(scale_2) , zero_3);
    return piece_8;
}

static inline __attribute__((always_inline)) Piece_0 load_iq4_xs_0(uchar device* block_12, uint group_8, uint device* table_10)
{
    uint2 head_2 = ((*(uint2 device*)((block_12))));
    uint _S180 = head_2.x;
    int group_scale_0 = int((((head_2.y) >> (4U * group_8)) & 15U) | (((_S180 >> (16U + 2U * group_8)) & 3U) << 4U)) - int(32);
    uchar device* nibbles_5 = block_12 + int(8) + 16U * group_8;
    uint2 _S181 = ((*(uint2 device*)((nibbles_5))));
    uint2 _S182 = ((*(uint2 device*)((nibbles_5 + int(8)))));
    uint4 _S183 = uint4(_S181, _S182);
    float2 _S184 = (float2(as_type<half2>((_S180))));
    Piece_0 _S185 = look_up_nibbles_0(_S183, table_10, _S184.x * float(group_scale_0), 128.0f);
    return _S185;
}

static inline __attribute__((always_inline)) Piece_0 load_mxfp4_0(uchar device* block_13, uint device* table_11)
{
    uint _S186 = load_byte_0(block_13);
    float scale_3 = 0.5f * (as_type<float>((_S186 << 23U)));
    uint4 _S187 = load_unaligned_0(block_13 + int(1), int(1));
    Piece_0 _S188 = look_up_nibbles_0(_S187, table_11, scale_3, 64.0f);
    return _S188;
}

static inline __attribute__((always_inline)) float2 unpack_e4m3_0(uint word_1)
{
    float2 _S189 = (float2(as_type<half2>((((word_1 & 8388736U) << 8U) | ((word_1 & 8323199U) << 7U)))));
    return float2(256.0f)  * _S189;
}

static inline __attribute__((always_inline)) Piece_0 load_nvfp4_0(uchar device* block_14, uint part_6, uint device* table_12)
{
    uchar device* _S190 = block_14 + 2U * part_6;
    uint _S191 = load_byte_0(_S190);
    uint _S192 = load_byte_0(_S190 + int(1));
    bool2 _S193 = uint2(_S191, _S192) == (uint2(127U) );
    float2 _S194 = float2(int2(int(0)) );
    float2 _S195 = unpack_e4m3_0((_S191 | (_S192 << 16U)) & 8323199U);
    float2 scales_3 = select(float2(0.5f)  * _S195, _S194, _S193);
    uint4 _S196 = load_unaligned_0(block_14 + int(4) + 16U * part_6, int(2));
    Piece_0 _S197 = look_up_nibbles_0(_S196, table_12, 0.0f, 0.0f);
    thread Piece_0 piece_9 = _S197;
    Piece_set_centred_1(&piece_9, uint4((&piece_9)->words_0[int(0)].xy, (&piece_9)->words_0[int(1)].xy), uint4((&piece_9)->words_0[int(0)].zw, (&piece_9)->words_0[int(1)].zw), scales_3, 64.0f);
    return piece_9;
}

static inline __attribute__((always_inline)) Piece_0 look_up_ternary_0(uint device* table_13, uint4 points_4, uint4 shifts_down_0, float scale_4, uint2 group_scales_3)
{
    thread array<uint2, int(4)> codes_2;
    uchar device* _S198 = (((uchar device*)((table_13 + 2U * points_4[int(0)]))));
    uint2 _S199 = ((*(uint2 device*)((_S198))));
    codes_2[int(0)] = _S199 + uint2((33686018U * (1U - shifts_down_0[int(0)]))) ;
    uchar device* _S200 = (((uchar device*)((table_13 + 2U * points_4[int(1)]))));
    uint2 _S201 = ((*(uint2 device*)((_S200))));
    codes_2[int(1)] = _S201 + uint2((33686018U * (1U - shifts_down_0[int(1)]))) ;
    uchar device* _S202 = (((uchar device*)((table_13 + 2U * points_4[int(2)]))));
    uint2 _S203 = ((*(uint2 device*)((_S202))));
    codes_2[int(2)] = _S203 + uint2((33686018U * (1U - shifts_down_0[int(2)]))) ;
    uchar device* _S204 = (((uchar device*)((table_13 + 2U * points_4[int(3)]))));
    uint2 _S205 = ((*(uint2 device*)((_S204))));
    uint2 _S206 = _S205 + uint2((33686018U * (1U - shifts_down_0[int(3)]))) ;
    codes_2[int(3)] = _S206;
    uint4 _S207 = uint4(0U) ;
    float2 _S208 = float2(0.0f) ;
    uint2 _S209 = uint2(0U) ;
    thread array<uint4, int(8)> _S210;
    _S210[int(0)] = _S207;
    _S210[int(1)] = _S207;
    _S210[int(2)] = _S207;
    _S210[int(3)] = _S207;
    _S210[int(4)] = _S207;
    _S210[int(5)] = _S207;
    _S210[int(6)] = _S207;
    _S210[int(7)] = _S207;
    Piece_0 _S211 = Piece_x24init_1(&_S210, _S208, _S208, _S209, 0U);
    thread Piece_0 piece_10 = _S211;
    Piece_set_centred_1(&piece_10, uint4(codes_2[int(0)], codes_2[int(1)]), uint4(codes_2[int(2)], _S206), float2((scale_4 / 8.0f))  * float2(uint2(2U)  * group_scales_3 + uint2(1U) ), 9.0f);
    return piece_10;
}

static inline __attribute__((always_inline)) Piece_0 load_iq1_s_0(uchar device* block_15, uint group_9, uint device* table_14)
{
    uint rest_2 = load_short_0(block_15 + int(34) + 2U * group_9);
    uint _S212 = load_word_0(block_15 + int(2) + 4U * group_9);
    uint4 _S213 = (fields_of_0(_S212, 8U)) | ((fields_of_0(rest_2, 3U)) << (uint4(8U) ));
    uint4 _S214 = uint4((rest_2 >> 15U)) ;
    float _S215 = load_half_0(block_15);
    Piece_0 _S216 = look_up_ternary_0(table_14, _S213, _S214, _S215, uint2(((rest_2 >> 12U) & 7U)) );
    return _S216;
}

static inline __attribute__((always_inline)) Piece_0 load_iq1_m_0(uchar device* block_16, uint group_10, uint device* table_15)
{
    uint _S217 = load_short_0(block_16 + int(32) + 2U * group_10);
    uint4 runs_1 = fields_of_0(_S217, 4U);
    uchar device* _S218 = block_16 + int(48);
    uint4 _S219 = load_shorts_0(_S218);
    uint4 scale_5 = (_S219 >> (uint4(12U) )) << uint4(0U, 4U, 8U, 12U);
    uint _S220 = load_word_0(block_16 + 4U * group_10);
    uint4 _S221 = (fields_of_0(_S220, 8U)) | ((runs_1 & (uint4(7U) )) << (uint4(8U) ));
    uint4 _S222 = runs_1 >> (uint4(3U) );
    float2 _S223 = (float2(as_type<half2>(((((scale_5.x) | (scale_5.y)) | (scale_5.z)) | (scale_5.w)))));
    float _S224 = _S223.x;
    uint _S225 = load_short_0(_S218 + (group_10 & 6U));
    Piece_0 _S226 = look_up_ternary_0(table_15, _S221, _S222, _S224, fields_of_0(_S225 >> (group_10 % 2U * 6U), 3U).xy);
    return _S226;
}

static inline __attribute__((always_inline)) Piece_0 from_levels_0(uint4 first_7, uint4 second_5, float scale_6)
{
    uint4 _S227 = uint4(0U) ;
    float2 _S228 = float2(0.0f) ;
    uint2 _S229 = uint2(0U) ;
    thread array<uint4, int(8)> _S230;
    _S230[int(0)] = _S227;
    _S230[int(1)] = _S227;
    _S230[int(2)] = _S227;
    _S230[int(3)] = _S227;
    _S230[int(4)] = _S227;
    _S230[int(5)] = _S227;
    _S230[int(6)] = _S227;
    _S230[int(7)] = _S227;
    Piece_0 _S231 = Piece_x24init_0(&_S230, _S228, _S228, _S229, 0U);
    thread Piece_0 piece_11 = _S231;
    Piece_set_centred_0(&piece_11, first_7, second_5, float2(scale_6) , 1.0f);
    return piece_11;
}

static inline __attribute__((always_inline)) Piece_0 load_q1_0_0(uchar device* block_17, uint part_7)
{
    uint bits_4 = load_word_0(block_17 + int(2) + 4U * part_7);
    uint4 _S232 = uint4(2U) ;
    uint4 _S233 = _S232 * spread_run_0(bits_4);
    uint4 _S234 = _S232 * spread_run_0(bits_4 >> 16U);
    float _S235 = load_half_0(block_17);
    return from_levels_0(_S233, _S234, _S235);
}

static inline __attribute__((always_inline)) uint4 spread_crumbs_0(uint word_2)
{
    uint4 bytes_9 = fields_of_0(word_2, 8U);
    uint4 halves_0 = bytes_9 | (bytes_9 << (uint4(12U) ));
    return (halves_0 | (halves_0 << (uint4(6U) ))) & (uint4(50529027U) );
}

static inline __attribute__((always_inline)) Piece_0 load_q2_0_0(uchar device* block_18, uint part_8)
{
    uint _S236 = 8U * part_8;
    uint _S237 = load_word_0(block_18 + int(2) + _S236);
    uint4 _S238 = spread_crumbs_0(_S237);
    uint _S239 = load_word_0(block_18 + int(6) + _S236);
    uint4 _S240 = spread_crumbs_0(_S239);
    float _S241 = load_half_0(block_18);
    return from_levels_0(_S238, _S240, _S241);
}

static inline __attribute__((always_inline)) uint4 ternary_digits_0(uint4 bytes_10, uint4 places_0)
{
    uint4 _S242 = uint4(3U) ;
    uint4 _S243 = uint4(8U) ;
    uint4 powers_0 = select((uint4(int4(int(453575425)) ) >> (_S243 * (places_0 & _S242))) & (uint4(255U) ), uint4(int4(int(81)) ), places_0 == (uint4(4U) ));
    uint4 _S244 = uint4(16711935U) ;
    return ((((((bytes_10 & _S244) * powers_0) & _S244) * _S242) >> _S243) & (uint4(196611U) )) | ((((((bytes_10 >> _S243) & _S244) * powers_0) & _S244) * _S242) & (uint4(50332416U) ));
}

static inline __attribute__((always_inline)) Piece_0 load_tq1_0_0(uchar device* block_19, uint part_9)
{
    bool _S245 = part_9 < 5U;
    uint place_0;
    if(_S245)
    {
        place_0 = part_9;
    }
    else
    {
        place_0 = 2U * (part_9 - 5U);
    }
    int _S246;
    if(_S245)
    {
        _S246 = int(0);
    }
    else
    {
        _S246 = int(32);
    }
    uint4 first_8 = load_unaligned_0(block_19 + _S246, int(2));
    bool _S247 = part_9 == 7U;
    uint4 second_6;
    if(_S247)
    {
        uint _S248 = load_word_0(block_19 + int(48));
        second_6 = uint4(_S248) ;
    }
    else
    {
        if(_S245)
        {
            _S246 = int(16);
        }
        else
        {
            _S246 = int(32);
        }
        uint4 _S249 = load_unaligned_0(block_19 + _S246, int(2));
        second_6 = _S249;
    }
    uint4 _S250 = ternary_digits_0(first_8, uint4(place_0) );
    uint4 _S251;
    if(_S247)
    {
        _S251 = uint4(0U, 1U, 2U, 3U);
    }
    else
    {
        _S251 = uint4((place_0 + uint(part_9 >= 5U))) ;
    }
    uint4 _S252 = ternary_digits_0(second_6, _S251);
    float _S253 = load_half_0(block_19 + int(52));
    return from_levels_0(_S250, _S252, _S253);
}

static inline __attribute__((always_inline)) Piece_0 load_tq2_0_0(uchar device* block_20, uint part_10)
{
    uint4 crumbs_4 = load_crumbs_0(block_20, part_10);
    uint4 _S254 = bit_field_0(crumbs_4, 0U, int(2));
    uint4 _S255 = bit_field_0(crumbs_4, 4U, int(2));
    float _S256 = load_half_0(block_20 + int(64));
    return from_levels_0(_S254, _S255, _S256);
}

static inline __attribute__((always_inline)) int float_bytes_0()
{
    int _S257 = type_0();
    bool _S258;
    if(_S257 == int(1))
    {
        _S258 = true;
    }
    else
    {
        _S258 = _S257 == int(30);
    }
    if(_S258)
    {
        return int(2);
    }
    int _S259;
    if(_S257 == int(0))
    {
        _S259 = int(4);
    }
    else
    {
        if(_S257 == int(43))
        {
            _S259 = int(1);
        }
        else
        {
            _S259 = int(0);
        }
    }
    return _S259;
}

static inline __attribute__((always_inline)) Piece_0 load_floats_0(uchar device* row_2, int index_5, int columns_1)
{
    int _S260;
    bool _S261;
    uint _S262;
    int size_0 = float_bytes_0();
    uchar device* _S263 = row_2 + int(32) * size_0 * index_5;
    uint4 _S264 = uint4(0U) ;
    float2 _S265 = float2(0.0f) ;
    uint2 _S266 = uint2(0U) ;
    thread array<uint4, int(8)> _S267;
    _S267[int(0)] = _S264;
    _S267[int(1)] = _S264;
    _S267[int(2)] = _S264;
    _S267[int(3)] = _S264;
    _S267[int(4)] = _S264;
    _S267[int(5)] = _S264;
    _S267[int(6)] = _S264;
    _S267[int(7)] = _S264;
    Piece_0 _S268 = Piece_x24init_1(&_S267, _S265, _S265, _S266, 0U);
    thread Piece_0 piece_12 = _S268;
    for(;;)
    {
        for(;;)
        {
            for(;;)
            {
                int _S269 = int(2) * size_0;
                _S260 = _S269;
                if(int(0) >= _S269)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S270 = ((*(uint4 device*)((_S263 + int(0)))));
                    (&piece_12)->words_0[int(0)] = _S270;
                    break;
                }
                int _S271 = (columns_1 - int(32) * index_5) * size_0;
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S272 = int(0) % size_0;
                            if(_S272 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(0) >= _S271;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_0 = _S263 + int(0) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S273 = (((uint device*)((at_0))));
                                _S262 = *_S273;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S274 = load_short_0(at_0);
                                    _S262 = _S274;
                                }
                                else
                                {
                                    uint _S275 = load_byte_0(at_0);
                                    _S262 = _S275;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S276 = int(1) % size_0;
                            if(_S276 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(1) >= _S271;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_1 = _S263 + int(0) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S277 = (((uint device*)((at_1))));
                                _S262 = *_S277;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S278 = load_short_0(at_1);
                                    _S262 = _S278;
                                }
                                else
                                {
                                    uint _S279 = load_byte_0(at_1);
                                    _S262 = _S279;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S280 = int(2) % size_0;
                            if(_S280 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(2) >= _S271;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_2 = _S263 + int(0) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S281 = (((uint device*)((at_2))));
                                _S262 = *_S281;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S282 = load_short_0(at_2);
                                    _S262 = _S282;
                                }
                                else
                                {
                                    uint _S283 = load_byte_0(at_2);
                                    _S262 = _S283;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S284 = int(3) % size_0;
                            if(_S284 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(3) >= _S271;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_3 = _S263 + int(0) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S285 = (((uint device*)((at_3))));
                                _S262 = *_S285;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S286 = load_short_0(at_3);
                                    _S262 = _S286;
                                }
                                else
                                {
                                    uint _S287 = load_byte_0(at_3);
                                    _S262 = _S287;
                                }
                            }
                            (&piece_12)->words_0[int(0)].x = ((&piece_12)->words_0[int(0)].x) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S288 = int(4) % size_0;
                            if(_S288 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(4) >= _S271;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_4 = _S263 + int(0) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S289 = (((uint device*)((at_4))));
                                _S262 = *_S289;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S290 = load_short_0(at_4);
                                    _S262 = _S290;
                                }
                                else
                                {
                                    uint _S291 = load_byte_0(at_4);
                                    _S262 = _S291;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S292 = int(5) % size_0;
                            if(_S292 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(5) >= _S271;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_5 = _S263 + int(0) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S293 = (((uint device*)((at_5))));
                                _S262 = *_S293;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S294 = load_short_0(at_5);
                                    _S262 = _S294;
                                }
                                else
                                {
                                    uint _S295 = load_byte_0(at_5);
                                    _S262 = _S295;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S296 = int(6) % size_0;
                            if(_S296 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(6) >= _S271;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_6 = _S263 + int(0) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S297 = (((uint device*)((at_6))));
                                _S262 = *_S297;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S298 = load_short_0(at_6);
                                    _S262 = _S298;
                                }
                                else
                                {
                                    uint _S299 = load_byte_0(at_6);
                                    _S262 = _S299;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S300 = int(7) % size_0;
                            if(_S300 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(7) >= _S271;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_7 = _S263 + int(0) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S301 = (((uint device*)((at_7))));
                                _S262 = *_S301;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S302 = load_short_0(at_7);
                                    _S262 = _S302;
                                }
                                else
                                {
                                    uint _S303 = load_byte_0(at_7);
                                    _S262 = _S303;
                                }
                            }
                            (&piece_12)->words_0[int(0)].y = ((&piece_12)->words_0[int(0)].y) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S304 = int(8) % size_0;
                            if(_S304 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(8) >= _S271;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_8 = _S263 + int(0) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S305 = (((uint device*)((at_8))));
                                _S262 = *_S305;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S306 = load_short_0(at_8);
                                    _S262 = _S306;
                                }
                                else
                                {
                                    uint _S307 = load_byte_0(at_8);
                                    _S262 = _S307;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S308 = int(9) % size_0;
                            if(_S308 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(9) >= _S271;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_9 = _S263 + int(0) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S309 = (((uint device*)((at_9))));
                                _S262 = *_S309;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S310 = load_short_0(at_9);
                                    _S262 = _S310;
                                }
                                else
                                {
                                    uint _S311 = load_byte_0(at_9);
                                    _S262 = _S311;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S312 = int(10) % size_0;
                            if(_S312 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(10) >= _S271;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_10 = _S263 + int(0) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S313 = (((uint device*)((at_10))));
                                _S262 = *_S313;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S314 = load_short_0(at_10);
                                    _S262 = _S314;
                                }
                                else
                                {
                                    uint _S315 = load_byte_0(at_10);
                                    _S262 = _S315;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S316 = int(11) % size_0;
                            if(_S316 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(11) >= _S271;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_11 = _S263 + int(0) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S317 = (((uint device*)((at_11))));
                                _S262 = *_S317;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S318 = load_short_0(at_11);
                                    _S262 = _S318;
                                }
                                else
                                {
                                    uint _S319 = load_byte_0(at_11);
                                    _S262 = _S319;
                                }
                            }
                            (&piece_12)->words_0[int(0)].z = ((&piece_12)->words_0[int(0)].z) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S320 = int(12) % size_0;
                            if(_S320 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(12) >= _S271;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_12 = _S263 + int(0) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S321 = (((uint device*)((at_12))));
                                _S262 = *_S321;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S322 = load_short_0(at_12);
                                    _S262 = _S322;
                                }
                                else
                                {
                                    uint _S323 = load_byte_0(at_12);
                                    _S262 = _S323;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S324 = int(13) % size_0;
                            if(_S324 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(13) >= _S271;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_13 = _S263 + int(0) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S325 = (((uint device*)((at_13))));
                                _S262 = *_S325;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S326 = load_short_0(at_13);
                                    _S262 = _S326;
                                }
                                else
                                {
                                    uint _S327 = load_byte_0(at_13);
                                    _S262 = _S327;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S328 = int(14) % size_0;
                            if(_S328 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(14) >= _S271;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_14 = _S263 + int(0) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S329 = (((uint device*)((at_14))));
                                _S262 = *_S329;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S330 = load_short_0(at_14);
                                    _S262 = _S330;
                                }
                                else
                                {
                                    uint _S331 = load_byte_0(at_14);
                                    _S262 = _S331;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S332 = int(15) % size_0;
                            if(_S332 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(15) >= _S271;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_15 = _S263 + int(0) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S333 = (((uint device*)((at_15))));
                                _S262 = *_S333;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S334 = load_short_0(at_15);
                                    _S262 = _S334;
                                }
                                else
                                {
                                    uint _S335 = load_byte_0(at_15);
                                    _S262 = _S335;
                                }
                            }
                            (&piece_12)->words_0[int(0)].w = ((&piece_12)->words_0[int(0)].w) | (_S262 << 24U);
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
                if(int(1) >= _S260)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S336 = ((*(uint4 device*)((_S263 + int(16)))));
                    (&piece_12)->words_0[int(1)] = _S336;
                    break;
                }
                int _S337 = (columns_1 - int(32) * index_5) * size_0 - int(16);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S338 = int(0) % size_0;
                            if(_S338 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(0) >= _S337;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_16 = _S263 + int(16) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S339 = (((uint device*)((at_16))));
                                _S262 = *_S339;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S340 = load_short_0(at_16);
                                    _S262 = _S340;
                                }
                                else
                                {
                                    uint _S341 = load_byte_0(at_16);
                                    _S262 = _S341;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S342 = int(1) % size_0;
                            if(_S342 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(1) >= _S337;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_17 = _S263 + int(16) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S343 = (((uint device*)((at_17))));
                                _S262 = *_S343;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S344 = load_short_0(at_17);
                                    _S262 = _S344;
                                }
                                else
                                {
                                    uint _S345 = load_byte_0(at_17);
                                    _S262 = _S345;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S346 = int(2) % size_0;
                            if(_S346 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(2) >= _S337;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_18 = _S263 + int(16) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S347 = (((uint device*)((at_18))));
                                _S262 = *_S347;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S348 = load_short_0(at_18);
                                    _S262 = _S348;
                                }
                                else
                                {
                                    uint _S349 = load_byte_0(at_18);
                                    _S262 = _S349;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S350 = int(3) % size_0;
                            if(_S350 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(3) >= _S337;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_19 = _S263 + int(16) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S351 = (((uint device*)((at_19))));
                                _S262 = *_S351;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S352 = load_short_0(at_19);
                                    _S262 = _S352;
                                }
                                else
                                {
                                    uint _S353 = load_byte_0(at_19);
                                    _S262 = _S353;
                                }
                            }
                            (&piece_12)->words_0[int(1)].x = ((&piece_12)->words_0[int(1)].x) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S354 = int(4) % size_0;
                            if(_S354 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(4) >= _S337;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_20 = _S263 + int(16) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S355 = (((uint device*)((at_20))));
                                _S262 = *_S355;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S356 = load_short_0(at_20);
                                    _S262 = _S356;
                                }
                                else
                                {
                                    uint _S357 = load_byte_0(at_20);
                                    _S262 = _S357;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S358 = int(5) % size_0;
                            if(_S358 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(5) >= _S337;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_21 = _S263 + int(16) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S359 = (((uint device*)((at_21))));
                                _S262 = *_S359;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S360 = load_short_0(at_21);
                                    _S262 = _S360;
                                }
                                else
                                {
                                    uint _S361 = load_byte_0(at_21);
                                    _S262 = _S361;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S362 = int(6) % size_0;
                            if(_S362 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(6) >= _S337;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_22 = _S263 + int(16) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S363 = (((uint device*)((at_22))));
                                _S262 = *_S363;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S364 = load_short_0(at_22);
                                    _S262 = _S364;
                                }
                                else
                                {
                                    uint _S365 = load_byte_0(at_22);
                                    _S262 = _S365;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S366 = int(7) % size_0;
                            if(_S366 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(7) >= _S337;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_23 = _S263 + int(16) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S367 = (((uint device*)((at_23))));
                                _S262 = *_S367;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S368 = load_short_0(at_23);
                                    _S262 = _S368;
                                }
                                else
                                {
                                    uint _S369 = load_byte_0(at_23);
                                    _S262 = _S369;
                                }
                            }
                            (&piece_12)->words_0[int(1)].y = ((&piece_12)->words_0[int(1)].y) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S370 = int(8) % size_0;
                            if(_S370 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(8) >= _S337;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_24 = _S263 + int(16) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S371 = (((uint device*)((at_24))));
                                _S262 = *_S371;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S372 = load_short_0(at_24);
                                    _S262 = _S372;
                                }
                                else
                                {
                                    uint _S373 = load_byte_0(at_24);
                                    _S262 = _S373;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S374 = int(9) % size_0;
                            if(_S374 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(9) >= _S337;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_25 = _S263 + int(16) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S375 = (((uint device*)((at_25))));
                                _S262 = *_S375;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S376 = load_short_0(at_25);
                                    _S262 = _S376;
                                }
                                else
                                {
                                    uint _S377 = load_byte_0(at_25);
                                    _S262 = _S377;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S378 = int(10) % size_0;
                            if(_S378 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(10) >= _S337;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_26 = _S263 + int(16) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S379 = (((uint device*)((at_26))));
                                _S262 = *_S379;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S380 = load_short_0(at_26);
                                    _S262 = _S380;
                                }
                                else
                                {
                                    uint _S381 = load_byte_0(at_26);
                                    _S262 = _S381;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S382 = int(11) % size_0;
                            if(_S382 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(11) >= _S337;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_27 = _S263 + int(16) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S383 = (((uint device*)((at_27))));
                                _S262 = *_S383;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S384 = load_short_0(at_27);
                                    _S262 = _S384;
                                }
                                else
                                {
                                    uint _S385 = load_byte_0(at_27);
                                    _S262 = _S385;
                                }
                            }
                            (&piece_12)->words_0[int(1)].z = ((&piece_12)->words_0[int(1)].z) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S386 = int(12) % size_0;
                            if(_S386 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(12) >= _S337;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_28 = _S263 + int(16) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S387 = (((uint device*)((at_28))));
                                _S262 = *_S387;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S388 = load_short_0(at_28);
                                    _S262 = _S388;
                                }
                                else
                                {
                                    uint _S389 = load_byte_0(at_28);
                                    _S262 = _S389;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S390 = int(13) % size_0;
                            if(_S390 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(13) >= _S337;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_29 = _S263 + int(16) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S391 = (((uint device*)((at_29))));
                                _S262 = *_S391;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S392 = load_short_0(at_29);
                                    _S262 = _S392;
                                }
                                else
                                {
                                    uint _S393 = load_byte_0(at_29);
                                    _S262 = _S393;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S394 = int(14) % size_0;
                            if(_S394 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(14) >= _S337;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_30 = _S263 + int(16) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S395 = (((uint device*)((at_30))));
                                _S262 = *_S395;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S396 = load_short_0(at_30);
                                    _S262 = _S396;
                                }
                                else
                                {
                                    uint _S397 = load_byte_0(at_30);
                                    _S262 = _S397;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S398 = int(15) % size_0;
                            if(_S398 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(15) >= _S337;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_31 = _S263 + int(16) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S399 = (((uint device*)((at_31))));
                                _S262 = *_S399;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S400 = load_short_0(at_31);
                                    _S262 = _S400;
                                }
                                else
                                {
                                    uint _S401 = load_byte_0(at_31);
                                    _S262 = _S401;
                                }
                            }
                            (&piece_12)->words_0[int(1)].w = ((&piece_12)->words_0[int(1)].w) | (_S262 << 24U);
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
                if(int(2) >= _S260)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S402 = ((*(uint4 device*)((_S263 + int(32)))));
                    (&piece_12)->words_0[int(2)] = _S402;
                    break;
                }
                int _S403 = (columns_1 - int(32) * index_5) * size_0 - int(32);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S404 = int(0) % size_0;
                            if(_S404 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(0) >= _S403;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_32 = _S263 + int(32) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S405 = (((uint device*)((at_32))));
                                _S262 = *_S405;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S406 = load_short_0(at_32);
                                    _S262 = _S406;
                                }
                                else
                                {
                                    uint _S407 = load_byte_0(at_32);
                                    _S262 = _S407;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S408 = int(1) % size_0;
                            if(_S408 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(1) >= _S403;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_33 = _S263 + int(32) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S409 = (((uint device*)((at_33))));
                                _S262 = *_S409;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S410 = load_short_0(at_33);
                                    _S262 = _S410;
                                }
                                else
                                {
                                    uint _S411 = load_byte_0(at_33);
                                    _S262 = _S411;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S412 = int(2) % size_0;
                            if(_S412 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(2) >= _S403;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_34 = _S263 + int(32) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S413 = (((uint device*)((at_34))));
                                _S262 = *_S413;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S414 = load_short_0(at_34);
                                    _S262 = _S414;
                                }
                                else
                                {
                                    uint _S415 = load_byte_0(at_34);
                                    _S262 = _S415;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S416 = int(3) % size_0;
                            if(_S416 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(3) >= _S403;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_35 = _S263 + int(32) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S417 = (((uint device*)((at_35))));
                                _S262 = *_S417;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S418 = load_short_0(at_35);
                                    _S262 = _S418;
                                }
                                else
                                {
                                    uint _S419 = load_byte_0(at_35);
                                    _S262 = _S419;
                                }
                            }
                            (&piece_12)->words_0[int(2)].x = ((&piece_12)->words_0[int(2)].x) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S420 = int(4) % size_0;
                            if(_S420 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(4) >= _S403;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_36 = _S263 + int(32) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S421 = (((uint device*)((at_36))));
                                _S262 = *_S421;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S422 = load_short_0(at_36);
                                    _S262 = _S422;
                                }
                                else
                                {
                                    uint _S423 = load_byte_0(at_36);
                                    _S262 = _S423;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S424 = int(5) % size_0;
                            if(_S424 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(5) >= _S403;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_37 = _S263 + int(32) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S425 = (((uint device*)((at_37))));
                                _S262 = *_S425;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S426 = load_short_0(at_37);
                                    _S262 = _S426;
                                }
                                else
                                {
                                    uint _S427 = load_byte_0(at_37);
                                    _S262 = _S427;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S428 = int(6) % size_0;
                            if(_S428 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(6) >= _S403;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_38 = _S263 + int(32) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S429 = (((uint device*)((at_38))));
                                _S262 = *_S429;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S430 = load_short_0(at_38);
                                    _S262 = _S430;
                                }
                                else
                                {
                                    uint _S431 = load_byte_0(at_38);
                                    _S262 = _S431;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S432 = int(7) % size_0;
                            if(_S432 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(7) >= _S403;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_39 = _S263 + int(32) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S433 = (((uint device*)((at_39))));
                                _S262 = *_S433;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S434 = load_short_0(at_39);
                                    _S262 = _S434;
                                }
                                else
                                {
                                    uint _S435 = load_byte_0(at_39);
                                    _S262 = _S435;
                                }
                            }
                            (&piece_12)->words_0[int(2)].y = ((&piece_12)->words_0[int(2)].y) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S436 = int(8) % size_0;
                            if(_S436 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(8) >= _S403;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_40 = _S263 + int(32) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S437 = (((uint device*)((at_40))));
                                _S262 = *_S437;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S438 = load_short_0(at_40);
                                    _S262 = _S438;
                                }
                                else
                                {
                                    uint _S439 = load_byte_0(at_40);
                                    _S262 = _S439;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S440 = int(9) % size_0;
                            if(_S440 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(9) >= _S403;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_41 = _S263 + int(32) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S441 = (((uint device*)((at_41))));
                                _S262 = *_S441;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S442 = load_short_0(at_41);
                                    _S262 = _S442;
                                }
                                else
                                {
                                    uint _S443 = load_byte_0(at_41);
                                    _S262 = _S443;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S444 = int(10) % size_0;
                            if(_S444 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(10) >= _S403;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_42 = _S263 + int(32) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S445 = (((uint device*)((at_42))));
                                _S262 = *_S445;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S446 = load_short_0(at_42);
                                    _S262 = _S446;
                                }
                                else
                                {
                                    uint _S447 = load_byte_0(at_42);
                                    _S262 = _S447;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S448 = int(11) % size_0;
                            if(_S448 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(11) >= _S403;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_43 = _S263 + int(32) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S449 = (((uint device*)((at_43))));
                                _S262 = *_S449;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S450 = load_short_0(at_43);
                                    _S262 = _S450;
                                }
                                else
                                {
                                    uint _S451 = load_byte_0(at_43);
                                    _S262 = _S451;
                                }
                            }
                            (&piece_12)->words_0[int(2)].z = ((&piece_12)->words_0[int(2)].z) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S452 = int(12) % size_0;
                            if(_S452 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(12) >= _S403;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_44 = _S263 + int(32) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S453 = (((uint device*)((at_44))));
                                _S262 = *_S453;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S454 = load_short_0(at_44);
                                    _S262 = _S454;
                                }
                                else
                                {
                                    uint _S455 = load_byte_0(at_44);
                                    _S262 = _S455;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S456 = int(13) % size_0;
                            if(_S456 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(13) >= _S403;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_45 = _S263 + int(32) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S457 = (((uint device*)((at_45))));
                                _S262 = *_S457;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S458 = load_short_0(at_45);
                                    _S262 = _S458;
                                }
                                else
                                {
                                    uint _S459 = load_byte_0(at_45);
                                    _S262 = _S459;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S460 = int(14) % size_0;
                            if(_S460 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(14) >= _S403;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_46 = _S263 + int(32) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S461 = (((uint device*)((at_46))));
                                _S262 = *_S461;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S462 = load_short_0(at_46);
                                    _S262 = _S462;
                                }
                                else
                                {
                                    uint _S463 = load_byte_0(at_46);
                                    _S262 = _S463;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S464 = int(15) % size_0;
                            if(_S464 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(15) >= _S403;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_47 = _S263 + int(32) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S465 = (((uint device*)((at_47))));
                                _S262 = *_S465;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S466 = load_short_0(at_47);
                                    _S262 = _S466;
                                }
                                else
                                {
                                    uint _S467 = load_byte_0(at_47);
                                    _S262 = _S467;
                                }
                            }
                            (&piece_12)->words_0[int(2)].w = ((&piece_12)->words_0[int(2)].w) | (_S262 << 24U);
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
                if(int(3) >= _S260)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S468 = ((*(uint4 device*)((_S263 + int(48)))));
                    (&piece_12)->words_0[int(3)] = _S468;
                    break;
                }
                int _S469 = (columns_1 - int(32) * index_5) * size_0 - int(48);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S470 = int(0) % size_0;
                            if(_S470 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(0) >= _S469;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_48 = _S263 + int(48) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S471 = (((uint device*)((at_48))));
                                _S262 = *_S471;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S472 = load_short_0(at_48);
                                    _S262 = _S472;
                                }
                                else
                                {
                                    uint _S473 = load_byte_0(at_48);
                                    _S262 = _S473;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S474 = int(1) % size_0;
                            if(_S474 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(1) >= _S469;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_49 = _S263 + int(48) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S475 = (((uint device*)((at_49))));
                                _S262 = *_S475;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S476 = load_short_0(at_49);
                                    _S262 = _S476;
                                }
                                else
                                {
                                    uint _S477 = load_byte_0(at_49);
                                    _S262 = _S477;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S478 = int(2) % size_0;
                            if(_S478 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(2) >= _S469;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_50 = _S263 + int(48) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S479 = (((uint device*)((at_50))));
                                _S262 = *_S479;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S480 = load_short_0(at_50);
                                    _S262 = _S480;
                                }
                                else
                                {
                                    uint _S481 = load_byte_0(at_50);
                                    _S262 = _S481;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S482 = int(3) % size_0;
                            if(_S482 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(3) >= _S469;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_51 = _S263 + int(48) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S483 = (((uint device*)((at_51))));
                                _S262 = *_S483;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S484 = load_short_0(at_51);
                                    _S262 = _S484;
                                }
                                else
                                {
                                    uint _S485 = load_byte_0(at_51);
                                    _S262 = _S485;
                                }
                            }
                            (&piece_12)->words_0[int(3)].x = ((&piece_12)->words_0[int(3)].x) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S486 = int(4) % size_0;
                            if(_S486 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(4) >= _S469;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_52 = _S263 + int(48) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S487 = (((uint device*)((at_52))));
                                _S262 = *_S487;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S488 = load_short_0(at_52);
                                    _S262 = _S488;
                                }
                                else
                                {
                                    uint _S489 = load_byte_0(at_52);
                                    _S262 = _S489;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S490 = int(5) % size_0;
                            if(_S490 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(5) >= _S469;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_53 = _S263 + int(48) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S491 = (((uint device*)((at_53))));
                                _S262 = *_S491;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S492 = load_short_0(at_53);
                                    _S262 = _S492;
                                }
                                else
                                {
                                    uint _S493 = load_byte_0(at_53);
                                    _S262 = _S493;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S494 = int(6) % size_0;
                            if(_S494 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(6) >= _S469;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_54 = _S263 + int(48) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S495 = (((uint device*)((at_54))));
                                _S262 = *_S495;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S496 = load_short_0(at_54);
                                    _S262 = _S496;
                                }
                                else
                                {
                                    uint _S497 = load_byte_0(at_54);
                                    _S262 = _S497;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S498 = int(7) % size_0;
                            if(_S498 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(7) >= _S469;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_55 = _S263 + int(48) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S499 = (((uint device*)((at_55))));
                                _S262 = *_S499;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S500 = load_short_0(at_55);
                                    _S262 = _S500;
                                }
                                else
                                {
                                    uint _S501 = load_byte_0(at_55);
                                    _S262 = _S501;
                                }
                            }
                            (&piece_12)->words_0[int(3)].y = ((&piece_12)->words_0[int(3)].y) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S502 = int(8) % size_0;
                            if(_S502 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(8) >= _S469;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_56 = _S263 + int(48) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S503 = (((uint device*)((at_56))));
                                _S262 = *_S503;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S504 = load_short_0(at_56);
                                    _S262 = _S504;
                                }
                                else
                                {
                                    uint _S505 = load_byte_0(at_56);
                                    _S262 = _S505;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S506 = int(9) % size_0;
                            if(_S506 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(9) >= _S469;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_57 = _S263 + int(48) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S507 = (((uint device*)((at_57))));
                                _S262 = *_S507;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S508 = load_short_0(at_57);
                                    _S262 = _S508;
                                }
                                else
                                {
                                    uint _S509 = load_byte_0(at_57);
                                    _S262 = _S509;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S510 = int(10) % size_0;
                            if(_S510 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(10) >= _S469;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_58 = _S263 + int(48) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S511 = (((uint device*)((at_58))));
                                _S262 = *_S511;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S512 = load_short_0(at_58);
                                    _S262 = _S512;
                                }
                                else
                                {
                                    uint _S513 = load_byte_0(at_58);
                                    _S262 = _S513;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S514 = int(11) % size_0;
                            if(_S514 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(11) >= _S469;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_59 = _S263 + int(48) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S515 = (((uint device*)((at_59))));
                                _S262 = *_S515;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S516 = load_short_0(at_59);
                                    _S262 = _S516;
                                }
                                else
                                {
                                    uint _S517 = load_byte_0(at_59);
                                    _S262 = _S517;
                                }
                            }
                            (&piece_12)->words_0[int(3)].z = ((&piece_12)->words_0[int(3)].z) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S518 = int(12) % size_0;
                            if(_S518 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(12) >= _S469;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_60 = _S263 + int(48) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S519 = (((uint device*)((at_60))));
                                _S262 = *_S519;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S520 = load_short_0(at_60);
                                    _S262 = _S520;
                                }
                                else
                                {
                                    uint _S521 = load_byte_0(at_60);
                                    _S262 = _S521;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S522 = int(13) % size_0;
                            if(_S522 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(13) >= _S469;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_61 = _S263 + int(48) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S523 = (((uint device*)((at_61))));
                                _S262 = *_S523;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S524 = load_short_0(at_61);
                                    _S262 = _S524;
                                }
                                else
                                {
                                    uint _S525 = load_byte_0(at_61);
                                    _S262 = _S525;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S526 = int(14) % size_0;
                            if(_S526 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(14) >= _S469;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_62 = _S263 + int(48) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S527 = (((uint device*)((at_62))));
                                _S262 = *_S527;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S528 = load_short_0(at_62);
                                    _S262 = _S528;
                                }
                                else
                                {
                                    uint _S529 = load_byte_0(at_62);
                                    _S262 = _S529;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S530 = int(15) % size_0;
                            if(_S530 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(15) >= _S469;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_63 = _S263 + int(48) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S531 = (((uint device*)((at_63))));
                                _S262 = *_S531;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S532 = load_short_0(at_63);
                                    _S262 = _S532;
                                }
                                else
                                {
                                    uint _S533 = load_byte_0(at_63);
                                    _S262 = _S533;
                                }
                            }
                            (&piece_12)->words_0[int(3)].w = ((&piece_12)->words_0[int(3)].w) | (_S262 << 24U);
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
                if(int(4) >= _S260)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S534 = ((*(uint4 device*)((_S263 + int(64)))));
                    (&piece_12)->words_0[int(4)] = _S534;
                    break;
                }
                int _S535 = (columns_1 - int(32) * index_5) * size_0 - int(64);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S536 = int(0) % size_0;
                            if(_S536 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(0) >= _S535;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_64 = _S263 + int(64) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S537 = (((uint device*)((at_64))));
                                _S262 = *_S537;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S538 = load_short_0(at_64);
                                    _S262 = _S538;
                                }
                                else
                                {
                                    uint _S539 = load_byte_0(at_64);
                                    _S262 = _S539;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S540 = int(1) % size_0;
                            if(_S540 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(1) >= _S535;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_65 = _S263 + int(64) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S541 = (((uint device*)((at_65))));
                                _S262 = *_S541;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S542 = load_short_0(at_65);
                                    _S262 = _S542;
                                }
                                else
                                {
                                    uint _S543 = load_byte_0(at_65);
                                    _S262 = _S543;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S544 = int(2) % size_0;
                            if(_S544 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(2) >= _S535;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_66 = _S263 + int(64) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S545 = (((uint device*)((at_66))));
                                _S262 = *_S545;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S546 = load_short_0(at_66);
                                    _S262 = _S546;
                                }
                                else
                                {
                                    uint _S547 = load_byte_0(at_66);
                                    _S262 = _S547;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S548 = int(3) % size_0;
                            if(_S548 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(3) >= _S535;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_67 = _S263 + int(64) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S549 = (((uint device*)((at_67))));
                                _S262 = *_S549;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S550 = load_short_0(at_67);
                                    _S262 = _S550;
                                }
                                else
                                {
                                    uint _S551 = load_byte_0(at_67);
                                    _S262 = _S551;
                                }
                            }
                            (&piece_12)->words_0[int(4)].x = ((&piece_12)->words_0[int(4)].x) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S552 = int(4) % size_0;
                            if(_S552 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(4) >= _S535;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_68 = _S263 + int(64) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S553 = (((uint device*)((at_68))));
                                _S262 = *_S553;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S554 = load_short_0(at_68);
                                    _S262 = _S554;
                                }
                                else
                                {
                                    uint _S555 = load_byte_0(at_68);
                                    _S262 = _S555;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S556 = int(5) % size_0;
                            if(_S556 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(5) >= _S535;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_69 = _S263 + int(64) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S557 = (((uint device*)((at_69))));
                                _S262 = *_S557;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S558 = load_short_0(at_69);
                                    _S262 = _S558;
                                }
                                else
                                {
                                    uint _S559 = load_byte_0(at_69);
                                    _S262 = _S559;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S560 = int(6) % size_0;
                            if(_S560 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(6) >= _S535;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_70 = _S263 + int(64) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S561 = (((uint device*)((at_70))));
                                _S262 = *_S561;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S562 = load_short_0(at_70);
                                    _S262 = _S562;
                                }
                                else
                                {
                                    uint _S563 = load_byte_0(at_70);
                                    _S262 = _S563;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S564 = int(7) % size_0;
                            if(_S564 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(7) >= _S535;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_71 = _S263 + int(64) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S565 = (((uint device*)((at_71))));
                                _S262 = *_S565;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S566 = load_short_0(at_71);
                                    _S262 = _S566;
                                }
                                else
                                {
                                    uint _S567 = load_byte_0(at_71);
                                    _S262 = _S567;
                                }
                            }
                            (&piece_12)->words_0[int(4)].y = ((&piece_12)->words_0[int(4)].y) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S568 = int(8) % size_0;
                            if(_S568 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(8) >= _S535;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_72 = _S263 + int(64) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S569 = (((uint device*)((at_72))));
                                _S262 = *_S569;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S570 = load_short_0(at_72);
                                    _S262 = _S570;
                                }
                                else
                                {
                                    uint _S571 = load_byte_0(at_72);
                                    _S262 = _S571;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S572 = int(9) % size_0;
                            if(_S572 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(9) >= _S535;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_73 = _S263 + int(64) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S573 = (((uint device*)((at_73))));
                                _S262 = *_S573;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S574 = load_short_0(at_73);
                                    _S262 = _S574;
                                }
                                else
                                {
                                    uint _S575 = load_byte_0(at_73);
                                    _S262 = _S575;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S576 = int(10) % size_0;
                            if(_S576 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(10) >= _S535;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_74 = _S263 + int(64) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S577 = (((uint device*)((at_74))));
                                _S262 = *_S577;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S578 = load_short_0(at_74);
                                    _S262 = _S578;
                                }
                                else
                                {
                                    uint _S579 = load_byte_0(at_74);
                                    _S262 = _S579;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S580 = int(11) % size_0;
                            if(_S580 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(11) >= _S535;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_75 = _S263 + int(64) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S581 = (((uint device*)((at_75))));
                                _S262 = *_S581;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S582 = load_short_0(at_75);
                                    _S262 = _S582;
                                }
                                else
                                {
                                    uint _S583 = load_byte_0(at_75);
                                    _S262 = _S583;
                                }
                            }
                            (&piece_12)->words_0[int(4)].z = ((&piece_12)->words_0[int(4)].z) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S584 = int(12) % size_0;
                            if(_S584 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(12) >= _S535;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_76 = _S263 + int(64) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S585 = (((uint device*)((at_76))));
                                _S262 = *_S585;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S586 = load_short_0(at_76);
                                    _S262 = _S586;
                                }
                                else
                                {
                                    uint _S587 = load_byte_0(at_76);
                                    _S262 = _S587;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S588 = int(13) % size_0;
                            if(_S588 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(13) >= _S535;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_77 = _S263 + int(64) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S589 = (((uint device*)((at_77))));
                                _S262 = *_S589;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S590 = load_short_0(at_77);
                                    _S262 = _S590;
                                }
                                else
                                {
                                    uint _S591 = load_byte_0(at_77);
                                    _S262 = _S591;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S592 = int(14) % size_0;
                            if(_S592 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(14) >= _S535;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_78 = _S263 + int(64) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S593 = (((uint device*)((at_78))));
                                _S262 = *_S593;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S594 = load_short_0(at_78);
                                    _S262 = _S594;
                                }
                                else
                                {
                                    uint _S595 = load_byte_0(at_78);
                                    _S262 = _S595;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S596 = int(15) % size_0;
                            if(_S596 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(15) >= _S535;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_79 = _S263 + int(64) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S597 = (((uint device*)((at_79))));
                                _S262 = *_S597;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S598 = load_short_0(at_79);
                                    _S262 = _S598;
                                }
                                else
                                {
                                    uint _S599 = load_byte_0(at_79);
                                    _S262 = _S599;
                                }
                            }
                            (&piece_12)->words_0[int(4)].w = ((&piece_12)->words_0[int(4)].w) | (_S262 << 24U);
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
                if(int(5) >= _S260)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S600 = ((*(uint4 device*)((_S263 + int(80)))));
                    (&piece_12)->words_0[int(5)] = _S600;
                    break;
                }
                int _S601 = (columns_1 - int(32) * index_5) * size_0 - int(80);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S602 = int(0) % size_0;
                            if(_S602 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(0) >= _S601;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_80 = _S263 + int(80) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S603 = (((uint device*)((at_80))));
                                _S262 = *_S603;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S604 = load_short_0(at_80);
                                    _S262 = _S604;
                                }
                                else
                                {
                                    uint _S605 = load_byte_0(at_80);
                                    _S262 = _S605;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S606 = int(1) % size_0;
                            if(_S606 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(1) >= _S601;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_81 = _S263 + int(80) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S607 = (((uint device*)((at_81))));
                                _S262 = *_S607;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S608 = load_short_0(at_81);
                                    _S262 = _S608;
                                }
                                else
                                {
                                    uint _S609 = load_byte_0(at_81);
                                    _S262 = _S609;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S610 = int(2) % size_0;
                            if(_S610 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(2) >= _S601;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_82 = _S263 + int(80) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S611 = (((uint device*)((at_82))));
                                _S262 = *_S611;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S612 = load_short_0(at_82);
                                    _S262 = _S612;
                                }
                                else
                                {
                                    uint _S613 = load_byte_0(at_82);
                                    _S262 = _S613;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S614 = int(3) % size_0;
                            if(_S614 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(3) >= _S601;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_83 = _S263 + int(80) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S615 = (((uint device*)((at_83))));
                                _S262 = *_S615;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S616 = load_short_0(at_83);
                                    _S262 = _S616;
                                }
                                else
                                {
                                    uint _S617 = load_byte_0(at_83);
                                    _S262 = _S617;
                                }
                            }
                            (&piece_12)->words_0[int(5)].x = ((&piece_12)->words_0[int(5)].x) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S618 = int(4) % size_0;
                            if(_S618 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(4) >= _S601;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_84 = _S263 + int(80) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S619 = (((uint device*)((at_84))));
                                _S262 = *_S619;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S620 = load_short_0(at_84);
                                    _S262 = _S620;
                                }
                                else
                                {
                                    uint _S621 = load_byte_0(at_84);
                                    _S262 = _S621;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S622 = int(5) % size_0;
                            if(_S622 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(5) >= _S601;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_85 = _S263 + int(80) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S623 = (((uint device*)((at_85))));
                                _S262 = *_S623;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S624 = load_short_0(at_85);
                                    _S262 = _S624;
                                }
                                else
                                {
                                    uint _S625 = load_byte_0(at_85);
                                    _S262 = _S625;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S626 = int(6) % size_0;
                            if(_S626 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(6) >= _S601;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_86 = _S263 + int(80) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S627 = (((uint device*)((at_86))));
                                _S262 = *_S627;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S628 = load_short_0(at_86);
                                    _S262 = _S628;
                                }
                                else
                                {
                                    uint _S629 = load_byte_0(at_86);
                                    _S262 = _S629;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S630 = int(7) % size_0;
                            if(_S630 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(7) >= _S601;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_87 = _S263 + int(80) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S631 = (((uint device*)((at_87))));
                                _S262 = *_S631;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S632 = load_short_0(at_87);
                                    _S262 = _S632;
                                }
                                else
                                {
                                    uint _S633 = load_byte_0(at_87);
                                    _S262 = _S633;
                                }
                            }
                            (&piece_12)->words_0[int(5)].y = ((&piece_12)->words_0[int(5)].y) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S634 = int(8) % size_0;
                            if(_S634 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(8) >= _S601;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_88 = _S263 + int(80) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S635 = (((uint device*)((at_88))));
                                _S262 = *_S635;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S636 = load_short_0(at_88);
                                    _S262 = _S636;
                                }
                                else
                                {
                                    uint _S637 = load_byte_0(at_88);
                                    _S262 = _S637;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S638 = int(9) % size_0;
                            if(_S638 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(9) >= _S601;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_89 = _S263 + int(80) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S639 = (((uint device*)((at_89))));
                                _S262 = *_S639;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S640 = load_short_0(at_89);
                                    _S262 = _S640;
                                }
                                else
                                {
                                    uint _S641 = load_byte_0(at_89);
                                    _S262 = _S641;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S642 = int(10) % size_0;
                            if(_S642 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(10) >= _S601;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_90 = _S263 + int(80) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S643 = (((uint device*)((at_90))));
                                _S262 = *_S643;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S644 = load_short_0(at_90);
                                    _S262 = _S644;
                                }
                                else
                                {
                                    uint _S645 = load_byte_0(at_90);
                                    _S262 = _S645;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S646 = int(11) % size_0;
                            if(_S646 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(11) >= _S601;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_91 = _S263 + int(80) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S647 = (((uint device*)((at_91))));
                                _S262 = *_S647;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S648 = load_short_0(at_91);
                                    _S262 = _S648;
                                }
                                else
                                {
                                    uint _S649 = load_byte_0(at_91);
                                    _S262 = _S649;
                                }
                            }
                            (&piece_12)->words_0[int(5)].z = ((&piece_12)->words_0[int(5)].z) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S650 = int(12) % size_0;
                            if(_S650 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(12) >= _S601;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_92 = _S263 + int(80) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S651 = (((uint device*)((at_92))));
                                _S262 = *_S651;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S652 = load_short_0(at_92);
                                    _S262 = _S652;
                                }
                                else
                                {
                                    uint _S653 = load_byte_0(at_92);
                                    _S262 = _S653;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S654 = int(13) % size_0;
                            if(_S654 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(13) >= _S601;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_93 = _S263 + int(80) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S655 = (((uint device*)((at_93))));
                                _S262 = *_S655;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S656 = load_short_0(at_93);
                                    _S262 = _S656;
                                }
                                else
                                {
                                    uint _S657 = load_byte_0(at_93);
                                    _S262 = _S657;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S658 = int(14) % size_0;
                            if(_S658 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(14) >= _S601;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_94 = _S263 + int(80) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S659 = (((uint device*)((at_94))));
                                _S262 = *_S659;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S660 = load_short_0(at_94);
                                    _S262 = _S660;
                                }
                                else
                                {
                                    uint _S661 = load_byte_0(at_94);
                                    _S262 = _S661;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S662 = int(15) % size_0;
                            if(_S662 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(15) >= _S601;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_95 = _S263 + int(80) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S663 = (((uint device*)((at_95))));
                                _S262 = *_S663;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S664 = load_short_0(at_95);
                                    _S262 = _S664;
                                }
                                else
                                {
                                    uint _S665 = load_byte_0(at_95);
                                    _S262 = _S665;
                                }
                            }
                            (&piece_12)->words_0[int(5)].w = ((&piece_12)->words_0[int(5)].w) | (_S262 << 24U);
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
                if(int(6) >= _S260)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S666 = ((*(uint4 device*)((_S263 + int(96)))));
                    (&piece_12)->words_0[int(6)] = _S666;
                    break;
                }
                int _S667 = (columns_1 - int(32) * index_5) * size_0 - int(96);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S668 = int(0) % size_0;
                            if(_S668 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(0) >= _S667;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_96 = _S263 + int(96) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S669 = (((uint device*)((at_96))));
                                _S262 = *_S669;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S670 = load_short_0(at_96);
                                    _S262 = _S670;
                                }
                                else
                                {
                                    uint _S671 = load_byte_0(at_96);
                                    _S262 = _S671;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S672 = int(1) % size_0;
                            if(_S672 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(1) >= _S667;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_97 = _S263 + int(96) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S673 = (((uint device*)((at_97))));
                                _S262 = *_S673;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S674 = load_short_0(at_97);
                                    _S262 = _S674;
                                }
                                else
                                {
                                    uint _S675 = load_byte_0(at_97);
                                    _S262 = _S675;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S676 = int(2) % size_0;
                            if(_S676 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(2) >= _S667;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_98 = _S263 + int(96) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S677 = (((uint device*)((at_98))));
                                _S262 = *_S677;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S678 = load_short_0(at_98);
                                    _S262 = _S678;
                                }
                                else
                                {
                                    uint _S679 = load_byte_0(at_98);
                                    _S262 = _S679;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S680 = int(3) % size_0;
                            if(_S680 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(3) >= _S667;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_99 = _S263 + int(96) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S681 = (((uint device*)((at_99))));
                                _S262 = *_S681;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S682 = load_short_0(at_99);
                                    _S262 = _S682;
                                }
                                else
                                {
                                    uint _S683 = load_byte_0(at_99);
                                    _S262 = _S683;
                                }
                            }
                            (&piece_12)->words_0[int(6)].x = ((&piece_12)->words_0[int(6)].x) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S684 = int(4) % size_0;
                            if(_S684 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(4) >= _S667;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_100 = _S263 + int(96) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S685 = (((uint device*)((at_100))));
                                _S262 = *_S685;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S686 = load_short_0(at_100);
                                    _S262 = _S686;
                                }
                                else
                                {
                                    uint _S687 = load_byte_0(at_100);
                                    _S262 = _S687;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S688 = int(5) % size_0;
                            if(_S688 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(5) >= _S667;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_101 = _S263 + int(96) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S689 = (((uint device*)((at_101))));
                                _S262 = *_S689;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S690 = load_short_0(at_101);
                                    _S262 = _S690;
                                }
                                else
                                {
                                    uint _S691 = load_byte_0(at_101);
                                    _S262 = _S691;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S692 = int(6) % size_0;
                            if(_S692 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(6) >= _S667;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_102 = _S263 + int(96) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S693 = (((uint device*)((at_102))));
                                _S262 = *_S693;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S694 = load_short_0(at_102);
                                    _S262 = _S694;
                                }
                                else
                                {
                                    uint _S695 = load_byte_0(at_102);
                                    _S262 = _S695;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S696 = int(7) % size_0;
                            if(_S696 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(7) >= _S667;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_103 = _S263 + int(96) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S697 = (((uint device*)((at_103))));
                                _S262 = *_S697;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S698 = load_short_0(at_103);
                                    _S262 = _S698;
                                }
                                else
                                {
                                    uint _S699 = load_byte_0(at_103);
                                    _S262 = _S699;
                                }
                            }
                            (&piece_12)->words_0[int(6)].y = ((&piece_12)->words_0[int(6)].y) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S700 = int(8) % size_0;
                            if(_S700 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(8) >= _S667;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_104 = _S263 + int(96) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S701 = (((uint device*)((at_104))));
                                _S262 = *_S701;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S702 = load_short_0(at_104);
                                    _S262 = _S702;
                                }
                                else
                                {
                                    uint _S703 = load_byte_0(at_104);
                                    _S262 = _S703;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S704 = int(9) % size_0;
                            if(_S704 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(9) >= _S667;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_105 = _S263 + int(96) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S705 = (((uint device*)((at_105))));
                                _S262 = *_S705;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S706 = load_short_0(at_105);
                                    _S262 = _S706;
                                }
                                else
                                {
                                    uint _S707 = load_byte_0(at_105);
                                    _S262 = _S707;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S708 = int(10) % size_0;
                            if(_S708 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(10) >= _S667;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_106 = _S263 + int(96) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S709 = (((uint device*)((at_106))));
                                _S262 = *_S709;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S710 = load_short_0(at_106);
                                    _S262 = _S710;
                                }
                                else
                                {
                                    uint _S711 = load_byte_0(at_106);
                                    _S262 = _S711;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S712 = int(11) % size_0;
                            if(_S712 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(11) >= _S667;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_107 = _S263 + int(96) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S713 = (((uint device*)((at_107))));
                                _S262 = *_S713;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S714 = load_short_0(at_107);
                                    _S262 = _S714;
                                }
                                else
                                {
                                    uint _S715 = load_byte_0(at_107);
                                    _S262 = _S715;
                                }
                            }
                            (&piece_12)->words_0[int(6)].z = ((&piece_12)->words_0[int(6)].z) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S716 = int(12) % size_0;
                            if(_S716 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(12) >= _S667;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_108 = _S263 + int(96) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S717 = (((uint device*)((at_108))));
                                _S262 = *_S717;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S718 = load_short_0(at_108);
                                    _S262 = _S718;
                                }
                                else
                                {
                                    uint _S719 = load_byte_0(at_108);
                                    _S262 = _S719;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S720 = int(13) % size_0;
                            if(_S720 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(13) >= _S667;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_109 = _S263 + int(96) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S721 = (((uint device*)((at_109))));
                                _S262 = *_S721;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S722 = load_short_0(at_109);
                                    _S262 = _S722;
                                }
                                else
                                {
                                    uint _S723 = load_byte_0(at_109);
                                    _S262 = _S723;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S724 = int(14) % size_0;
                            if(_S724 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(14) >= _S667;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_110 = _S263 + int(96) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S725 = (((uint device*)((at_110))));
                                _S262 = *_S725;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S726 = load_short_0(at_110);
                                    _S262 = _S726;
                                }
                                else
                                {
                                    uint _S727 = load_byte_0(at_110);
                                    _S262 = _S727;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S728 = int(15) % size_0;
                            if(_S728 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(15) >= _S667;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_111 = _S263 + int(96) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S729 = (((uint device*)((at_111))));
                                _S262 = *_S729;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S730 = load_short_0(at_111);
                                    _S262 = _S730;
                                }
                                else
                                {
                                    uint _S731 = load_byte_0(at_111);
                                    _S262 = _S731;
                                }
                            }
                            (&piece_12)->words_0[int(6)].w = ((&piece_12)->words_0[int(6)].w) | (_S262 << 24U);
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
                if(int(7) >= _S260)
                {
                    break;
                }
                if(kIsRagged_0 == int(0))
                {
                    uint4 _S732 = ((*(uint4 device*)((_S263 + int(112)))));
                    (&piece_12)->words_0[int(7)] = _S732;
                    break;
                }
                int _S733 = (columns_1 - int(32) * index_5) * size_0 - int(112);
                for(;;)
                {
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S734 = int(0) % size_0;
                            if(_S734 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(0) >= _S733;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_112 = _S263 + int(112) + int(0);
                            if(size_0 == int(4))
                            {
                                uint device* _S735 = (((uint device*)((at_112))));
                                _S262 = *_S735;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S736 = load_short_0(at_112);
                                    _S262 = _S736;
                                }
                                else
                                {
                                    uint _S737 = load_byte_0(at_112);
                                    _S262 = _S737;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S738 = int(1) % size_0;
                            if(_S738 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(1) >= _S733;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_113 = _S263 + int(112) + int(1);
                            if(size_0 == int(4))
                            {
                                uint device* _S739 = (((uint device*)((at_113))));
                                _S262 = *_S739;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S740 = load_short_0(at_113);
                                    _S262 = _S740;
                                }
                                else
                                {
                                    uint _S741 = load_byte_0(at_113);
                                    _S262 = _S741;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S742 = int(2) % size_0;
                            if(_S742 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(2) >= _S733;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_114 = _S263 + int(112) + int(2);
                            if(size_0 == int(4))
                            {
                                uint device* _S743 = (((uint device*)((at_114))));
                                _S262 = *_S743;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S744 = load_short_0(at_114);
                                    _S262 = _S744;
                                }
                                else
                                {
                                    uint _S745 = load_byte_0(at_114);
                                    _S262 = _S745;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S746 = int(3) % size_0;
                            if(_S746 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(3) >= _S733;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_115 = _S263 + int(112) + int(3);
                            if(size_0 == int(4))
                            {
                                uint device* _S747 = (((uint device*)((at_115))));
                                _S262 = *_S747;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S748 = load_short_0(at_115);
                                    _S262 = _S748;
                                }
                                else
                                {
                                    uint _S749 = load_byte_0(at_115);
                                    _S262 = _S749;
                                }
                            }
                            (&piece_12)->words_0[int(7)].x = ((&piece_12)->words_0[int(7)].x) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S750 = int(4) % size_0;
                            if(_S750 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(4) >= _S733;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_116 = _S263 + int(112) + int(4);
                            if(size_0 == int(4))
                            {
                                uint device* _S751 = (((uint device*)((at_116))));
                                _S262 = *_S751;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S752 = load_short_0(at_116);
                                    _S262 = _S752;
                                }
                                else
                                {
                                    uint _S753 = load_byte_0(at_116);
                                    _S262 = _S753;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S754 = int(5) % size_0;
                            if(_S754 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(5) >= _S733;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_117 = _S263 + int(112) + int(5);
                            if(size_0 == int(4))
                            {
                                uint device* _S755 = (((uint device*)((at_117))));
                                _S262 = *_S755;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S756 = load_short_0(at_117);
                                    _S262 = _S756;
                                }
                                else
                                {
                                    uint _S757 = load_byte_0(at_117);
                                    _S262 = _S757;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S758 = int(6) % size_0;
                            if(_S758 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(6) >= _S733;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_118 = _S263 + int(112) + int(6);
                            if(size_0 == int(4))
                            {
                                uint device* _S759 = (((uint device*)((at_118))));
                                _S262 = *_S759;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S760 = load_short_0(at_118);
                                    _S262 = _S760;
                                }
                                else
                                {
                                    uint _S761 = load_byte_0(at_118);
                                    _S262 = _S761;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S762 = int(7) % size_0;
                            if(_S762 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(7) >= _S733;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_119 = _S263 + int(112) + int(7);
                            if(size_0 == int(4))
                            {
                                uint device* _S763 = (((uint device*)((at_119))));
                                _S262 = *_S763;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S764 = load_short_0(at_119);
                                    _S262 = _S764;
                                }
                                else
                                {
                                    uint _S765 = load_byte_0(at_119);
                                    _S262 = _S765;
                                }
                            }
                            (&piece_12)->words_0[int(7)].y = ((&piece_12)->words_0[int(7)].y) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S766 = int(8) % size_0;
                            if(_S766 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(8) >= _S733;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_120 = _S263 + int(112) + int(8);
                            if(size_0 == int(4))
                            {
                                uint device* _S767 = (((uint device*)((at_120))));
                                _S262 = *_S767;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S768 = load_short_0(at_120);
                                    _S262 = _S768;
                                }
                                else
                                {
                                    uint _S769 = load_byte_0(at_120);
                                    _S262 = _S769;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S770 = int(9) % size_0;
                            if(_S770 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(9) >= _S733;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_121 = _S263 + int(112) + int(9);
                            if(size_0 == int(4))
                            {
                                uint device* _S771 = (((uint device*)((at_121))));
                                _S262 = *_S771;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S772 = load_short_0(at_121);
                                    _S262 = _S772;
                                }
                                else
                                {
                                    uint _S773 = load_byte_0(at_121);
                                    _S262 = _S773;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S774 = int(10) % size_0;
                            if(_S774 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(10) >= _S733;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_122 = _S263 + int(112) + int(10);
                            if(size_0 == int(4))
                            {
                                uint device* _S775 = (((uint device*)((at_122))));
                                _S262 = *_S775;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S776 = load_short_0(at_122);
                                    _S262 = _S776;
                                }
                                else
                                {
                                    uint _S777 = load_byte_0(at_122);
                                    _S262 = _S777;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S778 = int(11) % size_0;
                            if(_S778 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(11) >= _S733;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_123 = _S263 + int(112) + int(11);
                            if(size_0 == int(4))
                            {
                                uint device* _S779 = (((uint device*)((at_123))));
                                _S262 = *_S779;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S780 = load_short_0(at_123);
                                    _S262 = _S780;
                                }
                                else
                                {
                                    uint _S781 = load_byte_0(at_123);
                                    _S262 = _S781;
                                }
                            }
                            (&piece_12)->words_0[int(7)].z = ((&piece_12)->words_0[int(7)].z) | (_S262 << 24U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S782 = int(12) % size_0;
                            if(_S782 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(12) >= _S733;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_124 = _S263 + int(112) + int(12);
                            if(size_0 == int(4))
                            {
                                uint device* _S783 = (((uint device*)((at_124))));
                                _S262 = *_S783;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S784 = load_short_0(at_124);
                                    _S262 = _S784;
                                }
                                else
                                {
                                    uint _S785 = load_byte_0(at_124);
                                    _S262 = _S785;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S262 << 0U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S786 = int(13) % size_0;
                            if(_S786 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(13) >= _S733;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_125 = _S263 + int(112) + int(13);
                            if(size_0 == int(4))
                            {
                                uint device* _S787 = (((uint device*)((at_125))));
                                _S262 = *_S787;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S788 = load_short_0(at_125);
                                    _S262 = _S788;
                                }
                                else
                                {
                                    uint _S789 = load_byte_0(at_125);
                                    _S262 = _S789;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S262 << 8U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S790 = int(14) % size_0;
                            if(_S790 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(14) >= _S733;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_126 = _S263 + int(112) + int(14);
                            if(size_0 == int(4))
                            {
                                uint device* _S791 = (((uint device*)((at_126))));
                                _S262 = *_S791;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S792 = load_short_0(at_126);
                                    _S262 = _S792;
                                }
                                else
                                {
                                    uint _S793 = load_byte_0(at_126);
                                    _S262 = _S793;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S262 << 16U);
                            break;
                        }
                        break;
                    }
                    for(;;)
                    {
                        for(;;)
                        {
                            int _S794 = int(15) % size_0;
                            if(_S794 != int(0))
                            {
                                _S261 = true;
                            }
                            else
                            {
                                _S261 = int(15) >= _S733;
                            }
                            if(_S261)
                            {
                                break;
                            }
                            uchar device* at_127 = _S263 + int(112) + int(15);
                            if(size_0 == int(4))
                            {
                                uint device* _S795 = (((uint device*)((at_127))));
                                _S262 = *_S795;
                            }
                            else
                            {
                                if(size_0 == int(2))
                                {
                                    uint _S796 = load_short_0(at_127);
                                    _S262 = _S796;
                                }
                                else
                                {
                                    uint _S797 = load_byte_0(at_127);
                                    _S262 = _S797;
                                }
                            }
                            (&piece_12)->words_0[int(7)].w = ((&piece_12)->words_0[int(7)].w) | (_S262 << 24U);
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
    uint _S798 = uint(index_6);
    uint block_21 = _S798 / 8U;
    uint part_11 = _S798 % 8U;
    switch(type_0())
    {
    case int(2):
        {
            Piece_0 _S799 = load_small_block_0(row_3, index_6, false, false);
            return _S799;
        }
    case int(3):
        {
            Piece_0 _S800 = load_small_block_0(row_3, index_6, true, false);
            return _S800;
        }
    case int(6):
        {
            Piece_0 _S801 = load_small_block_0(row_3, index_6, false, true);
            return _S801;
        }
    case int(7):
        {
            Piece_0 _S802 = load_small_block_0(row_3, index_6, true, true);
            return _S802;
        }
    case int(8):
        {
            Piece_0 _S803 = load_q8_0_0(row_3, index_6);
            return _S803;
        }
    case int(10):
        {
            Piece_0 _S804 = load_q2_k_0(row_3 + 84U * block_21, part_11);
            return _S804;
        }
    case int(11):
        {
            Piece_0 _S805 = load_q3_k_0(row_3 + 110U * block_21, part_11);
            return _S805;
        }
    case int(12):
        {
            Piece_0 _S806 = load_nibble_block_0(row_3 + 144U * block_21, part_11, false);
            return _S806;
        }
    case int(13):
        {
            Piece_0 _S807 = load_nibble_block_0(row_3 + 176U * block_21, part_11, true);
            return _S807;
        }
    case int(14):
        {
            Piece_0 _S808 = load_q6_k_0(row_3 + 210U * block_21, part_11);
            return _S808;
        }
    case int(16):
        {
            Piece_0 _S809 = load_iq2_xxs_0(row_3 + 66U * block_21, part_11, this_9->table_0);
            return _S809;
        }
    case int(17):
        {
            Piece_0 _S810 = load_iq2_xs_0(row_3 + 74U * block_21, part_11, this_9->table_0);
            return _S810;
        }
    case int(22):
        {
            Piece_0 _S811 = load_iq2_s_0(row_3 + 82U * block_21, part_11, this_9->table_0);
            return _S811;
        }
    case int(18):
        {
            Piece_0 _S812 = load_iq3_xxs_0(row_3 + 98U * block_21, part_11, this_9->table_0);
            return _S812;
        }
    case int(21):
        {
            Piece_0 _S813 = load_iq3_s_0(row_3 + 110U * block_21, part_11, this_9->table_0);
            return _S813;
        }
    case int(20):
        {
            uchar device* _S814 = row_3 + int(18) * index_6;
            uint4 _S815 = load_unaligned_0(_S814 + int(2), int(2));
            uint device* _S816 = this_9->table_0;
            float _S817 = load_half_0(_S814);
            Piece_0 _S818 = look_up_nibbles_0(_S815, _S816, _S817, 128.0f);
            return _S818;
        }
    case int(23):
        {
            Piece_0 _S819 = load_iq4_xs_0(row_3 + 136U * block_21, part_11, this_9->table_0);
            return _S819;
        }
    case int(39):
        {
            Piece_0 _S820 = load_mxfp4_0(row_3 + int(17) * index_6, this_9->table_0);
            return _S820;
        }
    case int(40):
        {
            Piece_0 _S821 = load_nvfp4_0(row_3 + _S798 / 2U * 36U, part_11 % 2U, this_9->table_0);
            return _S821;
        }
    case int(19):
        {
            Piece_0 _S822 = load_iq1_s_0(row_3 + 50U * block_21, part_11, this_9->table_0);
            return _S822;
        }
    case int(29):
        {
            Piece_0 _S823 = load_iq1_m_0(row_3 + 56U * block_21, part_11, this_9->table_0);
            return _S823;
        }
    case int(41):
        {
            Piece_0 _S824 = load_q1_0_0(row_3 + _S798 / 4U * 18U, part_11 % 4U);
            return _S824;
        }
    case int(42):
        {
            Piece_0 _S825 = load_q2_0_0(row_3 + _S798 / 2U * 18U, part_11 % 2U);
            return _S825;
        }
    case int(34):
        {
            Piece_0 _S826 = load_tq1_0_0(row_3 + 54U * block_21, part_11);
            return _S826;
        }
    case int(35):
        {
            Piece_0 _S827 = load_tq2_0_0(row_3 + 66U * block_21, part_11);
            return _S827;
        }
    default:
        {
            Piece_0 _S828 = load_floats_0(row_3, index_6, this_9->columns_0);
            return _S828;
        }
    }
}

static inline __attribute__((always_inline)) Piece_0 Matrix_load_0(const Matrix_0 constant* this_10, uchar device* row_4, int index_7)
{
    Piece_0 _S829 = Matrix_decode_0(this_10, row_4, index_7);
    thread Piece_0 piece_13 = _S829;
    (&piece_13)->zero_0 = uint(this_10->columns_0) >> 31U;
    return piece_13;
}

static inline __attribute__((always_inline)) int2 Share_place_0(int i_0, int thread_0)
{
    uint index_8 = uint(i_0 * int(128) + thread_0);
    return int2(int(index_8 / 2U % 64U), int(index_8 / 128U * 2U + index_8 % 2U));
}

static inline __attribute__((always_inline)) int run_gap_0()
{
    int _S830 = type_0();
    bool has_crumbs_0;
    if(_S830 == int(12))
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S830 == int(13);
    }
    if(has_crumbs_0)
    {
        return int(32);
    }
    if(_S830 == int(10))
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S830 == int(11);
    }
    if(has_crumbs_0)
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S830 == int(14);
    }
    if(has_crumbs_0)
    {
        has_crumbs_0 = true;
    }
    else
    {
        has_crumbs_0 = _S830 == int(35);
    }
    int _S831;
    if(has_crumbs_0)
    {
        _S831 = int(64);
    }
    else
    {
        _S831 = int(16);
    }
    return _S831;
}

static inline __attribute__((always_inline)) int column_of_0(int piece_14, int quad_0)
{
    int _S832 = run_gap_0();
    uint within_0 = uint(_S832 / int(16));
    uint _S833 = uint(piece_14);
    uint _S834 = _S833 / within_0;
    uint _S835 = _S834 * 2U * uint(_S832);
    uint _S836 = _S833 % within_0;
    return int(_S835 + _S836 * 16U) + quad_0 / int(4) * _S832 + quad_0 % int(4) * int(4);
}

static inline __attribute__((always_inline)) void barrier_0()
{
    threadgroup_barrier(mem_flags::mem_threadgroup);
    return;
}

struct Operand_0
{
    array<simdgroup_half8x8, int(4)> parts_1;
};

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
    int stride_0;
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
    Count_0 rows_1;
    int run_blocks_0;
    SortedPairs_0 sorted_0;
    Matrix_0 weight_0;
    Epilogue_0 epilogue_0;
};

struct KernelContext_0
{
    GemmArgs_0 constant* entryPointParams_args_0;
    array<uint4, int(1152)> threadgroup* staging_0;
};

static inline __attribute__((always_inline)) Operand_0 load_right_0(int offset_0, int stride_1, bool is_transposed_0, int member_0, KernelContext_0 thread* kernelContext_0)
{
    thread Operand_0 tile_0;
    int2 place_1;
    if(is_transposed_0)
    {
        place_1 = int2(int(0), int(0));
    }
    else
    {
        place_1 = int2(int(0), int(0));
    }
    simdgroup_load(*(&(&tile_0)->parts_1[int(0)]), (const half threadgroup*)(&(*kernelContext_0->staging_0)[offset_0 + int(8) * place_1.x * stride_1 + place_1.y]), ulong(8 * (stride_1)), ulong2(0), (is_transposed_0));
    if(is_transposed_0)
    {
        place_1 = int2(int(1), int(0));
    }
    else
    {
        place_1 = int2(int(0), int(1));
    }
    simdgroup_load(*(&(&tile_0)->parts_1[int(1)]), (const half threadgroup*)(&(*kernelContext_0->staging_0)[offset_0 + int(8) * place_1.x * stride_1 + place_1.y]), ulong(8 * (stride_1)), ulong2(0), (is_transposed_0));
    if(is_transposed_0)
    {
        place_1 = int2(int(0), int(1));
    }
    else
    {
        place_1 = int2(int(1), int(0));
    }
    simdgroup_load(*(&(&tile_0)->parts_1[int(2)]), (const half threadgroup*)(&(*kernelContext_0->staging_0)[offset_0 + int(8) * place_1.x * stride_1 + place_1.y]), ulong(8 * (stride_1)), ulong2(0), (is_transposed_0));
    if(is_transposed_0)
    {
        place_1 = int2(int(1), int(1));
    }
    else
    {
        place_1 = int2(int(1), int(1));
    }
    simdgroup_load(*(&(&tile_0)->parts_1[int(3)]), (const half threadgroup*)(&(*kernelContext_0->staging_0)[offset_0 + int(8) * place_1.x * stride_1 + place_1.y]), ulong(8 * (stride_1)), ulong2(0), (is_transposed_0));
    return tile_0;
}

static inline __attribute__((always_inline)) Operand_0 load_right_1(int offset_1, int stride_2, bool is_transposed_1, int member_1, KernelContext_0 thread* kernelContext_1)
{
    thread Operand_0 tile_1;
    int2 place_2;
    if(is_transposed_1)
    {
        place_2 = int2(int(0), int(0));
    }
    else
    {
        place_2 = int2(int(0), int(0));
    }
    simdgroup_load(*(&(&tile_1)->parts_1[int(0)]), (const half threadgroup*)(&(*kernelContext_1->staging_0)[offset_1 + int(8) * place_2.x * stride_2 + place_2.y]), ulong(8 * (stride_2)), ulong2(0), (is_transposed_1));
    if(is_transposed_1)
    {
        place_2 = int2(int(1), int(0));
    }
    else
    {
        place_2 = int2(int(0), int(1));
    }
    simdgroup_load(*(&(&tile_1)->parts_1[int(1)]), (const half threadgroup*)(&(*kernelContext_1->staging_0)[offset_1 + int(8) * place_2.x * stride_2 + place_2.y]), ulong(8 * (stride_2)), ulong2(0), (is_transposed_1));
    if(is_transposed_1)
    {
        place_2 = int2(int(0), int(1));
    }
    else
    {
        place_2 = int2(int(1), int(0));
    }
    simdgroup_load(*(&(&tile_1)->parts_1[int(2)]), (const half threadgroup*)(&(*kernelContext_1->staging_0)[offset_1 + int(8) * place_2.x * stride_2 + place_2.y]), ulong(8 * (stride_2)), ulong2(0), (is_transposed_1));
    if(is_transposed_1)
    {
        place_2 = int2(int(1), int(1));
    }
    else
    {
        place_2 = int2(int(1), int(1));
    }
    simdgroup_load(*(&(&tile_1)->parts_1[int(3)]), (const half threadgroup*)(&(*kernelContext_1->staging_0)[offset_1 + int(8) * place_2.x * stride_2 + place_2.y]), ulong(8 * (stride_2)), ulong2(0), (is_transposed_1));
    return tile_1;
}

static inline __attribute__((always_inline)) Operand_0 load_left_0(int offset_2, int stride_3, int member_2, KernelContext_0 thread* kernelContext_2)
{
    Operand_0 _S837 = load_right_1(offset_2, stride_3, false, member_2, kernelContext_2);
    return _S837;
}

static inline __attribute__((always_inline)) void Sums_add_product_0(Sums_0 thread* this_11, const Operand_0 thread* left_0, const Operand_0 thread* right_0)
{
    simdgroup_half8x8 _S838 = left_0->parts_1[int(0)];
    simdgroup_half8x8 _S839 = right_0->parts_1[int(0)];
    simdgroup_multiply_accumulate(*(&this_11->parts_0[int(0)]), (left_0->parts_1[int(0)]), (right_0->parts_1[int(0)]), *(&this_11->parts_0[int(0)]));
    simdgroup_half8x8 _S840 = right_0->parts_1[int(1)];
    simdgroup_multiply_accumulate(*(&this_11->parts_0[int(1)]), (_S838), (right_0->parts_1[int(1)]), *(&this_11->parts_0[int(1)]));
    simdgroup_half8x8 _S841 = left_0->parts_1[int(2)];
    simdgroup_multiply_accumulate(*(&this_11->parts_0[int(2)]), (left_0->parts_1[int(2)]), (_S839), *(&this_11->parts_0[int(2)]));
    simdgroup_multiply_accumulate(*(&this_11->parts_0[int(3)]), (_S841), (_S840), *(&this_11->parts_0[int(3)]));
    simdgroup_half8x8 _S842 = left_0->parts_1[int(1)];
    simdgroup_half8x8 _S843 = right_0->parts_1[int(2)];
    simdgroup_multiply_accumulate(*(&this_11->parts_0[int(0)]), (left_0->parts_1[int(1)]), (right_0->parts_1[int(2)]), *(&this_11->parts_0[int(0)]));
    simdgroup_half8x8 _S844 = right_0->parts_1[int(3)];
    simdgroup_multiply_accumulate(*(&this_11->parts_0[int(1)]), (_S842), (right_0->parts_1[int(3)]), *(&this_11->parts_0[int(1)]));
    simdgroup_half8x8 _S845 = left_0->parts_1[int(3)];
    simdgroup_multiply_accumulate(*(&this_11->parts_0[int(2)]), (left_0->parts_1[int(3)]), (_S843), *(&this_11->parts_0[int(2)]));
    simdgroup_multiply_accumulate(*(&this_11->parts_0[int(3)]), (_S845), (_S844), *(&this_11->parts_0[int(3)]));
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

static inline __attribute__((always_inline)) float4 unpack_quad_0(uint2 halves_1)
{
    float2 _S846 = (float2(as_type<half2>((halves_1.x))));
    float2 _S847 = (float2(as_type<half2>((halves_1.y))));
    return float4(_S846, _S847);
}

static inline __attribute__((always_inline)) float4 Piece_exact_quad_0(const Piece_0 thread* this_12, int quad_1)
{
    int _S848 = type_0();
    if(_S848 == int(0))
    {
        return (as_type<float4>((this_12->words_0[quad_1])));
    }
    if(!is_float_0())
    {
        return fma(unpack_bytes_0((this_12->words_0[quad_1 / int(4)][quad_1 % int(4)]) & (this_12->masks_0[quad_1 / int(4)] * 16843009U)), float4(this_12->scales_0[quad_1 / int(4)]) , float4(this_12->offsets_0[quad_1 / int(4)]) );
    }
    if(_S848 == int(43))
    {
        float2 _S849 = unpack_e4m3_0(this_12->words_0[quad_1 / int(4)][quad_1 % int(4)]);
        float2 _S850 = unpack_e4m3_0((this_12->words_0[quad_1 / int(4)][quad_1 % int(4)]) >> 8U);
        return float4(_S849, _S850).xzyw;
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
    if(_S848 == int(1))
    {
        float4 _S851 = unpack_quad_0(pair_0);
        return _S851;
    }
    uint _S852 = pair_0.x;
    uint _S853 = pair_0.y;
    return (as_type<float4>((uint4(_S852 << 16U, _S852 & 4294901760U, _S853 << 16U, _S853 & 4294901760U))));
}

static inline __attribute__((always_inline)) float4 Piece_biased_quad_0(const Piece_0 thread* this_13, int quad_2)
{
    if(is_float_0())
    {
        float4 _S854 = Piece_exact_quad_0(this_13, quad_2);
        return _S854;
    }
    return (as_type<float4>(((uint4((this_13->words_0[quad_2 / int(4)][quad_2 % int(4)]) << 12U, (this_13->words_0[quad_2 / int(4)][quad_2 % int(4)]) << 4U, (this_13->words_0[quad_2 / int(4)][quad_2 % int(4)]) >> 4U, (this_13->words_0[quad_2 / int(4)][quad_2 % int(4)]) >> 12U) & (uint4(((this_13->masks_0[quad_2 / int(4)]) << 12U)) )) | (uint4(((as_type<uint>((2048.0f))) + this_13->zero_0)) ))));
}

static inline __attribute__((always_inline)) float Piece_biased_offset_0(const Piece_0 thread* this_14, int run_0)
{
    return fma(-2048.0f, this_14->scales_0[run_0], this_14->offsets_0[run_0]);
}

static inline __attribute__((always_inline)) float4 Piece_quad_0(const Piece_0 thread* this_15, int quad_3)
{
    if(is_float_0())
    {
        float4 _S855 = Piece_exact_quad_0(this_15, quad_3);
        return _S855;
    }
    float4 _S856 = Piece_biased_quad_0(this_15, quad_3);
    float4 _S857 = float4(this_15->scales_0[quad_3 / int(4)]) ;
    float _S858 = Piece_biased_offset_0(this_15, quad_3 / int(4));
    return fma(_S856, _S857, float4(_S858) );
}

static inline __attribute__((always_inline)) uint4 pack_octet_0(float4 low_5, float4 high_6)
{
    uint _S859 = (as_type<uint>(half2((low_5.xy))));
    uint _S860 = (as_type<uint>(half2((low_5.zw))));
    uint _S861 = (as_type<uint>(half2((high_6.xy))));
    uint _S862 = (as_type<uint>(half2((high_6.zw))));
    return uint4(_S859, _S860, _S861, _S862);
}

static inline __attribute__((always_inline)) float widen_rounded_0(uint bits_5)
{
    uint magnitude_0 = bits_5 & 32767U;
    uint _S863 = magnitude_0 << 13U;
    int _S864;
    if(magnitude_0 < 31744U)
    {
        _S864 = int(112);
    }
    else
    {
        _S864 = int(224);
    }
    uint widened_0 = _S863 + uint(_S864 << 23U);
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
    uint _S865 = halves_2.x;
    uint _S866 = halves_2.y;
    return values_0 - float4(widen_rounded_0(_S865), widen_rounded_0(_S865 >> 16U), widen_rounded_0(_S866), widen_rounded_0(_S866 >> 16U));
}

struct Share_0
{
    Piece_0 piece_15;
    array<uint4, int(4)> x_0;
};

static inline __attribute__((always_inline)) void Share_stage_0(const Share_0 thread* this_16, float scale_7, int pass_0, int thread_1, KernelContext_0 thread* kernelContext_3)
{
    int2 at_128 = Share_place_0(int(0), thread_1);
    (*kernelContext_3->staging_0)[at_128.x * int(9) + at_128.y] = this_16->x_0[int(0)];
    int2 at_129 = Share_place_0(int(1), thread_1);
    (*kernelContext_3->staging_0)[at_129.x * int(9) + at_129.y] = this_16->x_0[int(1)];
    int2 at_130 = Share_place_0(int(2), thread_1);
    (*kernelContext_3->staging_0)[at_130.x * int(9) + at_130.y] = this_16->x_0[int(2)];
    int2 at_131 = Share_place_0(int(3), thread_1);
    (*kernelContext_3->staging_0)[at_131.x * int(9) + at_131.y] = this_16->x_0[int(3)];
    float4 _S867 = Piece_quad_0(&this_16->piece_15, int(0));
    float4 _S868 = Piece_quad_0(&this_16->piece_15, int(1));
    bool _S869 = is_float_0();
    float4 low_6;
    float4 high_7;
    if(_S869)
    {
        float4 _S870 = float4(scale_7) ;
        float4 high_8 = _S868 * _S870;
        low_6 = _S867 * _S870;
        high_7 = high_8;
    }
    else
    {
        low_6 = _S867;
        high_7 = _S868;
    }
    uint4 halves_3 = pack_octet_0(low_6, high_7);
    bool _S871 = (type_0()) == int(0);
    bool _S872;
    if(_S871)
    {
        _S872 = pass_0 == int(1);
    }
    else
    {
        _S872 = false;
    }
    uint4 halves_4;
    if(_S872)
    {
        uint4 _S873 = pack_octet_0(remainder_of_0(low_6, halves_3.xy), remainder_of_0(high_7, halves_3.zw));
        halves_4 = _S873;
    }
    else
    {
        halves_4 = halves_3;
    }
    int _S874 = thread_1 % int(2) * int(4);
    (*kernelContext_3->staging_0)[int(576) + thread_1 / int(2) * int(9) + _S874] = halves_4;
    float4 _S875 = Piece_quad_0(&this_16->piece_15, int(2));
    float4 _S876 = Piece_quad_0(&this_16->piece_15, int(3));
    if(_S869)
    {
        float4 _S877 = float4(scale_7) ;
        float4 high_9 = _S876 * _S877;
        low_6 = _S875 * _S877;
        high_7 = high_9;
    }
    else
    {
        low_6 = _S875;
        high_7 = _S876;
    }
    uint4 halves_5 = pack_octet_0(low_6, high_7);
    if(_S871)
    {
        _S872 = pass_0 == int(1);
    }
    else
    {
        _S872 = false;
    }
    if(_S872)
    {
        uint4 _S878 = pack_octet_0(remainder_of_0(low_6, halves_5.xy), remainder_of_0(high_7, halves_5.zw));
        halves_4 = _S878;
    }
    else
    {
        halves_4 = halves_5;
    }
    (*kernelContext_3->staging_0)[int(576) + thread_1 / int(2) * int(9) + _S874 + int(1)] = halves_4;
    float4 _S879 = Piece_quad_0(&this_16->piece_15, int(4));
    float4 _S880 = Piece_quad_0(&this_16->piece_15, int(5));
    if(_S869)
    {
        float4 _S881 = float4(scale_7) ;
        float4 high_10 = _S880 * _S881;
        low_6 = _S879 * _S881;
        high_7 = high_10;
    }
    else
    {
        low_6 = _S879;
        high_7 = _S880;
    }
    uint4 halves_6 = pack_octet_0(low_6, high_7);
    if(_S871)
    {
        _S872 = pass_0 == int(1);
    }
    else
    {
        _S872 = false;
    }
    if(_S872)
    {
        uint4 _S882 = pack_octet_0(remainder_of_0(low_6, halves_6.xy), remainder_of_0(high_7, halves_6.zw));
        halves_4 = _S882;
    }
    else
    {
        halves_4 = halves_6;
    }
    (*kernelContext_3->staging_0)[int(576) + thread_1 / int(2) * int(9) + _S874 + int(2)] = halves_4;
    float4 _S883 = Piece_quad_0(&this_16->piece_15, int(6));
    float4 _S884 = Piece_quad_0(&this_16->piece_15, int(7));
    if(_S869)
    {
        float4 _S885 = float4(scale_7) ;
        float4 high_11 = _S884 * _S885;
        low_6 = _S883 * _S885;
        high_7 = high_11;
    }
    else
    {
        low_6 = _S883;
        high_7 = _S884;
    }
    uint4 halves_7 = pack_octet_0(low_6, high_7);
    if(_S871)
    {
        _S872 = pass_0 == int(1);
    }
    else
    {
        _S872 = false;
    }
    if(_S872)
    {
        uint4 _S886 = pack_octet_0(remainder_of_0(low_6, halves_7.xy), remainder_of_0(high_7, halves_7.zw));
        halves_4 = _S886;
    }
    else
    {
        halves_4 = halves_7;
    }
    (*kernelContext_3->staging_0)[int(576) + thread_1 / int(2) * int(9) + _S874 + int(3)] = halves_4;
    return;
}

static inline __attribute__((always_inline)) void Sums_store_0(const Sums_0 thread* this_17, int offset_3, int stride_4, int member_3, KernelContext_0 thread* kernelContext_4)
{
    simdgroup_store((this_17->parts_0[int(0)]), (float threadgroup*)(&(*kernelContext_4->staging_0)[offset_3]), ulong(4 * (stride_4)));
    simdgroup_store((this_17->parts_0[int(1)]), (float threadgroup*)(&(*kernelContext_4->staging_0)[offset_3 + int(2)]), ulong(4 * (stride_4)));
    int _S887 = offset_3 + int(8) * stride_4;
    simdgroup_store((this_17->parts_0[int(2)]), (float threadgroup*)(&(*kernelContext_4->staging_0)[_S887]), ulong(4 * (stride_4)));
    simdgroup_store((this_17->parts_0[int(3)]), (float threadgroup*)(&(*kernelContext_4->staging_0)[_S887 + int(2)]), ulong(4 * (stride_4)));
    return;
}

static inline __attribute__((always_inline)) float Matrix_factor_0(const Matrix_0 constant* this_18, int matrix_4)
{
    float _S888 = read_or_0(this_18->factors_0, matrix_4, 1.0f);
    return _S888;
}

static inline __attribute__((always_inline)) float4 load_quad_0(float device* values_1, int count_3, bool is_ragged_0)
{
    if(!is_ragged_0)
    {
        uchar device* _S889 = (((uchar device*)((values_1))));
        uint4 _S890 = ((*(uint4 device*)((_S889))));
        return (as_type<float4>((_S890)));
    }
    thread float4 quad_4 = float4(int4(int(0)) );
    if(int(0) < count_3)
    {
        quad_4.x = *(values_1 + int(0));
    }
    if(int(1) < count_3)
    {
        quad_4.y = *(values_1 + int(1));
    }
    if(int(2) < count_3)
    {
        quad_4.z = *(values_1 + int(2));
    }
    if(int(3) < count_3)
    {
        quad_4.w = *(values_1 + int(3));
    }
    return quad_4;
}

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_19, int index_9)
{
    return this_19->data_2 + long(index_9) * long(this_19->stride_0);
}

static inline __attribute__((always_inline)) float at_most_0(float x_1, float limit_1)
{
    float _S891;
    if(x_1 > limit_1)
    {
        _S891 = limit_1;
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
    float _S892;
    if(x_4 < 0.0f)
    {
        _S892 = tail_0;
    }
    else
    {
        _S892 = 1.0f - tail_0;
    }
    return _S892;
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

static inline __attribute__((always_inline)) float at_least_0(float x_6, float limit_2)
{
    float _S894;
    if(x_6 < limit_2)
    {
        _S894 = limit_2;
    }
    else
    {
        _S894 = x_6;
    }
    return _S894;
}

static inline __attribute__((always_inline)) float apply_gating_0(const Gating_0 constant* gating_1, float gate_1, float up_0)
{
    float _S895 = gating_1->limit_0;
    float x_7 = at_most_0(gate_1, gating_1->limit_0);
    float _S896 = gating_1->up_cap_0;
    float factor_0;
    float _S897;
    if((gating_1->up_cap_0) != 0.0f)
    {
        float _S898 = _S896 * hyperbolic_tangent_0(up_0 / _S896);
        factor_0 = gating_1->gate_cap_0 * hyperbolic_tangent_0(x_7 / gating_1->gate_cap_0);
        _S897 = _S898;
    }
    else
    {
        factor_0 = x_7;
        _S897 = up_0;
    }
    int _S899 = gating_1->activation_0;
    float opened_0;
    if((gating_1->activation_0) == int(0))
    {
        opened_0 = factor_0 * sigmoid_0(gating_1->beta_0 * x_7);
    }
    else
    {
        opened_0 = activate_0(_S899, x_7);
    }
    return opened_0 * (at_least_0(at_most_0(_S897, _S895), - _S895) + gating_1->up_offset_0);
}

static inline __attribute__((always_inline)) bool Floats_exists_0(const Floats_0 constant* this_20)
{
    return (this_20->data_2) != nullptr;
}

static inline __attribute__((always_inline)) float4 Addends_add_to_0(const Addends_0 constant* this_21, float4 sums_0, int row_5, int column_0, int count_4, bool is_ragged_1)
{
    bool _S900 = Floats_exists_0(&this_21->first_10);
    float4 _S901;
    if(_S900)
    {
        bool _S902 = Floats_exists_0(&this_21->gate_0);
        float factor_1;
        if(_S902)
        {
            float device* _S903 = Floats_row_0(&this_21->gate_0, row_5);
            factor_1 = sigmoid_0(*(_S903 + int(0)));
        }
        else
        {
            factor_1 = 1.0f;
        }
        float4 _S904 = float4(factor_1) ;
        float device* _S905 = Floats_row_0(&this_21->first_10, row_5);
        float4 _S906 = load_quad_0(_S905 + column_0, count_4, is_ragged_1);
        _S901 = fma(_S904, _S906, sums_0);
    }
    else
    {
        _S901 = sums_0;
    }
    bool _S907 = Floats_exists_0(&this_21->second_7);
    if(_S907)
    {
        float device* _S908 = Floats_row_0(&this_21->second_7, row_5);
        float4 _S909 = load_quad_0(_S908 + column_0, count_4, is_ragged_1);
        _S901 = _S901 + _S909;
    }
    return _S901;
}

static inline __attribute__((always_inline)) void store_quad_0(float device* values_2, float4 quad_5, int count_5, bool is_ragged_2)
{
    if(!is_ragged_2)
    {
        uchar device* _S910 = (((uchar device*)((values_2))));
        (*(uint4 device*)((_S910)) = ((as_type<uint4>((quad_5)))));
        return;
    }
    if(int(0) < count_5)
    {
        *(values_2 + int(0)) = quad_5[int(0)];
    }
    if(int(1) < count_5)
    {
        *(values_2 + int(1)) = quad_5[int(1)];
    }
    if(int(2) < count_5)
    {
        *(values_2 + int(2)) = quad_5[int(2)];
    }
    if(int(3) < count_5)
    {
        *(values_2 + int(3)) = quad_5[int(3)];
    }
    return;
}

static inline __attribute__((always_inline)) void Epilogue_write_0(const Epilogue_0 constant* this_22, int row_6, int column_1, float4 sums_1, float4 up_sums_0, int count_6, bool is_ragged_3)
{
    float device* _S911 = Floats_row_0(&this_22->out_0, row_6);
    float device* to_0 = _S911 + column_1;
    thread float4 result_0 = sums_1;
    int _S912 = this_22->role_0;
    if((this_22->role_0) != int(0))
    {
        bool _S913 = _S912 == int(3);
        float4 _S914;
        if(_S913)
        {
            float4 _S915 = load_quad_0(to_0, count_6, is_ragged_3);
            _S914 = _S915;
        }
        else
        {
            _S914 = sums_1;
        }
        float4 _S916;
        if(_S913)
        {
            _S916 = sums_1;
        }
        else
        {
            if(_S912 == int(1))
            {
                _S916 = float4(int4(int(1)) );
            }
            else
            {
                _S916 = up_sums_0;
            }
        }
        float _S917 = apply_gating_0(&this_22->gating_0, _S914[int(0)], _S916[int(0)]);
        result_0.x = _S917;
        float _S918 = apply_gating_0(&this_22->gating_0, _S914[int(1)], _S916[int(1)]);
        result_0.y = _S918;
        float _S919 = apply_gating_0(&this_22->gating_0, _S914[int(2)], _S916[int(2)]);
        result_0.z = _S919;
        float _S920 = apply_gating_0(&this_22->gating_0, _S914[int(3)], _S916[int(3)]);
        result_0.w = _S920;
    }
    float4 _S921 = Addends_add_to_0(&this_22->addends_0, result_0, row_6, column_1, count_6, is_ragged_3);
    store_quad_0(to_0, _S921, count_6, is_ragged_3);
    return;
}

static inline __attribute__((always_inline)) Block_0 find_block_0(int3 _S922, KernelContext_0 thread* kernelContext_5)
{
    SortedPairs_0 _S923 = kernelContext_5->entryPointParams_args_0->sorted_0;
    if((kernelContext_5->entryPointParams_args_0->sorted_0.runs_2) == nullptr)
    {
        int _S924 = _S922.z;
        int _S925 = _S922.x * int(64);
        int _S926 = Count_get_0(&kernelContext_5->entryPointParams_args_0->rows_1);
        return Block_x24init_0(_S924, _S924, _S925, _S926 - _S925);
    }
    int _S927 = _S922.x;
    int _S928 = kernelContext_5->entryPointParams_args_0->run_blocks_0;
    int _S929 = _S927 / kernelContext_5->entryPointParams_args_0->run_blocks_0;
    SlotRun_0 run_1 = *(_S923.runs_2 + _S929);
    int _S930 = _S927 % _S928;
    int skipped_0 = _S930 * int(64);
    return Block_x24init_0(run_1.matrix_3, int(0), run_1.first_9 + skipped_0, run_1.count_2 - skipped_0);
}

static inline __attribute__((always_inline)) Share_0 Share_x24init_0(const Block_0 thread* _S931, uchar device* _S932, int _S933, int _S934, int _S935, KernelContext_0 thread* kernelContext_6)
{
    int _S936 = Matrix_pieces_0(&kernelContext_6->entryPointParams_args_0->weight_0);
    thread Share_0 _S937;
    Piece_0 _S938 = Matrix_load_0(&kernelContext_6->entryPointParams_args_0->weight_0, _S932, min(_S933 + _S935 % int(2), _S936 - int(1)));
    (&_S937)->piece_15 = _S938;
    PackedActivations_0 packed_0 = kernelContext_6->entryPointParams_args_0->packed_x_0;
    int _S939 = _S931->group_0 * kernelContext_6->entryPointParams_args_0->packed_x_0.group_runs_0;
    int _S940;
    if(_S934 == int(2))
    {
        _S940 = packed_0.remainder_runs_0;
    }
    else
    {
        _S940 = int(0);
    }
    int _S941 = _S939 + _S940;
    int2 at_132 = Share_place_0(int(0), _S935);
    int _S942 = at_132.y;
    int _S943 = column_of_0(_S933 + (_S942 >> 2U), (_S942 & int(2)) * int(2));
    int _S944 = _S931->first_0;
    int _S945 = _S931->count_0 - int(1);
    uint4 _S946 = ((*(uint4 device*)((packed_0.data_1 + 32ULL * ulong(uint((_S941 + (_S943 >> 4U)) * packed_0.slots_0 + _S931->first_0 + min(at_132.x, _S945))) + int(16) * (_S942 & int(1))))));
    (&_S937)->x_0[int(0)] = _S946;
    int2 at_133 = Share_place_0(int(1), _S935);
    int _S947 = at_133.y;
    int _S948 = column_of_0(_S933 + (_S947 >> 2U), (_S947 & int(2)) * int(2));
    uint4 _S949 = ((*(uint4 device*)((packed_0.data_1 + 32ULL * ulong(uint((_S941 + (_S948 >> 4U)) * packed_0.slots_0 + _S944 + min(at_133.x, _S945))) + int(16) * (_S947 & int(1))))));
    (&_S937)->x_0[int(1)] = _S949;
    int2 at_134 = Share_place_0(int(2), _S935);
    int _S950 = at_134.y;
    int _S951 = column_of_0(_S933 + (_S950 >> 2U), (_S950 & int(2)) * int(2));
    uint4 _S952 = ((*(uint4 device*)((packed_0.data_1 + 32ULL * ulong(uint((_S941 + (_S951 >> 4U)) * packed_0.slots_0 + _S944 + min(at_134.x, _S945))) + int(16) * (_S950 & int(1))))));
    (&_S937)->x_0[int(2)] = _S952;
    int2 at_135 = Share_place_0(int(3), _S935);
    int _S953 = at_135.y;
    int _S954 = column_of_0(_S933 + (_S953 >> 2U), (_S953 & int(2)) * int(2));
    uint4 _S955 = ((*(uint4 device*)((packed_0.data_1 + 32ULL * ulong(uint((_S941 + (_S954 >> 4U)) * packed_0.slots_0 + _S944 + min(at_135.x, _S945))) + int(16) * (_S953 & int(1))))));
    (&_S937)->x_0[int(3)] = _S955;
    return _S937;
}

static inline __attribute__((always_inline)) void write_staged_0(const Block_0 thread* _S956, int _S957, int _S958, int _S959, int _S960, KernelContext_0 thread* kernelContext_7)
{
    Epilogue_0 _S961 = kernelContext_7->entryPointParams_args_0->epilogue_0;
    int i_1 = _S960;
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
        int quad_6 = i_1 % int(8);
        int row_7 = _S958 + int(4) * quad_6;
        Matrix_0 _S962 = kernelContext_7->entryPointParams_args_0->weight_0;
        int left_1 = kernelContext_7->entryPointParams_args_0->weight_0.rows_0 - row_7;
        bool _S963;
        if((_S957 + within_1) >= (_S956->count_0))
        {
            _S963 = true;
        }
        else
        {
            _S963 = left_1 <= int(0);
        }
        if(_S963)
        {
            i_1 = i_1 + int(32);
            continue;
        }
        int slot_0 = _S956->first_0 + _S957 + within_1;
        float4 sums_2 = (as_type<float4>(((*kernelContext_7->staging_0)[(int(16) * _S959 + within_1) * int(9) + quad_6])));
        float4 sums_3;
        if(is_float_0())
        {
            sums_3 = sums_2 / float4(_S962.scale_0) ;
        }
        else
        {
            sums_3 = sums_2;
        }
        float _S964 = *(kernelContext_7->entryPointParams_args_0->packed_x_0.scales_4 + slot_0);
        int _S965 = _S956->matrix_0;
        float _S966 = Matrix_factor_0(&kernelContext_7->entryPointParams_args_0->weight_0, _S956->matrix_0);
        float4 sums_4 = sums_3 * float4((_S964 * _S966)) ;
        float4 sums_5;
        if((_S961.bias_0) != nullptr)
        {
            float4 _S967 = load_quad_0(_S961.bias_0 + _S965 * _S962.rows_0 + row_7, left_1, kIsRagged_0 != int(0));
            sums_5 = sums_4 + _S967;
        }
        else
        {
            sums_5 = sums_4;
        }
        int _S968 = read_or_1(kernelContext_7->entryPointParams_args_0->sorted_0.pair_of_slot_0, slot_0, slot_0);
        Epilogue_write_0(&kernelContext_7->entryPointParams_args_0->epilogue_0, _S968, _S956->group_0 * _S962.rows_0 + row_7, sums_5, float4(int4(int(0)) ), left_1, kIsRagged_0 != int(0));
        i_1 = i_1 + int(32);
    }
    return;
}

[[kernel]] void main0(uint3 group_11 [[threadgroup_position_in_grid]], uint3 id_0 [[thread_position_in_threadgroup]], GemmArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_8;
    (&kernelContext_8)->entryPointParams_args_0 = entryPointParams_args_1;
    threadgroup array<uint4, int(1152)> staging_1;
    (&kernelContext_8)->staging_0 = &staging_1;
    int3 group_12 = int3(group_11);
    int thread_2 = int(id_0.x % 128U);
    Block_0 _S969 = find_block_0(group_12, &kernelContext_8);
    if((_S969.count_0) <= int(0))
    {
        return;
    }
    int _S970 = group_12.y * int(64);
    uchar device* _S971 = Matrix_row_0(&(&kernelContext_8)->entryPointParams_args_0->weight_0, _S969.matrix_0, min(_S970 + thread_2 / int(2), (&(&kernelContext_8)->entryPointParams_args_0->weight_0)->rows_0 - int(1)));
    int team_0 = thread_2 / int(32);
    int _S972 = thread_2 % int(32);
    int _S973 = team_0 / int(2) * int(32);
    int _S974 = team_0 % int(2) * int(32);
    thread array<array<Sums_0, int(2)>, int(2)> sums_6;
    Sums_clear_0(&sums_6[int(0)][int(0)]);
    Sums_clear_0(&sums_6[int(0)][int(1)]);
    Sums_clear_0(&sums_6[int(1)][int(0)]);
    Sums_clear_0(&sums_6[int(1)][int(1)]);
    bool _S975;
    if((type_0()) == int(0))
    {
        _S975 = ((&(&kernelContext_8)->entryPointParams_args_0->packed_x_0)->remainder_runs_0) > int(0);
    }
    else
    {
        _S975 = false;
    }
    int i_2;
    if(_S975)
    {
        i_2 = int(3);
    }
    else
    {
        i_2 = int(1);
    }
    int _S976 = Matrix_pieces_0(&(&kernelContext_8)->entryPointParams_args_0->weight_0);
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
            int _S977;
            if(next_0 < _S976)
            {
                _S977 = next_0;
            }
            else
            {
                _S977 = int(0);
            }
            thread Block_0 _S978 = _S969;
            Share_0 _S979 = Share_x24init_0(&_S978, _S971, _S977, pass_1, thread_2, &kernelContext_8);
            barrier_0();
            if(next_0 > int(0))
            {
                _S975 = _S973 < (_S969.count_0);
            }
            else
            {
                _S975 = false;
            }
            if(_S975)
            {
                thread array<Operand_0, int(2)> weights_0;
                int _S980 = int(576) + _S974 * int(9);
                Operand_0 _S981 = load_right_0(_S980, int(9), true, _S972, &kernelContext_8);
                weights_0[int(0)] = _S981;
                int _S982 = int(576) + (_S974 + int(16)) * int(9);
                Operand_0 _S983 = load_right_0(_S982, int(9), true, _S972, &kernelContext_8);
                weights_0[int(1)] = _S983;
                int _S984 = _S973 * int(9);
                Operand_0 _S985 = load_left_0(_S984, int(9), _S972, &kernelContext_8);
                thread Operand_0 _S986 = _S985;
                thread Operand_0 _S987 = _S981;
                Sums_add_product_0(&sums_6[int(0)][int(0)], &_S986, &_S987);
                thread Operand_0 _S988 = _S985;
                thread Operand_0 _S989 = _S983;
                Sums_add_product_0(&sums_6[int(0)][int(1)], &_S988, &_S989);
                int _S990 = (_S973 + int(16)) * int(9);
                Operand_0 _S991 = load_left_0(_S990, int(9), _S972, &kernelContext_8);
                thread Operand_0 _S992 = _S991;
                thread Operand_0 _S993 = _S981;
                Sums_add_product_0(&sums_6[int(1)][int(0)], &_S992, &_S993);
                thread Operand_0 _S994 = _S991;
                thread Operand_0 _S995 = _S983;
                Sums_add_product_0(&sums_6[int(1)][int(1)], &_S994, &_S995);
                thread array<Operand_0, int(2)> weights_1;
                Operand_0 _S996 = load_right_0(_S980 + int(2), int(9), true, _S972, &kernelContext_8);
                weights_1[int(0)] = _S996;
                Operand_0 _S997 = load_right_0(_S982 + int(2), int(9), true, _S972, &kernelContext_8);
                weights_1[int(1)] = _S997;
                Operand_0 _S998 = load_left_0(_S984 + int(2), int(9), _S972, &kernelContext_8);
                thread Operand_0 _S999 = _S998;
                thread Operand_0 _S1000 = _S996;
                Sums_add_product_0(&sums_6[int(0)][int(0)], &_S999, &_S1000);
                thread Operand_0 _S1001 = _S998;
                thread Operand_0 _S1002 = _S997;
                Sums_add_product_0(&sums_6[int(0)][int(1)], &_S1001, &_S1002);
                Operand_0 _S1003 = load_left_0(_S990 + int(2), int(9), _S972, &kernelContext_8);
                thread Operand_0 _S1004 = _S1003;
                thread Operand_0 _S1005 = _S996;
                Sums_add_product_0(&sums_6[int(1)][int(0)], &_S1004, &_S1005);
                thread Operand_0 _S1006 = _S1003;
                thread Operand_0 _S1007 = _S997;
                Sums_add_product_0(&sums_6[int(1)][int(1)], &_S1006, &_S1007);
                thread array<Operand_0, int(2)> weights_2;
                Operand_0 _S1008 = load_right_0(_S980 + int(4), int(9), true, _S972, &kernelContext_8);
                weights_2[int(0)] = _S1008;
                Operand_0 _S1009 = load_right_0(_S982 + int(4), int(9), true, _S972, &kernelContext_8);
                weights_2[int(1)] = _S1009;
                Operand_0 _S1010 = load_left_0(_S984 + int(4), int(9), _S972, &kernelContext_8);
                thread Operand_0 _S1011 = _S1010;
                thread Operand_0 _S1012 = _S1008;
                Sums_add_product_0(&sums_6[int(0)][int(0)], &_S1011, &_S1012);
                thread Operand_0 _S1013 = _S1010;
                thread Operand_0 _S1014 = _S1009;
                Sums_add_product_0(&sums_6[int(0)][int(1)], &_S1013, &_S1014);
                Operand_0 _S1015 = load_left_0(_S990 + int(4), int(9), _S972, &kernelContext_8);
                thread Operand_0 _S1016 = _S1015;
                thread Operand_0 _S1017 = _S1008;
                Sums_add_product_0(&sums_6[int(1)][int(0)], &_S1016, &_S1017);
                thread Operand_0 _S1018 = _S1015;
                thread Operand_0 _S1019 = _S1009;
                Sums_add_product_0(&sums_6[int(1)][int(1)], &_S1018, &_S1019);
                thread array<Operand_0, int(2)> weights_3;
                Operand_0 _S1020 = load_right_0(_S980 + int(6), int(9), true, _S972, &kernelContext_8);
                weights_3[int(0)] = _S1020;
                Operand_0 _S1021 = load_right_0(_S982 + int(6), int(9), true, _S972, &kernelContext_8);
                weights_3[int(1)] = _S1021;
                Operand_0 _S1022 = load_left_0(_S984 + int(6), int(9), _S972, &kernelContext_8);
                thread Operand_0 _S1023 = _S1022;
                thread Operand_0 _S1024 = _S1020;
                Sums_add_product_0(&sums_6[int(0)][int(0)], &_S1023, &_S1024);
                thread Operand_0 _S1025 = _S1022;
                thread Operand_0 _S1026 = _S1021;
                Sums_add_product_0(&sums_6[int(0)][int(1)], &_S1025, &_S1026);
                Operand_0 _S1027 = load_left_0(_S990 + int(6), int(9), _S972, &kernelContext_8);
                thread Operand_0 _S1028 = _S1027;
                thread Operand_0 _S1029 = _S1020;
                Sums_add_product_0(&sums_6[int(1)][int(0)], &_S1028, &_S1029);
                thread Operand_0 _S1030 = _S1027;
                thread Operand_0 _S1031 = _S1021;
                Sums_add_product_0(&sums_6[int(1)][int(1)], &_S1030, &_S1031);
            }
            barrier_0();
            if(next_0 >= _S976)
            {
                break;
            }
            float _S1032 = (&(&kernelContext_8)->entryPointParams_args_0->weight_0)->scale_0;
            thread Share_0 _S1033 = _S979;
            Share_stage_0(&_S1033, _S1032, pass_1, thread_2, &kernelContext_8);
            next_0 = next_0 + int(2);
        }
        pass_1 = pass_1 + int(1);
    }
    i_2 = int(0);
    for(;;)
    {
        if(i_2 < int(2))
        {
        }
        else
        {
            break;
        }
        bool _S1034 = int(0) == i_2;
        if(_S1034)
        {
            int _S1035 = int(16) * team_0 * int(9);
            thread Sums_0 _S1036 = sums_6[int(0)][int(0)];
            Sums_store_0(&_S1036, _S1035, int(9), _S972, &kernelContext_8);
        }
        if(_S1034)
        {
            int _S1037 = int(16) * team_0 * int(9) + int(4);
            thread Sums_0 _S1038 = sums_6[int(0)][int(1)];
            Sums_store_0(&_S1038, _S1037, int(9), _S972, &kernelContext_8);
        }
        bool _S1039 = int(1) == i_2;
        if(_S1039)
        {
            int _S1040 = int(16) * team_0 * int(9);
            thread Sums_0 _S1041 = sums_6[int(1)][int(0)];
            Sums_store_0(&_S1041, _S1040, int(9), _S972, &kernelContext_8);
        }
        if(_S1039)
        {
            int _S1042 = int(16) * team_0 * int(9) + int(4);
            thread Sums_0 _S1043 = sums_6[int(1)][int(1)];
            Sums_store_0(&_S1043, _S1042, int(9), _S972, &kernelContext_8);
        }
        barrier_0();
        int _S1044 = _S973 + int(16) * i_2;
        int _S1045 = _S970 + _S974;
        thread Block_0 _S1046 = _S969;
        write_staged_0(&_S1046, _S1044, _S1045, team_0, _S972, &kernelContext_8);
        barrier_0();
        i_2 = i_2 + int(1);
    }
    return;
}

