/* Shrinking a module for as long as some test of it holds. */
#pragma once

#include <stdbool.h>

struct reduction_test {
    /*
     * Whether the fault shows on this valid module, and where asked, more directly than on the last. If so,
     * that module is the one to go on with.
     */
    bool (*holds)(void *context, const char *text, bool more_directly);
    void *context;
    bool keep_target; /* the triple must stay, whatever the test says */
};

/* `text` is a module for which the test holds. The same test always leads to the same result. */
void reduce_module(const char *text, const struct reduction_test *test);
