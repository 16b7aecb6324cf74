; pipeline: cgscc(function-attrs),rpo-function-attrs
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 23
; report: https://github.com/llvm/llvm-project/pull/182444

define internal float @helper.1() {
entry:
  ret float 0x7FF8000000000000
}

define void @f() {
entry:
  %v1 = call nofpclass(nan inf) float @helper.1()
  ret void
}
