; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0
; codegen: yes
; llvm-options: -global-isel
; affects: 22
; report: https://github.com/llvm/llvm-project/pull/199261

target triple = "x86_64-unknown-linux-gnu"

define i256 @f(i256 %a1) {
entry:
  %v57 = add i256 0, %a1
  ret i256 %v57
}
