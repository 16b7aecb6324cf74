; pipeline: function(newgvn)
; verdict: miscompile
; impact: theoretical
; input: --entry f A+260 B --object A=1:0x0 --object B=4+4:0x0
; affects: 15 16 19 22 23
; report: no report found

define i16 @f(ptr %p, ptr %q) {
entry:
  %equal = icmp eq ptr %q, %p
  br i1 %equal, label %read, label %skip

read:
  %v = load i16, ptr %q, align 2
  ret i16 %v

skip:
  ret i16 0
}
