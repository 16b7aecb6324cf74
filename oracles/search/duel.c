#include "oracles/search/duel.h"

#include "oracles/interp/describe.h"
#include "oracles/interp/script.h"

/* A target that has not ended is given this much before it is said never to end. */
enum { PATIENT_FUEL = 20 * 1000 * 1000, PATIENT_FACTOR = 1000, RUN_OVERHEAD_FUEL = 200 };

static enum stop run_side(struct duel *duel, enum side side, const struct input *input, int64_t fuel)
{
    struct machine *m = duel->machines[side];
    const struct linkage *linkage = duel->scenario->linkage;
    struct setup setup = {.linkage = linkage,
                          .side = side,
                          .is_source = side == SIDE_SOURCE,
                          .has_world = true,
                          .explains = duel->explains,
                          .relaxations = duel->relaxations,
                          .failing_allocations = side == SIDE_SOURCE ? duel->failing_allocations : 0,
                          .input = input,
                          .exposed = &duel->scenario->exposed,
                          .fuel = fuel,
                          .cycle_jumps = duel->cycle_jumps,
                          .leader = side == SIDE_TARGET ? duel->machines[SIDE_SOURCE]->trace : NULL,
                          .observer = fuel < PATIENT_FUEL ? duel->observer : NULL,
                          .observer_context = duel->observer_context};
    enum stop stop = machine_run(m, &setup, script_call_entries, NULL);
    uint64_t used = (uint64_t)(fuel - MAX(m->fuel, 0));
    duel->work += used * (setup.observer ? 4 : 1) + RUN_OVERHEAD_FUEL + linkage->symbols.count / 4;
    return stop;
}

static enum duel_outcome lead(struct duel *duel, const struct input *input)
{
    enum stop stop = run_side(duel, SIDE_SOURCE, input, duel->fuel);
    duel->reason = duel->machines[SIDE_SOURCE]->stopped_at.why;
    if (!duel->unenforced)
        duel->unenforced = duel->machines[SIDE_SOURCE]->unenforced;
    return stop == STOP_UNDEFINED     ? DUEL_UNDEFINED
           : stop == STOP_OUT_OF_FUEL ? DUEL_OUT_OF_FUEL
           : stop == STOP_UNMODELLED  ? DUEL_UNKNOWN
                                      : DUEL_AGREES;
}

enum duel_outcome duel_lead(struct duel *duel, const struct input *input)
{
    duel->machines[SIDE_SOURCE]->choices.planned = 0;
    return lead(duel, input);
}

static enum duel_outcome set_aside(struct duel *duel, const char *reason)
{
    struct arena *arena = &duel->machines[SIDE_TARGET]->arena;
    duel->reason = arena_printf(arena, "a difference was set aside: %s", reason);
    return DUEL_SET_ASIDE;
}

static const struct event *next_event(const struct duel *duel)
{
    const struct trace *trace = duel->machines[SIDE_SOURCE]->trace;
    uint32_t done = duel->machines[SIDE_TARGET]->follower->events;
    return done < trace->events.count ? &trace->events.items[done] : NULL;
}

static enum duel_outcome violated(struct duel *duel, const char *kind, const char *summary)
{
    struct machine *target = duel->machines[SIDE_TARGET];
    const struct trace *trace = duel->machines[SIDE_SOURCE]->trace;
    duel->mismatch = (struct mismatch){.kind = kind, .summary = summary};
    if (!duel->explains)
        return DUEL_VIOLATED;
    /* An external call that has been matched may be what the target cannot bear. */
    bool is_in_call = target->stop == STOP_UNDEFINED && target->follower->is_in_event;
    duel->mismatch.before = describe_event(
        target, trace, is_in_call ? &trace->events.items[target->follower->events - 1] : next_event(duel));
    if (target->stop == STOP_UNDEFINED)
        duel->mismatch.after = describe_stop(target);
    else
        duel->mismatch.after =
            target->stop == STOP_DIVERGED
                ? "never ends"
                : arena_printf(&target->arena, "is still running after %" G_GINT64_FORMAT " steps",
                               target->setup.fuel);
    return DUEL_VIOLATED;
}

/* Fuel also pays for large objects, which may use it up without any loop. */
static bool is_still_looping(const struct machine *m)
{
    return m->cycle.op || (m->op && m->op->action == DO_CALL && m->op->call->callee);
}

/* A patient run is dear, and moot if the source may also go a way that the target matches. So a hasty duel
 * takes a slow target for a violation, and notes that it has done so. */
enum patience { HASTY, WAS_TOO_HASTY, PATIENT };

static enum duel_outcome follow(struct duel *duel, const struct input *input, enum patience *patience)
{
    const struct machine *source = duel->machines[SIDE_SOURCE], *target = duel->machines[SIDE_TARGET];
    int64_t used = duel->fuel - source->fuel;
    enum stop stop = run_side(duel, SIDE_TARGET, input, 8 * used + 4096);
    bool has_all = !next_event(duel) && target->follower->output_bytes == source->trace->output.count;
    if (stop == STOP_OUT_OF_FUEL && !(source->stop == STOP_DIVERGED && has_all) &&
        used <= PATIENT_FUEL / 10) {
        if (*patience != PATIENT) {
            *patience = WAS_TOO_HASTY;
            duel->mismatch = (struct mismatch){.kind = "termination"};
            return DUEL_VIOLATED;
        }
        stop = run_side(duel, SIDE_TARGET, input, MAX(PATIENT_FACTOR * used, PATIENT_FUEL));
        has_all = !next_event(duel) && target->follower->output_bytes == source->trace->output.count;
        if (stop == STOP_OUT_OF_FUEL && !has_all && is_still_looping(target))
            return violated(duel, "termination", "it no longer ends");
    }
    switch (stop) {
    case STOP_FINISHED:
    case STOP_HALTED: return DUEL_AGREES;
    case STOP_DIVERGED: return has_all ? DUEL_AGREES : violated(duel, "termination", "it no longer ends");
    case STOP_UNDEFINED: return violated(duel, "ub", "the behaviour became undefined");
    case STOP_MISMATCH: duel->mismatch = target->follower->mismatch; return DUEL_VIOLATED;
    default:
        duel->reason = target->stopped_at.why;
        return stop == STOP_OUT_OF_FUEL && source->stop == STOP_DIVERGED && has_all ? DUEL_UNKNOWN
                                                                                    : DUEL_SET_ASIDE;
    }
}

static enum duel_outcome follow_unless_weakened(struct duel *duel, const struct input *input,
                                                enum patience *patience)
{
    enum duel_outcome outcome = follow(duel, input, patience);
    const struct machine *source = duel->machines[SIDE_SOURCE], *target = duel->machines[SIDE_TARGET];
    if (outcome == DUEL_VIOLATED && source->is_unjudged)
        return DUEL_UNDEFINED;
    enum unmodelled what = source->weakened_by ? source->weakened_by : target->weakened_by;
    return outcome == DUEL_VIOLATED && what ? set_aside(duel, unmodelled_reason(what)) : outcome;
}

/* How far the target kept to the source. To meet an event, if with other contents, is further than to miss
 * it, and to match its values is further still. */
static uint64_t progress(const struct duel *duel)
{
    const char *kind = duel->mismatch.kind;
    bool met_event =
        kind && !g_strv_contains((const char *const[]){"call", "termination", "unwind", NULL}, kind);
    const struct follower *follower = duel->machines[SIDE_TARGET]->follower;
    return 3 * (uint64_t)follower->events + (follower->has_matched_values ? 2 : met_event);
}

static enum duel_outcome try_all_ways(struct duel *duel, const struct input *input, enum patience *patience)
{
    struct choices *choices = &duel->machines[SIDE_SOURCE]->choices;
    duel->unenforced = NULL;
    enum duel_outcome outcome = duel_lead(duel, input);
    uint32_t variants = 1;
    struct choices closest;
    uint64_t most_progress = 0;
    while (outcome == DUEL_AGREES &&
           (outcome = follow_unless_weakened(duel, input, patience)) == DUEL_VIOLATED) {
        if (choices->count > MAX_CHOICES)
            return set_aside(duel, unmodelled_reason(UNMODELLED_MANY_CHOICES));
        if (variants == 1 || progress(duel) > most_progress) {
            most_progress = progress(duel);
            closest = *choices;
        }
        if (!choices_advance(choices))
            break;
        if (++variants > duel->max_variants)
            return set_aside(duel, unmodelled_reason(UNMODELLED_MANY_CHOICES));
        outcome = lead(duel, input);
        if (outcome == DUEL_OUT_OF_FUEL || outcome == DUEL_UNKNOWN)
            return set_aside(duel, duel->reason);
    }
    if (outcome != DUEL_VIOLATED || variants == 1)
        return outcome;
    /* The way that the target comes closest to is the one to tell of. */
    *choices = closest;
    if (lead(duel, input) == DUEL_AGREES)
        follow(duel, input, patience);
    return outcome;
}

/* The source's allocations may always fail. Most code is undefined if they do, which would hide every fault
 * in it, so such a way counts only where the target matches it. */
static bool matches_failed_allocation(struct duel *duel, const struct input *input, uint32_t allocations)
{
    bool matches = false;
    for (unsigned failing = 1; failing < 1u << allocations && !matches; failing++) {
        duel->failing_allocations = (uint8_t)failing;
        matches = try_all_ways(duel, input, &(enum patience){HASTY}) == DUEL_AGREES;
    }
    duel->failing_allocations = 0;
    return matches;
}

enum duel_outcome duel_run(struct duel *duel, const struct input *input)
{
    enum patience patience = HASTY;
    enum duel_outcome outcome = try_all_ways(duel, input, &patience);
    uint32_t allocations = duel->machines[SIDE_SOURCE]->fallible_allocations;
    if (outcome != DUEL_VIOLATED || (patience == HASTY && !allocations))
        return outcome;
    return matches_failed_allocation(duel, input, allocations)
               ? DUEL_AGREES
               : try_all_ways(duel, input, &(enum patience){PATIENT});
}

bool duel_ran_changed_code(const struct duel *duel)
{
    const struct machine *source = duel->machines[SIDE_SOURCE], *target = duel->machines[SIDE_TARGET];
    VEC_FOR_EACH(index, &duel->scenario->changed) {
        const struct shared_symbol *shared = &duel->scenario->linkage->symbols.items[*index];
        const struct machine *m = shared->sides[SIDE_SOURCE] ? source : target;
        const struct symbol *symbol = shared_either(shared);
        if (symbol->kind == SYMBOL_FUNCTION && symbol->is_defined ? m->pools[symbol->function->index].was_used
                                                                  : m->symbols[*index] != NULL)
            return true;
    }
    return !duel->scenario->changed.count;
}
