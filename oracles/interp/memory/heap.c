/*
 * Allocation. It is not an event, since a pass may delete it. In a world without memory, up to two
 * allocations succeed, and only the source's may do otherwise.
 */
#include "ir/attributes.h"
#include "oracles/interp/operations.h"
#include "oracles/interp/trace/external_model.h"

enum { MALLOC_ALIGNMENT = 16 };

static void use_allocator(struct machine *m)
{
    if (m->setup.is_source &&
        memory_effect_on(scopes_effects(m), MEMORY_INACCESSIBLE) != (MEMORY_READ | MEMORY_WRITE))
        undefined(m, "allocates or frees where a memory attribute forbids it");
}

static bool runs_out(struct machine *m)
{
    if (world_has(m, WORLD_NO_MEMORY)) {
        bool is_exhausted = m->granted_allocations == m->setup.input->world.seed % 3;
        m->granted_allocations += !is_exhausted;
        return is_exhausted != (m->setup.is_source && choose(m, 2));
    }
    m->fallible_allocations = MIN(m->fallible_allocations + 1, TOLD_APART_ALLOCATIONS);
    return m->setup.failing_allocations >> (m->fallible_allocations - 1) & 1;
}

struct slot heap_allocate(struct machine *m, uint64_t size_bytes, uint64_t alignment, bool may_fail)
{
    use_allocator(m);
    if (may_fail && runs_out(m))
        return slot_of(0);
    /* An alignment that cannot be had gives null, unless a pass has elided the allocation. */
    if (alignment & (alignment - 1) || alignment > UINT32_MAX) {
        if (!m->setup.is_source || !choose(m, 2))
            return slot_of(0);
        alignment = 0;
    }
    return pointer_to(object_new_movable(m, OBJECT_HEAP, size_bytes, MAX(alignment, MALLOC_ALIGNMENT)), 0);
}

void heap_free(struct machine *m, const struct slot *pointer)
{
    use_allocator(m);
    memory_free(m, pointer);
}

struct slot heap_reallocate(struct machine *m, const struct slot *pointer, uint64_t size_bytes,
                            uint64_t alignment)
{
    struct slot old = *pointer;
    definite(m, &old, "reallocates");
    struct slot moved = heap_allocate(m, size_bytes, alignment, true);
    const struct object *object = pointer_object(m, &old);
    if (moved.bits && object)
        memory_copy(m, &moved, &old, MIN(size_bytes, object->size_bytes), false);
    if (moved.bits)
        heap_free(m, &old);
    return moved;
}

uint64_t definite_argument(struct machine *m, const struct call *call, uint32_t index)
{
    uint32_t width = call->site->signature.arguments[index].shape->leaves->width;
    struct slot value = *call->arguments[index];
    settle_address(m, &value, width);
    if (!m->setup.is_source)
        pick_value(m, &value, MIN(width, 64));
    uint64_t bits = definite(m, &value, "passes to the library");
    for (uint32_t i = 1; i < slots_for(width); i++)
        if (definite(m, &call->arguments[index][i], "passes to the library"))
            bits = UINT64_MAX;
    return bits;
}

uint64_t allocator_size(struct machine *m, const struct call *call, const struct allocator *allocator)
{
    uint64_t size_bytes = definite_argument(m, call, (uint32_t)allocator->size);
    if (allocator->count >= 0 &&
        __builtin_mul_overflow(size_bytes, definite_argument(m, call, (uint32_t)allocator->count),
                               &size_bytes))
        stop_unmodelled(m, UNMODELLED_MEMORY_LIMIT);
    return size_bytes;
}

static struct slot allocate_as_described(struct machine *m, const struct call *call,
                                         const struct allocator *allocator, uint64_t size_bytes)
{
    uint64_t alignment =
        allocator->alignment < 0 ? 0 : definite_argument(m, call, (uint32_t)allocator->alignment);
    const struct object *old =
        allocator->frees ? pointer_object(m, call->arguments[allocator->pointer]) : NULL;
    uint64_t kept_bytes = old ? MIN(old->size_bytes, size_bytes) : 0;
    struct slot block = allocator->frees
                            ? heap_reallocate(m, call->arguments[allocator->pointer], size_bytes, alignment)
                            : heap_allocate(m, size_bytes, alignment, false);
    if (allocator->zeroes && block.bits)
        object_fill(object_of(m, block.tag), kept_bytes, size_bytes - kept_bytes, 0, 0);
    return block;
}

/* The result may be a pair of the block and its size, so each number in it is that size. It may exceed the
 * request. */
void call_allocator(struct machine *m, const struct call *call, const struct allocator *allocator)
{
    const struct shape *result = call->site->signature.result.shape;
    uint64_t size_bytes =
        !allocator->allocates || allocator->size < 0 ? SPARE_BYTES : allocator_size(m, call, allocator);
    if (result->leaf_count > 1 && size_bytes <= UINT32_MAX && m->setup.input->world.seed % 2)
        size_bytes += SPARE_BYTES;
    struct slot block = slot_of(0);
    if (allocator->allocates)
        block = allocate_as_described(m, call, allocator, size_bytes);
    else if (allocator->frees)
        heap_free(m, call->arguments[allocator->pointer]);
    for (const struct leaf *leaf = result->leaves; leaf < result->leaves + result->leaf_count; leaf++) {
        world_number(call->result + leaf->slot, leaf, size_bytes, (const struct claims *[]){NULL, NULL});
        if (leaf->kind == LEAF_POINTER)
            call->result[leaf->slot] = block;
    }
}

static bool is_uncertain(const struct call *call, int index)
{
    return index >= 0 && call->arguments[index]->tag & TAG_STATE;
}

/* Passes turn allocsize into dereferenceable_or_null, which poison breaks too. */
void check_allocation(struct machine *m, const struct call *call, const struct allocator *allocator)
{
    struct slot block = *call->result;
    if (!shape_is_pointer(call->site->signature.result.shape) ||
        (!m->setup.is_source &&
         (block.tag & TAG_STATE || is_uncertain(call, allocator->size) ||
          is_uncertain(call, allocator->count) || is_uncertain(call, allocator->alignment))) ||
        !definite(m, &block, "allocates"))
        return;
    if (allocator->size >= 0)
        require_dereferenceable(m, &block, allocator_size(m, call, allocator), false);
    uint64_t alignment =
        allocator->alignment < 0 ? 1 : definite_argument(m, call, (uint32_t)allocator->alignment);
    if ((block.bits | object_of(m, block.tag)->root->unknown_alignment | alignment) & (alignment - 1))
        undefined(m, "returns what is not aligned as allocalign says");
}
