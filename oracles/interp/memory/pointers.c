/*
 * Pointer arithmetic, comparison and casts. In the source, a pointer or an integer with the provenance of a
 * movable object stands for the object's unknown address plus a known offset.
 */
#include "ir/bridge.h"
#include "oracles/interp/operations.h"

__extension__ typedef __int128 int128;

static bool is_within(const struct object *object, uint64_t address)
{
    return object->kind != OBJECT_NOTHING && address - object->address <= object->size_bytes;
}

void settle_address(const struct machine *m, struct slot *slot, uint32_t width)
{
    const struct object *object = object_of(m, slot->tag)->root;
    if (!object->unknown_alignment)
        return;
    uint32_t facts = !(slot->tag & TAG_UNCERTAIN) && is_within(object, slot->bits) ? FACT_NONZERO : 0;
    slot_set_mask(slot, (slot_mask(slot) | -object->unknown_alignment) & low_bits(width), slot->tag);
    slot->tag &= TAG_STATE;
    slot->facts = facts;
}

/* A callee that promised not to look at an address may be given another. */
static bool address_is_hidden(const struct machine *m, const struct slot *pointer)
{
    return m->setup.is_source && scopes_uncaptured(object_of(m, pointer->tag)) & CAPTURE_ADDRESS;
}

struct walk {
    const struct op *op;
    const struct object *object; /* NULL where the bounds are not known */
    struct machine *by_address;  /* NULL, or the machine of which any object may give the bounds */
    uint64_t address;
    int128 signed_sum;
    uint128 unsigned_sum;
    bool has_moved;
    const char *poison;
};

static bool fits_signed(int128 value, uint32_t width)
{
    return value >= -((int128)1 << (width - 1)) && value < (int128)1 << (width - 1);
}

static bool stays_in_bounds(const struct walk *walk, uint64_t next)
{
    if (!walk->object || (is_within(walk->object, walk->address) && is_within(walk->object, next)))
        return true;
    const struct object *other =
        walk->by_address ? object_at(walk->by_address, MIN(walk->address, next)) : NULL;
    return other && is_within(other, MAX(walk->address, next));
}

static void take_step(struct walk *walk, uint64_t index, uint64_t scale)
{
    uint32_t width = walk->op->gep->index_width;
    uint64_t mask = low_bits(width);
    int128 offset = (int128)sign_extend(index & mask, width) * sign_extend(scale & mask, width),
           landing = (int128)(walk->address & mask) + offset;
    uint128 distance = (uint128)(index & mask) * (scale & mask);
    walk->signed_sum += offset;
    walk->unsigned_sum += MIN(distance, (uint128)mask + 1);
    if (walk->op->flags & FLAG_NUSW &&
        (!fits_signed(offset, width) || !fits_signed(walk->signed_sum, width) || landing < 0 ||
         landing > mask))
        walk->poison = "the address wraps";
    if (walk->op->flags & FLAG_NUW && (walk->unsigned_sum > mask || distance > mask - (walk->address & mask)))
        walk->poison = "the address wraps";
    if (!fits_signed(walk->signed_sum, width))
        walk->signed_sum = 0;
    uint64_t next = (walk->address & ~mask) | ((uint64_t)landing & mask);
    if (walk->op->flags & FLAG_INBOUNDS && offset && !stays_in_bounds(walk, next))
        walk->poison = "out of bounds";
    walk->has_moved |= offset != 0;
    walk->address = next;
}

/* Reads an index as a number of the index type. Returns its state. */
static uint32_t read_index(struct machine *m, struct walk *walk, const struct gep_step *step, uint64_t *index)
{
    struct slot *given = register_at(m, step->index), low = *given;
    uint32_t width = walk->op->gep->index_width, low_width = MIN(step->index_width, 64);
    if (low.tag & TAG_POISON)
        return low.tag;
    settle_address(m, &low, low_width);
    if (!m->setup.is_source)
        pick_value(m, &low, low_width);
    else if (given->tag & TAG_FREE && __builtin_popcountll(low.mask) <= 2)
        low = slot_of(definite(m, given, "indexes by"));
    *index = (uint64_t)sign_extend(low.bits, low_width);
    bool keeps_sign = sign_extend(*index & low_bits(width), width) == (int64_t)*index,
         keeps_size = low.bits <= low_bits(width);
    for (uint32_t i = 1; i < slots_for(step->index_width); i++) {
        keeps_sign &= given[i].bits == ((int64_t)*index < 0 ? low_bits(step->index_width - i * 64) : 0);
        keeps_size &= !given[i].bits;
        low.tag |= m->setup.is_source ? given[i].tag : 0;
    }
    if ((walk->op->flags & FLAG_NUSW && !keeps_sign) || (walk->op->flags & FLAG_NUW && !keeps_size))
        walk->poison = "the index does not fit";
    return step->scale ? low.tag & TAG_UNCERTAIN : 0;
}

static void walk_steps(struct machine *m, struct walk *walk, uint32_t *state)
{
    const struct gep *gep = walk->op->gep;
    for (const struct gep_step *step = gep->steps; step < gep->steps + gep->count && !(*state & TAG_POISON);
         step++) {
        uint64_t index = 1;
        uint32_t index_state = step->index_width ? read_index(m, walk, step, &index) : 0;
        *state = index_state & TAG_POISON ? index_state : *state | index_state;
        /* An index that is not zero needs a base in bounds, even if it moves nothing. */
        if (!step->scale && index && m->setup.is_source && walk->op->flags & FLAG_INBOUNDS &&
            !is_within(walk->object, walk->address))
            walk->poison = "out of bounds";
        take_step(walk, index, step->scale);
    }
}

void do_gep(struct machine *m, const struct op *op)
{
    struct slot *dst = register_at(m, op->dst), base = *register_at(m, op->a);
    if (!m->setup.is_source)
        pick_value(m, &base, MIN(op->width, 64));
    struct walk walk = {.op = op, .object = object_of(m, base.tag), .address = base.bits};
    if (ignores_provenance(m))
        walk.by_address = m;
    if (!m->setup.is_source && walk.object->provenance == PROVENANCE_UNKNOWN)
        walk.object = NULL;
    else if (!walk.object->provenance && world_has(m, WORLD_AT_NULL) && m->input_objects[0] &&
             m->frame->function->null_is_valid)
        walk.object = m->input_objects[0];
    uint32_t state = base.tag & TAG_POISON ? base.tag : 0;
    walk_steps(m, &walk, &state);
    if (m->setup.is_source && op->flags && !(state & TAG_POISON)) {
        if (state || (walk.has_moved && (base.tag & TAG_UNCERTAIN ||
                                         (is_movable(walk.object) && !is_within(walk.object, walk.address)))))
            walk.poison = "the address may wrap or leave its object";
    }
    /* The LangRef makes that poison, with no word on functions in which null is valid. */
    if (op->flags & FLAG_INBOUNDS && walk.has_moved && !base.bits && !state && !walk.poison)
        mark_unmodelled(m, UNMODELLED_INBOUNDS_FROM_NULL);
    if (walk.poison && walk.object && walk.object->root->number && is_within(walk.object, base.bits)) {
        m->hints.short_object = walk.object->root->number;
        m->hints.needed_bytes = walk.address - walk.object->address + 8;
    }
    if (state & TAG_POISON || walk.poison) {
        scalar_fill(dst, op->width, state & TAG_POISON ? state : new_poison(m, walk.poison));
        return;
    }
    scalar_copy(dst, register_at(m, op->a), op->width);
    *dst = base;
    dst->bits = walk.address & low_bits(op->width);
    if (state || (walk.has_moved && base.tag & TAG_UNCERTAIN))
        scalar_forget(dst, op->width, state | base.tag);
}

/* Whether no other object's bytes can lie there. */
static bool is_exclusive(const struct object *object, uint64_t address)
{
    uint64_t extent = object->symbol && object->symbol->kind == SYMBOL_FUNCTION ? 1 : object->size_bytes;
    return object->is_alive && address - object->address < extent;
}

static bool may_merge_with(const struct object *object, const struct object *other)
{
    return object->is_mergeable &&
           (other->is_constant ||
            (other->symbol && other->symbol->kind == object->symbol->kind && may_be_constant(other->symbol)));
}

enum knowledge { KNOWS_NOTHING, KNOWS_BITS, KNOWS_UNEQUAL };

/* What the source can tell about two pointers from their bits, wherever their objects lie. */
static enum knowledge knowledge_of(const struct machine *m, const struct op *op, const struct slot *a,
                                   const struct slot *b)
{
    const struct object *first = object_of(m, a->tag)->root, *second = object_of(m, b->tag)->root;
    bool is_equality = op->kind == INT_EQ || op->kind == INT_NE,
         is_signed = op->kind == INT_SLT || op->kind == INT_SLE || op->flags;
    bool is_hidden = (address_is_hidden(m, a) || address_is_hidden(m, b)) &&
                     tag_provenance(a->tag) != tag_provenance(b->tag);
    if ((!a->tag && !a->bits && is_within(second, b->bits) && b->bits) ||
        (!b->tag && !b->bits && is_within(first, a->bits) && a->bits))
        return is_signed && (is_movable(first) || is_movable(second) || is_hidden) ? KNOWS_NOTHING
                                                                                   : KNOWS_BITS;
    /* Within the module another function may stand for an unnamed_addr one, whose address the caller knows.
     */
    if (is_hidden || (first == second && first->is_mergeable && first->symbol->kind == SYMBOL_FUNCTION))
        return KNOWS_NOTHING;
    if (first == second)
        return !is_movable(first) || is_equality ||
                       (!is_signed && is_within(first, a->bits) && is_within(first, b->bits))
                   ? KNOWS_BITS
                   : KNOWS_NOTHING;
    if (may_merge_with(first, second) || may_merge_with(second, first))
        return KNOWS_NOTHING;
    if (!is_movable(first) && !is_movable(second))
        return a->bits == b->bits && (first->symbol || second->symbol) && first->kind && second->kind
                   ? KNOWS_NOTHING
                   : KNOWS_BITS;
    return is_equality && is_exclusive(first, a->bits) && is_exclusive(second, b->bits) ? KNOWS_UNEQUAL
                                                                                        : KNOWS_NOTHING;
}

static bool are_of_two_objects(const struct machine *m, const struct slot *a, const struct slot *b)
{
    const struct object *first = object_of(m, a->tag)->root, *second = object_of(m, b->tag)->root;
    return first != second && first->kind != OBJECT_NOTHING && second->kind != OBJECT_NOTHING;
}

static void compare_addresses(struct machine *m, const struct op *op)
{
    struct slot *a = register_at(m, op->a), *b = register_at(m, op->b), *dst = register_at(m, op->dst);
    if (!m->setup.is_source || (a->tag | b->tag) & TAG_STATE) {
        do_integer(m, op);
        return;
    }
    /* LLVM replaces any pointer that equals null by null, whatever its provenance. */
    if (!a->bits && !b->bits && (object_of(m, a->tag)->address || object_of(m, b->tag)->address))
        mark_unmodelled(m, UNMODELLED_OBJECT_AT_NULL);
    /* Under the weaker rule either may stand for the other from here on, also where a pass folds a load. */
    if (m->setup.relaxations & RELAX_PROVENANCE && a->bits == b->bits && are_of_two_objects(m, a, b))
        m->is_unjudged = true;
    enum knowledge knowledge = knowledge_of(m, op, a, b);
    if (knowledge != KNOWS_NOTHING && (op->kind == INT_EQ || op->kind == INT_NE) && op->width <= 64 &&
        !op->flags) {
        *dst = slot_of((knowledge == KNOWS_BITS && a->bits == b->bits) == (op->kind == INT_EQ));
        return;
    }
    a->tag = b->tag = 0;
    do_integer(m, op);
    if (knowledge != KNOWS_BITS && op->flags)
        scalar_fill(dst, 1, new_poison(m, "the signs may differ despite samesign"));
    else if (knowledge != KNOWS_BITS)
        scalar_forget(dst, 1, TAG_FREE);
}

void do_compare_pointers(struct machine *m, const struct op *op)
{
    struct slot *a = register_at(m, op->a), *b = register_at(m, op->b), saved[2] = {*a, *b};
    /* Passes put one pointer in place of an equal one, and so change its other bits. */
    if (m->setup.is_source && !((a->tag | b->tag) & TAG_STATE) &&
        (a->bits ^ b->bits) >> 1 >> (m->program->address_width - 1))
        mark_unmodelled(m, UNMODELLED_NON_ADDRESS_BITS);
    uint64_t address = low_bits(op->width);
    a->bits &= address;
    b->bits &= address;
    a->mask &= address;
    b->mask &= address;
    compare_addresses(m, op);
    struct slot result = *register_at(m, op->dst);
    *b = saved[1];
    *a = saved[0];
    *register_at(m, op->dst) = result;
}

/* Passes merge constants, whatever was assumed of them. */
void do_assume_separate(struct machine *m, const struct op *op)
{
    struct slot *a = register_at(m, op->a), *b = register_at(m, op->b);
    const struct object *first = object_of(m, a->tag)->root, *second = object_of(m, b->tag)->root;
    if (m->setup.is_source) {
        definite(m, a, "assumes separate storage of");
        definite(m, b, "assumes separate storage of");
        if (first->provenance == PROVENANCE_UNKNOWN || second->provenance == PROVENANCE_UNKNOWN)
            stop_unmodelled(m, UNMODELLED_ACCESS_PROVENANCE);
    }
    if (first == second && first->kind != OBJECT_NOTHING &&
        (m->setup.is_source || (!first->is_constant && !ignores_provenance(m))))
        undefined(m, "assumes separate storage of two pointers into one object");
}

void do_pointer_to_int(struct machine *m, const struct op *op)
{
    struct slot *dst = register_at(m, op->dst);
    scalar_copy(dst, register_at(m, op->a), op->width);
    if (dst->tag & TAG_POISON)
        return;
    object_of(m, dst->tag)->root->is_exposed |= op->kind;
    if (address_is_hidden(m, dst) || (op->width > 64 && is_movable(object_of(m, dst->tag))))
        scalar_forget(dst, op->width, dst->tag);
    else if (m->setup.is_source && op->width <= 64 && dst->tag >= tag_of(PROVENANCE_FIRST_OBJECT))
        dst->tag |= TAG_INTEGER;
    else
        dst->tag &= TAG_STATE;
}

void do_int_to_pointer(struct machine *m, const struct op *op)
{
    struct slot *dst = register_at(m, op->dst);
    if (!dst->bits && !(dst->tag & TAG_STATE))
        dst->tag = 0;
    else if (dst->tag & TAG_INTEGER)
        dst->tag &= ~(uint32_t)TAG_INTEGER;
    else if (!(dst->tag & TAG_POISON))
        dst->tag = (dst->tag & TAG_UNCERTAIN) | tag_of(PROVENANCE_UNKNOWN);
}

void do_pointer_mask(struct machine *m, const struct op *op)
{
    struct slot *dst = register_at(m, op->dst), mask = *register_at(m, op->b);
    scalar_copy(dst, register_at(m, op->a), op->width);
    if (mask.tag & TAG_POISON)
        scalar_fill(dst, op->width, mask.tag);
    if (dst->tag & TAG_POISON)
        return;
    if (!m->setup.is_source) {
        pick_value(m, &mask, op->result_width);
        pick_value(m, dst, op->width);
    }
    settle_address(m, &mask, op->result_width);
    uint64_t cleared = ~mask.bits & low_bits(op->result_width),
             unknown = object_of(m, dst->tag)->root->unknown_alignment;
    dst->bits &= ~cleared;
    if ((mask.tag | dst->tag) & TAG_UNCERTAIN || (unknown && cleared >= unknown))
        scalar_forget(dst, op->width, mask.tag | dst->tag);
}

/* Address spaces are taken to be one space, which is one of the ways in which a target may lay them out. In
 * some worlds null and the highest address change places, as they do on AMDGPU. */
void do_cast_pointer(struct machine *m, const struct op *op)
{
    struct slot pointer = *register_at(m, op->a), *dst = register_at(m, op->dst);
    if (op->kind && world_has(m, WORLD_NULL_MOVES) && !world_has(m, WORLD_AT_NULL) &&
        !(pointer.tag & TAG_STATE) && (!pointer.bits || pointer.bits == low_bits(op->width)))
        pointer = pointer.bits ? slot_of(0) : slot_pointer(low_bits(op->result_width), PROVENANCE_UNKNOWN);
    if (!(pointer.tag & TAG_POISON) && (pointer.bits | slot_mask(&pointer)) > low_bits(op->result_width))
        stop_unmodelled(m, UNMODELLED_LOSSY_ADDRSPACECAST);
    scalar_fill(dst, op->result_width, pointer.tag & TAG_POISON ? pointer.tag : 0);
    *dst = pointer;
    if (m->setup.is_source && pointer.tag & TAG_UNCERTAIN)
        scalar_forget(dst, op->result_width, pointer.tag);
}

static bool keeps_base(const struct op *op, const struct object *object, uint64_t number,
                       bool address_is_first)
{
    uint64_t alignment = object->unknown_alignment;
    switch (op->kind) {
    case INT_ADD: return true;
    case INT_SUB: return address_is_first;
    case INT_AND: return (~number & low_bits(op->width)) < alignment;
    case INT_OR:
    case INT_XOR: return number < alignment;
    default: return false;
    }
}

bool address_arithmetic(struct machine *m, const struct op *op)
{
    struct slot *a = register_at(m, op->a), *b = register_at(m, op->b), *dst = register_at(m, op->dst),
                saved[2] = {*a, *b};
    const struct object *first = object_of(m, a->tag)->root, *second = object_of(m, b->tag)->root,
                        *object = a->tag ? first : second;
    if ((a->tag | b->tag) & TAG_STATE || !object->unknown_alignment ||
        (op->kind >= INT_FSHL && op->kind <= INT_SEXT) || op->flags & (FLAG_NSW | FLAG_SAMESIGN))
        return false;
    bool are_inside = is_within(object, a->bits) && is_within(object, b->bits), stays = !(a->tag && b->tag);
    bool cancels = op->kind == INT_EQ || op->kind == INT_NE || (op->kind == INT_SUB && !op->flags) ||
                   (are_inside && (op->kind == INT_SUB || op->kind == INT_ULT || op->kind == INT_ULE));
    if (stays ? !keeps_base(op, object, a->tag ? b->bits : a->bits, a->tag) || op->flags & FLAG_NUW
              : first != second || !cancels)
        return false;
    a->tag = b->tag = 0;
    do_integer(m, op);
    struct slot result = *dst;
    *b = saved[1];
    *a = saved[0];
    *dst = result;
    if (stays && !dst->tag)
        dst->tag = saved[0].tag | saved[1].tag;
    return true;
}
