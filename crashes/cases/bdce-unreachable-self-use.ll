; pipeline: function(bdce)
; verdict: hang
; affects: 19 22
; report: https://github.com/llvm/llvm-project/issues/194564

define i16 @f() {
entry:
  br label %b2

b1:
  %v1 = or i32 %v1, 0
  %v2 = trunc i32 %v1 to i16
  br label %b2

b2:
  %v3 = phi i16 [ 0, %entry ], [ %v2, %b1 ]
  ret i16 %v3
}
