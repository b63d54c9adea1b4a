"""The projector's file: when it is written, what it holds, and which model it belongs to."""

import json
import shutil

import numpy as np
import pytest
import torch
from checkpoints import Gguf
from pictures import file_of, picture
from safetensors.torch import load_file, save_file

BOTH = ["tiny-mmproj.gguf", "tiny-mmproj.gguf.receipt.json", "tiny.gguf", "tiny.gguf.receipt.json"]


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def projector_of(model):
    return model.with_name(f"{model.stem}-mmproj.gguf")


@pytest.fixture
def edited(seeing, tmp_path_factory):
    """A copy of a family's checkpoint, with some tensors replaced."""

    def make(family, changes=None):
        folder = shutil.copytree(seeing(family)[0].folder, tmp_path_factory.mktemp("copy") / "tiny")
        tensors = load_file(folder / "model.safetensors")
        tensors = {name: tensor.clone() for name, tensor in tensors.items()} | (changes or {})
        save_file(tensors, folder / "model.safetensors")
        return folder

    return make


def test_both_files_appear_with_receipts_and_a_missing_one_is_added(hf2q, seeing, tmp_path):
    command = ["convert", seeing("gemma4")[0].folder, "-o", tmp_path / "tiny.gguf"]
    assert "v.blk.0.attn_q.weight" in hf2q(*command, "--dry-run").stdout
    assert "vision" not in hf2q(*command, "--text-only").stderr
    assert names_in(tmp_path) == BOTH[2:]
    written = (tmp_path / "tiny.gguf").stat().st_mtime_ns
    assert hf2q(*command).stdout == f"{tmp_path / 'tiny.gguf'}\n"
    assert (names_in(tmp_path), (tmp_path / "tiny.gguf").stat().st_mtime_ns) == (BOTH, written)
    assert set(Gguf(tmp_path / BOTH[0]).types.values()) == {"F16", "F32"}
    assert hf2q(*command).stderr.count("is up to date") == 2

    (tmp_path / BOTH[0]).write_bytes(b"someone else's")
    assert "tiny-mmproj.gguf exists" in hf2q(*command, code=2).stderr


def test_a_fault_in_either_file_leaves_neither(convert, edited):
    for name in ["model.visual.merger.norm.bias", "model.language_model.norm.weight"]:
        size = 48 if "visual" in name else 64
        folder = edited("qwen35", {name: torch.full([size], torch.nan)})
        assert "holds NaN" in convert.error(folder)
    folder = edited("qwen35", {"model.visual.extra.weight": torch.ones(4)})
    message = convert.error(folder)
    assert "model.visual.extra.weight" in message and "--text-only" in message
    convert(folder, "--text-only")


def test_the_projector_may_go_elsewhere_but_not_on_the_model(hf2q, seeing, tmp_path):
    command = ["convert", seeing("qwen35")[0].folder, "-o", tmp_path / "tiny.gguf"]
    assert (
        "of its own" in hf2q(*command, "--mmproj-output", tmp_path / "./tiny.gguf", code=2).stderr
    )
    elsewhere = ["--mmproj-output", tmp_path / "eyes.gguf"]
    assert "--mmproj-output needs" in hf2q(*command, *elsewhere, "--text-only", code=2).stderr
    hf2q(*command, *elsewhere)
    assert names_in(tmp_path) == ["eyes.gguf", "eyes.gguf.receipt.json", *BOTH[2:]]


def test_the_processors_config_is_read_in_both_places(convert, edited):
    folder = edited("qwen35")
    settings = json.loads((folder / "preprocessor_config.json").read_text())

    def save(**changes):
        whole = {"image_processor": settings | changes}
        (folder / "processor_config.json").write_text(json.dumps(whole))

    save(max_pixels=5000, image_mean=[0.25, 0.5, 0.75])
    convert(folder)
    keys = Gguf(projector_of(convert.output)).keys
    assert keys["clip.vision.image_max_pixels"] == 5000
    assert keys["clip.vision.image_mean"] == [0.25, 0.5, 0.75]
    save(resample=2)
    assert "the image processor's config: resample is 2" in convert.error(folder)


def test_experts_stored_either_way_round_give_the_same_file(convert, edited, seeing):
    checkpoint, model = seeing("qwen3_vl_moe")
    experts = {k: v for k, v in checkpoint.model.state_dict().items() if ".experts." in k}
    for turn in [torch.clone, lambda tensor: tensor.mT.contiguous()]:
        ours = convert(edited("qwen3_vl_moe", {name: turn(v) for name, v in experts.items()}))
        for name in ["blk.1.ffn_up_exps.weight", "blk.1.ffn_down_exps.weight"]:
            assert np.array_equal(ours.values(name), Gguf(model).values(name))


def test_an_infinite_bound_clips_nothing(convert, edited):
    name = "model.vision_tower.encoder.layers.0.mlp.up_proj.input_min"
    convert(edited("gemma4_e2b", {name: torch.tensor(-torch.inf)}))
    bound = Gguf(projector_of(convert.output)).values("v.blk.0.ffn_up.input_min")
    assert bound == np.finfo(np.float32).min


def test_an_adapter_reaches_the_tower_too(convert, seeing, tmp_path):
    folder, model = seeing("gemma4")[0].folder, seeing("gemma4")[1]
    down, up = torch.randn(2, 768), torch.randn(48, 2)
    factors = {
        "vision_tower.patch_embedder.input_proj": (down, up),
        "language_model.layers.0.mlp.up_proj": (torch.ones(2, 64), torch.ones(96, 2)),
    }
    tensors = {
        f"base_model.model.model.{name}.lora_{side}.weight": factor
        for name, pair in factors.items()
        for side, factor in zip("AB", pair, strict=True)
    }
    save_file(tensors, tmp_path / "adapter_model.safetensors")
    settings = {"peft_type": "LORA", "r": 2, "lora_alpha": 2}
    (tmp_path / "adapter_config.json").write_text(json.dumps(settings))
    convert(folder, "--lora", tmp_path)
    tuned, base = (
        Gguf(projector_of(path)).values("v.patch_embd.weight") for path in (convert.output, model)
    )
    update = (up @ down).reshape(48, 16, 16, 3).permute(0, 3, 1, 2)
    np.testing.assert_allclose(tuned - base, update, atol=1e-5)


def test_a_projector_must_belong_to_its_model(hf2q, seeing, convert, edited, tmp_path):
    (tmp_path / "a.png").write_bytes(file_of(picture()))
    checkpoint, model = seeing("qwen35")

    def generate(model, *flags, code=0):
        words = ["-p", "Hi", "--image", tmp_path / "a.png", "--max-tokens", 1]
        return hf2q("generate", model, *words, *flags, code=code).stderr

    convert(edited("qwen35", {"model.language_model.norm.weight": torch.zeros(64)}))
    for other, cause in [
        (projector_of(convert.output), "from another checkpoint"),
        (projector_of(seeing("gemma4")[1]), "a gemma4v projector, and the model is a qwen35"),
        (projector_of(seeing("qwen3_vl")[1]), "2 deepstack layers, and the model takes 0"),
        (model, "a qwen35 model, not a projector"),
        (tmp_path / "absent.gguf", "--mmproj takes a GGUF"),
        ("none", "--image needs a projector"),
    ]:
        assert cause in generate(model, "--mmproj", other, code=3)
    assert "is a projector" in generate(projector_of(model), code=3)

    # Any quantization of the checkpoint takes it, and split files and the store find their own.
    generate(checkpoint.folder, "--mmproj", projector_of(model))
    assert "-q4_k_m-mmproj.gguf" in generate(checkpoint.folder)
    split = ["-o", tmp_path / "split.gguf", "--split-size", "100kB"]
    assert "split-mmproj.gguf" in generate(hf2q("convert", checkpoint.folder, *split).stdout[:-1])


def test_force_takes_the_old_projector_away_unless_it_still_belongs(
    hf2q, seeing, tiny_checkpoint, tmp_path
):
    checkpoint, float_model = seeing("qwen35")
    output = tmp_path / "out" / "tiny.gguf"

    def replaced_by(source, *flags):
        hf2q("convert", checkpoint.folder, "-o", output, "--force")
        hf2q("convert", source, "-o", output, "--force", *flags)
        hf2q("info", output)
        return names_in(output.parent)

    assert replaced_by(tiny_checkpoint) == BOTH[2:]
    assert replaced_by(seeing("gemma4")[1]) == BOTH[2:]
    assert replaced_by(checkpoint.folder, "--text-only") == BOTH[2:]
    assert replaced_by(checkpoint.folder, "--mmproj-output", tmp_path / "tower.gguf") == BOTH[2:]
    assert replaced_by(float_model) == BOTH

    output.unlink()
    assert "belongs to another model" in hf2q("convert", tiny_checkpoint, "-o", output).stderr
    assert names_in(output.parent) == BOTH
