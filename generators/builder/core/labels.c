/*
 * Forward edges. A value that is available on every edge into a block stays available there; some of the
 * others get a phi.
 */
#include "generators/builder/builder.h"

enum { MAX_RESCUED = 3 };

LLVMBasicBlockRef current_block(const struct builder *b)
{
    return LLVMGetInsertBlock(b->ir);
}

struct block_label *new_label(struct builder *b)
{
    struct block_label *label = ARENA_NEW(&b->arena, struct block_label, 1);
    label->block = LLVMAppendBasicBlockInContext(b->context, b->frame.function, "");
    return label;
}

void make_pending(struct builder *b, struct block_label *label)
{
    label->outer = b->frame.pending;
    b->frame.pending = label;
}

LLVMBasicBlockRef edge_to(struct builder *b, struct block_label *label)
{
    VEC_PUSH(&b->arena, &label->edges, (struct label_edge){current_block(b), b->frame.available});
    return label->block;
}

void jump(struct builder *b, struct block_label *label)
{
    emit(b, LLVMBuildBr(b->ir, edge_to(b, label)));
}

void branch(struct builder *b, struct value *condition, struct block_label *if_true,
            struct block_label *if_false)
{
    LLVMBasicBlockRef first = edge_to(b, if_true), second = edge_to(b, if_false);
    emit_annotated(b, LLVMBuildCondBr(b->ir, use(b, condition), first, second));
}

void enter_block(struct builder *b, LLVMBasicBlockRef block)
{
    LLVMMoveBasicBlockAfter(block, current_block(b));
    LLVMPositionBuilderAtEnd(b->ir, block);
}

static struct value *incoming_value(struct builder *b, struct type *type, const struct label_edge *edge,
                                    value_set common)
{
    value_set all = (edge->available | b->frame.everywhere) & type->values, own = all & ~common;
    if (own & b->frame.unused)
        return newest(b, own & b->frame.unused);
    if (sometimes(b, FEATURE_UNDEF, 20))
        return constant_value(b, LLVMGetUndef(type->ref));
    if (type->kind != KIND_POINTER && chance(b, 45))
        return constant_value(b, some_constant(b, type->ref));
    return pick_or_constant(b, type, own && chance(b, 60) ? own : all);
}

static void add_phi(struct builder *b, const struct block_label *label, struct type *type, value_set common)
{
    LLVMValueRef phi = LLVMBuildPhi(b->ir, type->ref, "");
    struct reach reach = {0};
    bool backwards = chance(b, 25);
    for (unsigned i = 0; i < label->edges.count; i++) {
        const struct label_edge *edge = &label->edges.items[backwards ? label->edges.count - 1 - i : i];
        int entry = phi_find_entry(phi, edge->from);
        if (entry >= 0) {
            phi_add_entry(phi, LLVMGetIncomingValue(phi, (unsigned)entry), edge->from);
            continue;
        }
        struct value *value = incoming_value(b, type, edge, common);
        phi_add_entry(phi, use(b, value), edge->from);
        reach = i == 0 ? value->reach : common_reach(reach, value->reach);
    }
    struct value *value = emit_annotated(b, phi);
    value->reach = reach;
    if (sometimes(b, FEATURE_ECHOES, 15))
        emit_copy_of(b, LLVMInstructionClone(phi), value);
}

void place(struct builder *b, struct block_label *label)
{
    if (b->frame.pending == label)
        b->frame.pending = label->outer;
    enter_block(b, label->block);
    if (!label->edges.count)
        return;
    value_set common = ~(value_set)0, any = 0;
    VEC_FOR_EACH(edge, &label->edges) {
        common &= edge->available;
        any |= edge->available;
    }
    b->frame.available = common;
    common |= b->frame.everywhere;
    unsigned phis = 0;
    for (; phis < MAX_RESCUED && any & ~common & b->frame.unused; phis++)
        add_phi(b, label, newest(b, any & ~common & b->frame.unused)->type, common);
    unsigned percent = label->edges.count == 1 ? 3 : phis ? 15 : 70;
    for (; phis < MAX_RESCUED && chance(b, percent); phis++, percent /= 3)
        add_phi(b, label, chance(b, 15) ? b->boolean : some_type(b), common);
}
