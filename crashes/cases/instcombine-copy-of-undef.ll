; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f A --object A=1:B/0xf --object B=1:0x0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/86261
; variant-of: instcombine-store-of-undef

@g.1 = constant [2 x <2 x i8>] undef

define void @f(ptr %a1) {
entry:
  call void @llvm.memcpy.p0.p0.i64(ptr %a1, ptr getelementptr inbounds nuw (i8, ptr @g.1, i64 2), i64 1, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
