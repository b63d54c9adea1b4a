#!/usr/bin/env bash
# usage: conda-environment.sh NAME ARGUMENT...
# Brings .venv-NAME up to date with conda-forge's packages, as micromamba's arguments name them.
# Without micromamba it says so, and makes nothing.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=$PWD/.venv-$1
shift

if echo "$*" | cmp -s - "$folder/installed.txt"; then exit; fi

if ! command -v micromamba >/dev/null; then
  echo "micromamba is missing, so this is not installed from conda-forge: $*" >&2
  exit
fi
echo "Installing $* into $folder" >&2
micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@"
echo "$*" >"$folder/installed.txt"
