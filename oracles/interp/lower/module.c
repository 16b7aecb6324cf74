/* Lowers a module: first its symbols and signatures, then the code, which may refer to any of them. */
#include "oracles/interp/libc/libc.h"
#include "oracles/interp/lower/lower.h"
#include "oracles/interp/vscale.h"

enum { MAX_GLOBAL_BYTES = 1 << 28, UNSIZED_GLOBAL_BYTES = 256, FUNCTION_ALIGNMENT = 16 };

static struct symbol *declare(struct lowering *l, LLVMValueRef global, enum symbol_kind kind)
{
    struct symbol *symbol = new_symbol(l, global, kind, value_name(global));
    symbol->is_defined = !LLVMIsDeclaration(global);
    symbol->is_visible = !global_has_local_linkage(global) && *symbol->name;
    symbol->is_interposable = symbol->is_defined && global_is_interposable(global);
    symbol->absolute = lower_absolute_range(l, global, &symbol->hash);
    symbol->may_be_absent = LLVMGetLinkage(global) == LLVMExternalWeakLinkage && !symbol->absolute;
    symbol->is_unnamed_addr = LLVMGetUnnamedAddress(global) != LLVMNoUnnamedAddr;
    symbol->alignment = MAX(LLVMGetAlignment(global), 1);
    shape_of(l, global);
    return symbol;
}

static bool holds_pointers(LLVMTypeRef type, unsigned depth)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    unsigned members =
        kind == LLVMStructTypeKind ? LLVMCountStructElementTypes(type) : kind == LLVMArrayTypeKind;
    for (unsigned i = 0; depth && i < MIN(members, 8); i++)
        if (holds_pointers(member_type(type, i), depth - 1))
            return true;
    return kind == LLVMPointerTypeKind;
}

/* A list such as llvm.used or llvm.global_ctors, which is not in the program's memory. */
static bool describes_module(LLVMValueRef global)
{
    return LLVMGetLinkage(global) == LLVMAppendingLinkage && g_str_has_prefix(value_name(global), "llvm.");
}

static void declare_variable(struct lowering *l, LLVMValueRef global)
{
    struct symbol *symbol = declare(l, global, SYMBOL_VARIABLE);
    LLVMTypeRef type = LLVMGlobalGetValueType(global);
    bool is_sized = LLVMTypeIsSized(type) && !type_is_scalable(type);
    symbol->is_constant = LLVMIsGlobalConstant(global);
    symbol->is_set_outside = !symbol->is_defined || LLVMIsExternallyInitialized(global);
    symbol->holds_pointers = holds_pointers(type, 3);
    symbol->size_bytes = is_sized ? LLVMABISizeOfType(l->layout, type) : 0;
    if (!symbol->size_bytes && !symbol->is_defined)
        symbol->size_bytes = UNSIZED_GLOBAL_BYTES;
    if (is_sized && !LLVMGetAlignment(global))
        symbol->alignment = symbol->is_defined ? LLVMPreferredAlignmentOfGlobal(l->layout, global)
                                               : LLVMABIAlignmentOfType(l->layout, type);
    if (symbol->size_bytes > MAX_GLOBAL_BYTES) {
        symbol->unmodelled = UNMODELLED_LARGE_VARIABLE;
        symbol->size_bytes = 0;
    }

    symbol->is_visible &= !describes_module(global);
}

/* LLVM folds the low bits of a function's address to zero, whatever its stated alignment. */
static uint64_t least_function_alignment(LLVMModuleRef module)
{
    const char *stated = strstr(LLVMGetDataLayoutStr(module), "Fi");
    stated = stated ? stated : strstr(LLVMGetDataLayoutStr(module), "Fn");
    return MAX(stated ? g_ascii_strtoull(stated + 2, NULL, 10) / 8 : 0, FUNCTION_ALIGNMENT);
}

/* Where the name is taken, errno has none, and the outside does not see it. */
static void declare_errno(struct lowering *l, struct function *locator)
{
    if (!l->program->errno_symbol) {
        bool is_taken = LLVMGetNamedGlobal(l->module, "errno") || LLVMGetNamedFunction(l->module, "errno");
        struct symbol *symbol = new_symbol(l, locator, SYMBOL_VARIABLE, is_taken ? "" : "errno");
        symbol->size_bytes = symbol->alignment = 4;
        symbol->is_set_outside = true;
        symbol->is_visible = !is_taken;
        l->program->errno_symbol = symbol;
    }
    VEC_PUSH(l->arena, &locator->references, l->program->errno_symbol);
}

/* The models of hosted runs know the layouts and the numbers of 64-bit Linux. */
static bool can_be_hosted(const struct lowering *l)
{
    const char *triple = LLVMGetTarget(l->module);
    return l->program->pointer_width == 64 && !l->program->is_big_endian &&
           (!*triple || strstr(triple, "linux"));
}

/* openmp-opt knows what these do. */
static bool is_of_openmp(const char *name)
{
    return g_str_has_prefix(name, "__kmpc_") || g_str_has_prefix(name, "omp_");
}

static void declare_function(struct lowering *l, LLVMValueRef value)
{
    struct symbol *symbol = declare(l, value, SYMBOL_FUNCTION);
    struct function *function = symbol->function = l->function = ARENA_NEW(l->arena, struct function, 1);
    symbol->is_constant = true;
    symbol->alignment = MAX(symbol->alignment, l->function_alignment);
    /* The attribute asks for this very body. */
    symbol->is_interposable &= !attr_get(value, ATTRS_OF_FUNCTION, "alwaysinline");
    function->symbol = symbol;
    function->aligning_parameter = -1;
    function->index = l->program->functions.count;
    VEC_PUSH(l->arena, &l->program->functions, function);
    l->unmodelled = UNMODELLED_NOTHING;
    lower_signature(l, value, &function->signature);
    lower_function_attributes(l, value, function);
    symbol->unmodelled = l->unmodelled;
    function->called_effects = function->signature.effects;
    if (LLVMGetIntrinsicID(value)) {
        symbol->is_visible = false;
        function->unkept_promise = UNMODELLED_OPAQUE_INTRINSIC;
    }
    function->is_library_name = symbol->is_visible && (function_is_library(value) ||
                                                       (!symbol->is_defined && is_of_openmp(symbol->name)));
    if (!symbol->is_defined && !symbol->unmodelled)
        function->libc = libc_find(symbol->name, &function->signature);
    if (!symbol->is_defined && !symbol->unmodelled && !function->libc && can_be_hosted(l))
        function->hosted = libc_find_hosted(symbol->name, &function->signature);
    if (locates_errno(function->libc))
        declare_errno(l, function);
}

static struct function *function_behind(struct lowering *l, LLVMValueRef value)
{
    for (unsigned hops = 0; LLVMIsAGlobalAlias(value) && hops < MAX_TYPE_DEPTH; hops++)
        value = LLVMAliasGetAliasee(value);
    const struct symbol *symbol = LLVMIsAFunction(value) ? map_get(&l->symbols, value) : NULL;
    return symbol ? symbol->function : NULL;
}

static void add_entry(struct lowering *l, LLVMValueRef global)
{
    const struct function *function = function_behind(l, global);
    const char *name = value_name(global);
    if (function && function->ops && !global_has_local_linkage(global) && *name)
        VEC_PUSH(l->arena, &l->program->entries,
                 (struct entry){.name = arena_strndup(l->arena, name, strlen(name)), .function = function});
}

static int compare_structors(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    uint64_t left = ((const struct structor *)a)->priority, right = ((const struct structor *)b)->priority;
    return (left > right) - (left < right);
}

/* The functions of llvm.global_ctors or llvm.global_dtors, by ascending priority. */
static structor_vec read_structors(struct lowering *l, const char *name)
{
    LLVMValueRef global = LLVMGetNamedGlobal(l->module, name),
                 list = global ? LLVMGetInitializer(global) : NULL;
    structor_vec found = {0};
    for (unsigned i = 0; LLVMIsAConstantArray(list) && i < operand_count(list); i++) {
        LLVMValueRef priority = LLVMGetAggregateElement(operand(list, i), 0);
        const struct function *function = function_behind(l, LLVMGetAggregateElement(operand(list, i), 1));
        if (function && LLVMIsAConstantInt(priority))
            VEC_PUSH(l->arena, &found,
                     (struct structor){.priority = LLVMConstIntGetZExtValue(priority), .function = function});
    }
    if (found.count)
        g_qsort_with_data(found.items, (int)found.count, sizeof *found.items, compare_structors, NULL);
    return found;
}

static void lower_structors(struct lowering *l)
{
    l->program->constructors = read_structors(l, "llvm.global_ctors");
    for (structor_vec list = read_structors(l, "llvm.global_dtors"); list.count; list.count--)
        VEC_PUSH(l->arena, &l->program->destructors, VEC_LAST(&list));
}

static enum va_list_layout va_list_layout_of(const char *triple)
{
    if (strstr(triple, "windows") || strstr(triple, "mingw") || strstr(triple, "x32"))
        return VA_LIST_POINTER;
    if (g_str_has_prefix(triple, "x86_64"))
        return VA_LIST_X86_64;
    return g_str_has_prefix(triple, "aarch64") && !strstr(triple, "apple") ? VA_LIST_AARCH64
                                                                           : VA_LIST_POINTER;
}

static bool has_plain_nans(const char *triple)
{
    static const char *const prefixes[] = {"x86_64", "i386", "i686", "aarch64", "arm", "thumb", "riscv"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(triple, prefixes[i]))
            return true;
    return false;
}

static void choose_vscale(struct lowering *l, uint32_t given)
{
    struct program *program = l->program;
    program->allowed_vscales = ALL_VSCALES;
    FOR_EACH_FUNCTION(function, l->module) {
        if (LLVMIsDeclaration(function))
            continue;
        uint32_t allowed = function_vscales(function);
        program->allowed_vscales &= allowed;
        program->least_vscales |= least_vscale(allowed);
    }
    l->vscale = given ? given : MAX(least_vscale(program->allowed_vscales), 1);
    l->checks_vscale = given && !(given & program->allowed_vscales);
}

const struct program *program_lower_with(struct arena *arena, LLVMModuleRef module,
                                         struct lower_options options)
{
    struct program *program = ARENA_NEW(arena, struct program, 1);
    g_auto(scoped_arena) scratch = {0};
    struct lowering l = {.arena = arena,
                         .scratch = &scratch,
                         .program = program,
                         .module = module,
                         .llvm_version = options.llvm_version,
                         .context = LLVMGetModuleContext(module),
                         .layout = LLVMGetModuleDataLayout(module),
                         .function_alignment = least_function_alignment(module),
                         .symbols = {.arena = &scratch},
                         .accesses = {.arena = &scratch}};
    *program = (struct program){.is_big_endian = LLVMByteOrder(l.layout) == LLVMBigEndian,
                                .va_list_layout = va_list_layout_of(LLVMGetTarget(module)),
                                .has_plain_nans = has_plain_nans(LLVMGetTarget(module)),
                                .pointer_width = LLVMPointerSize(l.layout) * 8,
                                .address_width = MIN(pointer_index_width(l.layout, 0), 64),
                                .indirect_effects = MEMORY_ANY_EFFECT,
                                .tracks_blocks = options.tracks_blocks,
                                .shapes = {.arena = arena}};
    choose_vscale(&l, options.vscale);
    FOR_EACH_GLOBAL(global, module)
        declare_variable(&l, global);
    FOR_EACH_FUNCTION(function, module)
        if (!LLVMGetIntrinsicID(function) || intrinsic_runs_as_unknown(function))
            declare_function(&l, function);
    FOR_EACH_GLOBAL(global, module) {
        struct symbol *symbol = map_get(&l.symbols, global);
        if (symbol->is_defined && !symbol->unmodelled &&
            (!describes_module(global) || LLVMGetFirstUse(global)))
            lower_initializer(&l, global, symbol);
    }
    FOR_EACH_FUNCTION(function, module) {
        if (LLVMIsDeclaration(function))
            continue;
        lower_function(&l, function, function_behind(&l, function));
        add_entry(&l, function);
    }
    FOR_EACH_ALIAS(alias, module)
        add_entry(&l, alias);
    lower_structors(&l);
    if (options.tracks_blocks)
        lower_unobserved_parts(&l);
    return program;
}

const struct program *program_lower(struct arena *arena, LLVMModuleRef module)
{
    return program_lower_with(arena, module, (struct lower_options){0});
}

const struct symbol *program_find_symbol(const struct program *program, const char *name)
{
    VEC_FOR_EACH(symbol, &program->symbols)
        if (*name && g_str_equal((*symbol)->name, name))
            return *symbol;
    return NULL;
}
