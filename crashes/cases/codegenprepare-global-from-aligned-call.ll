; pipeline: require<profile-summary>,function(codegenprepare)
; verdict: miscompile
; impact: theoretical
; input: --entry f --world 0
; affects: 22 23
; report: no report found

target triple = "x86_64-pc-linux-gnu"

@byte = global i8 0, align 1

declare void @use(ptr)

define ptr @address() {
entry:
  ret ptr @byte
}

define void @f() {
entry:
  %unused = call align 4 ptr @address()
  call void @use(ptr @byte)
  ret void
}
