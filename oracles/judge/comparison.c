/*
 * A module is lowered at one value of vscale, so each value takes a search of its own. A quick search has the
 * value of its witness, or else one that its seed picks. A thorough one has all up to 16.
 */
#include "oracles/judge/comparison.h"

#include "base/random.h"
#include "oracles/interp/vscale.h"
#include "oracles/judge/finite_loops.h"
#include "oracles/refine/witness.h"

enum { USUAL_VSCALES = 1 | 2 | 4 | 8 | 16 };

bool program_depends_on_vscale(const struct program *program)
{
    return program->vscale;
}

/* Where functions disagree, each gets a value at which it can run. */
static uint32_t possible_vscales(const struct comparison *comparison)
{
    const struct program *source = comparison->source.program;
    return (source->allowed_vscales ? source->allowed_vscales : source->least_vscales) &
           ~comparison->excluded_vscales;
}

/* Each value is half as likely as the one before, since short vectors let short loops reach vector code. */
static uint32_t pick_vscale(uint32_t set, uint64_t seed)
{
    struct random random = {hash_finish(seed)};
    while (set != least_vscale(set) && random_one_in(&random, 2))
        set -= least_vscale(set);
    return least_vscale(set);
}

static void search_programs(const struct comparison *comparison, const struct program *source,
                            const struct program *target, struct refiner *refiner,
                            const struct refine_options *options, struct refinement *result)
{
    if (comparison->pairs)
        refine_functions(refiner, source, comparison->pairs, comparison->pair_count, options, result);
    else
        refine_modules(refiner, source, target, options, result);
}

/* An interpreted target that was still running at the bound may only be slow. That is so if the fault
 * vanishes with its finite loops. */
static void refine_programs(const struct comparison *comparison, const struct program *source,
                            const struct program *target, struct refiner *refiner,
                            const struct refine_options *options, struct refinement *result)
{
    search_programs(comparison, source, target, refiner, options, result);
    if (result->outcome != REFINE_VIOLATED || !result->counterexample.rests_on_bound || options->runner)
        return;
    g_auto(scoped_arena) arena = {0};
    LLVMModuleRef copy = copy_without_finite_loops(comparison->target.module);
    const struct program *faster = refine_lower(&arena, copy, options);
    struct refine_options again = *options;
    again.first_input = (const char *const *)result->counterexample.replay;
    struct refinement second;
    search_programs(comparison, comparison->pairs ? faster : source, faster, refiner, &again, &second);
    if (second.outcome != REFINE_VIOLATED) {
        refinement_clear(result);
        *result = (struct refinement){
            .outcome = REFINE_INCONCLUSIVE,
            .reason =
                g_strdup("a difference was set aside: a loop that ends, but only after too many steps")};
    }
    refinement_clear(&second);
    LLVMDisposeModule(copy);
}

static const struct program *lower_again(struct arena *arena, const struct compared_side *side,
                                         const struct refine_options *options)
{
    return side->program->vscale ? refine_lower(arena, side->module, options) : side->program;
}

static void refine_at(const struct comparison *comparison, uint32_t vscale, struct refiner *refiner,
                      struct refine_options options, struct refinement *result)
{
    g_auto(scoped_arena) arena = {0};
    options.vscale = vscale;
    const struct program *source = lower_again(&arena, &comparison->source, &options);
    refine_programs(comparison, source,
                    comparison->pairs ? source : lower_again(&arena, &comparison->target, &options), refiner,
                    &options, result);
}

/* Keeps the worse outcome, and of two alike the one that compared more. Clears `other`. */
static void merge(struct refinement *result, struct refinement *other)
{
    uint32_t runs = result->runs_compared + other->runs_compared;
    if (other->outcome != result->outcome ? other->outcome > result->outcome
                                          : other->code.compared_blocks > result->code.compared_blocks) {
        refinement_clear(result);
        *result = *other;
    } else {
        refinement_clear(other);
    }
    result->runs_compared = runs;
}

void comparison_run(const struct comparison *comparison, struct refiner *refiner,
                    const struct refine_options *options, struct refinement *result)
{
    if (!comparison->source.program->vscale && !comparison->target.program->vscale) {
        refine_programs(comparison, comparison->source.program, comparison->target.program, refiner, options,
                        result);
        return;
    }
    uint32_t possible = possible_vscales(comparison);
    if (!possible) {
        *result = (struct refinement){.outcome = REFINE_INCONCLUSIVE,
                                      .reason = g_strdup(unmodelled_reason(UNMODELLED_EXCLUDED_VSCALE))};
        return;
    }
    uint32_t usual = (possible & USUAL_VSCALES) | least_vscale(possible);
    uint32_t witnessed = witness_vscale(options->first_input) & possible;
    bool tries_all = options->effort == EFFORT_THOROUGH || (options->effort == EFFORT_MODERATE && !witnessed);
    uint32_t first = witnessed   ? witnessed
                     : tries_all ? least_vscale(usual)
                                 : pick_vscale(usual, options->seed);
    struct refine_options each = *options;
    each.seconds /= __builtin_popcount(usual);
    refine_at(comparison, first, refiner, each, result);
    for (uint32_t rest = tries_all ? usual & ~first : 0; rest && result->outcome != REFINE_VIOLATED;
         rest &= rest - 1) {
        struct refinement other;
        refine_at(comparison, least_vscale(rest), refiner, each, &other);
        merge(result, &other);
    }
}
