/* The table of what each version of LLVM has changed in the text of IR. */
#pragma once

#include <glib.h>

enum { MEMORY_ATTRIBUTE_SINCE = 16, CAPTURES_SINCE = 21 };

/* A match never begins within a string or a comment. */
struct respelling {
    const char *pattern, *replacement;
    /* Instead of `replacement`. Its data points to a string that is NULL at first, and freed at the end. */
    GRegexEvalCallback write;
    const char *hint; /* NULL, or a word of every match: text without it is not searched */
};

struct syntax_change {
    unsigned since;
    /* Only a change that is newer than the linked LLVM needs `to_newer`, and only where the newer version
     * would not read the older spelling as it is meant. */
    struct respelling to_older, to_newer;
    const char *attribute;      /* one that older versions do without */
    const char *untranslatable; /* the name of what `to_older.pattern` finds, if it has no older form */
};

extern const struct syntax_change syntax_changes[]; /* ends with a `since` of 0 */
#define FOR_EACH_SYNTAX_CHANGE(change) \
    for (const struct syntax_change *change = syntax_changes; change->since; change++)
