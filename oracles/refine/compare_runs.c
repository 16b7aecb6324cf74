#include "oracles/refine/compare_runs.h"

#include "oracles/interp/entry.h"

/* The target gets this much fuel before it is reported as never ending. */
enum { FULL_FUEL = 20 * 1000 * 1000, FULL_FUEL_FACTOR = 1000, RUN_OVERHEAD_FUEL = 200 };

struct setup run_pair_setup(const struct run_pair *pair, enum side side, const struct input *input,
                            int64_t fuel)
{
    return (struct setup){.symbol_map = pair->entry_info->symbol_map,
                          .side = side,
                          .is_source = side == SIDE_SOURCE,
                          .has_world = true,
                          .explains = pair->explains,
                          .checks_annotations = pair->checks_annotations,
                          .relaxations = pair->relaxations,
                          .failing_allocations = side == SIDE_SOURCE ? pair->failing_allocations : 0,
                          .input = input,
                          .exposed = &pair->entry_info->exposed,
                          .fuel = fuel,
                          .cycle_jumps = pair->cycle_jumps,
                          .source_trace = side == SIDE_TARGET ? pair->source->trace : NULL,
                          .observer = fuel < FULL_FUEL ? pair->observer : NULL,
                          .entry_observer = pair->entry_observer,
                          .observer_context = pair->observer_context};
}

static void count_work(struct run_pair *pair, const struct setup *setup, uint64_t steps)
{
    pair->work +=
        steps * (setup->observer ? 4 : 1) + RUN_OVERHEAD_FUEL + setup->symbol_map->symbols.count / 4;
}

static enum target_end run_target(struct run_pair *pair, const struct input *input, int64_t fuel)
{
    struct setup setup = run_pair_setup(pair, SIDE_TARGET, input, fuel);
    pair->target_runner->run(pair->target_runner, &setup, &pair->target);
    if (pair->target_runner->place_symbols)
        pair->target.coverage = pair->source->coverage;
    count_work(pair, &setup, pair->target.steps);
    return pair->target.end;
}

static enum run_outcome run_source_as_planned(struct run_pair *pair, const struct input *input)
{
    struct setup setup = run_pair_setup(pair, SIDE_SOURCE, input, pair->fuel);
    enum stop stop = machine_run(pair->source, &setup, call_entries, NULL);
    count_work(pair, &setup, (uint64_t)(setup.fuel - MAX(pair->source->fuel, 0)));
    pair->reason = pair->source->stopped_at.why;
    if (!pair->unenforced)
        pair->unenforced = pair->source->unenforced;
    return stop == STOP_UNDEFINED     ? SOURCE_UNDEFINED
           : stop == STOP_OUT_OF_FUEL ? SOURCE_OUT_OF_FUEL
           : stop == STOP_UNMODELLED  ? SOURCE_STOPPED
                                      : RUNS_AGREE;
}

enum run_outcome run_source(struct run_pair *pair, const struct input *input)
{
    pair->source->choices.planned = 0;
    return run_source_as_planned(pair, input);
}

static enum run_outcome set_aside(struct run_pair *pair, const char *reason)
{
    pair->reason = arena_printf(&pair->source->arena, "a difference was set aside: %s", reason);
    return DIFFERENCE_SET_ASIDE;
}

/*
 * Rerunning the target with full fuel is slow, and needless if the target matches another way of the source.
 * So all ways are first tried with short fuel, where running out counts as a difference.
 */
enum target_fuel { FUEL_SHORT, FUEL_SHORT_EXHAUSTED, FUEL_FULL };

static enum run_outcome check_target(struct run_pair *pair, const struct input *input,
                                     enum target_fuel *amount)
{
    const struct target_run *target = &pair->target;
    int64_t used = pair->fuel - pair->source->fuel;
    bool is_endless = pair->source->stop == STOP_DIVERGED;
    enum target_end end = run_target(pair, input, 8 * used + 4096);
    if (end == TARGET_OUT_OF_FUEL && !(is_endless && target->has_matched_all) && used <= FULL_FUEL / 10) {
        if (*amount != FUEL_FULL) {
            *amount = FUEL_SHORT_EXHAUSTED;
            return RUNS_DIFFER;
        }
        end = run_target(pair, input, MAX(FULL_FUEL_FACTOR * used, FULL_FUEL));
        if (end == TARGET_OUT_OF_FUEL && !target->has_matched_all && target->is_looping)
            return RUNS_DIFFER;
    }
    if (end == TARGET_MATCHED || end == TARGET_DIFFERED)
        return end == TARGET_MATCHED ? RUNS_AGREE : RUNS_DIFFER;
    pair->reason = target->reason;
    return end == TARGET_OUT_OF_FUEL && is_endless && target->has_matched_all ? SOURCE_STOPPED
                                                                              : DIFFERENCE_SET_ASIDE;
}

static enum run_outcome check_target_unless_weakened(struct run_pair *pair, const struct input *input,
                                                     enum target_fuel *amount)
{
    enum run_outcome outcome = check_target(pair, input, amount);
    if (outcome == RUNS_DIFFER && pair->source->is_unjudged)
        return SOURCE_UNDEFINED;
    enum unmodelled what = pair->source->weakened_by ? pair->source->weakened_by : pair->target.weakened_by;
    return outcome == RUNS_DIFFER && what ? set_aside(pair, unmodelled_reason(what)) : outcome;
}

/* How far the target matched the source. Reaching the next event with wrong contents ranks above missing it,
 * and matching its values ranks higher still. */
static uint64_t progress(const struct target_run *target)
{
    enum difference kind = target->mismatch.kind;
    bool met_event =
        kind && kind != DIFFERENCE_CALL && kind != DIFFERENCE_TERMINATION && kind != DIFFERENCE_UNWIND;
    return 3 * (uint64_t)target->matched_events + (target->has_matched_values ? 2 : met_event);
}

static enum run_outcome try_all_ways(struct run_pair *pair, const struct input *input,
                                     enum target_fuel *amount)
{
    struct choices *choices = &pair->source->choices;
    pair->unenforced = NULL;
    enum run_outcome outcome = run_source(pair, input);
    uint32_t variants = 1;
    struct choices closest;
    uint64_t most_progress = 0;
    while (outcome == RUNS_AGREE &&
           (outcome = check_target_unless_weakened(pair, input, amount)) == RUNS_DIFFER) {
        if (choices->count > MAX_CHOICES)
            return set_aside(pair, unmodelled_reason(UNMODELLED_MANY_CHOICES));
        if (variants == 1 || progress(&pair->target) > most_progress) {
            most_progress = progress(&pair->target);
            closest = *choices;
        }
        if (!choices_advance(choices))
            break;
        if (++variants > pair->max_variants)
            return set_aside(pair, unmodelled_reason(UNMODELLED_MANY_CHOICES));
        outcome = run_source_as_planned(pair, input);
        if (outcome == SOURCE_OUT_OF_FUEL || outcome == SOURCE_STOPPED)
            return set_aside(pair, pair->reason);
    }
    if (outcome != RUNS_DIFFER || variants == 1)
        return outcome;
    /* Report the way of the source that the target comes closest to. */
    *choices = closest;
    if (run_source_as_planned(pair, input) == RUNS_AGREE)
        check_target(pair, input, amount);
    return outcome;
}

/* The source's allocations may always fail. Most code is undefined if they do, which would hide every fault
 * in it, so such a way counts only where the target matches it. */
static bool matches_failed_allocation(struct run_pair *pair, const struct input *input, uint32_t allocations)
{
    bool matches = false;
    for (unsigned failing = 1; failing < 1u << allocations && !matches; failing++) {
        pair->failing_allocations = (uint8_t)failing;
        matches = try_all_ways(pair, input, &(enum target_fuel){FUEL_SHORT}) == RUNS_AGREE;
    }
    pair->failing_allocations = 0;
    return matches;
}

static enum run_outcome compare_with_allocations(struct run_pair *pair, const struct input *input)
{
    enum target_fuel amount = FUEL_SHORT;
    enum run_outcome outcome = try_all_ways(pair, input, &amount);
    uint32_t allocations = pair->source->fallible_allocations;
    if (outcome != RUNS_DIFFER || (amount == FUEL_SHORT && !allocations))
        return outcome;
    return matches_failed_allocation(pair, input, allocations)
               ? RUNS_AGREE
               : try_all_ways(pair, input, &(enum target_fuel){FUEL_FULL});
}

/* Annotations are slow to enforce. A share of the inputs does it, and any other where the runs differ. */
enum run_outcome compare_runs(struct run_pair *pair, const struct input *input)
{
    pair->checks_annotations = input->world.seed % 4 == 0;
    enum run_outcome outcome = compare_with_allocations(pair, input);
    if (outcome < DIFFERENCE_SET_ASIDE || pair->checks_annotations || !pair->source->program->has_annotations)
        return outcome;
    pair->checks_annotations = true;
    return compare_with_allocations(pair, input);
}

bool ran_changed_code(const struct run_pair *pair)
{
    const struct symbol_map *map = pair->entry_info->symbol_map;
    VEC_FOR_EACH(function, &pair->target.coverage.entered_functions)
        if (!symbol_map_find(map, SIDE_TARGET, (*function)->symbol)->sides[SIDE_SOURCE])
            return true;
    VEC_FOR_EACH(index, &pair->entry_info->changed) {
        const struct symbol *symbol = map->symbols.items[*index].sides[SIDE_SOURCE];
        if (symbol && (symbol->kind == SYMBOL_FUNCTION && symbol->is_defined
                           ? pair->source->pools[symbol->function->index].was_used
                           : pair->source->symbols[*index] != NULL))
            return true;
    }
    return !pair->entry_info->changed.count;
}
