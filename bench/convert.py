"""Quantizes models with hf2q and with llama.cpp, and prints time, memory and quality.

Quality is the mean KL divergence from the BF16 file, with every file run by llama.cpp. Both sides
calibrate on the same text, except that "hf2q", with no flag, has its built-in one.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Any

from costs import run
from texts import EVALUATION_TEXTS
from workshop import BENCH, METHODS, Workshop

BASELINE = "llama.cpp+imatrix"
RECIPES = ["q4_k_m", "q3_k_m", "q2_k"]

# The models of docs/quantization.md, and the recipes at whose sizes `auto` is measured.
MODELS = {
    "HuggingFaceTB/SmolLM2-135M-Instruct": RECIPES[:2],
    "ibm-granite/granite-3.1-1b-a400m-instruct": RECIPES,
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": RECIPES,
    "HuggingFaceTB/SmolLM3-3B": RECIPES[:1],
}


def cells(model: str, options: argparse.Namespace) -> list[tuple[str, str]]:
    """Unless methods are named, a conversion with no flag is measured only at the first recipe."""
    recipes = options.recipes or MODELS.get(model, RECIPES)
    return [
        (method, recipe)
        for recipe in recipes
        for method in options.methods or [BASELINE, "hf2q", "hf2q+auto"]
        if options.methods or method != "hf2q" or recipe == recipes[0]
    ]


def print_table(model: str, results: list[Any]) -> None:
    baselines = {r["recipe"]: r["divergence"] for r in results if r["method"] == BASELINE}
    costs = "Seconds | Processor seconds | Peak MiB"
    print(
        f"\n{model}\n\n| Recipe | Made by | MB | {costs} | Mean KL divergence | Over {BASELINE} |"
    )
    print("|---" * 8 + "|")
    for result in results:
        divergence, baseline = result["divergence"], baselines.get(result["recipe"])
        print(
            "| `{recipe}` | {method} | {megabytes:.1f} | {seconds:.1f} | {processor_seconds:.1f}"
            " | {peak_mebibytes:.0f} |".format(megabytes=result["bytes"] / 1e6, **result),
            f"{divergence:.4f} |" if divergence else "|",
            f"{divergence / baseline:.2f} |" if baseline else "|",
            flush=True,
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


def time_auto(options: argparse.Namespace) -> None:
    """With no other flag, so on the best device and with the model's own text."""
    with tempfile.TemporaryDirectory(dir=options.keep) as folder:
        run(sys.executable, BENCH / "random_checkpoint.py", folder, f"--layers={options.time_auto}")
        output = Path(folder) / "auto.gguf"
        cost = run(options.build_dir / "hf2q", "convert", folder, "--quant=auto", "-o", output)
    print("{:.0f} seconds, {:.0f} processor seconds, {:.0f} MiB".format(*cost))


def main() -> None:
    build = BENCH.parent / "build"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=MODELS, help="folders or owner/repo")
    parser.add_argument("--recipes", nargs="+")
    parser.add_argument("--methods", nargs="+", choices=METHODS)
    parser.add_argument(
        "--chunks", type=int, default=8, choices=range(65), metavar="0..64", help="to score"
    )
    parser.add_argument("--text", choices=EVALUATION_TEXTS, default="bilingual", help="to score")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--build-dir", type=Path, default=build)
    parser.add_argument(
        "--keep", type=Path, default=build / "bench-convert", help="work and resume in this folder"
    )
    parser.add_argument("--plots", type=Path, help="a folder for an SVG file for each model")
    parser.add_argument(
        "--time-auto",
        type=int,
        nargs="?",
        const=32,
        metavar="LAYERS",
        help="only time `auto` on random weights of llama-8b's shape, which takes 25 GB of disk",
    )
    options = parser.parse_args()

    options.keep.mkdir(parents=True, exist_ok=True)
    if options.time_auto:
        return time_auto(options)
    for model in options.models:
        workshop = Workshop(model, options)
        results = [workshop.result(*cell) for cell in cells(model, options)]
        print_table(model, results)
        if options.plots and options.chunks:
            name = Path(model).name
            plot(results, name, options.plots / f"quantization-{name.lower()}.svg")


if __name__ == "__main__":
    main()
