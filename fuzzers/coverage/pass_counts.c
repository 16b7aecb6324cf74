/* A hash table in shared memory, since a plugin's passes show their names only when they run. */
#include "fuzzers/coverage/pass_counts.h"

#include "base/random.h"
#include "base/shared_memory.h"

#include <glib.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct pass_counts {
    struct {
        _Atomic uint64_t hash, ran, fired; /* the hash of a free slot is 0 */
        char name[104];
    } slots[MAX_COUNTED_PASSES];
};

struct pass_counts *pass_counts_new(void)
{
    return shared_memory_new(sizeof(struct pass_counts));
}

void pass_counts_free(struct pass_counts *counts)
{
    shared_memory_free(counts, sizeof *counts);
}

void pass_counts_mark(struct pass_counts *counts, const char *pass, bool fired, struct pass_marks *marks)
{
    uint64_t hash = hash_finish(hash_bytes(0, pass, strlen(pass))) | UINT64_C(1) << 63;
    for (unsigned probe = 0; probe < MAX_COUNTED_PASSES; probe++) {
        unsigned slot = (hash + probe) % MAX_COUNTED_PASSES;
        uint64_t found = counts->slots[slot].hash;
        if (!found && atomic_compare_exchange_strong(&counts->slots[slot].hash, &found, hash))
            g_strlcpy(counts->slots[slot].name, pass, sizeof counts->slots[slot].name);
        else if (found != hash)
            continue;
        (fired ? marks->fired : marks->ran)[slot / 64] |= UINT64_C(1) << slot % 64;
        return;
    }
}

void pass_counts_add(struct pass_counts *counts, const struct pass_marks *marks)
{
    for (unsigned word = 0; word < G_N_ELEMENTS(marks->ran); word++) {
        for (uint64_t rest = marks->ran[word]; rest; rest &= rest - 1) {
            unsigned bit = __builtin_ctzll(rest);
            counts->slots[64 * word + bit].ran++;
            counts->slots[64 * word + bit].fired += marks->fired[word] >> bit & 1;
        }
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct pass_count *)a)->name, ((const struct pass_count *)b)->name);
}

static bool only_manages_analyses(const char *pass)
{
    static const char *const prefixes[] = {"RequireAnalysisPass<", "InvalidateAnalysisPass<", "require<",
                                           "invalidate<"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(pass, prefixes[i]))
            return true;
    return false;
}

unsigned pass_counts_list(const struct pass_counts *counts, struct pass_count list[MAX_COUNTED_PASSES])
{
    unsigned count = 0;
    for (unsigned slot = 0; slot < MAX_COUNTED_PASSES; slot++)
        if (counts->slots[slot].ran && !only_manages_analyses(counts->slots[slot].name))
            list[count++] = (struct pass_count){counts->slots[slot].name, counts->slots[slot].ran,
                                                counts->slots[slot].fired};
    qsort(list, count, sizeof *list, compare_names);
    return count;
}
