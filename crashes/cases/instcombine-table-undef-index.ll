; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f
; affects: 22 23
; report: https://github.com/llvm/llvm-project/pull/169748

define <8 x i8> @f() {
entry:
  %v1 = call <8 x i8> @llvm.aarch64.neon.tbx3.v8i8(<8 x i8> zeroinitializer, <16 x i8> zeroinitializer, <16 x i8> zeroinitializer, <16 x i8> zeroinitializer, <8 x i8> undef)
  ret <8 x i8> %v1
}

declare <8 x i8> @llvm.aarch64.neon.tbx3.v8i8(<8 x i8>, <16 x i8>, <16 x i8>, <16 x i8>, <8 x i8>)
