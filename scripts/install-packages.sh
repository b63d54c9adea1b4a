#!/usr/bin/env bash
# usage: install-packages.sh JOB
# Installs the system packages that packages.txt lists for JOB and that are missing. It never
# removes one.
set -euo pipefail
set -o noglob # the table's patterns are dpkg's
cd "$(dirname "$0")/.."
job=$1

# Prints the job's entries in a column of the table.
wanted() {
  awk -v job="$job" -v column="$1" '$1 == job && $column != "-" { print $column }' scripts/packages.txt
}

fail() {
  echo "$*" >&2
  exit 1
}

as_root() {
  if [[ $EUID == 0 ]]; then "$@"; else sudo "$@"; fi
}

# Prints the first of "a|b" that apt can install, or else the first, for apt's error.
apt_choice() {
  local name
  for name in ${1//|/ }; do
    if [[ $name == *[[?]* ]]; then continue; fi
    if [[ $name == - || $(LC_ALL=C apt-cache policy "$name") == *"Candidate: "[0-9]* ]]; then
      echo "$name"
      return
    fi
  done
  echo "${1%%|*}"
}

apt_has_any() {
  if [[ $1 == libboost* && -d build-boost ]]; then return; fi
  local names=${1%|-}
  [[ $(dpkg-query -W -f='${Status}\n' ${names//|/ } 2>/dev/null) == *" installed"* ]]
}

# Prints why $1 cannot be installed beside the packages that are there, if it cannot. Where those
# were asked for by name, apt may fail instead of planning to remove them.
apt_objection() {
  local plan
  if plan=$(LC_ALL=C apt-get install --simulate --no-install-recommends "$1" 2>&1); then
    awk '$1 == "Remv" { print "It would remove " $2 "." }' <<<"$plan"
  else
    echo "${plan:-apt-get failed.}"
  fi
}

# Versions of Boost exclude each other. Only its headers are used, so they can lie in the checkout,
# where cmake/toolchain.cmake looks first.
unpack_boost() {
  echo "$1 cannot be installed beside what is there, so it is unpacked into build-boost." >&2
  rm -rf build-boost.partial
  mkdir build-boost.partial
  (cd build-boost.partial && apt-get download -qq "$1" >&2)
  find build-boost.partial -maxdepth 1 -name '*.deb' \
    -exec dpkg-deb --extract {} build-boost.partial \; -delete
  [[ -d build-boost.partial/usr/include/boost ]] || fail "Could not unpack $1."
  mv build-boost.partial build-boost
}

install_with_apt() {
  local entry name objection missing=() names=()
  for entry in $(wanted 2); do
    apt_has_any "$entry" || missing+=("$entry")
  done
  [[ ${#missing[@]} != 0 ]] || return 0
  if [[ $EUID != 0 ]] && ! command -v sudo >/dev/null; then
    fail "These packages are missing, and only root can install them: ${missing[*]}"
  fi
  as_root apt-get update -qq
  for entry in "${missing[@]}"; do
    name=$(apt_choice "$entry")
    if [[ $name == - ]]; then continue; fi
    objection=$(apt_objection "$name")
    if [[ -z $objection ]]; then
      names+=("$name")
    elif [[ $name == libboost* ]]; then
      unpack_boost "$name"
    else
      fail "$name is needed, but is left for you to install."$'\n'"$objection"
    fi
  done
  [[ ${#names[@]} != 0 ]] || return 0
  echo "Installing system packages: ${names[*]}" >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-remove --no-install-recommends "${names[@]}" >&2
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

# Homebrew leaves JavaScript libraries to npm. cmake/markdown_it.cmake looks in this folder.
install_markdown_it() {
  [[ $job == build && ! -d build-npm/node_modules/markdown-it ]] || return 0
  npm install --prefix build-npm --ignore-scripts markdown-it@14.1.1 >&2
}

if [[ $(uname) == Darwin ]]; then
  install_with_brew
  install_markdown_it
elif command -v apt-get >/dev/null; then
  install_with_apt
else
  echo "This system has no apt. If the next step fails, install its equivalents of:" $(wanted 2) >&2
fi
