; pipeline: function(loop(indvars))
; verdict: invalid
; affects: 15 16 19 22 23
; report: no report found

declare void @poll()
declare i32 @__CxxFrameHandler3(...)

define void @f(i8 %x) personality ptr @__CxxFrameHandler3 {
entry:
  %unused = xor i8 %x, 1
  br label %loop

loop:
  invoke void @poll() to label %loop unwind label %switch

switch:
  %token = catchswitch within none [label %handler] unwind to caller

handler:
  %pad = catchpad within %token []
  unreachable
}
