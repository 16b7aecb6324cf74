; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A 0x0,0x7f8d --object A=4:0x0
; codegen: yes
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/97896
; variant-of: x86-store-bfloat-quiets-nan

target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, <2 x bfloat> %a1) {
entry:
  br label %b0

b0:                                               ; preds = %b0, %entry
  %t32 = icmp uge i64 0, 0
  br i1 %t32, label %b1, label %b0

b1:                                               ; preds = %b0
  store <2 x bfloat> %a1, ptr %p, align 4
  ret void
}
