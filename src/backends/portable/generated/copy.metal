// copy.metal: `make kernels` generates this from memory.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
constant int fc_kUnitBytes_0 [[function_constant(1)]];
constant int kUnitBytes_0 = is_function_constant_defined(fc_kUnitBytes_0) ? fc_kUnitBytes_0 : int(16);
struct CopyArgs_0
{
    uchar device* to_0;
    uchar device* from_0;
    ulong to_stride_0;
    ulong from_stride_0;
    int units_0;
    int pieces_0;
    int groups_0;
};

struct KernelContext_0
{
    CopyArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 thread_0 [[thread_position_in_grid]], CopyArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_0;
    (&kernelContext_0)->entryPointParams_args_0 = entryPointParams_args_1;
    bool _S1 = (entryPointParams_args_1->from_0) == nullptr;
    int i_0 = int(thread_0.x);
    for(;;)
    {
        if(i_0 < ((&kernelContext_0)->entryPointParams_args_0->units_0 * (&kernelContext_0)->entryPointParams_args_0->pieces_0))
        {
        }
        else
        {
            break;
        }
        int _S2 = i_0 / (&kernelContext_0)->entryPointParams_args_0->units_0;
        ulong piece_0 = ulong(_S2);
        int _S3 = i_0 % (&kernelContext_0)->entryPointParams_args_0->units_0;
        ulong _S4 = ulong(_S3 * kUnitBytes_0);
        uchar device* to_1 = (&kernelContext_0)->entryPointParams_args_0->to_0 + (piece_0 * (&kernelContext_0)->entryPointParams_args_0->to_stride_0 + _S4);
        uchar device* from_1 = entryPointParams_args_1->from_0 + (piece_0 * (&kernelContext_0)->entryPointParams_args_0->from_stride_0 + _S4);
        if(kUnitBytes_0 == int(16))
        {
            uint4 _S5;
            if(_S1)
            {
                _S5 = uint4(int4(int(0)) );
            }
            else
            {
                uint4 _S6 = ((*(uint4 device*)((from_1))));
                _S5 = _S6;
            }
            (*(uint4 device*)((to_1)) = (_S5));
        }
        else
        {
            if(kUnitBytes_0 == int(4))
            {
                uint device* _S7 = (((uint device*)((to_1))));
                uint _S8;
                if(_S1)
                {
                    _S8 = 0U;
                }
                else
                {
                    uint device* _S9 = (((uint device*)((from_1))));
                    _S8 = *_S9;
                }
                *_S7 = _S8;
            }
            else
            {
                uchar _S10;
                if(_S1)
                {
                    _S10 = uint8_t(0U);
                }
                else
                {
                    _S10 = *from_1;
                }
                *to_1 = _S10;
            }
        }
        i_0 = i_0 + (&kernelContext_0)->entryPointParams_args_0->groups_0 * int(256);
    }
    return;
}

