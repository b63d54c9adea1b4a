"""A client that guesses at another's prompt a token at a time, against our own server."""

import pytest
import tiny

# A PIN lies between two boundaries, and far enough after the first to be worth fetching.
NOTE = ("Keep this note safe. " * 16)[:324] + "PIN "
PINS = {"A": "7305", "B": "1849"}
ROUTES = ["/v1/completions", "/v1/chat/completions"]


def observe(server, route, text, **options):
    """How many tokens were reported as cached, and how many steps the engine ran."""
    fields = (
        {"messages": [{"role": "user", "content": text}]} if "chat" in route else {"prompt": text}
    )
    before = server.metric("hf2q_steps_total")
    usage = server.post(route, max_tokens=1, **fields, **options)["usage"]
    return usage["prompt_tokens_details"]["cached_tokens"], server.metric(
        "hf2q_steps_total"
    ) - before


def probe(server, route, victim, endings):
    """Guesses ever more of A's PIN. Each second guess shows any snapshot that the first left."""
    guesses = [PINS["A"][:digits] + ending for digits in range(1, 5) for ending in endings]
    return [observe(server, route, victim + NOTE + guess) for guess in guesses]


# One family for each way of keeping state.
QUICK = ["llama", "mistral", "qwen35", "gemma4", "gemma4_e2b", "deepseek4", "lfm2_moe"]
FAMILIES = [pytest.param(f, marks=[] if f in QUICK else pytest.mark.full) for f in tiny.CONFIGS]


@pytest.mark.parametrize("family", FAMILIES)
def test_right_guesses_look_like_wrong_ones_before_and_after_a_restart(
    family, hf2q, serve, tmp_path
):
    tiny.save_checkpoint(family, tmp_path / "checkpoint")
    model = tmp_path / "model.gguf"
    hf2q("convert", tmp_path / "checkpoint", "--quant", "f16", "-o", model)
    flags = [model, "--threads=1", "--max-slots=1", "--step-tokens=2"]
    flags += ["--kv-persist", tmp_path / "cache"]
    secrets = [f"{victim}{NOTE}{pin} is mine." for victim, pin in PINS.items()]

    server = serve(*flags)
    for route in ROUTES:
        for secret in secrets:
            observe(server, route, secret)
        assert probe(server, route, "A", ["?", ""]) == probe(server, route, "B", ["?", ""])
    server.process.terminate()
    server.process.wait(60)

    server = serve(*flags)
    for route in ROUTES:
        assert probe(server, route, "A", "!,") == probe(server, route, "B", "!,")
        # The secret was there to be found.
        assert observe(server, route, secrets[0])[0] >= len(secrets[0]) - 1


@pytest.mark.parametrize("route", ROUTES)
def test_only_requests_with_the_same_salt_can_confirm_a_whole_prompt(route, tiny_gguf, serve):
    server = serve(tiny_gguf)
    salts = [{"cache_salt": "a"}, {}, {"cache_salt": "b"}]
    assert [observe(server, route, NOTE, **salt)[0] for salt in salts] == [0, 0, 0]
    assert all(observe(server, route, NOTE, **salt)[0] >= len(NOTE) - 1 for salt in salts)


def test_the_servers_figures_do_not_show_that_a_planted_guess_was_right(tiny_gguf, serve):
    server = serve(tiny_gguf)

    def figures():
        return server.metric("hf2q_cached_tokens_total"), server.runtime()["load"]["cached_tokens"]

    rises = []
    for victim, pin in PINS.items():
        observe(server, ROUTES[0], victim + NOTE + PINS["A"][:2])
        before = figures()
        observe(server, ROUTES[0], f"{victim}{NOTE}{pin} is mine.")
        rises.append([now - then for now, then in zip(figures(), before, strict=True)])
    assert rises == [[256, 256]] * 2
