; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 19 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define i32 @f() {
entry:
  %v1 = call i32 @llvm.vp.cttz.elts.i32.v2i1(<2 x i1> zeroinitializer, i1 false, <2 x i1> zeroinitializer, i32 0)
  ret i32 %v1
}

declare i32 @llvm.vp.cttz.elts.i32.v2i1(<2 x i1>, i1, <2 x i1>, i32)
