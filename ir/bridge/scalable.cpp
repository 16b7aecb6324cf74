// The sizes of scalable types and of vector registers, which the C API lacks.
#include "ir/bridge/internal.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/DerivedTypes.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>

using namespace llvm;

uint64_t scalable_store_bytes(LLVMTargetDataRef layout, LLVMTypeRef type)
{
    return unwrap(layout)->getTypeStoreSize(unwrap(type)).getKnownMinValue();
}

uint64_t scalable_allocated_bytes(LLVMTargetDataRef layout, LLVMTypeRef type)
{
    return unwrap(layout)->getTypeAllocSize(unwrap(type)).getKnownMinValue();
}

uint64_t scalable_member_offset(LLVMTargetDataRef layout, LLVMTypeRef type, unsigned member)
{
    return unwrap(layout)
        ->getStructLayout(unwrap<StructType>(type))
        ->getElementOffset(member)
        .getKnownMinValue();
}

unsigned riscv_least_vector_bits(const char *triple, const char *cpu, const char *features)
{
    std::string error;
    const Target *target = TargetRegistry::lookupTarget(Triple(triple), error);
    if (!target)
        return 0;
    const std::unique_ptr<MCSubtargetInfo> subtarget(
        target->createMCSubtargetInfo(Triple(triple), cpu, features));
    unsigned most = 0;
    for (const SubtargetFeatureKV &feature : subtarget->getEnabledProcessorFeatures()) {
        StringRef name = feature.Key;
        unsigned bits = 0;
        if (name.consume_front("zvl") && !name.consumeInteger(10, bits))
            most = std::max(most, bits);
    }
    return most;
}
