; pipeline: function(early-cse)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0
; affects: 15 16 19 22 23
; report: no report found

define i8 @f(i8 %a1) {
entry:
  %v1 = call i8 @llvm.bitreverse.i8(i8 %a1), !range !0
  %v2 = call i8 @llvm.bitreverse.i8(i8 %a1)
  %v3 = zext i8 %v1 to i32
  ret i8 %v2
}

declare i8 @llvm.bitreverse.i8(i8)

!0 = !{i8 3, i8 0}
