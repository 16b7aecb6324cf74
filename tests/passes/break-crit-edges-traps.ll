; pf-break-crit-edges must leave all of this alone.
; RUN: passfuzz check -passes=pf-break-crit-edges %s | grep '^unchanged'

declare void @may_throw()
declare i32 @personality(...)

define void @indirect(ptr %to) {
  indirectbr ptr %to, [ label %side, label %join ]
side:
  br label %join
join:
  ret void
}

define void @assembly() {
  callbr void asm "", "!i"() to label %side [ label %join ]
side:
  br label %join
join:
  ret void
}

define void @shared_pad() personality ptr @personality {
  invoke void @may_throw() to label %again unwind label %pad
again:
  invoke void @may_throw() to label %done unwind label %pad
done:
  ret void
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
}
