/* The files of stdio.h. They live in memory, there are none at the start, and no name reaches the real ones.
 */
#include "oracles/interp/libc/hosted.h"
#include "oracles/interp/trace/external_model.h"

#include <errno.h>
#include <stdio.h>

enum { MAX_FILE_BYTES = 1 << 30 };

struct file {
    const char *name; /* NULL once it is removed */
    struct printed_text contents;
};

struct stream {
    struct file *file; /* NULL once it is closed */
    uint64_t position;
    bool reads, writes, appends, has_ended, has_pushed_byte;
    uint8_t pushed_byte;
};

static struct file *new_file(struct machine *m)
{
    count_memory(m, 2 * sizeof(struct file));
    struct file *file = ARENA_NEW(&m->arena, struct file, 1);
    file->contents.m = m;
    return file;
}

static void open_input(struct machine *m)
{
    if (!host_of(m)->streams.count)
        VEC_PUSH(&m->arena, &host_of(m)->streams, (struct stream){.file = new_file(m), .reads = true});
}

static struct stream *stream_of(struct machine *m, uint64_t number)
{
    open_input(m);
    if (number - STREAM_INPUT >= host_of(m)->streams.count)
        stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    struct stream *stream = &host_of(m)->streams.items[number - STREAM_INPUT];
    if (!stream->file)
        undefined(m, "uses a stream that it has closed");
    return stream;
}

uint64_t stream_argument(struct machine *m, const struct call *call, uint32_t index)
{
    uint64_t number = pointer_argument(m, call, index).bits;
    if (!number)
        undefined(m, "uses null as a stream");
    return number;
}

bool write_to_file(struct machine *m, const struct slot *pointer, const struct printed_text *text)
{
    if (!host_of(m) || pointer->bits - STREAM_INPUT >= host_of(m)->streams.count)
        return false;
    struct stream *stream = stream_of(m, pointer->bits);
    struct printed_text *contents = &stream->file->contents;
    if (!stream->writes)
        stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    if (stream->appends)
        stream->position = contents->bytes.count;
    if (stream->position + text->bytes.count > MAX_FILE_BYTES)
        stop_unmodelled(m, UNMODELLED_MEMORY_LIMIT);
    while (contents->bytes.count < stream->position + text->bytes.count)
        text_append(contents, 0);
    memcpy(contents->bytes.items + stream->position, text->bytes.items, text->bytes.count);
    stream->position += text->bytes.count;
    return true;
}

int stream_peek(struct machine *m, uint64_t number, uint64_t ahead)
{
    struct stream *stream = stream_of(m, number);
    struct printed_text *contents = &stream->file->contents;
    use_hidden_state(m);
    spend_fuel(m, 1);
    if (!stream->reads)
        stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    if (stream->has_pushed_byte && !ahead)
        return stream->pushed_byte;
    uint64_t position = stream->position + ahead - stream->has_pushed_byte;
    /* Only a program that runs on its own has input. A replay must see what the check saw. */
    for (int code; number == STREAM_INPUT && m->setup.is_standalone && !m->trace &&
                   position >= contents->bytes.count && (code = getchar()) != EOF;)
        text_append(contents, (char)code);
    stream->has_ended |= !ahead && position >= contents->bytes.count;
    return position < contents->bytes.count ? (uint8_t)contents->bytes.items[position] : END_OF_FILE;
}

int stream_get(struct machine *m, uint64_t number)
{
    int code = stream_peek(m, number, 0);
    struct stream *stream = stream_of(m, number);
    stream->position += code != END_OF_FILE && !stream->has_pushed_byte;
    stream->has_pushed_byte = false;
    return code;
}

static struct file *find_file(struct machine *m, struct slot name)
{
    struct printed_text text = read_text(m, name);
    struct file *found = NULL;
    use_hidden_state(m);
    spend_fuel(m, host_of(m)->files.count);
    VEC_FOR_EACH(file, &host_of(m)->files)
        if (!g_strcmp0((*file)->name, text.bytes.items))
            found = *file;
    text_release(&text);
    return found;
}

static struct slot open_stream(struct machine *m, struct stream stream)
{
    use_hidden_state(m);
    open_input(m);
    count_memory(m, 4 * sizeof stream);
    VEC_PUSH(&m->arena, &host_of(m)->streams, stream);
    return slot_of(STREAM_INPUT + host_of(m)->streams.count - 1);
}

static void open_file(struct machine *m, const struct call *call)
{
    struct file *file = find_file(m, pointer_argument(m, call, 0));
    struct printed_text mode = read_text(m, pointer_argument(m, call, 1));
    char letter = mode.bytes.items[0];
    bool updates = strchr(mode.bytes.items, '+');
    int error = !letter || !strchr("rwa", letter)       ? EINVAL
                : !file && letter == 'r'                ? ENOENT
                : file && strchr(mode.bytes.items, 'x') ? EEXIST
                                                        : 0;
    text_release(&mode);
    set_errno(m, error);
    *call->result = slot_of(0);
    if (error)
        return;
    if (!file) {
        file = new_file(m);
        file->name = read_text(m, *call->arguments[0]).bytes.items;
        VEC_PUSH(&m->arena, &host_of(m)->files, file);
    }
    if (letter == 'w')
        file->contents.bytes.count = 0;
    *call->result =
        open_stream(m, (struct stream){.file = file,
                                       .position = letter == 'a' && !updates ? file->contents.bytes.count : 0,
                                       .reads = letter == 'r' || updates,
                                       .writes = letter != 'r' || updates,
                                       .appends = letter == 'a'});
}

static void open_temporary_file(struct machine *m, const struct call *call)
{
    *call->result = open_stream(m, (struct stream){.file = new_file(m), .reads = true, .writes = true});
}

static void close_file(struct machine *m, const struct call *call)
{
    uint64_t number = stream_argument(m, call, 0);
    use_hidden_state(m);
    if (number >= STREAM_INPUT)
        stream_of(m, number)->file = NULL;
    return_number(call, 0);
}

/* With a second argument, it renames. */
static void remove_file(struct machine *m, const struct call *call)
{
    struct file *file = find_file(m, pointer_argument(m, call, 0));
    set_errno(m, file ? 0 : ENOENT);
    return_number(call, file ? 0 : UINT64_MAX);
    if (!file)
        return;
    file->name = NULL;
    if (call->site->signature.count == 1)
        return;
    struct file *replaced = find_file(m, pointer_argument(m, call, 1));
    if (replaced)
        replaced->name = NULL;
    file->name = read_text(m, *call->arguments[1]).bytes.items;
}

static void get_character(struct machine *m, const struct call *call)
{
    return_number(call, (uint64_t)stream_get(m, call->site->signature.count ? stream_argument(m, call, 0)
                                                                            : STREAM_INPUT));
}

/* C promises room for one byte. */
static void push_back(struct machine *m, const struct call *call)
{
    struct stream *stream = stream_of(m, stream_argument(m, call, 1));
    int64_t code = signed_argument(m, call, 0);
    use_hidden_state(m);
    if (stream->has_pushed_byte)
        stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    stream->pushed_byte = (uint8_t)code;
    stream->has_pushed_byte = code != END_OF_FILE;
    stream->has_ended &= code == END_OF_FILE;
    return_number(call, code == END_OF_FILE ? UINT64_MAX : stream->pushed_byte);
}

/* Up to `limit` bytes, and no further than `last`. Returns how many. */
static uint64_t read_into(struct machine *m, struct slot to, uint64_t number, uint64_t limit, int last)
{
    struct printed_text text = {.m = m};
    for (int code; text.bytes.count < limit && (code = stream_get(m, number)) != END_OF_FILE;) {
        text_append(&text, (char)code);
        if (code == last)
            break;
    }
    store_bytes(m, to, text.bytes.items, text.bytes.count);
    text_release(&text);
    return text.bytes.count;
}

static void read_line(struct machine *m, const struct call *call)
{
    struct slot to = pointer_argument(m, call, 0);
    int64_t room = signed_argument(m, call, 1);
    uint64_t count = read_into(m, to, stream_argument(m, call, 2), (uint64_t)MAX(room - 1, 0), '\n');
    *call->result = count || room == 1 ? to : slot_of(0);
    if (call->result->bits)
        store_number(m, to, count, 1, 0);
}

static void read_items(struct machine *m, const struct call *call)
{
    uint64_t item_bytes = definite_argument(m, call, 1),
             count =
                 read_into(m, pointer_argument(m, call, 0), stream_argument(m, call, 3),
                           allocator_size(m, call, &(struct allocator){.size = 1, .count = 2}), END_OF_FILE);
    return_number(call, count ? count / item_bytes : 0);
}

static uint64_t position_of(const struct stream *stream)
{
    return stream->position - stream->has_pushed_byte;
}

/* With one argument, it rewinds. */
static void seek(struct machine *m, const struct call *call)
{
    struct stream *stream = stream_of(m, stream_argument(m, call, 0));
    uint64_t position = 0;
    use_hidden_state(m);
    if (call->site->signature.count > 1) {
        uint64_t whence = definite_argument(m, call, 2);
        position =
            (uint64_t)signed_argument(m, call, 1) + (whence == SEEK_CUR   ? position_of(stream)
                                                     : whence == SEEK_END ? stream->file->contents.bytes.count
                                                                          : 0);
        int error = call->arguments[0]->bits == STREAM_INPUT    ? ESPIPE
                    : whence > SEEK_END || position > INT64_MAX ? EINVAL
                                                                : 0;
        set_errno(m, error);
        return_number(call, error ? UINT64_MAX : 0);
        if (error)
            return;
    }
    stream->position = position;
    stream->has_ended = stream->has_pushed_byte = false;
}

static void tell(struct machine *m, const struct call *call)
{
    return_number(call, position_of(stream_of(m, stream_argument(m, call, 0))));
}

static void test_end(struct machine *m, const struct call *call)
{
    uint64_t number = stream_argument(m, call, 0);
    return_number(call, number >= STREAM_INPUT && stream_of(m, number)->has_ended);
}

static void clear_end(struct machine *m, const struct call *call)
{
    uint64_t number = stream_argument(m, call, 0);
    use_hidden_state(m);
    if (number >= STREAM_INPUT)
        stream_of(m, number)->has_ended = false;
}

/* clang-format off */
const struct libc_function hosted_files[] = {
    {"fopen", "p:pp", open_file, 0}, {"fopen64", "p:pp", open_file, 0}, {"fclose", "i:p", close_file, 0},
    {"tmpfile", "p:", open_temporary_file, 0}, {"tmpfile64", "p:", open_temporary_file, 0},
    {"remove", "i:p", remove_file, 0}, {"unlink", "i:p", remove_file, 0}, {"rename", "i:pp", remove_file, 0},
    {"fgetc", "i:p", get_character, 0}, {"getc", "i:p", get_character, 0}, {"getchar", "i:", get_character, 0},
    {"ungetc", "i:ip", push_back, 0}, {"fgets", "p:pip", read_line, 0}, {"fread", "i:piip", read_items, 0},
    {"fseek", "i:pii", seek, 0}, {"fseeko", "i:pii", seek, 0}, {"fseeko64", "i:pii", seek, 0}, {"rewind", "v:p", seek, 0},
    {"ftell", "i:p", tell, 0}, {"ftello", "i:p", tell, 0}, {"ftello64", "i:p", tell, 0},
    {"feof", "i:p", test_end, 0}, {"clearerr", "v:p", clear_end, 0}, {"ferror", "i:p", return_variant, 0},
    {"setvbuf", "i:ppii", return_variant, 0}, {"setbuf", "v:pp", do_nothing, 0},
    {0},
};
/* clang-format on */
