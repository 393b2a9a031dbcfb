"""Runs random ESIMD kernels on the simulator, and compares with a model in Python.

usage: random_esimd.py FOLDER FIRST_SEED COUNT WAY...

A way is a target and kernelcc options, separated by commas. Each kernel is a loop over random
statements on a few vectors, whose floats stay small whole numbers so that every result is exact.
"""

import json
import operator
import random
import struct
import subprocess
import sys
from pathlib import Path

TYPES = {
    "b": "signed char",
    "B": "unsigned char",
    "h": "short",
    "H": "unsigned short",
    "i": "int",
    "I": "unsigned",
    "q": "long",
    "Q": "unsigned long",
    "e": "_Float16",
    "f": "float",
}
OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
}
COMPARES = {"<": operator.lt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne}
PRELUDE = """\
#include <sycl/sycl.hpp>
#include <sycl/detail/builtins.hpp>
template <class T, int N> using V = T __attribute__((ext_vector_type(N)));
#define TO(x, ...) __builtin_convertvector(x, __VA_ARGS__)
#define KERNEL extern "C" SYCL_EXT_ONEAPI_FUNCTION_PROPERTY( \\
    (sycl::ext::oneapi::experimental::nd_range_kernel<1>)) void
"""
SLOT_BYTES, VECTORS, STATEMENTS, ROUNDS = 1024, 5, 10, 3


def wrap(value, kind):
    if kind in "ef":
        return value
    bits = 8 * struct.calcsize(kind)
    value &= (1 << bits) - 1
    return value - (1 << bits) if kind.islower() and value >> bits - 1 else value


def vector(kind, count):
    return f"V<{TYPES[kind]}, {count}>"


class Kernel:
    """An expression is its text, and a function from the vectors and the round to its lanes."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        lengths = [1, 3, 8, 12, 16, 32, 40, 64, 96]
        self.shapes = [
            (self.rng.choice("bBhHiiIIqQeff"), self.rng.choice(lengths)) for _ in range(VECTORS)
        ]

    def numbers(self, kind, count):
        limit = 20 if kind in "ef" else self.rng.choice([3, 100, 1 << 63])
        return [wrap(self.rng.randint(-limit, limit), kind) for _ in range(count)]

    def region(self, whole, count, is_written):
        """The operands of a region, and its indices in each round."""
        for _ in range(20):
            width = self.rng.choice([w for w in (2, 4, count, count) if count % w == 0])
            stride, row_stride = self.rng.randint(0, 4), self.rng.choice([0, 1, 5, 8, 16])
            steps = [i // width * row_stride + i % width * stride for i in range(count)]
            if max(steps) < whole and not (is_written and len(set(steps)) < count):
                break
        else:
            width, row_stride, stride = count, 0, int(count <= whole)
            steps = [i * stride for i in range(count)]
        room = whole - max(steps)
        start, speed = self.rng.randrange(room), self.rng.choice([0, 0, 1])
        text = f"({start} + {speed} * r) % {room}, {row_stride}, {width}, {stride}"
        return text, lambda r: [(start + speed * r) % room + step for step in steps]

    def convert(self, expression, source, kind, count):
        text, lanes = expression
        if source in "ef" and kind not in "ef":
            text = f"TO({text}, {vector('i', count)})"
        mask = 15 if kind in "ef" and source not in "ef" else -1
        if mask > 0:
            text = f"({text} & 15)"
        return f"TO({text}, {vector(kind, count)})", lambda *s: [
            wrap(x & mask, kind) for x in lanes(*s)
        ]

    def constant(self, kind, count):
        base, step = self.rng.randint(-5, 9), self.rng.choice([0, 1, -3, 4])
        values = self.rng.choice(
            [[(base + i * step) % 16 for i in range(count)], self.numbers(kind, count)]
            + [[wrap(base + i * step, kind) for i in range(count)]] * (kind not in "ef")
            + [[wrap(1 << i % 32, kind) for i in range(count)]] * (kind not in "ef")
        )
        suffix = "" if kind in "ef" else "ull"
        items = ", ".join(f"({TYPES[kind]}){value}{suffix}" for value in values)
        return f"({vector(kind, count)}{{{items}}})", lambda *s: values

    def leaf(self, kind, count):
        if self.rng.random() < 0.2:
            return self.constant(kind, count)
        index = self.rng.randrange(VECTORS)
        source, whole = self.shapes[index]
        if self.rng.random() < 0.15:
            picks, lanes = self.expression("H", count, 0)
            text = f"__kcc_read_indexed<{vector(source, count)}>(v{index}, {picks} % {whole})"
            read = text, lambda v, r: [v[index][i % whole] for i in lanes(v, r)]
        else:
            where, indices = self.region(whole, count, False)
            text = f"__kcc_read_region<{vector(source, count)}>(v{index}, {where})"
            read = text, lambda v, r: [v[index][i] for i in indices(r)]
        return self.convert(read, source, kind, count)

    def condition(self, count):
        kind = self.rng.choice(list(TYPES))
        (left, x), (right, y) = self.leaf(kind, count), self.leaf(kind, count)
        name, compare = self.rng.choice(list(COMPARES.items()))
        text = f"TO({left} {name} {right}, {vector('h', count)})"
        if self.rng.random() < 0.7:
            return text, lambda *s: list(map(compare, x(*s), y(*s)))
        other, z = self.condition(count)
        logic = self.rng.choice("&|^")
        return f"({text} {logic} {other})", lambda *s: list(
            map(OPERATORS[logic], map(compare, x(*s), y(*s)), z(*s))
        )

    def arithmetic(self, kind, count, left, right):
        """Signed lanes go through unsigned ones where they could overflow."""
        own = vector(kind, count)
        if kind in "ef":
            name = self.rng.choice("+-*")
            text = f"TO(TO({left} {name} {right}, {vector('i', count)}) & 15, {own})"
            return text, lambda x, y: OPERATORS[name](x, y) & 15
        bits, plain = 8 * struct.calcsize(kind), vector(kind.upper(), count)
        name = self.rng.choice([*OPERATORS, "<<", ">>", "/", "/7", "min"])
        if name == "min":
            return f"__builtin_elementwise_min({left}, {right})", min
        if name == ">>":
            return f"({left} >> ({right} & {bits - 1}))", lambda x, y: x >> (y & bits - 1)
        if name == "<<":
            text = f"({own})(({plain}){left} << ({plain})({right} & {bits - 1}))"
            return text, lambda x, y: x << (y & bits - 1)
        if name == "/7":
            return f"({left} / 7)", lambda x, y: abs(x) // 7 * (-1 if x < 0 else 1)
        if name == "/":
            text = f"({left} / (({right} & 63) | 1))"
            return text, lambda x, y: abs(x) // (y & 63 | 1) * (-1 if x < 0 else 1)
        return f"({own})(({plain}){left} {name} ({plain}){right})", OPERATORS[name]

    def expression(self, kind, count, depth):
        if depth == 0 or self.rng.random() < 0.25:
            return self.leaf(kind, count)
        (left, x), (right, y) = (self.expression(kind, count, depth - 1) for _ in range(2))
        if self.rng.random() < 0.25:
            test, holds = self.condition(count)
            mask = vector({1: "b", 2: "h", 4: "i", 8: "q"}[struct.calcsize(kind)], count)
            return f"(TO({test}, {mask}) ? {left} : {right})", lambda *s: [
                a if c else b for c, a, b in zip(holds(*s), x(*s), y(*s))
            ]
        text, apply = self.arithmetic(kind, count, left, right)
        return f"({text})", lambda *s: [wrap(z, kind) for z in map(apply, x(*s), y(*s))]

    def statement(self):
        index = self.rng.randrange(VECTORS)
        kind, whole = self.shapes[index]
        count = self.rng.choice([n for n in (1, 2, 4, 6, 8, 16, 32, whole, whole) if n <= whole])
        value, lanes = self.expression(kind, count, 2)
        where, indices = self.region(whole, count, True)
        skipped = self.rng.choice([0, 1, ROUNDS, ROUNDS, ROUNDS])
        test = f"if (r != {skipped}) " if skipped < ROUNDS else ""

        def run(v, r):
            if r != skipped:
                for lane, new in zip(indices(r), list(lanes(v, r))):
                    v[index][lane] = new

        return f"{test}v{index} = __kcc_write_region(v{index}, {value}, {where});", run

    def build(self, name):
        """The source, and the buffer before and after."""
        vectors = [self.numbers(*shape) for shape in self.shapes]
        places = [
            i * SLOT_BYTES + self.rng.choice([0, 0, struct.calcsize(kind)])
            for i, (kind, _) in enumerate(self.shapes)
        ]

        def image():
            data = bytearray(VECTORS * SLOT_BYTES)
            for (kind, count), place, lanes in zip(self.shapes, places, vectors):
                struct.pack_into(f"{count}{kind}", data, place, *lanes)
            return data

        before, lines, stores = image(), [], []
        for i, (shape, place) in enumerate(zip(self.shapes, places)):
            at = f"(void *)data, {place}, {place % SLOT_BYTES or 16}"
            lines.append(f"auto v{i} = __kcc_block_load<{vector(*shape)}>({at});")
            stores.append(f"__kcc_block_store({at}, v{i});")
        statements = [self.statement() for _ in range(STATEMENTS)]
        for r in range(ROUNDS):
            for _, run in statements:
                run(vectors, r)
        lines += ["for (int r = 0; r < rounds; ++r) {", *(text for text, _ in statements), "}"]
        body = "\n".join(lines + stores)
        head = f"KERNEL {name}(char *data, int rounds) SYCL_ESIMD_KERNEL"
        return f"{head} {{\n{body}\n}}\n", before, image()


def main():
    folder, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    folder.mkdir(parents=True, exist_ok=True)
    source, launches, expected = PRELUDE, [], {}
    for seed in range(first, first + count):
        name = f"seed{seed}"
        text, before, expected[name] = Kernel(seed).build(name)
        source += text
        (folder / f"{name}.in").write_bytes(before)
        data = {"buffer": len(before), "input": f"{name}.in", "output": f"{name}.out"}
        arguments = [data, {"value": struct.pack("i", ROUNDS).hex()}]
        launches.append({"kernel": name, "global": [1], "local": [1], "args": arguments})
    (folder / "kernels.cpp").write_text(source)
    (folder / "launch.json").write_text(json.dumps({"launches": launches}))
    wrong = []
    for way in sys.argv[4:]:
        build = ["kernelcc", "kernels.cpp", "-w", "--emit=zebin", "-o", "module", "-target"]
        subprocess.run([*build, *way.split(",")], cwd=folder, check=True)
        subprocess.run(["kernelcc-run", "module", "launch.json"], cwd=folder, check=True)
        for name, after in expected.items():
            if (folder / f"{name}.out").read_bytes() != after:
                wrong.append(f"{name} is wrong for {way}")
    if wrong:
        sys.exit("\n".join(wrong))


main()
