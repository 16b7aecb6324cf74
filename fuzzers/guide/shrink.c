#include "fuzzers/guide/shrink.h"

#include "crashes/reduce/edits.h"
#include "generators/mutator/mutations.h"
#include "ir/module.h"

enum { MAX_PROPOSALS = 400 };

struct shrink_edit {
    struct edit edit;
    bool all_at_once;
};

/* None puts a constant in the place of a value, or runs a pass: a pattern is to keep its inputs and its form.
 */
static const struct shrink_edit edits[] = {
    {{"drop debug info", SCOPE_MODULE, .apply = edit_drop_module_extras}, true},
    {{"make entry points", SCOPE_GLOBALS, .apply = edit_expose_global}, true},
    {{"drop bodies", SCOPE_GLOBALS, .apply = edit_drop_body}, false},
    {{"drop attributes", SCOPE_GLOBALS, .apply = edit_drop_attributes}, true},
    {{"return a value", SCOPE_INSTRUCTIONS, .apply = edit_return_value, .sweeps = true, .one_site = true,
      .must_be_smaller = true},
     false},
    {{"drop all effects", SCOPE_INSTRUCTIONS, .apply = edit_drop_effect, .sweeps = true}, true},
    {{"return early", SCOPE_TERMINATORS, .apply = edit_return_early, .sweeps = true, .must_be_smaller = true},
     false},
    {{"take first edges", SCOPE_TERMINATORS, .apply = edit_take_first_edge, .sweeps = true}, false},
    {{"take other edges", SCOPE_TERMINATORS, .apply = edit_take_other_edge, .sweeps = true}, false},
    {{"drop effects", SCOPE_INSTRUCTIONS, .apply = edit_drop_effect, .sweeps = true}, false},
    {{"merge blocks", SCOPE_TERMINATORS, .apply = edit_merge_blocks}, true},
    {{"drop parameters", SCOPE_GLOBALS, .apply = edit_drop_parameters, .sweeps = true}, true},
    {{"values to arguments", SCOPE_INSTRUCTIONS, .apply = edit_value_to_argument, .sweeps = true}, false},
    {{"drop unused globals", SCOPE_GLOBALS, .apply = edit_drop_unused_global}, true},
};

void shrinker_start(struct shrinker *shrinker, const char *text)
{
    g_strlcpy(shrinker->best, text, sizeof shrinker->best);
    shrinker->edit = shrinker->site = shrinker->proposals = 0;
}

static void next_edit(struct shrinker *shrinker)
{
    shrinker->edit++;
    shrinker->site = 0;
}

/* The verifier checks few of the rules of coroutines, and passes rely on all. */
static bool has_coroutine(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION(function, module)
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            if (is_coroutine_step(inst))
                return true;
    return false;
}

/* It moves on first, so that an edit which ends the process is not tried again. */
static char *try_site(struct shrinker *shrinker, LLVMModuleRef module)
{
    const struct shrink_edit *edit = &edits[shrinker->edit];
    unsigned first = shrinker->site++;
    size_t instructions = module_instruction_count(module);
    if ((edit->all_at_once && first) || edit_apply(&edit->edit, GROUP_NONE, module, first,
                                                   edit->all_at_once ? UINT_MAX : first + 1) <= first) {
        next_edit(shrinker);
        return NULL;
    }
    if (edit->edit.must_be_smaller && module_instruction_count(module) >= instructions)
        return NULL;
    FOR_EACH_FUNCTION(function, module)
        if (!LLVMIsDeclaration(function))
            withdraw_unchecked_claims(function);
    g_autofree char *problem = module_verify(module);
    return problem ? NULL : module_to_text(module);
}

char *shrinker_propose(struct shrinker *shrinker)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef best = module_from_text(context, shrinker->best);
    if (!best || has_coroutine(best))
        return NULL;
    while (shrinker->edit < G_N_ELEMENTS(edits) && shrinker->proposals < MAX_PROPOSALS) {
        g_autofree char *candidate = try_site(shrinker, LLVMCloneModule(best));
        if (candidate && strlen(candidate) <= SHRINK_MAX_BYTES && !g_str_equal(candidate, shrinker->best)) {
            shrinker->proposals++;
            return g_steal_pointer(&candidate);
        }
    }
    return NULL;
}

void shrinker_accept(struct shrinker *shrinker, const char *candidate)
{
    g_strlcpy(shrinker->best, candidate, sizeof shrinker->best);
    if (edits[shrinker->edit].all_at_once || edits[shrinker->edit].edit.one_site)
        next_edit(shrinker);
    else
        shrinker->site--; /* the next site has taken its number */
}
