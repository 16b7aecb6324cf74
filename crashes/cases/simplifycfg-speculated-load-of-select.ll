; pipeline: function(simplifycfg)
; verdict: miscompile
; impact: theoretical
; input: --entry f poison 1
; affects: 15 16 19 22 23
; report: no report found

@g.1 = global [8 x i8] zeroinitializer
@g.2 = global [8 x i16] zeroinitializer

define i8 @f(i1 %a1, i1 %a2) {
entry:
  br i1 %a2, label %b2, label %b1

b1:                                               ; preds = %entry
  %v1 = select i1 %a1, ptr @g.1, ptr @g.2
  %v2 = load i8, ptr %v1, align 1
  br label %b2

b2:                                               ; preds = %b1, %entry
  %v3 = phi i8 [ 0, %entry ], [ %v2, %b1 ]
  ret i8 %v3
}
