/*
 * Each global gets its module's number as a prefix. Passes know intrinsics and library functions by name, so
 * declarations keep theirs and are shared, unless an earlier module declared that name differently. Splitting
 * moves each global back, together with whatever the passes have added for it.
 */
#include "subjects/external_opt/batch.h"

#include "base/map.h"
#include "ir/attributes.h"
#include "ir/edit.h"
#include "ir/module.h"

#include <llvm-c/Comdat.h>

struct member {
    const char *name, *joined_name;
};

struct part {
    const char *identifier, *source_name;
    VEC(struct member) members;
};

struct batch {
    struct arena arena;
    struct part *parts;
    unsigned count;
};

static value_vec list_globals(struct arena *arena, LLVMModuleRef module)
{
    value_vec globals = {0};
    FOR_EACH_GLOBAL(variable, module)
        VEC_PUSH(arena, &globals, variable);
    FOR_EACH_FUNCTION(function, module)
        VEC_PUSH(arena, &globals, function);
    return globals;
}

static bool is_only_called(LLVMValueRef function)
{
    FOR_EACH_USE(use, function)
        if (!inst_is_call(LLVMGetUser(use)) || use_operand_index(use) + 1 != operand_count(LLVMGetUser(use)))
            return false;
    return true;
}

bool batch_accepts(LLVMModuleRef first, LLVMModuleRef module)
{
    size_t assembly_bytes;
    LLVMGetModuleInlineAsm(module, &assembly_bytes);
    if (assembly_bytes || LLVMGetFirstGlobalAlias(module) || LLVMGetFirstGlobalIFunc(module) ||
        LLVMGetFirstNamedMetadata(module) || !g_str_equal(LLVMGetTarget(first), LLVMGetTarget(module)) ||
        !g_str_equal(LLVMGetDataLayoutStr(first), LLVMGetDataLayoutStr(module)))
        return false;
    g_auto(scoped_arena) arena = {0};
    value_vec globals = list_globals(&arena, module);
    VEC_FOR_EACH(global, &globals) {
        const char *name = value_name(*global);
        if (!*name || LLVMGetComdat(*global) ||
            (LLVMIsAGlobalVariable(*global) && g_str_has_prefix(name, "llvm.")))
            return false;
    }
    return true;
}

static bool declare_the_same(LLVMValueRef a, LLVMValueRef b)
{
    return LLVMGlobalGetValueType(a) == LLVMGlobalGetValueType(b) && LLVMTypeOf(a) == LLVMTypeOf(b) &&
           attributes_identity(a) == attributes_identity(b) && LLVMGetLinkage(a) == LLVMGetLinkage(b) &&
           LLVMGetFunctionCallConv(a) == LLVMGetFunctionCallConv(b);
}

/* Returns the name that `global` has in `joined`. */
static const char *join_global(struct arena *arena, LLVMModuleRef joined, LLVMValueRef global,
                               unsigned number)
{
    const char *name = arena_printf(arena, "%s", value_name(global));
    bool shareable = LLVMIsAFunction(global) && LLVMIsDeclaration(global) && is_only_called(global);
    LLVMValueRef shared = shareable ? LLVMGetNamedFunction(joined, name) : NULL;
    if (shared && declare_the_same(shared, global)) {
        LLVMReplaceAllUsesWith(global, shared);
        return name;
    }
    if (!shareable || shared) {
        name = arena_printf(arena, "%u.%s", number, name);
        LLVMSetValueName2(global, name, strlen(name));
    }
    global_move_to(global, joined);
    return name;
}

static LLVMModuleRef module_like(LLVMModuleRef model, const char *identifier)
{
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext(identifier, LLVMGetModuleContext(model));
    LLVMSetTarget(module, LLVMGetTarget(model));
    LLVMSetDataLayout(module, LLVMGetDataLayoutStr(model));
    return module;
}

LLVMModuleRef batch_join(const LLVMModuleRef *modules, unsigned count, struct batch **batch)
{
    *batch = g_new0(struct batch, 1);
    struct arena *arena = &(*batch)->arena;
    (*batch)->parts = ARENA_NEW(arena, struct part, count);
    (*batch)->count = count;
    LLVMModuleRef joined = module_like(modules[0], "batch");
    for (unsigned i = 0; i < count; i++) {
        struct part *part = &(*batch)->parts[i];
        part->identifier = arena_printf(arena, "%s", LLVMGetModuleIdentifier(modules[i], &(size_t){0}));
        part->source_name = arena_printf(arena, "%s", LLVMGetSourceFileName(modules[i], &(size_t){0}));
        value_vec globals = list_globals(arena, modules[i]);
        VEC_FOR_EACH(global, &globals) {
            const char *name = arena_printf(arena, "%s", value_name(*global));
            const char *joined_name = join_global(arena, joined, *global, i);
            VEC_PUSH(arena, &part->members, (struct member){name, joined_name});
        }
        LLVMDisposeModule(modules[i]);
    }
    return joined;
}

/* The declaration in `module` that stands for one that several parts share. */
static LLVMValueRef own_declaration(LLVMModuleRef module, LLVMValueRef shared)
{
    LLVMValueRef own = LLVMGetNamedFunction(module, value_name(shared));
    if (own)
        return own;
    own = LLVMAddFunction(module, value_name(shared), LLVMGlobalGetValueType(shared));
    LLVMSetLinkage(own, LLVMGetLinkage(shared));
    function_copy_properties(own, shared);
    return own;
}

/* Brings along what the passes have added: declarations, and constants such as strings and tables. */
static void adopt_operands(LLVMModuleRef module, LLVMModuleRef joined, LLVMValueRef user)
{
    for (unsigned i = 0; i < operand_count(user); i++) {
        LLVMValueRef value = operand(user, i);
        if (LLVMIsAConstantExpr(value))
            adopt_operands(module, joined, value);
        else if (!LLVMIsAGlobalValue(value) || LLVMGetGlobalParent(value) != joined)
            continue;
        else if (LLVMIsAGlobalVariable(value))
            global_move_to(value, module);
        else if (LLVMIsAFunction(value) && LLVMIsDeclaration(value) && LLVMIsAInstruction(user))
            LLVMSetOperand(user, i, own_declaration(module, value));
    }
}

static char *split_part(const struct part *part, LLVMModuleRef joined)
{
    /* The context owns the module, since another module of the batch may still refer to it. */
    LLVMModuleRef module = module_like(joined, part->identifier);
    LLVMSetSourceFileName(module, part->source_name, strlen(part->source_name));
    VEC_FOR_EACH(member, &part->members) {
        LLVMValueRef global = LLVMGetNamedFunction(joined, member->joined_name);
        global = global ? global : LLVMGetNamedGlobal(joined, member->joined_name);
        if (global && g_str_equal(member->name, member->joined_name)) {
            own_declaration(module, global);
        } else if (global) {
            global_move_to(global, module);
            LLVMSetValueName2(global, member->name, strlen(member->name));
        }
    }
    FOR_EACH_FUNCTION(function, module)
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            adopt_operands(module, joined, inst);
    g_autofree char *problem = module_verify(module);
    return problem ? NULL : module_to_text(module);
}

void batch_split(const struct batch *batch, LLVMModuleRef joined, char **texts)
{
    for (unsigned i = 0; i < batch->count; i++)
        texts[i] = split_part(&batch->parts[i], joined);
}

void batch_free(struct batch *batch)
{
    arena_free(&batch->arena);
    g_free(batch);
}
