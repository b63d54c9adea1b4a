"""Makes and scores one model's quantized files, in a folder from which a later run goes on.

llama.cpp's files and results are kept. hf2q's results are kept for each build of the program, and
its files are removed once they are scored.
"""

import argparse
import hashlib
import json
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from costs import Cost, run
from texts import calibration_text

BENCH = Path(__file__).resolve().parent

# "auto" is given the size of the recipe's file. Its first run makes a survey for the later ones.
METHODS = ["llama.cpp", "llama.cpp+imatrix", "hf2q+uncalibrated", "hf2q", "hf2q+imatrix"]
METHODS += ["hf2q+auto"]


def write_record(path: Path, figures: dict[str, float]) -> None:
    partial = path.with_suffix(".partial")
    partial.write_text(json.dumps(figures))
    partial.rename(path)


class Workshop:
    def __init__(self, model: str, options: argparse.Namespace) -> None:
        self.model, self.options = model, options
        self.hf2q = options.build_dir / "hf2q"
        self.threads = f"--threads={options.threads}"
        self.folder: Path = options.keep / Path(model).name
        with self.hf2q.open("rb") as program:
            build = hashlib.file_digest(program, "sha256").hexdigest()[:12]
        self.own_folder = self.folder / f"hf2q-{build}"
        self.own_folder.mkdir(parents=True, exist_ok=True)
        self.corpus = self.folder / "calibration.txt"
        self.corpus.write_text(calibration_text())

    def convert(self, *flags: object) -> Cost:
        return run(self.hf2q, "convert", self.model, self.threads, "--force", *flags)

    def original(self) -> Path:
        path = self.folder / "bf16.gguf"
        if not path.exists():
            self.convert("--quant=bf16", "-o", path)
        return path

    def llama_plain(self, recipe: str, output: Path, *flags: object) -> Cost:
        peer = [sys.executable, BENCH / "llama_cpp_peer.py", self.threads]
        cost = run(*peer, "quantize", self.original(), self.folder, recipe, *flags)
        (self.folder / f"{recipe}.gguf").rename(output)
        return cost

    def llama_with_importance(self, recipe: str, output: Path) -> Cost:
        matrix = self.folder / "llama.cpp.imatrix.npz"
        if not matrix.exists():
            partial = matrix.with_suffix(".partial.npz")
            collect = [sys.executable, BENCH / "peer_importance.py", self.threads]
            run(*collect, self.original(), self.corpus, partial)
            partial.rename(matrix)
        return self.llama_plain(recipe, output, f"--importance={matrix}")

    def plain(self, recipe: str, output: Path) -> Cost:
        return self.convert(f"--quant={recipe}", "--no-calibration", "-o", output)

    def by_default(self, recipe: str, output: Path) -> Cost:
        return self.convert(f"--quant={recipe}", "-o", output)

    def with_importance(self, recipe: str, output: Path) -> Cost:
        matrix = self.own_folder / "imatrix.gguf"
        if not matrix.exists():
            collect = [f"--imatrix-corpus={self.corpus}", f"--imatrix-out={matrix}"]
            self.convert(f"--quant={recipe}", *collect, "-o", output)
        return self.convert(f"--quant={recipe}", f"--imatrix={matrix}", "-o", output)

    def auto(self, recipe: str, output: Path) -> Cost:
        plan = [self.hf2q, "convert", self.model, f"--quant={recipe}", "--dry-run"]
        size = re.findall(r"\((\d+) bytes\)", subprocess.check_output(plan, text=True))[0]
        flags = [f"--imatrix-corpus={self.corpus}", f"--survey={self.own_folder / 'survey.json'}"]
        return self.convert("--quant=auto", f"--target-size={size}", *flags, "-o", output)

    def score(self, path: Path) -> float:
        flags = [self.threads, f"--text={self.options.text}", f"--chunks={self.options.chunks}"]
        command = [sys.executable, str(BENCH / "divergence.py"), str(path), str(self.original())]
        return float(subprocess.check_output([*command, *flags]))

    def result(self, method: str, recipe: str) -> Any:
        """With no chunks to score, it has only the costs."""
        makers: list[Callable[[str, Path], Cost]] = [
            self.llama_plain,
            self.llama_with_importance,
            self.plain,
            self.by_default,
            self.with_importance,
            self.auto,
        ]
        is_own = method.startswith("hf2q")
        record = (self.own_folder if is_own else self.folder) / f"{method}-{recipe}.json"
        output = record.with_suffix(".gguf")
        score = f"divergence over {self.options.chunks} {self.options.text} chunks"
        figures = json.loads(record.read_text()) if record.exists() else {}
        needs_score = self.options.chunks > 0 and score not in figures
        if not figures or (needs_score and not output.exists()):
            cost = makers[METHODS.index(method)](recipe, output)
            figures |= cost._asdict() | {"bytes": output.stat().st_size}
            write_record(record, figures)
        if needs_score:
            figures[score] = self.score(output)
            write_record(record, figures)
        if is_own:
            output.unlink(missing_ok=True)
        return figures | {"method": method, "recipe": recipe, "divergence": figures.get(score)}
