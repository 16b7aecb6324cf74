/*
 * The inputs that the solver proposes for one entry. Each input gives a path (see solve/path.h). The solver
 * looks for another input that keeps the source on that path while the target leaves it, and for inputs that
 * take the path's forks. Every proposal is run like any other input, so a wrong one only wastes time.
 */
#include "oracles/refine/search.h"
#include "oracles/solve/smt.h"

enum {
    FRESH_SEEDS = 2,
    MAX_ROUNDS = 4,         /* of questions for a difference on one path */
    MAX_SINGLE_GOALS = 8,   /* asked one at a time, where together they were too hard */
    MAX_TRIES_OF_BLOCK = 3, /* forks that lead to it */
    MAX_KNOWN_FORKS = 8,    /* that lead to no new block */
    MAX_PATHS = 96,
    LEAST_QUESTION_WORK = 1000000,
    SMALL_NUMBER_BITS = 8
};

struct open_fork {
    const struct path *path;
    const struct fork *fork;
    enum side side;
    const void *way; /* the path's start up to the fork, and the fork */
    bool was_asked;
};

struct exploration {
    struct search *search;
    struct smt *solver;
    struct arena arena;
    GQueue inputs; /* whose paths are yet to be followed */
    VEC(struct open_fork) forks;
    struct map tries; /* by side and block */
    struct map ways;  /* the set of those that were followed or asked for */
    uint64_t work, most_work, question_work;
    uint32_t paths, known_forks;
};

static uint64_t work_left(const struct exploration *e)
{
    return e->search->is_done ? 0 : e->most_work - MIN(e->work + e->solver->work, e->most_work);
}

static void enqueue(struct exploration *e, const struct input *input, bool is_urgent)
{
    struct input *copy = input_new(&e->arena, e->search->symbol_map);
    input_copy(copy, input);
    (is_urgent ? g_queue_push_head : g_queue_push_tail)(&e->inputs, copy);
}

static enum run_outcome try_and_enqueue(struct exploration *e, bool is_urgent)
{
    uint64_t before = e->search->pair.work;
    enum run_outcome outcome = try_input(e->search);
    e->work += e->search->pair.work - before;
    if (outcome != RUNS_DIFFER && outcome != SOURCE_OUT_OF_FUEL)
        enqueue(e, e->search->generator.input, is_urgent);
    return outcome;
}

static enum run_outcome try_answer(struct exploration *e, const struct path *path, bool is_urgent)
{
    input_copy(e->search->generator.input, path->input);
    smt_change_input(e->solver, path, e->search->generator.input);
    return try_and_enqueue(e, is_urgent);
}

/* Hard questions come in series, so each one that is given up leaves less for the next. */
static enum answer ask(struct exploration *e, const Z3_ast *goals, uint32_t goal_count,
                       const Z3_ast *departures, uint32_t departure_count)
{
    uint64_t before = e->solver->work, allowed = MIN(e->question_work, work_left(e));
    if (!allowed)
        return ANSWER_NO;
    enum answer answer =
        smt_ask(e->solver, &(struct question){goals, departures, goal_count, departure_count, allowed});
    if (e->solver->work - before > allowed / 2)
        e->question_work = MAX(e->question_work / 4, LEAST_QUESTION_WORK);
    return answer;
}

static ast_vec copy_of(struct exploration *e, const Z3_ast *items, uint32_t count)
{
    ast_vec copy = {0};
    for (uint32_t i = 0; i < count; i++)
        VEC_PUSH(&e->arena, &copy, items[i]);
    return copy;
}

static void ask_singly(struct exploration *e, const struct path *path, const ast_vec *goals,
                       const ast_vec *avoided)
{
    for (uint32_t i = 0, count = MIN(goals->count, MAX_SINGLE_GOALS); i < count; i++)
        if (ask(e, &goals->items[i * goals->count / count], 1, avoided->items, avoided->count) == ANSWER_YES)
            try_answer(e, path, false);
}

/* Where the target leaves the path without a fault, that departure is ruled out and the rest asked again. */
static void seek_difference(struct exploration *e, const struct path *path)
{
    const ast_vec *source = &path->sides[SIDE_SOURCE].departures,
                  *target = &path->sides[SIDE_TARGET].departures;
    ast_vec avoided = copy_of(e, source->items, source->count),
            goals = copy_of(e, target->items, target->count);
    enum answer answer = ANSWER_NO;
    for (int round = 0; round < MAX_ROUNDS && goals.count; round++) {
        answer = ask(e, goals.items, goals.count, avoided.items, avoided.count);
        if (answer != ANSWER_YES)
            break;
        uint32_t met = 0;
        while (met + 1 < goals.count && !smt_met(e->solver, goals.items[met]))
            met++;
        VEC_PUSH(&e->arena, &avoided, goals.items[met]);
        memmove(goals.items + met, goals.items + met + 1, (--goals.count - met) * sizeof *goals.items);
        try_answer(e, path, false);
    }
    if (answer != ANSWER_UNKNOWN)
        return;
    /* Z3 gets lost in showing that the sides agree elsewhere. Where they differ, a comparison often turns. */
    ask_singly(e, path, &path->sides[SIDE_TARGET].reversals, &avoided);
    ask_singly(e, path, &path->sides[SIDE_SOURCE].reversals, &avoided);
    ask_singly(e, path, &goals, &avoided);
}

static void seek_defined_run(struct exploration *e, const struct path *path)
{
    const ast_vec *departures = &path->sides[SIDE_SOURCE].departures;
    Z3_ast stays = negation(e->solver->z, VEC_LAST(departures));
    if (ask(e, &stays, 1, departures->items, departures->count - 1) == ANSWER_YES)
        try_answer(e, path, true);
}

static const void *longer_way(const void *way, Z3_ast departure)
{
    return GSIZE_TO_POINTER(hash_add((uintptr_t)way, (uintptr_t)departure) | 1);
}

static void add_forks(struct exploration *e, const struct path *path, enum side side)
{
    const ast_vec *departures = &path->sides[side].departures;
    const void **ways = ARENA_NEW(&e->arena, const void *, departures->count + 1);
    for (uint32_t i = 0; i < departures->count; i++)
        map_add(&e->ways, ways[i + 1] = longer_way(ways[i], departures->items[i]));
    VEC_FOR_EACH(fork, &path->sides[side].forks)
        VEC_PUSH(&e->arena, &e->forks,
                 (struct open_fork){
                     .path = path,
                     .fork = fork,
                     .side = side,
                     .way = longer_way(ways[fork->prefix], negation(e->solver->z, fork->is_taken))});
}

static void follow(struct exploration *e, struct input *input)
{
    struct search *search = e->search;
    struct path *path = ARENA_NEW(&e->arena, struct path, 1);
    input_spell_out(input, search->symbol_map);
    path->input = input;
    path_follow(path, e->solver->z, &e->arena,
                (struct machine *[]){search->pair.source, search->refiner->followed},
                run_pair_setup(&search->pair, SIDE_SOURCE, input,
                               search->budget->fuel + (int64_t)search->pair.entry_info->op_count));
    e->work += path->work;
    e->paths++;
    add_forks(e, path, SIDE_SOURCE);
    add_forks(e, path, SIDE_TARGET);
    if (path->is_undefined)
        seek_defined_run(e, path);
    else
        seek_difference(e, path);
}

/* The conditions under which an argument is not a small number. */
static void avoid_large_arguments(struct exploration *e, const struct path *path, ast_vec *avoided)
{
    Z3_context z = e->solver->z;
    VEC_FOR_EACH(variable, &path->variables) {
        uint32_t width = bits_width(z, variable->bits);
        if (variable->is_argument && width > SMALL_NUMBER_BITS)
            VEC_PUSH(&e->arena, avoided,
                     Z3_mk_bvugt(z, variable->bits, bits_number(z, low_bits(SMALL_NUMBER_BITS), width)));
    }
}

/* The solver likes huge numbers, with which a loop never ends or leaves its array. */
static void take_fork(struct exploration *e, struct open_fork open, bool is_urgent)
{
    ast_vec avoided = copy_of(e, open.path->sides[open.side].departures.items, open.fork->prefix);
    if (ask(e, &open.fork->is_taken, 1, avoided.items, avoided.count) != ANSWER_YES)
        return;
    enum run_outcome outcome = try_answer(e, open.path, is_urgent);
    if (outcome == RUNS_AGREE || outcome == RUNS_DIFFER)
        return;
    avoid_large_arguments(e, open.path, &avoided);
    if (ask(e, &open.fork->is_taken, 1, avoided.items, avoided.count) == ANSWER_YES)
        try_answer(e, open.path, is_urgent);
}

static bool take_fork_to_new_block(struct exploration *e)
{
    VEC_FOR_EACH(open, &e->forks) {
        uint32_t block = open->fork->block;
        e->work++;
        if (open->was_asked || block == NO_BLOCK_KNOWN ||
            changes_block_is_compared(e->search->changes, open->side, block))
            continue;
        open->was_asked = true;
        if (map_add(&e->ways, open->way) &&
            map_insert(&e->tries, GSIZE_TO_POINTER(2 * (size_t)block + open->side + 1))->number++ <
                MAX_TRIES_OF_BLOCK) {
            take_fork(e, *open, true);
            return true;
        }
    }
    return false;
}

/* A fault may need blocks in a combination that no run has had. Those of the target follow the source's. */
static bool take_any_fork(struct exploration *e)
{
    uint32_t count = e->known_forks++ < MAX_KNOWN_FORKS ? e->forks.count : 0;
    for (uint32_t i = 0, first = random_below(&e->search->generator.random, count); i < count; i++) {
        struct open_fork *open = &e->forks.items[(first + i) % count];
        if (open->side == SIDE_SOURCE && map_add(&e->ways, open->way)) {
            take_fork(e, *open, false);
            return true;
        }
    }
    return false;
}

/* The kept inputs have taken different branches. The fresh ones set every variable. */
static void enqueue_seeds(struct exploration *e)
{
    struct search *search = e->search;
    const struct feedback *feedback = &search->refiner->feedback;
    for (uint32_t i = 0; i < feedback->kept_count; i++)
        enqueue(e, feedback->kept[i].input, false);
    for (int i = 0; i < FRESH_SEEDS && !search->is_done; i++) {
        generate_full_input(&search->generator);
        try_and_enqueue(e, true);
    }
}

void search_with_solver(struct search *search)
{
    const struct budget *budget = search->budget;
    search->solver_debt -=
        search->is_pairwise ? search->solver_debt : MIN(search->solver_debt, budget->solver_share);
    if (search->solver_debt == budget->solver_work)
        return;
    struct exploration e = {
        .search = search, .solver = smt_new(), .most_work = budget->solver_work - search->solver_debt};
    e.question_work = MAX(e.most_work / 3, LEAST_QUESTION_WORK);
    e.tries = e.ways = (struct map){.arena = &e.arena};
    enqueue_seeds(&e);
    while (work_left(&e) && e.paths < MAX_PATHS && search->unproven_faults < MAX_LESSER_FAULTS) {
        if (take_fork_to_new_block(&e))
            continue;
        if (e.inputs.length)
            follow(&e, g_queue_pop_head(&e.inputs));
        else if (!take_any_fork(&e))
            break;
    }
    search->solver_debt = MIN(search->solver_debt + e.work + e.solver->work, budget->solver_work);
    g_queue_clear(&e.inputs);
    smt_free(e.solver);
    arena_free(&e.arena);
}
