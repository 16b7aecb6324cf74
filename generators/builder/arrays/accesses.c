/* The addresses of array elements, in the spellings that front ends and earlier passes leave. */
#include "generators/builder/arrays/kernel.h"

enum { INDIRECT_RANGE = 16, MAX_ROW_LENGTH = 16 };

struct array *some_array(struct kernel *k)
{
    return &k->arrays[below(k->b, k->array_count)];
}

struct array *some_input_array(struct kernel *k)
{
    return k->array_count > 1 && chance(k->b, 60) ? &k->arrays[between(k->b, 1, k->array_count - 1)]
                                                  : some_array(k);
}

static LLVMValueRef counted(struct kernel *k, LLVMValueRef inst)
{
    k->b->instructions++;
    return inst;
}

LLVMValueRef resize_index(struct kernel *k, LLVMValueRef value, struct type *type)
{
    unsigned bits = LLVMGetIntTypeWidth(LLVMTypeOf(value));
    if (LLVMIsAConstantInt(value))
        return int_constant(type->ref, (int64_t)LLVMConstIntGetZExtValue(value));
    if (bits == type->bits)
        return value;
    LLVMOpcode opcode = bits > type->bits ? LLVMTrunc : chance(k->b, 40) ? LLVMSExt : LLVMZExt;
    return counted(k, LLVMBuildCast(k->b->ir, opcode, value, type->ref, ""));
}

/* In the width of an index, where it cannot wrap. */
static LLVMValueRef compute(struct kernel *k, LLVMOpcode opcode, LLVMValueRef left, LLVMValueRef right)
{
    LLVMValueRef inst = counted(k, LLVMBuildBinOp(k->b->ir, opcode, left, right, ""));
    if (!chance(k->b, 20))
        inst_set_flags(inst, inst_possible_flags(inst) & (FLAG_NSW | FLAG_NUW));
    return inst;
}

static struct bounded constant_index(struct kernel *k, unsigned number)
{
    return (struct bounded){int_constant(k->b->index->ref, number), number, number};
}

static struct bounded widened(struct kernel *k, struct bounded index)
{
    return (struct bounded){resize_index(k, index.value, k->b->index), index.low, index.high};
}

static struct bounded plus(struct kernel *k, struct bounded left, struct bounded right)
{
    if (!right.high || !left.high)
        return right.high ? right : left;
    return (struct bounded){compute(k, LLVMAdd, left.value, right.value), left.low + right.low,
                            left.high + right.high};
}

static struct bounded times(struct kernel *k, struct bounded index, unsigned factor)
{
    if (factor == 1 || !index.high)
        return index;
    bool shifts = !(factor & (factor - 1)) && chance(k->b, 60);
    LLVMValueRef right = constant_index(k, shifts ? (unsigned)g_bit_nth_lsf(factor, -1) : factor).value;
    return (struct bounded){compute(k, shifts ? LLVMShl : LLVMMul, index.value, right), index.low * factor,
                            index.high * factor};
}

static struct bounded product(struct kernel *k, struct bounded left, struct bounded right)
{
    return (struct bounded){compute(k, LLVMMul, left.value, right.value), left.low * right.low,
                            left.high * right.high};
}

static struct bounded masked(struct kernel *k, LLVMValueRef value, unsigned mask)
{
    return (struct bounded){compute(k, LLVMAnd, value, constant_index(k, mask).value), 0, mask};
}

/* i & 3 or i % 5, as in a ring buffer or a repeating key. It is computed in the counter's own width. */
static struct bounded wrapped_counter(struct kernel *k)
{
    struct builder *b = k->b;
    struct value *counter = constant_value(b, k->counters[k->depth - 1].value);
    bool masks = chance(b, 70);
    unsigned period = masks ? 2u << below(b, 4) : between(b, 2, 9);
    struct value *index = with_number(b, masks ? LLVMAnd : LLVMURem, counter, period - masks);
    return widened(k, (struct bounded){index->ref, 0, period - 1});
}

/* b[i] & 15, or the count of a compaction. `fallback` where there is neither. */
static struct bounded indirect_index(struct kernel *k, const struct array *array, struct bounded fallback)
{
    for (const struct scalar *scalar = k->scalars; scalar < k->scalars + k->scalar_count; scalar++)
        if (scalar->kind == SCALAR_COUNT && scalar->most && chance(k->b, 70))
            return widened(k, (struct bounded){scalar->value->ref, 0, scalar->most});
    struct array *indexes = some_array(k);
    if (indexes <= array || indexes->element->kind != KIND_INT) /* a later array, so that this ends */
        return chance(k->b, 60) ? wrapped_counter(k) : masked(k, fallback.value, (2u << below(k->b, 4)) - 1);
    LLVMValueRef loaded = load_element(k, indexes, some_element(k, indexes))->ref;
    return masked(k, resize_index(k, loaded, k->b->index), INDIRECT_RANGE - 1);
}

/*
 * i + (c ? 1 : 4), for which a runtime check must cover both addresses. The second offset may lie far outside
 * the array. It is then never chosen, since the stride is never 0.
 */
static struct bounded forked_index(struct kernel *k, struct bounded index)
{
    struct builder *b = k->b;
    struct bounded offset = constant_index(k, below(b, 4));
    LLVMValueRef test, other;
    if (chance(b, 50)) {
        uint64_t far = UINT64_C(1) << (b->index->bits - between(b, 1, 16));
        other = int_constant(b->index->ref, (int64_t)(chance(b, 75) ? -far : far));
        test =
            LLVMBuildICmp(b->ir, LLVMIntNE, k->stride.value, LLVMConstNull(LLVMTypeOf(k->stride.value)), "");
    } else {
        offset.high += between(b, 1, 16);
        other = constant_index(k, offset.high).value;
        LLVMValueRef tested = chance(b, 50) ? index.value : widened(k, k->stride).value;
        test = LLVMBuildICmp(b->ir, LLVMIntEQ, masked(k, tested, 1).value, constant_index(k, 0).value, "");
    }
    offset.value = counted(k, LLVMBuildSelect(b->ir, counted(k, test), offset.value, other, ""));
    return (struct bounded){compute(k, LLVMAdd, index.value, offset.value), index.low + offset.low,
                            index.high + offset.high};
}

static struct bounded strided_index(struct kernel *k, struct bounded index)
{
    switch (below(k->b, 6)) {
    case 0:
    case 1: {
        LLVMValueRef last = constant_index(k, index.high).value;
        return (struct bounded){compute(k, LLVMSub, last, index.value), 0, index.high - index.low};
    }
    case 2: return product(k, index, widened(k, k->stride));
    case 3:
        return (struct bounded){compute(k, LLVMLShr, index.value, constant_index(k, 1).value), 0,
                                index.high / 2};
    default: return times(k, index, between(k->b, 2, 4));
    }
}

/* Neighbours, as in a[i + 1] or a[i - 1], make dependences between rounds. */
static struct bounded displaced(struct kernel *k, struct bounded index)
{
    static const uint8_t distances[] = {1, 1, 1, 1, 2, 2, 3, 4, 7, 8, 9, 16};
    if (!sometimes(k->b, FEATURE_NEIGHBOURS, 40))
        return index;
    if (!index.low || chance(k->b, 40))
        return plus(k, index,
                    constant_index(k, k->is_regular_nest ? between(k->b, 1, 2) : PICK(k->b, distances)));
    unsigned back = between(k->b, 1, MIN(index.low, 2));
    LLVMValueRef inst =
        counted(k, LLVMBuildAdd(k->b->ir, index.value, int_constant(k->b->index->ref, -(int64_t)back), ""));
    inst_set_flags(inst, FLAG_NSW);
    return (struct bounded){inst, index.low - back, index.high - back};
}

static LLVMValueRef gep(struct kernel *k, LLVMTypeRef type, LLVMValueRef base, LLVMValueRef *indexes,
                        unsigned count)
{
    static const unsigned flags[] = {LLVMGEPFlagInBounds, LLVMGEPFlagInBounds,
                                     LLVMGEPFlagInBounds | LLVMGEPFlagNUW, 0};
    return counted(k,
                   LLVMBuildGEPWithNoWrapFlags(k->b->ir, type, base, indexes, count, "", PICK(k->b, flags)));
}

static void note_reach(struct array *array, unsigned last_element)
{
    array->size_bytes = MAX(array->size_bytes, (last_element + 1) * array->element->size_bytes);
}

static LLVMValueRef flat_address(struct kernel *k, struct array *array, struct bounded index)
{
    note_reach(array, index.high);
    return index.high ? gep(k, array->element->ref, array->base, &index.value, 1) : array->base;
}

/* a[row][column], where a row has `length` elements. */
static LLVMValueRef grid_address(struct kernel *k, struct array *array, unsigned length, struct bounded row,
                                 struct bounded column)
{
    LLVMTypeRef row_type = LLVMArrayType2(array->element->ref, length);
    unsigned spelling = chance(k->b, 10) ? below(k->b, SPELLINGS) : k->spelling;
    if (spelling == SPELLINGS - 1)
        return flat_address(k, array, plus(k, times(k, row, length), column));
    note_reach(array, row.high * length + column.high);
    if (spelling < 2)
        return gep(k, row_type, array->base, (LLVMValueRef[]){row.value, column.value}, 2);
    LLVMValueRef start = gep(k, row_type, array->base, &row.value, 1);
    return column.high ? gep(k, array->element->ref, start, &column.value, 1) : start;
}

static unsigned some_field(struct kernel *k, const struct array *array)
{
    if (k->field < 0)
        return below(k->b, array->fields);
    return ((unsigned)k->field + chance(k->b, 12)) % array->fields;
}

static LLVMValueRef record_address(struct kernel *k, struct array *array, struct bounded index)
{
    if (array->fields == 1)
        return flat_address(k, array, index);
    return grid_address(k, array, array->fields, index, constant_index(k, some_field(k, array)));
}

static LLVMValueRef cursor_address(struct kernel *k, const struct scalar *cursor)
{
    struct array *array = cursor->array;
    struct bounded field = constant_index(k, some_field(k, array) + sometimes(k->b, FEATURE_NEIGHBOURS, 20));
    note_reach(array, cursor->most * array->fields + field.high);
    return field.high ? gep(k, array->element->ref, cursor->value->ref, &field.value, 1) : cursor->value->ref;
}

/* By the counters of two loops, in either order. */
static LLVMValueRef nest_address(struct kernel *k, struct array *array)
{
    if (k->has_dense_rows) {
        struct bounded row = widened(k, k->counters[k->depth - 2]),
                       start = product(k, row, widened(k, k->limit));
        return flat_address(k, array, displaced(k, plus(k, start, widened(k, k->counters[k->depth - 1]))));
    }
    unsigned outer = below(k->b, k->depth - 1);
    struct bounded row = k->counters[outer],
                   column = k->counters[chance(k->b, 20) ? outer + 1 : k->depth - 1];
    if (!array->row_length || chance(k->b, k->is_regular_nest ? 5 : 50))
        array->is_transposed =
            column.high < MAX_ROW_LENGTH && chance(k->b, k->spelling == SPELLINGS - 1 ? 20 : 60);
    if (array->is_transposed) {
        struct bounded inner = column;
        column = row;
        row = inner;
    }
    if (!array->row_length)
        array->row_length = column.high + 1 + (has(k->b, FEATURE_NEIGHBOURS) ? 2 : chance(k->b, 30));
    row = displaced(k, widened(k, row));
    return grid_address(k, array, array->row_length, row, displaced(k, widened(k, column)));
}

LLVMValueRef invariant_element(struct kernel *k, struct array *array)
{
    if (array->is_scalar)
        return flat_address(k, array, constant_index(k, 0));
    return record_address(
        k, array, k->depth > 1 ? widened(k, k->counters[k->depth - 2]) : constant_index(k, below(k->b, 3)));
}

static LLVMValueRef new_element(struct kernel *k, struct array *array)
{
    if (!k->depth || array->is_scalar || chance(k->b, 4))
        return invariant_element(k, array);
    for (const struct scalar *scalar = k->scalars; scalar < k->scalars + k->scalar_count; scalar++)
        if (scalar->kind == SCALAR_CURSOR && scalar->array == array && !chance(k->b, 12))
            return cursor_address(k, scalar);
    if (k->depth > 1 && k->field < 0 && !chance(k->b, k->is_regular_nest ? 5 : 25))
        return nest_address(k, array);
    struct bounded index = widened(k, k->counters[k->depth - 1]);
    if (sometimes(k->b, FEATURE_INDIRECT_INDEXES, 30))
        index = indirect_index(k, array, index);
    else if (sometimes(k->b, FEATURE_SELECTS, array == k->arrays ? 2 : 15))
        index = forked_index(k, index);
    else if (chance(k->b, k->counters[k->depth - 1].value == index.value ? 1 : 12))
        index = wrapped_counter(k);
    else if (sometimes(k->b, FEATURE_STRIDES, 40))
        index = strided_index(k, index);
    return record_address(k, array, displaced(k, index));
}

LLVMValueRef some_element(struct kernel *k, struct array *array)
{
    LLVMValueRef *known = &k->addresses[array - k->arrays];
    if (k->field >= 0 || array->fields > 1)
        return new_element(k, array);
    if (!*known || chance(k->b, has(k->b, FEATURE_NEIGHBOURS) ? 75 : 35))
        *known = new_element(k, array);
    return *known;
}

struct value *load_element(struct kernel *k, const struct array *array, LLVMValueRef address)
{
    LLVMValueRef load = LLVMBuildLoad2(k->b->ir, array->element->ref, address, "");
    LLVMSetAlignment(load, array->element->align_bytes);
    return emit(k->b, load);
}

void store_element(struct kernel *k, const struct array *array, LLVMValueRef address, struct value *value)
{
    LLVMSetAlignment(counted(k, LLVMBuildStore(k->b->ir, value->ref, address)), array->element->align_bytes);
}
