; pipeline: function(sroa)
; verdict: miscompile
; impact: theoretical
; input: --entry lanes A --object A=4:0x0/0x2
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/52971

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @lanes(ptr %io) {
entry:
  %buf = alloca <4 x i16>, align 8
  store <4 x i16> zeroinitializer, ptr %buf, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr %buf, ptr %io, i64 2, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %io, ptr %buf, i64 4, i1 false)
  ret void
}
