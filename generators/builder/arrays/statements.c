/* The statements of a loop over arrays: assignments, conditions around them, and early exits. */
#include "generators/builder/arrays/kernel.h"

void emit_kernel_if(struct kernel *k, struct value *test, kernel_statement *emit_then,
                    kernel_statement *emit_else, void *context)
{
    struct builder *b = k->b;
    kernel_statement *const arms[] = {emit_then, emit_else};
    struct join join = join_new(k);
    LLVMBasicBlockRef blocks[] = {join_new(k).block, emit_else ? join_new(k).block : join.block};
    struct scalar before[MAX_SCALARS];
    unsigned temporaries = k->temporary_count;
    LLVMValueRef addresses[MAX_ARRAYS];
    memcpy(addresses, k->addresses, sizeof addresses);
    memcpy(before, k->scalars, sizeof before);
    if (!emit_else)
        join_add_edge(k, &join);
    emit(b, LLVMBuildCondBr(b->ir, test->ref, blocks[0], blocks[1]));
    for (unsigned arm = 0; arm < 2 && arms[arm]; arm++) {
        enter_block(b, blocks[arm]);
        arms[arm](k, context);
        join_add_edge(k, &join);
        emit(b, LLVMBuildBr(b->ir, join.block));
        memcpy(k->scalars, before, sizeof before);
        memcpy(k->addresses, addresses, sizeof addresses);
        k->temporary_count = temporaries;
    }
    join_place(k, &join);
}

/* A fill or a copy, an update in place, or any expression. */
static struct value *new_contents(struct kernel *k, const struct array *array, LLVMValueRef address)
{
    struct builder *b = k->b;
    switch (below(b, 10)) {
    case 0:
        return chance(b, 50) ? number_as(b, array->element, -chance(b, 30))
                             : constant_value(b, defined_constant(b, array->element->ref));
    case 1: return kernel_expression(k, array->element, 0);
    case 2:
    case 3:
    case 4: {
        struct value *old = load_element(k, array, address);
        return kernel_combine(k, old,
                              chance(b, 40) ? number_as(b, array->element, (int)between(b, 1, 9))
                                            : kernel_expression(k, array->element, 1));
    }
    default: return kernel_expression(k, array->element, between(b, 1, 3));
    }
}

/* Fields are seldom treated exactly alike: an operation has other flags, or is a subtraction. */
static void vary_operation(struct kernel *k, struct value *value)
{
    struct builder *b = k->b;
    LLVMValueRef inst = value->ref;
    if (LLVMIsABinaryOperator(inst) && LLVMIsABinaryOperator(operand(inst, 0)) && chance(b, 30))
        inst = operand(inst, 0);
    if (!LLVMIsABinaryOperator(inst))
        return;
    LLVMOpcode opcode = inst_opcode(inst);
    if (inst == value->ref && (opcode == LLVMAdd || opcode == LLVMFAdd) && chance(b, 30))
        value->ref = emit(b, LLVMBuildBinOp(b->ir, opcode == LLVMAdd ? LLVMSub : LLVMFSub, operand(inst, 0),
                                            operand(inst, 1), ""))
                         ->ref;
    else if (inst_possible_flags(inst))
        inst_set_flags(inst, inst_flags(inst) ? 0 : some_flags(b, inst));
}

/* The same statement for each field of a record. Each replays the same stretch of the tape. */
static void assign_fields(struct kernel *k, struct array *array)
{
    struct builder *b = k->b;
    LLVMValueRef addresses[MAX_FIELDS];
    struct value *values[MAX_FIELDS];
    unsigned count = array->fields - (array->fields > 2 && chance(b, 15));
    /* One bit for each field that differs: a single one, or any, as where some are signed and some not. */
    unsigned varied = chance(b, 35) ? 1u << below(b, count) : chance(b, 50) ? below(b, 1u << count) : 0;
    bool stores_last = chance(b, 65);
    struct builder start = *b;
    const uint8_t *furthest = b->tape.next;
    for (unsigned i = 0; i < count; i++) {
        b->tape = start.tape;
        b->number_count = start.number_count;
        memcpy(b->numbers, start.numbers, sizeof b->numbers);
        k->field = (int)i;
        addresses[i] = some_element(k, array);
        values[i] = constant_value(b, new_contents(k, array, addresses[i])->ref);
        if (varied >> i & 1)
            vary_operation(k, values[i]);
        if (!stores_last)
            store_element(k, array, addresses[i], values[i]);
        furthest = MAX(furthest, b->tape.next);
    }
    b->tape.next = furthest;
    for (unsigned i = 0; stores_last && i < count; i++)
        store_element(k, array, addresses[i], values[i]);
    k->field = -1;
}

static void assign(struct kernel *k, void *context)
{
    struct array *array = context;
    if (array->fields > 1 && chance(k->b, 75)) {
        assign_fields(k, array);
        return;
    }
    LLVMValueRef address = some_element(k, array);
    struct value *value = new_contents(k, array, address);
    store_element(k, array, address, value);
    remember_temporary(k, value);
}

static void emit_assignment(struct kernel *k)
{
    struct builder *b = k->b;
    struct array *array = chance(b, 35) ? some_array(k) : k->arrays;
    if (k->guard || sometimes(b, FEATURE_CONDITIONAL_UPDATES, 50))
        emit_kernel_if(k, k->guard ? k->guard : kernel_condition(k), assign,
                       !k->guard && chance(b, 30) ? assign : NULL, array);
    else
        assign(k, array);
}

/* A search. The exit has a block of its own, which notes the position. */
static void emit_early_exit(struct kernel *k)
{
    struct builder *b = k->b;
    struct array *array = some_array(k);
    struct value *test;
    if (array->element->kind == KIND_INT && chance(b, 70)) { /* an equality seldom ends the loop at once */
        struct value *element = load_element(k, array, some_element(k, array));
        struct value *wanted = chance(b, 50) ? convert(b, PICK(b, k->invariants), array->element)
                                             : number_as(b, array->element, (int)below(b, 3));
        test = emit(b, LLVMBuildICmp(b->ir, LLVMIntEQ, element->ref, wanted->ref, ""));
    } else {
        test = kernel_condition(k);
    }
    LLVMBasicBlockRef found = join_new(k).block, rest = join_new(k).block;
    emit(b, LLVMBuildCondBr(b->ir, test->ref, found, rest));
    enter_block(b, found);
    struct scalar before[MAX_SCALARS];
    memcpy(before, k->scalars, sizeof before);
    for (struct scalar *scalar = k->scalars; scalar < k->scalars + k->scalar_count; scalar++)
        if (scalar->kind == SCALAR_POSITION)
            scalar->value = counter_as(k, scalar->value->type);
    join_add_edge(k, k->exit);
    emit(b, LLVMBuildBr(b->ir, k->exit->block));
    memcpy(k->scalars, before, sizeof before);
    enter_block(b, rest);
}

/* On most data, flags make some results poison, which would hide a fault. So most statements have none. */
static void choose_flags(struct kernel *k)
{
    k->b->features.has[FEATURE_FLAGS] = k->has_flags && chance(k->b, 35);
}

static void update_scalars(struct kernel *k, unsigned first, unsigned end)
{
    for (struct scalar *scalar = k->scalars + first; scalar < k->scalars + end; scalar++) {
        choose_flags(k);
        /* An index must not be poison. */
        k->b->features.has[FEATURE_FLAGS] &= scalar->kind != SCALAR_COUNT;
        if (scalar->depth == k->depth)
            update_scalar(k, scalar);
    }
    k->b->features.has[FEATURE_FLAGS] = false;
}

void emit_round(struct kernel *k)
{
    struct builder *b = k->b;
    bool is_innermost = k->depth >= k->planned_depth, has_result = false;
    for (unsigned i = 0; i < k->scalar_count; i++)
        has_result |= k->scalars[i].kind <= SCALAR_EXTREME || k->scalars[i].kind == SCALAR_POSITION;
    unsigned assignments = !is_innermost                 ? chance(b, k->is_regular_nest ? 4 : 25)
                           : has_result && chance(b, 60) ? 0
                                                         : 1 + chance(b, 30) + chance(b, 10);
    unsigned exit_at = is_innermost && !k->guard && sometimes(b, FEATURE_EARLY_EXITS, 75)
                           ? below(b, assignments + 1)
                           : UINT_MAX;
    unsigned early_updates = chance(b, 25) ? below(b, k->scalar_count + 1) : 0;
    update_scalars(k, 0, early_updates);
    for (unsigned i = 0; i <= assignments; i++) {
        if (i == exit_at)
            emit_early_exit(k);
        choose_flags(k);
        if (i < assignments)
            emit_assignment(k);
        b->features.has[FEATURE_FLAGS] = false;
    }
    if (!is_innermost) {
        prepare_inner_updates(k);
        emit_array_loops(k);
    }
    update_scalars(k, early_updates, k->scalar_count);
}
