/* How much of a change was compared, and what was left out. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdint.h>

struct uncompared {
    char *function; /* its name, without the @; or that of a variable that is no longer exported */
    char *reason;
};

/* Functions and blocks are those of the output. Blocks are counted only by a thorough search. */
struct compared_code {
    uint32_t changed_functions, compared_functions, changed_blocks, compared_blocks;
    struct uncompared *uncompared;
    uint32_t uncompared_count;
};

void compared_code_clear(struct compared_code *code);
/* Copies the texts, as valid UTF-8. The counts are the caller's to keep. */
void compared_code_leave_out(struct compared_code *code, const char *function, const char *reason);
void compared_code_add_counts(struct compared_code *total, const struct compared_code *part);

/* The members that `check --json` prints. */
json_t *compared_code_to_json(const struct compared_code *code);
struct compared_code compared_code_from_json(const json_t *json);
