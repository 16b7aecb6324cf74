/*
 * The dataflow of a reduced case, as the set of pairs such as "an icmp feeds a zext". A large pass, such as
 * the vectorizer, runs much the same code for different faults, but their smallest cases are built
 * differently.
 */
#pragma once

#include "crashes/triage/reproducer.h"

/* The share of all their pairs that both modules have. 0 if one has too few to tell anything. */
double dataflow_overlap(const char *first, const char *second);
/* Whether `whole` has at least the conditional branches and the phis of `part`, by their numbers. */
bool dataflow_fits_in(const char *part, const char *whole);

/* Whether the witness traces its poison to an operation or a constant that only the output has. */
bool dataflow_has_new_poison(const reproducer *miscompile);
