# This workflow has not been run yet. It has only been checked with actionlint.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Debian 12 has the oldest supported glibc, and a wheel runs on that version or any later one.
  linux:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, cuda: true }
          - { runner: ubuntu-24.04-arm, cuda: false }
    runs-on: ${{ matrix.runner }}
    container: debian:12
    timeout-minutes: 120
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates curl git make
      - uses: actions/checkout@v4
      - name: Install NVIDIA's compiler
        if: matrix.cuda
        run: |
          curl --fail --location --output /tmp/keyring.deb \
            https://developer.download.nvidia.com/compute/cuda/repos/debian12/x86_64/cuda-keyring_1.1-1_all.deb
          dpkg --install /tmp/keyring.deb
          apt-get update
          apt-get install -y --no-install-recommends cuda-minimal-build-13-0
      - name: Build for every card
        env:
          SKBUILD_CMAKE_DEFINE: HF2Q_CUDA_CODE=all
        run: |
          scripts/build.sh default
          cmake -DHF2Q_CUDA_CODE=all build
          make wheel deb
          cp build/*.deb dist/
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist/
          if-no-files-found: error

  macos:
    runs-on: macos-15
    timeout-minutes: 120
    env:
      MACOSX_DEPLOYMENT_TARGET: "15.0" # that of Homebrew's libraries
    steps:
      - uses: actions/checkout@v4
      - run: make wheel
      - uses: actions/upload-artifact@v4
        with:
          name: macos-15
          path: dist/
          if-no-files-found: error

  # On machines that did not build them.
  check:
    needs: [linux, macos]
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: ${{ matrix.runner }}
      - name: Run the wheel
        run: pipx run --spec ./*.whl hf2q generate HuggingFaceTB/SmolLM2-135M-Instruct:q8_0 Hello --max-tokens 8
      - name: Run the tarball
        run: |
          tar -xzf ./*.tar.gz --strip-components=1
          bin/hf2q generate HuggingFaceTB/SmolLM2-135M-Instruct:q8_0 Hello --max-tokens 8

  publish:
    if: github.ref_type == 'tag'
    needs: check
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum -- * > "$RUNNER_TEMP/SHA256SUMS"
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag \
            --notes "See CHANGELOG.md." ./* "$RUNNER_TEMP/SHA256SUMS"
