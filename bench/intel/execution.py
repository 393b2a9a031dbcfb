"""Runs a zebin in the simulator, checks its results and counts what it executed."""

import re
import struct
import subprocess
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from problems import Problem
from run import BenchmarkError, Contender, call, check, write_launch

VISA_SECTION, INFO_SECTION = 0xFF000013, 0xFF000011


@dataclass
class Execution:
    simd: int
    registers: int
    slots: int
    messages: int
    spill_bytes: int


def section(elf: bytes, wanted: int) -> str:
    (table,), (count,) = struct.unpack_from("<Q", elf, 40), struct.unpack_from("<H", elf, 60)
    for index in range(count):
        kind, offset, size = struct.unpack_from("<4xI16xQQ", elf, table + 64 * index)
        if kind == wanted:
            return elf[offset : offset + size].decode()
    raise BenchmarkError(f"the zebin has no section of type {wanted:#x}")


@cache
def described(target: str) -> str:
    return call(["kernelcc", "-target", target, "--print-target"])


def setting(target: str, key: str) -> list[str]:
    """The value under a key of the target file, or the items of its list."""
    (found,) = re.findall(rf"^ *{key}:(.*(?:\n *- .*)*)", described(target), re.MULTILINE)
    return re.findall(r"\w[\w -]*", found)


def spill_traffic(visa: str, runs: Counter[int], target: str, registers: int, folder: Path) -> int:
    """Bytes spilled and filled, given how often each line of the vISA ran.

    The simulator runs code from before register allocation. The finalizer tags each spill and
    fill with the number of the vISA instruction that it serves, counting labels too.
    """
    (folder / "k.visaasm").write_text(visa)
    (folder / "k.asm").unlink(missing_ok=True)
    options = setting(target, "finalizer-options")
    options += setting(target, "large-mode-options") * (registers > 128)
    command = ["GenX_IR", "k.visaasm", "-output", "-platform", *setting(target, "platform")]
    for option in [f"TotalGRFNum {registers}", *options]:
        command += f"-{option}".split()
    # It reports a spill with status 1.
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if not (folder / "k.asm").exists():
        raise BenchmarkError(f"GenX_IR failed:\n{done.stdout}{done.stderr}")

    lines = enumerate(visa.split("\n"), 1)
    counts = [runs[number] for number, line in lines if re.match(r"\s*[\w(]", line)]
    (register_bytes,) = setting(target, "bytes")
    moved = 0
    transfer = r"wr:\w+\+(\d+), rd:(\d+);.*scratch space (?:spill|fill).*\$(\d+)"
    for written, read, number in re.findall(transfer, (folder / "k.asm").read_text()):
        # A label is reached as often as the instruction after it.
        times = max(counts[int(number) : int(number) + 1 + (not counts[int(number)])])
        moved += (int(written) + int(read)) * int(register_bytes) * times
    return moved


def execute(zebin: Path, kernel: str, problem: Problem, target: str) -> Execution:
    contender = Contender(zebin, kernel)
    launch = write_launch(problem, contender)
    printed = call(["kernelcc-run", zebin, launch, "--stats", "--profile"])
    check(problem, contender)
    ((simd, slots, messages),) = re.findall(
        r"SIMD(\d+), .* (\d+) issue slots, (\d+) messages", printed
    )
    profile = re.findall(r"^(\d+)\t(\d+)\t", printed, re.MULTILINE)
    runs = Counter({int(line): int(count) for count, line in profile})
    elf = zebin.read_bytes()
    # IGC may add a stub for its symbols after the kernel.
    registers = int(re.findall(r"grf_count: *(\d+)", section(elf, INFO_SECTION))[0])
    spilled = spill_traffic(section(elf, VISA_SECTION), runs, target, registers, zebin.parent)
    return Execution(int(simd), registers, int(slots), int(messages), spilled)
