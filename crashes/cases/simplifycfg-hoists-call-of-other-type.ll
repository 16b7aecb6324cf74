; pipeline: function(simplifycfg)
; verdict: miscompile
; impact: concrete
; input: --entry f 0 --world 0
; affects: 22 23
; report: no report found

define void @f(i1 %a1) {
entry:
  br i1 %a1, label %b2, label %b1

b1:                                               ; preds = %entry
  %v1 = call i32 @ext(i32 0)
  ret void

b2:                                               ; preds = %entry
  %v2 = call i32 (...) @ext(i32 0)
  ret void
}

declare i32 @ext(i32)
