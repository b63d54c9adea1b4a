"""Compiles the product's C++ files for Apple Silicon, with Zig's Clang and its macOS headers."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from build_units import units_of

SOURCE = Path(__file__).resolve().parents[1] / "src"
SYSTEM_HEADERS = Path("/usr/include")

# Only these are borrowed from this system, so that a header which macOS lacks is not found.
LIBRARY_HEADERS = [
    *("boost", "CLI", "eigen3", "fmt", "nlohmann", "openssl", "prometheus", "spdlog", "toml++"),
    *("pcre2.h", "utf8proc.h", "xxhash.h", "x86_64-linux-gnu/curl", "x86_64-linux-gnu/openssl"),
    *("gif_lib.h", "histedit.h", "png.h", "pngconf.h", "pnglibconf.h", "webp"),
    *("vulkan", "vk_video"),
    *("jpeglib.h", "jerror.h", "jmorecfg.h", "x86_64-linux-gnu/jconfig.h"),
]

# A condition, a C header from outside any library's folder, or a library that changes quickly.
PLATFORM_DEPENDENT = re.compile(
    r"^#if|^#include <(sys/\w+\.h>|\w+\.h>|csignal>|boost/|CLI/|spdlog/|fmt/(?!format\.h))"
    r"|\bfmt::(?!format\(|print\()",
    re.M,
)


class Job(NamedTuple):
    file: Path
    flags: list[str]

    def is_kernels(self) -> bool:
        return self.file.name == "kernels.cc"


def jobs_of(build: Path) -> list[Job]:
    jobs = []
    for files, flags in units_of(build):
        processor = "apple_m2" if any("+i8mm" in flag for flag in flags) else "apple_m1"
        kept = [f"-mcpu={processor}", *(flag for flag in flags if flag.startswith("-D"))]
        jobs += [Job(file, kept) for file in files if file.is_relative_to(SOURCE)]
    return jobs


def needs_cuda(job: Job) -> bool:
    in_cuda = job.file.is_relative_to(SOURCE / "backends" / "cuda")
    return in_cuda and job.file.name != "without_toolkit.cc"


def link_libraries(folder: Path, newer: list[Path]) -> list[str]:
    """Gives the flags that find the libraries' headers, which come from `newer` where they can."""
    (folder / "x86_64-linux-gnu").mkdir(parents=True, exist_ok=True)
    for name in LIBRARY_HEADERS:
        home = next((path for path in newer if (path / name).exists()), SYSTEM_HEADERS)
        (folder / name).unlink(missing_ok=True)
        (folder / name).symlink_to(home.resolve() / name)
    return [f"-isystem{folder / part}" for part in ("", "eigen3", "x86_64-linux-gnu")]


def errors(job: Job, includes: list[str]) -> str:
    compiler = [sys.executable, "-m", "ziglang", "c++", "-target", "aarch64-macos", "-std=c++20"]
    flags = ["-O0", "-g0", "-fno-sanitize=all", "-Wall", "-Werror", f"-I{SOURCE}", *includes]
    # Among Zig's headers, <math.h> takes a part of <float.h>, and the rest can then never be had.
    flags.append("-DFLT_RADIX=__FLT_RADIX__")  # for toml++
    with tempfile.NamedTemporaryFile(suffix=".o") as output:
        command = [*compiler, *flags, *job.flags, "-c", str(job.file), "-o", output.name]
        result = subprocess.run(command, capture_output=True, text=True)
    return "" if result.returncode == 0 else f"{job.file}:\n{result.stderr}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="this machine's build, for the files and flags")
    parser.add_argument("arm_build", type=Path, help="the Arm build, for the kernels")
    parser.add_argument("--all", action="store_true", help="not only platform-dependent files")
    parser.add_argument(
        "--headers", type=Path, nargs="*", default=[], help="folders that replace the system's"
    )
    options = parser.parse_args()

    jobs = [job for job in jobs_of(options.arm_build) if job.is_kernels()]
    for job in jobs_of(options.build):
        wanted = options.all or PLATFORM_DEPENDENT.search(job.file.read_text())
        if wanted and not job.is_kernels() and not needs_cuda(job):
            jobs.append(job)
    includes = link_libraries(options.arm_build.resolve() / "macos-headers", options.headers)
    passed = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for text in pool.map(lambda job: errors(job, includes), jobs):
            print(text, end="", flush=True)
            passed += not text
    print(f"{passed} of {len(jobs)} files compile for macOS")
    return 0 if passed == len(jobs) else 1


if __name__ == "__main__":
    sys.exit(main())
