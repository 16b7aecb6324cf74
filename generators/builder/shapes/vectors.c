/* Taking vectors and aggregates apart and together, and scalar code that runs in step like a vector. */
#include "generators/builder/builder.h"

enum { MAX_LANES = 64, MAX_PARALLEL = 8 };

/* A variable that is in range. A lane's number is unsigned, so its type may have no bit to spare. */
static LLVMValueRef narrow_lane_index(struct builder *b, unsigned lanes)
{
    unsigned bits = MAX(g_bit_storage(lanes - 1) + chance(b, 25), 2);
    struct value *index = convert(b, variable_like(b, KIND_INT, some_int_type(b)), int_type(b, bits));
    if (sometimes(b, FEATURE_FREEZE, 50))
        index = emit(b, LLVMBuildFreeze(b->ir, use(b, index), ""));
    if (!(lanes >> bits))
        index = chance(b, 60) ? with_number(b, LLVMURem, index, lanes)
                              : with_number(b, LLVMAnd, index, lanes - 1);
    return use(b, index);
}

static LLVMValueRef lane_index(struct builder *b, unsigned lanes)
{
    if (!chance(b, 15))
        return int_constant((chance(b, 50) ? int_type(b, 32) : b->index)->ref, below(b, lanes));
    if (chance(b, 25))
        return narrow_lane_index(b, lanes);
    return chance(b, 50) ? index_below(b, lanes)->ref : variable_like(b, KIND_INT, b->index)->ref;
}

static struct value *lane_of(struct builder *b, struct value *vector, unsigned lane)
{
    return emit(b, LLVMBuildExtractElement(b->ir, use(b, vector), int_constant(b->index->ref, lane), ""));
}

struct value *extract_lane(struct builder *b, struct value *vector)
{
    return lane_of(b, vector, below(b, vector->type->lanes));
}

static struct value *insert_lane(struct builder *b, LLVMValueRef vector, struct value *scalar,
                                 LLVMValueRef lane)
{
    return emit(b, LLVMBuildInsertElement(b->ir, vector, use(b, scalar), lane, ""));
}

struct value *fill_vector(struct builder *b, struct value *scalar, struct type *type)
{
    LLVMValueRef nothing = LLVMGetPoison(type->ref);
    if (chance(b, 50)) {
        LLVMValueRef rest = some_constant(b, type->ref);
        return insert_lane(b, rest, scalar, int_constant(b->index->ref, below(b, type->lanes)));
    }
    struct value *first = insert_lane(b, nothing, scalar, int_constant(b->index->ref, 0));
    LLVMValueRef zeros = LLVMConstNull(vector_type(b, int_type(b, 32), type->lanes)->ref);
    return emit(b, LLVMBuildShuffleVector(b->ir, use(b, first), nothing, zeros, ""));
}

LLVMValueRef some_shuffle_mask(struct builder *b, unsigned source_lanes, unsigned lanes)
{
    LLVMTypeRef i32 = LLVMInt32TypeInContext(b->context);
    LLVMValueRef mask[MAX_LANES];
    unsigned pattern = below(b, 9), start = below(b, source_lanes), holes = chance(b, 25) ? 30 : 0;
    for (unsigned i = 0; i < lanes; i++) {
        unsigned lane;
        switch (pattern) {
        case 0: lane = i; break;
        case 1: lane = start; break;
        case 2: lane = (lanes - 1 - i) % source_lanes; break;
        case 3: lane = i % source_lanes + source_lanes * chance(b, 50); break;
        case 4: lane = i / 2 + i % 2 * source_lanes; break;
        case 5: lane = i + start; break;
        case 6: lane = below(b, source_lanes); break;
        default: lane = below(b, 2 * source_lanes);
        }
        mask[i] =
            holes && chance(b, holes) ? LLVMGetPoison(i32) : int_constant(i32, lane % (2 * source_lanes));
    }
    return LLVMConstVector(mask, lanes);
}

static void emit_shuffle(struct builder *b, struct value *vector)
{
    struct type *type = vector->type;
    unsigned lanes = !chance(b, 30)  ? type->lanes
                     : chance(b, 50) ? MIN(type->lanes * 2, 16)
                                     : type->lanes / 2;
    bool alone = chance(b, 35);
    LLVMValueRef other = alone ? LLVMGetPoison(type->ref) : operand_of(b, type)->ref;
    lanes = type->lanes != b->lanes && chance(b, 50) ? b->lanes : MAX(lanes, 1);
    LLVMValueRef mask = some_shuffle_mask(b, alone ? MAX(type->lanes / 2, 1) : type->lanes, lanes);
    emit(b, LLVMBuildShuffleVector(b->ir, vector->ref, other, mask, ""));
}

static void emit_regrouping(struct builder *b, struct value *vector)
{
    unsigned bits = vector->type->bits, lanes = vector->type->lanes;
    struct type *type;
    if (bits * lanes <= 128 && chance(b, 40))
        type = int_type(b, bits * lanes);
    else if (lanes % 2 == 0 && bits <= 32 && chance(b, 50))
        type = vector_type(b, int_type(b, bits * 2), lanes / 2);
    else if (bits % 2 == 0 && lanes <= 8)
        type = vector_type(b, int_type(b, bits / 2), lanes * 2);
    else
        type = vector->type;
    if (type == vector->type)
        emit_shuffle(b, vector);
    else
        emit(b, LLVMBuildBitCast(b->ir, vector->ref, type->ref, ""));
}

/*
 * A reduction by hand: each step combines the lower lanes with the upper ones. Of an odd number, the middle
 * lane is taken twice, as suits a minimum, or is paired with a zero.
 */
static void emit_shuffle_reduction(struct builder *b, struct value *vector)
{
    static const char *const extremes[] = {"llvm.smax", "llvm.smin", "llvm.umax", "llvm.umin"};
    struct type *type = vector->type;
    LLVMTypeRef i32 = int_type(b, 32)->ref;
    LLVMOpcode opcode = some_opcode(b, type);
    if (opcode >= LLVMUDiv && opcode <= LLVMAShr) /* a division would be undefined in the poison lanes */
        opcode = type->kind == KIND_FLOATS ? LLVMFAdd : LLVMAdd;
    const char *extreme = type->kind == KIND_INTS && chance(b, 30) ? PICK(b, extremes) : NULL;
    bool pads = chance(b, 25);
    for (unsigned live = type->lanes; live > 1; live = (live + 1) / 2) {
        unsigned kept = (live + 1) / 2, distance = pads ? kept : live / 2;
        LLVMValueRef mask[MAX_LANES];
        for (unsigned i = 0; i < type->lanes; i++)
            mask[i] = i >= kept ? LLVMGetPoison(i32)
                                : int_constant(i32, i + distance < live ? i + distance : type->lanes);
        LLVMValueRef padding = pads && live % 2 ? LLVMConstNull(type->ref) : LLVMGetPoison(type->ref);
        struct value *upper = emit(b, LLVMBuildShuffleVector(b->ir, use(b, vector), padding,
                                                             LLVMConstVector(mask, type->lanes), ""));
        vector = extreme ? emit(b, call_intrinsic(b, extreme, &type->ref, 1,
                                                  (LLVMValueRef[]){vector->ref, use(b, upper)}, 2))
                         : binary(b, opcode, vector, upper);
    }
    lane_of(b, vector, 0);
}

/* Loads a whole vector only to read one lane, or to replace one and store it again. */
void emit_lane_in_memory(struct builder *b)
{
    struct type *type = vector_type(b, some_number_type(b)->scalar, b->lanes);
    bool writes = chance(b, 40);
    struct value *scalar = writes ? operand_of(b, type->scalar) : NULL;
    LLVMValueRef lane = chance(b, 50) ? narrow_lane_index(b, type->lanes) : lane_index(b, type->lanes);
    struct value *pointer = pointer_to(b, type->size_bytes, writes), *vector = load(b, pointer, type);
    if (!writes) {
        emit(b, LLVMBuildExtractElement(b->ir, use(b, vector), lane, ""));
        return;
    }
    store(b, insert_lane(b, use(b, vector), scalar, lane), pointer);
    note_written(b, pointer);
}

void emit_vector(struct builder *b)
{
    struct value *vector =
        variable_like(b, ANY_VECTOR, vector_type(b, some_number_type(b)->scalar, b->lanes));
    struct type *type = vector->type;
    switch (below(b, 15)) {
    case 0:
    case 1:
    case 2: emit(b, LLVMBuildExtractElement(b->ir, vector->ref, lane_index(b, type->lanes), "")); break;
    case 3:
    case 4: {
        struct value *scalar = operand_of(b, type->scalar);
        insert_lane(b, vector->ref, scalar, lane_index(b, type->lanes));
        break;
    }
    case 5: fill_vector(b, variable_of(b, type->scalar), type); break;
    case 6: emit_regrouping(b, vector); break;
    case 7:
    case 8: emit_reduction(b, vector); break;
    case 9: { /* a mask, as wide as the lanes */
        struct value *mask = compare(b, vector, operand_of(b, type));
        convert(b, mask, type->kind == KIND_INTS ? type : mask->type);
        break;
    }
    case 14: emit_shuffle_reduction(b, vector); break;
    default: emit_shuffle(b, vector);
    }
}

/* Scalars of one type that go through the same steps. */
struct lanes {
    struct value *values[MAX_PARALLEL];
    unsigned count;
};

static struct lanes read_lanes(struct builder *b, struct type *type, unsigned count, bool *in_memory)
{
    struct lanes lanes = {.count = count};
    value_set vectors = in_scope(b) & vector_type(b, type, b->lanes)->values;
    struct value *vector = vectors && chance(b, 70) ? pick_from(b, vectors) : NULL;
    struct value *array = vector || chance(b, 15) ? NULL : pointer_to(b, type->size_bytes * count, false);
    bool in_order = !chance(b, 25);
    for (unsigned i = 0; i < count; i++) {
        unsigned at = in_order ? i : below(b, count);
        lanes.values[i] = vector  ? lane_of(b, vector, at % b->lanes)
                          : array ? load(b, element_address(b, array, type, (int)at), type)
                                  : variable_of(b, type);
    }
    *in_memory = array != NULL;
    return lanes;
}

static void operate_on_lanes(struct builder *b, struct lanes *lanes)
{
    struct type *type = lanes->values[0]->type;
    LLVMOpcode opcode = some_opcode(b, type), other = some_opcode(b, type);
    unsigned strays = chance(b, 50) ? 30 : 0;
    struct lanes right = {0};
    if (chance(b, 25))
        right = read_lanes(b, type, lanes->count, &(bool){0});
    struct value *shared = chance(b, 25) ? right_operand(b, opcode, type) : NULL;
    value_set available = b->frame.available, everywhere = b->frame.everywhere;
    for (unsigned i = 0; i < lanes->count; i++) {
        bool stray = chance(b, strays);
        if (stray && chance(b, 30))
            continue;
        struct value *second = right.count ? right.values[i] : shared;
        if (!second || stray) { /* mostly a constant */
            b->frame.available = b->frame.everywhere = 0;
            struct feature_set features = b->features;
            b->features.has[FEATURE_MEMORY] = false;
            second = right_operand(b, stray ? other : opcode, type);
            b->features = features;
            b->frame.available = available |= b->frame.available;
            b->frame.everywhere = everywhere;
        }
        bool swap = stray && chance(b, 20);
        struct value *first = lanes->values[i];
        lanes->values[i] = binary(b, stray ? other : opcode, swap ? second : first, swap ? first : second);
        available = b->frame.available;
    }
}

/* Replays one statement's choices for each lane, so that all lanes get the same cast or comparison. */
static void convert_lanes(struct builder *b, struct lanes *lanes, struct type *type)
{
    struct tape start = b->tape;
    for (unsigned i = 0; i < lanes->count; i++) {
        if (!chance(b, 10))
            b->tape = start;
        lanes->values[i] = convert(b, lanes->values[i], type);
    }
}

static void select_in_lanes(struct builder *b, struct lanes *lanes)
{
    struct type *type = lanes->values[0]->type;
    struct lanes tests = *lanes;
    convert_lanes(b, &tests, b->boolean);
    for (unsigned i = 0; i < lanes->count; i++) {
        LLVMValueRef other = some_constant(b, type->ref);
        lanes->values[i] = emit_annotated(
            b, LLVMBuildSelect(b->ir, use(b, tests.values[i]), lanes->values[i]->ref, other, ""));
    }
}

static void write_lanes(struct builder *b, const struct lanes *lanes, bool prefer_memory)
{
    struct type *type = lanes->values[0]->type;
    if (type->kind != KIND_BOOL && chance(b, prefer_memory ? 65 : 25)) {
        struct value *array = pointer_to(b, type->size_bytes * lanes->count, true);
        for (unsigned i = 0; i < lanes->count; i++)
            store(b, lanes->values[i], element_address(b, array, type, (int)i));
    } else if (chance(b, 45)) {
        LLVMValueRef vector = LLVMGetPoison(vector_type(b, type, lanes->count)->ref);
        struct value *last = NULL;
        for (unsigned i = 0; i < lanes->count; i++)
            last = insert_lane(b, last ? use(b, last) : vector, lanes->values[i],
                               int_constant(b->index->ref, i));
    } else {
        LLVMOpcode opcode = some_opcode(b, type);
        struct value *sum = lanes->values[0];
        for (unsigned i = 1; i < lanes->count; i++)
            sum = binary(b, opcode, sum, lanes->values[i]);
    }
}

void emit_lanes(struct builder *b)
{
    static const uint8_t counts[] = {2, 2, 4, 4, 4, 4, 3, 8};
    struct type *type = some_number_type(b)->scalar;
    unsigned count = PICK(b, counts);
    if (b->frame.value_count + 10 * count > MAX_VALUES || type->size_bytes * count > 64)
        count = 2;
    bool in_memory;
    struct lanes lanes = read_lanes(b, type, count, &in_memory);
    for (unsigned steps = between(b, 1, count > 4 ? 2 : 3); steps; steps--) {
        if (sometimes(b, FEATURE_CASTS, 30))
            convert_lanes(b, &lanes, chance(b, 30) ? b->boolean : some_number_type(b)->scalar);
        else if (sometimes(b, FEATURE_SELECTS, 15))
            select_in_lanes(b, &lanes);
        else
            operate_on_lanes(b, &lanes);
    }
    write_lanes(b, &lanes, in_memory);
}

void emit_aggregate(struct builder *b)
{
    struct value *whole = pick_kind(b, KIND_AGGREGATE);
    if (whole && chance(b, 55)) {
        emit(b, LLVMBuildExtractValue(b->ir, whole->ref, below(b, aggregate_length(whole->type->ref)), ""));
        return;
    }
    bool afresh = !whole || chance(b, 30);
    if (afresh) {
        LLVMTypeRef type = b->aggregate->ref;
        whole = constant_value(b, chance(b, 50) ? LLVMGetPoison(type) : some_constant(b, type));
    }
    unsigned count = MIN(aggregate_length(whole->type->ref), 4), only = below(b, count);
    bool all = LLVMIsPoison(whole->ref);
    for (unsigned i = 0; i < count; i++) {
        if (!all && i != only)
            continue;
        struct value *member = operand_of(b, type_of(b, aggregate_member(whole->type->ref, i)));
        whole = emit(b, LLVMBuildInsertValue(b->ir, use(b, whole), member->ref, i, ""));
    }
}
