#include "crashes/dedup/dataflow.h"

#include "ir/module.h"
#include "ir/walk.h"

enum { LEAST_PAIRS = 4 };

/* Whether a value is returned, stored or passed on varies freely among the cases of one fault. */
static bool only_observes(LLVMValueRef user, unsigned index)
{
    return LLVMIsAReturnInst(user) || (LLVMIsAStoreInst(user) && index == 0) ||
           (inst_is_call(user) && !LLVMGetIntrinsicID(LLVMGetCalledValue(user)));
}

static size_t operation_number(LLVMValueRef inst)
{
    unsigned intrinsic = inst_is_call(inst) ? LLVMGetIntrinsicID(LLVMGetCalledValue(inst)) : 0;
    return (size_t)intrinsic << 8 | inst_opcode(inst);
}

static GHashTable *pairs_of(const char *text)
{
    GHashTable *pairs = g_hash_table_new(NULL, NULL);
    g_auto(scoped_context) context = context_new();
    FOR_EACH_FUNCTION(function, module_from_text(context, text))
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            for (unsigned i = 0; i < operand_count(inst); i++)
                if (LLVMIsAInstruction(operand(inst, i)) && !only_observes(inst, i))
                    g_hash_table_add(pairs, GSIZE_TO_POINTER(operation_number(operand(inst, i)) << 32 |
                                                             operation_number(inst)));
    return pairs;
}

double dataflow_overlap(const char *first, const char *second)
{
    g_autoptr(GHashTable) ours = pairs_of(first), theirs = pairs_of(second);
    unsigned count, shared = 0;
    g_autofree void **pairs = g_hash_table_get_keys_as_array(ours, &count);
    for (unsigned i = 0; i < count; i++)
        shared += g_hash_table_contains(theirs, pairs[i]);
    return shared < LEAST_PAIRS ? 0 : (double)shared / (count + g_hash_table_size(theirs) - shared);
}

struct control_flow {
    unsigned branches, phis;
};

static struct control_flow control_flow_of(const char *text)
{
    struct control_flow counts = {0};
    g_auto(scoped_context) context = context_new();
    FOR_EACH_FUNCTION(function, module_from_text(context, text))
        FOR_EACH_INST_IN_FUNCTION(inst, function) {
            counts.branches += LLVMIsATerminatorInst(inst) && LLVMGetNumSuccessors(inst) > 1;
            counts.phis += inst_opcode(inst) == LLVMPHI;
        }
    return counts;
}

bool dataflow_fits_in(const char *part, const char *whole)
{
    struct control_flow needed = control_flow_of(part), present = control_flow_of(whole);
    return needed.branches <= present.branches && needed.phis <= present.phis;
}

bool dataflow_has_new_poison(const reproducer *miscompile)
{
    const char *after = miscompile->judgement.counterexample.after;
    if (after && strstr(after, "from a poison constant"))
        return !strstr(miscompile->text, " poison");
    g_autoptr(GRegex) origin = g_regex_new(", from %\\S+( = \\w+ )", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *operation =
        after && g_regex_match(origin, after, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    return operation && !strstr(miscompile->text, operation);
}
