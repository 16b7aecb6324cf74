; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f.2 0x3ffc000000000000
; affects: 19 22
; report: https://github.com/llvm/llvm-project/pull/199274

declare double @llvm.ldexp.f64.i32(double, i32)

define double @f.2(double %a1) {
entry:
  %v1 = call double @llvm.ldexp.f64.i32(double %a1, i32 -2147483646)
  %v2 = call double @llvm.ldexp.f64.i32(double %v1, i32 -2147483648)
  ret double %v2
}
