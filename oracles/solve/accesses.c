/*
 * Addresses, loads and stores. A pointer's term is its address, and its object is that of the run. A load
 * from a small object may choose among all its elements. Any other access is pinned to its address.
 */
#include "ir/bridge.h"
#include "oracles/solve/follower.h"

enum { MAX_CHOSEN_ELEMENTS = 256 };

static Z3_ast offset_in(Z3_context z, const struct object *object, Z3_ast address)
{
    return Z3_mk_bvsub(z, address, bits_number(z, object->address, bits_width(z, address)));
}

static Z3_ast lies_past(Z3_context z, const struct object *object, Z3_ast address, uint64_t last_offset)
{
    return Z3_mk_bvugt(z, offset_in(z, object, address), bits_number(z, last_offset, bits_width(z, address)));
}

/* One step of a getelementptr is a multiplication and an addition, each with the flags that it implies. */
static struct term take_step(struct follower *f, const struct op *op, struct term address, struct term index,
                             uint64_t scale)
{
    Z3_context z = f->z;
    uint16_t nuw = op->flags & FLAG_NUW;
    index.bits = bits_resize(z, index.bits, op->width, true);
    Z3_ast zero = bits_number(z, 0, op->width);
    struct term offset = index;
    if (scale != 1) {
        Z3_ast most = bits_number(z, low_bits(op->width - !nuw) / MAX(scale, 1), op->width),
               is_large = Z3_mk_bvugt(z, index.bits, most);
        if (!nuw)
            is_large = conjunction(z, is_large, Z3_mk_bvugt(z, Z3_mk_bvneg(z, index.bits), most));
        offset.bits = Z3_mk_bvmul(z, index.bits, bits_number(z, scale, op->width));
        offset.poison = disjunction(z, offset.poison, op->flags && scale ? is_large : NULL);
    }
    struct term next = integer_term(z, &(struct op){.kind = INT_ADD, .flags = nuw, .width = op->width},
                                    (struct term[3]){address, offset});
    const struct object *object = object_of(f->m, register_at(f->m, op->a)->tag);
    if (op->flags & FLAG_INBOUNDS && object->kind != OBJECT_NOTHING)
        next.poison =
            disjunction(z, next.poison,
                        conjunction(z, differ(z, offset.bits, zero),
                                    disjunction(z, lies_past(z, object, address.bits, object->size_bytes),
                                                lies_past(z, object, next.bits, object->size_bytes))));
    else if (op->flags & FLAG_NUSW)
        next.poison = disjunction(
            z, next.poison,
            Z3_mk_xor(z, Z3_mk_bvult(z, next.bits, address.bits), Z3_mk_bvslt(z, offset.bits, zero)));
    return next;
}

struct term follow_gep(struct follower *f, const struct op *op)
{
    const struct gep *gep = op->gep;
    const struct slot *base = register_at(f->m, op->a);
    bool has_term = find_shadow(f, base);
    for (const struct gep_step *step = gep->steps; step < gep->steps + gep->count; step++) {
        if (step->index_width > MAX_TERM_WIDTH)
            return (struct term){0};
        has_term |= step->index_width && find_shadow(f, register_at(f->m, step->index));
    }
    if (!has_term || gep->index_width != op->width || op->width > 64)
        return (struct term){0};
    struct term address = scalar_term(f, base, op->width);
    for (const struct gep_step *step = gep->steps; step < gep->steps + gep->count; step++)
        address =
            step->index_width
                ? take_step(f, op, address, scalar_term(f, register_at(f->m, step->index), step->index_width),
                            step->scale)
                : take_step(f, op, address, (struct term){.bits = bits_number(f->z, step->scale, op->width)},
                            1);
    return address;
}

static struct byte_shadow *bytes_at(struct follower *f, const struct slot *pointer, uint64_t offset,
                                    uint64_t count)
{
    const struct object *object = object_of(f->m, pointer->tag)->root;
    return byte_shadows(f, object, pointer->bits - object->address + offset, count);
}

static uint32_t pointer_width(struct follower *f, const struct slot *pointer)
{
    const struct slot_shadow *shadow = find_shadow(f, pointer);
    return shadow ? MIN(bits_width(f->z, shadow->term.bits), 64) : 64;
}

/* The access is undefined unless its pointer is aligned and `size`, of 64 bits, is within bounds. */
static void require_bounds(struct follower *f, const struct op *op, const struct slot *pointer, Z3_ast size,
                           uint64_t alignment)
{
    Z3_context z = f->z;
    const struct object *object = object_of(f->m, pointer->tag)->root;
    struct term term = scalar_term(f, pointer, 64);
    Z3_ast fails = term.poison, whole = bits_number(z, object->size_bytes, 64);
    if (!(pointer->tag & TAG_POISON))
        fails = disjunction(
            z, fails,
            disjunction(z, Z3_mk_bvugt(z, size, whole),
                        Z3_mk_bvugt(z, offset_in(z, object, term.bits), Z3_mk_bvsub(z, whole, size))));
    if (alignment > 1)
        fails = disjunction(
            z, fails,
            differ(z, Z3_mk_bvand(z, term.bits, bits_number(z, alignment - 1, 64)), bits_number(z, 0, 64)));
    add_departure(f, op, fails);
}

static bool is_within(const struct machine *m, const struct slot *pointer, uint64_t size_bytes)
{
    const struct object *object = object_of(m, pointer->tag)->root;
    return size_bytes <= object->size_bytes &&
           pointer->bits - object->address <= object->size_bytes - size_bytes;
}

static struct term leaf_term(struct follower *f, const struct byte_shadow *bytes, const struct leaf *leaf)
{
    return term_part(f->z, bytes_term(f, bytes + leaf->offset_bytes, leaf->bytes), leaf->shift, leaf->width);
}

/* False if the object has too many elements. Addresses between them are another path. */
static bool load_any_element(struct follower *f, const struct op *op, const struct slot *pointer)
{
    Z3_context z = f->z;
    const struct shape *shape = op->access->shape;
    const struct object *object = object_of(f->m, pointer->tag)->root;
    uint64_t stride = shape->store_bytes, first = (pointer->bits - object->address) % stride;
    if (!shape->is_scalar || shape->leaves->kind == LEAF_POINTER || shape->leaves->width > 64 ||
        stride & (stride - 1) || object->size_bytes / stride > MAX_CHOSEN_ELEMENTS)
        return false;
    const struct byte_shadow *bytes = byte_shadows(f, object, 0, object->size_bytes);
    if (!bytes)
        return false;
    uint32_t width = g_bit_storage(object->size_bytes);
    Z3_ast offset = bits_resize(z, offset_in(z, object, scalar_term(f, pointer, 64).bits), width, false);
    struct term value = leaf_term(f, bytes + first, shape->leaves);
    for (uint64_t at = first + stride; at + stride <= object->size_bytes; at += stride)
        value = term_choice(z, Z3_mk_eq(z, offset, bits_number(z, at, width)),
                            leaf_term(f, bytes + at, shape->leaves), value);
    if (stride > op->access->alignment)
        add_departure(f, op,
                      differ(z, Z3_mk_bvand(z, offset, bits_number(z, stride - 1, width)),
                             bits_number(z, first, width)));
    give_term(f, register_at(f->m, op->dst), value);
    return true;
}

static void load(struct follower *f, const struct op *op, const struct slot *pointer)
{
    const struct shape *shape = op->access->shape;
    const struct byte_shadow *bytes = bytes_at(f, pointer, 0, shape->store_bytes);
    for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count; leaf++) {
        const struct byte_shadow *own = bytes ? bytes + leaf->offset_bytes : NULL;
        /* A pointer that the solver made from a number would have no provenance. */
        bool is_made_up = leaf->kind == LEAF_POINTER && object_of(f->m, pointer->tag)->root->number;
        bool has_term = leaf->width <= MAX_TERM_WIDTH && !is_made_up && bytes_have_term(own, leaf->bytes);
        give_term(f, register_at(f->m, op->dst) + leaf->slot,
                  has_term ? leaf_term(f, bytes, leaf) : (struct term){0});
    }
}

/* Whether the access happens, unless it is a lane of a masked one that is switched off. */
static bool is_enabled(const struct follower *f, const struct op *op)
{
    return op->access->shape->store_bytes && (!op->c || register_at(f->m, op->c)->bits);
}

void before_access(struct follower *f, const struct op *op)
{
    const struct slot *pointer = register_at(f->m, op->a);
    uint64_t size_bytes = op->access->shape->store_bytes;
    if (op->c)
        pin_slot(f, op, register_at(f->m, op->c), 1);
    if (!is_enabled(f, op))
        return;
    if (find_shadow(f, pointer)) {
        require_bounds(f, op, pointer, bits_number(f->z, size_bytes, 64), op->access->alignment);
        if (!is_within(f->m, pointer, size_bytes) || pointer->bits & (op->access->alignment - 1) ||
            (op->action == DO_LOAD && load_any_element(f, op, pointer)))
            return;
        pin_slot(f, op, pointer, pointer_width(f, pointer));
    }
    if (op->action == DO_LOAD)
        load(f, op, pointer);
    else if (op->access->is_volatile)
        observe_volatile_store(f, op);
}

void after_store(struct follower *f, const struct op *op)
{
    const struct shape *shape = op->access->shape;
    const struct slot *pointer = register_at(f->m, op->a), *value = register_at(f->m, op->b);
    for (uint32_t i = 0; i < shape->leaf_count && is_enabled(f, op); i++) {
        const struct leaf *leaf = &shape->leaves[i];
        struct byte_shadow *bytes = bytes_at(f, pointer, leaf->offset_bytes, leaf->bytes);
        bool has_term = !leaf->shares_bytes && find_shadow(f, value + leaf->slot);
        if (bytes)
            bytes_set_term(f, bytes, leaf->bytes,
                           has_term ? scalar_term(f, value + leaf->slot, leaf->width) : (struct term){0});
    }
}

void copy_byte_shadows(struct follower *f, const struct slot *to, const struct slot *from, uint64_t count)
{
    struct byte_shadow *originals = bytes_at(f, from, 0, count), *copies = bytes_at(f, to, 0, count);
    if (copies && originals)
        memmove(copies, originals, count * sizeof *copies);
    else if (copies)
        bytes_set_term(f, copies, (uint32_t)count, (struct term){0});
}

void before_transfer(struct follower *f, const struct op *op)
{
    const struct slot *count = register_at(f->m, op->c),
                      *pointers[] = {register_at(f->m, op->a), register_at(f->m, op->b)};
    int pointer_count = op->action == DO_COPY_MEMORY ? 2 : 1;
    for (int i = 0; i < pointer_count && count->bits; i++) {
        if (find_shadow(f, pointers[i]) || find_shadow(f, count))
            require_bounds(f, op, pointers[i],
                           bits_resize(f->z, scalar_term(f, count, MIN(op->width, 64)).bits, 64, false), 1);
        if (!is_within(f->m, pointers[i], count->bits))
            return;
    }
    pin_slot(f, op, count, op->width);
    for (int i = 0; i < pointer_count && count->bits; i++)
        pin_slot(f, op, pointers[i], pointer_width(f, pointers[i]));
    if (op->action == DO_COPY_MEMORY)
        copy_byte_shadows(f, pointers[0], pointers[1], count->bits);
}

void after_set_memory(struct follower *f, const struct op *op)
{
    const struct slot *value = register_at(f->m, op->b);
    uint64_t count = register_at(f->m, op->c)->bits;
    struct byte_shadow *bytes = count ? bytes_at(f, register_at(f->m, op->a), 0, count) : NULL;
    if (!bytes)
        return;
    bytes_set_term(f, bytes, 1, find_shadow(f, value) ? scalar_term(f, value, 8) : (struct term){0});
    for (uint64_t i = 1; i < count; i++)
        bytes[i] = bytes[0];
}
