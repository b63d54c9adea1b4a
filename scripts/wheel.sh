#!/usr/bin/env bash
# usage: wheel.sh
# Writes a wheel to dist/ that holds the program and its libraries, and a tarball of the same files.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install-packages.sh build
scripts/python-environment.sh wheel
PATH=$PWD/.venv-wheel/bin:$PATH:/usr/local/cuda/bin
export CXX=${CXX:-c++} # as in build/, and not the compiler that built Python
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

python -m build --wheel --no-isolation --outdir "$work/plain"
if [[ $(uname) == Darwin ]]; then
  delocate-wheel --wheel-dir "$work/whole" "$work"/plain/*.whl
else
  auditwheel repair --wheel-dir "$work/whole" "$work"/plain/*.whl
fi
wheel unpack --dest "$work/files" "$work"/whole/*.whl
files=$(echo "$work"/files/*)
python scripts/library_licenses.py "$files" build-wheel/hf2q
mkdir -p dist
wheel pack --dest-dir dist "$files"

name=$(basename "$files")-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
mkdir -p "$work/$name/bin"
mv "$files"/*.dist-info/licenses "$work/$name"
rm -r "$files"/*.dist-info "$files"/hf2q/*.py
mv "$files" "$work/$name/lib"
ln -s ../lib/hf2q/hf2q "$work/$name/bin/hf2q"
tar -C "$work" -czf "dist/$name.tar.gz" "$name"
ls dist
