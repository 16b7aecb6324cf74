/* Intrinsics that compute a value from numbers. To add one, add a row. */
#include "generators/builder/builder.h"

enum form {
    UNARY,
    BINARY,
    TERNARY,
    WITH_FLAG,     /* a value and an immediate i1 */
    WITH_OVERFLOW, /* returns a struct */
    THREE_WAY,     /* overloaded on its result too */
    SATURATING_CAST,
    CLASS_TEST,
    WITH_EXPONENT,
    REDUCTION,
    ORDERED_REDUCTION, /* has a start value */
    WITH_SCALE,
};

static const struct intrinsic {
    const char *name;
    enum form form;
    unsigned kinds;
    unsigned since; /* the first major version that has it */
} intrinsics[] = {
    {"llvm.smin", BINARY, ANY_INT, 0},
    {"llvm.smax", BINARY, ANY_INT, 0},
    {"llvm.umin", BINARY, ANY_INT, 0},
    {"llvm.umax", BINARY, ANY_INT, 0},
    {"llvm.uadd.sat", BINARY, ANY_INT, 0},
    {"llvm.usub.sat", BINARY, ANY_INT, 0},
    {"llvm.sadd.sat", BINARY, ANY_INT, 0},
    {"llvm.ssub.sat", BINARY, ANY_INT, 0},
    {"llvm.ushl.sat", BINARY, ANY_INT, 0},
    {"llvm.sshl.sat", BINARY, ANY_INT, 0},
    {"llvm.clmul", BINARY, ANY_INT, 22},
    {"llvm.abs", WITH_FLAG, ANY_INT, 0},
    {"llvm.ctlz", WITH_FLAG, ANY_INT, 0},
    {"llvm.cttz", WITH_FLAG, ANY_INT, 0},
    {"llvm.ctpop", UNARY, ANY_INT, 0},
    {"llvm.bitreverse", UNARY, ANY_INT, 0},
    {"llvm.bswap", UNARY, ANY_INT, 0},
    {"llvm.fshl", TERNARY, ANY_INT, 0},
    {"llvm.fshr", TERNARY, ANY_INT, 0},
    {"llvm.uadd.with.overflow", WITH_OVERFLOW, ANY_INT, 0},
    {"llvm.sadd.with.overflow", WITH_OVERFLOW, ANY_INT, 0},
    {"llvm.usub.with.overflow", WITH_OVERFLOW, ANY_INT, 0},
    {"llvm.ssub.with.overflow", WITH_OVERFLOW, ANY_INT, 0},
    {"llvm.umul.with.overflow", WITH_OVERFLOW, ANY_INT, 0},
    {"llvm.smul.with.overflow", WITH_OVERFLOW, ANY_INT, 0},
    {"llvm.scmp", THREE_WAY, ANY_INT, 19},
    {"llvm.ucmp", THREE_WAY, ANY_INT, 19},
    {"llvm.smul.fix", WITH_SCALE, ANY_INT, 0},
    {"llvm.smul.fix.sat", WITH_SCALE, ANY_INT, 0},
    {"llvm.umul.fix", WITH_SCALE, ANY_INT, 0},
    {"llvm.umul.fix.sat", WITH_SCALE, ANY_INT, 0},
    {"llvm.sdiv.fix", WITH_SCALE, ANY_INT, 0},
    {"llvm.sdiv.fix.sat", WITH_SCALE, ANY_INT, 0},
    {"llvm.udiv.fix", WITH_SCALE, ANY_INT, 0},
    {"llvm.udiv.fix.sat", WITH_SCALE, ANY_INT, 0},
    {"llvm.expect", BINARY, KIND_INT | KIND_BOOL, 0},
    {"llvm.fabs", UNARY, ANY_FLOAT, 0},
    {"llvm.fabs", UNARY, ANY_FLOAT, 0},
    {"llvm.sqrt", UNARY, ANY_FLOAT, 0},
    {"llvm.floor", UNARY, ANY_FLOAT, 0},
    {"llvm.ceil", UNARY, ANY_FLOAT, 0},
    {"llvm.trunc", UNARY, ANY_FLOAT, 0},
    {"llvm.round", UNARY, ANY_FLOAT, 0},
    {"llvm.roundeven", UNARY, ANY_FLOAT, 0},
    {"llvm.rint", UNARY, ANY_FLOAT, 0},
    {"llvm.canonicalize", UNARY, ANY_FLOAT, 0},
    {"llvm.copysign", BINARY, ANY_FLOAT, 0},
    {"llvm.copysign", BINARY, ANY_FLOAT, 0},
    {"llvm.minnum", BINARY, ANY_FLOAT, 0},
    {"llvm.maxnum", BINARY, ANY_FLOAT, 0},
    {"llvm.minimum", BINARY, ANY_FLOAT, 0},
    {"llvm.maximum", BINARY, ANY_FLOAT, 0},
    {"llvm.minimumnum", BINARY, ANY_FLOAT, 20},
    {"llvm.maximumnum", BINARY, ANY_FLOAT, 20},
    {"llvm.fma", TERNARY, ANY_FLOAT, 0},
    {"llvm.fmuladd", TERNARY, ANY_FLOAT, 0},
    {"llvm.fptosi.sat", SATURATING_CAST, ANY_FLOAT, 0},
    {"llvm.fptoui.sat", SATURATING_CAST, ANY_FLOAT, 0},
    {"llvm.is.fpclass", CLASS_TEST, ANY_FLOAT, 15},
    {"llvm.ldexp", WITH_EXPONENT, ANY_FLOAT, 17},
    {"llvm.vector.reverse", UNARY, ANY_VECTOR, 19},
    {"llvm.vector.reduce.add", REDUCTION, KIND_INTS | KIND_BOOLS, 0},
    {"llvm.vector.reduce.mul", REDUCTION, KIND_INTS | KIND_BOOLS, 0},
    {"llvm.vector.reduce.and", REDUCTION, KIND_INTS | KIND_BOOLS, 0},
    {"llvm.vector.reduce.or", REDUCTION, KIND_INTS | KIND_BOOLS, 0},
    {"llvm.vector.reduce.xor", REDUCTION, KIND_INTS | KIND_BOOLS, 0},
    {"llvm.vector.reduce.smin", REDUCTION, KIND_INTS | KIND_BOOLS, 0},
    {"llvm.vector.reduce.smax", REDUCTION, KIND_INTS | KIND_BOOLS, 0},
    {"llvm.vector.reduce.umin", REDUCTION, KIND_INTS | KIND_BOOLS, 0},
    {"llvm.vector.reduce.umax", REDUCTION, KIND_INTS | KIND_BOOLS, 0},
    {"llvm.vector.reduce.fminimum", REDUCTION, KIND_FLOATS, 17},
    {"llvm.vector.reduce.fmaximum", REDUCTION, KIND_FLOATS, 17},
    {"llvm.vector.reduce.fmin", REDUCTION, KIND_FLOATS, 0},
    {"llvm.vector.reduce.fmax", REDUCTION, KIND_FLOATS, 0},
    {"llvm.vector.reduce.fadd", ORDERED_REDUCTION, KIND_FLOATS, 0},
    {"llvm.vector.reduce.fmul", ORDERED_REDUCTION, KIND_FLOATS, 0},
};

static unsigned intrinsic_id(const char *name)
{
    return LLVMLookupIntrinsicID(name, strlen(name));
}

LLVMValueRef call_intrinsic(struct builder *b, const char *name, LLVMTypeRef *overloads,
                            unsigned overload_count, LLVMValueRef *arguments, unsigned argument_count)
{
    LLVMValueRef callee =
        LLVMGetIntrinsicDeclaration(b->module, intrinsic_id(name), overloads, overload_count);
    return LLVMBuildCall2(b->ir, LLVMGlobalGetValueType(callee), callee, arguments, argument_count, "");
}

/* With `form` given, only intrinsics of that form. NULL where none takes the type. */
static const struct intrinsic *some_intrinsic(struct builder *b, const struct type *type,
                                              const enum form *form)
{
    const struct intrinsic *fitting[G_N_ELEMENTS(intrinsics)];
    unsigned count = 0;
    for (const struct intrinsic *row = intrinsics; row < intrinsics + G_N_ELEMENTS(intrinsics); row++)
        if (row->kinds & type->kind && row->since <= b->llvm_version &&
            (form ? row->form == *form : row->form != WITH_SCALE) &&
            (type->bits % 16 == 0 || row->form != UNARY || !g_str_equal(row->name, "llvm.bswap")))
            fitting[count++] = row;
    return count ? fitting[below(b, count)] : NULL;
}

LLVMValueRef sibling_intrinsic(struct builder *b, LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    unsigned id = LLVMGetIntrinsicID(callee);
    struct type *type = id && LLVMGetNumArgOperands(call) ? type_of(b, LLVMTypeOf(operand(call, 0))) : NULL;
    for (size_t i = 0; type && i < G_N_ELEMENTS(intrinsics); i++) {
        enum form form = intrinsics[i].form;
        if ((form > WITH_OVERFLOW && form != REDUCTION) ||
            !g_str_has_prefix(value_name(callee), intrinsics[i].name) ||
            intrinsic_id(intrinsics[i].name) != id)
            continue;
        const struct intrinsic *sibling = some_intrinsic(b, type, &form);
        return sibling ? LLVMGetIntrinsicDeclaration(b->module, intrinsic_id(sibling->name), &type->ref, 1)
                       : NULL;
    }
    return NULL;
}

static void emit_intrinsic_on(struct builder *b, const struct intrinsic *intrinsic, struct value *value)
{
    struct type *type = value->type, *i32 = int_type(b, 32);
    LLVMTypeRef overloads[2] = {type->ref, type->ref};
    LLVMValueRef arguments[3] = {value->ref, value->ref};
    unsigned overload_count = 1, count = 1;
    switch (intrinsic->form) {
    case TERNARY:
        arguments[count++] = chance(b, 40) ? value->ref : operand_of(b, type)->ref;
        G_GNUC_FALLTHROUGH;
    case BINARY:
    case WITH_OVERFLOW: arguments[count++] = operand_of(b, type)->ref; break;
    case WITH_FLAG: arguments[count++] = int_constant(b->boolean->ref, chance(b, 40)); break;
    case THREE_WAY: arguments[count++] = operand_of(b, type)->ref; G_GNUC_FALLTHROUGH;
    case SATURATING_CAST:
        overloads[0] = vector_type(b, some_int_type(b), type->lanes)->ref;
        overload_count++;
        break;
    case CLASS_TEST:
        arguments[count++] = int_constant(i32->ref, (int64_t)(some_number(b, 10) & 0x3ff));
        break;
    case WITH_EXPONENT:
        arguments[count++] = operand_of(b, vector_type(b, i32, type->lanes))->ref;
        overloads[overload_count++] = LLVMTypeOf(arguments[1]);
        break;
    case ORDERED_REDUCTION:
        arguments[0] = operand_of(b, type->scalar)->ref;
        count++;
        break;
    case WITH_SCALE:
        arguments[count++] =
            (strstr(intrinsic->name, "div") ? right_operand(b, LLVMUDiv, type) : operand_of(b, type))->ref;
        arguments[count++] =
            int_constant(i32->ref, below(b, type->bits + (intrinsic->name[strlen("llvm.")] == 'u')));
        break;
    case UNARY:
    case REDUCTION: break;
    }
    struct value *result =
        emit_annotated(b, call_intrinsic(b, intrinsic->name, overloads, overload_count, arguments, count));
    if (intrinsic->form != WITH_OVERFLOW || !result)
        return;
    unsigned members = between(b, 1, 3);
    for (unsigned i = 0; i < 2; i++)
        if (members >> i & 1)
            emit(b, LLVMBuildExtractValue(b->ir, use(b, result), i, ""));
}

void emit_reduction(struct builder *b, struct value *vector)
{
    enum form form = vector->type->kind == KIND_FLOATS && chance(b, 50) ? ORDERED_REDUCTION : REDUCTION;
    emit_intrinsic_on(b, some_intrinsic(b, vector->type, &form), vector);
}

void emit_intrinsic(struct builder *b)
{
    struct value *value = variable_like(b, ANY_INT | ANY_FLOAT, some_number_type(b));
    if (sometimes(b, FEATURE_CONSTANTS, 30))
        value = constant_value(b, some_constant(b, value->type->ref));
    bool is_fixed_point = value->type->kind & ANY_INT && sometimes(b, FEATURE_FIXED_POINT, 50);
    emit_intrinsic_on(b, some_intrinsic(b, value->type, is_fixed_point ? &(enum form){WITH_SCALE} : NULL),
                      value);
}

/* An equality would leave almost no input defined, so the assumption is an order or an inequality. */
void emit_assumption(struct builder *b)
{
    value_set unused = b->frame.unused;
    value_set candidates = values_of_kind(b, chance(b, 15) ? KIND_POINTER : KIND_INT);
    struct value *left = pick_from(b, chance(b, 65) ? candidates & ~b->frame.computed : candidates);
    if (!left)
        return;
    struct value *other = chance(b, 25) ? pick_from(b, candidates & left->type->values & ~left->bit) : NULL;
    b->frame.unused = unused;
    LLVMValueRef right = other                              ? other->ref
                         : left->type->kind == KIND_POINTER ? LLVMConstNull(left->type->ref)
                                                            : defined_constant(b, left->type->ref);
    LLVMIntPredicate predicate =
        left->type->kind == KIND_POINTER ? LLVMIntNE : between(b, LLVMIntNE, LLVMIntSLE);
    LLVMValueRef holds = use(b, emit(b, LLVMBuildICmp(b->ir, predicate, left->ref, right, "")));
    emit(b, call_intrinsic(b, "llvm.assume", NULL, 0, &holds, 1));
}
