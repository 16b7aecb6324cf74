/*
 * The directed search, for changed blocks that sampling has not reached. It starts from inputs that are all
 * zeros, and builds whatever the code asks for: an object where it follows a pointer, a range where it
 * compares two, a signature where it checks one. goals.h says in which order.
 */
#include "oracles/refine/search.h"

#include "oracles/refine/directed/flips.h"
#include "oracles/refine/directed/goals.h"
#include "oracles/refine/directed/repairs.h"

enum {
    LEAST_FUEL = 8000,
    MOST_FUEL = 2000000,
    LEAST_WORK = 2000000,
    MOST_WORK = 800000000,
    SEED_ROUNDS = 4,
    WEIGHINGS = 32, /* of the entries, in the span of the patience */
    RUNS_OF_FLIP = 10,
    REPAIRS_OF_RUN = 10,
    REPAIRS_OF_OPERATION = 3,
    BACKGROUNDS = 3, /* other data for each input that has compared a new block */
};

struct directed_search {
    struct search *search;
    struct goals goals;
    struct tracker tracker;
    struct entry_goals *entry; /* of the input at hand */
    struct input *spares[2];
    uint64_t end_work, patience, last_progress, next_weighing;
    struct decision watched; /* as the first run of a try made it */
};

static bool is_over(const struct directed_search *d)
{
    const struct search *search = d->search;
    if (search->is_done || search->unproven_faults >= MAX_LESSER_FAULTS)
        return true;
    return search->deadline_us ? is_past(search->deadline_us)
                               : search->pair.work > MIN(d->end_work, d->last_progress + d->patience);
}

static struct draft draft_of(const struct directed_search *d)
{
    return (struct draft){d->search->generator.input, d->search->symbol_map};
}

/* Zeros lead through the code, but show few faults. */
static void try_backgrounds(struct directed_search *d)
{
    struct search *search = d->search;
    input_copy(d->spares[0], search->generator.input);
    search->pair.observer = NULL;
    for (int i = 0; i < BACKGROUNDS && !search->is_done; i++) {
        vary_backgrounds(&search->generator);
        compare_and_note(search);
        input_copy(search->generator.input, d->spares[0]);
    }
}

static enum run_outcome run_tracked(struct directed_search *d)
{
    struct search *search = d->search;
    struct run_pair *pair = &search->pair;
    uint32_t blocks = changes_count_compared_blocks(search->changes);
    uint64_t work = pair->work;
    tracker_reset(&d->tracker);
    pair->observer = tracker_observe;
    search->has_diverged = false;
    enum run_outcome outcome = compare_and_note(search);
    d->entry->idle_work += pair->work - work;
    if (outcome == RUNS_DIFFER)
        return outcome;
    goals_note_run(&d->goals,
                   (struct kept_run){d->entry, search->generator.input, pair->work - work,
                                     pair->fuel - pair->source->fuel},
                   &d->tracker, outcome);
    if (changes_count_compared_blocks(search->changes) > blocks) {
        d->last_progress = pair->work;
        d->entry->idle_work /= 2;
        try_backgrounds(d);
    }
    return outcome;
}

static bool find_decision(struct directed_search *d, uint64_t key)
{
    for (enum side side = SIDE_SOURCE; side <= SIDE_TARGET; side++)
        VEC_FOR_EACH(decision, &d->tracker.sides[side].decisions)
            if (decision->key == key) {
                d->watched = *decision;
                return true;
            }
    return false;
}

/* Runs the draft, and repairs it for as long as that gets the source further. */
static const struct decision *run_and_repair(void *context, uint64_t key)
{
    struct directed_search *d = context;
    struct search *search = d->search;
    const struct machine *source = search->pair.source;
    const struct op *stuck_at = NULL;
    bool is_found = false;
    for (int repairs = 0, repeats = 0; !is_over(d); repairs++) {
        enum run_outcome outcome = run_tracked(d);
        is_found = is_found || find_decision(d, key);
        if ((outcome != SOURCE_UNDEFINED && outcome != SOURCE_STOPPED) || source->stop <= STOP_DIVERGED)
            break;
        repeats = source->op == stuck_at ? repeats + 1 : 0;
        stuck_at = source->op;
        if (repairs < REPAIRS_OF_RUN && repeats < REPAIRS_OF_OPERATION &&
            repair_tracked_input(draft_of(d), source, &d->tracker.sides[SIDE_SOURCE],
                                 &search->generator.random))
            continue;
        if (!source->hints.last_haltable_call || search->generator.input->world.halting_call)
            break;
        search->generator.input->world.halting_call = source->hints.last_haltable_call;
        search->pair.observer = NULL;
        compare_and_note(search);
        break;
    }
    return is_found ? &d->watched : NULL;
}

static void fail_call(struct directed_search *d, const struct goal *goal)
{
    struct world *world = &d->search->generator.input->world;
    for (uint32_t granted = 0; granted < (goal->event ? 1 : 3); granted++) {
        input_copy(d->search->generator.input, goal->from->input);
        if (goal->event) {
            world->unwinding_call = goal->event;
        } else {
            world->traits |= WORLD_NO_MEMORY;
            world->seed = 1 + granted; /* modulo 3, it counts the allocations that succeed */
        }
        run_and_repair(d, 0);
    }
}

static void turn_to(struct directed_search *d, struct entry_goals *entry, int64_t fuel)
{
    d->entry = entry;
    d->search->pair.entry_info = d->search->generator.entry_info = entry->entry_info;
    d->search->pair.fuel = MIN(fuel + LEAST_FUEL, MOST_FUEL);
}

static void pursue(struct directed_search *d, const struct goal *goal)
{
    struct search *search = d->search;
    turn_to(d, goal->from->entry, goal->from->steps * (goal->kind == GOAL_MORE_FUEL ? 8 : 2));
    input_copy(search->generator.input, goal->from->input);
    if (goal->kind == GOAL_FAIL_CALL)
        fail_call(d, goal);
    else if (goal->kind == GOAL_MORE_FUEL)
        run_and_repair(d, 0);
    else
        flip_decision(&(struct flip){&goal->decision, draft_of(d), goal->from->input,
                                     &search->generator.random, run_and_repair, d, RUNS_OF_FLIP,
                                     goal->urgency == TO_NEW_CONTEXT ? NULL : &d->tracker.sides[goal->side],
                                     .spare = d->spares[1]});
}

static void run_seed(struct directed_search *d, struct entry_goals *entry, uint32_t round)
{
    struct input_generator *generator = &d->search->generator;
    turn_to(d, entry, 0);
    generator->is_ordinary = true;
    if (round > 1 || (round == 1 && !entry->entry_info->settable.count))
        generate_input(generator);
    else
        generate_blank_input(generator, round);
    generator->input->world.seed |= 1; /* see compare_runs */
    run_and_repair(d, 0);
}

static void pursue_goals(struct directed_search *d)
{
    for (uint32_t round = 1; d->goals.entries.count && !is_over(d);) {
        if (d->search->pair.work >= d->next_weighing) {
            goals_weigh_entries(&d->goals);
            d->next_weighing = d->search->pair.work + d->patience / WEIGHINGS;
        }
        const struct goal *goal = goals_take(&d->goals);
        if (goal) {
            pursue(d, goal);
            continue;
        }
        if (round % SEED_ROUNDS == 0)
            goals_forget_results(&d->goals);
        bool is_any_left = false;
        VEC_FOR_EACH(entry, &d->goals.entries) {
            is_any_left |= (*entry)->weight;
            if ((*entry)->weight)
                run_seed(d, *entry, round % SEED_ROUNDS);
        }
        if (!is_any_left)
            return;
        round++;
    }
}

void search_directed(struct search *search, const index_vec *entries)
{
    struct run_pair *pair = &search->pair;
    struct arena *arena = &search->refiner->arena;
    uint64_t work = 0;
    VEC_FOR_EACH(function, &search->symbol_map->programs[SIDE_TARGET]->functions)
        work += (*function)->op_count * search->budget->directed_work_per_op;
    work = CLAMP(work, LEAST_WORK, MOST_WORK);
    struct directed_search *d = &(struct directed_search){
        .search = search,
        .spares = {input_new(arena, search->symbol_map), input_new(arena, search->symbol_map)},
        .end_work = pair->work + work,
        .patience = work / 3,
        .last_progress = pair->work};
    goals_init(&d->goals, search->changes, search->options->seed);
    pair->entry_observer = tracker_enter;
    pair->observer_context = &d->tracker;
    pair->cycle_jumps = 0; /* few of these inputs loop for ever, and many for long */
    search->unproven_faults = 0;
    for (uint32_t i = 0; i < entries->count && !is_over(d); i++) {
        const struct entry_info *entry_info = entry_info_new(
            arena, search->symbol_map, &(index_vec){.items = &entries->items[i], .count = 1}, NULL);
        pair->work += entry_info->op_count;
        run_seed(d, goals_add_entry(&d->goals, entry_info), 0);
    }
    pursue_goals(d);
    pair->observer = NULL;
    tracker_clear(&d->tracker);
    goals_clear(&d->goals);
}
