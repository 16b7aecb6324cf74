#include "oracles/refine/explain.h"

#include "oracles/refine/witness.h"

enum { MAX_SIMPLIFYING_WORK = 2 * 1000 * 1000 };

struct simplifier {
    struct run_pair *pair;
    struct input *input, *best;
    enum difference kind; /* to keep, or none for any */
    uint64_t work_limit;
};

/* Keeps the change that has been made to the input if the fault survives it, and otherwise undoes it. */
static bool attempt(struct simplifier *s)
{
    bool holds = s->pair->work < s->work_limit && compare_runs(s->pair, s->input) == RUNS_DIFFER &&
                 (!s->kind || s->pair->target.mismatch.kind == s->kind);
    input_copy(holds ? s->best : s->input, holds ? s->input : s->best);
    return holds;
}

#define TRY(s, field, value) ((field) != (value) && ((field) = (value), attempt(s)))

static void simplify_world(struct simplifier *s)
{
    struct world *world = &s->input->world;
    /* If the fault survives with allocations succeeding, keep the kind of difference that it shows then. */
    if (world->traits & WORLD_NO_MEMORY) {
        enum difference kind = s->kind;
        s->kind = DIFFERENCE_NONE;
        s->kind =
            TRY(s, world->traits, world->traits & ~WORLD_NO_MEMORY) ? s->pair->target.mismatch.kind : kind;
    }
    *world = (struct world){0};
    if (attempt(s))
        return;
    for (unsigned i = 0; i < WORLD_TRAIT_COUNT; i++)
        TRY(s, world->traits, world->traits & ~(1u << i));
    TRY(s, world->callback, 0);
    TRY(s, world->halting_call, 0);
    TRY(s, world->halting_store, 0);
    TRY(s, world->unwinding_call, 0);
    for (uint8_t policy = 0; policy < world->policy; policy++)
        TRY(s, world->policy, policy);
    TRY(s, world->seed, 0);
    for (int i = 0; i < MAX_ANSWERS; i++) {
        TRY(s, world->answers[i].kind, DATUM_NUMBER);
        if (!TRY(s, world->answers[i].bits, 0) && world->answers[i].bits)
            TRY(s, world->answers[i].bits, 1);
    }
}

static void drop_calls_and_variables(struct simplifier *s)
{
    struct input *input = s->input;
    for (uint32_t i = input->call_count; i-- && input->call_count > 1;) {
        memmove(&input->calls[i], &input->calls[i + 1], (--input->call_count - i) * sizeof *input->calls);
        attempt(s);
    }
    for (uint32_t i = input->variable_count; i--;) {
        input->objects[MAX_INPUT_OBJECTS + i] = input->objects[MAX_INPUT_OBJECTS + --input->variable_count];
        attempt(s);
    }
}

static void simplify_datum(void *context, struct datum *datum, const struct leaf *leaf,
                           const struct argument *argument G_GNUC_UNUSED)
{
    struct simplifier *s = context;
    if (!datum->kind && !datum->bits && !datum->poison_bytes)
        return;
    *datum = (struct datum){0};
    if (attempt(s))
        return;
    TRY(s, datum->poison_bytes, 0);
    if (datum->kind > DATUM_UNDEF) {
        /* The end of a range: a shorter range is easier to read. */
        for (uint64_t offset = 0; (int64_t)offset < (int64_t)MIN(datum->bits, 1024);
             offset = MAX(2 * offset, 4))
            TRY(s, datum->bits, offset);
    } else if (leaf && leaf->kind == LEAF_INTEGER) {
        static const uint64_t plain[] = {1, 2, UINT64_MAX};
        for (size_t i = 0;
             i < G_N_ELEMENTS(plain) && (datum->kind || datum->bits != (plain[i] & low_bits(leaf->width)));
             i++) {
            *datum = (struct datum){.bits = plain[i] & low_bits(leaf->width)};
            if (attempt(s))
                break;
        }
    } else if (!leaf && !TRY(s, datum->bits, datum->bits & UINT32_MAX)) {
        TRY(s, datum->bits, datum->bits & ~(uint64_t)UINT32_MAX);
    }
}

/* Cells are easier to read than a series, so its start is tried in their place. */
static void simplify_series(struct simplifier *s, struct input_object *object)
{
    if (!object->series.style)
        return;
    input_object_spell_out(object, s->pair->entry_info->symbol_map);
    object->series = (struct series){0};
    if (attempt(s))
        return;
    TRY(s, object->cell_count, 0);
    for (uint8_t style = SERIES_RISING; style < object->series.style; style++)
        TRY(s, object->series.style, style);
    TRY(s, object->series.seed, 0);
}

static void simplify_object(struct simplifier *s, struct input_object *object, bool is_variable)
{
    for (uint8_t i = object->placed_count; i--;) {
        memmove(&object->placed[i], &object->placed[i + 1],
                (--object->placed_count - i) * sizeof *object->placed);
        attempt(s);
    }
    simplify_series(s, object);
    TRY(s, object->skew_bytes, 0);
    TRY(s, object->is_constant, false);
    for (uint32_t size_bytes = 1; !is_variable && size_bytes < object->size_bytes;
         size_bytes *= size_bytes == 1 ? 4 : 2)
        if (!object->placed_count || size_bytes > object->placed[object->placed_count - 1].offset)
            TRY(s, object->size_bytes, size_bytes);
    for (uint8_t count = 1; count < object->cell_count; count++)
        TRY(s, object->cell_count, count);
}

struct renumbering {
    uint32_t object;
    bool is_used;
};

static void note_use(void *context, struct datum *datum, const struct leaf *leaf G_GNUC_UNUSED,
                     const struct argument *argument G_GNUC_UNUSED)
{
    struct renumbering *renumbering = context;
    renumbering->is_used |= datum->kind == DATUM_OBJECT && datum->target == renumbering->object;
}

static void close_gap(void *context, struct datum *datum, const struct leaf *leaf G_GNUC_UNUSED,
                      const struct argument *argument G_GNUC_UNUSED)
{
    datum->target -= datum->kind == DATUM_OBJECT && datum->target > ((struct renumbering *)context)->object;
}

static void drop_unused_objects(struct simplifier *s)
{
    struct input *input = s->input;
    for (uint32_t i = input->object_count; i--;) {
        struct renumbering renumbering = {.object = i};
        memmove(&input->objects[i], &input->objects[i + 1],
                (--input->object_count - i) * sizeof *input->objects);
        input_visit(input, s->pair->entry_info->symbol_map, note_use, &renumbering);
        input_visit(input, s->pair->entry_info->symbol_map, close_gap, &renumbering);
        if (renumbering.is_used)
            input_copy(input, s->best);
        else if (attempt(s))
            i = input->object_count;
    }
}

void simplify_input(struct run_pair *pair, struct arena *arena, struct input *input)
{
    const struct symbol_map *symbol_map = pair->entry_info->symbol_map;
    struct simplifier s = {.pair = pair,
                           .input = input,
                           .best = input_new(arena, symbol_map),
                           .kind = pair->target.mismatch.kind,
                           .work_limit = pair->work + MAX_SIMPLIFYING_WORK};
    input_copy(s.best, input);
    drop_calls_and_variables(&s);
    simplify_world(&s);
    for (uint32_t i = 0; i < MAX_INPUT_OBJECTS + input->variable_count; i++)
        if (i < input->object_count || i >= MAX_INPUT_OBJECTS)
            simplify_object(&s, &input->objects[i], i >= MAX_INPUT_OBJECTS);
    drop_unused_objects(&s);
    input_visit(input, symbol_map, simplify_datum, &s);
    drop_unused_objects(&s);
    /* A replay knows only what the input names. */
    const struct entry_info *searched = pair->entry_info;
    pair->entry_info = entry_info_of_input(arena, symbol_map, input);
    if (!attempt(&s))
        pair->entry_info = searched;
    pair->target.mismatch.kind = s.kind;
}

unsigned find_labels(struct run_pair *pair, const struct input *input)
{
    static const struct {
        enum label label;
        enum relaxation relaxation;
    } features[LABEL_COUNT] = {{LABEL_UNDEF, RELAX_UNDEF},
                               {LABEL_BYTE_POISON, RELAX_BYTE_POISON},
                               {LABEL_PROVENANCE, RELAX_PROVENANCE}};
    /* Waiting for a run that never ends is slow, and only undef can be to blame for one. */
    int count = pair->target.mismatch.kind == DIFFERENCE_TERMINATION ? 1 : LABEL_COUNT;
    unsigned labels = 0;
    for (int i = 0; i < count; i++) {
        pair->relaxations = features[i].relaxation;
        labels |= compare_runs(pair, input) == RUNS_DIFFER ? 0 : features[i].label;
    }
    /* A copy of undef may need both of the first two rules. Together they also make much ordinary code
     * undefined, such as any that keeps a Rust enum on the stack, and that says nothing about the fault. */
    pair->relaxations = RELAX_UNDEF | RELAX_BYTE_POISON;
    if (!labels && count > 1 && compare_runs(pair, input) == RUNS_AGREE)
        labels = LABEL_UNDEF | LABEL_BYTE_POISON;
    pair->relaxations = 0;
    return labels;
}

void drop_labelled_faults(struct run_pair *pair, struct arena *arena, struct input *input)
{
    struct run_pair relaxed = *pair;
    relaxed.relaxations = RELAX_UNDEF | RELAX_BYTE_POISON | RELAX_PROVENANCE;
    if (compare_runs(pair, input) != RUNS_DIFFER || pair->target.mismatch.kind == DIFFERENCE_TERMINATION ||
        compare_runs(&relaxed, input) != RUNS_DIFFER ||
        relaxed.target.mismatch.kind == pair->target.mismatch.kind)
        return;
    struct input *plainer = input_new(arena, pair->entry_info->symbol_map);
    input_copy(plainer, input);
    simplify_input(&relaxed, arena, plainer);
    relaxed.relaxations = 0;
    if (compare_runs(&relaxed, plainer) == RUNS_DIFFER && !find_labels(&relaxed, plainer)) {
        input_copy(input, plainer);
        *pair = relaxed;
    }
}

static char *as_line(const char *text)
{
    return g_strdelimit(g_utf8_make_valid(text, -1), "\n\r", ' ');
}

static enum difference cause_of(const struct target_run *run)
{
    switch (run->mismatch.kind) {
    case DIFFERENCE_MEMORY:
    case DIFFERENCE_CALL:
    case DIFFERENCE_UNDEF: return DIFFERENCE_VALUE;
    case DIFFERENCE_UB: return run->cause_of_ub ? run->cause_of_ub : DIFFERENCE_UB;
    default: return run->mismatch.kind;
    }
}

bool explain_fault(struct run_pair *pair, const struct input *input, unsigned labels,
                   struct counterexample *result)
{
    const struct symbol_map *symbol_map = pair->entry_info->symbol_map;
    pair->explains = true;
    enum run_outcome outcome = compare_runs(pair, input);
    pair->explains = false;
    if (outcome != RUNS_DIFFER)
        return false;
    g_autofree char *call = witness_describe(pair->source, symbol_map, input);
    const struct mismatch *mismatch = &pair->target.mismatch;
    *result =
        (struct counterexample){.kind = mismatch->kind,
                                .cause = cause_of(&pair->target),
                                .summary = as_line(mismatch->summary),
                                .call = as_line(call),
                                .before = as_line(mismatch->before),
                                .after = as_line(mismatch->after),
                                .replay = witness_spell(symbol_map, input, pair->entry_info->calls_outside),
                                .labels = labels,
                                .rests_on_bound = pair->target.end == TARGET_OUT_OF_FUEL,
                                .unenforced = g_strdup(pair->unenforced)};
    return true;
}
