; pipeline: function(load-store-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f A 1 --object A=128:0xb2010001
; affects: 22
; report: https://github.com/llvm/llvm-project/pull/186671

define i8 @f(ptr %a1, i8 %a2) {
entry:
  %v1 = add i8 %a2, 0
  %v2 = sext i8 %v1 to i64
  %v3 = getelementptr i8, ptr %a1, i64 %v2
  %v4 = load i8, ptr %v3, align 1
  %v5 = getelementptr i64, ptr %a1, i64 %v2
  %v6 = load i8, ptr %v5, align 1
  ret i8 %v6
}
