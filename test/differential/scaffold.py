"""What surrounds the random statements of a kernel: its memory, helpers and checksum.

Every pointer names a region of 64 bytes that belongs to one work-item, so any aligned access at an
offset below 64 is in bounds and free of races.
"""

import random
import re

GROUP, GROUPS = 20, 2  # Work-items in a group, which leaves a thread partly filled; groups
WORDS = 36  # Of `out` for each work-item: two regions and the checksum
INPUT = random.Random(0).randbytes(1024)
N = 0x051CA387  # The argument `n`. Its low bits count loops; (N >> 3 & 31) is 16

# For each address space: the address of a region, and the declaration that it needs.
REGIONS = {
    "global": {"(out + id * 36)": "", "(out + id * 36 + 16)": "", "(same + id * 36)": ""},
    "local": {
        "(tile + lid * 16)": f"local uint tile[{GROUP} * 16]",
        "(wide + lid * 4)": f"local uint4 wide[{GROUP} * 4]",
        "(narrow + lid * 64)": f"local uchar narrow[{GROUP} * 64]",
        "(lent + lid * 4)": "",
    },
    "private": {
        "words": "uint words[16]",
        "bytes": "uchar bytes[64]",
        "grid": "short grid[4][8]",
        "longs": "ulong longs[8]",
        "quads": "float4 quads[4]",
        "records": "Record records[4]",
        "nest.inner": "struct { uint pad[4]; ushort inner[32]; } nest",
    },
    "constant": {"table": "", "(table + 16)": "", "fixed": ""},
}

PRELUDE = """
typedef struct { char tag; uchar flag; short part; uint word; long value; } Record;
typedef struct __attribute__((packed)) { char tag; uint word; short part; long value; } Packed;
#define ALIGNED __attribute__((aligned(16)))
#define NOINLINE static __attribute__((noinline))
#if __OPENCL_C_VERSION__ >= 200
#define EITHER(T, c, p, q, use) { T *at = (c) ? (T *)(p) : (T *)(q); use; }
#define PAD 0
#else // The reference has no generic pointers, nor addresses in constant initialisers.
#define PAD id
#define EITHER(T, c, p, q, use) if (c) { typeof(p) at = p; use; } else { typeof(q) at = q; use; }
#define typeof __typeof__
#endif
constant uint table[32] ALIGNED = {%s};
NOINLINE uint stir(uint x, ulong y) { return x > y ? x * 33 : x ^ (uint)(y >> 9); }
NOINLINE Record turn(Record r, uint by) { r.part ^= r.tag; if (by & 1) r.word += by; return r; }
NOINLINE uint walk(private uint *p, uint by) {
  do { if (p[by & 15] & 1) return by; p[by & 15] ^= by; } while (++by & 3);
  return p[0];
}
static void bump(private uint *p, uint by) { p[by & 15] += by; }
static global uchar *first(global uchar *p, global uchar *q, uint by) {
  for (uint i = 0; i < (by & 3); ++i) if (p[i] & 1) return p;
  return q;
}
""" % ", ".join(f"{random.Random(n).getrandbits(32)}u" for n in range(32))


def kernel_text(name, body, variables, regions, words):
    """Declares only what the body names, so that kernels are small and shrink well.

    `variables` gives a type and a first value for each name. `words` is an expression worth 16.
    """

    def named(word, text):
        return re.search(rf"\b{word}\b", text)

    pointers = []
    for space, addresses in regions.items():
        one, other = (f"({space} uchar *){addresses[n]}" for n in (0, -1))
        if named(f"{space}[01]", body):
            pointers.append(f"{space} uchar *{space}0 = {one}, *{space}1 = {other};")
        if named(f"{space}s", body):
            members = f"int pad; {space} uchar *at[2];"
            pointers.append(f"struct {{ {members} }} {space}s = {{PAD, {{{other}, {one}}}}};")
    body = "\n".join([*pointers, body])

    before, after = [], []
    for space, addresses in regions.items():
        for address in addresses:
            if space in ("global", "constant") or not named(address.strip("(").split()[0], body):
                continue
            if declaration := REGIONS[space][address]:
                before.append(f"{declaration} ALIGNED;")
            word, each = f"(({space} uint *){address})[i]", f"for (uint i = 0; i < {words}; ++i)"
            before.append(f"{each} {word} = (id + i + {len(before)}) * n;")
            after.append(f"{each} sum = sum * 31 + {word};")
    if named("mail", body):
        before.append(f"local uint mail[{GROUP}];")
    for variable, (declaration, parts) in variables.items():
        if named(variable, body):
            before.append(declaration)
            after += [f"sum = sum * 31 + (uint)({part});" for part in parts]

    return "\n".join(
        [
            f"kernel void {name}(global uint *out, global uint *same, global const uint *in, uint n,",
            "    constant uint *fixed, local uint4 *lent, Record given) {",
            "uint id = get_global_id(0), lid = get_local_id(0), fuel = 0, sum = 0;",
            *before,
            body,
            *after,
            "out[id * 36 + 32] = sum;\n}\n",
        ]
    )


def launch(name):
    out = {"buffer": 4 * WORDS * GROUP * GROUPS, "input": "old", "output": f"{name}.out"}
    value = {"value": N.to_bytes(4, "little").hex()}
    data, given = {"buffer": len(INPUT), "input": "in"}, {"value": INPUT[-16:].hex()}
    args = [out, {"same": 0}, data, value, data, {"local": 64 * GROUP}, given]
    return {"kernel": name, "global": [GROUP * GROUPS], "local": [GROUP], "args": args}


FILES = {"in": INPUT, "old": random.Random(1).randbytes(4 * WORDS * GROUP * GROUPS)}
