; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/issues/84090

target triple = "riscv64-unknown-linux-gnu"

declare void @ext.1(<4 x i32>)

define void @f(<4 x i32> %a1) #0 {
entry:
  musttail call void @ext.1(<4 x i32> zeroinitializer)
  ret void
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
