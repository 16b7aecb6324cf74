// A debugger can still show a promoted variable, and each member of a split one.
// RUN: clang -g -O0 -Xclang -disable-O0-optnone -fno-discard-value-names -emit-llvm -c %s -o %t.bc
// RUN: passfuzz opt -passes=pf-sroa -S %t.bc | FileCheck %s --implicit-check-not=dbg_declare

// CHECK: #dbg_value(i32 %n, [[N:![0-9]+]], !DIExpression(),
// CHECK: #dbg_value(i32 %n, [[PAIR:![0-9]+]], !DIExpression(DW_OP_LLVM_fragment, 0, 32),
// CHECK: #dbg_value(i32 7, [[PAIR]], !DIExpression(DW_OP_LLVM_fragment, 32, 32),
// CHECK: [[PHI:%.*]] = phi i32
// CHECK-NEXT: #dbg_value(i32 [[PHI]], [[PAIR]], !DIExpression(DW_OP_LLVM_fragment, 0, 32),
// CHECK-DAG: [[N]] = !DILocalVariable(name: "n"
// CHECK-DAG: [[PAIR]] = !DILocalVariable(name: "pair"
int sum(int n)
{
    struct {
        int first, second;
    } pair;
    pair.first = n;
    pair.second = 7;
    if (n < 0)
        pair.first = 0;
    return pair.first + pair.second;
}
