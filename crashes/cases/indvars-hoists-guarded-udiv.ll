; pipeline: function(loop(indvars))
; verdict: miscompile
; impact: native
; input: --entry quota 0 0
; affects: 16
; report: https://github.com/llvm/llvm-project/issues/62992

define void @quota(i32 %parts, i1 %a1) {
entry:
  br label %loop

loop:                                             ; preds = %latch, %entry
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  br i1 %a1, label %div, label %latch

div:                                              ; preds = %loop
  %share = udiv i32 1, %parts
  %under = icmp ult i32 %i, %share
  %z = zext i1 %under to i32
  br label %latch

latch:                                            ; preds = %div, %loop
  %i.next = add nuw i32 %i, 1
  br i1 false, label %loop, label %out

out:                                              ; preds = %latch
  ret void
}
