// For RISC-V with V. runtime_enter calls a stub with garbage in all registers, and checks the callee-saved ones.
// runtime_scramble overwrites those that a call may change.
#define GARBAGE 0x5b5b5b5b5b5b5b00
#define SAVED 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11

        .option arch, +v
        .text
        .globl  runtime_scramble
runtime_scramble:
        li      a1, GARBAGE
        vsetvli t0, zero, e64, m8, ta, ma
        .irp    r, v0, v8, v16, v24
        vmv.v.x \r, a1
        .endr
        vsetivli zero, 1, e16, m2, ta, ma
        .irp    r, t0, t1, t2, t3, t4, t5, t6, a0, a2, a3, a4, a5, a6, a7
        mv      \r, a1
        .endr
        .irp    n, SAVED
        fmv.d.x ft\n, a1
        .endr
        .irp    n, 0, 1, 2, 3, 4, 5, 6, 7
        fmv.d.x fa\n, a1
        .endr
        ret

        .globl  runtime_enter
runtime_enter:
        addi    sp, sp, -208
        sd      ra, 192(sp)
        .irp    n, SAVED
        sd      s\n, \n * 16(sp)
        fsd     fs\n, \n * 16 + 8(sp)
        .endr
        lla     t0, stacks
        sd      sp, 0(t0)
        sd      a2, 8(t0)
        mv      sp, a2
        fscsr   zero
        mv      s0, a0
        mv      s1, a1
        call    runtime_scramble
        mv      t1, s0
        mv      a0, s1
        .irp    n, SAVED
        addi    s\n, a1, \n * 8 + 8
        fmv.d.x fs\n, s\n
        .endr
        jalr    t1
        lla     t0, stacks
        ld      a0, 8(t0)
        xor     a0, a0, sp
        ld      sp, 0(t0)
        li      a1, GARBAGE
        li      a2, 0
        .irp    n, SAVED
        addi    t0, a1, \n * 8 + 8
        xor     t1, t0, s\n
        or      a0, a0, t1
        fmv.x.d t1, fs\n
        xor     t1, t0, t1
        or      a2, a2, t1
        ld      s\n, \n * 16(sp)
        fld     fs\n, \n * 16 + 8(sp)
        .endr
        snez    a0, a0
        snez    a2, a2
        slli    a2, a2, 1
        or      a0, a0, a2
        ld      ra, 192(sp)
        addi    sp, sp, 208
        ret

        .bss
        .balign 16
stacks: .zero   16 // the runtime's, and the top of the code's
        .section .note.GNU-stack, "", @progbits
