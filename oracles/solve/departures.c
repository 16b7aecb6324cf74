/* The conditions under which a run leaves its path, and the forks that lead to other paths. */
#include "oracles/solve/follower.h"

enum { MAX_FORKS_OF_SWITCH = 64 };

void add_departure(struct follower *f, const struct op *op, Z3_ast condition)
{
    if (!condition || !map_add(&f->departures, condition))
        return;
    VEC_PUSH(f->arena, &f->side->departures, condition);
    f->departing_op = op;
}

static void add_fork(struct follower *f, Z3_ast is_taken, uint32_t block)
{
    if (is_taken)
        VEC_PUSH(f->arena, &f->side->forks, (struct fork){is_taken, f->side->departures.count, block});
}

void pin_slot(struct follower *f, const struct op *op, const struct slot *slot, uint32_t width)
{
    if (!find_shadow(f, slot) || width > MAX_TERM_WIDTH)
        return;
    struct term term = scalar_term(f, slot, width);
    add_departure(f, op, term.poison);
    if (slot->tag & TAG_POISON)
        return;
    Z3_ast moves = differ(f->z, term.bits, term_of_scalar(f->z, slot, width).bits);
    add_fork(f, moves, NO_BLOCK_KNOWN);
    add_departure(f, op, moves);
}

static void follow_switch(struct follower *f, const struct op *op, Z3_ast value, uint64_t actual)
{
    Z3_context z = f->z;
    const struct function *function = f->m->frame->function;
    Z3_ast is_listed = NULL, is_same = NULL;
    for (uint32_t i = 0; i < op->cases->count && f->room-- > 0; i++) {
        const struct switch_case *each = &op->cases->list[i];
        Z3_ast matches = Z3_mk_eq(z, value, bits_number(z, each->value, op->width));
        is_listed = disjunction(z, is_listed, matches);
        if (each->value == actual)
            is_same = matches;
        else if (i < MAX_FORKS_OF_SWITCH)
            add_fork(f, matches, block_after_jump(function, op, (reg)each->target));
    }
    if (is_same)
        add_fork(f, negation(z, is_listed), block_after_jump(function, op, op->c));
    add_departure(f, op, is_same ? negation(z, is_same) : is_listed);
}

static Z3_ast reversal_of(Z3_context z, Z3_ast bit, const struct slot *slot)
{
    return slot->bits ? negation(z, is_set(z, bit)) : is_set(z, bit);
}

void follow_branch(struct follower *f, const struct op *op)
{
    const struct slot *slot = register_at(f->m, op->a);
    if (!find_shadow(f, slot))
        return;
    struct term term = scalar_term(f, slot, op->action == DO_SWITCH ? op->width : 1);
    add_departure(f, op, term.poison);
    if (slot->tag & TAG_STATE)
        return;
    if (op->action == DO_SWITCH) {
        follow_switch(f, op, term.bits, slot->bits);
        return;
    }
    Z3_ast turns = reversal_of(f->z, term.bits, slot);
    if (!map_has(&f->departures, turns))
        add_fork(f, turns, block_after_jump(f->m->frame->function, op, slot->bits ? op->c : op->b));
    add_departure(f, op, turns);
}

void note_comparison(struct follower *f, const struct slot *result)
{
    const struct slot_shadow *shadow = find_shadow(f, result);
    if (!shadow || shadow->state)
        return;
    Z3_ast reversal = reversal_of(f->z, scalar_term(f, result, 1).bits, result);
    struct map_entry *sides = map_insert(&f->reversals, reversal);
    if (!sides->number)
        VEC_PUSH(f->arena, &f->side->reversals, reversal);
    sides->number |= 1u << f->m->setup.side;
}

void drop_shared_reversals(struct follower *f)
{
    ast_vec *reversals = &f->path->sides[SIDE_SOURCE].reversals;
    uint32_t kept = 0;
    VEC_FOR_EACH(reversal, reversals)
        if (map_get_number(&f->reversals, *reversal, 0) == 1u << SIDE_SOURCE)
            reversals->items[kept++] = *reversal;
    reversals->count = kept;
}
