"""Times 1,000 passages through `hf2q serve`, and through two peers that are called in process.

This runs in the tests' environment, and calls itself in llama-cpp-python's to time that.
"""

import argparse
import array
import base64
import json
import math
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from pydoc_data.topics import topics
from typing import Any

from servers import Server, serving_hf2q

ROOT = Path(__file__).resolve().parents[1]
QUANTS = ["f16", "q8_0"]
SHORTEST, LONGEST = 8, 250  # tokens
WARM_UP = 32  # passages

Vectors = list[list[float]]
Timed = tuple[float, Vectors]


def make_passages(count: int, tokenizer: Any) -> list[str]:
    """Stretches of Python's manual, whose lengths are spread evenly on a logarithmic scale."""
    words = " ".join(topics[name] for name in sorted(topics)).split()
    words = [word for word in words if any(map(str.isalpha, word))]
    generator = random.Random(0)
    passages = []
    for _ in range(count):
        length = round(SHORTEST * (LONGEST / SHORTEST) ** generator.random())
        start = generator.randrange(len(words) - LONGEST)
        text = " ".join(words[start : start + length])
        spans = tokenizer(
            text, add_special_tokens=False, return_offsets_mapping=True, verbose=False
        )
        passages.append(text[: spans["offset_mapping"][length - 1][1]])
    return passages


def timed(embed: Callable[[list[str]], Vectors], passages: list[str]) -> Timed:
    embed(passages[:WARM_UP])
    start = time.perf_counter()
    vectors = embed(passages)
    return time.perf_counter() - start, vectors


def embed_over_http(server: Server, per_request: int, passages: list[str]) -> Vectors:
    """One request at a time, in base64, which is what OpenAI's SDKs ask for."""
    vectors = []
    for first in range(0, len(passages), per_request):
        body = {"input": passages[first : first + per_request], "encoding_format": "base64"}
        for item in server.call("/v1/embeddings", **body)["data"]:
            vectors.append(array.array("f", base64.b64decode(item["embedding"])).tolist())
    return vectors


def time_llama_cpp(python: Path, model: Path, threads: int, passages: list[str]) -> Timed:
    command = [str(python), __file__, "--as-peer", str(model), f"--threads={threads}"]
    seconds, vectors = json.loads(
        subprocess.check_output(command, input=json.dumps(passages), text=True)
    )
    return seconds, vectors


def act_as_peer(model: Path, threads: int) -> None:
    from llama_cpp import Llama

    options = {"n_threads": threads, "n_threads_batch": threads, "verbose": False}
    llama = Llama(str(model), embedding=True, **options)
    json.dump(timed(llama.embed, json.load(sys.stdin)), sys.stdout)


def cosine(a: list[float], b: list[float]) -> float:
    return sum(x * y for x, y in zip(a, b, strict=True)) / math.hypot(*a) / math.hypot(*b)


def report(runs: dict[str, list[Timed]]) -> None:
    """The first engine is the one that the others' vectors are compared with."""
    expected = next(iter(runs.values()))[0][1]
    seconds = {name: statistics.median(run[0] for run in all_) for name, all_ in runs.items()}
    best_peer = min(value for name, value in seconds.items() if not name.startswith("hf2q"))
    print("| Engine | Seconds in each round | Passages/s | Times the faster peer | Least cosine |")
    print("|---|---|---|---|---|")
    for name, rounds in runs.items():
        each = ", ".join(f"{run[0]:.1f}" for run in rounds)
        speed, ratio = len(expected) / seconds[name], best_peer / seconds[name]
        least = min(map(cosine, rounds[0][1], expected))
        print(f"| {name} | {each} | {speed:.0f} | {ratio:.2f} | {least:.6f} |")


def compare(options: argparse.Namespace, stack: ExitStack) -> None:
    import torch
    from huggingface_hub import snapshot_download
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(options.threads)
    checkpoint = snapshot_download(options.model, allow_patterns=["*.json", "model.safetensors"])
    reference = SentenceTransformer(checkpoint, device="cpu")
    passages = make_passages(options.passages, reference.tokenizer)
    print(f"{sum(map(len, reference.tokenizer(passages)['input_ids']))} tokens", file=sys.stderr)

    engines: dict[str, Callable[[list[str]], Timed]] = {
        "sentence-transformers, f32": partial(timed, lambda texts: reference.encode(texts).tolist())
    }
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    for quant in QUANTS:
        model = folder / f"{quant}.gguf"
        convert = [options.hf2q, "convert", checkpoint, "--quant", quant, "-o", model]
        subprocess.run(convert, check=True, capture_output=True)
        flags = ["--device=cpu", f"--threads={options.threads}"]
        server = stack.enter_context(serving_hf2q(model, flags, options.hf2q))
        engines[f"llama-cpp-python, {quant}"] = partial(
            time_llama_cpp, options.peer_python, model, options.threads
        )
        engines[f"hf2q, {quant}"] = partial(
            timed, partial(embed_over_http, server, options.per_request)
        )

    runs: dict[str, list[Timed]] = {name: [] for name in engines}
    for _ in range(options.rounds):
        for name, engine in engines.items():
            runs[name].append(engine(passages))
    report(runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--hf2q", type=Path, default=ROOT / "build" / "hf2q")
    parser.add_argument("--peer-python", type=Path, default=ROOT / ".venv-peer/bin/python")
    parser.add_argument("--passages", type=int, default=1000)
    parser.add_argument("--per-request", type=int, default=32)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--as-peer", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.as_peer:
        return act_as_peer(options.as_peer, options.threads)
    with ExitStack() as stack:
        compare(options, stack)


if __name__ == "__main__":
    main()
