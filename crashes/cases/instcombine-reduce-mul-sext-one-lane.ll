; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f.3 1
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/199401
; variant-of: instcombine-reduce-mul-sext-odd

declare i16 @llvm.vector.reduce.mul.v1i16(<1 x i16>)

define i16 @f.3(<1 x i1> %a1) {
entry:
  %v1 = sext <1 x i1> %a1 to <1 x i16>
  %v2 = call i16 @llvm.vector.reduce.mul.v1i16(<1 x i16> %v1)
  ret i16 %v2
}
