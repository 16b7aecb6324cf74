; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f 0
; affects: 22
; report: https://github.com/llvm/llvm-project/pull/199284
; variant-of: instcombine-fmod-nnan

define double @f(i32 %a1) {
entry:
  %v1 = sitofp i32 %a1 to double
  %v2 = call double @fmod(double %v1, double 0x7FF8000000000000)
  ret double %v2
}

declare double @fmod(double, double)
