#include "passes/support/stats.h"

#include <inttypes.h>
#include <string.h>

static struct stat_counter *counters;

static int compare(const struct stat_counter *a, const struct stat_counter *b)
{
    int by_pass = strcmp(a->pass, b->pass);
    return by_pass ? by_pass : strcmp(a->what, b->what);
}

void stat_register(struct stat_counter *counter)
{
    struct stat_counter **link = &counters;
    while (*link && compare(*link, counter) < 0)
        link = &(*link)->next;
    counter->next = *link;
    *link = counter;
}

void stats_print(FILE *out)
{
    uint64_t total = 0;
    for (const struct stat_counter *counter = counters; counter; counter = counter->next) {
        total += counter->count;
        if (counter->next && compare(counter, counter->next) == 0)
            continue;
        fprintf(out, "%8" PRIu64 " %s - %s\n", total, counter->pass, counter->what);
        total = 0;
    }
}
