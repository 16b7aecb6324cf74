/*
 * The key blocks of a reduced case: the code of the pass that its fault depends on.
 *
 * Most of what a pass runs, it runs on any module. So we also trace the case's neighbours, the modules that
 * are one edit of the reducer away. A block that a failing neighbour misses is not needed. Any other weighs
 * the more, the fewer correct neighbours reach it. This needs no table of common blocks, so it holds for any
 * plugin and any build of LLVM.
 */
#pragma once

#include "crashes/dedup/tracer.h"
#include "crashes/triage/reproducer.h"

typedef struct {
    GArray *blocks;  /* uint32_t, ascending; empty if no block sets the case apart */
    GArray *weights; /* double, with squares that sum to 1 */
} key_blocks;

/* `trace` is what tracer_run gives for the case. */
key_blocks key_blocks_find(struct tracer *tracer, const reproducer *reduced, const GArray *trace);
void key_blocks_clear(key_blocks *self);

/* The share of their weight that `trace` reaches, from 0 to 1. */
double key_blocks_reached(const key_blocks *self, const GArray *trace);
double key_blocks_cosine(const key_blocks *a, const key_blocks *b);
