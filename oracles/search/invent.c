#include "oracles/search/invent.h"

#include "oracles/interp/world.h"

enum { USUAL_OBJECT_BYTES = 64, MAX_OBJECT_BYTES = 1 << 20, MAX_REPAIRED_BYTES = 1 << 15 };
/* From the middle of such an object, any offset of 8 bits stays in bounds. */
enum { ROOMY_OBJECT_BYTES = 512 };

static const struct leaf usual_leaves[] = {
    {.width = 32}, {.width = 8}, {.width = 64}, {.width = 64, .kind = LEAF_POINTER}};

static uint32_t below(struct inventor *inventor, uint32_t bound)
{
    return random_below(&inventor->random, bound);
}

/* Never in a tame input. */
static bool rarely(struct inventor *inventor, uint32_t one_in)
{
    return !inventor->is_tame && !below(inventor, one_in);
}

static uint32_t any_of(struct inventor *inventor, const index_vec *indexes)
{
    return indexes->items[below(inventor, indexes->count)];
}

static const struct leaf *any_loaded_type(struct inventor *inventor)
{
    const struct scenario *scenario = inventor->scenario;
    return scenario->loaded.count ? scenario->loaded.items[below(inventor, scenario->loaded.count)]
                                  : &usual_leaves[below(inventor, G_N_ELEMENTS(usual_leaves))];
}

static struct datum invent_function(struct inventor *inventor)
{
    const index_vec *functions = &inventor->scenario->functions;
    return functions->count && !below(inventor, 3)
               ? (struct datum){.kind = DATUM_SYMBOL, .target = any_of(inventor, functions)}
               : (struct datum){.kind = DATUM_FUNCTION};
}

static struct datum existing_pointer(struct inventor *inventor)
{
    const struct input *input = inventor->input;
    const index_vec *exposed = &inventor->scenario->exposed;
    uint32_t pick = below(inventor, input->object_count + MIN(exposed->count, 2));
    if (pick < input->object_count)
        return (struct datum){.kind = DATUM_OBJECT, .target = pick};
    return exposed->count ? (struct datum){.kind = DATUM_SYMBOL, .target = any_of(inventor, exposed)}
                          : (struct datum){0};
}

static struct datum new_object(struct inventor *inventor, uint64_t size_bytes, uint32_t depth);

static struct datum invent_cell(struct inventor *inventor, const struct leaf *type, uint32_t depth)
{
    struct datum cell = {0};
    if (type->kind != LEAF_POINTER)
        cell.bits = invent_numbers(inventor, type);
    else if (!depth && inventor->input->object_count < MAX_INPUT_OBJECTS / 2 && !below(inventor, 3))
        cell = new_object(inventor, USUAL_OBJECT_BYTES, 1);
    else if (below(inventor, 4))
        cell = existing_pointer(inventor);
    if (rarely(inventor, 24))
        cell.poison_bytes = (uint8_t)(below(inventor, 2)   ? 1u << below(inventor, 8)
                                      : below(inventor, 2) ? 0x0f
                                                           : 0xff);
    return inventor->uses_undef && rarely(inventor, 100) ? (struct datum){.kind = DATUM_UNDEF} : cell;
}

static void invent_contents(struct inventor *inventor, struct input_object *object, uint32_t depth)
{
    const struct leaf *type = any_loaded_type(inventor);
    bool is_mixed = !below(inventor, 4);
    uint8_t count = MIN(below(inventor, 4) ? 3 + below(inventor, 3) : 1 + below(inventor, MAX_CELLS),
                        MAX((object->size_bytes + 7) / 8, 1));
    for (object->cell_count = 0; object->cell_count < count; object->cell_count++)
        object->cells[object->cell_count] =
            invent_cell(inventor, is_mixed ? any_loaded_type(inventor) : type, depth);
}

static struct datum new_object(struct inventor *inventor, uint64_t size_bytes, uint32_t depth)
{
    struct input *input = inventor->input;
    if (input->object_count == MAX_INPUT_OBJECTS)
        return existing_pointer(inventor);
    uint32_t index = input->object_count++;
    input->objects[index] = (struct input_object){.size_bytes = (uint32_t)MIN(size_bytes, MAX_OBJECT_BYTES)};
    invent_contents(inventor, &input->objects[index], depth);
    return (struct datum){.kind = DATUM_OBJECT, .target = index};
}

static uint64_t needed_bytes(const struct argument *argument)
{
    return MAX(argument->claims ? argument->claims->dereferenceable_bytes : 0,
               argument->usage ? argument->usage->byval_bytes : 0);
}

/* A size that the code names, or that of one value. */
static uint64_t tight_size(struct inventor *inventor)
{
    const struct scenario *scenario = inventor->scenario;
    uint64_t literal =
        scenario->literals.count ? scenario->literals.items[below(inventor, scenario->literals.count)] : 0;
    return literal && literal <= 4 * USUAL_OBJECT_BYTES && !below(inventor, 3)
               ? literal
               : (uint64_t)1 << below(inventor, 6);
}

static struct datum invent_pointer(struct inventor *inventor, const struct argument *argument)
{
    uint64_t needed = needed_bytes(argument),
             alignment = argument->claims ? MAX(argument->claims->alignment, 1) : 1;
    bool is_noalias = argument->usage && argument->usage->rules & USAGE_NOALIAS;
    if (rarely(inventor,
               argument->claims && (argument->claims->nonnull || (needed && !argument->claims->null_allowed))
                   ? 64
                   : 8))
        return (struct datum){0};
    if (!needed && rarely(inventor, 32))
        return below(inventor, 2) ? invent_function(inventor)
                                  : (struct datum){.bits = invent_numbers(inventor, &usual_leaves[2])};
    if (!below(inventor, is_noalias          ? 32
                         : inventor->is_tame ? 8
                                             : 3) &&
        (inventor->input->object_count || inventor->scenario->exposed.count)) {
        struct datum alias = existing_pointer(inventor);
        alias.bits = below(inventor, 2) ? 0 : align_up((uint64_t)1 << below(inventor, 5), alignment);
        return alias;
    }
    bool is_tight = rarely(inventor, 3), is_roomy = !is_tight && !needed && rarely(inventor, 24);
    struct datum pointer = new_object(inventor,
                                      is_tight   ? needed ? needed : tight_size(inventor)
                                      : is_roomy ? ROOMY_OBJECT_BYTES
                                                 : MAX(needed, USUAL_OBJECT_BYTES),
                                      0);
    if (pointer.kind != DATUM_OBJECT)
        return pointer;
    struct input_object *object = &inventor->input->objects[pointer.target];
    if (rarely(inventor, 3))
        object->skew_bytes = (uint8_t)align_up((uint64_t)1 << below(inventor, 6), alignment);
    object->is_constant = rarely(inventor, 12);
    if (is_roomy)
        pointer.bits = ROOMY_OBJECT_BYTES / 2;
    else if (!needed && rarely(inventor, 8))
        pointer.bits = below(inventor, 2) ? object->size_bytes : object->size_bytes / 2;
    return pointer;
}

static void invent_argument(void *context, struct datum *data, const struct leaf *leaf,
                            const struct argument *argument)
{
    struct inventor *inventor = context;
    const struct claims *claims = argument ? argument->claims : NULL;
    if (!leaf)
        return;
    if (!(claims && claims->noundef) && rarely(inventor, argument->shape->is_scalar ? 12 : 24)) {
        *data =
            (struct datum){.kind = inventor->uses_undef && !below(inventor, 3) ? DATUM_UNDEF : DATUM_POISON};
    } else if (leaf->kind == LEAF_POINTER) {
        *data = invent_pointer(inventor, argument);
    } else {
        invent_number(inventor, data, leaf);
        struct slot fitted;
        if (claims && claims->range_count && leaf->width <= 64 && below(inventor, 8)) {
            world_number(&fitted, leaf, data->bits, (const struct claims *[]){claims, NULL});
            data->bits = fitted.bits;
        }
    }
}

static void invent_world(struct inventor *inventor)
{
    /* In the order of enum world_trait: each holds in one world out of so many. */
    static const uint8_t rarity[WORLD_TRAIT_COUNT] = {6, 3, 8, 2, 2, 12, 6, 3};
    const struct scenario *scenario = inventor->scenario;
    struct world *world = &inventor->input->world;
    *world = (struct world){.seed = below(inventor, 1000),
                            .policy = (uint8_t)MIN(below(inventor, 6), POLICY_RANDOM)};
    for (unsigned i = 0; i < WORLD_TRAIT_COUNT; i++)
        if (scenario->traits & 1u << i && !below(inventor, rarity[i]))
            world->traits |= 1u << i;
    if (!scenario->calls_outside)
        return;
    if (!below(inventor, 4))
        *(below(inventor, 3) ? &world->unwinding_call : &world->halting_call) =
            1 + below(inventor, 1 + below(inventor, 4));
    for (int i = 0; i < MAX_ANSWERS; i++) {
        invent_number(inventor, &world->answers[i], &usual_leaves[0]);
        world->answers[i] = (struct datum){.bits = (uint64_t)sign_extend(world->answers[i].bits, 32),
                                           .kind = rarely(inventor, 40) ? DATUM_POISON : DATUM_NUMBER};
    }
}

static struct input_object *add_variable(struct inventor *inventor, uint32_t index)
{
    struct input *input = inventor->input;
    const struct symbol *symbol = shared_either(&inventor->scenario->linkage->symbols.items[index]);
    struct input_object *variable = &input->objects[MAX_INPUT_OBJECTS + input->variable_count++];
    *variable = (struct input_object){.symbol = index, .size_bytes = (uint32_t)symbol->size_bytes};
    invent_contents(inventor, variable, 0);
    if (symbol->holds_pointers && symbol->size_bytes <= 8)
        variable->cells[0] = invent_cell(inventor, &usual_leaves[3], 0);
    return variable;
}

static void begin_input(struct inventor *inventor)
{
    const struct scenario *scenario = inventor->scenario;
    struct input *input = inventor->input;
    input->call_count = input->object_count = input->variable_count = input->argument_count = 0;
    invent_world(inventor);
    for (uint32_t earlier = scenario->remembers && scenario->entries.count && below(inventor, 2)
                                ? 1 + below(inventor, MAX_INPUT_CALLS - 1)
                                : 0;
         earlier; earlier--)
        input_add_call(input, scenario->linkage, any_of(inventor, &scenario->entries));
    if (scenario->entries.count)
        input_add_call(input, scenario->linkage, scenario->entries.items[0]);
}

void invent_input(struct inventor *inventor)
{
    const index_vec *settable = &inventor->scenario->settable;
    begin_input(inventor);
    input_visit(inventor->input, inventor->scenario->linkage, invent_argument, inventor);
    if (inventor->input->world.traits & WORLD_AT_NULL && !inventor->input->object_count)
        new_object(inventor, USUAL_OBJECT_BYTES, 0);
    uint32_t first = below(inventor, settable->count), eagerness = below(inventor, 4);
    for (uint32_t i = 0; i < MIN(settable->count, MAX_INPUT_VARIABLES); i++) {
        uint32_t index = settable->items[(first + i) % settable->count];
        if (below(inventor, 3) < eagerness ||
            shared_either(&inventor->scenario->linkage->symbols.items[index])->is_set_outside)
            add_variable(inventor, index);
    }
}

uint32_t scenario_input_bits(const struct scenario *scenario)
{
    uint64_t bits = 0;
    if (scenario->calls_outside || scenario->settable.count || scenario->remembers ||
        scenario->null_is_valid || !scenario->entries.count)
        return UINT32_MAX;
    const struct signature *signature = entry_signature(scenario->linkage, scenario->entries.items[0]);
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

void invent_numbered_input(struct inventor *inventor, uint64_t number)
{
    begin_input(inventor);
    input_visit(inventor->input, inventor->scenario->linkage, take_bits, &number);
}

/* One datum of an input, picked as it is visited. Those that hold `wanted` weigh more. */
struct pick {
    struct inventor *inventor;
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
    if (below(pick->inventor, pick->weight) < weight)
        *pick = (struct pick){pick->inventor, pick->wanted, pick->weight, datum, leaf, argument, shift};
}

/* Moves a number by as much as the comparison missed by, which solves it wherever it depends on it linearly.
 */
static void approach(struct inventor *inventor, const struct pick *pick)
{
    const struct comparison *wanted = pick->wanted;
    uint64_t mask = low_bits(pick->leaf ? pick->leaf->width : wanted->width),
             old = pick->datum->bits >> pick->shift & mask;
    uint64_t miss = (uint64_t)sign_extend(wanted->right - wanted->left, wanted->width) +
                    (below(inventor, 2)   ? 0
                     : below(inventor, 2) ? 1
                                          : UINT64_MAX);
    uint32_t style = below(inventor, 8);
    uint64_t moved = style < 4    ? old + miss
                     : style < 6  ? old - miss
                     : style == 6 ? old ^ wanted->left ^ wanted->right
                                  : old + (uint64_t)((int64_t)miss >> (1 + below(inventor, 3)));
    pick->datum->bits ^= ((old ^ moved) & mask) << pick->shift;
}

static void vary_once(struct inventor *inventor, const struct comparison *wanted)
{
    struct pick pick = {.inventor = inventor, .wanted = wanted};
    input_visit(inventor->input, inventor->scenario->linkage, consider, &pick);
    for (int i = 0; inventor->scenario->calls_outside && i < MAX_ANSWERS; i++)
        consider(&pick, &inventor->input->world.answers[i], &usual_leaves[2], NULL);
    if (!pick.datum || (!wanted && !below(inventor, 8))) {
        invent_world(inventor);
    } else if (wanted) {
        approach(inventor, &pick);
    } else if (pick.datum->kind == DATUM_NUMBER && !below(inventor, 4)) {
        pick.datum->bits ^= (uint64_t)1 << below(inventor, pick.leaf ? MIN(pick.leaf->width, 64) : 64);
    } else if (pick.argument) {
        invent_argument(inventor, pick.datum, pick.leaf, pick.argument);
    } else {
        *pick.datum = pick.leaf ? (struct datum){.bits = invent_numbers(inventor, pick.leaf)}
                                : invent_cell(inventor, any_loaded_type(inventor), 1);
    }
}

void vary_input(struct inventor *inventor, const struct comparison *comparisons, uint32_t count)
{
    if (count && below(inventor, 2)) {
        struct comparison wanted = comparisons[below(inventor, count)];
        vary_once(inventor, below(inventor, 3)
                                ? &wanted
                                : &(struct comparison){wanted.right, wanted.left, wanted.width});
        return;
    }
    do
        vary_once(inventor, NULL);
    while (!below(inventor, 3));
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

/* Where the code reached before the start of the object, the pointers into it move up. */
static bool enlarge(struct inventor *inventor, uint32_t index, int64_t needed_bytes)
{
    struct input_object *object = &inventor->input->objects[index];
    uint64_t shift = needed_bytes <= object->size_bytes
                         ? align_up(USUAL_OBJECT_BYTES - (uint64_t)MIN(needed_bytes, 0), USUAL_OBJECT_BYTES)
                         : 0;
    uint64_t size_bytes =
        shift ? object->size_bytes + shift
              : MAX((uint64_t)needed_bytes + USUAL_OBJECT_BYTES, 4 * (uint64_t)object->size_bytes);
    if (index >= MAX_INPUT_OBJECTS || size_bytes > MAX_REPAIRED_BYTES || needed_bytes < -MAX_REPAIRED_BYTES)
        return false;
    object->size_bytes = (uint32_t)size_bytes;
    if (shift)
        input_visit(inventor->input, inventor->scenario->linkage, retarget,
                    &(struct retargeting){.object = index, .shift = shift});
    return true;
}

bool repair_input(struct inventor *inventor, const struct hints *hints)
{
    if (hints->called_object) {
        input_visit(inventor->input, inventor->scenario->linkage, retarget,
                    &(struct retargeting){.object = hints->called_object - 1,
                                          .replacement = invent_function(inventor)});
        return true;
    }
    if (hints->short_object && enlarge(inventor, hints->short_object - 1, (int64_t)hints->needed_bytes))
        return true;
    if (!hints->pointer_object)
        return false;
    struct input_object *object = &inventor->input->objects[hints->pointer_object - 1];
    object->cells[hints->pointer_offset / 8 % MAX(object->cell_count, 1)] =
        new_object(inventor, USUAL_OBJECT_BYTES, 1);
    return true;
}
