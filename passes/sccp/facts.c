/* Slots and edges are made when they are first reached, so dead code costs nothing. */
#include "passes/sccp/facts.h"

enum { MAX_MEMBERS = 32, MAX_MERGES = 12, MAX_CHANGES = 48 };

struct facts facts_new(struct arena *arena)
{
    struct map empty = {.arena = arena};
    return (struct facts){arena, empty, empty, empty, empty, empty};
}

bool type_is_split(LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) != LLVMStructTypeKind)
        return false;
    unsigned members = LLVMCountStructElementTypes(type);
    return members > 0 && members <= MAX_MEMBERS;
}

static bool has_constants(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind != LLVMTokenTypeKind && kind != LLVMTargetExtTypeKind && kind != LLVMX86_AMXTypeKind &&
           kind != LLVMMetadataTypeKind && kind != LLVMLabelTypeKind;
}

/* Every cycle of values passes a point where values merge, so those give up first. */
static unsigned allowed_changes(LLVMValueRef value)
{
    if (LLVMIsAPHINode(value))
        return MIN(LLVMCountIncoming(value) + 1, MAX_MERGES);
    return LLVMIsAInstruction(value) ? MAX_CHANGES : MAX_MERGES;
}

struct fact_slot *slot_new(struct facts *facts, LLVMValueRef value, LLVMTypeRef type)
{
    unsigned count = type_is_split(type) ? LLVMCountStructElementTypes(type) : 1;
    struct fact_slot *slot = arena_alloc(facts->arena, sizeof *slot + count * sizeof *slot->cells);
    *slot = (struct fact_slot){
        .value = value, .type = type, .count = count, .changes_left = count * allowed_changes(value)};
    if (!has_constants(type))
        slot->cells[0] = OVERDEFINED;
    map_put(&facts->slots, value, slot);
    return slot;
}

struct fact_slot *slot_find(const struct facts *facts, LLVMValueRef value)
{
    return map_get(&facts->slots, value);
}

LLVMValueRef slot_constant(const struct fact_slot *slot)
{
    LLVMValueRef members[MAX_MEMBERS];
    for (unsigned i = 0; i < slot->count; i++) {
        if (slot->cells[i].kind == CELL_UNKNOWN)
            return LLVMGetPoison(slot->type);
        if (!(members[i] = slot->cells[i].constant))
            return NULL;
    }
    return type_is_split(slot->type) ? LLVMConstNamedStruct(slot->type, members, slot->count) : members[0];
}

struct cell value_cell(const struct facts *facts, LLVMValueRef value, unsigned member)
{
    if (LLVMIsConstant(value))
        return cell_of_constant(type_is_split(LLVMTypeOf(value)) ? LLVMGetAggregateElement(value, member)
                                                                 : value);
    const struct fact_slot *slot = slot_find(facts, value);
    if (slot)
        return slot->cells[member];
    return LLVMIsAInstruction(value) ? UNKNOWN : OVERDEFINED; /* metadata, say */
}

struct cell operand_cell(const struct facts *facts, LLVMValueRef inst, unsigned index, unsigned member)
{
    LLVMValueRef value = operand(inst, index);
    struct cell cell = value_cell(facts, value, member);
    const struct cell *bound =
        facts->bounds.count ? map_get(&facts->bounds, LLVMGetOperandUse(inst, index)) : NULL;
    return bound ? cell_narrow(cell, LLVMTypeOf(value), *bound) : cell;
}

struct cell whole_operand_cell(const struct facts *facts, LLVMValueRef inst, unsigned index)
{
    LLVMValueRef value = operand(inst, index);
    if (!type_is_split(LLVMTypeOf(value)))
        return operand_cell(facts, inst, index, 0);
    if (LLVMIsConstant(value))
        return cell_of_constant(value);
    const struct fact_slot *slot = slot_find(facts, value);
    return slot && slot->cells[0].kind != CELL_UNKNOWN ? cell_of_constant(slot_constant(slot)) : UNKNOWN;
}

bool block_is_live(const struct facts *facts, LLVMBasicBlockRef block)
{
    return map_has(&facts->live_blocks, block);
}

static uint64_t block_number(struct facts *facts, LLVMBasicBlockRef block)
{
    struct map_entry *entry = map_insert(&facts->block_numbers, block);
    if (!entry->number)
        entry->number = facts->block_numbers.count;
    return entry->number;
}

struct cfg_edge *edge_between(struct facts *facts, LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    uint64_t key = block_number(facts, from) << 32;
    key |= block_number(facts, to);
    struct map_entry *entry = map_insert(&facts->edges, (const void *)(uintptr_t)key);
    if (!entry->pointer)
        entry->pointer = ARENA_NEW(facts->arena, struct cfg_edge, 1);
    return entry->pointer;
}
