/* The module, its functions, and the statements that contain others: branches, switches, loops and calls. */
#include "generators/backend/writer.h"

#include <llvm-c/Core.h>

enum { MAX_DEPTH = 2, MAX_PHIS = 4, MAX_ARMS = 5, MAX_PARAMETERS = 12 };

static const char *const declarations[DECLARED_COUNT] = {
    [DECLARED_VOID] = "declare void @outside()",
    [DECLARED_NUMBERS] = "declare signext i16 @outside_numbers(i64, i8 zeroext, double, <2 x i64>)",
    [DECLARED_MEMORY] = "declare i64 @outside_memory(ptr)",
    [DECLARED_MEMCMP] = "declare i32 @memcmp(ptr, ptr, i64)"};

static void begin_block(struct writer *w, const char *label)
{
    g_string_append_printf(w->function.body, "%s:\n", label + 1);
    w->function.block = label;
}

static void write_nested(struct writer *w)
{
    w->function.depth++;
    write_statements(w, 1 + draw(w, 3));
    w->function.depth--;
}

/* Each arm gives a value to a phi. An empty one makes a triangle, or an entry of a lookup table. */
static void write_arms(struct writer *w, const char *const *labels, unsigned count)
{
    const char *join = new_name(w, 'b');
    struct number_type type = any_type(w);
    g_autoptr(GString) entries = g_string_new(NULL);
    for (unsigned i = 0; i < count; i++) {
        unsigned first = w->function.values.count;
        begin_block(w, labels[i]);
        if (!roll(w, count > 2 ? 60 : 30))
            write_nested(w);
        struct term result = variable_or_constant(w, type);
        end_scope(w, first);
        g_string_append_printf(entries, "%s[%s, %s]", i ? ", " : "", result.text, w->function.block);
        write_line(w, "br label %s", join);
    }
    begin_block(w, join);
    compute(w, type, "phi %s %s", type_name(w, type), entries->str);
}

/* Dense cases make a jump table, those within a word a bit test, and others a search tree. */
static void write_switch(struct writer *w, const char *const *labels, unsigned count)
{
    struct number_type type = w->integers[0].bits < 8 ? scalar_integer(8) : w->integers[0];
    struct term value = variable(w, type);
    unsigned spread = CHOOSE(w, 1, 2, 5, 11), cases = count + draw(w, 7);
    int at = CHOOSE(w, 0, -3, 5, 120);
    if (roll(w, 60)) /* or most runs would take the default */
        value = apply(w, "add", apply(w, "and", value, number(w, type, spread > 2 ? 63 : 15)),
                      number(w, type, at - 1));
    g_autoptr(GString) list = g_string_new(NULL);
    for (unsigned i = 0; i < cases; i++, at += 1 + (int)draw(w, spread))
        g_string_append_printf(list, " %s, label %s", typed(w, number(w, type, at)),
                               labels[1 + draw(w, count - 1)]);
    write_line(w, "switch %s, label %s [%s ]", typed(w, consume(w, value)), labels[0], list->str);
}

static void write_branch(struct writer *w)
{
    const char *labels[MAX_ARMS];
    unsigned count = roll(w, 30) ? 3 + draw(w, MAX_ARMS - 2) : 2;
    for (unsigned i = 0; i < MAX_ARMS; i++)
        labels[i] = new_name(w, 'b');
    if (count > 2)
        write_switch(w, labels, count);
    else
        write_line(w, "br %s, label %s, label %s", typed(w, comparison(w, with_lanes(any_type(w), 0))),
                   labels[0], labels[1]);
    write_arms(w, labels, count);
}

/* The phis are written last, once it is known what comes round. */
void write_loop(struct writer *w)
{
    const char *header = new_name(w, 'b'), *exit = new_name(w, 'b'), *outer = w->function.counter,
               *counter = new_name(w, 'i');
    const char *last = roll(w, 50) ? small_index(w, 8).text : TEXT("%u", 1 + draw(w, 7));
    unsigned count = 1 + draw(w, MAX_PHIS);
    struct term starts[MAX_PHIS], phis[MAX_PHIS];
    for (unsigned i = 0; i < count; i++)
        starts[i] = variable_or_constant(w, i && roll(w, 50) ? starts[0].type : any_type(w));
    const char *before = w->function.block;
    write_line(w, "br label %s", header);
    begin_block(w, header);
    gssize position = (gssize)w->function.body->len;
    for (unsigned i = 0; i < count; i++)
        add_term(w, phis[i] = (struct term){starts[i].type, new_name(w, 'v')}, false);
    w->function.counter = counter;
    add_term(w, (struct term){scalar_integer(64), counter}, true);
    write_nested(w);
    const char *next = write_named(w, "add nuw nsw i64 %s, 1", counter);
    const char *done = write_named(w, "icmp %s i64 %s, %s", WORD(w, "eq", "uge", "sge"), counter, last);
    if (roll(w, 25))
        done = write_named(w, "or i1 %s, %s", done, comparison(w, scalar_integer(w->integers[0].bits)).text);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (unsigned i = 0; i < count; i++) {
        struct term again = variable(w, phis[i].type);
        if (roll(w, 50))
            again = apply(w, again.type.float_name ? "fadd" : WORD(w, "add", "xor", "sub"), phis[i], again);
        g_string_append_printf(lines, "  %s = phi %s [%s, %s], [%s, %s]\n", phis[i].text,
                               type_name(w, phis[i].type), starts[i].text, before, again.text,
                               w->function.block);
    }
    g_string_append_printf(lines, "  %s = phi i64 [0, %s], [%s, %s]\n", counter, before, next,
                           w->function.block);
    g_string_insert(w->function.body, position, lines->str);
    write_line(w, "br i1 %s, label %s, label %s", done, exit, header);
    begin_block(w, exit);
    w->function.counter = outer;
}

static void begin_function(struct writer *w, bool is_helper)
{
    w->function =
        (struct function_text){.body = g_string_new(NULL), .block = "%entry", .is_helper = is_helper};
}

/* The stack memory begins as a copy of some input, and ends as a result. */
static void end_function(struct writer *w, const char *head, const char *result)
{
    static const char copy[] = "call void @llvm.memcpy(ptr %s, ptr %s, i64 %d, i1 false)";
    end_scope(w, 0);
    g_string_append_printf(w->functions, "define %s %s {\nentry:\n", head, w->attributes);
    if (w->function.has_stack) {
        unsigned offset = MAX(w->result_bytes, INPUT_BYTES + SCRATCH_BYTES);
        write_line(w, copy, address_at(w, offset), "%stack", SCRATCH_BYTES);
        w->result_bytes = offset + SCRATCH_BYTES;
        g_string_append_printf(w->functions, "  %%stack = alloca [%d x i8], align %u\n  %s\n", SCRATCH_BYTES,
                               CHOOSE(w, 16, 8, 64), TEXT(copy, "%stack", "%p", SCRATCH_BYTES));
    }
    g_string_append_printf(w->functions, "%s  ret %s\n}\n", w->function.body->str, result);
    g_string_free(w->function.body, true);
}

static const char *choose_convention(struct writer *w)
{
    const char *triple = w->profile->triple;
    if (g_str_has_prefix(triple, "riscv") && w->profile->llvm_version >= 22 && roll(w, 2))
        return "preserve_mostcc";
    if (g_str_has_prefix(triple, "riscv") || !roll(w, 50))
        return WORD(w, "ccc", "fastcc");
    if (g_str_has_prefix(triple, "x86_64") && roll(w, 30))
        return "win64cc";
    return w->profile->llvm_version >= 19 && roll(w, 20)
               ? "preserve_nonecc"
               : WORD(w, "tailcc", "preserve_mostcc", "preserve_allcc", "swiftcc", "coldcc");
}

static const char *choose_extension(struct writer *w, struct number_type type)
{
    return type.float_name || type.lanes || type.bits >= 64 ? "" : WORD(w, "", "zeroext", "signext");
}

/* A function of its own, with more arguments at times than the registers for them. */
static void call_new_helper(struct writer *w)
{
    const char *name = TEXT("@helper%u", w->names++), *convention = choose_convention(w);
    struct number_type result = any_type(w);
    const char *head =
        TEXT("%s %s %s %s", convention, choose_extension(w, result), type_name(w, result), name);
    g_autoptr(GString) parameters = g_string_new("ptr %p"), arguments = g_string_new("ptr %p");
    struct term inner[MAX_PARAMETERS];
    unsigned count = CHOOSE(w, 1, 2, 3, 9, MAX_PARAMETERS);
    for (unsigned i = 0; i < count; i++) {
        struct number_type type = any_type(w);
        type =
            i > 2 && (type.is_scalable || total_bits(stored_type(type)) > 128) ? with_lanes(type, 0) : type;
        const char *prefix = TEXT(", %s %s", type_name(w, type), choose_extension(w, type));
        inner[i] = (struct term){type, new_name(w, 'a')};
        g_string_append_printf(parameters, "%s %s", prefix, inner[i].text);
        g_string_append_printf(arguments, "%s %s", prefix, variable_or_constant(w, type).text);
    }
    struct function_text caller = w->function;
    begin_function(w, true);
    for (unsigned i = 0; i < count; i++)
        add_term(w, inner[i], i + 3 < count && !roll(w, 30));
    write_statements(w, draw(w, 3));
    end_function(w, TEXT("internal %s(%s)", head, parameters->str), typed(w, variable(w, result)));
    w->function = caller;
    compute(w, result, "%scall %s(%s)", roll(w, 30) ? "tail " : "", head, arguments->str);
}

void write_call(struct writer *w)
{
    if (!w->function.is_helper && roll(w, 45)) {
        call_new_helper(w);
        return;
    }
    enum declared callee = draw(w, DECLARED_MEMCMP);
    w->declared |= 1u << callee;
    if (callee == DECLARED_VOID) {
        write_line(w, "call void @outside()");
    } else if (callee == DECLARED_MEMORY) {
        w->function.has_stack = true;
        compute(w, scalar_integer(64), "call i64 @outside_memory(ptr %%stack)");
    } else {
        const char *word = variable(w, scalar_integer(64)).text, *byte = variable(w, scalar_integer(8)).text;
        compute(w, scalar_integer(16),
                "call signext i16 @outside_numbers(i64 %s, i8 zeroext %s, double %s, <2 x i64> %s)", word,
                byte, w->function.is_helper ? "1.0" : "%e", w->function.is_helper ? "zeroinitializer" : "%d");
    }
}

static const struct family {
    void (*write)(struct writer *w);
    uint8_t percent; /* of the modules that have it */
    uint8_t weight;
    bool nests;
} families[FAMILY_COUNT] = {
    [FAMILY_INTEGERS] = {write_integer_operation, 80, 10, false},
    [FAMILY_IDIOMS] = {write_idiom, 45, 5, false},
    [FAMILY_SELECTS] = {write_select, 55, 5, false},
    [FAMILY_CASTS] = {write_cast, 60, 6, false},
    [FAMILY_FLOATS] = {write_float_operation, 30, 10, false},
    [FAMILY_LANES] = {write_lane_operation, 50, 9, false},
    [FAMILY_MASKS] = {write_mask_operation, 30, 5, false},
    [FAMILY_MEMORY] = {write_memory_access, 30, 9, false},
    [FAMILY_BRANCHES] = {write_branch, 20, 4, true},
    [FAMILY_LOOPS] = {write_loop, 15, 4, true},
    [FAMILY_CALLS] = {write_call, 15, 4, false},
    [FAMILY_PRESSURE] = {write_register_pressure, 5, 10, true},
};

void write_statements(struct writer *w, unsigned count)
{
    for (; count && w->instructions < w->limit; count--) {
        unsigned total = 0, family = 0;
        for (int i = 0; i < FAMILY_COUNT; i++)
            total += w->weights[i];
        for (unsigned choice = draw(w, total); total && choice >= w->weights[family];)
            choice -= w->weights[family++];
        if (families[family].nests && w->function.depth >= MAX_DEPTH)
            family = FAMILY_INTEGERS;
        if (family == FAMILY_PRESSURE)
            w->weights[family] = 0;
        families[family].write(w);
    }
}

static const char *choose_attributes(struct writer *w)
{
    const struct profile *profile = w->profile;
    const char *size = WORD(w, "", "", "", "", "", "", "optsize ", "optsize minsize ");
    return TEXT("nounwind %s%s%s%s%s", size, roll(w, 10) ? "\"frame-pointer\"=\"all\" " : "",
                profile->vscale.min ? TEXT("vscale_range(%u, %u) ", profile->vscale.min, profile->vscale.max)
                                    : "",
                *profile->cpu ? TEXT("\"target-cpu\"=\"%s\" ", profile->cpu) : "",
                *profile->cpu_features ? TEXT("\"target-features\"=\"%s\"", profile->cpu_features) : "");
}

char *backend_module_text(const struct profile *profile, struct tape *tape)
{
    struct writer *w = &(struct writer){.profile = profile, .tape = tape, .functions = g_string_new(NULL)};
    char *layout = LLVMCopyStringRepOfTargetData(target_layout(profile->triple));
    g_string_printf(w->functions,
                    "source_filename = \"generated\"\ntarget datalayout = \"%s\"\ntarget triple = \"%s\"\n",
                    layout, profile->triple);
    LLVMDisposeMessage(layout);
    w->attributes = choose_attributes(w);
    choose_number_types(w);
    for (int i = 0; i < FAMILY_COUNT; i++)
        w->weights[i] = roll(w, families[i].percent) ? families[i].weight : 0;
    if (!w->lanes[0])
        w->weights[FAMILY_LANES] = w->weights[FAMILY_MASKS] = 0;
    w->limit = profile->min_size + draw(w, (profile->max_size - profile->min_size) * 2 / 5 + 1);
    begin_function(w, false);
    add_term(w, (struct term){scalar_integer(64), "%a"}, true);
    add_term(w, (struct term){scalar_integer(64), "%b"}, true);
    add_term(w, (struct term){{"double", .bits = 64}, "%e"}, true);
    write_statements(w, w->limit);
    end_scope(w, 0);
    unsigned size_bytes =
        MAX(w->result_bytes, INPUT_BYTES + SCRATCH_BYTES) + w->function.has_stack * SCRATCH_BYTES;
    end_function(w,
                 TEXT("void @f(ptr align 16 dereferenceable(%u) %%p, i64 %%a, i64 %%b, <2 x i64> %%c, <2 x "
                      "i64> %%d, double %%e)",
                      size_bytes),
                 "void");
    for (int i = 0; i < DECLARED_COUNT; i++)
        if (w->declared >> i & 1)
            g_string_append_printf(w->functions, "%s nounwind\n", declarations[i]);
    arena_free(&w->arena);
    return g_string_free(w->functions, false);
}
