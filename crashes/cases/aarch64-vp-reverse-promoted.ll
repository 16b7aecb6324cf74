; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 19 22 23
; report: no report found
; variant-of: riscv-vp-reverse

target triple = "aarch64-unknown-linux-gnu"

define <2 x i16> @f() {
entry:
  %v1 = call <2 x i16> @llvm.experimental.vp.reverse.v2i16(<2 x i16> zeroinitializer, <2 x i1> zeroinitializer, i32 0)
  ret <2 x i16> %v1
}

declare <2 x i16> @llvm.experimental.vp.reverse.v2i16(<2 x i16>, <2 x i1>, i32)
