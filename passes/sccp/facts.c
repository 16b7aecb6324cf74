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
    struct fact_slot *slot = arena_alloc(facts->arena, sizeof *slot + count * sizeof *slot->states);
    *slot = (struct fact_slot){
        .value = value, .type = type, .count = count, .changes_left = count * allowed_changes(value)};
    if (!has_constants(type))
        slot->states[0] = OVERDEFINED;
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
        if (slot->states[i].kind == LATTICE_UNKNOWN)
            return LLVMGetPoison(slot->type);
        if (!(members[i] = slot->states[i].constant))
            return NULL;
    }
    return type_is_split(slot->type) ? LLVMConstNamedStruct(slot->type, members, slot->count) : members[0];
}

struct lattice_value value_state(const struct facts *facts, LLVMValueRef value, unsigned member)
{
    if (LLVMIsConstant(value))
        return lattice_of_constant(type_is_split(LLVMTypeOf(value)) ? LLVMGetAggregateElement(value, member)
                                                                    : value);
    const struct fact_slot *slot = slot_find(facts, value);
    if (slot)
        return slot->states[member];
    return LLVMIsAInstruction(value) ? UNKNOWN : OVERDEFINED; /* metadata, say */
}

struct lattice_value operand_state(const struct facts *facts, LLVMValueRef inst, unsigned index,
                                   unsigned member)
{
    LLVMValueRef value = operand(inst, index);
    struct lattice_value state = value_state(facts, value, member);
    const struct lattice_value *bound =
        facts->bounds.count ? map_get(&facts->bounds, LLVMGetOperandUse(inst, index)) : NULL;
    return bound ? lattice_narrow(state, LLVMTypeOf(value), *bound) : state;
}

struct lattice_value whole_operand_state(const struct facts *facts, LLVMValueRef inst, unsigned index)
{
    LLVMValueRef value = operand(inst, index);
    if (!type_is_split(LLVMTypeOf(value)))
        return operand_state(facts, inst, index, 0);
    if (LLVMIsConstant(value))
        return lattice_of_constant(value);
    const struct fact_slot *slot = slot_find(facts, value);
    return slot && slot->states[0].kind != LATTICE_UNKNOWN ? lattice_of_constant(slot_constant(slot))
                                                           : UNKNOWN;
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
