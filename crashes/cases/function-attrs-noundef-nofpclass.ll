; pipeline: cgscc(function-attrs)
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 19 22
; report: https://github.com/llvm/llvm-project/pull/191822

define nofpclass(zero) double @f() {
entry:
  ret double 0.0
}
