// What LLVM knows of processors and their features.
#include "ir/bridge/internal.h"

#include <llvm/IR/Module.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

static const TargetMachine &machine_of(LLVMTargetMachineRef machine)
{
    return *reinterpret_cast<TargetMachine *>(machine);
}

bool bridge_same_architecture(const char *triple, const char *other)
{
    return Triple(triple).getArch() == Triple(other).getArch();
}

bool bridge_knows_cpu(LLVMTargetMachineRef machine, const char *cpu)
{
    return machine_of(machine).getMCSubtargetInfo()->isCPUStringValid(cpu);
}

bool bridge_knows_feature(LLVMTargetMachineRef machine, const char *name)
{
    return any_of(machine_of(machine).getMCSubtargetInfo()->getAllProcessorFeatures(),
                  [name](const SubtargetFeatureKV &feature) { return StringRef(feature.Key) == name; });
}

bool bridge_has_feature(LLVMTargetMachineRef machine, const char *name)
{
    return bridge_knows_feature(machine, name) &&
           machine_of(machine).getMCSubtargetInfo()->checkFeatures(std::string("+") + name);
}

void bridge_make_subtarget(LLVMTargetMachineRef machine, LLVMValueRef function)
{
    machine_of(machine).getSubtargetImpl(*unwrap<Function>(function));
}
