; pipeline: function(loop(loop-interchange))
; verdict: miscompile
; impact: native
; input: --entry kernel A --object A=64:0x16
; affects: 16 19 22
; report: https://github.com/llvm/llvm-project/issues/202220

define void @kernel(ptr %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b3, %entry
  %v1 = phi i64 [ 0, %entry ], [ %v7, %b3 ]
  br label %b2

b2:                                               ; preds = %b2, %b1
  %v2 = phi i64 [ 0, %b1 ], [ %v4, %b2 ]
  %v3 = getelementptr [6 x i32], ptr %a1, i64 %v2, i64 %v1
  store i32 0, ptr %v3, align 4
  %v4 = add i64 %v2, 1
  %v5 = icmp uge i64 %v4, %v1
  %v6 = or i1 false, %v5
  br i1 %v6, label %b3, label %b2

b3:                                               ; preds = %b2
  %v7 = add i64 %v1, 1
  %v8 = icmp ult i64 %v7, 4
  br i1 %v8, label %b1, label %b4

b4:                                               ; preds = %b3
  ret void
}
