/* The values that a loop carries from round to round: reductions, recurrences and further inductions. */
#include "generators/builder/arrays/kernel.h"

static struct scalar *declare(struct kernel *k, enum scalar_kind kind, struct value *start)
{
    struct scalar *scalar = &k->scalars[k->scalar_count++];
    *scalar = (struct scalar){.kind = kind, .value = start, .depth = k->depth + 1};
    k->carries_floats |= start->type->kind == KIND_FLOAT;
    return scalar;
}

static struct value *some_start(struct kernel *k, struct type *type)
{
    struct builder *b = k->b;
    switch (below(b, 6)) {
    case 3: return number_as(b, type, chance(b, 50) ? 1 : -1);
    case 4: return constant_value(b, defined_constant(b, type->ref));
    case 5: return convert(b, PICK(b, k->invariants), type);
    default: return number_as(b, type, 0);
    }
}

static struct type *counter_type(struct builder *b)
{
    return chance(b, 50) ? int_type(b, 32) : b->index;
}

/* A sum of bytes, say, is kept in a wider type. */
static struct type *accumulator_type(struct kernel *k)
{
    struct type *element = some_array(k)->element;
    bool widens = element->kind == KIND_INT && element->bits <= 32 && chance(k->b, 35);
    return widens ? int_type(k->b, element->bits < 32 && chance(k->b, 75) ? 32 : 64) : element;
}

/* It is mostly the innermost loop that updates it, so all loops in between carry it. */
static void declare_through_nest(struct kernel *k, enum scalar_kind kind, struct type *type)
{
    struct scalar *scalar = declare(k, kind, some_start(k, type));
    if (chance(k->b, 70))
        scalar->depth = MAX(scalar->depth, k->planned_depth);
}

static void declare_reduction(struct kernel *k, unsigned rounds)
{
    struct builder *b = k->b;
    unsigned roll = below(b, 10);
    if (roll < 6) {
        declare_through_nest(k, SCALAR_REDUCTION, accumulator_type(k));
    } else if (roll < 8) {
        declare_through_nest(k, SCALAR_SELECTION, chance(b, 70) ? counter_type(b) : accumulator_type(k));
    } else if (roll < 9) {
        declare(k, SCALAR_COUNT, number_as(b, counter_type(b), 0))->most = rounds;
    } else {
        declare(k, SCALAR_EXTREME, some_start(k, some_array(k)->element));
        declare(k, SCALAR_POSITION, some_start(k, counter_type(b)));
    }
}

static void declare_recurrence(struct kernel *k)
{
    static const enum scalar_kind kinds[] = {SCALAR_PREVIOUS,  SCALAR_PREVIOUS,  SCALAR_PREVIOUS,
                                             SCALAR_INDUCTION, SCALAR_INDUCTION, SCALAR_INDUCTION,
                                             SCALAR_LINEAR};
    enum scalar_kind kind = PICK(k->b, kinds);
    struct type *type =
        kind == SCALAR_INDUCTION && chance(k->b, 40) ? some_int_type(k->b) : some_array(k)->element;
    declare(k, kind, some_start(k, type));
    if (kind == SCALAR_PREVIOUS && chance(k->b, 25))
        declare(k, kind, some_start(k, type));
}

static bool has_room_for_two(const struct kernel *k)
{
    return k->scalar_count + 2 <= MAX_SCALARS;
}

void declare_scalars(struct kernel *k, unsigned rounds)
{
    struct builder *b = k->b;
    bool is_innermost = k->depth + 1 >= k->planned_depth;
    for (unsigned percent = is_innermost && !k->scalar_count ? 80 : 45;
         has_room_for_two(k) && sometimes(b, FEATURE_REDUCTIONS, percent); percent /= 4)
        declare_reduction(k, rounds);
    for (unsigned percent = is_innermost ? 70 : 20;
         has_room_for_two(k) && sometimes(b, FEATURE_RECURRENCES, percent); percent /= 3)
        declare_recurrence(k);
    if (is_innermost && has_room_for_two(k) && sometimes(b, FEATURE_EARLY_EXITS, 60))
        declare(k, SCALAR_POSITION, number_as(b, counter_type(b), -1));
    bool walks = is_innermost && !k->is_regular_nest && chance(b, 15);
    for (struct array *array = k->arrays; walks && array < k->arrays + k->array_count && has_room_for_two(k);
         array++) {
        struct scalar *cursor = declare(k, SCALAR_CURSOR, constant_value(b, array->base));
        cursor->array = array;
        cursor->most = rounds;
        array->size_bytes = MAX(array->size_bytes, rounds * array->fields * array->element->size_bytes);
    }
}

void prepare_inner_updates(struct kernel *k)
{
    for (struct scalar *scalar = k->scalars; scalar < k->scalars + k->scalar_count; scalar++) {
        if (scalar->depth <= k->depth)
            continue;
        if (scalar->kind == SCALAR_SELECTION)
            scalar->mark = chance(k->b, 60) ? counter_as(k, scalar->value->type) : NULL;
        else if (chance(k->b, 50)) /* the result so far */
            remember_temporary(k, scalar->value);
    }
}

static struct value *reduced(struct kernel *k, struct value *partial)
{
    struct builder *b = k->b;
    struct type *type = partial->type;
    struct value *term = kernel_expression(k, type, below(b, 3));
    if (chance(b, 20)) { /* a dot product */
        struct value *factor = kernel_expression(k, type, 0);
        if (type->kind == KIND_FLOAT && chance(b, 50))
            return emit_annotated(b,
                                  call_intrinsic(b, "llvm.fmuladd", &type->ref, 1,
                                                 (LLVMValueRef[]){term->ref, factor->ref, partial->ref}, 3));
        term = binary(b, type->kind == KIND_FLOAT ? LLVMFMul : LLVMMul, term, factor);
    }
    if (type->kind == KIND_INT && type->bits > 16 && chance(b, 8)) /* a narrow variable, promoted */
        partial = with_number(b, LLVMAnd, partial, chance(b, 50) ? UINT8_MAX : UINT16_MAX);
    /* A second link of the chain replays the choices of the first, so it has the same operator. */
    struct tape first = b->tape;
    struct value *result = kernel_combine(k, partial, term);
    if (!chance(b, 15))
        return result;
    term = kernel_expression(k, type, 0);
    if (!chance(b, 80))
        return kernel_combine(k, result, term);
    struct tape rest = b->tape;
    b->tape = first;
    result = kernel_combine(k, result, term);
    b->tape = rest;
    return result;
}

static void reduce(struct kernel *k, void *scalar)
{
    struct scalar *sum = scalar;
    sum->value = reduced(k, sum->value);
}

static void update_reduction(struct kernel *k, struct scalar *sum)
{
    struct builder *b = k->b;
    struct value *old = sum->value, *test = k->guard ? k->guard
                                            : sometimes(b, FEATURE_CONDITIONAL_UPDATES, 40)
                                                ? kernel_condition(k)
                                                : NULL;
    unsigned spelling = below(b, 3);
    if (!test) {
        reduce(k, sum);
    } else if (spelling == 0) {
        sum->value = kernel_select(k, test, reduced(k, old), old);
    } else if (spelling == 1) {
        struct value *term =
            kernel_select(k, test, kernel_expression(k, old->type, 1), number_as(b, old->type, 0));
        sum->value = binary(b, old->type->kind == KIND_FLOAT ? LLVMFAdd : LLVMAdd, old, term);
    } else {
        emit_kernel_if(k, test, reduce, chance(b, 20) ? reduce : NULL, sum);
    }
    struct array *array = some_array(k);
    if (array->element == old->type && chance(b, 10))
        store_element(k, array, invariant_element(k, array), sum->value);
}

static struct value *selected(struct kernel *k, const struct scalar *scalar)
{
    struct builder *b = k->b;
    struct value *old = scalar->value, *test = kernel_condition(k);
    unsigned roll = below(b, 4);
    struct value *chosen = scalar->mark ? scalar->mark
                           : roll == 0  ? some_start(k, old->type)
                           : roll == 1  ? kernel_expression(k, old->type, 1)
                                        : counter_as(k, old->type);
    return chance(b, 30) ? kernel_select(k, test, old, chosen) : kernel_select(k, test, chosen, old);
}

static void update_extreme(struct kernel *k, struct scalar *best, struct scalar *where)
{
    struct value *candidate = kernel_expression(k, best->value->type, 0),
                 *test = kernel_order(k, candidate, best->value);
    where->value = kernel_select(k, test, counter_as(k, where->value->type), where->value);
    best->value = chance(k->b, 50) ? kernel_select(k, test, candidate, best->value)
                                   : kernel_combine(k, best->value, candidate);
}

/* Uses the old value, and then replaces it. The second of two such scalars is two rounds behind. */
static void update_previous(struct kernel *k, struct scalar *scalar)
{
    struct value *old = scalar->value;
    bool is_followed = scalar + 1 < k->scalars + k->scalar_count && scalar[1].kind == SCALAR_PREVIOUS &&
                       scalar[1].value->type == old->type;
    if (scalar > k->scalars && scalar[-1].kind == SCALAR_PREVIOUS && scalar[-1].value->type == old->type)
        return;
    scalar->value = kernel_expression(k, old->type, chance(k->b, 30));
    struct value *used = kernel_combine(k, scalar->value, is_followed ? scalar[1].value : old);
    if (is_followed)
        scalar[1].value = old;
    struct array *array = some_array(k);
    store_element(k, array, some_element(k, array), convert(k->b, used, array->element));
}

void update_scalar(struct kernel *k, struct scalar *scalar)
{
    struct builder *b = k->b;
    struct value *old = scalar->value;
    struct type *type = old->type;
    bool is_float = type->kind == KIND_FLOAT;
    switch (scalar->kind) {
    case SCALAR_REDUCTION: update_reduction(k, scalar); break;
    case SCALAR_SELECTION: scalar->value = selected(k, scalar); break;
    case SCALAR_EXTREME: update_extreme(k, scalar, scalar + 1); break;
    case SCALAR_PREVIOUS: update_previous(k, scalar); break;
    case SCALAR_COUNT: {
        struct value *test = kernel_condition(k);
        scalar->value =
            chance(b, 50) ? kernel_select(k, test, with_number(b, LLVMAdd, old, 1), old)
                          : binary(b, LLVMAdd, old, emit(b, LLVMBuildZExt(b->ir, test->ref, type->ref, "")));
        break;
    }
    case SCALAR_INDUCTION: {
        struct value *step = k->invariants[0]->type == type && chance(b, 30)
                                 ? k->invariants[0]
                                 : number_as(b, type, (int)between(b, 1, 9) - 3 * chance(b, 25));
        scalar->value = binary(b, is_float ? LLVMFAdd : LLVMAdd, old, step);
        break;
    }
    case SCALAR_LINEAR: {
        struct value *scaled = binary(b, is_float ? LLVMFMul : LLVMMul, old,
                                      number_as(b, type, is_float ? -1 : (int)between(b, 2, 33)));
        scalar->value = kernel_combine(k, scaled, kernel_expression(k, type, 0));
        break;
    }
    case SCALAR_CURSOR: {
        LLVMValueRef step = int_constant(b->index->ref, scalar->array->fields);
        scalar->value =
            emit(b, LLVMBuildInBoundsGEP2(b->ir, scalar->array->element->ref, old->ref, &step, 1, ""));
        break;
    }
    case SCALAR_POSITION: break;
    }
}

void finish_scalars(struct kernel *k, unsigned first)
{
    unsigned end = k->scalar_count;
    k->scalar_count = first;
    for (const struct scalar *scalar = k->scalars + first; scalar < k->scalars + end; scalar++) {
        bool is_aside = scalar->kind == SCALAR_CURSOR || scalar->kind == SCALAR_PREVIOUS ||
                        scalar->kind == SCALAR_INDUCTION;
        if (is_aside && !chance(k->b, 40))
            continue;
        struct array *array = some_array(k);
        if (!k->depth)
            VEC_PUSH(&k->b->arena, &k->results, scalar->value);
        else if (scalar->kind != SCALAR_CURSOR)
            store_element(k, array, some_element(k, array), convert(k->b, scalar->value, array->element));
    }
}
