# This workflow has not been run yet. It has only been checked with actionlint.
name: Apple Silicon

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: macos-15
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - name: Compile the shipped MSL with Apple's compiler
        run: |
          for kernel in src/backends/portable/generated/*.metal; do
            xcrun -sdk macosx metal -std=metal3.1 -fno-fast-math -c "$kernel" -o "$RUNNER_TEMP/kernel.air"
          done
      - name: Build with Homebrew's packages
        run: make build
      - name: Show what the runner's GPU can do
        run: build/hf2q doctor || true
      - name: Test
        run: make test
