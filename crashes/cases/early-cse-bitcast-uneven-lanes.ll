; pipeline: function(early-cse)
; verdict: miscompile
; impact: native
; input: --entry helper
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/179640
; variant-of: instcombine-bitcast-uneven-lanes

define i6 @helper() {
entry:
  %v1 = bitcast <3 x i8> <i8 1, i8 1, i8 0> to <4 x i6>
  %v2 = extractelement <4 x i6> %v1, i64 1
  ret i6 %v2
}
