/*
 * State machines, as in a lexer or a parser: a loop around a switch whose arms choose the next state.
 *
 *     do switch (state) { case 0: ...; state = c ? 1 : 2; break; ... } while (--steps);
 */
#include "generators/builder/builder.h"

enum { MAX_STATES = 4 };

/* A variable of the loop, with a phi in the header and one in the latch. */
struct loop_variable {
    LLVMValueRef current, next;
};

static struct loop_variable new_variable(struct builder *b, LLVMBasicBlockRef header, LLVMBasicBlockRef latch,
                                         LLVMValueRef start)
{
    LLVMValueRef current = phi_new(header, LLVMTypeOf(start), "");
    LLVMValueRef next = phi_new(latch, LLVMTypeOf(start), "");
    phi_add_entry(current, start, current_block(b));
    phi_add_entry(current, next, latch);
    return (struct loop_variable){current, next};
}

/* The state after `from`: its successor, or a choice of that and another. State `count` ends the loop. */
static LLVMValueRef next_state(struct builder *b, LLVMTypeRef type, unsigned from, unsigned count)
{
    unsigned following = (from + 1) % count;
    LLVMValueRef successor = int_constant(type, following);
    if (!chance(b, 55))
        return successor;
    LLVMValueRef other = int_constant(type, (following + between(b, 1, count)) % (count + 1));
    LLVMValueRef test = use(b, condition(b));
    return use(b, emit_annotated(b, LLVMBuildSelect(b->ir, test, successor, other, "")));
}

void emit_state_machine(struct builder *b)
{
    unsigned count = between(b, 2, MAX_STATES);
    LLVMTypeRef state_type = int_type(b, chance(b, 25) ? 8 : 32)->ref, byte = int_type(b, 8)->ref;
    struct type *type = some_int_type(b);
    LLVMValueRef start = use(b, operand_of(b, type));
    LLVMValueRef first = chance(b, 25) ? next_state(b, state_type, 0, count) : int_constant(state_type, 0);

    LLVMBasicBlockRef header = LLVMAppendBasicBlockInContext(b->context, b->frame.function, "");
    struct block_label *arms[MAX_STATES], *latch = new_label(b), *exit = new_label(b);
    struct loop_variable state = new_variable(b, header, latch->block, first);
    struct loop_variable result = new_variable(b, header, latch->block, start);
    LLVMValueRef steps = phi_new(header, byte, "");
    phi_add_entry(steps, int_constant(byte, between(b, count, 12)), current_block(b));
    emit(b, LLVMBuildBr(b->ir, header));

    enter_block(b, header);
    struct value *steps_left = emit(b, steps);
    use(b, steps_left);
    use(b, emit(b, state.current));
    struct value *so_far = emit(b, result.current);
    LLVMValueRef dispatch = LLVMBuildSwitch(b->ir, state.current, edge_to(b, exit), count);
    for (unsigned i = 0; i < count; i++) {
        arms[i] = new_label(b);
        LLVMAddCase(dispatch, int_constant(state_type, i), edge_to(b, arms[i]));
    }
    emit_annotated(b, dispatch);

    make_pending(b, exit);
    for (unsigned i = 0; i < count; i++) {
        place(b, arms[i]);
        emit_body(b, 0, 2);
        LLVMOpcode opcode = some_opcode(b, type);
        LLVMValueRef updated = use(b, binary(b, opcode, so_far, right_operand(b, opcode, type)));
        LLVMValueRef chosen = next_state(b, state_type, i, count);
        phi_add_entry(result.next, updated, current_block(b));
        phi_add_entry(state.next, chosen, current_block(b));
        jump(b, latch);
    }

    place(b, latch);
    use(b, emit(b, state.next));
    emit(b, result.next); /* left unused, so that it is observed after the loop */
    LLVMValueRef fewer = use(b, with_number(b, LLVMAdd, steps_left, -1));
    phi_add_entry(steps, fewer, latch->block);
    LLVMValueRef goes_on = use(b, emit(b, LLVMBuildICmp(b->ir, LLVMIntNE, fewer, LLVMConstNull(byte), "")));
    emit(b, LLVMBuildCondBr(b->ir, goes_on, header, edge_to(b, exit)));
    place(b, exit);
}
