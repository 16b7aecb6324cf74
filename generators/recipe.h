/* A recipe is all that a generated case depends on: the same recipe always builds the same valid module. */
#pragma once

#include "generators/patterns/pattern.h"
#include "generators/profile.h"
#include "generators/tape.h"
#include "oracles/judge/case.h"

/* Rises whenever a stored recipe may build another module than it did. */
enum { GENERATOR_VERSION = 9 };

/* It owns nothing. */
struct recipe {
    struct profile profile;
    /* NULL to generate from nothing; else text or bitcode that module_parse has accepted, to be mutated. */
    GBytes *base;
    /* NULL, or another such module, from which a mutation of `base` may splice code. */
    GBytes *donor;
    /* NULL, or how to change `base` as a pattern instead. Without a base it begins a new pattern. */
    const struct pattern_step *pattern;
    const uint8_t *tape; /* any bytes; see tape_fill and profile_tape_bytes */
    size_t tape_bytes;
};

/* The reason to report if a recipe builds an invalid module. No pass is to blame for what it does with
 * one. */
extern const char invalid_case_reason[];

/* With `tape_bytes_read` given, also says how much of the tape mattered. */
LLVMModuleRef recipe_build(const struct recipe *recipe, LLVMContextRef context, size_t *tape_bytes_read);
/* The module as text for the profile's version of LLVM. An invalid one is an error. The caller frees it. */
char *recipe_to_text(const struct recipe *recipe, GError **error);
/* `recipe` must outlive the case. */
struct test_case recipe_case(const struct recipe *recipe);
