; slp-vectorizer in LLVM 22: https://github.com/llvm/llvm-project/issues/180456
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
define void @gain(ptr %in, ptr %out) {
entry:
  %in1 = getelementptr float, ptr %in, i64 1
  %in2 = getelementptr float, ptr %in, i64 2
  %in3 = getelementptr float, ptr %in, i64 3
  %a0 = load i32, ptr %in
  %a1 = load i32, ptr %in1
  %a2 = load i32, ptr %in2
  %a3 = load i32, ptr %in3
  %r0 = and i32 %a0, 12
  %r1 = and i32 %a1, 77
  %r2 = add i32 %a2, 0
  %r3 = and i32 %a3, 6
  %out1 = getelementptr i32, ptr %out, i64 1
  %out2 = getelementptr i32, ptr %out, i64 2
  %out3 = getelementptr i32, ptr %out, i64 3
  store i32 %r0, ptr %out
  store i32 %r1, ptr %out1
  store i32 %r2, ptr %out2
  store i32 %r3, ptr %out3
  ret void
}
