; pipeline: function(early-cse)
; verdict: miscompile
; impact: concrete
; input: --entry f 0x0 --world 0,devices
; affects: 15 16 19 22 23
; report: no report found
; variant-of: instcombine-nonnull-from-volatile

define i1 @f(ptr %a1) {
entry:
  store volatile ptr null, ptr %a1, align 8
  %v1 = icmp eq ptr %a1, null
  ret i1 %v1
}
