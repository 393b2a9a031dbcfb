"""Builds zebins with kernelcc and with Intel's compiler, and says what that cost."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from run import BenchmarkError

DEVICES = {"gen9": "skl", "gen12": "tgllp", "xe-hpg": "acm-g10", "xe-hpc": "pvc"}


@dataclass
class Cost:
    """Of a process and the tools that it started."""

    cpu_seconds: float
    peak_mib: float


def measure(command: list[str], folder: Path) -> Cost:
    with tempfile.TemporaryFile() as log:
        try:
            child = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        except FileNotFoundError:
            raise BenchmarkError(f"{command[0]} is not on PATH; source build/env.sh") from None
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            log.seek(0)
            raise BenchmarkError(f"{command[0]} failed:\n{log.read().decode(errors='replace')}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def with_kernelcc(source: Path, target: str, zebin: Path) -> Cost:
    command = ["kernelcc", str(source), "-target", target, "--emit=zebin", "-o", str(zebin)]
    return measure(command, zebin.parent)


def with_igc(source: Path, target: str, zebin: Path) -> Cost:
    options = f'-I "{source.parent}" -DOLD_IGC -Dcl_intel_subgroup_matrix_multiply_accumulate'
    command = ["ocloc", "compile", "-file", str(source), "-device", DEVICES[target]]
    command += ["-options", options, "-internal_options", "-cl-intel-emit-zebin-visa-sections"]
    command += ["--format", "zebin", "-output", zebin.name, "-output_no_suffix"]
    return measure(command, zebin.parent)
