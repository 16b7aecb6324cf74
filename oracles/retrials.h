/* What takes further trials: they start again from the recipe, with the input disguised or stripped. */
#pragma once

#include "oracles/trial.h"

/* Withdraws a miscompile that cannot be confirmed, and checks the invariants that the options ask for. The
 * first trial must be decided, and its module must live on, so that the others get different addresses. */
void retrials_hold(const struct trial *first);
