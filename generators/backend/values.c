/* Types, constants and operands. */
#include "generators/backend/writer.h"

#include "oracles/interp/slot.h"

#include <inttypes.h>

static const struct number_type float_types[] = {
    {"float", .bits = 32}, {"double", .bits = 64}, {"float", .bits = 32},  {"double", .bits = 64},
    {"half", .bits = 16},  {"half", .bits = 16},   {"bfloat", .bits = 16}, {"fp128", .bits = 128}};

static unsigned choose_width(struct writer *w, bool is_odd)
{
    if (!is_odd)
        return CHOOSE(w, 32, 64, 8, 16);
    return roll(w, 25) ? CHOOSE(w, 128, 128, 65, 72, 96, 127, 129, 160, 256)
                       : CHOOSE(w, 1, 1, 2, 3, 4, 5, 7, 9, 12, 15, 17, 24, 31, 33, 48, 63);
}

static unsigned choose_lanes(struct writer *w)
{
    return w->is_scalable ? CHOOSE(w, 4, 2, 8, 16)
           : roll(w, 22)  ? CHOOSE(w, 1, 1, 3, 3, 5, 6, 7, 9, 12, 17)
                          : CHOOSE(w, 4, 2, 8, 16, 4, 8, 16, 32, 2, 64);
}

/* The targets have no way to split a scalable vector into scalars, so its lanes keep to their own types. */
void choose_number_types(struct writer *w)
{
    w->is_scalable = w->profile->vscale.min && w->profile->llvm_version >= 20 && roll(w, 25);
    bool has_odd_widths = !w->is_scalable && roll(w, 35);
    for (int i = 0; i < 2; i++) {
        w->integers[i] = scalar_integer(choose_width(w, has_odd_widths && roll(w, 65)));
        w->floats[i] = float_types[draw(w, w->is_scalable ? 4 : G_N_ELEMENTS(float_types))];
    }
    w->lanes[0] = w->is_scalable || roll(w, 60) ? choose_lanes(w) : 0;
    w->lanes[1] = !w->lanes[0] || roll(w, 40) ? 0 : roll(w, 50) ? w->lanes[0] : choose_lanes(w);
}

const char *type_name(struct writer *w, struct number_type type)
{
    const char *scalar = type.float_name ? type.float_name : TEXT("i%u", type.bits);
    return type.lanes ? TEXT("<%s%u x %s>", type.is_scalable ? "vscale x " : "", type.lanes, scalar) : scalar;
}

const char *typed(struct writer *w, struct term term)
{
    return TEXT("%s %s", type_name(w, term.type), term.text);
}

/* Code for a vector that no register holds is long, and slow to compile. */
static struct number_type with_some_lanes(struct writer *w, struct number_type type)
{
    bool is_native = type.bits >= 8 && type.bits <= 64 && !(type.bits & (type.bits - 1));
    type.lanes = type.bits > 128 ? 0 : w->lanes[roll(w, 25)];
    while (type.lanes > 1 &&
           (total_bits(type) > MAX_VECTOR_BITS / 2 || (!is_native && type.bits > 1 && type.lanes > 9)))
        type.lanes /= 2;
    type.is_scalable = w->is_scalable && type.lanes;
    return type;
}

struct number_type integer_type(struct writer *w)
{
    return with_some_lanes(w, w->integers[roll(w, 35)]);
}

struct number_type float_type(struct writer *w)
{
    return with_some_lanes(w, w->floats[roll(w, 35)]);
}

struct number_type any_type(struct writer *w)
{
    return w->weights[FAMILY_FLOATS] && roll(w, 45) ? float_type(w) : integer_type(w);
}

struct number_type stored_type(struct number_type type)
{
    if (!type.float_name)
        type.bits = type.bits <= 8 ? 8 : 1u << g_bit_storage(type.bits - 1);
    return type;
}

unsigned most_bytes(const struct writer *w, struct number_type type)
{
    return (total_bits(type) + 7) / 8 * (type.is_scalable ? MIN(w->profile->vscale.max, 16) : 1);
}

const char *new_name(struct writer *w, char prefix)
{
    return TEXT("%%%c%u", prefix, w->names++);
}

static void append_instruction(struct writer *w, const char *name, const char *format, va_list arguments)
{
    g_string_append_printf(w->function.body, "  %s%s", name ? name : "", name ? " = " : "");
    g_string_append_vprintf(w->function.body, format, arguments);
    g_string_append_c(w->function.body, '\n');
    w->instructions++;
}

void write_line(struct writer *w, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append_instruction(w, NULL, format, arguments);
    va_end(arguments);
}

const char *write_named(struct writer *w, const char *format, ...)
{
    const char *name = new_name(w, 't');
    va_list arguments;
    va_start(arguments, format);
    append_instruction(w, name, format, arguments);
    va_end(arguments);
    return name;
}

void add_term(struct writer *w, struct term term, bool is_used)
{
    VEC_PUSH(&w->arena, &w->function.values, (struct named_value){term, is_used});
}

struct term compute(struct writer *w, struct number_type type, const char *format, ...)
{
    struct term result = {type, new_name(w, 'v')};
    va_list arguments;
    va_start(arguments, format);
    append_instruction(w, result.text, format, arguments);
    va_end(arguments);
    add_term(w, result, false);
    return result;
}

struct term consume(struct writer *w, struct term term)
{
    VEC_FOR_EACH(value, &w->function.values)
        value->is_used |= value->term.text == term.text;
    return term;
}

struct term apply(struct writer *w, const char *opcode, struct term left, struct term right)
{
    return compute(w, left.type, "%s %s, %s", opcode, typed(w, consume(w, left)), consume(w, right).text);
}

static bool is_same_type(struct number_type a, struct number_type b)
{
    return !g_strcmp0(a.float_name, b.float_name) && a.bits == b.bits && a.lanes == b.lanes &&
           a.is_scalable == b.is_scalable;
}

struct term cast_to(struct writer *w, const char *opcode, struct term from, struct number_type type)
{
    return is_same_type(from.type, type)
               ? from
               : compute(w, type, "%s %s to %s", opcode, typed(w, consume(w, from)), type_name(w, type));
}

/* A float that an integer cannot hold would be poison, so most of those conversions saturate. */
struct term convert_to(struct writer *w, struct term from, struct number_type type)
{
    bool is_signed = roll(w, 50), grows = type.bits > from.type.bits;
    if (!from.type.float_name)
        return cast_to(w,
                       type.float_name ? (is_signed ? "sitofp" : "uitofp")
                       : !grows        ? "trunc"
                       : is_signed     ? "sext"
                                       : "zext",
                       from, type);
    if (type.float_name && type.bits == from.type.bits && !is_same_type(from.type, type))
        return cast_to(w, "bitcast", from, type);
    if (type.float_name)
        return cast_to(w, grows ? "fpext" : "fptrunc", from, type);
    if (type.is_scalable || roll(w, 35))
        return cast_to(w, is_signed ? "fptosi" : "fptoui", from, type);
    return compute(w, type, "call %s @llvm.fpto%ci.sat(%s)", type_name(w, type), is_signed ? 's' : 'u',
                   typed(w, consume(w, from)));
}

static const char *integer_text(struct writer *w, unsigned bits, uint64_t value)
{
    return TEXT("%" PRId64, sign_extend(value & low_bits(bits), bits));
}

static struct term splat(struct writer *w, struct number_type type, const char *scalar)
{
    return (struct term){type, type.lanes ? TEXT("splat (%s %s)", type_name(w, with_lanes(type, 0)), scalar)
                                          : scalar};
}

struct term number(struct writer *w, struct number_type type, int64_t value)
{
    return splat(w, type, integer_text(w, type.bits, (uint64_t)value));
}

static const char *some_integer(struct writer *w, unsigned bits)
{
    unsigned width = MIN(bits, 64), kind = draw(w, 10), bit = draw(w, width);
    uint64_t sign = (uint64_t)1 << (width - 1), power = (uint64_t)1 << bit,
             noise = hash_finish(draw(w, 4096));
    const uint64_t values[] = {noise % 4,
                               -(noise % 3),
                               noise % 40,
                               power,
                               power - 1,
                               -power,
                               sign - (noise & 1),
                               power + noise % 3 - 1,
                               noise,
                               noise << bit >> noise % 64};
    if (bits > 64 && kind >= 6) /* the same number at the top of a wide integer */
        return TEXT("u0x0%" PRIx64 "%0*d", values[kind] >> (4 - bits % 4) % 4, (int)(bits + 3) / 4 - 16, 0);
    return integer_text(w, bits, values[kind]);
}

/* Each type can hold these exactly. */
static const char *some_float(struct writer *w, struct number_type type)
{
    unsigned choice = draw(w, 12);
    static const char *const usual[] = {"0.0",
                                        "1.0",
                                        "-0.0",
                                        "-1.0",
                                        "0.5",
                                        "2.0",
                                        "3.0",
                                        "128.0",
                                        "-256.0",
                                        "0.375",
                                        "0x7FF0000000000000",
                                        "0xFFF0000000000000"};
    static const char *const tops[] = {"0000", "3FFF", "8000", "BFFF", "3FFE", "4000"};
    return type.bits == 128 ? TEXT("0xL0000000000000000%s000000000000", tops[choice / 2]) : usual[choice];
}

static struct term constant_of(struct writer *w, struct number_type type, unsigned least, unsigned count)
{
    bool is_splat = !type.lanes || type.is_scalable || roll(w, 45);
    g_autoptr(GString) lanes = g_string_new(NULL);
    const char *distinct[8], *scalar = type_name(w, with_lanes(type, 0));
    unsigned period = is_splat ? 1 : CHOOSE(w, 8, 2, 3, 7);
    for (unsigned i = 0; i < period; i++)
        distinct[i] = count             ? integer_text(w, type.bits, least + draw(w, count))
                      : type.float_name ? some_float(w, type)
                                        : some_integer(w, type.bits);
    if (is_splat)
        return splat(w, type, distinct[0]);
    for (unsigned i = 0; i < type.lanes; i++)
        g_string_append_printf(lanes, "%s%s %s", i ? ", " : "", scalar, distinct[i % period]);
    return (struct term){type, TEXT("<%s>", lanes->str)};
}

struct term any_constant(struct writer *w, struct number_type type)
{
    return constant_of(w, type, 0, 0);
}

struct term constant_within(struct writer *w, struct number_type type, unsigned least, unsigned count)
{
    return constant_of(w, type, least, count);
}

const char *address_at(struct writer *w, unsigned offset)
{
    w->result_bytes = MAX(w->result_bytes, offset + 1);
    return offset ? write_named(w, "getelementptr inbounds i8, ptr %%p, i64 %u", offset) : "%p";
}

/* A load of an odd width is undefined unless a store of that type came first. */
struct term fresh_input(struct writer *w, struct number_type type)
{
    struct number_type stored = stored_type(type);
    unsigned size_bytes = most_bytes(w, stored), step = CHOOSE(w, 16, 16, 8, 1, 32);
    bool fits = size_bytes <= INPUT_BYTES;
    unsigned offset = fits ? step * draw(w, MIN((INPUT_BYTES - size_bytes) / step + 1, 12)) : 0;
    w->result_bytes = MAX(w->result_bytes, size_bytes);
    const char *address = address_at(w, offset);
    return cast_to(
        w, "trunc",
        compute(w, stored, "load %s, ptr %s, align %u", type_name(w, stored), address, MIN(step, 16)), type);
}

/* Mostly the newest that fits. */
static const struct named_value *find_value(struct writer *w, struct number_type type, bool is_exact)
{
    const struct named_value *found = NULL;
    for (uint32_t i = w->function.values.count; i--;) {
        const struct named_value *value = &w->function.values.items[i];
        struct number_type other = value->term.type;
        if (is_exact ? !is_same_type(other, type)
                     : other.lanes != type.lanes || other.is_scalable != type.is_scalable ||
                           (other.float_name && !w->weights[FAMILY_FLOATS]))
            continue;
        found = value;
        if (!roll(w, value->is_used ? 60 : 15))
            break;
    }
    return found && found->is_used && roll(w, 25) ? NULL : found;
}

struct term variable(struct writer *w, struct number_type type)
{
    const struct named_value *value = find_value(w, type, true);
    if (value)
        return consume(w, value->term);
    value = roll(w, 50) ? NULL : find_value(w, type, false);
    if (value)
        return consume(w, convert_to(w, value->term, type));
    if (!w->function.is_helper && !type.is_scalable && total_bits(type) == 128 && roll(w, 50))
        return consume(w,
                       cast_to(w, "bitcast", (struct term){{NULL, 64, 2, false}, WORD(w, "%c", "%d")}, type));
    return consume(w, fresh_input(w, type));
}

struct term variable_or_constant(struct writer *w, struct number_type type)
{
    return roll(w, 35) ? any_constant(w, type) : variable(w, type);
}

struct term small_index(struct writer *w, unsigned bound)
{
    const struct number_type index = scalar_integer(64);
    if (w->function.counter && bound >= 8 && roll(w, 70))
        return (struct term){index, w->function.counter};
    struct term value = variable(w, index);
    return consume(w, bound & (bound - 1) ? apply(w, "urem", value, number(w, index, bound))
                                          : apply(w, "and", value, number(w, index, bound - 1)));
}

void store_result(struct writer *w, struct term term)
{
    if (!roll(w, 20) || term.type.is_scalable)
        term = cast_to(w, WORD(w, "zext", "sext"), term, stored_type(term.type));
    unsigned offset = (MAX(w->result_bytes, INPUT_BYTES + SCRATCH_BYTES) + 15) / 16 * 16;
    const char *address = address_at(w, offset);
    write_line(w, "store %s, ptr %s, align 16", typed(w, consume(w, term)), address);
    w->result_bytes = offset + most_bytes(w, term.type);
}

void end_scope(struct writer *w, unsigned first)
{
    for (unsigned i = first; i < w->function.values.count; i++)
        if (!w->function.values.items[i].is_used)
            store_result(w, w->function.values.items[i].term);
    w->function.values.count = first;
}
