/* Accesses to memory, and objects that live for part of a function. */
#include "generators/builder/builder.h"

static unsigned access_alignment(struct builder *b, const struct value *pointer, const struct type *type)
{
    unsigned known = MAX(pointer->reach.align_bytes, 1);
    if (take_risk(b))
        return MAX(known, type->align_bytes) << between(b, 1, 3);
    if (chance(b, 20))
        return chance(b, 50) ? known : 1;
    return MIN(known, type->align_bytes);
}

bool can_be_atomic(const struct type *type)
{
    return type->kind == KIND_POINTER ||
           (type->kind & (KIND_INT | KIND_FLOAT) && type->bits >= 8 && !(type->bits & (type->bits - 1)));
}

static void qualify(struct builder *b, LLVMValueRef access, const struct value *pointer,
                    const struct type *type)
{
    static const LLVMAtomicOrdering orderings[] = {LLVMAtomicOrderingUnordered, LLVMAtomicOrderingMonotonic,
                                                   LLVMAtomicOrderingSequentiallyConsistent};
    LLVMSetAlignment(access, access_alignment(b, pointer, type));
    if (sometimes(b, FEATURE_VOLATILE, 40))
        LLVMSetVolatile(access, true);
    if (sometimes(b, FEATURE_ATOMICS, 30) && can_be_atomic(type))
        LLVMSetOrdering(access, PICK(b, orderings));
}

struct value *load(struct builder *b, struct value *pointer, struct type *type)
{
    LLVMValueRef inst = LLVMBuildLoad2(b->ir, type->ref, use(b, pointer), "");
    qualify(b, inst, pointer, type);
    struct value *value = emit_annotated(b, inst);
    if (type->kind == KIND_POINTER && pointer->reach.stored)
        value->reach = pointer->reach.stored->reach;
    return value;
}

void store(struct builder *b, struct value *value, struct value *pointer)
{
    LLVMValueRef inst = LLVMBuildStore(b->ir, use(b, value), use(b, pointer));
    qualify(b, inst, pointer, value->type);
    emit(b, inst);
    pointer->reach.stored = value->type->kind == KIND_POINTER ? value : NULL;
}

struct type *access_type(struct builder *b, const struct value *pointer)
{
    static const uint8_t widths[] = {8, 16, 32, 64};
    struct type *type = pointer->reach.content;
    if (take_risk(b))
        return int_type(b, pointer->reach.after_bytes < 8 ? 64 : 128);
    if (!type || sometimes(b, FEATURE_PUNNING, 45))
        type = chance(b, 40) ? int_type(b, PICK(b, widths)) : some_type(b);
    while (type->kind == KIND_AGGREGATE && !sometimes(b, FEATURE_AGGREGATES, 35))
        type = type_of(b, aggregate_member(type->ref, 0));
    if ((int)type->size_bytes > pointer->reach.after_bytes)
        type = type->scalar;
    return (int)type->size_bytes <= pointer->reach.after_bytes ? type : int_type(b, 8);
}

void note_written(struct builder *b, const struct value *pointer)
{
    if (pointer->reach.local ||
        (LLVMIsAGlobalVariable(pointer->ref) && global_has_local_linkage(pointer->ref))) {
        b->frame.unused |= pointer->bit;
        b->frame.written |= pointer->bit;
    }
}

static struct value *some_address(struct builder *b, unsigned size_bytes, bool writing)
{
    struct value *pointer = take_risk(b) ? pick_kind(b, KIND_POINTER) : NULL;
    if (pointer)
        return pointer;
    pointer = pointer_to(b, size_bytes, writing);
    struct value *inner = chance(b, b->frame.loops ? 55 : 35) ? step_pointer(b, pointer) : pointer;
    return inner->reach.after_bytes >= (int)size_bytes ? inner : pointer;
}

void emit_load(struct builder *b)
{
    struct value *pointer = some_address(b, 1, false);
    load(b, pointer, access_type(b, pointer));
}

/* Accesses one of two pointers. If `other` is unfit for the access, only runs that avoid it are defined. */
static void access_either(struct builder *b, struct value *pointer, struct value *other)
{
    bool swap = chance(b, 50);
    struct value *chosen = either(b, swap ? other : pointer, swap ? pointer : other);
    chosen->reach = has(b, FEATURE_HAZARDS) ? pointer->reach : common_reach(pointer->reach, other->reach);
    struct type *type = access_type(b, chosen);
    if (!chosen->reach.read_only && chance(b, 25)) {
        store(b, operand_of(b, type), chosen);
        note_written(b, pointer);
    } else {
        load(b, chosen, type);
    }
}

/* A new object like the one at `pointer`, which may just miss: too short, or aligned less. */
static struct value *similar_object(struct builder *b, const struct value *pointer)
{
    struct type *type = pointer->reach.content ? pointer->reach.content : some_object_type(b);
    struct value *object = new_object(b, sometimes(b, FEATURE_HAZARDS, 40) ? int_type(b, 8) : type);
    if (sometimes(b, FEATURE_HAZARDS, 30))
        return element_address(b, object, int_type(b, 8), 1);
    object->reach.align_bytes = MAX(object->reach.align_bytes, pointer->reach.align_bytes);
    LLVMSetAlignment(object->ref, object->reach.align_bytes);
    return object;
}

void emit_chosen_access(struct builder *b)
{
    struct value *pointer = chance(b, 40) ? new_object(b, some_object_type(b)) : some_address(b, 1, false);
    struct value *other = chance(b, 50) ? similar_object(b, pointer) : some_address(b, 1, false);
    if (other->type == pointer->type)
        access_either(b, pointer, other);
}

void emit_store(struct builder *b)
{
    struct value *pointer = some_address(b, 1, true);
    struct type *type = access_type(b, pointer);
    struct value *value;
    if (type->kind & ANY_NUMBER && chance(b, 15)) {
        struct value *old = load(b, pointer, type);
        LLVMOpcode opcode = some_opcode(b, type);
        value = binary(b, opcode, old, right_operand(b, opcode, type));
    } else {
        value = operand_of(b, type);
    }
    store(b, value, pointer);
    note_written(b, pointer);
}

static LLVMValueRef bulk_size(struct builder *b, const struct value *pointer, unsigned most_bytes)
{
    if (chance(b, 12))
        return use(b, convert(b, index_below(b, most_bytes + 1), b->index));
    unsigned element_bytes = access_type(b, pointer)->size_bytes;
    const unsigned sizes[] = {most_bytes,    most_bytes,        most_bytes,     element_bytes,
                              element_bytes, 2 * element_bytes, most_bytes / 2, below(b, most_bytes + 1)};
    unsigned size_bytes = PICK(b, sizes);
    return int_constant(b->index->ref, MIN(size_bytes, most_bytes));
}

static void describe_buffer(struct builder *b, LLVMValueRef call, unsigned argument,
                            const struct value *pointer)
{
    if (pointer->reach.align_bytes && chance(b, 50))
        attr_add_named(call, attrs_of_param(argument), "align", pointer->reach.align_bytes);
    if (pointer->reach.after_bytes && sometimes(b, FEATURE_ATTRIBUTES, 30))
        attr_add_named(call, attrs_of_param(argument), "dereferenceable",
                       (unsigned)pointer->reach.after_bytes);
}

/* Copies, or fills where `from` is NULL. */
static void transfer(struct builder *b, struct value *to, struct value *from)
{
    int most_bytes = MIN(to->reach.after_bytes, from ? from->reach.after_bytes : INT_MAX);
    LLVMValueRef arguments[] = {to->ref, from ? from->ref : operand_of(b, int_type(b, 8))->ref, NULL, NULL};
    arguments[2] = bulk_size(b, to, (unsigned)most_bytes);
    arguments[3] = int_constant(b->boolean->ref, sometimes(b, FEATURE_VOLATILE, 20));
    LLVMTypeRef overloads[] = {to->type->ref, from ? from->type->ref : b->index->ref, b->index->ref};
    const char *name = "llvm.memset";
    if (from)
        name = from->reach.object == to->reach.object || chance(b, 15) ? "llvm.memmove" : "llvm.memcpy";
    LLVMValueRef call = call_intrinsic(b, name, overloads, from ? 3 : 2, arguments, 4);
    describe_buffer(b, call, 0, to);
    if (from)
        describe_buffer(b, call, 1, from);
    emit(b, call);
    b->frame.warm[0] = to->bit;
    note_written(b, to);
}

/* Often what was written is copied on, as through a temporary. */
void emit_bulk_memory(struct builder *b)
{
    struct value *from = chance(b, 70) ? some_address(b, 1, false) : NULL;
    struct value *to =
        chance(b, 40) ? new_object(b, from && from->reach.content ? from->reach.content : some_object_type(b))
                      : some_address(b, 1, true);
    transfer(b, to, from);
    if (!chance(b, 40))
        return;
    if (chance(b, 30))
        emit_store(b);
    value_set others = pointers_reaching(b, 1, true) & ~to->bit;
    transfer(b, others && chance(b, 70) ? pick_from(b, others) : new_object(b, some_object_type(b)), to);
    if (chance(b, 60))
        use(b, to);
}

void emit_atomic(struct builder *b)
{
    static const LLVMAtomicOrdering orderings[] = {LLVMAtomicOrderingSequentiallyConsistent,
                                                   LLVMAtomicOrderingAcquire, LLVMAtomicOrderingMonotonic};
    struct value *pointer = some_address(b, 1, true);
    struct type *type = access_type(b, pointer);
    LLVMAtomicOrdering ordering = PICK(b, orderings);
    if (type->kind != KIND_INT || !can_be_atomic(type) || chance(b, 10)) {
        ordering = between(b, LLVMAtomicOrderingAcquire, LLVMAtomicOrderingSequentiallyConsistent);
        emit(b, LLVMBuildFence(b->ir, ordering, chance(b, 10), ""));
        return;
    }
    LLVMValueRef value = operand_of(b, type)->ref, inst;
    if (chance(b, 25))
        inst = LLVMBuildAtomicCmpXchg(b->ir, pointer->ref, operand_of(b, type)->ref, value, ordering,
                                      ordering, false);
    else
        inst = LLVMBuildAtomicRMW(b->ir, below(b, LLVMAtomicRMWBinOpUMin + 1), pointer->ref, value, ordering,
                                  false);
    LLVMSetAlignment(inst, access_alignment(b, pointer, type));
    emit(b, inst);
    note_written(b, pointer);
}

/* One address for each lane: of elements in any order, or of one member of a struct. */
static LLVMValueRef lane_addresses(struct builder *b, struct value *pointer, struct type *type)
{
    LLVMValueRef *lanes = ARENA_NEW(&b->arena, LLVMValueRef, type->lanes);
    for (unsigned i = 0; i < type->lanes; i++)
        lanes[i] = int_constant(b->index->ref, below(b, type->lanes));
    LLVMValueRef indexes[] = {LLVMConstVector(lanes, type->lanes),
                              int_constant(vector_type(b, int_type(b, 32), type->lanes)->ref, 1)};
    bool in_struct = chance(b, 30);
    LLVMTypeRef element = type->scalar->ref;
    if (in_struct)
        element = LLVMStructTypeInContext(b->context, (LLVMTypeRef[]){LLVMArrayType2(element, 0), element}, 2,
                                          false);
    LLVMValueRef addresses = LLVMBuildGEP2(b->ir, element, pointer->ref, indexes, 1 + in_struct, "");
    emit_annotated(b, addresses);
    return addresses;
}

void emit_masked_access(struct builder *b)
{
    static const char *const names[2][2] = {{"llvm.masked.load", "llvm.masked.store"},
                                            {"llvm.masked.gather", "llvm.masked.scatter"}};
    struct type *type = vector_type(b, some_number_type(b)->scalar, b->lanes);
    bool writing = chance(b, 50);
    if (type->bits % 8 || type->bits & (type->bits - 1) || type->size_bytes > 64)
        return;
    struct value *pointer = pointer_to(b, type->size_bytes, writing), *value = operand_of(b, type);
    LLVMValueRef mask = operand_of(b, vector_type(b, b->boolean, type->lanes))->ref;
    bool scattered = chance(b, 40);
    LLVMValueRef address = scattered ? lane_addresses(b, pointer, type) : pointer->ref;
    LLVMValueRef *arguments =
        writing ? (LLVMValueRef[]){value->ref, address, mask} : (LLVMValueRef[]){address, mask, value->ref};
    LLVMValueRef call = call_intrinsic(b, names[scattered][writing],
                                       (LLVMTypeRef[]){type->ref, LLVMTypeOf(address)}, 2, arguments, 3);
    attr_add_named(call, attrs_of_param(writing), "align",
                   MIN(pointer->reach.align_bytes, (scattered ? type->scalar : type)->align_bytes));
    emit(b, call);
    if (writing)
        note_written(b, pointer);
}

/* Uses the object for a while, and then forgets all pointers that may lead to it. */
static void use_briefly(struct builder *b, struct value *object, value_set older)
{
    if (!chance(b, has(b, FEATURE_UNDEF) ? 50 : 15))
        store(b, operand_of(b, object->reach.content), object);
    b->frame.unused |= object->bit;
    if (sometimes(b, FEATURE_LOOPS, 40)) /* a temporary buffer is often there for a loop */
        emit_loop(b);
    else
        emit_body(b, 1, 4);
    value_set pointers = values_of_kind(b, KIND_POINTER) & ~older & ~b->frame.everywhere;
    value_set written = (pointers & b->frame.unused) | object->bit;
    FOR_EACH_VALUE(pointer, b, written)
        if (pointer->reach.after_bytes)
            load(b, pointer, access_type(b, pointer));
    b->frame.available &= ~pointers;
    b->frame.unused &= ~pointers;
}

static void emit_marked_lifetime(struct builder *b, struct type *type)
{
    value_set older = in_scope(b);
    struct value *object = new_alloca(b, type);
    b->frame.everywhere &= ~object->bit;
    /* Without a start, the object lives from the function's entry, and so only for a loop's first round. */
    bool starts = b->frame.loops || !chance(b, 20), ends = !starts || !chance(b, 15);
    if (starts)
        emit(b, call_intrinsic(b, "llvm.lifetime.start", &object->type->ref, 1, &object->ref, 1));
    use_briefly(b, object, older);
    if (ends)
        emit(b, call_intrinsic(b, "llvm.lifetime.end", &object->type->ref, 1, &object->ref, 1));
}

static void emit_dynamic_alloca(struct builder *b, struct type *type)
{
    value_set older = in_scope(b);
    LLVMValueRef count = chance(b, 50) ? use(b, with_number(b, LLVMAdd, index_below(b, 4), 1)) : NULL;
    LLVMValueRef saved = NULL;
    if (b->llvm_version >= 18 && chance(b, 50)) {
        saved = call_intrinsic(b, "llvm.stacksave", &b->pointer->ref, 1, NULL, 0);
        b->instructions++;
    }
    struct value *object = emit(b, LLVMBuildArrayAlloca(b->ir, type->ref, count, ""));
    object->reach = object_reach(object->ref, type, LLVMGetAlignment(object->ref));
    object->reach.local = true;
    if (!saved) {
        store(b, operand_of(b, type), object);
        note_written(b, object);
        return;
    }
    use_briefly(b, object, older);
    emit(b, call_intrinsic(b, "llvm.stackrestore", &b->pointer->ref, 1, &saved, 1));
}

static void emit_heap_lifetime(struct builder *b, struct type *type)
{
    value_set older = in_scope(b);
    bool zeroed = chance(b, 30);
    LLVMValueRef allocate = library_function(b, zeroed ? "calloc" : "malloc", b->pointer->ref,
                                             (LLVMTypeRef[]){b->index->ref, b->index->ref}, 1 + zeroed);
    LLVMValueRef release =
        library_function(b, "free", LLVMVoidTypeInContext(b->context), &b->pointer->ref, 1);
    if (!allocate || !release)
        return;
    LLVMValueRef sizes[] = {int_constant(b->index->ref, type->size_bytes), int_constant(b->index->ref, 1)};
    struct value *object =
        emit(b, LLVMBuildCall2(b->ir, LLVMGlobalGetValueType(allocate), allocate, sizes, 1 + zeroed, ""));
    object->reach = object_reach(object->ref, type, MIN(type->align_bytes, 8));
    object->reach.local = true;
    LLVMValueRef null = LLVMConstNull(b->pointer->ref);
    return_if(b, emit(b, LLVMBuildICmp(b->ir, LLVMIntEQ, use(b, object), null, "")));
    use_briefly(b, object, older);
    emit(b, LLVMBuildCall2(b->ir, LLVMGlobalGetValueType(release), release, &object->ref, 1, ""));
    if (!has(b, FEATURE_HAZARDS))
        return;
    object->reach = (struct reach){0}; /* a dangling pointer, for an access that a choice may avoid */
    b->frame.available |= object->bit;
    if (chance(b, 50))
        access_either(b, new_object(b, type), object);
}

void emit_lifetime(struct builder *b)
{
    static void (*const ways[])(struct builder *, struct type *) = {emit_marked_lifetime,
                                                                    emit_marked_lifetime, emit_dynamic_alloca,
                                                                    emit_dynamic_alloca, emit_heap_lifetime};
    struct type *type = some_object_type(b);
    PICK(b, ways)(b, type);
}
