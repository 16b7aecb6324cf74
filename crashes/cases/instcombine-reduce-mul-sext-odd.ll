; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry product 1,1,1,1,1
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/199401

declare i16 @llvm.vector.reduce.mul.v5i16(<5 x i16>)

define i16 @product(<5 x i1> %a1) {
entry:
  %m = sext <5 x i1> %a1 to <5 x i16>
  %r = call i16 @llvm.vector.reduce.mul.v5i16(<5 x i16> %m)
  ret i16 %r
}
