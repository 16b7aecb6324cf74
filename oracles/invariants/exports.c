#include "oracles/invariants/exports.h"

#include "ir/fingerprint.h"

/* A module that uses a linkonce or available_externally symbol has its own copy, or finds it elsewhere. */
static bool is_relied_on(LLVMValueRef global)
{
    LLVMLinkage linkage = LLVMGetLinkage(global);
    return !LLVMIsDeclaration(global) && !global_has_local_linkage(global) &&
           linkage != LLVMLinkOnceAnyLinkage && linkage != LLVMLinkOnceODRLinkage &&
           linkage != LLVMAvailableExternallyLinkage;
}

static unsigned convention_of(LLVMValueRef global)
{
    return LLVMIsAFunction(global) ? LLVMGetFunctionCallConv(global) : 0;
}

static unsigned alignment_of(LLVMValueRef global)
{
    return LLVMIsAGlobalVariable(global) ? LLVMGetAlignment(global) : 0;
}

static void note(struct arena *arena, export_vec *exports, LLVMValueRef global)
{
    size_t length;
    const char *name = LLVMGetValueName2(global, &length);
    if (length && is_relied_on(global) && !g_str_has_prefix(name, "llvm."))
        VEC_PUSH(arena, exports,
                 (struct export){arena_strndup(arena, name, length), LLVMGetValueKind(global),
                                 LLVMGlobalGetValueType(global), convention_of(global),
                                 alignment_of(global)});
}

export_vec exports_list(struct arena *arena, LLVMModuleRef module)
{
    export_vec exports = {0};
    FOR_EACH_FUNCTION(function, module)
        note(arena, &exports, function);
    FOR_EACH_GLOBAL(global, module)
        note(arena, &exports, global);
    FOR_EACH_ALIAS(alias, module)
        note(arena, &exports, alias);
    return exports;
}

static LLVMValueRef find_symbol(LLVMModuleRef module, const char *name)
{
    LLVMValueRef found = LLVMGetNamedFunction(module, name);
    found = found ? found : LLVMGetNamedGlobal(module, name);
    found = found ? found : LLVMGetNamedGlobalAlias(module, name, strlen(name));
    return found ? found : LLVMGetNamedGlobalIFunc(module, name, strlen(name));
}

struct rule export_breach(struct arena *arena, const struct export *export, LLVMModuleRef output)
{
    LLVMValueRef now = find_symbol(output, export->name);
    if (!now || (!is_relied_on(now) && !global_has_local_linkage(now)))
        return RULE_EXPORT_GONE;
    if (global_has_local_linkage(now))
        return RULE_EXPORT_HIDDEN;
    /* An alias may stand in for its target or give way to it, and its own type means nothing. */
    if (export->kind == LLVMGlobalAliasValueKind || LLVMIsAGlobalAlias(now))
        return (struct rule){0};
    /* Without a stated alignment, the target decides. */
    if (alignment_of(now) && alignment_of(now) < export->alignment)
        return RULE_EXPORT_ALIGNMENT;
    LLVMTypeRef type = LLVMGlobalGetValueType(now);
    bool same =
        type == export->type || type_fingerprint(arena, type) == type_fingerprint(arena, export->type);
    return !same                                      ? RULE_EXPORT_RETYPED
           : convention_of(now) != export->convention ? RULE_EXPORT_CONVENTION
                                                      : (struct rule){0};
}

struct rule exports_find_broken(struct arena *arena, const export_vec *exports, LLVMModuleRef output,
                                const char **name)
{
    VEC_FOR_EACH(export, exports) {
        struct rule broken = export_breach(arena, export, output);
        if (broken.key) {
            *name = export->name;
            return broken;
        }
    }
    return (struct rule){0};
}
