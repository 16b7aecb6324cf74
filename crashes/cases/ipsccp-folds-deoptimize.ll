; pipeline: ipsccp
; verdict: invalid
; affects: 19 22 23
; report: no report found

define i8 @f() {
entry:
  %result = call range(i8 3, 4) i8 (...) @llvm.experimental.deoptimize.i8() [ "deopt"() ]
  ret i8 %result
}
