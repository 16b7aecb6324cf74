/* The constants of an instance: choosing them for its holes, and arithmetic on them, lane by lane. */
#include "generators/builder/idioms/instance.h"

#include <math.h>

typedef unsigned __int128 uint128;

static uint128 low_mask(unsigned bits)
{
    return bits < 128 ? ((uint128)1 << bits) - 1 : ~(uint128)0;
}

static __int128 as_signed(uint128 number, unsigned bits)
{
    return (__int128)(number << (128 - bits)) >> (128 - bits);
}

/* The ends of the range are where rewrites go wrong, and whole bytes are what programs shift by. */
static unsigned some_position(struct builder *b, unsigned bits)
{
    const unsigned special[] = {1, 1, 2, 3, bits - 1, bits - 1, bits / 2, 8, 4, 0};
    return (chance(b, 45) ? below(b, bits) : PICK(b, special)) % bits;
}

static uint128 some_value(struct builder *b, unsigned bits)
{
    static const uint16_t everyday[] = {3, 5, 6, 7, 9, 10, 12, 15, 17, 24, 31, 48, 100, 127, 255, 1000};
    if (chance(b, 15))
        return PICK(b, everyday);
    uint128 sign = (uint128)1 << (bits - 1);
    const uint128 extremes[] = {sign, sign, sign, sign - 1, sign + 1, ~(uint128)0};
    if (chance(b, 15))
        return PICK(b, extremes);
    if (chance(b, 15)) { /* any digits, of any length */
        uint64_t digits = 0;
        for (unsigned i = 0; i < MIN(bits, 64); i += 8)
            digits = digits << 8 | tape_byte(&b->tape);
        return digits >> below(b, MIN(bits, 64) / 2);
    }
    uint128 number = (uint128)(int64_t)some_number(b, bits);
    return bits > 64 && chance(b, 40) ? (number << (bits - 64)) + below(b, 3) - 1 : number;
}

static __int128 choose_constant(struct instance *in, char letter)
{
    struct builder *b = in->b;
    unsigned bits = in->integer->bits;
    switch (letter) {
    case 'K':
    case 'L': return some_position(b, bits);
    case 'P':
    case 'Q': return (__int128)((uint128)1 << some_position(b, bits));
    case 'M': return (__int128)low_mask(some_position(b, bits));
    case 'N': return chance(b, 30) ? in->string_bytes - below(b, 2) : below(b, in->string_bytes + 1);
    default: return as_signed(some_value(b, bits), bits);
    }
}

static double choose_real(struct builder *b)
{
    static const double usual[] = {0,    -0.0, 1,   -1, 2,   0.5,     -2,     3,        4,         10,
                                   0.25, -0.5, 1.5, 8,  0.1, 1.0 / 3, 255,    INFINITY, -INFINITY, NAN,
                                   5,    -3,   7,   1,  2,   0x1p24,  0x1p31, 0x1p127,  0x1p-149,  0x1p1023};
    return chance(b, 10) ? (double)(int64_t)some_number(b, 32) : PICK(b, usual);
}

void choose_constants(struct instance *in, const struct idiom *idiom)
{
    bool varies = in->lanes && chance(in->b, 35);
    for (const char *letter = "CDEKLMNPQ"; *letter; letter++) {
        __int128 *lanes = in->constants[*letter - 'A'];
        for (unsigned i = 0; i < DISTINCT_LANES && idiom->holes & letter_bit(*letter); i++)
            lanes[i] = i == 0 || varies ? choose_constant(in, *letter) : lanes[0];
    }
    for (int i = 0; i < 2; i++)
        if (idiom->holes & letter_bit((char)('A' + i)))
            in->reals[i] = choose_real(in->b);
}

static uint128 compute(LLVMOpcode opcode, uint128 left, uint128 right, unsigned bits)
{
    uint128 mask = low_mask(bits);
    __int128 divisor = as_signed(right, bits);
    unsigned amount = (unsigned)MIN(right, 128);
    switch (opcode) {
    case LLVMAdd: return left + right;
    case LLVMSub: return left - right;
    case LLVMMul: return left * right;
    case LLVMAnd: return left & right;
    case LLVMOr: return left | right;
    case LLVMXor: return left ^ right;
    case LLVMShl: return amount < 128 ? left << amount : 0;
    case LLVMLShr: return amount < 128 ? (left & mask) >> amount : 0;
    case LLVMAShr: return (uint128)(as_signed(left, bits) >> MIN(amount, 127));
    case LLVMUDiv: return divisor ? (left & mask) / (right & mask) : 0;
    case LLVMURem: return divisor ? (left & mask) % (right & mask) : 0;
    case LLVMSDiv: return divisor && divisor != -1 ? (uint128)(as_signed(left, bits) / divisor) : -left;
    default: return divisor && divisor != -1 ? (uint128)(as_signed(left, bits) % divisor) : 0;
    }
}

/* The first of them change a number; the others are for fold_constant. */
enum { NUMBER_CHANGES = 12, BECOMES_VARIABLE = NUMBER_CHANGES, BECOMES_ANY, CONSTANT_CHANGES };

static uint128 changed_number(uint128 number, unsigned roll, unsigned bits)
{
    switch (roll % CONSTANT_CHANGES) {
    case 0:
    case 1:
    case 2: return number + 1;
    case 3:
    case 4:
    case 5: return number - 1;
    case 6: return -number;
    case 7: return ~number;
    case 8: return number * 2;
    case 9: return (number & low_mask(bits)) / 2;
    case 10: return number ^ (uint128)1 << (bits - 1);
    default: return number ^ (uint128)1 << roll / CONSTANT_CHANGES % bits;
    }
}

static uint128 letter_value(const struct instance *in, char letter, unsigned lane)
{
    return letter == 'w'   ? in->integer->bits
           : letter == 'H' ? in->narrow->bits
           : letter == 'l' ? in->lanes
                           : (uint128)in->constants[letter - 'A'][lane % DISTINCT_LANES];
}

static uint128 fold_integer(const struct instance *in, const struct node *node, unsigned lane, unsigned bits)
{
    uint128 number = (uint128)node->integer;
    if (node->kind == NODE_LETTER)
        number = letter_value(in, node->letter, lane);
    else if (node->kind == NODE_CALL && node->count == 1)
        number = -fold_integer(in, node->operands[0], lane, bits);
    else if (node->kind == NODE_CALL)
        number = compute(node->operation->code, fold_integer(in, node->operands[0], lane, bits),
                         fold_integer(in, node->operands[1], lane, bits), bits);
    const struct perturbation *change = perturbation_at(in, node);
    /* In a vector, half of the changes are to the last lane alone. */
    bool applies = change && (!in->lanes || change->roll / 256 % 2 || lane == in->lanes - 1);
    return applies ? changed_number(number, change->roll, bits) : number;
}

static double fold_real(const struct instance *in, const struct node *node)
{
    if (!node->is_real)
        return (double)(__int128)fold_integer(in, node, 0, 128);
    double number = node->kind == NODE_LETTER ? in->reals[node->letter - 'A'] : node->real;
    if (node->kind == NODE_CALL) {
        double left = fold_real(in, node->operands[0]),
               right = fold_real(in, node->operands[node->count - 1]);
        LLVMOpcode opcode = node->operation->float_code;
        number = opcode == LLVMFNeg   ? -left
                 : opcode == LLVMFAdd ? left + right
                 : opcode == LLVMFSub ? left - right
                 : opcode == LLVMFMul ? left * right
                                      : left / right;
    }
    const struct perturbation *change = perturbation_at(in, node);
    const double changed[] = {-number, -number, -number, number + 1, number - 1, number * 2, number / 2};
    number = change ? changed[change->roll % G_N_ELEMENTS(changed)] : number;
    return isnan(number) ? NAN : number; /* the sign of a computed NaN depends on the host */
}

static LLVMValueRef fold_lane(const struct instance *in, const struct node *node, const struct type *type,
                              unsigned lane)
{
    if (type->kind == KIND_FLOAT)
        return LLVMConstReal(type->ref, fold_real(in, node));
    unsigned bits = MIN(type->bits, 128);
    __int128 number = as_signed(fold_integer(in, node, lane, bits), bits);
    if (bits <= 64)
        return int_constant(type->ref, (int64_t)number);
    uint64_t sign = number < 0 ? UINT64_MAX : 0,
             words[] = {(uint64_t)number, (uint64_t)(number >> 64), sign, sign};
    return LLVMConstIntOfArbitraryPrecision(type->ref, (type->bits + 63) / 64, words);
}

LLVMValueRef fold_immediate(struct instance *in, const struct node *node, struct type *type)
{
    struct instance exact = *in;
    memset(exact.perturbations, 0, sizeof exact.perturbations);
    return fold_lane(&exact, node, type, 0);
}

LLVMValueRef fold_constant(struct instance *in, const struct node *node, struct type *type)
{
    struct builder *b = in->b;
    if (!(type->kind & ANY_NUMBER))
        return LLVMConstNull(type->ref);
    const struct perturbation *change = perturbation_at(in, node);
    unsigned kind = change ? change->roll % CONSTANT_CHANGES : 0;
    LLVMValueRef variable =
        kind == BECOMES_VARIABLE ? other_value(in, type->ref, NULL, change->roll / 16) : NULL;
    if (variable || kind == BECOMES_ANY)
        return variable ? variable : some_constant(b, type->ref);
    if (!type->lanes)
        return fold_lane(in, node, type, 0);
    LLVMValueRef *lanes = ARENA_NEW(&b->arena, LLVMValueRef, type->lanes);
    for (unsigned i = 0; i < type->lanes; i++)
        lanes[i] = fold_lane(in, node, type->scalar, i);
    if (chance(b, has(b, FEATURE_POISON) || has(b, FEATURE_UNDEF) ? 25 : 4))
        lanes[below(b, type->lanes)] =
            (has(b, FEATURE_UNDEF) ? LLVMGetUndef : LLVMGetPoison)(type->scalar->ref);
    return LLVMConstVector(lanes, type->lanes);
}
