; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  call void @llvm.experimental.vp.strided.store.v4i8.p0.i64(<4 x i8> zeroinitializer, ptr %p, i64 0, <4 x i1> <i1 true, i1 true, i1 false, i1 false>, i32 1)
  ret void
}

declare void @llvm.experimental.vp.strided.store.v4i8.p0.i64(<4 x i8>, ptr, i64, <4 x i1>, i32)
