; pipeline: function(instsimplify)
; verdict: miscompile
; impact: theoretical
; input: --entry f poison,0
; affects: 15 16 19 22 23
; report: no report found

define <2 x i8> @f(<2 x i8> %x) {
entry:
  %splat = shufflevector <2 x i8> %x, <2 x i8> poison, <2 x i32> zeroinitializer
  %mixed = shufflevector <2 x i8> %splat, <2 x i8> undef, <2 x i32> <i32 0, i32 2>
  ret <2 x i8> %mixed
}
