"""Seeded random kernels that have defined behaviour only, aimed at our transforms.

Every pointer names a region of 64 bytes that belongs to one work-item, so any aligned access at an
offset below 64 is in bounds and free of races. Arithmetic is done in unsigned types.
"""

import random
from dataclasses import dataclass, field

GROUP, GROUPS, WORDS = 12, 2, 32  # Work-items in a group; groups; words of `out` for each item
SIZES = {"char": 1, "short": 2, "int": 4, "long": 8}
SCALARS = [sign + name for name in SIZES for sign in ("", "u")]
REGIONS = {
    "global": ["(out + id * 32)", "(out + id * 32 + 16)", "(same + id * 32)"],
    "local": ["(tile + lid * 16)", "(wide + lid * 4)"],
    "private": ["words", "bytes", "records"],
    "constant": ["table", "(table + 16)"],
}

PRELUDE = """
typedef struct { char tag; long value; } Record;
#define ALIGNED __attribute__((aligned(16)))
constant uint table[32] ALIGNED = {%s};
__attribute__((noinline)) uint stir(uint x, ulong y) { return x > y ? x * 33 : x ^ (uint)(y >> 9); }
void bump(private uint *p, uint by) { p[by & 15] += by; }
""" % ", ".join(f"{random.Random(n).getrandbits(32)}u" for n in range(32))

OPENING = """kernel void %s(global uint *out, global uint *same, global const uint *in, uint n) {
uint id = get_global_id(0), lid = get_local_id(0), fuel = 0;
local uint tile[12 * 16] ALIGNED, mail[12];
local uint4 wide[12 * 4];
uint words[16] ALIGNED, few[4] = {id, n, 7, in[id]};
uchar bytes[64] ALIGNED;
Record records[4] ALIGNED;
for (int i = 0; i < 16; ++i) {
  words[i] = tile[lid * 16 + i] = in[id + i];
  ((local uint *)wide)[lid * 16 + i] = ((uint *)bytes)[i] = ((uint *)records)[i] = in[i] + id;
}
uint4 v = vload4(id, in);
"""


@dataclass
class Statement:
    """Text before, between and after blocks of statements: one more text than blocks."""

    texts: list
    blocks: list = field(default_factory=list)

    def __str__(self):
        bodies = ["\n".join(map(str, block)) + "\n" for block in self.blocks]
        return "".join(text + body for text, body in zip(self.texts, [*bodies, ""]))


class Kernel:
    def __init__(self, seed):
        self.name = f"k{seed}"
        self.rng = random.Random(seed)
        self.variables = {f"x{n}": self.rng.choice(SCALARS) for n in range(6)}
        self.counters = []
        self.labels = 0
        self.body = [self.top_level() for _ in range(self.rng.randint(4, 9))]

    def __str__(self):
        lines = [OPENING % self.name]
        for n, (name, kind) in enumerate(self.variables.items()):
            start = f"upsample(in[id + {n}], in[id])" if n % 3 else f"n * in[{n}]"
            lines.append(f"{kind} {name} = {start};")
        for space, regions in REGIONS.items():
            first, second = (f"({space} uchar *){region}" for region in regions[:2])
            lines.append(f"{space} uchar *{space}0 = {first}, *{space}1 = {second};")
            lines.append(f"struct {{ int pad; {space} uchar *at[2]; }} {space}s;")
            lines.append(f"{space}s.at[0] = {second}; {space}s.at[1] = {first};")
        lines += map(str, self.body)
        lines.append(
            "for (int i = 0; i < 16; ++i) out[id * 32 + i] += words[i] ^ tile[lid * 16 + i]"
        )
        lines.append("  ^ ((local uint *)wide)[lid * 16 + i] * 3 ^ ((uint *)bytes)[i] * 5")
        lines.append("  ^ ((uint *)records)[i] * 7 ^ few[i & 3];")
        for n, name in enumerate([*self.variables, "v.x", "v.y", "v.z", "v.w"]):
            lines.append(f"out[id * 32 + {16 + n}] += (ulong){name} + ((ulong){name} >> 32) * 3;")
        return "\n".join(lines) + "\n}\n"

    def pick(self, *makers):
        return self.rng.choice(makers)()

    def pointer(self, space):
        return self.pick(
            lambda: f"{space}0",
            lambda: f"{space}1",
            lambda: f"({space} uchar *){self.rng.choice(REGIONS[space])}",
            lambda: f"({self.leaf()} & 2 ? {space}0 : {space}1)",
            lambda: f"{space}s.at[{self.leaf()} & 1]",
        )

    def place(self, kind, lanes, spaces):
        space, size = self.rng.choice(spaces), SIZES[kind.lstrip("u")] * lanes
        index = self.pick(self.leaf, lambda: self.rng.randrange(64))
        kind += str(lanes) if lanes > 1 else ""
        return self.pick(
            lambda: f"(({space} {kind} *){self.pointer(space)})[{index} & {64 // size - 1}]",
            lambda: (
                f"(*({space} {kind} *)({self.pointer(space)} + 64 - {size} - ({index} & {64 - size})))"
            ),
        )

    def leaf(self):
        return self.rng.choice([*self.variables, *self.counters, "id", "n", "v.y"])

    def condition(self, depth=1):
        kind, test = self.rng.choice(SCALARS), self.rng.choice(["<", "<=", ">", ">=", "!="])
        space = self.rng.choice(["local", "private"])
        return self.pick(
            lambda: f"(({kind}){self.value(depth)} {test} ({kind}){self.value(depth)})",
            lambda: f"(({self.value(depth)} & {self.rng.choice([1, 3, 4, 6])}) != 0)",
            lambda: f"({self.leaf()} & 1 {self.rng.choice(['&&', '||'])} {self.leaf()} & 8)",
            lambda: f"({self.pointer(space)} + 4 == {self.pointer(space)} + 4)",
        )

    def value(self, depth=2):
        if depth == 0:
            number = self.rng.getrandbits(self.rng.choice([3, 8, 16, 32, 64]))
            return self.pick(self.leaf, self.leaf, lambda: f"{number}u{'l' * (number >= 2**32)}")
        choice = self.rng.choice
        kind, wide = choice(SCALARS), choice(["uint", "uint", "ulong"])

        def operand(as_type):
            return f"({as_type}){self.value(depth - 1)}"

        def arithmetic():
            operator = choice(["+", "-", "*", "&", "|", "^", "<<", ">>"])
            return f"({operand(wide)} {operator} {operand(wide)})"

        def load():
            return self.place(kind, 1, list(REGIONS))

        binary = choice(["min", "max", "rotate", "mul_hi", "add_sat", "sub_sat", "abs_diff"])
        return self.pick(
            *[arithmetic, load] * 3,
            lambda: operand(kind),
            lambda: f"({operand(kind)} >> {operand('uint')})",
            lambda: f"({operand(kind)} {choice('/%')} (({kind})({operand('uint')} & 0x7f3f) | 2))",
            lambda: f"{binary}({operand(kind)}, {operand(kind)})",
            lambda: f"{choice(['clz', 'popcount', 'abs'])}({operand(kind)})",
            lambda: f"convert_{kind}_sat({operand(choice(SCALARS))})",
            lambda: f"as_uint((float){operand(kind)})",
            lambda: f"({self.condition(depth - 1)} ? {operand(kind)} : {operand(kind)})",
            lambda: f"{choice(['few', 'words', 'bytes'])}[{operand('uint')} & 3]",
            lambda: f"records[{operand('uint')} & 3].{choice(['tag', 'value'])}",
            lambda: f"stir({operand('uint')}, {operand('ulong')})",
        )

    def simple(self):
        choice, writable = self.rng.choice, ["global", "local", "private"]
        kind, space = choice(SCALARS), choice(list(REGIONS))
        lanes = choice([2, 4, 8, 16]) // SIZES[kind.lstrip("u")] or 1

        def assign():
            return f"{choice(list(self.variables))} = {self.value()};"

        def adjacent():
            start = f"({choice(writable)} {kind} *)"
            start += self.pointer(start[1:].split()[0])
            places = [f"({start})[{n + 1}]" for n in range(self.rng.randint(2, 6))]
            return " ".join(f"{place} = (ulong){place} * 3 + {self.leaf()};" for place in places)

        shared = choice(["global", "local"])
        return self.pick(
            *[assign] * 4,
            adjacent,
            lambda: f"{self.place(kind, 1, writable)} = {self.value()};",
            lambda: (
                f"{self.place(kind, lanes, writable)} = {self.place(kind, lanes, list(REGIONS))};"
            ),
            lambda: f"{space}{choice('01')} = {self.pointer(space)};",
            lambda: f"{space}s.at[{self.leaf()} & 1] = {self.pointer(space)};",
            lambda: f"{choice(['few', 'words'])}[{self.value(1)} & 3] = {self.value()};",
            lambda: f"records[{self.leaf()} & 3].value = {self.value()};",
            lambda: f"v = v.wxzy + {self.place('uint', 4, list(REGIONS))};",
            lambda: f"v.zw ^= as_uint2(as_uchar8(v.xy).s70615243 + (uchar){self.value(1)});",
            lambda: f"bump((private uint *){self.pointer('private')}, {self.value(1)});",
            lambda: f"x0 = atomic_add(({shared} uint *){self.pointer(shared)}, {self.value(1)});",
        )

    def block(self, depth):
        return [self.statement(depth) for _ in range(self.rng.randint(1, 3))]

    def loop(self, depth, count):
        name = f"i{len(self.counters)}"
        self.counters.append(name)
        body = self.block(depth - 1)
        self.counters.pop()
        return Statement([f"for (uint {name} = 0; {name} < {count}; ++{name}) {{\n", "}"], [body])

    def tangle(self, depth):
        """A cycle with two entries."""
        self.labels += 1
        one, two = f"one{self.labels}", f"two{self.labels}"
        texts = [
            f"if {self.condition()} goto {two};\n{one}:;\n",
            f"{two}:;\n",
            f"if (++fuel < 9 && {self.condition()}) goto {one};",
        ]
        return Statement(texts, [self.block(depth - 1), self.block(depth - 1)])

    def statement(self, depth):
        def plain():
            return Statement([self.simple()])

        def branches(*texts):
            return Statement(list(texts), [self.block(depth - 1) for _ in texts[1:]])

        def leave():
            return Statement([f"if {self.condition()} {self.rng.choice(['break', 'continue'])};"])

        if depth == 0:
            return plain()
        return self.pick(
            *[plain] * 4,
            leave if self.counters else plain,
            lambda: branches(f"if {self.condition()} {{\n", "}"),
            lambda: branches(f"if {self.condition()} {{\n", "} else {\n", "}"),
            lambda: branches(
                f"switch ({self.value(1)} & 7) {{\ncase 0: case 5:;\n",
                "case 1:;\n",
                "break;\ndefault:;\n",
                "}",
            ),
            lambda: self.loop(depth, self.rng.choice(["3", "(id & 3)", "(n & 3)", "(in[id] & 3)"])),
            lambda: self.tangle(depth),
        )

    def top_level(self):
        """Only here do all work-items run together, as a barrier needs."""
        if self.rng.random() > 0.2:
            return self.statement(3)
        fence = "barrier(CLK_LOCAL_MEM_FENCE);"
        exchange = f"mail[lid] = {self.value()}; {fence} x1 = mail[(lid + 5) % 12]; {fence} }}"
        return Statement(
            ["for (uint round = 0; round < (n & 3); ++round) {\n", exchange], [self.block(2)]
        )


def program(kernels):
    return PRELUDE + "\n".join(map(str, kernels))
