; pipeline: function(pf-simplifycfg)
; verdict: invalid
; affects: none
;
; The call that stands for both must keep a location.

define void @callee() !dbg !3 {
  ret void
}

define void @f(i1 %c) !dbg !4 {
  br i1 %c, label %left, label %right

left:
  call void @callee(), !dbg !DILocation(line: 1, scope: !4)
  ret void

right:
  call void @callee(), !dbg !DILocation(line: 2, scope: !4)
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "callee", spFlags: DISPFlagDefinition, unit: !1)
!4 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !1)
