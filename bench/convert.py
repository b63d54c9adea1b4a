"""Quantizes one model with hf2q and with llama.cpp, and prints time, memory and quality.

Quality is the mean KL divergence from the BF16 file, with every file run by llama.cpp. Both sides
calibrate on the same text, except that "hf2q", with no flag, has its built-in one.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from costs import Cost, run
from texts import calibration_text

BENCH = Path(__file__).resolve().parent

# "auto" is given the size of the recipe's file. Its first run makes a survey for the later ones.
METHODS = ["llama.cpp", "llama.cpp+imatrix", "hf2q+uncalibrated", "hf2q", "hf2q+imatrix"]
METHODS += ["hf2q+auto"]


class Workshop:
    """Makes files in a folder. What is there already is used again."""

    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder
        self.hf2q = str(options.build_dir / "hf2q")
        self.threads = f"--threads={options.threads}"
        self.original, self.corpus = folder / "bf16.gguf", folder / "calibration.txt"
        self.corpus.write_text(calibration_text())
        if not self.original.exists():
            self.convert("--quant=bf16", "-o", self.original)

    def convert(self, *flags: object) -> Cost:
        return run(self.hf2q, "convert", self.options.model, self.threads, "--force", *flags)

    def llama_program(self, name: str) -> str:
        found = shutil.which(name, path=self.options.llama_programs)
        return found or sys.exit(f"{name} is missing; give its folder with --llama-programs")

    def llama_plain(self, recipe: str, output: Path) -> Cost:
        peer = [sys.executable, BENCH / "llama_cpp_peer.py", self.threads]
        cost = run(*peer, "quantize", self.original, self.folder, recipe)
        (self.folder / f"{recipe}.gguf").rename(output)
        return cost

    def llama_with_importance(self, recipe: str, output: Path) -> Cost:
        matrix, threads = self.folder / "llama.cpp.imatrix.gguf", self.options.threads
        if not matrix.exists():
            collect = [self.llama_program("llama-imatrix"), "-m", self.original, "-f", self.corpus]
            run(*collect, "-c", 512, "-t", threads, "--no-ppl", "-o", matrix)
        quantize = self.llama_program("llama-quantize")
        return run(quantize, "--imatrix", matrix, self.original, output, recipe, threads)

    def plain(self, recipe: str, output: Path) -> Cost:
        return self.convert(f"--quant={recipe}", "--no-calibration", "-o", output)

    def by_default(self, recipe: str, output: Path) -> Cost:
        return self.convert(f"--quant={recipe}", "-o", output)

    def with_importance(self, recipe: str, output: Path) -> Cost:
        matrix = self.folder / "hf2q.imatrix.gguf"
        if not matrix.exists():
            collect = [f"--imatrix-corpus={self.corpus}", f"--imatrix-out={matrix}"]
            self.convert(f"--quant={recipe}", *collect, "-o", output)
        return self.convert(f"--quant={recipe}", f"--imatrix={matrix}", "-o", output)

    def auto(self, recipe: str, output: Path) -> Cost:
        plan = [self.hf2q, "convert", self.options.model, f"--quant={recipe}", "--dry-run"]
        size = re.findall(r"\((\d+) bytes\)", subprocess.check_output(plan, text=True))[0]
        flags = [f"--imatrix-corpus={self.corpus}", f"--survey={self.folder / 'survey.json'}"]
        return self.convert("--quant=auto", f"--target-size={size}", *flags, "-o", output)

    def result(self, method: str, recipe: str) -> Any:
        record = self.folder / f"{method}-{recipe}.json"
        if not record.exists():
            makers: list[Callable[[str, Path], Cost]] = [
                self.llama_plain,
                self.llama_with_importance,
                self.plain,
                self.by_default,
                self.with_importance,
                self.auto,
            ]
            output = record.with_suffix(".gguf")
            cost = makers[METHODS.index(method)](recipe, output)
            score: list[Any] = [
                sys.executable,
                BENCH / "divergence.py",
                output,
                self.original,
                self.threads,
            ]
            divergence = subprocess.check_output([*score, f"--chunks={self.options.chunks}"])
            figures = {"bytes": output.stat().st_size, "divergence": float(divergence)}
            record.write_text(json.dumps(figures | cost._asdict()))
        return json.loads(record.read_text()) | {"method": method, "recipe": recipe}


def print_table(results: list[Any]) -> None:
    print("| Recipe | Made by | MB | Seconds | Processor seconds | Peak MiB | Mean KL divergence |")
    print("|---|---|---|---|---|---|---|")
    for result in results:
        print(
            "| `{recipe}` | {method} | {megabytes:.1f} | {seconds:.1f} | {processor_seconds:.1f}"
            " | {peak_mebibytes:.0f} | {divergence:.4f} |".format(
                megabytes=result["bytes"] / 1e6, **result
            )
        )


def plot(results: list[Any], title: str, path: Path) -> None:
    from matplotlib import pyplot

    pyplot.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": ""}
    figure, axes = pyplot.subplots(figsize=(6, 4), layout="constrained")
    for method, style in zip(
        METHODS, ["C1s:", "C1s-", "C0o:", "C0o--", "C0o-", "C2D-"], strict=True
    ):
        own = [(r["bytes"] / 1e6, r["divergence"]) for r in results if r["method"] == method]
        if own:
            axes.plot(*zip(*sorted(own), strict=True), style, label=method.replace("+", ", "))
    axes.set(title=title, xlabel="File size, MB", ylabel="Mean KL divergence", yscale="log")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter(lambda x, _: f"{x:g}" if f"{x:e}"[0] in "235" else "")
    axes.grid(which="both", alpha=0.25)
    axes.legend()
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a checkpoint folder or owner/repo")
    parser.add_argument("--recipes", nargs="+", default=["q4_k_m", "q3_k_m"])
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    parser.add_argument("--chunks", type=int, default=16, choices=range(1, 65), metavar="1..64")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--build-dir", type=Path, default=BENCH.parent / "build")
    parser.add_argument("--llama-programs", help="the folder of llama-imatrix and llama-quantize")
    parser.add_argument("--keep", type=Path, help="work in this folder, and resume from it")
    parser.add_argument("--plot", type=Path, help="an SVG file to write")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory(dir=options.build_dir) as temporary:
        folder = options.keep or Path(temporary)
        folder.mkdir(exist_ok=True)
        workshop = Workshop(options, folder)
        results = [workshop.result(m, r) for r in options.recipes for m in options.methods]
    print_table(results)
    if options.plot:
        plot(results, Path(options.model).name, options.plot)


if __name__ == "__main__":
    main()
