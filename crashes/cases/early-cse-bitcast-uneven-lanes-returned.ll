; pipeline: function(early-cse)
; verdict: miscompile
; impact: native
; input: --entry f
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/179640
; variant-of: instcombine-bitcast-uneven-lanes

define <16 x i9> @f() {
entry:
  %v1 = bitcast <18 x i8> <i8 0, i8 0, i8 1, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0> to <16 x i9>
  ret <16 x i9> %v1
}
