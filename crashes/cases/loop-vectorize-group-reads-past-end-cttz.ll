; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: concrete
; input: --entry driver A B --object A=4:0x0 --object B=364:0x0
; affects: 15 16 19 22
; report: no report found
; variant-of: loop-vectorize-group-reads-past-end

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

declare i64 @llvm.cttz.i64(i64, i1)

define void @driver(ptr %a1, ptr %a2) {
entry:
  br label %b1

b1:                                               ; preds = %b2, %entry
  %v1 = phi i32 [ 0, %entry ], [ %v10, %b2 ]
  %v2 = icmp slt i32 %v1, 46
  br i1 %v2, label %b2, label %kernel.exit

b2:                                               ; preds = %b1
  %v3 = sext i32 %v1 to i64
  %v4 = shl i64 %v3, 1
  %v5 = getelementptr i32, ptr %a2, i64 %v4
  %v6 = load i32, ptr %v5, align 4
  %v7 = zext i32 %v6 to i64
  %v8 = call i64 @llvm.cttz.i64(i64 %v7, i1 false)
  %v9 = trunc i64 %v8 to i32
  store i32 %v9, ptr %a1, align 4
  %v10 = add i32 %v1, 1
  br label %b1

kernel.exit:                                      ; preds = %b1
  ret void
}

!passfuzz.options = !{!0}

!0 = !{!"-force-vector-width=2"}
