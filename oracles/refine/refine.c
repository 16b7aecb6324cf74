/*
 * The search. Each entry point that reaches changed code gets a share of a budget that is counted in fuel,
 * never in time. Its inputs are all that there are if they are few; otherwise they are invented, repaired
 * where they did not fit the code, and varied where they led somewhere new.
 */
#include "oracles/refine/refine.h"

#include "oracles/interp/watch.h"
#include "oracles/refine/changes.h"
#include "oracles/refine/explain.h"
#include "oracles/refine/inputs/feedback.h"
#include "oracles/refine/witness.h"

enum {
    MAX_REPAIRS = 6,
    MAX_COMPANIONS = 3,
    MAX_LESSER_FAULTS = 6, /* ones with a label, and for each entry ones that prove nothing */
    MAX_OBSERVED_WORK = 20000,
    FUEL_STEP = 32,
    BRIEF_FUEL = 256,
    MAX_REASONS = 8
};

static const char UNREACHED_REASON[] = "no defined run reaches the changed code";

struct budget {
    uint32_t least_runs, runs, enough_compared; /* for each entry */
    uint32_t exhaustive_bits, variants, cycle_jumps;
    uint32_t runs_beyond_numbers; /* for an entry whose numbers are enumerated: poison, undef and choices */
    uint64_t work, work_per_op;   /* for all entries together */
    uint64_t least_share;         /* of that work, for each entry; with 0, not every entry need run */
    int64_t fuel, raised_fuel,
        program_fuel; /* for a run: at first; if none ends; and that for a large program */
};

static const struct budget budgets[] = {
    [EFFORT_QUICK] = {.least_runs = 3,
                      .runs = 12,
                      .enough_compared = 5,
                      .exhaustive_bits = 3,
                      .runs_beyond_numbers = 3,
                      .variants = 16,
                      .cycle_jumps = 8,
                      .work = 40000,
                      .work_per_op = 20,
                      .fuel = 10000,
                      .raised_fuel = 10000,
                      .program_fuel = 20000000},
    [EFFORT_MODERATE] = {.least_runs = 16,
                         .runs = 256,
                         .enough_compared = UINT32_MAX,
                         .exhaustive_bits = 8,
                         .runs_beyond_numbers = 16,
                         .variants = 64,
                         .cycle_jumps = 600,
                         .work = 800000,
                         .work_per_op = 100,
                         .fuel = 20000,
                         .raised_fuel = 640000,
                         .program_fuel = 20000000},
    [EFFORT_THOROUGH] = {.least_runs = 24,
                         .runs = 20000,
                         .enough_compared = UINT32_MAX,
                         .exhaustive_bits = 16,
                         .runs_beyond_numbers = 2000,
                         .variants = 256,
                         .cycle_jumps = 600,
                         .work = 8000000,
                         .work_per_op = 400,
                         .least_share = 200000,
                         .fuel = 20000,
                         .raised_fuel = 2000000,
                         .program_fuel = 4000000000},
};

struct refiner {
    struct arena arena;
    struct machine *source;
    struct target_runner *interpreter;
    struct feedback feedback;
};

struct search {
    struct refiner *refiner;
    const struct symbol_map *symbol_map;
    const struct refine_options *options;
    const struct budget *budget;
    struct refinement *result;
    struct run_pair pair;
    struct input_generator generator;
    struct input *fault; /* scratch for simplifying one */
    struct changes *changes;
    uint32_t runs, lesser_faults, ignored_faults, unchanged_runs;
    uint32_t unproven_faults; /* of this entry */
    const char *last_stop;    /* NULL, or why a run of this entry stopped */
    bool is_done, has_diverged;
    bool is_pairwise; /* each entry is a pair of functions that stands alone */
    bool is_cut_short;
    struct {
        const char *text;
        uint32_t count;
    } reasons[MAX_REASONS];
};

const struct program *refine_lower(struct arena *arena, LLVMModuleRef module,
                                   const struct refine_options *options)
{
    return (options->effort == EFFORT_THOROUGH ? program_lower_tracking_blocks : program_lower)(arena,
                                                                                                module);
}

struct refiner *refiner_new(void)
{
    struct refiner *refiner = g_new0(struct refiner, 1);
    refiner->source = machine_new();
    refiner->interpreter = interpreter_runner_new();
    return refiner;
}

void refiner_free(struct refiner *refiner)
{
    machine_free(refiner->source);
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

/* Returns a lasting copy of the text, or NULL if there are too many. */
static const char *note_reason(struct search *search, const char *text)
{
    for (int i = 0; i < MAX_REASONS; i++) {
        if (!search->reasons[i].text)
            search->reasons[i].text = arena_strndup(&search->refiner->arena, text, strlen(text));
        if (g_str_equal(search->reasons[i].text, text)) {
            search->reasons[i].count++;
            return search->reasons[i].text;
        }
    }
    return NULL;
}

/* Every module refines itself, so such a difference is the interpreter's and says nothing about the target.
 */
static bool source_differs_from_itself(const struct search *search, struct run_pair pair)
{
    struct entry_info entry_info = *pair.entry_info;
    entry_info.symbol_map = symbol_map_mirror(&search->refiner->arena, search->symbol_map);
    pair.entry_info = &entry_info;
    pair.target_runner = search->refiner->interpreter;
    return !search->options->tests_interpreter && compare_runs(&pair, search->fault) == RUNS_DIFFER;
}

/* Runs the search's input once more, since simplifying has left other runs in the machines. */
static void note_fault(struct search *search, struct run_pair pair, const char *set_aside)
{
    enum run_outcome outcome = compare_runs(&pair, search->generator.input);
    if (set_aside) {
        outcome = DIFFERENCE_SET_ASIDE;
        pair.reason = set_aside;
        search->unproven_faults++;
    }
    changes_note_run(search->changes, &pair, outcome);
    search->result->runs_compared += !set_aside;
    search->pair.work = pair.work;
    search->pair.target = pair.target;
}

/* A fault that passed no unenforced annotation is better than one that did, and then one without a label. */
static unsigned rank(const struct counterexample *example)
{
    return (example->unenforced ? 0 : 2) + !example->labels;
}

/* A fault without a label, and without an annotation that is not enforced, is worth looking a little further
 * for. */
static void take_fault(struct search *search)
{
    struct run_pair pair = search->pair;
    struct refinement *result = search->result;
    pair.observer = NULL;
    input_copy(search->fault, search->generator.input);
    simplify_input(&pair, &search->refiner->arena, search->fault);
    unsigned labels = find_labels(&pair, search->fault);
    /* A plainer input is no gain if it shows only a fault that users ignore. */
    if (labels && !find_labels(&pair, search->generator.input)) {
        input_copy(search->fault, search->generator.input);
        labels = 0;
    }
    if (!labels)
        drop_labelled_faults(&pair, &search->refiner->arena, search->fault);
    const char *set_aside = NULL;
    if (source_differs_from_itself(search, pair)) {
        set_aside = "the interpreter cannot match the input with itself";
    } else if (labels & search->options->ignored_labels) {
        search->ignored_faults++;
    } else {
        struct counterexample example;
        explain_fault(&pair, search->fault, labels, &example);
        if (example.unenforced)
            set_aside = arena_printf(&search->refiner->arena, UNENFORCED_REASON, example.unenforced);
        bool is_final = example.unenforced ? search->options->effort < EFFORT_THOROUGH && !labels : !labels;
        search->is_done = is_final || search->options->effort == EFFORT_QUICK ||
                          (!example.unenforced && ++search->lesser_faults == MAX_LESSER_FAULTS);
        if (result->outcome != REFINE_VIOLATED || rank(&example) > rank(&result->counterexample)) {
            counterexample_clear(&result->counterexample);
            result->counterexample = example;
        } else {
            counterexample_clear(&example);
        }
        result->outcome = REFINE_VIOLATED;
    }
    pair.entry_info = search->pair.entry_info;
    note_fault(search, pair, set_aside);
}

/* Faults that the user ignores do not end the search. After a few, they are not worth simplifying. */
static bool skip_ignored_fault(struct search *search)
{
    struct run_pair pair = search->pair;
    pair.observer = NULL;
    if (search->ignored_faults < MAX_LESSER_FAULTS ||
        !(find_labels(&pair, search->generator.input) & search->options->ignored_labels))
        return false;
    note_fault(search, pair, NULL);
    return true;
}

/* A run is proved endless only when its fuel is spent, so a few of them would use up the budget. Where there
 * are such runs, each input first gets little fuel, which settles most. */
static enum run_outcome run_with_little_fuel_first(struct search *search)
{
    struct run_pair *pair = &search->pair;
    if (search->has_diverged) {
        int64_t fuel = pair->fuel;
        pair->fuel = BRIEF_FUEL;
        enum run_outcome outcome = compare_runs(pair, search->generator.input);
        pair->fuel = fuel;
        if (outcome == RUNS_AGREE || outcome == SOURCE_UNDEFINED)
            return outcome;
    }
    enum run_outcome outcome = compare_runs(pair, search->generator.input);
    search->has_diverged |= pair->source->stop == STOP_DIVERGED;
    return outcome;
}

static enum run_outcome run_once(struct search *search)
{
    struct run_pair *pair = &search->pair;
    struct feedback *feedback = &search->refiner->feedback;
    uint64_t work = pair->work;
    feedback_begin_run(feedback);
    enum run_outcome outcome = run_with_little_fuel_first(search);
    search->runs++;
    if (pair->observer)
        feedback_end_run(feedback, &search->refiner->arena, search->symbol_map, search->generator.input);
    if (search->options->effort > EFFORT_QUICK)
        pair->observer =
            pair->work - work < (pair->observer ? 4 : 1) * MAX_OBSERVED_WORK ? feedback_observe : NULL;
    if (outcome != RUNS_DIFFER)
        changes_note_run(search->changes, pair, outcome);
    if (outcome == RUNS_DIFFER && !skip_ignored_fault(search))
        take_fault(search);
    else if (outcome == RUNS_AGREE)
        ++*(ran_changed_code(pair) ? &search->result->runs_compared : &search->unchanged_runs);
    else if (outcome == SOURCE_OUT_OF_FUEL || outcome == SOURCE_STOPPED)
        search->last_stop = note_reason(search, pair->reason);
    return outcome;
}

/* A run that shows nothing may still do so with more memory, or up to an external call that never returns. */
static enum run_outcome try_input(struct search *search)
{
    struct input *input = search->generator.input;
    const struct hints *hints = &search->pair.source->hints;
    enum run_outcome outcome = run_once(search);
    for (int repairs = search->options->effort == EFFORT_QUICK ? MAX_REPAIRS / 3 : MAX_REPAIRS;
         repairs && (outcome == SOURCE_UNDEFINED || outcome == SOURCE_STOPPED); repairs--) {
        if (search->pair.source->stop <= STOP_DIVERGED || !repair_input(&search->generator, hints))
            break;
        outcome = run_once(search);
    }
    if (outcome != RUNS_AGREE && outcome != RUNS_DIFFER && hints->last_haltable_call &&
        !input->world.halting_call) {
        input->world.halting_call = hints->last_haltable_call;
        run_once(search);
    }
    return outcome;
}

static void next_input(struct search *search, uint32_t number, uint32_t bits)
{
    struct input_generator *generator = &search->generator;
    const struct feedback *feedback = &search->refiner->feedback;
    generator->is_ordinary = !number || random_one_in(&generator->random, 4);
    if (bits <= search->budget->exhaustive_bits && number % 4 != 3 && number - number / 4 < 1u << bits) {
        /* An odd multiplier visits every number, but not the dull ones first. */
        generate_numbered_input(generator, (uint64_t)(number - number / 4) * 0x9e3779b1);
    } else if (feedback->kept_count && number >= 8 && !random_one_in(&generator->random, 3)) {
        const struct kept_input *kept =
            &feedback->kept[random_one_in(&generator->random, 3)
                                ? feedback->newest
                                : random_below(&generator->random, feedback->kept_count)];
        input_copy(generator->input, kept->input);
        vary_input(generator, kept->comparisons, kept->comparison_count);
    } else {
        generate_input(generator);
    }
}

static uint32_t run_limit(const struct search *search, uint32_t bits)
{
    if (bits > search->budget->exhaustive_bits)
        return search->budget->runs;
    bool depends_on_more = search->pair.target.has_picked || search->pair.entry_info->traits != WORLD_PACKED;
    return bits || depends_on_more                   ? (4u << bits) / 3 + search->budget->runs_beyond_numbers
           : search->options->effort == EFFORT_QUICK ? 1
                                                     : 8;
}

static void search_entry(struct search *search, const struct entry_info *entry_info, uint64_t work)
{
    const struct budget *budget = search->budget;
    struct run_pair *pair = &search->pair;
    bool is_program =
        entry_info->entries.count &&
        g_str_equal(search->symbol_map->entries.items[entry_info->entries.items[0]].name, "main");
    int64_t most_fuel = is_program ? budget->program_fuel : budget->raised_fuel;
    uint32_t bits = entry_info_input_bits(entry_info), compared = search->result->runs_compared;
    uint64_t start = pair->work;
    pair->entry_info = search->generator.entry_info = entry_info;
    pair->fuel = budget->fuel + (int64_t)entry_info->op_count;
    pair->observer = NULL;
    feedback_reset(&search->refiner->feedback);
    search->runs = 0;
    search->has_diverged = false;
    search->unproven_faults = 0;
    search->last_stop = NULL;
    for (uint32_t number = 0; !search->is_done && (!number || number < run_limit(search, bits)); number++) {
        bool has_compared = search->result->runs_compared > compared;
        if (search->result->runs_compared - compared >= budget->enough_compared ||
            search->unproven_faults >= MAX_LESSER_FAULTS)
            break;
        if (number &&
            pair->work - start >
                (search->runs < budget->least_runs && (!has_compared || !is_program) ? 4 * work : work))
            break;
        next_input(search, number, bits);
        while (try_input(search) == SOURCE_OUT_OF_FUEL && search->result->runs_compared == compared &&
               pair->fuel < most_fuel && (is_program || !bits || number == 8)) {
            pair->fuel = MIN(pair->fuel * FUEL_STEP, most_fuel);
            pair->observer = NULL;
        }
    }
    changes_note_searched(search->changes, entry_info,
                          search->last_stop && search->result->runs_compared == compared ? search->last_stop
                                                                                         : UNREACHED_REASON);
}

static bool is_changed(const struct shared_symbol *shared)
{
    return shared->is_changed;
}

/* For each shared symbol, whether it is or refers to, at any distance, one for which `test` holds. */
static const bool *find_users(const struct search *search, bool (*test)(const struct shared_symbol *shared))
{
    const struct symbol_map *symbol_map = search->symbol_map;
    bool *flags = ARENA_NEW(&search->refiner->arena, bool, symbol_map->symbols.count);
    for (uint32_t i = 0; i < symbol_map->symbols.count; i++)
        flags[i] = test(&symbol_map->symbols.items[i]);
    return symbol_map_find_users(&search->refiner->arena, symbol_map, flags, ALL_USERS);
}

static uint32_t entry_symbol(const struct symbol_map *symbol_map, uint32_t entry, enum side side)
{
    return symbol_map->indexes[side][symbol_map->entries.items[entry].sides[side]->symbol->index];
}

/* The entries for which `flags` holds on either side, or with NULL all that can be called. */
static index_vec select_entries(struct search *search, const bool *flags)
{
    const struct symbol_map *symbol_map = search->symbol_map;
    index_vec entries = {0};
    for (uint32_t i = 0; i < symbol_map->entries.count; i++)
        if (signature_slots(entry_signature(symbol_map, i)) > MAX_ENTRY_SLOTS)
            changes_note_searched(search->changes, &(struct entry_info){.entries = {.items = &i, .count = 1}},
                                  unmodelled_reason(UNMODELLED_LARGE_SIGNATURE));
        else if (!flags || flags[entry_symbol(symbol_map, i, SIDE_SOURCE)] ||
                 flags[entry_symbol(symbol_map, i, SIDE_TARGET)])
            VEC_PUSH(&search->refiner->arena, &entries, i);
    return entries;
}

/* Variables that differ may be read by other modules, even if no code here does. */
static index_vec changed_variables(struct search *search)
{
    index_vec variables = {0};
    for (uint32_t i = 0; i < search->symbol_map->symbols.count; i++) {
        const struct shared_symbol *shared = &search->symbol_map->symbols.items[i];
        if (shared->is_changed && shared->is_visible && shared->sides[SIDE_SOURCE] &&
            shared->sides[SIDE_TARGET] && shared_either(shared)->kind == SYMBOL_VARIABLE)
            VEC_PUSH(&search->refiner->arena, &variables, i);
    }
    return variables;
}

static void try_first_input(struct search *search)
{
    struct witness witness = {.input = search->generator.input, .is_lenient = true};
    witness_parse(&witness, search->symbol_map, search->options->first_input, NULL);
    if (!witness.input->call_count)
        return;
    search->pair.entry_info = search->generator.entry_info =
        entry_info_of_input(&search->refiner->arena, search->symbol_map, witness.input);
    search->pair.fuel =
        search->budget->program_fuel /
        (g_str_equal(search->symbol_map->entries.items[witness.input->calls[0].entry].name, "main") ? 1
                                                                                                    : 100);
    run_once(search);
    search->is_done |=
        search->result->outcome == REFINE_VIOLATED &&
        (!search->result->counterexample.unenforced || search->options->effort < EFFORT_THOROUGH);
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
    search_entry(search, entry_info, 0);
}

static void search_entries(struct search *search)
{
    struct arena *arena = &search->refiner->arena;
    const struct symbol_map *symbol_map = search->symbol_map;
    index_vec variables = changed_variables(search),
              entries = select_entries(search, find_users(search, is_changed)), stateful = {0};
    if (variables.count || symbol_map->programs[SIDE_SOURCE]->constructors.count)
        search_initial_state(search, &variables);
    if (!entries.count)
        entries = select_entries(search, NULL);
    if (symbol_map->entries.count > 1 && !search->is_pairwise)
        stateful = select_entries(search, find_users(search, is_private_state));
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

static struct search search_begin(struct refiner *refiner, const struct symbol_map *symbol_map,
                                  bool is_pairwise, const struct refine_options *options,
                                  struct refinement *result)
{
    const struct budget *budget = &budgets[options->effort];
    *result = (struct refinement){0};
    for (int i = 0; options->effort > EFFORT_QUICK && i < MAX_KEPT_INPUTS; i++)
        refiner->feedback.kept[i].input = NULL;
    refiner->feedback.random.state = options->seed;
    return (struct search){
        .refiner = refiner,
        .symbol_map = symbol_map,
        .options = options,
        .budget = budget,
        .result = result,
        .changes = (is_pairwise ? changes_of_entries : changes_of_modules)(&refiner->arena, symbol_map),
        .is_pairwise = is_pairwise,
        .fault = input_new(&refiner->arena, symbol_map),
        .pair = {.source = refiner->source,
                 .target_runner = refiner->interpreter,
                 .fuel = budget->fuel,
                 .max_variants = budget->variants,
                 .cycle_jumps = budget->cycle_jumps,
                 .observer_context = &refiner->feedback},
        .generator = {.random = {options->seed},
                      .uses_undef =
                          options->effort > EFFORT_QUICK && !(options->ignored_labels & LABEL_UNDEF),
                      .input = input_new(&refiner->arena, symbol_map)}};
}

static void refine(struct refiner *refiner, const struct symbol_map *symbol_map, bool is_pairwise,
                   const struct refine_options *options, struct refinement *result)
{
    struct search search = search_begin(refiner, symbol_map, is_pairwise, options, result);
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
    refine(refiner, symbol_map_new(&refiner->arena, source, target), false, options, result);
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

/* Leaves the input of a defined run in the search. */
static bool find_defined_run(struct search *search)
{
    enum { TRIES = 12 };
    index_vec entries = select_entries(search, NULL);
    for (uint32_t i = 0, first = random_below(&search->generator.random, entries.count);
         entries.count && i < TRIES; i++) {
        index_vec called = {.items = &entries.items[(first + i) % entries.count], .count = 1};
        search->pair.entry_info = search->generator.entry_info =
            entry_info_new(&search->refiner->arena, search->symbol_map, &called, NULL);
        search->pair.fuel = search->budget->fuel + 1000 * (int64_t)search->pair.entry_info->op_count;
        search->generator.is_ordinary = i % 2;
        generate_input(&search->generator);
        for (int repairs = 0; repairs < MAX_REPAIRS; repairs++) {
            if (run_source(&search->pair, search->generator.input) == RUNS_AGREE)
                return true;
            if (!repair_input(&search->generator, &search->pair.source->hints))
                break;
        }
    }
    return false;
}

struct watching {
    scalar_watcher *see;
    void *context;
};

static void pass_scalar(struct machine *m, LLVMValueRef origin, const struct shape *shape,
                        const struct slot *value)
{
    const struct watching *watching = m->setup.observer_context;
    if (shape && shape->is_scalar && shape->slots == 1)
        watching->see(watching->context, origin, value->bits, !(value->tag & TAG_STATE));
}

static void watch_scalars(struct machine *m, const struct frame *frame, const struct op *op,
                          const struct op *next)
{
    watch_step(m, frame, op, next, pass_scalar);
}

bool refine_watch_defined_run(struct refiner *refiner, const struct program *program, uint64_t seed,
                              scalar_watcher *see, void *context)
{
    struct refinement unused;
    struct refine_options options = {.effort = EFFORT_QUICK, .seed = seed};
    arena_reset(&refiner->arena);
    struct search search =
        search_begin(refiner, symbol_map_new(&refiner->arena, program, program), false, &options, &unused);
    bool is_found = find_defined_run(&search);
    search.pair.observer = watch_scalars;
    search.pair.observer_context = &(struct watching){see, context};
    if (is_found && see)
        run_source(&search.pair, search.generator.input);
    return is_found;
}

bool refine_finds_defined_run(struct refiner *refiner, const struct program *program, uint64_t seed)
{
    return refine_watch_defined_run(refiner, program, seed, NULL, NULL);
}
