#!/usr/bin/env python3
"""Measures how many SIMD16 instructions the simulator runs in a second of CPU time.

Needs kernelcc-run and ocloc on PATH. Exits with 1 if a workload misses the goal.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

WORKLOADS = ["integers", "floats", "branches", "messages"]
GOAL_MILLIONS = 5
# On gen12. Counting by slots keeps narrower instructions from flattering the result.
SLOTS_PER_SIMD16 = 2


def build(zebin: Path) -> None:
    """Uses Intel's compiler, so that changes to ours don't move the figures."""
    source = Path(__file__).resolve().with_name("kernels.cl")
    command = ["ocloc", "compile", "-q", "-file", str(source), "-device", "tgllp"]
    command += [
        "--format",
        "zebin",
        "-internal_options",
        "-cl-intel-emit-zebin-visa-sections",
    ]
    command += ["-output", zebin.name, "-output_no_suffix"]
    subprocess.run(command, cwd=zebin.parent, check=True)


def millions_per_second(zebin: Path, kernel: str) -> float:
    command = [
        "kernelcc-run",
        str(zebin),
        kernel,
        "--global=4096",
        "--local=64",
        "--print=none",
    ]
    command += ["--stats", "--repeat=3", "uint[4096]:0..", "uint:1024"]
    report = subprocess.check_output(command, text=True)
    slots = int(re.findall(r"(\d+) issue slots", report)[0])
    milliseconds = float(re.findall(r"CPU min ([\d.]+) ms", report)[0])
    return slots / SLOTS_PER_SIMD16 / milliseconds / 1000


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        zebin = Path(folder, "kernels.zebin")
        build(zebin)
        speeds = {kernel: millions_per_second(zebin, kernel) for kernel in WORKLOADS}
    for kernel, speed in speeds.items():
        print(f"{kernel:10}{speed:6.1f} million SIMD16 instructions a second")
    return int(min(speeds.values()) < GOAL_MILLIONS)


if __name__ == "__main__":
    sys.exit(main())
