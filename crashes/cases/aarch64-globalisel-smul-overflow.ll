; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0
; codegen: yes
; llvm-options: -global-isel
; affects: 19 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define { <16 x i32>, <16 x i1> } @f(<16 x i32> %a1) {
entry:
  %t2 = call { <16 x i32>, <16 x i1> } @llvm.smul.with.overflow.v16i32(<16 x i32> %a1, <16 x i32> <i32 0, i32 1, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>)
  ret { <16 x i32>, <16 x i1> } %t2
}

declare { <16 x i32>, <16 x i1> } @llvm.smul.with.overflow.v16i32(<16 x i32>, <16 x i32>)
