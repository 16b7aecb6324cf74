/* Loads and stores that machine passes merge, pair, forward and reorder, and more live values than registers.
 */
#include "generators/backend/writer.h"

static struct number_type accessed_type(struct writer *w)
{
    struct number_type type =
        roll(w, 40) ? scalar_integer(CHOOSE(w, 8, 16, 32, 64)) : stored_type(any_type(w));
    return most_bytes(w, type) <= SCRATCH_BYTES / 4 ? type : with_lanes(type, 0);
}

/* The scratch memory of %p, or a copy of some input on the stack. */
static const char *scratch_memory(struct writer *w)
{
    if (!roll(w, 30))
        return address_at(w, INPUT_BYTES);
    w->function.has_stack = true;
    return "%stack";
}

/* With room for `size_bytes`, which is at most half of the scratch memory. */
static const char *somewhere(struct writer *w, const char *base, unsigned size_bytes, unsigned *alignment)
{
    *alignment = roll(w, 20) ? 1 : MIN(size_bytes & -size_bytes, 8);
    if (roll(w, 25)) {
        struct term index = small_index(w, 8);
        return write_named(w, "getelementptr inbounds i%u, ptr %s, %s", 8 * *alignment, base,
                           typed(w, index));
    }
    unsigned offset = *alignment * draw(w, MIN(8, SCRATCH_BYTES / 2 / *alignment));
    return offset ? write_named(w, "getelementptr inbounds i8, ptr %s, i64 %u", base, offset) : base;
}

/* Neighbours, in some order: parts of one value, constants, copies, or unrelated values. */
static void access_neighbours(struct writer *w, const char *base, struct number_type type, bool stores)
{
    unsigned size_bytes = most_bytes(w, type), wanted = CHOOSE(w, 2, 4, 3, 8),
             count = MIN(wanted, SCRATCH_BYTES / 2 / size_bytes);
    unsigned alignment, order = draw(w, 4), style = draw(w, 4),
                        source = draw(w, 2) ? 0 : INPUT_BYTES + draw(w, 8);
    const char *start = somewhere(w, base, size_bytes, &alignment), *name = type_name(w, type);
    bool has_parts = style == 0 && !type.float_name && !type.lanes && count * type.bits <= 128;
    struct number_type whole_type = scalar_integer(count * type.bits);
    struct term whole = !has_parts ? (struct term){0}
                        : stores   ? variable(w, whole_type)
                                   : number(w, whole_type, 0);
    for (unsigned round = 0; round < count; round++) {
        unsigned i = order == 1 ? count - 1 - round : order == 2 ? (round + 1) % count : round;
        const char *at = write_named(w, "getelementptr inbounds i8, ptr %s, i64 %u", start, i * size_bytes);
        struct term shift = number(w, whole_type, (order == 3 ? count - 1 - i : i) * type.bits), part;
        if (!stores) {
            part = compute(w, type, "load %s, ptr %s, align %u", name, at, alignment);
            whole = has_parts
                        ? apply(w, "or", apply(w, "shl", cast_to(w, "zext", part, whole_type), shift), whole)
                        : whole;
            continue;
        }
        if (style == 1) {
            const char *from = address_at(w, source + i * size_bytes);
            part = compute(w, type, "load %s, ptr %s, align 1", name, from);
        } else {
            part = has_parts    ? cast_to(w, "trunc", apply(w, "lshr", whole, shift), type)
                   : style == 2 ? any_constant(w, type)
                                : variable(w, type);
        }
        write_line(w, "store %s, ptr %s, align %u", typed(w, consume(w, part)), at, alignment);
    }
}

static void access_in_bulk(struct writer *w, const char *base)
{
    unsigned alignment, size_bytes = 1 + draw(w, SCRATCH_BYTES / 2), kind = draw(w, 4);
    const char *at = somewhere(w, base, 8, &alignment);
    if (kind == 0) {
        const char *byte = typed(w, variable_or_constant(w, scalar_integer(8)));
        write_line(w, "call void @llvm.memset(ptr align %u %s, %s, i64 %u, i1 false)", alignment, at, byte,
                   size_bytes);
    } else if (kind == 1) {
        write_line(w, "call void @llvm.memcpy(ptr align %u %s, ptr align 16 %%p, i64 %u, i1 false)",
                   alignment, at, size_bytes);
    } else if (kind == 2) {
        write_line(w, "call void @llvm.memmove(ptr %s, ptr %s, i64 %u, i1 false)", base, at, size_bytes);
    } else {
        w->declared |= 1u << DECLARED_MEMCMP;
        const char *order =
            write_named(w, "call i32 @memcmp(ptr %s, ptr %%p, i64 %u)", at, size_bytes / 2 + 1);
        compute(w, scalar_integer(1), "icmp %s i32 %s, 0", WORD(w, "eq", "slt", "sgt", "sge"), order);
    }
}

static void update(struct writer *w, const char *base)
{
    struct number_type type = scalar_integer(CHOOSE(w, 32, 64, 8, 16));
    struct term operand = variable_or_constant(w, type);
    const char *at =
        write_named(w, "getelementptr inbounds %s, ptr %s, i64 %u", type_name(w, type), base, draw(w, 8));
    if (roll(w, 35)) {
        compute(w, type, "atomicrmw %s ptr %s, %s seq_cst",
                WORD(w, "add", "sub", "xchg", "and", "or", "xor", "nand", "max", "min", "umax", "umin"), at,
                typed(w, operand));
        return;
    }
    struct term old = compute(w, type, "load %s, ptr %s", type_name(w, type), at);
    struct term changed = apply(w, WORD(w, "add", "sub", "and", "or", "xor"), old, operand);
    write_line(w, "store %s, ptr %s", typed(w, consume(w, changed)), at);
}

void write_memory_access(struct writer *w)
{
    const char *base = scratch_memory(w);
    struct number_type type = accessed_type(w);
    unsigned kind = draw(w, 12), alignment;
    if (kind < 5) {
        const char *value = kind < 3 ? typed(w, variable_or_constant(w, type)) : NULL;
        const char *at = somewhere(w, base, most_bytes(w, type), &alignment);
        if (value)
            write_line(w, "store %s, ptr %s, align %u", value, at, alignment);
        else
            compute(w, type, "load %s, ptr %s, align %u", type_name(w, type), at, alignment);
    } else if (kind < 9 && !type.is_scalable) {
        access_neighbours(w, base, type, kind < 8);
    } else {
        (kind < 10 ? access_in_bulk : update)(w, base);
    }
}

/* The loads cannot move past the code in between, which may write to their memory. */
void write_register_pressure(struct writer *w)
{
    enum { MOST = 36 };
    struct number_type type = accessed_type(w);
    unsigned count = CHOOSE(w, 8, 12, 16, 20, MOST), stride = MIN(most_bytes(w, type), 6);
    struct term values[MOST];
    for (unsigned i = 0; i < count; i++) {
        const char *at = address_at(w, i * stride);
        values[i] = consume(w, compute(w, type, "load %s, ptr %s, align 1", type_name(w, type), at));
    }
    w->instructions -= 2 * count; /* so that there is room for what they must live through */
    struct term index = small_index(w, INPUT_BYTES);
    write_line(w, "store i8 1, ptr %s", write_named(w, "getelementptr i8, ptr %%p, %s", typed(w, index)));
    unsigned kind = draw(w, 3);
    if (kind == 0)
        write_call(w);
    else if (kind == 1)
        write_loop(w);
    else
        write_statements(w, 2);
    struct term sum = values[0];
    for (unsigned i = 1; i < count; i++)
        sum = apply(w,
                    type.float_name ? "fsub"
                    : i % 3         ? (i % 2 ? "xor" : "sub")
                                    : "add",
                    values[count - i], sum);
}
