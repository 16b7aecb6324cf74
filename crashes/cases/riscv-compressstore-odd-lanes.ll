; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A 0,0,0,0,0,0,0,0,1 --object A=1:0x0
; codegen: yes
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/193277

target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p, <9 x i1> %a1) #0 {
entry:
  call void @llvm.masked.compressstore.v9i8(<9 x i8> zeroinitializer, ptr %p, <9 x i1> %a1)
  ret void
}

declare void @llvm.masked.compressstore.v9i8(<9 x i8>, ptr, <9 x i1>)

attributes #0 = { "target-features"="+v" }
