; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f 0x2b062669946d8
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/183099
; variant-of: instcombine-pow-drops-errno

declare ptr @__errno_location()

define void @f(double %a1) {
entry:
  %v1 = call ptr @__errno_location()
  %v2 = call double @pow(double %a1, double -1.000000e+00)
  ret void
}

declare double @pow(double, double)
