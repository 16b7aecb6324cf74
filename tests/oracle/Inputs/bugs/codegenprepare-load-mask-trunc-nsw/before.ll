; require<profile-summary>,function(codegenprepare) in LLVM 19: https://github.com/llvm/llvm-project/issues/118172
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
define i16 @narrow(ptr %p, ptr %q) {
entry:
  %w = load i64, ptr %p
  %t = trunc nsw i64 %w to i16
  %lo = and i64 %w, 65535
  store i64 %lo, ptr %q
  ret i16 %t
}
