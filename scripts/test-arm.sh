#!/usr/bin/env bash
# usage: test-arm.sh [--all]
# On x86 Linux, tests the Arm kernels under emulation and compiles for macOS: the files that depend
# on the platform or, with --all, every one.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ $(uname -sm) != "Linux x86_64" ]]; then
  echo "Skipping the cross-compiled checks, which need Linux on x86-64." >&2
  exit
fi

scripts/build.sh default
scripts/install-packages.sh arm
scripts/python-environment.sh arm

cmake -S tests/cpu/arm -B build-arm -G Ninja --log-level=WARNING >&2
cmake --build build-arm >&2
ctest --test-dir build-arm --output-on-failure --parallel "$(nproc)"
.venv-arm/bin/python scripts/compile_for_macos.py build build-arm "$@"
