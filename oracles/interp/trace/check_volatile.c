/*
 * The target must make the source's volatile accesses, in their order. The LangRef leaves open how a volatile
 * memset or memcpy accesses memory, so a pass may split it into any accesses within its ranges, but may not
 * drop it. An access can then be a part of the last intrinsic or stand for the source's next access, and both
 * readings are kept until one fails.
 */
#include "oracles/interp/trace/describe.h"

#include <inttypes.h>

/* The parts of an intrinsic may overlap, as two stores of 4 bytes do that set 7. */
enum { MAX_OVERLAP_FACTOR = 2 };

static const char *describe_volatile(struct machine *m, const struct volatile_access *access)
{
    if (!access)
        return "makes no further volatile access";
    uint64_t address = access->stores ? access->store_address : access->load_address;
    const char *where = address ? arena_printf(&m->arena, " at 0x%" PRIx64, address) : "";
    if (!access->shape)
        return arena_printf(&m->arena, "makes a volatile %s of %" PRIu64 " bytes%s",
                            access->loads ? "copy" : "memset", access->size_bytes, where);
    const char *value =
        access->stores && access->shape->slots == 1 && access->shape->leaves->kind != LEAF_POINTER
            ? describe_value(m, NULL, access->shape, &access->value)
            : "";
    return arena_printf(&m->arena, "makes a volatile %s of %s%s%s%s", access->stores ? "store" : "load",
                        describe_type(m, access->shape), *value ? " " : "", value, where);
}

static const struct volatile_access *source_access(const struct machine *m, uint32_t index)
{
    return index < m->setup.source_trace->volatiles.count ? &m->setup.source_trace->volatiles.items[index]
                                                          : NULL;
}

/* `actual` is NULL where the target has ended too early. */
_Noreturn static void volatiles_differ(struct machine *m, const struct volatile_access *actual)
{
    struct mismatch mismatch = {.kind = DIFFERENCE_CALL};
    if (m->checker->has_dropped_matches)
        stop_unmodelled(m, UNMODELLED_AMBIGUOUS_VOLATILES);
    if (m->setup.explains) {
        mismatch.summary = actual ? "the volatile accesses changed" : "a volatile access was lost";
        mismatch.before = describe_volatile(m, source_access(m, m->checker->volatile_matches[0].count));
        mismatch.after = arena_printf(&m->arena, "%s%s", describe_volatile(m, actual),
                                      actual ? describe_poison(m, actual->value.tag) : "");
    }
    stop_at_mismatch(m, mismatch);
}

static bool is_within(uint64_t address, uint64_t size_bytes, uint64_t start, uint64_t range_bytes)
{
    return size_bytes <= range_bytes && (!start || address - start <= range_bytes - size_bytes);
}

/* Whether `part` can be one more part of the intrinsic `whole`. If so, adds it to `match`. */
static bool add_part(const struct volatile_access *whole, const struct volatile_access *part,
                     struct volatile_match *match)
{
    match->loaded_bytes += part->loads ? part->size_bytes : 0;
    match->stored_bytes += part->stores ? part->size_bytes : 0;
    return (!part->loads || (whole->loads && is_within(part->load_address, part->size_bytes,
                                                       whole->load_address, whole->size_bytes))) &&
           (!part->stores ||
            is_within(part->store_address, part->size_bytes, whole->store_address, whole->size_bytes)) &&
           MAX(match->loaded_bytes, match->stored_bytes) <= MAX_OVERLAP_FACTOR * whole->size_bytes;
}

static bool is_float(const struct shape *shape)
{
    return shape->leaf_count && shape->leaves->kind > LEAF_POINTER;
}

static bool is_same_access(struct machine *m, const struct volatile_access *expected,
                           const struct volatile_access *actual)
{
    if (expected->loads != actual->loads || expected->stores != actual->stores ||
        expected->size_bytes != actual->size_bytes ||
        (expected->load_address && expected->load_address != actual->load_address) ||
        (expected->store_address && expected->store_address != actual->store_address))
        return false;
    /* SROA gives the accesses of a stack object that object's new type. */
    if (actual->shape && (expected->load_address || expected->store_address) &&
        is_float(expected->shape) != is_float(actual->shape))
        return false;
    return !actual->shape || expected->loads || expected->shape->hash != actual->shape->hash ||
           scalar_refines(m, &expected->value, &actual->value, MIN(actual->shape->leaves->width, 64));
}

/* Of two matches with one count, the later has only begun its intrinsic, so it allows all that the earlier
 * does. */
static void keep_match(struct trace_checker *checker, struct volatile_match *kept, uint32_t *count,
                       struct volatile_match match)
{
    if (*count && kept[*count - 1].count == match.count)
        kept[*count - 1] = match;
    else if (*count < MAX_VOLATILE_MATCHES)
        kept[(*count)++] = match;
    else
        checker->has_dropped_matches = true;
}

const struct volatile_access *expect_volatile(struct machine *m, const struct volatile_access *access)
{
    struct trace_checker *checker = m->checker;
    struct volatile_match kept[MAX_VOLATILE_MATCHES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < checker->volatile_match_count; i++) {
        struct volatile_match same = checker->volatile_matches[i], further = {.count = same.count + 1};
        const struct volatile_access *next = source_access(m, same.count),
                                     *last = same.count ? source_access(m, same.count - 1) : NULL;
        if (next && (next->shape ? is_same_access(m, next, access) : add_part(next, access, &further)))
            keep_match(checker, kept, &count, further);
        if (last && !last->shape && add_part(last, access, &same))
            keep_match(checker, kept, &count, same);
    }
    if (!count)
        volatiles_differ(m, access);
    memcpy(checker->volatile_matches, kept, count * sizeof *kept);
    checker->volatile_match_count = count;
    return source_access(m, kept[0].count - 1);
}

void require_volatiles(struct machine *m, uint32_t count)
{
    if (m->checker->volatile_matches[0].count < count)
        volatiles_differ(m, NULL);
}
