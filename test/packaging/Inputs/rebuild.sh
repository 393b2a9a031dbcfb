#!/usr/bin/env bash
# rebuild.sh GENERATOR FOLDER: prints what each change makes CMake build again.
set -euo pipefail
mkdir -p "$2/my headers"
cd "$2"

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(rebuild NONE)
find_package(kernelcc REQUIRED)
kernelcc_add_kernels(app SOURCES main.cl helper.cl TARGETS gen12 mine.yaml EMIT llvm spirv EMBED
  DEFINITIONS "SUM=1 + 2" INCLUDE_DIRECTORIES "my headers" OPTIONS -O1 --kernel=k)
END
echo 'int helper(void); kernel void k(global int *p) { *p = helper() + SUM; }' >main.cl
printf '#include "step.h"\nint helper(void) { return STEP; }\n' >helper.cl
echo '#define STEP 4' >"my headers/step.h"
echo 'extends: vulkan' >mine.yaml
cmake -G "$1" -B build >/dev/null

build() {
  echo "$1:"
  cmake --build build | sed -n 's/.*\] \(Compiling\|Linking\)/  \1/p' | LC_ALL=C sort
}
build first
build again
echo '#define STEP 40' >"my headers/step.h"
build header
touch mine.yaml
build target
kernelcc-run build/app.mine.spv k 'int[1]'
LC_ALL=C ls build/app.kernelcc/*.h
