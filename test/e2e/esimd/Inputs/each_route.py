"""Builds an ESIMD source by several routes, runs its kernels and checks each route's output.

usage: each_route.py STEM SOURCE ROUTE...

A route is a Vulkan target, an Intel target for our own vISA, or an Intel target and ocloc's name
for it, as in gen12:tgllp, for what ocloc makes from our SPIR-V. Each `// LAUNCH:` line of the
source holds arguments for kernelcc-run.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

stem, source, *routes = sys.argv[1:]
module, spirv = Path(f"{stem}.module"), f"{stem}.spv"
launches = re.findall(r"// LAUNCH: (.*)", Path(source).read_text())
assert launches and routes
for route in routes:
    print(route, flush=True)
    module.unlink(missing_ok=True)
    target, _, device = route.partition(":")
    build = ["kernelcc", source, "--verify-each", "-target", target]
    if device:
        subprocess.run([*build, "--emit=spirv", "-o", spirv], check=True)
        build = ["ocloc", "compile", "-spirv_input", "-file", spirv, "-device", device]
        build += ["-options", "-vc-codegen", "-internal_options", "-emit-zebin-visa-sections"]
        build += ["--format", "zebin", "-output_no_suffix", "-output", module.name]
    else:
        build += ["--emit=spirv" if target.startswith("vulkan") else "--emit=zebin", "-o", module]
    subprocess.run(build, cwd=module.parent, check=True)
    output = b"".join(
        subprocess.check_output(["kernelcc-run", module, *shlex.split(line)]) for line in launches
    )
    subprocess.run(["FileCheck", source, "--match-full-lines"], input=output, check=True)
