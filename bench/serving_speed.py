"""Times sampled, streamed decoding through `hf2q serve` on loopback."""

import json
import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from servers import Server

DECODE_FLAGS = ["--ctx=1024", "--max-slots=32", "--no-prefix-cache", "--speculative=off"]

TIMED_TOKENS = 128

# Enough for every stream to be past its prompt.
UNTIMED_TOKENS = 16


def complete(server: Server, prompt: list[int], tokens: int, **fields: Any) -> None:
    request = {
        "prompt": prompt,
        "max_tokens": tokens,
        "temperature": 0.8,
        "top_p": 0.95,
        "ignore_eos": True,
        "return_token_ids": True,
        "stream": True,
        "stream_options": {"include_usage": True},
        **fields,
    }
    *_, usage, _done = server.ask("/v1/completions", request).body.strip().split(b"\n\n")
    made = json.loads(usage.removeprefix(b"data: "))["usage"]["completion_tokens"]
    if made != tokens:
        raise RuntimeError(f"asked for {tokens} tokens, and got {made}")


def seconds_for(
    server: Server, streams: int, prompt_length: int, tokens: int, **fields: Any
) -> float:
    prompts = [random.choices(range(100_000), k=prompt_length) for _ in range(streams)]
    with ThreadPoolExecutor(streams) as clients:
        start = time.perf_counter()
        list(clients.map(lambda prompt: complete(server, prompt, tokens, **fields), prompts))
        return time.perf_counter() - start


def decode_speed(
    server: Server, streams: int, prompt_length: int, repeat: int, **fields: Any
) -> float:
    """Tokens per second over all streams, from how much longer the longer replies take."""
    seconds_for(server, streams, prompt_length, UNTIMED_TOKENS, **fields)
    short, long = (
        statistics.median(
            seconds_for(server, streams, prompt_length, tokens, **fields) for _ in range(repeat)
        )
        for tokens in (UNTIMED_TOKENS, UNTIMED_TOKENS + TIMED_TOKENS)
    )
    return streams * TIMED_TOKENS / (long - short)
