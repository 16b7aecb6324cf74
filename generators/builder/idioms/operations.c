/* What an idiom can call: instructions, intrinsics and library functions. To add one, add a row. */
#include "generators/builder/idioms/instance.h"

static LLVMValueRef cast(struct instance *in, LLVMOpcode opcode, LLVMValueRef value, const struct type *type)
{
    return counted(in, LLVMBuildCast(in->b->ir, opcode, value, type->ref, ""));
}

static LLVMValueRef lane_number(struct instance *in, unsigned lane)
{
    return int_constant(int_type(in->b, 64)->ref, lane);
}

static LLVMValueRef splat(struct instance *in, LLVMValueRef scalar, const struct type *type)
{
    struct builder *b = in->b;
    LLVMValueRef nothing = LLVMGetPoison(type->ref);
    LLVMValueRef first = counted(in, LLVMBuildInsertElement(b->ir, nothing, scalar, lane_number(in, 0), ""));
    LLVMValueRef zeros = LLVMConstNull(vector_type(b, int_type(b, 32), type->lanes)->ref);
    return counted(in, LLVMBuildShuffleVector(b->ir, first, nothing, zeros, ""));
}

static LLVMValueRef convert_number(struct instance *in, LLVMValueRef value, struct type *type, bool is_signed)
{
    struct builder *b = in->b;
    struct type *from = type_of_value(in, value);
    if (from == type)
        return value;
    if (from->kind == KIND_AGGREGATE)
        return coerce(in, counted(in, LLVMBuildExtractValue(b->ir, value, 0, "")), type);
    if (from->kind == KIND_POINTER)
        return coerce(in, cast(in, LLVMPtrToInt, value, b->index), type);
    if (type->kind == KIND_POINTER)
        return cast(in, LLVMIntToPtr, coerce(in, value, b->index), type);
    if (from->lanes != type->lanes && from->lanes)
        return coerce(in, counted(in, LLVMBuildExtractElement(b->ir, value, lane_number(in, 0), "")), type);
    if (from->lanes != type->lanes)
        return splat(in, convert_number(in, value, type->scalar, is_signed), type);
    bool from_float = from->kind & ANY_FLOAT, to_float = type->kind & ANY_FLOAT,
         widens = from->bits < type->bits;
    if (from_float && to_float)
        return cast(in,
                    from->bits == type->bits ? LLVMBitCast
                    : widens                 ? LLVMFPExt
                                             : LLVMFPTrunc,
                    value, type);
    if (from_float || to_float)
        return cast(in,
                    from_float  ? (is_signed ? LLVMFPToSI : LLVMFPToUI)
                    : is_signed ? LLVMSIToFP
                                : LLVMUIToFP,
                    value, type);
    return cast(in, !widens ? LLVMTrunc : is_signed ? LLVMSExt : LLVMZExt, value, type);
}

LLVMValueRef coerce(struct instance *in, LLVMValueRef value, struct type *type)
{
    return convert_number(in, value, type, false);
}

static LLVMValueRef build_cast(const struct application *c)
{
    return convert_number(c->in, c->operands[0], c->type, c->operation->code);
}

static unsigned total_bits(const struct type *type)
{
    return type->bits * MAX(type->lanes, 1);
}

/* With `code`, to one integer of the same size. */
static LLVMValueRef build_bitcast(const struct application *c)
{
    const struct type *from = type_of_value(c->in, c->operands[0]);
    struct type *type =
        c->operation->code && total_bits(from) ? int_type(c->in->b, total_bits(from)) : c->type;
    if (!type || type == from || total_bits(type) != total_bits(from))
        return coerce(c->in, c->operands[0], c->type);
    return cast(c->in, LLVMBitCast, c->operands[0], type);
}

static LLVMValueRef element_pointer(struct instance *in, LLVMTypeRef element, LLVMValueRef base,
                                    LLVMValueRef index)
{
    return counted(in, LLVMBuildGEP2(in->b->ir, element, base, &index, 1, ""));
}

static LLVMValueRef build_binary(const struct application *c)
{
    struct instance *in = c->in;
    LLVMValueRef left = c->operands[0], right = c->operands[1];
    struct type *type = type_of_value(in, left);
    if (type->kind == KIND_POINTER && c->operation->code == LLVMAdd)
        return element_pointer(in, int_type(in->b, 8)->ref, left, coerce(in, right, in->b->index));
    if (type->kind == KIND_POINTER) {
        left = coerce(in, left, in->b->index);
        right = coerce(in, right, in->b->index);
    }
    LLVMOpcode opcode = type->kind & ANY_FLOAT ? c->operation->float_code : c->operation->code;
    return counted(in, LLVMBuildBinOp(in->b->ir, opcode, left, right, ""));
}

static LLVMValueRef build_negation(const struct application *c)
{
    LLVMBuilderRef ir = c->in->b->ir;
    return counted(c->in, c->type->kind & ANY_FLOAT ? LLVMBuildFNeg(ir, c->operands[0], "")
                                                    : LLVMBuildNeg(ir, c->operands[0], ""));
}

static LLVMValueRef build_compare(const struct application *c)
{
    LLVMBuilderRef ir = c->in->b->ir;
    return counted(c->in,
                   type_of_value(c->in, c->operands[0])->kind & ANY_FLOAT
                       ? LLVMBuildFCmp(ir, c->operation->float_code, c->operands[0], c->operands[1], "")
                       : LLVMBuildICmp(ir, c->operation->code, c->operands[0], c->operands[1], ""));
}

static LLVMValueRef build_flag(const struct application *c)
{
    LLVMValueRef inst = c->operands[0];
    if (inst == LLVMGetLastInstruction(current_block(c->in->b)))
        inst_set_flags(inst, inst_flags(inst) | c->operation->code);
    return inst;
}

static LLVMValueRef build_freeze(const struct application *c)
{
    return counted(c->in, LLVMBuildFreeze(c->in->b->ir, c->operands[0], ""));
}

static LLVMValueRef build_member(const struct application *c)
{
    if (value_type_kind(c->operands[0]) != LLVMStructTypeKind)
        return c->operands[0];
    return counted(c->in, LLVMBuildExtractValue(c->in->b->ir, c->operands[0], c->operation->code, ""));
}

static LLVMValueRef build_element_pointer(const struct application *c)
{
    return element_pointer(c->in, c->type->ref, c->operands[0], c->operands[1]);
}

static LLVMValueRef build_access(const struct application *c)
{
    struct instance *in = c->in;
    LLVMValueRef base = c->operands[0], address = base;
    LLVMValueRef stored = c->count == 3 ? coerce(in, c->operands[2], c->type) : NULL;
    if (!LLVMIsAConstantInt(c->operands[1]) || !LLVMIsNull(c->operands[1])) {
        address = element_pointer(in, c->type->ref, base, c->operands[1]);
        inst_set_flags(address, FLAG_INBOUNDS);
    }
    LLVMValueRef access = counted(in, stored ? LLVMBuildStore(in->b->ir, stored, address)
                                             : LLVMBuildLoad2(in->b->ir, c->type->ref, address, ""));
    bool is_hole = base == *value_of(in, 'p') || base == *value_of(in, 'q');
    LLVMSetAlignment(access, is_hole && !inst_opcode(base) ? MIN(in->align_bytes, c->type->align_bytes) : 1);
    if (sometimes(in->b, FEATURE_VOLATILE, 20))
        LLVMSetVolatile(access, true);
    else if (sometimes(in->b, FEATURE_ATOMICS, 20) && can_be_atomic(c->type))
        LLVMSetOrdering(access, LLVMAtomicOrderingUnordered);
    return access;
}

/* With `code`, by the second of the instance's masks. */
static LLVMValueRef build_shuffle(const struct application *c)
{
    struct instance *in = c->in;
    LLVMValueRef *mask = &in->masks[c->operation->code];
    if (!in->lanes || c->type->lanes != in->lanes)
        return c->operands[0];
    if (!*mask)
        *mask = some_shuffle_mask(
            in->b, c->count == 1 && chance(in->b, 70) ? MAX(in->lanes / 2, 1) : in->lanes, in->lanes);
    LLVMValueRef other = c->count == 2 ? c->operands[1] : LLVMGetPoison(c->type->ref);
    return counted(in, LLVMBuildShuffleVector(in->b->ir, c->operands[0], other, *mask, ""));
}

/* Moves the lanes down, as a step of a reduction does. */
static LLVMValueRef build_slide(const struct application *c)
{
    struct builder *b = c->in->b;
    unsigned lanes = c->type->lanes, distance = (unsigned)LLVMConstIntGetZExtValue(c->operands[1]);
    LLVMValueRef *mask = ARENA_NEW(&b->arena, LLVMValueRef, lanes + 1);
    LLVMTypeRef i32 = int_type(b, 32)->ref;
    for (unsigned i = 0; i < lanes; i++)
        mask[i] = i < distance && i + distance < lanes ? int_constant(i32, i + distance) : LLVMGetPoison(i32);
    if (!lanes || !distance)
        return c->operands[0];
    return counted(c->in, LLVMBuildShuffleVector(b->ir, c->operands[0], LLVMGetPoison(c->type->ref),
                                                 LLVMConstVector(mask, lanes), ""));
}

static LLVMValueRef build_lane_access(const struct application *c)
{
    struct instance *in = c->in;
    unsigned lanes = type_of_value(in, c->operands[0])->lanes;
    LLVMValueRef lane = c->operands[c->count - 1];
    if (!lanes)
        return c->operands[0];
    if (LLVMIsAConstantInt(lane))
        lane = lane_number(in, LLVMConstIntGetZExtValue(lane) % lanes);
    return counted(in, c->count == 2
                           ? LLVMBuildExtractElement(in->b->ir, c->operands[0], lane, "")
                           : LLVMBuildInsertElement(in->b->ir, c->operands[0], c->operands[1], lane, ""));
}

static LLVMValueRef build_splat(const struct application *c)
{
    return coerce(c->in, c->operands[0], vector_type(c->in->b, c->type->scalar, c->in->lanes));
}

enum result_form {
    PLAIN_RESULT,
    WITH_FLAG,
    WITH_INTEGER,
    TWO_OF_A_KIND,
    TWO_HALVES,
    DOUBLE_LENGTH,
    HALF_LENGTH,
    WIDER_LANES,
    NARROWER_LANES
};

static LLVMTypeRef result_type(const struct application *c)
{
    struct builder *b = c->in->b;
    struct type *type = c->type;
    if (!type)
        return LLVMVoidTypeInContext(b->context);
    LLVMTypeRef members[] = {type->ref, type->ref};
    LLVMTypeRef half = vector_type(b, type->scalar, type->lanes / 2)->ref;
    switch (c->operation->code) {
    case WITH_FLAG: members[1] = vector_type(b, b->boolean, type->lanes)->ref; break;
    case WITH_INTEGER: members[1] = vector_type(b, int_type(b, 32), type->lanes)->ref; break;
    case TWO_OF_A_KIND: break;
    case TWO_HALVES: members[0] = members[1] = half; break;
    case DOUBLE_LENGTH: return vector_type(b, type->scalar, 2 * type->lanes)->ref;
    case HALF_LENGTH: return half;
    case WIDER_LANES: return vector_type(b, int_type(b, 2 * type->bits), type->lanes / 2)->ref;
    case NARROWER_LANES: return vector_type(b, int_type(b, type->bits / 2), 2 * type->lanes)->ref;
    default: return type->ref;
    }
    return LLVMStructTypeInContext(b->context, members, 2, false);
}

static LLVMTypeRef function_type(const struct application *c)
{
    LLVMTypeRef params[MAX_OPERANDS];
    const char *letters = c->operation->signature + 2;
    unsigned fixed = strcspn(letters, ".");
    for (unsigned i = 0; i < fixed; i++)
        params[i] = LLVMTypeOf(c->operands[i]);
    return LLVMFunctionType(result_type(c), params, fixed, letters[fixed] == '.');
}

/* Where the call cannot be made, its first operand stands in. */
static LLVMValueRef call_or_skip(const struct application *c, LLVMValueRef callee)
{
    if (!callee)
        return !c->type   ? NULL
               : c->count ? coerce(c->in, c->operands[0], c->type)
                          : LLVMConstNull(c->type->ref);
    return counted(c->in, LLVMBuildCall2(c->in->b->ir, LLVMGlobalGetValueType(callee), callee,
                                         (LLVMValueRef *)c->operands, c->count, ""));
}

/* LLVM's own table says whether the intrinsic takes these types. These are the verifier's further rules. */
static bool verifier_allows(const char *name, const struct type *type)
{
    if (g_str_equal(name, "bswap"))
        return type->bits % 16 == 0;
    if (g_str_equal(name, "scmp") || g_str_equal(name, "ucmp"))
        return type->bits >= 2;
    if (g_str_equal(name, "stepvector"))
        return type->bits >= 8;
    if (g_str_has_prefix(name, "vector.") && !g_str_has_prefix(name, "vector.re"))
        return type->lanes % 2 == 0;
    return !g_str_has_prefix(name, "masked.") || !type || type->bits % 8 == 0;
}

static LLVMValueRef build_intrinsic(const struct application *c)
{
    struct builder *b = c->in->b;
    const char *name = c->operation->intrinsic ? c->operation->intrinsic : c->operation->name;
    char full_name[64];
    g_snprintf(full_name, sizeof full_name, "llvm.%s", name);
    bool exists = c->operation->since <= b->llvm_version && verifier_allows(name, c->type);
    return call_or_skip(c, exists ? intrinsic_declaration(b->module, full_name, function_type(c)) : NULL);
}

/* Two functions of C have the name of an instruction or intrinsic. */
static const char *library_name(const struct operation *operation)
{
    return operation->name + (g_str_equal(operation->name, "ftrunc") || g_str_equal(operation->name, "iabs"));
}

static LLVMValueRef library_callee(const struct application *c, const char *name)
{
    LLVMModuleRef module = c->in->b->module;
    LLVMTypeRef type = function_type(c);
    LLVMValueRef known = LLVMGetNamedFunction(module, name);
    if (!known)
        return LLVMGetNamedGlobal(module, name) ? NULL : LLVMAddFunction(module, name, type);
    return LLVMGlobalGetValueType(known) == type && LLVMIsDeclaration(known) ? known : NULL;
}

static LLVMValueRef build_library_call(const struct application *c)
{
    return call_or_skip(c, library_callee(c, library_name(c->operation)));
}

/* The suffix of libm's functions for a type, or NULL. Only on x86 is the format of long double known. */
static const char *libm_suffix(const struct application *c)
{
    const char *triple = LLVMGetTarget(c->in->b->module);
    switch (LLVMGetTypeKind(c->type->ref)) {
    case LLVMFloatTypeKind: return "f";
    case LLVMDoubleTypeKind: return "";
    case LLVMX86_FP80TypeKind:
        return g_str_has_prefix(triple, "x86_64") && strstr(triple, "linux-gnu") ? "l" : NULL;
    default: return NULL;
    }
}

static LLVMValueRef build_math(const struct application *c)
{
    const struct operation *operation = c->operation;
    const char *suffix = libm_suffix(c);
    if (operation->intrinsic &&
        (!suffix || (!c->in->calls_library && operation->since <= c->in->b->llvm_version)))
        return build_intrinsic(c);
    char name[32];
    g_snprintf(name, sizeof name, "%s%s", library_name(operation), suffix ? suffix : "");
    LLVMValueRef callee = suffix ? library_callee(c, name) : NULL;
    if (callee && !c->in->is_pure && has(c->in->b, FEATURE_MATH_ERRORS))
        clear_errno(c->in->b);
    LLVMValueRef call = call_or_skip(c, callee);
    if (callee && c->in->is_pure) { /* as with -fno-math-errno */
        attr_add_named(call, ATTRS_OF_FUNCTION, "memory", 0);
        attr_add_named(call, ATTRS_OF_FUNCTION, "nounwind", 0);
        attr_add_named(call, ATTRS_OF_FUNCTION, "willreturn", 0);
    }
    return call;
}

/* clang-format off */
static const struct operation operations[] = {
#define ROW(name, signature, build, code) {name, signature, build, code, 0, 0, NULL}
#define BINARY(name, code, float_code) {name, "=:==", build_binary, LLVM##code, LLVM##float_code, 0, NULL}
    BINARY("add", Add, FAdd), BINARY("sub", Sub, FSub), BINARY("mul", Mul, FMul), BINARY("udiv", UDiv, FDiv),
    BINARY("sdiv", SDiv, FDiv), BINARY("urem", URem, FRem), BINARY("srem", SRem, FRem),
    BINARY("and", And, FMul), BINARY("or", Or, FAdd), BINARY("xor", Xor, FSub), BINARY("shl", Shl, FMul),
    BINARY("lshr", LShr, FDiv),
    BINARY("ashr", AShr, FDiv), {"neg", "=:=", build_negation, LLVMSub, LLVMFNeg, 0, NULL},
#define COMPARE(name, code, float_code) {name, "?:==", build_compare, LLVMInt##code, LLVMReal##float_code, 0, NULL}
    COMPARE("eq", EQ, OEQ), COMPARE("ne", NE, UNE), COMPARE("ult", ULT, OLT), COMPARE("ule", ULE, OLE),
    COMPARE("ugt", UGT, OGT), COMPARE("uge", UGE, OGE), COMPARE("slt", SLT, ULT), COMPARE("sle", SLE, ULE),
    COMPARE("sgt", SGT, UGT), COMPARE("sge", SGE, UGE), COMPARE("ueq", EQ, UEQ), COMPARE("one", NE, ONE),
    COMPARE("ord", EQ, ORD), COMPARE("uno", NE, UNO), ROW("both", "B:BB", NULL, LLVMAnd),
    ROW("either", "B:BB", NULL, LLVMOr), ROW("select", "=:B==", NULL, 0),
#define CAST(name, type, is_signed) ROW(name, type ":*", build_cast, is_signed)
    CAST("zext", "W", false), CAST("sext", "W", true), CAST("trunc", "H", false), CAST("uitofp", "F", false),
    CAST("sitofp", "F", true), CAST("fptoui", "T", false), CAST("fptosi", "T", true),
    CAST("fpcast", "G", false), CAST("ptrtoint", "Z", false), CAST("inttoptr", "P", false),
    ROW("bitcast", "T:*", build_bitcast, false), ROW("whole", "T:*", build_bitcast, true),
#define FLAG(name, flags) ROW(name, "=:=", build_flag, flags)
    FLAG("nsw", FLAG_NSW), FLAG("nuw", FLAG_NUW), FLAG("exact", FLAG_EXACT), FLAG("disjoint", FLAG_DISJOINT),
    FLAG("nneg", FLAG_NNEG), FLAG("inbounds", FLAG_INBOUNDS), ROW("freeze", "=:=", build_freeze, 0),
    ROW("first", "=:=", build_member, 0), ROW("second", "=:=", build_member, 1),
    ROW("load", "T:PZ", build_access, 0), ROW("store", "T:PZ*", build_access, 0),
    ROW("element", "T:P*", build_element_pointer, 0), ROW("shuffle", "=:==", build_shuffle, 0),
    ROW("reshuffle", "=:==", build_shuffle, 1), ROW("permute", "=:=", build_shuffle, 0),
    ROW("repermute", "=:=", build_shuffle, 1), ROW("slide", "=:=i", build_slide, 0),
    ROW("extract", "e:=Z", build_lane_access, 0), ROW("insert", "=:=eZ", build_lane_access, 0),
    ROW("splat", "=:=", build_splat, 0),

#define SINCE(version, name, signature, form) {name, signature, build_intrinsic, form, 0, version, NULL}
#define INTRINSIC(name, signature) SINCE(0, name, signature, PLAIN_RESULT)
#define ONE(name) INTRINSIC(name, "=:=")
#define TWO(name) INTRINSIC(name, "=:==")
#define OVERFLOW(name) SINCE(0, name ".with.overflow", "=:==", WITH_FLAG)
#define REDUCE(name) INTRINSIC("vector.reduce." name, "e:=")
#define RENAMED(name, intrinsic, signature, version) {name, signature, build_intrinsic, 0, 0, version, intrinsic}
    TWO("smin"), TWO("smax"), TWO("umin"), TWO("umax"), TWO("uadd.sat"), TWO("sadd.sat"), TWO("usub.sat"),
    TWO("ssub.sat"), TWO("ushl.sat"), TWO("sshl.sat"), ONE("ctpop"), ONE("bswap"), ONE("bitreverse"),
    INTRINSIC("abs", "=:=b"), INTRINSIC("ctlz", "=:=b"), INTRINSIC("cttz", "=:=b"),
    INTRINSIC("fshl", "=:==="), INTRINSIC("fshr", "=:==="), OVERFLOW("uadd"), OVERFLOW("sadd"),
    OVERFLOW("usub"), OVERFLOW("ssub"), OVERFLOW("umul"), OVERFLOW("smul"), SINCE(19, "scmp", "T:==", 0),
    SINCE(19, "ucmp", "T:==", 0), TWO("expect"), INTRINSIC("assume", "V:Y"), TWO("minimum"), TWO("maximum"),
    SINCE(20, "minimumnum", "=:==", 0), SINCE(20, "maximumnum", "=:==", 0), ONE("canonicalize"),
    ONE("arithmetic.fence"), INTRINSIC("fmuladd", "=:==="), INTRINSIC("powi", "=:=I"),
    INTRINSIC("is.fpclass", "?:=i"), INTRINSIC("fptosi.sat", "T:="), INTRINSIC("fptoui.sat", "T:="),
    INTRINSIC("lround", "I:="), INTRINSIC("llround", "z:="), INTRINSIC("lrint", "I:="),
    INTRINSIC("llrint", "z:="), SINCE(17, "frexp", "=:=", WITH_INTEGER),
    SINCE(21, "modf", "=:=", TWO_OF_A_KIND), SINCE(20, "sincos", "=:=", TWO_OF_A_KIND),
    SINCE(21, "sincospi", "=:=", TWO_OF_A_KIND), REDUCE("add"),
    REDUCE("mul"), REDUCE("and"), REDUCE("or"), REDUCE("xor"), REDUCE("smin"), REDUCE("smax"), REDUCE("umin"),
    REDUCE("umax"), REDUCE("fmin"), REDUCE("fmax"), SINCE(19, "vector.reverse", "=:=", 0),
    SINCE(19, "vector.interleave2", "=:==", DOUBLE_LENGTH),
    SINCE(19, "vector.deinterleave2", "=:=", TWO_HALVES), SINCE(0, "vector.extract", "=:=z", HALF_LENGTH),
    INTRINSIC("vector.insert", "=:=*z"), SINCE(20, "stepvector", "T:", 0),
    INTRINSIC("get.active.lane.mask", "B:II"), INTRINSIC("masked.expandload", "T:PBT"),
    INTRINSIC("masked.compressstore", "V:TPB"), INTRINSIC("ptrmask", "P:PZ"),
    INTRINSIC("objectsize", "Z:Pbbb"), INTRINSIC("is.constant", "b:="),
    INTRINSIC("launder.invariant.group", "P:P"), INTRINSIC("strip.invariant.group", "P:P"),
    INTRINSIC("prefetch", "V:Piii"), INTRINSIC("memcpy.inline", "V:PPzb"),
    INTRINSIC("memset.inline", "V:PCzb"), RENAMED("copy", "memcpy", "V:PPZb", 0),
    RENAMED("move", "memmove", "V:PPZb", 0), RENAMED("fill", "memset", "V:PCZb", 0),
    INTRINSIC("donothing", "V:"), INTRINSIC("sideeffect", "V:"), INTRINSIC("trap", "V:"),
    INTRINSIC("experimental.widenable.condition", "b:"), SINCE(19, "allow.ubsan.check", "b:o", 0),
    INTRINSIC("ubsantrap", "V:o"), INTRINSIC("expect.with.probability", "=:==r"),
#define SSE2(name, signature, form) {name, signature, build_intrinsic, form, 0, 0, "x86.sse2." name}
    SSE2("psll.w", "=:==", 0), SSE2("psrl.w", "=:==", 0), SSE2("psra.w", "=:==", 0),
    SSE2("pslli.w", "=:=I", 0), SSE2("psrli.w", "=:=I", 0), SSE2("psrai.w", "=:=I", 0),
    SSE2("psll.d", "=:==", 0), SSE2("psrl.d", "=:==", 0), SSE2("psra.d", "=:==", 0),
    SSE2("pslli.d", "=:=I", 0), SSE2("psrli.d", "=:=I", 0), SSE2("psrai.d", "=:=I", 0),
    SSE2("psll.q", "=:==", 0), SSE2("psrl.q", "=:==", 0), SSE2("pslli.q", "=:=I", 0),
    SSE2("psrli.q", "=:=I", 0), SSE2("pavg.b", "=:==", 0), SSE2("pavg.w", "=:==", 0),
    SSE2("pmulh.w", "=:==", 0), SSE2("pmulhu.w", "=:==", 0), SSE2("pmadd.wd", "=:==", WIDER_LANES),
    SSE2("packsswb.128", "=:==", NARROWER_LANES), SSE2("pmovmskb.128", "I:=", 0),
    SSE2("packssdw.128", "=:==", NARROWER_LANES), SSE2("packuswb.128", "=:==", NARROWER_LANES),

#define MATH(name, intrinsic, signature, version) {name, signature, build_math, 0, 0, version, intrinsic}
#define UNARY(name, version) MATH(name, name, "=:=", version)
#define LIBM(name, signature) MATH(name, NULL, signature, 0)
    UNARY("fabs", 0), UNARY("sqrt", 0), UNARY("floor", 0), UNARY("ceil", 0), UNARY("round", 0),
    UNARY("roundeven", 0), UNARY("rint", 0), UNARY("nearbyint", 0), MATH("ftrunc", "trunc", "=:=", 0),
    UNARY("sin", 0), UNARY("cos", 0), UNARY("tan", 19), UNARY("asin", 19), UNARY("acos", 19),
    UNARY("atan", 19), UNARY("sinh", 19), UNARY("cosh", 19), UNARY("tanh", 19), UNARY("exp", 0),
    UNARY("exp2", 0), UNARY("exp10", 18), UNARY("log", 0), UNARY("log2", 0), UNARY("log10", 0),
    MATH("pow", "pow", "=:==", 0), MATH("atan2", "atan2", "=:==", 20), MATH("fmin", "minnum", "=:==", 0),
    MATH("fmax", "maxnum", "=:==", 0), MATH("copysign", "copysign", "=:==", 0),
    MATH("fma", "fma", "=:===", 0), MATH("ldexp", "ldexp", "=:=J", 17), LIBM("scalbn", "=:=J"),
    LIBM("fmod", "=:=="), LIBM("remainder", "=:=="), LIBM("fdim", "=:=="), LIBM("hypot", "=:=="),
    LIBM("cbrt", "=:="), LIBM("expm1", "=:="), LIBM("log1p", "=:="), LIBM("asinh", "=:="),
    LIBM("acosh", "=:="), LIBM("atanh", "=:="), LIBM("erf", "=:="),

#define LIBC(name, signature) ROW(name, signature, build_library_call, 0)
    LIBC("memcpy", "P:PPZ"), LIBC("memmove", "P:PPZ"), LIBC("mempcpy", "P:PPZ"), LIBC("memset", "P:PIZ"),
    LIBC("bzero", "V:PZ"), LIBC("bcopy", "V:PPZ"), LIBC("memccpy", "P:PPIZ"), LIBC("memcmp", "I:PPZ"),
    LIBC("bcmp", "I:PPZ"), LIBC("strcmp", "I:PP"), LIBC("strncmp", "I:PPZ"), LIBC("strlen", "Z:P"),
    LIBC("strnlen", "Z:PZ"), LIBC("memchr", "P:PIZ"), LIBC("memrchr", "P:PIZ"), LIBC("strchr", "P:PI"),
    LIBC("strrchr", "P:PI"), LIBC("strstr", "P:PP"), LIBC("strpbrk", "P:PP"), LIBC("strspn", "Z:PP"),
    LIBC("strcspn", "Z:PP"), LIBC("strcpy", "P:PP"), LIBC("stpcpy", "P:PP"), LIBC("strncpy", "P:PPZ"),
    LIBC("stpncpy", "P:PPZ"), LIBC("strcat", "P:PP"), LIBC("strncat", "P:PPZ"), LIBC("strdup", "P:P"),
    LIBC("strndup", "P:PZ"), LIBC("atoi", "I:P"), LIBC("atol", "Z:P"), LIBC("atoll", "z:P"),
    LIBC("iabs", "I:I"), LIBC("labs", "Z:Z"), LIBC("llabs", "L:L"), LIBC("ffs", "I:I"), LIBC("ffsl", "I:Z"),
    LIBC("ffsll", "I:L"), LIBC("toupper", "I:I"), LIBC("tolower", "I:I"), LIBC("isdigit", "I:I"),
    LIBC("isalpha", "I:I"), LIBC("isspace", "I:I"), LIBC("isascii", "I:I"), LIBC("toascii", "I:I"),
    LIBC("printf", "I:P."), LIBC("fprintf", "I:PP."), LIBC("sprintf", "I:PP."), LIBC("snprintf", "I:PZP."),
    LIBC("puts", "I:P"), LIBC("fputs", "I:PP"), LIBC("putchar", "I:I"), LIBC("putc", "I:IP"),
    LIBC("fputc", "I:IP"), LIBC("fwrite", "Z:PZZP"), LIBC("fflush", "I:P"), LIBC("malloc", "P:Z"),
    LIBC("calloc", "P:ZZ"), LIBC("aligned_alloc", "P:ZZ"), LIBC("realloc", "P:PZ"), LIBC("free", "V:P"),
    LIBC("_Znwm", "P:L"), LIBC("_Znam", "P:L"), LIBC("_ZdlPv", "V:P"), LIBC("_ZdaPv", "V:P"),
    LIBC("_ZdlPvm", "V:PL"), LIBC("_ZdaPvm", "V:PL"), LIBC("exit", "V:I"), LIBC("_exit", "V:I"),
    LIBC("_Exit", "V:I"), LIBC("abort", "V:"),
};

/* Operations that take the same operands. Those without a name serve only to perturb. */
static struct group groups[] = {
#define GROUP(word, list) {.name = word, .names = list}
    GROUP("op", "add add sub sub mul mul and and or or xor xor shl lshr ashr udiv sdiv urem srem"),
    GROUP("ring", "add sub mul"), GROUP("sum", "add sub"), GROUP("logic", "and or xor"),
    GROUP("andor", "and or"), GROUP("assoc", "add mul and or xor"), GROUP("shift", "shl lshr ashr"),
    GROUP("shr", "lshr ashr"), GROUP("div", "udiv sdiv"), GROUP("rem", "urem srem"),
    GROUP("divrem", "udiv sdiv urem srem"), GROUP("fop", "add sub mul udiv"), GROUP("", "add or xor"),
    GROUP("", "mul shl"), GROUP("cmp", "eq ne eq ne ult ule ugt uge slt sle sgt sge ult ugt slt sgt"),
    GROUP("equal", "eq ne"), GROUP("order", "ult ule ugt uge slt sle sgt sge"), GROUP("less", "ult slt"),
    GROUP("greater", "ugt sgt"), GROUP("fcmp", "eq ne ult ule ugt uge slt sle sgt sge ueq one ord uno"),
    GROUP("", "ult ule"), GROUP("", "ugt uge"), GROUP("", "slt sle"), GROUP("", "sgt sge"),
    GROUP("", "ule sle"), GROUP("", "uge sge"), GROUP("connect", "both either"), GROUP("ext", "zext sext"),
    GROUP("itofp", "sitofp uitofp"), GROUP("fptoi", "fptosi fptoui"), GROUP("nowrap", "nsw nuw"),
    GROUP("minmax", "smin smax umin umax"), GROUP("", "smin umin"), GROUP("", "smax umax"),
    GROUP("sat", "uadd.sat sadd.sat usub.sat ssub.sat"), GROUP("shlsat", "ushl.sat sshl.sat"),
    GROUP("funnel", "fshl fshr"), GROUP("zeros", "ctlz cttz"), GROUP("reorder", "bswap bitreverse"),
    GROUP("threeway", "scmp ucmp"),
    GROUP("checked", "uadd.with.overflow sadd.with.overflow usub.with.overflow ssub.with.overflow umul.with.overflow smul.with.overflow"),
    GROUP("reduce", "vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.or vector.reduce.xor "
                    "vector.reduce.smin vector.reduce.smax vector.reduce.umin vector.reduce.umax"),
    GROUP("freduce", "vector.reduce.fmin vector.reduce.fmax"),
    GROUP("fminmax", "fmin fmax fmin fmax minimum maximum minimumnum maximumnum"),
    GROUP("fused", "fma fmuladd"), GROUP("rounding", "floor ceil ftrunc round roundeven rint nearbyint"),
    GROUP("fptoisat", "fptosi.sat fptoui.sat"), GROUP("tolong", "lround llround lrint llrint"),
    GROUP("exponential", "exp exp2 exp10 expm1"), GROUP("logarithm", "log log2 log10 log1p"),
    GROUP("trig", "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf cbrt"),
    GROUP("scale", "ldexp ldexp scalbn"), GROUP("libm", "pow atan2 fmod remainder fdim hypot copysign"),
    GROUP("modulo", "fmod fmod remainder"),
    GROUP("parts", "frexp modf sincos sincospi"), GROUP("memcompare", "memcmp memcmp bcmp strncmp"),
    GROUP("memfind", "memchr memrchr"), GROUP("strfind", "strchr strrchr"), GROUP("span", "strspn strcspn"),
    GROUP("search", "strstr strpbrk"), GROUP("strcopy", "strcpy stpcpy strcat"),
    GROUP("strncopy", "strncpy stpncpy strncat"), GROUP("memcopy", "memcpy memmove mempcpy"),
    GROUP("transfer", "copy move"), GROUP("parse", "atoi atol atoll"), GROUP("absolute", "iabs labs llabs"),
    GROUP("firstset", "ffs ffsl ffsll"),
    GROUP("ctype", "toupper tolower isdigit isalpha isspace isascii toascii"), GROUP("put", "putc fputc"),
    GROUP("quit", "exit _exit _Exit"), GROUP("pshift.w", "psll.w psrl.w psra.w"),
    GROUP("pshifti.w", "pslli.w psrli.w psrai.w"), GROUP("pshift.d", "psll.d psrl.d psra.d"),
    GROUP("pshifti.d", "pslli.d psrli.d psrai.d"), GROUP("pshift.q", "psll.q psrl.q"),
    GROUP("pshifti.q", "pslli.q psrli.q"), GROUP("pword", "pavg.w pmulh.w pmulhu.w"),
    GROUP("packwords", "packsswb.128 packuswb.128"),
    GROUP("barrier", "launder.invariant.group strip.invariant.group"),
};
/* clang-format on */

const struct operation *operation_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(operations); i++)
        if (g_str_equal(operations[i].name, name))
            return &operations[i];
    return NULL;
}

static const struct group *resolved(struct group *group)
{
    g_auto(GStrv) names = group->count ? NULL : g_strsplit(group->names, " ", -1);
    for (char **name = names; name && *name; name++) {
        group->members[group->count] = operation_named(*name);
        g_assert(group->members[group->count]);
        group->count++;
    }
    return group;
}

const struct group *group_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        if (g_str_equal(groups[i].name, name))
            return resolved(&groups[i]);
    return NULL;
}

static bool is_member(const struct group *group, const struct operation *operation)
{
    for (unsigned i = 0; i < group->count; i++)
        if (group->members[i] == operation)
            return true;
    return false;
}

/* The group is chosen first, so that the close relatives of a small group come up often. */
const struct operation *sibling_operation(const struct operation *operation, unsigned roll)
{
    const struct group *holding[G_N_ELEMENTS(groups)];
    unsigned count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        if (is_member(resolved(&groups[i]), operation))
            holding[count++] = &groups[i];
    if (!count)
        return operation;
    const struct group *group = holding[roll % count];
    unsigned member = roll / count % group->count;
    while (group->members[member] == operation)
        member = (member + 1) % group->count;
    return group->members[member];
}

bool operation_is_binary(const struct operation *operation)
{
    return operation->build == build_binary;
}

bool operation_is_in_library(const struct operation *operation)
{
    return operation->build == build_library_call ||
           (operation->build == build_math && !operation->intrinsic);
}
