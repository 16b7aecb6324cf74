/* Passes taint on, after each operation. A comparison ends it, since that becomes a decision. */
#include "oracles/refine/directed/tracker.h"

#include "oracles/interp/libc/libc.h"
#include "oracles/interp/trace/trace.h"
#include "oracles/refine/directed/shadow.h"

static void forget_run(struct tracked_run *run)
{
    struct arena arena = run->arena;
    arena_reset(&arena);
    *run = (struct tracked_run){.arena = arena};
    run->frames = run->objects = (struct map){.arena = &run->arena};
}

void tracker_reset(struct tracker *tracker)
{
    forget_run(&tracker->sides[SIDE_SOURCE]);
    forget_run(&tracker->sides[SIDE_TARGET]);
}

void tracker_clear(struct tracker *tracker)
{
    arena_free(&tracker->sides[SIDE_SOURCE].arena);
    arena_free(&tracker->sides[SIDE_TARGET].arena);
}

bool tracker_saw_the_end(const struct tracked_run *run, const struct machine *m)
{
    return m->frame && run->frame && run->frame->of == m->frame &&
           (uintptr_t)m->op - (uintptr_t)m->frame->function->ops <
               m->frame->function->op_count * sizeof *m->op;
}

struct taint tracker_taint_at(const struct tracked_run *run, reg at)
{
    return *taint_at(run, at);
}

static struct tracked_run *run_of(const struct machine *m)
{
    return &((struct tracker *)m->setup.observer_context)->sides[m->setup.side];
}

static struct frame_shadow *frame_shadow(struct tracked_run *run, const struct frame *frame)
{
    struct map_entry *entry = map_insert(&run->frames, frame);
    if (!entry->pointer)
        entry->pointer = arena_alloc(&run->arena, sizeof(struct frame_shadow) +
                                                      frame->function->frame_slots * sizeof(struct taint));
    struct frame_shadow *shadow = entry->pointer;
    shadow->of = frame;
    return shadow;
}

static void taint_arguments(struct tracked_run *run, const struct machine *m, const struct input_call *call)
{
    const struct signature *signature = &m->frame->function->signature;
    uint32_t first = call->first_argument;
    for (const struct argument *argument = signature->arguments;
         argument < signature->arguments + signature->count; first += argument++->shape->slots)
        for (const struct leaf *leaf = argument->shape->leaves;
             leaf < argument->shape->leaves + argument->shape->leaf_count; leaf++)
            taint_at(run, argument->at)[leaf->slot] =
                (struct taint){{{IN_ARGUMENTS, leaf->kind == LEAF_POINTER, (uint8_t)MIN(leaf->width, 64),
                                 (uint16_t)(first + leaf->slot)}}};
}

void tracker_enter(struct machine *m, const struct op *first G_GNUC_UNUSED)
{
    struct tracked_run *run = run_of(m);
    if (run->machine != m || run->run_number != m->run_number)
        forget_run(run);
    run->machine = m;
    run->run_number = m->run_number;
    const struct function *function = m->frame->function;
    const struct input *input = m->setup.input;
    const struct input_call *call = &input->calls[run->entries_called];
    run->frame = frame_shadow(run, m->frame);
    run->frame->context = hash_add(function->index, run->entries_called + 1 < input->call_count);
    if (!m->frame->caller && run->entries_called < input->call_count &&
        function == m->setup.symbol_map->entries.items[call->entry].sides[m->setup.side]) {
        run->entries_called++;
        taint_arguments(run, m, call);
    }
}

static void after_entering(struct tracked_run *run, const struct machine *m, const struct op *op)
{
    const struct function *callee = m->frame->function;
    const struct signature *site = &op->call->signature;
    const struct frame_shadow *caller = run->frame;
    run->frame = frame_shadow(run, m->frame);
    bool recurses = m->pools[callee->index].active > 2;
    run->frame->context = recurses
                              ? caller->context
                              : hash_add(caller->context, (uint64_t)(op - m->frame->caller->function->ops));
    for (uint32_t i = 0; i < MIN(site->count, callee->signature.count); i++) {
        const struct argument *parameter = &callee->signature.arguments[i];
        memcpy(taint_at(run, parameter->at), &caller->slots[site->arguments[i].at / SLOT],
               MIN(parameter->shape->slots, site->arguments[i].shape->slots) * sizeof(struct taint));
        if (parameter->usage && parameter->usage->is_byval)
            taint_copy(run, m, register_at(m, parameter->at),
                       &m->frame->caller->slots[site->arguments[i].at / SLOT], parameter->usage->byval_bytes);
    }
}

static void note_fallible_call(struct tracked_run *run, const struct machine *m, const struct op *op,
                               uint32_t event)
{
    if (m->setup.is_source)
        VEC_PUSH(&run->arena, &run->calls,
                 (struct fallible_call){
                     hash_add(hash_add(m->frame->function->index, (uint64_t)(op - m->frame->function->ops)),
                              !event),
                     event});
}

/* The first external calls return the input's answers. */
static void after_external_call(struct tracked_run *run, const struct machine *m, const struct op *op)
{
    const struct symbol *callee = object_of(m, register_at(m, op->a)->tag)->root->symbol;
    const struct shape *result = op->call->signature.result.shape;
    bool is_library = callee && callee->kind == SYMBOL_FUNCTION && callee->function->libc;
    uint32_t calls = m->trace ? m->trace->call_count : run->external_calls + !is_library;
    bool is_event = calls > run->external_calls;
    run->external_calls = calls;
    if (is_library)
        decide_in_library(run, m, op, callee->name);
    if (is_event || (is_library && strstr(callee->name, "alloc")))
        note_fallible_call(run, m, op, is_event ? calls : 0);
    if (result->is_scalar)
        *taint_at(run, op->dst) =
            is_event && calls <= MAX_ANSWERS && result->leaves->kind == LEAF_INTEGER
                ? (struct taint){{{IN_ANSWERS, false, (uint8_t)MIN(result->leaves->width, 64),
                                   (uint16_t)(calls - 1)}}}
                : (struct taint){0};
}

static void after_gep(struct tracked_run *run, const struct machine *m, const struct op *op)
{
    const struct slot *base = register_at(m, op->a);
    const struct object *object = object_of(m, base->tag)->root;
    struct taint taint = *taint_at(run, op->a);
    uint64_t offset = base->bits - object->address;
    for (const struct gep_step *step = op->gep->steps; step < op->gep->steps + op->gep->count; step++) {
        offset += step->scale * (step->index_width ? (uint64_t)sign_extend(register_at(m, step->index)->bits,
                                                                           step->index_width)
                                                   : 1);
        taint = step->index_width ? taint_merge(taint, *taint_at(run, step->index)) : taint;
    }
    *taint_at(run, op->dst) = taint;
    if (register_at(m, op->dst)->tag & TAG_POISON && !(base->tag & TAG_POISON))
        run->overrun = (struct overrun){object->number, (int64_t)offset, taint};
}

/* What comes from a table depends on the index. */
static void after_load(struct tracked_run *run, const struct machine *m, const struct op *op)
{
    const struct shape *shape = op->access->shape;
    struct taint index = *taint_at(run, op->a);
    for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count; leaf++) {
        struct taint taint = taint_load(run, m, register_at(m, op->a), leaf->offset_bytes, leaf->bytes);
        if (leaf->kind == LEAF_POINTER && taint.from->width == leaf->width && !taint.from[1].width &&
            taint.from->holder < IN_ARGUMENTS &&
            object_of(m, register_at(m, op->dst)[leaf->slot].tag)->root->kind <= OBJECT_INPUT)
            taint.from->is_pointer = true;
        taint_at(run, op->dst)[leaf->slot] =
            is_tainted(taint) || index.from->is_pointer || leaf->kind == LEAF_POINTER ? taint : index;
    }
}

static void after_store(struct tracked_run *run, const struct machine *m, const struct op *op)
{
    const struct shape *shape = op->access->shape;
    for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count; leaf++)
        taint_store(run, m, register_at(m, op->a), leaf->offset_bytes, leaf->bytes,
                    taint_at(run, op->b)[leaf->slot]);
}

static bool is_comparison(const struct op *op)
{
    return op->action == DO_FLOAT ? op->kind == FP_COMPARE : op->kind >= INT_EQ && op->kind <= INT_SLE;
}

static void after_computation(struct tracked_run *run, const struct machine *m, const struct op *op)
{
    struct taint *dst = taint_at(run, op->dst), *a = taint_at(run, op->a);
    switch (op->action) {
    case DO_INTEGER:
    case DO_COMPARE_POINTERS:
    case DO_FLOAT:
        if (is_comparison(op))
            decide_comparison(run, m, op);
        *dst = is_comparison(op) ? (struct taint){0} : taint_merge(*taint_at(run, op->b), *a);
        break;
    case DO_MOVE: memmove(dst, a, op->c * sizeof *dst); break;
    case DO_SELECT:
        *dst = taint_merge(register_at(m, op->c)->bits ? *a : *taint_at(run, op->b), *taint_at(run, op->c));
        break;
    case DO_FREEZE:
    case DO_CLAIM:
    case DO_BITCAST:
    case DO_POINTER_TO_INT:
    case DO_INT_TO_POINTER:
    case DO_POINTER_MASK:
    case DO_CAST_POINTER: *dst = *a; break;
    case DO_GEP: after_gep(run, m, op); break;
    case DO_LOAD: after_load(run, m, op); break;
    case DO_STORE: after_store(run, m, op); break;
    case DO_COPY_MEMORY:
        taint_copy(run, m, register_at(m, op->a), register_at(m, op->b), register_at(m, op->c)->bits);
        break;
    case DO_SET_MEMORY:
        taint_store(run, m, register_at(m, op->a), 0, register_at(m, op->c)->bits, *taint_at(run, op->b));
        break;
    case DO_BRANCH: decide_branch(run, m, op); break;
    case DO_SWITCH: decide_switch(run, m, op); break;
    default: break;
    }
}

void tracker_observe(struct machine *m, const struct frame *frame, const struct op *op, const struct op *next)
{
    struct tracked_run *run = run_of(m);
    /* A call may have run other code of the module, and so may the first use of a variable. */
    if (!run->frame || run->frame->of != frame)
        run->frame = frame_shadow(run, frame);
    if (op->action == DO_CALL && next && m->frame->caller == frame && m->frame->call == op) {
        after_entering(run, m, op);
    } else if (m->frame != frame) {
        const struct frame_shadow *left = run->frame;
        run->frame = m->frame ? frame_shadow(run, m->frame) : NULL;
        if (op->action == DO_RETURN && frame->call && op->c)
            memcpy(taint_at(run, frame->call->dst), &left->slots[op->a / SLOT], op->c * sizeof *left->slots);
    } else if (op->action == DO_CALL) {
        after_external_call(run, m, op);
    } else {
        after_computation(run, m, op);
    }
}
