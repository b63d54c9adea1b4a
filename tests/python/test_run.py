"""`hf2q run` and `ps`, and where `run` and `generate` take their message from."""

import json
import random
import socket
import subprocess

import pytest
from serving import config_for

GREEDY = ["--temperature", 0, "--max-tokens", 8]


def user_turn(text):
    return f"<|im_start|>user\n{text}<|im_end|>\n<|im_start|>assistant\n"


@pytest.mark.parametrize(
    ("words", "piped", "message"),
    [
        (["list", "the", "run"], "", "list the run"),
        ([], "one\n\n/bye\n", "one\n\n/bye\n"),
        (["/help"], "\n", "/help"),
        (["Sum up."], "\ufeffa\nb", "a\nb\n\nSum up."),
        (["Sum up."], "a\n", "a\n\nSum up."),
        (["[1,2]", "++", "[]"], "", "[1,2] ++ []"),
        (["--", "-5", "--seed"], "", "-5 --seed"),
    ],
)
def test_the_words_and_the_pipe_are_one_message(hf2q, scripted, words, piped, message):
    result = hf2q("run", "--url", scripted.url, "any", *words, input=piped)
    assert (result.stdout, len(scripted.requests())) == ("Hi!\n", 1)
    assert scripted.prompt() == user_turn(message)


def test_random_words_arrive_as_they_were_typed(hf2q, scripted):
    rng = random.Random(3)
    words = ["".join(rng.choices("[],+%\"'\\=é;{} a", k=rng.randint(1, 4))) for _ in range(300)]
    hf2q("run", "--url", scripted.url, "any", *words, "%%", input="")
    assert scripted.prompt() == user_turn(" ".join([*words, "%%"]))


def test_a_socket_and_a_utf16_file_are_read_too(hf2q, scripted):
    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.sendall("naïve".encode("utf-16"))
        ours.shutdown(socket.SHUT_WR)
        hf2q("run", "--url", scripted.url, "any", stdin=theirs)
    assert scripted.prompt() == user_turn("naïve")


def test_generate_and_run_agree_however_the_message_is_given(hf2q, tiny_gguf, tmp_path):
    def reply(command, *words, **options):
        root = config_for(tmp_path)
        return hf2q(command, tiny_gguf, *GREEDY, *words, state_root=root, **options).stdout

    wanted = reply("generate", "--prompt", "a\n\nb c")
    assert reply("generate", "a\n\nb", "c", input="") == wanted
    assert reply("generate", input="a\n\nb c") == wanted
    assert reply("generate", "b c", input="a") == wanted
    assert reply("generate", "--prompt", "a\n\nb c", input="left for the script") == wanted
    assert reply("run", "b c", input="a") == wanted
    assert reply("generate", "other words", input="") != wanted


@pytest.mark.parametrize("command", ["run", "generate"])
def test_a_missing_message_is_refused_before_a_model_is_looked_for(hf2q, tmp_path, command):
    options = {"state_root": config_for(tmp_path), "stdin": subprocess.DEVNULL}
    assert "no message" in hf2q(command, "absent", code=2, **options).stderr
    assert "name a MODEL" in hf2q(command, code=2, **options).stderr
    assert "not from Ollama" in hf2q(command, "llama3.2", "Hi", code=3, **options).stderr


def test_run_uses_the_configured_server_if_that_has_the_model(
    hf2q, start_scripted, tiny_gguf, tmp_path
):
    server = start_scripted("--auth-token", "secret")
    server.say("Served")
    options = {"state_root": config_for(tmp_path / "s", server, auth_token="secret"), "input": "Hi"}
    assert hf2q("run", "test/scripted", **options).stdout == "Served\n"
    assert "running on" in hf2q("run", tiny_gguf, *GREEDY, **options).stderr
    assert len(server.requests()) == 1

    config_for(tmp_path / "s", server, auth_token="wrong")
    assert "passing over the server" in hf2q("run", tiny_gguf, *GREEDY, **options).stderr


def test_a_flag_that_the_server_may_not_have_is_never_ignored(hf2q, serve, tiny_gguf, tmp_path):
    options = {"state_root": config_for(tmp_path, serve(tiny_gguf)), "input": "Hi"}
    assert "on the server" in hf2q("run", tiny_gguf, *GREEDY, **options).stderr
    assert "context of 99" in hf2q("run", tiny_gguf, *GREEDY, "--ctx", 99, **options).stderr


def test_ps_lists_what_is_loaded(hf2q, serve, tiny_gguf, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.gguf").write_bytes(tiny_gguf.read_bytes())
    server = serve("--model-dir", tmp_path, "--ctx", 64, "--device", "cpu")
    root = config_for(tmp_path, server)
    assert hf2q("ps", "--json", state_root=root).stdout == "[]\n"
    server.post("/v1/completions", model="b", prompt="Hi", max_tokens=1)
    (row,) = json.loads(hf2q("ps", "--json", "--url", server.url).stdout)
    assert row["name"].removesuffix(":latest") == "b" and row["size"] > 0
    assert (row["processor"], row["context"], row["until"]) == ("100% CPU", 64, "forever")

    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        config_for(tmp_path, port=unused.getsockname()[1])
        assert "`hf2q serve` starts" in hf2q("ps", state_root=root, code=1).stderr
