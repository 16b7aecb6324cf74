#include "oracles/native/saved_registers.h"

#include "oracles/native/obstacles.h"

#include <elf.h>

#define ONE(number) (1u << (number))
#define RANGE(first, last) (UINT32_MAX >> (31 - (last)) >> (first) << (first))

enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI };
#define X86_C (ONE(RBX) | ONE(RBP) | RANGE(12, 15))
#define X86_MOST (X86_C | ONE(RCX) | ONE(RDX) | RANGE(RSI, 10))
#define ARM_C RANGE(19, 29)
#define ARM_MOST (ARM_C | RANGE(9, 15))
#define RISCV_C (RANGE(3, 4) | RISCV_SAVED)
#define RISCV_SAVED (RANGE(8, 9) | RANGE(18, 27))

/* A convention without a row is like C, whose row comes first. */
static const struct convention {
    uint16_t machine;
    unsigned number;
    struct saved_registers saved;
} conventions[] = {
    {EM_X86_64, LLVMCCallConv, {.integers = X86_C}},
    {EM_X86_64, LLVMColdCallConv, {X86_MOST | ONE(11), .vectors = RANGE(0, 15)}},
    {EM_X86_64, LLVMPreserveMostCallConv, {.integers = X86_MOST}},
    {EM_X86_64, LLVMPreserveAllCallConv, {X86_MOST, .vectors = RANGE(0, 15)}},
    {EM_X86_64, CONVENTION_PRESERVE_NONE, {.integers = ONE(RBP)}},
    {EM_X86_64, CONVENTION_SWIFT_TAIL, {.integers = X86_C & ~RANGE(13, 14)}},
    {EM_X86_64, LLVMWin64CallConv, {X86_C | ONE(RSI) | ONE(RDI), .vectors = RANGE(6, 15)}},
    {EM_X86_64, LLVMX86RegCallCallConv, {.integers = ONE(RBX) | ONE(RBP)}}, /* the others may carry values */

    {EM_AARCH64, LLVMCCallConv, {ARM_C, .floats = RANGE(8, 15)}},
    {EM_AARCH64, LLVMPreserveMostCallConv, {ARM_MOST, .floats = RANGE(8, 15)}},
    {EM_AARCH64, LLVMPreserveAllCallConv, {ARM_MOST, .vectors = RANGE(8, 31)}},
    {EM_AARCH64, CONVENTION_PRESERVE_NONE, {.integers = ONE(29)}},
    {EM_AARCH64, CONVENTION_SWIFT_TAIL, {ARM_C & ~ONE(20) & ~ONE(22), .floats = RANGE(8, 15)}},
    {EM_AARCH64, CONVENTION_AARCH64_VECTOR, {ARM_C, .vectors = RANGE(8, 23)}},
    {EM_AARCH64,
     CONVENTION_AARCH64_SVE,
     {ARM_C, .vectors = RANGE(8, 23), .predicates = RANGE(4, 15), .saves_scalable_vectors = true}},

    {EM_RISCV, LLVMCCallConv, {RISCV_C, .floats = RISCV_SAVED}},
    {EM_RISCV, LLVMPreserveMostCallConv, {.integers = RISCV_C | ONE(5) | RANGE(10, 17) | RANGE(29, 31)}},
    {EM_RISCV,
     CONVENTION_RISCV_VECTOR,
     {RISCV_C, RISCV_SAVED, RANGE(1, 7) | RANGE(24, 31), .saves_scalable_vectors = true}},
};

/* Whether one of these is a scalable vector, and comes so early that a register is sure to be left for it. */
static bool has_scalable_register(const struct stub *stub, uint32_t first, uint32_t end)
{
    enum { PREDICATES_FOR_ARGUMENTS = 4 };
    for (uint32_t i = first, most_used = 0; i < end; i++) {
        const struct stub_part *part = &stub->parts.items[i];
        most_used += (part->is_scalable ? 1 : part->lanes) *
                     ((part->lane_bytes * (part->is_scalable ? part->lanes : 1) + 15) / 16);
        if (part->is_scalable)
            return most_used <= PREDICATES_FOR_ARGUMENTS;
    }
    return false;
}

static unsigned effective_convention(uint16_t machine, LLVMValueRef function, const struct stub *stub)
{
    unsigned number = LLVMGetFunctionCallConv(function);
    if (machine == EM_AARCH64 && (number == LLVMCCallConv || number == LLVMFastCallConv) &&
        (has_scalable_register(stub, 0, stub->first_of_result) ||
         (stub->parts.count == stub->first_of_result + 1 &&
          has_scalable_register(stub, stub->first_of_result, stub->parts.count))))
        return CONVENTION_AARCH64_SVE;
    bool needs_vectors = number == CONVENTION_AARCH64_SVE || number == CONVENTION_RISCV_VECTOR;
    return needs_vectors && !has_scalable_vectors(function) ? LLVMCCallConv : number;
}

struct saved_registers saved_registers_of(const struct architecture *architecture, LLVMValueRef function,
                                          const struct stub *stub)
{
    uint16_t machine = architecture->elf_machine;
    unsigned number = effective_convention(machine, function, stub);
    struct saved_registers saved = {0};
    for (const struct convention *row = conventions; row < conventions + G_N_ELEMENTS(conventions); row++)
        if (row->machine == machine && (row->number == LLVMCCallConv || row->number == number))
            saved = row->saved;
    bool has_result = stub->parts.count > stub->first_of_result;
    if (has_result && machine == EM_X86_64) {
        saved.integers &= ~RANGE(RAX, RDX);
        saved.vectors &= ~RANGE(0, 3);
    }
    if (has_result && machine == EM_RISCV)
        saved.integers &= ~RANGE(10, 11);
    saved.notes_stack = stub->notes_stack;
    return saved;
}

static bool differs(const struct registers around[2], const struct changed_register *place)
{
    return memcmp((const uint8_t *)&around[0] + place->offset_bytes,
                  (const uint8_t *)&around[1] + place->offset_bytes, place->size_bytes) != 0;
}

bool find_changed_register(const struct architecture *architecture, const struct saved_registers *saved,
                           const struct registers around[2], uint32_t vscale,
                           struct changed_register *changed)
{
    static const char *const x86_names[] = {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"};
    bool is_x86 = architecture->elf_machine == EM_X86_64, is_arm = architecture->elf_machine == EM_AARCH64;
    uint32_t vector_bytes = (is_x86 || is_arm ? 16 : 8) * vscale;
    const struct {
        const char *prefix;
        uint32_t set, offset_bytes, step_bytes, size_bytes;
    } classes[] = {
        {is_x86 ? "r" : "x", saved->integers, offsetof(struct registers, integers), 8, 8},
        {is_arm ? "d" : "f", saved->floats, offsetof(struct registers, floats), 8, 8},
        {is_x86                                    ? "xmm"
         : is_arm && saved->saves_scalable_vectors ? "z"
                                                   : "v",
         saved->vectors, offsetof(struct registers, vectors), vector_bytes,
         saved->saves_scalable_vectors ? vector_bytes : 16},
        {"p", saved->predicates, offsetof(struct registers, predicates), 2 * vscale, 2 * vscale},
    };
    *changed = (struct changed_register){
        "the stack pointer",
        saved->notes_stack ? offsetof(struct registers, noted_stack) : offsetof(struct registers, stack), 8};
    if (differs(around, changed))
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++)
        for (uint32_t rest = classes[i].set; rest; rest &= rest - 1) {
            unsigned number = (unsigned)__builtin_ctz(rest);
            changed->offset_bytes = classes[i].offset_bytes + number * classes[i].step_bytes;
            changed->size_bytes = classes[i].size_bytes;
            if (!differs(around, changed))
                continue;
            if (is_x86 && !i && number < G_N_ELEMENTS(x86_names))
                g_strlcpy(changed->name, x86_names[number], sizeof changed->name);
            else
                g_snprintf(changed->name, sizeof changed->name, "%s%u", classes[i].prefix, number);
            return true;
        }
    return false;
}
