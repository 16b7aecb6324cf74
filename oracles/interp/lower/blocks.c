/*
 * The table of a function's basic blocks, and the operation by which a run marks each as passed. The mark
 * stands at the end of the block, so a run that ends halfway has not passed it.
 */
#include "ir/fingerprint.h"
#include "oracles/interp/lower/lower.h"

void block_table_begin(struct block_table *table, struct lowering *l, LLVMValueRef function)
{
    *table = (struct block_table){.l = l, .numbers = {.arena = l->scratch}};
    if (!l->program->tracks_blocks)
        return;
    uint32_t count = 0;
    FOR_EACH_BLOCK(block, function)
        map_put_number(&table->numbers, block, count++);
    l->function->blocks = table->blocks = ARENA_NEW(l->arena, struct basic_block, count);
    l->function->block_count = count;
    l->function->first_block = l->program->block_count;
    l->program->block_count += count;
    g_autofree uint64_t *fingerprints = block_fingerprints(function);
    uint32_t number = 0;
    FOR_EACH_BLOCK(block, function) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
        uint32_t successor_count = LLVMGetNumSuccessors(terminator),
                 *successors = ARENA_NEW(l->arena, uint32_t, successor_count);
        for (uint32_t i = 0; i < successor_count; i++)
            successors[i] = (uint32_t)map_get_number(&table->numbers, LLVMGetSuccessor(terminator, i), 0);
        table->blocks[number] = (struct basic_block){.fingerprint = fingerprints[number],
                                                     .successors = successors,
                                                     .successor_count = successor_count};
        number++;
    }
}

static void assign_emitted_ops(struct block_table *table)
{
    while (table->block_of_op.count < table->l->body.ops.count)
        VEC_PUSH(table->l->arena, &table->block_of_op, table->current);
}

LLVMValueRef block_table_enter(struct block_table *table, LLVMBasicBlockRef block)
{
    if (!table->blocks)
        return NULL;
    assign_emitted_ops(table);
    table->current = (uint32_t)map_get_number(&table->numbers, block, 0);
    LLVMValueRef last = LLVMGetBasicBlockTerminator(block), before = LLVMGetPreviousInstruction(last);
    /* A block that ends in `call @exit` and `unreachable` has done all that it can with that call. */
    return inst_opcode(last) == LLVMUnreachable && before && inst_is_call(before) ? before : last;
}

void block_table_emit_mark(struct block_table *table)
{
    struct lowering *l = table->l;
    l->inst = NULL;
    struct op *op = emit_op(l, DO_PASS_BLOCK, NO_REG, NO_REG, NO_REG);
    op->code = OP_PASS_BLOCK;
    op->c = l->function->first_block + table->current;
}

void block_table_note_stop(struct block_table *table, const char *reason)
{
    if (table->blocks && !table->blocks[table->current].stop_reason)
        table->blocks[table->current].stop_reason = reason;
}

void block_table_note_opaque(struct block_table *table, const char *reason)
{
    if (table->blocks)
        table->blocks[table->current].opaque_reason = reason;
}

void block_table_finish(struct block_table *table)
{
    if (!table->blocks)
        return;
    assign_emitted_ops(table);
    table->l->function->block_of_op = table->block_of_op.items;
}
