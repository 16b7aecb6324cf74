; pipeline: require<profile-summary>,function(codegenprepare)
; verdict: miscompile
; impact: theoretical
; input: --entry narrow A --object A=8:0xffffffffffffffff
; affects: 19
; report: https://github.com/llvm/llvm-project/issues/118172

target triple = "x86_64-unknown-linux-gnu"

define i16 @narrow(ptr %p) {
entry:
  %w = load i64, ptr %p, align 8
  %t = trunc nsw i64 %w to i16
  %lo = and i64 %w, 65535
  ret i16 %t
}
