/* Expressions of the llvm.matrix.* intrinsics, as clang writes for its matrix types. */
#include "generators/builder/shapes/vector_chain.h"

enum { MAX_SIDE = 3 };

struct matrix {
    LLVMValueRef value;
    unsigned rows, columns;
};

static LLVMTypeRef matrix_type(const struct chain *c, unsigned rows, unsigned columns)
{
    return LLVMVectorType(c->element->ref, rows * columns);
}

/* Loads a matrix of that size, or stores it if it has a value. */
static LLVMValueRef access_matrix(struct chain *c, struct matrix m)
{
    struct builder *b = c->b;
    unsigned stride = m.rows + below(b, 2);
    struct value *pointer = pointer_to(b, stride * m.columns * c->element->size_bytes, m.value != NULL);
    if (pointer->type != b->pointer)
        return NULL;
    LLVMValueRef arguments[] = {m.value,
                                use(b, pointer),
                                chain_number(c, 64, stride),
                                chain_number(c, 1, 0),
                                chain_number(c, 32, m.rows),
                                chain_number(c, 32, m.columns)};
    if (m.value)
        note_written(b, pointer);
    LLVMValueRef call =
        call_intrinsic(b, m.value ? "llvm.matrix.column.major.store" : "llvm.matrix.column.major.load",
                       OVERLOADS(matrix_type(c, m.rows, m.columns), int_type(b, 64)->ref),
                       arguments + !m.value, G_N_ELEMENTS(arguments) - !m.value);
    return chain_aligned(c, call, m.value != NULL, pointer);
}

static struct matrix transposed(struct chain *c, struct matrix m)
{
    LLVMValueRef call = CHAIN_CALL(c, "llvm.matrix.transpose", OVERLOADS(LLVMTypeOf(m.value)), m.value,
                                   chain_number(c, 32, m.rows), chain_number(c, 32, m.columns));
    return (struct matrix){chain_keep(c, call), m.columns, m.rows};
}

/* Each value is new, since the lowering takes it to have one shape. */
static struct matrix some_matrix(struct chain *c, unsigned rows, unsigned columns, unsigned depth)
{
    struct builder *b = c->b;
    struct matrix m = {NULL, rows, columns};
    switch (depth ? below(b, 4) : 3) {
    case 0: return transposed(c, some_matrix(c, columns, rows, depth - 1));
    case 1: {
        unsigned inner = between(b, 1, MAX_SIDE);
        LLVMValueRef left = some_matrix(c, rows, inner, depth - 1).value,
                     right = some_matrix(c, inner, columns, depth - 1).value;
        m.value = CHAIN_CALL(c, "llvm.matrix.multiply",
                             OVERLOADS(matrix_type(c, rows, columns), LLVMTypeOf(left), LLVMTypeOf(right)),
                             left, right, chain_number(c, 32, rows), chain_number(c, 32, inner),
                             chain_number(c, 32, columns));
        break;
    }
    case 2: {
        static const LLVMOpcode opcodes[][2] = {
            {LLVMAdd, LLVMFAdd}, {LLVMSub, LLVMFSub}, {LLVMMul, LLVMFMul}};
        LLVMValueRef left = some_matrix(c, rows, columns, depth - 1).value,
                     right = chance(b, 30) ? defined_constant(b, LLVMTypeOf(left))
                                           : some_matrix(c, rows, columns, depth - 1).value;
        m.value = LLVMBuildBinOp(
            b->ir, opcodes[below(b, G_N_ELEMENTS(opcodes))][c->element->kind == KIND_FLOAT], left, right, "");
        break;
    }
    default: m.value = chance(b, 50) ? access_matrix(c, m) : NULL; break;
    }
    c->lanes = rows * columns;
    m.value = m.value ? chain_keep(c, m.value) : chain_input(c, c->element);
    return m;
}

void emit_matrix(struct builder *b)
{
    struct chain c = {.b = b, .element = some_number_type(b)->scalar};
    if (c.element->bits != 8 * c.element->size_bytes || c.element->bits > 64)
        c.element = int_type(b, 32);
    unsigned rows = between(b, 1, MAX_SIDE), columns = between(b, 1, MAX_SIDE);
    struct matrix m = some_matrix(&c, rows, columns, 2);
    LLVMValueRef stored = chance(b, 50) ? access_matrix(&c, m) : NULL;
    if (stored)
        emit(b, stored);
    else
        chain_observe(&c, m.value);
}
