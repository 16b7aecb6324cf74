// For AArch64 with SVE. runtime_enter calls a stub with garbage in all registers, and checks the callee-saved ones.
// runtime_scramble overwrites those that a call may change.
#define GARBAGE 0x5b5b5b5b5b5b5b00

        .arch   armv8-a+sve
        .text
        .globl  runtime_scramble
runtime_scramble:
        ldr     x0, =GARBAGE
        .irp    n, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18
        mov     x\n, x0
        .endr
        .irp    n, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
        mov     z\n\().d, x0
        .endr
        .irp    n, 8, 9, 10, 11, 12, 13, 14, 15
        mov     v\n\().d[1], x0
        .endr
        .irp    n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        ptrue   p\n\().h, vl3
        .endr
        cmp     x0, x1
        ret

        .globl  runtime_enter
runtime_enter:
        .irp    r, x19, x20, x21, x22, x23, x24, x25, x26, x27, x28, x29, x30, d8, d9, d10, d11, d12, d13, d14, d15
        str     \r, [sp, #-16]!
        .endr
        adrp    x3, stacks
        add     x3, x3, :lo12:stacks
        mov     x4, sp
        stp     x4, x2, [x3]
        mov     sp, x2
        msr     fpcr, xzr
        mov     x19, x0
        mov     x20, x1
        bl      runtime_scramble
        mov     x16, x19
        mov     x0, x20
        .irp    n, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
        add     x\n, x1, #\n * 8
        .endr
        .irp    n, 8, 9, 10, 11, 12, 13, 14, 15
        add     x2, x1, #\n
        fmov    d\n, x2
        .endr
        blr     x16
        adrp    x3, stacks
        add     x3, x3, :lo12:stacks
        ldp     x4, x2, [x3]
        cmp     sp, x2
        mov     sp, x4
        ldr     x1, =GARBAGE
        .irp    n, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
        add     x2, x1, #\n * 8
        ccmp    x\n, x2, #0, eq
        .endr
        cset    w0, ne
        cmp     x1, x1
        .irp    n, 8, 9, 10, 11, 12, 13, 14, 15
        add     x2, x1, #\n
        fmov    x3, d\n
        ccmp    x3, x2, #0, eq
        .endr
        cset    w1, ne
        orr     w0, w0, w1, lsl #1
        .irp    r, d15, d14, d13, d12, d11, d10, d9, d8, x30, x29, x28, x27, x26, x25, x24, x23, x22, x21, x20, x19
        ldr     \r, [sp], #16
        .endr
        ret

        .bss
        .balign 16
stacks: .zero   16 // the runtime's, and the top of the code's
        .section .note.GNU-stack, "", @progbits
