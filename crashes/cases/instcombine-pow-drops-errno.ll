; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry helper.1 0x7fefffffffffffff
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/183099

define void @helper.1(double %a1) {
entry:
  %v1 = call ptr @__errno_location()
  %v2 = call double @pow(double %a1, double 2.000000e+00)
  ret void
}

declare double @pow(double, double)

declare ptr @__errno_location()
