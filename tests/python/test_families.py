"""Every family, from a checkpoint through `convert` to logits, against transformers."""

import functools
import json
import re
import shutil
import sys

import gguf
import numpy as np
import pytest
import tiny
import torch
import transformers
from conftest import GPUS
from rewriting import rewrite_gguf
from safetensors.torch import load_file, save_file
from transformers.models.deepseek_v4 import modeling_deepseek_v4

TOKENS = tiny.random_tokens()


def log_probabilities(logits):
    return torch.tensor(logits).double().log_softmax(-1).numpy()


def rewrite(folder, config=None, tensors=None):
    """Replaces a checkpoint's config, or passes its tensors through a function."""
    if config is not None:
        (folder / "config.json").write_text(json.dumps(config))
    if tensors is not None:
        path = folder / "model.safetensors"
        changed = tensors(load_file(path))
        save_file({name: tensor.clone().contiguous() for name, tensor in changed.items()}, path)


@pytest.fixture(scope="module")
def convert(hf2q):
    def run(folder, name="model"):
        output = folder.parent / f"{folder.name}-{name}.gguf"
        hf2q("convert", folder, "--quant", "f32", "-o", output)
        return output

    return run


@pytest.fixture(scope="module")
def converted(convert, tmp_path_factory):
    """A family's model, its checkpoint and its GGUF."""

    @functools.cache
    def make(family):
        folder = tmp_path_factory.mktemp(family) / "checkpoint"
        return tiny.save_checkpoint(family, folder), folder, convert(folder)

    return make


@pytest.fixture(scope="module")
def check(our_logits):
    def against(model, path):
        unrounded = model.config.model_type == "deepseek_v4"
        ours = our_logits(path, TOKENS, cache_rounding=not unrounded)
        assert np.abs(ours - tiny.logits_of(model, TOKENS)).max() < 1e-3

    return against


@pytest.mark.parametrize("family", tiny.CONFIGS)
def test_logits_match_transformers(family, converted, check):
    model, _, path = converted(family)
    check(model, path)


@pytest.mark.parametrize("family", tiny.CONFIGS)
def test_published_and_resaved_configs_give_the_same_file(family, converted, convert):
    _, folder, resaved = converted(family)
    rewrite(folder, config=tiny.config_of(family))
    assert convert(folder, "published").read_bytes() == resaved.read_bytes()


@pytest.mark.parametrize(
    ("family", "key"),
    [
        ("mistral", "sliding_window"),
        ("qwen35", "partial_rotary_factor"),
        ("minimax_m2", "rope_theta"),
        ("gemma3", "rope_local_base_freq"),
        ("granite_moe", "attention_multiplier"),
    ],
)
def test_an_absent_key_means_what_it_does_to_transformers(
    family, key, converted, convert, tmp_path
):
    folder = shutil.copytree(converted(family)[1], tmp_path / "checkpoint")
    config = tiny.config_of(family)
    del (config if key in config else config["rope_parameters"])[key]
    rewrite(folder, config=config)
    ours = convert(folder, "absent")
    transformers.AutoConfig.from_pretrained(folder).save_pretrained(folder)
    assert ours.read_bytes() == convert(folder, "resaved").read_bytes()


@pytest.mark.parametrize("device", ["cpu", *GPUS])
@pytest.mark.parametrize("family", tiny.CONFIGS)
def test_fast_back_ends_match_the_reference(family, device, converted, our_logits):
    path = converted(family)[2]
    ours = log_probabilities(our_logits(path, TOKENS, device))
    expected = log_probabilities(our_logits(path, TOKENS))
    assert np.median(np.abs(ours - expected)) <= 0.01
    # A near tie in routing gives a row another expert. An unrelated row would be off by 1.4.
    worst = 0.75 if "expert" in str(tiny.CONFIGS[family]) else 0.02
    assert ((ours - expected).std(axis=1) / expected.std(axis=1)).max() <= worst


YARN = {"rope_type": "yarn", "factor": 4.0, "original_max_position_embeddings": 256}
# Inkling's tiny config chooses every expert, since each pass of its loop would magnify a near tie.
ROUTED = {"n_routed_experts": 8, "num_experts_per_tok": 3}
VARIANTS = {
    "llama 2": ("llama", {"rope_scaling": None, "tie_word_embeddings": False}),
    "biases": ("llama", {"attention_bias": True, "mlp_bias": True}),
    "dynamic rope": ("llama", {"rope_scaling": {"type": "dynamic", "factor": 2.0}}),
    "yarn magnitude": ("llama", {"rope_scaling": YARN | {"attention_factor": 1.3}}),
    "yarn ratio": ("qwen3", {"rope_scaling": YARN | {"mscale": 2.0, "mscale_all_dim": 1.0}}),
    "no window": ("mistral", {"sliding_window": None}),
    "raw routing weights": ("qwen3_moe", {"norm_topk_prob": False}),
    "unequal delta heads": ("qwen35", {"linear_key_head_dim": 16}),
    "gemma e4b": ("gemma4_e2b", {"use_double_wide_mlp": False, "num_key_value_heads": 2}),
    "deepseek pro": ("deepseek4", {"compress_ratios": [128, 128, 4], "o_groups": 4}),
    "ministral": (
        "mistral",
        {
            "model_type": "ministral",
            "head_dim": 16,
            "layer_types": ["full_attention", "sliding_attention"],
        },
    ),
    "dense granite": ("granite_moe", {"model_type": "granite"}),
    "granite 4 with no mamba": (
        "granite_hybrid",
        {"layer_types": ["attention"] * 2, "position_embedding_type": "rope"},
    ),
    "granite 4 with no experts": ("granite_hybrid", {"num_local_experts": 0}),
    "phi 3 with a window": ("phi3", {"rope_scaling": None, "sliding_window": 24}),
    "glm 4.5 air": ("glm4_moe", {"use_qk_norm": False}),
    "glm 4.7 flash": (
        "deepseek3",
        {"model_type": "glm4_moe_lite", "rope_scaling": None, "rms_norm_eps": 1e-3},
    ),
    "one matrix for mla's queries": ("deepseek3", {"q_lora_rank": None}),
    "gemma 3 27b": ("gemma3", {"query_pre_attn_scalar": 20, "final_logit_softcapping": 3.0}),
    "gemma 4 12b": (
        "gemma4",
        {"model_type": "gemma4_unified_text", "hidden_size_per_layer_input": tiny.ABSENT},
    ),
    "no n-grams": ("qwen4_exp", {"ple_layer_ids": []}),
    "4-grams in a later layer": (
        "qwen4_exp",
        {
            "num_hidden_layers": 3,
            "layer_types": ["linear_attention", "linear_attention", "full_attention"],
            "ple_layer_ids": [2],
            "ngram_size": 4,
            "heads_per_ngram": 2,
            "ple_embed_dim": 48,
            "eos_token_id": [TOKENS[7], 260],
            "make_ngram_vocab_size_divisible_by": 100,
        },
    ),
    "inkling 2 small": (
        "inkling2_loop",
        {"model_type": "inkling2_text", "loop_config": tiny.ABSENT, "unpadded_vocab_size": 321},
    ),
    "a loop that routes": ("inkling2_loop", ROUTED),
    "layers on both sides of a loop of long blocks": (
        "inkling2_loop",
        {
            "num_hidden_layers": 7,
            "layer_types": ["hybrid", "hybrid_sliding"] * 3 + ["hybrid"],
            "n_layers_per_attn_res_block": 2,
            "loop_config": {"core_start": 2, "core_end": 6, "num_passes": 2, "gate_rank": 8},
            "conv_kernel_size": 3,
        },
    ),
    "a loop of one block": (
        "inkling2_loop",
        ROUTED
        | {"loop_config": tiny.ABSENT, "loop_layer_index_start": 1, "loop_layer_index_end": 2},
    ),
    "dense nemotron": ("nemotron_h", {"hybrid_override_pattern": "M-*-"}),
    "latent experts": ("nemotron_h", {"moe_latent_size": 32}),
    "dense lfm2": ("lfm2_moe", {"model_type": "lfm2", "block_multiple_of": 48}),
}


@pytest.mark.parametrize(("family", "changes"), VARIANTS.values(), ids=VARIANTS)
def test_variants_match_transformers(family, changes, convert, check, tmp_path):
    model = tiny.save_checkpoint(family, tmp_path / "checkpoint", **changes)
    check(model, convert(tmp_path / "checkpoint"))


def test_long_rope_takes_its_long_factors_only_when_given_more_context(convert, serve, tmp_path):
    model = tiny.save_checkpoint(
        "phi3", tmp_path / "checkpoint", original_max_position_embeddings=64
    )
    path = convert(tmp_path / "checkpoint")

    def error(server, tokens):
        options = {"max_tokens": 1, "logprobs": 5, "ignore_eos": True}
        reply = server.post("/v1/completions", prompt=tokens, **options)
        ours = max(reply["choices"][0]["logprobs"]["top_logprobs"][0].values())
        return abs(ours - log_probabilities(tiny.logits_of(model, tokens))[-1].max())

    short = serve(path, "--device", "reference")
    assert error(short, TOKENS[:60]) < 1e-3
    short.post("/v1/completions", 400, prompt=TOKENS[:100], max_tokens=1)
    assert error(serve(path, "--device", "reference", "--ctx", 128), TOKENS[:100]) < 1e-3


@pytest.mark.parametrize(("family", "whole"), [("ministral3", "mistral3"), ("gemma3", "gemma3")])
def test_the_text_model_is_taken_from_beside_an_unsupported_tower(
    family, whole, converted, convert, check, tmp_path
):
    model, original, _ = converted(family)
    folder = shutil.copytree(original, tmp_path / "checkpoint")
    tower = {"vision_tower.a.weight": torch.ones(4), "multi_modal_projector.b": torch.ones(4)}
    rewrite(
        folder,
        config={"model_type": whole, "text_config": tiny.config_of(family), "vision_config": {}},
        tensors=lambda tensors: {f"language_model.{k}": v for k, v in tensors.items()} | tower,
    )
    check(model, convert(folder))


def test_kimi_k25_as_published_and_as_resaved(convert, check, tmp_path):
    text = tiny.config_of("deepseek3", model_type="kimi_k2")
    vision = {"num_hidden_layers": 1, "hidden_size": 16, "intermediate_size": 16}
    config = transformers.AutoConfig.for_model(
        "kimi_k25",
        text_config=text,
        vision_config=vision | {"num_attention_heads": 1},
        projection_hidden_size=16,
        tie_word_embeddings=False,
    )
    model = transformers.AutoModelForImageTextToText.from_config(config, dtype=torch.float32)
    tiny.randomize(model.eval())
    model.save_pretrained(folder := tmp_path / "checkpoint")
    tiny.save_tokenizer(folder)
    check(model, convert(folder))
    rewrite(
        folder,
        config={"model_type": "kimi_k25", "text_config": text, "vision_config": vision},
        tensors=lambda all: {k.replace("model.blocks", "model.layers"): v for k, v in all.items()},
    )
    check(model, convert(folder, "published"))


def test_n_grams_stop_at_each_end_of_text(converted, our_logits):
    model, _, path = converted("qwen4_exp")
    tokens = [260, 5, 6, 260, 260, 7, 260, 8, 9, 10, 11, 260]
    assert np.abs(our_logits(path, tokens) - tiny.logits_of(model, tokens)).max() < 1e-3


def test_n_grams_are_hashed_as_the_checkpoint_or_else_its_config_says(convert, check, tmp_path):
    folder = tmp_path / "checkpoint"
    model = tiny.save_checkpoint("qwen4_exp", folder, seed=77)
    rewrite(folder, config=tiny.config_of("qwen4_exp"))
    check(model, convert(folder))
    rewrite(
        folder,
        config=tiny.config_of("qwen4_exp", seed=77),
        tensors=lambda tensors: {k: v for k, v in tensors.items() if v.is_floating_point()},
    )
    check(model, convert(folder, "computed"))


def test_fp8_shards_of_n_grams_share_a_scale(convert, check, tmp_path):
    folder = tmp_path / "checkpoint"
    model = tiny.save_checkpoint("qwen4_exp", folder)
    table = model.model.layers[0].ple.ple_embedding.ngram_embedding.weight.data
    table.copy_((table * 100).to(torch.float8_e4m3fn).float() / 100)

    def narrow(tensors):
        shards = {k: (v * 100).to(torch.float8_e4m3fn) for k, v in tensors.items() if "shard_" in k}
        assert len(shards) == 4
        scale = "model.layers.0.ple.ple_embedding.ngram_embedding.weight_scale"
        return tensors | shards | {scale: torch.tensor([0.01])}

    rewrite(folder, tensors=narrow)
    check(model, convert(folder))


@pytest.mark.parametrize("family", ["qwen35", "qwen4_exp"])
def test_ggufs_may_merge_the_matrices_of_one_input(family, converted, check, tmp_path):
    model, _, path = converted(family)
    merges = {
        "attn_qkv_gate": ("attn_qkv", "attn_gate"),
        "ssm_beta_alpha": ("ssm_beta", "ssm_alpha"),
        "hc_attn_down_inject": ("hc_attn_down", "hc_attn_inject"),
    }
    tensors = {tensor.name: tensor.data for tensor in gguf.GGUFReader(path).tensors}
    for merged, parts in merges.items():
        if f"blk.0.{parts[0]}.weight" in tensors:
            halves = [tensors.pop(f"blk.0.{part}.weight") for part in parts]
            tensors[f"blk.0.{merged}.weight"] = np.concatenate(halves)
    check(model, rewrite_gguf(path, tmp_path / "merged.gguf", tensors=tensors))


@pytest.mark.parametrize("family", ["glm4_moe", "deepseek3"])
def test_an_mtp_layer_is_left_out_of_checkpoints_and_ignored_in_ggufs(
    family, converted, convert, check, tmp_path
):
    model, original, plain = converted(family)
    folder = shutil.copytree(original, tmp_path / "checkpoint")
    rewrite(folder, tensors=lambda all: all | {"model.layers.2.enorm.weight": torch.ones(64)})
    check(model, convert(folder))

    reader = gguf.GGUFReader(plain)
    architecture = reader.fields["general.architecture"].contents()
    keys = {f"{architecture}.block_count": 3, f"{architecture}.nextn_predict_layers": 1}
    head = [t.name.replace("blk.1.", "blk.2.") for t in reader.tensors if "blk.1." in t.name]
    head += ["blk.2.nextn.eh_proj.weight", "blk.2.nextn.enorm.weight"]
    check(model, rewrite_gguf(plain, tmp_path / "with-head.gguf", keys, extra=head))


def as_multimodal(folder, family, tensors, towers):
    """Lays a text checkpoint out as the published ones are, with other towers beside it."""
    text = tiny.config_of(family)
    renamed = {re.sub(r"^model\.", "model.language_model.", k): v for k, v in tensors.items()}
    rewrite(
        folder,
        config={"model_type": text["model_type"].removesuffix("_text"), "text_config": text},
        tensors=lambda _: renamed | {f"model.{tower}.weight": torch.ones(4) for tower in towers},
    )


def test_published_gemma_layout_with_towers_and_unused_keys(convert, check, tmp_path):
    folder = tmp_path / "checkpoint"
    model = tiny.save_checkpoint("gemma4_e2b", folder)
    unused = {"model.layers.4.self_attn.k_proj.weight": torch.ones(64, 64)}
    tensors = load_file(folder / "model.safetensors") | unused
    as_multimodal(folder, "gemma4_e2b", tensors, ["vision_tower.a", "audio_tower.b"])
    check(model, convert(folder))


@pytest.mark.parametrize("fused_mtp_experts", [False, True])
def test_published_qwen_layout_keeps_the_mtp_head(fused_mtp_experts, convert, check, tmp_path):
    folder = tmp_path / "checkpoint"
    model = tiny.save_checkpoint("qwen35_moe", folder)
    fused, per_expert = model.state_dict(), load_file(folder / "model.safetensors")
    mtp = {
        name.replace("model.layers.1.", "mtp.layers.0."): tensor
        for name, tensor in (fused if fused_mtp_experts else per_expert).items()
        if name.startswith("model.layers.1.")
    }
    mtp["mtp.fc.weight"] = torch.randn(64, 128)
    for norm in ["pre_fc_norm_embedding", "pre_fc_norm_hidden", "norm"]:
        mtp[f"mtp.{norm}.weight"] = torch.randn(64)
    as_multimodal(folder, "qwen35_moe", fused | mtp, ["visual.merger"])

    path = convert(folder)
    check(model, path)
    reader = gguf.GGUFReader(path)
    written = {tensor.name: tensor.data for tensor in reader.tensors}
    assert reader.fields["qwen35moe.block_count"].contents() == 4
    assert np.array_equal(written["blk.3.ffn_up_exps.weight"], written["blk.1.ffn_up_exps.weight"])
    assert np.array_equal(written["blk.3.nextn.eh_proj.weight"], mtp["mtp.fc.weight"])
    hidden_norm = mtp["mtp.pre_fc_norm_hidden.weight"] + 1
    assert np.array_equal(written["blk.3.nextn.hnorm.weight"], hidden_norm)


def test_published_inkling_layout_with_its_own_spellings(converted, convert, check, tmp_path):
    model, original, _ = converted("inkling2_loop")
    folder = shutil.copytree(original, tmp_path / "checkpoint")
    text = tiny.config_of("inkling2_loop", layer_types=tiny.ABSENT, local_layer_ids=[0, 2])
    text["intermediate_size"] = text.pop("moe_intermediate_size")
    text["model_max_length"] = text.pop("max_position_embeddings")
    others = {"model.visual.proj_in.weight": torch.ones(4), "model.mtp.norm.weight": torch.ones(4)}
    rewrite(
        folder,
        config={"model_type": "inkling2_loop", "text_config": text, "vision_config": {}},
        tensors=lambda tensors: tensors | others,
    )
    check(model, convert(folder))


def test_inklings_packed_experts_are_what_transformers_unpacks(hf2q, convert, check, tmp_path):
    """The first two layers are NVFP4, and the last is MXFP8."""
    folder = tmp_path / "checkpoint"
    tiny.save_checkpoint("inkling2_loop", folder, moe_intermediate_size=64)
    generator = torch.Generator().manual_seed(0)

    def random_bytes(low, high, shape, group):
        size = (*shape[:2], shape[2] // group)
        return torch.randint(low, high, size, generator=generator, dtype=torch.uint8)

    def packed(name, weight):
        if ".layers.2." in name:
            codes = (weight * 256).to(torch.float8_e4m3fn)
            return {name: codes, f"{name}_scale": random_bytes(118, 120, weight.shape, 32)}
        return {
            name: random_bytes(0, 256, weight.shape, 2),
            f"{name}_scale": random_bytes(100, 127, weight.shape, 16).view(torch.float8_e4m3fn),
            f"{name}_amax": 0.4 + 0.4 * torch.rand(len(weight), generator=generator),
            f"{name}_outer_scale_denominator": torch.tensor([2688.0]),
        }

    def pack(tensors):
        stacks = [packed(name, tensors[name]) for name in sorted(tensors) if ".experts." in name]
        return functools.reduce(dict.__or__, stacks, tensors)

    rewrite(folder, tensors=pack)
    model = transformers.AutoModelForCausalLM.from_pretrained(
        folder, dtype=torch.float32, attn_implementation="eager", experts_implementation="eager"
    )
    check(model, convert(folder))

    # llama.cpp would ignore the scales that NVFP4 needs.
    hf2q("convert", folder, "-o", native := tmp_path / "native.gguf")
    stored = {tensor.name: tensor for tensor in gguf.GGUFReader(native).tensors}
    for index, layer in enumerate(model.model.layers):
        for name in ["gate_up", "down"]:
            ours = stored[f"blk.{index}.ffn_{name}_exps.weight"]
            assert ours.tensor_type.name == "Q8_0"
            theirs = getattr(layer.mlp.experts, f"{name}_proj").detach().numpy()
            error = gguf.dequantize(ours.data, ours.tensor_type) - theirs
            assert np.abs(error).max() <= np.abs(theirs).max() / 127  # one step


def test_official_deepseek_names_with_draft_blocks(convert, check, tmp_path):
    def official(name):
        name = name.removeprefix("model.").replace("embed_tokens", "embed")
        return name.replace("hc_head.hc_", "hc_head_").replace(".attn.norm.", ".attn.kv_norm.")

    folder = tmp_path / "checkpoint"
    model = tiny.save_checkpoint("deepseek4", folder)
    draft = {"mtp.0.enorm.weight": torch.ones(64)}
    rewrite(
        folder,
        config=tiny.config_of("deepseek4"),
        tensors=lambda tensors: {official(k): v for k, v in tensors.items()} | draft,
    )
    check(model, convert(folder))


def round_blocks(x, size, largest, floor, to_grid):
    blocks = x.unflatten(-1, (-1, size))
    peak = blocks.abs().amax(-1, keepdim=True).clamp(min=floor).double()
    scale = torch.exp2(torch.ceil(torch.log2(peak / largest))).float()
    return (to_grid(blocks / scale) * scale).flatten(-2)


def nearest_fp4(x):
    grid = torch.tensor([0, 1, 2, 4, 0.5, 1.5, 3, 6])  # even codes first, since they win ties
    return grid[(x.abs()[..., None] - grid).abs().argmin(-1)] * x.sign()


def test_deepseek_cache_rounding_matches_pytorch(converted, our_logits, monkeypatch):
    """transformers has no cache rounding, so it is added where the cached rows leave RoPE."""
    plain_rope = modeling_deepseek_v4.apply_rotary_pos_emb
    hadamard = functools.reduce(torch.kron, [torch.tensor([[1.0, 1], [1, -1]])] * 7) / 128**0.5

    def rope_then_round(x, cos, sin, **layout):
        x = plain_rope(x, cos, sin, **layout)
        if isinstance(sys._getframe(1).f_locals["self"], modeling_deepseek_v4.DeepseekV4Indexer):
            return round_blocks(x @ hadamard, 32, 6, 6 * 2.0**-126, nearest_fp4)
        if x.shape[1] > 1:  # queries and outputs have several heads, and are not cached
            return x
        still = round_blocks(
            x[..., :-64], 64, 448, 1e-4, lambda v: v.to(torch.float8_e4m3fn).float()
        )
        return torch.cat([still, x[..., -64:]], -1)

    model, _, path = converted("deepseek4")
    ours = our_logits(path, TOKENS)
    unrounded = np.median(np.abs(ours - tiny.logits_of(model, TOKENS)))
    monkeypatch.setattr(modeling_deepseek_v4, "apply_rotary_pos_emb", rope_then_round)
    # A value on the edge between two codes may fall either way, so a few rows can differ more.
    rounded = np.median(np.abs(ours - tiny.logits_of(model, TOKENS)))
    assert rounded < 1e-4 < 1e-2 < unrounded


@pytest.mark.parametrize(
    ("device", "limit"), [("reference", 1e-3), *((name, 0.03) for name in ["cpu", *GPUS])]
)
def test_smollm_log_probabilities(device, limit, smollm_checkpoint, smollm_gguf, our_logits):
    tokenizer = transformers.AutoTokenizer.from_pretrained(smollm_checkpoint)
    tokens = tokenizer.encode(
        "<|im_start|>user\nWhat is 17 × 3? Réponds en français.<|im_end|>\n"
        "<|im_start|>assistant\ndef answer():\n    return 17 * 3  # fifty-one"
    )
    ours = log_probabilities(our_logits(smollm_gguf("f32"), tokens, device))
    model = transformers.AutoModelForCausalLM.from_pretrained(
        smollm_checkpoint, dtype=torch.float32
    )
    assert np.abs(ours - log_probabilities(tiny.logits_of(model, tokens))).max() < limit
