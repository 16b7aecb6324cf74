; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A --object A=1:0x0
; codegen: yes
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/218668

target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %t13 = call { <8 x i8>, <8 x i1> } @llvm.sadd.with.overflow.v8i8(<8 x i8> zeroinitializer, <8 x i8> <i8 0, i8 0, i8 -118, i8 0, i8 0, i8 0, i8 0, i8 0>)
  %v15 = extractvalue { <8 x i8>, <8 x i1> } %t13, 1
  store <8 x i1> %v15, ptr %p, align 1
  ret void
}

declare { <8 x i8>, <8 x i1> } @llvm.sadd.with.overflow.v8i8(<8 x i8>, <8 x i8>)
