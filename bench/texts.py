"""Texts for calibration and for evaluation, which share no source file. Each alternates
pieces of prose, from Debian's `fortunes`, with pieces of Python's standard library."""

import sys
import sysconfig
from pathlib import Path

FORTUNES = Path("/usr/share/games/fortunes")
LIBRARY = Path(sysconfig.get_path("stdlib"))
PIECE = 2000  # characters


def pieces(files: list[Path], count: int) -> list[str]:
    """The files take turns."""
    texts = [file.read_text(errors="replace").replace("\n%\n", "\n\n") for file in files]
    starts = (i // len(texts) * PIECE for i in range(count))
    return [texts[i % len(texts)][start : start + PIECE] for i, start in enumerate(starts)]


def mix(topics: list[str], modules: list[str], count: int) -> str:
    """Every fourth piece is code."""
    files = [FORTUNES / topic for topic in topics]
    if missing := [file for file in files if not file.exists()]:
        sys.exit(f"{missing[0]} is missing; `scripts/install-packages.sh bench` installs it")
    prose = iter(pieces(files, count))
    code = iter(pieces([LIBRARY / f"{module}.py" for module in modules], count))
    return "".join(next(code if i % 4 == 3 else prose) for i in range(count))


def calibration_text() -> str:
    """Just over 32 chunks of 512 tokens."""
    topics = ["computers", "definitions", "law", "men-women", "politics", "songs-poems"]
    return mix(topics, ["tarfile", "inspect"], 30)


def evaluation_text() -> str:
    """Over 64 chunks of 512 tokens."""
    topics = ["art", "education", "literature", "people", "science", "work"]
    return mix(topics, ["argparse", "difflib"], 72)


def bilingual_text() -> str:
    """Over 64 chunks of 512 tokens: half English, a quarter code, and a quarter Italian, which no
    calibration text has."""
    topics = ["literature", "science", "it/italia", "people", "work", "it/zuse"]
    return mix(topics, ["difflib", "argparse"], 72)


EVALUATION_TEXTS = {"bilingual": bilingual_text, "english": evaluation_text}
