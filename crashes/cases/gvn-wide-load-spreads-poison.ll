; pipeline: function(gvn)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0 @g+2 --world 0
; affects: 15 16 19 22 23
; report: no report found

@g = global [4 x i32] zeroinitializer

define i32 @f(i8 %a1, ptr %a2) {
entry:
  store i8 poison, ptr %a2, align 1
  %v1 = load i32, ptr getelementptr inbounds nuw (i8, ptr @g, i64 1), align 1
  %v2 = load i8, ptr getelementptr inbounds nuw (i8, ptr @g, i64 3), align 1
  %v3 = icmp ult i8 %v2, %a1
  %v4 = select i1 %v3, ptr null, ptr %a2
  call void @use(ptr %v4)
  ret i32 %v1
}

declare void @use(ptr)
