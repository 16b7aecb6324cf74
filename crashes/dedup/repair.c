#include "crashes/dedup/repair.h"

#include "crashes/dedup/features.h"
#include "ir/module.h"
#include "ir/module_text.h"

enum { MAX_PLACES_TRIED = 16, EVERYWHERE = -1 };

static const char all_flags[] = "flags";

char *operation_in_words(LLVMValueRef inst)
{
    if (inst_opcode(inst) == LLVMCall)
        return g_strdup("a call");
    if (inst_opcode(inst) == LLVMBr)
        return g_strdup("a branch");
    g_autofree char *text = value_to_text(inst);
    g_autoptr(GRegex) opcode = g_regex_new("^(?:%(?:\"[^\"]*\"|\\S+) = )?(\\w+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(opcode, text, 0, &match);
    g_autofree char *name = g_match_info_fetch(match, 1);
    bool starts_with_vowel = g_regex_match_simple("^([aeiox]|un|f[^er]|frem|lshr|s(div|rem|hl))", name, 0, 0);
    return g_strconcat(starts_with_vowel ? "an " : "a ", name, NULL);
}

static char *place_of(const struct annotation *annotation)
{
    g_autofree char *holder =
        LLVMIsAFunction(annotation->holder) ? g_strdup("a function") : operation_in_words(annotation->holder);
    bool is_whole = annotation->sort != ANNOTATION_ATTRIBUTE || annotation->index == ATTRS_OF_FUNCTION;
    return g_strconcat(is_whole                               ? ""
                       : annotation->index == ATTRS_OF_RESULT ? "the result of "
                                                              : "an argument of ",
                       holder, NULL);
}

static bool is_called(const struct annotation *annotation, const char *name)
{
    return name == all_flags ? annotation->sort == ANNOTATION_FLAG : annotation->name == name;
}

static bool module_has(const char *text, const struct annotation *model, const char *name)
{
    g_auto(scoped_context) context = context_new();
    g_autoptr(GArray) annotations = annotations_of(module_from_text(context, text));
    FOR_EACH_ANNOTATION(annotation, annotations)
    if (is_called(annotation, name) &&
        !LLVMIsAFunction(annotation->holder) == !LLVMIsAFunction(model->holder))
        return true;
    return false;
}

/* Removes the annotation of that name with the number `which`, or all of them. `*count` is how many there
 * are. */
static repair try_without(struct subject_process *process, const reproducer *miscompile, const char *output,
                          const char *name, int which, int *count)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = module_from_text(context, output);
    g_autoptr(GArray) annotations = annotations_of(module);
    const struct annotation *removed = NULL;
    *count = 0;
    FOR_EACH_ANNOTATION(annotation, annotations)
    if (is_called(annotation, name) && ((*count)++ == which || which == EVERYWHERE))
        annotation_remove(removed = annotation);
    g_autofree char *problem = module_verify(module);
    if (!removed || problem)
        return (repair){0};
    g_autofree char *text = text_of_module(module, false);
    g_auto(scoped_judgement) judgement = {0};
    subject_process_judge_pair(process, miscompile->text, text, miscompile->judgement.counterexample.replay,
                               &judgement);
    if (verdict_is_fault(judgement.verdict) || judgement_shows_nothing(&judgement))
        return (repair){0};
    char *place = place_of(removed);
    return (repair){g_steal_pointer(&text), removed->sort, name, place,
                    !module_has(miscompile->text, removed, name)};
}

static repair try_name(struct subject_process *process, const reproducer *miscompile, const char *output,
                       const char *name)
{
    int count;
    repair everywhere = try_without(process, miscompile, output, name, EVERYWHERE, &count);
    for (int which = 0; everywhere.output && count > 1 && which < MIN(count, MAX_PLACES_TRIED); which++) {
        repair single = try_without(process, miscompile, output, name, which, &count);
        if (single.output) {
            repair_clear(&everywhere);
            return single;
        }
    }
    return everywhere;
}

static GPtrArray *names_of_assumptions(const char *output)
{
    /* Without one of these a call means something else, and does not merely promise less. */
    static const char *const of_convention[] = {"byval", "inalloca", "preallocated", "sret", NULL};
    GPtrArray *names = g_ptr_array_new();
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = module_from_text(context, output);
    g_autoptr(GArray) annotations = annotations_of(module);
    FOR_EACH_ANNOTATION(annotation, annotations)
    {
        g_autofree char *feature = g_strconcat("+", annotation->name, NULL);
        if (feature_is_assumption(feature) && !g_strv_contains(of_convention, annotation->name) &&
            !g_ptr_array_find(names, annotation->name, NULL))
            g_ptr_array_add(names, (void *)annotation->name);
    }
    return names;
}

/* Where a new noundef clashes with an old range, removing either repairs the output. The new one is to blame.
 */
repair repair_find(struct subject_process *process, const reproducer *miscompile)
{
    g_autofree char *output =
        miscompile->judgement.verdict == VERDICT_MISCOMPILE ? reproducer_output(process, miscompile) : NULL;
    repair best = {0};
    if (!output)
        return best;
    g_autoptr(GPtrArray) names = names_of_assumptions(output);
    for (unsigned i = 0; i < names->len && !best.is_added; i++) {
        repair found = try_name(process, miscompile, output, names->pdata[i]);
        bool is_better = found.output && (!best.output || found.is_added);
        repair_clear(is_better ? &best : &found);
        if (is_better)
            best = found;
    }
    int count;
    return best.output ? best : try_without(process, miscompile, output, all_flags, EVERYWHERE, &count);
}

void repair_clear(repair *self)
{
    g_free(self->output);
    g_free(self->place);
    *self = (repair){0};
}
