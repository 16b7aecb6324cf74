#include "oracles/refine/witness.h"

#include "oracles/interp/trace/describe.h"
#include "oracles/interp/value/bigint.h"

#include <inttypes.h>

const char *const world_trait_names[WORLD_TRAIT_COUNT] = {
    "packed",     "interposes", "no-memory", "reads",   "writes",  "frees",      "stalls", "at-null",
    "calls-back", "casts",      "jumps",     "devices", "threads", "null-moves", "errno",  "hosted"};
const char *const policy_names[POLICY_COUNT] = {"zero", "ones", "sign", "random"};

static const char *symbol_name(const struct symbol_map *symbol_map, uint32_t index)
{
    return shared_either(&symbol_map->symbols.items[index])->name;
}

static void append_name(GString *text, const char *name)
{
    g_string_append_uri_escaped(text, name, "$", false);
}

static void spell_number(GString *text, const struct datum *data, const struct leaf *leaf)
{
    if (leaf && leaf->kind == LEAF_INTEGER && leaf->width <= 64) {
        g_string_append_printf(text, "%" PRId64,
                               leaf->width == 1 ? (int64_t)data->bits : sign_extend(data->bits, leaf->width));
        return;
    }
    uint32_t words = leaf ? slots_for(leaf->width) : 1;
    g_string_append_printf(text, "0x%" PRIx64, data[--words].bits);
    while (words--)
        g_string_append_printf(text, "%016" PRIx64, data[words].bits);
}

static void spell_datum(GString *text, const struct symbol_map *symbol_map, const struct datum *datum,
                        const struct leaf *leaf)
{
    switch (datum->kind) {
    case DATUM_POISON: g_string_append(text, "poison"); break;
    case DATUM_UNDEF: g_string_append(text, "undef"); break;
    case DATUM_FUNCTION: g_string_append(text, "function"); break;
    case DATUM_OBJECT: g_string_append_c(text, object_letter(datum->target)); break;
    case DATUM_SYMBOL:
        append_name(g_string_append_c(text, '@'), symbol_name(symbol_map, datum->target));
        break;
    default: spell_number(text, datum, leaf); break;
    }
    if (datum->kind > DATUM_UNDEF && datum->bits)
        g_string_append_printf(text, "+%" PRId64, (int64_t)datum->bits);
    if (datum->poison_bytes)
        g_string_append_printf(text, "/0x%x", datum->poison_bytes);
}

/* Takes `text`. */
static void add_word(GStrvBuilder *words, const char *option, GString *text)
{
    if (option)
        g_strv_builder_add(words, option);
    g_strv_builder_add(words, text->str);
    g_string_free(text, true);
}

static GString *with_cells(GString *text, const struct symbol_map *symbol_map, const struct datum *cells,
                           uint32_t count, const struct leaf *leaf)
{
    for (uint32_t i = 0; i < count; i++)
        spell_datum(g_string_append(text, i ? "," : ""), symbol_map, &cells[i], leaf);
    return text;
}

static GString *with_contents(GString *text, const struct symbol_map *symbol_map,
                              const struct input_object *object)
{
    with_cells(text, symbol_map, object->cells, object->cell_count, NULL);
    bool is_empty = !object->cell_count && !object->series.style;
    g_autofree char *series = object->series.style ? series_spell(object->series) : NULL;
    if (series)
        g_string_append(g_string_append(text, object->cell_count ? "," : ""), series);
    for (uint32_t i = 0; i < object->placed_count && object->placed[i].offset < object->size_bytes; i++) {
        g_string_append_printf(text, "%s%u=", is_empty && !i ? "" : ",", object->placed[i].offset);
        spell_datum(text, symbol_map, &object->placed[i].datum, NULL);
    }
    return text;
}

static void spell_call(GStrvBuilder *words, const struct symbol_map *symbol_map, const struct input *input,
                       const struct input_call *call)
{
    const struct signature *signature = entry_signature(symbol_map, call->entry);
    const struct datum *data = input->arguments + call->first_argument;
    GString *name = g_string_new(NULL);
    append_name(name, symbol_map->entries.items[call->entry].name);
    add_word(words, "--entry", name);
    for (const struct argument *argument = signature->arguments;
         argument < signature->arguments + signature->count; data += argument++->shape->slots) {
        GString *text = g_string_new(argument->shape->leaf_count ? NULL : "{}");
        for (uint32_t i = 0; i < argument->shape->leaf_count; i++)
            spell_datum(g_string_append(text, i ? "," : ""), symbol_map,
                        data + argument->shape->leaves[i].slot, &argument->shape->leaves[i]);
        add_word(words, NULL, text);
    }
}

static uint32_t answer_count(const struct world *world)
{
    uint32_t count = MAX_ANSWERS;
    while (count && !world->answers[count - 1].bits && !world->answers[count - 1].kind)
        count--;
    return count;
}

static void spell_world(GStrvBuilder *words, const struct symbol_map *symbol_map, const struct world *world,
                        bool with_world)
{
    static const struct leaf answer = {.width = 64};
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u", world->seed);
    for (unsigned i = 0; i < WORLD_TRAIT_COUNT; i++)
        if (world->traits >> i & 1)
            g_string_append_printf(text, ",%s", world_trait_names[i]);
    if (world->callback) {
        g_string_append(text, ",callback=");
        append_name(text, symbol_name(symbol_map, world->callback - 1));
    }
    if (world->halting_call)
        g_string_append_printf(text, ",halt=%u", world->halting_call);
    if (world->halting_store)
        g_string_append_printf(text, ",halt-store=%u", world->halting_store);
    if (world->unwinding_call)
        g_string_append_printf(text, ",unwind=%u", world->unwinding_call);
    if (with_world || !g_str_equal(text->str, "0"))
        add_word(words, "--world", text);
    else
        g_string_free(text, true);
    if (answer_count(world))
        add_word(words, "--answers",
                 with_cells(g_string_new(NULL), symbol_map, world->answers, answer_count(world), &answer));
    if (world->policy)
        add_word(words, "--undef", g_string_new(policy_names[world->policy]));
}

/* 0 if neither side depends on it. */
static uint32_t vscale_of(const struct symbol_map *symbol_map)
{
    return MAX(symbol_map->programs[SIDE_SOURCE]->vscale, symbol_map->programs[SIDE_TARGET]->vscale);
}

char **witness_spell(const struct symbol_map *symbol_map, const struct input *input, bool with_world)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (uint32_t i = 0; i < input->call_count; i++)
        spell_call(words, symbol_map, input, &input->calls[i]);
    for (uint32_t i = 0; i < input->object_count; i++) {
        const struct input_object *object = &input->objects[i];
        GString *text = g_string_new(NULL);
        g_string_printf(text, "%c=%u", object_letter(i), object->size_bytes);
        if (object->skew_bytes)
            g_string_append_printf(text, "+%u", object->skew_bytes);
        add_word(words, "--object",
                 with_contents(g_string_append(text, object->is_constant ? "c:" : ":"), symbol_map, object));
    }
    for (const struct input_object *variable = input->objects + MAX_INPUT_OBJECTS;
         variable < input->objects + MAX_INPUT_OBJECTS + input->variable_count; variable++) {
        GString *text = g_string_new(NULL);
        append_name(text, symbol_name(symbol_map, variable->symbol));
        add_word(words, "--global", with_contents(g_string_append_c(text, '='), symbol_map, variable));
    }
    spell_world(words, symbol_map, &input->world, with_world || !input->call_count);
    if (vscale_of(symbol_map)) {
        GString *text = g_string_new(NULL);
        g_string_printf(text, "%u", vscale_of(symbol_map));
        add_word(words, "--vscale", text);
    }
    return g_strv_builder_end(words);
}

struct telling {
    struct machine *m;
    const struct symbol_map *symbol_map;
    const struct input *input;
    GString *text;
    uint32_t introduced; /* a bit for each object */
};

static void tell_pointer(struct telling *t, const struct datum *datum)
{
    const struct input_object *object = &t->input->objects[datum->kind == DATUM_OBJECT ? datum->target : 0];
    if (datum->kind == DATUM_FUNCTION)
        g_string_append(t->text, "to an unknown function");
    else if (datum->kind == DATUM_SYMBOL)
        g_string_append_printf(t->text, "@%s", symbol_name(t->symbol_map, datum->target));
    else if (t->introduced >> datum->target & 1)
        g_string_append_c(t->text, object_letter(datum->target));
    else
        g_string_append_printf(t->text, "to %s %u-byte %sobject %c", object->size_bytes == 8 ? "an" : "a",
                               object->size_bytes, object->is_constant ? "constant " : "",
                               object_letter(datum->target));
    t->introduced |= datum->kind == DATUM_OBJECT ? 1u << datum->target : 0;
    if (datum->bits)
        g_string_append_printf(t->text, " + %" PRId64, (int64_t)datum->bits);
}

static void tell_scalar(struct telling *t, const struct datum *data, const struct leaf *leaf)
{
    if (data->kind > DATUM_UNDEF) {
        tell_pointer(t, data);
        return;
    }
    struct leaf first = *leaf;
    struct slot *scalar = ARENA_NEW(&t->m->arena, struct slot, slots_for(leaf->width));
    scalar_fill(scalar, leaf->width,
                data->kind == DATUM_POISON  ? TAG_POISON
                : data->kind == DATUM_UNDEF ? TAG_UNDEF
                                            : 0);
    for (uint32_t i = 0; i < slots_for(leaf->width); i++)
        scalar[i].bits = data[i].bits & low_bits(leaf->width - i * 64);
    first.slot = 0;
    g_string_append(
        t->text,
        describe_value(t->m, NULL,
                       &(struct shape){.leaves = &first, .leaf_count = 1, .slots = 1, .is_scalar = true},
                       scalar));
}

static void tell_call(struct telling *t, const struct input_call *call)
{
    const struct signature *signature = entry_signature(t->symbol_map, call->entry);
    const struct datum *data = t->input->arguments + call->first_argument;
    g_string_append_printf(t->text, "@%s(", t->symbol_map->entries.items[call->entry].name);
    for (const struct argument *argument = signature->arguments;
         argument < signature->arguments + signature->count; data += argument++->shape->slots) {
        const struct shape *shape = argument->shape;
        g_string_append_printf(t->text, "%s%s %s", argument > signature->arguments ? ", " : "",
                               describe_type(t->m, shape),
                               shape->is_scalar   ? ""
                               : shape->is_vector ? "<"
                                                  : "{");
        for (uint32_t i = 0; i < shape->leaf_count; i++) {
            g_string_append(t->text, i ? ", " : "");
            tell_scalar(t, data + shape->leaves[i].slot, &shape->leaves[i]);
        }
        g_string_append(t->text, shape->is_scalar ? "" : shape->is_vector ? ">" : "}");
    }
    g_string_append_c(t->text, ')');
}

static void tell_cell(struct telling *t, const struct datum *cell, uint32_t size_bytes)
{
    if (cell->kind > DATUM_UNDEF) {
        g_string_append(t->text, "ptr ");
        tell_pointer(t, cell);
        for (uint32_t byte = 0, told = 0; byte < 8; byte++)
            if (cell->poison_bytes >> byte & 1)
                g_string_append_printf(t->text, told++ ? " and %u" : " with poison in byte %u", byte);
        return;
    }
    for (uint32_t byte = 0; byte < MIN(8, size_bytes); byte++) {
        bool is_poison = cell->kind == DATUM_POISON || cell->poison_bytes >> byte & 1;
        g_string_append(t->text, byte ? " " : "");
        g_string_append_printf(t->text,
                               is_poison                   ? "poison"
                               : cell->kind == DATUM_UNDEF ? "undef"
                                                           : "%02x",
                               (unsigned)(cell->bits >> 8 * byte & UINT8_MAX));
    }
}

static bool has_only_zeros(const struct input_object *object)
{
    return !object->series.style && object->cell_count <= 1 && !object->cells->kind && !object->cells->bits &&
           !object->cells->poison_bytes;
}

static void tell_contents(struct telling *t, const struct input_object *object)
{
    g_string_append(t->text, " holds [");
    for (uint32_t i = 0; i < object->cell_count && i * 8 < object->size_bytes; i++) {
        g_string_append(t->text, !i ? "" : ", ");
        tell_cell(t, &object->cells[i], object->size_bytes - i * 8);
    }
    if (object->cell_count * 8u < object->size_bytes) {
        g_autofree char *series = object->series.style ? series_describe(object->series) : NULL;
        g_string_append_printf(t->text, "%s%s",
                               !series              ? ", and so on"
                               : object->cell_count ? ", then "
                                                    : "",
                               series ? series : "");
    }
    g_string_append_c(t->text, ']');
}

static void tell_placed_cells(struct telling *t, const struct input_object *object)
{
    g_string_append(t->text, has_only_zeros(object) ? " holds zeros, but" : ", but");
    for (const struct placed_cell *cell = object->placed; cell < object->placed + object->placed_count;
         cell++) {
        g_string_append(t->text, cell > object->placed ? ", [" : " [");
        tell_cell(t, &cell->datum, object->size_bytes - cell->offset);
        g_string_append_printf(t->text, "] at %u", cell->offset);
    }
}

static void begin_remark(struct telling *t, bool *is_first)
{
    g_string_append(t->text, *is_first ? ", where " : "; ");
    *is_first = false;
}

static void tell_memory(struct telling *t, bool *is_first)
{
    for (uint32_t i = 0; i < MAX_INPUT_OBJECTS + t->input->variable_count; i++) {
        const struct input_object *object = &t->input->objects[i];
        if (i >= t->input->object_count && i < MAX_INPUT_OBJECTS)
            continue;
        if (object->skew_bytes) {
            begin_remark(t, is_first);
            g_string_append_printf(t->text, "%c is only %u-byte aligned", object_letter(i),
                                   object->skew_bytes & -object->skew_bytes);
        }
        if (i < MAX_INPUT_OBJECTS && has_only_zeros(object) && !object->placed_count)
            continue;
        begin_remark(t, is_first);
        if (i < MAX_INPUT_OBJECTS)
            g_string_append_c(t->text, object_letter(i));
        else
            g_string_append_printf(t->text, "@%s", symbol_name(t->symbol_map, object->symbol));
        if (!has_only_zeros(object) || !object->placed_count)
            tell_contents(t, object);
        if (object->placed_count)
            tell_placed_cells(t, object);
    }
}

static void tell_world(struct telling *t, bool *is_first)
{
    static const char *const remarks[WORLD_TRAIT_COUNT] = {
        "objects lie side by side",
        "weak symbols are replaced or absent",
        "malloc fails",
        "external functions read what they may",
        "the outside writes where it may",
        "an external function frees its argument",
        "an external function unwinds or never returns",
        "A lies at null",
        "external functions call back",
        "external functions use the addresses that they get as integers",
        "an external function makes a returns_twice call return again",
        "volatile accesses reach a device",
        "another thread shares the caller's memory",
        "null is all ones outside address space 0",
        "A is errno",
        "the library works as for a whole program"};
    const struct world *world = &t->input->world;
    for (unsigned i = 0; i < WORLD_TRAIT_COUNT; i++)
        if (world->traits >> i & 1) {
            begin_remark(t, is_first);
            g_string_append(t->text, remarks[i]);
        }
    if (world->callback) {
        begin_remark(t, is_first);
        g_string_append_printf(t->text, "what they call is @%s",
                               symbol_name(t->symbol_map, world->callback - 1));
    }
    for (uint32_t i = 0; i < answer_count(world); i++)
        if (world->answers[i].bits || world->answers[i].kind) {
            begin_remark(t, is_first);
            g_string_append_printf(t->text,
                                   world->answers[i].kind ? "external call %u returns poison"
                                                          : "external call %u returns %" PRId64,
                                   i + 1, (int64_t)world->answers[i].bits);
        }
    if (world->halting_store) {
        begin_remark(t, is_first);
        g_string_append_printf(t->text, "volatile access %u stops the program", world->halting_store);
    }
    for (int halts = 0; halts < 2; halts++)
        if (halts ? world->halting_call : world->unwinding_call) {
            begin_remark(t, is_first);
            g_string_append_printf(t->text, "external call %u %s",
                                   halts ? world->halting_call : world->unwinding_call,
                                   halts ? "never returns" : "unwinds");
        }
}

char *witness_describe(struct machine *m, const struct symbol_map *symbol_map, const struct input *input)
{
    struct telling t = {.m = m,
                        .symbol_map = symbol_map,
                        .input = input,
                        .text = g_string_new(input->call_count ? NULL : "(none: the module is only loaded)")};
    bool is_first = true;
    for (uint32_t i = 0; i < input->call_count; i++) {
        g_string_append(t.text, i ? ", then " : "");
        tell_call(&t, &input->calls[i]);
    }
    if (vscale_of(symbol_map)) {
        begin_remark(&t, &is_first);
        g_string_append_printf(t.text, "vscale is %u", vscale_of(symbol_map));
    }
    tell_memory(&t, &is_first);
    tell_world(&t, &is_first);
    return g_string_free(t.text, false);
}
