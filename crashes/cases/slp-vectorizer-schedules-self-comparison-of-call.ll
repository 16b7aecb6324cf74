; pipeline: function(slp-vectorizer)
; verdict: crash
; affects: 23
; report: no report found
; variant-of: slp-vectorizer-schedules-self-comparison

define i64 @f() {
entry:
  %v1 = call i64 @llvm.ucmp.i64.i64(i64 0, i64 0)
  %v2 = add i64 %v1, 0
  %v3 = icmp sgt i64 %v1, 0
  %v4 = zext i1 %v3 to i64
  %v5 = icmp ult i64 %v2, %v2
  %v6 = zext i1 %v5 to i64
  %v7 = add i64 %v4, %v6
  ret i64 %v7
}

declare i64 @llvm.ucmp.i64.i64(i64, i64)
