#pragma once

#include <llvm/IR/PassManager.h>

// Strength reduction: turns multiplications and divisions by a power of two into shifts and masks.
struct StrengthPass : llvm::PassInfoMixin<StrengthPass> {
    llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &);
};
