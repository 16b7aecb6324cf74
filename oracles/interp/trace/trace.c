#include "oracles/interp/trace/trace.h"

#include "ir/attributes.h"
#include "oracles/interp/operations.h"

#include <stdio.h>

enum { RECORD_FUEL = 16 };

void trace_start(struct machine *m)
{
    const struct trace *source_trace = m->setup.source_trace;
    if (!source_trace) {
        m->trace = ARENA_NEW(&m->arena, struct trace, 1);
        return;
    }
    m->checker = ARENA_NEW(&m->arena, struct trace_checker, 1);
    m->checker->volatile_match_count = 1;
    m->checker->counterparts = ARENA_NEW(&m->arena, struct counterpart, source_trace->handles.count);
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
    if (!(memory_effect_on(scopes_effects(m), MEMORY_INACCESSIBLE) & MEMORY_WRITE))
        mark_unmodelled(m, UNMODELLED_FORBIDDEN_EXIT);
    if (m->checker)
        expect_exit(m, status);
    else if (m->trace)
        record_event(m, EVENT_EXIT)->status = status;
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

static void record_or_expect(struct machine *m, const struct volatile_access *access)
{
    if (m->checker) {
        expect_volatile(m, access);
    } else if (m->trace) {
        spend_fuel(m, RECORD_FUEL);
        count_memory(m, 4 * sizeof *access);
        VEC_PUSH(&m->arena, &m->trace->volatiles, *access);
    }
}

void trace_volatile(struct machine *m, const struct slot *pointer, const struct shape *shape,
                    const struct slot *value)
{
    struct volatile_access access = {.shape = shape,
                                     .size_bytes = shape->store_bytes,
                                     .loads = !value,
                                     .stores = value,
                                     .value = {.tag = TAG_POISON}};
    *(value ? &access.store_address : &access.load_address) = volatile_address(m, pointer);
    if (value && shape->is_scalar && shape->slots == 1) {
        access.value = *value;
        settle_address(m, &access.value, shape->leaves->width);
        access.value.tag &= access.value.tag & TAG_POISON ? UINT32_MAX : TAG_STATE;
    }
    record_or_expect(m, &access);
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
