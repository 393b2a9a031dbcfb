#!/usr/bin/env python3
"""Compares kernelcc's ESIMD with Intel's tools.

Prints the cost of compiling a vector add beside DPC++'s, and what our vISA executes in the
simulator beside what ocloc makes from our SPIR-V. Every result is checked. Source build/env.sh
first.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import geometric_mean, median

HERE = Path(__file__).resolve().parent
sys.path += [str(HERE.parent / "intel"), str(HERE.parent / "vulkan")]

from compare import heading, row
from compilers import DEVICES, Cost, measure, with_kernelcc
from execution import execute
from run import BenchmarkError
from workloads import WORKLOADS

KERNELS = HERE / "kernels"
MOST_TIME, MOST_MEMORY, MOST_SLOTS = 0.1, 0.5, 1.1


def to_spirv(source: Path, target: str, spirv: Path) -> Cost:
    command = ["kernelcc", str(source), "-target", target, "--emit=spirv", "-o", str(spirv)]
    return measure(command, spirv.parent)


def through_ocloc(source: Path, target: str, zebin: Path) -> None:
    spirv = zebin.with_suffix(".spv")
    to_spirv(source, target, spirv)
    command = ["ocloc", "compile", "-spirv_input", "-file", str(spirv), "-device", DEVICES[target]]
    command += ["-options", "-vc-codegen", "-internal_options", "-emit-zebin-visa-sections"]
    measure(
        [*command, "--format", "zebin", "-output", zebin.name, "-output_no_suffix"], zebin.parent
    )


def compare_compiling(icpx: str, source: Path, rounds: int, folder: Path) -> bool:
    command = [icpx, "-fsycl", "-fsycl-device-only", "-O2", str(source), "-o", "icpx.bc"]
    turns = [
        (to_spirv(source, "xe-hpc", folder / "kernelcc.spv"), measure(command, folder))
        for _ in range(rounds)
    ]
    sides = list(zip(*turns, strict=True))
    seconds: list[float] = [median(each.cpu_seconds for each in side) for side in sides]
    peaks: list[float] = [median(each.peak_mib for each in side) for side in sides]
    time, memory = seconds[0] / seconds[1], peaks[0] / peaks[1]
    heading(f"Compiling {source.name}", "", "kernelcc", "icpx", "Ratio")
    row("CPU seconds", *(f"{each:.2f}" for each in seconds), f"{time:.3f}")
    row("Peak MiB", *(f"{each:.0f}" for each in peaks), f"{memory:.2f}")
    return time <= MOST_TIME and memory <= MOST_MEMORY


def compare_executing(target: str, folder: Path) -> bool:
    heading(
        f"Executed on {target} (kernelcc / ocloc)", "Kernel", "Issue slots", "Ratio", "Messages"
    )
    ratios = []
    for name, make in WORKLOADS.items():
        source, problem = KERNELS / f"{name}.cpp", make(Random(name))
        zebins = [folder / f"{name}.{target}.{maker}.zebin" for maker in ("kernelcc", "ocloc")]
        with_kernelcc(source, target, zebins[0])
        through_ocloc(source, target, zebins[1])
        ours, theirs = (execute(zebin, name, problem, target) for zebin in zebins)
        ratios.append(ours.slots / theirs.slots)
        slots = f"{ours.slots:,} / {theirs.slots:,}"
        row(name, slots, f"{ratios[-1]:.2f}", f"{ours.messages:,} / {theirs.messages:,}")
    row("Geometric mean", "", f"{geometric_mean(ratios):.2f}", "")
    return geometric_mean(ratios) <= MOST_SLOTS


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--icpx", default="icpx", help="the DPC++ compiler; default: on PATH")
    parser.add_argument("--source", type=Path, default=KERNELS / "vadd.cpp", help="what to time")
    parser.add_argument("--rounds", type=int, default=5, help="turns for each compiler; 0 for none")
    parser.add_argument("--targets", nargs="*", choices=DEVICES, default=["gen12", "xe-hpc"])
    parser.add_argument("--keep", type=Path, help="keep modules and launches in this folder")
    request = parser.parse_args()
    if request.rounds > 0:
        if not (icpx := shutil.which(request.icpx)):
            parser.error(f"no {request.icpx}: install dpcpp_impl_linux-64, or pass --rounds 0")
        request.icpx = str(Path(icpx).absolute())
    return request


def main() -> int:
    request = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (request.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        met = []
        try:
            if request.rounds > 0:
                source = request.source.resolve()
                met.append(compare_compiling(request.icpx, source, request.rounds, folder))
            met += [compare_executing(target, folder) for target in request.targets]
        except BenchmarkError as error:
            print(f"error: {error}", file=sys.stderr)
            return 1
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
