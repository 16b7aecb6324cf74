/* What a kernel computes: trees over array elements, counters and scalars. None can divide by zero. */
#include "generators/builder/arrays/kernel.h"

struct value *number_as(struct builder *b, struct type *type, int number)
{
    return constant_value(b, type->kind == KIND_FLOAT ? LLVMConstReal(type->ref, number)
                                                      : int_constant(type->ref, number));
}

static struct value *some_literal(struct builder *b, struct type *type)
{
    return chance(b, 50) ? constant_value(b, defined_constant(b, type->ref))
                         : number_as(b, type, (int)between(b, 1, 9));
}

struct value *counter_as(struct kernel *k, struct type *type)
{
    if (!k->depth)
        return some_literal(k->b, type);
    unsigned level = chance(k->b, 20) ? below(k->b, k->depth) : k->depth - 1;
    return convert(k->b, constant_value(k->b, k->counters[level].value), type);
}

void remember_temporary(struct kernel *k, struct value *value)
{
    if (k->temporary_count < MAX_TEMPORARIES)
        k->temporaries[k->temporary_count++] = value;
}

static struct value *some_load(struct kernel *k, const struct type *type)
{
    struct array *array = some_input_array(k);
    if (array->element != type)
        array = some_input_array(k);
    struct value *value = load_element(k, array, some_element(k, array));
    if (k->field < 0)
        remember_temporary(k, value);
    return value;
}

/* The partial result of a reduction is rare as an operand, since it keeps a loop from being vectorized. */
static struct value *some_scalar(struct kernel *k)
{
    const struct scalar *scalar = &k->scalars[below(k->b, k->scalar_count)];
    bool is_usual = scalar->kind == SCALAR_PREVIOUS || scalar->kind == SCALAR_INDUCTION;
    return k->scalar_count && scalar->kind != SCALAR_CURSOR && (is_usual || chance(k->b, 10)) ? scalar->value
                                                                                              : NULL;
}

static struct value *leaf(struct kernel *k, struct type *type)
{
    struct builder *b = k->b;
    struct value *value = NULL;
    switch (below(b, 12)) {
    case 6:
    case 7: value = k->temporary_count ? k->temporaries[below(b, k->temporary_count)] : NULL; break;
    case 8:
    case 9: value = some_scalar(k); break;
    case 10: value = PICK(b, k->invariants); break;
    case 11: return counter_as(k, type);
    default: break;
    }
    return convert(b, value ? value : some_load(k, type), type);
}

static struct value *right_side(struct kernel *k, struct type *type, unsigned depth)
{
    return chance(k->b, 35) ? some_literal(k->b, type) : kernel_expression(k, type, depth);
}

static struct value *intrinsic(struct kernel *k, const char *name, struct value *first, struct value *second,
                               struct value *third)
{
    LLVMValueRef arguments[] = {first->ref, second ? second->ref : NULL, third ? third->ref : NULL};
    return emit_annotated(
        k->b, call_intrinsic(k->b, name, &first->type->ref, 1, arguments, 1 + !!second + !!third));
}

struct value *kernel_select(struct kernel *k, struct value *test, struct value *first, struct value *second)
{
    return emit_annotated(k->b, LLVMBuildSelect(k->b->ir, test->ref, first->ref, second->ref, ""));
}

struct value *kernel_order(struct kernel *k, struct value *left, struct value *right)
{
    static const LLVMRealPredicate orders[] = {LLVMRealOLT, LLVMRealOGT, LLVMRealOLE, LLVMRealOGE};
    struct builder *b = k->b;
    if (chance(b, 10))
        return compare(b, left, right);
    return emit_annotated(
        b, left->type->kind == KIND_FLOAT
               ? LLVMBuildFCmp(b->ir, PICK(b, orders), left->ref, right->ref, "")
               : LLVMBuildICmp(b->ir, between(b, LLVMIntUGT, LLVMIntSLE), left->ref, right->ref, ""));
}

static struct value *extreme(struct kernel *k, struct value *left, struct value *right)
{
    static const char *const integers[] = {"llvm.smax", "llvm.smin", "llvm.umax", "llvm.umin"};
    /* The first two are fmax and fmin of C, and so the commonest. */
    static const char *const floats[] = {"llvm.maxnum",     "llvm.minnum",    "llvm.maxnum",
                                         "llvm.minnum",     "llvm.maximum",   "llvm.minimum",
                                         "llvm.maximumnum", "llvm.minimumnum"};
    struct builder *b = k->b;
    if (chance(b, 20))
        return kernel_select(k, kernel_order(k, left, right), left, right);
    const char *name =
        left->type->kind == KIND_FLOAT ? floats[below(b, b->llvm_version >= 20 ? 8 : 6)] : PICK(b, integers);
    return intrinsic(k, name, left, right, NULL);
}

struct value *kernel_combine(struct kernel *k, struct value *left, struct value *right)
{
    static const LLVMOpcode integers[] = {LLVMAdd, LLVMAdd, LLVMAdd, LLVMAdd, LLVMSub,
                                          LLVMXor, LLVMOr,  LLVMAnd, LLVMMul};
    static const LLVMOpcode floats[] = {LLVMFAdd, LLVMFAdd, LLVMFAdd, LLVMFSub, LLVMFMul};
    struct builder *b = k->b;
    bool is_float = left->type->kind == KIND_FLOAT, swaps = chance(b, 25);
    if (chance(b, is_float ? 50 : 25))
        return extreme(k, swaps ? right : left, swaps ? left : right);
    LLVMOpcode opcode = is_float ? PICK(b, floats) : PICK(b, integers);
    swaps &= (opcode != LLVMSub && opcode != LLVMFSub) || chance(b, 25);
    return binary(b, opcode, swaps ? right : left, swaps ? left : right);
}

static struct value *division(struct kernel *k, struct value *left, unsigned depth)
{
    static const LLVMOpcode opcodes[] = {LLVMUDiv, LLVMURem, LLVMSDiv, LLVMSRem};
    struct builder *b = k->b;
    unsigned which = below(b, G_N_ELEMENTS(opcodes));
    if (left->type->bits < 8)
        return left;
    if (which > 1 || chance(b, 60))
        return binary(b, opcodes[which], left, number_as(b, left->type, (int)between(b, 2, 10)));
    return binary(b, opcodes[which], left,
                  with_number(b, LLVMOr, kernel_expression(k, left->type, depth), 1));
}

static struct value *shift(struct kernel *k, struct value *left)
{
    static const LLVMOpcode opcodes[] = {LLVMShl, LLVMLShr, LLVMAShr};
    struct builder *b = k->b;
    unsigned bits = left->type->bits;
    struct value *amount =
        chance(b, 25) ? with_number(b, LLVMAnd, leaf(k, left->type), (1 << g_bit_nth_msf(bits, -1)) - 1)
                      : number_as(b, left->type, (int)below(b, chance(b, 30) ? bits : MIN(bits, 5)));
    return binary(b, PICK(b, opcodes), left, amount);
}

static struct value *integer_intrinsic(struct kernel *k, struct value *left, unsigned depth)
{
    static const char *const saturating[] = {"llvm.uadd.sat", "llvm.usub.sat", "llvm.sadd.sat",
                                             "llvm.ssub.sat"};
    static const char *const flagged[] = {"llvm.abs", "llvm.abs", "llvm.ctlz", "llvm.cttz"};
    struct builder *b = k->b;
    switch (below(b, 6)) {
    case 0:
    case 1: return intrinsic(k, PICK(b, flagged), left, number_as(b, b->boolean, 0), NULL);
    case 2:
        return intrinsic(k, left->type->bits % 16 || chance(b, 50) ? "llvm.ctpop" : "llvm.bswap", left, NULL,
                         NULL);
    case 3:
        return intrinsic(k, chance(b, 50) ? "llvm.fshl" : "llvm.fshr", left, left,
                         right_side(k, left->type, 0));
    default: {
        struct value *right = right_side(k, left->type, depth);
        return intrinsic(k, PICK(b, saturating), left, right, NULL);
    }
    }
}

static struct value *float_operation(struct kernel *k, struct value *left, unsigned depth)
{
    static const char *const unary[] = {"llvm.fabs",  "llvm.fabs",  "llvm.sqrt",
                                        "llvm.floor", "llvm.trunc", "llvm.rint"};
    struct builder *b = k->b;
    unsigned which = below(b, 6);
    if (which < 2)
        return which ? emit_annotated(b, LLVMBuildFNeg(b->ir, left->ref, ""))
                     : intrinsic(k, PICK(b, unary), left, NULL, NULL);
    struct value *right = right_side(k, left->type, depth);
    if (which < 4)
        return which == 2 ? binary(b, LLVMFDiv, left, right)
                          : intrinsic(k, "llvm.copysign", left, right, NULL);
    struct value *addend = leaf(k, left->type);
    return intrinsic(k, chance(b, 30) ? "llvm.fma" : "llvm.fmuladd", left, right, addend);
}

/* As C computes on narrow types: in a wider one, perhaps with a shift or a clamp before the way back. */
static struct value *promoted(struct kernel *k, struct type *type, unsigned depth)
{
    struct builder *b = k->b;
    struct type *wide = int_type(b, type->bits < 32 && chance(b, 70) ? 32 : 2 * type->bits);
    struct value *value = kernel_expression(k, wide, depth);
    if (chance(b, 50))
        value = with_number(b, chance(b, 50) ? LLVMLShr : LLVMAShr, value, chance(b, 50) ? 1 : type->bits);
    if (chance(b, 25))
        value = extreme(k, value,
                        constant_value(b, int_constant(wide->ref, (int64_t)(UINT32_MAX >> (32 - type->bits +
                                                                                           below(b, 2))))));
    return convert(b, value, type);
}

struct value *kernel_expression(struct kernel *k, struct type *type, unsigned depth)
{
    struct builder *b = k->b;
    if (!depth || kernel_is_full(k) || !chance(b, 75))
        return leaf(k, type);
    bool is_integer = type->kind == KIND_INT;
    if (is_integer && type->bits <= 32 && sometimes(b, FEATURE_CASTS, 25))
        return promoted(k, type, depth);
    struct value *left = kernel_expression(k, type, depth - 1);
    if (sometimes(b, FEATURE_SELECTS, 12)) {
        struct value *test = kernel_condition(k);
        return kernel_select(k, test, left, right_side(k, type, depth - 1));
    }
    if (!is_integer && chance(b, 25))
        return float_operation(k, left, depth - 1);
    if (is_integer && sometimes(b, FEATURE_INTRINSICS, 30))
        return integer_intrinsic(k, left, depth - 1);
    if (is_integer && sometimes(b, FEATURE_DIVISION, 15))
        return division(k, left, depth - 1);
    if (is_integer && sometimes(b, FEATURE_SHIFTS, 25))
        return shift(k, left);
    return kernel_combine(k, left, right_side(k, type, depth - 1));
}

struct value *kernel_condition(struct kernel *k)
{
    struct builder *b = k->b;
    struct feature_set features = b->features;
    b->features.has[FEATURE_FLAGS] = b->features.has[FEATURE_FAST_MATH] = false;
    struct array *array = some_input_array(k);
    struct value *left = k->depth && chance(b, 20) ? constant_value(b, k->counters[k->depth - 1].value)
                         : chance(b, 8)            ? PICK(b, k->invariants)
                                                   : load_element(k, array, some_element(k, array));
    if (left->type->kind == KIND_INT && chance(b, 20))
        left = with_number(b, LLVMAnd, left, between(b, 1, 3));
    struct value *right =
        chance(b, 35)
            ? convert(b, chance(b, 50) ? some_load(k, left->type) : PICK(b, k->invariants), left->type)
            : number_as(b, left->type, (int)below(b, 6));
    struct value *test = compare(b, left, right);
    b->features = features;
    return test;
}
