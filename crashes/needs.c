/*
 * Features are coarse on purpose. One fault shows in many forms, so whatever varies freely among them is
 * either folded into a class or, like branches, additions and plain memory accesses, not a feature at all.
 */
#include "crashes/needs.h"

#include "crashes/text.h"
#include "ir/attributes.h"
#include "ir/module.h"

#include <llvm-c/DebugInfo.h>

struct survey {
    GHashTable *features;
    const char *const *unwanted; /* NULL, or the marks to remove */
    GHashTable *bystanders;      /* NULL, or the instructions whose marks alone count */
    struct arena arena;
};

/* Returns whether to remove it. Marks begin with '+'. */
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

bool feature_is_mark(const char *feature)
{
    return *feature == '+';
}

bool feature_is_promise(const char *feature)
{
    static const char *const others[] = {"+undef",        "+volatile",   "+atomic",
                                         "+interposable", "+debug-info", NULL};
    return feature_is_mark(feature) && !g_strv_contains(others, feature);
}

static void survey_attributes(struct survey *survey, LLVMValueRef holder, unsigned parameters)
{
    for (LLVMAttributeIndex index = ATTRS_OF_FUNCTION; index != attrs_of_param(parameters); index++) {
        attribute_vec list = attrs_list(&survey->arena, holder, index);
        VEC_FOR_EACH(attribute, &list) {
            g_autofree char *text = attribute_to_string(*attribute);
            const char *name = text + (*text == '"');
            if (note(survey, "+%.*s", (int)strcspn(name, " (=\""), name))
                attr_remove(holder, index, *attribute);
        }
    }
}

static void survey_metadata(struct survey *survey, LLVMValueRef inst)
{
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(inst, &count);
    for (unsigned i = 0; i < count; i++) {
        unsigned kind = LLVMValueMetadataEntriesGetKind(entries, i);
        g_autofree char *name = metadata_kind_name(value_context(inst), kind);
        if (!g_str_equal(name, "dbg") && note(survey, "+!%s", name))
            LLVMSetMetadata(inst, kind, NULL);
    }
    LLVMDisposeValueMetadataEntries(entries);
}

static void survey_flags(struct survey *survey, LLVMValueRef inst)
{
    unsigned flags = inst_flags(inst);
    const char *kind = flags & FLAGS_FAST_MATH                  ? "fast-math"
                       : inst_opcode(inst) == LLVMGetElementPtr ? "gep-flags"
                       : flags & FLAG_SAMESIGN                  ? "samesign"
                                                                : "poison-flags";
    if (flags && note(survey, "+%s", kind))
        inst_set_flags(inst, 0);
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
    case LLVMFRem:
    case LLVMFCmp: return "float";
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

static void survey_callee(struct survey *survey, LLVMValueRef call)
{
    unsigned intrinsic = LLVMGetIntrinsicID(LLVMGetCalledValue(call));
    if (LLVMIsAMemIntrinsic(call)) {
        note(survey, "memory-intrinsic");
    } else if (intrinsic && (attributes_identity(call) || inst_has_attachments(call))) {
        note(survey, "intrinsic"); /* what is promised of the call is at fault, and any intrinsic would do */
    } else if (intrinsic) {
        g_autofree char *name = intrinsic_base_name(intrinsic);
        note(survey, "%s", name);
    } else if (LLVMIsFunctionVarArg(LLVMGetCalledFunctionType(call))) {
        note(survey, "varargs");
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
    if (!survey->bystanders || !g_hash_table_contains(survey->bystanders, inst))
        survey_operation(survey, inst);
    if (inst_is_call(inst))
        survey_attributes(survey, inst, LLVMGetNumArgOperands(inst));
    survey_flags(survey, inst);
    survey_metadata(survey, inst);
    for (unsigned i = 0; i < operand_count(inst); i++) {
        LLVMValueRef value = operand(inst, i);
        if (value_is_plain_undef(value) && note(survey, "+undef"))
            LLVMSetOperand(inst, i, LLVMConstNull(LLVMTypeOf(value)));
    }
}

static void survey_global(struct survey *survey, LLVMValueRef global)
{
    if (global_is_interposable(global) && note(survey, "+interposable"))
        LLVMSetLinkage(global, LLVMExternalLinkage);
}

static void survey_module(struct survey *survey, LLVMModuleRef module)
{
    if (LLVMGetModuleDebugMetadataVersion(module) && note(survey, "+debug-info"))
        LLVMStripModuleDebugInfo(module);
    FOR_EACH_GLOBAL(variable, module)
        survey_global(survey, variable);
    FOR_EACH_FUNCTION(function, module) {
        survey_global(survey, function);
        if (!LLVMGetIntrinsicID(function))
            survey_attributes(survey, function, LLVMCountParams(function));
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            survey_instruction(survey, inst);
    }
    arena_free(&survey->arena);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Equal for an instruction and what a pass made of it, unless more has changed than the values that it uses.
 */
static char *identity_of(LLVMValueRef inst)
{
    GString *identity = g_string_new(NULL);
    g_string_printf(identity, "%s\n%s\n%s\n%s\n%d %u %u", value_name(inst_function(inst)),
                    LLVMGetBasicBlockName(inst_block(inst)), value_name(inst),
                    inst_is_call(inst) ? value_name(LLVMGetCalledValue(inst)) : "", inst_opcode(inst),
                    inst_details(inst), operand_count(inst));
    for (unsigned i = 0; LLVMIsATerminatorInst(inst) && i < LLVMGetNumSuccessors(inst); i++)
        g_string_append_printf(identity, "\n%s", LLVMGetBasicBlockName(LLVMGetSuccessor(inst, i)));
    return g_string_free(identity, false);
}

static bool uses_undef(LLVMValueRef inst)
{
    for (unsigned i = 0; i < operand_count(inst); i++)
        if (value_is_plain_undef(operand(inst, i)))
            return true;
    return false;
}

static bool has_undef(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION(function, module)
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            if (uses_undef(inst))
                return true;
    return false;
}

static void add_with_users(GHashTable *set, LLVMValueRef inst)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, inst);
    while (pending->len) {
        LLVMValueRef next = g_ptr_array_steal_index(pending, pending->len - 1);
        if (g_hash_table_add(set, next))
            FOR_EACH_USE(use, next)
                g_ptr_array_add(pending, LLVMGetUser(use));
    }
}

/* The instructions with flags, their operands, and all that their results flow into. */
static GHashTable *find_reach_of_flags(LLVMModuleRef module)
{
    GHashTable *reach = g_hash_table_new(NULL, NULL);
    FOR_EACH_FUNCTION(function, module)
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            if (inst_flags(inst))
                add_with_users(reach, inst);
    FOR_EACH_FUNCTION(function, module)
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            for (unsigned i = 0; inst_flags(inst) && i < operand_count(inst); i++)
                g_hash_table_add(reach, operand(inst, i));
    return reach;
}

/*
 * Those that the pass has left alone, in a case that needs undef all that do not use it, and in one that
 * needs flags all that are out of their reach. NULL if the pass seems to have touched nothing, since then it
 * has changed something that this does not see.
 */
static GHashTable *find_bystanders(LLVMModuleRef input, LLVMModuleRef output)
{
    g_autoptr(GHashTable) survivors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) bystanders = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) flagged = find_reach_of_flags(input);
    bool needs_undef = has_undef(input), saw_change = false;
    FOR_EACH_FUNCTION(function, output)
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            g_hash_table_add(survivors, identity_of(inst));
    FOR_EACH_FUNCTION(function, input)
        FOR_EACH_INST_IN_FUNCTION(inst, function) {
            g_autofree char *identity = identity_of(inst);
            bool survives = g_hash_table_contains(survivors, identity);
            saw_change |= !survives;
            if (survives ||
                (needs_undef ? !uses_undef(inst)
                             : g_hash_table_size(flagged) && !g_hash_table_contains(flagged, inst)))
                g_hash_table_add(bystanders, inst);
        }
    return saw_change ? g_steal_pointer(&bystanders) : NULL;
}

char **features_of(const char *text, const char *output_text)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = module_from_text(context, text);
    LLVMModuleRef output = output_text ? module_from_text(context, output_text) : NULL;
    g_autoptr(GHashTable) features = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) bystanders = output ? find_bystanders(module, output) : NULL;
    survey_module(&(struct survey){.features = features, .bystanders = bystanders}, module);
    unsigned count;
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(features, &count);
    qsort(names, count, sizeof *names, compare_names);
    return g_strdupv(names);
}

char *text_without_marks(const char *text, const char *const *marks)
{
    g_auto(scoped_context) context = context_new();
    g_autoptr(GHashTable) features = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    LLVMModuleRef module = module_from_text(context, text);
    survey_module(&(struct survey){.features = features, .unwanted = marks}, module);
    g_autofree char *problem = module_verify(module);
    return problem ? NULL : text_of_module(module, true);
}
