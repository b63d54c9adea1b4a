"""Runs clang-tidy on every C++ file of a build but the CUDA ones.

Nearly all its time goes to library headers, so files with the same flags are joined into one
translation unit. If a unit fails, its files are checked one by one, and only those results count.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

FEW_FILES = 10

# In formatted code, a line with no indent that declares something: the name is the first word
# before a bracket, an initializer or a base class.
DECLARATION = re.compile(
    r"^(?!namespace|template|TEST|static_assert)\w.*?(\w+)(?:[(\[]| [={:])", re.M
)
PRECOMPILED_HEADERS = re.compile(
    r" -fpch-preprocess|( -Xclang)? -include(-pch)?( -Xclang)? \S*cmake_pch\S*"
)


@dataclass
class Unit:
    folder: Path
    flags: list[str]
    files: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def compiler_flags(entry: dict[str, str]) -> list[str]:
    """Without the precompiled headers, which may be GCC's, and which hide a missing include."""
    words = shlex.split(PRECOMPILED_HEADERS.sub("", entry["command"]))
    return [*words[1 : words.index("-o")], "-Wno-unknown-warning-option"]


def unit_folder(file: Path) -> Path:
    """A folder with only a few files shares its parent's units."""
    is_small = len(list(file.parent.glob("*.cc"))) < FEW_FILES
    is_module = (file.parent / "CMakeLists.txt").exists()
    return file.parent.parent if is_small and not is_module else file.parent


def join_files(build: Path, prefixes: list[Path]) -> list[Unit]:
    """Puts each file in the first unit of its folder where none of its names is taken."""
    units: list[Unit] = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"]).resolve()
        if file.suffix != ".cc" or not any(file.is_relative_to(p.resolve()) for p in prefixes):
            continue
        if not file.stat().st_size:  # stands for precompiled headers
            continue
        flags = compiler_flags(entry)
        names = set(DECLARATION.findall(file.read_text()))
        folder = unit_folder(file)
        fitting = (u for u in units if u.folder == folder and u.flags == flags)
        unit = next((u for u in fitting if u.names.isdisjoint(names)), None)
        if unit is None:
            units.append(unit := Unit(folder, flags))
        unit.files.append(file)
        unit.names |= names
    return units


def findings(file: Path, flags: list[str]) -> str:
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(file)]
    result = subprocess.run([*command, "--", *flags], capture_output=True, text=True)
    return "" if result.returncode == 0 else f"{file}:\n{result.stdout}{result.stderr}"


def check(unit: Unit) -> str:
    if len(unit.files) > 1:
        with tempfile.NamedTemporaryFile("w", suffix=".cc") as joined:
            joined.writelines(f'#include "{file}"\n' for file in unit.files)
            joined.flush()
            if not findings(Path(joined.name), unit.flags):
                return ""
    return "".join(findings(file, unit.flags) for file in unit.files)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a folder with compile_commands.json")
    parser.add_argument("only", type=Path, nargs="*", default=[ROOT], help="files or folders")
    options = parser.parse_args()

    units = join_files(options.build, options.only)
    if not units:
        parser.error("the build has no such files")
    units.sort(key=lambda unit: -len(unit.files))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        report = "".join(pool.map(check, units))
    sys.stdout.write(report)
    return 1 if report else 0


if __name__ == "__main__":
    sys.exit(main())
