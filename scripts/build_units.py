"""Reads from a build which files it compiles together, and with what flags."""

import json
import re
import shlex
from pathlib import Path
from typing import NamedTuple

PRECOMPILED_HEADERS = re.compile(
    r" -fpch-preprocess|( -Xclang)? -include(-pch)?( -Xclang)? \S*cmake_pch\S*"
)


class Unit(NamedTuple):
    files: list[Path]
    # Without the precompiled headers, which may be GCC's, and which hide a missing include.
    flags: list[str]


def units_of(build: Path) -> list[Unit]:
    """Those of C++ files, and not those of CUDA or of precompiled headers."""
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"]).resolve()
        if file.parent.name == "units" and file.suffix == ".cc":
            names = re.findall(r'^#include "(.+)"', file.read_text(), re.M)
            files = [(file.parent / name).resolve() for name in names]
        elif file.suffix == ".cc" and file.stat().st_size:
            files = [file]
        else:
            continue
        words = shlex.split(PRECOMPILED_HEADERS.sub("", entry["command"]))
        units.append(Unit(files, words[1 : words.index("-o")]))
    return units
