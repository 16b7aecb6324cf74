; pipeline: function(jump-threading)
; verdict: crash
; affects: 15 16 19 22 23
; report: no report found

define void @f(i8 %a1, i1 %a2) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  br i1 %a2, label %b1, label %b2

b2:                                               ; preds = %b1
  switch i8 %a1, label %b5 [
    i8 0, label %b6
    i8 2, label %b3
  ]

b3:                                               ; preds = %b2
  %v1 = select i1 %a2, ptr null, ptr blockaddress(@f, %b4)
  indirectbr ptr %v1, [label %b6]

b4:                                               ; No predecessors!
  ret void

b5:                                               ; preds = %b2
  ret void

b6:                                               ; preds = %b3, %b2
  ret void
}
