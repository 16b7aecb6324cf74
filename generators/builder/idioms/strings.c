/* Strings for the holes of an instance. They draw on few characters, so that they often match in part. */
#include "generators/builder/idioms/instance.h"

enum { LONGEST_STRING = 12 };

LLVMValueRef string_constant(struct builder *b, const char *text, unsigned length)
{
    LLVMValueRef contents = LLVMConstStringInContext2(b->context, text, length, false);
    LLVMValueRef global = new_global(b, type_of(b, LLVMTypeOf(contents)), "text", 0);
    LLVMSetInitializer(global, contents);
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    LLVMSetAlignment(global, 1);
    return global;
}

static LLVMValueRef byte_address(struct instance *in, LLVMValueRef base, LLVMValueRef offset)
{
    return counted(in, LLVMBuildInBoundsGEP2(in->b->ir, int_type(in->b, 8)->ref, base, &offset, 1, ""));
}

static LLVMValueRef some_text(struct instance *in, unsigned *length)
{
    static const char alphabets[][9] = {"aaaabbbc", "aaaabbbc", "aaabb\0\0c", "aab\xff\x80\x7f\1\0",
                                        "0123-+ 9", "aAzZ %\n/"};
    struct builder *b = in->b;
    const char *alphabet = PICK(b, alphabets);
    char text[LONGEST_STRING];
    *length = below(b, chance(b, 25) ? LONGEST_STRING : 5);
    for (unsigned i = 0; i < *length; i++)
        text[i] = alphabet[below(b, 8)];
    remember_number(b, (uint64_t)alphabet[below(b, 8)] + (chance(b, 15) ? 256 : 0));
    in->string_bytes = MIN(in->string_bytes, *length + 1);
    return string_constant(b, text, *length);
}

/* A variable that is 0 or 1, or NULL. */
static LLVMValueRef some_bit(struct instance *in, struct type *type)
{
    struct value *value = pick_kind(in->b, KIND_INT | KIND_BOOL);
    return value ? coerce(in,
                          counted(in,
                                  LLVMBuildAnd(in->b->ir, value->ref, int_constant(value->type->ref, 1), "")),
                          type)
                 : NULL;
}

LLVMValueRef constant_string(struct instance *in)
{
    struct builder *b = in->b;
    unsigned length;
    LLVMValueRef text = some_text(in, &length);
    if (chance(b, 6)) { /* only the first value of a variable */
        LLVMSetGlobalConstant(text, false);
        LLVMSetLinkage(text, LLVMInternalLinkage);
        if (length)
            counted(in, LLVMBuildStore(b->ir, defined_constant(b, int_type(b, 8)->ref), text));
    }
    if (length && chance(b, 20)) {
        unsigned skipped = between(b, 1, length);
        LLVMValueRef offset = int_constant(b->index->ref, skipped);
        LLVMValueRef variable = chance(b, 50) ? some_bit(in, b->index) : NULL;
        in->string_bytes = MIN(in->string_bytes, length + 1 - skipped);
        return variable ? byte_address(in, text, variable)
                        : LLVMConstInBoundsGEP2(int_type(b, 8)->ref, text, &offset, 1);
    }
    LLVMValueRef test = chance(b, 10) ? some_bit(in, b->boolean) : NULL;
    return test ? counted(in, LLVMBuildSelect(b->ir, test, text, some_text(in, &length), "")) : text;
}

LLVMValueRef variable_string(struct instance *in, LLVMValueRef buffer)
{
    struct builder *b = in->b;
    LLVMValueRef end = byte_address(in, buffer, int_constant(b->index->ref, between(b, 1, LONGEST_STRING)));
    counted(in, LLVMBuildStore(b->ir, int_constant(int_type(b, 8)->ref, 0), end));
    return buffer;
}
