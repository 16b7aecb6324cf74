/*
 * Follows a run, one operation at a time. Before an operation runs, its result's term is built from those of
 * its operands. After it, that term is stored beside the value that the interpreter computed.
 */
#include "oracles/interp/entry.h"
#include "oracles/solve/follower.h"

enum { ROOM_OF_RUN = 6000, WORK_OF_STEP = 8, WORK_OF_TERM = 200 };

static void before_call(struct follower *f, const struct op *op)
{
    const struct symbol *symbol = object_of(f->m, register_at(f->m, op->a)->tag)->root->symbol;
    const struct function *callee = symbol && symbol->kind == SYMBOL_FUNCTION ? symbol->function : NULL;
    f->events_before_call = events_so_far(f->m);
    for (uint32_t i = 0; i < op->call->signature.result.shape->slots; i++)
        give_term(f, register_at(f->m, op->dst) + i, (struct term){0});
    if (!callee || !callee->ops || symbol_is_interposed(f->m, symbol))
        observe_call(f, op, callee);
}

static void before_op(struct follower *f, const struct op *op)
{
    const struct frame *frame = f->m->frame;
    const struct slot *a = register_at(f->m, op->a);
    switch (op->action) {
    case DO_GEP: give_term(f, register_at(f->m, op->dst), follow_gep(f, op)); break;
    case DO_ALLOCA: pin_slot(f, op, a, op->width); break;
    case DO_LOAD:
    case DO_STORE: before_access(f, op); break;
    case DO_COPY_MEMORY:
    case DO_SET_MEMORY: before_transfer(f, op); break;
    case DO_BRANCH:
    case DO_SWITCH: follow_branch(f, op); break;
    case DO_CALL: before_call(f, op); break;
    case DO_RETURN:
        if (frame->call)
            give_copies(f, frame->result, a, op->c);
        else if (!frame->caller)
            observe_return(f, op);
        break;
    default: follow_computation(f, op); break;
    }
}

static void pass_arguments(struct follower *f, const struct frame *caller, const struct signature *site)
{
    const struct signature *callee = &f->m->frame->function->signature;
    for (uint32_t i = 0; i < MIN(site->count, callee->count); i++) {
        const struct argument *parameter = &callee->arguments[i];
        const struct slot *given = caller->slots + site->arguments[i].at / SLOT,
                          *received = register_at(f->m, parameter->at);
        if (parameter->usage && parameter->usage->is_byval)
            copy_byte_shadows(f, received, given, parameter->usage->byval_bytes);
        else
            give_copies(f, received, given, MIN(parameter->shape->slots, site->arguments[i].shape->slots));
    }
}

/* The first calls that are events return the input's answers. */
static void take_answer(struct follower *f, const struct op *op)
{
    const struct machine *m = f->m;
    const struct shape *shape = op->call->signature.result.shape;
    const struct trace *trace = m->checker ? m->setup.source_trace : m->trace;
    if (events_so_far(m) == f->events_before_call || !shape->leaf_count ||
        shape->leaves->kind != LEAF_INTEGER || shape->leaves->width > 64)
        return;
    uint32_t index = 0;
    for (uint32_t i = 0; i < f->events_before_call && index < MAX_ANSWERS; i++)
        index += trace->events.items[i].kind == EVENT_CALL;
    const struct term *answer = answer_variable(f, index);
    const struct slot *result = register_at(m, op->dst);
    if (answer &&
        !((result->bits ^ f->path->input->world.answers[index].bits) & low_bits(shape->leaves->width)))
        give_term(f, result, term_part(f->z, *answer, 0, shape->leaves->width));
}

static void after_op(struct machine *m, const struct frame *frame, const struct op *op, const struct op *next)
{
    struct follower *f = m->setup.observer_context;
    if (f->room <= 0)
        return;
    if (op->action == DO_STORE)
        after_store(f, op);
    else if (op->action == DO_SET_MEMORY)
        after_set_memory(f, op);
    else if (op->action == DO_CALL && next && m->frame->caller == frame && m->frame->call == op)
        pass_arguments(f, frame, &op->call->signature);
    else if (op->action == DO_CALL && next == op + 1)
        take_answer(f, op);
    commit_results(f);
    if ((op->action == DO_INTEGER || op->action == DO_FLOAT) && op->result_width == 1 && op->width > 1)
        note_comparison(f, register_at(m, op->dst));
    if (next)
        before_op(f, next);
}

static void bind_arguments(struct follower *f, const struct input_call *call)
{
    struct machine *m = f->m;
    const struct signature *signature = &m->frame->function->signature;
    const struct datum *data = f->path->input->arguments + call->first_argument;
    for (const struct argument *argument = signature->arguments;
         argument < signature->arguments + signature->count; data += argument++->shape->slots) {
        const struct slot *received = register_at(m, argument->at);
        for (uint32_t i = 0; i < argument->shape->leaf_count; i++) {
            const struct leaf *leaf = &argument->shape->leaves[i];
            const struct term *variable = argument_variable(f, data + leaf->slot, leaf, argument);
            give_term(f, received + leaf->slot, variable ? *variable : (struct term){0});
        }
        if (argument->usage && argument->usage->is_byval && data->kind == DATUM_OBJECT) {
            struct slot given = pointer_to(m->input_objects[data->target], data->bits);
            copy_byte_shadows(f, received, &given, argument->usage->byval_bytes);
        }
    }
}

/* A function is called from outside: it is an entry point, a constructor, or a callback. */
static void enter(struct machine *m, const struct op *first)
{
    struct follower *f = m->setup.observer_context;
    const struct input *input = f->path->input;
    if (f->room <= 0)
        return;
    const struct input_call *call = &input->calls[f->entries_called];
    if (!m->frame->caller && f->entries_called < input->call_count &&
        m->frame->function == m->setup.symbol_map->entries.items[call->entry].sides[m->setup.side]) {
        f->entries_called++;
        bind_arguments(f, call);
    }
    commit_results(f);
    before_op(f, first);
}

static enum stop follow_side(struct follower *f, struct machine *m, const struct setup *setup)
{
    f->m = m;
    f->side = &f->path->sides[setup->side];
    f->slots = f->objects = f->observation_counts = (struct map){.arena = &f->scratch};
    f->results.count = f->entries_called = 0;
    f->room = ROOM_OF_RUN;
    enum stop stop = machine_run(m, setup, call_entries, NULL);
    f->path->work += WORK_OF_STEP * (uint64_t)(setup->fuel - MAX(m->fuel, 0)) +
                     WORK_OF_TERM * (uint64_t)(ROOM_OF_RUN - f->room);
    return stop;
}

void path_follow(struct path *path, Z3_context z, struct arena *arena, struct machine *const machines[2],
                 struct setup setup)
{
    struct follower f = {.z = z, .arena = arena, .path = path};
    struct machine *source = machines[SIDE_SOURCE];
    f.variables = f.observations = f.reversals = f.departures = (struct map){.arena = &f.scratch};
    setup.input = path->input;
    setup.observer = after_op;
    setup.entry_observer = enter;
    setup.observer_context = &f;
    source->choices.planned = 0;
    enum stop stop = follow_side(&f, source, &setup);
    path->is_undefined = stop == STOP_UNDEFINED && f.departing_op && f.departing_op == source->stopped_at.op;
    if (stop == STOP_FINISHED || stop == STOP_HALTED) {
        setup.side = SIDE_TARGET;
        setup.is_source = false;
        setup.source_trace = source->trace;
        follow_side(&f, machines[SIDE_TARGET], &setup);
    }
    drop_shared_reversals(&f);
    arena_free(&f.scratch);
}
