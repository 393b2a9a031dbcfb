"""Seeded random kernels that have defined behaviour only, aimed at our transforms."""

from contextlib import contextmanager
from dataclasses import dataclass, field

from expressions import Expressions, size_of
from scaffold import GROUP, PRELUDE, kernel_text


@dataclass
class Statement:
    """Text before, between and after blocks of statements: one more text than blocks."""

    texts: list
    blocks: list = field(default_factory=list)

    def __str__(self):
        bodies = ["\n".join(map(str, block)) + "\n" for block in self.blocks]
        return "".join(text + body for text, body in zip(self.texts, [*bodies, ""]))


class Kernel(Expressions):
    def __init__(self, seed):
        super().__init__(seed)
        self.seed, self.name = seed, f"k{seed}"
        self.names = self.loops = 0
        self.exits = []
        self.words = self.choice(["16", *["(n >> 3 & 31)"] * 3])
        self.has_barriers = self.rng.random() < 0.25
        self.variables = self.declare()
        length = self.rng.randint(2, 4) * (4 if seed % 10 == 9 else 1)
        self.body = [self.top_level() for _ in range(length)]

    def __str__(self):
        body = "\n".join(map(str, self.body))
        return kernel_text(self.name, body, self.variables, self.regions, self.words)

    def declare(self):
        """For each variable, its declaration and what of it goes into the checksum."""

        def halves(name, kind):
            return [name, f"{name} >> 32"] if size_of(kind) == 8 else [name]

        variables = {}
        for n, (name, kind) in enumerate(self.scalars.items()):
            start = self.choice(["in[id]", "in[id]", "n", "get_group_id(0)", "id"])
            start = f"(({start} + {n}) * {self.rng.getrandbits(64)}ul >> 7)"
            variables[name] = (f"{kind} {name} = {start};", halves(name, kind))
        vector = f"{self.lane}{self.lanes} v = vload{self.lanes}(0, (global {self.lane} *)in + id);"
        lanes = [part for n in range(self.lanes) for part in halves(f"v.s{n}", self.lane)]
        variables["v"] = (vector, lanes)
        variables["few"] = ("uint few[4] = {id, n, 7, id * n};", [f"few[{n}]" for n in range(4)])
        variables["flag"] = ("bool flag = id & 2;", ["flag"])
        return variables

    def fresh(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    @contextmanager
    def scope(self, names, loops=0):
        self.temporaries += names
        self.loops += loops
        yield
        self.loops -= loops
        del self.temporaries[-len(names) :]

    def target(self):
        return self.choice(list(self.scalars))

    def typed(self, kind, spaces):
        """The type of a pointer into one of the spaces, and such a pointer."""
        space = self.choice(spaces)
        return f"{space} {kind} *", f"({space} {kind} *){self.pointer(space)}"

    def store(self):
        return f"{self.place(self.kind(), self.writable)} = {self.value(1)};"

    def copy(self):
        kind = self.choice([self.kind(), self.kind(), "Record"])
        lanes = 1 if kind == "Record" else max(1, self.choice([2, 4, 8, 16]) // size_of(kind))
        source = self.place(kind, self.spaces, lanes)
        if kind == "Record" and self.rng.random() < 0.3:
            source = f"turn({source}, {self.leaf()})"
        return f"{self.place(kind, self.writable, lanes)} = {source};"

    def adjacent(self):
        """Neighbouring accesses, in any order, that may overlap each other and a stray store."""
        kind, count, operator = self.kind(), self.choice([2, 3, 4, 4]), self.choice("+^*")
        (to_type, to), (from_type, source) = (
            self.typed(kind, s) for s in (self.writable, self.spaces)
        )
        start, shift = self.choice([0, 0, 4, 1]), self.choice([0, 0, 4, 1])
        order = self.pick(lambda: range(count), lambda: self.rng.sample(range(count), count))
        wide = "ulong" if size_of(kind) == 8 else "uint"
        first = self.rng.random() < 0.5
        loads = [f"{wide} t{n} = q[{shift + n}];" for n in order]
        stores = [f"p[{start + n}] = t{n} {operator} ({wide}){self.leaf()};" for n in order]
        lines = loads + stores if first else [line for pair in zip(loads, stores) for line in pair]
        if self.rng.random() < 0.5:
            lines.insert(self.rng.randrange(1, len(lines)), self.store())
        return f"{{ {to_type}p = {to}; {from_type}q = {source};\n{' '.join(lines)} }}"

    def walk(self):
        pointer, start = self.typed(self.kind(), self.writable)
        end, name = f"p + ({self.leaf()} & 7)", self.target()
        test, step = self.choice(["p != end", "p < end", "end - p > 0"]), f"{name} ^= *p; *p ^= id;"
        return f"for ({pointer}p = {start}, *end = {end}; {test}; ++p) {{ {step} }}"

    def repoint(self):
        space = self.choice(self.spaces)
        holder = self.choice([f"{space}0", f"{space}1", f"{space}s.at[{self.leaf()} & 1]"])
        if space == "global" and self.rng.random() < 0.3:
            return f"{holder} = first({self.pointer(space)}, {self.pointer(space)}, {self.leaf()});"
        return f"{holder} = {self.pointer(space)};"

    def maybe_null(self):
        pointer, start = self.typed(self.kind(), self.spaces)
        use = f"if (p) {self.target()} ^= p[{self.leaf()} & 7];"
        return f"{{ {pointer}p = {self.condition(0)} ? {start} : 0; {use} }}"

    def generic(self):
        kind, name, index = self.kind(), self.target(), f"{self.leaf()} & 7"
        p, q = (self.typed(kind, self.writable)[1] for _ in range(2))
        use = self.choice([f"{name} ^= at[{index}]", f"at[{index}] = {name}"])
        return f"EITHER({kind}, {self.condition(0)}, {p}, {q}, {use})"

    def call(self):
        space = self.choice(self.writable)
        word = f"({space} uint *){self.pointer(space)}"
        if space == "private":
            helper = self.choice(["bump", f"{self.target()} = walk"])
            return f"{helper}({word}, {self.value(1)});"
        if self.rng.random() < 0.3:  # All work-items add to a few spare words.
            return f"atomic_add(out + 33 + {self.choice(['0', '(id & 1)'])}, {self.value(1)});"
        operation = self.choice(["add", "sub", "xchg", "min", "max", "xor"])
        return f"{self.target()} = atomic_{operation}({word} + 3, (uint){self.value(1)});"

    def move_bytes(self):
        to, source = (
            f"{self.pointer(self.choice(spaces))} + ({self.choice([self.leaf(), 0, 4])} & 31)"
            for spaces in (self.writable, self.spaces)
        )
        size = self.choice([f"{self.leaf()} & 31", self.rng.randint(1, 32)])
        if self.rng.random() < 0.3:
            return f"__builtin_memset({to}, {self.leaf()}, {size});"
        return f"__builtin_memmove({to}, {source}, {size});"

    def half_store(self):
        space, mode = self.choice(self.writable), self.choice(["", "_rtz", "_rtp", "_rtn"])
        to = f"{self.leaf()} & 31, ({space} half *){self.pointer(space)}"
        return f"vstore_half{mode}((float)(short){self.value(1)}, {to});"

    def vector_store(self):
        start = self.typed(self.lane, self.writable)[1]
        start += f" + ({self.leaf()} & {int(size_of(self.lane) * self.lanes < 64)})"
        return f"vstore{self.lanes}({self.vector(1)}, 0, {start});"

    def simple(self):
        def assign():
            return f"{self.target()} {self.choice(['=', '^='])} {self.value()};"

        text = self.pick_allowed(
            "simple",
            *[assign, self.store, self.repoint] * 2,
            self.copy,
            self.adjacent,
            self.walk,
            self.maybe_null,
            self.generic,
            self.call,
            self.vector_store,
            lambda: f"{self.element()} = {self.value(1)};",
            lambda: f"v = {self.vector()};",
            lambda: f"flag = {self.condition()};",
            lambda: self.pick(
                self.move_bytes,
                self.half_store,
                lambda: f"{self.unaligned(self.writable)} = {self.value(1)};",
                lambda: f"v[(uint){self.leaf()} % {self.lanes}] = {self.value(1)};",
            ),
        )
        return Statement([text])

    def block(self, depth):
        return [self.statement(depth) for _ in range(self.choice([1, 1, 2]))]

    def loop(self, depth):
        name = self.fresh("i")
        count = self.choice(["2", "(id & 3)", "(n & 3)", "(in[id] & 3)"])
        with self.scope([name], loops=1):
            body = self.block(depth)
        texts = self.choice(
            [
                [f"for (uint {name} = 0; {name} < {count}; ++{name}) {{\n", "}"],
                [f"{{ uint {name} = 0; do {{\n", f"}} while (++{name} < {count}); }}"],
            ]
        )
        return Statement(texts, [body])

    def invariants(self, depth):
        """A loop over values that are made before it from a few, and loads that it may clobber."""
        pointer, start = self.typed(self.choice([self.kind(), "uint"]), self.spaces)
        p, base, counter = self.fresh("p"), self.fresh("b"), self.fresh("i")
        forms = self.some([f"{p}[%d]", f"{p}[%d] ^ {base}", f"{base} * (id + %d)", "n >> %d"], 2)
        values = {
            self.fresh("a"): self.choice(forms) % (n % 8) for n in range(self.rng.randint(4, 9))
        }
        head = f"{{ {pointer}{p} = {start}; uint {base} = {self.value(1)};\n"
        head += f"uint {', '.join(f'{name} = {value}' for name, value in values.items())};\n"
        head += f"for (uint {counter} = 0; {counter} < {self.choice(['(n & 3)', '(id & 3)'])}; ++{counter}) {{\n"
        with self.scope([counter], loops=1):
            body = [*self.block(depth), *[Statement([self.store()])] * self.choice([0, 1])]
        uses = " ".join(f"sum = (sum >> 1) + ({name} ^ sum);" for name in values)
        return Statement([head, f"{uses} }} }}"], [body])

    def late_use(self, depth):
        """A value that is made early, and used on one path after memory may have changed."""
        name, kind = self.fresh("t"), self.kind()
        value = self.pick(self.value, lambda: self.place(kind, self.spaces))
        between = [*self.block(depth), Statement([self.store()])]
        use = f"if {self.condition(0)} {{ sum = sum * 5 + (uint){name};\n"
        return Statement(
            [f"{{ {kind} {name} = {value};\n", use, "} }"], [between, [Statement([self.store()])]]
        )

    def tangle(self, depth):
        """A cycle with two entries."""
        one, two = self.fresh("one"), self.fresh("two")
        texts = [
            f"if {self.condition()} goto {two};\n{one}:;\n",
            f"{two}:;\n",
            f"if (++fuel < 9 && {self.condition()}) goto {one};",
        ]
        return Statement(texts, [self.block(depth), self.block(depth)])

    def escapable(self, depth):
        """A loop, and a label after it for anything inside to jump to."""
        self.exits.append(self.fresh("out"))
        inner = self.loop(depth)
        return Statement(["{\n", f"}} {self.exits.pop()}:;"], [[inner]])

    def leave(self):
        ways = ["break", "continue"] * 2 * bool(self.loops) + ["return"] * (not self.has_barriers)
        ways += [f"goto {label}" for label in self.exits]
        if not ways:
            return self.simple()
        return Statement([f"if ({self.condition()} && {self.condition(0)}) {self.choice(ways)};"])

    def statement(self, depth):
        if depth == 0 or self.rng.random() < 0.3:
            return self.leave() if self.loops and self.rng.random() < 0.2 else self.simple()

        def branches(*texts):
            return Statement(list(texts), [self.block(depth - 1) for _ in texts[1:]])

        return self.pick_allowed(
            "statement",
            lambda: branches(f"if {self.condition()} {{\n", "}"),
            lambda: branches(f"if {self.condition()} {{\n", "} else {\n", "}"),
            lambda: branches(
                f"switch ({self.value(1)} & 7) {{\ncase 0: case 5:;\n",
                "case 1:;\n",
                "break;\ndefault:;\n",
                "}",
            ),
            self.leave,
            *(
                lambda make=make: make(depth - 1)
                for make in (self.loop, self.escapable, self.invariants, self.late_use, self.tangle)
            ),
        )

    def top_level(self):
        """Only here do all work-items run together, as a barrier needs."""
        if not self.has_barriers or self.rng.random() < 0.5:
            return self.statement(self.choice([1, 2, 2, 3]))
        fence, early = "barrier(CLK_LOCAL_MEM_FENCE);", self.fresh("t")
        exchange = (
            f"mail[lid] = {self.value()}; {fence} uint {early} = mail[(lid + 5) % {GROUP}]; {fence}"
            f" mail[lid] = 0; {fence} if {self.condition(0)} {self.target()} ^= {early}; }}"
        )
        head = "for (uint round = 0; round < (n & 3); ++round) {\n"
        return Statement([head, exchange], [self.block(1)])


def program(kernels):
    return PRELUDE + "\n".join(map(str, kernels))
