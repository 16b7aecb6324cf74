/* A sentence that says what is wrong, as in "instcombine keeps nsw on a sub when it rewrites a sub of a
 * select". */
#pragma once

#include "crashes/dedup/repair.h"
#include "crashes/store/finding.h"

/* `output` may be NULL. The caller frees the title. */
char *title_compose(const struct finding *finding, const char *input, const char *output,
                    const repair *repaired);
