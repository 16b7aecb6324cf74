; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: invalid
; affects: 22
; report: https://github.com/llvm/llvm-project/pull/176556

define { <2 x double>, <2 x i32> } @f(<2 x double> %a1) {
entry:
  %v1 = shufflevector <2 x double> %a1, <2 x double> zeroinitializer, <2 x i32> zeroinitializer
  %v2 = call { <2 x double>, <2 x i32> } @llvm.frexp.v2f64.v2i32(<2 x double> %v1)
  ret { <2 x double>, <2 x i32> } %v2
}

declare { <2 x double>, <2 x i32> } @llvm.frexp.v2f64.v2i32(<2 x double>)
