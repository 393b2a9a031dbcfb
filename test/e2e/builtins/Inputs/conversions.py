"""Checks convert_ and the half forms of vload and vstore in every mode, with exact arithmetic."""

import itertools
import math
import random
import struct
from fractions import Fraction
from functools import partial

from harness import (
    FLOAT,
    HALF,
    INTEGERS,
    ROUNDINGS,
    USHORT,
    Case,
    Device,
    Integer,
    identical,
)

ROWS = 128


def integer_inputs(rng, kind):
    """The limits of every type, and numbers on or beside a tie in some float type."""
    values = [kind.wrap(n + step) for t in INTEGERS for n in (t.low, t.high) for step in (-1, 0, 1)]
    while len(values) < ROWS:
        tie = (rng.getrandbits(rng.choice([11, 24, 53])) * 2 + 1) << rng.randrange(12)
        values.append(kind.wrap(rng.choice([1, -1]) * tie + rng.choice([0, 0, 1, -1])))
    return values


def float_inputs(rng, kind):
    sizes = [
        0.0,
        0.5,
        1.5,
        2.5,
        math.inf,
        65519.0,
        65520.0,
        2.0**-25,
        FLOAT.largest,
        kind.largest,
    ]
    sizes += [
        kind.least_normal,
        *(t.high + step for t in INTEGERS for step in (0.5, 1.0)),
    ]
    values = [math.nan] + [sign * size for size in sizes for sign in (1, -1)]
    while len(values) < ROWS:
        precision = rng.choice([11, 24])
        tie = (rng.getrandbits(precision) * 2 + 1) * 2.0 ** (rng.randrange(-26, 40) - precision)
        values.append(rng.choice([1, -1]) * tie + rng.choice([0, 0, 1, -1]) * kind.ulp(tie))
    return [kind.nearest(value) for value in values]


def inputs(kind):
    rng = random.Random(kind.name)
    make = integer_inputs if isinstance(kind, Integer) else float_inputs
    return [(value,) for value in make(rng, kind)]


def to_integer(to, saturates, mode, row, results):
    (x,), (got,) = row, results
    if isinstance(x, int):
        return got == (to.saturate(x) if saturates else to.wrap(x))
    exact = ROUNDINGS[mode or "rtz"](Fraction(x)) if math.isfinite(x) else x
    if saturates:
        return got == (0 if math.isnan(x) else to.saturate(exact))
    return got == exact or not to.low <= exact <= to.high


def to_float(to, mode, may_flush, row, results):
    expected = to.round(row[0], mode or "rte")
    flushed = may_flush and results[0] == 0 and to.is_subnormal(expected)
    return flushed or identical(results[0], expected)


def half_of(bits):
    return struct.unpack("e", struct.pack("H", bits))[0]


def stored_half(mode, row, results):
    return to_float(HALF, mode, False, row, [half_of(results[0])])


def suffix(mode):
    return f"_{mode}" if mode else ""


def conversions(device):
    for source in INTEGERS + device.floats:
        rows = inputs(source)
        modes = [""] if source in INTEGERS else ["", "rte", "rtp", "rtn"]
        for to, saturates, mode in itertools.product(INTEGERS, [False, True], modes):
            body = f"r = convert_{to.name}{'_sat' * saturates}{suffix(mode)}(a);"
            yield (
                Case(body, [source], [to], rows),
                partial(to_integer, to, saturates, mode),
            )
        for to, mode in itertools.product(device.floats, ["", "rtz", "rtp", "rtn"]):
            body = f"r = convert_{to.name}{suffix(mode)}(a);"
            yield (
                Case(body, [source], [to], rows),
                partial(to_float, to, mode, device.is_vulkan),
            )


def half_storage(device):
    for source, mode in itertools.product(device.floats, ["", *ROUNDINGS]):
        if source is not HALF:
            body = f"vstore_half{suffix(mode)}(a, 0, (half *)&r);"
            yield (
                Case(body, [source], [USHORT], inputs(source)),
                partial(stored_half, mode),
            )
    edges = [0, 1, 0x3FF, 0x400, 0x7BFF, 0x7C00, 0x7C01, 0x8000, 0x8001, 0xFC00]
    rows = [(bits,) for bits in edges + random.Random(1).sample(range(2**16), ROWS - len(edges))]
    case = Case("r = vload_half(0, (half *)&a);", [USHORT], [FLOAT], rows)
    yield case, lambda row, results: identical(results[0], half_of(row[0]))


def main():
    device = Device()
    device.expect(*zip(*conversions(device), *half_storage(device)))
    device.finish()


if __name__ == "__main__":
    main()
