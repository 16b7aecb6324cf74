; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry helper.1 A --object A=32+2:0x0
; affects: 15 16 19 22 23
; report: no report found

define x86_fp80 @helper.1(ptr %a1) {
entry:
  %v1 = load { x86_fp80, i16 }, ptr %a1, align 1
  %v2 = extractvalue { x86_fp80, i16 } %v1, 0
  ret x86_fp80 %v2
}
