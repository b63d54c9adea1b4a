"""Which quantization a name stands for, and what `hf2q cache` lists and frees."""

import fcntl
import json
import os
import re
import shutil
from pathlib import Path

import encoders
import huggingface_hub
import pytest
import torch
import transformers
from checkpoints import Gguf, checkpoint_of
from downloading import SHARD, contents_of
from fake_hub import REPO, hash_of
from safetensors.torch import save_file


@pytest.fixture
def file_for(online):
    """The name of the file that a model runs from."""

    def file_for(model, *flags, **env):
        result = online("info", model, "--json", *flags, **env)
        file_for.log = result.stderr
        return Path(json.loads(result.stdout)["path"]).name

    return file_for


@pytest.fixture
def listed(online):
    def listed(*flags):
        rows = json.loads(online("cache", "list", "--json", *flags).stdout)
        return {row["id"]: row["bytes"] for row in rows}

    return listed


def size_as(online, quant):
    return int(
        re.search(r"\((\d+) bytes\)", online("convert", f"{REPO}:{quant}", "--dry-run").stdout)[1]
    )


def test_a_weight_budget_picks_for_one_run(online, file_for, hub, tmp_path):
    wide = checkpoint_of(hidden_size=256, intermediate_size=256)
    hub.publish(contents_of(wide.save(tmp_path / "c")))
    budget = ["--weight-budget", size_as(online, "q3_k_m") + 1000]
    assert "even q2_k takes" in online("info", REPO, "--weight-budget", "1KB", code=1).stderr
    assert "model.safetensors" not in hub.downloaded_names()

    for _ in range(2):
        assert file_for(REPO, *budget) == "tiny-q3_k_m.gguf" and "less accurate" in file_for.log
        assert file_for(REPO) == "tiny-q4_k_m.gguf"
    assert "more than" in online("info", f"{REPO}:q8_0", *budget, code=1).stderr


def test_a_pick_that_the_machine_forced_is_kept_until_it_is_cleared(
    online, file_for, hub, tmp_path
):
    online("convert", f"{REPO}:q3_k_m")
    picks = tmp_path / "state/models/v1/hub" / REPO / "picks"
    picks.mkdir()
    (picks / "main").write_text("q3_k_m")
    assert file_for(REPO, "--weight-budget", "1GB") == "tiny-q4_k_m.gguf"
    online("cache", "clear", "--model", REPO, "--downloads")
    hub.seen.clear()
    assert file_for(REPO) == "tiny-q3_k_m.gguf" and "picked to fit" in file_for.log
    assert not hub.seen
    online("cache", "clear", "--model", REPO, "--quant", "q3_k_m")
    assert file_for(REPO) == "tiny-q4_k_m.gguf"


def test_a_hosted_gguf_is_picked_to_fit(online, file_for, hub, tiny_gguf):
    small = tiny_gguf.read_bytes()
    hub.publish({"T-Q4_K_M.gguf": small * 3, "T-Q3_K_M.gguf": small * 2, "T-Q2_K.gguf": small})
    assert file_for(REPO, "--weight-budget", len(small)) == "T-Q2_K.gguf"
    assert file_for(REPO, "--weight-budget", len(small), HF_HUB_OFFLINE="1") == "T-Q2_K.gguf"
    assert set(hub.downloaded_names()) == {"T-Q2_K.gguf"}
    assert file_for(REPO) == "T-Q4_K_M.gguf"
    assert "did you mean Q3_K_M?" in online("info", f"{REPO}:q3km", code=3).stderr


@pytest.fixture(params=["folder", "repository"])
def embedder(request, hub, tmp_path):
    folder = encoders.save_encoder(tmp_path / "tiny")
    hub.publish(contents_of(folder))
    return folder if request.param == "folder" else REPO


@pytest.mark.parametrize("first", ["info", "convert"])
def test_an_embedder_is_f16_and_stays_so(online, file_for, embedder, first):
    assert "tiny-f16.gguf" in online(first, embedder).stdout
    online("convert", embedder, "--quant", "q4_k_m")
    assert file_for(embedder) == "tiny-f16.gguf" and "keeping" not in file_for.log


def test_an_embedder_in_the_store_stays_the_default(online, file_for, listed, embedder, tmp_path):
    online("convert", embedder, "--quant", "q4_k_m")
    (old,) = [name for name in listed() if "q4_k_m" in name]
    online("convert", embedder, "--quant", "f16")
    assert file_for(embedder) == "tiny-q4_k_m.gguf" and "keeping to q4_k_m" in file_for.log
    again = online("convert", embedder)
    assert again.stdout.endswith("-q4_k_m.gguf\n") and "keeping to q4_k_m" in again.stderr
    online("convert", embedder, "-o", tmp_path / "new.gguf")
    assert set(Gguf(tmp_path / "new.gguf").types.values()) == {"F16", "F32"}
    online("cache", "clear", "--model", old)
    assert file_for(embedder) == "tiny-f16.gguf"


def test_a_budget_does_not_lower_an_embedders_default(online, file_for, hub, tmp_path):
    hub.publish(contents_of(encoders.save_encoder(tmp_path / "tiny")))
    assert file_for(REPO, "--weight-budget", size_as(online, "q4_k_m")) == "tiny-q4_k_m.gguf"
    assert file_for(REPO) == "tiny-f16.gguf"


def test_the_default_follows_the_task_and_the_size(online, hub, tmp_path):
    def recipe(folder, **changes):
        files = contents_of(folder)
        files["config.json"] = json.dumps(json.loads(files["config.json"]) | changes).encode()
        hub.publish(files)
        return re.search(r"tiny as (\w+):", online("convert", REPO, "--dry-run").stdout)[1]

    auto = transformers.AutoModelForSequenceClassification
    assert recipe(encoders.save_encoder(tmp_path / "reranker", auto=auto, num_labels=1)) == "f16"
    decoder = encoders.save_decoder(tmp_path / "decoder")
    encoders.save_modules(decoder, "lasttoken")
    assert recipe(decoder) == "f16"
    # A layer of these sizes has 50.4 million weights.
    encoder = encoders.save_encoder(tmp_path / "encoder")
    wide = {"hidden_size": 2048, "intermediate_size": 8192, "num_attention_heads": 16}
    assert recipe(encoder, num_hidden_layers=19, **wide) == "f16"
    assert recipe(encoder, num_hidden_layers=20, **wide) == "q8_0"


@pytest.mark.parametrize(
    ("embeds", "hosted", "chosen"),
    [
        (True, ["Q4_K_M", "Q8_0", "f16"], "f16"),
        (True, ["Q4_K_M", "Q8_0"], "Q8_0"),
        (False, ["Q4_K_M", "Q8_0", "f16"], "Q4_K_M"),
    ],
)
def test_a_hosted_embedder_is_f16_too(
    online, file_for, hub, tiny_gguf, tmp_path, embeds, hosted, chosen
):
    online("convert", encoders.save_encoder(tmp_path / "tiny"), "-o", tmp_path / "e.gguf")
    content = (tmp_path / "e.gguf" if embeds else tiny_gguf).read_bytes()
    hub.publish({f"T.{quant}.gguf": content for quant in hosted})
    assert file_for(REPO) == file_for(REPO) == f"T.{chosen}.gguf"


def save_adapter(folder, value):
    folder.mkdir(parents=True)
    name = "base_model.model.model.layers.0.mlp.down_proj.lora_"
    config = checkpoint_of("qwen3").config
    factors = {f"{name}A.weight": torch.full((1, config["intermediate_size"]), value)}
    factors[f"{name}B.weight"] = torch.ones(config["hidden_size"], 1)
    save_file(factors, folder / "adapter_model.safetensors")
    (folder / "adapter_config.json").write_text('{"peft_type": "LORA", "r": 1, "lora_alpha": 1}')
    return folder


def test_each_kind_of_conversion_has_a_name_and_is_named_when_it_goes(
    online, file_for, listed, tmp_path
):
    variants = [
        [],
        ["--lora", save_adapter(tmp_path / "a" / "Pirate v2", 0.01)],
        ["--lora", save_adapter(tmp_path / "b" / "Pirate v2", 0.02)],
        ["--tensor-type", "attn_q=f16"],
        ["--tensor-type", "attn_k=f16"],
    ]
    paths = [Path(online("convert", REPO, *flags).stdout.strip()) for flags in variants]
    assert "up to date" in online("convert", REPO, *variants[1]).stderr
    names = [f"{REPO}:{path.stem.removeprefix('tiny-')}" for path in paths]
    assert set(listed()) == {REPO, *names} and len(set(names)) == len(variants)
    assert re.fullmatch(rf"{REPO}:q4_k_m-lora-pirate_v2-\w{{8}}-custom", names[1])
    assert file_for(names[1]) == paths[1].name

    def clear(*flags):
        return {row["id"] for row in json.loads(online("cache", "clear", "--json", *flags).stdout)}

    assert clear("--model", REPO, "--quant", "q4_k_m") == {names[0]}
    assert clear("--model", names[1]) == {names[1]}
    assert [path.exists() for path in paths] == [False, False, True, True, True]
    assert clear("--model", REPO) == set(names[2:])


def test_the_cache_is_listed_measured_and_cleared(
    online, listed, hub_cache, tiny_checkpoint, tmp_path
):
    online("info", REPO)
    exact = Path(online("convert", f"{REPO}:q8_0").stdout.strip())
    online("convert", tiny_checkpoint, "--split-size", "40KB")
    exact.with_name("killed.gguf.partial").write_bytes(b"12345")
    with exact.with_name("killed.gguf.partial").open() as being_written:
        fcntl.flock(being_written, fcntl.LOCK_EX)
        assert "killed.gguf.partial" not in listed()
    sizes = listed()
    assert len(sizes) == 5
    assert sizes[f"{REPO}:q8_0"] == sum(f.stat().st_size for f in exact.parent.glob("*q8_0*"))
    official = huggingface_hub.scan_cache_dir(hub_cache).size_on_disk
    assert sizes[REPO] == official + 40  # with the commit in refs/main
    assert json.loads(online("cache", "size", "--json").stdout)["total_bytes"] == sum(
        sizes.values()
    )

    assert "say what to clear" in online("cache", "clear", code=2).stderr
    assert "add --yes" in online("cache", "clear", "--all", code=2).stderr
    assert f"mean {REPO}?" in online("cache", "clear", "--model", "owner/tony", code=3).stderr
    assert listed() == sizes
    online("cache", "clear", "--model", REPO, "--quant", "Q8_0")
    assert set(sizes) - set(listed()) == {f"{REPO}:q8_0"}
    online("cache", "clear", "--model", REPO, "--downloads")
    assert not huggingface_hub.scan_cache_dir(hub_cache).repos
    online("info", REPO, HF_HUB_OFFLINE="1")
    online("cache", "clear", "--all", "--yes")
    assert not listed() and not list((tmp_path / "state").rglob("*.gguf*"))


def test_shared_blobs_are_measured_and_freed_with_their_last_link(
    online, listed, hub_cache, hub_files
):
    from huggingface_hub.utils._shared_blobs import publish_blob_to_shared_store

    online("convert", REPO)
    size = listed()[REPO]
    ours, theirs = hub_cache / "models--owner--tiny", hub_cache / "models--owner--twin"
    shutil.copytree(ours, theirs, symlinks=True)
    shards = [name for name in hub_files if name.endswith(".safetensors")]
    for folder, name in [(ours, shards[0]), (ours, shards[1]), (theirs, SHARD)]:
        blob = folder / "blobs" / hash_of(name, hub_files[name])
        assert publish_blob_to_shared_store(
            blob_path=str(blob),
            xet_hash=blob.name[::-1],
            cache_dir=hub_cache,
            expected_size=os.path.getsize(blob),
        )
    assert listed()[REPO] == size

    log = online("cache", "clear", "--model", REPO, "--downloads").stderr
    assert "other repositories share them" in log
    left = [path for path in hub_cache.glob("blobs/*/*") if not path.suffix]
    assert [path.read_bytes() for path in left] == [hub_files[SHARD]]
    (twin,) = huggingface_hub.scan_cache_dir(hub_cache).repos
    assert twin.size_on_disk == size - 40
