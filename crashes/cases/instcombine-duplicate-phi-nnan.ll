; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry helper 0xfff3a45550e6c75f A --object A=8:0x0
; affects: 15 16 19 22 23
; report: no report found
; variant-of: instcombine-duplicate-phi-nsz

define double @helper(double %a1, ptr %a2) {
entry:
  br i1 false, label %b2, label %b1

b1:                                               ; preds = %entry
  %v1 = call double @llvm.floor.f64(double %a1)
  br label %b2

b2:                                               ; preds = %b1, %entry
  %v2 = phi double [ 0.000000e+00, %entry ], [ %v1, %b1 ]
  %v3 = phi nnan double [ 0.000000e+00, %entry ], [ %v1, %b1 ]
  store double %v2, ptr %a2, align 8
  ret double %v3
}

declare double @llvm.floor.f64(double)
