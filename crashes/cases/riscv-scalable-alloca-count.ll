; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f --vscale 2
; codegen: yes
; affects: 23
; report: https://github.com/llvm/llvm-project/issues/220956

target triple = "riscv64-unknown-linux-gnu"

define void @f() #0 {
entry:
  %v1 = alloca <vscale x 4 x i32>, i32 2, align 16
  %v2 = getelementptr i8, ptr %v1, i64 16
  store <vscale x 4 x i32> zeroinitializer, ptr %v2, align 16
  ret void
}

attributes #0 = { "target-features"="+v" }
