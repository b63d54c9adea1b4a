"""Texts for calibration and for evaluation, which share no source file. Each alternates three
pieces of prose, from Debian's `fortunes`, with one piece of Python's standard library."""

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
    if not FORTUNES.is_dir():
        sys.exit(f"{FORTUNES} is missing; `scripts/install-packages.sh bench` installs it")
    prose = iter(pieces([FORTUNES / topic for topic in topics], count))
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
