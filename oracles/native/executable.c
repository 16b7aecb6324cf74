#include "oracles/native/executable.h"

#include "oracles/interp/symbol_map.h"

enum { FIRST_VERSION_WITH_USUAL_NARROW_FLOATS = 19 };

static bool matches(GRegex **compiled, const char *pattern, const char *name)
{
    if (!*compiled)
        *compiled = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_match(*compiled, name, 0, NULL);
}

/*
 * The code generator may call these by itself, or they call back or take variable arguments. So they are the
 * target's own. For the rest of the library, such as malloc or exit, the interpreter's model answers.
 */
static bool needs_real_library(const struct function *function)
{
    static GRegex *regex;
    const struct shape *result = function->signature.result.shape;
    return (result->is_scalar && result->leaves->kind > LEAF_POINTER) ||
           matches(&regex, "^(mem|st[rp](?!n?dup)|bcmp$|bzero$|qsort$|bsearch$)|printf$",
                   function->symbol->name);
}

static bool has_no_floats(const char *name)
{
    static GRegex *regex;
    return matches(&regex, "^(mem|str|bcmp|bzero|passfuzz_|__atomic_|__[a-z]+[sdt]i[234]$)", name) &&
           !g_str_has_prefix(name, "__fix");
}

static const void *key_of(const char *name)
{
    return name_key(name + (*name == '\1'));
}

uint64_t executable_address(const struct executable *executable, const char *name)
{
    return *name ? map_get_number(&executable->addresses, key_of(name), 0) : 0;
}

const struct symbol *executable_variable_at(const struct executable *executable, uint64_t address)
{
    VEC_FOR_EACH(symbol, &executable->program->symbols)
        if ((*symbol)->kind == SYMBOL_VARIABLE && executable_address(executable, (*symbol)->name) == address)
            return *symbol;
    return NULL;
}

bool sites_are_alike(const struct signature *one, const struct signature *other)
{
    bool are_alike = one->type_hash == other->type_hash && one->count == other->count;
    for (uint32_t i = 0; are_alike && i < one->count; i++)
        are_alike = one->arguments[i].shape->hash == other->arguments[i].shape->hash;
    return are_alike;
}

static uint32_t add_import(struct executable *executable, const char *name, bool is_from_library)
{
    VEC_PUSH(executable->arena, &executable->imports,
             (struct import){name ? arena_strndup(executable->arena, name, strlen(name)) : NULL, 0,
                             is_from_library});
    return executable->imports.count - 1;
}

static void add_outside_stub(struct executable *executable, uint32_t import, const struct call_site *site,
                             LLVMValueRef call)
{
    const char *key = passing_key(executable->arena, call, inst_function(call));
    bool has_siblings = false;
    VEC_FOR_EACH(other, &executable->outside_stubs) {
        if (other->import != import)
            continue;
        if (!sites_are_alike(&other->site->signature, &site->signature)) {
            has_siblings = other->has_siblings = true;
            continue;
        }
        if (!g_str_equal(other->key, key))
            executable->obstacles.to_blaming = "calls of one function that disagree about the ABI";
        return;
    }
    VEC_PUSH(executable->arena, &executable->outside_stubs,
             (struct linked_stub){outside_stub(executable->arena, call), 0, import, site, key,
                                  .has_siblings = has_siblings});
}

/* Each call gets a stub of its own type. An indirect one may reach any import, or the unnamed one. */
static void plan_calls(struct executable *executable, const struct function *function,
                       const struct map *imports)
{
    for (uint32_t i = 0; i < function->op_count; i++) {
        LLVMValueRef call = function->origins[i];
        if (function->ops[i].action != DO_CALL || !call)
            continue;
        const struct call_site *site = function->ops[i].call;
        LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(call));
        const struct map_entry *direct = callee ? map_find(imports, callee) : NULL;
        if (callee && (!direct || !call_direct_callee(call)))
            continue;
        add_outside_stub(executable, direct ? (uint32_t)direct->number : 0, site, call);
        if (direct)
            continue;
        FOR_EACH_FUNCTION(other, LLVMGetGlobalParent(inst_function(call)))
            if (map_has(imports, other) && LLVMGlobalGetValueType(other) == LLVMGetCalledFunctionType(call))
                add_outside_stub(executable, (uint32_t)map_get_number(imports, other, 0), site, call);
    }
}

static void plan_entry(struct executable *executable, LLVMValueRef function)
{
    struct linked_stub *entry = ARENA_NEW(executable->arena, struct linked_stub, 1);
    entry->stub = entry_stub(executable->arena, function);
    entry->saved = saved_registers_of(executable->image.architecture, function, &entry->stub);
    map_put(&executable->entry_stubs, key_of(value_name(function)), entry);
}

/* The interpreter makes up what these do, as for an unknown function. Machine code does the real thing. */
static void note_opaque_code(struct obstacles *obstacles, const struct function *function)
{
    VEC_FOR_EACH(symbol, &function->references) {
        bool is_assembly = g_str_has_prefix((*symbol)->name, ASSEMBLY_PREFIX);
        if (is_assembly || ((*symbol)->kind == SYMBOL_FUNCTION && g_str_has_prefix((*symbol)->name, "llvm.")))
            obstacles->to_running = is_assembly ? "inline assembly" : unmodelled_reason(UNMODELLED_INTRINSIC);
    }
}

struct executable executable_plan(struct arena *arena, LLVMModuleRef module, const struct program *program,
                                  unsigned version)
{
    struct executable executable = {arena, program, find_obstacles(arena, module, version),
                                    .addresses = {.arena = arena}, .entry_stubs = {.arena = arena}};
    if (program->interpreted_only)
        executable.obstacles.to_running = program->interpreted_only;
    if (executable.obstacles.to_running)
        return executable;
    if (program->errno_symbol)
        executable.obstacles.to_blaming = "errno, which the runtime does not share";
    executable.image = image_new(architecture_of(LLVMGetTarget(module)));
    struct map imports = {.arena = arena}, called = {.arena = arena};
    VEC_FOR_EACH(entry, &program->entries)
        map_add(&called, entry->function);
    VEC_FOR_EACH(constructor, &program->constructors)
        map_add(&called, constructor->function);
    add_import(&executable, NULL, false);
    VEC_FOR_EACH(each, &program->functions) {
        const struct function *function = *each;
        LLVMValueRef value = function->symbol ? LLVMGetNamedFunction(module, function->symbol->name) : NULL;
        if (!value || LLVMGetIntrinsicID(value))
            continue;
        bool is_from_library = function->libc && needs_real_library(function);
        if (map_has(&called, function))
            plan_entry(&executable, value);
        if (!LLVMIsDeclaration(value))
            continue;
        uint32_t import = add_import(&executable, value_name(value), is_from_library);
        if (!is_from_library)
            map_put_number(&imports, value, import);
    }
    VEC_FOR_EACH(function, &program->functions)
        note_opaque_code(&executable.obstacles, *function);
    VEC_FOR_EACH(function, &program->functions)
        plan_calls(&executable, *function, &imports);
    return executable;
}

struct linker {
    struct executable *executable;
    struct subject *subject;
    uint64_t callee, stub; /* of the stub that is being linked */
};

static void define_symbol(void *context, const char *name, uint64_t address)
{
    map_put_number(&((struct linker *)context)->executable->addresses, name_key(name), address);
}

static void define_stub(void *context, const char *name, uint64_t address)
{
    if (g_str_equal(name, "passfuzz_stub"))
        ((struct linker *)context)->stub = address;
}

/* A helper that takes its floats elsewhere than the code puts them must not be called. */
static bool fits_library(const struct linker *linker, const char *name)
{
    const struct image *image = &linker->executable->image;
    bool has_narrow_floats = g_str_has_prefix(name, "__") &&
                             (strstr(name, "bf") || (strstr(name, "hf") && image->architecture->emulator));
    return (image->has_float_abi || has_no_floats(name)) &&
           (!has_narrow_floats ||
            subject_major_version(linker->subject) >= FIRST_VERSION_WITH_USUAL_NARROW_FLOATS);
}

static uint64_t place_import(struct linker *linker, uint32_t index)
{
    struct executable *executable = linker->executable;
    struct import *import = &executable->imports.items[index];
    import->is_from_library = import->is_from_library && fits_library(linker, import->name);
    import->thunk = image_add_thunk(&executable->image, MISSING_IMPORTS + 16 * (uint64_t)index);
    if (import->name)
        define_symbol(linker, import->name + (*import->name == '\1'), import->thunk);
    return import->thunk;
}

/* The first import is met once the object's sections are in place and its ABI is known. */
static void place_declarations(struct linker *linker)
{
    struct executable *executable = linker->executable;
    if (executable->imports.items[0].thunk)
        return;
    for (uint32_t i = 0; i < executable->imports.count; i++)
        place_import(linker, i);
    VEC_FOR_EACH(each, &executable->program->symbols) {
        const struct symbol *symbol = *each;
        if (symbol->kind == SYMBOL_VARIABLE && !symbol->is_defined)
            define_symbol(
                linker, symbol->name + (*symbol->name == '\1'),
                image_add_variable(&executable->image, NULL, MAX(symbol->size_bytes, 1), symbol->alignment));
    }
}

/* What the module does not declare is a helper of the code generator's, such as __divti3 or memcpy. */
static uint64_t import_symbol(void *context, const char *name)
{
    struct linker *linker = context;
    struct executable *executable = linker->executable;
    if (g_str_equal(name, "passfuzz_values"))
        return window_address(WINDOW_MAILBOX) + offsetof(struct mailbox, values);
    if (g_str_equal(name, "passfuzz_callee"))
        return linker->callee;
    place_declarations(linker);
    uint64_t address = map_get_number(&executable->addresses, name_key(name), 0);
    if (address)
        return address;
    if (program_find_symbol(executable->program, name))
        executable->obstacles.to_running = "an available_externally definition";
    return place_import(linker, add_import(executable, name, true));
}

static void link_stub(struct linker *linker, struct linked_stub *linked)
{
    g_autoptr(GBytes) object =
        linked->stub.text ? subject_compile_stub(linker->subject, linked->stub.text) : NULL;
    if (object && image_add_object(&linker->executable->image, object,
                                   &(struct linking){import_symbol, define_stub, linker}, NULL))
        linked->address = linker->stub;
}

void executable_link(struct executable *executable, GBytes *object, struct subject *subject)
{
    struct linker linker = {executable, subject, 0, 0};
    g_autoptr(GError) error = NULL;
    if (executable->obstacles.to_running)
        return;
    if (!image_add_object(&executable->image, object,
                          &(struct linking){import_symbol, define_symbol, &linker}, &error)) {
        executable->obstacles.to_running = arena_printf(executable->arena, "%s", error->message);
        return;
    }
    place_declarations(&linker);
    VEC_FOR_EACH(function, &executable->program->functions) {
        struct linked_stub *entry =
            (*function)->symbol ? map_get(&executable->entry_stubs, key_of((*function)->symbol->name)) : NULL;
        if (entry)
            link_stub(&linker, entry);
    }
    VEC_FOR_EACH(linked, &executable->outside_stubs) {
        linker.callee++;
        link_stub(&linker, linked);
    }
    if (executable->image.is_full)
        executable->obstacles.to_running = "more code or data than there is room for";
}

const struct linked_stub *executable_entry_stub(const struct executable *executable, const char *name)
{
    const struct linked_stub *entry = map_get(&executable->entry_stubs, key_of(name));
    return entry && entry->address ? entry : NULL;
}

void executable_clear(struct executable *executable)
{
    image_clear(&executable->image);
    compared_code_clear(&executable->obstacles.functions);
}
