; pipeline: function(vector-combine)
; verdict: miscompile
; impact: theoretical
; input: --entry f
; affects: 15 16 19 22 23
; report: no report found

define <8 x double> @f() #0 {
entry:
  %v1 = insertelement <8 x double> zeroinitializer, double 0.000000e+00, i64 0
  %v2 = fdiv <8 x double> <double 4.940660e-324, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00>, %v1
  ret <8 x double> %v2
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" }
