; pipeline: function(sroa)
; verdict: miscompile
; impact: theoretical
; input: --entry f poison
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/109240
; variant-of: sroa-byte-into-poison-integer

define i16 @f(i8 %a1) {
entry:
  %v1 = alloca i64, align 4
  call void @llvm.memset.p0.i64(ptr %v1, i8 %a1, i64 4, i1 false)
  %v2 = getelementptr i8, ptr %v1, i64 3
  store i8 0, ptr %v2, align 1
  %v3 = load i16, ptr %v2, align 1
  ret i16 %v3
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
