"""Many clients, some of them careless, against the real engine on a tiny model."""

import json
import os
import random
import socket
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from serving import read_reply, wait_for

PATH = "/v1/completions"
CLIENTS = 64
ROUNDS = 5
FLAGS = ["--ctx", 256, "--max-slots", 16, "--threads", 1, "--step-tokens", 64]
FLAGS += ["--kv-cache-budget", "2MiB"]

# Each manner of client, how common it is, and the status that it must get.
MANNERS = {
    "patient": (12, 200),
    "reads slowly": (1, 200),
    "wrong type": (1, 400),
    "not JSON": (1, 400),
    "too long": (1, 400),
    "leaves while sending": (1, None),
    "leaves at once": (1, None),
    "leaves soon": (1, None),
    "leaves after a token": (1, None),
    "never reads": (0.2, None),
}


def body_for(manner, rng):
    opening = [rng.randrange(4)] * 31 + [260]  # which ends a message, so that it can be shared
    prompt = opening + [rng.randrange(256) for _ in range(rng.randrange(1, 60))]
    fields = {"prompt": prompt, "max_tokens": rng.randrange(1, 9), "ignore_eos": True}
    fields["stream"] = rng.random() < 0.5 or manner in ("leaves after a token", "never reads")
    if MANNERS[manner][1] is None:
        fields |= {"max_tokens": 150, "logprobs": 20}
    fields["prompt"] = {"wrong type": [1, "a"], "too long": [1] * 256}.get(manner, prompt)
    return fields, json.dumps(fields)[: -1 if manner == "not JSON" else None]


def leave(manner, connection, rng):
    if manner == "leaves soon":
        time.sleep(rng.choice([0.002, 0.02, 0.1]))
    elif manner == "never reads":
        time.sleep(0.5)
    elif manner == "leaves after a token":
        assert any(b"data: " in line for line in connection.makefile("rb"))


def one_request(server, seed):
    """The status of the reply, or None where the client leaves early."""
    rng = random.Random(seed)
    (manner,) = rng.choices(list(MANNERS), [weight for weight, _ in MANNERS.values()])
    fields, body = body_for(manner, rng)
    head = f"POST {PATH} HTTP/1.1\r\nContent-Length: {len(body)}\r\n\r\n"
    with server.connect() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 16)
        connection.sendall(
            (head + body[: 9 if manner == "leaves while sending" else None]).encode()
        )
        if MANNERS[manner][1] is None:
            return leave(manner, connection, rng)
        if manner == "reads slowly":
            time.sleep(0.3)
        status, reply = read_reply(connection)
    assert status == MANNERS[manner][1], reply
    if status == 200 and fields["stream"]:
        assert reply.count(b'"finish_reason":"length"') == reply.count(b"[DONE]") == 1
    elif status == 200:
        assert json.loads(reply)["usage"]["completion_tokens"] == fields["max_tokens"]
    return status


def soak(server, requests):
    """Returns the server's anonymous memory after each round."""
    statuses, memory = Counter(), []
    for number in range(ROUNDS):
        seeds = range(number, requests, ROUNDS)
        with ThreadPoolExecutor(CLIENTS) as pool:
            statuses.update(pool.map(lambda seed: one_request(server, seed), seeds))
        wait_for(lambda: server.metric("hf2q_http_requests_total", route=PATH) == statuses.total())
        wait_for(lambda: server.load() == (0, 0))
        memory.append(server.memory("RssAnon"))

    counted = {
        status: server.metric("hf2q_http_requests_total", route=PATH, status=str(status))
        for status in [200, 400, 499]
    }
    assert sum(counted.values()) == requests
    assert counted[400] == statuses[400] and 0 < counted[499] <= statuses[None]
    assert server.runtime()["requests"] == []
    return memory


def cache_after_displacing_it(server):
    """Cached prefixes hold pages by right, so a leak shows only once known ones have taken over."""
    for first in range(100, 125):
        server.post(PATH, prompt=[first] * 200, max_tokens=1)
    load = server.runtime()["load"]
    assert 0 < load["cached_prefixes"] < 25
    return load["cached_prefixes"], load["state_bytes_used"]


@pytest.mark.parametrize("requests", [300, pytest.param(10_000, marks=pytest.mark.full)])
def test_every_request_ends_once_and_nothing_leaks(serve, tiny_gguf, requests):
    # Each of glibc's arenas keeps the most that it has ever held, which would look like a leak.
    server = serve(tiny_gguf, *FLAGS, env=os.environ | {"MALLOC_ARENA_MAX": "1"})
    memory = soak(server, requests)
    print("anonymous bytes after each round:", memory)
    assert server.metric("hf2q_cached_tokens_total") > 0
    assert cache_after_displacing_it(server) == cache_after_displacing_it(serve(tiny_gguf, *FLAGS))
    if requests == 10_000 and memory[0]:
        # The first round fills the cache. This allows 500 bytes for each later request.
        assert memory[-1] - memory[0] < 4_000_000
