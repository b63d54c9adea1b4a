"""Packers of one matrix. Each gives its arrays, by the ending of their names, and their values.

These follow the formats' descriptions. test_packed_sources.py also has the formats' own packages.
"""

import numpy as np
import torch

FP4 = torch.tensor([0, 0.5, 1, 1.5, 2, 3, 4, 6, -0.0, -0.5, -1, -1.5, -2, -3, -4, -6])


def words(codes, bits):
    """Each row as a little-endian stream of fields, in I32."""
    stream = np.unpackbits(codes.numpy().astype("u1")[..., None], -1, bits, "little")
    stream = stream.reshape(*codes.shape[:-1], -1)
    stream = np.pad(stream, [(0, 0)] * (codes.ndim - 1) + [(0, -stream.shape[-1] % 32)])
    return torch.from_numpy(np.ascontiguousarray(np.packbits(stream, -1, "little")).view("i4"))


def per_group(shape, group):
    return (*shape[:-1], -(-shape[-1] // group))


def spread(groups, group, shape):
    return groups.float().repeat_interleave(group, -1)[..., : shape[-1]]


def random_steps(shape, group, bits):
    return ((0.2 + 0.2 * torch.rand(per_group(shape, group))) / 2**bits).half()


def gptq(shape, bits=4, group=32, sym=True, less=1, act_order=False):
    codes, steps = torch.randint(2**bits, shape), random_steps(shape, group, bits)
    zeros = torch.randint(2**bits, steps.shape) + less
    zeros = torch.full_like(zeros, 2 ** (bits - 1)) if sym else zeros
    order = (torch.randperm if act_order else torch.arange)(shape[1]) // group
    arrays = {"qweight": words(codes, bits).T, "qzeros": words(zeros.T - less, bits)}
    arrays |= {"scales": steps.T, "g_idx": order.int()}
    return arrays, steps.float()[:, order] * (codes - zeros[:, order])


def awq(shape, group=32):
    def interleaved(rows):
        return words(rows.T.reshape(-1, len(rows) // 8, 4, 2).mT.flatten(1), 4)

    codes, steps = torch.randint(16, shape), random_steps(shape, group, 4)
    zeros = torch.randint(16, steps.shape)
    arrays = {"qweight": interleaved(codes), "qzeros": interleaved(zeros), "scales": steps.T}
    return arrays, spread(steps, group, shape) * (codes - spread(zeros, group, shape))


def compressed(shape, bits=4, group=32, sym=True):
    codes, steps = torch.randint(2**bits, shape), random_steps(shape, group, bits).bfloat16()
    zeros = torch.full(steps.shape, 2 ** (bits - 1)) if sym else torch.randint(2**bits, steps.shape)
    arrays = {"weight_packed": words(codes, bits), "weight_scale": steps}
    arrays["weight_shape"] = torch.tensor(shape)
    if not sym:
        arrays["weight_zero_point"] = words(zeros.T, bits).T
    return arrays, spread(steps, group, shape) * (codes - spread(zeros, group, shape))


def int8(shape):
    codes, steps = torch.randint(-128, 128, shape), random_steps(shape, shape[1], 8)
    return {"weight": codes.to(torch.int8), "weight_scale": steps}, steps.float() * codes


def mlx(shape, bits=4, group=32):
    codes, steps = torch.randint(2**bits, shape), random_steps(shape, group, bits).bfloat16()
    steps *= torch.randint(2, steps.shape) * 2 - 1
    offsets = -steps * (2 ** (bits - 1) + torch.rand(steps.shape)).bfloat16()
    arrays = {"weight": words(codes, bits).view(torch.uint32), "scales": steps, "biases": offsets}
    return arrays, spread(steps, group, shape) * codes + spread(offsets, group, shape)


def nvfp4(shape, divides=False):
    codes, scale = torch.randint(16, shape), (1 + torch.rand(1)) / 5000
    steps = (448 * torch.rand(per_group(shape, 16))).to(torch.float8_e4m3fn)
    arrays = {"weight_scale": steps}
    arrays["weight_packed" if divides else "weight"] = words(codes, 4).view(torch.uint8)
    if divides:
        arrays |= {"weight_global_scale": 1 / scale, "input_global_scale": scale}
    else:
        arrays |= {"weight_scale_2": scale[0], "input_scale": scale}
    return arrays, FP4[codes] * spread(steps, 16, shape) * scale


def fp8(shape):
    codes, scale = (50 * torch.randn(shape)).to(torch.float8_e4m3fn), (1 + torch.rand(())) / 900
    return {"weight": codes, "weight_scale": scale}, codes.float() * scale
