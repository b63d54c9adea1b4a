"""Compiles the Slang kernels to the MSL and SPIR-V that are committed and shipped."""

import argparse
import importlib.util
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

PORTABLE = Path(__file__).resolve().parents[1] / "src" / "backends" / "portable"
KERNELS = PORTABLE / "kernels"
GENERATED = PORTABLE / "generated"

# The rows and slots of a GEMM's thread group. backends/portable/variants.cc lists the same.
GEMM_TILES = [(128, 128), (64, 64), (64, 32)]

# The sides of the matrix instructions that each language has kernels for. 0 is none.
MATRIX_SIDES = {"metal": [0, 8], "spv": [0, 8, 16]}

TARGET_FLAGS = {
    "metal": ["-target", "metal", "-DMETAL", "-line-directive-mode", "none"],
    "spv": [
        *("-target", "spirv", "-profile", "spirv_1_6", "-O0", "-g0", "-fvk-use-c-layout"),
        # These note capabilities beyond the profile, which the driver checks for.
        *("-warnings-disable", "41012"),
    ],
}

ENTRY_POINT = re.compile(r'^\[shader\("compute"\)\].*\nvoid (\w+)\(', re.M)

FUNCTION = re.compile(r"^(?!struct|constant|using)(\w[^\n;]*\)\n\{)", re.M)


class Job(NamedTuple):
    source: Path
    entry_point: str
    language: str
    file_name: str
    macros: list[str]


def jobs_for(source: Path, language: str) -> list[Job]:
    text = source.read_text()
    variants: dict[str, list[str]] = {"": []}
    if "ROWS" in text:
        variants = {f"_{r}x{s}": [f"-DROWS={r}", f"-DSLOTS={s}"] for r, s in GEMM_TILES}
    if "lib/tiles.slang" in text or "lib/scores.slang" in text:
        variants = {
            f"{suffix}_m{side}": [*macros, f"-DMATRIX={side}"]
            for suffix, macros in variants.items()
            for side in MATRIX_SIDES[language]
        }
    return [
        Job(source, entry_point, language, f"{entry_point}{suffix}.{language}", macros)
        for entry_point in ENTRY_POINT.findall(text)
        for suffix, macros in variants.items()
    ]


def tuned_for_apple(text: str, entry_point: str) -> str:
    """Arrays stay in registers only if every call is inlined."""
    text = FUNCTION.sub(r"static inline __attribute__((always_inline)) \1", text)
    return re.sub(rf"(\[\[kernel\]\] void ){entry_point}\w*\(", r"\1main0(", text)


def slangc() -> Path:
    package = importlib.util.find_spec("slangtorch")
    if package is None or package.origin is None:
        sys.exit("slangc is missing; `make kernels` installs it")
    program = Path(package.origin).parent / "bin" / "slangc"
    program.chmod(0o755)
    return program


def compile_job(job: Job) -> bytes:
    command = [str(slangc()), str(job.source), *TARGET_FLAGS[job.language], *job.macros]
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / job.file_name
        command += ["-entry", job.entry_point, "-o", str(output)]
        result = subprocess.run(command, capture_output=True, text=True)
        if result.returncode != 0 or result.stderr:
            sys.exit(f"{job.file_name}:\n{result.stderr}")
        if job.language == "spv":
            return output.read_bytes()
        heading = f"// {job.file_name}: `make kernels` generates this from {job.source.name}.\n"
        return (heading + tuned_for_apple(output.read_text(), job.entry_point)).encode()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="sources to compile, such as gemv (default: all)")
    parser.add_argument("--check", action="store_true", help="fail if any file would change")
    options = parser.parse_args()

    sources = [KERNELS / f"{name}.slang" for name in options.only] or KERNELS.glob("*.slang")
    jobs = [job for path in sources for kind in TARGET_FLAGS for job in jobs_for(path, kind)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        files = dict(zip((job.file_name for job in jobs), pool.map(compile_job, jobs), strict=True))

    old = {path.name: path.read_bytes() for path in GENERATED.glob("[!.]*")}
    names = files.keys() if options.only else files.keys() | old.keys()
    stale = sorted(name for name in names if files.get(name) != old.get(name))
    if options.check:
        for name in stale:
            print(f"{name} does not match its source; run `make kernels`")
        return 1 if stale else 0
    for name in stale:
        if name in files:
            (GENERATED / name).write_bytes(files[name])
        else:
            (GENERATED / name).unlink()
    return 0


if __name__ == "__main__":
    sys.exit(main())
