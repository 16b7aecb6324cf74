; pipeline: function(memcpyopt)
; verdict: miscompile
; impact: theoretical
; input: --entry f poison,0 --world 0
; affects: 15 16 19 22 23
; report: no report found

define void @f(<2 x i16> %a1) {
entry:
  %v1 = alloca i16, align 2
  %v2 = alloca { <2 x i16>, <2 x i16>, i16 }, align 4
  store <2 x i16> %a1, ptr %v2, align 4
  call void @ext(ptr %v1)
  %v3 = load i16, ptr %v1, align 2
  store i16 %v3, ptr %v2, align 2
  ret void
}

declare void @ext(ptr)
