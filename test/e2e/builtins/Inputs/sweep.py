"""Measures each maths function against a higher-precision reference, and checks its bound."""

import argparse
import itertools
import math
import random

from harness import FLOAT, INT, Case, Device, identical
from reference import FUNCTIONS, ROUNDED, two_doubles

EXPONENTS = [0, 1, -1, 2, -2, 3, -3, 7, 150, -150, 2**24 + 1, INT.high, INT.low]
# The float and the double that come closest to a multiple of pi / 2.
HARD_ANGLES = [16367173 * 2.0**72, 6381956970095103 * 2.0**797]


def special_values(kind, arguments):
    """Fewer for more arguments, since all combinations are tried."""
    sizes = [0.0, 1.0, math.inf]
    if arguments < 3:
        sizes += [0.5, 3.0, kind.largest, kind.ulp(0)]
    if arguments < 2:
        epsilon = kind.ulp(1)
        sizes += [
            kind.least_normal,
            1 + epsilon,
            1 - epsilon / 2,
            0.5 - epsilon / 4,
            1.5,
            2,
            2.5,
        ]
        sizes += [
            1 / epsilon + 1,
            kind.max_exponent + 1,
            math.log(kind.largest),
            *HARD_ANGLES,
        ]
        sizes += [turns * math.pi / 2 for turns in (1, 2, 3, 161, 29327)]
    return [math.nan] + [kind.nearest(sign * size) for size in sizes for sign in (1, -1)]


def random_value(rng, kind, span):
    if span > 100:  # These spans are double's.
        span *= rng.choice([1, kind.max_exponent / 1023])
    style = rng.randrange(5)
    if style == 0:
        value = kind.random(rng)
        return math.nan if math.isnan(value) else value
    if style == 1:
        return kind.nearest(rng.choice([-1, 0, 1]) + rng.uniform(-1, 1) / 2 ** rng.randrange(30))
    return kind.nearest(rng.uniform(-1, 1) * (2 if style == 2 else span))


def random_row(rng, kind, function):
    row = [random_value(rng, kind, function.span) for _ in function.shape]
    is_ordinary = all(map(math.isfinite, row)) and abs(row[0]) not in (0, 1)
    if function.name in ("pow", "powr", "pown") and is_ordinary and rng.randrange(2):
        # A result anywhere in the range, where the logarithm's error is magnified most.
        row[1] = kind.nearest(rng.uniform(-1, 1) * kind.max_exponent / math.log2(abs(row[0])))
        row[0] = row[0] if function.name == "pown" else abs(row[0])
    elif function.shape == "fi":
        row[1] = rng.uniform(-1, 1) * rng.choice([10, 3 * kind.max_exponent])
    elif function.name == "fma" and is_ordinary and rng.randrange(2):
        row[2] = kind.nearest(-row[0] * row[1] * 2.0 ** rng.choice([0, 0, 1, -kind.precision]))
    if function.shape == "fi":
        row[1] = int(INT.saturate(row[1]))
    return tuple(row)


def make_case(kind, function, count):
    rng = random.Random(f"{function.name} {kind.name}")
    specials = special_values(kind, len(function.shape))
    rows = list(itertools.product(*({"f": specials, "i": EXPONENTS}[s] for s in function.shape)))
    rows += [random_row(rng, kind, function) for _ in range(count - len(rows))]
    inputs, outputs = (
        [kind if letter == "f" else INT for letter in letters]
        for letters in (function.shape, function.results)
    )
    return Case(function.statement().replace("REAL", kind.name), inputs, outputs, rows)


def error_in_ulps(kind, function, got, expected):
    if expected is None or isinstance(got, int):
        return 0 if expected in (None, got) else math.inf
    near, rest = two_doubles(expected)
    if math.isnan(near) or math.isnan(got) or math.isinf(near):
        return 0 if identical(got, near) else math.inf
    if got == 0 and near == 0:
        return 0 if identical(got, near) or not function.signed_zero else math.inf
    if math.isinf(got):  # One step beyond the largest number.
        if abs(near) > kind.largest and (got > 0) == (near > 0):
            return 0
        got, near = (
            math.copysign(kind.largest, got),
            near - math.copysign(kind.ulp(got), got),
        )
    return abs((got - near) - rest) / kind.ulp(max(abs(near), function.floor))


def row_error(kind, function, row, results, may_flush):
    """OpenCL lets a device that flushes treat any subnormal operand or result as zero."""

    def error(operands):
        pairs = zip(results, function.evaluate(kind, operands), strict=True)
        return max(
            0
            if may_flush and got == 0 and kind.is_subnormal(two_doubles(expected)[0] or 0)
            else error_in_ulps(kind, function, got, expected)
            for got, expected in pairs
        )

    choices = [[x, math.copysign(0, x)] if may_flush and kind.is_subnormal(x) else [x] for x in row]
    return min(map(error, itertools.product(*choices)))


def sweep(device, kind, functions, options=()):
    """Returns the worst error of each function."""
    cases = [make_case(kind, function, device.request.count) for function in functions]
    worst = {}
    for function, case, results in zip(functions, cases, device.run(cases, options=options)):
        rows = list(zip(case.rows, results))
        errors = [row_error(kind, function, *pair, device.is_vulkan) for pair in rows]
        worst[function.name] = max(errors)
        device.report(
            [
                f"{kind.name} {function.name}{row} gave {got}, {error:.3g} ulp off"
                for (row, got), error in zip(rows, errors)
                if error > function.bound(kind)
            ]
        )
    return worst


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=512, help="inputs for each function")
    parser.add_argument("--types", nargs="+", default=["half", "float", "double"])
    parser.add_argument("--match", default="", help="only functions whose name contains this")
    device = Device(parser)
    functions = [f for f in FUNCTIONS if device.request.match in f.name]
    kinds = [kind for kind in device.floats if kind.name in device.request.types]
    columns = [sweep(device, kind, functions) for kind in kinds]
    if FLOAT in kinds:
        sweep(device, FLOAT, ROUNDED, ["-cl-fp32-correctly-rounded-divide-sqrt"])
    print(f"{'':10}", *(f"{kind.name:>7}" for kind in kinds))
    for function in functions:
        print(
            f"{function.name:10}",
            *(f"{column[function.name]:7.2f}" for column in columns),
        )
    device.finish()


if __name__ == "__main__":
    main()
