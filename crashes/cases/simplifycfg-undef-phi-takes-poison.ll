; pipeline: function(simplifycfg)
; verdict: miscompile
; impact: theoretical
; input: --entry pick 0 poison
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/189526

define i16 @pick(i32 %k, i16 %x) {
entry:
  switch i32 %k, label %other [
    i32 3, label %out
    i32 8, label %eight
  ]

other:                                            ; preds = %entry
  br label %out

eight:                                            ; preds = %entry
  ret i16 0

out:                                              ; preds = %other, %entry
  %v = phi i16 [ undef, %other ], [ %x, %entry ]
  ret i16 %v
}
