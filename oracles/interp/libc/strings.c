/* string.h, ctype.h and the conversions of stdlib.h. */
#include "oracles/interp/libc/libc.h"
#include "oracles/interp/trace/external_model.h"

enum {
    BOUNDED = 1,
    RETURNS_END = 2,
    OVERLAPS = 4,
    STOPS_AT_ZERO = 8,
    EQUALITY_ONLY = 16,
    BACKWARDS = 32,
    APPENDS = 64,
    REJECTS = 128
};

static uint64_t bound_of(struct machine *m, const struct call *call)
{
    return variant_of(call) & BOUNDED ? definite_argument(m, call, call->site->signature.count - 1)
                                      : UINT64_MAX;
}

static void copy_memory(struct machine *m, const struct call *call)
{
    uint64_t count = definite_argument(m, call, 2);
    memory_copy(m, call->arguments[0], call->arguments[1], count, variant_of(call) & OVERLAPS);
    *call->result = pointer_plus(call->arguments[0], variant_of(call) & RETURNS_END ? count : 0);
}

static void copy_memory_from_first(struct machine *m, const struct call *call)
{
    memory_copy(m, call->arguments[1], call->arguments[0], definite_argument(m, call, 2), true);
}

static void copy_up_to_byte(struct machine *m, const struct call *call)
{
    uint8_t wanted = (uint8_t)definite_argument(m, call, 2);
    uint64_t bound = definite_argument(m, call, 3), count = 0;
    bool is_found = false;
    while (count < bound && !is_found)
        is_found = read_byte(m, call->arguments[1], count++) == wanted;
    memory_copy(m, call->arguments[0], call->arguments[1], count, false);
    *call->result = is_found ? pointer_plus(call->arguments[0], count) : slot_of(0);
}

static void set_memory(struct machine *m, const struct call *call)
{
    bool has_value = call->site->signature.count == 3;
    struct slot byte = slot_of(has_value ? definite_argument(m, call, 1) & UINT8_MAX : 0);
    memory_set(m, call->arguments[0], &byte, bound_of(m, call));
    if (has_value)
        *call->result = *call->arguments[0];
}

/* Only the sign of the result is promised, and for bcmp only that it is not zero. */
static void compare(struct machine *m, const struct call *call)
{
    uint64_t bound = bound_of(m, call),
             sign = (uint64_t)1 << (call->site->signature.result.shape->leaves->width - 1);
    bool stops_at_zero = variant_of(call) & STOPS_AT_ZERO;
    int difference = 0;
    for (uint64_t i = 0; i < bound && (!difference || m->setup.is_source); i++) {
        uint8_t left = read_byte(m, call->arguments[0], i), right = read_byte(m, call->arguments[1], i);
        difference = difference ? difference : left - right;
        if (stops_at_zero && (!left || !right))
            break;
    }
    return_number(call, (uint64_t)difference);
    if (difference && m->setup.is_source) {
        slot_set_mask(call->result, variant_of(call) & EQUALITY_ONLY ? sign | (sign - 1) : sign - 1,
                      TAG_FREE);
        call->result->facts = FACT_NONZERO;
    }
}

static void measure(struct machine *m, const struct call *call)
{
    return_number(call, string_length(m, call->arguments[0], bound_of(m, call)));
}

static void find_byte(struct machine *m, const struct call *call)
{
    uint8_t wanted = (uint8_t)definite_argument(m, call, 1);
    uint64_t bound =
        variant_of(call) & BOUNDED ? bound_of(m, call) : string_length(m, call->arguments[0], UINT64_MAX) + 1;
    *call->result = slot_of(0);
    /* Passes take the whole range to be readable, wherever the byte is. */
    if (m->setup.is_source && bound)
        memory_access(m, call->arguments[0], bound, 1, ACCESS_READ);
    for (uint64_t i = 0; i < bound && (!call->result->tag || variant_of(call) & BACKWARDS); i++)
        if (read_byte(m, call->arguments[0], i) == wanted)
            *call->result = pointer_plus(call->arguments[0], i);
}

static void find_string(struct machine *m, const struct call *call)
{
    uint64_t length = string_length(m, call->arguments[0], UINT64_MAX),
             wanted = string_length(m, call->arguments[1], UINT64_MAX), start = 0, matched = 0;
    while (matched < wanted && start + wanted <= length) {
        bool matches =
            read_byte(m, call->arguments[0], start + matched) == read_byte(m, call->arguments[1], matched);
        start += !matches;
        matched = matches ? matched + 1 : 0;
    }
    *call->result = matched == wanted ? pointer_plus(call->arguments[0], start) : slot_of(0);
}

/* The length of the prefix whose bytes are in a set, or with REJECTS are not. */
static void measure_span(struct machine *m, const struct call *call)
{
    uint64_t length = string_length(m, call->arguments[0], UINT64_MAX), span = 0;
    bool is_in_set[UINT8_MAX + 1] = {0}, accepts = !(variant_of(call) & REJECTS);
    for (uint64_t i = string_length(m, call->arguments[1], UINT64_MAX); i > 0; i--)
        is_in_set[read_byte(m, call->arguments[1], i - 1)] = true;
    while (span < length && is_in_set[read_byte(m, call->arguments[0], span)] == accepts)
        span++;
    if (variant_of(call) & RETURNS_END)
        *call->result = span < length ? pointer_plus(call->arguments[0], span) : slot_of(0);
    else
        return_number(call, span);
}

static void copy_string(struct machine *m, const struct call *call)
{
    uint64_t bound = bound_of(m, call), length = string_length(m, call->arguments[1], bound);
    bool appends = variant_of(call) & APPENDS, pads = !appends && variant_of(call) & BOUNDED;
    struct slot to = pointer_plus(call->arguments[0],
                                  appends ? string_length(m, call->arguments[0], UINT64_MAX) : 0),
                end = pointer_plus(&to, length);
    require_apart(m, &to, pads ? bound : length + 1, call->arguments[1], MIN(length + 1, bound));
    memory_copy(m, &to, call->arguments[1], length, false);
    memory_set(m, &end, &(struct slot){0}, pads ? bound - length : 1);
    *call->result = variant_of(call) & RETURNS_END ? end : *call->arguments[0];
}

static void duplicate_string(struct machine *m, const struct call *call)
{
    uint64_t length = string_length(m, call->arguments[0], bound_of(m, call));
    struct slot copy = *call->result = heap_allocate(m, length + 1, 0, true),
                end = pointer_plus(&copy, length);
    if (!copy.bits)
        return;
    memory_copy(m, &copy, call->arguments[0], length, false);
    memory_set(m, &end, &(struct slot){0}, 1);
}

static void parse_integer(struct machine *m, const struct call *call)
{
    const struct slot *text = call->arguments[0];
    uint64_t at = 0;
    string_length(m, text, UINT64_MAX);
    while (g_ascii_isspace(read_byte(m, text, at)) || read_byte(m, text, at) == '\v')
        at++;
    bool is_negative = read_byte(m, text, at) == '-';
    at += is_negative || read_byte(m, text, at) == '+';
    uint128 number = 0,
            greatest = low_bits(call->site->signature.result.shape->leaves->width - 1) + is_negative;
    for (; g_ascii_isdigit(read_byte(m, text, at)); at++) {
        number = number * 10 + (read_byte(m, text, at) - '0');
        if (number > greatest)
            undefined(m, "parses a number that does not fit");
    }
    return_number(call, is_negative ? -(uint64_t)number : (uint64_t)number);
}

static void absolute(struct machine *m, const struct call *call)
{
    int64_t number = signed_argument(m, call, 0);
    return_number(call, number < 0 ? -(uint64_t)number : (uint64_t)number);
    if (m->setup.is_source && number && call->result->bits == call->arguments[0]->bits && number < 0)
        undefined(m, "takes abs of the least integer");
}

static void find_first_set(struct machine *m, const struct call *call)
{
    return_number(call, (uint64_t)__builtin_ffsll(signed_argument(m, call, 0)));
}

/* The variant is the first letter after "is", or the capital of that after "to". isascii has a c. */
static void classify_character(struct machine *m, const struct call *call)
{
    int64_t code = signed_argument(m, call, 0);
    char ascii = code >= 0 && code < 128 ? (char)code : '\1';
    switch (variant_of(call)) {
    case 'U':
        return_number(call, g_ascii_islower(ascii) ? (uint64_t)g_ascii_toupper(ascii) : (uint64_t)code);
        return;
    case 'L':
        return_number(call, g_ascii_isupper(ascii) ? (uint64_t)g_ascii_tolower(ascii) : (uint64_t)code);
        return;
    case 'A': return_number(call, (uint64_t)code & 127); return;
    case 'c': return_number(call, code >= 0 && code < 128); break;
    case 'd': return_number(call, g_ascii_isdigit(ascii)); break;
    case 'a': return_number(call, g_ascii_isalpha(ascii)); break;
    default: return_number(call, g_ascii_isspace(ascii) || ascii == '\v'); break;
    }
    if (call->result->bits && m->setup.is_source) {
        scalar_forget(call->result, call->site->signature.result.shape->leaves->width, TAG_FREE);
        call->result->facts = FACT_NONZERO;
    }
}

/* clang-format off */
const struct libc_function libc_strings[] = {
    {"memcpy", "p:ppi", copy_memory, 0}, {"memmove", "p:ppi", copy_memory, OVERLAPS}, {"mempcpy", "p:ppi", copy_memory, RETURNS_END},
    {"memset", "p:pii", set_memory, BOUNDED}, {"bzero", "v:pi", set_memory, BOUNDED},
    {"memcmp", "i:ppi", compare, BOUNDED}, {"bcmp", "i:ppi", compare, BOUNDED | EQUALITY_ONLY},
    {"strcmp", "i:pp", compare, STOPS_AT_ZERO}, {"strncmp", "i:ppi", compare, BOUNDED | STOPS_AT_ZERO},
    {"strlen", "i:p", measure, 0}, {"strnlen", "i:pi", measure, BOUNDED},
    {"memchr", "p:pii", find_byte, BOUNDED}, {"memrchr", "p:pii", find_byte, BOUNDED | BACKWARDS},
    {"strchr", "p:pi", find_byte, 0}, {"strrchr", "p:pi", find_byte, BACKWARDS}, {"strstr", "p:pp", find_string, 0},
    {"strcpy", "p:pp", copy_string, 0}, {"stpcpy", "p:pp", copy_string, RETURNS_END}, {"strncpy", "p:ppi", copy_string, BOUNDED},
    {"strcat", "p:pp", copy_string, APPENDS}, {"strncat", "p:ppi", copy_string, APPENDS | BOUNDED},
    {"strdup", "p:p", duplicate_string, 0}, {"strndup", "p:pi", duplicate_string, BOUNDED},
    {"atoi", "i:p", parse_integer, 0}, {"atol", "i:p", parse_integer, 0}, {"atoll", "i:p", parse_integer, 0},
    {"abs", "i:i", absolute, 0}, {"labs", "i:i", absolute, 0}, {"llabs", "i:i", absolute, 0},
    {"ffs", "i:i", find_first_set, 0}, {"ffsl", "i:i", find_first_set, 0}, {"ffsll", "i:i", find_first_set, 0},
    {"toupper", "i:i", classify_character, 'U'}, {"tolower", "i:i", classify_character, 'L'},
    {"isdigit", "i:i", classify_character, 'd'}, {"isalpha", "i:i", classify_character, 'a'}, {"isspace", "i:i", classify_character, 's'},
    {"isascii", "i:i", classify_character, 'c'}, {"toascii", "i:i", classify_character, 'A'},
    {"strspn", "i:pp", measure_span, 0}, {"strcspn", "i:pp", measure_span, REJECTS}, {"strpbrk", "p:pp", measure_span, REJECTS | RETURNS_END},
    {"stpncpy", "p:ppi", copy_string, BOUNDED | RETURNS_END}, {"bcopy", "v:ppi", copy_memory_from_first, 0}, {"memccpy", "p:ppii", copy_up_to_byte, 0},
    {0},
};
/* clang-format on */
