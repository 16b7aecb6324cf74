// This pass has a bug, on purpose: docs/tutorial.md finds and fixes it.
#include "strength.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/InstrTypes.h>

using namespace llvm;

// A cheaper instruction with the same result, or null.
static BinaryOperator *cheaper_form(BinaryOperator &inst)
{
    auto *constant = dyn_cast<ConstantInt>(inst.getOperand(1));
    if (!constant || !constant->getValue().isPowerOf2())
        return nullptr;
    const APInt &power = constant->getValue();
    Value *value = inst.getOperand(0);
    Constant *places = ConstantInt::get(inst.getType(), power.logBase2());
    switch (inst.getOpcode()) {
    case Instruction::Mul: {
        BinaryOperator *shift = BinaryOperator::CreateShl(value, places);
        shift->setHasNoUnsignedWrap(inst.hasNoUnsignedWrap());
        shift->setHasNoSignedWrap(inst.hasNoSignedWrap());
        return shift;
    }
    case Instruction::UDiv: {
        BinaryOperator *shift = BinaryOperator::CreateLShr(value, places);
        shift->setIsExact(inst.isExact());
        return shift;
    }
    case Instruction::URem:
        return BinaryOperator::CreateAnd(value, ConstantInt::get(inst.getType(), power - 1));
    default: return nullptr;
    }
}

PreservedAnalyses StrengthPass::run(Function &function, FunctionAnalysisManager &)
{
    bool changed = false;
    for (BasicBlock &block : function)
        for (Instruction &inst : make_early_inc_range(block)) {
            auto *operation = dyn_cast<BinaryOperator>(&inst);
            BinaryOperator *cheaper = operation ? cheaper_form(*operation) : nullptr;
            if (!cheaper)
                continue;
            cheaper->insertBefore(inst.getIterator());
            cheaper->setDebugLoc(inst.getDebugLoc());
            cheaper->takeName(&inst);
            inst.replaceAllUsesWith(cheaper);
            inst.eraseFromParent();
            changed = true;
        }
    return changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
