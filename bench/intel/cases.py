"""Inputs and expected results for the kernels that each need one transform."""

import struct
from collections import Counter
from collections.abc import Callable
from random import Random

from problems import Problem, dot, floats, pack

WORD = 0xFFFFFFFF


def systolic(random: Random) -> Problem:
    n = 256
    a, b = floats(random, n * n), floats(random, n * n)
    expected = [dot(a[y * n : y * n + n], b[x::n]) for y in range(n) for x in range(n)]
    halves = [struct.pack(f"<{n * n}e", *matrix) for matrix in (a, b)]
    return Problem([n // 2, n // 16], [16, 1], halves, [n], expected)


def cipher(random: Random) -> Problem:
    keys, blocks = ([random.getrandbits(32) for _ in range(count)] for count in (128, 16))
    expected = []
    for key in keys:
        state = 0
        for block in blocks:
            state ^= block
            for step in range(1, 145):
                state = ((state << 5 | state >> 27) + (key ^ step * 0x9E3779B9)) & WORD
        expected.append(state)
    return Problem([len(keys)], [64], [pack(keys), pack(blocks)], [len(blocks)], expected)


def mode(random: Random) -> Problem:
    items, count = 512, 64
    samples = list(random.randbytes(items * count))
    expected = [max(Counter(x % 16 for x in samples[i::items]).values()) for i in range(items)]
    return Problem([items], [64], [pack(samples)], [count], expected)


def transform(random: Random) -> Problem:
    count = 4096
    matrix, points = floats(random, 16), floats(random, 4 * count)
    expected = [
        dot(matrix[row : row + 4], points[at : at + 4])
        for at in range(0, len(points), 4)
        for row in range(0, 16, 4)
    ]
    return Problem([count], [64], [pack(matrix), pack(points)], [], expected)


def repair(random: Random) -> Problem:
    count, limit = 8192, 2.0
    line = [x * (100 if random.random() < 0.002 else 1) for x in floats(random, count + 4)]
    expected = line[2:-2]
    for at, own in enumerate(line[2:-2]):
        guess = (4 * (line[at + 1] + line[at + 3]) - line[at] - line[at + 4]) / 6
        if abs(own) > limit:
            expected[at] = min(guess, limit) if own > 0 else max(guess, -limit) / 2
    return Problem([count], [64], [pack(line)], [limit], expected)


CASES: dict[str, Callable[[Random], Problem]] = {
    make.__name__: make for make in (systolic, cipher, mode, transform, repair)
}
