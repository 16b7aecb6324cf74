; pipeline: function(vector-combine)
; verdict: miscompile
; impact: native
; input: --entry helper.3 0,0,0,1,0,0,0
; affects: 22
; report: https://github.com/llvm/llvm-project/pull/200778

define i64 @helper.3(<7 x i64> %a1) {
entry:
  %v1 = shufflevector <7 x i64> %a1, <7 x i64> poison, <7 x i32> <i32 3, i32 4, i32 5, i32 6, i32 poison, i32 poison, i32 poison>
  %v2 = add <7 x i64> %a1, %v1
  %v3 = shufflevector <7 x i64> %v2, <7 x i64> poison, <7 x i32> <i32 2, i32 3, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %v4 = add <7 x i64> %v2, %v3
  %v5 = shufflevector <7 x i64> %v4, <7 x i64> poison, <7 x i32> <i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %v6 = add <7 x i64> %v4, %v5
  %v7 = extractelement <7 x i64> %v6, i64 0
  ret i64 %v7
}
