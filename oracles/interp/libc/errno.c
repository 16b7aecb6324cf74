/*
 * errno. A module that asks for its address gets a declared variable @errno, which the outside sees and sets
 * like any other. In other modules nothing can read it, so nothing writes it.
 */
#include "ir/attributes.h"
#include "oracles/interp/libc/libc.h"

struct slot errno_pointer(struct machine *m)
{
    const struct symbol_map *map = m->setup.symbol_map;
    enum side side = map->programs[SIDE_SOURCE]->errno_symbol ? SIDE_SOURCE : m->setup.side;
    const struct symbol *symbol = map->programs[side]->errno_symbol;
    return symbol ? shared_symbol_pointer(m, map->indexes[side][symbol->index]) : slot_of(0);
}

/* A call whose attributes deny that it writes errno, as under -fno-math-errno, still does so in the real
 * library. So the source cannot rely on errno after it, and the target does not write. */
void report_errno(struct machine *m, int code, bool is_open)
{
    struct slot pointer = errno_pointer(m), value = slot_of((uint64_t)code);
    const struct shape *shape = scalar_shape(m, 4);
    bool may_write = memory_effect_on(scopes_effects(m), MEMORY_ERRNO) & MEMORY_WRITE;
    if (code && may_write)
        memory_store(m, &pointer, shape, 1, &value);
    if (!m->setup.is_source || m->setup.is_standalone || !(is_open || (code && !may_write)))
        return;
    struct place place = {.object = object_of(m, pointer.tag)};
    place_read(m, place, shape, &value);
    if (value.tag & TAG_POISON)
        return;
    scalar_forget(&value, 32, value.tag);
    place_write(m, place, shape, &value);
    place.object->is_clean = false;
    object_update_limits(place.object);
}

static void locate(struct machine *m, const struct call *call)
{
    *call->result = errno_pointer(m);
}

bool locates_errno(const struct libc_function *function)
{
    return function && function->run == locate;
}

const struct libc_function libc_errno[] = {
    {"__errno_location", "p:", locate, 0}, /* glibc and musl */
    {"__error", "p:", locate, 0},          /* macOS and FreeBSD */
    {"__errno", "p:", locate, 0},          /* Android and newlib */
    {"_errno", "p:", locate, 0},           /* Windows */
    {0},
};
