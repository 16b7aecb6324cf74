/*
 * A slot holds up to 64 bits of one scalar, with all that the interpreter knows about them. Wider scalars,
 * vectors and aggregates are runs of slots. A plain number has the tag 0, which is all that the fast paths
 * test.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

__extension__ typedef unsigned __int128 uint128;

enum tag {
    TAG_BYTE_INDEX = 7,   /* in memory: which byte of an address this is */
    TAG_POISON = 1 << 3,  /* set in every slot of the scalar; the provenance field then names its origin */
    TAG_UNDEF = 1 << 4,   /* the bits of `mask` may differ at each use */
    TAG_FREE = 1 << 5,    /* source only: the bits of `mask` are fixed, but the program could choose them */
    TAG_INTEGER = 1 << 6, /* source only: an integer that was computed from a pointer with this provenance */
    TAG_UNCERTAIN = TAG_UNDEF | TAG_FREE,
    TAG_STATE = TAG_POISON | TAG_UNCERTAIN,
    TAG_PROVENANCE_SHIFT = 8,
};

/* A provenance is an index into the machine's objects. */
enum { PROVENANCE_NONE, PROVENANCE_UNKNOWN, PROVENANCE_FIRST_OBJECT, PROVENANCE_LIMIT = 1 << 24 };

/* What holds of an uncertain scalar beyond its known bits. */
enum fact {
    FACT_SIGN_COPIES = 0xff, /* this many bits below the sign bit equal it */
    FACT_NONZERO = 1 << 8,
    FACT_NAN = 1 << 9,
};

struct slot {
    uint64_t bits; /* zero above the width; under `mask`, the most natural choice */
    union {
        struct {
            uint32_t tag;
            uint32_t facts;
        };
        uint64_t tag_and_facts;
    };
    uint64_t mask; /* meaningful only with TAG_UNCERTAIN */
};

static inline uint64_t low_bits(uint64_t count)
{
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

static inline int64_t sign_extend(uint64_t bits, uint32_t width)
{
    return width >= 64 ? (int64_t)bits : (int64_t)(bits << (64 - width)) >> (64 - width);
}

static inline uint32_t slots_for(uint32_t width)
{
    return (width + 63) / 64;
}

static inline uint32_t tag_of(uint32_t provenance)
{
    return provenance << TAG_PROVENANCE_SHIFT;
}

static inline uint32_t tag_provenance(uint32_t tag)
{
    return tag & TAG_POISON ? PROVENANCE_NONE : tag >> TAG_PROVENANCE_SHIFT;
}

static inline struct slot slot_of(uint64_t bits)
{
    return (struct slot){.bits = bits};
}

static inline struct slot slot_pointer(uint64_t address, uint32_t provenance)
{
    return (struct slot){.bits = address, .tag = tag_of(provenance)};
}

static inline uint64_t slot_mask(const struct slot *slot)
{
    return slot->tag & TAG_UNCERTAIN ? slot->mask : 0;
}

/* Makes the bits of `mask` uncertain in the manner of `state`, and all others known. */
static inline void slot_set_mask(struct slot *slot, uint64_t mask, uint32_t state)
{
    slot->tag =
        (slot->tag & ~(uint32_t)TAG_UNCERTAIN) | (mask ? (state & TAG_UNDEF ? TAG_UNDEF : TAG_FREE) : 0);
    slot->mask = mask;
}

static inline uint32_t scalar_state(const struct slot *scalar, uint32_t width)
{
    uint32_t tags = scalar->tag;
    for (uint32_t i = 1; i < slots_for(width); i++)
        tags |= scalar[i].tag;
    return tags & TAG_STATE;
}

static inline void scalar_copy(struct slot *to, const struct slot *from, uint32_t width)
{
    for (uint32_t i = 0; i < slots_for(width); i++)
        to[i] = from[i];
}

/* Every slot gets the bits 0 and this tag; with an uncertain tag, no bit is known. */
static inline void scalar_fill(struct slot *scalar, uint32_t width, uint32_t tag)
{
    for (uint32_t i = 0; i < slots_for(width); i++)
        scalar[i] = (struct slot){.tag = tag, .mask = low_bits(width - i * 64)};
}

/* Forgets every bit, but keeps `bits` as the natural choice. */
static inline void scalar_forget(struct slot *scalar, uint32_t width, uint32_t state)
{
    for (uint32_t i = 0; i < slots_for(width); i++) {
        scalar[i].tag_and_facts = 0;
        slot_set_mask(&scalar[i], low_bits(width - i * 64), state);
    }
}

/* Widens `scalar` so that it also covers `other`. Neither is poison. */
static inline void scalar_merge(struct slot *scalar, const struct slot *other, uint32_t width, uint32_t state)
{
    state |= scalar_state(scalar, width) | scalar_state(other, width);
    for (uint32_t i = 0; i < slots_for(width); i++) {
        slot_set_mask(&scalar[i],
                      slot_mask(&scalar[i]) | slot_mask(&other[i]) | (scalar[i].bits ^ other[i].bits), state);
        scalar[i].facts &= other[i].facts & (FACT_NONZERO | FACT_NAN);
    }
}
