; pipeline: function(gvn)
; verdict: miscompile
; impact: theoretical
; input: --entry f A+26388279066704 --object A=1:0x0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/160083
; variant-of: ipsccp-pointer-equality-provenance

@g = global { i8, ptr, i8 } zeroinitializer

define ptr @f(ptr %a1) {
entry:
  %v1 = icmp eq ptr %a1, @g
  br i1 %v1, label %b1, label %b2

b1:                                               ; preds = %entry
  ret ptr %a1

b2:                                               ; preds = %entry
  ret ptr null
}
