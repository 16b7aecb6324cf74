; pipeline: function(simplifycfg)
; verdict: miscompile
; impact: concrete
; input: --entry f.4 A 0 1 --object A=1:0x0 --world 0,threads
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/200327

define void @f.4(ptr %a1, i1 %a2, i1 %a3) {
entry:
  br i1 %a3, label %b1, label %b2

b1:
  store atomic i8 0, ptr %a1 unordered, align 1
  br label %b2

b2:
  br i1 %a2, label %b3, label %b4

b3:
  store i8 0, ptr %a1, align 1
  ret void

b4:
  ret void
}
