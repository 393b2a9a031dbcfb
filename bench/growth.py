#!/usr/bin/env python3
"""Compiles kernels of many shapes at a size and at ten times that, and prints how the time grows.

Exits with 1 if a compile fails, or its CPU time grows more than --max-growth times.
"""

import argparse
import random
import resource
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

CPU_SECONDS = 30


def each(count: int, line: str) -> str:
    """In each line, $i is its number, $j the next, and $r a number without pattern."""
    return "".join(
        line.replace("$i", str(i))
        .replace("$j", str(i + 1))
        .replace("$r", f"{random.Random(i).getrandbits(31) | 1}u")
        + "\n"
        for i in range(count)
    )


def kernel(body: str) -> str:
    return (
        "kernel void k(global uint *out, global uint *in, uint n) {\n"
        f"uint id = get_global_id(0), x = in[id];\n{body}\nout[id] = x;\n}}\n"
    )


def lines(line: str, before: str = "", after: str = "") -> Callable[[int], str]:
    return lambda n: kernel(before + each(n, line) + after)


def declared(declaration: str, use: str) -> Callable[[int], str]:
    return lambda n: each(n, declaration) + kernel(each(n, use))


def live(before: str, line: str, after: str) -> Callable[[int], str]:
    """Many variables that are all alive in one place."""
    return lambda n: kernel(
        each(n, "uint v$i = in[id + $i];") + before + each(n, line) + after + each(n, "x += v$i;")
    )


def table(head: str, element: str, read: str) -> Callable[[int], str]:
    return lambda n: f"{head} = {{\n{each(n, element)}}};\n" + kernel(read.replace("$n", str(n)))


LOOP = "for (uint j = 0; j < n; ++j) {\n"
SHAPES: dict[str, tuple[int, Callable[[int], str]]] = {
    "loops": (100, lines("for (uint j = 0; j < n; ++j) x = x * $r + in[j];")),
    "unrolled-loops": (40, lines("for (uint j = 0; j < 8; ++j) x = x * $r + in[j + id];")),
    "unroll-pragma": (
        400,
        lambda n: kernel(f"#pragma unroll\nfor (uint j = 0; j < {n}; ++j) out[j] = x ^= x * j;"),
    ),
    "unroll-count": (
        400,
        lambda n: kernel(f"#pragma unroll {n}\n{LOOP}x = x * 31 + in[j]; }}"),
    ),
    "late-use": (250, lines("if (n == $r) return; out[$i] = id; x = x * $r + id;")),
    "returns": (250, lines("if (x == $r) return; x += in[x & $i];")),
    "breaks": (250, lines("if (x == $r) break; x += in[x & $i];", LOOP, "}")),
    "continues": (250, lines("if (x == $r) continue; x += in[x & $i];", LOOP, "}")),
    "else-ifs": (150, lines("if (x < $r) out[$i] = x * $r; else", after=";")),
    "conjunction": (250, lines("in[id + $i] != $r &&", "if (", "n) x = 0;")),
    "fall-through": (250, lines("case $i: x = x * $r + in[$i];", "switch (n) {", "}")),
    "interpreter": (
        200,
        lines("case $i: x = x * $r + in[$i]; break;", LOOP + "switch (in[j]) {", "}}"),
    ),
    "barriers": (
        200,
        lines("t[id] = x; barrier(1); x += t[id ^ $i]; barrier(1);", "local uint t[4096];"),
    ),
    "atomics": (200, lines("x += atomic_add(out + $i, x);")),
    "byte-stores": (400, lines("p[$i] = x = x * $r + 1;", "global uchar *p = (global uchar *)in;")),
    "loads": (500, lines("x = x * $r + p[$i];", "global uint *p = in + id;")),
    "copies": (400, lines("out[id + $i] = in[id + $i] + x;")),
    "long-divisions": (30, lines("x = upsample(x, $r) / upsample(id, x | 1);")),
    "maths": (20, lines("x = as_uint(pow(sin(as_float(x)), $i.5f));")),
    "vectors": (100, lines("v = v.sfedcba9876543210 * $r + v;", "uint16 v = x;", "x = v.s3;")),
    "printf": (100, lines('printf("$i: %u", x + $r);')),
    "one-array": (200, lines("a[x & 15] = $r; x += a[x >> 28];", "uint a[16] = {0};")),
    "large-array": (300, lines("a[$i] = x = x * $r + 1;", "uint a[4096];", "x = a[x & 255];")),
    "local-arrays": (100, lines("local uint t$i[2]; t$i[id & 1] = x; x += t$i[n & 1];")),
    "live-values": (100, live("", "out[$i] = x *= $r;", "")),
    "loop-phis": (100, live(LOOP, "v$i = v$i * $r + j;", "}")),
    "branching-phis": (60, live(LOOP, "if (v$i & 1) out[$i] = v$i += j;", "}")),
    "functions": (200, declared("static uint f$i(uint x) { return x * $r + 1; }", "x ^= f$i(x);")),
    "subroutines": (
        100,
        declared("__attribute__((noinline)) uint f$i(uint x) { return x * $r; }", "x ^= f$i(x);"),
    ),
    "tables": (200, declared("constant uint t$i[] = {$r, $i, 1, 2};", "x += t$i[x & 3];")),
    "chosen-tables": (
        100,
        lambda n: (
            each(n, "constant uint t$i[] = {$r, $i};")
            + kernel(
                "constant uint *p = t0;\n" + each(n, "if (x == $r) p = t$i;") + "x = p[id & 1];"
            )
        ),
    ),
    "byte-table": (30000, table("constant uchar t[]", "$r & 255,", "x = t[x % $n];")),
    "struct-table": (
        8000,
        table("constant struct { short a; float b; } t[]", "{$i, $r},", "x = t[x % $n].b;"),
    ),
    "private-table": (1000, lambda n: kernel(f"uint t[] = {{{each(n, '$r,')}}}; x = t[x % {n}];")),
    "struct-copy": (
        2000,
        lambda n: (
            f"typedef struct {{ uint a[{n}]; }} S;\n"
            + kernel("S s = *(global S *)in; s.a[x] = 1; *(global S *)out = s;")
        ),
    ),
}


def cpu_seconds(source: str, options: list[str]) -> float | None:
    """None if the compile fails, or runs out of time."""

    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "k.cl").write_text(source)
        start = used()
        command = ["kernelcc", "-w", "k.cl", "-o", "k.bin", *options]
        failed = subprocess.run(command, cwd=folder, preexec_fn=limit).returncode
        return None if failed else used() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--options", default="-target gen12", help="for kernelcc")
    parser.add_argument("--max-growth", type=float, default=15)
    parser.add_argument("shapes", nargs="*", help=f"by default all: {', '.join(SHAPES)}")
    request = parser.parse_args()

    names, failures = request.shapes or list(SHAPES), 0
    for name in names:
        size, source = SHAPES[name]
        small, large = (
            cpu_seconds(source(size * n), shlex.split(request.options)) for n in (1, 10)
        )
        if small is None or large is None:
            passes, detail = False, "doesn't compile"
        else:
            passes = large / small <= request.max_growth
            detail = f"{large / small:4.1f}x, {small:.2f} s to {large:.2f} s"
        failures += not passes
        print(f"{'pass' if passes else 'FAIL'} {name:16} {detail}", flush=True)
    print(f"{len(names) - failures} passed, {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
