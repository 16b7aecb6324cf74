// A plugin with one pass for each way in which a pass can misbehave. `bad-NAME` acts on the first `mul` of a
// module and leaves a module without one alone, so that a campaign has both kinds of case.
#include <llvm-c/Core.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <unistd.h>

namespace
{

using Action = void (*)(LLVMValueRef mul);

LLVMValueRef function_of(LLVMValueRef inst)
{
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(inst));
}

void replace_by_constant(LLVMValueRef mul)
{
    LLVMReplaceAllUsesWith(mul, LLVMConstAllOnes(LLVMTypeOf(mul)));
}

// Adds a global that nothing uses, which changes the module and keeps its meaning.
void leave_mark(LLVMValueRef mul, unsigned long long number)
{
    LLVMTypeRef type = LLVMInt64TypeInContext(LLVMGetTypeContext(LLVMTypeOf(mul)));
    LLVMValueRef mark = LLVMAddGlobal(LLVMGetGlobalParent(function_of(mul)), type, "mark");
    LLVMSetLinkage(mark, LLVMInternalLinkage);
    LLVMSetInitializer(mark, LLVMConstInt(type, number, false));
}

__attribute__((noinline)) void write_through_null(LLVMValueRef)
{
    static int *volatile nowhere;
    *nowhere = 1;
}

__attribute__((noinline)) void recurse(LLVMValueRef mul)
{
    static volatile bool deeper = true;
    if (deeper)
        recurse(mul);
    deeper = true;
}

// Two faulting instructions of one function, which the factor chooses between.
__attribute__((noinline)) void fault_by_factor(LLVMValueRef mul)
{
    static volatile int *volatile nowhere;
    if (LLVMIsAConstantInt(LLVMGetOperand(mul, 1)))
        *nowhere = 1;
    else
        leave_mark(mul, *nowhere);
}

// Reads memory that it has not written. What it finds there, and the width of the product, decide how it
// fails.
void trust_fresh_memory(LLVMValueRef mul)
{
    enum { BYTES = 1500 };
    static unsigned char *volatile fresh;
    fresh = static_cast<unsigned char *>(malloc(BYTES));
    if (fresh[BYTES / 2] == 0xa5)
        fault_by_factor(mul);
    else if (LLVMGetIntTypeWidth(LLVMTypeOf(mul)) == 32)
        write_through_null(mul);
    else
        LLVMSetOperand(mul, 0, mul);
}

// Breaks one rule always, and another one, which the verifier tells first, unless the factor is zero.
void break_two_rules(LLVMValueRef mul)
{
    LLVMValueRef other = LLVMConstReal(LLVMHalfTypeInContext(LLVMGetTypeContext(LLVMTypeOf(mul))), 1);
    if (!LLVMIsNull(LLVMGetOperand(mul, 1)))
        LLVMSetOperand(mul, 0, other);
    LLVMValueRef end = LLVMGetBasicBlockTerminator(LLVMGetLastBasicBlock(function_of(mul)));
    if (LLVMGetNumOperands(end))
        LLVMSetOperand(end, 0, other);
}

void free_a_static(LLVMValueRef)
{
    static long words[4];
    static void *volatile wrong = words + 2;
    free(wrong);
}

void drop_terminator(LLVMValueRef mul)
{
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(LLVMGetInstructionParent(mul)));
}

void touch_new_memory(size_t size_bytes)
{
    static void *volatile last;
    last = operator new(size_bytes);
    memset(last, 1, size_bytes);
}

void loop_forever(LLVMValueRef)
{
    for (volatile bool again = true; again;)
        continue;
}

void eat_memory(LLVMValueRef)
{
    for (;; usleep(1000))
        touch_new_memory(1 << 20);
}

void abort_loudly(LLVMValueRef)
{
    fputs("cannot handle a mul\n", stderr);
    abort();
}

// What earlier modules did to the process is no fault of this one.
void wear_out(LLVMValueRef)
{
    static int runs;
    if (++runs > 20)
        abort();
}

void count_runs(LLVMValueRef mul)
{
    static unsigned runs;
    leave_mark(mul, ++runs);
}

// Right as long as the newest user heads the use list, as it does after parsing.
void trust_use_order(LLVMValueRef mul)
{
    LLVMUseRef first = LLVMGetFirstUse(mul);
    if (first && LLVMGetNextUse(first) && LLVMGetUser(first) == LLVMGetNextInstruction(mul))
        LLVMSetOperand(mul, 0, mul);
}

// Wrong for one value of a wide factor, which only the solver finds.
void spoil_one_value(LLVMValueRef mul)
{
    LLVMValueRef x = LLVMGetOperand(mul, 0);
    LLVMTypeRef type = LLVMTypeOf(x);
    if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind || LLVMGetIntTypeWidth(type) < 32)
        return;
    LLVMBuilderRef b = LLVMCreateBuilderInContext(LLVMGetTypeContext(type));
    LLVMPositionBuilderBefore(b, mul);
    LLVMValueRef sum = LLVMBuildAdd(b, x, LLVMBuildShl(b, x, LLVMConstInt(type, 3, false), ""), ""),
                 hash = LLVMBuildXor(b, sum, LLVMBuildLShr(b, sum, LLVMConstInt(type, 7, false), ""), ""),
                 is_rare = LLVMBuildICmp(b, LLVMIntEQ, hash, LLVMConstInt(type, 19088743, false), "");
    LLVMSetOperand(mul, 0, LLVMBuildSelect(b, is_rare, LLVMConstNull(type), x, ""));
    LLVMDisposeBuilder(b);
}

// Believes what an annotation says about the load that feeds the product: that it never runs.
void trust_tbaa(LLVMValueRef mul)
{
    LLVMValueRef load = LLVMIsALoadInst(LLVMGetOperand(mul, 0));
    if (load && LLVMGetMetadata(load, llvm::LLVMContext::MD_tbaa))
        replace_by_constant(mul);
}

// Several faults, each of them rare, for campaigns that should keep finding something.
void act_by_factor(LLVMValueRef mul)
{
    LLVMValueRef factor = LLVMIsAConstantInt(LLVMGetOperand(mul, 1));
    if (!factor || LLVMGetTypeKind(LLVMTypeOf(mul)) != LLVMIntegerTypeKind)
        return leave_mark(mul, 0);
    switch (llvm::unwrap<llvm::ConstantInt>(factor)->getValue().urem(64)) {
    case 3: return write_through_null(mul);
    case 4: return abort_loudly(mul);
    case 5: return LLVMSetOperand(mul, 0, mul);
    case 2: return replace_by_constant(mul);
    default: return leave_mark(mul, 0);
    }
}

constexpr struct {
    const char *name;
    Action act;
    bool needs_call_graph = false; // acts only where an earlier pass has left one behind
} misdeeds[] = {
    {"bad-stale", replace_by_constant, true},
    {"bad-value", replace_by_constant},
    {"bad-same-value", replace_by_constant},
    {"bad-same-segv", write_through_null},
    {"bad-two-places", fault_by_factor},
    {"bad-uninitialized", trust_fresh_memory},
    {"bad-two-rules", break_two_rules},
    {"bad-no-end", drop_terminator},
    {"bad-orphan", LLVMInstructionRemoveFromParent},
    {"bad-free", free_a_static},
    {"bad-invalid", [](LLVMValueRef mul) { LLVMSetOperand(mul, 0, mul); }},
    {"bad-rename", [](LLVMValueRef mul) { LLVMSetValueName2(function_of(mul), "renamed", 7); }},
    {"bad-random", [](LLVMValueRef mul) { leave_mark(mul, reinterpret_cast<uintptr_t>(mul)); }},
    {"bad-use-order", trust_use_order},
    {"bad-debug", [](LLVMValueRef mul) { leave_mark(mul, LLVMGetDebugLocLine(mul)); }},
    {"bad-segv", write_through_null},
    {"bad-abort", abort_loudly},
    {"bad-exit", [](LLVMValueRef) { exit(0); }},
    {"bad-stack", recurse},
    {"bad-loop", loop_forever},
    {"bad-sleep", [](LLVMValueRef) { sleep(1000); }},
    {"bad-memory", eat_memory},
    {"bad-rare", spoil_one_value},
    {"bad-mix", act_by_factor},
    // These are odd, but no faults.
    {"odd-leak", [](LLVMValueRef) { touch_new_memory(1 << 20); }},
    {"odd-wear", wear_out},
    {"odd-counter", count_runs},
    {"odd-chatter", [](LLVMValueRef mul) { puts("chatter"), leave_mark(mul, 0); }},
    {"odd-tbaa", trust_tbaa},
};

struct Misbehave : llvm::PassInfoMixin<Misbehave> {
    Action act;
    bool needs_call_graph;

    static llvm::StringRef name()
    {
        return "misbehave";
    }
    llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &analyses) const
    {
        if (needs_call_graph && !analyses.getCachedResult<llvm::CallGraphAnalysis>(module))
            return llvm::PreservedAnalyses::all();
        for (llvm::Function &function : module)
            for (llvm::BasicBlock &block : function)
                for (llvm::Instruction &inst : block)
                    if (inst.getOpcode() == llvm::Instruction::Mul) {
                        act(llvm::wrap(&inst));
                        return llvm::PreservedAnalyses::none();
                    }
        return llvm::PreservedAnalyses::all();
    }
};

bool add_pass(llvm::StringRef name, llvm::ModulePassManager &manager,
              llvm::ArrayRef<llvm::PassBuilder::PipelineElement>)
{
    for (const auto &misdeed : misdeeds)
        if (name == misdeed.name) {
            manager.addPass(Misbehave{{}, misdeed.act, misdeed.needs_call_graph});
            return true;
        }
    return false;
}

} // namespace

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "misbehave", "1",
            [](llvm::PassBuilder &builder) { builder.registerPipelineParsingCallback(add_pass); }};
}
