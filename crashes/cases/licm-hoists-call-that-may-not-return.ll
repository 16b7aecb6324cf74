; pipeline: function(loop-mssa(licm))
; verdict: miscompile
; impact: concrete
; input: --entry f --world 0,stalls
; affects: 15 16 19 22 23
; report: no report found

define void @f() {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  call void @ext()
  call void @ext.1()
  br label %b1
}

declare void @ext() #0

declare void @ext.1() #1

attributes #0 = { nounwind willreturn }
attributes #1 = { nounwind memory(argmem: read) }
