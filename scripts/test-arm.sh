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
# Homebrew has the newest libraries. Only their headers are read. spdlog is apart, since its package
# would hold fmt back.
scripts/conda-environment.sh headers --no-deps \
  fmt=12.2.0 libboost-headers=1.91.0 cli11=2.7.2 nlohmann_json=3.12.0
scripts/conda-environment.sh spdlog --no-deps spdlog=1.17.0

cmake -S tests/cpu/arm -B build-arm -G Ninja --log-level=WARNING >&2
cmake --build build-arm >&2
ctest --test-dir build-arm --output-on-failure --parallel "$(nproc)"
.venv-arm/bin/python scripts/compile_for_macos.py build build-arm "$@" \
  --headers .venv-headers/include .venv-spdlog/include
