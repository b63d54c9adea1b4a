// gather.metal: `make kernels` generates this from elementwise.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
static inline __attribute__((always_inline)) uchar read_or_0(uchar device* array_0, int index_0, uchar otherwise_0)
{
    if(array_0 == nullptr)
    {
        return otherwise_0;
    }
    uchar _S1;
    if(((ulong)array_0) > 1ULL)
    {
        _S1 = *(array_0 + index_0);
    }
    else
    {
        _S1 = uint8_t(99U);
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

struct Target_0
{
    Floats_0 out_0;
    Count_0 rows_0;
    int width_0;
};

static inline __attribute__((always_inline)) bool Target_has_0(const Target_0 constant* this_1, int2 id_0)
{
    bool _S4;
    if((id_0.x) < (this_1->width_0))
    {
        int _S5 = id_0.y;
        int _S6 = Count_get_0(&this_1->rows_0);
        _S4 = _S5 < _S6;
    }
    else
    {
        _S4 = false;
    }
    return _S4;
}

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_2, int index_2)
{
    return this_2->data_0 + long(index_2) * long(this_2->stride_0);
}

static inline __attribute__((always_inline)) float device* Floats_row_1(const Floats_0 thread* this_3, int index_3)
{
    return this_3->data_0 + long(index_3) * long(this_3->stride_0);
}

static inline __attribute__((always_inline)) bool Floats_exists_0(const Floats_0 thread* this_4)
{
    return (this_4->data_0) != nullptr;
}

struct GatherArgs_0
{
    Floats_0 x_0;
    int device* source_rows_0;
    int row_offset_0;
    int run_0;
    int row_step_0;
    uchar device* marks_0;
    Floats_0 other_0;
    Target_0 target_0;
};

struct KernelContext_0
{
    GatherArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 id_1 [[thread_position_in_grid]], GatherArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_0;
    (&kernelContext_0)->entryPointParams_args_0 = entryPointParams_args_1;
    int2 id_2 = int2(id_1.xy);
    bool _S7 = Target_has_0(&entryPointParams_args_1->target_0, id_2);
    if(!_S7)
    {
        return;
    }
    int _S8 = id_2.x;
    int run_1 = _S8 / (&kernelContext_0)->entryPointParams_args_0->run_0;
    int within_0 = _S8 % (&kernelContext_0)->entryPointParams_args_0->run_0;
    int _S9 = id_2.y;
    int _S10 = read_or_1((&kernelContext_0)->entryPointParams_args_0->source_rows_0, _S9, _S9);
    int row_0 = _S10 + (&kernelContext_0)->entryPointParams_args_0->row_offset_0 + run_1 * (&kernelContext_0)->entryPointParams_args_0->row_step_0;
    uchar _S11 = read_or_0((&kernelContext_0)->entryPointParams_args_0->marks_0, _S9, uint8_t(1U));
    Floats_0 source_0;
    if(int(_S11) != int(0))
    {
        source_0 = (&kernelContext_0)->entryPointParams_args_0->x_0;
    }
    else
    {
        source_0 = (&kernelContext_0)->entryPointParams_args_0->other_0;
    }
    float device* _S12 = Floats_row_0(&(&entryPointParams_args_1->target_0)->out_0, _S9);
    uint device* _S13 = (((uint device*)((_S12))));
    uint device* _S14 = _S13 + _S8;
    thread Floats_0 _S15 = source_0;
    bool _S16 = Floats_exists_0(&_S15);
    uint _S17;
    if(_S16)
    {
        thread Floats_0 _S18 = source_0;
        float device* _S19 = Floats_row_1(&_S18, row_0);
        uint device* _S20 = (((uint device*)((_S19))));
        _S17 = *(_S20 + within_0);
    }
    else
    {
        _S17 = 0U;
    }
    *_S14 = _S17;
    return;
}

