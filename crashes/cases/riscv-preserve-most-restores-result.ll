; pipeline: verify
; verdict: miscompile
; impact: native
; codegen: yes
; input: --entry f
; affects: 22 23
; report: no report found

target triple = "riscv64-unknown-linux-gnu"

define preserve_mostcc i64 @f() #0 {
entry:
  ret i64 0
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
