#include "oracles/native/shadow.h"

#include "oracles/interp/trace/trace.h"

enum { MARGIN_BYTES = 128, CLEARED_STACK_BYTES = 8 << 10 };

static uint64_t stack_top(void)
{
    return window_address(WINDOW_STACK) + WINDOW_BYTES;
}

static uint8_t *memory_at(const struct shadow *shadow, uint64_t address, uint64_t size_bytes)
{
    uint8_t *bytes = runtime_memory(shadow->process, address, size_bytes);
    if (!bytes)
        stop_run(shadow->m, STOP_UNMODELLED, OUT_OF_ROOM);
    return bytes;
}

static void copy_object(struct shadow *shadow, struct object *object, bool pulls)
{
    if (object->kind == OBJECT_NOTHING || object->kind == OBJECT_VIEW || object->is_released ||
        !object->size_bytes)
        return;
    /* Below the stack pointer, the runtime is at work. */
    uint64_t start = object == shadow->stack ? shadow->stack_pointer - object->address : 0,
             count = object->size_bytes - start;
    uint8_t *bytes = memory_at(shadow, object->address + start, count);
    shadow->copied_bytes += count;
    if (!pulls) {
        memcpy(bytes, object->bytes + start, count);
        return;
    }
    object_fill(object, start, count, 0, 0);
    memcpy(object->bytes + start, bytes, count);
    object->is_clean = false;
    object_update_limits(object);
}

void shadow_push(struct shadow *shadow)
{
    guards_place(&shadow->guards, shadow->m, &shadow->executable->image, shadow->process);
    VEC_FOR_EACH(object, &shadow->m->objects)
        copy_object(shadow, *object, false);
}

void shadow_pull(struct shadow *shadow)
{
    VEC_FOR_EACH(object, &shadow->m->objects)
        copy_object(shadow, *object, true);
}

static bool is_in_image(const struct object *object)
{
    return object->address - window_address(WINDOW_IMAGE) < WINDOW_BYTES;
}

/* An internal symbol may escape, and must then be found under its name. */
static void make_escaping_symbols(struct machine *m)
{
    VEC_FOR_EACH(handle, &m->setup.source_trace->handles)
        if (handle->symbol && symbol_map_find(m->setup.symbol_map, SIDE_SOURCE, handle->symbol)->is_fixed)
            symbol_pointer(m, handle->symbol);
}

/* What the code reads by mistake must not depend on earlier runs. */
void shadow_begin(struct shadow *shadow)
{
    struct machine *m = shadow->m;
    uint64_t inputs = window_address(WINDOW_INPUT) - MARGIN_BYTES,
             input_bytes = m->next_address[REGION_INPUT] + MARGIN_BYTES - inputs;
    memset(memory_at(shadow, inputs, input_bytes), GUARD_FILLER, input_bytes);
    memset(memory_at(shadow, stack_top() - CLEARED_STACK_BYTES, CLEARED_STACK_BYTES), GUARD_FILLER,
           CLEARED_STACK_BYTES);
    for (enum segment segment = SEGMENT_CONSTANTS; segment < SEGMENT_COUNT; segment++) {
        const GByteArray *first = shadow->executable->image.segments[segment];
        uint8_t *bytes = memory_at(shadow, segment_address(segment), first->len);
        memset(first->len ? mempcpy(bytes, first->data, first->len) : bytes, GUARD_FILLER, MARGIN_BYTES);
        shadow->copied_bytes += first->len;
    }
    make_escaping_symbols(m);
    guards_place(&shadow->guards, m, &shadow->executable->image, shadow->process);
    /* The initializers in the object file are under test too. */
    VEC_FOR_EACH(object, &m->objects)
        if ((*object)->symbol && (*object)->symbol->is_defined && !(*object)->number && is_in_image(*object))
            copy_object(shadow, *object, true);
    VEC_FOR_EACH(handle, &m->setup.source_trace->handles)
        if (!handle->is_fixed)
            shadow_cover_image(shadow);
}

static int compare_addresses(const void *a, const void *b)
{
    uint64_t left = (*(struct object *const *)a)->address, right = (*(struct object *const *)b)->address;
    return (left > right) - (left < right);
}

static void cover(struct shadow *shadow, uint64_t start, uint64_t end)
{
    if (start < end)
        copy_object(shadow, object_new(shadow->m, OBJECT_INPUT, start, end - start, 0), true);
}

void shadow_cover_image(struct shadow *shadow)
{
    struct machine *m = shadow->m;
    if (shadow->covers_image)
        return;
    shadow->covers_image = true;
    object_vec known = {0};
    VEC_FOR_EACH(object, &m->objects)
        if ((*object)->size_bytes && is_in_image(*object))
            VEC_PUSH(&m->arena, &known, *object);
    if (known.count)
        qsort(known.items, known.count, sizeof *known.items, compare_addresses);
    for (enum segment segment = SEGMENT_CONSTANTS; segment < SEGMENT_COUNT; segment++) {
        uint64_t at = segment_address(segment), end = at + shadow->executable->image.segments[segment]->len;
        VEC_FOR_EACH(object, &known)
            if ((*object)->address >= at && (*object)->address < end) {
                cover(shadow, at, (*object)->address);
                at = (*object)->address + (*object)->size_bytes;
            }
        cover(shadow, at, end);
    }
}

void shadow_cover_stack(struct shadow *shadow, uint64_t size_bytes, uint64_t stack_pointer)
{
    if (!shadow->stack)
        shadow->stack = object_new(shadow->m, OBJECT_INPUT, stack_top() - size_bytes, size_bytes, 0);
    shadow->stack_pointer = stack_pointer;
}

void shadow_leave_stack(struct shadow *shadow)
{
    shadow->stack_pointer = stack_top();
}
