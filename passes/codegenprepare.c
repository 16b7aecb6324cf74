/*
 * pf-codegenprepare: shapes a function for an instruction selector that sees one block at a time. Needs the
 * block order.
 *
 * A value that crosses blocks costs a register, and the selector cannot fold it into its user. So what is
 * free where it is used gets recomputed there, once a block: compares, casts that emit no code, and addresses
 * that fit the target's addressing modes. A copy has the operands and flags of its original, which dominates
 * it, and therefore its value. Instructions are visited backwards, so that a whole chain follows its end.
 */
#include "passes/analysis/addressing.h"
#include "passes/support/framework.h"
#include "passes/utils/effects.h"

DEFINE_FAULT(codegenprepare_keeps_nneg, "pf-codegenprepare", "Recover a value from its `zext nneg`");
DEFINE_FAULT(codegenprepare_stores_to_stored_address, "pf-codegenprepare",
             "Take an address that is stored for the address that is stored to");
DEFINE_FAULT(codegenprepare_inserts_before_pad, "pf-codegenprepare", "Put a copy in front of a landing pad");
DEFINE_FAULT(codegenprepare_sinks_into_phi_block, "pf-codegenprepare",
             "Put the copy for a phi in the phi's block, not in the incoming one");

enum { MAX_ADDRESS_STEPS = 4 };

struct preparer {
    struct function_state *state;
    const struct addressing *addressing;
    struct map copies;   /* of the value at hand, by block */
    struct map narrowed; /* values whose uses have been offered an extension */
    bool changed;
};

/* The copy of `model` at the start of `block`, or NULL if a catchswitch leaves no room for one. */
static LLVMValueRef copy_in(struct preparer *p, LLVMBasicBlockRef block, LLVMValueRef model, const char *name)
{
    if (map_has(&p->copies, block))
        return map_get(&p->copies, block);
    LLVMValueRef position =
        FAULT(codegenprepare_inserts_before_pad) ? block_first_non_phi(block) : block_insertion_point(block);
    if (!position)
        return NULL;
    LLVMValueRef copy = LLVMInstructionClone(model);
    inst_insert(copy, block, position);
    LLVMSetValueName2(copy, name, strlen(name));
    map_put(&p->copies, block, copy);
    p->changed = true;
    return copy;
}

/* Gives the uses of `value` in other blocks than its own a copy of `model`. Returns whether there was one. */
static bool recompute_in_using_blocks(struct preparer *p, LLVMValueRef value, LLVMValueRef model)
{
    map_clear(&p->copies);
    FOR_EACH_USE_SAFE(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        LLVMBasicBlockRef block =
            FAULT(codegenprepare_sinks_into_phi_block) ? inst_block(user) : use_block(use);
        if (block == inst_block(value) || !block_is_reachable(p->state->cfg, block) || inst_is_pad(user))
            continue;
        if (FAULT(codegenprepare_stores_to_stored_address) && value_is_gep(value) && LLVMIsAStoreInst(user))
            use = LLVMGetOperandUse(user, 1);
        LLVMValueRef copy = copy_in(p, block, model, value_name(value));
        if (copy)
            use_set(use, copy);
    }
    return p->copies.count > 0;
}

static bool sink(struct preparer *p, LLVMValueRef inst)
{
    if (!recompute_in_using_blocks(p, inst, inst))
        return false;
    if (!value_has_uses(inst))
        LLVMInstructionEraseFromParent(inst);
    return true;
}

/* The narrowest register that holds an integer or pointer of this type, or 0. */
static unsigned register_bits(LLVMTargetDataRef layout, LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind != LLVMIntegerTypeKind && (kind != LLVMPointerTypeKind || layout_is_non_integral(layout, type)))
        return 0;
    uint64_t width_bits = LLVMSizeOfTypeInBits(layout, type);
    for (unsigned bits = 8; bits <= 128; bits *= 2)
        if (bits >= width_bits &&
            (layout_is_legal_integer(layout, bits) || bits == 8 * LLVMPointerSize(layout)))
            return bits;
    return 0;
}

/* Whether the result lives in the same register as the operand, and no bits need to be cleared. */
static bool is_free_cast(LLVMTargetDataRef layout, LLVMValueRef cast)
{
    LLVMTypeRef from = LLVMTypeOf(operand(cast, 0)), to = LLVMTypeOf(cast);
    if (inst_opcode(cast) == LLVMBitCast)
        return LLVMGetTypeKind(from) == LLVMGetTypeKind(to);
    unsigned bits = register_bits(layout, from);
    return bits && bits == register_bits(layout, to) &&
           LLVMSizeOfTypeInBits(layout, to) <= LLVMSizeOfTypeInBits(layout, from);
}

static bool is_used_in_other_block(LLVMValueRef inst)
{
    FOR_EACH_USE(use, inst)
        if (use_block(use) != inst_block(inst))
            return true;
    return false;
}

/* Where a value and its extension both leave their block, the extension alone can carry the two. A compare
 * is better sunk. */
static void narrow_from_extension(struct preparer *p, LLVMValueRef extension)
{
    LLVMValueRef narrow = LLVMIsAInstruction(operand(extension, 0));
    if (!narrow || LLVMIsACmpInst(narrow) || inst_block(narrow) != inst_block(extension) ||
        !register_bits(p->state->layout, LLVMTypeOf(extension)) || !is_used_in_other_block(extension) ||
        !map_add(&p->narrowed, narrow) || !is_used_in_other_block(narrow))
        return;
    g_auto(scoped_builder) builder = builder_before(LLVMGetNextInstruction(extension));
    LLVMValueRef model = LLVMBuildTrunc(builder, extension, LLVMTypeOf(narrow), "");
    if (recompute_in_using_blocks(p, narrow, model)) {
        /* With `nneg` the extension of a negative value is poison, which its new users never saw before. */
        if (!FAULT(codegenprepare_keeps_nneg))
            inst_set_flags(extension, 0);
        STAT("pf-codegenprepare", "values recovered from their extension");
    }
    LLVMInstructionEraseFromParent(model);
}

/* Whether every use of `gep` accesses memory through it, perhaps after more steps, in one addressing mode. */
static bool folds_into_all_uses(const struct preparer *p, LLVMValueRef gep, struct address_mode mode,
                                int steps)
{
    if (steps == MAX_ADDRESS_STEPS ||
        !gep_add_scaled(p->state->layout, gep, &mode.offset_bytes, &mode.scale_bytes))
        return false;
    FOR_EACH_USE(use, gep) {
        LLVMValueRef user = LLVMGetUser(use);
        LLVMTypeRef type = use_accessed_type(use);
        if (FAULT(codegenprepare_stores_to_stored_address) && LLVMIsAStoreInst(user))
            type = LLVMTypeOf(operand(user, 0));
        if (type ? !address_mode_is_legal(p->addressing, mode, type_store_bytes(p->state->layout, type))
                 : !value_is_gep(user) || !folds_into_all_uses(p, user, mode, steps + 1))
            return false;
    }
    return true;
}

static void prepare_inst(struct preparer *p, LLVMValueRef inst)
{
    switch (inst_opcode(inst)) {
    case LLVMICmp:
    case LLVMFCmp:
        if (sink(p, inst))
            STAT("pf-codegenprepare", "compares sunk");
        break;
    case LLVMBitCast:
    case LLVMTrunc:
    case LLVMPtrToInt:
    case LLVMIntToPtr:
        if (is_free_cast(p->state->layout, inst) && sink(p, inst))
            STAT("pf-codegenprepare", "casts sunk");
        break;
    case LLVMZExt:
    case LLVMSExt: narrow_from_extension(p, inst); break;
    case LLVMGetElementPtr:
        if (is_used_in_other_block(inst) && folds_into_all_uses(p, inst, (struct address_mode){0}, 0) &&
            sink(p, inst))
            STAT("pf-codegenprepare", "addresses sunk");
        break;
    default: break;
    }
}

static bool prepare_function(struct function_state *state)
{
    struct preparer p = {
        .state = state,
        .addressing = addressing_of(LLVMGetGlobalParent(state->function)),
        .copies = {.arena = state->arena},
        .narrowed = {.arena = state->arena},
    };
    for (uint32_t i = state->cfg->order.count; i-- > 0;)
        FOR_EACH_INST_REVERSE_SAFE(inst, state->cfg->order.items[i]->block)
            prepare_inst(&p, inst);
    return p.changed;
}

const struct pass pass_codegenprepare = {
    .name = "pf-codegenprepare",
    .summary = "Recompute compares, free casts and addresses in the blocks that use them",
    .upstream = "codegenprepare",
    .run_on_function = prepare_function,
    .needs = NEED_ORDER,
    .keeps = KEEP_CFG,
};
