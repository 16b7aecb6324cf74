/* The part of inlining that concerns an invoke, for site.c. */
#pragma once

#include "ir/walk.h"

/*
 * Sends every exception that would leave the blocks of `body` to `pad`. The invoke ended `from` and is gone,
 * but the phis of `pad` still have its entries, which are used up here. Calls that become invokes are
 * replaced in `calls`.
 */
void route_exceptions(struct arena *arena, LLVMBasicBlockRef from, LLVMBasicBlockRef pad, block_vec body,
                      value_vec *calls);
