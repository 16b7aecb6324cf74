/* The text that a function of stdio.h prints, and the formats of printf. */
#pragma once

#include "oracles/interp/libc/libc.h"

struct printed_text {
    struct machine *m;
    VEC(char) bytes;
    bool has_failed; /* the function returns -1 */
    /* NULL, or the buffer for which the text is meant, and how close after its start a string was read from
     * it */
    const struct slot *buffer;
    uint64_t room_before_input;
};

void text_append(struct printed_text *text, char byte);
void text_append_string(struct printed_text *text, const struct slot *pointer, uint64_t length);
/* The format is argument `index`. After it come the values, or with `from_list` a va_list. */
void text_append_formatted(struct printed_text *text, const struct call *call, uint32_t index,
                           bool from_list);
/* Prints and releases it. `stream` is a FILE *, or NULL for stdout. */
void text_print(struct printed_text *text, const struct slot *stream);
void text_release(struct printed_text *text);
