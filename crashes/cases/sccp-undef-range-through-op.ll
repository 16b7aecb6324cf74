; pipeline: function(sccp)
; verdict: miscompile
; impact: theoretical
; input: --entry widen 0 --undef ones
; affects: 15 16
; report: https://github.com/llvm/llvm-project/issues/93096

define i32 @widen(i1 %c) {
entry:
  br i1 %c, label %a, label %join

a:                                                ; preds = %entry
  br i1 %c, label %b, label %join

b:                                                ; preds = %a
  br label %join

join:                                             ; preds = %b, %a, %entry
  %p = phi i16 [ undef, %entry ], [ 40, %a ], [ 0, %b ]
  %even = and i16 %p, -2
  %s = sext i16 %even to i32
  ret i32 %s
}
