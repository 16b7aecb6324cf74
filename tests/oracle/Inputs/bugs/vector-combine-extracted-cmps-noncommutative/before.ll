; vector-combine in LLVM 13 14 15 16 19: https://github.com/llvm/llvm-project/issues/114901
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
define i1 @order(<4 x i32> %v) #0 {
entry:
  %a = extractelement <4 x i32> %v, i32 1
  %b = extractelement <4 x i32> %v, i32 2
  %ca = icmp sgt i32 %a, 10
  %cb = icmp sgt i32 %b, 20
  %r = lshr i1 %cb, %ca
  ret i1 %r
}

attributes #0 = { "target-features"="+avx2" }
