/* Objects and addresses. Each pointer carries how far it reaches, so that accesses can stay in bounds. */
#include "generators/builder/builder.h"

struct reach object_reach(LLVMValueRef object, struct type *content, unsigned align_bytes)
{
    return (struct reach){.after_bytes = (int)content->size_bytes,
                          .align_bytes = align_bytes,
                          .content = content,
                          .object = object};
}

struct reach common_reach(struct reach a, struct reach b)
{
    return (struct reach){.before_bytes = MIN(a.before_bytes, b.before_bytes),
                          .after_bytes = MIN(a.after_bytes, b.after_bytes),
                          .align_bytes = MIN(a.align_bytes, b.align_bytes),
                          .read_only = a.read_only || b.read_only,
                          .local = a.local || b.local,
                          .content = a.after_bytes <= b.after_bytes ? a.content : b.content,
                          .object = a.object == b.object ? a.object : NULL,
                          .callee = a.callee == b.callee ? a.callee : NULL};
}

bool take_risk(struct builder *b)
{
    return b->frame.guards && sometimes(b, FEATURE_HAZARDS, 14);
}

struct type *some_object_type(struct builder *b)
{
    static const uint8_t counts[] = {2, 4, 4, 8, 3};
    if (chance(b, has(b, FEATURE_AGGREGATES) ? 45 : 12))
        return b->aggregate;
    struct type *element = chance(b, 10) ? b->pointer : some_number_type(b);
    unsigned count = PICK(b, counts);
    return element->size_bytes * count <= 64 && chance(b, 45) ? array_type(b, element, count) : element;
}

static unsigned object_alignment(struct builder *b, const struct type *type)
{
    return chance(b, 20) ? 1U << below(b, 5) : type->align_bytes;
}

static struct value *everywhere(struct builder *b, struct value *value)
{
    b->frame.everywhere |= value->bit;
    return value;
}

struct value *new_alloca(struct builder *b, struct type *type)
{
    LLVMValueRef alloca = LLVMBuildAlloca(b->ir, type->ref, "");
    LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(b->frame.function));
    if (first != alloca)
        inst_move_before(alloca, first);
    LLVMSetAlignment(alloca, object_alignment(b, type));
    struct value *value = everywhere(b, emit(b, alloca));
    value->reach = object_reach(alloca, type, LLVMGetAlignment(alloca));
    value->reach.local = true;
    return value;
}

/* Mostly with a first value. That is stored on entry so that it is there on every path, or else, outside all
 * other statements, where the variable is declared. */
static struct value *new_local(struct builder *b, struct type *type)
{
    value_set parameters = b->frame.everywhere & ~b->frame.computed;
    struct value *pointer = new_alloca(b, type);
    if (chance(b, has(b, FEATURE_UNDEF) ? 50 : 12))
        return pointer;
    LLVMValueRef first;
    if (type->kind == KIND_AGGREGATE && !chance(b, 50)) {
        LLVMValueRef arguments[] = {
            pointer->ref, int_constant(LLVMInt8TypeInContext(b->context), below(b, 3)),
            int_constant(b->index->ref, type->size_bytes), int_constant(b->boolean->ref, 0)};
        first = call_intrinsic(b, "llvm.memset", (LLVMTypeRef[]){pointer->type->ref, b->index->ref}, 2,
                               arguments, 4);
    } else {
        first = LLVMBuildStore(b->ir, pick_or_constant(b, type, chance(b, 60) ? parameters : 0)->ref,
                               pointer->ref);
        LLVMSetAlignment(first, pointer->reach.align_bytes);
    }
    LLVMValueRef position = pointer->ref;
    do
        position = LLVMGetNextInstruction(position);
    while (inst_opcode(position) == LLVMAlloca);
    if (position != first && (b->frame.depth || !b->frame.self || !chance(b, 35)))
        inst_move_before(first, position);
    emit(b, first);
    return pointer;
}

static LLVMLinkage variable_linkage(struct builder *b)
{
    static const LLVMLinkage rare[] = {
        LLVMPrivateLinkage,     LLVMWeakAnyLinkage,      LLVMWeakODRLinkage,     LLVMLinkOnceAnyLinkage,
        LLVMLinkOnceODRLinkage, LLVMExternalWeakLinkage, LLVMExternalWeakLinkage};
    if (sometimes(b, FEATURE_LINKAGES, 40))
        return PICK(b, rare);
    return chance(b, has(b, FEATURE_FUNCTIONS) ? 55 : 30) ? LLVMInternalLinkage : LLVMExternalLinkage;
}

static struct value *new_variable(struct builder *b, struct type *type, bool writable)
{
    LLVMValueRef global = new_global(b, type, "g", sometimes(b, FEATURE_ADDRESS_SPACES, 40));
    LLVMLinkage linkage = variable_linkage(b);
    LLVMSetLinkage(global, linkage);
    LLVMSetAlignment(global, object_alignment(b, type));
    if (linkage != LLVMExternalWeakLinkage && (linkage != LLVMExternalLinkage || !chance(b, 25)))
        LLVMSetInitializer(global, sometimes(b, FEATURE_UNDEF, 25) ? LLVMGetUndef(type->ref)
                                                                   : some_constant(b, type->ref));
    LLVMSetGlobalConstant(global, !writable && chance(b, 40));
    if (sometimes(b, FEATURE_LINKAGES, 20))
        LLVMSetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
    struct value *value = everywhere(b, add_value(b, global));
    value->reach = object_reach(global, type, LLVMGetAlignment(global));
    value->reach.read_only = LLVMIsGlobalConstant(global);
    VEC_PUSH(&b->arena, &b->globals, *value);
    return value;
}

static struct value *some_object(struct builder *b, struct type *type, bool writable)
{
    unsigned percent = has(b, FEATURE_ALLOCAS) == has(b, FEATURE_GLOBALS) ? 50
                       : has(b, FEATURE_ALLOCAS)                          ? 100
                                                                          : 0;
    struct value *object = chance(b, percent) ? new_local(b, type) : new_variable(b, type, writable);
    use(b, object);
    return object;
}

struct value *new_object(struct builder *b, struct type *type)
{
    struct feature_set features = b->features;
    b->features.has[FEATURE_ADDRESS_SPACES] = false;
    if (layout_alloca_address_space(b->layout)) {
        b->features.has[FEATURE_ALLOCAS] = false;
        b->features.has[FEATURE_GLOBALS] = true;
    }
    struct value *object = some_object(b, type, true);
    b->features = features;
    return object;
}

value_set pointers_reaching(struct builder *b, unsigned size_bytes, bool writing)
{
    value_set pointers = values_of_kind(b, KIND_POINTER), fitting = 0;
    FOR_EACH_VALUE(value, b, pointers)
        if (value->reach.after_bytes >= (int)size_bytes && !(writing && value->reach.read_only))
            fitting |= value->bit;
    return fitting;
}

struct value *pointer_to(struct builder *b, unsigned size_bytes, bool writing)
{
    value_set fitting = pointers_reaching(b, size_bytes, writing);
    bool wants_objects = has(b, FEATURE_ALLOCAS) || has(b, FEATURE_GLOBALS);
    if (fitting && !chance(b, !wants_objects ? 0 : fitting & (fitting - 1) ? 8 : 30))
        return pick_from(b, fitting);
    struct type *type = some_object_type(b);
    if (type->size_bytes < size_bytes) {
        struct type *element = some_number_type(b)->scalar;
        type = array_type(b, element, (size_bytes + element->size_bytes - 1) / element->size_bytes);
    }
    return some_object(b, type, writing);
}

static struct reach moved(struct reach reach, int least_bytes, int most_bytes, unsigned stride_bytes)
{
    reach.before_bytes += least_bytes;
    reach.after_bytes -= most_bytes;
    if (stride_bytes)
        reach.align_bytes = MIN(reach.align_bytes, stride_bytes & -stride_bytes);
    reach.stored = reach.base = NULL;
    return reach.before_bytes < 0 || reach.after_bytes < 0 ? (struct reach){0} : reach;
}

static struct value *gep(struct builder *b, struct type *type, struct value *pointer, LLVMValueRef *indexes,
                         unsigned count, struct reach reach)
{
    LLVMValueRef inst = LLVMBuildGEP2(b->ir, type->ref, use(b, pointer), indexes, count, "");
    bool forwards = reach.before_bytes >= pointer->reach.before_bytes && reach.after_bytes;
    bool flagged = sometimes(b, FEATURE_FLAGS, 55);
    if (flagged)
        inst_set_flags(inst, some_flags(b, inst) & (forwards || chance(b, 15) ? ~0U : ~(unsigned)FLAG_NUW));
    struct value *value = emit(b, inst);
    value->reach = reach;
    return value;
}

struct value *element_address(struct builder *b, struct value *pointer, struct type *element, int index)
{
    if (index == 0)
        return pointer;
    int offset = index * (int)element->size_bytes;
    struct reach reach = moved(pointer->reach, offset, offset, (unsigned)offset);
    reach.content = element;
    if (LLVMIsAGlobalVariable(pointer->ref) && chance(b, 50)) {
        LLVMValueRef at = int_constant(b->index->ref, index);
        struct value *address = constant_value(b, LLVMConstGEP2(element->ref, pointer->ref, &at, 1));
        address->reach = reach;
        return address;
    }
    bool in_bytes = chance(b, 35);
    LLVMValueRef at = int_constant(b->index->ref, in_bytes ? offset : index);
    return gep(b, in_bytes ? int_type(b, 8) : element, pointer, &at, 1, reach);
}

static struct value *member_address(struct builder *b, struct value *pointer, struct type *whole)
{
    unsigned member = below(b, aggregate_length(whole->ref));
    int offset = (int)LLVMOffsetOfElement(b->layout, whole->ref, member);
    struct reach reach = moved(pointer->reach, offset, offset, (unsigned)offset);
    reach.content = type_of(b, aggregate_member(whole->ref, member));
    LLVMTypeRef i32 = LLVMInt32TypeInContext(b->context);
    return gep(b, whole, pointer, (LLVMValueRef[]){int_constant(i32, 0), int_constant(i32, member)}, 2,
               reach);
}

static struct value *indexed_address(struct builder *b, struct value *pointer, struct type *element)
{
    struct value *index = index_below(b, (unsigned)pointer->reach.after_bytes / element->size_bytes);
    struct reach reach =
        moved(pointer->reach, 0, (int)((index->bound - 1) * element->size_bytes), element->size_bytes);
    reach.content = element;
    if (index->type->bits < b->index->bits && chance(b, 50))
        index = convert(b, index, b->index);
    struct type *array = pointer->reach.content;
    if (array && LLVMGetTypeKind(array->ref) == LLVMArrayTypeKind &&
        aggregate_member(array->ref, 0) == element->ref && chance(b, 40))
        return gep(b, array, pointer, (LLVMValueRef[]){int_constant(b->index->ref, 0), use(b, index)}, 2,
                   reach);
    return gep(b, element, pointer, (LLVMValueRef[]){use(b, index)}, 1, reach);
}

struct value *step_pointer(struct builder *b, struct value *pointer)
{
    struct type *element = pointer->reach.content;
    if (!element || sometimes(b, FEATURE_PUNNING, 35))
        element = chance(b, 50) ? int_type(b, 8) : some_number_type(b)->scalar;
    LLVMTypeKind kind = LLVMGetTypeKind(element->ref);
    if (kind == LLVMStructTypeKind)
        return member_address(b, pointer, element);
    if (kind == LLVMArrayTypeKind || (element->lanes && element->bits % 8 == 0 && chance(b, 70)))
        element = type_of(b, LLVMGetElementType(element->ref));
    int after = pointer->reach.after_bytes / (int)element->size_bytes;
    int before = pointer->reach.before_bytes / (int)element->size_bytes;
    if (after > 1 && chance(b, b->frame.loops ? 65 : 18))
        return indexed_address(b, pointer, element);
    if (take_risk(b)) {
        struct value *beyond = element_address(b, pointer, element, MAX(after, 1));
        beyond->reach = pointer->reach;
        return beyond;
    }
    before = MIN(before, 2);
    return element_address(b, pointer, element,
                           after ? (int)below(b, before + MIN(after, 4)) - before : -before);
}

static struct value *address_of(struct builder *b, struct value *pointer, struct type *type)
{
    return emit(b, LLVMBuildPtrToInt(b->ir, use(b, pointer), type->ref, ""));
}

static struct value *distance(struct builder *b, struct value *to, struct value *from)
{
    struct value *end = address_of(b, to, b->index);
    return emit(b, LLVMBuildSub(b->ir, use(b, end), use(b, address_of(b, from, b->index)), ""));
}

static struct value *leave_object(struct builder *b, struct value *pointer, struct type *element,
                                  struct value *index)
{
    struct value *away =
        emit(b, LLVMBuildGEP2(b->ir, element->ref, use(b, pointer), (LLVMValueRef[]){use(b, index)}, 1, ""));
    if (element->size_bytes == 1)
        away->reach = (struct reach){.base = pointer, .index = index};
    return away;
}

struct value *towards(struct builder *b, struct value *pointer, struct value *other)
{
    if (chance(b, 50))
        return element_address(b, pointer, int_type(b, 8), pointer->reach.after_bytes);
    return leave_object(b, pointer, int_type(b, 8), distance(b, other, pointer));
}

struct value *back_in_bounds(struct builder *b, struct value *pointer)
{
    const struct reach *reach = &pointer->reach;
    if (reach->base && reach->index->bit & in_scope(b)) {
        struct value *back = emit(b, LLVMBuildNeg(b->ir, reach->index->ref, ""));
        back = leave_object(b, pointer, int_type(b, 8), back);
        back->reach = reach->base->reach;
        return back;
    }
    return !reach->after_bytes && reach->before_bytes ? element_address(b, pointer, int_type(b, 8), -1)
                                                      : pointer;
}

/* Leaves the object by a distance that is not known, or comes back by the same. */
static void emit_out_of_bounds_gep(struct builder *b, struct value *pointer)
{
    if (back_in_bounds(b, pointer) != pointer)
        return;
    if (sometimes(b, FEATURE_POINTER_CASTS, 50)) {
        struct value *goal =
            chance(b, 25) ? constant_value(b, LLVMConstNull(pointer->type->ref)) : pointer_to(b, 1, false);
        struct value *near = towards(b, pointer, goal);
        if (near->type == goal->type && sometimes(b, FEATURE_POINTER_COMPARES, 50))
            compare(b, near, goal);
        return;
    }
    struct value *index = variable_like(b, KIND_INT, b->index);
    LLVMValueRef away =
        leave_object(b, pointer, chance(b, 50) ? int_type(b, 8) : some_number_type(b), index)->ref;
    if (sometimes(b, FEATURE_FLAGS, 50))
        inst_set_flags(away, some_flags(b, away));
}

void emit_address(struct builder *b)
{
    struct value *pointer = variable_like(b, KIND_POINTER, b->pointer);
    const struct reach *reach = &pointer->reach;
    if (reach->base || !reach->align_bytes || chance(b, 30))
        emit_out_of_bounds_gep(b, pointer);
    else if (reach->after_bytes && chance(b, 20))
        element_address(b, pointer, int_type(b, 8), reach->after_bytes);
    else if (b->llvm_version >= 18 && chance(b, 5)) {
        LLVMValueRef same =
            call_intrinsic(b, "llvm.launder.invariant.group", &pointer->type->ref, 1, &pointer->ref, 1);
        emit(b, same)->reach = *reach;
    } else
        step_pointer(b, pointer);
}

/* Back from an integer: the reach of the pointer that it came from, if it came straight from one. */
static void emit_int_to_pointer(struct builder *b)
{
    value_set integers = values_of_kind(b, KIND_INT), addresses = 0;
    FOR_EACH_VALUE(value, b, integers)
        if (value->reach.align_bytes)
            addresses |= value->bit;
    struct value *integer =
        addresses && chance(b, 80) ? pick_from(b, addresses) : variable_like(b, KIND_INT, b->index);
    LLVMTypeRef type = LLVMPointerTypeInContext(b->context, sometimes(b, FEATURE_ADDRESS_SPACES, 40));
    struct value *pointer = emit(b, LLVMBuildIntToPtr(b->ir, integer->ref, type, ""));
    if (type == b->pointer->ref)
        pointer->reach = integer->reach;
}

void emit_pointer_cast(struct builder *b)
{
    if (chance(b, 35)) {
        emit_int_to_pointer(b);
        return;
    }
    struct value *pointer = variable_like(b, KIND_POINTER, b->pointer);
    if (pointer->reach.base || chance(b, 15)) {
        emit_out_of_bounds_gep(b, pointer);
    } else if (chance(b, 15)) {
        distance(b, pointer, operand_of(b, pointer->type));
    } else if (b->llvm_version >= 18 && pointer->type == b->pointer && chance(b, 8)) {
        LLVMValueRef mask = int_constant(b->index->ref, -(INT64_C(1) << below(b, 4)));
        emit_annotated(b, call_intrinsic(b, "llvm.ptrmask", (LLVMTypeRef[]){b->pointer->ref, b->index->ref},
                                         2, (LLVMValueRef[]){pointer->ref, mask}, 2));
    } else {
        struct value *address = address_of(b, pointer, chance(b, 25) ? some_int_type(b) : b->index);
        if (address->type == b->index && pointer->type == b->pointer)
            address->reach = pointer->reach;
    }
}
