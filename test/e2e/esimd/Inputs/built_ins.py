"""Runs each ESIMD built-in on seeded data, in several shapes, and compares with Python.

Usage: built_ins.py FOLDER PATTERN COMPILER...
Only the cases whose names match the regular expression are run.
"""

import json
import random
import re
import struct
import subprocess
import sys
from pathlib import Path

TYPES = {
    "B": "unsigned char",
    "H": "unsigned short",
    "i": "int",
    "I": "unsigned",
    "Q": "unsigned long",
    "e": "_Float16",
    "f": "float",
}
PRELUDE = """\
#include <sycl/sycl.hpp>
#include <sycl/detail/builtins.hpp>
template <class T, int N> using V = T __attribute__((ext_vector_type(N)));
template <int N, class T> V<T, N> get(T *p) {
  return __kcc_block_load<V<T, N>>((void *)p, 0, sizeof(T));
}
template <class T, class W> void put(T *p, W v) { __kcc_block_store((void *)p, 0, sizeof(T), v); }
#define KERNEL extern "C" SYCL_EXT_ONEAPI_FUNCTION_PROPERTY( \\
    (sycl::ext::oneapi::experimental::nd_range_kernel<1>)) void
"""
rng = random.Random(1)


def numbers(count, low=0, high=200):
    return [rng.randint(low, high) for _ in range(count)]


def mask(count):
    return [rng.choice([0, 1, 256]) for _ in range(count)]


# A case is a body, its buffers as name=(type, values), and what `out` holds afterwards.


def region(whole, part, shape, offset):
    row_stride, width, stride = shape
    data, new = numbers(whole), numbers(part)
    indices = [3 + i // width * row_stride + i % width * stride for i in range(part)]
    written = data[:]
    for index, value in zip(indices, new):
        written[index] = value
    where = f"{offset}, {row_stride}, {width}, {stride}"
    body = f"""auto v = get<{whole}>(out);
      put(part, __kcc_read_region<V<int, {part}>>(v, {where}));
      put(out, __kcc_write_region(v, get<{part}>(in), {where}));
      put(out + {whole}, get<{part}>(part));"""
    buffers = {"out": ("i", data + new), "in": ("i", new), "part": ("i", new), "at": ("i", [3])}
    return body, buffers, written + [data[i] for i in indices]


def indexed(whole, part):
    data, new, active = numbers(whole), numbers(part), mask(part)
    indices = rng.sample(range(whole), part)
    written = data[:]
    for index, value, on in zip(indices, new, active):
        if on:
            written[index] = value
    body = f"""auto v = get<{whole}>(out); auto i = get<{part}>(at);
      put(out + {whole}, __kcc_read_indexed<V<float, {part}>>(v, i));
      put(out, __kcc_write_indexed(v, get<{part}>(in), i, get<{part}>(on)));"""
    buffers = {
        "out": ("f", data + new),
        "in": ("f", new),
        "at": ("H", indices),
        "on": ("H", active),
    }
    return body, buffers, written + [data[i] for i in indices]


def exchange(kind, count, offsets, space):
    """Gathers and then scatters. Inactive lanes have wild offsets."""
    size, total = struct.calcsize(kind), 2 * count
    data, new, active = numbers(total), numbers(count), mask(count)
    indices = rng.sample(range(total), count)
    after, old = data[:], new[:]
    for lane, index in enumerate(indices):
        if active[lane]:
            old[lane], after[index] = data[index], new[lane]
    base = {"global": "(void *)out", "private": "(void *)copy", "local": "0u"}[space]
    body = f"""{TYPES[kind]} copy[{total}]; __kcc_slm_init({total * size});
      __kcc_block_store({base}, 0, {size}, get<{total}>(out));
      auto o = get<{count}>(at); auto m = get<{count}>(on); auto v = get<{count}>(in);
      put(out + {total}, __kcc_gather({base}, o, m, v));
      __kcc_scatter({base}, o, m, v);
      put(out, __kcc_block_load<V<{TYPES[kind]}, {total}>>({base}, 0, {size}));"""
    at = [index * size if on else 1 << 30 for index, on in zip(indices, active)]
    buffers = {"out": (kind, data + new), "in": (kind, new), "at": (offsets, at)}
    return body, buffers | {"on": ("H", active)}, after + old


def atomic(name, kind, update, base):
    count, low = 8, 0 if kind in "IQ" else -9
    data, new, active = numbers(count, low, 9), numbers(count, low, 9), mask(count)
    expected = [value + lane % 2 for lane, value in enumerate(data)]
    after = [update(*lane) if on else lane[0] for *lane, on in zip(data, new, expected, active)]
    size = struct.calcsize(kind)
    body = f"""__kcc_slm_init({count * size}); auto m = get<8>(on); auto v = get<8>(in);
      __kcc_block_store({base}, 0, {size}, get<8>(out));
      auto old = __kcc_atomic({base}, get<8>(at), m, v, get<8>(expected), __kcc_{name});
      put(out, __kcc_block_load<decltype(v)>({base}, 0, {size}));
      __kcc_scatter((void *)(out + 8), get<8>(at), m, old);"""
    buffers = {"out": (kind, data + [0] * count), "in": (kind, new), "expected": (kind, expected)}
    buffers |= {"at": ("I", range(0, count * size, size)), "on": ("H", active)}
    return body, buffers, after + [value if on else 0 for value, on in zip(data, active)]


def float_bits(value):
    return struct.unpack("I", struct.pack("f", value))[0]


# Bits, least value, and encoding, in the order of MatrixElement.
ELEMENTS = {
    "s4": (4, -8, lambda x: x & 15),
    "u4": (4, 0, int),
    "s8": (8, -128, lambda x: x & 255),
    "u8": (8, 240, int),
    "half": (16, -8, lambda x: struct.unpack("H", struct.pack("e", x))[0]),
    "bf16": (16, -8, lambda x: float_bits(x) >> 16),
    "tf32": (32, -8, float_bits),
}


def pack(values, element):
    bits, _, encode = ELEMENTS[element]
    per_word = 32 // bits
    words = [values[i : i + per_word] for i in range(0, len(values), per_word)]
    return [sum(encode(x) << i * bits for i, x in enumerate(word)) for word in words]


def dpas(rows, columns, a_kind, b_kind):
    (a_bits, a_low, _), (b_bits, b_low, _) = ELEMENTS[a_kind], ELEMENTS[b_kind]
    depth = 8 * 32 // max(a_bits, b_bits)
    a = [numbers(depth, a_low, a_low + 15) for _ in range(rows)]
    b = [numbers(depth, b_low, b_low + 15) for _ in range(columns)]
    c = numbers(rows * columns)
    products = [sum(x * y for x, y in zip(row, column)) for row in a for column in b]
    a_words = [word for row in a for word in pack(row, a_kind)]
    b_words = [word for row in zip(*(pack(column, b_kind) for column in b)) for word in row]
    kinds = list(ELEMENTS)
    body = f"""put(out, __kcc_dpas(get<{len(c)}>(out), get<{len(b_words)}>((int *)b),
      get<{len(a_words)}>((int *)a), {rows}, {kinds.index(b_kind)}, {kinds.index(a_kind)}));"""
    buffers = {"out": ("f" if a_bits > 8 else "i", c), "a": ("I", a_words), "b": ("I", b_words)}
    return body, buffers, [x + y for x, y in zip(c, products)]


WIDTH, HEIGHT, PITCH = 64, 6, 80


def surface(kind):
    size = struct.calcsize(kind)
    return f"{WIDTH * size}, {HEIGHT}, {PITCH * size}, at[0], at[1]"


def load_2d(kind, x, y, columns, rows, blocks, layout):
    data = numbers(PITCH * HEIGHT, 1)
    group = [1, rows, 4 // struct.calcsize(kind)][layout]
    places = [
        (x + block * columns + column, y + first + row)
        for block in range(blocks)
        for first in range(0, rows, group)
        for column in range(columns)
        for row in range(group)
    ]
    read = [data[j * PITCH + i] if 0 <= i < WIDTH and 0 <= j < HEIGHT else 0 for i, j in places]
    body = f"""put(out, __kcc_load_2d<V<{TYPES[kind]}, {len(read)}>>(in, {surface(kind)},
      {columns}, {rows}, {blocks}, {layout}));"""
    return body, {"out": (kind, [7] * len(read)), "in": (kind, data), "at": ("i", [x, y])}, read


def store_2d(kind, x, y, columns, rows):
    new, after = numbers(columns * rows, 1), [0] * PITCH * HEIGHT
    for lane, value in enumerate(new):
        i, j = x + lane % columns, y + lane // columns
        if 0 <= i < WIDTH and 0 <= j < HEIGHT:
            after[j * PITCH + i] = value
    body = f"__kcc_store_2d(out, {surface(kind)}, {columns}, {rows}, get<{len(new)}>(in));"
    return body, {"out": (kind, [0] * len(after)), "in": (kind, new), "at": ("i", [x, y])}, after


def cases():
    yield "region_constant", region(24, 6, (8, 3, 2), "3")
    yield "region_small", region(16, 4, (0, 4, 2), "at[0]")
    yield "region_large", region(256, 32, (16, 8, 1), "at[0]")
    yield "indexed_small", indexed(16, 4)
    yield "indexed_large", indexed(64, 16)
    for space in ("global", "local", "private"):
        yield f"exchange_{space}_bytes", exchange("B", 6, "I", space)
        yield f"exchange_{space}_long", exchange("f", 72, "I", space)
    yield "exchange_far", exchange("Q", 4, "Q", "global")
    for name, kind, update in [
        ("add", "Q", lambda old, new, _: old + new),
        ("sub", "i", lambda old, new, _: old - new),
        ("smin", "i", lambda old, new, _: min(old, new)),
        ("umax", "i", lambda old, new, _: max(old, new, key=lambda x: x % 2**32)),
        ("xor", "i", lambda old, new, _: old ^ new),
        ("exchange", "f", lambda old, new, _: new),
        ("compare_exchange", "f", lambda old, new, expected: new if old == expected else old),
        ("fadd", "f", lambda old, new, _: old + new),
        ("fmin", "f", lambda old, new, _: min(old, new)),
        ("fmax", "f", lambda old, new, _: max(old, new)),
    ]:
        base = "0u" if name in ("sub", "compare_exchange", "fmax") else "(void *)out"
        yield f"atomic_{name}", atomic(name, kind, update, base)
    for a, b in [("s4", "u4"), ("s8", "u8"), ("u4", "s8"), ("u8", "s4")]:
        yield f"dpas_{a}_{b}", dpas(2, 16, a, b)
    yield "dpas_half", dpas(8, 16, "half", "half")
    yield "dpas_bf16", dpas(3, 8, "bf16", "bf16")
    yield "dpas_tf32", dpas(2, 16, "tf32", "tf32")
    yield "load_2d_rows", load_2d("H", 40, -1, 16, 4, 2, 0)
    yield "load_2d_transposed", load_2d("f", -2, 1, 4, 8, 1, 1)
    yield "load_2d_packed", load_2d("B", 52, 1, 8, 8, 2, 2)
    yield "store_2d_right", store_2d("e", 56, 4, 16, 4)
    yield "store_2d_left", store_2d("i", -4, -1, 8, 4)


def main():
    folder, pattern, compiler = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]
    folder.mkdir(parents=True, exist_ok=True)
    chosen = [(name, *case) for name, case in cases() if re.search(pattern, name)]
    source, launches = PRELUDE, []
    for name, body, buffers, _ in chosen:
        parameters = ", ".join(f"{TYPES[kind]} *{key}" for key, (kind, _) in buffers.items())
        source += f"KERNEL {name}({parameters}) SYCL_ESIMD_KERNEL {{\n{body}\n}}\n"
        arguments = []
        for key, (kind, values) in buffers.items():
            file = f"{name}.{key}"
            size = (folder / file).write_bytes(struct.pack(f"{len(values)}{kind}", *values))
            arguments.append({"buffer": size, "input": file, "output": f"{file}.after"})
        launches.append({"kernel": name, "global": [1], "local": [1], "args": arguments})
    (folder / "kernels.cpp").write_text(source)
    (folder / "launch.json").write_text(json.dumps({"launches": launches}))
    subprocess.run([*compiler, "kernels.cpp", "-o", "module"], cwd=folder, check=True)
    subprocess.run(["kernelcc-run", "module", "launch.json"], cwd=folder, check=True)

    wrong = []
    for name, _, buffers, expected in chosen:
        data = (folder / f"{name}.out.after").read_bytes()
        actual = [value for (value,) in struct.iter_unpack(buffers["out"][0], data)]
        if actual != expected:
            wrong.append(f"{name}: got {actual}, expected {expected}")
    if wrong or not chosen:
        sys.exit("\n".join(wrong) or "no case matches")


main()
