#!/usr/bin/env bash
# Installs what is missing on Debian 12 for one purpose: build, test, sanitize or lint.
set -euo pipefail

tools="${XDG_CACHE_HOME:-$HOME/.cache}/kernelcc/tools"

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

debian() {
  local package missing=()
  for package in "$@"; do
    if [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
      missing+=("$package")
    fi
  done
  if [ ${#missing[@]} -gt 0 ]; then
    echo "Installing ${missing[*]}"
    as_root apt-get -qq update
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
  fi
}

# conda_forge NAME PACKAGE...: an environment for each group, because their
# versions of SPIRV-Tools conflict.
conda_forge() {
  local folder="$tools/$1" manager
  shift
  if [ "$(cat "$folder/.packages" 2>/dev/null)" = "$*" ]; then
    return
  fi
  if ! manager=$(type -P micromamba || type -P mamba || type -P conda); then
    echo "error: $* must come from conda-forge." \
      "Install micromamba, mamba or conda, put it on PATH, and run this again." >&2
    exit 1
  fi
  echo "Installing $* in $folder"
  rm -rf "$folder"
  "$manager" create --quiet --yes --prefix "$folder" --override-channels -c conda-forge "$@"
  echo "$*" >"$folder/.packages"
}

case "${1:-}" in
build)
  debian cmake ninja-build g++ clang-19 lld-19 llvm-19-dev libclang-19-dev zlib1g-dev \
    libzstd-dev ocl-icd-opencl-dev libvulkan-dev libigc-tools
  conda_forge spirv spirv-tools spirv-headers
  if apt-cache show llvm-spirv-19 2>/dev/null | grep '^Version:' >/dev/null; then
    debian llvm-spirv-19
  else
    conda_forge translator llvm-spirv-19
  fi
  ;;
test)
  debian python3 llvm-19-tools llvm-19-runtime oclgrind intel-opencl-icd vulkan-validationlayers \
    chromium make meson pkgconf dpkg-dev file git
  conda_forge drivers intel-opencl-rt 'mesa-lavapipe>=26' glslang
  ;;
sanitize)
  debian libclang-rt-19-dev
  ;;
lint)
  debian clang-format-19 shellcheck git
  conda_forge linters ruff=0.16 mypy=2
  # From release 22, clang-tidy skips LLVM's headers, and is many times faster.
  conda_forge tidy clang-tools=22 clang=22
  ;;
*)
  echo "usage: $0 build|test|sanitize|lint" >&2
  exit 2
  ;;
esac
