/* The memory intrinsics that work on whole elements: the atomic ones of managed languages, and patterns. */
#include "generators/builder/shapes/vector_chain.h"

enum { PATTERNS_SINCE = 21, MOST_ELEMENTS = 4 };

static LLVMValueRef some_count(struct builder *b, unsigned most, unsigned scale)
{
    if (chance(b, 70))
        return int_constant(b->index->ref, (int64_t)between(b, 0, most) * scale);
    struct value *count = index_below(b, most + 1);
    return use(b, count->type->bits >= 8 ? with_number(b, LLVMMul, count, scale)
                                         : constant_value(b, int_constant(b->index->ref, scale)));
}

void emit_element_transfer(struct builder *b)
{
    static const char *const names[] = {"llvm.memset.element.unordered.atomic",
                                        "llvm.memcpy.element.unordered.atomic",
                                        "llvm.memmove.element.unordered.atomic"};
    struct chain c = {.b = b};
    unsigned form = below(b, G_N_ELEMENTS(names) + (b->llvm_version >= PATTERNS_SINCE)),
             most = between(b, 1, MOST_ELEMENTS), element_bytes = 1U << below(b, 4);
    struct value *to = pointer_to(b, most * element_bytes, true);
    note_written(b, to);
    if (form == G_N_ELEMENTS(names)) {
        LLVMValueRef pattern = operand_of(b, int_type(b, 8 * element_bytes))->ref,
                     count = some_count(b, most, 1);
        emit(b, CHAIN_CALL(&c, "llvm.experimental.memset.pattern",
                           OVERLOADS(to->type->ref, LLVMTypeOf(pattern), LLVMTypeOf(count)), use(b, to),
                           pattern, count, chain_number(&c, 1, 0)));
        return;
    }
    struct value *from = form ? pointer_to(b, most * element_bytes, false) : operand_of(b, int_type(b, 8));
    element_bytes =
        MIN(element_bytes,
            MAX(form ? MIN(to->reach.align_bytes, from->reach.align_bytes) : to->reach.align_bytes, 1));
    LLVMValueRef length = some_count(b, most, element_bytes),
                 arguments[] = {use(b, to), use(b, from), length, chain_number(&c, 32, element_bytes)};
    LLVMTypeRef overloads[] = {to->type->ref, form ? from->type->ref : LLVMTypeOf(length),
                               LLVMTypeOf(length)};
    LLVMValueRef call =
        call_intrinsic(b, names[form], overloads, form ? 3 : 2, arguments, G_N_ELEMENTS(arguments));
    for (unsigned i = 0; i < (form ? 2 : 1); i++)
        attr_add_named(call, attrs_of_param(i), "align", element_bytes);
    emit(b, call);
}
