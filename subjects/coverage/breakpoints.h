/*
 * Block coverage of the passes under test, with no rebuild: of the stock libLLVM, of plugins and of our own
 * passes. Each basic block gets a breakpoint that is removed when it is first hit, so a case that reaches
 * nothing new runs at full speed, and the only signal is "this case reached N blocks that none had reached".
 *
 * Which blocks were reached is kept in memory that forked processes share. A worker therefore never reports
 * what another one, or its own predecessor, has found.
 */
#pragma once

#include "subjects/coverage/x86_blocks.h"
#include "subjects/subject.h"

#include <signal.h>

/*
 * Call it after subject_open and before forking workers. It changes no code yet. Fails for a subject in
 * another process and on other machines than x86-64 Linux. A process can have one at a time.
 */
struct coverage *coverage_new(const struct subject *subject, GError **error);
/* Only the plugins and the pf- passes, which takes milliseconds. Their blocks have the same numbers. */
struct coverage *coverage_new_without_llvm(const struct subject *subject, GError **error);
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
/* The same, without starting the count anew. */
uint32_t coverage_count_new(const struct coverage *coverage);
/* The numbers of those blocks, until the next pass runs. They hold for the same programs and plugins. */
const uint32_t *coverage_taken_blocks(const struct coverage *coverage);
/* Counts a block as reached, as it was in an earlier run. Call it before arming. */
void coverage_mark(struct coverage *coverage, uint64_t block);
/* How many blocks all processes have reached together. */
uint32_t coverage_total(const struct coverage *coverage);

/* In an armed worker: plants the breakpoint of a block again, to learn whether the next pass reaches it. */
void coverage_watch(struct coverage *coverage, uint32_t block);
bool coverage_reached_again(const struct coverage *coverage, uint32_t block);
/* The blocks that this process has been the first to hit, in a pass or outside one. */
const uint32_t *coverage_hit_blocks(const struct coverage *coverage, uint32_t *count);

enum block_state { BLOCK_UNREACHED, BLOCK_IN_PASS, BLOCK_OUTSIDE_PASS };
enum block_state coverage_block_state(const struct coverage *coverage, uint32_t block);
/* False too if no block begins there. */
bool coverage_is_unreached(const struct coverage *coverage, const uint8_t *address);
/* The blocks with lower numbers are those of the pf- passes and the plugins. */
uint32_t coverage_first_llvm_block(const struct coverage *coverage);

/* In an armed worker: copies the code from a block to the next one, without its breakpoint. Returns its size.
 */
size_t coverage_read_block(const struct coverage *coverage, uint32_t block, uint8_t *code,
                           size_t capacity_bytes, uint8_t **start);
/* Sees each trap first, and returns whether it has dealt with it. `machine` is the ucontext_t. */
typedef bool trap_hook(void *context, const siginfo_t *info, void *machine);
void coverage_set_trap_hook(struct coverage *coverage, trap_hook *hook, void *context);

/* The pf- passes, a plugin or libLLVM. */
struct coverage_part {
    const struct code_blocks *blocks;
    uint32_t first_block;
    const char *plugin; /* its path, if it is one */
};

/* False past the last. */
bool coverage_part(const struct coverage *coverage, unsigned index, struct coverage_part *part);
