; pipeline: cgscc(devirt<4>(inline,function-attrs))
; verdict: miscompile
; impact: concrete
; input: --entry f --world 891
; affects: 19 22 23
; report: no report found
; variant-of: inline-range-onto-noundef-call

declare noundef ptr @ext()

define ptr @twin.3() {
entry:
  %v1 = call ptr @ext()
  ret ptr %v1
}

define void @f() {
entry:
  %v1 = call nonnull ptr @twin.3()
  ret void
}
