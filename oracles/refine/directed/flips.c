#include "oracles/refine/directed/flips.h"

/* A range of this length holds a whole number of elements of most sizes. */
enum { RANGE_BYTES = 96, RUNS_OF_RESTORING = 4 };

/* By how much the left operand must move against the right. */
static int64_t miss_of(const struct decision *decision)
{
    int64_t excess = sign_extend(decision->operands[0] - decision->operands[1], decision->width);
    switch (decision->kind) {
    case INT_ULT:
    case INT_SLT: return (int64_t)(-(uint64_t)excess - !decision->result);
    case INT_ULE:
    case INT_SLE: return (int64_t)(-(uint64_t)excess + decision->result);
    default: return excess ? (int64_t)-(uint64_t)excess : 1;
    }
}

static struct draft begin_edit(const struct flip *flip)
{
    input_copy(flip->draft.input, flip->original);
    return flip->draft;
}

/* Returns whether the location was among them. */
static bool remove_location(struct taint *taint, struct location at)
{
    struct taint rest = {0};
    unsigned kept = 0, count = 0;
    for (; count < MAX_TAINTS && taint->from[count].width; count++)
        if (taint->from[count].holder != at.holder || taint->from[count].offset != at.offset)
            rest.from[kept++] = taint->from[count];
    *taint = rest;
    return kept < count;
}

/* The run has not got to the decision, so the last one that read the edited location has probably turned it
 * away, as a checksum does. That one is flipped back through its other locations. */
static void restore_path(struct flip *flip, struct location edited)
{
    const struct tracked_run *run = flip->last_run;
    for (uint32_t i = run->decisions.count; i--;) {
        struct decision upset = run->decisions.items[i];
        bool is_left = remove_location(&upset.taints[0], edited),
             is_right = remove_location(&upset.taints[1], edited);
        if (!is_left && !is_right)
            continue;
        if (is_tainted(upset.taints[0]) || is_tainted(upset.taints[1])) {
            flip->last_run = NULL;
            input_copy(flip->spare, flip->draft.input);
            flip_decision(&(struct flip){&upset, flip->draft, flip->spare, flip->random, flip->run,
                                         flip->context, .runs_left = RUNS_OF_RESTORING});
        }
        return;
    }
}

/* Runs the draft if `is_edited`. `*moved` becomes the change in the difference of the operands. */
static bool try_edit(struct flip *flip, bool is_edited, int64_t *moved)
{
    const struct decision *old = flip->decision;
    if (!is_edited || !flip->runs_left)
        return false;
    flip->runs_left--;
    const struct decision *new = flip->run(flip->context, old->key);
    flip->has_lost_path = !new;
    if (moved && new)
        *moved = sign_extend(new->operands[0] - new->operands[1] - (old->operands[0] - old->operands[1]),
                             old->width);
    return new && new->result != old->result;
}

static bool try_value(struct flip *flip, struct location at, struct datum value, int64_t *moved)
{
    flip->has_lost_path = false;
    bool is_flipped = try_edit(flip, location_write(begin_edit(flip), at, value), moved);
    if (flip->has_lost_path && flip->last_run)
        restore_path(flip, at);
    return is_flipped;
}

static bool try_step(struct flip *flip, struct location at, int64_t step, int64_t *moved)
{
    struct datum value = location_read(begin_edit(flip), at);
    value.bits += (uint64_t)step;
    return try_value(flip, at, value, moved);
}

/* Follows the slope of a step that has moved the difference. The result is a multiple of `unit`. */
static bool try_slope(struct flip *flip, struct location at, int64_t step, int64_t moved, int64_t unit)
{
    double exact = (double)miss_of(flip->decision) * (double)step / (double)moved / (double)unit;
    if (!moved || __builtin_fabs(exact) > 0x1p52)
        return false;
    int64_t next = (int64_t)(exact < 0 ? __builtin_floor(exact) : __builtin_ceil(exact)) * unit;
    return next != step && try_step(flip, at, next, NULL);
}

static bool move_number(struct flip *flip, struct location at, bool is_left)
{
    int64_t miss = miss_of(flip->decision), step = is_left ? miss : (int64_t)-(uint64_t)miss, moved = 0;
    if (try_step(flip, at, step, &moved) || try_slope(flip, at, step, moved, 1))
        return true;
    /* It may have wrapped, as a remainder does. */
    if (moved &&
        try_step(flip, at, (int64_t)(2 * (uint64_t)step - (is_left ? (uint64_t)moved : -(uint64_t)moved)),
                 NULL))
        return true;
    /* It may be masked, shifted or divided. */
    for (step = 16; !moved && step <= 256 && (uint64_t)step <= low_bits(at.width); step *= 16)
        if (try_step(flip, at, step, &moved) || try_slope(flip, at, step, moved, 1))
            return true;
    uint64_t old = location_read(begin_edit(flip), at).bits;
    return try_value(flip, at, (struct datum){.bits = old ? 0 : low_bits(MIN(at.width, 8))}, NULL) ||
           try_value(flip, at,
                     (struct datum){.bits = old ^ (uint64_t)1 << random_below(flip->random, at.width)}, NULL);
}

/* For a number that the code has put together from bytes, in either order. */
static bool spell_number(struct flip *flip, unsigned side)
{
    const struct decision *decision = flip->decision;
    struct taint bytes = decision->taints[side];
    unsigned count = 0;
    for (; count < MAX_TAINTS && bytes.from[count].width == 8; count++)
        for (unsigned i = count; i && location_precedes(bytes.from[i], bytes.from[i - 1]); i--) {
            struct location later = bytes.from[i - 1];
            bytes.from[i - 1] = bytes.from[i];
            bytes.from[i] = later;
        }
    uint64_t miss = (uint64_t)miss_of(decision);
    for (int is_big_endian = 0; count > 1 && is_big_endian < 2; is_big_endian++) {
        struct draft draft = begin_edit(flip);
        uint64_t number = 0;
        bool is_edited = false;
        for (unsigned i = 0; i < count; i++)
            number |= location_read(draft, bytes.from[is_big_endian ? count - 1 - i : i]).bits << 8 * i;
        number += side ? -miss : miss;
        for (unsigned i = 0; i < count; i++)
            is_edited |= location_write(draft, bytes.from[is_big_endian ? count - 1 - i : i],
                                        (struct datum){.bits = number >> 8 * i});
        if (try_edit(flip, is_edited, NULL))
            return true;
    }
    return false;
}

static bool move_pointer(struct flip *flip, struct location at, unsigned side)
{
    const struct decision *decision = flip->decision;
    struct datum old = location_read(begin_edit(flip), at), own = decision->pointers[side],
                 other = decision->pointers[!side];
    bool is_with_null = !decision->operands[!side] && decision->operands[side] && own.kind;
    if (old.kind != DATUM_OBJECT && !other.kind)
        return old.kind ? try_value(flip, at, (struct datum){0}, NULL)
                        : try_edit(flip, location_give_object(flip->draft, at), NULL);
    if (is_with_null)
        return try_value(flip, at, (struct datum){0}, NULL);
    if (other.kind && (!own.kind || own.target != other.target)) {
        other.bits -= own.kind && old.kind == DATUM_OBJECT ? own.bits - old.bits : 0;
        return try_value(flip, at, other, NULL);
    }
    int64_t moved = 0;
    return try_step(flip, at, RANGE_BYTES, &moved) || try_slope(flip, at, RANGE_BYTES, moved, RANGE_BYTES) ||
           try_slope(flip, at, RANGE_BYTES, moved, 1);
}

/* Two pointers that are compared or subtracted belong to one range. */
static bool link_pointers(struct flip *flip)
{
    struct taint both = taint_merge(flip->decision->taints[0], flip->decision->taints[1]);
    struct location pointers[MAX_TAINTS];
    unsigned count = 0;
    for (unsigned i = 0; i < MAX_TAINTS; i++)
        if (both.from[i].width && both.from[i].is_pointer)
            pointers[count++] = both.from[i];
    /* The run of an empty range may be kept whatever it decides, since it gets further than the original. */
    return count > 1 &&
           (try_edit(flip, locations_link(begin_edit(flip), pointers[0], pointers[1], RANGE_BYTES), NULL) ||
            try_edit(flip, locations_link(begin_edit(flip), pointers[0], pointers[1], 0), NULL));
}

/* No one factor moves a product of zeros. */
static bool raise_zeros(struct flip *flip)
{
    struct taint both = taint_merge(flip->decision->taints[0], flip->decision->taints[1]);
    struct draft draft = begin_edit(flip);
    unsigned count = 0;
    for (const struct location *at = both.from; at < both.from + MAX_TAINTS && at->width; at++)
        count += !at->is_pointer && !location_read(draft, *at).bits &&
                 location_write(draft, *at, (struct datum){.bits = 1});
    return try_edit(flip, count > 1, NULL);
}

bool flip_decision(struct flip *flip)
{
    const struct taint *taints = flip->decision->taints;
    if (link_pointers(flip) || spell_number(flip, 0) || spell_number(flip, 1) || raise_zeros(flip))
        return true;
    unsigned first_side = random_below(flip->random, 2),
             first = random_one_in(flip->random, 2) ? 0 : random_below(flip->random, MAX_TAINTS);
    for (int is_pointer = 0; is_pointer < 2; is_pointer++)
        for (unsigned i = 0; i < 2 * MAX_TAINTS && flip->runs_left; i++) {
            unsigned side = (first_side + i) % 2;
            struct location at = taints[side].from[(first + i / 2) % MAX_TAINTS];
            if (at.width && at.is_pointer == is_pointer &&
                (is_pointer ? move_pointer(flip, at, side) : move_number(flip, at, !side)))
                return true;
        }
    return false;
}
