// streaming_read.metal: `make kernels` generates this from memory.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
struct StreamingReadArgs_0
{
    uchar device* data_0;
    int units_0;
    int groups_0;
};

struct KernelContext_0
{
    StreamingReadArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 thread_0 [[thread_position_in_grid]], StreamingReadArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_0;
    (&kernelContext_0)->entryPointParams_args_0 = entryPointParams_args_1;
    int _S1 = entryPointParams_args_1->groups_0 * int(256);
    uint4 _S2 = uint4(int4(int(0)) );
    int first_0 = int(thread_0.x);
    uint4 all_0 = _S2;
    for(;;)
    {
        if(first_0 < ((&kernelContext_0)->entryPointParams_args_0->units_0))
        {
        }
        else
        {
            break;
        }
        uint4 _S3 = ((*(uint4 device*)(((&kernelContext_0)->entryPointParams_args_0->data_0 + 16LL * long(min(first_0, (&kernelContext_0)->entryPointParams_args_0->units_0 - int(1)))))));
        uint4 all_1 = all_0 | _S3;
        uint4 _S4 = ((*(uint4 device*)(((&kernelContext_0)->entryPointParams_args_0->data_0 + 16LL * long(min(first_0 + _S1, (&kernelContext_0)->entryPointParams_args_0->units_0 - int(1)))))));
        uint4 all_2 = all_1 | _S4;
        uint4 _S5 = ((*(uint4 device*)(((&kernelContext_0)->entryPointParams_args_0->data_0 + 16LL * long(min(first_0 + int(2) * _S1, (&kernelContext_0)->entryPointParams_args_0->units_0 - int(1)))))));
        uint4 all_3 = all_2 | _S5;
        uint4 _S6 = ((*(uint4 device*)(((&kernelContext_0)->entryPointParams_args_0->data_0 + 16LL * long(min(first_0 + int(3) * _S1, (&kernelContext_0)->entryPointParams_args_0->units_0 - int(1)))))));
        uint4 all_4 = all_3 | _S6;
        first_0 = first_0 + int(4) * _S1;
        all_0 = all_4;
    }
    if(any(all_0 != (uint4(0U) )))
    {
        (*(uint4 device*)(((&kernelContext_0)->entryPointParams_args_0->data_0)) = (all_0));
    }
    return;
}

