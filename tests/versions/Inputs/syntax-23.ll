module asm
    "# one"
    "# two"

@single = global { float, float, float, float, float, float, float, float } { float 1.000000e-01, float +qnan, float -nan(0x1), float +snan(0x200000), float -inf, float 1.401300e-45, float f0x4B800000, float 0x1.8p+1 }
@short = global { half, half, bfloat, bfloat } { half 3.332520e-01, half +nan(0x1), bfloat 3.339840e-01, bfloat -inf }
@long = global { double, double, x86_fp80, x86_fp80, x86_fp80 } { double f0x3FD5555555555555, double +snan(0x1), x86_fp80 f0x3FFF8000000000000001, x86_fp80 +qnan, x86_fp80 1.000000e+00 }
@quad = global { fp128, fp128, ppc_fp128 } { fp128 f0x3FFF0000000000000000000000000001, fp128 +inf, ppc_fp128 f0x30000000000000013FF0000000000000 }
@text = global [15 x i8] c"float +inf 0.1 "

define float @f(i32 %x) noipa nooutline denormal_fpenv(preservesign|ieee, float: dynamic|positivezero) {
  %noipa = uitofp ninf nsz i32 %x to float
  %double = fadd float %noipa, 1.000000e-01
  ret float %double
}

define i32 @g(i32 %x) denormal_fpenv(float: preservesign) memory(read, target_mem: write) {
  %r = call i32 @llvm.pdep.i32(i32 %x, i32 %x)
  ret i32 %r
}

declare i32 @llvm.pdep.i32(i32, i32)
