; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 1 --world 0
; codegen: yes
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/174200
; variant-of: loop-reduce-poison-step

target triple = "x86_64-unknown-linux-gnu"

define void @f(i8 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i8 [ 0, %entry ], [ %v2, %b1 ]
  call void @ext.5()
  %v2 = add i8 %v1, undef
  %v3 = icmp sge i8 %v1, %a1
  br i1 %v3, label %b1, label %b2

b2:                                               ; preds = %b1
  ret void
}

declare void @ext.5()
