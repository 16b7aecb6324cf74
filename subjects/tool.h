/* Running one of LLVM's programs, such as opt or llc, with a limit on its time. */
#pragma once

#include "base/error.h"

enum { TOOL_QUESTION_TIMEOUT_MS = 20000 };

typedef struct {
    int wait_status;
    GBytes *output;
    char *messages; /* what it wrote to standard error, or why it did not start */
    bool started;
} tool_result;

void tool_result_clear(tool_result *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tool_result, tool_result_clear)

/* `input` may be NULL. The limit counts CPU time. */
tool_result tool_run(const char *const *words, GBytes *input, unsigned timeout_ms);
/* The caller frees it. */
char *tool_output_text(const tool_result *result);
bool tool_timed_out(const tool_result *result);
/* A first line that says how the program `name` ended, and then what it wrote. The caller frees it. */
char *tool_describe_end(const tool_result *result, const char *name, unsigned timeout_ms);
/* From the result of --version. It is an error if this is no `name` of LLVM 15 or later. */
char *tool_version(const tool_result *result, const char *name, GError **error);
