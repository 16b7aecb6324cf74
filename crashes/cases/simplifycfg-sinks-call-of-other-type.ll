; pipeline: function(simplifycfg<sink-common-insts>)
; verdict: miscompile
; impact: concrete
; input: --entry f -1 --world 0
; affects: 22 23
; report: no report found
; variant-of: simplifycfg-hoists-call-of-other-type

define void @f(i8 %a1) {
entry:
  switch i8 %a1, label %b2 [
    i8 5, label %b3
    i8 -1, label %b1
  ]

b1:                                               ; preds = %entry
  %v1 = call i8 @ext(i64 0, i64 0)
  ret void

b2:                                               ; preds = %entry
  %v2 = call i8 (i64, ...) @ext(i64 0, i64 0)
  ret void

b3:                                               ; preds = %entry
  ret void
}

declare i8 @ext(i64, i64)
