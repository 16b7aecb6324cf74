; pipeline: function(loop(loop-deletion))
; verdict: miscompile
; impact: native
; input: --entry f --world 0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/187472

define void @f() {
entry:
  br label %b1

b1:
  %v1 = phi i32 [ 2147483647, %entry ], [ %v3, %b2 ]
  %v2 = icmp sgt i32 %v1, -2147483643
  br i1 %v2, label %b2, label %b3

b2:
  call void @ext()
  %v3 = add nsw i32 %v1, -2147483647
  br label %b1

b3:
  ret void
}

declare void @ext()
