#include "oracles/native/stubs.h"

#include "ir/attributes.h"
#include "oracles/native/runtime/protocol.h"

enum { MAX_VSCALE_RUN = 16, MAX_PARTS = 4096, PART_ALIGNMENT = 16 };
#define GARBAGE 0xa5a5a5a5a5a5a5a5

struct writer {
    struct arena *arena;
    struct stub stub;
    GString *body;
    uint64_t used_bytes;
    unsigned names;
    bool has_failed;
};

#define TEXT(...) arena_printf(w->arena, __VA_ARGS__)

static bool is_aggregate(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMStructTypeKind || LLVMGetTypeKind(type) == LLVMArrayTypeKind;
}

static uint64_t member_count(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMCountStructElementTypes(type)
                                                       : LLVMGetArrayLength2(type);
}

static LLVMTypeRef member_at(LLVMTypeRef type, unsigned index)
{
    return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(type, index)
                                                       : LLVMGetElementType(type);
}

/* A named structure is spelled out, since a stub is a module of its own. */
static const char *type_text(struct writer *w, LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return TEXT("[%" G_GUINT64_FORMAT " x %s]", member_count(type), type_text(w, member_at(type, 0)));
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind) {
        g_autoptr(GString) members = g_string_new(NULL);
        for (unsigned i = 0; i < member_count(type); i++)
            g_string_append_printf(members, "%s%s", i ? ", " : "", type_text(w, member_at(type, i)));
        return LLVMIsPackedStruct(type) ? TEXT("<{%s}>", members->str) : TEXT("{%s}", members->str);
    }
    char *printed = LLVMPrintTypeToString(type);
    const char *text = TEXT("%s", printed);
    LLVMDisposeMessage(printed);
    return text;
}

/* Those attributes of a parameter or result that decide how it is passed, each after a space. */
static const char *passing_attributes(struct writer *w, LLVMValueRef holder, LLVMAttributeIndex index)
{
    static const char *const plain[] = {"signext",    "zeroext",    "inreg",    "nest",         "swiftself",
                                        "swiftasync", "swifterror", "inalloca", "preallocated", "alignstack"};
    const char *text = "";
    for (size_t i = 0; attributes_identity(holder) && i < G_N_ELEMENTS(plain); i++) {
        LLVMAttributeRef attribute = attr_get(holder, index, plain[i]);
        g_autofree char *spelled = attribute ? attribute_to_string(attribute) : NULL;
        text = spelled ? TEXT("%s %s", text, spelled) : text;
    }
    LLVMAttributeRef byval = attr_get(holder, index, "byval"), sret = attr_get(holder, index, "sret"),
                     align = byval ? attr_get(holder, index, "align") : NULL;
    if (byval || sret)
        text = TEXT("%s %s(%s)", text, byval ? "byval" : "sret",
                    type_text(w, LLVMGetTypeAttributeValue(byval ? byval : sret)));
    return align ? TEXT("%s align %llu", text, (unsigned long long)LLVMGetEnumAttributeValue(align)) : text;
}

static const char *processor_attributes(struct writer *w, LLVMValueRef function)
{
    static const char *const keys[] = {"target-cpu", "target-features", "min-legal-vector-width",
                                       "prefer-vector-width"};
    const char *text = "";
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        LLVMAttributeRef attribute =
            LLVMGetStringAttributeAtIndex(function, ATTRS_OF_FUNCTION, keys[i], (unsigned)strlen(keys[i]));
        g_autofree char *spelled = attribute ? attribute_to_string(attribute) : NULL;
        text = spelled ? TEXT("%s %s", text, spelled) : text;
    }
    LLVMAttributeRef range = attr_get(function, ATTRS_OF_FUNCTION, "vscale_range");
    g_autofree char *spelled = range ? attribute_to_string(range) : NULL;
    return spelled ? TEXT("%s %s", text, spelled) : text;
}

static uint32_t lane_bytes_of(LLVMTypeRef lane, bool is_in_vector)
{
    switch (LLVMGetTypeKind(lane)) {
    case LLVMIntegerTypeKind: {
        unsigned width = LLVMGetIntTypeWidth(lane);
        return is_in_vector && width <= 32 ? (width <= 8 ? 1 : width <= 16 ? 2 : 4) : 8 * slots_for(width);
    }
    case LLVMHalfTypeKind:
    case LLVMBFloatTypeKind: return 2;
    case LLVMFloatTypeKind: return 4;
    case LLVMDoubleTypeKind:
    case LLVMPointerTypeKind: return 8;
    case LLVMX86_FP80TypeKind: return 10;
    case LLVMFP128TypeKind: return 16;
    default: return 0;
    }
}

static const char *new_name(struct writer *w)
{
    return TEXT("%%v%u", w->names++);
}

/* Returns the address of a new part, and in `*stored` the type that it has there. */
static const char *add_part(struct writer *w, LLVMTypeRef type, LLVMTypeRef *stored)
{
    bool is_scalable = LLVMGetTypeKind(type) == LLVMScalableVectorTypeKind,
         is_vector = is_scalable || LLVMGetTypeKind(type) == LLVMVectorTypeKind;
    LLVMTypeRef lane = is_vector ? LLVMGetElementType(type) : type;
    struct stub_part part = {(uint32_t)w->used_bytes, lane_bytes_of(lane, is_vector),
                             is_vector ? LLVMGetVectorSize(type) : 1, is_scalable};
    if (LLVMGetTypeKind(lane) == LLVMIntegerTypeKind)
        lane = LLVMIntTypeInContext(LLVMGetTypeContext(type), 8 * part.lane_bytes);
    *stored = !is_vector ? lane : (is_scalable ? LLVMScalableVectorType : LLVMVectorType)(lane, part.lanes);
    w->used_bytes += (uint64_t)part.lane_bytes * part.lanes * (is_scalable ? MAX_VSCALE_RUN : 1);
    w->used_bytes = (w->used_bytes + PART_ALIGNMENT - 1) / PART_ALIGNMENT * PART_ALIGNMENT;
    w->has_failed |=
        !part.lane_bytes || w->used_bytes > MAILBOX_VALUE_BYTES || w->stub.parts.count > MAX_PARTS;
    VEC_PUSH(w->arena, &w->stub.parts, part);
    return TEXT("getelementptr (i8, ptr @passfuzz_values, i64 %u)", part.offset_bytes);
}

/* The load is volatile, so that it is not narrowed and the garbage above an integer reaches its register. */
static const char *load_value(struct writer *w, LLVMTypeRef type)
{
    const char *text = type_text(w, type), *value = "poison";
    if (is_aggregate(type)) {
        for (unsigned i = 0; i < member_count(type) && !w->has_failed; i++) {
            const char *member = load_value(w, member_at(type, i)), *partial = value;
            g_string_append_printf(w->body, "  %s = insertvalue %s %s, %s %s, %u\n", value = new_name(w),
                                   text, partial, type_text(w, member_at(type, i)), member, i);
        }
        return value;
    }
    LLVMTypeRef stored;
    const char *address = add_part(w, type, &stored), *loaded = value = new_name(w);
    g_string_append_printf(w->body, "  %s = load volatile %s, ptr %s, align %d\n", loaded,
                           type_text(w, stored), address, PART_ALIGNMENT);
    if (stored != type)
        g_string_append_printf(w->body, "  %s = trunc %s %s to %s\n", value = new_name(w),
                               type_text(w, stored), loaded, text);
    return value;
}

static void store_value(struct writer *w, LLVMTypeRef type, const char *value)
{
    const char *text = type_text(w, type), *whole = value;
    if (is_aggregate(type)) {
        for (unsigned i = 0; i < member_count(type) && !w->has_failed; i++) {
            g_string_append_printf(w->body, "  %s = extractvalue %s %s, %u\n", value = new_name(w), text,
                                   whole, i);
            store_value(w, member_at(type, i), value);
        }
        return;
    }
    LLVMTypeRef stored;
    const char *address = add_part(w, type, &stored);
    if (stored != type)
        g_string_append_printf(w->body, "  %s = zext %s %s to %s\n", value = new_name(w), text, whole,
                               type_text(w, stored));
    g_string_append_printf(w->body, "  store %s %s, ptr %s, align %d\n", type_text(w, stored), value, address,
                           PART_ALIGNMENT);
}

static LLVMTypeRef function_type_of(LLVMValueRef holder)
{
    return LLVMIsAFunction(holder) ? LLVMGlobalGetValueType(holder) : LLVMGetCalledFunctionType(holder);
}

static unsigned argument_count(LLVMValueRef holder)
{
    return LLVMIsAFunction(holder) ? LLVMCountParams(holder) : LLVMGetNumArgOperands(holder);
}

static LLVMTypeRef argument_type(LLVMValueRef holder, unsigned index)
{
    return LLVMTypeOf(LLVMIsAFunction(holder) ? LLVMGetParam(holder, index) : operand(holder, index));
}

/* Such as "cc 0 zeroext i8". */
static const char *head_text(struct writer *w, LLVMValueRef holder)
{
    return TEXT("cc %u%s %s",
                LLVMIsAFunction(holder) ? LLVMGetFunctionCallConv(holder)
                                        : LLVMGetInstructionCallConv(holder),
                passing_attributes(w, holder, ATTRS_OF_RESULT),
                type_text(w, LLVMGetReturnType(function_type_of(holder))));
}

static struct stub finish(struct writer *w, LLVMValueRef function, const char *declarations, const char *head)
{
    LLVMModuleRef module = LLVMGetGlobalParent(function);
    g_autofree char *body = g_string_free(w->body, false);
    if (!w->has_failed)
        w->stub.text = TEXT("target triple = \"%s\"\n\n@passfuzz_values = external global i8, align %d\n%s\n"
                            "define %s nounwind%s {\n%s}\n",
                            LLVMGetTarget(module), PART_ALIGNMENT, declarations, head,
                            processor_attributes(w, function), body);
    return w->stub;
}

struct stub entry_stub(struct arena *arena, LLVMValueRef function)
{
    struct writer *w = &(struct writer){.arena = arena, .body = g_string_new(NULL)};
    LLVMTypeRef type = function_type_of(function), result = LLVMGetReturnType(type);
    g_autoptr(GString) arguments = g_string_new(NULL), types = g_string_new(NULL);
    unsigned convention = LLVMGetFunctionCallConv(function);
    w->stub.notes_stack = convention == LLVMFastCallConv || convention == CONVENTION_TAIL ||
                          convention == CONVENTION_SWIFT_TAIL || convention == LLVMX86RegCallCallConv;
    const char *note = w->stub.notes_stack ? "  call void @passfuzz_note_stack()\n" : "";
    g_string_append(w->body, note);
    for (unsigned i = 0; i < argument_count(function); i++) {
        const char *text = type_text(w, argument_type(function, i));
        g_string_append_printf(types, "%s, ", text);
        g_string_append_printf(arguments, "%s%s%s %s", i ? ", " : "", text,
                               passing_attributes(w, function, attrs_of_param(i)),
                               load_value(w, argument_type(function, i)));
    }
    bool returns = LLVMGetTypeKind(result) != LLVMVoidTypeKind;
    g_string_append_printf(w->body, "  %scall %s %s%%callee(%s)\n", returns ? "%result = " : "",
                           head_text(w, function),
                           LLVMIsFunctionVarArg(type) ? TEXT("(%s...) ", types->str) : "", arguments->str);
    w->stub.first_of_result = w->stub.parts.count;
    if (returns)
        store_value(w, result, "%result");
    g_string_append_printf(w->body, "%s  ret void\n", note);
    return finish(w, function, *note ? "declare void @passfuzz_note_stack()\n" : "",
                  "void @passfuzz_stub(ptr %callee)");
}

/* A small scalar arrives as if it were a fixed argument, except that RISC-V passes floats as integers. */
static LLVMTypeRef variable_argument_type(struct writer *w, LLVMValueRef call, unsigned index)
{
    LLVMTypeRef type = argument_type(call, index);
    uint32_t size_bytes = lane_bytes_of(type, false);
    w->has_failed |= !size_bytes || size_bytes > 8 || LLVMGetInstructionCallConv(call) != LLVMCCallConv;
    bool is_float =
        LLVMGetTypeKind(type) != LLVMIntegerTypeKind && LLVMGetTypeKind(type) != LLVMPointerTypeKind;
    return is_float && g_str_has_prefix(LLVMGetTarget(LLVMGetGlobalParent(inst_function(call))), "riscv")
               ? LLVMInt64TypeInContext(LLVMGetTypeContext(type))
               : type;
}

struct stub outside_stub(struct arena *arena, LLVMValueRef call)
{
    struct writer *w = &(struct writer){.arena = arena, .body = g_string_new(NULL)};
    LLVMTypeRef type = function_type_of(call), result = LLVMGetReturnType(type);
    g_autoptr(GString) parameters = g_string_new(NULL);
    for (unsigned i = 0; i < argument_count(call); i++) {
        LLVMTypeRef parameter =
            i < LLVMCountParamTypes(type) ? argument_type(call, i) : variable_argument_type(w, call, i);
        g_string_append_printf(parameters, "%s%s%s %%a%u", i ? ", " : "", type_text(w, parameter),
                               passing_attributes(w, call, attrs_of_param(i)), i);
        store_value(w, parameter, TEXT("%%a%u", i));
    }
    g_string_append(w->body, "  call void @passfuzz_outside(ptr @passfuzz_callee)\n");
    w->stub.first_of_result = w->stub.parts.count;
    const char *value = LLVMGetTypeKind(result) == LLVMVoidTypeKind ? "" : load_value(w, result);
    g_string_append_printf(w->body, "  ret %s %s\n", type_text(w, result), value);
    return finish(w, inst_function(call),
                  "@passfuzz_callee = external global i8\ndeclare void @passfuzz_outside(ptr)\n",
                  TEXT("%s @passfuzz_stub(%s)", head_text(w, call), parameters->str));
}

const char *passing_key(struct arena *arena, LLVMValueRef holder, LLVMValueRef caller)
{
    struct writer *w = &(struct writer){.arena = arena};
    const char *key = head_text(w, holder);
    for (unsigned i = 0; i < LLVMCountParamTypes(function_type_of(holder)); i++)
        key = TEXT("%s, %s%s", key, type_text(w, argument_type(holder, i)),
                   passing_attributes(w, holder, attrs_of_param(i)));
    bool depends_on_processor =
        strchr(key, '<') || strstr(key, "half") || strstr(key, "float") || strstr(key, "double");
    return depends_on_processor ? TEXT("%s%s", key, processor_attributes(w, caller)) : key;
}

uint8_t *stub_next_scalar(struct stub_cursor *cursor, uint32_t *size_bytes)
{
    const struct stub_part *part = cursor->part;
    uint8_t *bytes = cursor->buffer + part->offset_bytes + (size_t)cursor->lane * part->lane_bytes;
    if (++cursor->lane == part->lanes * (part->is_scalable ? cursor->vscale : 1)) {
        cursor->part++;
        cursor->lane = 0;
    }
    *size_bytes = part->lane_bytes;
    return bytes;
}

void stub_write(struct stub_cursor *cursor, const struct shape *shape, const struct slot *value)
{
    for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count; leaf++) {
        uint32_t size_bytes;
        uint8_t *bytes = stub_next_scalar(cursor, &size_bytes);
        for (uint32_t i = 0; i < slots_for(leaf->width); i++) {
            uint64_t word = value[leaf->slot + i].bits | (GARBAGE & ~low_bits(leaf->width - 64 * i));
            memcpy(bytes + 8 * i, &word, MIN(size_bytes - 8 * i, 8));
        }
    }
}

/* An address does not say which object it belongs to. */
void stub_read(struct stub_cursor *cursor, const struct shape *shape, struct slot *value)
{
    for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count; leaf++) {
        uint32_t size_bytes;
        const uint8_t *bytes = stub_next_scalar(cursor, &size_bytes);
        for (uint32_t i = 0; i < slots_for(leaf->width); i++) {
            uint64_t word = 0;
            memcpy(&word, bytes + 8 * i, MIN(size_bytes - 8 * i, 8));
            word &= low_bits(leaf->width - 64 * i);
            value[leaf->slot + i] =
                slot_pointer(word, leaf->kind == LEAF_POINTER && word ? PROVENANCE_UNKNOWN : PROVENANCE_NONE);
        }
    }
}
