/* The life of objects: addresses, storage, death and the recycling of provenances. */
#include "oracles/interp/memory/memory.h"
#include "oracles/interp/trace/trace.h"

enum { STORAGE_PER_BYTE = 6, FIRST_COLLECTION = 1 << 14, GAP_BYTES = 16 };

/* The lower half of the address space, in sixteenths. */
uint64_t region_start(const struct machine *m, enum region region)
{
    static const uint8_t sixteenths[] = {1, 4, 6, 8, 12, 16};
    return ((uint64_t)sixteenths[region] << MIN(m->setup.symbol_map->address_width, 48)) >> 5;
}

void memory_start(struct machine *m)
{
    object_record_new(m, OBJECT_NOTHING);
    object_record_new(m, OBJECT_NOTHING);
    for (enum region region = REGION_INPUT; region <= REGION_STACK; region++)
        m->next_address[region] = region_start(m, region);
    m->symbols = ARENA_NEW(&m->arena, struct object *, m->setup.symbol_map->symbols.count);
    m->next_collection = FIRST_COLLECTION;
    annotations_start(m);
}

uint64_t region_take(struct machine *m, enum region region, uint64_t size_bytes, uint64_t alignment)
{
    uint64_t address = align_up(m->next_address[region], alignment), end = region_start(m, region + 1);
    if (address >= end || size_bytes >= end - address)
        stop_unmodelled(m, UNMODELLED_ADDRESS_SPACE_FULL);
    m->next_address[region] = address + size_bytes;
    return address;
}

struct object *object_record_new(struct machine *m, enum object_kind kind)
{
    struct object *object;
    uint32_t provenance;
    if (m->idle_objects.count) {
        object = VEC_POP(&m->idle_objects);
        provenance = object->provenance;
    } else {
        if ((provenance = m->objects.count) == PROVENANCE_LIMIT)
            stop_unmodelled_as(m, UNMODELLED_MEMORY_LIMIT, "more than 16777216 objects");
        object = block_new(m, sizeof *object);
        VEC_PUSH(&m->arena, &m->objects, object);
    }
    *object = (struct object){.kind = kind,
                              .provenance = provenance,
                              .birth = ++m->births,
                              .is_alive = kind != OBJECT_NOTHING,
                              .root = object};
    return object;
}

void object_fill(struct object *object, uint64_t offset, uint64_t count, uint8_t byte, uint32_t tag)
{
    memset(object->bytes + offset, byte, count);
    if (tag & TAG_UNCERTAIN)
        memset(object->masks + offset, UINT8_MAX, count);
    for (uint32_t *at = object->tags + offset, *end = at + count; at < end; at++)
        *at = tag;
}

struct object *object_new(struct machine *m, enum object_kind kind, uint64_t address, uint64_t size_bytes,
                          uint32_t tag)
{
    if (size_bytes > m->limit_bytes)
        stop_unmodelled(m, UNMODELLED_MEMORY_LIMIT);
    spend_fuel(m, 4 + size_bytes / 16);
    struct object *object = object_record_new(m, kind);
    object->address = address;
    object->size_bytes = size_bytes;
    object->is_pristine = m->setup.is_source && m->program->loads_odd_widths && kind < OBJECT_STACK;
    object->tags = block_new(m, size_bytes * STORAGE_PER_BYTE);
    object->bytes = (uint8_t *)(object->tags + size_bytes);
    object->masks = object->bytes + size_bytes;
    object_fill(object, 0, size_bytes, 0, tag);
    object_update_limits(object);
    return object;
}

/* It is aligned no better than it must be, and has no neighbour unless the world is packed. */
struct object *object_new_movable(struct machine *m, enum object_kind kind, uint64_t size_bytes,
                                  uint64_t alignment)
{
    enum region region = kind == OBJECT_STACK ? REGION_STACK : REGION_HEAP;
    if (!world_has(m, WORLD_PACKED))
        m->next_address[region] =
            align_up(m->next_address[region] + GAP_BYTES + m->setup.input->world.seed % GAP_BYTES,
                     alignment) |
            alignment;
    struct object *object =
        object_new(m, kind, region_take(m, region, MAX(size_bytes, 1), alignment), size_bytes, undef_tag(m));
    object->unknown_alignment = m->setup.is_source ? alignment : 0;
    if (kind == OBJECT_STACK)
        VEC_PUSH(&m->arena, &m->stack, object);
    return object;
}

void object_release(struct machine *m, struct object *object)
{
    block_free(m, object->tags, object->size_bytes * STORAGE_PER_BYTE);
    object->is_alive = false;
    object->is_released = true;
    object_update_limits(object);
}

void stack_release_from(struct machine *m, uint32_t mark)
{
    while (m->stack.count > mark)
        object_release(m, VEC_POP(&m->stack));
    m->next_address[REGION_STACK] =
        mark ? VEC_LAST(&m->stack)->address + MAX(VEC_LAST(&m->stack)->size_bytes, 1)
             : region_start(m, REGION_STACK);
}

static bool is_findable(const struct object *object)
{
    return object->kind != OBJECT_NOTHING && object->kind != OBJECT_VIEW && !object->is_released;
}

struct object *object_at(struct machine *m, uint64_t address)
{
    struct object *touching = NULL;
    if (m->last_found && is_findable(m->last_found) &&
        address - m->last_found->address < m->last_found->size_bytes)
        return m->last_found;
    spend_fuel(m, m->objects.count / 4);
    VEC_FOR_EACH(each, &m->objects) {
        struct object *object = *each;
        if (!is_findable(object) || address - object->address > object->size_bytes)
            continue;
        if (address - object->address < object->size_bytes)
            return m->last_found = object;
        if (!touching || !object->size_bytes)
            touching = object;
    }
    return touching;
}

static void mark(const struct machine *m, uint32_t tag)
{
    for (struct object *object = object_of(m, tag); object && !object->is_marked; object = object->parent)
        object->is_marked = true;
}

static uint64_t mark_frames(const struct machine *m)
{
    uint64_t work = 0;
    for (const struct frame *frame = m->frame; frame; frame = frame->caller) {
        for (uint32_t i = 0; i < frame->function->frame_slots; i++)
            mark(m, frame->slots[i].tag);
        work += frame->function->frame_slots;
    }
    return work;
}

void memory_collect(struct machine *m)
{
    if (m->idle_objects.count || m->objects.count < m->next_collection)
        return;
    uint64_t work = mark_frames(m);
    mark(m, m->exception.pointer.tag);
    VEC_FOR_EACH(scope, &m->scopes)
        if (scope->returned)
            mark(m, scope->returned->tag);
    for (uint32_t i = 0; m->checker && i < m->setup.source_trace->handles.count; i++)
        mark(m, tag_of(m->checker->counterparts[i].provenance));
    VEC_FOR_EACH(each, &m->objects) {
        const struct object *object = *each;
        if (!object->is_released || object->handle || object->is_kept)
            mark(m, tag_of(object->provenance));
        for (uint64_t i = 0; is_findable(object) && i < object->size_bytes; i++, work++)
            if (object->tags[i] >= tag_of(PROVENANCE_FIRST_OBJECT))
                mark(m, object->tags[i]);
    }
    VEC_FOR_EACH(each, &m->objects) {
        if (!(*each)->is_marked)
            VEC_PUSH(&m->arena, &m->idle_objects, *each);
        (*each)->is_marked = false;
    }
    /* The next collection waits for enough new objects to pay for this one. */
    uint64_t live = m->objects.count - m->idle_objects.count;
    m->next_collection =
        (uint32_t)MIN(2 * live + work / 64 + FIRST_COLLECTION, PROVENANCE_LIMIT - FIRST_COLLECTION);
}
