/*
 * passfuzz does not know how a calling convention passes values. A stub is a small function in IR, compiled
 * by the code generator under test, that moves arguments and results between a call and the buffer
 * @passfuzz_values. An entry stub calls a function of the module. An outside stub stands in for a function
 * that the module only declares.
 *
 * In the buffer each integer takes whole bytes, so that no stub depends on how <3 x i5> lies in memory.
 */
#pragma once

#include "ir/walk.h"
#include "oracles/interp/code.h"

/* Those that LLVM's C API has no name for. */
enum {
    CONVENTION_TAIL = 18,
    CONVENTION_SWIFT_TAIL = 20,
    CONVENTION_PRESERVE_NONE = 21,
    CONVENTION_AARCH64_VECTOR = 97,
    CONVENTION_AARCH64_SVE = 98,
    CONVENTION_RISCV_VECTOR = 110
};

/* A scalar or a vector in the buffer. */
struct stub_part {
    uint32_t offset_bytes, lane_bytes, lanes;
    bool is_scalable;
};

struct stub {
    const char
        *text; /* a module that defines @passfuzz_stub; NULL if the call has a type that it cannot pass */
    VEC(struct stub_part) parts; /* those of the arguments, and then those of the result */
    uint32_t first_of_result;
    /* It calls `void @passfuzz_note_stack()` before and after its call, since the callee may pop arguments.
     */
    bool notes_stack;
};

/* `void @passfuzz_stub(ptr %callee)`, for a callee like this function. */
struct stub entry_stub(struct arena *arena, LLVMValueRef function);
/* A function that can be the callee of this call. It calls `void @passfuzz_outside(ptr @passfuzz_callee)`. */
struct stub outside_stub(struct arena *arena, LLVMValueRef call);
/* Equal for functions and calls of one type that pass it alike. The function `caller` gives the processor. */
const char *passing_key(struct arena *arena, LLVMValueRef holder, LLVMValueRef caller);

/* Goes through the values in a buffer, from the first lane of `part`. */
struct stub_cursor {
    const struct stub_part *part;
    uint8_t *buffer;
    uint32_t vscale, lane;
};

/* Returns the bytes of the next scalar, and their number in `*size_bytes`. */
uint8_t *stub_next_scalar(struct stub_cursor *cursor, uint32_t *size_bytes);
/* Fills the bits above each scalar with garbage, which right code ignores. */
void stub_write(struct stub_cursor *cursor, const struct shape *shape, const struct slot *value);
void stub_read(struct stub_cursor *cursor, const struct shape *shape, struct slot *value);
