; pipeline: function(sroa)
; verdict: miscompile
; impact: theoretical
; input: --entry helper.1 poison
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/109240
; variant-of: sroa-byte-into-poison-integer

define i8 @helper.1(ptr %a1) {
entry:
  %v1 = alloca ptr, align 8
  store ptr %a1, ptr %v1, align 8
  store i8 0, ptr %v1, align 1
  %v2 = load i8, ptr %v1, align 1
  ret i8 %v2
}
