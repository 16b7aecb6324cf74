; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0,-1,0,0,0,0,0,0,0,0,0,0
; codegen: yes
; llvm-options: -global-isel
; affects: 22 23
; report: no report found
; variant-of: aarch64-globalisel-smul-overflow

target triple = "aarch64-unknown-linux-gnu"

define { <12 x i16>, <12 x i1> } @f(<12 x i16> %a1) {
entry:
  %t6 = call { <12 x i16>, <12 x i1> } @llvm.smul.with.overflow.v12i16(<12 x i16> %a1, <12 x i16> <i16 0, i16 1, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0>)
  ret { <12 x i16>, <12 x i1> } %t6
}

declare { <12 x i16>, <12 x i1> } @llvm.smul.with.overflow.v12i16(<12 x i16>, <12 x i16>)
