/* Strings and tables: their contents, their lengths, and whether a pass may rely on them. */
#include "generators/mutator/mutations.h"

#include <llvm-c/Comdat.h>

enum { MAX_ELEMENTS = 256, MAX_GROWTH = 80 };

/* The elements of an array of integers, with room to grow. */
struct data {
    integer elements[MAX_ELEMENTS + MAX_GROWTH];
    unsigned count, bits;
};

static bool is_data(LLVMValueRef global)
{
    LLVMTypeRef type = LLVMGlobalGetValueType(global);
    return is_plain_variable(global) && LLVMGetTypeKind(type) == LLVMArrayTypeKind &&
           LLVMGetArrayLength2(type) && LLVMGetArrayLength2(type) <= MAX_ELEMENTS &&
           LLVMGetTypeKind(LLVMGetElementType(type)) == LLVMIntegerTypeKind &&
           (LLVMIsAConstantDataArray(LLVMGetInitializer(global)) || LLVMIsNull(LLVMGetInitializer(global)));
}

static value_vec list_variables(struct builder *b, bool (*is_wanted)(LLVMValueRef))
{
    value_vec globals = {0};
    FOR_EACH_GLOBAL(global, b->module)
        if (value_has_uses(global) && is_wanted(global))
            VEC_PUSH(&b->arena, &globals, global);
    return globals;
}

static void read_data(LLVMValueRef global, struct data *data)
{
    LLVMTypeRef type = LLVMGlobalGetValueType(global);
    data->count = aggregate_length(type);
    data->bits = LLVMGetIntTypeWidth(LLVMGetElementType(type));
    for (unsigned i = 0; i < data->count; i++)
        data->elements[i] = integer_of(LLVMGetAggregateElement(LLVMGetInitializer(global), i));
}

static LLVMValueRef data_constant(struct builder *b, const struct data *data)
{
    LLVMTypeRef type = LLVMIntTypeInContext(b->context, data->bits);
    LLVMValueRef elements[G_N_ELEMENTS(data->elements)];
    for (unsigned i = 0; i < data->count; i++)
        elements[i] = integer_constant(type, data->elements[i]);
    return LLVMConstArray2(type, elements, data->count);
}

bool some_data_element(struct builder *b, integer *element)
{
    value_vec globals = list_variables(b, is_data);
    if (!globals.count)
        return false;
    LLVMValueRef initializer = LLVMGetInitializer(PICK_ITEM(b, &globals));
    *element =
        integer_of(LLVMGetAggregateElement(initializer, below(b, aggregate_length(LLVMTypeOf(initializer)))));
    return true;
}

/* Puts `added` zeros in place of `removed` elements. */
static void replace_range(struct data *data, unsigned at, unsigned removed, unsigned added)
{
    memmove(data->elements + at + added, data->elements + at + removed,
            (data->count - at - removed) * sizeof(integer));
    memset(data->elements + at, 0, added * sizeof(integer));
    data->count += added - removed;
}

static void replace_with_text(struct data *data, unsigned at, unsigned removed, const char *text)
{
    replace_range(data, at, removed, (unsigned)strlen(text));
    for (; *text; text++)
        data->elements[at++] = (uint8_t)*text;
}

static integer some_element(struct builder *b, const struct data *data, integer old)
{
    static const uint8_t characters[] = {0,    0,   0,   0x80, 0xff, 0xe9, 0x7f, 1,
                                         '\n', ' ', '0', '9',  '-',  'a',  'A',  'z'};
    if (chance(b, 20))
        return data->elements[below(b, data->count)];
    return data->bits == 8 && chance(b, 70) ? PICK(b, characters) : broad_integer(b, data->bits, old);
}

/* Another conversion that takes the same argument, or more text without one. */
static void change_format(struct builder *b, struct data *data)
{
    static const char *const of_ints[] = {"d",  "u",   "x",  "c",   "i",   "3d", "03d",
                                          "+d", "hhd", "hu", "-3c", ".0d", "#x"};
    static const char *const of_strings[] = {".1s", ".0s", "4s", "-4s", ".3s"};
    static const char *const literals[] = {"%%", "%%", "\n", "x", "%%d", " "};
    unsigned start = below(b, data->count);
    bool converts = chance(b, 50);
    for (unsigned i = 0; converts && i < data->count; i++) {
        unsigned at = (start + i) % data->count;
        int letter = at && data->elements[at - 1] == '%' ? (int)data->elements[at] : 0;
        if (letter && strchr("diuxcs", letter)) {
            replace_with_text(data, at, 1, letter == 's' ? PICK(b, of_strings) : PICK(b, of_ints));
            return;
        }
    }
    replace_with_text(data, start && data->elements[start - 1] == '%' ? start - 1 : start, 0,
                      PICK(b, literals));
}

static void change_length(struct builder *b, struct data *data)
{
    static const uint8_t lengths[] = {0, 1, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 64, 65};
    bool ends_in_zero = !data->elements[data->count - 1];
    unsigned old = data->count - ends_in_zero, new = chance(b, 30) ? old + 1 : PICK(b, lengths);
    new = MAX(new, !ends_in_zero);
    replace_range(data, MIN(old, new), old - MIN(old, new), new - MIN(old, new));
    for (unsigned i = old; i < new; i++)
        data->elements[i] = data->bits == 8 ? 'a' + i % 26 : broad_integer(b, data->bits, i);
}

static void change_elements(struct builder *b, struct data *data)
{
    unsigned at = below(b, data->count), last = data->count - 1;
    switch (below(b, data->bits == 8 ? 10 : 7)) {
    case 0:
    case 1:
    case 2: data->elements[at] = some_element(b, data, data->elements[at]); break;
    case 3: { /* all of a table move together */
        integer distance = broad_integer(b, data->bits, 1), factor = between(b, 1, 3);
        for (unsigned i = 0; i < data->count - (data->bits == 8 && !data->elements[last]); i++)
            data->elements[i] = wrapping_add(wrapping_mul(data->elements[i], factor), distance);
        break;
    }
    case 4:
        for (unsigned i = at + 1; i < data->count - !data->elements[last]; i++)
            data->elements[i] = data->elements[at];
        break;
    case 5:
    case 6: change_length(b, data); break;
    case 7:
        if (last && !data->elements[last] && chance(b, 50))
            data->count--;
        else
            data->elements[at] = 0;
        break;
    default: change_format(b, data);
    }
}

/* Sizes, bounds and masks that were within 1 of the old length keep their distance from the new. */
static void adapt_sizes(struct site *site, unsigned old, unsigned new)
{
    FOR_EACH_INST_IN_FUNCTION(inst, site->function) {
        for (unsigned i = 0; i < operand_count(inst); i++) {
            LLVMValueRef used = operand(inst, i);
            integer size = is_integer_constant(used) ? integer_of(used) : 0;
            if (size > 0 && size >= (integer)old - 1 && size <= old + 1 && inst_opcode(inst) != LLVMPHI &&
                operand_is_free(inst, i))
                set_operand(inst, i, integer_constant(LLVMTypeOf(used), size - old + new));
        }
    }
}

bool change_data(struct site *site)
{
    struct builder *b = site->b;
    value_vec globals = list_variables(b, is_data);
    if (!globals.count)
        return false;
    unsigned first = below(b, globals.count), count = globals.count > 1 && chance(b, 35) ? 2 : 1;
    /* Two strings that are compared get the same change, by reading the same part of the tape. */
    const struct tape start = b->tape;
    struct data data;
    unsigned old_length = 0;
    bool changed = false;
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef global = globals.items[(first + i) % globals.count];
        b->tape = start;
        read_data(global, &data);
        old_length = data.count;
        change_elements(b, &data);
        LLVMValueRef new = data_constant(b, &data);
        changed |= new != LLVMGetInitializer(global);
        set_initializer(b, global, new);
    }
    if (!changed)
        return false;
    if (data.count != old_length && chance(b, 70))
        adapt_sizes(site, old_length, data.count);
    if (data.count > old_length)
        grow_arrays(site, data.count + old_length, false);
    return true;
}

/* A constant with one of its numbers changed. */
static LLVMValueRef with_other_member(struct builder *b, LLVMValueRef constant)
{
    LLVMTypeRef type = LLVMTypeOf(constant);
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (is_integer_constant(constant))
        return integer_constant(type, broad_integer(b, LLVMGetIntTypeWidth(type), integer_of(constant)));
    if (number_bits(type))
        return !lane_count(type) && LLVMIsAConstantFP(constant) ? broad_float(b, constant)
                                                                : defined_constant(b, type);
    unsigned count = kind == LLVMArrayTypeKind || kind == LLVMStructTypeKind ? aggregate_length(type) : 0;
    if (!count || count > MAX_ELEMENTS)
        return constant;
    LLVMValueRef *members = ARENA_NEW(&b->arena, LLVMValueRef, count);
    for (unsigned i = 0, changed = below(b, count); i < count; i++) {
        members[i] = LLVMGetAggregateElement(constant, i);
        members[i] = i == changed ? with_other_member(b, members[i]) : members[i];
    }
    return kind == LLVMArrayTypeKind ? LLVMConstArray2(LLVMGetElementType(type), members, count)
                                     : LLVMConstNamedStruct(type, members, count);
}

bool change_variable(struct site *site)
{
    struct builder *b = site->b;
    value_vec globals = list_variables(b, is_plain_variable);
    if (!globals.count)
        return false;
    LLVMValueRef global = PICK_ITEM(b, &globals), old = LLVMGetInitializer(global);
    if (chance(b, 40)) {
        LLVMSetInitializer(global, with_other_member(b, old));
        return LLVMGetInitializer(global) != old;
    }
    if (!*value_name(global) || LLVMGetComdat(global) ||
        (!LLVMIsGlobalConstant(global) && !global_has_local_linkage(global)))
        return false;
    LLVMSetLinkage(global, chance(b, 25) ? LLVMWeakAnyLinkage : LLVMExternalLinkage);
    LLVMSetUnnamedAddress(global, LLVMNoUnnamedAddr);
    LLVMSetGlobalConstant(global, false);
    return true;
}
