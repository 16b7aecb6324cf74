; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found

target triple = "riscv64-unknown-linux-gnu"

define void @f() strictfp #0 {
entry:
  %v1 = call i32 @llvm.experimental.constrained.lround.i32.f32(float 0.000000e+00, metadata !"fpexcept.strict") strictfp
  ret void
}

declare i32 @llvm.experimental.constrained.lround.i32.f32(float, metadata)

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
