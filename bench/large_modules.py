"""Modules of a given size on which to time passes, in shapes that expose quadratic behaviour.

A function is a chain of pieces. Each piece takes the running value `%IN`, gives `%OUT`, and has work for some
of the passes. `#` stands for the piece's number, and `K` for a random constant.
"""

import random
import re
from collections.abc import Callable

PRELUDE = """target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
@limit = internal global i32 100
@handler = global ptr @clamp
declare void @observe(i32)
define internal i32 @clamp(i32 %x, i32 %mode) {
  %plain = icmp eq i32 %mode, 0
  br i1 %plain, label %keep, label %cut
keep:
  ret i32 %x
cut:
  %low = and i32 %x, 255
  ret i32 %low
}
"""

DIAMOND = """  %c# = icmp slt i32 %IN, K
  %late# = mul i32 %IN, K
  br i1 %c#, label %then#, label %join#
then#:
  %t# = add nsw i32 %late#, K
  br label %forward#
forward#:
  br label %join#
join#:
  %m# = phi i32 [ %t#, %forward# ], [ %IN, %piece# ]
  %OUT = select i1 %c#, i32 %m#, i32 %n
"""
LOOP = """  %after# = xor i32 %IN, K
  br label %head#
head#:
  %i# = phi i32 [ 0, %piece# ], [ %next#, %body# ]
  %sum# = phi i32 [ %IN, %piece# ], [ %new#, %body# ]
  %go# = icmp slt i32 %i#, %n
  br i1 %go#, label %body#, label %exit#
body#:
  %fixed# = mul i32 %n, K
  %at# = getelementptr inbounds i32, ptr %p, i32 %i#
  %item# = load i32, ptr %at#
  %term# = xor i32 %item#, %fixed#
  %new# = add i32 %sum#, %term#
  %next# = add nsw i32 %i#, 1
  br label %head#
exit#:
  %OUT = add i32 %sum#, %after#
"""
CONSTANTS = """  %a# = add i32 K, K
  %bound# = load i32, ptr @limit
  %dead# = sub i32 %IN, %bound#
  %c# = icmp sgt i32 %a#, -1
  br i1 %c#, label %join#, label %never#
never#:
  call void @observe(i32 %a#)
  br label %join#
join#:
  %m# = phi i32 [ %a#, %piece# ], [ %IN, %never# ]
  %OUT = add i32 %m#, %IN
"""
AGGREGATE = """  %pair# = alloca { i32, i32 }
  %second# = getelementptr inbounds i8, ptr %pair#, i64 4
  store i32 %IN, ptr %pair#
  store i32 K, ptr %second#
  %c# = icmp ugt i32 %IN, K
  br i1 %c#, label %then#, label %join#
then#:
  store i32 %n, ptr %second#
  br label %join#
join#:
  %x# = load i32, ptr %pair#
  %y# = load i32, ptr %second#
  %OUT = sub i32 %x#, %y#
"""
CALLS = """  %r# = call i32 @clamp(i32 %IN, i32 1)
  call void @observe(i32 %r#)
  %OUT = add i32 %r#, K
"""
CASTS = """  %address# = ptrtoint ptr %p to i64
  %field# = getelementptr i8, ptr %p, i64 K
  br label %use#
use#:
  %again# = inttoptr i64 %address# to ptr
  %lanes# = load <4 x i32>, ptr %again#
  %scaled# = mul <4 x i32> %lanes#, <i32 K, i32 K, i32 K, i32 K>
  store <4 x i32> %scaled#, ptr %field#
  %OUT = xor i32 %IN, K
"""
PIECES = [DIAMOND, LOOP, CONSTANTS, AGGREGATE, CALLS, CASTS]


def size(text: str) -> int:
    return text.count("\n  ")


def function(name: str, instructions: int, choices: random.Random) -> str:
    entry: list[str] = []
    body: list[str] = []
    number = 0
    while len(body) < instructions:
        piece = f"  br label %piece#\npiece#:\n{choices.choice(PIECES)}"
        piece = piece.replace("%IN", f"%v{number}").replace("%OUT", f"%v{number + 1}").replace("#", f".{number}")
        for line in re.sub("K", lambda _: str(choices.randrange(1, 1000)), piece).splitlines():
            if "alloca" in line:
                entry.append(line)
            elif line.endswith(":"):
                body[-1] += f"\n{line}"
            else:
                body.append(line)
        number += 1
    head = f"define i32 @{name}(i32 %v0, i32 %n, ptr %p) {{"
    return "\n".join([head, *entry, *body, f"  ret i32 %v{number}", "}\n"])


def repeat(instructions: int, make: Callable[[int], str]) -> str:
    parts = [PRELUDE]
    while instructions > 0:
        parts.append(make(len(parts)))
        instructions -= size(parts[-1])
    return "".join(parts)


def program(instructions: int) -> str:
    """Different functions of about 200 instructions."""
    return repeat(instructions, lambda number: function(f"f{number}", 200, random.Random(number)))


def program_with_wrapping_sum(instructions: int) -> str:
    """The same, and in the middle a function with a sum whose range wraps."""
    text = program(instructions)
    middle = text.index("define", len(text) // 2)
    return f"""{text[:middle]}define i32 @wraps(i32 %x) {{
  %half = lshr i32 %x, 1
  %sum = add i32 %half, 2000000000
  %wraps = icmp slt i32 %sum, 0
  %mode = zext i1 %wraps to i32
  %result = call i32 @clamp(i32 %x, i32 %mode)
  ret i32 %result
}}
{text[middle:]}"""


def one_function(instructions: int) -> str:
    return PRELUDE + function("f", instructions, random.Random(1))


def similar_functions(instructions: int) -> str:
    """Small functions of one structure. They come in equal pairs; the pairs differ in their last constant."""
    model = function("NAME", 14, random.Random(7))

    def twin(number: int) -> str:
        ending = rf"  %last = add i32 \1, {number // 2}\n  ret i32 %last"
        return re.sub(r"  ret i32 (\S+)", ending, model).replace("NAME", f"f{number}")

    return repeat(instructions, twin)


def large_switch(instructions: int) -> str:
    """One switch in a loop. A quarter of its edges are critical, and all meet in one phi."""
    cases, blocks, entries = [], [], []
    for case in range(instructions * 4 // 9):
        cases.append(f"    i32 {case}, label %{f'case{case}' if case % 4 else 'join'}\n")
        if case % 4:
            blocks.append(f"case{case}:\n  %a{case} = mul i32 %n, {case}\n")
            blocks.append(f"  %b{case} = xor i32 %a{case}, %state\n  br label %join\n")
        entries.append(f"[ %b{case}, %case{case} ]" if case % 4 else "[ %n, %dispatch ]")
    return f"""{PRELUDE}define i32 @f(i32 %start, i32 %n) {{
entry:
  br label %dispatch
dispatch:
  %state = phi i32 [ %start, %entry ], [ %next, %join ]
  switch i32 %state, label %exit [
{"".join(cases)}  ]
{"".join(blocks)}join:
  %next = phi i32 {", ".join(entries)}
  br label %dispatch
exit:
  ret i32 %state
}}
"""


SHAPES = {"program": program, "one-function": one_function, "similar": similar_functions, "switch": large_switch}
MODULES = {**SHAPES, "one-fault": program_with_wrapping_sum}
