/*
 * What the outside sees: results, arguments of calls that leave the module, volatile stores, and memory. The
 * source's are filed under a key that says where they were seen. Where the target shows something under the
 * same key, it departs from the path unless that refines the source's. Things that differ in the run itself,
 * such as the addresses of two stack slots, are compared only for poison.
 */
#include "oracles/solve/follower.h"

enum { MAX_OBSERVED_OBJECTS = 32, MAX_PIECE_BYTES = 16 };
enum sight { SEEN_RESULT, SEEN_ARGUMENTS, SEEN_VOLATILE, SEEN_OBJECT, SEEN_THROUGH_POINTER };

struct observation {
    const struct slot_shadow *scalar; /* NULL for memory */
    bool has_term;
    const struct byte_shadow *bytes;
    uint64_t size_bytes;
};

uint32_t events_so_far(const struct machine *m)
{
    return m->checker ? m->checker->events : m->trace->events.count;
}

/* Things that are seen alike between two events are numbered. */
static const void *new_key(struct follower *f, enum sight sight, uint64_t where)
{
    uint64_t hash = hash_add(hash_add(hash_finish(events_so_far(f->m)), sight), where);
    return GSIZE_TO_POINTER(
        hash_add(hash, map_insert(&f->observation_counts, GSIZE_TO_POINTER(hash | 1))->number++) | 1);
}

static Z3_ast fails_to_refine(Z3_context z, struct term source, struct term target, bool compares_bits)
{
    Z3_ast other_bits = compares_bits ? differ(z, source.bits, target.bits) : NULL,
           fails = disjunction(z, target.poison == source.poison ? NULL : target.poison,
                               source.is_free ? conjunction(z, negation(z, source.is_free), other_bits)
                                              : other_bits);
    return source.poison ? conjunction(z, negation(z, source.poison), fails) : fails;
}

static void observe_scalar(struct follower *f, const void *key, const struct slot *scalar, uint32_t width)
{
    struct slot_shadow now = {scalar_term(f, scalar, width), scalar->bits, scalar->tag & TAG_STATE};
    bool has_term = find_shadow(f, scalar);
    if (f->m->setup.is_source) {
        struct observation seen = {.scalar = arena_copy(&f->scratch, &now, sizeof now), .has_term = has_term};
        map_put(&f->observations, key, arena_copy(&f->scratch, &seen, sizeof seen));
        return;
    }
    const struct observation *seen = map_get(&f->observations, key);
    if (seen && seen->scalar && (has_term || seen->has_term) &&
        bits_width(f->z, seen->scalar->term.bits) == width)
        add_departure(f, NULL,
                      fails_to_refine(f->z, seen->scalar->term, now.term,
                                      seen->scalar->state || seen->scalar->bits == now.bits));
}

/* Bytes are compared in the pieces in which the source stored them. */
static void compare_bytes(struct follower *f, const struct byte_shadow *before,
                          const struct byte_shadow *after, uint64_t count)
{
    for (uint32_t at = 0, run; at < count && f->room > 0; at += run) {
        const struct byte_shadow *lead = before[at].whole ? before : after;
        const struct term *whole = lead[at].whole;
        bool is_same = true, is_untouched = true;
        for (run = 0;
             at + run < count && run < MAX_PIECE_BYTES && lead[at + run].whole == whole && (!run || whole);
             run++) {
            const struct byte_shadow *old = &before[at + run], *new = &after[at + run];
            is_same &= old->state || old->contents == new->contents;
            is_untouched &= old->whole == new->whole && old->index == new->index;
        }
        if (whole && !is_untouched)
            add_departure(f, NULL,
                          fails_to_refine(f->z, bytes_term(f, before + at, run),
                                          bytes_term(f, after + at, run), is_same));
    }
}

static void observe_object(struct follower *f, const void *key, const struct object *object)
{
    uint64_t count = MIN(object->size_bytes, MAX_SHADOWED_BYTES);
    const struct byte_shadow *bytes = object->is_constant ? NULL : byte_shadows(f, object, 0, count);
    if (!bytes)
        return;
    if (f->m->setup.is_source) {
        struct observation seen = {.bytes = arena_copy(&f->scratch, bytes, count * sizeof *bytes),
                                   .size_bytes = count};
        map_put(&f->observations, key, arena_copy(&f->scratch, &seen, sizeof seen));
        return;
    }
    const struct observation *seen = map_get(&f->observations, key);
    if (seen && seen->bytes)
        compare_bytes(f, seen->bytes, bytes, MIN(count, seen->size_bytes));
}

static void observe_value(struct follower *f, enum sight sight, uint64_t where, const struct shape *shape,
                          const struct slot *value)
{
    for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count && f->room > 0;
         leaf++)
        if (leaf->width <= MAX_TERM_WIDTH)
            observe_scalar(f, new_key(f, sight, where), value + leaf->slot, leaf->width);
    /* An object that escapes just now has no handle yet. */
    if (shape->is_scalar && shape->leaves->kind == LEAF_POINTER && sight != SEEN_VOLATILE)
        observe_object(f, new_key(f, SEEN_THROUGH_POINTER, where), object_of(f->m, value->tag)->root);
}

static void observe_exposed_objects(struct follower *f, uint64_t where)
{
    const struct machine *m = f->m;
    const struct trace *trace = m->checker ? m->setup.source_trace : m->trace;
    for (uint32_t i = 0; i < MIN(trace->handles.count, MAX_OBSERVED_OBJECTS); i++) {
        const struct handle *handle = &trace->handles.items[i];
        const struct object *object =
            m->checker ? m->objects.items[m->checker->counterparts[i].provenance] : handle->object;
        if (!handle->is_loose && !handle->is_dead && (m->checker || object->handle == i + 1))
            observe_object(f, new_key(f, SEEN_OBJECT, hash_add(where, i)), object->root);
    }
}

void observe_call(struct follower *f, const struct op *op, const struct function *callee)
{
    const struct signature *site = &op->call->signature;
    const char *name = callee ? callee->symbol->name : "";
    uint64_t where = hash_bytes(0, name, strlen(name));
    for (const struct argument *argument = site->arguments; argument < site->arguments + site->count;
         argument++)
        observe_value(f, SEEN_ARGUMENTS, where, argument->shape, register_at(f->m, argument->at));
    if (!callee || !callee->libc)
        observe_exposed_objects(f, where);
}

void observe_return(struct follower *f, const struct op *op)
{
    observe_value(f, SEEN_RESULT, 0, f->m->frame->function->signature.result.shape, register_at(f->m, op->a));
    observe_exposed_objects(f, 0);
}

void observe_volatile_store(struct follower *f, const struct op *op)
{
    observe_value(f, SEEN_VOLATILE, 0, op->access->shape, register_at(f->m, op->b));
}
