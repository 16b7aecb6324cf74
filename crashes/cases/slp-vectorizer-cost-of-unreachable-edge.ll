; pipeline: function(slp-vectorizer)
; verdict: crash
; affects: 23
; report: no report found

define i64 @f() {
entry:
  br label %b1

b1:                                               ; preds = %b3, %entry
  %v1 = phi i64 [ 0, %entry ], [ 0, %b3 ]
  %v2 = phi i64 [ 0, %entry ], [ 0, %b3 ]
  br i1 false, label %b3, label %b4

b2:                                               ; No predecessors!
  br label %b3

b3:                                               ; preds = %b2, %b1
  %v3 = phi i64 [ 0, %b1 ], [ %v2, %b2 ]
  br label %b1

b4:                                               ; preds = %b1
  ret i64 %v2
}

!passfuzz.options = !{!0}

!0 = !{!"-slp-threshold=-99999"}
