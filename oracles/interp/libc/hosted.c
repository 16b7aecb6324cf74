/* The start of a hosted run, and what its models share. */
#include "oracles/interp/libc/hosted.h"

#include "ir/attributes.h"
#include "oracles/interp/operations.h"
#include "oracles/interp/trace/external_model.h"

struct slot offset_by(struct slot pointer, uint64_t offset)
{
    return pointer_plus(&pointer, offset);
}

uint64_t load_number(struct machine *m, struct slot base, uint64_t offset, uint32_t bytes)
{
    struct slot at = offset_by(base, offset), value;
    memory_load(m, &at, scalar_shape(m, bytes), 1, &value);
    settle_address(m, &value, 8 * bytes);
    if (!m->setup.is_source)
        pick_value(m, &value, 8 * bytes);
    return definite(m, &value, "lets the library read");
}

void store_number(struct machine *m, struct slot base, uint64_t offset, uint32_t bytes, uint64_t number)
{
    struct slot at = offset_by(base, offset), value = slot_of(number & low_bits(8 * bytes));
    memory_store(m, &at, scalar_shape(m, bytes), 1, &value);
}

struct slot load_pointer(struct machine *m, struct slot base, uint64_t offset)
{
    struct slot at = offset_by(base, offset), pointer;
    memory_load(m, &at, scalar_shape(m, 0), 1, &pointer);
    definite(m, &pointer, "lets the library read");
    return pointer;
}

void store_pointer(struct machine *m, struct slot base, uint64_t offset, struct slot pointer)
{
    struct slot at = offset_by(base, offset);
    memory_store(m, &at, scalar_shape(m, 0), 1, &pointer);
}

void store_bytes(struct machine *m, struct slot to, const void *bytes, uint64_t count)
{
    if (!count)
        return;
    struct place place = memory_access(m, &to, count, 1, ACCESS_WRITE);
    object_fill(place.object, place.offset, count, 0, 0);
    memcpy(place.object->bytes + place.offset, bytes, count);
}

void copy_bytes(struct machine *m, struct slot to, struct slot from, uint64_t count)
{
    if (count)
        memory_copy(m, &to, &from, count, true);
}

static void preset(struct machine *m, struct slot at, const struct shape *shape, struct slot value)
{
    struct place place = {.object = object_of(m, at.tag)};
    place.offset = at.bits - place.object->address;
    /* A module may declare a variable with too small a type. */
    if (place.offset + shape->store_bytes <= place.object->size_bytes)
        place_write(m, place, shape, &value);
}

void preset_number(struct machine *m, struct slot base, uint64_t offset, uint32_t bytes, uint64_t number)
{
    preset(m, offset_by(base, offset), scalar_shape(m, bytes), slot_of(number & low_bits(8 * bytes)));
}

void preset_pointer(struct machine *m, struct slot base, uint64_t offset, struct slot pointer)
{
    preset(m, offset_by(base, offset), scalar_shape(m, 0), pointer);
}

struct slot pointer_argument(struct machine *m, const struct call *call, uint32_t index)
{
    definite(m, call->arguments[index], "passes to the library");
    return *call->arguments[index];
}

struct printed_text read_text(struct machine *m, struct slot pointer)
{
    struct printed_text text = {.m = m};
    text_append_string(&text, &pointer, string_length(m, &pointer, UINT64_MAX) + 1);
    return text;
}

void text_append_bytes(struct printed_text *text, const char *bytes, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++)
        text_append(text, bytes[i]);
}

struct slot library_object(struct machine *m, const void *bytes, uint64_t size_bytes)
{
    struct object *object = object_new_movable(m, OBJECT_HEAP, size_bytes, 16);
    object->birth = 0;
    object_fill(object, 0, size_bytes, 0, 0);
    if (bytes)
        memcpy(object->bytes, bytes, size_bytes);
    return pointer_to(object, 0);
}

struct slot library_vtable(struct machine *m, uint64_t entries)
{
    struct slot vtable = library_object(m, NULL, 8 * entries);
    for (uint64_t i = 0; i < entries; i++)
        preset_pointer(m, vtable, 8 * i, world_function(m));
    return vtable;
}

struct slot declared_variable(struct machine *m, const char *name)
{
    const struct symbol_map *map = m->setup.symbol_map;
    for (enum side side = SIDE_SOURCE; side <= SIDE_TARGET; side++) {
        const struct symbol *symbol = program_find_symbol(map->programs[side], name);
        if (symbol)
            return symbol->kind == SYMBOL_VARIABLE && !symbol->is_defined
                       ? shared_symbol_pointer(m, map->indexes[side][symbol->index])
                       : slot_of(0);
    }
    return slot_of(0);
}

void use_hidden_state(struct machine *m)
{
    m->activity++;
    if (m->setup.is_source &&
        memory_effect_on(scopes_effects(m), MEMORY_INACCESSIBLE) != (MEMORY_READ | MEMORY_WRITE))
        undefined(m, "uses the library's state where a memory attribute forbids it");
}

void set_errno(struct machine *m, int code)
{
    if (code && errno_pointer(m).tag)
        report_errno(m, code, false);
}

void do_nothing(struct machine *m G_GNUC_UNUSED, const struct call *call G_GNUC_UNUSED)
{
}

static void pass_operand_on(struct machine *m G_GNUC_UNUSED, const struct call *call)
{
    for (uint32_t i = 0; i < call->site->signature.result.shape->slots; i++)
        call->result[i] = call->arguments[0][i];
}

const struct libc_function hosted_barrier = {.run = pass_operand_on};

void return_variant(struct machine *m G_GNUC_UNUSED, const struct call *call)
{
    return_number(call, variant_of(call));
}

static void name_stream(struct machine *m, const char *name, uint8_t number)
{
    struct slot variable = declared_variable(m, name);
    struct object *object = object_of(m, variable.tag);
    if (variable.tag && object->size_bytes)
        object->bytes[m->program->is_big_endian ? object->size_bytes - 1 : 0] = number;
}

void libc_start(struct machine *m)
{
    if (!world_has(m, WORLD_HOSTED))
        return;
    m->library = ARENA_NEW(&m->arena, struct library, 1);
    m->library->host = ARENA_NEW(&m->arena, struct host, 1);
    name_stream(m, "stdout", STREAM_OUTPUT);
    name_stream(m, "stderr", STREAM_ERROR);
    name_stream(m, "stdin", STREAM_INPUT);
    if (m->program->pointer_width == 64)
        start_cxx_streams(m);
}
