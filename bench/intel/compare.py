#!/usr/bin/env python3
"""Compares kernelcc with Intel's compiler, and shows what each transform is worth.

Prints compile time and peak memory, what the code executes in the simulator, and an ablation
table. Every result is checked. Source build/env.sh first.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from random import Random
from statistics import geometric_mean

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "vulkan"))  # Its kernels are ours too.

from cases import CASES
from compilers import DEVICES, Cost, with_igc, with_kernelcc
from execution import Execution, execute, setting
from problems import PROBLEMS, Problem
from run import KERNELS, BenchmarkError

ALL = CASES | PROBLEMS
NEEDS = {"systolic": "block2d"}
LAST = "pipeline:\n  optimizer-last: "
# Each is a change to the target file.
ABLATIONS = {
    "no `promote-arrays`": "pipeline:\n  vectorizer-start: [-promote-arrays]",
    "no `sink-code`": LAST + "[-sink-code]",
    "LLVM's Sink in its place": LAST + "[vectorize-slp, sink, sink-into-loops]",
    "no `sink-into-loops`": LAST + "[-sink-into-loops]",
    "no `vectorize-slp`": LAST + "[-vectorize-slp]",
    "LLVM's SLP in its place": LAST + "[slp-vectorizer, sink-code, sink-into-loops]",
    "no `hoist-invariants`": "passes:\n  hoist-invariants: {spare-registers: 4096}",
}


def source_of(name: str) -> Path:
    return (HERE / "kernels" if name in CASES else KERNELS) / f"{name}.cl"


@cache
def problem_of(name: str) -> Problem:
    return ALL[name](Random(name))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def cost_row(label: str, pairs: list[tuple[Cost, Cost]]) -> None:
    ours, igc = zip(*pairs, strict=True)
    row(
        label,
        " / ".join(f"{sum(each.cpu_seconds for each in side):.2f}" for side in (ours, igc)),
        f"{geometric_mean(b.cpu_seconds / a.cpu_seconds for a, b in pairs):.2f}",
        " / ".join(f"{max(each.peak_mib for each in side):.0f}" for side in (ours, igc)),
    )


class Comparison:
    def __init__(self, target: str, names: Iterable[str], folder: Path) -> None:
        self.target, self.folder = target, folder / target
        self.folder.mkdir(parents=True, exist_ok=True)
        offered = setting(target, "instructions")
        self.names = [name for name in names if name not in NEEDS or NEEDS[name] in offered]
        self.ours: dict[str, Execution] = {}

    def zebin(self, name: str, maker: str) -> Path:
        return self.folder / f"{name}.{maker}.zebin"

    def compile(self, source: Path) -> tuple[Cost, Cost]:
        return (
            with_kernelcc(source, self.target, self.zebin(source.stem, "kernelcc")),
            with_igc(source, self.target, self.zebin(source.stem, "igc")),
        )

    def run(self, name: str, maker: str) -> Execution:
        return execute(self.zebin(name, maker), name, problem_of(name), self.target)

    def print_execution(self) -> float:
        """Returns the mean ratio of issue slots."""
        columns = ["SIMD", "GRFs", "Issue slots", "Ratio", "Messages", "Spill traffic, bytes"]
        heading(f"Executed on {self.target} (kernelcc / IGC)", "Kernel", *columns)
        ratios = []
        for name in self.names:
            ours = self.ours[name] = self.run(name, "kernelcc")
            igc = self.run(name, "igc")
            ratios.append((ours.slots / igc.slots, ours.messages / igc.messages))
            both = [f"{a:,} / {b:,}" for a, b in zip(*(vars(x).values() for x in (ours, igc)))]
            row(name, *both[:3], f"{ratios[-1][0]:.2f}", *both[3:])
        slots, messages = map(geometric_mean, zip(*ratios, strict=True))
        row("Geometric mean", "", "", "", f"{slots:.2f}", f"{messages:.2f}", "")
        return slots

    def run_changed(self, name: str, target_file: Path) -> Execution:
        changed = self.zebin(name, "changed")
        with_kernelcc(source_of(name), str(target_file), changed)
        if changed.read_bytes() == self.zebin(name, "kernelcc").read_bytes():
            return self.ours[name]
        return self.run(name, "changed")

    def print_ablation(self) -> None:
        heading(f"Ablation on {self.target}", "Change", "Slots", "Messages", "Largest effects")
        target_file = self.folder / "changed.yaml"
        for label, change in ABLATIONS.items():
            target_file.write_text(f"extends: {self.target}\n{change}\n")
            pairs = {n: (self.ours[n], self.run_changed(n, target_file)) for n in self.names}
            row(
                label,
                f"{geometric_mean(b.slots / a.slots for a, b in pairs.values()):.2f}",
                f"{geometric_mean(b.messages / a.messages for a, b in pairs.values()):.2f}",
                "; ".join(f"{n}: {text}" for n in pairs if (text := effects(*pairs[n]))),
            )


def effects(before: Execution, after: Execution) -> str:
    """What changed by a tenth or more."""
    ratios = {"slots": after.slots / before.slots, "messages": after.messages / before.messages}
    words = [f"{ratio:.2f}x {what}" for what, ratio in ratios.items() if abs(ratio - 1) >= 0.1]
    words += [f"SIMD{after.simd}"] * (after.simd != before.simd)
    words += [f"{after.registers} GRFs"] * (after.registers != before.registers)
    words += [f"{after.spill_bytes:,} spill bytes"] * (after.spill_bytes != before.spill_bytes)
    return ", ".join(words)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="*", help=f"some of: {', '.join(ALL)}")
    parser.add_argument("--targets", nargs="+", choices=DEVICES, default=["gen12", "xe-hpc"])
    parser.add_argument("--programs", type=Path, help="also time the .cl files of this folder")
    parser.add_argument("--no-ablation", action="store_true", help="leave out the last tables")
    parser.add_argument("--max-slots", type=float, default=1, help="fail above this mean ratio")
    parser.add_argument("--keep", type=Path, help="keep zebins and launches in this folder")
    request = parser.parse_args()
    if unknown := set(request.kernels) - set(ALL):
        parser.error(f"no kernel {min(unknown)}; there are {', '.join(ALL)}")
    if request.programs and not any(request.programs.glob("*.cl")):
        parser.error(f"no .cl files in {request.programs}")
    return request


def compare(request: argparse.Namespace, folder: Path) -> bool:
    comparisons = [Comparison(t, request.kernels or ALL, folder) for t in request.targets]
    comparisons = [each for each in comparisons if each.names]
    # A child's peak memory starts at its parent's, so this goes before the inputs are made.
    heading("Compiling (kernelcc / ocloc)", "Sources", "CPU seconds", "Mean speed-up", "Peak MiB")
    for each in comparisons:
        if request.programs:
            sources = sorted(request.programs.resolve().glob("*.cl"))
            cost_row(f"{len(sources)} programs, {each.target}", [*map(each.compile, sources)])
        costs = [each.compile(source_of(name)) for name in each.names]
        cost_row(f"{len(costs)} kernels, {each.target}", costs)
    slots = [each.print_execution() for each in comparisons]
    if not request.no_ablation:
        for each in comparisons:
            each.print_ablation()
    return all(ratio <= request.max_slots for ratio in slots)


def main() -> int:
    request = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            return not compare(request, (request.keep or Path(scratch)).resolve())
        except BenchmarkError as error:
            print(f"error: {error}", file=sys.stderr)
            return 1


if __name__ == "__main__":
    sys.exit(main())
