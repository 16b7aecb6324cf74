#include "oracles/judge/finite_loops.h"

#include "ir/attributes.h"
#include "ir/walk.h"

#include <llvm-c/Transforms/PassBuilder.h>

/* Under these, LLVM would delete an endless loop too. */
static void drop_promises_to_end(LLVMValueRef function)
{
    unsigned loop_kind = LLVMGetMDKindIDInContext(value_context(function), "llvm.loop", strlen("llvm.loop"));
    attr_remove_named(function, ATTRS_OF_FUNCTION, "mustprogress");
    attr_remove_named(function, ATTRS_OF_FUNCTION, "willreturn");
    FOR_EACH_BLOCK(block, function)
        LLVMSetMetadata(LLVMGetBasicBlockTerminator(block), loop_kind, NULL);
}

LLVMModuleRef copy_without_finite_loops(LLVMModuleRef module)
{
    LLVMModuleRef copy = LLVMCloneModule(module);
    FOR_EACH_FUNCTION(function, copy)
        if (!LLVMIsDeclaration(function))
            drop_promises_to_end(function);
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMConsumeError(
        LLVMRunPasses(copy, "function(sroa,simplifycfg,loop(indvars,loop-deletion))", NULL, options));
    LLVMDisposePassBuilderOptions(options);
    return copy;
}
