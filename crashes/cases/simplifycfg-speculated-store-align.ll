; pipeline: function(simplifycfg)
; verdict: miscompile
; impact: concrete
; input: --entry mark A+17 0 --object A=32:0x0
; affects: 15 16
; report: https://github.com/llvm/llvm-project/issues/89672

define void @mark(ptr %p, i1 %aligned) {
entry:
  store i32 0, ptr %p, align 1
  br i1 %aligned, label %fast, label %out

fast:                                             ; preds = %entry
  store i32 0, ptr %p, align 4
  ret void

out:                                              ; preds = %entry
  ret void
}
