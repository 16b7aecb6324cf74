// Questions about types, globals, constants and attributes that the C API lacks.
#include "ir/bridge/internal.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/ConstantRangeList.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

using namespace llvm;

bool type_has_fixed_size(LLVMTypeRef type)
{
    return unwrap(type)->isSized() && !unwrap(type)->isScalableTy();
}

unsigned layout_index_bits(LLVMTargetDataRef layout, LLVMTypeRef pointer_type)
{
    return unwrap(layout)->getIndexTypeSizeInBits(unwrap(pointer_type));
}

unsigned layout_alloca_address_space(LLVMTargetDataRef layout)
{
    return unwrap(layout)->getAllocaAddrSpace();
}

bool layout_is_non_integral(LLVMTargetDataRef layout, LLVMTypeRef pointer_type)
{
    return unwrap(layout)->isNonIntegralPointerType(unwrap(pointer_type));
}

bool layout_is_legal_integer(LLVMTargetDataRef layout, unsigned width_bits)
{
    return unwrap(layout)->isLegalInteger(width_bits);
}

bool value_has_debug_uses(LLVMValueRef value)
{
    auto *wrapped = LocalAsMetadata::getIfExists(unwrap(value));
    return wrapped &&
           !(wrapped->getAllDbgVariableRecordUsers().empty() && wrapped->getAllArgListUsers().empty());
}

bool inst_has_attachments(LLVMValueRef inst)
{
    return unwrap<Instruction>(inst)->hasMetadataOtherThanDebugLoc();
}

bool global_has_attachments(LLVMValueRef global)
{
    return unwrap<GlobalObject>(global)->hasMetadata();
}

size_t module_instruction_count(LLVMModuleRef module)
{
    size_t count = 0;
    for (const Function &function : *unwrap(module))
        for (const BasicBlock &block : function)
            count += block.size();
    return count;
}

struct module_size module_measure(LLVMModuleRef module)
{
    struct module_size size = {};
    for (const Function &function : *unwrap(module))
        for (const BasicBlock &block : function)
            for (const Instruction &inst : block) {
                const auto *branch = dyn_cast<BranchInst>(&inst);
                size.instructions++;
                size.operations += branch ? 2 * branch->isConditional() : !isa<PHINode>(inst);
            }
    return size;
}

unsigned pointer_index_width(LLVMTargetDataRef layout, unsigned address_space)
{
    return unwrap(layout)->getIndexSizeInBits(address_space);
}

bool type_is_scalable(LLVMTypeRef type)
{
    return unwrap(type)->isScalableTy();
}

bool function_is_library(LLVMValueRef function)
{
    static const TargetLibraryInfoImpl library{Triple()};
    LibFunc which;
    return library.getLibFunc(*unwrap<Function>(function), which);
}

LLVMValueRef function_new_like(LLVMValueRef model, LLVMTypeRef type)
{
    auto *old = unwrap<Function>(model);
    Function *function = Function::Create(unwrap<FunctionType>(type), old->getLinkage(),
                                          old->getAddressSpace(), "", old->getParent());
    function->copyAttributesFrom(old);
    return wrap(function);
}

void function_drop_body(LLVMValueRef function)
{
    unwrap<Function>(function)->dropAllReferences();
}

void function_copy_properties(LLVMValueRef to, LLVMValueRef from)
{
    unwrap<Function>(to)->copyAttributesFrom(unwrap<Function>(from));
}

void global_move_to(LLVMValueRef global, LLVMModuleRef module)
{
    unwrap<GlobalValue>(global)->removeFromParent();
    if (auto *function = dyn_cast<Function>(unwrap(global)))
        unwrap(module)->getFunctionList().push_back(function);
    else
        unwrap(module)->insertGlobalVariable(unwrap<GlobalVariable>(global));
}

bool alloca_has_abi_role(LLVMValueRef alloca)
{
    return unwrap<AllocaInst>(alloca)->isUsedWithInAlloca() || unwrap<AllocaInst>(alloca)->isSwiftError();
}

const uint64_t *const_int_words(LLVMValueRef constant)
{
    return unwrap<ConstantInt>(constant)->getValue().getRawData();
}

void const_float_bits(LLVMValueRef constant, uint64_t words[2])
{
    APInt bits = unwrap<ConstantFP>(constant)->getValueAPF().bitcastToAPInt().zext(128);
    std::copy_n(bits.getRawData(), 2, words);
}

LLVMValueRef const_splat_value(LLVMValueRef constant)
{
    auto *c = unwrap<Constant>(constant);
    return c->getType()->isVectorTy() ? wrap(c->getSplatValue()) : nullptr;
}

bool const_gep_has_inrange(LLVMValueRef constant)
{
    return cast<GEPOperator>(unwrap(constant))->getInRange().has_value();
}

LLVMValueRef const_no_cfi_target(LLVMValueRef value)
{
    auto *constant = dyn_cast<NoCFIValue>(unwrap(value));
    return constant ? wrap(constant->getGlobalValue()) : nullptr;
}

LLVMValueRef const_dso_local_target(LLVMValueRef value)
{
    auto *constant = dyn_cast<DSOLocalEquivalent>(unwrap(value));
    return constant ? wrap(constant->getGlobalValue()) : nullptr;
}

void const_remove_dead_users(LLVMValueRef constant)
{
    unwrap<Constant>(constant)->removeDeadConstantUsers();
}

bool global_is_dso_local(LLVMValueRef global)
{
    return unwrap<GlobalValue>(global)->isDSOLocal();
}

void global_set_dso_local(LLVMValueRef global, bool local)
{
    unwrap<GlobalValue>(global)->setDSOLocal(local);
}

unsigned attribute_range(LLVMAttributeRef attribute, const uint64_t **lower, const uint64_t **upper)
{
    const ConstantRange &range = unwrap(attribute).getValueAsConstantRange();
    *lower = range.getLower().getRawData();
    *upper = range.getUpper().getRawData();
    return range.getBitWidth();
}

bool attribute_initializes(LLVMAttributeRef attribute, unsigned index, int64_t *lower, int64_t *upper)
{
    ArrayRef<ConstantRange> ranges = unwrap(attribute).getValueAsConstantRangeList();
    if (index >= ranges.size())
        return false;
    *lower = ranges[index].getLower().getSExtValue();
    *upper = ranges[index].getUpper().getSExtValue();
    return true;
}

unsigned attribute_kind(LLVMAttributeRef attribute)
{
    return unwrap(attribute).isStringAttribute() ? 0 : unwrap(attribute).getKindAsEnum();
}

char *attribute_to_string(LLVMAttributeRef attribute)
{
    return owned(unwrap(attribute).getAsString());
}

const void *attributes_identity(LLVMValueRef function_or_call)
{
    if (const auto *function = dyn_cast<Function>(unwrap(function_or_call)))
        return function->getAttributes().getRawPointer();
    return unwrap<CallBase>(function_or_call)->getAttributes().getRawPointer();
}
