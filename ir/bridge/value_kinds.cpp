// The C API numbers opcodes in its own way.
#include "ir/value_kinds.h"

#include <llvm/IR/Value.h>

unsigned opcode_of_value_id(uint64_t id)
{
    switch (id - llvm::Value::InstructionVal) {
#define HANDLE_INST(number, name, class_name) \
    case number: return LLVM##name;
#include <llvm/IR/Instruction.def>
    default: return 0;
    }
}
