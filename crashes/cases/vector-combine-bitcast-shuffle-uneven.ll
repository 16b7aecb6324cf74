; pipeline: function(vector-combine)
; verdict: miscompile
; impact: native
; input: --entry f 0x00000000000000000,0x00000000000000001,0x00000000000000000,0x00000000000000000
; affects: 15 16 19 22
; report: no report found

define i128 @f(<4 x i96> %a1) {
entry:
  %v1 = shufflevector <4 x i96> %a1, <4 x i96> poison, <4 x i32> zeroinitializer
  %bc = bitcast <4 x i96> %v1 to <3 x i128>
  %v2 = extractelement <3 x i128> %bc, i64 0
  ret i128 %v2
}
