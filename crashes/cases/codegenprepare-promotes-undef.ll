; pipeline: require<profile-summary>,function(codegenprepare)
; verdict: miscompile
; impact: theoretical
; input: --entry f A --object A=1:0x0
; affects: 19 22 23
; report: no report found

target triple = "x86_64-pc-linux-gnu"

define i32 @f(ptr %p) {
entry:
  %byte = load i8, ptr %p, align 1
  %masked = or i8 %byte, undef
  %wide = zext i8 %masked to i32
  ret i32 %wide
}
