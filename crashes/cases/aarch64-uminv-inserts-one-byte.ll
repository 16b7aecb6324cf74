; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0,-1 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0
; codegen: yes
; affects: 22 23
; report: https://github.com/llvm/llvm-project/issues/140707

target triple = "aarch64-unknown-linux-gnu"

define <2 x i32> @f(<2 x i32> %pair, <16 x i8> %bytes) {
entry:
  %minimum = call i32 @llvm.aarch64.neon.uminv.i32.v16i8(<16 x i8> %bytes)
  %byte = and i32 %minimum, 255
  %r = insertelement <2 x i32> %pair, i32 %byte, i64 1
  ret <2 x i32> %r
}

declare i32 @llvm.aarch64.neon.uminv.i32.v16i8(<16 x i8>)
