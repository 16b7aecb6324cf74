; pipeline: function(gvn)
; verdict: miscompile
; impact: theoretical
; input: --entry f --global g=0x0,0x0,0x0/0x80
; affects: 15 16 19 22 23
; report: no report found
; variant-of: gvn-wide-load-spreads-poison

@g = global [3 x i64] zeroinitializer

define i64 @f() {
entry:
  %v1 = alloca i64, align 4
  %v2 = alloca i64, align 4
  %v3 = load i64, ptr getelementptr inbounds nuw (i8, ptr @g, i64 16), align 4
  %v4 = load i32, ptr getelementptr inbounds nuw (i8, ptr @g, i64 16), align 4
  store i32 %v4, ptr %v2, align 4
  store i64 %v3, ptr %v1, align 4
  %v5 = load i64, ptr %v2, align 4
  ret i64 %v5
}
