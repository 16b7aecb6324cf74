; pipeline: cgscc(function-attrs)
; verdict: miscompile
; impact: concrete
; input: --entry twin.2
; affects: 19 22 23
; report: no report found

define <2 x i8> @helper() {
entry:
  ret <2 x i8> <i8 -1, i8 0>
}

define <2 x i8> @twin.2() {
entry:
  %v1 = call range(i8 0, -128) <2 x i8> @helper()
  ret <2 x i8> %v1
}
