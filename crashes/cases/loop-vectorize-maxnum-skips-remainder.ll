; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: native
; input: --entry kernel A --object A=64:0x0,0x0,0x0,0x0,0x0,0x0,0x4018000000000000
; affects: 22 23
; report: https://github.com/llvm/llvm-project/issues/209159
; variant-of: loop-vectorize-minnum-skips-remainder

define double @kernel(ptr %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi double [ 0.000000e+00, %entry ], [ %v5, %b1 ]
  %v2 = phi i64 [ 0, %entry ], [ %v6, %b1 ]
  %v3 = getelementptr double, ptr %a1, i64 %v2
  %v4 = load double, ptr %v3, align 8
  %v5 = call double @llvm.maxnum.f64(double %v1, double %v4)
  %v6 = add i64 %v2, 1
  %exitcond.not = icmp eq i64 %v6, 7
  br i1 %exitcond.not, label %b2, label %b1

b2:                                               ; preds = %b1
  ret double %v5
}

declare double @llvm.maxnum.f64(double, double)

!passfuzz.options = !{!0}

!0 = !{!"-force-vector-interleave=2"}
