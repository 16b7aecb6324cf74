; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x0 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0 0 0 0 0 0 0
; codegen: yes
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/105223

target triple = "x86_64-unknown-linux-gnu"

define tailcc void @f(ptr %p, <16 x i32> %a12, <16 x i32> %a13, <16 x i32> %a14, i32 %a15, i32 %a16, i32 %a17, i32 %a18, i32 %a21, i32 %a22) {
entry:
  ret void
}
