/*
 * The formats of printf, as C and POSIX define them in the "C" locale, with glibc's %m. A format is read
 * twice: first for the types of the arguments, which it may name in any order, and then to print.
 */
#include "oracles/interp/libc/format.h"

#include "oracles/interp/operations.h"
#include "oracles/interp/value/softfloat.h"

#include <stdio.h>

/* The digits before the point of the greatest float, and a margin. */
enum { LONGEST_NUMBER = 5000, WIDE_CHARACTER_BYTES = 4 };

struct format_argument {
    const struct shape *shape;
    struct slot value[2];
};

struct formatter {
    struct machine *m;
    struct printed_text *text;
    const struct call *call;
    const struct slot *format;
    uint64_t position;
    uint32_t first_value; /* the index of the first variable argument, or of the va_list */
    bool from_list;
    uint64_t last_number, most_arguments;
    struct format_argument *arguments; /* by number, from 1 */
};

/* A precision that is absent is negative. Arguments have numbers from 1, and 0 is none. */
struct conversion {
    char flags[8], letter;
    char length; /* the last letter of the modifier, with H for hh and q for ll */
    int64_t width, precision;
    uint64_t argument, width_argument, precision_argument;
};

void text_append(struct printed_text *text, char byte)
{
    spend_fuel(text->m, 1);
    if (text->bytes.count == text->bytes.capacity) {
        uint32_t capacity = MAX(2 * text->bytes.capacity, 128);
        char *grown = block_new(text->m, capacity);
        if (text->bytes.count)
            memcpy(grown, text->bytes.items, text->bytes.count);
        text_release(text);
        text->bytes.items = grown;
        text->bytes.capacity = capacity;
    }
    text->bytes.items[text->bytes.count++] = byte;
}

void text_append_string(struct printed_text *text, const struct slot *pointer, uint64_t length)
{
    for (uint64_t i = 0; i < length; i++)
        text_append(text, (char)read_byte(text->m, pointer, i));
}

void text_release(struct printed_text *text)
{
    if (text->bytes.capacity)
        block_free(text->m, text->bytes.items, text->bytes.capacity);
}

static void note_input(struct printed_text *text, const struct slot *pointer, uint64_t size_bytes)
{
    const struct slot *buffer = text->buffer;
    if (buffer && size_bytes &&
        object_of(text->m, buffer->tag)->root == object_of(text->m, pointer->tag)->root &&
        pointer->bits + size_bytes > buffer->bits)
        text->room_before_input =
            MIN(text->room_before_input, MAX(pointer->bits, buffer->bits) - buffer->bits);
}

static char peek(const struct formatter *f)
{
    return (char)read_byte(f->m, f->format, f->position);
}

static bool accept(struct formatter *f, char byte)
{
    bool matches = peek(f) == byte;
    f->position += matches;
    return matches;
}

static int64_t read_number(struct formatter *f)
{
    int64_t number = 0;
    for (; g_ascii_isdigit(peek(f)); f->position++)
        number = MIN(number * 10 + (peek(f) - '0'), (int64_t)INT32_MAX + 1);
    return number;
}

/* The N of `N$`, or 0. */
static uint64_t read_argument_number(struct formatter *f)
{
    uint64_t start = f->position, number = (uint64_t)read_number(f);
    if (number && accept(f, '$'))
        return number;
    f->position = start;
    return 0;
}

static void read_count(struct formatter *f, int64_t *count, uint64_t *argument)
{
    if (!accept(f, '*'))
        *count = read_number(f);
    else if (!(*argument = read_argument_number(f)))
        *argument = ++f->last_number;
}

static struct conversion read_conversion(struct formatter *f)
{
    struct conversion c = {.precision = -1, .argument = read_argument_number(f)};
    for (; peek(f) && strchr("-+ #0'", peek(f)); f->position++)
        if (peek(f) != '\'' && !strchr(c.flags, peek(f)))
            c.flags[strlen(c.flags)] = peek(f);
    read_count(f, &c.width, &c.width_argument);
    if (accept(f, '.'))
        read_count(f, &c.precision, &c.precision_argument);
    if (peek(f) && strchr("hlLqjzt", peek(f))) {
        c.length = peek(f);
        f->position++;
        if (strchr("hl", c.length) && accept(f, c.length))
            c.length = c.length == 'h' ? 'H' : 'q';
    }
    c.letter = peek(f);
    f->position++;
    if (!c.letter || !strchr("%mcCsSpndiouxXbBfFeEgGaA", c.letter))
        undefined(f->m, "prints with an invalid format");
    if (!c.argument && !strchr("%m", c.letter))
        c.argument = ++f->last_number;
    return c;
}

static const struct shape *int_shape(const struct formatter *f)
{
    return f->call->site->signature.result.shape;
}

static const struct shape *float_shape(enum leaf_kind kind)
{
    static struct leaf leaves[LEAF_FP128 + 1];
    static struct shape shapes[LEAF_FP128 + 1];
    uint32_t width = float_format(kind)->width;
    leaves[kind] = (struct leaf){.kind = kind, .width = width, .bytes = width / 8};
    shapes[kind] = (struct shape){.leaves = &leaves[kind],
                                  .leaf_count = 1,
                                  .slots = slots_for(width),
                                  .store_bytes = width / 8,
                                  .is_scalar = true,
                                  .hash = hash_add(width, kind)};
    return &shapes[kind];
}

/* NULL where there is none, or it is in a va_list. */
static const struct shape *passed_shape(const struct formatter *f, uint64_t number)
{
    const struct signature *site = &f->call->site->signature;
    uint64_t index = f->first_value + number - 1;
    return !f->from_list && index < site->count && site->arguments[index].shape->is_scalar
               ? site->arguments[index].shape
               : NULL;
}

/* Where the target does not tell the type of long or long double, the argument does. */
static const struct shape *wanted_shape(const struct formatter *f, const struct conversion *c)
{
    enum va_list_layout layout = f->m->program->va_list_layout;
    const struct shape *passed = layout == VA_LIST_POINTER ? passed_shape(f, c->argument) : NULL;
    if (strchr("sSpn", c->letter))
        return scalar_shape(f->m, 0);
    if (strchr("fFeEgGaA", c->letter))
        return float_shape(c->length != 'L'                               ? LEAF_DOUBLE
                           : passed && passed->leaves->kind > LEAF_DOUBLE ? passed->leaves->kind
                           : layout == VA_LIST_X86_64                     ? LEAF_X86_FP80
                           : layout == VA_LIST_AARCH64                    ? LEAF_FP128
                                                                          : LEAF_DOUBLE);
    if (strchr("cC", c->letter) || !c->length || strchr("hH", c->length))
        return int_shape(f);
    if (c->length == 'l' && passed && passed->leaves->width == 32)
        return scalar_shape(f->m, 4);
    return scalar_shape(f->m, strchr("lzt", c->length) ? (uint32_t)scalar_shape(f->m, 0)->store_bytes : 8);
}

static void expect_argument(struct formatter *f, uint64_t number, const struct shape *shape)
{
    if (number > f->most_arguments)
        undefined(f->m, "prints with a format that skips an argument");
    f->arguments[number].shape = shape;
}

static void fetch_argument(struct formatter *f, uint64_t number)
{
    struct format_argument *argument = &f->arguments[number];
    const struct shape *wanted = argument->shape, *passed = passed_shape(f, number);
    if (!wanted)
        undefined(f->m, "prints with a format that skips an argument");
    if (f->from_list) {
        varargs_next(f->m, f->call->arguments[f->first_value], wanted, argument->value);
        return;
    }
    if (!passed || passed->leaves->kind != wanted->leaves->kind || passed->slots != wanted->slots ||
        (f->m->setup.is_source && passed->hash != wanted->hash))
        undefined(f->m, "prints with a format that does not match its arguments");
    scalar_copy(argument->value, f->call->arguments[f->first_value + number - 1], passed->leaves->width);
}

static void fetch_arguments(struct formatter *f)
{
    uint64_t count = 0;
    while (peek(f)) {
        if (!accept(f, '%')) {
            f->position++;
            continue;
        }
        struct conversion c = read_conversion(f);
        expect_argument(f, c.width_argument, int_shape(f));
        expect_argument(f, c.precision_argument, int_shape(f));
        expect_argument(f, c.argument, wanted_shape(f, &c));
        count = MAX(MAX(count, c.argument), MAX(c.width_argument, c.precision_argument));
    }
    for (uint64_t number = 1; number <= count; number++)
        fetch_argument(f, number);
    f->position = f->last_number = 0;
}

static uint128 printable(struct machine *m, struct slot value[2], uint32_t width)
{
    settle_address(m, value, width);
    if (scalar_state(value, width) == TAG_FREE)
        stop_unmodelled(m, UNMODELLED_PRINTED_FREE_CHOICE);
    return definite(m, &value[0], "prints") | (uint128)definite(m, &value[1], "prints") << 64;
}

static uint128 number_in(const struct formatter *f, uint64_t argument)
{
    return printable(f->m, f->arguments[argument].value, f->arguments[argument].shape->leaves->width);
}

static uint32_t narrowed_width(const struct conversion *c, const struct shape *shape)
{
    return c->length == 'H' ? 8 : c->length == 'h' ? 16 : shape->leaves->width;
}

static void pad(struct formatter *f, const struct conversion *c, uint64_t length, bool is_after)
{
    for (; is_after == (c->width < 0 || strchr(c->flags, '-')) && length < (uint64_t)ABS(c->width); length++)
        text_append(f->text, ' ');
}

static uint64_t character_at(struct formatter *f, const struct slot *string, uint64_t index, uint32_t bytes)
{
    if (bytes == 1)
        return read_byte(f->m, string, index);
    struct slot at = pointer_plus(string, index * bytes), value[2] = {{0}};
    memory_load(f->m, &at, scalar_shape(f->m, bytes), 1, value);
    return (uint64_t)printable(f->m, value, 8 * bytes);
}

static void append_string(struct formatter *f, const struct conversion *c)
{
    const struct slot *string = f->arguments[c->argument].value;
    uint32_t bytes = c->letter == 'S' || c->length == 'l' ? WIDE_CHARACTER_BYTES : 1;
    uint64_t length = 0, limit = c->precision < 0 ? UINT64_MAX : (uint64_t)c->precision;
    for (uint64_t code; length < limit && (code = character_at(f, string, length, bytes)); length++)
        f->text->has_failed |= bytes > 1 && code > INT8_MAX;
    note_input(f->text, string, MIN(length + 1, limit) * bytes);
    if (f->text->has_failed)
        return;
    pad(f, c, length, false);
    for (uint64_t i = 0; i < length; i++)
        text_append(f->text, (char)character_at(f, string, i, bytes));
    pad(f, c, length, true);
}

static void append_character(struct formatter *f, const struct conversion *c)
{
    uint128 code = number_in(f, c->argument);
    f->text->has_failed = (c->letter == 'C' || c->length == 'l') && code > INT8_MAX;
    if (f->text->has_failed)
        return;
    pad(f, c, 1, false);
    text_append(f->text, (char)code);
    pad(f, c, 1, true);
}

static void store_count(struct formatter *f, const struct conversion *c)
{
    struct conversion integer = {.letter = 'd', .length = c->length, .argument = c->argument};
    uint32_t width = narrowed_width(c, wanted_shape(f, &integer));
    struct slot count = slot_of(f->text->bytes.count & low_bits(width));
    memory_store(f->m, f->arguments[c->argument].value, scalar_shape(f->m, width / 8), 1, &count);
}

static const char *error_message(struct machine *m)
{
    struct slot pointer = errno_pointer(m), code[2] = {{0}};
    if (pointer.tag)
        memory_load(m, &pointer, scalar_shape(m, 4), 1, code);
    return strerror((int)printable(m, code, 32));
}

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

static void convert_natively(struct formatter *f, const struct conversion *c, char *field, size_t room)
{
    char format[24];
    int width = (int)c->width, precision = (int)c->precision;
    if (c->letter == 'm') {
        g_snprintf(format, sizeof format, "%%%s*.*s", c->flags);
        snprintf(field, room, format, width, precision, error_message(f->m));
        return;
    }
    const struct shape *shape = f->arguments[c->argument].shape;
    uint128 bits = number_in(f, c->argument);
    if (shape->leaves->kind == LEAF_POINTER) {
        snprintf(field, room, strchr(c->flags, '-') ? "%-*p" : "%*p", width,
                 GSIZE_TO_POINTER((uint64_t)bits));
    } else if (shape->leaves->kind == LEAF_INTEGER) {
        uint32_t used = narrowed_width(c, shape);
        uint64_t number = (uint64_t)bits & low_bits(used);
        g_snprintf(format, sizeof format, "%%%s*.*ll%c", c->flags, c->letter);
        snprintf(field, room, format, width, precision,
                 strchr("di", c->letter) ? (long long)sign_extend(number, used) : (long long)number);
    } else {
        float_print(field, room, float_format(shape->leaves->kind), bits, c->flags, width, precision,
                    c->letter);
    }
}

static void append_conversion(struct formatter *f)
{
    struct conversion c = read_conversion(f);
    if (c.width_argument)
        c.width = sign_extend((uint64_t)number_in(f, c.width_argument), int_shape(f)->leaves->width);
    if (c.precision_argument)
        c.precision = sign_extend((uint64_t)number_in(f, c.precision_argument), int_shape(f)->leaves->width);
    if (c.width > INT32_MAX || c.width < -INT32_MAX || c.precision > INT32_MAX) {
        f->text->has_failed = true;
    } else if (c.letter == '%') {
        text_append(f->text, '%');
    } else if (strchr("cCsSn", c.letter)) {
        (c.letter == 'n' ? store_count : strchr("cC", c.letter) ? append_character : append_string)(f, &c);
    } else {
        size_t digits = (size_t)ABS(c.width) + (size_t)MAX(c.precision, 0), room = digits + LONGEST_NUMBER;
        spend_fuel(f->m, digits);
        char *field = block_new(f->m, room);
        convert_natively(f, &c, field, room);
        for (const char *at = field; *at; at++)
            text_append(f->text, *at);
        block_free(f->m, field, room);
    }
}

void text_append_formatted(struct printed_text *text, const struct call *call, uint32_t index, bool from_list)
{
    uint64_t length = string_length(text->m, call->arguments[index], UINT64_MAX);
    struct formatter f = {.m = text->m,
                          .text = text,
                          .call = call,
                          .format = call->arguments[index],
                          .first_value = index + 1,
                          .from_list = from_list};
    for (uint64_t i = 0; i < length; i++)
        f.most_arguments += strchr("%*", read_byte(f.m, f.format, i)) != NULL;
    uint64_t size_bytes = (f.most_arguments + 1) * sizeof *f.arguments;
    f.arguments = memset(block_new(f.m, size_bytes), 0, size_bytes);
    note_input(text, f.format, length + 1);
    fetch_arguments(&f);
    for (char byte; !text->has_failed && (byte = peek(&f));) {
        f.position++;
        if (byte == '%')
            append_conversion(&f);
        else
            text_append(text, byte);
    }
    block_free(f.m, f.arguments, size_bytes);
}
