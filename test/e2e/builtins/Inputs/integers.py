"""Checks the integer functions against Python's unbounded integers."""

import itertools
import random

from harness import INT, INTEGERS, UINT, Case, Device

ROWS = 256


def unsigned(kind, x):
    return x % 2**kind.bits


def rotate(kind, x, count):
    return (unsigned(kind, x) * (2**kind.bits + 1)) << count % kind.bits >> kind.bits


# Each takes the type first, and its result is wrapped to that type.
FUNCTIONS = {
    "abs": lambda t, a: abs(a),
    "abs_diff": lambda t, a, b: abs(a - b),
    "add_sat": lambda t, a, b: t.saturate(a + b),
    "clz": lambda t, a: t.bits - unsigned(t, a).bit_length(),
    "ctz": lambda t, a: (a & -a).bit_length() - 1 if a else t.bits,
    "hadd": lambda t, a, b: (a + b) >> 1,
    "mad_hi": lambda t, a, b, c: (a * b >> t.bits) + c,
    "mad_sat": lambda t, a, b, c: t.saturate(a * b + c),
    "max": lambda t, a, b: max(a, b),
    "min": lambda t, a, b: min(a, b),
    "popcount": lambda t, a: unsigned(t, a).bit_count(),
    "rhadd": lambda t, a, b: (a + b + 1) >> 1,
    "rotate": lambda t, a, b: rotate(t, a, b),
    "sub_sat": lambda t, a, b: t.saturate(a - b),
}


def inputs(kind, arguments):
    rng = random.Random(kind.name)
    edges = [kind.low, kind.high, kind.wrap(-1), 0, 2]
    rows = list(itertools.product(edges, repeat=arguments))
    while len(rows) < ROWS:
        rows.append(tuple(kind.random(rng) >> rng.randrange(kind.bits) for _ in range(arguments)))
    return rows


def check(kind, name, exact):
    count = exact.__code__.co_argcount - 1
    body = f"r = {name}({', '.join('abc'[:count])});"
    case = Case(body, [kind] * count, [kind], inputs(kind, count))
    return case, lambda row, results: results[0] == kind.wrap(exact(kind, *row))


def check_dot(signs, accumulates):
    result = UINT if signs == "uu" else INT

    def accept(row, results):
        x, y = (
            memoryview(word.to_bytes(4, "little")).cast("b" if sign == "s" else "B")
            for word, sign in zip(row, signs)
        )
        total = sum(p * q for p, q in zip(x, y)) + accumulates * result.wrap(row[2])
        return results[0] == result.saturate(total)

    name, rest = ("dot_acc_sat", f", ({result.name})c") if accumulates else ("dot", "")
    x, y = (f"as_{'u' * (sign == 'u')}char4({v})" for v, sign in zip("ab", signs))
    packed = f"r = {name}_4x8packed_{signs}_{result.name}(a, b{rest});"
    for body in (packed, f"r = {name}({x}, {y}{rest});"):
        yield Case(body, [UINT] * 3, [result], inputs(UINT, 3)), accept


def main():
    device = Device()
    checks = [check(kind, *function) for kind in INTEGERS for function in FUNCTIONS.items()]
    for signs, accumulates in itertools.product(["uu", "ss", "us", "su"], [False, True]):
        checks += check_dot(signs, accumulates)
    device.expect(*zip(*checks), options=["-cl-std=CL3.0"])
    device.finish()


if __name__ == "__main__":
    main()
