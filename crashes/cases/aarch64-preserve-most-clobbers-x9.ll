; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A --object A=2:0x118101
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define preserve_mostcc void @helper8() {
entry:
  %stack = alloca [128 x i8], align 64
  ret void
}

define void @f(ptr %p) {
entry:
  call preserve_mostcc void @helper8()
  store <2 x i8> zeroinitializer, ptr %p, align 2
  ret void
}
