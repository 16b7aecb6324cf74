; pipeline: function(memcpyopt)
; verdict: miscompile
; impact: concrete
; input: --entry helper --global g=0x1e00000000 --world 0,stalls
; affects: 15 16 19 22 23
; report: no report found

@g = global [4 x i32] zeroinitializer

define void @helper() {
entry:
  store i32 0, ptr @g, align 4
  store i32 0, ptr getelementptr inbounds nuw (i8, ptr @g, i64 4), align 4
  store i32 0, ptr getelementptr inbounds nuw (i8, ptr @g, i64 8), align 4
  store i32 0, ptr getelementptr inbounds nuw (i8, ptr @g, i64 12), align 4
  call void @ext()
  ret void
}

declare void @ext() #0

attributes #0 = { memory(none) }
