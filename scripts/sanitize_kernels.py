"""Runs the CUDA tests under NVIDIA's compute-sanitizer, in several processes at once.

The whole suite would take hours, so each tool gets tests that together launch the kernels that it
can judge. Each process leaves a log in the build's `sanitizer` folder.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

BUILD = Path(__file__).resolve().parents[1] / "build"


class Check(NamedTuple):
    tool: str
    kernels: list[str]  # parts of their names; all kernels if empty
    tests: list[str]  # as for --gtest_filter


# Racecheck looks only at shared memory, and takes milliseconds for the smallest launch. So each of
# its checks watches only the kernels that its tests are about.
CHECKS = {
    "memory": Check(
        "memcheck",
        [],
        [
            *(f"{suite}Test.*/cuda*" for suite in ["Op", "RareForm", "StoredType", "Feature"]),
            *(f"{suite}Test.*/cuda*" for suite in ["Step", "Boundary", "Recurrence", "Sampling"]),
            *(f"{suite}Test.*/cuda*" for suite in ["AttentionTile", "Large*", "Image"]),
            "LongContextTest.*/cuda_small_*",
            "KvCompressionTest.*/cuda_small_inkling*",
            "ModelTest.Chunked*/cuda*",
            "ModelTest.ManySequences*/cuda*",
            "Placed/ModelTest.Chunked*/cuda_offloaded_*_moe",
            "OverlapTest.*/cuda_gemma4_moe",
        ],
    ),
    "attention": Check(
        "racecheck",
        ["attend"],
        [
            "OpTest.*/cuda*_attend_*",
            "RareFormTest.*/cuda*",
            "FeatureTest.*/cuda*",
            "AttentionTileTest.*AtTheirEdges/cuda_128",
            "AttentionTileTest.*AtTheirEdges/cuda_512",
            "LargeInvarianceTest.InAttentionToAWindow*/cuda_small_*",
            "KvCompressionTest.*/cuda_small_inkling*",
        ],
    ),
    "matmuls": Check(
        "racecheck",
        ["multiply_", "narrow_rows"],
        [
            "OpTest.*/cuda_experts_with_biases",
            *(f"StoredTypeTest.*/cuda_{name}" for name in ["F32", "Q4_K", "IQ2_XXS"]),
            "LargeShapeTest.MultipliesMany*/cuda_small_Q4_K",
            "LargeShapeTest.MultipliesUnlike*/cuda_small_Q4_K",
        ],
    ),
    "routing": Check("racecheck", ["choose_experts", "sort_pairs"], ["OpTest.*/cuda_route_*"]),
    "recurrences": Check(
        "racecheck",
        ["delta"],
        [
            *(f"RecurrenceTest.*/cuda_{name}" for name in ["delta", "scan", "*_unaligned"]),
            "RareFormTest.*/cuda*",
        ],
    ),
    "rows": Check(
        "racecheck",
        ["run_pipelines", "normalize_rows", "score_", "list_best_rows", "keep_largest_logits"],
        [
            *(f"OpTest.*/cuda_{name}*" for name in ["layer_norm", "many_norms", "norm_", "pick_"]),
            *(f"OpTest.*/cuda_{name}*" for name in ["hadamard", "round_", "attend_selected_from"]),
            "RareFormTest.*/cuda*",
        ],
    ),
    "sampling": Check(
        "racecheck",
        ["sample_tokens"],
        [f"SamplingTest.{name}*/cuda*" for name in ["KeepsThe", "TellsLogits", "RanksEqual"]],
    ),
}


def start(
    check: Check, shard: int, log: Path, options: argparse.Namespace
) -> subprocess.Popen[str]:
    command = ["compute-sanitizer", f"--tool={check.tool}", "--error-exitcode=1"]
    command += [f"--kernel-name=kns={part}" for part in check.kernels]
    command += [str(options.build_dir / "backends_tests")]
    command += [f"--gtest_filter={options.filter or ':'.join(check.tests)}"]
    sharding = {"GTEST_TOTAL_SHARDS": str(options.jobs), "GTEST_SHARD_INDEX": str(shard)}
    with log.open("w") as file:
        environment = os.environ | sharding | {"HF2Q_REQUIRE_GPU": "1"}
        return subprocess.Popen(command, env=environment, stdout=file, stderr=file, text=True)


def is_clean(name: str, options: argparse.Namespace) -> bool:
    folder = options.build_dir / "sanitizer"
    folder.mkdir(exist_ok=True)
    logs = [folder / f"{name}-{shard}.log" for shard in range(options.jobs)]
    processes = {log: start(CHECKS[name], shard, log, options) for shard, log in enumerate(logs)}
    failed = [log for log, process in processes.items() if process.wait() != 0]
    passed = sum(log.read_text(errors="replace").count("[       OK ]") for log in logs)
    print(f"{name}: {passed} tests passed under {CHECKS[name].tool}.")
    for log in failed:
        print(f"{name}: the tool found an error, or a test failed; see {log}", file=sys.stderr)
    return passed > 0 and not failed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checks", nargs="+", choices=CHECKS, default=list(CHECKS))
    parser.add_argument("--filter", help="other tests to run, as for --gtest_filter")
    parser.add_argument("--build-dir", type=Path, default=BUILD)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    results = [is_clean(name, options) for name in options.checks]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
