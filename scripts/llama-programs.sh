#!/usr/bin/env bash
# Installs conda-forge's build of llama.cpp's programs into .venv-llama.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=$PWD/.venv-llama
package='llama.cpp=9222=cpu*'

if echo "$package" | cmp -s - "$folder/installed.txt"; then exit; fi

if ! command -v micromamba >/dev/null; then
  echo "micromamba is missing, so llama.cpp's programs are used only if they are on the path." >&2
  exit
fi
echo "Installing $package into $folder" >&2
micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$package"
echo "$package" >"$folder/installed.txt"
