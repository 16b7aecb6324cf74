/* Csmith programs, compiled by clang to unoptimised IR, as bases for the mutator. */
#pragma once

#include "generators/profile.h"

/* A program costs as much as hundreds of cases, so use it for this many. An empty tape leaves it as it is. */
enum { CSMITH_CASES_PER_PROGRAM = 200 };

/* Whether the tools are there. The error names the package to install. */
bool csmith_check_tools(GError **error);
/*
 * Bitcode of a program that ends, for a recipe's `base`; the caller unrefs it. It depends only on the seed,
 * the profile's triple and the tools. It takes about a second, so do not call it under a case's time limit.
 */
GBytes *csmith_program(const struct profile *profile, uint64_t seed, GError **error);
