/* The state of C++ streams, and two kinds of buffer: that of a standard stream, and std::stringbuf. */
#include "oracles/interp/libc/cxx_streams.h"

#include "oracles/interp/trace/external_model.h"

/* The get area, the put area, and what a stringbuf adds. */
enum {
    GET_START = 8,
    GET_NEXT = 16,
    GET_END = 24,
    PUT_START = 32,
    PUT_NEXT = 40,
    PUT_END = 48,
    MODE = 64,
    CONTENTS = 72
};
enum {
    MODE_APPEND = 1,
    MODE_AT_END = 2,
    MODE_IN = 8,
    MODE_OUT = 16,
    STREAMBUF_BYTES = 64,
    STRINGBUF_BYTES = 104
};
/* Where the stringbuf lies in each string stream. The basic_ios follows it, and a stringstream has its
 * ostream at 16. */
enum { OSTRINGSTREAM = 8, ISTRINGSTREAM = 16, STRINGSTREAM = 24, SECOND_STREAM = 16 };
/* A vtable says this far before its address point where the virtual base lies. */
enum { BASE_OFFSET_BYTES = 24 };
enum { CTYPE_CAN_WIDEN = 56, CTYPE_WIDENED = 57, CTYPE_BYTES = 576, DEFAULT_PRECISION = 6 };

#define CHAR_STREAM(name) "NSt7__cxx11" name "IcSt11char_traitsIcESaIcEE"

static struct slot ctype_facet(struct machine *m)
{
    struct host *host = host_of(m);
    if (!host->ctype_facet.tag) {
        uint8_t bytes[CTYPE_BYTES] = {[CTYPE_CAN_WIDEN] = 1};
        for (unsigned code = 0; code <= UINT8_MAX; code++)
            bytes[CTYPE_WIDENED + code] = (uint8_t)code;
        host->ctype_facet = library_object(m, bytes, sizeof bytes);
    }
    return host->ctype_facet;
}

static void initialize(struct machine *m, struct slot ios, struct slot buffer)
{
    memory_set(m, (struct slot[]){offset_by(ios, IOS_PRECISION)}, &(struct slot){0},
               IOS_BYTES - IOS_PRECISION);
    store_number(m, ios, IOS_PRECISION, 8, DEFAULT_PRECISION);
    store_number(m, ios, IOS_FLAGS, 4, FORMAT_SKIPWS | FORMAT_DEC);
    store_number(m, ios, IOS_STATE, 4, buffer.bits ? 0 : STATE_BAD);
    store_pointer(m, ios, IOS_BUFFER, buffer);
    store_pointer(m, ios, IOS_CTYPE, ctype_facet(m));
}

static struct slot vtable_with_base_at(struct machine *m, uint64_t offset)
{
    return offset_by(library_object(m, (uint64_t[]){offset, 0, 0}, BASE_OFFSET_BYTES), BASE_OFFSET_BYTES);
}

static void start_standard_stream(struct machine *m, const char *name, uint64_t number)
{
    struct host *host = host_of(m);
    struct slot stream = declared_variable(m, name);
    uint64_t base = number == STREAM_INPUT ? 16 : 8;
    if (object_of(m, stream.tag)->size_bytes < base + IOS_BYTES || object_of(m, stream.tag)->is_constant)
        return;
    if (!host->standard_buffers.tag)
        host->standard_buffers = library_object(m, NULL, (uint64_t)(STREAM_INPUT + 1) * STREAMBUF_BYTES);
    preset_pointer(m, stream, 0, vtable_with_base_at(m, base));
    initialize(m, offset_by(stream, base), offset_by(host->standard_buffers, number * STREAMBUF_BYTES));
}

/* The inline constructors take their vtables from the VTT. Of each, only the offset of the base is ever read.
 */
static void start_stream_class(struct machine *m, const char *vtable_name, const char *vtt_name,
                               uint64_t base)
{
    /* In a stringstream, these are for the ostream that follows the istream. */
    enum { SECOND_ENTRIES = 1 << 4 | 1 << 7 | 1 << 9, SECOND_VTABLE = 40, MOST_ENTRIES = 10 };
    struct slot vtable = declared_variable(m, vtable_name), vtt = declared_variable(m, vtt_name);
    if (vtable.tag) {
        preset_number(m, vtable, 0, 8, base);
        preset_number(m, vtable, SECOND_VTABLE, 8, base - SECOND_STREAM);
    }
    for (uint64_t i = 0; vtt.tag && i < MOST_ENTRIES; i++)
        preset_pointer(m, vtt, 8 * i,
                       vtable_with_base_at(m, SECOND_ENTRIES >> i & 1 ? base - SECOND_STREAM : base));
}

#define TABLES(name) "_ZTV" CHAR_STREAM(name) "E", "_ZTT" CHAR_STREAM(name) "E"

void start_cxx_streams(struct machine *m)
{
    start_standard_stream(m, "_ZSt4cout", STREAM_OUTPUT);
    start_standard_stream(m, "_ZSt4cerr", STREAM_ERROR);
    start_standard_stream(m, "_ZSt4clog", STREAM_ERROR);
    start_standard_stream(m, "_ZSt3cin", STREAM_INPUT);
    start_stream_class(m, TABLES("19basic_ostringstream"), OSTRINGSTREAM + STRINGBUF_BYTES);
    start_stream_class(m, TABLES("19basic_istringstream"), ISTRINGSTREAM + STRINGBUF_BYTES);
    start_stream_class(m, TABLES("18basic_stringstream"), STRINGSTREAM + STRINGBUF_BYTES);
}

static void set_state(struct machine *m, struct slot ios, uint64_t state)
{
    state |= load_pointer(m, ios, IOS_BUFFER).bits ? 0 : STATE_BAD;
    store_number(m, ios, IOS_STATE, 4, state);
    if (state & load_number(m, ios, IOS_EXCEPTIONS, 4))
        stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
}

void cxx_stream_add_state(const struct cxx_stream *stream, unsigned state)
{
    if (state)
        set_state(stream->m, stream->ios, load_number(stream->m, stream->ios, IOS_STATE, 4) | state);
}

struct cxx_stream cxx_stream_of(struct machine *m, const struct call *call)
{
    struct slot object = pointer_argument(m, call, 0), standard = host_of(m)->standard_buffers,
                ios = offset_by(object,
                                load_number(m, load_pointer(m, object, 0), (uint64_t)-BASE_OFFSET_BYTES, 8));
    struct cxx_stream stream = {.m = m,
                                .ios = ios,
                                .buffer = load_pointer(m, ios, IOS_BUFFER),
                                .flags = (unsigned)load_number(m, ios, IOS_FLAGS, 4),
                                .is_good = !load_number(m, ios, IOS_STATE, 4)};
    if (shape_is_pointer(call->site->signature.result.shape))
        *call->result = object;
    if (standard.tag && stream.buffer.bits - standard.bits <= (uint64_t)STREAM_INPUT * STREAMBUF_BYTES) {
        stream.number = (stream.buffer.bits - standard.bits) / STREAMBUF_BYTES;
    } else if (stream.is_good) {
        const struct object *vtable = object_of(m, load_pointer(m, stream.buffer, 0).tag)->root;
        if (vtable->symbol ? !g_str_equal(vtable->symbol->name, "_ZTV" CHAR_STREAM("15basic_stringbuf") "E")
                           : vtable != m->opaque_function)
            stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    }
    return stream;
}

/* Points the areas of a stringbuf into its string. */
static void place_areas(struct machine *m, struct slot buffer, uint64_t read_bytes, uint64_t written_bytes)
{
    struct slot string = offset_by(buffer, CONTENTS), data = load_pointer(m, string, STRING_DATA),
                end = offset_by(data, load_number(m, string, STRING_SIZE, 8));
    uint64_t mode = load_number(m, buffer, MODE, 4);
    store_pointer(m, buffer, GET_START, mode & MODE_IN ? data : end);
    store_pointer(m, buffer, GET_NEXT, mode & MODE_IN ? offset_by(data, read_bytes) : end);
    store_pointer(m, buffer, GET_END, end);
    if (!(mode & MODE_OUT))
        return;
    store_pointer(m, buffer, PUT_START, data);
    store_pointer(m, buffer, PUT_NEXT, offset_by(data, written_bytes));
    store_pointer(m, buffer, PUT_END, offset_by(data, string_capacity(m, string)));
}

static uint64_t distance(struct machine *m, struct slot buffer, uint64_t from, uint64_t to)
{
    return load_pointer(m, buffer, to).bits - load_pointer(m, buffer, from).bits;
}

static void write_to_string(struct machine *m, struct slot buffer, const struct printed_text *text)
{
    struct slot string = offset_by(buffer, CONTENTS);
    uint64_t read_bytes = distance(m, buffer, GET_START, GET_NEXT),
             position = distance(m, buffer, PUT_START, PUT_NEXT),
             size = MAX(load_number(m, string, STRING_SIZE, 8), position), count = text->bytes.count;
    /* Inline code writes into the put area without telling the string. */
    store_number(m, string, STRING_SIZE, 8, size);
    store_bytes(m, string_splice(m, string, position, MIN(count, size - position), count), text->bytes.items,
                count);
    place_areas(m, buffer, read_bytes, position + count);
}

void cxx_stream_write(const struct cxx_stream *stream, struct printed_text *text)
{
    struct machine *m = stream->m;
    if (stream->is_good && stream->number) {
        text_print(text, (struct slot[]){slot_of(stream->number)});
        return;
    }
    if (stream->is_good && load_number(m, stream->buffer, MODE, 4) & MODE_OUT)
        write_to_string(m, stream->buffer, text);
    else if (stream->is_good)
        cxx_stream_add_state(stream, STATE_BAD);
    text_release(text);
}

int cxx_stream_peek(const struct cxx_stream *stream, uint64_t ahead)
{
    struct machine *m = stream->m;
    if (stream->number)
        return stream_peek(m, stream->number, ahead);
    struct slot next = load_pointer(m, stream->buffer, GET_NEXT);
    return ahead < distance(m, stream->buffer, GET_NEXT, GET_END) ? read_byte(m, &next, ahead) : END_OF_FILE;
}

void cxx_stream_skip(const struct cxx_stream *stream, uint64_t count)
{
    struct machine *m = stream->m;
    if (!stream->number)
        store_pointer(m, stream->buffer, GET_NEXT,
                      offset_by(load_pointer(m, stream->buffer, GET_NEXT), count));
    while (stream->number && count--)
        stream_get(m, stream->number);
}

static void initialize_ios(struct machine *m, const struct call *call)
{
    initialize(m, pointer_argument(m, call, 0), pointer_argument(m, call, 1));
}

static void clear_state(struct machine *m, const struct call *call)
{
    set_state(m, pointer_argument(m, call, 0), definite_argument(m, call, 1));
}

static void replace_buffer(struct machine *m, const struct call *call)
{
    struct slot ios = pointer_argument(m, call, 0);
    *call->result = load_pointer(m, ios, IOS_BUFFER);
    store_pointer(m, ios, IOS_BUFFER, pointer_argument(m, call, 1));
    set_state(m, ios, 0);
}

static void synchronize_areas(struct machine *m, const struct call *call)
{
    place_areas(m, pointer_argument(m, call, 0), definite_argument(m, call, 2),
                definite_argument(m, call, 3));
}

/* A string may follow the stream, and then a mode. The variant is the class. */
static void construct_string_stream(struct machine *m, const struct call *call)
{
    uint32_t count = call->site->signature.count, class = variant_of(call);
    struct slot stream = pointer_argument(m, call, 0), buffer = offset_by(stream, class),
                given = pointer_argument(m, call, count == 3);
    uint64_t size = count == 3 ? load_number(m, given, STRING_SIZE, 8) : 0,
             mode = (count > 1               ? definite_argument(m, call, count - 1)
                     : class == STRINGSTREAM ? MODE_IN | MODE_OUT
                                             : 0) |
                    (class == ISTRINGSTREAM   ? MODE_IN
                     : class == OSTRINGSTREAM ? MODE_OUT
                                              : 0);
    memory_set(m, &stream, &(struct slot){0}, class + CONTENTS);
    store_pointer(m, stream, 0, vtable_with_base_at(m, class + STRINGBUF_BYTES));
    if (class == STRINGSTREAM)
        store_pointer(m, stream, SECOND_STREAM,
                      vtable_with_base_at(m, class + STRINGBUF_BYTES - SECOND_STREAM));
    store_pointer(m, buffer, 0, world_function(m)); /* the module need not declare the vtable */
    store_number(m, buffer, MODE, 4, mode);
    string_construct(m, offset_by(buffer, CONTENTS), size ? load_pointer(m, given, STRING_DATA) : slot_of(0),
                     size);
    place_areas(m, buffer, 0, mode & (MODE_APPEND | MODE_AT_END) ? size : 0);
    initialize(m, offset_by(buffer, STRINGBUF_BYTES), buffer);
}

static void destroy_string_stream(struct machine *m, const struct call *call)
{
    string_destroy(m, offset_by(pointer_argument(m, call, 0), variant_of(call) + CONTENTS));
}

static void copy_contents(struct machine *m, const struct call *call)
{
    struct slot buffer = offset_by(pointer_argument(m, call, 1), variant_of(call)),
                string = offset_by(buffer, CONTENTS);
    uint64_t size = MAX(load_number(m, string, STRING_SIZE, 8), distance(m, buffer, PUT_START, PUT_NEXT));
    string_construct(m, pointer_argument(m, call, 0), load_pointer(m, string, STRING_DATA), size);
}

static void widen(struct machine *m, const struct call *call)
{
    return_number(call, definite_argument(m, call, 1));
}

/* clang-format off */
#define STRING_STREAM(name, class) \
    {"_Z" CHAR_STREAM(name) "C1Ev", "v:p", construct_string_stream, class}, \
    {"_Z" CHAR_STREAM(name) "C1ESt13_Ios_Openmode", "v:pi", construct_string_stream, class}, \
    {"_Z" CHAR_STREAM(name) "C1ERKNS_12basic_stringIcS2_S3_EESt13_Ios_Openmode", "v:ppi", construct_string_stream, class}, \
    {"_Z" CHAR_STREAM(name) "D1Ev", "v:p", destroy_string_stream, class}, {"_Z" CHAR_STREAM(name) "D2Ev", "v:pp", destroy_string_stream, class}, \
    STR(name, class)
#define STR(name, class) {"_ZNKSt7__cxx11" name "IcSt11char_traitsIcESaIcEE3strEv", "v:pp", copy_contents, class}
#define IOS "_ZNSt9basic_iosIcSt11char_traitsIcEE"
const struct libc_function cxx_streams[] = {
    {"_ZNSt8ios_base4InitC1Ev", "v:p", do_nothing, 0}, {"_ZNSt8ios_base4InitD1Ev", "v:p", do_nothing, 0},
    {"_ZNSt8ios_baseC2Ev", "v:p", do_nothing, 0}, {"_ZNSt8ios_baseD2Ev", "v:p", do_nothing, 0},
    {"_ZNSt6localeC1Ev", "v:p", do_nothing, 0}, {"_ZNSt6localeD1Ev", "v:p", do_nothing, 0},
    {"_ZNSt8ios_base15sync_with_stdioEb", "b:b", return_variant, true},
    {IOS "4initEPSt15basic_streambufIcS1_E", "v:pp", initialize_ios, 0}, {IOS "5clearESt12_Ios_Iostate", "v:pi", clear_state, 0},
    {IOS "5rdbufEPSt15basic_streambufIcS1_E", "p:pp", replace_buffer, 0},
    {"_Z" CHAR_STREAM("15basic_stringbuf") "7_M_syncEPcmm", "v:ppii", synchronize_areas, 0}, STR("15basic_stringbuf", 0),
    STRING_STREAM("19basic_ostringstream", OSTRINGSTREAM), STRING_STREAM("19basic_istringstream", ISTRINGSTREAM),
    STRING_STREAM("18basic_stringstream", STRINGSTREAM), {"_ZNKSt9basic_iosIcSt11char_traitsIcEE5widenEc", "i:pi", widen, 0},
    {0},
};
/* clang-format on */
