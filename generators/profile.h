/*
 * A profile says what a generated module may contain. It is plain data: copy it, compare it with memcmp, put
 * it in shared memory, or store it as JSON.
 *
 * Each case uses only some of the features, because a module with a little of everything has too little of
 * anything (swarm testing). The profile gives each feature's chance, and the first bytes of the tape decide.
 */
#pragma once

#include "base/error.h"

#include <jansson.h>
#include <stdint.h>

/* X(identifier, name, default chance in percent) */
#define FOR_EACH_FEATURE(X)         \
    X(ARITHMETIC, "arithmetic", 90) \
    X(FLAGS, "flags", 60)           \
    X(BRANCHES, "branches", 60)

enum feature {
#define X(identifier, name, percent) FEATURE_##identifier,
    FOR_EACH_FEATURE(X)
#undef X
        FEATURE_COUNT
};

enum { PROFILE_TRIPLE_BYTES = 64, PROFILE_MAX_SIZE = 20000 };

struct profile {
    uint8_t percent[FEATURE_COUNT];    /* the chance that a case uses the feature */
    uint16_t min_size, max_size;       /* the tape picks a number of instructions between them to aim at */
    uint16_t llvm_version;             /* the major version whose syntax to stay within */
    char triple[PROFILE_TRIPLE_BYTES]; /* empty for none */
};

/* Small modules with any features, for the host and the linked LLVM. */
struct profile profile_default(void);
/* An unknown target is an error. */
bool profile_set_triple(struct profile *profile, const char *triple, GError **error);
/* Asks for modules of at least `instructions`, as long as the tape lasts. */
void profile_set_min_size(struct profile *profile, unsigned instructions);
/* A length of tape that a module of this profile seldom exhausts. */
size_t profile_tape_bytes(const struct profile *profile);
const char *feature_name(enum feature feature);

json_t *profile_to_json(const struct profile *profile);
/* Features that the JSON does not name keep their default, and unknown ones are ignored. */
bool profile_from_json(const json_t *json, struct profile *profile, GError **error);
