; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f --vscale 2
; codegen: yes
; affects: 23
; report: https://github.com/llvm/llvm-project/issues/220956
; variant-of: riscv-scalable-alloca-count

target triple = "aarch64-unknown-linux-gnu"

define void @f() #0 {
entry:
  %v1 = alloca <vscale x 2 x i16>, i32 2, align 4
  %v2 = getelementptr <vscale x 2 x i16>, ptr %v1, i64 1
  store <vscale x 2 x i16> zeroinitializer, ptr %v2, align 4
  ret void
}

attributes #0 = { "target-features"="+sve2" }
