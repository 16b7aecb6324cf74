/*
 * Block coverage of the passes under test, with no rebuild: of the stock libLLVM, of plugins and of our own
 * passes. Each basic block gets a breakpoint that is removed when it is first hit, so a case that reaches
 * nothing new runs at full speed, and the only signal is "this case reached N blocks that none had reached".
 *
 * Which blocks were reached is kept in memory that forked processes share. A worker therefore never reports
 * what another one, or its own predecessor, has found.
 */
#pragma once

#include "subjects/subject.h"

/*
 * Call it after subject_open and before forking workers. It changes no code yet. Fails for a subject in
 * another process and on other machines than x86-64 Linux. A process can have one at a time.
 */
struct coverage *coverage_new(const struct subject *subject, GError **error);
void coverage_free(struct coverage *coverage);

/*
 * In a worker, after it has installed its signal handlers: plants the breakpoints that are still of use. From
 * then on SIGTRAP is ours, and neither LLVM nor a pass may run with it blocked, a handler's mask included.
 */
bool coverage_arm(struct coverage *coverage, GError **error);
/* Pass this as the observer of judge_case: blocks count only while one of the subject's passes runs. */
const struct pass_observer *coverage_observer(struct coverage *coverage);
/* How many blocks this process has been the first to reach since the last call. */
uint32_t coverage_take_new(struct coverage *coverage);
/* The numbers of those blocks, until the next pass runs. They hold for the same programs and plugins. */
const uint32_t *coverage_taken_blocks(const struct coverage *coverage);
/* Counts a block as reached, as it was in an earlier run. Call it before arming. */
void coverage_mark(struct coverage *coverage, uint64_t block);
/* How many blocks all processes have reached together. */
uint32_t coverage_total(const struct coverage *coverage);
