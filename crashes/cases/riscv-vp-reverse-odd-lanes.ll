; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 19 22 23
; report: no report found
; variant-of: riscv-vp-reverse

target triple = "riscv64-unknown-linux-gnu"

define <3 x i32> @f() #0 {
entry:
  %v1 = call <3 x i32> @llvm.experimental.vp.reverse.v3i32(<3 x i32> zeroinitializer, <3 x i1> zeroinitializer, i32 0)
  ret <3 x i32> %v1
}

declare <3 x i32> @llvm.experimental.vp.reverse.v3i32(<3 x i32>, <3 x i1>, i32)

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
