// forward_tokens.metal: `make kernels` generates this from sampling.slang.
#include <metal_stdlib>
#include <metal_math>
#include <metal_texture>
using namespace metal;
struct ForwardArgs_0
{
    int device* tokens_0;
    int rows_0;
    int device* sampled_0;
};

struct KernelContext_0
{
    ForwardArgs_0 constant* entryPointParams_args_0;
};

[[kernel]] void main0(uint3 row_0 [[thread_position_in_grid]], ForwardArgs_0 constant* entryPointParams_args_1 [[buffer(0)]])
{
    thread KernelContext_0 kernelContext_0;
    (&kernelContext_0)->entryPointParams_args_0 = entryPointParams_args_1;
    int row_1 = int(row_0.x);
    bool _S1;
    if(row_1 < (entryPointParams_args_1->rows_0))
    {
        _S1 = (*((&kernelContext_0)->entryPointParams_args_0->tokens_0 + row_1)) < int(0);
    }
    else
    {
        _S1 = false;
    }
    if(_S1)
    {
        *((&kernelContext_0)->entryPointParams_args_0->tokens_0 + row_1) = max(*((&kernelContext_0)->entryPointParams_args_0->sampled_0 + ~*((&kernelContext_0)->entryPointParams_args_0->tokens_0 + row_1)), int(0));
    }
    return;
}

