#include "oracles/native/driver.h"

#include "oracles/interp/trace/describe.h"
#include "oracles/interp/trace/external_model.h"

#include <inttypes.h>

enum { ROW_BYTES = 32, MAX_DRIVER_BYTES = 1 << 15 };

static const char prelude[] =
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <sys/mman.h>\n\n"
    "_Alignas(64) unsigned char passfuzz_values[1 << 20]; /* arguments and results, for the stubs */\n"
    "#define VALUE(offset) (passfuzz_values + offset)\n"
    "#define POINTER(offset) (*(unsigned char **)VALUE(offset))\n"
    "#define AT(address) ((unsigned char *)address)\n\n"
    "/* From registers.S */\nunsigned runtime_enter(void *stub, void *callee, void *stack_top, void "
    "*around);\n"
    "void runtime_scramble(void);\n"
    "static _Alignas(64) unsigned char stack[1 << 22];\nstatic unsigned clobbered;\n"
    "static _Alignas(64) unsigned char around[2][12288]; /* the registers before and after a call */\n\n"
    "static unsigned char byte(const char *hex, size_t i)\n{\n"
    "    return strtoul((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);\n}\n\n"
    "static void set(unsigned char *at, const char *hex)\n{\n"
    "    for (size_t i = 0; hex[2 * i]; i++)\n        at[i] = byte(hex, i);\n}\n\n"
    "static void expect(const char *what, const unsigned char *at, const char *hex, const char *mask)\n{\n"
    "    for (size_t i = 0; hex[2 * i]; i++)\n        if ((at[i] ^ byte(hex, i)) & byte(mask, i)) {\n"
    "            printf(\"wrong: byte %zu of %s is %02x, not %02x\\n\", i, what, at[i] & byte(mask, i),\n"
    "                   byte(hex, i) & byte(mask, i));\n            exit(1);\n        }\n}\n\n"
    "static void expect_event(const char *event, const char *expected)\n{\n"
    "    if (strcmp(event, expected)) {\n        printf(\"wrong: %s, not %s\\n\", event, expected);\n"
    "        exit(1);\n    }\n}\n\n";

struct driver {
    const struct shadow *shadow;
    uint32_t vscale;
    GString *declarations, *events, *calls, *stubs;
    GString *last_checks;                      /* for the event that differs */
    GHashTable *declared;                      /* the C names in `declarations` */
    const struct stub *entry;                  /* of the call that is running */
    uint32_t event_count, heap_calls;          /* the events include those calls, which the trace lacks */
    const char *stray_place, *guarded_section; /* NULL unless the code has written outside an object */
    bool has_given_up;
};

#define TEXT(...) arena_printf(&driver->shadow->m->arena, __VA_ARGS__)

struct driver *driver_new(const struct shadow *shadow, uint32_t vscale)
{
    struct driver driver = {shadow,
                            vscale,
                            g_string_new(NULL),
                            g_string_new(NULL),
                            g_string_new(NULL),
                            g_string_new(NULL),
                            g_string_new(NULL),
                            .declared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&driver, sizeof driver);
}

void driver_free(struct driver *driver)
{
    GString *texts[] = {driver->declarations, driver->events, driver->calls, driver->stubs,
                        driver->last_checks};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_string_free(texts[i], true);
    g_hash_table_unref(driver->declared);
    g_free(driver);
}

/* The text goes into C strings and names in IR, so only plain names will do. */
static bool is_plain(const char *name)
{
    return name && g_regex_match_simple("^[A-Za-z_][\\w.]*\\z", name, G_REGEX_RAW, 0) &&
           !g_str_equal(name, "main");
}

static const char *plain_name(struct driver *driver, const char *name)
{
    driver->has_given_up |= !is_plain(name);
    return name ? name : "";
}

/* What the module only declares, the driver defines. */
static const char *c_name(struct driver *driver, const struct symbol *symbol)
{
    const char *name = TEXT("symbol%u", symbol->index);
    driver->has_given_up |= !symbol->is_visible;
    if (g_hash_table_add(driver->declared, g_strdup(name)))
        g_string_append_printf(
            driver->declarations, "%s unsigned char %s[%s] __asm__(\"%s\")%s;\n",
            symbol->is_defined ? "extern" : TEXT("_Alignas(%" PRIu64 ")", symbol->alignment), name,
            symbol->is_defined ? "" : TEXT("%" PRIu64, MAX(symbol->size_bytes, 1)),
            plain_name(driver, symbol->name),
            symbol->is_defined ? "" : TEXT(" __attribute__((section(\".data.%s\")))", symbol->name));
    return name;
}

/* Of the library, a driver stands in only for these. */
static bool manages_heap(const char *name)
{
    return g_regex_match_simple("^(malloc|calloc|realloc|aligned_alloc|free|_Z(n[wa]|d[la])\\w+)\\z", name,
                                G_REGEX_RAW, 0);
}

static void add_stub(struct driver *driver, const struct stub *stub, const char *name)
{
    g_autoptr(GString) text = g_string_new(strstr(stub->text, "\ndefine "));
    g_string_replace(text, "@passfuzz_stub", TEXT("@%s", name), 0);
    g_string_replace(text, "@passfuzz_callee", TEXT("@.%s", name), 0);
    if (manages_heap(name)) /* the C library keeps its own */
        g_string_insert(text, strlen("\ndefine "), "hidden ");
    if (!driver->stubs->len)
        g_string_printf(driver->stubs,
                        "%.*s\ndeclare void @passfuzz_outside(ptr)\ndeclare void @passfuzz_note_stack()\n",
                        (int)(strchr(strstr(stub->text, "@passfuzz_values"), '\n') - stub->text), stub->text);
    if (strstr(stub->text, "@passfuzz_callee"))
        g_string_append_printf(driver->stubs, "\n@.%s = private constant [%zu x i8] c\"%s\\00\"", name,
                               strlen(name) + 1, name);
    g_string_append(driver->stubs, text->str);
}

static const char *hex(struct driver *driver, const uint8_t *bytes, uint64_t count)
{
    char *text = arena_alloc(&driver->shadow->m->arena, 2 * count + 1);
    for (uint64_t i = 0; i < count; i++)
        g_snprintf(text + 2 * i, 3, "%02x", bytes[i]);
    return text;
}

static bool is_on_heap(uint64_t address)
{
    return address - window_address(WINDOW_HEAP) < WINDOW_BYTES;
}

/* Only the input, what unknown functions return and the blocks of the driver's heap lie where they did. */
static bool keeps_address(const struct driver *driver, uint64_t address)
{
    return address - window_address(WINDOW_INPUT) + WINDOW_MARGIN_BYTES < WINDOW_BYTES ||
           address - window_address(WINDOW_WORLD) - WORLD_RESERVED_BYTES < WINDOW_BYTES ||
           (driver->heap_calls && is_on_heap(address));
}

static void add_set(struct driver *driver, GString *code, const char *place, const uint8_t *bytes,
                    uint64_t count)
{
    for (uint64_t word, i = 0; i + sizeof word <= count; i += sizeof word) {
        memcpy(&word, bytes + i, sizeof word);
        driver->has_given_up |=
            runtime_memory(driver->shadow->process, word, 0) && !keeps_address(driver, word);
    }
    g_string_append_printf(code, "    set(%s, \"%s\");\n", place, hex(driver, bytes, count));
}

static void set_parts(struct driver *driver, GString *code, const struct stub *stub, uint32_t first,
                      uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        const struct stub_part *part = &stub->parts.items[i];
        add_set(driver, code, TEXT("VALUE(%u)", part->offset_bytes),
                runtime_mailbox(driver->shadow->process)->values + part->offset_bytes,
                (uint64_t)part->lane_bytes * part->lanes * (part->is_scalable ? driver->vscale : 1));
    }
}

static const char *place_of(struct driver *driver, const struct symbol *symbol, uint64_t start,
                            uint64_t offset)
{
    if (symbol)
        return TEXT("%s + %" PRIu64, c_name(driver, symbol), offset);
    driver->has_given_up |= !keeps_address(driver, start);
    return TEXT("AT(%#" PRIx64 ") + %" PRId64, start, (int64_t)offset);
}

/* The buffer's offset of an argument that is a scalar. */
static uint32_t offset_of_argument(const struct driver *driver, const struct stub *stub,
                                   const struct signature *site, uint32_t index)
{
    uint8_t *buffer = runtime_mailbox(driver->shadow->process)->values;
    struct stub_cursor cursor = {stub->parts.items, buffer, driver->vscale, 0};
    uint32_t size_bytes;
    for (uint32_t i = 0; i < index; i++)
        for (uint32_t leaf = 0; leaf < site->arguments[i].shape->leaf_count; leaf++)
            stub_next_scalar(&cursor, &size_bytes);
    return (uint32_t)(stub_next_scalar(&cursor, &size_bytes) - buffer);
}

/* By the nearest argument below it. */
static const char *place_on_stack(struct driver *driver, const struct stub *stub, const struct call *call,
                                  uint64_t address)
{
    const char *place = "";
    uint64_t nearest = 4 * ROW_BYTES;
    for (uint32_t i = 0; call && i < call->site->signature.count; i++)
        if (call->arguments[i]->tag && address - call->arguments[i]->bits < nearest) {
            nearest = address - call->arguments[i]->bits;
            place = TEXT("POINTER(%u) + %" PRIu64,
                         offset_of_argument(driver, stub, &call->site->signature, i), nearest);
        }
    driver->has_given_up |= !*place;
    return place;
}

/* What shadow_push is about to change. `call` is NULL, or the outside call that has done it. */
static void set_memory(struct driver *driver, GString *code, const struct stub *stub, const struct call *call)
{
    const struct shadow *shadow = driver->shadow;
    VEC_FOR_EACH(each, &shadow->m->objects) {
        const struct object *object = *each;
        if (object->symbol && is_on_heap(object->address)) /* the code has its own copy */
            continue;
        const uint8_t *now = object->size_bytes && !object->is_released
                                 ? runtime_memory(shadow->process, object->address, object->size_bytes)
                                 : NULL;
        bool is_stack = object == shadow->stack,
             is_new = !driver->calls->len && keeps_address(driver, object->address);
        /* Nothing clears the memory of outside functions between runs. */
        is_new |= object->address >= window_address(WINDOW_WORLD) && keeps_address(driver, object->address);
        for (uint64_t at = is_stack ? shadow->stack_pointer - object->address : 0, count;
             now && at < object->size_bytes; at += count) {
            count = MIN(ROW_BYTES, object->size_bytes - at);
            if (!is_new && now[at] == object->bytes[at]) {
                count = 1;
                continue;
            }
            while (is_stack && now[at + count - 1] == object->bytes[at + count - 1])
                count--;
            add_set(driver, code,
                    is_stack ? place_on_stack(driver, stub, call, object->address + at)
                             : place_of(driver, object->symbol, object->address, at),
                    object->bytes + at, count);
        }
    }
}

static void begin_event(struct driver *driver, const char *name)
{
    g_string_append_printf(driver->events, "  case %u:\n    expect_event(event, \"%s\");\n",
                           driver->event_count++, name);
}

void driver_note_call(struct driver *driver, const struct function *function, const struct stub *stub)
{
    if (!driver)
        return;
    if (driver->entry) {
        begin_event(driver, "a return");
        g_string_append(driver->events, "    return;\n");
    }
    driver->entry = stub;
    const char *name = TEXT("passfuzz_call%u", function->index);
    if (g_hash_table_add(driver->declared, g_strdup(name))) {
        g_string_append_printf(driver->declarations, "void %s(void *callee);\n", name);
        add_stub(driver, stub, name);
    }
    set_memory(driver, driver->calls, stub, NULL);
    set_parts(driver, driver->calls, stub, 0, stub->first_of_result);
    g_string_append_printf(driver->calls,
                           "    clobbered = runtime_enter(%s, %s, stack + sizeof stack, around);\n    "
                           "passfuzz_outside(\"a return\");\n",
                           name, c_name(driver, function->symbol));
}

void driver_note_answer(struct driver *driver, const struct stub *stub, const struct call *call)
{
    if (!driver)
        return;
    if (call->callee && call->callee->libc) {
        driver->has_given_up |= !manages_heap(call->callee->symbol->name);
        driver->heap_calls++;
    }
    begin_event(driver, plain_name(driver, call->callee ? call->callee->symbol->name : NULL));
    set_memory(driver, driver->events, stub, call);
    set_parts(driver, driver->events, stub, stub->first_of_result, stub->parts.count);
    g_string_append(driver->events, "    runtime_scramble();\n    return;\n");
}

/* A variable has other neighbours in a linked program, so the linker is told to leave room around it. */
void driver_note_stray_write(struct driver *driver, const struct guarded *guarded, uint64_t address)
{
    if (!driver)
        return;
    if (guarded->object) {
        driver->stray_place = place_of(driver, NULL, guarded->start, address - guarded->start);
    } else {
        const struct symbol *symbol = executable_variable_at(driver->shadow->executable, guarded->start);
        const char *section =
            symbol && !symbol->is_defined ? TEXT(".data.%s", symbol->name) : guarded->variable->section;
        plain_name(driver, section && *section == '.' ? section + 1 : section);
        driver->guarded_section = section;
        g_string_append(driver->declarations, "extern unsigned char passfuzz_end[];\n");
        driver->stray_place = TEXT("passfuzz_end + %" PRId64, (int64_t)(address - guarded->end));
    }
    g_string_prepend(driver->calls, TEXT("    set(%s, \"%02x\");\n", driver->stray_place, GUARD_FILLER));
    g_string_append_printf(driver->last_checks,
                           "    expect(\"the memory beside an object\", %s, \"%02x\", \"ff\");\n",
                           driver->stray_place, GUARD_FILLER);
}

void driver_note_changed_register(struct driver *driver, const struct changed_register *changed)
{
    if (driver)
        g_string_append_printf(driver->last_checks,
                               "    if (memcmp(around[0] + %u, around[1] + %u, %u)) {\n"
                               "        puts(\"wrong: a callee-saved register has changed: %s\");\n"
                               "        exit(1);\n    }\n",
                               changed->offset_bytes, changed->offset_bytes, changed->size_bytes,
                               changed->name);
}

void driver_note_clobber(struct driver *driver, unsigned registers)
{
    if (driver)
        g_string_append_printf(
            driver->last_checks,
            "    if (clobbered & %u) {\n        puts(\"wrong: a callee-saved register has changed\");\n"
            "        exit(1);\n    }\n",
            registers);
}

static void add_expectation(struct driver *driver, const char *what, const char *place, const uint8_t *bytes,
                            const uint8_t *mask, uint64_t count)
{
    g_string_append_printf(driver->last_checks, "    expect(\"%s\", %s, \"%s\", \"%s\");\n", what, place,
                           hex(driver, bytes, count), hex(driver, mask, count));
}

static void expect_value(struct driver *driver, const char *what, struct stub_cursor *cursor,
                         const struct shape *shape, const struct slot *value)
{
    for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count; leaf++) {
        uint32_t size_bytes, offset = (uint32_t)(stub_next_scalar(cursor, &size_bytes) - cursor->buffer);
        const struct slot *scalar = value + leaf->slot;
        for (uint32_t i = 0; i < slots_for(leaf->width) && !(scalar->tag & TAG_POISON) &&
                             (!has_handle(scalar) || keeps_address(driver, scalar->bits));
             i++) {
            uint64_t mask = low_bits(leaf->width - 64 * i) & ~slot_mask(&scalar[i]);
            add_expectation(driver,
                            shape->leaf_count > 1
                                ? TEXT("scalar %u of %s", (unsigned)(leaf - shape->leaves), what)
                                : what,
                            TEXT("VALUE(%u)", offset + 8 * i), (const uint8_t *)&scalar[i].bits,
                            (const uint8_t *)&mask, MIN(size_bytes - 8 * i, 8));
        }
    }
}

/* The rows that the run has left wrong, or of an object on the stack all of them. */
static void expect_look(struct driver *driver, const struct event *event, const struct look *look,
                        const struct stub *stub)
{
    const struct snapshot *snapshot = look->snapshot;
    const struct handle *handle = &driver->shadow->m->setup.source_trace->handles.items[snapshot->handle];
    const uint8_t *now = handle->is_fixed
                             ? runtime_memory(driver->shadow->process, handle->address, snapshot->size_bytes)
                             : NULL;
    for (uint64_t at = 0; at < snapshot->size_bytes && (now || look->argument >= 0); at += ROW_BYTES) {
        uint64_t count = MIN(ROW_BYTES, snapshot->size_bytes - at);
        uint8_t mask[ROW_BYTES], wrong = !now;
        for (uint64_t i = 0; i < count; i++) {
            uint32_t tag = snapshot->tags[at + i];
            mask[i] = tag & TAG_POISON ? 0 : (uint8_t)~(tag & TAG_UNCERTAIN ? snapshot->masks[at + i] : 0);
            wrong |= now ? (now[at + i] ^ snapshot->bytes[at + i]) & mask[i] : 0;
        }
        if (wrong)
            add_expectation(
                driver, TEXT("the memory at offset %" PRIu64, at),
                now ? place_of(driver, handle->symbol, handle->address, at)
                    : TEXT("POINTER(%u) + %" PRId64,
                           offset_of_argument(driver, stub, event->site, (uint32_t)look->argument),
                           (int64_t)(handle->address + at - event->values[look->argument]->bits)),
                snapshot->bytes + at, mask, count);
    }
}

/* Returns the stub of the function that `event` calls, if there is an event and it calls one. */
static const struct stub *define_imports(struct driver *driver, const struct event *event)
{
    const struct executable *executable = driver->shadow->executable;
    const struct stub *called = NULL;
    VEC_FOR_EACH(linked, &executable->outside_stubs) {
        const char *name = executable->imports.items[linked->import].name;
        driver->has_given_up |= linked->has_siblings || !linked->address;
        if (!linked->address || (name && program_find_symbol(executable->program, name)->function->libc &&
                                 !(driver->heap_calls && manages_heap(name))))
            continue;
        if (!is_plain(name) || linked->has_siblings) { /* it is only there to be read */
            driver->has_given_up |= name != NULL;
            add_stub(driver, &linked->stub,
                     TEXT("passfuzz_outside%td", linked - executable->outside_stubs.items));
            continue;
        }
        add_stub(driver, &linked->stub, name);
        g_hash_table_add(driver->declared, g_strdup(name));
        called =
            event && event->kind == EVENT_CALL && !g_strcmp0(event->callee, name) ? &linked->stub : called;
    }
    VEC_FOR_EACH(symbol, &driver->shadow->m->program->symbols)
        if (!(*symbol)->is_defined && (*symbol)->kind != SYMBOL_LABEL &&
            !((*symbol)->function && (*symbol)->function->libc) &&
            !g_hash_table_contains(driver->declared, (*symbol)->name))
            c_name(driver, *symbol);
    return called;
}

static void expect_last_event(struct driver *driver, const struct event *event, const struct stub *called)
{
    const struct stub *stub = event->kind == EVENT_RETURN ? driver->entry : called;
    if (driver->stray_place) {
        g_string_append_printf(driver->events, "  case %u:\n", driver->event_count);
        return;
    }
    /* The source has its heap blocks elsewhere, so its values do not fit. */
    driver->has_given_up |= !stub || driver->heap_calls;
    if (driver->has_given_up)
        return;
    begin_event(driver, called ? event->callee : "a return");
    struct stub_cursor cursor = {stub->parts.count ? stub->parts.items + (called ? 0 : stub->first_of_result)
                                                   : NULL,
                                 runtime_mailbox(driver->shadow->process)->values, driver->vscale, 0};
    for (uint32_t i = 0; i < (called ? event->site->count : 1); i++)
        expect_value(driver, called ? TEXT("argument %u", i + 1) : "the result", &cursor,
                     called ? event->site->arguments[i].shape : event->shape, event->values[i]);
    VEC_FOR_EACH(look, &event->looks)
        expect_look(driver, event, look, stub);
}

/* Its symbols lie elsewhere in a linked program. */
static bool computes_with_addresses(const struct program *program)
{
    VEC_FOR_EACH(function, &program->functions)
        for (uint32_t i = 0; (*function)->references.count && i < (*function)->op_count; i++)
            if ((*function)->ops[i].action == DO_POINTER_TO_INT)
                return true;
    return false;
}

void driver_finish(struct driver *driver, struct stand_alone *result)
{
    const struct machine *m = driver->shadow->m;
    const struct trace *trace = m->setup.source_trace;
    const struct event *event = trace_next_event(m);
    const struct stub *called = define_imports(driver, event);
    result->stubs = driver->stubs->len ? g_strdup(driver->stubs->str) : NULL;
    if (driver->event_count - driver->heap_calls != m->checker->events || !event || trace->output.count ||
        computes_with_addresses(m->program) || m->program->constructors.count)
        return;
    expect_last_event(driver, event, called);
    if (driver->has_given_up ||
        driver->calls->len + driver->events->len + driver->last_checks->len > MAX_DRIVER_BYTES)
        return;
    VEC_FOR_EACH(import, &driver->shadow->executable->imports)
        if (import->name && strstr(narrow_floats_source, TEXT("float %s(", import->name)) &&
            g_hash_table_add(driver->declared, g_strdup("narrow floats")))
            g_string_append_printf(driver->declarations, "\n%s", narrow_floats_source);
    result->guarded_section = g_strdup(driver->guarded_section);
    result->driver = g_strdup_printf(
        "%s%s\n/* Called for each call of an outside function, and for each return. */\n"
        "void passfuzz_outside(const char *event)\n{\n  static int count;\n  switch (count++) {\n%s%s  }\n"
        "  puts(\"right\");\n  exit(0);\n}\n\nint main(void)\n{\n"
        "    const long regions[] = {%#" PRIx64 ", %#" PRIx64 ", %#" PRIx64
        "}; /* of the input, outside functions and the heap */\n"
        "    for (int i = 0; i < 3; i++)\n"
        "        memset(mmap(AT(regions[i]) - 65536, 1 << 22, PROT_READ | PROT_WRITE,\n"
        "                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0), %#x, 1 << 22);\n"
        "    memset(stack, %#x, sizeof stack);\n%s}\n",
        prelude, driver->declarations->str, driver->events->str, driver->last_checks->str,
        window_address(WINDOW_INPUT), window_address(WINDOW_WORLD), window_address(WINDOW_HEAP), GUARD_FILLER,
        GUARD_FILLER, driver->calls->str);
}
