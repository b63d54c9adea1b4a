// convolve.metal: `make kernels` generates this from series.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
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

struct Floats_0
{
    float device* data_0;
    int stride_0;
};

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_1, int index_2)
{
    return this_1->data_0 + long(index_2) * long(this_1->stride_0);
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
    uint _S4 = uint(this_2->page_shift_0);
    int _S5 = int(1) << _S4;
    return *(this_2->pages_0 + (*(this_2->origins_0 + chunk_0) + (row_0 >> _S4))) * _S5 + (row_0 & (_S5 - int(1)));
}

static inline __attribute__((always_inline)) uchar device* Pool_page_of_0(const Pool_0 constant* this_3, int place_0, int bits_1)
{
    uint _S6 = uint(this_3->page_shift_0);
    return this_3->data_1 + long(place_0 >> _S6) * long((this_3->width_0 * bits_1 / int(8) + this_3->width_0 / int(16)) << _S6);
}

static inline __attribute__((always_inline)) uchar device* Pool_codes_0(const Pool_0 constant* this_4, int place_1, int bits_2)
{
    int row_bytes_0 = this_4->width_0 * bits_2 / int(8);
    if(bits_2 >= int(16))
    {
        return this_4->data_1 + long(place_1) * long(row_bytes_0);
    }
    uchar device* _S7 = Pool_page_of_0(this_4, place_1, bits_2);
    return _S7 + (place_1 & ((int(1) << uint(this_4->page_shift_0)) - int(1))) * row_bytes_0;
}

static inline __attribute__((always_inline)) float load_half_0(uchar device* bytes_0)
{
    ushort device* _S8 = (((ushort device*)((bytes_0))));
    float2 _S9 = (float2(as_type<half2>((uint(*_S8)))));
    return _S9.x;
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

static inline __attribute__((always_inline)) float Series_at_0(const Series_0 constant* this_5, int chunk_number_0, const Chunk_0 thread* chunk_1, int index_3, int channel_0)
{
    int _S10 = chunk_1->past_0;
    if(index_3 >= (chunk_1->past_0))
    {
        float device* _S11 = Floats_row_0(&this_5->x_0, chunk_1->first_row_0 + index_3 - _S10);
        return *(_S11 + channel_0);
    }
    int _S12 = Pool_locate_0(&this_5->history_0, chunk_number_0, index_3);
    int _S13 = (&this_5->history_0)->bits_0;
    uchar device* _S14 = Pool_codes_0(&this_5->history_0, _S12, (&this_5->history_0)->bits_0);
    float _S15;
    if(_S13 == int(32))
    {
        float device* _S16 = (((float device*)((_S14))));
        _S15 = *(_S16 + channel_0);
    }
    else
    {
        float _S17 = load_half_0(_S14 + int(2) * channel_0);
        _S15 = _S17;
    }
    return _S15;
}

static inline __attribute__((always_inline)) float4 load_quad_0(float device* values_0, int count_0, bool is_ragged_0)
{
    if(!is_ragged_0)
    {
        uchar device* _S18 = (((uchar device*)((values_0))));
        uint4 _S19 = ((*(uint4 device*)((_S18))));
        return (as_type<float4>((_S19)));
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

static inline __attribute__((always_inline)) float add_dot_0(float sum_0, float4 a_0, float4 b_0)
{
    return fma(a_0.w, b_0.w, fma(a_0.z, b_0.z, fma(a_0.y, b_0.y, fma(a_0.x, b_0.x, sum_0))));
}

static inline __attribute__((always_inline)) float at_most_0(float x_1, float limit_0)
{
    float _S20;
    if(x_1 > limit_0)
    {
        _S20 = limit_0;
    }
    else
    {
        _S20 = x_1;
    }
    return _S20;
}

static inline __attribute__((always_inline)) float sigmoid_0(float x_2)
{
    return 1.0f / (1.0f + exp(at_most_0(- x_2, 87.0f)));
}

static inline __attribute__((always_inline)) float normal_share_0(float x_3)
{
    float t_0 = 1.0f / (1.0f + 0.23164190351963043f * abs(x_3));
    float tail_0 = 0.5f * (t_0 * (0.25482958555221558f + t_0 * (-0.2844967246055603f + t_0 * (1.42141377925872803f + t_0 * (-1.45315206050872803f + t_0 * 1.06140542030334473f))))) * exp(-0.5f * x_3 * x_3);
    float _S21;
    if(x_3 < 0.0f)
    {
        _S21 = tail_0;
    }
    else
    {
        _S21 = 1.0f - tail_0;
    }
    return _S21;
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
            float _S22;
            if(x_5 < 0.0f)
            {
                _S22 = 0.0f;
            }
            else
            {
                _S22 = x_5 * x_5;
            }
            return _S22;
        }
    default:
        {
            return x_5;
        }
    }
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

struct ConvolveArgs_0
{
    Series_0 input_0;
    Span_0 device* places_0;
    Chunk_0 device* chunks_0;
    float device* filter_0;
    float device* bias_0;
    int activation_1;
    Floats_0 dynamic_taps_0;
    int head_dim_0;
    Target_0 target_0;
};

struct KernelContext_0
{
    ConvolveArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 id_0 [[thread_position_in_grid]], ConvolveArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_0;
    (&kernelContext_0)->entryPointParams_args_0 = entryPointParams_args_1;
    int2 id_1 = int2(id_0.xy);
    int _S23 = id_1.x;
    bool _S24;
    if(_S23 >= ((&entryPointParams_args_1->target_0)->width_1))
    {
        _S24 = true;
    }
    else
    {
        int _S25 = id_1.y;
        int _S26 = Count_get_0(&(&entryPointParams_args_1->target_0)->rows_0);
        _S24 = _S25 >= _S26;
    }
    if(_S24)
    {
        return;
    }
    int _S27 = id_1.y;
    Span_0 device* _S28 = (&kernelContext_0)->entryPointParams_args_0->places_0 + _S27;
    Span_0 place_2 = *_S28;
    Chunk_0 _S29 = *((&kernelContext_0)->entryPointParams_args_0->chunks_0 + (*_S28).chunk_2);
    int _S30 = (&(&(&kernelContext_0)->entryPointParams_args_0->input_0)->history_0)->window_0;
    float _S31 = read_or_0((&kernelContext_0)->entryPointParams_args_0->bias_0, _S23, 0.0f);
    int first_0 = int(0);
    float sum_1 = _S31;
    for(;;)
    {
        if(first_0 < _S30)
        {
        }
        else
        {
            break;
        }
        thread float4 x_6 = float4(int4(int(0)) );
        int _S32 = _S30 - int(1);
        int _S33 = place_2.past_1 - _S32 + first_0;
        if(_S33 >= int(0))
        {
            _S24 = _S33 <= (place_2.past_1);
        }
        else
        {
            _S24 = false;
        }
        if(_S24)
        {
            thread Chunk_0 _S34 = _S29;
            float _S35 = Series_at_0(&(&kernelContext_0)->entryPointParams_args_0->input_0, place_2.chunk_2, &_S34, _S33, _S23);
            x_6.x = _S35;
        }
        int index_4 = _S33 + int(1);
        bool _S36;
        if(index_4 >= int(0))
        {
            _S36 = index_4 <= (place_2.past_1);
        }
        else
        {
            _S36 = false;
        }
        if(_S36)
        {
            thread Chunk_0 _S37 = _S29;
            float _S38 = Series_at_0(&(&kernelContext_0)->entryPointParams_args_0->input_0, place_2.chunk_2, &_S37, index_4, _S23);
            x_6.y = _S38;
        }
        int index_5 = _S33 + int(2);
        bool _S39;
        if(index_5 >= int(0))
        {
            _S39 = index_5 <= (place_2.past_1);
        }
        else
        {
            _S39 = false;
        }
        if(_S39)
        {
            thread Chunk_0 _S40 = _S29;
            float _S41 = Series_at_0(&(&kernelContext_0)->entryPointParams_args_0->input_0, place_2.chunk_2, &_S40, index_5, _S23);
            x_6.z = _S41;
        }
        int index_6 = _S33 + int(3);
        bool _S42;
        if(index_6 >= int(0))
        {
            _S42 = index_6 <= (place_2.past_1);
        }
        else
        {
            _S42 = false;
        }
        if(_S42)
        {
            thread Chunk_0 _S43 = _S29;
            float _S44 = Series_at_0(&(&kernelContext_0)->entryPointParams_args_0->input_0, place_2.chunk_2, &_S43, index_6, _S23);
            x_6.w = _S44;
        }
        float4 _S45 = x_6;
        float4 _S46 = load_quad_0((&kernelContext_0)->entryPointParams_args_0->filter_0 + _S23 * _S30 + first_0, _S30 - first_0, true);
        float _S47 = add_dot_0(sum_1, _S45, _S46);
        int _S48 = _S23 / max((&kernelContext_0)->entryPointParams_args_0->head_dim_0, int(1));
        int _S49 = _S32 - first_0;
        float _S50 = x_6.x;
        float _S51 = read_or_0((&(&kernelContext_0)->entryPointParams_args_0->dynamic_taps_0)->data_0, _S27 * (&(&kernelContext_0)->entryPointParams_args_0->dynamic_taps_0)->stride_0 + (_S48 * _S30 + max(_S49, int(0))), 0.0f);
        float _S52 = fma(_S50, _S51, _S47);
        int _S53 = _S23 / max((&kernelContext_0)->entryPointParams_args_0->head_dim_0, int(1));
        float _S54 = x_6.y;
        float _S55 = read_or_0((&(&kernelContext_0)->entryPointParams_args_0->dynamic_taps_0)->data_0, _S27 * (&(&kernelContext_0)->entryPointParams_args_0->dynamic_taps_0)->stride_0 + (_S53 * _S30 + max(_S49 - int(1), int(0))), 0.0f);
        float _S56 = fma(_S54, _S55, _S52);
        int _S57 = _S23 / max((&kernelContext_0)->entryPointParams_args_0->head_dim_0, int(1));
        float _S58 = x_6.z;
        float _S59 = read_or_0((&(&kernelContext_0)->entryPointParams_args_0->dynamic_taps_0)->data_0, _S27 * (&(&kernelContext_0)->entryPointParams_args_0->dynamic_taps_0)->stride_0 + (_S57 * _S30 + max(_S49 - int(2), int(0))), 0.0f);
        float _S60 = fma(_S58, _S59, _S56);
        int _S61 = _S23 / max((&kernelContext_0)->entryPointParams_args_0->head_dim_0, int(1));
        float _S62 = x_6.w;
        float _S63 = read_or_0((&(&kernelContext_0)->entryPointParams_args_0->dynamic_taps_0)->data_0, _S27 * (&(&kernelContext_0)->entryPointParams_args_0->dynamic_taps_0)->stride_0 + (_S61 * _S30 + max(_S49 - int(3), int(0))), 0.0f);
        float sum_2 = fma(_S62, _S63, _S60);
        first_0 = first_0 + int(4);
        sum_1 = sum_2;
    }
    float device* _S64 = Floats_row_0(&(&entryPointParams_args_1->target_0)->out_0, _S27);
    *(_S64 + _S23) = activate_0((&kernelContext_0)->entryPointParams_args_0->activation_1, sum_1);
    return;
}

