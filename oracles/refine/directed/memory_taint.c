/* The taint of each byte of memory. A byte of the input that nothing has written is its own location. */
#include "oracles/refine/directed/shadow.h"

struct object_shadow {
    uint64_t birth; /* the record of a dead object is used again */
    uint32_t size_bytes;
    struct byte_shadow {
        struct taint taint;
        bool is_written;
    } bytes[];
};

/* Only the start of a large object has shadows. The rest of one of the input counts as never written. */
enum { MAX_SHADOWED_BYTES = 1024, MAX_SHADOWED_BYTES_OF_RUN = 1 << 22 };

/* NULL if it has none and `makes` is false. */
static struct object_shadow *shadow_of(struct tracked_run *run, const struct object *object, bool makes)
{
    struct object_shadow *shadow = map_get(&run->objects, object);
    uint32_t size_bytes = (uint32_t)MIN(object->size_bytes, MAX_SHADOWED_BYTES);
    if (shadow && shadow->birth == object->birth)
        return shadow;
    if (!makes || run->shadowed_bytes > MAX_SHADOWED_BYTES_OF_RUN)
        return NULL;
    run->shadowed_bytes += size_bytes;
    shadow = arena_alloc(&run->arena, sizeof *shadow + size_bytes * sizeof *shadow->bytes);
    *shadow = (struct object_shadow){object->birth, size_bytes};
    map_put(&run->objects, object, shadow);
    return shadow;
}

static struct taint taint_of_byte(const struct object *object, const struct object_shadow *shadow,
                                  uint64_t at)
{
    if (shadow && at < shadow->size_bytes && shadow->bytes[at].is_written)
        return shadow->bytes[at].taint;
    bool is_input = object->number && at < MIN(object->size_bytes, MAX_DIRECTED_BYTES);
    return is_input ? (struct taint){{{.holder = object->number - 1, .width = 8, .offset = (uint16_t)at}}}
                    : (struct taint){0};
}

static bool continues(struct taint whole, struct taint byte)
{
    return byte.from->width == 8 && !byte.from[1].width && !whole.from[1].width && whole.from->width < 64 &&
           byte.from->holder == whole.from->holder &&
           byte.from->offset == whole.from->offset + whole.from->width / 8;
}

struct taint taint_load(struct tracked_run *run, const struct machine *m, const struct slot *pointer,
                        uint64_t offset, uint32_t size_bytes)
{
    const struct object *object = object_of(m, pointer->tag)->root;
    const struct object_shadow *shadow = shadow_of(run, object, false);
    uint64_t start = pointer->bits - object->address + offset;
    struct taint taint = taint_of_byte(object, shadow, start);
    for (uint32_t i = 1; (shadow || object->number) && i < MIN(size_bytes, 8); i++) {
        struct taint byte = taint_of_byte(object, shadow, start + i);
        if (is_tainted(taint) && continues(taint, byte))
            taint.from->width += 8;
        else if (memcmp(&byte, &taint, sizeof byte) != 0)
            taint = taint_merge(taint, byte);
    }
    return taint;
}

void taint_store(struct tracked_run *run, const struct machine *m, const struct slot *pointer,
                 uint64_t offset, uint64_t size_bytes, struct taint taint)
{
    const struct object *object = object_of(m, pointer->tag)->root;
    struct object_shadow *shadow = shadow_of(run, object, is_tainted(taint) || object->number);
    uint64_t start = pointer->bits - object->address + offset;
    for (uint64_t at = start; shadow && at - start < size_bytes && at < shadow->size_bytes; at++)
        shadow->bytes[at] = (struct byte_shadow){taint, true};
}

void taint_copy(struct tracked_run *run, const struct machine *m, const struct slot *to,
                const struct slot *from, uint64_t count)
{
    const struct object *source = object_of(m, from->tag)->root, *destination = object_of(m, to->tag)->root;
    const struct object_shadow *originals = shadow_of(run, source, false);
    struct object_shadow *copies =
        shadow_of(run, destination, originals || source->number || destination->number);
    uint64_t start = to->bits - destination->address;
    for (uint64_t i = 0; copies && i < count && start + i < copies->size_bytes; i++)
        copies->bytes[start + i] =
            (struct byte_shadow){taint_of_byte(source, originals, from->bits - source->address + i), true};
}
