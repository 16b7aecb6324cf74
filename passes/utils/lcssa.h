/*
 * Loop-closed SSA form: a value that is defined in a loop is used outside it only by phis in the loop's
 * exits. Whoever rewrites the loop then has only those phis to put right. Uses in unreachable blocks are
 * exempt, and so are values that no phi may carry.
 */
#pragma once

#include "passes/analysis/loops.h"

/* Needs loops, and adds no block. Returns whether it changed anything. */
bool make_lcssa(const struct cfg *cfg);
bool is_lcssa(const struct cfg *cfg);
