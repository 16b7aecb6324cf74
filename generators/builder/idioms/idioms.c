/*
 * Instances of idioms, in two places: as a statement among others, whose holes take the values that are
 * there, and as a function of its own, whose holes are its parameters.
 */
#include "generators/builder/idioms/instance.h"

enum { MAX_HOLES = 24, LEAST_FUNCTIONS = 5 };

/* What a hole may hold in place of a plain value, and what may be done with an integer result. */
static const char *const operand_lines[] = {"x & C",
                                            "x & M",
                                            "x | C",
                                            "x | 1",
                                            "x >> K",
                                            "x << K",
                                            "x + C",
                                            "nsw(x + C)",
                                            "-x",
                                            "~x",
                                            "x & MAX",
                                            "x % C",
                                            "zext:T(trunc:H(x))",
                                            "sext:T(trunc:H(x))",
                                            "freeze(x)",
                                            "minmax(x, C)"};
static const char *const float_operand_lines[] = {
    "fabs(f)", "-f", "f * f", "f + A", "sqrt(f)", "fminmax(f, A)", "rounding(f)", "copysign(A, f)"};
static const char *const user_lines[] = {"equal(x, 0)", "cmp(x, C)", "x <s 0",   "x & M",
                                         "trunc:H(x)",  "ext:W(x)",  "op(x, C)", "shift(x, K)"};

/* Where denormals are flushed: what may flush one, and what tells the zeros and denormals apart. */
static const char *const flushing_lines[] = {"canonicalize(f)", "canonicalize(f)", "f * 1.0", "f + -0.0",
                                             "fpcast:F(fpcast(f))"};
static const char *const zero_user_lines[] = {"is.fpclass(f, 16 << K % 4)", "is.fpclass(f, C & 240)",
                                              "copysign(1.0, f)", "1.0 / f", "f + 0.0"};

static const struct family *const tables[] = {integer_families, float_families, memory_families};

/* Returns how many idioms are switched on, and finds the family that has number `wanted` of them. */
static unsigned find_family(const struct builder *b, unsigned wanted, const struct family **found)
{
    unsigned count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const struct family *family = tables[i]; family->lines; family++) {
            if (!has(b, family->feature) || !has(b, family->also))
                continue;
            *found = wanted >= count ? family : *found;
            count += family->count;
        }
    }
    return count;
}

/*
 * NULL if none fits the case's features. Floats need theirs, since without it a loop around them may carry a
 * hint that allows reordering. A line that stands for many patterns is likelier to be taken.
 */
static const struct idiom *some_idiom(struct builder *b)
{
    const struct family *family = NULL;
    const struct idiom *fitting = NULL;
    find_family(b, below(b, find_family(b, 0, &family)), &family);
    for (int tries = 0; family && tries < 4; tries++) {
        const struct idiom *idiom = idiom_parse(family->lines[below(b, family->count)]);
        if ((idiom->needs_sse2 && !b->has_sse2) || (idiom->has_floats && !has(b, FEATURE_FLOATS)) ||
            (idiom->is_vector && !has(b, FEATURE_VECTORS)))
            continue;
        fitting = idiom;
        if (!chance(b, idiom->variants > 100 ? 0 : idiom->variants > 10 ? 50 : 70))
            break;
    }
    return fitting;
}

static unsigned choose_width(struct builder *b, const struct idiom *idiom)
{
    static const uint8_t usual[] = {32, 32, 32, 32, 8, 8, 16, 64, 64};
    static const uint8_t odd[] = {1, 1, 2, 3, 4, 5, 7, 12, 17, 24, 24, 31, 33, 48, 63};
    if (idiom->bits && (idiom->needs_sse2 || !chance(b, 15)))
        return idiom->bits;
    if (sometimes(b, FEATURE_WIDE_INTEGERS, 75))
        return chance(b, 20) ? between(b, 65, 96) : 128;
    return sometimes(b, FEATURE_ODD_WIDTHS, 65) ? PICK(b, odd) : PICK(b, usual);
}

static void choose_instance_types(struct instance *in, const struct idiom *idiom, bool is_alone)
{
    struct builder *b = in->b;
    bool second = chance(b, 25);
    in->real = b->floats[second];
    in->other_real = b->floats[!second];
    if (in->other_real->bits == in->real->bits)
        in->other_real =
            type_of(b, (in->real->bits == 32 ? LLVMDoubleTypeInContext : LLVMFloatTypeInContext)(b->context));
    unsigned bits = idiom->is_as_wide_as_float                 ? in->real->bits
                    : is_alone || idiom->bits || chance(b, 15) ? choose_width(b, idiom)
                                                               : some_int_type(b)->bits;
    bits = MIN(bits, 128);
    in->integer = int_type(b, bits);
    in->narrow =
        int_type(b, bits > 16 && chance(b, 40) ? 8 << (bits > 32 && chance(b, 50)) : MAX(bits / 2, 1));
    in->wide = int_type(b, bits < 32 && chance(b, 40)             ? 32 << chance(b, 30)
                           : sometimes(b, FEATURE_ODD_WIDTHS, 25) ? bits + between(b, 1, bits)
                                                                  : 2 * bits);
    bool is_vector = idiom->is_vector || (!idiom->is_scalar && sometimes(b, FEATURE_VECTORS, 55));
    in->lanes = !is_vector ? 0 : idiom->is_vector && is_alone && chance(b, 50) ? 2U << below(b, 3) : b->lanes;
    in->lanes = idiom->needs_sse2 ? 128 / bits : in->lanes;
}

static void begin_instance(struct instance *in, struct builder *b, const struct idiom *idiom, bool is_alone)
{
    static const unsigned fast_math[] = {FLAG_NNAN,
                                         FLAG_NSZ,
                                         FLAG_NINF,
                                         FLAG_NNAN | FLAG_NSZ,
                                         FLAG_NNAN | FLAG_NINF,
                                         FLAG_NNAN | FLAG_NINF | FLAG_NSZ,
                                         FLAG_REASSOC | FLAG_NSZ,
                                         FLAGS_FAST_MATH};
    *in = (struct instance){.b = b, .string_bytes = 16, .align_bytes = 8};
    choose_instance_types(in, idiom, is_alone);
    unsigned count = !chance(b, 60) ? 0 : chance(b, 20) ? 2 : 1;
    for (unsigned i = 0; i < count; i++) {
        in->perturbations[i].node = between(b, 1, idiom->node_count);
        in->perturbations[i].roll = below(b, UINT16_MAX);
    }
    in->flag_percent = !sometimes(b, FEATURE_FLAGS, 55) ? 0 : chance(b, 40) ? 80 : 35;
    in->fast_math_flags = idiom->has_floats && sometimes(b, FEATURE_FAST_MATH, 65) ? PICK(b, fast_math) : 0;
    in->branches =
        !in->lanes && (idiom->prefers_branches ? chance(b, 85) : sometimes(b, FEATURE_BRANCHES, 25));
    in->calls_library = chance(b, 55);
    in->is_pure = chance(b, 50);
}

/* NULL for a letter that takes no value from outside. */
static struct type *hole_type(struct instance *in, char letter)
{
    if (letter == 'e')
        return in->integer;
    return strchr("xyzuij", letter)  ? named_type(in, 'T')
           : strchr("ab", letter)    ? named_type(in, 'H')
           : strchr("cd", letter)    ? named_type(in, chance(in->b, 25) ? 'b' : 'B')
           : strchr("fgh", letter)   ? named_type(in, 'F')
           : strchr("pqsro", letter) ? in->b->pointer
                                     : NULL;
}

/* The result of a line whose one variable is `x` or `f`. */
static LLVMValueRef apply_line(const struct instance *outer, const char *line, LLVMValueRef x)
{
    const struct idiom *idiom = idiom_parse(line);
    struct instance in = {.b = outer->b,
                          .integer = outer->integer,
                          .narrow = outer->narrow,
                          .wide = outer->wide,
                          .real = outer->real,
                          .other_real = outer->other_real,
                          .lanes = outer->lanes};
    *value_of(&in, 'x') = *value_of(&in, 'f') = x;
    choose_constants(&in, idiom);
    return evaluate_node(&in, idiom->statements, NULL);
}

/* Turns the plain value of a hole into what the idiom gets. */
static LLVMValueRef refine_hole(struct instance *in, char letter, LLVMValueRef value)
{
    struct builder *b = in->b;
    if (strchr("sr", letter) && chance(b, 35))
        return constant_string(in);
    if (strchr("sro", letter))
        return variable_string(in, value);
    if (strchr("ij", letter) && chance(b, 45))
        return apply_line(in, in->integer->bits & (in->integer->bits - 1) ? "x % w" : "x & w - 1", value);
    if (strchr("xyzu", letter) && chance(b, 12))
        return apply_line(in, PICK(b, operand_lines), value);
    if (strchr("fgh", letter) && sometimes(b, FEATURE_DENORMAL_MODES, 20))
        return apply_line(in, PICK(b, flushing_lines), value);
    if (strchr("fgh", letter) && chance(b, 10))
        return apply_line(in, PICK(b, float_operand_lines), value);
    return strchr("yzbgh", letter) && chance(b, 10) ? some_constant(b, LLVMTypeOf(value)) : value;
}

/* The holes that take values from outside have them. */
static void run_instance(struct instance *in, const struct idiom *idiom)
{
    for (int letter = 'A'; letter <= 'z'; letter++) {
        LLVMValueRef *value = value_of(in, letter);
        if (*value)
            *value = refine_hole(in, letter, *value);
        else if (idiom->holes & letter_bit(letter) && strchr("SR", letter))
            *value = constant_string(in);
    }
    choose_constants(in, idiom);
    run_statements(in, idiom->statements);
    if (!in->results.count)
        return;
    LLVMValueRef *last = &VEC_LAST(&in->results);
    if (LLVMTypeOf(*last) == named_type(in, 'T')->ref && chance(in->b, 12))
        *last = apply_line(in, PICK(in->b, user_lines), *last);
    else if (LLVMTypeOf(*last) == named_type(in, 'F')->ref && sometimes(in->b, FEATURE_DENORMAL_MODES, 25))
        *last = apply_line(in, PICK(in->b, zero_user_lines), *last);
}

/* A variable that the outside sees and may have written. */
static LLVMValueRef new_input(struct builder *b, struct type *type)
{
    LLVMValueRef global = new_global(b, type, "in", 0);
    LLVMSetInitializer(global, defined_constant(b, type->ref));
    LLVMSetAlignment(global, MAX(type->align_bytes, 8));
    return global;
}

/* Each hole gets another value, if need be a new one. */
static LLVMValueRef value_in_scope(struct instance *in, struct type *type, value_set *taken)
{
    struct builder *b = in->b;
    bool is_pointer = type == b->pointer;
    struct value *value = pick_from(b, (is_pointer ? pointers_reaching(b, BUFFER_BYTES, true) : in_scope(b)) &
                                           type->values & ~*taken);
    if (!value && !is_pointer && !*taken)
        value = variable_of(b, type);
    if (!value && !is_pointer)
        return counted(in, LLVMBuildLoad2(b->ir, type->ref, new_input(b, type), ""));
    if (!value)
        return new_input(b, array_type(b, int_type(b, 64), BUFFER_BYTES / 8));
    *taken |= value->bit;
    if (is_pointer) {
        in->align_bytes = MIN(in->align_bytes, MAX(value->reach.align_bytes, 1));
        note_written(b, value);
    }
    return value->ref;
}

void emit_idiom(struct builder *b)
{
    const struct idiom *idiom = some_idiom(b);
    if (!idiom) {
        emit_arithmetic(b);
        return;
    }
    struct instance in;
    begin_instance(&in, b, idiom, false);
    value_set taken = 0;
    for (int letter = 'a'; letter <= 'z'; letter++) {
        struct type *type = idiom->holes & letter_bit(letter) ? hole_type(&in, letter) : NULL;
        *value_of(&in, letter) = type ? value_in_scope(&in, type, &taken) : NULL;
    }
    run_instance(&in, idiom);
    VEC_FOR_EACH(result, &in.results) {
        struct value *value = LLVMIsAInstruction(*result) ? add_value(b, *result) : NULL;
        b->frame.unused |= value ? value->bit : 0;
        b->frame.computed |= value ? value->bit : 0;
    }
}

/* The type of the result is known only once the body is written, so the body moves to a new function. */
static LLVMValueRef finish_function(struct builder *b, LLVMValueRef draft, LLVMTypeRef *params,
                                    LLVMValueRef result)
{
    LLVMValueRef end = LLVMBuildRet(b->ir, result);
    b->instructions++;
    LLVMTypeRef type =
        LLVMFunctionType(LLVMTypeOf(result ? result : end), params, LLVMCountParams(draft), false);
    LLVMValueRef function = LLVMAddFunction(b->module, "f", type);
    move_blocks(function, draft);
    for (unsigned i = 0; i < LLVMCountParams(draft); i++)
        LLVMReplaceAllUsesWith(LLVMGetParam(draft, i), LLVMGetParam(function, i));
    LLVMDeleteFunction(draft);
    return function;
}

static void annotate_parameters(struct builder *b, LLVMValueRef function, const char *letters)
{
    bool is_dereferenceable = strpbrk(letters, "pq") && chance(b, 70);
    /* As with -fno-honor-nans, -fno-honor-infinities, or both. */
    static const uint16_t ruled_out[] = {NOFPCLASS_NAN, NOFPCLASS_INF, NOFPCLASS_NAN | NOFPCLASS_INF};
    unsigned classes =
        strpbrk(letters, "fgh") && b->llvm_version >= 17 && chance(b, 35) ? PICK(b, ruled_out) : 0;
    for (unsigned i = 0; letters[i]; i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(function, i));
        if (classes && strchr("fgh", letters[i]))
            attr_add_named(function, attrs_of_param(i), "nofpclass", classes);
        if (type != b->pointer->ref && sometimes(b, FEATURE_ATTRIBUTES, 20))
            toggle_value_attribute(b, function, attrs_of_param(i), type, 0);
        /* The attribute also tells the search for inputs how large an object to pass. */
        if (type == b->pointer->ref && (is_dereferenceable || !strchr("pq", letters[i])))
            attr_add_named(function, attrs_of_param(i), "dereferenceable", BUFFER_BYTES);
        else if (type == b->pointer->ref && chance(b, 40))
            attr_add_named(function, attrs_of_param(i), "nonnull", 0);
        if (type == b->pointer->ref && chance(b, letters[i] == 'o' ? 80 : 15))
            attr_add_named(function, attrs_of_param(i), "noalias", 0);
    }
}

void build_idiom_function(struct builder *b, const struct idiom *idiom)
{
    struct instance in;
    begin_instance(&in, b, idiom, true);
    char letters[MAX_HOLES] = {0};
    LLVMTypeRef params[MAX_HOLES];
    unsigned count = 0;
    for (const char *letter = "opqsrxyzuabijefghcd"; *letter; letter++) {
        if (idiom->holes & letter_bit(*letter)) {
            letters[count] = *letter;
            params[count++] = hole_type(&in, *letter)->ref;
        }
    }
    LLVMValueRef draft = LLVMAddFunction(
        b->module, "", LLVMFunctionType(LLVMVoidTypeInContext(b->context), params, count, false));
    begin_function(b, draft);
    LLVMPositionBuilderAtEnd(b->ir, LLVMAppendBasicBlockInContext(b->context, draft, ""));
    for (unsigned i = 0; i < count; i++)
        *value_of(&in, letters[i]) = add_value(b, LLVMGetParam(draft, i))->ref;
    run_instance(&in, idiom);
    LLVMValueRef result = in.results.count ? VEC_POP(&in.results) : NULL;
    VEC_FOR_EACH(other, &in.results)
        observe(b, constant_value(b, *other));
    struct callee *self = ARENA_NEW(&b->arena, struct callee, 1);
    self->function = finish_function(b, draft, params, result);
    annotate_parameters(b, self->function, letters);
    VEC_PUSH(&b->arena, &b->definitions, self);
}

bool build_idiom_functions(struct builder *b, unsigned size)
{
    if (!has(b, FEATURE_IDIOM_FUNCTIONS) || b->aims_exactly)
        return false;
    while ((b->instructions < size || b->definitions.count < LEAST_FUNCTIONS) && !tape_is_spent(&b->tape)) {
        const struct idiom *idiom = some_idiom(b);
        if (!idiom)
            break;
        build_idiom_function(b, idiom);
    }
    return b->definitions.count > 0;
}
