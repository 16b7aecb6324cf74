; pipeline: function(pf-simplifycfg)
; verdict: miscompile
; affects: none
;
; The cast must not fold to undef: its upper 32 bits are zero.

define ptr @f() {
  %r = inttoptr i32 undef to ptr
  ret ptr %r
}
