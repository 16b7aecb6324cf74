; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f 0x8000
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/pull/207623
; variant-of: instcombine-fabs-nsz-square

declare half @llvm.sqrt.f16(half)

declare i1 @llvm.is.fpclass.f16(half, i32)

define i1 @f(half %a1) {
entry:
  %v1 = call nsz half @llvm.sqrt.f16(half %a1)
  %v2 = call i1 @llvm.is.fpclass.f16(half %v1, i32 112)
  ret i1 %v2
}
