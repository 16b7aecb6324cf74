; pipeline: function(speculative-execution)
; verdict: miscompile
; impact: theoretical
; input: --entry f poison 1
; affects: 15 16 19 22 23
; report: no report found

define void @f(i64 %x, i1 %skip) {
entry:
  br i1 %skip, label %exit, label %count

count:
  %n = call noundef i64 @llvm.cttz.i64(i64 %x, i1 false)
  br label %exit

exit:
  ret void
}
