#include "oracles/refine/changes.h"

#define RETYPED_REASON "an entry point changed its type"

/* Why a function was not entered by a compared run. A later one says more. */
enum failure { NOT_SEARCHED, NOT_REACHED, UNDEFINED, STOPPED };

struct change {
    const struct function *sides[2]; /* the source's is NULL for a new function */
    uint32_t symbol;                 /* the shared one of the target's */
    bool was_entered[2];             /* by a compared run */
    enum failure failure;
    const char *reason;    /* for that failure */
    const char *set_aside; /* NULL, or why a difference was set aside */
};

struct block_state {
    bool is_compared;
    bool is_blocked;         /* a run stopped in it at what is not modelled for any input */
    const char *stop_reason; /* NULL, or why a run stopped in it */
};

struct changes {
    struct arena *arena;
    const struct symbol_map *symbol_map;
    VEC(struct change) list;
    uint32_t *numbers[2];          /* by function: 0, or one more than its place in the list */
    struct block_state *blocks[2]; /* by the program's numbers */
    const char *set_aside;         /* in a run that entered no changed function */
    uint32_t compared_blocks;
    bool has_unloaded; /* a compared run has gone through all destructors */
};

static struct changes *changes_new(struct arena *arena, const struct symbol_map *symbol_map)
{
    struct changes *changes = ARENA_NEW(arena, struct changes, 1);
    *changes = (struct changes){.arena = arena, .symbol_map = symbol_map};
    for (enum side side = SIDE_SOURCE; side <= SIDE_TARGET; side++) {
        changes->numbers[side] = ARENA_NEW(arena, uint32_t, symbol_map->programs[side]->functions.count);
        changes->blocks[side] = ARENA_NEW(arena, struct block_state, symbol_map->programs[side]->block_count);
    }
    return changes;
}

static void add_change(struct changes *changes, const struct function *source, const struct function *target)
{
    VEC_PUSH(changes->arena, &changes->list,
             (struct change){.sides = {source, target},
                             .symbol = changes->symbol_map->indexes[SIDE_TARGET][target->symbol->index]});
    changes->numbers[SIDE_TARGET][target->index] = changes->list.count;
    if (source && !changes->numbers[SIDE_SOURCE][source->index])
        changes->numbers[SIDE_SOURCE][source->index] = changes->list.count;
}

static struct change *change_of(const struct changes *changes, enum side side,
                                const struct function *function)
{
    uint32_t number = changes->numbers[side][function->index];
    return number ? &changes->list.items[number - 1] : NULL;
}

static const struct function *definition_of(const struct symbol *symbol)
{
    return symbol && symbol->kind == SYMBOL_FUNCTION && symbol->is_defined ? symbol->function : NULL;
}

/* For each shared symbol, whether the output has it and the input has nothing equal under its name. Symbols
 * without a name are never paired, so such a one is looked for by its contents. */
static bool *find_differing(struct arena *arena, const struct symbol_map *symbol_map)
{
    bool *differs = ARENA_NEW(arena, bool, symbol_map->symbols.count);
    struct map unnamed = {.arena = arena};
    for (uint32_t i = 0; i < symbol_map->symbols.count; i++) {
        const struct shared_symbol *shared = &symbol_map->symbols.items[i];
        const struct symbol *symbol = shared_either(shared);
        const void *contents = *symbol->name ? NULL : GSIZE_TO_POINTER(symbol_contents_hash(symbol) | 1);
        if (contents && shared->sides[SIDE_SOURCE])
            map_add(&unnamed, contents);
        else
            differs[i] = shared->is_changed && shared->sides[SIDE_TARGET] &&
                         !(contents && map_has(&unnamed, contents));
    }
    return differs;
}

struct changes *changes_of_modules(struct arena *arena, const struct symbol_map *symbol_map)
{
    struct changes *changes = changes_new(arena, symbol_map);
    const bool *is_changed =
        symbol_map_find_users(arena, symbol_map, find_differing(arena, symbol_map), USERS_OF_DATA);
    VEC_FOR_EACH(function, &symbol_map->programs[SIDE_TARGET]->functions) {
        if (!definition_of((*function)->symbol))
            continue;
        uint32_t index = symbol_map->indexes[SIDE_TARGET][(*function)->symbol->index];
        if (is_changed[index])
            add_change(changes, definition_of(symbol_map->symbols.items[index].sides[SIDE_SOURCE]),
                       *function);
    }
    for (uint32_t i = 0; i < symbol_map->entries.count; i++) {
        const struct function *const *sides = symbol_map->entries.items[i].sides;
        if (is_redirected(symbol_map, i) && !change_of(changes, SIDE_TARGET, sides[SIDE_TARGET]))
            add_change(changes, sides[SIDE_SOURCE], sides[SIDE_TARGET]);
    }
    return changes;
}

struct changes *changes_of_entries(struct arena *arena, const struct symbol_map *symbol_map)
{
    struct changes *changes = changes_new(arena, symbol_map);
    VEC_FOR_EACH(entry, &symbol_map->entries)
        add_change(changes, entry->sides[SIDE_SOURCE], entry->sides[SIDE_TARGET]);
    return changes;
}

void changes_keep_reachable(struct changes *changes)
{
    const struct symbol_map *symbol_map = changes->symbol_map;
    index_vec reached = {0};
    for (uint32_t i = 0; i < symbol_map->entries.count; i++)
        symbol_map_reach(changes->arena, symbol_map, entry_symbol(symbol_map, i, SIDE_TARGET), &reached);
    struct changes *kept = changes_new(changes->arena, symbol_map);
    VEC_FOR_EACH(change, &changes->list)
        if (symbol_map->symbols.items[change->symbol].is_reached)
            add_change(kept, change->sides[SIDE_SOURCE], change->sides[SIDE_TARGET]);
    VEC_FOR_EACH(index, &reached)
        symbol_map->symbols.items[*index].is_reached = false;
    *changes = *kept;
}

static const char *keep_text(const struct changes *changes, const char *text)
{
    return arena_strndup(changes->arena, text, strlen(text));
}

static void note_compared(struct changes *changes, enum side side, const struct run_coverage *coverage)
{
    VEC_FOR_EACH(function, &coverage->entered_functions) {
        struct change *change = change_of(changes, side, *function);
        if (change)
            change->was_entered[side] = true;
    }
    VEC_FOR_EACH(block, &coverage->passed_blocks) {
        changes->compared_blocks += !changes->blocks[side][*block].is_compared;
        changes->blocks[side][*block].is_compared = true;
    }
}

static void note_set_aside(struct changes *changes, const struct run_pair *pair)
{
    const struct run_coverage *coverages[] = {&pair->source->coverage, &pair->target.coverage};
    bool has_function = false;
    for (enum side side = SIDE_SOURCE; side <= SIDE_TARGET; side++)
        VEC_FOR_EACH(function, &coverages[side]->entered_functions) {
            struct change *change = change_of(changes, side, *function);
            has_function |= change != NULL;
            if (change && !change->set_aside)
                change->set_aside = keep_text(changes, pair->reason);
        }
    if (!has_function && !changes->set_aside && pair->entry_info->changed.count && ran_changed_code(pair))
        changes->set_aside = keep_text(changes, pair->reason);
}

static void note_failure(struct changes *changes, struct change *change, enum failure failure,
                         const char *reason)
{
    if (!change || failure <= change->failure)
        return;
    change->failure = failure;
    change->reason = keep_text(changes, reason);
}

/* Each call that was running has stopped in one of its blocks. */
static void note_stopped_blocks(struct changes *changes, const struct machine *m, const char *reason)
{
    const struct op *op = m->op;
    for (const struct frame *frame = m->frame; frame; op = frame->call, frame = frame->caller) {
        const struct function *function = frame->function;
        if (!function->blocks)
            continue;
        uint32_t end = function->prologue ? function->prologue : function->op_count;
        bool is_known = (uintptr_t)op - (uintptr_t)function->ops < end * sizeof *op;
        struct block_state *block =
            &changes->blocks[SIDE_SOURCE][function->first_block +
                                          (is_known ? function->block_of_op[op - function->ops] : 0)];
        if (!block->stop_reason || m->is_blocked > block->is_blocked)
            block->stop_reason = keep_text(changes, reason);
        block->is_blocked |= m->is_blocked;
    }
}

void changes_note_run(struct changes *changes, const struct run_pair *pair, enum run_outcome outcome)
{
    const struct machine *source = pair->source;
    if (outcome == RUNS_AGREE || outcome == RUNS_DIFFER) {
        note_compared(changes, SIDE_SOURCE, &source->coverage);
        note_compared(changes, SIDE_TARGET, &pair->target.coverage);
        changes->has_unloaded |= source->has_unloaded;
    } else if (outcome == DIFFERENCE_SET_ASIDE) {
        note_set_aside(changes, pair);
    } else {
        bool is_undefined = outcome == SOURCE_UNDEFINED;
        VEC_FOR_EACH(function, &source->coverage.entered_functions)
            note_failure(changes, change_of(changes, SIDE_SOURCE, *function),
                         is_undefined ? UNDEFINED : STOPPED,
                         is_undefined ? "every run of the changed code is undefined" : pair->reason);
        if (!is_undefined && source->program->tracks_blocks)
            note_stopped_blocks(changes, source, pair->reason);
    }
}

static void note_unreached(struct changes *changes, const struct symbol *symbol, const char *reason)
{
    if (definition_of(symbol))
        note_failure(changes, change_of(changes, SIDE_TARGET, symbol->function), NOT_REACHED, reason);
}

void changes_note_searched(struct changes *changes, const struct entry_info *entry_info, const char *reason)
{
    const struct symbol_map *symbol_map = changes->symbol_map;
    VEC_FOR_EACH(entry, &entry_info->entries)
        note_unreached(changes, symbol_map->entries.items[*entry].sides[SIDE_TARGET]->symbol, reason);
    VEC_FOR_EACH(index, &entry_info->changed)
        note_unreached(changes, symbol_map->symbols.items[*index].sides[SIDE_TARGET], reason);
}

bool changes_block_is_compared(const struct changes *changes, enum side side, uint32_t block)
{
    return changes->blocks[side][block].is_compared;
}

bool changes_block_is_lacking(const struct changes *changes, enum side side, const struct function *function,
                              uint32_t block)
{
    return change_of(changes, side, function) && !changes_block_is_compared(changes, side, block);
}

uint32_t changes_count_compared_blocks(const struct changes *changes)
{
    return changes->compared_blocks;
}

bool *changes_find_unentered(const struct changes *changes)
{
    bool *is_unentered = ARENA_NEW(changes->arena, bool, changes->symbol_map->symbols.count);
    VEC_FOR_EACH(change, &changes->list)
        is_unentered[change->symbol] = change->failure != STOPPED && !change->was_entered[SIDE_SOURCE] &&
                                       !change->was_entered[SIDE_TARGET] && !change->set_aside;
    return is_unentered;
}

/* For each block of one side, whether the other side has fewer like it. Any of those may be the new one. */
static bool *find_changed_blocks(struct arena *arena, const struct function *function,
                                 const struct function *other)
{
    bool *is_changed = ARENA_NEW(arena, bool, function->block_count);
    struct map surplus = {.arena = arena};
    for (uint32_t i = 0; i < function->block_count; i++)
        map_insert(&surplus, GSIZE_TO_POINTER(function->blocks[i].fingerprint | 1))->number++;
    for (uint32_t i = 0; other && i < other->block_count; i++) {
        struct map_entry *like = map_find(&surplus, GSIZE_TO_POINTER(other->blocks[i].fingerprint | 1));
        if (like && like->number)
            like->number--;
    }
    for (uint32_t i = 0; i < function->block_count; i++)
        is_changed[i] = map_find(&surplus, GSIZE_TO_POINTER(function->blocks[i].fingerprint | 1))->number;
    return is_changed;
}

/* A function can differ though all its blocks look alike: in its attributes, in what it refers to, or in how
 * its blocks are joined. Then any of them may behave differently. */
static void diff_blocks(struct arena *arena, const struct change *change, bool *is_changed[2])
{
    bool has_any = false;
    for (enum side side = SIDE_SOURCE; side <= SIDE_TARGET; side++) {
        is_changed[side] = change->sides[side]
                               ? find_changed_blocks(arena, change->sides[side], change->sides[!side])
                               : NULL;
        for (uint32_t i = 0; is_changed[side] && i < change->sides[side]->block_count; i++)
            has_any |= is_changed[side][i];
    }
    for (enum side side = SIDE_SOURCE; side <= SIDE_TARGET && !has_any; side++)
        for (uint32_t i = 0; is_changed[side] && i < change->sides[side]->block_count; i++)
            is_changed[side][i] = true;
}

bool *changes_find_incomplete(const struct changes *changes, struct arena *arena)
{
    bool *is_incomplete = ARENA_NEW(arena, bool, changes->symbol_map->symbols.count);
    VEC_FOR_EACH(change, &changes->list) {
        bool *is_changed[2];
        diff_blocks(arena, change, is_changed);
        for (enum side side = SIDE_SOURCE; side <= SIDE_TARGET; side++)
            for (uint32_t i = 0; is_changed[side] && i < change->sides[side]->block_count; i++)
                is_incomplete[change->symbol] |=
                    is_changed[side][i] &&
                    !changes_block_is_compared(changes, side, change->sides[side]->first_block + i);
    }
    return is_incomplete;
}

/* Gives each block that can be reached from one with a mark that same mark, unless it has one. */
static void spread_marks(struct arena *arena, const struct function *function, const char **marks)
{
    index_vec pending = {0};
    for (uint32_t i = 0; i < function->block_count; i++)
        if (marks[i])
            VEC_PUSH(arena, &pending, i);
    while (pending.count) {
        uint32_t number = VEC_POP(&pending);
        const struct basic_block *block = &function->blocks[number];
        for (const uint32_t *next = block->successors; next < block->successors + block->successor_count;
             next++)
            if (!marks[*next]) {
                marks[*next] = marks[number];
                VEC_PUSH(arena, &pending, *next);
            }
    }
}

/*
 * NULL, or what keeps a changed block from being compared. Code that is not modelled does so if it lies on
 * one path with that block: it may feed the block, or use its result. So does a block in which all runs have
 * stopped. A block in which only some have stopped does so if no changed block at all was compared.
 */
static const char *find_obstacle(struct arena *arena, const struct function *function,
                                 const struct block_state *states, const bool *is_changed)
{
    uint32_t count = function->block_count;
    bool has_compared = false;
    const char **unmodelled = ARENA_NEW(arena, const char *, count),
               **stops = ARENA_NEW(arena, const char *, count),
               **after_change = ARENA_NEW(arena, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        bool stops_all = states[i].stop_reason && (states[i].is_blocked || !states[i].is_compared);
        unmodelled[i] = stops_all ? states[i].stop_reason : function->blocks[i].stop_reason;
        if (!unmodelled[i] && !states[i].is_compared)
            unmodelled[i] = function->blocks[i].opaque_reason;
        stops[i] = states[i].stop_reason;
        has_compared |= is_changed[i] && states[i].is_compared;
        after_change[i] = is_changed[i] ? "" : NULL;
    }
    spread_marks(arena, function, after_change);
    for (uint32_t i = 0; i < count; i++)
        if (unmodelled[i] && after_change[i])
            return unmodelled[i];
    spread_marks(arena, function, unmodelled);
    spread_marks(arena, function, stops);
    for (uint32_t i = 0; i < count; i++)
        if (is_changed[i] && (unmodelled[i] || (stops[i] && !has_compared)))
            return unmodelled[i] ? unmodelled[i] : stops[i];
    return NULL;
}

/* Counts the function's blocks. Returns NULL, or what keeps some of them from being compared. */
static const char *summarize_blocks(const struct changes *changes, const struct change *change,
                                    struct compared_code *code)
{
    const struct function *target = change->sides[SIDE_TARGET];
    if (!target->blocks)
        return target->stop_reason          ? target->stop_reason
               : change->sides[SIDE_SOURCE] ? change->sides[SIDE_SOURCE]->stop_reason
                                            : NULL;
    bool *is_changed[2];
    diff_blocks(changes->arena, change, is_changed);
    for (uint32_t i = 0; i < target->block_count; i++) {
        code->changed_blocks += is_changed[SIDE_TARGET][i];
        code->compared_blocks += is_changed[SIDE_TARGET][i] && !target->blocks[i].stop_reason &&
                                 changes->blocks[SIDE_TARGET][target->first_block + i].is_compared;
    }
    const char *obstacle = NULL;
    for (enum side side = SIDE_SOURCE; side <= SIDE_TARGET && !obstacle; side++)
        if (change->sides[side])
            obstacle =
                find_obstacle(changes->arena, change->sides[side],
                              changes->blocks[side] + change->sides[side]->first_block, is_changed[side]);
    return obstacle;
}

/* For each shared symbol, whether an entry or a constructor leads to it on that side. */
static bool *find_reachable(const struct changes *changes, enum side side)
{
    const struct symbol_map *symbol_map = changes->symbol_map;
    bool *is_reachable = ARENA_NEW(changes->arena, bool, symbol_map->symbols.count);
    VEC(const struct symbol *) pending = {0};
    VEC_FOR_EACH(symbol, &symbol_map->programs[side]->symbols)
        if ((*symbol)->is_visible && (*symbol)->kind == SYMBOL_VARIABLE)
            VEC_PUSH(changes->arena, &pending, *symbol);
    VEC_FOR_EACH(entry, &symbol_map->programs[side]->entries)
        VEC_PUSH(changes->arena, &pending, entry->function->symbol);
    VEC_FOR_EACH(constructor, &symbol_map->programs[side]->constructors)
        VEC_PUSH(changes->arena, &pending, constructor->function->symbol);
    VEC_FOR_EACH(destructor, &symbol_map->programs[side]->destructors)
        VEC_PUSH(changes->arena, &pending, destructor->function->symbol);
    while (pending.count) {
        const struct symbol *symbol = VEC_POP(&pending);
        bool *flag = &is_reachable[symbol_map->indexes[side][symbol->index]];
        for (uint32_t i = 0; !*flag && symbol->function && i < symbol->function->references.count; i++)
            VEC_PUSH(changes->arena, &pending, symbol->function->references.items[i]);
        *flag = true;
    }
    return is_reachable;
}

static const char *find_unobserved_change(const struct changes *changes)
{
    const struct symbol_map *symbol_map = changes->symbol_map;
    const struct program *source = symbol_map->programs[SIDE_SOURCE],
                         *target = symbol_map->programs[SIDE_TARGET];
    for (uint32_t i = 0; i < source->unobserved.count; i++)
        if (source->unobserved.items[i].hash != target->unobserved.items[i].hash)
            return unmodelled_reason(source->unobserved.items[i].what);
    return changes->has_unloaded ||
                   structors_are_alike(symbol_map, &source->destructors, &target->destructors)
               ? NULL
               : "no compared run went through the changed list of destructors";
}

/* NULL if a compared run has entered it. `*is_used` is filled on first need. */
static const char *why_not_entered(const struct changes *changes, const struct change *change,
                                   const char *unsearched, const bool **is_used)
{
    if (change->was_entered[SIDE_TARGET])
        return NULL;
    if (!*is_used)
        *is_used = find_reachable(changes, SIDE_TARGET);
    /* The output no longer calls it, so what it did is now its callers' work, and that was compared. */
    if (change->was_entered[SIDE_SOURCE] && !(*is_used)[change->symbol])
        return NULL;
    return change->failure > NOT_REACHED ? change->reason
           : !(*is_used)[change->symbol] ? "no exported function leads to the changed code"
           : change->failure             ? change->reason
                                         : unsearched;
}

struct shortfall changes_summarize(const struct changes *changes, const char *unsearched,
                                   const struct compared_code *left_out, struct compared_code *code)
{
    const char *set_aside = changes->set_aside, *hidden = find_unobserved_change(changes), *lacking = NULL;
    const bool *is_used = NULL;
    struct map listed = {.arena = changes->arena};
    *code = (struct compared_code){0};
    for (uint32_t i = 0; left_out && i < left_out->uncompared_count; i++) {
        compared_code_leave_out(code, left_out->uncompared[i].function, left_out->uncompared[i].reason);
        map_add(&listed, name_key(left_out->uncompared[i].function));
        hidden = hidden ? hidden : left_out->uncompared[i].reason;
    }
    VEC_FOR_EACH(name, &changes->symbol_map->retyped_entries)
        if (map_add(&listed, name_key(*name))) {
            compared_code_leave_out(code, *name, RETYPED_REASON);
            hidden = hidden ? hidden : RETYPED_REASON;
        }
    VEC_FOR_EACH(change, &changes->list) {
        if (listed.count && map_has(&listed, name_key(change->sides[SIDE_TARGET]->symbol->name)))
            continue;
        const char *obstacle = summarize_blocks(changes, change, code),
                   *unentered = why_not_entered(changes, change, unsearched, &is_used),
                   *reason = change->set_aside ? change->set_aside
                             : obstacle        ? obstacle
                                               : unentered;
        if (reason)
            compared_code_leave_out(code, change->sides[SIDE_TARGET]->symbol->name, reason);
        code->compared_functions += !reason;
        set_aside = set_aside ? set_aside : change->set_aside;
        hidden = hidden ? hidden : obstacle;
        lacking = lacking ? lacking : unentered;
    }
    code->changed_functions = code->compared_functions + code->uncompared_count;
    return (struct shortfall){.reason = set_aside ? set_aside
                                        : hidden  ? hidden
                                                  : lacking,
                              .is_hidden = set_aside || hidden};
}
