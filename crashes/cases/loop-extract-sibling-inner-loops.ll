; pipeline: loop-extract
; verdict: crash
; affects: 15 16 19 22 23
; report: no report found

define void @f() {
entry:
  br label %outer

outer:
  br label %middle

middle:
  br label %first

first:
  br i1 false, label %first, label %second

second:
  br i1 false, label %second, label %middle.latch

middle.latch:
  br i1 false, label %middle, label %outer.latch

outer.latch:
  br label %outer
}
