#include "oracles/interp/trace/describe.h"

#include "ir/module.h"
#include "oracles/interp/value/bigint.h"
#include "oracles/interp/value/softfloat.h"

#include <inttypes.h>

enum { MAX_SHOWN_LEAVES = 32, MAX_INSTRUCTION_CHARACTERS = 240 };

#define TEXT(...) arena_printf(&m->arena, __VA_ARGS__)

char object_letter(uint32_t index)
{
    return (char)('A' + index);
}

static const char *name_object(struct machine *m, enum object_kind kind, const struct symbol *symbol,
                               uint32_t number)
{
    if (symbol)
        return symbol->kind == SYMBOL_LABEL ? "a block address"
               : *symbol->name              ? TEXT("@%s", symbol->name)
                                            : "an unnamed global";
    if (number)
        return TEXT("%c", object_letter(number - 1));
    return kind == OBJECT_STACK  ? "a stack object"
           : kind == OBJECT_HEAP ? "a heap object"
                                 : "an outside object";
}

const char *describe_handle(struct machine *m, const struct handle *handle)
{
    return name_object(m, handle->kind, handle->symbol, handle->number);
}

static const char *describe_pointer(struct machine *m, const struct trace *trace, const struct slot *pointer)
{
    if (!has_handle(pointer))
        return pointer->bits ? TEXT("address 0x%" PRIx64, pointer->bits) : "null";
    const struct handle *handle = trace ? &trace->handles.items[handle_in(pointer)] : NULL;
    const struct object *object = trace ? NULL : object_of(m, pointer->tag)->root;
    const char *name =
        handle ? describe_handle(m, handle) : name_object(m, object->kind, object->symbol, object->number);
    int64_t offset = (int64_t)(pointer->bits - (handle ? handle->address : object->address));
    return offset ? TEXT("%s %c %" PRIu64, name, offset < 0 ? '-' : '+',
                         offset < 0 ? -(uint64_t)offset : (uint64_t)offset)
                  : name;
}

static const char *describe_integer(struct machine *m, const struct slot *scalar, uint32_t width,
                                    bool in_hexadecimal)
{
    if (width == 1)
        return scalar->bits ? "true" : "false";
    mpz_t number;
    mpz_init(number);
    number_from_slots(number, scalar, width);
    if (!in_hexadecimal)
        number_to_signed(number, number, width);
    char *digits = mpz_get_str(arena_alloc(&m->arena, width / 3 + 4), in_hexadecimal ? 16 : 10, number);
    mpz_clear(number);
    return in_hexadecimal ? TEXT("0x%s", digits) : digits;
}

static const char *describe_float(struct machine *m, const struct leaf *leaf, const struct slot *scalar)
{
    const struct float_format *format = float_format(leaf->kind);
    uint128 bits = scalar_bits(scalar, leaf->width), parsed;
    if (float_classify(format, bits) & CLASS_NAN)
        return TEXT("nan (%s)", describe_integer(m, scalar, leaf->width, true));
    for (int digits = 6; digits <= 17; digits++) {
        const char *text = TEXT("%.*Lg", digits, float_to_long_double(format, bits));
        if (float_parse(format, text, &parsed) && parsed == bits)
            return strpbrk(text, ".ei") ? text : TEXT("%s.0", text);
    }
    return describe_integer(m, scalar, leaf->width, true);
}

static const char *describe_uncertain(struct machine *m, const struct leaf *leaf, const struct slot *scalar,
                                      uint32_t state)
{
    const char *word = state & TAG_UNDEF ? "undef" : "any value";
    if (leaf->kind > LEAF_POINTER &&
        !(float_classes(float_format(leaf->kind), scalar_bits(scalar, leaf->width),
                        scalar_mask(scalar, leaf->width)) &
          ~CLASS_NAN))
        return "any NaN";
    if (scalar->facts & FACT_NONZERO)
        word = TEXT("%s but 0", word);
    if (scalar->facts & FACT_SIGN_COPIES)
        word = TEXT("%s, sign-extended from %u bits", word, leaf->width - (scalar->facts & FACT_SIGN_COPIES));
    if (leaf->width > 64 || scalar->mask == low_bits(leaf->width))
        return word;
    return TEXT("0x%" PRIx64 " with %s in the bits 0x%" PRIx64, scalar->bits & ~scalar->mask, word,
                scalar->mask);
}

static const char *describe_scalar(struct machine *m, const struct trace *trace, const struct leaf *leaf,
                                   const struct slot *scalar)
{
    uint32_t state = scalar_state(scalar, leaf->width);
    if (state)
        return state & TAG_POISON ? "poison" : describe_uncertain(m, leaf, scalar, state);
    if (leaf->kind == LEAF_POINTER || (trace && has_handle(scalar)))
        return describe_pointer(m, trace, scalar);
    return leaf->kind == LEAF_INTEGER ? describe_integer(m, scalar, leaf->width, false)
                                      : describe_float(m, leaf, scalar);
}

char *leaf_type_name(const struct leaf *leaf)
{
    static const char *const names[] = {NULL,    "ptr",    "half",     "bfloat",
                                        "float", "double", "x86_fp80", "fp128"};
    return leaf->kind == LEAF_INTEGER ? g_strdup_printf("i%u", leaf->width) : g_strdup(names[leaf->kind]);
}

static const char *describe_leaf_type(struct machine *m, const struct leaf *leaf)
{
    g_autofree char *name = leaf_type_name(leaf);
    return TEXT("%s", name);
}

/* The leaves' values, or where there is no value their types. */
static const char *describe_leaves(struct machine *m, const struct trace *trace, const struct shape *shape,
                                   const struct slot *value)
{
    const char *text = "";
    for (uint32_t i = 0; i < MIN(shape->leaf_count, MAX_SHOWN_LEAVES); i++) {
        const struct leaf *leaf = &shape->leaves[i];
        text =
            TEXT("%s%s%s", text, i ? ", " : "",
                 value ? describe_scalar(m, trace, leaf, value + leaf->slot) : describe_leaf_type(m, leaf));
    }
    const char *rest = shape->leaf_count > MAX_SHOWN_LEAVES ? ", ..." : "";
    return shape->is_scalar ? text : TEXT(shape->is_vector ? "<%s%s>" : "{%s%s}", text, rest);
}

const char *describe_value(struct machine *m, const struct trace *trace, const struct shape *shape,
                           const struct slot *value)
{
    return shape->slots ? describe_leaves(m, trace, shape, value) : "{}";
}

const char *describe_type(struct machine *m, const struct shape *shape)
{
    return shape->is_vector ? TEXT("<%u x %s>", shape->leaf_count, describe_leaf_type(m, shape->leaves))
                            : describe_leaves(m, NULL, shape, NULL);
}

const char *describe_call(struct machine *m, const struct trace *trace, const char *callee,
                          const struct signature *site, struct slot *const *arguments)
{
    const char *text = callee
                           ? TEXT("calls %s%s(", g_str_has_prefix(callee, ASSEMBLY_PREFIX) ? "" : "@", callee)
                           : "calls the function that it was given (";
    for (uint32_t i = 0; i < site->count; i++) {
        const struct shape *shape = site->arguments[i].shape;
        text = TEXT("%s%s%s%s %s", text, i ? ", " : "",
                    site->is_variadic && i == site->fixed_count ? "... " : "", describe_type(m, shape),
                    describe_value(m, trace, shape, arguments[i]));
    }
    return TEXT("%s%s)", text,
                site->is_variadic && site->count == site->fixed_count ? site->count ? ", ..." : "..." : "");
}

const char *describe_exit(struct machine *m, int status)
{
    return status == EXIT_BY_TRAP             ? "aborts"
           : status == EXIT_BY_DEOPTIMIZING   ? "deoptimizes"
           : status == EXIT_BY_VOLATILE_STORE ? "stops at a volatile store"
                                              : TEXT("exits with status %d", status);
}

const char *describe_event(struct machine *m, const struct trace *trace, const struct event *event)
{
    static const char *const endings[] = {"", ", which unwinds", ", which never returns",
                                          ", which jumps back"};
    if (!event)
        return "never ends";
    switch (event->kind) {
    case EVENT_CALL:
        return TEXT("%s%s", describe_call(m, trace, event->callee, event->site, event->values),
                    endings[event->ending]);
    case EVENT_RETURN:
        return event->shape->slots
                   ? TEXT("returns %s", describe_value(m, trace, event->shape, event->values[0]))
                   : "returns";
    case EVENT_UNWIND: return "unwinds";
    default: return describe_exit(m, event->status);
    }
}

static const char *describe_byte(struct machine *m, uint8_t byte, uint32_t tag, uint8_t mask)
{
    if (!(tag & TAG_STATE))
        return TEXT("%02x", byte);
    if (tag & TAG_POISON)
        return "poison";
    if (mask == UINT8_MAX)
        return tag & TAG_UNDEF ? "undef" : "any";
    return TEXT("(%02x with %s in the bits %02x)", byte & ~mask, tag & TAG_UNDEF ? "undef" : "any value",
                mask);
}

const char *describe_bytes(struct machine *m, const uint8_t *bytes, const uint32_t *tags,
                           const uint8_t *masks, uint64_t count)
{
    const char *text = "";
    for (uint64_t i = 0; i < count; i++)
        text = TEXT("%s%s%s", text, i ? " " : "", describe_byte(m, bytes[i], tags[i], masks[i]));
    return TEXT("[%s]", text);
}

static const char *describe_location(struct machine *m, LLVMValueRef origin)
{
    if (!LLVMIsAInstruction(origin) || !LLVMGetDebugLocLine(origin))
        return "";
    unsigned length = 0;
    const char *file = LLVMGetDebugLocFilename(origin, &length);
    return TEXT(" [%.*s:%u:%u]", (int)length, length ? file : "", LLVMGetDebugLocLine(origin),
                LLVMGetDebugLocColumn(origin));
}

/* The instruction behind an operation, or NULL. The machine's module must still exist. */
static const char *describe_origin(struct machine *m, const struct function *function, const struct op *op)
{
    LLVMValueRef origin = function && op >= function->ops && op < function->ops + function->op_count
                              ? function->origins[op - function->ops]
                              : NULL;
    if (!origin)
        return NULL;
    g_autofree char *text = value_to_text(origin);
    size_t length = strcspn(text, "\n");
    return TEXT("%s%.*s%s%s", LLVMIsAArgument(origin) ? "the parameter " : "",
                (int)MIN(length, MAX_INSTRUCTION_CHARACTERS), text,
                length > MAX_INSTRUCTION_CHARACTERS ? "..." : "", describe_location(m, origin));
}

const char *describe_poison(struct machine *m, uint32_t tag)
{
    uint32_t index = tag & TAG_POISON ? tag >> TAG_PROVENANCE_SHIFT : ORIGIN_UNKNOWN;
    if (index <= ORIGIN_INPUT)
        return index == ORIGIN_CONSTANT ? ", from a poison constant"
               : index == ORIGIN_INPUT  ? ", from poison in the input"
                                        : "";
    const struct origin *origin = &m->origins.items[index];
    const char *place = describe_origin(m, origin->function, origin->op);
    return place ? TEXT(", from %s (%s)", place, origin->why) : TEXT(" (%s)", origin->why);
}

const char *describe_stop(struct machine *m)
{
    const struct origin *stop = &m->stopped_at;
    const char *place = describe_origin(m, stop->function, stop->op),
               *text = TEXT("%s%s", stop->why, describe_poison(m, m->stopping_poison));
    if (!place)
        return text;
    return stop->function->symbol ? TEXT("%s, at %s in @%s", text, place, stop->function->symbol->name)
                                  : TEXT("%s, at %s", text, place);
}
