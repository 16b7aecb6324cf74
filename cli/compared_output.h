/* How much of a change was compared, in words. */
#pragma once

#include "oracles/refine/compared_code.h"

/* "compared 12 of 18 changed functions and 140 of 310 changed blocks" */
void print_compared_counts(const char *indent, const struct compared_code *code);
/* A line for each reason, with its functions. */
void print_uncompared(const struct compared_code *code);
