// handoff.metal: `make kernels` generates this from memory.slang.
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

struct Indices_0
{
    int device* data_1;
    int stride_1;
};

struct HandoffArgs_0
{
    Floats_0 x_0;
    Count_0 rows_0;
    Indices_0 ids_0;
    Floats_0 weights_0;
    int device* slot_of_expert_0;
    int device* slots_0;
    int device* host_rows_0;
    float device* host_x_0;
    int device* host_ids_0;
    float device* host_weights_0;
    int width_0;
    int top_k_0;
    int empty_slot_0;
};

struct KernelContext_0
{
    HandoffArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 id_0 [[thread_position_in_grid]], HandoffArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_0;
    (&kernelContext_0)->entryPointParams_args_0 = entryPointParams_args_1;
    int2 id_1 = int2(id_0.xy);
    int _S4 = Count_get_0(&entryPointParams_args_1->rows_0);
    int _S5 = id_1.y;
    if(_S5 >= _S4)
    {
        return;
    }
    int _S6 = id_1.x;
    bool _S7;
    if(_S6 == int(0))
    {
        _S7 = _S5 == int(0);
    }
    else
    {
        _S7 = false;
    }
    if(_S7)
    {
        *((&kernelContext_0)->entryPointParams_args_0->host_rows_0 + int(0)) = _S4;
    }
    if(_S6 < ((&kernelContext_0)->entryPointParams_args_0->width_0))
    {
        float device* _S8 = (&kernelContext_0)->entryPointParams_args_0->host_x_0 + (_S5 * (&kernelContext_0)->entryPointParams_args_0->width_0 + _S6);
        float _S9 = read_or_0((&(&kernelContext_0)->entryPointParams_args_0->x_0)->data_0, _S5 * (&(&kernelContext_0)->entryPointParams_args_0->x_0)->stride_0 + _S6, 0.0f);
        *_S8 = _S9;
    }
    if(_S6 >= ((&kernelContext_0)->entryPointParams_args_0->top_k_0))
    {
        return;
    }
    int pair_0 = _S5 * (&kernelContext_0)->entryPointParams_args_0->top_k_0 + _S6;
    int chosen_0 = read_or_1((&(&kernelContext_0)->entryPointParams_args_0->ids_0)->data_1, _S5 * (&(&kernelContext_0)->entryPointParams_args_0->ids_0)->stride_1 + _S6, int(0));
    int slot_0 = read_or_1((&kernelContext_0)->entryPointParams_args_0->slot_of_expert_0, chosen_0, int(-1));
    int device* _S10 = (&kernelContext_0)->entryPointParams_args_0->host_ids_0 + pair_0;
    bool _S11 = slot_0 >= int(0);
    int _S12;
    if(_S11)
    {
        _S12 = ~chosen_0;
    }
    else
    {
        _S12 = chosen_0;
    }
    *_S10 = _S12;
    float device* _S13 = (&kernelContext_0)->entryPointParams_args_0->host_weights_0 + pair_0;
    float _S14 = read_or_0((&(&kernelContext_0)->entryPointParams_args_0->weights_0)->data_0, _S5 * (&(&kernelContext_0)->entryPointParams_args_0->weights_0)->stride_0 + _S6, 0.0f);
    *_S13 = _S14;
    if(((&kernelContext_0)->entryPointParams_args_0->slots_0) != nullptr)
    {
        int device* _S15 = (&kernelContext_0)->entryPointParams_args_0->slots_0 + pair_0;
        if(_S11)
        {
            _S12 = slot_0;
        }
        else
        {
            _S12 = (&kernelContext_0)->entryPointParams_args_0->empty_slot_0;
        }
        *_S15 = _S12;
    }
    return;
}

