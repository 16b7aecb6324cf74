; pipeline: function(loop-mssa(licm))
; verdict: miscompile
; impact: theoretical
; input: --entry f poison 0
; affects: 15 16 19 22 23
; report: no report found

@a = global i8 1
@b = global i8 2

define i8 @f(i1 %pick, i1 %again) {
entry:
  %address = select i1 %pick, ptr @a, ptr @b
  br label %head
head:
  %last = phi i8 [ 0, %entry ], [ %value, %body ]
  br i1 %again, label %body, label %exit
body:
  %value = load i8, ptr %address
  br label %head
exit:
  ret i8 %last
}
