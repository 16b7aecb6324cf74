; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/209411

target triple = "aarch64-unknown-linux-gnu"

define <16 x bfloat> @f(<16 x float> %a1) #0 {
entry:
  %v8 = fptrunc <16 x float> %a1 to <16 x bfloat>
  ret <16 x bfloat> %v8
}

attributes #0 = { vscale_range(4,4) "target-features"="+sve2" }
