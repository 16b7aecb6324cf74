; pipeline: function(separate-const-offset-from-gep)
; verdict: miscompile
; impact: native
; input: --entry f 127
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/183402

target triple = "x86_64-pc-linux-gnu"

@g = global [512 x i8] zeroinitializer

define ptr @f(i8 %i) {
entry:
  %next = add i8 1, %i
  %middle = getelementptr i8, ptr @g, i64 256
  %q = getelementptr inbounds i8, ptr %middle, i8 %next
  ret ptr %q
}
