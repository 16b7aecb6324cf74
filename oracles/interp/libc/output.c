/* stdio.h. Whichever function prints it and to whichever stream, output is one sequence of bytes. */
#include "ir/attributes.h"
#include "oracles/interp/libc/hosted.h"
#include "oracles/interp/trace/external_model.h"

enum { TO_STREAM = 1, TO_BUFFER = 2, BOUNDED = 4, FROM_LIST = 8, ADDS_NEWLINE = 16 };

void text_print(struct printed_text *text, const struct slot *stream)
{
    struct machine *m = text->m;
    if (m->setup.is_source &&
        (memory_effect_on(scopes_effects(m), MEMORY_INACCESSIBLE) &
         memory_effect_on(scopes_effects(m), MEMORY_OTHER)) != (MEMORY_READ | MEMORY_WRITE))
        undefined(m, "prints where a memory attribute forbids it");
    if (stream && stream->tag & (TAG_POISON | TAG_UNDEF))
        undefined_by_poison(m, stream->tag, "prints to an undefined stream");
    /* What goes into a file is compared like other output, but `run` does not show it. */
    bool is_hidden = text->bytes.count && stream && write_to_file(m, stream, text) && m->setup.is_standalone;
    if (text->bytes.count && !is_hidden)
        trace_output(m, stream && stream->bits == STREAM_ERROR ? 2 : 1, text->bytes.items, text->bytes.count);
    text_release(text);
}

static void store_text(struct printed_text *text, uint64_t room)
{
    if (room) {
        uint64_t length = MIN(text->bytes.count, room - 1);
        if (length >= text->room_before_input)
            undefined(text->m, "prints a string into itself");
        struct place place = memory_access(text->m, text->buffer, length + 1, 1, ACCESS_WRITE);
        object_fill(place.object, place.offset, length + 1, 0, 0);
        if (length)
            memcpy(place.object->bytes + place.offset, text->bytes.items, length);
    }
    text_release(text);
}

static void print_formatted(struct machine *m, const struct call *call)
{
    unsigned variant = variant_of(call), format = variant & BOUNDED                   ? 2
                                                  : variant & (TO_STREAM | TO_BUFFER) ? 1
                                                                                      : 0;
    struct printed_text text = {
        .m = m, .buffer = variant & TO_BUFFER ? call->arguments[0] : NULL, .room_before_input = UINT64_MAX};
    text_append_formatted(&text, call, format, variant & FROM_LIST);
    return_number(call, text.has_failed ? UINT64_MAX : text.bytes.count);
    if (variant & TO_BUFFER)
        store_text(&text, variant & BOUNDED ? definite_argument(m, call, 1) : UINT64_MAX);
    else
        text_print(&text, variant & TO_STREAM ? call->arguments[0] : NULL);
}

static void print_string(struct machine *m, const struct call *call)
{
    struct printed_text text = {.m = m};
    text_append_string(&text, call->arguments[0], string_length(m, call->arguments[0], UINT64_MAX));
    if (variant_of(call) & ADDS_NEWLINE)
        text_append(&text, '\n');
    return_number(call, variant_of(call) & ADDS_NEWLINE ? text.bytes.count : 1);
    text_print(&text, variant_of(call) & TO_STREAM ? call->arguments[1] : NULL);
}

static void print_character(struct machine *m, const struct call *call)
{
    struct printed_text text = {.m = m};
    text_append(&text, (char)definite_argument(m, call, 0));
    return_number(call, (uint8_t)text.bytes.items[0]);
    text_print(&text, variant_of(call) & TO_STREAM ? call->arguments[1] : NULL);
}

static void print_bytes(struct machine *m, const struct call *call)
{
    struct printed_text text = {.m = m};
    uint64_t count = definite_argument(m, call, 2), size_bytes;
    if (__builtin_mul_overflow(definite_argument(m, call, 1), count, &size_bytes))
        undefined(m, "prints more bytes than there can be");
    text_append_string(&text, call->arguments[0], size_bytes);
    return_number(call, size_bytes ? count : 0);
    text_print(&text, call->arguments[3]);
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
