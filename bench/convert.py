"""Quantizes one model with hf2q and with llama.cpp, and prints time, memory and quality.

Quality is the mean KL divergence from the BF16 file, with every file run by llama.cpp.
"""

import argparse
import inspect
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from pydoc_data.topics import topics
from typing import Any, NamedTuple

import llama_cpp_peer as peer
import numpy as np

BUILD = Path(__file__).resolve().parents[1] / "build"
CHUNK = 512  # tokens, of which the second half is scored
PIECE = 2000  # characters


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    peak_mebibytes: float


def run(*words: object) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen([str(word) for word in words], stdout=sys.stderr)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{words[0]} failed")
    unit = 1 if sys.platform == "darwin" else 1024
    seconds = time.perf_counter() - started
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 2**20)


def evaluation_text() -> str:
    """Three pieces of Python's language reference to each piece of its standard library."""
    prose = "\n".join(text for _, text in sorted(topics.items()))
    code = inspect.getsource(argparse)
    return "".join(
        prose[3 * start : 3 * (start + PIECE)] + code[start : start + PIECE]
        for start in range(0, len(code), PIECE)
    )


def score_chunks(model: Path, chunks: int, threads: int) -> list[Any]:
    with peer.load(model, threads) as context:
        tokens = context.tokenize(evaluation_text())
        return [
            context.log_probabilities(tokens[start : start + CHUNK], first=CHUNK // 2)
            for start in range(0, chunks * CHUNK, CHUNK)
        ]


def mean_divergence(reference: list[Any], other: list[Any]) -> float:
    pairs = zip(reference, other, strict=True)
    return float(np.mean([(np.exp(p) * (p - q)).sum(axis=1).mean() for p, q in pairs]))


def compare(options: argparse.Namespace, folder: Path) -> list[str]:
    threads = f"--threads={options.threads}"
    convert = [options.build_dir / "hf2q", "convert", options.model, threads]
    original = folder / "bf16.gguf"
    run(*convert, "--quant=bf16", "-o", original)

    # A child's peak memory starts at its parent's, so all of them run before any model is loaded.
    files = []
    for recipe in options.recipes:
        ours, theirs = folder / f"hf2q-{recipe}.gguf", folder / f"{recipe}.gguf"
        files.append((recipe, "hf2q", ours, run(*convert, f"--quant={recipe}", "-o", ours)))
        cost = run(sys.executable, peer.__file__, threads, "quantize", original, folder, recipe)
        files.append((recipe, "llama.cpp", theirs, cost))

    reference = score_chunks(original, options.chunks, options.threads)
    rows = []
    for recipe, maker, path, cost in files:
        divergence = mean_divergence(reference, score_chunks(path, options.chunks, options.threads))
        rows.append(
            f"| `{recipe}` | {maker} | {path.stat().st_size / 1e6:.1f} | {cost.seconds:.1f}"
            f" | {cost.processor_seconds:.1f} | {cost.peak_mebibytes:.0f} | {divergence:.4f} |"
        )
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a checkpoint folder or owner/repo")
    parser.add_argument("--recipes", nargs="+", default=["q4_k_m"])
    parser.add_argument("--chunks", type=int, default=16, choices=range(1, 65), metavar="1..64")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--build-dir", type=Path, default=BUILD)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory(dir=options.build_dir) as folder:
        rows = compare(options, Path(folder))
    print("| Recipe | Made by | MB | Seconds | Processor seconds | Peak MiB | Mean KL divergence |")
    print("|---|---|---|---|---|---|---|", *rows, sep="\n")


if __name__ == "__main__":
    main()
