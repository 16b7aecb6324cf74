; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x0
; affects: 22
; report: https://github.com/llvm/llvm-project/pull/199284
; variant-of: instcombine-fmod-nnan

define double @f(bfloat %a1) {
entry:
  %v1 = frem bfloat 0xR0000, %a1
  %v2 = fpext bfloat %v1 to double
  %v3 = call double @fmod(double %v2, double 1.000000e+00)
  ret double %v3
}

declare double @fmod(double, double)
