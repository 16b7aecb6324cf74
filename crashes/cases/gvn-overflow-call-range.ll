; pipeline: function(gvn)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0
; affects: 19 22 23
; report: no report found

define i32 @f(i32 %a1) {
entry:
  %v1 = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 range(i32 0, 3) -3, i32 %a1)
  %v2 = extractvalue { i32, i1 } %v1, 0
  %v3 = add i32 -3, %a1
  ret i32 %v3
}

declare { i32, i1 } @llvm.uadd.with.overflow.i32(i32, i32)
