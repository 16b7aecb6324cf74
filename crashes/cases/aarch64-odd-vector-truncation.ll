; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A 0,2,0 --object A=4:0x0
; codegen: yes
; affects: 19 22
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, <3 x i9> %a1) {
entry:
  %v4 = zext <3 x i9> %a1 to <3 x i32>
  %v5 = lshr <3 x i32> %v4, splat (i32 1)
  %v8 = trunc <3 x i32> %v5 to <3 x i9>
  %v19 = call <3 x i9> @llvm.smin.v3i9(<3 x i9> %v8, <3 x i9> <i9 1, i9 1, i9 0>)
  %v20 = trunc <3 x i9> %v19 to <3 x i4>
  %v22 = zext <3 x i4> %v20 to <3 x i8>
  store <3 x i8> %v22, ptr %p, align 4
  ret void
}

declare <3 x i9> @llvm.smin.v3i9(<3 x i9>, <3 x i9>)
