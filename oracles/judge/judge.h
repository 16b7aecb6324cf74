/* The one way in which every command and engine turns a case and a subject into a verdict. */
#pragma once

#include "oracles/judge/case.h"

struct judge *judge_new(void);
void judge_free(struct judge *judge);

/* A subject in this process may end or stall it: call this in a supervised worker. */
void judge_case(struct judge *judge, const struct test_case *test_case, struct subject *subject,
                const struct judge_options *options, struct judgement *result);

enum { JUDGE_MAX_BATCH = 16 };
/*
 * Like judge_case on each, but faster. If the process dies, any of them may be to blame. Returns how many it
 * has judged: at least the first, and not all where they are large.
 */
unsigned judge_batch(struct judge *judge, struct subject *subject, struct judge_request *requests,
                     unsigned count);
/* From now on, `step_done` is told whenever a whole batch has passed a step. */
void judge_watch_steps(struct judge *judge, void (*step_done)(void *context, const char *step),
                       void *context);

void judge_pair(struct judge *judge, LLVMModuleRef before, LLVMModuleRef after,
                const struct judge_options *options, struct judgement *result);
/* Judges the machine code that `subject` makes of `after`, and runs none of its passes. Both need a triple.
 */
void judge_compiled_pair(struct judge *judge, const struct test_case *before, const struct test_case *after,
                         struct subject *subject, const struct judge_options *options,
                         struct judgement *result);
/* Judges @tgt against @src, and likewise each pair such as @src2 and @tgt2. */
void judge_functions(struct judge *judge, LLVMModuleRef module, const struct judge_options *options,
                     struct judgement *result);
