; pipeline: function(mergereturn)
; verdict: invalid
; affects: 15 16 19 22
; report: no report found

declare void @ext()

define void @f() {
entry:
  br i1 false, label %plain, label %tail

plain:
  ret void

tail:
  musttail call void @ext()
  ret void
}
