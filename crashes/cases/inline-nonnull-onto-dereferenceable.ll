; pipeline: cgscc(inline)
; verdict: miscompile
; impact: concrete
; input: --entry helper.1 --world 840
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/pull/66036

define ptr @helper() {
entry:
  %v1 = call dereferenceable_or_null(1) ptr @ext()
  ret ptr %v1
}

declare ptr @ext()

define void @helper.1() {
entry:
  %v1 = call nonnull ptr @helper()
  ret void
}
