; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x7ff8000000000000 0
; codegen: yes
; affects: 22 23
; report: no report found

target triple = "x86_64-unknown-linux-gnu"

define <1 x double> @f(<1 x double> %a1, <1 x i64> %a2) #0 {
entry:
  %v10 = sitofp <1 x i64> %a2 to <1 x double>
  %v11 = call <1 x double> @llvm.maximumnum.v1f64(<1 x double> %a1, <1 x double> %v10)
  ret <1 x double> %v11
}

declare <1 x double> @llvm.maximumnum.v1f64(<1 x double>, <1 x double>)

attributes #0 = { "target-cpu"="x86-64-v4" }
