/* The relocations that position-independent code for the three targets uses, as their ABIs define them. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* What a relocation's value is measured from. */
enum relocation_base {
    BASE_ZERO,
    BASE_PLACE,
    BASE_PAGE,       /* the distance between the pages of the symbol and of the place */
    BASE_UPPER_PART, /* RISC-V: the symbol marks an auipc, and the value is that of its relocation */
    BASE_NEGATED,
};

/* `count` bits of the value, from bit `from`, go to bit `to` of the place. */
struct bit_field {
    uint8_t from, count, to;
};

struct relocation {
    uint16_t machine, type;
    uint8_t base;
    uint8_t range_bits; /* 0, or the width of the signed numbers that fit */
    struct bit_field fields[8];
    bool uses_got;
    bool adds;         /* to what the place holds */
    bool rounds_upper; /* a field from bit 12 makes up for the sign of the lower 12 bits */
};

/* NULL for a type that is not supported. */
const struct relocation *relocation_find(uint16_t machine, uint32_t type);
/* `upper_parts` remembers values by their place, so those with BASE_UPPER_PART must come last. */
uint64_t relocation_value(const struct relocation *relocation, uint64_t symbol, int64_t addend,
                          uint64_t place, GHashTable *upper_parts);
/* False if the value does not fit. */
bool relocation_apply(const struct relocation *relocation, uint8_t *place, uint64_t value);
