; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0,-1 A --object A=16:0x0
; codegen: yes
; affects: 22 23
; report: https://github.com/llvm/llvm-project/issues/140707
; variant-of: aarch64-uminv-inserts-one-byte

target triple = "aarch64-unknown-linux-gnu"

define void @f(<2 x i32> %a1, ptr %a2) {
entry:
  %v1 = extractelement <2 x i32> %a1, i64 0
  %v2 = insertvalue { i8, i32, i32 } zeroinitializer, i32 %v1, 1
  %v3 = call i32 @llvm.aarch64.neon.uminv.i32.v16i8(<16 x i8> zeroinitializer)
  %v4 = insertvalue { i8, i32, i32 } %v2, i32 %v3, 2
  store { i8, i32, i32 } %v4, ptr %a2, align 4
  ret void
}

declare i32 @llvm.aarch64.neon.uminv.i32.v16i8(<16 x i8>)
