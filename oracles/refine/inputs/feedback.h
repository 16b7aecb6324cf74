/* Keeps the inputs that took a new branch or gave an operation a new kind of value, with their comparisons.
 */
#pragma once

#include "oracles/refine/inputs/generate.h"

enum { FEATURE_BITS = 1 << 14, MAX_KEPT_INPUTS = 48, MAX_COMPARISONS = 16 };

struct kept_input {
    struct input *input;
    struct comparison comparisons[MAX_COMPARISONS];
    uint32_t comparison_count;
};

struct feedback {
    uint64_t seen[FEATURE_BITS / 64];
    bool is_novel;
    uint32_t comparisons_seen, equalities, most_equalities;
    struct random random;
    struct kept_input current, kept[MAX_KEPT_INPUTS];
    uint32_t kept_count, newest;
};

/* Forgets everything, but keeps the storage for inputs. */
void feedback_reset(struct feedback *feedback);
void feedback_begin_run(struct feedback *feedback);
/* Its context is the feedback. */
step_observer feedback_observe;
/* Keeps the input if its run was novel. */
void feedback_end_run(struct feedback *feedback, struct arena *arena, const struct symbol_map *symbol_map,
                      const struct input *input);
