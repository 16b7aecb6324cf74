; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f.2 0x8000000000000000
; affects: 19 22
; report: https://github.com/llvm/llvm-project/pull/202268

declare double @llvm.canonicalize.f64(double)

declare i1 @llvm.is.fpclass.f64(double, i32)

define i1 @f.2(double %a1) #0 {
entry:
  %v1 = call double @llvm.canonicalize.f64(double %a1)
  %v2 = call i1 @llvm.is.fpclass.f64(double %v1, i32 100)
  ret i1 %v2
}

attributes #0 = { "denormal-fp-math"="positive-zero,positive-zero" }
