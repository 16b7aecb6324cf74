/* Shares the search among the entry points that lead to changed code, and concludes from what it has shown.
 */
#include "oracles/refine/refine.h"

#include "oracles/refine/search.h"

enum { MAX_COMPANIONS = 3 };

const struct program *refine_lower(struct arena *arena, LLVMModuleRef module,
                                   const struct refine_options *options)
{
    return program_lower_with(arena, module,
                              (struct lower_options){.vscale = options->vscale,
                                                     .llvm_version = options->llvm_version,
                                                     .tracks_blocks = options->effort == EFFORT_THOROUGH});
}

struct refiner *refiner_new(void)
{
    struct refiner *refiner = g_new0(struct refiner, 1);
    refiner->source = machine_new();
    refiner->followed = machine_new();
    refiner->interpreter = interpreter_runner_new();
    return refiner;
}

void refiner_free(struct refiner *refiner)
{
    machine_free(refiner->source);
    machine_free(refiner->followed);
    refiner->interpreter->free(refiner->interpreter);
    arena_free(&refiner->arena);
    g_free(refiner);
}

void refinement_clear(struct refinement *result)
{
    g_free(result->reason);
    compared_code_clear(&result->code);
    counterexample_clear(&result->counterexample);
    *result = (struct refinement){0};
}

static bool is_changed(const struct shared_symbol *shared)
{
    return shared->is_changed;
}

static bool is_changed_variable(const struct shared_symbol *shared)
{
    return shared->is_changed && shared_either(shared)->kind == SYMBOL_VARIABLE;
}

/* For each shared symbol, whether it is or refers to, at any distance, one for which `test` holds. */
static const bool *find_users(const struct search *search, bool (*test)(const struct shared_symbol *shared),
                              enum user_depth depth)
{
    const struct symbol_map *symbol_map = search->symbol_map;
    bool *flags = ARENA_NEW(&search->refiner->arena, bool, symbol_map->symbols.count);
    for (uint32_t i = 0; i < symbol_map->symbols.count; i++)
        flags[i] = test(&symbol_map->symbols.items[i]);
    return symbol_map_find_users(&search->refiner->arena, symbol_map, flags, depth);
}

/* Other modules may read a variable that differs, or points to one that does, even if no code here does. */
static index_vec changed_variables(struct search *search)
{
    index_vec variables = {0};
    const bool *leads_to_change = find_users(search, is_changed_variable, USERS_OF_DATA);
    for (uint32_t i = 0; i < search->symbol_map->symbols.count; i++) {
        const struct shared_symbol *shared = &search->symbol_map->symbols.items[i];
        if (leads_to_change[i] && shared->is_visible && shared->sides[SIDE_SOURCE] &&
            shared->sides[SIDE_TARGET] && shared_either(shared)->kind == SYMBOL_VARIABLE)
            VEC_PUSH(&search->refiner->arena, &variables, i);
    }
    return variables;
}

/*
 * Gives each of the entries its share of `total`. A thorough search leaves none out, unless merely finding
 * what they reach has taken several times that total: in a long chain of calls, this grows with the square of
 * the module.
 */
static void search_each(struct search *search, const index_vec *entries, const index_vec *stateful,
                        uint64_t total)
{
    struct arena *arena = &search->refiner->arena;
    const struct symbol_map *symbol_map = search->symbol_map;
    uint64_t surveyed = 0;
    for (uint32_t i = 0, first = random_below(&search->generator.random, entries->count);
         i < entries->count && !search->is_done; i++) {
        if ((search->budget->least_share ? surveyed : search->pair.work) / 8 >= total) {
            search->is_cut_short = true;
            return;
        }
        /* Half of the time is left for the directed search, and one share for the solver. */
        int64_t now_us = search->deadline_us ? g_get_monotonic_time() : 0;
        search->entry_deadline_us = now_us + (search->deadline_us - now_us) / (2 * entries->count - i + 1);
        if (search->options->progress)
            *search->options->progress = (struct search_progress){i, entries->count};
        index_vec called = {0};
        VEC_PUSH(arena, &called,
                 entries->items[((search->budget->least_share ? 0 : first) + i) % entries->count]);
        const struct entry_info *entry_info = entry_info_new(arena, symbol_map, &called, NULL);
        for (uint32_t j = 0, start = random_below(&search->generator.random, stateful->count);
             entry_info->remembers && j < MIN(stateful->count, MAX_COMPANIONS); j++)
            VEC_PUSH(arena, &called, stateful->items[(start + j) % stateful->count]);
        search->pair.work += entry_info->op_count;
        surveyed += entry_info->op_count;
        search_entry(search, called.count > 1 ? entry_info_new(arena, symbol_map, &called, NULL) : entry_info,
                     search->is_pairwise
                         ? search->budget->work + entry_info->op_count * search->budget->work_per_op
                         : MAX(total / entries->count, search->budget->least_share));
    }
}

/* One run without any call. The caller sets no variable that has an initializer, or that would not show. */
static void search_initial_state(struct search *search, const index_vec *variables)
{
    struct entry_info *entry_info =
        entry_info_new(&search->refiner->arena, search->symbol_map, &(index_vec){0}, variables);
    uint32_t kept = 0;
    VEC_FOR_EACH(index, &entry_info->settable)
        if (!shared_either(&search->symbol_map->symbols.items[*index])->is_defined)
            entry_info->settable.items[kept++] = *index;
    entry_info->settable.count = kept;
    search->entry_deadline_us = 1;
    search_entry(search, entry_info, 0);
}

static void search_entries(struct search *search)
{
    struct arena *arena = &search->refiner->arena;
    const struct symbol_map *symbol_map = search->symbol_map;
    index_vec variables = changed_variables(search),
              entries = select_entries(search, find_users(search, is_changed, ALL_USERS)), stateful = {0};
    if (!search->options->entry_names && (variables.count || symbol_map->runs_destructors ||
                                          symbol_map->programs[SIDE_SOURCE]->constructors.count ||
                                          symbol_map->programs[SIDE_TARGET]->constructors.count))
        search_initial_state(search, &variables);
    if (!entries.count)
        entries = select_entries(search, NULL);
    if (symbol_map->entries.count > 1 && !search->is_pairwise)
        stateful = select_entries(search, find_users(search, is_private_state, ALL_USERS));
    uint64_t total = search->budget->work;
    VEC_FOR_EACH(function, &symbol_map->programs[SIDE_SOURCE]->functions)
        total += (*function)->op_count * search->budget->work_per_op;
    search_each(search, &entries, &stateful, total);
    /* An internal function runs only through its callers, so they get its share. */
    if (search->budget->least_share && !search->is_done && !search->is_cut_short && !search->is_pairwise &&
        entries.count > 1) {
        entries =
            select_entries(search, symbol_map_find_users(arena, symbol_map,
                                                         changes_find_unentered(search->changes), ALL_USERS));
        search_each(search, &entries, &stateful, total);
    }
    if (search->budget->directed_work_per_op && !search->is_done && !search->is_cut_short) {
        entries = select_entries(
            search, symbol_map_find_users(arena, symbol_map, changes_find_incomplete(search->changes, arena),
                                          ALL_USERS));
        search_directed(search, &entries);
    }
}

static const char *why_nothing_was_compared(const struct search *search)
{
    int most = 0;
    for (int i = 1; i < MAX_REASONS; i++)
        most = search->reasons[i].count > search->reasons[most].count ? i : most;
    return search->reasons[most].text ? search->reasons[most].text
           : search->unchanged_runs   ? UNREACHED_REASON
           : search->runs             ? "every run of the input is undefined"
                                      : NULL;
}

static void conclude(struct search *search)
{
    struct refinement *result = search->result;
    result->steps = search->pair.work;
    struct shortfall shortfall = changes_summarize(search->changes,
                                                   search->is_done        ? "the search ended at a fault"
                                                   : search->is_cut_short ? "the search's budget ran out"
                                                                          : UNREACHED_REASON,
                                                   search->options->left_out, &result->code);
    result->is_checked = result->outcome == REFINE_VIOLATED ||
                         (result->runs_compared && !shortfall.is_hidden &&
                          (result->code.compared_functions || !result->code.changed_functions));
    if (result->outcome == REFINE_VIOLATED)
        return;
    const char *reason =
        result->runs_compared || shortfall.is_hidden ? NULL : why_nothing_was_compared(search);
    if (!reason)
        reason = shortfall.reason;
    if (!reason && !result->runs_compared)
        reason = "no function can be called from outside";
    result->outcome = reason ? REFINE_INCONCLUSIVE : REFINE_AGREES;
    result->reason = reason ? g_utf8_make_valid(reason, -1) : NULL;
}

static void keep_named_entries(struct arena *arena, struct symbol_map *symbol_map, const char *const *names)
{
    struct map wanted = {.arena = arena};
    for (; *names; names++)
        map_add(&wanted, name_key(*names));
    uint32_t kept = 0;
    VEC_FOR_EACH(entry, &symbol_map->entries)
        if (map_has(&wanted, name_key(entry->name)))
            symbol_map->entries.items[kept++] = *entry;
    symbol_map->entries.count = kept;
}

static void refine(struct refiner *refiner, struct symbol_map *symbol_map, bool is_pairwise,
                   const struct refine_options *options, struct refinement *result)
{
    if (options->entry_names)
        keep_named_entries(&refiner->arena, symbol_map, options->entry_names);
    struct search search = search_begin(refiner, symbol_map, is_pairwise, options, result);
    if (options->entry_names && !is_pairwise)
        changes_keep_reachable(search.changes);
    if (options->first_input)
        try_first_input(&search);
    if (!search.is_done)
        search_entries(&search);
    conclude(&search);
}

void refine_modules(struct refiner *refiner, const struct program *source, const struct program *target,
                    const struct refine_options *options, struct refinement *result)
{
    arena_reset(&refiner->arena);
    struct symbol_map *symbol_map = symbol_map_new(&refiner->arena, source, target);
    symbol_map->runs_destructors &= !options->runner;
    if (options->runner)
        options->runner->place_symbols(options->runner, &refiner->arena, symbol_map);
    refine(refiner, symbol_map, false, options, result);
}

void refine_functions(struct refiner *refiner, const struct program *program,
                      const struct function_pair *pairs, uint32_t count, const struct refine_options *options,
                      struct refinement *result)
{
    arena_reset(&refiner->arena);
    struct symbol_map *symbol_map = symbol_map_new(&refiner->arena, program, program);
    symbol_map->entries.count = 0;
    for (const struct function_pair *pair = pairs; pair < pairs + count; pair++)
        VEC_PUSH(&refiner->arena, &symbol_map->entries,
                 (struct shared_entry){.name = pair->source,
                                       .sides = {program_find_symbol(program, pair->source)->function,
                                                 program_find_symbol(program, pair->target)->function}});
    refine(refiner, symbol_map, true, options, result);
}
