// For AArch64 with SVE. runtime_enter calls a stub with garbage in all registers, and checks the callee-saved ones.
// runtime_scramble overwrites those that a call may change.
// The stub calls through observe_call, which records the registers before and after, in two blocks of this layout.
#define FLOATS 256
#define STACK 512
#define NOTED_STACK 520
#define SKIPS_VECTORS 528
#define PREDICATES 1024
#define VECTORS 2048
#define BLOCK 12288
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

// Only x16 and x17 are free in every convention.
        .macro  record block
        adrp    x16, around
        ldr     x17, [x16, :lo12:around]
        add     x16, x17, #\block
        .irp    n, 9, 10, 11, 12, 13, 14, 15, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
        str     x\n, [x16, #8 * \n]
        .endr
        .irp    n, 8, 9, 10, 11, 12, 13, 14, 15
        str     d\n, [x16, #FLOATS + 8 * \n]
        .endr
        ldr     x17, [x17, #SKIPS_VECTORS]
        cbnz    x17, 1f
        add     x17, x16, #PREDICATES
        .irp    n, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        str     p\n, [x17, #\n, mul vl]
        .endr
        add     x17, x16, #VECTORS
        .irp    n, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
        str     z\n, [x17, #\n, mul vl]
        .endr
1:      mov     x17, sp
        str     x17, [x16, #STACK]
        .endm

observe_call:
        record  0
        adrp    x16, around
        str     x30, [x16, :lo12:return_address]
        ldr     x16, [x16, :lo12:callee]
        blr     x16
        record  BLOCK
        adrp    x16, around
        ldr     x30, [x16, :lo12:return_address]
        ret

        .globl  passfuzz_note_stack
passfuzz_note_stack:
        adrp    x0, around
        ldr     x0, [x0, :lo12:around]
        ldr     x1, [x0, #BLOCK + NOTED_STACK]
        str     x1, [x0, #NOTED_STACK]
        mov     x1, sp
        str     x1, [x0, #BLOCK + NOTED_STACK]
        ret

        .globl  runtime_enter
runtime_enter:
        .irp    r, x19, x20, x21, x22, x23, x24, x25, x26, x27, x28, x29, x30, d8, d9, d10, d11, d12, d13, d14, d15
        str     \r, [sp, #-16]!
        .endr
        adrp    x4, around
        str     x3, [x4, :lo12:around]
        str     x1, [x4, :lo12:callee]
        adrp    x3, stacks
        add     x3, x3, :lo12:stacks
        mov     x4, sp
        stp     x4, x2, [x3]
        mov     sp, x2
        msr     fpcr, xzr
        mov     x19, x0
        bl      runtime_scramble
        // Each differs from the others, and from what runtime_scramble leaves.
        .irp    n, 9, 10, 11, 12, 13, 14, 15
        add     x\n, x1, #\n * 256
        .endr
        .irp    n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
        add     z\n\().d, z\n\().d, #\n * 256
        .endr
        .irp    n, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        mov     x2, #\n - 2
        whilelo p\n\().b, xzr, x2
        .endr
        mov     x16, x19
        adr     x0, observe_call
        .irp    n, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
        add     x\n, x1, #\n * 8
        .endr
        .irp    n, 8, 9, 10, 11, 12, 13, 14, 15
        add     x2, x1, #\n
        mov     z\n\().d, x2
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
        .balign 64 // all in one page
stacks: .zero   16 // the runtime's, and the top of the code's
        .irp    name, around, callee, return_address
\name:  .zero   8
        .endr
        .section .note.GNU-stack, "", @progbits
