; pipeline: ipsccp,function<eager-inv>(instcombine<max-iterations=1;no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f.1 0,1 --world 679 --undef random
; affects: 19 22 23
; report: no report found

declare <2 x i32> @llvm.smin.v2i32(<2 x i32>, <2 x i32>)

define <2 x i32> @f.1(<2 x i32> %a1) {
entry:
  %v1 = call <2 x i32> @llvm.smin.v2i32(<2 x i32> %a1, <2 x i32> zeroinitializer)
  %v2 = call <2 x i32> @llvm.smin.v2i32(<2 x i32> %v1, <2 x i32> <i32 0, i32 undef>)
  ret <2 x i32> %v2
}
