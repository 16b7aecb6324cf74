; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 19 22 23
; report: no report found

target triple = "x86_64-unknown-linux-gnu"

define <16 x i1> @f(bfloat %a1) #0 {
entry:
  %v8 = bitcast bfloat %a1 to <16 x i1>
  ret <16 x i1> %v8
}

attributes #0 = { "target-cpu"="x86-64-v4" }
