/*
 * Preallocated arguments. llvm.call.preallocated.setup saves the stack and allocates each argument that the
 * code asks for. The call that takes them, or llvm.call.preallocated.teardown, restores the stack.
 */
#include "oracles/interp/lower/intrinsic.h"

/* A token has no slots, so the saved stack is filed under the token's operand. */
static reg saved_stack(struct lowering *l, LLVMValueRef token)
{
    const void *key = LLVMGetOperandUse(token, 0);
    if (!map_has(&l->function->registers, key))
        map_put_number(&l->function->registers, key, new_registers(l, 1));
    return (reg)map_get_number(&l->function->registers, key, NO_REG);
}

/* All requests for one argument give the same pointer, which the first of them holds. */
static LLVMValueRef first_request(LLVMValueRef request)
{
    FOR_EACH_USE(use, operand(request, 0)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (inst_is_intrinsic(user, "llvm.call.preallocated.arg") && operand(user, 1) == operand(request, 1))
            return user;
    }
    return request;
}

static void lower_setup(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    emit_op(l, DO_STACK_SAVE, saved_stack(l, c->call), NO_REG, NO_REG)->width = 64;
    FOR_EACH_USE(use, c->call) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!inst_is_intrinsic(user, "llvm.call.preallocated.arg") || first_request(user) != user)
            continue;
        LLVMTypeRef type = LLVMGetTypeAttributeValue(attr_get(user, ATTRS_OF_FUNCTION, "preallocated"));
        reg one = constant_register(l, 1);
        struct op *op = emit_op(l, DO_ALLOCA, register_of(l, user), one, NO_REG);
        op->kind = ALLOCA_PREALLOCATED;
        op->width = 64;
        op->number = allocated_bytes_of(l, type);
        op->c = (reg)g_bit_nth_lsf(LLVMPreferredAlignmentOfType(l->layout, type), -1);
    }
    l->program->interpreted_only = "an inalloca or preallocated argument";
}

static void lower_request(const struct intrinsic_call *c)
{
    emit_move(c->l, c->dst, register_of(c->l, first_request(c->call)), c->shape->slots);
}

void emit_preallocated_release(struct lowering *l, LLVMValueRef token)
{
    if (LLVMIsAInstruction(token))
        emit_op(l, DO_STACK_RESTORE, NO_REG, saved_stack(l, token), NO_REG);
}

static void lower_teardown(const struct intrinsic_call *c)
{
    emit_preallocated_release(c->l, operand(c->call, 0));
}

const struct intrinsic preallocated_intrinsics[] = {
    {"llvm.call.preallocated.setup", lower_setup, 0},
    {"llvm.call.preallocated.arg", lower_request, 0},
    {"llvm.call.preallocated.teardown", lower_teardown, 0},
    {0},
};
