/*
 * Copying instructions, blocks and functions. Cloning takes two steps, because a copy may refer to one that
 * does not exist yet: first copy everything, which records each pair in the cloner, and then remap the
 * copies, which until then still use the original operands. Whatever has no entry in the cloner stays as it
 * is.
 *
 *     struct cloner cloner = cloner_new(arena);
 *     clone_map(&cloner, phi, first_value);
 *     clone_remap(&cloner, clone_inst(&cloner, inst, preheader, branch));
 *
 * A `blockaddress` always keeps naming the original block: its value may sit in any table or variable.
 */
#pragma once

#include "passes/utils/cloner.h"

struct cloner cloner_new(struct arena *arena);
void clone_map(struct cloner *cloner, LLVMValueRef original, LLVMValueRef stand_in);
/* The stand-in, or the original if it has none. */
LLVMValueRef clone_lookup(const struct cloner *cloner, LLVMValueRef original);
LLVMBasicBlockRef clone_lookup_block(const struct cloner *cloner, LLVMBasicBlockRef original);

/*
 * Copies `inst` with its name and debug records to before `position`, or to the end of `block` if that is
 * NULL. A copy of llvm.experimental.noalias.scope.decl declares a new scope, which remapped copies then use.
 */
LLVMValueRef clone_inst(struct cloner *cloner, LLVMValueRef inst, LLVMBasicBlockRef block,
                        LLVMValueRef position);
/* Copies `block` to the end of `function`. The phis of its successors get no new entries. */
LLVMBasicBlockRef clone_block(struct cloner *cloner, LLVMBasicBlockRef block, LLVMValueRef function);

/* Points the operands, phi blocks, metadata and debug records of a copy at their stand-ins. */
void clone_remap(struct cloner *cloner, LLVMValueRef copy);
void clone_remap_block(struct cloner *cloner, LLVMBasicBlockRef copy);

/* Copies and remaps all blocks of `from`, whose parameters must be mapped, at the end of `to`. */
block_vec clone_body(struct cloner *cloner, LLVMValueRef from, LLVMValueRef to);

/* Whether a second copy of the body would mean the same: no block address, `noduplicate` call or frame
 * escape. */
bool function_can_be_cloned(LLVMValueRef function);
/*
 * An internal copy of `function` with its own debug subprogram, named with `suffix`. Parameters that are
 * already mapped, to constants, are left out of its signature.
 */
LLVMValueRef clone_function(struct cloner *cloner, LLVMValueRef function, const char *suffix);
