#!/usr/bin/env bash
# Installs what the build needs, and builds into build/. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh build
if [ ! -f build/CMakeCache.txt ]; then
  set -- -G Ninja "$@"
fi
cmake -B build --log-level=WARNING "$@"
cmake --build build --parallel "$(nproc)"
