; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define void @f() #0 {
entry:
  %v1 = alloca <vscale x 8 x i32>, align 32
  ret void
}

attributes #0 = { "target-features"="+sve2" }
