/* Operations that pick or rearrange values without computing with them. */
#include "oracles/interp/operations.h"

enum { MAX_FREEZE_CHOICES = 4 };

/* Makes `dst` cover `other` too. Pointers to different objects have nothing in common. */
static void widen(struct machine *m, struct slot *dst, const struct slot *other, uint32_t width,
                  uint32_t state)
{
    if (dst->tag & TAG_POISON)
        return;
    if (other->tag & TAG_POISON) {
        scalar_copy(dst, other, width);
    } else if ((dst->tag | other->tag) < tag_of(PROVENANCE_UNKNOWN) ||
               (tag_provenance(dst->tag) == tag_provenance(other->tag) &&
                !is_movable(object_of(m, dst->tag)))) {
        scalar_merge(dst, other, width, state);
    } else if (dst->tag != other->tag || dst->bits != other->bits || dst->tag & TAG_UNCERTAIN) {
        scalar_forget(dst, width, state | scalar_state(dst, width) | scalar_state(other, width));
    }
}

void do_select(struct machine *m, const struct op *op)
{
    struct slot *dst = register_at(m, op->dst), *condition = register_at(m, op->c),
                *a = register_at(m, op->a), *b = register_at(m, op->b);
    struct slot decided = *condition;
    if (decided.tag & TAG_POISON) {
        scalar_fill(dst, op->width, decided.tag);
        return;
    }
    if (!m->setup.is_source)
        pick_value(m, &decided, 1);
    else if (decided.tag & TAG_FREE && m->choices.count < MAX_FREEZE_CHOICES)
        decided = slot_of(definite(m, condition, "selects on"));
    scalar_copy(dst, decided.bits ? a : b, op->width);
    if (decided.tag & TAG_UNCERTAIN)
        widen(m, dst, decided.bits ? b : a, op->width, decided.tag);
}

void do_freeze(struct machine *m, const struct op *op)
{
    struct slot *dst = register_at(m, op->dst);
    scalar_copy(dst, register_at(m, op->a), op->width);
    if (dst->tag & TAG_POISON)
        scalar_fill(dst, op->width, TAG_UNDEF);
    if (!m->setup.is_source) {
        pick_value(m, dst, op->width);
        return;
    }
    for (uint32_t i = 0; i < slots_for(op->width); i++)
        slot_set_mask(&dst[i], slot_mask(&dst[i]), TAG_FREE);
    /* A choice remembers that all uses agree, which free bits do not. */
    if (op->width <= 2 && m->choices.count < MAX_FREEZE_CHOICES)
        definite(m, dst, "freezes");
}

/* The lanes of a vector are bits of one integer, with lane 0 at the end that comes first in memory. */
static uint64_t first_bit(const struct machine *m, const struct shape *shape, uint32_t lane)
{
    return (uint64_t)(m->program->is_big_endian ? shape->leaf_count - 1 - lane : lane) * shape->leaves->width;
}

static void gather_lane(struct machine *m, const struct shape *from, const struct slot *value, uint64_t start,
                        struct slot *dst, uint32_t width)
{
    uint32_t lane_width = from->leaves->width;
    scalar_fill(dst, width, 0);
    for (uint32_t done = 0, count; done < width; done += count) {
        uint32_t place = (uint32_t)((start + done) / lane_width),
                 bit = (uint32_t)((start + done) % lane_width);
        struct slot
            piece =
                value[from->leaves[m->program->is_big_endian ? from->leaf_count - 1 - place : place].slot +
                      bit / 64],
            *into = &dst[done / 64];
        /* Passes read memory in pieces by such casts, so the weaker rule for bytes holds here too. */
        bool is_spared =
            !m->setup.is_source && m->setup.relaxations & RELAX_BYTE_POISON && lane_width < width;
        if (piece.tag & TAG_POISON && !is_spared) {
            scalar_fill(dst, width, piece.tag);
            return;
        }
        piece = piece.tag & TAG_POISON ? slot_of(0) : piece;
        settle_address(m, &piece, lane_width);
        count = MIN(MIN(lane_width - bit, 64 - bit % 64), MIN(width - done, 64 - done % 64));
        uint64_t mask = (slot_mask(&piece) >> bit % 64 & low_bits(count)) << done % 64;
        into->bits |= (piece.bits >> bit % 64 & low_bits(count)) << done % 64;
        slot_set_mask(into, slot_mask(into) | mask, into->tag | (mask ? piece.tag : 0));
    }
}

void do_bitcast(struct machine *m, const struct op *op)
{
    const struct shape *from = op->shapes[0], *to = op->shapes[1];
    spend_fuel(m, from->slots + to->slots);
    for (uint32_t i = 0; i < to->leaf_count; i++)
        gather_lane(m, from, register_at(m, op->a), first_bit(m, to, i),
                    register_at(m, op->dst) + to->leaves[i].slot, to->leaves->width);
}

/* The greatest lane that the index could name, with any high word counting as too far. */
static uint64_t greatest_index(struct machine *m, const struct op *op, struct slot *index)
{
    const struct slot *given = register_at(m, op->b);
    *index = *given;
    settle_address(m, index, op->result_width);
    if (!m->setup.is_source)
        pick_value(m, index, MIN(op->result_width, 64));
    for (uint32_t i = 1; i < slots_for(op->result_width); i++)
        if (given[i].bits || (m->setup.is_source && slot_mask(&given[i])))
            return UINT64_MAX;
    return index->bits | slot_mask(index);
}

void do_lane_access(struct machine *m, const struct op *op)
{
    const struct shape *vector = op->shape;
    struct slot index, *dst = register_at(m, op->dst), *whole = register_at(m, op->a);
    uint32_t width = vector->leaves->width;
    bool inserts = op->action == DO_INSERT_LANE;
    if (greatest_index(m, op, &index) >= vector->leaf_count || index.tag & TAG_POISON) {
        uint32_t poison = index.tag & TAG_POISON ? index.tag : new_poison(m, "the lane is out of range");
        for (uint32_t i = 0; i < (inserts ? vector->leaf_count : 1); i++)
            scalar_fill(dst + vector->leaves[i].slot, width, poison);
        return;
    }
    uint32_t natural = vector->leaves[index.bits].slot;
    scalar_copy(inserts ? dst + natural : dst, inserts ? register_at(m, op->c) : whole + natural, width);
    for (uint32_t i = 0; index.tag & TAG_UNCERTAIN && i < vector->leaf_count; i++) {
        uint32_t at = vector->leaves[i].slot;
        if (!((i ^ index.bits) & ~index.mask))
            widen(m, inserts ? dst + at : dst, inserts && at != natural ? register_at(m, op->c) : whole + at,
                  width, index.tag);
    }
}

void do_compress(struct machine *m, const struct op *op)
{
    const struct shape *vector = op->shape;
    struct slot *dst = register_at(m, op->dst), *mask = register_at(m, op->b);
    uint32_t width = vector->leaves->width, spoiled = 0;
    spend_fuel(m, vector->slots);
    for (uint32_t i = 0; i < vector->leaf_count && !(spoiled & TAG_POISON); i++)
        if (mask[i].tag & (TAG_POISON | TAG_UNDEF))
            spoiled = mask[i].tag & TAG_POISON ? mask[i].tag : TAG_UNDEF;
    memcpy(dst, register_at(m, op->c), (size_t)vector->slots * SLOT);
    for (uint32_t i = 0, kept = 0; i < vector->leaf_count; i++) {
        uint32_t at = vector->leaves[i].slot;
        if (spoiled)
            scalar_fill(dst + at, width, spoiled);
        else if (definite(m, &mask[i], "compresses by"))
            scalar_copy(dst + vector->leaves[kept++].slot, register_at(m, op->a) + at, width);
    }
}
