; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 1,1,1,1,1,1,1,1
; codegen: yes
; affects: 23
; report: no report found

target triple = "riscv64-unknown-linux-gnu"

define i24 @f(<8 x i24> %a1) #0 {
entry:
  %v16 = call i24 @llvm.vector.reduce.mul.v8i24(<8 x i24> %a1)
  ret i24 %v16
}

declare i24 @llvm.vector.reduce.mul.v8i24(<8 x i24>)

attributes #0 = { "target-features"="+v" }
