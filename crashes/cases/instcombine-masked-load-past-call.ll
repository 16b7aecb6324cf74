; pipeline: function(instcombine)
; verdict: miscompile
; impact: native
; input: --entry f A 1,0 --object A=1:0x0 --world 356,writes
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/215453

declare void @ext()

define <2 x i8> @f(ptr %p, <2 x i1> %mask) {
entry:
  %loaded = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, <2 x i1> %mask, <2 x i8> <i8 0, i8 1>)
  call void @ext()
  %picked = select <2 x i1> %mask, <2 x i8> %loaded, <2 x i8> zeroinitializer
  ret <2 x i8> %picked
}
