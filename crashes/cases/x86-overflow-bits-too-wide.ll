; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0 --object A=4:0x0
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found

target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, <16 x i16> %a1) #0 {
entry:
  %t9 = call { <16 x i16>, <16 x i1> } @llvm.smul.with.overflow.v16i16(<16 x i16> %a1, <16 x i16> splat (i16 1))
  %v11 = extractvalue { <16 x i16>, <16 x i1> } %t9, 1
  store <16 x i1> %v11, ptr %p, align 2
  ret void
}

declare { <16 x i16>, <16 x i1> } @llvm.smul.with.overflow.v16i16(<16 x i16>, <16 x i16>)

attributes #0 = { "target-features"="+avx512f" }
