"""Copies the licence of each library that an unpacked wheel carries into its metadata."""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def debian_licenses(wheel: Path, program: Path) -> dict[str, Path]:
    """auditwheel puts a hash in each library's name."""
    carried = {re.sub(r"-[0-9a-f]{8}\.so", ".so", each.name) for each in wheel.glob("*.libs/*")}
    loaded = {Path(path).resolve() for path in re.findall(r"=> (\S+)", output_of("ldd", program))}
    licenses = {}
    for name in carried & {library.name for library in loaded}:
        package = output_of("dpkg-query", "--search", f"*/{name}").partition(":")[0]
        licenses[package] = Path("/usr/share/doc", package, "copyright")
    # Debian's files refer to these for the full texts.
    return licenses | {each.name: each for each in Path("/usr/share/common-licenses").iterdir()}


def homebrew_licenses(wheel: Path) -> dict[str, Path]:
    cellar = Path(output_of("brew", "--cellar").strip())
    return {
        f"{library.parents[2].name}.{text.name}": text
        for carried in wheel.glob("*/.dylibs/*")
        for library in cellar.glob(f"*/*/lib/{carried.name}")
        for text in library.parents[1].iterdir()
        if text.is_file() and text.name.startswith(("LICEN", "COPYING"))
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path, help="the folder of the unpacked wheel")
    parser.add_argument("program", type=Path, help="as it was built, with the system's libraries")
    arguments = parser.parse_args()
    if sys.platform == "darwin":
        found = homebrew_licenses(arguments.wheel)
    else:
        found = debian_licenses(arguments.wheel, arguments.program)
    folder = next(arguments.wheel.glob("*.dist-info")) / "licenses" / "libraries"
    folder.mkdir()
    for title, source in found.items():
        shutil.copyfile(source, folder / title)
