/* How much of each kind of thing a module holds, for comparing what two subjects have left. */
#pragma once

#include <llvm-c/Core.h>
#include <stdint.h>

enum measure {
    MEASURE_INSTRUCTIONS,
    MEASURE_BLOCKS,
    MEASURE_FUNCTIONS,
    MEASURE_GLOBALS,
    MEASURE_ALLOCAS, /* from here on, kinds of instruction */
    MEASURE_LOADS,
    MEASURE_STORES,
    MEASURE_ADDRESSES,
    MEASURE_CALLS,
    MEASURE_BRANCHES,
    MEASURE_PHIS,
    MEASURE_SELECTS,
    MEASURE_COMPARES,
    MEASURE_CASTS,
    MEASURE_ARITHMETIC,
    MEASURE_OTHER,
    MEASURE_COUNT,
};

/* Plain data. */
struct ir_counts {
    uint64_t fingerprint;
    uint32_t counts[MEASURE_COUNT];
};

struct ir_counts ir_counts_of(LLVMModuleRef module);
const char *measure_name(enum measure measure);
