#!/usr/bin/env bash
# usage: python-environment.sh NAME
# Brings .venv-NAME up to date with requirements/NAME.txt.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=.venv-$1
lists=(requirements/"$1".txt requirements/constraints.txt)

if cat "${lists[@]}" | cmp -s - "$folder/installed.txt"; then exit; fi

scripts/install-packages.sh python
if [[ $1 == peer ]]; then
  scripts/install-packages.sh build
  echo "llama.cpp is compiled for this processor, which takes several minutes." >&2
fi
echo "Installing ${lists[0]} into $folder" >&2
python=python3
if [[ $(uname) == Darwin ]]; then python=$(brew --prefix)/bin/python3.12; fi
"$python" -m venv "$folder"
"$folder/bin/pip" install --quiet --constraint "${lists[1]}" uv
only_these=
if [[ $1 == packers || $1 == drafters || $1 == kernels ]]; then only_these=--no-deps; fi
# uv is many times faster than pip, but must be told to trust the system's certificates.
"$folder/bin/uv" pip install --quiet --system-certs --python "$folder/bin/python" \
  --requirement "${lists[0]}" --constraint "${lists[1]}" $only_these
cat "${lists[@]}" >"$folder/installed.txt"
