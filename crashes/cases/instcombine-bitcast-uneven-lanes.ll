; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f A --object A=16:0x0
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/179640

define void @f(ptr %a1) {
entry:
  store i128 extractelement (<3 x i128> bitcast (<4 x i96> splat (i96 62) to <3 x i128>), i32 0), ptr %a1, align 4
  ret void
}
