/* Turns values into tagged bytes and back. */
#include "oracles/interp/memory/memory.h"

const struct shape *scalar_shape(const struct machine *m, uint32_t bytes)
{
    static struct leaf leaves[2][9];
    static struct shape shapes[2][9];
    bool is_pointer = !bytes;
    if (is_pointer)
        bytes = MIN(m->program->pointer_width / 8, 8);
    struct shape *shape = &shapes[is_pointer][bytes];
    if (!shape->leaves) {
        leaves[is_pointer][bytes] = (struct leaf){
            .width = bytes * 8, .bytes = bytes, .kind = is_pointer ? LEAF_POINTER : LEAF_INTEGER};
        *shape = (struct shape){.leaves = &leaves[is_pointer][bytes],
                                .leaf_count = 1,
                                .slots = 1,
                                .store_bytes = bytes,
                                .hash = hash_add(bytes * 8, LEAF_INTEGER),
                                .is_scalar = true};
    }
    return shape;
}

/* Where the byte of this significance lies. */
static uint64_t position(const struct machine *m, uint64_t start, const struct leaf *leaf, uint32_t byte)
{
    return start + leaf->offset_bytes + (m->program->is_big_endian ? leaf->bytes - 1 - byte : byte);
}

/* The tag of the address that these bytes hold, whole and in order, or 0. */
static uint32_t whole_address(const struct machine *m, struct place place, const struct leaf *leaf)
{
    uint32_t first = place.object->tags[position(m, place.offset, leaf, 0)];
    if (first & (TAG_BYTE_INDEX | TAG_STATE) || leaf->shares_bytes || leaf->width % 8 ||
        leaf->width < m->setup.symbol_map->address_width)
        return 0;
    for (uint32_t i = 1; first && i < MIN(leaf->bytes, 8); i++)
        if (place.object->tags[position(m, place.offset, leaf, i)] != first + i)
            return 0;
    return first;
}

/* Adds the bits of one byte to a scalar, whose bit 0 is bit `-at` of the byte. */
static void deposit(struct slot *scalar, uint32_t width, int64_t at, uint8_t bits, uint8_t mask,
                    uint32_t state)
{
    for (int64_t bit = MAX(at, 0); bit < MIN(at + 8, width); bit = (bit | 63) + 1) {
        struct slot *slot = &scalar[bit / 64];
        uint64_t valid = low_bits(width - bit / 64 * 64),
                 uncertain = (uint64_t)(mask >> (bit - at)) << bit % 64 & valid;
        slot->bits |= (uint64_t)(bits >> (bit - at)) << bit % 64 & valid;
        if (uncertain)
            slot_set_mask(slot, slot_mask(slot) | uncertain, slot->tag | state);
    }
}

/* The usual case: whole bytes that are all known. Returns whether it is that. */
static bool gather_known(const struct machine *m, struct place place, const struct leaf *leaf,
                         bool is_address, struct slot *scalar)
{
    if (leaf->width % 8 || leaf->width > 64 || m->program->is_big_endian)
        return false;
    const uint8_t *bytes = place.object->bytes + place.offset + leaf->offset_bytes;
    const uint32_t *tags = place.object->tags + place.offset + leaf->offset_bytes;
    uint64_t bits = 0;
    for (uint32_t byte = leaf->bytes; byte--;) {
        if (tags[byte] && !is_address)
            return false;
        bits = bits << 8 | bytes[byte];
    }
    scalar->bits = bits;
    return true;
}

/* Returns 0, or the tag of the poison that it met. */
static uint32_t gather(struct machine *m, struct place place, const struct leaf *leaf, bool is_address,
                       struct slot *scalar)
{
    const struct object *object = place.object;
    bool spreads = m->setup.is_source || !(m->setup.relaxations & RELAX_BYTE_POISON), is_all_poison = true;
    uint32_t poison = 0;
    for (uint32_t byte = leaf->shift / 8; byte * 8 < leaf->shift + leaf->width; byte++) {
        uint64_t at = position(m, place.offset, leaf, byte);
        uint32_t tag = object->tags[at], state = tag & TAG_UNCERTAIN;
        uint8_t mask = state ? object->masks[at] : 0;
        is_all_poison &= (tag & TAG_POISON) != 0;
        if (tag & TAG_POISON) {
            poison = tag;
        } else if (!is_address && !state && is_movable(object_of(m, tag))) {
            mask = UINT8_MAX;
            state = TAG_FREE;
        }
        deposit(scalar, leaf->width, (int64_t)byte * 8 - leaf->shift, object->bytes[at], mask, state);
    }
    return spreads || is_all_poison ? poison : 0;
}

/* Of the scalar, or of the whole vector if its lanes share bytes. 0 for such a vector in an aggregate. */
static uint32_t packed_width(const struct shape *shape, const struct leaf *leaf)
{
    return !leaf->shares_bytes ? leaf->width : shape->is_vector ? shape->leaf_count * leaf->width : 0;
}

/* The bits above an odd width must have been left by a store of that width. */
static bool has_stray_bits(const struct machine *m, struct place place, const struct shape *shape,
                           const struct leaf *leaf)
{
    uint64_t at = position(m, place.offset, leaf, leaf->bytes - 1);
    uint8_t mask = place.object->tags[at] & TAG_UNCERTAIN ? place.object->masks[at] : 0;
    uint32_t bits = packed_width(shape, leaf) % 8;
    bool is_uninitialized = place.object->tags[at] & TAG_UNDEF && mask == UINT8_MAX;
    return bits && (is_uninitialized || (place.object->bytes[at] & ~mask) >> bits);
}

static void read_leaf(struct machine *m, struct place place, const struct shape *shape,
                      const struct leaf *leaf, struct slot *scalar)
{
    uint32_t address = place.poison ? 0 : whole_address(m, place, leaf), poison = place.poison;
    bool is_pointer = leaf->kind == LEAF_POINTER;
    if (!is_pointer && (leaf->kind != LEAF_INTEGER || leaf->width > 64 || !m->setup.is_source))
        address = 0;
    scalar_fill(scalar, leaf->width, 0);
    if (!poison && !gather_known(m, place, leaf, address, scalar))
        poison = gather(m, place, leaf, address, scalar);
    if (!poison && m->setup.is_source && has_stray_bits(m, place, shape, leaf))
        poison = new_poison(m, "stored with another width");
    if (poison) {
        scalar_fill(scalar, leaf->width, poison);
    } else if (address && (scalar->bits || !(address & TAG_INTEGER))) {
        scalar->tag = is_pointer ? address & ~(uint32_t)TAG_INTEGER : address | TAG_INTEGER;
    } else if (is_pointer && scalar->bits) {
        scalar->tag |= tag_of(PROVENANCE_UNKNOWN);
    }
    if (is_pointer && !address && place.object->number) {
        m->hints.pointer_object = place.object->number;
        m->hints.pointer_offset = place.offset + leaf->offset_bytes;
    }
}

/* A load of an odd width is undefined unless a store of that type came last. Such a store leaves the highest
 * bit open, and the caller may have made one before the run. */
static bool may_have_other_width(const struct machine *m, struct place place, const struct shape *shape,
                                 const struct leaf *leaf)
{
    if (packed_width(shape, leaf) % 8 == 0 || place.poison || place.object->is_pristine)
        return false;
    uint64_t top = position(m, place.offset, leaf, leaf->bytes - 1);
    uint32_t tag = place.object->tags[top];
    return !(tag & TAG_POISON) && !(tag & TAG_UNCERTAIN && place.object->masks[top] >> 7);
}

void place_read(struct machine *m, struct place place, const struct shape *shape, struct slot *value)
{
    for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count; leaf++) {
        if (may_have_other_width(m, place, shape, leaf))
            mark_unmodelled(m, UNMODELLED_ODD_WIDTH_LOAD);
        read_leaf(m, place, shape, leaf, value + leaf->slot);
    }
}

static void write_whole_bytes(const struct machine *m, struct place place, const struct leaf *leaf,
                              const struct slot *scalar)
{
    uint8_t *bytes = place.object->bytes, *masks = place.object->masks;
    uint32_t *tags = place.object->tags;
    uint64_t at = position(m, place.offset, leaf, 0), step = m->program->is_big_endian ? UINT64_MAX : 1;
    for (uint32_t left = leaf->bytes; left; scalar++) {
        uint64_t bits = scalar->bits, mask = slot_mask(scalar);
        uint32_t tag = scalar->tag, count = MIN(left, 8);
        bool is_address = !(tag & TAG_STATE) && tag >= tag_of(PROVENANCE_FIRST_OBJECT);
        uint32_t of_known = tag & TAG_POISON || is_address ? tag : 0,
                 of_unknown = tag & TAG_POISON ? tag : tag & TAG_UNCERTAIN;
        for (uint32_t i = 0; i < count; i++, at += step, bits >>= 8, mask >>= 8, of_known += is_address) {
            bytes[at] = (uint8_t)bits;
            masks[at] = (uint8_t)mask;
            tags[at] = (uint8_t)mask ? of_unknown : of_known;
        }
        left -= count;
    }
}

/* Poison is kept by the byte. That is too coarse for a concrete machine, which makes a poison lane undef. */
static void write_bits(const struct machine *m, struct place place, const struct leaf *leaf,
                       const struct slot *scalar)
{
    struct object *object = place.object;
    bool is_poison = scalar->tag & TAG_POISON;
    for (uint32_t bit = 0; bit < leaf->width; bit++) {
        const struct slot *slot = &scalar[bit / 64];
        uint64_t at = position(m, place.offset, leaf, (leaf->shift + bit) / 8);
        uint8_t one = (uint8_t)(1 << (leaf->shift + bit) % 8);
        object->bytes[at] |= slot->bits >> bit % 64 & 1 ? one : 0;
        if (is_poison && (m->setup.is_source || !leaf->shares_bytes)) {
            object->tags[at] = slot->tag;
        } else if (!(object->tags[at] & TAG_POISON) && (is_poison || slot_mask(slot) >> bit % 64 & 1)) {
            object->masks[at] |= one;
            object->tags[at] = is_poison || (object->tags[at] | slot->tag) & TAG_UNDEF ? TAG_UNDEF : TAG_FREE;
        }
    }
}

/* Clears the bytes of a scalar or vector of odd width. What goes above its last bit is unspecified. */
static void clear_bits(const struct machine *m, struct place place, const struct leaf *leaf,
                       uint32_t used_bits)
{
    uint64_t top = position(m, place.offset, leaf, leaf->bytes - 1);
    object_fill(place.object, place.offset + leaf->offset_bytes, leaf->bytes, 0, 0);
    memset(place.object->masks + place.offset + leaf->offset_bytes, 0, leaf->bytes);
    if (used_bits % 8 && m->setup.is_source) {
        place.object->tags[top] = TAG_UNDEF;
        place.object->masks[top] = (uint8_t)(UINT8_MAX << used_bits % 8);
    }
}

/* Clears only the leaf's own bits. As in write_bits, a concrete machine makes the rest of a poison byte
 * undef. */
static void clear_field(const struct machine *m, struct place place, const struct leaf *leaf)
{
    struct object *object = place.object;
    for (uint32_t bit = leaf->shift; bit < leaf->shift + leaf->width; bit++) {
        uint64_t at = position(m, place.offset, leaf, bit / 8);
        uint32_t tag = object->tags[at];
        if (tag & TAG_POISON && m->setup.is_source)
            continue;
        bool is_lost = tag & TAG_POISON || (!(tag & TAG_UNCERTAIN) && is_movable(object_of(m, tag)));
        uint8_t kept = (uint8_t)~(1 << bit % 8);
        object->bytes[at] &= kept;
        object->masks[at] = (is_lost ? UINT8_MAX : tag & TAG_UNCERTAIN ? object->masks[at] : 0) & kept;
        object->tags[at] = !object->masks[at] ? 0 : tag & (TAG_POISON | TAG_UNDEF) ? TAG_UNDEF : TAG_FREE;
    }
}

void place_write(struct machine *m, struct place place, const struct shape *shape, const struct slot *value)
{
    if (m->setup.relaxations & RELAX_BYTE_POISON && m->setup.is_source &&
        place.object->kind == OBJECT_STACK && shape->slots && value->tag & TAG_POISON)
        object_fill(place.object, 0, place.object->size_bytes, 0, value->tag);
    /* Passes leave what was in the padding, which may be poison. */
    if (shape->has_padding)
        object_fill(place.object, place.offset, shape->store_bytes, 0,
                    m->setup.is_source ? TAG_POISON : TAG_UNDEF);
    for (const struct leaf *leaf = shape->leaves, *end = leaf + shape->leaf_count; leaf < end;) {
        if (leaf->width % 8 == 0) {
            write_whole_bytes(m, place, leaf, value + leaf->slot);
            leaf++;
            continue;
        }
        const struct leaf *last = leaf;
        while (last + 1 < end && last[1].offset_bytes == leaf->offset_bytes)
            last++;
        if (shape->is_bit_field)
            clear_field(m, place, leaf);
        else
            clear_bits(m, place, leaf, (uint32_t)(last - leaf + 1) * leaf->width);
        for (; leaf <= last; leaf++)
            write_bits(m, place, leaf, value + leaf->slot);
    }
}

void place_copy(struct place to, struct place from, uint64_t count)
{
    if (from.poison) {
        object_fill(to.object, to.offset, count, 0, from.poison);
        return;
    }
    memmove(to.object->bytes + to.offset, from.object->bytes + from.offset, count);
    memmove(to.object->masks + to.offset, from.object->masks + from.offset, count);
    memmove(to.object->tags + to.offset, from.object->tags + from.offset, count * sizeof *to.object->tags);
}
