"""Times hf2q on an NVIDIA GPU, on random-weight files with real models' shapes."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from recipes import recipe_of
from servers import serving_hf2q
from serving_speed import DECODE_FLAGS, decode_speed

BUILD = Path(__file__).resolve().parents[1] / "build"

# The weights that one token is multiplied by, without the output head.
ACTIVE_WEIGHTS = {
    "llama-8b": 6.98e9,
    "qwen35-27b": 24.35e9,
    "qwen35-35b-a3b": 2.44e9,
    "gemma4-26b-a4b": 3.08e9,
    "deepseek4-flash": 12.74e9,
    "gpt-oss-20b": 3.03e9,
    "glm47-flash": 3.26e9,
    "nemotron3-nano": 2.87e9,
}


class Column(NamedTuple):
    title: str
    case: str


COLUMNS = [
    Column("Prefill, 2,048", "prompt=2048,gen=0"),
    Column("Prefill, 32,768", "prompt=32768,gen=0"),
    Column("Decode", "prompt=16,gen=128"),
    Column("At depth 16,384", "prompt=16,gen=128,depth=16384"),
    Column("8 streams", "prompt=512,gen=128,streams=8"),
    Column("32 streams", "prompt=512,gen=128,streams=32"),
    Column("128 streams", "prompt=512,gen=128,streams=128"),
]


# Columns that are timed again through the server.
SERVED = [2, 5]


def add_served_speeds(model: Path, reports: list[Any], options: argparse.Namespace) -> None:
    with serving_hf2q(model, [f"--device={options.device}", *DECODE_FLAGS]) as server:
        for report in (reports[column] for column in SERVED):
            report["served"] = decode_speed(
                server, report["streams"], report["prompt"], options.repeat
            )


def measure(shape: str, options: argparse.Namespace) -> list[Any]:
    """One report of `hf2q bench` for each column."""
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        # The parts of a split file are written in parallel.
        command = [
            str(BUILD / "synthetic_gguf"),
            shape,
            f"{folder}/{shape}.gguf",
            "0",
            recipe_of(shape),
            "3GB",
        ]
        model = Path(subprocess.check_output(command, text=True).strip())
        flags = [f"--device={options.device}", "--json", f"--repeat={options.repeat}"]
        flags += [f"--case={column.case}" for column in COLUMNS]
        output = subprocess.check_output([BUILD / "hf2q", "bench", model, *flags])
        reports = [json.loads(line) for line in output.splitlines()]
        if options.served:
            add_served_speeds(model, reports, options)
    print_row(speeds(shape, reports, options), sys.stderr)
    return reports


def cell(shape: str, report: Any, peak_tflops: float) -> str:
    if report["gen"] > 0:
        return f"{report['decode_tokens_per_sec']:,.0f} ({report['bandwidth_share']:.0%})"
    speed = report["prefill_tokens_per_sec"]
    return f"{speed:,.0f} ({2 * ACTIVE_WEIGHTS[shape] * speed / (peak_tflops * 1e12):.0%})"


def speeds(shape: str, reports: list[Any], options: argparse.Namespace) -> list[str]:
    return [f"`{shape}`", *(cell(shape, report, options.peak_tflops) for report in reports)]


def served_cell(report: Any) -> str:
    return f"{report['served']:,.0f} ({report['served'] / report['decode_tokens_per_sec']:.0%})"


def print_row(cells: list[str], file: TextIO = sys.stdout) -> None:
    print("| " + " | ".join(cells) + " |", file=file)


def print_table(columns: list[Column], rows: list[list[str]]) -> None:
    titles = ["Shape", *(column.title for column in columns)]
    for row in [titles, ["---"] * len(titles), *rows]:
        print_row(row)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", nargs="+", choices=ACTIVE_WEIGHTS, default=list(ACTIVE_WEIGHTS))
    parser.add_argument("--device", choices=["cuda", "metal", "vulkan"], default="cuda")
    parser.add_argument("--repeat", type=int, default=3, help="runs to take the median of")
    parser.add_argument(
        "--folder", type=Path, default=BUILD, help="where each file is written; up to 107 GB"
    )
    parser.add_argument(
        "--peak-tflops",
        type=float,
        default=790,
        help="the card's rate for dense 16-bit matmuls (default: an H200's)",
    )
    parser.add_argument(
        "--served",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="time some columns through the server too",
    )
    options = parser.parse_args()

    reports = {shape: measure(shape, options) for shape in options.shapes}
    first = reports[options.shapes[0]][0]
    print(
        f"\nTokens per second on {first['device']}. In brackets, the share that the weights take"
        f" of {options.peak_tflops:.0f} TFLOP/s (prefill), or of the measured"
        f" {first['memory_bytes_per_sec'] / 1e9:,.0f} GB/s (decode).\n"
    )
    print_table(COLUMNS, [speeds(shape, row, options) for shape, row in reports.items()])
    if not options.served:
        return
    print(
        "\nThrough the server, sampled and streamed. In brackets, the share of the speed above.\n"
    )
    print_table(
        [COLUMNS[i] for i in SERVED],
        [[f"`{shape}`", *(served_cell(row[i]) for i in SERVED)] for shape, row in reports.items()],
    )


if __name__ == "__main__":
    main()
