#!/usr/bin/env bash
# Installs what the build and the tests need, builds, and runs the tests.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh test
scripts/build.sh -DKERNELCC_WERROR=ON
build/bin/kernelcc-lit --succinct --verbose --no-progress-bar test | tee build/test.log
awk '$1 == "Passed:" { print $2 " passed, 0 failed" }' build/test.log
