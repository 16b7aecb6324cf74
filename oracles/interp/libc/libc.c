/* Finds and calls the library's functions, and holds what they share. */
#include "oracles/interp/libc/hosted.h"

#include "oracles/interp/operations.h"
#include "oracles/interp/trace/external_model.h"

static bool fits(char letter, const struct shape *shape)
{
    if (!shape->is_scalar)
        return letter == 's' ? shape->slots == 2 : letter == 'v' && !shape->slots;
    enum leaf_kind kind = shape->leaves->kind;
    if (letter == 'b' || letter == 'd')
        return letter == 'b' ? shape->leaves->width == 1 : kind == LEAF_DOUBLE;
    return letter == (kind > LEAF_POINTER    ? 'f'
                      : kind == LEAF_POINTER ? 'p'
                                             : 'i') &&
           (kind > LEAF_POINTER || (shape->slots == 1 && shape->leaves->width >= 8));
}

static bool has_type(const struct libc_function *libc, const struct signature *signature)
{
    const char *parameters = libc->type + 2;
    if (strcspn(parameters, ".") != signature->count ||
        (parameters[signature->count] == '.') != signature->is_variadic)
        return false;
    for (uint32_t i = 0; i < signature->count; i++) {
        const struct shape *shape = signature->arguments[i].shape;
        if (!fits(parameters[i], shape) ||
            (parameters[i] == 'f' && shape->hash != signature->result.shape->hash))
            return false;
    }
    return fits(libc->type[0], signature->result.shape);
}

static GHashTable *index_by_name(const struct libc_function *const *tables)
{
    GHashTable *by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (; *tables; tables++)
        for (const struct libc_function *libc = *tables; libc->name; libc++)
            g_hash_table_insert(by_name, (char *)libc->name, (void *)libc);
    return by_name;
}

const struct libc_function *libc_find(const char *name, const struct signature *signature)
{
    static GHashTable *by_name;
    if (!by_name)
        by_name = index_by_name((const struct libc_function *[]){
            libc_strings, libc_output, libc_runtime, libc_exceptions, libc_math, libc_errno, NULL});
    const struct libc_function *libc = g_hash_table_lookup(by_name, name);
    return libc && has_type(libc, signature) ? libc : NULL;
}

/* With no name, the type alone decides. */
static const struct libc_function *find_by_pattern(const struct libc_function *row, const char *name,
                                                   const struct signature *signature)
{
    for (; row->name; row++)
        if (has_type(row, signature) && (!name || g_pattern_match_simple(row->name, name)))
            return row;
    return NULL;
}

const struct libc_function *libc_find_hosted(const char *name, const struct signature *signature)
{
    static GHashTable *by_name;
    if (!by_name)
        by_name = index_by_name((const struct libc_function *[]){
            hosted_jumps, hosted_text, hosted_scanning, hosted_files, hosted_environment, cxx_strings,
            cxx_containers, cxx_errors, cxx_streams, cxx_stream_operators, NULL});
    /* Rust's names hold a hash of the compiler's version, so its rows are patterns. */
    if (g_str_has_prefix(name, "_R")) {
        const struct libc_function *row = find_by_pattern(rust_runtime, name, signature);
        return row ? row : find_by_pattern(rust_formatting, name, signature);
    }
    const struct libc_function *libc = g_hash_table_lookup(by_name, name);
    return libc && has_type(libc, signature) ? libc : NULL;
}

const struct libc_function *libc_model(const struct machine *m, const struct call *call)
{
    if (call->callee)
        return call->callee->libc || !world_has(m, WORLD_HOSTED) ? call->callee->libc : call->callee->hosted;
    if (!world_has(m, WORLD_HOSTED))
        return NULL;
    const struct host *host = m->library->host;
    if (!host->sink_vtable.tag && !host->error_vtable.tag)
        return NULL;
    return find_by_pattern(host->sink_vtable.tag ? rust_methods : cxx_error_methods, NULL,
                           &call->site->signature);
}

bool libc_call(struct machine *m, const struct call *call)
{
    if (!m->library)
        m->library = ARENA_NEW(&m->arena, struct library, 1);
    spend_fuel(m, 16);
    /* Passes mark the parameters noundef, also those that a model has no need to read. */
    for (uint32_t i = 0; m->setup.is_source && call->callee && i < call->callee->signature.count; i++)
        if (call->arguments[i]->tag & (TAG_POISON | TAG_UNDEF))
            undefined_by_poison(m, call->arguments[i]->tag, "passes poison or undef to the library");
    if (is_about_foreign_exception(m, call))
        return call_outside(m, call);
    libc_model(m, call)->run(m, call);
    bool throws = m->library->is_throwing;
    m->library->is_throwing = false;
    return !throws && !m->is_jumping;
}

void return_number(const struct call *call, uint64_t number)
{
    *call->result = slot_of(number & low_bits(call->site->signature.result.shape->leaves->width));
}

int64_t signed_argument(struct machine *m, const struct call *call, uint32_t index)
{
    uint64_t bits = definite_argument(m, call, index);
    return sign_extend(bits, call->site->signature.arguments[index].shape->leaves->width);
}

struct slot pointer_plus(const struct slot *pointer, uint64_t offset)
{
    struct slot moved = *pointer;
    moved.bits += offset;
    return moved;
}

uint8_t read_byte(struct machine *m, const struct slot *pointer, uint64_t offset)
{
    struct slot at = pointer_plus(pointer, offset), byte;
    memory_load(m, &at, scalar_shape(m, 1), 1, &byte);
    /* What a concrete run reads here need only be some value: a pass may widen a comparison into a library
     * call. */
    if (!m->setup.is_source)
        return (uint8_t)byte.bits;
    return (uint8_t)definite(m, &byte, "lets the library read");
}

uint64_t string_length(struct machine *m, const struct slot *pointer, uint64_t limit)
{
    uint64_t length = 0;
    while (length < limit && read_byte(m, pointer, length))
        length++;
    return length;
}

void require_apart(struct machine *m, const struct slot *written, uint64_t written_bytes,
                   const struct slot *read, uint64_t read_bytes)
{
    if (written_bytes && read_bytes && object_of(m, written->tag)->root == object_of(m, read->tag)->root &&
        (read->bits - written->bits < written_bytes || written->bits - read->bits < read_bytes))
        undefined(m, "copies between ranges that overlap");
}
