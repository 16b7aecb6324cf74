; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: concrete
; input: --entry kernel A --object A=128:0x0,0x0,0xfff01f65 --vscale 2
; affects: 22 23
; report: no report found
; variant-of: loop-vectorize-any-of-poison

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define i32 @kernel(ptr %a1) #0 {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %indvars.iv = phi i64 [ %indvars.iv.next, %b1 ], [ 0, %entry ]
  %v1 = phi i32 [ %v6, %b1 ], [ 0, %entry ]
  %v2 = getelementptr float, ptr %a1, i64 %indvars.iv
  %v3 = load float, ptr %v2, align 4
  %v4 = call nnan float @llvm.maximumnum.f32(float %v3, float 0.000000e+00)
  %v5 = fcmp ult float %v4, 0.000000e+00
  %v6 = select i1 %v5, i32 %v1, i32 1
  %indvars.iv.next = add i64 %indvars.iv, 1
  %v7 = icmp eq i64 %indvars.iv.next, 20
  br i1 %v7, label %b2, label %b1

b2:                                               ; preds = %b1
  ret i32 %v6
}

declare float @llvm.maximumnum.f32(float, float)

attributes #0 = { "target-features"="+v" }
