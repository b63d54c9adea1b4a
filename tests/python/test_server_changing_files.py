"""A model's files are overwritten, cut short, replaced and deleted while it is served."""

import os
import shutil
from pathlib import Path

import encoders
import pytest
import tiny
from serving import Server, inject, read_reply, steps_submitted, wait_for

PATH = "/v1/completions"
ASK = {"prompt": list(range(1, 200)), "temperature": 0, "max_tokens": 6, "logprobs": 0}
SMALL = ["--ctx", 256, "--max-slots", 2, "--threads", 1, "--kv-cache-budget", 2**20]


def answer(server, **fields):
    return server.post(PATH, **ASK, **fields)["choices"]


@pytest.fixture(scope="module")
def tuned_checkpoint(tmp_path_factory):
    """The tiny model's shapes, with other weights."""
    folder = tmp_path_factory.mktemp("tuned") / "tiny"
    model = tiny.save_checkpoint("llama", folder, max_position_embeddings=2048)
    tiny.randomize(model, seed=1)
    model.save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def tuned_gguf(hf2q, tuned_checkpoint):
    path = tuned_checkpoint.with_suffix(".gguf")
    hf2q("convert", tuned_checkpoint, "--quant", "f16", "-o", path)
    return path


@pytest.fixture(scope="module")
def answers(build_dir, tiny_gguf, tuned_gguf):
    found = {}
    for name, path in [("original", tiny_gguf), ("tuned", tuned_gguf)]:
        with Server(build_dir / "hf2q", path, *SMALL) as server:
            found[name] = answer(server)
    assert found["original"] != found["tuned"]
    return found


@pytest.fixture
def model(tiny_gguf, tmp_path):
    (tmp_path / "models").mkdir()
    shutil.copy(tiny_gguf, tmp_path / "models" / "other.gguf")
    return Path(shutil.copy(tiny_gguf, tmp_path / "models" / "model.gguf"))


def rename_over(source, target):
    Path(shutil.copy(source, target.with_suffix(".new"))).replace(target)


@pytest.mark.parametrize("change", [shutil.copyfile, rename_over])
@pytest.mark.parametrize("pooled", [False, True])
def test_a_changed_model_reloads(serve, model, tuned_gguf, answers, change, pooled):
    server = serve(*(["--model-dir", model.parent] if pooled else [model]), *SMALL)
    assert answer(server, model="model") == answers["original"]
    change(tuned_gguf, model)
    assert answer(server, model="model") == answers["tuned"]
    assert "model.gguf has changed" in server.log


def test_a_change_during_a_step_fails_it_and_poisons_no_cache(
    build_dir, serve, model, tiny_gguf, tuned_gguf, answers, tmp_path
):
    flags = [*SMALL, "--kv-persist", tmp_path / "cache"]
    with Server(build_dir / "faulty_server", model, *flags) as server:
        inject(model, "hang")
        before = steps_submitted(model)
        with server.send(PATH, **ASK) as held:
            wait_for(lambda: steps_submitted(model) > before)
            shutil.copyfile(tuned_gguf, model)
            inject(model, "")
            status, body = read_reply(held)
        assert status == 503 and b"model_changed" in body and b"model.gguf" not in body
        assert answer(server) == answers["tuned"]
    assert answer(serve(tiny_gguf, *flags)) == answers["original"]


def test_a_model_that_is_cut_short_fails_by_name_and_the_others_go_on(serve, model, answers):
    server = serve("--model-dir", model.parent, *SMALL, program="faulty_server")
    assert answer(server, model="model") == answer(server, model="other")
    inject(model, "hang")
    before = steps_submitted(model)
    with server.send(PATH, model="model", **ASK | {"prompt": [9, 8, 7]}) as held:
        wait_for(lambda: steps_submitted(model) > before)
        os.truncate(model, 4096)
        inject(model, "")
        assert read_reply(held)[0] == 503
    error = server.http.post(PATH, json=ASK | {"model": "model"}).json()["error"]
    assert '"model"' in error["message"] and "model.gguf" in server.log
    assert answer(server, model="other") == answers["original"]
    assert server.http.get("/readyz").status_code == 200


def test_a_server_whose_only_model_is_broken_is_not_ready_until_it_is_mended(
    serve, model, tiny_gguf, answers
):
    server = serve(model, *SMALL)
    os.truncate(model, 4096)
    assert server.post(PATH, 500, **ASK)["error"]["code"] == "model_load_failed"
    assert server.http.get("/readyz").status_code == 503
    shutil.copyfile(tiny_gguf, model)
    assert server.http.get("/readyz").status_code == 200
    assert answer(server) == answers["original"]


def test_a_deleted_model_leaves_and_its_name_reaches_no_other(serve, model):
    server = serve("--model-dir", model.parent, *SMALL)
    answer(server, model="model")
    model.unlink()
    assert server.post(PATH, 404, model="model", **ASK)["error"]["code"] == "model_not_found"
    assert [each.id for each in server.openai.models.list()] == ["other"]


def test_a_change_to_one_part_of_a_split_model_is_noticed(
    hf2q, serve, tiny_checkpoint, tuned_checkpoint, answers, tmp_path
):
    parts = {}
    for name, checkpoint in [("a", tiny_checkpoint), ("b", tuned_checkpoint)]:
        (tmp_path / name).mkdir()
        output = ["-o", tmp_path / name / "split.gguf", "--split-size", "80KiB"]
        hf2q("convert", checkpoint, "--quant", "f16", *output)
        parts[name] = sorted((tmp_path / name).glob("*.gguf"))
    server = serve(parts["a"][0], *SMALL)
    assert answer(server) == answers["original"]
    shutil.copyfile(parts["b"][-1], parts["a"][-1])
    assert answer(server) == answer(serve(parts["a"][0], *SMALL)) != answers["original"]


def test_a_changed_drafter_reloads(serve, tiny_gguf, model, tuned_gguf, answers):
    server = serve(tiny_gguf, "--draft-model", model, *SMALL)
    assert answer(server) == answers["original"]
    shutil.copyfile(tuned_gguf, model)
    assert answer(server) == answers["original"]
    assert "model.gguf has changed" in server.log


def test_a_projector_that_is_cut_short_fails_its_model(serve, seeing, tmp_path):
    model = seeing("qwen35")[1]
    projector = shutil.copy(model.with_name("model-mmproj.gguf"), tmp_path)
    server = serve(model, "--mmproj", projector, "--ctx", 512)
    os.truncate(projector, 4096)
    assert server.post(PATH, 500, prompt="Hi")["error"]["code"] == "model_load_failed"
    assert "model-mmproj.gguf has changed" in server.log


def test_a_named_model_outlives_the_deletion_of_its_file(serve, model, answers):
    server = serve(model, *SMALL)
    model.unlink()
    assert answer(server) == answers["original"]


@pytest.mark.parametrize("pooled", [False, True])
def test_a_file_that_now_has_another_task_fails_by_name(hf2q, serve, model, tmp_path, pooled):
    server = serve(*(["--model-dir", model.parent] if pooled else [model]), "--ctx", 256)
    name = server.post(PATH, model="model", **ASK)["model"]
    hf2q("convert", encoders.save_encoder(tmp_path / "bert"), "-o", model, "--force")
    error = server.post(PATH, 400, model="model", **ASK)["error"]
    assert f'"{name}" now holds one for embedding' in error["message"]
    assert len(server.post("/v1/embeddings", input="pear")["data"]) == 1


def test_a_model_that_is_being_overwritten_stays_listed(serve, model, tuned_gguf, answers):
    server = serve("--model-dir", model.parent, *SMALL)
    answer(server, model="model")
    os.truncate(model, 4096)
    assert "model" in [each.id for each in server.openai.models.list()]
    shutil.copyfile(tuned_gguf, model)
    assert answer(server, model="model") == answers["tuned"]
