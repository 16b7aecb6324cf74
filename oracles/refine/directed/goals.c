#include "oracles/refine/directed/goals.h"

enum {
    GOALS_OF_KEY = 3, /* from different inputs */
    URGENT_TRIES = 8, /* of one block or site */
    MAX_GOALS = 200000,
    DISTANT_WEIGHT = 32,
};

/* What is known of one result of a decision. Above these flags, the goals for it are counted. */
enum { WAS_MADE = 1, WAS_DEFINED = 2, ONE_GOAL = 4 };

void goals_init(struct goals *goals, const struct changes *changes, uint64_t seed)
{
    *goals = (struct goals){.changes = changes, .random = {seed}};
    goals_forget_results(goals);
}

void goals_clear(struct goals *goals)
{
    VEC_FOR_EACH(entry, &goals->entries)
        g_sequence_free((*entry)->goals);
    arena_free(&goals->arena);
    arena_free(&goals->entry_arena);
}

struct entry_goals *goals_add_entry(struct goals *goals, const struct entry_info *entry_info)
{
    struct entry_goals entry = {entry_info, .weight = 1, .goals = g_sequence_new(NULL)};
    VEC_PUSH(&goals->entry_arena, &goals->entries, arena_copy(&goals->entry_arena, &entry, sizeof entry));
    return VEC_LAST(&goals->entries);
}

void goals_forget_results(struct goals *goals)
{
    VEC_FOR_EACH(entry, &goals->entries)
        g_sequence_remove_range(g_sequence_get_begin_iter((*entry)->goals),
                                g_sequence_get_end_iter((*entry)->goals));
    arena_reset(&goals->arena);
    goals->count = 0;
    goals->results = goals->tries = (struct map){.arena = &goals->arena};
}

static const void *result_key(uint64_t key, bool result)
{
    return GSIZE_TO_POINTER(key << 2 | (uint64_t)result << 1 | 1);
}

static bool is_reached(const struct goals *goals, uint64_t key, bool result)
{
    return map_get_number(&goals->results, result_key(key, result), 0) & WAS_DEFINED;
}

static bool leads_to_new_block(const struct goals *goals, const struct goal *goal)
{
    return goal->decision.other_block != NO_BLOCK_KNOWN &&
           changes_block_is_lacking(goals->changes, goal->side, goal->decision.function,
                                    goal->decision.other_block);
}

static int compare_ranks(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    uint64_t first = ((const struct goal *)a)->rank, second = ((const struct goal *)b)->rank;
    return (first > second) - (first < second);
}

static void enqueue(struct goals *goals, struct goal *goal)
{
    static const uint8_t weights[] = {[TO_NEW_BLOCK] = 1, [TO_NEW_SITE] = 6, [TO_NEW_CONTEXT] = 32};
    goal->rank = goal->from->work * weights[goal->urgency] * (8 + random_below(&goals->random, 24));
    g_sequence_insert_sorted(goal->from->entry->goals, goal, compare_ranks, NULL);
}

static void add_goal(struct goals *goals, struct goal goal)
{
    if (goals->count++ < MAX_GOALS)
        enqueue(goals, arena_copy(&goals->arena, &goal, sizeof goal));
}

/* After a new decision, the way on may lead through code that other calls have been through. */
static void add_flips(struct goals *goals, const struct kept_run *from, const struct tracked_run *run,
                      enum side side, const struct decision *first_new)
{
    VEC_FOR_EACH(decision, &run->decisions) {
        if (!is_tainted(decision->taints[0]) && !is_tainted(decision->taints[1]))
            continue;
        bool is_past_news = first_new && decision >= first_new;
        uint64_t *known = &map_insert(&goals->results, result_key(decision->key, !decision->result))->number;
        if (*known & WAS_DEFINED || *known / ONE_GOAL >= (is_past_news ? 2 : 1) * GOALS_OF_KEY)
            continue;
        *known += ONE_GOAL;
        struct goal goal = {from, GOAL_FLIP, .side = side, .decision = *decision};
        goal.urgency = leads_to_new_block(goals, &goal) ? TO_NEW_BLOCK
                       : is_past_news || !is_reached(goals, decision->site, !decision->result)
                           ? TO_NEW_SITE
                           : TO_NEW_CONTEXT;
        add_goal(goals, goal);
    }
}

static bool note_result(struct goals *goals, uint64_t key, bool result, bool is_defined)
{
    uint64_t *known = &map_insert(&goals->results, result_key(key, result))->number, old = *known;
    *known |= WAS_MADE | (is_defined ? WAS_DEFINED : 0);
    return *known != old;
}

void goals_note_run(struct goals *goals, struct kept_run run, const struct tracker *tracker,
                    enum run_outcome outcome)
{
    if (goals->count >= MAX_GOALS)
        return;
    const struct decision *first_new[2] = {NULL, NULL};
    bool is_new = map_add(&goals->tries, run.entry);
    for (enum side side = SIDE_SOURCE; side <= SIDE_TARGET; side++)
        VEC_FOR_EACH(decision, &tracker->sides[side].decisions) {
            if (note_result(goals, decision->site, decision->result, outcome == RUNS_AGREE) &&
                !first_new[side])
                first_new[side] = decision;
            is_new |= note_result(goals, decision->key, decision->result, outcome == RUNS_AGREE);
        }
    if (!is_new)
        return;
    run.input = input_pack(&goals->arena, run.input);
    const struct kept_run *kept = arena_copy(&goals->arena, &run, sizeof run);
    for (enum side side = SIDE_SOURCE; side <= SIDE_TARGET; side++)
        add_flips(goals, kept, &tracker->sides[side], side, first_new[side]);
    VEC_FOR_EACH(call, &tracker->sides[SIDE_SOURCE].calls)
        if (map_insert(&goals->tries, result_key(call->key, false))->number++ < GOALS_OF_KEY)
            add_goal(goals, (struct goal){kept, GOAL_FAIL_CALL, TO_NEW_SITE, .event = call->event});
    if (outcome == SOURCE_OUT_OF_FUEL)
        add_goal(goals, (struct goal){kept, GOAL_MORE_FUEL,
                                      .urgency = first_new[SIDE_SOURCE] ? TO_NEW_BLOCK : TO_NEW_CONTEXT});
}

void goals_weigh_entries(struct goals *goals)
{
    if (!goals->entries.count)
        return;
    g_auto(scoped_arena) arena = {0};
    const struct symbol_map *symbol_map = goals->entries.items[0]->entry_info->symbol_map;
    const bool *is_near = symbol_map_find_users(
                   &arena, symbol_map, changes_find_incomplete(goals->changes, &arena), USERS_UP_TO_EXPORTS),
               *leads_there = symbol_map_find_users(
                   &arena, symbol_map, changes_find_incomplete(goals->changes, &arena), ALL_USERS);
    VEC_FOR_EACH(entry, &goals->entries) {
        uint32_t symbol = entry_symbol(symbol_map, (*entry)->entry_info->entries.items[0], SIDE_TARGET);
        (*entry)->weight = is_near[symbol] ? 1 : leads_there[symbol] ? DISTANT_WEIGHT : 0;
    }
}

static GSequenceIter *find_cheapest(const struct goals *goals)
{
    GSequenceIter *best = NULL;
    uint64_t least = UINT64_MAX;
    VEC_FOR_EACH(entry, &goals->entries) {
        GSequenceIter *first = g_sequence_get_begin_iter((*entry)->goals);
        if (g_sequence_iter_is_end(first) || !(*entry)->weight)
            continue;
        uint64_t rank =
            (((struct goal *)g_sequence_get(first))->rank + (*entry)->idle_work) * (*entry)->weight;
        best = rank < least ? first : best;
        least = MIN(least, rank);
    }
    return best;
}

static bool is_still_urgent(struct goals *goals, const struct goal *goal)
{
    const struct decision *decision = &goal->decision;
    if (goal->urgency == TO_NEW_BLOCK && !leads_to_new_block(goals, goal))
        return false;
    const void *aim = goal->urgency == TO_NEW_BLOCK ? result_key(decision->other_block, goal->side)
                                                    : result_key(decision->site, decision->result);
    return goal->urgency == TO_NEW_CONTEXT || map_insert(&goals->tries, aim)->number++ < URGENT_TRIES;
}

const struct goal *goals_take(struct goals *goals)
{
    for (GSequenceIter *cheapest; (cheapest = find_cheapest(goals));) {
        struct goal *goal = g_sequence_get(cheapest);
        g_sequence_remove(cheapest);
        if (goal->kind == GOAL_FLIP && is_reached(goals, goal->decision.key, !goal->decision.result))
            continue;
        if (goal->kind != GOAL_FLIP || is_still_urgent(goals, goal))
            return goal;
        goal->urgency++;
        enqueue(goals, goal);
    }
    return NULL;
}
