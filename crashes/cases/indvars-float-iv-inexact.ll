; pipeline: function(loop(indvars))
; verdict: miscompile
; impact: native
; input: --entry steps
; affects: 15 16 19
; report: https://github.com/llvm/llvm-project/issues/166496

define i32 @steps() {
entry:
  br label %loop

loop:                                             ; preds = %loop, %entry
  %f = phi float [ 0x4180000040000000, %entry ], [ %f.next, %loop ]
  %n = phi i32 [ 0, %entry ], [ %n.next, %loop ]
  %n.next = add i32 %n, 1
  %f.next = fadd float %f, 5.000000e+00
  %more = fcmp olt float %f.next, 0x41800002C0000000
  br i1 %more, label %loop, label %out

out:                                              ; preds = %loop
  ret i32 %n.next
}
