/*
 * The registers that each calling convention preserves, by the ABIs and the LangRef. They are compared right
 * around the call, since the stub that makes it may save them or restore its stack from a frame pointer.
 */
#pragma once

#include "oracles/native/architecture.h"
#include "oracles/native/runtime/protocol.h"
#include "oracles/native/stubs.h"

/* Each set has a bit for each register, as struct registers numbers them. */
struct saved_registers {
    uint32_t integers, floats, vectors, predicates;
    bool saves_scalable_vectors; /* whole, and not only their first 16 bytes */
    bool notes_stack;            /* as in struct stub */
};

/* `stub` is the function's entry stub. */
struct saved_registers saved_registers_of(const struct architecture *architecture, LLVMValueRef function,
                                          const struct stub *stub);

struct changed_register {
    char name[24];
    uint32_t offset_bytes, size_bytes; /* in struct registers */
};

/* `around` holds the registers before and after the call. False if none of the saved ones has changed. */
bool find_changed_register(const struct architecture *architecture, const struct saved_registers *saved,
                           const struct registers around[2], uint32_t vscale,
                           struct changed_register *changed);
