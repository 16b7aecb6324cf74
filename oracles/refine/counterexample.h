/* An input on which the target does what the source cannot, in words. */
#pragma once

#include "oracles/interp/difference.h"

#include <stdbool.h>

/* Unsoundness that upstream has long lived with. A fault has a label when it depends on that feature. */
enum label { LABEL_UNDEF = 1 << 0, LABEL_BYTE_POISON = 1 << 1, LABEL_PROVENANCE = 1 << 2 };
enum { LABEL_COUNT = 3 };
/* "undef", "byte-poison" or "provenance". */
const char *label_name(enum label label);

/* All strings are g_malloc'ed lines of valid UTF-8. */
struct counterexample {
    enum difference kind;
    /* The difference that led to it. Where a wrong value ends up, and whether it is a definite one, depends
     * on the case and not on the fault: to reach `unreachable` is to take a wrong branch, and so on. */
    enum difference cause;
    char *summary; /* "the result became poison" */
    char *call;    /* "@advance(ptr to a 4-byte object, i64 100)" */
    char *before;  /* "returns that pointer + 800" */
    char *after;   /* "returns poison, from %q = getelementptr ... (out of bounds)" */
    char **replay; /* the arguments that follow `passfuzz run FILE` to repeat the run; ends with NULL */
    unsigned labels;
    bool rests_on_bound; /* the target was still running, but had repeated no state */
    bool is_native;      /* the target ran as machine code */
    /* NULL, or an annotation such as "!tbaa" that the source's run passed and that is not enforced. */
    char *unenforced;
};

/* The reason of a verdict that rests on such an annotation. */
#define UNENFORCED_REASON "differs, but %s is not enforced"

void counterexample_clear(struct counterexample *example);
