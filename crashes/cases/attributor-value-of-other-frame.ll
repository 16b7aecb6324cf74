; pipeline: attributor
; verdict: miscompile
; impact: native
; input: --entry f 1
; affects: 22 23
; report: no report found

define i16 @f(i16 %x) {
entry:
  %bit = and i16 %x, 1
  %odd = icmp ne i16 %bit, 0
  br i1 %odd, label %recurse, label %exit

recurse:
  %inner = call i16 @f(i16 0)
  br label %exit

exit:
  %r = phi i16 [ %bit, %entry ], [ %inner, %recurse ]
  ret i16 %r
}
