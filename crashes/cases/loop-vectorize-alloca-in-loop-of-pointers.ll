; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: native
; input: --entry f
; affects: 22 23
; report: no report found
; variant-of: loop-vectorize-alloca-in-loop

@g.1 = global [4 x i32] zeroinitializer

define ptr @f() {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi ptr [ @g.1, %entry ], [ %v4, %b1 ]
  %v2 = phi ptr [ null, %entry ], [ %v3, %b1 ]
  %v3 = alloca ptr, align 8
  store ptr %v1, ptr %v3, align 8
  %v4 = getelementptr i8, ptr %v1, i64 1
  %v5 = icmp eq ptr %v4, getelementptr inbounds nuw (i8, ptr @g.1, i64 8)
  br i1 %v5, label %b2, label %b1

b2:                                               ; preds = %b1
  %v6 = load ptr, ptr %v2, align 8
  ret ptr %v6
}

!passfuzz.options = !{!0}

!0 = !{!"-force-vector-interleave=4"}
