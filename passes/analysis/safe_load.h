/* Whether a load may run where the program would not have run it. */
#pragma once

#include "ir/walk.h"

/*
 * Whether a load of `type` from `pointer`, with this alignment and placed just before `position`, is sure to
 * be defined. It may still give undef or poison, so metadata such as !noundef must not go with it.
 */
bool load_is_safe_at(LLVMTargetDataRef layout, LLVMValueRef pointer, LLVMTypeRef type, unsigned alignment,
                     LLVMValueRef position);
/* The same for an existing load, which must also be neither volatile nor atomic. */
bool load_can_move_to(LLVMTargetDataRef layout, LLVMValueRef load, LLVMValueRef position);
