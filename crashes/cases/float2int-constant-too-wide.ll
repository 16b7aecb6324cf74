; pipeline: function(float2int)
; verdict: miscompile
; impact: concrete
; input: --entry helper.1
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/167627

target datalayout = "n8:16:32:64"

define i16 @helper.1() {
entry:
  %v1 = fsub float 0x416FFFFF40000000, 0x416FFFFE60000000
  %v2 = fptosi float %v1 to i16
  ret i16 %v2
}
