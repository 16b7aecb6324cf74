; pipeline: function(vector-combine)
; verdict: miscompile
; impact: native
; input: --entry order 0,1,0,0
; affects: 15 16 19
; report: https://github.com/llvm/llvm-project/issues/114901

define i1 @order(<4 x i32> %v) {
entry:
  %a = extractelement <4 x i32> %v, i32 0
  %b = extractelement <4 x i32> %v, i32 1
  %ca = icmp sgt i32 %a, 0
  %cb = icmp sgt i32 %b, 0
  %r = shl i1 %cb, %ca
  ret i1 %r
}
