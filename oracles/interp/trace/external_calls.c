/*
 * Calls of unknown functions. On both sides, the source's declaration decides whether a call is an event. The
 * source's run chooses what the call does, within what the attributes promise at that moment. The same
 * effects are then replayed in the target, which tests the attributes that a pass has added.
 */
#include "ir/attributes.h"
#include "oracles/interp/trace/external_model.h"

enum {
    MAX_WRITTEN_BYTES = 64,
    MAX_WRITTEN_OBJECTS = 16,
    MAX_HALTED_CALL = 64,
    READ_AND_WRITE = MEMORY_READ | MEMORY_WRITE
};

struct decision {
    struct machine *m;
    const struct call *call;
    struct event *event;
    struct random random;
    unsigned promises; /* of all running calls */
};

/* Only a function that can both read and write hidden state cannot be deleted, merged or moved. */
static bool makes_events(unsigned effects)
{
    return memory_effect_on(effects, MEMORY_INACCESSIBLE) == READ_AND_WRITE ||
           memory_effect_on(effects, MEMORY_OTHER) == READ_AND_WRITE;
}

static void add_write(struct decision *d, int argument, uint32_t handle, uint64_t count, uint64_t seed)
{
    count_memory(d->m, 4 * sizeof(struct effect));
    if (count)
        VEC_PUSH(
            &d->m->arena, &d->event->changes,
            (struct effect){
                .kind = EFFECT_WRITE, .argument = argument, .handle = handle, .count = count, .seed = seed});
}

static bool may_free(const struct decision *d, const struct object *through, uint64_t offset)
{
    const struct object *object = through->root;
    return world_has(d->m, WORLD_FREES) && !offset && object->number && !object->is_pinned &&
           !(d->promises & PROMISE_NOFREE) && !view_forbids_freeing(through) &&
           !view_has_initializes(through) &&
           memory_effect_on(d->event->effects, MEMORY_INACCESSIBLE) == READ_AND_WRITE;
}

/* Returns whether it frees the object, after which nothing more is done. */
static bool plan_argument(struct decision *d, uint32_t index)
{
    const struct slot *pointer = d->call->arguments[index];
    if (!shape_is_pointer(d->event->site->arguments[index].shape) || !has_handle(d->event->values[index]))
        return false;
    const struct object *through = object_of(d->m, pointer->tag);
    uint64_t offset = pointer->bits - through->address;
    if (offset >= through->size_bytes || !scopes_allow(d->m, through, ACCESS_WRITE))
        return false;
    if (may_free(d, through, offset) && random_one_in(&d->random, 2)) {
        VEC_PUSH(&d->m->arena, &d->event->changes,
                 (struct effect){.kind = EFFECT_FREE, .argument = (int)index});
        return true;
    }
    /* Code often passes uninitialised memory for the callee to fill. */
    bool is_empty = through->root->tags[offset] & TAG_STATE || view_has_initializes(through);
    if (world_has(d->m, WORLD_WRITES) && (is_empty || !random_one_in(&d->random, 4)))
        add_write(d, (int)index, 0,
                  MIN(through->size_bytes - offset, is_empty ? 4 * MAX_WRITTEN_BYTES : MAX_WRITTEN_BYTES),
                  random_next(&d->random));
    return false;
}

static void plan_changes(struct decision *d)
{
    const struct trace *trace = d->m->trace;
    for (uint32_t i = 0; world_has(d->m, WORLD_WRITES) && i < MIN(trace->exposed.count, MAX_WRITTEN_OBJECTS);
         i++) {
        uint32_t index = trace->exposed.items[trace->exposed.count - 1 - i];
        const struct handle *handle = &trace->handles.items[index];
        /* Going by names keeps the decision the same in a replay, where fewer variables may be exposed. */
        const char *name = handle->symbol ? handle->symbol->name : "";
        uint64_t seed = hash_finish(hash_bytes(d->random.state, name, strlen(name)) +
                                    (handle->symbol ? 0 : handle->number + handle->size_bytes));
        bool is_allowed = handle->may_be_written && handle->passed_in_event != trace->events.count &&
                          memory_effect_on(d->event->effects, MEMORY_OTHER) & MEMORY_WRITE;
        if (is_allowed && seed >> 62 && scopes_allow(d->m, handle->object, ACCESS_WRITE) && handle->address)
            add_write(d, -1, index, MIN(handle->size_bytes, MAX_WRITTEN_BYTES), seed);
    }
    for (uint32_t i = 0; i < d->event->site->count && !plan_argument(d, i); i++)
        ;
}

static void plan_pointer(struct decision *d, const struct claims *const claims[2],
                         const struct allocator *allocator)
{
    struct event *event = d->event;
    const struct trace *trace = d->m->trace;
    bool is_noalias =
             event->site->result.usage || (d->call->callee && d->call->callee->signature.result.usage),
         may_be_null = true;
    event->object_bytes = SPARE_BYTES;
    event->object_alignment = random_one_in(&d->random, 4) && !is_noalias ? 1 : 16;
    for (int i = 0; i < 2; i++) {
        if (!claims[i])
            continue;
        may_be_null &= !claims[i]->nonnull && (claims[i]->null_allowed || !claims[i]->dereferenceable_bytes);
        event->object_bytes = MAX(event->object_bytes, claims[i]->dereferenceable_bytes);
        event->object_alignment = MAX(event->object_alignment, claims[i]->alignment);
    }
    int aligning = MAX(d->call->callee ? d->call->callee->aligning_parameter : -1,
                       allocator ? allocator->alignment : -1);
    uint64_t alignment = aligning < 0 ? 0 : d->call->arguments[aligning]->bits;
    if (alignment <= UINT32_MAX && !(alignment & (alignment - 1)))
        event->object_alignment = MAX(event->object_alignment, alignment);
    if (allocator && allocator->size >= 0)
        event->object_bytes = allocator_size(d->m, d->call, allocator);
    if (may_be_null && random_one_in(&d->random, 6))
        return;
    const struct handle *known =
        trace->exposed.count
            ? &trace->handles.items[trace->exposed.items[random_below(&d->random, trace->exposed.count)]]
            : NULL;
    if (known && known->may_be_written && !known->object->watchers && !is_noalias && !allocator &&
        memory_effect_on(event->effects, MEMORY_OTHER) & MEMORY_READ && random_one_in(&d->random, 3))
        *event->result = slot_pointer(known->address, known->object->handle - 1 + PROVENANCE_FIRST_OBJECT);
    else
        event->makes_object = true;
    event->is_object_private = is_noalias;
}

static void plan_result(struct decision *d, uint32_t number)
{
    struct event *event = d->event;
    const struct function *callee = d->call->callee;
    const struct shape *shape = event->site->result.shape;
    const struct claims *claims[2] = {callee ? callee->signature.result.claims : NULL,
                                      event->site->result.claims};
    const struct allocator *allocator = d->call->site->allocator ? d->call->site->allocator
                                        : callee                 ? callee->allocator
                                                                 : NULL;
    event->returned_argument = MAX(returned_argument(event->site, shape),
                                   callee ? returned_argument(&callee->signature, shape) : -1);
    event->result = ARENA_NEW(&d->m->arena, struct slot, shape->slots);
    for (uint32_t i = 0; i < shape->leaf_count; i++) {
        const struct datum *answer =
            !i && number <= MAX_ANSWERS ? &d->m->setup.input->world.answers[number - 1] : NULL;
        world_number(event->result + shape->leaves[i].slot, &shape->leaves[i],
                     answer ? answer->bits : world_assorted(random_next(&d->random)), claims);
        /* An allocator returns memory or null. */
        if (answer && answer->kind == DATUM_POISON && !allocator)
            scalar_fill(event->result, shape->leaves->width, TAG_POISON | tag_of(ORIGIN_INPUT));
    }
    if (shape->is_scalar && shape->leaves->kind == LEAF_POINTER && event->returned_argument < 0 &&
        !event->result->tag)
        plan_pointer(d, claims, allocator);
}

static const struct event *decide(struct machine *m, const struct call *call, unsigned effects)
{
    const struct world *world = &m->setup.input->world;
    uint32_t number = ++m->trace->call_count;
    struct decision d = {.m = m,
                         .call = call,
                         .event = record_event(m, EVENT_CALL),
                         .random = {hash_add(world->seed, number)},
                         .promises = active_promises(m, 0)};
    d.event->effects = (uint16_t)effects;
    record_call(m, d.event, call);
    uint32_t index = m->trace->events.count - 1;
    d.event->callback = plan_callback(m, call, d.event);
    play_callback(m, call, d.event);
    d.event = &m->trace->events.items[index];
    d.event->is_jump_point = may_return_twice(m, call, effects);
    if (!(d.promises & PROMISE_WILLRETURN) && number <= MAX_HALTED_CALL) {
        m->hints.last_haltable_call = number;
        m->hints.last_haltable_store = 0;
    }
    bool must_leave = VEC_LAST(&m->scopes).promises & PROMISE_NORETURN;
    if (number == world->unwinding_call && !(VEC_LAST(&m->scopes).promises & PROMISE_NOUNWIND))
        d.event->ending = ENDING_UNWINDS;
    else if (!d.event->is_jump_point && may_jump_back(m, effects) &&
             (must_leave || random_one_in(&d.random, 2)))
        d.event->ending = ENDING_JUMPS;
    else if (must_leave || (number == world->halting_call && !(d.promises & PROMISE_WILLRETURN)))
        d.event->ending = ENDING_HALTS;
    if (d.event->ending == ENDING_RETURNS)
        plan_result(&d, number);
    if (d.event->ending != ENDING_HALTS)
        plan_changes(&d);
    return d.event;
}

/* This side's pointer for a recorded one. */
static struct slot own_pointer(const struct machine *m, const struct slot *recorded)
{
    return m->checker ? translate_pointer(m, recorded)
                      : slot_pointer(recorded->bits,
                                     m->trace->handles.items[handle_in(recorded)].object->provenance);
}

struct slot own_start(const struct machine *m, uint32_t handle)
{
    const struct trace *trace = m->trace ? m->trace : m->setup.source_trace;
    struct slot recorded =
        slot_pointer(trace->handles.items[handle].address, handle + PROVENANCE_FIRST_OBJECT);
    return own_pointer(m, &recorded);
}

static void apply_change(struct machine *m, const struct call *call, const struct effect *change)
{
    struct slot pointer =
        change->argument < 0 ? own_start(m, change->handle) : *call->arguments[change->argument];
    if (change->kind == EFFECT_FREE) {
        memory_free(m, &pointer);
    } else if (pointer.tag) {
        struct place place = memory_access(m, &pointer, change->count, 1, ACCESS_WRITE);
        world_fill(place.object, place.offset, change->count, change->seed);
    }
}

static void make_object(struct machine *m, const struct call *call, const struct event *event,
                        uint32_t number)
{
    struct object *object = world_object(m, event->object_bytes, event->object_alignment,
                                         hash_finish(m->setup.input->world.seed + number));
    *call->result = pointer_to(object, 0);
    if (event->is_object_private) {
        world_fill(object, 0, object->size_bytes, number); /* a pointer to it would be a way for others in */
        return;
    }
    /* It may have been there before any of the running calls began. */
    object->birth = 0;
    if (m->checker) {
        m->checker->counterparts[handle_in(event->result)] =
            (struct counterpart){.provenance = object->provenance};
        return;
    }
    *event->result = slot_pointer(object->address, m->trace->handles.count + PROVENANCE_FIRST_OBJECT);
    trace_expose(m, object);
}

static bool play(struct machine *m, const struct call *call, const struct event *event)
{
    const struct shape *shape = call->site->signature.result.shape;
    m->activity++;
    m->hidden_state[0] += memory_effect_on(event->effects, MEMORY_INACCESSIBLE) / MEMORY_WRITE;
    m->hidden_state[1] += memory_effect_on(event->effects, MEMORY_OTHER) / MEMORY_WRITE;
    if (event->ending == ENDING_HALTS)
        never_return(m, STOP_HALTED);
    VEC_FOR_EACH(change, &event->changes)
        apply_change(m, call, change);
    if (event->ending == ENDING_UNWINDS)
        return world_throw(m);
    if (event->ending == ENDING_JUMPS) {
        m->is_jumping = true;
        return false;
    }
    if (event->is_jump_point)
        set_jump_point(m);
    if (event->makes_object)
        make_object(m, call, event, m->checker ? m->checker->events : m->trace->events.count);
    else if (event->returned_argument < 0 && shape->is_scalar && has_handle(event->result))
        *call->result = own_pointer(m, event->result);
    else if (shape->slots)
        memcpy(call->result,
               event->returned_argument < 0 ? event->result : call->arguments[event->returned_argument],
               (size_t)shape->slots * SLOT);
    return true;
}

/* What the source says of the function. NULL for one that the caller passed in. */
static const struct function *find_contract(struct machine *m, const struct call *call)
{
    if (!call->callee)
        return NULL;
    const struct shared_symbol *shared =
        symbol_map_find(m->setup.symbol_map, m->setup.side, call->callee->symbol);
    const struct function *contract =
        shared->sides[SIDE_SOURCE] ? shared->sides[SIDE_SOURCE]->function : NULL;
    if (!contract && g_str_has_prefix(call->callee->symbol->name, "llvm."))
        stop_unmodelled_as(m, UNMODELLED_INTRINSIC,
                           arena_printf(&m->arena, "the intrinsic %s", call->callee->symbol->name));
    if (!contract || contract->signature.type_hash != call->callee->signature.type_hash)
        stop_unmodelled(m, UNMODELLED_NEW_DECLARATION);
    if (!shared->is_referenced && (!makes_events(contract->called_effects) || contract->allocator))
        mark_unmodelled(m, UNMODELLED_NEW_CALLEE);
    return contract;
}

static bool call_by_contract(struct machine *m, const struct call *call, const struct function *contract)
{
    unsigned effects =
        contract ? contract->called_effects : m->setup.symbol_map->programs[SIDE_SOURCE]->indirect_effects;
    if (contract && contract->allocator && (contract->allocator->allocates || contract->allocator->frees)) {
        call_allocator(m, call, contract->allocator);
        return true;
    }
    if (!makes_events(effects))
        return call_without_event(m, call, contract, effects);
    if (!makes_events(effects & scopes_effects(m)))
        undefined(m, "calls a function with side effects that a memory attribute forbids");
    const struct event *event =
        m->checker ? expect_call(m, call, effects) : decide(m, call, effects & scopes_effects(m));
    if (m->checker)
        play_callback(m, call, event);
    bool returns = play(m, call, event);
    if (m->checker)
        m->checker->is_in_event = false;
    return returns;
}

bool call_outside(struct machine *m, const struct call *call)
{
    if (!m->setup.has_world)
        stop_unmodelled_as(
            m, UNMODELLED_EXTERNAL_FUNCTION,
            call->callee ? arena_printf(&m->arena, "the external function @%s", call->callee->symbol->name)
                         : unmodelled_reason(UNMODELLED_EXTERNAL_FUNCTION));
    const struct function *contract = find_contract(m, call);
    struct call seen = *call;
    if ((contract && contract->brokered.count && !make_brokered_calls(m, &seen, contract)) ||
        !call_by_contract(m, &seen, contract))
        return false;
    /* A function without side effects knows nothing of allocsize, and none knows of one that a pass has
     * added. */
    if (contract && call->callee->allocator && !call->callee->is_library_name &&
        (m->setup.is_source ? !makes_events(contract->called_effects) : !contract->allocator))
        check_allocation(m, call, call->callee->allocator);
    return true;
}
