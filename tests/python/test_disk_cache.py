"""`serve --kv-persist`, as separate processes use it. The faults of files are in tests/engine."""

import signal

import pytest
import tiny
from serving import wait_for

PROMPT = tiny.random_tokens(400, 256)


@pytest.fixture(scope="module")
def models(hf2q, tmp_path_factory):
    """Two files of the same name and size, which differ in one bit of one weight."""
    folder = tmp_path_factory.mktemp("models")
    tiny.save_checkpoint("deepseek4", folder / "checkpoint")
    first, second = folder / "a" / "model.gguf", folder / "b" / "model.gguf"
    hf2q("convert", folder / "checkpoint", "--quant", "f32", "-o", first)
    changed = bytearray(first.read_bytes())
    changed[len(changed) // 8 * 4] ^= 1
    second.parent.mkdir()
    second.write_bytes(changed)
    return first, second


def ask(server):
    """The reply's log-probabilities, and how many tokens were cached."""
    reply = server.post("/v1/completions", prompt=PROMPT, max_tokens=4, temperature=0, logprobs=1)
    cached = reply["usage"]["prompt_tokens_details"]["cached_tokens"]
    return reply["choices"][0]["logprobs"]["token_logprobs"], cached


def test_a_prefix_outlives_a_killed_server_and_serves_only_its_own_kind(models, serve, tmp_path):
    flags = ["--kv-persist", tmp_path / "new folder", "--threads=1", "--ctx=512"]
    killed = serve(models[0], "--device=cpu", *flags)
    cold, cached = ask(killed)
    assert cached == 0
    wait_for(lambda: any(tmp_path.rglob("*.tip")) and any(tmp_path.rglob("*.guarded")))
    killed.process.kill()
    killed.expected_exit_code = -signal.SIGKILL

    assert ask(serve(models[0], "--device=cpu", *flags)) == (cold, len(PROMPT) - 1)
    for other in (
        [models[1], "--device=cpu"],
        [models[0], "--device=cpu", "--no-cache-rounding"],
        [models[0], "--device=cpu", "--kv-bits=8"],
        [models[0], "--device=reference"],
    ):
        assert ask(serve(*other, *flags))[1] == 0


@pytest.mark.parametrize(
    ("flags", "code", "words"),
    [
        (["--kv-persist-budget=1GiB"], 2, "needs --kv-persist"),
        (["--kv-persist=x", "--kv-persist-budget=0"], 2, "more than 0"),
        (["--kv-persist=x", "--no-prefix-cache"], 2, "--no-prefix-cache"),
        (["--kv-host-budget=much"], 2, "much"),
        (["--kv-persist=/dev/null/x"], 1, "cannot make the folder"),
    ],
)
def test_a_mistake_in_the_flags_is_named(hf2q, models, flags, code, words):
    assert words in hf2q("serve", models[0], "--port=0", *flags, code=code, timeout=60).stderr
