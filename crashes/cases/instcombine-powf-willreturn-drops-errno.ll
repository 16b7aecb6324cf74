; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry helper.1
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/183099
; variant-of: early-cse-powf-overflow-drops-errno

define void @helper.1() {
entry:
  %v1 = call ptr @__errno_location()
  %v2 = call float @powf(float 0x45F0000000000000, float 4.000000e+00)
  ret void
}

; Function Attrs: willreturn
declare float @powf(float, float) #0

declare ptr @__errno_location()

attributes #0 = { willreturn }
