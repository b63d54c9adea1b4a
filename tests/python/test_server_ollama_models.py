"""Ollama's routes that list, load and unload models, through its own client."""

import os
import shutil
from datetime import UTC, datetime

import gguf
import ollama
import pytest
from fake_hub import HANG_UP, REPO
from serving import wait_for

SMALL = ["--ctx", 64, "--max-slots", 2, "--threads", 1, "--kv-cache-budget", 2**20]
BRIEF = {"num_predict": 2, "temperature": 0}


@pytest.fixture
def folder(tiny_gguf, tmp_path):
    for name in "ab":
        shutil.copy(tiny_gguf, tmp_path / f"{name}.gguf")
    return tmp_path


def loaded(server):
    return [model.model for model in server.ollama.ps().models]


def seconds_left(server):
    return (server.ollama.ps().models[0].expires_at - datetime.now(UTC)).total_seconds()


def test_models_are_described_from_their_files_without_being_loaded(serve, folder):
    server, reader = serve("--model-dir", folder, *SMALL), gguf.GGUFReader(folder / "a.gguf")
    first, second = server.ollama.list().models
    file = (folder / "a.gguf").stat()
    assert (first.model, second.model, first.size) == ("a", "b", file.st_size)
    assert first.modified_at.timestamp() == int(file.st_mtime) and first.digest != second.digest
    assert (first.details.family, first.details.quantization_level) == ("llama", "F16")

    shown = server.ollama.show("a:latest")
    assert shown.details == first.details and shown.capabilities == ["completion", "tools"]
    assert shown.template == reader.fields["tokenizer.chat_template"].contents()
    assert shown.modelinfo["general.parameter_count"] == sum(t.n_elements for t in reader.tensors)
    for key, field in reader.fields.items():
        if key.startswith("llama."):
            assert shown.modelinfo[key] == pytest.approx(field.contents()), key
    assert shown.modelinfo["tokenizer.ggml.tokens"] is None
    assert server.post("/api/show", name="b")["details"]["family"] == "llama"
    assert loaded(server) == []
    with pytest.raises(ollama.ResponseError, match="not found") as error:
        server.ollama.show("c")
    assert error.value.status_code == 404


def test_an_empty_request_loads_a_model_or_unloads_it(serve, hf2q, folder):
    server = serve("--model-dir", folder, *SMALL, "--device", "cpu")
    assert server.ollama.generate("b", keep_alive=0).done_reason == "unload"
    assert "loading b" not in server.log
    assert server.ollama.chat("a").done_reason == "load"
    (model,) = server.ollama.ps().models
    assert (model.name, model.context_length, model.size_vram) == ("a", 64, 0)
    assert model.size > server.runtime()["storage"]["stored_bytes"]
    assert "forever" in hf2q("ps", "--url", server.url).stdout
    assert server.ollama.show("a").modelinfo["llama.context_length"] == 64
    assert server.ollama.chat("a", keep_alive=0).done_reason == "unload"
    assert loaded(server) == []


def test_keep_alive_takes_seconds_and_gos_durations(serve, folder):
    server = serve("--model-dir", folder, *SMALL)
    spans = {600: 600, "700": 700, "10m": 600, "1h30m": 5400, "1.5h": 5400, "900000ms": 900}
    for keep_alive, seconds in (spans | {-1: 9e9, "-1m": 9e9}).items():
        server.ollama.generate("a", "the", keep_alive=keep_alive, options=BRIEF)
        assert seconds - 60 < seconds_left(server) <= seconds
    for bad in ["", "m", "5x", "1h30", "1..5s", True]:
        assert "keep_alive" in server.post("/api/chat", 400, model="a", keep_alive=bad)["error"]


def test_an_idle_model_leaves_and_comes_back_the_same(serve, tiny_gguf):
    server = serve(tiny_gguf, "--alias", "a", "--unload-after", 0.05, *SMALL)
    first = server.ollama.generate("a", "the", options=BRIEF).response
    wait_for(lambda: server.runtime()["model"] is None)
    assert server.http.get("/readyz").status_code == 200
    assert server.ollama.generate("a", "the", options=BRIEF, keep_alive="1h").response == first
    server.post("/v1/completions", prompt="the", max_tokens=1)
    assert seconds_left(server) > 3000
    server.ollama.generate("a", "the", options=BRIEF, keep_alive=0)
    wait_for(lambda: loaded(server) == [])


def test_a_model_that_could_not_come_back_stays(serve, folder):
    server = serve(folder / "a.gguf", "--alias", "a", *SMALL)
    (folder / "a.gguf").unlink()
    server.ollama.generate("a", keep_alive=0)
    assert loaded(server) == ["a"] and server.ollama.generate("a", "the", options=BRIEF).done


def test_a_busy_model_is_not_unloaded(start_scripted):
    server = start_scripted("--alias", "a")
    server.say("Hello", token_seconds=0.05)
    parts = server.ollama.generate("a", "b", stream=True, keep_alive=0)
    first = next(parts).response
    server.ollama.generate("a", keep_alive=0)
    assert first + "".join(part.response for part in parts) == "Hello"
    wait_for(lambda: loaded(server) == [])


def test_the_store_changes_only_if_the_operator_allows_it(
    serve, hf2q, folder, hub, hub_environment
):
    server = serve("--model-dir", folder, env=os.environ | hub_environment)
    assert "--allow-pull" in server.post("/api/pull", 403, model=REPO)["error"]
    with pytest.raises(ollama.ResponseError, match="--allow-delete"):
        server.ollama.delete("a")
    assert hub.seen == []
    assert "no MODEL" in hf2q("serve", folder / "a.gguf", "--allow-pull", code=2).stderr


def test_a_model_is_pulled_served_and_deleted(serve, folder, hub_environment):
    flags = ["--allow-pull", "--allow-delete", "--model-dir", folder, *SMALL]
    server, name = serve(*flags, env=os.environ | hub_environment), f"{REPO}:q8_0"
    statuses = [part.status for part in server.ollama.pull(f"hf.co/{REPO}:Q8_0", stream=True)]
    assert (statuses[0], statuses[-1]) == ("pulling", "success")
    assert server.ollama.pull(name).status == "success"
    assert server.ollama.show(name).details.quantization_level == "Q8_0"
    assert server.ollama.generate(name, "the", options=BRIEF).done

    assert server.ollama.delete(name).status == "success"
    server.post("/api/generate", 404, model=name, prompt="the")
    with pytest.raises(ollama.ResponseError, match="--model-dir"):
        server.ollama.delete("a")
    assert [model.model for model in server.ollama.list().models] == ["a", "b"]


def test_a_pull_takes_only_a_repository_and_says_why_it_failed(serve, folder, hub_environment):
    server = serve("--allow-pull", env=os.environ | hub_environment)
    for name in ["llama3:8b", str(folder / "a.gguf"), "../models"]:
        assert "huggingface.co" in server.post("/api/pull", 400, model=name)["error"]
    with pytest.raises(ollama.ResponseError, match="owner/absent"):
        list(server.ollama.pull("owner/absent", stream=True))


def test_shutting_down_ends_a_pull(serve, hub, hub_environment):
    hub.refuse = lambda request: HANG_UP
    server = serve("--allow-pull", "--drain-timeout", 0, env=os.environ | hub_environment)
    with server.send("/api/pull", model=REPO):
        wait_for(lambda: hub.seen)
        server.post("/shutdown")
        assert server.process.wait(60) == 0


def test_the_version_is_one_that_apps_accept(scripted):
    ours = scripted.http.get("/version").json()["version"]
    assert scripted.http.get("/api/version").json() == {"version": "0.14.0", "hf2q_version": ours}
