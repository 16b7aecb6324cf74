; pipeline: mergefunc
; verdict: miscompile
; impact: concrete
; input: --entry f 2 --world 0,interposes
; affects: 22 23
; report: no report found

@g = global [3 x i8] zeroinitializer

define weak_odr void @helper.2(i8 %a1) {
entry:
  store i8 %a1, ptr @g, align 1
  %v1 = icmp ne i8 %a1, 0
  br i1 %v1, label %b1, label %b2

b1:                                               ; preds = %entry
  %v2 = add i8 %a1, -1
  call void @helper.2(i8 %v2)
  ret void

b2:                                               ; preds = %entry
  ret void
}

define weak void @twin.4(i8 %a1) {
entry:
  store i8 %a1, ptr @g, align 1
  %v1 = icmp ne i8 %a1, 0
  br i1 %v1, label %b1, label %b2

b1:                                               ; preds = %entry
  %v2 = add i8 %a1, -1
  call void @twin.4(i8 %v2)
  ret void

b2:                                               ; preds = %entry
  ret void
}

define void @f(i8 %a1) {
entry:
  call void @helper.2(i8 %a1)
  call void @twin.4(i8 1)
  ret void
}
