; pipeline: ipsccp
; verdict: miscompile
; impact: concrete
; input: --entry helper.1 --world 0,interposes
; affects: 22
; report: https://github.com/llvm/llvm-project/pull/204314

define linkonce void @helper(i16 %a1) {
common.ret:
  call void @ext(i16 %a1)
  ret void
}

declare void @ext(i16)

define void @helper.1() {
entry:
  call void @helper(i16 0)
  ret void
}

!passfuzz.options = !{!0}

!0 = !{!"-force-specialization=true"}
