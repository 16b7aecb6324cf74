// Registers our own passes with LLVM's pass builder, in this program and as a plugin.
#include "ir/bridge/internal.h"
#include "ir/pass.h"

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>

using namespace llvm;

namespace
{

// Implements the pass interface directly, since the usual mixin gives all instances of a class one name.
template <typename Unit> struct OwnPass : detail::PassConcept<Unit, AnalysisManager<Unit>> {
    const pass *descriptor;

    explicit OwnPass(const pass *descriptor) : descriptor(descriptor)
    {
    }
    PreservedAnalyses run(Unit &unit, AnalysisManager<Unit> &) override
    {
        bool changed;
        if constexpr (std::is_same_v<Unit, Module>)
            changed = pass_run_on_module(descriptor, wrap(&unit));
        else
            changed = pass_run_on_function(descriptor, wrap(&unit));
        return changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
    }
    void printPipeline(raw_ostream &out, function_ref<StringRef(StringRef)>) override
    {
        out << name();
    }
    StringRef name() const override
    {
        return descriptor->name;
    }
    bool isRequired() const override
    {
        return false;
    }
};

template <typename Unit> struct OwnPassManager : PassManager<Unit> {
    static void add(PassManager<Unit> &manager, const pass *descriptor)
    {
        (manager.*&OwnPassManager::Passes).push_back(std::make_unique<OwnPass<Unit>>(descriptor));
    }
};

} // namespace

void register_own_passes(PassBuilder &builder)
{
    using Inner = ArrayRef<PassBuilder::PipelineElement>;
    builder.registerPipelineParsingCallback([](StringRef name, FunctionPassManager &manager, Inner inner) {
        const pass *found = pass_find(name.data(), name.size());
        if (!found || !found->run_on_function || !inner.empty())
            return false;
        OwnPassManager<Function>::add(manager, found);
        return true;
    });
    builder.registerPipelineParsingCallback([](StringRef name, ModulePassManager &manager, Inner inner) {
        const pass *found = pass_find(name.data(), name.size());
        if (!found || !inner.empty())
            return false;
        if (found->run_on_module) {
            OwnPassManager<Module>::add(manager, found);
            return true;
        }
        FunctionPassManager functions;
        OwnPassManager<Function>::add(functions, found);
        manager.addPass(createModuleToFunctionPassAdaptor(std::move(functions)));
        return true;
    });
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "passfuzz", "1", register_own_passes};
}
