/* In how many cases each pass of the pipeline ran, and in how many it reported a change. Workers share them.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAX_COUNTED_PASSES = 256 };

struct pass_count {
    const char *name;
    uint64_t ran, fired;
};

/* What the passes did in one case: a bit for each. */
struct pass_marks {
    uint64_t ran[MAX_COUNTED_PASSES / 64], fired[MAX_COUNTED_PASSES / 64];
};

/* Call it before forking workers. */
struct pass_counts *pass_counts_new(void);
void pass_counts_free(struct pass_counts *counts);

void pass_counts_mark(struct pass_counts *counts, const char *pass, bool fired, struct pass_marks *marks);
void pass_counts_add(struct pass_counts *counts, const struct pass_marks *marks);
/* Sorted by name. Returns how many there are. */
unsigned pass_counts_list(const struct pass_counts *counts, struct pass_count list[MAX_COUNTED_PASSES]);
