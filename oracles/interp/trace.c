#include "oracles/interp/trace.h"

#include "ir/attributes.h"
#include "oracles/interp/operations.h"

#include <stdio.h>

enum { RECORD_FUEL = 16 };

void trace_start(struct machine *m)
{
    const struct trace *leader = m->setup.leader;
    if (!leader) {
        m->trace = ARENA_NEW(&m->arena, struct trace, 1);
        return;
    }
    m->follower = ARENA_NEW(&m->arena, struct follower, 1);
    m->follower->counterparts = ARENA_NEW(&m->arena, struct counterpart, leader->handles.count);
}

void trace_expose(struct machine *m, struct object *object)
{
    if (m->trace) {
        uint32_t handle = record_handle(m, object, false);
        m->trace->handles.items[handle].may_be_written = true;
    } else {
        uint32_t handle = m->follower->exposed++;
        m->follower->counterparts[handle] =
            (struct counterpart){.provenance = object->provenance,
                                 .shift = object->address - m->setup.leader->handles.items[handle].address};
    }
}

void trace_return(struct machine *m, const struct shape *shape, struct slot *value)
{
    if (m->follower) {
        follow_return(m, shape, value);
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
        doubt_source(m, "an exit that a memory attribute forbids");
    if (m->follower)
        follow_exit(m, status);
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
    else if (m->follower)
        follow_output(m, text, size_bytes);
    for (size_t i = 0; m->trace && !m->setup.is_standalone && i < size_bytes; i++)
        VEC_PUSH(&m->arena, &m->trace->output, text[i]);
    count_memory(m, m->trace ? 4 * size_bytes : 0);
}

void trace_volatile(struct machine *m, const struct slot *pointer, const struct shape *shape,
                    const struct slot *value)
{
    if (!m->trace && !m->follower)
        return;
    if (!pointer) {
        *(m->trace ? &m->trace->has_volatile_transfer : &m->follower->has_volatile_transfer) = true;
        return;
    }
    const struct object *object = object_of(m, pointer->tag);
    bool is_chosen =
        m->trace && (is_movable(object) || pointer->tag & TAG_UNCERTAIN || scopes_uncaptured(object));
    struct volatile_access access = {.shape = shape,
                                     .address = is_chosen ? 0 : pointer->bits,
                                     .stores = value,
                                     .value = {.tag = TAG_POISON}};
    if (value && shape->is_scalar && shape->slots == 1) {
        access.value = *value;
        settle_address(m, &access.value, shape->leaves->width);
        access.value.tag &= access.value.tag & TAG_POISON ? UINT32_MAX : TAG_STATE;
    }
    if (m->follower) {
        follow_volatile(m, &access);
    } else if (!m->trace->has_volatile_transfer) {
        spend_fuel(m, RECORD_FUEL);
        count_memory(m, 4 * sizeof access);
        VEC_PUSH(&m->arena, &m->trace->volatiles, access);
    }
}
