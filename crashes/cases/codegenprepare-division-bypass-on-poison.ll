; pipeline: require<profile-summary>,function(codegenprepare)
; verdict: miscompile
; impact: theoretical
; input: --entry f poison 1
; affects: 19 22 23
; report: no report found

target triple = "nvptx64-nvidia-cuda"

define i64 @f(i64 %total, i64 noundef %parts) {
entry:
  %rest = urem i64 %total, %parts
  ret i64 %rest
}
