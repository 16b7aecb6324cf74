/* Edits that keep the IR well formed. bridge.h has those that the C API cannot express. */
#pragma once

#include "ir/walk.h"

void inst_replace_and_erase(LLVMValueRef inst, LLVMValueRef replacement);
/* Remaining uses become poison, or `none` for a token. */
void inst_erase_with_uses(LLVMValueRef inst);
void use_set(LLVMUseRef use, LLVMValueRef value);
/* Gives `to` the name of `from`, which is left unnamed. */
void value_take_name(LLVMValueRef to, LLVMValueRef from);

/* An empty phi at the start of `block`. */
LLVMValueRef phi_new(LLVMBasicBlockRef block, LLVMTypeRef type, const char *name);
LLVMValueRef phi_value_for(LLVMValueRef phi, LLVMBasicBlockRef block);
void phi_add_entry(LLVMValueRef phi, LLVMValueRef value, LLVMBasicBlockRef block);
/* Drops from each phi of `to` the entry for one edge from `from`. A phi that loses its last entry is erased.
 */
void phis_remove_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to);
/* Makes all entries for `old_block` in the phis of `block` name `new_block`. */
void phis_rename_block(LLVMBasicBlockRef block, LLVMBasicBlockRef old_block, LLVMBasicBlockRef new_block);

/* `g_auto(scoped_builder) builder = builder_before(inst);` disposes of the builder at the end of the scope.
 */
typedef LLVMBuilderRef scoped_builder;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(scoped_builder, LLVMDisposeBuilder, NULL)
/* New instructions take the debug location of `position`. These builders fold constant operands. */
LLVMBuilderRef builder_before(LLVMValueRef position);
LLVMBuilderRef builder_at_end(LLVMBasicBlockRef block);
