"""Runs one quantized GGUF in hf2q and in llama.cpp, and prints what each costs: time and memory up
to the first token, and mean KL divergence from its own run of the original."""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import llama_cpp_peer as peer
from costs import Cost, run
from divergence import mean_divergence, score_chunks
from texts import evaluation_text

BUILD = Path(__file__).resolve().parents[1] / "build"
PROMPT = "The three primary colours are red, yellow and"
CONTEXT = 4096


def peak_mebibytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**20


def launch_hf2q(model: Path, flags: list[str]) -> Cost:
    """The whole process, from its start to its exit."""
    request = ["--raw", "--prompt", PROMPT, "--max-tokens=1", f"--ctx={CONTEXT}"]
    return run(BUILD / "hf2q", "generate", model, *request, *flags)


def launch_peer(model: Path, threads: int) -> Cost:
    """Leaves out Python's time and memory. Only the first call sees the peak rise."""
    memory_before = peak_mebibytes()
    started, processor_before = time.perf_counter(), time.process_time()
    with peer.load(model, threads, CONTEXT) as context:
        tokens = context.tokenize(PROMPT)
        last = len(tokens) - 1
        context.run([peer.Entry(token, i, 0, i == last) for i, token in enumerate(tokens)])
        return Cost(
            time.perf_counter() - started,
            time.process_time() - processor_before,
            peak_mebibytes() - memory_before,
        )


def table_row(engine: str, launches: list[Cost], divergence: float) -> str:
    seconds = statistics.median(cost.seconds for cost in launches)
    processor = statistics.median(cost.processor_seconds for cost in launches)
    memory = max(cost.peak_mebibytes for cost in launches)
    return f"| {engine} | {seconds:.2f} | {processor:.2f} | {memory:.0f} | {divergence:.4f} |"


def compare(options: argparse.Namespace, folder: Path) -> list[str]:
    model, original, text = options.model, options.original, folder / "text.txt"
    text.write_text(evaluation_text())

    # A child's peak memory starts at its parent's, so ours all run before the peer loads anything.
    flags = ["--device=cpu", f"--threads={options.threads}", "--log-level=warning"]
    launch_hf2q(model, flags)  # brings the file into the cache
    our_launches = [launch_hf2q(model, flags) for _ in range(options.rounds)]
    their_launches = [launch_peer(model, options.threads) for _ in range(options.rounds)]

    scoring = [f"--reference={original}", f"--text={text}", f"--chunks={options.chunks}", "--json"]
    report = subprocess.check_output([str(BUILD / "hf2q"), "eval", str(model), *scoring, *flags])
    reference, quantized = (
        score_chunks(path, evaluation_text(), options.chunks, options.threads)
        for path in (original, model)
    )
    return [
        table_row("hf2q", our_launches, json.loads(report)["mean_kl"]),
        table_row("llama.cpp", their_launches, mean_divergence(reference, quantized)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a quantized GGUF")
    parser.add_argument("original", type=Path, help="the same model as BF16")
    parser.add_argument("--chunks", type=int, default=16, choices=range(1, 65), metavar="1..64")
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 65), metavar="1..64")
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        rows = compare(options, Path(folder))
    print("| Engine | Seconds to first token | Processor seconds | Peak MiB | Mean KL divergence |")
    print("|---|---|---|---|---|", *rows, sep="\n")


if __name__ == "__main__":
    main()
