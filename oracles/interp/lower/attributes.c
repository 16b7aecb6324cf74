/* Attributes and metadata, turned into the claims, usages and promises that the machine checks. */
#include "base/random.h"
#include "oracles/interp/lower/lower.h"
#include "oracles/interp/lower/unenforced.h"

/* Those from signext on decide how a value is passed. */
/* clang-format off */
#define KNOWN_ATTRIBUTES(X) \
    X(noundef) X(nonnull) X(align) X(dereferenceable) X(dereferenceable_or_null) X(range) X(nofpclass) X(writable) \
    X(sret) X(byref) X(byval) X(readnone) X(readonly) X(writeonly) X(nofree) X(noalias) \
    X(captures) X(initializes) X(dead_on_unwind) X(dead_on_return) X(returned) X(noreturn) X(nounwind) X(willreturn) \
    X(mustprogress) X(norecurse) X(nocallback) X(memory) X(nosync) X(nocreateundeforpoison) \
    X(signext) X(zeroext) X(inreg) X(nest) X(swiftself) X(swiftasync) X(swifterror) X(inalloca) X(preallocated)
/* clang-format on */
#define ENUMERATOR(name) ATTRIBUTE_##name,
enum known_attribute { ATTRIBUTE_OTHER, KNOWN_ATTRIBUTES(ENUMERATOR) };

static enum known_attribute identify(LLVMAttributeRef attribute)
{
    static uint8_t by_kind[256];
    static bool is_filled;
    if (!is_filled) {
#define FILL(name) by_kind[attr_kind_named(#name)] = ATTRIBUTE_##name;
        KNOWN_ATTRIBUTES(FILL)
        is_filled = true;
    }
    return by_kind[attribute_kind(attribute)];
}

static void add_range(struct lowering *l, struct claims *claims, const uint64_t *lower, const uint64_t *upper,
                      uint32_t width)
{
    size_t words = slots_for(width), old_words = claims->range_count * words * 2;
    uint64_t *ranges = ARENA_NEW(l->arena, uint64_t, old_words + 2 * words);
    if (old_words)
        memcpy(ranges, claims->ranges, old_words * sizeof *ranges);
    memcpy(ranges + old_words, lower, words * sizeof *ranges);
    memcpy(ranges + old_words + words, upper, words * sizeof *ranges);
    claims->ranges = ranges;
    claims->range_count++;
    hash_into_function(l, hash_add(*lower, *upper));
}

static uint64_t pointee_bytes(struct lowering *l, LLVMAttributeRef attribute)
{
    return allocated_bytes_of(l, LLVMGetTypeAttributeValue(attribute));
}

static void claim_dereferenceable(struct claims *claims, uint64_t bytes, bool null_allowed)
{
    claims->null_allowed = null_allowed && (claims->null_allowed || !claims->dereferenceable_bytes);
    claims->dereferenceable_bytes = MAX(claims->dereferenceable_bytes, bytes);
}

static bool add_claim(struct lowering *l, struct claims *claims, enum known_attribute kind,
                      LLVMAttributeRef attribute)
{
    const uint64_t *lower, *upper;
    switch (kind) {
    case ATTRIBUTE_noundef: claims->noundef = true; break;
    case ATTRIBUTE_nonnull: claims->nonnull = true; break;
    case ATTRIBUTE_writable: claims->writable = true; break;
    case ATTRIBUTE_align: claims->alignment = LLVMGetEnumAttributeValue(attribute); break;
    case ATTRIBUTE_nofpclass:
        claims->excluded_classes = (uint16_t)LLVMGetEnumAttributeValue(attribute);
        break;
    case ATTRIBUTE_dereferenceable:
        claim_dereferenceable(claims, LLVMGetEnumAttributeValue(attribute), false);
        break;
    case ATTRIBUTE_dereferenceable_or_null:
        claim_dereferenceable(claims, LLVMGetEnumAttributeValue(attribute), true);
        break;
    case ATTRIBUTE_sret:
        claims->writable = true;
        claims->alignment =
            MAX(claims->alignment, LLVMABIAlignmentOfType(l->layout, LLVMGetTypeAttributeValue(attribute)));
        claim_dereferenceable(claims, pointee_bytes(l, attribute), false);
        break;
    case ATTRIBUTE_inalloca:
    case ATTRIBUTE_preallocated:
        l->program->interpreted_only = "an inalloca or preallocated argument";
        claims->nonnull = true;
        claim_dereferenceable(claims, pointee_bytes(l, attribute), false);
        break;
    case ATTRIBUTE_byref: claim_dereferenceable(claims, pointee_bytes(l, attribute), false); break;
    case ATTRIBUTE_range: {
        uint32_t width = attribute_range(attribute, &lower, &upper);
        add_range(l, claims, lower, upper, width);
        break;
    }
    default: return false;
    }
    return true;
}

static void add_initialized(struct lowering *l, struct usage *usage, LLVMAttributeRef attribute)
{
    VEC(int64_t) bounds = {0};
    for (int64_t lower, upper; attribute_initializes(attribute, usage->initialized_count, &lower, &upper);
         usage->initialized_count++) {
        VEC_PUSH(l->arena, &bounds, lower);
        VEC_PUSH(l->arena, &bounds, upper);
        hash_into_function(l, hash_add((uint64_t)lower, (uint64_t)upper));
    }
    usage->initialized = bounds.items;
}

static bool add_usage(struct lowering *l, struct usage *usage, enum known_attribute kind,
                      LLVMAttributeRef attribute)
{
    switch (kind) {
    case ATTRIBUTE_readnone: usage->rules |= USAGE_NO_READ | USAGE_NO_WRITE; break;
    case ATTRIBUTE_readonly: usage->rules |= USAGE_NO_WRITE; break;
    case ATTRIBUTE_writeonly: usage->rules |= USAGE_READ_IS_POISON; break;
    case ATTRIBUTE_nofree: usage->rules |= USAGE_NO_FREE; break;
    case ATTRIBUTE_noalias: usage->rules |= USAGE_NOALIAS; break;
    case ATTRIBUTE_dead_on_unwind: usage->rules |= USAGE_DEAD_ON_UNWIND; break;
    case ATTRIBUTE_inalloca:
    case ATTRIBUTE_preallocated: /* the callee uses the memory in place, and the call may deallocate it */
    case ATTRIBUTE_dead_on_return: usage->rules |= USAGE_DEAD_ON_UNWIND | USAGE_DEAD_ON_RETURN; break;
    case ATTRIBUTE_returned: usage->is_returned = true; break;
    case ATTRIBUTE_initializes: add_initialized(l, usage, attribute); break;
    case ATTRIBUTE_captures: {
        uint64_t value = LLVMGetEnumAttributeValue(attribute);
        usage->uncaptured = ~(value >> 4) & CAPTURE_ALL;
        usage->unreturned = ~value & usage->uncaptured;
        break;
    }
    case ATTRIBUTE_byval:
        usage->is_byval = true;
        usage->byval_bytes = pointee_bytes(l, attribute);
        if (usage->byval_bytes)
            usage->byval_padding_bytes =
                (uint32_t)(usage->byval_bytes - stored_bytes_of(l, LLVMGetTypeAttributeValue(attribute)));
        usage->byval_alignment = LLVMABIAlignmentOfType(l->layout, LLVMGetTypeAttributeValue(attribute));
        break;
    default: return false;
    }
    return true;
}

static void hash_attribute(struct lowering *l, LLVMAttributeIndex index, enum known_attribute kind,
                           LLVMAttributeRef attribute)
{
    if (kind != ATTRIBUTE_OTHER)
        hash_into_function(l, hash_add(index << 8 | kind, LLVMIsEnumAttribute(attribute)
                                                              ? LLVMGetEnumAttributeValue(attribute)
                                                              : 0));
}

static void lower_argument(struct lowering *l, LLVMValueRef holder, LLVMAttributeIndex index,
                           struct argument *argument)
{
    attribute_vec attributes = attrs_list(l->scratch, holder, index);
    struct claims claims = {0};
    struct usage usage = {0};
    bool has_claims = false, has_usage = false;
    VEC_FOR_EACH(attribute, &attributes) {
        enum known_attribute kind = identify(*attribute);
        has_claims |= add_claim(l, &claims, kind, *attribute);
        has_usage |= add_usage(l, &usage, kind, *attribute);
        if (kind >= ATTRIBUTE_signext)
            argument->abi |= 1 << (kind - ATTRIBUTE_signext);
        hash_attribute(l, index, kind, *attribute);
    }
    if (usage.is_byval && claims.alignment)
        usage.byval_alignment = claims.alignment;
    if (has_claims)
        argument->claims = arena_copy(l->arena, &claims, sizeof claims);
    if (has_usage)
        argument->usage = arena_copy(l->arena, &usage, sizeof usage);
}

static void lower_promises(struct lowering *l, LLVMValueRef holder, struct signature *signature)
{
    attribute_vec attributes = attrs_list(l->scratch, holder, ATTRS_OF_FUNCTION);
    VEC_FOR_EACH(attribute, &attributes) {
        enum known_attribute kind = identify(*attribute);
        hash_attribute(l, ATTRS_OF_FUNCTION, kind, *attribute);
        switch (kind) {
        case ATTRIBUTE_noreturn: signature->promises |= PROMISE_NORETURN; break;
        case ATTRIBUTE_nounwind: signature->promises |= PROMISE_NOUNWIND; break;
        case ATTRIBUTE_willreturn: signature->promises |= PROMISE_WILLRETURN; break;
        case ATTRIBUTE_mustprogress: signature->promises |= PROMISE_PROGRESS; break;
        case ATTRIBUTE_norecurse: signature->promises |= PROMISE_NORECURSE; break;
        case ATTRIBUTE_nocallback: signature->promises |= PROMISE_NOCALLBACK; break;
        case ATTRIBUTE_nofree: signature->promises |= PROMISE_NOFREE; break;
        case ATTRIBUTE_nosync: signature->promises |= PROMISE_NOSYNC; break;
        case ATTRIBUTE_nocreateundeforpoison: signature->promises |= PROMISE_NO_NEW_POISON; break;
        case ATTRIBUTE_memory: signature->effects = (uint16_t)LLVMGetEnumAttributeValue(*attribute); break;
        default: break;
        }
    }
}

static void add_to_signature(struct signature *signature, const struct argument *argument, bool is_fixed)
{
    const struct shape *shape = argument->shape;
    signature->is_plain &= shape->slots <= 1 && !argument->usage;
    if (!is_fixed)
        return;
    signature->type_hash = hash_add(signature->type_hash, shape->hash);
    for (uint32_t i = 0; i < shape->leaf_count; i++)
        signature->pointer_hash = hash_add(signature->pointer_hash, shape->leaves[i].kind == LEAF_POINTER);
}

void lower_signature(struct lowering *l, LLVMValueRef holder, struct signature *signature)
{
    bool is_call = inst_is_call(holder), has_attributes = attributes_identity(holder) != NULL;
    LLVMTypeRef type = is_call ? LLVMGetCalledFunctionType(holder) : LLVMGlobalGetValueType(holder);
    uint32_t count = is_call ? LLVMGetNumArgOperands(holder) : LLVMCountParams(holder);
    struct argument *arguments = ARENA_NEW(l->arena, struct argument, count);
    *signature = (struct signature){.arguments = arguments,
                                    .count = count,
                                    .fixed_count = LLVMCountParamTypes(type),
                                    .result = {.shape = lower_type(l, LLVMGetReturnType(type))},
                                    .convention = is_call ? LLVMGetInstructionCallConv(holder)
                                                          : LLVMGetFunctionCallConv(holder),
                                    .effects = MEMORY_ANY_EFFECT,
                                    .is_variadic = LLVMIsFunctionVarArg(type),
                                    .is_plain = true};
    signature->type_hash = signature->is_variadic;
    if (has_attributes) {
        lower_promises(l, holder, signature);
        lower_argument(l, holder, ATTRS_OF_RESULT, &signature->result);
    }
    add_to_signature(signature, &signature->result, true);
    for (uint32_t i = 0; i < count; i++) {
        arguments[i].shape = shape_of(l, is_call ? operand(holder, i) : LLVMGetParam(holder, i));
        if (has_attributes)
            lower_argument(l, holder, attrs_of_param(i), &arguments[i]);
        add_to_signature(signature, &arguments[i], i < signature->fixed_count);
    }
    signature->is_plain &=
        !signature->is_variadic && !signature->result.usage && !(signature->promises & PROMISE_NORETURN);
    hash_into_function(l, signature->type_hash + signature->convention);
}

static int parameter_with(LLVMValueRef holder, const char *attribute)
{
    for (unsigned i = 0; i < (inst_is_call(holder) ? LLVMGetNumArgOperands(holder) : LLVMCountParams(holder));
         i++)
        if (attr_get(holder, attrs_of_param(i), attribute))
            return (int)i;
    return -1;
}

const struct allocator *lower_allocator(struct lowering *l, LLVMValueRef holder)
{
    enum { KIND_ALLOC = 1, KIND_REALLOC = 2, KIND_FREE = 4, KIND_ZEROED = 16 };
    LLVMAttributeRef kind = attr_get(holder, ATTRS_OF_FUNCTION, "allockind"),
                     size = attr_get(holder, ATTRS_OF_FUNCTION, "allocsize");
    int pointer = kind ? parameter_with(holder, "allocptr") : -1,
        alignment = parameter_with(holder, "allocalign");
    if (!kind && !size && (alignment < 0 || !inst_is_call(holder)))
        return NULL;
    uint64_t kinds = kind ? LLVMGetEnumAttributeValue(kind) : 0,
             sizes = size ? LLVMGetEnumAttributeValue(size) : UINT64_MAX;
    struct allocator allocator = {.allocates = kinds & (KIND_ALLOC | KIND_REALLOC),
                                  .frees = kinds & (KIND_REALLOC | KIND_FREE) && pointer >= 0,
                                  .zeroes = kinds & KIND_ZEROED,
                                  .size = (int32_t)(sizes >> 32),
                                  .count = (int32_t)sizes,
                                  .alignment = alignment,
                                  .pointer = pointer};
    hash_into_function(l, hash_add(hash_add(kinds, sizes), (uint64_t)alignment << 32 ^ (uint64_t)pointer));
    return arena_copy(l->arena, &allocator, sizeof allocator);
}

/* A pair of equal bounds stands for any address. */
const struct claims *lower_absolute_range(struct lowering *l, LLVMValueRef global, uint64_t *hash)
{
    LLVMValueRef bounds = global_metadata(global, "absolute_symbol");
    if (!bounds)
        return NULL;
    struct claims *claims = ARENA_NEW(l->arena, struct claims, 1);
    uint64_t *ranges = ARENA_NEW(l->arena, uint64_t, operand_count(bounds));
    for (unsigned i = 0; i < operand_count(bounds); i++)
        *hash = hash_add(*hash, ranges[i] = *const_int_words(operand(bounds, i)));
    *claims = (struct claims){.noundef = true,
                              .ranges = ranges,
                              .range_count = ranges[0] == ranges[1] ? 0 : operand_count(bounds) / 2};
    l->program->interpreted_only = "an absolute symbol";
    return claims;
}

/* Each is a list of the callee's index, the payload, and whether the variable arguments follow. */
static void lower_brokered_calls(struct lowering *l, LLVMValueRef lists, struct function *function)
{
    for (unsigned i = 0; i < operand_count(lists); i++) {
        LLVMValueRef list = operand(lists, i);
        struct brokered_call brokered = {0};
        unsigned count = list && LLVMIsAMDNode(list) ? operand_count(list) : 0;
        bool is_valid = count >= 2;
        for (unsigned j = 0; is_valid && j < count; j++) {
            LLVMValueRef number = operand(list, j) ? LLVMIsAConstantInt(operand(list, j)) : NULL;
            int64_t index = number ? (int64_t)*const_int_words(number) : INT64_MAX;
            is_valid =
                j + 1 == count ? number != NULL : index >= (j ? -1 : 0) && index < function->signature.count;
            hash_into_function(l, (uint64_t)index);
            if (!j)
                brokered.callee = (uint32_t)index;
            else if (j + 1 < count)
                VEC_PUSH(l->arena, &brokered.payload, index);
            else
                brokered.passes_varargs = index;
        }
        if (is_valid && shape_is_pointer(function->signature.arguments[brokered.callee].shape))
            VEC_PUSH(l->arena, &function->brokered, brokered);
    }
    l->program->interpreted_only = "a declaration with !callback";
}

/* It has no effect but its result, and no undefined behaviour, which a claim of its own would contradict. */
static void make_speculatable(struct lowering *l, struct signature *signature)
{
    signature->promises |= PROMISE_WILLRETURN | PROMISE_NOUNWIND;
    signature->effects &= MEMORY_ALL_READS;
    signature->is_plain = false;
    for (uint32_t i = 0; i <= signature->count; i++) {
        const struct claims *claims =
            i < signature->count ? signature->arguments[i].claims : signature->result.claims;
        if (signature->promises & PROMISE_NORETURN || is_noundef(claims))
            l->program->unenforced = "speculatable";
    }
}

void lower_function_attributes(struct lowering *l, LLVMValueRef value, struct function *function)
{
    LLVMValueRef callbacks = global_metadata(value, "callback");
    if (callbacks)
        lower_brokered_calls(l, callbacks, function);
    if (!attributes_identity(value))
        return;
    function->null_is_valid = attr_get(value, ATTRS_OF_FUNCTION, "null_pointer_is_valid") != NULL;
    if (LLVMIsDeclaration(value)) {
        function->allocator = lower_allocator(l, value);
        function->aligning_parameter = parameter_with(value, "allocalign");
        function->is_nobuiltin = attr_get(value, ATTRS_OF_FUNCTION, "nobuiltin") != NULL;
        if (attr_get(value, ATTRS_OF_FUNCTION, "speculatable"))
            make_speculatable(l, &function->signature);
        return;
    }
    function->unenforced = function_unenforced_annotation(value);
    if (attr_get(value, ATTRS_OF_FUNCTION, "speculatable")) {
        make_speculatable(l, &function->signature);
        l->program->unenforced = "speculatable";
    }
}

static uint8_t denormal_mode_named(const char *text)
{
    return g_str_has_prefix(text, "preserve-sign")   ? DENORMAL_PRESERVE_SIGN
           : g_str_has_prefix(text, "positive-zero") ? DENORMAL_POSITIVE_ZERO
           : g_str_has_prefix(text, "dynamic")       ? DENORMAL_DYNAMIC
                                                     : DENORMAL_IEEE;
}

static void read_denormal_modes(LLVMValueRef function, const char *key, struct float_detail *modes)
{
    LLVMAttributeRef attribute =
        LLVMGetStringAttributeAtIndex(function, ATTRS_OF_FUNCTION, key, (unsigned)strlen(key));
    unsigned length = 0;
    const char *text = attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
    if (!length)
        return;
    const char *comma = memchr(text, ',', length);
    modes->denormal_output = denormal_mode_named(text);
    modes->denormal_input = denormal_mode_named(comma ? comma + 1 : text);
}

void lower_denormal_modes(struct lowering *l, LLVMValueRef function)
{
    l->assumed_roundings = 0;
    l->fast_math_flags = function_fast_math_flags(function);
    l->other_modes = (struct float_detail){0};
    read_denormal_modes(function, "denormal-fp-math", &l->other_modes);
    l->float_modes = l->other_modes;
    read_denormal_modes(function, "denormal-fp-math-f32", &l->float_modes);
}

void emit_claims(struct lowering *l, const struct claims *claims, const struct shape *shape, reg dst,
                 reg from)
{
    bool only_noundef = !claims->nonnull && !claims->excluded_classes && claims->alignment <= 1 &&
                        !claims->dereferenceable_bytes && !claims->range_count;
    for (uint32_t i = 0; i < shape->leaf_count; i++) {
        const struct leaf *leaf = &shape->leaves[i];
        struct op *op = emit_op(l, DO_CLAIM, dst + leaf->slot * SLOT, from + leaf->slot * SLOT, NO_REG);
        op->kind = leaf->kind;
        op->width = leaf->width;
        op->claims = claims;
        op->code = only_noundef && leaf->width <= 64 ? OP_NOUNDEF : OP_SLOW;
    }
}

static uint64_t metadata_number(LLVMValueRef inst, const char *name)
{
    LLVMValueRef node = inst_metadata(inst, name);
    return node ? LLVMConstIntGetZExtValue(operand(node, 0)) : 0;
}

void lower_metadata(struct lowering *l, LLVMValueRef inst)
{
    if (!inst_has_attachments(inst))
        return;
    if (!l->function->unenforced)
        l->function->unenforced = inst_unenforced_annotation(inst);
    lower_accuracy(l, inst);
    if (inst_opcode(inst) != LLVMLoad && inst_opcode(inst) != LLVMIntToPtr && !inst_is_call(inst))
        return;
    bool is_load = inst_opcode(inst) == LLVMLoad;
    struct claims claims = {.noundef = is_load && inst_metadata(inst, "noundef"),
                            .nonnull = inst_metadata(inst, "nonnull"),
                            .alignment = metadata_number(inst, "align"),
                            .excluded_classes = (uint16_t)metadata_number(inst, "nofpclass")};
    claim_dereferenceable(&claims, metadata_number(inst, "dereferenceable_or_null"), true);
    if (inst_metadata(inst, "dereferenceable"))
        claim_dereferenceable(&claims, metadata_number(inst, "dereferenceable"), false);
    LLVMValueRef ranges = inst_metadata(inst, "range");
    for (unsigned i = 0; ranges && i < operand_count(ranges); i += 2)
        add_range(l, &claims, const_int_words(operand(ranges, i)), const_int_words(operand(ranges, i + 1)),
                  LLVMGetIntTypeWidth(LLVMTypeOf(operand(ranges, i))));
    if (follows_rules_before(l, METADATA_GIVES_POISON_SINCE))
        claims.noundef |= claims.nonnull || claims.alignment || ranges;
    uint64_t summary = hash_add(claims.noundef + 2 * claims.nonnull + 4 * claims.excluded_classes,
                                claims.alignment ^ claims.dereferenceable_bytes << 32);
    if (summary == hash_add(0, 0) && !claims.range_count)
        return;
    hash_into_function(l, summary);
    emit_claims(l, arena_copy(l->arena, &claims, sizeof claims), shape_of(l, inst), register_of(l, inst),
                register_of(l, inst));
}
