"""Times hf2q and llama.cpp in turn on the same random-weight files, and prints the ratios."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from llama_cpp_peer import Workload, measure
from recipes import recipe_of

BUILD = Path(__file__).resolve().parents[1] / "build"

# The larger shapes are cut to this many layers.
SHAPES = {
    "llama-1b": None,
    "qwen35-35b-a3b": 8,
    "gemma4-26b-a4b": 6,
    "gpt-oss-20b": 4,
    "glm47-flash": 6,
    "nemotron3-nano": 7,
}


class Column(NamedTuple):
    title: str
    figure: str
    work: Workload


COLUMNS = {
    "prefill": Column("Prefill, 512", "prefill_tokens_per_sec", Workload(prompt=512, gen=1)),
    "decode": Column("Decode", "decode_tokens_per_sec", Workload(prompt=8, gen=64)),
    "depth": Column(
        "Decode at depth 4,096", "decode_tokens_per_sec", Workload(prompt=8, gen=64, depth=4096)
    ),
    "streams": Column(
        "Decode, 8 streams", "decode_tokens_per_sec", Workload(prompt=8, gen=32, streams=8)
    ),
}


def measure_hf2q(model: Path, work: Workload, threads: int | None) -> Any:
    flags = [f"--{name}={value}" for name, value in asdict(work).items()]
    if threads is not None:
        flags.append(f"--threads={threads}")
    command = [str(BUILD / "hf2q"), "bench", str(model), "--device=cpu", "--repeat=1", "--json"]
    return json.loads(subprocess.check_output([*command, "--log-level=warning", *flags]))


def compare(model: Path, column: Column, rounds: int, threads: int | None) -> str:
    """The median of the rounds' ratios, which other load disturbs less than it does the speeds."""
    ours, theirs = [], []
    for _ in range(rounds):
        report = measure_hf2q(model, column.work, threads)
        ours.append(report[column.figure])
        theirs.append(measure(model, column.work, report["threads"])[column.figure])
        print(
            f"{model.stem}, {column.title}: hf2q {ours[-1]:.1f}, llama.cpp {theirs[-1]:.1f}"
            f" ({report['device']}, {report['threads']} threads)",
            file=sys.stderr,
        )
    ratio = statistics.median(a / b for a, b in zip(ours, theirs, strict=True))
    return f"**{ratio:.2f}** ({statistics.median(ours):.1f} / {statistics.median(theirs):.1f})"


def compare_file(model: Path, options: argparse.Namespace) -> list[str]:
    # Or whichever engine runs first would wait for the disk.
    with model.open("rb") as file:
        while file.read(1 << 24):
            pass
    return [compare(model, COLUMNS[c], options.rounds, options.threads) for c in options.columns]


def compare_shape(shape: str, options: argparse.Namespace) -> list[str]:
    layers = SHAPES[shape]
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        model = Path(folder) / f"{shape}.gguf"
        command = [str(BUILD / "synthetic_gguf"), shape, str(model)]
        subprocess.run(
            [*command, str(layers or 0), recipe_of(shape)], check=True, stdout=sys.stderr
        )
        title = f"`{shape}`" + (f", {layers} layers" if layers else "")
        return [title, *compare_file(model, options)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    models = parser.add_mutually_exclusive_group()
    models.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    models.add_argument("--files", nargs="+", type=Path, help="time these GGUFs instead")
    parser.add_argument("--columns", nargs="+", choices=COLUMNS, default=list(COLUMNS))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--threads", type=int, help="for both sides; by default, hf2q's choice")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    if options.files:
        rows = [[f"`{file.name}`", *compare_file(file, options)] for file in options.files]
    else:
        rows = [compare_shape(shape, options) for shape in options.shapes]
    titles = ["Model", *(COLUMNS[name].title for name in options.columns)]
    print("\nRatio of speeds (hf2q / llama.cpp, in tokens per second):\n")
    for row in [titles, ["---"] * len(titles), *rows]:
        print("| " + " | ".join(row) + " |")


if __name__ == "__main__":
    main()
