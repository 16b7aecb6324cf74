; pipeline: ipsccp
; verdict: miscompile
; impact: theoretical
; input: --entry peek A+26388279066689 --object A=1:0x0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/160083

@left = global [4 x i8] zeroinitializer

define ptr @peek(ptr %a1) {
entry:
  %same = icmp eq ptr %a1, @left
  br i1 %same, label %hit, label %miss

hit:                                              ; preds = %entry
  ret ptr %a1

miss:                                             ; preds = %entry
  ret ptr null
}
