/* Intrinsics. One table names each, and says which function lowers it and with which kind of operation. */
#include "oracles/interp/lower/intrinsic.h"

#include "oracles/interp/lower/unenforced.h"
#include "oracles/interp/modelled.h"

static const char ILL_TYPED[] = "an intrinsic with types that the LangRef forbids";

void refuse_intrinsic(const struct intrinsic_call *c, const char *reason)
{
    c->l->intrinsic_family = reason;
    note_unmodelled(c->l, UNMODELLED_INTRINSIC);
}

unsigned metadata_index(const struct intrinsic_call *c, unsigned argument, const char *const *names)
{
    unsigned length, index = 0;
    const char *name = LLVMGetMDString(operand(c->call, argument), &length);
    while (names[index] && (strlen(names[index]) != length || strncmp(names[index], name, length) != 0))
        index++;
    hash_into_function(c->l, index);
    return index;
}

LLVMRealPredicate float_predicate(const struct intrinsic_call *c, unsigned argument)
{
    static const char *const names[] = {"oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno",
                                        "ueq", "ugt", "uge", "ult", "ule", "une", NULL};
    return LLVMRealOEQ + metadata_index(c, argument, names);
}

static void lower_nothing(const struct intrinsic_call *c G_GNUC_UNUSED)
{
}

static void lower_scope_declaration(const struct intrinsic_call *c)
{
    emit_op(c->l, DO_DECLARE_SCOPE, NO_REG, NO_REG, NO_REG)->scope =
        (uintptr_t)node_operand(LLVMValueAsMetadata(operand(c->call, 0)), 0);
}

static void lower_identity(const struct intrinsic_call *c)
{
    emit_move(c->l, c->dst, c->arguments[0], c->shape->slots);
}

void lower_integer(const struct intrinsic_call *c)
{
    bool has_poison_flag = c->kind >= INT_ABS && c->kind <= INT_CTTZ;
    unsigned flags = has_poison_flag && immediate(c, 1) ? FLAG_NSW : 0;
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        struct op *op =
            emit_integer(c->l, c->kind, flags, argument_shape(c, 0)->leaves->width, result_leaf(c, i),
                         argument_lane(c, 0, i), has_poison_flag ? NO_REG : argument_lane(c, 1, i));
        op->c = argument_lane(c, 2, i);
        op->result_width = c->shape->leaves->width;
    }
}

static void lower_with_overflow(const struct intrinsic_call *c)
{
    uint32_t lanes = c->shape->leaf_count / 2, width = c->shape->leaves->width;
    for (uint32_t i = 0; i < lanes; i++) {
        reg a = argument_lane(c, 0, i), b = argument_lane(c, 1, i);
        emit_integer(c->l, INT_ADD + (c->kind - INT_UADD_OVERFLOWS) / 2, 0, width, result_leaf(c, i), a, b);
        emit_integer(c->l, c->kind, 0, width, result_leaf(c, lanes + i), a, b);
    }
}

static void emit_float_lanes(const struct intrinsic_call *c, enum float_kind kind, uint32_t first_leaf)
{
    const struct shape *from = argument_shape(c, 0);
    for (uint32_t i = 0; i < from->leaf_count; i++) {
        struct op *op =
            emit_float(c->l, kind, inst_flags(c->call), from->leaves, &c->shape->leaves[first_leaf + i],
                       result_leaf(c, first_leaf + i), argument_lane(c, 0, i), argument_lane(c, 1, i));
        op->c = argument_lane(c, 2, i);
        if (kind == FP_IS_CLASS)
            op->fp.test = (uint32_t)immediate(c, 1);
        else if (kind == FP_LDEXP || kind == FP_POWI)
            op->fp.test = argument_shape(c, 1)->leaves->width;
    }
}

void lower_float(const struct intrinsic_call *c)
{
    emit_float_lanes(c, c->kind, 0);
}

static void lower_float_pair(const struct intrinsic_call *c)
{
    emit_float_lanes(c, c->kind, 0);
    emit_float_lanes(c,
                     c->kind == FP_FREXP  ? FP_FREXP_EXPONENT
                     : c->kind == FP_MODF ? FP_TRUNC
                     : c->kind == FP_SIN  ? FP_COS
                                          : FP_COSPI,
                     c->shape->leaf_count / 2);
}

/* Between a float and the bits of a half. */
static void lower_half_conversion(const struct intrinsic_call *c)
{
    static const struct leaf half = {.width = 16, .bytes = 2, .kind = LEAF_HALF};
    const struct leaf *from = argument_shape(c, 0)->leaves, *to = c->shape->leaves;
    if (argument_shape(c, 0)->is_vector || c->shape->is_vector)
        refuse_intrinsic(c, ILL_TYPED);
    else
        emit_float(c->l, FP_CONVERT, inst_flags(c->call), from->kind == LEAF_INTEGER ? &half : from,
                   to->kind == LEAF_INTEGER ? &half : to, c->dst, c->arguments[0], NO_REG);
}

static void lower_integer_reduction(const struct intrinsic_call *c)
{
    emit_move(c->l, c->dst, argument_lane(c, 0, 0), c->shape->slots);
    for (uint32_t i = 1; i < argument_shape(c, 0)->leaf_count; i++)
        emit_integer(c->l, c->kind, 0, c->shape->leaves->width, c->dst, c->dst, argument_lane(c, 0, i));
}

void emit_reduction_step(const struct intrinsic_call *c, reg sum, reg lane)
{
    const struct leaf *leaf = c->shape->leaves;
    emit_float(c->l, c->kind, inst_flags(c->call), leaf, leaf, sum, sum, lane)->fp.test = IN_REDUCTION;
}

static void lower_float_reduction(const struct intrinsic_call *c)
{
    unsigned has_start = c->kind == FP_ADD || c->kind == FP_MUL;
    uint32_t lanes = argument_shape(c, has_start)->leaf_count;
    emit_move(c->l, c->dst, argument_lane(c, 0, 0), c->shape->slots);
    for (uint32_t i = 0; i < lanes; i++)
        emit_reduction_step(c, c->dst, argument_lane(c, has_start, i));
    if (!has_start || !(inst_flags(c->call) & FLAG_REASSOC))
        return;
    const struct leaf *leaf = c->shape->leaves;
    reg backwards = argument_lane(c, 1, lanes - 1);
    for (uint32_t i = lanes; i--;)
        backwards =
            float_result(c->l, c->kind, leaf, backwards, i ? argument_lane(c, 1, i - 1) : c->arguments[0]);
    emit_deviation(c->l, leaf->width, c->dst, backwards);
}

reg emit_element_address(const struct intrinsic_call *c, reg base, reg index, uint64_t scale)
{
    struct lowering *l = c->l;
    struct gep *gep = arena_alloc(l->arena, sizeof *gep + sizeof *gep->steps);
    *gep = (struct gep){.index_width = l->program->address_width, .count = 1};
    gep->steps[0] = (struct gep_step){.index = index, .index_width = 64, .scale = scale};
    struct op *op = emit_op(l, DO_GEP, new_registers(l, 1), base, NO_REG);
    op->width = 64;
    op->gep = gep;
    return op->dst;
}

enum transfer_trait { TRANSFER_SETS = 1 << 8, TRANSFER_ELEMENTS = 1 << 9 }; /* beside enum memory_trait */

/* The last argument is whether it is volatile, or else the size of the elements, which must divide the
 * length. */
static void lower_memory_transfer(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    uint32_t width = argument_shape(c, 2)->leaves->width;
    if (c->kind & TRANSFER_ELEMENTS) {
        reg excess = integer_result(l, INT_AND, width, c->arguments[2],
                                    truncated_constant(l, width, immediate(c, 3) - 1));
        emit_op(l, DO_ASSUME, NO_REG,
                integer_result(l, INT_EQ, width, excess, truncated_constant(l, width, 0)), NO_REG);
    }
    struct op *op = emit_op(l, c->kind & TRANSFER_SETS ? DO_SET_MEMORY : DO_COPY_MEMORY, NO_REG,
                            c->arguments[0], c->arguments[1]);
    op->c = c->arguments[2];
    op->width = width;
    op->kind = (c->kind & MEMORY_MAY_OVERLAP) |
               (!(c->kind & TRANSFER_ELEMENTS) && immediate(c, 3) ? MEMORY_VOLATILE : 0);
    l->program->has_volatile_transfers |= (op->kind & MEMORY_VOLATILE) != 0;
}

static void lower_pattern(const struct intrinsic_call *c)
{
    LLVMTypeRef type = LLVMTypeOf(operand(c->call, 1));
    uint64_t stride = allocated_bytes_of(c->l, type);
    struct op *op = emit_access(c->l, DO_STORE, type, 1, immediate(c, 3), c->arguments[0], c->arguments[1],
                                c->arguments[2]);
    op->action = DO_SET_PATTERN;
    op->width = argument_shape(c, 2)->leaves->width;
    op->number = stride;
}

static void lower_action(const struct intrinsic_call *c)
{
    struct op *op = emit_op(c->l, c->kind, c->dst, argument_lane(c, 0, 0), argument_lane(c, 1, 0));
    op->width = c->shape->leaf_count ? c->shape->leaves->width : 0;
}

/* `kind` is the number of conditions. The runtime sees the other arguments as it does the "deopt" operands.
 */
static void lower_guard(const struct intrinsic_call *c)
{
    for (unsigned i = c->kind; i < c->count; i++)
        VEC_PUSH(c->l->arena, &c->site->bundled, c->site->signature.arguments[i]);
    emit_op(c->l, DO_GUARD, NO_REG, c->kind ? c->arguments[0] : NO_REG, NO_REG)->call = c->site;
}

static void lower_lifetime(const struct intrinsic_call *c)
{
    emit_op(c->l, DO_LIFETIME, NO_REG, c->arguments[0], NO_REG)->kind = c->kind;
}

static void lower_pointer_mask(const struct intrinsic_call *c)
{
    for (uint32_t i = 0; i < c->shape->leaf_count; i++) {
        struct op *op =
            emit_op(c->l, DO_POINTER_MASK, result_leaf(c, i), argument_lane(c, 0, i), argument_lane(c, 1, i));
        op->width = c->shape->leaves->width;
        op->result_width = argument_shape(c, 1)->leaves->width;
    }
}

/* The result depends on what the optimizer knows of a value or an object, so any is allowed. The natural one
 * is that for knowing nothing. */
static void lower_any_value(const struct intrinsic_call *c)
{
    bool is_ones = inst_is_intrinsic(c->call, "llvm.objectsize") ? !immediate(c, 1) : c->kind;
    LLVMTypeRef type = LLVMTypeOf(c->call);
    reg natural = register_of(c->l, is_ones ? LLVMConstAllOnes(type) : LLVMConstNull(type));
    emit_op(c->l, DO_ANY_VALUE, c->dst, natural, NO_REG)->width = c->shape->leaves->width;
}

static void emit_assumed_claims(struct lowering *l, LLVMValueRef value, reg at, struct claims claims)
{
    const struct shape *shape = shape_of(l, value);
    emit_claims(l, arena_copy(l->arena, &claims, sizeof claims), shape, new_registers(l, shape->slots), at);
}

void require_in_source(struct lowering *l, const struct shape *shape, reg value)
{
    static const struct claims defined = {.noundef = true, .binds_only_source = true};
    struct op *op = emit_op(l, DO_CLAIM, new_registers(l, shape->slots), value, NO_REG);
    op->kind = shape->leaves->kind;
    op->width = shape->leaves->width;
    op->claims = &defined;
}

static reg bundle_number(struct lowering *l, LLVMOperandBundleRef bundle, unsigned index,
                         enum int_kind extension)
{
    LLVMValueRef number = LLVMGetOperandBundleArgAtIndex(bundle, index);
    return resized(l, extension, LLVMGetIntTypeWidth(LLVMTypeOf(number)), 64, register_of(l, number));
}

/* "align"(pointer, alignment, offset): an alignment that is no power of two holds only of null. */
static void lower_assumed_alignment(const struct intrinsic_call *c, LLVMOperandBundleRef bundle)
{
    struct lowering *l = c->l;
    LLVMValueRef pointer = LLVMGetOperandBundleArgAtIndex(bundle, 0),
                 alignment = LLVMGetOperandBundleArgAtIndex(bundle, 1);
    uint64_t bytes = LLVMIsAConstantInt(alignment) ? *const_int_words(alignment) : 0;
    reg at = register_of(l, pointer);
    if (LLVMGetNumOperandBundleArgs(bundle) > 2)
        at = emit_element_address(c, at, bundle_number(l, bundle, 2, INT_SEXT), UINT64_MAX);
    if (bytes && !(bytes & (bytes - 1))) {
        emit_assumed_claims(l, pointer, at, (struct claims){.noundef = true, .alignment = bytes});
        return;
    }
    reg given = bundle_number(l, bundle, 1, INT_ZEXT), one = constant_register(l, 1),
        address = new_registers(l, 1);
    reg is_power = integer_result(l, INT_EQ, 64, integer_result(l, INT_CTPOP, 64, given, NO_REG), one);
    reg mask =
        choice_result(l, 64, is_power, integer_result(l, INT_SUB, 64, given, one), ones_register(l, 64));
    lower_lane(l, c->call, LLVMPtrToAddr, shape_of(l, pointer)->leaves, &(struct leaf){.width = 64}, address,
               at, NO_REG);
    reg is_aligned = integer_result(l, INT_EQ, 64, integer_result(l, INT_AND, 64, address, mask), NO_REG);
    emit_op(l, DO_ASSUME, NO_REG, is_aligned, NO_REG);
}

static void lower_assumed_bundle(const struct intrinsic_call *c, LLVMOperandBundleRef bundle)
{
    struct lowering *l = c->l;
    size_t length;
    const char *tag = LLVMGetOperandBundleTag(bundle, &length);
    unsigned count = LLVMGetNumOperandBundleArgs(bundle);
    LLVMValueRef value = count ? LLVMGetOperandBundleArgAtIndex(bundle, 0) : NULL;
    bool is_separate = g_str_equal(tag, "separate_storage"),
         may_be_null = g_str_equal(tag, "dereferenceable_or_null");
    if (g_str_equal(tag, "align") && count >= 2) {
        lower_assumed_alignment(c, bundle);
    } else if (count && (g_str_equal(tag, "nonnull") || g_str_equal(tag, "noundef"))) {
        emit_assumed_claims(l, value, register_of(l, value),
                            (struct claims){.noundef = true, .nonnull = g_str_equal(tag, "nonnull")});
    } else if (count == 2 && (is_separate || may_be_null || g_str_equal(tag, "dereferenceable"))) {
        reg first = register_of(l, value), second = register_of(l, LLVMGetOperandBundleArgAtIndex(bundle, 1));
        emit_op(l, is_separate ? DO_ASSUME_SEPARATE : DO_ASSUME_DEREFERENCEABLE, NO_REG, first, second)
            ->kind = may_be_null;
    } else if (!g_str_equal(tag, "ignore") && !g_str_equal(tag, "cold")) {
        note_unmodelled(l, UNMODELLED_OPERAND_BUNDLE);
    }
}

static void lower_assume(const struct intrinsic_call *c)
{
    emit_op(c->l, DO_ASSUME, NO_REG, c->arguments[0], NO_REG);
    for (unsigned i = 0; i < LLVMGetNumOperandBundles(c->call); i++) {
        LLVMOperandBundleRef bundle = LLVMGetOperandBundleAtIndex(c->call, i);
        lower_assumed_bundle(c, bundle);
        LLVMDisposeOperandBundle(bundle);
    }
}

static void lower_invariant_start(const struct intrinsic_call *c)
{
    c->l->function->unenforced = inst_unenforced_annotation(c->call);
    emit_move(c->l, c->dst, c->arguments[1], c->shape->slots);
}

/* clang-format off */
static const struct intrinsic intrinsics[] = {
#define INT(name, kind) {"llvm." name, lower_integer, INT_##kind}
    INT("abs", ABS), INT("smin", SMIN), INT("smax", SMAX), INT("umin", UMIN), INT("umax", UMAX), INT("scmp", SCMP),
    INT("ucmp", UCMP), INT("ctlz", CTLZ), INT("cttz", CTTZ), INT("ctpop", CTPOP), INT("bswap", BSWAP),
    INT("bitreverse", BITREVERSE), INT("fshl", FSHL), INT("fshr", FSHR), INT("uadd.sat", UADD_SAT),
    INT("sadd.sat", SADD_SAT), INT("usub.sat", USUB_SAT), INT("ssub.sat", SSUB_SAT), INT("ushl.sat", USHL_SAT),
    INT("sshl.sat", SSHL_SAT), INT("clmul", CLMUL), INT("loop.decrement.reg", SUB),
#define OVERFLOW(name, kind) {"llvm." name ".with.overflow", lower_with_overflow, INT_##kind##_OVERFLOWS}
    OVERFLOW("uadd", UADD), OVERFLOW("sadd", SADD), OVERFLOW("usub", USUB), OVERFLOW("ssub", SSUB),
    OVERFLOW("umul", UMUL), OVERFLOW("smul", SMUL),
#define FP(name, kind) {"llvm." name, lower_float, FP_##kind}
    FP("fabs", ABS), FP("copysign", COPYSIGN), FP("sqrt", SQRT), FP("fma", FMA), FP("fmuladd", FMULADD),
    FP("minnum", MINNUM), FP("maxnum", MAXNUM), FP("minimum", MINIMUM), FP("maximum", MAXIMUM),
    FP("minimumnum", MINIMUMNUM), FP("maximumnum", MAXIMUMNUM), FP("floor", FLOOR), FP("ceil", CEIL),
    FP("trunc", TRUNC), FP("round", ROUND), FP("roundeven", ROUNDEVEN), FP("rint", ROUNDEVEN),
    FP("nearbyint", ROUNDEVEN), FP("canonicalize", CANONICALIZE), FP("is.fpclass", IS_CLASS), FP("ldexp", LDEXP),
    FP("fptosi.sat", TO_SIGNED_SAT), FP("fptoui.sat", TO_UNSIGNED_SAT), FP("lround", LROUND), FP("llround", LROUND),
    FP("lrint", LRINT), FP("llrint", LRINT), FP("pow", POW), FP("powi", POWI), FP("sin", SIN), FP("cos", COS),
    FP("tan", TAN), FP("asin", ASIN), FP("acos", ACOS), FP("atan", ATAN), FP("atan2", ATAN2), FP("sinh", SINH),
    FP("cosh", COSH), FP("tanh", TANH), FP("exp", EXP), FP("exp2", EXP2), FP("exp10", EXP10), FP("log", LOG),
    FP("log2", LOG2), FP("log10", LOG10), FP("arithmetic.fence", IDENTITY),
    {"llvm.frexp", lower_float_pair, FP_FREXP}, {"llvm.modf", lower_float_pair, FP_MODF},
    {"llvm.sincos", lower_float_pair, FP_SIN}, {"llvm.sincospi", lower_float_pair, FP_SINPI},
    {"llvm.convert.to.fp16", lower_half_conversion, 0}, {"llvm.convert.from.fp16", lower_half_conversion, 0},
#define REDUCE(name, kind) {"llvm.vector.reduce." name, lower_integer_reduction, INT_##kind}
    REDUCE("add", ADD), REDUCE("mul", MUL), REDUCE("and", AND), REDUCE("or", OR), REDUCE("xor", XOR),
    REDUCE("smin", SMIN), REDUCE("smax", SMAX), REDUCE("umin", UMIN), REDUCE("umax", UMAX),
#define REDUCE_FP(name, kind) {"llvm.vector.reduce." name, lower_float_reduction, FP_##kind}
    REDUCE_FP("fadd", ADD), REDUCE_FP("fmul", MUL), REDUCE_FP("fmin", MINNUM), REDUCE_FP("fmax", MAXNUM),
    REDUCE_FP("fminimum", MINIMUM), REDUCE_FP("fmaximum", MAXIMUM),
#define TRANSFER(name, traits) {"llvm." name, lower_memory_transfer, traits}
    TRANSFER("memcpy", 0), TRANSFER("memcpy.inline", 0), TRANSFER("memmove", MEMORY_MAY_OVERLAP),
    TRANSFER("memset", TRANSFER_SETS), TRANSFER("memset.inline", TRANSFER_SETS),
#define ELEMENTS(name, traits) TRANSFER(name ".element.unordered.atomic", TRANSFER_ELEMENTS | (traits))
    ELEMENTS("memcpy", 0), ELEMENTS("memmove", MEMORY_MAY_OVERLAP), ELEMENTS("memset", TRANSFER_SETS),
    {"llvm.experimental.memset.pattern", lower_pattern, 0},
#define ACTION(name, action) {"llvm." name, lower_action, DO_##action}
    ACTION("stacksave", STACK_SAVE), ACTION("stackrestore", STACK_RESTORE), ACTION("va_start", VA_START),
    ACTION("va_copy", VA_COPY), ACTION("va_end", VA_END), ACTION("trap", TRAP), ACTION("ubsantrap", TRAP),
    ACTION("eh.typeid.for", TYPE_ID), ACTION("sideeffect", SIDE_EFFECT), 
    {"llvm.experimental.guard", lower_guard, 1}, {"llvm.experimental.deoptimize", lower_guard, 0},
    {"llvm.lifetime.start", lower_lifetime, 1}, {"llvm.lifetime.end", lower_lifetime, 0},
    {"llvm.ptrmask", lower_pointer_mask, 0}, {"llvm.assume", lower_assume, 0},
    {"llvm.invariant.start", lower_invariant_start, 0},
    {"llvm.objectsize", lower_any_value, 0}, {"llvm.is.constant", lower_any_value, 0},
    {"llvm.experimental.widenable.condition", lower_any_value, 1}, {"llvm.allow.runtime.check", lower_any_value, 1},
    {"llvm.allow.ubsan.check", lower_any_value, 1}, {"llvm.allow.sanitize.address", lower_any_value, 1},
    {"llvm.allow.sanitize.hwaddress", lower_any_value, 1}, {"llvm.allow.sanitize.memory", lower_any_value, 1},
    {"llvm.allow.sanitize.thread", lower_any_value, 1},
#define SAME(name) {"llvm." name, lower_identity, 0}
    SAME("expect"), SAME("expect.with.probability"), SAME("launder.invariant.group"), SAME("strip.invariant.group"),
    SAME("threadlocal.address"), SAME("annotation"), SAME("ptr.annotation"), SAME("ssa.copy"),
    SAME("preserve.static.offset"), SAME("start.loop.iterations"),
    {"llvm.experimental.noalias.scope.decl", lower_scope_declaration, 0},
#define NOTHING(name) {"llvm." name, lower_nothing, 0}
    NOTHING("donothing"),  NOTHING("fake.use"),
    NOTHING("prefetch"), NOTHING("var.annotation"), NOTHING("pseudoprobe"), NOTHING("invariant.end"),
    NOTHING("codeview.annotation"),
    {0},
};
/* clang-format on */

static const struct intrinsic *find_intrinsic(unsigned id)
{
    static struct arena arena;
    static struct map by_id = {.arena = &arena};
    static const struct intrinsic *const tables[] = {intrinsics,
                                                     lane_intrinsics,
                                                     masked_intrinsics,
                                                     predicated_intrinsics,
                                                     fixed_point_intrinsics,
                                                     constrained_intrinsics,
                                                     matrix_intrinsics,
                                                     preallocated_intrinsics};
    for (size_t i = by_id.count ? G_N_ELEMENTS(tables) : 0; i < G_N_ELEMENTS(tables); i++)
        for (const struct intrinsic *row = tables[i]; row->name; row++) {
            unsigned known = LLVMLookupIntrinsicID(row->name, strlen(row->name));
            g_assert(known != 0);
            map_put(&by_id, GUINT_TO_POINTER(known), (void *)row);
        }
    const struct intrinsic *row = id ? map_get(&by_id, GUINT_TO_POINTER(id)) : NULL;
    return row || !id ? row : find_target_intrinsic(id);
}

bool intrinsic_is_modelled(unsigned id)
{
    return find_intrinsic(id) != NULL;
}

/* The verifier lets these intrinsics have types that the LangRef forbids. */
static bool is_well_typed(const struct intrinsic_call *c, const char *name)
{
    bool counts = strstr(name, ".cttz.elts") || strstr(name, ".vscale") || strstr(name, ".objectsize");
    bool takes_count = strstr(name, ".get.vector.length") || strstr(name, ".get.active.lane.mask");
    if (strstr(name, ".reduce.") && c->shape->leaf_count)
        return (c->shape->leaves->kind > LEAF_POINTER) == (strstr(name, ".reduce.f") != NULL);
    return counts ? !c->shape->is_vector : !takes_count || !argument_shape(c, 0)->is_vector;
}

void lower_intrinsic(struct lowering *l, LLVMValueRef call, struct call_site *site, const reg *arguments,
                     reg dst)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    const struct intrinsic *intrinsic = find_intrinsic(LLVMGetIntrinsicID(callee));
    if (!intrinsic) {
        l->intrinsic_family = describe_intrinsic(l, value_name(callee));
        note_unmodelled(l, UNMODELLED_INTRINSIC);
        return;
    }
    struct intrinsic_call c = {.l = l,
                               .call = call,
                               .site = site,
                               .arguments = arguments,
                               .count = LLVMGetNumArgOperands(call),
                               .shape = shape_of(l, call),
                               .dst = dst,
                               .kind = intrinsic->kind};
    if (intrinsic_is_of_target(LLVMGetIntrinsicID(callee)))
        lower_target_intrinsic(&c);
    else if (is_well_typed(&c, intrinsic->name))
        intrinsic->lower(&c);
    else
        refuse_intrinsic(&c, ILL_TYPED);
}
