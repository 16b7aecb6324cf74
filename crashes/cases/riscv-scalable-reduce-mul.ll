; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/193094

target triple = "riscv64-unknown-linux-gnu"

define i16 @f() #0 {
entry:
  %v1 = call i16 @llvm.vector.reduce.mul.nxv2i16(<vscale x 2 x i16> zeroinitializer)
  ret i16 %v1
}

declare i16 @llvm.vector.reduce.mul.nxv2i16(<vscale x 2 x i16>)

attributes #0 = { "target-features"="+v" }
