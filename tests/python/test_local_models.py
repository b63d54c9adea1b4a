"""`hf2q pull`, `list` and `rm`, and the models in Ollama's store."""

import hashlib
import json
import os
from pathlib import Path

import huggingface_hub
import pytest
from downloading import cached_files, contents_of
from fake_hub import REPO
from serving import config_for


@pytest.fixture
def names(online):
    def names(**env):
        return {row["name"]: row for row in json.loads(online("list", "--json", **env).stdout)}

    return names


def test_pull_converts_once_and_again_for_a_new_commit(online, names, hub, hub_files):
    assert names() == {}
    first = Path(online("pull", f"{REPO}:q8_0").stdout.strip())
    written = first.stat().st_mtime_ns
    assert online("pull", f"{REPO}:Q8_0").stdout.strip() == str(first)
    assert first.stat().st_mtime_ns == written
    assert names()[f"{REPO}:q8_0"]["size"] == first.stat().st_size

    commit = hub.publish(hub_files)
    assert commit in online("pull", f"{REPO}:q8_0").stdout
    assert set(names()) == {f"{REPO}:q8_0", f"{REPO}@{first.parent.name}:q8_0"}


def test_rm_deletes_nothing_unless_every_name_is_one_model(online, names, tiny_checkpoint):
    for model in [f"{REPO}:q8_0", f"{REPO}:f16", tiny_checkpoint]:
        online("pull", model)
    everything = {f"{REPO}:q8_0", f"{REPO}:f16", "tiny-q4_k_m"}
    assert "could be any of" in online("rm", REPO, code=3).stderr
    assert f"{REPO}:q8_0" in online("rm", f"{REPO}:f16", f"{REPO}:q8_1", code=3).stderr
    assert set(names()) == everything
    for name in everything:
        online("info", name, HF_HUB_OFFLINE="1")

    assert "checkpoint stays" in online("rm", f"{REPO}:F16", "tiny-q4_k_m").stderr
    assert set(names()) == {f"{REPO}:q8_0"}
    online("rm", REPO)
    assert names() == {}


def test_a_download_is_listed_served_and_deleted_by_itself(
    online, names, hub, hub_cache, seeing, serve, tmp_path
):
    model = seeing("qwen35")[1]
    files = dict.fromkeys(["X-Q8_0.gguf", "X-Q6_K.gguf"], model.read_bytes())
    files["plain name.gguf"] = model.read_bytes() + bytes(32)
    files["mmproj-F16.gguf"] = model.with_name("model-mmproj.gguf").read_bytes()
    hub.publish(files)
    plain = f"hf.co/{REPO}/blob/main/plain%20name.gguf"
    everything = {f"{REPO}:q8_0", f"{REPO}:q6_k", plain}
    for name in everything:
        online("pull", name)
    assert set(names()) == everything
    env = os.environ | {"HF_HUB_CACHE": str(hub_cache)}
    server = serve("--ctx", 64, "--allow-delete", state_root=tmp_path / "state", env=env)
    assert {model.id for model in server.openai.models.list()} == everything

    assert "freed 0 B" in online("rm", f"{REPO}:q8_0").stdout
    server.ollama.delete(plain)
    assert cached_files(hub_cache) == {n: files[n] for n in ["X-Q6_K.gguf", "mmproj-F16.gguf"]}
    assert huggingface_hub.scan_cache_dir(hub_cache).warnings == []
    online("rm", REPO)
    assert names() == {} and list(hub_cache.glob("models--*/blobs/*")) == []


def add_to_ollama(store, name, **layers):
    """As `ollama create` lays a model out."""
    (store / "blobs").mkdir(parents=True, exist_ok=True)
    listed = []
    for kind, content in layers.items():
        digest = hashlib.sha256(content).hexdigest()
        (store / "blobs" / f"sha256-{digest}").write_bytes(content)
        media_type = f"application/vnd.ollama.image.{kind}"
        listed.append({"mediaType": media_type, "digest": f"sha256:{digest}", "size": len(content)})
    manifest = store / "manifests" / name
    manifest.parent.mkdir(parents=True, exist_ok=True)
    manifest.write_text(json.dumps({"schemaVersion": 2, "layers": listed}))
    return manifest


LIBRARY = "registry.ollama.ai/library"


@pytest.fixture
def ollama(tmp_path, tiny_gguf, monkeypatch):
    store, model = tmp_path / "home/.ollama/models", tiny_gguf.read_bytes()
    for name in [f"{LIBRARY}/tiny/latest", f"{LIBRARY}/tiny/1b", "registry.ollama.ai/me/own/v2"]:
        add_to_ollama(store, name, model=model)
    add_to_ollama(store, "hf.co/a/b-GGUF/Q8_0", model=model)
    monkeypatch.setenv("OLLAMA_MODELS", str(store))
    return store


def test_ollamas_models_run_in_place_and_are_never_changed(online, names, hub, ollama):
    before = contents_of(ollama)
    assert set(names()) == {"tiny:latest", "tiny:1b", "me/own:v2", "hf.co/a/b-GGUF:Q8_0"}
    assert names(OLLAMA_MODELS="", HOME=str(ollama.parents[1])).keys() >= names().keys()
    for name in [*names(), "TINY", f"{LIBRARY}/tiny:1b"]:
        assert (
            Path(json.loads(online("info", name, "--json").stdout)["path"]).parent.name == "blobs"
        )
    assert "tiny" in online("info", "tiyn", code=3).stderr.partition("did you mean")[2]
    assert "ollama rm tiny" in online("rm", "tiny", code=3).stderr
    assert contents_of(ollama) == before and hub.seen == []


def test_a_repository_that_has_been_run_keeps_its_name(online, ollama, tiny_gguf):
    ours = online("pull", f"{REPO}:q8_0").stdout
    for tag in ["q8_0", "latest"]:
        add_to_ollama(ollama, f"registry.ollama.ai/{REPO}/{tag}", model=tiny_gguf.read_bytes())
    assert json.loads(online("info", f"{REPO}:q8_0", "--json").stdout)["path"] == ours.strip()
    assert "/blobs/" in online("info", f"{REPO}:latest", "--json").stdout


def test_what_cannot_run_is_named_and_hides_no_other_model(online, names, ollama, tiny_gguf):
    add_to_ollama(ollama, f"{LIBRARY}/tuned/latest", model=tiny_gguf.read_bytes(), adapter=b"lora")
    add_to_ollama(ollama, f"{LIBRARY}/far/cloud")
    add_to_ollama(ollama, f"{LIBRARY}/cut/latest").write_text('{"layers": [')
    odd = add_to_ollama(ollama, f"{LIBRARY}/odd/latest", model=b"x")
    odd.write_text(odd.read_text().replace("sha256:", "sha256:../"))
    for name, cause in [
        ("tuned", "ADAPTER"),
        ("far:cloud", "cloud"),
        ("cut", "JSON"),
        ("odd", "SHA"),
    ]:
        assert cause in online("info", name, code=3).stderr
        assert f"leaving out {name}" in online("list").stderr
    assert len(names()) == 4


def test_run_applies_the_modelfile_below_its_flags(hf2q, start_scripted, ollama, tmp_path):
    params = {"temperature": 0.25, "num_predict": -1, "stop": ["<|im_end|>"], "mirostat": 1}
    layers = {"system": b"Be Mario.", "params": json.dumps(params).encode()}
    add_to_ollama(ollama, f"{LIBRARY}/mario/latest", model=b"unused", **layers)
    server = start_scripted("--alias", "mario")
    options = {"state_root": config_for(tmp_path / "s", server), "input": "Hi"}
    for flags, temperature in [([], 0.25), (["--temperature", 1], 1)]:
        hf2q("run", "mario", *flags, **options)
        assert server.prompt().startswith("<|im_start|>system\nBe Mario.<|im_end|>")
        assert server.requests()[-1]["temperature"] == temperature
    log = hf2q("info", "mario", code=3).stderr
    assert "SYSTEM, temperature, num_predict, which only" in log and "mirostat, which hf2q" in log


def test_ollamas_store_is_served_as_a_model_dir_with_its_projectors(serve, ollama, seeing):
    model = seeing("qwen35")[1]
    projector = model.with_name("model-mmproj.gguf").read_bytes()
    add_to_ollama(ollama, f"{LIBRARY}/eye/latest", model=model.read_bytes(), projector=projector)
    server = serve("--model-dir", ollama, "--ctx", 64)
    assert len(server.openai.models.list().data) == 5
    for name, sees in [("tiny:1b", False), ("eye", True)]:
        server.post("/v1/completions", model=name, prompt="Hi", max_tokens=1)
        assert server.runtime()["takes_images"] is sees
