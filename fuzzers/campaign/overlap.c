/*
 * In each round a shard has run a prefix of its cases. A case that several shards ran is credited to the one
 * that got furthest. So a shard loses cases only to shards that ran past its end, and the lost case numbers
 * are periodic.
 */
#include "fuzzers/campaign/overlap.h"

#include "crashes/store/shards.h"

#include <glib.h>
#include <string.h>

/* Where the period is longer than this, the share among the first so many cases stands for all. */
enum { LONGEST_PERIOD = 1 << 20 };

struct run {
    struct shard shard;
    const char *round;
    const char *generator; /* its checksum; NULL where the part does not say */
    uint64_t cases;
};

static uint64_t last_case(const struct run *run)
{
    return run->shard.index + (run->cases - 1) * run->shard.count;
}

static int furthest_first(const void *a, const void *b)
{
    const struct run *first = a, *second = b;
    if (last_case(first) != last_case(second))
        return last_case(first) > last_case(second) ? -1 : 1;
    if (first->cases != second->cases)
        return first->cases > second->cases ? -1 : 1;
    return strcmp(first->shard.name, second->shard.name);
}

static uint64_t cases_of(const json_t *object)
{
    return (uint64_t)MAX(json_integer_value(json_object_get(object, "cases")), 0);
}

static void add_run(GArray *runs, struct run run)
{
    if (run.cases)
        g_array_append_val(runs, run);
}

/* The cases of rounds that a part does not list are taken for those of round 0. */
static GArray *list_runs(json_t *parts)
{
    GArray *runs = g_array_new(false, false, sizeof(struct run));
    const char *name, *number;
    json_t *part, *round;
    json_object_foreach(parts, name, part) {
        struct shard shard = shard_of_name(name);
        uint64_t unlisted = cases_of(json_object_get(part, "counts"));
        json_object_foreach(json_object_get(part, "rounds"), number, round) {
            uint64_t cases = MIN(cases_of(round), unlisted);
            add_run(runs, (struct run){shard, number, json_string_value(json_object_get(round, "generator")),
                                       cases});
            unlisted -= cases;
        }
        add_run(runs, (struct run){shard, "0", NULL, unlisted});
    }
    g_array_sort(runs, furthest_first);
    return runs;
}

static bool share_cases(const struct run *a, const struct run *b)
{
    return a->shard.name != b->shard.name && shards_overlap(&a->shard, &b->shard) &&
           g_str_equal(a->round, b->round) &&
           (!a->generator || !b->generator || g_str_equal(a->generator, b->generator));
}

/* How many cases of `run` those from `first` up to it have run too. */
static double repeated_cases(const struct run *first, const struct run *run)
{
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    uint64_t period = 1, limit = MIN(run->cases, LONGEST_PERIOD);
    for (const struct run *other = first; other < run; other++) {
        if (!share_cases(other, run))
            continue;
        g_ptr_array_add(others, (void *)&other->shard);
        for (uint64_t step = period; period < limit && period * run->shard.count % other->shard.count;)
            period += step;
    }
    period = MIN(period, limit);
    uint64_t periods = run->cases / period, repeated = 0;
    for (uint64_t k = 0; k < period; k++) {
        uint64_t number = run->shard.index + k * run->shard.count;
        bool is_repeated = false;
        for (unsigned i = 0; i < others->len && !is_repeated; i++) {
            const struct shard *other = others->pdata[i];
            is_repeated = number % other->count == other->index;
        }
        repeated += is_repeated ? periods + (k < run->cases % period) : 0;
    }
    return (double)repeated;
}

json_t *overlap_shares(json_t *parts)
{
    json_t *shares = json_object(), *part;
    const char *name;
    json_object_foreach(parts, name, part)
        json_object_set_new(shares, name, json_real(1));
    g_autoptr(GArray) runs = list_runs(parts);
    const struct run *first = (const struct run *)runs->data;
    for (unsigned i = 0; i < runs->len; i++) {
        name = first[i].shard.name;
        json_t *share = json_object_get(shares, name);
        double all = (double)cases_of(json_object_get(json_object_get(parts, name), "counts"));
        double left = json_real_value(share) - repeated_cases(first, first + i) / all;
        json_real_set(share, MAX(left, 0));
    }
    return shares;
}
