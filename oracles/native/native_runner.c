/*
 * A run is one of the interpreter's runner, in which each call of a function of the module goes to the
 * runtime. shadow.h explains how the two share memory. Symbols lie where the linker has put them, and the
 * source's run is given the same addresses.
 */
#include "oracles/native/native_runner.h"

#include "ir/attributes.h"
#include "oracles/interp/libc/libc.h"
#include "oracles/interp/trace/describe.h"
#include "oracles/interp/trace/external_model.h"
#include "oracles/interp/vscale.h"
#include "oracles/native/driver.h"

#include <elf.h>
#include <inttypes.h>
#include <signal.h>

/* Work is counted in the interpreter's steps. */
enum {
    TURN_STEPS = 1500,       /* what a request to the runtime costs */
    OUTSIDE_CALL_FUEL = 150, /* a little less than a call of the source's earns */
    COPIED_BYTES_PER_STEP = 32,
    STEPS_PER_TICK = 100 * RUNTIME_TICK_US,
    TRANSLATED_BYTES_PER_TICK = 1000,
    MAX_TICKS = 5000000 / RUNTIME_TICK_US,
    FIRST_STACK_BYTES = 2 << 10,
};

/* The runtime cannot, say, replace a definition, unwind, call back or map the first page. */
enum { POSSIBLE_TRAITS = WORLD_PACKED | WORLD_NO_MEMORY | WORLD_READS | WORLD_WRITES | WORLD_FREES };

struct started_process {
    const struct architecture *architecture;
    uint32_t vscale;
    struct runtime_process *process;
    uint64_t loaded; /* the number of the target whose code it has */
};

struct native_runner {
    struct target_runner runner;
    struct target_runner *interpreter;
    GArray *processes; /* struct started_process */
    struct native_target target;
    uint64_t target_number;
    struct symbol_map shadow_map;   /* in it, each symbol that the object file lists is fixed */
    struct stand_alone stand_alone; /* of the last run that was explained */
    uint64_t stack_bytes;           /* that the shadow covers */
    /* NULL, or why the process died in a run of this target, which began at that entry point. */
    char *death;
    uint32_t fatal_entry;

    /* Of one run */
    struct arena arena;
    struct started_process *started;
    uint32_t vscale;
    struct shadow shadow;
    struct driver *driver; /* NULL unless the run is explained */
    int64_t fuel, spent_fuel;
    uint64_t turns;
    bool needs_more_stack, has_timed_out;
};

#define TEXT(...) arena_printf(&self->arena, __VA_ARGS__)

static const struct architecture *architecture_in(const struct native_runner *self)
{
    return self->target.executable->image.architecture;
}

_Noreturn static void give_up(struct native_runner *self, const char *reason)
{
    stop_run(self->shadow.m, STOP_UNMODELLED, reason);
}

_Noreturn static void differ(struct native_runner *self, enum difference kind, const char *summary,
                             const char *after)
{
    struct machine *m = self->shadow.m;
    stop_at_mismatch(m, (struct mismatch){kind, summary,
                                          m->setup.explains
                                              ? describe_event(m, m->setup.source_trace, trace_next_event(m))
                                              : NULL,
                                          after});
}

static void aim_import(struct native_runner *self, const struct import *import, uint64_t target)
{
    memcpy(runtime_memory(self->shadow.process, import->thunk + THUNK_TARGET_OFFSET, sizeof target), &target,
           sizeof target);
}

static void load_code(struct native_runner *self)
{
    const struct executable *executable = self->target.executable;
    const GByteArray *code = executable->image.segments[SEGMENT_CODE];
    struct runtime_process *process = self->shadow.process;
    struct mailbox *mailbox = runtime_mailbox(process);
    memcpy(runtime_memory(process, segment_address(SEGMENT_CODE), code->len), code->data, code->len);
    VEC_FOR_EACH(import, &executable->imports) {
        uint64_t address = import->is_from_library ? runtime_resolve(process, import->name) : 0;
        if (address)
            aim_import(self, import, address);
    }
    mailbox->new_code_bytes = code->len;
    self->started->loaded = self->target_number;
}

/* An import with stubs for several types of call gets the one that the source's next event needs. */
static void choose_stubs(struct native_runner *self)
{
    const struct executable *executable = self->target.executable;
    const struct event *event = trace_next_event(self->shadow.m);
    for (int round = 0; round < 2; round++)
        VEC_FOR_EACH(linked, &executable->outside_stubs) {
            const struct import *import = &executable->imports.items[linked->import];
            if (!round || (linked->has_siblings && event && event->kind == EVENT_CALL &&
                           !g_strcmp0(event->callee, import->name) &&
                           sites_are_alike(event->site, &linked->site->signature)))
                aim_import(self, import,
                           linked->address ? linked->address
                                           : MISSING_IMPORTS + 16 * (uint64_t)linked->import);
        }
}

static struct stub_cursor cursor_at(const struct native_runner *self, const struct stub *stub, uint32_t part)
{
    return (struct stub_cursor){.part = part ? stub->parts.items + part : stub->parts.items,
                                .buffer = runtime_mailbox(self->shadow.process)->values,
                                .vscale = self->vscale};
}

/* Machine code has no poison or undef, so the input's policy picks their bits. */
static void write_value(struct machine *m, struct stub_cursor *cursor, const struct shape *shape,
                        const struct slot *value)
{
    if (!shape->slots)
        return;
    struct slot *settled = arena_copy(&m->arena, value, (size_t)shape->slots * SLOT);
    for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count; leaf++) {
        if (settled[leaf->slot].tag & TAG_POISON)
            scalar_fill(settled + leaf->slot, leaf->width, TAG_UNDEF);
        pick_value(m, settled + leaf->slot, leaf->width);
    }
    stub_write(cursor, shape, settled);
}

static void spend(struct native_runner *self, int64_t fuel)
{
    if ((self->spent_fuel += fuel) <= self->fuel)
        return;
    self->has_timed_out = true;
    stop_run(self->shadow.m, STOP_OUT_OF_FUEL, unmodelled_reason(UNMODELLED_OUT_OF_FUEL));
}

static const char *name_guarded(struct native_runner *self, const struct guarded *guarded)
{
    const struct object *object = guarded->object;
    if (object)
        return object->number ? TEXT("%c", object_letter(object->number - 1))
                              : TEXT("the %s at %#" PRIx64,
                                     object->kind == OBJECT_HEAP ? "heap block" : "object", object->address);
    const struct symbol *symbol = executable_variable_at(self->target.executable, guarded->start);
    const char *section = guarded->variable->section;
    g_autofree char *name = g_strescape(symbol ? symbol->name : section ? section : "?", NULL);
    return TEXT("%s%s", symbol ? "@" : "the section ", name);
}

static void look_at_memory(struct native_runner *self)
{
    uint64_t address;
    const struct guarded *guarded = guards_find_write(&self->shadow.guards, self->shadow.process, &address);
    if (guarded) {
        int64_t offset = (int64_t)(address - guarded->start);
        driver_note_stray_write(self->driver, guarded, address);
        differ(self, DIFFERENCE_MEMORY, "memory outside an object changed",
               TEXT("writes to %s %c %" PRId64 ", outside that object", name_guarded(self, guarded),
                    offset < 0 ? '-' : '+', ABS(offset)));
    }
    shadow_pull(&self->shadow);
}

static void cover_stack(struct native_runner *self, uint64_t stack_pointer)
{
    uint64_t depth = window_address(WINDOW_STACK) + WINDOW_BYTES - stack_pointer;
    if (depth > WINDOW_BYTES)
        differ(self, DIFFERENCE_UB, "the stack pointer is lost",
               "calls out with a stack pointer outside the stack");
    if (depth > self->stack_bytes) {
        self->stack_bytes = MIN(2 * depth, WINDOW_BYTES);
        self->needs_more_stack = true;
        give_up(self, "");
    }
    shadow_cover_stack(&self->shadow, self->stack_bytes, stack_pointer);
}

/* What the source says of the function or, of a library function that a pass has brought in, the output. */
static const struct function *find_callee(struct native_runner *self, const char *name)
{
    const struct symbol *symbol = program_find_symbol(self->shadow.m->program, name),
                        *own = symbol ? NULL : program_find_symbol(self->target.executable->program, name);
    if (symbol && symbol->kind == SYMBOL_FUNCTION && !symbol->is_defined)
        return symbol->function;
    if (!own || !own->function->libc)
        stop_unmodelled(self->shadow.m, UNMODELLED_NEW_DECLARATION);
    return own->function;
}

static const struct call_site *find_site(struct native_runner *self, const struct linked_stub *linked,
                                         const struct function *callee)
{
    struct machine *m = self->shadow.m;
    if (callee && !callee->signature.is_variadic)
        return arena_copy(&m->arena, &(struct call_site){.signature = callee->signature},
                          sizeof(struct call_site));
    const struct event *event = trace_next_event(m);
    unsigned effects = callee ? callee->called_effects : m->program->indirect_effects;
    bool is_expected =
        event && event->kind == EVENT_CALL && !g_strcmp0(event->callee, callee ? callee->symbol->name : NULL);
    if (linked->has_siblings && !is_expected && effects != MEMORY_ANY_EFFECT)
        give_up(self, "calls of several types to a function without side effects");
    VEC_FOR_EACH(part, &linked->stub.parts)
        if (part->is_scalable)
            give_up(self, "a scalable vector in a variadic or indirect call of an outside function");
    return linked->site;
}

static void answer_outside_call(struct native_runner *self, uint64_t number, uint64_t stack_pointer)
{
    const struct executable *executable = self->target.executable;
    struct machine *m = self->shadow.m;
    if (number - 1 >= executable->outside_stubs.count)
        differ(self, DIFFERENCE_UB, "the machine code crashes", "jumps into the middle of a stub");
    const struct linked_stub *linked = &executable->outside_stubs.items[number - 1];
    const char *name = executable->imports.items[linked->import].name;
    if (!name && m->setup.source_trace->library_calls_outside)
        give_up(self, "a call from the library to a function that the caller passed in");
    spend(self, OUTSIDE_CALL_FUEL);
    cover_stack(self, stack_pointer);
    shadow_cover_image(&self->shadow);
    look_at_memory(self);
    struct call call = {.callee = name ? find_callee(self, name) : NULL};
    call.site = find_site(self, linked, call.callee);
    const struct signature *signature = &call.site->signature;
    bool is_library = call.callee && call.callee->libc;
    struct stub_cursor cursor = cursor_at(self, &linked->stub, 0);
    call.result = ARENA_NEW(&m->arena, struct slot, signature->result.shape->slots + 1);
    call.arguments = ARENA_NEW(&m->arena, struct slot *, signature->count);
    for (uint32_t i = 0; i < signature->count; i++) {
        struct slot *argument = call.arguments[i] =
            ARENA_NEW(&m->arena, struct slot, signature->arguments[i].shape->slots + 1);
        stub_read(&cursor, signature->arguments[i].shape, argument);
        const struct object *object = is_library && argument->tag ? object_at(m, argument->bits) : NULL;
        argument->tag = object ? tag_of(object->provenance) : argument->tag;
    }
    if (call.callee && call.callee->is_library_name && !is_library)
        mark_unmodelled(m, UNMODELLED_LIBRARY_FUNCTION);
    if (!(is_library ? libc_call(m, &call) : call_outside(m, &call)))
        give_up(self, "an exception in machine code");
    write_value(m, &cursor, signature->result.shape, call.result);
    driver_note_answer(self->driver, &linked->stub, &call);
}

static uint32_t instruction_at(const struct native_runner *self, uint64_t pc)
{
    const GByteArray *code = self->target.executable->image.segments[SEGMENT_CODE];
    uint32_t instruction = UINT32_MAX;
    uint64_t offset = pc - segment_address(SEGMENT_CODE);
    if (offset < code->len)
        memcpy(&instruction, code->data + offset, MIN(sizeof instruction, code->len - offset));
    return instruction;
}

_Noreturn static void explain_signal(struct native_runner *self, int number, uint64_t pc, uint64_t address)
{
    const struct executable *executable = self->target.executable;
    const struct architecture *architecture = architecture_in(self);
    uint64_t missing = (pc - MISSING_IMPORTS) / 16;
    if (missing < executable->imports.count) {
        const char *name = executable->imports.items[missing].name;
        give_up(self, name ? TEXT("a call of %s, which the runtime cannot provide", name)
                           : "an indirect call of a type that no stub can take");
    }
    if (number == SIGILL || number == SIGTRAP) {
        if (architecture_is_trap(architecture, instruction_at(self, pc)))
            trace_exit(self->shadow.m, EXIT_BY_TRAP);
        if (number == SIGILL && architecture->emulator)
            give_up(self, TEXT("an instruction that %s %s refuses", architecture->emulator,
                               emulator_version(architecture, NULL)));
    }
    if (number == SIGSEGV && window_address(WINDOW_STACK) - address < (uint64_t)16 * WINDOW_BYTES)
        give_up(self, "more stack than machine code is given");
    const char *name = sigabbrev_np(number);
    differ(self, DIFFERENCE_UB, "the machine code crashes", TEXT("dies of SIG%s", name ? name : "?"));
}

/* First those of the function, and then those of its stub. */
static void check_registers(struct native_runner *self, const struct linked_stub *entry, uint64_t clobbered)
{
    bool has_float_abi = self->target.executable->image.has_float_abi;
    struct saved_registers registers = entry->saved;
    registers.floats = has_float_abi ? registers.floats : 0;
    struct changed_register changed;
    if (find_changed_register(architecture_in(self), &registers,
                              runtime_mailbox(self->shadow.process)->around, self->vscale, &changed)) {
        driver_note_changed_register(self->driver, &changed);
        differ(self, DIFFERENCE_UB, "a register of the caller changed",
               TEXT("returns without restoring %s", changed.name));
    }
    unsigned saved = has_float_abi ? CLOBBER_INTEGER | CLOBBER_FLOAT : CLOBBER_INTEGER;
    if (!(clobbered & saved))
        return;
    driver_note_clobber(self->driver, saved);
    differ(self, DIFFERENCE_UB, "a register of the caller changed",
           TEXT("returns without restoring %s", clobbered & CLOBBER_INTEGER
                                                    ? "the stack pointer or a callee-saved register"
                                                    : "a callee-saved float register"));
}

static uint32_t first_entry(const struct input *input)
{
    return input->call_count ? input->calls[0].entry : UINT32_MAX;
}

/* Answers the code until the call returns. */
static void serve_call(struct native_runner *self, const struct linked_stub *entry)
{
    struct machine *m = self->shadow.m;
    struct runtime_process *process = self->shadow.process;
    struct mailbox *mailbox = runtime_mailbox(process);
    for (enum request request = REQUEST_CALL;; request = REQUEST_RESUME) {
        self->turns++;
        choose_stubs(self);
        shadow_push(&self->shadow);
        GError *error = NULL;
        if (!runtime_request(process, request, &error)) {
            g_free(self->death);
            self->death = g_strdup(error->message);
            self->fatal_entry = first_entry(m->setup.input);
            g_error_free(error);
            give_up(self, TEXT("%s", self->death));
        }
        mailbox->new_code_bytes = 0;
        uint64_t number = mailbox->number;
        switch (mailbox->reply) {
        case REPLY_RETURNED: check_registers(self, entry, number); return;
        case REPLY_OUTSIDE: answer_outside_call(self, number, mailbox->address); break;
        case REPLY_PRINTED:
            if (number >= MAILBOX_VALUE_BYTES)
                give_up(self, "printing more than 1 MiB at once");
            spend(self, OUTSIDE_CALL_FUEL);
            shadow_leave_stack(&self->shadow);
            look_at_memory(self);
            trace_output(m, 1, (const char *)mailbox->values, number);
            break;
        case REPLY_TIMEOUT: spend(self, self->fuel + 1); break;
        default: explain_signal(self, (int)number, mailbox->pc, mailbox->address);
        }
    }
}

static void begin_run(struct native_runner *self, struct machine *m)
{
    const struct executable *executable = self->target.executable;
    const struct trace *trace = m->setup.source_trace;
    struct mailbox *mailbox = runtime_mailbox(self->started->process);
    self->shadow = (struct shadow){.m = m, .process = self->started->process, .executable = executable};
    m->checker->volatile_matches[0].count = trace->volatiles.count; /* see struct obstacles */
    if (self->started->loaded != self->target_number)
        load_code(self);
    uint64_t translated_bytes =
        architecture_in(self)->emulator ? executable->image.segments[SEGMENT_CODE]->len : 0;
    mailbox->ticks = 2 + MIN((uint64_t)self->fuel / STEPS_PER_TICK, MAX_TICKS) +
                     translated_bytes / TRANSLATED_BYTES_PER_TICK;
    mailbox->opaque_function = region_start(m, REGION_WORLD) + OPAQUE_FUNCTION_OFFSET;
    mailbox->vscale = self->vscale;
    mailbox->opaque_stub = executable->imports.items[0].thunk;
    shadow_begin(&self->shadow);
    self->driver = m->setup.explains ? driver_new(&self->shadow, self->vscale) : NULL;
}

static void call_natively(struct machine *m, const struct function *function, const struct slot *arguments,
                          struct slot *result)
{
    struct native_runner *self = m->setup.call_context;
    const struct executable *executable = self->target.executable;
    const struct signature *signature = &function->signature;
    if (!self->shadow.m)
        begin_run(self, m);
    struct mailbox *mailbox = runtime_mailbox(self->shadow.process);
    const struct linked_stub *entry = executable_entry_stub(executable, function->symbol->name);
    mailbox->callee = executable_address(executable, function->symbol->name);
    if (!entry || !mailbox->callee)
        give_up(self, "a function that no stub can call");
    mailbox->stub = entry->address;
    mailbox->around[0].skips_vectors = !entry->saved.vectors;
    struct stub_cursor cursor = cursor_at(self, &entry->stub, 0);
    for (uint32_t i = 0; i < signature->count; arguments += signature->arguments[i++].shape->slots)
        write_value(m, &cursor, signature->arguments[i].shape, arguments);
    driver_note_call(self->driver, function, &entry->stub);
    serve_call(self, entry);
    shadow_leave_stack(&self->shadow);
    look_at_memory(self);
    stub_read(&cursor, signature->result.shape, result);
}

static uint32_t runnable_vscales(const struct native_runner *self, const struct program *source)
{
    return (source->vscale ? source->vscale : source->allowed_vscales) & architecture_in(self)->vscales &
           ~self->target.excluded_vscales;
}

/* NULL, or why there is no process for this run. */
static const char *start_process(struct native_runner *self, const struct program *source)
{
    const struct architecture *architecture = architecture_in(self);
    uint32_t vscale = architecture->emulator ? least_vscale(runnable_vscales(self, source)) : !source->vscale;
    if (!vscale)
        return "a vscale that the processor or its emulator cannot have";
    self->vscale = vscale;
    vscale = architecture->elf_machine == EM_RISCV ? vscale : 1; /* the others can change theirs */
    struct started_process *started = (struct started_process *)self->processes->data;
    unsigned i = 0;
    while (i < self->processes->len &&
           (started[i].architecture != architecture || started[i].vscale != vscale))
        i++;
    if (i == self->processes->len)
        g_array_append_vals(
            self->processes,
            &(struct started_process){architecture, vscale, runtime_process_new(architecture, vscale), 0}, 1);
    self->started = &g_array_index(self->processes, struct started_process, i);
    g_autoptr(GError) error = NULL;
    bool is_new;
    if (!runtime_process_start(self->started->process, &is_new, &error))
        return TEXT("%s", error->message);
    self->started->loaded = is_new ? 0 : self->started->loaded;
    return NULL;
}

/* NULL, or why a difference from this trace proves nothing. */
static const char *find_doubt(struct native_runner *self, const struct trace *trace)
{
    VEC_FOR_EACH(event, &trace->events)
        if (event->kind == EVENT_UNWIND || event->ending == ENDING_UNWINDS)
            return "an exception in machine code";
    VEC_FOR_EACH(handle, &trace->handles)
        if (handle->symbol && handle->symbol->kind == SYMBOL_FUNCTION && !handle->is_fixed &&
            (self->target.is_transformed ||
             !executable_address(self->target.executable, handle->symbol->name)))
            return "the address of a function that has no symbol";
    const char *instruction = emulator_find_misemulated(
        architecture_in(self), self->target.executable->image.segments[SEGMENT_CODE]);
    return instruction ? TEXT("the instruction %s, which this emulator gets wrong", instruction)
                       : self->target.executable->obstacles.to_blaming;
}

static void run(struct target_runner *runner, const struct setup *setup, struct target_run *result)
{
    struct native_runner *self = (struct native_runner *)runner;
    arena_reset(&self->arena);
    self->turns = 0;
    g_assert(!(setup->input->world.traits & ~POSSIBLE_TRAITS));
    struct setup shadow = *setup;
    shadow.symbol_map = &self->shadow_map;
    shadow.fuel = INT64_MAX / 2;
    shadow.observer = NULL;
    shadow.call = call_natively;
    shadow.call_context = self;
    do {
        /* An emulator that has died of an instruction would do so again, and is slow to start. */
        const char *refusal = self->death && self->fatal_entry == first_entry(setup->input)
                                  ? TEXT("%s", self->death)
                                  : start_process(self, setup->symbol_map->programs[SIDE_SOURCE]);
        if (refusal) {
            *result =
                (struct target_run){.end = TARGET_STOPPED, .reason = refusal, .steps = 1000 * TURN_STEPS};
            return;
        }
        self->shadow = (struct shadow){0};
        g_clear_pointer(&self->driver, driver_free);
        self->fuel = setup->fuel;
        self->spent_fuel = 0;
        self->needs_more_stack = self->has_timed_out = false;
        self->interpreter->run(self->interpreter, &shadow, result);
    } while (self->needs_more_stack);
    result->steps = self->turns * TURN_STEPS +
                    (self->has_timed_out ? (uint64_t)self->fuel + 2 * STEPS_PER_TICK : 0) +
                    self->shadow.copied_bytes / COPIED_BYTES_PER_STEP;
    if ((result->is_looping = self->has_timed_out))
        result->mismatch.after = "is still running when its time is up";
    const char *doubt = result->end == TARGET_MATCHED ? NULL : find_doubt(self, setup->source_trace);
    if (doubt && result->end != TARGET_STOPPED && !(self->has_timed_out && result->has_matched_all)) {
        result->end = TARGET_STOPPED;
        result->reason = TEXT("a difference was set aside: %s", doubt);
    } else if (setup->explains) {
        stand_alone_clear(&self->stand_alone);
        self->stand_alone.vscale = self->vscale;
        if (self->driver && result->end != TARGET_STOPPED)
            driver_finish(self->driver, &self->stand_alone);
        g_autofree char *processor = architecture_describe_processor(architecture_in(self));
        result->mismatch.after = TEXT("%s (run %s)", result->mismatch.after, processor);
    }
}

static void place_symbols(struct target_runner *runner, struct arena *arena, struct symbol_map *symbol_map)
{
    struct native_runner *self = (struct native_runner *)runner;
    self->shadow_map = *symbol_map;
    self->shadow_map.symbols = (__typeof__(symbol_map->symbols)){0};
    VEC_FOR_EACH(shared, &symbol_map->symbols) {
        const struct symbol *symbol = shared_either(shared);
        bool is_same = !self->target.is_transformed || symbol->is_visible;
        uint64_t address = symbol->kind == SYMBOL_FUNCTION || (is_same && symbol->kind == SYMBOL_VARIABLE)
                               ? executable_address(self->target.executable, symbol->name)
                               : 0;
        shared->offsets[0] = shared->offsets[1] = address - window_address(WINDOW_IMAGE);
        shared->is_changed = symbol->kind == SYMBOL_FUNCTION && symbol->is_defined;
        shared->is_visible = shared->is_visible && address;
        shared->is_fixed = shared->is_fixed && address && is_same;
        VEC_PUSH(arena, &self->shadow_map.symbols, *shared);
        VEC_LAST(&self->shadow_map.symbols).is_fixed = address != 0;
    }
}

static void fit_input(struct target_runner *runner G_GNUC_UNUSED, struct input *input)
{
    input->world.traits &= POSSIBLE_TRAITS;
    input->world.unwinding_call = 0;
}

static void free_runner(struct target_runner *runner)
{
    struct native_runner *self = (struct native_runner *)runner;
    for (unsigned i = 0; i < self->processes->len; i++)
        runtime_process_free(g_array_index(self->processes, struct started_process, i).process);
    g_array_unref(self->processes);
    self->interpreter->free(self->interpreter);
    g_clear_pointer(&self->driver, driver_free);
    stand_alone_clear(&self->stand_alone);
    arena_free(&self->arena);
    g_free(self->death);
    g_free(self);
}

struct target_runner *native_runner_new(void)
{
    struct native_runner *self = g_new(struct native_runner, 1);
    *self = (struct native_runner){.runner = {run, free_runner, place_symbols, fit_input},
                                   .interpreter = interpreter_runner_new(),
                                   .processes = g_array_new(false, false, sizeof(struct started_process))};
    return &self->runner;
}

void native_runner_load(struct target_runner *runner, const struct native_target *target)
{
    struct native_runner *self = (struct native_runner *)runner;
    self->target = *target;
    self->target_number++;
    g_clear_pointer(&self->death, g_free);
    self->stack_bytes = FIRST_STACK_BYTES;
}

struct stand_alone native_runner_take_stand_alone(struct target_runner *runner)
{
    struct native_runner *self = (struct native_runner *)runner;
    struct stand_alone taken = self->stand_alone;
    self->stand_alone = (struct stand_alone){0};
    return taken;
}
