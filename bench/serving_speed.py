"""Times sampled, streamed decoding through `hf2q serve` on loopback."""

import json
import random
import re
import statistics
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

READY = r"serving \S+ on (http://[\d.]+:\d+)"

DECODE_FLAGS = ["--ctx=1024", "--max-slots=32", "--no-prefix-cache", "--speculative=off"]

TIMED_TOKENS = 128

# Enough for every stream to be past its prompt.
UNTIMED_TOKENS = 16


@contextmanager
def serving(hf2q: Path, model: Path, flags: list[str]) -> Iterator[str]:
    """Yields the server's URL."""
    command = [str(hf2q), "serve", str(model), "--port=0", *flags]
    with tempfile.NamedTemporaryFile() as log, subprocess.Popen(command, stderr=log) as server:
        try:
            while not (ready := re.search(READY, text := Path(log.name).read_text())):
                if server.poll() is not None:
                    raise RuntimeError(f"the server did not start:\n{text}")
                time.sleep(0.1)
            yield ready[1]
        finally:
            server.terminate()


def complete(url: str, prompt: list[int], tokens: int) -> None:
    request = {
        "prompt": prompt,
        "max_tokens": tokens,
        "temperature": 0.8,
        "top_p": 0.95,
        "ignore_eos": True,
        "return_token_ids": True,
        "stream": True,
        "stream_options": {"include_usage": True},
    }
    with urllib.request.urlopen(
        f"{url}/v1/completions", json.dumps(request).encode(), 120
    ) as reply:
        *_, usage, _done = reply.read().strip().split(b"\n\n")
    made = json.loads(usage.removeprefix(b"data: "))["usage"]["completion_tokens"]
    if made != tokens:
        raise RuntimeError(f"asked for {tokens} tokens, and got {made}")


def seconds_for(url: str, streams: int, prompt_length: int, tokens: int) -> float:
    prompts = [random.choices(range(100_000), k=prompt_length) for _ in range(streams)]
    with ThreadPoolExecutor(streams) as clients:
        start = time.perf_counter()
        list(clients.map(lambda prompt: complete(url, prompt, tokens), prompts))
        return time.perf_counter() - start


def decode_speed(url: str, streams: int, prompt_length: int, repeat: int) -> float:
    """Tokens per second over all streams, from how much longer the longer replies take."""
    seconds_for(url, streams, prompt_length, UNTIMED_TOKENS)
    short, long = (
        statistics.median(seconds_for(url, streams, prompt_length, tokens) for _ in range(repeat))
        for tokens in (UNTIMED_TOKENS, UNTIMED_TOKENS + TIMED_TOKENS)
    )
    return streams * TIMED_TOKENS / (long - short)
