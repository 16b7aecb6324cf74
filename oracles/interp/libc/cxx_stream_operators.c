/* The operators << and >> of C++ streams and their unformatted kin, as the standard defines them by printf
 * and strtol in the "C" locale. */
#include "oracles/interp/libc/cxx_streams.h"
#include "oracles/interp/trace/external_model.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

enum { IS_SIGNED = 16, IS_FLOAT = 32, BYTES_MASK = IS_SIGNED - 1, GCOUNT = 8, MAX_PRECISION = 1000 };

/* Internal padding goes after `prefix_bytes`. */
static void write_padded(const struct cxx_stream *stream, const char *bytes, uint64_t count,
                         uint64_t prefix_bytes)
{
    struct machine *m = stream->m;
    if (!stream->is_good)
        return;
    struct printed_text text = {.m = m};
    int64_t width = (int64_t)load_number(m, stream->ios, IOS_WIDTH, 8);
    uint64_t before = stream->flags & FORMAT_LEFT       ? count
                      : stream->flags & FORMAT_INTERNAL ? prefix_bytes
                                                        : 0;
    uint64_t fill =
        load_number(m, stream->ios, IOS_HAS_FILL, 1) ? load_number(m, stream->ios, IOS_FILL, 1) : ' ';
    text_append_bytes(&text, bytes, before);
    for (; width > (int64_t)count; width--)
        text_append(&text, (char)fill);
    if (before < count)
        text_append_bytes(&text, bytes + before, count - before);
    store_number(m, stream->ios, IOS_WIDTH, 8, 0);
    cxx_stream_write(stream, &text);
}

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

static void write_number(const struct cxx_stream *stream, const char *digits)
{
    size_t sign = strspn(digits, "+-");
    write_padded(stream, digits, strlen(digits), sign ? sign : g_ascii_strncasecmp(digits, "0x", 2) ? 0 : 2);
}

static void insert_integer(struct machine *m, const struct call *call)
{
    struct cxx_stream stream = cxx_stream_of(m, call);
    uint64_t number = definite_argument(m, call, 1);
    unsigned flags = stream.flags;
    int letter = flags & FORMAT_HEX   ? (flags & FORMAT_UPPERCASE ? 'X' : 'x')
                 : flags & FORMAT_OCT ? 'o'
                 : variant_of(call)   ? 'd'
                                      : 'u';
    char format[16], digits[32];
    g_snprintf(format, sizeof format, "%%%s%sll%c", flags & FORMAT_SHOWPOS ? "+" : "",
               flags & FORMAT_SHOWBASE ? "#" : "", letter);
    bool is_bool = call->site->signature.arguments[1].shape->leaves->width == 1;
    snprintf(digits, sizeof digits, format,
             letter == 'd' && !is_bool ? (long long)signed_argument(m, call, 1) : (long long)number);
    write_number(&stream, is_bool && flags & FORMAT_BOOLALPHA ? (number ? "true" : "false") : digits);
}

static void insert_float(struct machine *m, const struct call *call)
{
    struct cxx_stream stream = cxx_stream_of(m, call);
    if (call->arguments[1]->tag & TAG_FREE)
        stop_unmodelled(m, UNMODELLED_PRINTED_FREE_CHOICE);
    uint64_t bits = definite_argument(m, call, 1);
    int64_t precision = (int64_t)load_number(m, stream.ios, IOS_PRECISION, 8);
    unsigned flags = stream.flags;
    if (precision > MAX_PRECISION)
        stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    char letter = "gfea"[(bool)(flags & FORMAT_FIXED) + 2 * (bool)(flags & FORMAT_SCIENTIFIC)], format[16],
         digits[2 * MAX_PRECISION];
    double number;
    memcpy(&number, &bits, sizeof number);
    g_snprintf(format, sizeof format, "%%%s%s.*%c", flags & FORMAT_SHOWPOS ? "+" : "",
               flags & FORMAT_SHOWPOINT ? "#" : "",
               flags & FORMAT_UPPERCASE && letter != 'f' ? g_ascii_toupper(letter) : letter);
    snprintf(digits, sizeof digits, format, letter == 'a' ? -1 : (int)MAX(precision, -1), number);
    write_number(&stream, digits);
}

/* The variant says that it pads. Without a length, it takes a C string. */
static void insert_characters(struct machine *m, const struct call *call)
{
    struct cxx_stream stream = cxx_stream_of(m, call);
    struct printed_text text = {.m = m};
    text_append_string(&text, call->arguments[1],
                       call->site->signature.count > 2 ? definite_argument(m, call, 2)
                                                       : string_length(m, call->arguments[1], UINT64_MAX));
    if (!variant_of(call)) {
        cxx_stream_write(&stream, &text);
        return;
    }
    write_padded(&stream, text.bytes.items, text.bytes.count, 0);
    text_release(&text);
}

static void insert_character(struct machine *m, const struct call *call)
{
    struct cxx_stream stream = cxx_stream_of(m, call);
    write_padded(&stream, &(char){(char)definite_argument(m, call, 1)}, 1, 0);
}

/* Without a character, it is std::endl. */
static void put(struct machine *m, const struct call *call)
{
    struct cxx_stream stream = cxx_stream_of(m, call);
    struct printed_text text = {.m = m};
    text_append(&text, (char)(call->site->signature.count > 1 ? definite_argument(m, call, 1) : '\n'));
    cxx_stream_write(&stream, &text);
}

/* setw, setprecision and setfill. The variant is the field. */
static void manipulate(struct machine *m, const struct call *call)
{
    struct cxx_stream stream = cxx_stream_of(m, call);
    bool is_fill = variant_of(call) == IOS_FILL;
    store_number(m, stream.ios, variant_of(call), is_fill ? 1 : 8, (uint64_t)signed_argument(m, call, 1));
    if (is_fill)
        store_number(m, stream.ios, IOS_HAS_FILL, 1, true);
}

static void flush(struct machine *m, const struct call *call)
{
    *call->result = pointer_argument(m, call, 0);
}

/* False if nothing can be read, which makes the stream fail. */
static bool begin_input(const struct cxx_stream *stream, bool is_formatted)
{
    while (stream->is_good && is_formatted && stream->flags & FORMAT_SKIPWS &&
           is_white_space(cxx_stream_peek(stream, 0)))
        cxx_stream_skip(stream, 1);
    bool has_ended = stream->is_good && cxx_stream_peek(stream, 0) == END_OF_FILE;
    cxx_stream_add_state(stream, has_ended ? STATE_EOF | STATE_FAIL : stream->is_good ? 0 : STATE_FAIL);
    return stream->is_good && !has_ended;
}

static void end_input(const struct cxx_stream *stream, bool has_failed)
{
    cxx_stream_add_state(stream, (cxx_stream_peek(stream, 0) == END_OF_FILE ? STATE_EOF : 0) |
                                     (has_failed ? STATE_FAIL : 0));
}

static void take_one_of(const struct cxx_stream *stream, struct printed_text *text, const char *set,
                        uint64_t most)
{
    for (int code; most-- && (code = cxx_stream_peek(stream, 0)) > 0 && strchr(set, code);
         cxx_stream_skip(stream, 1))
        text_append(text, (char)code);
}

#define DECIMAL_DIGITS "0123456789"

/* A number that does not fit gives the nearest that does. Returns whether it failed. */
static bool take_integer(const struct cxx_stream *stream, struct printed_text *text, unsigned variant,
                         uint64_t *bits)
{
    int base = stream->flags & FORMAT_HEX ? 16 : stream->flags & FORMAT_OCT ? 8 : 10;
    if (base == 10 && !(stream->flags & FORMAT_DEC))
        stop_unmodelled(stream->m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    uint32_t sign_bytes = text->bytes.count;
    if (base == 16 && cxx_stream_peek(stream, 0) == '0' && (cxx_stream_peek(stream, 1) | ('a' ^ 'A')) == 'x')
        cxx_stream_skip(stream, 2);
    take_one_of(stream, text,
                base == 16  ? DECIMAL_DIGITS "abcdefABCDEF"
                : base == 8 ? "01234567"
                            : DECIMAL_DIGITS,
                UINT64_MAX);
    text_append(text, 0);
    bool is_signed = variant & IS_SIGNED, is_negative = text->bytes.items[0] == '-';
    errno = 0;
    uint64_t magnitude = strtoull(text->bytes.items + sign_bytes, NULL, base),
             greatest = low_bits(8 * (variant & BYTES_MASK) - is_signed) + (is_signed && is_negative);
    bool overflows = errno || magnitude > greatest;
    *bits = overflows ? greatest : is_negative ? -magnitude : magnitude;
    return overflows || !text->bytes.items[sign_bytes];
}

static bool take_float(const struct cxx_stream *stream, struct printed_text *text, unsigned variant,
                       uint64_t *bits)
{
    take_one_of(stream, text, DECIMAL_DIGITS, UINT64_MAX);
    take_one_of(stream, text, ".", 1);
    take_one_of(stream, text, DECIMAL_DIGITS, UINT64_MAX);
    if (text->bytes.count && (cxx_stream_peek(stream, 0) | ('a' ^ 'A')) == 'e') {
        take_one_of(stream, text, "eE", 1);
        take_one_of(stream, text, "+-", 1);
        take_one_of(stream, text, DECIMAL_DIGITS, UINT64_MAX);
    }
    text_append(text, 0);
    char *end;
    double wide = strtod(text->bytes.items, &end);
    float single = strtof(text->bytes.items, NULL), clamped_single = CLAMP(single, -FLT_MAX, FLT_MAX);
    double clamped_wide = CLAMP(wide, -DBL_MAX, DBL_MAX);
    bool is_single = (variant & BYTES_MASK) == sizeof single, is_number = !*end && end != text->bytes.items;
    if (is_number)
        memcpy(bits, is_single ? (void *)&clamped_single : &clamped_wide, variant & BYTES_MASK);
    return !is_number || (is_single ? isinf(single) : isinf(wide));
}

static void extract_number(struct machine *m, const struct call *call)
{
    struct cxx_stream stream = cxx_stream_of(m, call);
    struct printed_text text = {.m = m};
    unsigned variant = variant_of(call);
    uint64_t bits = 0;
    if (!begin_input(&stream, true))
        return;
    take_one_of(&stream, &text, "+-", 1);
    end_input(&stream, (variant & IS_FLOAT ? take_float : take_integer)(&stream, &text, variant, &bits));
    store_number(m, pointer_argument(m, call, 1), 0, variant & BYTES_MASK, bits);
    text_release(&text);
}

/* The variant says that it is formatted. Without a second argument, it returns the character. */
static void extract_character(struct machine *m, const struct call *call)
{
    struct cxx_stream stream = cxx_stream_of(m, call);
    int code = begin_input(&stream, variant_of(call)) ? cxx_stream_peek(&stream, 0) : END_OF_FILE;
    if (!variant_of(call))
        store_number(m, *call->arguments[0], GCOUNT, 8, code != END_OF_FILE);
    if (call->site->signature.count == 1)
        return_number(call, (uint64_t)code);
    if (code == END_OF_FILE)
        return;
    cxx_stream_skip(&stream, 1);
    if (call->site->signature.count > 1)
        store_number(m, pointer_argument(m, call, 1), 0, 1, (uint64_t)code);
}

static void peek(struct machine *m, const struct call *call)
{
    struct cxx_stream stream = cxx_stream_of(m, call);
    store_number(m, *call->arguments[0], GCOUNT, 8, 0);
    return_number(call, (uint64_t)(stream.is_good ? cxx_stream_peek(&stream, 0) : END_OF_FILE));
    if (stream.is_good)
        end_input(&stream, false);
    else
        cxx_stream_add_state(&stream, STATE_FAIL);
}

/* The variant says that it takes a word. Otherwise it takes a line, whose delimiter may be given. */
static void extract_string(struct machine *m, const struct call *call)
{
    struct cxx_stream stream = cxx_stream_of(m, call);
    struct slot string = pointer_argument(m, call, 1);
    struct printed_text text = {.m = m};
    bool is_word = variant_of(call);
    /* At the end of its input, getline still empties the string. */
    if (!begin_input(&stream, is_word) && (is_word || !stream.is_good))
        return;
    int code, delimiter = is_word                           ? END_OF_FILE
                          : call->site->signature.count > 2 ? (int)definite_argument(m, call, 2)
                                                            : '\n';
    int64_t width = is_word ? (int64_t)load_number(m, stream.ios, IOS_WIDTH, 8) : 0;
    for (; (code = cxx_stream_peek(&stream, 0)) != END_OF_FILE && code != delimiter &&
           !(is_word && is_white_space(code)) && (width <= 0 || text.bytes.count < width);
         cxx_stream_skip(&stream, 1))
        text_append(&text, (char)code);
    end_input(&stream, is_word && !text.bytes.count);
    if (is_word)
        store_number(m, stream.ios, IOS_WIDTH, 8, 0);
    else
        cxx_stream_skip(&stream, code != END_OF_FILE);
    store_bytes(m, string_splice(m, string, 0, load_number(m, string, STRING_SIZE, 8), text.bytes.count),
                text.bytes.items, text.bytes.count);
    text_release(&text);
}

/* clang-format off */
#define INSERT(letter, type, function, variant) \
    {"_ZNSolsE" letter, type, function, variant}, {"_ZNSo9_M_insertI" letter "EERSoT_", type, function, variant}
#define EXTRACT(letter, variant) \
    {"_ZNSirsER" letter, "p:pp", extract_number, variant}, {"_ZNSi10_M_extractI" letter "EERSiRT_", "p:pp", extract_number, variant}
#define OSTREAM "IcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_"
#define ISTREAM_AND_STRING "IcSt11char_traitsIcESaIcEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_stringIS4_S5_T1_EE"
const struct libc_function cxx_stream_operators[] = {
    INSERT("s", "p:pi", insert_integer, IS_SIGNED), INSERT("i", "p:pi", insert_integer, IS_SIGNED),
    INSERT("l", "p:pi", insert_integer, IS_SIGNED), INSERT("x", "p:pi", insert_integer, IS_SIGNED),
    INSERT("t", "p:pi", insert_integer, 0), INSERT("j", "p:pi", insert_integer, 0),
    INSERT("m", "p:pi", insert_integer, 0), INSERT("y", "p:pi", insert_integer, 0),
    INSERT("b", "p:pb", insert_integer, IS_SIGNED), INSERT("d", "p:pd", insert_float, 0),
    {"_ZSt16__ostream_insert" OSTREAM "PKS3_l", "p:ppi", insert_characters, true},
    {"_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc", "p:pp", insert_characters, true},
    {"_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_c", "p:pi", insert_character, 0},
    {"_ZNSo5writeEPKcl", "p:ppi", insert_characters, false}, {"_ZNSo3putEc", "p:pi", put, 0}, {"_ZSt4endl" OSTREAM, "p:p", put, 0},
    {"_ZStls" OSTREAM "St5_Setw", "p:pi", manipulate, IOS_WIDTH}, {"_ZStls" OSTREAM "St8_SetfillIS3_E", "p:pi", manipulate, IOS_FILL},
    {"_ZStls" OSTREAM "St13_Setprecision", "p:pi", manipulate, IOS_PRECISION},
    {"_ZNSo5flushEv", "p:p", flush, 0},
    EXTRACT("s", 2 | IS_SIGNED), EXTRACT("i", 4 | IS_SIGNED), EXTRACT("l", 8 | IS_SIGNED), EXTRACT("x", 8 | IS_SIGNED),
    EXTRACT("t", 2), EXTRACT("j", 4), EXTRACT("m", 8), EXTRACT("y", 8), EXTRACT("f", 4 | IS_FLOAT), EXTRACT("d", 8 | IS_FLOAT),
    {"_ZStrsIcSt11char_traitsIcEERSt13basic_istreamIT_T0_ES6_RS3_", "p:pp", extract_character, true},
    {"_ZNSi3getERc", "p:pp", extract_character, false}, {"_ZNSi3getEv", "i:p", extract_character, false}, {"_ZNSi4peekEv", "i:p", peek, 0},
    {"_ZStrs" ISTREAM_AND_STRING, "p:pp", extract_string, true}, {"_ZSt7getline" ISTREAM_AND_STRING, "p:pp", extract_string, false},
    {"_ZSt7getline" ISTREAM_AND_STRING "S4_", "p:ppi", extract_string, false},
    {0},
};
/* clang-format on */
