/* LLVM's own numbers for the kinds of value, which are what a compiled matcher compares. */
#pragma once

#include <llvm-c/Core.h>
#include <stdint.h>

LLVM_C_EXTERN_C_BEGIN

/* The LLVMOpcode of the instructions whose Value::getValueID is `id`, or 0. */
unsigned opcode_of_value_id(uint64_t id);

LLVM_C_EXTERN_C_END
