; pipeline: function(early-cse)
; verdict: miscompile
; impact: theoretical
; input: --entry f
; affects: 15 16 19 22 23
; report: no report found
; variant-of: gvn-inttoptr-narrow-undef

@g = constant <2 x i8> undef

define ptr @f() {
entry:
  %v1 = load i8, ptr @g, align 1
  %v2 = inttoptr i8 %v1 to ptr
  ret ptr %v2
}
