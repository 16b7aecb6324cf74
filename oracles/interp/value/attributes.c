/* What attributes and metadata claim of a value. */
#include "oracles/interp/operations.h"
#include "oracles/interp/value/bigint.h"
#include "oracles/interp/value/softfloat.h"

static struct operand value;
static mpz_t corners[4], lower, extent, scratch;

__attribute__((constructor)) static void start(void)
{
    operand_init(&value);
    mpz_inits(corners[0], corners[1], corners[2], corners[3], lower, extent, scratch, NULL);
}

/* Whether all from `least` up to `greatest`, wrapping if need be, is among the `extent` values from `lower`.
 */
static bool spans_within(mpz_srcptr least, mpz_srcptr greatest, uint32_t width)
{
    mpz_sub(scratch, greatest, least);
    mpz_fdiv_r_2exp(scratch, scratch, width);
    mpz_sub(value.bits, least, lower);
    mpz_fdiv_r_2exp(value.bits, value.bits, width);
    mpz_add(scratch, scratch, value.bits);
    return mpz_cmp(scratch, extent) < 0;
}

static bool is_number_in_ranges(const struct claims *claims, uint64_t number, uint64_t all)
{
    for (const uint64_t *range = claims->ranges; range < claims->ranges + 2 * claims->range_count; range += 2)
        if (((number - range[0]) & all) < ((range[1] - range[0]) & all))
            return true;
    return false;
}

static bool is_in_ranges(const struct claims *claims, const struct slot *scalar, uint32_t width)
{
    size_t words = slots_for(width);
    if (words == 1 && !slot_mask(scalar))
        return is_number_in_ranges(claims, scalar->bits, low_bits(width));
    operand_read(&value, scalar, width);
    operand_corners(corners, &value, width);
    for (const uint64_t *range = claims->ranges; range < claims->ranges + 2 * words * claims->range_count;
         range += 2 * words) {
        mpz_import(lower, words, -1, sizeof *range, 0, 0, range);
        mpz_import(extent, words, -1, sizeof *range, 0, 0, range + words);
        mpz_sub(extent, extent, lower);
        mpz_fdiv_r_2exp(extent, extent, width);
        if (spans_within(corners[0], corners[1], width) || spans_within(corners[2], corners[3], width))
            return true;
    }
    return false;
}

static const char *find_breach(struct machine *m, const struct claims *claims, enum leaf_kind kind,
                               uint32_t width, const struct slot *scalar)
{
    struct slot settled = *scalar;
    settle_address(m, &settled, width);
    uint64_t mask = slot_mask(&settled);
    if (kind == LEAF_INTEGER)
        return claims->range_count && !is_in_ranges(claims, width <= 64 ? &settled : scalar, width)
                   ? "outside its range"
                   : NULL;
    if (kind != LEAF_POINTER) {
        unsigned classes = float_classes(float_format(kind), scalar_bits(scalar, width),
                                         width <= 64 ? mask : scalar_mask(scalar, width));
        return classes & claims->excluded_classes & (mask && scalar->facts & FACT_NAN ? CLASS_NAN : ~0u)
                   ? "in a class that nofpclass excludes"
                   : NULL;
    }
    /* Only the address counts. The source takes it to be as narrow as any in the module. */
    uint64_t address = m->setup.is_source ? low_bits(m->program->address_width) : UINT64_MAX;
    if (claims->nonnull && !(settled.bits & ~mask & address) && !(mask && settled.facts & FACT_NONZERO))
        return "null despite nonnull";
    return claims->alignment && (settled.bits | mask) & (claims->alignment - 1) ? "not as aligned as claimed"
                                                                                : NULL;
}

void check_claims(struct machine *m, const struct claims *claims, enum leaf_kind kind, uint32_t width,
                  struct slot *scalar)
{
    bool needs_value = is_noundef(claims);
    if (claims->binds_only_source && !m->setup.is_source)
        return;
    if (scalar_state(scalar, width) & TAG_UNDEF && needs_value)
        undefined(m, "has undef where it promised a value");
    if (!m->setup.is_source &&
        (claims->range_count || claims->nonnull || claims->alignment > 1 || claims->excluded_classes))
        pick_value(m, scalar, width);
    const char *why = scalar->tag & TAG_POISON ? NULL : find_breach(m, claims, kind, width, scalar);
    if (why)
        scalar_fill(scalar, width, new_poison(m, why));
    if (scalar->tag & TAG_POISON && needs_value)
        undefined_by_poison(m, scalar->tag, "has poison where it promised a value");
    if (kind == LEAF_POINTER && claims->dereferenceable_bytes &&
        !(claims->null_allowed && !scalar->bits && !(scalar->tag & TAG_STATE)))
        require_dereferenceable(m, scalar, claims->dereferenceable_bytes, claims->writable);
}

void check_value_claims(struct machine *m, const struct claims *claims, const struct shape *shape,
                        struct slot *scalars)
{
    for (uint32_t i = 0; claims && i < shape->leaf_count; i++)
        check_claims(m, claims, shape->leaves[i].kind, shape->leaves[i].width,
                     scalars + shape->leaves[i].slot);
}
