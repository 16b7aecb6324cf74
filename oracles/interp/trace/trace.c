#include "oracles/interp/trace/trace.h"

#include "ir/attributes.h"
#include "oracles/interp/operations.h"
#include "oracles/interp/trace/external_model.h"

#include <stdio.h>

enum { RECORD_FUEL = 16 };

void trace_start(struct machine *m)
{
    const struct trace *source_trace = m->setup.source_trace;
    if (!source_trace) {
        m->trace = ARENA_NEW(&m->arena, struct trace, 1);
    } else {
        m->checker = ARENA_NEW(&m->arena, struct trace_checker, 1);
        m->checker->volatile_match_count = 1;
        m->checker->counterparts = ARENA_NEW(&m->arena, struct counterpart, source_trace->handles.count);
    }
    threads_start(m);
}

void trace_expose(struct machine *m, struct object *object)
{
    if (m->trace) {
        uint32_t handle = record_handle(m, object, false);
        m->trace->handles.items[handle].may_be_written = true;
    } else {
        uint32_t handle = m->checker->exposed++;
        m->checker->counterparts[handle] = (struct counterpart){
            .provenance = object->provenance,
            .shift = object->address - m->setup.source_trace->handles.items[handle].address};
    }
}

void trace_return(struct machine *m, const struct shape *shape, struct slot *value)
{
    if (m->checker) {
        expect_return(m, shape, value);
        return;
    }
    struct event *event = record_event(m, value ? EVENT_RETURN : EVENT_UNWIND);
    event->shape = shape;
    if (value)
        event->values = arena_copy(&m->arena, (struct slot *[]){record_value(m, shape, value)}, sizeof value);
    record_memory(m, event);
}

void trace_exit(struct machine *m, int status)
{
    m->exit_status = status;
    if (!(memory_effect_on(scopes_effects(m), MEMORY_INACCESSIBLE) & MEMORY_WRITE) && m->setup.is_source)
        undefined(m, "exits where its memory attribute forbids it");
    if (m->checker)
        expect_exit(m, status, NULL);
    else if (m->trace)
        record_event(m, EVENT_EXIT)->status = status;
    never_return(m, STOP_HALTED);
}

void trace_deoptimize(struct machine *m, const struct call_site *site)
{
    m->exit_status = EXIT_BY_DEOPTIMIZING;
    if (m->setup.is_source && scopes_effects(m) != MEMORY_ANY_EFFECT)
        undefined(m, "deoptimizes where a memory attribute forbids it");
    if (m->checker) {
        expect_exit(m, m->exit_status, site);
    } else if (m->trace) {
        struct event *event = record_event(m, EVENT_EXIT);
        event->status = m->exit_status;
        record_bundles(m, event, site);
        record_memory(m, event);
    }
    never_return(m, STOP_HALTED);
}

void trace_output(struct machine *m, int descriptor, const char *text, size_t size_bytes)
{
    m->activity++;
    spend_fuel(m, size_bytes);
    if (m->setup.is_standalone)
        fwrite(text, 1, size_bytes, descriptor == 2 ? stderr : stdout);
    else if (m->checker)
        expect_output(m, text, size_bytes);
    for (size_t i = 0; m->trace && !m->setup.is_standalone && i < size_bytes; i++)
        VEC_PUSH(&m->arena, &m->trace->output, text[i]);
    count_memory(m, m->trace ? 4 * size_bytes : 0);
}

static uint64_t volatile_address(const struct machine *m, const struct slot *pointer)
{
    const struct object *object = object_of(m, pointer->tag);
    bool is_chosen =
        m->trace && (is_movable(object) || pointer->tag & TAG_UNCERTAIN || scopes_uncaptured(object));
    return is_chosen ? 0 : pointer->bits;
}

/* Returns the source's access. */
static const struct volatile_access *record_or_expect(struct machine *m, const struct volatile_access *access)
{
    if (m->checker)
        return expect_volatile(m, access);
    if (m->trace) {
        spend_fuel(m, RECORD_FUEL);
        count_memory(m, 4 * sizeof *access);
        VEC_PUSH(&m->arena, &m->trace->volatiles, *access);
    }
    return access;
}

/* The parts into which a pass splits a volatile memcpy could not be told from other loads. */
static bool reads_device(struct machine *m, const struct slot *pointer, const struct shape *shape)
{
    const struct object *object = pointer_object(m, pointer);
    return world_has(m, WORLD_DEVICES) && m->trace && !m->program->has_volatile_transfers &&
           shape->is_scalar && shape->slots == 1 && shape->leaves->kind == LEAF_INTEGER &&
           !(pointer->tag & TAG_STATE) && (!object || is_shared(object->root));
}

/* A plain load of these bytes may give what was stored there, or what the device has just answered. */
static void forget_register(struct machine *m, const struct slot *pointer, const struct shape *shape,
                            const struct slot *old)
{
    struct object *object = pointer_object(m, pointer)->root;
    object_fill(object, pointer->bits - object->address, shape->store_bytes, 0,
                old->tag & TAG_UNDEF ? TAG_UNDEF : TAG_FREE);
    object->is_device = true;
    object_note_write(m, object);
}

/* A volatile store may crash the program on purpose, so nothing that is undefined may move above it. */
static bool plan_halt(struct machine *m, const struct volatile_access *access)
{
    if (!m->trace || !access->store_address || !current_access(m) || !current_access(m)->may_halt ||
        m->restriction || active_promises(m, 0) & PROMISE_WILLRETURN)
        return false;
    m->hints.last_haltable_store = m->trace->volatiles.count + 1;
    return m->hints.last_haltable_store == m->setup.input->world.halting_store;
}

void trace_volatile(struct machine *m, const struct slot *pointer, const struct shape *shape,
                    struct slot *value, bool stores)
{
    struct volatile_access access = {.shape = shape,
                                     .size_bytes = shape->store_bytes,
                                     .loads = !stores,
                                     .stores = stores,
                                     .value = {.tag = TAG_POISON}};
    *(stores ? &access.store_address : &access.load_address) = volatile_address(m, pointer);
    if (stores && shape->is_scalar && shape->slots == 1) {
        access.value = *value;
        settle_address(m, &access.value, shape->leaves->width);
        access.value.tag &= access.value.tag & TAG_POISON ? UINT32_MAX : TAG_STATE;
    } else if (!stores && !(value->tag & TAG_POISON) && reads_device(m, pointer, shape)) {
        access.is_from_device = true;
        access.value =
            slot_of(world_assorted(hash_add(m->setup.input->world.seed, m->trace->volatiles.count)) &
                    low_bits(shape->leaves->width));
        if (m->setup.is_source && pointer_object(m, pointer))
            forget_register(m, pointer, shape, value);
    }
    access.halts = plan_halt(m, &access);
    const struct volatile_access *recorded = record_or_expect(m, &access);
    if (recorded->halts)
        trace_exit(m, EXIT_BY_VOLATILE_STORE);
    if (recorded->is_from_device && shape->slots == 1 && !(value->tag & TAG_POISON))
        *value = slot_pointer(recorded->value.bits & low_bits(shape->leaves->width),
                              shape->leaves->kind == LEAF_POINTER && recorded->value.bits ? PROVENANCE_UNKNOWN
                                                                                          : PROVENANCE_NONE);
}

void trace_volatile_transfer(struct machine *m, const struct slot *to, const struct slot *from,
                             uint64_t size_bytes)
{
    record_or_expect(m, &(struct volatile_access){.size_bytes = size_bytes,
                                                  .load_address = from ? volatile_address(m, from) : 0,
                                                  .store_address = volatile_address(m, to),
                                                  .loads = from,
                                                  .stores = true});
}

const struct event *trace_next_event(const struct machine *m)
{
    const struct trace *trace = m->setup.source_trace;
    return m->checker->events < trace->events.count ? &trace->events.items[m->checker->events] : NULL;
}
