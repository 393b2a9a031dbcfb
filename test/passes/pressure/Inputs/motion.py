"""motion.py SEED COUNT FOLDER COMPILER...

Writes random kernels full of neighbouring accesses, overlapping pointers, branches and
loop invariants, and checks that optimising them changes no result.
"""

import json
import random
import subprocess
import sys
from pathlib import Path

ITEMS, ROW = 8, 32
# `near` overlaps `row` at a distance that is only known at run time.
ARRAYS = ["row", "row", "near", "apart", "shared", "own", "bytes", "halves", "floats"]
PROLOGUE = f"""
kernel void k%d(global uint *data, global uint *restrict other, constant uint *table) {{
  local uint pool[{ITEMS * ROW}];
  uint id = get_global_id(0), own[16];
  global uint *row = data + id * {ROW} + 8, *near = row + (int)(table[id] %% 9) - 4;
  global uint *apart = other + id * {ROW};
  global uchar *bytes = (global uchar *)row;
  global ushort *halves = (global ushort *)apart;
  global float *floats = (global float *)apart + 16;
  local uint *shared = pool + id * {ROW};
  for (int i = 0; i < 16; i++) shared[i] = own[i] = id * 77 + i;
  own[table[id] %% 16] = 5;
  uint sum = table[id + 1];
"""


class Writer:
    def __init__(self, rng):
        self.rng, self.names = rng, 0

    def shape(self, variables, depth):
        """A function from a lane to an expression; lanes are mostly alike."""
        rng = self.rng
        if depth == 0 or rng.random() < 0.2:
            if rng.random() < 0.35:
                return lambda lane: rng.choice([*variables, f"{rng.randrange(1, 99)}u"])
            array, start = rng.choice([*ARRAYS[:-1], "table"]), rng.randrange(8)
            step = rng.choice([1, 1, 1, 0])
            return lambda lane: f"(uint){array}[{start + lane * step}]"
        left, right = self.shape(variables, depth - 1), self.shape(variables, depth - 1)
        forms = ["({} + {})", "({} * {})", "({} ^ {})", "({} - {})", "({} / ({} | 1))",
                 "((uint)(short){} + {})", "(uint)({} < {})"]  # fmt: skip
        form = rng.choice(forms)
        return lambda lane: (form if rng.random() < 0.9 else rng.choice(forms)).format(
            left(lane), right(lane)
        )

    def lanes(self, variables):
        rng = self.rng
        shape, count = self.shape(variables, rng.randrange(4)), rng.randrange(2, 7)
        array, start = rng.choice(ARRAYS), rng.randrange(8)
        use = rng.choice(["store", "store", "late store", "keep", "sum"])
        first, then = [], []
        for lane in rng.sample(range(count), count) if rng.random() < 0.3 else range(count):
            self.names += 1
            name = f"v{self.names}"
            first.append(f"uint {name} = {shape(lane)};")
            value = f"{name} % 1024" if array == "floats" else name
            if "store" in use:
                (first if use == "store" else then).append(f"{array}[{start + lane}] = {value};")
            if use == "sum" or rng.random() < 0.1:
                first.append(f"sum += {name};")
            if use == "keep" or rng.random() < 0.2:
                variables.append(name)
        return first + then

    def block(self, variables, depth):
        rng, variables, lines = self.rng, list(variables), []
        for _ in range(rng.randrange(2, 5)):
            pick = rng.choice(variables)
            if depth and rng.random() < 0.5:
                head = rng.choice([f"if ({pick} & 4)", f"for (uint i = {pick} % 4; i < 3; i++)"])
                lines += [head + " {", *self.block(variables, depth - 1), "}"]
            else:
                lines += self.lanes(variables)
        return lines + [f"sum = sum * 3 + {rng.choice(variables)};" for _ in range(3)]

    def kernel(self, number):
        body = "\n".join(self.block(["id", "sum"], 2))
        return (
            PROLOGUE % number + body + "\napart[31] = sum + own[sum % 16] + shared[sum % 16];\n}\n"
        )


def results(folder, count, compiler):
    subprocess.run([*compiler, folder / "k.cl", "-o", folder / "k.bin"], check=True)
    subprocess.run(["kernelcc-run", folder / "k.bin", folder / "launch.json"], check=True)
    return [[(folder / f"{name}{n}").read_bytes() for name in "ab"] for n in range(count)]


def main(seed, count, folder, compiler):
    rng = random.Random(seed)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "k.cl").write_text("".join(Writer(rng).kernel(n) for n in range(count)))
    (folder / "input").write_bytes(rng.randbytes(4 * ITEMS * ROW))
    buffer = {"buffer": 4 * ITEMS * ROW, "input": "input"}
    launches = [
        {"kernel": f"k{n}", "global": [ITEMS], "local": [ITEMS],
         "args": [buffer | {"output": f"a{n}"}, buffer | {"output": f"b{n}"}, buffer]}
        for n in range(count)
    ]  # fmt: skip
    (folder / "launch.json").write_text(json.dumps({"launches": launches}))
    expected = results(folder, count, [*compiler, "-O0", "-w"])
    actual = results(folder, count, compiler)
    wrong = [f"k{n}" for n in range(count) if expected[n] != actual[n]]
    print(f"{count - len(wrong)} of {count} agree", *wrong)
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]), sys.argv[4:]))
