"""llama.cpp as an oracle: it runs our files, we run its files, and we quantize no worse."""

import re
import subprocess
from pathlib import Path

import gguf
import numpy as np
import pytest
import tiny
import torch

pytestmark = pytest.mark.full

BENCH = Path(__file__).resolve().parents[2] / "bench"
TOKENS = tiny.random_tokens()
RECIPES = ["f16", "bf16", "q8_0", "q6_k", "q5_k_m", "q5_k_s", "q5_1", "q5_0", "q4_k_m", "q4_k_s"]
RECIPES += ["q4_1", "q4_0", "iq4_nl", "iq4_xs", "q3_k_l", "q3_k_m", "q3_k_s", "q2_k", "mxfp4"]

# Where llama.cpp cannot run a tiny config. It ignores Mistral's window, and it takes DeepSeek-V4's
# attention cache for the indexer's if their heads are of one size. It always truncates YaRN.
CHANGES = {"mistral": {"sliding_window": None}, "deepseek4": {"head_dim": 256}}
CHANGES["inkling2_loop"] = {"n_routed_experts": 8, "num_experts_per_tok": 3}  # so that it routes
CHANGES["gpt_oss"] = {"rope_scaling": tiny.CONFIGS["gpt_oss"]["rope_scaling"] | {"truncate": True}}


def tolerance(family):
    """llama.cpp computes Gemma's GELU from a table of f16 values."""
    return 1e-2 if family.startswith("gemma") else 1e-3


class Peer:
    def __init__(self, python):
        self.python = python

    def run(self, script, *arguments):
        command = [str(word) for word in [self.python, BENCH / script, *arguments]]
        result = subprocess.run(command, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def log_probabilities(self, model):
        self.run("llama_cpp_peer.py", "score", model, model.with_suffix(".npy"), *TOKENS)
        return np.load(model.with_suffix(".npy"))

    def quantize(self, model, *recipes, flags=()):
        folder = model.with_suffix(".peer")
        folder.mkdir()
        self.run("llama_cpp_peer.py", "quantize", model, folder, *recipes, *flags)
        return [folder / f"{recipe}.gguf" for recipe in recipes]


@pytest.fixture(scope="module")
def peer(peer_python):
    return Peer(peer_python)


@pytest.fixture
def convert(hf2q, tmp_path):
    def run(recipe):
        path = tmp_path / f"{recipe}.gguf"
        hf2q("convert", tmp_path / "checkpoint", "--quant", recipe, "--no-calibration", "-o", path)
        return path

    return run


def widened(family, layers=None):
    """Changes to a config that give it rows of 256, and as many layers as a recipe tells apart."""
    config = tiny.CONFIGS[family]
    widths = ["hidden_size", "intermediate_size", "moe_intermediate_size"]
    widths += ["shared_expert_intermediate_size"]
    changes = {key: 256 for key in widths if key in config} | CHANGES.get(family, {})
    changes["num_attention_heads"] = 8
    if "linear_num_heads" in config:
        changes |= {"linear_num_heads": 8, "num_key_value_heads": 8}
    if family == "inkling2_loop":
        changes["swa_num_attention_heads"] = 4
    if family == "granite_hybrid":
        changes["shared_intermediate_size"] = 256
    if layers is not None:
        if "mlp_layer_types" in config:
            changes["mlp_layer_types"] = ["dense"] + ["sparse"] * (layers - 1)
        changes["num_hidden_layers"] = layers
        for key in {"layer_types", "compress_ratios", "hybrid_override_pattern"} & config.keys():
            changes[key] = (config[key] * layers)[-layers:]
    return changes


def errors(logits, log_probabilities):
    """The largest error at each position."""
    return np.abs(torch.tensor(logits).log_softmax(-1).numpy() - log_probabilities).max(axis=1)


def tensors_of(path):
    return {tensor.name: tensor for tensor in gguf.GGUFReader(path).tensors}


@pytest.mark.parametrize("family", tiny.CONFIGS)
def test_it_runs_our_file_as_transformers_runs_the_checkpoint(family, peer, convert, tmp_path):
    model = tiny.save_checkpoint(family, tmp_path / "checkpoint", **CHANGES.get(family, {}))
    found = errors(tiny.logits_of(model, TOKENS), peer.log_probabilities(convert("f32")))
    assert found.max() < tolerance(family)


@pytest.mark.parametrize("family", tiny.CONFIGS)
def test_we_run_its_quantization(family, peer, convert, our_logits, tmp_path):
    """It runs the file decoded to F32, since its quantized matmuls round the activations too."""
    tiny.save_checkpoint(family, tmp_path / "checkpoint", **widened(family))
    [quantized] = peer.quantize(convert("f32"), "q4_k_m")
    [decoded] = peer.quantize(quantized, "f32")
    ours = our_logits(quantized, TOKENS, cache_rounding=family != "deepseek4")
    found = errors(ours, peer.log_probabilities(decoded))
    assert found.max() < tolerance(family)


def test_we_run_its_files_of_1_to_3_bits(peer, convert, our_logits, tmp_path):
    """Fast back ends round activations, and may stray as far as its quantized matmuls do."""
    tiny.save_checkpoint("qwen3_moe", tmp_path / "checkpoint", **widened("qwen3_moe"))
    source, types = convert("f32"), set()
    importance = {
        name: np.ones(tensor.n_elements // tensor.shape[1], np.float32)
        for name, tensor in tensors_of(source).items()
        if len(tensor.shape) > 1
    }
    np.savez(tmp_path / "importance.npz", **importance)
    recipes = ["iq2_xxs", "iq2_xs", "iq2_m", "iq3_xxs", "iq3_s"]
    recipes += ["iq1_s", "iq1_m", "tq1_0", "tq2_0", "q1_0", "q2_0"]
    for path in peer.quantize(
        source, *recipes, flags=["--importance", tmp_path / "importance.npz"]
    ):
        if path.stem != "q2_0":  # which the gguf package cannot open
            types |= {tensor.tensor_type.name for tensor in tensors_of(path).values()}
        exact = peer.log_probabilities(peer.quantize(path, "f32")[0])
        assert errors(our_logits(path, TOKENS), exact).max() < tolerance("qwen3_moe"), path.name
        theirs = np.median(errors(peer.log_probabilities(path), exact))
        assert np.median(errors(our_logits(path, TOKENS, "cpu"), exact)) <= theirs, path.name
    assert types >= {"IQ2_XXS", "IQ2_XS", "IQ2_S", "IQ3_XXS", "IQ3_S"}
    assert types >= {"IQ1_S", "IQ1_M", "TQ1_0", "TQ2_0", "Q1_0"}


@pytest.mark.parametrize(
    "name, size, block_bytes",
    [("q1_0", 128, 18), ("q2_0", 64, 18), ("tq1_0", 256, 54), ("tq2_0", 256, 66)]
    + [("iq1_s", 256, 50), ("iq1_m", 256, 56), ("nvfp4", 64, 36), ("f8_e4m3", 1, 1)],
)
def test_any_bytes_decode_to_its_bits(name, size, block_bytes, peer, build_dir, tmp_path):
    data = np.random.default_rng(0).bytes(4096 * block_bytes)
    (tmp_path / "in").write_bytes(data)
    peer.run("llama_cpp_peer.py", "decode", tmp_path / "in", name, 4096 * size, tmp_path / "o.npy")
    theirs = np.load(tmp_path / "o.npy")
    output = subprocess.check_output([build_dir / "codec_driver", "decode", name], input=data)
    ours, is_number = np.frombuffer(output, np.float32), ~np.isnan(theirs)
    np.testing.assert_array_equal(np.isnan(ours), ~is_number)
    np.testing.assert_array_equal(ours[is_number].view("u4"), theirs[is_number].view("u4"))


@pytest.mark.parametrize("is_weighted", [False, True])
@pytest.mark.parametrize("name", ["IQ2_XXS", "IQ2_XS", "IQ2_S", "IQ3_XXS", "IQ3_S"])
def test_a_codebook_type_has_less_error_than_its_own(name, is_weighted, peer, build_dir, tmp_path):
    kind, random = gguf.GGMLQuantizationType[name], np.random.default_rng(0)
    values = (0.05 * random.standard_t(12, (256, 1024))).astype(np.float32)
    weights = random.lognormal(0, 1.5 * is_weighted, 1024).astype(np.float32)
    np.savez(tmp_path / "in.npz", values=values, importance=weights)
    peer.run("llama_cpp_peer.py", "encode", tmp_path / "in.npz", int(kind), tmp_path / "theirs")
    command = [build_dir / "codec_driver", "encode", kind.name]
    command += map(str, weights) if is_weighted else []
    ours = subprocess.check_output(command, input=values.tobytes())

    def error(blocks):
        decoded = gguf.dequantize(np.frombuffer(blocks, np.uint8), kind).reshape(values.shape)
        return (weights * np.square(decoded - values)).mean()

    ratio = error(ours) / error((tmp_path / "theirs").read_bytes())
    print(f"{name}: {ratio:.2f} of its error")
    assert ratio < 1


def test_it_runs_our_auto_file_of_under_3_bits(peer, hf2q, our_logits, tmp_path):
    tiny.save_checkpoint("llama", tmp_path, **widened("llama"))
    flags = ["--quant", "auto", "--target-bpw", 2.9, "--imatrix-corpus", __file__]
    hf2q("convert", tmp_path, *flags, "-o", path := tmp_path / "auto.gguf")
    assert any(
        tensor.tensor_type.name[:3] in {"IQ2", "IQ3"} for tensor in tensors_of(path).values()
    )
    exact = peer.log_probabilities(peer.quantize(path, "f32")[0])
    assert errors(our_logits(path, TOKENS), exact).max() < tolerance("llama")
    assert np.median(errors(our_logits(path, TOKENS), peer.log_probabilities(path))) < 0.1


# The tensors for which docs/converting.md says that the types differ, and why.
OTHER_TYPES = {
    "deepseek4": r"_ape\.",
    "qwen4_exp": r"ple_conv1d\.|hc_ffn_down\.",
    "inkling2_loop": r"^q[45]_k_m .*ffn_down_exps\.",
    "nemotron_h": r"^(iq4_nl|iq4_xs|q2_k) .*attn_v\.",
    "lfm2_moe": r"^(iq4_nl|iq4_xs|q2_k) .*attn_v\.",
    "glm5_next": r"hc_|attn_(q_a|q_b|kv_a_mqa|k_b|v_b)\.",
}


@pytest.mark.parametrize("family", tiny.CONFIGS)
def test_each_recipe_gives_each_tensor_the_type_that_it_does(family, peer, convert, tmp_path):
    tiny.save_checkpoint(family, tmp_path / "checkpoint", **widened(family, layers=9))
    differences = []
    for recipe, path in zip(RECIPES, peer.quantize(convert("f32"), *RECIPES), strict=True):
        ours, theirs = tensors_of(convert(recipe)), tensors_of(path)
        assert ours.keys() == theirs.keys()
        differences += [
            f"{recipe} {name}: {ours[name].tensor_type.name}, not {tensor.tensor_type.name}"
            for name, tensor in theirs.items()
            if ours[name].tensor_type != tensor.tensor_type
        ]
    if family in OTHER_TYPES:
        differences = [line for line in differences if not re.search(OTHER_TYPES[family], line)]
    assert not differences, "\n".join(differences)


def test_each_type_has_less_error_than_its_own(peer, convert, tmp_path):
    tiny.save_checkpoint("qwen3_moe", tmp_path / "checkpoint", **widened("qwen3_moe"))
    source, recipes = convert("f32"), RECIPES[2:]
    original, compared = tensors_of(source), set()

    def error(tensor):
        values = gguf.dequantize(tensor.data, tensor.tensor_type)
        return np.square(values - original[tensor.name].data).mean()

    for recipe, path in zip(recipes, peer.quantize(source, *recipes), strict=True):
        theirs = tensors_of(path)
        for name, tensor in tensors_of(convert(recipe)).items():
            assert error(tensor) <= error(theirs[name]), (recipe, name)
            compared.add(tensor.tensor_type.name)
    assert len(compared - {"F32", "F16"}) == 13


def test_our_q4_k_m_is_closer_to_a_real_model_than_its_own(
    peer, smollm_checkpoint, build_dir, tmp_path
):
    flags = ["--chunks=8", "--recipes=q4_k_m", "--methods", "llama.cpp", "hf2q+uncalibrated"]
    flags += ["hf2q", "--keep", tmp_path]
    table = peer.run("convert.py", smollm_checkpoint, *flags, "--build-dir", build_dir)
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()[5:]]
    divergence = {row[1]: float(row[-2]) for row in rows}
    assert 0 < divergence["hf2q"] < divergence["hf2q+uncalibrated"] <= divergence["llama.cpp"]
