; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A,0x0 0x7fa7,0x0 1,0 --object A=4:0x0
; codegen: yes
; affects: 22 23
; report: https://github.com/llvm/llvm-project/issues/97896
; variant-of: x86-store-bfloat-quiets-nan

target triple = "x86_64-unknown-linux-gnu"

define void @f(<2 x ptr> %a1, <2 x bfloat> %a2, <2 x i1> %a3) {
entry:
  call void @llvm.masked.scatter.v2bf16.v2p0(<2 x bfloat> %a2, <2 x ptr> %a1, <2 x i1> %a3)
  ret void
}

declare void @llvm.masked.scatter.v2bf16.v2p0(<2 x bfloat>, <2 x ptr>, <2 x i1>)
