#!/usr/bin/env bash
# usage: install-packages.sh JOB
# Installs the system packages that packages.txt lists for JOB and that are missing.
set -euo pipefail
job=$1

# Prints the job's entries in a column of the table.
wanted() {
  awk -v job="$job" -v column="$1" '$1 == job && $column != "-" { print $column }' \
    "$(dirname "$0")/packages.txt"
}

fail() {
  echo "$*" >&2
  exit 1
}

as_root() {
  if [[ $EUID == 0 ]]; then "$@"; else sudo "$@"; fi
}

# Prints the first of "a|b" that apt can install.
apt_choice() {
  local name
  for name in ${1//|/ }; do
    if [[ $(LC_ALL=C apt-cache policy "$name") == *"Candidate: "[0-9]* ]]; then break; fi
  done
  echo "$name"
}

apt_has_any() {
  [[ $(dpkg-query -W -f='${Status}\n' ${1//|/ } 2>/dev/null) == *" installed"* ]]
}

install_with_apt() {
  local entry missing=() names=()
  for entry in $(wanted 2); do
    apt_has_any "$entry" || missing+=("$entry")
  done
  [[ ${#missing[@]} != 0 ]] || return 0
  if [[ $EUID != 0 ]] && ! command -v sudo >/dev/null; then
    fail "These packages are missing, and only root can install them: ${missing[*]}"
  fi
  echo "Installing system packages: ${missing[*]}" >&2
  as_root apt-get update -qq
  for entry in "${missing[@]}"; do names+=("$(apt_choice "$entry")"); done
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${names[@]}" >&2
}

# Homebrew refuses to run as root.
run_brew() {
  if [[ $EUID == 0 && -n ${SUDO_USER:-} ]]; then sudo -H -u "$SUDO_USER" brew "$@"; else brew "$@"; fi
}

install_with_brew() {
  command -v brew >/dev/null || fail "Install Homebrew first: see https://brew.sh"
  local name missing=()
  for name in $(wanted 3); do
    [[ -e $(brew --prefix)/opt/$name ]] || missing+=("$name")
  done
  [[ ${#missing[@]} != 0 ]] || return 0
  echo "Installing Homebrew packages: ${missing[*]}" >&2
  run_brew install "${missing[@]}" >&2
}

if [[ $(uname) == Darwin ]]; then
  install_with_brew
elif command -v apt-get >/dev/null; then
  install_with_apt
else
  echo "This system has no apt. If the next step fails, install its equivalents of:" $(wanted 2) >&2
fi
