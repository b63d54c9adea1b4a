#!/usr/bin/env bash
# Runs every linter, and fails at the end if any of them did.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install-packages.sh lint
scripts/python-environment.sh lint
scripts/build.sh default

# Versions of clang-format disagree, so one is fixed. Homebrew keeps LLVM off the path.
clang_format=clang-format-14
if [[ $(uname) == Darwin ]]; then
  clang_format=$(brew --prefix)/opt/llvm@14/bin/clang-format
  PATH=$PATH:$(brew --prefix)/opt/llvm/bin
elif ! command -v "$clang_format" >/dev/null; then
  scripts/conda-environment.sh format clang-format=14 # newer systems do not have it
  clang_format=.venv-format/bin/clang-format
fi

status=0
check() {
  echo "$1" >&2
  "${@:2}" || status=1
}

check clang-format find src tests bench \
  \( -name '*.h' -o -name '*.cc' -o -name '*.cu' -o -name '*.cuh' \) \
  -exec "$clang_format" --dry-run --Werror {} +
check "ruff format" .venv-lint/bin/ruff format --check --quiet
check "ruff check" .venv-lint/bin/ruff check --quiet
check mypy .venv-lint/bin/mypy --no-error-summary bench packaging scripts
check clang-tidy .venv-lint/bin/python scripts/clang_tidy.py build
exit $status
