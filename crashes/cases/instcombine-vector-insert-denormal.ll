; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f --vscale 16
; affects: 22 23
; report: no report found

define <vscale x 4 x double> @f() #0 {
entry:
  %v1 = call <vscale x 4 x double> @llvm.vector.insert.nxv4f64.v2f64(<vscale x 4 x double> splat (double 0x8000000000000), <2 x double> zeroinitializer, i64 0)
  %v2 = fdiv <vscale x 4 x double> %v1, zeroinitializer
  ret <vscale x 4 x double> %v2
}

declare <vscale x 4 x double> @llvm.vector.insert.nxv4f64.v2f64(<vscale x 4 x double>, <2 x double>, i64)

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" }
