/* Accesses to memory, with every check of bounds, alignment, lifetime and constness. */
#include "oracles/interp/memory/memory.h"
#include "oracles/interp/trace/trace.h"

static bool goes_by_address(const struct machine *m, const struct slot *pointer)
{
    uint32_t provenance = tag_provenance(pointer->tag);
    if (provenance == PROVENANCE_NONE && world_has(m, WORLD_AT_NULL))
        return true;
    return ignores_provenance(m) || (!m->setup.is_source && provenance == PROVENANCE_UNKNOWN);
}

struct object *pointer_object(struct machine *m, const struct slot *pointer)
{
    struct object *object = object_of(m, pointer->tag),
                  *found = goes_by_address(m, pointer) ? object_at(m, pointer->bits) : NULL;
    /* Null gives access only to what lies at null. */
    if (found && found != object->root &&
        (object->provenance != PROVENANCE_NONE || !found->address || m->setup.relaxations & RELAX_PROVENANCE))
        return found;
    return object->kind == OBJECT_NOTHING ? NULL : object;
}

static bool null_is_valid(const struct machine *m)
{
    if (!m->frame || m->frame->function->null_is_valid)
        return true;
    return m->setup.is_source ? current_access(m) && current_access(m)->null_is_valid
                              : m->program->has_address_spaces;
}

static struct object *bounded_object(struct machine *m, const struct slot *pointer, uint64_t size_bytes)
{
    struct object *through = pointer_object(m, pointer);
    if (!through && m->setup.is_source && pointer->tag)
        stop_unmodelled(m, UNMODELLED_ACCESS_PROVENANCE);
    if (!through || (!through->address && !null_is_valid(m)))
        undefined(m, pointer->bits ? "accesses memory through a pointer to no object"
                                   : "accesses memory through null");
    uint64_t offset = pointer->bits - through->address;
    if (offset > through->size_bytes || size_bytes > through->size_bytes - offset) {
        m->hints.short_object = through->root->number;
        m->hints.needed_bytes = offset + size_bytes;
        undefined(m, "accesses memory out of bounds");
    }
    return through;
}

/* A load may be speculated while its pointer is known to be dereferenceable, and LLVM assumes that it stays
 * so. */
static uint32_t check_dead(struct machine *m, const struct object *object, enum access_mode mode)
{
    bool was_promised =
        !m->setup.is_source && m->setup.source_trace && m->setup.source_trace->freed_pinned_object;
    if (mode == ACCESS_READ && (!object->is_released || (was_promised && object->kind != OBJECT_STACK)))
        return new_poison(m, "the object is dead");
    undefined(m, object->kind == OBJECT_STACK ? "accesses a dead stack object" : "accesses freed memory");
}

struct place memory_access(struct machine *m, const struct slot *pointer, uint64_t size_bytes,
                           uint64_t alignment, enum access_mode mode)
{
    struct slot chosen = *pointer;
    if (chosen.tag & TAG_STATE)
        definite(m, &chosen, "accesses memory through");
    struct object *object = bounded_object(m, &chosen, size_bytes)->root;
    struct object *own = object_of(m, chosen.tag); /* another object where the access goes by its address */
    struct place place = {.object = object, .offset = chosen.bits - object->address};
    if ((chosen.bits | object->unknown_alignment) & (alignment - 1))
        undefined(m, "makes a misaligned access");
    if (mode == ACCESS_WRITE && object->is_constant)
        undefined(m, "writes to constant memory");
    /* Passes delete a store of what a volatile load has read, and of what was there before. */
    if (mode == ACCESS_WRITE && object->is_device && !(current_access(m) && current_access(m)->is_volatile))
        undefined(m, "writes to a device without volatile");
    if (!object->is_alive)
        place.poison = check_dead(m, object, mode);
    else if (own->root == object && (own != object || m->restriction || object->watchers || object->hidden))
        place.poison = scopes_check_access(m, own, place.offset, size_bytes, mode);
    else if (own->root != object && mode == ACCESS_WRITE)
        scopes_note_write(m, object, place.offset, size_bytes);
    uint32_t by_annotations = m->access_log ? annotations_check_access(m, place, size_bytes, mode) : 0,
             by_threads = m->has_threads ? threads_check_access(m, place, size_bytes, mode) : 0;
    if (!place.poison)
        place.poison = by_annotations ? by_annotations : by_threads;
    if (mode == ACCESS_WRITE)
        object_note_write(m, object);
    spend_fuel(m, 2 + size_bytes / 16);
    return place;
}

/* A vectorizer also loads the gaps between the elements that it needs, so in the target a broken promise
 * spoils only the lanes that it is about. */
static void load_each_lane(struct machine *m, struct slot pointer, const struct shape *shape,
                           struct slot *value)
{
    struct leaf leaf = *shape->leaves;
    const struct shape lane = {
        .leaves = &leaf, .leaf_count = 1, .slots = slots_for(leaf.width), .is_scalar = true};
    for (uint32_t i = 0; i < shape->leaf_count; i++, pointer.bits += leaf.bytes)
        place_read(m, memory_access(m, &pointer, leaf.bytes, 1, ACCESS_READ), &lane,
                   value + shape->leaves[i].slot);
}

void memory_load(struct machine *m, const struct slot *pointer, const struct shape *shape, uint64_t alignment,
                 struct slot *value)
{
    if (!shape->store_bytes)
        return;
    struct place place = memory_access(m, pointer, shape->store_bytes, alignment, ACCESS_READ);
    if (place.poison && !m->setup.is_source && shape->is_vector && shape->leaves->width % 8 == 0)
        load_each_lane(m, *pointer, shape, value);
    else
        place_read(m, place, shape, value);
}

void memory_store(struct machine *m, const struct slot *pointer, const struct shape *shape,
                  uint64_t alignment, const struct slot *value)
{
    if (shape->store_bytes)
        place_write(m, memory_access(m, pointer, shape->store_bytes, alignment, ACCESS_WRITE), shape, value);
}

void memory_copy(struct machine *m, const struct slot *to, const struct slot *from, uint64_t count,
                 bool may_overlap)
{
    if (!count)
        return;
    struct place source = memory_access(m, from, count, 1, ACCESS_READ),
                 destination = memory_access(m, to, count, 1, ACCESS_WRITE);
    uint64_t distance = MAX(source.offset, destination.offset) - MIN(source.offset, destination.offset);
    if (!may_overlap && source.object == destination.object && distance && distance < count)
        undefined(m, "copies between ranges that overlap");
    place_copy(destination, source, count);
}

void memory_set(struct machine *m, const struct slot *to, const struct slot *byte, uint64_t count)
{
    if (!count)
        return;
    struct place place = memory_access(m, to, count, 1, ACCESS_WRITE);
    uint8_t mask = (uint8_t)slot_mask(byte);
    object_fill(place.object, place.offset, count, (uint8_t)byte->bits,
                byte->tag & TAG_POISON ? byte->tag
                : mask                 ? byte->tag & TAG_UNCERTAIN
                                       : 0);
    if (mask)
        memset(place.object->masks + place.offset, mask, count);
}

void memory_free(struct machine *m, const struct slot *pointer)
{
    struct slot chosen = *pointer;
    if (!definite(m, &chosen, "frees"))
        return;
    struct object *through = bounded_object(m, &chosen, 0), *object = through->root;
    if ((object->kind != OBJECT_HEAP && object->kind != OBJECT_INPUT) || chosen.bits != object->address ||
        !object->is_alive)
        undefined(m, "frees what is not a live allocation");
    if (view_forbids_freeing(through) || active_promises(m, object->birth) & PROMISE_NOFREE)
        undefined(m, "frees memory despite nofree");
    memory_access(m, &chosen, m->setup.is_source ? object->size_bytes : 0, 1, ACCESS_WRITE);
    if (m->trace && object->is_pinned)
        m->trace->freed_pinned_object = true;
    object_release(m, object);
}

void require_dereferenceable(struct machine *m, const struct slot *pointer, uint64_t size_bytes,
                             bool writable)
{
    struct slot chosen = *pointer;
    definite(m, &chosen, "claims that it can dereference");
    if (!size_bytes)
        return;
    struct object *through = pointer_object(m, &chosen), *object = through ? through->root : NULL;
    if (!object && chosen.tag && m->setup.is_source)
        stop_unmodelled(m, UNMODELLED_ACCESS_PROVENANCE);
    uint64_t offset = object ? chosen.bits - object->address : 0;
    bool was_promised = m->setup.source_trace && m->setup.source_trace->freed_pinned_object;
    if (object && (offset > object->size_bytes || size_bytes > object->size_bytes - offset)) {
        m->hints.short_object = object->number;
        m->hints.needed_bytes = offset + size_bytes;
        object = NULL;
    }
    if (!object || (object->is_released && !was_promised) ||
        (m->setup.is_source && (!object->is_alive || (!object->address && !null_is_valid(m)))))
        undefined(m, "claims that a pointer is dereferenceable, which it is not");
    if (writable && (m->setup.is_source ? !scopes_allow(m, through, ACCESS_WRITE) : object->is_constant))
        undefined(m, "claims that constant memory is writable");
    object->is_pinned = true;
    if (writable)
        threads_note_writable(m, chosen.bits, size_bytes);
}
