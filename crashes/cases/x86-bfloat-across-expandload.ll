; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A --object A=4:0xffb0003a
; codegen: yes
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/97896
; variant-of: x86-store-bfloat-quiets-nan

target triple = "x86_64-unknown-linux-gnu"

define <2 x bfloat> @f(ptr %p) {
entry:
  %v3 = icmp ule <2 x i8> zeroinitializer, zeroinitializer
  %v7 = call <2 x bfloat> @llvm.masked.expandload.v2bf16(ptr %p, <2 x i1> %v3, <2 x bfloat> zeroinitializer)
  ret <2 x bfloat> %v7
}

declare <2 x bfloat> @llvm.masked.expandload.v2bf16(ptr, <2 x i1>, <2 x bfloat>)
