; pipeline: function(sroa)
; verdict: miscompile
; impact: native
; input: --entry f A 0x00000000000000000,0x00000000000000001 --object A=32:0x0
; affects: 19 22 23
; report: no report found

define <2 x i65> @f(ptr %a1, <2 x i65> %a2) {
entry:
  %v1 = alloca <2 x i65>, align 32
  store <2 x i65> %a2, ptr %a1, align 1
  store <2 x i65> zeroinitializer, ptr %v1, align 32
  call void @llvm.memcpy.p0.p0.i64(ptr %v1, ptr %a1, i64 32, i1 false)
  %v2 = load <2 x i65>, ptr %v1, align 32
  ret <2 x i65> %v2
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
