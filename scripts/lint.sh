#!/usr/bin/env bash
# Runs the formatters, linters and type checker. Needs a build, for its
# generated headers.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh lint
tools="${XDG_CACHE_HOME:-$HOME/.cache}/kernelcc/tools"
PATH="$tools/linters/bin:$PATH"

# Inputs that tests and benchmarks compile are data.
files() { git ls-files -z -- "$@" ':!test/*/Inputs/*.h' ':!*.esimd.cpp'; }

files '*.cpp' '*.c' '*.h' '*.hpp' | xargs -0 clang-format-19 --dry-run --Werror
files '*.sh' .ci/run | xargs -0 shellcheck
ruff format --check --quiet
ruff check --quiet
files '*.py' ':!test' | xargs -0 mypy --strict

flags=(--target=x86_64-linux-gnu --sysroot=/ --gcc-toolchain=/usr -std=c++17 -fno-exceptions -w
  -I. -Ibuild/generated -isystem "$(llvm-config-19 --includedir)"
  -isystem "$tools/spirv/include")
tidy() {
  xargs -0 -P "$(nproc)" -I{} "$tools/tidy/bin/clang-tidy" --quiet {} -- "${flags[@]}" "$@"
}
"$tools/tidy/bin/clang" --no-default-config "${flags[@]}" -fpch-instantiate-templates \
  -x c++-header cmake/Precompiled.h -o build/tidy.pch
files '*.cpp' ':!runner' ':!bench' | tidy -include-pch build/tidy.pch
files 'runner/*.cpp' | tidy -DKERNELCC_VERSION='"0"'
echo "Linters passed"
