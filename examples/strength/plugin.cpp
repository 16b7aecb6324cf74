// Makes the pass known to opt and passfuzz under the name `strength`.
#include "strength.h"

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>

using namespace llvm;

static bool add_pass(StringRef name, FunctionPassManager &manager, ArrayRef<PassBuilder::PipelineElement>)
{
    if (name == "strength")
        manager.addPass(StrengthPass());
    return name == "strength";
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "strength", "1",
            [](PassBuilder &builder) { builder.registerPipelineParsingCallback(add_pass); }};
}
