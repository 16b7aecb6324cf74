/* Operations across the lanes of a vector, and on masks. */
#include "generators/backend/writer.h"

static struct number_type vector_of(struct writer *w, struct number_type type)
{
    return type.lanes
               ? type
               : (struct number_type){type.float_name, type.bits, type.bits > 32 ? 2 : 4, w->is_scalable};
}

/* The masks that targets have instructions for, in groups of lanes or throughout. */
static unsigned pick_lane(unsigned style, unsigned i, unsigned lanes, unsigned k, uint64_t seed)
{
    switch (style) {
    case 0: return i + k;                                           /* a window on both */
    case 1: return k % lanes;                                       /* a splat */
    case 2: return i % lanes + (hash_finish(seed + i) & 1) * lanes; /* a blend */
    case 3: return i / 2 + i % 2 * lanes + k % 2 * (lanes / 2);     /* a zip */
    case 4: return i * (2 + k % 3) + k % 2;                         /* every second, third or fourth */
    case 5: return (i & ~1u) + i % 2 * lanes + k % 2;               /* a transposition */
    case 6: return i ^ k;                                           /* a reversal within groups */
    case 7: return (i + k) % lanes;                                 /* a rotation */
    case 8: return i / 4 * 4 + (unsigned)hash_finish(seed + i % 4) % 4;
    case 9: return i % 2 + 2 * (unsigned)(hash_finish(seed + i / 2) % lanes); /* pairs */
    case 10: return i % (2 + k % 3) ? lanes : i / (2 + k % 3); /* spread out, as in an extension */
    default: return (unsigned)hash_finish(seed + i);
    }
}

static struct term shuffle(struct writer *w, struct term first, struct term second, unsigned lanes)
{
    unsigned from = first.type.lanes, style = draw(w, 14), k = draw(w, 2 * from), seed = draw(w, 4096);
    unsigned odd_one = roll(w, 25) ? draw(w, lanes) : lanes, has_poison = roll(w, 15);
    g_autoptr(GString) mask = g_string_new(NULL);
    for (unsigned i = 0; i < lanes; i++) {
        unsigned lane = (i == odd_one ? seed : pick_lane(style, i, from, k, seed)) % (2 * from);
        g_string_append_printf(mask, "%si32 %s", i ? ", " : "",
                               has_poison && hash_finish(~seed + i) % 4 == 0 ? "poison" : TEXT("%u", lane));
    }
    return compute(w, with_lanes(first.type, lanes), "shufflevector %s, %s, <%u x i32> <%s>",
                   typed(w, consume(w, first)), typed(w, consume(w, second)), lanes, mask->str);
}

static void move_scalable_lanes(struct writer *w, struct term vector)
{
    const char *type = type_name(w, vector.type);
    if (roll(w, 50)) {
        compute(w, vector.type, "call %s @llvm.vector.reverse(%s)", type, typed(w, vector));
        return;
    }
    const char *scalar = typed(w, variable(w, with_lanes(vector.type, 0)));
    const char *first = write_named(w, "insertelement %s poison, %s, i64 0", type, scalar);
    struct term same = compute(w, vector.type, "shufflevector %s %s, %s poison, %s zeroinitializer", type,
                               first, type, type_name(w, integers_like(vector.type, 32)));
    if (!vector.type.float_name)
        apply(w, "add", same, compute(w, vector.type, "call %s @llvm.stepvector()", type));
}

static void shuffle_somehow(struct writer *w, struct term vector)
{
    struct number_type type = vector.type;
    struct term other = roll(w, 20) ? (struct term){type, "zeroinitializer"} : variable_or_constant(w, type);
    unsigned lanes =
        !roll(w, 30) ? type.lanes : CHOOSE(w, 2 * type.lanes, (type.lanes + 1) / 2, MAX(w->lanes[1], 2));
    struct term result = shuffle(w, vector, other, lanes * type.bits > MAX_VECTOR_BITS ? type.lanes : lanes);
    if (roll(w, 30))
        shuffle(w, result, result, type.lanes);
}

static const char *lane_index(struct writer *w, struct number_type type)
{
    return typed(w, roll(w, 30) ? small_index(w, type.lanes)
                                : number(w, scalar_integer(64), draw(w, type.lanes)));
}

static void reduce_lanes(struct writer *w, struct term vector)
{
    struct number_type scalar = with_lanes(vector.type, 0);
    bool has_start = scalar.float_name && roll(w, 50);
    const char *name = has_start           ? "fadd"
                       : scalar.float_name ? WORD(w, "fmin", "fmax")
                       : !vector.type.is_scalable && roll(w, 10)
                           ? "mul"
                           : WORD(w, "add", "add", "and", "or", "xor", "umin", "umax", "smin", "smax");
    if (!scalar.float_name && total_bits(vector.type) <= 256 && scalar.bits <= 16 && roll(w, 40)) {
        scalar.bits = 32;
        vector = convert_to(w, vector, integers_like(vector.type, 32));
    }
    const char *start = has_start ? TEXT("%s, ", typed(w, variable_or_constant(w, scalar))) : "";
    compute(w, scalar, "call %s @llvm.vector.reduce.%s(%s%s)", type_name(w, scalar), name, start,
            typed(w, consume(w, vector)));
}

void write_lane_operation(struct writer *w)
{
    struct term vector = variable(w, vector_of(w, any_type(w)));
    struct number_type scalar = with_lanes(vector.type, 0);
    unsigned kind = draw(w, 10);
    if (kind < 5) {
        (vector.type.is_scalable ? move_scalable_lanes : shuffle_somehow)(w, vector);
    } else if (kind < 7) {
        if (roll(w, 25))
            vector = any_constant(w, vector.type);
        for (unsigned count = 1 + draw(w, 3); count--;) {
            const char *lane = typed(w, variable_or_constant(w, scalar)), *index = lane_index(w, vector.type);
            vector = compute(w, vector.type, "insertelement %s, %s, %s", typed(w, consume(w, vector)), lane,
                             index);
        }
    } else if (kind < 8) {
        const char *index = lane_index(w, vector.type);
        compute(w, scalar, "extractelement %s, %s", typed(w, vector), index);
    } else {
        reduce_lanes(w, vector);
    }
}

static void access_masked(struct writer *w, struct term mask, struct number_type type)
{
    const char *name = type_name(w, type), *enabled = typed(w, mask),
               *value = typed(w, variable_or_constant(w, type));
    const char *scratch = address_at(w, INPUT_BYTES);
    unsigned kind = draw(w, type.is_scalable ? 3 : 6), lane_bytes = type.bits / 8;
    w->result_bytes = MAX(w->result_bytes, INPUT_BYTES + most_bytes(w, type));
    if (kind == 0) {
        compute(w, type, "call %s @llvm.masked.load(ptr align 1 %%p, %s, %s)", name, enabled, value);
    } else if (kind == 1) {
        write_line(w, "call void @llvm.masked.store(%s, ptr align 1 %s, %s)", value, scratch, enabled);
    } else if (kind == 2 || kind == 3) {
        struct number_type indexes = integers_like(type, type.lanes <= 8 ? 32 : 8);
        struct term any = variable(w, indexes), index = apply(w, "and", any, number(w, indexes, 7));
        const char *pointers = TEXT("<%s%u x ptr>", type.is_scalable ? "vscale x " : "", type.lanes);
        const char *addresses =
            write_named(w, "getelementptr %s, ptr %s, %s", type_name(w, with_lanes(type, 0)),
                        kind == 2 ? "%p" : scratch, typed(w, consume(w, index)));
        if (kind == 2)
            compute(w, type, "call %s @llvm.masked.gather(%s align %u %s, %s, %s)", name, pointers,
                    lane_bytes, addresses, enabled, value);
        else
            write_line(w, "call void @llvm.masked.scatter(%s, %s align %u %s, %s)", value, pointers,
                       lane_bytes, addresses, enabled);
    } else if (kind == 4) {
        compute(w, type, "call %s @llvm.masked.expandload(ptr %%p, %s, %s)", name, enabled, value);
    } else {
        write_line(w, "call void @llvm.masked.compressstore(%s, ptr %s, %s)", value, scratch, enabled);
    }
}

void write_mask_operation(struct writer *w)
{
    struct number_type type = vector_of(w, any_type(w)), booleans = integers_like(type, 1),
                       packed = scalar_integer(type.lanes);
    struct term mask = !type.is_scalable && roll(w, 20) ? cast_to(w, "bitcast", variable(w, packed), booleans)
                       : roll(w, 15)                    ? any_constant(w, booleans)
                                                        : comparison(w, type);
    unsigned kind = draw(w, 7);
    consume(w, mask);
    if (kind < 2 && !type.is_scalable)
        cast_to(w, "bitcast", kind ? shuffle(w, mask, mask, type.lanes) : mask, packed);
    else if (kind == 2)
        compute(w, scalar_integer(1), "call i1 @llvm.vector.reduce.%s(%s)", WORD(w, "or", "and", "xor"),
                typed(w, mask));
    else if (kind > 3 && type.bits == stored_type(type).bits && type.bits <= 64 && type.lanes <= 16 &&
             w->profile->llvm_version >= 22)
        access_masked(w, mask, type);
    else
        convert_to(w, mask, type);
}
