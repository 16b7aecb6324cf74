// Edits of debug records and metadata nodes.
#include "ir/bridge.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

using namespace llvm;

void debug_record_erase(LLVMDbgRecordRef record)
{
    unwrap(record)->eraseFromParent();
}

void debug_records_clone(LLVMValueRef to, LLVMValueRef from)
{
    unwrap<Instruction>(to)->cloneDebugInfoFrom(unwrap<Instruction>(from));
}

void debug_records_remap(LLVMValueRef inst, LLVMValueRef (*map)(void *context, LLVMValueRef value),
                         void *context)
{
    for (DbgVariableRecord &record : filterDbgVars(unwrap<Instruction>(inst)->getDbgRecordRange())) {
        for (unsigned i = 0; i < record.getNumVariableLocationOps(); i++)
            if (Value *old = record.getVariableLocationOp(i))
                if (LLVMValueRef mapped = map(context, wrap(old)))
                    record.replaceVariableLocationOp(i, unwrap(mapped));
        if (record.isDbgAssign() && record.getAddress())
            if (LLVMValueRef mapped = map(context, wrap(record.getAddress())))
                record.setAddress(unwrap(mapped));
    }
}

void debug_records_remap_metadata(LLVMValueRef inst,
                                  LLVMMetadataRef (*map)(void *context, LLVMMetadataRef node), void *context)
{
    auto mapped = [=](auto *node) { return static_cast<decltype(node)>(unwrap(map(context, wrap(node)))); };
    for (DbgRecord &record : unwrap<Instruction>(inst)->getDbgRecordRange()) {
        record.setDebugLoc(mapped(record.getDebugLoc().get()));
        if (auto *label = dyn_cast<DbgLabelRecord>(&record)) {
            label->setLabel(mapped(label->getLabel()));
            continue;
        }
        auto &variable = cast<DbgVariableRecord>(record);
        variable.setVariable(mapped(variable.getVariable()));
        if (variable.isDbgAssign())
            variable.setAssignId(mapped(variable.getAssignID()));
    }
}

void debug_declares_add_value(LLVMValueRef alloca, LLVMValueRef value, LLVMValueRef position)
{
    auto *before = unwrap<Instruction>(position);
    for (DbgVariableRecord *declare : findDVRDeclares(unwrap(alloca)))
        if (!declare->getExpression()->isComplex())
            before->getParent()->insertDbgRecordBefore(
                DbgVariableRecord::createDbgVariableRecord(unwrap(value), declare->getVariable(),
                                                           declare->getExpression(), declare->getDebugLoc()),
                before->getIterator());
}

void debug_declares_add_part(LLVMValueRef alloca, LLVMValueRef part, uint64_t offset_bytes,
                             uint64_t size_bytes)
{
    for (DbgVariableRecord *declare : findDVRDeclares(unwrap(alloca))) {
        uint64_t whole_bits = declare->getFragmentSizeInBits().value_or(0);
        std::optional<DIExpression *> expression = declare->getExpression();
        if ((*expression)->isComplex() || offset_bytes + size_bytes > std::min<uint64_t>(whole_bits, ~0u) / 8)
            continue;
        if (8 * size_bytes < whole_bits)
            expression =
                DIExpression::createFragmentExpression(*expression, 8 * offset_bytes, 8 * size_bytes);
        if (expression)
            DbgVariableRecord::createDVRDeclare(unwrap(part), declare->getVariable(), *expression,
                                                declare->getDebugLoc(), *declare);
    }
}

void debug_declares_erase(LLVMValueRef alloca)
{
    for (DbgVariableRecord *declare : findDVRDeclares(unwrap(alloca)))
        declare->eraseFromParent();
}

unsigned node_operand_count(LLVMMetadataRef node)
{
    return isa<MDNode>(unwrap(node)) ? unwrap<MDNode>(node)->getNumOperands() : 0;
}

LLVMMetadataRef node_operand(LLVMMetadataRef node, unsigned index)
{
    return wrap(unwrap<MDNode>(node)->getOperand(index).get());
}

bool node_is_distinct(LLVMMetadataRef node)
{
    return unwrap<MDNode>(node)->isDistinct();
}

LLVMMetadataRef node_draft(LLVMMetadataRef node)
{
    return wrap(unwrap<MDNode>(node)->clone().release());
}

void node_set_operand(LLVMMetadataRef node, unsigned index, LLVMMetadataRef value)
{
    unwrap<MDNode>(node)->replaceOperandWith(index, unwrap(value));
}

LLVMMetadataRef node_finish(LLVMMetadataRef draft, bool distinct)
{
    TempMDNode node(unwrap<MDNode>(draft));
    return wrap(distinct ? MDNode::replaceWithDistinct(std::move(node))
                         : MDNode::replaceWithUniqued(std::move(node)));
}
