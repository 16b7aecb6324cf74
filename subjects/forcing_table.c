/*
 * Add only an option that decides whether a transformation pays. One that assumes a fact or pretends a
 * feature of the target raises false alarms. The pass must read it each time that it is built or run, and not
 * when the pass builder or the target machine is made. Keep thresholds low enough that code cannot grow for
 * seconds.
 */
#include "subjects/forcing.h"

const struct forcing_option forcing_options[] = {
    /* A forced width counts as a pragma, which by default permits reordering floating-point sums. */
    {"loop-vectorize", "force-vector-width", 65, "2 4 4 8 16", "-hints-allow-reordering=false"},
    /* Only powers of two: the width of the epilogue must divide the step of the main loop. */
    {"loop-vectorize", "force-vector-interleave", 50, "1 2 2 4", NULL},
    {"loop-vectorize", "prefer-predicate-over-epilogue", 35,
     "scalar-epilogue predicate-else-scalar-epilogue predicate-dont-vectorize", NULL},
    {"loop-vectorize", "force-tail-folding-style", 10, "data data-without-lane-mask data-and-control", NULL},
    {"loop-vectorize", "scalable-vectorization", 25, "off on on", NULL},
    {"loop-vectorize", "enable-interleaved-mem-accesses", 35, "true", NULL},
    {"loop-vectorize", "enable-masked-interleaved-mem-accesses", 15, "true", NULL},
    {"loop-vectorize", "epilogue-vectorization-force-VF", 20, "2 4", NULL},
    {"loop-vectorize", "vectorizer-maximize-bandwidth", 15, "true", NULL},
    {"loop-vectorize", "vectorizer-min-trip-count", 25, "0", NULL},
    {"loop-vectorize", "prefer-inloop-reductions", 20, "true", NULL},
    {"loop-vectorize", "prefer-predicated-reduction-select", 10, "true", NULL},
    {"loop-vectorize", "force-ordered-reductions", 20, "true", NULL},
    {"loop-vectorize", "force-widen-divrem-via-safe-divisor", 10, "true false", NULL},
    {"loop-vectorize", "vectorize-num-stores-pred", 20, "8", NULL},
    {"slp-vectorizer", "slp-threshold", 90, "-2 -10 -100 -99999", NULL},
    {"slp-vectorizer", "slp-min-reg-size", 25, "16 32 64", NULL},
    {"slp-vectorizer", "slp-min-tree-size", 20, "2", NULL},
    {"slp-vectorizer", "slp-vectorize-hor-store", 15, "true", NULL},
    {"slp-vectorizer", "slp-vectorize-non-power-of-2", 10, "true", NULL},
    {"loop-unroll", "unroll-count", 45, "2 3 4 8", NULL},
    {"loop-unroll", "unroll-runtime", 55, "true", NULL},
    {"loop-unroll", "unroll-runtime-epilog", 35, "true false", NULL},
    {"loop-unroll", "unroll-runtime-multi-exit", 35, "true", NULL},
    {"loop-unroll", "unroll-allow-partial", 35, "true", NULL},
    {"loop-unroll", "unroll-remainder", 15, "true", NULL},
    {"loop-unroll", "unroll-threshold", 25, "20 600", NULL},
    {"loop-unroll", "unroll-force-peel-count", 15, "1 2 3", NULL},
    {"loop-unroll-full", "unroll-threshold", 70, "600", NULL},
    {"loop-unroll-and-jam", "allow-unroll-and-jam", 100, "true", NULL},
    {"loop-unroll-and-jam", "unroll-and-jam-count", 80, "2 3 4", NULL},
    {"loop-interchange", "loop-interchange-profitabilities", 70, "ignore ignore instorder vectorize", NULL},
    {"loop-interchange", "loop-interchange-threshold", 40, "-1000", NULL},
    {"loop-distribute", "enable-loop-distribute", 100, "true", NULL},
    {"loop-distribute", "loop-distribute-non-if-convertible", 40, "true", NULL},
    {"loop-flatten", "loop-flatten-cost-threshold", 100, "100", NULL},
    {"loop-fusion", "loop-fusion-peel-max-count", 100, "1 3", NULL},
    {"loop-idiom", "use-lir-code-size-heurs", 100, "false", NULL},
    {"loop-rotate", "rotation-max-header-size", 100, "100", NULL},
    {"loop-reduce", "lsr-preferred-addressing-mode", 60, "preindexed postindexed all", NULL},
    {"loop-reduce", "lsr-insns-cost", 40, "true false", NULL},
    {"loop-versioning-licm", "licm-versioning-invariant-threshold", 100, "0", NULL},
    {"loop-predication", "loop-predication-skip-profitability-checks", 100, "true", NULL},
    {"irce", "irce-skip-profitability-checks", 100, "true", NULL},
    {"indvars", "replexitval", 100, "always always noharduse never", NULL},
    {"simple-loop-unswitch", "enable-nontrivial-unswitch", 85, "true", NULL},
    {"simple-loop-unswitch", "unswitch-threshold", 40, "200", NULL},
    {"jump-threading", "jump-threading-threshold", 90, "20 50", NULL},
    {"jump-threading", "jump-threading-implication-search-threshold", 30, "10", NULL},
    {"dfa-jump-threading", "dfa-cost-threshold", 100, "500", NULL},
    {"callsite-splitting", "callsite-splitting-duplication-threshold", 100, "50", NULL},
    {"simplifycfg", "phi-node-folding-threshold", 60, "8 30", NULL},
    {"simplifycfg", "two-entry-phi-node-folding-threshold", 50, "30", NULL},
    {"simplifycfg", "bonus-inst-threshold", 50, "4 16", NULL},
    {"speculative-execution", "spec-exec-max-speculation-cost", 100, "100", NULL},
    {"inline", "inline-threshold", 100, "0 2000", NULL},
    {"ipsccp", "force-specialization", 100, "true", NULL},
    {"hotcoldsplit", "hotcoldsplit-threshold", 100, "-100", NULL},
    {"iroutliner", "ir-outlining-no-cost", 100, "true", NULL},
    {"expand-memcmp", "max-loads-per-memcmp", 70, "16", NULL},
    {"expand-memcmp", "memcmp-num-loads-per-block", 50, "1 4", NULL},
};

const unsigned forcing_option_count = G_N_ELEMENTS(forcing_options);
G_STATIC_ASSERT(G_N_ELEMENTS(forcing_options) < 64); /* a profile has one bit for each */
