// gate.metal: `make kernels` generates this from elementwise.slang.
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

struct Target_0
{
    Floats_0 out_0;
    Count_0 rows_0;
    int width_0;
};

static inline __attribute__((always_inline)) bool Target_has_0(const Target_0 constant* this_1, int2 id_0)
{
    bool _S3;
    if((id_0.x) < (this_1->width_0))
    {
        int _S4 = id_0.y;
        int _S5 = Count_get_0(&this_1->rows_0);
        _S3 = _S4 < _S5;
    }
    else
    {
        _S3 = false;
    }
    return _S3;
}

static inline __attribute__((always_inline)) float device* Floats_row_0(const Floats_0 constant* this_2, int index_1)
{
    return this_2->data_0 + long(index_1) * long(this_2->stride_0);
}

static inline __attribute__((always_inline)) float at_most_0(float x_0, float limit_0)
{
    float _S6;
    if(x_0 > limit_0)
    {
        _S6 = limit_0;
    }
    else
    {
        _S6 = x_0;
    }
    return _S6;
}

static inline __attribute__((always_inline)) float sigmoid_0(float x_1)
{
    return 1.0f / (1.0f + exp(at_most_0(- x_1, 87.0f)));
}

static inline __attribute__((always_inline)) float hyperbolic_tangent_0(float x_2)
{
    float square_0 = x_2 * x_2;
    if(square_0 < 0.03999999910593033f)
    {
        return x_2 * (1.0f - square_0 * (0.3333333432674408f - square_0 * (0.13333334028720856f - square_0 * 0.05400000140070915f)));
    }
    return 2.0f * sigmoid_0(2.0f * x_2) - 1.0f;
}

static inline __attribute__((always_inline)) float normal_share_0(float x_3)
{
    float t_0 = 1.0f / (1.0f + 0.23164190351963043f * abs(x_3));
    float tail_0 = 0.5f * (t_0 * (0.25482958555221558f + t_0 * (-0.2844967246055603f + t_0 * (1.42141377925872803f + t_0 * (-1.45315206050872803f + t_0 * 1.06140542030334473f))))) * exp(-0.5f * x_3 * x_3);
    float _S7;
    if(x_3 < 0.0f)
    {
        _S7 = tail_0;
    }
    else
    {
        _S7 = 1.0f - tail_0;
    }
    return _S7;
}

static inline __attribute__((always_inline)) float activate_0(int activation_0, float x_4)
{
    switch(activation_0)
    {
    case int(0):
        {
            return x_4 * sigmoid_0(x_4);
        }
    case int(1):
        {
            return x_4 * sigmoid_0(1.59576916694641113f * (x_4 + 0.04471499845385551f * x_4 * x_4 * x_4));
        }
    case int(2):
        {
            return sigmoid_0(x_4);
        }
    case int(3):
        {
            return x_4 * normal_share_0(x_4);
        }
    case int(4):
        {
            return hyperbolic_tangent_0(x_4);
        }
    case int(5):
        {
            float _S8;
            if(x_4 < 0.0f)
            {
                _S8 = 0.0f;
            }
            else
            {
                _S8 = x_4 * x_4;
            }
            return _S8;
        }
    default:
        {
            return x_4;
        }
    }
}

static inline __attribute__((always_inline)) float at_least_0(float x_5, float limit_1)
{
    float _S9;
    if(x_5 < limit_1)
    {
        _S9 = limit_1;
    }
    else
    {
        _S9 = x_5;
    }
    return _S9;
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
    float _S10 = gating_0->limit_2;
    float x_6 = at_most_0(gate_0, gating_0->limit_2);
    float _S11 = gating_0->up_cap_0;
    float factor_0;
    float _S12;
    if((gating_0->up_cap_0) != 0.0f)
    {
        float _S13 = _S11 * hyperbolic_tangent_0(up_0 / _S11);
        factor_0 = gating_0->gate_cap_0 * hyperbolic_tangent_0(x_6 / gating_0->gate_cap_0);
        _S12 = _S13;
    }
    else
    {
        factor_0 = x_6;
        _S12 = up_0;
    }
    int _S14 = gating_0->activation_1;
    float opened_0;
    if((gating_0->activation_1) == int(0))
    {
        opened_0 = factor_0 * sigmoid_0(gating_0->beta_0 * x_6);
    }
    else
    {
        opened_0 = activate_0(_S14, x_6);
    }
    return opened_0 * (at_least_0(at_most_0(_S12, _S10), - _S10) + gating_0->up_offset_0);
}

static inline __attribute__((always_inline)) void Target_write_0(const Target_0 constant* this_3, int2 id_1, float value_0)
{
    float device* _S15 = Floats_row_0(&this_3->out_0, id_1.y);
    *(_S15 + id_1.x) = value_0;
    return;
}

struct GateArgs_0
{
    Floats_0 gate_1;
    int gate_step_0;
    Floats_0 up_1;
    Gating_0 gating_1;
    Target_0 target_0;
};

struct KernelContext_0
{
    GateArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 id_2 [[thread_position_in_grid]], GateArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_0;
    (&kernelContext_0)->entryPointParams_args_0 = entryPointParams_args_1;
    int2 id_3 = int2(id_2.xy);
    bool _S16 = Target_has_0(&entryPointParams_args_1->target_0, id_3);
    if(!_S16)
    {
        return;
    }
    int _S17 = id_3.y;
    float device* _S18 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->gate_1, _S17);
    int _S19 = id_3.x;
    float _S20 = *(_S18 + _S19 * (&kernelContext_0)->entryPointParams_args_0->gate_step_0);
    float device* _S21 = Floats_row_0(&(&kernelContext_0)->entryPointParams_args_0->up_1, _S17);
    float _S22 = apply_gating_0(&(&kernelContext_0)->entryPointParams_args_0->gating_1, _S20, *(_S21 + _S19));
    Target_write_0(&entryPointParams_args_1->target_0, id_3, _S22);
    return;
}

