; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0,0,0,0,0,0,0,0
; codegen: yes
; affects: 19 22 23
; report: no report found

target triple = "x86_64-unknown-linux-gnu"

define <8 x i32> @f(<8 x i32> %a1) #0 {
entry:
  %v11 = call <8 x i32> @llvm.fshr.v8i32(<8 x i32> %a1, <8 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 1, i32 0>, <8 x i32> <i32 33554431, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>)
  ret <8 x i32> %v11
}

declare <8 x i32> @llvm.fshr.v8i32(<8 x i32>, <8 x i32>, <8 x i32>)

attributes #0 = { "target-cpu"="sandybridge" }
