; pipeline: function(slp-vectorizer)
; verdict: crash
; affects: 23
; report: no report found

define i1 @f() {
entry:
  %v1 = add i8 0, 0
  %v2 = or i8 0, 1
  %v3 = add i8 %v1, 0
  %v4 = icmp ne i8 %v2, 0
  %v5 = icmp ne i8 %v3, %v3
  %v6 = add i1 %v4, %v5
  ret i1 %v6
}
