/* Edits that drop what decorates the code: flags, attributes, metadata and other properties. */
#include "crashes/reduce/edits.h"
#include "ir/attributes.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>

void edit_drop_flags(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef inst)
{
    unsigned flags = inst_flags(inst);
    for (unsigned flag = 1; flag <= flags; flag <<= 1)
        if (flags & flag && edit_wanted(editor, flag))
            flags &= ~(flag == FLAG_NUSW ? FLAG_NUSW | FLAG_INBOUNDS : flag);
    if (flags != inst_flags(inst))
        inst_set_flags(inst, flags);
}

void edit_drop_attributes(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef holder)
{
    /* An intrinsic gets its attributes back when the module is read. */
    if (!inst_is_call(holder) && (!LLVMIsAFunction(holder) || LLVMGetIntrinsicID(holder)))
        return;
    unsigned count = inst_is_call(holder) ? LLVMGetNumArgOperands(holder) : LLVMCountParams(holder);
    for (LLVMAttributeIndex index = ATTRS_OF_FUNCTION; index != attrs_of_param(count); index++) {
        attribute_vec list = attrs_list(editor_arena(editor), holder, index);
        VEC_FOR_EACH(attribute, &list) {
            g_autofree char *text = attribute_to_string(*attribute);
            if (edit_wanted(editor, (uint64_t)index << 32 | g_str_hash(text)))
                attr_remove(holder, index, *attribute);
        }
    }
}

void edit_drop_cpu_feature(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef function)
{
    g_autofree char *all =
        LLVMIsAFunction(function) ? function_string_attr(function, "target-features") : NULL;
    if (!all || !strchr(all, ','))
        return;
    g_auto(GStrv) features = g_strsplit(all, ",", 0);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (char **feature = features; *feature; feature++)
        if (!edit_wanted(editor, g_str_hash(*feature)))
            g_string_append_printf(kept, "%s%s", kept->len ? "," : "", *feature);
    function_set_string_attr(function, "target-features", kept->len ? kept->str : NULL);
}

void edit_drop_metadata(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef inst)
{
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(inst, &count);
    for (unsigned i = 0; i < count; i++)
        if (edit_wanted(editor, LLVMValueMetadataEntriesGetKind(entries, i)))
            LLVMSetMetadata(inst, LLVMValueMetadataEntriesGetKind(entries, i), NULL);
    LLVMDisposeValueMetadataEntries(entries);
}

/* A plain access has the alignment that its type would get by default. */
void edit_plain_access(struct editor *editor, LLVMModuleRef module, LLVMValueRef inst)
{
    if (LLVMIsACallInst(inst) && LLVMGetTailCallKind(inst) != LLVMTailCallKindNone && edit_wanted(editor, 0))
        LLVMSetTailCallKind(inst, LLVMTailCallKindNone);
    bool is_access = LLVMIsALoadInst(inst) || LLVMIsAStoreInst(inst);
    if ((is_access || LLVMIsAAtomicRMWInst(inst) || LLVMIsAAtomicCmpXchgInst(inst)) &&
        LLVMGetVolatile(inst) && edit_wanted(editor, 1))
        LLVMSetVolatile(inst, false);
    if (is_access && LLVMGetOrdering(inst) != LLVMAtomicOrderingNotAtomic && edit_wanted(editor, 2)) {
        LLVMSetAtomicSingleThread(inst, false);
        LLVMSetOrdering(inst, LLVMAtomicOrderingNotAtomic);
    }
    if (!is_access && !LLVMIsAAllocaInst(inst))
        return;
    LLVMTypeRef type = LLVMIsAAllocaInst(inst) ? LLVMGetAllocatedType(inst)
                                               : LLVMTypeOf(LLVMIsAStoreInst(inst) ? operand(inst, 0) : inst);
    unsigned natural = LLVMABIAlignmentOfType(LLVMGetModuleDataLayout(module), type);
    if (LLVMGetAlignment(inst) != natural && edit_wanted(editor, 3))
        LLVMSetAlignment(inst, natural);
}

static void plain_function(struct editor *editor, LLVMValueRef function)
{
    if (LLVMHasPersonalityFn(function) && edit_wanted(editor, 10))
        LLVMSetPersonalityFn(function, NULL);
    if (LLVMGetGC(function) && edit_wanted(editor, 11))
        LLVMSetGC(function, NULL);
    if (LLVMGetFunctionCallConv(function) == LLVMCCallConv || !edit_wanted(editor, 12))
        return;
    LLVMSetFunctionCallConv(function, LLVMCCallConv);
    FOR_EACH_USE(use, function)
        if (inst_is_call(LLVMGetUser(use)) && LLVMGetCalledValue(LLVMGetUser(use)) == function)
            LLVMSetInstructionCallConv(LLVMGetUser(use), LLVMCCallConv);
}

static void plain_variable(struct editor *editor, LLVMValueRef variable)
{
    if (LLVMIsGlobalConstant(variable) && edit_wanted(editor, 20))
        LLVMSetGlobalConstant(variable, false);
    if (LLVMIsThreadLocal(variable) && edit_wanted(editor, 21))
        LLVMSetThreadLocal(variable, false);
    if (LLVMIsExternallyInitialized(variable) && edit_wanted(editor, 22))
        LLVMSetExternallyInitialized(variable, false);
}

void edit_plain_global(struct editor *editor, LLVMModuleRef module G_GNUC_UNUSED, LLVMValueRef global)
{
    if (LLVMGetVisibility(global) != LLVMDefaultVisibility && edit_wanted(editor, 0))
        LLVMSetVisibility(global, LLVMDefaultVisibility);
    if (LLVMGetUnnamedAddress(global) != LLVMNoUnnamedAddr && edit_wanted(editor, 1))
        LLVMSetUnnamedAddress(global, LLVMNoUnnamedAddr);
    if (global_is_dso_local(global) && !global_has_local_linkage(global) && edit_wanted(editor, 2))
        global_set_dso_local(global, false);
    if (LLVMGetLinkage(global) == LLVMPrivateLinkage && edit_wanted(editor, 3))
        LLVMSetLinkage(global, LLVMInternalLinkage);
    if (LLVMIsAGlobalAlias(global))
        return;
    if (LLVMGetSection(global) && *LLVMGetSection(global) && edit_wanted(editor, 4))
        LLVMSetSection(global, "");
    if (LLVMGetComdat(global) && edit_wanted(editor, 5))
        LLVMSetComdat(global, NULL);
    if (LLVMGetAlignment(global) && edit_wanted(editor, 6))
        LLVMSetAlignment(global, 0);
    size_t attachments;
    LLVMDisposeValueMetadataEntries(LLVMGlobalCopyAllMetadata(global, &attachments));
    /* The verifier would let the function's locations stay without their subprogram, but passes do not. */
    LLVMMetadataRef subprogram = LLVMIsAFunction(global) ? LLVMGetSubprogram(global) : NULL;
    if (attachments > (subprogram != NULL) && edit_wanted(editor, 7)) {
        LLVMGlobalClearMetadata(global);
        if (subprogram)
            LLVMSetSubprogram(global, subprogram);
    }
    if (LLVMIsAFunction(global))
        plain_function(editor, global);
    else
        plain_variable(editor, global);
}
