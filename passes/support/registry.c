/* The table of our passes. It registers itself, so that the tool, the fuzz targets and the plugin need only
 * link it. */
#include "passes/support/framework.h"

/* clang-format off */
#define ALL_PASSES(X)           \
    /* control flow and loops */ \
    X(dce)                      \
    X(simplifycfg)              \
    X(break_crit_edges)         \
    X(loop_simplify)            \
    X(lcssa)                    \
    X(loop_rotate)              \
    X(licm)                     \
    X(sink_invariants)          \
    X(sink)                     \
    /* constants and calls */   \
    X(sccp)                     \
    X(ipsccp)                   \
    X(mergefunc)                \
    X(inline)                   \
    X(specialize)               \
    X(clone_indirect)           \
    X(print_call_sites)         \
    /* memory and code shape */ \
    X(sroa)                     \
    X(codegenprepare)           \
    X(clone_blocks)             \
    X(promote_constants)        \
    X(elide_casts)              \
    /* end of the table */
/* clang-format on */

#define DECLARE(name) extern const struct pass pass_##name;
#define ADDRESS(name) &pass_##name,
ALL_PASSES(DECLARE)

__attribute__((constructor)) static void register_passes(void)
{
    static const struct pass *const passes[] = {ALL_PASSES(ADDRESS) NULL};
    static const struct pass_registry registry = {.passes = passes,
                                                  .run_on_function = framework_run_on_function};
    pass_registry_set(&registry);
}
