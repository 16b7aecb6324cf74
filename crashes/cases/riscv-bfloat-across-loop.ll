; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A 0xffbd --object A=4:0x0
; codegen: yes
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/97896
; variant-of: x86-store-bfloat-quiets-nan

target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p, bfloat %a1) #0 {
entry:
  br label %b23

b23:                                              ; preds = %b23, %entry
  %t30 = icmp sge i64 0, 0
  br i1 %t30, label %b24, label %b23

b24:                                              ; preds = %b23
  store bfloat %a1, ptr %p, align 2
  ret void
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
