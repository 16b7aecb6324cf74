/* A recipe is all that a generated case depends on: the same recipe always builds the same valid module. */
#pragma once

#include "generators/profile.h"
#include "generators/tape.h"
#include "oracles/case.h"

/* Rises whenever a stored recipe may build another module than it did. */
enum { GENERATOR_VERSION = 2 };

/* It owns nothing. */
struct recipe {
    struct profile profile;
    /* NULL to generate from nothing; else text or bitcode that module_parse has accepted, to be mutated. */
    GBytes *base;
    /* NULL, or another such module, from which a mutation of `base` may splice code. */
    GBytes *donor;
    const uint8_t *tape; /* any bytes; see tape_fill and profile_tape_bytes */
    size_t tape_bytes;
};

/* With `tape_bytes_read` given, also says how much of the tape mattered. */
LLVMModuleRef recipe_build(const struct recipe *recipe, LLVMContextRef context, size_t *tape_bytes_read);
/* `recipe` must outlive the case. */
struct test_case recipe_case(const struct recipe *recipe);
