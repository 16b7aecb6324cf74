/* stdio.h. Whichever function prints it and to whichever stream, output is one sequence of bytes. */
#include "ir/attributes.h"
#include "oracles/interp/libc/libc.h"
#include "oracles/interp/operations.h"
#include "oracles/interp/trace/external_model.h"
#include "oracles/interp/value/softfloat.h"

enum {
    TO_STREAM = 1,
    TO_BUFFER = 2,
    BOUNDED = 4,
    FROM_LIST = 8,
    ADDS_NEWLINE = 16,
    MAX_FIELD_WIDTH = 1 << 16
};

struct formatter {
    struct machine *m;
    const struct call *call;
    const struct slot *format;
    uint64_t position;
    uint32_t next_argument;
    VEC(char) text;
};

/* One conversion. A width or precision that is absent is negative. */
struct conversion {
    char flags[8];
    int width, precision;
    uint32_t bytes;
};

static void append(struct formatter *f, char byte)
{
    spend_fuel(f->m, 1);
    if (f->text.count == f->text.capacity) {
        uint32_t capacity = MAX(2 * f->text.capacity, 128);
        char *grown = block_new(f->m, capacity);
        if (f->text.count) {
            memcpy(grown, f->text.items, f->text.count);
            block_free(f->m, f->text.items, f->text.capacity);
        }
        f->text.items = grown;
        f->text.capacity = capacity;
    }
    f->text.items[f->text.count++] = byte;
}

static void append_string(struct formatter *f, const struct slot *pointer, uint64_t length)
{
    for (uint64_t i = 0; i < length; i++)
        append(f, (char)read_byte(f->m, pointer, i));
}

/* Takes `text`. */
static void append_text(struct formatter *f, char *text)
{
    char *kept = memcpy(block_new(f->m, strlen(text) + 1), text, strlen(text) + 1);
    g_free(text);
    for (const char *at = kept; *at; at++)
        append(f, *at);
    block_free(f->m, kept, strlen(kept) + 1);
}

static char peek(const struct formatter *f)
{
    return (char)read_byte(f->m, f->format, f->position);
}

/* `value` has room for two slots. */
static void take_argument(struct formatter *f, const struct shape *shape, struct slot *value)
{
    const struct signature *site = &f->call->site->signature;
    if (variant_of(f->call) & FROM_LIST) {
        varargs_next(f->m, f->call->arguments[site->count - 1], shape, value);
        return;
    }
    const struct shape *given =
        f->next_argument < site->count ? site->arguments[f->next_argument].shape : NULL;
    bool is_integer = given && given->is_scalar && given->slots == 1 && given->leaves->kind == LEAF_INTEGER &&
                      shape->leaves->kind == LEAF_INTEGER;
    if (!given || !given->is_scalar || (!is_integer && given->leaves->kind != shape->leaves->kind) ||
        (f->m->setup.is_source && given->hash != shape->hash))
        stop_unmodelled(f->m, UNMODELLED_FORMAT_MISMATCH);
    scalar_copy(value, f->call->arguments[f->next_argument++], given->leaves->width);
}

static uint128 take_number(struct formatter *f, const struct shape *shape)
{
    struct slot value[2] = {{0}};
    take_argument(f, shape, value);
    settle_address(f->m, value, shape->leaves->width);
    if (scalar_state(value, shape->leaves->width) == TAG_FREE)
        stop_unmodelled(f->m, UNMODELLED_PRINTED_FREE_CHOICE);
    return definite(f->m, &value[0], "prints") | (uint128)definite(f->m, &value[1], "prints") << 64;
}

static int read_count(struct formatter *f)
{
    int64_t count = 0;
    if (peek(f) == '*') {
        f->position++;
        count = (int32_t)take_number(f, scalar_shape(f->m, 4));
    }
    for (; g_ascii_isdigit(peek(f)) && count <= MAX_FIELD_WIDTH; f->position++)
        count = count * 10 + (peek(f) - '0');
    if (ABS(count) > MAX_FIELD_WIDTH)
        stop_unmodelled(f->m, UNMODELLED_WIDE_FIELD);
    return (int)count;
}

static struct conversion read_conversion(struct formatter *f)
{
    struct conversion c = {.precision = -1, .bytes = 4};
    for (; peek(f) && strchr("-+ #0", peek(f)); f->position++)
        if (!strchr(c.flags, peek(f)))
            c.flags[strlen(c.flags)] = peek(f);
    c.width = read_count(f);
    if (peek(f) == '.') {
        f->position++;
        c.precision = read_count(f);
    }
    for (unsigned longs = 0; peek(f) && strchr("hlLqjzt", peek(f)); f->position++) {
        longs += peek(f) == 'l';
        c.bytes = peek(f) == 'h'   ? c.bytes / 2
                  : peek(f) == 'L' ? 16
                  : peek(f) == 'j' || peek(f) == 'q' || longs > 1
                      ? 8
                      : (uint32_t)scalar_shape(f->m, 0)->store_bytes;
    }
    return c;
}

static void append_padded(struct formatter *f, const struct conversion *c, const struct slot *string,
                          uint64_t length, char character)
{
    bool pads_after = c->width < 0 || strchr(c->flags, '-');
    for (int after = 0; after < 2; after++) {
        for (uint64_t i = length; after == pads_after && i < (uint64_t)ABS(c->width); i++)
            append(f, ' ');
        if (!after && string)
            append_string(f, string, length);
        else if (!after)
            append(f, character);
    }
}

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

static void append_float(struct formatter *f, const struct conversion *c, char letter)
{
    static const struct leaf leaves[] = {{.kind = LEAF_DOUBLE, .width = 64, .bytes = 8},
                                         {.kind = LEAF_X86_FP80, .width = 80, .bytes = 10}};
    const struct leaf *leaf = &leaves[c->bytes == 16];
    const struct shape shape = {.leaves = leaf,
                                .leaf_count = 1,
                                .slots = slots_for(leaf->width),
                                .store_bytes = leaf->bytes,
                                .is_scalar = true,
                                .hash = hash_add(leaf->width, leaf->kind)};
    char format[24];
    g_snprintf(format, sizeof format, "%%%s*.*%s%c", c->flags, c->bytes == 16 ? "L" : "", letter);
    long double number = float_to_long_double(float_format(leaf->kind), take_number(f, &shape));
    append_text(f, c->bytes == 16 ? g_strdup_printf(format, c->width, c->precision, number)
                                  : g_strdup_printf(format, c->width, c->precision, (double)number));
}

static void append_conversion(struct formatter *f)
{
    struct conversion c = read_conversion(f);
    char letter = peek(f), format[24];
    struct slot pointer[2];
    f->position++;
    if (letter == '%') {
        append(f, '%');
    } else if (letter == 'c' && c.bytes == 4) {
        append_padded(f, &c, NULL, 1, (char)take_number(f, scalar_shape(f->m, 4)));
    } else if (letter == 's' && c.bytes == 4) {
        take_argument(f, scalar_shape(f->m, 0), pointer);
        append_padded(f, &c, pointer,
                      string_length(f->m, pointer, c.precision < 0 ? UINT64_MAX : (uint64_t)c.precision), 0);
    } else if (letter == 'p') {
        append_text(f, g_strdup_printf("%*p", c.width,
                                       GSIZE_TO_POINTER((uint64_t)take_number(f, scalar_shape(f->m, 0)))));
    } else if (letter && strchr("diouxX", letter) && c.bytes && c.bytes <= 8) {
        uint64_t number =
            (uint64_t)take_number(f, scalar_shape(f->m, MAX(c.bytes, 4))) & low_bits(c.bytes * 8);
        g_snprintf(format, sizeof format, "%%%s*.*ll%c", c.flags, letter);
        append_text(f, g_strdup_printf(format, c.width, c.precision,
                                       strchr("di", letter) ? (long long)sign_extend(number, c.bytes * 8)
                                                            : (long long)number));
    } else if (letter && strchr("fFeEgGaA", letter)) {
        append_float(f, &c, letter);
    } else {
        stop_unmodelled(f->m, UNMODELLED_UNUSUAL_CONVERSION);
    }
}

static void release(struct formatter *f)
{
    if (f->text.capacity)
        block_free(f->m, f->text.items, f->text.capacity);
}

/* In a program that runs on its own, the variable stderr holds the number 2. */
static void print(struct formatter *f, const struct slot *stream)
{
    struct machine *m = f->m;
    if (m->setup.is_source &&
        (memory_effect_on(scopes_effects(m), MEMORY_INACCESSIBLE) &
         memory_effect_on(scopes_effects(m), MEMORY_OTHER)) != (MEMORY_READ | MEMORY_WRITE))
        undefined(m, "prints where a memory attribute forbids it");
    if (stream && stream->tag & (TAG_POISON | TAG_UNDEF))
        undefined_by_poison(m, stream->tag, "prints to an undefined stream");
    if (f->text.count)
        trace_output(m, stream && stream->bits == 2 ? 2 : 1, f->text.items, f->text.count);
    release(f);
}

static void store_text(struct formatter *f, uint64_t room)
{
    if (room) {
        uint64_t length = MIN(f->text.count, room - 1);
        struct place place = memory_access(f->m, f->call->arguments[0], length + 1, 1, ACCESS_WRITE);
        object_fill(place.object, place.offset, length + 1, 0, 0);
        if (length)
            memcpy(place.object->bytes + place.offset, f->text.items, length);
    }
    release(f);
}

static void print_formatted(struct machine *m, const struct call *call)
{
    unsigned variant = variant_of(call), format = variant & BOUNDED                   ? 2
                                                  : variant & (TO_STREAM | TO_BUFFER) ? 1
                                                                                      : 0;
    struct formatter f = {
        .m = m, .call = call, .format = call->arguments[format], .next_argument = format + 1};
    for (char byte; (byte = peek(&f));) {
        f.position++;
        if (byte == '%')
            append_conversion(&f);
        else
            append(&f, byte);
    }
    for (uint32_t i = 1; variant & TO_BUFFER && m->setup.is_source && i < call->site->signature.count; i++)
        if (call->site->signature.arguments[i].shape->slots &&
            object_of(m, call->arguments[i]->tag)->root == object_of(m, call->arguments[0]->tag)->root)
            mark_unmodelled(m, UNMODELLED_OVERLAPPING_PRINT);
    return_number(call, f.text.count);
    if (variant & TO_BUFFER)
        store_text(&f, variant & BOUNDED ? definite_argument(m, call, 1) : UINT64_MAX);
    else
        print(&f, variant & TO_STREAM ? call->arguments[0] : NULL);
}

static void print_string(struct machine *m, const struct call *call)
{
    struct formatter f = {.m = m, .call = call};
    append_string(&f, call->arguments[0], string_length(m, call->arguments[0], UINT64_MAX));
    if (variant_of(call) & ADDS_NEWLINE)
        append(&f, '\n');
    return_number(call, variant_of(call) & ADDS_NEWLINE ? f.text.count : 1);
    print(&f, variant_of(call) & TO_STREAM ? call->arguments[1] : NULL);
}

static void print_character(struct machine *m, const struct call *call)
{
    struct formatter f = {.m = m, .call = call};
    append(&f, (char)definite_argument(m, call, 0));
    return_number(call, (uint8_t)f.text.items[0]);
    print(&f, variant_of(call) & TO_STREAM ? call->arguments[1] : NULL);
}

static void print_bytes(struct machine *m, const struct call *call)
{
    struct formatter f = {.m = m, .call = call};
    uint64_t count = definite_argument(m, call, 2), size_bytes;
    if (__builtin_mul_overflow(definite_argument(m, call, 1), count, &size_bytes))
        undefined(m, "prints more bytes than there can be");
    append_string(&f, call->arguments[0], size_bytes);
    return_number(call, size_bytes ? count : 0);
    print(&f, call->arguments[3]);
}

static void flush(struct machine *m G_GNUC_UNUSED, const struct call *call)
{
    return_number(call, 0);
}

/* clang-format off */
const struct libc_function libc_output[] = {
    {"printf", "i:p.", print_formatted, 0}, {"vprintf", "i:pp", print_formatted, FROM_LIST},
    {"fprintf", "i:pp.", print_formatted, TO_STREAM}, {"vfprintf", "i:ppp", print_formatted, TO_STREAM | FROM_LIST},
    {"sprintf", "i:pp.", print_formatted, TO_BUFFER}, {"vsprintf", "i:ppp", print_formatted, TO_BUFFER | FROM_LIST},
    {"snprintf", "i:pip.", print_formatted, TO_BUFFER | BOUNDED}, {"vsnprintf", "i:pipp", print_formatted, TO_BUFFER | BOUNDED | FROM_LIST},
    {"puts", "i:p", print_string, ADDS_NEWLINE}, {"fputs", "i:pp", print_string, TO_STREAM},
    {"putchar", "i:i", print_character, 0}, {"putc", "i:ip", print_character, TO_STREAM}, {"fputc", "i:ip", print_character, TO_STREAM},
    {"fwrite", "i:piip", print_bytes, 0}, {"fflush", "i:p", flush, 0},
    {0},
};
/* clang-format on */
