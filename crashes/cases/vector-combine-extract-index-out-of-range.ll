; pipeline: function(vector-combine)
; verdict: crash
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/194355

define i32 @f() {
entry:
  %v1 = extractelement <2 x i32> zeroinitializer, i32 65535
  %v2 = extractelement <2 x i32> zeroinitializer, i64 0
  %v3 = add i32 %v1, %v2
  ret i32 %v3
}
