/* Stands in for the interpreter: every search is inconclusive. */
#include "oracles/refine.h"

const struct program *program_lower(struct arena *arena G_GNUC_UNUSED, LLVMModuleRef module G_GNUC_UNUSED)
{
    return NULL;
}

const char *label_name(enum label label)
{
    return label == LABEL_UNDEF ? "undef" : label == LABEL_BYTE_POISON ? "byte-poison" : "provenance";
}

struct refiner *refiner_new(void)
{
    return NULL;
}

void refiner_free(struct refiner *refiner G_GNUC_UNUSED)
{
}

#pragma GCC diagnostic ignored "-Wunused-parameter"

void refine_modules(struct refiner *refiner, const struct program *source, const struct program *target,
                    const struct refine_options *options, struct refinement *result)
{
    *result = (struct refinement){.outcome = REFINE_INCONCLUSIVE, .reason = g_strdup("no interpreter")};
}

void refine_functions(struct refiner *refiner, const struct program *program, const char *source,
                      const char *target, const struct refine_options *options, struct refinement *result)
{
    refine_modules(refiner, program, program, options, result);
}

bool refine_finds_defined_run(struct refiner *refiner, const struct program *program, uint64_t seed)
{
    return false;
}

void refinement_clear(struct refinement *result)
{
    g_free(result->reason);
    *result = (struct refinement){0};
}

bool strip_unenforced_annotations(LLVMModuleRef module)
{
    return false;
}
