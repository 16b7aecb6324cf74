/* The control flow of loops over arrays: counters, bounds, the place of the test, and hints. */
#include "generators/builder/arrays/kernel.h"

enum loop_form {
    FORM_ROTATED,  /* if (i < n) do { ... } while (++i < n), as loop passes mostly get it */
    FORM_TOP_TEST, /* for (; i < n; i++) { ... }, as a front end writes it */
    FORM_ITERATOR, /* do { more = i < n; if (more) ...; i += more; } while (more), as an inlined iterator
                      leaves it */
};

/* The counter runs through the values from `first` to below `limit`, upwards or downwards. */
struct loop {
    enum loop_form form;
    struct type *type;
    struct bounded first, limit;
    unsigned step;
    bool counts_down, is_signed;
    bool has_wide_test; /* the counter is extended and compared with a limit as wide as an index */
    /* The test is on a second counter, whose step varies: do { ...; i++; } while ((s += step) < n). */
    bool tests_second_counter;
};

struct join join_new(struct kernel *k)
{
    return (struct join){.block = LLVMAppendBasicBlockInContext(k->b->context, k->b->frame.function, ""),
                         .scalar_count = k->scalar_count};
}

void join_add_edge(struct kernel *k, struct join *join)
{
    struct join_edge edge = {.from = current_block(k->b)};
    for (unsigned i = 0; i < join->scalar_count; i++)
        edge.values[i] = k->scalars[i].value->ref;
    VEC_PUSH(&k->b->arena, &join->edges, edge);
}

void join_place(struct kernel *k, const struct join *join)
{
    enter_block(k->b, join->block);
    for (unsigned i = 0; i < join->scalar_count; i++) {
        LLVMValueRef phi = LLVMBuildPhi(k->b->ir, k->scalars[i].value->type->ref, "");
        VEC_FOR_EACH(edge, &join->edges)
            phi_add_entry(phi, edge->values[i], edge->from);
        k->scalars[i].value = constant_value(k->b, phi);
    }
}

static struct bounded fixed(struct kernel *k, unsigned number)
{
    return (struct bounded){int_constant(k->b->index->ref, number), number, number};
}

/* The innermost loop of a nest may be long, so the others are short. */
static struct bounded some_limit(struct kernel *k)
{
    struct builder *b = k->b;
    if (k->depth && k->counters[k->depth - 1].high && !k->is_regular_nest && chance(b, 35)) /* a triangle */
        return k->counters[k->depth - 1];
    bool is_long = k->depth + 1 == k->planned_depth || k->length.high <= 8;
    return is_long && !chance(b, k->depth ? 35 : 0) ? k->length
                                                    : fixed(k, between(b, 2, k->planned_depth > 2 ? 4 : 7));
}

static struct loop plan_loop(struct kernel *k)
{
    struct builder *b = k->b;
    if (k->is_regular_nest && !chance(b, 15))
        return (struct loop){.type = b->index,
                             .first = fixed(k, sometimes(b, FEATURE_NEIGHBOURS, 60)),
                             .limit = some_limit(k),
                             .step = 1,
                             .is_signed = chance(b, 50),
                             .tests_second_counter = k->depth && sometimes(b, FEATURE_RECURRENCES, 30)};
    struct loop loop = {
        .limit = some_limit(k), .first = fixed(k, chance(b, 25) ? between(b, 1, 2) : 0), .step = 1};
    if (k->depth && loop.limit.value != k->counters[k->depth - 1].value && chance(b, 10))
        loop.first = k->counters[k->depth - 1];
    if (loop.first.low >= loop.limit.high)
        loop.first = fixed(k, 0);
    loop.form = chance(b, 10) ? FORM_TOP_TEST : chance(b, 7) ? FORM_ITERATOR : FORM_ROTATED;
    loop.counts_down = loop.form != FORM_ITERATOR && sometimes(b, FEATURE_STRIDES, 35);
    if (loop.form != FORM_ITERATOR && sometimes(b, FEATURE_STRIDES, 25))
        loop.step = between(b, 2, 4);
    loop.is_signed = loop.counts_down || chance(b, 50);
    unsigned greatest = MAX(loop.limit.high, loop.first.high) + loop.step;
    loop.type = chance(b, 12)   ? int_type(b, greatest <= INT8_MAX ? 8 : 16)
                : chance(b, 25) ? int_type(b, 32)
                                : b->index;
    loop.has_wide_test = loop.type->bits < b->index->bits && !loop.counts_down && chance(b, 45);
    loop.tests_second_counter = loop.type == b->index && loop.form == FORM_ROTATED && loop.step == 1 &&
                                !loop.counts_down && sometimes(b, FEATURE_RECURRENCES, 12);
    return loop;
}

static LLVMValueRef icmp(struct kernel *k, LLVMIntPredicate predicate, LLVMValueRef left, LLVMValueRef right)
{
    return emit(k->b, LLVMBuildICmp(k->b->ir, predicate, left, right, ""))->ref;
}

/* True while `counter` is in range, or with `inverted` once it is not. An equality will do for a counter that
 * cannot skip the end. */
static LLVMValueRef range_test(struct kernel *k, const struct loop *loop, LLVMValueRef counter,
                               bool may_be_equality, bool inverted)
{
    if (loop->counts_down)
        return icmp(k, inverted ? LLVMIntSLT : LLVMIntSGE, counter, loop->first.value);
    LLVMIntPredicate predicate = may_be_equality && loop->step == 1 && chance(k->b, 55)
                                     ? inverted ? LLVMIntEQ : LLVMIntNE
                                 : loop->is_signed ? inverted ? LLVMIntSGE : LLVMIntSLT
                                 : inverted        ? LLVMIntUGE
                                                   : LLVMIntULT;
    return icmp(k, predicate, loop->has_wide_test ? resize_index(k, counter, k->b->index) : counter,
                loop->limit.value);
}

/* A second reason to leave, as in `i < n && i < m` or `i < n && a[i] != x`. */
static LLVMValueRef add_exit_reason(struct kernel *k, const struct loop *loop, LLVMValueRef test,
                                    LLVMValueRef next, bool inverted)
{
    struct builder *b = k->b;
    LLVMValueRef other;
    if (chance(b, 30)) {
        other = kernel_condition(k)->ref;
    } else {
        struct bounded bound = k->depth > 1 && chance(b, 60)
                                   ? k->counters[k->depth - 2]
                                   : fixed(k, between(b, 1, MIN(loop->limit.high + 2, INT8_MAX)));
        other = icmp(k, inverted ? LLVMIntUGE : LLVMIntULT, next, resize_index(k, bound.value, loop->type));
    }
    bool swaps = chance(b, 50);
    LLVMValueRef first = swaps ? other : test, second = swaps ? test : other,
                 decided = int_constant(b->boolean->ref, inverted);
    return emit(b, chance(b, 30) ? LLVMBuildSelect(b->ir, first, inverted ? decided : second,
                                                   inverted ? second : decided, "")
                                 : LLVMBuildBinOp(b->ir, inverted ? LLVMOr : LLVMAnd, first, second, ""))
        ->ref;
}

static LLVMMetadataRef hint(struct builder *b, const char *name, unsigned bits, int64_t number)
{
    LLVMValueRef value = bits ? int_constant(int_type(b, bits)->ref, number) : NULL;
    return LLVMValueAsMetadata(metadata_node(b, name, &value, bits != 0));
}

/* What `#pragma clang loop` writes. Asking for vectors also allows floating-point operations to be reordered.
 */
static void add_hints(struct kernel *k, LLVMValueRef back_branch)
{
    struct builder *b = k->b;
    LLVMMetadataRef operands[8] = {NULL};
    unsigned count = 1;
    if (chance(b, 50))
        operands[count++] = hint(b, "llvm.loop.mustprogress", 0, 0);
    bool may_vectorize = !k->carries_floats && k->depth >= k->planned_depth && has(b, FEATURE_LOOP_HINTS);
    if (may_vectorize && chance(b, 70))
        operands[count++] = hint(b, "llvm.loop.vectorize.enable", 1, 1);
    if (may_vectorize && chance(b, 50))
        operands[count++] = hint(b, "llvm.loop.vectorize.width", 32, 2 << below(b, 3));
    if (may_vectorize && chance(b, 25))
        operands[count++] = hint(b, "llvm.loop.vectorize.predicate.enable", 1, 1);
    if (sometimes(b, FEATURE_LOOP_HINTS, 40))
        operands[count++] = hint(b, "llvm.loop.interleave.count", 32, 1 << below(b, 3));
    if (sometimes(b, FEATURE_LOOP_HINTS, 30))
        operands[count++] =
            hint(b, k->depth < k->planned_depth ? "llvm.loop.unroll_and_jam.count" : "llvm.loop.unroll.count",
                 32, between(b, 2, 4));
    if (sometimes(b, FEATURE_LOOP_HINTS, 30))
        operands[count++] = hint(b, "llvm.loop.distribute.enable", 1, 1);
    if (count == 1)
        return;
    LLVMMetadataRef node = node_finish(node_draft(LLVMMDNodeInContext2(b->context, operands, count)), true);
    node_set_operand(node, 0, node);
    inst_set_metadata(back_branch, "llvm.loop", LLVMMetadataAsValue(b->context, node));
}

static LLVMValueRef branch_on(struct kernel *k, LLVMValueRef test, LLVMBasicBlockRef onwards,
                              struct join *exit, bool inverted)
{
    join_add_edge(k, exit);
    k->b->instructions++;
    return LLVMBuildCondBr(k->b->ir, test, inverted ? exit->block : onwards,
                           inverted ? onwards : exit->block);
}

static LLVMValueRef step_counter(struct kernel *k, const struct loop *loop, LLVMValueRef counter)
{
    struct builder *b = k->b;
    LLVMValueRef step =
        k->guard ? emit(b, LLVMBuildZExt(b->ir, k->guard->ref, loop->type->ref, ""))->ref
                 : int_constant(loop->type->ref, loop->counts_down ? -(int64_t)loop->step : loop->step);
    LLVMValueRef next = emit(b, LLVMBuildAdd(b->ir, counter, step, ""))->ref;
    static const unsigned flags[] = {FLAG_NSW | FLAG_NUW, FLAG_NSW | FLAG_NUW, FLAG_NSW, FLAG_NUW, 0};
    /* An unsigned counter of C may wrap before it reaches a wider limit. */
    if (!loop->has_wide_test || chance(b, 30))
        inst_set_flags(next, PICK(b, flags) & (loop->counts_down ? FLAG_NSW : FLAG_NSW | FLAG_NUW));
    return next;
}

/* The outer counter or the stride. It is at least 1, so the second counter never falls behind the first. */
static LLVMValueRef second_step(struct kernel *k)
{
    struct builder *b = k->b;
    struct bounded step = k->depth && !chance(b, 20) ? k->counters[k->depth - 1] : k->stride;
    LLVMValueRef value = resize_index(k, step.value, b->index);
    return step.low ? value : with_number(b, LLVMAdd, constant_value(b, value), 1)->ref;
}

/* Returns its value before or after the step, for the latch to test. */
static LLVMValueRef add_second_counter(struct kernel *k, const struct join *header, LLVMValueRef start,
                                       LLVMValueRef step)
{
    struct builder *b = k->b;
    LLVMBasicBlockRef latch = current_block(b);
    LLVMPositionBuilder(b->ir, header->block, block_first_non_phi(header->block));
    struct value *counter = emit(b, LLVMBuildPhi(b->ir, b->index->ref, ""));
    LLVMPositionBuilderAtEnd(b->ir, latch);
    LLVMValueRef next = emit(b, LLVMBuildNSWAdd(b->ir, counter->ref, step, ""))->ref;
    phi_add_entry(counter->ref, start, header->edges.items[0].from);
    phi_add_entry(counter->ref, next, latch);
    return chance(b, 50) ? next : counter->ref;
}

/* Leaves the builder in the block before the header, and returns the counter's first value. */
static LLVMValueRef emit_preheader(struct kernel *k, struct loop *loop, struct join *exit)
{
    struct builder *b = k->b;
    loop->first.value = resize_index(k, loop->first.value, loop->type);
    loop->limit.value = resize_index(k, loop->limit.value, loop->has_wide_test ? b->index : loop->type);
    LLVMValueRef start = loop->first.value;
    if (loop->counts_down)
        start = loop->limit.low == loop->limit.high
                    ? int_constant(loop->type->ref, (int64_t)loop->limit.high - 1)
                    : with_number(b, LLVMAdd, constant_value(b, loop->limit.value), -1)->ref;
    if (loop->form == FORM_ROTATED && loop->first.high >= loop->limit.low) {
        LLVMBasicBlockRef preheader = join_new(k).block;
        branch_on(k, range_test(k, loop, start, false, false), preheader, exit, false);
        enter_block(b, preheader);
    }
    return start;
}

static LLVMValueRef emit_latch(struct kernel *k, const struct loop *loop, LLVMValueRef next,
                               LLVMBasicBlockRef header, struct join *exit)
{
    if (loop->form == FORM_TOP_TEST) {
        k->b->instructions++;
        return LLVMBuildBr(k->b->ir, header);
    }
    if (loop->form == FORM_ITERATOR)
        return branch_on(k, k->guard->ref, header, exit, false);
    bool inverted = chance(k->b, 50);
    LLVMValueRef test = range_test(k, loop, next, !loop->tests_second_counter, inverted);
    if (sometimes(k->b, FEATURE_EARLY_EXITS, 40))
        test = add_exit_reason(k, loop, test, next, inverted);
    return branch_on(k, test, header, exit, inverted);
}

static void emit_array_loop(struct kernel *k, struct loop loop)
{
    struct builder *b = k->b;
    unsigned outer_scalars = k->scalar_count, outer_temporaries = k->temporary_count;
    bool is_iterator = loop.form == FORM_ITERATOR;
    /* These may go round once more, with the counter at the limit. */
    bool overruns = is_iterator || loop.tests_second_counter;
    struct bounded counter = {.low = loop.first.low,
                              .high = overruns ? MAX(loop.limit.high, loop.first.high) : loop.limit.high - 1};
    declare_scalars(k, counter.high - counter.low + 1);
    struct join exit = join_new(k), header = join_new(k), *outer_exit = k->exit;
    struct value *outer_guard = k->guard;
    struct bounded outer_limit = k->limit;
    LLVMValueRef start = emit_preheader(k, &loop, &exit);
    LLVMValueRef step = loop.tests_second_counter ? second_step(k) : NULL;
    join_add_edge(k, &header);
    emit(b, LLVMBuildBr(b->ir, header.block));
    join_place(k, &header);
    counter.value = emit(b, LLVMBuildPhi(b->ir, loop.type->ref, ""))->ref;
    phi_add_entry(counter.value, start, header.edges.items[0].from);
    k->counters[k->depth++] = counter;
    k->exit = &exit;
    k->limit = loop.limit;
    memset(k->addresses, 0, sizeof k->addresses);
    k->guard = is_iterator ? constant_value(b, range_test(k, &loop, counter.value, false, false)) : NULL;
    if (loop.form == FORM_TOP_TEST) {
        LLVMBasicBlockRef body = join_new(k).block;
        branch_on(k, range_test(k, &loop, counter.value, loop.first.high <= loop.limit.low, false), body,
                  &exit, false);
        enter_block(b, body);
    }
    emit_round(k);
    LLVMValueRef next = step_counter(k, &loop, counter.value);
    /* Code after the loop often wants to know how far it came. */
    bool shows_counter = k->depth == 1 && k->scalar_count < MAX_SCALARS && loop.form != FORM_TOP_TEST &&
                         !exit.edges.count && chance(b, is_iterator ? 60 : 15);
    LLVMValueRef tested = step ? add_second_counter(k, &header, start, step) : next;
    add_hints(k, emit_latch(k, &loop, tested, header.block, &exit));
    phi_add_entry(counter.value, next, current_block(b));
    LLVMValueRef phi = LLVMGetFirstInstruction(header.block);
    for (unsigned i = 0; i < k->scalar_count; i++, phi = LLVMGetNextInstruction(phi))
        phi_add_entry(phi, k->scalars[i].value->ref, current_block(b));
    k->depth--;
    k->exit = outer_exit;
    k->limit = outer_limit;
    memset(k->addresses, 0, sizeof k->addresses);
    k->guard = outer_guard;
    k->temporary_count = outer_temporaries;
    join_place(k, &exit);
    if (shows_counter)
        VEC_PUSH(&b->arena, &k->results, constant_value(b, chance(b, 70) ? next : counter.value));
    finish_scalars(k, outer_scalars);
}

void emit_array_loops(struct kernel *k)
{
    struct loop loop = plan_loop(k);
    emit_array_loop(k, loop);
    for (unsigned percent = k->depth ? 25 : 90;
         !kernel_is_full(k) && sometimes(k->b, FEATURE_ADJACENT_LOOPS, percent); percent /= 4)
        emit_array_loop(k, chance(k->b, 30) ? plan_loop(k) : loop);
}
