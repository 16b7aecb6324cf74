; pipeline: function(constraint-elimination)
; verdict: miscompile
; impact: native
; input: --entry f.4
; affects: 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/218569

define i1 @f.4() {
entry:
  %v1 = add nsw i64 -9223372036854775804, -4
  %v2 = icmp sle i64 %v1, 0
  ret i1 %v2
}
