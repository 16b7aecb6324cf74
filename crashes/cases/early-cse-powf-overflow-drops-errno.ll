; pipeline: function(early-cse)
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/183099

define i32 @f() {
entry:
  %v1 = call ptr @__errno_location()
  %v2 = call float @powf(float 0xC400000000000000, float 1.000000e+01)
  %v3 = load i32, ptr %v1, align 4
  ret i32 %v3
}

; Function Attrs: willreturn
declare float @powf(float, float) #0

declare ptr @__errno_location()

attributes #0 = { willreturn }
