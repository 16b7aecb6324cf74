; pipeline: function(sroa)
; verdict: miscompile
; impact: theoretical
; input: --entry lazy poison
; affects: 15 16
; report: https://github.com/llvm/llvm-project/issues/97702

define i32 @lazy(i32 %a1) {
entry:
  %slot = alloca i32, align 4
  br i1 false, label %set, label %get

set:                                              ; preds = %entry
  store i32 %a1, ptr %slot, align 4
  ret i32 0

get:                                              ; preds = %entry
  %v = load i32, ptr %slot, align 4
  ret i32 %v
}
