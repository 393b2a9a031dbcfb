"""Wraps hand-written vISA in a zebin: zebin.py TARGET TEST OUTPUT.

In TEST, a line `.kernel NAME` starts the body of a kernel and a blank line ends it.
Every kernel is SIMD8 (SIMD16 on xe-hpc) and takes a buffer and two values, `x` and `y`, of up to
32 bytes. The first 32 bytes of `z`, which starts as zeros, are stored to the buffer at the end.
The variables x, y, z, t and u have a view for each type, such as `x_f`; t and u start unwritten.
The buffer is also surface 0, and there are 256 bytes each of local memory and scratch.
"""

import re
import struct
import sys
from pathlib import Path

# Product id, register bytes and SIMD width.
TARGETS = {
    "gen9": (18, 32, 8),
    "gen12": (29, 32, 8),
    "xe-hpg": (1270, 32, 8),
    "xe-hpc": (1271, 64, 16),
    "unknown": (9999, 32, 8),
}
TYPE_BYTES = {
    "ub": 1,
    "b": 1,
    "uw": 2,
    "w": 2,
    "hf": 2,
    "bf": 2,
    "ud": 4,
    "d": 4,
    "f": 4,
}
TYPE_BYTES |= {"uq": 8, "q": 8, "df": 8}
VARIABLE_BYTES = 256


def visa(name, body, grf, simd):
    lines = [".version 4.1", f'.kernel "{name}"']
    for variable in "xyztu":
        lines.append(f".decl {variable} v_type=G type=ub num_elts={VARIABLE_BYTES} align=GRF")
        lines += [
            f".decl {variable}_{type} v_type=G type={type} num_elts={VARIABLE_BYTES // size}"
            f" alias=<{variable}, 0>"
            for type, size in TYPE_BYTES.items()
        ]
    return (
        "\n".join(lines)
        + f"""
.decl id v_type=G type=uw num_elts=16 align=GRF
.decl out v_type=G type=uq num_elts=1 align=qword
.decl P v_type=P num_elts={simd}
.decl Q v_type=P num_elts={simd}
.decl A v_type=A num_elts=16
.decl T6 v_type=T num_elts=1
.input id offset={grf} size=32
.input x offset={4 * grf} size=32
.input y offset={4 * grf + 32} size=32
.input out offset={4 * grf + 64} size=8
.kernel_attr SimdSize={simd}
.kernel_attr PerThreadInputSize={3 * grf}
.kernel_attr SpillMemOffset=256
.function "main"
main:
or (M1_NM, 1) %cr0(0,0)<1> %cr0(0,0)<0;1,0> 0x4c0:ud
mov (M1_NM, 8) z_d(0,0)<1> 0x0:d
movs (M1_NM, 1) T6(0) 0x0:ud
{body}
"""
    )


def with_ending(body):
    main, separator, subroutines = body.partition(".function")
    ending = "svm_block_st (2) out(0,0)<0;1,0> z.0\nret (M1, 1)\n"
    return f"{main}\n{ending}{separator}{subroutines}"


def kernel_info(name, grf, simd):
    return f"""
  - name: {name}
    execution_env: {{simd_size: {simd}, slm_size: 256, barrier_count: 1}}
    payload_arguments:
      - {{arg_type: arg_bypointer, offset: 64, size: 8, arg_index: 0, addrmode: stateless}}
      - {{arg_type: arg_byvalue, offset: 0, size: 32, arg_index: 1}}
      - {{arg_type: arg_byvalue, offset: 32, size: 32, arg_index: 2}}
    per_thread_payload_arguments: [{{arg_type: local_id, offset: 0, size: {3 * grf}}}]
    binding_table_indices: [{{bti_value: 0, arg_index: 0}}]
    per_thread_memory_buffers: [{{type: scratch, usage: single_space, size: 1024}}]"""


def elf(sections):
    """Takes a name, a type and contents for each section."""
    names = b"\0" + b"".join(name.encode() + b"\0" for name, _, _ in sections) + b".strtab\0"
    data, table = b"", bytes(64)
    for name, type, contents in [*sections, (".strtab", 3, names)]:
        at = names.index(b"\0" + name.encode() + b"\0") + 1
        table += struct.pack("<II16xQQ24x", at, type, 64 + len(data), len(contents))
        data += contents + bytes(-len(contents) % 8)
    count = len(table) // 64
    header = struct.pack("<HHI16xQ4xH4xHHH", 1, 205, 1, 64 + len(data), 64, 64, count, count - 1)
    return b"\x7fELF\2\1\1" + bytes(9) + header + data + table


def main():
    target, test, output = sys.argv[1:]
    product, grf, simd = TARGETS[target]
    kernels = re.findall(r"^\.kernel (\w+)\n((?:.+\n)*)", Path(test).read_text(), re.MULTILINE)
    info = "version: '1.15'\nkernels:" + "".join(kernel_info(n, grf, simd) for n, _ in kernels)
    sections = [
        (
            ".note.intelgt.compat",
            7,
            struct.pack("<III8sI", 8, 4, 1, b"IntelGT", product),
        ),
        (".ze_info", 0xFF000011, info.encode()),
    ]
    for name, body in kernels:
        text = visa(name, with_ending(body), grf, simd)
        sections.append((f".visaasm.{name}", 0xFF000013, text.encode()))
    Path(output).write_bytes(elf(sections))


main()
