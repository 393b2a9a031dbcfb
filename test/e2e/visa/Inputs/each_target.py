"""Builds a test in several ways, runs its kernels and checks each way's output.

usage: each_target.py STEM SOURCE WAY...

A way is a target and kernelcc options, separated by commas. Each `// LAUNCH:` line of the
source holds arguments for kernelcc-run. All the output of one way goes to FileCheck.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

stem, source, *ways = sys.argv[1:]
launches = re.findall(r"// LAUNCH: (.*)", Path(source).read_text())
assert launches and ways
for way in ways:
    print(way, flush=True)
    build = [
        "kernelcc",
        source,
        "--verify-each",
        "-cl-std=CL3.0",
        "--emit=zebin",
        "-o",
        stem,
    ]
    subprocess.run([*build, "-target", *way.split(",")], check=True)
    output = b"".join(
        subprocess.check_output(["kernelcc-run", stem, *shlex.split(line)]) for line in launches
    )
    subprocess.run(["FileCheck", source, "--match-full-lines"], input=output, check=True)
