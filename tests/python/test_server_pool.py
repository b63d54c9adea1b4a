"""Several models in one server: which one a request reaches, and which stay in memory."""

import json
import random
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from serving import inject, read_reply, steps_submitted, wait_for

PATH = "/v1/completions"
ACTIVATE = "/hf2q/v1/models/activate"
ASK = {"prompt": [5, 6, 7], "temperature": 0, "max_tokens": 4, "logprobs": 0, "ignore_eos": True}
CACHE = 2**20
SMALL = ["--ctx", 64, "--max-slots", 2, "--threads", 1, "--kv-cache-budget", CACHE]


@pytest.fixture
def folder(tiny_gguf, tmp_path):
    (tmp_path / "models").mkdir()
    for name in "abcd":
        shutil.copy(tiny_gguf, tmp_path / "models" / f"{name}.gguf")
    return tmp_path / "models"


@pytest.fixture
def start(serve, folder, tiny_gguf):
    """Starts a server on the folder, with room for so many of its models."""

    def start(room, *flags, **options):
        budget = int(room * (tiny_gguf.stat().st_size + CACHE))
        return serve("--model-dir", folder, "--memory-budget", budget, *SMALL, *flags, **options)

    return start


def ids(server):
    return sorted(model.id for model in server.openai.models.list())


def loaded(server):
    return sorted(each["model"] for each in server.runtime()["pool"]["loaded"])


def ask(server, model, status=200):
    reply = server.post(PATH, status, model=model, **ASK)
    wait_for(lambda: all(each["model"] != model for each in server.runtime()["requests"]))
    return reply


def test_each_name_reaches_its_own_weights(hf2q, serve, folder, tiny_checkpoint):
    (folder / "maker").mkdir()
    other = folder / "maker" / "Modèle 2.GGUF"
    hf2q("convert", tiny_checkpoint, "--quant", "q4_0", "-o", other)
    pool = serve("--model-dir", folder, "--ctx", 64, "--threads", 1)
    assert loaded(pool) == [] and pool.runtime()["model"] is None
    choices = []
    for name, path in [("a", folder / "a.gguf"), ("maker/Modèle 2", other)]:
        reply = ask(pool, name)
        assert reply["model"] == pool.runtime()["model"] == name
        assert reply["choices"] == ask(serve(path, *SMALL), "any")["choices"]
        assert pool.openai.models.retrieve(name).max_model_len == 64
        assert pool.metric("hf2q_generated_tokens_total", model_name=name) == 4
        assert pool.metric("hf2q_inter_token_seconds_count", model_name=name) == 3
        choices.append(reply["choices"])
    assert choices[0] != choices[1]
    assert pool.metric("hf2q_model_loaded") == 2


def test_the_least_recently_used_models_leave_first(start):
    server = start(2.5)
    rng, recent = random.Random(3), []
    for name in rng.choices("abcd", k=30):
        ask(server, name)
        recent = [*(each for each in recent if each != name), name][-2:]
        assert loaded(server) == sorted(recent)
    pool = server.runtime()["pool"]
    assert pool["memory_used"] == sum(each["memory"] for each in pool["loaded"])
    assert pool["memory_used"] <= pool["memory_budget"]


def test_clients_of_many_models_take_turns_within_the_budget(start):
    server = start(2)

    def client(seed):
        name = random.Random(seed).choice("abcd")
        assert server.post(PATH, model=name, **ASK)["model"] == name
        return len(loaded(server))

    with ThreadPoolExecutor(8) as clients:
        assert max(clients.map(client, range(60))) == 2


def test_a_busy_model_stays(start, folder):
    server = start(2, "--switch-timeout", 0.1, program="faulty_server")
    for name in "ab":
        inject(folder / f"{name}.gguf", "hang")
    with server.send(PATH, model="a", **ASK) as oldest:
        wait_for(lambda: steps_submitted(folder / "a.gguf"))
        ask(server, "c")
        with server.send(PATH, model="b", **ASK) as second:
            wait_for(lambda: steps_submitted(folder / "b.gguf"))
            assert loaded(server) == ["a", "b"]
            assert ask(server, "c", 429)["error"]["code"] == "models_busy"
            server.post(ACTIVATE, 429, model="c")
            for name in "ab":
                inject(folder / f"{name}.gguf", "")
            assert read_reply(oldest)[0] == read_reply(second)[0] == 200
    ask(server, "c")


@contextmanager
def one_held_and_one_waiting(server, folder):
    inject(folder / "a.gguf", "hang")
    with server.send(PATH, model="a", **ASK) as held:
        wait_for(lambda: steps_submitted(folder / "a.gguf"))
        with server.send(PATH, model="b", **ASK) as waiting:
            wait_for(lambda: server.runtime()["requests"][-1]["phase"] == "loading")
            yield held, waiting


def test_a_request_waits_for_a_busy_model_to_make_room(start, folder):
    with one_held_and_one_waiting(start(1, program="faulty_server"), folder) as connections:
        inject(folder / "a.gguf", "")
        assert [json.loads(read_reply(each)[1])["model"] for each in connections] == ["a", "b"]


def test_one_failed_model_closes_the_server(start, folder):
    server = start(1, program="faulty_server")
    with one_held_and_one_waiting(server, folder) as connections:
        inject(folder / "a.gguf", "device")
        assert [read_reply(each)[0] for each in connections] == [500, 503]
    assert steps_submitted(folder / "b.gguf") == 0
    assert server.http.get("/readyz").status_code == 503


def test_an_embedding_model_leaves_and_returns_like_any_other(start, tiny_gguf):
    server = start(1, "--embedding-model", tiny_gguf)
    first = server.post("/v1/embeddings", model="any", input="Hello")
    assert loaded(server) == [first["model"]]
    ask(server, "a")
    assert loaded(server) == ["a"]
    assert server.post("/v1/embeddings", model="a", input="Hello") == first
    ask(server, first["model"], 404)


def test_activation_says_what_would_leave_and_acts_only_when_confirmed(start):
    server = start(2)
    for name in "ba":
        ask(server, name)
    assert "name one" in server.post(PATH, 404, **ASK)["error"]["message"]
    plan = {"model": "c", "activated": False, "evicts": ["b"]}
    assert server.post(ACTIVATE, model="c") == plan
    assert loaded(server) == ["a", "b"]
    assert server.post(ACTIVATE, model="c", confirm=True) == plan | {"activated": True}
    assert loaded(server) == ["a", "c"]
    ask(server, "a")
    assert server.post(PATH, **ASK)["model"] == "c"
    server.post(ACTIVATE, 404, model="e", confirm=True)
    server.post(ACTIVATE, 400, model="c", confrim=True)


def test_a_name_is_never_a_path_or_a_download(start, folder, tiny_gguf):
    shutil.copy(tiny_gguf, folder.parent / "outside.gguf")
    server = start(2, env={"HF_HUB_OFFLINE": "1", "HF_HOME": str(folder.parent / "hub")})
    for name in [str(folder / "a.gguf"), "../outside", "./a", "owner/name", "A"]:
        error = ask(server, name, 404)["error"]
        assert error["code"] == "model_not_found" and str(folder) not in error["message"]
    assert loaded(server) == [] and "loading" not in server.log


def test_the_list_follows_the_folder(hf2q, start, folder, tiny_checkpoint):
    (folder / "notes.txt").write_text("not a model")
    (folder / "cut.gguf").write_bytes((folder / "a.gguf").read_bytes()[:5000])
    shutil.copy(folder / "a.gguf", folder / "mmproj-a.gguf")
    server = start(2)
    assert ids(server) == ids(server) == [*"abcd"]
    assert server.log.count("leaving out") == 1

    (folder / "d.gguf").rename(folder / "cut.gguf")
    hf2q("convert", tiny_checkpoint, "-o", folder / "split.gguf", "--split-size", "80KiB")
    assert len(list(folder.glob("split-*"))) > 1
    assert ask(server, "split")["model"] == "split"
    assert ask(server, "cut.gguf")["model"] == "cut"
    assert ids(server) == [*"abc", "cut", "split"]


def test_a_model_that_cannot_load_costs_only_its_request(start, folder):
    server = start(2)
    ask(server, "a")
    (folder / "b.gguf").write_text("damaged")
    error = ask(server, "b", 500)["error"]
    assert error["code"] == "model_load_failed" and "b.gguf" not in error["message"]
    assert "b.gguf" in server.log
    ask(server, "c")
    assert loaded(server) == ["a", "c"]
    assert ask(start(0.9), "a", 400)["error"]["code"] == "model_too_large"


def test_a_named_model_is_the_default_and_is_listed_once(start, folder):
    server = start(1, folder / "a.gguf")
    (name,) = loaded(server)
    assert ids(server) == sorted([name, *"bcd"])
    ask(server, "b")
    assert server.post(PATH, **ASK)["model"] == ask(server, "a")["model"] == name


def test_the_store_is_served_only_when_no_model_is_named(
    hf2q, serve, tiny_checkpoint, tiny_gguf, tmp_path
):
    assert "store is empty" in hf2q("serve", "--port", 0, code=2, state_root=tmp_path).stderr
    hf2q("convert", tiny_checkpoint, "--quant", "q8_0", state_root=tmp_path)
    server = serve(*SMALL, state_root=tmp_path)
    assert ask(server, "any")["model"] == "tiny-q8_0"

    repository = tmp_path / "models/v1/hub/owner/my-model"
    for commit in ["a" * 40, "b" * 40]:
        (repository / commit).mkdir(parents=True)
        shutil.copy(tiny_gguf, repository / commit / "my-model-q4_k_m.gguf")
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text("b" * 40)
    current = "owner/my-model:q4_k_m"
    assert ids(server) == [current, f"owner/my-model@{'a' * 40}:q4_k_m", "tiny-q8_0"]
    assert ask(server, "owner/my-model")["model"] == current
    ask(server, "any", 404)

    alone = serve(tiny_gguf, *SMALL, state_root=tmp_path)
    assert [ask(alone, current)["model"]] == ids(alone) != [current]


@pytest.mark.parametrize(
    ("flags", "code", "words"),
    [
        (["--model-dir", "absent"], 3, "not a folder"),
        (["--model-dir", ".", "--chat-template-file", "a.jinja"], 2, "only to MODEL"),
        (["--model-dir", ".", "--device", "abacus"], 2, "--device"),
    ],
)
def test_bad_flags_are_refused_at_start(hf2q, flags, code, words):
    assert words in hf2q("serve", "--port", 0, *flags, code=code).stderr


def test_a_waiting_switch_holds_back_later_requests_for_the_model_in_its_way(start, folder):
    server = start(1, program="faulty_server")
    with (
        one_held_and_one_waiting(server, folder) as connections,
        server.send(PATH, model="a", **ASK) as later,
    ):
        wait_for(lambda: len(server.runtime()["requests"]) == 3)
        assert sum(server.load()) == 1
        inject(folder / "a.gguf", "")
        assert [read_reply(each)[0] for each in [*connections, later]] == [200] * 3
    assert re.findall(r"\bloading (\w)\b", server.log) == ["a", "b", "a"]


def test_a_model_answers_to_its_spellings_on_the_command_line(start, folder, tiny_gguf):
    (folder / "owner" / "name").mkdir(parents=True)
    shutil.copy(tiny_gguf, folder / "owner" / "name" / "name-Q4_K_M.gguf")
    server = start(2, folder / "a.gguf", "--alias", "mine")
    for name in ["owner/name", "owner/name:Q4_K_M", "owner/name:q4_k_m"]:
        assert ask(server, name)["model"] == "owner/name/name-Q4_K_M"
    assert ask(server, str(folder / "a.gguf"))["model"] == "mine"
    message = ask(server, "owner/name:Q8_0", 404)["error"]["message"]
    assert all(f'"{each}"' in message for each in ids(server))
