/*
 * Changing constants. A matcher often requires a relation, as in `(x << 3) >> 29` or `x / 8` beside `x & 7`,
 * and leaves the numbers free. So one constant is changed, and those that were related to it follow. Small
 * numbers are related by accident too, and so each relation is kept only most of the time.
 */
#include "generators/mutator/mutations.h"

#include <math.h>

enum { MAX_SLOTS = 96, MAX_GROUPS = 12, REACH_INSTRUCTIONS = 24 };

/* Which numbers keep a run defined. */
enum role { ROLE_ANY, ROLE_SHIFT, ROLE_OFFSET, ROLE_LANE, ROLE_ARGUMENT };

/* One lane of a constant operand, or the case of a switch's successor. */
struct slot {
    LLVMValueRef inst, old;
    unsigned index, lane;
};
typedef VEC(struct slot) slot_vec;

/* The slots that hold one number. */
struct group {
    integer old, new;
    unsigned bits;
};

static enum role role_of(const struct slot *slot)
{
    switch (inst_opcode(slot->inst)) {
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr: return slot->index == 1 ? ROLE_SHIFT : ROLE_ANY;
    case LLVMGetElementPtr: return ROLE_OFFSET;
    case LLVMExtractElement: return slot->index == 1 ? ROLE_LANE : ROLE_ANY;
    case LLVMInsertElement: return slot->index == 2 ? ROLE_LANE : ROLE_ANY;
    case LLVMCall:
    case LLVMInvoke: return ROLE_ARGUMENT;
    default: return ROLE_ANY;
    }
}

static bool is_case(const struct slot *slot)
{
    return inst_opcode(slot->inst) == LLVMSwitch;
}

static void add_slots(struct builder *b, LLVMValueRef inst, slot_vec *slots)
{
    if (inst_opcode(inst) == LLVMSwitch) {
        for (unsigned i = 1; i < LLVMGetNumSuccessors(inst) && slots->count < MAX_SLOTS; i++)
            if (number_bits(LLVMTypeOf(operand(inst, 0))))
                VEC_PUSH(&b->arena, slots, (struct slot){inst, LLVMGetSwitchCaseValue(inst, i), i, 0});
        return;
    }
    for (unsigned i = 0; i < operand_count(inst) && slots->count < MAX_SLOTS; i++) {
        LLVMValueRef used = operand(inst, i);
        if (!LLVMIsConstant(used) || !number_bits(LLVMTypeOf(used)) || !operand_is_free(inst, i))
            continue;
        for (unsigned lane = 0; lane < MAX(lane_count(LLVMTypeOf(used)), 1); lane++) {
            LLVMValueRef scalar = constant_lane(used, lane);
            if (scalar && (LLVMIsAConstantInt(scalar) || LLVMIsAConstantFP(scalar)))
                VEC_PUSH(&b->arena, slots, (struct slot){inst, scalar, i, lane});
        }
    }
}

/* Those of the site's instruction, and then those around it, nearest first. */
static void add_nearby_slots(struct site *site, slot_vec *slots)
{
    LLVMValueRef up = site->inst, down = site->inst;
    for (int i = 0; i < REACH_INSTRUCTIONS; i++) {
        if (up && (up = previous_inst_in_function(up)))
            add_slots(site->b, up, slots);
        if (down && (down = next_inst_in_function(down)))
            add_slots(site->b, down, slots);
    }
}

static void set_slot(const struct slot *slot, LLVMValueRef scalar)
{
    if (is_case(slot)) {
        LLVMSetSwitchCaseValue(slot->inst, slot->index, scalar);
        return;
    }
    LLVMValueRef whole = operand(slot->inst, slot->index), lanes[MAX_NUMBER_LANES];
    unsigned count = lane_count(LLVMTypeOf(whole));
    for (unsigned i = 0; i < count; i++)
        lanes[i] = i == slot->lane ? scalar : constant_lane(whole, i);
    set_operand(slot->inst, slot->index, count ? LLVMConstVector(lanes, count) : scalar);
}

static bool has_equal_cases(struct builder *b, LLVMValueRef inst)
{
    struct map seen = {.arena = &b->arena};
    for (unsigned i = 1; i < LLVMGetNumSuccessors(inst); i++)
        if (!map_add(&seen, LLVMGetSwitchCaseValue(inst, i)))
            return true;
    return false;
}

/* `scalars` has a constant or NULL for each slot. A switch whose cases would collide keeps them all. */
static bool set_slots(struct builder *b, slot_vec slots, const LLVMValueRef *scalars)
{
    for (unsigned i = 0; i < slots.count; i++)
        if (scalars[i])
            set_slot(&slots.items[i], scalars[i]);
    bool changed = false, collides = false;
    for (unsigned i = 0; i < slots.count; i++) {
        const struct slot *slot = &slots.items[i];
        if (!i || slot->inst != slot[-1].inst)
            collides = is_case(slot) && has_equal_cases(b, slot->inst);
        if (collides)
            set_slot(slot, slot->old);
        changed |= !collides && scalars[i] && scalars[i] != slot->old;
    }
    return changed;
}

/* An argument of a library function is often a size or a character. */
static integer some_argument(struct builder *b, integer old)
{
    integer byte = 0;
    if (chance(b, 40) && some_data_element(b, &byte))
        return chance(b, 30) ? byte + 256 : chance(b, 50) ? byte & 255 : byte;
    return chance(b, 50) ? (integer)below(b, 18) : wrapping_add(old, (integer)below(b, 7) - 3);
}

static LLVMValueRef other_scalar(struct builder *b, const struct slot *slot)
{
    LLVMTypeRef type = LLVMTypeOf(slot->old);
    if (!has_integer_lanes(type))
        return broad_float(b, slot->old);
    unsigned bits = number_bits(type);
    integer old = integer_of(slot->old), new;
    switch (chance(b, 15) ? ROLE_ANY : role_of(slot)) {
    case ROLE_SHIFT: new = chance(b, 25) ? (bits - 1) * below(b, 2) : below(b, bits); break;
    case ROLE_OFFSET:
        new = chance(b, 30) ? wrapping_mul(old, (integer)below(b, 7) - 2)
                            : wrapping_add(old, (integer)below(b, 13) - 4);
        break;
    case ROLE_LANE: new = below(b, lane_count(LLVMTypeOf(operand(slot->inst, 0))) + 1); break;
    case ROLE_ARGUMENT: new = chance(b, 50) ? some_argument(b, old) : broad_integer(b, bits, old); break;
    default: new = broad_integer(b, bits, old);
    }
    if (exact_log2(old) > 0 && role_of(slot) != ROLE_SHIFT && chance(b, 25))
        new = power_of_two(chance(b, 25) ? bits - 1 : below(b, bits));
    else if (old > 2 && exact_log2(wrapping_add(old, 1)) > 0 && role_of(slot) != ROLE_SHIFT && chance(b, 25))
        new = wrapping_sub(power_of_two(below(b, bits + 1)), 1);
    return integer_constant(type, new);
}

bool change_one_constant(struct site *site)
{
    struct builder *b = site->b;
    slot_vec slots = {0};
    add_slots(b, site->inst, &slots);
    if (!slots.count)
        return false;
    const struct slot *chosen = &PICK_ITEM(b, &slots);
    bool is_vector = !is_case(chosen) && lane_count(LLVMTypeOf(operand(site->inst, chosen->index)));
    bool one_lane = is_vector && chance(b, 60);
    LLVMValueRef new = !one_lane || !chance(b, 35)       ? other_scalar(b, chosen)
                       : sometimes(b, FEATURE_UNDEF, 50) ? LLVMGetUndef(LLVMTypeOf(chosen->old))
                                                         : LLVMGetPoison(LLVMTypeOf(chosen->old));
    LLVMValueRef *scalars = ARENA_NEW(&b->arena, LLVMValueRef, slots.count);
    for (unsigned i = 0; i < slots.count; i++)
        if (slots.items[i].index == chosen->index && (!one_lane || slots.items[i].lane == chosen->lane))
            scalars[i] = new;
    return set_slots(b, slots, scalars);
}

enum { UNARY_RELATIONS = 25, BINARY_RELATIONS = 10 };

/* What relation number `relation` makes of `x`, in a type of `bits`. False where it has no answer. */
static bool unary_relative(unsigned relation, integer x, unsigned bits, integer *result)
{
    integer power = power_of_two(x), rest = power_of_two(wrapping_sub(bits, x)),
            plain = zero_extended(x, bits);
    int log = exact_log2(plain), ones = exact_log2(wrapping_add(plain, 1));
    const struct {
        bool exists;
        integer value;
    } relatives[UNARY_RELATIONS] = {
        {true, wrapping_sub(0, x)},
        {true, ~x},
        {true, wrapping_add(x, 1)},
        {true, wrapping_sub(x, 1)},
        {true, wrapping_sub(bits, x)},
        {true, wrapping_sub(bits - 1, x)},
        {true, wrapping_mul(x, 2)},
        {true, wrapping_add(wrapping_mul(x, 2), 1)},
        {true, x / 2},
        {true, wrapping_mul(x, 8)},
        {true, x / 8},
        {true, plain},
        {true, x ^ power_of_two(bits - 1)},
        {power != 0, power},
        {power != 0, wrapping_sub(power, 1)},
        {power != 0, wrapping_sub(0, power)},
        {power != 0, power / 2},
        {rest != 0, wrapping_sub(rest, 1)},
        {rest != 0, wrapping_sub(0, rest)},
        {log >= 0, log},
        {log >= 0, (integer)bits - log},
        {ones >= 0, ones},
        {ones >= 0, (integer)bits - ones},
        {exact_log2(wrapping_sub(0, x)) >= 0, exact_log2(wrapping_sub(0, x))},
        {true, wrapping_sub(1, x)},
    };
    *result = relatives[relation].value;
    return relatives[relation].exists;
}

static bool binary_relative(unsigned relation, integer x, integer y, integer *result)
{
    switch (relation) {
    case 0: *result = wrapping_add(x, y); return true;
    case 1: *result = wrapping_sub(x, y); return true;
    case 2: *result = wrapping_mul(x, y); return true;
    case 3: *result = y > 0 ? x / y : 0; return y > 0;
    case 4: *result = wrapping_mul(x, power_of_two(y)); return power_of_two(y) != 0;
    case 5: *result = power_of_two(y) ? x >> y : 0; return power_of_two(y) != 0;
    case 6: *result = x | y; return true;
    case 7: *result = x ^ y; return true;
    case 8: *result = wrapping_sub(wrapping_add(x, y), 1); return true;
    default: *result = wrapping_add(wrapping_sub(x, y), 1); return true;
    }
}

/* Each of the candidates that are offered to one `choice` is equally likely to stay. */
struct choice {
    integer value;
    unsigned offers;
};

static void offer(struct builder *b, struct choice *choice, integer value)
{
    choice->offers++;
    if (choice->offers == 1 || !below(b, choice->offers))
        choice->value = value;
}

static void offer_unary(struct builder *b, const struct group *from, const struct group *to,
                        struct choice *choice)
{
    for (unsigned relation = 0; relation < UNARY_RELATIONS; relation++) {
        integer old, new;
        if (unary_relative(relation, from->old, from->bits, &old) &&
            sign_extended(old, to->bits) == to->old && unary_relative(relation, from->new, from->bits, &new))
            offer(b, choice, new);
    }
}

static void offer_binary(struct builder *b, const struct group *x, const struct group *y,
                         const struct group *to, struct choice *choice)
{
    for (unsigned relation = 0; relation < BINARY_RELATIONS; relation++) {
        integer old, new;
        if (binary_relative(relation, x->old, y->old, &old) && sign_extended(old, to->bits) == to->old &&
            binary_relative(relation, x->new, y->new, &new))
            offer(b, choice, new);
    }
}

static bool has_changed(const struct group *group)
{
    return group->new != group->old;
}

/* Gives `to` a number that keeps one of its relations to the groups that have changed, if it has any. */
static void follow(struct builder *b, struct group *groups, unsigned count, struct group *to)
{
    struct choice unary = {0}, binary = {0};
    for (const struct group *x = groups; x < groups + count; x++) {
        if (has_changed(x))
            offer_unary(b, x, to, &unary);
        for (const struct group *y = groups; y < groups + count; y++)
            if (x != y && x != to && y != to && (has_changed(x) || has_changed(y)))
                offer_binary(b, x, y, to, &binary);
    }
    const struct choice *choice = !unary.offers || (binary.offers && chance(b, 30)) ? &binary : &unary;
    if (choice->offers)
        to->new = sign_extended(choice->value, to->bits);
}

static struct group *group_of(struct group *groups, unsigned *count, LLVMValueRef constant)
{
    integer number = integer_of(constant);
    for (unsigned i = 0; i < *count; i++)
        if (groups[i].old == number)
            return &groups[i];
    if (*count == MAX_GROUPS)
        return NULL;
    groups[*count] = (struct group){number, number, number_bits(LLVMTypeOf(constant))};
    return &groups[(*count)++];
}

static bool is_counted_integer(const struct slot *slot)
{
    return LLVMIsAConstantInt(slot->old) && number_bits(LLVMTypeOf(slot->old)) > 1;
}

static void follow_integer(struct builder *b, slot_vec slots, const struct slot *first, LLVMValueRef new,
                           LLVMValueRef *scalars)
{
    struct group groups[MAX_GROUPS];
    unsigned count = 0;
    group_of(groups, &count, first->old)->new = integer_of(new);
    VEC_FOR_EACH(slot, &slots)
        if (is_counted_integer(slot))
            group_of(groups, &count, slot->old);
    /* A second free number, as for C1 and C2 beside C1 * C2. */
    if (count > 1 && chance(b, 25)) {
        struct group *second = &groups[between(b, 1, count - 1)];
        second->new = broad_integer(b, second->bits, second->old);
    }
    static const uint8_t following_percent[] = {100, 100, 60, 0};
    unsigned percent = PICK(b, following_percent), start = below(b, count);
    for (unsigned i = 0; i < 2 * count; i++) {
        struct group *group = &groups[(start + i) % count];
        if (!has_changed(group) && chance(b, i < count || percent == 100 ? percent : 0))
            follow(b, groups, count, group);
    }
    bool same_role_only = chance(b, 20), most_only = chance(b, 15);
    for (unsigned i = 0; i < slots.count; i++) {
        const struct slot *slot = &slots.items[i];
        const struct group *group = is_counted_integer(slot) ? group_of(groups, &count, slot->old) : NULL;
        if (group && has_changed(group) && !(same_role_only && role_of(slot) != role_of(first)) &&
            !(most_only && !slot->lane && chance(b, 30)))
            scalars[i] = integer_constant(LLVMTypeOf(slot->old), group->new);
    }
}

static void follow_float(slot_vec slots, const struct slot *first, LLVMValueRef new, LLVMValueRef *scalars)
{
    double from = real_of(first->old), to = real_of(new);
    for (unsigned i = 0; i < slots.count; i++) {
        LLVMValueRef old = slots.items[i].old;
        if (!LLVMIsAConstantFP(old))
            continue;
        double number = real_of(old);
        if (old == first->old)
            scalars[i] = new;
        else if (fabs(number) == fabs(from))
            scalars[i] = LLVMConstReal(LLVMTypeOf(old), !signbit(number) == !signbit(from) ? to : -to);
        else if (number == 1 / from)
            scalars[i] = LLVMConstReal(LLVMTypeOf(old), 1 / to);
    }
}

/* Moves or scales all the cases of a switch, all offsets, or all the bounds of comparisons. */
static void follow_in_step(struct builder *b, slot_vec slots, const struct slot *first, LLVMValueRef new,
                           LLVMValueRef *scalars)
{
    static const int factors[] = {1, 1, 1, 1, 2, 4, 3, 8, -1};
    integer factor = PICK(b, factors);
    integer distance = factor != 1 && chance(b, 60)
                           ? 0
                           : wrapping_sub(integer_of(new), wrapping_mul(integer_of(first->old), factor));
    bool any_opcode = chance(b, 30);
    for (unsigned i = 0; i < slots.count; i++) {
        const struct slot *slot = &slots.items[i];
        if (LLVMTypeOf(slot->old) == LLVMTypeOf(first->old) &&
            (any_opcode || inst_opcode(slot->inst) == inst_opcode(first->inst)))
            scalars[i] = integer_constant(
                LLVMTypeOf(slot->old), wrapping_add(wrapping_mul(integer_of(slot->old), factor), distance));
    }
}

bool change_related_constants(struct site *site)
{
    struct builder *b = site->b;
    slot_vec slots = {0};
    add_slots(b, site->inst, &slots);
    if (!slots.count)
        return false;
    const struct slot first = PICK_ITEM(b, &slots);
    add_nearby_slots(site, &slots);
    LLVMValueRef new = other_scalar(b, &first), *scalars = ARENA_NEW(&b->arena, LLVMValueRef, slots.count);
    if (LLVMIsAConstantFP(new))
        follow_float(slots, &first, new, scalars);
    else if (chance(b, is_case(&first) ? 60 : 15))
        follow_in_step(b, slots, &first, new, scalars);
    else
        follow_integer(b, slots, &first, new, scalars);
    return set_slots(b, slots, scalars);
}
