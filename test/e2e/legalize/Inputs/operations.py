"""Prints a program that hashes each operation's results over all pairs of seeded inputs."""

import random

WIDTHS = [1, 4, 8, 16, 24, 32, 33, 64, 65, 128]
PLAIN = "add sub mul and or xor".split()
INTRINSICS = "smin umax sadd.sat ssub.sat uadd.sat usub.sat".split()
CHECKED = "sadd uadd ssub usub smul umul".split()
TESTS = "eq ne ult ule ugt uge slt sle sgt sge".split()


def operations(bits):
    """Yields IR that computes %r from %x, %y and %s, a shift in range, with the type of %r."""
    t = f"i{bits}"
    for op in PLAIN:
        yield f"%r = {op} {t} %x, %y", t
    for test in TESTS:
        yield f"%r = icmp {test} {t} %x, %y", "i1"
    for op in ["shl", "lshr", "ashr"]:
        for count in ["%s", bits // 2, bits - 1]:
            yield f"%r = {op} {t} %x, {count}", t
    for other in [1, 16, 40, 128]:
        for cast in ["zext", "sext"] if other > bits else ["trunc"] * (other < bits):
            yield f"%m = add {t} %x, %y\n%r = {cast} {t} %m to i{other}", f"i{other}"
    yield f"%m = alloca i128\nstore {t} %x, ptr %m\n%r = load {t}, ptr %m", t
    yield (
        f"switch {t} %x, label %b [{t} -1, label %a]\na:\nbr label %b\n"
        f"b:\n%r = phi {t} [%y, %a], [%x, %entry]",
        t,
    )
    if bits == 1:
        return
    for op in ["udiv", "urem", "sdiv", "srem"]:
        yield (
            f"%m = add {t} %y, 1\n%c = icmp ult {t} %m, 2\n"
            f"%d = select i1 %c, {t} 3, {t} %y\n%r = {op} {t} %x, %d",
            t,
        )
    for name in INTRINSICS:
        yield f"%r = call {t} @llvm.{name}.{t}({t} %x, {t} %y)", t
    for name in ["sshl.sat", "ushl.sat"]:
        yield f"%r = call {t} @llvm.{name}.{t}({t} %x, {t} %s)", t
    for name in CHECKED:
        call = f"call {{{t}, i1}} @llvm.{name}.with.overflow.{t}({t} %x, {t} %y)"
        yield f"%m = {call}\n%r = extractvalue {{{t}, i1}} %m, 1", "i1"
    for name in ["fshl", "fshr"]:
        yield f"%r = call {t} @llvm.{name}.{t}({t} %x, {t} %y, {t} %y)", t
    for name in ["ctpop", "bitreverse"] + ["bswap"] * (bits % 16 == 0):
        yield f"%r = call {t} @llvm.{name}.{t}({t} %x)", t
    for name in ["ctlz", "cttz", "abs"]:
        yield f"%r = call {t} @llvm.{name}.{t}({t} %x, i1 false)", t
    if bits % 4 == 0:
        v = f"<4 x i{bits // 4}>"
        yield (
            f"%a = bitcast {t} %x to {v}\n%b = bitcast {t} %y to {v}\n%c = add {v} %a, %b\n"
            f"%d = shufflevector {v} %c, {v} %a, <4 x i32> <i32 3, i32 4, i32 0, i32 1>\n"
            f"%r = bitcast {v} %d to {t}",
            t,
        )
    for real, size in [("float", 32), ("double", 64)]:
        for sign in "su":
            to_real = f"%f = {sign}itofp {t} %x to {real}\n"
            yield to_real + f"%r = bitcast {real} %f to i{size}", f"i{size}"
            call = f"call {t} @llvm.fpto{sign}i.sat.{t}.f{size}({real} %g)"
            yield to_real + f"%g = fmul {real} %f, 1.25\n%r = {call}", t
        if size == bits:
            for classes in [3, 2, 4, 0x198, 0x240, 0x30]:
                call = f"call i1 @llvm.is.fpclass.f{size}({real} %f, i32 {classes})"
                yield f"%f = bitcast {t} %x to {real}\n%r = {call}", "i1"


def inputs():
    rng = random.Random(1)
    edges = [(1 << n) + step for n in (3, 7, 15, 23, 31, 32, 63, 64, 127) for step in (-1, 0)]
    floats = [0x7F800000, 0xFF800000, 0x7FF << 52, (1 << 40) + (1 << 16) + 1]
    noise = [rng.getrandbits(n) for n in (10, 30, 50, 60, 100, 128, 128, 128)]
    return [0, 1, -1, -2, *edges, *floats, *noise]


def resize(name, value, old, new):
    cast = "trunc" if int(old[1:]) > int(new[1:]) else "zext" if old != new else "bitcast"
    return f"{name} = {cast} {old} {value} to {new}"


values = inputs()
print(f"@in = constant [{len(values)} x i128] [{', '.join(f'i128 {v}' for v in values)}]")
print(f"""@format = constant [7 x i8] c"%d %x\\0A\\00"
declare i32 @printf(ptr, ...)
define void @sweep(i32 %number, ptr %operation) {{
entry:
  %out = alloca i128
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %hash = phi <4 x i32> [zeroinitializer, %entry], [%mixed, %loop]
  %row = udiv i32 %i, {len(values)}
  %column = urem i32 %i, {len(values)}
  %x = getelementptr i128, ptr @in, i32 %row
  %y = getelementptr i128, ptr @in, i32 %column
  call void %operation(ptr %x, ptr %y, ptr %out)
  %words = load <4 x i32>, ptr %out, align 4
  %scaled = mul <4 x i32> %hash, <i32 31, i32 37, i32 43, i32 53>
  %mixed = add <4 x i32> %scaled, %words
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, {len(values) ** 2}
  br i1 %more, label %loop, label %done
done:
  %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %mixed)
  call i32 (ptr, ...) @printf(ptr @format, i32 %number, i32 %sum)
  ret void
}}""")
cases = [(bits, *each) for bits in WIDTHS for each in operations(bits)]
for number, (bits, body, result) in enumerate(cases):
    print(f"""define void @op{number}(ptr %px, ptr %py, ptr %out) {{
entry:
%wx = load i128, ptr %px
%wy = load i128, ptr %py
%low = load i32, ptr %py
%count = urem i32 %low, {bits}
{resize("%x", "%wx", "i128", f"i{bits}")}
{resize("%y", "%wy", "i128", f"i{bits}")}
{resize("%s", "%count", "i32", f"i{bits}")}
{body}
{resize("%wr", "%r", result, "i128")}
store i128 %wr, ptr %out
ret void
}}""")
print("define i32 @main() {")
for number in range(len(cases)):
    print(f"call void @sweep(i32 {number}, ptr @op{number})")
print("ret i32 0\n}")
