; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A --object A=4:0xd02070b
; codegen: yes
; llvm-options: -global-isel
; affects: 15 16 22 23
; report: no report found

target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  store i17 0, ptr %p, align 4
  ret void
}
