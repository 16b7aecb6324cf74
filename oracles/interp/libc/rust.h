/* The part of Rust's standard library that rustc does not put into the module. Its layouts are not stable.
 * These are those of Rust 1.95. */
#pragma once

#include "oracles/interp/libc/hosted.h"

static inline bool starts_character(char byte)
{
    return (byte & 0xc0) != 0x80;
}

/* rust_runtime.c: calls a function whose arguments and result are scalars. False if it unwinds. */
bool rust_call_method(struct machine *m, struct slot pointer, const struct slot *arguments, uint32_t count,
                      uint64_t *result);

/* rust_format.c. Whatever writes returns a fmt::Result, which is true for an error. */
/* A fmt::Formatter that lasts until the call at hand returns. */
struct slot rust_stream_formatter(struct machine *m, uint64_t stream);
bool rust_write_slice(struct machine *m, struct slot formatter, struct slot from, uint64_t count);
bool rust_write_literal(struct machine *m, struct slot formatter, const char *text);
/* Takes the two words of a fmt::Arguments. */
bool rust_write_arguments(struct machine *m, struct slot formatter, struct slot at, struct slot values);
