/* Floating-point code that states its rounding or its accuracy. */
#include "generators/builder/shapes/vector_chain.h"

enum { STRICT_FLOATS_SINCE = 20, STRICT_PARAMS = 3, MOST_STEPS = 3 };

/* The names after "llvm.experimental.constrained.", by type. That is the result, a colon and the parameters:
 * f for the float, g for the other float type, i for i32, b for i1, and the metadata p for a predicate and r
 * for the rounding mode. */
static const struct {
    const char *type, *names;
} constrained[] = {
    {"f:ffr", "fadd fsub fmul fdiv frem"},
    {"f:ffr", "fadd fsub fmul fdiv"},
    {"f:ffr", "fadd fsub pow atan2"},
    {"f:fffr", "fma fmuladd"},
    {"f:fr", "sqrt rint nearbyint"},
    {"f:fr", "sin cos tan asin acos atan sinh cosh tanh exp exp2 log log2 log10"},
    {"f:f", "ceil floor round roundeven trunc"},
    {"f:ff", "minnum maxnum minimum maximum"},
    {"f:fir", "powi ldexp"},
    {"i:f", "fptosi fptoui lround llround"},
    {"i:fr", "lrint llrint"},
    {"f:ir", "sitofp uitofp"},
    {"b:ffp", "fcmp fcmps"},
    {"g:f", "fpext"},
    {"f:gr", "fptrunc"},
};

static const char *const modes[] = {"round.tonearest",  "round.upward",  "round.downward",
                                    "round.towardzero", "round.dynamic", "round.tonearest"};

struct strict_function {
    struct builder *b;
    const char *mode;
    LLVMValueRef values[STRICT_PARAMS + MOST_STEPS];
    unsigned count;
};

static LLVMValueRef metadata_string(const struct builder *b, const char *text)
{
    return LLVMMetadataAsValue(b->context, LLVMMDStringInContext2(b->context, text, strlen(text)));
}

static LLVMTypeRef type_of_letter(const struct builder *b, char letter)
{
    return (letter == 'f'   ? LLVMFloatTypeInContext
            : letter == 'g' ? LLVMDoubleTypeInContext
            : letter == 'i' ? LLVMInt32TypeInContext
                            : LLVMInt1TypeInContext)(b->context);
}

static LLVMValueRef strict_operand(struct strict_function *f, char letter)
{
    static const char *const predicates[] = {"oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                             "uno", "ueq", "ugt", "uge", "ult", "ule", "une"};
    struct builder *b = f->b;
    if (letter == 'r' || letter == 'p')
        return metadata_string(b, letter == 'r' ? f->mode : PICK(b, predicates));
    LLVMTypeRef type = type_of_letter(b, letter);
    for (unsigned i = chance(b, 45) ? f->count : 0; i--;)
        if (LLVMTypeOf(f->values[i]) == type)
            return f->values[i];
    return defined_constant(b, type);
}

static void call_constrained(struct strict_function *f)
{
    static const char *const exceptions[] = {"fpexcept.ignore", "fpexcept.ignore", "fpexcept.maytrap",
                                             "fpexcept.strict"};
    struct builder *b = f->b;
    __auto_type row = PICK(b, constrained);
    g_auto(GStrv) names = g_strsplit(row.names, " ", -1);
    g_autofree char *name =
        g_strconcat("llvm.experimental.constrained.", names[below(b, g_strv_length(names))], NULL);
    LLVMValueRef arguments[STRICT_PARAMS + 2];
    LLVMTypeRef types[STRICT_PARAMS + 2];
    unsigned count = 0;
    for (const char *letter = row.type + 2; *letter; letter++)
        arguments[count++] = strict_operand(f, *letter);
    arguments[count++] = metadata_string(b, PICK(b, exceptions));
    for (unsigned i = 0; i < count; i++)
        types[i] = LLVMTypeOf(arguments[i]);
    LLVMTypeRef type = LLVMFunctionType(type_of_letter(b, row.type[0]), types, count, false);
    LLVMValueRef call =
        LLVMBuildCall2(b->ir, type, intrinsic_declaration(b->module, name, type), arguments, count, "");
    attr_add_named(call, ATTRS_OF_FUNCTION, "strictfp", 0);
    f->values[f->count++] = call;
}

/* A function with constrained operations may have no others, so they get one of their own, which is called.
 */
void emit_strict_function(struct builder *b)
{
    if (b->llvm_version < STRICT_FLOATS_SINCE) {
        emit_float_arithmetic(b);
        return;
    }
    struct strict_function f = {.b = b, .mode = PICK(b, modes), .count = STRICT_PARAMS};
    LLVMTypeRef params[STRICT_PARAMS];
    LLVMValueRef arguments[STRICT_PARAMS];
    for (unsigned i = 0; i < STRICT_PARAMS; i++) {
        params[i] = type_of_letter(b, "fgi"[i]);
        arguments[i] = operand_of(b, type_of(b, params[i]))->ref;
    }
    LLVMTypeRef type = LLVMFunctionType(params[1], params, STRICT_PARAMS, false);
    LLVMValueRef function = LLVMAddFunction(b->module, "strict", type);
    attr_add_named(function, ATTRS_OF_FUNCTION, "strictfp", 0);
    emit(b, LLVMBuildCall2(b->ir, type, function, arguments, STRICT_PARAMS, ""));
    LLVMGetParams(function, f.values);
    LLVMBuilderRef outer = b->ir;
    b->ir = literal_builder_new(b->context);
    LLVMPositionBuilderAtEnd(b->ir, LLVMAppendBasicBlockInContext(b->context, function, "entry"));
    for (unsigned steps = between(b, 1, MOST_STEPS); steps; steps--)
        call_constrained(&f);
    /* The bits of the last result, whatever its type. */
    LLVMValueRef bits = f.values[f.count - 1];
    unsigned width = type_of(b, LLVMTypeOf(bits))->bits;
    if (width < 64 && value_type_kind(bits) != LLVMIntegerTypeKind)
        bits = LLVMBuildBitCast(b->ir, bits, int_type(b, width)->ref, "");
    if (width < 64)
        bits = LLVMBuildBitCast(b->ir, LLVMBuildZExt(b->ir, bits, int_type(b, 64)->ref, ""), params[1], "");
    LLVMBuildRet(b->ir, bits);
    b->instructions += f.count - STRICT_PARAMS + 1;
    literal_builder_free(b->ir);
    b->ir = outer;
}

/* An operation with !fpmath, as in OpenCL, or a conversion of its own. */
void emit_stated_accuracy(struct builder *b)
{
    static const double ulps[] = {1, 2.5, 3};
    struct chain c = {.b = b};
    struct type *single = type_of(b, type_of_letter(b, 'f')), *bits = int_type(b, 16);
    unsigned form = b->llvm_version == 22 ? below(b, 8) : 7;
    struct value *x = variable_of(b, form == 0 ? bits : single);
    if (form < 2) {
        emit(b, CHAIN_CALL(&c, form ? "llvm.convert.to.fp16" : "llvm.convert.from.fp16",
                           OVERLOADS(single->ref), x->ref));
    } else if (form == 2) {
        LLVMValueRef mode = metadata_string(b, modes[below(b, 4)]);
        emit(b, CHAIN_CALL(&c, "llvm.fptrunc.round",
                           OVERLOADS(LLVMHalfTypeInContext(b->context), single->ref), x->ref, mode));
    } else {
        LLVMOpcode opcode = chance(b, 60) ? LLVMFDiv : some_opcode(b, single);
        struct value *result = binary(b, opcode, x, operand_of(b, single));
        LLVMValueRef error = LLVMConstReal(single->ref, PICK(b, ulps));
        inst_set_metadata(result->ref, "fpmath", metadata_node(b, NULL, &error, 1));
    }
}
