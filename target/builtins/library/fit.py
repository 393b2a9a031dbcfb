#!/usr/bin/env python3
"""Prints constants.h: the constants and polynomials of the maths library."""

import math
import textwrap
from collections.abc import Callable, Iterator
from decimal import Decimal, getcontext
from fractions import Fraction
from itertools import count

getcontext().prec = 450  # erfc(28) and the last word of 2 / pi both need 400 digits.
Function = Callable[[Decimal], Decimal]
ONE = Decimal(1)


def series(first: Decimal, ratio: Callable[[int], Decimal]) -> Decimal:
    """Sums terms, of which number n is ratio(n) times the one before."""
    total = term = first
    for n in count(1):
        term *= ratio(n)
        if total + term == total:
            break
        total += term
    return total


def atan_over_x(z: Decimal) -> Decimal:
    """For z = x * x, as in the functions below."""
    return series(1 / (1 + z), lambda n: 2 * n * z / ((2 * n + 1) * (1 + z)))


def asin_over_x(z: Decimal) -> Decimal:
    return series(ONE, lambda n: z * (2 * n - 1) ** 2 / (2 * n * (2 * n + 1)))


def atanh_over_x(z: Decimal) -> Decimal:
    return series(ONE, lambda n: z * (2 * n - 1) / (2 * n + 1))


def sin_over_x(z: Decimal) -> Decimal:
    return series(ONE, lambda n: -z / (2 * n * (2 * n + 1)))


def cos(z: Decimal) -> Decimal:
    return series(ONE, lambda n: -z / (2 * n * (2 * n - 1)))


def erf_over_x(z: Decimal) -> Decimal:
    return series(2 / PI.sqrt(), lambda n: 2 * z / (2 * n + 1)) / z.exp()


def gamma(x: Decimal) -> Decimal:
    """The incomplete gamma function, far enough out for 80 digits."""
    end = Decimal(200)
    return series(1 / x, lambda n: end / (x + n)) * (x * end.ln() - end).exp()


def stirling_rest(z: Decimal) -> Decimal:
    """What the series in z = 1 / x^2 adds to Stirling's formula, times x."""
    bernoulli = [Fraction(1)]
    for m in range(1, 32):
        earlier = sum(math.comb(m + 1, k) * b for k, b in enumerate(bernoulli))
        bernoulli.append(-Fraction(earlier) / (m + 1))
    terms = [bernoulli[2 * k] / (2 * k * (2 * k - 1)) for k in range(1, 16)]
    return evaluate([Decimal(t.numerator) / t.denominator for t in terms], z)


def scaled_erfc(t: Decimal) -> Decimal:
    x = ERFC_CENTRE * (1 + t) / (1 - t)
    return (1 + 2 * x) * (x * x).exp() * (1 - x * erf_over_x(x * x))


PI = 4 * atan_over_x(ONE)
LN2, LN10 = Decimal(2).ln(), Decimal(10).ln()
ERFC_CENTRE = 3


def rounded(value: Decimal, bits: int) -> Decimal:
    unit = Decimal(2) ** (math.frexp(value)[1] - bits)
    return (value / unit).to_integral_value() * unit


def literal(value: Decimal) -> str:
    mantissa, exponent = float(value).hex().split("p")
    return f"{mantissa.rstrip('0').rstrip('.')}p{exponent}"


def evaluate(terms: list[Decimal], x: Decimal) -> Decimal:
    total = Decimal(0)
    for term in reversed(terms):
        total = total * x + term
    return total


def interpolate(function: Function, low: float, high: float, size: int) -> list[Decimal]:
    """The polynomial through Chebyshev's nodes, which is close to the best one."""
    angles = [math.pi * (i + 0.5) / size for i in range(size)]
    nodes = [Decimal(low + (high - low) * (1 + math.cos(angle)) / 2) for angle in angles]
    differences = [function(node) for node in nodes]
    for order in range(1, size):
        for i in reversed(range(order, size)):
            differences[i] = (differences[i] - differences[i - 1]) / (nodes[i] - nodes[i - order])
    terms: list[Decimal] = []
    for node, difference in zip(reversed(nodes), reversed(differences), strict=True):
        pairs = zip([difference, *terms], [*terms, Decimal(0)], strict=True)
        terms = [a - node * b for a, b in pairs]
    return terms


def constants(precision: int) -> Iterator[tuple[str, Decimal]]:
    yield "SQRT_HALF", Decimal("0.5").sqrt()
    yield "INVERSE_PI", 1 / PI
    yield "LN10", LN10
    yield "LOG2_10", LN10 / LN2
    yield "LOG_SQRT_2PI", (2 * PI).ln() / 2
    yield "ERFC_CENTRE", Decimal(ERFC_CENTRE)
    pairs = {"PI": PI, "LOG2_E": 1 / LN2, "LOG10_E": 1 / LN10}
    if precision > 24:
        pairs["LOG2_SECOND"] = 2 / (3 * LN2)
    for name, value in pairs.items():
        yield name, value
        yield f"{name}_LO", value - rounded(value, precision)
    for name, value in {"LN2": LN2, "LOG10_2": LN2 / LN10}.items():
        head = rounded(value, precision - 11)  # Its product with any exponent is exact.
        yield from [
            (name, value),
            (f"{name}_HEAD", head),
            (f"{name}_TAIL", value - head),
        ]


def polynomials(is_float: bool) -> Iterator[tuple[str, Function, float, float, int]]:
    """Each with its interval and its number of terms."""

    def size(for_float: int, for_double: int) -> int:
        return for_float if is_float else for_double

    def log2_rest(z: Decimal) -> Decimal:
        rest = (atanh_over_x(z) - 1) / z
        return 2 / LN2 * (rest if is_float else (rest - ONE / 3) / z)

    yield "EXP", lambda r: (r.exp() - 1 - r) / r**2, -0.34661, 0.34662, size(5, 11)
    yield "LOG", lambda z: 2 * (atanh_over_x(z) - 1) / z, 0, 0.02944, size(3, 7)
    yield "LOG2", log2_rest, 0, 0.02944, size(4, 8)
    yield "SIN", lambda z: (sin_over_x(z) - 1) / z, 0, 0.6175, size(3, 6)
    yield "COS", lambda z: (cos(z) - 1) / z, 0, 0.6175, size(4, 7)
    yield "ASIN", lambda z: (asin_over_x(z) - 1) / z, 0, 0.25, size(5, 13)
    yield "ATAN", lambda z: (atan_over_x(z) - 1) / z, 0, 1, size(8, 20)
    yield "ERF", erf_over_x, 0, 1, size(7, 12)
    yield "ERFC", scaled_erfc, -1, 0.56 if is_float else 0.81, size(10, 23)
    yield "GAMMA", lambda r: (1 / gamma(1 + r) - 1) / r, -0.5, 0.5001, size(8, 15)
    yield "STIRLING", stirling_rest, 0, 1 / 144, size(2, 5)


def reduction(bits: int, precision: int) -> Iterator[tuple[str, list[str]]]:
    quadrant_bits, piece_count, word_count = (10, 4, 8) if bits == 32 else (20, 4, 20)
    yield "REDUCTION_LIMIT", [literal(Decimal(2**quadrant_bits))]
    rest, pieces = PI / 2, []
    for piece_bits in [precision - quadrant_bits] * (piece_count - 1) + [precision]:
        pieces.append(rounded(rest, piece_bits))
        rest -= pieces[-1]
    yield "HALF_PI_PIECES", [literal(piece) for piece in pieces]
    yield "QUARTER_PI_WORD", [f"(word){int(PI / 4 * 2**bits):#x}u"]
    words = [int(2 / PI * 2 ** (bits * i)) % 2**bits for i in range(word_count)]
    yield "TWO_OVER_PI_WORDS", [f"{word:#x}u" for word in words]


def definitions(bits: int, precision: int) -> Iterator[tuple[str, list[str]]]:
    for name, value in constants(precision):
        yield name, [literal(rounded(value, precision))]
    yield "ERFC_LIMIT", ["10.5" if bits == 32 else "28.0"]
    yield from reduction(bits, precision)
    for name, function, low, high, size in polynomials(bits == 32):
        terms = interpolate(function, low, high, size)
        yield f"{name}_TERMS", [literal(rounded(term, precision)) for term in terms]


def main() -> None:
    print("// Written by fit.py. Polynomials begin with their constant term.")
    print("// clang-format off")
    for condition, bits, precision in [("#if BITS == 32", 32, 24), ("#else", 64, 53)]:
        print(condition)
        for name, values in definitions(bits, precision):
            text = f"#define {name} {', '.join(values)}"
            lines = textwrap.wrap(text, 78, subsequent_indent="  ", break_on_hyphens=False)
            print(" \\\n".join(lines))
    print("#endif")


if __name__ == "__main__":
    main()
