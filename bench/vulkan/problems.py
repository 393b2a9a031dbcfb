"""Seeded inputs for each kernel, and the results that it must give.

Every kernel takes its input buffers, then one output buffer, then its values.
The sizes keep loops far below the 65,535 iterations at which lavapipe ends one.
"""

import hashlib
import struct
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from operator import mul
from random import Random

GROUP = 256


@dataclass
class Problem:
    global_size: list[int]
    local_size: list[int]
    inputs: list[bytes]
    values: list[int | float]
    expected: Sequence[int] | Sequence[float]


def pack(numbers: Sequence[int | float]) -> bytes:
    """32 bits a number; the first one says whether they are floats."""
    return struct.pack(layout(numbers), *numbers)


def layout(numbers: Sequence[int | float]) -> str:
    return f"<{len(numbers)}{'f' if isinstance(numbers[0], float) else 'I'}"


def floats(random: Random, count: int) -> list[float]:
    """Between -1 and 1, and exact in single precision."""
    return [byte / 128 - 1 for byte in random.randbytes(count)]


def dot(left: Iterable[float], right: Iterable[float]) -> float:
    return float(sum(map(mul, left, right)))


def gemm(random: Random) -> Problem:
    n = 128
    a, b = floats(random, n * n), floats(random, n * n)
    rows, columns = (
        [a[i * n : i * n + n] for i in range(n)],
        [b[i::n] for i in range(n)],
    )
    expected = [dot(row, column) for row in rows for column in columns]
    return Problem([n, n], [16, 16], [pack(a), pack(b)], [n], expected)


def reduce(random: Random) -> Problem:
    n, items = 1 << 19, 128 * GROUP
    data = floats(random, n)
    shares = [sum(data[item::items]) for item in range(items)]
    expected = [sum(shares[at : at + GROUP]) for at in range(0, items, GROUP)]
    return Problem([items], [GROUP], [pack(data)], [n], expected)


def by_group(data: list[int], work: Callable[[list[int]], Iterable[int]]) -> Problem:
    expected = [x for at in range(0, len(data), GROUP) for x in work(data[at : at + GROUP])]
    return Problem([len(data)], [GROUP], [pack(data)], [], expected)


def scan(random: Random) -> Problem:
    return by_group(list(random.randbytes(1 << 16)), accumulate)


def bitonic(random: Random) -> Problem:
    return by_group([random.getrandbits(32) for _ in range(1 << 14)], sorted)


def stencil(random: Random) -> Problem:
    n, rate = 512, 0.125
    grid = floats(random, n * n)
    expected = grid.copy()
    for at in (y * n + x for y in range(1, n - 1) for x in range(1, n - 1)):
        around = grid[at - 1] + grid[at + 1] + grid[at - n] + grid[at + n]
        expected[at] += rate * (around - 4 * grid[at])
    return Problem([n, n], [16, 16], [pack(grid)], [n, n, rate], expected)


def histogram(random: Random) -> Problem:
    data = random.randbytes(1 << 19)
    counts = Counter(data)
    return Problem([32 * GROUP], [GROUP], [data], [len(data)], [counts[x] for x in range(256)])


def nbody(random: Random) -> Problem:
    n, softening = 768, 0.25
    data = floats(random, 4 * n)
    bodies = [data[at : at + 4] for at in range(0, len(data), 4)]
    expected = []
    for x, y, z, _ in bodies:
        pull_x = pull_y = pull_z = 0.0
        for other_x, other_y, other_z, mass in bodies:
            dx, dy, dz = other_x - x, other_y - y, other_z - z
            scale = mass * (dx * dx + dy * dy + dz * dz + softening) ** -1.5
            pull_x, pull_y, pull_z = (
                pull_x + dx * scale,
                pull_y + dy * scale,
                pull_z + dz * scale,
            )
        expected += [pull_x, pull_y, pull_z, 0.0]
    return Problem([n], [64], [pack(data)], [n, softening], expected)


def sha256(random: Random) -> Problem:
    count, length = 8192, 55
    messages = [random.randbytes(length) for _ in range(count)]
    padded = b"".join(message + b"\x80" + (8 * length).to_bytes(8, "big") for message in messages)
    digests = b"".join(hashlib.sha256(message).digest() for message in messages)
    blocks = pack(struct.unpack(f">{16 * count}I", padded))
    return Problem([count], [64], [blocks], [], struct.unpack(f">{8 * count}I", digests))


def qdot(random: Random) -> Problem:
    rows, blocks = 2048, 32
    vector = floats(random, 32 * blocks)
    matrix, expected = bytearray(), []
    for _ in range(rows):
        total = 0.0
        for block, scale in enumerate(floats(random, blocks)):
            packed = random.randbytes(16)
            matrix += pack([scale]) + packed
            weights = [(byte >> shift & 15) - 8 for shift in (0, 4) for byte in packed]
            total += scale * dot(weights, vector[32 * block : 32 * block + 32])
        expected.append(total)
    return Problem([rows], [64], [bytes(matrix), pack(vector)], [blocks], expected)


def spmv(random: Random) -> Problem:
    n = 1 << 14
    starts = list(accumulate((random.randrange(32) for _ in range(n)), initial=0))
    columns = random.choices(range(n), k=starts[-1])
    values, vector = floats(random, len(columns)), floats(random, n)
    picked = [vector[column] for column in columns]
    expected = [dot(values[start:end], picked[start:end]) for start, end in pairwise(starts)]
    inputs = [pack(starts), pack(columns), pack(values), pack(vector)]
    return Problem([n], [64], inputs, [], expected)


PROBLEMS: dict[str, Callable[[Random], Problem]] = {
    make.__name__: make
    for make in (
        gemm,
        reduce,
        scan,
        stencil,
        histogram,
        nbody,
        sha256,
        qdot,
        spmv,
        bitonic,
    )
}
