// For x86-64. runtime_enter calls a stub with garbage in all registers, and checks the callee-saved ones.
// runtime_scramble overwrites those that a call may change.
// The stub calls through observe_call, which records the registers before and after, in two blocks of this layout.
#define STACK 512
#define NOTED_STACK 520
#define VECTORS 2048
#define BLOCK 12288
#define GARBAGE 0x5b5b5b5b5b5b5b00
#define VECTOR_STATE 0xe7 // x87, SSE, AVX and AVX-512, as xsave numbers them

        .text
// Makes a saved state in which all vector and mask registers hold garbage.
prepare_state:
        xor     %ecx, %ecx
        xgetbv
        and     $VECTOR_STATE, %eax
        xor     %edx, %edx
        xsave   state(%rip)
        mov     %rax, state+512(%rip)
        mov     $0x5b, %al
        lea     state+160(%rip), %rdi
        mov     $256, %ecx
        rep stosb
        lea     state+576(%rip), %rdi
        mov     $4096-576, %ecx
        rep stosb
        ret

        .globl  runtime_scramble
runtime_scramble:
        mov     $VECTOR_STATE, %eax
        xor     %edx, %edx
        xrstor  state(%rip)
        .irp    r, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11
        movabs  $GARBAGE, %\r
        .endr
        ret

        .macro  record block
        mov     %rax, spare(%rip)
        mov     around(%rip), %rax
        .set    n, 0
        .irp    r, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
        .set    n, n + 8
        mov     %\r, \block + n(%rax)
        .endr
        mov     %rsp, \block + STACK(%rax)
        .irp    n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        movups  %xmm\n, \block + VECTORS + 16 * \n(%rax)
        .endr
        mov     spare(%rip), %rax
        .endm

observe_call:
        popq    return_address(%rip)
        record  0
        call    *callee(%rip)
        record  BLOCK
        jmp     *return_address(%rip)

        .globl  passfuzz_note_stack
passfuzz_note_stack:
        mov     around(%rip), %rax
        mov     BLOCK + NOTED_STACK(%rax), %rcx
        mov     %rcx, NOTED_STACK(%rax)
        mov     %rsp, BLOCK + NOTED_STACK(%rax)
        ret

        .globl  runtime_enter
runtime_enter:
        .irp    r, rbx, rbp, r12, r13, r14, r15
        push    %\r
        .endr
        mov     %rsp, own_stack(%rip)
        mov     %rdx, stack_top(%rip)
        mov     %rdx, %rsp
        mov     %rdi, %rbx
        mov     %rsi, callee(%rip)
        mov     %rcx, around(%rip)
        call    runtime_scramble
        // Each differs from the others, and from what runtime_scramble leaves.
        .irp    n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        mov     $0x5b00 + \n, %eax
        pinsrw  $1, %eax, %xmm\n
        .endr
        .set    n, 0
        .irp    r, rcx, rdx, rsi, r8, r9, r10, r11
        .set    n, n + 256
        add     $n, %\r
        .endr
        mov     %rbx, %rax
        lea     observe_call(%rip), %rdi
        .set    n, 0
        .irp    r, rbx, rbp, r12, r13, r14, r15
        .set    n, n + 8
        movabs  $GARBAGE + n, %\r
        .endr
        call    *%rax
        xor     stack_top(%rip), %rsp
        mov     %rsp, %rdx
        mov     own_stack(%rip), %rsp
        .set    n, 0
        .irp    r, rbx, rbp, r12, r13, r14, r15
        .set    n, n + 8
        movabs  $GARBAGE + n, %rcx
        xor     %\r, %rcx
        or      %rcx, %rdx
        .endr
        setnz   %al
        movzbl  %al, %eax
        .irp    r, r15, r14, r13, r12, rbp, rbx
        pop     %\r
        .endr
        ret

        .section .init_array, "aw"
        .balign 8
        .quad   prepare_state

        .bss
        .balign 64
state:  .zero   4096
        .irp    name, own_stack, stack_top, callee, around, return_address, spare
\name:  .zero   8
        .endr
        .section .note.GNU-stack, "", @progbits
