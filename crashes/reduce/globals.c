/* Edits of the module as a whole, and of which functions and variables it has. */
#include "crashes/reduce/edits.h"
#include "crashes/reduce/surgery.h"
#include "subjects/forcing.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>

void edit_whole_module(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED,
                       LLVMValueRef none G_GNUC_UNUSED)
{
    edit_wanted(editor, 0);
}

void edit_drop_module_extras(struct editor *editor, LLVMModuleRef module, LLVMValueRef none G_GNUC_UNUSED)
{
    if (LLVMGetModuleDebugMetadataVersion(module) && edit_wanted(editor, 0))
        LLVMStripModuleDebugInfo(module);
    if (*LLVMGetModuleInlineAsm(module, &(size_t){0}) && edit_wanted(editor, 1))
        LLVMSetModuleInlineAsm2(module, "", 0);
    if (*LLVMGetSourceFileName(module, &(size_t){0}) && edit_wanted(editor, 2))
        LLVMSetSourceFileName(module, "", 0);
    for (LLVMNamedMDNodeRef node = LLVMGetFirstNamedMetadata(module), next; node; node = next) {
        next = LLVMGetNextNamedMetadata(node);
        if (edit_wanted(editor, 3 + (uint64_t)g_str_hash(LLVMGetNamedMetadataName(node, &(size_t){0}))))
            bridge_erase_named_metadata(node);
    }
}

/* A triple alone would bring its data layout back, so that goes only with it or after it. */
void edit_drop_target(struct editor *editor, LLVMModuleRef module, LLVMValueRef none G_GNUC_UNUSED)
{
    if (*LLVMGetTarget(module) && edit_wanted(editor, 0))
        LLVMSetTarget(module, "");
    if (*LLVMGetDataLayoutStr(module) && edit_wanted(editor, 1) && !*LLVMGetTarget(module))
        LLVMSetDataLayout(module, "");
}

/* A target brings its whole layout with it, so this is for a module without one. */
void edit_drop_layout_part(struct editor *editor, LLVMModuleRef module, LLVMValueRef none G_GNUC_UNUSED)
{
    if (*LLVMGetTarget(module))
        return;
    g_auto(GStrv) parts = g_strsplit(LLVMGetDataLayoutStr(module), "-", 0);
    g_autoptr(GString) layout = g_string_new(NULL);
    for (unsigned i = 0; parts[i]; i++)
        if (!edit_wanted(editor, i))
            g_string_append_printf(layout, "%s%s", layout->len ? "-" : "", parts[i]);
    LLVMSetDataLayout(module, layout->str);
}

static bool is_defined_function(LLVMValueRef global)
{
    return LLVMIsAFunction(global) && !LLVMIsDeclaration(global);
}

void edit_drop_body(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef global)
{
    if (!is_defined_function(global) || !edit_wanted(editor, 0))
        return;
    function_drop_body(global);
    LLVMSetLinkage(global, LLVMExternalLinkage);
    LLVMSetComdat(global, NULL);
}

void edit_drop_unused_global(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef global)
{
    const_remove_dead_users(global);
    if ((value_has_uses(global) && !LLVMIsAGlobalAlias(global)) || !edit_wanted(editor, 0))
        return;
    if (LLVMIsAGlobalAlias(global))
        LLVMReplaceAllUsesWith(global, LLVMAliasGetAliasee(global));
    global_erase(global);
}

/* Drops all calls of a function at once, for a fault that needs two paths to stay alike. */
void edit_drop_all_calls(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef global)
{
    value_vec calls = {0};
    FOR_EACH_USE(use, global) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsACallInst(user) && use_operand_index(use) + 1 == operand_count(user) &&
            !value_has_uses(user))
            VEC_PUSH(editor_arena(editor), &calls, user);
    }
    if (calls.count > 1 && edit_wanted(editor, 0))
        VEC_FOR_EACH(call, &calls)
            LLVMInstructionEraseFromParent(*call);
}

/*
 * An external function is an entry point and an external variable is observed, so the code that used it can
 * then go.
 */
void edit_expose_global(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef global)
{
    LLVMLinkage linkage = LLVMGetLinkage(global);
    if (linkage != LLVMExternalLinkage && linkage != LLVMAppendingLinkage && edit_wanted(editor, 0))
        LLVMSetLinkage(global, LLVMExternalLinkage);
}

void edit_zero_initializer(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef global)
{
    if (!LLVMIsAGlobalVariable(global) || !type_is_ordinary(LLVMGlobalGetValueType(global)))
        return;
    LLVMValueRef initializer = LLVMGetInitializer(global);
    if ((!initializer || !LLVMIsNull(initializer)) && edit_wanted(editor, 0))
        LLVMSetInitializer(global, LLVMConstNull(LLVMGlobalGetValueType(global)));
}

void edit_drop_parameters(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef global)
{
    if (!LLVMIsAFunction(global) || !function_can_be_retyped(global))
        return;
    bool *dropped = ARENA_NEW(editor_arena(editor), bool, LLVMCountParams(global)), any = false;
    for (unsigned i = 0; i < LLVMCountParams(global); i++) {
        LLVMValueRef param = LLVMGetParam(global, i);
        dropped[i] = !value_has_uses(param) && type_is_ordinary(LLVMTypeOf(param)) && edit_wanted(editor, i);
        any |= dropped[i];
    }
    bool drops_varargs =
        LLVMIsFunctionVarArg(LLVMGlobalGetValueType(global)) && edit_wanted(editor, G_MAXUINT);
    if (any || drops_varargs)
        function_retype(editor_arena(editor), global,
                        &(struct retyping){LLVMGetReturnType(LLVMGlobalGetValueType(global)),
                                           .dropped = dropped, .drops_varargs = drops_varargs});
}

void edit_drop_result(struct editor *editor, LLVMModuleRef module, LLVMValueRef global)
{
    if (LLVMIsAFunction(global) && type_is_ordinary(LLVMGetReturnType(LLVMGlobalGetValueType(global))) &&
        function_can_be_retyped(global) && edit_wanted(editor, 0))
        function_retype(editor_arena(editor), global,
                        &(struct retyping){.result = LLVMVoidTypeInContext(LLVMGetModuleContext(module))});
}

void edit_drop_forced_option(struct editor *editor, LLVMModuleRef module, LLVMValueRef none G_GNUC_UNUSED)
{
    g_auto(GStrv) options = forcing_read(module);
    g_autoptr(GPtrArray) kept = g_ptr_array_new_null_terminated(1, NULL, true);
    for (char **option = options; option && *option; option++)
        if (!edit_wanted(editor, g_str_hash(*option)))
            g_ptr_array_add(kept, *option);
    if (options)
        forcing_write(module, (char **)kept->pdata);
}
