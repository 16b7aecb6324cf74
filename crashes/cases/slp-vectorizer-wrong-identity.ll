; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry gain A --object A=8:0x0
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/180456

target triple = "x86_64-unknown-linux-gnu"

define void @gain(ptr %out) {
entry:
  %r2 = add i32 1, 0
  %r3 = and i32 0, 0
  %out3 = getelementptr i32, ptr %out, i64 1
  store i32 %r2, ptr %out, align 4
  store i32 %r3, ptr %out3, align 4
  ret void
}
