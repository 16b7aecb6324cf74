#include "oracles/interp/entry.h"

#include "oracles/interp/libc/libc.h"
#include "oracles/interp/trace/external_model.h"

/* An integer that holds an address has no provenance: nothing says that the callee may use it. */
static struct slot slot_from(struct machine *m, const struct datum *datum, uint32_t width, bool is_pointer)
{
    struct slot slot = {0};
    switch (datum->kind) {
    case DATUM_POISON: return (struct slot){.tag = TAG_POISON | tag_of(ORIGIN_INPUT)};
    case DATUM_UNDEF: return (struct slot){.tag = undef_tag(m), .mask = low_bits(width)};
    case DATUM_OBJECT: slot = pointer_to(m->input_objects[datum->target], 0); break;
    case DATUM_SYMBOL: slot = shared_symbol_pointer(m, datum->target); break;
    case DATUM_FUNCTION: slot = world_function(m); break;
    default: slot.tag = datum->bits ? tag_of(PROVENANCE_UNKNOWN) : 0; break;
    }
    slot.bits = (slot.bits + datum->bits) & low_bits(width);
    slot.tag = is_pointer ? slot.tag : 0;
    return slot;
}

static void write_cell(struct machine *m, struct object *object, uint64_t offset, const struct datum *cell)
{
    const struct shape *pointer = scalar_shape(m, 0);
    uint64_t count = MIN(8, object->size_bytes - offset);
    if (cell->kind == DATUM_NUMBER) {
        object_fill(object, offset, count, 0, 0);
        memcpy(object->bytes + offset, &cell->bits, count);
    } else if (cell->kind <= DATUM_UNDEF) {
        object_fill(object, offset, count, 0, slot_from(m, cell, 8, false).tag);
    } else {
        struct slot value = slot_from(m, cell, pointer->leaves->width, true);
        for (uint64_t at = 0; at + pointer->store_bytes <= count; at += pointer->store_bytes)
            place_write(m, (struct place){.object = object, .offset = offset + at}, pointer, &value);
    }
    for (uint64_t i = 0; cell->poison_bytes && i < count; i++)
        if (cell->poison_bytes >> i & 1)
            object->tags[offset + i] = TAG_POISON | tag_of(ORIGIN_INPUT);
}

static void fill_object(struct machine *m, struct object *object, const struct input_object *given)
{
    uint64_t filled = MIN((uint64_t)given->cell_count * 8, object->size_bytes);
    for (uint64_t offset = 0; offset < filled; offset += 8)
        write_cell(m, object, offset, &given->cells[offset / 8]);
    if (given->series.style) {
        object_fill(object, filled, object->size_bytes - filled, 0, 0);
        series_fill(given->series, object->bytes + filled, filled, object->size_bytes,
                    m->program->is_big_endian);
        filled = object->size_bytes;
    }
    for (; filled && filled < object->size_bytes; filled *= 2)
        place_copy((struct place){.object = object, .offset = filled}, (struct place){.object = object},
                   MIN(filled, object->size_bytes - filled));
    for (const struct placed_cell *cell = given->placed; cell < given->placed + given->placed_count; cell++)
        if (cell->offset < object->size_bytes)
            write_cell(m, object, cell->offset, &cell->datum);
}

static void make_objects(struct machine *m)
{
    const struct input *input = m->setup.input;
    for (uint32_t i = 0; i < input->object_count; i++) {
        const struct input_object *given = &input->objects[i];
        bool is_packed = world_has(m, WORLD_PACKED);
        uint64_t address =
            region_take(m, REGION_INPUT, (uint64_t)given->skew_bytes + given->size_bytes + !is_packed,
                        is_packed ? 1 : INPUT_ALIGNMENT) +
            given->skew_bytes;
        struct object *object = m->input_objects[i] = object_new(
            m, OBJECT_INPUT, !i && world_has(m, WORLD_AT_NULL) ? 0 : address, given->size_bytes, 0);
        object->number = i + 1;
        object->is_constant = given->is_constant;
        object_update_limits(object);
    }
    for (uint32_t i = 0; i < input->object_count; i++)
        fill_object(m, m->input_objects[i], &input->objects[i]);
}

/* A variable that the module defines can only have been changed once its constructors have run. */
static void set_variables(struct machine *m, bool are_constructed)
{
    const struct input *input = m->setup.input;
    for (uint32_t i = MAX_INPUT_OBJECTS; i < MAX_INPUT_OBJECTS + input->variable_count; i++) {
        const struct symbol *symbol =
            shared_either(&m->setup.symbol_map->symbols.items[input->objects[i].symbol]);
        struct slot pointer = shared_symbol_pointer(m, input->objects[i].symbol);
        struct object *object = object_of(m, pointer.tag);
        bool is_early = symbol->is_set_outside ||
                        (symbol->is_interposable && pointer.tag && symbol_is_interposed(m, object->symbol));
        if (!pointer.tag || (is_early ? are_constructed : !are_constructed || symbol->is_constant))
            continue;
        object->number = i + 1;
        object->is_clean = false;
        object_update_limits(object);
        fill_object(m, object, &input->objects[i]);
    }
}

static bool is_passed_alike(const struct signature *one, const struct signature *other)
{
    bool is_alike = one->result.abi == other->result.abi;
    for (uint32_t i = 0; i < one->count; i++)
        is_alike &= one->arguments[i].abi == other->arguments[i].abi;
    return is_alike;
}

static void call_entry(struct machine *m, const struct input_call *call)
{
    const struct shared_entry *entry = &m->setup.symbol_map->entries.items[call->entry];
    const struct function *function = entry->sides[m->setup.side];
    const struct signature *signature = &function->signature;
    VEC(struct slot) arguments = {0};
    if (function->symbol->unmodelled)
        stop_unmodelled(m, function->symbol->unmodelled);
    if (m->checker && !is_passed_alike(signature, &entry->sides[SIDE_SOURCE]->signature))
        undefined(m, "has changed a signext, zeroext, inreg or similar attribute that its callers rely on");
    for (uint32_t i = 0; i < signature->count; i++) {
        const struct shape *shape = signature->arguments[i].shape;
        for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count; leaf++) {
            const struct datum *data = &m->setup.input->arguments[call->first_argument + arguments.count];
            for (uint32_t word = 0; word < slots_for(leaf->width); word++) {
                bool is_special = data->kind == DATUM_POISON || data->kind == DATUM_UNDEF;
                struct slot slot =
                    slot_from(m, is_special || !word ? data : &(struct datum){.bits = data[word].bits},
                              MIN(leaf->width - word * 64, 64), leaf->kind == LEAF_POINTER && !word);
                VEC_PUSH(&m->arena, &arguments, slot);
            }
        }
    }
    struct slot *result = ARENA_NEW(&m->arena, struct slot, signature->result.shape->slots);
    trace_return(m, signature->result.shape,
                 call_back(m, function, arguments.count ? arguments.items : result, result) ? result : NULL);
}

void call_entries(struct machine *m, void *unused G_GNUC_UNUSED)
{
    static const struct shape nothing;
    const struct input *input = m->setup.input;
    memory_start(m);
    trace_start(m);
    libc_start(m);
    make_objects(m);
    for (uint32_t i = 0; i < input->object_count; i++)
        trace_expose(m, m->input_objects[i]);
    VEC_FOR_EACH(index, m->setup.exposed) {
        struct slot pointer = shared_symbol_pointer(m, *index);
        if (pointer.tag)
            trace_expose(m, object_of(m, pointer.tag));
    }
    set_variables(m, false);
    run_constructors(m, NULL);
    set_variables(m, true);
    for (uint32_t i = 0; i < input->call_count; i++)
        call_entry(m, &input->calls[i]);
    if (!input->call_count)
        trace_return(m, &nothing, &(struct slot){0});
    /* Only in some worlds, so that a destructor which is undefined or slow hides nothing else. */
    if (m->setup.symbol_map->runs_destructors && (!input->call_count || input->world.seed % 2)) {
        run_destructors(m);
        trace_return(m, &nothing, &(struct slot){0});
    }
}

static struct slot make_argv(struct machine *m, char *const *argv, uint32_t count)
{
    const struct shape *pointer = scalar_shape(m, 0);
    struct object *list = object_new_movable(m, OBJECT_HEAP, (count + 2) * pointer->store_bytes, 16);
    object_fill(list, 0, list->size_bytes, 0, 0);
    for (uint32_t i = 0; i < count; i++) {
        struct object *text = object_new_movable(m, OBJECT_HEAP, strlen(argv[i]) + 1, 1);
        struct slot start = pointer_to(text, 0);
        object_fill(text, 0, text->size_bytes, 0, 0);
        memcpy(text->bytes, argv[i], text->size_bytes);
        place_write(m, (struct place){.object = list, .offset = i * pointer->store_bytes}, pointer, &start);
    }
    return pointer_to(list, 0);
}

void run_program(struct machine *m, void *argv)
{
    const struct function *main =
        m->setup.symbol_map->entries.items[m->setup.input->calls[0].entry].sides[m->setup.side];
    uint32_t count = g_strv_length(argv);
    memory_start(m);
    libc_start(m);
    struct slot list = make_argv(m, argv, count), status = {0},
                arguments[] = {slot_of(count), list,
                               pointer_plus(&list, count * scalar_shape(m, 0)->store_bytes)};
    run_constructors(m, arguments);
    if (!call_back(m, main, arguments, &status)) {
        static const char message[] = "terminate called after an exception that nothing catches\n";
        trace_output(m, 2, message, strlen(message));
        trace_exit(m, EXIT_BY_TRAP);
    }
    int code = (int)(definite(m, &status, "returns from main") & UINT8_MAX);
    run_destructors(m);
    m->exit_status = code;
}
