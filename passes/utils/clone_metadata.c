/*
 * Most metadata is shared between a copy and its original. A few nodes stand for one piece of code, and must
 * be replaced: a subprogram, an alias scope, an assignment ID, and on inlining the outermost debug location.
 * Then every node that refers to those must be rebuilt too, which a post-order walk of the graph does. The
 * walk enters only the kinds of node that can be local to a function, so it never strays into types and
 * units.
 */
#include "passes/utils/clone_metadata.h"

#include <llvm-c/DebugInfo.h>

static LLVMMetadataRef distinct_copy(LLVMMetadataRef node)
{
    return node_finish(node_draft(node), true);
}

void clone_alias_scopes(struct cloner *cloner, LLVMMetadataRef scopes)
{
    for (unsigned i = 0; i < node_operand_count(scopes); i++) {
        LLVMMetadataRef scope = node_operand(scopes, i);
        if (!scope || !node_operand_count(scope) || map_has(&cloner->metadata, scope))
            continue;
        LLVMMetadataRef fresh = distinct_copy(scope);
        node_set_operand(fresh, 0, fresh); /* a scope's first operand is its identity */
        map_put(&cloner->metadata, scope, fresh);
    }
}

static bool may_be_local(LLVMMetadataRef node)
{
    switch (LLVMGetMetadataKind(node)) {
    case LLVMMDTupleMetadataKind:
    case LLVMDILocationMetadataKind:
    case LLVMDILexicalBlockMetadataKind:
    case LLVMDILexicalBlockFileMetadataKind:
    case LLVMDICommonBlockMetadataKind:
    case LLVMDILocalVariableMetadataKind:
    case LLVMDILabelMetadataKind:
    case LLVMDIImportedEntityMetadataKind:
    case LLVMDIAssignIDMetadataKind: return true;
    default: return false;
    }
}

static LLVMMetadataRef stand_in(const struct cloner *cloner, LLVMMetadataRef node)
{
    LLVMMetadataRef mapped = node ? map_get(&cloner->metadata, node) : NULL;
    return mapped ? mapped : node;
}

static LLVMMetadataRef inlined_location(const struct cloner *cloner, LLVMMetadataRef location)
{
    LLVMMetadataRef inlined = LLVMDIBuilderCreateDebugLocation(
        cloner->context, LLVMDILocationGetLine(location), LLVMDILocationGetColumn(location),
        LLVMDILocationGetScope(location), cloner->inlined_at);
    return node_is_distinct(location) ? distinct_copy(inlined) : inlined;
}

/* The stand-in of a node whose operands have theirs. */
static LLVMMetadataRef rebuild(const struct cloner *cloner, LLVMMetadataRef node)
{
    LLVMMetadataKind kind = LLVMGetMetadataKind(node);
    if (kind == LLVMDIAssignIDMetadataKind && cloner->leaves_function)
        return distinct_copy(node);
    if (kind == LLVMDILocationMetadataKind && cloner->inlined_at && !LLVMDILocationGetInlinedAt(node))
        return inlined_location(cloner, node);

    unsigned count = node_operand_count(node), first_change = 0;
    while (first_change < count &&
           stand_in(cloner, node_operand(node, first_change)) == node_operand(node, first_change))
        first_change++;
    if (first_change == count)
        return node;
    LLVMMetadataRef draft = node_draft(node);
    for (unsigned i = 0; i < count; i++) {
        LLVMMetadataRef old = node_operand(node, i);
        node_set_operand(draft, i, old == node ? draft : stand_in(cloner, old));
    }
    return node_finish(draft, node_is_distinct(node));
}

LLVMMetadataRef clone_remap_node(struct cloner *cloner, LLVMMetadataRef node)
{
    struct visit {
        LLVMMetadataRef node;
        unsigned next_operand;
    };
    VEC(struct visit) path = {0};
    /* A node on the path has an empty entry, so that a cycle ends at the original. */
    if (node && may_be_local(node) && map_add(&cloner->metadata, node))
        VEC_PUSH(cloner->arena, &path, (struct visit){node, 0});
    while (path.count) {
        struct visit *top = &VEC_LAST(&path);
        if (top->next_operand == node_operand_count(top->node)) {
            map_put(&cloner->metadata, top->node, rebuild(cloner, top->node));
            path.count--;
            continue;
        }
        LLVMMetadataRef next = node_operand(top->node, top->next_operand++);
        if (next && may_be_local(next) && map_add(&cloner->metadata, next))
            VEC_PUSH(cloner->arena, &path, (struct visit){next, 0});
    }
    return stand_in(cloner, node);
}

LLVMMetadataRef clone_subprogram(struct cloner *cloner, LLVMMetadataRef subprogram)
{
    LLVMMetadataRef copy = distinct_copy(subprogram);
    map_put(&cloner->metadata, subprogram, copy);
    for (unsigned i = 0; i < node_operand_count(copy); i++)
        node_set_operand(copy, i, clone_remap_node(cloner, node_operand(copy, i)));
    return copy;
}

static LLVMMetadataRef remap_for_record(void *cloner, LLVMMetadataRef node)
{
    return clone_remap_node(cloner, node);
}

void clone_remap_attachments(struct cloner *cloner, LLVMValueRef copy)
{
    debug_records_remap_metadata(copy, remap_for_record, cloner);
    if (!LLVMHasMetadata(copy))
        return;
    LLVMInstructionSetDebugLoc(copy, clone_remap_node(cloner, LLVMInstructionGetDebugLoc(copy)));
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(copy, &count);
    for (unsigned i = 0; i < count; i++) {
        LLVMMetadataRef old = LLVMValueMetadataEntriesGetMetadata(entries, i);
        LLVMMetadataRef mapped = clone_remap_node(cloner, old);
        if (mapped != old)
            LLVMSetMetadata(copy, LLVMValueMetadataEntriesGetKind(entries, i),
                            LLVMMetadataAsValue(cloner->context, mapped));
    }
    LLVMDisposeValueMetadataEntries(entries);
}
