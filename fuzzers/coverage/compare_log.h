/*
 * The numbers that a pass compares while it runs on one case, as in AFL++'s CmpLog but with no rebuild. For
 * that one run, the compare instructions of blocks that have been reached get breakpoints.
 */
#pragma once

#include "generators/patterns/pattern.h"
#include "subjects/coverage/breakpoints.h"

/* In a worker, once `coverage` is armed. */
struct compare_log *compare_log_new(struct coverage *coverage);
void compare_log_free(struct compare_log *log);

/* Watches the reached blocks of the plugins and the pf- passes. Of libLLVM it watches only `blocks`. */
void compare_log_start(struct compare_log *log, const uint32_t *blocks, uint32_t block_count);
/*
 * Removes the breakpoints, and fills in the pairs of `step`. Those come first that decided against a block
 * that no case has reached, and among them the latest.
 */
void compare_log_finish(struct compare_log *log, struct pattern_step *step);
