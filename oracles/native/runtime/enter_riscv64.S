// For RISC-V with V. runtime_enter calls a stub with garbage in all registers, and checks the callee-saved ones.
// runtime_scramble overwrites those that a call may change.
// The stub calls through observe_call, which records the registers before and after, in two blocks of this layout.
#define FLOATS 256
#define STACK 512
#define NOTED_STACK 520
#define SKIPS_VECTORS 528
#define VECTORS 2048
#define BLOCK 12288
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

// Only t1 is free in every convention. t0 is put back.
        .macro  record block
        ld      t1, around + \block / BLOCK * 8
        .irp    n, 3, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 29, 30, 31
        sd      x\n, 8 * \n(t1)
        .endr
        .irp    n, 8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27
        fsd     f\n, FLOATS + 8 * \n(t1)
        .endr
        sd      sp, STACK(t1)
        ld      t0, around
        ld      t0, SKIPS_VECTORS(t0)
        bnez    t0, 1f
        li      t0, VECTORS
        add     t0, t0, t1
        vs8r.v  v0, (t0)
        csrr    s0, vlenb
        .rept   24
        add     t0, t0, s0
        .endr
        vs8r.v  v24, (t0)
        ld      s0, 8 * 8(t1)
1:      ld      t0, 8 * 5(t1)
        .endm

observe_call:
        sd      ra, return_address, t1
        record  0
        ld      t1, callee
        jalr    t1
        record  BLOCK
        ld      ra, return_address
        ret

        .globl  passfuzz_note_stack
passfuzz_note_stack:
        ld      t0, around
        ld      t1, around + 8
        ld      t2, NOTED_STACK(t1)
        sd      t2, NOTED_STACK(t0)
        sd      sp, NOTED_STACK(t1)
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
        sd      a1, callee, t0
        sd      a3, around, t0
        li      t0, BLOCK
        add     a3, a3, t0
        sd      a3, around + 8, t0
        call    runtime_scramble
        // Each differs from the others, and from what runtime_scramble leaves.
        .irp    n, 5, 12, 13, 14, 15, 16, 17, 29, 30, 31
        addi    x\n, a1, \n * 32
        .endr
        vsetvli t1, zero, e64, m1, tu, ma
        .irp    n, 1, 2, 3, 4, 5, 6, 7, 24, 25, 26, 27, 28, 29, 30, 31
        addi    t1, a1, \n * 32
        vmv.s.x v\n, t1
        .endr
        vsetivli zero, 1, e16, m2, ta, ma
        mv      t1, s0
        lla     a0, observe_call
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
around: .zero   16 // the two blocks
callee: .zero   8
return_address:
        .zero   8
        .section .note.GNU-stack, "", @progbits
