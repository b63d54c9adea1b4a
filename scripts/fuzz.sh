#!/usr/bin/env bash
# usage: fuzz.sh SECONDS [TARGET...]
# Runs each libFuzzer target, or those named, for that long. Stops at the first find.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=$1
shift

scripts/install-packages.sh fuzz
scripts/build.sh fuzz fuzzers
cd build-fuzz

if [[ $# == 0 ]]; then set -- fuzzer_*; fi
for target in "${@#fuzzer_}"; do
  mkdir -p "corpus/$target" finds
  "./fuzzer_$target" -max_total_time="$seconds" -max_len=4096 -timeout=120 -print_final_stats=1 \
    -artifact_prefix="finds/$target-" "corpus/$target"
done
