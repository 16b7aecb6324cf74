; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f
; codegen: yes
; affects: 19 22 23
; report: no report found

target triple = "riscv64-unknown-linux-gnu"

define bfloat @f() #0 {
entry:
  %v5 = fcmp ogt bfloat 0xR0000, 0xR8000
  %v6 = select i1 %v5, bfloat 0xR0000, bfloat 0xR8000
  ret bfloat %v6
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
