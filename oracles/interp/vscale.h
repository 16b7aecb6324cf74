/*
 * The values that vscale may have. Only powers of two are used, since every target and `vscale_range` promise
 * that. So a set of values is their bitwise or.
 */
#pragma once

#include <llvm-c/Core.h>
#include <stdint.h>

enum { MAX_VSCALE = 1024, ALL_VSCALES = 2 * MAX_VSCALE - 1 };

static inline uint32_t least_vscale(uint32_t set)
{
    return set & -set;
}

/* What its `vscale_range`, its CPU and its features allow. */
uint32_t function_vscales(LLVMValueRef function);
uint32_t target_vscales(const char *triple, const char *cpu, const char *features);
/* What LLVM's own options, such as -riscv-v-vector-bits-max=256, allow. `words` may be NULL. */
uint32_t llvm_option_vscales(const char *const *words);
