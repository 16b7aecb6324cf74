#include "oracles/refine/inputs/generate.h"

#include "oracles/interp/trace/external_model.h"

enum { USUAL_OBJECT_BYTES = 64, MAX_OBJECT_BYTES = 1 << 20, MAX_REPAIRED_BYTES = 1 << 15 };
/* From the middle of such an object, any offset of 8 bits stays in bounds. */
enum { ROOMY_OBJECT_BYTES = 512 };
enum { MAX_RECORD_DEPTH = 3 };

static const struct leaf usual_leaves[] = {
    {.width = 32}, {.width = 8}, {.width = 64}, {.width = 64, .kind = LEAF_POINTER}};

static uint32_t below(struct input_generator *generator, uint32_t bound)
{
    return random_below(&generator->random, bound);
}

/* Always false for an ordinary input. */
static bool rarely(struct input_generator *generator, uint32_t one_in)
{
    return !generator->is_ordinary && !below(generator, one_in);
}

static uint32_t any_of(struct input_generator *generator, const index_vec *indexes)
{
    return indexes->items[below(generator, indexes->count)];
}

static const struct leaf *any_loaded_type(struct input_generator *generator)
{
    const struct entry_info *entry_info = generator->entry_info;
    return entry_info->loaded.count ? entry_info->loaded.items[below(generator, entry_info->loaded.count)]
                                    : &usual_leaves[below(generator, G_N_ELEMENTS(usual_leaves))];
}

static struct datum generate_function(struct input_generator *generator)
{
    const index_vec *functions = &generator->entry_info->functions;
    return functions->count && !below(generator, 3)
               ? (struct datum){.kind = DATUM_SYMBOL, .target = any_of(generator, functions)}
               : (struct datum){.kind = DATUM_FUNCTION};
}

static struct datum existing_pointer(struct input_generator *generator)
{
    const struct input *input = generator->input;
    const index_vec *exposed = &generator->entry_info->exposed;
    uint32_t pick = below(generator, input->object_count + MIN(exposed->count, 2));
    if (pick < input->object_count)
        return (struct datum){.kind = DATUM_OBJECT, .target = pick};
    return exposed->count ? (struct datum){.kind = DATUM_SYMBOL, .target = any_of(generator, exposed)}
                          : (struct datum){0};
}

static struct datum new_object(struct input_generator *generator, uint64_t size_bytes, uint32_t depth);

static struct datum generate_cell(struct input_generator *generator, const struct leaf *type, uint32_t depth)
{
    struct datum cell = {0};
    if (type->kind != LEAF_POINTER)
        cell.bits = generate_numbers(generator, type);
    else if (!depth && generator->input->object_count < MAX_INPUT_OBJECTS / 2 && !below(generator, 3))
        cell = new_object(generator, USUAL_OBJECT_BYTES, 1);
    else if (below(generator, 4))
        cell = existing_pointer(generator);
    if (rarely(generator, 24))
        cell.poison_bytes = (uint8_t)(below(generator, 2)   ? 1u << below(generator, 8)
                                      : below(generator, 2) ? 0x0f
                                                            : 0xff);
    return generator->uses_undef && rarely(generator, 100) ? (struct datum){.kind = DATUM_UNDEF} : cell;
}

/* Cells repeat, so a fault that needs a new maximum in the last rounds of a loop, say, would never show. */
static void generate_series(struct input_generator *generator, struct input_object *object,
                            const struct leaf *type)
{
    static const uint8_t ordinary[] = {SERIES_SMALL,   SERIES_SMALL,  SERIES_RISING,
                                       SERIES_FALLING, SERIES_SIGNED, SERIES_SPARSE};
    uint8_t integer = type->width <= 8    ? SERIES_I8
                      : type->width <= 16 ? SERIES_I16
                      : type->width <= 32 ? SERIES_I32
                                          : SERIES_I64;
    object->series = (struct series){.style = generator->is_ordinary
                                                  ? ordinary[below(generator, G_N_ELEMENTS(ordinary))]
                                                  : (uint8_t)(1 + below(generator, SERIES_STYLE_COUNT - 1)),
                                     .type = type->kind == LEAF_HALF     ? SERIES_HALF
                                             : type->kind == LEAF_FLOAT  ? SERIES_FLOAT
                                             : type->kind == LEAF_DOUBLE ? SERIES_DOUBLE
                                                                         : integer,
                                     .seed = (uint16_t)below(generator, 1000)};
}

static bool wants_series(struct input_generator *generator, const struct input_object *object,
                         const struct leaf *type)
{
    return type->kind != LEAF_POINTER && object->size_bytes > 16 &&
           (object->size_bytes > USUAL_OBJECT_BYTES ? below(generator, 8) : !below(generator, 6));
}

static bool loads_pointers(const struct entry_info *entry_info)
{
    VEC_FOR_EACH(type, &entry_info->loaded)
        if ((*type)->kind == LEAF_POINTER)
            return true;
    return false;
}

static void add_cell(struct input_object *object, struct datum cell)
{
    if (object->cell_count < MAX_CELLS)
        object->cells[object->cell_count++] = cell;
}

/* The bytes of a few elements of a usual size. */
static uint64_t range_bytes(struct input_generator *generator)
{
    static const uint8_t element_bytes[] = {1, 4, 4, 8, 8, 16, 24, 32};
    uint64_t element = element_bytes[below(generator, G_N_ELEMENTS(element_bytes))];
    return element * below(generator, element > 8 ? 4 : 20);
}

/* Members as containers have them: begin, end and capacity; a pointer and its length; a link; or a count. */
static void generate_record(struct input_generator *generator, struct input_object *object, uint32_t depth)
{
    for (object->cell_count = 0; object->cell_count < MIN(MAX_CELLS, object->size_bytes / 8);) {
        uint32_t style = below(generator, 8);
        bool has_room =
            generator->input->object_count < MAX_INPUT_OBJECTS * 3 / 4 && depth < MAX_RECORD_DEPTH;
        if (style > 4 || (!has_room && style < 4)) {
            add_cell(object, (struct datum){.bits = below(generator, 2) ? below(generator, 9) : 0});
        } else if (style == 4) {
            add_cell(object, existing_pointer(generator));
        } else {
            uint64_t used = range_bytes(generator),
                     capacity = used + (below(generator, 2) ? range_bytes(generator) : 0);
            struct datum start = new_object(generator, MAX(capacity, USUAL_OBJECT_BYTES), depth + 1);
            add_cell(object, start);
            for (int i = 0; i < 2 && style < 3; i++)
                add_cell(object, style < 2 ? (struct datum){.kind = start.kind,
                                                            .target = start.target,
                                                            .bits = i ? capacity : used}
                                           : (struct datum){.bits = (i ? capacity : used) / 8});
        }
    }
}

static void generate_contents(struct input_generator *generator, struct input_object *object, uint32_t depth)
{
    if (generator->builds_records && object->size_bytes >= 16 && loads_pointers(generator->entry_info) &&
        !below(generator, 2 + depth)) {
        generate_record(generator, object, depth);
        return;
    }
    const struct leaf *type = any_loaded_type(generator);
    bool is_mixed = !below(generator, 4);
    uint8_t count = MIN(below(generator, 4) ? 3 + below(generator, 3) : 1 + below(generator, MAX_CELLS),
                        MAX((object->size_bytes + 7) / 8, 1));
    if (wants_series(generator, object, type)) {
        generate_series(generator, object, type);
        count = rarely(generator, 4) ? count : 0;
    }
    for (object->cell_count = 0; object->cell_count < count; object->cell_count++)
        object->cells[object->cell_count] =
            generate_cell(generator, is_mixed ? any_loaded_type(generator) : type, depth);
}

static struct datum new_object(struct input_generator *generator, uint64_t size_bytes, uint32_t depth)
{
    struct input *input = generator->input;
    if (input->object_count == MAX_INPUT_OBJECTS)
        return existing_pointer(generator);
    uint32_t index = input->object_count++;
    input->objects[index] = (struct input_object){.size_bytes = (uint32_t)MIN(size_bytes, MAX_OBJECT_BYTES)};
    generate_contents(generator, &input->objects[index], depth);
    return (struct datum){.kind = DATUM_OBJECT, .target = index};
}

static uint64_t needed_bytes(const struct argument *argument)
{
    return MAX(argument->claims ? argument->claims->dereferenceable_bytes : 0,
               argument->usage ? argument->usage->byval_bytes : 0);
}

/* A size that the code names, or that of one value. */
static uint64_t tight_size(struct input_generator *generator)
{
    const struct entry_info *entry_info = generator->entry_info;
    uint64_t literal = entry_info->literals.count
                           ? entry_info->literals.items[below(generator, entry_info->literals.count)]
                           : 0;
    return literal && literal <= 4 * USUAL_OBJECT_BYTES && !below(generator, 3)
               ? literal
               : (uint64_t)1 << below(generator, 6);
}

static struct datum generate_pointer(struct input_generator *generator, const struct argument *argument)
{
    uint64_t needed = needed_bytes(argument),
             alignment = argument->claims ? MAX(argument->claims->alignment, 1) : 1;
    bool is_noalias = argument->usage && argument->usage->rules & USAGE_NOALIAS;
    if (rarely(generator,
               argument->claims && (argument->claims->nonnull || (needed && !argument->claims->null_allowed))
                   ? 64
                   : 8))
        return (struct datum){0};
    if (!needed && rarely(generator, 32))
        return below(generator, 2) ? generate_function(generator)
                                   : (struct datum){.bits = generate_numbers(generator, &usual_leaves[2])};
    if (!below(generator, is_noalias               ? 32
                          : generator->is_ordinary ? 8
                                                   : 3) &&
        (generator->input->object_count || generator->entry_info->exposed.count)) {
        struct datum alias = existing_pointer(generator);
        alias.bits = below(generator, 2) ? 0 : align_up((uint64_t)1 << below(generator, 5), alignment);
        return alias;
    }
    bool is_tight = rarely(generator, 3), is_roomy = !is_tight && !needed && rarely(generator, 24);
    struct datum pointer = new_object(generator,
                                      is_tight   ? needed ? needed : tight_size(generator)
                                      : is_roomy ? ROOMY_OBJECT_BYTES
                                                 : MAX(needed, USUAL_OBJECT_BYTES),
                                      0);
    if (pointer.kind != DATUM_OBJECT)
        return pointer;
    struct input_object *object = &generator->input->objects[pointer.target];
    if (rarely(generator, 3))
        object->skew_bytes = (uint8_t)align_up((uint64_t)1 << below(generator, 6), alignment);
    object->is_constant = rarely(generator, 12);
    if (is_roomy)
        pointer.bits = ROOMY_OBJECT_BYTES / 2;
    else if (!needed && rarely(generator, 8))
        pointer.bits = below(generator, 2) ? object->size_bytes : object->size_bytes / 2;
    return pointer;
}

static void generate_argument(void *context, struct datum *data, const struct leaf *leaf,
                              const struct argument *argument)
{
    struct input_generator *generator = context;
    const struct claims *claims = argument ? argument->claims : NULL;
    if (!leaf)
        return;
    if (!(claims && claims->noundef) && rarely(generator, argument->shape->is_scalar ? 12 : 24)) {
        *data = (struct datum){.kind = generator->uses_undef && !below(generator, 3) ? DATUM_UNDEF
                                                                                     : DATUM_POISON};
    } else if (leaf->kind == LEAF_POINTER) {
        *data = generate_pointer(generator, argument);
    } else {
        generate_number(generator, data, leaf);
        struct slot fitted;
        if (claims && claims->range_count && leaf->width <= 64 && below(generator, 8)) {
            world_number(&fitted, leaf, data->bits, (const struct claims *[]){claims, NULL});
            data->bits = fitted.bits;
        }
    }
}

static void generate_world(struct input_generator *generator)
{
    /* In the order of enum world_trait: each holds in one world out of so many. */
    static const uint8_t rarity[WORLD_TRAIT_COUNT] = {6, 3, 8, 2, 2, 12, 6, 3, 3, 2, 2, 4, 2, 3, 4, 4};
    const struct entry_info *entry_info = generator->entry_info;
    struct world *world = &generator->input->world;
    *world = (struct world){.seed = below(generator, 1000),
                            .policy = (uint8_t)MIN(below(generator, 6), POLICY_RANDOM)};
    for (unsigned i = 0; i < WORLD_TRAIT_COUNT; i++)
        if (entry_info->traits & 1u << i && !below(generator, rarity[i]))
            world->traits |= 1u << i;
    /* An invented store races even in code without atomics. Such runs are slow, so they are few. */
    if (world->seed % 16 == 1)
        world->traits |= WORLD_THREADS;
    if (generator->is_ordinary && entry_info->traits & ~generator->excluded_traits & WORLD_HOSTED)
        world->traits = WORLD_HOSTED;
    world->traits &= ~generator->excluded_traits;
    if (world->traits & WORLD_CALLS_BACK && entry_info->callbacks.count && below(generator, 3))
        world->callback = 1 + any_of(generator, &entry_info->callbacks);
    if (!entry_info->calls_outside)
        return;
    if (!below(generator, 4))
        *(below(generator, 3) ? &world->unwinding_call : &world->halting_call) =
            1 + below(generator, 1 + below(generator, 4));
    for (int i = 0; i < MAX_ANSWERS; i++) {
        generate_number(generator, &world->answers[i], &usual_leaves[0]);
        world->answers[i] = (struct datum){.bits = (uint64_t)sign_extend(world->answers[i].bits, 32),
                                           .kind = rarely(generator, 40) ? DATUM_POISON : DATUM_NUMBER};
    }
}

static struct input_object *add_variable(struct input_generator *generator, uint32_t index)
{
    struct input *input = generator->input;
    const struct symbol *symbol = shared_either(&generator->entry_info->symbol_map->symbols.items[index]);
    struct input_object *variable = &input->objects[MAX_INPUT_OBJECTS + input->variable_count++];
    *variable = (struct input_object){.symbol = index, .size_bytes = (uint32_t)symbol->size_bytes};
    generate_contents(generator, variable, 0);
    if (symbol->holds_pointers && symbol->size_bytes <= 8)
        variable->cells[0] = generate_cell(generator, &usual_leaves[3], 0);
    return variable;
}

static void begin_input(struct input_generator *generator)
{
    const struct entry_info *entry_info = generator->entry_info;
    struct input *input = generator->input;
    input->call_count = input->object_count = input->variable_count = input->argument_count = 0;
    generate_world(generator);
    for (uint32_t earlier = entry_info->remembers && !(input->world.traits & WORLD_HOSTED) &&
                                    entry_info->entries.count && below(generator, 2)
                                ? 1 + below(generator, MAX_INPUT_CALLS - 1)
                                : 0;
         earlier; earlier--)
        input_add_call(input, entry_info->symbol_map, any_of(generator, &entry_info->entries));
    if (entry_info->entries.count)
        input_add_call(input, entry_info->symbol_map, entry_info->entries.items[0]);
}

static void generate(struct input_generator *generator, bool sets_all)
{
    const index_vec *settable = &generator->entry_info->settable;
    begin_input(generator);
    input_visit(generator->input, generator->entry_info->symbol_map, generate_argument, generator);
    if (generator->input->world.traits & WORLD_AT_NULL && !generator->input->object_count)
        new_object(generator, USUAL_OBJECT_BYTES, 0);
    if (generator->input->world.traits & WORLD_ERRNO && generator->input->object_count)
        generator->input->objects[0].size_bytes = sizeof(int32_t);
    /* A program starts with the initial values of its variables. */
    if (generator->input->world.traits & WORLD_HOSTED)
        return;
    uint32_t first = below(generator, settable->count), eagerness = below(generator, 4);
    for (uint32_t i = 0; i < MIN(settable->count, MAX_INPUT_VARIABLES); i++) {
        uint32_t index = settable->items[(first + i) % settable->count];
        if (sets_all || below(generator, 3) < eagerness ||
            shared_either(&generator->entry_info->symbol_map->symbols.items[index])->is_set_outside)
            add_variable(generator, index);
    }
}

void generate_input(struct input_generator *generator)
{
    generate(generator, false);
}

void generate_full_input(struct input_generator *generator)
{
    generator->is_ordinary = true;
    generate(generator, true);
}

static void blank_argument(void *context, struct datum *datum, const struct leaf *leaf,
                           const struct argument *argument)
{
    struct input *input = context;
    struct slot fitted;
    if (leaf && leaf->kind == LEAF_POINTER && input->object_count < MAX_INPUT_OBJECTS) {
        *datum = (struct datum){.kind = DATUM_OBJECT, .target = input->object_count++};
        input->objects[datum->target] = (struct input_object){
            .size_bytes = (uint32_t)CLAMP(needed_bytes(argument), USUAL_OBJECT_BYTES, MAX_OBJECT_BYTES),
            .cell_count = 1};
    } else if (leaf && leaf->kind != LEAF_POINTER && leaf->width <= 64) {
        world_number(&fitted, leaf, 0, (const struct claims *[]){argument->claims, NULL});
        datum->bits = fitted.bits;
    }
}

void generate_blank_input(struct input_generator *generator, bool sets_variables)
{
    const struct entry_info *entry_info = generator->entry_info;
    struct input *input = generator->input;
    memset(input, 0, offsetof(struct input, arguments));
    input_add_call(input, entry_info->symbol_map, entry_info->entries.items[0]);
    input_visit(input, entry_info->symbol_map, blank_argument, input);
    for (uint32_t i = 0; sets_variables && i < MIN(entry_info->settable.count, MAX_INPUT_VARIABLES); i++) {
        uint32_t index = entry_info->settable.items[i];
        input->objects[MAX_INPUT_OBJECTS + input->variable_count++] = (struct input_object){
            .symbol = index,
            .size_bytes = (uint32_t)shared_either(&entry_info->symbol_map->symbols.items[index])->size_bytes,
            .cell_count = 1};
    }
}

uint32_t entry_info_input_bits(const struct entry_info *entry_info)
{
    uint64_t bits = 0;
    if (entry_info->calls_outside || entry_info->settable.count || entry_info->remembers ||
        entry_info->null_is_valid || !entry_info->entries.count)
        return UINT32_MAX;
    const struct signature *signature = entry_signature(entry_info->symbol_map, entry_info->entries.items[0]);
    for (uint32_t i = 0; i < signature->count; i++)
        for (uint32_t j = 0; j < signature->arguments[i].shape->leaf_count; j++)
            bits += signature->arguments[i].shape->leaves[j].kind == LEAF_POINTER
                        ? UINT32_MAX
                        : signature->arguments[i].shape->leaves[j].width;
    return (uint32_t)MIN(bits, UINT32_MAX);
}

static void take_bits(void *number, struct datum *datum, const struct leaf *leaf,
                      const struct argument *argument G_GNUC_UNUSED)
{
    datum->bits = *(uint64_t *)number & low_bits(leaf->width);
    *(uint64_t *)number >>= leaf->width;
}

void generate_numbered_input(struct input_generator *generator, uint64_t number)
{
    begin_input(generator);
    input_visit(generator->input, generator->entry_info->symbol_map, take_bits, &number);
}

/* One datum of an input, picked as it is visited. Those that hold `wanted` weigh more. */
struct pick {
    struct input_generator *generator;
    const struct comparison *wanted;
    uint32_t weight;
    struct datum *datum;
    const struct leaf *leaf;
    const struct argument *argument;
    uint32_t shift; /* of the part of a cell that holds what was wanted */
};

static void consider(void *context, struct datum *datum, const struct leaf *leaf,
                     const struct argument *argument)
{
    struct pick *pick = context;
    uint32_t weight = leaf ? 6 : 1, shift = 0, width = pick->wanted ? pick->wanted->width : 64;
    for (uint32_t at = 0; pick->wanted && datum->kind == DATUM_NUMBER && at < (leaf ? 1 : 64);
         at += MAX(width, 8))
        if (!((datum->bits >> at ^ pick->wanted->left) & low_bits(width))) {
            weight = 24;
            shift = at;
        }
    pick->weight += weight;
    if (below(pick->generator, pick->weight) < weight)
        *pick = (struct pick){pick->generator, pick->wanted, pick->weight, datum, leaf, argument, shift};
}

/* Moves a number by as much as the comparison missed by, which solves it wherever it depends on it linearly.
 */
static void approach(struct input_generator *generator, const struct pick *pick)
{
    const struct comparison *wanted = pick->wanted;
    uint64_t mask = low_bits(pick->leaf ? pick->leaf->width : wanted->width),
             old = pick->datum->bits >> pick->shift & mask;
    uint64_t miss = (uint64_t)sign_extend(wanted->right - wanted->left, wanted->width) +
                    (below(generator, 2)   ? 0
                     : below(generator, 2) ? 1
                                           : UINT64_MAX);
    uint32_t style = below(generator, 8);
    uint64_t moved = style < 4    ? old + miss
                     : style < 6  ? old - miss
                     : style == 6 ? old ^ wanted->left ^ wanted->right
                                  : old + (uint64_t)((int64_t)miss >> (1 + below(generator, 3)));
    pick->datum->bits ^= ((old ^ moved) & mask) << pick->shift;
}

/* One of the input's objects and variables if that holds a series, or else NULL. */
static struct input_object *some_array(struct input_generator *generator)
{
    struct input *input = generator->input;
    uint32_t count = input->object_count + input->variable_count, pick = below(generator, count);
    struct input_object *object =
        &input->objects[pick < input->object_count ? pick : MAX_INPUT_OBJECTS + pick - input->object_count];
    return count && object->series.style ? object : NULL;
}

static void vary_once(struct input_generator *generator, const struct comparison *wanted)
{
    struct pick pick = {.generator = generator, .wanted = wanted};
    input_visit(generator->input, generator->entry_info->symbol_map, consider, &pick);
    for (int i = 0; generator->entry_info->calls_outside && i < MAX_ANSWERS; i++)
        consider(&pick, &generator->input->world.answers[i], &usual_leaves[2], NULL);
    struct input_object *array = !wanted ? some_array(generator) : NULL;
    if (array && below(generator, 2)) {
        generate_series(generator, array, any_loaded_type(generator));
    } else if (!pick.datum || (!wanted && !below(generator, 8))) {
        generate_world(generator);
    } else if (wanted) {
        approach(generator, &pick);
    } else if (pick.datum->kind == DATUM_NUMBER && !below(generator, 4)) {
        pick.datum->bits ^= (uint64_t)1 << below(generator, pick.leaf ? MIN(pick.leaf->width, 64) : 64);
    } else if (pick.argument) {
        generate_argument(generator, pick.datum, pick.leaf, pick.argument);
    } else {
        *pick.datum = pick.leaf ? (struct datum){.bits = generate_numbers(generator, pick.leaf)}
                                : generate_cell(generator, any_loaded_type(generator), 1);
    }
}

void vary_input(struct input_generator *generator, const struct comparison *comparisons, uint32_t count)
{
    if (count && below(generator, 2)) {
        struct comparison wanted = comparisons[below(generator, count)];
        vary_once(generator, below(generator, 3)
                                 ? &wanted
                                 : &(struct comparison){wanted.right, wanted.left, wanted.width});
        return;
    }
    do
        vary_once(generator, NULL);
    while (!below(generator, 3));
}

struct retargeting {
    uint32_t object;
    uint64_t shift;
    struct datum replacement;
};

static void retarget(void *context, struct datum *datum, const struct leaf *leaf G_GNUC_UNUSED,
                     const struct argument *argument G_GNUC_UNUSED)
{
    const struct retargeting *change = context;
    if (datum->kind == DATUM_OBJECT && datum->target == change->object)
        *datum = change->shift ? (struct datum){.kind = DATUM_OBJECT,
                                                .target = datum->target,
                                                .bits = datum->bits + change->shift}
                               : change->replacement;
}

static bool holds_pointers(const struct input_object *object)
{
    for (uint32_t i = 0; i < object->cell_count; i++)
        if (object->cells[i].kind > DATUM_UNDEF)
            return true;
    return false;
}

static bool is_record(const struct input_object *object)
{
    for (uint32_t i = 0; i < object->placed_count; i++)
        if (object->placed[i].datum.kind > DATUM_UNDEF)
            return true;
    return holds_pointers(object);
}

void vary_backgrounds(struct input_generator *generator)
{
    struct input *input = generator->input;
    generator->is_ordinary = below(generator, 2);
    for (struct input_object *object = input->objects; object < input->objects + input->object_count;
         object++)
        if (below(generator, 8) < (is_record(object) ? 1 : 6)) {
            object->cell_count = 0;
            generate_series(generator, object, any_loaded_type(generator));
        }
}

/* Where the code reached before the start of the object, the pointers into it move up. */
static bool enlarge(struct input_generator *generator, uint32_t index, int64_t needed_bytes)
{
    struct input_object *object = &generator->input->objects[index];
    uint64_t shift = needed_bytes <= object->size_bytes
                         ? align_up(USUAL_OBJECT_BYTES - (uint64_t)MIN(needed_bytes, 0), USUAL_OBJECT_BYTES)
                         : 0;
    uint64_t size_bytes =
        shift ? object->size_bytes + shift
              : MAX((uint64_t)needed_bytes + USUAL_OBJECT_BYTES, 4 * (uint64_t)object->size_bytes);
    if (index >= MAX_INPUT_OBJECTS || size_bytes > MAX_REPAIRED_BYTES || needed_bytes < -MAX_REPAIRED_BYTES)
        return false;
    object->size_bytes = (uint32_t)size_bytes;
    const struct leaf *type = any_loaded_type(generator);
    if (!object->series.style && !holds_pointers(object) && wants_series(generator, object, type)) {
        generate_series(generator, object, type);
        object->cell_count = below(generator, 2) ? object->cell_count : 0;
    }
    if (shift)
        input_visit(generator->input, generator->entry_info->symbol_map, retarget,
                    &(struct retargeting){.object = index, .shift = shift});
    return true;
}

bool repair_input(struct input_generator *generator, const struct hints *hints)
{
    if (hints->called_object) {
        input_visit(generator->input, generator->entry_info->symbol_map, retarget,
                    &(struct retargeting){.object = hints->called_object - 1,
                                          .replacement = generate_function(generator)});
        return true;
    }
    if (hints->short_object && enlarge(generator, hints->short_object - 1, (int64_t)hints->needed_bytes))
        return true;
    if (!hints->pointer_object)
        return false;
    struct input_object *object = &generator->input->objects[hints->pointer_object - 1];
    object->series = (struct series){0};
    object->cell_count = MAX(object->cell_count, 1);
    object->cells[hints->pointer_offset / 8 % object->cell_count] =
        new_object(generator, USUAL_OBJECT_BYTES, 1);
    return true;
}
