"""Packed checkpoints decode to their plain twins, and `native` keeps them as they are."""

import copy
import json
import sys
from functools import partial
from importlib.machinery import ModuleSpec
from unittest.mock import MagicMock

import numpy as np
import packing
import pytest
import tiny
import torch
from checkpoints import UP, Gguf, checkpoint_of
from downloading import contents_of
from fake_hub import REPO
from test_other_layouts import in_mlx_layout

TOKENS = tiny.random_tokens(12)
SIZES = {"hidden_size": 128, "intermediate_size": 192, "num_hidden_layers": 1}
MODULE = UP.removesuffix("weight")


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def gptq_config(bits=4, group=32, **more):
    return {"quant_method": "gptq", "bits": bits, "group_size": group} | more


def compressed_config(format="pack-quantized", bits=4, group=32, **more):
    weights = {"num_bits": bits, "group_size": group} | more
    groups = {"group_0": {"weights": weights}}
    return {"quant_method": "compressed-tensors", "format": format, "config_groups": groups}


def mlx_config(bits=4, group=32, **more):
    return {"bits": bits, "group_size": group} | more


NVFP4 = {"quant_method": "modelopt", "quant_algo": "NVFP4"}


def packed(twin, config, pack):
    """Packs each projection, and gives the twin its values. `pack` takes a shape."""
    source = copy.deepcopy(twin)
    source.config["quantization_config" if "quant_method" in config else "quantization"] = config
    for name, tensor in twin.tensors.items():
        if "_proj" in name and name.endswith(".weight") and tensor.shape[-2] % 8 == 0:
            del source.tensors[name]
            arrays, twin.tensors[name] = pack(tensor.shape)
            source.tensors |= {name.removesuffix("weight") + k: v for k, v in arrays.items()}
    return source


def values_of(file, name):
    """With its scale, unless the model has a weight of that name."""
    tensor, scale = file.tensors[name], name.replace(".weight", ".scale")
    values = file.values(name)
    if scale != name and scale in file.tensors:
        values = (values.T * file.values(scale)).T
    return values.reshape(tensor.shape[::-1])


def assert_holds(file, twin, tolerance=3e-7):
    for name in twin.tensors:
        np.testing.assert_allclose(
            values_of(file, name), twin.values(name), tolerance, 0, err_msg=name
        )


SCHEMES = {
    "gptq": (gptq_config(), packing.gptq, "Q4_0"),
    "gptq zero points": (
        gptq_config(group=128),
        partial(packing.gptq, group=128, sym=False),
        "Q5_0",
    ),
    "gptq v2": (
        gptq_config(3, checkpoint_format="gptq_v2"),
        partial(packing.gptq, bits=3, sym=False, less=0),
        "Q4_0",
    ),
    "gptq 8 bits": (gptq_config(), partial(packing.gptq, bits=8), "Q8_0"),
    "gptq act order": (gptq_config(), partial(packing.gptq, act_order=True), None),
    "awq": (gptq_config(quant_method="awq", version="GEMM"), packing.awq, "Q5_0"),
    "compressed": (compressed_config(), packing.compressed, "Q4_0"),
    "compressed zero points": (
        compressed_config(bits=3, group=64),
        partial(packing.compressed, bits=3, group=64, sym=False),
        "Q4_0",
    ),
    "compressed small groups": (
        compressed_config(group=16),
        partial(packing.compressed, group=16),
        None,
    ),
    "int8": (compressed_config("int-quantized", 8, None), packing.int8, "Q8_0"),
    "mlx": (mlx_config(), packing.mlx, "Q4_1"),
    "mlx 5 bits": (mlx_config(5, 64), partial(packing.mlx, bits=5, group=64), "Q5_1"),
    "mlx 6 bits": (mlx_config(6), partial(packing.mlx, bits=6), None),
    "modelopt nvfp4": (NVFP4, packing.nvfp4, "NVFP4"),
    "compressed nvfp4": (
        compressed_config("nvfp4-pack-quantized", 4, 16, type="float"),
        partial(packing.nvfp4, divides=True),
        "NVFP4",
    ),
}


def check_conversions(hf2q, convert, tmp_path, source, twin, kept_as, tolerance=3e-7):
    expected = convert(twin)
    assert_holds(convert(source), expected, tolerance)
    log = hf2q("convert", source.save(tmp_path / "packed"), "-o", tmp_path / "default.gguf").stderr
    default = Gguf(tmp_path / "default.gguf")
    assert default.types["blk.0.ffn_down.weight"] == (kept_as or "Q8_0")
    assert ("rounded to Q8_0" in log) == (kept_as is None)
    if kept_as:
        assert_holds(default, expected, tolerance)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_scheme_decodes_to_its_twin_and_is_kept_by_default(hf2q, convert, tmp_path, scheme):
    config, pack, kept_as = SCHEMES[scheme]
    twin = checkpoint_of("llama", **SIZES)
    check_conversions(hf2q, convert, tmp_path, packed(twin, config, pack), twin, kept_as)


def fp8_or_nvfp4(shape):
    return (packing.nvfp4 if shape[0] == shape[1] == 64 else packing.fp8)(shape)


@pytest.mark.parametrize(
    "family, config, pack",
    [
        ("qwen35_moe", gptq_config(quant_method="awq"), packing.awq),
        ("qwen35_moe", NVFP4, packing.nvfp4),
        ("qwen3_moe", NVFP4 | {"quant_algo": "MIXED_PRECISION"}, fp8_or_nvfp4),
        ("qwen3_moe", mlx_config(), packing.mlx),
        ("gemma4_moe", NVFP4, packing.nvfp4),
    ],
)
def test_native_keeps_a_mixture_through_its_reorderings(convert, our_logits, family, config, pack):
    wide = {"hidden_size": 64, "moe_intermediate_size": 64}
    if family == "qwen35_moe":
        wide |= {"linear_value_head_dim": 32, "shared_expert_intermediate_size": 64}
    twin = checkpoint_of(family, **wide, **({"intermediate_size": 64} if "gemma" in family else {}))
    if family == "gemma4_moe":  # as Model Optimizer saves them
        for name in [name for name, tensor in twin.tensors.items() if tensor.ndim == 3]:
            stem, _, fused = name.rpartition(".")
            parts = fused.removesuffix("_proj").split("_")
            for part, stack in zip(parts, twin.tensors.pop(name).chunk(len(parts), 1), strict=True):
                twin.tensors |= {f"{stem}.{e}.{part}_proj.weight": w for e, w in enumerate(stack)}
    if pack is packing.mlx:
        twin.tensors = in_mlx_layout(twin.tensors, family)
    convert.run(packed(twin, config, pack), ["--quant", "native"], 0)
    assert "rounded to" not in convert.log
    ours = our_logits(convert.output, TOKENS)
    convert(twin)
    assert np.abs(ours - our_logits(convert.output, TOKENS)).max() < 1e-3


@pytest.mark.full
@pytest.mark.parametrize("scheme", ["modelopt nvfp4", "awq", "int8"])
def test_llama_cpp_runs_a_native_file(convert, our_logits, peer_python, scheme):
    """It rounds the activations, so only the bulk of its results is near."""
    from test_llama_cpp import Peer

    twin = checkpoint_of("qwen3_moe", hidden_size=64, moe_intermediate_size=64)
    convert(packed(twin, *SCHEMES[scheme][:2]), "--quant", "native")
    theirs = Peer(peer_python).log_probabilities(convert.output)
    convert(twin)
    ours = torch.tensor(our_logits(convert.output, tiny.random_tokens())).log_softmax(-1).numpy()
    assert np.median(np.abs(ours - theirs)) < 0.02


def test_gpt_oss_keeps_its_blocks_and_gives_transformers_logits(convert, our_logits):
    from transformers.integrations.mxfp4 import convert_moe_packed_tensors

    model, source = tiny.make_model("gpt_oss"), checkpoint_of("gpt_oss")
    source.config["quantization_config"] = {"quant_method": "mxfp4"}
    for name, weight in model.state_dict().items():
        if weight.ndim == 3:
            experts, columns, rows = source.tensors.pop(name).shape
            blocks = torch.randint(256, (experts, rows, columns // 32, 16), dtype=torch.uint8)
            scales = torch.randint(120, 123, blocks.shape[:-1], dtype=torch.uint8)
            source.tensors |= {f"{name}_blocks": blocks, f"{name}_scales": scales}
            weight.copy_(convert_moe_packed_tensors(blocks, scales, dtype=torch.float32))
    file = convert(source, "--quant", "native")
    assert {kind for name, kind in file.types.items() if "exps.weight" in name} == {"MXFP4"}
    assert np.abs(our_logits(convert.output, TOKENS) - tiny.logits_of(model, TOKENS)).max() < 1e-3


def test_a_repository_is_planned_from_its_config_and_runs_as_native(online, hub, tmp_path):
    twin = checkpoint_of("llama", **SIZES)
    twin.tensors = {name: tensor.bfloat16() for name, tensor in twin.tensors.items()}
    hub.publish(contents_of(packed(twin, *SCHEMES["awq"][:2]).save(tmp_path / "packed")))
    plan = online("convert", REPO, "--dry-run").stdout
    online("generate", "--model", REPO, "--prompt", "the", "--max-tokens", 1)
    [path] = (tmp_path / "state").rglob("*.gguf")
    assert "native" in path.name and f"({path.stat().st_size} bytes)" in plan


def test_only_a_bias_of_zeros_may_be_unclaimed(convert):
    source = packed(checkpoint_of("llama", **SIZES), gptq_config(), packing.gptq)
    source.tensors[MODULE + "bias"] = torch.zeros(192)
    assert "blk.0.ffn_up.bias" not in convert(source).tensors
    source.tensors[MODULE + "bias"][5] = 1
    assert "no place for: " + MODULE + "bias" in convert.error(source)


@pytest.mark.parametrize(
    "scheme, array, change, words",
    [
        ("gptq", "qzeros", None, "qzeros is missing"),
        ("gptq", "qzeros", lambda x: x[1:], "follow no supported scheme"),
        ("gptq", "g_idx", lambda x: x + 1, "names group 4 of 4"),
        ("gptq", "scales", lambda x: x * torch.nan, "holds NaN"),
        ("awq", "qweight", lambda x: x.T, "follow no supported scheme"),
        ("compressed", "weight_shape", lambda x: x // 2, "follow no supported scheme"),
        ("compressed", "weight_scale", lambda x: x[:, :3], "fits no group size"),
        ("compressed", "weight_scale", lambda x: x * 1e9, "too large"),
        ("mlx", "biases", None, "biases is missing"),
        ("mlx", "scales", lambda x: x[:, :3], "follow no supported scheme"),
        ("modelopt nvfp4", "weight_scale_2", None, "its scales are missing"),
        ("compressed nvfp4", "weight_global_scale", lambda x: 0 * x, "an infinite value"),
    ],
)
def test_arrays_that_do_not_fit_are_refused(convert, scheme, array, change, words):
    source = packed(checkpoint_of("llama", **SIZES), *SCHEMES[scheme][:2])
    tensor = source.tensors.pop(MODULE + array)
    if change:
        source.tensors[MODULE + array] = change(tensor)
    assert words in convert.error(source, "--quant", "native")


@pytest.mark.parametrize(
    "config, words",
    [
        (gptq_config(checkpoint_format="marlin"), "marlin"),
        (gptq_config(quant_method="awq", version="gemv"), "gemv"),
        (gptq_config(quant_method="auto-round"), '"auto-round" is not supported'),
        (compressed_config() | {"transform_config": {"config_groups": {}}}, "transform_config"),
        (compressed_config("lut-b"), "lut-b"),
        (NVFP4 | {"quant_algo": "W4A8_AWQ"}, "W4A8_AWQ"),
    ],
)
def test_a_scheme_that_would_be_misread_is_refused(convert, config, words):
    source = checkpoint_of("llama")
    source.config["quantization_config"] = config
    assert words in convert.error(source)


# The formats' own packages pack and decode what follows.


@pytest.fixture(scope="module")
def packers(request):
    folder = request.config.getoption("--packers")
    if folder is None:
        pytest.skip("needs --packers, which `make test-full` passes")
    sys.path.append(str(next(folder.absolute().glob("lib/*/site-packages"))))
    sys.modules.setdefault("datasets", MagicMock(__spec__=ModuleSpec("datasets", None)))  # unused


def weights(shape):
    return torch.randn(shape) / shape[-1] ** 0.5


@pytest.mark.full
@pytest.mark.parametrize(
    "preset, changes, kept_as",
    [
        ("W4A16", {"group_size": 64}, "Q4_0"),
        ("W4A16_ASYM", {"group_size": 32}, "Q5_0"),
        ("W4A16_ASYM", {"group_size": 32, "num_bits": 3}, "Q4_0"),
        ("W8A16", {"group_size": 64}, "Q8_0"),
        ("W8A8", {}, "Q8_0"),
        ("NVFP4", {}, "NVFP4"),
        ("MXFP4", {}, "MXFP4"),
    ],
)
def test_compressed_tensors(hf2q, convert, packers, tmp_path, preset, changes, kept_as):
    from compressed_tensors.compressors import BaseCompressor
    from compressed_tensors.compressors.format import infer_module_format
    from compressed_tensors.quantization import preset_name_to_scheme
    from compressed_tensors.quantization.utils import calculate_qparams, generate_gparam

    scheme = preset_name_to_scheme(preset, ["Linear"])
    scheme.weights = arguments = scheme.weights.model_copy(update=changes)
    format = infer_module_format(torch.nn.Linear, scheme).value
    compressor = BaseCompressor.get_value_from_registry(format)

    def pack(shape):
        state = {"weight": weights(shape)}
        low, high = (
            state["weight"].view(shape[0], -1, arguments.group_size or shape[1]).aminmax(dim=-1)
        )
        if preset == "NVFP4":
            state["weight_global_scale"] = generate_gparam(low.min(), high.max())
        scale, zero = calculate_qparams(low, high, arguments, state.get("weight_global_scale"))
        state |= {"weight_scale": scale if "FP4" in preset else scale.half().float()}
        arrays = compressor.compress(state | {"weight_zero_point": zero}, scheme)
        return arrays, compressor.decompress(arrays, scheme)["weight"].float()

    config = compressed_config(format)
    config["config_groups"]["group_0"] = json.loads(scheme.model_dump_json())
    twin = checkpoint_of("llama", **SIZES)
    source = packed(twin, config, pack)
    # The package gives NVFP4's values as BF16.
    tolerance = 2**-7 if preset == "NVFP4" else 0
    check_conversions(hf2q, convert, tmp_path, source, twin, kept_as, tolerance)


@pytest.mark.full
@pytest.mark.parametrize(
    "format, bits, kept_as",
    [("auto_gptq", 2, "Q4_0"), ("auto_gptq", 3, "Q4_0"), ("auto_gptq", 4, "Q5_0")]
    + [("auto_gptq", 8, None), ("gptqmodel", 4, "Q5_0"), ("auto_awq", 4, "Q5_0")],
)
def test_auto_round(hf2q, convert, packers, tmp_path, format, bits, kept_as):
    from auto_round.export.export_to_awq.utils import WQLinear_GEMM, dequantize_gemm
    from auto_round_extension.torch import qlinear_torch, qlinear_torch_zp

    def pack(shape):
        linear = torch.nn.Linear(shape[1], shape[0], bias=False)
        steps = packing.random_steps(shape, 32, bits).float()
        zeros = torch.randint(1, 2**bits, steps.shape).float()
        if format == "auto_awq":
            layer = WQLinear_GEMM.from_linear(
                linear, bits, 32, scales=steps.T.contiguous(), zeros=zeros.T.contiguous()
            )
            values = dequantize_gemm(layer.qweight, layer.qzeros, layer.scales.float(), bits, 32)
        else:
            module = qlinear_torch_zp if format == "auto_gptq" else qlinear_torch
            layer = module.QuantLinear(bits, 32, shape[1], shape[0], False)
            layer.device = "cpu"
            layer.pack(linear, steps, zeros, None, "cpu")
            values = layer.float()(torch.eye(shape[1]))
        return dict(layer.state_dict()), values.T

    config = gptq_config(bits, quant_method="auto-round", packing_format=f"auto_round:{format}")
    twin = checkpoint_of("llama", **SIZES)
    check_conversions(hf2q, convert, tmp_path, packed(twin, config, pack), twin, kept_as, 0)


@pytest.mark.full
@pytest.mark.parametrize(
    "mode, bits, group, kept_as",
    [("affine", 2, 32, "Q4_1"), ("affine", 3, 64, "Q4_1"), ("affine", 4, 64, "Q4_1")]
    + [("affine", 5, 32, "Q5_1"), ("affine", 6, 64, None), ("affine", 8, 64, None)]
    + [("mxfp4", 4, 32, "MXFP4"), ("nvfp4", 4, 16, "NVFP4"), ("mxfp8", 8, 32, None)],
)
def test_mlx(hf2q, convert, packers, tmp_path, mode, bits, group, kept_as):
    import mlx.core as mx

    def pack(shape):
        codes, *rest = mx.quantize(mx.array(weights(shape).half().numpy()), group, bits, mode)
        wide = [x.astype(mx.float32) if mode == "affine" else x for x in rest]
        values = mx.dequantize(
            codes, *wide, group_size=group, bits=bits, mode=mode, dtype=mx.float32
        )
        arrays = zip(["weight", "scales", "biases"], [codes, *rest], strict=False)
        return {k: torch.tensor(np.array(x)) for k, x in arrays}, torch.tensor(np.array(values))

    twin = checkpoint_of("llama", **SIZES)
    source = packed(twin, mlx_config(bits, group, mode=mode), pack)
    check_conversions(hf2q, convert, tmp_path, source, twin, kept_as)
