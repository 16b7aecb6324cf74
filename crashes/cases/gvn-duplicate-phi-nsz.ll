; pipeline: function(gvn)
; verdict: miscompile
; impact: concrete
; input: --entry f --world 0 --undef ones
; affects: 15 16 19 22 23
; report: no report found
; variant-of: simplifycfg-duplicate-phi-nnan

define <8 x double> @f() {
entry:
  br i1 false, label %b2, label %b1

b1:                                               ; preds = %entry
  %v1 = call <8 x double> @llvm.x86.avx512.vpermilvar.pd.512(<8 x double> zeroinitializer, <8 x i64> zeroinitializer)
  br label %b2

b2:                                               ; preds = %b1, %entry
  %v2 = phi nsz <8 x double> [ zeroinitializer, %entry ], [ %v1, %b1 ]
  %v3 = phi <8 x double> [ zeroinitializer, %entry ], [ %v1, %b1 ]
  call void @use.3(<8 x double> %v3)
  ret <8 x double> %v2
}

declare <8 x double> @llvm.x86.avx512.vpermilvar.pd.512(<8 x double>, <8 x i64>)

declare void @use.3(<8 x double>)
