#!/usr/bin/env python3
"""Usage: every_operation.py SEED. Prints a defined program that runs each opcode and intrinsic on each type.

Each operation is a function of its own, which loads its operands from tables and prints a hash of its results.
Operands that would give poison are replaced first, and so is each NaN afterwards.
"""

import random
import sys
from collections.abc import Iterator

ROUNDS = 24
INTEGERS = ["i1", "i8", "i13", "i16", "i32", "i64", "i128", "<4 x i32>", "<8 x i1>", "<3 x i8>"]
FORMATS = {"half": (5, 10), "bfloat": (8, 7), "float": (8, 23), "double": (11, 52), "x86_fp80": (15, 64), "fp128": (15, 112)}
FLOATS = [*FORMATS, "<2 x double>"]
# An operation: the type of its operands %a, %b and %c, that of its result %r, and its instructions.
Operation = tuple[str, str, str]


def element(type_: str) -> str:
    return type_.strip("<>").split()[-1]


def lanes(type_: str) -> int:
    return int(type_[1:].split()[0]) if type_.startswith("<") else 1


def like(type_: str, scalar: str) -> str:
    return type_.replace(element(type_), scalar)


def width(type_: str) -> int:
    return sum(FORMATS[element(type_)]) + 1 if element(type_) in FORMATS else int(element(type_)[1:])


def splat(type_: str, number: int | str) -> str:
    return f"splat ({element(type_)} {number})" if lanes(type_) > 1 else str(number)


def some_bits(scalar: str, source: random.Random) -> int:
    bits = width(scalar)
    if scalar not in FORMATS:
        return source.choice([0, 1, 3, -1, 1 << bits - 1, (1 << bits - 1) - 1, *(source.getrandbits(bits) for _ in range(4))]) % (1 << bits)
    exponent_bits, fraction_bits = FORMATS[scalar]
    top = (1 << exponent_bits) - 1
    exponent = source.choice([0, 1, top - 1, top, *(top // 2 + source.randrange(-3, 9) for _ in range(8))])
    fraction = source.choice([0, 1 << fraction_bits - 2, source.getrandbits(fraction_bits)])
    quiet = 1 << fraction_bits - (2 if scalar == "x86_fp80" else 1)
    fraction |= quiet if exponent == top and fraction % (2 * quiet) else 0
    if scalar == "x86_fp80":
        fraction = fraction % (1 << 63) | (exponent > 0) << 63
    return source.getrandbits(1) << bits - 1 | exponent << fraction_bits | fraction


def intrinsic(name: str, result: str, type_: str, arity: int, extra: str = "") -> Operation:
    return type_, result, f"%r = call {result} @llvm.{name}({', '.join(f'{type_} %{x}' for x in 'abc'[:arity])}{extra})"


def integer_operations(t: str) -> Iterator[Operation]:
    flag = like(t, "i1")
    for name in "add sub mul and or xor".split():
        yield t, t, f"%r = {name} {t} %a, %b"
    for name in "eq ne ult ule ugt uge slt sle sgt sge".split():
        yield t, flag, f"%r = icmp {name} {t} %a, %b"
    yield t, t, f"%p = icmp ult {t} %a, %b\n%s = select {flag} %p, {t} %b, {t} %c\n%r = freeze {t} %s"
    for name in "smin smax umin umax uadd.sat sadd.sat usub.sat ssub.sat clmul".split():
        yield intrinsic(name, t, t, 2)
    for name in "fshl fshr".split():
        yield intrinsic(name, t, t, 3)
    for name in ["ctpop", "bitreverse", *["bswap"] * (width(t) % 16 == 0)]:
        yield intrinsic(name, t, t, 1)
    for name in "abs ctlz cttz".split():
        yield intrinsic(name, t, t, 1, ", i1 false")
    for name in "uadd sadd usub ssub umul smul".split():
        yield t, flag, f"%p = call {{{t}, {flag}}} @llvm.{name}.with.overflow({t} %a, {t} %b)\n%r = extractvalue {{{t}, {flag}}} %p, 1"
    for name in ["zext", "sext"] if width(t) < 40 else ["trunc"]:
        yield t, like(t, "i40"), f"%r = {name} {t} %a to {like(t, 'i40')}"
    for name in ["sitofp", "uitofp"]:
        for scalar in ["float", "double", "x86_fp80", "fp128"] if lanes(t) == 1 else ["float"]:
            yield t, like(t, scalar), f"%r = {name} {t} %a to {like(t, scalar)}"
    if width(t) == 1:
        return
    for name in "scmp ucmp".split():
        yield intrinsic(name, like(t, "i8"), t, 2)
    for name in "udiv sdiv urem srem".split():
        yield t, t, f"%n = add {t} %b, {splat(t, 1)}\n%p = icmp ult {t} %n, {splat(t, 2)}\n%d = select {flag} %p, {t} {splat(t, 3)}, {t} %b\n%r = {name} {t} %a, %d"
    amount = f"%n = urem {t} %b, {splat(t, width(t))}\n"
    for name in "shl lshr ashr".split():
        yield t, t, f"{amount}%r = {name} {t} %a, %n"
    for name in "ushl.sat sshl.sat".split():
        yield t, t, f"{amount}%r = call {t} @llvm.{name}({t} %a, {t} %n)"


def float_operations(t: str) -> Iterator[Operation]:
    # The C library has no such functions for the other formats, or none that LLVM calls.
    has_library = element(t) in ["float", "double", "x86_fp80"]
    for name in ["fadd", "fsub", "fmul", "fdiv", *["frem"] * has_library]:
        yield t, t, f"%r = {name} {t} %a, %b"
    yield t, t, f"%r = fneg {t} %a"
    for name in "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno".split():
        yield t, like(t, "i1"), f"%r = fcmp {name} {t} %a, %b"
    for mask in [3, 0x204, 0x60, 0x90, 0x108, 0x3C]:
        yield intrinsic("is.fpclass", like(t, "i1"), t, 1, f", i32 {mask}")
    for name in ["fptosi.sat", "fptoui.sat"]:
        yield intrinsic(name, like(t, "i32"), t, 1)
    for name in ["fptosi", "fptoui"]:
        wide = like(t, "i64")
        yield t, wide, f"%i = call {like(t, 'i7')} @llvm.{name}.sat({t} %a)\n%p = icmp eq {like(t, 'i7')} %i, {splat(like(t, 'i7'), 2)}\n%x = select {like(t, 'i1')} %p, {t} %a, {t} zeroinitializer\n%r = {name} {t} %x to {wide}"
    for other in ["float", "double"]:
        if other != element(t):
            yield t, like(t, other), f"%r = {'fpext' if width(t) < width(other) else 'fptrunc'} {t} %a to {like(t, other)}"
    yield intrinsic("fabs", t, t, 1)
    yield intrinsic("copysign", t, t, 2)
    for name in "sqrt floor ceil trunc round roundeven rint nearbyint".split() * has_library:
        yield intrinsic(name, t, t, 1)
    if element(t) not in ["float", "double"]:
        return
    yield intrinsic("fma", t, t, 3)
    yield intrinsic("fmuladd", t, t, 3)
    for name in "minimum maximum minimumnum maximumnum".split():
        yield intrinsic(name, t, t, 2)
    for name in ["minnum", "maxnum"]:
        yield t, t, f"%m = call {t} @llvm.{name}({t} %a, {t} %b)\n%r = fadd {t} %m, zeroinitializer"
    if lanes(t) == 1:
        yield intrinsic("ldexp", t, t, 1, ", i32 -130")
        yield t, t, f"%p = call {{{t}, i32}} @llvm.frexp({t} %a)\n%r = extractvalue {{{t}, i32}} %p, 0"
        yield t, t, f"%p = call {{{t}, {t}}} @llvm.modf({t} %a)\n%r = extractvalue {{{t}, {t}}} %p, 0"


def vector_and_memory_operations() -> Iterator[Operation]:
    v, mask = "<4 x i32>", "%m = icmp ult <4 x i32> %a, %b\n%p = alloca <4 x i32>\nstore <4 x i32> %c, ptr %p\n"
    for name in "add mul and or xor smin smax umin umax".split():
        yield intrinsic(f"vector.reduce.{name}", "i32", v, 1)
    for name in "fadd fmul".split():
        yield "<2 x double>", "double", f"%r = call double @llvm.vector.reduce.{name}(double 3.0, <2 x double> %a)"
    yield intrinsic("vector.reverse", v, v, 1)
    yield intrinsic("vector.interleave2", "<8 x i32>", v, 2)
    yield v, "<3 x i32>", f"%r = shufflevector {v} %a, {v} %b, <3 x i32> <i32 7, i32 0, i32 5>"
    yield v, v, f"%e = extractelement {v} %b, i32 1\n%i = and i32 %e, 3\n%x = extractelement {v} %c, i32 %i\n%r = insertelement {v} %a, i32 %x, i32 %i"
    for other in ["<16 x i8>", "<2 x i64>", "i128", "<32 x i4>"]:
        yield v, "i32", f"%x = bitcast {v} %a to {other}\n%y = add {other} %x, %x\n%z = bitcast {other} %y to {v}\n%r = call i32 @llvm.vector.reduce.xor({v} %z)"
    yield v, v, f"{mask}%r = call {v} @llvm.masked.load(ptr align 4 %p, <4 x i1> %m, {v} %a)"
    yield v, v, f"{mask}%r = call {v} @llvm.masked.expandload(ptr %p, <4 x i1> %m, {v} %a)"
    for name in ["store", "compressstore"]:
        yield v, v, f"{mask}call void @llvm.masked.{name}({v} %a, ptr align 4 %p, <4 x i1> %m)\n%r = load {v}, ptr %p"
    gather = f"{mask}%i = and {v} %b, splat (i32 3)\n%q = getelementptr i32, ptr %p, {v} %i\n"
    yield v, v, f"{gather}%r = call {v} @llvm.masked.gather(<4 x ptr> align 4 %q, <4 x i1> %m, {v} %a)"
    yield v, v, f"{gather}call void @llvm.masked.scatter({v} %a, <4 x ptr> align 4 %q, <4 x i1> %m)\n%r = load {v}, ptr %p"
    for call in ["memmove(ptr %q, ptr %p, i64 9, i1 false)", "memcpy(ptr %q, ptr %p, i64 3, i1 false)", "memset(ptr %q, i8 7, i64 5, i1 false)"]:
        yield v, v, f"{mask}%q = getelementptr i8, ptr %p, i64 3\ncall void @llvm.{call}\n%r = load {v}, ptr %p"
    cell = "%p = alloca i32\nstore i32 %a, ptr %p\n"
    for name in "xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat".split():
        yield "i32", "i32", f"{cell}%o = atomicrmw {name} ptr %p, i32 %b seq_cst\n%n = load i32, ptr %p\n%r = sub i32 %n, %o"
    yield "i32", "i32", f"{cell}%o = cmpxchg ptr %p, i32 %b, i32 %c seq_cst seq_cst\n%r = load i32, ptr %p"


def function(number: int, operation: Operation, source: random.Random) -> str:
    type_, result, body = operation
    whole, bits = f"i{width(type_) * lanes(type_)}", f"i{width(result) * lanes(result)}"
    table = ", ".join(f"{whole} {sum(some_bits(element(type_), source) << width(type_) * i for i in range(lanes(type_)))}" for _ in range(ROUNDS + 2))
    loads = "".join(f"%{x}.at = getelementptr {whole}, ptr %row, i64 {i}\n%{x}.bits = load {whole}, ptr %{x}.at\n%{x} = bitcast {whole} %{x}.bits to {type_}\n" for i, x in enumerate("abc"))
    is_float = element(result) in FORMATS
    settle = f"%nan = fcmp uno {result} %r, %r\n%kept = select {like(result, 'i1')} %nan, {result} zeroinitializer, {result} %r" if is_float else f"%kept = freeze {result} %r"
    label = f"{type_}: {' '.join(body.splitlines()[-2:])}"
    return f"""@table{number} = global [{ROUNDS + 2} x {whole}] [{table}]
@label{number} = constant [{len(label) + 1} x i8] c"{label}\\00"
define i384 @operation{number}(i64 %round) {{
%row = getelementptr {whole}, ptr @table{number}, i64 %round
{loads}{body}
{settle}
%bits = bitcast {result} %kept to {bits}
%wide = zext {bits} %bits to i384
ret i384 %wide
}}
"""


def main() -> None:
    source = random.Random(int(sys.argv[1]))
    operations = [*vector_and_memory_operations()]
    operations += [operation for type_ in INTEGERS for operation in integer_operations(type_)]
    operations += [operation for type_ in FLOATS for operation in float_operations(type_)]
    print("".join(function(number, operation, source) for number, operation in enumerate(operations)))
    calls = "".join(f"call void @report(ptr @operation{i}, ptr @label{i})\n" for i in range(len(operations)))
    print(f"""@format = constant [9 x i8] c"%s %llx\\0A\\00"
declare i32 @printf(ptr, ...)
define void @report(ptr %operation, ptr %label) {{
entry:
br label %loop
loop:
%round = phi i64 [0, %entry], [%next, %loop]
%hash = phi i64 [0, %entry], [%mixed, %loop]
%value = call i384 %operation(i64 %round)
%words = bitcast i384 %value to <6 x i64>
%scaled = mul <6 x i64> %words, <i64 1, i64 3, i64 5, i64 7, i64 9, i64 11>
%sum = call i64 @llvm.vector.reduce.add(<6 x i64> %scaled)
%turned = call i64 @llvm.fshl(i64 %hash, i64 %hash, i64 7)
%mixed = add i64 %turned, %sum
%next = add i64 %round, 1
%done = icmp eq i64 %next, {ROUNDS}
br i1 %done, label %exit, label %loop
exit:
call i32 (ptr, ...) @printf(ptr @format, ptr %label, i64 %mixed)
ret void
}}
define i32 @main() {{
{calls}ret i32 0
}}""")


if __name__ == "__main__":
    main()
