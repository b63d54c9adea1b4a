"""Times models that are larger than an NVIDIA GPU's free memory, and the CPU alone."""

import argparse
import ctypes
import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from gpu import BUILD, print_row

FREE_BYTES = 15 << 30


class Case(NamedTuple):
    shape: str
    title: str
    prompt: int
    flags: list[str]
    is_crowded: bool = False


AUTO = ["--device=auto", "--ctx=16384", "--kv-bits=16"]
CASES = [
    Case("qwen35-27b", "15 GiB free", 512, AUTO, is_crowded=True),
    Case("qwen35-35b-a3b", "15 GiB free", 4096, AUTO, is_crowded=True),
    Case("qwen35-35b-a3b", "all experts on the host", 2048, ["--device=cuda", "--cpu-experts"]),
    Case("llama-8b", "CPU alone", 512, ["--device=cpu"]),
    Case("qwen35-35b-a3b", "CPU alone", 512, ["--device=cpu"]),
]


@contextmanager
def crowded_gpu() -> Iterator[None]:
    """Holds all of the first GPU's memory but FREE_BYTES, as another program would."""
    cuda = ctypes.CDLL("libcuda.so.1")

    def call(name: str, *arguments: object) -> None:
        if status := getattr(cuda, name)(*arguments):
            raise SystemExit(f"{name} failed with status {status}")

    context, memory = ctypes.c_void_p(), ctypes.c_uint64()
    free, total = ctypes.c_size_t(), ctypes.c_size_t()
    call("cuInit", 0)
    call("cuDevicePrimaryCtxRetain", ctypes.byref(context), 0)
    call("cuCtxSetCurrent", context)
    call("cuMemGetInfo_v2", ctypes.byref(free), ctypes.byref(total))
    call("cuMemAlloc_v2", ctypes.byref(memory), ctypes.c_size_t(max(free.value - FREE_BYTES, 1)))
    try:
        yield
    finally:
        call("cuMemFree_v2", memory)


def model_file(shape: str, folder: Path) -> Path:
    path = folder / f"{shape}.gguf"
    if not path.exists():
        subprocess.run([BUILD / "synthetic_gguf", shape, path], check=True, capture_output=True)
    return path


def measure(case: Case, folder: Path, repeat: int) -> list[str]:
    command = [str(BUILD / "hf2q"), "bench", str(model_file(case.shape, folder)), *case.flags]
    command += [f"--prompt={case.prompt}", "--gen=64", f"--repeat={repeat}", "--json"]
    with crowded_gpu() if case.is_crowded else nullcontext():
        report = json.loads(subprocess.check_output(command))
    return [
        f"`{case.shape}`, {case.title}, prompt {case.prompt:,}",
        f"{report['prefill_tokens_per_sec']:,.0f}",
        f"{report['decode_tokens_per_sec']:,.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--folder",
        type=Path,
        help="where each SHAPE.gguf is, or is written and kept; 42 GB (default: a temporary one)",
    )
    parser.add_argument("--repeat", type=int, default=3, help="runs to take the median of")
    numbers = range(1, len(CASES) + 1)
    parser.add_argument("--rows", type=int, nargs="+", choices=numbers, default=numbers)
    options = parser.parse_args()

    print_row(["Case", "Prefill", "Decode"])
    print_row(["---"] * 3)
    with tempfile.TemporaryDirectory(dir=BUILD) as temporary:
        for row in options.rows:
            print_row(measure(CASES[row - 1], options.folder or Path(temporary), options.repeat))


if __name__ == "__main__":
    main()
