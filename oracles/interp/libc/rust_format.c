/* Rust's core::fmt, with print! and format!. */
#include "oracles/interp/libc/rust.h"
#include "oracles/interp/trace/external_model.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* A vtable has a destructor, a size and an alignment before its methods. */
enum { FIRST_METHOD = 24, WRITE_VTABLE_ENTRIES = 6 };
/* A sink is a String and a stream. Text goes to the stream, or to the String if that is 0. */
enum { CAPACITY = 0, DATA = 8, LENGTH = 16, STRING_BYTES = 24, SINK_STREAM = 24, SINK_BYTES = 32 };
/* fmt::Formatter */
enum { OUTPUT = 0, OUTPUT_VTABLE = 8, FLAGS = 16, WIDTH = 20, PRECISION = 22, FORMATTER_BYTES = 24 };
enum {
    FILL_MASK = (1 << 21) - 1,
    PLUS = 1 << 21,
    ALTERNATE = 1 << 23,
    ZERO_PADDED = 1 << 24,
    HAS_PRECISION = 1 << 28,
    ALIGNMENT_SHIFT = 29,
    DEFAULT_FLAGS = 3 << ALIGNMENT_SHIFT | ' '
};
enum alignment { ALIGN_LEFT, ALIGN_RIGHT, ALIGN_CENTER, ALIGN_UNKNOWN };
/* A DebugList or DebugSet, which only the library looks into */
enum { LIST_FORMATTER = 0, LIST_HAS_FAILED = 8, LIST_HAS_ENTRIES = 9 };

static struct slot temporary(struct machine *m, uint64_t size_bytes)
{
    struct object *object = object_new_movable(m, OBJECT_STACK, size_bytes, 8);
    object_fill(object, 0, size_bytes, 0, 0);
    return pointer_to(object, 0);
}

static bool call_formatting(struct machine *m, struct slot pointer, const struct slot *arguments,
                            uint32_t count)
{
    uint64_t has_failed;
    if (!rust_call_method(m, pointer, arguments, count, &has_failed))
        stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    return has_failed;
}

static void append_to_string(struct machine *m, struct slot string, struct slot from, uint64_t count)
{
    uint64_t capacity = load_number(m, string, CAPACITY, 8), length = load_number(m, string, LENGTH, 8);
    struct slot old = load_pointer(m, string, DATA), data = old;
    if (count > capacity - length) {
        uint64_t grown = MAX(2 * capacity, length + MIN(count, m->limit_bytes));
        data = heap_allocate(m, grown, 0, false);
        copy_bytes(m, data, old, length);
        if (capacity)
            heap_free(m, &old);
        store_number(m, string, CAPACITY, 8, grown);
        store_pointer(m, string, DATA, data);
    }
    copy_bytes(m, offset_by(data, length), from, count);
    store_number(m, string, LENGTH, 8, length + count);
}

static struct slot new_sink(struct machine *m, uint64_t stream)
{
    struct slot sink = temporary(m, SINK_BYTES);
    store_pointer(m, sink, DATA, slot_of(1));
    store_number(m, sink, SINK_STREAM, 8, stream);
    return sink;
}

static struct slot sink_vtable(struct machine *m)
{
    struct host *host = host_of(m);
    if (!host->sink_vtable.tag)
        host->sink_vtable = library_vtable(m, WRITE_VTABLE_ENTRIES);
    return host->sink_vtable;
}

static struct slot new_formatter(struct machine *m, struct slot output, struct slot vtable)
{
    struct slot formatter = temporary(m, FORMATTER_BYTES);
    store_pointer(m, formatter, OUTPUT, output);
    store_pointer(m, formatter, OUTPUT_VTABLE, vtable);
    return formatter;
}

bool rust_write_slice(struct machine *m, struct slot formatter, struct slot from, uint64_t count)
{
    struct slot output = load_pointer(m, formatter, OUTPUT),
                vtable = load_pointer(m, formatter, OUTPUT_VTABLE);
    if (vtable.bits != sink_vtable(m).bits)
        return call_formatting(m, load_pointer(m, vtable, FIRST_METHOD),
                               (struct slot[]){output, from, slot_of(count)}, 3);
    struct slot stream = slot_of(load_number(m, output, SINK_STREAM, 8));
    if (stream.bits) {
        struct printed_text text = {.m = m};
        text_append_string(&text, &from, count);
        text_print(&text, &stream);
    } else {
        append_to_string(m, output, from, count);
    }
    return false;
}

static bool write_bytes(struct machine *m, struct slot formatter, const char *bytes, uint64_t count)
{
    struct slot copy = temporary(m, count);
    store_bytes(m, copy, bytes, count);
    return rust_write_slice(m, formatter, copy, count);
}

bool rust_write_literal(struct machine *m, struct slot formatter, const char *text)
{
    return write_bytes(m, formatter, text, strlen(text));
}

static uint64_t take_number(struct machine *m, struct slot *at, uint32_t bytes)
{
    at->bits += bytes;
    return load_number(m, *at, -(uint64_t)bytes, bytes);
}

/*
 * fmt::Arguments. If the second word is odd, the first is a string and the rest of the second its length.
 * Otherwise the first is a template, and the second points to pairs of a value and the function that formats
 * it. A template is a series of pieces: text after its length, or a placeholder whose first byte says which
 * options follow.
 */
bool rust_write_arguments(struct machine *m, struct slot formatter, struct slot at, struct slot values)
{
    enum {
        LONG_TEXT = 0x80,
        GIVES_FLAGS = 1,
        GIVES_WIDTH = 2,
        GIVES_INDEX = 8,
        INDIRECT_WIDTH = 16,
        PAIR_BYTES = 16
    };
    if (values.bits & 1)
        return rust_write_slice(m, formatter, at, values.bits >> 1);
    bool has_failed = false;
    for (uint64_t head, index = 0; !has_failed && (head = take_number(m, &at, 1));) {
        if (head <= LONG_TEXT) {
            uint64_t length = head == LONG_TEXT ? take_number(m, &at, 2) : head;
            has_failed = rust_write_slice(m, formatter, at, length);
            at.bits += length;
            continue;
        }
        store_number(m, formatter, FLAGS, 4, head & GIVES_FLAGS ? take_number(m, &at, 4) : DEFAULT_FLAGS);
        for (unsigned i = 0; i < 2; i++) { /* the width, then the precision */
            uint64_t count = head & GIVES_WIDTH << i ? take_number(m, &at, 2) : 0;
            store_number(m, formatter, i ? PRECISION : WIDTH, 2,
                         head & INDIRECT_WIDTH << i ? load_number(m, values, count * PAIR_BYTES + 8, 2)
                                                    : count);
        }
        index = head & GIVES_INDEX ? take_number(m, &at, 2) : index;
        struct slot pair = offset_by(values, index++ * PAIR_BYTES);
        has_failed = call_formatting(m, load_pointer(m, pair, 8),
                                     (struct slot[]){load_pointer(m, pair, 0), formatter}, 2);
    }
    return has_failed;
}

/* The fmt::Arguments are two arguments of the call, from `index` on. */
static bool write_given(struct machine *m, const struct call *call, uint32_t index, struct slot output,
                        struct slot vtable)
{
    return rust_write_arguments(m, new_formatter(m, output, vtable), pointer_argument(m, call, index),
                                pointer_argument(m, call, index + 1));
}

struct slot rust_stream_formatter(struct machine *m, uint64_t stream)
{
    return new_formatter(m, new_sink(m, stream), sink_vtable(m));
}

static void print(struct machine *m, const struct call *call)
{
    rust_write_arguments(m, rust_stream_formatter(m, variant_of(call)), pointer_argument(m, call, 0),
                         pointer_argument(m, call, 1));
}

static void format_string(struct machine *m, const struct call *call)
{
    struct slot sink = new_sink(m, 0);
    write_given(m, call, 1, sink, sink_vtable(m));
    copy_bytes(m, pointer_argument(m, call, 0), sink, STRING_BYTES);
}

static void clone_string(struct machine *m, const struct call *call)
{
    struct slot sink = new_sink(m, 0), string = pointer_argument(m, call, 1);
    append_to_string(m, sink, load_pointer(m, string, DATA), load_number(m, string, LENGTH, 8));
    copy_bytes(m, pointer_argument(m, call, 0), sink, STRING_BYTES);
}

static void write_to_output(struct machine *m, const struct call *call)
{
    return_number(call, write_given(m, call, 2, pointer_argument(m, call, 0), pointer_argument(m, call, 1)));
}

static void write_string(struct machine *m, const struct call *call)
{
    return_number(call, rust_write_slice(m, pointer_argument(m, call, 0), pointer_argument(m, call, 1),
                                         definite_argument(m, call, 2)));
}

static void sink_write_string(struct machine *m, const struct call *call)
{
    return_number(call, rust_write_slice(m, new_formatter(m, pointer_argument(m, call, 0), sink_vtable(m)),
                                         pointer_argument(m, call, 1), definite_argument(m, call, 2)));
}

static void append_character(struct printed_text *text, uint64_t code)
{
    char bytes[8];
    text_append_bytes(text, bytes, (uint64_t)g_unichar_to_utf8((gunichar)code, bytes));
}

static bool write_and_release(struct slot formatter, struct printed_text *text)
{
    bool has_failed = write_bytes(text->m, formatter, text->bytes.items, text->bytes.count);
    text_release(text);
    return has_failed;
}

static void sink_write_character(struct machine *m, const struct call *call)
{
    struct printed_text text = {.m = m};
    append_character(&text, definite_argument(m, call, 1));
    return_number(call,
                  write_and_release(new_formatter(m, pointer_argument(m, call, 0), sink_vtable(m)), &text));
}

static void sink_write_arguments(struct machine *m, const struct call *call)
{
    return_number(call, write_given(m, call, 1, pointer_argument(m, call, 0), sink_vtable(m)));
}

/* `prefix` is the sign and base of a number, and NULL for other text, which the precision cuts short. */
static bool write_padded(struct machine *m, struct slot formatter, const char *prefix, const char *bytes,
                         uint64_t count)
{
    uint64_t flags = load_number(m, formatter, FLAGS, 4), width = load_number(m, formatter, WIDTH, 2),
             most = !prefix && flags & HAS_PRECISION ? load_number(m, formatter, PRECISION, 2) : UINT64_MAX,
             characters = prefix ? strlen(prefix) : 0, end = 0;
    for (; end < count && (characters < most || !starts_character(bytes[end])); end++)
        characters += starts_character(bytes[end]);
    enum alignment alignment = flags >> ALIGNMENT_SHIFT & ALIGN_UNKNOWN;
    uint64_t missing = width - MIN(width, characters), zeros = prefix && flags & ZERO_PADDED ? missing : 0,
             padding = missing - zeros,
             before = alignment == ALIGN_CENTER                                            ? padding / 2
                      : alignment == ALIGN_RIGHT || (alignment == ALIGN_UNKNOWN && prefix) ? padding
                                                                                           : 0;
    struct printed_text text = {.m = m};
    for (uint64_t i = 0; i < before; i++)
        append_character(&text, flags & FILL_MASK);
    if (prefix)
        text_append_bytes(&text, prefix, strlen(prefix));
    while (zeros--)
        text_append(&text, '0');
    text_append_bytes(&text, bytes, end);
    for (uint64_t i = before; i < padding; i++)
        append_character(&text, flags & FILL_MASK);
    return write_and_release(formatter, &text);
}

static void pad_and_release(const struct call *call, struct slot formatter, struct printed_text *text)
{
    return_number(call, write_padded(text->m, formatter, NULL, text->bytes.items, text->bytes.count));
    text_release(text);
}

/* The variant is the argument that points to the string. */
static void display_string(struct machine *m, const struct call *call)
{
    uint32_t index = variant_of(call);
    struct printed_text text = {.m = m};
    text_append_string(&text, call->arguments[index], definite_argument(m, call, index + 1));
    pad_and_release(call, pointer_argument(m, call, index ? 0 : 2), &text);
}

static void display_character(struct machine *m, const struct call *call)
{
    struct printed_text text = {.m = m};
    append_character(&text, load_number(m, pointer_argument(m, call, 0), 0, 4));
    pad_and_release(call, pointer_argument(m, call, 1), &text);
}

static void display_bool(struct machine *m, const struct call *call)
{
    const char *word = load_number(m, pointer_argument(m, call, 0), 0, 1) ? "true" : "false";
    return_number(call, write_padded(m, pointer_argument(m, call, 1), NULL, word, strlen(word)));
}

/* The variant is the quotation mark. Which other characters are escaped depends on tables of Unicode. */
static void debug_text(struct machine *m, const struct call *call)
{
    static const char escaped[] = "\t\r\n\\", letters[] = "trn\\0";
    char quote = (char)variant_of(call);
    struct printed_text text = {.m = m};
    text_append(&text, quote);
    for (uint64_t i = 0; i < (quote == '"' ? definite_argument(m, call, 1) : 1); i++) {
        uint64_t code = load_number(m, pointer_argument(m, call, 0), i, quote == '"' ? 1 : 4);
        const char *escape = code <= INT8_MAX ? strchr(escaped, (int)code) : NULL;
        if (!escape && (code > INT8_MAX || !g_ascii_isprint(code)))
            stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
        if (escape || (char)code == quote)
            text_append(&text, '\\');
        text_append(&text, (char)(escape ? (uint8_t)letters[escape - escaped] : code));
    }
    text_append(&text, quote);
    return_number(call, write_and_release(pointer_argument(m, call, call->site->signature.count - 1), &text));
}

static const char *sign_of(uint64_t flags, bool is_negative)
{
    return is_negative ? "-" : flags & PLUS ? "+" : "";
}

/* The variant is the letter of the format, above the size and whether the type is signed. */
enum { IS_SIGNED = 16, LETTER_SHIFT = 8 };

static void display_integer(struct machine *m, const struct call *call)
{
    struct slot formatter = pointer_argument(m, call, 1);
    uint32_t bytes = variant_of(call) % IS_SIGNED, letter = variant_of(call) >> LETTER_SHIFT,
             base = letter == 'd'   ? 10
                    : letter == 'b' ? 2
                    : letter == 'o' ? 8
                                    : 16;
    uint64_t number = load_number(m, pointer_argument(m, call, 0), 0, bytes),
             flags = load_number(m, formatter, FLAGS, 4);
    bool is_negative = base == 10 && variant_of(call) & IS_SIGNED && sign_extend(number, 8 * bytes) < 0;
    char prefix[4], digits[64], *first = digits + sizeof digits;
    number = is_negative ? -number & low_bits(8 * bytes) : number;
    do
        *--first = (letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef")[number % base];
    while (number /= base);
    g_snprintf(prefix, sizeof prefix, "%s%s", sign_of(flags, is_negative),
               !(flags & ALTERNATE) || base == 10 ? ""
               : base == 2                        ? "0b"
               : base == 8                        ? "0o"
                                                  : "0x");
    return_number(call,
                  write_padded(m, formatter, prefix, first, (uint64_t)(digits + sizeof digits - first)));
}

/* For to_string: the digits go at the end of a buffer, and it returns them. */
static void fill_in_digits(struct machine *m, const struct call *call)
{
    char digits[24];
    uint64_t count = (uint64_t)g_snprintf(digits, sizeof digits, "%" PRIu64, definite_argument(m, call, 0));
    call->result[0] = offset_by(pointer_argument(m, call, 1), definite_argument(m, call, 2) - count);
    call->result[1] = slot_of(count);
    store_bytes(m, call->result[0], digits, count);
}

/* The variant is the size, or with IS_DEBUG. Without a precision, it takes the fewest decimals that read
 * back. */
enum { IS_DEBUG = 16 };

static void display_float(struct machine *m, const struct call *call)
{
    enum { MAX_DECIMALS = 400 };
    struct slot formatter = pointer_argument(m, call, 1), value;
    uint32_t bytes = variant_of(call) % IS_DEBUG;
    bool is_debug = variant_of(call) & IS_DEBUG;
    memory_load(m, call->arguments[0], scalar_shape(m, bytes), 1, &value);
    if (value.tag & TAG_FREE)
        stop_unmodelled(m, UNMODELLED_PRINTED_FREE_CHOICE);
    union {
        uint64_t bits;
        float single;
        double wide;
    } given = {definite(m, &value, "prints")};
    double number = bytes == 4 ? given.single : given.wide, size = fabs(number);
    uint64_t flags = load_number(m, formatter, FLAGS, 4);
    int decimals = flags & HAS_PRECISION ? (int)load_number(m, formatter, PRECISION, 2) : is_debug;
    /* These would need an exponent, or zeros in the place of exact digits. */
    bool is_extreme = size > (bytes == 4 ? 0x1p24 : 0x1p53) || (is_debug && size > 0 && size < 1e-4);
    if (decimals > MAX_DECIMALS || (isfinite(number) && is_extreme && !(flags & HAS_PRECISION)))
        stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    char digits[2 * MAX_DECIMALS] = "NaN";
    while (!isnan(number) && snprintf(digits, sizeof digits, "%.*f", decimals++, size) &&
           !(flags & HAS_PRECISION) && (bytes == 4 ? strtof(digits, NULL) : strtod(digits, NULL)) != size)
        spend_fuel(m, 16);
    return_number(call, write_padded(m, formatter, isnan(number) ? "" : sign_of(flags, signbit(number)),
                                     digits, strlen(digits)));
}

/* `{:#?}` spreads values over several lines, which is not modelled. */
static bool debug_value(struct machine *m, struct slot formatter, struct slot value, struct slot vtable)
{
    if (load_number(m, formatter, FLAGS, 4) & ALTERNATE)
        stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    return call_formatting(m, load_pointer(m, vtable, FIRST_METHOD), (struct slot[]){value, formatter}, 2);
}

static void begin_list(struct machine *m, const struct call *call)
{
    struct slot list = pointer_argument(m, call, 0), formatter = pointer_argument(m, call, 1);
    store_pointer(m, list, LIST_FORMATTER, formatter);
    store_number(m, list, LIST_HAS_FAILED, 1, write_bytes(m, formatter, &(char){(char)variant_of(call)}, 1));
    store_number(m, list, LIST_HAS_ENTRIES, 1, false);
}

static void add_to_list(struct machine *m, const struct call *call)
{
    struct slot list = *call->result = pointer_argument(m, call, 0),
                formatter = load_pointer(m, list, LIST_FORMATTER);
    store_number(m, list, LIST_HAS_FAILED, 1,
                 load_number(m, list, LIST_HAS_FAILED, 1) ||
                     (load_number(m, list, LIST_HAS_ENTRIES, 1) && rust_write_literal(m, formatter, ", ")) ||
                     debug_value(m, formatter, pointer_argument(m, call, 1), pointer_argument(m, call, 2)));
    store_number(m, list, LIST_HAS_ENTRIES, 1, true);
}

static void end_list(struct machine *m, const struct call *call)
{
    struct slot list = pointer_argument(m, call, 0);
    return_number(
        call, load_number(m, list, LIST_HAS_FAILED, 1) ||
                  write_bytes(m, load_pointer(m, list, LIST_FORMATTER), &(char){(char)variant_of(call)}, 1));
}

/* What derive(Debug) calls: a name, then values with their vtables. The variant says that each has a name. */
static void debug_fields(struct machine *m, const struct call *call)
{
    struct slot formatter = pointer_argument(m, call, 0);
    bool has_names = variant_of(call),
         has_failed =
             rust_write_slice(m, formatter, pointer_argument(m, call, 1), definite_argument(m, call, 2));
    for (uint32_t i = 3; i < call->site->signature.count && !has_failed; i += 2) {
        has_failed = rust_write_literal(m, formatter,
                                        i > 3       ? ", "
                                        : has_names ? " { "
                                                    : "(") ||
                     (has_names && (rust_write_slice(m, formatter, pointer_argument(m, call, i),
                                                     definite_argument(m, call, i + 1)) ||
                                    rust_write_literal(m, formatter, ": ")));
        i += 2 * has_names;
        has_failed = has_failed || debug_value(m, formatter, pointer_argument(m, call, i),
                                               pointer_argument(m, call, i + 1));
    }
    return_number(call, has_failed || rust_write_literal(m, formatter, has_names ? " }" : ")"));
}

/* clang-format off */
#define RADIX(type, variant, name, letter) {"*4core3fmt3num" type "NtB*_" name "3fmt", "b:pp", display_integer, (letter) << LETTER_SHIFT | (variant)}
#define INTEGER(type, variant) RADIX("3imp" type, variant, "7Display", 'd'), RADIX(type, variant, "8LowerHex", 'x'), \
    RADIX(type, variant, "8UpperHex", 'X'), RADIX(type, variant, "6Binary", 'b'), RADIX(type, variant, "5Octal", 'o')
#define FIELDS(kind, count, type, has_names) {"*9Formatter2?debug_" kind "_field" count "_finish", "b:ppi" type, debug_fields, has_names}
const struct libc_function rust_formatting[] = {
    {"*3std2io5stdio6__print", "v:pp", print, STREAM_OUTPUT}, {"*3std2io5stdio7__eprint", "v:pp", print, STREAM_ERROR},
    {"*5alloc3fmt6format12format_inner", "v:ppp", format_string, 0}, {"*4core3fmt5write", "b:pppp", write_to_output, 0},
    {"*5alloc6stringNtB*_6String*5Clone5clone", "v:pp", clone_string, 0},
    {"*4core3fmtNtB*_9Formatter9write_str", "b:ppi", write_string, 0}, {"*4core3fmtNtB*_9Formatter3pad", "b:ppi", display_string, 1},
    {"*4core3fmteNtB*_7Display3fmt", "b:pip", display_string, 0}, {"*4core3fmteNtB*_5Debug3fmt", "b:pip", debug_text, '"'},
    {"*4core3fmtcNtB*_7Display3fmt", "b:pp", display_character, 0}, {"*4core3fmtcNtB*_5Debug3fmt", "b:pp", debug_text, '\''},
    {"*4core3fmtbNtB*_7Display3fmt", "b:pp", display_bool, 0},
    INTEGER("h", 1), INTEGER("t", 2), INTEGER("m", 4), INTEGER("y", 8), INTEGER("j", 8), INTEGER("a", 1 | IS_SIGNED),
    INTEGER("s", 2 | IS_SIGNED), INTEGER("l", 4 | IS_SIGNED), INTEGER("x", 8 | IS_SIGNED), INTEGER("i", 8 | IS_SIGNED),
    {"*4core3fmt3num3imp?4__fmt", "s:ipi", fill_in_digits, 0},
    {"*4core3fmt5floatfNtB*_7Display3fmt", "b:pp", display_float, 4}, {"*4core3fmt5floatfNtB*_5Debug3fmt", "b:pp", display_float, 4 | IS_DEBUG},
    {"*4core3fmt5floatdNtB*_7Display3fmt", "b:pp", display_float, 8}, {"*4core3fmt5floatdNtB*_5Debug3fmt", "b:pp", display_float, 8 | IS_DEBUG},
    {"*9Formatter10debug_list", "v:pp", begin_list, '['}, {"*9DebugList5entry", "p:ppp", add_to_list, 0}, {"*9DebugList6finish", "b:p", end_list, ']'},
    {"*9Formatter9debug_set", "v:pp", begin_list, '{'}, {"*8DebugSet5entry", "p:ppp", add_to_list, 0}, {"*8DebugSet6finish", "b:p", end_list, '}'},
    FIELDS("tuple", "1", "pp", false), FIELDS("tuple", "2", "pppp", false), FIELDS("tuple", "3", "pppppp", false),
    FIELDS("struct", "1", "pipp", true), FIELDS("struct", "2", "pipppipp", true), FIELDS("struct", "3", "pipppipppipp", true),
    {0},
};
const struct libc_function rust_methods[] = {
    {"write_str", "b:ppi", sink_write_string, 0}, {"write_char", "b:pi", sink_write_character, 0}, {"write_fmt", "b:ppp", sink_write_arguments, 0},
    {0},
};
/* clang-format on */
