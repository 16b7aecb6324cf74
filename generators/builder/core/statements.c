/* The table of statements. A case uses those whose features it has, and favours two of them. */
#include "generators/builder/builder.h"

enum { MAX_DEPTH = 3, SPARE_VALUES = 28, FAVOURITE_FACTOR = 4, NESTING_INSTRUCTIONS = 8 };

struct value *emit_copy_of(struct builder *b, LLVMValueRef copy, const struct value *original)
{
    LLVMInsertIntoBuilder(b->ir, copy);
    LLVMValueRef changed = chance(b, 70) ? change_detail(b, copy) : NULL;
    struct value *value = emit(b, changed ? changed : copy);
    if (value && original) {
        value->reach = original->reach;
        value->bound = changed ? 0 : original->bound;
    }
    return value;
}

/* Computes an earlier value again, to give redundancy elimination work. */
static void emit_recomputation(struct builder *b)
{
    value_set unused = b->frame.unused;
    struct value *original = pick_from(b, b->frame.computed & b->frame.available);
    b->frame.unused = unused;
    LLVMOpcode opcode = original ? inst_opcode(original->ref) : LLVMPHI;
    if (opcode == LLVMPHI || opcode == LLVMInvoke || opcode == LLVMLandingPad || opcode == LLVMAlloca ||
        opcode == LLVMVAArg)
        emit_arithmetic(b);
    else
        emit_copy_of(b, LLVMInstructionClone(original->ref), original);
}

static const struct statement {
    void (*emit)(struct builder *b);
    uint8_t weight;
    bool nests;
    enum feature feature, also; /* both are required; `also` may repeat `feature` */
} statements[] = {
#define PLAIN(emit, weight, feature) {emit, weight, false, FEATURE_##feature, FEATURE_##feature}
#define NESTING(emit, weight, feature) {emit, weight, true, FEATURE_##feature, FEATURE_##feature}
#define OF_MEMORY(emit, weight, feature) {emit, weight, false, FEATURE_##feature, FEATURE_MEMORY}
    PLAIN(emit_arithmetic, 24, ARITHMETIC),
    PLAIN(emit_compare, 4, ARITHMETIC),
    PLAIN(emit_select, 9, SELECTS),
    PLAIN(emit_cast, 9, CASTS),
    PLAIN(emit_freeze, 4, FREEZE),
    PLAIN(emit_intrinsic, 12, INTRINSICS),
    PLAIN(emit_float_arithmetic, 20, FLOATS),
    PLAIN(emit_vector, 22, VECTORS),
    PLAIN(emit_scalable, 20, SCALABLE_VECTORS),
    PLAIN(emit_predicated, 16, VP_INTRINSICS),
    PLAIN(emit_lanes, 10, LANES),
    PLAIN(emit_aggregate, 8, AGGREGATES),
    PLAIN(emit_idiom, 20, IDIOMS),
    PLAIN(emit_recomputation, 9, ECHOES),
    PLAIN(emit_assumption, 5, ASSUMPTIONS),
    PLAIN(emit_load, 14, MEMORY),
    PLAIN(emit_store, 14, MEMORY),
    PLAIN(emit_address, 4, MEMORY),
    OF_MEMORY(emit_chosen_access, 4, SELECTS),
    OF_MEMORY(emit_bulk_memory, 14, BULK_MEMORY),
    OF_MEMORY(emit_atomic, 6, ATOMICS),
    {emit_handover, 6, true, FEATURE_ATOMICS, FEATURE_MEMORY},
    {emit_callback, 2, false, FEATURE_EXTERNAL_CALLS, FEATURE_GLOBALS},
    {emit_setjmp, 2, true, FEATURE_EXCEPTIONS, FEATURE_GLOBALS},
    OF_MEMORY(emit_masked_access, 3, VECTORS),
    PLAIN(emit_pointer_cast, 10, POINTER_CASTS),
    PLAIN(emit_call, 14, FUNCTIONS),
    PLAIN(emit_external_call, 9, EXTERNAL_CALLS),
    PLAIN(emit_indirect_call, 7, FUNCTION_POINTERS),
    PLAIN(emit_library_call, 8, LIBRARY_CALLS),
    PLAIN(emit_inline_assembly, 4, INLINE_ASSEMBLY),
    NESTING(emit_if, 13, BRANCHES),
    NESTING(emit_guarded, 3, BRANCHES),
    NESTING(emit_switch, 7, SWITCHES),
    NESTING(emit_loop, 12, LOOPS),
    PLAIN(emit_goto, 6, GOTOS),
    NESTING(emit_irreducible_loop, 6, IRREDUCIBLE),
    NESTING(emit_unreachable, 4, UNREACHABLE),
    NESTING(emit_indirect_branch, 6, INDIRECT_BRANCHES),
    PLAIN(emit_block_address, 2, INDIRECT_BRANCHES),
    NESTING(emit_try, 9, EXCEPTIONS),
    NESTING(emit_recursion, 8, RECURSION),
    {emit_lifetime, 7, true, FEATURE_LIFETIMES, FEATURE_MEMORY},
    {emit_state_machine, 4, true, FEATURE_SWITCHES, FEATURE_LOOPS},
    PLAIN(emit_target_intrinsic, 30, TARGET_INTRINSICS),
    PLAIN(emit_matrix, 10, MATRICES),
    {emit_strict_function, 10, false, FEATURE_FLOAT_ENVIRONMENT, FEATURE_FLOATS},
    {emit_stated_accuracy, 6, false, FEATURE_FLOAT_ENVIRONMENT, FEATURE_FLOATS},
    {emit_checked_math_call, 20, false, FEATURE_MATH_ERRORS, FEATURE_FLOATS},
    {emit_element_transfer, 4, false, FEATURE_ATOMICS, FEATURE_BULK_MEMORY},
    OF_MEMORY(emit_lane_in_memory, 3, VECTORS),
};

static size_t some_statement(struct builder *b)
{
    size_t i = 0;
    for (unsigned roll = below(b, b->total_weight); roll >= b->weights[i]; i++)
        roll -= b->weights[i];
    return i;
}

void choose_statements(struct builder *b)
{
    b->invariant_percent = chance(b, 35) ? 65 : 12;
    b->total_weight = 0;
    b->weights = ARENA_NEW(&b->arena, uint16_t, G_N_ELEMENTS(statements));
    for (size_t i = 0; i < G_N_ELEMENTS(statements); i++) {
        bool on = has(b, statements[i].feature) && has(b, statements[i].also);
        b->total_weight += b->weights[i] = on ? statements[i].weight : i == 0;
    }
    for (int i = 0; i < 2; i++) {
        size_t favourite = some_statement(b);
        unsigned added = chance(b, 60) ? statements[favourite].weight * (FAVOURITE_FACTOR - 1) : 0;
        b->weights[favourite] += added;
        b->total_weight += added;
    }
}

/* Leaves room to observe the unused results and to return, which takes an instruction or more for each. */
static bool has_room_for(const struct builder *b, unsigned instructions)
{
    unsigned ending = b->frame.fits_exactly && !b->frame.depth ? count_unused_results(b) + 1 : 0;
    return b->instructions + ending + instructions <= b->limit;
}

static bool may_nest(struct builder *b)
{
    return chance(b, 100 - 100 * b->frame.depth / MAX_DEPTH) &&
           (!b->frame.fits_exactly || has_room_for(b, NESTING_INSTRUCTIONS));
}

bool has_room(const struct builder *b)
{
    return has_room_for(b, 1) && b->frame.value_count < MAX_VALUES - SPARE_VALUES && !tape_is_spent(&b->tape);
}

/* Runs a statement that sees only what the innermost loop does not change. */
static void emit_invariant(struct builder *b, const struct statement *statement)
{
    value_set hidden = b->frame.available & ~b->frame.before_loop;
    value_set invariant = b->frame.available;
    b->frame.available &= ~hidden;
    statement->emit(b);
    b->frame.before_loop |= b->frame.available & ~invariant;
    b->frame.available |= hidden;
}

void emit_statement(struct builder *b)
{
    const struct statement *statement = &statements[some_statement(b)];
    for (int tries = 0; statement->nests && !may_nest(b); tries++)
        statement = tries < 3 ? &statements[some_statement(b)] : statements;
    if (b->frame.loops && chance(b, b->invariant_percent))
        emit_invariant(b, statement);
    else
        statement->emit(b);
}

void emit_body(struct builder *b, unsigned least, unsigned most)
{
    unsigned count = between(b, least, most);
    /* A construct that was begun gets its minimum contents even past the limit. */
    unsigned limit = b->limit;
    b->frame.depth++;
    for (unsigned i = 0; i < count; i++) {
        b->limit = i < MAX(least, 1) && b->frame.depth <= 2 ? MAX(limit, b->instructions + 1) : limit;
        if (has_room(b))
            emit_statement(b);
    }
    b->frame.depth--;
    b->limit = limit;
}
