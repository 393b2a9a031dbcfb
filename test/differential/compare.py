#!/usr/bin/env python3
"""Runs random kernels through kernelcc and on Oclgrind, unoptimised, and compares the results.

A kernel that differs is shrunk, and printed with its seed. Source build/env.sh first.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from generate import Kernel, program
from scaffold import FILES, launch

HERE = Path(__file__).resolve().parent
ZEBIN = "--emit=zebin"
BACK_ENDS = [
    {
        "spirv": ["gen12"],
        "spirv-O0": ["gen12", "-O0"],
        "spirv-pressure": [HERE / "few-registers.yaml"],
        "spirv-O3": ["xe2", "-O3", "-g"],
    },
    {
        "vulkan": ["vulkan1.2"],
        "mobile": ["vulkan-mobile"],
        "vulkan-O0": ["vulkan1.2", "-O0"],
        "mobile-O0": ["vulkan-mobile", "-O0"],
        "vulkan-pressure": [HERE / "few-registers-vulkan.yaml"],
        "vulkan-O1": ["vulkan1.1", "-O1"],
        "vulkan-O3": ["vulkan1.3", "-O3", "-g"],
    },
    {
        "gen12": ["gen12", ZEBIN],
        "xe-hpc": ["xe-hpc", ZEBIN],
        "pressure": [HERE / "few-registers.yaml", ZEBIN],
        "gen12-O0": ["gen12", ZEBIN, "-O0"],
        "gen9": ["gen9", ZEBIN],
        "xe-hpg": ["xe-hpg", ZEBIN],
        "xe-hpc-O0": ["xe-hpc", ZEBIN, "-O0"],
        "simd8-O3": ["gen12", ZEBIN, "-O3", "--simd=8", "--large-buffers"],
        "simd16-O1": ["xe-hpc", ZEBIN, "-O1", "--simd=16", "-g"],
    },
]
ROUTES = {name: options for routes in BACK_ENDS for name, options in routes.items()}
# The drivers optimise as little as they can: that is faster, and keeps their own faults out.
DRIVERS = {
    "CL_CONFIG_USE_VECTORIZER": "false",
    "GALLIVM_PERF": "nopt",
    "LP_NATIVE_VECTOR_WIDTH": "128",
    "MESA_SHADER_CACHE_DISABLE": "true",
}


def run_together(route, kernels):
    """Each kernel's output, or one text that says what went wrong."""
    run = ["kernelcc-run", "--build-options", "-w -cl-opt-disable"]
    if route == "reference":
        steps = [["oclgrind", "--num-threads", "1", *run, "k.cl", "l.json"]]
    else:
        build = ["kernelcc", "--verify-each", "-cl-std=CL3.0", "-w", "-j1", "k.cl", "-o", "k.bin"]
        steps = [[*build, "-target", *ROUTES[route]], [*run, "k.bin", "l.json"]]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "k.cl").write_text(program(kernels))
        (folder / "l.json").write_text(json.dumps({"launches": [launch(k.name) for k in kernels]}))
        for file, contents in FILES.items():
            (folder / file).write_bytes(contents)
        for step in steps:
            done = subprocess.run(
                ["timeout", str(60 + 5 * len(kernels)), *step],
                cwd=folder,
                env=os.environ | DRIVERS,
                capture_output=True,
                text=True,
            )
            # Oclgrind reports a bad access, and carries on.
            if done.returncode or "Work-item" in done.stderr or "Entity:" in done.stderr:
                return f"{step[0]}: exit {done.returncode}: {done.stderr[:600]}"
        return [(folder / f"{kernel.name}.out").read_bytes() for kernel in kernels]


def results(route, kernels):
    """For each kernel, its output or what went wrong."""
    outcome = run_together(route, kernels)
    if not isinstance(outcome, str):
        return outcome
    if len(kernels) == 1:
        return [outcome]
    half = len(kernels) // 2
    return results(route, kernels[:half]) + results(route, kernels[half:])


def differs(route, kernel):
    wanted = run_together("reference", [kernel])
    return not isinstance(wanted, str) and run_together(route, [kernel]) != wanted


def shrink(route, kernel, block):
    """Removes each statement that the difference doesn't need, or all of it but its contents."""
    for index in reversed(range(len(block))):
        statement = block.pop(index)
        if differs(route, kernel):
            continue
        block.insert(index, statement)
        for inner in statement.blocks:
            shrink(route, kernel, inner)
        contents = [each for inner in statement.blocks for each in inner]
        block[index : index + 1] = contents
        if not contents or not differs(route, kernel):
            block[index : index + len(contents)] = [statement]


def check(seeds, routes, shrinks):
    """Returns a report of each mismatch."""
    kernels, reports = [Kernel(seed) for seed in seeds], []
    expected = results("reference", kernels)
    for route in routes:
        for seed, wanted, got in zip(seeds, expected, results(route, kernels)):
            if got == wanted:
                continue
            cause = next((each for each in (wanted, got) if isinstance(each, str)), "wrong result")
            reports.append(f"FAIL seed {seed} on {route}: {cause}")
            if shrinks and differs(route, kernel := Kernel(seed)):
                shrink(route, kernel, kernel.body)
                reports[-1] += "\n" + program([kernel])
    return reports


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="of the first kernel")
    parser.add_argument("--count", type=int, default=25)
    parser.add_argument("--batch", type=int, default=25, help="kernels in one program")
    parser.add_argument("--jobs", type=int, default=1, help="batches at a time")
    parser.add_argument(
        "--routes",
        nargs="+",
        choices=ROUTES,
        help="by default each batch takes one route through each back end, in turn",
    )
    parser.add_argument("--no-shrink", action="store_true")
    request = parser.parse_args()

    def routes_of(batch):
        turn = batch[0] // request.batch
        return request.routes or [list(routes)[turn % len(routes)] for routes in BACK_ENDS]

    seeds = range(request.seed, request.seed + request.count)
    batches = [seeds[n : n + request.batch] for n in range(0, len(seeds), request.batch)]
    mismatches = 0
    with ThreadPoolExecutor(request.jobs) as pool:
        for reports in pool.map(lambda b: check(b, routes_of(b), not request.no_shrink), batches):
            mismatches += len(reports)
            for report in reports:
                print(report, flush=True)
    runs = Counter(route for batch in batches for route in routes_of(batch) for _ in batch)
    print(", ".join(f"{route} {runs[route]}" for route in ROUTES if route in runs))
    print(f"{len(seeds)} kernels, {runs.total()} runs, {mismatches} mismatches")
    return 1 if mismatches else 0


if __name__ == "__main__":
    sys.exit(main())
