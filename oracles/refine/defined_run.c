/* Finds a defined run of one module alone, from which the mutator learns true facts. */
#include "oracles/interp/watch.h"
#include "oracles/refine/refine.h"
#include "oracles/refine/search.h"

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
