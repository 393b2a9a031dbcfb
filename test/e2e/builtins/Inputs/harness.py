"""Runs snippets of OpenCL C over rows of inputs, and models OpenCL's number types."""

import argparse
import json
import math
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

SLOT_BYTES = 8
CASES_PER_KERNEL = 16


@dataclass(frozen=True)
class Type:
    name: str
    code: str  # As the struct module spells it.

    @property
    def bits(self):
        return 8 * struct.calcsize(self.code)

    def random(self, rng):
        """Any bit pattern."""
        return struct.unpack(self.code, rng.randbytes(self.bits // 8))[0]


@dataclass(frozen=True)
class Integer(Type):
    @property
    def low(self):
        return -(2 ** (self.bits - 1)) if self.code.islower() else 0

    @property
    def high(self):
        return self.low + 2**self.bits - 1

    def wrap(self, value):
        return (value - self.low) % 2**self.bits + self.low

    def saturate(self, value):
        return min(max(value, self.low), self.high)


@dataclass(frozen=True)
class Float(Type):
    precision: int
    max_exponent: int

    @property
    def largest(self):
        return math.ldexp(2 - 2.0 ** (1 - self.precision), self.max_exponent)

    @property
    def least_normal(self):
        return 2.0 ** (1 - self.max_exponent)

    def is_subnormal(self, value):
        return 0 < abs(value) < self.least_normal

    def ulp(self, value):
        size = min(max(abs(value), self.least_normal), self.largest)
        return math.ldexp(1, math.frexp(size)[1] - self.precision)

    def round(self, value, mode="rte"):
        """Rounds an int, float or Fraction once."""
        if isinstance(value, float) and not (value and math.isfinite(value)):
            return value
        sign, unit = (-1.0 if value < 0 else 1.0), self.ulp(value)
        if Fraction(abs(value)) < Fraction(unit) * 2 ** (self.precision - 1):
            unit = self.ulp(unit * (2 ** (self.precision - 1) - 1))  # ulp() rounded it up.
        steps = abs(ROUNDINGS[mode](Fraction(value) / Fraction(unit)))
        if steps * Fraction(unit) <= self.largest:
            return sign * steps * unit
        overflows = mode in ("rte", "rtp" if sign > 0 else "rtn")
        return sign * (math.inf if overflows else self.largest)

    def nearest(self, value):
        """Like round(), for a Python float, and much faster."""
        try:
            return struct.unpack(self.code, struct.pack(self.code, value))[0]
        except OverflowError:
            return math.copysign(math.inf, value)


ROUNDINGS = {"rte": round, "rtz": math.trunc, "rtp": math.ceil, "rtn": math.floor}
INTEGERS = [
    Integer(prefix + name, code.upper() if prefix else code)
    for name, code in [("char", "b"), ("short", "h"), ("int", "i"), ("long", "q")]
    for prefix in ("", "u")
]
CHAR, UCHAR, SHORT, USHORT, INT, UINT, LONG, ULONG = INTEGERS
HALF, FLOAT = Float("half", "e", 11, 15), Float("float", "f", 24, 127)
DOUBLE = Float("double", "d", 53, 1023)


@dataclass
class Case:
    """Statements that read a, b, c and d and set r and s, for each row in a work-item."""

    body: str
    inputs: list
    outputs: list
    rows: list


class Device:
    """A target, as the command line names it."""

    def __init__(self, parser=None):
        parser = parser or argparse.ArgumentParser()
        parser.add_argument("target")
        parser.add_argument("--options", default="", help="more options for kernelcc")
        self.request = parser.parse_args()
        self.target = ["-target", self.request.target]
        self.is_vulkan = self.request.target.startswith("vulkan")
        command = ["kernelcc", *self.target, "--print-target"]
        self.description = subprocess.check_output(command, text=True)
        self.floats = (
            [HALF] * self.has("cl_khr_fp16") + [FLOAT] + [DOUBLE] * self.has("cl_khr_fp64")
        )
        self.failures = self.checks = 0

    def has(self, extension):
        return extension in self.description

    def run(self, cases, local=None, options=()):
        """For each case, the results of each of its rows. All cases have equally many rows."""
        groups = [cases[i : i + CASES_PER_KERNEL] for i in range(0, len(cases), CASES_PER_KERNEL)]
        pragma = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" * (HALF in self.floats)
        source = pragma + "".join(kernel(f"k{i}", group) for i, group in enumerate(groups))
        emit = "--emit=spirv" if self.is_vulkan else "--emit=zebin"
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "k.cl").write_text(source)
            launches = [stage(folder, f"k{i}", group, local) for i, group in enumerate(groups)]
            (folder / "launch.json").write_text(json.dumps({"launches": launches}))
            options = [*self.target, emit, *options, *self.request.options.split()]
            subprocess.run(["kernelcc", "k.cl", *options, "-o", "k.bin"], cwd=folder, check=True)
            subprocess.run(["kernelcc-run", "k.bin", "launch.json"], cwd=folder, check=True)
            outputs = [(folder / f"k{i}.out").read_bytes() for i in range(len(groups))]
        return [rows for data, group in zip(outputs, groups) for rows in unpack(data, group)]

    def report(self, problems):
        """Counts one check, and prints the first of its problems."""
        self.checks += 1
        if problems:
            self.failures += 1
            print(f"FAIL in {len(problems)} rows, first {problems[0]}")

    def expect(self, cases, accepts, **settings):
        """Runs the cases; each has a function that judges a row and its results."""
        for case, accept, results in zip(cases, accepts, self.run(cases, **settings), strict=True):
            wrong = [pair for pair in zip(case.rows, results) if not accept(*pair)]
            self.report([f"{case.body} on {case.inputs[0].name}: {x} gave {y}" for x, y in wrong])

    def finish(self):
        print(f"{self.checks - self.failures} of {self.checks} checks passed")
        sys.exit(self.failures > 0 or self.checks == 0)


def kernel(name, cases):
    count = len(cases[0].rows)
    lines = [f"kernel void {name}(global const uint2 *in, global uint2 *out) {{"]
    lines.append("in += get_global_id(0); out += get_global_id(0);")
    for case in cases:
        lines.append("{")
        for kind, variable in zip(case.inputs, "abcd"):
            lines.append(
                f"{kind.name} {variable} = *(global const {kind.name} *)in; in += {count};"
            )
        lines += [f"{kind.name} {variable};" for kind, variable in zip(case.outputs, "rs")]
        lines.append(case.body)
        for kind, variable in zip(case.outputs, "rs"):
            lines.append(f"*(global {kind.name} *)out = {variable}; out += {count};")
        lines.append("}")
    return "\n".join([*lines, "}\n"])


def slot(kind):
    return struct.Struct(f"<{kind.code}{SLOT_BYTES - kind.bits // 8}x")


def stage(folder, name, cases, local):
    data = bytearray()
    for case in cases:
        for kind, column in zip(case.inputs, zip(*case.rows), strict=True):
            data += b"".join(map(slot(kind).pack, column))
    (folder / f"{name}.in").write_bytes(data)
    count = len(cases[0].rows)
    output_bytes = sum(len(case.outputs) for case in cases) * count * SLOT_BYTES
    arguments = [
        {"buffer": len(data), "input": f"{name}.in"},
        {"buffer": output_bytes, "output": f"{name}.out"},
    ]
    launch = {"kernel": name, "global": [count], "args": arguments}
    return launch | ({"local": [local]} if local else {})


def unpack(data, cases):
    size = len(cases[0].rows) * SLOT_BYTES
    columns = (data[start : start + size] for start in range(0, len(data), size))
    for case in cases:
        values = [[v for (v,) in slot(kind).iter_unpack(next(columns))] for kind in case.outputs]
        yield list(zip(*values))


def identical(x, y):
    """Equal, with the same sign of zero, or both NaN."""
    return repr(x) == repr(y)
