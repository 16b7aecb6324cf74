/* The terms of slots and of bytes of memory. */
#include "oracles/solve/follower.h"

struct object_shadow {
    uint64_t birth, size_bytes; /* the record of a dead object is used again */
    struct byte_shadow bytes[];
};

const struct slot_shadow *find_shadow(const struct follower *f, const struct slot *slot)
{
    const struct slot_shadow *shadow = map_get(&f->slots, slot);
    return shadow && shadow->bits == slot->bits && shadow->state == (slot->tag & TAG_STATE) ? shadow : NULL;
}

struct term scalar_term(struct follower *f, const struct slot *scalar, uint32_t width)
{
    const struct slot_shadow *shadow = find_shadow(f, scalar);
    f->room -= slots_for(width);
    if (!shadow)
        return term_of_scalar(f->z, scalar, width);
    struct term term = shadow->term;
    term.bits = bits_resize(f->z, term.bits, width, false);
    return term;
}

void give_term(struct follower *f, const struct slot *slot, struct term term)
{
    VEC_PUSH(&f->scratch, &f->results, (struct pending_result){slot, term});
}

void give_copies(struct follower *f, const struct slot *to, const struct slot *from, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const struct slot_shadow *shadow = find_shadow(f, from + i);
        give_term(f, to + i, shadow ? shadow->term : (struct term){0});
    }
}

void commit_results(struct follower *f)
{
    VEC_FOR_EACH(result, &f->results) {
        struct slot_shadow *shadow = map_get(&f->slots, result->slot);
        if (!shadow && !result->term.bits)
            continue;
        if (!shadow)
            map_put(&f->slots, result->slot, shadow = ARENA_NEW(&f->scratch, struct slot_shadow, 1));
        /* No slot has the state UINT32_MAX. */
        *shadow = (struct slot_shadow){result->term, result->slot->bits,
                                       result->term.bits ? result->slot->tag & TAG_STATE : UINT32_MAX};
    }
    f->results.count = 0;
}

/* The bytes that came from the input's cells begin as variables. */
static void shadow_input(struct follower *f, struct object_shadow *shadow, const struct input_object *given)
{
    uint64_t end = given->series.style ? 8 * (uint64_t)given->cell_count : shadow->size_bytes;
    for (uint64_t at = 0; given->cell_count && at < MIN(end, MIN(shadow->size_bytes, MAX_SHADOWED_BYTES));
         at++) {
        const struct datum *cell = &given->cells[at / 8 % given->cell_count];
        shadow->bytes[at] = (struct byte_shadow){.whole = cell_variable(f, cell),
                                                 .index = at % 8,
                                                 .contents = (uint8_t)(cell->bits >> at % 8 * 8)};
    }
}

static struct object_shadow *object_shadow(struct follower *f, const struct object *object)
{
    struct object_shadow *shadow = map_get(&f->objects, object);
    if (shadow && shadow->birth == object->birth && shadow->size_bytes == object->size_bytes)
        return shadow;
    uint64_t count = MIN(object->size_bytes, MAX_SHADOWED_BYTES);
    f->room -= (int64_t)count / 64;
    shadow = arena_alloc(&f->scratch, sizeof *shadow + count * sizeof *shadow->bytes);
    *shadow = (struct object_shadow){object->birth, object->size_bytes};
    map_put(&f->objects, object, shadow);
    if (object->number)
        shadow_input(f, shadow, &f->path->input->objects[object->number - 1]);
    return shadow;
}

struct byte_shadow *byte_shadows(struct follower *f, const struct object *object, uint64_t offset,
                                 uint64_t count)
{
    uint64_t limit = MIN(object->size_bytes, MAX_SHADOWED_BYTES);
    if (!object->is_alive || !object->tags || offset >= limit || count > limit - offset)
        return NULL;
    struct byte_shadow *bytes = object_shadow(f, object)->bytes;
    for (uint64_t at = offset; at < offset + count; at++) {
        uint8_t state = object->tags[at] & TAG_STATE;
        if (bytes[at].contents != object->bytes[at] || bytes[at].state != state)
            bytes[at] = (struct byte_shadow){.contents = object->bytes[at], .state = state};
    }
    f->room -= (int64_t)count / 64;
    return bytes + offset;
}

bool bytes_have_term(const struct byte_shadow *bytes, uint64_t count)
{
    for (uint64_t i = 0; bytes && i < count; i++)
        if (bytes[i].whole)
            return true;
    return false;
}

/* Where the byte of this significance lies among `count`. */
static uint32_t position(const struct follower *f, uint32_t index, uint32_t count)
{
    return f->m->program->is_big_endian ? count - 1 - index : index;
}

struct term bytes_term(struct follower *f, const struct byte_shadow *bytes, uint32_t count)
{
    struct term result = {0};
    for (uint32_t done = 0, run; done < count; done += run) {
        const struct byte_shadow *first = &bytes[position(f, done, count)];
        for (run = 1; first->whole && done + run < count; run++) {
            const struct byte_shadow *next = &bytes[position(f, done + run, count)];
            if (next->whole != first->whole || next->index != first->index + run)
                break;
        }
        struct term piece =
            first->whole
                ? term_part(f->z, *first->whole, 8 * first->index, 8 * run)
                : term_of_scalar(f->z, &(struct slot){.bits = first->contents, .tag = first->state}, 8);
        result = term_join(f->z, piece, result);
        f->room--;
    }
    return result;
}

void bytes_set_term(struct follower *f, struct byte_shadow *bytes, uint32_t count, struct term term)
{
    const struct term *whole = NULL;
    if (term.bits) {
        term.bits = bits_resize(f->z, term.bits, 8 * count, false);
        whole = arena_copy(&f->scratch, &term, sizeof term);
    }
    for (uint32_t i = 0; i < count; i++) {
        bytes[position(f, i, count)].whole = whole;
        bytes[position(f, i, count)].index = (uint16_t)i;
    }
}
