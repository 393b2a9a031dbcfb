"""Write kernels that view arrays of one type as another, or check what they computed.

Each cell of the grid fills an object, reads it through a view at a fixed and a run-time index,
writes it likewise, and copies it out. A model of the bytes gives the expected output.
"""

import argparse
import json
import random
import sys
from dataclasses import dataclass
from pathlib import Path

ITEMS = 4  # work-items; item i uses element PICKS[i] of the view
PICKS = [2, 0, 3, 1]
FIXED_READ, FIXED_WRITE, VIEW_LENGTH = 4, 5, 6
CELLS_PER_KERNEL = 4
SIZES = {"uchar": 1, "ushort": 2, "uint": 4, "ulong": 8, "float": 4, "double": 8}


@dataclass(frozen=True)
class Type:
    name: str
    definition: str
    size: int
    members: tuple  # how C reaches each scalar or vector
    lanes: tuple  # the offset and scalar type of each lane

    def copy(self, data, negate=False):
        """Return the bytes after an assignment, with None for padding."""
        result = [None] * self.size
        for offset, scalar in self.lanes:
            size = SIZES[scalar]
            lane = data[offset : offset + size]
            if negate:
                bits = int.from_bytes(bytes(lane), "little")
                bits = -bits % 256**size if scalar[0] == "u" else bits ^ 256**size // 2
                lane = list(bits.to_bytes(size, "little"))
            result[offset : offset + size] = lane
        return result


def vector(scalar, length=1):
    spelling = scalar + (str(length) if length > 1 else "")
    size = SIZES[scalar] * (4 if length == 3 else length)
    lanes = tuple((i * SIZES[scalar], scalar) for i in range(length))
    return Type(spelling + "_t", spelling, size, ("",), lanes)


def struct(name, body, size, members):
    lanes = tuple(members.values())
    return Type(name, "struct " + body, size, tuple("." + m for m in members), lanes)


TYPES = [
    *(vector(scalar) for scalar in SIZES),
    *(vector("uchar", n) for n in (2, 3, 4, 16)),
    vector("ushort", 8),
    vector("uint", 2),
    vector("uint", 16),
    vector("ulong", 2),
    *(vector("float", n) for n in (3, 4, 8)),
    struct("triple", "{ uint a[3]; }", 12, {f"a[{i}]": (4 * i, "uint") for i in range(3)}),
    struct(
        "shorts",
        "{ ushort a[3]; }",
        6,
        {f"a[{i}]": (2 * i, "ushort") for i in range(3)},
    ),
    struct("padded", "{ uchar a; ulong b; }", 16, {"a": (0, "uchar"), "b": (8, "ulong")}),
    struct(
        "packed",
        "__attribute__((packed)) { uchar a; float b; ushort c; }",
        7,
        {"a": (0, "uchar"), "b": (1, "float"), "c": (5, "ushort")},
    ),
]

# No lane made of these bytes, negated or not, is a NaN or denormal.
INPUT = random.Random(1).choices([*range(0x21, 0x6F), *range(0xA1, 0xDF)], k=1024)


def element(data, ty, index):
    return data[index * ty.size : (index + 1) * ty.size]


class Kernel:
    """Cells of one address space. Barriers separate the four phases of them all."""

    def __init__(self, name, space, pairs):
        self.name, self.space = name, space
        self.declarations, self.phases = [], [[], [], [], []]
        self.expected, self.labels = [], []
        for number, (stored, view) in enumerate(pairs):
            self.label = f"{space} {stored.name} as {view.name}"
            self.add_cell(f"object{number}", stored, view)

    def output(self, ty, data):
        """Reserve output that should end up as data, and return a pointer to it."""
        start = len(self.expected)
        self.expected += data + [None] * (-len(data) % 64)
        self.labels += [self.label] * (len(self.expected) - start)
        return f"((global {ty.name} *)(out + {start}))"

    def add_cell(self, name, stored, view):
        count = -(-VIEW_LENGTH * view.size // stored.size)
        as_view = f"(({self.space} {view.name} *){name})"
        if self.space == "constant":
            self.declarations.append(f"constant {stored.name} *{name} = (constant void *)table;")
            self.add_reads(as_view, view, INPUT)
            return

        filled = [b for i in range(count) for b in stored.copy(element(INPUT, stored, i), True)]
        final = list(filled)
        writers = [1] if self.space == "private" else range(ITEMS)
        for to, source in [*((PICKS[i], i + 7) for i in writers), (FIXED_WRITE, 11)]:
            written = view.copy(element(INPUT, view, source), True)
            final[to * view.size : (to + 1) * view.size] = written
        final = [b for i in range(count) for b in stored.copy(element(final, stored, i))]

        each = f'_Pragma("nounroll") for (uint i = first; i < {count}; i += step)'
        if self.space == "global":
            self.declarations.append(
                f"global {stored.name} *{name} = {self.output(stored, final)};"
            )
        else:
            self.declarations.append(
                f"{self.space} {stored.name} {name}[{count}] __attribute__((aligned(64)));"
            )
            self.phases[3].append(
                f"if (copies) {each} {self.output(stored, final)}[i] = {name}[i];"
            )
        self.phases[0].append(f"{each} {name}[i] = get_{stored.name}(in, i);")
        self.add_reads(as_view, view, filled)
        self.phases[2].append(f"{as_view}[pick] = get_{view.name}(in, item + 7);")
        self.phases[2].append(f"if (!first) {as_view}[{FIXED_WRITE}] = get_{view.name}(in, 11);")

    def add_reads(self, as_view, view, data):
        indices = [index for pick in PICKS for index in (pick, FIXED_READ)]
        out = self.output(view, [b for i in indices for b in view.copy(element(data, view, i))])
        self.phases[1].append(f"{out}[2 * item] = {as_view}[pick];")
        self.phases[1].append(f"{out}[2 * item + 1] = {as_view}[{FIXED_READ}];")

    def source(self):
        sharing = "0, step = 1, copies = item == 1"
        if self.space != "private":
            sharing = f"item, step = {ITEMS}, copies = 1"
        barrier = "\nbarrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n"
        lines = [
            f"kernel void {self.name}(global uchar *out, global uchar *in, global uint *picks) {{",
            f"uint item = get_local_id(0), pick = picks[item], first = {sharing};",
            *self.declarations,
            barrier.join("\n".join(phase) for phase in self.phases),
            "}\n",
        ]
        return "\n".join(lines)

    def launch(self):
        args = [
            {"buffer": len(self.expected), "output": self.name + ".out"},
            {"buffer": len(INPUT), "input": "in.bin"},
            {"buffer": 4 * ITEMS, "input": "picks.bin"},
        ]
        return {"kernel": self.name, "global": [ITEMS], "local": [ITEMS], "args": args}


def prelude(types):
    lines = ['#pragma clang diagnostic ignored "-Warray-bounds"']  # misjudges casts
    lines += [f"constant uchar table[] __attribute__((aligned(64))) = {{{str(INPUT)[1:-1]}}};"]
    for ty in types:
        negations = " ".join(f"v{member} = -v{member};" for member in ty.members)
        lines.append(f"typedef {ty.definition} __attribute__((may_alias)) {ty.name};")
        lines.append(
            f"{ty.name} get_{ty.name}(global uchar *in, uint i) "
            f"{{ {ty.name} v = ((global {ty.name} *)in)[i]; {negations} return v; }}"
        )
    return "\n".join(lines) + "\n"


def make_kernels(types, spaces, rounds):
    """In each round, every type is stored once and is a view once."""
    for space in spaces:
        shifts = random.Random(space).sample(range(1, len(types)), len(types) - 1) + [0]
        pairs = [
            (stored, types[(i + shift) % len(types)])
            for shift in shifts[: 1 if space == "constant" else rounds]
            for i, stored in enumerate(types)
        ]
        for first in range(0, len(pairs), CELLS_PER_KERNEL):
            yield Kernel(f"{space}_{first}", space, pairs[first : first + CELLS_PER_KERNEL])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["write", "check"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--spaces", default="global,constant,local,private")
    parser.add_argument("--rounds", type=int, default=1, help=f"{len(TYPES)} gives every pair")
    parser.add_argument("--no-double", action="store_true")
    args = parser.parse_args()
    types = [ty for ty in TYPES if not (args.no_double and "double" in ty.name)]
    kernels = list(make_kernels(types, args.spaces.split(","), args.rounds))

    if args.action == "write":
        args.folder.mkdir(parents=True, exist_ok=True)
        (args.folder / "grid.cl").write_text(prelude(types) + "".join(k.source() for k in kernels))
        (args.folder / "in.bin").write_bytes(bytes(INPUT))
        (args.folder / "picks.bin").write_bytes(b"".join(p.to_bytes(4, "little") for p in PICKS))
        launches = {"launches": [k.launch() for k in kernels]}
        (args.folder / "launch.json").write_text(json.dumps(launches))
        for kernel in kernels:
            (args.folder / (kernel.name + ".out")).unlink(missing_ok=True)
        return 0

    wrong = {}
    for kernel in kernels:
        output = (args.folder / (kernel.name + ".out")).read_bytes()
        for at, (got, wanted) in enumerate(zip(output, kernel.expected, strict=True)):
            if wanted not in (None, got):
                wrong.setdefault(kernel.labels[at], f"{kernel.name}[{at}] is {got}, not {wanted}")
    for label, detail in wrong.items():
        print(f"{label}: {detail}")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
