"""Block formats and small floats, against the gguf package, NumPy and PyTorch."""

import subprocess

import gguf
import numpy as np
import pytest
import torch

SIMPLE_TYPES = ["Q4_0", "Q4_1", "Q5_0", "Q5_1", "Q8_0", "MXFP4"]
BLOCK_TYPES = [*SIMPLE_TYPES, "Q2_K", "Q3_K", "Q4_K", "Q5_K", "Q6_K", "IQ4_NL", "IQ4_XS"]
BLOCK_TYPES += ["IQ2_XXS", "IQ2_XS", "IQ2_S", "IQ3_XXS", "IQ3_S"]
BLOCK_TYPES += ["IQ1_S", "IQ1_M", "TQ1_0", "TQ2_0", "NVFP4"]
FP4_MAGNITUDES = np.array([0, 0.5, 1, 1.5, 2, 3, 4, 6], np.float32)


@pytest.fixture(scope="module")
def codec(build_dir):
    def run(action, name, array):
        command = [build_dir / "codec_driver", action, name]
        output = subprocess.check_output(command, input=array.tobytes())
        return np.frombuffer(output, np.uint8 if action == "encode" else np.float32)

    return run


def weights(count=1 << 16):
    """Heavy-tailed, as trained weights are."""
    return (0.05 * np.random.default_rng(0).standard_t(8, count)).astype(np.float32)


def around(grid):
    """Every point of a rising grid, every tie between two, their neighbours and negatives."""
    points = np.concatenate([grid, grid[:-1] + np.diff(grid) / 2]).astype(np.float32)
    points = np.concatenate([points, np.nextafter(points, 0), np.nextafter(points, np.inf)])
    return np.concatenate([points, -points])


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", BLOCK_TYPES)
def test_any_bytes_decode_as_the_gguf_package_decodes_them(codec, name):
    kind = gguf.GGMLQuantizationType[name]
    data = np.random.default_rng(1).integers(0, 256, 2048 * gguf.GGML_QUANT_SIZES[kind][1], "u1")
    np.testing.assert_array_equal(codec("decode", name, data), gguf.dequantize(data, kind))


@pytest.mark.parametrize("name", SIMPLE_TYPES)
def test_the_error_is_below_that_of_the_gguf_package(codec, name):
    kind, values = gguf.GGMLQuantizationType[name], weights()
    ours = gguf.dequantize(codec("encode", name, values), kind)
    theirs = gguf.dequantize(gguf.quantize(values, kind), kind)
    assert np.square(ours - values).mean() < np.square(theirs - values).mean()


@pytest.mark.parametrize("name", ["Q4_0", "Q5_0", "Q8_0", "MXFP4"])
def test_weights_that_were_quantized_before_are_kept(codec, name):
    kind = gguf.GGMLQuantizationType[name]
    values = gguf.dequantize(gguf.quantize(weights(), kind), kind)
    np.testing.assert_array_equal(gguf.dequantize(codec("encode", name, values), kind), values)


@pytest.mark.parametrize(
    ("name", "dtype"),
    [("F16", torch.float16), ("BF16", torch.bfloat16), ("F8_E4M3", torch.float8_e4m3fn)],
)
def test_floats_upcast_and_round_as_in_pytorch(codec, name, dtype):
    codes = np.arange(1 << 8 * dtype.itemsize).astype(f"u{dtype.itemsize}")
    every = torch.from_numpy(codes).view(dtype).float().numpy()
    np.testing.assert_array_equal(codec("decode", name, codes), every)

    values = around(np.unique(np.abs(every[np.isfinite(every)])))
    expected = torch.from_numpy(values).to(dtype).view(torch.uint8).numpy()
    np.testing.assert_array_equal(codec("encode", name, values), expected)


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("F16", 65520, np.inf),
        ("F16", -1e30, -np.inf),
        ("F16", np.nan, np.nan),
        ("BF16", np.nan, np.nan),
        ("F8_E4M3", -1e30, -448),
        ("F8_E4M3", np.nan, np.nan),
        ("E2M1", np.inf, 6),
    ],
)
def test_floats_past_their_range(codec, name, value, expected):
    result = codec("decode", name, codec("encode", name, np.float32([value])))
    np.testing.assert_array_equal(result, [expected])


def test_fp4_rounds_to_the_nearest_value_and_ties_to_an_even_code(codec):
    every = np.concatenate([FP4_MAGNITUDES, -FP4_MAGNITUDES])
    np.testing.assert_array_equal(codec("decode", "E2M1", np.arange(16, dtype="u1")), every)

    values = around(FP4_MAGNITUDES)
    even_first = np.array([0, 2, 4, 6, 1, 3, 5, 7])
    distances = np.abs(np.abs(values)[:, None].astype(float) - FP4_MAGNITUDES[even_first])
    expected = even_first[distances.argmin(axis=1)] + 8 * np.signbit(values)
    np.testing.assert_array_equal(codec("encode", "E2M1", values), expected)


def test_power_of_two_scales_round_up(codec):
    codes = np.arange(256, dtype="u1")
    every = torch.from_numpy(codes).view(torch.float8_e8m0fnu).float().numpy()
    np.testing.assert_array_equal(codec("decode", "E8M0", codes), every)

    values = np.abs(around(every[:-1]))
    expected = np.minimum(np.searchsorted(every[:-1], values), 254)
    np.testing.assert_array_equal(codec("encode", "E8M0", values), expected)
