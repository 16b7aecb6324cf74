; pipeline: function(loop(loop-interchange))
; verdict: miscompile
; impact: native
; input: --entry f A --object A=64:B --object B=1:0x0
; affects: 16 19 22
; report: https://github.com/llvm/llvm-project/pull/201504

define void @f(ptr %a) {
entry:
  br label %outer

outer:                                            ; preds = %latch, %entry
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %skip = icmp eq i64 %i, 0
  br i1 %skip, label %latch, label %inner

inner:                                            ; preds = %inner, %outer
  %j = phi i64 [ %j.next, %inner ], [ 0, %outer ]
  %p = getelementptr [4 x i32], ptr %a, i64 %j, i64 %i
  store i32 0, ptr %p, align 4
  %j.next = add i64 %j, 1
  %more = icmp ne i64 %j.next, 4
  br i1 %more, label %inner, label %latch

latch:                                            ; preds = %inner, %outer
  %i.next = add i64 %i, 1
  %done = icmp eq i64 %i.next, 4
  br i1 %done, label %exit, label %outer

exit:                                             ; preds = %latch
  ret void
}
