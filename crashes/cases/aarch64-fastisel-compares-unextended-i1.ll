; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A 2 --object A=1:0x0
; codegen: yes
; llvm-options: -fast-isel
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/75993

target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, i8 %a1) {
entry:
  %v2 = trunc i8 %a1 to i1
  %v3 = mul i1 %v2, true
  %v8 = icmp eq i1 false, %v3
  %v33 = zext i1 %v8 to i8
  store i8 %v33, ptr %p, align 1
  ret void
}
