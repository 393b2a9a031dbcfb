"""OpenCL's maths functions, from the C library's long double ones or exact fractions."""

import ctypes
import ctypes.util
import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from harness import FLOAT, HALF, INT

LIBM = ctypes.CDLL(ctypes.util.find_library("m"))
INF, NAN = math.inf, math.nan


class Wide(ctypes.c_longdouble):
    """ctypes hands back a subclass whole, instead of rounding it to a Python float."""


@cache
def c(name):
    function = getattr(LIBM, name + "l")
    function.restype = Wide
    return lambda *values: function(*(v if isinstance(v, Wide) else Wide(v) for v in values))


def times(x, y):
    return c("fma")(x, y, -0.0)


def over(x, y):
    return times(x, c("pow")(y, -1))


def two_doubles(value):
    """The nearest Python float, and what is left."""
    if not isinstance(value, Wide):
        return value, 0.0
    near = value.value
    return near, c("fma")(-1, near, value).value if math.isfinite(near) else 0.0


PI = c("acos")(-1)


def sinpi(x):
    if not math.isfinite(x):
        return NAN
    rest = math.remainder(x, 1)
    sign = -1 if round(x) % 2 else 1
    return c("sin")(times(rest * sign, PI)) if rest else math.copysign(0, x)


def cospi(x):
    if not math.isfinite(x):
        return NAN
    rest = c("fma")(-1, abs(math.remainder(x, 2)), 0.5)
    return c("sin")(times(rest, PI))


def powr(x, y):
    undefined = x < 0 or (x in (0, INF) and y == 0) or (x == 1 and math.isinf(y))
    return NAN if undefined or math.isnan(x) or math.isnan(y) else c("pow")(abs(x), y)


def rootn(x, n):
    if n == 0 or (x < 0 and n % 2 == 0):
        return NAN
    root = c("pow")(abs(x), over(1, n))
    return c("copysign")(root, x) if n % 2 else root


def exactly(operation):
    """Rounds once what the operation gives on fractions. Floats give the special cases."""

    def rounded(kind, *values):
        plain = operation(*values)
        if not all(map(math.isfinite, values)):
            return plain
        exact = operation(*map(Fraction, values))
        return kind.round(exact) if exact else plain if plain == 0 else 0.0

    return rounded


def fma(kind, a, b, addend):
    if math.isfinite(a) and math.isfinite(b) and not math.isfinite(addend):
        return addend
    return exactly(lambda x, y, z: x * y + z)(kind, a, b, addend)


def ldexp(kind, x, n):
    if x == 0 or not math.isfinite(x):
        return x
    return kind.round(Fraction(x) * Fraction(2) ** max(min(n, 2200), -2200))


def nextafter(kind, x, y):
    if math.isnan(x) or math.isnan(y) or x == y:
        return x + y if x != y else y
    if math.isinf(x):
        return math.copysign(kind.largest, x)
    nudge = Fraction(1 if y > x else -1, 2**1100)
    return kind.round(Fraction(x) + nudge, "rtp" if y > x else "rtn")


def fract(kind, x):
    if x == 0 or not math.isfinite(x):
        return (NAN if math.isnan(x) else math.copysign(0, x)), x
    part = kind.round(Fraction(x) - math.floor(x))
    return min(part, 1 - 2.0**-kind.precision), float(math.floor(x))


def remquo(x, y):
    rest = c("remainder")(x, y).value
    if math.isnan(rest) or math.isinf(y):
        return rest, 0
    quotient = round(Fraction(x) / Fraction(y))
    return rest, abs(quotient) % 128 * (-1 if quotient < 0 else 1)


def ilogb(x):
    if x == 0:
        return INT.low
    return math.frexp(x)[1] - 1 if math.isfinite(x) else INT.high


def lgamma_r(x):
    if not math.isfinite(x):
        return c("lgamma")(x), None
    is_pole = x <= 0 and x == math.floor(x)
    return c("lgamma")(x), 0 if is_pole else -1 if x < 0 and math.floor(x) % 2 else 1


def by_size(pick, tie):
    return lambda x, y: pick(x, y, key=abs) if abs(x) < abs(y) or abs(x) > abs(y) else tie(x, y)


def hypot(*lanes):
    total = 0.0
    for lane in lanes:
        total = c("fma")(lane, lane, total)
    return c("sqrt")(total)


@dataclass
class Function:
    name: str
    ulps: float  # OpenCL's bound for float.
    exact: object = None  # The C function of that name, by default.
    shape: str = "f"  # A letter for each argument: f for a float and i for an int.
    span: float = 4  # Arguments up to this size get extra attention.
    results: str = "f"
    body: str = ""
    typed: bool = False  # Whether `exact` takes the type first.
    signed_zero: bool = True
    double_ulps: float = None
    half_ulps: float = None
    floor: float = 0  # Below this size, the error is absolute.

    def bound(self, kind):
        if kind is HALF:
            return self.half_ulps or min(self.ulps, 4 if self.ulps >= 16 else 2)
        return self.ulps if kind is FLOAT else self.double_ulps or self.ulps

    def statement(self):
        arguments = list("abcd"[: len(self.shape)]) + ["&s"] * (len(self.results) - 1)
        return self.body or f"r = {self.name}({', '.join(arguments)});"

    def evaluate(self, kind, row):
        value = (self.exact or c(self.name))(*([kind] if self.typed else []), *row)
        return value if isinstance(value, tuple) else (value,)


def half_turns(name):
    return lambda *values: over(c(name)(*values), PI)


F = Function
FUNCTIONS = [
    F("divide", 2.5, over, "ff", body="r = a / b;", double_ulps=0.501, half_ulps=1),
    F("acos", 4, span=1),
    F("acosh", 4),
    F("acospi", 5, half_turns("acos"), span=1),
    F("asin", 4, span=1),
    F("asinh", 4),
    F("asinpi", 5, half_turns("asin"), span=1),
    F("atan", 5),
    F("atan2", 6, shape="ff"),
    F("atan2pi", 6, half_turns("atan2"), "ff"),
    F("atanh", 5, span=1),
    F("atanpi", 5, half_turns("atan")),
    F("cbrt", 2),
    F("cos", 4, span=2000),
    F("cosh", 4, span=720),
    F("cospi", 4, cospi),
    F("erf", 16),
    F("erfc", 16, span=28),
    F("exp", 3, span=750),
    F("exp10", 3, span=330),
    F("exp2", 3, span=1080),
    F("expm1", 3, span=720),
    F("hypot", 4, shape="ff"),
    # OpenCL sets no bound for these two.
    F("lgamma", 64, span=40, floor=1),
    F("lgamma_r", 64, lgamma_r, span=40, results="fi", floor=1),
    F("log", 3),
    F("log10", 3),
    F("log1p", 2),
    F("log2", 3),
    F("pow", 16, shape="ff"),
    F("pown", 16, c("pow"), "fi"),
    F("powr", 16, powr, "ff"),
    F("rootn", 16, rootn, "fi"),
    F("rsqrt", 2, lambda x: over(1, c("sqrt")(x)), half_ulps=1),
    F("sin", 4, span=2000),
    F("sincos", 4, lambda x: (c("sin")(x), c("cos")(x)), span=2000, results="ff"),
    F("sinh", 4, span=720),
    F("sinpi", 4, sinpi),
    F("sqrt", 3, double_ulps=0.5, half_ulps=0.5),
    F("tan", 5, span=2000),
    F("tanh", 5, span=25),
    F("tanpi", 6, lambda x: over(sinpi(x), cospi(x))),
    F("tgamma", 16, span=190),
    *(F(name, 0) for name in ("ceil", "fabs", "floor", "logb", "rint", "round", "trunc")),
    *(F(name, 0, shape="ff") for name in ("fmod", "remainder")),
    *(F(name, 0, shape="ff", signed_zero=False) for name in ("fmax", "fmin")),
    F("maxmag", 0, by_size(max, c("fmax")), "ff", signed_zero=False),
    F("minmag", 0, by_size(min, c("fmin")), "ff", signed_zero=False),
    F(
        "fdim",
        0,
        lambda kind, x, y: 0.0 if x <= y else kind.nearest(x - y),
        "ff",
        typed=True,
    ),
    F("fma", 0, fma, "fff", typed=True),
    F("fract", 0, fract, results="ff", typed=True),
    F("frexp", 0, math.frexp, results="fi"),
    F("ilogb", 0, ilogb, results="i"),
    F("ldexp", 0, ldexp, "fi", typed=True),
    F("modf", 0, math.modf, results="ff"),
    F("nextafter", 0, nextafter, "ff", typed=True),
    F("remquo", 0, remquo, "ff", results="fi"),
    F("length", 4.25, hypot, "fff", body="r = length((REAL3)(a, b, c));"),
]

ROUNDED = [
    F("divide", 0.5, over, "ff", body="r = a / b;"),
    F("sqrt", 0.5),
]
