// Reads, verifies and prints modules.
#include "ir/bridge/internal.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/TargetParser/Triple.h>

using namespace llvm;

char *bridge_parse_module(LLVMContextRef context, const char *name, const char *data, size_t size_bytes,
                          const char *target, LLVMModuleRef *module)
{
    // The upgrade of debug info runs the verifier, and aborts where that fails.
    static auto *no_upgrade =
        static_cast<cl::opt<bool> *>(cl::getRegisteredOptions()["disable-auto-upgrade-debug-info"]);
    no_upgrade->setValue(true);
    ParserCallbacks callbacks([target](StringRef triple, StringRef layout) -> std::optional<std::string> {
        if (target &&
            (layout.empty() || (!triple.empty() && Triple(triple).getArch() != Triple(target).getArch())))
            return Triple(target).computeDataLayout();
        if (!layout.empty() || triple.empty() || Triple(triple).getArch() == Triple::UnknownArch)
            return std::nullopt;
        return Triple(triple).computeDataLayout();
    });
    SMDiagnostic diagnostic;
    auto buffer = MemoryBuffer::getMemBufferCopy(StringRef(data, size_bytes), name);
    *module = wrap(parseIR(*buffer, diagnostic, *unwrap(context), callbacks).release());
    if (*module)
        return nullptr;
    std::string text;
    raw_string_ostream out(text);
    diagnostic.print(nullptr, out, false, false);
    return owned(text);
}

char *bridge_verify_module(LLVMModuleRef module, bool *broken_debug_info)
{
    std::string text;
    raw_string_ostream out(text);
    return verifyModule(*unwrap(module), &out, broken_debug_info) ? owned(text) : nullptr;
}

char *bridge_print_module(LLVMModuleRef module, bool keep_use_order)
{
    std::string text;
    raw_string_ostream out(text);
    unwrap(module)->print(out, nullptr, keep_use_order);
    return owned(text);
}

char *metadata_kind_name(LLVMContextRef context, unsigned kind)
{
    SmallVector<StringRef> names;
    unwrap(context)->getMDKindNames(names);
    return owned(names[kind]);
}

char *intrinsic_base_name(unsigned intrinsic)
{
    return owned(Intrinsic::getBaseName(intrinsic));
}

bool intrinsic_is_of_target(unsigned intrinsic)
{
    return Intrinsic::isTargetIntrinsic(intrinsic);
}

bool intrinsic_has_signature(unsigned intrinsic, LLVMTypeRef type)
{
    SmallVector<Type *> overloads;
    return Intrinsic::getIntrinsicSignature(intrinsic, unwrap<FunctionType>(type), overloads);
}

LLVMValueRef intrinsic_declare(LLVMModuleRef module, unsigned intrinsic, LLVMTypeRef type)
{
    SmallVector<Type *> overloads;
    if (!Intrinsic::getIntrinsicSignature(intrinsic, unwrap<FunctionType>(type), overloads))
        return nullptr;
    return wrap(Intrinsic::getOrInsertDeclaration(unwrap(module), intrinsic, overloads));
}

void global_erase(LLVMValueRef global)
{
    unwrap<GlobalValue>(global)->eraseFromParent();
}

void bridge_erase_named_metadata(LLVMNamedMDNodeRef node)
{
    unwrap(node)->eraseFromParent();
}

void bridge_sort_uses(LLVMValueRef value, uint64_t (*rank)(void *context, LLVMUseRef use), void *context)
{
    unwrap(value)->sortUseList(
        [=](const Use &a, const Use &b) { return rank(context, wrap(&a)) < rank(context, wrap(&b)); });
}
