/* Operators, comparisons, selects and casts, on scalars and vectors alike. */
#include "generators/builder/builder.h"

static struct value *number_value(struct builder *b, struct type *type, int64_t number)
{
    return constant_value(b, int_constant(type->ref, number));
}

LLVMOpcode some_opcode(struct builder *b, const struct type *type)
{
    static const LLVMOpcode floats[] = {LLVMFAdd, LLVMFAdd, LLVMFSub, LLVMFSub, LLVMFMul,
                                        LLVMFMul, LLVMFMul, LLVMFDiv, LLVMFDiv, LLVMFRem};
    static const LLVMOpcode plain[] = {LLVMAdd, LLVMAdd, LLVMAdd, LLVMSub, LLVMSub, LLVMAnd,
                                       LLVMAnd, LLVMOr,  LLVMOr,  LLVMXor, LLVMMul};
    static const LLVMOpcode logic[] = {LLVMAnd, LLVMOr, LLVMXor};
    static const LLVMOpcode shifts[] = {LLVMShl, LLVMLShr, LLVMAShr};
    static const LLVMOpcode divisions[] = {LLVMUDiv, LLVMSDiv, LLVMURem, LLVMSRem};
    if (type->kind & ANY_FLOAT)
        return PICK(b, floats);
    if (type->kind & ANY_BOOL && !chance(b, 12))
        return PICK(b, logic);
    if (sometimes(b, FEATURE_DIVISION, 22))
        return PICK(b, divisions);
    return sometimes(b, FEATURE_SHIFTS, 28) ? PICK(b, shifts) : PICK(b, plain);
}

static struct value *shift_amount(struct builder *b, struct type *type)
{
    if (chance(b, 18))
        return variable_of(b, type);
    if (chance(b, 15))
        return with_number(b, LLVMAnd, variable_of(b, type), (1 << g_bit_nth_msf(type->bits, -1)) - 1);
    unsigned amount = chance(b, 20) ? type->bits - 1 : (unsigned)(some_number(b, 8) % type->bits);
    remember_number(b, amount);
    return number_value(b, type, amount ? amount : type->bits > 1);
}

static struct value *divisor(struct builder *b, struct type *type)
{
    /* A bare variable is zero on some inputs only, and a parameter is the likeliest to be so. */
    value_set parameters = b->frame.everywhere & type->values;
    if (parameters && chance(b, b->frame.guards ? 45 : 25))
        return pick_from(b, parameters);
    if (chance(b, b->frame.guards ? 25 : 8))
        return variable_of(b, type);
    if (chance(b, 12))
        return with_number(b, LLVMOr, variable_of(b, type), 1);
    int64_t number = chance(b, 12) ? -1 : (int64_t)some_number(b, type->bits);
    return number_value(b, type, number ? number : 3);
}

struct value *right_operand(struct builder *b, LLVMOpcode opcode, struct type *type)
{
    switch (opcode) {
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr: return shift_amount(b, type);
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem: return divisor(b, type);
    default: return operand_of(b, type);
    }
}

struct value *binary(struct builder *b, LLVMOpcode opcode, struct value *left, struct value *right)
{
    return emit_annotated(b, LLVMBuildBinOp(b->ir, opcode, use(b, left), use(b, right), ""));
}

struct value *with_number(struct builder *b, LLVMOpcode opcode, struct value *left, int64_t number)
{
    return emit(b, LLVMBuildBinOp(b->ir, opcode, use(b, left), int_constant(left->type->ref, number), ""));
}

static void emit_operator(struct builder *b, struct value *left)
{
    struct type *type = left->type;
    LLVMOpcode opcode = some_opcode(b, type);
    struct value *right = right_operand(b, opcode, type);
    if (chance(b, has(b, FEATURE_CONSTANTS) ? 35 : 2)) {
        left = constant_value(b, some_constant(b, type->ref));
    } else if (!right->bit && chance(b, 15)) {
        right = left;
        left = constant_value(b, some_constant(b, type->ref));
    }
    binary(b, opcode, left, right);
}

void emit_arithmetic(struct builder *b)
{
    struct value *value = variable_like(b, chance(b, 15) ? ANY_INT | ANY_BOOL : ANY_INT, some_int_type(b));
    if (!chance(b, 10))
        emit_operator(b, value);
    else if (chance(b, 50))
        binary(b, LLVMSub, number_value(b, value->type, 0), value);
    else
        with_number(b, LLVMXor, value, -1);
}

struct value *compare(struct builder *b, struct value *left, struct value *right)
{
    if (left->type->kind & ANY_FLOAT) {
        LLVMRealPredicate predicate = between(b, LLVMRealOEQ, LLVMRealUNE);
        return emit_annotated(b, LLVMBuildFCmp(b->ir, predicate, use(b, left), use(b, right), ""));
    }
    bool equality = chance(b, left->type->kind == KIND_POINTER ? 75 : 25);
    LLVMIntPredicate predicate = between(b, LLVMIntEQ, equality ? LLVMIntNE : LLVMIntSLE);
    return emit_annotated(b, LLVMBuildICmp(b->ir, predicate, use(b, left), use(b, right), ""));
}

static struct value *some_compare(struct builder *b, unsigned kinds)
{
    struct value *left = sometimes(b, FEATURE_POINTER_COMPARES, 45) ? pick_kind(b, KIND_POINTER) : NULL;
    if (left && chance(b, 25))
        return compare(b, left, constant_value(b, LLVMConstNull(left->type->ref)));
    if (left) {
        value_set others = in_scope(b) & left->type->values & ~left->bit;
        return compare(b, left, others ? pick_from(b, others) : operand_of(b, left->type));
    }
    left = variable_like(b, kinds, some_int_type(b));
    if (sometimes(b, FEATURE_CONSTANTS, 25))
        left = constant_value(b, defined_constant(b, left->type->ref));
    struct value *right = operand_of(b, left->type);
    if ((right == left || LLVMIsUndef(right->ref)) && chance(b, 85))
        right = constant_value(b, defined_constant(b, left->type->ref));
    return compare(b, left, right);
}

void emit_float_arithmetic(struct builder *b)
{
    struct value *value = variable_like(b, ANY_FLOAT, b->floats[0]);
    if (chance(b, 12))
        emit_annotated(b, LLVMBuildFNeg(b->ir, value->ref, ""));
    else if (chance(b, 15))
        some_compare(b, ANY_FLOAT);
    else
        emit_operator(b, value);
}

void emit_compare(struct builder *b)
{
    some_compare(b, ANY_INT | ANY_FLOAT);
}

/* `and` or `or`, either plain or as the select that stops poison. */
static struct value *connect(struct builder *b, struct value *left, struct value *right)
{
    bool is_or = chance(b, 50);
    if (chance(b, 50))
        return binary(b, is_or ? LLVMOr : LLVMAnd, left, right);
    LLVMValueRef fixed = int_constant(left->type->ref, is_or), other = use(b, right);
    return emit(b, LLVMBuildSelect(b->ir, use(b, left), is_or ? fixed : other, is_or ? other : fixed, ""));
}

struct value *condition(struct builder *b)
{
    value_set known = values_of_kind(b, KIND_BOOL);
    if (chance(b, 4))
        return number_value(b, b->boolean, chance(b, 50));
    struct value *result = known && chance(b, known & b->frame.unused ? 75 : 25)
                               ? pick_from(b, known)
                               : some_compare(b, KIND_INT | KIND_FLOAT);
    if (chance(b, 12))
        result = connect(b, result, some_compare(b, KIND_INT | KIND_FLOAT));
    if (sometimes(b, FEATURE_FREEZE, 25))
        result = emit(b, LLVMBuildFreeze(b->ir, use(b, result), ""));
    b->frame.unused &= ~result->bit; /* not marked as recently used: the comparison's operands matter more */
    return result;
}

void emit_select(struct builder *b)
{
    struct value *first = variable_like(b, chance(b, 85) ? ANY_KIND & ~ANY_BOOL : ANY_KIND, some_int_type(b));
    struct type *type = first->type;
    struct value *second = operand_of(b, type), *test;
    if (second == first)
        second = pick_or_constant(b, type, in_scope(b) & ~first->bit);
    bool comparable = type->kind & (ANY_INT | ANY_FLOAT) ||
                      (type->kind == KIND_POINTER && has(b, FEATURE_POINTER_COMPARES));
    if (comparable && chance(b, 40))
        test = compare(b, first, chance(b, 45) ? second : operand_of(b, type));
    else if (type->lanes && chance(b, 60))
        test = variable_of(b, vector_type(b, b->boolean, type->lanes));
    else
        test = condition(b);
    if (type->kind != KIND_POINTER && chance(b, has(b, FEATURE_CONSTANTS) ? 60 : 15))
        first = constant_value(b, some_constant(b, type->ref));
    bool swap = chance(b, 50);
    LLVMValueRef arms[] = {use(b, first), use(b, second)};
    struct value *result =
        emit_annotated(b, LLVMBuildSelect(b->ir, use(b, test), arms[swap], arms[!swap], ""));
    result->reach = common_reach(first->reach, second->reach);
}

/* Between numbers with equally many lanes; 0 where no single cast does it. */
static LLVMOpcode cast_opcode(struct builder *b, const struct type *from, const struct type *to)
{
    bool from_float = from->kind & ANY_FLOAT, to_float = to->kind & ANY_FLOAT;
    if (from->bits == to->bits && (from_float == to_float || chance(b, 50)))
        return LLVMBitCast;
    if (from_float && to_float)
        return from->bits < to->bits ? LLVMFPExt : LLVMFPTrunc;
    if (from_float)
        return chance(b, 50) ? LLVMFPToUI : LLVMFPToSI;
    if (to_float)
        return chance(b, 50) ? LLVMUIToFP : LLVMSIToFP;
    return from->bits > to->bits ? LLVMTrunc : chance(b, 50) ? LLVMSExt : LLVMZExt;
}

static unsigned total_bits(const struct type *type)
{
    return type->bits * MAX(type->lanes, 1);
}

struct value *convert(struct builder *b, struct value *value, struct type *type)
{
    struct type *from = value->type;
    if (from == type)
        return value;
    if (from->kind == KIND_AGGREGATE) {
        unsigned member = below(b, aggregate_length(from->ref));
        return convert(b, emit(b, LLVMBuildExtractValue(b->ir, use(b, value), member, "")), type);
    }
    if (!(from->kind & ANY_NUMBER) || !(type->kind & ANY_NUMBER))
        return NULL;
    if (from->lanes != type->lanes && total_bits(from) == total_bits(type) && chance(b, 60))
        return emit(b, LLVMBuildBitCast(b->ir, use(b, value), type->ref, ""));
    if (from->lanes != type->lanes && from->lanes)
        return convert(b, extract_lane(b, value), type);
    if (from->lanes != type->lanes)
        return fill_vector(b, convert(b, value, type->scalar), type);
    if (type->bits == 1 && !(from->kind & ANY_INT && chance(b, 20)))
        return compare(b, value, constant_value(b, defined_constant(b, from->ref)));
    LLVMOpcode opcode = cast_opcode(b, from, type);
    struct value *result = emit_annotated(b, LLVMBuildCast(b->ir, opcode, use(b, value), type->ref, ""));
    result->bound = opcode == LLVMZExt || opcode == LLVMSExt ? value->bound : 0;
    return result;
}

void emit_cast(struct builder *b)
{
    static const uint8_t widths[] = {32, 64, 8, 16, 1};
    struct value *value = variable_like(b, ANY_NUMBER, some_int_type(b));
    if (sometimes(b, FEATURE_CONSTANTS, 20))
        value = constant_value(b, some_constant(b, value->type->ref));
    struct type *scalar = some_number_type(b)->scalar;
    for (int tries = 0; tries < 3 && scalar == value->type->scalar; tries++)
        scalar = tries ? int_type(b, PICK(b, widths)) : b->ints[scalar == b->ints[0]];
    if (value->type->kind & ANY_FLOAT && chance(b, 30))
        scalar = int_type(b, value->type->bits);
    convert(b, value, vector_type(b, scalar, value->type->lanes));
}

void emit_freeze(struct builder *b)
{
    struct value *value = variable_like(b, ANY_KIND, some_int_type(b));
    LLVMValueRef frozen = sometimes(b, FEATURE_UNDEF, 20)    ? LLVMGetUndef(value->type->ref)
                          : sometimes(b, FEATURE_POISON, 20) ? LLVMGetPoison(value->type->ref)
                                                             : value->ref;
    struct value *result = emit(b, LLVMBuildFreeze(b->ir, frozen, ""));
    if (frozen == value->ref)
        result->reach = value->reach;
}

struct value *index_below(struct builder *b, unsigned bound)
{
    value_set integers = values_of_kind(b, KIND_INT), fitting = 0;
    FOR_EACH_VALUE(value, b, integers)
        if (value->bound && value->bound <= bound)
            fitting |= value->bit;
    if (fitting && chance(b, 85))
        return pick_from(b, fitting);
    struct value *value = variable_like(b, KIND_INT, some_int_type(b));
    if (value->type->bits < 8) /* an index is signed */
        value = emit(b, LLVMBuildZExt(b->ir, value->ref, b->index->ref, ""));
    bound = MIN(bound, 64);
    bool remainder = bound & (bound - 1) && chance(b, 40);
    bound = remainder ? bound : 1U << g_bit_nth_msf(bound, -1);
    value = remainder ? with_number(b, LLVMURem, value, bound) : with_number(b, LLVMAnd, value, bound - 1);
    value->bound = bound;
    use(b, value);
    return value;
}
