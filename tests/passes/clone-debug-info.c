// Copies of a function get debug scopes of their own. `opt` fails where the verifier rejects those.
// RUN: clang -g -O1 -Xclang -disable-llvm-passes -emit-llvm -c %s -o %t.bc
// RUN: passfuzz opt -passes=mem2reg,pf-inline -S %t.bc | FileCheck %s --check-prefix=INLINE
// RUN: passfuzz opt -passes=mem2reg,pf-specialize -S %t.bc | FileCheck %s --check-prefix=COPY

// INLINE-LABEL: define {{.*}} @entry(
// INLINE: #dbg_value(i32 1, ![[MODE:[0-9]+]], !DIExpression(), ![[PLACE:[0-9]+]])
// INLINE-DAG: ![[MODE]] = !DILocalVariable(name: "mode"
// INLINE-DAG: ![[PLACE]] = !DILocation({{.*}} inlinedAt: ![[CALL:[0-9]+]])
// INLINE-DAG: ![[CALL]] = distinct !DILocation(line: [[@LINE+14]],

// COPY: define internal i32 @scale.specialized({{.*}} !dbg ![[OWN:[0-9]+]]
// COPY-NEXT: #dbg_value
// COPY: ![[OWN]] = distinct !DISubprogram(name: "scale"
// COPY: !DILocalVariable(name: "mode", arg: 2, scope: ![[OWN]],

int scale(int x, int mode)
{
    return mode ? x * 3 : x;
}

int entry(int x)
{
    return scale(x, 1);
}
