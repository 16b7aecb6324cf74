// The code generator, with llc's options.
#include "ir/bridge/codegen.h"

#include "ir/bridge/internal.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Analysis/RuntimeLibcallInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/OptBisect.h>
#include <llvm/InitializePasses.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/PassInfo.h>
#include <llvm/PassRegistry.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace
{
struct Gate : OptPassGate {
    bool (*before)(void *context, const char *pass) = nullptr;
    void *context = nullptr;

    bool shouldRunPass(StringRef pass, StringRef) const override
    {
        return before(context, pass.str().c_str());
    }
    bool isEnabled() const override
    {
        return true;
    }
};
} // namespace

void bridge_register_llc_options(void)
{
    static codegen::RegisterCodeGenFlags flags;
    LLVMInitializeAllAsmPrinters();
}

LLVMTargetMachineRef bridge_code_generator_new(const char *triple, const char *cpu, const char *features,
                                               LLVMCodeGenOptLevel level)
{
    Triple parsed(triple);
    std::string ignored;
    const Target *target = TargetRegistry::lookupTarget(parsed, ignored);
    return reinterpret_cast<LLVMTargetMachineRef>(
        target ? target->createTargetMachine(
                     parsed, cpu, features, codegen::InitTargetOptionsFromCodeGenFlags(parsed),
                     codegen::getExplicitRelocModel().value_or(Reloc::PIC_), codegen::getExplicitCodeModel(),
                     static_cast<CodeGenOptLevel>(level))
               : nullptr);
}

LLVMMemoryBufferRef bridge_compile(LLVMTargetMachineRef wrapped_machine, LLVMModuleRef wrapped_module,
                                   LLVMCodeGenFileType type, bool (*before)(void *context, const char *pass),
                                   void *context)
{
    TargetMachine &machine = *reinterpret_cast<TargetMachine *>(wrapped_machine);
    Module &module = *unwrap(wrapped_module);
    module.setDataLayout(machine.createDataLayout());
    codegen::setFunctionAttributes("", "", module);
    SmallString<0> output;
    raw_svector_ostream stream(output);
    legacy::PassManager passes;
    passes.add(new TargetLibraryInfoWrapperPass(module.getTargetTriple()));
    passes.add(new RuntimeLibraryInfoWrapper(module.getTargetTriple(), machine.Options.ExceptionModel,
                                             machine.Options.FloatABIType, machine.Options.EABIVersion,
                                             machine.Options.MCOptions.ABIName, machine.Options.VecLib));
    if (machine.addPassesToEmitFile(passes, stream, nullptr,
                                    type == LLVMObjectFile ? CodeGenFileType::ObjectFile
                                                           : CodeGenFileType::AssemblyFile))
        return nullptr;
    Gate gate;
    gate.before = before;
    gate.context = context;
    OptPassGate &usual = module.getContext().getOptPassGate();
    module.getContext().setOptPassGate(before ? gate : usual);
    passes.run(module);
    module.getContext().setOptPassGate(usual);
    return wrap(MemoryBuffer::getMemBufferCopy(output).release());
}

char *bridge_legacy_pass_argument(const char *description)
{
    struct Finder : PassRegistrationListener {
        StringRef wanted, found;
        void passEnumerate(const PassInfo *info) override
        {
            found = info->getPassName() == wanted ? info->getPassArgument() : found;
        }
    } finder;
    finder.wanted = finder.found = description;
    initializeCodeGen(*PassRegistry::getPassRegistry());
    finder.enumeratePasses();
    return owned(finder.found);
}

void bridge_describe_activity(char *text, size_t size_bytes)
{
    SmallString<4096> all;
    raw_svector_ostream stream(all);
    for (auto *entry = static_cast<const PrettyStackTraceEntry *>(SavePrettyStackState()); entry;
         entry = entry->getNextEntry())
        entry->print(stream);
    snprintf(text, size_bytes, "%s", all.c_str());
}

const char *inst_opcode_name(LLVMValueRef inst)
{
    return unwrap<Instruction>(inst)->getOpcodeName();
}
