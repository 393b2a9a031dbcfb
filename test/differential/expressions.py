"""Random expressions with defined behaviour. What could overflow is done in unsigned types."""

import random

from scaffold import REGIONS

SIZES = {"char": 1, "short": 2, "int": 4, "long": 8}
SCALARS = [sign + name for name in SIZES for sign in ("", "u")]


def size_of(kind):
    return SIZES[kind.lstrip("u")]


def saturating(kind):
    """Oclgrind has add_sat(LONG_MIN, LONG_MIN) as 0."""
    return [] if kind == "long" else ["add_sat", "sub_sat"]


class Expressions:
    """Each seed leaves out some types, regions and forms, so that the rest meet more often."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.choice = self.rng.choice
        self.kinds = self.some(SCALARS, 8)
        self.writable = self.some(["global", "local", "private"], 3)
        spaces = self.writable + ["constant"] * (self.rng.random() < 0.3)
        self.regions = {space: self.some(list(REGIONS[space]), 3) for space in spaces}
        self.spaces = spaces
        self.scalars = {f"x{n}": self.kind() for n in range(self.rng.randint(2, 5))}
        self.lane, self.lanes = self.kind(), self.choice([2, 3, 4, 4, 8])
        self.is_volatile = self.rng.random() < 0.05
        self.temporaries = []
        self.menus = {}

    def some(self, items, most):
        return self.rng.sample(items, self.rng.randint(1, min(most, len(items))))

    def pick(self, *makers):
        return self.choice(makers)()

    def pick_allowed(self, menu, *makers):
        """Picks among the first of the makers and those others that this kernel has kept."""
        if menu not in self.menus:
            self.menus[menu] = [0, *(n for n in range(len(makers)) if self.rng.random() < 0.5)]
        return makers[self.choice(self.menus[menu])]()

    def kind(self):
        return self.choice(self.kinds)

    def leaf(self):
        return self.choice([*self.scalars, *self.scalars, *self.temporaries, "id", "n"])

    def pointer(self, space):
        """The start of a region."""

        def region():
            return f"({space} uchar *){self.choice(self.regions[space])}"

        def variable():
            return f"{space}{self.choice('01')}"

        return self.pick_allowed(
            "pointer",
            region,
            region,
            variable,
            variable,
            lambda: f"({self.leaf()} & 2 ? {variable()} : {region()})",
            lambda: f"{space}s.at[{self.leaf()} & 1]",
            lambda: self.pick(region, region, lambda: f"({space} uchar *)(size_t){variable()}"),
        )

    def place(self, kind, spaces, lanes=1):
        space = self.choice(spaces)
        size = 16 if kind == "Record" else size_of(kind) * lanes
        index = self.pick(self.leaf, lambda: self.rng.randrange(64))
        volatile = "volatile " * (self.is_volatile and lanes == 1 and kind != "Record")
        cast = f"({volatile}{space} {kind}{lanes if lanes > 1 else ''} *)"
        return self.pick(
            lambda: f"({cast}{self.pointer(space)})[{index} & {64 // size - 1}]",
            lambda: f"(*{cast}({self.pointer(space)} + {64 - size} - ({index} & {64 - size})))",
        )

    def unaligned(self, spaces):
        space, member = self.choice(spaces), self.choice(["word", "part", "value"])
        offset = self.pick(self.leaf, lambda: self.rng.randrange(32))
        return f"(({space} Packed *)({self.pointer(space)} + ({offset} & 31)))->{member}"

    def element(self):
        """An element of a private array, by its own type."""
        a, b = self.leaf(), self.leaf()
        own = {
            "words": f"words[{a} & 15]",
            "bytes": f"bytes[{a} & 63]",
            "grid": f"grid[{a} & 3][{b} & 7]",
            "longs": f"longs[{a} & 7]",
            "records": f"records[{a} & 3].{self.choice(['tag', 'part', 'word', 'value'])}",
        }
        present = [own[name] for name in self.regions.get("private", []) if name in own]
        argument = self.choice(
            ["given.part", "given.value", f"((private uchar *)&given)[{a} & 15]"]
        )
        return self.choice([f"few[{a} & 3]", argument, *present * 2])

    def condition(self, depth=1):
        kind, test = self.kind(), self.choice(["<", "<=", ">", ">=", "!="])
        space = self.choice(self.spaces)
        # `same` and `out` are one buffer, which a Vulkan kernel can't tell: see docs/pointers.md.
        comparable = space != "global" or not any("same" in r for r in self.regions[space])

        def bits():
            return f"(({self.value(depth)} & {self.choice([1, 3, 4, 6])}) != 0)"

        def pointers():
            return f"({self.pointer(space)} + 4 == {self.pointer(space)} + 4)"

        return self.pick(
            lambda: f"(({kind}){self.value(depth)} {test} ({kind}){self.value(depth)})",
            bits,
            self.choice([bits, lambda: "(flag)", lambda: f"(flag ^ {bits()})"]),
            lambda: f"({self.leaf()} & 1 {self.choice(['&&', '||'])} {self.leaf()} & 8)",
            pointers if comparable else bits,
        )

    def value(self, depth=2):
        if depth == 0:
            number = self.rng.getrandbits(self.choice([3, 8, 16, 32, 8 * size_of(self.kind())]))
            return self.pick(self.leaf, self.leaf, lambda: f"{number}u{'l' * (number >= 2**32)}")
        choice, kind = self.choice, self.kind()
        wide = "ulong" if size_of(kind) == 8 else "uint"

        def of(as_type):
            return f"({as_type}){self.value(depth - 1)}"

        def arithmetic():
            return f"({of(wide)} {choice(['+', '-', '*', '&', '|', '^', '<<', '>>'])} {of(wide)})"

        def load():
            return self.place(kind, self.spaces)

        def exact_float():
            sum_ = f"(float){of('short')} * {of('char')} + {of('uchar')}"
            return f"(int){choice(['floor', 'ceil', 'trunc', 'rint', 'fabs'])}(({sum_}) * 0.25f)"

        def rounded():
            mode = choice(["rte", "rtz", "rtp", "rtn"])
            return f"convert_{kind}_sat_{mode}((float){of('short')} * {choice([0.25, 3.5])}f)"

        def half():
            space = choice(self.spaces)
            number = f"vload_half({self.leaf()} & 31, ({space} half *){self.pointer(space)})"
            return f"convert_int_sat(fmax({number} * 16, -1e5f))"  # Oclgrind errs on NaN.

        binary = ["min", "max", "rotate", "mul_hi", "abs_diff", "hadd", *saturating(kind)]
        return self.pick_allowed(
            "value",
            *[arithmetic, load] * 4,
            self.element,
            self.element,
            exact_float,
            lambda: of(kind),
            lambda: f"({of(kind)} >> {of('uint')})",
            lambda: f"({of(kind)} {choice('/%')} (({kind})({of('uint')} & 0x7f3f) | 2))",
            lambda: f"({of(kind)} {choice('/%')} {choice([3, 7, 10, 16, 641])})",
            lambda: f"{choice(binary)}({of(kind)}, {of(kind)})",
            lambda: f"{choice(['clz', 'popcount', 'abs'])}({of(kind)})",
            lambda: f"convert_{kind}_sat({of(self.kind())})",
            lambda: f"as_uint((float){of(kind)})",
            lambda: f"({self.condition(depth - 1)} ? {of(kind)} : {of(kind)})",
            lambda: f"stir({of('uint')}, {of('ulong')})",
            lambda: f"v.s{self.rng.randrange(self.lanes)}",
            lambda: f"v[(uint){self.leaf()} % {self.lanes}]",
            lambda: self.unaligned(self.spaces),
            lambda: f"{choice(['bitselect', 'select'])}({of(kind)}, {of(kind)}, {of(kind)})",
            lambda: f"upsample({of(choice(['int', 'uint']))}, {of('uint')})",
            lambda: f"mad24({of('uint')} >> 8, (uint){of('ushort')}, {of('uint')})",
            lambda: self.pick(rounded, half),
        )

    def vector(self, depth=2):
        """Of the type of `v`."""
        choice, lanes = self.choice, self.lanes
        kind, unsigned = f"{self.lane}{lanes}", f"u{self.lane.lstrip('u')}{lanes}"
        if depth == 0:
            space, source = choice(self.spaces), self.kind()
            start = f"({space} {source} *){self.pointer(space)}"
            start += f" + ({self.leaf()} & {int(size_of(source) * lanes < 64)})"
            return self.pick(
                lambda: "v",
                lambda: "v.s" + "".join(str(self.rng.randrange(lanes)) for _ in range(lanes)),
                lambda: (
                    f"({kind})({', '.join(f'({self.lane}){self.leaf()}' for _ in range(lanes))})"
                ),
                lambda: f"convert_{kind}(vload{lanes}(0, {start}))",
            )
        a, b = self.vector(depth - 1), self.vector(depth - 1)

        def reshaped():
            other, size = choice(SCALARS), size_of(self.lane) * lanes
            count = size // size_of(other)
            if lanes == 3 or count not in (2, 4, 8, 16):
                return a
            order = "".join(f"{n:x}" for n in self.rng.sample(range(count), count))
            return f"as_{kind}(as_{other}{count}({a}).s{order})"

        return self.pick(
            reshaped,
            lambda: (
                a
                if lanes == 3
                else f"shuffle2({a}, v, as_{unsigned}({b}) & (u{self.lane.lstrip('u')}){2 * lanes - 1})"
            ),
            lambda: f"convert_{kind}_sat(convert_{self.kind()}{lanes}({a}))",
            lambda: f"as_{kind}(as_{unsigned}({a}) {choice('+-*^&')} as_{unsigned}({b}))",
            lambda: f"({a} >> {b})",
            lambda: f"({a} < {b} ? v : {a})",
            lambda: f"{choice(['min', 'max', 'rotate', *saturating(self.lane)])}({a}, {b})",
            lambda: f"({choice(['any', 'all'])}({a} > v) ? {b} : v)",
        )
