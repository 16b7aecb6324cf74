#include "oracles/refine/replay.h"

#include "ir/module.h"
#include "ir/walk.h"
#include "oracles/interp/entry.h"
#include "oracles/interp/trace/describe.h"
#include "oracles/interp/watch.h"
#include "oracles/refine/witness.h"

#include <stdio.h>

enum { CYCLE_JUMPS = 1000, MAX_SHOWN_BYTES = 64 };

struct tracer {
    GHashTable *texts; /* of instructions, since printing one takes time in proportion to its function */
    struct arena scratch;
    const struct frame *frame;
};

static void print_value(struct machine *m, LLVMValueRef origin, const struct shape *shape,
                        const struct slot *value)
{
    struct tracer *tracer = m->setup.observer_context;
    char *text = g_hash_table_lookup(tracer->texts, origin);
    if (!text)
        g_hash_table_insert(tracer->texts, origin, text = g_strdelimit(value_to_text(origin), "\n", ' '));
    /* A long run must not fill the machine's own arena with text. */
    struct arena own = m->arena;
    m->arena = tracer->scratch;
    fprintf(stderr, "@%s: %s%s%s\n",
            value && tracer->frame != m->frame && inst_is_call(origin)
                ? m->frame->function->symbol->name
                : tracer->frame->function->symbol->name,
            text, value ? "  ; " : "", value ? describe_value(m, NULL, shape, value) : "");
    arena_reset(&m->arena);
    tracer->scratch = m->arena;
    m->arena = own;
}

static void trace_step(struct machine *m, const struct frame *frame, const struct op *op,
                       const struct op *next)
{
    ((struct tracer *)m->setup.observer_context)->frame = frame;
    watch_step(m, frame, op, next, print_value);
}

static void print_snapshot(struct machine *m, const struct snapshot *snapshot)
{
    const struct handle *handle = &m->trace->handles.items[snapshot->handle];
    if (handle->symbol && handle->symbol->is_constant)
        return;
    uint64_t shown_bytes = MIN(snapshot->size_bytes, MAX_SHOWN_BYTES);
    uint32_t *tags = arena_copy(&m->arena, snapshot->tags, shown_bytes * sizeof *tags);
    VEC_FOR_EACH(pointer, &snapshot->pointers)
        for (uint64_t i = pointer->offset; i < MIN(pointer->offset + pointer->bytes, MAX_SHOWN_BYTES); i++)
            tags[i] = 0;
    printf("  %s holds %s%s\n", describe_handle(m, handle),
           describe_bytes(m, snapshot->bytes, tags, snapshot->masks, shown_bytes),
           snapshot->size_bytes > MAX_SHOWN_BYTES ? " and more" : "");
}

static void print_events(struct machine *m)
{
    VEC_FOR_EACH(event, &m->trace->events) {
        uint32_t poison = 0;
        for (uint32_t i = 0; event->kind == EVENT_RETURN && i < event->shape->slots; i++)
            poison = event->values[0][i].tag & TAG_POISON ? event->values[0][i].tag : poison;
        printf("%s%s\n", describe_event(m, m->trace, event), describe_poison(m, poison));
        VEC_FOR_EACH(look, &event->looks)
            print_snapshot(m, look->snapshot);
    }
}

/* Any definition can be called here, not only those that other modules see. */
static struct symbol_map *map_all_definitions(struct arena *arena, const struct program *program)
{
    struct symbol_map *symbol_map = symbol_map_new(arena, program, program);
    VEC_FOR_EACH(symbol, &program->symbols)
        if ((*symbol)->kind == SYMBOL_FUNCTION && (*symbol)->is_defined && !(*symbol)->is_visible)
            VEC_PUSH(arena, &symbol_map->entries,
                     (struct shared_entry){.name = (*symbol)->name,
                                           .sides = {(*symbol)->function, (*symbol)->function}});
    return symbol_map;
}

static bool call_main(const struct symbol_map *symbol_map, struct input *input, GError **error)
{
    for (uint32_t entry = 0; entry < symbol_map->entries.count; entry++) {
        const struct signature *signature = entry_signature(symbol_map, entry);
        if (!g_str_equal(symbol_map->entries.items[entry].name, "main"))
            continue;
        bool is_usual = takes_arguments_of_main(signature) && signature->result.shape->slots <= 1;
        input_add_call(input, symbol_map, entry);
        input->world.traits = WORLD_HOSTED;
        return is_usual ||
               fail(error, "@main does not have the type of a C program's; call it with --entry main");
    }
    return fail(error, "the module does not define @main; name a function with --entry");
}

static enum replay_outcome report_stop(struct machine *m, GError **error)
{
    static const char *const causes[] = {[STOP_DIVERGED] = "an endless loop: it ",
                                         [STOP_UNDEFINED] = "undefined behaviour: it ",
                                         [STOP_OUT_OF_FUEL] = "",
                                         [STOP_UNMODELLED] = "not modelled: "};
    if (m->stop == STOP_HALTED && m->exit_status == EXIT_BY_TRAP)
        fail(error, "the program aborts");
    else if (m->stop == STOP_FINISHED || m->stop == STOP_HALTED)
        return REPLAY_ENDED;
    else
        fail(error, "%s%s", causes[m->stop], describe_stop(m));
    return REPLAY_STOPPED;
}

enum replay_outcome replay(LLVMModuleRef module, const struct replay_options *options, int *status,
                           GError **error)
{
    g_auto(scoped_arena) arena = {0};
    uint32_t witnessed = options->calls_entries ? witness_vscale(options->words) : 0;
    const struct lower_options lowering = {.vscale = witnessed ? witnessed : options->vscale};
    const struct symbol_map *symbol_map =
        map_all_definitions(&arena, program_lower_with(&arena, module, lowering));
    struct witness witness = {.input = input_new(&arena, symbol_map)};
    if (options->calls_entries ? !witness_parse(&witness, symbol_map, options->words, error)
                               : !call_main(symbol_map, witness.input, error))
        return REPLAY_REFUSED;
    struct tracer tracer = {.texts = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    struct setup setup = {.symbol_map = symbol_map,
                          .checks_annotations = options->calls_entries,
                          .side = SIDE_TARGET,
                          .is_standalone = true,
                          .relaxations = options->ignores_provenance ? RELAX_PROVENANCE : 0,
                          .has_world = witness.has_world,
                          .input = witness.input,
                          .exposed = &entry_info_of_input(&arena, symbol_map, witness.input)->exposed,
                          .fuel = options->fuel,
                          .cycle_jumps = CYCLE_JUMPS,
                          .observer = options->traces ? trace_step : NULL,
                          .observer_context = &tracer};
    struct machine *m = machine_new();
    machine_run(m, &setup, options->calls_entries ? call_entries : run_program, (void *)options->words);
    if (m->trace)
        print_events(m);
    *status = m->exit_status;
    enum replay_outcome outcome = report_stop(m, error);
    machine_free(m);
    g_hash_table_unref(tracer.texts);
    arena_free(&tracer.scratch);
    return outcome;
}
