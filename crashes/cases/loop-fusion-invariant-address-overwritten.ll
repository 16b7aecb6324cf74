; pipeline: function(loop-fusion)
; verdict: miscompile
; impact: native
; input: --entry kernel A B --object A=4:0x63e51af4 --object B=4:0x0
; affects: 16 19 22
; report: https://github.com/llvm/llvm-project/issues/191238
; variant-of: loop-fusion-invariant-address

define void @kernel(ptr noalias %a1, ptr %a2) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i64 [ 0, %entry ], [ 1, %b1 ]
  %v2 = load i32, ptr %a1, align 4
  store i32 %v2, ptr %a2, align 4
  %v3 = add i64 %v1, 1
  %v4 = icmp eq i64 %v3, 2
  br i1 %v4, label %b2, label %b1

b2:                                               ; preds = %b2, %b1
  %v5 = phi i64 [ 0, %b1 ], [ 1, %b2 ]
  store i32 0, ptr %a1, align 4
  %v6 = add i64 %v5, 1
  %v7 = icmp ult i64 %v6, 2
  br i1 %v7, label %b2, label %b3

b3:                                               ; preds = %b2
  ret void
}
