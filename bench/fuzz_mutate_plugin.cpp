// The crash-only baseline, as a plugin for stock opt: `opt -passes='fuzz-mutate-loop<CASES;PIPELINE>'`.
//
// Each case takes the steps that llvm-opt-fuzzer takes, without the cost of libFuzzer itself. Its mutator
// reads bitcode, mutates with LLVM's FuzzMutate library, verifies, writes bitcode and reads that back. Its
// target reads and verifies the bitcode, builds the pipeline, runs it and verifies. Nothing is executed.
#include <llvm/FuzzMutate/IRMutator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>

using namespace llvm;

namespace
{

constexpr size_t capacity_bytes = 1 << 16;
// A module grows until it has this size, and then the loop starts over. That gives a mean of about 45.
constexpr unsigned max_instructions = 90;

IRMutator make_mutator()
{
    std::vector<std::unique_ptr<IRMutationStrategy>> strategies;
    strategies.push_back(std::make_unique<InjectorIRStrategy>(InjectorIRStrategy::getDefaultOps()));
    strategies.push_back(std::make_unique<InstDeleterIRStrategy>());
    strategies.push_back(std::make_unique<InstModificationIRStrategy>());
    return {{Type::getInt1Ty, Type::getInt8Ty, Type::getInt16Ty, Type::getInt32Ty, Type::getInt64Ty,
             Type::getFloatTy, Type::getDoubleTy},
            std::move(strategies)};
}

// Leaves `bitcode` empty, which stands for an empty module, if the mutant is invalid.
void mutate(IRMutator &mutator, std::vector<uint8_t> &bitcode, int seed)
{
    LLVMContext context;
    std::unique_ptr<Module> module = parseModule(bitcode.data(), bitcode.size(), context);
    mutator.mutateModule(*module, seed, capacity_bytes);
    bitcode.resize(capacity_bytes);
    bitcode.resize(verifyModule(*module) ? 0 : writeModule(*module, bitcode.data(), capacity_bytes));
    if (!parseAndVerify(bitcode.data(), bitcode.size(), context))
        bitcode.clear();
}

// Returns the number of instructions that went in.
unsigned run_case(const std::vector<uint8_t> &bitcode, StringRef pipeline)
{
    LLVMContext context;
    std::unique_ptr<Module> module = parseAndVerify(bitcode.data(), bitcode.size(), context);
    unsigned instructions = module->getInstructionCount();
    PassBuilder builder;
    LoopAnalysisManager loops;
    FunctionAnalysisManager functions;
    CGSCCAnalysisManager components;
    ModuleAnalysisManager modules;
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(components);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, components, modules);
    ModulePassManager passes;
    ExitOnError()(builder.parsePassPipeline(passes, pipeline));
    passes.run(*module, modules);
    if (verifyModule(*module, &errs()))
        reportFatalInternalError("the pipeline made an invalid module");
    return instructions;
}

struct FuzzMutateLoop : PassInfoMixin<FuzzMutateLoop> {
    int cases = 0;
    std::string pipeline;

    PreservedAnalyses run(Module &, ModuleAnalysisManager &) const
    {
        IRMutator mutator = make_mutator();
        std::vector<uint8_t> bitcode;
        uint64_t total_instructions = 0;
        for (int seed = 0; seed < cases; seed++) {
            mutate(mutator, bitcode, seed);
            unsigned instructions = run_case(bitcode, pipeline);
            total_instructions += instructions;
            if (instructions >= max_instructions)
                bitcode.clear();
        }
        outs() << "{\"mean_instructions\": " << total_instructions / cases << "}\n";
        return PreservedAnalyses::all();
    }
};

bool parse_loop(StringRef text, ModulePassManager &passes, ArrayRef<PassBuilder::PipelineElement>)
{
    FuzzMutateLoop loop;
    if (!text.consume_front("fuzz-mutate-loop<") || text.consumeInteger(10, loop.cases) || loop.cases <= 0 ||
        !text.consume_front(";") || !text.consume_back(">"))
        return false;
    loop.pipeline = text.str();
    passes.addPass(std::move(loop));
    return true;
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "fuzz-mutate-loop", "1",
            [](PassBuilder &builder) { builder.registerPipelineParsingCallback(parse_loop); }};
}
