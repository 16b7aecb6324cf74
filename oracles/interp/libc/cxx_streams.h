/* The layout of libstdc++'s streams, which their inline members rely on, and the stream buffers. */
#pragma once

#include "oracles/interp/libc/hosted.h"

/* basic_ios, a virtual base of each stream */
enum {
    IOS_PRECISION = 8,
    IOS_WIDTH = 16,
    IOS_FLAGS = 24,
    IOS_EXCEPTIONS = 28,
    IOS_STATE = 32,
    IOS_TIE = 216,
    IOS_FILL = 224,
    IOS_HAS_FILL = 225,
    IOS_BUFFER = 232,
    IOS_CTYPE = 240,
    IOS_BYTES = 264
};
enum {
    FORMAT_BOOLALPHA = 1 << 0,
    FORMAT_DEC = 1 << 1,
    FORMAT_FIXED = 1 << 2,
    FORMAT_HEX = 1 << 3,
    FORMAT_INTERNAL = 1 << 4,
    FORMAT_LEFT = 1 << 5,
    FORMAT_OCT = 1 << 6,
    FORMAT_SCIENTIFIC = 1 << 8,
    FORMAT_SHOWBASE = 1 << 9,
    FORMAT_SHOWPOINT = 1 << 10,
    FORMAT_SHOWPOS = 1 << 11,
    FORMAT_SKIPWS = 1 << 12,
    FORMAT_UPPERCASE = 1 << 14
};
enum { STATE_BAD = 1, STATE_EOF = 2, STATE_FAIL = 4 };

/* The stream that is the first argument of a call. */
struct cxx_stream {
    struct machine *m;
    struct slot ios, buffer;
    uint64_t number; /* of the C stream behind it, or 0 for a stringbuf */
    unsigned flags;
    bool is_good;
};

/* Also makes the stream the result of the call, if that is a pointer. */
struct cxx_stream cxx_stream_of(struct machine *m, const struct call *call);
void cxx_stream_add_state(const struct cxx_stream *stream, unsigned state);
/* Writes and releases the text. */
void cxx_stream_write(const struct cxx_stream *stream, struct printed_text *text);
/* As stream_peek. */
int cxx_stream_peek(const struct cxx_stream *stream, uint64_t ahead);
void cxx_stream_skip(const struct cxx_stream *stream, uint64_t count);
