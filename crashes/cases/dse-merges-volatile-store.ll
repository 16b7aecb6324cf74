; pipeline: function(dse)
; verdict: miscompile
; impact: concrete
; input: --entry f --world 0,packed
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/199728

@g = global [3 x i16] zeroinitializer

define void @f() {
common.ret:
  store i32 0, ptr @g, align 4
  store volatile i16 0, ptr getelementptr inbounds nuw (i8, ptr @g, i64 2), align 2
  ret void
}
