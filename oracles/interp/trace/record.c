/* Records the source's trace: values and memory, as far as the outside can see them. */
#include "ir/attributes.h"
#include "oracles/interp/operations.h"
#include "oracles/interp/trace/trace.h"

enum { EVENT_FUEL = 64, SNAPSHOT_BYTES_PER_BYTE = 6 };

struct event *record_event(struct machine *m, enum event_kind kind)
{
    struct trace *trace = m->trace;
    spend_fuel(m, EVENT_FUEL);
    count_memory(m, 8 * sizeof(struct event));
    VEC_PUSH(&m->arena, &trace->events,
             (struct event){.kind = kind,
                            .returned_argument = -1,
                            .output_bytes = trace->output.count,
                            .volatile_count = trace->volatiles.count});
    return &VEC_LAST(&trace->events);
}

uint32_t record_handle(struct machine *m, struct object *object, bool is_loose)
{
    struct trace *trace = m->trace;
    bool is_label = object->symbol && object->symbol->kind == SYMBOL_LABEL,
         is_dead = !object->is_alive || is_label;
    if (object->handle && !is_loose && !is_dead)
        return object->handle - 1;
    if (trace->handles.count >= PROVENANCE_LIMIT - PROVENANCE_FIRST_OBJECT)
        stop_unmodelled_as(m, UNMODELLED_MEMORY_LIMIT, "more than 16777216 objects");
    count_memory(m, 4 * sizeof(struct handle));
    VEC_PUSH(&m->arena, &trace->handles,
             (struct handle){.object = object,
                             .address = object->address,
                             .size_bytes = object->size_bytes,
                             .symbol = object->symbol,
                             .number = object->number,
                             .kind = object->kind,
                             .is_fixed = !is_movable(object) && !is_loose,
                             .is_loose = is_loose,
                             .is_dead = is_dead});
    if (!is_loose && !is_dead) {
        object->handle = trace->handles.count;
        VEC_PUSH(&m->arena, &trace->exposed, trace->handles.count - 1);
    }
    return trace->handles.count - 1;
}

static uint32_t handle_for(struct machine *m, const struct object *through, bool is_lent)
{
    struct object *object = through->root;
    unsigned uncaptured = scopes_uncaptured(through);
    if (m->setup.is_source && view_was_captured(through, CAPTURE_ALL & ~CAPTURE_WRITING))
        undefined(m, "lets a pointer out despite its captures attribute");
    uint32_t index = record_handle(m, object, is_lent || uncaptured & (CAPTURE_READING | CAPTURE_ADDRESS));
    m->trace->handles.items[index].may_be_written |= !(uncaptured & CAPTURE_WRITING);
    return index;
}

static struct slot record_slot(struct machine *m, struct slot slot, const struct leaf *leaf, bool is_lent)
{
    const struct object *through = object_of(m, slot.tag);
    if (slot.tag & TAG_POISON)
        return slot;
    /* LLVM replaces any pointer that equals null by null, so such a pointer exposes no object. */
    if (leaf->kind == LEAF_POINTER && through->kind != OBJECT_NOTHING && !(slot.tag & TAG_UNCERTAIN) &&
        (slot.bits || !through->address || is_movable(through)))
        return slot_pointer(slot.bits, handle_for(m, through, is_lent) + PROVENANCE_FIRST_OBJECT);
    settle_address(m, &slot, leaf->width);
    slot.tag &= TAG_STATE;
    return slot;
}

static struct slot *record_slots(struct machine *m, const struct shape *shape, const struct slot *value,
                                 bool is_lent)
{
    count_memory(m, (uint64_t)shape->slots * SLOT);
    struct slot *recorded = arena_copy(&m->arena, value, (size_t)shape->slots * SLOT);
    for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count; leaf++)
        recorded[leaf->slot] = record_slot(m, value[leaf->slot], leaf, is_lent);
    return recorded;
}

struct slot *record_value(struct machine *m, const struct shape *shape, const struct slot *value)
{
    return record_slots(m, shape, value, false);
}

/* How many bytes of a whole pointer begin at this offset, or 0. */
static uint32_t pointer_bytes_at(const struct machine *m, const struct snapshot *snapshot, uint64_t offset)
{
    uint32_t first = snapshot->tags[offset], count = 1;
    int direction = m->program->is_big_endian ? -1 : 1;
    while (count < 8 && offset + count < snapshot->size_bytes &&
           snapshot->tags[offset + count] == first + direction * (int)count)
        count++;
    bool starts = (first & TAG_BYTE_INDEX) == (m->program->is_big_endian ? count - 1 : 0);
    return starts && !(first & TAG_INTEGER) && count * 8 >= m->setup.symbol_map->address_width ? count : 0;
}

static void lift_pointer(struct machine *m, struct snapshot *snapshot, struct object *object, uint64_t offset,
                         uint32_t bytes)
{
    static const struct leaf pointer = {.kind = LEAF_POINTER, .width = 64};
    struct slot value = {.tag = snapshot->tags[offset] & ~(uint32_t)TAG_BYTE_INDEX};
    for (uint32_t i = 0; i < bytes; i++) {
        value.bits |= (uint64_t)object->bytes[offset + i]
                      << 8 * (snapshot->tags[offset + i] & TAG_BYTE_INDEX);
        snapshot->tags[offset + i] = TAG_POISON;
    }
    struct recorded_pointer lifted = {
        .offset = offset, .bytes = bytes, .value = record_slot(m, value, &pointer, false)};
    count_memory(m, 4 * sizeof lifted);
    VEC_PUSH(&m->arena, &snapshot->pointers, lifted);
}

static const struct snapshot *take_snapshot(struct machine *m, uint32_t handle, const struct object *through)
{
    struct object *object = through->root;
    uint64_t size_bytes = object->size_bytes;
    spend_fuel(m, 8 + size_bytes / 8);
    struct snapshot *snapshot = ARENA_NEW(&m->arena, struct snapshot, 1);
    uint32_t *tags = memcpy(block_new(m, size_bytes * SNAPSHOT_BYTES_PER_BYTE), object->tags,
                            size_bytes * SNAPSHOT_BYTES_PER_BYTE),
             any = 0;
    *snapshot = (struct snapshot){.handle = handle,
                                  .size_bytes = size_bytes,
                                  .tags = tags,
                                  .bytes = (uint8_t *)(tags + size_bytes),
                                  .masks = (uint8_t *)(tags + size_bytes) + size_bytes};
    for (uint64_t i = 0; through != object && view_has_initializes(through) && i < size_bytes; i++)
        tags[i] = view_is_uninitialized(through, i) ? TAG_POISON : tags[i];
    for (uint64_t i = 0; i < size_bytes; i++)
        any |= tags[i];
    for (uint64_t i = 0; any >= tag_of(PROVENANCE_FIRST_OBJECT) && i < size_bytes; i++) {
        if (tag_provenance(tags[i]) < PROVENANCE_FIRST_OBJECT)
            continue;
        uint32_t bytes = pointer_bytes_at(m, snapshot, i);
        if (bytes) {
            lift_pointer(m, snapshot, object, i, bytes);
        } else {
            any |= tags[i] = is_movable(object_of(m, tags[i])) ? TAG_FREE : 0;
            snapshot->masks[i] = UINT8_MAX;
        }
    }
    snapshot->has_uncertain_bytes = any & TAG_UNCERTAIN;
    return snapshot;
}

/* An object that has not been written keeps its last snapshot. */
static void look_at(struct machine *m, struct event *event, uint32_t index, const struct object *through,
                    int argument)
{
    struct object *object = through->root;
    const struct handle *handle = &m->trace->handles.items[index];
    const struct snapshot *snapshot = handle->latest;
    if (handle->is_loose || view_has_initializes(through)) {
        snapshot = take_snapshot(m, index, through);
    } else if (!snapshot || !object->is_clean) {
        snapshot = take_snapshot(m, index, through);
        m->trace->handles.items[index].latest = snapshot;
        object->is_clean = true;
        object_update_limits(object);
    }
    count_memory(m, 4 * sizeof(struct look));
    VEC_PUSH(&m->arena, &event->looks, (struct look){.snapshot = snapshot, .argument = argument});
}

void record_memory(struct machine *m, struct event *event)
{
    struct trace *trace = m->trace;
    uint32_t kept = 0;
    bool reads_other =
        event->kind != EVENT_CALL || memory_effect_on(event->effects, MEMORY_OTHER) & MEMORY_READ;
    for (uint32_t i = 0; i < trace->exposed.count; i++) {
        uint32_t index = trace->exposed.items[i];
        const struct handle *handle = &trace->handles.items[index];
        const struct object *object = handle->object;
        spend_fuel(m, 2);
        if (object->handle != index + 1 || !object->is_alive)
            continue;
        trace->exposed.items[kept++] = index;
        if (reads_other && object->size_bytes && handle->passed_in_event != trace->events.count &&
            scopes_allow(m, object, ACCESS_READ))
            look_at(m, event, index, object, -1);
    }
    trace->exposed.count = kept;
}

static bool is_byval(const struct call *call, uint32_t index)
{
    const struct signature *callee = call->callee ? &call->callee->signature : NULL;
    const struct usage *at_site = call->site->signature.arguments[index].usage,
                       *at_callee = callee && index < callee->count ? callee->arguments[index].usage : NULL;
    return (at_site && at_site->is_byval) || (at_callee && at_callee->is_byval);
}

/* Whether an integer lets the callee reach an object. */
static bool is_exposed_address(const struct machine *m, const struct shape *shape, const struct slot *value)
{
    if (!world_has(m, WORLD_CASTS) || !shape->is_scalar || shape->leaves->kind != LEAF_INTEGER ||
        shape->leaves->width != m->program->pointer_width || shape->slots != 1 || value->tag & TAG_STATE)
        return false;
    const struct object *object = object_of(m, value->tag);
    return object->is_exposed && object->is_alive && !object->is_constant &&
           value->bits - object->address < object->size_bytes;
}

/* Their pointers do not escape, so only the other scalars are kept. */
void record_bundles(struct machine *m, struct event *event, const struct call_site *site)
{
    event->whole_site = site;
    event->bundled = ARENA_NEW(&m->arena, struct slot *, site->bundled.count);
    for (uint32_t i = 0; i < site->bundled.count; i++) {
        const struct shape *shape = site->bundled.items[i].shape;
        struct slot *value =
            arena_copy(&m->arena, register_at(m, site->bundled.items[i].at), (size_t)shape->slots * SLOT);
        for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count; leaf++)
            if (leaf->kind == LEAF_POINTER)
                scalar_fill(value + leaf->slot, leaf->width, TAG_POISON);
        event->bundled[i] = record_value(m, shape, value);
    }
}

void record_call(struct machine *m, struct event *event, const struct call *call)
{
    struct trace *trace = m->trace;
    const struct signature *site = event->site = &call->site->signature;
    uint32_t old_handles = trace->handles.count;
    event->callee = call->callee ? call->callee->symbol->name : NULL;
    event->declared = call->callee ? &call->callee->signature : NULL;
    record_bundles(m, event, call->site);
    event->values = ARENA_NEW(&m->arena, struct slot *, site->count);
    for (uint32_t i = 0; i < site->count; i++) {
        const struct shape *shape = site->arguments[i].shape;
        const struct slot *recorded = event->values[i] =
            is_exposed_address(m, shape, call->arguments[i])
                ? record_slots(m, scalar_shape(m, 0), call->arguments[i], false)
                : record_slots(m, shape, call->arguments[i], is_byval(call, i));
        if (shape_is_pointer(shape) && has_handle(recorded) && handle_in(recorded) >= old_handles)
            trace->handles.items[handle_in(recorded)].passed_in_event = trace->events.count;
    }
    /* A constant breaks no `memory` attribute, but a function that reads no argument does not look at one. */
    for (uint32_t i = 0; i < site->count && memory_effect_on(event->effects, MEMORY_ARGUMENTS) & MEMORY_READ;
         i++) {
        const struct object *through =
            shape_is_pointer(site->arguments[i].shape) && has_handle(event->values[i])
                ? object_of(m, call->arguments[i]->tag)
                : NULL;
        if (through && through->size_bytes && scopes_allow(m, through, ACCESS_READ))
            look_at(m, event, handle_in(event->values[i]), through, (int)i);
    }
    record_memory(m, event);
}
