/*
 * Features are coarse on purpose. One fault shows in many forms, so whatever varies freely among them is
 * either folded into a class or, like branches, additions and plain memory accesses, not a feature at all.
 */
#include "crashes/dedup/features.h"

#include "crashes/dedup/incidental.h"
#include "ir/annotations.h"
#include "ir/module.h"
#include "ir/module_text.h"

#include <llvm-c/DebugInfo.h>

struct survey {
    GHashTable *features;
    const char *const *unwanted; /* NULL, or the annotations to remove */
    GHashTable *incidental;      /* NULL, or the instructions whose annotations alone count */
};

/* Returns whether to remove it. Annotations begin with '+'. */
G_GNUC_PRINTF(2, 3) static bool note(struct survey *survey, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *feature = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    bool unwanted = survey->unwanted && g_strv_contains(survey->unwanted, feature);
    g_hash_table_add(survey->features, feature);
    return unwanted;
}

bool feature_is_annotation(const char *feature)
{
    return *feature == '+';
}

bool feature_is_assumption(const char *feature)
{
    static const char *const others[] = {"+undef",        "+volatile",   "+atomic",
                                         "+interposable", "+debug-info", NULL};
    return feature_is_annotation(feature) && !g_strv_contains(others, feature) &&
           !g_str_has_prefix(feature, "+denormal-fp-math");
}

static const char *flag_class(const struct annotation *flag)
{
    return flag->flags & FLAGS_FAST_MATH                    ? "fast-math"
           : inst_opcode(flag->holder) == LLVMGetElementPtr ? "gep-flags"
           : flag->flags & FLAG_SAMESIGN                    ? "samesign"
                                                            : "poison-flags";
}

static void survey_annotations(struct survey *survey, LLVMModuleRef module)
{
    g_autoptr(GArray) annotations = annotations_of(module);
    FOR_EACH_ANNOTATION(annotation, annotations)
    if (annotation->sort != ANNOTATION_ALIGNMENT &&
        note(survey, "+%s", annotation->sort == ANNOTATION_FLAG ? flag_class(annotation) : annotation->name))
        annotation_remove(annotation);
}

static void survey_modifiers(struct survey *survey, LLVMValueRef inst)
{
    if (LLVMIsACallInst(inst) && LLVMIsTailCall(inst) && note(survey, "+tail"))
        LLVMSetTailCall(inst, false);
    if (!LLVMIsALoadInst(inst) && !LLVMIsAStoreInst(inst))
        return;
    if (LLVMGetVolatile(inst) && note(survey, "+volatile"))
        LLVMSetVolatile(inst, false);
    if (LLVMGetOrdering(inst) != LLVMAtomicOrderingNotAtomic && note(survey, "+atomic"))
        LLVMSetOrdering(inst, LLVMAtomicOrderingNotAtomic);
}

static const char *opcode_class(LLVMOpcode opcode)
{
    switch (opcode) {
    case LLVMSub:
    case LLVMMul: return "arithmetic";
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor: return "bitwise";
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr: return "shift";
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem: return "division";
    case LLVMFNeg:
    case LLVMFAdd:
    case LLVMFSub:
    case LLVMFMul:
    case LLVMFDiv:
    case LLVMFRem: return "float";
    case LLVMFCmp: return "float-comparison";
    case LLVMPtrToInt:
    case LLVMIntToPtr: return "pointer-cast";
    case LLVMSelect: return "select";
    case LLVMFreeze: return "freeze";
    case LLVMSwitch: return "switch";
    case LLVMIndirectBr: return "indirectbr";
    case LLVMInvoke: return "invoke";
    case LLVMExtractElement:
    case LLVMInsertElement:
    case LLVMShuffleVector: return "lanes";
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg: return "read-modify-write";
    default: return NULL;
    }
}

/*
 * Whether a call of `callee` has attributes or metadata, which a pass that merges two calls must reconcile.
 */
static bool has_annotated_call(LLVMValueRef callee)
{
    FOR_EACH_USE(use, callee) {
        LLVMValueRef user = LLVMGetUser(use);
        if (inst_is_call(user) && LLVMGetCalledValue(user) == callee &&
            (attributes_identity(user) || inst_has_attachments(user)))
            return true;
    }
    return false;
}

static void survey_callee(struct survey *survey, LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    if (LLVMIsAMemIntrinsic(call)) {
        note(survey, "memory-intrinsic");
    } else if (LLVMIsFunctionVarArg(LLVMGetCalledFunctionType(call))) {
        note(survey, "varargs");
    } else if (LLVMIsAFunction(callee) && LLVMIsDeclaration(callee) && has_annotated_call(callee)) {
        note(survey, "call"); /* the annotations are at fault, whatever the callee */
    } else if (LLVMGetIntrinsicID(callee)) {
        g_autofree char *name = intrinsic_base_name(LLVMGetIntrinsicID(callee));
        note(survey, "%s", name);
    } else if (LLVMIsAFunction(callee) && function_is_library(callee) &&
               LLVMGetNamedFunction(LLVMGetGlobalParent(callee), "__errno_location")) {
        note(survey, "errno");
    }
}

static void survey_operation(struct survey *survey, LLVMValueRef inst)
{
    if (opcode_class(inst_opcode(inst)))
        note(survey, "%s", opcode_class(inst_opcode(inst)));
    if (inst_opcode(inst) == LLVMICmp && value_type_kind(operand(inst, 0)) == LLVMPointerTypeKind)
        note(survey, "pointer-comparison");
    if (inst_is_call(inst))
        survey_callee(survey, inst);
}

static void survey_instruction(struct survey *survey, LLVMValueRef inst)
{
    if (!survey->incidental || !g_hash_table_contains(survey->incidental, inst))
        survey_operation(survey, inst);
    survey_modifiers(survey, inst);
    for (unsigned i = 0; i < operand_count(inst); i++) {
        LLVMValueRef value = operand(inst, i);
        if (constant_holds_undef(value) && note(survey, "+undef"))
            LLVMSetOperand(inst, i, LLVMConstNull(LLVMTypeOf(value)));
    }
}

static void survey_global(struct survey *survey, LLVMValueRef global)
{
    if (global_is_interposable(global) && note(survey, "+interposable"))
        LLVMSetLinkage(global, LLVMExternalLinkage);
    if (variable_starts_undef(global) && note(survey, "+undef"))
        LLVMSetInitializer(global, LLVMConstNull(LLVMGlobalGetValueType(global)));
}

static void survey_module(struct survey *survey, LLVMModuleRef module)
{
    if (LLVMGetModuleDebugMetadataVersion(module) && note(survey, "+debug-info"))
        LLVMStripModuleDebugInfo(module);
    FOR_EACH_GLOBAL(variable, module)
        survey_global(survey, variable);
    FOR_EACH_FUNCTION(function, module) {
        survey_global(survey, function);
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            survey_instruction(survey, inst);
    }
    survey_annotations(survey, module);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char **features_of(const char *text, const char *output_text)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = module_from_text(context, text);
    LLVMModuleRef output = output_text ? module_from_text(context, output_text) : NULL;
    g_autoptr(GHashTable) features = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) incidental = output ? find_incidental_instructions(module, output) : NULL;
    survey_module(&(struct survey){.features = features, .incidental = incidental}, module);
    unsigned count;
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(features, &count);
    qsort(names, count, sizeof *names, compare_names);
    return g_strdupv(names);
}

char *text_without_annotations(const char *text, const char *const *annotations)
{
    g_auto(scoped_context) context = context_new();
    g_autoptr(GHashTable) features = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    LLVMModuleRef module = module_from_text(context, text);
    survey_module(&(struct survey){.features = features, .unwanted = annotations}, module);
    g_autofree char *problem = module_verify(module);
    return problem ? NULL : text_of_module(module, true);
}
