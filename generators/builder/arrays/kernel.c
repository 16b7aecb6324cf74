/*
 * A kernel's function, and where its arrays and its length come from. A pass should often know nothing of
 * them, while every run must still be in bounds. So the kernel is then internal, and a driver calls it with a
 * bounded length and with slices of its own buffers, which may overlap.
 */
#include "generators/builder/arrays/kernel.h"

enum {
    PARAM_LENGTH,
    PARAM_STRIDE,
    PARAM_INVARIANTS,
    PARAM_ARRAYS = PARAM_INVARIANTS + INVARIANTS,
    MAX_KERNEL_PARAMS = PARAM_ARRAYS + MAX_ARRAYS
};
enum { KERNEL_INSTRUCTIONS = 200, BUFFER_ALIGNMENT = 16, MAX_STRIDE = 2, MAX_SLICE_DISTANCE = 15 };
/* Four vectors of 32 bytes: a loop may be interleaved so far before its vector body is entered. */
enum { VECTOR_ROUND_BYTES = 128 };

enum storage { IN_DRIVER, IN_PARAMETERS, IN_GLOBALS };

static struct type *some_element_type(struct builder *b)
{
    if (sometimes(b, FEATURE_FLOATS, 70) || chance(b, 15))
        return b->floats[chance(b, 15)];
    struct type *type = some_int_type(b);
    /* Programs seldom have arrays of integers with padding. */
    return type->bits == 8 * type->size_bytes || chance(b, 30) ? type
                                                               : int_type(b, MIN(8 * type->size_bytes, 64));
}

static void choose_arrays(struct kernel *k)
{
    static const uint8_t field_counts[] = {2, 2, 2, 2, 3, 3, 4, 4, 5, 8};
    struct builder *b = k->b;
    struct type *first = some_element_type(b);
    /* Complex numbers, points and pixels often fill a vector register exactly. */
    unsigned fields = first->size_bytes >= 4 && first->size_bytes <= 8 && chance(b, 35)
                          ? 16 / first->size_bytes
                          : PICK(b, field_counts);
    k->array_count = 1 + chance(b, 80) + chance(b, 40) + chance(b, 10);
    for (unsigned i = 0; i < k->array_count; i++)
        k->arrays[i] = (struct array){
            .element = i && chance(b, 25) ? some_element_type(b) : first,
            .fields = !k->is_regular_nest && sometimes(b, FEATURE_RECORD_ARRAYS, i ? 65 : 85) ? fields : 1};
    if (k->array_count > 1 && chance(b, has(b, FEATURE_ADJACENT_LOOPS) ? 25 : 4))
        some_array(k)->is_scalar = true;
}

/* Long enough for the vector body at the narrowest type, or else around one vector, or very short. */
static unsigned choose_length(struct kernel *k, unsigned short_percent)
{
    struct builder *b = k->b;
    if (k->planned_depth > 1)
        return k->planned_depth > 2 || chance(b, 70) ? between(b, 2, 8) : between(b, 9, 70);
    unsigned narrowest = 4, fields = 1;
    for (unsigned i = 0; i < k->array_count; i++) {
        narrowest = MIN(narrowest, k->arrays[i].element->size_bytes);
        fields = MAX(fields, k->arrays[i].fields);
    }
    if (chance(b, short_percent))
        return chance(b, 50) ? (4u << below(b, 4)) + below(b, 3) - 1 : between(b, 1, 40);
    if (fields == 1 && !has(b, FEATURE_ADJACENT_LOOPS) && chance(b, 20))
        return chance(b, 50) ? 255 + below(b, 3) : between(b, 100, 330);
    return VECTOR_ROUND_BYTES / narrowest + between(b, 8, 40);
}

/* From `low` to `high`. The small numbers that are the commonest inputs give lengths near `high`. */
static LLVMValueRef bounded_length(struct builder *b, LLVMValueRef any, struct bounded range)
{
    struct value *less = with_number(b, LLVMURem, constant_value(b, any), range.high - range.low + 1);
    return emit(b, LLVMBuildSub(b->ir, int_constant(LLVMTypeOf(any), range.high), less->ref, ""))->ref;
}

/* Mostly 1. */
static LLVMValueRef bounded_stride(struct builder *b, LLVMValueRef any)
{
    struct value *bit =
        with_number(b, LLVMAnd, with_number(b, LLVMLShr, constant_value(b, any), 2), MAX_STRIDE - 1);
    return with_number(b, LLVMAdd, bit, 1)->ref;
}

static LLVMValueRef begin_definition(struct builder *b, const char *name, LLVMTypeRef type)
{
    struct callee *callee = ARENA_NEW(&b->arena, struct callee, 1);
    callee->function = LLVMAddFunction(b->module, name, type);
    VEC_PUSH(&b->arena, &b->definitions, callee);
    begin_function(b, callee->function);
    LLVMPositionBuilderAtEnd(b->ir, LLVMAppendBasicBlockInContext(b->context, callee->function, ""));
    for (unsigned i = 0; i < LLVMCountParamTypes(type); i++)
        attr_add_named(callee->function, attrs_of_param(i), "noundef", 0);
    return callee->function;
}

static void describe_buffer(LLVMValueRef function, unsigned number, unsigned size_bytes, bool is_restrict)
{
    LLVMAttributeIndex index = attrs_of_param(PARAM_ARRAYS + number);
    attr_add_named(function, index, "dereferenceable", MAX(size_bytes, 1));
    attr_add_named(function, index, "align", BUFFER_ALIGNMENT);
    if (is_restrict)
        attr_add_named(function, index, "noalias", 0);
}

/* How far into a buffer an array begins: a few elements, or a number of them that the input decides. */
static struct bounded slice_distance(struct builder *b, LLVMValueRef any)
{
    static const uint8_t distances[] = {0, 1, 1, 2, 3, 4, 7, 8, 15};
    if (chance(b, 50))
        return (struct bounded){with_number(b, LLVMAnd, constant_value(b, any), MAX_SLICE_DISTANCE)->ref, 0,
                                MAX_SLICE_DISTANCE};
    unsigned distance = PICK(b, distances);
    return (struct bounded){int_constant(LLVMTypeOf(any), distance), distance, distance};
}

/* Where the input decides the overlap, some runs keep the arrays apart, so that a runtime check passes. */
static LLVMValueRef overlapping_slice(struct kernel *k, LLVMValueRef driver, unsigned number,
                                      unsigned *buffer_bytes)
{
    struct builder *b = k->b;
    const struct array *array = &k->arrays[number];
    LLVMValueRef any = LLVMGetParam(driver, PARAM_STRIDE), own = LLVMGetParam(driver, PARAM_ARRAYS + number);
    struct bounded distance = slice_distance(b, any);
    LLVMValueRef slice =
        emit(b, LLVMBuildInBoundsGEP2(b->ir, array->element->ref, LLVMGetParam(driver, PARAM_ARRAYS),
                                      &distance.value, 1, ""))
            ->ref;
    *buffer_bytes = MAX(*buffer_bytes, array->size_bytes + distance.high * array->element->size_bytes);
    struct value *odd = with_number(b, LLVMAnd, constant_value(b, LLVMGetParam(driver, PARAM_LENGTH)), 1);
    struct value *overlaps =
        emit(b, LLVMBuildICmp(b->ir, LLVMIntNE, odd->ref, LLVMConstNull(odd->type->ref), ""));
    return emit(b, LLVMBuildSelect(b->ir, overlaps->ref, slice, own, ""))->ref;
}

static void build_driver(struct kernel *k, LLVMValueRef kernel)
{
    struct builder *b = k->b;
    LLVMTypeRef type = LLVMGlobalGetValueType(kernel);
    LLVMValueRef driver = begin_definition(b, "driver", type), arguments[MAX_KERNEL_PARAMS];
    LLVMGetParams(driver, arguments);
    arguments[PARAM_LENGTH] = bounded_length(b, arguments[PARAM_LENGTH], k->length);
    arguments[PARAM_STRIDE] = bounded_stride(b, arguments[PARAM_STRIDE]);
    bool overlaps = k->array_count > 1 && chance(b, 60), is_restrict = !overlaps && chance(b, 60);
    unsigned first_bytes = k->arrays[0].size_bytes,
             first_distance = overlaps && chance(b, 40) ? between(b, 1, 8) : 0;
    for (unsigned i = 1; i < k->array_count; i++) {
        if (overlaps && !chance(b, 25))
            arguments[PARAM_ARRAYS + i] = overlapping_slice(k, driver, i, &first_bytes);
        describe_buffer(driver, i, k->arrays[i].size_bytes, true);
    }
    if (first_distance) { /* so that the others may also begin before the first */
        LLVMValueRef index = int_constant(b->index->ref, first_distance);
        arguments[PARAM_ARRAYS] = emit(b, LLVMBuildInBoundsGEP2(b->ir, k->arrays[0].element->ref,
                                                                arguments[PARAM_ARRAYS], &index, 1, ""))
                                      ->ref;
    }
    describe_buffer(driver, 0, first_bytes + first_distance * k->arrays[0].element->size_bytes, true);
    for (unsigned i = 0; is_restrict && i < k->array_count; i++)
        attr_add_named(kernel, attrs_of_param(PARAM_ARRAYS + i), "noalias", 0);
    LLVMSetLinkage(kernel, LLVMInternalLinkage);
    if (!chance(b, 20))
        attr_add_named(kernel, ATTRS_OF_FUNCTION, "noinline", 0);
    struct value *result =
        emit(b, LLVMBuildCall2(b->ir, type, kernel, arguments, PARAM_ARRAYS + k->array_count, ""));
    emit(b, LLVMBuildRet(b->ir, result ? result->ref : NULL));
}

/* The caller sets an external variable in every run. */
static void size_global(struct builder *b, const struct array *array)
{
    LLVMTypeRef type =
        LLVMArrayType2(array->element->ref, MAX(array->size_bytes / array->element->size_bytes, 1));
    LLVMValueRef global = LLVMAddGlobalInAddressSpace(b->module, type, "array", 0);
    LLVMSetAlignment(global, BUFFER_ALIGNMENT);
    LLVMReplaceAllUsesWith(array->base, global);
    LLVMDeleteGlobal(array->base);
}

static void emit_results(struct kernel *k, struct type *returned)
{
    struct builder *b = k->b;
    struct value *result = NULL;
    VEC_FOR_EACH(value, &k->results) {
        if (!result && (*value)->type == returned)
            result = *value;
        else
            observe(b, *value);
    }
    emit(b, LLVMBuildRet(b->ir, !returned ? NULL : result ? result->ref : LLVMConstNull(returned->ref)));
}

/* The one value that a phi has on all edges but its own, or NULL. */
static LLVMValueRef only_incoming(LLVMValueRef phi)
{
    LLVMValueRef only = NULL;
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMValueRef value = LLVMGetIncomingValue(phi, i);
        if (only && value != only && value != phi)
            return NULL;
        only = value == phi ? only : value;
    }
    return only;
}

static void remove_needless_code(LLVMValueRef function)
{
    for (bool has_removed = true; has_removed;) {
        has_removed = false;
        FOR_EACH_BLOCK(block, function)
            FOR_EACH_INST_SAFE(inst, block) {
                LLVMValueRef same = LLVMIsAPHINode(inst) ? only_incoming(inst) : NULL;
                if (same)
                    LLVMReplaceAllUsesWith(inst, same);
                if (value_type_kind(inst) == LLVMVoidTypeKind || value_has_uses(inst))
                    continue;
                LLVMInstructionEraseFromParent(inst);
                has_removed = true;
            }
    }
}

static void read_parameters(struct kernel *k, LLVMValueRef function, enum storage storage)
{
    struct builder *b = k->b;
    bool is_constant = chance(b, storage == IN_DRIVER ? 10 : k->is_regular_nest ? 90 : 55);
    unsigned high = choose_length(k, is_constant ? 55 : storage == IN_DRIVER ? 0 : 20);
    LLVMValueRef length = LLVMGetParam(function, PARAM_LENGTH), stride = LLVMGetParam(function, PARAM_STRIDE);
    k->length = (struct bounded){length, is_constant ? high : chance(b, 40), high};
    k->stride = (struct bounded){storage == IN_DRIVER ? stride : bounded_stride(b, stride), 1, MAX_STRIDE};
    if (is_constant)
        k->length.value = int_constant(LLVMTypeOf(length), high);
    else if (storage != IN_DRIVER)
        k->length.value = bounded_length(b, length, k->length);
    for (unsigned i = 0; i < INVARIANTS; i++)
        k->invariants[i] = constant_value(b, LLVMGetParam(function, PARAM_INVARIANTS + i));
    for (unsigned i = 0; i < k->array_count; i++)
        k->arrays[i].base = storage == IN_GLOBALS ? new_global(b, k->arrays[i].element, "", 0)
                                                  : LLVMGetParam(function, PARAM_ARRAYS + i);
}

static LLVMTypeRef kernel_type(struct kernel *k, struct type *returned, unsigned pointers)
{
    struct builder *b = k->b;
    LLVMTypeRef length = chance(b, 50) ? int_type(b, 32)->ref : b->index->ref;
    LLVMTypeRef params[MAX_KERNEL_PARAMS] = {length, length, k->arrays[0].element->ref,
                                             some_array(k)->element->ref};
    for (unsigned i = 0; i < pointers; i++)
        params[PARAM_ARRAYS + i] = b->pointer->ref;
    return LLVMFunctionType(returned ? returned->ref : LLVMVoidTypeInContext(b->context), params,
                            PARAM_ARRAYS + pointers, false);
}

void build_kernel(struct builder *b)
{
    struct feature_set features = b->features;
    struct kernel kernel = {.b = b,
                            .field = -1,
                            .instruction_limit = b->instructions + KERNEL_INSTRUCTIONS,
                            .has_flags = has(b, FEATURE_FLAGS)},
                  *k = &kernel;
    /* These would make claims about the data, which is the input's to choose. */
    b->features.has[FEATURE_FLAGS] = b->features.has[FEATURE_METADATA] = b->features.has[FEATURE_ATTRIBUTES] =
        false;
    k->is_regular_nest = sometimes(b, FEATURE_LOOP_NESTS, 65);
    k->planned_depth = has(b, FEATURE_LOOP_NESTS) ? 2 + (!k->is_regular_nest && chance(b, 35)) : 1;
    k->spelling = below(b, SPELLINGS);
    k->has_dense_rows = chance(b, 30);
    choose_arrays(k);
    enum storage storage = !k->is_regular_nest && chance(b, 45) ? IN_DRIVER
                           : sometimes(b, FEATURE_GLOBALS, 50)  ? IN_GLOBALS
                                                                : IN_PARAMETERS;
    struct type *returned = has(b, FEATURE_REDUCTIONS) ? k->arrays[0].element : NULL;
    LLVMValueRef function =
        begin_definition(b, "kernel", kernel_type(k, returned, storage == IN_GLOBALS ? 0 : k->array_count));
    read_parameters(k, function, storage);
    emit_array_loops(k);
    emit_results(k, returned);
    remove_needless_code(function);
    bool is_restrict = k->is_regular_nest || chance(b, 60);
    for (unsigned i = 0; i < k->array_count && storage != IN_DRIVER; i++)
        if (storage == IN_GLOBALS)
            size_global(b, &k->arrays[i]);
        else
            describe_buffer(function, i, k->arrays[i].size_bytes, is_restrict);
    if (chance(b, 8))
        attr_add_named(function, ATTRS_OF_FUNCTION, "optsize", 0);
    if (storage == IN_DRIVER)
        build_driver(k, function);
    b->features = features;
    b->instructions = (unsigned)module_instruction_count(b->module);
}
