"""Which type each tensor gets. test_llama_cpp.py compares the standard recipes with llama.cpp's."""

import gguf
import pytest
from checkpoints import checkpoint_of


@pytest.fixture
def planned_types(hf2q, tmp_path):
    def plan(checkpoint, *flags):
        result = hf2q("convert", checkpoint.save(tmp_path / "tiny"), "--dry-run", *flags)
        return dict(line.split()[:2] for line in result.stdout.partition("\n\n")[0].splitlines())

    return plan


def test_rows_that_are_not_whole_blocks_fall_back_in_the_open(convert):
    source = checkpoint_of("llama", hidden_size=320, intermediate_size=40)
    file = convert(source, "--quant", "q4_k_m")
    assert file.types["token_embd.weight"] == "Q8_0"
    assert file.types["blk.0.ffn_up.weight"] == "Q5_0"
    assert file.types["blk.0.ffn_down.weight"] == "F16"
    assert file.keys["general.file_type"] == gguf.LlamaFileType.MOSTLY_Q4_K_M
    assert "Q4_K falls back to F16 for blk.0.ffn_down.weight: rows of 40" in convert.log
    tensors = file.tensors.values()
    bits = 8 * sum(t.n_bytes for t in tensors) / sum(t.n_elements for t in tensors)
    assert f"{bits:.2f} bits per weight" in convert.log

    assert "rows of 320" in convert.error(source, "--quant", "q4_k_m", "--strict")
    convert(source, "--quant", "q8_0", "--strict", "--tensor-type", "ffn_down=f16")


def test_the_first_matching_override_wins_and_norms_stay_f32(planned_types):
    flags = ["--tensor-type", r"blk\.0\.=BF16", "--tensor-type", r"\d\.attn_(q|k)=q5_1"]
    types = planned_types(checkpoint_of("llama"), "--quant", "q4_0", *flags)
    names = ["blk.0.attn_q", "blk.0.attn_norm", "blk.1.attn_q", "blk.1.attn_v"]
    assert [types[name + ".weight"] for name in names] == ["BF16", "F32", "Q5_1", "Q4_0"]


@pytest.mark.parametrize(
    "flags, words",
    [
        (["--tensor-type", "attn_q"], "PATTERN=TYPE"),
        (["--tensor-type", "attn_q=q4_k_m"], "no matrix type"),
        (["--tensor-type", "attn_(=f16"], "not a regular expression"),
        (["--tensor-type", "norm=f16"], "matches no matrix"),
        (["--tensor-type", "ffn_up=iq1_s"], '"iq1_s" to write'),
        (["--quant", "apex-quality"], "this model has none"),
    ],
)
def test_a_choice_that_cannot_apply_is_refused(convert, flags, words):
    assert words in convert.error(checkpoint_of("llama"), *flags, code=2)


@pytest.mark.parametrize(
    "tier, edge, near, middle, shared, other",
    [
        ("quality", "Q6_K", "Q5_K", "IQ4_XS", "Q8_0", "Q6_K"),
        ("balanced", "Q6_K", "Q5_K", "Q5_K", "Q8_0", "Q6_K"),
        ("compact", "Q4_K", "Q3_K", "Q3_K", "Q6_K", "Q4_K"),
        ("mini", "Q3_K", "Q3_K", "IQ2_S", "Q4_K", "Q3_K"),
    ],
)
def test_apex_spends_bits_by_depth(planned_types, tier, edge, near, middle, shared, other):
    few = {"num_experts": 2, "num_experts_per_tok": 1}
    source = checkpoint_of("qwen35_moe", hidden_size=256, num_hidden_layers=22, **few)
    types = planned_types(source, "--quant", f"APEX-{tier}")
    experts = [types[f"blk.{layer}.ffn_up_exps.weight"] for layer in range(22)]
    assert experts == [edge] * 5 + [near] * 5 + [middle] * 2 + [near] * 5 + [edge] * 5
    assert types["blk.10.ffn_up_shexp.weight"] == shared
    assert types["blk.10.attn_qkv.weight"] == types["blk.11.attn_v.weight"] == other
    assert types["token_embd.weight"] == types["output.weight"] == "Q6_K"


def test_apex_mini_spares_the_outer_layers(planned_types):
    few = {"num_experts": 2, "num_experts_per_tok": 1, "num_hidden_layers": 12}
    types = planned_types(
        checkpoint_of("qwen35_moe", hidden_size=256, **few), "--quant", "apex-mini"
    )
    shared = [types[f"blk.{layer}.ffn_up_shexp.weight"] for layer in range(12)]
    assert shared == ["Q5_K"] * 5 + ["Q4_K"] * 2 + ["Q5_K"] * 5
    values = [types[name] for name in types if name.endswith(("_qkv.weight", "_v.weight"))]
    assert values == ["Q4_K"] * 3 + ["Q3_K"] * 6 + ["Q4_K"] * 3


def test_the_agentic_recipe_narrows_only_the_experts(planned_types):
    source = checkpoint_of("deepseek4", hidden_size=256, moe_intermediate_size=256)
    types = planned_types(source, "--quant", "deepseek4-agentic-q2")
    for name, type in types.items():
        if "_exps" in name or "_shexp" in name:
            assert type == ("Q3_K" if "down" in name else "Q2_K")
        else:
            assert type in ["Q8_0", "F32", "I32"]
    for name in ["token_embd", "output_hc_fn", "blk.1.indexer.proj", "blk.2.attn_compressor_kv"]:
        assert types[name + ".weight"] == "Q8_0"
