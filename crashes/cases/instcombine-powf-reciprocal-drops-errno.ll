; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/183099
; variant-of: instcombine-pow-drops-errno

define void @f() {
entry:
  %v1 = call ptr @__errno_location()
  %v2 = call float @powf(float 0x36C0000000000000, float -1.000000e+00)
  ret void
}

declare ptr @__errno_location()

declare float @powf(float, float)
