; Debug info stays true when code moves or goes.
; RUN: passfuzz opt -passes=pf-dce -stats -S %s 2>%t.stats | FileCheck %s --check-prefix=DCE
; RUN: grep '1 pf-dce - values deleted that only debug info used' %t.stats
; RUN: passfuzz opt -passes=pf-sink -S %s | FileCheck %s --check-prefix=SINK
; RUN: passfuzz opt -passes=pf-licm -S %s | FileCheck %s --check-prefix=LICM
; RUN: passfuzz opt -passes=pf-loop-rotate -S %s | FileCheck %s --check-prefix=ROTATE
; RUN: passfuzz opt -passes=pf-simplifycfg -S %s | FileCheck %s --check-prefix=CFG

; DCE-LABEL:  @shown(
; DCE-NEXT:     #dbg_value(i8 poison,
; SINK-LABEL: @shown(
; SINK:         #dbg_value(i8 %only_shown,
; SINK-NEXT:    #dbg_value(i8 poison,
; SINK:       use:
; SINK-NEXT:    %late = mul i8 %x, 3, !dbg
define i8 @shown(i1 %c, i8 %x) !dbg !3 {
  %only_shown = add i8 %x, 1, !dbg !4
    #dbg_value(i8 %only_shown, !5, !DIExpression(), !4)
  %late = mul i8 %x, 3, !dbg !4
    #dbg_value(i8 %late, !5, !DIExpression(), !4)
  br i1 %c, label %use, label %skip
use:
  ret i8 %late
skip:
  ret i8 0
}

; LICM-LABEL:   @loop(
; LICM:           %step = or i8 %n, 1{{$}}
; LICM-NEXT:      br label %head
; ROTATE-LABEL: @loop(
; ROTATE:       body:
; ROTATE-NEXT:    [[I:%.*]] = phi
; ROTATE-NEXT:    #dbg_value(i8 [[I]],
define void @loop(i8 %n) !dbg !6 {
entry:
  br label %head
head:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i8 %i, %n
  br i1 %more, label %body, label %done
body:
    #dbg_value(i8 %i, !8, !DIExpression(), !7)
  %step = or i8 %n, 1, !dbg !7
  %next = add i8 %i, %step
  br label %head
done:
  ret void
}

; A call that could be inlined must keep a location.
; CFG-LABEL: @twin_calls(
; CFG-NEXT:    call void @loop(i8 1), !dbg
; CFG-NEXT:    ret void
define void @twin_calls(i1 %c) !dbg !9 {
  br i1 %c, label %left, label %right
left:
  call void @loop(i8 1), !dbg !DILocation(line: 4, scope: !9)
  ret void
right:
  call void @loop(i8 1), !dbg !DILocation(line: 5, scope: !9)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "motion.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "shown", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 1, scope: !3)
!5 = !DILocalVariable(name: "v", scope: !3)
!6 = distinct !DISubprogram(name: "loop", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!7 = !DILocation(line: 2, scope: !6)
!8 = !DILocalVariable(name: "i", scope: !6)
!9 = distinct !DISubprogram(name: "twin_calls", file: !1, unit: !0, spFlags: DISPFlagDefinition)
