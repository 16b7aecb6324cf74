#include "crashes/store/shards.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#define SHARD_MARK ", shard "

char *shard_name(const char *pipeline, const char *generator, uint64_t seed, uint32_t index, uint32_t count)
{
    g_autofree char *readable = g_utf8_make_valid(pipeline, -1);
    return g_strdup_printf("%s, %s, seed %" PRIu64 SHARD_MARK "%u/%u", readable, generator, seed, index,
                           count);
}

struct shard shard_of_name(const char *name)
{
    const char *mark = g_strrstr(name, SHARD_MARK);
    char *end = NULL;
    uint64_t index = mark ? g_ascii_strtoull(mark + strlen(SHARD_MARK), &end, 10) : 0;
    uint64_t count = end && *end == '/' ? g_ascii_strtoull(end + 1, NULL, 10) : 0;
    return index < count && count <= UINT32_MAX ? (struct shard){name, (size_t)(mark - name), index, count}
                                                : (struct shard){name, strlen(name), 0, 1};
}

static bool have_one_stem(const struct shard *a, const struct shard *b)
{
    return a->stem_length == b->stem_length && memcmp(a->name, b->name, a->stem_length) == 0;
}

/* Two residue classes meet if they agree modulo the greatest common divisor of their moduli. */
bool shards_overlap(const struct shard *a, const struct shard *b)
{
    uint64_t divisor = a->count;
    for (uint64_t other = b->count, rest; other; divisor = other, other = rest)
        rest = divisor % other;
    return a->index % divisor == b->index % divisor && have_one_stem(a, b);
}

struct counted {
    struct shard shard;
    uint64_t count;
    bool is_taken;
};

static int compare_counted(const void *a, const void *b)
{
    const struct shard *first = a, *second = b;
    int order = strncmp(first->name, second->name, MIN(first->stem_length, second->stem_length));
    if (order || first->stem_length != second->stem_length)
        return order ? order : first->stem_length < second->stem_length ? -1 : 1;
    return first->count != second->count ? (first->count < second->count ? -1 : 1)
                                         : strcmp(first->name, second->name);
}

/*
 * Sums all shards I/`whole`, which are disjoint, and then each other shard that overlaps none of those summed
 * so far.
 */
static uint64_t sum_around(struct counted *first, struct counted *end, uint64_t whole)
{
    uint64_t sum = 0;
    for (struct counted *one = first; one < end; one++)
        one->is_taken = one->shard.count == whole;
    for (struct counted *one = first; one < end; one++) {
        bool is_free = true;
        for (const struct counted *other = first; !one->is_taken && is_free && other < end; other++)
            is_free = !other->is_taken || !shards_overlap(&one->shard, &other->shard);
        one->is_taken = is_free;
        sum += is_free ? one->count : 0;
    }
    return sum;
}

uint64_t shards_sum(json_t *counts)
{
    g_autofree struct counted *all = g_new(struct counted, json_object_size(counts) + 1);
    struct counted *last = all;
    const char *name;
    json_t *count;
    json_object_foreach(counts, name, count)
        *last++ = (struct counted){shard_of_name(name), (uint64_t)json_integer_value(count), false};
    qsort(all, (size_t)(last - all), sizeof *all, compare_counted);
    uint64_t sum = 0;
    for (struct counted *first = all, *end; first < last; first = end) {
        for (end = first; end < last && have_one_stem(&first->shard, &end->shard);)
            end++;
        uint64_t most = 0;
        for (const struct counted *one = first; one < end; one++)
            if (one == first || one->shard.count != one[-1].shard.count) {
                uint64_t around = sum_around(first, end, one->shard.count);
                most = MAX(most, around);
            }
        sum += most;
    }
    return sum;
}
