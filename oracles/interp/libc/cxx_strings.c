/* The members of libstdc++'s std::string that are not inline. A string is a pointer, a size, and either a
 * capacity or up to 15 characters. */
#include "oracles/interp/libc/hosted.h"
#include "oracles/interp/trace/external_model.h"

enum { STRING_LOCAL = 16, STRING_BYTES = 32, LOCAL_CAPACITY = 15 };
enum { BACKWARDS = 1, ANY_OF = 2, NONE_OF = 4 };

static uint64_t size_of(struct machine *m, struct slot string)
{
    return load_number(m, string, STRING_SIZE, 8);
}

static bool is_local(struct machine *m, struct slot string)
{
    return load_pointer(m, string, STRING_DATA).bits == string.bits + STRING_LOCAL;
}

uint64_t string_capacity(struct machine *m, struct slot string)
{
    return is_local(m, string) ? LOCAL_CAPACITY : load_number(m, string, STRING_LOCAL, 8);
}

/* A string at least doubles when it grows. */
static struct slot allocate_characters(struct machine *m, uint64_t *capacity, uint64_t old_capacity)
{
    if (*capacity > m->limit_bytes)
        stop_unmodelled(m, UNMODELLED_MEMORY_LIMIT);
    if (*capacity > old_capacity)
        *capacity = MAX(*capacity, 2 * old_capacity);
    return heap_allocate(m, *capacity + 1, 0, false);
}

void string_destroy(struct machine *m, struct slot string)
{
    struct slot data = load_pointer(m, string, STRING_DATA);
    if (!is_local(m, string))
        heap_free(m, &data);
}

static void reserve(struct machine *m, struct slot string, uint64_t capacity)
{
    uint64_t old_capacity = string_capacity(m, string);
    if (capacity <= old_capacity)
        return;
    struct slot data = allocate_characters(m, &capacity, old_capacity);
    copy_bytes(m, data, load_pointer(m, string, STRING_DATA), size_of(m, string) + 1);
    string_destroy(m, string);
    store_pointer(m, string, STRING_DATA, data);
    store_number(m, string, STRING_LOCAL, 8, capacity);
}

struct slot string_splice(struct machine *m, struct slot string, uint64_t position, uint64_t removed,
                          uint64_t added)
{
    uint64_t size = size_of(m, string);
    if (position > size || removed > size - position)
        undefined(m, "changes a string past its end");
    if (added > m->limit_bytes)
        stop_unmodelled(m, UNMODELLED_MEMORY_LIMIT);
    reserve(m, string, size - removed + added);
    struct slot data = load_pointer(m, string, STRING_DATA);
    copy_bytes(m, offset_by(data, position + added), offset_by(data, position + removed),
               size - position - removed);
    store_number(m, data, size - removed + added, 1, 0);
    store_number(m, string, STRING_SIZE, 8, size - removed + added);
    return offset_by(data, position);
}

/* A copy that lasts until the call returns. */
static struct slot spare_copy(struct machine *m, struct slot from, uint64_t count)
{
    struct slot copy = pointer_to(object_new_movable(m, OBJECT_STACK, count, 8), 0);
    copy_bytes(m, copy, from, count);
    return copy;
}

/* The new characters may be part of the string. With null, they are left to the caller. */
static void put_characters(struct machine *m, const struct call *call, uint64_t position, uint64_t removed,
                           struct slot from, uint64_t added)
{
    struct slot string = pointer_argument(m, call, 0), copy = spare_copy(m, from, from.bits ? added : 0);
    copy_bytes(m, string_splice(m, string, position, removed, added), copy, from.bits ? added : 0);
    if (call->site->signature.result.shape->slots)
        *call->result = string;
}

/* The last argument is the character. */
static void put_copies(struct machine *m, const struct call *call, uint64_t position, uint64_t removed,
                       uint64_t added)
{
    struct slot byte = slot_of(definite_argument(m, call, call->site->signature.count - 1)),
                to = string_splice(m, pointer_argument(m, call, 0), position, removed, added);
    memory_set(m, &to, &byte, added);
}

static void create(struct machine *m, const struct call *call)
{
    uint64_t capacity = load_number(m, pointer_argument(m, call, 1), 0, 8);
    *call->result = allocate_characters(m, &capacity, definite_argument(m, call, 2));
    store_number(m, *call->arguments[1], 0, 8, capacity);
}

static void construct(struct machine *m, const struct call *call)
{
    string_construct(m, pointer_argument(m, call, 0), slot_of(0), 0);
    put_copies(m, call, 0, 0, definite_argument(m, call, 1));
}

static void destroy(struct machine *m, const struct call *call)
{
    string_destroy(m, pointer_argument(m, call, 0));
}

/* Argument `index` is a position, and the next a length, which this cuts to fit. False if it throws. */
static bool read_range(struct machine *m, const struct call *call, struct slot string, uint32_t index,
                       uint64_t *start, uint64_t *count)
{
    uint64_t size = size_of(m, string);
    *start = definite_argument(m, call, index);
    *count = MIN(definite_argument(m, call, index + 1), size - *start);
    if (*start > size)
        throw_standard_error(m, "_ZTISt12out_of_range", "basic_string: the position is past the end");
    return *start <= size;
}

void string_construct(struct machine *m, struct slot string, struct slot from, uint64_t count)
{
    store_pointer(m, string, STRING_DATA, offset_by(string, STRING_LOCAL));
    store_number(m, string, STRING_SIZE, 8, 0);
    store_number(m, string, STRING_LOCAL, 1, 0);
    copy_bytes(m, string_splice(m, string, 0, 0, count), from, count);
}

static void construct_copy(struct machine *m, const struct call *call)
{
    struct slot other = pointer_argument(m, call, 1);
    uint64_t start = 0, count = size_of(m, other);
    if (call->site->signature.count == 2 || read_range(m, call, other, 2, &start, &count))
        string_construct(m, pointer_argument(m, call, 0),
                         offset_by(load_pointer(m, other, STRING_DATA), start), count);
}

/* Of the text in this argument. Without a further argument, it is a C string. */
static uint64_t text_length(struct machine *m, const struct call *call, uint32_t index)
{
    return index + 1 < call->site->signature.count ? definite_argument(m, call, index + 1)
                                                   : string_length(m, call->arguments[index], UINT64_MAX);
}

static void replace(struct machine *m, const struct call *call)
{
    uint64_t start, count;
    bool erases = call->site->signature.count == 3;
    if (read_range(m, call, pointer_argument(m, call, 0), 1, &start, &count))
        put_characters(m, call, start, count, erases ? slot_of(0) : pointer_argument(m, call, 3),
                       erases ? 0 : text_length(m, call, 3));
}

static void replace_by_copies(struct machine *m, const struct call *call)
{
    put_copies(m, call, definite_argument(m, call, 1), definite_argument(m, call, 2),
               definite_argument(m, call, 3));
    *call->result = *call->arguments[0];
}

static void assign_text(struct machine *m, const struct call *call)
{
    put_characters(m, call, 0, size_of(m, pointer_argument(m, call, 0)), pointer_argument(m, call, 1),
                   text_length(m, call, 1));
}

static void append(struct machine *m, const struct call *call)
{
    put_characters(m, call, size_of(m, pointer_argument(m, call, 0)), 0, pointer_argument(m, call, 1),
                   text_length(m, call, 1));
}

static void assign(struct machine *m, const struct call *call)
{
    struct slot other = pointer_argument(m, call, 1);
    put_characters(m, call, 0, size_of(m, pointer_argument(m, call, 0)), load_pointer(m, other, STRING_DATA),
                   size_of(m, other));
}

static void push_back(struct machine *m, const struct call *call)
{
    put_copies(m, call, size_of(m, pointer_argument(m, call, 0)), 0, 1);
}

static void resize(struct machine *m, const struct call *call)
{
    uint64_t size = size_of(m, pointer_argument(m, call, 0)), wanted = definite_argument(m, call, 1),
             kept = MIN(size, wanted);
    put_copies(m, call, kept, size - kept, wanted - kept);
}

static void reserve_more(struct machine *m, const struct call *call)
{
    reserve(m, pointer_argument(m, call, 0), definite_argument(m, call, 1));
}

static void swap(struct machine *m, const struct call *call)
{
    struct slot strings[2], copies[2];
    bool were_local[2];
    for (uint32_t i = 0; i < 2; i++) {
        strings[i] = pointer_argument(m, call, i);
        copies[i] = spare_copy(m, strings[i], STRING_BYTES);
        were_local[i] = is_local(m, strings[i]);
    }
    for (uint32_t i = 0; i < 2; i++) {
        copy_bytes(m, strings[i], copies[!i], STRING_BYTES);
        if (were_local[!i])
            store_pointer(m, strings[i], STRING_DATA, offset_by(strings[i], STRING_LOCAL));
    }
}

static void move(struct machine *m, const struct call *call)
{
    swap(m, call);
    string_splice(m, *call->arguments[1], 0, size_of(m, *call->arguments[1]), 0);
    *call->result = *call->arguments[0];
}

/* What is sought is one character, or a pointer with a length. */
static void find(struct machine *m, const struct call *call)
{
    unsigned variant = variant_of(call);
    struct slot string = pointer_argument(m, call, 0), data = load_pointer(m, string, STRING_DATA);
    struct printed_text sought = {.m = m};
    if (call->site->signature.count == 3)
        text_append(&sought, (char)definite_argument(m, call, 1));
    else
        text_append_string(&sought, call->arguments[1], definite_argument(m, call, 3));
    bool is_set = variant & (ANY_OF | NONE_OF), is_found = false;
    uint64_t size = size_of(m, string), span = is_set ? 1 : sought.bytes.count,
             at = definite_argument(m, call, 2);
    if (variant & BACKWARDS)
        at = MIN(at, size - span);
    for (; span <= size && at <= size - span; at += variant & BACKWARDS ? UINT64_MAX : 1) {
        uint32_t i = 0;
        while (i < sought.bytes.count &&
               ((char)read_byte(m, &data, is_set ? at : at + i) == sought.bytes.items[i]) != is_set)
            i++;
        is_found = (i == sought.bytes.count) != (bool)(variant & ANY_OF);
        if (is_found)
            break;
    }
    text_release(&sought);
    return_number(call, is_found ? at : UINT64_MAX);
}

/* A position and a length may come first. The variant says that the last argument is a std::string. */
static void compare(struct machine *m, const struct call *call)
{
    uint32_t last = call->site->signature.count - 1;
    struct slot string = pointer_argument(m, call, 0), other = pointer_argument(m, call, last),
                left = load_pointer(m, string, STRING_DATA),
                right = variant_of(call) ? load_pointer(m, other, STRING_DATA) : other;
    uint64_t start = 0, size = size_of(m, string),
             other_size = variant_of(call) ? size_of(m, other) : string_length(m, &other, UINT64_MAX);
    if (last > 1 && !read_range(m, call, string, 1, &start, &size))
        return;
    int difference = 0;
    for (uint64_t i = 0; i < MIN(size, other_size) && !difference; i++)
        difference = read_byte(m, &left, start + i) - read_byte(m, &right, i);
    return_number(call, difference ? (uint64_t)difference : size - other_size);
}

/* clang-format off */
#define STRING "St7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE"
#define FIND(name, variant) {"_ZNK" STRING name "EPKcmm", "i:ppii", find, variant}, {"_ZNK" STRING name "Ecm", "i:pii", find, variant}
const struct libc_function cxx_strings[] = {
    {"_ZN" STRING "9_M_createERmm", "p:ppi", create, 0}, {"_ZN" STRING "12_M_constructEmc", "v:pii", construct, 0},
    {"_ZN" STRING "10_M_disposeEv", "v:p", destroy, 0}, {"_ZN" STRING "D1Ev", "v:p", destroy, 0}, {"_ZN" STRING "D2Ev", "v:p", destroy, 0},
    {"_ZN" STRING "9_M_mutateEmmPKcm", "v:piipi", replace, 0}, {"_ZN" STRING "10_M_replaceEmmPKcm", "p:piipi", replace, 0},
    {"_ZN" STRING "14_M_replace_auxEmmmc", "p:piiii", replace_by_copies, 0}, {"_ZN" STRING "9_M_appendEPKcm", "p:ppi", append, 0},
    {"_ZN" STRING "9_M_assignERKS4_", "v:pp", assign, 0}, {"_ZN" STRING "8_M_eraseEmm", "v:pii", replace, 0},
    {"_ZN" STRING "5eraseEmm", "p:pii", replace, 0}, {"_ZN" STRING "7replaceEmmPKcm", "p:piipi", replace, 0},
    {"_ZN" STRING "7replaceEmmPKc", "p:piip", replace, 0},
    {"_ZN" STRING "6appendEPKcm", "p:ppi", append, 0}, {"_ZN" STRING "6appendEPKc", "p:pp", append, 0},
    {"_ZN" STRING "6assignEPKc", "p:pp", assign_text, 0}, {"_ZN" STRING "aSEOS4_", "p:pp", move, 0},
    {"_ZN" STRING "C1ERKS4_", "v:pp", construct_copy, 0}, {"_ZN" STRING "C2ERKS4_", "v:pp", construct_copy, 0},
    {"_ZNK" STRING "6substrEmm", "v:ppii", construct_copy, 0}, {"_ZN" STRING "9push_backEc", "v:pi", push_back, 0},
    {"_ZN" STRING "6resizeEmc", "v:pii", resize, 0}, {"_ZN" STRING "4swapERS4_", "v:pp", swap, 0},
    {"_ZN" STRING "7reserveEm", "v:pi", reserve_more, 0}, {"_ZN" STRING "7reserveEv", "v:p", do_nothing, 0},
    FIND("4find", 0), FIND("5rfind", BACKWARDS), FIND("13find_first_of", ANY_OF), FIND("12find_last_of", ANY_OF | BACKWARDS),
    FIND("17find_first_not_of", NONE_OF), FIND("16find_last_not_of", NONE_OF | BACKWARDS),
    {"_ZNK" STRING "7compareEPKc", "i:pp", compare, false}, {"_ZNK" STRING "7compareERKS4_", "i:pp", compare, true},
    {"_ZNK" STRING "7compareEmmPKc", "i:piip", compare, false}, {"_ZNK" STRING "7compareEmmRKS4_", "i:piip", compare, true},
    {0},
};
/* clang-format on */
