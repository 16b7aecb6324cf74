/* Numbers from text: strtol, strtod and the scanf family. The host's library converts the digits. */
#include "oracles/interp/libc/hosted.h"
#include "oracles/interp/trace/external_model.h"

#include <errno.h>

struct scanner {
    struct machine *m;
    uint64_t stream; /* 0 for a string */
    struct slot string;
    uint64_t consumed;
};

static int peek(const struct scanner *s, uint64_t ahead)
{
    if (s->stream)
        return stream_peek(s->m, s->stream, ahead);
    uint8_t byte = read_byte(s->m, &s->string, s->consumed + ahead);
    return byte ? byte : END_OF_FILE;
}

static void advance(struct scanner *s, uint64_t count)
{
    s->consumed += count;
    while (s->stream && count--)
        stream_get(s->m, s->stream);
}

static void skip_space(struct scanner *s)
{
    while (is_white_space(peek(s, 0)))
        advance(s, 1);
}

/* All the next bytes that could belong to a number, as a string. */
static struct printed_text peek_number(const struct scanner *s, uint64_t limit)
{
    struct printed_text text = {.m = s->m};
    for (int code, last = 'e'; text.bytes.count < limit; last = code) {
        code = peek(s, text.bytes.count);
        if (!g_ascii_isalnum(code) && code != '.' && !((code == '+' || code == '-') && strchr("eEpP", last)))
            break;
        text_append(&text, (char)code);
    }
    text_append(&text, 0);
    return text;
}

enum number_kind { SIGNED, UNSIGNED, SINGLE, DOUBLE };

struct number {
    uint64_t bits, length;
    int error;
};

static struct number scan_number(struct scanner *s, enum number_kind kind, int base, uint64_t limit)
{
    struct printed_text text = peek_number(s, limit);
    char *start = text.bytes.items, *end = start;
    union {
        uint64_t bits;
        float single;
        double wide;
    } value = {0};
    errno = 0;
    switch (kind) {
    case SIGNED: value.bits = (uint64_t)strtoll(start, &end, base); break;
    case UNSIGNED: value.bits = strtoull(start, &end, base); break;
    case SINGLE: value.single = strtof(start, &end); break;
    case DOUBLE: value.wide = strtod(start, &end); break;
    }
    struct number number = {.bits = value.bits, .length = (uint64_t)(end - start), .error = errno};
    text_release(&text);
    advance(s, number.length);
    return number;
}

static void convert(struct machine *m, const struct call *call)
{
    struct scanner s = {.m = m, .string = pointer_argument(m, call, 0)};
    uint32_t count = call->site->signature.count;
    skip_space(&s);
    struct number number =
        scan_number(&s, variant_of(call), count > 2 ? (int)signed_argument(m, call, 2) : 0, UINT64_MAX);
    return_number(call, number.bits);
    if (count == 1)
        return;
    set_errno(m, number.error);
    if (pointer_argument(m, call, 1).bits)
        store_pointer(m, *call->arguments[1], 0, offset_by(s.string, number.length ? s.consumed : 0));
}

struct directive {
    bool is_skipped, accepts[UINT8_MAX + 1];
    uint64_t width;
    uint32_t bytes; /* of an integer */
    char letter;
};

static const char *read_set(struct machine *m, const char *at, bool *accepts)
{
    bool is_inverted = *at == '^';
    at += is_inverted;
    memset(accepts, is_inverted, UINT8_MAX + 1);
    for (const char *first = at; *at != ']' || at == first; at++) {
        if (!*at)
            undefined(m, "scans with an invalid format");
        bool is_range = *at == '-' && at != first && at[1] != ']' && at[1];
        for (int code = (uint8_t)at[-is_range]; code <= (uint8_t)at[is_range]; code++)
            accepts[code] = !is_inverted;
    }
    return at + 1;
}

/* `at` is past the percent sign. */
static const char *read_directive(struct machine *m, const char *at, struct directive *d)
{
    *d = (struct directive){.is_skipped = *at == '*', .bytes = 4};
    for (at += d->is_skipped; g_ascii_isdigit(*at); at++)
        d->width = d->width * 10 + (uint64_t)(*at - '0');
    for (; *at && strchr("hljzt", *at); at++)
        d->bytes = *at == 'h' ? MAX(d->bytes / 2, 1) : 8;
    d->letter = *at++;
    if (!d->letter || !strchr(d->bytes == 4 ? "diuoxXnaefgAEFGcs[" : "diuoxXnaefgAEFG", d->letter))
        stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    if (!d->width)
        d->width = d->letter == 'c' ? 1 : UINT64_MAX;
    for (int code = 0; code <= UINT8_MAX; code++)
        d->accepts[code] = d->letter == 'c' || !is_white_space(code);
    return d->letter == '[' ? read_set(m, at, d->accepts) : at;
}

/* False if the input does not match. */
static bool scan_field(struct scanner *s, const struct directive *d, struct slot to)
{
    if (strchr("cs[", d->letter)) {
        uint64_t length = 0;
        for (int code; length < d->width && (code = peek(s, 0)) != END_OF_FILE && d->accepts[code];
             length++) {
            if (!d->is_skipped)
                store_number(s->m, to, length, 1, (uint64_t)code);
            advance(s, 1);
        }
        if (length && !d->is_skipped && d->letter != 'c')
            store_number(s->m, to, length, 1, 0);
        return length;
    }
    enum number_kind kind = strchr("di", d->letter)     ? SIGNED
                            : strchr("uoxX", d->letter) ? UNSIGNED
                            : d->bytes == 8             ? DOUBLE
                                                        : SINGLE;
    int base = d->letter == 'i' ? 0 : d->letter == 'o' ? 8 : strchr("xX", d->letter) ? 16 : 10;
    struct number number = d->letter == 'n' ? (struct number){.bits = s->consumed, .length = 1}
                                            : scan_number(s, kind, base, d->width);
    if (number.length && !d->is_skipped)
        store_number(s->m, to, 0, d->bytes, number.bits);
    return number.length;
}

/* The variant is the stream, or 0 for a string, or FIRST_ARGUMENT. */
enum { FIRST_ARGUMENT = STREAM_INPUT + 1 };

static void scan_formatted(struct machine *m, const struct call *call)
{
    const struct signature *site = &call->site->signature;
    struct scanner s = {.m = m,
                        .stream = variant_of(call) == FIRST_ARGUMENT ? stream_argument(m, call, 0)
                                                                     : variant_of(call),
                        .string = pointer_argument(m, call, 0)};
    uint32_t next = call->callee->signature.count;
    struct printed_text format = read_text(m, pointer_argument(m, call, next - 1));
    uint64_t assigned = 0;
    bool matches = true, has_ended = false;
    for (const char *at = format.bytes.items; *at && matches;) {
        struct directive d = {0};
        char byte = *at++;
        if (byte == '%' && *at != '%')
            at = read_directive(m, at, &d);
        else
            at += byte == '%';
        if (is_white_space(byte) || (byte == '%' && (!d.letter || !strchr("c[n", d.letter))))
            skip_space(&s);
        if (is_white_space(byte))
            continue;
        has_ended = d.letter != 'n' && peek(&s, 0) == END_OF_FILE;
        if (!d.letter) {
            matches = peek(&s, 0) == (uint8_t)byte;
            advance(&s, matches);
            continue;
        }
        if (!d.is_skipped && (next == site->count || !shape_is_pointer(site->arguments[next].shape)))
            undefined(m, "scans with a format that does not match its arguments");
        matches = scan_field(&s, &d, d.is_skipped ? slot_of(0) : pointer_argument(m, call, next++));
        assigned += matches && !d.is_skipped && d.letter != 'n';
    }
    text_release(&format);
    return_number(call, has_ended && !assigned ? UINT64_MAX : assigned);
}

/* clang-format off */
const struct libc_function hosted_scanning[] = {
    {"strtol", "i:ppi", convert, SIGNED}, {"strtoll", "i:ppi", convert, SIGNED}, {"strtoimax", "i:ppi", convert, SIGNED},
    {"strtoul", "i:ppi", convert, UNSIGNED}, {"strtoull", "i:ppi", convert, UNSIGNED}, {"strtoumax", "i:ppi", convert, UNSIGNED},
    {"strtod", "d:pp", convert, DOUBLE}, {"atof", "d:p", convert, DOUBLE}, {"strtof", "f:pp", convert, SINGLE},
    {"sscanf", "i:pp.", scan_formatted, 0}, {"__isoc99_sscanf", "i:pp.", scan_formatted, 0},
    {"fscanf", "i:pp.", scan_formatted, FIRST_ARGUMENT}, {"__isoc99_fscanf", "i:pp.", scan_formatted, FIRST_ARGUMENT},
    {"scanf", "i:p.", scan_formatted, STREAM_INPUT}, {"__isoc99_scanf", "i:p.", scan_formatted, STREAM_INPUT},
    {0},
};
/* clang-format on */
