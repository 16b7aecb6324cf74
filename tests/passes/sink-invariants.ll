; RUN: passfuzz opt -passes=pf-sink-invariants -stats -S %s 2>%t.stats | FileCheck %s
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; RUN: passfuzz check -passes=pf-sink-invariants %s | grep '^agrees'

; STATS: 3 pf-sink-invariants - instructions sunk

; CHECK-LABEL: @chain(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %limit = and
; CHECK-NEXT:   br label %loop
; CHECK:      done:
; CHECK-NEXT:   %i.lcssa = phi
; CHECK-NEXT:   %quotient = udiv
; CHECK-NEXT:   %sum = add
; CHECK-NEXT:   %r = xor
define i8 @chain(i8 %x) {
entry:
  %limit = and i8 %x, 7
  %quotient = udiv i8 100, %x
  %sum = add i8 %quotient, %limit
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %limit
  br i1 %more, label %loop, label %done
done:
  %r = xor i8 %sum, %i
  ret i8 %r
}

; A phi beyond the exit uses its value in the exit.
; CHECK-LABEL: @later_phi(
; CHECK:      exit:
; CHECK-NEXT:   %doubled = shl
define i8 @later_phi(i1 %c, i1 %d, i8 %x) {
entry:
  br i1 %c, label %preheader, label %join
preheader:
  %doubled = shl i8 %x, 1
  br label %loop
loop:
  br i1 %d, label %loop, label %exit
exit:
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ %doubled, %exit ]
  ret i8 %r
}
