#include "crashes/triage/impact.h"

#include "crashes/triage/native.h"
#include "ir/module.h"
#include "ir/walk.h"

enum { SEARCHES = 4 };

static bool holds_poison(LLVMValueRef value)
{
    bool has_parts =
        LLVMIsAConstantVector(value) || LLVMIsAConstantStruct(value) || LLVMIsAConstantArray(value);
    for (unsigned i = 0; has_parts && i < operand_count(value); i++)
        if (holds_poison(operand(value, i)))
            return true;
    return LLVMIsPoison(value);
}

/* The reducer has turned each constant into zero that it could. Ordinary code builds vectors from poison. */
static bool needs_poison_constant(const char *text)
{
    g_auto(scoped_context) context = context_new();
    FOR_EACH_FUNCTION(function, module_from_text(context, text))
        FOR_EACH_INST_IN_FUNCTION(inst, function) {
            LLVMOpcode opcode = inst_opcode(inst);
            bool builds = opcode == LLVMInsertElement || opcode == LLVMInsertValue;
            for (unsigned i = builds; opcode != LLVMShuffleVector && i < operand_count(inst); i++)
                if (holds_poison(operand(inst, i)))
                    return true;
        }
    return false;
}

/* The witness may hold poison by chance, so this searches for others. */
static bool has_concrete_witness(struct subject_process *process, const reproducer *reduced,
                                 const struct finding *finding)
{
    bool is_found = finding_apparent_impact(finding) == IMPACT_CONCRETE;
    struct refine_options *search = &subject_process_options(process)->search, saved = *search;
    for (unsigned seed = 0; !is_found && seed < SEARCHES; seed++) {
        *search = (struct refine_options){EFFORT_MODERATE, seed, .ignored_labels = (1u << LABEL_COUNT) - 1};
        g_auto(reproducer) fresh = reproducer_new(process, reduced->text, reduced->pipeline, NULL);
        struct finding other = *finding;
        other.witness = fresh.judgement.counterexample;
        is_found = fresh.judgement.verdict == VERDICT_MISCOMPILE &&
                   finding_apparent_impact(&other) == IMPACT_CONCRETE;
    }
    *search = saved;
    return is_found;
}

enum impact impact_assess(struct subject_process *process, const reproducer *reduced,
                          const struct finding *finding)
{
    /* For undef, machine code shows whatever a register holds, and that makes the fault no likelier to hurt.
     */
    bool needs_undef = finding->witness.labels & LABEL_UNDEF && !finding->witness.is_native;
    if (!needs_undef && misbehaves_natively(process, reduced))
        return IMPACT_NATIVE;
    if (finding->verdict != VERDICT_MISCOMPILE)
        return IMPACT_CONCRETE;
    return needs_poison_constant(reduced->text) || !has_concrete_witness(process, reduced, finding)
               ? IMPACT_THEORETICAL
               : IMPACT_CONCRETE;
}
