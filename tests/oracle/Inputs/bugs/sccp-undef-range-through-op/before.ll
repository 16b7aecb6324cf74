; sccp in LLVM 13 14 15 16: https://github.com/llvm/llvm-project/issues/93096
define i32 @widen(i1 %c, i1 %d) {
entry:
  br i1 %c, label %a, label %join
a:
  br i1 %d, label %b, label %join
b:
  br label %join
join:
  %p = phi i16 [ undef, %entry ], [ 40, %a ], [ 90, %b ]
  %even = and i16 %p, -2
  %s = sext i16 %even to i32
  ret i32 %s
}
