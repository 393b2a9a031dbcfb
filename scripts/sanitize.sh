#!/usr/bin/env bash
# Builds with ASan and UBSan into build-sanitize/, and runs the tests there.
set -euo pipefail
cd "$(dirname "$0")/.."

for purpose in build test sanitize; do
  scripts/setup.sh "$purpose"
done
cmake --preset sanitize --log-level=WARNING
cmake --build --preset sanitize --parallel "$(nproc)"
build-sanitize/bin/kernelcc-lit --succinct --verbose --no-progress-bar test
