; sccp in LLVM 13 14 15 16 19: https://github.com/llvm/llvm-project/issues/114947
define i1 @tiny() "denormal-fp-math"="preserve-sign,preserve-sign" {
entry:
  %z = fcmp oeq float 0x3780000000000000, 0.0
  ret i1 %z
}
