; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: native
; input: --entry kernel B --object A=16:0x7ffffffe8ecb1bc8,0x7ba39b2cc12a1963 --object B=64:small-i32-783 --object C=64:0x48b149377fffffff,0x54994732,0xffffffff,0xffffffff --world 373 --undef random
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/209159
; variant-of: loop-vectorize-minnum-skips-remainder

define double @kernel(ptr %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi double [ 0.000000e+00, %entry ], [ %v6, %b1 ]
  %v2 = phi i64 [ 0, %entry ], [ %v7, %b1 ]
  %v3 = getelementptr [6 x i32], ptr %a1, i64 %v2, i64 0
  %v4 = load i32, ptr %v3, align 4
  %v5 = sitofp i32 %v4 to double
  %v6 = call double @llvm.maxnum.f64(double %v5, double %v1)
  %v7 = add i64 %v2, 1
  %v8 = icmp ult i64 %v7, 3
  br i1 %v8, label %b1, label %b2

b2:                                               ; preds = %b1
  ret double %v6
}

declare double @llvm.maxnum.f64(double, double)

!passfuzz.options = !{!0}

!0 = !{!"-force-vector-interleave=4"}
