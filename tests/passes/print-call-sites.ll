; RUN: passfuzz opt -passes=pf-print-call-sites %s --disable-output 2>&1 | FileCheck %s --match-full-lines

; CHECK:      @f: call sites 2, other uses 5
; CHECK-NEXT:   call site: called in @main
; CHECK-NEXT:   call site: invoked in @main
; CHECK-NEXT:   other use: as a value in @main
; CHECK-NEXT:   other use: by @pointer
; CHECK-NEXT:   other use: called with another type in @main
; CHECK-NEXT:   other use: in a constant
; CHECK-NEXT:   other use: passed to a call in @main
; CHECK-NEXT: @personality: call sites 0, other uses 1
; CHECK-NEXT:   other use: by @main
; CHECK-NEXT: @main: call sites 0, other uses 0

@pointer = global ptr @f
@table = global [1 x ptr] [ptr @f]
declare void @f(ptr)
declare i32 @personality(...)

define void @main() personality ptr @personality {
  call void @f(ptr @f)
  call void @f()
  store ptr @f, ptr @pointer
  invoke void @f(ptr null) to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } cleanup
  ret void
done:
  ret void
}
