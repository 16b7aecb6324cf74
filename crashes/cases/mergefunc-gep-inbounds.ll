; pipeline: mergefunc
; verdict: miscompile
; impact: theoretical
; input: --entry advance_wrapping
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/219664

define ptr @advance_checked() {
entry:
  %q = getelementptr inbounds i32, ptr null, i64 1
  ret ptr %q
}

define ptr @advance_wrapping() {
entry:
  %q = getelementptr i32, ptr null, i64 1
  ret ptr %q
}
