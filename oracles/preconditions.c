#include "oracles/preconditions.h"

#include "ir/walk.h"

/* Back ends for GPUs run these after they have lowered all other terminators. */
static const struct precondition {
    const char *pass;
    bool takes_callbr, takes_any_cycle;
} preconditions[] = {
    {"fix-irreducible", true, true},
    {"unify-loop-exits", true, true},
    {"structurizecfg", false, false},
};

static bool accepts(const struct precondition *precondition, const char *earlier_passes, LLVMOpcode terminator)
{
    switch (terminator) {
    case LLVMBr: return true;
    case LLVMCallBr: return precondition->takes_callbr;
    case LLVMSwitch: return strstr(earlier_passes, "lower-switch");
    case LLVMInvoke: return strstr(earlier_passes, "lower-invoke");
    default: return false;
    }
}

/* NULL, or all that the pass accepts. */
static const char *find_breach(const struct precondition *precondition, const char *earlier_passes,
                               LLVMValueRef function)
{
    FOR_EACH_BLOCK(block, function)
        if (block_successor_count(block) &&
            !accepts(precondition, earlier_passes, inst_opcode(LLVMGetBasicBlockTerminator(block))))
            return "plain branches";
    if (precondition->takes_any_cycle)
        return NULL;
    bool is_irreducible = function_is_irreducible(function);
    if (is_irreducible && !strstr(earlier_passes, "fix-irreducible"))
        return "reducible control flow";
    bool has_several_exits = is_irreducible || function_has_loop_with_several_exits(function);
    return has_several_exits && !strstr(earlier_passes, "unify-loop-exits") ? "loops with one exit" : NULL;
}

char *preconditions_find_breach(const char *pipeline, LLVMModuleRef module)
{
    for (const struct precondition *each = preconditions; each < preconditions + G_N_ELEMENTS(preconditions);
         each++) {
        const char *place = strstr(pipeline, each->pass);
        if (!place)
            continue;
        g_autofree char *earlier_passes = g_strndup(pipeline, (size_t)(place - pipeline));
        FOR_EACH_FUNCTION(function, module) {
            const char *accepted =
                LLVMIsDeclaration(function) ? NULL : find_breach(each, earlier_passes, function);
            if (accepted)
                return g_strconcat(each->pass, " accepts only ", accepted, NULL);
        }
    }
    return NULL;
}
