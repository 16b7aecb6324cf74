#include "oracles/refine/compare_runs.h"

#include "oracles/interp/entry.h"
#include "oracles/interp/trace/describe.h"

/* A target that has not ended is given this much before it is said never to end. */
enum { FULL_FUEL = 20 * 1000 * 1000, FULL_FUEL_FACTOR = 1000, RUN_OVERHEAD_FUEL = 200 };

static enum stop run_side(struct run_pair *pair, enum side side, const struct input *input, int64_t fuel)
{
    struct machine *m = pair->machines[side];
    const struct symbol_map *symbol_map = pair->entry_info->symbol_map;
    struct setup setup = {.symbol_map = symbol_map,
                          .side = side,
                          .is_source = side == SIDE_SOURCE,
                          .has_world = true,
                          .explains = pair->explains,
                          .relaxations = pair->relaxations,
                          .failing_allocations = side == SIDE_SOURCE ? pair->failing_allocations : 0,
                          .input = input,
                          .exposed = &pair->entry_info->exposed,
                          .fuel = fuel,
                          .cycle_jumps = pair->cycle_jumps,
                          .source_trace = side == SIDE_TARGET ? pair->machines[SIDE_SOURCE]->trace : NULL,
                          .observer = fuel < FULL_FUEL ? pair->observer : NULL,
                          .observer_context = pair->observer_context};
    enum stop stop = machine_run(m, &setup, call_entries, NULL);
    uint64_t used = (uint64_t)(fuel - MAX(m->fuel, 0));
    pair->work += used * (setup.observer ? 4 : 1) + RUN_OVERHEAD_FUEL + symbol_map->symbols.count / 4;
    return stop;
}

static enum run_outcome run_source_as_planned(struct run_pair *pair, const struct input *input)
{
    enum stop stop = run_side(pair, SIDE_SOURCE, input, pair->fuel);
    pair->reason = pair->machines[SIDE_SOURCE]->stopped_at.why;
    if (!pair->unenforced)
        pair->unenforced = pair->machines[SIDE_SOURCE]->unenforced;
    return stop == STOP_UNDEFINED     ? SOURCE_UNDEFINED
           : stop == STOP_OUT_OF_FUEL ? SOURCE_OUT_OF_FUEL
           : stop == STOP_UNMODELLED  ? SOURCE_STOPPED
                                      : RUNS_AGREE;
}

enum run_outcome run_source(struct run_pair *pair, const struct input *input)
{
    pair->machines[SIDE_SOURCE]->choices.planned = 0;
    return run_source_as_planned(pair, input);
}

static enum run_outcome set_aside(struct run_pair *pair, const char *reason)
{
    struct arena *arena = &pair->machines[SIDE_TARGET]->arena;
    pair->reason = arena_printf(arena, "a difference was set aside: %s", reason);
    return DIFFERENCE_SET_ASIDE;
}

static const struct event *next_event(const struct run_pair *pair)
{
    const struct trace *trace = pair->machines[SIDE_SOURCE]->trace;
    uint32_t done = pair->machines[SIDE_TARGET]->checker->events;
    return done < trace->events.count ? &trace->events.items[done] : NULL;
}

static enum run_outcome violated(struct run_pair *pair, const char *kind, const char *summary)
{
    struct machine *target = pair->machines[SIDE_TARGET];
    const struct trace *trace = pair->machines[SIDE_SOURCE]->trace;
    pair->mismatch = (struct mismatch){.kind = kind, .summary = summary};
    if (!pair->explains)
        return RUNS_DIFFER;
    /* An external call that has been matched may be what the target cannot bear. */
    bool is_in_call = target->stop == STOP_UNDEFINED && target->checker->is_in_event;
    pair->mismatch.before = describe_event(
        target, trace, is_in_call ? &trace->events.items[target->checker->events - 1] : next_event(pair));
    if (target->stop == STOP_UNDEFINED)
        pair->mismatch.after = describe_stop(target);
    else
        pair->mismatch.after =
            target->stop == STOP_DIVERGED
                ? "never ends"
                : arena_printf(&target->arena, "is still running after %" G_GINT64_FORMAT " steps",
                               target->setup.fuel);
    return RUNS_DIFFER;
}

/* Fuel also pays for large objects, which may use it up without any loop. */
static bool is_still_looping(const struct machine *m)
{
    return m->cycle.op || (m->op && m->op->action == DO_CALL && m->op->call->callee);
}

/* A patient run is dear, and moot if the source may also go a way that the target matches. So a hasty duel
 * takes a slow target for a violation, and notes that it has done so. */
enum target_fuel { FUEL_SHORT, FUEL_SHORT_EXHAUSTED, FUEL_FULL };

static enum run_outcome check_target(struct run_pair *pair, const struct input *input,
                                     enum target_fuel *amount)
{
    const struct machine *source = pair->machines[SIDE_SOURCE], *target = pair->machines[SIDE_TARGET];
    int64_t used = pair->fuel - source->fuel;
    enum stop stop = run_side(pair, SIDE_TARGET, input, 8 * used + 4096);
    bool has_all = !next_event(pair) && target->checker->output_bytes == source->trace->output.count;
    if (stop == STOP_OUT_OF_FUEL && !(source->stop == STOP_DIVERGED && has_all) && used <= FULL_FUEL / 10) {
        if (*amount != FUEL_FULL) {
            *amount = FUEL_SHORT_EXHAUSTED;
            pair->mismatch = (struct mismatch){.kind = "termination"};
            return RUNS_DIFFER;
        }
        stop = run_side(pair, SIDE_TARGET, input, MAX(FULL_FUEL_FACTOR * used, FULL_FUEL));
        has_all = !next_event(pair) && target->checker->output_bytes == source->trace->output.count;
        if (stop == STOP_OUT_OF_FUEL && !has_all && is_still_looping(target))
            return violated(pair, "termination", "it no longer ends");
    }
    switch (stop) {
    case STOP_FINISHED:
    case STOP_HALTED: return RUNS_AGREE;
    case STOP_DIVERGED: return has_all ? RUNS_AGREE : violated(pair, "termination", "it no longer ends");
    case STOP_UNDEFINED: return violated(pair, "ub", "the behaviour became undefined");
    case STOP_MISMATCH: pair->mismatch = target->checker->mismatch; return RUNS_DIFFER;
    default:
        pair->reason = target->stopped_at.why;
        return stop == STOP_OUT_OF_FUEL && source->stop == STOP_DIVERGED && has_all ? SOURCE_STOPPED
                                                                                    : DIFFERENCE_SET_ASIDE;
    }
}

static enum run_outcome check_target_unless_weakened(struct run_pair *pair, const struct input *input,
                                                     enum target_fuel *amount)
{
    enum run_outcome outcome = check_target(pair, input, amount);
    const struct machine *source = pair->machines[SIDE_SOURCE], *target = pair->machines[SIDE_TARGET];
    if (outcome == RUNS_DIFFER && source->is_unjudged)
        return SOURCE_UNDEFINED;
    enum unmodelled what = source->weakened_by ? source->weakened_by : target->weakened_by;
    return outcome == RUNS_DIFFER && what ? set_aside(pair, unmodelled_reason(what)) : outcome;
}

/* How far the target kept to the source. To meet an event, if with other contents, is further than to miss
 * it, and to match its values is further still. */
static uint64_t progress(const struct run_pair *pair)
{
    const char *kind = pair->mismatch.kind;
    bool met_event =
        kind && !g_strv_contains((const char *const[]){"call", "termination", "unwind", NULL}, kind);
    const struct trace_checker *checker = pair->machines[SIDE_TARGET]->checker;
    return 3 * (uint64_t)checker->events + (checker->has_matched_values ? 2 : met_event);
}

static enum run_outcome try_all_ways(struct run_pair *pair, const struct input *input,
                                     enum target_fuel *amount)
{
    struct choices *choices = &pair->machines[SIDE_SOURCE]->choices;
    pair->unenforced = NULL;
    enum run_outcome outcome = run_source(pair, input);
    uint32_t variants = 1;
    struct choices closest;
    uint64_t most_progress = 0;
    while (outcome == RUNS_AGREE &&
           (outcome = check_target_unless_weakened(pair, input, amount)) == RUNS_DIFFER) {
        if (choices->count > MAX_CHOICES)
            return set_aside(pair, unmodelled_reason(UNMODELLED_MANY_CHOICES));
        if (variants == 1 || progress(pair) > most_progress) {
            most_progress = progress(pair);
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
    /* The way that the target comes closest to is the one to tell of. */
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

enum run_outcome compare_runs(struct run_pair *pair, const struct input *input)
{
    enum target_fuel amount = FUEL_SHORT;
    enum run_outcome outcome = try_all_ways(pair, input, &amount);
    uint32_t allocations = pair->machines[SIDE_SOURCE]->fallible_allocations;
    if (outcome != RUNS_DIFFER || (amount == FUEL_SHORT && !allocations))
        return outcome;
    return matches_failed_allocation(pair, input, allocations)
               ? RUNS_AGREE
               : try_all_ways(pair, input, &(enum target_fuel){FUEL_FULL});
}

bool ran_changed_code(const struct run_pair *pair)
{
    const struct machine *source = pair->machines[SIDE_SOURCE], *target = pair->machines[SIDE_TARGET];
    VEC_FOR_EACH(index, &pair->entry_info->changed) {
        const struct shared_symbol *shared = &pair->entry_info->symbol_map->symbols.items[*index];
        const struct machine *m = shared->sides[SIDE_SOURCE] ? source : target;
        const struct symbol *symbol = shared_either(shared);
        if (symbol->kind == SYMBOL_FUNCTION && symbol->is_defined ? m->pools[symbol->function->index].was_used
                                                                  : m->symbols[*index] != NULL)
            return true;
    }
    return !pair->entry_info->changed.count;
}
