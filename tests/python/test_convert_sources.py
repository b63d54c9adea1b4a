"""Every way of storing a model converts to the values of its plain twin, which PyTorch makes."""

import copy
import os
import random
import subprocess
import zipfile

import numpy as np
import peft
import pytest
import tiny
import torch
import transformers
from adapters import change_config, save_adapter
from checkpoints import HEAD, UP, Checkpoint, assert_same_values, checkpoint_of
from downloading import contents_of
from fake_hub import REPO

E4M3, E8M0 = torch.float8_e4m3fn, torch.float8_e8m0fnu
FP4_LEVELS = torch.tensor([0, 0.5, 1, 1.5, 2, 3, 4, 6, -0.0, -0.5, -1, -1.5, -2, -3, -4, -6])


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def random_scales(shape, dtype):
    if dtype == E8M0:
        return torch.randint(115, 125, shape, dtype=torch.uint8).view(E8M0)
    return (torch.rand(shape) / 100).to(dtype)


def random_fp8(shape, block, scale_type, code_type=E4M3):
    """Codes, scales and the values that they stand for."""
    codes = (50 * torch.randn(shape)).to(code_type)
    rows, columns = shape[-2:]
    scales = random_scales((*shape[:-2], -(-rows // block[0]), -(-columns // block[1])), scale_type)
    spread = scales.float().repeat_interleave(block[0], -2).repeat_interleave(block[1], -1)
    return codes, scales, codes.float() * spread[..., :rows, :columns]


def random_fp4(shape):
    codes = torch.randint(16, shape, dtype=torch.uint8)
    scales = random_scales((shape[0], shape[1] // 32), E8M0)
    values = FP4_LEVELS[codes.long()] * scales.float().repeat_interleave(32, 1)
    return (codes[:, ::2] | codes[:, 1::2] << 4).view(torch.int8), scales, values


@pytest.mark.parametrize(
    "suffix, block, scale_shape, scale_type, code_type",
    [
        ("weight_scale_inv", (128, 128), None, torch.float32, E4M3),
        ("weight_scale_inv", (48, 20), None, torch.bfloat16, E4M3),
        ("scale", (128, 128), None, E8M0, E4M3),
        ("weight_scale", (1, 32), None, E8M0, E4M3),
        ("weight_scale", (1, 999), None, torch.bfloat16, E4M3),
        ("weight_scale", (1, 999), [-1], torch.float32, torch.float8_e5m2),
        ("weight_scale", (999, 999), [], torch.float32, E4M3),
    ],
)
def test_fp8_scales_apply_to_edge_blocks_and_permuted_rows(
    convert, suffix, block, scale_shape, scale_type, code_type
):
    twin = checkpoint_of("llama", hidden_size=260, intermediate_size=130, num_hidden_layers=1)
    source = copy.deepcopy(twin)
    source.config["quantization_config"] = {"quant_method": "fp8"}
    if block == (48, 20):
        source.config["quantization_config"]["weight_block_size"] = block
    for name in [name for name in twin.tensors if "_proj" in name]:
        shape = twin.tensors[name].shape
        source.tensors[name], scales, twin.tensors[name] = random_fp8(
            shape, block, scale_type, code_type
        )
        scales = scales if scale_shape is None else scales.reshape(scale_shape)
        source.tensors[name.replace("weight", suffix)] = scales
        source.tensors[name.replace("weight", "input_scale")] = torch.ones(())
    assert_same_values(convert(source), convert(twin))


def test_fp8_blocks_start_afresh_in_each_fused_expert(convert):
    twin = checkpoint_of("gemma4_moe")
    source = copy.deepcopy(twin)
    source.config["quantization_config"] = {"quant_method": "fp8", "weight_block_size": [24, 24]}
    for name in [name for name, tensor in twin.tensors.items() if tensor.ndim == 3]:
        parts = random_fp8(twin.tensors[name].shape, (24, 24), torch.float32)
        source.tensors[name], source.tensors[name + "_scale_inv"], twin.tensors[name] = parts
    assert len(source.tensors) > len(twin.tensors)
    assert_same_values(convert(source), convert(twin))


def official_deepseek_name(name):
    name = name.removeprefix("model.").replace("embed_tokens", "embed")
    return name.replace("hc_head.hc_", "hc_head_").replace("attn.norm.", "attn.kv_norm.")


@pytest.mark.parametrize("experts", ["fp4", "fp8"])
def test_deepseeks_official_layouts_equal_their_decoded_twins(convert, experts):
    sizes = {"hidden_size": 192, "moe_intermediate_size": 160}
    twin = checkpoint_of("deepseek4", **sizes)
    scheme = {"quant_method": "fp8", "scale_fmt": "ue8m0", "weight_block_size": [128, 128]}
    source = Checkpoint(tiny.config_of("deepseek4", **sizes, quantization_config=scheme), {})
    source.tensors["mtp.0.norm.weight"] = torch.ones(192)
    for name, tensor in twin.tensors.items():
        official = official_deepseek_name(name)
        source.tensors[official] = tensor
        if ".experts." in name and experts == "fp4":
            parts = random_fp4(tensor.shape)
        elif any(word in name for word in ["experts.", ".wq_", ".wo_", "attn.wkv"]):
            parts = random_fp8(
                tensor.shape, (128, 128), E8M0 if experts == "fp4" else torch.float32
            )
        else:
            continue
        scales = official.replace("weight", "scale")
        source.tensors[official], source.tensors[scales], twin.tensors[name] = parts

    expected = convert(twin)
    assert_same_values(convert(source), expected)
    table = expected.values("blk.0.ffn_gate_tid2eid.weight")
    assert table.dtype == np.int32
    assert np.array_equal(table, source.tensors["layers.0.ffn.gate.tid2eid"])
    if experts == "fp4":
        packed = convert(source, "--quant", "mxfp4")
        names = [name for name, type in packed.types.items() if type == "MXFP4"]
        assert len(names) == 9
        assert all(np.array_equal(packed.values(name), expected.values(name)) for name in names)


@pytest.mark.parametrize(
    "weight, scales, words",
    [
        (torch.zeros(160, 96).to(E4M3), None, "its scales are missing"),
        (torch.zeros(160, 96).to(E4M3), torch.ones(5, 3), "follow no supported scheme"),
        (torch.zeros(160, 96, dtype=torch.int8), torch.ones(160, 1), "follow no supported scheme"),
        (torch.zeros(160, 48, dtype=torch.uint8), torch.ones(160, 6).to(E4M3), "is NVFP4, but"),
        (torch.zeros(160, 96, dtype=torch.int8), None, "holds integers"),
        (torch.zeros(160, 96), torch.ones(160, 1), "no place for: " + UP + "_scale"),
    ],
)
def test_no_scale_is_guessed_or_dropped(convert, weight, scales, words):
    source = checkpoint_of("llama")
    source.tensors[UP] = weight
    if scales is not None:
        source.tensors[UP + "_scale"] = scales
    assert words in convert.error(source)


def save_pickled(folder, state, **options):
    Checkpoint(checkpoint_of("llama").config, {}).save(folder)
    torch.save(state, folder / "pytorch_model.bin", **options)
    return folder


@pytest.mark.parametrize("protocol", [2, 4])
def test_a_pickled_state_dict_is_read_with_its_offsets_and_strides(convert, tmp_path, protocol):
    state = tiny.make_model("llama").bfloat16().state_dict()
    for name in [name for name in state if "attn" in name]:
        state[name] = state[name].T.contiguous().T
    state[UP] = torch.nn.Parameter(torch.randn(200, 300).half()[7:167, 5:197:2])
    down = "model.layers.1.mlp.down_proj.weight"
    state[down], state[down + "_scale"], _ = random_fp8((96, 160), (1, 160), torch.float32)
    twin = Checkpoint(checkpoint_of("llama").config, {k: v.data for k, v in state.items()})
    source = save_pickled(tmp_path / "pickled", state, pickle_protocol=protocol)
    assert_same_values(convert(source), convert(twin))


def test_pickled_shards_follow_their_index(convert, tmp_path):
    twin = checkpoint_of("llama")
    homes = {name: f"pytorch_model-{i % 2}.bin" for i, name in enumerate(twin.tensors)}
    index = {"pytorch_model.bin.index.json": {"weight_map": homes}}
    source = Checkpoint(twin.config, {}, index).save(tmp_path / "shards")
    for shard in set(homes.values()):
        torch.save({k: v for k, v in twin.tensors.items() if homes[k] == shard}, source / shard)
    assert_same_values(convert(source), convert(twin))


def test_a_pickle_that_is_not_plain_tensors_is_refused_and_never_run(convert, tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    source = tmp_path / "pickled"
    assert "a call of posix.mkdir" in convert.error(save_pickled(source, {UP: MakesFolder()}))
    assert not (tmp_path / "made").exists()
    assert "has no data" in convert.error(save_pickled(source, {UP: torch.ones(2, device="meta")}))
    old = save_pickled(source, {UP: torch.ones(2)}, _use_new_zipfile_serialization=False)
    assert "before PyTorch 1.6" in convert.error(old)
    (source / "pytorch_model.bin").write_text("version https://git-lfs.github.com/spec/v1\n")
    assert "Git LFS pointer" in convert.error(source)


def test_a_view_may_not_reach_outside_its_storage(convert, tmp_path):
    path = save_pickled(tmp_path / "pickled", {UP: torch.ones(4, 4).T}) / "pytorch_model.bin"
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in entries.items():
            archive.writestr(name, content[:-4] if name.endswith("data/0") else content)
    assert "outside its storage" in convert.error(path.parent)


def test_a_randomly_damaged_pickle_never_crashes(build_dir, tmp_path):
    path = save_pickled(tmp_path / "pickled", {UP: torch.ones(4, 4).T}) / "pytorch_model.bin"
    whole, generator = path.read_bytes(), random.Random(0)
    for _ in range(60):
        damaged = bytearray(whole)
        for _ in range(4):
            damaged[generator.randrange(len(whole))] = generator.randrange(256)
        path.write_bytes(damaged)
        command = [build_dir / "hf2q", "convert", path.parent, "--dry-run", "-o", tmp_path / "out"]
        assert subprocess.run(command, capture_output=True).returncode == 3


@pytest.mark.filterwarnings("ignore:.*tie", "ignore:.*disabling adapter")
@pytest.mark.parametrize(
    "family, options",
    [
        ("llama", {"target_modules": "all-linear"}),
        (
            "llama",
            {"target_modules": ["q_proj"], "use_rslora": True, "modules_to_save": [HEAD[:7]]},
        ),
        ("llama", {"target_modules": ["embed_tokens", "k_proj"]}),
        ("qwen2", {"target_modules": ["v_proj", "lm_head"], "bias": "all"}),
        ("qwen35", {"target_modules": ["in_proj_qkv", "out_proj"]}),
        ("llama", {"rank_pattern": {"q_proj": 2}, "alpha_pattern": {"1.self_attn.v_proj": 40}}),
    ],
)
def test_a_merged_adapter_predicts_as_peft_does(convert, our_logits, tmp_path, family, options):
    model = save_adapter(tmp_path / "adapter", family, **options)
    convert(checkpoint_of(family), "--lora", tmp_path / "adapter")
    tokens = tiny.random_tokens(8)
    expected = tiny.logits_of(model, tokens)
    assert np.abs(our_logits(convert.output, tokens) - expected).max() < 1e-3
    with model.disable_adapter():
        assert np.abs(tiny.logits_of(model, tokens) - expected).max() > 0.01


@pytest.mark.parametrize(
    "change, words",
    [
        ({"use_dora": True}, "use_dora"),
        ({"init_lora_weights": "pissa"}, "pissa"),
        ({"peft_type": "IA3"}, "IA3"),
        ({"lora_parameters": {"rank": 8}}, "an MLX adapter"),
        ({"r": 8}, "not a rank-8 update"),
    ],
)
def test_an_adapter_option_that_is_not_implemented_is_refused(convert, tmp_path, change, words):
    save_adapter(tmp_path / "adapter", "llama", target_modules=["q_proj"])
    change_config(tmp_path / "adapter", **change)
    assert words in convert.error(checkpoint_of("llama"), "--lora", tmp_path / "adapter")


def test_an_adapter_alone_finds_its_base(convert, tmp_path):
    base, adapter = checkpoint_of("llama").save(tmp_path / "tiny"), tmp_path / "adapter"
    save_adapter(adapter, "llama", target_modules=["q_proj"])
    convert(base, "--lora", adapter)
    merged = convert.output.read_bytes()
    assert "does not name its base" in convert.error(adapter)
    change_config(adapter, base_model_name_or_path="/trainer/models/tiny")
    assert "its base, /trainer/models/tiny, is not here" in convert.error(adapter)
    change_config(adapter, base_model_name_or_path=str(adapter))
    assert "another cannot be merged into it" in convert.error(adapter)

    change_config(adapter, base_model_name_or_path=str(base))
    (adapter / "config.json").write_bytes((base / "config.json").read_bytes())  # as trainers save
    convert(adapter)
    assert convert.output.read_bytes() == merged


def test_an_adapter_on_the_hub_finds_its_base_there(online, hub, our_logits, tmp_path):
    base = hub.refs["main"]
    model = save_adapter(tmp_path / "adapter", "qwen3", target_modules=["q_proj"])
    change_config(tmp_path / "adapter", base_model_name_or_path=REPO, revision=base)
    hub.publish(contents_of(tmp_path / "adapter"))
    path = online("convert", REPO, "--quant", "f32").stdout.strip()
    assert base in path and "f32-lora-" in path
    tokens = tiny.random_tokens(8)
    assert np.abs(our_logits(path, tokens) - tiny.logits_of(model, tokens)).max() < 1e-3


@pytest.mark.parametrize("family", ["llama", "qwen35_moe", "gemma4_e2b", "deepseek4"])
def test_a_float_gguf_converts_to_the_same_bytes_as_its_checkpoint(hf2q, convert, tmp_path, family):
    source = checkpoint_of(family).save(tmp_path / "tiny")
    convert(source, "--quant", "q4_0")
    direct = convert.output
    assert "already quantized" in convert.error(direct)
    flags = ["--quant", "f32", "--split-size", "300kB", "-o", tmp_path / "float.gguf"]
    convert(hf2q("convert", source, *flags).stdout.strip(), "--quant", "q4_0")
    assert convert.output.read_bytes() == direct.read_bytes()


@pytest.mark.filterwarnings("ignore:.*embedding")
def test_an_adapter_brings_its_template_tokenizer_and_new_tokens(convert, our_logits, tmp_path):
    adapter = tmp_path / "adapter"
    base = tiny.make_model("llama")
    base.resize_token_embeddings(324, mean_resizing=False)
    options = peft.LoraConfig(target_modules=["q_proj"], init_lora_weights=False)
    model = peft.get_peft_model(base, options).eval()
    model.save_pretrained(adapter, save_embedding_layers=True)
    tiny.save_tokenizer(adapter)
    tokenizer = transformers.PreTrainedTokenizerFast.from_pretrained(adapter)
    tokenizer.add_tokens([f"<new{index}>" for index in range(324 - len(tokenizer) - 1)])
    tokenizer.add_special_tokens({"eos_token": "<done>"})
    tokenizer.chat_template = "{{ messages[0].content }}<done>"
    tokenizer.save_pretrained(adapter)

    keys = convert(checkpoint_of("llama"), "--lora", adapter).keys
    assert keys["tokenizer.chat_template"] == tokenizer.chat_template
    assert keys["tokenizer.ggml.tokens"] == tokenizer.convert_ids_to_tokens(range(324))
    assert keys["tokenizer.ggml.eos_token_id"] == tokenizer.eos_token_id == 323
    assert "from the adapter's chat_template.jinja" in convert.log
    tokens = [5, 323, 321, 9]
    assert np.abs(our_logits(convert.output, tokens) - tiny.logits_of(model, tokens)).max() < 1e-3


def test_what_an_adapter_lacks_is_the_bases_and_a_flag_beats_both(convert, tmp_path):
    def template(*flags):
        file = convert(checkpoint_of("llama"), "--lora", tmp_path / "adapter", *flags)
        assert file.keys["tokenizer.ggml.tokens"][260] == "<|im_end|>"
        return file.keys["tokenizer.chat_template"]

    save_adapter(tmp_path / "adapter", "llama", target_modules=["q_proj"])
    assert template() == tiny.CHAT_TEMPLATE
    (tmp_path / "adapter/chat_template.jinja").write_text("\n")
    assert template() == tiny.CHAT_TEMPLATE
    (tmp_path / "adapter/chat_template.jinja").write_text("adapter")
    assert template() == "adapter"
    (tmp_path / "own.jinja").write_text("own")
    assert template("--chat-template-file", tmp_path / "own.jinja") == "own"


def test_suppressed_tokens_are_carried_over(convert):
    def with_list(tokens):
        source = checkpoint_of("llama")
        source.files["generation_config.json"] = {"suppress_tokens": tokens}
        return source

    key = "tokenizer.ggml.suppress_tokens"
    assert convert(with_list([7, 319, 320])).keys[key] == [7, 319]
    assert key not in convert(with_list([])).keys
    assert "suppress_tokens[1]" in convert.error(with_list([7, "<audio>"]))
