#!/usr/bin/env python3
"""Measures how well estimated peak pressure predicts that the finalizer spills.

Compiles each source at a forced SIMD width. A spill is predicted where the peak is above the
registers less what the estimate leaves out. Source build/env.sh first.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "vulkan"))

from run import BenchmarkError, call


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", type=Path, help="OpenCL C files")
    parser.add_argument("--target", default="gen12", help="default: %(default)s")
    parser.add_argument("--simd", default="32", help="default: %(default)s")
    parser.add_argument("--uncounted", type=int, default=20, help="registers; default: %(default)s")
    parser.add_argument("--min-percent", type=float, default=90, help="fail below this")
    request = parser.parse_args()

    # For kernels that spill and those that don't: whether each was predicted rightly.
    right: dict[bool, list[bool]] = {True: [], False: []}
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        options = ["-target", request.target, f"--simd={request.simd}", f"--report={report}"]
        for source in request.sources:
            call(["kernelcc", source, *options, "--emit=zebin", "-o", Path(scratch, "k.zebin")])
            for kernel in json.loads(report.read_text())["kernels"]:
                peak, spill = kernel["peak"]["registers"], kernel["spill_bytes"]
                predicted = peak + request.uncounted > kernel["registers"]
                right[spill > 0].append(predicted == (spill > 0))
                if not right[spill > 0][-1]:
                    print(f"{source.name} {kernel['name']}: peak {peak}, spills {spill} bytes")

    for spills, answers in right.items():
        kind = "spill" if spills else "don't"
        print(f"right for {sum(answers)} of {len(answers)} kernels that {kind}")
    return any(100 * sum(each) < request.min_percent * len(each) for each in right.values())


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BenchmarkError as error:
        sys.exit(f"error: {error}")
