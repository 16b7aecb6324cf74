#include "oracles/native/guards.h"

enum { GUARD_BYTES = 256 };

static int compare_starts(const void *a, const void *b)
{
    const struct guarded *left = a, *right = b;
    return left->start != right->start ? (left->start > right->start) - (left->start < right->start)
                                       : (left->end > right->end) - (left->end < right->end);
}

/* The code generator lays out the stack, and the image has a list of its own. */
static bool is_guarded(const struct object *object)
{
    static const enum window windows[] = {WINDOW_INPUT, WINDOW_WORLD, WINDOW_HEAP};
    for (size_t i = 0; i < G_N_ELEMENTS(windows); i++)
        if (object->address - window_address(windows[i]) < WINDOW_BYTES)
            return object->kind != OBJECT_NOTHING && object->kind != OBJECT_VIEW;
    return false;
}

static void fill(struct machine *m, struct runtime_process *process, uint64_t start, uint64_t end)
{
    uint8_t *bytes = runtime_memory(process, start, end - start);
    if (!bytes)
        stop_run(m, STOP_UNMODELLED, OUT_OF_ROOM);
    memset(bytes, GUARD_FILLER, end - start);
}

/* Two neighbours each get half of the gap between them. */
void guards_place(struct guards *guards, struct machine *m, const struct image *image,
                  struct runtime_process *process)
{
    if (guards->births == m->births)
        return;
    guards->births = m->births;
    guards->list.count = 0;
    VEC_FOR_EACH(each, &m->objects)
        if (is_guarded(*each))
            VEC_PUSH(
                &m->arena, &guards->list,
                (struct guarded){*each, .start = (*each)->address, (*each)->address + (*each)->size_bytes});
    for (unsigned i = 0; i < image->variables->len; i++) {
        const struct image_variable *variable = &g_array_index(image->variables, struct image_variable, i);
        VEC_PUSH(&m->arena, &guards->list,
                 (struct guarded){.variable = variable,
                                  .start = variable->address,
                                  variable->address + variable->size_bytes});
    }
    struct guarded *first = guards->list.items;
    if (!guards->list.count)
        return;
    qsort(first, guards->list.count, sizeof *first, compare_starts);
    uint64_t taken = 0;
    VEC_FOR_EACH(each, &guards->list) {
        uint64_t next = each + 1 < first + guards->list.count ? each[1].start : UINT64_MAX;
        each->low = CLAMP(taken, each->start - GUARD_BYTES, each->start);
        each->high =
            each->end +
            (next > each->end && taken <= each->end ? MIN((next - each->end - 1) / 2 + 1, GUARD_BYTES) : 0);
        fill(m, process, each->low, each->start);
        fill(m, process, each->end, each->high);
        taken = MAX(taken, each->high);
    }
}

static bool find_write(const struct runtime_process *process, uint64_t start, uint64_t end, uint64_t *address)
{
    const uint8_t *bytes = runtime_memory(process, start, end - start);
    if (start == end || (*bytes == GUARD_FILLER && memcmp(bytes, bytes + 1, end - start - 1) == 0))
        return false;
    for (*address = start; *bytes == GUARD_FILLER; bytes++)
        ++*address;
    return true;
}

const struct guarded *guards_find_write(const struct guards *guards, const struct runtime_process *process,
                                        uint64_t *address)
{
    VEC_FOR_EACH(each, &guards->list)
        if (find_write(process, each->low, each->start, address) ||
            find_write(process, each->end, each->high, address))
            return each;
    return NULL;
}
