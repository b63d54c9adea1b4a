"""The calibration that the small recipes get with no flag."""

import json

import gguf
import numpy as np
import pytest
import tiny
import torch
from checkpoints import UP, Gguf, checkpoint_of
from rewriting import rewrite_gguf
from test_calibration import FAMILIES, divergence

KEY = "hf2q.calibration.xxh128"
Q4_0 = ["--quant", "q4_0"]


def changed(ours, theirs):
    return {
        n for n, t in ours.tensors.items() if t.data.tobytes() != theirs.tensors[n].data.tobytes()
    }


@pytest.mark.parametrize("family", FAMILIES)
def test_every_matmul_is_calibrated_and_no_type_or_norm_changes(convert, family):
    model = checkpoint_of(family)
    plain = convert(model, *Q4_0, "--no-calibration")
    assert KEY not in plain.keys and "calibrating" not in convert.log
    ours = convert(model, *Q4_0, "--threads", 1)
    assert KEY in ours.keys and "warning" not in convert.log
    assert ours.types == plain.types and "hf2q.channels_rescaled" not in ours.keys
    small = {n for n, t in ours.types.items() if t in {"Q4_0", "Q6_K"} and "embd" not in n}
    assert changed(ours, plain) == small
    assert not changed(ours, convert(model, *Q4_0, "--threads", 3))


def test_a_model_with_outlier_channels_comes_out_closer(convert, our_logits):
    model, tokens = checkpoint_of(), tiny.random_tokens(100)
    for name, tensor in model.tensors.items():
        if "layernorm" in name:
            tensor *= torch.where(torch.arange(len(tensor)) % 16 == 0, 4, 0.25)

    def logits(*flags):
        convert(model, *flags)
        return our_logits(convert.output, tokens)

    exact = logits()
    plain = divergence(exact, logits(*Q4_0, "--no-calibration"))
    assert divergence(exact, logits(*Q4_0)) < 0.75 * plain


@pytest.mark.parametrize(
    "recipe, is_calibrated", [("q5_0", True), ("q5_k_m", True), ("q5_1", False), ("q6_k", False)]
)
def test_only_recipes_below_6_bits_are_calibrated(convert, recipe, is_calibrated):
    assert (KEY in convert(checkpoint_of(), "--quant", recipe).keys) == is_calibrated


@pytest.mark.parametrize("template", ["", "{{ raise_exception('no') }}", "{% broken"])
def test_without_a_usable_template_the_text_is_plain(convert, template):
    model = checkpoint_of()
    templated = convert(model, *Q4_0)
    model.files["tokenizer_config.json"] = {"eos_token": "<|im_end|>"}
    bare = convert(model, *Q4_0)
    assert "calibrating with" in convert.log and changed(bare, templated)
    model.files["tokenizer_config.json"]["chat_template"] = template
    assert not changed(convert(model, *Q4_0), bare)


def test_an_expert_that_the_text_misses_uses_its_layers_mean(convert):
    model = checkpoint_of("minimax_m2")
    [bias] = [t for n, t in model.tensors.items() if ".0." in n and "correction_bias" in n]
    bias[:2] = -100
    for name, tensor in model.tensors.items():
        if ".experts.1." in name:
            tensor.copy_(model.tensors[name.replace(".experts.1.", ".experts.0.")])
    name = "blk.0.ffn_up_exps.weight"
    ours, plain = (convert(model, *Q4_0, *f).values(name) for f in ([], ["--no-calibration"]))
    assert np.array_equal(ours[0], ours[1]) and not np.array_equal(ours[0], plain[0])


def test_a_matrix_on_the_types_grid_is_rounded_plainly(convert):
    model, kind = checkpoint_of(), gguf.GGMLQuantizationType.Q4_0
    values = gguf.dequantize(gguf.quantize(model.tensors[UP].numpy(), kind), kind)
    model.tensors[UP] = torch.from_numpy(values).bfloat16()
    ours = convert(model, *Q4_0)
    assert "without calibration: blk.0.ffn_up.weight\n" in convert.log
    differing = changed(ours, convert(model, *Q4_0, "--no-calibration"))
    assert "blk.0.ffn_up.weight" not in differing and "blk.1.ffn_up.weight" in differing


def test_a_file_without_a_tokenizer_is_rounded_plainly(convert, tmp_path):
    keys = {key: None for key in convert(checkpoint_of()).keys if key.startswith("tokenizer.")}
    file = convert(rewrite_gguf(convert.output, tmp_path / "bare.gguf", keys), *Q4_0)
    assert KEY not in file.keys and "which needs a tokenizer" in convert.log


def test_a_model_that_overflows_on_the_text_still_converts(convert):
    model = checkpoint_of()
    model.tensors["model.layers.1.post_attention_layernorm.weight"] *= 1e30
    ours = convert(model, *Q4_0)
    assert "warning: calibration stopped after 7 matrices" in convert.log
    differing = changed(ours, convert(model, *Q4_0, "--no-calibration"))
    assert {name[:5] for name in differing} == {"blk.0"}


def test_a_file_made_without_calibration_stays_until_it_is_forced(hf2q, tmp_path):
    """Such a file and its receipt are what 0.1.0 wrote with no flag."""
    folder, output = checkpoint_of().save(tmp_path / "model"), tmp_path / "model.gguf"
    hf2q("convert", folder, "-o", output, "--no-calibration")
    before = output.read_bytes()
    assert json.loads(output.with_suffix(".gguf.receipt.json").read_text())["receipt_version"] == 1
    log = hf2q("convert", folder, "-o", output).stderr
    assert "made without calibration" in log and output.read_bytes() == before
    hf2q("convert", folder, "-o", output, "--force")
    assert KEY in Gguf(output).keys
    assert (
        "other options" in hf2q("convert", folder, "-o", output, "--no-calibration", code=2).stderr
    )


def test_in_the_store_only_the_default_has_the_recipes_name(hf2q, tmp_path):
    folder = checkpoint_of().save(tmp_path / "model")
    names = [
        hf2q("convert", folder, *flags, state_root=tmp_path).stdout
        for flags in ([], ["--no-calibration"], ["--no-calibration", "--quant", "q8_0"])
    ]
    assert ["uncalibrated" in name for name in names] == [False, True, False]
