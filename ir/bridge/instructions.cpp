// Flags and edits of instructions that the C API lacks.
#include "ir/bridge.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/NoFolder.h>

using namespace llvm;

unsigned inst_flags(LLVMValueRef value)
{
    const Value *v = unwrap(value);
    if (!v->getRawSubclassOptionalData())
        return 0;
    if (const auto *op = dyn_cast<OverflowingBinaryOperator>(v))
        return op->hasNoUnsignedWrap() * FLAG_NUW | op->hasNoSignedWrap() * FLAG_NSW;
    if (const auto *op = dyn_cast<TruncInst>(v))
        return op->hasNoUnsignedWrap() * FLAG_NUW | op->hasNoSignedWrap() * FLAG_NSW;
    if (const auto *op = dyn_cast<GEPOperator>(v))
        return op->isInBounds() * FLAG_INBOUNDS | op->hasNoUnsignedSignedWrap() * FLAG_NUSW |
               op->hasNoUnsignedWrap() * FLAG_NUW;
    if (const auto *op = dyn_cast<PossiblyExactOperator>(v))
        return op->isExact() * FLAG_EXACT;
    if (const auto *op = dyn_cast<PossiblyDisjointInst>(v))
        return op->isDisjoint() * FLAG_DISJOINT;
    if (const auto *op = dyn_cast<PossiblyNonNegInst>(v))
        return op->hasNonNeg() * FLAG_NNEG;
    if (const auto *op = dyn_cast<ICmpInst>(v))
        return op->hasSameSign() * FLAG_SAMESIGN;
    return isa<FPMathOperator>(v) ? LLVMGetFastMathFlags(value) * FLAG_REASSOC : 0;
}

unsigned inst_possible_flags(LLVMValueRef inst)
{
    const Value *v = unwrap(inst);
    return (isa<OverflowingBinaryOperator>(v) || isa<TruncInst>(v)) * (FLAG_NUW | FLAG_NSW) |
           isa<GetElementPtrInst>(v) * (FLAG_INBOUNDS | FLAG_NUSW | FLAG_NUW) |
           isa<PossiblyExactOperator>(v) * FLAG_EXACT | isa<PossiblyDisjointInst>(v) * FLAG_DISJOINT |
           isa<PossiblyNonNegInst>(v) * FLAG_NNEG | isa<ICmpInst>(v) * FLAG_SAMESIGN |
           isa<FPMathOperator>(v) * FLAGS_FAST_MATH;
}

void inst_set_flags(LLVMValueRef inst, unsigned flags)
{
    auto *i = unwrap<Instruction>(inst);
    flags &= inst_possible_flags(inst);
    i->clearSubclassOptionalData();
    if (isa<GetElementPtrInst>(i)) {
        LLVMGEPSetNoWrapFlags(inst, (flags & FLAG_INBOUNDS ? LLVMGEPFlagInBounds : 0) |
                                        (flags & FLAG_NUSW ? LLVMGEPFlagNUSW : 0) |
                                        (flags & FLAG_NUW ? LLVMGEPFlagNUW : 0));
        return;
    }
    if (flags & FLAG_NUW)
        i->setHasNoUnsignedWrap();
    if (flags & FLAG_NSW)
        i->setHasNoSignedWrap();
    if (flags & FLAG_EXACT)
        i->setIsExact();
    if (flags & FLAG_DISJOINT)
        cast<PossiblyDisjointInst>(i)->setIsDisjoint(true);
    if (flags & FLAG_NNEG)
        i->setNonNeg();
    if (flags & FLAG_SAMESIGN)
        cast<ICmpInst>(i)->setSameSign();
    if (flags & FLAGS_FAST_MATH)
        LLVMSetFastMathFlags(inst, flags / FLAG_REASSOC);
}

uint32_t inst_details(LLVMValueRef inst)
{
    struct Exposed : Value {
        using Value::getSubclassDataFromValue;
    };
    const auto *i = unwrap<Instruction>(inst);
    return uint32_t{(i->*&Exposed::getSubclassDataFromValue)()} << 16 | i->getRawSubclassOptionalData() << 1 |
           i->hasMetadataOtherThanDebugLoc() * DETAIL_HAS_METADATA;
}

void inst_move_before(LLVMValueRef inst, LLVMValueRef position)
{
    auto *before = unwrap<Instruction>(position);
    BasicBlock::iterator at = before->getIterator();
    at.setHeadBit(isa<PHINode>(unwrap(inst)));
    unwrap<Instruction>(inst)->moveBefore(*before->getParent(), at);
}

void inst_insert(LLVMValueRef inst, LLVMBasicBlockRef block, LLVMValueRef position)
{
    BasicBlock::iterator at = position ? unwrap<Instruction>(position)->getIterator() : unwrap(block)->end();
    at.setHeadBit(isa<PHINode>(unwrap(inst)));
    unwrap<Instruction>(inst)->insertInto(unwrap(block), at);
}

void block_splice_tail(LLVMBasicBlockRef to, LLVMValueRef first)
{
    BasicBlock *from = unwrap<Instruction>(first)->getParent();
    BasicBlock::iterator start = unwrap<Instruction>(first)->getIterator();
    start.setHeadBit(true);
    unwrap(to)->splice(unwrap(to)->end(), from, start, from->end());
}

bool inst_comes_before(LLVMValueRef a, LLVMValueRef b)
{
    return unwrap<Instruction>(a)->comesBefore(unwrap<Instruction>(b));
}

unsigned use_operand_index(LLVMUseRef use)
{
    return unwrap(use)->getOperandNo();
}

bool inst_is_same_operation(LLVMValueRef a, LLVMValueRef b)
{
    return unwrap<Instruction>(a)->isIdenticalToWhenDefined(unwrap<Instruction>(b));
}

int phi_find_entry(LLVMValueRef phi, LLVMBasicBlockRef block)
{
    auto blocks = unwrap<PHINode>(phi)->blocks();
    auto found = find(blocks, unwrap(block));
    return found == blocks.end() ? -1 : found - blocks.begin();
}

void phi_remove_entry(LLVMValueRef phi, unsigned index)
{
    unwrap<PHINode>(phi)->removeIncomingValue(index, false);
}

void phi_set_block(LLVMValueRef phi, unsigned index, LLVMBasicBlockRef block)
{
    unwrap<PHINode>(phi)->setIncomingBlock(index, unwrap(block));
}

void switch_remove_case(LLVMValueRef inst, unsigned successor)
{
    auto *choice = unwrap<SwitchInst>(inst);
    SwitchInstProfUpdateWrapper(*choice).removeCase(choice->case_begin() + (successor - 1));
}

// The C API calls only members of the common base class, which reaches its folder through a reference.
LLVMBuilderRef literal_builder_new(LLVMContextRef context)
{
    return reinterpret_cast<LLVMBuilderRef>(new IRBuilder<NoFolder>(*unwrap(context)));
}

void literal_builder_free(LLVMBuilderRef builder)
{
    delete reinterpret_cast<IRBuilder<NoFolder> *>(builder);
}

LLVMValueRef intrinsic_declaration(LLVMModuleRef module, const char *name, LLVMTypeRef type)
{
    Intrinsic::ID id = Intrinsic::lookupIntrinsicID(name);
    SmallVector<Type *, 4> overloads;
    if (!id || !Intrinsic::getIntrinsicSignature(id, unwrap<FunctionType>(type), overloads))
        return nullptr;
    return wrap(Intrinsic::getOrInsertDeclaration(unwrap(module), id, overloads));
}

unsigned intrinsic_count(void)
{
    return Intrinsic::num_intrinsics;
}
