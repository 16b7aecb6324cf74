/* Refinement: the search for an input on which the target does something that the source cannot do. */
#pragma once

#include "oracles/interp/program.h"
#include "oracles/refine/refinement.h"

/* Lowers a module as a search of this effort needs it. */
const struct program *refine_lower(struct arena *arena, LLVMModuleRef module,
                                   const struct refine_options *options);

/* The scratch memory of the search. One serves any number of checks. */
struct refiner *refiner_new(void);
void refiner_free(struct refiner *refiner);

/* The target's module must still exist unchanged, since a counterexample quotes its instructions. */
void refine_modules(struct refiner *refiner, const struct program *source, const struct program *target,
                    const struct refine_options *options, struct refinement *result);
struct function_pair {
    const char *source, *target; /* the names of two definitions of one type */
};
/* The same for pairs of functions of one program. */
void refine_functions(struct refiner *refiner, const struct program *program,
                      const struct function_pair *pairs, uint32_t count, const struct refine_options *options,
                      struct refinement *result);
/* Whether a few inputs find a run of some entry point that ends without undefined behaviour. */
bool refine_finds_defined_run(struct refiner *refiner, const struct program *program, uint64_t seed);
/* The same, and then shows `see` each parameter and result of at most 64 bits in that run, as it comes. The
 * program's module must still exist unchanged. */
typedef void scalar_watcher(void *context, LLVMValueRef value, uint64_t bits, bool is_defined);
bool refine_watch_defined_run(struct refiner *refiner, const struct program *program, uint64_t seed,
                              scalar_watcher *see, void *context);
void refinement_clear(struct refinement *result);
