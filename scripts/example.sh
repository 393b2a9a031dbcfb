#!/usr/bin/env bash
# Builds kernelcc, then compiles and runs examples/saxpy.cl.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/build.sh
set -x
build/bin/kernelcc examples/saxpy.cl -target gen12 -o build/saxpy.spv
# A zebin runs on the simulator, so this needs no GPU and no driver.
build/bin/kernelcc examples/saxpy.cl -target gen12 --emit=zebin -o build/saxpy.zebin
build/bin/kernelcc-run build/saxpy.zebin saxpy --global 4 float:2 'float[]:1..4' 'float[4]:10'
