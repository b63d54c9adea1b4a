#!/usr/bin/env bash
# Installs conda-forge's build of llama.cpp's programs into .venv-llama.
exec "$(dirname "$0")/conda-environment.sh" llama 'llama.cpp=9222=cpu*'
