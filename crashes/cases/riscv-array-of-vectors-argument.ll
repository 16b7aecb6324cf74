; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0,0,0,0,0,1 A --object A=8:0x0
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found

target triple = "riscv64-unknown-linux-gnu"

define void @f([2 x <3 x i8>] %a1, ptr %a2) #0 {
entry:
  store [2 x <3 x i8>] %a1, ptr %a2, align 4
  ret void
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
