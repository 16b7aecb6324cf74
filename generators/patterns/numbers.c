/*
 * The constants of a pattern. A matcher asks for relations, such as `C1 + C2 == width`, that chance seldom
 * meets. But if the pass compared 12 with 32, then adding 20 to one of the constants may well meet it. This
 * is the input-to-state replacement of Redqueen and of AFL++'s CmpLog, with differences as well as values.
 */
#include "generators/mutator/numbers.h"
#include "generators/patterns/edits.h"

struct constant_use {
    LLVMValueRef inst;
    unsigned index;
    struct type *type;
};

typedef VEC(struct constant_use) constant_uses;

const struct compared_pair *some_compared_pair(struct pattern_site *site)
{
    unsigned count = site->step->pair_count;
    /* The first ones are the likeliest to matter. */
    return count ? &site->step->pairs[below(site->b, chance(site->b, 50) ? MIN(count, 6) : count)] : NULL;
}

/* The bits of an integer constant or of its first lane, sign-extended or cut to 64. */
static bool read_number(LLVMValueRef constant, uint64_t *number)
{
    constant = LLVMIsConstant(constant) ? constant_lane(constant, 0) : NULL;
    if (!is_integer_constant(constant))
        return false;
    *number = (uint64_t)integer_of(constant);
    return true;
}

static bool is_number_constant(struct builder *b, LLVMValueRef inst, unsigned index)
{
    LLVMValueRef value = operand(inst, index);
    struct type *type = LLVMIsConstant(value) ? type_of(b, LLVMTypeOf(value)) : NULL;
    return type && type->kind & ANY_NUMBER && !type_is_scalable(type->ref) && !LLVMIsUndef(value) &&
           (operand_is_free(inst, index) || LLVMIsAIntrinsicInst(inst));
}

static constant_uses list_constants(struct pattern_site *site)
{
    struct builder *b = site->b;
    constant_uses uses = {0};
    FOR_EACH_INST_IN_FUNCTION(inst, site->function)
        for (unsigned i = 0; i < operand_count(inst); i++)
            if (is_number_constant(b, inst, i))
                VEC_PUSH(&b->arena, &uses,
                         (struct constant_use){inst, i, type_of(b, LLVMTypeOf(operand(inst, i)))});
    return uses;
}

static uint64_t number_from(struct builder *b, uint64_t old, unsigned bits)
{
    return chance(b, 20) ? old : (uint64_t)related_integer(b, bits, (int64_t)old);
}

static uint64_t new_number(struct pattern_site *site, unsigned bits)
{
    struct builder *b = site->b;
    const struct compared_pair *pair = chance(b, 12) ? some_compared_pair(site) : NULL;
    if (pair || chance(b, 20))
        return pair ? pair->right : below(b, bits);
    uint64_t usual = some_number(b, bits);
    return chance(b, 60) ? (uint64_t)broad_integer(b, bits, (int64_t)usual) : usual;
}

/* The pass holds a float as the bits of a double. Small numbers are not such bits. */
static LLVMValueRef float_from_bits(struct type *type, uint64_t bits)
{
    double number;
    memcpy(&number, &bits, sizeof number);
    if (bits + (UINT64_C(1) << 48) < UINT64_C(1) << 49)
        number = (double)(int64_t)bits;
    return splat_constant(type->ref, LLVMConstReal(type->scalar->ref, number));
}

static LLVMValueRef constant_of(struct type *type, uint64_t number)
{
    return type->kind & ANY_FLOAT ? float_from_bits(type, number) : int_constant(type->ref, (int64_t)number);
}

LLVMValueRef pattern_constant(struct pattern_site *site, struct type *type)
{
    struct builder *b = site->b;
    const struct compared_pair *pair = chance(b, 15) ? some_compared_pair(site) : NULL;
    if (type->kind & ANY_FLOAT && pair && !type_is_scalable(type->ref))
        return float_from_bits(type, pair->right);
    if (!(type->kind & ANY_INT) || type_is_scalable(type->ref) ||
        chance(b, type->lanes || type->bits > 64 ? 30 : 3))
        return some_constant(b, type->ref);
    unsigned bits = MIN(type->bits, 64);
    constant_uses others = list_constants(site);
    uint64_t old;
    if (others.count && chance(b, 40)) {
        const struct constant_use *other = &PICK_ITEM(b, &others);
        if (read_number(operand(other->inst, other->index), &old))
            return constant_of(type, number_from(b, old, bits));
    }
    return constant_of(type, new_number(site, bits));
}

/* One lane, or the upper half of a wide integer, which a pass that reads a constant carelessly overlooks. */
static LLVMValueRef with_part_changed(struct pattern_site *site, LLVMValueRef old, struct type *type)
{
    struct builder *b = site->b;
    uint64_t words[4] = {0, new_number(site, 64)};
    if (!type->lanes)
        return read_number(old, words) ? LLVMConstIntOfArbitraryPrecision(type->ref, 4, words) : old;
    LLVMValueRef *lanes = ARENA_NEW(&b->arena, LLVMValueRef, type->lanes);
    for (unsigned i = 0; i < type->lanes; i++)
        if (!(lanes[i] = LLVMGetAggregateElement(old, i)))
            return old;
    lanes[below(b, type->lanes)] =
        chance(b, 30) ? LLVMGetPoison(type->scalar->ref) : pattern_constant(site, type->scalar);
    return LLVMConstVector(lanes, type->lanes);
}

/* Constants that are equal often have to stay so. */
static bool set_constant(struct builder *b, const constant_uses *uses, const struct constant_use *chosen,
                         LLVMValueRef value)
{
    LLVMValueRef old = operand(chosen->inst, chosen->index);
    bool together = chance(b, 50);
    VEC_FOR_EACH(use, uses)
        if (use == chosen || (together && operand(use->inst, use->index) == old))
            set_operand(use->inst, use->index, value);
    return value != old;
}

/* Keeps the sum or the difference of two constants. */
static void move_another(struct builder *b, const constant_uses *uses, const struct constant_use *moved,
                         uint64_t distance)
{
    const struct constant_use *other = &PICK_ITEM(b, uses);
    uint64_t number;
    if (other != moved && read_number(operand(other->inst, other->index), &number))
        set_operand(other->inst, other->index,
                    constant_of(other->type, chance(b, 50) ? number + distance : number - distance));
}

bool edit_constant(struct pattern_site *site)
{
    struct builder *b = site->b;
    constant_uses uses = list_constants(site);
    if (!uses.count)
        return false;
    const struct constant_use *use = &PICK_ITEM(b, &uses);
    LLVMValueRef old = operand(use->inst, use->index), value;
    uint64_t before, after;
    if ((use->type->lanes || use->type->bits > 64) && chance(b, 35))
        value = with_part_changed(site, old, use->type);
    else if (read_number(old, &before) && chance(b, 35))
        value = constant_of(use->type, number_from(b, before, MIN(use->type->bits, 64)));
    else
        value = pattern_constant(site, use->type);
    bool changed = set_constant(b, &uses, use, value);
    if (changed && read_number(old, &before) && read_number(value, &after) && chance(b, 25))
        move_another(b, &uses, use, after - before);
    return changed;
}

static const struct constant_use *find_equal(struct builder *b, const constant_uses *uses, uint64_t wanted)
{
    for (unsigned i = 0, start = below(b, uses->count); i < uses->count; i++) {
        const struct constant_use *use = &uses->items[(start + i) % uses->count];
        uint64_t number;
        if (read_number(operand(use->inst, use->index), &number) &&
            (number ^ wanted) << (64 - MIN(use->type->bits, 64)) == 0)
            return use;
    }
    return NULL;
}

bool edit_to_compared_number(struct pattern_site *site)
{
    struct builder *b = site->b;
    constant_uses uses = list_constants(site);
    const struct compared_pair *pair = some_compared_pair(site);
    if (!uses.count || !pair)
        return false;
    bool swaps = chance(b, 35);
    uint64_t seen = swaps ? pair->right : pair->left, wanted = swaps ? pair->left : pair->right, old;
    const struct constant_use *use = chance(b, 25) ? NULL : find_equal(b, &uses, seen);
    if (!use) {
        use = &PICK_ITEM(b, &uses);
        if (seen != wanted && read_number(operand(use->inst, use->index), &old)) {
            const uint64_t guesses[] = {old + (wanted - seen), old + (wanted - seen), old - (wanted - seen),
                                        old ^ wanted ^ seen, wanted};
            wanted = PICK(b, guesses);
        }
    }
    /* The comparison may be one of order. */
    if (use->type->kind & ANY_INT && chance(b, 20))
        wanted += chance(b, 50) ? 1 : UINT64_MAX;
    return set_constant(b, &uses, use, constant_of(use->type, wanted));
}
