#include "oracles/refine/inputs/entry_info.h"

#include "base/compare.h"
#include "oracles/interp/libc/libc.h"
#include "oracles/interp/trace/external_model.h"

enum { MAX_LITERALS = 512, MAX_LOADED = 64, MAX_SURVEYED_CALLBACKS = 64 };

bool is_private_state(const struct shared_symbol *shared)
{
    const struct symbol *symbol = shared_either(shared);
    return symbol->kind == SYMBOL_VARIABLE && !symbol->is_constant && !shared->is_visible;
}

static void survey_code(struct arena *arena, struct entry_info *entry_info, const struct function *function)
{
    entry_info->op_count += function->op_count;
    entry_info->calls_outside |= function->calls_indirectly || function->signature.is_variadic;
    entry_info->null_is_valid |= function->null_is_valid || function->traits & WORLD_AT_NULL;
    entry_info->traits |= function->traits;
    for (uint32_t i = 0; i < function->literals.count && entry_info->literals.count < MAX_LITERALS; i++)
        VEC_PUSH(arena, &entry_info->literals, function->literals.items[i]);
    for (const struct op *op = function->ops; op < function->ops + function->op_count; op++) {
        if (op->action == DO_LOAD && op->access->shape->leaf_count && entry_info->loaded.count < MAX_LOADED)
            VEC_PUSH(arena, &entry_info->loaded, op->access->shape->leaves);
    }
}

/* A pass may split such a variable into new ones, which the input could not set. */
static bool is_initialized_outside(const struct symbol_map *symbol_map, const struct shared_symbol *shared)
{
    const struct symbol *source = shared->sides[SIDE_SOURCE];
    if (!source || !source->is_set_outside || !*source->name || source->unmodelled)
        return false;
    VEC_FOR_EACH(other, &symbol_map->symbols)
        if (!other->sides[SIDE_SOURCE] && other->sides[SIDE_TARGET]->is_set_outside)
            return false;
    return !shared->sides[SIDE_TARGET] || shared->is_fixed;
}

static void survey_symbol(struct arena *arena, struct entry_info *entry_info, uint32_t index)
{
    const struct shared_symbol *shared = &entry_info->symbol_map->symbols.items[index];
    const struct symbol *symbol = shared_either(shared);
    for (enum side side = SIDE_SOURCE; side <= SIDE_TARGET; side++) {
        const struct function *function = shared->sides[side] ? shared->sides[side]->function : NULL;
        if (function && function->ops && (side == SIDE_SOURCE || shared->is_changed))
            survey_code(arena, entry_info, function);
    }
    if (shared->is_changed)
        VEC_PUSH(arena, &entry_info->changed, index);
    if (shared->is_visible)
        VEC_PUSH(arena, symbol->kind == SYMBOL_VARIABLE ? &entry_info->exposed : &entry_info->functions,
                 index);
    if ((shared->is_visible || is_initialized_outside(entry_info->symbol_map, shared)) &&
        symbol->kind == SYMBOL_VARIABLE && symbol->size_bytes &&
        (!symbol->is_constant || symbol->is_set_outside || symbol->is_interposable))
        VEC_PUSH(arena, &entry_info->settable, index);
    entry_info->remembers |= is_private_state(shared);
    if (symbol->kind == SYMBOL_FUNCTION && !symbol->is_defined && !symbol->function->libc &&
        writes_errno_apart(symbol->function->called_effects))
        entry_info->traits |= WORLD_ERRNO;
    if (symbol->kind == SYMBOL_FUNCTION && symbol->function->hosted && entry_info->entries.count &&
        g_str_equal(entry_info->symbol_map->entries.items[entry_info->entries.items[0]].name, "main"))
        entry_info->traits |= WORLD_HOSTED;
    bool is_nobuiltin = symbol->kind == SYMBOL_FUNCTION && symbol->function->is_nobuiltin;
    if (symbol->is_interposable || symbol->may_be_absent || is_nobuiltin)
        entry_info->traits |= WORLD_INTERPOSES;
    if (symbol->kind == SYMBOL_FUNCTION && symbol->function->libc && strstr(symbol->name, "alloc"))
        entry_info->traits |= WORLD_NO_MEMORY;
    entry_info->calls_outside |=
        symbol->kind == SYMBOL_FUNCTION &&
        (symbol->is_interposable || is_nobuiltin || (!symbol->is_defined && !symbol->function->libc));
}

/* Whether it uses a private variable that is marked as reached. Where both sides are one module, a function
 * that uses an entry would mix them up. */
static bool shares_state(const struct symbol_map *symbol_map, const struct function *function)
{
    bool shares = false;
    VEC_FOR_EACH(symbol, &function->references) {
        const struct shared_symbol *shared = symbol_map_find(symbol_map, SIDE_SOURCE, *symbol);
        shares |= shared->is_reached && is_private_state(shared);
        if (symbol_map->programs[SIDE_SOURCE] == symbol_map->programs[SIDE_TARGET] &&
            (*symbol)->kind == SYMBOL_FUNCTION)
            return false;
    }
    return shares;
}

static bool is_side_of_pair(const struct symbol_map *symbol_map, const struct function *function)
{
    if (symbol_map->programs[SIDE_SOURCE] == symbol_map->programs[SIDE_TARGET])
        VEC_FOR_EACH(entry, &symbol_map->entries)
            if (entry->sides[SIDE_SOURCE] == function || entry->sides[SIDE_TARGET] == function)
                return true;
    return false;
}

static void find_callbacks(struct arena *arena, struct entry_info *entry_info)
{
    const struct symbol_map *symbol_map = entry_info->symbol_map;
    const struct program *source = symbol_map->programs[SIDE_SOURCE];
    for (uint32_t i = 0; i < MIN(source->entries.count, MAX_SURVEYED_CALLBACKS); i++) {
        const struct function *function = source->entries.items[i].function;
        if (shares_state(symbol_map, function) && !is_side_of_pair(symbol_map, function))
            VEC_PUSH(arena, &entry_info->callbacks,
                     symbol_map->indexes[SIDE_SOURCE][function->symbol->index]);
    }
}

static void reach_structors(struct arena *arena, const struct symbol_map *symbol_map, enum side side,
                            const structor_vec *structors, index_vec *reached)
{
    VEC_FOR_EACH(structor, structors)
        symbol_map_reach(arena, symbol_map, symbol_map->indexes[side][structor->function->symbol->index],
                         reached);
}

struct entry_info *entry_info_new(struct arena *arena, const struct symbol_map *symbol_map,
                                  const index_vec *entries, const index_vec *extra)
{
    struct entry_info *entry_info = ARENA_NEW(arena, struct entry_info, 1);
    *entry_info = (struct entry_info){.symbol_map = symbol_map, .entries = *entries, .traits = WORLD_PACKED};
    index_vec reached = {0};
    VEC_FOR_EACH(entry, entries)
        for (enum side side = SIDE_SOURCE; side <= SIDE_TARGET; side++)
            symbol_map_reach(
                arena, symbol_map,
                symbol_map->indexes[side][symbol_map->entries.items[*entry].sides[side]->symbol->index],
                &reached);
    for (enum side side = SIDE_SOURCE; side <= SIDE_TARGET; side++) {
        reach_structors(arena, symbol_map, side, &symbol_map->programs[side]->constructors, &reached);
        if (symbol_map->runs_destructors)
            reach_structors(arena, symbol_map, side, &symbol_map->programs[side]->destructors, &reached);
    }
    for (uint32_t i = 0; extra && i < extra->count; i++)
        symbol_map_reach(arena, symbol_map, extra->items[i], &reached);
    VEC_FOR_EACH(index, &reached)
        survey_symbol(arena, entry_info, *index);
    if (entry_info->calls_outside && entry_info->remembers)
        find_callbacks(arena, entry_info);
    VEC_FOR_EACH(index, &reached)
        symbol_map->symbols.items[*index].is_reached = false;
    if (!entry_info->calls_outside)
        entry_info->traits &= ~(unsigned)WORLD_CASTS;
    if (entry_info->exposed.count > 1)
        qsort(entry_info->exposed.items, entry_info->exposed.count, sizeof *entry_info->exposed.items,
              compare_uint32);
    entry_info->traits |= (entry_info->calls_outside
                               ? WORLD_READS | WORLD_WRITES | WORLD_FREES | WORLD_STALLS | WORLD_CALLS_BACK
                               : 0) |
                          (entry_info->null_is_valid ? WORLD_AT_NULL : 0);
    return entry_info;
}

struct naming {
    struct arena *arena;
    index_vec symbols;
};

static void note_symbol(void *context, struct datum *datum, const struct leaf *leaf G_GNUC_UNUSED,
                        const struct argument *argument G_GNUC_UNUSED)
{
    struct naming *naming = context;
    if (datum->kind == DATUM_SYMBOL)
        VEC_PUSH(naming->arena, &naming->symbols, datum->target);
}

struct entry_info *entry_info_of_input(struct arena *arena, const struct symbol_map *symbol_map,
                                       const struct input *input)
{
    struct naming naming = {.arena = arena};
    index_vec entries = {0};
    for (uint32_t i = input->call_count; i--;)
        VEC_PUSH(arena, &entries, input->calls[i].entry);
    for (uint32_t i = 0; i < input->variable_count; i++)
        VEC_PUSH(arena, &naming.symbols, input->objects[MAX_INPUT_OBJECTS + i].symbol);
    input_visit((struct input *)input, symbol_map, note_symbol, &naming);
    return entry_info_new(arena, symbol_map, &entries, &naming.symbols);
}

static bool passes_on(const struct shared_symbol *shared, enum user_depth depth)
{
    const struct symbol *symbol = shared_either(shared);
    return depth == ALL_USERS || symbol->kind != SYMBOL_FUNCTION || !symbol->is_defined ||
           (depth == USERS_UP_TO_EXPORTS && !shared->is_visible);
}

bool *symbol_map_find_users(struct arena *arena, const struct symbol_map *symbol_map, bool *is_user,
                            enum user_depth depth)
{
    index_vec pending = {0};
    for (uint32_t i = 0; i < symbol_map->symbols.count; i++)
        if (is_user[i] && passes_on(&symbol_map->symbols.items[i], depth))
            VEC_PUSH(arena, &pending, i);
    if (!pending.count)
        return is_user;
    index_vec *users = ARENA_NEW(arena, index_vec, symbol_map->symbols.count);
    for (uint32_t i = 0; i < symbol_map->symbols.count; i++) {
        const struct shared_symbol *shared = &symbol_map->symbols.items[i];
        for (enum side side = SIDE_SOURCE; side <= SIDE_TARGET && !is_user[i]; side++)
            for (uint32_t j = 0; shared->sides[side] && shared->sides[side]->function &&
                                 j < shared->sides[side]->function->references.count;
                 j++)
                VEC_PUSH(
                    arena,
                    &users[symbol_map
                               ->indexes[side][shared->sides[side]->function->references.items[j]->index]],
                    i);
    }
    while (pending.count) {
        const index_vec *next = &users[VEC_POP(&pending)];
        VEC_FOR_EACH(user, next) {
            if (!is_user[*user] && passes_on(&symbol_map->symbols.items[*user], depth))
                VEC_PUSH(arena, &pending, *user);
            is_user[*user] = true;
        }
    }
    return is_user;
}

uint32_t signature_slots(const struct signature *signature)
{
    return (uint32_t)MIN(argument_slots(signature), MAX_ENTRY_SLOTS + 1);
}

struct input *input_new(struct arena *arena, const struct symbol_map *symbol_map)
{
    uint32_t slots = 0;
    for (uint32_t i = 0; i < symbol_map->entries.count; i++)
        slots = MAX(slots, signature_slots(entry_signature(symbol_map, i)));
    struct input *input = arena_alloc_raw(arena, sizeof *input);
    memset(input, 0, offsetof(struct input, objects));
    input->arguments = arena_alloc_raw(arena, (size_t)MAX_INPUT_CALLS * slots * sizeof *input->arguments);
    return input;
}

void input_copy(struct input *to, const struct input *from)
{
    struct datum *arguments = to->arguments;
    memcpy(to, from, offsetof(struct input, objects) + from->object_count * sizeof *from->objects);
    to->arguments = arguments;
    memcpy(to->objects + MAX_INPUT_OBJECTS, from->objects + MAX_INPUT_OBJECTS,
           from->variable_count * sizeof *from->objects);
    memcpy(to->arguments, from->arguments, from->argument_count * sizeof *from->arguments);
}

const struct input *input_pack(struct arena *arena, const struct input *input)
{
    uint32_t objects =
        input->variable_count ? MAX_INPUT_OBJECTS + input->variable_count : input->object_count;
    struct input *copy =
        arena_alloc_raw(arena, offsetof(struct input, objects) + objects * sizeof *input->objects);
    copy->arguments = arena_alloc_raw(arena, input->argument_count * sizeof *input->arguments);
    input_copy(copy, input);
    return copy;
}

void input_object_spell_out(struct input_object *object, const struct symbol_map *symbol_map)
{
    uint8_t bytes[MAX_CELLS * 8] = {0}, period = object->series.style ? 0 : object->cell_count;
    uint32_t needed = (object->size_bytes + 7) / 8,
             count = needed <= MAX_CELLS ? needed : MAX_CELLS - (period ? MAX_CELLS % period : 0);
    if (object->series.style)
        series_fill(object->series, bytes, 0, sizeof bytes, symbol_map->programs[SIDE_SOURCE]->is_big_endian);
    for (; object->cell_count < (uint8_t)count; object->cell_count++) {
        struct datum *cell = &object->cells[object->cell_count];
        *cell = period ? cell[-period] : (struct datum){0};
        if (!period)
            memcpy(&cell->bits, bytes + 8 * (size_t)object->cell_count, 8);
    }
}

void input_spell_out(struct input *input, const struct symbol_map *symbol_map)
{
    for (uint32_t i = 0; i < MAX_INPUT_OBJECTS + input->variable_count; i++)
        if (i < input->object_count || i >= MAX_INPUT_OBJECTS)
            input_object_spell_out(&input->objects[i], symbol_map);
}

struct datum *input_add_call(struct input *input, const struct symbol_map *symbol_map, uint32_t entry)
{
    uint32_t first = input->argument_count;
    input->calls[input->call_count++] = (struct input_call){.entry = entry, .first_argument = first};
    input->argument_count += signature_slots(entry_signature(symbol_map, entry));
    return memset(input->arguments + first, 0, (input->argument_count - first) * sizeof *input->arguments);
}

void input_visit(struct input *input, const struct symbol_map *symbol_map, datum_visitor *visit,
                 void *context)
{
    for (uint32_t call = 0; call < input->call_count; call++) {
        const struct signature *signature = entry_signature(symbol_map, input->calls[call].entry);
        struct datum *data = input->arguments + input->calls[call].first_argument;
        for (const struct argument *argument = signature->arguments;
             argument < signature->arguments + signature->count; data += argument++->shape->slots)
            for (uint32_t i = 0; i < argument->shape->leaf_count; i++)
                visit(context, data + argument->shape->leaves[i].slot, &argument->shape->leaves[i], argument);
    }
    for (uint32_t i = 0; i < MAX_INPUT_OBJECTS + input->variable_count; i++) {
        struct input_object *object = &input->objects[i];
        if (i >= input->object_count && i < MAX_INPUT_OBJECTS)
            continue;
        for (uint32_t cell = 0; cell < object->cell_count; cell++)
            visit(context, &object->cells[cell], NULL, NULL);
        for (uint32_t cell = 0; cell < object->placed_count; cell++)
            visit(context, &object->placed[cell].datum, NULL, NULL);
    }
}
