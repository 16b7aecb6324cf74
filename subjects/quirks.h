/* The upstream passes that need special care, in one table. */
#pragma once

enum quirk {
    QUIRK_NEEDS_MEMORY_SSA = 1 << 0, /* a loop pass that aborts outside loop-mssa(...) */
    QUIRK_KEEPS_MEMORY_SSA =
        1 << 1,                  /* a loop pass that may stand in loop-mssa(...); any other aborts there */
    QUIRK_NEEDS_TARGET = 1 << 2, /* it crashes without a target machine */
    QUIRK_NEEDS_PROFILE_SUMMARY = 1 << 3, /* it reads that analysis without asking for it to be computed */
    QUIRK_VERIFIES_FIXPOINT = 1 << 4, /* since LLVM 18, it aborts unless one round reaches a fixed point */
    QUIRK_REWRITES_EXPORTS = 1 << 5,  /* its job is to hide, rename or pad symbols */
    QUIRK_OPENS_FILES = 1 << 6,       /* or starts a viewer, and the module chooses the path */
    QUIRK_REFUSES_FORMS = 1 << 7,     /* see `refuses` */
    QUIRK_LOWERS_ATOMICS = 1 << 8,    /* for one thread, or for the memory model of one processor */
};

/* Forms of control flow. The back ends for GPUs run passes that remove them one by one, and each of those
 * passes relies on the ones before it. */
enum form {
    FORM_SWITCH = 1 << 0,
    FORM_INVOKE = 1 << 1,
    FORM_CALLBR = 1 << 2,
    FORM_OTHER_TERMINATOR = 1 << 3,
    FORM_IRREDUCIBLE = 1 << 4,
    FORM_SEVERAL_EXITS = 1 << 5, /* of one loop */
};

struct pass_quirks {
    const char *name; /* one that ends in a hyphen stands for all that begin so */
    unsigned quirks;
    unsigned refuses, removes; /* enum form */
};

/* The row of the pass whose name begins `text`, or one that is all zero. */
const struct pass_quirks *quirks_of(const char *text);
/* The name of the first pass that removes this form, or NULL. */
const char *pass_that_removes(enum form form);
/* Those that any pass of the pipeline has. */
unsigned pipeline_quirks(const char *pipeline);
/* The passes of the pipeline that have this quirk, each with its options. Free with g_strfreev. */
char **pipeline_passes_with(const char *pipeline, enum quirk quirk);
