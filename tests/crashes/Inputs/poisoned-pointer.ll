; pipeline: function(sroa)
; verdict: miscompile
; input: --entry f A --object A=8:B/0x4 --object B=1:0x0 --world 0
declare void @use(i8)

define ptr @f(ptr %source) {
entry:
  %slot = alloca ptr
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %source, i64 3, i1 false)
  %byte = load i8, ptr %slot
  call void @use(i8 %byte)
  %whole = load ptr, ptr %slot
  ret ptr %whole
}
