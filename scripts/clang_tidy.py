"""Runs clang-tidy on every C++ file of a build but the CUDA ones.

Nearly all its time goes to library headers, so it takes files in the build's own units. If a unit
fails, its files are checked one by one, and only those results count.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from build_units import Unit, units_of

ROOT = Path(__file__).resolve().parents[1]


def findings(file: Path, flags: list[str]) -> str:
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(file)]
    flags = [*flags, "-Wno-unknown-warning-option"]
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

    def is_wanted(file: Path) -> bool:
        return any(file.is_relative_to(prefix.resolve()) for prefix in options.only)

    parts = (Unit([*filter(is_wanted, files)], flags) for files, flags in units_of(options.build))
    units = [unit for unit in parts if unit.files]
    if not units:
        parser.error("the build has no such files")
    units.sort(key=lambda unit: -len(unit.files))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        report = "".join(pool.map(check, units))
    sys.stdout.write(report)
    return 1 if report else 0


if __name__ == "__main__":
    sys.exit(main())
