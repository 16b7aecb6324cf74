// For x86-64. runtime_enter calls a stub with garbage in all registers, and checks the callee-saved ones.
// runtime_scramble overwrites those that a call may change.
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

        .globl  runtime_enter
runtime_enter:
        .irp    r, rbx, rbp, r12, r13, r14, r15
        push    %\r
        .endr
        mov     %rsp, own_stack(%rip)
        mov     %rdx, stack_top(%rip)
        mov     %rdx, %rsp
        mov     %rdi, %rbx
        mov     %rsi, %rbp
        call    runtime_scramble
        mov     %rbx, %rax
        mov     %rbp, %rdi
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
own_stack:
        .zero   8
stack_top:
        .zero   8
        .section .note.GNU-stack, "", @progbits
