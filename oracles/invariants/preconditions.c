#include "oracles/invariants/preconditions.h"

#include "ir/walk.h"
#include "subjects/pipeline.h"

enum form {
    FORM_SWITCH = 1 << 0,
    FORM_INVOKE = 1 << 1,
    FORM_CALLBR = 1 << 2,
    FORM_OTHER_TERMINATOR = 1 << 3,
    FORM_IRREDUCIBLE = 1 << 4,
    FORM_SEVERAL_EXITS = 1 << 5, /* of one loop */
    FORMS_OF_NO_BRANCH = FORM_SWITCH | FORM_INVOKE | FORM_OTHER_TERMINATOR,
    FORMS_THAT_PASSES_MAKE = FORM_SWITCH | FORM_IRREDUCIBLE | FORM_SEVERAL_EXITS,
};

/* Back ends for GPUs run these in this order, and each relies on those before it. */
static const struct lowering {
    const char *pass;
    unsigned refuses, removes;
} lowerings[] = {
    {"lower-invoke", 0, FORM_INVOKE},
    {"lowerinvoke", 0, FORM_INVOKE}, /* as older versions spell it */
    {"lower-switch", 0, FORM_SWITCH},
    {"lowerswitch", 0, FORM_SWITCH},
    {"fix-irreducible", FORMS_OF_NO_BRANCH, FORM_IRREDUCIBLE},
    {"unify-loop-exits", FORMS_OF_NO_BRANCH, FORM_SEVERAL_EXITS},
    {"structurizecfg", FORMS_OF_NO_BRANCH | FORM_CALLBR | FORM_IRREDUCIBLE | FORM_SEVERAL_EXITS, 0},
};

static unsigned forms_in(LLVMValueRef function)
{
    unsigned forms = function_is_irreducible(function)                ? FORM_IRREDUCIBLE | FORM_SEVERAL_EXITS
                     : function_has_loop_with_several_exits(function) ? FORM_SEVERAL_EXITS
                                                                      : 0;
    FOR_EACH_BLOCK(block, function)
        switch (block_successor_count(block) ? inst_opcode(LLVMGetBasicBlockTerminator(block)) : LLVMBr) {
        case LLVMBr: break;
        case LLVMSwitch: forms |= FORM_SWITCH; break;
        case LLVMInvoke: forms |= FORM_INVOKE; break;
        case LLVMCallBr: forms |= FORM_CALLBR; break;
        default: forms |= FORM_OTHER_TERMINATOR; break;
        }
    return forms;
}

static const struct lowering *lowering_named(const char *pass)
{
    for (size_t i = 0; i < G_N_ELEMENTS(lowerings); i++)
        if (g_str_equal(pass, lowerings[i].pass))
            return &lowerings[i];
    return NULL;
}

static char *describe_breach(const char *pass, unsigned refused)
{
    const char *needed = refused & (FORM_CALLBR | FORM_OTHER_TERMINATOR) ? NULL
                         : refused & FORM_INVOKE                         ? "lower-invoke"
                         : refused & FORM_SWITCH                         ? "lower-switch"
                         : refused & FORM_IRREDUCIBLE                    ? "fix-irreducible"
                                                                         : "unify-loop-exits";
    return needed ? g_strdup_printf("%s needs %s before it", pass, needed)
                  : g_strdup_printf("%s accepts only plain branches", pass);
}

char *preconditions_find_breach(const char *pipeline, LLVMModuleRef module)
{
    bool has_any = false;
    for (size_t i = 0; i < G_N_ELEMENTS(lowerings); i++)
        has_any |= lowerings[i].refuses && strstr(pipeline, lowerings[i].pass);
    if (!has_any)
        return NULL;
    unsigned forms = 0; /* that the module may have at the pass in hand */
    FOR_EACH_FUNCTION(function, module)
        forms |= LLVMIsDeclaration(function) ? 0 : forms_in(function);
    g_auto(GStrv) leaves = pipeline_leaves(pipeline);
    for (char **leaf = leaves; *leaf; leaf++) {
        g_autofree char *pass = pipeline_leaf_name(*leaf);
        const struct lowering *lowering = lowering_named(pass);
        if (lowering && forms & lowering->refuses)
            return describe_breach(pass, forms & lowering->refuses);
        forms = lowering ? forms & ~lowering->removes : forms | FORMS_THAT_PASSES_MAKE;
    }
    return NULL;
}
