; pipeline: function(early-cse)
; verdict: miscompile
; impact: native
; input: --entry f --world 0
; affects: 16 19 22 23
; report: no report found
; variant-of: early-cse-call-range-metadata

define void @f() {
entry:
  %v1 = call i8 @ext(), !range !0
  %v2 = call i8 @ext()
  %v3 = icmp ne i8 %v2, 0
  br i1 %v3, label %b2, label %b1

b1:                                               ; preds = %entry
  call void @use(i8 %v1)
  ret void

b2:                                               ; preds = %entry
  ret void
}

declare i8 @ext() #0

declare void @use(i8)

attributes #0 = { memory(argmem: read) }

!0 = !{i8 8, i8 40}
