; pipeline: cgscc(devirt<4>(function<eager-inv;no-rerun>(early-cse<memssa>)))
; verdict: miscompile
; impact: concrete
; input: --entry helper.1 --world 57
; affects: 16 19 22 23
; report: no report found
; variant-of: early-cse-call-range-metadata

declare i64 @ext(i64) #0

define i64 @helper.1() {
entry:
  %v1 = call i64 @ext(i64 1), !range !0
  %v2 = call i64 @ext(i64 1)
  %v3 = call i64 @ext(i64 %v2)
  ret i64 %v3
}

attributes #0 = { memory(argmem: read) }

!0 = !{i64 0, i64 -9223372036854775808}
