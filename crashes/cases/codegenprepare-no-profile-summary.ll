; pipeline: function(codegenprepare)
; verbatim: yes
; verdict: crash
; affects: 19 22
; report: https://github.com/llvm/llvm-project/pull/199268

target triple = "x86_64-unknown-linux-gnu"

define void @same() {
entry:
  ret void
}
