; pipeline: function(sroa)
; verdict: crash
; affects: 19 22 23
; report: no report found

define void @f([2 x <vscale x 1 x i8>] %pair) {
entry:
  %slot = alloca [64 x i8], align 16
  store [2 x <vscale x 1 x i8>] %pair, ptr %slot, align 1
  ret void
}
