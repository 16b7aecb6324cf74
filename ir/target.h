/* What LLVM knows of a target triple. Both give NULL for an unknown one. */
#pragma once

#include <llvm-c/TargetMachine.h>

LLVMTargetMachineRef target_machine_new(const char *triple);
/* Valid until the next call. */
LLVMTargetDataRef target_layout(const char *triple);
