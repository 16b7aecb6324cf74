; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: concrete
; input: --entry kernel A --object A=128:0x1ffff00000000 --world 0,unwind=1
; affects: 19 22 23
; report: no report found
; variant-of: slp-vectorizer-store-past-unwind

target triple = "riscv64-unknown-linux-gnu"

define void @kernel(ptr noalias %a1) #0 {
entry:
  %v1 = getelementptr i8, ptr %a1, i64 70
  %v2 = call i16 @llvm.abs.i16(i16 0, i1 false)
  store i16 %v2, ptr %v1, align 2
  call void @ext()
  %v3 = getelementptr i8, ptr %a1, i64 72
  %v4 = call i16 @llvm.abs.i16(i16 0, i1 false)
  store i16 %v4, ptr %v3, align 2
  ret void
}

declare i16 @llvm.abs.i16(i16, i1)

declare void @ext()

attributes #0 = { "target-features"="+v" }
