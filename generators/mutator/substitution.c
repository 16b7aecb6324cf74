#include "generators/mutator/substitution.h"

#include "generators/mutator/mutations.h"

enum { MAX_MEMBERS = 1024, MAX_DEPTH = 4, MAX_OVERLOADS = 4 };

void substitute_scalar(struct substitution *s, LLVMTypeRef old, LLVMTypeRef new)
{
    for (unsigned i = 0; i < s->count; i++)
        if (s->scalars[i].old == old)
            return;
    if (s->count < MAX_SUBSTITUTED && old != new) {
        s->scalars[s->count].old = old;
        s->scalars[s->count++].new = new;
    }
}

static LLVMTypeRef substituted_number(const struct substitution *s, LLVMTypeRef type)
{
    LLVMTypeRef scalar = lane_type(type);
    for (unsigned i = 0; i < s->count; i++)
        if (s->scalars[i].old == lane_type(type))
            scalar = s->scalars[i].new;
    unsigned lanes = lane_count(type), scaled = s->old_lanes ? lanes * s->new_lanes / s->old_lanes : 0;
    if (lanes == s->old_lanes)
        lanes = s->new_lanes;
    else if (scaled && scaled <= MAX_NUMBER_LANES && scaled * s->old_lanes == lanes * s->new_lanes)
        lanes = scaled;
    return with_lanes(scalar, lanes);
}

static LLVMTypeRef substituted_within(const struct substitution *s, LLVMTypeRef type, unsigned depth)
{
    if (number_bits(type))
        return substituted_number(s, type);
    if (depth && LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return LLVMArrayType2(substituted_within(s, LLVMGetElementType(type), depth - 1),
                              LLVMGetArrayLength2(type));
    unsigned count =
        depth && LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMCountStructElementTypes(type) : 0;
    LLVMTypeRef members[16];
    bool differs = false;
    for (unsigned i = 0; count <= G_N_ELEMENTS(members) && i < count; i++) {
        members[i] = substituted_within(s, aggregate_member(type, i), depth - 1);
        differs |= members[i] != aggregate_member(type, i);
    }
    return differs ? LLVMStructTypeInContext(s->b->context, members, count, LLVMIsPackedStruct(type)) : type;
}

LLVMTypeRef substituted_type(const struct substitution *s, LLVMTypeRef type)
{
    return substituted_within(s, type, MAX_DEPTH);
}

/* A number of bits that is one of the old widths, one less, or half of it. -1 for any other. */
static int boundary_count(const struct substitution *s, int count)
{
    for (int kind = 0; kind < 3; kind++) {
        for (unsigned i = 0; i < s->count; i++) {
            int old = (int)number_bits(s->scalars[i].old), new = (int)number_bits(s->scalars[i].new);
            if (old > 2 && has_integer_lanes(s->scalars[i].old) &&
                count == (kind == 2 ? old / 2 : old - kind))
                return kind == 2 ? new / 2 : new - kind;
        }
    }
    return -1;
}

/* Counts from the top of the type keep their distance from it, as the 29 of a rotation by 3 does. */
static int rederived_count(const struct substitution *s, int count, int old_bits, int new_bits)
{
    int from_bottom = boundary_count(s, count), from_top = boundary_count(s, old_bits - count);
    if (from_bottom >= 0 || !count)
        return MAX(from_bottom, 0);
    if (count > 1 && from_top >= 0)
        return MAX(new_bits - from_top, 0);
    return 2 * count > old_bits ? MAX(count + new_bits - old_bits, 0) : count;
}

static bool repeats_one_byte(integer number, unsigned bits)
{
    for (unsigned at = 8; at < MIN(bits, 128); at += 8)
        if ((uint8_t)(number >> at) != (uint8_t)number)
            return false;
    return bits >= 16;
}

static integer rederived_number(const struct substitution *s, integer number, unsigned old_bits,
                                unsigned new_bits)
{
    static const int8_t offsets[] = {0, -1, 1, -2};
    if (number >= -2 && number <= 2)
        return number;
    for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++) {
        integer power = wrapping_sub(number, offsets[i]);
        int up = exact_log2(zero_extended(power, old_bits)), down = exact_log2(wrapping_sub(0, power));
        if (up > 4 && boundary_count(s, up) >= 0)
            return wrapping_add(power_of_two(boundary_count(s, up)), offsets[i]);
        if (down > 4 && boundary_count(s, down) >= 0)
            return wrapping_sub(offsets[i], power_of_two(boundary_count(s, down)));
    }
    if (number > 0 && number <= MAX_NUMBER_BITS && boundary_count(s, (int)number) >= 0)
        return boundary_count(s, (int)number);
    if (repeats_one_byte(number, old_bits))
        for (unsigned at = old_bits; at < MIN(new_bits, 128); at += 8)
            number = zero_extended(number, at) | wrapping_mul(number & 255, power_of_two(at));
    return number;
}

static LLVMValueRef substituted_scalar(const struct substitution *s, LLVMValueRef scalar, LLVMTypeRef type,
                                       bool is_count)
{
    if (scalar && LLVMIsUndef(scalar))
        return (LLVMIsPoison(scalar) ? LLVMGetPoison : LLVMGetUndef)(type);
    if (scalar && LLVMIsAConstantFP(scalar))
        return LLVMTypeOf(scalar) == type ? scalar : LLVMConstReal(type, real_of(scalar));
    if (!is_integer_constant(scalar))
        return scalar && LLVMTypeOf(scalar) == type ? scalar : LLVMConstNull(type);
    unsigned old_bits = number_bits(LLVMTypeOf(scalar)), new_bits = number_bits(type);
    integer number = integer_of(scalar);
    if (!s->count || (old_bits == new_bits && !s->rederives))
        return old_bits == new_bits ? scalar : integer_constant(type, number);
    if (is_count && number >= 0 && number < old_bits)
        number = (s->rederives ? rederived_count(s, (int)number, (int)old_bits, (int)new_bits) : number) %
                 new_bits;
    else if (s->rederives)
        number = rederived_number(s, number, old_bits, new_bits);
    return integer_constant(type, number);
}

/* The distance between neighbouring lanes if it is always the same, else 0. */
static integer progression_step(LLVMValueRef vector)
{
    integer step = 0;
    for (unsigned i = 1; i < lane_count(LLVMTypeOf(vector)); i++) {
        LLVMValueRef left = constant_lane(vector, i - 1), right = constant_lane(vector, i);
        if (!is_integer_constant(left) || !is_integer_constant(right) ||
            (i > 1 && wrapping_sub(integer_of(right), integer_of(left)) != step))
            return 0;
        step = wrapping_sub(integer_of(right), integer_of(left));
    }
    return step;
}

static LLVMValueRef substituted_aggregate(const struct substitution *s, LLVMValueRef constant,
                                          LLVMTypeRef type)
{
    unsigned count = aggregate_length(type);
    if (count > MAX_MEMBERS || LLVMIsNull(constant))
        return LLVMConstNull(type);
    LLVMValueRef *members = ARENA_NEW(&s->b->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        members[i] =
            substituted_constant(s, LLVMGetAggregateElement(constant, i), aggregate_member(type, i), false);
    return LLVMGetTypeKind(type) == LLVMArrayTypeKind
               ? LLVMConstArray2(LLVMGetElementType(type), members, count)
               : LLVMConstNamedStruct(type, members, count);
}

LLVMValueRef substituted_constant(const struct substitution *s, LLVMValueRef constant, LLVMTypeRef type,
                                  bool is_count)
{
    if (!number_bits(type))
        return type == LLVMTypeOf(constant) ? constant : substituted_aggregate(s, constant, type);
    unsigned old_lanes = MAX(lane_count(LLVMTypeOf(constant)), 1), count = lane_count(type);
    integer step = count > old_lanes && !is_count ? progression_step(constant) : 0;
    LLVMValueRef lanes[MAX_NUMBER_LANES];
    for (unsigned i = 0; i < MAX(count, 1); i++)
        lanes[i] =
            step && i >= old_lanes
                ? integer_constant(lane_type(type), wrapping_add(integer_of(lanes[i - 1]), step))
                : substituted_scalar(s, constant_lane(constant, i % old_lanes), lane_type(type), is_count);
    return count ? LLVMConstVector(lanes, count) : lanes[0];
}

static int mask_lane(LLVMValueRef shuffle, int lane)
{
    return LLVMGetMaskValue(shuffle, (unsigned)lane % LLVMGetNumMaskElements(shuffle));
}

/* Splats, reversals, extracts, concatenations and interleavings all go on in equal steps from pair to pair.
 */
static bool goes_in_steps(LLVMValueRef shuffle)
{
    int count = (int)LLVMGetNumMaskElements(shuffle);
    for (int i = 0; i < count; i++)
        if (mask_lane(shuffle, i) < 0 || (i > 2 && mask_lane(shuffle, i) - mask_lane(shuffle, i - 2) !=
                                                       mask_lane(shuffle, 2) - mask_lane(shuffle, 0)))
            return false;
    return true;
}

static int moved_lane(const struct substitution *s, int lane, int old, int new)
{
    int source = lane / old, index = lane % old;
    if (s->rederives && index && (index == old - 1 || 2 * index == old))
        index = index == old - 1 ? new - 1 : new / 2;
    return source * new + index % new;
}

LLVMValueRef substituted_mask(const struct substitution *s, LLVMValueRef shuffle, unsigned sources,
                              unsigned lanes)
{
    int old = (int)lane_count(LLVMTypeOf(operand(shuffle, 0))), new = (int)sources;
    int count = (int)LLVMGetNumMaskElements(shuffle), first = mask_lane(shuffle, 0),
        second = mask_lane(shuffle, 1);
    bool stays = old == new && count == (int)lanes, in_steps = !stays && goes_in_steps(shuffle);
    int pair_step = count > 2 ? mask_lane(shuffle, 2) - first : 2 * (second - first);
    LLVMTypeRef type = LLVMInt32TypeInContext(s->b->context);
    LLVMValueRef mask[MAX_NUMBER_LANES];
    for (int i = 0; i < (int)lanes; i++) {
        int lane = mask_lane(shuffle, i);
        if (in_steps && pair_step == 2 * (second - first))
            lane = abs(moved_lane(s, first, old, new) + i * (second - first)) % (2 * new);
        else if (in_steps)
            lane = abs(moved_lane(s, i % 2 ? second : first, old, new) + i / 2 * pair_step) % (2 * new);
        else if (lane >= 0)
            lane = lane / old * new + (lane % old + i / count * old) % new;
        mask[i] = lane < 0 ? LLVMGetPoison(type) : LLVMConstInt(type, (unsigned)lane, false);
    }
    return LLVMConstVector(mask, lanes);
}

static bool is_listed(const char *list, const char *name)
{
    g_autofree char *word = g_strconcat(" ", name, " ", NULL);
    return strstr(list, word) != NULL;
}

/* The verifier has further rules for many intrinsics, so only those are redeclared that take any type. */
static bool takes_any_type(const struct substitution *s, const char *name, LLVMTypeRef result)
{
    static const char lane_by_lane[] = " abs smin smax umin umax ctpop ctlz cttz bitreverse fshl fshr clmul "
                                       "sadd.sat uadd.sat ssub.sat usub.sat sshl.sat"
                                       " ushl.sat sadd.with.overflow uadd.with.overflow ssub.with.overflow "
                                       "usub.with.overflow smul.with.overflow"
                                       " umul.with.overflow fabs copysign sqrt fma fmuladd minnum maxnum "
                                       "minimum maximum minimumnum maximumnum floor"
                                       " ceil trunc rint nearbyint round roundeven canonicalize pow exp exp2 "
                                       "log log2 log10 sin cos is.fpclass"
                                       " fptosi.sat fptoui.sat ";
    if (g_str_equal(name, "bswap"))
        return number_bits(result) % 16 == 0;
    if (is_listed(" scmp ucmp ", name))
        return number_bits(result) > 1;
    if (g_str_has_prefix(name, "vector.reduce.") ||
        is_listed(" masked.load masked.store vector.reverse expect ", name))
        return s->old_lanes || !s->new_lanes;
    return is_listed(lane_by_lane, name);
}

/* The name of an intrinsic ends in those types of its result and parameters that it is overloaded on. */
static LLVMValueRef substituted_intrinsic(const struct substitution *s, LLVMValueRef callee)
{
    unsigned id = LLVMGetIntrinsicID(callee), count = 0;
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(callee)), old[MAX_OVERLOADS],
                new[MAX_OVERLOADS];
    g_autofree char *base = intrinsic_base_name(id);
    if (!takes_any_type(s, base + strlen("llvm."), substituted_type(s, result)))
        return NULL;
    for (unsigned i = 0; i <= LLVMCountParams(callee) && count < MAX_OVERLOADS; i++) {
        old[count] = i ? LLVMTypeOf(LLVMGetParam(callee, i - 1)) : result;
        if (LLVMGetTypeKind(old[count]) == LLVMStructTypeKind ||
            LLVMGetTypeKind(old[count]) == LLVMVoidTypeKind)
            continue;
        size_t length;
        char *name = LLVMIntrinsicCopyOverloadedName2(s->b->module, id, old, count + 1, &length);
        const char *rest = g_str_has_prefix(value_name(callee), name) ? value_name(callee) + length : NULL;
        free(name);
        new[count] = substituted_type(s, old[count]);
        count += rest && (!*rest || *rest == '.');
        if (rest && !*rest)
            return LLVMGetIntrinsicDeclaration(s->b->module, id, new, count);
    }
    return NULL;
}

/* `sqrtf` for `sqrt` and `llabs` for `abs`. */
static char *library_name_for(const char *name, LLVMTypeRef old, LLVMTypeRef new)
{
    if (has_integer_lanes(old))
        return g_str_has_suffix(name, "abs") ? g_strdup(number_bits(new) == 64 ? "llabs" : "abs") : NULL;
    int stem = (int)strlen(name) - (LLVMGetTypeKind(old) != LLVMDoubleTypeKind);
    return number_bits(new) == 32 || number_bits(new) == 64
               ? g_strdup_printf("%.*s%s", stem, name, number_bits(new) == 32 ? "f" : "")
               : NULL;
}

static LLVMValueRef substituted_library_function(const struct substitution *s, LLVMValueRef callee)
{
    unsigned count = LLVMCountParams(callee);
    LLVMTypeRef old = count ? LLVMTypeOf(LLVMGetParam(callee, 0)) : NULL, params[3];
    if (!old || count > G_N_ELEMENTS(params) || !number_bits(old) || substituted_type(s, old) == old ||
        lane_count(substituted_type(s, old)))
        return NULL;
    LLVMTypeRef new = substituted_type(s, old), result = LLVMGetReturnType(LLVMGlobalGetValueType(callee));
    g_autofree char *name = library_name_for(value_name(callee), old, new);
    if (!name)
        return NULL;
    for (unsigned i = 0; i < count; i++)
        params[i] = LLVMTypeOf(LLVMGetParam(callee, i)) == old ? new : LLVMTypeOf(LLVMGetParam(callee, i));
    return library_sibling(s->b, callee, name,
                           LLVMFunctionType(result == old ? new : result, params, count, false));
}

LLVMValueRef substituted_callee(const struct substitution *s, LLVMValueRef callee)
{
    return (LLVMGetIntrinsicID(callee) ? substituted_intrinsic : substituted_library_function)(s, callee);
}
