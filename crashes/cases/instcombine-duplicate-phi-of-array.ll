; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0 A --object A=16:0x0
; affects: 15 16 19 22 23
; report: no report found
; variant-of: instcombine-duplicate-phi-nsz

define [3 x float] @f(i1 %a1, ptr %a2) {
entry:
  br i1 %a1, label %b1, label %b2

b1:                                               ; preds = %entry
  br label %b2

b2:                                               ; preds = %b1, %entry
  %v1 = phi [3 x float] [ zeroinitializer, %b1 ], [ [float 1.000000e+00, float 0x7FF8000000000000, float 1.000000e+00], %entry ]
  %v2 = phi nnan [3 x float] [ zeroinitializer, %b1 ], [ [float 1.000000e+00, float 0x7FF8000000000000, float 1.000000e+00], %entry ]
  store [3 x float] %v1, ptr %a2, align 4
  ret [3 x float] %v2
}
