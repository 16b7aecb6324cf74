; pipeline: function(correlated-propagation)
; verdict: miscompile
; impact: theoretical
; input: --entry f --world 430 --undef random
; affects: 22 23
; report: no report found

@g = global i8 undef

define i8 @f() {
entry:
  %x = load i8, ptr @g, align 1
  %big = icmp sge i8 %x, 1
  %max = select i1 %big, i8 %x, i8 1
  ret i8 %max
}
