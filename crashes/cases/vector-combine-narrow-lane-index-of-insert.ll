; pipeline: function(vector-combine)
; verdict: miscompile
; impact: native
; input: --entry helper
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/212468
; variant-of: vector-combine-narrow-lane-index

@g = global <5 x i32> zeroinitializer

define void @helper() {
entry:
  %v1 = load <5 x i32>, ptr @g, align 32
  %v2 = insertelement <5 x i32> %v1, i32 0, i3 -4
  store <5 x i32> %v2, ptr @g, align 32
  ret void
}
