; pipeline: ipsccp
; verdict: miscompile
; impact: theoretical
; input: --entry f --world 0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/160083
; variant-of: ipsccp-pointer-equality-provenance

@g = global i16 0
@g.10 = global ptr null

define internal void @helper.4(ptr %a1) {
entry:
  %v1 = ptrtoint ptr %a1 to i64
  %v2 = sub i64 %v1, ptrtoint (ptr @g to i64)
  %v3 = getelementptr i8, ptr @g, i64 %v2
  %v4 = icmp ne ptr %v3, %a1
  br i1 %v4, label %b2, label %b1

b1:                                               ; preds = %entry
  call void @effect(ptr %v3)
  ret void

b2:                                               ; preds = %entry
  ret void
}

define void @f() {
entry:
  call void @helper.4(ptr @g.10)
  ret void
}

declare void @effect(ptr)
