; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry helper
; codegen: yes
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/174200
; variant-of: loop-reduce-poison-step

target triple = "x86_64-unknown-linux-gnu"

define i64 @helper() {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i64 [ 0, %entry ], [ %v2, %b1 ]
  %v2 = add i64 %v1, undef
  br i1 false, label %b1, label %b2

b2:                                               ; preds = %b1
  ret i64 %v1
}
