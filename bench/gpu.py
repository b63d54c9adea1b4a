"""Times hf2q on an NVIDIA GPU, on random-weight files with real models' shapes."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

BUILD = Path(__file__).resolve().parents[1] / "build"

# The weights that one token is multiplied by, without the output head.
ACTIVE_WEIGHTS = {
    "llama-8b": 6.98e9,
    "qwen35-35b-a3b": 2.44e9,
    "gemma4-26b-a4b": 3.08e9,
    "deepseek4-flash": 12.74e9,
}


class Column(NamedTuple):
    title: str
    case: str


COLUMNS = [
    Column("Prefill, 2,048", "prompt=2048,gen=0"),
    Column("Decode", "prompt=16,gen=128"),
    Column("Decode at depth 16,384", "prompt=16,gen=128,depth=16384"),
    Column("Decode, 8 streams", "prompt=512,gen=128,streams=8"),
    Column("Decode, 32 streams", "prompt=512,gen=128,streams=32"),
]


def measure(shape: str, options: argparse.Namespace) -> list[Any]:
    """One report of `hf2q bench` for each column."""
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        model = Path(folder) / f"{shape}.gguf"
        subprocess.run([BUILD / "synthetic_gguf", shape, model], check=True, stdout=sys.stderr)
        flags = ["--device=cuda", "--json", f"--repeat={options.repeat}"]
        flags += [f"--case={column.case}" for column in COLUMNS]
        output = subprocess.check_output([BUILD / "hf2q", "bench", model, *flags])
    return [json.loads(line) for line in output.splitlines()]


def cell(shape: str, report: Any, peak_tflops: float) -> str:
    if report["gen"] > 0:
        return f"{report['decode_tokens_per_sec']:,.0f} ({report['bandwidth_share']:.0%})"
    speed = report["prefill_tokens_per_sec"]
    return f"{speed:,.0f} ({2 * ACTIVE_WEIGHTS[shape] * speed / (peak_tflops * 1e12):.0%})"


def print_row(cells: list[str]) -> None:
    print("| " + " | ".join(cells) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", nargs="+", choices=ACTIVE_WEIGHTS, default=list(ACTIVE_WEIGHTS))
    parser.add_argument("--repeat", type=int, default=3, help="runs to take the median of")
    parser.add_argument(
        "--folder", type=Path, default=BUILD, help="where each file is written; up to 107 GB"
    )
    parser.add_argument(
        "--peak-tflops",
        type=float,
        default=790,
        help="the card's rate for dense 16-bit products (default: an H200's)",
    )
    options = parser.parse_args()

    reports = {shape: measure(shape, options) for shape in options.shapes}
    first = reports[options.shapes[0]][0]
    print(
        f"\nTokens per second on {first['device']}. In brackets, the share that the weights take"
        f" of {options.peak_tflops:.0f} TFLOP/s (prefill), or of the measured"
        f" {first['memory_bytes_per_sec'] / 1e9:,.0f} GB/s (decode).\n"
    )
    print_row(["Shape", *(column.title for column in COLUMNS)])
    print_row(["---"] * (1 + len(COLUMNS)))
    for shape, row in reports.items():
        print_row([f"`{shape}`", *(cell(shape, report, options.peak_tflops) for report in row)])


if __name__ == "__main__":
    main()
