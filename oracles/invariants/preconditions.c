#include "oracles/invariants/preconditions.h"

#include "ir/walk.h"
#include "subjects/pipeline.h"
#include "subjects/quirks.h"

enum { FORMS_THAT_PASSES_MAKE = FORM_SWITCH | FORM_IRREDUCIBLE | FORM_SEVERAL_EXITS };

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

static char *describe_breach(const char *pass, unsigned refused)
{
    enum form first = refused & FORM_INVOKE ? FORM_INVOKE : refused & -refused;
    const char *needed = refused & (FORM_CALLBR | FORM_OTHER_TERMINATOR) ? NULL : pass_that_removes(first);
    return needed ? g_strdup_printf("%s needs %s before it", pass, needed)
                  : g_strdup_printf("%s accepts only plain branches", pass);
}

char *preconditions_find_breach(const char *pipeline, LLVMModuleRef module)
{
    unsigned forms = 0; /* that the module may have at the pass in hand */
    FOR_EACH_FUNCTION(function, module)
        forms |= LLVMIsDeclaration(function) ? 0 : forms_in(function);
    g_auto(GStrv) leaves = pipeline_leaves(pipeline);
    for (char **leaf = leaves; *leaf; leaf++) {
        g_autofree char *pass = pipeline_leaf_name(*leaf);
        const struct pass_quirks *row = quirks_of(pass);
        if (forms & row->refuses)
            return describe_breach(pass, forms & row->refuses);
        forms = row->refuses || row->removes ? forms & ~row->removes : forms | FORMS_THAT_PASSES_MAKE;
    }
    return NULL;
}
