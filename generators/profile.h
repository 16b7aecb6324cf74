/*
 * A profile says what a generated module may contain. It is plain data: copy it, compare it with memcmp, put
 * it in shared memory, or store it as JSON.
 *
 * Each case uses only some of the features, because a module with a little of everything has too little of
 * anything (swarm testing). The profile gives each feature's chance, and the first bytes of the tape decide.
 */
#pragma once

#include "ir/target.h"

#include <jansson.h>
#include <stdint.h>

/* X(identifier, name, default chance in percent) */
#define FOR_EACH_FEATURE(X)                           \
    X(ARITHMETIC, "arithmetic", 85)                   \
    X(DIVISION, "division", 30)                       \
    X(SHIFTS, "shifts", 45)                           \
    X(CASTS, "casts", 50)                             \
    X(SELECTS, "selects", 50)                         \
    X(FLAGS, "flags", 60)                             \
    X(INTRINSICS, "intrinsics", 25)                   \
    X(ODD_WIDTHS, "odd-widths", 15)                   \
    X(WIDE_INTEGERS, "wide-integers", 5)              \
    X(CONSTANTS, "constants", 20)                     \
    X(UNDEF, "undef", 20)                             \
    X(POISON, "poison", 12)                           \
    X(FREEZE, "freeze", 20)                           \
    X(FLOATS, "floats", 15)                           \
    X(FAST_MATH, "fast-math", 40)                     \
    X(RARE_FLOATS, "rare-floats", 15)                 \
    X(DENORMAL_MODES, "denormal-modes", 30)           \
    X(VECTORS, "vectors", 20)                         \
    X(SCALABLE_VECTORS, "scalable-vectors", 5)        \
    X(VP_INTRINSICS, "vp-intrinsics", 4)              \
    X(TARGET_INTRINSICS, "target-intrinsics", 6)      \
    X(MATRICES, "matrices", 1)                        \
    X(FLOAT_ENVIRONMENT, "float-environment", 10)     \
    X(MATH_ERRORS, "math-errors", 30)                 \
    X(FIXED_POINT, "fixed-point", 10)                 \
    X(LANES, "lanes", 12)                             \
    X(AGGREGATES, "aggregates", 20)                   \
    X(MEMORY, "memory", 55)                           \
    X(ALLOCAS, "allocas", 55)                         \
    X(GLOBALS, "globals", 45)                         \
    X(PUNNING, "punning", 30)                         \
    X(HAZARDS, "hazards", 30)                         \
    X(BULK_MEMORY, "bulk-memory", 30)                 \
    X(LIFETIMES, "lifetimes", 20)                     \
    X(VOLATILE, "volatile", 12)                       \
    X(ATOMICS, "atomics", 8)                          \
    X(POINTER_COMPARES, "pointer-compares", 25)       \
    X(POINTER_CASTS, "pointer-casts", 15)             \
    X(ADDRESS_SPACES, "address-spaces", 4)            \
    X(BRANCHES, "branches", 55)                       \
    X(SWITCHES, "switches", 25)                       \
    X(LOOPS, "loops", 35)                             \
    X(ARRAY_LOOPS, "array-loops", 14)                 \
    X(LOOP_NESTS, "loop-nests", 30)                   \
    X(ADJACENT_LOOPS, "adjacent-loops", 12)           \
    X(REDUCTIONS, "reductions", 50)                   \
    X(RECURRENCES, "recurrences", 25)                 \
    X(CONDITIONAL_UPDATES, "conditional-updates", 30) \
    X(EARLY_EXITS, "early-exits", 20)                 \
    X(STRIDES, "strides", 25)                         \
    X(NEIGHBOURS, "neighbours", 30)                   \
    X(RECORD_ARRAYS, "record-arrays", 25)             \
    X(INDIRECT_INDEXES, "indirect-indexes", 12)       \
    X(LOOP_HINTS, "loop-hints", 40)                   \
    X(GOTOS, "gotos", 35)                             \
    X(IRREDUCIBLE, "irreducible", 6)                  \
    X(UNREACHABLE, "unreachable", 15)                 \
    X(INDIRECT_BRANCHES, "indirect-branches", 6)      \
    X(EXCEPTIONS, "exceptions", 10)                   \
    X(ASSUMPTIONS, "assumptions", 10)                 \
    X(FUNCTIONS, "functions", 35)                     \
    X(TWINS, "twins", 12)                             \
    X(LINKAGES, "linkages", 25)                       \
    X(RECURSION, "recursion", 8)                      \
    X(VARARGS, "varargs", 8)                          \
    X(BYVAL, "byval", 25)                             \
    X(TAIL_CALLS, "tail-calls", 15)                   \
    X(FUNCTION_POINTERS, "function-pointers", 15)     \
    X(EXTERNAL_CALLS, "external-calls", 35)           \
    X(LIBRARY_CALLS, "library-calls", 15)             \
    X(INLINE_ASSEMBLY, "inline-assembly", 2)          \
    X(ATTRIBUTES, "attributes", 35)                   \
    X(METADATA, "metadata", 25)                       \
    X(ECHOES, "echoes", 35)                           \
    X(ALIAS_METADATA, "alias-metadata", 6)            \
    X(IDIOMS, "idioms", 20)                           \
    X(IDIOM_FUNCTIONS, "idiom-functions", 25)         \
    X(BIT_IDIOMS, "bit-idioms", 30)                   \
    X(SHIFT_IDIOMS, "shift-idioms", 30)               \
    X(MIN_MAX_IDIOMS, "min-max-idioms", 30)           \
    X(OVERFLOW_IDIOMS, "overflow-idioms", 30)         \
    X(DIVISION_IDIOMS, "division-idioms", 30)         \
    X(ALGEBRA_IDIOMS, "algebra-idioms", 30)           \
    X(COMPARE_IDIOMS, "compare-idioms", 30)           \
    X(SELECT_IDIOMS, "select-idioms", 30)             \
    X(CAST_IDIOMS, "cast-idioms", 30)                 \
    X(VECTOR_IDIOMS, "vector-idioms", 80)             \
    X(LOOP_IDIOMS, "loop-idioms", 60)                 \
    X(FLOAT_IDIOMS, "float-idioms", 90)               \
    X(MATH_IDIOMS, "math-idioms", 80)                 \
    X(MEMORY_IDIOMS, "memory-idioms", 50)             \
    X(RECORD_IDIOMS, "record-idioms", 60)             \
    X(POINTER_IDIOMS, "pointer-idioms", 40)           \
    X(STRING_IDIOMS, "string-idioms", 90)             \
    X(RUNTIME_IDIOMS, "runtime-idioms", 60)

enum feature {
#define X(identifier, name, percent) FEATURE_##identifier,
    FOR_EACH_FEATURE(X)
#undef X
        FEATURE_COUNT
};

enum {
    PROFILE_TRIPLE_BYTES = 64,
    PROFILE_CPU_BYTES = 32,
    PROFILE_CPU_FEATURES_BYTES = 512,
    PROFILE_MAX_SIZE = 20000
};

struct profile {
    uint8_t percent[FEATURE_COUNT];    /* the chance that a case uses the feature */
    uint16_t min_size, max_size;       /* the tape picks a number of instructions between them to aim at */
    uint16_t llvm_version;             /* the major version whose syntax to stay within */
    char triple[PROFILE_TRIPLE_BYTES]; /* empty for none */
    /* While both are empty, the processor varies from case to case. */
    char cpu[PROFILE_CPU_BYTES], cpu_features[PROFILE_CPU_FEATURES_BYTES];
    struct vscale_range vscale; /* of that processor */
    uint64_t forcing_rows;      /* the options that vary; see subjects/forcing.h */
    /* For a code generator; see backend/backend.h */
    uint32_t backend_processors; /* one bit for each that may be chosen */
    uint8_t backend_percent;
};

/* Small modules with any features, for the host and the linked LLVM. */
struct profile profile_default(void);
/* The profile of one case: each feature is either on or off. */
struct profile profile_draw(const struct profile *profile, uint64_t seed);
/* An unknown target is an error. */
bool profile_set_triple(struct profile *profile, const char *triple, GError **error);
/* Sets what `target` names. It is an error if target_check refuses it. */
bool profile_set_target(struct profile *profile, const struct target *target, GError **error);
/* `setting` is NAME=PERCENT. */
bool profile_set_feature(struct profile *profile, const char *setting, GError **error);
/* Asks for modules of at least `instructions`, as long as the tape lasts. */
void profile_set_min_size(struct profile *profile, unsigned instructions);
/* A length of tape that a module of this profile seldom exhausts. */
size_t profile_tape_bytes(const struct profile *profile);
const char *feature_name(enum feature feature);

json_t *profile_to_json(const struct profile *profile);
/* Features that the JSON does not name keep their default, and unknown ones are ignored. */
bool profile_from_json(const json_t *json, struct profile *profile, GError **error);
