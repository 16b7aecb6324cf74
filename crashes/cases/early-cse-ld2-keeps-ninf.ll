; pipeline: function(early-cse)
; verdict: miscompile
; impact: theoretical
; input: --entry f A --object A=16:0x0,0x7f80000000000000
; affects: 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define { <2 x float>, <2 x float> } @f(ptr %a1) {
entry:
  %v1 = call ninf { <2 x float>, <2 x float> } @llvm.aarch64.neon.ld2.v2f32.p0(ptr %a1)
  %v2 = call { <2 x float>, <2 x float> } @llvm.aarch64.neon.ld2.v2f32.p0(ptr %a1)
  store { <2 x float>, <2 x float> } %v2, ptr %a1, align 8
  ret { <2 x float>, <2 x float> } %v1
}

declare { <2 x float>, <2 x float> } @llvm.aarch64.neon.ld2.v2f32.p0(ptr)
