/* The pairs of functions in a module: @src and @tgt, and any two names that go on alike, as @src_x and
 * @tgt_x. */
#pragma once

#include "base/error.h"
#include "base/vec.h"
#include "oracles/refine/refine.h"

typedef VEC(struct function_pair) function_pair_vec;

/* Adds to `unpaired` each such function that lacks its partner. A module without a pair is an error, and so
 * is a pair of two types. */
function_pair_vec function_pairs_find(struct arena *arena, LLVMModuleRef module,
                                      struct compared_code *unpaired, GError **error);
