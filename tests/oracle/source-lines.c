// Undefined behaviour is traced to the lines of the program, as docs/my-program.md shows.
// RUN: clang -O2 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o %t.ll
// RUN: %exits 125 passfuzz run %t.ll 2>&1 | FileCheck %s

static int grows(int x)
{
    // CHECK: branches on poison, from {{.*}}source-lines.c:[[#@LINE + 1]]:14] (signed overflow)
    return x + 100 > x;
}

int main(int argc, char **argv)
{
    // CHECK-SAME: at br {{.*}}source-lines.c:[[#@LINE + 1]]:9] in @main
    if (grows(2147483600 + argc))
        return argv[0][0];
    return 0;
}
