/*
 * The inputs of one entry point. Where there are few, all are tried. Otherwise they are generated, repaired
 * where they did not fit the code, and varied where they led somewhere new.
 */
#include "oracles/refine/search.h"

#include "oracles/refine/witness.h"

enum { MAX_OBSERVED_WORK = 20000, FUEL_STEP = 32, BRIEF_FUEL = 256, LONG_FUEL = 2000000 };
enum { OTHER_CONTENTS = 8, RUNS_PER_RARE_RUN = 4 };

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
                      .raised_fuel = 160000,
                      .program_fuel = 20000000,
                      .solver_work = 3000000},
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
                         .program_fuel = 20000000,
                         .solver_work = 6000000},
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
                         .long_runs = 4,
                         .fuel = 20000,
                         .raised_fuel = 2000000,
                         .program_fuel = 4000000000,
                         .solver_work = 40000000,
                         .solver_share = 1000000,
                         .directed_work_per_op = 40000},
};

/* A run of machine code costs as much as hundreds of interpreted ones, and compiling it a hundred more. */
static const struct budget *budget_for(struct arena *arena, const struct refine_options *options)
{
    if (!options->runner || options->effort == EFFORT_THOROUGH)
        return &budgets[options->effort];
    struct budget *budget = arena_copy(arena, &budgets[options->effort], sizeof *budget);
    budget->runs = options->effort == EFFORT_QUICK ? 16 : 32;
    budget->enough_compared = options->effort == EFFORT_QUICK ? 8 : 32;
    budget->exhaustive_bits = 3;
    budget->solver_work = 0;
    return budget;
}

struct search search_begin(struct refiner *refiner, const struct symbol_map *symbol_map, bool is_pairwise,
                           const struct refine_options *options, struct refinement *result)
{
    const struct budget *budget = budget_for(&refiner->arena, options);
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
        .deadline_us =
            options->seconds > 0 ? g_get_monotonic_time() + (int64_t)(options->seconds * G_USEC_PER_SEC) : 0,
        .fault = input_new(&refiner->arena, symbol_map),
        .pair = {.source = refiner->source,
                 .target_runner = options->runner ? options->runner : refiner->interpreter,
                 .fuel = budget->fuel,
                 .max_variants = budget->variants,
                 .cycle_jumps = budget->cycle_jumps,
                 .observer_context = &refiner->feedback},
        .generator = {.random = {options->seed},
                      .builds_records = options->effort > EFFORT_QUICK,
                      .excluded_traits = options->excluded_traits | (options->runner ? WORLD_HOSTED : 0),
                      .uses_undef =
                          options->effort > EFFORT_QUICK && !(options->ignored_labels & LABEL_UNDEF),
                      .input = input_new(&refiner->arena, symbol_map)}};
}

index_vec select_entries(struct search *search, const bool *flags)
{
    const struct symbol_map *symbol_map = search->symbol_map;
    index_vec entries = {0};
    for (uint32_t i = 0; i < symbol_map->entries.count; i++)
        if (signature_slots(entry_signature(symbol_map, i)) > MAX_ENTRY_SLOTS)
            changes_note_searched(search->changes, &(struct entry_info){.entries = {.items = &i, .count = 1}},
                                  unmodelled_reason(UNMODELLED_LARGE_SIGNATURE));
        else if (!flags || is_redirected(symbol_map, i) || flags[entry_symbol(symbol_map, i, SIDE_SOURCE)] ||
                 flags[entry_symbol(symbol_map, i, SIDE_TARGET)])
            VEC_PUSH(&search->refiner->arena, &entries, i);
    return entries;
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

enum run_outcome compare_and_note(struct search *search)
{
    struct run_pair *pair = &search->pair;
    if (pair->target_runner->fit_input)
        pair->target_runner->fit_input(pair->target_runner, search->generator.input);
    enum run_outcome outcome = run_with_little_fuel_first(search);
    search->runs++;
    /* The directed search begins with little fuel on purpose, so running out says nothing about the code. */
    if (outcome == SOURCE_OUT_OF_FUEL && pair->entry_observer)
        return outcome;
    if (outcome != RUNS_DIFFER)
        changes_note_run(search->changes, pair, outcome);
    if (outcome == RUNS_DIFFER)
        handle_difference(search);
    else if (outcome == RUNS_AGREE)
        ++*(ran_changed_code(pair) ? &search->result->runs_compared : &search->unchanged_runs);
    else if (outcome == SOURCE_OUT_OF_FUEL || outcome == SOURCE_STOPPED)
        search->last_stop = note_reason(search, pair->reason);
    return outcome;
}

static enum run_outcome run_once(struct search *search)
{
    struct run_pair *pair = &search->pair;
    struct feedback *feedback = &search->refiner->feedback;
    uint64_t work = pair->work;
    feedback_begin_run(feedback);
    enum run_outcome outcome = compare_and_note(search);
    if (pair->observer)
        feedback_end_run(feedback, &search->refiner->arena, search->symbol_map, search->generator.input);
    if (search->options->effort > EFFORT_QUICK)
        pair->observer =
            pair->work - work < (pair->observer ? 4 : 1) * MAX_OBSERVED_WORK ? feedback_observe : NULL;
    return outcome;
}

/* A run that shows nothing may still do so with more memory, or up to an external call or a volatile store
 * that never returns. */
enum run_outcome try_input(struct search *search)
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
    if (outcome == SOURCE_UNDEFINED && hints->last_haltable_store && !input->world.halting_store &&
        !search->options->runner) {
        input->world.halting_store = hints->last_haltable_store;
        run_once(search);
    } else if (outcome != RUNS_AGREE && outcome != RUNS_DIFFER && hints->last_haltable_call &&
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
        /* An odd multiplier visits every number, without starting with all the small ones. */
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

bool is_past(int64_t deadline_us)
{
    return deadline_us && g_get_monotonic_time() >= deadline_us;
}

static uint32_t run_limit(const struct search *search, uint32_t bits)
{
    if (bits > search->budget->exhaustive_bits)
        return search->deadline_us ? UINT32_MAX : search->budget->runs;
    bool depends_on_more = search->pair.target.has_picked || search->pair.entry_info->traits != WORLD_PACKED;
    return bits || depends_on_more                   ? (4u << bits) / 3 + search->budget->runs_beyond_numbers
           : search->options->effort == EFFORT_QUICK ? 1
                                                     : 8;
}

static void shorten_loops(void *context, struct datum *datum, const struct leaf *leaf,
                          const struct argument *argument G_GNUC_UNUSED)
{
    uint64_t *trip_count = context;
    if (leaf && leaf->kind == LEAF_INTEGER && datum->kind == DATUM_NUMBER && datum->bits > *trip_count)
        datum->bits = (*trip_count)++;
}

/* For an input that has run out of fuel: runs its loops just long enough to overflow a counter of 16 bits. */
static void try_long_loops(struct search *search)
{
    struct run_pair *pair = &search->pair;
    int64_t fuel = pair->fuel;
    uint64_t trip_count = (1 << 16) + 1;
    input_visit(search->generator.input, search->symbol_map, shorten_loops, &trip_count);
    if (trip_count == (1 << 16) + 1)
        return;
    uint64_t work = pair->work;
    pair->fuel = LONG_FUEL;
    pair->observer = NULL;
    compare_and_note(search);
    pair->fuel = fuel;
    pair->work = work;
    search->long_runs++;
}

/* Few samples are well-formed containers. One that is gets several sets of elements. */
static void try_other_contents(struct search *search)
{
    for (int i = 0; i < OTHER_CONTENTS && !search->is_done; i++) {
        vary_backgrounds(&search->generator);
        run_once(search);
    }
}

void search_entry(struct search *search, const struct entry_info *entry_info, uint64_t work)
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
        bool is_starved = search->runs < budget->least_runs && (!has_compared || !is_program);
        if (number && (search->deadline_us ? is_past(search->entry_deadline_us)
                                           : pair->work - start > (is_starved ? 4 * work : work)))
            break;
        next_input(search, number, bits);
        enum run_outcome outcome;
        while ((outcome = try_input(search)) == SOURCE_OUT_OF_FUEL &&
               search->result->runs_compared == compared && pair->fuel < most_fuel &&
               !is_past(search->deadline_us) &&
               (is_program || !bits || number == MIN(8, budget->least_runs - 1))) {
            pair->fuel = MIN(pair->fuel * FUEL_STEP, most_fuel);
            pair->observer = NULL;
        }
        if (outcome == SOURCE_OUT_OF_FUEL && search->long_runs < budget->long_runs && !is_program)
            try_long_loops(search);
        if (outcome == RUNS_AGREE && search->generator.builds_records &&
            search->generator.input->object_count > 1 &&
            (search->result->runs_compared - compared) * RUNS_PER_RARE_RUN < search->runs)
            try_other_contents(search);
    }
    if ((search->options->solves || search->options->effort == EFFORT_THOROUGH) &&
        bits > budget->exhaustive_bits && !search->is_done && !is_past(search->deadline_us))
        search_with_solver(search);
    changes_note_searched(search->changes, entry_info,
                          search->last_stop && search->result->runs_compared == compared ? search->last_stop
                                                                                         : UNREACHED_REASON);
}

void try_first_input(struct search *search)
{
    struct witness witness = {.input = search->generator.input, .is_lenient = true};
    witness_parse(&witness, search->symbol_map, search->options->first_input, NULL);
    witness.input->world.traits &= ~search->generator.excluded_traits;
    if (!witness.input->call_count)
        return;
    search->pair.entry_info = search->generator.entry_info =
        entry_info_of_input(&search->refiner->arena, search->symbol_map, witness.input);
    search->pair.fuel =
        search->budget->program_fuel /
        (g_str_equal(search->symbol_map->entries.items[witness.input->calls[0].entry].name, "main") ? 1
                                                                                                    : 100);
    if (search->options->effort > EFFORT_QUICK)
        search->pair.fuel = MAX(search->pair.fuel, LONG_FUEL);
    run_once(search);
    search->is_done |=
        search->result->outcome == REFINE_VIOLATED &&
        (!search->result->counterexample.unenforced || search->options->effort < EFFORT_THOROUGH);
}
