"""Measures the error of each kernel of native.cl on seeded inputs: accuracy.py ZEBIN."""

import math
import random
import struct
import subprocess
import sys
from pathlib import Path

COUNT = 4096


def ulps(count):
    return lambda exact: math.ldexp(count, math.frexp(exact)[1] - 24)


# The exact function, and the largest error allowed for an exact result.
FUNCTIONS = {
    "recip": (lambda x: 1 / x, ulps(1)),
    "sqrt": (math.sqrt, ulps(1)),
    "rsqrt": (lambda x: x**-0.5, ulps(2)),
    "exp2": (lambda x: 2**x, ulps(3)),
    "log2": (math.log2, lambda exact: 2**-21 * max(1, abs(exact))),
    "sin": (math.sin, lambda exact: 0.0008),
    "cos": (math.cos, lambda exact: 0.0008),
}

zebin = sys.argv[1]
random.seed(1)
data = struct.pack(f"<{COUNT}f", *(2 ** random.uniform(-6, 6) for _ in range(COUNT)))
Path(f"{zebin}.in").write_bytes(data)
inputs = struct.unpack(f"<{COUNT}f", data)
for name, (function, bound) in FUNCTIONS.items():
    command = ["kernelcc-run", zebin, f"apply_{name}", f"--global={COUNT}", "--hex"]
    printed = subprocess.check_output([*command, f"float[]:@{zebin}.in"], text=True)
    results = [struct.unpack(">f", bytes.fromhex(word[2:]))[0] for word in printed.split()[1:]]
    exact = map(function, inputs)
    worst = max(abs(got - want) / bound(want) for got, want in zip(results, exact, strict=True))
    assert 0.9 < worst <= 1, f"{name} uses {worst} of its bound"
