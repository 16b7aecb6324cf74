/* The terms of operations that touch neither memory nor control. One that is not listed here gives no term.
 */
#include "oracles/interp/value/bigint.h"
#include "oracles/solve/follower.h"

enum { MAX_CHOSEN_LANES = 64 };

/* False if none of the operands has a term, or they are too wide. */
static bool read_operands(struct follower *f, const struct op *op, unsigned count, struct term operands[3])
{
    const struct slot *slots[] = {register_at(f->m, op->a), register_at(f->m, op->b),
                                  register_at(f->m, op->c)};
    bool has_term = false;
    for (unsigned i = 0; i < count; i++)
        has_term |= find_shadow(f, slots[i]) != NULL;
    if (!has_term || MAX(op->width, op->result_width) > MAX_TERM_WIDTH)
        return false;
    for (unsigned i = 0; i < 3; i++)
        operands[i] = i < count ? scalar_term(f, slots[i], op->width) : (struct term){0};
    return true;
}

static struct term follow_integer(struct follower *f, const struct op *op)
{
    struct term operands[3];
    if (!read_operands(f, op, integer_arity(op->kind), operands))
        return (struct term){0};
    /* These take a term for each bit. */
    if (op->kind == INT_CLMUL || (op->kind >= INT_CTLZ && op->kind <= INT_BITREVERSE))
        f->room -= op->width;
    add_departure(f, op, integer_is_undefined(f->z, op, operands));
    return integer_term(f->z, op, operands);
}

static struct term follow_float(struct follower *f, const struct op *op)
{
    struct term operands[3];
    const struct slot *dst = register_at(f->m, op->dst);
    bool has_term =
        op->number == ROUND_TO_NEAREST && read_operands(f, op, float_term_arity(op->kind), operands);
    if (op->kind != FP_UNSELECTED)
        return has_term ? float_term(f->z, op, operands) : (struct term){0};
    if (!has_term && !find_shadow(f, dst))
        return (struct term){0};
    struct term kept = scalar_term(f, dst, op->width);
    if (has_term && f->m->setup.is_source)
        kept.poison = disjunction(
            f->z, kept.poison,
            conjunction(f->z, negation(f->z, operands[0].poison), float_term(f->z, op, operands).poison));
    return kept;
}

static struct term depending_on(Z3_context z, struct term term, struct term decider)
{
    term.poison = disjunction(z, term.poison, decider.poison);
    term.is_free = disjunction(z, term.is_free, decider.is_free);
    return term;
}

static struct term follow_select(struct follower *f, const struct op *op)
{
    const struct slot *condition = register_at(f->m, op->c), *a = register_at(f->m, op->a),
                      *b = register_at(f->m, op->b);
    if (!find_shadow(f, condition) || op->width > MAX_TERM_WIDTH) {
        const struct slot_shadow *picked = find_shadow(f, condition->bits ? a : b);
        return picked && !(condition->tag & TAG_STATE) ? picked->term : (struct term){0};
    }
    /* The term of a pointer stays within one object. */
    if (object_of(f->m, a->tag)->root != object_of(f->m, b->tag)->root) {
        pin_slot(f, op, condition, 1);
        return scalar_term(f, condition->bits ? a : b, op->width);
    }
    struct term decider = scalar_term(f, condition, 1), first = scalar_term(f, a, op->width);
    return depending_on(
        f->z, term_choice(f->z, is_set(f->z, decider.bits), first, scalar_term(f, b, op->width)), decider);
}

/* The target is taken to pick zero or all ones, as the input's policy most likely does. */
static struct term follow_freeze(struct follower *f, const struct op *op)
{
    struct term operands[3];
    if (!read_operands(f, op, 1, operands))
        return (struct term){0};
    struct term value = operands[0];
    if (!value.poison)
        return value;
    Z3_ast picked = bits_number(f->z, 0, op->width);
    if (f->path->input->world.policy == POLICY_ONES)
        picked = Z3_mk_bvnot(f->z, picked);
    return (struct term){.bits = Z3_mk_ite(f->z, value.poison, picked, value.bits),
                         .is_free = disjunction(f->z, value.is_free, value.poison)};
}

static Z3_ast breaks_claims(Z3_context z, const struct op *op, Z3_ast bits)
{
    const struct claims *claims = op->claims;
    if (op->kind == LEAF_INTEGER)
        return integer_breaks_ranges(z, claims, bits);
    if (op->kind != LEAF_POINTER)
        return float_is_in_classes(z, op->kind, bits, claims->excluded_classes);
    Z3_ast zero = bits_number(z, 0, op->width);
    return disjunction(
        z, claims->nonnull ? Z3_mk_eq(z, bits, zero) : NULL,
        claims->alignment > 1
            ? differ(z, Z3_mk_bvand(z, bits, bits_number(z, claims->alignment - 1, op->width)), zero)
            : NULL);
}

static struct term follow_claim(struct follower *f, const struct op *op)
{
    struct term operands[3];
    if (!read_operands(f, op, 1, operands))
        return (struct term){0};
    struct term value = operands[0];
    if (op->claims->binds_only_source && !f->m->setup.is_source)
        return value;
    value.poison = disjunction(f->z, value.poison, breaks_claims(f->z, op, value.bits));
    if (is_noundef(op->claims)) {
        add_departure(f, op, value.poison);
        value.poison = NULL;
    }
    return value;
}

static void follow_assumption(struct follower *f, const struct op *op)
{
    const struct slot *condition = register_at(f->m, op->a);
    if (!find_shadow(f, condition))
        return;
    struct term term = scalar_term(f, condition, 1);
    add_departure(f, op, disjunction(f->z, term.poison, negation(f->z, is_set(f->z, term.bits))));
}

static bool has_any_term(const struct follower *f, const struct slot *value, const struct shape *shape)
{
    for (uint32_t i = 0; i < shape->leaf_count; i++)
        if (find_shadow(f, value + shape->leaves[i].slot))
            return true;
    return false;
}

static const struct leaf *lane_by_significance(const struct follower *f, const struct shape *shape,
                                               uint32_t i)
{
    return &shape->leaves[f->m->program->is_big_endian ? shape->leaf_count - 1 - i : i];
}

static void follow_bitcast(struct follower *f, const struct op *op)
{
    const struct shape *from = op->shapes[0], *to = op->shapes[1];
    const struct slot *value = register_at(f->m, op->a);
    uint32_t from_width = from->leaves->width, width = to->leaves->width;
    bool has_term = (uint64_t)from_width * from->leaf_count <= MAX_TERM_WIDTH && has_any_term(f, value, from);
    for (uint32_t i = 0; i < to->leaf_count; i++) {
        struct term lane = {0};
        for (uint32_t at = i * width, end = at + width, count; has_term && at < end; at += count) {
            struct term piece =
                scalar_term(f, value + lane_by_significance(f, from, at / from_width)->slot, from_width);
            count = MIN(from_width - at % from_width, end - at);
            lane = term_join(f->z, term_part(f->z, piece, at % from_width, count), lane);
        }
        give_term(f, register_at(f->m, op->dst) + lane_by_significance(f, to, i)->slot, lane);
    }
}

static void follow_lane_access(struct follower *f, const struct op *op)
{
    Z3_context z = f->z;
    const struct shape *vector = op->shape;
    const struct slot *index = register_at(f->m, op->b), *dst = register_at(f->m, op->dst),
                      *whole = register_at(f->m, op->a), *inserted = register_at(f->m, op->c);
    uint32_t width = vector->leaves->width;
    if (!find_shadow(f, index) || vector->leaf_count > MAX_CHOSEN_LANES ||
        MAX(width, op->result_width) > 64) {
        bool is_lane = index->bits < vector->leaf_count && !(index->tag & TAG_STATE);
        if (is_lane && op->action == DO_INSERT_LANE)
            give_copies(f, dst + vector->leaves[index->bits].slot, inserted, 1);
        else if (is_lane)
            give_copies(f, dst, whole + vector->leaves[index->bits].slot, 1);
        return;
    }
    struct term at = scalar_term(f, index, op->result_width), picked = scalar_term(f, whole, width);
    at.bits = bits_resize(z, at.bits, 64, false);
    at.poison = disjunction(z, at.poison, Z3_mk_bvuge(z, at.bits, bits_number(z, vector->leaf_count, 64)));
    for (uint32_t i = 0; i < vector->leaf_count; i++) {
        Z3_ast is_named = Z3_mk_eq(z, at.bits, bits_number(z, i, 64));
        struct term lane = scalar_term(f, whole + i, width);
        if (op->action == DO_INSERT_LANE)
            give_term(f, dst + i,
                      depending_on(z, term_choice(z, is_named, scalar_term(f, inserted, width), lane), at));
        else
            picked = term_choice(z, is_named, lane, picked);
    }
    if (op->action == DO_EXTRACT_LANE)
        give_term(f, dst, depending_on(z, picked, at));
}

void follow_computation(struct follower *f, const struct op *op)
{
    const struct slot *dst = register_at(f->m, op->dst), *a = register_at(f->m, op->a);
    switch (op->action) {
    case DO_INTEGER:
    case DO_COMPARE_POINTERS: give_term(f, dst, follow_integer(f, op)); break;
    case DO_FLOAT: give_term(f, dst, follow_float(f, op)); break;
    case DO_SELECT: give_term(f, dst, follow_select(f, op)); break;
    case DO_FREEZE: give_term(f, dst, follow_freeze(f, op)); break;
    case DO_CLAIM: give_term(f, dst, follow_claim(f, op)); break;
    case DO_MOVE: give_copies(f, dst, a, op->c); break;
    case DO_POINTER_TO_INT:
    case DO_INT_TO_POINTER: give_copies(f, dst, a, 1); break;
    case DO_BITCAST: follow_bitcast(f, op); break;
    case DO_EXTRACT_LANE:
    case DO_INSERT_LANE: follow_lane_access(f, op); break;
    case DO_ASSUME:
    case DO_GUARD: follow_assumption(f, op); break;
    default: break;
    }
}
