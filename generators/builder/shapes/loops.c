/* Loops. Each has a counter that mostly ends it within a few rounds, and carries other values along. */
#include "generators/builder/builder.h"

enum { MAX_CARRIED = 4, MAX_NODES = 4 };

enum update { UPDATE_STEP, UPDATE_REDUCE, UPDATE_ALLOCATE, UPDATE_ANY };

/* A phi in the header. */
struct carried {
    enum update update;
    struct value *start, *step, *phi, *next;
};

struct loop {
    LLVMBasicBlockRef header;
    struct block_label *exit;
    struct carried carried[MAX_CARRIED]; /* the counter first */
    unsigned count;
    /* The loop goes on while `counter + bias  predicate  limit`. */
    struct value *limit;
    LLVMIntPredicate predicate;
    int64_t bias;
    unsigned bound;
    bool tests_at_top;
    struct value *mode; /* NULL, or a condition from before the loop under which reductions advance */
};

static struct value *number_of(struct builder *b, struct type *type, int64_t number)
{
    return constant_value(b, type->kind == KIND_FLOAT ? LLVMConstReal(type->ref, (double)number)
                                                      : int_constant(type->ref, number));
}

static LLVMIntPredicate order_predicate(struct builder *b, bool rising, bool is_signed)
{
    static const LLVMIntPredicate predicates[2][2][2] = {
        {{LLVMIntUGT, LLVMIntUGE}, {LLVMIntSGT, LLVMIntSGE}},
        {{LLVMIntULT, LLVMIntULE}, {LLVMIntSLT, LLVMIntSLE}}};
    return predicates[rising][is_signed][chance(b, 20)];
}

/* From 0 in steps of 1, which makes the counter good as an index. */
static void plan_plain_counter(struct builder *b, struct loop *loop, struct type *type)
{
    unsigned rounds = chance(b, 50) ? 4 : between(b, 1, 8);
    loop->carried[0] =
        (struct carried){UPDATE_STEP, number_of(b, type, 0), number_of(b, type, 1), NULL, NULL};
    loop->limit = chance(b, 40) ? convert(b, index_below(b, rounds + 1), type) : number_of(b, type, rounds);
    bool may_skip_end = loop->limit->bit && !loop->tests_at_top;
    loop->predicate = chance(b, may_skip_end ? 0 : 35) ? LLVMIntNE : chance(b, 50) ? LLVMIntSLT : LLVMIntULT;
    loop->bound = type->bits >= 8 ? rounds : 0;
}

static void plan_general_counter(struct builder *b, struct loop *loop, struct type *type)
{
    static const int8_t steps[] = {1, 1, 1, -1, -1, 2, 3, -2, 4, -3};
    int64_t step = chance(b, 15) ? (int64_t)(some_number(b, type->bits) | 1) : PICK(b, steps);
    int64_t span = (int64_t)((uint64_t)step * between(b, 1, 9));
    uint64_t first = some_number(b, type->bits);
    struct value *start = chance(b, 45) ? variable_of(b, type) : number_of(b, type, (int64_t)first);
    loop->carried[0] = (struct carried){UPDATE_STEP, start, number_of(b, type, step), NULL, NULL};
    loop->bias = chance(b, 25) ? (int64_t)some_number(b, type->bits) : 0;
    bool exact = !chance(b, start->bit ? 60 : 25);
    int64_t distance = (int64_t)((uint64_t)span + (uint64_t)loop->bias);
    if (!exact)
        loop->limit = operand_of(b, type);
    else if (start->bit)
        loop->limit = binary(b, LLVMAdd, start, number_of(b, type, distance));
    else
        loop->limit = number_of(b, type, (int64_t)(first + (uint64_t)distance));
    loop->predicate = chance(b, exact ? 30 : 8) ? LLVMIntNE : order_predicate(b, step > 0, chance(b, 60));
}

static void plan_float_counter(struct builder *b, struct loop *loop, struct type *type)
{
    static const int steps[] = {1, -1, 2, 3, 5, -7};
    int64_t step = PICK(b, steps), first = (int64_t)some_number(b, chance(b, 30) ? 27 : 8);
    loop->carried[0] =
        (struct carried){UPDATE_STEP, number_of(b, type, first), number_of(b, type, step), NULL, NULL};
    loop->limit = number_of(b, type, first + step * between(b, 1, 12));
    loop->predicate = step > 0 ? LLVMIntSLT : LLVMIntSGT;
}

static void plan_pointer_counter(struct builder *b, struct loop *loop)
{
    struct type *element = some_number_type(b)->scalar;
    unsigned rounds = between(b, 2, 4);
    struct value *start = pointer_to(b, element->size_bytes * rounds, true);
    loop->carried[0] =
        (struct carried){UPDATE_STEP, start, number_of(b, b->index, element->size_bytes), NULL, NULL};
    loop->limit = element_address(b, start, element, (int)rounds);
    loop->limit->reach.content = element;
    loop->predicate = chance(b, 40) ? LLVMIntULT : LLVMIntNE;
}

static void plan_carried(struct builder *b, struct loop *loop)
{
    const struct carried *counter = &loop->carried[0];
    struct carried *carried = &loop->carried[loop->count++];
    if (counter->start->type->kind == KIND_INT && chance(b, 25)) { /* a second counter, often equal */
        struct type *type = chance(b, 60) ? counter->start->type : some_int_type(b);
        bool near_copy = type == counter->start->type && chance(b, 50);
        *carried = (struct carried){.update = UPDATE_STEP,
                                    .start = near_copy ? counter->start : operand_of(b, type)};
        carried->step = near_copy ? counter->step : operand_of(b, type);
        return;
    }
    if (has(b, FEATURE_MEMORY) && sometimes(b, FEATURE_LIFETIMES, 35) &&
        !layout_alloca_address_space(b->layout)) {
        *carried = (struct carried){.update = UPDATE_ALLOCATE, .start = new_object(b, counter->start->type)};
        return;
    }
    struct type *type = loop->count > 2 && chance(b, 50)   ? carried[-1].start->type
                        : sometimes(b, FEATURE_MEMORY, 15) ? b->pointer
                                                           : some_type(b);
    bool reduces = type->kind & ANY_NUMBER && chance(b, 50);
    *carried = (struct carried){.update = reduces ? UPDATE_REDUCE : UPDATE_ANY, .start = operand_of(b, type)};
}

static void plan_loop(struct builder *b, struct loop *loop)
{
    struct type *type = chance(b, 15) ? b->index : some_int_type(b);
    loop->tests_at_top = chance(b, 40);
    if (sometimes(b, FEATURE_FLOATS, 25))
        plan_float_counter(b, loop, b->floats[0]);
    else if (sometimes(b, FEATURE_MEMORY, 12))
        plan_pointer_counter(b, loop);
    else if (chance(b, has(b, FEATURE_MEMORY) ? 40 : 65))
        plan_general_counter(b, loop, type);
    else
        plan_plain_counter(b, loop, type);
    use(b, loop->limit);
    loop->count = 1;
    for (unsigned percent = 65; loop->count < MAX_CARRIED && chance(b, percent); percent -= 15)
        plan_carried(b, loop);
    if (loop->count > 1 && sometimes(b, FEATURE_SELECTS, 25))
        loop->mode = sometimes(b, FEATURE_FREEZE, 60)
                         ? emit(b, LLVMBuildFreeze(b->ir, use(b, condition(b)), ""))
                         : condition(b);
}

static void open_header(struct builder *b, struct loop *loop, LLVMBasicBlockRef preheader)
{
    enter_block(b, loop->header);
    for (struct carried *carried = loop->carried; carried < loop->carried + loop->count; carried++) {
        LLVMValueRef phi = LLVMBuildPhi(b->ir, carried->start->type->ref, "");
        phi_add_entry(phi, carried->start->ref, preheader);
        carried->phi = emit(b, phi);
        carried->phi->reach = carried->start->reach;
    }
    struct value *counter = loop->carried[0].phi;
    counter->bound = loop->bound;
    if (counter->type->kind == KIND_POINTER) {
        struct type *element = loop->limit->reach.content;
        counter->reach = loop->carried[0].start->reach;
        counter->reach.content = element;
        counter->reach.after_bytes = (int)element->size_bytes;
        counter->reach.align_bytes = MIN(counter->reach.align_bytes, element->align_bytes);
    }
}

/* As a list that is built with alloca(): each round fills a new node, and reads that of the round before. */
static void allocate_nodes(struct builder *b, struct loop *loop)
{
    struct value *counter = loop->carried[0].phi;
    for (struct carried *carried = loop->carried; carried < loop->carried + loop->count; carried++) {
        if (carried->update != UPDATE_ALLOCATE)
            continue;
        carried->next = emit(b, LLVMBuildAlloca(b->ir, counter->type->ref, ""));
        carried->next->reach =
            object_reach(carried->next->ref, counter->type, LLVMGetAlignment(carried->next->ref));
        carried->next->reach.local = true;
        carried->phi->reach = common_reach(carried->phi->reach, carried->next->reach);
        store(b, counter, carried->next);
        load(b, carried->phi, counter->type);
    }
}

static struct value *next_value(struct builder *b, const struct loop *loop, const struct carried *carried)
{
    struct type *type = carried->phi->type;
    if (carried->update == UPDATE_STEP && type->kind == KIND_POINTER)
        return emit_annotated(
            b, LLVMBuildGEP2(b->ir, int_type(b, 8)->ref, use(b, carried->phi), &carried->step->ref, 1, ""));
    if (carried->update == UPDATE_STEP) {
        struct value *next =
            binary(b, type->kind == KIND_FLOAT ? LLVMFAdd : LLVMAdd, carried->phi, carried->step);
        if (LLVMIsAConstantInt(carried->step->ref) && type->bits <= 64 &&
            LLVMConstIntGetSExtValue(carried->step->ref) < 0 && !chance(b, 10))
            inst_set_flags(next->ref, inst_flags(next->ref) & FLAG_NSW); /* counting down wraps as unsigned */
        return next;
    }
    if (carried->update == UPDATE_REDUCE) {
        b->frame.unused &= ~carried->phi->bit;
        LLVMOpcode opcode = some_opcode(b, type);
        struct value *next = binary(b, opcode, carried->phi, right_operand(b, opcode, type));
        return loop->mode
                   ? emit(b, LLVMBuildSelect(b->ir, use(b, loop->mode), use(b, next), carried->phi->ref, ""))
                   : next;
    }
    if (carried->update == UPDATE_ALLOCATE)
        return carried->next;
    if (type->kind == KIND_POINTER) {
        value_set fitting = pointers_reaching(b, (unsigned)carried->phi->reach.after_bytes, false);
        return pick_or_constant(b, type,
                                fitting & ~carried->phi->bit ? fitting & ~carried->phi->bit : fitting);
    }
    struct value *other = loop->carried[below(b, loop->count)].phi;
    if (other->type == type && other != carried->phi && chance(b, 70))
        return other;
    return pick_or_constant(b, type, chance(b, 12) ? 0 : in_scope(b) & ~carried->phi->bit);
}

/* A test of the counter that is true while the loop goes on, or with `inverted` when it ends. */
static struct value *counter_test(struct builder *b, const struct loop *loop, struct value *counter,
                                  bool inverted)
{
    static const LLVMIntPredicate inverses[] = {LLVMIntNE,  LLVMIntEQ,  LLVMIntULE, LLVMIntULT, LLVMIntUGE,
                                                LLVMIntUGT, LLVMIntSLE, LLVMIntSLT, LLVMIntSGE, LLVMIntSGT};
    struct value *limit = loop->limit;
    if (counter->type->kind == KIND_FLOAT) {
        LLVMRealPredicate predicate = loop->predicate == LLVMIntSLT ? LLVMRealOLT : LLVMRealOGT;
        predicate += chance(b, 25) + 8 * chance(b, 30); /* or equal; or unordered */
        predicate = inverted ? LLVMRealPredicateTrue - predicate : predicate;
        return emit(b, LLVMBuildFCmp(b->ir, predicate, use(b, counter), limit->ref, ""));
    }
    if (loop->bias)
        counter = binary(b, LLVMAdd, counter, number_of(b, counter->type, loop->bias));
    if (counter->type->kind == KIND_INT && sometimes(b, FEATURE_CASTS, 20)) {
        struct type *type = b->ints[counter->type == b->ints[0]];
        struct tape replay = b->tape;
        counter = convert(b, counter, type);
        b->tape = replay;
        limit = convert(b, limit, type);
    }
    LLVMIntPredicate predicate = inverted ? inverses[loop->predicate - LLVMIntEQ] : loop->predicate;
    return emit_annotated(b, LLVMBuildICmp(b->ir, predicate, use(b, counter), use(b, limit), ""));
}

static void test_at_top(struct builder *b, struct loop *loop)
{
    struct block_label *body = new_label(b);
    bool inverted = chance(b, 35);
    emit_body(b, 0, chance(b, 40) ? 2 : 0);
    branch(b, counter_test(b, loop, loop->carried[0].phi, inverted), inverted ? loop->exit : body,
           inverted ? body : loop->exit);
    place(b, body);
}

/* Notes an edge from the current block to the header, with the next values. */
static void feed_header(struct builder *b, struct loop *loop)
{
    for (struct carried *carried = loop->carried; carried < loop->carried + loop->count; carried++) {
        carried->next = next_value(b, loop, carried);
        use(b, carried->next);
    }
}

static void close_edge(struct builder *b, const struct loop *loop, LLVMValueRef terminator)
{
    for (const struct carried *carried = loop->carried; carried < loop->carried + loop->count; carried++)
        phi_add_entry(carried->phi->ref, carried->next->ref, current_block(b));
    emit_annotated(b, terminator);
    annotate_loop(b, terminator);
}

static void branch_back(struct builder *b, struct loop *loop, struct value *test, bool inverted,
                        struct block_label *out)
{
    LLVMBasicBlockRef targets[] = {loop->header, edge_to(b, out)};
    close_edge(b, loop, LLVMBuildCondBr(b->ir, use(b, test), targets[inverted], targets[!inverted]));
}

static void close_loop(struct builder *b, struct loop *loop)
{
    bool inverted = chance(b, 35);
    if (loop->tests_at_top && sometimes(b, FEATURE_GOTOS, 30)) { /* a second back edge */
        struct block_label *rest = new_label(b);
        feed_header(b, loop);
        branch_back(b, loop, condition(b), inverted, rest);
        place(b, rest);
        emit_body(b, 0, 2);
    }
    feed_header(b, loop);
    if (!loop->tests_at_top && chance(b, 6)) {
        branch_back(b, loop, chance(b, 50) ? condition(b) : number_of(b, b->boolean, inverted), inverted,
                    loop->exit);
    } else if (!loop->tests_at_top) {
        const struct carried *counter = &loop->carried[0];
        bool before_step = !loop->bound && counter->phi->type->kind != KIND_POINTER && chance(b, 35);
        branch_back(b, loop, counter_test(b, loop, before_step ? counter->phi : counter->next, inverted),
                    inverted, loop->exit);
    } else if (chance(b, 15)) {
        branch_back(b, loop, condition(b), inverted, loop->exit);
    } else {
        close_edge(b, loop, LLVMBuildBr(b->ir, loop->header));
    }
}

/* What the loop has computed is worth seeing after it. */
static void offer_results(struct builder *b, const struct loop *loop)
{
    for (unsigned i = 0; i < loop->count; i++) {
        const struct carried *carried = &loop->carried[i];
        struct value *result = loop->tests_at_top || chance(b, 30) ? carried->phi : carried->next;
        if (chance(b, i ? 90 : 40) && (i || result->type->kind != KIND_POINTER))
            b->frame.unused |= result->bit;
    }
    loop->carried[0].phi->bound = 0;
    loop->carried[0].phi->reach = (struct reach){0};
}

void emit_loop(struct builder *b)
{
    struct loop loop = {.predicate = LLVMIntNE,
                        .header = LLVMAppendBasicBlockInContext(b->context, b->frame.function, "")};
    loop.exit = new_label(b);
    plan_loop(b, &loop);
    if (chance(b, 20)) {
        struct value *guard =
            chance(b, 50) ? condition(b) : counter_test(b, &loop, loop.carried[0].start, false);
        emit(b, LLVMBuildCondBr(b->ir, use(b, guard), loop.header, edge_to(b, loop.exit)));
    } else {
        emit(b, LLVMBuildBr(b->ir, loop.header));
    }
    /* What is unused so far may stay so until the loop is over. */
    value_set outer = b->frame.before_loop, older = b->frame.before_loop = in_scope(b);
    value_set postponed = chance(b, 40) ? b->frame.unused & b->frame.computed : 0;
    b->frame.unused &= ~postponed;
    open_header(b, &loop, current_block(b));
    allocate_nodes(b, &loop);
    b->frame.loops++;
    bool may_skip_body = loop.tests_at_top && (loop.limit->bit || loop.carried[0].start->bit) &&
                         loop.limit->type->kind == KIND_INT;
    b->frame.guards += may_skip_body;
    make_pending(b, loop.exit);
    if (loop.tests_at_top)
        test_at_top(b, &loop);
    struct block_label *latch = sometimes(b, FEATURE_GOTOS, 40) ? new_label(b) : NULL;
    if (latch)
        make_pending(b, latch);
    emit_body(b, 1, 5);
    if (latch) {
        jump(b, latch);
        place(b, latch);
    }
    value_set phis = 0;
    for (unsigned i = 0; i < loop.count; i++)
        phis |= loop.carried[i].phi->bit;
    observe_unused(b, ~older & ~phis & ~b->frame.everywhere, loop.count - loop.tests_at_top);
    close_loop(b, &loop);
    b->frame.guards -= may_skip_body;
    b->frame.loops--;
    b->frame.before_loop = outer;
    b->frame.unused |= postponed;
    offer_results(b, &loop);
    place(b, loop.exit);
}

/* A block of an irreducible loop, with a phi for the steps that are left and one for a value. */
struct node {
    LLVMBasicBlockRef block;
    LLVMValueRef fuel, value;
};

static LLVMBasicBlockRef edge_to_node(struct builder *b, const struct node *node, LLVMValueRef fuel,
                                      LLVMValueRef value)
{
    phi_add_entry(node->fuel, fuel, current_block(b));
    phi_add_entry(node->value, value, current_block(b));
    return node->block;
}

/* Blocks that jump to each other and are entered at two places. Each back edge uses up a step. */
void emit_irreducible_loop(struct builder *b)
{
    struct node nodes[MAX_NODES];
    unsigned count = between(b, 2, MAX_NODES);
    struct type *type = some_number_type(b), *byte = int_type(b, 8);
    for (unsigned i = 0; i < count; i++) {
        nodes[i].block = LLVMAppendBasicBlockInContext(b->context, b->frame.function, "");
        nodes[i].fuel = phi_new(nodes[i].block, byte->ref, "");
        nodes[i].value = phi_new(nodes[i].block, type->ref, "");
    }
    struct block_label *exit = new_label(b);
    LLVMValueRef fuel = int_constant(byte->ref, between(b, 2, 9)), value = operand_of(b, type)->ref;
    LLVMValueRef test = condition(b)->ref;
    LLVMBasicBlockRef side = edge_to_node(b, &nodes[between(b, 1, count - 1)], fuel, value);
    emit(b, LLVMBuildCondBr(b->ir, test, edge_to_node(b, nodes, fuel, value), side));
    value_set available = b->frame.available;
    make_pending(b, exit);
    for (unsigned i = 0; i < count; i++) {
        enter_block(b, nodes[i].block);
        b->frame.available = available;
        struct value *left = emit(b, nodes[i].fuel);
        use(b, left);
        emit(b, nodes[i].value);
        emit_body(b, 0, 2);
        value = variable_of(b, type)->ref;
        fuel = use(b, with_number(b, LLVMAdd, left, -1));
        test = use(b, emit(b, LLVMBuildICmp(b->ir, LLVMIntSGT, fuel, int_constant(byte->ref, 0), "")));
        if (chance(b, 50))
            test = use(b, emit(b, LLVMBuildAnd(b->ir, test, condition(b)->ref, "")));
        LLVMBasicBlockRef again = edge_to_node(b, &nodes[below(b, count)], fuel, value);
        LLVMBasicBlockRef onwards =
            i + 1 < count ? edge_to_node(b, &nodes[i + 1], fuel, value) : edge_to(b, exit);
        emit(b, LLVMBuildCondBr(b->ir, test, again, onwards));
    }
    place(b, exit);
}
