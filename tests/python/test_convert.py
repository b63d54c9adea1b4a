"""What a checkpoint's files become, and how a faulty checkpoint is refused."""

import json
import math

import numpy as np
import pytest
import tiny
import torch
from checkpoints import EMBEDDING, HEAD, UP, add_mtp_head, assert_same_values, checkpoint_of

LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:0123\nsize 269060552\n"
INDEX = "model.safetensors.index.json"


@pytest.fixture
def llama():
    return checkpoint_of("llama")


@pytest.fixture
def sharded(tmp_path):
    folder = tmp_path / "sharded"
    tiny.make_model("llama").save_pretrained(folder, max_shard_size="300KB")
    tiny.save_tokenizer(folder)
    return folder


@pytest.mark.parametrize("dtype", [torch.float64, torch.float32, torch.float16, torch.bfloat16])
@pytest.mark.parametrize("quant", ["f32", "f16", "bf16"])
def test_floats_round_as_in_pytorch(convert, llama, dtype, quant):
    llama.tensors = {name: tensor.to(dtype) for name, tensor in llama.tensors.items()}
    file = convert(llama, "--quant", quant)
    target = {"f32": torch.float32, "f16": torch.float16, "bf16": torch.bfloat16}[quant]
    expected = llama.tensors[UP].float().to(target).float()
    assert np.array_equal(file.values("blk.0.ffn_up.weight"), expected)
    assert file.types["blk.0.ffn_up.weight"] == quant.upper()
    assert file.types["output_norm.weight"] == "F32"


def test_rows_are_permuted_across_many_batches(convert):
    llama = checkpoint_of("llama", num_attention_heads=48, num_hidden_layers=1)
    query = llama.tensors["model.layers.0.self_attn.q_proj.weight"]
    interleaved = query.reshape(48, 2, 16, 96).transpose(1, 2).reshape(query.shape)
    assert np.array_equal(convert(llama).values("blk.0.attn_q.weight"), interleaved)


def test_a_short_vocabulary_is_padded_and_a_long_one_refused(convert):
    kinds = convert(checkpoint_of("llama")).keys["tokenizer.ggml.token_type"]
    assert kinds[261:] == [5] * (320 - 261)
    config = {"vocab_size": 259, "eos_token_id": 258}
    assert "ids 259, 260" in convert.error(checkpoint_of("llama", **config))


@pytest.mark.parametrize("family", ["llama", "qwen35", "gemma4"])
def test_a_tied_model_stores_one_copy_whichever_tensors_it_has(convert, family):
    tied = checkpoint_of(family)
    only_embedding = convert(tied)
    assert "output.weight" not in only_embedding.tensors
    tied.tensors[HEAD] = tied.tensors[EMBEDDING]
    assert_same_values(convert(tied), only_embedding)
    del tied.tensors[EMBEDDING]
    assert_same_values(convert(tied), only_embedding)


def test_a_tied_head_that_differs_is_kept(convert, llama):
    llama.tensors[HEAD] = llama.tensors[EMBEDDING].clone()
    llama.tensors[HEAD][-1, -1] += 1
    assert np.array_equal(convert(llama).values("output.weight"), llama.tensors[HEAD])
    assert "both are kept" in convert.log


def test_an_untied_model_needs_its_head(convert, llama):
    llama.config["tie_word_embeddings"] = False
    assert "lacks tensor lm_head.weight" in convert.error(llama)


def test_the_index_decides_which_files_count(convert, llama, sharded):
    (sharded / "old.safetensors").write_bytes(b"not even a header")
    file = convert(sharded)
    assert "left out: old.safetensors" in convert.log
    assert_same_values(file, convert(llama))

    shard = sorted(sharded.glob("model-*"))[1]
    shard.unlink()
    assert f"missing: {shard.name}" in convert.error(sharded)


@pytest.mark.parametrize(
    "shard, words",
    [
        (None, "lacks tensor extra.weight"),
        ("../elsewhere.safetensors", "not a file of the checkpoint"),
        (7, "not a file of the checkpoint"),
    ],
)
def test_a_wrong_index_is_refused(convert, sharded, shard, words):
    index = json.loads((sharded / INDEX).read_text())
    index["weight_map"]["extra.weight"] = shard or index["weight_map"][UP]
    (sharded / INDEX).write_text(json.dumps(index))
    assert words in convert.error(sharded)


@pytest.mark.parametrize(
    "name, damage, words",
    [
        ("model.safetensors", lambda content: content[:-1], "cut short"),
        ("model.safetensors", lambda content: content[:9] + b"\xff" + content[10:], "not valid"),
        ("model.safetensors", lambda content: b"<!DOCTYPE html>", "not a safetensors file"),
        ("model.safetensors", lambda content: LFS_POINTER.encode(), "git lfs pull"),
        ("tokenizer.json", lambda content: LFS_POINTER.encode(), "git lfs pull"),
        ("config.json", lambda content: content[:-1], "not valid JSON"),
    ],
)
def test_a_damaged_file_is_named(convert, llama, tmp_path, name, damage, words):
    path = llama.save(tmp_path / "tiny") / name
    path.write_bytes(damage(path.read_bytes()))
    message = convert.error(path.parent)
    assert name in message and words in message


@pytest.mark.parametrize(
    "change, words",
    [
        ({"model_type": "mamba"}, '"mamba"'),
        ({"num_hidden_layers": "two"}, "num_hidden_layers"),
        ({"num_hidden_layers": 3}, "lacks tensor layers.2."),
        ({"num_hidden_layers": 1}, "no place for: model.layers.1."),
        ({"head_dim": 24}, "q_proj.weight has shape [128, 96], but config.json calls for [96, 96]"),
        ({"rope_parameters": {"rope_type": "spiral", "rope_theta": 1e4}}, "spiral"),
        (
            {"quantization_config": {"quant_method": "bitsandbytes"}},
            '"bitsandbytes" is not supported',
        ),
    ],
)
def test_a_config_that_does_not_fit_is_refused(convert, llama, change, words):
    llama.config |= change
    assert words in convert.error(llama)


@pytest.mark.parametrize(
    "value, quant, words",
    [
        (math.nan, "f32", "holds NaN"),
        (-math.inf, "q8_0", "holds an infinite value"),
        (70000, "f16", "too large for F16"),
    ],
)
def test_a_weight_that_cannot_be_stored_is_named(convert, llama, value, quant, words):
    llama.tensors[UP][-1, -1] = value
    message = convert.error(llama, "--quant", quant)
    assert UP in message and words in message


def test_a_missing_expert_is_named(convert):
    moe = checkpoint_of("qwen3_moe")
    del moe.tensors["model.layers.1.mlp.experts.5.up_proj.weight"]
    assert "lacks tensor layers.1.mlp.experts.5.up_proj.weight" in convert.error(moe)


def test_the_loader_must_accept_the_file(convert):
    """The Hadamard transform needs a power of two, which only recording the model shows."""
    assert "op hadamard" in convert.error(checkpoint_of("deepseek4", index_head_dim=96))


def test_templates_win_in_transformers_order(convert, llama, tmp_path):
    key = "tokenizer.chat_template"
    assert convert(llama).keys[key] == tiny.CHAT_TEMPLATE
    llama.files["chat_template.jinja"] = "{{ 'own file' }}"
    assert convert(llama).keys[key] == "{{ 'own file' }}"
    assert "from chat_template.jinja" in convert.log

    given = tmp_path / "given.jinja"
    given.write_text("{{ 'given' }}", encoding="utf-8-sig")
    assert convert(llama, "--chat-template-file", given).keys[key] == "{{ 'given' }}"
    given.write_text("{% if %}")
    assert "given.jinja" in convert.error(llama, "--chat-template-file", given)

    llama.files = {"tokenizer_config.json": {}}
    assert key not in convert(llama).keys
    assert "will refuse chat" in convert.log


def test_every_end_token_is_stored(convert, llama):
    llama.config["eos_token_id"] = 5
    llama.files["generation_config.json"] = {"eos_token_id": [5, 9]}
    assert sorted(convert(llama).keys["hf2q.tokenizer.stop_token_ids"]) == [5, 9, 260]


def test_sampling_defaults_are_stored(convert, llama):
    def stored(**settings):
        llama.files["generation_config.json"] = settings
        keys = convert(llama).keys
        return {key.rpartition(".")[2]: keys[key] for key in keys if ".sampling." in key}

    settings = {"temperature": 0.5, "top_k": 20, "top_p": 1, "min_p": None}
    expected = {"temp": 0.5, "top_k": 20, "top_p": 1, "penalty_repeat": 1.25}
    assert stored(**settings, repetition_penalty=1.25) == expected
    assert stored(**settings, do_sample=False)["temp"] == 0
    llama.files["generation_config.json"] = {"top_p": "high"}
    assert "generation_config.json: top_p" in convert.error(llama)


def test_files_convert_as_people_save_them(convert, llama, tmp_path):
    expected = convert(llama)
    config = llama.config | {"sliding_window": None, "time_step_limit": [math.nan, math.inf]}
    llama.files["config.json"] = "\ufeff" + json.dumps(config, indent=2).replace("\n", "\r\n")
    blobs = llama.save(tmp_path / "blobs")
    settings = json.loads((blobs / "tokenizer_config.json").read_text())
    settings["extra_special_tokens"] = ["<|im_start|>"]
    (blobs / "tokenizer_config.json").write_text(json.dumps(settings), encoding="utf-16")
    snapshot = tmp_path / "mes modèles" / "tiny"
    snapshot.mkdir(parents=True)
    for blob in blobs.iterdir():
        (snapshot / blob.name).symlink_to(blob)
    file = convert(snapshot)
    assert file.keys == expected.keys
    assert_same_values(file, expected)


def test_a_decoder_that_embeds_drops_its_head_and_does_not_say_otherwise(convert, tmp_path):
    folder = checkpoint_of("qwen3").save(tmp_path / "embedder")
    kinds = {"": "Transformer", "1_Pooling": "Pooling"}
    modules = [{"path": path, "type": f"sentence_transformers.{k}"} for path, k in kinds.items()]
    (folder / "modules.json").write_text(json.dumps(modules))
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling" / "config.json").write_text('{"pooling_mode": "lasttoken"}')
    assert "output.weight" not in convert(folder).tensors
    assert "both are kept" not in convert.log


def test_the_mtp_head_is_counted_from_the_tensors(convert):
    qwen = checkpoint_of("qwen35")
    qwen.config["mtp_num_hidden_layers"] = 1
    assert convert(qwen).keys["qwen35.block_count"] == 4

    qwen.config["mtp_num_hidden_layers"] = 0
    add_mtp_head(qwen)
    file = convert(qwen)
    assert file.keys["qwen35.block_count"] == 5
    assert np.array_equal(file.values("blk.4.nextn.enorm.weight"), np.full(64, 1.5))


def test_a_tower_with_no_tensors_is_left_out_with_a_notice(convert):
    qwen = checkpoint_of("qwen35")
    text_model = convert(qwen)
    qwen.config = {"model_type": "qwen3_5", "text_config": qwen.config, "vision_config": {"a": 1}}
    assert_same_values(convert(qwen), text_model)
    assert "the vision tower in config.json is left out" in convert.log
    convert(qwen, "--text-only")
    assert "vision" not in convert.log
