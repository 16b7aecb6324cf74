/* Reads an input from the words of a command line. */
#include "oracles/interp/trace/describe.h"
#include "oracles/interp/value/bigint.h"
#include "oracles/interp/value/softfloat.h"
#include "oracles/interp/vscale.h"
#include "oracles/refine/witness.h"

enum { MAX_OBJECT_BYTES = 1 << 28 };
#define SCALAR_TYPE "i\\d+|ptr|half|bfloat|float|double|x86_fp80|fp128"

struct parser {
    struct witness *witness;
    const struct symbol_map *symbol_map;
    uint32_t named_objects, defined_objects; /* a bit for each */
    GError **error;
};

static bool has_name(const char *name, const char *spelled)
{
    g_autofree char *unescaped = g_uri_unescape_string(spelled, NULL);
    return g_str_equal(name, spelled) || !g_strcmp0(name, unescaped);
}

static bool find_symbol(const struct parser *p, const char *name, uint32_t *index)
{
    for (*index = 0; *index < p->symbol_map->symbols.count; ++*index)
        if (p->symbol_map->symbols.items[*index].is_visible &&
            has_name(shared_either(&p->symbol_map->symbols.items[*index])->name, name))
            return true;
    return fail(p->error, "the module has no external symbol @%s", name);
}

static bool parse_count(const struct parser *p, const char *text, uint64_t limit, uint64_t *count)
{
    bool is_hexadecimal = g_str_has_prefix(text, "0x");
    return g_ascii_string_to_unsigned(text + (is_hexadecimal ? 2 : 0), is_hexadecimal ? 16 : 10, 0, limit,
                                      count, p->error);
}

static bool parse_number(const struct parser *p, const char *text, struct datum *data,
                         const struct leaf *leaf)
{
    bool is_hexadecimal = g_str_has_prefix(text, "0x"), is_valid;
    uint128 bits = 0;
    mpz_t number;
    mpz_init(number);
    if (leaf->kind > LEAF_POINTER && !is_hexadecimal) {
        is_valid = float_parse(float_format(leaf->kind), text, &bits);
        mpz_import(number, 1, -1, sizeof bits, 0, 0, &bits);
    } else {
        is_valid = !mpz_set_str(number, text + (is_hexadecimal ? 2 : 0), is_hexadecimal ? 16 : 10) &&
                   (p->witness->is_lenient || mpz_sizeinbase(number, 2) <= leaf->width);
    }
    mpz_fdiv_r_2exp(number, number, leaf->width);
    for (uint32_t i = 0; i < slots_for(leaf->width); i++)
        data[i] = (struct datum){.bits = mpz_getlimbn(number, i)};
    mpz_clear(number);
    return is_valid || fail(p->error, "'%s' is not a value of %u bits", text, leaf->width);
}

static bool parse_pointer(struct parser *p, const char *text, struct datum *datum)
{
    g_auto(GStrv) parts = g_strsplit(text, "+", 2);
    int64_t offset = 0;
    if (parts[1] && !g_ascii_string_to_signed(parts[1], 10, INT64_MIN, INT64_MAX, &offset, p->error))
        return false;
    *datum = (struct datum){.kind = *text == '@'   ? DATUM_SYMBOL
                                    : *text == 'f' ? DATUM_FUNCTION
                                                   : DATUM_OBJECT,
                            .bits = (uint64_t)offset};
    if (datum->kind == DATUM_OBJECT)
        p->named_objects |= 1u << (datum->target = (uint32_t)(*text - 'A'));
    return datum->kind != DATUM_SYMBOL || find_symbol(p, parts[0] + 1, &datum->target);
}

static bool parse_scalar(struct parser *p, const char *text, struct datum *data, const struct leaf *leaf)
{
    static const struct {
        const char *name;
        struct datum datum;
    } names[] = {{"poison", {.kind = DATUM_POISON}},
                 {"undef", {.kind = DATUM_UNDEF}},
                 {"null", {0}},
                 {"false", {0}},
                 {"true", {.bits = 1}}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_equal(text, names[i].name)) {
            *data = names[i].datum;
            return true;
        }
    bool is_object = *text >= 'A' && *text < 'A' + MAX_INPUT_OBJECTS && (!text[1] || text[1] == '+');
    return is_object || *text == '@' || g_str_has_prefix(text, "function")
               ? parse_pointer(p, text, data)
               : parse_number(p, text, data, leaf);
}

/* The scalars of a value, without the brackets and types of LLVM's syntax. */
static char **split_scalars(const char *text)
{
    g_autoptr(GRegex) ignored = g_regex_new("(?:[][<>{},\\s]|(?<![^][<>{},\\s])(?:(?:\\d+|vscale) "
                                            "x|" SCALAR_TYPE ")(?![^][<>{},\\s]))+",
                                            G_REGEX_RAW, 0, NULL);
    g_autofree char *spaced = g_regex_replace_literal(ignored, text, -1, 0, " ", 0, NULL);
    return g_strsplit(g_strstrip(spaced), " ", 0);
}

/* Whether the first scalar type in `text`, if there is one, is that of `leaf`. */
static bool begins_with_type_of(const char *text, const struct leaf *leaf)
{
    g_autofree char *name = leaf_type_name(leaf);
    g_auto(GStrv) parts =
        g_regex_split_simple("^(?:[[<{\\s]|(?:\\d+|vscale) x)*(" SCALAR_TYPE ")\\b", text, G_REGEX_RAW, 0);
    return g_strv_length(parts) < 2 || g_str_equal(parts[1], name);
}

static bool parse_argument(struct parser *p, const char *text, struct datum *data, const struct shape *shape)
{
    if (shape->leaf_count && !p->witness->is_lenient && !begins_with_type_of(text, shape->leaves))
        return fail(p->error, "'%s' does not have the type of the parameter", text);
    g_auto(GStrv) scalars = split_scalars(text);
    uint32_t count = g_strv_length(scalars);
    if (count != shape->leaf_count && !p->witness->is_lenient)
        return fail(p->error, "'%s' has %u scalars, but the parameter has %u", text, count,
                    shape->leaf_count);
    for (uint32_t i = 0; i < MIN(count, shape->leaf_count); i++)
        if (!parse_scalar(p, scalars[i], data + shape->leaves[i].slot, &shape->leaves[i])) {
            data[shape->leaves[i].slot] = (struct datum){0};
            if (!p->witness->is_lenient)
                return false;
        }
    return true;
}

static bool parse_call(struct parser *p, const char *name, const char *const *values, uint32_t count)
{
    uint32_t entry = 0;
    while (entry < p->symbol_map->entries.count &&
           !has_name(p->symbol_map->entries.items[entry].name, name + (*name == '@')))
        entry++;
    if (entry == p->symbol_map->entries.count)
        return fail(p->error, "the module defines no function @%s", name + (*name == '@'));
    const struct signature *signature = entry_signature(p->symbol_map, entry);
    if (p->witness->input->call_count == MAX_INPUT_CALLS || signature_slots(signature) > MAX_ENTRY_SLOTS)
        return fail(p->error, "an input has at most %d calls, each with at most %d scalars", MAX_INPUT_CALLS,
                    MAX_ENTRY_SLOTS);
    if (count != signature->count && !p->witness->is_lenient)
        return fail(p->error, "@%s takes %u argument%s, not %u", name + (*name == '@'), signature->count,
                    signature->count == 1 ? "" : "s", count);
    struct datum *data = input_add_call(p->witness->input, p->symbol_map, entry);
    for (uint32_t i = 0; i < MIN(count, signature->count); data += signature->arguments[i++].shape->slots)
        if (!parse_argument(p, values[i], data, signature->arguments[i].shape))
            return false;
    return true;
}

/* `count` is left at those that could be read. */
static bool parse_cells(struct parser *p, const char *text, struct datum *cells, uint32_t limit,
                        uint8_t *count)
{
    static const struct leaf word = {.width = 64};
    g_auto(GStrv) items = g_strsplit(text, ",", 0);
    if (g_strv_length(items) > limit)
        return fail(p->error, "'%s' has more than %u values", text, limit);
    for (*count = 0; items[*count]; ++*count) {
        g_auto(GStrv) parts = g_strsplit(*items[*count] ? items[*count] : "?", "/", 2);
        struct datum cell;
        uint64_t poison_bytes = 0;
        if (!parse_scalar(p, parts[0], &cell, &word) ||
            (parts[1] && !parse_count(p, parts[1], UINT8_MAX, &poison_bytes)))
            return false;
        cell.poison_bytes = (uint8_t)poison_bytes;
        cells[*count] = cell;
    }
    return true;
}

static bool parse_placed_cell(struct parser *p, const char *text, struct input_object *object)
{
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    uint64_t offset;
    uint8_t count;
    if (object->placed_count == MAX_PLACED_CELLS)
        return fail(p->error, "an object has at most %d words of the form OFFSET=WORD", MAX_PLACED_CELLS);
    if (!parts[0] || !parts[1] || !*parts[1])
        return fail(p->error, "'%s' is not OFFSET=WORD, and only such words may follow one", text);
    if (!parse_count(p, parts[0], MAX_OBJECT_BYTES, &offset))
        return false;
    if (offset % 8)
        return fail(p->error, "the offset of '%s' is no multiple of 8", text);
    if (offset >= object->size_bytes)
        return fail(p->error, "'%s' lies past the end of its object", text);
    struct placed_cell *cell = &object->placed[object->placed_count];
    cell->offset = (uint32_t)offset;
    bool is_read = parse_cells(p, parts[1], &cell->datum, 1, &count);
    object->placed_count += is_read;
    return is_read;
}

/* Cells, a series and placed cells, in this order. Each part may be missing. */
static bool parse_contents(struct parser *p, const char *text, struct input_object *object)
{
    g_auto(GStrv) items = g_strsplit(text, ",", 0);
    uint32_t count = 0;
    while (items[count] && !strchr(items[count], '='))
        count++;
    for (char **item = items + count; *item; item++)
        if (!parse_placed_cell(p, *item, object) && !p->witness->is_lenient)
            return false;
    count -= count && series_parse(items[count - 1], &object->series);
    g_autoptr(GString) cells = g_string_new(NULL);
    for (uint32_t i = 0; i < count; i++)
        g_string_append_printf(cells, "%s%s", i ? "," : "", items[i]);
    return parse_cells(p, cells->str, object->cells, MAX_CELLS, &object->cell_count);
}

static bool parse_object(struct parser *p, const char *text)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^([A-P])=(\\d+)(?:\\+(\\d+))?(c?)(?::|$)", text, G_REGEX_RAW, 0);
    uint64_t size_bytes, skew_bytes = 0;
    if (g_strv_length(parts) < 5)
        return fail(p->error, "'%s' is not an object, such as A=16 or A=16:1,2", text);
    if (!parse_count(p, parts[2], MAX_OBJECT_BYTES, &size_bytes) ||
        (*parts[3] && !parse_count(p, parts[3], UINT8_MAX, &skew_bytes)))
        return false;
    struct input_object *object = &p->witness->input->objects[*parts[1] - 'A'];
    *object = (struct input_object){
        .size_bytes = (uint32_t)size_bytes, .skew_bytes = (uint8_t)skew_bytes, .is_constant = *parts[4]};
    p->defined_objects |= 1u << (*parts[1] - 'A');
    return !parts[5] || parse_contents(p, parts[5], object);
}

static bool parse_global(struct parser *p, const char *text)
{
    struct input *input = p->witness->input;
    g_auto(GStrv) parts = g_strsplit(text + (*text == '@'), "=", 2);
    uint32_t index;
    if (g_strv_length(parts) != 2 || input->variable_count == MAX_INPUT_VARIABLES)
        return fail(p->error, "'%s' is not one of at most %d variables with its contents, such as counter=5",
                    text, MAX_INPUT_VARIABLES);
    if (!find_symbol(p, parts[0], &index))
        return false;
    const struct symbol *symbol = shared_either(&p->symbol_map->symbols.items[index]);
    if (symbol->kind != SYMBOL_VARIABLE)
        return fail(p->error, "@%s is not a variable", parts[0]);
    struct input_object *variable = &input->objects[MAX_INPUT_OBJECTS + input->variable_count++];
    *variable = (struct input_object){.symbol = index, .size_bytes = (uint32_t)symbol->size_bytes};
    return parse_contents(p, parts[1], variable);
}

static int index_in(const char *const *names, int count, const char *name)
{
    for (int i = count - 1; i >= 0; i--)
        if (g_str_equal(names[i], name))
            return i;
    return -1;
}

static bool parse_callback(struct parser *p, const char *name)
{
    uint32_t index;
    if (!find_symbol(p, name, &index))
        return false;
    if (shared_either(&p->symbol_map->symbols.items[index])->kind != SYMBOL_FUNCTION)
        return fail(p->error, "@%s is not a function", name);
    p->witness->input->world.callback = index + 1;
    return true;
}

static bool parse_world(struct parser *p, const char *text)
{
    struct world *world = &p->witness->input->world;
    g_auto(GStrv) items = g_strsplit(text, ",", 0);
    p->witness->has_world = true;
    for (char **item = items; *item; item++) {
        int trait = index_in(world_trait_names, WORLD_TRAIT_COUNT, *item);
        uint32_t *field = g_str_has_prefix(*item, "halt=")         ? &world->halting_call
                          : g_str_has_prefix(*item, "halt-store=") ? &world->halting_store
                          : g_str_has_prefix(*item, "unwind=")     ? &world->unwinding_call
                                                                   : &world->seed;
        uint64_t number;
        bool is_read = true;
        if (trait >= 0)
            world->traits |= 1u << trait;
        else if (g_str_has_prefix(*item, "callback="))
            is_read = parse_callback(p, strchr(*item, '=') + 1);
        else if (field == &world->seed && !g_ascii_isdigit(**item))
            return fail(p->error, "'%s' is nothing that a world can have", *item);
        else if (parse_count(p, field == &world->seed ? *item : strchr(*item, '=') + 1, UINT32_MAX, &number))
            *field = (uint32_t)number;
        else
            is_read = false;
        if (!is_read)
            return false;
    }
    return true;
}

bool witness_parse_vscale(const char *text, uint32_t *vscale, GError **error)
{
    uint64_t number;
    if (!g_ascii_string_to_unsigned(text, 10, 1, MAX_VSCALE, &number, NULL) || number & (number - 1))
        return fail(error, "--vscale takes a power of two up to %d", MAX_VSCALE);
    *vscale = (uint32_t)number;
    return true;
}

uint32_t witness_vscale(const char *const *words)
{
    uint32_t vscale = 0;
    for (; words && *words; words++)
        if (g_str_equal(*words, "--vscale") && words[1])
            witness_parse_vscale(words[1], &vscale, NULL);
    return vscale;
}

static bool parse_option(struct parser *p, const char *option, const char *const *values, uint32_t count)
{
    struct world *world = &p->witness->input->world;
    uint8_t answers = 0;
    if (g_str_equal(option, "--entry") && count)
        return parse_call(p, *values, values + 1, count - 1);
    if (count != 1)
        return fail(p->error,
                    g_str_has_prefix(option, "--") ? "%s takes one value" : "'%s' follows no --entry",
                    option);
    if (g_str_equal(option, "--object"))
        return parse_object(p, *values);
    if (g_str_equal(option, "--global"))
        return parse_global(p, *values);
    if (g_str_equal(option, "--world"))
        return parse_world(p, *values);
    if (g_str_equal(option, "--answers"))
        return parse_cells(p, *values, world->answers, MAX_ANSWERS, &answers);
    if (g_str_equal(option, "--vscale"))
        return witness_parse_vscale(*values, &(uint32_t){0}, p->error);
    if (!g_str_equal(option, "--undef"))
        return fail(p->error, "unknown option %s", option);
    int policy = index_in(policy_names, POLICY_COUNT, *values);
    world->policy = (uint8_t)MAX(policy, 0);
    return policy >= 0 || fail(p->error, "--undef takes zero, ones, sign or random");
}

bool witness_parse(struct witness *witness, const struct symbol_map *symbol_map, const char *const *words,
                   GError **error)
{
    struct parser p = {
        .witness = witness, .symbol_map = symbol_map, .error = witness->is_lenient ? NULL : error};
    struct input *input = witness->input;
    *input = (struct input){.arguments = input->arguments};
    for (uint32_t count; *words; words += 1 + count) {
        count = words[1] != NULL;
        while (count && words[1 + count] && !g_str_has_prefix(words[1 + count], "--"))
            count++;
        if (!parse_option(&p, *words, words + 1, count) && !witness->is_lenient)
            return false;
    }
    witness->input->object_count =
        p.named_objects | p.defined_objects ? g_bit_storage(p.named_objects | p.defined_objects) : 0;
    if (p.named_objects & ~p.defined_objects && !witness->is_lenient)
        return fail(error, "no --object says what %c is",
                    'A' + __builtin_ctz(p.named_objects & ~p.defined_objects));
    return true;
}
