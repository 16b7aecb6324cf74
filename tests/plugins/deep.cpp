// A plugin of small rewrites that fire only on a pattern that blind generation does not make, and that are
// wrong only for some of the modules on which they fire.
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace
{

using Rewrite = bool (*)(Instruction &inst);

// Wrong wherever it fires, which takes five operations in a row.
__attribute__((noinline)) bool rewrite_chain(Instruction &inst)
{
    Value *x, *y;
    if (!match(&inst,
               m_URem(m_Xor(m_Mul(m_AShr(m_Sub(m_Value(x), m_Value(y)), m_Value()), m_Value()), m_Value()),
                      m_Deferred(y))))
        return false;
    inst.replaceAllUsesWith(x);
    return true;
}

// Wrong wherever it fires, which takes two constants with a certain sum.
__attribute__((noinline)) bool rewrite_sum(Instruction &inst)
{
    Value *x;
    ConstantInt *first, *second;
    if (!inst.getType()->isIntegerTy(32) ||
        !match(&inst, m_Xor(m_Add(m_Value(x), m_ConstantInt(first)), m_ConstantInt(second))) ||
        first->getZExtValue() < 1000 || first->getZExtValue() + second->getZExtValue() != 0x5ca1ab1e)
        return false;
    inst.replaceAllUsesWith(x);
    return true;
}

// (x * c) / c is x if the product does not wrap. This is off by one where c ends in the bits 01101, with no
// branch that coverage could show.
__attribute__((noinline)) bool rewrite_quotient(Instruction &inst)
{
    Value *x;
    ConstantInt *factor, *divisor;
    if (!inst.getType()->isIntegerTy(16) ||
        !match(&inst, m_UDiv(m_NUWMul(m_Value(x), m_ConstantInt(factor)), m_ConstantInt(divisor))) ||
        factor != divisor)
        return false;
    Constant *error = ConstantInt::get(inst.getType(), factor->getZExtValue() % 32 == 13);
    inst.replaceAllUsesWith(BinaryOperator::CreateAdd(x, error, "", inst.getIterator()));
    return true;
}

struct RewritePass : PassInfoMixin<RewritePass> {
    Rewrite rewrite;

    PreservedAnalyses run(Function &function, FunctionAnalysisManager &) const
    {
        bool changed = false;
        for (Instruction &inst : instructions(function))
            changed |= !inst.use_empty() && !is_contained(inst.operands(), &inst) && rewrite(inst);
        return changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
    }
};

bool add_pass(StringRef name, FunctionPassManager &passes, ArrayRef<PassBuilder::PipelineElement>)
{
    Rewrite rewrite = name == "deep-chain"      ? rewrite_chain
                      : name == "deep-sum"      ? rewrite_sum
                      : name == "deep-quotient" ? rewrite_quotient
                                                : nullptr;
    if (rewrite)
        passes.addPass(RewritePass{{}, rewrite});
    return rewrite != nullptr;
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "deep", "1",
            [](PassBuilder &builder) { builder.registerPipelineParsingCallback(add_pass); }};
}
