; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0 --world 0
; codegen: yes
; level: 0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/60972

target triple = "aarch64-unknown-linux-gnu"

declare tailcc void @ext(<2 x i8>, <2 x i8>, <8 x i64>, <2 x i8>, <2 x i8>, <2 x i8>)

define void @f(i64 %b) {
entry:
  call tailcc void @ext(<2 x i8> zeroinitializer, <2 x i8> zeroinitializer, <8 x i64> zeroinitializer, <2 x i8> zeroinitializer, <2 x i8> zeroinitializer, <2 x i8> zeroinitializer)
  call void @ext.1(i64 %b)
  ret void
}

declare void @ext.1(i64)
