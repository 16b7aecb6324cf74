; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: native
; input: --entry kernel A --object A=256:0x0,0x0,0x0,0x0,0x3d703d8
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/215690
; variant-of: loop-load-elim-wrapping-index

define void @kernel(ptr %a1) {
entry:
  %v1 = add i32 80, 0
  br label %b1

b1:
  %v2 = phi i8 [ %v9, %b1 ], [ 1, %entry ]
  %v3 = zext i8 %v2 to i64
  %v4 = getelementptr i16, ptr %a1, i64 %v3
  %v5 = and i8 %v2, 15
  %v6 = zext i8 %v5 to i64
  %v7 = getelementptr i16, ptr %a1, i64 %v6
  %v8 = load i16, ptr %v7, align 2
  store i16 %v8, ptr %v4, align 2
  %v9 = add i8 %v2, 1
  %v10 = sext i8 %v9 to i32
  %v11 = icmp eq i32 %v1, %v10
  br i1 %v11, label %b2, label %b1

b2:
  ret void
}
