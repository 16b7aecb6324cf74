/* ctype.h and the rest of string.h, in the "C" locale. */
#include "oracles/interp/libc/hosted.h"
#include "oracles/interp/trace/external_model.h"

/* The bits that glibc's macros test. */
enum {
    BLANK = 0x1,
    CONTROL = 0x2,
    PUNCTUATION = 0x4,
    ALPHANUMERIC = 0x8,
    UPPER = 0x100,
    LOWER = 0x200,
    ALPHABETIC = 0x400,
    DIGIT = 0x800,
    HEXADECIMAL = 0x1000,
    SPACE = 0x2000,
    PRINTABLE = 0x4000,
    GRAPHIC = 0x8000
};
enum { CLASSES, TO_LOWER, TO_UPPER };

static unsigned classes_of(int64_t code)
{
    if (code < 0 || code > INT8_MAX)
        return 0;
    char c = (char)code;
    return (c == ' ' || c == '\t') * BLANK | g_ascii_iscntrl(c) * CONTROL | g_ascii_ispunct(c) * PUNCTUATION |
           g_ascii_isalnum(c) * ALPHANUMERIC | g_ascii_isupper(c) * UPPER | g_ascii_islower(c) * LOWER |
           g_ascii_isalpha(c) * ALPHABETIC | g_ascii_isdigit(c) * DIGIT | g_ascii_isxdigit(c) * HEXADECIMAL |
           is_white_space(c) * SPACE | g_ascii_isprint(c) * PRINTABLE | g_ascii_isgraph(c) * GRAPHIC;
}

static void classify(struct machine *m, const struct call *call)
{
    return_number(call, classes_of(signed_argument(m, call, 0)) & variant_of(call));
}

static uint64_t table_entry(unsigned table, int code)
{
    if (table == CLASSES)
        return classes_of(code);
    if (classes_of(code) & (table == TO_LOWER ? UPPER : LOWER))
        return (uint64_t)code ^ ('a' ^ 'A');
    return code == END_OF_FILE ? UINT64_MAX : (uint8_t)code;
}

/* The address of a pointer to a table that takes any char, signed or not. The function has no effects, so the
 * table is filled without the checks of a store. */
static void locate_table(struct machine *m, const struct call *call)
{
    unsigned table = variant_of(call);
    struct slot *location = &host_of(m)->character_tables[table];
    if (!location->tag) {
        uint32_t bytes = table == CLASSES ? 2 : 4;
        struct slot entries = library_object(m, NULL, (uint64_t)(UINT8_MAX + 1 - INT8_MIN) * bytes);
        for (int code = INT8_MIN; code <= UINT8_MAX; code++)
            preset_number(m, entries, (uint64_t)(code - INT8_MIN) * bytes, bytes, table_entry(table, code));
        *location = library_object(m, NULL, 8);
        preset_pointer(m, *location, 0, offset_by(entries, (uint64_t)-INT8_MIN * bytes));
    }
    *call->result = *location;
}

static void compare_letters(struct machine *m, const struct call *call)
{
    uint64_t bound = call->site->signature.count > 2 ? definite_argument(m, call, 2) : UINT64_MAX;
    int difference = 0;
    for (uint64_t i = 0; i < bound && !difference; i++) {
        char left = (char)read_byte(m, call->arguments[0], i),
             right = (char)read_byte(m, call->arguments[1], i);
        difference = variant_of(call) ? (uint8_t)g_ascii_tolower(left) - (uint8_t)g_ascii_tolower(right)
                                      : (uint8_t)left - (uint8_t)right;
        if (!left)
            break;
    }
    return_number(call, (uint64_t)difference);
}

static void next_token(struct machine *m, const struct call *call)
{
    struct host *host = host_of(m);
    if (!host->token_position.tag)
        host->token_position = library_object(m, NULL, 8);
    struct slot saved = call->site->signature.count > 2 ? pointer_argument(m, call, 2) : host->token_position,
                at = pointer_argument(m, call, 0).bits ? *call->arguments[0] : load_pointer(m, saved, 0);
    struct printed_text separators = read_text(m, pointer_argument(m, call, 1));
    while (read_byte(m, &at, 0) && strchr(separators.bytes.items, read_byte(m, &at, 0)))
        at.bits++;
    *call->result = read_byte(m, &at, 0) ? at : slot_of(0);
    while (!strchr(separators.bytes.items, read_byte(m, &at, 0)))
        at.bits++;
    if (read_byte(m, &at, 0)) {
        store_number(m, at, 0, 1, 0);
        at.bits++;
    }
    store_pointer(m, saved, 0, at);
    text_release(&separators);
}

static void describe_error(struct machine *m, const struct call *call)
{
    const char *message = strerror((int)signed_argument(m, call, 0));
    *call->result = library_object(m, message, strlen(message) + 1);
}

/* clang-format off */
const struct libc_function hosted_text[] = {
    {"isblank", "i:i", classify, BLANK}, {"iscntrl", "i:i", classify, CONTROL}, {"ispunct", "i:i", classify, PUNCTUATION},
    {"isalnum", "i:i", classify, ALPHANUMERIC}, {"isupper", "i:i", classify, UPPER}, {"islower", "i:i", classify, LOWER},
    {"isxdigit", "i:i", classify, HEXADECIMAL}, {"isprint", "i:i", classify, PRINTABLE}, {"isgraph", "i:i", classify, GRAPHIC},
    {"__ctype_b_loc", "p:", locate_table, CLASSES}, {"__ctype_tolower_loc", "p:", locate_table, TO_LOWER},
    {"__ctype_toupper_loc", "p:", locate_table, TO_UPPER},
    {"strcasecmp", "i:pp", compare_letters, true}, {"strncasecmp", "i:ppi", compare_letters, true}, {"strcoll", "i:pp", compare_letters, false},
    {"strtok", "p:pp", next_token, 0}, {"strtok_r", "p:ppp", next_token, 0}, {"strerror", "p:i", describe_error, 0},
    {0},
};
/* clang-format on */
