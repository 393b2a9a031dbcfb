"""Runs random kernels through kernelcc and on Oclgrind, unoptimised, and compares the results.

A kernel that differs is shrunk, and printed with its seed. Source build/env.sh first.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from generate import GROUP, GROUPS, WORDS, Kernel, program

FEW_REGISTERS = str(Path(__file__).with_name("few-registers.yaml"))
ROUTES = {
    "spirv": ["-target", "gen12"],
    "spirv-O0": ["-target", "gen12", "-O0"],
    "vulkan": ["-target", "vulkan1.2"],
    "vulkan-O0": ["-target", "vulkan1.2", "-O0"],
    "mobile": ["-target", "vulkan-mobile"],
    "gen9": ["-target", "gen9", "--emit=zebin"],
    "gen12": ["-target", "gen12", "--emit=zebin"],
    "gen12-O0": ["-target", "gen12", "--emit=zebin", "-O0"],
    "xe-hpg": ["-target", "xe-hpg", "--emit=zebin"],
    "xe-hpc": ["-target", "xe-hpc", "--emit=zebin"],
    "pressure": ["-target", FEW_REGISTERS, "--emit=zebin"],
}
ITEMS = GROUP * GROUPS


def launch(kernel):
    out = {"buffer": 4 * WORDS * ITEMS, "output": f"{kernel.name}.out"}
    args = [out, {"same": 0}, {"buffer": 512, "input": "in"}, {"value": "87a31c05"}]
    return {"kernel": kernel.name, "global": [ITEMS], "local": [GROUP], "args": args}


def results(route, kernels):
    """Each kernel's output, or for all of them what went wrong."""
    if route == "reference":
        steps = [
            ["oclgrind", "kernelcc-run", "--build-options", "-w -cl-opt-disable", "k.cl", "l.json"]
        ]
    else:
        build = ["kernelcc", "--verify-each", "-w", "-j1", "k.cl", "-o", "k.bin", *ROUTES[route]]
        steps = [build, ["kernelcc-run", "k.bin", "l.json"]]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "k.cl").write_text(program(kernels))
        (folder / "in").write_bytes(random.Random(0).randbytes(512))
        (folder / "l.json").write_text(json.dumps({"launches": list(map(launch, kernels))}))
        # The vectoriser of Intel's CPU runtime has faults of its own.
        environment = os.environ | {"CL_CONFIG_USE_VECTORIZER": "false"}
        for step in steps:
            done = subprocess.run(step, cwd=folder, env=environment, capture_output=True, text=True)
            if done.returncode:
                return [f"{step[0]}: exit {done.returncode}: {done.stderr[:600]}"] * len(kernels)
        return [(folder / f"{kernel.name}.out").read_bytes() for kernel in kernels]


def differs(route, kernel):
    return results(route, [kernel]) != results("reference", [kernel])


def shrink(route, kernel, block):
    """Removes each statement that the difference doesn't need."""
    for index in reversed(range(len(block))):
        statement = block.pop(index)
        if not differs(route, kernel):
            block.insert(index, statement)
            for inner in statement.blocks:
                shrink(route, kernel, inner)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="of the first kernel")
    parser.add_argument("--count", type=int, default=4)
    parser.add_argument("--batch", type=int, default=4, help="kernels in one program")
    parser.add_argument("--routes", nargs="+", choices=ROUTES, default=list(ROUTES))
    parser.add_argument("--no-shrink", action="store_true")
    request = parser.parse_args()

    seeds, failures = range(request.seed, request.seed + request.count), 0
    for start in range(0, len(seeds), request.batch):
        batch = seeds[start : start + request.batch]
        kernels = [Kernel(seed) for seed in batch]
        expected = results("reference", kernels)
        for route in request.routes:
            for seed, wanted, got in zip(batch, expected, results(route, kernels)):
                if got == wanted:
                    continue
                failures += 1
                cause = next(
                    (each for each in (wanted, got) if isinstance(each, str)), "wrong result"
                )
                print(f"FAIL seed {seed} on {route}: {cause}", flush=True)
                if not request.no_shrink and differs(route, kernel := Kernel(seed)):
                    shrink(route, kernel, kernel.body)
                    print(program([kernel]), flush=True)
    print(f"{len(seeds)} kernels on {len(request.routes)} routes, {failures} mismatches")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
