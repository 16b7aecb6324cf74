; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 19 22 23
; report: no report found

target triple = "riscv64-unknown-linux-gnu"

define <2 x i8> @f() #0 {
entry:
  %v1 = call <2 x i8> @llvm.experimental.vp.reverse.v2i8(<2 x i8> zeroinitializer, <2 x i1> zeroinitializer, i32 0)
  ret <2 x i8> %v1
}

declare <2 x i8> @llvm.experimental.vp.reverse.v2i8(<2 x i8>, <2 x i1>, i32)

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
