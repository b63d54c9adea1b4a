#!/usr/bin/env bash
# usage: with-lavapipe.sh [COMMAND...]
# Installs Mesa's software driver for Vulkan, and runs the command with that as the only driver. The
# validation layers are on, and end the command at its first error. Exits with 77 if they cannot be
# installed.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
folder=$root/.venv-vulkan

if [[ $(uname) == Linux ]]; then
  "$root/scripts/conda-environment.sh" vulkan mesa-lavapipe=26.2.3 libvulkan-loader=1.4.341 \
    vulkan-validation-layers=1.4.341
fi
if [[ $# == 0 ]]; then exit; fi
if [[ ! -f $folder/installed.txt ]]; then exit 77; fi

export ASAN_OPTIONS=detect_leaks=0 # the driver never frees what it compiles
VK_DRIVER_FILES=$(echo "$folder"/share/vulkan/icd.d/lvp_icd.*.json)
export VK_DRIVER_FILES
unset VK_LOADER_DRIVERS_DISABLE
export VK_LAYER_PATH=$folder/share/vulkan/explicit_layer.d
export LD_LIBRARY_PATH=$folder/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
export VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
export VK_KHRONOS_VALIDATION_DEBUG_ACTION=VK_DBG_LAYER_ACTION_LOG_MSG,VK_DBG_LAYER_ACTION_BREAK
export VK_KHRONOS_VALIDATION_REPORT_FLAGS=error
exec "$@"
