/* Intrinsics that count, move and search the lanes of vectors, fixed or scalable. */
#include "oracles/interp/lower/intrinsic.h"

reg integer_result(struct lowering *l, enum int_kind kind, uint32_t width, reg a, reg b)
{
    return emit_integer(l, kind, 0, width, new_registers(l, slots_for(width)), a, b)->dst;
}

reg choice_result(struct lowering *l, uint32_t width, reg condition, reg a, reg b)
{
    reg dst = new_registers(l, slots_for(width));
    emit_choice(l, width, dst, condition, a, b);
    return dst;
}

reg resized(struct lowering *l, enum int_kind extension, uint32_t from, uint32_t to, reg value)
{
    reg result = new_registers(l, slots_for(to));
    emit_resize(l, extension, 0, from, to, result, value);
    return result;
}

reg lane_at(struct lowering *l, const struct shape *shape, reg vector, reg index)
{
    struct op *op =
        emit_op(l, DO_EXTRACT_LANE, new_registers(l, slots_for(shape->leaves->width)), vector, index);
    op->shape = shape;
    op->result_width = 32;
    return op->dst;
}

reg ones_register(struct lowering *l, uint32_t width)
{
    return register_of(l, LLVMConstAllOnes(LLVMIntTypeInContext(l->context, width)));
}

reg saturated(struct lowering *l, uint32_t from, uint32_t to, bool is_signed, reg value)
{
    reg greatest = integer_result(l, INT_LSHR, from, ones_register(l, from),
                                  truncated_constant(l, from, from - to + is_signed)),
        least = is_signed ? integer_result(l, INT_XOR, from, greatest, ones_register(l, from))
                          : truncated_constant(l, from, 0);
    return resized(
        l, INT_ZEXT, from, to,
        integer_result(l, INT_SMAX, from, integer_result(l, INT_SMIN, from, value, greatest), least));
}

reg poison_register(struct lowering *l, uint32_t width)
{
    return register_of(l, LLVMGetPoison(LLVMIntTypeInContext(l->context, width)));
}

void emit_spread_poison(struct lowering *l, uint32_t width, reg dst, reg a)
{
    emit_op(l, DO_SPREAD_POISON, dst, a, NO_REG)->width = width;
}

reg checked_length(struct lowering *l, reg length, uint32_t least, uint64_t most, enum length_rule rule)
{
    struct op *op = emit_op(l, DO_CHECK_LENGTH, new_registers(l, 1), length, NO_REG);
    op->kind = rule;
    op->width = 32;
    op->c = least;
    op->number = most;
    return op->dst;
}

reg truncated_constant(struct lowering *l, uint32_t width, uint64_t number)
{
    return register_of(
        l, LLVMConstInt(LLVMIntTypeInContext(l->context, width), number & low_bits(width), false));
}

static void lower_vscale(const struct intrinsic_call *c)
{
    uint32_t width = c->shape->leaves->width, vscale = use_vscale(c->l);
    emit_move(c->l, c->dst,
              vscale > low_bits(width) ? poison_register(c->l, width)
                                       : truncated_constant(c->l, width, vscale),
              c->shape->slots);
}

static void lower_vector_length(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    uint32_t width = argument_shape(c, 0)->leaves->width;
    reg count = new_registers(l, 1), given = c->arguments[0];
    if (width > 64)
        given = integer_result(l, INT_UMIN, width, given, truncated_constant(l, width, UINT64_MAX));
    emit_resize(l, INT_ZEXT, 0, width, 64, count, given);
    struct op *op = emit_op(l, DO_VECTOR_LENGTH, c->dst, count, NO_REG);
    op->width = 32;
    op->number = immediate(c, 1) * (immediate(c, 2) ? use_vscale(l) : 1);
}

enum rearrangement {
    LANES_REVERSE,
    LANES_EXTRACT,
    LANES_INSERT,
    LANES_SPLICE_LEFT,
    LANES_SPLICE_RIGHT,
    LANES_INTERLEAVE,
    LANES_DEINTERLEAVE,
    LANES_STEP
};

/* Lane `i` of llvm.vector.insert or llvm.vector.extract, whose last argument says where the part begins. */
static reg subvector_lane(const struct intrinsic_call *c, uint32_t i)
{
    bool inserts = c->kind == LANES_INSERT;
    LLVMTypeRef part = LLVMTypeOf(inserts ? operand(c->call, 1) : c->call);
    uint32_t part_lanes = lower_type(c->l, part)->leaf_count;
    uint64_t first =
        MIN(immediate(c, c->count - 1), UINT32_MAX) * (type_is_scalable(part) ? use_vscale(c->l) : 1);
    if (first + part_lanes > argument_shape(c, 0)->leaf_count)
        return poison_register(c->l, c->shape->leaves->width);
    if (!inserts)
        return argument_lane(c, 0, (uint32_t)first + i);
    return i - first < part_lanes ? argument_lane(c, 1, (uint32_t)(i - first)) : argument_lane(c, 0, i);
}

static reg spliced_lane(const struct intrinsic_call *c, uint32_t i)
{
    uint64_t lanes = c->shape->leaf_count, shift = immediate(c, 2);
    if (shift > lanes)
        return poison_register(c->l, c->shape->leaves->width);
    uint64_t lane = i + (c->kind == LANES_SPLICE_LEFT ? shift : lanes - shift);
    return argument_lane(c, lane >= lanes, (uint32_t)(lane % lanes));
}

static reg rearranged_lane(const struct intrinsic_call *c, uint32_t i)
{
    uint32_t lanes = c->shape->leaf_count;
    switch (c->kind) {
    case LANES_REVERSE: return argument_lane(c, 0, lanes - 1 - i);
    case LANES_EXTRACT:
    case LANES_INSERT: return subvector_lane(c, i);
    case LANES_SPLICE_LEFT:
    case LANES_SPLICE_RIGHT: return spliced_lane(c, i);
    case LANES_INTERLEAVE: return argument_lane(c, i % c->count, i / c->count);
    case LANES_DEINTERLEAVE: {
        uint32_t parts = LLVMCountStructElementTypes(LLVMTypeOf(c->call)), each = lanes / parts;
        return argument_lane(c, 0, i % each * parts + i / each);
    }
    default: return truncated_constant(c->l, c->shape->leaves->width, i);
    }
}

static void lower_rearrangement(const struct intrinsic_call *c)
{
    for (uint32_t i = 0; i < c->shape->leaf_count; i++)
        emit_move(c->l, result_leaf(c, i), rearranged_lane(c, i), slots_for(c->shape->leaves[i].width));
    emit_result_flags(c->l, c->call);
}

static void lower_compress(const struct intrinsic_call *c)
{
    struct op *op = emit_op(c->l, DO_COMPRESS, c->dst, c->arguments[0], c->arguments[1]);
    op->c = c->arguments[2];
    op->shape = c->shape;
    emit_result_flags(c->l, c->call);
}

static void lower_active_lane_mask(const struct intrinsic_call *c)
{
    uint32_t width = argument_shape(c, 0)->leaves->width;
    reg position = new_registers(c->l, slots_for(width));
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg lane = truncated_constant(c->l, width, MIN(i, low_bits(width)));
        emit_integer(c->l, INT_UADD_SAT, 0, width, position, c->arguments[0], lane);
        emit_integer(c->l, INT_ULT, 0, width, result_leaf(c, i), position, c->arguments[1]);
    }
}

static reg address_argument(const struct intrinsic_call *c, unsigned index, const struct leaf *address)
{
    reg dst = new_registers(c->l, slots_for(address->width));
    lower_lane(c->l, c->call, LLVMPtrToInt, address, address, dst, c->arguments[index], NO_REG);
    return dst;
}

enum hazard { WRITE_AFTER_READ, READ_AFTER_WRITE };

static void lower_dependence_mask(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    const struct leaf *address = argument_shape(c, 0)->leaves;
    uint32_t width = address->width;
    reg first = address_argument(c, 0, address), second = address_argument(c, 1, address),
        span = truncated_constant(l, width, c->shape->leaf_count * immediate(c, 2)),
        distance = integer_result(l, INT_SUB, width, second, first),
        magnitude = integer_result(l, INT_ABS, width, distance, NO_REG),
        is_safe = integer_result(l, c->kind == WRITE_AFTER_READ ? INT_SLE : INT_EQ, width, distance,
                                 truncated_constant(l, width, 0));
    reg wraps =
        integer_result(l, INT_UADD_OVERFLOWS, width, integer_result(l, INT_UMAX, width, first, second), span);
    reg is_spoiled = integer_result(l, INT_AND, 1, wraps, integer_result(l, INT_ULT, width, magnitude, span));
    reg spoiled = choice_result(l, 1, is_spoiled, poison_register(l, 1), NO_REG);
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        reg offset = truncated_constant(l, width, i * immediate(c, 2));
        emit_integer(l, INT_OR, 0, 1, result_leaf(c, i), is_safe,
                     integer_result(l, INT_ULT, width, offset, magnitude));
        emit_spread_poison(l, 1, result_leaf(c, i), spoiled);
    }
}

void emit_first_nonzero_lane(const struct intrinsic_call *c, const reg *enabled, reg none)
{
    struct lowering *l = c->l;
    const struct shape *vector = argument_shape(c, 0);
    uint32_t width = c->shape->leaves->width, lane_width = vector->leaves->width;
    checked_length(l, constant_register(l, vector->leaf_count), 0, low_bits(width), LENGTH_ALLOWED);
    reg found = immediate(c, 1) ? poison_register(l, width) : none, spoiled = new_registers(l, 1);
    emit_move(l, spoiled, NO_REG, 1);
    for (uint32_t i = vector->leaf_count; i--;) {
        reg is_set = integer_result(l, INT_NE, lane_width, argument_lane(c, 0, i),
                                    truncated_constant(l, lane_width, 0));
        if (enabled)
            is_set = choice_result(l, 1, enabled[i], is_set, NO_REG);
        found = choice_result(l, width, is_set, truncated_constant(l, width, i), found);
        emit_spread_poison(l, 1, spoiled, is_set);
    }
    emit_move(l, c->dst, found, c->shape->slots);
    emit_spread_poison(l, width, c->dst, spoiled);
}

static void lower_trailing_zero_lanes(const struct intrinsic_call *c)
{
    emit_first_nonzero_lane(
        c, NULL, truncated_constant(c->l, c->shape->leaves->width, argument_shape(c, 0)->leaf_count));
}

static void lower_last_active(const struct intrinsic_call *c)
{
    uint32_t lanes = argument_shape(c, 0)->leaf_count, width = c->shape->leaves->width;
    reg found = c->arguments[2];
    for (uint32_t i = 0; i < lanes; i++)
        found = choice_result(c->l, width, argument_lane(c, 1, i), argument_lane(c, 0, i), found);
    emit_move(c->l, c->dst, found, c->shape->slots);
    for (uint32_t i = 0; i < lanes; i++)
        emit_spread_poison(c->l, width, c->dst, argument_lane(c, 1, i));
    emit_result_flags(c->l, c->call);
}

static void lower_match(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    const struct shape *needles = argument_shape(c, 1);
    reg is_equal = new_registers(l, 1), is_found = new_registers(l, 1);
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        for (uint32_t j = 0; j < needles->leaf_count; j++) {
            emit_integer(l, INT_EQ, 0, needles->leaves->width, is_equal, argument_lane(c, 0, i),
                         argument_lane(c, 1, j));
            emit_integer(l, INT_OR, 0, 1, is_found, j ? is_found : NO_REG, is_equal);
        }
        emit_choice(l, 1, result_leaf(c, i), argument_lane(c, 2, i), is_found, NO_REG);
    }
}

/* The source chooses for each lane of both arguments to which sum it goes. The natural choice keeps the
 * accumulators in place and adds neighbours, as the dot products of Arm do. */
static void lower_partial_reduction(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    const struct leaf *leaf = c->shape->leaves;
    uint32_t sums = c->shape->leaf_count, lanes = argument_shape(c, 1)->leaf_count;
    bool is_integer = leaf->kind == LEAF_INTEGER;
    LLVMValueRef zeros = LLVMConstNull(LLVMTypeOf(c->call));
    emit_move(l, c->dst, register_of(l, is_integer ? zeros : LLVMConstReal(LLVMTypeOf(c->call), -0.0)),
              c->shape->slots);
    reg count = constant_register(l, sums), way = new_registers(l, 1);
    for (uint32_t i = 0; i < sums + lanes; i++) {
        emit_op(l, DO_CHOOSE, way, NO_REG, NO_REG)->number = sums;
        reg natural = constant_register(l, i < sums ? i : (i - sums) / (lanes / sums)),
            index = integer_result(l, INT_UREM, 32, integer_result(l, INT_ADD, 32, natural, way), count),
            sum = lane_at(l, c->shape, c->dst, index),
            lane = i < sums ? argument_lane(c, 0, i) : argument_lane(c, 1, i - sums);
        if (is_integer)
            emit_integer(l, INT_ADD, 0, leaf->width, sum, sum, lane);
        else
            emit_float(l, FP_ADD, inst_flags(c->call) | FLAG_REASSOC, leaf, leaf, sum, sum, lane);
        struct op *op = emit_op(l, DO_INSERT_LANE, c->dst, c->dst, index);
        op->c = sum;
        op->shape = c->shape;
        op->result_width = 32;
    }
}

/* clang-format off */
const struct intrinsic lane_intrinsics[] = {
    {"llvm.vscale", lower_vscale, 0},
    {"llvm.experimental.get.vector.length", lower_vector_length, 0},
#define LANES(name, kind) {"llvm." name, lower_rearrangement, LANES_##kind}
    LANES("vector.reverse", REVERSE), LANES("vector.extract", EXTRACT), LANES("vector.insert", INSERT),
    LANES("vector.splice.left", SPLICE_LEFT), LANES("vector.splice.right", SPLICE_RIGHT), LANES("stepvector", STEP),
#define FACTOR(n) LANES("vector.interleave" #n, INTERLEAVE), LANES("vector.deinterleave" #n, DEINTERLEAVE)
    FACTOR(2), FACTOR(3), FACTOR(4), FACTOR(5), FACTOR(6), FACTOR(7), FACTOR(8),
    {"llvm.experimental.vector.compress", lower_compress, 0},
    {"llvm.get.active.lane.mask", lower_active_lane_mask, 0},
    {"llvm.loop.dependence.war.mask", lower_dependence_mask, WRITE_AFTER_READ},
    {"llvm.loop.dependence.raw.mask", lower_dependence_mask, READ_AFTER_WRITE},
    {"llvm.experimental.cttz.elts", lower_trailing_zero_lanes, 0},
    {"llvm.experimental.vector.extract.last.active", lower_last_active, 0},
    {"llvm.experimental.vector.match", lower_match, 0},
    {"llvm.vector.partial.reduce.add", lower_partial_reduction, 0},
    {"llvm.vector.partial.reduce.fadd", lower_partial_reduction, 0},
    {0},
};
/* clang-format on */
