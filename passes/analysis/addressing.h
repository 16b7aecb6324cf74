/* A small target description: which addresses a load or store can compute for itself. */
#pragma once

#include "passes/analysis/pointers.h"

/* The address `base + index * scale_bytes + offset_bytes`. With a scale of 0 there is no index. */
struct address_mode {
    uint64_t scale_bytes;
    int64_t offset_bytes;
};

/* The rules of the module's target, or those of a plain RISC machine if it is not known. */
const struct addressing *addressing_of(LLVMModuleRef module);
bool address_mode_is_legal(const struct addressing *addressing, struct address_mode mode,
                           uint64_t access_bytes);

/* The type that is accessed through this use of a pointer, also by inline assembly; NULL for any other use.
 */
LLVMTypeRef use_accessed_type(LLVMUseRef use);
