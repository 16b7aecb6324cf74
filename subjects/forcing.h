/*
 * Options of LLVM that force a transformation past its cost model, such as -force-vector-width. None of them
 * changes what is legal, so a pass must be correct with any of them.
 *
 * A module carries those that it is to be run with, and so blame, reduction, the corpus and a finding's test
 * keep them with no further help:
 *
 *     !passfuzz.options = !{!0}
 *     !0 = !{!"-force-vector-width=4"}
 *
 * Only the options of the table are accepted there. They run no code and name no file, so they need no trust.
 */
#pragma once

#include "base/error.h"
#include "subjects/subject.h"

struct forcing_option {
    const char *pass, *name;
    unsigned percent;      /* of the cases that force this pass */
    const char *values;    /* separated by spaces */
    const char *companion; /* NULL, or an option without which this one would change what is legal */
};

extern const struct forcing_option forcing_options[];
extern const unsigned forcing_option_count;

/*
 * The rows that a campaign may vary, one bit for each. There are none if the user gives options or plugins,
 * and none for another opt, where each set of options would cost a process.
 */
uint64_t forcing_rows_for(const struct subject *subject);

/* What the module carries, or NULL. Free with g_strfreev. */
char **forcing_read(LLVMModuleRef module);
/* Replaces that. `options` may be NULL. */
void forcing_write(LLVMModuleRef module, char *const *options);
/*
 * The words for opt's command line: what the module carries, with companions, and without the options that
 * `given` sets too. `*words` is NULL if there are none. An option outside the table is an error.
 */
bool forcing_command_line(LLVMModuleRef module, const char *const *given, char ***words, GError **error);

/* Sets such words in the linked LLVM, where they are global. After a bad value, none is set. */
bool forcing_begin(char *const *words, GError **error);
void forcing_end(char *const *words);
