/*
 * The parts of an input that are variables: numbers among the arguments, in the cells of objects and global
 * variables, and in the answers of unknown functions. Pointers stay as they are. A variable is named after
 * its place, so that two inputs which take one path give the same formulas.
 */
#include "oracles/solve/follower.h"

static const struct term *variable_at(struct follower *f, const struct datum *data, uint32_t width,
                                      bool is_argument, bool may_be_poison)
{
    const struct term *known = map_get(&f->variables, data);
    if (known)
        return known;
    const struct input *input = f->path->input;
    int place = is_argument ? (int)(sizeof *input + (data - input->arguments))
                            : (int)((const char *)data - (const char *)input);
    Z3_symbol name = Z3_mk_int_symbol(f->z, place);
    struct term term = {.bits = Z3_mk_const(f->z, name, Z3_mk_bv_sort(f->z, width)),
                        .poison = may_be_poison ? Z3_mk_const(f->z, name, Z3_mk_bool_sort(f->z)) : NULL};
    VEC_PUSH(f->arena, &f->path->variables,
             (struct variable){term.bits, term.poison, (struct datum *)data, is_argument});
    struct term *kept = arena_copy(&f->scratch, &term, sizeof term);
    map_put(&f->variables, data, kept);
    return kept;
}

const struct term *argument_variable(struct follower *f, const struct datum *data, const struct leaf *leaf,
                                     const struct argument *argument)
{
    if (leaf->kind == LEAF_POINTER || leaf->width > MAX_TERM_WIDTH || data->kind > DATUM_POISON)
        return NULL;
    return variable_at(f, data, leaf->width, true,
                       data->kind == DATUM_POISON || !is_noundef(argument->claims));
}

const struct term *cell_variable(struct follower *f, const struct datum *cell)
{
    return cell->kind == DATUM_NUMBER ? variable_at(f, cell, 64, false, false) : NULL;
}

const struct term *answer_variable(struct follower *f, uint32_t index)
{
    return index < MAX_ANSWERS ? cell_variable(f, &f->path->input->world.answers[index]) : NULL;
}
