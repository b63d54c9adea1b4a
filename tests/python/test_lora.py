"""Adapters that run unmerged, against PEFT's logits; and those that are refused."""

import functools
import re
import shutil
import subprocess

import numpy as np
import pytest
import tiny
import torch
from adapters import change_config, gguf_factors, save_adapter, write_gguf_adapter
from conftest import GPUS
from rewriting import rewrite_gguf
from safetensors.torch import load_file, save_file

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

TOKENS = tiny.random_tokens(12)
QUICK = ["llama", "phi3", "qwen35", "qwen3_next", "gemma4_e2b", "deepseek3", "granite_hybrid"]

# PEFT takes an MLP's names for those of the routed experts too, and cannot adapt DeepSeek-V4's
# grouped matrix or Nemotron's Mamba output.
MLP = "mlp.*(gate|up|down)_proj"
LEFT_OUT = dict.fromkeys(["qwen3_next", "glm4_moe", "deepseek3"], MLP)
LEFT_OUT |= {"deepseek4": "o_a_proj", "nemotron_h": "out_proj", "muse_glimmer": "vis|embed_tokens"}
LEFT_OUT["qwen4_exp"] = "vis|ngram_embedding"
LEFT_OUT["inkling2_loop"] = "embed_tokens"


@pytest.fixture(scope="module")
def base(hf2q, tmp_path_factory):
    @functools.cache
    def make(family, quant="f32"):
        folder = tmp_path_factory.mktemp(family)
        tiny.save_checkpoint(family, folder / "tiny")
        hf2q(
            "convert",
            folder / "tiny",
            "--quant",
            quant,
            "--no-calibration",
            "-o",
            folder / "m.gguf",
        )
        return folder / "m.gguf"

    return make


def every_matrix(model, but=None):
    kinds = (torch.nn.Linear, torch.nn.Embedding)
    names = [name for name, module in model.named_modules() if isinstance(module, kinds)]
    return "|".join(name for name in names if not re.search(but or "vis", name))


@pytest.fixture
def check(our_logits):
    """Each adapter, and the base, has PEFT's logits alone and in a batch with all the others."""

    def against(path, models, device="reference"):
        first = next(iter(models.values()))
        with first.disable_adapter():
            expected = [tiny.logits_of(first, TOKENS)]
        expected += [tiny.logits_of(model, TOKENS) for model in models.values()]
        assert all(np.abs(own - expected[0]).max() > 0.02 for own in expected[1:])
        rounds = first.config.model_type != "deepseek_v4"
        ours = our_logits(path, TOKENS, device, rounds, adapters=list(models))
        errors = np.abs(ours - np.concatenate(expected * 2))
        assert errors.max() < (1e-3 if device == "reference" else 0.02)

    return against


@pytest.mark.parametrize(
    "family",
    [
        pytest.param(name, marks=[] if name in QUICK else [pytest.mark.full])
        for name in tiny.CONFIGS
    ],
)
def test_an_update_of_every_matrix_has_pefts_logits(base, check, tmp_path, family):
    model = tiny.make_model(family)
    model = save_adapter(tmp_path, model, target_modules=every_matrix(model, LEFT_OUT.get(family)))
    check(base(family), {tmp_path: model})


@pytest.mark.parametrize("device", ["reference", "cpu", *GPUS])
def test_unlike_adapters_have_pefts_logits_alone_and_in_one_batch(base, check, tmp_path, device):
    kinds = [
        {"target_modules": "all-linear"},
        {"target_modules": ["q_proj", "v_proj", "lm_head"], "use_rslora": True, "r": 4},
        {
            "target_modules": ["k_proj", "up_proj", "down_proj", "embed_tokens"],
            "rank_pattern": {"^model.layers.1.mlp.up_proj": 1, "up_proj": 5, "proj": 2},
            "alpha_pattern": {r"0\.self_attn\.k_proj": 50.5, "embed_tokens": 3},
            "save_embedding_layers": True,
        },
    ]
    models = {
        tmp_path / str(seed): save_adapter(tmp_path / str(seed), "llama", seed, **options)
        for seed, options in enumerate(kinds)
    }
    check(base("llama"), models, device)


def test_adapters_in_16_bits_and_in_older_files(base, check, tmp_path):
    models = {}
    for dtype in [torch.bfloat16, torch.float16]:
        folder = tmp_path / str(dtype)
        models[folder] = model = save_adapter(folder, "llama", target_modules="all-linear")
        for parameter in model.parameters():
            if parameter.requires_grad:
                parameter.data = parameter.data.to(dtype).float()
        tensors = {
            k: v.to(dtype) for k, v in load_file(folder / "adapter_model.safetensors").items()
        }
        (folder / "adapter_model.safetensors").unlink()
        torch.save(tensors, folder / "adapter_model.bin")
    check(base("llama"), models)


def test_a_gguf_adapter_has_pefts_logits(base, check, tmp_path):
    model = tiny.make_model("llama")
    model = save_adapter(tmp_path, model, target_modules=every_matrix(model))
    factors = gguf_factors(model)
    doubled = {name: values * (2 if name.endswith("b") else 1) for name, values in factors.items()}
    paths = [
        write_gguf_adapter(tmp_path / "plain.gguf", factors),
        write_gguf_adapter(tmp_path / "no alpha.gguf", doubled, alpha=0),
    ]
    check(base("llama"), dict.fromkeys(paths, model))


@pytest.mark.full
def test_llama_cpp_reads_a_gguf_adapter_as_we_do(base, our_logits, llama_program, tmp_path):
    model = save_adapter(tmp_path, "llama", target_modules="all-linear")
    adapter = write_gguf_adapter(tmp_path / "adapter.gguf", gguf_factors(model), dtype=np.float16)
    words = ["-m", base("llama"), "--lora", adapter, "-o", tmp_path / "merged.gguf", "-t", "1"]
    subprocess.run([llama_program("llama-export-lora"), *words], check=True, capture_output=True)
    theirs = our_logits(tmp_path / "merged.gguf", TOKENS)
    plain, ours = np.split(our_logits(base("llama"), TOKENS, adapters=[adapter]), 4)[:2]
    # It writes the merged matrices as F16.
    assert np.abs(ours - theirs).max() < 0.01 < 0.1 < np.abs(plain - theirs).max()


@pytest.fixture
def refusal(hf2q, base):
    def of(adapter, model=None, code=3):
        words = ["serve", model or base("llama"), "--port=0", "--device=cpu", f"--lora=x={adapter}"]
        return hf2q(*words, code=code, timeout=60).stderr

    return of


def change_tensors(folder, change):
    path = folder / "adapter_model.safetensors"
    save_file({name: tensor.clone() for name, tensor in change(load_file(path)).items()}, path)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"use_dora": True}, "use_dora"),
        ({"modules_to_save": ["lm_head"]}, "lm_head.weight whole (modules_to_save)"),
        ({"lora_bias": True}, "lora_bias"),
        ({"trainable_token_indices": [3]}, "trainable_token_indices"),
    ],
)
def test_an_option_that_cannot_be_applied_is_refused(refusal, tmp_path, options, words):
    save_adapter(tmp_path, "llama", target_modules=["q_proj"], **options)
    assert words in refusal(tmp_path)


def test_trained_biases_are_refused(base, refusal, tmp_path):
    save_adapter(tmp_path, "qwen2", target_modules=["q_proj"], bias="lora_only")
    assert "q_proj.bias whole" in refusal(tmp_path, base("qwen2"))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"hidden_size": 32}, "layers.0.self_attn.q_proj is ["),
        ({"num_hidden_layers": 3}, "layers.2.self_attn.q_proj, which is no matrix"),
    ],
)
def test_an_adapter_for_another_model_is_refused(refusal, tmp_path, changes, words):
    save_adapter(tmp_path, tiny.make_model("llama", **changes), target_modules=["q_proj"])
    assert words in refusal(tmp_path)


def test_a_target_outside_the_model_is_refused_unless_it_is_zero(base, check, refusal, tmp_path):
    def add(module, value):
        pair = {"A": torch.ones(9, 3, 2, 2), "B": torch.full((8, 9, 1, 1), value)}
        more = {f"base_model.model.{module}.lora_{k}.weight": v for k, v in pair.items()}
        change_tensors(tmp_path, lambda tensors: tensors | more)

    model = save_adapter(tmp_path, "llama", target_modules=["q_proj"])
    add("vision_tower.q_proj", 0.0)
    check(base("llama"), {tmp_path: model})
    add("vision_tower.q_proj", 1.0)
    assert "vision_tower.q_proj, which is no matrix" in refusal(tmp_path)
    add("model.layers.0.mlp.experts.3.up_proj", 1.0)
    assert "a routed expert, model.layers.0.mlp.experts.3.up_proj" in refusal(tmp_path)


@pytest.mark.parametrize("quant", ["f16", "q4_0"])
def test_a_saved_embedding_must_be_the_models(base, our_logits, refusal, tmp_path, quant):
    def change_one_row(tensors):
        tensors["base_model.model.model.embed_tokens.base_layer.weight"][300] *= -1
        return tensors

    save_adapter(tmp_path, "llama", target_modules=["embed_tokens"], save_embedding_layers="auto")
    plain, adapted = our_logits(base("llama", quant), [1], adapters=[tmp_path])[:2]
    assert np.abs(plain - adapted).max() > 0.01
    change_tensors(tmp_path, change_one_row)
    assert "embed_tokens.weight whole" in refusal(tmp_path, base("llama", quant))


def test_a_damaged_adapter_is_refused(refusal, tmp_path):
    save_adapter(good := tmp_path / "good", "llama", target_modules=["q_proj"])
    for index, (change, words) in enumerate(
        [
            (
                lambda all: {k: v for k, v in all.items() if "lora_B" not in k},
                "only one of the two",
            ),
            (lambda all: {k: v * np.inf for k, v in all.items()}, "not finite"),
            (lambda all: {k: v[None] for k, v in all.items()}, "are not a rank-9 update"),
            (lambda all: {}, "changes nothing"),
        ]
    ):
        change_tensors(folder := shutil.copytree(good, tmp_path / str(index)), change)
        assert words in refusal(folder)
    assert "name the adapter's folder" in refusal(good / "adapter_model.safetensors")
    assert "adapter_config.json" in refusal(tmp_path)
    assert "is not a file" in refusal(tmp_path / "absent")
    change_config(good, rank_pattern={"(": 3})
    assert "not a regular expression" in refusal(good)


def test_a_gguf_that_cannot_be_applied_is_refused(base, refusal, tmp_path):
    def of(tensors, **options):
        return refusal(write_gguf_adapter(tmp_path / "adapter.gguf", tensors, **options))

    def pair(weight, a=(2, 64), b=(64, 2)):
        return {f"{weight}.weight.lora_a": np.ones(a), f"{weight}.weight.lora_b": np.ones(b)}

    good = pair("blk.0.attn_q")
    assert "architecture is qwen2, and not llama" in of(good, architecture="qwen2")
    assert "activated LoRA" in of(good, keys={"adapter.alora.invocation_tokens": [1]})
    assert "output_norm.weight is not a LoRA" in of(good | {"output_norm.weight": np.ones(64)})
    assert "blk.9.attn_q.weight, which the model lacks" in of(pair("blk.9.attn_q"))
    assert "changes blk.0.attn_norm.weight" in of(pair("blk.0.attn_norm"))
    assert "for blk.0.attn_q.weight, which is" in of(pair("blk.0.attn_q", a=(2, 32)))
    assert "for blk.0.attn_q.weight, which is" in of(pair("blk.0.attn_q", a=(3, 64)))
    assert "single matrices" in of(pair("blk.0.ffn_up_exps", a=(4, 2, 64)))
    assert "general.type is model" in refusal(base("llama"))


@pytest.mark.parametrize("family", ["muse_glimmer", "inkling2_loop"])
def test_an_update_of_a_normalized_embedding_is_refused(base, refusal, tmp_path, family):
    save_adapter(tmp_path, family, target_modules=["embed_tokens"])
    assert "which this model normalizes" in refusal(tmp_path, base(family))


def test_no_adapter_fits_a_rescaled_model(base, refusal, tmp_path):
    save_adapter(tmp_path, "llama", target_modules=["q_proj"])
    model = rewrite_gguf(base("llama"), tmp_path / "m.gguf", {"hf2q.channels_rescaled": True})
    assert "rescaled" in refusal(tmp_path, model)
