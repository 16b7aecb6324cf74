/* The llvm.matrix.* intrinsics. A matrix is a vector of its columns, one after the other. */
#include "oracles/interp/lower/intrinsic.h"

static void lower_transpose(const struct intrinsic_call *c)
{
    uint32_t rows = (uint32_t)immediate(c, 1), columns = (uint32_t)immediate(c, 2);
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        emit_move(c->l, result_leaf(c, i), argument_lane(c, 0, i % columns * rows + i / columns),
                  slots_for(c->shape->leaves->width));
    emit_result_flags(c->l, c->call);
}

static void emit_step(const struct intrinsic_call *c, bool adds, reg dst, reg a, reg b)
{
    const struct leaf *leaf = c->shape->leaves;
    if (leaf->kind == LEAF_INTEGER)
        emit_integer(c->l, adds ? INT_ADD : INT_MUL, 0, leaf->width, dst, a, b);
    else
        emit_float(c->l, adds ? FP_ADD : FP_MUL, inst_flags(c->call), leaf, leaf, dst, a, b);
}

/* The products are added in order. */
static void lower_multiply(const struct intrinsic_call *c)
{
    uint32_t rows = (uint32_t)immediate(c, 2), inner = (uint32_t)immediate(c, 3);
    if ((uint64_t)c->shape->leaf_count * inner > MAX_FRAME_SLOTS) {
        note_unmodelled(c->l, UNMODELLED_LARGE_FUNCTION);
        return;
    }
    reg product = new_registers(c->l, slots_for(c->shape->leaves->width));
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        for (uint32_t k = 0; k < inner; k++) {
            emit_step(c, false, k ? product : result_leaf(c, i), argument_lane(c, 0, k * rows + i % rows),
                      argument_lane(c, 1, i / rows * inner + k));
            if (k)
                emit_step(c, true, result_leaf(c, i), result_leaf(c, i), product);
        }
}

/* Each column is one access. The arguments are the pointer, the stride in elements, whether it is volatile,
 * and the numbers of rows and columns. A store has the matrix in front of them. */
static void lower_access(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    unsigned first = c->kind == DO_STORE;
    LLVMTypeRef element = LLVMGetElementType(LLVMTypeOf(first ? operand(c->call, 0) : c->call));
    uint32_t rows = (uint32_t)immediate(c, first + 3);
    LLVMTypeRef column = LLVMVectorType(element, rows);
    uint64_t alignment =
        attr_get(c->call, attrs_of_param(first), "align") ? 1 : LLVMABIAlignmentOfType(l->layout, element);
    reg stride =
        resized(l, INT_ZEXT, argument_shape(c, first + 1)->leaves->width, 64, c->arguments[first + 1]);
    emit_op(l, DO_ASSUME, NO_REG, integer_result(l, INT_ULE, 64, constant_register(l, rows), stride), NO_REG);
    for (uint32_t i = 0; i < immediate(c, first + 4); i++) {
        reg address =
            emit_element_address(c, c->arguments[first], stride, i * allocated_bytes_of(l, element));
        emit_access(l, c->kind, column, alignment, immediate(c, first + 2), address,
                    first ? argument_lane(c, 0, i * rows) : result_leaf(c, i * rows), NO_REG);
    }
    emit_result_flags(l, c->call);
}

const struct intrinsic matrix_intrinsics[] = {
    {"llvm.matrix.transpose", lower_transpose, 0},
    {"llvm.matrix.multiply", lower_multiply, 0},
    {"llvm.matrix.column.major.load", lower_access, DO_LOAD},
    {"llvm.matrix.column.major.store", lower_access, DO_STORE},
    {0},
};
