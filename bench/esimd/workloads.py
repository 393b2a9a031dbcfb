"""Seeded inputs for each ESIMD kernel, and the results that it must give."""

from collections.abc import Callable
from math import exp
from random import Random

from problems import Problem, dot, floats, pack

THREADS = 64


def launch(inputs: list[bytes], expected: list[int] | list[float], *values: int) -> Problem:
    return Problem([THREADS], [16], inputs, [*values], expected)


def rows(data: list[float]) -> list[list[float]]:
    """One for each thread."""
    length = len(data) // THREADS
    return [data[at : at + length] for at in range(0, len(data), length)]


def vadd(random: Random) -> Problem:
    a, b = floats(random, THREADS * 16), floats(random, THREADS * 16)
    return launch([pack(a), pack(b)], [x + y for x, y in zip(a, b, strict=True)])


def gemv(random: Random) -> Problem:
    matrix, vector = floats(random, THREADS * 512), floats(random, 512)
    return launch([pack(matrix), pack(vector)], [dot(row, vector) for row in rows(matrix)], 512)


def transpose(random: Random) -> Problem:
    data = list(random.randbytes(THREADS * 64))
    expected = [data[i // 64 * 64 + i % 8 * 8 + i // 8 % 8] for i in range(len(data))]
    return launch([pack(data)], expected)


def histogram(random: Random) -> Problem:
    data = random.randbytes(THREADS * 256)
    return launch([data], [data.count(byte) for byte in range(256)])


def lookup(random: Random) -> Problem:
    table, indices = floats(random, 200), list(random.randbytes(THREADS * 32))
    expected = [table[i] if i < len(table) else 0.0 for i in indices]
    return launch([pack(table), pack(indices)], expected, len(table))


def softmax(random: Random) -> Problem:
    data = [8 * x for x in floats(random, THREADS * 128)]
    powers = rows([exp(x) for x in data])
    return launch([pack(data)], [x / sum(row) for row in powers for x in row])


WORKLOADS: dict[str, Callable[[Random], Problem]] = {
    each.__name__: each for each in (vadd, gemv, transpose, histogram, lookup, softmax)
}
