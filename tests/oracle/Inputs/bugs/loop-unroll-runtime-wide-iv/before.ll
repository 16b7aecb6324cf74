; loop-unroll<runtime> in LLVM 15 16: https://github.com/llvm/llvm-project/issues/80289
declare void @beat()

define i32 @repeat(i96 %n) {
entry:
  br label %loop
loop:
  %i = phi i96 [ 0, %entry ], [ %i.next, %loop ]
  %h = phi i32 [ 1, %entry ], [ %h.next, %loop ]
  call void @beat()
  %h.next = mul i32 %h, 3
  %i.next = add i96 %i, 1
  %more = icmp ne i96 %i.next, %n
  br i1 %more, label %loop, label %out, !llvm.loop !0
out:
  ret i32 %h.next
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 2}
