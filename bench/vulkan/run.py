#!/usr/bin/env python3
"""Times OpenCL C built by kernelcc against equivalent GLSL built by glslang.

Both run through kernelcc-run, in turn, and every result is checked. Source
build/env.sh first.
"""

import argparse
import json
import math
import os
import re
import shlex
import statistics
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from random import Random

from problems import PROBLEMS, Problem, layout, pack

KERNELS = Path(__file__).resolve().parent / "kernels"
OUTPUT = "output.bin"


class BenchmarkError(Exception):
    pass


@dataclass
class Contender:
    module: Path
    entry_point: str
    best_ms: float = math.inf


def call(command: list[str | Path]) -> str:
    # One lavapipe thread makes times steadier. Other drivers ignore this.
    environment = {"LP_NUM_THREADS": "1"} | dict(os.environ)
    try:
        done = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    except FileNotFoundError:
        raise BenchmarkError(f"{command[0]} is not on PATH; source build/env.sh") from None
    if done.returncode:
        raise BenchmarkError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def build(name: str, request: argparse.Namespace, folder: Path) -> tuple[Contender, Contender]:
    ours, glsl = folder / "kernelcc.spv", folder / "glsl.spv"
    options = shlex.split(request.options)
    call(
        [
            "kernelcc",
            KERNELS / f"{name}.cl",
            "-target",
            request.target,
            *options,
            "-o",
            ours,
        ]
    )
    call(["glslang", "--target-env", "vulkan1.1", KERNELS / f"{name}.comp", "-o", glsl])
    return Contender(ours, name), Contender(glsl, "main")


def write_launch(problem: Problem, contender: Contender) -> Path:
    arguments: list[dict[str, object]] = []
    for index, data in enumerate(problem.inputs):
        contender.module.with_name(f"{index}.bin").write_bytes(data)
        arguments.append({"buffer": len(data), "input": f"{index}.bin"})
    arguments.append({"buffer": 4 * len(problem.expected), "output": OUTPUT})
    arguments += [{"value": pack([value]).hex()} for value in problem.values]
    ranges = {"global": problem.global_size, "local": problem.local_size}
    launch = {"kernel": contender.entry_point, **ranges, "args": arguments}
    path = contender.module.with_suffix(".json")
    path.write_text(json.dumps({"launches": [launch]}))
    return path


def check(problem: Problem, contender: Contender) -> None:
    output = contender.module.with_name(OUTPUT)
    results = struct.unpack(layout(problem.expected), output.read_bytes())
    output.unlink()
    tolerance = 1e-3 if isinstance(results[0], float) else 0
    for index, (result, expected) in enumerate(zip(results, problem.expected, strict=True)):
        if not math.isclose(result, expected, rel_tol=tolerance, abs_tol=tolerance):
            raise BenchmarkError(f"{contender.module.name}: [{index}] is {result}, not {expected}")


def measure(name: str, request: argparse.Namespace, folder: Path) -> tuple[float, float]:
    """The least time of kernelcc's module, and of GLSL's, in milliseconds."""
    problem = PROBLEMS[name](Random(name))
    ours, glsl = contenders = build(name, request, folder)
    launches = [write_launch(problem, contender) for contender in contenders]
    options = [f"--repeat={request.repeat}", f"--device={request.device}"]
    for _ in range(request.rounds):
        for contender, launch in zip(contenders, launches, strict=True):
            report = call(["kernelcc-run", contender.module, launch, *options])
            check(problem, contender)
            (least,) = re.findall(rf"{request.clock} min (\S+) ms", report, re.IGNORECASE)
            contender.best_ms = min(contender.best_ms, float(least))
    return ours.best_ms, glsl.best_ms


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="*", help=f"some of: {', '.join(PROBLEMS)}")
    parser.add_argument("--target", default="vulkan1.2", help="default: %(default)s")
    parser.add_argument("--options", default="", help="more for kernelcc, as in --options=-O3")
    parser.add_argument("--device", default="", help="see kernelcc-run --list-devices")
    parser.add_argument("--rounds", type=int, default=3, help="turns for each side")
    parser.add_argument("--repeat", type=int, default=20, help="dispatches in a turn")
    parser.add_argument(
        "--clock",
        choices=["elapsed", "cpu"],
        default="elapsed",
        help="on a CPU device, cpu is steadier; on a GPU it means nothing",
    )
    parser.add_argument("--min-speed", type=float, default=0, help="fail below this mean")
    parser.add_argument("--keep", type=Path, help="keep modules and launches in this folder")
    request = parser.parse_args()
    if unknown := set(request.kernels) - set(PROBLEMS):
        parser.error(f"no kernel {min(unknown)}; there are {', '.join(PROBLEMS)}")
    if min(request.rounds, request.repeat) < 1:
        parser.error("--rounds and --repeat must be at least 1")
    return request


def main() -> int:
    request = parse_arguments()
    speeds = []
    print("| Kernel | kernelcc, ms | GLSL, ms | Speed |\n|---|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as scratch:
        for name in request.kernels or PROBLEMS:
            folder = (request.keep or Path(scratch)) / name
            folder.mkdir(parents=True, exist_ok=True)
            try:
                ours, glsl = measure(name, request, folder)
            except BenchmarkError as error:
                print(f"error: {name}: {error}", file=sys.stderr)
                return 1
            speeds.append(glsl / ours)
            print(f"| {name} | {ours:.2f} | {glsl:.2f} | {speeds[-1]:.2f} |", flush=True)
    mean = statistics.geometric_mean(speeds)
    print(f"| Geometric mean | | | {mean:.2f} |")
    return int(mean < request.min_speed)


if __name__ == "__main__":
    sys.exit(main())
