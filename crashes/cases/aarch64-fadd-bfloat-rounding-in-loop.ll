; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A 1 --object A=64:0x90f0d09,0x0,0x0
; codegen: yes
; affects: 19 22
; report: no report found
; variant-of: aarch64-fdiv-bfloat-rounding

target triple = "aarch64-unknown-linux-gnu"

define <32 x bfloat> @f(ptr %p, i64 %a) {
entry:
  %v14 = load <32 x bfloat>, ptr %p, align 64
  br label %b10

b10:                                              ; preds = %b10, %entry
  %v16 = phi <32 x bfloat> [ zeroinitializer, %entry ], [ %v25, %b10 ]
  %i12 = phi i64 [ 0, %entry ], [ 1, %b10 ]
  %t21 = icmp uge i64 %i12, %a
  %v24 = fadd <32 x bfloat> %v14, %v16
  %v25 = fadd <32 x bfloat> %v16, %v24
  br i1 %t21, label %b11, label %b10

b11:                                              ; preds = %b10
  ret <32 x bfloat> %v25
}
