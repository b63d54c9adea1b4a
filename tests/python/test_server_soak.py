"""Many clients, some of them careless, against the real engine on a tiny model."""

import http.client
import json
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from serving import wait_for

PATH = "/v1/completions"
CLIENTS = 64


def one_request(server, seed):
    """The status of the reply, or None where the client leaves early."""
    rng = random.Random(seed)
    prompt = [rng.randrange(4)] * 32 + [rng.randrange(256) for _ in range(rng.randrange(1, 60))]
    fields = {"prompt": prompt, "max_tokens": rng.randrange(1, 9), "ignore_eos": True}
    fields["stream"] = rng.random() < 0.5
    manner = rng.choice(["patient"] * 6 + ["leaves", "leaves", "malformed", "too long"])
    changes = {
        "leaves": {"max_tokens": 150},
        "malformed": {"prompt": [1, "a"]},
        "too long": {"prompt": [1] * 256},
    }
    with server.send(PATH, **fields | changes.get(manner, {})) as connection:
        if manner == "leaves":
            time.sleep(rng.choice([0, 0.002, 0.02, 0.1]))
            return None
        reply = http.client.HTTPResponse(connection)
        reply.begin()
        body = reply.read()
    assert reply.status == (200 if manner == "patient" else 400), body
    if manner == "patient" and fields["stream"]:
        assert body.count(b'"finish_reason":"length"') == body.count(b"[DONE]") == 1
    elif manner == "patient":
        assert json.loads(body)["usage"]["completion_tokens"] == fields["max_tokens"]
    return reply.status


@pytest.mark.parametrize("requests", [300, pytest.param(10_000, marks=pytest.mark.full)])
def test_every_request_ends_once_and_no_page_leaks(hf2q, serve, tmp_path, requests):
    import tiny

    tiny.save_checkpoint("llama", tmp_path / "source")
    hf2q("convert", tmp_path / "source", "--quant", "f16", "-o", tmp_path / "tiny.gguf")
    flags = ["--ctx", 256, "--max-slots", 16, "--threads", 1, "--kv-cache-budget", "4MiB"]
    server = serve(tmp_path / "tiny.gguf", *flags)
    with ThreadPoolExecutor(CLIENTS) as pool:
        statuses = Counter(pool.map(lambda seed: one_request(server, seed), range(requests)))

    wait_for(lambda: server.metric("hf2q_http_requests_total", route=PATH) == requests)
    wait_for(lambda: server.load() == (0, 0))
    assert server.metric("hf2q_http_requests_total", status="400") == statuses[400]
    assert server.metric("hf2q_http_requests_total", status="499") > 0
    assert server.metric("vllm:kv_cache_usage_perc") == 0
