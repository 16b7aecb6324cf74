/* The objects of global variables and functions. Each is made when a run first needs its address. */
#include "oracles/interp/operations.h"
#include "oracles/interp/trace/external_model.h"

bool symbol_is_interposed(const struct machine *m, const struct symbol *symbol)
{
    if (!world_has(m, WORLD_INTERPOSES))
        return false;
    const struct shared_symbol *shared = symbol_map_find(m->setup.symbol_map, m->setup.side, symbol);
    const struct symbol *source = shared->sides[SIDE_SOURCE], *target = shared->sides[SIDE_TARGET];
    /* A definition that the input calls directly cannot have been interposed. */
    for (uint32_t i = 0; source && i < m->setup.input->call_count; i++)
        if (m->setup.symbol_map->entries.items[m->setup.input->calls[i].entry].sides[SIDE_SOURCE]->symbol ==
            source)
            return false;
    return source && source->is_interposable && (!target || target->is_interposable);
}

static void load_image(struct machine *m, struct object *object, const struct symbol *symbol)
{
    if (symbol->bytes)
        memcpy(object->bytes, symbol->bytes, symbol->size_bytes);
    for (uint64_t i = 0; symbol->states && i < symbol->size_bytes; i++) {
        uint8_t state = symbol->states[i];
        /* Padding is undef, but is emitted as zeros, which passes rely on. */
        if (state & TAG_FREE && !m->setup.is_source)
            continue;
        object->tags[i] = state & TAG_POISON ? TAG_POISON | tag_of(ORIGIN_CONSTANT)
                          : state            ? undef_tag(m)
                                             : 0;
        object->masks[i] = UINT8_MAX;
    }
}

/* An initializer may need further variables. Theirs are queued, so that a long chain does not recurse. */
static void run_initializers(struct machine *m)
{
    if (m->is_initializing)
        return;
    m->is_initializing = true;
    while (m->uninitialized.count)
        call_back(m, VEC_POP(&m->uninitialized)->symbol->function, NULL, NULL);
    m->is_initializing = false;
}

/* The world picks an address in the source's range. */
static struct object *place_absolute_symbol(struct machine *m, const struct shared_symbol *shared,
                                            const struct symbol *symbol)
{
    const struct leaf number = {.width = MIN(m->program->pointer_width, 64)};
    struct slot address;
    world_number(&address, &number,
                 world_assorted(hash_bytes(m->setup.input->world.seed, symbol->name, strlen(symbol->name))),
                 (const struct claims *[]){shared_either(shared)->absolute, NULL});
    address.bits &= -shared->alignment;
    spend_fuel(m, m->objects.count);
    for (uint32_t i = PROVENANCE_FIRST_OBJECT; m->setup.is_source && i < m->objects.count; i++)
        if (m->objects.items[i]->address == address.bits)
            undefined(m, "has an absolute symbol at the address of another object");
    if (!address.bits)
        mark_unmodelled(m, UNMODELLED_OBJECT_AT_NULL);
    return object_new(m, OBJECT_SYMBOL, address.bits, symbol->size_bytes, 0);
}

static struct object *place_symbol(struct machine *m, const struct shared_symbol *shared,
                                   const struct symbol *symbol)
{
    if (shared_either(shared)->absolute)
        return place_absolute_symbol(m, shared, symbol);
    if (!shared->is_fixed) {
        struct object *object = object_new_movable(m, OBJECT_SYMBOL, symbol->size_bytes, symbol->alignment);
        object_fill(object, 0, symbol->size_bytes, 0, 0);
        return object;
    }
    uint64_t start = region_start(m, REGION_FIXED);
    if (m->setup.symbol_map->fixed_bytes >= region_start(m, REGION_FIXED + 1) - start ||
        start & (shared->alignment - 1))
        stop_unmodelled(m, UNMODELLED_ADDRESS_SPACE_FULL);
    return object_new(m, OBJECT_SYMBOL, start + shared->offsets[world_has(m, WORLD_PACKED)],
                      symbol->size_bytes, 0);
}

struct slot shared_symbol_pointer(struct machine *m, uint32_t index)
{
    if (m->symbols[index])
        return pointer_to(m->symbols[index], 0);
    const struct shared_symbol *shared = &m->setup.symbol_map->symbols.items[index];
    const struct symbol *first = shared_either(shared),
                        *symbol = shared->sides[m->setup.side] ? shared->sides[m->setup.side] : first;
    if (first->may_be_absent && world_has(m, WORLD_INTERPOSES))
        return slot_of(0);
    if (symbol->unmodelled && symbol->kind == SYMBOL_VARIABLE)
        stop_unmodelled(m, symbol->unmodelled);
    if (first->is_defined && !symbol->is_defined)
        mark_unmodelled(m, UNMODELLED_LOST_DEFINITION);
    struct object *object = m->symbols[index] = place_symbol(m, shared, symbol);
    if (symbol->absolute)
        check_claims(m, symbol->absolute, LEAF_INTEGER, MIN(m->program->pointer_width, 64),
                     &(struct slot){.bits = object->address});
    object->symbol = symbol;
    object->birth = 0;
    object->is_visible = shared->is_visible && shared->is_fixed;
    object->is_constant = symbol->is_constant;
    object->is_mergeable = (symbol->is_unnamed_addr && may_be_constant(symbol)) ||
                           (symbol->kind == SYMBOL_VARIABLE && !symbol->size_bytes);
    object_update_limits(object);
    load_image(m, object, symbol);
    if (symbol->kind == SYMBOL_VARIABLE && symbol->function) {
        VEC_PUSH(&m->arena, &m->uninitialized, object);
        run_initializers(m);
    }
    return pointer_to(object, 0);
}

struct slot symbol_pointer(struct machine *m, const struct symbol *symbol)
{
    return shared_symbol_pointer(m, m->setup.symbol_map->indexes[m->setup.side][symbol->index]);
}

uint64_t symbol_number(const struct machine *m, const struct slot *pointer)
{
    const struct symbol *symbol = object_of(m, pointer->tag)->root->symbol;
    return (symbol ? hash_finish(hash_bytes(0, symbol->name, strlen(symbol->name))) >> 34 : 0) + 1;
}
