/*
 * The title of a miscompile has two halves. The first names the mistake: the annotation that must go, or else
 * how the behaviour changed. The second names what the pass did, from the instructions that it touched.
 */
#include "crashes/report/title.h"

#include "crashes/dedup/incidental.h"
#include "crashes/dedup/signature.h"
#include "crashes/dedup/symptom.h"
#include "ir/module.h"

/* Comparing two modules takes quadratic time, and one sentence cannot describe a large change. */
enum { MAX_INSTRUCTIONS_DESCRIBED = 200 };

static char *mistake_in_words(const struct finding *finding, const repair *repaired)
{
    static const char *const effects[DIFFERENCE_COUNT] = {
        [DIFFERENCE_VALUE] = "computes a wrong value",
        [DIFFERENCE_MEMORY] = "leaves wrong contents in memory",
        [DIFFERENCE_CALL] = "changes a call or a volatile access",
        [DIFFERENCE_UNDEF] = "makes a value undef",
        [DIFFERENCE_POISON] = "makes a value poison",
        [DIFFERENCE_UNWIND] = "changes whether a function unwinds",
        [DIFFERENCE_UB] = "introduces undefined behaviour",
        [DIFFERENCE_TERMINATION] = "changes whether a function returns",
    };
    if (!repaired->output)
        return g_strdup(effects[finding->witness.kind]);
    if (repaired->sort == ANNOTATION_ALIGNMENT)
        return g_strconcat("overstates the alignment of ", repaired->place, NULL);
    /* In a pipeline of several passes, an earlier one may have added it rightly. */
    const char *verb = !repaired->is_added              ? "keeps"
                       : strchr(finding->pipeline, ',') ? "leaves a false"
                                                        : "wrongly puts";
    return g_strdup_printf("%s %s on %s", verb, repaired->name, repaired->place);
}

/* The caller frees it. */
static char *name_of(LLVMValueRef inst)
{
    unsigned intrinsic = inst_is_call(inst) ? LLVMGetIntrinsicID(LLVMGetCalledValue(inst)) : 0;
    return intrinsic ? intrinsic_base_name(intrinsic) : operation_in_words(inst);
}

/* How much an operation says about a transformation. Nearly all of them touch branches and additions. */
static int interest_of(LLVMValueRef inst)
{
    switch (inst_opcode(inst)) {
    case LLVMRet:
    case LLVMUnreachable: return 0;
    case LLVMBr:
    case LLVMAlloca: return 1;
    case LLVMPHI: return 2;
    case LLVMGetElementPtr:
    case LLVMAdd:
    case LLVMICmp: return 3;
    case LLVMCall: return LLVMGetIntrinsicID(LLVMGetCalledValue(inst)) ? 5 : 4;
    default: return LLVMIsACastInst(inst) ? 3 : 4;
    }
}

static LLVMValueRef more_interesting(LLVMValueRef best, LLVMValueRef inst)
{
    return interest_of(inst) >= (best ? interest_of(best) : 1) ? inst : best;
}

static unsigned count_like(LLVMModuleRef module, LLVMValueRef model)
{
    g_autofree char *wanted = name_of(model);
    unsigned count = 0;
    FOR_EACH_FUNCTION(function, module)
        FOR_EACH_INST_IN_FUNCTION(inst, function) {
            g_autofree char *name = inst_opcode(inst) == inst_opcode(model) ? name_of(inst) : NULL;
            count += g_strcmp0(name, wanted) == 0;
        }
    return count;
}

/* The instruction of `module` that is spelled like `model`, in the function of the same name. */
static LLVMValueRef find_twin(LLVMModuleRef module, LLVMValueRef model)
{
    LLVMValueRef function = LLVMGetNamedFunction(module, value_name(inst_function(model)));
    g_autofree char *wanted = value_to_text(model);
    if (function)
        FOR_EACH_INST_IN_FUNCTION(inst, function) {
            g_autofree char *text = inst_opcode(inst) == inst_opcode(model) ? value_to_text(inst) : NULL;
            if (g_strcmp0(text, wanted) == 0)
                return inst;
        }
    return NULL;
}

static bool is_gone(LLVMValueRef inst, LLVMModuleRef output)
{
    return count_like(output, inst) < count_like(LLVMGetGlobalParent(inst_function(inst)), inst);
}

/* An operation that has gone tells more than one that only has other operands now. */
static LLVMValueRef find_touched(LLVMModuleRef input, LLVMModuleRef output)
{
    g_autoptr(GHashTable) incidental = find_incidental_instructions(input, output);
    LLVMValueRef best = NULL;
    int best_score = 0;
    FOR_EACH_FUNCTION(function, input)
        FOR_EACH_INST_IN_FUNCTION(inst, function) {
            bool is_relevant = incidental && !g_hash_table_contains(incidental, inst);
            if (!interest_of(inst) || (!is_relevant && find_twin(output, inst)))
                continue;
            int score = interest_of(inst) + 2 * is_relevant + 3 * is_gone(inst, output);
            best = score >= best_score ? inst : best;
            best_score = MAX(score, best_score);
        }
    return best;
}

/* An operation that the input does not have at all. */
static LLVMValueRef find_novel(LLVMModuleRef input, LLVMModuleRef output)
{
    LLVMValueRef novel = NULL;
    FOR_EACH_FUNCTION(function, output)
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            if (interest_of(inst) > 2 && !count_like(input, inst))
                novel = more_interesting(novel, inst);
    return novel;
}

static bool has_vectors(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION(function, module)
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            for (unsigned i = 0; i < operand_count(inst); i++)
                if (value_type_kind(operand(inst, i)) == LLVMVectorTypeKind ||
                    value_type_kind(operand(inst, i)) == LLVMScalableVectorTypeKind)
                    return true;
    return false;
}

/* "an fcmp of an fptrunc" */
static char *with_operand(LLVMValueRef inst)
{
    LLVMValueRef source = NULL;
    for (unsigned i = 0; i < operand_count(inst); i++)
        if (LLVMIsAInstruction(operand(inst, i)) &&
            (interest_of(operand(inst, i)) > 3 || LLVMIsACastInst(operand(inst, i))))
            source = more_interesting(source, operand(inst, i));
    g_autofree char *outer = name_of(inst), *inner = source ? name_of(source) : NULL;
    return g_strconcat(outer, inner ? " of " : NULL, inner, NULL);
}

/* The loop vectorizer leaves the scalar loop as it is, so all of the input counts. */
static char *vectorization_in_words(LLVMModuleRef input)
{
    LLVMValueRef best = NULL;
    FOR_EACH_FUNCTION(function, input)
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            if (!LLVMIsAStoreInst(inst) && (!inst_is_call(inst) || interest_of(inst) > 4))
                best = more_interesting(best, inst);
    g_autofree char *what = best ? with_operand(best) : g_strdup("stores");
    return g_strconcat("vectorizes ", what, NULL);
}

/* NULL if the pass has changed no instruction. */
static char *change_in_words(LLVMModuleRef input, LLVMModuleRef output)
{
    if (has_vectors(output) && !has_vectors(input))
        return vectorization_in_words(input);
    LLVMValueRef touched = find_touched(input, output), novel = find_novel(input, output);
    if (!touched)
        return NULL;
    g_autofree char *what = with_operand(touched), *result = novel ? name_of(novel) : NULL;
    bool has_gone = is_gone(touched, output);
    if (has_gone && novel)
        return g_strconcat("turns ", what, " into ", result, NULL);
    const char *verb = has_gone                     ? (value_has_uses(touched) ? "folds " : "removes ")
                       : find_twin(output, touched) ? "moves "
                                                    : "rewrites ";
    return g_strconcat(verb, what, NULL);
}

/* An intrinsic that survives reduction is needed, even if the pass has left it alone. */
static void append_intrinsic(GString *title, LLVMModuleRef input)
{
    FOR_EACH_FUNCTION(function, input)
        if (LLVMGetIntrinsicID(function) && value_has_uses(function) && !strstr(title->str, "llvm.")) {
            g_autofree char *name = intrinsic_base_name(LLVMGetIntrinsicID(function));
            g_string_append_printf(title, " near %s", name);
        }
}

static const char *circumstance(const struct finding *finding)
{
    for (char **feature = finding->features; *feature; feature++)
        if (g_str_has_prefix(*feature, "+denormal-fp-math"))
            return ", if denormals are flushed";
    if (finding->witness.labels & LABEL_UNDEF)
        return ", given undef";
    return "";
}

static char *miscompile_title(const struct finding *finding, const char *input, const char *output,
                              const repair *repaired)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef transformed = output && finding->instructions <= MAX_INSTRUCTIONS_DESCRIBED
                                    ? module_from_text(context, output)
                                    : NULL;
    LLVMModuleRef original = module_from_text(context, input);
    g_autofree char *mistake = mistake_in_words(finding, repaired),
                    *change = transformed ? change_in_words(original, transformed) : NULL;
    GString *title = g_string_new(NULL);
    g_string_printf(title, "%s %s%s%s", finding->pass, mistake, change ? " when it " : "",
                    change ? change : "");
    append_intrinsic(title, original);
    return g_string_free(g_string_append(title, circumstance(finding)), false);
}

static char *crash_title(const struct finding *finding)
{
    struct judgement fault = finding_fault(finding);
    g_autofree char *message = symptom_message(finding->detail);
    g_auto(GStrv) frames = symptom_frames(finding->detail);
    if (signature_is_memory_error(finding))
        return g_strconcat(finding->pass, " crashes on memory that is not its own", NULL);
    /* A frame without a symbol is named by its address. */
    for (char **frame = frames; !message && symptom_names_a_place(&fault) && *frame; frame++)
        if (!strstr(*frame, "+0x"))
            return g_strconcat(finding->pass, " crashes in ", *frame, NULL);
    g_autofree char *words = symptom_without_operands(message ? message : finding->reason);
    return g_strconcat(finding->pass, " crashes: ", words, NULL);
}

char *title_compose(const struct finding *finding, const char *input, const char *output,
                    const repair *repaired)
{
    switch (finding->verdict) {
    case VERDICT_MISCOMPILE: return miscompile_title(finding, input, output, repaired);
    case VERDICT_CRASH: return crash_title(finding);
    case VERDICT_HANG: return g_strconcat(finding->pass, " runs past its time limit", NULL);
    case VERDICT_INVALID: return g_strconcat(finding->pass, " makes invalid IR: ", finding->reason, NULL);
    default: return g_strconcat(finding->pass, " breaks an invariant: ", finding->reason, NULL);
    }
}
