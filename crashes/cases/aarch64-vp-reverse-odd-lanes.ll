; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 19 22 23
; report: no report found
; variant-of: riscv-vp-reverse

target triple = "aarch64-unknown-linux-gnu"

define <5 x i8> @f() {
entry:
  %v1 = call <5 x i8> @llvm.experimental.vp.reverse.v5i8(<5 x i8> zeroinitializer, <5 x i1> zeroinitializer, i32 0)
  ret <5 x i8> %v1
}

declare <5 x i8> @llvm.experimental.vp.reverse.v5i8(<5 x i8>, <5 x i1>, i32)
