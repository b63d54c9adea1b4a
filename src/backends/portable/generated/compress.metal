// compress.metal: `make kernels` generates this from series.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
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

struct Floats_0
{
    float device* data_0;
    int stride_0;
};

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_1, int index_1)
{
    return this_1->data_0 + long(index_1) * long(this_1->stride_0);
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

static inline __attribute__((always_inline)) int Pool_locate_0(const Pool_0 constant* this_2, int chunk_0, int row_0)
{
    uint _S3 = uint(this_2->page_shift_0);
    int _S4 = int(1) << _S3;
    return *(this_2->pages_0 + (*(this_2->origins_0 + chunk_0) + (row_0 >> _S3))) * _S4 + (row_0 & (_S4 - int(1)));
}

static inline __attribute__((always_inline)) uchar device* Pool_page_of_0(const Pool_0 constant* this_3, int place_0, int bits_1)
{
    uint _S5 = uint(this_3->page_shift_0);
    return this_3->data_1 + long(place_0 >> _S5) * long((this_3->width_0 * bits_1 / int(8) + this_3->width_0 / int(16)) << _S5);
}

static inline __attribute__((always_inline)) uchar device* Pool_codes_0(const Pool_0 constant* this_4, int place_1, int bits_2)
{
    int row_bytes_0 = this_4->width_0 * bits_2 / int(8);
    if(bits_2 >= int(16))
    {
        return this_4->data_1 + long(place_1) * long(row_bytes_0);
    }
    uchar device* _S6 = Pool_page_of_0(this_4, place_1, bits_2);
    return _S6 + (place_1 & ((int(1) << uint(this_4->page_shift_0)) - int(1))) * row_bytes_0;
}

static inline __attribute__((always_inline)) float load_half_0(uchar device* bytes_0)
{
    ushort device* _S7 = (((ushort device*)((bytes_0))));
    float2 _S8 = (float2(as_type<half2>((uint(*_S7)))));
    return _S8.x;
}

struct Series_0
{
    Floats_0 x_0;
    Pool_0 history_0;
};

struct Chunk_0
{
    int first_row_0;
    int length_0;
    int past_0;
    int slot_0;
};

static inline __attribute__((always_inline)) float Series_at_0(const Series_0 constant* this_5, int chunk_number_0, const Chunk_0 thread* chunk_1, int index_2, int channel_0)
{
    int _S9 = chunk_1->past_0;
    if(index_2 >= (chunk_1->past_0))
    {
        float device* _S10 = Floats_row_0(&this_5->x_0, chunk_1->first_row_0 + index_2 - _S9);
        return *(_S10 + channel_0);
    }
    int _S11 = Pool_locate_0(&this_5->history_0, chunk_number_0, index_2);
    int _S12 = (&this_5->history_0)->bits_0;
    uchar device* _S13 = Pool_codes_0(&this_5->history_0, _S11, (&this_5->history_0)->bits_0);
    float _S14;
    if(_S12 == int(32))
    {
        float device* _S15 = (((float device*)((_S13))));
        _S14 = *(_S15 + channel_0);
    }
    else
    {
        float _S16 = load_half_0(_S13 + int(2) * channel_0);
        _S14 = _S16;
    }
    return _S14;
}

struct Span_0
{
    int chunk_2;
    int first_row_1;
    int length_1;
    int past_1;
};

struct Target_0
{
    Floats_0 out_0;
    Count_0 rows_0;
    int width_1;
};

struct CompressArgs_0
{
    Series_0 values_0;
    Series_0 scores_0;
    Span_0 device* places_0;
    Chunk_0 device* chunks_0;
    float device* position_bias_0;
    int ratio_0;
    int overlap_offset_0;
    Target_0 target_0;
};

struct KernelContext_0
{
    CompressArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 id_0 [[thread_position_in_grid]], CompressArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_0;
    (&kernelContext_0)->entryPointParams_args_0 = entryPointParams_args_1;
    int2 id_1 = int2(id_0.xy);
    int _S17 = id_1.x;
    bool _S18;
    if(_S17 >= ((&entryPointParams_args_1->target_0)->width_1))
    {
        _S18 = true;
    }
    else
    {
        int _S19 = id_1.y;
        int _S20 = Count_get_0(&(&entryPointParams_args_1->target_0)->rows_0);
        _S18 = _S19 >= _S20;
    }
    if(_S18)
    {
        return;
    }
    int _S21 = id_1.y;
    Span_0 device* _S22 = (&kernelContext_0)->entryPointParams_args_0->places_0 + _S21;
    Span_0 place_2 = *_S22;
    Chunk_0 _S23 = *((&kernelContext_0)->entryPointParams_args_0->chunks_0 + (*_S22).chunk_2);
    float device* _S24 = Floats_row_0(&(&entryPointParams_args_1->target_0)->out_0, _S21);
    float device* out_1 = _S24 + _S17;
    int end_0 = place_2.past_1 + int(1);
    int _S25 = end_0 % (&kernelContext_0)->entryPointParams_args_0->ratio_0;
    if(_S25 != int(0))
    {
        *out_1 = 0.0f;
        return;
    }
    int block_start_0 = end_0 - (&kernelContext_0)->entryPointParams_args_0->ratio_0;
    int _S26 = (&entryPointParams_args_1->target_0)->width_1 + (&kernelContext_0)->entryPointParams_args_0->overlap_offset_0;
    float2 _S27 = float2(int2(int(0)) );
    int index_3;
    if(((&kernelContext_0)->entryPointParams_args_0->overlap_offset_0) > int(0))
    {
        index_3 = max(block_start_0 - (&kernelContext_0)->entryPointParams_args_0->ratio_0, int(0));
    }
    else
    {
        index_3 = block_start_0;
    }
    float peak_0 = -3.00000000549775576e+38f;
    float2 sums_0 = _S27;
    for(;;)
    {
        if(index_3 < end_0)
        {
        }
        else
        {
            break;
        }
        int _S28;
        if(index_3 >= block_start_0)
        {
            _S28 = (&kernelContext_0)->entryPointParams_args_0->overlap_offset_0;
        }
        else
        {
            _S28 = int(0);
        }
        int channel_1 = _S17 + _S28;
        thread Chunk_0 _S29 = _S23;
        float _S30 = Series_at_0(&(&kernelContext_0)->entryPointParams_args_0->scores_0, place_2.chunk_2, &_S29, index_3, channel_1);
        int _S31 = index_3 % (&kernelContext_0)->entryPointParams_args_0->ratio_0;
        float score_0 = _S30 + *((&kernelContext_0)->entryPointParams_args_0->position_bias_0 + (_S31 * _S26 + channel_1));
        float _S32 = max(peak_0, score_0);
        float2 _S33 = sums_0 * float2(exp(peak_0 - _S32)) ;
        float _S34 = exp(score_0 - _S32);
        thread Chunk_0 _S35 = _S23;
        float _S36 = Series_at_0(&(&kernelContext_0)->entryPointParams_args_0->values_0, place_2.chunk_2, &_S35, index_3, channel_1);
        float2 _S37 = _S33 + float2(_S34)  * float2(_S36, 1.0f);
        int index_4 = index_3 + int(1);
        peak_0 = _S32;
        sums_0 = _S37;
        index_3 = index_4;
    }
    *out_1 = sums_0.x / sums_0.y;
    return;
}

