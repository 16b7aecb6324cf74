/*
 * Writes one instruction with a result of a given type. The builder goes from operands to results, as a
 * program does. This goes from a result to its operands, as a matcher does.
 */
#include "generators/patterns/edits.h"
#include "ir/value_kinds.h"

enum { LEFT_CONSTANT_PERCENT = 8, RIGHT_CONSTANT_PERCENT = 45, MAX_CAST_TRIES = 8 };

static struct type *present_scalar_type(struct pattern_site *site, unsigned kinds)
{
    struct builder *b = site->b;
    struct type *chosen = NULL;
    unsigned seen = 0;
    FOR_EACH_INST_IN_FUNCTION(inst, site->function) {
        struct type *type = operand_count(inst) ? type_of(b, LLVMTypeOf(operand(inst, 0))) : NULL;
        if (type && type->scalar->kind & kinds && below(b, ++seen) == 0)
            chosen = type->scalar;
    }
    return chosen;
}

struct type *some_scalar_type(struct pattern_site *site, unsigned kinds)
{
    static const uint8_t widths[] = {32, 32, 32, 32, 32, 32, 8, 8, 8, 8, 16, 16, 16, 64, 64, 64, 64, 128};
    struct builder *b = site->b;
    struct type *present = chance(b, 35) ? present_scalar_type(site, kinds) : NULL;
    if (present)
        return present;
    if (kinds & KIND_FLOAT && (kinds == KIND_FLOAT || chance(b, 25)))
        return chance(b, 15) ? b->floats[0]
                             : type_of(b, (chance(b, 50) ? LLVMDoubleTypeInContext
                                                         : LLVMFloatTypeInContext)(b->context));
    if (kinds & KIND_BOOL && (!(kinds & KIND_INT) || chance(b, 15)))
        return b->boolean;
    return chance(b, 8) ? b->ints[0] : int_type(b, PICK(b, widths));
}

unsigned some_lane_count(struct builder *b)
{
    static const uint8_t counts[] = {4, 4, 4, 4, 4, 2, 2, 2, 8, 8, 3, 16, 1, 5, 6};
    return PICK(b, counts);
}

static bool is_placeholder(const struct pattern_site *site, LLVMValueRef inst)
{
    VEC_FOR_EACH(placeholder, &site->new_params)
        if (*placeholder == inst)
            return true;
    return false;
}

/* Only the entry block and that of `position` are searched, which needs no dominator tree. */
LLVMValueRef earlier_value(struct pattern_site *site, LLVMValueRef position, LLVMTypeRef type)
{
    struct builder *b = site->b;
    value_vec values = {0};
    FOR_EACH_PARAM(param, site->function)
        if (LLVMTypeOf(param) == type && value_has_uses(param))
            VEC_PUSH(&b->arena, &values, param);
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(site->function);
    FOR_EACH_INST_IN_FUNCTION(inst, site->function) {
        if (inst == position)
            break;
        if (LLVMTypeOf(inst) == type && !LLVMIsATerminatorInst(inst) &&
            (inst_block(inst) == entry || inst_block(inst) == inst_block(position)) &&
            (value_has_uses(inst) || is_placeholder(site, inst)))
            VEC_PUSH(&b->arena, &values, inst);
    }
    return values.count ? PICK_ITEM(b, &values) : NULL;
}

static LLVMValueRef take_reused(struct builder *b, struct operand_source *source, LLVMTypeRef type)
{
    for (size_t i = 0; i < G_N_ELEMENTS(source->reused); i++)
        if (source->reused[i] && LLVMTypeOf(source->reused[i]) == type && !chance(b, 15))
            return g_steal_pointer(&source->reused[i]);
    return NULL;
}

LLVMValueRef some_operand(struct pattern_site *site, struct operand_source *source, struct type *type,
                          unsigned constant_percent)
{
    struct builder *b = site->b;
    LLVMValueRef value = take_reused(b, source, type->ref);
    if (!value && type->kind != KIND_POINTER && chance(b, constant_percent))
        value = pattern_constant(site, type);
    if (!value && source->depth && chance(b, 12 * source->depth)) {
        struct operand_source deeper = {.position = source->position, .depth = source->depth - 1};
        value = some_operation(site, &deeper, type);
    }
    if (!value && chance(b, type->kind == KIND_POINTER ? 60 : 30))
        value = earlier_value(site, source->position, type->ref);
    if (!value)
        value = new_param(site, type->ref);
    if (!value)
        value = earlier_value(site, source->position, type->ref);
    LLVMPositionBuilderBefore(b->ir, source->position);
    return value ? value : pattern_constant(site, type);
}

/* The type of an operand that the result's type leaves open: preferably that of a value to reuse. */
static struct type *operand_type(struct pattern_site *site, const struct operand_source *source,
                                 unsigned kinds, unsigned lanes)
{
    struct type *reused = source->reused[0] ? type_of(site->b, LLVMTypeOf(source->reused[0])) : NULL;
    if (reused && reused->scalar->kind & kinds && reused->lanes == lanes && !chance(site->b, 30))
        return reused;
    return vector_type(site->b, some_scalar_type(site, kinds), lanes);
}

static LLVMValueRef binary_operator(struct pattern_site *site, struct operand_source *source,
                                    struct type *type)
{
    static const LLVMOpcode of_ints[] = {LLVMAdd, LLVMAdd,  LLVMSub,  LLVMSub,  LLVMMul,  LLVMAnd,
                                         LLVMAnd, LLVMOr,   LLVMOr,   LLVMXor,  LLVMShl,  LLVMLShr,
                                         LLVMShl, LLVMAShr, LLVMUDiv, LLVMSDiv, LLVMURem, LLVMSRem};
    static const LLVMOpcode of_bools[] = {LLVMAnd, LLVMOr, LLVMXor, LLVMAnd, LLVMOr, LLVMAdd};
    static const LLVMOpcode of_floats[] = {LLVMFAdd, LLVMFSub, LLVMFMul, LLVMFDiv, LLVMFRem};
    struct builder *b = site->b;
    LLVMOpcode opcode = type->kind & ANY_FLOAT  ? PICK(b, of_floats)
                        : type->kind & ANY_BOOL ? PICK(b, of_bools)
                                                : PICK(b, of_ints);
    if (source->opcode)
        opcode = source->opcode;
    LLVMValueRef left = some_operand(site, source, type, LEFT_CONSTANT_PERCENT);
    LLVMValueRef right = some_operand(site, source, type, LLVMIsConstant(left) ? 0 : RIGHT_CONSTANT_PERCENT);
    return LLVMBuildBinOp(b->ir, opcode, left, right, "");
}

static LLVMValueRef unary_operator(struct pattern_site *site, struct operand_source *source,
                                   struct type *type)
{
    struct builder *b = site->b;
    LLVMValueRef value = some_operand(site, source, type, 0);
    if (chance(b, 15))
        return LLVMBuildFreeze(b->ir, value, "");
    if (type->kind & ANY_FLOAT)
        return LLVMBuildFNeg(b->ir, value, "");
    return (chance(b, 50) ? LLVMBuildNot : LLVMBuildNeg)(b->ir, value, "");
}

static LLVMValueRef comparison(struct pattern_site *site, struct operand_source *source, struct type *type)
{
    struct builder *b = site->b;
    struct type *compared = !type->lanes && chance(b, 5)
                                ? b->pointer
                                : operand_type(site, source, KIND_INT | KIND_FLOAT, type->lanes);
    LLVMValueRef left = some_operand(site, source, compared, 0);
    LLVMValueRef right = some_operand(site, source, compared, RIGHT_CONSTANT_PERCENT);
    if (compared->kind & ANY_FLOAT)
        return LLVMBuildFCmp(b->ir, between(b, LLVMRealOEQ, LLVMRealUNE), left, right, "");
    return LLVMBuildICmp(b->ir, between(b, LLVMIntEQ, chance(b, 20) ? LLVMIntNE : LLVMIntSLE), left, right,
                         "");
}

/* 0 where no cast leads from one to the other. */
static LLVMOpcode cast_between(struct builder *b, const struct type *from, const struct type *to)
{
    bool from_float = from->kind & ANY_FLOAT, to_float = to->kind & ANY_FLOAT, is_signed = chance(b, 50);
    if (from_float != to_float && from->bits == to->bits && chance(b, 40))
        return LLVMBitCast;
    if (from_float != to_float)
        return from_float ? (is_signed ? LLVMFPToSI : LLVMFPToUI) : (is_signed ? LLVMSIToFP : LLVMUIToFP);
    if (from->bits == to->bits)
        return 0;
    if (from->bits > to->bits)
        return from_float ? LLVMFPTrunc : LLVMTrunc;
    return from_float ? LLVMFPExt : is_signed ? LLVMSExt : LLVMZExt;
}

static LLVMValueRef cast(struct pattern_site *site, struct operand_source *source, struct type *type)
{
    struct builder *b = site->b;
    for (int tries = 0; tries < MAX_CAST_TRIES; tries++) {
        struct type *from = operand_type(site, source, KIND_BOOL | KIND_INT | KIND_FLOAT, type->lanes);
        LLVMOpcode opcode = cast_between(b, from, type);
        if (opcode && (!source->opcode || opcode == source->opcode))
            return LLVMBuildCast(b->ir, opcode, some_operand(site, source, from, 0), type->ref, "");
    }
    return NULL;
}

/* Between a scalar and a vector, or vectors of different lengths. */
static LLVMValueRef reshaping_cast(struct pattern_site *site, struct operand_source *source,
                                   struct type *type)
{
    struct builder *b = site->b;
    struct type *scalar = some_scalar_type(site, KIND_BOOL | KIND_INT | KIND_FLOAT);
    unsigned bits = type->bits * MAX(type->lanes, 1), lanes = bits / scalar->bits;
    struct type *from = bits % scalar->bits ? NULL : vector_type(b, scalar, lanes > 1 ? lanes : 0);
    if (!from || from == type)
        return NULL;
    return LLVMBuildBitCast(b->ir, some_operand(site, source, from, 0), type->ref, "");
}

static LLVMValueRef selection(struct pattern_site *site, struct operand_source *source, struct type *type)
{
    struct builder *b = site->b;
    struct type *test_type = vector_type(b, b->boolean, chance(b, 20) ? 0 : type->lanes);
    LLVMValueRef test = source->depth && chance(b, 40) ? comparison(site, source, test_type)
                                                       : some_operand(site, source, test_type, 0);
    LLVMValueRef first = some_operand(site, source, type, 30), second = some_operand(site, source, type, 30);
    return LLVMBuildSelect(b->ir, test, first, second, "");
}

static LLVMValueRef load_of(struct pattern_site *site, struct operand_source *source, struct type *type)
{
    struct builder *b = site->b;
    LLVMValueRef inst = LLVMBuildLoad2(b->ir, type->ref, some_operand(site, source, b->pointer, 0), "");
    LLVMSetAlignment(inst, chance(b, 30) ? type->align_bytes : 1);
    return inst;
}

static LLVMValueRef address(struct pattern_site *site, struct operand_source *source, struct type *type)
{
    struct builder *b = site->b;
    struct type *element = chance(b, 50) ? some_scalar_type(site, KIND_INT) : int_type(b, 8);
    LLVMValueRef base = some_operand(site, source, type, 0);
    LLVMValueRef index = chance(b, 30) ? some_operand(site, source, b->index, 0)
                                       : int_constant(b->index->ref, 1 << below(b, 4));
    return LLVMBuildGEP2(b->ir, element->ref, base, &index, 1, "");
}

static LLVMValueRef lane_index(struct pattern_site *site, struct operand_source *source, unsigned lanes)
{
    struct builder *b = site->b;
    struct operand_source fresh = {.position = source->position};
    return chance(b, 15) ? some_operand(site, &fresh, b->index, 0)
                         : int_constant(b->index->ref, below(b, lanes));
}

static LLVMValueRef extraction(struct pattern_site *site, struct operand_source *source, struct type *type)
{
    struct type *vector = vector_type(site->b, type, some_lane_count(site->b));
    LLVMValueRef value = some_operand(site, source, vector, 0);
    return LLVMBuildExtractElement(site->b->ir, value, lane_index(site, source, vector->lanes), "");
}

static LLVMValueRef insertion(struct pattern_site *site, struct operand_source *source, struct type *type)
{
    struct builder *b = site->b;
    LLVMValueRef vector = chance(b, 35) ? LLVMGetPoison(type->ref) : some_operand(site, source, type, 15);
    LLVMValueRef lane = some_operand(site, source, type->scalar, 15);
    return LLVMBuildInsertElement(b->ir, vector, lane, lane_index(site, source, type->lanes), "");
}

static LLVMValueRef shuffle(struct pattern_site *site, struct operand_source *source, struct type *type)
{
    struct builder *b = site->b;
    struct type *from = chance(b, 25) ? vector_type(b, type->scalar, some_lane_count(b)) : type;
    if (type->lanes > 16)
        return NULL;
    LLVMValueRef first = some_operand(site, source, from, 0);
    LLVMValueRef second = chance(b, 50) ? LLVMGetPoison(from->ref) : some_operand(site, source, from, 25);
    return LLVMBuildShuffleVector(b->ir, first, second, some_shuffle_mask(b, from->lanes, type->lanes), "");
}

enum { ANY_SCALAR = KIND_BOOL | KIND_INT | KIND_FLOAT };

#define OPCODE(name) (UINT64_C(1) << LLVM##name)

static const struct operation {
    LLVMValueRef (*write)(struct pattern_site *site, struct operand_source *source, struct type *type);
    uint8_t result_kinds, weight;
    uint64_t opcodes; /* those that it can be asked for */
} operations[] = {
    {binary_operator, ANY_INT, 42,
     OPCODE(Add) | OPCODE(Sub) | OPCODE(Mul) | OPCODE(UDiv) | OPCODE(SDiv) | OPCODE(URem) | OPCODE(SRem) |
         OPCODE(Shl) | OPCODE(LShr) | OPCODE(AShr) | OPCODE(And) | OPCODE(Or) | OPCODE(Xor)},
    {binary_operator, ANY_BOOL, 24, OPCODE(And) | OPCODE(Or) | OPCODE(Xor)},
    {binary_operator, ANY_FLOAT, 24,
     OPCODE(FAdd) | OPCODE(FSub) | OPCODE(FMul) | OPCODE(FDiv) | OPCODE(FRem)},
    {unary_operator, ANY_NUMBER, 6, 0},
    {comparison, ANY_BOOL, 60, OPCODE(ICmp) | OPCODE(FCmp)},
    {cast, ANY_NUMBER, 16,
     OPCODE(Trunc) | OPCODE(ZExt) | OPCODE(SExt) | OPCODE(FPToUI) | OPCODE(FPToSI) | OPCODE(UIToFP) |
         OPCODE(SIToFP) | OPCODE(FPTrunc) | OPCODE(FPExt) | OPCODE(BitCast)},
    {reshaping_cast, ANY_INT | ANY_FLOAT, 2, 0},
    {selection, ANY_NUMBER | KIND_POINTER, 7, OPCODE(Select)},
    {some_intrinsic_call, ANY_INT | ANY_FLOAT, 26, OPCODE(Call)},
    {some_intrinsic_call, ANY_BOOL | KIND_POINTER, 6, OPCODE(Call)},
    {some_math_call, KIND_FLOAT, 16, 0},
    {load_of, ANY_NUMBER | KIND_POINTER, 5, OPCODE(Load)},
    {address, KIND_POINTER, 30, OPCODE(GetElementPtr)},
    {extraction, ANY_SCALAR, 3, OPCODE(ExtractElement)},
    {insertion, ANY_VECTOR, 8, OPCODE(InsertElement)},
    {shuffle, ANY_VECTOR, 20, OPCODE(ShuffleVector)},
};

/* A pass that compares the kind of a value with that of an instruction is looking for that instruction. */
static const struct operation *compared_operation(struct pattern_site *site, const struct type *type,
                                                  unsigned *opcode)
{
    const struct compared_pair *pair = some_compared_pair(site);
    unsigned wanted = pair ? opcode_of_value_id(pair->right) : 0;
    for (size_t i = 0; wanted < 64 && i < G_N_ELEMENTS(operations); i++) {
        if (operations[i].result_kinds & type->kind && operations[i].opcodes >> wanted & 1) {
            *opcode = wanted;
            return &operations[i];
        }
    }
    return NULL;
}

static const struct operation *any_operation(struct builder *b, const struct type *type)
{
    unsigned total = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(operations); i++)
        total += operations[i].result_kinds & type->kind ? operations[i].weight : 0;
    unsigned roll = below(b, total);
    for (size_t i = 0; i < G_N_ELEMENTS(operations); i++) {
        unsigned weight = operations[i].result_kinds & type->kind ? operations[i].weight : 0;
        if (roll < weight)
            return &operations[i];
        roll -= weight;
    }
    return NULL;
}

LLVMValueRef some_operation(struct pattern_site *site, struct operand_source *source, struct type *type)
{
    struct builder *b = site->b;
    if (type_is_scalable(type->ref) || (type->kind == KIND_POINTER && type != b->pointer))
        return NULL;
    const struct operation *operation =
        chance(b, 60) ? compared_operation(site, type, &source->opcode) : NULL;
    if (!operation)
        operation = any_operation(b, type);
    LLVMValueRef inst = operation ? operation->write(site, source, type) : NULL;
    source->opcode = 0;
    if (inst && inst_opcode(inst) && inst_possible_flags(inst) && chance(b, 22))
        inst_set_flags(inst, some_flags(b, inst));
    return inst;
}
