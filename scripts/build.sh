#!/usr/bin/env bash
# usage: build.sh PRESET [TARGET...]
# Configures a CMake preset and builds the targets, if there are any.
set -euo pipefail
cd "$(dirname "$0")/.."
preset=$1
shift

scripts/install-packages.sh build

# NVIDIA's installer leaves this folder off the path, and sudo drops it.
PATH=$PATH:/usr/local/cuda/bin
if command -v nvidia-smi >/dev/null && ! command -v nvcc >/dev/null; then
  echo "This machine has an NVIDIA driver but no CUDA toolkit, so hf2q is built without CUDA." >&2
  echo "For full speed, install cuda-toolkit from https://developer.nvidia.com/cuda-downloads," \
    "delete build/ and run this again." >&2
fi

cmake --preset "$preset" --log-level=WARNING >&2
if [[ $# != 0 ]]; then cmake --build --preset "$preset" --target "$@" >&2; fi
