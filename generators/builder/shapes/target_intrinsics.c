/* Calls of the intrinsics of x86, NEON and SVE, in short chains. The interpreter's tables list them. */
#include "generators/builder/shapes/vector_chain.h"
#include "oracles/interp/modelled.h"

/* Older versions lack many of them, or give them other types. */
enum { TARGET_INTRINSICS_SINCE = 22, MOST_ARGUMENTS = 6, TRIES = 12, ALL_LANES = 31 };

struct overload {
    const struct modelled_intrinsic *intrinsic;
    LLVMTypeRef type;
};

/* The numbers of the intrinsics of the module's target. */
static unsigned find_intrinsics(const struct builder *b, unsigned *first)
{
    static const char *const targets[][2] = {
        {"x86_64", "llvm.x86."}, {"aarch64-", "llvm.aarch64."}, {"arm64-", "llvm.aarch64."}};
    static unsigned firsts[G_N_ELEMENTS(targets)], counts[G_N_ELEMENTS(targets)];
    for (size_t target = 0; target < G_N_ELEMENTS(targets); target++) {
        if (!g_str_has_prefix(LLVMGetTarget(b->module), targets[target][0]))
            continue;
        for (unsigned i = 0, is_new = !counts[target]; is_new && modelled_target_intrinsic(i); i++)
            if (g_str_has_prefix(modelled_target_intrinsic(i)->name, targets[target][1]) && !counts[target]++)
                firsts[target] = i;
        *first = firsts[target];
        return counts[target];
    }
    return 0;
}

/* Whether the list of features that are switched on has all those of `wanted`. */
static bool has_features(const char *list, const char *wanted)
{
    g_auto(GStrv) given = g_strsplit(list, ",", -1);
    g_auto(GStrv) needed = g_strsplit(wanted, ",", -1);
    for (char **feature = needed; *feature; feature++)
        if (!g_strv_contains((const char *const *)given, *feature))
            return false;
    return true;
}

static bool takes_type(LLVMTypeRef function, LLVMTypeRef type)
{
    LLVMTypeRef params[MOST_ARGUMENTS];
    LLVMGetParamTypes(function, params);
    for (unsigned i = 0; i < LLVMCountParamTypes(function); i++)
        if (params[i] == type)
            return true;
    return false;
}

/* One that takes `wanted`, unless that is NULL. Its type is NULL if none was found. */
static struct overload some_overload(struct builder *b, unsigned first, unsigned count, LLVMTypeRef wanted)
{
    for (unsigned tries = 0; tries < TRIES; tries++) {
        const struct modelled_intrinsic *intrinsic = modelled_target_intrinsic(first + below(b, count));
        if (b->named_features && !has_features(b->named_features, intrinsic->features))
            continue;
        LLVMTypeRef types[TARGET_OVERLOADS];
        unsigned fitting = 0;
        for (unsigned i = 0; i < TARGET_OVERLOADS; i++) {
            types[fitting] = target_intrinsic_type(b->context, intrinsic->id, i);
            fitting += types[fitting] && (!wanted || takes_type(types[fitting], wanted));
        }
        if (fitting)
            return (struct overload){intrinsic, types[below(b, fitting)]};
    }
    return (struct overload){0};
}

static bool is_scalable(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMScalableVectorTypeKind;
}

static bool is_vector(LLVMTypeRef type)
{
    return is_scalable(type) || LLVMGetTypeKind(type) == LLVMVectorTypeKind;
}

/* Folds look for predicates with all lanes active, or none, and for those that pass through svbool_t. */
static LLVMValueRef some_predicate(struct chain *c)
{
    struct builder *b = c->b;
    LLVMTypeRef type = chain_type(c, b->boolean);
    if (chance(b, 50))
        return chance(b, 75) ? LLVMConstAllOnes(type) : LLVMConstNull(type);
    if (chance(b, 50))
        return chain_operand(c, b->boolean);
    LLVMValueRef pattern = chain_number(c, 32, chance(b, 50) ? ALL_LANES : below(b, ALL_LANES));
    if (chance(b, 60))
        return chain_keep(c, CHAIN_CALL(c, "llvm.aarch64.sve.ptrue", OVERLOADS(type), pattern));
    LLVMTypeRef other = LLVMScalableVectorType(b->boolean->ref, 2U << below(b, 4));
    LLVMValueRef active = chain_keep(c, CHAIN_CALL(c, "llvm.aarch64.sve.ptrue", OVERLOADS(other), pattern));
    active = chain_keep(c, CHAIN_CALL(c, "llvm.aarch64.sve.convert.to.svbool", OVERLOADS(other), active));
    return chain_keep(c, CHAIN_CALL(c, "llvm.aarch64.sve.convert.from.svbool", OVERLOADS(type), active));
}

static LLVMValueRef some_indexes(struct chain *c)
{
    LLVMValueRef start = chain_number(c, 64, below(c->b, 3)), step = chain_number(c, 64, below(c->b, 3));
    return chain_keep(c, CHAIN_CALL(c, "llvm.aarch64.sve.index", OVERLOADS(chain_type(c, int_type(c->b, 64))),
                                    start, step));
}

static LLVMValueRef some_argument(struct chain *c, LLVMTypeRef type, bool follows_pointer)
{
    enum { ACCESSED_BYTES = 64 };
    struct builder *b = c->b;
    if (type == b->pointer->ref) {
        struct value *pointer = pointer_to(b, ACCESSED_BYTES, true);
        note_written(b, pointer);
        return pointer->type == b->pointer ? use(b, pointer) : NULL;
    }
    if (!is_vector(type))
        return operand_of(b, type_of(b, type))->ref;
    struct type *element = type_of(b, LLVMGetElementType(type));
    c->lanes = LLVMGetVectorSize(type);
    c->is_scalable = is_scalable(type);
    if (c->is_scalable && (element == b->boolean || follows_pointer))
        return follows_pointer ? some_indexes(c) : some_predicate(c);
    if (c->is_scalable && chance(b, 12)) {
        LLVMValueRef scalar = operand_of(b, element)->ref;
        return chain_keep(c, CHAIN_CALL(c, "llvm.aarch64.sve.dup.x", OVERLOADS(type), scalar));
    }
    return chance(b, 30) ? chain_input(c, element) : chain_operand(c, element);
}

static unsigned some_immediate(struct builder *b, uint32_t allowed)
{
    if (!allowed)
        return below(b, UINT8_MAX + 1);
    for (unsigned skipped = below(b, (unsigned)__builtin_popcount(allowed)); skipped; skipped--)
        allowed &= allowed - 1;
    return (unsigned)__builtin_ctz(allowed);
}

/* `last` is NULL, or the result before. Returns NULL where an argument cannot be had. */
static LLVMValueRef call_overload(struct chain *c, struct overload overload, LLVMValueRef last)
{
    struct builder *b = c->b;
    LLVMValueRef callee = intrinsic_declare(b->module, overload.intrinsic->id, overload.type),
                 arguments[MOST_ARGUMENTS];
    if (!b->named_features && !has_features(b->needed_features, overload.intrinsic->features))
        b->needed_features = arena_printf(&b->arena, "%s%s%s", b->needed_features,
                                          *b->needed_features ? "," : "", overload.intrinsic->features);
    unsigned count = LLVMCountParams(callee);
    for (unsigned i = 0; i < count; i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(callee, i));
        if (attr_get(callee, attrs_of_param(i), "immarg"))
            arguments[i] = int_constant(type, some_immediate(b, overload.intrinsic->immediates));
        else if (last && LLVMTypeOf(last) == type && chance(b, 65))
            arguments[i] = last;
        else if (!(arguments[i] =
                       some_argument(c, type, i && LLVMTypeOf(arguments[i - 1]) == b->pointer->ref)))
            return NULL;
    }
    return LLVMBuildCall2(b->ir, overload.type, callee, arguments, count, "");
}

void emit_target_intrinsic(struct builder *b)
{
    unsigned first = 0, count = b->llvm_version >= TARGET_INTRINSICS_SINCE && b->has_vector_unit
                                    ? find_intrinsics(b, &first)
                                    : 0;
    struct chain c = {.b = b};
    LLVMValueRef last = NULL;
    for (unsigned steps = count ? between(b, 1, 2) : 0; steps; steps--) {
        struct overload overload = some_overload(b, first, count, last ? LLVMTypeOf(last) : NULL);
        LLVMValueRef call = overload.type ? call_overload(&c, overload, last) : NULL;
        if (!call)
            break;
        /* The builder observes what has a fixed size, or goes on with it. */
        if (!is_scalable(LLVMTypeOf(call)) && (steps == 1 || !is_vector(LLVMTypeOf(call)))) {
            struct value *result = emit_annotated(b, call);
            if (result && result->type->lanes && chance(b, 25))
                extract_lane(b, result);
            return;
        }
        last = chain_keep(&c, call);
    }
    if (last)
        chain_observe(&c, last);
    else
        emit_arithmetic(b);
}
