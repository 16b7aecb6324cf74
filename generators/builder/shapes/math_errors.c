/* Calls of libm whose errors the code looks at: it clears errno, calls, and reads errno. */
#include "generators/builder/builder.h"

#include <float.h>
#include <math.h>

LLVMValueRef clear_errno(struct builder *b)
{
    LLVMValueRef locator = library_function(b, "__errno_location", b->pointer->ref, NULL, 0);
    if (!locator)
        return NULL;
    attr_add_named(locator, ATTRS_OF_FUNCTION, "memory", 0);
    attr_add_named(locator, ATTRS_OF_FUNCTION, "nounwind", 0);
    attr_add_named(locator, ATTRS_OF_FUNCTION, "willreturn", 0);
    LLVMValueRef address = LLVMBuildCall2(b->ir, LLVMGlobalGetValueType(locator), locator, NULL, 0, "");
    LLVMBuildStore(b->ir, LLVMConstNull(int_type(b, 32)->ref), address);
    b->instructions += 2;
    return address;
}

/* Few inputs are near the ends of the range, where errors happen, so some are scaled towards them. */
static LLVMValueRef first_operand(struct builder *b, struct type *type)
{
    struct value *value = chance(b, 85) ? variable_of(b, type) : operand_of(b, type);
    if (chance(b, 55))
        return value->ref;
    int greatest = type->bits == 32 ? FLT_MAX_EXP : DBL_MAX_EXP,
        exponent = (int)between(b, 1, 3) * greatest / 4;
    LLVMValueRef scale = LLVMConstReal(type->ref, ldexp(1, chance(b, 80) ? exponent : -exponent));
    return use(b, emit(b, LLVMBuildFMul(b->ir, value->ref, scale, "")));
}

/* Folds look for small powers of two, and for ten. */
static LLVMValueRef second_operand(struct builder *b, struct type *type)
{
    static const double simple[] = {2, 0.5, -1, -2, -0.5, 4, 10};
    return chance(b, 60) ? LLVMConstReal(type->ref, PICK(b, simple)) : operand_of(b, type)->ref;
}

void emit_checked_math_call(struct builder *b)
{
    static const char *const unary[] = {"sqrt",  "exp", "exp2", "log",  "log2", "log10",
                                        "log1p", "sin", "tan",  "acos", "cosh", "atanh"};
    static const char *const binary[] = {"pow", "pow", "pow", "fmod", "remainder", "hypot", "fdim"};
    bool is_double = chance(b, 50);
    struct type *type =
        type_of(b, (is_double ? LLVMDoubleTypeInContext : LLVMFloatTypeInContext)(b->context));
    unsigned count = between(b, 1, 2), place = count == 2 && chance(b, 30);
    char name[16];
    g_snprintf(name, sizeof name, "%s%s", count == 1 ? PICK(b, unary) : PICK(b, binary),
               is_double ? "" : "f");
    LLVMValueRef callee = library_function(b, name, type->ref, (LLVMTypeRef[]){type->ref, type->ref}, count),
                 arguments[2];
    arguments[place] = first_operand(b, type);
    if (count == 2)
        arguments[!place] = second_operand(b, type);
    LLVMValueRef address = callee ? clear_errno(b) : NULL;
    if (!address)
        return;
    struct value *result = emit_annotated(
        b, LLVMBuildCall2(b->ir, LLVMGlobalGetValueType(callee), callee, arguments, count, ""));
    if (chance(b, 30))
        use(b, result); /* called for errno alone */
    if (chance(b, 60))
        emit(b, LLVMBuildLoad2(b->ir, int_type(b, 32)->ref, address, ""));
}
