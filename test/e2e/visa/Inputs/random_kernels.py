"""Runs random kernels on the simulator and compares them with a model in Python.

The kernels mix uniform and divergent values of every integer width with loops that
lanes leave at different times, arrays indexed at run time and subroutine calls.

usage: random_kernels.py FOLDER FIRST_SEED COUNT [kernelcc options]
"""

import json
import random
import struct
import subprocess
import sys
from pathlib import Path

ITEMS, GROUP = 42, 21  # Each group ends in a partial thread.
TYPES = {1: "bool", 8: "uchar", 16: "ushort", 32: "uint", 64: "ulong"}
SIGNED = {8: "char", 16: "short", 32: "int", 64: "long"}
# Each variable's width and first value, in both languages.
VARIABLES = {
    "a": (32, "data[id]"),
    "b": (32, "id"),
    "m": (32, "n"),
    "u": (32, "data[3]"),
    "w": (64, "n"),
    "x": (64, "data[id + 1]"),
    "s": (16, "id"),
    "c": (8, "n"),
    "p": (1, "0"),
    "q": (1, "1"),
}
UNIFORM = ["m", "u", "w", "c"]
HELPERS = """
__attribute__((noinline)) ulong mix64(ulong x, uint n) {
  for (uint i = 0; i < (n & 3); ++i) { x = x * 0x123456789 + i; if (x & 4) break; }
  return x;
}
"""


def mix64(x, n):
    for i in range(n & 3):
        x = (x * 0x123456789 + i) % 2**64
        if x & 4:
            break
    return x


def signed(value, bits):
    return value - (value >> (bits - 1) << bits)


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


class Generator:
    """Each method gives the same thing in OpenCL C and in Python."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.counters = []
        self.loops = 0

    def convert(self, pair, bits):
        c, python = pair
        return f"({TYPES[bits]})({c})", f"(({python}) % {2**bits})"

    def leaf(self, bits, uniform):
        if self.random.random() < 0.25:
            number = self.random.choice([1, 3, 255, 0xFFFF, self.random.getrandbits(bits)])
            return self.convert((f"{number}ul", number), bits)
        name = self.random.choice((UNIFORM if uniform else list(VARIABLES)) + self.counters)
        return self.convert((name, name), bits)

    def value(self, bits, depth, uniform):
        if depth == 0:
            return self.leaf(bits, uniform)
        (a, pa), (b, pb) = (self.value(bits, self.random.randrange(depth), uniform) for _ in "ab")
        wide, own = TYPES[max(bits, 32)], SIGNED[bits]
        sa, sb = f"signed({pa}, {bits})", f"signed({pb}, {bits})"
        op = self.random.choice("+-*&|^")
        other = self.random.choice(list(SIGNED))
        o, po = self.value(other, depth - 1, uniform)
        test, ptest = self.condition(depth - 1, uniform)
        k = self.random.choice([2, 3, 7, 8, 10, 16, 100])
        forms = [(f"({wide}){a} {op} {b}", f"{pa} {op} {pb}")] * 8 + [
            (f"({wide}){a} << ({b} % {bits})", f"{pa} << ({pb} % {bits})"),
            (f"{a} >> ({b} % {bits})", f"{pa} >> ({pb} % {bits})"),
            (f"({own}){a} >> ({b} % {bits})", f"{sa} >> ({pb} % {bits})"),
            (f"~{a} {op} {b}", f"~{pa} {op} {pb}") if op in "&|^" else (f"~{a}", f"~{pa}"),
            (f"{a} >> {k % bits} & 255", f"{pa} >> {k % bits} & 255"),
            (f"{a} / ({b} | 1)", f"{pa} // ({pb} | 1)"),
            (f"{a} % {k}", f"{pa} % {k}"),
            (f"({own}){a} / {k}", f"quotient({sa}, {k})"),
            (f"({own}){a} / ({own})({b} & 126 | 2)", f"quotient({sa}, {pb} & 126 | 2)"),
            (f"min(({own}){a}, ({own}){b})", f"min({sa}, {sb})"),
            (f"max({a}, {b})", f"max({pa}, {pb})"),
            (f"add_sat({a}, {b})", f"min({pa} + {pb}, {2**bits - 1})"),
            (f"sub_sat({a}, {b})", f"max({pa} - {pb}, 0)"),
            (f"clz({a})", f"{bits} - {pa}.bit_length()"),
            (o, po),
            (f"({SIGNED[other]}){o}", f"signed({po}, {other})"),
            (f"{test} ? {a} : {b}", f"{pa} if {ptest} else {pb}"),
            (f"({wide}){a} + {test}", f"{pa} + {ptest}"),
            (f"data[{a} & 31]", f"data[{pa} & 31]"),
        ]
        if not uniform:
            forms += [
                (f"table[{a} % 6]", f"table[{pa} % 6]"),
                (f"mix64({a}, {b})", f"mix64({pa}, {pb})"),
            ]
        return self.convert(self.random.choice(forms), bits)

    def condition(self, depth, uniform):
        kind = self.random.randrange(6)
        if kind == 0 and not uniform:
            name = self.random.choice("pq")
            return name, name
        if kind == 1 and depth:
            (a, pa), (b, pb) = (self.condition(depth - 1, uniform) for _ in "ab")
            op = self.random.choice("&|^")
            return f"(!{a} {op} {b})", f"((1 - {pa}) {op} {pb})"
        bits = self.random.choice(list(SIGNED))
        (a, pa), (b, pb) = (self.value(bits, depth, uniform) for _ in "ab")
        op = self.random.choice(["<", "<=", ">", ">=", "==", "!="])
        if kind == 2:
            own = SIGNED[bits]
            return (
                f"(({own}){a} {op} ({own}){b})",
                f"int(signed({pa}, {bits}) {op} signed({pb}, {bits}))",
            )
        if kind == 3:
            return f"({a} {op} {b})", f"int({pa} {op} {pb})"
        return f"(({a} & 3) {op} ({b} & 3))", f"int(({pa} & 3) {op} ({pb} & 3))"

    def assignment(self, uniform):
        name = self.random.choice(UNIFORM if uniform else ["table", *VARIABLES])
        if name == "table":
            index, pindex = self.value(32, 1, self.random.random() < 0.5)
            value, pvalue = self.value(32, 1, False)
            return [f"table[{index} % 6] = {value};"], [f"table[{pindex} % 6] = {pvalue}"]
        bits = VARIABLES[name][0]
        c, python = self.condition(1, False) if bits == 1 else self.value(bits, 2, uniform)
        return [f"{name} = {c};"], [f"{name} = {python}"]

    def loop(self, depth, uniform):
        limit, plimit = self.value(32, 0, uniform)
        self.loops += 1
        i = f"i{self.loops}"
        self.counters.append(i)
        body, pbody = self.block(depth - 1)
        self.counters.pop()
        return (
            [
                f"for (uint {i} = 0, e{i} = {limit} % 5; {i} < e{i}; ++{i}) {{",
                *body,
                "}",
            ],
            [f"for {i} in range({plimit} % 5):", *pbody],
        )

    def statement(self, depth):
        kind = self.random.randrange(10) if depth else 0
        uniform = self.random.random() < 0.45
        if kind < 3:
            return self.assignment(uniform)
        if kind < 5:
            return self.loop(depth, uniform)
        test, ptest = self.condition(1, uniform)
        body, pbody = self.block(depth - 1)
        if kind < 7 and self.counters:
            c, python = self.random.choice(
                [
                    ("break;", "break"),
                    ("continue;", "continue"),
                    ("goto done;", "raise Done"),
                ]
            )
            return [f"if ({test}) {{", *body, c, "}"], [
                f"if {ptest}:",
                *pbody,
                f" {python}",
            ]
        rest, prest = self.block(depth - 1) if kind == 9 else ([], [" pass"])
        return (
            [f"if ({test}) {{", *body, "} else {", *rest, "}"],
            [f"if {ptest}:", *pbody, "else:", *prest],
        )

    def block(self, depth, length=None):
        pairs = [self.statement(depth) for _ in range(length or self.random.randint(1, 3))]
        return tuple([f" {line}" for pair in pairs for line in pair[side]] for side in (0, 1))


class Done(Exception):
    pass


RESULTS = [*VARIABLES, *(f"table[{i}]" for i in range(6))]


def make_kernel(seed):
    body, pbody = Generator(seed).block(3, 5)
    source = [
        f"kernel void k{seed}(global ulong *out, global const uint *data, uint n) {{",
        " uint id = get_global_id(0), table[6] = {n, id, 2, 3, 4, 5};",
        *(f" {TYPES[bits]} {name} = {first};" for name, (bits, first) in VARIABLES.items()),
        *body,
        "done:",
        *(f" out[id * {len(RESULTS)} + {i}] = {name};" for i, name in enumerate(RESULTS)),
        "}",
    ]
    model = [
        "table = [n, id, 2, 3, 4, 5]",
        *(f"{name} = {first} % {2**bits}" for name, (bits, first) in VARIABLES.items()),
        "try:",
        *pbody,
        "except Done: pass",
        f"results = [{', '.join(RESULTS)}]",
    ]
    return "\n".join(source), compile("\n".join(model), f"k{seed}", "exec")


def expected(model, data, n):
    for item in range(ITEMS):
        names = {**globals(), "id": item, "data": data, "n": n}
        exec(model, names)  # noqa: S102
        yield from names["results"]


def main():
    folder, first, count, *options = sys.argv[1:]
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    kernels = {seed: make_kernel(seed) for seed in range(int(first), int(first) + int(count))}
    numbers = random.Random(int(first))
    data, n = [numbers.getrandbits(32) for _ in range(64)], numbers.getrandbits(32)
    (folder / "data").write_bytes(struct.pack("<64I", *data))
    (folder / "k.cl").write_text(HELPERS + "\n".join(source for source, _ in kernels.values()))
    launches = [
        {
            "kernel": f"k{seed}",
            "global": [ITEMS],
            "local": [GROUP],
            "args": [
                {"buffer": 8 * ITEMS * len(RESULTS), "output": f"{seed}.out"},
                {"buffer": 256, "input": "data"},
                {"value": struct.pack("<I", n).hex()},
            ],
        }
        for seed in kernels
    ]
    (folder / "launch.json").write_text(json.dumps({"launches": launches}))
    build = ["kernelcc", "k.cl", "-w", "--emit=zebin", "-o", "k.zebin", *options]
    subprocess.run(build, cwd=folder, check=True)
    subprocess.run(["kernelcc-run", "k.zebin", "launch.json"], cwd=folder, check=True)
    wrong = []
    for seed, (_, model) in kernels.items():
        got = [
            value for (value,) in struct.iter_unpack("<Q", (folder / f"{seed}.out").read_bytes())
        ]
        for index, (ours, right) in enumerate(zip(got, expected(model, data, n), strict=True)):
            if ours != right:
                item, which = divmod(index, len(RESULTS))
                wrong.append(f"k{seed}: item {item} has {RESULTS[which]} = {ours}, not {right}")
                break
    sys.exit("\n".join(wrong) or None)


main()
