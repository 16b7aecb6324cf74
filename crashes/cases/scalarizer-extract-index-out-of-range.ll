; pipeline: function(scalarizer)
; verdict: crash
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/issues/179880

define i8 @f() {
entry:
  %v = extractelement <2 x i8> zeroinitializer, i64 -64
  ret i8 %v
}
