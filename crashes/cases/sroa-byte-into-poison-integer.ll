; pipeline: function(sroa)
; verdict: miscompile
; impact: theoretical
; input: --entry f poison A --object A=1:0x0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/109240

define void @f(i32 %x, ptr %out) {
entry:
  %slot = alloca i32, align 4
  store i32 %x, ptr %slot, align 4
  call void @llvm.memset.p0.i64(ptr %slot, i8 0, i64 1, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %slot, i64 1, i1 false)
  ret void
}
