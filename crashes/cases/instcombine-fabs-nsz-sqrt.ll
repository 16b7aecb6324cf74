; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f.4 0x0,0x0 --undef ones
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/207623
; variant-of: instcombine-fabs-nsz-square

define <2 x double> @f.4(<2 x double> %a1) {
entry:
  %v1 = call nnan nsz <2 x double> @llvm.sqrt.v2f64(<2 x double> %a1)
  %v2 = call <2 x double> @llvm.fabs.v2f64(<2 x double> %v1)
  ret <2 x double> %v2
}

declare <2 x double> @llvm.sqrt.v2f64(<2 x double>)

declare <2 x double> @llvm.fabs.v2f64(<2 x double>)
