; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: invalid
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/179640
; variant-of: instcombine-bitcast-uneven-lanes

define <6 x i64> @f(i1 %a1) {
entry:
  br i1 %a1, label %b1, label %b2

b1:
  br label %b2

b2:
  %v1 = phi <6 x i64> [ bitcast (<4 x i96> <i96 0, i96 -1, i96 151115727451828646838442, i96 511> to <6 x i64>), %b1 ], [ zeroinitializer, %entry ]
  ret <6 x i64> %v1
}
