/*
 * The calls of a pattern. Each intrinsic that the interpreter models is tried
 * against a few forms of signature, and so is each function of its math library.
 */
#include "generators/patterns/edits.h"
#include "ir/module.h"
#include "oracles/interp/modelled.h"

/*
 * The parameters of an intrinsic whose result has the type T. I and F are integers and floats of another
 * width in as many lanes, V is a vector of T, and 1, 3 and 6 are i1, i32 and i64. A form that begins with `{`
 * returns a value and an overflow bit.
 */
static const char *const forms[] = {"F", "T", "II", "TT", "TTT", "T3", "T1", "T6", "F3", "V", "TV", "{II"};

struct intrinsic_form {
    unsigned id;
    const char *form;
};

/* The types that stand for the letters of a form. */
struct form_types {
    LLVMTypeRef result, integer, real, vector;
};

static LLVMTypeRef with_lanes_of(LLVMTypeRef model, LLVMTypeRef scalar)
{
    return LLVMGetTypeKind(model) == LLVMVectorTypeKind ? LLVMVectorType(scalar, LLVMGetVectorSize(model))
                                                        : scalar;
}

static LLVMTypeRef signature_of(const char *form, const struct form_types *types)
{
    LLVMContextRef context = LLVMGetTypeContext(types->result);
    LLVMTypeRef result = types->result, params[3];
    if (*form == '{') {
        LLVMTypeRef members[] = {types->integer, with_lanes_of(result, LLVMInt1TypeInContext(context))};
        result = LLVMStructTypeInContext(context, members, 2, false);
        form++;
    }
    unsigned count = 0;
    for (; *form; form++)
        params[count++] = *form == 'T'   ? types->result
                          : *form == 'I' ? types->integer
                          : *form == 'F' ? types->real
                          : *form == 'V' ? types->vector
                                         : LLVMIntTypeInContext(context, *form == '1'   ? 1
                                                                         : *form == '3' ? 32
                                                                                        : 64);
    return LLVMFunctionType(result, params, count, false);
}

static bool form_suits(const char *form, const struct type *type)
{
    if (type->kind == KIND_POINTER)
        return g_str_equal(form, "T6");
    return *form != '{' || type->kind & (ANY_BOOL | ANY_INT);
}

/* With widths that differ from the result's, so that no intrinsic fits two forms. */
static bool fits(unsigned id, const char *form, const struct type *type)
{
    LLVMTypeRef result = type->ref;
    LLVMContextRef context = LLVMGetTypeContext(result);
    struct form_types types = {result, with_lanes_of(result, LLVMIntTypeInContext(context, 77)),
                               with_lanes_of(result, LLVMPPCFP128TypeInContext(context)),
                               LLVMVectorType(type->scalar->ref, 7)};
    return intrinsic_has_signature(id, signature_of(form, &types));
}

/*
 * LLVM's signatures and its verifier allow more than the LangRef, such as `vector.reduce.fminimum` of
 * integers. The first row whose prefix fits says which results an intrinsic may have. Without a row it may
 * have any.
 */
static const struct {
    const char *prefix;
    unsigned kinds;
} restrictions[] = {
    {"llvm.vector.reduce.f", KIND_FLOAT},
    {"llvm.vector.reduce.", KIND_INT | KIND_BOOL},
    {"llvm.vector.reverse", ANY_VECTOR},
    {"llvm.vector.", 0},
    {"llvm.experimental.", 0},
    {"llvm.vp.", 0},
    {"llvm.get.", 0},
    {"llvm.loop.", 0},
    {"llvm.ptrmask", KIND_POINTER},
    {"llvm.expect", KIND_INT | KIND_BOOL},
    {"llvm.ldexp", KIND_FLOAT},
    {"llvm.lr", KIND_INT},
    {"llvm.llr", KIND_INT},
};

static bool langref_allows(unsigned id, const struct type *type)
{
    g_autofree char *name = intrinsic_base_name(id);
    for (size_t i = 0; i < G_N_ELEMENTS(restrictions); i++)
        if (g_str_has_prefix(name, restrictions[i].prefix))
            return restrictions[i].kinds & type->kind;
    return true;
}

static GArray *find_forms(const struct type *type)
{
    GArray *found = g_array_new(false, false, sizeof(struct intrinsic_form));
    for (unsigned id = 1; id < intrinsic_count(); id++) {
        if (intrinsic_is_of_target(id) || !intrinsic_is_modelled(id) || !langref_allows(id, type))
            continue;
        for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
            if (!form_suits(forms[i], type) || !fits(id, forms[i], type))
                continue;
            g_array_append_val(found, ((struct intrinsic_form){id, forms[i]}));
            break;
        }
    }
    return found;
}

/* Found on a fixed type of the kind, so that the list does not depend on which case asked first. */
static const GArray *forms_for(struct builder *b, enum kind kind)
{
    static GArray *by_kind[8];
    GArray **list = &by_kind[g_bit_nth_lsf(kind, -1)];
    if (*list)
        return *list;
    struct type *scalar = kind & ANY_BOOL    ? b->boolean
                          : kind & ANY_INT   ? int_type(b, 16)
                          : kind & ANY_FLOAT ? type_of(b, LLVMFloatTypeInContext(b->context))
                                             : b->pointer;
    return *list = find_forms(vector_type(b, scalar, kind & ANY_VECTOR ? 4 : 0));
}

/* A pass that compares the number of an intrinsic with another one is looking for that one. */
static const struct intrinsic_form *some_form(struct pattern_site *site, enum kind kind)
{
    const GArray *list = forms_for(site->b, kind);
    const struct intrinsic_form *all = (const struct intrinsic_form *)list->data;
    const struct compared_pair *pair = chance(site->b, 50) ? some_compared_pair(site) : NULL;
    for (unsigned i = 0; pair && i < list->len; i++)
        if (all[i].id == pair->right)
            return &all[i];
    return list->len ? &all[below(site->b, list->len)] : NULL;
}

static LLVMValueRef write_call(struct pattern_site *site, struct operand_source *source, LLVMValueRef callee)
{
    struct builder *b = site->b;
    LLVMValueRef arguments[3];
    unsigned count = LLVMCountParams(callee);
    for (unsigned i = 0; i < count; i++)
        if (!type_of(b, LLVMTypeOf(LLVMGetParam(callee, i))))
            return NULL;
    for (unsigned i = 0; i < count; i++) {
        struct type *type = type_of(b, LLVMTypeOf(LLVMGetParam(callee, i)));
        arguments[i] = attr_get(callee, attrs_of_param(i), "immarg")
                           ? int_constant(type->ref, (int64_t)(some_number(b, 10) & 0x3ff))
                           : some_operand(site, source, type, i ? 40 : 5);
    }
    return LLVMBuildCall2(b->ir, LLVMGlobalGetValueType(callee), callee, arguments, count, "");
}

LLVMValueRef some_intrinsic_call(struct pattern_site *site, struct operand_source *source, struct type *type)
{
    struct builder *b = site->b;
    const struct intrinsic_form *chosen = some_form(site, type->kind);
    if (!chosen)
        return NULL;
    bool overflows = *chosen->form == '{', wants_value = overflows && type->kind & ANY_INT;
    struct form_types types = {
        type->ref, wants_value ? type->ref : with_lanes_of(type->ref, some_scalar_type(site, KIND_INT)->ref),
        with_lanes_of(type->ref, some_scalar_type(site, KIND_FLOAT)->ref),
        LLVMVectorType(type->scalar->ref, some_lane_count(b))};
    LLVMValueRef callee = intrinsic_declare(b->module, chosen->id, signature_of(chosen->form, &types));
    LLVMValueRef call = callee ? write_call(site, source, callee) : NULL;
    return call && overflows ? LLVMBuildExtractValue(b->ir, call, !wants_value, "") : call;
}

/* NULL unless LLVM takes it for the library's function with floats of this type. */
static LLVMValueRef declare_math(struct builder *b, const char *name, const char *form, struct type *type)
{
    LLVMTypeRef params[3];
    const char *letters = form + strlen("f:");
    unsigned count = strlen(letters);
    if (*form != 'f' || count > G_N_ELEMENTS(params) || strspn(letters, "fi") != count)
        return NULL;
    for (unsigned i = 0; i < count; i++)
        params[i] = letters[i] == 'f' ? type->ref : LLVMInt32TypeInContext(b->context);
    LLVMTypeRef signature = LLVMFunctionType(type->ref, params, count, false);
    LLVMValueRef callee = LLVMGetNamedFunction(b->module, name);
    if (callee)
        return LLVMGlobalGetValueType(callee) == signature ? callee : NULL;
    callee = LLVMAddFunction(b->module, name, signature);
    if (function_is_library(callee))
        return callee;
    global_erase(callee);
    return NULL;
}

/* The table has `pow`, `powf` and `powl` in a row. A `long double` may be of any type, so it is left out. */
LLVMValueRef some_math_call(struct pattern_site *site, struct operand_source *source, struct type *type)
{
    const char *name, *form;
    unsigned count = 0;
    while (interpreter_math_function(count, &form))
        count++;
    unsigned first = below(site->b, count);
    for (unsigned i = first; i < first + 3 && (name = interpreter_math_function(i, &form)); i++) {
        bool is_long = g_str_has_suffix(name, "l") && !g_str_equal(name, "ceil");
        LLVMValueRef callee = is_long ? NULL : declare_math(site->b, name, form, type);
        if (callee)
            return write_call(site, source, callee);
    }
    return NULL;
}
