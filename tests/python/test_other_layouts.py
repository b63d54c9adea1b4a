"""Files as MLX and Ollama store them give the original's results, or are refused by name."""

import json
import re
import shutil

import numpy as np
import pytest
import tiny
import torch
import vocabularies
from checkpoints import UP, Gguf, add_mtp_head, assert_same_values, checkpoint_of
from rewriting import rewrite_gguf
from safetensors.torch import load_file, save_file
from text_driver import RefusedError, TextDriver

TOKENS = tiny.random_tokens(12)
FILTER = "model.layers.0.linear_attn.conv1d.weight"
PROJECTIONS = {"w1": "gate_proj", "w3": "up_proj", "w2": "down_proj"}


def in_mlx_layout(tensors, family):
    stack = ".experts.switch_glu." if family.startswith("gemma") else ".switch_mlp."
    result, experts = {}, {}
    for name, tensor in tensors.items():
        name = name.replace("model.language_model.", "model.")
        if name.startswith("model.visual."):
            moved = tensor.movedim(1, -1) if tensor.ndim == 5 else tensor
            result[name.replace("model.visual", "vision_tower")] = moved
            continue
        if family.startswith(("qwen35", "gemma")):
            name = f"language_model.{name}"
        if match := re.fullmatch(r"(.*)\.experts\.(\d+)\.(\w+)\.weight", name):
            stacked = f"{match[1]}{stack}{PROJECTIONS.get(match[3], match[3])}.weight"
            experts.setdefault(stacked, {})[int(match[2])] = tensor
        elif match := re.fullmatch(r"(.*)\.experts\.(\w+)_proj", name):
            parts = match[2].split("_")
            for part, half in zip(parts, tensor.chunk(len(parts), dim=1), strict=True):
                result[f"{match[1]}{stack}{part}_proj.weight"] = half
        elif "conv1d" in name:
            result[name] = tensor.transpose(1, 2)
        else:
            shifted = family.startswith("qwen35") and "norm" in name and "linear_attn" not in name
            result[name] = tensor + 1 if shifted else tensor
    for name, matrices in experts.items():
        result[name] = torch.stack([matrices[index] for index in sorted(matrices)])
    return result


@pytest.mark.parametrize(
    "family", ["qwen35", "qwen35_moe", "qwen3_moe", "minimax_m2", "gemma4_moe"]
)
def test_an_mlx_checkpoint_gives_the_originals_logits(convert, our_logits, family):
    source = checkpoint_of(family)
    source.tensors = in_mlx_layout(source.tensors, family)
    convert(source)
    assert "MLX's layout" in convert.log
    expected = tiny.logits_of(tiny.make_model(family), TOKENS)
    assert np.abs(our_logits(convert.output, TOKENS) - expected).max() < 1e-3


@pytest.mark.parametrize("family", ["qwen35", "qwen3_vl"])
def test_an_mlx_vision_tower_is_the_originals(convert, seeing, tmp_path, family):
    checkpoint, model = seeing(family)
    folder = shutil.copytree(checkpoint.folder, tmp_path / "mlx")
    tensors = in_mlx_layout(load_file(checkpoint.folder / "model.safetensors"), family)
    tensors = {name: tensor.contiguous().clone() for name, tensor in tensors.items()}
    save_file(tensors, folder / "model.safetensors", {"format": "mlx"})
    assert_same_values(convert(folder), Gguf(model))
    ours, original = (
        convert.output.with_name("tiny-mmproj.gguf"),
        model.with_name("model-mmproj.gguf"),
    )
    assert_same_values(Gguf(ours), Gguf(original))


def test_what_is_in_doubt_in_an_mlx_checkpoint_is_named(convert):
    source = checkpoint_of("qwen35")
    source.tensors[FILTER] = source.tensors[FILTER].transpose(1, 2)
    assert f"{FILTER} has MLX's shape" in convert.error(source)

    source = checkpoint_of("qwen35")
    add_mtp_head(source)
    source.tensors = in_mlx_layout(source.tensors, "qwen35")
    assert "qwen35.nextn_predict_layers" not in convert(source).keys
    assert "MTP head is left out" in convert.log


@pytest.mark.parametrize(
    "reshape",
    [lambda x: x[..., None], lambda x: x[:, None], lambda x: x.reshape(x.shape[::-1])],
    ids=["trailing one", "inner one", "transposed"],
)
def test_a_tensor_with_only_the_right_count_is_misshapen(hf2q, convert, tmp_path, reshape):
    source = checkpoint_of("llama")
    convert(source)
    name = "blk.0.ffn_up.weight"
    path = rewrite_gguf(
        convert.output, tmp_path / "x.gguf", reshape=lambda n, x: reshape(x) if n == name else x
    )
    assert f"{name} has shape" in hf2q("info", path, code=3).stderr
    source.tensors[UP] = reshape(source.tensors[UP])
    assert f"{UP} has shape" in convert.error(source)


def ollama_qwen(original, target, **keys):
    own = Gguf(original).keys
    architecture = own["general.architecture"]
    interval = own[f"{architecture}.full_attention_interval"]
    period = [0] * (interval - 1) + [own[f"{architecture}.attention.head_count_kv"]]
    keys = {
        "attention.head_count_kv": period * (own[f"{architecture}.block_count"] // interval),
        "rope.dimension_sections": own[f"{architecture}.rope.dimension_sections"][:3],
        "full_attention_interval": None,
        "ssm.v_head_reordered": True,
    } | keys
    return rewrite_gguf(
        original,
        target,
        {f"{architecture}.{key}": value for key, value in keys.items()},
        rename=lambda name: name.replace("ssm_dt.bias", "ssm_dt"),
        extra=["v.blk.0.attn_q.weight", "mtp.fc.weight"],
    )


@pytest.mark.parametrize("family", ["qwen35", "qwen35_moe"])
def test_ollamas_qwen_gives_the_originals_logits(hf2q, convert, our_logits, tmp_path, family):
    ours = convert(checkpoint_of(family))
    original = convert.output
    blob = ollama_qwen(original, tmp_path / "sha256-0123")
    assert (our_logits(blob, TOKENS) == our_logits(original, TOKENS)).all()
    log = hf2q("info", blob).stderr
    assert "vision tower" in log and "MTP head" in log
    assert_same_values(convert(blob), ours)

    for keys, words in [
        ({"ssm.v_head_reordered": False}, "v_head_reordered is false"),
        ({"attention.head_count_kv": [0, 1, 0, 2]}, "head_count_kv must give"),
    ]:
        assert words in hf2q("info", ollama_qwen(original, tmp_path / "x", **keys), code=3).stderr


def test_ollamas_gemma_gives_the_originals_logits(convert, our_logits, tmp_path):
    convert(checkpoint_of("gemma4_moe"))
    blob = rewrite_gguf(
        convert.output,
        tmp_path / "blob",
        rename=lambda name: name.replace("ffn_down_exps.scale", "ffn_gate_inp.per_expert_scale"),
        extra=["v.patch_embd.weight", "mm.input_projection.weight", "a.conv1d.0.weight"],
    )
    assert (our_logits(blob, TOKENS) == our_logits(convert.output, TOKENS)).all()


def test_only_families_with_towers_may_bundle_one(hf2q, tiny_gguf, tmp_path):
    path = rewrite_gguf(tiny_gguf, tmp_path / "x.gguf", extra=["v.blk.0.attn_q.weight"])
    assert "would not use: v.blk.0" in hf2q("info", path, code=3).stderr


def without_our_keys(path):
    return {key: None for key in Gguf(path).keys if key.startswith("hf2q.")}


def test_ollamas_stop_tokens_are_honoured(hf2q, tiny_gguf, tmp_path):
    keys = without_our_keys(tiny_gguf) | {"tokenizer.ggml.eos_token_ids": list(range(320))}
    flags = ["--raw", "--prompt", "Hello", "--max-tokens", 8, "--temperature", 0]
    path = rewrite_gguf(tiny_gguf, tmp_path / "x.gguf", keys)
    assert hf2q("generate", tiny_gguf, *flags).stdout.strip()
    assert not hf2q("generate", path, *flags).stdout.strip()


@pytest.mark.parametrize("rule", [None, "default"])
def test_llama_3_is_known_by_its_markers_where_no_rule_is_named(
    hf2q, build_dir, tiny_gguf, tmp_path, rule
):
    from tokenizers import Tokenizer

    # The first tokens of the real vocabulary are a vocabulary too, and quick to rewrite.
    whole = json.loads(vocabularies.llama3().to_str())
    model = whole["model"]
    model["vocab"] = kept = {text: id for text, id in model["vocab"].items() if id < 3000}
    model["merges"] = [m for m in model["merges"] if {*m, "".join(m)} <= kept.keys()]
    reference = Tokenizer.from_str(json.dumps(whole | {"added_tokens": [], "post_processor": None}))
    reference.add_special_tokens(["<|begin_of_text|>", "<|start_header_id|>"])
    reference.save(str(tmp_path / "tokenizer.json"))

    texts = vocabularies.VARIED_TEXTS + vocabularies.random_texts(100, 5)
    with TextDriver(build_dir) as driver:
        ours = tmp_path / "ours.gguf"
        driver.load_checkpoint(tmp_path, 3002, ours)
        keys = without_our_keys(ours) | {"tokenizer.ggml.pre": rule}
        driver("load", path=rewrite_gguf(ours, tmp_path / "old.gguf", keys))
        expected = [e.ids for e in reference.encode_batch(texts, add_special_tokens=False)]
        assert driver("encode", texts=texts) == expected

        other = rewrite_gguf(tiny_gguf, tmp_path / "other.gguf", {"tokenizer.ggml.pre": rule})
        with pytest.raises(RefusedError, match="does not say how its tokenizer splits") as refusal:
            driver("load", path=other)
    remedy = str(refusal.value).split("`")[1].replace("NAME", "qwen2").split()[1:]
    hf2q(*remedy, other, "--in-place")
    hf2q("info", other)
