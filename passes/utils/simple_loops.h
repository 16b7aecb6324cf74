/*
 * A simple loop has a preheader, where hoisted code can go; a single back edge; and exits that only the loop
 * leads to, where sunk code can go. Edges that cannot be split (see split.h) may keep a loop from that form,
 * so a pass still checks for the parts that it relies on.
 */
#pragma once

#include "passes/analysis/loops.h"

/* Needs loops, and keeps them, the dominators and LCSSA form. Returns whether it changed anything. */
bool make_loops_simple(struct cfg *cfg);
/* NULL, or what some loop lacks that it could be given. */
const char *find_unsimple_loop(struct cfg *cfg);
/* Leads the edges from the loop to `exit` through a block of their own, where that can be done. */
void loop_dedicate_exit(struct cfg *cfg, const struct loop *loop, LLVMBasicBlockRef exit);
