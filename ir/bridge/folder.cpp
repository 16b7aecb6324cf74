// LLVM's constant folder, for our own passes. The interpreter must not use it.
#include "ir/bridge.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

using namespace llvm;

LLVMValueRef fold_inst(LLVMValueRef inst, LLVMValueRef *operands, unsigned count)
{
    auto *i = unwrap<Instruction>(inst);
    ArrayRef<Constant *> constants(unwrap<Constant>(operands, count), count);
    if (!isa<CallBase>(i))
        return wrap(ConstantFoldInstOperands(i, constants, i->getDataLayout(), nullptr, false));
    TargetLibraryInfoImpl baseline(i->getModule()->getTargetTriple());
    TargetLibraryInfo library(baseline, i->getFunction());
    return wrap(ConstantFoldInstOperands(i, constants, i->getDataLayout(), &library, false));
}

LLVMValueRef fold_load(LLVMModuleRef module, LLVMValueRef constant_pointer, LLVMTypeRef type)
{
    return wrap(ConstantFoldLoadFromConstPtr(unwrap<Constant>(constant_pointer), unwrap(type),
                                             unwrap(module)->getDataLayout()));
}
