/* Reduces a module for as long as an interestingness test holds. */
#pragma once

#include <stdbool.h>

struct candidate {
    const char *text;      /* a valid module */
    bool must_clarify;     /* it counts only if the fault shows more directly than before */
    bool drops_parameters; /* so the last failing input no longer fits */
};

struct reduction_test {
    /* Whether the fault shows on the candidate. If so, that is the module to go on with. */
    bool (*holds)(void *context, const struct candidate *candidate);
    void *context;
    bool keep_target;    /* the triple must stay, whatever the test says */
    const bool *is_done; /* NULL, or a flag with which the test ends the reduction */
};

/* `text` is a module for which the test holds. The same test always leads to the same result. */
void reduce_module(const char *text, const struct reduction_test *test);
