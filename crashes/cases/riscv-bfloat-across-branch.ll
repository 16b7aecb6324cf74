; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A 0x7f9b --object A=4:0x0
; codegen: yes
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/97896
; variant-of: x86-store-bfloat-quiets-nan

target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p, bfloat %a1) #0 {
entry:
  br label %b9

b9:                                               ; preds = %entry
  store bfloat %a1, ptr %p, align 2
  ret void
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
